//! The types that C names by keywords, and what each is on a target.

use super::{Layout, TypeId};
use crate::target::{Facts, FloatFormat, Rank};
use crate::units::{Align, Bytes};

/// A type that C names by keywords alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Builtin::name` gives each one's C spelling")]
pub enum Builtin {
    Void,
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    Fp16,
    BFloat16,
    Float16,
    Float,
    Double,
    LongDouble,
    Float128,
}

use Builtin::*;

impl Builtin {
    /// In the order of their type ids.
    pub(crate) const ALL: [(Self, &str); 22] = [
        (Void, "void"),
        (Bool, "_Bool"),
        (Char, "char"),
        (SignedChar, "signed char"),
        (UnsignedChar, "unsigned char"),
        (Short, "short"),
        (UnsignedShort, "unsigned short"),
        (Int, "int"),
        (UnsignedInt, "unsigned int"),
        (Long, "long"),
        (UnsignedLong, "unsigned long"),
        (LongLong, "long long"),
        (UnsignedLongLong, "unsigned long long"),
        (Int128, "__int128"),
        (UnsignedInt128, "unsigned __int128"),
        (Fp16, "__fp16"),
        (BFloat16, "__bf16"),
        (Float16, "_Float16"),
        (Float, "float"),
        (Double, "double"),
        (LongDouble, "long double"),
        (Float128, "__float128"),
    ];

    /// The type's name in C.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub(crate) const fn id(self) -> TypeId {
        TypeId(self as u32)
    }

    /// The signed or the unsigned integer types, from the narrowest.
    pub(crate) fn integers(signed: bool) -> [Self; 6] {
        if signed {
            [SignedChar, Short, Int, Long, LongLong, Int128]
        } else {
            [UnsignedChar, UnsignedShort, UnsignedInt, UnsignedLong, UnsignedLongLong, UnsignedInt128]
        }
    }

    pub(crate) fn of_rank(rank: Rank, signed: bool) -> Self {
        Self::integers(signed)[rank as usize + 1]
    }

    pub(crate) fn is_integer(self) -> bool {
        (Bool..=UnsignedInt128).contains(&self)
    }

    pub(crate) fn is_signed(self, facts: &Facts) -> bool {
        matches!(self, SignedChar | Short | Int | Long | LongLong | Int128) || (self == Char && facts.char_is_signed)
    }

    pub(crate) fn float_format(self, facts: &Facts) -> Option<FloatFormat> {
        Some(match self {
            Fp16 | Float16 => FloatFormat::Half,
            BFloat16 => FloatFormat::BFloat,
            Float => FloatFormat::Single,
            Double => facts.double,
            LongDouble => facts.long_double,
            Float128 => FloatFormat::Quad,
            _ => return None,
        })
    }

    /// `None` for `void`, and for a type that the target lacks.
    pub(crate) fn layout(self, facts: &Facts) -> Option<Layout> {
        let natural = |size: u64| Layout { size: Bytes(size), align: Align::of(size) };
        let (aligns, aligned) = (&facts.aligns, |size, align| Layout { size, align });
        let two_bytes = aligned(Bytes(2), aligns.short);
        match self {
            Void => None,
            Bool | Char | SignedChar | UnsignedChar => Some(natural(1)),
            Short | UnsignedShort => Some(two_bytes),
            Fp16 => facts.has_fp16.then_some(two_bytes),
            Int | UnsignedInt => Some(aligned(facts.int, aligns.int)),
            Long | UnsignedLong => Some(aligned(facts.long, aligns.long)),
            LongLong | UnsignedLongLong => Some(aligned(Bytes(8), aligns.long_long)),
            Float => Some(aligned(Bytes(4), aligns.float)),
            Double => Some(aligned(facts.double.size(), aligns.double)),
            Int128 | UnsignedInt128 => facts.int128_align.map(|align| Layout { size: Bytes(16), align }),
            BFloat16 => facts.has_bfloat16.then_some(two_bytes),
            Float16 => facts.has_float16.then_some(two_bytes),
            Float128 => facts.has_float128.then_some(aligned(Bytes(16), facts.float128_align)),
            LongDouble if facts.long_double_is_unknown => None,
            LongDouble => {
                let size =
                    if facts.long_double == FloatFormat::X87 { facts.x87_size } else { facts.long_double.size() };
                Some(Layout { size, align: facts.long_double_align })
            }
        }
    }
}
