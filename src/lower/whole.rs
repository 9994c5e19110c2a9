//! The types in which clang passes a record whole.

use super::plan::Piece;
use super::route::{Route, array_of, register_type, vector_of};
use crate::abi::outline::{Element, Part};
use crate::abi::{Classifier, Homogeneous, Kind, Value};
use crate::ir_type::{self, IrType};
use crate::units::Bytes;

/// The most structs and scalars that such a type is spelt with.
const MOST_PARTS: u32 = 64;
/// The same where any record has such a type. It nests no deeper than [`MOST_PARTS`].
const MOST_PADDED_PARTS: u32 = 1024;

/// A value that is `elements` from end to end, as one struct: that of its outline, if that is of a sensible size and has
/// them all.
pub(super) fn whole_type(cx: &Classifier<'_>, value: &Value, elements: impl Iterator<Item = IrType>) -> IrType {
    let flat = || IrType::Struct { is_packed: false, elements: elements.collect() };
    outline_type(cx, value, Bytes::ZERO, &mut { MOST_PARTS }).unwrap_or_else(flat)
}

/// The most bytes that any one scalar or vector in a value uses.
fn most_used(cx: &Classifier<'_>, value: &Value) -> Bytes {
    #[derive(Clone, Copy)]
    struct Most(Bytes);
    let value = cx.value(cx.types.base_element(value.ty));
    let of_record = |record: &Value| {
        Most(cx.members(record).iter().map(|member| most_used(cx, &cx.value(member.ty))).max().unwrap_or_default())
    };
    match value.kind {
        Kind::Vector { element, count } => cx.types.size(element) * count.into(),
        _ => cx.recall(&value, of_record).map_or(value.size, |most| most.0),
    }
}

/// Fails on padding, and on a vector's unused lanes where another member of a union may use them: one uses `shared` bytes
/// of each. The budget bounds the recursion.
fn outline_type(cx: &Classifier<'_>, value: &Value, shared: Bytes, budget: &mut u32) -> Option<IrType> {
    *budget = budget.checked_sub(1)?;
    Some(match value.kind {
        Kind::Record(_) => {
            let shared = if cx.overlaps(value) { shared.max(most_used(cx, value)) } else { shared };
            let (mut elements, mut end) = (Vec::new(), Bytes::ZERO);
            for (_, part) in cx.parts(value) {
                end += cx.part_size(part);
                elements.push(match part {
                    Part::Member(ty) => outline_type(cx, &cx.value(ty), shared, budget)?,
                    Part::BitFields(size) => IrType::int_of_size(size),
                });
            }
            let name = ir_type::record_name(cx.types, value.ty) + ".whole";
            let body = Box::new(IrType::Struct { is_packed: cx.outline(value)?.is_packed, elements });
            (end == value.size)
                .then(|| if cx.is_class_or_struct(value.ty) { IrType::Named { name, body } } else { *body })?
        }
        Kind::Array { element, count: Some(count @ 1..) } => {
            array_of(count, outline_type(cx, &cx.value(element), shared, budget)?)
        }
        Kind::Array { .. } => padded_type(cx, value),
        Kind::Vector { count, .. } if !count.is_power_of_two() && most_used(cx, value) < shared => return None,
        Kind::Opaque => return None,
        _ => IrType::in_memory(cx.types, value.ty),
    })
}

/// Clang's type for a value in memory, with any padding as elements. A record that is too intricate is only bytes.
pub(super) fn padded_type(cx: &Classifier<'_>, value: &Value) -> IrType {
    padded_within(cx, value, 0, &mut { MOST_PADDED_PARTS }).unwrap_or_else(|| IrType::bytes(value.size))
}

/// The same for an aggregate that travels in its own type. An atomic one is what it holds, and any padding.
pub(super) fn own_type(cx: &Classifier<'_>, value: &Value) -> IrType {
    let plain = cx.value(cx.types.non_atomic(value.ty));
    match value.size - plain.size {
        Bytes::ZERO => padded_type(cx, &plain),
        rest => IrType::Struct { is_packed: false, elements: vec![padded_type(cx, &plain), IrType::bytes(rest)] },
    }
}

/// A record or a complex value as a piece for each element of that type.
pub(super) fn member_pieces(cx: &Classifier<'_>, value: &Value) -> Route {
    let value = &cx.value(cx.types.non_atomic(value.ty));
    if value.is_complex() {
        return Route::halves(cx, value);
    }
    let elements = cx.elements(value);
    let pieces = elements.iter().map(|element| {
        let up_to_end = Value { size: element.offset + element.size, ..*value };
        Piece::at(&up_to_end, element.offset, element_type(cx, element))
    });
    match value.kind {
        Kind::Record(_) if !elements.is_empty() => Route::pieces(pieces),
        _ if value.size.is_zero() => Route::IGNORE,
        _ => Route::coerce(value, IrType::bytes(value.size)),
    }
}

fn element_type(cx: &Classifier<'_>, element: &Element) -> IrType {
    element_within(cx, element, 0, &mut { MOST_PADDED_PARTS }).unwrap_or_else(|| IrType::bytes(element.size))
}

fn element_within(cx: &Classifier<'_>, element: &Element, depth: u32, budget: &mut u32) -> Option<IrType> {
    match element.part {
        Some(Part::Member(ty)) => padded_within(cx, &cx.value(ty), depth + 1, budget),
        Some(Part::BitFields(size)) => Some(IrType::int_of_size(size)),
        None if element.size == Bytes(1) => Some(IrType::Int(8)),
        None => Some(IrType::bytes(element.size)),
    }
}

fn padded_within(cx: &Classifier<'_>, value: &Value, depth: u32, budget: &mut u32) -> Option<IrType> {
    *budget = budget.checked_sub(1).filter(|_| depth < MOST_PARTS)?;
    Some(match value.kind {
        Kind::Record(_) => {
            let elements = cx.elements(value);
            let elements = elements.iter().map(|element| element_within(cx, element, depth, budget));
            let body =
                IrType::Struct { is_packed: cx.outline(value)?.is_packed, elements: elements.collect::<Option<_>>()? };
            IrType::Named { name: ir_type::record_name(cx.types, value.ty) + ".whole", body: Box::new(body) }
        }
        Kind::Array { element, count } => {
            array_of(count.unwrap_or(0), padded_within(cx, &cx.value(element), depth + 1, budget)?)
        }
        Kind::Opaque => IrType::bytes(value.size),
        _ => IrType::in_memory(cx.types, value.ty),
    })
}

/// The type of a homogeneous aggregate's members. A vector has its unused lanes too.
pub(super) fn member_type(cx: &Classifier<'_>, members: &Homogeneous) -> IrType {
    match register_type(cx, &members.base) {
        IrType::Vector(count, lane) => vector_of(count.next_power_of_two().into(), *lane),
        scalar => scalar,
    }
}

/// A homogeneous aggregate as an array of its members.
pub(super) fn member_array(cx: &Classifier<'_>, members: &Homogeneous) -> IrType {
    array_of(members.count.into(), member_type(cx, members))
}

/// A homogeneous aggregate as one struct.
pub(super) fn member_struct(cx: &Classifier<'_>, value: &Value, members: &Homogeneous) -> IrType {
    match cx.why_hidden(value) {
        Some(_) => padded_type(cx, value),
        None => whole_type(cx, value, std::iter::repeat_n(member_type(cx, members), members.count.into())),
    }
}

/// The float or the vector that a record only wraps. Clang passes that bare, even where a union would hide it from GCC.
pub(super) fn only_member(cx: &Classifier<'_>, record: &Value) -> Option<Value> {
    let mut inner = *record;
    while inner.is_record() {
        let mut filled = cx.filled_members(&inner);
        let (Some(member), None) = (filled.next(), filled.next()) else { return None };
        inner = cx.value(cx.types.base_element(member.ty));
    }
    ((inner.is_float() || inner.is_vector()) && inner.size == record.size).then_some(inner)
}
