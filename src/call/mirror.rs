//! The shape of the LLVM type that clang gives a record.
//!
//! No psABI speaks of it, but clang's signatures do: they pass some records whole, and take the types of pieces from
//! the elements at their offsets. A union has the type of one of its members.

use super::carrier::{Carrier, Unit};
use super::value::{Kind, Planner, Value};
use crate::ir_type::{self, IrType};
use crate::target::CallRules;
use crate::types::{Member, TypeId};
use crate::units::{Align, Bytes};

/// No convention looks into a larger record.
const LARGEST: Bytes = Bytes(64);

/// The most structs and scalars that a whole type is spelt with.
const WHOLE_TYPE_PARTS: u32 = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Mirror {
    /// The alignment of the LLVM type, which knows of no attribute.
    align: Align,
    pub is_packed: bool,
    /// It is left out of the type of a record that holds it.
    is_hollow: bool,
    /// What stands for a union.
    stand_in: Option<Part>,
}

/// An element of clang's type.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    Member(TypeId),
    /// The bytes of some bit-fields, as an integer.
    BitFields(Bytes),
}

impl Mirror {
    pub fn of_record(planner: &Planner<'_>, record: &Value) -> Self {
        if record.size > LARGEST {
            return Self::default();
        }
        let members = planner.members(record);
        let is_hollow = members.iter().all(|member| member.is_zero_width() || planner.is_hollow(member.ty));
        let (mut align, mut is_packed, mut stand_in) = (Align::ONE, false, None);
        if planner.types.is_union(record.ty) {
            // The first of the largest of the most aligned.
            let parts = members.iter().filter(|member| !member.is_zero_width()).map(Part::of_member);
            stand_in = parts.rev().max_by_key(|&part| (planner.part_align(part), planner.part_size(part)));
            stand_in = stand_in.filter(|&part| planner.part_size(part) <= record.size);
            align = stand_in.map_or(align, |part| planner.part_align(part));
        } else {
            for (offset, part) in planner.struct_parts(record) {
                align = align.max(planner.part_align(part));
                is_packed |= !offset.is_aligned(planner.part_align(part));
            }
        }
        is_packed |= !record.size.is_aligned(align);
        Self { align: if is_packed { Align::ONE } else { align }, is_packed, is_hollow, stand_in }
    }
}

impl Part {
    fn of_member(member: &Member) -> Self {
        if member.is_bit_field { Self::BitFields(member.size.bytes_up()) } else { Self::Member(member.ty) }
    }
}

impl Planner<'_> {
    fn is_hollow(&self, ty: TypeId) -> bool {
        self.types.body(ty).is_some_and(|body| self.summaries[body.storage as usize].mirror.is_hollow)
    }

    fn part_size(&self, part: Part) -> Bytes {
        match part {
            Part::Member(ty) => self.types.size(ty),
            Part::BitFields(size) => size.next_power_of_two(),
        }
    }

    fn part_align(&self, part: Part) -> Align {
        let Part::Member(ty) = part else { return Align::of(self.part_size(part).0) };
        let value = self.value(self.types.non_atomic(self.types.base_element(ty)));
        match value.kind {
            _ if let Some(summary) = self.summary(&value) => summary.mirror.align,
            Kind::Integer { .. } if value.size.0.is_power_of_two() => Align::of(value.size.0.min(16)),
            Kind::Vector { .. } if self.facts().rules != CallRules::Aapcs32 => Align::of(value.size.0),
            _ => value.align,
        }
    }

    fn struct_parts(&self, record: &Value) -> impl Iterator<Item = (Bytes, Part)> {
        let mut rest = self.members(record);
        std::iter::from_fn(move || {
            loop {
                let (member, after) = rest.split_first()?;
                let offset = member.offset.bytes_down();
                if member.is_bit_field && !member.is_zero_width() {
                    let (count, size) = self.bit_field_unit(record, rest);
                    rest = &rest[count..];
                    return Some((offset, Part::BitFields(if size.0.is_power_of_two() { size } else { Bytes(1) })));
                }
                rest = after;
                let is_plain = member.offset.is_whole_bytes() && member.variant == 0 && !member.is_bit_field;
                if is_plain && !self.is_hollow(member.ty) {
                    return Some((offset, Part::Member(member.ty)));
                }
            }
        })
    }

    /// How many of the bit-fields at the start of `rest` share an element, and its size: as many as an integer register
    /// holds without reaching into what follows.
    fn bit_field_unit(&self, record: &Value, rest: &[Member]) -> (usize, Bytes) {
        let (start, facts) = (rest[0].offset.bytes_down(), self.types.facts());
        let run = rest.iter().take_while(|member| member.is_bit_field && !member.is_zero_width());
        if self.body(record).is_some_and(|body| body.shape.microsoft_bit_fields) {
            let size = self.types.size(rest[0].ty);
            return (run.take_while(|member| member.offset < (start + size).bits()).count(), size);
        }
        let mut best = None;
        for (member, count) in run.zip(1..) {
            let next = rest[count..].iter().find(|member| !member.size.is_zero());
            let limit = next.map_or(record.size.bits(), |next| next.offset);
            let used = member.end().bytes_up() - start;
            let size = used.next_power_of_two();
            let is_cheap = facts.unaligned_access_is_cheap || record.align.at(start).bytes() >= size;
            match best {
                _ if !limit.is_whole_bytes() => {}
                Some(_) if size > facts.pointer || !is_cheap => break,
                _ if (start + size).bits() <= limit => best = Some((count, size)),
                _ => best = best.or(Some((count, used))),
            }
        }
        best.unwrap_or((1, Bytes(1)))
    }

    /// The elements of a record's type other than padding, with their offsets.
    pub(super) fn parts(&self, record: &Value) -> impl Iterator<Item = (Bytes, Part)> {
        let stand_in = self.summary(record).and_then(|summary| summary.mirror.stand_in);
        let of_struct = (!self.types.is_union(record.ty)).then(|| self.struct_parts(record));
        stand_in.map(|part| (Bytes::ZERO, part)).into_iter().chain(of_struct.into_iter().flatten())
    }

    /// The element that holds a byte. Padding that LLVM's alignments imply belongs to the element before it.
    fn part_at(&self, record: &Value, offset: Bytes) -> Option<(Bytes, Part)> {
        let (start, part) = self.parts(record).filter(|part| part.0 <= offset).max_by_key(|part| part.0)?;
        let (end, mirror) = (start + self.part_size(part), self.summary(record)?.mirror);
        let is_implied = || {
            let next = self.parts(record).find(|next| next.0 > offset);
            let (next, align) = next.map_or((record.size, mirror.align), |next| (next.0, self.part_align(next.1)));
            next == if mirror.is_packed { end } else { end.align_up(align) }
        };
        (offset < end || is_implied()).then_some((start, part))
    }

    /// The scalar or vector that starts at `offset` in a value's type. An array goes on through implied padding,
    /// and other padding is bytes.
    pub(super) fn unit_at(&self, value: &Value, mut offset: Bytes) -> Option<Unit> {
        let mut value = *value;
        loop {
            value = match value.kind {
                Kind::Record(_) => {
                    let Some((start, part)) = self.part_at(&value, offset) else { return Some(Unit::int(8)) };
                    offset = offset - start;
                    match part {
                        Part::Member(ty) => self.value(ty),
                        Part::BitFields(size) => return offset.is_zero().then_some(Unit::int_of_size(size)),
                    }
                }
                Kind::Complex(_) if offset >= value.size => return None,
                Kind::Array { element, .. } | Kind::Complex(element) => {
                    offset.0 = offset.0.checked_rem(self.types.size(element).0)?;
                    self.value(element)
                }
                _ if !offset.is_zero() => return None,
                Kind::Opaque => return None,
                Kind::Integer { .. } => return Some(Unit::int_of_size(value.size)),
                _ => return Some(self.unit(&value)),
            };
        }
    }

    /// A value that is `units` from end to end, as one struct: clang's if that is of a sensible size and has them all.
    pub(super) fn whole(&self, value: &Value, units: impl Iterator<Item = Unit>) -> Carrier {
        let flat = || IrType::Struct { is_packed: false, elements: units.map(Unit::ir_type).collect() };
        let ty = self.whole_type(value, false, &mut { WHOLE_TYPE_PARTS }).unwrap_or_else(flat);
        Carrier::whole(ty, value.size)
    }

    /// Fails on padding, and on a vector's unused lanes where another member shares them. The budget bounds the recursion.
    fn whole_type(&self, value: &Value, is_shared: bool, budget: &mut u32) -> Option<IrType> {
        *budget = budget.checked_sub(1)?;
        Some(match value.kind {
            Kind::Record(_) => {
                let is_shared = is_shared || (self.summary(value)?.overlaps && self.members(value).len() > 1);
                let (mut elements, mut end) = (Vec::new(), Bytes::ZERO);
                for (_, part) in self.parts(value) {
                    end += self.part_size(part);
                    elements.push(match part {
                        Part::Member(ty) => self.whole_type(&self.value(ty), is_shared, budget)?,
                        Part::BitFields(size) => IrType::int_of_size(size),
                    });
                }
                let is_packed = self.summary(value)?.mirror.is_packed;
                let name = ir_type::record_name(self.types, value.ty) + ".whole";
                let body = Box::new(IrType::Struct { is_packed, elements });
                (end == value.size).then_some(IrType::Named { name, body })?
            }
            Kind::Array { element, count } => {
                IrType::Array(count.unwrap_or(0), Box::new(self.whole_type(&self.value(element), is_shared, budget)?))
            }
            Kind::Vector { count, .. } if is_shared && !count.is_power_of_two() => return None,
            Kind::Opaque => return None,
            _ => IrType::in_memory(self.types, value.ty),
        })
    }
}
