//! The storage plan: the elements of a record's packed LLVM struct, and each member's place among them.

use std::ops::Range;

use super::index::Indexes;
use super::units::{Group, Grouper, Sharing};
use crate::ir_type::IrType;
use crate::journal::{Journal, Rows, Step};
use crate::sorting::sort_by_number;
use crate::target::FloatFormat;
use crate::types::{Body, Member, RecordKind, Type, TypeId, Types};
use crate::units::Bytes;

/// How many nested parts are searched for the padding that overlapping members have in common. The rest counts as
/// data, which is always safe.
const PADDING_SEARCH: u64 = 4096;

type Short<T> = smallvec::SmallVec<[T; 16]>;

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
}

impl Element {
    /// A whole object, as if it were an element.
    pub fn whole(types: &Types, ty: TypeId) -> Self {
        Self { offset: Bytes::ZERO, size: types.size(ty), holds: Holds::Value(ty) }
    }

    pub fn ir_type(&self, types: &Types) -> IrType {
        match self.holds {
            Holds::Value(ty) => IrType::in_memory(types, ty),
            Holds::Data => IrType::int_or_bytes(self.size),
            Holds::Padding => IrType::bytes(self.size),
        }
    }
}

/// Where an element starts, in the record and in [`Storage::element_members`]. It ends where the next one starts.
#[derive(Clone, Copy)]
struct Start {
    offset: Bytes,
    first_member: u32,
    /// A type's id, or one of two numbers that no type has.
    holds: u32,
}

impl Start {
    const DATA: u32 = u32::MAX;
    const PADDING: u32 = u32::MAX - 1;

    fn holds(self) -> Holds {
        match self.holds {
            Self::DATA => Holds::Data,
            Self::PADDING => Holds::Padding,
            ty => Holds::Value(TypeId(ty)),
        }
    }
}

/// A member's place among the elements.
#[derive(Clone, Copy)]
struct Slot {
    element: u32,
    /// The size of the unit that it is loaded with. Zero stands for the bytes up to the member's end.
    unit_size: u32,
}

impl Slot {
    const NONE: Self = Self { element: u32::MAX, unit_size: 0 };
}

/// The element that starts where the bytes that a member is loaded with do.
pub(crate) struct Seat {
    pub index: u32,
    pub holds: Holds,
    pub unit: Range<Bytes>,
}

#[derive(Clone, Copy)]
struct Plan {
    /// One for each element, and one for the record's end.
    starts: Rows,
    /// No byte is padding, at any depth.
    is_dense: bool,
    /// What [`Storage::unwrapped`] gives, if the record is only a wrapper.
    wrapped: Option<TypeId>,
}

#[derive(Default)]
pub(crate) struct Storage {
    plans: Journal<Plan>,
    starts: Journal<Start>,
    /// One for each row of [`Types::members`].
    slots: Journal<Slot>,
    /// The indices of each element's members.
    element_members: Journal<u32>,
    pub(super) indexes: Indexes,
    /// Kept between records, so that planning one need not allocate.
    order: Vec<u32>,
}

/// The record being planned.
struct Draft {
    first_start: usize,
    first_slot: usize,
    end: Bytes,
    is_dense: bool,
}

impl Storage {
    pub fn step(&mut self, step: Step) {
        self.plans.step(step);
        self.starts.step(step);
        self.slots.step(step);
        self.element_members.step(step);
        self.indexes.truncate(self.plans.len() as u32);
    }

    /// The number of plans.
    pub fn len(&self) -> usize {
        self.plans.len()
    }

    fn starts(&self, body: &Body) -> &[Start] {
        &self.starts[self.plans[body.storage as usize].starts.range()]
    }

    pub fn element_count(&self, body: &Body) -> u32 {
        self.starts(body).len() as u32 - 1
    }

    /// An element, and the indices of its members.
    #[inline]
    pub fn element(&self, body: &Body, index: u32) -> (Element, &[u32]) {
        let (start, next) = (self.starts(body)[index as usize], self.starts(body)[index as usize + 1]);
        let members = &self.element_members[start.first_member as usize..next.first_member as usize];
        (Element { offset: start.offset, size: next.offset - start.offset, holds: start.holds() }, members)
    }

    /// A zero-width bit-field has none, nor has a member of no size among overlapping ones.
    #[inline]
    pub fn seat(&self, body: &Body, index: usize, member: &Member) -> Option<Seat> {
        let Slot { element, unit_size } = self.slots[body.members.range().start + index];
        let start = self.starts(body).get(element as usize)?;
        let end = match unit_size {
            _ if member.size.is_zero() => start.offset,
            0 => member.end().bytes_up(),
            size => start.offset + Bytes(size.into()),
        };
        Some(Seat { index: element, holds: start.holds(), unit: start.offset..end })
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
            _ => types.body(ty).map(|body| self.element_count(body).into()),
        }
    }

    /// One of the elements that [`Self::part_count`] counts.
    pub fn part(&self, types: &Types, ty: TypeId, index: u64) -> Element {
        let element = |offset, size, holds| Element { offset, size, holds };
        match types.get(ty) {
            Type::Atomic(value) if types.size(value) == types.size(ty) => self.part(types, value, index),
            Type::Atomic(value) if index > 0 => {
                element(types.size(value), types.size(ty) - types.size(value), Holds::Padding)
            }
            Type::Array { element: part, .. } | Type::Complex(part) | Type::Atomic(part) => {
                element(types.size(part) * index, types.size(part), Holds::Value(part))
            }
            _ => self.element(types.body(ty).expect("only a record has other parts"), index as u32).0,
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

    /// The innermost type that has all the bytes of `ty`, through records and arrays that hold nothing else.
    pub fn unwrapped(&self, types: &Types, mut ty: TypeId) -> TypeId {
        while let Type::Array { element, count: Some(1), stride } = types.get(ty)
            && types.is_natural_stride(element, stride)
        {
            ty = element;
        }
        types.body(ty).and_then(|body| self.plans[body.storage as usize].wrapped).unwrap_or(ty)
    }

    /// Plans a record whose members are about to enter the type table, and returns the plan's row.
    pub fn plan(&mut self, types: &Types, record: TypeId, body: &Body, members: &[Member]) -> u32 {
        let kind = if types.is_union(record) { RecordKind::Union } else { RecordKind::Struct };
        let (shape, mut order) = (&body.shape, std::mem::take(&mut self.order));
        order.clear();
        order.extend((0..members.len() as u32).filter(|&index| !members[index as usize].is_overlaid));
        if !members.is_sorted_by(|a, b| a.offset < b.offset) {
            // At one offset, the members of no size come first.
            sort_by_number(&mut order, |&index| {
                let member = &members[index as usize];
                2 * u128::from(member.offset.0) + u128::from(!member.size.is_zero())
            });
        }
        let (first_start, first_slot) = (self.starts.len(), self.slots.len());
        let mut draft = Draft { first_start, first_slot, end: Bytes::ZERO, is_dense: true };
        self.slots.repeat(Slot::NONE, members.len());

        let end = types.end_of_own_bytes(record, shape.layout.size);
        let grouper = Grouper { types, kind, shape, end, members, order: &order };
        let mut next = 0;
        let is_c_struct = kind == RecordKind::Struct && shape.spec.is_some();
        while let Some(&index) = order.get(next) {
            let member = &members[index as usize];
            // There, only a bit-field can share a byte.
            if is_c_struct && !member.is_bit_field && !member.no_unique_address {
                self.add_value(&mut draft, types, member, index);
                next += 1;
            } else {
                next = self.add_group(&mut draft, &grouper, next);
            }
        }
        self.pad_to(&mut draft, shape.layout.size);
        self.start(shape.layout.size, Start::PADDING);
        self.order = order;
        let starts = self.starts.since(first_start);
        let wrapped =
            self.starts[starts.range()].windows(2).find(|pair| pair[1].offset > Bytes::ZERO).and_then(|pair| {
                let Holds::Value(ty) = pair[0].holds() else { return None };
                (pair[1].offset == shape.layout.size).then(|| self.unwrapped(types, ty))
            });
        let row = self.plans.push(Plan { starts, is_dense: draft.is_dense, wrapped });
        self.indexes.add(row, body.flat_members);
        row
    }

    /// Adds the elements for the group that begins at `first`, and returns the position after it.
    fn add_group(&mut self, draft: &mut Draft, grouper: &Grouper<'_>, first: usize) -> usize {
        let group = grouper.merged_group_at(first);
        match group.sharing {
            Sharing::Barrier => {}
            Sharing::Natural => self.add_value(draft, grouper.types, grouper.member(first), grouper.order[first]),
            Sharing::Unit => {
                let element = self.add(draft, group.start..group.end, Start::DATA);
                let slot = Slot { element, unit_size: (group.end - group.start).0 as u32 };
                grouper.order[group.members.clone()].iter().for_each(|&index| self.seat_member(draft, index, slot));
            }
            Sharing::Windows => self.add_windows(draft, grouper, &group),
        }
        group.members.end
    }

    #[inline]
    fn add_value(&mut self, draft: &mut Draft, types: &Types, member: &Member, index: u32) {
        let element = self.add(draft, member.offset.bytes_down()..member.end().bytes_down(), member.ty.0);
        self.seat_member(draft, index, Slot { element, unit_size: 0 });
        draft.is_dense = draft.is_dense && (member.size.is_zero() || self.is_dense(types, member.ty));
    }

    /// Makes a member one of the last element's.
    #[inline]
    fn seat_member(&mut self, draft: &Draft, index: u32, slot: Slot) {
        *self.slots.edit(draft.first_slot + index as usize) = slot;
        self.element_members.push(index);
    }

    #[inline]
    fn start(&mut self, offset: Bytes, holds: u32) -> u32 {
        self.starts.push(Start { offset, first_member: self.element_members.len() as u32, holds })
    }

    #[inline]
    fn pad_to(&mut self, draft: &mut Draft, offset: Bytes) {
        if draft.end < offset {
            self.start(draft.end, Start::PADDING);
            draft.is_dense = false;
        }
    }

    /// Adds an element, and returns its index.
    #[inline]
    fn add(&mut self, draft: &mut Draft, bytes: Range<Bytes>, holds: u32) -> u32 {
        self.pad_to(draft, bytes.start);
        draft.end = bytes.end;
        self.start(bytes.start, holds) - draft.first_start as u32
    }

    /// Covers the group's data with integers or bytes, cut so that an element starts wherever a window does.
    fn add_windows(&mut self, draft: &mut Draft, grouper: &Grouper<'_>, group: &Group) {
        let may_widen = grouper.may_widen(group);
        let (mut starts, mut data, mut budget) = (Short::new(), Short::new(), PADDING_SEARCH);
        for position in group.members.clone().filter(|&position| !grouper.member(position).size.is_zero()) {
            let (member, index) = (grouper.member(position), grouper.order[position]);
            let window = grouper.window(member, group, may_widen);
            let unit_size =
                if window.end == member.end().bytes_up() { 0 } else { (window.end - window.start).0 as u32 };
            starts.push((window.start, index, unit_size));
            if member.is_bit_field || !member.offset.is_whole_bytes() {
                data.push(window);
            } else {
                self.find_data(grouper.types, member.ty, window, &mut budget, &mut data);
            }
        }
        sort_by_number(&mut starts, |&(start, index, _)| u128::from(start.0) << 32 | u128::from(index));
        sort_by_number(&mut data, |range| range.start.0);
        data.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });

        let (mut waiting, mut data) = (starts.into_iter().peekable(), data.into_iter().peekable());
        let mut at = group.start;
        while at < group.end {
            data.next_if(|range| range.end <= at);
            let is_data = data.peek().is_some_and(|range| range.start <= at);
            let is_element = is_data || waiting.peek().is_some_and(|start| start.0 == at);
            if is_element {
                let element = self.add(draft, at..at, if is_data { Start::DATA } else { Start::PADDING });
                while let Some((_, index, unit_size)) = waiting.next_if(|start| start.0 == at) {
                    self.seat_member(draft, index, Slot { element, unit_size });
                }
            }
            let change = data.peek().map_or(group.end, |range| if is_data { range.end } else { range.start });
            at = waiting.peek().map_or(change, |start| start.0.min(change));
            if is_element {
                (draft.end, draft.is_dense) = (at, draft.is_dense && is_data);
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
        data: &mut Short<Range<Bytes>>,
    ) {
        let mut add = |offset: Bytes, size: Bytes| {
            if offset < within.end && !size.is_zero() {
                data.push(offset..within.end.min(offset + size));
            }
        };
        let mut pending = Short::from_slice(&[(ty, within.start)]);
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
