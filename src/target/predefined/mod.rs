//! The macros that the target's compiler predefines, as far as we know them.
//!
//! They are given in rows of words. A name that is in some row, and in none that applies, is known not to be defined.
//!
//! | Word | Meaning |
//! |---|---|
//! | `NAME`, `NAME=VALUE` | It is defined, as 1 or as that. `~` stands for a space. |
//! | `NAME=?`, `NAME=?0~9` | It is defined as we do not know what, or as a number from 0 to 9. |
//! | `NAME?` | It may be defined. |
//! | `!NAME` | It is not defined, whatever an earlier row says. |
//! | `gcc:WORD`, `clang:WORD` | The word is for that compiler. Clang's words stand in for MSVC's. |

mod features;
mod known;
mod names;
mod numbers;
mod queries;
mod rows;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use hashbrown::HashSet;

pub(crate) use self::names::{depends_on_options, is_reserved, looks_predefined};
use super::triple::{Arch, System};
use super::{Compiler, Target};

/// The replacement list of a macro whose value is not known. The least and the greatest value may follow.
pub(crate) const UNKNOWN_VALUE: &str = "__abilayout_unknown";

/// The replacement list of a name that may be no macro at all.
pub(crate) const UNCERTAIN_MACRO: &str = "__abilayout_uncertain";

/// How the compiler's preprocessor works, in the dialect that the flags choose.
#[derive(Clone, Copy)]
pub(crate) struct MacroRules {
    /// After `#define F(...) f(0, ## __VA_ARGS__)`, `F()` is `f(0)`.
    pub has_gnu_extensions: bool,
    /// `??=` is `#`.
    pub has_trigraphs: bool,
    /// After `#define F(a, ...) f(a, __VA_ARGS__)`, `F(0)` is `f(0)`.
    pub drops_comma_before_empty_arguments: bool,
    /// `__LINE__` in the replacement list of a call over several lines is the last of them, not the first.
    pub line_of_call_is_its_last: bool,
    /// In a file that was found beside its includer, `#include_next` searches every directory, not those after the includer's.
    pub include_next_starts_again: bool,
    /// `#if true` holds.
    pub has_boolean_keywords: bool,
}

#[derive(Default)]
struct Rows(Vec<(Option<bool>, Cow<'static, str>)>);

impl Rows {
    fn add(&mut self, applies: bool, words: impl Into<Cow<'static, str>>) {
        self.0.push((Some(applies), words.into()));
    }

    /// `None` says that we do not know whether the row applies.
    fn add_if_known(&mut self, applies: Option<bool>, words: &'static str) {
        self.0.push((applies, words.into()));
    }
}

/// Adds the `#define` that a word stands for.
pub(crate) fn write_definition(text: &mut String, word: &str) {
    let (name, start, value) = match word.split_once('=') {
        None if let Some(name) = word.strip_prefix('!') => return text.extend(["#undef ", name, "\n"]),
        Some((name, value)) if let Some(range) = value.strip_prefix('?') => (name, UNKNOWN_VALUE, range),
        Some((name, value)) => (name, "", value),
        None if let Some(name) = word.strip_suffix('?') => (name, UNCERTAIN_MACRO, ""),
        None => (word, "", "1"),
    };
    text.extend(["#define ", name, " ", start]);
    value.split('~').for_each(|part| text.extend([" ", part]));
    text.push('\n');
}

pub(crate) struct Predefined {
    rows: Rows,
    is_gcc: bool,
    /// Otherwise any reserved name may be predefined.
    is_known: bool,
    /// Clang has a macro for each of IBM's intrinsics, such as `__trap`, and both have some for an x86 processor.
    has_lower_case_names: bool,
}

impl Predefined {
    /// A `#define` for each macro.
    pub fn definitions(&self) -> String {
        let (mut text, own) = (String::with_capacity(16 << 10), if self.is_gcc { "gcc:" } else { "clang:" });
        for (applies, words) in self.rows.0.iter().filter(|row| row.0 != Some(false)) {
            for word in words.split(' ').map(|word| word.strip_prefix(own).unwrap_or(word)) {
                match applies {
                    _ if word.starts_with("gcc:") || word.starts_with("clang:") => {}
                    Some(_) => write_definition(&mut text, word),
                    None => write_definition(&mut text, &[name_in(word), "?"].concat()),
                }
            }
        }
        text
    }

    /// The reserved names that are not predefined unless [`Self::definitions`] says so.
    pub fn settled_names(&self) -> HashSet<&str> {
        let elsewhere = names::OF_OTHER_TARGETS.iter().filter(|_| self.is_known);
        let lists =
            self.rows.0.iter().map(|row| &*row.1).chain(names::NEVER_PREDEFINED.iter().chain(elsewhere).copied());
        lists.flat_map(|words| words.split(' ')).map(name_in).collect()
    }

    /// Whether a name that is not settled is of a kind that the compiler predefines.
    pub fn may_have(&self, name: &str) -> bool {
        !self.is_known || looks_predefined(name) || (self.has_lower_case_names && !name.contains(char::is_uppercase))
    }
}

fn name_in(word: &str) -> &str {
    let word = word.strip_prefix("gcc:").or(word.strip_prefix("clang:")).unwrap_or(word).trim_start_matches('!');
    &word[..word.bytes().position(|byte| matches!(byte, b'=' | b'?' | b'(')).unwrap_or(word.len())]
}

impl Target {
    pub(crate) fn predefined(&self) -> Predefined {
        let (mut rows, is_known) = (Rows::default(), self.has_known_macros());
        self.add_standard_version_row(&mut rows);
        if is_known {
            self.add_compiler_rows(&mut rows);
            self.add_language_rows(&mut rows);
            self.add_number_rows(&mut rows);
            // These come last, so that they can overrule what the facts suggest.
            self.add_feature_rows(&mut rows);
            self.add_platform_rows(&mut rows);
        } else {
            known::add_rows_of_unknown_target(&mut rows);
        }
        let has_lower_case_names = match self.triple.arch {
            Arch::X86 | Arch::X86_64 => self.has_flag(&["-march="]),
            arch => matches!(arch, Arch::PowerPc | Arch::PowerPc64 | Arch::PowerPc64Le),
        };
        Predefined { rows, is_gcc: self.is_gcc(), is_known, has_lower_case_names }
    }

    /// The members of the compiler's `max_align_t`, with their types.
    pub(crate) fn max_align_members(&self) -> &'static [(&'static str, &'static str)] {
        const GCC: [(&str, &str); 3] =
            [("long long", "__max_align_ll"), ("long double", "__max_align_ld"), ("__float128", "__max_align_f128")];
        match self.triple.arch {
            _ if !self.is_gcc() => {
                &[("long long", "__clang_max_align_nonce1"), ("long double", "__clang_max_align_nonce2")]
            }
            Arch::X86 => &GCC,
            _ => &GCC[..2],
        }
    }

    pub(crate) fn macro_rules(&self) -> MacroRules {
        MacroRules {
            has_gnu_extensions: !self.is_strict_c(),
            has_trigraphs: self.is_strict_c() || self.has_flag(&["-trigraphs"]),
            drops_comma_before_empty_arguments: self.triple.system == System::Msvc,
            line_of_call_is_its_last: !self.is_gcc(),
            include_next_starts_again: self.is_gcc(),
            has_boolean_keywords: self.c_standard() >= 2023 && self.has_since_gcc(13) != Some(false),
        }
    }

    /// The major versions that the preprocessor may have. Where GCC's is not named, a system's headers go with the
    /// system's own. Clang stands in for MSVC.
    fn possible_versions(&self) -> RangeInclusive<u32> {
        let followed = self.compiler_version().unwrap_or(22);
        let any = self.compiler.versions().filter(|_| self.is_gcc() && self.named_version().is_none());
        any.unwrap_or(followed..=followed)
    }

    /// If the preprocessor may have several versions, the same target with only the one that it follows.
    pub(crate) fn with_one_version(&self) -> Option<Self> {
        let version = self.compiler_version().filter(|_| self.possible_versions().count() > 1)?;
        let named = self.clone().with_compiler_version(version).ok()?;
        named.with_cflags(self.standard_flag().unwrap_or("-std=gnu17")).ok()
    }

    /// Whether the preprocessor has what GCC gained in this version, and clang always had. `None` if it may.
    fn has_since_gcc(&self, version: u32) -> Option<bool> {
        let (oldest, newest) = self.possible_versions().into_inner();
        if !self.is_gcc() || oldest >= version { Some(true) } else { (newest < version).then_some(false) }
    }

    /// The last of the flags that start in one of these ways.
    pub(crate) fn last_flag(&self, starts: &[&str]) -> Option<&str> {
        self.flags.for_compiler().rfind(|flag| starts.iter().any(|start| flag.starts_with(start)))
    }

    fn has_flag(&self, starts: &[&str]) -> bool {
        self.last_flag(starts).is_some()
    }

    fn standard_flag(&self) -> Option<&str> {
        self.last_flag(&["-std=", "/std:", "-ansi"])
    }

    fn is_strict_c(&self) -> bool {
        self.standard_flag().is_some_and(|flag| !flag.starts_with("-std=gnu"))
    }

    /// The year of the standard that the preprocessor follows. A flag may name another than the compiler's own.
    pub(crate) fn c_standard(&self) -> u32 {
        let usual = if self.defaults_to_c23() { "23" } else { "17" };
        let name = self.standard_flag().map_or(usual, |flag| flag.rsplit([':', 'c', 'u']).next().unwrap_or(flag));
        match name {
            "-ansi" | "89" | "90" | "1990" => 1989,
            "199409" => 1994,
            "99" | "9x" | "1999" => 1999,
            "11" | "1x" | "2011" => 2011,
            "23" | "2x" | "2024" => 2023,
            "2y" => 2029,
            _ => 2017,
        }
    }

    /// Whether the standard headers are the C library's, and not only the compiler's.
    pub(crate) fn is_hosted(&self) -> bool {
        self.triple.system != System::Bare && self.last_flag(&["-ffreestanding", "-fhosted"]) != Some("-ffreestanding")
    }

    fn add_compiler_rows(&self, rows: &mut Rows) {
        let (is_gcc, is_msvc) = (self.is_gcc(), self.triple.system == System::Msvc);
        let (oldest, newest) = self.possible_versions().into_inner();
        let major = if oldest == newest { oldest.to_string() } else { format!("?{oldest}~{newest}") };
        rows.add(is_gcc, format!("__GNUC__={major} __GNUC_MINOR__=?0~9 __GNUC_PATCHLEVEL__=?0~9"));
        rows.add(!is_gcc && !is_msvc, "__GNUC__=4 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__=1");
        rows.add(self.compiler == Compiler::Clang, "__clang__");
        rows.add(!is_gcc, format!("__clang_major__={major} __clang_minor__=?0~9 __clang_patchlevel__=?0~99 __llvm__"));
        rows.add(!is_msvc, "__STDC__");
        rows.add(
            true,
            "__VERSION__=? clang:__clang_version__=? __PRAGMA_REDEFINE_EXTNAME \
            __ATOMIC_RELAXED=0 __ATOMIC_CONSUME=1 __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4 \
            __ATOMIC_SEQ_CST=5 __has_include=? __has_include_next=? __has_attribute=? __has_c_attribute=? \
            __has_builtin=? gcc:__has_cpp_attribute=? clang:__has_declspec_attribute=? clang:__has_warning=? \
            clang:__has_constexpr_builtin=? clang:__is_identifier=? clang:__building_module=?",
        );
        rows.add_if_known(self.has_since_gcc(14), "__has_feature=? __has_extension=?");
        rows.add_if_known(self.has_since_gcc(15), "__has_embed=?");
        // Every compiler is taken to have `#embed`, so a text may compare `__has_embed` with these.
        rows.add(true, "__STDC_EMBED_NOT_FOUND__=0 __STDC_EMBED_FOUND__=1 __STDC_EMBED_EMPTY__=2");
    }

    fn add_standard_version_row(&self, rows: &mut Rows) {
        let year = self.c_standard();
        let version = match year {
            1994 => "199409L",
            1999 => "199901L",
            2011 => "201112L",
            2017 => "201710L",
            2023 => match self.has_since_gcc(15) {
                Some(true) => "202311L",
                Some(false) => "202000L",
                None => "?202000~202311",
            },
            _ => "?202400~203000",
        };
        rows.add(year > 1989, format!("__STDC_VERSION__={version}"));
    }

    fn add_language_rows(&self, rows: &mut Rows) {
        let (year, is_msvc) = (self.c_standard(), self.triple.system == System::Msvc);
        rows.add_if_known((year >= 2011).then_some(true), "__STDC_UTF_16__ __STDC_UTF_32__");
        rows.add(self.is_strict_c() && !is_msvc, "__STRICT_ANSI__");
        // A bare machine's compiler is run with or without `-ffreestanding`, as it has a C library or not.
        let is_open = self.triple.system == System::Bare && !self.has_flag(&["-ffreestanding"]);
        rows.add(is_open, "__STDC_HOSTED__=?0~1");
        rows.add(!is_open, format!("__STDC_HOSTED__={}", u8::from(self.is_hosted())));
        let has_gnu_inline =
            year < 1999 || self.last_flag(&["-fgnu89-inline", "-fno-gnu89-inline"]) == Some("-fgnu89-inline");
        rows.add(!is_msvc && has_gnu_inline, "__GNUC_GNU_INLINE__");
        rows.add(!is_msvc && !has_gnu_inline, "__GNUC_STDC_INLINE__");
        let level = self.last_flag(&["-O"]).unwrap_or("-O0");
        rows.add(level != "-O0", "__OPTIMIZE__");
        rows.add(matches!(level, "-Os" | "-Oz"), "__OPTIMIZE_SIZE__");
        let unless = |starts: &[&str]| (!self.has_flag(starts)).then_some(false);
        rows.add_if_known(unless(&["-Ofast", "-ffast-math"]), "__FAST_MATH__");
        rows.add_if_known(unless(&["-pthread", "-fopenmp", "-mthreads"]), "_REENTRANT _THREAD_SAFE _OPENMP _MT");
        rows.add_if_known(unless(&["-fsanitize="]), "__SANITIZE_ADDRESS__ __SANITIZE_HWADDRESS__ __SANITIZE_THREAD__");
        rows.add_if_known(unless(&["-fexceptions"]), "__EXCEPTIONS");
        rows.add(self.has_flag(&["-municode"]), "UNICODE");
    }
}
