//! Lays members out by the target's rules without defining a record, to prove what a declaration would give.

use crate::context::Record;
use crate::types::{Builtin, Layout, Member, RecordKind, RecordSpec, Types};
use crate::units::{Align, Bytes};
use crate::{layout, limits};

/// A line of a record's declaration.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Member(Member),
    /// An array of this many characters.
    Bytes(Bytes),
}

/// It borrows a name, because the rules refuse a member without one.
pub(super) fn character(types: &Types) -> Member {
    Member::new(types.names.iter().next(), Builtin::UnsignedChar.id(), None)
}

/// Gives each member the offset that it would have, and returns the layout, unless C would refuse the declaration.
pub(super) fn lay_out(types: &Types, kind: RecordKind, spec: &RecordSpec, slots: &mut [Slot]) -> Option<Layout> {
    // No array type is at hand, so bytes are single characters. Whole multiples of every alignment only shift what follows.
    let aligns = slots.iter().filter_map(Slot::member).map(|it| types.known_layout(it.ty).align.at_least(it.align));
    let period = aligns.fold(Align::of(16).at_least(spec.align), Align::max).bytes();
    let (mut members, mut places, mut shift, mut longest) = (Vec::new(), Vec::new(), Bytes::ZERO, Bytes::ZERO);
    for slot in &*slots {
        match *slot {
            Slot::Member(member) => {
                places.push((members.len(), shift));
                members.push(member);
            }
            Slot::Bytes(count) if kind == RecordKind::Union => longest = longest.max(count),
            Slot::Bytes(count) => {
                let kept = (count.0.checked_sub(1)? % period.0) + 1;
                if members.len() as u64 + kept > u64::from(limits::FIELDS) * 4 {
                    return None;
                }
                members.extend(std::iter::repeat_n(character(types), kept as usize));
                shift += count - Bytes(kept);
            }
        }
    }
    let shape = layout::lay_out(types, kind, &layout::with_defaults(types, spec, false), &mut members).ok()?;
    let placed = slots.iter_mut().filter_map(|slot| if let Slot::Member(member) = slot { Some(member) } else { None });
    for (member, (index, shift)) in placed.zip(places) {
        (member.offset, member.size) = (members[index].offset + shift.bits(), members[index].size);
    }
    Some(Layout { size: (shape.layout.size + shift).max(longest.align_up(shape.layout.align)), ..shape.layout })
}

/// The layout of a declaration that leaves each member where it is.
pub(super) fn in_place(types: &Types, kind: RecordKind, spec: &RecordSpec, slots: &[Slot]) -> Option<Layout> {
    let mut tried = slots.to_vec();
    let layout = lay_out(types, kind, spec, &mut tried)?;
    let place = |slot: &Slot| slot.member().filter(|it| !it.is_unnamed_bit_field()).map(|it| (it.offset, it.size));
    slots.iter().map(place).eq(tried.iter().map(place)).then_some(layout)
}

/// The attributes that could have given a record with explicit positions its layout, from the plainest.
pub(super) fn likely_specs(align: Align) -> [RecordSpec; 5] {
    let plain = RecordSpec { align_is_gnu: true, ..RecordSpec::default() };
    [
        plain,
        RecordSpec { align: Some(align), ..plain },
        RecordSpec { packed: true, ..plain },
        RecordSpec { pack: Some(align).filter(|align| align.bytes() <= Bytes(16)), ..plain },
        RecordSpec { packed: true, align: Some(align), ..plain },
    ]
}

impl Slot {
    pub fn member(&self) -> Option<&Member> {
        if let Self::Member(member) = self { Some(member) } else { None }
    }
}

impl Record<'_> {
    /// Its own layout, whatever alignment a typedef gives it.
    pub(super) fn own_layout(&self) -> Layout {
        self.body.shape.layout
    }
}
