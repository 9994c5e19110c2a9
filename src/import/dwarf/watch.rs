//! Notices that an open file was changed in place. Reading the mapping of one that has shrunk would kill the process.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::DebugInfo;
use crate::error::{Result, bail};

/// It holds the file and not its name, so to rename, delete or replace the file is no change.
pub(super) struct Watch {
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

impl DebugInfo {
    /// Runs work that reads the files, and refuses it if one has changed before it or during it.
    pub(super) fn while_unchanged<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let check = || self.units.watches.iter().try_for_each(|watch| watch.check());
        check()?;
        let result = work();
        check().and(result)
    }
}
