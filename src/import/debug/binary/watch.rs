//! Notices that an open file was changed in place. Reading the mapping of one that has shrunk would kill the process.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::file::Binary;
use crate::error::{Result, bail};

/// It holds the file and not its name, so to rename, delete or replace the file is no change.
pub(crate) struct Watch {
    pub file: File,
    path: PathBuf,
    stamp: Stamp,
}

/// The size, and the time of the last write.
type Stamp = (u64, Option<SystemTime>);

fn stamp(file: &File) -> io::Result<Stamp> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

impl Watch {
    pub fn open(path: &Path) -> io::Result<Self> {
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = File::open(path)?;
        Ok(Self { stamp: stamp(&file)?, file, path: path.to_owned() })
    }

    pub fn size(&self) -> u64 {
        self.stamp.0
    }

    pub fn check(&self) -> Result<()> {
        if stamp(&self.file).ok() != Some(self.stamp) {
            bail!(Io, "{} has changed since it was opened: open it again", self.path.display());
        }
        Ok(())
    }
}

/// The files that debug information is read from.
#[derive(Default)]
pub(crate) struct Files {
    pub paths: Vec<PathBuf>,
    /// Those that must not change, because they are mapped or the user named them.
    pub watches: Vec<Arc<Watch>>,
}

impl Files {
    pub fn add(&mut self, binary: &Binary) {
        self.paths.push(binary.path.clone());
        // The members of an archive share one.
        let is_new = |watch: &Arc<Watch>| !self.watches.last().is_some_and(|last| Arc::ptr_eq(last, watch));
        let watch = binary.data.watch.clone().filter(is_new);
        self.watches.extend(watch);
    }

    /// Runs work that reads the files, and refuses it if one has changed before it or during it.
    pub fn while_unchanged<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let check = || self.watches.iter().try_for_each(|watch| watch.check());
        check()?;
        let result = work();
        check().and(result)
    }
}
