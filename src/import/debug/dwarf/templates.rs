//! Clang's `-gsimple-template-names` calls `Cell<double>` just `Cell`. This spells the arguments as it would have.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};

use gimli::constants::*;
use hashbrown::HashMap;

use super::Dwarf;
use super::reader::Entry;
use super::types::TypeReader;
use super::units::Die;
use crate::error::{ErrorKind, Result, bail};
use crate::import::debug::format::ReadTypes;
use crate::import::debug::node::Link;

pub(super) const PARAMETERS: &[DwTag] = &[
    DW_TAG_template_type_parameter,
    DW_TAG_template_value_parameter,
    DW_TAG_GNU_template_template_param,
    DW_TAG_GNU_template_parameter_pack,
];

/// How deep the recursion goes, and how long a name grows. An instance past either keeps its simple name.
const DEPTH: u16 = 96;
const NAME_BYTES: usize = 1 << 16;

/// A type as it stands before and after the name that it declares.
type Declarator = (String, String);

/// The types that have been spelt, since an instance's name holds those of all its arguments.
#[derive(Default)]
pub(super) struct Spellings {
    done: RefCell<HashMap<Die, Result<Declarator>>>,
    depth: Cell<u16>,
}

impl Dwarf {
    pub(super) fn omits_arguments(&self, die: Die) -> bool {
        self.indices[die.unit as usize].simple_templates.binary_search(&die.offset).is_ok()
    }
}

/// Defaults are marked from DWARF 5, and often before it. The arguments of a pack have none.
pub(super) fn required_arguments(instance: &Entry<'_>) -> Result<usize> {
    let parameters = instance.children(PARAMETERS)?;
    let marks_defaults = instance.unit.is_cpp() && instance.unit.header.version() >= 5;
    let has_pack = parameters.iter().any(|parameter| parameter.tag() == DW_TAG_GNU_template_parameter_pack);
    let required = parameters.iter().rposition(|parameter| !parameter.flag(DW_AT_default_value)).map_or(0, |at| at + 1);
    Ok(match required {
        _ if has_pack => usize::MAX,
        _ if marks_defaults || required < parameters.len() => required,
        _ => 0,
    })
}

impl<'a> TypeReader<'a> {
    pub(super) fn name_with_arguments(&self, entry: &Entry<'a>) -> Result<Option<Cow<'a, str>>> {
        let name = entry.name()?;
        let Some(template) = name.as_ref().filter(|_| self.dwarf.omits_arguments(entry.die())) else { return Ok(name) };
        let arguments = match self.arguments(entry) {
            Err(error) if error.kind() == ErrorKind::Limit => return Ok(name),
            arguments => arguments?.join(", "),
        };
        let space = if arguments.ends_with('>') { " " } else { "" };
        Ok(Some(format!("{template}<{arguments}{space}>").into()))
    }

    fn arguments(&self, instance: &Entry<'a>) -> Result<Vec<String>> {
        let mut arguments = Vec::new();
        for child in instance.children(PARAMETERS)? {
            let is_pack = child.tag() == DW_TAG_GNU_template_parameter_pack;
            for parameter in if is_pack { child.children(PARAMETERS)? } else { vec![child] } {
                arguments.push(match parameter.tag() {
                    DW_TAG_template_type_parameter => self.spell(parameter.reference(DW_AT_type)?)?,
                    DW_TAG_template_value_parameter => self.spell_value(&parameter)?,
                    _ => parameter.text(DW_AT_GNU_template_name)?.unwrap_or_default().into_owned(),
                });
            }
        }
        Ok(arguments)
    }

    fn spell_value(&self, parameter: &Entry<'a>) -> Result<String> {
        let ty = parameter.reference(DW_AT_type)?.map(|ty| self.underlying(ty)).transpose()?.map(|under| under.0);
        let (name, value) = (self.spell(ty)?, parameter.integer(DW_AT_const_value).unwrap_or(0));
        let character = || match value as u8 {
            byte @ (b'\'' | b'\\' | b'\t' | b'\n' | b'\r') => format!("'{}'", byte.escape_ascii()),
            byte @ b' '..=b'~' => format!("'{}'", char::from(byte)),
            byte => format!("'\\x{byte:02x}'"),
        };
        Ok(match &*name {
            "bool" => (value != 0).to_string(),
            "int" => value.to_string(),
            "unsigned int" => format!("{value}U"),
            "long" => format!("{value}L"),
            "unsigned long" => format!("{value}UL"),
            "long long" => format!("{value}LL"),
            "unsigned long long" => format!("{value}ULL"),
            "char" => character(),
            "signed char" | "unsigned char" => format!("({name}){}", character()),
            _ => format!("({name}){value}"),
        })
    }

    fn spell(&self, ty: Link) -> Result<String> {
        let (before, after) = self.declarator(ty)?;
        Ok(if after.starts_with('(') && !before.ends_with(['*', '&']) {
            format!("{before} {after}")
        } else {
            before + &after
        })
    }

    fn declarator(&self, ty: Link) -> Result<Declarator> {
        let Some(die) = ty else { return Ok(("void".into(), String::new())) };
        let Spellings { done, depth } = &self.spellings;
        if let Some(known) = done.borrow().get(&die) {
            return known.clone();
        }
        if depth.get() >= DEPTH {
            bail!(Limit, "template arguments nest too deeply");
        }
        depth.set(depth.get() + 1);
        let spelt = self.reader.entry(die).and_then(|entry| self.read_declarator(&entry)).and_then(|spelt| {
            if spelt.0.len() + spelt.1.len() > NAME_BYTES {
                bail!(Limit, "a template argument is too long");
            }
            Ok(spelt)
        });
        depth.set(depth.get() - 1);
        done.borrow_mut().insert(die, spelt.clone());
        spelt
    }

    fn read_declarator(&self, entry: &Entry<'a>) -> Result<Declarator> {
        let under = || self.declarator(entry.reference(DW_AT_type)?);
        let point = |symbol: &str| {
            let (before, after) = under()?;
            let space = if before.ends_with(['*', '&']) { "" } else { " " };
            Ok(match after.starts_with(['(', '[']) {
                true => (format!("{before}{space}({symbol}"), format!("){after}")),
                false => (format!("{before}{space}{symbol}"), after),
            })
        };
        let qualify = |word: &str| {
            let (before, after) = under()?;
            Ok((if before.ends_with('*') { before + word } else { format!("{word} {before}") }, after))
        };
        match entry.tag() {
            DW_TAG_pointer_type => point("*"),
            DW_TAG_reference_type => point("&"),
            DW_TAG_rvalue_reference_type => point("&&"),
            DW_TAG_ptr_to_member_type => point(&format!("{}::*", self.spell(entry.reference(DW_AT_containing_type)?)?)),
            DW_TAG_const_type => qualify("const"),
            DW_TAG_volatile_type => qualify("volatile"),
            DW_TAG_restrict_type => qualify("__restrict"),
            DW_TAG_typedef => under(),
            DW_TAG_array_type => {
                let length =
                    |dimension: &Entry<'_>| dimension.number(DW_AT_count).map_or("[]".into(), |it| format!("[{it}]"));
                let lengths: String = entry.children(&[DW_TAG_subrange_type])?.iter().map(length).collect();
                under().map(|(before, after)| (before, lengths + &after))
            }
            DW_TAG_subroutine_type => {
                let parameters = self.spell_parameters(entry)?;
                under().map(|(before, after)| (before, parameters + &after))
            }
            DW_TAG_unspecified_type => Ok(("std::nullptr_t".into(), String::new())),
            _ => Ok((self.full_name(entry.die())?.unwrap_or_else(|| "(unnamed)".into()), String::new())),
        }
    }

    /// A function's parameters, and the qualifiers that follow those of a member function.
    fn spell_parameters(&self, function: &Entry<'a>) -> Result<String> {
        let (mut parameters, mut qualifiers) = (Vec::new(), String::new());
        for parameter in function.children(&[DW_TAG_formal_parameter, DW_TAG_unspecified_parameters])? {
            let ty = self.spell(parameter.reference(DW_AT_type)?)?;
            if parameter.flag(DW_AT_artificial) {
                let words = ty.split(' ').take_while(|word| matches!(*word, "const" | "volatile"));
                qualifiers.extend(words.flat_map(|word| [" ", word]));
            } else {
                parameters.push(if parameter.tag() == DW_TAG_formal_parameter { ty } else { "...".into() });
            }
        }
        for (name, symbol) in [(DW_AT_reference, " &"), (DW_AT_rvalue_reference, " &&")] {
            qualifiers += if function.flag(name) { symbol } else { "" };
        }
        Ok(format!("({}){qualifiers}", parameters.join(", ")))
    }
}
