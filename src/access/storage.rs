//! The storage plan: the elements of a record's packed LLVM struct, and each member's place among them.

use std::ops::Range;

use super::units::{Group, Grouper, Sharing};
use crate::ir_type::IrType;
use crate::journal::{Journal, Rows, Step};
use crate::target::FloatFormat;
use crate::types::{Body, Member, RecordKind, Shape, Type, TypeId, Types};
use crate::units::Bytes;

/// How many nested parts are searched for the padding that overlapping members have in common. The rest counts as
/// data, which is always safe.
const PADDING_SEARCH: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holds {
    Value(TypeId),
    /// Bit-fields, or overlapping members.
    Data,
    Padding,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Element {
    pub offset: Bytes,
    pub size: Bytes,
    pub holds: Holds,
    members: Rows,
}

impl Element {
    /// A whole object, as if it were an element.
    pub fn whole(types: &Types, ty: TypeId) -> Self {
        Self { offset: Bytes::ZERO, size: types.size(ty), holds: Holds::Value(ty), members: Rows::default() }
    }

    pub fn ir_type(&self, types: &Types) -> IrType {
        match self.holds {
            Holds::Value(ty) => IrType::in_memory(types, ty),
            Holds::Data => IrType::int_or_bytes(self.size),
            Holds::Padding => IrType::bytes(self.size),
        }
    }
}

/// The bytes that a member is loaded with, and the element that starts where they do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slot {
    pub offset: Bytes,
    pub size: Bytes,
    pub element: Option<u32>,
}

#[derive(Clone, Copy)]
struct Plan {
    elements: Rows,
    /// No byte is padding, at any depth.
    is_dense: bool,
}

#[derive(Default)]
pub(crate) struct Storage {
    plans: Journal<Plan>,
    elements: Journal<Element>,
    /// One for each row of [`Types::members`].
    slots: Journal<Slot>,
    /// The indices of each element's members.
    element_members: Journal<u32>,
    order: Vec<u32>,
}

/// The record being planned.
struct Draft {
    first_element: usize,
    first_slot: usize,
    end: Bytes,
}

impl Storage {
    pub fn reserve(&mut self, members: usize) {
        self.elements.reserve(members);
        self.slots.reserve(members);
        self.element_members.reserve(members);
    }

    pub fn step(&mut self, step: Step) {
        self.plans.step(step);
        self.elements.step(step);
        self.slots.step(step);
        self.element_members.step(step);
    }

    pub fn elements(&self, body: &Body) -> &[Element] {
        &self.elements[self.plans[body.storage as usize].elements.range()]
    }

    pub fn slot(&self, body: &Body, member: usize) -> Slot {
        self.slots[body.members.range()][member]
    }

    pub fn members_in(&self, element: &Element) -> &[u32] {
        &self.element_members[element.members.range()]
    }

    /// The number of elements of a type whose LLVM type is a struct or an array. Any other is one scalar.
    pub fn part_count(&self, types: &Types, ty: TypeId) -> Option<u64> {
        match types.get(ty) {
            Type::Array { element, count, stride } if types.is_natural_stride(element, stride) => {
                Some(count.unwrap_or(0))
            }
            Type::Complex(_) => Some(2),
            Type::Atomic(value) if types.size(value) == types.size(ty) => self.part_count(types, value),
            Type::Atomic(_) => Some(2),
            _ => types.body(ty).map(|body| self.elements(body).len() as u64),
        }
    }

    /// One of the elements that [`Self::part_count`] counts.
    pub fn part(&self, types: &Types, ty: TypeId, index: u64) -> Element {
        let element = |offset, size, holds| Element { offset, size, holds, members: Rows::default() };
        match types.get(ty) {
            Type::Atomic(value) if types.size(value) == types.size(ty) => self.part(types, value, index),
            Type::Atomic(value) if index > 0 => {
                element(types.size(value), types.size(ty) - types.size(value), Holds::Padding)
            }
            Type::Array { element: part, .. } | Type::Complex(part) | Type::Atomic(part) => {
                element(types.size(part) * index, types.size(part), Holds::Value(part))
            }
            _ => self.elements(types.body(ty).expect("only a record has other parts"))[index as usize],
        }
    }

    /// Whether every byte of a type is data.
    pub fn is_dense(&self, types: &Types, mut ty: TypeId) -> bool {
        loop {
            ty = match types.get(ty) {
                Type::Array { element, stride, .. } if types.is_natural_stride(element, stride) => element,
                Type::Atomic(value) if types.size(value) != types.size(ty) => return false,
                Type::Atomic(part) | Type::Complex(part) => part,
                _ if let Some(body) = types.body(ty) => return self.plans[body.storage as usize].is_dense,
                _ => return types.float_format(ty) != Some(FloatFormat::X87),
            };
        }
    }

    /// Plans a record whose members are about to enter the type table, and returns the plan's row.
    pub fn plan(&mut self, types: &Types, kind: RecordKind, shape: &Shape, members: &[Member]) -> u32 {
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(0..members.len() as u32);
        if !members.is_sorted_by(|a, b| a.offset < b.offset) {
            order.sort_unstable_by_key(|&index| {
                let member = &members[index as usize];
                (member.offset, !member.size.is_zero(), index)
            });
        }
        let mut draft = Draft { first_element: self.elements.len(), first_slot: self.slots.len(), end: Bytes::ZERO };
        self.slots
            .extend_with(members.iter().map(|member| Slot { offset: member.offset.bytes_down(), ..Slot::default() }));

        let grouper = Grouper { types, kind, shape, members, order: &order };
        let mut next = 0;
        let is_c_struct = kind == RecordKind::Struct && shape.spec.is_some();
        while let Some(&index) = order.get(next) {
            // There, only a bit-field can share a byte.
            let member = &members[index as usize];
            if is_c_struct && !member.is_bit_field {
                let bytes = member.offset.bytes_down()..member.end().bytes_down();
                self.add_unit(&mut draft, bytes, Holds::Value(member.ty), &[index]);
                next += 1;
                continue;
            }
            let group = grouper.merged_group_at(next);
            next = group.members.end;
            let holds = match group.sharing {
                Sharing::Barrier => continue,
                Sharing::Windows => {
                    self.add_windows(&mut draft, &grouper, &group);
                    continue;
                }
                Sharing::Natural => Holds::Value(grouper.member(group.members.start).ty),
                Sharing::Unit => Holds::Data,
            };
            self.add_unit(&mut draft, group.start..group.end, holds, &order[group.members]);
        }
        self.pad_to(&mut draft, shape.layout.size);
        self.order = order;

        let is_dense = self.elements[draft.first_element..].iter().all(|element| match element.holds {
            Holds::Value(ty) => element.size.is_zero() || self.is_dense(types, ty),
            holds => holds == Holds::Data,
        });
        self.plans.push(Plan { elements: self.elements.since(draft.first_element), is_dense })
    }

    /// Adds an element that each of these members is loaded with.
    #[inline(always)]
    fn add_unit(&mut self, draft: &mut Draft, bytes: Range<Bytes>, holds: Holds, members: &[u32]) {
        members.iter().for_each(|&index| self.set_window(draft, index, bytes.clone()));
        self.add(draft, bytes, holds, members);
    }

    #[inline(always)]
    fn set_window(&mut self, draft: &Draft, member: u32, window: Range<Bytes>) {
        let slot = self.slots.edit(draft.first_slot + member as usize);
        (slot.offset, slot.size) = (window.start, window.end - window.start);
    }

    #[inline(always)]
    fn pad_to(&mut self, draft: &mut Draft, offset: Bytes) {
        if draft.end < offset {
            let size = offset - draft.end;
            self.elements.push(Element { offset: draft.end, size, holds: Holds::Padding, members: Rows::default() });
            draft.end = offset;
        }
    }

    #[inline(always)]
    fn add(&mut self, draft: &mut Draft, bytes: Range<Bytes>, holds: Holds, members: &[u32]) {
        self.pad_to(draft, bytes.start);
        let element = Some((self.elements.len() - draft.first_element) as u32);
        for &index in members {
            self.slots.edit(draft.first_slot + index as usize).element = element;
        }
        let members = self.element_members.extend_with(members.iter().copied());
        self.elements.push(Element { offset: bytes.start, size: bytes.end - bytes.start, holds, members });
        draft.end = bytes.end;
    }

    /// Covers the group's data with integers or bytes, cut so that an element starts wherever a window does.
    #[inline(never)]
    fn add_windows(&mut self, draft: &mut Draft, grouper: &Grouper<'_>, group: &Group) {
        let may_widen = grouper.may_widen(group);
        let (mut starts, mut data, mut budget) = (Vec::new(), Vec::new(), PADDING_SEARCH);
        for position in group.members.clone().filter(|&position| !grouper.member(position).size.is_zero()) {
            let (member, index) = (grouper.member(position), grouper.order[position]);
            let window = grouper.window(member, group, may_widen);
            self.set_window(draft, index, window.clone());
            starts.push((window.start, index));
            if member.is_bit_field || !member.offset.is_whole_bytes() {
                data.push(window);
            } else {
                self.find_data(grouper.types, member.ty, window, &mut budget, &mut data);
            }
        }
        starts.sort_unstable();
        data.sort_unstable_by_key(|range| range.start);
        data.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });

        let mut cuts: Vec<Bytes> = data.iter().flat_map(|range| [range.start, range.end]).collect();
        cuts.extend(starts.iter().map(|start| start.0).chain([group.end]));
        cuts.sort_unstable();
        cuts.dedup();
        let (offsets, indices): (Vec<Bytes>, Vec<u32>) = starts.into_iter().unzip();
        for piece in cuts.windows(2) {
            let members =
                &indices[offsets.partition_point(|&at| at < piece[0])..offsets.partition_point(|&at| at < piece[1])];
            let covering = data.get(data.partition_point(|range| range.end <= piece[0]));
            if covering.is_some_and(|range| range.contains(&piece[0])) {
                self.add(draft, piece[0]..piece[1], Holds::Data, members);
            } else if !members.is_empty() {
                self.add(draft, piece[0]..piece[1], Holds::Padding, members);
            }
        }
    }

    /// Adds the ranges of `within` that are data when it starts with a value of type `ty`.
    fn find_data(
        &self,
        types: &Types,
        ty: TypeId,
        within: Range<Bytes>,
        budget: &mut u64,
        data: &mut Vec<Range<Bytes>>,
    ) {
        let mut add = |offset: Bytes, size: Bytes| {
            if offset < within.end && !size.is_zero() {
                data.push(offset..within.end.min(offset + size));
            }
        };
        let mut pending = smallvec::SmallVec::<[_; 8]>::from_slice(&[(ty, within.start)]);
        while let Some((ty, offset)) = pending.pop() {
            match self.part_count(types, ty).filter(|_| !self.is_dense(types, ty)) {
                Some(count) if count <= *budget => {
                    *budget -= count;
                    for part in (0..count).map(|index| self.part(types, ty, index)) {
                        match part.holds {
                            Holds::Value(ty) => pending.push((ty, offset + part.offset)),
                            Holds::Data => add(offset + part.offset, part.size),
                            Holds::Padding => {}
                        }
                    }
                }
                _ => add(offset, types.float_format(types.non_atomic(ty)).map_or(types.size(ty), FloatFormat::size)),
            }
        }
    }
}
