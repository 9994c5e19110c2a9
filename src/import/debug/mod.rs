//! Debug information. Opening a binary indexes the names of its types, and an import builds only those asked for.
//!
//! Each format is a folder that answers the questions of [`format`] in the terms of [`node`]. `binary/` opens their files.
//! The files here are the importer: they know no format, and only they change a context.

mod binary;
mod btf;
mod build;
mod classes;
mod digest;
mod directory;
mod dwarf;
mod exports;
mod format;
mod lookup;
mod names;
mod node;
mod open;
mod overlaps;
mod parallel;
mod passing;
mod pdb;
mod producer;
mod records;
mod scalars;
mod walk;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use self::binary::{Binary, Data, Files, Machine};
use self::build::Builder;
use self::digest::{Digests, hash};
use self::format::Format;
use self::lookup::Definition;
use self::names::{Kind, Query};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::hints::Misses;
use crate::target::Target;
use crate::types::TypeId;
use crate::units::Bytes;

/// How far a stage of long work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// `indexing`, `comparing` or `importing`.
    pub stage: &'static str,
    /// The steps that are done.
    pub done: usize,
    /// The steps in the stage.
    pub total: usize,
}

/// How to open a binary.
#[derive(Default)]
#[non_exhaustive]
pub struct DebugOptions {
    /// Where to look for separate debug files, before `/usr/lib/debug`. One may also be a PDB, or a module's kernel.
    pub directories: Vec<PathBuf>,
    /// Chooses among the slices of a universal binary, and stands in for the machine that BTF does not name.
    pub target: Option<Target>,
    /// Opens a binary that has no debug information for types too, for the sake of its symbols.
    pub accepts_stripped: bool,
    /// Called after each step, on the thread that asked for the work.
    pub progress: Option<Box<dyn Fn(Progress) + Send + Sync>>,
}

impl DebugOptions {
    fn report(&self, stage: &'static str, done: usize, total: usize) {
        if let Some(progress) = &self.progress {
            progress(Progress { stage, done, total });
        }
    }
}

/// One of the layouts that a name has in a binary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Namesake {
    /// The name that picks it, such as `struct node#2`.
    pub name: String,
    /// Its size, if it is a record, an enum or a scalar.
    pub size: Option<Bytes>,
    /// The source file of its definition.
    pub file: Option<String>,
    /// The line of its definition, or zero.
    pub line: u32,
    /// The first compilation unit that has it.
    pub unit: Option<String>,
    /// How many units have it.
    pub copies: usize,
}

/// The debug information of one binary, with an index of its types' names. Many threads may use it at once.
///
/// ```no_run
/// use abilayout::{Context, DebugInfo};
///
/// let kernel = DebugInfo::open("vmlinux")?;
/// let mut context = Context::new(kernel.target().clone());
/// let task = context.import_type(&kernel, "struct task_struct")?;
/// println!("{}", context.locate(task, "se.vruntime")?.bit_offset.bytes_down());
/// # Ok::<(), abilayout::Error>(())
/// ```
pub struct DebugInfo {
    path: PathBuf,
    /// The binary, or the members of an archive. A file of debug information alone has none.
    objects: Vec<Binary>,
    /// The same again, unless the debug information is in a separate file.
    debug_files: Vec<Binary>,
    files: Files,
    /// Why it has no types, if it was opened all the same.
    absence: Option<Error>,
    machine: Machine,
    options: DebugOptions,
    format: Box<dyn Format>,
    directory: directory::Directory,
    found: Mutex<Found>,
    misses: Misses,
}

/// The answers so far, by keyword and name.
type Found = HashMap<(Option<Kind>, String), Arc<[Definition]>>;

impl DebugInfo {
    /// Opens an ELF, Mach-O, COFF or WebAssembly file, an archive of those, a PDB or raw BTF, and any separate files
    /// with its debug information.
    ///
    /// Once the file has been changed in place, each look-up fails. One of more than 16 MiB is mapped into memory, and
    /// must not be truncated while a look-up runs.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, DebugOptions::default())
    }

    /// As [`Self::open`], with options.
    pub fn open_with(path: impl AsRef<Path>, options: DebugOptions) -> Result<Self> {
        let (data, watch) = Data::open(path.as_ref())?;
        let mut info = Self::read(data, path.as_ref(), options)?;
        info.files.watches.push(watch);
        Ok(info)
    }

    /// As [`Self::open_with`], for a file that is in memory. Errors call it `path`, and other files are sought beside that.
    pub fn from_bytes(bytes: Vec<u8>, path: impl AsRef<Path>, options: DebugOptions) -> Result<Self> {
        Self::read(Data::new(bytes), path.as_ref(), options)
    }

    /// Whether a file that starts with these bytes is a binary and not text. Thirty-two bytes are enough.
    pub fn is_binary(start: &[u8]) -> bool {
        binary::is_binary(start)
    }

    /// The binary's target, with GCC as its compiler if that built it all, and the options that its units record.
    /// An ELF file that names no system is taken to be for GNU/Linux.
    pub fn target(&self) -> &Target {
        &self.machine.target
    }

    /// The binary, and the separate files that its debug information was read from. One may come twice.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.path].into_iter().chain(&self.files.paths).map(PathBuf::as_path)
    }

    /// Why a binary that [`DebugOptions::accepts_stripped`] let through has no debug information for types.
    pub fn absence(&self) -> Option<&Error> {
        self.absence.as_ref()
    }

    /// Each layout that the types with a name have. Copies of one layout in many units count once.
    pub fn namesakes(&self, name: &str) -> Result<Vec<Namesake>> {
        self.files.while_unchanged(|| self.describe(&self.definitions(&Query::parse(name), 0)?))
    }

    /// The name of the calling convention that a unit's functions have, if it is not the target's.
    fn other_convention(&self, unit: u32) -> Option<&'static str> {
        self.machine.other_convention.or_else(|| self.format.other_convention(unit))
    }
}

impl Target {
    /// The target that a binary was built for, whether or not it has debug information.
    pub fn of_binary(path: impl AsRef<Path>) -> Result<Self> {
        let (path, (data, _)) = (path.as_ref(), Data::open(path.as_ref())?);
        if binary::Bare::of(&data).is_some() {
            let options = DebugOptions { accepts_stripped: true, ..DebugOptions::default() };
            return Ok(DebugInfo::read(data, path, options)?.machine.target);
        }
        Ok(Machine::of_all(&binary::objects(binary::slice_for(None, data, path)?, path)?)?.target)
    }
}

impl Context {
    /// Imports a record, an enum or a typedef with all that it holds. What it only points to is declared.
    ///
    /// The name is `struct point`, `ns::Vector<int>` or a typedef's; namespaces may be left out. If it has several
    /// layouts the error lists them, and `struct point#2` picks one. Importing a type again returns the same id.
    pub fn import_type(&mut self, info: &DebugInfo, name: &str) -> Result<TypeId> {
        let definition = info.files.while_unchanged(|| info.pick(name))?;
        let identity = hash(("root", definition.kind, &definition.name, definition.digest.clone()?));
        if let Some(ty) = self.imported(identity) {
            return Ok(ty);
        }
        if let Some(error) = info.undefined(&definition)? {
            return Err(error.within(format_args!("`{}`", definition.name)));
        }
        let ty =
            self.import(info, std::slice::from_ref(&definition), |builder| Ok(builder.build(definition.id)?.ty))?;
        self.add_imported([(identity, ty)]);
        Ok(ty)
    }

    /// Imports every record. One whose layout is not consistent is left out, with a [warning](Self::warnings).
    pub fn import_records(&mut self, info: &DebugInfo) -> Result<()> {
        let records = info.files.while_unchanged(|| info.all_records())?;
        self.import(info, &records, |builder| {
            for (done, record) in (1..).zip(&records) {
                match record.digest.clone().and_then(|_| builder.build(record.id)) {
                    Err(error) if error.kind() == ErrorKind::Syntax => return Err(error),
                    Err(error) => builder.cx.warn(error.within(format_args!("`{}` is left out", record.name))),
                    Ok(_) => {}
                }
                info.options.report("importing", done, records.len());
            }
            if let Some(text) = info.format.missing_files() {
                builder.cx.warn(Error::new(ErrorKind::NoDebugInfo, format_args!("{text}")));
            }
            Ok(())
        })
    }

    fn import<T>(
        &mut self,
        info: &DebugInfo,
        wanted: &[Definition],
        work: impl FnOnce(&mut Builder<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        let (ours, theirs) = (self.target(), info.target());
        if !info.machine.may_be(ours) {
            bail!(Invalid, "{} is for {}, not for {}", info.path.display(), theirs.triple(), ours.triple());
        }
        self.transaction(|cx| {
            let mut builder = Builder::new(cx, Digests::new(info, 0), wanted);
            let result = info.files.while_unchanged(|| work(&mut builder))?;
            builder.cx.add_imported(builder.added);
            Ok(result)
        })
    }
}

impl fmt::Debug for DebugOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DebugOptions").field("directories", &self.directories).finish_non_exhaustive()
    }
}

impl fmt::Debug for DebugInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DebugInfo").field("path", &self.path).finish_non_exhaustive()
    }
}

impl fmt::Display for Namesake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.name)?;
        self.size.iter().try_for_each(|size| write!(f, " {size} bytes,"))?;
        self.file.iter().try_for_each(|file| write!(f, " defined at {file}:{},", self.line))?;
        match (&self.unit, self.copies) {
            (Some(unit), 1) => write!(f, " in {unit}"),
            (Some(unit), copies) => write!(f, " in {unit} and {} more units", copies - 1),
            (None, _) => write!(f, " in a shared unit"),
        }
    }
}
