//! Whether it matters to a call that a record's padding is written as unnamed bit-fields.

use super::{Arch, FloatAbi, Target};

/// What an unnamed bit-field does to the floats of a small record, where it only fills padding.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PaddingEffect {
    None,
    /// Those in the same eight bytes travel as an integer.
    OnItsEightbyte,
    /// Any of them may travel as an integer.
    OnTheRecord,
}

impl Target {
    pub(crate) fn padding_effect(&self) -> PaddingEffect {
        match self.triple.arch {
            Arch::X86_64 if self.quirks.calls.unnamed_bit_fields_are_data => PaddingEffect::OnItsEightbyte,
            Arch::RiscV32 | Arch::RiscV64 | Arch::LoongArch64 | Arch::Sparc64 if self.float_abi() != FloatAbi::Soft => {
                PaddingEffect::OnTheRecord
            }
            Arch::Mips64 | Arch::Mips64Le => PaddingEffect::OnTheRecord,
            _ => PaddingEffect::None,
        }
    }
}
