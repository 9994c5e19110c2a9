//! What we know of a name that is not in the table. The compiler and the C library may define any reserved one.

use super::lexer::{Kind, Token};
use super::reader::Reader;
use super::table::{MacroId, Meaning};
use crate::target::{System, depends_on_options, is_reserved, looks_predefined};

/// How the name of a guard ends, before any underscores.
const GUARD_ENDINGS: [&str; 8] = ["_H", "_HH", "_HPP", "_INC", "_INCLUDE", "_INCLUDED", "_HEADER", "_GUARD"];

/// How the guards of the standard headers start, and of those that these include.
const STANDARD_GUARDS: &str = "ANSI_ BITS_ CDEFS CLANG_ FEATURES_ FLOAT_ GCC_ INC_ ISO646_ LIBC_ LIMITS_ LINUX_LIMITS_ \
    MACHINE_ MINGW STD SYS_ VADEFS VCRUNTIME XOPEN_";

/// What the standard headers' own names for their types contain, as `_SIZE_T_DEFINED` does.
const STANDARD_TYPES: &str =
    "INT_ INT8 INT16 INT32 INT64 INTMAX INTN_ INTPTR MAX_ALIGN NULL PTRDIFF SIZE_T SIZET T_SIZE VA_ WCHAR WINT";

/// How glibc's names start, in the headers that ours stand in for.
const GLIBC_NAMES: &str = "__ASMNAME __BEGIN_ __BLK __CLOCK __COLD __CONCAT __CPU_ __DADDR __DEV_ __END_ __FD_ __FS __GID_ \
    __GLIBC __GNU __ID_ __INO __KERNEL_ __KEY_ __LDBL_ __LDOUBLE_ __LEAF __LONG_ __MODE_ __NLINK_ __NTH __OFF __PID_ __PMT \
    __REDIRECT __RLIM __S16_ __S32_ __S64_ __SLONG __SQUAD_ __SSIZE_ __STAT __STRING __SUSECONDS __SWORD_ __SYSCALL_ \
    __THROW __TIME __U16_ __U32_ __U64_ __UID_ __ULONG __UQUAD_ __USE __UWORD_ __WORDSIZE __always_inline __attr __bos \
    __errordecl __extern_ __flexarr __fortif __glibc_ __nonnull __ptr_t __restrict_arr __returns_nonnull __stub_ __warnattr \
    __wur __IOV_MAX __SC_ _Static_assert _ATFILE_ _DYNAMIC_ _ISOC _POSIX _XBS5 _XOPEN";

fn starts_with_any(name: &str, starts: &str) -> bool {
    starts.split(' ').any(|start| name.starts_with(start))
}

impl Reader<'_> {
    /// `None` if only the platform's preprocessor knows.
    pub fn is_defined(&self, name: Token) -> Option<bool> {
        if self.options_have_changed && depends_on_options(self.spelling(name)) {
            return None;
        }
        match self.table.meaning(name) {
            Some(Meaning::Uncertain) => None,
            Some(meaning) => Some(meaning != Meaning::Undefined),
            None => self.is_never_defined(self.spelling(name)).then_some(false),
        }
    }

    pub fn may_be_unknown_macro(&self, name: Token) -> bool {
        self.is_defined(name).is_none() || self.table.meaning(name) == Some(Meaning::Unknown)
    }

    fn is_never_defined(&self, name: &str) -> bool {
        let is_guard = || {
            let upper = name.trim_matches('_').to_ascii_uppercase();
            GUARD_ENDINGS.iter().any(|ending| upper.ends_with(ending)) && !self.may_be_standard_guard(&upper)
        };
        // Microsoft's library takes every name that starts with an underscore.
        let is_windows = matches!(self.target.triple.system, System::MinGw | System::Msvc);
        let is_librarys = is_windows && self.has_library_header && name.starts_with('_');
        !(is_reserved(name) || is_librarys)
            || is_guard()
            || self.settled_names.get_or_init(|| self.predefined.settled_names()).contains(name)
    }

    fn may_be_standard_guard(&self, upper: &str) -> bool {
        let is_standard = starts_with_any(upper, STANDARD_GUARDS) || upper.ends_with("_T_H");
        upper == "STDC_PREDEF_H" || (self.has_standard_header && is_standard)
    }

    /// Whether a reserved name that the text defines if nobody has, such as `__packed`, is nobody else's.
    pub fn is_left_to_the_text(&self, name: &str, encloses_file: bool) -> bool {
        let upper = name.trim_matches('_').to_ascii_uppercase();
        let is_standard = self.may_be_standard_guard(&upper)
            || (self.has_standard_header && STANDARD_TYPES.split(' ').any(|part| upper.contains(part)));
        let is_librarys = match self.target.triple.system {
            System::Glibc => name == "__P" || starts_with_any(name, GLIBC_NAMES),
            _ => !encloses_file,
        };
        let is_compilers = if encloses_file { depends_on_options(name) } else { self.predefined.may_have(name) };
        !(is_compilers || is_standard || (self.has_library_header && is_librarys))
    }

    /// Whether the output or a constant may need a macro that we do not know.
    pub fn may_lack_a_macro(&mut self) -> bool {
        let is_unknown =
            |reader: &Self, name: Token| reader.table.find_token(name).is_none() && reader.is_defined(name).is_none();
        if self.suspects.iter().any(|&name| is_unknown(self, name)) {
            return true;
        }
        let is_suspect = |name: &Token| {
            name.kind == Kind::Word
                && (self.table.find_token(*name).is_some() || looks_predefined(self.spelling(*name)))
                && self.may_be_unknown_macro(*name)
        };
        let ids = (self.first_own_definition..self.table.definitions.len()).map(|index| MacroId(index as u32));
        if !ids.clone().any(|id| self.table.body(id).iter().any(is_suspect)) {
            return false;
        }
        let constants = ids.filter(|&id| self.table[id].meaning == Meaning::Object);
        let names: Vec<_> = constants.map(|id| self.table[id].name).collect();
        names.into_iter().any(|name| {
            let mut expander = self.expander.sibling();
            let expanded = expander.expand_all(&mut self.table, &[name], &mut |_, _, _| Ok("0".to_owned()));
            self.expander.allowance = expander.allowance;
            let mut tokens = expanded.unwrap_or_default().into_iter().chain(expander.doubtful);
            tokens.any(|token| token.is_doubtful && self.may_be_unknown_macro(token))
        })
    }
}
