//! Gathers the tables of some files, and finds the kernel that a module's table continues.

use std::sync::Arc;

use super::table::{Table, Tag};
use super::types::is_declaration;
use super::{Btf, Unit};
use crate::error::{Result, bail};
use crate::import::debug::binary::{Bare, Binary, Files, Search};
use crate::import::debug::directory::{UnitNames, name_hash};

/// The tables of a raw file, or of a section of an object file.
fn tables_in(file: &Binary, section: &str) -> Result<Vec<Table>> {
    if Bare::of(&file.data) == Some(Bare::Btf) {
        return if section == ".BTF" { Table::read_all(file) } else { Ok(Vec::new()) };
    }
    let mut tables = Vec::new();
    for data in Binary::new(file.data.clone(), &file.path)?.sections_named(section)? {
        tables.extend(Table::read_all(&Binary { path: file.path.clone(), data })?);
    }
    Ok(tables)
}

fn kernel_in(file: &Binary) -> Result<Arc<Table>> {
    match tables_in(file, ".BTF")?.pop().filter(|table| !table.is_split()) {
        Some(table) => Ok(Arc::new(table)),
        None => bail!(NoDebugInfo, "{} does not have a kernel's BTF", file.path.display()),
    }
}

impl Btf {
    /// `None` if none of these has BTF. Those that do are added to `files`, with any kernel that they refer to.
    pub fn open(binaries: &[Binary], search: &Search<'_>, files: &mut Files) -> Result<Option<Self>> {
        let mut btf = Self { units: Vec::new(), names: Vec::new() };
        for binary in binaries {
            for mut table in tables_in(binary, ".BTF")? {
                files.add(binary);
                let base = table.is_split().then(|| btf.add_base(&mut table, binary, search, files)).transpose()?;
                btf.add(Unit { table: Arc::new(table), base, is_distilled: false }, false)?;
            }
        }
        Ok((!btf.units.is_empty()).then_some(btf))
    }

    fn add_base(&mut self, table: &mut Table, module: &Binary, search: &Search<'_>, files: &mut Files) -> Result<u32> {
        // With a base of its own a module fits any kernel, so only one that the user has named can be trusted.
        if let Some(distilled) = tables_in(module, ".BTF.base")?.pop().map(Arc::new) {
            let read = |file: Binary| Ok(Some((kernel_in(&file)?, file)));
            if let Ok((kernel, file)) = search.first_file(search.named_kernels(), read) {
                files.add(&file);
                self.add(Unit { table: kernel, base: None, is_distilled: false }, true)?;
            }
            table.set_base(&distilled);
            return self.add(Unit { table: distilled, base: None, is_distilled: true }, true);
        }
        let fitting = |file: Binary| {
            let kernel = kernel_in(&file)?;
            table.set_base(&kernel);
            Ok(table.fits_its_base().then_some((kernel, file)))
        };
        match search.first_file(search.kernels_for(module), fitting) {
            Ok((kernel, file)) => {
                files.add(&file);
                self.add(Unit { table: kernel, base: None, is_distilled: false }, true)
            }
            Err(report) => bail!(
                NoDebugInfo,
                "{} has split BTF, which needs that of its kernel: give the kernel as a debug directory{report}",
                module.path.display()
            ),
        }
    }

    fn add(&mut self, unit: Unit, is_borrowed: bool) -> Result<u32> {
        let mut names = UnitNames { is_borrowed, ..UnitNames::default() };
        for (id, entry) in
            unit.table.entries(&[Tag::Struct, Tag::Union, Tag::Enum, Tag::Enum64, Tag::Forward, Tag::Typedef])
        {
            if let Some(name) = unit.table.name(id, entry.name)? {
                let is_stub = unit.is_distilled && matches!(entry.tag, Tag::Struct | Tag::Union);
                names.add(name_hash(name.as_bytes()), is_stub || is_declaration(&entry), id);
            }
        }
        self.names.push(names);
        self.units.push(unit);
        Ok(self.units.len() as u32 - 1)
    }
}
