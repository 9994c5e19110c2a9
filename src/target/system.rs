//! The operating system and the environment of a triple.

use super::triple::Arch;
use crate::error::{Result, bail};

/// The operating system together with the environment, as far as they decide the ABI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum System {
    Glibc,
    Musl,
    Uclibc,
    Android,
    /// OpenHarmony.
    Ohos,
    FreeBsd,
    NetBsd,
    OpenBsd,
    DragonFly,
    /// And illumos.
    Solaris,
    Haiku,
    Fuchsia,
    Hurd,
    Aix,
    /// All of Apple's.
    Darwin,
    Msvc,
    MinGw,
    Cygwin,
    Uefi,
    Wasi,
    Emscripten,
    /// One that keeps to the processor's ABI, and for which LLVM has no rules.
    Generic,
    Bare,
}

impl System {
    pub fn is_linux(self) -> bool {
        matches!(self, Self::Glibc | Self::Musl | Self::Uclibc | Self::Android | Self::Ohos)
    }

    /// Whether it has Microsoft's calling conventions and object files.
    pub fn is_like_windows(self) -> bool {
        matches!(self, Self::Msvc | Self::MinGw | Self::Cygwin | Self::Uefi)
    }
}

/// Splits `android21` or `macosx11.0` into the name and the version.
pub(super) fn split_version(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len())
}

/// Splits `gnueabihf` into the C library and the ending, which chooses among an architecture's ABIs.
pub(super) fn split_abi(arch: Arch, environment: &str) -> (&str, &'static str) {
    let endings: &[&str] = match arch {
        Arch::Arm | Arch::ArmBe => &["eabihf", "eabi"],
        Arch::X86_64 => &["x32"],
        Arch::LoongArch64 => &["sf", "f32"],
        Arch::Mips64 | Arch::Mips64Le => &["abi64", "abin32"],
        _ => &[],
    };
    let found = endings.iter().find_map(|&ending| Some((environment.strip_suffix(ending)?, ending)));
    found.unwrap_or((split_version(environment).0, ""))
}

/// Returns the system, and LLVM's names for the operating system and the environment.
pub(super) fn system(arch: Arch, os: &str, environment: &str) -> Result<(System, String, String)> {
    use System::*;
    // Only Android's number after `eabi` means anything.
    let is_plain_eabi = environment.contains("eabi") && !environment.starts_with("android");
    let environment = if is_plain_eabi { split_version(environment).0 } else { environment };
    let ((name, version), (library, abi)) = (split_version(os), split_abi(arch, environment));
    let (is_arm, is_wasm) = (matches!(arch, Arch::Arm | Arch::ArmBe), matches!(arch, Arch::Wasm32 | Arch::Wasm64));
    let gnu = format!("gnu{abi}");
    let (system, os, environment) = match (name, library) {
        ("linux", "android") if is_arm || abi.is_empty() => (Android, os, environment),
        ("linux", "androideabi") if is_arm => (Android, os, environment),
        ("linux", "ohos") if abi.is_empty() => (Ohos, os, environment),
        ("linux" | "none" | "unknown" | "elf" | "freebsd" | "netbsd" | "netbsdelf", _) if is_arm && abi.is_empty() => {
            bail!(Unsupported, "an ARM triple must end in `eabi` or `eabihf`")
        }
        ("linux", "" | "gnu" | "elf" | "gnuasan") => (Glibc, os, &*gnu),
        ("linux", "musl") => (Musl, os, environment),
        // LLVM has no name for this library.
        ("linux", "uclibc" | "uclibcgnu") => (Uclibc, os, &*gnu),
        ("freebsd", "" | "gnu") if is_arm => (FreeBsd, os, environment),
        ("netbsd" | "netbsdelf", "") if is_arm => (NetBsd, os, environment),
        ("none" | "unknown", "") if is_arm => (Bare, "none", environment),
        ("none" | "unknown", "gnu") if is_arm => (Bare, os, environment),
        ("eabi" | "eabihf", "") if is_arm && abi.is_empty() => (Bare, "none", name),
        _ if !abi.is_empty() => {
            bail!(Unsupported, "the system `{os}` with the environment `{environment}` is not supported")
        }

        ("freebsd", "" | "elf") => (FreeBsd, os, ""),
        ("netbsd" | "netbsdelf", "" | "elf") => (NetBsd, os, ""),
        ("openbsd", "" | "elf") => (OpenBsd, os, ""),
        ("dragonfly", "" | "elf") => (DragonFly, os, ""),
        ("solaris", "") => (Solaris, os, ""),
        ("illumos", "") => (Solaris, "solaris", ""),
        ("haiku", "") => (Haiku, os, ""),
        ("fuchsia", "") => (Fuchsia, os, ""),
        ("aix", "") => (Aix, os, ""),
        // To clang, GNU without a kernel is the Hurd.
        ("hurd" | "unknown", "gnu") => (Hurd, os, "gnu"),
        ("gnu", "") => (Hurd, "unknown", "gnu"),
        ("redox" | "hermit", "") => (Generic, os, ""),
        ("cuda", "") if arch == Arch::Nvptx64 => (Generic, os, ""),
        ("amdhsa", "") if arch == Arch::Amdgcn => (Generic, os, ""),
        ("psp", "") if arch == Arch::MipsLe => (Generic, os, ""),
        ("l4re", "uclibc" | "gnu") => (Generic, os, "gnu"),

        ("darwin" | "macos" | "macosx", "") | ("ios", "macabi") => (Darwin, os, environment),
        ("ios" | "tvos" | "watchos" | "xros" | "visionos", "" | "simulator" | "sim") => {
            let os = if name == "visionos" { format!("xros{version}") } else { os.to_owned() };
            return Ok((Darwin, os, if library.is_empty() { "" } else { "simulator" }.to_owned()));
        }

        ("windows" | "win", "") => (Msvc, "windows", "msvc"),
        ("windows" | "win", "msvc") => (Msvc, "windows", environment),
        ("windows", "gnu" | "gnullvm") | ("mingw", "") => (MinGw, "windows", "gnu"),
        ("cygwin", "") | ("windows", "cygnus") => (Cygwin, "cygwin", ""),
        ("uefi", "") if arch == Arch::X86_64 => (Uefi, os, ""),
        // LLVM knows it only there.
        ("uefi", "") if matches!(arch, Arch::X86 | Arch::AArch64) => (Msvc, "windows", "msvc"),

        ("wasi" | "wasip", "" | "threads" | "js") => (Wasi, os, ""),
        ("emscripten", "") => (Emscripten, os, ""),
        ("js" | "freestanding", "js") if is_wasm => (Bare, "unknown", ""),
        ("none", "") if matches!(arch, Arch::BpfLe | Arch::BpfBe) => (Bare, os, ""),
        ("none" | "unknown", "") if arch.needs_no_system() => (Bare, "unknown", ""),
        ("none" | "unknown", "eabi") | ("eabi", "") if arch == Arch::PowerPc => (Bare, "none", "eabi"),
        ("none" | "unknown", "" | "elf") | ("elf", "") => (Bare, "none", "elf"),
        ("none", "gnu") => (Bare, os, "gnu"),
        (_, "") if environment.is_empty() => bail!(Unsupported, "the system `{os}` is not supported: {BORROW}"),
        _ => bail!(Unsupported, "the system `{os}` with the environment `{environment}` is not supported: {BORROW}"),
    };
    Ok((system, os.to_owned(), environment.to_owned()))
}

/// What to do about a system that is not known.
pub(super) const BORROW: &str = "if it has a known target's ABI, write `=` and that target after the triple";
