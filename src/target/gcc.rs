//! Where GCC's facts differ from clang's, in each version. docs/differences.md has an example of each.

use super::facts::{Facts, FloatFormat, Rank};
use super::scalars::ScalarAligns;
use super::triple::{Arch, System, Triple};
use crate::units::{Align, Bytes};

impl Facts {
    /// GCC's row for a triple, if the combination has been checked against GCC.
    pub(super) fn of_gcc(triple: &Triple, version: u32) -> Option<Self> {
        use {Arch::*, System::*};
        let clang = Self::of(triple)?;
        let has_bit_int = match triple.arch {
            X86_64 | X86 | AArch64 => version >= 14,
            Arm | RiscV64 | RiscV32 | LoongArch64 | S390x => version >= 16,
            _ => false,
        };
        let common = Self {
            has_fp16: false,
            has_float16: false,
            has_bfloat16: false,
            has_sized_pointers: false,
            has_ms_struct: false,
            max_bit_int_width: if has_bit_int { 65535 } else { 0 },
            max_promoted_atomic: Bytes(16),
            ..clang
        };
        Some(match (triple.arch, triple.system) {
            (X86_64, Glibc | Musl | Uclibc | MinGw | Cygwin) => Self {
                has_float128: true,
                has_float16: true,
                has_bfloat16: version >= 13,
                has_ms_struct: true,
                ..common
            },
            (X86, Glibc | Musl | Uclibc | MinGw | Cygwin) => Self {
                has_float128: true,
                has_float16: version >= 14,
                has_bfloat16: version >= 14,
                has_ms_struct: true,
                wide_bit_int_align: Align::of(4),
                ..common
            },
            (AArch64 | AArch64Be, Glibc | Musl | Uclibc) => {
                Self { has_fp16: true, has_float16: true, has_bfloat16: true, ..common }
            }
            (Arm | ArmBe, Glibc | Musl | Uclibc | Bare) => {
                Self { has_fp16: version >= 16, has_bfloat16: true, enums_are_short: triple.system == Bare, ..common }
            }
            (PowerPc64Le, Glibc | Musl) => Self { has_float128: true, has_ms_struct: true, ..common },
            (PowerPc64 | PowerPc, Glibc | Musl) => Self { has_ms_struct: true, ..common },
            (RiscV64 | RiscV32, Glibc | Musl | Bare) => Self {
                has_float16: version >= 13,
                has_bfloat16: version >= 15,
                wide_bit_int_align: Align::of(clang.register.0 * 2),
                max_vector_align: if version >= 13 { Align::of(16) } else { Align::MAX },
                ..common
            },
            (S390x, Glibc | Musl) => {
                Self { has_float16: version >= 16, atomics_exceed_biggest_align: version >= 14, ..common }
            }
            (Sparc64, Glibc) | (Mips64 | Mips64Le, Glibc | Musl | Uclibc) => common,
            (Mips | MipsLe, Glibc | Musl | Uclibc) => Self { biggest_align: Align::of(8), ..common },
            (Sparc, Glibc) => Self { biggest_align: Align::of(8), ..common },
            (M68k, Glibc) => Self {
                aligns: ScalarAligns::natural(4, 2),
                long_double: FloatFormat::M68881,
                long_double_align: Align::of(2),
                biggest_align: Align::of(2),
                untyped_bit_field_boundary: Some(Align::of(2)),
                unaligned_access_is_cheap: true,
                wchar_type: Rank::Long,
                ..common
            },
            (LoongArch64, Glibc | Musl) => {
                Self { has_float128: version >= 14, wide_bit_int_align: Align::of(16), ..common }
            }
            (Avr, Bare) => {
                Self { untyped_bit_field_boundary: Some(Align::ONE), max_vector_align: Align::MAX, ..common }
            }
            _ => return None,
        })
    }

    /// Whether members that would fit one eight-byte scalar get less alignment than such a scalar has alone.
    pub fn lowers_eight_byte_members(&self) -> bool {
        self.aligns.long_long == Align::of(4)
    }
}
