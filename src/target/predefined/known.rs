//! The targets whose macros have been held against their compilers'. Any other target needs no work here: a text that
//! asks anything of it goes to the platform's preprocessor.

use super::Rows;
use super::features::ARM_VERSIONS;
use crate::target::{Arch, FloatAbi, System, Target};

/// Each row is architectures, without ARM's version, and their systems, without the vendor or a version. They are words
/// of the triple, because targets with one `Arch` and one `System` can still differ in their macros.
const KNOWN: &[(&str, &str)] = &[
    ("x86_64 i686 i586 i486 i386 aarch64 arm64", "linux-gnu linux-musl linux-android freebsd netbsd openbsd"),
    ("x86_64 i686 i586 i486 i386 aarch64 arm64", "windows-msvc windows-gnu"),
    ("x86_64 aarch64 arm64", "darwin macos macosx ios ios-simulator ios-macabi none-elf"),
    ("arm armeb thumb thumbeb", "linux-gnueabi linux-gnueabihf linux-musleabi linux-musleabihf none-eabi none-eabihf"),
    ("arm thumb", "linux-android linux-androideabi"),
    ("riscv64 riscv32", "linux-gnu none-elf"),
    ("riscv64 loongarch64 powerpc64le", "linux-musl"),
    ("aarch64_be loongarch64 powerpc powerpc64 powerpc64le s390x sparcv9 sparc64", "linux-gnu"),
    ("loongarch64", "linux-gnusf linux-gnuf"),
    ("wasm32", "unknown wasi wasip"),
];

/// The flags that choose an ABI which the triple does not show, and whose macros we do not know.
const OTHER_ABIS: &[&str] = &["-mx32", "-mabi=ilp32e", "-mabi=lp64e", "-march=rv32e", "-march=rv64e"];

/// What some compiler predefines for some target, though C leaves these names to the program.
const UNRESERVED: &str = "AVR EMSCRIPTEN LANGUAGE_C MIPSEB MIPSEL MSP430 PPC R3000 R4000 SPIRV SPIRV64 UNICODE WIN32 WIN64 \
    WINNT _cdecl _fastcall _mips _pascal _stdcall _thiscall i386 linux mc68000 mc68010 mc68020 mc68030 mc68040 mc68060 mips \
    powerpc sparc sun unix TARGET_IPHONE_SIMULATOR TARGET_OS_DRIVERKIT TARGET_OS_EMBEDDED TARGET_OS_IOS TARGET_OS_IPHONE \
    TARGET_OS_LINUX TARGET_OS_MAC TARGET_OS_MACCATALYST TARGET_OS_NANO TARGET_OS_OSX TARGET_OS_SIMULATOR TARGET_OS_TV \
    TARGET_OS_UEFI TARGET_OS_UIKITFORMAC TARGET_OS_UNIX TARGET_OS_VISION TARGET_OS_WATCH TARGET_OS_WIN32 TARGET_OS_WINDOWS";

impl Target {
    pub(crate) fn has_known_macros(&self) -> bool {
        let (words, variant) = (self.triple.normalized.split('-').collect::<Vec<_>>(), self.triple.variant.as_str());
        let machine = words[0].strip_suffix(variant).unwrap_or(words[0]);
        let unversioned = words.iter().skip(2).map(|word| word.trim_end_matches(|it| ".0123456789".contains(it)));
        let system = unversioned.collect::<Vec<_>>().join("-");
        let has = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
        let is_known_variant = match self.triple.arch {
            Arch::Arm | Arch::ArmBe => ARM_VERSIONS.iter().any(|row| row.0.contains(&self.triple.arm_version())),
            _ => variant.chars().all(|extension| "gimafdc".contains(extension)),
        };
        KNOWN.iter().any(|(machines, systems)| has(machines, machine) && has(systems, &system))
            && is_known_variant
            && self.triple.system != System::Uclibc
            && !(self.triple.arch == Arch::AArch64 && self.float_abi() == FloatAbi::Soft)
            && !self.has_flag(OTHER_ABIS)
    }
}

/// All that is said of a target whose macros are not known.
pub(super) fn add_rows_of_unknown_target(rows: &mut Rows) {
    rows.add(true, "__has_include=? __has_include_next=?");
    rows.add_if_known(None, UNRESERVED);
}
