//! The index of one unit: a hash of each type's own name, and what encloses it. Nothing else is read.

use std::path::PathBuf;

use gimli::constants::*;
use gimli::{DebugStrOffset, UnitOffset};

use super::cursor::{Abbreviation, Cursor, Datum, is_local_reference};
use super::options;
use super::reader::{Unit, Value};
use super::templates::PARAMETERS;
use crate::error::Result;
use crate::import::debug::binary::Failure;
use crate::import::debug::directory::{UnitNames, name_hash};
use crate::import::debug::producer::Producer;
use crate::units::Bytes;

#[derive(Default)]
pub(super) struct UnitIndex {
    /// The offsets of the instances of templates whose names omit their arguments, in order.
    pub simple_templates: Vec<u32>,
    /// The offset of each type or namespace that is inside another, with the offset of that one.
    pub scopes: Vec<(u32, u32)>,
    /// The partial units that it takes in.
    pub imports: Vec<u32>,
    pub split_id: Option<u64>,
    /// For a skeleton unit, the compiler's folder and the name of the `.dwo` file.
    pub split_file: Option<(PathBuf, PathBuf)>,
    pub has_types: bool,
    /// `_Atomic` came with DWARF 5.
    pub marks_atomics: bool,
    pub producer: Option<Producer>,
    /// Those of its compiler's options that can bear on the ABI, if it records any.
    pub options: Option<Box<str>>,
    pub long_double_size: Option<Bytes>,
    pub has_float128: bool,
}

pub(super) fn is_record(tag: DwTag) -> bool {
    matches!(tag, DW_TAG_structure_type | DW_TAG_class_type | DW_TAG_union_type)
}

/// The attributes that the index needs.
#[derive(Default)]
struct Glance<'a> {
    name: Option<Value<'a>>,
    link: Option<Value<'a>>,
    sibling: Option<u64>,
    /// That of a base type.
    size: Option<u64>,
    is_declaration: bool,
}

fn glance<'a>(cursor: &mut Cursor<'_, 'a>, kind: &Abbreviation) -> gimli::Result<Glance<'a>> {
    let mut glance = Glance::default();
    for slot in cursor.slots(kind) {
        let mut number = || cursor.datum(slot).map(|datum| if let Datum::Number(number) = datum { number } else { 0 });
        match slot.name {
            DW_AT_name if slot.form == DW_FORM_strp => {
                glance.name = Some(Value::DebugStrRef(DebugStrOffset(number()? as usize)));
            }
            DW_AT_sibling if is_local_reference(slot.form) => glance.sibling = Some(number()?),
            DW_AT_byte_size if kind.tag == DW_TAG_base_type => glance.size = Some(number()?),
            DW_AT_name => glance.name = Some(cursor.attribute(slot)?.raw_value()),
            DW_AT_declaration => glance.is_declaration = cursor.attribute(slot)?.raw_value() == Value::Flag(true),
            DW_AT_specification | DW_AT_import => glance.link = Some(cursor.attribute(slot)?.raw_value()),
            _ => cursor.skip(slot)?,
        }
    }
    Ok(glance)
}

/// The hashes of strings that were met lately, by their addresses. Every unit names much the same types.
pub(super) struct RecentNames(Vec<(usize, u32)>);

impl RecentNames {
    /// Enough places for the names in sections of this size, up to what a processor's cache holds.
    pub fn new(string_bytes: usize) -> Self {
        Self(vec![(0, 0); (string_bytes / 16).clamp(1, 1 << 14).next_power_of_two()])
    }

    fn hash<'a>(&mut self, unit: &Unit<'a>, strings: &[u8], name: Value<'a>) -> gimli::Result<u32> {
        let address = match name {
            Value::DebugStrRef(offset) => strings.get(offset.0).map(|start| std::ptr::from_ref(start).addr()),
            _ => None,
        };
        let Some(address) = address else { return unit.bytes(name).map(name_hash) };
        let at = address & (self.0.len() - 1);
        if self.0[at].0 != address {
            self.0[at] = (address, name_hash(unit.bytes(name)?));
        }
        Ok(self.0[at].1)
    }
}

impl UnitIndex {
    pub fn new(unit: &Unit<'_>, recent: &mut RecentNames) -> Result<(Self, UnitNames)> {
        let text = unit.own_text(DW_AT_producer);
        let producer = text.as_ref().map(|text| Producer::named(text, unit.header.version()));
        let options = text.as_deref().and_then(options::recorded_in);
        let marks_atomics = unit.header.version() >= 5;
        let mut index = Self { split_id: unit.split_id(), producer, options, marks_atomics, ..Self::default() };
        let split_name = unit.own_text(DW_AT_dwo_name).or_else(|| unit.own_text(DW_AT_GNU_dwo_name));
        if let Some(name) = split_name.filter(|_| !unit.part.is_split) {
            index.split_file = Some(((*unit.own_text(DW_AT_comp_dir).unwrap_or_default()).into(), (*name).into()));
        }
        let (mut names, mut offset) = (UnitNames::default(), unit.header.root_offset());
        index.scan(unit, recent, &mut names, &mut offset).map_err(|cause| unit.damage(offset, cause))?;
        index.simple_templates.sort_unstable();
        names.hashes.shrink_to_fit();
        names.offsets.shrink_to_fit();
        Ok((index, names))
    }

    fn scan(
        &mut self,
        unit: &Unit<'_>,
        recent: &mut RecentNames,
        names: &mut UnitNames,
        offset: &mut UnitOffset,
    ) -> Result<(), Failure> {
        let (is_c, is_cpp) = (unit.is_c(), unit.is_cpp());
        let (mut cursor, strings, root) = (unit.cursor(*offset)?, &*unit.part.strings, *offset);
        // For each open level, the scope that its entries are in.
        let mut levels: Vec<Option<u32>> = Vec::new();
        // The last named record, with the level of its children. Clang lists a template's parameters before its nested types.
        let mut last_record: Option<(u32, Value<'_>, usize)> = None;
        while !cursor.is_at_end() {
            *offset = cursor.offset();
            let Some(kind) = cursor.begin()? else {
                levels.pop();
                continue;
            };
            if levels.is_empty() && *offset != root {
                return Err("an entry follows the end of its unit".into());
            }
            let (tag, here, scope) = (kind.tag, offset.0 as u32, levels.last().copied().flatten());
            let is_type = is_record(tag) || matches!(tag, DW_TAG_enumeration_type | DW_TAG_typedef);
            let is_scope = !is_c && (is_record(tag) || tag == DW_TAG_namespace);
            let is_searched = is_scope
                || levels.is_empty()
                || matches!(tag, DW_TAG_subprogram | DW_TAG_lexical_block | DW_TAG_module);
            self.has_types |= is_type || tag == DW_TAG_base_type;
            // A unit may have only functions such as `void f(void *)`, of which `-g1` would give just the names.
            self.has_types = self.has_types
                || tag == DW_TAG_pointer_type
                || (tag == DW_TAG_subprogram && cursor.slots(kind).iter().any(|slot| slot.name == DW_AT_prototyped));
            if is_cpp
                && PARAMETERS.contains(&tag)
                && let Some((record, name, _)) = last_record.take_if(|it| scope == Some(it.0) && levels.len() == it.2)
                && !unit.bytes(name)?.contains(&b'<')
            {
                self.simple_templates.push(record);
            }
            if is_type || is_scope {
                self.scopes.extend(scope.map(|scope| (here, scope)));
            }
            if tag == DW_TAG_base_type {
                let Glance { name, size, .. } = glance(&mut cursor, kind)?;
                if let (Some(name), Some(size @ 8..)) = (name, size) {
                    let name = unit.bytes(name)?;
                    self.long_double_size = self.long_double_size.or((name == b"long double").then_some(Bytes(size)));
                    self.has_float128 |= name.ends_with(b"loat128");
                }
            } else if !is_type && tag != DW_TAG_imported_unit && (is_searched || !kind.has_children) {
                cursor.skip_all(kind)?;
            } else {
                let Glance { mut name, link, sibling, is_declaration, .. } = glance(&mut cursor, kind)?;
                match link {
                    Some(link) if tag == DW_TAG_imported_unit => {
                        self.imports.extend(unit.follow(link).map(|die| die.unit))
                    }
                    Some(Value::UnitRef(declaration)) if is_type && name.is_none() => {
                        name = unit.cursor(declaration)?.entry()?.attr_value_raw(DW_AT_name);
                    }
                    _ => {}
                }
                if let Some(name) = name.filter(|_| is_type) {
                    names.add(recent.hash(unit, strings, name)?, is_declaration, here);
                    last_record = is_record(tag).then_some((here, name, levels.len() + 1));
                }
                if kind.has_children && !is_searched && sibling.is_some_and(|sibling| cursor.skip_to_sibling(sibling)) {
                    continue;
                }
            }
            if kind.has_children {
                levels.push(if is_scope { Some(here) } else { scope });
            }
        }
        if levels.is_empty() { Ok(()) } else { Err("the unit ends inside an entry".into()) }
    }

    pub fn scope_of(&self, offset: u32) -> Option<u32> {
        self.scopes.binary_search_by_key(&offset, |pair| pair.0).ok().map(|at| self.scopes[at].1)
    }
}
