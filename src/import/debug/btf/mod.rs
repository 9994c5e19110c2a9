//! The BPF Type Format, in which Linux describes itself: <https://docs.kernel.org/bpf/btf.html>.
//!
//! A unit is one table, and an entry's offset is its type's id.

mod machine;
mod open;
mod table;
mod types;

use std::sync::Arc;

use self::table::{Table, Tag};
use super::directory::UnitNames;
use super::format::{Definitions, Format, ReadTypes, Report};
use super::node::EntryId;
use crate::error::Result;

pub(super) struct Btf {
    units: Vec<Unit>,
    names: Vec<UnitNames>,
}

struct Unit {
    table: Arc<Table>,
    /// The number of the unit that has the table's base.
    base: Option<u32>,
    /// It is a module's `.BTF.base`, which gives only the names and sizes of the kernel's records.
    is_distilled: bool,
}

impl Format for Btf {
    fn reader(&self) -> Box<dyn ReadTypes<'_> + '_> {
        Box::new(types::TypeReader(self))
    }

    fn names(&self) -> &[UnitNames] {
        &self.names
    }

    fn defined_symbols(&self, is_wanted: &(dyn Fn(&str) -> bool + Sync), _: Report<'_>) -> Result<Definitions> {
        const STATIC: u32 = 0;
        const GLOBAL: u32 = 1;
        let mut found = Definitions::new();
        for (unit, Unit { table, .. }) in (0..).zip(&self.units).filter(|it| !self.names[it.0 as usize].is_borrowed) {
            for (id, entry) in table.entries(&[Tag::Function, Tag::Variable]) {
                let linkage = if entry.tag == Tag::Function { entry.count as u32 } else { entry.word(0) };
                let name = table.name(id, entry.name)?.filter(|name| is_wanted(name));
                if let (Some(name), STATIC | GLOBAL) = (name, linkage) {
                    found.entry(name.into_owned()).or_default().add(EntryId { unit, offset: id }, linkage == GLOBAL);
                }
            }
        }
        Ok(found)
    }
}
