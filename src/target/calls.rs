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
    Apcs,
    RiscV,
    LoongArch,
    PowerPcElfV1,
    PowerPcElfV2,
    PowerPc32,
    Aix,
    SystemZ,
    Sparc64,
    Wasm,
    Avr,
    MipsO32,
    /// And n32.
    MipsN64,
    Sparc32,
    M68k,
    Hexagon,
    Xtensa,
    Msp430,
    Bpf,
    Nvptx,
    Amdgcn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CallFacts {
    pub rules: CallRules,
    pub float_abi: FloatAbi,
    pub vector_unit: Option<VectorUnit>,
    /// The names of the conventions that clang obeys here, and whose rules are not known.
    pub refused_conventions: &'static [&'static str],
    /// A function can be a GPU's entry point.
    pub has_kernels: bool,
    /// x86-64: a vector of one 64-bit integer has the class INTEGER.
    pub lone_lane_is_integer: bool,
    /// x86-64: a vector of several 128-bit integers has the class MEMORY.
    pub int128_vectors_are_memory: bool,
    /// x86-64: X87UP without X87 counts as SSE, as it did before revision 0.98 of the psABI.
    pub lone_x87_up_is_sse: bool,
    /// x86-64: a function that names no convention has the other system's, as `-mabi=` asks.
    pub swaps_conventions: bool,
    /// Records come back in registers: on i386 those of 1, 2, 4 and 8 bytes, and on PowerPC32 those of up to 8.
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
    /// i386: Apple passes short vectors as integers, has a fourth register for others, and aligns records that hold one.
    pub has_darwin_vectors: bool,
    /// ARM: the triple does not tell LLVM which variant of the AAPCS applies, so each function says it.
    pub functions_name_their_variant: bool,
    /// ARM: LLVM obeys `alignstack`. It does so only if the environment is plain `eabi` or `eabihf`.
    pub obeys_stack_align: bool,
    /// Cygwin: clang treats `long double` as it does in an `ms_abi` function on Unix.
    pub has_unix_long_double: bool,
    /// Arm64EC: the arguments of a variadic function follow the x64 convention.
    pub variadics_follow_x64: bool,
    /// RISC-V: the E variant, which has six argument registers and a stack that is aligned to a word.
    pub has_few_registers: bool,
    /// ARM and AArch64: Android keeps an older rule for small vectors and those of three lanes.
    pub has_android_vectors: bool,
    /// In a record's outline every vector is aligned to its size. Otherwise one whose lanes fill 16 bytes is aligned to 8.
    pub outlines_align_vectors_by_size: bool,
    /// LLVM aligns its copy of a `byval` argument no further than this, whatever the attribute says.
    pub most_byval_align: Align,
    /// In an outline, no integer is aligned beyond this.
    pub outline_integer_align: Align,
    /// Symbols start with an underscore, which LLVM adds.
    pub prefixes_symbols: bool,
    /// The symbols of `stdcall`, `fastcall` and `vectorcall` functions end in the size of their arguments.
    pub decorates_symbols: bool,
}

impl CallFacts {
    pub(super) fn of(triple: &Triple) -> Self {
        use {Arch::*, System::*};
        let system = triple.system;
        let (is_windows, is_linux) = (system.is_like_windows(), system.is_linux());
        let rules = match triple.arch {
            X86_64 if is_windows => CallRules::Win64,
            X86_64 => CallRules::SystemV,
            X86 => CallRules::I386,
            AArch64 if is_windows => CallRules::WindowsArm64,
            AArch64 if system == Darwin => CallRules::AppleArm64,
            AArch64 | AArch64Be => CallRules::Aapcs64,
            Arm if system == Darwin => CallRules::Apcs,
            Arm | ArmBe => CallRules::Aapcs32,
            RiscV64 | RiscV32 => CallRules::RiscV,
            LoongArch64 => CallRules::LoongArch,
            PowerPc64 | PowerPc if system == System::Aix => CallRules::Aix,
            PowerPc64Le | PowerPc64 if triple.has_elf_v2() => CallRules::PowerPcElfV2,
            PowerPc64Le | PowerPc64 => CallRules::PowerPcElfV1,
            PowerPc => CallRules::PowerPc32,
            S390x => CallRules::SystemZ,
            Sparc64 => CallRules::Sparc64,
            Wasm32 | Wasm64 => CallRules::Wasm,
            Arch::Avr => CallRules::Avr,
            Mips | MipsLe => CallRules::MipsO32,
            Mips64 | Mips64Le => CallRules::MipsN64,
            Sparc => CallRules::Sparc32,
            M68k => CallRules::M68k,
            Hexagon => CallRules::Hexagon,
            Xtensa => CallRules::Xtensa,
            Msp430 => CallRules::Msp430,
            BpfLe | BpfBe => CallRules::Bpf,
            Nvptx64 => CallRules::Nvptx,
            Amdgcn => CallRules::Amdgcn,
        };
        let vector_unit = match triple.arch {
            X86_64 if triple.normalized.starts_with("x86_64h") => Some(VectorUnit::Avx),
            X86_64 => Some(VectorUnit::Sse2),
            X86 if matches!(system, Android | Darwin) => Some(VectorUnit::Sse2),
            _ => None,
        };
        Self {
            rules,
            float_abi: default_float_abi(triple),
            vector_unit,
            refused_conventions: match (triple.arch, system) {
                (X86_64, _) if triple.is_ilp32 => &["ms_abi"],
                (AArch64 | AArch64Be, _) if !is_windows => &["ms_abi"],
                (AArch64, _) if triple.variant == "ec" => &["vectorcall"],
                (Arm, Darwin | Msvc | MinGw) => {
                    &["pcs(\"aapcs\")", "pcs(\"aapcs-vfp\")", "preserve_most", "preserve_all"]
                }
                _ => &[],
            },
            has_kernels: matches!(triple.arch, Nvptx64 | Amdgcn),
            lone_lane_is_integer: matches!(system, Darwin | FreeBsd),
            int128_vectors_are_memory: is_linux || system == NetBsd,
            lone_x87_up_is_sse: system == Darwin,
            returns_small_records: match rules {
                CallRules::PowerPc32 => !is_linux,
                _ => is_windows || matches!(system, FreeBsd | OpenBsd | DragonFly | Darwin),
            },
            register_parameters: 0,
            swaps_conventions: false,
            callee_pops_result_address: !matches!(system, Msvc | MinGw),
            thiscall_counts_result_address: system == MinGw,
            i386_stack_align: Align::of(if system == Msvc { 4 } else { 16 }),
            aligns_variadic_vectors: is_linux || matches!(system, MinGw | Cygwin),
            has_unix_long_double: system == Cygwin,
            has_darwin_vectors: system == Darwin,
            functions_name_their_variant: rules == CallRules::Aapcs32
                && !is_linux
                && !triple.normalized.contains("eabi"),
            obeys_stack_align: triple.normalized.contains("-eabi"),
            variadics_follow_x64: rules == CallRules::WindowsArm64 && triple.variant == "ec",
            has_few_registers: triple.is_riscv_e(),
            has_android_vectors: system == Android || (system == Ohos && rules == CallRules::Aapcs64),
            outlines_align_vectors_by_size: rules != CallRules::Aapcs32,
            most_byval_align: match rules {
                CallRules::Sparc32 | CallRules::Hexagon => Align::of(8),
                CallRules::Xtensa => Align::of(4),
                CallRules::M68k | CallRules::Msp430 => Align::of(2),
                _ => Align::MAX,
            },
            outline_integer_align: match rules {
                CallRules::Aapcs32 | CallRules::Amdgcn => Align::of(8),
                CallRules::Nvptx => Align::of(32),
                _ => Align::MAX,
            },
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

impl Triple {
    /// PowerPC64: FreeBSD changed to version 2 of the ELF ABI in release 13.
    pub(super) fn has_elf_v2(&self) -> bool {
        let release = self.normalized.split_once("-freebsd").and_then(|(_, version)| version.split('.').next());
        let is_old = release.and_then(|release| release.parse::<u32>().ok()).is_some_and(|release| release < 13);
        self.arch == Arch::PowerPc64Le
            || (matches!(self.system, System::Musl | System::FreeBsd | System::OpenBsd) && !is_old)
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
    /// RISC-V and LoongArch. Bare AArch64 and s390x can be soft too.
    pub fn with_float_abi(mut self, float_abi: FloatAbi) -> Result<Self> {
        match self.calls.rules {
            CallRules::RiscV if !self.calls.has_few_registers => {}
            // Only kernels and firmware do without the floating-point registers there.
            CallRules::Aapcs64 | CallRules::SystemZ
                if self.triple.system == System::Bare && float_abi != FloatAbi::Single =>
            {
                if self.calls.vector_unit.is_some() && float_abi == FloatAbi::Soft {
                    bail!(Invalid, "a vector unit needs the float ABI `hard`");
                }
            }
            CallRules::LoongArch if self.triple.system == System::Bare => {}
            // LLVM marks an object with the triple's float ABI, whatever the module's flag says.
            CallRules::LoongArch
                if matches!(self.triple.system, System::Glibc | System::Musl) && self.triple.own.is_none() =>
            {
                let base = self.triple.normalized.trim_end_matches("sf").trim_end_matches("f32");
                self.triple.normalized = [base, ["sf", "f32", ""][float_abi as usize]].concat();
            }
            // As in clang, the triple changes with it. Some systems have no triple for the other variant.
            CallRules::Aapcs32
                if float_abi != FloatAbi::Single
                    && self.triple.system != System::Android
                    && self.triple.normalized.contains("eabi")
                    && self.triple.own.is_none() =>
            {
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
            rules => rules == CallRules::SystemZ && unit == VectorUnit::Z13 && self.float_abi() == FloatAbi::Hard,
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
