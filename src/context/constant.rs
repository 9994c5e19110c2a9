//! The value of a constant: the bytes of an object, and the addresses in it that only a linker knows.

use std::ops::Range;
use std::sync::Arc;

use crate::access::{Access, Cursor, Real, Tables, ValueKind};
use crate::error::{Result, bail};
use crate::limits;
use crate::target::FloatFormat;
use crate::types::{Builtin, Name, Type, TypeId};
use crate::units::{Bits, ByteOrder, Bytes};

/// The type and the value of a constant, as the target stores it. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Constant(Arc<Finished>);

#[derive(Debug)]
struct Finished {
    ty: TypeId,
    access: Access,
    image: Image,
    /// For a string, the size of a code unit, and how many were written before the final zero.
    string: Option<(usize, usize)>,
    /// Its bytes with those of all the literals that it leads to.
    weight: u64,
    /// How many literals it leads through.
    depth: u16,
}

/// An address in a constant.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Relocation {
    /// Where the address goes in the constant's bytes.
    pub offset: Bytes,
    /// What it is the address of.
    pub referent: Referent,
    /// The bytes that are added to that address.
    pub addend: i64,
}

/// What an address in a constant points into.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Referent {
    /// A declared function or variable, by its name in C.
    Named(String),
    /// A string or a compound literal.
    Literal(Constant),
}

/// Which member of a union has a value. Unions that start at one byte differ in how deeply they hold other types.
#[derive(Clone, Copy, Debug)]
struct Choice {
    place: (Bytes, u16),
    member: usize,
}

/// A constant that is being made. Its lists are in the order of their offsets.
#[derive(Clone, Debug, Default)]
pub(crate) struct Image {
    bytes: Vec<u8>,
    relocations: Vec<Relocation>,
    choices: Vec<Choice>,
}

/// What is at one place in a constant.
pub(crate) enum Contents<'a> {
    /// An unsigned one of 128 bits comes as its bits.
    Integer {
        value: i128,
        is_signed: bool,
    },
    Float(Real, FloatFormat),
    Address(&'a Relocation),
    /// An array, a vector or a complex value.
    Elements(Box<dyn Iterator<Item = Cursor> + 'a>),
    /// A record's members that have a name and a size, those of anonymous members among them. A union has one member.
    Members(Vec<(Name, Cursor)>),
}

fn byte_range(part: &Cursor) -> Range<Bytes> {
    part.offset.bytes_down()..(part.offset + part.size).bytes_up()
}

fn indices(range: &Range<Bytes>) -> Range<usize> {
    range.start.0 as usize..range.end.0 as usize
}

/// The rows of a sorted list whose offsets are in a range.
fn rows_in<T>(list: &[T], range: &Range<Bytes>, offset: impl Fn(&T) -> Bytes) -> Range<usize> {
    list.partition_point(|row| offset(row) < range.start)..list.partition_point(|row| offset(row) < range.end)
}

impl Image {
    /// Zeros, and the place of the whole.
    pub fn new(tables: Tables<'_>, ty: TypeId) -> Result<(Self, Cursor)> {
        let (mut image, whole) = (Self::default(), Cursor::root(tables, ty)?);
        if tables.types.depth(ty) > limits::CONSTANT_DEPTH {
            bail!(Limit, "its type holds others deeper than the limit of {} for a constant", limits::CONSTANT_DEPTH);
        }
        image.grow_to(whole.unit_size).map(|()| (image, whole))
    }

    pub fn grow_to(&mut self, size: Bytes) -> Result<()> {
        check_weight(size.0)?;
        self.bytes.resize(self.bytes.len().max(size.0 as usize), 0);
        Ok(())
    }

    pub fn size(&self) -> Bytes {
        Bytes(self.bytes.len() as u64)
    }

    fn relocations_in(&self, range: &Range<Bytes>) -> Range<usize> {
        rows_in(&self.relocations, range, |relocation| relocation.offset)
    }

    /// The choices inside a part, which are not those of the unions that begin with it.
    fn split_choices(&self, tables: Tables<'_>, part: &Cursor) -> (Range<usize>, [Vec<Choice>; 2]) {
        let rows = rows_in(&self.choices, &byte_range(part), |choice| choice.place.0);
        let is_inside = |choice: &Choice| choice.place.1 <= tables.types.depth(part.ty);
        let (inside, outside) = self.choices[rows.clone()].iter().copied().partition(is_inside);
        (rows, [inside, outside])
    }

    /// Makes a part that is no bit-field zero.
    pub fn clear(&mut self, tables: Tables<'_>, part: &Cursor) {
        let (range, (rows, [_, outside])) = (byte_range(part), self.split_choices(tables, part));
        self.bytes[indices(&range)].fill(0);
        self.relocations.drain(self.relocations_in(&range));
        self.choices.splice(rows, outside);
    }

    fn find_choice(&self, tables: Tables<'_>, union: &Cursor) -> Result<usize, usize> {
        let place = (union.offset.bytes_down(), tables.types.depth(union.ty));
        self.choices.binary_search_by_key(&place, |choice| choice.place)
    }

    /// The place of a member that is about to get a value. A union forgets any other member's.
    pub fn enter_member(&mut self, tables: Tables<'_>, record: &Cursor, member: usize) -> Cursor {
        let is_chosen =
            |image: &Self| image.find_choice(tables, record).is_ok_and(|row| image.choices[row].member == member);
        if tables.types.is_union(record.ty) && !record.size.is_zero() && !is_chosen(self) {
            self.clear(tables, record);
            let (Ok(row) | Err(row)) = self.find_choice(tables, record);
            self.choices
                .insert(row, Choice { place: (record.offset.bytes_down(), tables.types.depth(record.ty)), member });
        }
        record.member(tables, member)
    }

    /// Stores an integer that the part can hold, or a pointer.
    pub fn set_integer(&mut self, tables: Tables<'_>, part: &Cursor, value: i128) -> Result<()> {
        self.relocations.drain(self.relocations_in(&byte_range(part)));
        part.access(tables).write(&mut self.bytes, value as u128)
    }

    pub fn set_float(&mut self, tables: Tables<'_>, part: &Cursor, value: Real, format: FloatFormat) -> Result<()> {
        self.set_integer(tables, part, value.encode(format, part.byte_order) as i128)
    }

    pub fn set_address(&mut self, tables: Tables<'_>, part: &Cursor, referent: Referent, addend: i64) -> Result<()> {
        if part.is_bit_field || part.size != tables.types.facts().pointer.bits() {
            bail!(Invalid, "`{}` cannot hold an address here", tables.types.spell(part.ty));
        }
        self.set_integer(tables, part, 0)?;
        let (offset, row) = (part.offset.bytes_down(), self.relocations_in(&byte_range(part)).start);
        self.relocations.insert(row, Relocation { offset, referent, addend });
        Ok(())
    }

    /// Stores code units at the start of an array, and zeros after them. Those that do not fit are dropped.
    pub fn set_code_units(&mut self, tables: Tables<'_>, array: &Cursor, units: &[u32]) {
        self.clear(tables, array);
        let size = tables.types.size(tables.types.base_element(array.ty)).0 as usize;
        for (place, unit) in self.bytes[indices(&byte_range(array))].chunks_mut(size).zip(units) {
            place.copy_from_slice(&u128::from(*unit).to_le_bytes()[..size]);
            if array.byte_order == ByteOrder::Big {
                place.reverse();
            }
        }
    }

    /// Copies a part of a constant to a part of the same size.
    pub fn copy(&mut self, tables: Tables<'_>, to: &Cursor, source: &Constant, from: &Cursor) -> Result<()> {
        let (source, range, target) = (&source.0.image, byte_range(from), byte_range(to));
        source.check_addresses_are_whole(tables, &range)?;
        self.clear(tables, to);
        self.bytes[indices(&target)].copy_from_slice(&source.bytes[indices(&range)]);
        let moved = |offset: Bytes| offset - range.start + target.start;
        let relocations = source.relocations[source.relocations_in(&range)].iter();
        let relocations = relocations.map(|each| Relocation { offset: moved(each.offset), ..each.clone() });
        self.relocations.splice(self.relocations_in(&target), relocations);
        let (_, [inside, _]) = source.split_choices(tables, from);
        for Choice { place: (offset, depth), member } in inside {
            let place = (moved(offset), depth);
            self.choices.insert(self.choices.partition_point(|other| other.place < place), Choice { place, member });
        }
        Ok(())
    }

    /// Reading another member of a union can cut an address in two.
    fn check_addresses_are_whole(&self, tables: Tables<'_>, range: &Range<Bytes>) -> Result<()> {
        let pointer = tables.types.facts().pointer;
        let is_cut = |at: Bytes| !self.relocations_in(&(Bytes((at.0 + 1).saturating_sub(pointer.0))..at)).is_empty();
        if is_cut(range.start) || is_cut(range.end) {
            bail!(Invalid, "a part of an address is not a constant");
        }
        Ok(())
    }

    /// `string_length` counts the code units of the string that gave an array its value.
    pub fn finish(self, tables: Tables<'_>, ty: TypeId, string_length: Option<usize>) -> Result<Constant> {
        let (types, mut weight, mut depth) = (tables.types, self.bytes.len() as u64, 0);
        for relocation in &self.relocations {
            if let Referent::Literal(Constant(literal)) = &relocation.referent {
                (weight, depth) = (weight + literal.weight, depth.max(literal.depth + 1));
            }
        }
        check_weight(weight)?;
        if depth > limits::LITERAL_DEPTH {
            bail!(Limit, "its literals point to each other deeper than the limit of {}", limits::LITERAL_DEPTH);
        }
        let string = string_length.map(|length| {
            let unit = types.size(types.base_element(ty)).0 as usize;
            (unit, length.min(self.bytes.len() / unit))
        });
        let access = Cursor::root(tables, ty)?.access(tables);
        Ok(Constant(Arc::new(Finished { ty, access, image: self, string, weight, depth })))
    }
}

fn check_weight(bytes: u64) -> Result<()> {
    if bytes > limits::CONSTANT_BYTES {
        bail!(Limit, "it is larger than the limit of {} MiB for a constant", limits::CONSTANT_BYTES >> 20);
    }
    Ok(())
}

impl Constant {
    pub(crate) fn of_integer(tables: Tables<'_>, ty: TypeId, value: i128) -> Result<Self> {
        let (mut image, whole) = Image::new(tables, ty)?;
        image.set_integer(tables, &whole, value)?;
        image.finish(tables, ty, None)
    }

    /// An array of type `ty` that begins with these code units.
    pub(crate) fn of_string(tables: Tables<'_>, ty: TypeId, units: &[u32]) -> Result<Self> {
        let (mut image, whole) = Image::new(tables, ty)?;
        image.set_code_units(tables, &whole, units);
        image.finish(tables, ty, Some(units.len()))
    }

    /// The type. That of a string is an array.
    pub fn ty(&self) -> TypeId {
        self.0.ty
    }

    /// What kind of type that is.
    pub fn kind(&self) -> ValueKind {
        self.0.access.kind
    }

    /// The object as the target stores it, for [`Access::read`]. Padding and the places of addresses are zero.
    pub fn bytes(&self) -> &[u8] {
        &self.0.image.bytes
    }

    /// The addresses of functions, variables and literals in it, in the order of their offsets.
    pub fn relocations(&self) -> &[Relocation] {
        &self.0.image.relocations
    }

    /// The value of an integer, or of a pointer that was made from one. An `unsigned __int128` comes as its bits.
    pub fn integer(&self) -> Option<i128> {
        let is_integer = !matches!(self.kind(), ValueKind::Float(_)) && self.relocations().is_empty();
        self.0.access.read(self.bytes()).ok().filter(|_| is_integer).map(|bits| bits as i128)
    }

    /// The nearest `f64` to a floating-point value. [`Self::bytes`] has it exactly.
    pub fn float(&self) -> Option<f64> {
        self.0.access.read_float(self.bytes()).ok()
    }

    /// The string that it is, or whose start it points to.
    pub(crate) fn as_string(&self) -> Option<&Self> {
        match self.relocations() {
            [] => self.0.string.map(|_| self),
            [only] if self.kind() == ValueKind::Pointer => only.string(),
            _ => None,
        }
    }

    /// The code units of a string, or of one that it points to, without the final zero.
    pub fn code_units(&self) -> Option<Vec<u32>> {
        let string = self.as_string()?;
        let (size, length) = string.0.string?;
        let push = |sum: u32, &byte: &u8| sum << 8 | u32::from(byte);
        let is_big = string.0.access.byte_order == ByteOrder::Big;
        let unit = |bytes: &[u8]| if is_big { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) };
        Some(string.bytes().chunks(size).take(length).map(unit).collect())
    }

    /// The text of such a string, if it is valid UTF-8, UTF-16 or UTF-32, as the size of its units says.
    pub fn text(&self) -> Option<String> {
        let units = self.code_units()?.into_iter();
        match self.code_unit_size()? {
            1 => String::from_utf8(units.map(|unit| unit as u8).collect()).ok(),
            2 => char::decode_utf16(units.map(|unit| unit as u16)).map(Result::ok).collect(),
            _ => units.map(char::from_u32).collect(),
        }
    }

    pub(crate) fn code_unit_size(&self) -> Option<usize> {
        Some(self.as_string()?.0.string?.0)
    }

    /// Whether it is an array that a string gave its value.
    pub(crate) fn is_string(&self) -> bool {
        self.0.string.is_some()
    }

    /// Whether its types are in this table, with the sizes and within the depth that its parts are read by.
    pub(crate) fn fits(&self, tables: Tables<'_>) -> bool {
        let types = tables.types;
        let size = types.check(self.ty()).and_then(|ty| types.layout(ty)).map(|layout| layout.size);
        size.is_ok_and(|size| size == self.0.image.size() && types.depth(self.ty()) <= limits::CONSTANT_DEPTH)
            && self.relocations().iter().filter_map(Relocation::literal).all(|literal| literal.fits(tables))
    }

    pub(crate) fn weight(&self) -> u64 {
        self.0.weight
    }

    /// Its type, and those of the literals that it leads to.
    pub(crate) fn types(&self) -> Vec<TypeId> {
        let (mut types, mut pending) = (Vec::new(), vec![self]);
        while let Some(constant) = pending.pop() {
            types.push(constant.ty());
            pending.extend(constant.relocations().iter().filter_map(Relocation::literal));
        }
        types
    }

    pub(crate) fn whole(&self, tables: Tables<'_>) -> Cursor {
        Cursor::root(tables, self.ty()).expect("a constant's type is complete")
    }

    /// The place of an object of type `ty` that lies inside it.
    pub(crate) fn part_at(&self, tables: Tables<'_>, ty: TypeId, offset: i64) -> Option<Cursor> {
        let (offset, size) = (Bytes(offset.try_into().ok()?), tables.types.sized_layout(ty).ok()?.size);
        (offset + size <= self.0.image.size()).then(|| self.whole(tables).part(tables, ty, offset.bits(), size.bits()))
    }

    pub(crate) fn contents<'a>(&'a self, tables: Tables<'a>, part: &Cursor) -> Result<Contents<'a>> {
        let (image, part) = (&self.0.image, part.non_atomic(tables).unwrap_or(*part));
        if let Some(sequence) = part.sequence(tables) {
            let count = sequence.count.filter(|_| !part.size.is_zero()).unwrap_or(0);
            return Ok(Contents::Elements(Box::new(
                (0..count).map(move |index| part.element(tables, sequence, index)),
            )));
        }
        if tables.types.body(part.ty).is_some() {
            return Ok(Contents::Members(self.members(tables, part)));
        }
        let (access, range) = (part.access(tables), byte_range(&part));
        image.check_addresses_are_whole(tables, &range)?;
        Ok(match (&image.relocations[image.relocations_in(&range)], access.kind) {
            ([], ValueKind::Float(format)) => {
                Contents::Float(Real::decode(access.read(&image.bytes)?, format, part.byte_order), format)
            }
            ([], _) => Contents::Integer { value: access.read(&image.bytes)? as i128, is_signed: access.is_signed() },
            ([address], ValueKind::Pointer | ValueKind::Signed | ValueKind::Unsigned)
                if part.size == tables.types.facts().pointer.bits() =>
            {
                Contents::Address(address)
            }
            _ => bail!(Invalid, "an address cannot be read as `{}`", tables.types.spell(part.ty)),
        })
    }

    fn members(&self, tables: Tables<'_>, record: Cursor) -> Vec<(Name, Cursor)> {
        let (mut found, mut pending) = (Vec::new(), vec![(None, record)]);
        while let Some((name, part)) = pending.pop() {
            if let Some(name) = name {
                found.push((name, part));
                continue;
            }
            let members = tables.types.members_of(part.ty).iter().enumerate();
            let mut held: Vec<_> = members.filter(|(_, it)| it.name.is_some() || it.is_anonymous_record()).collect();
            if tables.types.is_union(part.ty) {
                let chosen = self.0.image.find_choice(tables, &part).ok().map(|row| self.0.image.choices[row].member);
                held.retain(|row| chosen.is_none_or(|chosen| chosen == row.0));
                held.truncate(1);
            }
            let sized = held.into_iter().filter(|(_, member)| member.size != Bits::ZERO);
            pending.extend(sized.rev().map(|(index, member)| (member.name, part.member(tables, index))));
        }
        found
    }

    /// The text of a member or an element that is an array of `char`, without the zeros at its end.
    pub(crate) fn text_at(&self, tables: Tables<'_>, part: &Cursor) -> Option<&str> {
        let Type::Array { element, stride: Bits(8), .. } = tables.types.get(part.ty) else { return None };
        let is_text = tables.types.get(element) == Type::Builtin(Builtin::Char) && part.offset.is_whole_bytes();
        let bytes = is_text.then(|| &self.bytes()[indices(&byte_range(part))])?;
        str::from_utf8(bytes).ok().map(|text| text.trim_end_matches('\0'))
    }
}

impl Relocation {
    pub(crate) fn literal(&self) -> Option<&Constant> {
        match &self.referent {
            Referent::Literal(literal) => Some(literal),
            Referent::Named(_) => None,
        }
    }

    /// The string whose start it is the address of.
    pub(crate) fn string(&self) -> Option<&Constant> {
        self.literal().filter(|literal| self.addend == 0 && literal.is_string())
    }
}
