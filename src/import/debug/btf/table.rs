//! One table of BTF: a header, its types one after another, and their strings.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use gimli::{Endianity, RunTimeEndian};

use crate::error::{Error, Result, bail};
use crate::import::debug::binary::{Binary, Data, damaged};
use crate::import::debug::names::text_of;

/// The header of version 1. A longer one has fields for sections that no type depends on.
const HEADER_BYTES: usize = 24;

/// What each type starts with: its name, its kind with a count, and a size or another type.
const COMMON_BYTES: usize = 12;

/// `BTF_KIND_*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tag {
    Int,
    Pointer,
    Array,
    Struct,
    Union,
    Enum,
    Forward,
    Typedef,
    Volatile,
    Const,
    Restrict,
    Function,
    Prototype,
    Variable,
    Section,
    Float,
    DeclarationAttribute,
    TypeAttribute,
    Enum64,
}

impl Tag {
    fn of(code: u32) -> Option<Self> {
        use Tag::*;
        #[rustfmt::skip]
        const FROM_ONE: [Tag; 19] = [
            Int, Pointer, Array, Struct, Union, Enum, Forward, Typedef, Volatile, Const, Restrict, Function, Prototype,
            Variable, Section, Float, DeclarationAttribute, TypeAttribute, Enum64,
        ];
        FROM_ONE.get((code as usize).checked_sub(1)?).copied()
    }

    /// How many words follow the common part.
    fn words(self, count: usize) -> usize {
        match self {
            Self::Int | Self::Variable | Self::DeclarationAttribute => 1,
            Self::Array => 3,
            Self::Enum | Self::Prototype => 2 * count,
            Self::Struct | Self::Union | Self::Section | Self::Enum64 => 3 * count,
            _ => 0,
        }
    }
}

/// A `struct btf_type`, with what follows it.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub name: u32,
    pub tag: Tag,
    /// `vlen`. For a function it is the linkage.
    pub count: usize,
    /// `kind_flag`.
    pub flag: bool,
    pub size_or_type: u32,
    rest: &'a [u8],
    endian: RunTimeEndian,
}

impl Entry<'_> {
    pub fn word(&self, index: usize) -> u32 {
        self.endian.read_u32(&self.rest[4 * index..])
    }

    /// Its members, enumerators or parameters, each of `N` words.
    pub fn rows<const N: usize>(self) -> impl ExactSizeIterator<Item = [u32; N]> {
        (0..self.count).map(move |row| std::array::from_fn(|column| self.word(row * N + column)))
    }
}

pub(super) struct Table {
    pub path: PathBuf,
    pub endian: RunTimeEndian,
    types: Data,
    strings: Data,
    /// Where each type starts.
    starts: Vec<u32>,
    tags: Vec<Tag>,
    first_id: u32,
    /// The table whose ids and string offsets this one continues.
    base: Option<Arc<Table>>,
    /// It or its base has an integer type with fewer bits than its size holds.
    pub has_narrow_integers: bool,
}

impl Table {
    /// The tables in a file or a section. A linker that does not know BTF puts those of its objects one after another.
    pub fn read_all(Binary { path, data }: &Binary) -> Result<Vec<Self>> {
        let (mut tables, mut start) = (Vec::new(), 0);
        while let Some(padding) = data[start..].iter().position(|&byte| byte != 0) {
            start += padding;
            let rest = data.part(start as u64, (data.len() - start) as u64).unwrap_or_default();
            let (table, length) = Self::read(path.clone(), &rest)?;
            tables.push(table);
            start += length;
        }
        Ok(tables)
    }

    /// The table that `data` starts with, and its length.
    fn read(path: PathBuf, data: &Data) -> Result<(Self, usize)> {
        let endian = match data.get(..HEADER_BYTES) {
            Some([0x9f, 0xeb, ..]) => RunTimeEndian::Little,
            Some([0xeb, 0x9f, ..]) => RunTimeEndian::Big,
            _ => return Err(damaged(&path, "its BTF lacks a header")),
        };
        if data[2] != 1 {
            bail!(Unsupported, "{} has version {} of BTF, and only 1 is read", path.display(), data[2]);
        }
        let word = |index: usize| u64::from(endian.read_u32(&data[4 * index..]));
        let (header, mut end) = (word(1), 0);
        let mut section = |field: usize| {
            end = end.max(header + word(field) + word(field + 1));
            data.part(header + word(field), word(field + 1)).filter(|_| header >= HEADER_BYTES as u64)
        };
        let (Some(types), Some(strings)) = (section(2), section(4)) else {
            return Err(damaged(&path, "its BTF passes its end"));
        };
        // A longer header places a third section.
        if header >= 32 {
            section(6);
        }
        let (starts, tags, base, has_narrow_integers) = Default::default();
        let mut table = Self { path, endian, types, strings, starts, tags, first_id: 1, base, has_narrow_integers };
        (table.starts, table.tags) = table.find_types()?;
        let is_narrow =
            |(_, entry): (u32, Entry<'_>)| u64::from(entry.word(0) & 0xff_ffff) != 8 * u64::from(entry.size_or_type);
        let has_narrow_integers = table.entries(&[Tag::Int]).any(is_narrow);
        table.has_narrow_integers = has_narrow_integers;
        Ok((table, data.len().min(end as usize)))
    }

    fn find_types(&self) -> Result<(Vec<u32>, Vec<Tag>)> {
        let (types, mut starts, mut tags, mut start) = (&*self.types, Vec::new(), Vec::new(), 0);
        while let Some(common) = types.get(start..start + COMMON_BYTES) {
            let info = self.endian.read_u32(&common[4..]);
            let Some(tag) = Tag::of(info >> 24 & 0x7f) else {
                let (path, code) = (self.path.display(), info >> 24 & 0x7f);
                bail!(Unsupported, "{path} has a kind of BTF type that is not known, {code}: it is newer, or damaged");
            };
            starts.push(start as u32);
            tags.push(tag);
            start += COMMON_BYTES + 4 * tag.words(info as usize & 0xff_ffff);
        }
        if start == types.len() {
            Ok((starts, tags))
        } else {
            Err(damaged(&self.path, "its last BTF type is cut short"))
        }
    }

    /// The strings of any other table start with the empty one.
    pub fn is_split(&self) -> bool {
        self.strings.first() != Some(&0)
    }

    /// Those of its own types. Zero is `void`.
    pub fn ids(&self) -> std::ops::Range<u32> {
        self.first_id..self.first_id + self.starts.len() as u32
    }

    pub fn set_base(&mut self, base: &Arc<Self>) {
        self.has_narrow_integers |= base.has_narrow_integers;
        (self.first_id, self.base) = (base.ids().end, Some(base.clone()));
    }

    pub fn entry(&self, id: u32) -> Option<Entry<'_>> {
        let Some(index) = id.checked_sub(self.first_id) else { return self.base.as_ref()?.entry(id) };
        let (common, rest) = self.types[*self.starts.get(index as usize)? as usize..].split_at(COMMON_BYTES);
        let [name, info, size_or_type] =
            [self.endian.read_u32(common), self.endian.read_u32(&common[4..]), self.endian.read_u32(&common[8..])];
        let (tag, count, flag) = (self.tags[index as usize], info as usize & 0xff_ffff, info >> 31 == 1);
        Some(Entry { name, tag, count, flag, size_or_type, rest, endian: self.endian })
    }

    /// Its own types of some kinds, with their ids.
    pub fn entries(&self, tags: &[Tag]) -> impl Iterator<Item = (u32, Entry<'_>)> {
        let wanted = tags.iter().fold(0u32, |set, &tag| set | 1 << tag as u32);
        let ids = self.ids().zip(&self.tags).filter(move |&(_, &tag)| wanted >> tag as u32 & 1 == 1);
        ids.filter_map(|(id, _)| Some((id, self.entry(id)?)))
    }

    /// The strings that an offset is in, and the offset among them.
    fn strings_at(&self, offset: u32) -> (&[u8], usize) {
        let inherited = self.base.as_ref().map_or(&[][..], |base| &base.strings);
        match (offset as usize).checked_sub(inherited.len()) {
            Some(own) => (&self.strings, own),
            None => (inherited, offset as usize),
        }
    }

    pub fn bytes(&self, offset: u32) -> Option<&[u8]> {
        let (strings, start) = self.strings_at(offset);
        let rest = strings.get(start..)?;
        Some(&rest[..memchr::memchr(0, rest)?])
    }

    /// A name in the type `id`.
    pub fn name(&self, id: u32, offset: u32) -> Result<Option<Cow<'_, str>>> {
        let bytes = self.bytes(offset).ok_or_else(|| self.damage(id, "a name is outside the strings"))?;
        Ok((!bytes.is_empty()).then(|| text_of(bytes)))
    }

    pub fn damage(&self, id: u32, cause: impl Display) -> Error {
        damaged(&self.path, format_args!("the BTF type {id}: {cause}"))
    }

    /// Split BTF does not say which base it has. With another, its names start in the middle of strings, and its
    /// references lead to the wrong kinds of type.
    pub fn fits_its_base(&self) -> bool {
        let is_name = |offset| {
            let (strings, start) = self.strings_at(offset);
            start < strings.len() && (start == 0 || strings[start - 1] == 0)
        };
        let tag = |id| self.entry(id).map(|entry| entry.tag);
        let is_type = |id| {
            use Tag::*;
            id == 0 || !matches!(tag(id), None | Some(Function | Variable | Section | DeclarationAttribute))
        };
        let fits = |entry: Entry<'_>| match entry.tag {
            Tag::Struct | Tag::Union => entry.rows().all(|[name, ty, _]| is_name(name) && is_type(ty)),
            Tag::Prototype => entry.rows().all(|[name, ty]| is_name(name) && is_type(ty)),
            Tag::Enum => entry.rows().all(|[name, _]| is_name(name)),
            Tag::Function => tag(entry.size_or_type) == Some(Tag::Prototype),
            Tag::Pointer | Tag::Typedef | Tag::Const | Tag::Variable => is_type(entry.size_or_type),
            _ => true,
        };
        self.base.as_ref().is_some_and(|base| base.endian == self.endian)
            && self.ids().filter_map(|id| self.entry(id)).all(|entry| is_name(entry.name) && fits(entry))
    }
}
