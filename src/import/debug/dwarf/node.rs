//! Reads one level of a type, and takes out the differences between versions of DWARF and between compilers.

use gimli::constants::*;

use super::members;
use super::reader::{Entry, Reader, Value};
use crate::error::{Result, bail};
use crate::import::debug::names::Kind;
use crate::import::debug::node::{Array, Encoding, Enumeration, Function, Link, Node, Scalar};
use crate::types::{Convention, Qualifiers};
use crate::units::{Align, Bits, ByteOrder, Bytes};

pub(super) fn kind_of(tag: DwTag) -> Option<Kind> {
    match tag {
        DW_TAG_structure_type | DW_TAG_class_type => Some(Kind::Struct),
        DW_TAG_union_type => Some(Kind::Union),
        DW_TAG_enumeration_type => Some(Kind::Enum),
        DW_TAG_typedef => Some(Kind::Typedef),
        _ => None,
    }
}

fn encoding_of(entry: &Entry<'_>) -> Option<Encoding> {
    Some(match DwAte(entry.number(DW_AT_encoding)? as u8) {
        DW_ATE_signed | DW_ATE_signed_char => Encoding::Signed,
        DW_ATE_unsigned | DW_ATE_unsigned_char | DW_ATE_UTF | DW_ATE_address | DW_ATE_ASCII | DW_ATE_UCS => {
            Encoding::Unsigned
        }
        DW_ATE_boolean => Encoding::Boolean,
        DW_ATE_float => Encoding::Float,
        DW_ATE_complex_float => Encoding::ComplexFloat,
        // Both compilers use the first vendor's code for these.
        DW_ATE_lo_user => Encoding::ComplexInteger,
        _ => Encoding::Other,
    })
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

pub(super) fn is_declaration(entry: &Entry<'_>) -> bool {
    // C++ can declare an enum together with its size.
    entry.flag(DW_AT_declaration) && (entry.tag() != DW_TAG_enumeration_type || entry.number(DW_AT_byte_size).is_none())
}

pub(super) fn read<'a>(reader: &Reader<'a>, entry: &Entry<'a>, byte_order: ByteOrder) -> Result<Node<'a>> {
    let plain = |to| Node::Qualified(to, Qualifiers::default());
    if let Some(definition) = entry.reference(DW_AT_signature)? {
        return Ok(plain(Some(definition)));
    }
    let (to, size) = (entry.reference(DW_AT_type)?, entry.number(DW_AT_byte_size).map(Bytes));
    Ok(match entry.tag() {
        DW_TAG_base_type => Node::Scalar(scalar(entry)?),
        DW_TAG_unspecified_type => match entry.name()? {
            Some(name) if name.contains("nullptr") => Node::Pointer { to: None, size, name: Some(name) },
            _ => plain(None),
        },
        DW_TAG_pointer_type => Node::Pointer { to, size, name: None },
        DW_TAG_reference_type => Node::Reference { to, symbol: "&" },
        DW_TAG_rvalue_reference_type => Node::Reference { to, symbol: "&&" },
        DW_TAG_ptr_to_member_type => Node::MemberPointer { to, class: entry.reference(DW_AT_containing_type)?, size },
        DW_TAG_typedef | DW_TAG_template_alias => {
            // GCC repeats a type's alignment on each of its typedefs.
            let align = align_of(entry)?;
            let under = to.filter(|_| align.is_some()).map(|to| reader.entry(to)).transpose()?;
            let repeated = under.and_then(|under| under.number(DW_AT_alignment));
            Node::Typedef(to, align.filter(|align| Some(align.bytes().0) != repeated))
        }
        DW_TAG_const_type => Node::Qualified(to, Qualifiers::CONST),
        DW_TAG_volatile_type => Node::Qualified(to, Qualifiers::VOLATILE),
        DW_TAG_restrict_type | DW_TAG_immutable_type | DW_TAG_packed_type | DW_TAG_shared_type => plain(to),
        // Clang's `__ptrauth`.
        DwTag(0x4300) => plain(to),
        // Ada stores the distance from the bias, so a range takes only the bits that its length needs.
        DW_TAG_subrange_type if let Some(bias) = entry.integer(DW_AT_GNU_bias) => {
            let name = format!("{} (biased by {bias})", entry.name()?.unwrap_or("range".into())).into();
            let base = to.filter(|_| size.is_none()).map(|to| reader.entry(to)).transpose()?;
            let Some(stored) = Some(base.as_ref().unwrap_or(entry)).filter(|it| it.value(DW_AT_byte_size).is_some())
            else {
                bail!(Unsupported, "a biased range has no size");
            };
            Node::Scalar(Scalar { name, encoding: Encoding::Unsigned, ..scalar(stored)? })
        }
        DW_TAG_subrange_type if entry.value(DW_AT_GNU_bias).is_none() => {
            let is_signed = !matches!(bound(entry, DW_AT_lower_bound), Ok(None | Some(0..)));
            let encoding = if is_signed { Encoding::Signed } else { Encoding::Unsigned };
            match size {
                Some(_) => Node::Scalar(Scalar { encoding, ..scalar(entry)? }),
                None if is_signed => plain(to),
                None => Node::Unsigned(to),
            }
        }
        DW_TAG_set_type if size.is_some() => Node::Scalar(scalar(entry)?),
        DW_TAG_string_type if size.is_some() && entry.value(DW_AT_string_length).is_none() => {
            Node::Text(scalar(entry)?.size)
        }
        DW_TAG_atomic_type => Node::Atomic(to),
        DW_TAG_array_type => Node::Array(array(entry, to, size)?),
        // A function value of Go is the address of its closure.
        DW_TAG_subroutine_type if entry.unit.language() == Some(DW_LANG_Go) => {
            Node::Pointer { to: None, size, name: None }
        }
        DW_TAG_subroutine_type => Node::Function(function(entry, to, |_| Ok(false))?),
        tag if let Some(kind) = kind_of(tag)
            && is_declaration(entry) =>
        {
            Node::Declaration(kind)
        }
        DW_TAG_enumeration_type => {
            let is_signed = encoding_of(entry).map(|encoding| encoding == Encoding::Signed);
            let (align, byte_order) = (align_of(entry)?, byte_order_of(entry));
            Node::Enum(Enumeration { underlying: to, size, align, is_signed, byte_order })
        }
        DW_TAG_structure_type | DW_TAG_class_type | DW_TAG_union_type => {
            Node::Record(members::read(entry, byte_order)?)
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

fn scalar<'a>(entry: &Entry<'a>) -> Result<Scalar<'a>> {
    let width = entry.number(DW_AT_bit_size).map(Bits);
    let size = entry.number(DW_AT_byte_size).map(Bytes).or(width.map(Bits::bytes_up));
    Ok(Scalar {
        name: entry.name()?.unwrap_or("unnamed".into()),
        encoding: encoding_of(entry).unwrap_or(Encoding::Other),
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
    let mut counts: Vec<_> = dimensions.iter().map(count).collect();
    let is_variable = counts.first().is_some_and(|first| first.is_err() && dimensions[0].tag() == DW_TAG_subrange_type);
    if is_variable {
        counts[0] = Ok(None);
    }
    let counts = counts.into_iter().collect::<Result<Vec<_>>>()?;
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
    Ok(Array { element, counts, stride: own, is_column_major, is_vector, is_variable, size })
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
    let function = Function::new(result, parameters, is_open, convention(entry));
    // Only C marks prototypes, and that tells `f(...)` from `f()`.
    Ok(if entry.flag(DW_AT_prototyped) {
        Function { is_prototype: true, is_variadic: is_open, ..function }
    } else {
        function
    })
}

/// Only clang records a function's convention, with codes of its own.
pub(super) fn convention(function: &Entry<'_>) -> Convention {
    match function.number(DW_AT_calling_convention) {
        None | Some(1..=3) => Convention::C,
        Some(0xb1) => Convention::Stdcall,
        Some(0xb3) => Convention::Fastcall,
        Some(0xb5) => Convention::Thiscall,
        Some(0xc0) => Convention::Vectorcall,
        Some(0xc1) => Convention::Microsoft,
        Some(0xc2) => Convention::SystemV,
        Some(0xc3) => Convention::Aapcs,
        Some(0xc4) => Convention::AapcsVfp,
        Some(0xc9) => Convention::PreserveMost,
        Some(0xca) => Convention::PreserveAll,
        Some(0xcd) => Convention::PreserveNone,
        Some(0xb2) => Convention::Other("pascal"),
        Some(0xc8) => Convention::Other("swiftcall"),
        Some(0xcb) => Convention::Other("regcall"),
        Some(_) => Convention::UNKNOWN,
    }
}
