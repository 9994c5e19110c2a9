//! The targets whose macros have been held against their compilers'. Any other target needs no work here: a text that
//! asks anything of it goes to the platform's preprocessor.

use super::Rows;
use super::features::ARM_VERSIONS;
use crate::target::{Arch, FloatAbi, System, Target};

/// Each row is architectures, without ARM's version, and their systems, without the vendor or a version. They are words
/// of the triple, because targets with one `Arch` and one `System` can still differ in their macros.
const KNOWN: &[(&str, &str)] = &[
    (
        "x86_64 i686 i586 i486 i386 aarch64 arm64",
        "linux-gnu linux-musl linux-android freebsd netbsd openbsd haiku fuchsia",
    ),
    ("x86_64 i686 i586 i486 i386 aarch64 arm64", "windows-msvc windows-gnu darwin macos macosx none-elf"),
    ("x86_64 i686 i586 i486 i386", "dragonfly solaris hurd-gnu"),
    ("x86_64", "linux-gnux linux-muslx"),
    ("x86_64 aarch64 arm64", "ios tvos watchos xros ios-macabi linux-ohos"),
    ("x86_64 aarch64 arm64", "ios-simulator tvos-simulator watchos-simulator xros-simulator"),
    ("arm64_32", "watchos"),
    ("aarch64_be", "linux-gnu linux-musl netbsd none-elf"),
    ("arm armeb thumb thumbeb", "linux-gnueabi linux-gnueabihf linux-musleabi linux-musleabihf none-eabi none-eabihf"),
    ("arm thumb", "linux-android linux-androideabi linux-ohos freebsd-gnueabihf netbsd-eabihf openbsd haiku fuchsia"),
    ("arm thumb", "ios windows-msvc windows-gnu"),
    ("riscv64 riscv32", "linux-gnu linux-musl none-elf"),
    ("riscv64", "linux-android linux-ohos freebsd netbsd openbsd haiku fuchsia hurd-gnu"),
    ("loongarch64", "linux-gnu linux-gnusf linux-gnuf linux-musl linux-ohos freebsd openbsd none-elf"),
    ("powerpc powerpc64", "linux-gnu linux-musl freebsd netbsd openbsd aix"),
    ("powerpc64le", "linux-gnu linux-musl freebsd"),
    ("powerpc", "none-eabi"),
    ("s390x", "linux-gnu linux-musl none-elf"),
    ("sparcv9 sparc64", "linux-gnu freebsd netbsd openbsd solaris"),
    ("wasm32 wasm64", "unknown emscripten"),
    ("wasm32", "wasi wasip"),
    ("mips mipsel mipsisa32r6el", "linux-gnu linux-musl"),
    ("mips64 mips64el", "linux-gnuabi linux-gnuabin linux-muslabi"),
    ("sparc", "linux-gnu"),
    ("hexagon", "linux-musl"),
    ("hexagon xtensa msp430", "none-elf"),
    ("avr msp430", "unknown"),
    ("bpfel bpfeb", "none unknown"),
    ("nvptx64", "cuda"),
    ("amdgcn", "amdhsa"),
];

/// The flags that choose an ABI which the triple does not show, and whose macros we do not know.
const OTHER_ABIS: &[&str] = &["-mx32", "-mabi=ilp32e", "-mabi=lp64e", "-march=rv32e", "-march=rv64e"];

/// What some compiler predefines for some target, though C leaves these names to the program.
const UNRESERVED: &str = "FP_FAST_FMA FP_FAST_FMAF FP_FAST_FMA_HALF \
    AVR EMSCRIPTEN LANGUAGE_C MIPSEB MIPSEL MSP430 PPC R3000 R4000 SPIRV SPIRV64 UNICODE WIN32 WIN64 \
    WINNT _cdecl _fastcall _mips _pascal _stdcall _thiscall i386 linux mc68000 mc68010 mc68020 mc68030 mc68040 mc68060 mips \
    powerpc sparc sun unix TARGET_IPHONE_SIMULATOR TARGET_OS_DRIVERKIT TARGET_OS_EMBEDDED TARGET_OS_FIRMWARE TARGET_OS_IOS TARGET_OS_IPHONE \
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
            // Other systems choose a processor of their own for the other versions.
            Arch::Arm if !self.triple.system.is_linux() && self.triple.system != System::Bare => variant == "v7",
            Arch::Arm | Arch::ArmBe => ARM_VERSIONS.iter().any(|row| row.0.contains(&self.triple.arm_version())),
            _ => variant.chars().all(|extension| "egimafdc".contains(extension)),
        };
        KNOWN.iter().any(|(machines, systems)| has(machines, machine) && has(systems, &system))
            && is_known_variant
            // No GCC of the versions that we follow has been at hand for it.
            && !(self.triple.arch == Arch::Avr && self.is_gcc())
            && !(self.triple.arch == Arch::AArch64 && self.float_abi() == FloatAbi::Soft)
            && !self.has_flag(OTHER_ABIS)
    }
}

/// All that is said of a target whose macros are not known.
pub(super) fn add_rows_of_unknown_target(rows: &mut Rows) {
    rows.add(true, "__has_include=? __has_include_next=?");
    rows.add_if_known(None, UNRESERVED);
}
