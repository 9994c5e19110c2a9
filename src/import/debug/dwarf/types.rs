//! Answers the importer's questions about one entry.

use std::borrow::Cow;
use std::cell::RefCell;

use gimli::RunTimeEndian;
use gimli::constants::*;

use super::definitions::Described;
use super::fingerprint::Fingerprints;
use super::reader::{self, Reader, Unit};
use super::templates::Spellings;
use super::units::Die;
use super::{Dwarf, node};
use crate::error::{Error, Result};
use crate::import::debug::classes::Declarations;
use crate::import::debug::format::{Declared, Head, ReadTypes, SpecialMembers, VirtualSlot};
use crate::import::debug::node::Node;
use crate::limits;
use crate::units::{ByteOrder, Bytes};

const ANONYMOUS_NAMESPACE: &str = "(anonymous namespace)";

pub(super) struct TypeReader<'a> {
    pub dwarf: &'a Dwarf,
    pub reader: Reader<'a>,
    pub spellings: Spellings,
    fingerprints: RefCell<Fingerprints>,
}

impl<'a> TypeReader<'a> {
    pub fn new(dwarf: &'a Dwarf) -> Self {
        let (spellings, fingerprints) = Default::default();
        Self { dwarf, reader: Reader::new(&dwarf.units), spellings, fingerprints }
    }

    /// A split unit has its name and its line table in its skeleton.
    fn skeleton_of(&self, unit: &Unit<'a>) -> Option<std::rc::Rc<Unit<'a>>> {
        self.reader.unit(*self.dwarf.skeletons.get(&unit.split_id()?)?).ok()
    }
}

impl<'a> ReadTypes<'a> for TypeReader<'a> {
    fn head(&self, die: Die) -> Result<Head> {
        let entry = self.reader.entry(die)?;
        let is_alias = matches!(entry.tag(), DW_TAG_typedef | DW_TAG_const_type | DW_TAG_volatile_type);
        Ok(Head {
            kind: node::kind_of(entry.tag()),
            is_declaration: entry.flag(DW_AT_declaration),
            stands_for: entry.reference(if is_alias { DW_AT_type } else { DW_AT_signature })?,
            size: entry.number(DW_AT_byte_size).map(Bytes),
            is_c: entry.unit.is_c(),
        })
    }

    fn node(&self, die: Die) -> Result<Node<'a>> {
        let order = if self.dwarf.units.endian == RunTimeEndian::Little { ByteOrder::Little } else { ByteOrder::Big };
        node::read(&self.reader, &self.reader.entry(die)?, order)
    }

    fn own_name(&self, die: Die) -> Result<Option<Cow<'a, str>>> {
        let entry = self.reader.entry(die)?;
        match entry.reference(DW_AT_specification)? {
            Some(declaration) if entry.value(DW_AT_name).is_none() => self.reader.entry(declaration)?.name(),
            _ => self.name_with_arguments(&entry),
        }
    }

    fn full_name(&self, start: Die) -> Result<Option<String>> {
        let (mut parts, mut next, mut is_own) = (Vec::new(), Some(start), true);
        for _ in 0..limits::NESTING {
            let Some(die) = next else {
                parts.reverse();
                return Ok(Some(parts.join("::")));
            };
            let scope = self.reader.entry(die)?;
            // A type unit's definition stands outside its namespace, and a stub for one may lack all or part of its name.
            let has_more = |&whole: &Die| scope.value(DW_AT_name).is_none() || self.dwarf.omits_arguments(whole);
            next = scope.reference(DW_AT_specification)?.or(scope.reference(DW_AT_signature)?.filter(has_more));
            if next.is_some() {
                continue;
            }
            match self.name_with_arguments(&scope)? {
                Some(name) => parts.push(name),
                None if is_own => return Ok(None),
                None if scope.tag() == DW_TAG_namespace => parts.push(ANONYMOUS_NAMESPACE.into()),
                None => {}
            }
            is_own = false;
            next = self.dwarf.indices[die.unit as usize].scope_of(die.offset).map(|offset| Die { offset, ..die });
        }
        Err(self.damage(start, &format!("its scopes nest deeper than the limit of {}", limits::NESTING)))
    }

    fn enumerators(&self, die: Die) -> Result<Vec<(String, i128)>> {
        let mut constants = Vec::new();
        for child in self.reader.entry(die)?.children(&[DW_TAG_enumerator])? {
            constants.extend(child.name()?.map(Cow::into_owned).zip(child.integer(DW_AT_const_value)));
        }
        Ok(constants)
    }

    fn symbol(&self, die: Die) -> Result<Option<Declared>> {
        let described = Described::new(&self.reader, self.reader.entry(die)?)?;
        described.has_types(self.dwarf).then(|| described.declared(self.dwarf)).transpose()
    }

    fn damage(&self, die: Die, cause: &str) -> Error {
        reader::damage(&self.dwarf.units, die, cause)
    }

    fn location(&self, die: Die) -> Option<(String, u32)> {
        let entry = self.reader.entry(die).ok()?;
        let number = entry.number(DW_AT_decl_file)?;
        let in_skeleton = self.skeleton_of(&entry.unit).and_then(|skeleton| skeleton.file_name(number));
        let file = in_skeleton.or_else(|| entry.unit.file_name(number))?;
        Some((file, entry.number(DW_AT_decl_line).unwrap_or(0) as u32))
    }

    fn unit_name(&self, unit: u32) -> Option<String> {
        let unit = self.reader.unit(unit).ok()?;
        unit.own_text(DW_AT_name).or_else(|| self.skeleton_of(&unit)?.own_text(DW_AT_name)).map(Into::into)
    }

    fn fingerprint(&self, die: Die) -> Option<u64> {
        self.fingerprints.borrow_mut().of(&*self.reader.unit(die.unit).ok()?, die.offset)
    }

    fn required_arguments(&self, die: Die) -> Result<usize> {
        super::templates::required_arguments(&self.reader.entry(die)?)
    }

    fn special_members(&self, class: Die) -> Result<SpecialMembers> {
        let class = self.reader.entry(class)?;
        if class.unit.is_c() { Ok(SpecialMembers::default()) } else { self.read_special_members(&class) }
    }

    fn declarations(&self, class: Die) -> Result<Option<Declarations>> {
        self.read_declarations(&self.reader.entry(class)?)
    }

    fn virtual_functions(&self, class: Die) -> Result<Vec<VirtualSlot>> {
        self.read_virtual_functions(&self.reader.entry(class)?)
    }
}
