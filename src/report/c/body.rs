//! Finds the plainest declaration for which C's rules give a record its layout.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::context::Record;
use crate::report::reorder::Reordering;
use crate::report::trial::{self, Slot};
use crate::target::RecordRules;
use crate::types::{BitFieldRules, Builtin, FieldRole, Layout, Member, RecordKind, RecordSpec, TypeId, Types};
use crate::units::{Bits, Bytes};

/// A struct or a union as it is to be written.
#[derive(Clone)]
pub(super) struct Body {
    pub kind: RecordKind,
    pub spec: RecordSpec,
    pub lines: Vec<Line>,
}

#[derive(Clone)]
pub(super) enum Line {
    Member(Member),
    /// A member that C cannot declare, as the bytes that it has.
    AsBytes(Member),
    /// One that has no whole bytes of its own, and gets only a comment.
    Omitted(Member),
    Padding {
        offset: Bytes,
        size: Bytes,
    },
    /// An anonymous struct or union that holds overlapping members apart.
    Group(Body),
}

impl Body {
    pub fn of(record: Record<'_>) -> Self {
        let (types, kind) = (record.context.types(), record.kind());
        let declared = record.members().iter().copied().map(Line::Member);
        let mut body = match record.body.shape.spec {
            Some(spec) if !record.members().iter().any(|member| loses_alignment(types, member.ty)) => {
                Self { kind, spec, lines: declared.collect() }
            }
            _ => Self::explicit(types, kind, record.members(), record.own_layout()),
        };
        body.spec.transparent = record.body.shape.transparent;
        body
    }

    pub fn reordered(record: Record<'_>, smaller: &Reordering) -> Self {
        let members: Vec<_> = smaller.order.iter().map(|&index| smaller.members[index]).collect();
        match record.body.shape.spec {
            Some(spec) => Self { kind: record.kind(), spec, lines: members.into_iter().map(Line::Member).collect() },
            None => Self::explicit(record.context.types(), record.kind(), &members, smaller.layout),
        }
    }

    /// Each member that it names, at any depth of its groups.
    pub fn members(&self) -> Vec<&Member> {
        let each = self.lines.iter().flat_map(|line| match line {
            Line::Member(member) => vec![member],
            Line::Group(group) => group.members(),
            _ => Vec::new(),
        });
        each.collect()
    }

    fn explicit(types: &Types, kind: RecordKind, members: &[Member], layout: Layout) -> Self {
        let layout = Layout { align: layout.align.at(layout.size), ..layout };
        let lines = expressible(types, members);
        let specs = likely_specs(types, layout, members);
        let placer = Placer { types };
        let fits = |found: Layout| found == layout;
        let whole = placer.attempt(kind, &specs, lines.clone(), fits);
        let padded = || placer.attempt(kind, &specs, placer.padded(kind, &lines, layout.size)?, fits);
        whole.or_else(padded).unwrap_or_else(|| placer.layered(kind, &lines, layout))
    }
}

impl Line {
    fn member(&self) -> Option<&Member> {
        match self {
            Self::Member(member) | Self::AsBytes(member) | Self::Omitted(member) => Some(member),
            _ => None,
        }
    }

    /// The same member without its type.
    fn untyped(member: Member) -> Self {
        let has_bytes = member.offset.is_whole_bytes() && member.size.is_whole_bytes() && !member.size.is_zero();
        if has_bytes { Self::AsBytes(member) } else { Self::Omitted(member) }
    }
}

/// C rounds a record's size up to its alignment, so one whose size is no multiple is declared with less.
fn loses_alignment(types: &Types, ty: TypeId) -> bool {
    let shape = types.body(types.base_element(ty)).map(|body| body.shape);
    shape.is_some_and(|shape| shape.spec.is_none() && !shape.layout.size.is_aligned(shape.layout.align))
}

fn likely_specs(types: &Types, layout: Layout, members: &[Member]) -> Vec<RecordSpec> {
    let mut specs = trial::likely_specs(layout.align).to_vec();
    // Microsoft's rules give bit-fields whole units even when they are packed.
    if types.facts().records == RecordRules::MinGw {
        specs.extend(
            trial::likely_specs(layout.align).map(|it| RecordSpec { bit_fields: Some(BitFieldRules::Gnu), ..it }),
        );
    }
    if members.iter().any(|member| loses_alignment(types, member.ty)) {
        specs.retain(|spec| spec.packed);
    }
    specs
}

/// The members in the order of their offsets, each in a form that C has.
fn expressible(types: &Types, members: &[Member]) -> Vec<Line> {
    let (mut lines, mut pending): (Vec<_>, Vec<_>) = (Vec::new(), members.iter().rev().copied().collect());
    while let Some(member) = pending.pop() {
        let is_cut_short = member.size < types.size(member.ty).bits() || !member.offset.is_whole_bytes();
        match member {
            _ if member.is_unnamed_bit_field() => {}
            Member { is_bit_field: true, .. } => lines.push(bit_field(types, member)),
            // C cannot put anything in a member's tail padding, so such a base gives its members to its holder.
            _ if is_cut_short && (member.role == FieldRole::Base || member.name.is_none()) => {
                let moved =
                    |inner: &Member| Member { offset: member.offset + inner.offset, variant: member.variant, ..*inner };
                pending.extend(types.members_of(member.ty).iter().rev().map(moved));
            }
            _ if is_cut_short => lines.push(Line::untyped(member)),
            _ => lines.push(Line::Member(Member { size: types.size(member.ty).bits(), ..member })),
        }
    }
    lines.sort_by_key(|line| line.member().map(|member| (member.offset, !member.size.is_zero())));
    lines
}

/// C has no bit-field that is wider than its type.
fn bit_field(types: &Types, member: Member) -> Line {
    let Some((width, is_signed)) = types.integer_traits(member.ty) else { return Line::untyped(member) };
    if member.size <= width {
        return Line::Member(member);
    }
    let wider = types.integer(member.size.bytes_up().next_power_of_two().bits(), is_signed);
    wider.map_or_else(|_| Line::untyped(member), |ty| Line::Member(Member { ty, ..member }))
}

struct Placer<'a> {
    types: &'a Types,
}

impl Placer<'_> {
    /// Finds the first attributes under which the lines leave each member in place, and give a layout that fits.
    fn attempt(
        &self,
        kind: RecordKind,
        specs: &[RecordSpec],
        lines: Vec<Line>,
        fits: impl Fn(Layout) -> bool,
    ) -> Option<Body> {
        let (mut slots, mut next) = (Vec::new(), Bits::ZERO);
        for line in &lines {
            match *line {
                Line::Member(member) => slots.push(Slot::Member(member)),
                // A trial checks only members' offsets, so bytes must start where the line before them ends.
                Line::AsBytes(member) if member.offset != next => return None,
                Line::AsBytes(member) => slots.push(Slot::Bytes(member.size.bytes_down())),
                Line::Padding { size, .. } => slots.push(Slot::Bytes(size)),
                Line::Omitted(_) | Line::Group(_) => continue,
            }
            next = match *line {
                _ if kind == RecordKind::Union => Bits::ZERO,
                Line::Padding { offset, size } => (offset + size).bits(),
                _ => line.member().map_or(next, Member::end),
            };
        }
        let spec = *specs.iter().find(|spec| trial::in_place(self.types, kind, spec, &slots).is_some_and(&fits))?;
        Some(Body { kind, spec, lines })
    }

    /// Writes every gap out, up to `size`. Members that overlap have no such form.
    fn padded(&self, kind: RecordKind, lines: &[Line], size: Bytes) -> Option<Vec<Line>> {
        let mut cursor = Cursor { types: self.types, lines: Vec::new(), next: Bits::ZERO, unit: None };
        for line in lines {
            match *line {
                Line::Member(member) if kind == RecordKind::Struct => cursor.place(member, Line::Member)?,
                Line::AsBytes(member) if kind == RecordKind::Struct => {
                    cursor.place(Member { is_bit_field: false, ..member }, Line::AsBytes)?
                }
                _ => cursor.lines.push(Line::clone(line)),
            }
        }
        let last = cursor.lines.last().and_then(Line::member);
        if kind == RecordKind::Union || !last.is_some_and(|last| self.types.is_flexible_array(last.ty)) {
            cursor.close_unit();
            cursor.pad_to(size.bits().max(cursor.next))?;
        }
        Some(cursor.lines)
    }

    /// A union of packed structs, which can put anything anywhere.
    fn layered(&self, kind: RecordKind, lines: &[Line], layout: Layout) -> Body {
        let packed = RecordSpec { packed: true, align_is_gnu: true, ..RecordSpec::default() };
        let mut union = Vec::new();
        for layer in layers(lines) {
            let as_struct = |lines: &[Line]| {
                let specs = [packed, RecordSpec { bit_fields: Some(BitFieldRules::Gnu), ..packed }];
                let fits = |found: Layout| found.size <= layout.size && found.align <= layout.align;
                self.attempt(RecordKind::Struct, &specs, self.padded(RecordKind::Struct, lines, Bytes::ZERO)?, fits)
            };
            let untyped = || layer.iter().filter_map(Line::member).map(|&it| Line::untyped(it)).collect::<Vec<_>>();
            match as_struct(&layer).or_else(|| as_struct(&untyped())) {
                Some(Body { lines, .. })
                    if lines.len() == 1 && !lines[0].member().is_some_and(|it| it.is_bit_field) =>
                {
                    union.extend(lines)
                }
                Some(body) => union.push(Line::Group(body)),
                None => union.extend(layer.iter().filter_map(Line::member).map(|&it| Line::Omitted(it))),
            }
        }
        union.extend((!layout.size.is_zero()).then_some(Line::Padding { offset: Bytes::ZERO, size: layout.size }));
        let outer = RecordSpec { align: Some(layout.align), ..packed };
        match kind {
            RecordKind::Union => Body { kind, spec: outer, lines: union },
            RecordKind::Struct => Body {
                kind,
                spec: outer,
                lines: vec![Line::Group(Body { kind: RecordKind::Union, spec: packed, lines: union })],
            },
        }
    }
}

/// Deals the members out so that no two in a layer overlap, and a variant's stay together.
fn layers(lines: &[Line]) -> Vec<Vec<Line>> {
    let mut sorted: Vec<_> = lines.iter().filter_map(|line| Some((line, line.member()?))).collect();
    sorted.sort_by_key(|(_, member)| member.variant);
    let mut layers = Vec::<Vec<Line>>::new();
    for variant in sorted.chunk_by(|a, b| a.1.variant == b.1.variant) {
        let mut by_end = BinaryHeap::<Reverse<(Bits, usize)>>::new();
        for (line, member) in variant {
            let has_room = by_end.peek().is_some_and(|Reverse((end, _))| *end <= member.offset);
            let layer = has_room.then(|| by_end.pop()).flatten().map_or(layers.len(), |Reverse((_, layer))| layer);
            layers.resize_with(layers.len().max(layer + 1), Vec::new);
            layers[layer].push(Line::clone(line));
            by_end.push(Reverse((member.end(), layer)));
        }
    }
    layers
}

/// Moves through a struct, and fills what it passes over.
struct Cursor<'a> {
    types: &'a Types,
    lines: Vec<Line>,
    next: Bits,
    /// Under Microsoft's rules, the unsigned type of the unit that is open, and its end.
    unit: Option<(TypeId, Bits)>,
}

impl Cursor<'_> {
    fn place(&mut self, member: Member, line: fn(Member) -> Line) -> Option<()> {
        let size = self.types.size(member.ty).bits();
        let joins = |(ty, end)| member.is_bit_field && self.types.size(ty).bits() == size && member.end() <= end;
        if !self.unit.is_some_and(joins) {
            self.close_unit();
            if member.is_bit_field && self.types.facts().records == RecordRules::Microsoft {
                let aligned = Bits(member.offset.0 - member.offset.0 % size.0).max(self.next);
                self.pad_to(if member.end() <= aligned + size { aligned } else { member.offset.bytes_down().bits() })?;
                self.unit = Some((self.types.integer(size, false).ok()?, self.next + size));
            }
        }
        self.pad_to(member.offset)?;
        self.lines.push(line(Member { align: None, ..member }));
        self.next = member.end();
        Some(())
    }

    fn close_unit(&mut self) {
        if let Some((ty, end)) = self.unit.take() {
            self.skip_bits(ty, end);
        }
    }

    fn pad_to(&mut self, offset: Bits) -> Option<()> {
        if offset < self.next {
            return None;
        }
        if let Some((ty, _)) = self.unit {
            self.skip_bits(ty, offset);
        }
        self.skip_bits(Builtin::UnsignedChar.id(), self.next.bytes_up().bits().min(offset));
        let size = (offset - self.next).bytes_down();
        if !size.is_zero() {
            self.lines.push(Line::Padding { offset: self.next.bytes_down(), size });
            self.next += size.bits();
        }
        self.skip_bits(Builtin::UnsignedChar.id(), offset);
        Some(())
    }

    fn skip_bits(&mut self, ty: TypeId, offset: Bits) {
        if offset > self.next {
            self.lines
                .push(Line::Member(Member { offset: self.next, ..Member::new(None, ty, Some(offset - self.next)) }));
            self.next = offset;
        }
    }
}
