//! Finds the plainest declaration for which C's rules give a record its layout.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashSet;

use crate::context::Record;
use crate::report::reorder::Reordering;
use crate::report::trial::{self, Slot};
use crate::target::RecordRules;
use crate::types::{BitFieldRules, Builtin, Layout, Member, RecordKind, RecordSpec, TypeId, Types};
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
    fn of(record: Record<'_>, placer: &Placer<'_>) -> Self {
        let (types, kind) = (placer.types, record.kind());
        let declared = record.members().iter().copied().map(Line::Member);
        let mut body = match record.c_spec() {
            Some(spec) if !record.members().iter().any(|member| loses_alignment(types, member.ty)) => {
                Self { kind, spec, lines: declared.collect() }
            }
            _ => placer.explicit(kind, record.members(), record.own_layout()),
        };
        body.spec.transparent = record.body.shape.transparent;
        body
    }

    pub fn reordered(record: Record<'_>, smaller: &Reordering, placer: &Placer<'_>) -> Self {
        let members: Vec<_> = smaller.order.iter().map(|&index| smaller.members[index]).collect();
        match record.c_spec() {
            Some(spec) => Self { kind: record.kind(), spec, lines: members.into_iter().map(Line::Member).collect() },
            None => placer.explicit(record.kind(), &members, smaller.layout),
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

    fn asks_for_alignment(&self) -> bool {
        let asks = |line: &Line| match line {
            Line::Member(member) => member.align.is_some(),
            Line::Group(group) => group.asks_for_alignment(),
            _ => false,
        };
        self.spec.align.is_some() || self.lines.iter().any(asks)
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
    let (shape, is_class) =
        (types.body(types.base_element(ty)).map(|body| body.shape), types.class(types.base_element(ty)).is_some());
    shape.is_some_and(|shape| (shape.spec.is_none() || is_class) && !shape.layout.size.is_aligned(shape.layout.align))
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
fn expressible(types: &Types, members: &[Member], is_unusable: impl Fn(&Member) -> bool) -> Vec<Line> {
    let (mut lines, mut pending): (Vec<_>, Vec<_>) = (Vec::new(), members.iter().rev().copied().collect());
    while let Some(member) = pending.pop() {
        let is_cut_short =
            member.size < types.size(member.ty).bits() || !member.offset.is_whole_bytes() || is_unusable(&member);
        match member {
            _ if member.is_unnamed_bit_field() || (member.is_overlaid && member.role.is_base()) => {}
            Member { is_bit_field: true, .. } => lines.push(bit_field(types, member)),
            // C cannot put anything in a member's tail padding, so such a base gives its members to its holder.
            _ if types.is_base_form(member.ty)
                || (is_cut_short && (member.role.is_base() || member.name.is_none())) =>
            {
                let moved =
                    |inner: &Member| Member { offset: member.offset + inner.offset, variant: member.variant, ..*inner };
                pending.extend(types.members_of(member.ty).iter().rev().map(moved));
            }
            _ if is_cut_short => lines.push(Line::untyped(member)),
            _ => {
                // GCC repeats a type's alignment on each member that has it.
                let Layout { size, align } = types.known_layout(member.ty);
                lines.push(Line::Member(Member {
                    size: size.bits(),
                    align: member.align.filter(|&own| own > align),
                    ..member
                }));
            }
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

pub(super) struct Placer<'a> {
    types: &'a Types,
    /// Under Microsoft's rules no packing lowers an alignment that was asked for. These records are written with one,
    /// though the context does not know them to have it.
    unpackable: HashSet<TypeId>,
}

impl<'a> Placer<'a> {
    pub fn new(types: &'a Types) -> Self {
        Self { types, unpackable: HashSet::new() }
    }

    /// Decides how to write a record, once those that it holds are decided.
    pub fn body(&mut self, record: Record<'_>) -> Body {
        let (types, body) = (self.types, Body::of(record, self));
        let holds_aligned = body.members().iter().any(|it| self.is_unpackable(it) || types.is_align_requested(it.ty));
        if self.is_microsoft() && record.c_spec().is_none() && (holds_aligned || body.asks_for_alignment()) {
            self.unpackable.insert(types.canonical(record.ty()));
        }
        body
    }

    fn is_microsoft(&self) -> bool {
        self.types.facts().records == RecordRules::Microsoft
    }

    fn is_unpackable(&self, member: &Member) -> bool {
        self.unpackable.contains(&self.types.canonical(self.types.non_atomic(self.types.base_element(member.ty))))
    }

    fn explicit(&self, kind: RecordKind, members: &[Member], layout: Layout) -> Body {
        let layout = Layout { align: layout.align.at(layout.size), ..layout };
        let (specs, fits) = (likely_specs(self.types, layout, members), |found: Layout| found == layout);
        let in_one_piece = |lines: &[Line]| {
            let padded = || self.attempt(kind, &specs, self.padded(kind, lines, layout.size)?, fits);
            self.attempt(kind, &specs, lines.to_vec(), fits).or_else(padded)
        };
        in_one_piece(&expressible(self.types, members, |_| false)).unwrap_or_else(|| {
            let is_misaligned = |member: &Member| {
                self.types.known_layout(member.ty).align > layout.align.at(member.offset.bytes_down())
            };
            let resists = |member: &Member| {
                self.is_unpackable(member) || (self.is_microsoft() && self.types.is_align_requested(member.ty))
            };
            let bare = |it: &Member| Member { ty: self.types.canonical(it.ty), align: None, ..*it };
            let members: Vec<_> = members.iter().map(|it| if resists(it) { bare(it) } else { *it }).collect();
            let packable = expressible(self.types, &members, |member| resists(member) && is_misaligned(member));
            in_one_piece(&packable).unwrap_or_else(|| self.layered(kind, &packable, layout))
        })
    }

    /// Finds the first attributes under which the lines leave each member in place, and give a layout that fits.
    fn attempt(
        &self,
        kind: RecordKind,
        specs: &[RecordSpec],
        mut lines: Vec<Line>,
        fits: impl Fn(Layout) -> bool,
    ) -> Option<Body> {
        for line in &mut lines {
            // Some of its alignment would survive packing. If it asks for all, the rules know how much.
            if let Line::Member(member) = line
                && self.is_unpackable(member)
            {
                member.align = member.align.max(Some(self.types.known_layout(member.ty).align));
            }
        }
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
                let plain = RecordSpec {
                    packed: lines.iter().filter_map(Line::member).any(|it| loses_alignment(self.types, it.ty)),
                    ..packed
                };
                let specs = [plain, packed, RecordSpec { bit_fields: Some(BitFieldRules::Gnu), ..packed }];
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
        let is_strict = |line: &Line| matches!(line, Line::Member(it) if self.types.known_layout(it.ty).align > layout.align || loses_alignment(self.types, it.ty));
        let spec = RecordSpec { packed: union.iter().any(is_strict), align: Some(layout.align), ..packed };
        match kind {
            RecordKind::Union => Body { kind, spec, lines: union },
            RecordKind::Struct => {
                let group = Line::Group(Body { kind: RecordKind::Union, spec, lines: union });
                Body { kind, spec: RecordSpec::default(), lines: vec![group] }
            }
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
                self.unit = Some((self.types.integer(size, false).unwrap_or(member.ty), self.next + size));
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
        let widest = self.types.integer_traits(ty).map_or(Bits(8), |(width, _)| width);
        while offset > self.next {
            let filler = Member { offset: self.next, ..Member::new(None, ty, Some(widest.min(offset - self.next))) };
            self.next = filler.end();
            self.lines.push(Line::Member(filler));
        }
    }
}
