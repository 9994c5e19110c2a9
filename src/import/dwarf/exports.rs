//! Imports the types of what a binary exports, with all that they hold or point to.

use gimli::constants::*;
use hashbrown::{HashMap, HashSet};

use super::DebugInfo;
use super::build::Builder;
use super::definitions::{Candidates, Described};
use super::digest::hash;
use super::index::is_record;
use super::symbols::{self, Table};
use super::units::Die;
use crate::context::Context;
use crate::error::{ErrorKind, Result};
use crate::import::exports::{Export, Exports, Symbol, SymbolKind, VirtualFunction};
use crate::types::TypeId;

const UNDESCRIBED: &str = "the debug information does not give its type";

impl DebugInfo {
    /// Whether the binary is a shared library, whose callers see only what its exports lead to.
    pub fn is_library(&self) -> Result<bool> {
        self.while_unchanged(|| Ok(Table::read(&self.binary)?.is_some_and(|table| table.is_library)))
    }
}

impl Context {
    /// Imports the types of the functions and variables that a binary exports, and every type that those lead to.
    ///
    /// The exports of an object file are its global symbols that are not hidden.
    pub fn import_exports(&mut self, info: &DebugInfo) -> Result<Exports> {
        let mut exports = Exports::default();
        self.import(info, &[], |builder| {
            let table = Table::read(&info.binary)?;
            exports.is_library = table.as_ref().is_some_and(|table| table.is_library);
            exports.soname = table.as_ref().and_then(|table| table.soname.clone());
            exports.unsettled_values = info.unsettled_values();
            exports.marks_atomics = info.indices.iter().all(|index| !index.has_types || index.marks_atomics);
            let definitions = table.map_or_else(|| external_definitions(info), |table| definitions_of(info, table))?;
            for (symbol, die) in definitions {
                exports.symbols.push(builder.export(symbol, die)?);
            }
            builder.follow_pointers(&mut exports)?;
            let types = (0..builder.cx.types().len()).map(TypeId);
            exports.stand_ins = types.filter(|&ty| builder.known(("stand-in", ty)).is_some()).collect();
            Ok(())
        })?;
        Ok(exports)
    }
}

/// Finds each symbol's definition. An alias or a version has it under another name at the same place.
fn definitions_of(info: &DebugInfo, table: Table) -> Result<Vec<(Symbol, Option<Die>)>> {
    // `stdcall` and `fastcall` decorate names on Windows: `f@8` and `@f@8`.
    fn plain(name: &str) -> &str {
        name.trim_start_matches('@').split('@').next().unwrap_or_default()
    }
    let aliases = symbols::aliases(&info.debug_file)?;
    let places: HashSet<_> = table.exported.iter().filter_map(|row| row.1).collect();
    let placed = places.iter().filter_map(|&place| Some((place, aliases.get(&place)?)));
    let named: HashSet<_> =
        placed.clone().flat_map(|(place, names)| names.iter().map(move |it| (place, &**it))).collect();
    let wanted: HashSet<_> =
        table.exported.iter().map(|row| plain(&row.0.name)).chain(named.iter().map(|it| it.1)).collect();
    let defined = info.defined_symbols(|name| wanted.contains(name))?;
    let first_defined = |names: &[String]| names.iter().find_map(|name| defined.get(name).and_then(Candidates::only));
    let by_place: HashMap<_, _> = placed.filter_map(|(place, names)| Some((place, first_defined(names)?))).collect();
    let define = |(symbol, place): &(Symbol, Option<_>)| {
        let own = defined.get(plain(&symbol.name)).and_then(|candidates| candidates.external);
        let is_here = place.is_some_and(|place| named.contains(&(place, &*symbol.name)));
        let by_alias = place.and_then(|place| by_place.get(&place).copied());
        (symbol.clone(), own.filter(|_| is_here).or(by_alias).or(own.filter(|_| !symbol.is_superseded)))
    };
    Ok(table.exported.iter().map(define).collect())
}

/// The exports of a file whose symbols are not read.
fn external_definitions(info: &DebugInfo) -> Result<Vec<(Symbol, Option<Die>)>> {
    let (reader, mut found) = (super::reader::Reader::new(&info.units), Vec::new());
    for (name, candidates) in info.defined_symbols(|_| true)? {
        if let Some(die) = candidates.external {
            let is_function = reader.entry(die)?.tag() == DW_TAG_subprogram;
            let kind = if is_function { SymbolKind::Function } else { SymbolKind::Variable };
            found.push((Symbol::plain(name, kind), Some(die)));
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(found)
}

/// Damage ends the import. Any other error is the reason why one type is missing.
fn or_reason<T>(result: Result<T>) -> Result<Result<T, String>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Syntax => Err(error),
        other => Ok(other.map_err(|error| error.message().to_owned())),
    }
}

impl<'a> Builder<'a, '_> {
    fn export(&mut self, symbol: Symbol, die: Option<Die>) -> Result<Export> {
        let (info, reader) = (self.digests.info, &self.digests.reader);
        let described = die.map(|die| Described::new(reader, reader.entry(die)?)).transpose()?;
        let fits = |it: &Described<'_>| it.has_types(info) && it.is_function() == (symbol.kind == SymbolKind::Function);
        let Some(described) = described.filter(fits) else {
            let reason = info.missing_files().unwrap_or_else(|| UNDESCRIBED.to_owned());
            return Ok(Export { symbol, source_name: None, ty: Err(reason) });
        };
        self.root_owner = hash(&symbol.name);
        let source_name = described.name()?.filter(|_| symbol.name.starts_with("_Z"));
        Ok(Export { symbol, source_name, ty: or_reason(self.type_of(&described))? })
    }

    fn type_of(&mut self, described: &Described<'a>) -> Result<TypeId> {
        if described.is_function() {
            return self.build_function(&described.function(self.digests.info)?, described.source());
        }
        let ty = described.ty()?.ok_or_else(|| crate::error::error!(NoDebugInfo, "{UNDESCRIBED}"))?;
        Ok(self.build(ty)?.ty)
    }

    /// Defines each record that has only been declared so far, and then those that it points to.
    fn follow_pointers(&mut self, exports: &mut Exports) -> Result<()> {
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(&die) = self.met.get(next) {
            next += 1;
            if !seen.insert(die) {
                continue;
            }
            let entry = self.digests.reader.entry(die)?;
            match or_reason(self.build(die))? {
                Ok(built) if is_record(entry.tag()) && !entry.unit.is_c() && !entry.flag(DW_AT_declaration) => {
                    if !exports.virtual_functions.contains_key(&built.ty) {
                        exports.virtual_functions.insert(built.ty, self.virtual_functions(die)?);
                    }
                }
                // C++ compilers leave a class that they use to another unit. In C, only an opaque type has no definition.
                Ok(built) if built.is_missing && !entry.unit.is_c() => {
                    exports.undefined.insert(self.cx.types().canonical(built.ty));
                }
                Ok(_) => {}
                Err(reason) => self.lost.push((die, reason)),
            }
        }
        for (die, reason) in std::mem::take(&mut self.lost) {
            let name = self.full_name(&self.digests.underlying(die)?)?;
            exports.omissions.push((name.unwrap_or_else(|| "an unnamed type".to_owned()), reason));
        }
        Ok(())
    }

    /// GCC gives a destructor no slot, so it shows only by the slots that it takes from the others.
    fn virtual_functions(&mut self, class: Die) -> Result<Vec<VirtualFunction>> {
        let mut found = Vec::new();
        for entry in self.digests.reader.entry(class)?.children(&[DW_TAG_subprogram])? {
            let described = Described::new(&self.digests.reader, entry)?;
            if let Some(slot) = described.vtable_slot()
                && let (Some(name), Some(symbol)) = (described.name()?, described.symbol()?)
                && !name.starts_with('~')
            {
                found.push(VirtualFunction { name, symbol, slot, ty: or_reason(self.type_of(&described))?.ok() });
            }
        }
        Ok(found)
    }
}
