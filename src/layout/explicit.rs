//! Records that a frontend laid out itself. Nothing is moved: the positions are only checked.

use super::{blame, describe};
use crate::error::{Culprit, Result, bail, error};
use crate::sorting::sort_by_number;
use crate::types::{ExplicitRecord, FieldRole, GccTraits, Layout, Member, RecordKind, Shape, Type, Types};
use crate::units::{Align, Bits, ByteOrder};

pub(crate) fn check(types: &Types, kind: RecordKind, spec: &ExplicitRecord, members: &mut [Member]) -> Result<Shape> {
    let byte_order = spec.byte_order.unwrap_or(types.facts().byte_order);
    types.check_extent(spec.size, 0)?;
    for (index, member) in members.iter_mut().enumerate() {
        check_member(types, spec, byte_order, member).map_err(|error| blame(types, error, member, index))?;
    }
    if kind == RecordKind::Struct {
        check_overlaps(types, members)?;
    }
    let natural = infer_align(types, Placer::Frontend, members, None).at(spec.size);
    let align = spec.align.unwrap_or(natural);
    Ok(Shape {
        layout: Layout { size: spec.size, align },
        member_align: natural.min(align),
        requested_align: None,
        required_align: None,
        spec: None,
        gcc: GccTraits { holding: super::gcc::holding(types, kind, spec.size, members), ..GccTraits::default() },
        msvc: Default::default(),
        align_is_inferred: spec.align.is_none(),
        byte_order,
        microsoft_bit_fields: false,
        transparent: spec.transparent,
        by_address: spec.by_address,
        passing_is_unknown: false,
        doubt: Default::default(),
    })
}

fn check_member(types: &Types, spec: &ExplicitRecord, byte_order: ByteOrder, member: &mut Member) -> Result<()> {
    let natural = types.layout(member.ty)?.size.bits();
    if member.end() > spec.size.bits() {
        let (offset, size, end) = (member.offset, member.size, spec.size.bits());
        bail!(Invalid, "its {size} bits at bit {offset} pass the record's end, which is at bit {end}");
    }
    if member.role == FieldRole::Base && (member.name.is_none() || types.record(member.ty).is_none()) {
        bail!(Invalid, "a base must be a struct, and needs a name");
    }
    if types.is_integer(member.ty) {
        member.is_bit_field |= member.name.is_none() || member.size != natural || !member.offset.is_whole_bytes();
    } else if member.is_bit_field {
        bail!(Invalid, "a bit-field needs an integer type, not `{}`", types.spell(member.ty));
    } else if member.name.is_none() && types.record(member.ty).is_none() {
        bail!(Invalid, "only an integer, a struct or a union can be without a name");
    }
    if !(member.is_zero_width() && member.name.is_none()) {
        types.check_bit_size(member.ty, member.size)?;
    }
    check_byte_order(types, byte_order, member)
}

/// Bits are numbered from opposite ends in the two byte orders, so the orders can meet only between bytes.
fn check_byte_order(types: &Types, byte_order: ByteOrder, member: &Member) -> Result<()> {
    let (mut ty, mut is_on_bytes) = (member.ty, member.offset.is_whole_bytes() && member.size.is_whole_bytes());
    while let Type::Array { element, stride, .. } = types.get(ty) {
        (ty, is_on_bytes) = (element, is_on_bytes && stride.is_whole_bytes());
    }
    match types.body(types.non_atomic(ty)) {
        Some(body) if !is_on_bytes && (body.shape.byte_order != byte_order || body.has_mixed_orders) => {
            bail!(Unsupported, "a record of another byte order must start and end on a byte")
        }
        None if byte_order != types.facts().byte_order && matches!(types.get(ty), Type::Vector { .. }) => {
            bail!(Unsupported, "a vector cannot be in a record whose byte order is not the target's")
        }
        _ => Ok(()),
    }
}

/// Two fields may overlap only if they belong to different variants.
fn check_overlaps(types: &Types, members: &[Member]) -> Result<()> {
    if members.is_sorted_by(|a, b| a.end() <= b.offset) {
        return Ok(());
    }
    let takes_room = |member: &Member| !member.size.is_zero() && member.role != FieldRole::Discriminant;
    let mut order: Vec<usize> = (0..members.len()).filter(|&index| takes_room(&members[index])).collect();
    sort_by_number(&mut order, |&index| members[index].offset.0);
    // The member that reaches furthest so far: overall, and in each variant.
    let mut furthest: Option<usize> = None;
    let mut furthest_in = hashbrown::HashMap::new();
    for index in order {
        let member = &members[index];
        let rivals = match member.variant {
            0 => [furthest, None],
            variant => [0, variant].map(|variant| furthest_in.get(&variant).copied()),
        };
        if let Some(other) = rivals.into_iter().flatten().find(|&other| members[other].end() > member.offset) {
            let place = |index: usize| {
                let member = &members[index];
                format!("{} (bits {} to {})", describe(types, member, index), member.offset, member.end() - Bits(1))
            };
            let error =
                error!(Invalid, "{} overlaps {}, and they are not in different variants", place(index), place(other));
            return Err(error.blaming(Culprit::Field(index)));
        }
        furthest_in.insert(member.variant, index);
        furthest = furthest.filter(|&other| members[other].end() > member.end()).or(Some(index));
    }
    Ok(())
}

/// Who chose the positions of a record's fields.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Placer {
    /// A frontend, for which a bit-field's type says only how to extend it.
    Frontend,
    /// A compiler, whose bit-fields keep to storage units of their types, and which records a member's alignment.
    #[cfg_attr(not(feature = "dwarf"), allow(dead_code, reason = "only binaries have such records"))]
    Compiler,
}

/// The strictest alignment of a field or else `floor`, unless a misplaced field shows that the record is packed.
pub(crate) fn infer_align(types: &Types, placer: Placer, members: &[Member], floor: Option<Align>) -> Align {
    let (mut wanted, mut allowed) = (floor.unwrap_or(Align::ONE), Align::MAX);
    let by_compiler = placer != Placer::Frontend;
    for member in members.iter().filter(|it| by_compiler || (!it.is_bit_field && it.offset.is_whole_bytes())) {
        let (layout, start) = (types.known_layout(member.ty), member.offset.bytes_down());
        let align = member.align.filter(|_| by_compiler).unwrap_or(layout.align);
        wanted = wanted.max(align);
        if !member.is_bit_field && !start.is_aligned(align) {
            allowed = allowed.at(start);
        }
        if member.is_bit_field && Bits(member.offset.0 % layout.align.bits().0) + member.size > layout.size.bits() {
            allowed = Align::ONE;
        }
    }
    wanted.min(allowed)
}
