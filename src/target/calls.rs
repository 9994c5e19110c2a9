//! Which calling convention a target follows, where its system departs from it, and the options that change it.

use super::triple::{Arch, System, Triple};
use super::{Compiler, Target};
use crate::error::{Result, bail};
use crate::units::{Align, Bytes};

/// Which floating-point values travel in floating-point registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FloatAbi {
    /// None: ARM's `soft` and `softfp`, RISC-V's `ilp32` and `lp64`, LoongArch's `lp64s`.
    Soft,
    /// Those of up to 32 bits: `ilp32f` and `lp64f`.
    Single,
    /// `double` too: ARM's `hard`, `ilp32d` and `lp64d`.
    Hard,
}

/// The vector registers that code is compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorUnit {
    /// SSE2, which x86-64 always has.
    Sse2,
    /// AVX or AVX2: 32-byte vectors travel in registers.
    Avx,
    /// AVX-512: 64-byte vectors do too.
    Avx512,
    /// The vector facility of IBM's z13.
    Z13,
}

macro_rules! names {
    ($option:ident { $($variant:ident = $name:literal),* }) => {
        impl $option {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that the command and JSON use.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }

            /// The value of this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name)
            }
        }
    };
}

names!(Compiler { Platform = "platform", Clang = "clang", Gcc = "gcc", Msvc = "msvc" });
names!(FloatAbi { Soft = "soft", Single = "single", Hard = "hard" });
names!(VectorUnit { Sse2 = "sse2", Avx = "avx", Avx512 = "avx512", Z13 = "z13" });

/// A processor ABI's rules for calls. Each has a file in `abi/` and one in `lower/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallRules {
    SystemV,
    Win64,
    I386,
    Aapcs64,
    AppleArm64,
    WindowsArm64,
    Aapcs32,
    RiscV,
    LoongArch,
    PowerPcElfV1,
    PowerPcElfV2,
    PowerPc32,
    SystemZ,
    Sparc64,
    Wasm,
    Avr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CallFacts {
    pub rules: CallRules,
    pub float_abi: FloatAbi,
    pub vector_unit: Option<VectorUnit>,
    /// x86-64: a vector of one 64-bit integer has the class INTEGER.
    pub lone_lane_is_integer: bool,
    /// x86-64: a vector of several 128-bit integers has the class MEMORY.
    pub int128_vectors_are_memory: bool,
    /// x86-64: X87UP without X87 counts as SSE, as it did before revision 0.98 of the psABI.
    pub lone_x87_up_is_sse: bool,
    /// i386: records of 1, 2, 4 and 8 bytes come back in registers.
    pub returns_small_records: bool,
    /// i386: how many words of the arguments are in registers, as `-mregparm` asks.
    pub register_parameters: u8,
    /// i386: the callee pops the address of a result in memory.
    pub callee_pops_result_address: bool,
    /// i386: under `thiscall`, that address has ECX, and the first argument does not.
    pub thiscall_counts_result_address: bool,
    /// i386: the alignment of the stack at a call.
    pub i386_stack_align: Align,
    /// i386: `va_arg` aligns a vector of 16, 32 or 64 bytes.
    pub aligns_variadic_vectors: bool,
    /// ARM and AArch64: Android keeps an older rule for small vectors and those of three lanes.
    pub has_android_vectors: bool,
    /// In a record's outline a vector is aligned to its size, and not as in C.
    pub outlines_align_vectors_by_size: bool,
    /// Clang passes records of any size in their own types, so even large ones need an outline.
    pub outlines_large_records: bool,
    /// Symbols start with an underscore, which LLVM adds.
    pub prefixes_symbols: bool,
    /// The symbols of `stdcall`, `fastcall` and `vectorcall` functions end in the size of their arguments.
    pub decorates_symbols: bool,
}

impl CallFacts {
    pub(super) fn of(triple: &Triple) -> Self {
        use {Arch::*, System::*};
        let system = triple.system;
        let is_windows = matches!(system, Msvc | MinGw);
        let rules = match triple.arch {
            X86_64 if is_windows => CallRules::Win64,
            X86_64 => CallRules::SystemV,
            X86 => CallRules::I386,
            AArch64 if is_windows => CallRules::WindowsArm64,
            AArch64 if system == Darwin => CallRules::AppleArm64,
            AArch64 | AArch64Be => CallRules::Aapcs64,
            Arm | ArmBe => CallRules::Aapcs32,
            RiscV64 | RiscV32 => CallRules::RiscV,
            LoongArch64 => CallRules::LoongArch,
            PowerPc64Le => CallRules::PowerPcElfV2,
            PowerPc64 => CallRules::PowerPcElfV1,
            PowerPc => CallRules::PowerPc32,
            S390x => CallRules::SystemZ,
            Sparc64 => CallRules::Sparc64,
            Wasm32 | Wasm64 => CallRules::Wasm,
            Arch::Avr => CallRules::Avr,
        };
        let vector_unit = match triple.arch {
            X86_64 if triple.normalized.starts_with("x86_64h") => Some(VectorUnit::Avx),
            X86_64 => Some(VectorUnit::Sse2),
            X86 if system == Android => Some(VectorUnit::Sse2),
            _ => None,
        };
        Self {
            rules,
            float_abi: default_float_abi(triple),
            vector_unit,
            lone_lane_is_integer: matches!(system, Darwin | FreeBsd),
            int128_vectors_are_memory: matches!(system, Glibc | Musl | Android | NetBsd),
            lone_x87_up_is_sse: system == Darwin,
            returns_small_records: is_windows || matches!(system, FreeBsd | OpenBsd),
            register_parameters: 0,
            callee_pops_result_address: !is_windows,
            thiscall_counts_result_address: system == MinGw,
            i386_stack_align: Align::of(if system == Msvc { 4 } else { 16 }),
            aligns_variadic_vectors: matches!(system, Glibc | Musl | Android | MinGw),
            has_android_vectors: system == Android,
            outlines_align_vectors_by_size: rules != CallRules::Aapcs32,
            outlines_large_records: rules == CallRules::Avr,
            prefixes_symbols: system == Darwin || (is_windows && triple.arch == X86),
            decorates_symbols: is_windows,
        }
    }

    /// x86: the size of the widest vector register.
    pub fn widest_vector(&self) -> Bytes {
        Bytes(match self.vector_unit {
            Some(VectorUnit::Avx512) => 64,
            Some(VectorUnit::Avx) => 32,
            _ => 16,
        })
    }
}

fn default_float_abi(triple: &Triple) -> FloatAbi {
    match (triple.arch, triple.variant.as_str()) {
        (Arch::Arm | Arch::ArmBe, _) if !triple.hard_float => FloatAbi::Soft,
        (Arch::LoongArch64, _) if triple.normalized.ends_with("sf") => FloatAbi::Soft,
        (Arch::LoongArch64, _) if triple.normalized.ends_with("f32") => FloatAbi::Single,
        (Arch::RiscV64 | Arch::RiscV32, extensions) => match extensions {
            "" if triple.system != System::Bare => FloatAbi::Hard,
            _ if extensions.contains(['d', 'g']) => FloatAbi::Hard,
            _ if extensions.contains('f') => FloatAbi::Single,
            _ => FloatAbi::Soft,
        },
        _ => FloatAbi::Hard,
    }
}

impl Target {
    /// Passes floating-point values another way than the triple implies, as `-mfloat-abi` does on ARM and `-mabi` on
    /// RISC-V and LoongArch.
    pub fn with_float_abi(mut self, float_abi: FloatAbi) -> Result<Self> {
        match self.calls.rules {
            CallRules::RiscV => {}
            // LLVM marks an object with the triple's float ABI, whatever the module's flag says.
            CallRules::LoongArch => {
                let base = self.triple.normalized.trim_end_matches("sf").trim_end_matches("f32");
                self.triple.normalized = [base, ["sf", "f32", ""][float_abi as usize]].concat();
            }
            // As in clang, the triple changes with it. Android has no triple for the VFP variant.
            CallRules::Aapcs32 if float_abi != FloatAbi::Single && self.triple.system != System::Android => {
                let triple = &mut self.triple;
                triple.hard_float = float_abi == FloatAbi::Hard;
                let suffix = if triple.hard_float { "hf" } else { "" };
                triple.normalized = [triple.normalized.trim_end_matches("hf"), suffix].concat();
            }
            _ if float_abi == self.calls.float_abi => {}
            _ => {
                let name = float_abi.name();
                bail!(Unsupported, "the float ABI `{name}` is not supported on {}", self.triple())
            }
        }
        self.calls.float_abi = float_abi;
        self.with_facts_of_compiler()
    }

    /// Passes vectors as code compiled for these registers does, as `-mavx` or `-march=z13` would.
    pub fn with_vector_unit(mut self, unit: VectorUnit) -> Result<Self> {
        let is_available = match self.calls.rules {
            CallRules::SystemV | CallRules::Win64 | CallRules::I386 => unit != VectorUnit::Z13,
            rules => rules == CallRules::SystemZ && unit == VectorUnit::Z13,
        };
        if !is_available {
            let name = unit.name();
            bail!(Unsupported, "the vector unit `{name}` is not available on {}", self.triple());
        }
        self.calls.vector_unit = Some(unit);
        self.flags.asked_vector_unit = Some(unit).filter(|&unit| Some(unit) != self.implied_vector_unit());
        self.check_options_against_flags()?;
        Ok(self.with_facts_of_vector_unit())
    }

    /// The one that the compiler assumes unless it is told otherwise.
    pub(super) fn implied_vector_unit(&self) -> Option<VectorUnit> {
        let is_msvcs = self.compiler == Compiler::Msvc && self.triple.arch == Arch::X86;
        CallFacts::of(&self.triple).vector_unit.or(is_msvcs.then_some(VectorUnit::Sse2))
    }

    /// A vector unit brings types with it, and changes how vectors are aligned.
    pub(super) fn with_facts_of_vector_unit(mut self) -> Self {
        let (brings_bfloat16, facts) = (!self.is_gcc() || self.is_gcc_since(13), &mut self.facts);
        match self.calls.vector_unit {
            Some(VectorUnit::Z13) => facts.max_vector_align = Align::of(8),
            Some(unit) => {
                facts.has_float16 = true;
                facts.has_bfloat16 |= brings_bfloat16;
                // Apple aligns vectors no further than the widest register.
                if self.triple.system == System::Darwin {
                    facts.max_vector_align = Align::of(16 << unit as u32);
                }
            }
            None => {}
        }
        self
    }

    /// Which floating-point values travel in floating-point registers.
    pub fn float_abi(&self) -> FloatAbi {
        self.calls.float_abi
    }

    /// The vector registers that plans assume, on the targets where there is a choice.
    pub fn vector_unit(&self) -> Option<VectorUnit> {
        self.calls.vector_unit
    }
}
