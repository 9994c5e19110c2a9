//! A position inside an object, and the steps from it to a member or an element. Every look-up is a series of these.

use super::column_major::ColumnMajor;
use super::{Access, Holds, Tables, ValueKind};
use crate::error::Result;
use crate::types::{Builtin, Layout, Member, Type, TypeId};
use crate::units::{Align, Bits, ByteOrder, Bytes};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub ty: TypeId,
    /// From the start of the outermost object.
    pub offset: Bits,
    pub size: Bits,
    pub unit_offset: Bytes,
    pub unit_size: Bytes,
    pub byte_order: ByteOrder,
    pub is_bit_field: bool,
    pub is_volatile: bool,
    /// The alignment that the outermost object is known to have.
    pub base_align: Align,
    /// The value is not known to have all the bytes of its type to itself, so its members' units may not be widened.
    pub is_cramped: bool,
    /// Nothing follows it in the outermost object, so a flexible array at its end can have elements.
    pub is_last: bool,
    /// The index that a GEP needs for the step that led here, and the offset that it then reaches.
    pub gep_step: Option<(u64, Bytes)>,
    /// A GEP that has come this far points at a value of this type, and can go on into it.
    gep_is_open: bool,
}

/// The parts of an array, a vector or a complex value.
#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    pub element: TypeId,
    /// `None` where C lets the elements run past the end.
    pub count: Option<u64>,
    pub stride: Bits,
}

impl Cursor {
    pub fn root(tables: Tables<'_>, ty: TypeId) -> Result<Self> {
        let Layout { size, align } = tables.types.layout(ty)?;
        Ok(Self {
            ty,
            offset: Bits::ZERO,
            size: size.bits(),
            unit_offset: Bytes::ZERO,
            unit_size: size,
            byte_order: tables.types.facts().byte_order,
            is_bit_field: false,
            is_volatile: tables.types.qualifiers(ty).is_volatile,
            base_align: tables.types.trusted_align(ty, align),
            is_cramped: false,
            is_last: true,
            gep_step: None,
            gep_is_open: true,
        })
    }

    /// A part at `offset` from here, loaded with just the bytes that hold it.
    #[inline]
    pub fn part(&self, tables: Tables<'_>, ty: TypeId, offset: Bits, size: Bits) -> Self {
        let offset = self.offset + offset;
        let unit_offset = offset.bytes_down();
        Self {
            ty,
            offset,
            size,
            unit_offset,
            unit_size: if size.is_zero() { Bytes::ZERO } else { (offset + size).bytes_up() - unit_offset },
            is_bit_field: false,
            is_volatile: self.is_volatile || tables.types.qualifiers(ty).is_volatile,
            is_cramped: self.is_cramped || !offset.is_whole_bytes() || size < tables.types.size(ty).bits(),
            is_last: false,
            gep_step: None,
            gep_is_open: false,
            ..*self
        }
    }

    /// Steps into the value of an atomic type.
    pub fn non_atomic(&self, tables: Tables<'_>) -> Option<Self> {
        let Type::Atomic(value) = tables.types.get(self.ty) else { return None };
        let size = tables.types.size(value);
        let is_padded = self.gep_is_open && size != tables.types.size(self.ty);
        let gep_step = is_padded.then_some((0, self.unit_offset));
        Some(Self { gep_step, gep_is_open: self.gep_is_open, ..self.part(tables, value, Bits::ZERO, size.bits()) })
    }

    /// Steps to a direct member of the record that is here.
    #[inline]
    pub fn member(&self, tables: Tables<'_>, index: usize) -> Self {
        let body = tables.types.body(self.ty).expect("the caller found the member in this record");
        let member = &tables.types.members[body.members.range()][index];
        let mut next = self.part(tables, member.ty, member.offset, member.size);
        (next.byte_order, next.is_bit_field) = (body.shape.byte_order, member.is_bit_field);
        next.is_last = self.is_last && (member.end() >= body.data_end || tables.types.is_union(self.ty));
        if let Some(seat) = tables.storage.seat(body, index, member).filter(|_| !self.is_cramped) {
            next.unit_offset = self.offset.bytes_down() + seat.unit.start;
            next.unit_size = seat.unit.end - seat.unit.start;
            if self.gep_is_open {
                next.gep_step = Some((seat.index.into(), next.unit_offset));
                next.gep_is_open = matches!(seat.holds, Holds::Value(_));
            }
        }
        next
    }

    /// AAPCS 8.1.8.5: a volatile bit-field is read and written in an aligned container of its declared type. As in
    /// clang, that yields to C's memory model: the container must stay clear of ordinary members and zero-width fields.
    pub fn container(&self, tables: Tables<'_>, record: &Self) -> Option<Self> {
        let types = tables.types;
        if !self.is_bit_field || !types.facts().volatile_bit_fields_use_container || record.is_cramped {
            return None;
        }
        let (layout, size) = (types.body(record.ty)?.shape.layout, types.size(self.ty));
        let offset = self.offset - record.offset;
        let start = Bits(offset.0 - offset.0 % size.bits().0);
        let end = start + size.bits();
        let is_in_the_way = |member: &Member| {
            let is_barrier = !member.is_bit_field || member.is_zero_width();
            is_barrier
                && member.offset < end
                && start < member.end().max(member.offset + Bits(member.is_bit_field.into()))
        };
        let own_end = types.end_of_own_bytes(record.ty, layout.size);
        let fits = layout.align.bytes() >= size && offset + self.size <= end && end <= own_end.bits();
        let members = types.members_of(record.ty);
        let is_blocked = || tables.members_near(record.ty, start..end).any(|index| is_in_the_way(&members[index]));
        let is_clear = || types.is_union(record.ty) || !is_blocked();
        (fits && is_clear()).then(|| Self {
            unit_offset: (record.offset + start).bytes_down(),
            unit_size: size,
            ..*self
        })
    }

    pub fn sequence(&self, tables: Tables<'_>) -> Option<Sequence> {
        let natural = |element| tables.types.size(element).bits();
        Some(match tables.types.get(self.ty) {
            _ if let Some(array) = ColumnMajor::of(tables.types, self.ty) => array.elements,
            Type::Array { element, count, stride } => {
                Sequence { element, count: count.filter(|&count| count > 0), stride }
            }
            Type::Complex(element) => Sequence { element, count: Some(2), stride: natural(element) },
            Type::Vector { element, count } if tables.types.get(element) != Type::Builtin(Builtin::Bool) => {
                Sequence { element, count: Some(count.into()), stride: natural(element) }
            }
            _ => return None,
        })
    }

    pub fn element(&self, tables: Tables<'_>, sequence: Sequence, index: u64) -> Self {
        let Sequence { element, stride, .. } = sequence;
        let (natural, is_integer) = (tables.types.size(element).bits(), tables.types.is_integer(element));
        let mut next =
            self.part(tables, element, stride * index, if is_integer { stride } else { stride.min(natural) });
        next.is_bit_field = is_integer && (stride != natural || !next.offset.is_whole_bytes());
        // LLVM advises against a GEP into a vector, and has a column-major array only as bytes.
        let has_gep = match tables.types.get(self.ty) {
            Type::Array { element: row, .. } => row == element,
            other => !matches!(other, Type::Vector { .. }),
        };
        if self.gep_is_open && stride == natural && has_gep {
            (next.gep_step, next.gep_is_open) = (Some((index, next.unit_offset)), true);
        }
        next
    }

    #[inline]
    pub fn access(&self, tables: Tables<'_>) -> Access {
        let (types, ty) = (tables.types, tables.types.non_atomic(self.ty));
        let integer = types.integer_traits(ty);
        let kind = match (types.value(ty), integer) {
            (Type::Builtin(Builtin::Bool), _) => ValueKind::Bool,
            (_, Some((_, true))) => ValueKind::Signed,
            (_, Some((_, false))) => ValueKind::Unsigned,
            (Type::Pointer(..), _) => ValueKind::Pointer,
            _ => types.float_format(ty).map_or(ValueKind::Aggregate, ValueKind::Float),
        };
        let (unit, before) = (self.unit_size.bits(), self.offset - self.unit_offset.bits());
        let value_width = match (kind, integer) {
            (ValueKind::Signed | ValueKind::Unsigned, Some((width, _))) => width.min(self.size),
            _ => self.size,
        };
        Access {
            byte_offset: self.unit_offset,
            unit,
            shift: if self.byte_order == ByteOrder::Little { before.min(unit) } else { unit - before - self.size },
            width: self.size,
            value_width,
            kind,
            align: self.base_align.at(self.unit_offset),
            byte_order: self.byte_order,
            is_swapped: self.byte_order != types.facts().byte_order
                && !(kind == ValueKind::Aggregate && unit == self.size),
        }
    }
}
