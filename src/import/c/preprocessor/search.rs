//! Where a header is: with the user's, among ours, or where only the platform's preprocessor can say.

use std::path::{Path, PathBuf};

use super::standard_headers;
use crate::import::c::absent_library::is_library_header;
use crate::import::c::preprocess::{Preprocessor, system_folders};
use crate::target::Target;

/// Where libraries install their headers, beside those of the host's C library.
const INSTALLED: [&str; 2] = ["/usr/local/include", "/usr/include"];

pub(super) struct HeaderName {
    pub name: String,
    pub is_quoted: bool,
}

impl std::fmt::Display for HeaderName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_quoted { write!(f, "\"{}\"", self.name) } else { write!(f, "<{}>", self.name) }
    }
}

pub(super) enum Found {
    File {
        path: PathBuf,
        is_system: bool,
        next_directory: Option<usize>,
        /// It is in a directory that is searched after the system's, which may have one of that name.
        may_be_hidden: bool,
    },
    /// One of our standard headers.
    Ours,
    /// The compiler or the system has it, or may well have it.
    Platform,
    /// A device or a pipe, which may never end.
    Stream,
    Nowhere,
}

/// The file that has the `#include`.
pub(super) struct Includer<'a> {
    pub path: &'a Path,
    /// For `#include_next`, the first directory to try.
    pub first_directory: Option<usize>,
    /// Where `#include_next` goes on in a file that is found beside it.
    pub next_directory_beside: Option<usize>,
}

pub(super) struct SearchPath {
    /// Those of `-iquote`, of `-I` and of `-isystem`, in that order.
    directories: Vec<PathBuf>,
    /// Where the second and the third kind start.
    first_angled: usize,
    first_system: usize,
    /// Those of `-idirafter`.
    last_directories: Vec<PathBuf>,
    /// `-I` names one of [`INSTALLED`], which the compilers search in its usual place all the same.
    names_installed: bool,
    sysroot: Option<PathBuf>,
}

fn is_installed(directory: &Path) -> bool {
    INSTALLED.iter().any(|installed| directory == Path::new(installed))
}

impl SearchPath {
    pub fn new(target: &Target, options: &Preprocessor) -> Self {
        let of_flags = |option| {
            let flags = target.flags.preprocessor.iter().filter(move |flag| flag.option == option);
            flags.map(|flag| PathBuf::from(&flag.operand))
        };
        let system: Vec<_> = of_flags("-isystem").collect();
        let plain = options.include_directories.iter().cloned().chain(of_flags("-I"));
        let plain: Vec<_> = plain.filter(|directory| !system.contains(directory)).collect();
        let mut directories: Vec<_> = of_flags("-iquote").collect();
        let (first_angled, mut first_system, mut names_installed) = (directories.len(), 0, false);
        for kind in [plain, system] {
            first_system = directories.len();
            for directory in kind {
                names_installed |= is_installed(&directory);
                if !is_installed(&directory) && !directories[first_angled..].contains(&directory) {
                    directories.push(directory);
                }
            }
        }
        let (last_directories, sysroot) =
            (of_flags("-idirafter").collect(), options.sysroot(target).map(Path::to_owned));
        Self { directories, first_angled, first_system, last_directories, names_installed, sysroot }
    }

    pub fn has_sysroot(&self) -> bool {
        self.sysroot.is_some()
    }

    pub fn find(&self, target: &Target, header: &HeaderName, includer: &Includer<'_>) -> Found {
        let name = header.name.as_str();
        let file =
            |path, is_system, next_directory| Found::File { path, is_system, next_directory, may_be_hidden: false };
        let beside = includer.path.with_file_name("").join(name);
        let looks_beside = Path::new(name).is_absolute() || (header.is_quoted && includer.first_directory.is_none());
        if looks_beside && let Some(kind) = beside.metadata().ok().filter(|kind| !kind.is_dir()) {
            let has_end = kind.is_file() || beside == Path::new("/dev/null");
            return if has_end { file(beside, false, includer.next_directory_beside) } else { Found::Stream };
        }
        let first = includer.first_directory.unwrap_or(if header.is_quoted { 0 } else { self.first_angled });
        for (index, directory) in self.directories.iter().enumerate().skip(first) {
            let path = directory.join(name);
            if path.is_file() {
                return file(path, index >= self.first_system, Some(index + 1));
            }
        }
        if standard_headers::has(name) {
            return if standard_headers::is_usable(target, name) { Found::Ours } else { Found::Platform };
        }
        if is_library_header(target.triple.system, name) || standard_headers::is_compilers(name) {
            return Found::Platform;
        }
        // A library in /usr/include finds the rest of itself there, as `vulkan_core.h` finds "vk_video/...".
        let is_own = header.is_quoted && includer.path.ancestors().any(is_installed) && self.sysroot.is_none();
        let mut folders = system_folders(target, self.sysroot.as_deref().unwrap_or(Path::new("/"))).into_iter();
        match folders.find(|folder| folder.join(name).is_file()) {
            Some(folder)
                if (is_own || self.names_installed) && is_installed(&folder) && includer.first_directory.is_none() =>
            {
                // To a compiler for another platform, a directory of `-I` is the user's.
                let is_host = Target::host().is_ok_and(|host| host.has_toolchain_of(target));
                file(folder.join(name), is_host || !self.names_installed, Some(self.directories.len()))
            }
            Some(_) => Found::Platform,
            None => match self.last_directories.iter().map(|folder| folder.join(name)).find(|path| path.is_file()) {
                Some(path) => Found::File {
                    path,
                    is_system: true,
                    next_directory: Some(self.directories.len()),
                    may_be_hidden: true,
                },
                None => Found::Nowhere,
            },
        }
    }
}
