//! The keywords of C and of its GNU and Microsoft dialects.

use crate::types::Builtin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    /// A type specifier that only `signed`, `unsigned`, `long`, `short` and `_Complex` can join.
    Base(Builtin),
    /// Microsoft's `__int8` to `__int64`, by their bits.
    SizedInteger(u8),
    Short,
    Long,
    Signed,
    Unsigned,
    Complex,
    BitInt,
    Struct,
    Union,
    Enum,
    Typeof,
    TypeofUnqual,
    AutoType,
    Auto,
    Const,
    Volatile,
    Unaligned,
    Atomic,
    Ptr32,
    Ptr64,
    Uptr,
    Typedef,
    Static,
    Constexpr,
    /// A specifier or qualifier that means nothing for layout or calls.
    Inert,
    Extension,
    /// Such as `__stdcall`.
    Convention,
    Attribute,
    Declspec,
    Alignas,
    Asm,
    StaticAssert,
    Sizeof,
    Alignof,
    /// GNU's `__alignof__`, which gives the preferred alignment.
    PreferredAlignof,
    /// A type that is not supported.
    Refused,
}

use Keyword::*;

pub(super) fn reserved(word: &str) -> Option<Keyword> {
    Some(match word {
        "void" => Base(Builtin::Void),
        "_Bool" => Base(Builtin::Bool),
        "char" => Base(Builtin::Char),
        "int" => Base(Builtin::Int),
        "__int8" => SizedInteger(8),
        "__int16" => SizedInteger(16),
        "__int32" => SizedInteger(32),
        "__int64" => SizedInteger(64),
        "__int128" => Base(Builtin::Int128),
        "float" => Base(Builtin::Float),
        "double" => Base(Builtin::Double),
        "_Float16" => Base(Builtin::Float16),
        "__fp16" => Base(Builtin::Fp16),
        "__bf16" => Base(Builtin::BFloat16),
        "__float128" => Base(Builtin::Float128),
        "short" => Short,
        "long" => Long,
        "signed" | "__signed" | "__signed__" => Signed,
        "unsigned" => Unsigned,
        "_Complex" | "__complex" | "__complex__" => Complex,
        "_BitInt" | "_ExtInt" => BitInt,
        "struct" => Struct,
        "union" => Union,
        "enum" => Enum,
        "typeof" | "__typeof" | "__typeof__" => Typeof,
        "__typeof_unqual" | "__typeof_unqual__" => TypeofUnqual,
        "__auto_type" => AutoType,
        "const" | "__const" | "__const__" => Const,
        "volatile" | "__volatile" | "__volatile__" => Volatile,
        "__unaligned" => Unaligned,
        "_Atomic" => Atomic,
        "__ptr32" => Ptr32,
        "__ptr64" => Ptr64,
        "__uptr" => Uptr,
        "typedef" => Typedef,
        "static" => Static,
        "auto" => Auto,
        "extern" | "register" | "inline" | "__inline" | "__inline__" | "__forceinline" | "_Noreturn"
        | "_Thread_local" | "__thread" | "restrict" | "__restrict" | "__restrict__" | "__w64" | "__sptr"
        | "_Nonnull" | "_Nullable" | "_Nullable_result" | "_Null_unspecified" | "__private_extern__" => Inert,
        "__extension__" => Extension,
        "__cdecl" | "_cdecl" | "__stdcall" | "_stdcall" | "__fastcall" | "_fastcall" | "__thiscall"
        | "__vectorcall" | "__regcall" | "__pascal" => Convention,
        "__attribute__" | "__attribute" => Attribute,
        "__declspec" | "_declspec" => Declspec,
        "_Alignas" => Alignas,
        "asm" | "__asm" | "__asm__" => Asm,
        "_Static_assert" => StaticAssert,
        "sizeof" => Sizeof,
        "_Alignof" => Alignof,
        "__builtin_alignof" | "__alignof" | "__alignof__" => PreferredAlignof,
        "_Imaginary" | "_Accum" | "_Fract" | "_Sat" | "__seg_fs" | "__seg_gs" | "__based" | "__ptrauth" => Refused,
        _ => return None,
    })
}

/// The spellings with one underscore, which only Microsoft's dialect reserves.
pub(super) fn microsoft(word: &str) -> Option<Keyword> {
    const WORDS: [&str; 9] = ["int8", "int16", "int32", "int64", "inline", "forceinline", "alignof", "asm", "thiscall"];
    word.strip_prefix('_').filter(|rest| WORDS.contains(rest)).and_then(|_| reserved(&format!("_{word}")))
}

/// C23's keywords, which older headers use as names, each with whether an operand in parentheses follows it.
#[inline(always)]
pub(super) fn contextual(word: &str) -> Option<(Keyword, bool)> {
    Some(match word {
        "alignas" => (Alignas, true),
        "alignof" => (Alignof, true),
        "static_assert" => (StaticAssert, true),
        "typeof_unqual" => (TypeofUnqual, true),
        "constexpr" => (Constexpr, false),
        "thread_local" => (Inert, false),
        _ => return None,
    })
}
