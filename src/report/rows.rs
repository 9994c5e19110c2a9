//! The rows of a table that shows a record, or what lies at a position in one.

use std::ops::Range;

use crate::access::{Access, Cover};
use crate::context::{Context, Field, Record};
use crate::sorting::sort_by_number;
use crate::types::{FieldRole, Member, Type, TypeId, Types};
use crate::units::Bits;

/// What a [`LayoutRow`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RowKind {
    /// A member whose own members, if it has any, are not listed.
    Member,
    /// An anonymous member, a base, a Rust enum's variant or a member that is expanded. Its rows follow, one level deeper.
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

/// What a row shows. A record may have a million, so these hold no text.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Field(Record<'a>, usize),
    /// The first element of an array that is expanded.
    FirstElement(Record<'a>),
    /// This many elements after it.
    OtherElements(u64),
    Hole(&'static str),
}

pub(super) struct Step<'a> {
    pub subject: Subject<'a>,
    pub bits: Range<Bits>,
}

/// Visits the rows of a record, and gives each one's kind and depth.
pub(super) struct Walk<'a> {
    levels: Vec<std::vec::IntoIter<Step<'a>>>,
    /// Named members are entered too.
    expands: bool,
}

impl<'a> Walk<'a> {
    /// `members` are the record's own, and may have been given other offsets within `bits`.
    pub fn new(record: Record<'a>, members: &[Member], bits: Range<Bits>, expands: bool) -> Self {
        Self { levels: vec![steps(record, members, bits).into_iter()], expands }
    }

    fn inside(&self, Step { subject, bits }: &Step<'a>) -> Option<Vec<Step<'a>>> {
        let holds_record =
            |holder: Record<'_>, index: usize| holder.context.types().record(holder.members()[index].ty).is_some();
        let field = match *subject {
            Subject::Field(holder, index) if self.expands || holds_record(holder, index) => holder.field_at(index),
            Subject::FirstElement(record) => return Some(steps(record, record.members(), bits.clone())),
            _ => return None,
        };
        let record = field.inner_record().or_else(|| self.expands.then(|| field.first_record())?)?;
        let (types, size) = (record.context.types(), record.layout().size.bits());
        if types.record(field.ty).is_some() {
            return Some(steps(record, record.members(), bits.clone()));
        }
        let count =
            field.bit_size.0.checked_div(size.0).filter(|&count| count > 0 && size * count == field.bit_size)?;
        let first = Step { subject: Subject::FirstElement(record), bits: bits.start..bits.start + size };
        let others = Step { subject: Subject::OtherElements(count - 1), bits: first.bits.end..bits.end };
        is_dense(types, field.ty).then(|| if count > 1 { vec![first, others] } else { vec![first] })
    }

    pub fn rows(self) -> impl Iterator<Item = LayoutRow> + use<'a> {
        self.map(|(kind, depth, Step { subject, bits })| match subject {
            Subject::Field(holder, index) => field_row(holder.context, &holder.field_at(index), kind, depth, bits),
            Subject::FirstElement(record) => {
                LayoutRow { type_name: record.name(), ..LayoutRow::new(kind, depth, bits, "(first element)".into()) }
            }
            Subject::OtherElements(count) => LayoutRow::new(kind, depth, bits, format!("({count} more)")),
            Subject::Hole(label) => LayoutRow::new(kind, depth, bits, label.into()),
        })
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = (RowKind, u32, Step<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let depth = self.levels.len().checked_sub(1)? as u32;
            let Some(step) = self.levels.last_mut()?.next() else {
                self.levels.pop();
                continue;
            };
            let inside = self.inside(&step);
            let kind = match step.subject {
                Subject::Hole(_) => RowKind::Hole,
                _ if inside.is_some() => RowKind::Group,
                _ => RowKind::Member,
            };
            self.levels.extend(inside.map(Vec::into_iter));
            return Some((kind, depth, step));
        }
    }
}

/// Whether the elements of an array lie side by side, in all its dimensions.
fn is_dense(types: &Types, mut ty: TypeId) -> bool {
    while let Type::Array { element, stride, .. } = types.get(ty) {
        if !types.is_natural_stride(element, stride) {
            return false;
        }
        ty = element;
    }
    true
}

/// The direct members and holes of a record that has these bits.
fn steps<'a>(record: Record<'a>, members: &[Member], bits: Range<Bits>) -> Vec<Step<'a>> {
    let placed = |part: Range<Bits>| bits.start + part.start..bits.start + part.end;
    let gaps = |hole, label| split_at_bytes(placed(hole)).map(move |bits| Step { subject: Subject::Hole(label), bits });
    let mut shown: Vec<_> = (0..members.len()).filter(|&index| !members[index].is_unnamed_bit_field()).collect();
    sort_by_number(&mut shown, |&index| members[index].offset.0);
    let mut holes = record.context.tables().holes(members, bits.end - bits.start).into_iter().peekable();
    let mut steps = Vec::with_capacity(shown.len() + holes.len());
    for index in shown {
        let member = &members[index];
        while let Some(hole) = holes.next_if(|hole| hole.start < member.offset) {
            steps.extend(gaps(hole, "(hole)"));
        }
        steps.push(Step { subject: Subject::Field(record, index), bits: placed(member.offset..member.end()) });
    }
    let tail = if record.has_unplaced_bases() { "(virtual bases and padding)" } else { "(padding)" };
    steps.extend(holes.flat_map(|hole| gaps(hole, tail)));
    steps
}

impl<'a> Record<'a> {
    /// The members and holes in the order of their offsets, and then the virtual bases.
    pub fn rows(&self) -> impl Iterator<Item = LayoutRow> + use<'a> {
        self.walk(false).rows().chain(self.virtual_base_rows())
    }

    /// Whether its tail holds virtual bases at offsets that are not known.
    pub(crate) fn has_unplaced_bases(&self) -> bool {
        !self.virtual_bases().is_empty() && self.class().is_none()
    }

    /// The attributes with which C's rules alone laid it out, if they did.
    #[cfg(feature = "report")]
    pub(super) fn c_spec(&self) -> Option<crate::types::RecordSpec> {
        self.body.shape.spec.filter(|_| self.class().is_none())
    }

    pub(super) fn walk(&self, expands: bool) -> Walk<'a> {
        Walk::new(*self, self.members(), self.bits(), expands)
    }

    pub(super) fn virtual_base_rows(&self) -> impl Iterator<Item = LayoutRow> + use<'a> {
        let types = self.context.types();
        types.dynamic_bases_of(self.ty()).iter().map(move |&base| LayoutRow {
            type_name: types.spell(base),
            ..LayoutRow::new(RowKind::VirtualBase, 0, Bits::ZERO..Bits::ZERO, "(virtual base)".into())
        })
    }
}

/// The odd bits at either end, apart from the whole bytes.
fn split_at_bytes(hole: Range<Bits>) -> impl Iterator<Item = Range<Bits>> {
    let first_byte = hole.start.bytes_up().bits().min(hole.end);
    let last_byte = hole.end.bytes_down().bits().max(first_byte);
    [hole.start..first_byte, first_byte..last_byte, last_byte..hole.end].into_iter().filter(|part| !part.is_empty())
}

fn field_row(context: &Context, field: &Field<'_>, kind: RowKind, depth: u32, bits: Range<Bits>) -> LayoutRow {
    let name = field.name.unwrap_or("(anonymous)");
    let label = match field.role {
        FieldRole::Base => format!("{name} (base)"),
        FieldRole::VirtualBase => format!("{name} (virtual base, dynamic)"),
        _ if field.variant > 0 => format!("{name} (variant {})", field.variant),
        _ => name.to_owned(),
    };
    let type_name = match field.inner_record() {
        Some(inner) => inner.kind().keyword().to_owned(),
        None => context.types().spell(field.ty),
    };
    LayoutRow {
        type_name,
        is_bit_field: field.is_bit_field,
        llvm_index: field.llvm_index,
        access: Some(field.access),
        ..LayoutRow::new(kind, depth, bits, label)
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
