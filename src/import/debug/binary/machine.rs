//! The machine that a binary was built for, as far as its headers and build attributes say.

use object::read::elf::AttributesSection;
use object::{
    Architecture, BinaryFormat, FileFlags, Object, ObjectKind, ObjectSection, ObjectSymbol, SubArchitecture, elf,
};

use super::file::Binary;
use super::wasm;
use crate::error::{Result, bail};
use crate::target::{CallRules, Compiler, FloatAbi, FloatFormat, Target, VectorUnit};
use crate::units::{ByteOrder, Bytes};

// The tags of build attributes, from ARM's "Addenda to the ABI" and the GNU assembler's manual.
const ARM_CPU_ARCH: u64 = 6;
const ARM_CPU_ARCH_PROFILE: u64 = 7;
const ARM_ABI_VFP_ARGS: u64 = 28;
const POWER_ABI_FP: u64 = 4;
const POWER_ABI_STRUCT_RETURN: u64 = 12;
const S390_ABI_VECTOR: u64 = 8;

/// A target, and where the binary departs from it in a way that no target can express.
pub(crate) struct Machine {
    pub target: Target,
    /// A `long double` of 16 bytes is IEEE binary128, whatever the target's is.
    pub long_double_is_quad: bool,
    /// It is an object that asks the compiler's library for arithmetic in binary128.
    pub calls_quad_arithmetic: bool,
    /// The name of a calling convention that all its functions have, and that is not the target's.
    pub other_convention: Option<&'static str>,
    /// The file gives only the byte order and the size of a pointer, and `target` is one that has those.
    pub is_unnamed: bool,
}

/// The number of the architecture `avrtiny`, in the low bits of an ELF file's flags.
const AVR_REDUCED_CORE: u32 = 100;

impl Machine {
    pub fn plain(target: Target) -> Self {
        let (long_double_is_quad, calls_quad_arithmetic, other_convention, is_unnamed) = Default::default();
        Self { target, long_double_is_quad, calls_quad_arithmetic, other_convention, is_unnamed }
    }

    pub fn unnamed(order: ByteOrder, pointer: Bytes) -> Result<Self> {
        let target = Target::new(match (order, pointer) {
            (ByteOrder::Little, Bytes(4)) => "armv7-linux-gnueabi",
            (ByteOrder::Little, _) => "x86_64-linux-gnu",
            (ByteOrder::Big, Bytes(4)) => "powerpc-linux-gnu",
            (ByteOrder::Big, _) => "powerpc64-linux-gnu",
        })?;
        Ok(Self { is_unnamed: true, ..Self::plain(target) })
    }

    /// Whether the binary's types can be imported for a target.
    pub fn may_be(&self, target: &Target) -> bool {
        let basics = |target: &Target| (target.byte_order(), target.pointer_size());
        if self.is_unnamed { basics(&self.target) == basics(target) } else { self.target.is_same_machine(target) }
    }

    /// That of the first of several objects, which must all have one architecture.
    pub fn of_all(objects: &[Binary]) -> Result<Self> {
        let machine = Self::of(&objects[0])?;
        for other in &objects[1..] {
            let (ours, theirs) = (&machine.target, Self::of(other)?.target);
            if !ours.is_same_machine(&theirs) {
                let (first, other) = (objects[0].path.display(), other.path.display());
                bail!(Unsupported, "{first} is for {}, but {other} is for {}", ours.triple(), theirs.triple());
            }
        }
        Ok(machine)
    }

    fn of(binary: &Binary) -> Result<Self> {
        let Some(object) = binary.object()? else {
            let is_64_bit = binary.check(wasm::has_64_bit_memory(&binary.data))?;
            return Target::new(if is_64_bit { "wasm64" } else { "wasm32" }).map(Self::plain);
        };
        // A BPF program also describes the types of the kernel that it runs in, whose machine it does not name.
        let is_unnamed = object.architecture() == Architecture::Bpf;
        let machine = Self { is_unnamed, ..Self::plain(Target::new(&triple(binary, &object)?)?) };
        match object.flags() {
            FileFlags::Elf { e_flags, .. } => machine.with_marks(&object, e_flags),
            _ => Ok(machine),
        }
    }

    fn with_marks(mut self, object: &object::File<'_>, flags: elf::FileFlags) -> Result<Self> {
        let gnu = |tag| attribute(object, ".gnu.attributes", tag).unwrap_or(0);
        match object.architecture() {
            Architecture::X86_64 => {
                self.calls_quad_arithmetic = refers_to(object, &["__addtf3", "__subtf3", "__multf3", "__divtf3"]);
            }
            Architecture::Riscv32 | Architecture::Riscv64 => {
                self.target = self.target.with_float_abi(match flags.riscv_float_abi() {
                    elf::EF_RISCV_FLOAT_ABI_SOFT => FloatAbi::Soft,
                    elf::EF_RISCV_FLOAT_ABI_SINGLE => FloatAbi::Single,
                    _ => FloatAbi::Hard,
                })?;
                if flags.0 & elf::EF_RISCV_RVE.0 != 0 && object.is_64() {
                    self.other_convention = Some("RVE");
                } else if flags.riscv_float_abi() == elf::EF_RISCV_FLOAT_ABI_QUAD {
                    self.other_convention = Some("lp64q");
                }
            }
            Architecture::LoongArch64 => {
                self.target = self.target.with_float_abi(match flags.larch_abi_modifier() {
                    elf::EF_LARCH_ABI_SOFT_FLOAT => FloatAbi::Soft,
                    elf::EF_LARCH_ABI_SINGLE_FLOAT => FloatAbi::Single,
                    _ => FloatAbi::Hard,
                })?;
            }
            Architecture::PowerPc | Architecture::PowerPc64 => {
                // Two bits say where floats travel, and the next two what `long double` is.
                let (floats, long_double) = (gnu(POWER_ABI_FP) & 3, gnu(POWER_ABI_FP) >> 2 & 3);
                self.long_double_is_quad = long_double == 3;
                if self.long_double_is_quad {
                    self.target = self.target.clone().with_cflags("-mabi=ieeelongdouble").unwrap_or(self.target);
                }
                self.other_convention = match (object.is_64(), object.is_little_endian(), flags.ppc64_abi()) {
                    _ if floats == 2 => Some("soft-float"),
                    _ if floats == 3 => Some("single-float"),
                    (true, false, 1) if self.target.calls.rules == CallRules::PowerPcElfV2 => Some("ELFv1"),
                    (true, true, 1) => Some("little-endian ELFv1"),
                    (false, ..) if gnu(POWER_ABI_STRUCT_RETURN) == 1 && !self.target.calls.returns_small_records => {
                        Some("svr4-struct-return")
                    }
                    _ => None,
                };
            }
            Architecture::S390x if gnu(S390_ABI_VECTOR) == 2 => {
                self.target = self.target.with_vector_unit(VectorUnit::Z13)?;
            }
            Architecture::Avr if flags.0 & 0x7f == AVR_REDUCED_CORE => self.other_convention = Some("avrtiny"),
            Architecture::Arm if flags.arm_eabi() == elf::EF_ARM_EABI_UNKNOWN => self.other_convention = Some("APCS"),
            _ => {}
        }
        Ok(self)
    }

    /// Makes the binary's compiler the target's, where that is known for the target, in the nearest known version.
    pub fn follow(&mut self, compiler: Compiler, version: Option<u32>, long_double_size: Option<Bytes>) {
        // COFF does not say whose ABI it has, but on x86 only Microsoft's has a `long double` that is a `double`.
        if let Some(start) = self.target.triple().strip_suffix("windows-gnu")
            && compiler == Compiler::Clang
            && long_double_size.is_some_and(|size| size == Bytes(8) && size != self.target.long_double().size())
            && let Ok(target) = Target::new(&format!("{start}windows-msvc"))
        {
            self.target = target;
        }
        // Where PowerPC's `long double` cannot be binary128, only GCC has a type that is: `__float128`.
        let needs_float128 = self.long_double_is_quad && self.target.long_double() != FloatFormat::Quad;
        let version = version.and_then(|it| compiler.nearest_version(it));
        let (compiler, version) =
            if needs_float128 && compiler != Compiler::Gcc { (Compiler::Gcc, None) } else { (compiler, version) };
        let target = self.target.clone().with_compiler(compiler);
        if let Ok(target) = target.and_then(|it| version.into_iter().try_fold(it, Target::with_compiler_version)) {
            self.target = target;
        }
    }
}

fn triple(binary: &Binary, object: &object::File<'_>) -> Result<String> {
    let flags = if let FileFlags::Elf { e_flags, .. } = object.flags() { e_flags.0 } else { 0 };
    let arch = match (object.architecture(), object.is_little_endian()) {
        (Architecture::X86_64, _) => "x86_64",
        (Architecture::X86_64_X32, _) => return Ok("x86_64-linux-gnux32".to_owned()),
        (Architecture::I386, _) => "i686",
        (Architecture::Aarch64_Ilp32, _) if object.format() == BinaryFormat::MachO => {
            return Ok("arm64_32-apple-watchos".to_owned());
        }
        (Architecture::Aarch64, _) if object.sub_architecture() == Some(SubArchitecture::Arm64EC) => {
            return Ok("arm64ec-windows-msvc".to_owned());
        }
        (Architecture::Aarch64, _) if object.sub_architecture() == Some(SubArchitecture::Arm64E) => "arm64e",
        (Architecture::Aarch64, true) if object.format() == BinaryFormat::MachO => "arm64",
        (Architecture::Aarch64, true) => "aarch64",
        (Architecture::Aarch64, false) => "aarch64_be",
        (Architecture::Arm, _) if let FileFlags::Elf { e_flags, .. } = object.flags() => {
            return Ok(arm_triple(object, e_flags));
        }
        (Architecture::Arm, _) if object.format() == BinaryFormat::MachO && !is_watch(binary) => {
            return Ok("armv7-apple-ios".to_owned());
        }
        (Architecture::Arm, _) if object.format() != BinaryFormat::MachO => "thumbv7",
        (Architecture::Riscv32, true) if flags & elf::EF_RISCV_RVE.0 != 0 => return Ok("riscv32e-none-elf".to_owned()),
        (Architecture::PowerPc64, _) if object.format() == BinaryFormat::Xcoff => return Ok("powerpc64-aix".to_owned()),
        (Architecture::PowerPc, _) if object.format() == BinaryFormat::Xcoff => return Ok("powerpc-aix".to_owned()),
        // On Linux, only musl has version 2 of the ABI on a big-endian processor.
        (Architecture::PowerPc64, false) if flags & 3 == 2 && system(object) == "linux-gnu" => {
            return Ok("powerpc64-linux-musl".to_owned());
        }
        (Architecture::Riscv64, true) => "riscv64",
        (Architecture::Riscv32, true) => "riscv32",
        (Architecture::LoongArch64, _) => "loongarch64",
        (Architecture::PowerPc64, true) => "powerpc64le",
        (Architecture::PowerPc64, false) => "powerpc64",
        (Architecture::PowerPc, false) => "powerpc",
        (Architecture::S390x, _) => "s390x",
        (Architecture::Sparc64, _) => "sparcv9",
        (Architecture::Sparc | Architecture::Sparc32Plus, false) => "sparc",
        (Architecture::M68k, _) => "m68k",
        (Architecture::Mips, false) => "mips",
        (Architecture::Mips, true) => "mipsel",
        (Architecture::Mips64, false) => "mips64",
        (Architecture::Mips64, true) => "mips64el",
        (Architecture::Mips64_N32, false) => return Ok("mips64-linux-gnuabin32".to_owned()),
        (Architecture::Mips64_N32, true) => return Ok("mips64el-linux-gnuabin32".to_owned()),
        (Architecture::Hexagon, _) => return Ok("hexagon-linux-musl".to_owned()),
        (Architecture::Xtensa, true) => return Ok("xtensa-none-elf".to_owned()),
        (Architecture::Msp430, _) => return Ok("msp430-none-elf".to_owned()),
        (Architecture::Bpf, true) => return Ok("bpfel-unknown-none".to_owned()),
        (Architecture::Bpf, false) => return Ok("bpfeb-unknown-none".to_owned()),
        (Architecture::Avr, _) => return Ok("avr".to_owned()),
        (other, _) => bail!(Unsupported, "{} is for an unsupported architecture: {other:?}", binary.path.display()),
    };
    Ok(format!("{arch}-{}", system(object)))
}

/// Whether a Mach-O file for ARM is for `armv7k`, which has an ABI of its own. The header's third word says so.
fn is_watch(binary: &Binary) -> bool {
    const SUBTYPE_V7K: u8 = 12;
    binary.data.get(8) == Some(&SUBTYPE_V7K)
}

/// Whether it is an object file that leaves one of these symbols to the linker.
fn refers_to(object: &object::File<'_>, names: &[&str]) -> bool {
    let is_wanted =
        |symbol: object::Symbol<'_, '_>| symbol.is_undefined() && symbol.name().is_ok_and(|it| names.contains(&it));
    object.kind() == ObjectKind::Relocatable && object.symbols().any(is_wanted)
}

/// The linker adds Android's note. Before that, only the name of its compiler tells.
fn is_android_object(object: &object::File<'_>) -> bool {
    let comment = object.section_by_name(".comment").and_then(|section| section.data().ok()).unwrap_or_default();
    object.kind() == ObjectKind::Relocatable && comment.split(|&byte| byte == 0).any(|it| it.starts_with(b"Android ("))
}

fn system(object: &object::File<'_>) -> &'static str {
    let has = |name| object.section_by_name(name).is_some();
    match object.flags() {
        FileFlags::MachO { .. } => "apple-macosx",
        FileFlags::Elf { os_abi: elf::ELFOSABI_FREEBSD, .. } => "freebsd",
        FileFlags::Elf { os_abi: elf::ELFOSABI_SOLARIS, .. } => "solaris",
        FileFlags::Elf { .. } if has(".note.ohos.ident") => "linux-ohos",
        FileFlags::Elf { .. } if has(".note.netbsd.ident") => "netbsd",
        FileFlags::Elf { .. } if has(".note.openbsd.ident") => "openbsd",
        FileFlags::Elf { .. } if has(".note.android.ident") || is_android_object(object) => "linux-android",
        FileFlags::Elf { .. } => "linux-gnu",
        // Code with floats asks Microsoft's library for them by this symbol.
        _ if refers_to(object, &["_fltused", "__fltused"]) => "windows-msvc",
        _ if has(".debug$T") || object.pdb_info().is_ok_and(|it| it.is_some_and(|pdb| !pdb.path().is_empty())) => {
            "windows-msvc"
        }
        _ => "windows-gnu",
    }
}

/// The version decides which accesses may be unaligned. An object has its float ABI only among its build attributes.
fn arm_triple(object: &object::File<'_>, flags: elf::FileFlags) -> String {
    let tagged = |tag| attribute(object, ".ARM.attributes", tag);
    let is_microcontroller = tagged(ARM_CPU_ARCH_PROFILE) == Some(b'M'.into());
    let version = match tagged(ARM_CPU_ARCH) {
        Some(0..=2) => "v4t",
        Some(3) => "v5t",
        Some(4 | 5) => "v5te",
        Some(6..=9) => "v6",
        Some(11 | 12) => "v6m",
        Some(13) => "v7em",
        Some(16) => "v8m.base",
        Some(17) => "v8m.main",
        Some(21) => "v8.1m.main",
        _ if is_microcontroller => "v7m",
        _ => "v7",
    };
    let is_hard = flags.0 & elf::EF_ARM_ABI_FLOAT_HARD != 0 || tagged(ARM_ABI_VFP_ARGS) == Some(1);
    let (order, float) = (if object.is_little_endian() { "" } else { "eb" }, if is_hard { "hf" } else { "" });
    match system(object) {
        _ if version.contains('m') => format!("thumb{order}{version}-none-eabi{float}"),
        "linux-gnu" => format!("arm{order}{version}-linux-gnueabi{float}"),
        "freebsd" => format!("arm{order}{version}-freebsd-gnueabi{float}"),
        "netbsd" => format!("arm{order}{version}-netbsd-eabi{float}"),
        system => format!("arm{order}{version}-{system}"),
    }
}

/// The number that a build attribute of the whole file has.
fn attribute(object: &object::File<'_>, section: &str, wanted: u64) -> Option<u64> {
    let data = object.section_by_name(section)?.data().ok()?;
    // The format is the same in 64-bit files.
    let parsed = AttributesSection::<elf::FileHeader32<_>>::new(object.endianness(), data).ok()?;
    let mut attributes = parsed.subsections().ok()?.next().ok()??.subsubsections().next().ok()??.attributes();
    loop {
        let tag = attributes.read_tag().ok()??;
        // Odd tags have strings, except for ARM's first ones. Tag 32 has a number and a string.
        let is_string = if section == ".ARM.attributes" && tag < 32 { matches!(tag, 4 | 5) } else { tag % 2 == 1 };
        if !is_string {
            let number = attributes.read_integer().ok()?;
            if tag == wanted {
                return Some(number);
            }
        }
        if is_string || tag == 32 {
            attributes.read_string().ok()?;
        }
    }
}
