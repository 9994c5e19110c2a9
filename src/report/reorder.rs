//! Finds an order of a struct's members that makes it smaller, and proves it by laying it out.

use std::collections::BTreeSet;
use std::ops::Range;

use super::trial::{self, Slot};
use crate::context::Record;
use crate::error::{Result, bail};
use crate::types::{FieldRole, Layout, Member, RecordKind, RecordSpec, Type, Types};
use crate::units::{Align, Bits, Bytes};

/// An order of a struct's members in which it is smaller.
#[derive(Clone, Debug)]
pub struct Reordering {
    /// In the record's own order, at their new offsets.
    pub(super) members: Vec<Member>,
    pub(super) order: Vec<usize>,
    pub(super) layout: Layout,
}

impl Reordering {
    /// The size and alignment in this order.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The index of each [field](Record::field) in the new order, with its new offset.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = (usize, Bits)> {
        self.order.iter().map(|&index| (index, self.members[index].offset))
    }
}

/// Members that move as one: a run of bit-fields, or a member with the markers of no size before it.
struct Block {
    /// Its part of [`Search::movable`].
    members: Range<usize>,
    size: Bytes,
    align: Align,
}

struct Search<'a> {
    types: &'a Types,
    members: &'a [Member],
    /// The bases and the vtable pointer, and the bytes that they take.
    head: &'a [usize],
    head_size: Bytes,
    movable: &'a [usize],
    /// A flexible array, or what ends in one.
    tail: &'a [usize],
}

impl Record<'_> {
    /// An order of the direct members that makes the record smaller, if one is found.
    ///
    /// Bases and the vtable pointer stay first, a flexible array stays last, and a run of bit-fields moves as a whole. It
    /// is an error if C's rules do not give the present offsets, since they could not prove new ones.
    pub fn reorder(&self) -> Result<Option<Reordering>> {
        let (types, members, layout) = (self.context.types(), self.members(), self.own_layout());
        if self.kind() == RecordKind::Union || self.waste().bytes().is_zero() {
            return Ok(None);
        }
        if !self.virtual_bases().is_empty() {
            bail!(Unsupported, "it has virtual bases, whose places would change too");
        }
        let mut order: Vec<_> = (0..members.len()).collect();
        order.sort_by_key(|&index| members[index].offset);
        let (padded, padded_order) = with_unnamed_bit_fields(types, members, &order);
        let searches = [Search::new(types, members, &order), Search::new(types, &padded, &padded_order)];
        let proven =
            searches.iter().find_map(|search| Some((search, self.c_spec().or_else(|| search.recorded_spec(layout))?)));
        let Some((search, spec)) = proven else {
            bail!(Unsupported, "C's rules do not give its offsets, so they cannot prove others");
        };
        let Some(blocks) = search.blocks(&spec) else { return Ok(None) };
        let mut ascending: Vec<_> = (0..blocks.len()).collect();
        ascending.sort_by_key(|&block| blocks[block].align);
        let orders = [filling_gaps(&blocks, search.head_size), ascending];
        let tried = orders.iter().filter_map(|order| search.lay_out(&spec, order.iter().map(|&block| &blocks[block])));
        let mut smaller = tried.min_by_key(|it| it.layout.size).filter(|it| it.layout.size < layout.size);
        if let Some(smaller) = &mut smaller {
            smaller.members.truncate(members.len());
            smaller.order.retain(|&index| index < members.len());
        }
        Ok(smaller)
    }
}

impl<'a> Search<'a> {
    fn new(types: &'a Types, members: &'a [Member], order: &'a [usize]) -> Self {
        let is_vtable = |name| ["_vptr", "__vfptr", "__vbptr"].iter().any(|it| types.names.text(name).starts_with(it));
        let is_fixed = |member: &Member| member.role == FieldRole::Base || member.name.is_some_and(is_vtable);
        let head_count = order.iter().rposition(|&index| is_fixed(&members[index])).map_or(0, |last| last + 1);
        let (head, rest) = order.split_at(head_count);
        let takes_room = |&index: &usize| members[index].is_bit_field || !members[index].size.is_zero();
        let mut tail_start = rest.iter().rposition(takes_room).map_or(0, |last| last + 1);
        if tail_start > 0 && runs_on(types, &members[rest[tail_start - 1]]) {
            tail_start -= 1;
        }
        let (movable, tail) = rest.split_at(tail_start);
        let head_size = head.iter().map(|&index| members[index].end().bytes_up()).max().unwrap_or_default();
        Self { types, members, head, head_size, movable, tail }
    }

    fn slots(&self, order: impl IntoIterator<Item = &'a usize>) -> Vec<Slot> {
        let head = (!self.head_size.is_zero()).then_some(Slot::Bytes(self.head_size));
        head.into_iter().chain(order.into_iter().map(|&index| Slot::Member(self.members[index]))).collect()
    }

    /// The attributes under which C's rules give the recorded layout.
    fn recorded_spec(&self, layout: Layout) -> Option<RecordSpec> {
        let slots = self.slots(self.movable.iter().chain(self.tail));
        let fits = |spec: &RecordSpec| trial::in_place(self.types, RecordKind::Struct, spec, &slots) == Some(layout);
        trial::likely_specs(layout.align).into_iter().find(fits)
    }

    fn blocks(&self, spec: &RecordSpec) -> Option<Vec<Block>> {
        let stays_with = |&a: &usize, &b: &usize| match (&self.members[a], &self.members[b]) {
            (first, second) if first.is_bit_field => second.is_bit_field,
            (first, _) => first.size.is_zero(),
        };
        let (spec, mut blocks, mut start) = (RecordSpec { align: None, ..*spec }, Vec::new(), 0);
        for run in self.movable.chunk_by(stays_with) {
            // Alone in a struct, it shows its alignment, and a character after it shows its size.
            let mut slots: Vec<_> = run.iter().map(|&index| Slot::Member(self.members[index])).collect();
            slots.push(Slot::Member(trial::character(self.types)));
            let align = trial::lay_out(self.types, RecordKind::Struct, &spec, &mut slots)?.align;
            let size = slots.last()?.member()?.offset.bytes_down();
            blocks.push(Block { members: start..start + run.len(), size, align });
            start += run.len();
        }
        Some(blocks)
    }

    fn lay_out<'b>(&self, spec: &RecordSpec, blocks: impl Iterator<Item = &'b Block>) -> Option<Reordering> {
        let moved: Vec<_> = blocks.flat_map(|block| &self.movable[block.members.clone()]).chain(self.tail).collect();
        let mut slots = self.slots(moved.iter().copied());
        let layout = trial::lay_out(self.types, RecordKind::Struct, spec, &mut slots)?;
        let mut members = self.members.to_vec();
        for (&&index, placed) in moved.iter().zip(slots.iter().filter_map(Slot::member)) {
            members[index].offset = placed.offset;
        }
        Some(Reordering { members, order: self.head.iter().chain(moved).copied().collect(), layout })
    }
}

/// Debug information omits unnamed bit-fields. This puts one in each gap inside a run, so that the run keeps its shape.
fn with_unnamed_bit_fields(types: &Types, members: &[Member], order: &[usize]) -> (Vec<Member>, Vec<usize>) {
    let (mut padded, mut padded_order, mut previous) = (members.to_vec(), Vec::new(), None::<&Member>);
    for &index in order {
        let (member, end) = (&members[index], previous.map_or(Bits::ZERO, Member::end));
        let starts_unit = member.offset == end.align_up(types.known_layout(member.ty).align);
        if member.is_bit_field && member.offset > end && (!starts_unit || previous.is_some_and(|it| it.is_bit_field)) {
            padded_order.push(padded.len());
            padded.push(Member::new(None, member.ty, Some(if starts_unit { Bits::ZERO } else { member.offset - end })));
        }
        padded_order.push(index);
        previous = Some(member);
    }
    (padded, padded_order)
}

/// Whether a member is `T[]` or `T[0]`, or a record that ends in one.
fn runs_on<'a>(types: &'a Types, mut member: &'a Member) -> bool {
    loop {
        if let Type::Array { count, .. } = types.get(member.ty) {
            return count.unwrap_or(0) == 0;
        }
        match types.members_of(member.ty).last() {
            _ if types.body(member.ty).is_some_and(|body| body.has_flexible_array) => return true,
            Some(last) => member = last,
            None => return false,
        }
    }
}

/// Takes the blocks from the most strictly aligned, and fills the gap before each with looser ones that fit in it.
fn filling_gaps(blocks: &[Block], mut offset: Bytes) -> Vec<usize> {
    let mut by_align: Vec<_> = (0..blocks.len()).collect();
    by_align.sort_by_key(|&block| std::cmp::Reverse(blocks[block].align));
    let mut left: BTreeSet<_> = blocks.iter().zip(0..).map(|(block, index)| (block.align, block.size, index)).collect();
    let aligns: BTreeSet<_> = blocks.iter().map(|block| block.align).collect();
    let mut order = Vec::with_capacity(blocks.len());
    for next in by_align {
        let Block { align, size, .. } = blocks[next];
        if !left.remove(&(align, size, next)) {
            continue;
        }
        let start = offset.align_up(align);
        loop {
            // Of each alignment the largest that fits, and of those the one that needs the least padding.
            let fitting = aligns.range(..align).rev().filter_map(|&own| {
                left.range((own, Bytes::ZERO, 0)..=(own, start - offset.align_up(own), usize::MAX)).next_back()
            });
            let Some(&filler) = fitting.min_by_key(|filler| offset.align_up(filler.0)) else { break };
            left.remove(&filler);
            order.push(filler.2);
            offset = offset.align_up(filler.0) + filler.1;
        }
        order.push(next);
        offset = start + size;
    }
    order
}
