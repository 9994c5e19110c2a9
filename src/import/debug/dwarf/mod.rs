//! DWARF 2 to 5: <https://dwarfstd.org/doc/DWARF5.pdf>.

#![allow(non_upper_case_globals, reason = "gimli spells DWARF's constants as the standard does")]

mod classes;
mod cursor;
mod declarations;
mod definitions;
mod fingerprint;
mod index;
mod members;
mod node;
mod open;
mod options;
mod reader;
mod refine;
mod templates;
mod types;
mod units;

use std::path::PathBuf;

use hashbrown::HashMap;

use self::index::UnitIndex;
use self::options::Options;
use self::types::TypeReader;
use super::directory::UnitNames;
use super::format::{Definitions, Format, ReadTypes, Report};
use super::producer::Producer;
use crate::error::Result;
use crate::target::{Target, ValueKinds};

pub(super) struct Dwarf {
    units: units::Units,
    indices: Vec<UnitIndex>,
    names: Vec<UnitNames>,
    /// That of the first unit which names one.
    usual_producer: Producer,
    /// Each set of options that a unit records, and the first of them.
    unit_options: HashMap<Box<str>, Options>,
    usual_options: Option<Box<str>>,
    /// The skeleton unit for each id of a split unit.
    skeletons: HashMap<u64, u32>,
    missing: Vec<PathBuf>,
}

impl Dwarf {
    pub fn has_types(&self) -> bool {
        self.indices.iter().any(|index| index.has_types)
    }
}

impl Format for Dwarf {
    fn reader(&self) -> Box<dyn ReadTypes<'_> + '_> {
        Box::new(TypeReader::new(self))
    }

    fn names(&self) -> &[UnitNames] {
        &self.names
    }

    fn defined_symbols(&self, is_wanted: &(dyn Fn(&str) -> bool + Sync), report: Report<'_>) -> Result<Definitions> {
        definitions::find(self, is_wanted, report)
    }

    /// A type unit or a partial unit names no producer of its own.
    fn producer(&self, unit: u32) -> Producer {
        self.indices[unit as usize].producer.unwrap_or(self.usual_producer)
    }

    fn other_convention(&self, unit: u32) -> Option<&'static str> {
        self.options_in(&self.indices[unit as usize])?.other_convention
    }

    fn values_moved(&self, unit: Option<u32>, target: &Target) -> ValueKinds {
        let add = |all, options: &Options| all | options.values_moved_from(target);
        match unit {
            Some(unit) => self.options_in(&self.indices[unit as usize]).into_iter().fold(ValueKinds::NONE, add),
            None => self.unit_options.values().fold(ValueKinds::NONE, add),
        }
    }

    fn records_options(&self) -> bool {
        self.compiled_units().all(|index| index.options.is_some())
    }

    fn marks_atomics(&self) -> bool {
        self.indices.iter().all(|index| !index.has_types || index.marks_atomics)
    }

    fn missing_files(&self) -> Option<String> {
        let (first, rest) = self.missing.split_first()?;
        Some(match rest.len() {
            0 => format!("the split DWARF file {} is missing", first.display()),
            more => format!("the split DWARF files {} and {more} more are missing", first.display()),
        })
    }
}
