//! Opening a binary: gathering its units from every file that has some, and indexing them.

use std::path::Path;

use gimli::RunTimeEndian;
use hashbrown::{HashMap, HashSet};

use super::file::{Binary, Data};
use super::index::{RecentNames, UnitIndex};
use super::machine::Machine;
use super::reader::Reader;
use super::search::{Search, with_suffix};
use super::units::Units;
use super::{DebugInfo, DebugOptions, parallel};
use crate::error::{ErrorKind, Result, error};
use crate::units::ByteOrder;

impl DebugInfo {
    pub(super) fn read(data: Data, path: &Path, options: DebugOptions) -> Result<Self> {
        let (binary, directories) = (Binary::new(data, path)?, options.directories.clone());
        let (machine, search) = (Machine::of(&binary)?, Search { directories: &directories });
        let (debug_file, absence) = match search.debug_file(binary.clone()) {
            Err(error) if error.kind() == ErrorKind::NoDebugInfo => (binary.clone(), Some(error)),
            found => (found?, None),
        };
        let is_little = machine.target.byte_order() == ByteOrder::Little;
        let mut units = Units::new(if is_little { RunTimeEndian::Little } else { RunTimeEndian::Big });
        if absence.is_none() {
            units.add(&debug_file, false)?;
            units.add(&debug_file, true)?;
            if let Some(supplement) = search.supplement(&debug_file)? {
                units.add_supplement(&supplement)?;
            }
        }
        let mut info = Self {
            path: path.to_owned(),
            binary,
            debug_file,
            absence,
            machine,
            usual_producer: Default::default(),
            unit_options: HashMap::new(),
            usual_options: None,
            options,
            units,
            indices: Vec::new(),
            directory: Default::default(),
            skeletons: HashMap::new(),
            missing: Vec::new(),
            found: Default::default(),
            misses: Default::default(),
        };
        info.index_new_units()?;
        info.forget_other_binaries();
        info.add_split_units(&search)?;
        if info.absence.is_none() && !info.indices.iter().any(|index| index.has_types) {
            let reason = info.missing_files().unwrap_or_else(|| "build it with -g, not -g1 or line tables only".into());
            info.absence = Some(error!(NoDebugInfo, "{} has no debug information for types: {reason}", path.display()));
        }
        if let Some(error) = info.absence.take_if(|_| !info.options.accepts_stripped) {
            return Err(error);
        }
        info.refine_target();
        Ok(info)
    }

    fn index_new_units(&mut self) -> Result<()> {
        let (first, count) = (self.indices.len(), self.units.starts.len() - self.indices.len());
        let string_bytes = self.units.parts.iter().map(|part| part.strings.len()).max().unwrap_or(0);
        let start = || (Reader::new(&self.units), RecentNames::new(string_bytes));
        let index = |(reader, recent): &mut (Reader<'_>, RecentNames), unit: usize| {
            UnitIndex::new(&*reader.unit((first + unit) as u32)?, recent)
        };
        let new = parallel::map(count, 1, |done| self.report("indexing", done, count), start, index)?;
        self.indices.extend(new);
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
        for (_, index) in (0..).zip(&mut self.indices).filter(|(unit, _)| !used.contains(unit)) {
            (index.hashes, index.offsets) = Default::default();
        }
    }

    /// The skeleton units whose split unit is not here yet.
    fn lone_skeletons(&self) -> Vec<&UnitIndex> {
        let (skeletons, others): (Vec<_>, Vec<_>) = self.indices.iter().partition(|index| index.split_file.is_some());
        let present: HashSet<_> = others.iter().filter_map(|index| index.split_id).collect();
        skeletons.into_iter().filter(|index| index.split_id.is_some_and(|id| !present.contains(&id))).collect()
    }

    fn add_split_units(&mut self, search: &Search<'_>) -> Result<()> {
        let skeletons = (0..).zip(&self.indices).filter(|(_, index)| index.split_file.is_some());
        self.skeletons = skeletons.filter_map(|(unit, index)| Some((index.split_id?, unit))).collect();
        let package = with_suffix(&self.path, ".dwp");
        if !self.lone_skeletons().is_empty() && package.is_file() {
            let wanted = self.lone_skeletons().len();
            self.units.add(&Binary::open(&package)?, true)?;
            self.index_new_units()?;
            if self.lone_skeletons().len() == wanted {
                return Err(self.stale(&package));
            }
        }
        let files = |info: &Self| -> Vec<_> {
            info.lone_skeletons().into_iter().filter_map(|index| index.split_file.clone()).collect()
        };
        let mut added = HashSet::new();
        for (folder, name) in files(self) {
            match search.split_file(&self.path, &folder, &name) {
                Some(path) if added.insert(path.clone()) => self.units.add(&Binary::open(&path)?, true)?,
                Some(_) => {}
                None => self.missing.push(folder.join(name)),
            }
        }
        self.index_new_units()?;
        match files(self).into_iter().find_map(|(folder, name)| search.split_file(&self.path, &folder, &name)) {
            Some(path) => Err(self.stale(&path)),
            None => Ok(()),
        }
    }

    fn stale(&self, path: &Path) -> crate::Error {
        error!(NoDebugInfo, "{} is from another build of {}", path.display(), self.path.display())
    }

    pub(super) fn missing_files(&self) -> Option<String> {
        let (first, rest) = self.missing.split_first()?;
        Some(match rest.len() {
            0 => format!("the split DWARF file {} is missing", first.display()),
            more => format!("the split DWARF files {} and {more} more are missing", first.display()),
        })
    }
}
