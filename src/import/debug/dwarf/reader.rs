//! Reads entries and their attributes, following references from one unit or file to another.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::path::PathBuf;
use std::rc::Rc;

use gimli::constants::*;
use gimli::{AttributeValue, DebugStrOffsetsBase, DwarfFileType, Encoding, UnitHeader, UnitOffset, UnitType};
use hashbrown::HashMap;

use super::cursor::{Abbreviations, Cursor, Raw};
use super::units::{Die, Part, Slice, Units};
use crate::error::{Error, Result};
use crate::import::debug::binary::damaged;
use crate::import::debug::names::text_of;

pub(super) type Value<'a> = AttributeValue<Slice<'a>>;

/// How many units a reader keeps open. Each has a table of abbreviations.
const OPEN_UNITS: usize = 64;

/// One thread's view of the units.
pub(super) struct Reader<'a> {
    units: &'a Units,
    open: RefCell<HashMap<u32, Rc<Unit<'a>>>>,
    /// By their address, because units often share them.
    abbreviations: RefCell<HashMap<(usize, Encoding), Rc<Abbreviations>>>,
}

pub(super) struct Unit<'a> {
    units: &'a Units,
    pub number: u32,
    pub part: &'a Part,
    pub header: UnitHeader<Slice<'a>>,
    abbreviations: Rc<Abbreviations>,
    root: Raw<'a>,
    strings: gimli::DebugStr<Slice<'a>>,
    string_base: DebugStrOffsetsBase,
    lines: OnceCell<Option<Box<gimli::IncompleteLineProgram<Slice<'a>>>>>,
}

pub(super) struct Entry<'a> {
    pub unit: Rc<Unit<'a>>,
    raw: Raw<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(units: &'a Units) -> Self {
        Self { units, open: RefCell::default(), abbreviations: RefCell::default() }
    }

    pub fn unit(&self, number: u32) -> Result<Rc<Unit<'a>>> {
        let mut open = self.open.borrow_mut();
        if let Some(unit) = open.get(&number) {
            return Ok(unit.clone());
        }
        if open.len() >= OPEN_UNITS {
            open.clear();
            self.abbreviations.borrow_mut().clear();
        }
        let unit =
            self.read_unit(number).map_err(|cause| damage(self.units, Die { unit: number, offset: 0 }, cause))?;
        Ok(open.entry(number).or_insert(Rc::new(unit)).clone())
    }

    fn read_unit(&self, number: u32) -> gimli::Result<Unit<'a>> {
        let (units, part) = (self.units, self.units.part_of(number));
        let header = units.header(part, units.starts[number as usize].1)?;
        let address = part.abbreviations.as_ptr().addr().wrapping_add(header.debug_abbrev_offset().0);
        let (mut shared, key) = (self.abbreviations.borrow_mut(), (address, header.encoding()));
        if !shared.contains_key(&key) {
            shared.insert(key, Rc::new(Abbreviations::read(Slice::new(&part.abbreviations, units.endian), &header)?));
        }
        let abbreviations = shared[&key].clone();
        let root = Cursor::new(&header, &abbreviations, header.root_offset())?.entry()?;
        let file_type = if part.is_split { DwarfFileType::Dwo } else { DwarfFileType::Main };
        let string_base = match root.attr_value(DW_AT_str_offsets_base) {
            Some(Value::DebugStrOffsetsBase(base)) => base,
            _ => DebugStrOffsetsBase::default_for_encoding_and_file(header.encoding(), file_type),
        };
        let strings = gimli::DebugStr::new(&part.strings, units.endian);
        Ok(Unit { units, number, part, header, abbreviations, root, strings, string_base, lines: OnceCell::new() })
    }

    pub fn entry(&self, die: Die) -> Result<Entry<'a>> {
        let unit = self.unit(die.unit)?;
        let raw = unit.cursor(UnitOffset(die.offset as usize)).and_then(|mut cursor| cursor.entry());
        Ok(Entry { raw: raw.map_err(|cause| damage(self.units, die, cause))?, unit })
    }
}

pub(super) fn damage(units: &Units, die: Die, cause: impl Display) -> Error {
    let offset = units.starts[die.unit as usize].1 + die.offset as usize;
    damaged(&units.part_of(die.unit).path, format_args!("the DWARF at {offset:#x}: {cause}"))
}

impl<'a> Unit<'a> {
    pub fn damage(&self, offset: UnitOffset, cause: impl Display) -> Error {
        damage(self.units, Die { unit: self.number, offset: offset.0 as u32 }, cause)
    }

    pub fn cursor(&self, at: UnitOffset) -> gimli::Result<Cursor<'_, 'a>> {
        Cursor::new(&self.header, &self.abbreviations, at)
    }

    pub fn string_offset(&self, index: usize) -> gimli::Result<gimli::DebugStrOffset> {
        let offsets = gimli::DebugStrOffsets::from(Slice::new(&self.part.string_offsets, self.units.endian));
        offsets.get_str_offset(self.header.format(), self.string_base, gimli::DebugStrOffsetsIndex(index))
    }

    pub fn bytes(&self, value: Value<'a>) -> gimli::Result<&'a [u8]> {
        let (part, endian) = (self.part, self.units.endian);
        let text = match value {
            Value::String(text) => text,
            Value::DebugStrRef(offset) => self.strings.get_str(offset)?,
            Value::DebugStrOffsetsIndex(index) => self.strings.get_str(self.string_offset(index.0)?)?,
            Value::DebugLineStrRef(offset) => gimli::DebugLineStr::new(&part.line_strings, endian).get_str(offset)?,
            Value::DebugStrRefSup(offset) if let Some(other) = self.units.supplement => {
                gimli::DebugStr::new(&self.units.parts[other].strings, endian).get_str(offset)?
            }
            _ => return Err(gimli::Error::ExpectedStringAttributeValue),
        };
        Ok(text.slice())
    }

    fn text(&self, value: Value<'a>) -> Option<Cow<'a, str>> {
        self.bytes(value).ok().map(String::from_utf8_lossy)
    }

    /// An attribute of the unit itself.
    pub fn own_text(&self, name: DwAt) -> Option<Cow<'a, str>> {
        self.text(self.root.attr_value(name)?)
    }

    pub fn language(&self) -> Option<DwLang> {
        Some(DwLang(self.root.attr(DW_AT_language)?.u16_value()?))
    }

    pub fn is_c(&self) -> bool {
        matches!(self.language(), Some(DW_LANG_C | DW_LANG_C89 | DW_LANG_C99 | DW_LANG_C11 | DW_LANG_C17))
    }

    pub fn is_cpp(&self) -> bool {
        let standards =
            [DW_LANG_C_plus_plus_03, DW_LANG_C_plus_plus_11, DW_LANG_C_plus_plus_14, DW_LANG_C_plus_plus_17];
        let others = [DW_LANG_C_plus_plus_20, DW_LANG_C_plus_plus, DW_LANG_ObjC_plus_plus];
        self.language().is_some_and(|language| standards.contains(&language) || others.contains(&language))
    }

    pub fn is_ada(&self) -> bool {
        matches!(self.language(), Some(DW_LANG_Ada83 | DW_LANG_Ada95 | DW_LANG_Ada2005 | DW_LANG_Ada2012))
    }

    pub fn is_fortran(&self) -> bool {
        let standards = [DW_LANG_Fortran77, DW_LANG_Fortran90, DW_LANG_Fortran95, DW_LANG_Fortran03, DW_LANG_Fortran08];
        self.language().is_some_and(|language| standards.contains(&language) || language == DW_LANG_Fortran18)
    }

    /// What ties a skeleton unit to its split unit.
    pub fn split_id(&self) -> Option<u64> {
        match self.header.type_() {
            UnitType::Skeleton(id) | UnitType::SplitCompilation(id) => Some(id.0),
            _ => self.root.attr_value_raw(DW_AT_GNU_dwo_id)?.udata_value(),
        }
    }

    pub fn follow(&self, value: Value<'a>) -> Option<Die> {
        let units = self.units;
        match value {
            Value::UnitRef(offset) => Some(Die { unit: self.number, offset: offset.0.try_into().ok()? }),
            Value::DebugInfoRef(offset) => units.at(units.starts[self.number as usize].0, offset.0),
            Value::DebugInfoRefSup(offset) => units.at(units.supplement?, offset.0),
            Value::DebugTypesRef(signature) => units.by_signature.get(&signature.0).copied(),
            _ => None,
        }
    }

    fn read_lines(&self) -> Option<gimli::IncompleteLineProgram<Slice<'a>>> {
        let offset = match self.root.attr_value(DW_AT_stmt_list) {
            Some(Value::DebugLineRef(offset)) => offset,
            _ if self.part.is_split => gimli::DebugLineOffset(0),
            _ => return None,
        };
        let lines = gimli::DebugLine::new(&self.part.lines, self.units.endian);
        let name = self.root.attr_value(DW_AT_name).and_then(|name| self.bytes(name).ok());
        let name = name.map(|name| Slice::new(name, self.units.endian));
        lines.program(offset, self.header.address_size(), None, name).ok()
    }

    /// The name of a file in the unit's line table.
    pub fn file_name(&self, number: u64) -> Option<String> {
        let program = self.lines.get_or_init(|| self.read_lines().map(Box::new)).as_ref()?;
        let file = program.header().file(number)?;
        let folder = file.directory(program.header()).filter(|_| file.directory_index() != 0);
        let folder = PathBuf::from(&*folder.and_then(|folder| self.text(folder)).unwrap_or_default());
        Some(folder.join(&*self.text(file.path_name())?).display().to_string())
    }
}

impl<'a> Entry<'a> {
    pub fn die(&self) -> Die {
        Die { unit: self.unit.number, offset: self.raw.offset.0 as u32 }
    }

    pub fn tag(&self) -> DwTag {
        self.raw.tag
    }

    pub fn damage(&self, cause: impl Display) -> Error {
        self.unit.damage(self.raw.offset, cause)
    }

    pub fn value(&self, name: DwAt) -> Option<Value<'a>> {
        self.raw.attr_value_raw(name)
    }

    pub fn flag(&self, name: DwAt) -> bool {
        matches!(self.value(name), Some(Value::Flag(true)))
    }

    /// A constant that is not negative.
    pub fn number(&self, name: DwAt) -> Option<u64> {
        self.value(name)?.udata_value()
    }

    /// A constant of up to 128 bits. Only the signed forms give negative ones.
    pub fn integer(&self, name: DwAt) -> Option<i128> {
        match self.value(name)? {
            Value::Sdata(value) => Some(value.into()),
            Value::Data16(value) => Some(value as i128),
            Value::Block(bytes) if bytes.len() <= 16 => {
                let push = |value: i128, &byte: &u8| value << 8 | i128::from(byte);
                let is_little = self.unit.units.endian == gimli::RunTimeEndian::Little;
                Some(if is_little { bytes.iter().rev().fold(0, push) } else { bytes.iter().fold(0, push) })
            }
            value => value.udata_value().map(i128::from),
        }
    }

    pub fn name(&self) -> Result<Option<Cow<'a, str>>> {
        self.text(DW_AT_name)
    }

    pub fn text(&self, name: DwAt) -> Result<Option<Cow<'a, str>>> {
        let bytes = self.value(name).map(|value| self.unit.bytes(value)).transpose();
        Ok(bytes.map_err(|cause| self.damage(cause))?.filter(|bytes| !bytes.is_empty()).map(text_of))
    }

    pub fn reference(&self, name: DwAt) -> Result<Option<Die>> {
        let follow = |value| self.unit.follow(value).ok_or_else(|| self.damage(format_args!("{name} leads nowhere")));
        self.value(name).map(follow).transpose()
    }

    /// The children that have one of these tags.
    pub fn children(&self, tags: &[DwTag]) -> Result<Vec<Self>> {
        let read = || {
            let (mut cursor, mut found) = (self.unit.cursor(self.raw.offset)?, Vec::new());
            let Some(own) = cursor.begin()?.filter(|own| own.has_children) else { return Ok(found) };
            cursor.skip_all(own)?;
            while let (offset, Some(kind)) = (cursor.offset(), cursor.begin()?) {
                match tags.contains(&kind.tag) {
                    true => found.push(Self { unit: self.unit.clone(), raw: cursor.finish(kind, offset)? }),
                    false => cursor.skip_all(kind)?,
                }
                if kind.has_children {
                    cursor.skip_children()?;
                }
            }
            Ok(found)
        };
        read().map_err(|cause: gimli::Error| self.damage(cause))
    }
}
