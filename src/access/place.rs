//! Look-ups that find one thing: by path, or by bit offset and bit size.

use smallvec::{SmallVec, smallvec};

use super::column_major::ColumnMajor;
use super::cursor::Sequence;
use super::path::{Path, Step};
use super::{Access, Cursor, Tables};
use crate::error::{Error, Result, bail};
use crate::limits;
use crate::types::{Builtin, Name, Type, TypeId};
use crate::units::{Bits, Bytes};

/// Something inside an object, and how to reach it from the object's address.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place {
    /// The type. It is `None` for a range of bits that is not exactly a member, which reads as unsigned.
    pub ty: Option<TypeId>,
    /// From the object's start, with every run-time index at zero.
    pub bit_offset: Bits,
    /// The size.
    pub bit_size: Bits,
    /// The access plan. Its alignment holds for every value of the run-time indices.
    pub access: Access,
    /// The plan for a `volatile` access. It differs only for a bit-field under AAPCS, whose unit is then the
    /// container of its declared type, if that touches no other kind of member.
    pub volatile_access: Access,
    /// The bytes from the GEP's result to the unit. They are not zero only inside storage that LLVM's type does not
    /// describe: a union, a variant, a vector, or an aggregate that does not lie on bytes.
    pub gep_remainder: Bytes,
    /// It or something that holds it is `volatile`.
    pub is_volatile: bool,
    /// It is a bit-field.
    pub is_bit_field: bool,
    gep: SmallVec<[u64; 8]>,
    strides: SmallVec<[Bits; 2]>,
}

impl Place {
    /// The indices of a `getelementptr` on the object's LLVM type, beginning with 0.
    pub fn gep_indices(&self) -> &[u64] {
        &self.gep
    }

    /// The stride of each `[]` in the path.
    pub fn run_time_strides(&self) -> &[Bits] {
        &self.strides
    }
}

/// A cursor, and the way that it came.
#[derive(Clone)]
struct Trail<'a> {
    tables: Tables<'a>,
    cursor: Cursor,
    /// The cursor before the last step.
    holder: Cursor,
    gep: SmallVec<[u64; 8]>,
    gep_offset: Bytes,
    strides: SmallVec<[Bits; 2]>,
}

impl<'a> Trail<'a> {
    fn new(tables: Tables<'a>, root: TypeId) -> Result<Self> {
        let cursor = Cursor::root(tables, root)?;
        Ok(Self {
            tables,
            cursor,
            holder: cursor,
            gep: smallvec![0],
            gep_offset: Bytes::ZERO,
            strides: SmallVec::new(),
        })
    }

    fn go(&mut self, next: Cursor) {
        if let Some((index, offset)) = next.gep_step {
            self.gep.push(index);
            self.gep_offset = offset;
        }
        self.holder = std::mem::replace(&mut self.cursor, next);
    }

    fn finish(self, is_member: bool) -> Place {
        let Cursor { ty, offset, size, unit_offset, is_volatile, is_bit_field, .. } = self.cursor;
        Place {
            ty: is_member.then_some(ty),
            bit_offset: offset,
            bit_size: size,
            access: self.cursor.access(self.tables),
            volatile_access: self
                .cursor
                .container(self.tables, &self.holder)
                .unwrap_or(self.cursor)
                .access(self.tables),
            is_bit_field,
            gep_remainder: unit_offset - self.gep_offset,
            is_volatile,
            gep: self.gep,
            strides: self.strides,
        }
    }

    fn enter_field(&mut self, text: &str) -> Result<()> {
        let (types, holder) = (self.tables.types, self.cursor.ty);
        if let (Type::Complex(_), "real" | "imag") = (types.get(holder), text) {
            return self.enter_element(Some((text == "imag").into()));
        }
        if types.record(holder).is_none() {
            bail!(Invalid, "`{}` is not a struct or a union, so it has no field `{text}`", types.spell(holder));
        }
        let route = types.names.find(text).and_then(|name| self.tables.route_to(holder, name));
        for index in route.map_or_else(|| self.tables.inherited_route(holder, text), Ok)? {
            self.go(self.cursor.member(self.tables, index));
        }
        Ok(())
    }

    fn enter_element(&mut self, index: Option<u64>) -> Result<()> {
        let types = self.tables.types;
        let Some(sequence @ Sequence { count, stride, .. }) = self.cursor.sequence(self.tables) else {
            bail!(Invalid, "`{}` is not an array, so it cannot be indexed", types.spell(self.cursor.ty));
        };
        let mut next = self.cursor.element(self.tables, sequence, index.unwrap_or(0));
        match index {
            Some(index) if count.is_some_and(|count| index >= count) => {
                bail!(OutOfRange, "index {index} is past the end of `{}`", types.spell(self.cursor.ty))
            }
            Some(index) if (next.offset + next.size).bytes_up() > types.target.max_object_size() => {
                bail!(OutOfRange, "index {index} is past the end of any object on {}", types.target.triple())
            }
            Some(_) => {}
            None => {
                self.strides.push(stride);
                next.is_cramped |= !stride.is_whole_bytes();
                next.base_align =
                    next.base_align.at(if stride.is_whole_bytes() { stride.bytes_down() } else { Bytes(1) });
            }
        }
        self.go(next);
        Ok(())
    }

    /// Takes the other indices from `path`, since a row alone is not contiguous.
    fn enter_column_major(&mut self, array: &ColumnMajor, first: Option<u64>, path: &mut Path<'_>) -> Result<()> {
        let name = || self.tables.types.spell(self.cursor.ty);
        let (mut position, mut step, mut align) = (0, 1, self.cursor.base_align);
        for (dimension, &count) in array.counts.iter().enumerate() {
            match if dimension == 0 { Some(Step::Index(first)) } else { path.next_step()? } {
                Some(Step::Index(Some(index))) if index < count => position += index * step,
                Some(Step::Index(Some(index))) => bail!(OutOfRange, "index {index} is past the end of `{}`", name()),
                Some(Step::Index(None)) => {
                    self.strides.push(array.elements.stride * step);
                    align = align.at(array.elements.stride.bytes_down() * step);
                }
                _ => bail!(Invalid, "`{}` is column-major, so it takes all {} indices", name(), array.counts.len()),
            }
            step *= count;
        }
        let mut next = self.cursor.element(self.tables, array.elements, position);
        next.base_align = align;
        self.go(next);
        Ok(())
    }

    /// The parts of what is here that hold all of the bits from `start` to `end`.
    fn parts_holding(&self, start: Bits, end: Bits) -> impl Iterator<Item = Cursor> + use<'a> {
        let (tables, here) = (self.tables, self.cursor);
        let all = tables.types.members_of(here.ty);
        let members =
            tables.members_near(here.ty, start - here.offset..start - here.offset).map(move |at| (at, &all[at]));
        let members = members.filter(move |(_, member)| !member.is_unnamed_bit_field());
        let members = members.filter(move |(_, member)| here.offset + member.offset <= start);
        let element =
            here.sequence(tables).and_then(|sequence| sequence.index_at(start - here.offset).zip(Some(sequence)));
        members
            .map(move |(index, _)| here.member(tables, index))
            .chain(element.map(|(index, sequence)| here.element(tables, sequence, index)))
            .chain(here.non_atomic(tables))
            .filter(move |part| end <= part.offset + part.size || tables.runs_on(part, start))
    }
}

impl Sequence {
    pub(super) fn index_at(&self, offset: Bits) -> Option<u64> {
        offset.0.checked_div(self.stride.0).filter(|&index| self.count.is_none_or(|count| index < count))
    }
}

impl Tables<'_> {
    /// The member indices that lead to the field `name`, through anonymous members.
    pub fn route_to(self, record: TypeId, name: Name) -> Option<SmallVec<[usize; 4]>> {
        let members = self.types.members_of(record);
        self.members_named(record, name).find_map(|index| {
            let member = &members[index];
            if !member.is_anonymous_record() {
                return (member.name == Some(name)).then(|| smallvec![index]);
            }
            let mut route = self.route_to(member.ty, name)?;
            route.insert(0, index);
            Some(route)
        })
    }

    #[cold]
    pub fn no_such_field(self, record: TypeId, name: &str) -> Error {
        let known = self.types.flat_members(record).filter_map(|member| Some(self.types.names.text(member.name?)));
        Error::not_found(format!("`{}` has no field `{name}`", self.types.spell(record)), name, known)
    }

    /// Whether the bit at `offset` is reached by the elements of a flexible array at the end of `part`.
    pub(super) fn runs_on(self, part: &Cursor, offset: Bits) -> bool {
        part.offset <= offset && self.is_flexible(part.ty) && part.is_last
    }

    /// Whether a type is a flexible array, or ends in one.
    pub(super) fn is_flexible(self, ty: TypeId) -> bool {
        self.types.is_flexible_array(ty) || self.types.body(ty).is_some_and(|body| body.has_flexible_array)
    }

    pub fn locate(self, root: TypeId, path: &str) -> Result<Place> {
        let (mut trail, mut path) = (Trail::new(self, root)?, Path::new(path));
        while let Some(step) = path.next_step()? {
            if let Some(value) = trail.cursor.non_atomic(self) {
                trail.go(value);
            }
            match step {
                Step::Field(name) => trail.enter_field(&name)?,
                Step::Index(index) if let Some(array) = ColumnMajor::of(self.types, trail.cursor.ty) => {
                    trail.enter_column_major(&array, index, &mut path)?
                }
                Step::Index(index) => trail.enter_element(index)?,
            }
        }
        Ok(trail.finish(true))
    }

    /// Every field that C can name on a record, those of anonymous members included.
    pub fn field_places(self, record: TypeId) -> Result<impl Iterator<Item = (Name, Place)>> {
        let mut pending = vec![(Trail::new(self, record)?, 0)];
        Ok(std::iter::from_fn(move || {
            loop {
                let (holder, index) = pending.pop()?;
                let Some(member) = self.types.members_of(holder.cursor.ty).get(index) else { continue };
                let mut trail = holder.clone();
                trail.go(holder.cursor.member(self, index));
                pending.push((holder, index + 1));
                match member.name {
                    Some(name) => return Some((name, trail.finish(true))),
                    None => pending.push((trail, 0)),
                }
            }
        }))
    }

    /// Counts the members of a type that a look-up by position enters.
    pub(super) fn count_candidates(self, ty: TypeId, candidates: &mut usize) -> Result<()> {
        *candidates += self.types.members_of(ty).len();
        if *candidates > limits::LOOKUP_CANDIDATES {
            bail!(Limit, "the records at that position have more than {} members", limits::LOOKUP_CANDIDATES);
        }
        Ok(())
    }

    pub fn locate_bits(self, root: TypeId, offset: Bits, size: Bits) -> Result<Place> {
        let (mut trail, end) = (Trail::new(self, root)?, offset + size);
        if size.is_zero() {
            bail!(Invalid, "a range of bits cannot be empty");
        }
        let fits = end <= trail.cursor.size || self.runs_on(&trail.cursor, offset);
        if !fits || end.bytes_up() > self.types.target.max_object_size() {
            let (name, total) = (self.types.spell(root), trail.cursor.size);
            bail!(OutOfRange, "{size} bits at bit {offset} pass the end of `{name}`, which has {total} bits");
        }
        let is_exact = |cursor: &Cursor| (cursor.offset, cursor.size) == (offset, size);
        let (mut alternatives, mut best, mut candidates) = (Vec::new(), None::<Trail<'_>>, 0);
        for _ in 0..limits::LOOKUP_MEMBERS {
            self.count_candidates(trail.cursor.ty, &mut candidates)?;
            let mut parts = trail.parts_holding(offset, end);
            if let Some(first) = parts.next() {
                let forks = alternatives.len();
                let others = parts.take(limits::LOOKUP_MEMBERS.saturating_sub(forks));
                alternatives.extend(others.map(|other| (trail.gep.len(), trail.gep_offset, trail.cursor, other)));
                alternatives[forks..].reverse();
                trail.go(first);
                continue;
            }
            let is_scalar = trail.cursor.access(self).kind != super::ValueKind::Aggregate;
            if is_exact(&trail.cursor) && is_scalar {
                return Ok(trail.finish(true));
            }
            if best.as_ref().is_none_or(|best| is_exact(&trail.cursor) && !is_exact(&best.cursor)) {
                best = Some(trail.clone());
            }
            let Some((gep_length, gep_offset, fork, other)) = alternatives.pop() else {
                return Ok(best.expect("the first dead end is kept").narrowed(offset, size));
            };
            trail.gep.truncate(gep_length);
            (trail.gep_offset, trail.cursor) = (gep_offset, fork);
            trail.go(other);
        }
        bail!(Limit, "more than {} members overlap at bit {offset}", limits::LOOKUP_MEMBERS)
    }
}

impl Trail<'_> {
    /// The place of some bits within what is here.
    fn narrowed(mut self, offset: Bits, size: Bits) -> Place {
        if (self.cursor.offset, self.cursor.size) == (offset, size) {
            return self.finish(true);
        }
        let order = self.tables.types.body(self.cursor.ty).map_or(self.cursor.byte_order, |body| body.shape.byte_order);
        self.cursor = self.cursor.part(self.tables, Builtin::UnsignedChar.id(), offset - self.cursor.offset, size);
        self.cursor.byte_order = order;
        let mut place = self.finish(false);
        place.access.value_width = size;
        place
    }
}
