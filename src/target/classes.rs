//! Where the C++ ABIs of targets differ, within Itanium's family and within Microsoft's.

use super::Target;
use super::triple::{Arch, System};
use crate::error::{Result, bail};
use crate::units::Bytes;

#[derive(Clone, Copy)]
pub(crate) struct ClassFacts {
    /// A class keeps its tail padding if it is POD as C++11 has it, and not as C++03 does.
    pub pod_follows_cxx11: bool,
    /// A special member function that is `= default` or `= delete` leaves a class POD.
    pub defaulted_members_keep_pod: bool,
    /// `packed` on a class does not reach a field whose class is neither POD nor `packed`.
    pub packed_spares_non_pod_fields: bool,
    /// Microsoft's 64-bit targets: only the copy constructor decides whether an argument of up to this size is copied as
    /// bytes, and a move constructor never counts.
    pub copied_despite_destructor: Option<Bytes>,
    /// A method that names no convention is `thiscall`, unless it is variadic.
    pub methods_are_thiscall: bool,
}

impl Target {
    /// Refuses the targets whose C++ ABI is not followed.
    pub(crate) fn check_has_classes(&self) -> Result<()> {
        use Arch::*;
        let triple = &self.triple;
        let is_known = match (triple.arch, triple.system) {
            (
                Mips | MipsLe | Mips64 | Mips64Le | Sparc | M68k | Hexagon | Xtensa | Msp430 | BpfLe | BpfBe | Nvptx64
                | Amdgcn,
                _,
            ) => false,
            (Avr, _) | (_, System::Aix | System::Fuchsia | System::Cygwin | System::Uefi) => false,
            (arch, System::Darwin) => matches!(arch, X86_64 | AArch64),
            (arch, System::Msvc | System::MinGw) => matches!(arch, X86 | X86_64 | AArch64),
            _ => true,
        };
        if !is_known || triple.is_ilp32 || triple.variant == "ec" {
            bail!(Unsupported, "C++ classes, methods and pointers to members are not supported on {}", self.triple());
        }
        Ok(())
    }

    pub(crate) fn class_facts(&self) -> ClassFacts {
        let (arch, system) = (self.triple.arch, self.triple.system);
        ClassFacts {
            pod_follows_cxx11: matches!(
                (arch, system),
                (Arch::AArch64, System::Darwin) | (Arch::Wasm32 | Arch::Wasm64, _)
            ),
            defaulted_members_keep_pod: system != System::Darwin,
            packed_spares_non_pod_fields: system != System::Darwin,
            copied_despite_destructor: match (arch, system) {
                (Arch::X86_64, System::Msvc) => Some(Bytes(8)),
                (Arch::AArch64, System::Msvc) => Some(Bytes(16)),
                _ => None,
            },
            methods_are_thiscall: arch == Arch::X86 && matches!(system, System::Msvc | System::MinGw),
        }
    }
}
