//! C identifiers for names that may be another language's, or may clash.

use hashbrown::{HashMap, HashSet};

/// Longer names are cut. Only templates have them.
const LONGEST: usize = 120;

/// C23's keywords and GNU's, and the macros that compilers define outside their own name space.
const RESERVED: &str = "alignas alignof asm auto bool break case char const constexpr continue default do double else enum \
    extern false float for goto if inline int long nullptr register restrict return short signed sizeof static \
    static_assert struct switch thread_local true typedef typeof typeof_unqual union unsigned void volatile while \
    _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal32 _Decimal64 _Decimal128 _Float16 _Float32 _Float32x _Float64 \
    _Float64x _Float128 _Generic _Imaginary _Noreturn _Pragma _Static_assert _Thread_local __alignof __asm __attribute __bf16 \
    __const __float80 __float128 __fp16 __ibm128 __ieee128 __imag __inline __int8 __int16 __int32 __int64 __int128 \
    __int128_t __uint128_t __null __real __restrict __signed __thread __typeof __va_list __va_list_tag __volatile \
    linux unix i386 mips sparc sun WIN32 WIN64 WINNT PPC powerpc";

/// Those of them that earlier C leaves free.
pub(super) const NEW_IN_C23: [&str; 9] =
    ["alignas", "alignof", "bool", "constexpr", "false", "nullptr", "static_assert", "thread_local", "true"];

/// Whether C would take a name as it is.
pub(super) fn is_identifier(name: &str) -> bool {
    static WORDS: std::sync::LazyLock<HashSet<&str>> = std::sync::LazyLock::new(|| RESERVED.split(' ').collect());
    let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let is_reserved = WORDS.contains(name) || name.starts_with("__builtin_");
    is_word && !is_reserved && name.starts_with(|first: char| !first.is_ascii_digit())
}

/// `ns::List<int>` becomes `ns_List_int`, and `default` becomes `default_`.
fn as_identifier(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|word| !word.is_empty());
    let mut joined = words.collect::<Vec<_>>().join("_");
    joined.truncate(LONGEST);
    let forms = [joined.clone(), format!("{joined}_"), format!("_{joined}")];
    forms.into_iter().find(|form| is_identifier(form)).unwrap_or_else(|| format!("_{joined}_"))
}

/// One of C's name spaces.
#[derive(Default)]
pub(super) struct Scope<'a> {
    /// Names that are kept for whoever asks for exactly them.
    awaited: HashSet<&'a str>,
    taken: HashSet<String>,
    /// The last number that was put after each name.
    numbers: HashMap<String, u32>,
}

impl<'a> Scope<'a> {
    pub fn new(awaited: impl IntoIterator<Item = &'a str>) -> Self {
        Self { awaited: awaited.into_iter().collect(), ..Self::default() }
    }

    /// `name` itself, unless C would not take it or it has been given.
    pub fn own(&mut self, name: &str) -> String {
        if is_identifier(name) && self.taken.insert(name.to_owned()) { name.to_owned() } else { self.invent(name) }
    }

    /// A name like `hint` that nothing else has or will ask for.
    pub fn invent(&mut self, hint: &str) -> String {
        let stem = as_identifier(hint);
        let mut name = stem.clone();
        while self.awaited.contains(&*name) || !self.taken.insert(name.clone()) {
            let number = self.numbers.entry_ref(&stem).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}
