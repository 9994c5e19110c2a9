//! The macros for a processor's features and for the float ABI. A flag that names a processor leaves most of them unknown.

use super::Rows;
use crate::target::triple::{Arch, System};
use crate::target::{FloatAbi, FloatFormat, Target, VectorUnit};

/// Each version of ARM's architecture, with its number and its own macro.
pub(super) const ARM_VERSIONS: &[(&[&str], &str)] = &[
    (&["v4t"], "__ARM_ARCH=4 __ARM_ARCH_4T__"),
    (&["v5", "v5t"], "__ARM_ARCH=5 __ARM_ARCH_5T__"),
    (&["v5e", "v5te"], "__ARM_ARCH=5 __ARM_ARCH_5TE__"),
    (&["v5tej"], "__ARM_ARCH=5 clang:__ARM_ARCH_5TEJ__ gcc:__ARM_ARCH_5TE__"),
    (&["v6"], "__ARM_ARCH=6 __ARM_ARCH_6__"),
    (&["v6k"], "__ARM_ARCH=6 __ARM_ARCH_6K__"),
    (&["v6kz"], "__ARM_ARCH=6 __ARM_ARCH_6KZ__"),
    (&["v6t2"], "__ARM_ARCH=6 __ARM_ARCH_6T2__"),
    (&["v6m"], "__ARM_ARCH=6 __ARM_ARCH_6M__"),
    (&["v7", "v7a"], "__ARM_ARCH=7 __ARM_ARCH_7A__"),
    (&["v7ve"], "__ARM_ARCH=7 __ARM_ARCH_7A__? __ARM_ARCH_7VE__?"),
    (&["v7r"], "__ARM_ARCH=7 __ARM_ARCH_7R__"),
    (&["v7m"], "__ARM_ARCH=7 __ARM_ARCH_7M__"),
    (&["v7em"], "__ARM_ARCH=7 __ARM_ARCH_7EM__"),
    (&["v8", "v8a"], "__ARM_ARCH=8 __ARM_ARCH_8A__?"),
    (&["v8r"], "__ARM_ARCH=8 __ARM_ARCH_8R__"),
    (&["v8m.base"], "__ARM_ARCH=8 __ARM_ARCH_8M_BASE__"),
    (&["v8m.main"], "__ARM_ARCH=8 __ARM_ARCH_8M_MAIN__"),
    (&["v8.1m.main"], "__ARM_ARCH=8 gcc:__ARM_ARCH_8M_MAIN__ clang:__ARM_ARCH_8_1M_MAIN__"),
];

/// `Some(has)` where that is sure, on an architecture that has the feature at all.
fn if_sure(is_this_architecture: bool, is_sure: bool, has: bool) -> Option<bool> {
    (!is_this_architecture || is_sure).then_some(is_this_architecture && has)
}

impl Target {
    pub(super) fn add_feature_rows(&self, rows: &mut Rows) {
        use Arch::*;
        let arch = self.triple.arch;
        // Any `-m` but these may bring features with it.
        let is_neutral = |flag: &str| {
            matches!(flag, "-m32" | "-m64" | "-marm" | "-mthumb" | "-mfloat-abi=hard" | "-mfloat-abi=soft")
                || flag.ends_with("ms-bitfields")
        };
        let is_plain = self.flags.for_compiler().all(|flag| !flag.starts_with("-m") || is_neutral(flag));
        self.add_x86_rows(rows, matches!(arch, X86 | X86_64), is_plain);
        self.add_arm_rows(rows, matches!(arch, Arm | ArmBe), is_plain);
        self.add_aarch64_rows(rows, matches!(arch, AArch64 | AArch64Be), is_plain);
        self.add_riscv_rows(rows, matches!(arch, RiscV32 | RiscV64));

        let float_abi = self.calls.float_abi;
        rows.add(arch == LoongArch64 && float_abi == FloatAbi::Soft, "__loongarch_soft_float");
        rows.add(
            arch == LoongArch64 && float_abi == FloatAbi::Single,
            "__loongarch_hard_float __loongarch_single_float",
        );
        rows.add(arch == LoongArch64 && float_abi == FloatAbi::Hard, "__loongarch_hard_float __loongarch_double_float");
        rows.add_if_known(
            (!matches!(arch, LoongArch64 | PowerPc | PowerPc64 | PowerPc64Le) || !self.is_gcc()).then_some(false),
            "__builtin_copysignq __builtin_fabsq __builtin_huge_valq __builtin_infq __builtin_nanq __builtin_nansq",
        );
        rows.add(self.calls.vector_unit == Some(VectorUnit::Z13), "__VX__");
        let is_powerpc = matches!(arch, PowerPc | PowerPc64 | PowerPc64Le);
        rows.add_if_known(
            if_sure(is_powerpc, arch != PowerPc64 && is_plain, arch == PowerPc64Le),
            "__ALTIVEC__ __VSX__",
        );
        let format = Some(self.long_double()).filter(|_| !self.facts.long_double_is_unknown);
        let has_format = |wanted| if_sure(is_powerpc, format.is_some(), format == Some(wanted));
        rows.add_if_known(has_format(FloatFormat::DoubleDouble), "__LONG_DOUBLE_IBM128__");
        rows.add_if_known(has_format(FloatFormat::Quad), "__LONG_DOUBLE_IEEE128__");
        rows.add_if_known(if_sure(matches!(arch, Wasm32 | Wasm64), true, false), "__wasm_simd128__");
    }

    fn add_x86_rows(&self, rows: &mut Rows, is_x86: bool, is_plain: bool) {
        let unit = self.calls.vector_unit.filter(|_| is_x86);
        let (has_avx, has_avx512) =
            (matches!(unit, Some(VectorUnit::Avx | VectorUnit::Avx512)), unit == Some(VectorUnit::Avx512));
        // These two systems start from a later processor.
        let is_least = is_plain && !matches!(self.triple.system, System::Darwin | System::Android);
        rows.add(unit.is_some(), "__MMX__ __SSE__ __SSE2__");
        rows.add_if_known(
            if_sure(is_x86, has_avx || unit.is_none() || is_least, has_avx),
            "__SSE3__ __SSSE3__ __SSE4_1__ __SSE4_2__",
        );
        rows.add(has_avx, "__AVX__");
        rows.add_if_known(if_sure(is_x86, !has_avx || has_avx512 || is_least, has_avx512), "__AVX2__");
        rows.add(has_avx512, "__AVX512F__");
        rows.add_if_known(if_sure(is_x86, !has_avx512 || is_least, false), "__AVX512BW__ __AVX512DQ__ __AVX512VL__");
        rows.add_if_known(
            if_sure(is_x86, is_least && !has_avx, false),
            "__AES__ __BMI__ __BMI2__ __F16C__ __FMA__ __LZCNT__ __PCLMUL__ __POPCNT__ __SHA__ __XOP__",
        );
    }

    fn add_arm_rows(&self, rows: &mut Rows, is_arm: bool, is_plain: bool) {
        let (version, is_small) = (self.triple.arm_version(), self.triple.is_microcontroller());
        for (versions, words) in ARM_VERSIONS {
            rows.add(is_arm && versions.contains(&version), *words);
        }
        rows.add(is_arm && is_small, "__ARM_ARCH_PROFILE='M'");
        rows.add(is_arm && !is_small && version.ends_with('r'), "__ARM_ARCH_PROFILE='R'");
        rows.add(is_arm && !is_small && !version.ends_with('r') && version >= "v7", "__ARM_ARCH_PROFILE='A'");
        rows.add(is_arm && !is_small, "__ARM_ARCH_ISA_ARM");
        let has_thumb2 = version >= "v6t2" && version != "v8m.base";
        rows.add(is_arm, if has_thumb2 { "__ARM_ARCH_ISA_THUMB=2" } else { "__ARM_ARCH_ISA_THUMB=1" });
        let named_mode = self.last_flag(&["-mthumb", "-marm"]).map(|flag| flag == "-mthumb");
        let is_thumb = is_small || named_mode == Some(true);
        // GCC is told `-marm` whatever the triple says, so neither answer is sure for a `thumb` triple.
        let is_sure = is_small || named_mode.is_some() || !self.triple.normalized.starts_with("thumb");
        rows.add_if_known(if_sure(is_arm, is_sure, is_thumb), "__thumb__");
        rows.add_if_known(if_sure(is_arm, is_sure, is_thumb && has_thumb2), "__thumb2__");
        rows.add_if_known(if_sure(is_arm, is_sure || has_thumb2, has_thumb2 || !is_thumb), "gcc:__ARM_32BIT_STATE");
        let is_hard = self.calls.float_abi == FloatAbi::Hard;
        rows.add(is_arm && is_hard, "__ARM_PCS_VFP");
        rows.add(is_arm, if is_hard { "clang:__ARM_PCS" } else { "__ARM_PCS" });
        let lacks_fpu = !is_hard && !self.triple.promises_neon() && !self.has_flag(&["-mfloat-abi=softfp"]);
        rows.add_if_known(if_sure(is_arm, is_hard || lacks_fpu, lacks_fpu), "__SOFTFP__");
        let has_fpu = is_hard && (self.is_gcc() || matches!(version, "v7" | "v7a" | "v7em"));
        rows.add_if_known(if_sure(is_arm, has_fpu || lacks_fpu, has_fpu), "__ARM_FP=?2~14");
        rows.add_if_known(if_sure(is_arm, lacks_fpu || is_small, false), "__ARM_NEON __ARM_NEON__");
        let is_before_v8 = version < "v8";
        rows.add_if_known(if_sure(is_arm, is_small && is_before_v8, version == "v7em"), "__ARM_FEATURE_DSP");
        rows.add_if_known(if_sure(is_arm, is_before_v8 || !is_small, false), "__ARM_FEATURE_CMSE __ARM_FEATURE_MVE");
        rows.add_if_known(if_sure(is_arm, is_before_v8 && is_plain, false), "__ARM_FEATURE_CRC32 __ARM_FEATURE_CRYPTO");
        // For a triple without a version, Debian's clang has a newer processor than LLVM's own.
        rows.add(
            is_arm && !self.is_gcc() && self.triple.variant.is_empty(),
            "__ARM_ARCH=?4~7 __ARM_ARCH_4T__? __ARM_ARCH_5TE__? __ARM_ARCH_6KZ__? __ARM_ARCH_7A__? __ARM_ARCH_PROFILE? \
            __ARM_ARCH_ISA_THUMB=?1~2 __thumb2__? __ARM_32BIT_STATE?",
        );
        let has_arm_sizes = is_arm || matches!(self.triple.arch, Arch::AArch64 | Arch::AArch64Be);
        let least_enum = if self.facts.enums_are_short { 1 } else { 4 };
        rows.add(has_arm_sizes, format!("__ARM_SIZEOF_MINIMAL_ENUM={least_enum} __ARM_SIZEOF_WCHAR_T=?2~4"));
    }

    fn add_aarch64_rows(&self, rows: &mut Rows, is_aarch64: bool, is_plain: bool) {
        rows.add(is_aarch64, if is_plain { "__ARM_ARCH=8" } else { "__ARM_ARCH=?8~9" });
        rows.add(is_aarch64, "__ARM_NEON __ARM_FP=14");
        rows.add_if_known(if_sure(is_aarch64, is_plain, true), "__ARM_ARCH_PROFILE='A'");
        rows.add_if_known(
            if_sure(is_aarch64, is_plain && self.triple.system != System::Darwin, false),
            "__ARM_FEATURE_CRC32 __ARM_FEATURE_CRYPTO __ARM_FEATURE_SVE",
        );
    }

    fn add_riscv_rows(&self, rows: &mut Rows, is_riscv: bool) {
        let names = ["__riscv_float_abi_soft", "__riscv_float_abi_single", "__riscv_float_abi_double"];
        for (float_abi, name) in FloatAbi::ALL.iter().zip(names) {
            rows.add(is_riscv && self.calls.float_abi == *float_abi, name);
        }
        // Without a word in the triple, a soft-float ABI on Linux says nothing of the floating-point unit.
        let is_named = !self.triple.variant.is_empty() || self.triple.system == System::Bare;
        let is_sure = !self.has_flag(&["-march"]) && (is_named || self.calls.float_abi == FloatAbi::Hard);
        let extensions = self.riscv_extensions();
        let has = |letter| if_sure(is_riscv, is_sure, extensions.contains(letter));
        rows.add_if_known(has('m'), "__riscv_mul __riscv_div __riscv_muldiv");
        rows.add_if_known(has('a'), "__riscv_atomic");
        rows.add_if_known(has('c'), "__riscv_compressed");
        rows.add_if_known(has('f'), if extensions.contains('d') { "__riscv_flen=64" } else { "__riscv_flen=32" });
        rows.add_if_known(has('v'), "__riscv_vector");
    }
}
