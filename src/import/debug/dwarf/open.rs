//! Gathers a binary's units from every file that has some, and indexes them.

use std::path::Path;

use gimli::RunTimeEndian;
use hashbrown::{HashMap, HashSet};

use super::Dwarf;
use super::index::{RecentNames, UnitIndex};
use super::reader::Reader;
use super::types::TypeReader;
use super::units::{Die, Units};
use crate::error::{Error, Result, error};
use crate::import::debug::binary::{Binary, Files, Search, with_suffix};
use crate::import::debug::directory::{UnitNames, name_hash};
use crate::import::debug::format::{ReadTypes, Report};
use crate::import::debug::parallel;
use crate::units::ByteOrder;

impl Dwarf {
    /// `binaries` have the DWARF of the file at `path`. They are added to `files`, with any that they refer to.
    pub fn open(
        path: &Path,
        binaries: &[Binary],
        order: ByteOrder,
        search: &Search<'_>,
        files: &mut Files,
        report: Report<'_>,
    ) -> Result<Self> {
        let is_little = order == ByteOrder::Little;
        let mut units = Units::new(if is_little { RunTimeEndian::Little } else { RunTimeEndian::Big });
        for binary in binaries {
            files.add(binary);
            units.add(binary, false)?;
            units.add(binary, true)?;
        }
        if let [binary] = binaries
            && let Some(supplement) = search.supplement(binary)?
        {
            files.add(&supplement);
            units.add_supplement(&supplement)?;
        }
        let mut dwarf = Self {
            units,
            indices: Vec::new(),
            names: Vec::new(),
            usual_producer: Default::default(),
            unit_options: HashMap::new(),
            usual_options: None,
            skeletons: HashMap::new(),
            missing: Vec::new(),
        };
        dwarf.index_new_units(report)?;
        dwarf.forget_other_binaries();
        dwarf.add_split_units(path, search, files, report)?;
        dwarf.index_simple_templates()?;
        Ok(dwarf)
    }

    fn index_new_units(&mut self, report: Report<'_>) -> Result<()> {
        let (first, count) = (self.indices.len(), self.units.starts.len() - self.indices.len());
        let string_bytes = self.units.parts.iter().map(|part| part.strings.len()).max().unwrap_or(0);
        let start = || (Reader::new(&self.units), RecentNames::new(string_bytes));
        let index = |(reader, recent): &mut (Reader<'_>, RecentNames), unit: usize| {
            UnitIndex::new(&*reader.unit((first + unit) as u32)?, recent)
        };
        for (index, names) in parallel::map(count, 1, |done| report(done, count), start, index)? {
            self.indices.push(index);
            self.names.push(names);
        }
        Ok(())
    }

    /// Indexes each instance whose name omits its arguments under its whole name, which may need any unit to spell.
    fn index_simple_templates(&mut self) -> Result<()> {
        let has_some = |&unit: &usize| !self.indices[unit].simple_templates.is_empty();
        let units: Vec<_> = (0..self.indices.len()).filter(has_some).collect();
        let rehash = |(): &mut (), number: usize| {
            let (unit, reader) = (units[number], TypeReader::new(self));
            let mut hashes = self.names[unit].hashes.clone();
            for (hash, &offset) in hashes.iter_mut().zip(&self.names[unit].offsets) {
                let die = Die { unit: unit as u32, offset };
                if self.omits_arguments(die) {
                    let whole = name_hash(reader.own_name(die)?.unwrap_or_default().as_bytes());
                    *hash = if reader.head(die)?.is_declaration { !whole } else { whole };
                }
            }
            Ok(hashes)
        };
        for (hashes, unit) in parallel::map(units.len(), 1, drop, || (), rehash)?.into_iter().zip(units) {
            self.names[unit].hashes = hashes;
        }
        Ok(())
    }

    /// A dwz file also has units that only other binaries import.
    fn forget_other_binaries(&mut self) {
        let is_own = |unit: &u32| Some(self.units.starts[*unit as usize].0) != self.units.supplement;
        let mut pending: Vec<u32> = (0..self.units.len()).filter(is_own).collect();
        let mut used: HashSet<u32> = pending.iter().copied().collect();
        while let Some(unit) = pending.pop() {
            pending.extend(self.indices[unit as usize].imports.iter().filter(|&&other| used.insert(other)));
        }
        for (_, names) in (0..).zip(&mut self.names).filter(|(unit, _)| !used.contains(unit)) {
            *names = UnitNames::default();
        }
    }

    /// The skeleton units whose split unit is not here yet.
    fn lone_skeletons(&self) -> Vec<&UnitIndex> {
        let (skeletons, others): (Vec<_>, Vec<_>) = self.indices.iter().partition(|index| index.split_file.is_some());
        let present: HashSet<_> = others.iter().filter_map(|index| index.split_id).collect();
        skeletons.into_iter().filter(|index| index.split_id.is_some_and(|id| !present.contains(&id))).collect()
    }

    fn add_split_units(
        &mut self,
        binary: &Path,
        search: &Search<'_>,
        files: &mut Files,
        report: Report<'_>,
    ) -> Result<()> {
        let skeletons = (0..).zip(&self.indices).filter(|(_, index)| index.split_file.is_some());
        self.skeletons = skeletons.filter_map(|(unit, index)| Some((index.split_id?, unit))).collect();
        let package = with_suffix(binary, ".dwp");
        if !self.lone_skeletons().is_empty() && package.is_file() {
            let wanted = self.lone_skeletons().len();
            self.add_split_file(&package, files)?;
            self.index_new_units(report)?;
            if self.lone_skeletons().len() == wanted {
                return Err(stale(&package, binary));
            }
        }
        let wanted = |info: &Self| -> Vec<_> {
            info.lone_skeletons().into_iter().filter_map(|index| index.split_file.clone()).collect()
        };
        let mut added = HashSet::new();
        for (folder, name) in wanted(self) {
            match search.split_file(binary, &folder, &name) {
                Some(path) if added.insert(path.clone()) => self.add_split_file(&path, files)?,
                Some(_) => {}
                None => self.missing.push(folder.join(name)),
            }
        }
        self.index_new_units(report)?;
        match wanted(self).into_iter().find_map(|(folder, name)| search.split_file(binary, &folder, &name)) {
            Some(path) => Err(stale(&path, binary)),
            None => Ok(()),
        }
    }

    fn add_split_file(&mut self, path: &Path, files: &mut Files) -> Result<()> {
        let binary = Binary::open(path)?;
        files.add(&binary);
        self.units.add(&binary, true)
    }
}

fn stale(path: &Path, binary: &Path) -> Error {
    error!(NoDebugInfo, "{} is from another build of {}", path.display(), binary.display())
}
