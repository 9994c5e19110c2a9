//! What is known of a target's types.

use super::scalars::{AddressSpaces, ScalarAligns};
use crate::units::{Align, ByteOrder, Bytes};

/// How a floating-point value is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloatFormat {
    /// IEEE binary16.
    Half,
    /// The upper half of a binary32.
    BFloat,
    /// IEEE binary32.
    Single,
    /// IEEE binary64.
    Double,
    /// The x87's 80 bits.
    X87,
    /// IEEE binary128.
    Quad,
    /// IBM's sum of two binary64 values.
    DoubleDouble,
    /// The 68881's 96 bits: the x87's, with 16 unused ones after the exponent. LLVM has no such type, so in IR it is an `i96`.
    M68881,
}

impl FloatFormat {
    /// The bytes that hold the value, without padding.
    pub fn size(self) -> Bytes {
        Bytes(match self {
            Self::Half | Self::BFloat => 2,
            Self::Single => 4,
            Self::Double => 8,
            Self::X87 => 10,
            Self::M68881 => 12,
            Self::Quad | Self::DoubleDouble => 16,
        })
    }
}

/// Whose rules lay out a record that asks for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordRules {
    Gnu,
    /// The GNU rules, with every record `ms_struct`.
    MinGw,
    Microsoft,
    /// AIX's `power` alignment.
    Aix,
}

impl RecordRules {
    pub fn has_microsoft_bit_fields(self) -> bool {
        matches!(self, Self::MinGw | Self::Microsoft)
    }
}

/// What `va_list` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VaListShape {
    CharPointer,
    VoidPointer,
    SystemV,
    Aapcs64,
    Aapcs32,
    PowerPc32,
    SystemZ,
    Hexagon,
    Xtensa,
}

/// The C integer type behind a standard typedef.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    Short,
    Int,
    Long,
    LongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Facts {
    pub byte_order: ByteOrder,
    pub pointer: Bytes,
    /// The size of a general register, or of a pair where code is written in pairs.
    pub register: Bytes,
    pub int: Bytes,
    pub long: Bytes,
    pub double: FloatFormat,
    pub aligns: ScalarAligns,
    pub spaces: AddressSpaces,
    pub char_is_signed: bool,
    /// The alignment of `__int128`, if the target has it.
    pub int128_align: Option<Align>,
    pub long_double: FloatFormat,
    pub long_double_align: Align,
    /// Systems with this triple differ in the format, so there is no `long double` until a flag names it.
    pub long_double_is_unknown: bool,
    /// On i386 a lone one is aligned to 8, as a `double` is.
    pub long_double_is_held_as_double: bool,
    /// `_Float64x` is the x87's format, which only `long double` can stand for here, and a flag has changed that.
    pub lacks_float64x: bool,
    /// The size of the x87's format with its padding.
    pub x87_size: Bytes,
    /// `__fp16`, the format for storage only.
    pub has_fp16: bool,
    pub has_float16: bool,
    pub has_bfloat16: bool,
    pub has_float128: bool,
    pub float128_align: Align,
    /// `__ptr32` and `__ptr64`.
    pub has_sized_pointers: bool,
    /// Zero if there is no `_BitInt`.
    pub max_bit_int_width: u32,
    /// The alignment of a `_BitInt` of over 64 bits. A narrower one is like the standard integer that holds it.
    pub wide_bit_int_align: Align,
    pub max_vector_align: Align,
    /// An atomic type up to this size is aligned to its size. Clang first grows it to a power of two.
    pub max_promoted_atomic: Bytes,
    /// Under GCC's rule, such a type is so aligned even beyond `biggest_align`.
    pub atomics_exceed_biggest_align: bool,
    /// What `__attribute__((aligned))` means without a number.
    pub biggest_align: Align,
    pub records: RecordRules,
    /// Under Microsoft's rules, the packing where no `#pragma pack` is in force. It spares the types that MSVC lacks.
    pub default_pack: Option<Align>,
    /// The attributes `ms_struct` and `gcc_struct` are obeyed, not ignored.
    pub has_ms_struct: bool,
    /// A flag's choice for the records that have neither attribute.
    pub ms_struct_by_default: Option<bool>,
    /// A flag's choice of whether a tagged record without a declarator is a member.
    pub has_ms_extensions: Option<bool>,
    /// A flag's packing, for where no `#pragma pack` is in force.
    pub pack_of_flags: Option<Align>,
    /// Under Microsoft's rules, that counts whatever its size, and replaces a `#pragma pack` that is wider than a pointer.
    pub large_pack_yields_to_flags: bool,
    /// Every record is `packed`, and `#pragma pack` is ignored.
    pub every_record_is_packed: bool,
    /// A bit-field that does not say `signed` is unsigned.
    pub plain_bit_fields_are_unsigned: bool,
    /// `f()` is `f(void)`, as in C23.
    pub empty_parentheses_are_prototypes: bool,
    /// Every enum is as small as its values allow.
    pub enums_are_short: bool,
    pub unnamed_bit_fields_align_record: bool,
    /// If there is one, a bit-field's type has no say in its place or in the record's alignment, and one of no width
    /// moves on to this boundary.
    pub untyped_bit_field_boundary: Option<Align>,
    pub unaligned_access_is_cheap: bool,
    /// AAPCS: a volatile bit-field is accessed with the width of its declared type.
    pub volatile_bit_fields_use_container: bool,
    pub size_type: Rank,
    /// That of `ptrdiff_t`, if it is not that of `size_t`.
    pub ptrdiff_type: Option<Rank>,
    pub int16_type: Rank,
    pub int64_type: Rank,
    pub wchar_type: Rank,
    pub wchar_is_signed: bool,
    pub wint_type: Rank,
    pub wint_is_signed: bool,
    pub va_list: VaListShape,
}
