//! Where MSVC's facts differ from clang's. What MSVC lacks, such as `_BitInt`, is as clang has it.

use super::facts::Facts;
use super::triple::{Arch, System, Triple};
use crate::units::Align;

impl Facts {
    /// MSVC's row for a triple, if it compiles for that.
    pub(super) fn of_msvc(triple: &Triple) -> Option<Self> {
        let clang = Self::of(triple).filter(|_| matches!(triple.system, System::Msvc | System::Uefi))?;
        // On x86 and x64 the default is wider than a pointer, so it limits nothing.
        Some(Self { default_pack: matches!(triple.arch, Arch::AArch64 | Arch::Arm).then_some(Align::of(8)), ..clang })
    }
}
