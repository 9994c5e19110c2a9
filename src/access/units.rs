//! Groups a record's members by the bytes that they share, and chooses the units that bit-fields are loaded in.
//!
//! Units are not part of any ABI. Like clang's, ours merge neighbours while the result fits a register, and never
//! touch an ordinary member, cross a zero-width field or pass the record's end.

use std::ops::Range;

use crate::types::{Member, RecordKind, Shape, Type, Types};
use crate::units::Bytes;

/// Bit-fields that share bytes over a longer run than this get a window each, rather than one enormous unit.
const LONGEST_SHARED_UNIT: Bytes = Bytes(8);
const WIDEST_INTEGER: Bytes = Bytes(16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sharing {
    /// One member that LLVM can hold as its own type.
    Natural,
    /// A zero-width bit-field.
    Barrier,
    /// Scalars that share one unit, and may share it with the next such group.
    Unit,
    /// Members that are each reached through a window of their own.
    Windows,
}

/// Members that share bytes with each other, and with no other member.
#[derive(Clone, Debug)]
pub(super) struct Group {
    /// Positions in the list of members by offset.
    pub members: Range<usize>,
    pub start: Bytes,
    pub end: Bytes,
    pub sharing: Sharing,
}

pub(super) struct Grouper<'a> {
    pub types: &'a Types,
    pub kind: RecordKind,
    pub shape: &'a Shape,
    /// No unit grows past this: the record's end, or a class's as a base.
    pub end: Bytes,
    pub members: &'a [Member],
    /// The members' indices, by offset.
    pub order: &'a [u32],
}

impl Grouper<'_> {
    pub fn member(&self, position: usize) -> &Member {
        &self.members[self.order[position] as usize]
    }

    /// The first byte of the member at `position`, or the record's end.
    fn start_of(&self, position: usize) -> Bytes {
        self.order.get(position).map_or(self.end, |_| self.member(position).offset.bytes_down().min(self.end))
    }

    /// The group that begins with the member at `first`.
    fn group_at(&self, first: usize) -> Group {
        let member = self.member(first);
        let (start, mut end, mut last) = (member.offset.bytes_down(), member.end(), first + 1);
        if self.kind == RecordKind::Union {
            let members = first..self.order.len();
            return Group { members, start: Bytes::ZERO, end: self.end, sharing: Sharing::Windows };
        }
        let mut overlaps = false;
        while last < self.order.len() && !member.size.is_zero() && self.member(last).offset < end.bytes_up().bits() {
            overlaps |= self.member(last).offset < end;
            end = end.max(self.member(last).end());
            last += 1;
        }
        let end = if member.size.is_zero() { start } else { end.bytes_up() };
        let fills_its_bytes = last == first + 1 && member.size == (end - start).bits();
        let is_scalar =
            |position| self.member(position).is_bit_field || self.types.is_integer(self.member(position).ty);
        let sharing = match () {
            _ if member.is_zero_width() => Sharing::Barrier,
            _ if fills_its_bytes && self.is_natural(member) => Sharing::Natural,
            _ if member.is_bit_field && self.shape.microsoft_bit_fields && !overlaps => Sharing::Unit,
            _ if fills_its_bytes || overlaps || end - start > LONGEST_SHARED_UNIT => Sharing::Windows,
            _ if (first..last).all(is_scalar) => Sharing::Unit,
            _ => Sharing::Windows,
        };
        Group { members: first..last, start, end, sharing }
    }

    /// A swapped float or pointer must not pass through a register of its own type.
    fn is_natural(&self, member: &Member) -> bool {
        let is_swap_safe = || {
            let element = self.types.non_atomic(self.types.base_element(member.ty));
            self.types.is_integer(element) || matches!(self.types.get(element), Type::Record(_))
        };
        !member.is_bit_field
            && member.size == self.types.size(member.ty).bits()
            && (self.shape.byte_order == self.types.facts().byte_order || is_swap_safe())
    }

    /// The group that begins at `first`, with the later bit-fields that its unit takes in.
    pub fn merged_group_at(&self, first: usize) -> Group {
        let mut group = self.group_at(first);
        if group.sharing == Sharing::Windows && self.may_widen(&group) {
            // Its windows may grow into the padding after it.
            group.end = group.end.max(self.start_of(group.members.end));
        }
        if group.sharing != Sharing::Unit {
            return group;
        }
        let (facts, start) = (self.types.facts(), group.start);
        let declared = self.shape.microsoft_bit_fields.then(|| self.types.size(self.member(first).ty));
        let mut best = group.clone();
        let mut candidate = Some(group);
        while let Some(Group { members, end, sharing: Sharing::Unit, .. }) = candidate {
            let size = declared.unwrap_or((end - start).next_power_of_two());
            let is_too_wide =
                end - start > size || (declared.is_none() && members.start > first && size > facts.register);
            let is_costly = !facts.unaligned_access_is_cheap && self.shape.layout.align.at(start).bytes() < size;
            if is_too_wide || (is_costly && declared.is_none()) {
                break;
            }
            if start + size <= self.start_of(members.end) {
                (best.members.end, best.end) = (members.end, start + size);
            }
            let may_join = |next: &Member| next.is_bit_field || self.shape.spec.is_none();
            candidate = (members.end < self.order.len() && may_join(self.member(members.end)))
                .then(|| self.group_at(members.end));
        }
        best
    }

    /// Whether the bytes of `group` may all be rewritten when one of its bit-fields is.
    pub fn may_widen(&self, group: &Group) -> bool {
        let is_simple = |position| self.member(position).is_bit_field && self.member(position).variant == 0;
        self.kind == RecordKind::Union || group.members.clone().all(is_simple)
    }

    /// The bytes that hold a member. Where that is allowed, a bit-field's grow to a power of two, and start further back
    /// if that spares a costly unaligned access.
    pub fn window(&self, member: &Member, group: &Group, may_widen: bool) -> Range<Bytes> {
        let (mut start, end) = (member.offset.bytes_down(), member.end().bytes_up());
        if !may_widen || !member.is_bit_field || member.size == (end - start).bits() {
            return start..end;
        }
        let facts = self.types.facts();
        let best = self.shape.layout.align.bytes().min(facts.register).min((end - start).next_power_of_two());
        if !facts.unaligned_access_is_cheap {
            start = group.start.max(Bytes(start.0 - start.0 % best.0));
        }
        let size = (end - start).next_power_of_two();
        if size > WIDEST_INTEGER || size > group.end - group.start {
            return start..end;
        }
        let widened = start.min(group.end - size);
        let is_cheap =
            facts.unaligned_access_is_cheap || self.shape.layout.align.at(widened).bytes() >= size.min(facts.register);
        if is_cheap { widened..widened + size } else { start..end }
    }
}
