//! The rows of a table that shows a record, or what lies at a position in one.

use std::ops::Range;

use crate::access::{Access, Cover};
use crate::context::{Context, Field, Record};
use crate::sorting::sort_by_number;
use crate::types::FieldRole;
use crate::units::Bits;

/// What a [`LayoutRow`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowKind {
    /// A member whose own members, if it has any, are not listed.
    Member,
    /// An anonymous member, a base or a Rust enum's variant. Its rows follow, one level deeper.
    Group,
    /// Bits that no named member has.
    Hole,
    /// A virtual base, which has no fixed offset or size.
    VirtualBase,
}

/// A line of a layout's table. Its texts are as the input spelt them, so show them through [`printable`](crate::printable).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LayoutRow {
    /// What it stands for.
    pub kind: RowKind,
    /// How many groups it is in.
    pub depth: u32,
    /// From the outermost record's start.
    pub bit_offset: Bits,
    /// Its size.
    pub bit_size: Bits,
    /// A member's name or path, or words such as `(hole)` and `Shape (base)`.
    pub label: String,
    /// A member's type as C writes it, a group's keyword, or nothing.
    pub type_name: String,
    /// It is counted in bits, even if it lies on bytes.
    pub is_bit_field: bool,
    /// As [`Field::llvm_index`], in the record that holds it directly.
    pub llvm_index: Option<u32>,
    /// The access plan of a member or a group.
    pub access: Option<Access>,
}

impl LayoutRow {
    fn new(kind: RowKind, depth: u32, bits: Range<Bits>, label: String) -> Self {
        Self {
            kind,
            depth,
            bit_offset: bits.start,
            bit_size: bits.end - bits.start,
            label,
            type_name: String::new(),
            is_bit_field: false,
            llvm_index: None,
            access: None,
        }
    }
}

/// A row that is still to come. A record may have a million, so these hold no text.
enum Pending<'a> {
    Field(Record<'a>, usize),
    Hole(Range<Bits>, &'static str),
}

impl<'a> Record<'a> {
    /// The members and holes in the order of their offsets, and then the virtual bases.
    pub fn rows(&self) -> impl Iterator<Item = LayoutRow> + use<'a> {
        let context = self.context;
        let mut levels = vec![self.pending_rows().into_iter()];
        let own = std::iter::from_fn(move || {
            loop {
                let depth = levels.len().checked_sub(1)? as u32;
                match levels.last_mut()?.next() {
                    None => drop(levels.pop()),
                    Some(Pending::Hole(bits, label)) => {
                        return Some(LayoutRow::new(RowKind::Hole, depth, bits, label.into()));
                    }
                    Some(Pending::Field(holder, index)) => {
                        let field = holder.field_at(index);
                        levels.extend(field.inner_record().map(|inner| inner.pending_rows().into_iter()));
                        return Some(field_row(context, &field, depth));
                    }
                }
            }
        });
        own.chain(self.virtual_bases().iter().map(|&base| LayoutRow {
            type_name: context.types().spell(base),
            ..LayoutRow::new(RowKind::VirtualBase, 0, Bits::ZERO..Bits::ZERO, "(virtual base)".into())
        }))
    }

    fn pending_rows(&self) -> Vec<Pending<'a>> {
        let shown = self.fields().enumerate().filter(|(_, field)| field.name.is_some() || !field.is_bit_field);
        let mut fields: Vec<_> = shown.map(|(index, field)| (field.bit_offset, index)).collect();
        sort_by_number(&mut fields, |(offset, _)| offset.0);
        let (mut rows, mut holes) = (Vec::new(), self.holes().into_iter().peekable());
        for (offset, index) in fields {
            while let Some(hole) = holes.next_if(|hole| hole.start < offset) {
                rows.extend(split_at_bytes(hole).map(|part| Pending::Hole(part, "(hole)")));
            }
            rows.push(Pending::Field(*self, index));
        }
        let tail = if self.virtual_bases().is_empty() { "(padding)" } else { "(virtual bases and padding)" };
        rows.extend(holes.flat_map(split_at_bytes).map(|part| Pending::Hole(part, tail)));
        rows
    }
}

/// The odd bits at either end, apart from the whole bytes.
fn split_at_bytes(hole: Range<Bits>) -> impl Iterator<Item = Range<Bits>> {
    let first_byte = hole.start.bytes_up().bits().min(hole.end);
    let last_byte = hole.end.bytes_down().bits().max(first_byte);
    [hole.start..first_byte, first_byte..last_byte, last_byte..hole.end].into_iter().filter(|part| !part.is_empty())
}

fn field_row(context: &Context, field: &Field<'_>, depth: u32) -> LayoutRow {
    let name = field.name.unwrap_or("(anonymous)");
    let label = match field.role {
        FieldRole::Base => format!("{name} (base)"),
        _ if field.variant > 0 => format!("{name} (variant {})", field.variant),
        _ => name.to_owned(),
    };
    let (kind, type_name) = match field.inner_record() {
        Some(inner) => (RowKind::Group, inner.kind().keyword().to_owned()),
        None => (RowKind::Member, context.types().spell(field.ty)),
    };
    LayoutRow {
        type_name,
        is_bit_field: field.is_bit_field,
        llvm_index: field.llvm_index,
        access: Some(field.access),
        ..LayoutRow::new(kind, depth, field.bit_offset..field.bit_offset + field.bit_size, label)
    }
}

impl Cover {
    /// The members under their paths, and then the holes. `context` is the one that found them.
    pub fn rows<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = LayoutRow> + 'a {
        let members = self.members.iter().map(|member| {
            let bits = member.bit_offset..member.bit_offset + member.bit_size;
            LayoutRow {
                type_name: context.type_name(member.ty).unwrap_or_default(),
                is_bit_field: !member.access.is_plain(),
                access: Some(member.access),
                ..LayoutRow::new(RowKind::Member, 0, bits, member.path.clone())
            }
        });
        members.chain(self.holes.iter().map(|hole| {
            let kind = if hole.is_dynamic { "dynamic: a virtual base or padding" } else { "hole" };
            let label = if hole.path.is_empty() { format!("({kind})") } else { format!("({kind} in {})", hole.path) };
            LayoutRow::new(RowKind::Hole, 0, hole.bit_offset..hole.bit_offset + hole.bit_size, label)
        }))
    }
}
