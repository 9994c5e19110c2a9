//! Targets: a triple, the facts that follow from it, and the options that change an answer.

mod borrowed;
mod calls;
mod classes;
mod compiler;
mod data_layout;
mod deployment;
mod facts;
mod flags;
mod function_options;
mod gcc;
mod msvc;
#[cfg(feature = "dwarf")]
mod padding;
mod predefined;
mod quirks;
mod rows;
mod scalars;
mod system;
mod toolchain;
mod tools;
mod triple;
mod variables;

pub(crate) use calls::{CallFacts, CallRules};
pub use calls::{FloatAbi, VectorUnit};
pub use compiler::Compiler;
pub use facts::FloatFormat;
pub(crate) use facts::{Facts, Rank, RecordRules, VaListShape};
pub(crate) use function_options::ValueKinds;
#[cfg(feature = "dwarf")]
pub(crate) use padding::PaddingEffect;
pub(crate) use predefined::{
    MacroRules, Predefined, UNCERTAIN_MACRO, UNKNOWN_VALUE, depends_on_options, is_reserved, looks_predefined,
    write_definition,
};
pub(crate) use quirks::{CallQuirks, ReaderQuirks};
pub use tools::{FlagValue, ModuleFlag};
pub(crate) use triple::{Arch, System, Triple};

use self::compiler::Version;
use self::flags::Flags;
use self::quirks::Quirks;
use crate::error::{Result, bail};
use crate::units::{ByteOrder, Bytes};

pub(crate) const OLDEST_LLVM: u32 = 16;
/// The newest that has been tested. A later one is given the same IR.
pub(crate) const NEWEST_LLVM: u32 = 23;

/// A machine and an operating system, with the compiler to agree with and the LLVM version to write for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub(crate) triple: Triple,
    pub(crate) facts: Facts,
    pub(crate) calls: CallFacts,
    pub(crate) quirks: Quirks,
    pub(crate) flags: Flags,
    /// Never [`Compiler::Platform`].
    compiler: Compiler,
    /// The compiler was not named, and is the platform's.
    follows_platform: bool,
    version: Version,
    llvm_version: u32,
}

impl Target {
    /// One triple for each ABI.
    pub const PRINCIPAL: &[&str] = &[
        "x86_64-unknown-linux-gnu",
        "x86_64-apple-macosx",
        "x86_64-pc-windows-msvc",
        "x86_64-pc-windows-gnu",
        "i686-unknown-linux-gnu",
        "i686-pc-windows-msvc",
        "aarch64-unknown-linux-gnu",
        "aarch64_be-unknown-linux-gnu",
        "arm64-apple-macosx",
        "aarch64-pc-windows-msvc",
        "armv7-unknown-linux-gnueabihf",
        "armv7-unknown-linux-gnueabi",
        "armv7-unknown-linux-androideabi",
        "armeb-unknown-linux-gnueabi",
        "thumbv7em-unknown-none-eabihf",
        "riscv64-unknown-linux-gnu",
        "riscv32-unknown-none-elf",
        "loongarch64-unknown-linux-gnu",
        "powerpc64le-unknown-linux-gnu",
        "powerpc64-unknown-linux-gnu",
        "powerpc-unknown-linux-gnu",
        "s390x-unknown-linux-gnu",
        "sparcv9-unknown-linux-gnu",
        "wasm32-unknown-unknown",
        "wasm64-unknown-unknown",
        "avr-unknown-unknown",
        "x86_64-unknown-linux-gnux32",
        "arm64_32-apple-watchos",
        "arm64ec-pc-windows-msvc",
        "thumbv7-pc-windows-msvc",
        "armv7-apple-ios",
        "riscv32e-unknown-none-elf",
        "powerpc64-ibm-aix",
        "powerpc-ibm-aix",
        "mips-unknown-linux-gnu",
        "mips64el-unknown-linux-gnuabi64",
        "mips64el-unknown-linux-gnuabin32",
        "sparc-unknown-linux-gnu",
        "m68k-unknown-linux-gnu",
        "hexagon-unknown-linux-musl",
        "xtensa-unknown-none-elf",
        "msp430-unknown-none-elf",
        "bpfel-unknown-none",
        "nvptx64-nvidia-cuda",
        "amdgcn-amd-amdhsa",
    ];

    /// The other systems that are supported on those architectures.
    pub const VARIANTS: &[&str] = &[
        "x86_64-unknown-linux-musl",
        "x86_64-unknown-linux-android",
        "x86_64-unknown-freebsd",
        "x86_64-unknown-netbsd",
        "x86_64-unknown-openbsd",
        "x86_64-apple-ios-simulator",
        "x86_64-unknown-none-elf",
        "i686-unknown-linux-musl",
        "i686-unknown-linux-android",
        "i686-unknown-freebsd",
        "i686-unknown-netbsd",
        "i686-unknown-openbsd",
        "i686-pc-windows-gnu",
        "aarch64-unknown-linux-musl",
        "aarch64-unknown-linux-android",
        "aarch64-unknown-freebsd",
        "aarch64-unknown-netbsd",
        "aarch64-unknown-openbsd",
        "arm64-apple-ios",
        "aarch64-unknown-none-elf",
        "aarch64-pc-windows-gnu",
        "armv7-unknown-linux-musleabihf",
        "armv7a-unknown-none-eabi",
        "armebv7r-unknown-none-eabihf",
        "thumbv6m-unknown-none-eabi",
        "riscv64-unknown-linux-musl",
        "riscv64-unknown-none-elf",
        "riscv32-unknown-linux-gnu",
        "loongarch64-unknown-linux-musl",
        "powerpc64le-unknown-linux-musl",
        "wasm32-unknown-wasi",
        "x86_64-unknown-linux-muslx32",
        "x86_64-unknown-linux-ohos",
        "x86_64-unknown-dragonfly",
        "x86_64-pc-solaris",
        "x86_64-unknown-haiku",
        "x86_64-unknown-fuchsia",
        "x86_64-unknown-hurd-gnu",
        "x86_64-unknown-redox",
        "x86_64-pc-cygwin",
        "x86_64-unknown-uefi",
        "i686-unknown-dragonfly",
        "i686-pc-solaris",
        "i686-unknown-haiku",
        "i686-unknown-fuchsia",
        "i686-unknown-hurd-gnu",
        "i686-unknown-redox",
        "i686-apple-macosx",
        "i686-pc-cygwin",
        "i686-unknown-none-elf",
        "aarch64-unknown-linux-ohos",
        "aarch64-unknown-solaris",
        "aarch64-unknown-haiku",
        "aarch64-unknown-fuchsia",
        "aarch64-unknown-redox",
        "arm64-apple-tvos",
        "arm64-apple-watchos",
        "arm64-apple-xros",
        "arm64e-apple-ios",
        "aarch64_be-unknown-linux-musl",
        "aarch64_be-unknown-netbsd",
        "aarch64_be-unknown-none-elf",
        "armv5te-unknown-linux-uclibceabi",
        "armv7-unknown-linux-ohos",
        "armv7-unknown-freebsd-gnueabihf",
        "armv7-unknown-netbsd-eabihf",
        "armv7-unknown-openbsd",
        "armv7-unknown-haiku",
        "armv7-unknown-fuchsia",
        "thumbv7-pc-windows-gnu",
        "riscv64-unknown-linux-android",
        "riscv64-unknown-linux-ohos",
        "riscv64-unknown-freebsd",
        "riscv64-unknown-netbsd",
        "riscv64-unknown-openbsd",
        "riscv64-unknown-haiku",
        "riscv64-unknown-fuchsia",
        "riscv64-unknown-hurd-gnu",
        "riscv32-unknown-linux-musl",
        "loongarch64-unknown-linux-ohos",
        "loongarch64-unknown-freebsd",
        "loongarch64-unknown-openbsd",
        "loongarch64-unknown-none-elf",
        "powerpc64le-unknown-freebsd",
        "powerpc64-unknown-linux-musl",
        "powerpc64-unknown-freebsd",
        "powerpc64-unknown-netbsd",
        "powerpc64-unknown-openbsd",
        "powerpc-unknown-linux-musl",
        "powerpc-unknown-freebsd",
        "powerpc-unknown-netbsd",
        "powerpc-unknown-openbsd",
        "powerpc-unknown-none-eabi",
        "s390x-unknown-linux-musl",
        "s390x-unknown-none-elf",
        "sparcv9-sun-solaris",
        "sparcv9-unknown-freebsd",
        "sparcv9-unknown-netbsd",
        "sparcv9-unknown-openbsd",
        "wasm32-unknown-emscripten",
        "wasm64-unknown-emscripten",
        "mipsel-unknown-linux-gnu",
        "mips64-unknown-linux-gnuabi64",
        "mips64-unknown-linux-gnuabin32",
        "mips-unknown-linux-musl",
        "mips64el-unknown-linux-muslabi64",
        "mipsisa32r6el-unknown-linux-gnu",
        "mips-unknown-freebsd",
        "mips64-unknown-freebsd",
        "mipsel-unknown-netbsd",
        "mips64-unknown-netbsd",
        "mips64-unknown-openbsd",
        "mipsel-unknown-none-elf",
        "mips64-unknown-none-elf",
        "sparc-sun-solaris",
        "sparc-unknown-netbsd",
        "sparc-unknown-none-elf",
        "m68k-unknown-none-elf",
        "hexagon-unknown-none-elf",
        "bpfeb-unknown-none",
    ];

    /// The target that `triple` names, with its platform's compiler, for LLVM 22.
    ///
    /// A system that is not known can have a known one's ABI: `x86_64-acme-myos=x86_64-linux-gnu`.
    pub fn new(triple: &str) -> Result<Self> {
        // Rust names these bare targets so, and LLVM has no triple for them.
        if let Some(arch) = triple.strip_suffix("-unknown-none-softfloat") {
            return Self::new(&format!("{arch}-none-elf"))?.with_float_abi(FloatAbi::Soft);
        }
        let parsed = Triple::parse(triple).map_err(|error| error.within(format_args!("target `{triple}`")))?;
        let Some(facts) = Facts::of(&parsed) else {
            bail!(Unsupported, "target `{triple}`: this system is not supported on this architecture");
        };
        Self {
            calls: CallFacts::of(&parsed),
            triple: parsed,
            facts,
            flags: Flags::default(),
            quirks: Quirks::CLANG,
            compiler: Compiler::Clang,
            follows_platform: true,
            version: Version::default(),
            llvm_version: 22,
        }
        .with_compiler(Compiler::Platform)
    }

    /// The target that this library was built for.
    pub fn host() -> Result<Self> {
        Self::new(env!("ABILAYOUT_HOST"))
    }

    /// Writes IR for this major version of LLVM, from 16 on. A version after 23 gets the IR of 23.
    pub fn with_llvm_version(self, llvm_version: u32) -> Result<Self> {
        if llvm_version < OLDEST_LLVM {
            bail!(Unsupported, "LLVM {llvm_version} is not supported: use version {OLDEST_LLVM} or later");
        }
        let oldest = self.triple.oldest_llvm();
        if llvm_version < oldest {
            bail!(
                Unsupported,
                "LLVM {llvm_version} does not compile for {}: use version {oldest} or later",
                self.name()
            );
        }
        Self { llvm_version, ..self }.with_facts_of_compiler()
    }

    /// The triple, spelt as LLVM understands it.
    pub fn triple(&self) -> &str {
        self.triple.for_llvm(self.llvm_version)
    }

    /// What [`Target::new`] takes for this target. It is the triple, with what LLVM has no word for: RISC-V's extensions,
    /// uClibc, or the target whose ABI is borrowed.
    pub fn name(&self) -> String {
        self.triple.name()
    }

    /// LLVM's data layout string.
    pub fn data_layout(&self) -> String {
        data_layout::data_layout(&self.triple, self.llvm_version)
    }

    /// The major version of LLVM that IR is written for.
    pub fn llvm_version(&self) -> u32 {
        self.llvm_version
    }

    /// The byte order.
    pub fn byte_order(&self) -> ByteOrder {
        self.facts.byte_order
    }

    /// The size of a pointer.
    pub fn pointer_size(&self) -> Bytes {
        self.facts.pointer
    }

    /// The encoding of `long double`.
    pub fn long_double(&self) -> FloatFormat {
        self.facts.long_double
    }

    /// The size of the largest object: it must fit `size_t` (for GCC, `ptrdiff_t`), and its bits must fit 64.
    pub fn max_object_size(&self) -> Bytes {
        Bytes((1 << (self.facts.pointer.bits().0 - u64::from(self.quirks.layout.objects_fit_ptrdiff)).min(61)) - 1)
    }

    /// The float ABI and the vector unit, where the triple does not imply them.
    #[cfg(any(feature = "json", all(feature = "capi", feature = "dwarf")))]
    pub(crate) fn departures(&self) -> (Option<FloatAbi>, Option<VectorUnit>) {
        let (own, implied) = (&self.calls, CallFacts::of(&self.triple));
        (
            (own.float_abi != implied.float_abi).then_some(own.float_abi),
            own.vector_unit.filter(|_| own.vector_unit != self.implied_vector_unit()),
        )
    }

    /// On i386, x32 and PowerPC32, GCC keeps System V's `long`.
    pub(crate) fn wchar_type(&self) -> Rank {
        let is_long = self.is_gcc()
            && self.facts.wchar_type == Rank::Int
            && self.facts.long.0 == 4
            && matches!(self.triple.arch, Arch::X86 | Arch::X86_64 | Arch::PowerPc);
        if is_long { Rank::Long } else { self.facts.wchar_type }
    }

    /// It is that of the compiler's `int32_t`, where GCC's bare targets follow newlib.
    pub(crate) fn char32_type(&self) -> Rank {
        let is_long = self.is_gcc() && self.triple.system == System::Bare && self.facts.long.0 == 4;
        if is_long { Rank::Long } else { self.facts.int32_type() }
    }

    pub(crate) fn has_dlls(&self) -> bool {
        self.triple.system.is_like_windows()
    }

    /// Whether the types in a binary for one can be described for the other.
    #[cfg(feature = "dwarf")]
    pub(crate) fn is_same_machine(&self, other: &Self) -> bool {
        (self.triple.arch, self.facts.pointer) == (other.triple.arch, other.facts.pointer)
    }

    /// Whether a function's address carries a signature, which a call through it must check.
    pub(crate) fn signs_pointers(&self) -> bool {
        self.triple.signs_pointers()
    }

    /// Whether C is read as MSVC reads it. Clang for UEFI has only Microsoft's layouts.
    pub(crate) fn has_microsoft_dialect(&self) -> bool {
        self.is_microsoft() && (self.triple.system != System::Uefi || self.compiler == Compiler::Msvc)
    }

    pub(crate) fn has_import_modules(&self) -> bool {
        self.calls.rules == CallRules::Wasm
    }

    pub(crate) fn is_microsoft(&self) -> bool {
        self.facts.records == RecordRules::Microsoft
    }
}
