//! The flags that start with `-m`. Each architecture has its own.

use super::lists::is_listed;
use super::{unknown, x86};
use crate::error::{Result, bail, error};
use crate::target::triple::{Arch, System, Triple};
use crate::target::{CallFacts, CallRules, Facts, FloatAbi, FloatFormat, Target, VectorUnit};
use crate::units::ByteOrder;

/// ARM's processors, by the version of their architecture.
const ARM_PROCESSORS: [(&str, &str); 13] = [
    ("v4t", "arm7tdmi arm920t"),
    ("v5te", "arm926ej-s arm946e-s"),
    ("v6kz", "arm1176jz-s arm1176jzf-s"),
    ("v6m", "cortex-m0 cortex-m0plus cortex-m1"),
    ("v7m", "cortex-m3"),
    ("v7em", "cortex-m4 cortex-m7"),
    ("v8m.base", "cortex-m23"),
    ("v8m.main", "cortex-m33 cortex-m35p"),
    ("v8.1m.main", "cortex-m55 cortex-m85"),
    ("v7r", "cortex-r4 cortex-r4f cortex-r5 cortex-r7 cortex-r8"),
    ("v8r", "cortex-r52"),
    ("v7a", "cortex-a5 cortex-a7 cortex-a8 cortex-a9 cortex-a12 cortex-a15 cortex-a17"),
    ("v8a", "cortex-a32 cortex-a35 cortex-a53 cortex-a57 cortex-a72 cortex-a73"),
];

const AVR_REDUCED_CORES: &str = "avrtiny attiny4 attiny5 attiny9 attiny10 attiny20 attiny40 attiny102 attiny104";

impl Target {
    /// The features and modes that this architecture's ABI does not depend on.
    pub(super) fn only_defines_macros_here(&self, flag: &str) -> bool {
        let Some(name) = flag.strip_prefix("-m") else { return false };
        let is_big_endian = self.byte_order() == ByteOrder::Big;
        let own_order = if is_big_endian { "big-endian" } else { "little-endian" };
        match self.triple.arch {
            Arch::X86 | Arch::X86_64 => {
                x86::is_scalar_feature(name.strip_prefix("no-").unwrap_or(name))
                    || (self.triple.system == System::MinGw && matches!(name, "threads" | "unicode"))
            }
            Arch::Arm | Arch::ArmBe => name == own_order || is_listed("arm thumb fpu=*", name),
            Arch::AArch64 | Arch::AArch64Be => name == own_order,
            Arch::PowerPc64Le => name == own_order || is_listed("altivec vsx hard-float", name),
            _ => false,
        }
    }

    /// Takes a flag without its `-m`.
    pub(super) fn follow_machine_flag(&mut self, flag: &str) -> Result<()> {
        use Arch::*;
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        match (name, self.triple.arch) {
            ("32" | "64", _) if value.is_empty() => {}
            ("arch" | "cpu", _) if value == "native" => {
                bail!(Unsupported, "its meaning depends on the machine that builds: name that processor")
            }
            ("x32", X86_64) if self.triple.is_ilp32 => {}
            ("abi", _) => self.set_abi(value)?,
            ("arch", X86 | X86_64) => self.flags.x86.set_processor(value, self.triple.arch == X86_64)?,
            ("arch" | "cpu", Arm | ArmBe) => self.set_arm_version(value)?,
            ("arch" | "cpu", AArch64 | AArch64Be) if !value.split('+').any(|it| matches!(it, "nofp" | "nosimd")) => {}
            ("arch", RiscV32 | RiscV64) => self.set_riscv_extensions(value)?,
            ("arch", LoongArch64) if is_listed("loongarch64 la464 la664 la64v1.0 la64v1.1", value) => {}
            ("cpu", PowerPc64Le) if is_listed("power8 power9 power10 power11 powerpc64le", value) => {}
            ("arch", S390x) if is_listed("z10 z196 zEC12 arch8 arch9 arch10", value) => {
                self.flags.processor_has_vectors = Some(false);
            }
            ("arch", S390x) if is_listed("z13 z14 z15 z16 z17 arch11 arch12 arch13 arch14 arch15", value) => {
                self.flags.processor_has_vectors = Some(true);
            }
            ("mcu", Avr) if is_listed(AVR_REDUCED_CORES, value) => {
                bail!(Unsupported, "the reduced AVR cores have another calling convention, which is not supported")
            }
            ("mcu", Avr) => {}
            ("double" | "long-double", Avr) => {
                self.flags.avr_float_formats[usize::from(name != "double")] = Some(match value {
                    "32" => FloatFormat::Single,
                    "64" => FloatFormat::Double,
                    _ => bail!(Invalid, "it takes 32 or 64"),
                });
            }
            ("vx" | "no-vx", S390x) => self.flags.uses_vectors = Some(name == "vx"),
            ("float-abi", Arm | ArmBe) => {
                self.flags.float_abi = Some(match value {
                    "soft" | "softfp" => FloatAbi::Soft,
                    "hard" => FloatAbi::Hard,
                    _ => bail!(Invalid, "it takes `soft`, `softfp` or `hard`"),
                });
            }
            ("align-double" | "no-align-double", X86 | X86_64) => {
                self.flags.align_double = Some(name == "align-double");
            }
            ("long-double-64", _) => self.flags.long_double_bits = Some(64),
            ("long-double-80", X86 | X86_64) => self.flags.long_double_bits = Some(80),
            ("long-double-128", _) => self.flags.long_double_bits = Some(128),
            ("regparm", X86) => {
                let count = value.parse().ok().filter(|&count| count <= 3);
                self.flags.register_parameters = count.ok_or_else(|| error!(Invalid, "it takes 0, 1, 2 or 3"))?;
            }
            ("float-abi" | "align-double" | "no-align-double" | "long-double-80" | "regparm", _) => {
                bail!(Unsupported, "it does not apply to {}", self.triple())
            }
            ("avx10.1", X86 | X86_64) if self.is_gcc() && !self.is_gcc_since(15) => {
                bail!(Unsupported, "it is followed only from GCC 15 on, where it always has 64-byte registers")
            }
            (_, X86 | X86_64) => self.flags.x86.set(flag)?,
            _ => return Err(unknown()),
        }
        Ok(())
    }

    fn set_abi(&mut self, name: &str) -> Result<()> {
        use Arch::*;
        let is_windows = self.triple.system.is_like_windows();
        if matches!(self.triple.arch, RiscV32 | RiscV64) {
            self.set_word_size(name.starts_with("lp64"))?;
        }
        let index = self.float_abi_names().and_then(|names| names.iter().position(|&known| known == name));
        match (name, self.triple.arch) {
            _ if let Some(index) = index => self.flags.float_abi = Some(FloatAbi::ALL[index]),
            ("ieeelongdouble", PowerPc64Le) if self.triple.system == System::Glibc => {
                self.flags.ieee_long_double = Some(true);
            }
            ("ibmlongdouble", PowerPc64Le | PowerPc64 | PowerPc) => self.flags.ieee_long_double = Some(false),
            // These name what the triple has.
            ("elfv2", _) if self.calls.rules == CallRules::PowerPcElfV2 => {}
            ("elfv1", _) if self.calls.rules == CallRules::PowerPcElfV1 => {}
            ("altivec", PowerPc64Le | PowerPc64) => {}
            ("lp64", AArch64 | AArch64Be) if !self.triple.is_ilp32 => {}
            ("ms" | "sysv", X86_64) => self.flags.swaps_conventions = (name == "ms") != is_windows,
            ("aapcs", Arm | ArmBe) if self.triple.system == System::Bare => {}
            ("aapcs-linux", Arm | ArmBe) if !matches!(self.triple.system, System::Bare | System::Darwin) => {}
            _ => bail!(Unsupported, "this ABI is not supported on {}", self.triple()),
        }
        Ok(())
    }

    /// Changes the first word of the triple. The vector unit stays, if an option chose it.
    fn set_architecture(&mut self, name: &str) -> Result<()> {
        let renamed = |triple: &str| format!("{name}-{}", triple.split_once('-').expect("a triple names a system").1);
        let triple = Triple::parse(&self.name().split('=').map(renamed).collect::<Vec<_>>().join("="))?;
        if Facts::of(&triple).is_none() {
            bail!(Unsupported, "the target {} is not supported", triple.normalized);
        }
        let implied = CallFacts::of(&triple);
        let vector_unit = self.flags.asked_vector_unit.or(implied.vector_unit);
        (self.calls, self.triple) = (CallFacts { vector_unit, float_abi: self.calls.float_abi, ..implied }, triple);
        Ok(())
    }

    pub(super) fn set_word_size(&mut self, is_64_bit: bool) -> Result<()> {
        let name = match (self.triple.arch, is_64_bit) {
            _ if self.triple.is_ilp32 => bail!(Unsupported, "it is not supported on {}", self.triple()),
            (Arch::X86_64, false) => "i686",
            (Arch::X86, true) => "x86_64",
            (Arch::PowerPc64, false) => "powerpc",
            (Arch::PowerPc, true) => "powerpc64",
            (Arch::RiscV64, false) => &format!("riscv32{}", self.triple.variant),
            (Arch::RiscV32, true) => &format!("riscv64{}", self.triple.variant),
            (Arch::RiscV32 | Arch::RiscV64, _) => return Ok(()),
            _ if is_64_bit == (self.facts.pointer.0 == 8) => return Ok(()),
            _ => bail!(Unsupported, "it is not supported on {}", self.triple()),
        };
        self.flags.changes_word_size = true;
        self.set_architecture(name)
    }

    /// Takes `armv7e-m+fp` or `cortex-m4`. The extensions change no ABI.
    fn set_arm_version(&mut self, value: &str) -> Result<()> {
        let name = value.split('+').next().unwrap_or(value);
        let version = match ARM_PROCESSORS.iter().find(|row| is_listed(row.1, name)) {
            Some(row) => row.0.to_owned(),
            None if name.starts_with("armv8.") && name.ends_with("-a") => "v8a".to_owned(),
            None if name == "armv6s-m" => "v6m".to_owned(),
            None => name.strip_prefix("arm").filter(|rest| rest.starts_with('v')).ok_or_else(unknown)?.replace('-', ""),
        };
        let set = if version.contains('m') { "thumb" } else { "arm" };
        let order = if self.triple.arch == Arch::ArmBe { "eb" } else { "" };
        self.set_architecture(&format!("{set}{order}{version}"))
    }

    /// Takes `rv32imac_zicsr` or a profile. Only the base and the floating-point extensions bear on the ABI.
    fn set_riscv_extensions(&mut self, value: &str) -> Result<()> {
        let value = if is_listed("rva20u64 rva22u64 rva23u64 rvb23u64", value) { "rv64gc" } else { value };
        let (size, extensions) = value.split_at(value.len().min(4));
        let letters: String = extensions.split('_').filter_map(|part| part.split(['z', 's', 'x']).next()).collect();
        // A letter may have a version, such as `2p1`.
        let is_extension = |letter: char| letter.is_ascii_digit() || "mafdqlcbkjtpvnh".contains(letter);
        let after_base = letters.strip_prefix(['e', 'i', 'g']);
        if !matches!(size, "rv32" | "rv64") || !after_base.is_some_and(|rest| rest.chars().all(is_extension)) {
            return Err(unknown());
        }
        if letters.starts_with('e') != self.triple.is_riscv_e() {
            bail!(Unsupported, "the triple must have the same base: `riscv32e-none-elf` for E, and no other for it");
        }
        self.set_word_size(size == "rv64")?;
        let has = |&letter: &char| letters.contains(letter) || (!"ce".contains(letter) && letters.contains('g'));
        let variant: String = "eimafdc".chars().filter(has).collect();
        self.triple.variant = if letters.starts_with('g') && has(&'c') { "gc".to_owned() } else { variant };
        self.flags.implied_float_abi = Some(CallFacts::of(&self.triple).float_abi);
        Ok(())
    }

    /// Without `-mabi`, clang takes RISC-V's float ABI from `-march`, and GCC keeps the one that it was built with.
    pub(super) fn float_abi_of_flags(&self) -> Result<FloatAbi> {
        let (flags, current) = (&self.flags, self.calls.float_abi);
        match (flags.float_abi, flags.implied_float_abi) {
            (Some(named), Some(most)) if named as u8 > most as u8 => {
                bail!(Invalid, "the flag `-mabi` needs floating-point registers that `-march` lacks")
            }
            (None, Some(implied)) if self.is_gcc() && (implied != current || flags.changes_word_size) => {
                bail!(Invalid, "with this `-march`, GCC needs the flag `-mabi` too")
            }
            (named, implied) => Ok(named.or(implied).unwrap_or(current)),
        }
    }

    /// The vector unit, if the flags have a say in it.
    fn vector_unit_of_flags(&self) -> Result<Option<Option<VectorUnit>>> {
        let flags = &self.flags;
        if !flags.x86.are_given() {
            let has_vectors = flags.uses_vectors.or(flags.processor_has_vectors);
            return Ok(has_vectors.map(|has_vectors| has_vectors.then_some(VectorUnit::Z13)));
        }
        let unit = flags.x86.unit(self.implied_vector_unit(), flags.asked_vector_unit);
        unit.map(Some).map_err(|error| error.within(format_args!("the flags `{}`", self.cflags())))
    }

    pub(in crate::target) fn settle_vector_unit(&mut self) -> Result<()> {
        let of_options = self.flags.asked_vector_unit.or(self.implied_vector_unit());
        self.calls.vector_unit = self.vector_unit_of_flags()?.unwrap_or(of_options);
        Ok(())
    }

    /// An option cannot take back what a flag said, since a compiler would be told both.
    pub(in crate::target) fn check_options_against_flags(&self) -> Result<()> {
        let unit = self.calls.vector_unit;
        let is_other_unit = self.vector_unit_of_flags()?.is_some_and(|own| own != unit);
        if is_other_unit || self.flags.float_abi.is_some_and(|own| own != self.calls.float_abi) {
            bail!(Invalid, "the flags `{}` name another float ABI or vector unit than the options do", self.cflags());
        }
        Ok(())
    }
}
