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
    Extern,
    Register,
    ThreadLocal,
    Constexpr,
    Inline,
    ForceInline,
    Noreturn,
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

const RESERVED: &[(Keyword, &[&str])] = &[
    (Base(Builtin::Void), &["void"]),
    (Base(Builtin::Bool), &["_Bool"]),
    (Base(Builtin::Char), &["char"]),
    (Base(Builtin::Int), &["int"]),
    (SizedInteger(8), &["__int8"]),
    (SizedInteger(16), &["__int16"]),
    (SizedInteger(32), &["__int32"]),
    (SizedInteger(64), &["__int64"]),
    (Base(Builtin::Int128), &["__int128"]),
    (Base(Builtin::Float), &["float"]),
    (Base(Builtin::Double), &["double"]),
    (Base(Builtin::Float16), &["_Float16"]),
    (Base(Builtin::Fp16), &["__fp16"]),
    (Base(Builtin::BFloat16), &["__bf16"]),
    (Base(Builtin::Float128), &["__float128"]),
    (Short, &["short"]),
    (Long, &["long"]),
    (Signed, &["signed", "__signed", "__signed__"]),
    (Unsigned, &["unsigned"]),
    (Complex, &["_Complex", "__complex", "__complex__"]),
    (BitInt, &["_BitInt", "_ExtInt"]),
    (Struct, &["struct"]),
    (Union, &["union"]),
    (Enum, &["enum"]),
    (Typeof, &["typeof", "__typeof", "__typeof__"]),
    (TypeofUnqual, &["__typeof_unqual", "__typeof_unqual__"]),
    (AutoType, &["__auto_type"]),
    (Const, &["const", "__const", "__const__"]),
    (Volatile, &["volatile", "__volatile", "__volatile__"]),
    (Unaligned, &["__unaligned"]),
    (Atomic, &["_Atomic"]),
    (Ptr32, &["__ptr32"]),
    (Ptr64, &["__ptr64"]),
    (Uptr, &["__uptr"]),
    (Typedef, &["typedef"]),
    (Static, &["static"]),
    (Auto, &["auto"]),
    (Extern, &["extern", "__private_extern__"]),
    (Register, &["register"]),
    (ThreadLocal, &["_Thread_local", "__thread"]),
    (Inline, &["inline", "__inline", "__inline__"]),
    (ForceInline, &["__forceinline"]),
    (Noreturn, &["_Noreturn"]),
    (
        Inert,
        &[
            "restrict",
            "__restrict",
            "__restrict__",
            "__w64",
            "__sptr",
            "_Nonnull",
            "_Nullable",
            "_Nullable_result",
            "_Null_unspecified",
        ],
    ),
    (Extension, &["__extension__"]),
    (
        Convention,
        &[
            "__cdecl",
            "_cdecl",
            "__stdcall",
            "_stdcall",
            "__fastcall",
            "_fastcall",
            "__thiscall",
            "__vectorcall",
            "__regcall",
            "__pascal",
        ],
    ),
    (Attribute, &["__attribute__", "__attribute"]),
    (Declspec, &["__declspec", "_declspec"]),
    (Alignas, &["_Alignas"]),
    (Asm, &["asm", "__asm", "__asm__"]),
    (StaticAssert, &["_Static_assert"]),
    (Sizeof, &["sizeof"]),
    (Alignof, &["_Alignof"]),
    (PreferredAlignof, &["__builtin_alignof", "__alignof", "__alignof__"]),
    (Refused, &["_Imaginary", "_Accum", "_Fract", "_Sat", "__seg_fs", "__seg_gs", "__based", "__ptrauth"]),
];

/// Each word of a text is looked up, and most are no keywords. Those mostly find an empty slot at once.
#[inline]
pub(super) fn reserved(word: &str) -> Option<Keyword> {
    let mut at = first_slot(word.as_bytes());
    loop {
        let (row, column) = SLOTS[at % SLOTS.len()];
        let (keyword, spellings) = RESERVED.get(usize::from(row))?;
        if spellings[usize::from(column)] == word {
            return Some(*keyword);
        }
        at += 1;
    }
}

const fn first_slot(word: &[u8]) -> usize {
    let [first, .., before, last] = *word else { return 0 };
    (u32::from_le_bytes([first ^ word.len() as u8, word[word.len() / 2], before, last]).wrapping_mul(0x9e37_79b1) >> 21)
        as usize
}

/// A hash table of places in [`RESERVED`].
static SLOTS: [(u8, u8); 2048] = {
    let (mut slots, mut row) = ([(u8::MAX, 0); 2048], 0);
    while row < RESERVED.len() {
        let mut column = 0;
        while column < RESERVED[row].1.len() {
            let mut at = first_slot(RESERVED[row].1[column].as_bytes());
            while slots[at].0 != u8::MAX {
                at = (at + 1) % slots.len();
            }
            slots[at] = (row as u8, column as u8);
            column += 1;
        }
        row += 1;
    }
    slots
};

/// The spellings with one underscore, which only Microsoft's dialect reserves.
pub(super) fn microsoft(word: &str) -> Option<Keyword> {
    const WORDS: [&str; 10] =
        ["int8", "int16", "int32", "int64", "inline", "forceinline", "alignof", "asm", "thiscall", "vectorcall"];
    word.strip_prefix('_').filter(|rest| WORDS.contains(rest)).and_then(|_| reserved(&format!("_{word}")))
}

/// C23's keywords, which older headers use as names, each with whether an operand in parentheses follows it.
#[inline]
pub(super) fn contextual(word: &str) -> Option<(Keyword, bool)> {
    Some(match word {
        "alignas" => (Alignas, true),
        "alignof" => (Alignof, true),
        "static_assert" => (StaticAssert, true),
        "typeof_unqual" => (TypeofUnqual, true),
        "constexpr" => (Constexpr, false),
        "thread_local" => (ThreadLocal, false),
        _ => return None,
    })
}
