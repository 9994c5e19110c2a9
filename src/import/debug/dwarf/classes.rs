//! The member functions of a C++ class that bear on its ABI.

use gimli::constants::*;

use super::definitions::Described;
use super::reader::Entry;
use super::types::TypeReader;
use crate::error::Result;
use crate::import::debug::format::{ReadTypes, SpecialMembers, VirtualSlot};

impl<'a> TypeReader<'a> {
    pub(super) fn read_special_members(&self, class: &Entry<'a>) -> Result<SpecialMembers> {
        let (mut found, name) = (SpecialMembers::default(), class.name()?.unwrap_or_default());
        let constructor = name.split('<').next().unwrap_or_default();
        for function in class.children(&[DW_TAG_subprogram])? {
            let Some(name) = function.name()?.filter(|_| !function.flag(DW_AT_artificial)) else { continue };
            let is_deleted = function.flag(DW_AT_deleted);
            let is_defaulted = function.number(DW_AT_defaulted) == Some(DW_DEFAULTED_in_class.0.into());
            if name.starts_with('~') {
                found.has_any = true;
                found.has_provided |= !is_deleted && !is_defaulted;
            }
            if name != constructor && name != "operator=" {
                continue;
            }
            let mut parameters = function.children(&[DW_TAG_formal_parameter])?;
            parameters.retain(|parameter| !parameter.flag(DW_AT_artificial));
            let Some(reference) = self.reference_to(class, parameters.first())? else { continue };
            let moves = reference == DW_TAG_rvalue_reference_type;
            if parameters.len() > 1 {
                found.has_doubtful = true;
                continue;
            }
            found.has_any = true;
            found.lacks_implicit_copy |= moves || name == constructor;
            if name == constructor {
                found.has_provided |= !is_deleted && !is_defaulted;
                found.has_defaulted_copy |= is_defaulted && !is_deleted && !moves;
                found.has_defaulted_move |= is_defaulted && !is_deleted && moves;
            }
        }
        Ok(found)
    }

    /// The kind of reference that a parameter is, if it is one to `class`.
    pub(super) fn reference_to(&self, class: &Entry<'a>, parameter: Option<&Entry<'a>>) -> Result<Option<DwTag>> {
        let type_of = |entry: &Entry<'a>| {
            entry.reference(DW_AT_type)?.map(|ty| self.reader.entry(self.underlying(ty)?.0)).transpose()
        };
        let reference = parameter.map(type_of).transpose()?.flatten();
        let is_reference = |it: &Entry<'a>| matches!(it.tag(), DW_TAG_reference_type | DW_TAG_rvalue_reference_type);
        let Some(reference) = reference.filter(is_reference) else { return Ok(None) };
        let Some(referent) = type_of(&reference)? else { return Ok(None) };
        Ok((self.full_name(referent.die())? == self.full_name(class.die())?).then_some(reference.tag()))
    }

    /// GCC gives a destructor no slot, so it shows only by the slots that it takes from the others.
    pub(super) fn read_virtual_functions(&self, class: &Entry<'a>) -> Result<Vec<VirtualSlot>> {
        let mut found = Vec::new();
        for entry in class.children(&[DW_TAG_subprogram])? {
            let described = Described::new(&self.reader, entry)?;
            if let Some(slot) = described.vtable_slot()
                && let (Some(name), Some(symbol)) = (described.name()?, described.symbol()?)
                && !name.starts_with('~')
            {
                found.push(VirtualSlot { slot, symbol, function: described.declared(self.dwarf)? });
            }
        }
        Ok(found)
    }
}
