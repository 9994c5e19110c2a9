//! LLVM types as plain values, and the type that holds each C type in memory.

use std::fmt::{self, Write};

use crate::target::FloatFormat;
use crate::types::{Builtin, PointerWidth, Type, TypeId, Types};
use crate::units::Bytes;

/// An LLVM type. It prints as LLVM writes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IrType {
    /// `void`.
    Void,
    /// `iN`.
    Int(u32),
    /// A floating-point type.
    Float(FloatFormat),
    /// `ptr`, in an address space.
    Pointer(u32),
    /// `<N x T>`.
    Vector(u32, Box<IrType>),
    /// `[N x T]`.
    Array(u64, Box<IrType>),
    /// A literal struct.
    Struct {
        /// `<{ ... }>` rather than `{ ... }`.
        is_packed: bool,
        /// The elements.
        elements: Vec<IrType>,
    },
    /// The named packed struct of a record, whose body is [`Record::llvm_body`](crate::Record::llvm_body).
    Record {
        /// The record.
        ty: TypeId,
        /// The name, without `%` or quotes.
        name: String,
    },
    /// A named struct in which a record crosses a call whole. It has the shape of clang's type for the record, so that
    /// the two become one when modules are linked. A module that uses it must define it, and those inside it.
    Named {
        /// The name, without `%` or quotes. In one context, one name has one body.
        name: String,
        /// A literal struct.
        body: Box<IrType>,
    },
}

impl IrType {
    /// The ordinary `ptr`.
    pub const POINTER: Self = Self::Pointer(0);

    /// `[N x i8]`.
    pub(crate) fn bytes(size: Bytes) -> Self {
        Self::Array(size.0, Box::new(Self::Int(8)))
    }

    pub(crate) fn int_of_size(size: Bytes) -> Self {
        Self::Int(size.bits().0 as u32)
    }

    /// An integer where LLVM allocates exactly its bytes on every target, and bytes otherwise: `i24` takes four.
    pub(crate) fn int_or_bytes(size: Bytes) -> Self {
        if matches!(size.0, 1 | 2 | 4 | 8 | 16) { Self::int_of_size(size) } else { Self::bytes(size) }
    }

    /// The address of a function.
    pub(crate) fn function_pointer(types: &Types) -> Self {
        Self::Pointer(types.facts().spaces.program)
    }

    /// The address space of the symbol whose address initializes a field.
    pub(crate) fn space_of_address_in(types: &Types, field: Option<TypeId>) -> u32 {
        if field.is_some_and(|ty| Self::points_to_function(types, ty)) { types.facts().spaces.program } else { 0 }
    }

    pub(crate) fn points_to_function(types: &Types, ty: TypeId) -> bool {
        matches!(types.get(types.non_atomic(ty)), Type::Pointer(pointee, _) if matches!(types.get(pointee), Type::Function(_)))
    }

    pub(crate) fn pointer_to(types: &Types, pointee: TypeId, width: PointerWidth) -> Self {
        match width {
            PointerWidth::Native if matches!(types.get(pointee), Type::Function(_)) => Self::function_pointer(types),
            PointerWidth::Native => Self::POINTER,
            PointerWidth::Signed32 => Self::Pointer(270),
            PointerWidth::Unsigned32 => Self::Pointer(271),
            PointerWidth::Wide64 => Self::Pointer(272),
        }
    }

    pub(crate) fn float(format: FloatFormat) -> Self {
        if format == FloatFormat::M68881 { Self::Int(96) } else { Self::Float(format) }
    }

    /// The type that holds a complete type in memory. Its allocation size is the type's `sizeof`.
    pub(crate) fn in_memory(types: &Types, id: TypeId) -> Self {
        let part = |part| Self::in_memory(types, part);
        match types.value(id) {
            _ if let Some(format) = types.float_format(id) => Self::float(format),
            Type::Pointer(pointee, width) => Self::pointer_to(types, pointee, width),
            Type::Complex(half) => Self::Struct { is_packed: false, elements: vec![part(half); 2] },
            Type::Vector { element, count } if types.get(element) != Type::Builtin(Builtin::Bool) => {
                Self::Vector(count, Box::new(part(element)))
            }
            Type::Atomic(value) => match types.size(id) - types.size(value) {
                Bytes::ZERO => part(value),
                padding => Self::Struct { is_packed: true, elements: vec![part(value), Self::bytes(padding)] },
            },
            Type::Array { element, count, stride } if types.is_natural_stride(element, stride) => {
                Self::Array(count.unwrap_or(0), Box::new(part(element)))
            }
            Type::Array { .. } => Self::bytes(types.size(id)),
            Type::Record(_) => Self::Record { ty: types.canonical(id), name: record_name(types, id) },
            _ => Self::int_or_bytes(types.size(id)),
        }
    }
}

/// Writes what [`IrType::in_memory`] prints as. The commonest types that would allocate are not built.
#[cfg(feature = "json")]
pub(crate) fn spell_in_memory(types: &Types, id: TypeId, out: &mut String) -> fmt::Result {
    match types.get(id) {
        Type::Array { element, count, stride } if types.is_natural_stride(element, stride) => {
            spell_array(out, count.unwrap_or(0), |out| spell_in_memory(types, element, out))
        }
        _ => IrType::in_memory(types, id).spell(out),
    }
}

/// Writes what [`IrType::bytes`] prints as.
#[cfg(feature = "json")]
pub(crate) fn spell_bytes(size: Bytes, out: &mut String) -> fmt::Result {
    spell_array(out, size.0, |out| IrType::Int(8).spell(out))
}

/// A record's name in LLVM, unique in its context: `struct.point`, or `struct.point.1` if a typedef and a tag share that name.
pub(crate) fn record_name(types: &Types, id: TypeId) -> String {
    let record = types.record(types.complete_class(types.canonical(id))).expect("only records have names in LLVM");
    let name = record.naming.typedef.and_then(|typedef| types.typedef_name(typedef)).unwrap_or(record.naming.tag);
    let name = types.names.text(name);
    let mut full = String::with_capacity(name.len() + 8) + record.kind.keyword() + "." + name;
    // A name with a dot always gets a number, so that it cannot be mistaken for a namesake.
    if record.namesakes > 0 || name.bytes().fold(false, |has_dot, byte| has_dot | (byte == b'.')) {
        let _ = write!(full, ".{}", record.namesakes);
    }
    if types.is_base_form(id) {
        full.push_str(".base");
    }
    full
}

/// Prints a name as it stands after `%` or `@`: quoted and escaped unless it is a plain identifier.
pub(crate) struct IrName<'a>(pub &'a str);

impl IrName<'_> {
    pub fn spell(&self, f: &mut impl Write) -> fmt::Result {
        static IS_PLAIN: [bool; 256] = {
            let (mut table, mut byte) = ([false; 256], 0u8);
            while byte < 128 {
                table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'$' | b'-');
                byte += 1;
            }
            table
        };
        if self.0.bytes().all(|byte| IS_PLAIN[byte as usize])
            && self.0.starts_with(|first: char| !first.is_ascii_digit())
        {
            return f.write_str(self.0);
        }
        f.write_char('"')?;
        for byte in self.0.bytes() {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => f.write_char(byte.into())?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    }
}

impl fmt::Display for IrName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(f)
    }
}

impl fmt::Display for IrType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spell(f)
    }
}

fn spell_array<W: Write>(f: &mut W, count: u64, element: impl FnOnce(&mut W) -> fmt::Result) -> fmt::Result {
    f.write_char('[').and_then(|()| f.write_str(itoa::Buffer::new().format(count)))?;
    f.write_str(" x ").and_then(|()| element(f)).and_then(|()| f.write_char(']'))
}

pub(crate) fn spell_struct<W: Write, T>(
    f: &mut W,
    is_packed: bool,
    elements: impl ExactSizeIterator<Item = T>,
    spell: impl Fn(&mut W, T) -> fmt::Result,
) -> fmt::Result {
    let gap = if elements.len() == 0 { "" } else { " " };
    f.write_str(if is_packed { "<{" } else { "{" })?;
    for (index, element) in elements.enumerate() {
        if index == 0 { f.write_str(" ") } else { f.write_str(", ") }?;
        spell(f, element)?;
    }
    f.write_str(gap)?;
    f.write_str(if is_packed { "}>" } else { "}" })
}

impl IrType {
    /// Straight into a string, this is several times as fast as through a formatter.
    pub(crate) fn spell(&self, f: &mut impl Write) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Int(8) => f.write_str("i8"),
            Self::Int(16) => f.write_str("i16"),
            Self::Int(32) => f.write_str("i32"),
            Self::Int(64) => f.write_str("i64"),
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Float(format) => f.write_str(match format {
                FloatFormat::Half => "half",
                FloatFormat::BFloat => "bfloat",
                FloatFormat::Single => "float",
                FloatFormat::Double => "double",
                FloatFormat::X87 => "x86_fp80",
                FloatFormat::Quad => "fp128",
                FloatFormat::DoubleDouble => "ppc_fp128",
                FloatFormat::M68881 => "i96",
            }),
            Self::Pointer(0) => f.write_str("ptr"),
            Self::Pointer(space) => write!(f, "ptr addrspace({space})"),
            Self::Vector(count, element) => write!(f, "<{count} x {element}>"),
            Self::Array(count, element) => spell_array(f, *count, |f| element.spell(f)),
            Self::Struct { is_packed, elements } => {
                spell_struct(f, *is_packed, elements.iter(), |f, each| each.spell(f))
            }
            Self::Record { name, .. } | Self::Named { name, .. } => {
                f.write_char('%').and_then(|()| IrName(name).spell(f))
            }
        }
    }
}
