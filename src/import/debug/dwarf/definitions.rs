//! The entries that define functions and variables. What one says may be spread over the entries that it refers to.

use gimli::constants::*;
use gimli::{Expression, Operation};

use super::reader::{Entry, Reader, Value};
use super::units::Die;
use super::{Dwarf, node};
use crate::error::Result;
use crate::import::debug::format::{Declared, DeclaredType, Definitions, Format, Report};
use crate::import::debug::node::{Function, Link};
use crate::import::debug::parallel;
use crate::limits;

/// Before DWARF 4, a mangled name has MIPS's attribute.
const LINKAGE_NAMES: [DwAt; 2] = [DW_AT_linkage_name, DW_AT_MIPS_linkage_name];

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

    pub fn declared(&self, dwarf: &Dwarf) -> Result<Declared> {
        let ty = match self.0[0].tag() {
            DW_TAG_subprogram => DeclaredType::Function(self.function(dwarf)?, self.source().unit.number),
            _ => DeclaredType::Variable(self.ty()?),
        };
        Ok(Declared { name: self.name()?, ty })
    }

    /// That of a variable, or of a function's result.
    fn ty(&self) -> Result<Link> {
        self.with(DW_AT_type).map_or(Ok(None), |entry| entry.reference(DW_AT_type))
    }

    /// The entry that has the source's parameters, which an optimised instance need not.
    fn source(&self) -> &Entry<'a> {
        self.0.iter().find(|entry| entry.value(DW_AT_abstract_origin).is_none()).unwrap_or(&self.0[0])
    }

    fn function(&self, dwarf: &Dwarf) -> Result<Function> {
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
            unit.is_c() && dwarf.producer(unit.number).marks_prototypes && self.with(DW_AT_prototyped).is_none();
        Ok(function)
    }

    /// Whether it says more than its name, which is all that `-g1` and assemblers record.
    pub fn has_types(&self, dwarf: &Dwarf) -> bool {
        let unit = &self.source().unit;
        let index = &dwarf.indices[unit.number as usize];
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

/// The definitions of the symbols that are wanted.
pub(super) fn find(
    dwarf: &Dwarf,
    is_wanted: &(dyn Fn(&str) -> bool + Sync),
    report: Report<'_>,
) -> Result<Definitions> {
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
    let count = dwarf.indices.len();
    let report = |done| report(done, count);
    let found = parallel::map(count, 1, report, || Reader::new(&dwarf.units), examine)?;
    let mut by_symbol = Definitions::new();
    for (symbol, die, is_external) in found.into_iter().flatten() {
        by_symbol.entry(symbol).or_default().add(die, is_external);
    }
    Ok(by_symbol)
}
