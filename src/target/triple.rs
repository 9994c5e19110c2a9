//! Triples, as compilers and people spell them: `x86_64-w64-mingw32`, `amd64-freebsd14`, `arm-none-eabi`.

pub(crate) use super::system::System;
use super::system::{BORROW, split_version, system};
use crate::error::{Result, bail};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arch {
    X86_64,
    X86,
    AArch64,
    AArch64Be,
    Arm,
    ArmBe,
    RiscV64,
    RiscV32,
    LoongArch64,
    PowerPc64Le,
    PowerPc64,
    PowerPc,
    S390x,
    Sparc64,
    Wasm32,
    Wasm64,
    Avr,
    Mips,
    MipsLe,
    Mips64,
    Mips64Le,
    Sparc,
    M68k,
    Hexagon,
    Xtensa,
    Msp430,
    BpfLe,
    BpfBe,
    Nvptx64,
    Amdgcn,
}

impl Arch {
    /// Whether its name alone is a triple, whose system LLVM calls `unknown`.
    pub(super) fn needs_no_system(self) -> bool {
        matches!(self, Self::Wasm32 | Self::Wasm64 | Self::Avr | Self::Msp430 | Self::BpfLe | Self::BpfBe)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Triple {
    pub arch: Arch,
    pub system: System,
    /// The ARM architecture version (`v7em`), the RISC-V extensions (`imac`), or what follows `arm64` (`e`, `ec`).
    pub variant: String,
    /// A 64-bit processor runs with 32-bit pointers: x32, `arm64_32` and MIPS's n32.
    pub is_ilp32: bool,
    /// ARM: floats travel in VFP registers. Most systems say so with `eabihf`.
    pub hard_float: bool,
    /// The environment is `gnullvm`: MinGW as clang builds it.
    pub is_gnullvm: bool,
    /// The spelling that LLVM understands.
    pub normalized: String,
    /// The user's own triple, which only borrows this one's ABI.
    pub own: Option<String>,
}

/// Each architecture's spellings that LLVM takes as they are, then the others, which become the first.
const ARCHITECTURES: &[(Arch, &[&str], &[&str])] = &[
    (Arch::X86_64, &["x86_64", "x86_64h"], &["amd64", "x64"]),
    (Arch::X86, &["i686", "i586", "i486", "i386"], &["x86"]),
    (Arch::AArch64, &["aarch64", "arm64", "arm64e", "arm64ec", "arm64_32"], &[]),
    (Arch::AArch64Be, &["aarch64_be"], &[]),
    (Arch::LoongArch64, &["loongarch64"], &["loong64"]),
    (Arch::PowerPc64Le, &["powerpc64le"], &["ppc64le", "ppc64el"]),
    (Arch::PowerPc64, &["powerpc64"], &["ppc64"]),
    (Arch::PowerPc, &["powerpc"], &["ppc", "ppc32"]),
    (Arch::S390x, &["s390x"], &["systemz"]),
    (Arch::Sparc64, &["sparcv9", "sparc64"], &[]),
    (Arch::Wasm32, &["wasm32"], &[]),
    (Arch::Wasm64, &["wasm64"], &[]),
    (Arch::Avr, &["avr"], &[]),
    (Arch::Mips, &["mips", "mipsisa32r6"], &["mipseb"]),
    (Arch::MipsLe, &["mipsel", "mipsisa32r6el"], &["mipsle"]),
    (Arch::Mips64, &["mips64", "mipsisa64r6"], &["mips64eb"]),
    (Arch::Mips64Le, &["mips64el", "mipsisa64r6el"], &["mips64le"]),
    (Arch::Sparc, &["sparc"], &[]),
    (Arch::M68k, &["m68k"], &[]),
    (Arch::Hexagon, &["hexagon"], &[]),
    (Arch::Xtensa, &["xtensa"], &[]),
    (Arch::Msp430, &["msp430"], &[]),
    (Arch::BpfLe, &["bpfel"], &[]),
    (Arch::BpfBe, &["bpfeb"], &[]),
    (Arch::Nvptx64, &["nvptx64"], &[]),
    (Arch::Amdgcn, &["amdgcn"], &[]),
];

const ARM_VERSIONS: &[&str] = &[
    "",
    "v4t",
    "v5",
    "v5e",
    "v5t",
    "v5te",
    "v5tej",
    "v5tel",
    "v6",
    "v6hl",
    "v6k",
    "v6kz",
    "v6l",
    "v6m",
    "v6t2",
    "v7",
    "v7a",
    "v7em",
    "v7hl",
    "v7hnl",
    "v7l",
    "v7m",
    "v7neon",
    "v7r",
    "v7s",
    "v7ve",
    "v8",
    "v8a",
    "v8l",
    "v8r",
    "v8m.base",
    "v8m.main",
    "v8.1m.main",
];

const RISCV_EXTENSIONS: &[&str] =
    &["", "e", "em", "emc", "emac", "i", "im", "ima", "imc", "imac", "imafc", "imafdc", "gc"];

/// Rust's names that are no triples, or that mean more than LLVM reads in them, and what each stands for.
const ALIASES: &[(&str, &str)] = &[
    ("armv6-unknown-freebsd", "armv6-unknown-freebsd-gnueabihf"),
    ("armv7-unknown-freebsd", "armv7-unknown-freebsd-gnueabihf"),
    ("riscv32", "riscv32-none-elf"),
    ("riscv64", "riscv64-none-elf"),
    ("riscv64a23-unknown-linux-gnu", "riscv64gc-unknown-linux-gnu"),
    ("wasm32v1-none", "wasm32"),
    ("x86_64-fortanix-unknown-sgx", "x86_64-none-elf"),
];

const VENDORS: &[&str] = &[
    "unknown",
    "pc",
    "apple",
    "w64",
    "ibm",
    "sun",
    "redhat",
    "suse",
    "alpine",
    "amazon",
    "conda",
    "gentoo",
    "hardfloat",
    "softfloat",
    "oe",
    "poky",
    "buildroot",
    "openwrt",
    "slackware",
    "portbld",
    "rumprun",
    "uwp",
    "win7",
    "amd",
    "nvidia",
    "mti",
    "sony",
];

/// Returns the architecture, LLVM's name for it, and its variant.
fn architecture(word: &str) -> Result<(Arch, String, &str)> {
    for &(arch, kept, renamed) in ARCHITECTURES {
        if kept.contains(&word) || renamed.contains(&word) {
            let variant = word.strip_prefix("arm64").filter(|rest| rest.starts_with('e')).unwrap_or_default();
            return Ok((arch, if kept.contains(&word) { word } else { kept[0] }.to_owned(), variant));
        }
    }
    for (prefix, arch) in [("riscv64", Arch::RiscV64), ("riscv32", Arch::RiscV32)] {
        if let Some(extensions) = word.strip_prefix(prefix).filter(|rest| RISCV_EXTENSIONS.contains(rest)) {
            return Ok((arch, prefix.to_owned(), extensions));
        }
    }
    for (prefix, arch) in [("armeb", Arch::ArmBe), ("thumbeb", Arch::ArmBe), ("arm", Arch::Arm), ("thumb", Arch::Arm)] {
        if let Some(version) = word.strip_prefix(prefix).filter(|rest| ARM_VERSIONS.contains(rest)) {
            // `uname`, RPM and Rust add suffixes that LLVM does not know.
            let known =
                version.trim_end_matches("neon").trim_end_matches("hnl").trim_end_matches("hl").trim_end_matches('l');
            return Ok((arch, format!("{prefix}{known}"), known));
        }
    }
    let known = ARCHITECTURES.iter().flat_map(|row| row.1.iter().chain(row.2));
    match known.chain(&["armv7", "riscv64", "riscv32"]).find(|name| is_slip_for(word, name)) {
        Some(name) => bail!(NotFound, "unknown architecture `{word}`; did you mean `{name}`?"),
        None => bail!(NotFound, "unknown architecture `{word}`"),
    }
}

/// Whether `word` is `name` with one letter dropped, added or swapped with the next. Real architectures differ from
/// ours in other ways: in a letter (`arc64`), a number (`loongarch32`) or an ending (`s390`).
fn is_slip_for(word: &str, name: &str) -> bool {
    let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
    let is_substitution = strsim::hamming(word, name) == Ok(1);
    let is_other_ending = word.starts_with(name) || name.starts_with(word);
    word.len() < 16
        && strsim::osa_distance(word, name) == 1
        && digits(word) == digits(name)
        && !(is_substitution || is_other_ending)
}

impl Triple {
    /// Whether a word has the look of a triple, though it may be of a target that is not supported.
    pub fn is_meant_as_one(word: &str) -> bool {
        let word = word.to_ascii_lowercase();
        let Some((first, rest)) = word.split_once('-') else { return false };
        let is_known = |part| matches!(part, "linux" | "none" | "unknown" | "elf" | "pc" | "apple" | "windows" | "w64");
        let is_prose = matches!(first, "all" | "any" | "embedded" | "generic" | "gnu" | "ms" | "multi" | "non");
        (rest.split('-').any(is_known) && !is_prose) || (rest.contains('-') && architecture(first).is_ok())
    }

    /// Whether a word's first part is an architecture, though it may be mistyped or not supported.
    pub fn starts_with_architecture(word: &str) -> bool {
        const OTHERS: &str = "aarch arc arm armv bpf csky hppa ia loongarch microblaze mips msp nios nvptx or1k powerpcle \
            riscv rv s390 sh wasm x32";
        let word = word.to_ascii_lowercase();
        let first = word.split('-').next().unwrap_or_default();
        let is_other = |name| name == first || name == split_version(first).0;
        let mut ours = ARCHITECTURES.iter().flat_map(|row| row.1.iter().chain(row.2)).chain(&["riscv64", "riscv32"]);
        let has_digit = first.contains(|letter: char| letter.is_ascii_digit());
        let is_near = |name: &str| {
            has_digit
                && first.len() == name.len()
                && first.get(..1) == name.get(..1)
                && strsim::osa_distance(first, name) <= name.len() / 2
        };
        architecture(first).is_ok()
            || OTHERS.split(' ').any(is_other)
            || ours.any(|name| is_slip_for(first, name) || is_near(name) || first.starts_with(&format!("{name}_")))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase().replacen("x86-64", "x86_64", 1);
        match text.split_once('=') {
            Some((own, known)) => Self::parse_known(known)?.lend_to(own),
            None => Self::parse_known(&text),
        }
    }

    fn parse_known(text: &str) -> Result<Self> {
        let text = ALIASES.iter().find(|alias| alias.0 == text).map_or(text, |alias| alias.1);
        let words: Vec<&str> = text.split('-').collect();
        let (arch, mut arch_name, mut variant) = architecture(words[0])?;
        let (vendor, os, environment) = match words[1..] {
            [] if arch.needs_no_system() => ("unknown", "unknown", ""),
            [] => bail!(Invalid, "the triple names no system, as `{arch_name}-linux-gnu` does"),
            [os] => ("unknown", os, ""),
            [vendor, os] if VENDORS.contains(&vendor) || (vendor, os) == ("none", "linux") => (vendor, os, ""),
            [os, environment] => ("unknown", os, environment),
            [vendor, os, environment] if VENDORS.contains(&vendor) || vendor == "none" => (vendor, os, environment),
            [vendor, _, _] => bail!(Unsupported, "the vendor `{vendor}` is not supported: {BORROW}"),
            _ => bail!(Invalid, "a triple has at most four parts"),
        };
        let is_gnullvm = environment == "gnullvm";
        let (system, os, environment) = system(arch, os, environment)?;
        if arch == Arch::Arm && system.is_like_windows() {
            variant = if variant.is_empty() { "v7" } else { variant };
            arch_name = format!("thumb{variant}");
        }
        let vendor = match (system, vendor) {
            (System::Darwin, _) => "apple",
            (_, "apple") => bail!(Unsupported, "the vendor `apple` is supported only with Apple's systems"),
            (System::Aix, _) => "ibm",
            // In a triple of three words, `none` would be read as the system.
            (_, "none") if environment.is_empty() => "unknown",
            (System::Msvc | System::MinGw | System::Cygwin, "unknown" | "uwp" | "win7") => "pc",
            _ => vendor,
        };
        // RPM's distributions and Gentoo say elsewhere in the triple what others say with `eabihf`.
        let is_arm = matches!(arch, Arch::Arm | Arch::ArmBe);
        let is_hard = is_arm && (words[0].ends_with("hl") || words[0].ends_with("hnl") || vendor == "hardfloat");
        let environment = match environment.as_str() {
            "gnueabi" if is_hard => "gnueabihf",
            "musleabi" if is_hard => "musleabihf",
            "eabi" if is_hard => "eabihf",
            other => other,
        };
        let is_always_hard = is_arm && (system.is_like_windows() || system == System::Fuchsia);
        let hard_float = environment.ends_with("eabihf") || is_always_hard;
        if (is_hard && !hard_float) || (vendor == "softfloat" && (hard_float || !is_arm)) {
            bail!(Unsupported, "the float ABI that it names is not supported on this system");
        }
        let separator = if environment.is_empty() { "" } else { "-" };
        Ok(Self {
            arch,
            system,
            variant: variant.to_owned(),
            is_ilp32: environment.ends_with("x32") || environment.ends_with("abin32") || arch_name == "arm64_32",
            hard_float,
            is_gnullvm,
            normalized: format!("{arch_name}-{vendor}-{os}{separator}{environment}"),
            own: None,
        })
    }

    /// The triple that goes into IR.
    pub(super) fn for_llvm(&self, llvm_version: u32) -> &str {
        match &self.own {
            Some(own) => own,
            // Before that, LLVM gave UEFI the System V convention.
            None if self.system == System::Uefi && llvm_version < 21 => "x86_64-unknown-windows-msvc",
            None => &self.normalized,
        }
    }

    /// The normalized triple, with what LLVM has no word for.
    pub(super) fn name(&self) -> String {
        let (arch, rest) = self.normalized.split_once('-').expect("a triple names a system");
        let extensions = if matches!(self.arch, Arch::RiscV32 | Arch::RiscV64) { &*self.variant } else { "" };
        // Only `-march` can name any other set, and that flag is recorded beside the name.
        let base = if self.is_riscv_e() { "e" } else { "" };
        let extensions = if RISCV_EXTENSIONS.contains(&extensions) { extensions } else { base };
        let rest = if self.system == System::Uclibc { rest.replace("-gnu", "-uclibc") } else { rest.to_owned() };
        let own = self.own.as_ref().map(|own| format!("{own}=")).unwrap_or_default();
        format!("{own}{arch}{extensions}-{rest}")
    }

    /// The first LLVM that compiles for it.
    pub(super) fn oldest_llvm(&self) -> u32 {
        match (self.arch, self.system) {
            (Arch::AArch64, _) if !self.variant.is_empty() => 19,
            _ if self.is_riscv_e() || self.normalized.contains("-xros") => 18,
            (Arch::Xtensa | Arch::Nvptx64 | Arch::Amdgcn, _) => 22,
            (_, System::Ohos) => 17,
            _ => super::OLDEST_LLVM,
        }
    }

    /// RISC-V with only 16 registers.
    pub(super) fn is_riscv_e(&self) -> bool {
        matches!(self.arch, Arch::RiscV32 | Arch::RiscV64) && self.variant.starts_with('e')
    }

    /// Apple's `arm64e`.
    pub(super) fn signs_pointers(&self) -> bool {
        self.arch == Arch::AArch64 && self.variant == "e"
    }

    /// The system whose rules LLVM's back end follows.
    pub(super) fn system_for_llvm(&self) -> System {
        if self.own.is_some() { System::Generic } else { self.system }
    }
}
