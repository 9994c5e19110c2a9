//! Types as the calling conventions see them.

use super::carrier::{Scalar, Unit};
use super::summary::{Summaries, Summary};
use crate::error::{Error, error};
use crate::ir_type::IrType;
use crate::target::{CallFacts, FloatFormat};
use crate::types::{Body, Builtin, Layout, Member, Type, TypeId, Types};
use crate::units::{Align, ByteOrder, Bytes};

/// The finished tables that calls are planned from.
#[derive(Clone, Copy)]
pub(crate) struct Planner<'a> {
    pub types: &'a Types,
    pub summaries: &'a Summaries,
}

/// A complete type without its typedefs, whose alignment no convention heeds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub ty: TypeId,
    pub size: Bytes,
    pub align: Align,
    pub kind: Kind,
    /// Clang passes an atomic type by other rules than the type under it. GCC does not, so for GCC this is never set.
    pub is_atomic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Integer {
        width: u32,
        is_signed: bool,
        is_bit_int: bool,
    },
    Float(FloatFormat),
    Pointer,
    Vector {
        element: TypeId,
        count: u32,
    },
    Complex(TypeId),
    /// With the row of its summary.
    Record(u32),
    Array {
        element: TypeId,
        count: Option<u64>,
    },
    /// An aggregate that no convention looks into: an atomic one, or an array with a stride that C cannot have.
    Opaque,
}

impl Value {
    pub fn is_aggregate(&self) -> bool {
        matches!(self.kind, Kind::Complex(_) | Kind::Record(_) | Kind::Array { .. } | Kind::Opaque)
    }

    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Record(_))
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.kind, Kind::Vector { .. })
    }

    pub fn is_float(&self) -> bool {
        matches!(self.kind, Kind::Float(_))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.kind, Kind::Integer { .. })
    }

    pub fn is_bit_int(&self) -> bool {
        matches!(self.kind, Kind::Integer { is_bit_int: true, .. })
    }

    pub fn is_narrower_than(&self, bits: u32) -> bool {
        matches!(self.kind, Kind::Integer { width, .. } if width < bits) && !self.is_atomic
    }

    /// Whether an integer type of up to 64 bits has exactly its size.
    pub fn has_integer_size(&self) -> bool {
        matches!(self.size.0, 1 | 2 | 4 | 8)
    }
}

impl<'a> Planner<'a> {
    pub(super) fn facts(&self) -> &'a CallFacts {
        &self.types.target.calls
    }

    pub(super) fn is_gcc(&self) -> bool {
        self.types.target.is_gcc()
    }

    pub(super) fn is_big_endian(&self) -> bool {
        self.types.facts().byte_order == ByteOrder::Big
    }

    #[inline]
    pub(super) fn value(&self, ty: TypeId) -> Value {
        let types = self.types;
        let ty = types.canonical(ty);
        let Layout { size, align } = types.known_layout(ty);
        let kind = match types.value(ty) {
            Type::Record(_) => Kind::Record(types.body(ty).map_or(0, |body| body.storage)),
            Type::Pointer(..) => Kind::Pointer,
            Type::Vector { element, count } => Kind::Vector { element, count },
            Type::Complex(part) => Kind::Complex(part),
            Type::Array { element, count, stride } if types.is_natural_stride(element, stride) => {
                Kind::Array { element, count }
            }
            Type::Atomic(plain) => return self.atomic_value(ty, plain),
            Type::BitInt { width, is_signed } => Kind::Integer { width, is_signed, is_bit_int: true },
            Type::Builtin(builtin) => match builtin.float_format(types.facts()) {
                Some(format) => Kind::Float(format),
                None => Kind::Integer {
                    width: if builtin == Builtin::Bool { 1 } else { size.bits().0 as u32 },
                    is_signed: builtin.is_signed(types.facts()),
                    is_bit_int: false,
                },
            },
            _ => Kind::Opaque,
        };
        Value { ty, size, align, kind, is_atomic: false }
    }

    #[cold]
    fn atomic_value(&self, ty: TypeId, plain: TypeId) -> Value {
        let (Layout { size, align }, plain) = (self.types.known_layout(ty), self.value(plain));
        let kind = match plain.kind {
            _ if self.is_gcc() && size == plain.size => return plain,
            Kind::Integer { is_signed, .. } => {
                Kind::Integer { width: size.bits().0 as u32, is_signed, is_bit_int: false }
            }
            Kind::Float(_) | Kind::Pointer => plain.kind,
            _ => Kind::Opaque,
        };
        Value { ty, size, align, kind, is_atomic: true }
    }

    pub(super) fn pointer(&self) -> Value {
        let size = self.types.facts().pointer;
        Value { ty: Builtin::Void.id(), size, align: Align::of(size.0), kind: Kind::Pointer, is_atomic: false }
    }

    #[inline(never)]
    pub(super) fn summary(&self, value: &Value) -> Option<&'a Summary> {
        match value.kind {
            Kind::Record(row) => Some(&self.summaries[row as usize]),
            _ => None,
        }
    }

    pub(super) fn body(&self, value: &Value) -> Option<&'a Body> {
        self.types.body(value.ty)
    }

    pub(super) fn members(&self, value: &Value) -> &'a [Member] {
        self.types.members_of(value.ty)
    }

    /// Whether it is a record with nothing in it but unnamed bit-fields, arrays of no elements and other such records.
    pub(super) fn is_empty(&self, value: &Value) -> bool {
        self.summary(value).is_some_and(|summary| summary.is_empty)
    }

    /// Whether clang leaves an empty record out of a call. GCC does only if it has no size.
    pub(super) fn is_left_out(&self, value: &Value) -> bool {
        self.is_empty(value) && !self.is_gcc()
    }

    /// Whether a flexible array member keeps a record out of registers. For GCC only the size counts.
    pub(super) fn has_flexible_array(&self, value: &Value) -> bool {
        self.body(value).is_some_and(|body| body.has_flexible_array) && !self.is_gcc()
    }

    /// The one scalar or vector that fills a record, through any wrappers. For GCC it can be a complex value.
    pub(super) fn single_element(&self, value: &Value) -> Option<Value> {
        Some(self.value(self.summary(value)?.single_element?))
    }

    /// What an argument travels as: the first member of a transparent union, unless the compilers would ignore the
    /// attribute.
    #[inline(never)]
    pub(super) fn seen_through(&self, value: &Value) -> Value {
        let is_transparent = self.body(value).is_some_and(|body| body.shape.transparent);
        is_transparent.then(|| self.transparent_member(value)).flatten().unwrap_or(*value)
    }

    #[cold]
    fn transparent_member(&self, union: &Value) -> Option<Value> {
        let members = self.members(union);
        let first = self.value(members.first()?.ty);
        let is_floating = match first.kind {
            Kind::Complex(part) => self.value(part).is_float(),
            _ => first.is_float() || first.is_vector(),
        };
        let fits = |member: &Member| {
            let layout = self.types.known_layout(member.ty);
            layout.size == first.size && layout.align <= first.align && member.offset.is_zero()
        };
        let is_valid = self.types.is_union(union.ty) && first.size <= union.size && members.iter().all(fits);
        (is_valid && !is_floating).then_some(first)
    }

    /// The alignment without any that is written on the record itself: AAPCS's natural alignment. GCC counts the type of
    /// each of the record's own bit-fields, even a packed one.
    pub(super) fn natural_align(&self, value: &Value) -> Align {
        let natural = self.body(value).map_or(value.align, |body| body.shape.member_align);
        if !self.is_gcc() {
            return natural;
        }
        let bit_fields = self.members(value).iter().filter(|member| member.is_bit_field);
        bit_fields.map(|member| self.types.known_layout(member.ty).align).fold(natural, Align::max)
    }

    /// The LLVM type of a scalar or a vector in a register.
    pub(super) fn unit(&self, value: &Value) -> Unit {
        match value.kind {
            Kind::Integer { width, .. } => Unit::int(width),
            Kind::Float(format) => Unit::float(format),
            Kind::Vector { element, count } => self.unit(&self.value(element)).times(count),
            Kind::Pointer => {
                let space = match self.types.get(self.types.non_atomic(value.ty)) {
                    Type::Pointer(_, width) => IrType::address_space(width) as u16,
                    _ => 0,
                };
                Unit { scalar: Scalar::Pointer { space, size: value.size.0 as u8 }, lanes: 0 }
            }
            _ => unreachable!("an aggregate has no type of its own in a register"),
        }
    }

    /// Says that a type cannot cross a call, and why.
    #[cold]
    pub(super) fn refuse(&self, value: &Value, why: &str) -> Error {
        error!(Unsupported, "`{}` is not supported here: {why}", self.types.spell(value.ty))
    }
}
