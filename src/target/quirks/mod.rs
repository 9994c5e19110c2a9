//! Where compilers differ on one target. Each is a row of behaviours, so that no algorithm asks which compiler it follows.

mod calls;
mod layout;
mod reader;

pub(crate) use calls::CallQuirks;
pub(crate) use reader::ReaderQuirks;

use self::layout::LayoutQuirks;
use super::Arch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quirks {
    pub layout: LayoutQuirks,
    pub calls: CallQuirks,
    pub reader: ReaderQuirks,
}

impl Quirks {
    pub(super) const CLANG: Self =
        Self { layout: LayoutQuirks::CLANG, calls: CallQuirks::CLANG, reader: ReaderQuirks::CLANG };
    const GCC: Self = Self { layout: LayoutQuirks::GCC, calls: CallQuirks::GCC, reader: ReaderQuirks::GCC };
    pub(super) const MSVC: Self =
        Self { layout: LayoutQuirks::MSVC, calls: CallQuirks::MSVC, reader: ReaderQuirks::MSVC };

    /// The rows are those of clang 22, and this is what has changed since.
    pub(super) fn of_clang(arch: Arch, version: u32) -> Self {
        let Self { mut layout, mut calls, reader } = Self::CLANG;
        calls.empty_unions_of_cpp_stop_flattening = arch == Arch::LoongArch64;
        if version >= 23 {
            layout.ms_struct_bit_fields_obey_packed = true;
            calls.ms_abi_returns_float128_in_memory = true;
            calls.bpf_results_take_two_registers = true;
            let is_risc_v = matches!(arch, Arch::RiscV64 | Arch::RiscV32);
            calls.complex_integers_are_flattened = is_risc_v;
            calls.flattened_bit_fields_shrink_to_their_width = is_risc_v;
            calls.small_aggregates_are_narrow_integers = is_risc_v;
        }
        Self { layout, calls, reader }
    }

    /// The rows are those of GCC 12, and this is what has changed since.
    pub(super) fn of_gcc(arch: Arch, version: u32) -> Self {
        let Self { mut layout, mut calls, mut reader } = Self::GCC;
        calls.members_of_no_size_are_ignored = arch == Arch::LoongArch64;
        layout.integer_records_forget_aligned =
            matches!(arch, Arch::Arm | Arch::ArmBe | Arch::RiscV32 | Arch::RiscV64 | Arch::Sparc64);
        if version >= 13 {
            layout.data_may_end_inside_a_bit_field = false;
            reader.enumerators_are_int_one_by_one = false;
            calls.packed_bit_fields_align_arguments = !matches!(arch, Arch::AArch64 | Arch::AArch64Be);
        }
        if version >= 14 {
            calls.bit_ints_may_arrive_unextended = matches!(arch, Arch::X86 | Arch::X86_64);
        }
        if version >= 15 {
            layout.arrays_drop_qualified_alignment = false;
        }
        if version >= 16 {
            calls.unions_and_elements_of_no_size_are_ignored = true;
            calls.empty_unions_of_cpp_stop_flattening = arch == Arch::LoongArch64;
            calls.ms_abi_passes_halves_as_integers = false;
            calls.bit_ints_are_always_extended =
                matches!(arch, Arch::Arm | Arch::RiscV32 | Arch::RiscV64 | Arch::LoongArch64);
        }
        Self { layout, calls, reader }
    }
}
