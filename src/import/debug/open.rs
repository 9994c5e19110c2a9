//! Opening a binary: finding its debug information, and choosing the format that reads it.

use std::path::Path;

use super::binary::{self, Binary, Data, Files, Machine, Search};
use super::dwarf::Dwarf;
use super::format::Format;
use super::{DebugInfo, DebugOptions};
use crate::error::{Error, ErrorKind, Result, error};

impl DebugInfo {
    pub(super) fn read(data: Data, path: &Path, options: DebugOptions) -> Result<Self> {
        let objects = binary::objects(binary::slice_for(options.target.as_ref(), data, path)?, path)?;
        let mut opening = Opening { path, options: &options, files: Files::default(), absence: None };
        let mut debug_files = objects.clone();
        let (machine, format) = opening.read_objects(&mut debug_files)?;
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

impl Opening<'_> {
    /// An object whose debug information is in a separate file is replaced by that.
    fn read_objects(&mut self, objects: &mut [Binary]) -> Result<(Machine, Box<dyn Format>)> {
        let mut with_dwarf = Vec::new();
        for object in objects.iter() {
            with_dwarf.extend(object.has_dwarf()?.then(|| object.clone()));
        }
        let mut machine = Machine::of_all(if with_dwarf.is_empty() { objects } else { &with_dwarf })?;
        let search = Search { directories: &self.options.directories, target: &machine.target.clone() };
        if with_dwarf.is_empty() {
            match search.debug_file(objects[0].clone()) {
                Ok(found) => (with_dwarf, objects[0]) = (vec![found.clone()], found),
                Err(error) if error.kind() == ErrorKind::NoDebugInfo => self.absence = Some(error),
                Err(error) => return Err(error),
            }
        }
        let report = |done, total| self.options.report("indexing", done, total);
        let mut dwarf = Dwarf::open(self.path, &with_dwarf, &search, &mut self.files, &report)?;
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
