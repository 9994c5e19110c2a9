//! A system that we do not know, with the ABI of one that we do: `x86_64-acme-myos=x86_64-linux-gnu`.
//!
//! LLVM sees only the first triple, and treats its system as any that it has no rules for. So that triple must still
//! lead the back end to the second one's convention.

use super::calls::CallFacts;
use super::system::{System, split_abi, split_version};
use super::triple::{Arch, Triple};
use crate::error::{Result, bail};

/// The systems, environments and file formats for which LLVM has conventions of their own.
const WITH_OWN_RULES: &[&str] = &[
    "aix",
    "bridgeos",
    "coff",
    "cygnus",
    "cygwin",
    "darwin",
    "driverkit",
    "elfiamcu",
    "emscripten",
    "goff",
    "gnu_ilp",
    "gnuspe",
    "ios",
    "macho",
    "macos",
    "mingw",
    "msys",
    "pauthtest",
    "tvos",
    "uefi",
    "visionos",
    "watchos",
    "win32",
    "windows",
    "xcoff",
    "xros",
    "zos",
];

/// The environments from which LLVM reads one of an architecture's ABIs.
const LIBRARIES: &[&str] = &["gnu", "musl"];

impl Triple {
    /// Gives this triple's ABI to the one that the user wrote.
    pub(super) fn lend_to(mut self, own: &str) -> Result<Self> {
        let is_plain = |word: &&str| {
            !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(&byte))
        };
        let words: Vec<&str> = own.split('-').collect();
        if !(3..=4).contains(&words.len()) || !words.iter().all(is_plain) {
            bail!(Invalid, "before `=` it needs an architecture, a vendor, a system, and perhaps an environment");
        }
        let (arch_name, _) = self.normalized.split_once('-').expect("a triple names a system");
        if words[0] != arch_name {
            bail!(Invalid, "both triples must start with `{arch_name}`");
        }
        if let Ok(known) = Self::parse(own)
            && !matches!(known.system, System::Bare | System::Generic)
        {
            bail!(Invalid, "`{own}` is known, and has its own ABI");
        }
        let has_own_rules = |word: &&&str| WITH_OWN_RULES.iter().any(|name| word.starts_with(name));
        if let Some(word) = words[2..].iter().find(has_own_rules) {
            bail!(Unsupported, "LLVM has its own rules for `{word}`, so it cannot have another system's ABI");
        }
        let environment = words.get(3).copied().unwrap_or_default();
        let (library, abi) = split_abi(self.arch, environment);
        let wanted = match self.arch {
            Arch::Arm | Arch::ArmBe if self.hard_float => "eabihf",
            Arch::Arm | Arch::ArmBe => "eabi",
            _ => split_abi(self.arch, self.normalized.split('-').nth(3).unwrap_or_default()).1,
        };
        let is_read = abi.is_empty() || LIBRARIES.contains(&library) || (library.is_empty() && abi.starts_with("eabi"));
        if abi != wanted || !is_read {
            bail!(Invalid, "LLVM takes the ABI from the environment, so that of `{own}` must be such as `gnu{wanted}`");
        }
        let system = if split_version(library).0 == "musl" { System::Musl } else { System::Generic };
        let is_same_to_llvm = CallFacts::of(&Self { system, ..self.clone() }).rules == CallFacts::of(&self).rules;
        if !is_same_to_llvm
            || self.system.is_like_windows()
            || matches!(self.system, System::Darwin | System::Emscripten)
        {
            bail!(Unsupported, "LLVM cannot give `{own}` the ABI of {}: use that triple itself", self.normalized);
        }
        self.own = Some(own.to_owned());
        Ok(self)
    }
}
