//! Where each unit is, and the sections that it refers to.

use std::path::Path;
use std::sync::Arc;

use gimli::{EndianSlice, IndexSectionId, RunTimeEndian, UnitHeader, UnitType};
use hashbrown::HashMap;

use crate::error::{Result, bail, error};
use crate::import::debug::binary::{Binary, Data, damaged};
use crate::import::debug::node::EntryId;

pub(super) type Slice<'a> = EndianSlice<'a, RunTimeEndian>;

/// A debugging information entry, by its place.
pub(super) type Die = EntryId;

/// One section of units, with the sections that its attributes point into.
#[derive(Clone)]
pub(super) struct Part {
    pub path: Arc<Path>,
    pub entries: Data,
    pub abbreviations: Data,
    pub strings: Data,
    pub string_offsets: Data,
    pub lines: Data,
    pub line_strings: Data,
    /// The entries are DWARF 4's `.debug_types`.
    pub is_types: bool,
    pub is_split: bool,
}

pub(super) struct Units {
    pub endian: RunTimeEndian,
    pub parts: Vec<Part>,
    /// Each unit's part and its offset there, in order.
    pub starts: Vec<(usize, usize)>,
    /// The part of the dwz file.
    pub supplement: Option<usize>,
    pub by_signature: HashMap<u64, Die>,
}

impl Units {
    pub fn new(endian: RunTimeEndian) -> Self {
        Self { endian, parts: Vec::new(), starts: Vec::new(), supplement: None, by_signature: HashMap::new() }
    }

    pub fn len(&self) -> u32 {
        self.starts.len() as u32
    }

    pub fn part_of(&self, unit: u32) -> &Part {
        &self.parts[self.starts[unit as usize].0]
    }

    pub fn header<'a>(&self, part: &'a Part, offset: usize) -> gimli::Result<UnitHeader<Slice<'a>>> {
        let bytes = &part.entries[offset..];
        let header = match part.is_types {
            true => gimli::DebugTypes::new(bytes, self.endian).units().next()?,
            false => gimli::DebugInfo::new(bytes, self.endian).units().next()?,
        };
        header.ok_or(gimli::Error::UnsupportedOffset)
    }

    /// The entry at an offset into a part.
    pub fn at(&self, part: usize, offset: usize) -> Option<Die> {
        let unit = self.starts.partition_point(|&start| start <= (part, offset)).checked_sub(1)?;
        let (found, start) = self.starts[unit];
        Some(Die { unit: unit as u32, offset: u32::try_from(offset.checked_sub(start)?).ok()? })
            .filter(|_| found == part)
    }

    /// Adds the units of a dwz file. It holds nothing but a `.debug_info` and strings, and may lack either.
    pub fn add_supplement(&mut self, binary: &Binary) -> Result<()> {
        self.supplement = Some(self.parts.len());
        self.add_part(Part { entries: binary.section("info")?, ..Part::shared(binary, false)? })
    }

    /// Adds a file's ordinary units, or else its split ones.
    pub fn add(&mut self, binary: &Binary, is_split: bool) -> Result<()> {
        let suffix = if is_split { ".dwo" } else { "" };
        let (info, types) = (binary.sections(&format!("info{suffix}"))?, binary.sections(&format!("types{suffix}"))?);
        if info.is_empty() {
            return Ok(());
        }
        let shared = Part::shared(binary, is_split)?;
        let indices = [binary.section("cu_index")?, binary.section("tu_index")?];
        if is_split && !indices[0].is_empty() {
            let types = types.first().cloned().unwrap_or_default();
            return indices.iter().try_for_each(|index| self.add_package(index, &shared, &info[0], &types));
        }
        let sections = info.into_iter().map(|data| (data, false)).chain(types.into_iter().map(|data| (data, true)));
        { sections }.try_for_each(|(entries, is_types)| self.add_part(Part { entries, is_types, ..shared.clone() }))
    }

    /// In a `.dwp` file, an index says which piece of each section belongs to each unit.
    fn add_package(&mut self, index: &[u8], shared: &Part, info: &Data, types: &Data) -> Result<()> {
        let broken = || damaged(&shared.path, "its index of units does not match its sections");
        let index = gimli::DebugCuIndex::new(index, self.endian).index().map_err(|_| broken())?;
        for row in 1..=index.unit_count() {
            let mut part = shared.clone();
            for piece in index.sections(row).map_err(|_| broken())? {
                part.is_types |= piece.section == IndexSectionId::DebugTypes;
                let (own, whole) = match piece.section {
                    IndexSectionId::DebugInfo => (&mut part.entries, info),
                    IndexSectionId::DebugTypes => (&mut part.entries, types),
                    IndexSectionId::DebugAbbrev => (&mut part.abbreviations, &shared.abbreviations),
                    IndexSectionId::DebugStrOffsets => (&mut part.string_offsets, &shared.string_offsets),
                    IndexSectionId::DebugLine => (&mut part.lines, &shared.lines),
                    _ => continue,
                };
                *own = whole.part(piece.offset.into(), piece.size.into()).ok_or_else(broken)?;
            }
            if part.entries.is_empty() {
                return Err(broken());
            }
            self.add_part(part)?;
        }
        Ok(())
    }

    fn add_part(&mut self, part: Part) -> Result<()> {
        let mut offset = 0;
        while offset < part.entries.len() {
            let header = self.header(&part, offset).map_err(|cause| match cause {
                gimli::Error::UnknownVersion(version @ (1 | 6..=9)) => {
                    let path = part.path.display();
                    error!(Unsupported, "{path} has DWARF {version}, and only 2 to 5 are read: build with -gdwarf-5")
                }
                _ => damaged(&part.path, format_args!("the unit at {offset:#x}: {cause}")),
            })?;
            if u32::try_from(header.length_including_self()).is_err() {
                bail!(Limit, "{} has a unit of more than 4 GiB, which is the limit", part.path.display());
            }
            if let UnitType::Type { type_signature, type_offset }
            | UnitType::SplitType { type_signature, type_offset } = header.type_()
            {
                let die = Die { unit: self.len(), offset: type_offset.0 as u32 };
                self.by_signature.entry(type_signature.0).or_insert(die);
            }
            self.starts.push((self.parts.len(), offset));
            offset += header.length_including_self();
        }
        self.parts.push(part);
        Ok(())
    }
}

impl Part {
    /// What all of a file's units share.
    fn shared(binary: &Binary, is_split: bool) -> Result<Self> {
        let section = |name: &str| binary.section(&format!("{name}{}", if is_split { ".dwo" } else { "" }));
        Ok(Self {
            path: binary.path.as_path().into(),
            entries: Data::default(),
            abbreviations: section("abbrev")?,
            strings: section("str")?,
            string_offsets: section("str_offsets")?,
            lines: section("line")?,
            line_strings: section("line_str")?,
            is_types: false,
            is_split,
        })
    }
}
