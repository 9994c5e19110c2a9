//! Imports the types of what a binary exports, with all that they hold or point to.

use hashbrown::{HashMap, HashSet};

use super::DebugInfo;
use super::binary::{self, Table};
use super::build::Builder;
use super::digest::hash;
use super::format::{Candidates, Declared, DeclaredType, Definitions, VirtualSlot};
use super::node::{EntryId, Link};
use crate::context::Context;
use crate::error::{ErrorKind, Result, bail};
use crate::import::exports::{Export, Exports, Symbol, SymbolKind, VirtualFunction};
use crate::target::{Arch, ValueKinds};
use crate::types::TypeId;

const UNDESCRIBED: &str = "the debug information does not give its type";

impl DebugInfo {
    /// Whether the binary is a shared library, whose callers see only what its exports lead to.
    pub fn is_library(&self) -> Result<bool> {
        self.files.while_unchanged(|| Ok(Table::read(&self.objects)?.is_some_and(|table| table.is_library)))
    }

    /// The values whose registers depend on options that a unit does not record. Only x86 has no mark for them.
    fn unsettled_values(&self) -> ValueKinds {
        let is_x86 = matches!(self.target().triple.arch, Arch::X86 | Arch::X86_64);
        match is_x86 && !self.format.records_options() {
            true => self.target().values_moved_by_feature("arch="),
            false => ValueKinds::NONE,
        }
    }

    fn defined_symbols(&self, is_wanted: impl Fn(&str) -> bool + Sync) -> Result<Definitions> {
        self.format.defined_symbols(&is_wanted, &|done, total| self.options.report("comparing", done, total))
    }
}

impl Context {
    /// Imports the types of the functions and variables that a binary exports, and every type that those lead to.
    ///
    /// The exports of an object file are its global symbols that are not hidden.
    pub fn import_exports(&mut self, info: &DebugInfo) -> Result<Exports> {
        let mut exports = Exports::default();
        self.import(info, &[], |builder| {
            let table = Table::read(&info.objects)?;
            exports.is_library = table.as_ref().is_some_and(|table| table.is_library);
            exports.soname = table.as_ref().and_then(|table| table.soname.clone());
            exports.unsettled_values = info.unsettled_values();
            exports.marks_atomics = info.format.marks_atomics();
            let definitions = table.map_or_else(|| external_definitions(info), |table| definitions_of(info, table))?;
            for (symbol, id) in definitions {
                exports.symbols.push(builder.export(symbol, id)?);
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
fn definitions_of(info: &DebugInfo, table: Table) -> Result<Vec<(Symbol, Link)>> {
    // `stdcall` and `fastcall` decorate names on Windows: `f@8` and `@f@8`. C++'s names there start with `?`.
    fn plain(name: &str) -> &str {
        if name.starts_with('?') { name } else { name.trim_start_matches('@').split('@').next().unwrap_or_default() }
    }
    let aliases = binary::aliases(&info.debug_files)?;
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
fn external_definitions(info: &DebugInfo) -> Result<Vec<(Symbol, Link)>> {
    let (reader, mut found) = (info.format.reader(), Vec::new());
    for (name, candidates) in info.defined_symbols(|_| true)? {
        if let Some(id) = candidates.external {
            let is_function = reader.symbol(id)?.is_none_or(|it| it.is_function());
            let kind = if is_function { SymbolKind::Function } else { SymbolKind::Variable };
            found.push((Symbol::plain(name, kind), Some(id)));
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

impl Builder<'_, '_> {
    fn export(&mut self, symbol: Symbol, id: Link) -> Result<Export> {
        let info = self.digests.info;
        let described = id.map(|id| self.digests.reader.symbol(id)).transpose()?.flatten();
        let fits = |it: &Declared| it.is_function() == (symbol.kind == SymbolKind::Function);
        let Some(described) = described.filter(fits) else {
            let reason = info.format.missing_files().unwrap_or_else(|| UNDESCRIBED.to_owned());
            return Ok(Export { symbol, source_name: None, ty: Err(reason) });
        };
        self.root_owner = hash(&symbol.name);
        let source_name =
            described.name.clone().filter(|_| symbol.name.starts_with("_Z") || symbol.name.starts_with('?'));
        Ok(Export { symbol, source_name, ty: or_reason(self.type_of(&described))? })
    }

    fn type_of(&mut self, declared: &Declared) -> Result<TypeId> {
        match declared.ty {
            DeclaredType::Function(ref function, unit) => self.build_function(function, unit),
            DeclaredType::Variable(Some(ty)) => Ok(self.build(ty)?.ty),
            DeclaredType::Variable(None) => bail!(NoDebugInfo, "{UNDESCRIBED}"),
        }
    }

    /// Defines each record that has only been declared so far, and then those that it points to.
    fn follow_pointers(&mut self, exports: &mut Exports) -> Result<()> {
        let (mut seen, mut next) = (HashSet::new(), 0);
        while let Some(&id) = self.met.get(next) {
            next += 1;
            if !seen.insert(id) {
                continue;
            }
            let head = self.digests.reader.head(id)?;
            match or_reason(self.build(id))? {
                Ok(built) if head.is_record() && !head.is_c && !head.is_declaration => {
                    if !exports.virtual_functions.contains_key(&built.ty) {
                        exports.virtual_functions.insert(built.ty, self.virtual_functions(id)?);
                    }
                }
                // C++ compilers leave a class that they use to another unit.
                Ok(built) if built.is_missing && !head.is_c => {
                    exports.undefined.insert(self.cx.types().canonical(built.ty));
                }
                Ok(_) => {}
                Err(reason) => self.lost.push((id, reason)),
            }
        }
        for (id, reason) in std::mem::take(&mut self.lost) {
            let name = self.digests.reader.full_name(self.digests.reader.underlying(id)?.0)?;
            exports.omissions.push((name.unwrap_or_else(|| "an unnamed type".to_owned()), reason));
        }
        Ok(())
    }

    fn virtual_functions(&mut self, class: EntryId) -> Result<Vec<VirtualFunction>> {
        let mut found = Vec::new();
        for VirtualSlot { slot, symbol, function } in self.digests.reader.virtual_functions(class)? {
            let ty = or_reason(self.type_of(&function))?.ok();
            found.push(VirtualFunction { name: function.name.unwrap_or_default(), symbol, slot, ty });
        }
        Ok(found)
    }
}
