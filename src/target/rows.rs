//! The table of targets: one row of facts for each architecture and system.

use super::facts::{Facts, FloatFormat, Rank, RecordRules, VaListShape};
use super::scalars::{AddressSpaces, ScalarAligns};
use super::triple::{Arch, System, Triple};
use crate::units::{Align, ByteOrder, Bytes};

const LP64: Facts = Facts {
    byte_order: ByteOrder::Little,
    pointer: Bytes(8),
    register: Bytes(8),
    int: Bytes(4),
    long: Bytes(8),
    double: FloatFormat::Double,
    aligns: ScalarAligns::natural(8, 8),
    spaces: AddressSpaces::FLAT,
    char_is_signed: true,
    int128_align: Some(Align::of(16)),
    long_double: FloatFormat::Quad,
    long_double_align: Align::of(16),
    long_double_is_unknown: false,
    long_double_is_held_as_double: false,
    lacks_float64x: false,
    x87_size: Bytes(16),
    has_fp16: true,
    has_float16: false,
    has_bfloat16: false,
    has_float128: false,
    float128_align: Align::of(16),
    has_sized_pointers: false,
    max_bit_int_width: 128,
    wide_bit_int_align: Align::of(8),
    max_vector_align: Align::MAX,
    max_promoted_atomic: Bytes(16),
    atomics_exceed_biggest_align: false,
    biggest_align: Align::of(16),
    records: RecordRules::Gnu,
    default_pack: None,
    has_ms_struct: true,
    ms_struct_by_default: None,
    has_ms_extensions: None,
    pack_of_flags: None,
    large_pack_yields_to_flags: false,
    every_record_is_packed: false,
    plain_bit_fields_are_unsigned: false,
    empty_parentheses_are_prototypes: false,
    enums_are_short: false,
    unnamed_bit_fields_align_record: false,
    untyped_bit_field_boundary: None,
    unaligned_access_is_cheap: true,
    volatile_bit_fields_use_container: false,
    size_type: Rank::Long,
    ptrdiff_type: None,
    int16_type: Rank::Short,
    int64_type: Rank::Long,
    wchar_type: Rank::Int,
    wchar_is_signed: true,
    wint_type: Rank::Int,
    wint_is_signed: false,
    va_list: VaListShape::VoidPointer,
};

const ILP32: Facts = Facts {
    pointer: Bytes(4),
    register: Bytes(4),
    long: Bytes(4),
    aligns: ScalarAligns::natural(4, 8),
    int128_align: None,
    max_promoted_atomic: Bytes(8),
    size_type: Rank::Int,
    int64_type: Rank::LongLong,
    ..LP64
};

const X86_64: Facts = Facts {
    long_double: FloatFormat::X87,
    has_float128: true,
    has_sized_pointers: true,
    max_bit_int_width: 1 << 23,
    va_list: VaListShape::SystemV,
    ..LP64.with_halves()
};

const X86: Facts = Facts {
    aligns: ScalarAligns::natural(4, 4),
    long_double: FloatFormat::X87,
    long_double_align: Align::of(4),
    x87_size: Bytes(12),
    has_float128: true,
    has_sized_pointers: true,
    max_bit_int_width: 1 << 23,
    wide_bit_int_align: Align::of(4),
    va_list: VaListShape::CharPointer,
    ..ILP32
};

const X86_WINDOWS: Facts = Facts { aligns: ILP32.aligns, wide_bit_int_align: Align::of(8), ..X86 };

const AARCH64: Facts = Facts {
    char_is_signed: false,
    has_sized_pointers: true,
    wide_bit_int_align: Align::of(16),
    max_vector_align: Align::of(16),
    unnamed_bit_fields_align_record: true,
    volatile_bit_fields_use_container: true,
    wchar_is_signed: false,
    va_list: VaListShape::Aapcs64,
    ..LP64.with_halves()
};

const ARM64_32: Facts = Facts {
    untyped_bit_field_boundary: Some(Align::of(4)),
    va_list: VaListShape::CharPointer,
    ..AARCH64.with_32_bit_pointers().with_short_long_double().darwin()
};

const ARM: Facts = Facts {
    char_is_signed: false,
    has_float16: true,
    max_vector_align: Align::of(8),
    biggest_align: Align::of(8),
    unnamed_bit_fields_align_record: true,
    volatile_bit_fields_use_container: true,
    wchar_is_signed: false,
    va_list: VaListShape::Aapcs32,
    ..ILP32.with_short_long_double()
};

const APPLE_ARM: Facts = Facts {
    aligns: ScalarAligns::natural(4, 4),
    long_double_align: Align::of(4),
    has_bfloat16: true,
    wide_bit_int_align: Align::of(4),
    max_vector_align: Align::MAX,
    biggest_align: Align::of(16),
    untyped_bit_field_boundary: Some(Align::of(4)),
    ptrdiff_type: Some(Rank::Int),
    va_list: VaListShape::VoidPointer,
    ..ARM.darwin()
};

const RISCV64: Facts = Facts { char_is_signed: false, unaligned_access_is_cheap: false, ..LP64.with_halves() };

const RISCV32: Facts = Facts {
    char_is_signed: false,
    max_promoted_atomic: Bytes(16),
    unaligned_access_is_cheap: false,
    ..ILP32.with_halves()
};

const LOONGARCH64: Facts =
    Facts { wide_bit_int_align: Align::of(16), max_promoted_atomic: Bytes(8), ..LP64.with_halves() };

const POWERPC64: Facts =
    Facts { char_is_signed: false, long_double: FloatFormat::DoubleDouble, va_list: VaListShape::CharPointer, ..LP64 };

const POWERPC: Facts = Facts {
    char_is_signed: false,
    long_double: FloatFormat::DoubleDouble,
    max_promoted_atomic: Bytes(4),
    va_list: VaListShape::PowerPc32,
    ..ILP32.big_endian()
};

const S390X: Facts = Facts {
    char_is_signed: false,
    int128_align: Some(Align::of(8)),
    long_double_align: Align::of(8),
    has_float16: true,
    biggest_align: Align::of(8),
    va_list: VaListShape::SystemZ,
    ..LP64.big_endian()
};

const SPARC64: Facts = Facts { max_promoted_atomic: Bytes(8), unaligned_access_is_cheap: false, ..LP64.big_endian() };

const WASM32: Facts = Facts {
    int128_align: Some(Align::of(16)),
    has_float128: true,
    size_type: Rank::Long,
    wint_is_signed: true,
    ..ILP32
};

const WASM64: Facts = Facts {
    has_float128: true,
    int64_type: Rank::LongLong,
    max_promoted_atomic: Bytes(8),
    wint_is_signed: true,
    ..LP64
};

const AVR: Facts = Facts {
    pointer: Bytes(2),
    register: Bytes(2),
    int: Bytes(2),
    double: FloatFormat::Single,
    aligns: ScalarAligns::natural(2, 1),
    spaces: AddressSpaces { program: 1, ..AddressSpaces::FLAT },
    long_double: FloatFormat::Single,
    long_double_align: Align::ONE,
    max_bit_int_width: 0,
    max_promoted_atomic: Bytes::ZERO,
    biggest_align: Align::ONE,
    int16_type: Rank::Int,
    wint_is_signed: true,
    ..ILP32
};

const MIPS: Facts = Facts {
    max_promoted_atomic: Bytes(4),
    unaligned_access_is_cheap: false,
    ..ILP32.with_short_long_double().big_endian()
};

const MIPS64: Facts = Facts { max_promoted_atomic: Bytes(8), unaligned_access_is_cheap: false, ..LP64.big_endian() };

const SPARC: Facts = Facts { long_double_align: Align::of(8), unaligned_access_is_cheap: false, ..ILP32.big_endian() };

const M68K: Facts = Facts {
    aligns: ScalarAligns { int: Align::of(2), long: Align::of(2), pointer: Align::of(2), ..ILP32.aligns },
    max_bit_int_width: 0,
    max_promoted_atomic: Bytes::ZERO,
    unaligned_access_is_cheap: false,
    ..ILP32.with_short_long_double().big_endian()
};

const HEXAGON: Facts = Facts {
    char_is_signed: false,
    has_float16: true,
    enums_are_short: true,
    unaligned_access_is_cheap: false,
    va_list: VaListShape::CharPointer,
    ..ILP32.with_short_long_double()
};

const XTENSA: Facts = Facts {
    char_is_signed: false,
    max_bit_int_width: 0,
    max_promoted_atomic: Bytes(4),
    unnamed_bit_fields_align_record: true,
    unaligned_access_is_cheap: false,
    va_list: VaListShape::Xtensa,
    ..ILP32.with_short_long_double()
};

const MSP430: Facts = Facts {
    char_is_signed: false,
    double: FloatFormat::Double,
    aligns: ScalarAligns::natural(2, 2),
    spaces: AddressSpaces::FLAT,
    long_double: FloatFormat::Double,
    long_double_align: Align::of(2),
    biggest_align: Align::of(16),
    unaligned_access_is_cheap: false,
    int16_type: Rank::Short,
    va_list: VaListShape::CharPointer,
    ..AVR
};

const BPF: Facts = Facts {
    max_bit_int_width: 0,
    max_promoted_atomic: Bytes(8),
    unaligned_access_is_cheap: false,
    ..LP64.with_short_long_double().bsd()
};

const NVPTX64: Facts = Facts {
    max_promoted_atomic: Bytes::ZERO,
    unaligned_access_is_cheap: false,
    int64_type: Rank::LongLong,
    va_list: VaListShape::CharPointer,
    ..LP64.with_short_long_double().with_halves().bsd()
};

const AMDGCN: Facts = Facts {
    spaces: AddressSpaces { program: 0, stack: 5, variables: 1, constants: 4 },
    max_promoted_atomic: Bytes(8),
    ..NVPTX64
};

impl Facts {
    /// The row for a later version of clang.
    pub(super) fn of_clang(triple: &Triple, version: u32) -> Option<Self> {
        let row = Self::of(triple)?;
        let has_wide_bit_ints = version >= 23 && matches!(triple.arch, Arch::RiscV64 | Arch::RiscV32);
        Some(if has_wide_bit_ints { Self { max_bit_int_width: 1 << 23, ..row } } else { row })
    }

    /// The row for a triple, if the combination has been checked against clang 22.
    pub(super) fn of(triple: &Triple) -> Option<Self> {
        use {Arch::*, System::*};
        Some(match (triple.arch, triple.system) {
            (X86_64, Glibc | Musl) if triple.is_ilp32 => self::X86_64.with_32_bit_pointers(),
            (AArch64, Darwin) if triple.is_ilp32 && triple.normalized.contains("watchos") => ARM64_32,
            (Mips64, Glibc | Musl) if triple.is_ilp32 => MIPS64.with_32_bit_pointers(),
            (MipsLe, _) => Self::of(&Triple { arch: Mips, ..triple.clone() })?.little_endian(),
            (Mips64Le, _) => Self::of(&Triple { arch: Mips64, ..triple.clone() })?.little_endian(),
            _ if triple.is_ilp32 || !triple.has_variant_of_its_system() => return None,
            (X86_64, Glibc | Musl | Uclibc) => self::X86_64,
            (X86_64, Android | Ohos) => Self { long_double: FloatFormat::Quad, ..self::X86_64 },
            (X86_64, FreeBsd | NetBsd | DragonFly | Solaris | Haiku | Hurd) => self::X86_64.bsd(),
            (X86_64, Fuchsia) => Self { has_float128: false, ..self::X86_64 },
            (X86_64, OpenBsd) => self::X86_64.openbsd(),
            (X86_64, Darwin) => self::X86_64.darwin(),
            (X86_64, Msvc | Uefi) => self::X86_64.msvc(),
            (X86_64, Cygwin) => self::X86_64.cygwin(),
            (X86_64, MinGw) => self::X86_64.mingw(),
            (X86_64, Generic | Bare) => Self { has_float128: false, wint_is_signed: true, ..self::X86_64 },
            (X86, Glibc | Musl | Uclibc) => self::X86,
            (X86, Android) => self::X86.with_short_long_double().with_halves(),
            (X86, FreeBsd | NetBsd | DragonFly | Hurd) => self::X86.bsd(),
            (X86, Solaris) => Self { wchar_type: Rank::Long, wint_type: Rank::Long, ..self::X86.bsd() },
            (X86, Haiku) => self::X86.bsd().with_long_size_type(),
            (X86, Fuchsia) => Self { has_float128: false, ..self::X86 },
            (X86, Generic | Bare) => Self { has_float128: false, ..self::X86.bsd() },
            (X86, Darwin) => Self {
                long_double_align: Align::of(16),
                x87_size: Bytes(16),
                ptrdiff_type: Some(Rank::Int),
                ..self::X86.darwin()
            },
            (X86, Cygwin) => X86_WINDOWS.cygwin(),
            (X86, OpenBsd) => self::X86.openbsd(),
            (X86, Msvc) => X86_WINDOWS.msvc(),
            (X86, MinGw) => X86_WINDOWS.mingw(),
            (AArch64, Glibc | Musl | Uclibc | Android | Ohos | Fuchsia) => AARCH64,
            (AArch64, FreeBsd | Solaris | Haiku | Generic | Bare) => AARCH64.bsd(),
            (AArch64, NetBsd) => Self { wchar_is_signed: true, ..AARCH64.bsd() },
            (AArch64, OpenBsd) => Self { unaligned_access_is_cheap: false, ..AARCH64.openbsd() },
            (AArch64, Darwin) => {
                Self { va_list: VaListShape::CharPointer, ..AARCH64.with_short_long_double().darwin() }
            }
            (AArch64, Msvc) => AARCH64.msvc(),
            (AArch64, MinGw) => AARCH64.with_short_long_double().mingw(),
            (AArch64Be, Glibc | Musl | NetBsd | Bare) => {
                Self::of(&Triple { arch: AArch64, ..triple.clone() })?.big_endian()
            }
            (Arm, Glibc | Musl | Uclibc | Ohos | Fuchsia | Bare) => ARM.arm_variant(triple),
            (Arm, FreeBsd) => ARM.arm_variant(triple).bsd(),
            (Arm, NetBsd | OpenBsd) => ARM.arm_variant(triple).openbsd(),
            (Arm, Haiku) => ARM.arm_variant(triple).bsd().with_long_size_type(),
            (Arm, Darwin) => APPLE_ARM,
            (Arm, Msvc) => ARM.arm_variant(triple).msvc(),
            (Arm, MinGw) => ARM.arm_variant(triple).mingw(),
            (Arm, Android) => {
                Self { max_vector_align: Align::MAX, biggest_align: Align::of(16), ..ARM.arm_variant(triple) }
            }
            (ArmBe, Glibc | Bare) => ARM.arm_variant(triple).big_endian(),
            (RiscV64, Glibc | Musl | Android | Ohos | FreeBsd | NetBsd | Haiku | Fuchsia | Hurd | Generic | Bare) => {
                Self { unaligned_access_is_cheap: triple.system == Android, ..RISCV64 }
            }
            (RiscV64, OpenBsd) => RISCV64.openbsd(),
            (RiscV32, Glibc | Musl | Bare) => RISCV32,
            (LoongArch64, Glibc | Musl | Ohos | FreeBsd | Bare) => LOONGARCH64,
            (LoongArch64, OpenBsd) => LOONGARCH64.openbsd(),
            // Fedora changed to IEEE's format in release 36, and kept its triple.
            (PowerPc64Le, Glibc) => {
                Self { long_double_is_unknown: triple.normalized.contains("-redhat-"), ..POWERPC64 }
            }
            (PowerPc64Le, Musl) => POWERPC64.with_short_long_double(),
            (PowerPc64, Glibc) => POWERPC64.big_endian(),
            (PowerPc64Le, FreeBsd) => POWERPC64.with_short_long_double().bsd(),
            (PowerPc64, Musl | FreeBsd) => Self::of(&Triple { arch: PowerPc64Le, ..triple.clone() })?.big_endian(),
            (PowerPc64, NetBsd) => POWERPC64.big_endian().bsd(),
            (PowerPc64, OpenBsd) => POWERPC64.big_endian().with_short_long_double().openbsd(),
            (PowerPc64, Aix) => POWERPC64.big_endian().aix(),
            (PowerPc, Glibc) => POWERPC,
            (PowerPc, Musl) => POWERPC.with_short_long_double(),
            (PowerPc, FreeBsd | NetBsd) => POWERPC.with_short_long_double().bsd(),
            (PowerPc, OpenBsd) => POWERPC.with_short_long_double().openbsd(),
            (PowerPc, Aix) => Self { wchar_type: Rank::Short, ..POWERPC.aix() },
            (PowerPc, Bare) => POWERPC.bsd().with_long_size_type(),
            (S390x, Glibc | Musl) => S390X,
            (S390x, Bare) => S390X.bsd(),
            (Sparc64, Glibc) => SPARC64,
            (Sparc64, FreeBsd | NetBsd | Solaris) => SPARC64.bsd(),
            (Sparc64, OpenBsd) => SPARC64.openbsd(),
            (Wasm32, Emscripten) => WASM32.emscripten(),
            (Wasm64, Emscripten) => WASM64.emscripten(),
            (Wasm32, Bare | Wasi) => WASM32,
            (Wasm64, Bare | Wasi) => WASM64,
            (Avr, Bare) => AVR,
            (Mips, Glibc | Musl | Uclibc) => MIPS,
            (Mips, FreeBsd | NetBsd | Generic | Bare) => MIPS.bsd(),
            (Mips64, Glibc | Musl | Uclibc) => MIPS64,
            (Mips64, NetBsd | Bare) => MIPS64.bsd(),
            (Mips64, FreeBsd) => MIPS64.with_short_long_double().bsd(),
            (Mips64, OpenBsd) => MIPS64.openbsd(),
            (Sparc, Glibc) => SPARC,
            (Sparc, Solaris) => Self { wchar_type: Rank::Long, wint_type: Rank::Long, ..SPARC.bsd() },
            (Sparc, NetBsd) => Self { max_promoted_atomic: Bytes(8), ..SPARC.bsd().with_long_size_type() },
            (Sparc, Bare) => SPARC.bsd(),
            (M68k, Glibc) => M68K,
            (M68k, Bare) => M68K.bsd(),
            (Hexagon, Musl) => Self { va_list: VaListShape::Hexagon, ..HEXAGON },
            (Hexagon, Bare) => HEXAGON.bsd(),
            (Xtensa, Bare) => XTENSA,
            (Msp430, Bare) => MSP430,
            (BpfLe, Bare) => BPF,
            (BpfBe, Bare) => BPF.big_endian(),
            (Nvptx64, Generic) => NVPTX64,
            (Amdgcn, Generic) => AMDGCN,
            _ => return None,
        })
    }

    const fn big_endian(self) -> Self {
        Self { byte_order: ByteOrder::Big, ..self }
    }

    const fn little_endian(self) -> Self {
        Self { byte_order: ByteOrder::Little, ..self }
    }

    const fn with_halves(self) -> Self {
        Self { has_float16: true, has_bfloat16: true, ..self }
    }

    const fn with_short_long_double(self) -> Self {
        Self { long_double: FloatFormat::Double, long_double_align: self.aligns.double, ..self }
    }

    /// The registers stay as wide as they were.
    const fn with_32_bit_pointers(self) -> Self {
        let Self { pointer, long, aligns, size_type, int64_type, .. } = ILP32;
        Self { pointer, long, aligns, size_type, int64_type, ..self }
    }

    const fn with_long_size_type(self) -> Self {
        Self { size_type: Rank::Long, ..self }
    }

    const fn emscripten(self) -> Self {
        Self { long_double_align: Align::of(8), float128_align: Align::of(8), ..self }
    }

    const fn aix(self) -> Self {
        let aligns = ScalarAligns { double: Align::of(4), ..self.aligns };
        Self {
            long_double_is_held_as_double: true,
            records: RecordRules::Aix,
            wchar_is_signed: false,
            va_list: VaListShape::CharPointer,
            ..Self { aligns, ..self }.with_short_long_double().with_long_size_type().bsd()
        }
    }

    /// It has Unix's types, but for `wchar_t`.
    fn cygwin(self) -> Self {
        let Self { max_vector_align, wchar_type, wchar_is_signed, va_list, .. } = self.mingw();
        Self { has_float128: false, max_vector_align, wchar_type, wchar_is_signed, va_list, ..self }
    }

    const fn bsd(self) -> Self {
        Self { wint_is_signed: true, ..self }
    }

    const fn openbsd(self) -> Self {
        Self { size_type: Rank::Long, int64_type: Rank::LongLong, wchar_is_signed: true, ..self.bsd() }
    }

    const fn darwin(self) -> Self {
        Self {
            char_is_signed: true,
            has_float128: false,
            max_vector_align: Align::of(16),
            unnamed_bit_fields_align_record: false,
            volatile_bit_fields_use_container: false,
            ..self.openbsd()
        }
    }

    fn mingw(self) -> Self {
        Self {
            long: Bytes(4),
            aligns: ScalarAligns { long: Align::of(4), ..self.aligns },
            char_is_signed: true,
            // COFF sections can be aligned no further.
            max_vector_align: self.max_vector_align.min(Align::of(8192)),
            records: RecordRules::MinGw,
            size_type: if self.pointer == Bytes(8) { Rank::LongLong } else { Rank::Int },
            int64_type: Rank::LongLong,
            wchar_type: Rank::Short,
            wint_type: Rank::Short,
            wchar_is_signed: false,
            va_list: VaListShape::CharPointer,
            ..self
        }
    }

    fn msvc(self) -> Self {
        Self { has_float128: false, records: RecordRules::Microsoft, ..self.with_short_long_double().mingw() }
    }

    fn arm_variant(self, triple: &Triple) -> Self {
        let version = triple.arm_version();
        Self {
            // Clang's default processors for these have no floating-point unit.
            has_bfloat16: (triple.hard_float || triple.promises_neon())
                && !version.ends_with('r')
                && !matches!(version, "v6m" | "v7m" | "v8m.base"),
            max_promoted_atomic: Bytes(if triple.is_microcontroller() { 4 } else { 8 }),
            unaligned_access_is_cheap: version >= "v7" && version != "v8m.base",
            wint_is_signed: triple.system == System::Bare,
            ..self
        }
    }
}

impl Triple {
    /// The version of the ARM architecture. A triple that names none means what it does to Debian's compilers.
    pub(super) fn arm_version(&self) -> &str {
        match self.variant.as_str() {
            "" if self.hard_float || matches!(self.system, System::OpenBsd | System::Haiku) => "v7",
            "" => "v5te",
            named => named,
        }
    }

    /// Whether the system needs an ARM processor that has NEON, whatever its float ABI.
    pub(super) fn promises_neon(&self) -> bool {
        use System::*;
        let is_desktop = matches!(self.system, FreeBsd | NetBsd) && self.hard_float;
        let is_v7 = self.arch == Arch::Arm && matches!(self.arm_version(), "v7" | "v7a" | "v7s");
        is_v7 && (is_desktop || matches!(self.system, OpenBsd | Haiku | Darwin | Msvc | MinGw))
    }

    /// Some variants of an architecture belong to one system, and some systems have only one variant.
    fn has_variant_of_its_system(&self) -> bool {
        use System::*;
        match (self.arch, self.variant.as_str()) {
            (Arch::AArch64, "e") => self.system == Darwin,
            (Arch::AArch64, "ec") => self.system == Msvc,
            (Arch::Arm, variant) if self.system == Darwin => {
                matches!(variant, "v7" | "v7s") && self.normalized.contains("-ios")
            }
            (Arch::Arm, variant) if matches!(self.system, Msvc | MinGw | Fuchsia) => matches!(variant, "v7" | "v7a"),
            (_, "v7s") => false,
            _ => !self.is_riscv_e() || (self.arch, self.system) == (Arch::RiscV32, Bare),
        }
    }

    /// Whether it is of ARM's M profile, which has only Thumb instructions.
    pub(super) fn is_microcontroller(&self) -> bool {
        self.variant.contains('m')
    }
}
