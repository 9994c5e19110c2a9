//! The target that a binary was built for, as far as its headers say.

use object::read::elf::AttributesSection;
use object::{Architecture, BinaryFormat, FileFlags, Object, ObjectSection, elf};

use super::file::Binary;
use crate::error::{Result, bail};
use crate::target::Target;

pub(super) fn target_of(binary: &Binary) -> Result<Target> {
    let Some(object) = binary.object()? else { return Target::new("wasm32-unknown-unknown") };
    let arch = match (object.architecture(), object.is_little_endian()) {
        (Architecture::X86_64, _) => "x86_64",
        (Architecture::I386, _) => "i686",
        (Architecture::Aarch64, true) if object.format() == BinaryFormat::MachO => "arm64",
        (Architecture::Aarch64, true) => "aarch64",
        (Architecture::Aarch64, false) => "aarch64_be",
        (Architecture::Arm, true) => "armv7",
        (Architecture::Arm, false) => "armeb",
        (Architecture::Riscv64, true) => "riscv64",
        (Architecture::Riscv32, true) => "riscv32",
        (Architecture::LoongArch64, _) => "loongarch64",
        (Architecture::PowerPc64, true) => "powerpc64le",
        (Architecture::PowerPc64, false) => "powerpc64",
        (Architecture::PowerPc, false) => "powerpc",
        (Architecture::S390x, _) => "s390x",
        (Architecture::Sparc64, _) => "sparcv9",
        (other, _) => bail!(Unsupported, "{} is for an unsupported architecture: {other:?}", binary.path.display()),
    };
    let has = |name| object.section_by_name(name).is_some();
    let system = match object.flags() {
        FileFlags::MachO { .. } => "apple-macosx",
        FileFlags::Elf { os_abi: elf::ELFOSABI_FREEBSD, .. } => "freebsd",
        FileFlags::Elf { .. } if has(".note.netbsd.ident") => "netbsd",
        FileFlags::Elf { .. } if has(".note.openbsd.ident") => "openbsd",
        FileFlags::Elf { .. } if has(".note.android.ident") => "linux-android",
        FileFlags::Elf { e_flags, .. } if object.architecture() == Architecture::Arm => {
            let is_hard = e_flags.0 & elf::EF_ARM_ABI_FLOAT_HARD != 0 || passes_in_vfp(&object) == Some(true);
            if is_hard { "linux-gnueabihf" } else { "linux-gnueabi" }
        }
        FileFlags::Elf { .. } => "linux-gnu",
        _ => "windows-gnu",
    };
    Target::new(&format!("{arch}-{system}"))
}

/// An ARM object has its float ABI only among its build attributes, as `Tag_ABI_VFP_args`.
fn passes_in_vfp(object: &object::File<'_>) -> Option<bool> {
    let data = object.section_by_name(".ARM.attributes")?.data().ok()?;
    let section = AttributesSection::<elf::FileHeader32<_>>::new(object.endianness(), data).ok()?;
    let mut attributes = section.subsections().ok()?.next().ok()??.subsubsections().next().ok()??.attributes();
    loop {
        match attributes.read_tag().ok()?? {
            28 => return Some(attributes.read_integer().ok()? == 1),
            // The processor's names, and the version of the ABI.
            4 | 5 | 67 => drop(attributes.read_string().ok()?),
            _ => drop(attributes.read_integer().ok()?),
        }
    }
}
