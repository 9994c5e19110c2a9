//! Which targets share a compiler and headers, and what distributions call them.

use super::Target;
use super::triple::{Arch, System};

/// The architectures that one GCC and one set of headers can serve, given flags such as `-m32`.
fn family(arch: Arch) -> Arch {
    match arch {
        Arch::X86 => Arch::X86_64,
        Arch::AArch64Be => Arch::AArch64,
        Arch::ArmBe => Arch::Arm,
        Arch::RiscV32 => Arch::RiscV64,
        Arch::Mips | Arch::MipsLe | Arch::Mips64Le => Arch::Mips64,
        Arch::Sparc => Arch::Sparc64,
        Arch::PowerPc | Arch::PowerPc64Le => Arch::PowerPc64,
        _ => arch,
    }
}

impl Target {
    /// The triple under which distributions install the target's GCC and headers.
    pub(crate) fn gnu_triple(&self) -> String {
        let words: Vec<&str> = self.triple.normalized.split('-').collect();
        let arch = match self.triple.arch {
            Arch::X86 => "i686",
            Arch::Arm => "arm",
            Arch::ArmBe => "armeb",
            Arch::AArch64 => "aarch64",
            Arch::Sparc64 => "sparc64",
            _ => words[0],
        };
        match (self.triple.system, family(self.triple.arch)) {
            (System::MinGw, _) => format!("{arch}-w64-mingw32"),
            (System::Bare, Arch::RiscV64) => "riscv64-unknown-elf".to_owned(),
            (System::Bare, Arch::Arm) => "arm-none-eabi".to_owned(),
            (System::Cygwin, _) => format!("{arch}-pc-cygwin"),
            (System::Uclibc, _) => {
                format!("{arch}-linux-{}", words[3].replace("gnu", "uclibc").replace("eabi", "gnueabi"))
            }
            (_, Arch::Avr) => "avr".to_owned(),
            _ => format!("{arch}-{}", words[2..].join("-")),
        }
    }

    /// Whether a compiler whose default is this target serves `other`, given that one's [`Target::gcc_flags`].
    pub(crate) fn has_toolchain_of(&self, other: &Self) -> bool {
        let (own, other) = (&self.triple, &other.triple);
        let has_multilib = own.system == System::Bare && matches!(own.arch, Arch::Arm | Arch::RiscV32 | Arch::RiscV64);
        let is_same_abi = (own.arch, own.hard_float, own.is_ilp32) == (other.arch, other.hard_float, other.is_ilp32);
        own.system == other.system && (is_same_abi || (has_multilib && family(own.arch) == family(other.arch)))
    }

    /// Whether headers that were installed for `owner` can be right for this target. A compiler's own need no system.
    pub(crate) fn can_use_headers_of(&self, owner: &Self, are_compilers: bool) -> bool {
        let kernel = |system: System| if system.is_linux() { System::Glibc } else { system };
        family(self.triple.arch) == family(owner.triple.arch)
            && (are_compilers || kernel(self.triple.system) == kernel(owner.triple.system))
    }
}
