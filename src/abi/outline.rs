//! A record's outline, which is how clang sees it when it looks for the scalar at an offset: a union is just one of its
//! members, neighbouring bit-fields are one integer, and no attribute changes an alignment.
//!
//! No psABI speaks of it. It decides a few of clang's registers, and most of the types in clang's signatures.

use super::value::{Classifier, Kind, Value};
use crate::sorting::sort_by_number;
use crate::target::FloatFormat;
use crate::types::{Member, TypeId};
use crate::units::{Align, Bytes};

#[derive(Clone, Copy)]
pub(crate) struct Outline {
    align: Align,
    /// Some part is not at its alignment.
    pub is_packed: bool,
    /// It is left out of the outline of a record that holds it.
    is_omitted: bool,
    /// What stands for a union.
    stand_in: Option<Part>,
    /// What fills it, if one member does.
    core: Option<Core>,
}

/// The innermost member that fills a record. A look-up skips to it, so that wrappers cost nothing however many they are.
#[derive(Clone, Copy)]
struct Core {
    ty: TypeId,
    /// No part of no size follows it in any of the wrappers.
    is_last: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Member(TypeId),
    /// The bytes of some bit-fields, as an integer.
    BitFields(Bytes),
}

/// An element of clang's struct for a record.
#[derive(Clone, Copy)]
pub(crate) struct Element {
    pub offset: Bytes,
    pub size: Bytes,
    /// `None` for bytes: padding, or bit-fields that no integer has room for.
    pub part: Option<Part>,
}

/// What starts at an offset in an outline.
#[derive(Clone, Copy)]
pub(crate) enum Leaf {
    /// A float, a pointer or a vector.
    Typed(Value),
    /// An integer, some bit-fields, or a byte of padding.
    Integer(Bytes),
}

impl<'a> Classifier<'a> {
    pub fn outline(&self, value: &Value) -> Option<&'a Outline> {
        self.recall(value, |record| self.find_outline(record))
    }

    fn find_outline(&self, record: &Value) -> Outline {
        let members = self.members(record);
        let is_omitted = members.iter().all(|member| member.is_zero_width() || self.is_omitted(member.ty));
        let (mut align, mut is_packed, mut stand_in) = (Align::ONE, false, None);
        if self.is_union(record) {
            // The first of the largest of the most aligned.
            let parts =
                members.iter().filter(|member| !member.is_zero_width()).map(|member| self.union_part(record, member));
            stand_in = parts.rev().max_by_key(|&part| (self.part_align(part), self.part_size(part)));
            stand_in = stand_in.filter(|&part| self.part_size(part) <= record.size);
            align = stand_in.map_or(align, |part| self.part_align(part));
        } else {
            for (offset, part) in self.struct_parts(record) {
                align = align.max(self.part_align(part));
                is_packed |= !offset.is_aligned(self.part_align(part));
            }
        }
        is_packed |= !record.size.is_aligned(align);
        // A class and its form as a base are packed alike.
        is_packed |= !self.is_union(record) && !self.types.size(self.types.as_base(record.ty)).is_aligned(align);
        let core = match self.is_union(record) {
            true => self.find_core(record, stand_in.into_iter()),
            false => self.find_core(record, self.struct_parts(record).map(|(_, part)| part)),
        };
        Outline { align: if is_packed { Align::ONE } else { align }, is_packed, is_omitted, stand_in, core }
    }

    fn union_part(&self, union: &Value, member: &Member) -> Part {
        match member.is_bit_field {
            true if self.has_microsoft_bit_fields(union) => Part::BitFields(self.types.size(member.ty)),
            true => Part::BitFields(member.size.bytes_up()),
            false => Part::Member(member.ty),
        }
    }

    /// Their units have the size of their declared type.
    fn has_microsoft_bit_fields(&self, record: &Value) -> bool {
        self.body(record).is_some_and(|body| body.shape.microsoft_bit_fields)
    }

    fn find_core(&self, record: &Value, mut parts: impl Iterator<Item = Part>) -> Option<Core> {
        let Part::Member(ty) = parts.find(|&part| !self.part_size(part).is_zero())? else { return None };
        let mut member = self.value(ty);
        while let Kind::Array { element, count: Some(1) } = member.kind {
            member = self.value(element);
        }
        let (inner, is_last) = (self.outline(&member)?.core, parts.next().is_none());
        // An array goes on through the padding after it.
        let own = Core { ty: member.ty, is_last: is_last && member.ty == self.types.canonical(ty) };
        (member.size == record.size)
            .then(|| inner.map_or(own, |inner| Core { is_last: inner.is_last && own.is_last, ..inner }))
    }

    fn is_omitted(&self, ty: TypeId) -> bool {
        self.outline(&self.value(ty)).is_some_and(|outline| outline.is_omitted)
    }

    pub fn part_size(&self, part: Part) -> Bytes {
        match part {
            Part::Member(ty) => self.types.size(ty),
            Part::BitFields(size) => size.align_up(self.integer_align(size)),
        }
    }

    /// That of an integer in clang's back end.
    fn integer_align(&self, size: Bytes) -> Align {
        let facts = self.types.facts();
        if facts.aligns.int < Align::of(4) {
            facts.integer_align(size)
        } else {
            Align::of(size.next_power_of_two().0).min(self.facts().outline_integer_align)
        }
    }

    fn part_align(&self, part: Part) -> Align {
        let Part::Member(ty) = part else { return self.integer_align(self.part_size(part)) };
        let value = self.value(self.types.non_atomic(self.types.base_element(ty)));
        match value.kind {
            _ if let Some(outline) = self.outline(&value) => outline.align,
            Kind::Integer { .. } if value.size.0.is_power_of_two() => self.integer_align(value.size.min(Bytes(16))),
            Kind::Vector { count, .. }
                if value.size.0 == 16 && count.is_power_of_two() && !self.facts().outlines_align_vectors_by_size =>
            {
                Align::of(8)
            }
            Kind::Vector { .. } => Align::of(value.size.0),
            _ => value.align,
        }
    }

    /// Where no integer has room for some bit-fields, they are an array of bytes, which starts with one.
    fn struct_parts(&self, record: &Value) -> impl Iterator<Item = (Bytes, Part)> {
        self.struct_elements(record).map(|element| (element.offset, element.part.unwrap_or(Part::BitFields(Bytes(1)))))
    }

    fn struct_elements(&self, record: &Value) -> impl Iterator<Item = Element> {
        let mut rest = self.members(record);
        std::iter::from_fn(move || {
            loop {
                let (member, after) = rest.split_first()?;
                let offset = member.offset.bytes_down();
                if member.is_bit_field && !member.is_zero_width() {
                    let (count, size) = self.bit_field_unit(record, rest);
                    rest = &rest[count..];
                    let is_integer = self.part_size(Part::BitFields(size)) == size;
                    return Some(Element { offset, size, part: is_integer.then_some(Part::BitFields(size)) });
                }
                rest = after;
                let is_plain = member.offset.is_whole_bytes() && member.variant == 0 && !member.is_bit_field;
                if is_plain && !self.is_omitted(member.ty) {
                    let lends_tail = self.types.is_potentially_overlapping(member);
                    let ty = if lends_tail { self.types.as_base(member.ty) } else { member.ty };
                    return Some(Element { offset, size: self.types.size(ty), part: Some(Part::Member(ty)) });
                }
            }
        })
    }

    /// How many of the bit-fields at the start of `rest` share a part, and its size: as many as an integer register
    /// holds without reaching into what follows.
    fn bit_field_unit(&self, record: &Value, rest: &[Member]) -> (usize, Bytes) {
        let (start, facts) = (rest[0].offset.bytes_down(), self.types.facts());
        let run = rest.iter().take_while(|member| member.is_bit_field && !member.is_zero_width());
        if self.has_microsoft_bit_fields(record) {
            let size = self.types.size(rest[0].ty);
            return (run.take_while(|member| member.offset < (start + size).bits()).count(), size);
        }
        let mut best = None;
        for (member, count) in run.zip(1..) {
            let next =
                rest[count..].iter().find(|it| !(it.is_zero_width() || it.is_overlaid || self.is_omitted(it.ty)));
            let limit = next.map_or(self.types.end_of_own_bytes(record.ty, record.size).bits(), |next| next.offset);
            let used = member.end().bytes_up() - start;
            let size = self.part_size(Part::BitFields(used));
            let is_cheap = facts.unaligned_access_is_cheap || record.align.at(start).bytes() >= size;
            match best {
                _ if !limit.is_whole_bytes() => {}
                Some(_) if size > facts.register || !is_cheap => break,
                None if !is_cheap => return (count, used),
                _ if (start + size).bits() <= limit => best = Some((count, size)),
                _ => best = best.or(Some((count, used))),
            }
        }
        best.unwrap_or((1, Bytes(1)))
    }

    /// The parts of a record's outline, with their offsets.
    pub fn parts(&self, record: &Value) -> impl Iterator<Item = (Bytes, Part)> {
        let stand_in = self.outline(record).and_then(|outline| outline.stand_in);
        let of_struct = (!self.types.is_union(record.ty)).then(|| self.struct_parts(record));
        stand_in.map(|part| (Bytes::ZERO, part)).into_iter().chain(of_struct.into_iter().flatten())
    }

    /// The parts of a record's outline, and between them the padding that their alignments do not imply.
    pub fn elements(&self, record: &Value) -> Vec<Element> {
        let Some(outline) = self.outline(record) else { return Vec::new() };
        let (mut elements, mut end) = (Vec::new(), Bytes::ZERO);
        let padding = |end: Bytes, next: Bytes, align: Align| {
            let is_implied = end.align_up(if outline.is_packed { Align::ONE } else { align }) >= next;
            (!is_implied).then(|| Element { offset: end, size: next - end, part: None })
        };
        // Explicit positions can be in any order, and can overlap.
        let stand_in =
            outline.stand_in.map(|part| Element { offset: end, size: self.part_size(part), part: Some(part) });
        let mut own =
            if self.is_union(record) { Vec::from_iter(stand_in) } else { self.struct_elements(record).collect() };
        sort_by_number(&mut own, |element| element.offset.0);
        for element in own {
            if element.offset < end {
                return vec![Element { offset: Bytes::ZERO, size: record.size, part: None }];
            }
            elements.extend(padding(
                end,
                element.offset,
                element.part.map_or(Align::ONE, |part| self.part_align(part)),
            ));
            elements.push(element);
            end = element.offset + element.size;
        }
        // The end is rounded up as an integer of the record's alignment would be.
        let last = if self.is_union(record) { Align::ONE } else { self.integer_align(outline.align.bytes()) };
        elements.extend(padding(end, record.size, last));
        elements
    }

    /// The part that holds a byte. Padding that the parts' alignments imply belongs to the part before it.
    fn part_at(&self, record: &Value, offset: Bytes) -> Option<(Bytes, Part)> {
        let (start, part) = self.parts(record).filter(|part| part.0 <= offset).max_by_key(|part| part.0)?;
        let (end, outline) = (start + self.part_size(part), self.outline(record)?);
        let is_implied = || {
            let next = self.parts(record).find(|next| next.0 > offset);
            let (next, align) = next.map_or((record.size, outline.align), |next| (next.0, self.part_align(next.1)));
            next == if outline.is_packed { end } else { end.align_up(align) }
        };
        (offset < end || is_implied()).then_some((start, part))
    }

    /// What starts at `offset` in a value's outline. An array goes on through implied padding.
    pub fn leaf_at(&self, value: &Value, mut offset: Bytes) -> Option<Leaf> {
        let mut value = *value;
        loop {
            value = match value.kind {
                Kind::Record(_)
                    if let Some(core) =
                        self.outline(&value)?.core.filter(|core| core.is_last || offset < value.size) =>
                {
                    self.value(core.ty)
                }
                Kind::Record(_) => {
                    let Some((start, part)) = self.part_at(&value, offset) else {
                        return Some(Leaf::Integer(Bytes(1)));
                    };
                    offset = offset - start;
                    match part {
                        Part::Member(ty) => self.value(ty),
                        Part::BitFields(size) => return offset.is_zero().then_some(Leaf::Integer(size)),
                    }
                }
                Kind::Complex(_) if offset >= value.size => return None,
                Kind::Array { element, .. } | Kind::Complex(element) => {
                    offset.0 = offset.0.checked_rem(self.types.size(element).0)?;
                    self.value(element)
                }
                _ if !offset.is_zero() => return None,
                Kind::Opaque => return None,
                Kind::Integer { .. } => return Some(Leaf::Integer(value.size)),
                _ => return Some(Leaf::Typed(value)),
            };
        }
    }

    /// The format of the float that starts at `offset` in a value's outline.
    pub fn float_at(&self, value: &Value, offset: Bytes) -> Option<FloatFormat> {
        match (offset < value.size).then(|| self.leaf_at(value, offset))?? {
            Leaf::Typed(Value { kind: Kind::Float(format), .. }) => Some(format),
            _ => None,
        }
    }
}
