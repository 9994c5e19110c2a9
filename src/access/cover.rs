//! The look-up that finds everything at a position: each member that covers it, and each hole.

use std::fmt::Write;
use std::ops::Range;

use super::column_major::ColumnMajor;
use super::{Access, Cursor, Tables, push_field_name};
use crate::error::{Result, bail};
use crate::limits;
use crate::sorting::sort_by_number;
use crate::types::{Member, Type, TypeId};
use crate::units::Bits;

/// What lies at a position.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cover {
    /// The innermost members there, in the order of declaration. Unions and bit-fields give several.
    pub members: Vec<Occupant>,
    /// The holes there.
    pub holes: Vec<Hole>,
}

/// A member that covers a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Occupant {
    /// The path to it, such as `a.b[3].c`.
    pub path: String,
    /// Its type.
    pub ty: TypeId,
    /// From the object's start.
    pub bit_offset: Bits,
    /// Its size.
    pub bit_size: Bits,
    /// Its access plan.
    pub access: Access,
}

/// Bits of a record that no named member has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hole {
    /// The path to the record that the hole is in; empty for the outermost one.
    pub path: String,
    /// From the object's start.
    pub bit_offset: Bits,
    /// The size of the whole hole.
    pub bit_size: Bits,
    /// It follows the data of a C++ class that has virtual bases, so one of those may lie here.
    pub is_dynamic: bool,
}

fn overlap(a: &Range<Bits>, b: &Range<Bits>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

impl Tables<'_> {
    /// The gaps between a record's direct members, and after them up to `size`. Unnamed bit-fields are gaps.
    pub fn holes(self, members: &[Member], size: Bits) -> Vec<Range<Bits>> {
        let taken = members.iter().filter(|member| !member.is_unnamed_bit_field() && !member.size.is_zero());
        let mut taken: Vec<_> = taken.map(|member| member.offset..member.end()).chain([size..size]).collect();
        sort_by_number(&mut taken, |range| range.start.0);
        let mut end = Bits::ZERO;
        let gaps = taken.into_iter().map(|range| {
            let gap = end..range.start;
            end = end.max(range.end);
            gap
        });
        gaps.filter(|gap| !gap.is_empty()).collect()
    }

    pub fn cover(self, root: TypeId, wanted: Range<Bits>) -> Result<Cover> {
        let root = Cursor::root(self, root)?;
        let fits = wanted.start < root.size || self.runs_on(&root, wanted.start);
        if !fits || wanted.end.bytes_up() > self.types.target.max_object_size() {
            let (byte, name) = (wanted.start.bytes_down(), self.types.spell(root.ty));
            bail!(OutOfRange, "byte {byte} is past the end of `{name}`, which has {} bytes", root.unit_size);
        }
        let (pending, mut candidates) = (vec![(root, 0, Label::None)], 0);
        let mut search =
            Search { tables: self, wanted, path: String::new(), path_bytes: 0, pending, cover: Cover::default() };
        for _ in 0..limits::LOOKUP_MEMBERS {
            let Some((cursor, path_length, label)) = search.pending.pop() else { return Ok(search.cover) };
            search.path.truncate(path_length);
            match label {
                Label::Field(name) => push_field_name(&mut search.path, name),
                Label::Index(index) => drop(write!(search.path, "[{index}]")),
                Label::Position(array, position) => {
                    ColumnMajor::of(self.types, array).iter().for_each(|it| it.push_indices(&mut search.path, position))
                }
                Label::None => {}
            }
            let first_part = search.pending.len();
            self.count_candidates(cursor.ty, &mut candidates)?;
            search.visit(cursor);
            if search.path_bytes > limits::LOOKUP_PATH_BYTES {
                bail!(Limit, "the paths to that position pass the limit of {} MiB", limits::LOOKUP_PATH_BYTES >> 20);
            }
            search.pending[first_part..].reverse();
            if search.pending.len().max(search.cover.holes.len()) > limits::LOOKUP_MEMBERS {
                break;
            }
        }
        bail!(Limit, "more than {} members cover that position", limits::LOOKUP_MEMBERS)
    }
}

enum Label<'a> {
    None,
    Field(&'a str),
    Index(u64),
    /// An element of this column-major array, by its position in memory.
    Position(TypeId, u64),
}

struct Search<'a> {
    tables: Tables<'a>,
    wanted: Range<Bits>,
    path: String,
    /// The length of all the paths in `cover`.
    path_bytes: usize,
    /// Each with the length of its holder's path.
    pending: Vec<(Cursor, usize, Label<'a>)>,
    cover: Cover,
}

impl<'a> Search<'a> {
    fn visit(&mut self, here: Cursor) {
        let (tables, end) = (self.tables, here.offset + here.size);
        if let Some(value) = here
            .non_atomic(tables)
            .filter(|value| value.sequence(tables).is_some() || tables.types.body(value.ty).is_some())
        {
            self.offer(value, Label::None);
            self.note_hole(value.offset + value.size..end);
        } else if tables.types.body(here.ty).is_some() {
            self.visit_record(here);
        } else if let Some(sequence) = here.sequence(tables) {
            let first = sequence.index_at(self.wanted.start - here.offset).unwrap_or(u64::MAX);
            for index in (first..sequence.count.unwrap_or(u64::MAX)).take(limits::LOOKUP_MEMBERS + 1) {
                let element = here.element(tables, sequence, index);
                if element.offset >= self.wanted.end {
                    break;
                }
                let label = match tables.types.get(here.ty) {
                    Type::Complex(_) => Label::Field(["real", "imag"][index as usize]),
                    Type::Array { element: row, .. } if row != sequence.element => Label::Position(here.ty, index),
                    _ => Label::Index(index),
                };
                self.offer(element, label);
                self.note_hole(element.offset + element.size..element.offset + sequence.stride);
            }
            if let Some(count) = sequence.count {
                self.note_hole(here.offset + sequence.stride * count..end);
            }
        } else {
            let (path, access) = (self.copy_path(), here.access(tables));
            self.cover.members.push(Occupant {
                path,
                ty: here.ty,
                bit_offset: here.offset,
                bit_size: here.size,
                access,
            });
        }
    }

    fn visit_record(&mut self, here: Cursor) {
        let (tables, members) = (self.tables, self.tables.types.members_of(here.ty));
        let mut size = here.size;
        for (index, member) in members.iter().enumerate().filter(|(_, member)| !member.is_unnamed_bit_field()) {
            let part = here.member(tables, index);
            if tables.runs_on(&part, self.wanted.end - Bits(1)) && !tables.types.is_union(here.ty) {
                size = size.min(member.end());
            }
            self.offer(part, member.name.map_or(Label::None, |name| Label::Field(tables.types.names.text(name))));
        }
        let earlier = self.cover.holes.len();
        for hole in tables.holes(members, size) {
            self.note_hole(here.offset + hole.start..here.offset + hole.end);
        }
        if !tables.types.virtual_bases_of(here.ty).is_empty() && tables.types.class(here.ty).is_none() {
            let data_end = here.offset + tables.types.data_size(here.ty);
            self.cover.holes[earlier..].iter_mut().for_each(|hole| hole.is_dynamic = hole.bit_offset >= data_end);
        }
    }

    fn offer(&mut self, part: Cursor, label: Label<'a>) {
        let runs_on = self.tables.runs_on(&part, self.wanted.end - Bits(1));
        if runs_on || overlap(&(part.offset..part.offset + part.size), &self.wanted) {
            self.pending.push((part, self.path.len(), label));
        }
    }

    /// Past the limit the search is about to fail, and nothing more is copied.
    fn copy_path(&mut self) -> String {
        self.path_bytes = self.path_bytes.saturating_add(self.path.len());
        if self.path_bytes > limits::LOOKUP_PATH_BYTES { String::new() } else { self.path.clone() }
    }

    fn note_hole(&mut self, hole: Range<Bits>) {
        if overlap(&hole, &self.wanted) {
            let path = self.copy_path();
            self.cover.holes.push(Hole {
                path,
                bit_offset: hole.start,
                bit_size: hole.end - hole.start,
                is_dynamic: false,
            });
        }
    }
}
