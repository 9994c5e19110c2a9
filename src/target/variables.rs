//! The alignment that other objects' code may assume of a global variable, beyond its type's.

use super::Target;
use super::triple::{Arch, System};
use crate::units::{Align, Bytes};

impl Target {
    /// The least alignment of any variable of this size that has a symbol.
    pub(crate) fn least_variable_align(&self, size: Bytes, is_array: bool) -> Align {
        Align::of(match (self.triple.arch, self.triple.system, size.0) {
            // So that it can be read with aligned vector loads.
            (Arch::X86_64 | Arch::Wasm32 | Arch::Wasm64, _, 16..) if is_array => 16,
            (Arch::Hexagon, _, 8..) if is_array => 8,
            // `larl` counts an address in halfwords.
            (Arch::S390x, ..) => 2,
            (Arch::AArch64, System::Msvc, 2..8) => 4,
            (Arch::AArch64, System::Msvc, 8..64) => 8,
            (Arch::AArch64, System::Msvc, 64..) => 16,
            _ => 1,
        })
    }
}
