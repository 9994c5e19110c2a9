//! What other tools must be told, for them to work for the same machine as our plans: LLVM, and a C compiler's driver.
//!
//! A function's `target-features` replace those that a driver passes. So a function gets none where LLVM's defaults for
//! the triple are right, and elsewhere it gets all that clang's driver would pass. It never gets a `target-cpu`, which
//! leaves that choice to whoever compiles it.

use std::fmt;

use super::data_layout::for_llvm_version;
use super::triple::{Arch, System};
use super::{FloatAbi, FloatFormat, Target, VectorUnit};
use crate::units::ByteOrder;

const RVA22: &str = "+za64rs>19 +zfhmin +zic64b>19 +zicbom +zicbop +zicboz +ziccamoa>19 +ziccif>19 +zicclsm>19 +ziccrse>19 \
    +zicntr>19 +zihintpause +zihpm>19 +zkt";

/// An entry of `!llvm.module.flags`. It prints as its metadata node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModuleFlag {
    /// LLVM's number for what happens when modules with different values are linked.
    pub behavior: u32,
    /// Its name.
    pub name: &'static str,
    /// Its value.
    pub value: FlagValue,
}

/// The value of a module flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagValue {
    /// An `i32`.
    Number(u32),
    /// A metadata string.
    Text(&'static str),
}

impl fmt::Display for ModuleFlag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "!{{i32 {}, !\"{}\", ", self.behavior, self.name)?;
        match self.value {
            FlagValue::Number(number) => write!(f, "i32 {number}}}"),
            FlagValue::Text(text) => write!(f, "!\"{text}\"}}"),
        }
    }
}

/// What a version of the ARM architecture means to each tool.
struct ArmVersion {
    /// For `-march`.
    gcc_name: &'static str,
    /// For `-mfpu`, under the hard-float ABI.
    gcc_fpu: &'static str,
    /// The same unit as LLVM's features. Where clang's default processor has none, it is the least that the ABI needs.
    llvm_fpu: &'static str,
}

impl ArmVersion {
    fn of(version: &str) -> Self {
        let (gcc_name, gcc_fpu, llvm_fpu) = match version {
            "v4t" => ("armv4t", "vfp", "+vfp2sp"),
            "v5" | "v5t" => ("armv5t", "vfp", "+vfp2sp"),
            "v6" => ("armv6", "vfp", "+vfp2"),
            "v6k" => ("armv6k", "vfp", "+vfp2"),
            "v6kz" => ("armv6kz", "vfp", "+vfp2"),
            "v6t2" => ("armv6t2", "vfp", "+vfp2sp"),
            "v6m" => ("armv6-m", "vfp", "+vfp2sp"),
            "v7" | "v7a" => ("armv7-a", "vfpv3-d16", "-d32 +vfp3d16"),
            "v7ve" => ("armv7ve", "neon", "+neon"),
            "v7s" => ("armv7ve", "neon-vfpv4", "+neon +vfp4"),
            "v7r" => ("armv7-r", "vfpv3xd", "+vfp2sp"),
            "v7m" => ("armv7-m", "vfpv3xd", "+vfp2sp"),
            "v7em" => ("armv7e-m", "fpv4-sp-d16", "+vfp4d16sp"),
            "v8" | "v8a" => ("armv8-a", "crypto-neon-fp-armv8", "+fp-armv8 +neon +sha2 +aes"),
            "v8r" => ("armv8-r", "fpv5-sp-d16", "-d32 -fp64 +fp-armv8d16sp"),
            "v8m.base" => ("armv8-m.base", "vfp", "+vfp2sp"),
            "v8m.main" => ("armv8-m.main", "fpv5-d16", "+fp-armv8d16"),
            "v8.1m.main" => ("armv8.1-m.main", "fpv5-sp-d16", "+fp-armv8d16sp +fullfp16"),
            _ => ("armv5te", "vfp", "+vfp2sp"),
        };
        Self { gcc_name, gcc_fpu, llvm_fpu }
    }
}

impl Target {
    /// The `target-features` of a function that is defined for this target. It is empty where LLVM's defaults are right.
    pub fn llvm_features(&self) -> String {
        let features = [self.driver_features(), self.essential_features()].join(" ");
        let mut unique = Vec::new();
        for feature in for_llvm_version(&features, self.llvm_version) {
            if !unique.contains(&feature) {
                unique.push(feature);
            }
        }
        unique.join(",")
    }

    /// The features without which code is wrong on any processor. They are for a function that names its own.
    pub fn llvm_essential_features(&self) -> String {
        for_llvm_version(&self.essential_features(), self.llvm_version).collect::<Vec<_>>().join(",")
    }

    /// The string attributes of a function that is defined for this target, as keys and values.
    pub fn llvm_function_attributes(&self) -> Vec<(&'static str, String)> {
        let features = self.llvm_features();
        let mut attributes = if features.is_empty() { Vec::new() } else { vec![("target-features", features)] };
        // OpenBSD ends a process whose indirect branch lands on an unmarked instruction.
        let protection: &[_] = match (self.triple.arch, self.triple.system) {
            (Arch::X86_64, System::OpenBsd) => &[("no-jump-tables", "true")],
            (Arch::AArch64, System::OpenBsd) => &[
                ("branch-target-enforcement", if self.llvm_version >= 19 { "" } else { "true" }),
                ("sign-return-address", "non-leaf"),
                ("sign-return-address-key", "a_key"),
            ],
            _ if self.signs_pointers() => &[
                ("ptrauth-auth-traps", ""),
                ("ptrauth-calls", ""),
                ("ptrauth-indirect-gotos", ""),
                ("ptrauth-returns", ""),
            ],
            _ => &[],
        };
        attributes.extend(protection.iter().map(|&(key, value)| (key, value.to_owned())));
        attributes
    }

    /// The flags that a module for this target needs.
    pub fn llvm_module_flags(&self) -> Vec<ModuleFlag> {
        const MUST_AGREE: u32 = 1;
        const TAKE_LEAST: u32 = 8;
        let abi = self.llvm_abi_name().map(|name| (MUST_AGREE, "target-abi", FlagValue::Text(name)));
        let marks_branch_targets = (self.triple.arch, self.triple.system) == (Arch::X86_64, System::OpenBsd);
        let protection = marks_branch_targets.then_some((TAKE_LEAST, "cf-protection-branch", FlagValue::Number(1)));
        let ([short_wchar, short_enums], registers) = (self.short_type_flags(), self.calls.register_parameters);
        let has_ieee_long_double = self.triple.arch == Arch::PowerPc64Le && self.long_double() == FloatFormat::Quad;
        // LLVM passes the arguments of its own calls to the C library by the first, and marks objects with the rest.
        let of_cflags = [
            (registers > 0, "NumRegisterParameters", FlagValue::Number(registers.into())),
            (short_wchar, "wchar_size", FlagValue::Number(2)),
            (short_enums && self.is_arm(), "min_enum_size", FlagValue::Number(1)),
            (has_ieee_long_double, "float-abi", FlagValue::Text("ieeequad")),
            // For a system that it does not know, LLVM would keep the stack aligned only to 4.
            (
                self.triple.arch == Arch::X86 && self.triple.own.is_some(),
                "override-stack-alignment",
                FlagValue::Number(16),
            ),
        ];
        let of_cflags = of_cflags.into_iter().filter(|row| row.0).map(|(_, name, value)| (MUST_AGREE, name, value));
        let all = abi.into_iter().chain(protection).chain(of_cflags);
        all.map(|(behavior, name, value)| ModuleFlag { behavior, name, value }).collect()
    }

    /// The module flag `target-abi`, on the targets where the triple does not tell LLVM the float ABI.
    pub fn llvm_abi_name(&self) -> Option<&'static str> {
        self.float_abi_names().map(|names| names[self.calls.float_abi as usize])
    }

    /// What `-mabi` calls each of [`FloatAbi::ALL`].
    pub(super) fn float_abi_names(&self) -> Option<[&'static str; 3]> {
        Some(match self.triple.arch {
            _ if self.triple.is_riscv_e() => ["ilp32e"; 3],
            Arch::RiscV32 => ["ilp32", "ilp32f", "ilp32d"],
            Arch::RiscV64 => ["lp64", "lp64f", "lp64d"],
            Arch::LoongArch64 => ["lp64s", "lp64f", "lp64d"],
            _ => return None,
        })
    }

    /// Whether our code can be in a module for `triple`, whatever vendor and version that names.
    #[cfg(feature = "llvm")]
    pub(crate) fn is_platform_of(&self, triple: &str) -> bool {
        let platform = |target: &Self| {
            let (triple, calls) = (&target.triple, &target.calls);
            let system = if triple.system == System::Uclibc { System::Glibc } else { triple.system };
            (
                triple.arch,
                system,
                triple.hard_float,
                triple.is_ilp32,
                triple.signs_pointers(),
                calls.variadics_follow_x64,
            )
        };
        triple == self.triple() || Self::new(triple).is_ok_and(|other| platform(&other) == platform(self))
    }

    /// The flags that make clang compile for this target, after `--target=` and [`Target::triple`].
    pub fn clang_flags(&self) -> Vec<String> {
        let mut flags = self.shared_flags();
        if self.is_riscv()
            && (!self.triple.variant.is_empty() || matches!(self.triple.system, System::Bare | System::Generic))
        {
            flags.push(self.riscv_march());
        }
        let soft: &[&str] = match self.triple.arch {
            _ if self.is_hard_float() => &[],
            Arch::AArch64 | Arch::AArch64Be => &["-march=armv8-a+nofp", "-mabi=aapcs-soft"],
            Arch::S390x => &["-msoft-float"],
            _ => &[],
        };
        flags.extend(soft.iter().map(|&flag| flag.to_owned()));
        flags.extend(self.facts.enums_are_short.then(|| "-fshort-enums".to_owned()));
        flags.extend(self.driver_cflags());
        flags
    }

    /// The flags that make a GCC for this architecture and system compile for this target.
    pub fn gcc_flags(&self) -> Vec<String> {
        let mut flags = self.shared_flags();
        if self.is_riscv() {
            flags.push(self.riscv_march());
        }
        if self.is_arm() {
            let version = ArmVersion::of(self.triple.arm_version());
            flags.push(format!("-march={}", version.gcc_name));
            flags.push(if self.triple.is_microcontroller() { "-mthumb" } else { "-marm" }.to_owned());
            flags
                .extend((self.is_hard_float() && !self.flags_name_fpu()).then(|| format!("-mfpu={}", version.gcc_fpu)));
            flags.push(if self.facts.enums_are_short { "-fshort-enums" } else { "-fno-short-enums" }.to_owned());
        }
        if (self.is_arm() || self.triple.arch == Arch::AArch64Be) && self.byte_order() == ByteOrder::Big {
            flags.push("-mbig-endian".to_owned());
        }
        flags.extend(self.driver_cflags());
        flags
    }

    /// The flags for the float ABI and the vector unit, which both compilers spell alike.
    fn shared_flags(&self) -> Vec<String> {
        let abi = self.llvm_abi_name().map(|name| format!("-mabi={name}"));
        let arm_abi = self.is_arm().then_some(match self.is_hard_float() {
            true => "-mfloat-abi=hard",
            false if self.triple.promises_neon() => "-mfloat-abi=softfp",
            false => "-mfloat-abi=soft",
        });
        let vector_unit = self.calls.vector_unit.and_then(|unit| match unit {
            VectorUnit::Sse2 => (self.triple.arch == Arch::X86).then_some("-msse2"),
            VectorUnit::Avx => Some("-mavx"),
            VectorUnit::Avx512 => Some("-mavx512f"),
            VectorUnit::Z13 => Some("-march=z13"),
        });
        abi.into_iter().chain(arm_abi.into_iter().chain(vector_unit).map(str::to_owned)).collect()
    }

    /// What puts values where the plans mean them to be, and keeps the processor from faulting.
    fn essential_features(&self) -> String {
        let (triple, float_abi) = (&self.triple, self.calls.float_abi);
        let registers = match (triple.arch, self.calls.vector_unit, float_abi) {
            (Arch::X86, Some(VectorUnit::Sse2), _) => "+sse2",
            (_, Some(VectorUnit::Avx), _) => "+avx",
            (_, Some(VectorUnit::Avx512), _) if (18..=21).contains(&self.llvm_version) => "+avx512f +evex512",
            (_, Some(VectorUnit::Avx512), _) => "+avx512f",
            (_, Some(VectorUnit::Z13), _) => "+vector",
            (Arch::PowerPc64 | Arch::PowerPc, ..) if triple.system == System::Aix => "+altivec",
            (Arch::PowerPc64, ..) => "+altivec<20",
            (Arch::AArch64 | Arch::AArch64Be, _, FloatAbi::Soft) => "-fp-armv8 -neon",
            (Arch::S390x, _, FloatAbi::Soft) => "+soft-float",
            _ if triple.is_riscv_e() => "+e -i>19",
            (Arch::RiscV32 | Arch::RiscV64 | Arch::LoongArch64, _, FloatAbi::Single) => "+f",
            (Arch::RiscV32 | Arch::RiscV64 | Arch::LoongArch64, _, FloatAbi::Hard) => "+f +d",
            (Arch::Arm | Arch::ArmBe, _, FloatAbi::Hard) => "+vfp2sp",
            _ => "",
        };
        let mode = match triple.arch {
            Arch::Arm | Arch::ArmBe if triple.is_microcontroller() => "+thumb-mode",
            // The first Thumb instruction set cannot reach floating-point registers.
            Arch::Arm | Arch::ArmBe if self.is_hard_float() && triple.arm_version() < "v6t2" => "-thumb-mode",
            _ => "",
        };
        // Only for these does LLVM assume that an unaligned access works, unless it is told otherwise.
        let is_strict = (self.is_arm() || triple.arch == Arch::AArch64) && !self.facts.unaligned_access_is_cheap;
        [registers, mode, if is_strict { "+strict-align" } else { "" }].join(" ")
    }

    /// The rest of what clang's driver passes, on the targets whose functions have features.
    fn driver_features(&self) -> String {
        let (triple, is_soft) = (&self.triple, self.calls.float_abi == FloatAbi::Soft);
        let features = match (triple.arch, triple.system) {
            (Arch::Arm | Arch::ArmBe, _) => return self.arm_features(),
            (Arch::RiscV32 | Arch::RiscV64, _) if !is_soft || !triple.variant.is_empty() => {
                return self.riscv_features();
            }
            // The driver adds `+lsx`, which some processors lack, and nothing could then take it away.
            (Arch::LoongArch64, _) if !is_soft => "+64bit +ual>17 +relax>22",
            (Arch::AArch64, System::OpenBsd) => "+v8a +fp-armv8 +neon +outline-atomics",
            (Arch::AArch64, System::Android | System::Ohos) => "+v8a +fp-armv8 +neon +fix-cortex-a53-835769",
            (Arch::AArch64, System::Fuchsia) => "+v8a +fp-armv8 +neon +fix-cortex-a53-835769 +outline-atomics",
            (Arch::X86 | Arch::X86_64, _) => return self.x86_features(),
            _ => "",
        };
        features.to_owned()
    }

    fn x86_features(&self) -> String {
        let unit = match (self.triple.arch, self.calls.vector_unit) {
            (_, Some(VectorUnit::Avx | VectorUnit::Avx512)) => "+mmx +popcnt +crc32 +xsave",
            (Arch::X86, Some(_)) => "+mmx",
            _ => return String::new(),
        };
        let system = match (self.triple.arch, self.triple.system) {
            (Arch::X86, System::Android) => "+ssse3",
            (_, System::Android) => "+cx16",
            _ => "",
        };
        [unit, system].join(" ")
    }

    fn arm_features(&self) -> String {
        let version = self.triple.arm_version();
        // To LLVM, a triple without a version is the oldest ARM.
        let architecture = if self.triple.variant.is_empty() && version == "v7" { "+armv7-a" } else { "" };
        let fpu = match self.is_hard_float() {
            _ if self.triple.promises_neon() && version != "v7s" => "+neon",
            false if version != "v7s" => "+soft-float -fpregs -d32 -fp16",
            _ => ArmVersion::of(version).llvm_fpu,
        };
        let has_thread_register = version >= "v7" && !self.triple.is_microcontroller();
        let has_dsp = matches!(version, "v5e" | "v5te" | "v5tej" | "v6k" | "v6kz");
        [
            architecture,
            if has_dsp { "+dsp" } else { "" },
            fpu,
            if has_thread_register { "+read-tp-tpidruro>21" } else { "" },
        ]
        .join(" ")
    }

    fn riscv_features(&self) -> String {
        let extensions = self.riscv_extensions();
        let mut features: Vec<_> = extensions.chars().skip(1).map(|letter| format!("+{letter}")).collect();
        let has = |letters: &str| letters.chars().all(|letter| extensions.contains(letter));
        let implied = [
            (has("i"), "+i>19"),
            (has("c"), "+zca>19"),
            (has("cd"), "+zcd>19"),
            (has("cf") && self.triple.arch == Arch::RiscV32, "+zcf>19"),
            (self.triple.variant == "gc", "+zifencei>17"),
            // These two systems need vectors, and Fuchsia all of the RVA22 profile.
            (matches!(self.triple.system, System::Android | System::Fuchsia), "+v +zba +zbb +zbs +b>19"),
            (self.triple.system == System::Android, "+unaligned-scalar-mem>19 +unaligned-vector-mem>19"),
            (self.triple.system == System::Fuchsia, RVA22),
            (true, "+relax"),
        ];
        features.extend(implied.iter().filter(|(applies, _)| *applies).map(|(_, name)| (*name).to_owned()));
        features.join(" ")
    }

    /// The one-letter extensions that the triple names or implies, with those that the float ABI needs.
    pub(super) fn riscv_extensions(&self) -> String {
        let named = match self.triple.variant.as_str() {
            "" => "imac",
            "gc" => "imafdc",
            named => named,
        };
        let needed = ["", "f", "fd"][self.calls.float_abi as usize];
        "eimafdc".chars().filter(|&letter| named.contains(letter) || needed.contains(letter)).collect()
    }

    fn riscv_march(&self) -> String {
        let is_general = match self.triple.variant.as_str() {
            "" => self.triple.system != System::Bare,
            named => named == "gc",
        };
        let extensions = if is_general { "gc".to_owned() } else { self.riscv_extensions() };
        format!("-march=rv{}{extensions}", self.pointer_size().bits().0)
    }

    fn is_arm(&self) -> bool {
        matches!(self.triple.arch, Arch::Arm | Arch::ArmBe)
    }

    fn is_riscv(&self) -> bool {
        matches!(self.triple.arch, Arch::RiscV32 | Arch::RiscV64)
    }

    fn is_hard_float(&self) -> bool {
        self.calls.float_abi == FloatAbi::Hard
    }
}
