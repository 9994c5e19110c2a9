//! Finds an LLVM.

use std::ffi::CStr;
use std::path::Path;

use libc::{c_char, c_void};
use libloading::Library;

use super::Api;
use crate::context::Context;
use crate::error::{Result, bail, error};
use crate::target::{NEWEST_LLVM, OLDEST_LLVM};

/// The functions of one LLVM, of version 16 or later.
pub struct Llvm {
    pub(in crate::llvm) api: Api,
}

impl Llvm {
    /// The LLVM that this process has already: one that it is linked against, or exports itself.
    pub fn in_process() -> Result<Self> {
        #[cfg(unix)]
        let process = Ok::<_, libloading::Error>(libloading::os::unix::Library::this());
        #[cfg(windows)]
        let process = libloading::os::windows::Library::open_already_loaded("LLVM-C.dll")
            .or_else(|_| libloading::os::windows::Library::this());
        let process = process.map_err(|cause| error!(Io, "cannot search this process for LLVM: {cause}"))?;
        Self::in_library(process.into()).map_err(|error| error.within("this process"))
    }

    /// Loads a shared library, which then stays in the process. A name without a directory is searched for as the
    /// system does.
    ///
    /// # Safety
    ///
    /// Loading runs the library's code, and its functions are trusted to be LLVM's.
    pub unsafe fn open(path: &Path) -> Result<Self> {
        let library = unsafe { Library::new(path) }.map_err(|failure| {
            let cause = std::error::Error::source(&failure).map_or_else(|| failure.to_string(), ToString::to_string);
            error!(Io, "cannot load LLVM from `{}`: {cause}", path.display())
        })?;
        Self::in_library(library).map_err(|error| error.within(format_args!("`{}`", path.display())))
    }

    /// Loads the system's LLVM of this major version, by the usual names. Without a version it is the newest that has
    /// been tested, or else a later one.
    pub fn installed(version: Option<u32>) -> Result<Self> {
        // Ten years of releases.
        let any = (OLDEST_LLVM..=NEWEST_LLVM).rev().chain(NEWEST_LLVM + 1..=NEWEST_LLVM + 20);
        let versions = version.into_iter().chain(any.filter(|_| version.is_none()));
        let versioned = versions.flat_map(|n| {
            [
                format!("libLLVM.so.{n}.1"),
                format!("libLLVM-{n}.so.1"),
                format!("libLLVM-{n}.so"),
                format!("/opt/homebrew/opt/llvm@{n}/lib/libLLVM.dylib"),
                format!("/usr/local/opt/llvm@{n}/lib/libLLVM.dylib"),
            ]
        });
        let names = versioned.chain(["libLLVM.so", "libLLVM.dylib", "LLVM-C.dll"].map(String::from));
        let mut found = names.filter_map(|name| unsafe { Self::open(Path::new(&name)) }.ok());
        found.find(|llvm| version.is_none_or(|version| version == llvm.version())).ok_or_else(|| {
            let wanted = version.map_or(format!("{OLDEST_LLVM} or later"), |version| version.to_string());
            error!(NotFound, "no shared library of LLVM {wanted} was found: install one, or give its path")
        })
    }

    /// Asks `lookup` for each function by its name, such as `LLVMBuildLoad2`. It answers NULL for one that it lacks.
    ///
    /// # Safety
    ///
    /// Each answer is that function of one LLVM, and stays valid for as long as the result is used.
    pub unsafe fn with_lookup(mut lookup: impl FnMut(&CStr) -> *const c_void) -> Result<Self> {
        unsafe { Api::load(&mut lookup) }.map(|api| Self { api }).map_err(|error| error.within("the look-up function"))
    }

    /// The major version. A context must be made [for the same one](crate::Target::with_llvm_version).
    pub fn version(&self) -> u32 {
        self.api.version
    }

    /// Replaces what this LLVM does, in the whole process, on an error that it cannot return. Its parser has one for an
    /// invalid module with debug information. LLVM aborts if `handler` returns.
    ///
    /// # Safety
    ///
    /// `handler` must be sound for any NUL-terminated `reason`, on any thread that uses this LLVM.
    #[doc(hidden)]
    pub unsafe fn on_fatal_error(&self, handler: unsafe extern "C" fn(reason: *const c_char)) -> Result<()> {
        self.api.files.as_ref().map(|files| files.InstallFatalErrorHandler(handler)).map_err(Clone::clone)
    }

    #[cfg(feature = "capi")]
    pub(crate) fn context_of(&self, module: super::ModuleRef) -> super::ContextRef {
        self.api.GetModuleContext(module)
    }

    pub(in crate::llvm) fn check_version(&self, context: &Context) -> Result<()> {
        let (loaded, planned) = (self.version(), context.target().llvm_version());
        if loaded != planned {
            bail!(Invalid, "the context is for LLVM {planned}, and this is LLVM {loaded}: set its LLVM version");
        }
        Ok(())
    }

    fn in_library(library: Library) -> Result<Self> {
        // LLVM registers handlers for the end of the process, and the caller's objects may outlive ours.
        let library = std::mem::ManuallyDrop::new(library);
        let mut lookup = |name: &CStr| unsafe { library.get(name) }.map_or(std::ptr::null(), |symbol| *symbol);
        unsafe { Api::load(&mut lookup) }.map(|api| Self { api })
    }
}

impl std::fmt::Debug for Llvm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Llvm").field("version", &self.version()).finish_non_exhaustive()
    }
}
