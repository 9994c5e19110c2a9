//! Opening a binary: finding its debug information, and choosing the format that reads it.

use std::path::Path;

use super::binary::{self, Bare, Binary, Data, Files, Machine, Search};
use super::btf::Btf;
use super::dwarf::Dwarf;
use super::format::Format;
use super::pdb::Pdb;
use super::{DebugInfo, DebugOptions};
use crate::error::{Error, ErrorKind, Result, error};
use crate::target::Target;

impl DebugInfo {
    pub(super) fn read(data: Data, path: &Path, options: DebugOptions) -> Result<Self> {
        let bare = Bare::of(&data).map(|kind| (kind, Binary { path: path.to_owned(), data: data.clone() }));
        let objects = match bare {
            None => binary::objects(binary::slice_for(options.target.as_ref(), data, path)?, path)?,
            Some(_) => Vec::new(),
        };
        let mut opening = Opening { path, options: &options, files: Files::default(), absence: None };
        let mut debug_files = objects.clone();
        let (machine, format) = match bare {
            Some((Bare::Btf, file)) => opening.read_btf(file)?,
            Some((Bare::Pdb, file)) => {
                Pdb::open(file, &mut opening.files).map(|(machine, pdb)| (machine, opening.checked(pdb)))?
            }
            None => opening.read_objects(&mut debug_files)?,
        };
        let Opening { files, mut absence, .. } = opening;
        if let Some(error) = absence.take_if(|_| !options.accepts_stripped) {
            return Err(error);
        }
        let (path, (directory, found, misses)) = (path.to_owned(), Default::default());
        Ok(Self { path, objects, debug_files, files, absence, machine, options, format, directory, found, misses })
    }
}

struct Opening<'a> {
    path: &'a Path,
    options: &'a DebugOptions,
    files: Files,
    /// Why there are no types.
    absence: Option<Error>,
}

type Opened = (Machine, Box<dyn Format>);

impl Opening<'_> {
    fn read_btf(&mut self, file: Binary) -> Result<Opened> {
        let search = Search { directories: &self.options.directories, target: None };
        let btf = Btf::open(&[file], &search, &mut self.files)?.expect("the file starts with a table");
        Ok((btf.machine(self.options.target.as_ref())?, Box::new(btf)))
    }

    fn checked(&mut self, pdb: Pdb) -> Box<dyn Format> {
        let path = self.path.display();
        self.absence = (!pdb.has_types())
            .then(|| error!(NoDebugInfo, "{path} has no debug information for types: the PDB has only public symbols"));
        Box::new(pdb)
    }

    /// DWARF says the most, so another format is read only where that has no types.
    fn read_objects(&mut self, objects: &mut [Binary]) -> Result<Opened> {
        let originals = objects.to_vec();
        let (machine, dwarf) = self.read_dwarf(objects)?;
        if self.absence.is_none() {
            return Ok((machine, dwarf));
        }
        let target = machine.target.clone();
        let search = Search { directories: &self.options.directories, target: Some(&target) };
        match self.read_other(&originals, &search, &target) {
            Ok(Some(other)) => return Ok((machine, other)),
            Ok(None) => {}
            Err(error) if error.kind() == ErrorKind::NoDebugInfo => self.absence = Some(error),
            Err(error) => return Err(error),
        }
        Ok((machine, dwarf))
    }

    fn read_other(
        &mut self,
        objects: &[Binary],
        search: &Search<'_>,
        target: &Target,
    ) -> Result<Option<Box<dyn Format>>> {
        if let Some(btf) = Btf::open(objects, search, &mut self.files)? {
            self.absence = None;
            return Ok(Some(Box::new(btf)));
        }
        let pdb = match Pdb::named_by(&objects[0], search, &mut self.files)? {
            None => Pdb::in_objects(objects, target, &mut self.files)?,
            named => named,
        };
        Ok(pdb.map(|pdb| self.checked(pdb)))
    }

    /// An object whose DWARF is in a separate file is replaced by that.
    fn read_dwarf(&mut self, objects: &mut [Binary]) -> Result<Opened> {
        let mut with_dwarf = Vec::new();
        for object in objects.iter() {
            with_dwarf.extend(object.has_dwarf()?.then(|| object.clone()));
        }
        let mut machine = Machine::of_all(if with_dwarf.is_empty() { objects } else { &with_dwarf })?;
        let target = machine.target.clone();
        let search = Search { directories: &self.options.directories, target: Some(&target) };
        if with_dwarf.is_empty() {
            match search.debug_file(objects[0].clone()) {
                Ok(found) => (with_dwarf, objects[0]) = (vec![found.clone()], found),
                Err(error) if error.kind() == ErrorKind::NoDebugInfo => self.absence = Some(error),
                Err(error) => return Err(error),
            }
        }
        let report = |done, total| self.options.report("indexing", done, total);
        let mut dwarf = Dwarf::open(self.path, &with_dwarf, target.byte_order(), &search, &mut self.files, &report)?;
        if self.absence.is_none() && !dwarf.has_types() {
            let reason =
                dwarf.missing_files().unwrap_or_else(|| "build it with -g, not -g1 or line tables only".into());
            let path = self.path.display();
            self.absence = Some(error!(NoDebugInfo, "{path} has no debug information for types: {reason}"));
        }
        dwarf.refine_target(&mut machine);
        Ok((machine, Box::new(dwarf)))
    }
}
