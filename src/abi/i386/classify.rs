//! What the i386 conventions ask of a type.

use std::borrow::Cow;

use crate::abi::value::{Classifier, Kind, Value};
use crate::types::{Builtin, ClassTraits, Member, TypeId};
use crate::units::{Align, Bits, Bytes};

#[derive(Clone, Copy)]
struct Members {
    are_register_sized: bool,
    hold_aligned_scalar: bool,
}

fn members<'a>(cx: &Classifier<'a>, value: &Value) -> Option<&'a Members> {
    cx.recall(value, |record| Members {
        // Clang does not look into bases.
        are_register_sized: cx
            .filled_members(record)
            .all(|it| it.role.is_base() || is_register_part(cx, &cx.value(it.ty))),
        hold_aligned_scalar: cx.members(record).iter().any(|member| holds_aligned_scalar(cx, member.ty)),
    })
}

/// Whether it and all that is in it has 1, 2, 4 or 8 bytes.
pub(super) fn is_register_sized(cx: &Classifier<'_>, value: &Value) -> bool {
    value.has_integer_size() && is_register_part(cx, value)
}

/// Recurses only through the dimensions of an array.
fn is_register_part(cx: &Classifier<'_>, value: &Value) -> bool {
    let is_simple = || match value.kind {
        Kind::Vector { .. } => value.size.0 < 8,
        Kind::Array { element, .. } => is_register_part(cx, &cx.value(element)),
        _ if let Some(members) = members(cx, value) => members.are_register_sized,
        _ => !value.is_bit_int() && !value.is_atomic,
    };
    (value.has_integer_size() || cx.quirks().records_travel_by_size_alone) && is_simple()
}

/// Whether a type is aligned to 16 or more because a scalar or a vector in it is.
pub(super) fn holds_aligned_scalar(cx: &Classifier<'_>, ty: TypeId) -> bool {
    let ty = cx.types.base_element(ty);
    let is_aligned = cx.types.known_layout(ty).align >= Align::of(16);
    is_aligned && members(cx, &cx.value(ty)).is_none_or(|members| members.hold_aligned_scalar)
}

/// Whether it is `__m128` or a wider vector that the target has registers for.
pub(super) fn fills_vector_register(cx: &Classifier<'_>, value: &Value) -> bool {
    let facts = cx.facts();
    value.is_vector() && facts.vector_unit.is_some() && (16..=facts.widest_vector().0).contains(&value.size.0)
}

/// Whether it is a `float` or a `double`, or a record of just one. A `long double` of the same format does not count.
pub(super) fn wraps_float_or_double(cx: &Classifier<'_>, value: &Value) -> bool {
    let inner = cx.single_element(value).unwrap_or(*value);
    !inner.is_atomic && [Builtin::Float, Builtin::Double].map(Builtin::id).contains(&inner.ty)
}

/// Whether GCC holds a value as integers, and not as a float or a vector.
pub(super) fn has_integer_mode(cx: &Classifier<'_>, value: &Value) -> bool {
    let (inner, has_vector_unit) = (filling_member(cx, value), cx.facts().vector_unit.is_some());
    let is_mmx_lane = |lane: Value| lane.is_integer() || lane.size.0 == 2;
    match inner.kind {
        _ if fills_vector_register(cx, &inner) => false,
        Kind::Vector { count: 2.., .. } if inner.size.0 == 2 => false,
        Kind::Vector { count, element } if has_vector_unit && inner.size.0 == 4 => {
            count == 1 && cx.value(element).is_float()
        }
        // MMX has modes for integers and 16-bit floats.
        Kind::Vector { element, .. } if has_vector_unit && inner.size.0 == 8 && is_mmx_lane(cx.value(element)) => false,
        Kind::Vector { count: 2.., .. } if value.is_vector() => !matches!(value.size.0, 8 | 16),
        kind => !matches!(kind, Kind::Float(_) | Kind::Complex(_)),
    }
}

/// The member whose machine mode GCC gives to a whole struct: the one that fills it, at any depth. Else the value itself.
pub(super) fn filling_member(cx: &Classifier<'_>, value: &Value) -> Value {
    let mut whole = *value;
    loop {
        let filling =
            || cx.members(&whole).iter().find(|member| member.size == whole.size.bits() && !member.is_bit_field);
        whole = match whole.kind {
            Kind::Array { element, count: Some(1) } => cx.value(element),
            _ if cx.body(&whole).is_some_and(|body| !body.has_flexible_array)
                && !cx.is_union(&whole)
                && let Some(member) = filling() =>
            {
                cx.value(member.ty)
            }
            _ => return whole,
        };
    }
}

/// The fields of a record that clang may pass one by one: a C struct's, or under Microsoft's rules any class's, with
/// those of its bases.
fn expanded_fields<'a>(cx: &Classifier<'a>, record: &Value) -> Option<Cow<'a, [Member]>> {
    let (types, members) = (cx.types, cx.members(record));
    let Some(class) = types.class(record.ty) else {
        return (cx.is_class_or_struct(record.ty) || cx.is_wide_data_pointer(record)).then_some(members.into());
    };
    if !types.target.is_microsoft() {
        let is_like_c = class.properties.is_pod
            && class.traits == ClassTraits { trivial_abi: class.traits.trivial_abi, ..ClassTraits::default() };
        return is_like_c.then_some(members.into());
    }
    let (mut fields, mut pending) = (Vec::new(), Vec::from_iter(members.iter().rev().copied()));
    while let Some(member) = pending.pop() {
        if member.role.is_base() {
            let moved = |inner: &Member| Member { offset: member.offset + inner.offset, ..*inner };
            pending.extend(types.members_of(member.ty).iter().rev().map(moved));
        } else {
            fields.push(member);
        }
    }
    Some(fields.into())
}

/// The scalars of a small record that is only words and doublewords, with their offsets. It lies on the stack just as
/// they would.
pub(crate) fn plain_words(cx: &Classifier<'_>, record: &Value, is_named: bool) -> Option<Vec<(Bytes, Value)>> {
    let scalars = |member: &Member| match cx.value(member.ty) {
        Value { kind: Kind::Complex(part), .. } => (cx.value(part), 2),
        value => (value, 1),
    };
    let is_plain = |member: &Member| {
        let (part, _) = scalars(member);
        let is_basic = !(part.is_aggregate()
            || cx.types.is_member_pointer(member.ty)
            || part.is_vector()
            || part.is_bit_int()
            || part.is_atomic);
        is_basic && matches!(part.size.0, 4 | 8) && !member.is_bit_field && member.variant == 0
    };
    if !(1..=16).contains(&record.size.0) {
        return None;
    }
    let members = expanded_fields(cx, record)?;
    let mut members = &members[..];
    let total = || members.iter().fold(Bits::ZERO, |total, member| total + member.size);
    if total() != record.size.bits() || !members.iter().all(is_plain) {
        return None;
    }
    if cx.is_union(record) && members.len() > 1 {
        // `va_arg` steps over all of a union.
        let largest = members.iter().rev().max_by_key(|member| member.size);
        members = std::slice::from_ref(largest.filter(|_| is_named && cx.quirks().padded_unions_are_cut_short)?);
    }
    let words = members.iter().flat_map(|member| {
        let (part, count) = scalars(member);
        (0..count).map(move |index| (member.offset.bytes_down() + part.size * index, part))
    });
    members.is_sorted_by_key(|member| member.offset).then(|| words.collect())
}
