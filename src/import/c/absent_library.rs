//! What stands in for a C library whose headers are not installed.
//!
//! The compiler's own `<stdint.h>` and `<limits.h>` would guess at what only the library can say, or leave it out. Headers
//! of ours wrap them, and give what is settled for the system. If the text mentions anything else of the library's, it is
//! preprocessed again with that present, and the two results must be the same.

use std::collections::BTreeSet;
use std::fs;

use hashbrown::HashMap;
use tempfile::TempDir;

use super::attribute_names::is_listed;
use super::directive::all_tokens;
use super::scanner::{Lexeme, Scanner};
use crate::import::decode_text;
use crate::target::{System, Target};

const WIDTHS: [u64; 4] = [8, 16, 32, 64];

/// It follows the name of a macro whose value is not known, which makes `#if` fail.
const UNKNOWN_VALUE: &str = "__depends_on_the_c_library";

/// What glibc's `<limits.h>` adds to the compiler's.
const LIMITS: &str = "AIO_PRIO_DELTA_MAX BC_BASE_MAX BC_DIM_MAX BC_SCALE_MAX BC_STRING_MAX CHARCLASS_NAME_MAX \
    COLL_WEIGHTS_MAX DELAYTIMER_MAX EXPR_NEST_MAX HOST_NAME_MAX IOV_MAX LINE_MAX LOGIN_NAME_MAX LONG_BIT MAX_CANON \
    MAX_INPUT MQ_PRIO_MAX NAME_MAX NGROUPS_MAX NL_ARGMAX NL_LANGMAX NL_MSGMAX NL_NMAX NL_SETMAX NL_TEXTMAX NZERO PATH_MAX \
    PIPE_BUF PTHREAD_DESTRUCTOR_ITERATIONS PTHREAD_KEYS_MAX PTHREAD_STACK_MIN RE_DUP_MAX RTSIG_MAX SEM_VALUE_MAX SSIZE_MAX \
    TTY_NAME_MAX WORD_BIT XATTR_LIST_MAX XATTR_NAME_MAX XATTR_SIZE_MAX";

/// The rest of what POSIX allows there, and the BSDs' additions.
const OTHER_LIMITS: &str = "AIO_LISTIO_MAX AIO_MAX ARG_MAX ATEXIT_MAX CHILD_MAX FILESIZEBITS GID_MAX LINK_MAX MQ_OPEN_MAX \
    OFF_MAX OPEN_MAX PAGESIZE PAGE_SIZE PASS_MAX PTHREAD_THREADS_MAX QUAD_MAX SEM_NSEMS_MAX SIGQUEUE_MAX SIZE_T_MAX \
    STREAM_MAX SYMLINK_MAX SYMLOOP_MAX TIMER_MAX TZNAME_MAX UID_MAX UQUAD_MAX";

const STANDARD_HEADERS: &str = "assert.h complex.h ctype.h errno.h fcntl.h fenv.h locale.h malloc.h math.h memory.h \
    search.h setjmp.h signal.h stdio.h stdlib.h string.h sys/stat.h sys/types.h threads.h time.h uchar.h wchar.h wctype.h";

const UNIX_HEADERS: &str = "aio.h alloca.h byteswap.h dirent.h dlfcn.h elf.h endian.h err.h execinfo.h features.h \
    fnmatch.h getopt.h glob.h grp.h iconv.h ifaddrs.h langinfo.h libgen.h link.h mqueue.h netdb.h paths.h poll.h \
    pthread.h pwd.h regex.h sched.h semaphore.h spawn.h stdbit.h strings.h syslog.h termios.h ucontext.h unistd.h \
    utime.h xlocale.h";

const UNIX_FOLDERS: &str = "arpa bits gnu machine net netinet sys";

const WINDOWS_HEADERS: &str = "basetsd.h crtdbg.h direct.h io.h process.h sal.h sdkddkver.h tchar.h winapifamily.h \
    windows.h winsock2.h ws2tcpip.h";

/// The widths of `int_fast8_t` to `int_fast64_t`, where every release of the system's library has the same.
pub(super) fn fast_widths(target: &Target) -> Option<[u64; 4]> {
    let word = target.pointer_size().bits().0;
    match target.triple.system {
        System::Glibc => Some([8, word, word, 64]),
        System::Musl | System::Msvc => Some([8, 32, 32, 64]),
        System::Darwin | System::MinGw => Some(WIDTHS),
        _ => None,
    }
}

/// The macros that the library's `<stdint.h>` and `<limits.h>` both define, and whose values are settled.
fn settled_macros(target: &Target) -> String {
    let word_size = format!("#define __WORDSIZE {}\n", target.pointer_size().bits().0);
    match target.triple.system {
        System::Glibc => word_size + "#define __GLIBC__ 2\n",
        _ => String::new(),
    }
}

/// Lists of the macros that the library's `<limits.h>` may define, and the compiler's does not.
pub(super) fn extra_limits(system: System) -> &'static [&'static str] {
    match system {
        System::Bare | System::Msvc => &[],
        System::MinGw => &["PATH_MAX SSIZE_MAX"],
        System::Glibc => &[LIMITS],
        _ => &[LIMITS, OTHER_LIMITS],
    }
}

/// Whether the compiler's `<limits.h>` may lack a macro of the library's, or have it wrong.
fn is_limit(system: System, name: &str) -> bool {
    name == "MB_LEN_MAX" || extra_limits(system).iter().any(|list| is_listed(list, name))
}

/// Whether any header of the library may define a macro.
fn is_internal(system: System, name: &str) -> bool {
    let prefixes = match system {
        System::Msvc => "_CRT_PACKING _VCRUNTIME_H",
        System::MinGw => "__MINGW64_VERSION __MINGW32_M __MINGW_ __MSVCRT_VERSION__ _UCRT",
        System::Glibc => "__GLIBC_ __GNU_LIBRARY__ __GNUC_PREREQ __USE_ __TIMESIZE __WORDSIZE_ _DEFAULT_SOURCE _POSIX",
        System::Musl | System::Wasi => {
            "__BIG_ENDIAN __BYTE_ORDER __LITTLE_ENDIAN __WORDSIZE _BSD_SOURCE _POSIX _REDIR_TIME64"
        }
        System::Android => "__BIONIC __NDK_ __WORDSIZE _POSIX",
        _ => "__BSD_VISIBLE __DARWIN_ __POSIX_VISIBLE __WORDSIZE __XSI_VISIBLE _POSIX",
    };
    // Those that end so are the compiler's, such as `__BIG_ENDIAN__`.
    let is_compilers = name.ends_with("_ENDIAN__") || name == "__BYTE_ORDER__" || name == "__GLIBC__";
    name.starts_with('_') && !is_compilers && prefixes.split(' ').any(|prefix| name.starts_with(prefix))
}

fn is_fast_limit(name: &str) -> bool {
    name.trim_start_matches('U').starts_with("INT_FAST")
}

pub(super) fn is_library_header(system: System, name: &str) -> bool {
    let is_plain = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '_')
            && part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
    };
    let folder = name.split_once('/').map_or("-", |(folder, _)| folder);
    let is_unix = is_listed(UNIX_HEADERS, name) || is_listed(UNIX_FOLDERS, folder);
    let is_windows = is_listed(WINDOWS_HEADERS, &name.to_ascii_lowercase());
    let is_own = match system {
        System::Msvc => is_windows,
        System::MinGw => is_windows || is_unix,
        System::Darwin => is_unix || is_listed("libkern mach mach-o os", folder) || name == "TargetConditionals.h",
        System::Glibc | System::Musl | System::Android => is_unix || is_listed("android asm linux", folder),
        _ => is_unix,
    };
    name.ends_with(".h") && name.split('/').all(is_plain) && (is_own || is_listed(STANDARD_HEADERS, name))
}

/// What a text mentions that the library may have.
#[derive(Default)]
pub(super) struct Mentions {
    macros: BTreeSet<String>,
    /// Those that `__has_include` asks for.
    headers: BTreeSet<String>,
}

impl Mentions {
    pub fn add_file(&mut self, target: &Target, path: &std::path::Path) {
        if let Some(Ok(bytes)) = path.is_file().then(|| fs::read(path)) {
            self.add(target, &decode_text(&bytes));
        }
    }

    pub fn add(&mut self, target: &Target, text: &str) {
        let (system, text) = (target.triple.system, super::source::splice_lines(text));
        let mut scanner = Scanner::new(&text);
        while let lexeme = scanner.next()
            && lexeme != Lexeme::End
        {
            if lexeme != Lexeme::Directive {
                continue;
            }
            let tokens = all_tokens(&text[scanner.start + 1..scanner.end]);
            for (index, &word) in tokens.iter().enumerate() {
                let is_unsettled = is_fast_limit(word) && fast_widths(target).is_none();
                if is_unsettled || is_limit(system, word) || is_internal(system, word) {
                    self.macros.insert(word.to_owned());
                }
                // It may be a macro of the text's own for `__has_include`.
                if word.to_ascii_lowercase().contains("has_include") && tokens.get(index + 1) == Some(&"(") {
                    let operand = tokens[index + 2..].iter().take_while(|token| !matches!(**token, "(" | ")"));
                    let name = operand.map(|token| token.trim_matches(['<', '>', '"'])).collect::<String>();
                    self.headers.extend(is_library_header(system, &name).then_some(name));
                }
            }
        }
    }

    /// For a message.
    pub fn names(&self) -> Vec<String> {
        let macros = self.macros.iter().map(|name| format!("`{name}`"));
        macros.chain(self.headers.iter().map(|name| format!("`<{name}>`"))).collect()
    }

    fn definitions(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        let wanted = self.macros.iter().filter(|name| is_wanted(name));
        wanted.map(|name| format!("#ifndef {name}\n#define {name} {name} {UNKNOWN_VALUE}\n#endif\n")).collect()
    }
}

/// Lines for each of `int_fast8_t` to `uint_fast64_t`, from its stem (`int` or `uint`) and its index in [`WIDTHS`].
fn for_fast_types(lines: impl Fn(&str, usize) -> String) -> String {
    ["int", "uint"].into_iter().flat_map(|stem| [0, 1, 2, 3].map(|index| lines(stem, index))).collect()
}

/// Includes the compiler's header, with each `{prefix}int_fastN_t` in it renamed.
fn include_without_fast_types(header: &str, prefixes: &[&str]) -> String {
    let each = |line: fn(String) -> String| -> String {
        let lines = |prefix| for_fast_types(|stem, at| line(format!("{prefix}{stem}_fast{}_t", WIDTHS[at])));
        prefixes.iter().map(lines).collect()
    };
    let renames = each(|name| format!("#define {name} __compiler_{name}\n"));
    format!("{renames}#include_next <{header}>\n{}", each(|name| format!("#undef {name}\n")))
}

/// A type whose width is not settled is incomplete, so that only a use that needs its size is refused.
fn stdint(target: &Target) -> String {
    let definitions = for_fast_types(|stem, index| {
        let (least, upper, exact) =
            (WIDTHS[index], stem.to_ascii_uppercase(), fast_widths(target).map(|all| all[index]));
        let mut lines = match exact {
            Some(exact) => format!("typedef {stem}{exact}_t {stem}_fast{least}_t;\n"),
            None => format!("typedef struct {stem}_fast{least}_t {stem}_fast{least}_t;\n"),
        };
        for limit in ["MIN", "MAX", "WIDTH"] {
            let name = format!("{upper}_FAST{least}_{limit}");
            let definition = exact.map_or(String::new(), |exact| format!("#define {name} {upper}{exact}_{limit}\n"));
            lines += &format!("#ifdef {name}\n#undef {name}\n{definition}#endif\n");
        }
        lines
    });
    include_without_fast_types("stdint.h", &[""]) + &definitions
}

/// No incomplete type can be atomic.
fn stdatomic(target: &Target) -> String {
    if fast_widths(target).is_some() {
        return "#include_next <stdatomic.h>\n".to_owned();
    }
    let definitions =
        for_fast_types(|stem, at| format!("typedef {stem}_fast{0}_t atomic_{stem}_fast{0}_t;\n", WIDTHS[at]));
    format!("#include <stdint.h>\n{}{definitions}", include_without_fast_types("stdatomic.h", &["", "atomic_"]))
}

/// A directory of headers that wrap the compiler's, in which all of `present` exists. Its headers are in `last/`, to be
/// searched after all others.
pub(super) fn stand_ins(target: &Target, present: &Mentions) -> std::io::Result<TempDir> {
    let (folder, system) = (tempfile::tempdir()?, target.triple.system);
    let common = settled_macros(target) + &present.definitions(|name| is_internal(system, name));
    let limits = "#include_next <limits.h>\n#undef MB_LEN_MAX\n".to_owned();
    for (name, text) in [
        ("stdint.h", stdint(target) + &present.definitions(is_fast_limit)),
        ("limits.h", limits + &present.definitions(|name| is_limit(system, name))),
        ("stdatomic.h", stdatomic(target)),
    ] {
        let head = format!("#pragma once\n#pragma GCC system_header\n#line 1 \"<{name}>\"\n");
        fs::write(folder.path().join(name), [head, text, common.clone()].concat())?;
    }
    for name in &present.headers {
        let path = folder.path().join("last").join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, "#error\n")?;
    }
    Ok(folder)
}

/// The tokens of a preprocessor's output that the parser goes by.
fn meaning(text: &str) -> Vec<&str> {
    let (mut scanner, mut macros, mut tokens) = (Scanner::new(text), HashMap::new(), Vec::new());
    while let lexeme = scanner.next()
        && lexeme != Lexeme::End
    {
        let token = &text[scanner.start..scanner.end];
        if lexeme != Lexeme::Directive {
            tokens.extend((token != UNKNOWN_VALUE).then_some(token));
            continue;
        }
        match all_tokens(&token[1..])[..] {
            ["define", name, ..] => drop(macros.insert(name, token)),
            // Clang's output leaves the macros in `#pragma pack` as they are.
            ["pragma", ref words @ ..] => tokens.extend(words.iter().map(|word| *macros.get(word).unwrap_or(word))),
            _ => {}
        }
    }
    tokens
}

pub(super) fn have_same_meaning(first: &str, second: &str) -> bool {
    meaning(first) == meaning(second)
}
