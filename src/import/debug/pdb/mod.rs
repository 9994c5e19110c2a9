//! CodeView, as Microsoft's tools and LLVM write it into a PDB and into COFF objects.
//!
//! A unit is a PDB or an object, and an entry's offset is its type index.

mod builtin;
mod declarations;
mod leaves;
mod msf;
mod open;
mod records;
mod streams;
mod symbols;
mod table;
mod types;

use std::sync::OnceLock;

use hashbrown::HashMap;

use self::leaves::{Index, Leaf};
use self::streams::Streams;
use self::symbols::Symbols;
use self::table::Table;
use super::binary::Data;
use super::directory::UnitNames;
use super::format::{Definitions, Format, ReadTypes, Report};
use super::node::EntryId;
use crate::error::Result;
use crate::units::Bytes;

pub(super) struct Pdb {
    units: Vec<Unit>,
    names: Vec<UnitNames>,
    pointer_size: Bytes,
}

struct Unit {
    types: Table,
    /// An object file has none.
    streams: Option<Streams>,
    /// The lists of symbol records that are outside the streams of modules.
    symbol_records: Vec<Data>,
    symbols: OnceLock<Result<Symbols>>,
    /// The file and the line of each definition.
    locations: OnceLock<Option<Locations>>,
}

struct Locations {
    ids: Option<Table>,
    strings: Data,
    /// The index of each type's [`Leaf::SourceLine`].
    lines: HashMap<Index, Index>,
}

impl Pdb {
    /// A public PDB has only the names of functions.
    pub fn has_types(&self) -> bool {
        self.units.iter().any(|unit| !unit.types.leaf_indices().is_empty())
    }
}

impl Unit {
    fn symbols(&self) -> Result<&Symbols> {
        let read = || {
            let (mut symbols, modules) = (Symbols::default(), self.streams.as_ref().map(Streams::modules).transpose()?);
            for records in self.symbol_records.iter().cloned().map(Ok).chain(modules.into_iter().flatten()) {
                symbols.add(&records?).map_err(|cause| open::bad_symbols(&self.types, cause))?;
            }
            Ok(symbols)
        };
        self.symbols.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    fn read_locations(&self) -> Option<Locations> {
        let ids = self.streams.as_ref().map(Streams::ids).transpose().ok()?;
        let table = ids.as_ref().unwrap_or(&self.types);
        let line =
            |index| if let Ok(Leaf::SourceLine { of, .. }) = table.leaf(index) { Some((of, index)) } else { None };
        let lines = table.leaf_indices().filter_map(line).collect();
        Some(Locations { ids, strings: self.streams.as_ref().and_then(Streams::strings).unwrap_or_default(), lines })
    }

    fn location(&self, index: Index) -> Option<(String, u32)> {
        let Locations { ids, strings, lines } = self.locations.get_or_init(|| self.read_locations()).as_ref()?;
        let ids = ids.as_ref().unwrap_or(&self.types);
        let Leaf::SourceLine { file, line, is_linked, .. } = ids.leaf(*lines.get(&index)?).ok()? else { return None };
        let name = match is_linked {
            true => strings.get(file as usize..)?.split(|&byte| byte == 0).next()?,
            false if let Ok(Leaf::Text(name)) = ids.leaf(file) => name,
            false => return None,
        };
        Some((String::from_utf8_lossy(name).into_owned(), line))
    }
}

impl Format for Pdb {
    fn reader(&self) -> Box<dyn ReadTypes<'_> + '_> {
        Box::new(types::TypeReader::new(self))
    }

    fn names(&self) -> &[UnitNames] {
        &self.names
    }

    /// The offset of a symbol's entry is its number among the unit's symbols.
    fn defined_symbols(&self, is_wanted: &(dyn Fn(&str) -> bool + Sync), _: Report<'_>) -> Result<Definitions> {
        let mut found = Definitions::new();
        for (unit, own) in (0..).zip(&self.units) {
            let symbols = own.symbols()?;
            for (offset, symbol) in (0..).zip(&symbols.all) {
                for name in symbols.linker_names(symbol).into_iter().flatten().filter(|name| is_wanted(name)) {
                    found.entry_ref(name).or_default().add(EntryId { unit, offset }, symbol.is_external);
                }
            }
        }
        Ok(found)
    }
}
