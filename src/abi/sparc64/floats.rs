//! Which parts of a value are floats, and so travel in floating-point registers.

use crate::abi::outline::Part;
use crate::abi::value::{Classifier, Kind, Value};
use crate::sorting::sort_by_number;
use crate::types::{Holding, Member};
use crate::units::{Align, Bytes};

/// The floats and vectors of a value, with their offsets and in order. No array is looked into.
pub(crate) fn float_parts(cx: &Classifier<'_>, value: &Value) -> Vec<(Bytes, Value)> {
    let mut parts =
        if cx.quirks().floats_are_found_in_the_outline { outlined_scalars(cx, value) } else { leaves(cx, value) };
    parts.retain(|(_, part)| part.is_float() || part.is_vector());
    sort_by_number(&mut parts, |(offset, _)| offset.0);
    parts
}

/// No larger value travels in registers.
const LARGEST: Bytes = Bytes(32);

type Parts = Vec<(Bytes, Value)>;

fn moved(parts: Parts, start: Bytes) -> impl Iterator<Item = (Bytes, Value)> {
    parts.into_iter().map(move |(offset, part)| (start + offset, part))
}

/// A value as its one part, or a complex value as its two.
fn halves_or_whole(cx: &Classifier<'_>, value: &Value) -> Parts {
    match value.kind {
        Kind::Complex(part) => [Bytes::ZERO, cx.types.size(part)].map(|offset| (offset, cx.value(part))).into(),
        _ => vec![(Bytes::ZERO, *value)],
    }
}

/// 3.2.2.3: the fields of a struct, through all nested structs. A union is not looked into, nor a struct with a packed
/// member.
pub(crate) fn leaves(cx: &Classifier<'_>, value: &Value) -> Parts {
    #[derive(Clone)]
    struct Leaves(Parts);
    let is_packed =
        |member: &Member| member.packed && (member.is_bit_field || cx.types.known_layout(member.ty).align > Align::ONE);
    let of_record = |record: &Value| {
        let members = cx.members(record);
        if record.size > LARGEST || cx.overlaps(record) || members.iter().any(is_packed) {
            return Leaves(vec![(Bytes::ZERO, *record)]);
        }
        let filled = members.iter().filter(|member| !member.size.is_zero() && !member.is_unnamed_bit_field());
        Leaves(filled.flat_map(|member| moved(leaves(cx, &cx.value(member.ty)), member.offset.bytes_down())).collect())
    };
    cx.recall(value, of_record).map_or_else(|| halves_or_whole(cx, value), |leaves| leaves.0.clone())
}

/// The aligned floats and pointers of an aggregate's outline.
pub(crate) fn outlined_scalars(cx: &Classifier<'_>, value: &Value) -> Parts {
    let mut scalars = all_outlined_scalars(cx, value);
    scalars.retain(|(offset, scalar)| offset.is_aligned(Align::of(scalar.size.0)));
    scalars
}

fn all_outlined_scalars(cx: &Classifier<'_>, value: &Value) -> Parts {
    #[derive(Clone)]
    struct Scalars(Parts);
    let of_part = |(start, part)| match part {
        Part::Member(ty) => moved(all_outlined_scalars(cx, &cx.value(ty)), start),
        Part::BitFields(_) => moved(Vec::new(), start),
    };
    let of_record =
        |record: &Value| Scalars(cx.parts(record).take_while(|_| record.size <= LARGEST).flat_map(of_part).collect());
    let value = &if value.is_atomic { cx.value(cx.types.non_atomic(value.ty)) } else { *value };
    let mut scalars =
        cx.recall(value, of_record).map_or_else(|| halves_or_whole(cx, value), |scalars| scalars.0.clone());
    scalars.retain(|(_, scalar)| scalar.is_float() || scalar.kind == Kind::Pointer);
    scalars
}

/// Whether GCC holds a record as one integer.
pub(super) fn has_integer_mode(cx: &Classifier<'_>, value: &Value) -> bool {
    let is_float = |element: Value| element.is_float() || element.is_complex();
    let is_float_vector = |leaf: &(Bytes, Value)| cx.lane(&leaf.1).is_some_and(|lane| lane.is_float());
    let is_regular = |member: &Member| {
        let is_held = member.size == value.size.bits() || cx.types.holding(member.ty) != Holding::Block;
        member.is_bit_field || member.size.is_zero() || (member.size.0.is_power_of_two() && is_held)
    };
    // An array of one element is held as that is, and an aggregate that is aligned to less than its size is in memory.
    let is_in_memory = |leaf: &(Bytes, Value)| {
        let Kind::Array { element, count: Some(1) } = leaf.1.kind else { return false };
        let element = cx.value(element);
        element.align.bytes() < element.size && !is_float(cx.single_element(&element).unwrap_or(element))
    };
    value.is_record()
        && value.align.bytes() == value.size
        && !cx.body(value).is_some_and(|body| body.has_flexible_array)
        && !cx.single_element(value).is_some_and(is_float)
        && !leaves(cx, value).iter().any(|leaf| is_float_vector(leaf) || is_in_memory(leaf))
        && cx.members(value).iter().all(is_regular)
}
