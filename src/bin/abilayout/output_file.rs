//! Writes the file that `-o` names, and loses no other.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Whether two paths lead to one regular file, by whatever links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    let identity = |path: &Path| {
        use std::os::unix::fs::MetadataExt;
        path.metadata().ok().map(|found| (found.dev(), found.ino()))
    };
    #[cfg(not(unix))]
    let identity = |path: &Path| path.canonicalize().ok();
    a.is_file() && identity(a) == identity(b)
}

/// Leaves a regular file either as it was or complete. Anything else, such as a pipe or `/dev/stdout`, is written to
/// where it stands.
pub fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = follow_links(path)?;
    let existing = path.metadata().ok();
    #[cfg(unix)]
    if let Some(mut own) = own_descriptor(&path)? {
        return own.write_all(contents);
    }
    if is_descriptor(&path) || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return OpenOptions::new().append(true).open(&path)?.write_all(contents);
    }
    if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(contents)?;
    // A full disk may show only now.
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Whether a path names some process's open file, and not the file that was opened.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || (path.starts_with("/proc") && path.parent().is_some_and(|it| it.ends_with("fd")))
}

/// A copy of the descriptor that a path names, if it is one of ours. To open it again would leave its position behind,
/// for the next writer to overwrite the module.
#[cfg(unix)]
#[allow(unsafe_code)]
fn own_descriptor(path: &Path) -> io::Result<Option<File>> {
    let is_own = Path::new("/dev/fd").canonicalize().is_ok_and(|own| Some(&*own) == path.parent());
    let number = path.file_name().and_then(|name| name.to_str()?.parse().ok()).filter(|_| is_own && path.exists());
    // It is open, since its path exists, and no other thread is there to close it.
    let borrowed = number.map(|number| unsafe { std::os::fd::BorrowedFd::borrow_raw(number) });
    borrowed.map(|descriptor| descriptor.try_clone_to_owned().map(File::from)).transpose()
}

/// The file that symbolic links lead to, which need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let names_directory = path.as_os_str().as_encoded_bytes().ends_with(b"/");
        let (Some(directory), Some(name), false) = (path.parent(), path.file_name(), names_directory) else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        let directory = directory.canonicalize()?;
        path = directory.join(name);
        if is_descriptor(&path) || !path.is_symlink() {
            return Ok(path);
        }
        path = directory.join(path.read_link()?);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}
