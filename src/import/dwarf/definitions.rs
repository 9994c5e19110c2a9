//! The entries that define functions and variables. What one says may be spread over the entries that it refers to.

use gimli::constants::*;
use gimli::{Expression, Operation};
use hashbrown::HashMap;

use super::node::{self, Function, Link};
use super::reader::{Entry, Reader, Value};
use super::units::Die;
use super::{DebugInfo, parallel};
use crate::error::Result;
use crate::limits;

/// Before DWARF 4, a mangled name has MIPS's attribute.
const LINKAGE_NAMES: [DwAt; 2] = [DW_AT_linkage_name, DW_AT_MIPS_linkage_name];

/// The entries that define one symbol.
#[derive(Default)]
pub(super) struct Candidates {
    pub external: Option<Die>,
    /// Each unit may have a `static` one of its own.
    pub local: Vec<Die>,
}

/// A function or a variable: its entry, then the abstract instance and the declaration that this completes.
pub(super) struct Described<'a>(Vec<Entry<'a>>);

impl<'a> Described<'a> {
    pub fn new(reader: &Reader<'a>, entry: Entry<'a>) -> Result<Self> {
        let mut chain = vec![entry];
        while let Some(last) = chain.last()
            && let Some(next) = last.reference(DW_AT_abstract_origin)?.or(last.reference(DW_AT_specification)?)
        {
            if chain.len() > limits::NESTING.into() {
                return Err(last.damage("a declaration completes itself"));
            }
            chain.push(reader.entry(next)?);
        }
        Ok(Self(chain))
    }

    fn with(&self, name: DwAt) -> Option<&Entry<'a>> {
        self.0.iter().find(|entry| entry.value(name).is_some())
    }

    fn text(&self, name: DwAt) -> Result<Option<String>> {
        Ok(self.with(name).map(|entry| entry.text(name)).transpose()?.flatten().map(Into::into))
    }

    pub fn name(&self) -> Result<Option<String>> {
        self.text(DW_AT_name)
    }

    pub fn symbol(&self) -> Result<Option<String>> {
        self.text(LINKAGE_NAMES.into_iter().find(|&name| self.with(name).is_some()).unwrap_or(DW_AT_name))
    }

    pub fn is_function(&self) -> bool {
        self.0[0].tag() == DW_TAG_subprogram
    }

    /// That of a variable, or of a function's result.
    pub fn ty(&self) -> Result<Link> {
        self.with(DW_AT_type).map_or(Ok(None), |entry| entry.reference(DW_AT_type))
    }

    /// The entry that has the source's parameters, which an optimised instance need not.
    pub fn source(&self) -> &Entry<'a> {
        self.0.iter().find(|entry| entry.value(DW_AT_abstract_origin).is_none()).unwrap_or(&self.0[0])
    }

    pub fn function(&self, info: &DebugInfo) -> Result<Function> {
        // GCC gives these to an abstract constructor or destructor, and no caller of its symbols passes the first.
        let is_passed = |parameter: &Entry<'_>| {
            Ok(!matches!(parameter.name()?.as_deref(), Some("__in_chrg" | "__vtt_parm" | "vtt")))
        };
        let mut function = node::function(self.source(), self.ty()?, is_passed)?;
        if let Some(entry) = self.with(DW_AT_calling_convention) {
            function.convention = node::convention(entry);
        }
        let unit = &self.source().unit;
        function.promotes =
            unit.is_c() && info.producer(unit.number).marks_prototypes && self.with(DW_AT_prototyped).is_none();
        Ok(function)
    }

    /// Whether it says more than its name, which is all that `-g1` and assemblers record.
    pub fn has_types(&self, info: &DebugInfo) -> bool {
        let unit = &self.source().unit;
        let index = &info.indices[unit.number as usize];
        let is_typed = self.with(DW_AT_type).is_some();
        unit.language() != Some(DW_LANG_Mips_Assembler) && (is_typed || index.has_types || !index.imports.is_empty())
    }

    /// A virtual function's index in its vtable.
    pub fn vtable_slot(&self) -> Option<u64> {
        let (Value::Block(bytes) | Value::Exprloc(Expression(bytes))) = self.0[0].value(DW_AT_vtable_elem_location)?
        else {
            return None;
        };
        match Expression(bytes).operations(self.0[0].unit.header.encoding()).next() {
            Ok(Some(Operation::UnsignedConstant { value })) => Some(value),
            _ => None,
        }
    }
}

impl DebugInfo {
    /// The definitions of the symbols that are wanted.
    pub(super) fn defined_symbols(
        &self,
        is_wanted: impl Fn(&str) -> bool + Sync,
    ) -> Result<HashMap<String, Candidates>> {
        const TAGS: &[DwTag] = &[DW_TAG_subprogram, DW_TAG_variable, DW_TAG_namespace, DW_TAG_module];
        let examine = |reader: &mut Reader<'_>, number: usize| {
            let offset = reader.unit(number as u32)?.header.root_offset().0 as u32;
            let (mut pending, mut found) = (vec![reader.entry(Die { unit: number as u32, offset })?], Vec::new());
            while let Some(scope) = pending.pop() {
                for entry in scope.children(TAGS)? {
                    if matches!(entry.tag(), DW_TAG_namespace | DW_TAG_module) {
                        pending.push(entry);
                    } else if !entry.flag(DW_AT_declaration) {
                        let (die, described) = (entry.die(), Described::new(reader, entry)?);
                        let is_external = described.with(DW_AT_external).is_some();
                        found.extend(described.symbol()?.filter(|it| is_wanted(it)).map(|it| (it, die, is_external)));
                    }
                }
            }
            Ok(found)
        };
        let count = self.indices.len();
        let report = |done| self.report("comparing", done, count);
        let found = parallel::map(count, 1, report, || Reader::new(&self.units), examine)?;
        let mut by_symbol = HashMap::<_, Candidates>::new();
        for (symbol, die, is_external) in found.into_iter().flatten() {
            let candidates = by_symbol.entry(symbol).or_default();
            match is_external {
                true => candidates.external = candidates.external.or(Some(die)),
                false => candidates.local.push(die),
            }
        }
        Ok(by_symbol)
    }
}

impl Candidates {
    /// The definition that an alias can only mean. Several in one unit are instances of one function.
    pub fn only(&self) -> Option<Die> {
        let is_one = |first: &&Die| self.local.iter().all(|other| other.unit == first.unit);
        self.external.or(self.local.first().filter(is_one).copied())
    }
}
