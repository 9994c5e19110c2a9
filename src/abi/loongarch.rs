//! LoongArch's procedure call standard: <https://github.com/loongson/la-abi-specs/blob/release/lapcs.adoc>.
//!
//! It has RISC-V's rules, with GRLEN and FRLEN for XLEN and FLEN.

use super::placement::registers;
use super::riscv::Dialect;

/// `a0` to `a7` are `r4` to `r11`, and `fa0` to `fa7` are `f0` to `f7`.
pub(super) const LOONGARCH: Dialect = Dialect {
    integer_registers: registers!(general 4: "a0" "a1" "a2" "a3" "a4" "a5" "a6" "a7"),
    float_registers: registers!(float 32: "fa0" "fa1" "fa2" "fa3" "fa4" "fa5" "fa6" "fa7"),
    boxes_reals: false,
    minds_zero_width_bit_fields: false,
};
