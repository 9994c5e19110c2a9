//! Which parts of a value are floats, and so travel in floating-point registers.

use crate::abi::outline::Part;
use crate::abi::value::{Classifier, Kind, Value};
use crate::types::Member;
use crate::units::{Align, Bytes};

/// The floats and vectors of a value, with their offsets and in order. No array is looked into.
pub(crate) fn float_parts(cx: &Classifier<'_>, value: &Value) -> Vec<(Bytes, Value)> {
    let mut parts =
        if cx.quirks().floats_are_found_in_the_outline { outlined_scalars(cx, value) } else { leaves(cx, value) };
    parts.retain(|(_, part)| part.is_float() || part.is_vector());
    parts.sort_unstable_by_key(|part| part.0);
    parts
}

/// 3.2.2.3: the fields of a struct, through all nested structs. A union is not looked into, nor a struct with a packed
/// member.
pub(crate) fn leaves(cx: &Classifier<'_>, whole: &Value) -> Vec<(Bytes, Value)> {
    let is_packed = |member: &Member| member.packed && (member.is_bit_field || cx.value(member.ty).align > Align::ONE);
    let (mut leaves, mut pending) = (Vec::new(), vec![(Bytes::ZERO, *whole)]);
    while let Some((offset, value)) = pending.pop() {
        let members = cx.members(&value);
        match value.kind {
            Kind::Record(_) if !cx.overlaps(&value) && !members.iter().any(is_packed) => {
                let filled = members.iter().filter(|member| !member.size.is_zero() && !member.is_unnamed_bit_field());
                pending.extend(filled.map(|member| (offset + member.offset.bytes_down(), cx.value(member.ty))));
            }
            Kind::Complex(part) => leaves.extend([offset, offset + cx.types.size(part)].map(|at| (at, cx.value(part)))),
            _ => leaves.push((offset, value)),
        }
    }
    leaves
}

/// The aligned floats and pointers of an aggregate's outline.
pub(crate) fn outlined_scalars(cx: &Classifier<'_>, whole: &Value) -> Vec<(Bytes, Value)> {
    let (mut found, mut pending) = (Vec::new(), vec![(Bytes::ZERO, *whole)]);
    while let Some((offset, value)) = pending.pop() {
        match value.kind {
            _ if value.size.is_zero() => {}
            Kind::Float(_) | Kind::Pointer if offset.is_aligned(Align::of(value.size.0)) => found.push((offset, value)),
            Kind::Complex(part) => {
                pending.extend([offset, offset + cx.types.size(part)].map(|at| (at, cx.value(part))))
            }
            Kind::Opaque if value.is_atomic => pending.push((offset, cx.value(cx.types.non_atomic(value.ty)))),
            Kind::Record(_) => pending.extend(cx.parts(&value).filter_map(|(start, part)| match part {
                Part::Member(ty) => Some((offset + start, cx.value(ty))),
                Part::BitFields(_) => None,
            })),
            _ => {}
        }
    }
    found
}

/// Whether GCC holds a record as one integer.
pub(super) fn has_integer_mode(cx: &Classifier<'_>, value: &Value) -> bool {
    let is_float = |element: Value| element.is_float() || element.is_complex();
    let is_float_vector = |leaf: &(Bytes, Value)| cx.lane(&leaf.1).is_some_and(|lane| lane.is_float());
    let is_regular = |member: &Member| member.is_bit_field || member.size.is_zero() || member.size.0.is_power_of_two();
    value.is_record()
        && value.align.bytes() == value.size
        && !cx.body(value).is_some_and(|body| body.has_flexible_array)
        && !cx.single_element(value).is_some_and(is_float)
        && !leaves(cx, value).iter().any(is_float_vector)
        && cx.members(value).iter().all(is_regular)
}
