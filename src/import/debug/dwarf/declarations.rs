//! What a C++ class declares besides its fields: its bases, its virtual functions and its special members.

use gimli::constants::*;
use gimli::{Expression, Operation};

use super::reader::{Entry, Value};
use super::types::TypeReader;
use crate::error::Result;
use crate::import::debug::classes::{Declarations, DeclaredBase, MemberFunction, SpecialKind};
use crate::import::debug::format::ReadTypes;
use crate::limits;
use crate::types::{Protection, Special};

const CXX: [DwLang; 6] = [
    DW_LANG_C_plus_plus,
    DW_LANG_C_plus_plus_03,
    DW_LANG_C_plus_plus_11,
    DW_LANG_C_plus_plus_14,
    DW_LANG_C_plus_plus_17,
    DW_LANG_C_plus_plus_20,
];

fn virtuality(entry: &Entry<'_>) -> DwVirtuality {
    DwVirtuality(entry.number(DW_AT_virtuality).unwrap_or(0) as u8)
}

/// A virtual base's location is an expression that reads the vtable, so many bytes before where its pointer points.
fn entry_offset(base: &Entry<'_>) -> Option<i64> {
    let (Value::Block(bytes) | Value::Exprloc(Expression(bytes))) = base.value(DW_AT_data_member_location)? else {
        return None;
    };
    let mut operations = Expression(bytes).operations(base.unit.header.encoding());
    std::iter::from_fn(|| operations.next().ok()?).find_map(|operation| match operation {
        Operation::UnsignedConstant { value } => Some(value.cast_signed().wrapping_neg()),
        _ => None,
    })
}

impl<'a> TypeReader<'a> {
    pub(super) fn read_declarations(&self, class: &Entry<'a>) -> Result<Option<Declarations>> {
        if !class.unit.language().is_some_and(|language| CXX.contains(&language)) {
            return Ok(None);
        }
        let (mut found, name) = (Declarations::default(), class.name()?.unwrap_or_default());
        let constructor = name.split('<').next().unwrap_or_default();
        let is_private_by_default = class.tag() == DW_TAG_class_type && class.unit.header.version() > 2;
        for child in class.children(&[DW_TAG_member, DW_TAG_inheritance, DW_TAG_subprogram])? {
            if child.tag() == DW_TAG_subprogram {
                self.add_function(class, constructor, &child, &mut found)?;
            } else if child.tag() == DW_TAG_inheritance {
                let Some(ty) = child.reference(DW_AT_type)? else { return Ok(None) };
                let is_virtual = virtuality(&child) != DW_VIRTUALITY_none;
                found.bases.push(DeclaredBase { ty, is_virtual, entry_offset: entry_offset(&child) });
            } else {
                let protection = match child.number(DW_AT_accessibility).map(|code| DwAccess(code as u8)) {
                    Some(DW_ACCESS_protected) => Protection::Protected,
                    Some(DW_ACCESS_private) => Protection::Private,
                    None if is_private_by_default => Protection::Private,
                    _ => continue,
                };
                found.protections.insert(child.name()?.unwrap_or_default().into_owned(), protection);
            }
        }
        Ok(Some(found))
    }

    fn add_function(
        &self,
        class: &Entry<'a>,
        constructor: &str,
        function: &Entry<'a>,
        found: &mut Declarations,
    ) -> Result<()> {
        let name = function.name()?.unwrap_or_default();
        let is_constructor = name.split('<').next() == Some(constructor);
        let (is_virtual, is_artificial) = (virtuality(function) != DW_VIRTUALITY_none, function.flag(DW_AT_artificial));
        if !(is_constructor || is_virtual || name.starts_with('~') || name == "operator=") {
            return Ok(());
        }
        let mut parameters = function.children(&[DW_TAG_formal_parameter])?;
        if is_virtual && !is_artificial {
            let is_pure = virtuality(function) == DW_VIRTUALITY_pure_virtual;
            found.virtual_functions.push((self.signature(&name, &parameters)?, is_pure));
        }
        parameters.retain(|parameter| !parameter.flag(DW_AT_artificial));
        let reference = if parameters.len() == 1 { self.reference_to(class, parameters.first())? } else { None };
        let moves = reference.map(|tag| tag == DW_TAG_rvalue_reference_type);
        let kind = match (is_constructor, moves) {
            _ if name.starts_with('~') => SpecialKind::Destructor,
            (true, None) if parameters.is_empty() => SpecialKind::DefaultConstructor,
            (true, None) => SpecialKind::OtherConstructor,
            (true, Some(false)) => SpecialKind::CopyConstructor,
            (true, Some(true)) => SpecialKind::MoveConstructor,
            (false, Some(true)) if name == "operator=" => SpecialKind::MoveAssignment,
            (false, _) if name == "operator=" && (moves.is_some() || self.takes_by_value(class, &parameters)?) => {
                SpecialKind::CopyAssignment
            }
            _ => return Ok(()),
        };
        let special = match () {
            _ if is_artificial => Special::Implicit,
            _ if function.flag(DW_AT_deleted) => Special::Deleted,
            _ if function.number(DW_AT_defaulted) == Some(DW_DEFAULTED_in_class.0.into()) => Special::Defaulted,
            _ => Special::Provided,
        };
        found.special_members.push(MemberFunction { kind, special });
        Ok(())
    }

    fn takes_by_value(&self, class: &Entry<'a>, parameters: &[Entry<'a>]) -> Result<bool> {
        let Some(ty) = parameters.first().map(|it| it.reference(DW_AT_type)).transpose()?.flatten() else {
            return Ok(false);
        };
        Ok(self.full_name(self.underlying(ty)?.0)? == self.full_name(class.die())?)
    }

    /// Text that is the same for a function and its overriders, such as `draw(char const *) const`.
    fn signature(&self, name: &str, parameters: &[Entry<'a>]) -> Result<String> {
        let (mut types, mut qualifiers) = (Vec::new(), String::new());
        for (index, parameter) in parameters.iter().enumerate() {
            let (named, derivations) = self.take_apart(parameter)?;
            match parameter.flag(DW_AT_artificial) {
                true if index == 0 => qualifiers = derivations.replace(" *", ""),
                true => {}
                false => types.push(named + &derivations),
            }
        }
        Ok(format!("{name}({}){qualifiers}", types.join(", ")))
    }

    /// The name of the innermost type of a parameter, and what derives the parameter's type from that.
    fn take_apart(&self, parameter: &Entry<'a>) -> Result<(String, String)> {
        let (mut next, mut derivations) = (parameter.reference(DW_AT_type)?, String::new());
        for _ in 0..limits::NESTING {
            let Some(entry) = next.map(|die| self.reader.entry(die)).transpose()? else { break };
            let symbol = match entry.tag() {
                DW_TAG_const_type if !derivations.is_empty() => " const",
                DW_TAG_volatile_type if !derivations.is_empty() => " volatile",
                DW_TAG_typedef | DW_TAG_const_type | DW_TAG_volatile_type | DW_TAG_restrict_type => "",
                DW_TAG_pointer_type => " *",
                DW_TAG_reference_type => " &",
                DW_TAG_rvalue_reference_type => " &&",
                DW_TAG_array_type => " []",
                DW_TAG_subroutine_type => " ()",
                _ => return Ok((self.full_name(entry.die())?.unwrap_or_default(), derivations)),
            };
            derivations.insert_str(0, symbol);
            next = entry.reference(DW_AT_type)?;
        }
        Ok(("void".to_owned(), derivations))
    }
}
