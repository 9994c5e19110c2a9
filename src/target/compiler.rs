//! Which compiler a target follows, and which version of it.

use std::ops::RangeInclusive;

use super::facts::Facts;
use super::quirks::Quirks;
use super::triple::{Arch, System};
use super::{NEWEST_LLVM, Target};
use crate::error::{Result, bail};

/// The compiler whose answer is wanted where they differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compiler {
    /// The one that builds the system's own libraries: GCC on Linux, on MinGW for x86 and on AVR, MSVC on `*-windows-msvc`, and
    /// clang elsewhere. A type that it lacks follows clang, and so does whatever holds or passes one.
    #[default]
    Platform,
    /// Clang, by default of the target's LLVM version, but at least 22.
    Clang,
    /// GCC, by default 16.
    Gcc,
    /// Microsoft's compiler. What it lacks, such as `__attribute__`, follows clang.
    Msvc,
}

const GCC_VERSIONS: RangeInclusive<u32> = 12..=16;
const CLANG_VERSIONS: RangeInclusive<u32> = 22..=NEWEST_LLVM;

/// The major version of a target's compiler.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Version {
    major: Option<u32>,
    /// It was asked for, so it stays when the LLVM version changes.
    is_named: bool,
}

/// Targets that give the same answers are equal, however they came by their version.
impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.major == other.major
    }
}

impl Compiler {
    /// The major versions that can be asked for, if there is a choice.
    pub fn versions(self) -> Option<RangeInclusive<u32>> {
        match self {
            Self::Gcc => Some(GCC_VERSIONS),
            Self::Clang => Some(CLANG_VERSIONS),
            Self::Platform | Self::Msvc => None,
        }
    }

    /// Reads a name that may end in a major version, such as `gcc` or `gcc-12`.
    pub fn from_versioned_name(text: &str) -> Result<(Self, Option<u32>)> {
        let (name, digits) = text.split_once('-').map_or((text, None), |(name, digits)| (name, Some(digits)));
        let Some(compiler) = Self::from_name(name) else {
            let text = text.escape_debug();
            bail!(Unsupported, "the compiler `{text}` is not supported: use `platform`, `clang`, `gcc` or `msvc`");
        };
        let Some(digits) = digits else { return Ok((compiler, None)) };
        match digits.parse() {
            Ok(version) => compiler.check_version(version).map(|()| (compiler, Some(version))),
            Err(_) => bail!(Invalid, "`{}` does not end in a major version, as `gcc-12` does", text.escape_debug()),
        }
    }

    fn check_version(self, version: u32) -> Result<()> {
        let name = self.name();
        match self.versions().map(RangeInclusive::into_inner) {
            Some((oldest, newest)) if (oldest..=newest).contains(&version) => Ok(()),
            Some((oldest, newest)) => {
                bail!(
                    Unsupported,
                    "{name}-{version} is not known: use a version from {name}-{oldest} to {name}-{newest}"
                )
            }
            None => bail!(Unsupported, "the compiler `{name}` takes no version: only `gcc` and `clang` do"),
        }
    }

    /// The known version that is nearest to this one.
    pub(crate) fn nearest_version(self, version: u32) -> Option<u32> {
        self.versions().map(|known| version.clamp(*known.start(), *known.end()))
    }
}

impl Target {
    /// Follows `compiler` where compilers differ, in its default version. GCC is known for Linux, MinGW on x86, and bare
    /// ARM and RISC-V, and MSVC for `*-windows-msvc`.
    pub fn with_compiler(self, compiler: Compiler) -> Result<Self> {
        let follows_platform = compiler == Compiler::Platform;
        let compiler = if follows_platform { self.platform_compiler() } else { compiler };
        Self { compiler, follows_platform, version: Version::default(), ..self }.with_facts_of_compiler()
    }

    /// Follows this major version of the compiler that is already chosen: 12 to 16 for GCC, and 22 or 23 for clang.
    pub fn with_compiler_version(self, version: u32) -> Result<Self> {
        self.compiler.check_version(version)?;
        Self { version: Version { major: Some(version), is_named: true }, ..self }.with_facts_of_compiler()
    }

    /// The compiler whose answers are given. It is never [`Compiler::Platform`].
    pub fn compiler(&self) -> Compiler {
        self.compiler
    }

    /// The major version of that compiler. MSVC has none.
    pub fn compiler_version(&self) -> Option<u32> {
        self.version.major
    }

    /// The same, if it was asked for.
    pub(crate) fn named_version(&self) -> Option<u32> {
        self.version.major.filter(|_| self.version.is_named)
    }

    /// The compiler with its version, such as `gcc-16`, as [`Compiler::from_versioned_name`] reads it.
    pub fn compiler_name(&self) -> String {
        let name = self.compiler.name();
        self.compiler_version().map_or(name.to_owned(), |version| format!("{name}-{version}"))
    }

    /// Works out again all that depends on the compiler.
    pub(super) fn with_facts_of_compiler(mut self) -> Result<Self> {
        let usual = if self.is_gcc() { *GCC_VERSIONS.end() } else { self.llvm_version };
        self.version.major = self.named_version().or(self.compiler.nearest_version(usual));
        let version = self.compiler_version().unwrap_or_default();
        let facts = match self.compiler {
            Compiler::Platform | Compiler::Clang => Facts::of_clang(&self.triple, version),
            Compiler::Gcc => Facts::of_gcc(&self.triple, version),
            Compiler::Msvc => Facts::of_msvc(&self.triple),
        };
        let Some(facts) = facts else {
            let triple = self.triple();
            match self.compiler {
                Compiler::Msvc => {
                    bail!(Unsupported, "MSVC does not compile for `{triple}`, only for `*-windows-msvc` and UEFI")
                }
                _ => bail!(Unsupported, "GCC's ABI is not known for `{triple}`: only clang's has been checked there"),
            }
        };
        let quirks = match self.compiler {
            Compiler::Platform | Compiler::Clang => Quirks::of_clang(self.triple.arch, version),
            Compiler::Gcc => Quirks::of_gcc(self.triple.arch, version),
            Compiler::Msvc => Quirks::MSVC,
        };
        let mut target = Self { facts, quirks, ..self };
        target.settle_vector_unit()?;
        target.with_facts_of_vector_unit().with_facts_of_flags()
    }

    /// The compiler that builds the system's own libraries, as far as its ABI is known.
    pub(crate) fn platform_compiler(&self) -> Compiler {
        match self.triple.system {
            System::Msvc | System::Uefi => Compiler::Msvc,
            System::Bare if self.triple.arch != Arch::Avr => Compiler::Clang,
            _ if self.triple.is_gnullvm || Facts::of_gcc(&self.triple, *GCC_VERSIONS.end()).is_none() => {
                Compiler::Clang
            }
            _ => Compiler::Gcc,
        }
    }

    /// The compiler as [`Self::with_compiler`] was given it.
    #[cfg(any(feature = "llvm", all(feature = "capi", any(feature = "json", feature = "dwarf"))))]
    pub(crate) fn chosen_compiler(&self) -> Compiler {
        if self.follows_platform { Compiler::Platform } else { self.compiler }
    }

    /// Follows the compiler and the version that were chosen for another target.
    #[cfg(feature = "llvm")]
    pub(crate) fn with_compiler_of(self, other: &Self) -> Result<Self> {
        let target = self.with_compiler(other.chosen_compiler())?;
        other.named_version().into_iter().try_fold(target, Self::with_compiler_version)
    }

    /// Follows the compiler that a description names.
    #[cfg(feature = "json")]
    pub(crate) fn with_recorded_compiler(self, name: &str, version: Option<u32>) -> Result<Self> {
        let (compiler, in_name) = Compiler::from_versioned_name(name)?;
        if in_name.zip(version).is_some_and(|(a, b)| a != b) {
            bail!(Invalid, "`compiler` and `compiler_version` name different versions");
        }
        // In this format, a compiler without a version is the oldest.
        let version = version.or(in_name).or(compiler.nearest_version(0));
        // The platform's own may have had clang stand in for it.
        let is_platforms = compiler == self.compiler() && version == self.compiler_version();
        let target = if is_platforms { self } else { self.with_compiler(compiler)? };
        match version {
            // Clang's would otherwise follow the LLVM version.
            Some(version) if Some(version) != target.compiler_version() || !target.is_gcc() => {
                target.with_compiler_version(version)
            }
            _ => Ok(target),
        }
    }

    /// The same target under clang, which stands in for the platform's GCC where that lacks a type.
    pub(crate) fn stand_in(&self) -> Option<Self> {
        (self.follows_platform && self.is_gcc()).then(|| self.clone().with_compiler(Compiler::Clang).ok())?
    }

    pub(crate) fn is_gcc(&self) -> bool {
        self.compiler == Compiler::Gcc
    }

    /// Whether this is GCC, of at least this version.
    pub(super) fn is_gcc_since(&self, version: u32) -> bool {
        self.is_gcc() && self.compiler_version() >= Some(version)
    }

    /// Whether C is C23 where no flag names a standard, as it is from GCC 15 on. Without a version it is not, since a
    /// system's headers may be from before that, and a call of `f()` without arguments is the same in both.
    pub(crate) fn defaults_to_c23(&self) -> bool {
        self.version.is_named && self.is_gcc_since(15)
    }
}
