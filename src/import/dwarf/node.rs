//! One level of a type as DWARF describes it, with the differences between versions and compilers taken out.

use std::borrow::Cow;

use gimli::constants::*;

use super::members::{self, Aggregate};
use super::reader::{Entry, Value};
use super::units::Die;
use crate::error::{Result, bail};
use crate::types::{Convention, Qualifiers};
use crate::units::{Align, Bits, ByteOrder, Bytes};

/// A reference to a type. `None` is `void`.
pub(super) type Link = Option<Die>;

pub(super) struct Scalar<'a> {
    pub name: Cow<'a, str>,
    pub encoding: DwAte,
    pub size: Bytes,
    pub width: Option<Bits>,
    pub byte_order: Option<ByteOrder>,
}

pub(super) struct Array {
    pub element: Link,
    /// From the outermost dimension.
    pub counts: Vec<Option<u64>>,
    /// The distance between the elements that are next to each other in memory.
    pub stride: Option<Bits>,
    /// The first index varies fastest.
    pub is_column_major: bool,
    pub is_vector: bool,
    pub size: Option<Bytes>,
}

pub(super) struct Enumeration {
    pub underlying: Link,
    pub size: Option<Bytes>,
    pub align: Option<Align>,
    pub is_signed: Option<bool>,
    pub byte_order: Option<ByteOrder>,
}

pub(super) struct Function {
    pub result: Link,
    pub parameters: Vec<Link>,
    pub is_variadic: bool,
    pub is_prototype: bool,
    /// It is an old-style definition, whose arguments arrive with the default promotions.
    pub promotes: bool,
    pub convention: Convention,
}

impl Function {
    pub fn parts(&self) -> Vec<Die> {
        self.parameters.iter().flatten().copied().chain(self.result).collect()
    }
}

pub(super) enum Node<'a> {
    Scalar(Scalar<'a>),
    Pointer {
        to: Link,
        size: Option<Bytes>,
        name: Option<Cow<'a, str>>,
    },
    Reference {
        to: Link,
        symbol: &'static str,
    },
    MemberPointer {
        to: Link,
        class: Link,
        size: Option<Bytes>,
    },
    Typedef(Link, Option<Align>),
    /// A qualifier, or with none anything else that stands for another type.
    Qualified(Link, Qualifiers),
    Atomic(Link),
    /// A range without negative values, which has no sign bit even if the type that it is part of does.
    Unsigned(Link),
    Array(Array),
    Function(Function),
    Enum(Enumeration),
    Record(Aggregate<'a>),
    /// A record or an enum that is defined elsewhere, if at all.
    Declaration,
}

pub(super) fn align_of(entry: &Entry<'_>) -> Result<Option<Align>> {
    let align = entry.number(DW_AT_alignment).filter(|&bytes| bytes != 0).map(Align::new);
    align.transpose().map_err(|error| entry.damage(error))
}

fn byte_order_of(entry: &Entry<'_>) -> Option<ByteOrder> {
    match DwEnd(entry.number(DW_AT_endianity)? as u8) {
        DW_END_big => Some(ByteOrder::Big),
        DW_END_little => Some(ByteOrder::Little),
        _ => None,
    }
}

fn is_declaration(entry: &Entry<'_>) -> bool {
    // C++ can declare an enum together with its size.
    entry.flag(DW_AT_declaration) && (entry.tag() != DW_TAG_enumeration_type || entry.number(DW_AT_byte_size).is_none())
}

impl<'a> Node<'a> {
    pub fn read(entry: &Entry<'a>, byte_order: ByteOrder) -> Result<Self> {
        let plain = |to| Self::Qualified(to, Qualifiers::default());
        if let Some(definition) = entry.reference(DW_AT_signature)? {
            return Ok(plain(Some(definition)));
        }
        let (to, size) = (entry.reference(DW_AT_type)?, entry.number(DW_AT_byte_size).map(Bytes));
        Ok(match entry.tag() {
            DW_TAG_base_type => Self::Scalar(scalar(entry)?),
            DW_TAG_unspecified_type => match entry.name()? {
                Some(name) if name.contains("nullptr") => Self::Pointer { to: None, size, name: Some(name) },
                _ => plain(None),
            },
            DW_TAG_pointer_type => Self::Pointer { to, size, name: None },
            DW_TAG_reference_type => Self::Reference { to, symbol: "&" },
            DW_TAG_rvalue_reference_type => Self::Reference { to, symbol: "&&" },
            DW_TAG_ptr_to_member_type => {
                Self::MemberPointer { to, class: entry.reference(DW_AT_containing_type)?, size }
            }
            DW_TAG_typedef | DW_TAG_template_alias => Self::Typedef(to, align_of(entry)?),
            DW_TAG_const_type => Self::Qualified(to, Qualifiers::CONST),
            DW_TAG_volatile_type => Self::Qualified(to, Qualifiers::VOLATILE),
            DW_TAG_restrict_type | DW_TAG_immutable_type | DW_TAG_packed_type | DW_TAG_shared_type => plain(to),
            // Clang's `__ptrauth`.
            DwTag(0x4300) => plain(to),
            DW_TAG_subrange_type if entry.value(DW_AT_GNU_bias).is_none() => {
                let is_signed = bound(entry, DW_AT_lower_bound)?.is_some_and(|first| first < 0);
                let encoding = if is_signed { DW_ATE_signed } else { DW_ATE_unsigned };
                match size {
                    Some(_) => Self::Scalar(Scalar { encoding, ..scalar(entry)? }),
                    None if is_signed => plain(to),
                    None => Self::Unsigned(to),
                }
            }
            DW_TAG_set_type if size.is_some() => Self::Scalar(scalar(entry)?),
            DW_TAG_atomic_type => Self::Atomic(to),
            DW_TAG_array_type => Self::Array(array(entry, to, size)?),
            DW_TAG_subroutine_type => Self::Function(function(entry, to, |_| Ok(false))?),
            DW_TAG_enumeration_type | DW_TAG_structure_type | DW_TAG_class_type | DW_TAG_union_type
                if is_declaration(entry) =>
            {
                Self::Declaration
            }
            DW_TAG_enumeration_type => {
                let is_signed = entry.number(DW_AT_encoding).map(|encoding| is_signed(DwAte(encoding as u8)));
                let (align, byte_order) = (align_of(entry)?, byte_order_of(entry));
                Self::Enum(Enumeration { underlying: to, size, align, is_signed, byte_order })
            }
            DW_TAG_structure_type | DW_TAG_class_type | DW_TAG_union_type => {
                Self::Record(members::read(entry, byte_order)?)
            }
            tag @ (DW_TAG_subrange_type
            | DW_TAG_set_type
            | DW_TAG_string_type
            | DW_TAG_file_type
            | DW_TAG_interface_type
            | DW_TAG_coarray_type
            | DW_TAG_dynamic_type) => {
                bail!(Unsupported, "a {tag} is not supported")
            }
            tag => return Err(entry.damage(format_args!("a {tag} is used as a type"))),
        })
    }

    /// The types that a value of this one holds.
    pub fn held(&self) -> Vec<Die> {
        match self {
            Self::Typedef(to, _) | Self::Qualified(to, _) | Self::Atomic(to) | Self::Unsigned(to) => {
                Vec::from_iter(*to)
            }
            Self::Array(array) => Vec::from_iter(array.element),
            Self::Enum(enumeration) => Vec::from_iter(enumeration.underlying),
            Self::Record(record) => {
                record.fields.iter().map(|field| field.ty).chain(record.virtual_bases.clone()).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn is_signed(encoding: DwAte) -> bool {
    matches!(encoding, DW_ATE_signed | DW_ATE_signed_char)
}

fn scalar<'a>(entry: &Entry<'a>) -> Result<Scalar<'a>> {
    let width = entry.number(DW_AT_bit_size).map(Bits);
    let size = entry.number(DW_AT_byte_size).map(Bytes).or(width.map(Bits::bytes_up));
    Ok(Scalar {
        name: entry.name()?.unwrap_or("unnamed".into()),
        encoding: DwAte(entry.number(DW_AT_encoding).unwrap_or(0) as u8),
        size: size.ok_or_else(|| entry.damage("a base type has no size"))?,
        width,
        byte_order: byte_order_of(entry),
    })
}

fn array(entry: &Entry<'_>, element: Link, size: Option<Bytes>) -> Result<Array> {
    if entry.value(DW_AT_data_location).is_some() || entry.value(DW_AT_rank).is_some() {
        bail!(Unsupported, "the place or the rank of an array is known only at run time");
    }
    let dimensions = entry.children(&[DW_TAG_subrange_type, DW_TAG_enumeration_type])?;
    let counts = dimensions.iter().map(count).collect::<Result<Vec<_>>>()?;
    let ordering = entry.number(DW_AT_ordering).map(|ordering| DwOrd(ordering as u8));
    let is_column_major = counts.len() > 1 && ordering.map_or(entry.unit.is_fortran(), |it| it == DW_ORD_col_major);
    // From the dimension that varies fastest. Each of the others must step over all that one has.
    let mut strides = dimensions.iter().map(stride).zip(&counts).collect::<Vec<_>>();
    if !is_column_major {
        strides.reverse();
    }
    let (mut own, mut step) = (stride(entry)?, None);
    for (index, (given, count)) in strides.into_iter().enumerate() {
        let given = given?;
        if index == 0 {
            own = own.or(given);
            step = own;
        } else if given.is_some() && given != step {
            bail!(Unsupported, "an array whose dimensions have strides of their own is not supported");
        }
        step = step.map(|step| step * count.unwrap_or(0));
    }
    let (counts, is_vector) = (if counts.is_empty() { vec![None] } else { counts }, entry.flag(DW_AT_GNU_vector));
    Ok(Array { element, counts, stride: own, is_column_major, is_vector, size })
}

fn stride(entry: &Entry<'_>) -> Result<Option<Bits>> {
    for (name, unit) in [(DW_AT_bit_stride, Bits(1)), (DW_AT_byte_stride, Bits(8))] {
        if entry.value(name).is_some() {
            let Some(count) = entry.number(name) else {
                bail!(Unsupported, "the stride of an array is negative, or known only at run time");
            };
            return Ok(Some(unit * count));
        }
    }
    Ok(None)
}

fn bound(range: &Entry<'_>, name: DwAt) -> Result<Option<i128>> {
    match range.value(name) {
        None => Ok(None),
        // GCC gives an empty array the bound -1, as wide as `size_t`.
        Some(Value::Data8(u64::MAX)) => Ok(Some(-1)),
        Some(Value::Data4(u32::MAX)) if range.unit.header.address_size() == 4 => Ok(Some(-1)),
        // Before DWARF 4, an expression is stored as a block.
        Some(value)
            if !matches!(value, Value::Block(_))
                && let Some(bound) = range.integer(name) =>
        {
            Ok(Some(bound))
        }
        Some(_) => bail!(Unsupported, "the length of an array or a range is known only at run time"),
    }
}

fn count(dimension: &Entry<'_>) -> Result<Option<u64>> {
    let bound = |name| bound(dimension, name);
    if dimension.tag() == DW_TAG_enumeration_type {
        bail!(Unsupported, "an array that an enum indexes is not supported");
    }
    let first = dimension.unit.language().and_then(DwLang::default_lower_bound).unwrap_or(0);
    Ok(match (bound(DW_AT_count)?, bound(DW_AT_upper_bound)?) {
        (Some(count), _) => u64::try_from(count).ok(),
        (None, Some(last)) => {
            let span = last.saturating_sub(bound(DW_AT_lower_bound)?.unwrap_or(first as i128));
            Some(span.saturating_add(1).clamp(0, u64::MAX.into()) as u64)
        }
        (None, None) => None,
    })
}

/// `is_passed` says which of the parameters that the compiler added are part of the type.
pub(super) fn function(entry: &Entry<'_>, result: Link, is_passed: fn(&Entry<'_>) -> Result<bool>) -> Result<Function> {
    const TAGS: &[DwTag] = &[DW_TAG_formal_parameter, DW_TAG_unspecified_parameters, DW_TAG_GNU_formal_parameter_pack];
    let (mut parameters, mut is_open) = (Vec::new(), false);
    for child in entry.children(TAGS)? {
        let own = match child.tag() {
            DW_TAG_formal_parameter if !child.flag(DW_AT_artificial) || is_passed(&child)? => vec![child],
            DW_TAG_GNU_formal_parameter_pack => child.children(&[DW_TAG_formal_parameter])?,
            tag => {
                is_open |= tag == DW_TAG_unspecified_parameters;
                continue;
            }
        };
        for parameter in own {
            parameters.push(parameter.reference(DW_AT_type)?);
        }
    }
    // Only C marks prototypes, and there `f()` has unspecified parameters alone.
    let is_prototype = entry.flag(DW_AT_prototyped) || !is_open || !parameters.is_empty();
    Ok(Function {
        result,
        parameters,
        is_variadic: is_open && is_prototype,
        is_prototype,
        promotes: false,
        convention: convention(entry),
    })
}

/// Only clang records a function's convention, with codes of its own.
pub(super) fn convention(function: &Entry<'_>) -> Convention {
    match function.number(DW_AT_calling_convention) {
        None | Some(1..=3) => Convention::C,
        Some(0xb1) => Convention::Stdcall,
        Some(0xb3) => Convention::Fastcall,
        Some(0xc1) => Convention::Microsoft,
        Some(0xc2) => Convention::SystemV,
        Some(code) => Convention::Other(match code {
            0xb2 => "pascal",
            0xb5 => "thiscall",
            0xc0 => "vectorcall",
            0xc3 => "pcs(aapcs)",
            0xc4 => "pcs(aapcs-vfp)",
            0xc8 => "swiftcall",
            0xc9 => "preserve_most",
            0xca => "preserve_all",
            0xcb => "regcall",
            0xcd => "preserve_none",
            _ => "a vendor's own",
        }),
    }
}
