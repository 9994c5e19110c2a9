//! The freestanding standard headers (C23 4), in the words of [`write_definition`].
//!
//! On a system with a C library some of them are the library's, and define more than the standard says. What we cannot
//! vouch for is marked with `?`, so that a text which uses it goes to the platform's preprocessor.

use crate::import::c::absent_library::{extra_limits, fast_widths};
use crate::import::c::attribute_names::is_listed;
use crate::target::{Arch, System, Target, write_definition};

const NAMES: &str = "float.h iso646.h limits.h stdalign.h stdarg.h stdbool.h stddef.h stdint.h stdnoreturn.h";

/// Those that say nothing of the machine or of its C library.
const ALIKE_EVERYWHERE: &str = "iso646.h stdalign.h stdbool.h stdnoreturn.h";

/// The compilers' other headers, by how their names end.
const COMPILERS: &str = "intrin.h altivec.h arm_acle.h arm_cmse.h arm_fp16.h arm_mve.h arm_neon.h arm_sve.h cpuid.h \
    inttypes.h mm_malloc.h omp.h _interface.h ptrauth.h quadmath.h riscv_vector.h stdatomic.h stdckdint.h stdcountof.h \
    tgmath.h unwind.h wasm_simd128.h";

const ISO646: &str = "and=&& and_eq=&= bitand=& bitor=| compl=~ not=! not_eq=!= or=|| or_eq=|= xor=^ xor_eq=^=";

const STDARG: &str = "va_start(list,...)=__builtin_va_start(list,__VA_ARGS__) va_arg(list,type)=__builtin_va_arg(list,type) \
    va_copy(to,from)=__builtin_va_copy(to,from) va_end(list)=__builtin_va_end(list)";

const LIMITS: &str = "CHAR_BIT=8 SCHAR_MIN=(-128) SCHAR_MAX=127 UCHAR_MAX=255 SHRT_MIN=(-32767-1) SHRT_MAX=32767 \
    INT_MIN=(-INT_MAX-1) INT_MAX=__INT_MAX__ UINT_MAX=(__INT_MAX__*2U+1U) LONG_MIN=(-LONG_MAX-1L) \
    LONG_MAX=__LONG_MAX__ ULONG_MAX=(__LONG_MAX__*2UL+1UL) LLONG_MIN=(-LLONG_MAX-1LL) LLONG_MAX=__LONG_LONG_MAX__ \
    ULLONG_MAX=(__LONG_LONG_MAX__*2ULL+1ULL) LONG_LONG_MIN? LONG_LONG_MAX? ULONG_LONG_MAX?";

const LIMIT_WIDTHS: &str = "CHAR_WIDTH=8 SCHAR_WIDTH=8 UCHAR_WIDTH=8 SHRT_WIDTH=16 USHRT_WIDTH=16 INT_WIDTH=__INT_WIDTH__ \
    UINT_WIDTH=__INT_WIDTH__ LONG_WIDTH=__LONG_WIDTH__ ULONG_WIDTH=__LONG_WIDTH__ LLONG_WIDTH=64 ULLONG_WIDTH=64 \
    BOOL_WIDTH=? BOOL_MAX? BITINT_MAXWIDTH?";

const FLOAT_TRAITS: &str = "MANT_DIG DIG MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP MAX MIN EPSILON";

/// What `<features.h>` and its kin may define, of the names that we would otherwise take for undefined.
const FEATURES: &str = "_BSD_SOURCE _DEFAULT_SOURCE _LARGEFILE_SOURCE _LARGEFILE64_SOURCE _POSIX_C_SOURCE _POSIX_SOURCE \
    _XOPEN_SOURCE";

const BYTE_ORDERS: &str = "__WORDSIZE __BYTE_ORDER __BIG_ENDIAN __LITTLE_ENDIAN";

const BSD_NAMES: &str = "_BYTE_ORDER _BIG_ENDIAN _LITTLE_ENDIAN BYTE_ORDER BIG_ENDIAN LITTLE_ENDIAN PDP_ENDIAN __inline \
    __restrict __nonnull __weak __BIONIC__ _DARWIN_C_SOURCE _ALL_SOURCE _FILE_OFFSET_BITS RSIZE_MAX";

/// By these, the libraries of the rarer systems name themselves.
const LIBRARY_NAMES: &str = "__GLIBC__ __GLIBC_MINOR__ __UCLIBC__ __NEWLIB__";

const WINDOWS_NAMES: &str = "DUMMYSTRUCTNAME DUMMYSTRUCTNAME1 DUMMYSTRUCTNAME2 DUMMYSTRUCTNAME3 DUMMYSTRUCTNAME4 \
    DUMMYSTRUCTNAME5 DUMMYUNIONNAME DUMMYUNIONNAME1 DUMMYUNIONNAME2 DUMMYUNIONNAME3 DUMMYUNIONNAME4 DUMMYUNIONNAME5 \
    DUMMYUNIONNAME6 DUMMYUNIONNAME7 DUMMYUNIONNAME8 DUMMYUNIONNAME9 MINGW_DDK_H MINGW_HAS_DDK_H MINGW_HAS_SECURE_API \
    MINGW_SDK_INIT UNALIGNED USE___UUIDOF errno _WIN32_WINNT _DLL _MT CW_DEFAULT MCW_PC PC_24 PC_53 PC_64";

pub(super) fn has(name: &str) -> bool {
    is_listed(NAMES, name)
}

/// Whether we know the values of this one's macros for the target.
pub(super) fn is_whole(target: &Target, name: &str) -> bool {
    target.has_known_macros() || is_listed(ALIKE_EVERYWHERE, name)
}

/// Without those, a header of types still serves: the parser knows them for every target, as it does in pasted text.
pub(super) fn is_usable(target: &Target, name: &str) -> bool {
    is_whole(target, name) || is_listed("stdarg.h stddef.h stdint.h", name)
}

pub(super) fn is_compilers(name: &str) -> bool {
    COMPILERS.split(' ').any(|ending| name.ends_with(ending))
}

/// Whether the C library has a say in this header.
pub(super) fn is_librarys(target: &Target, name: &str) -> bool {
    match target.triple.system {
        System::Bare => false,
        System::Glibc => name == "limits.h" || (name == "stdint.h" && target.is_hosted()),
        _ => !is_listed(ALIKE_EVERYWHERE, name),
    }
}

struct Header<'a> {
    target: &'a Target,
    is_defined: &'a dyn Fn(&str) -> bool,
    text: String,
    /// The words for the widths of the types so far.
    widths: String,
}

pub(super) fn text(target: &Target, name: &str, is_defined: &dyn Fn(&str) -> bool) -> String {
    let mut header = Header { target, is_defined, text: String::new(), widths: String::new() };
    let has_keywords = target.macro_rules().has_boolean_keywords;
    match name {
        "float.h" => header.float(),
        "iso646.h" => {
            header.text = ISO646.split(' ').map(|word| format!("#define {}\n", word.replacen('=', " ", 1))).collect()
        }
        "limits.h" => header.limits(),
        "stdalign.h" if has_keywords => {}
        "stdalign.h" => header.define("alignas=_Alignas alignof=_Alignof __alignas_is_defined __alignof_is_defined"),
        "stdarg.h" => {
            header.text += "typedef __builtin_va_list va_list;\n";
            header.define(STDARG);
        }
        "stdbool.h" if has_keywords => header.define("__bool_true_false_are_defined"),
        "stdbool.h" if target.c_standard() >= 2023 => {
            header.define("bool=_Bool true=((_Bool)1) false=((_Bool)0) __bool_true_false_are_defined");
        }
        "stdbool.h" => header.define("bool=_Bool true=1 false=0 __bool_true_false_are_defined"),
        "stddef.h" => header.stddef(),
        "stdint.h" if target.has_known_macros() => header.stdint(),
        "stdint.h" => header.stdint_of_unknown_target(),
        _ => header.define("noreturn=_Noreturn __noreturn_is_defined?"),
    }
    if is_librarys(target, name) {
        header.library(name);
    }
    header.text
}

impl Header<'_> {
    fn define(&mut self, words: &str) {
        words.split(' ').for_each(|word| write_definition(&mut self.text, word));
    }

    /// For names that the header may define, whatever they were before.
    fn doubt(&mut self, names: &str) {
        for name in names.split_whitespace().map(|word| word.split(['=', '?']).next().unwrap_or(word)) {
            write_definition(&mut self.text, &[name, "?"].concat());
        }
    }

    /// For names that the header may define if nobody has.
    fn doubt_if_undefined(&mut self, names: &str) {
        let is_defined = self.is_defined;
        names.split(' ').filter(|name| !is_defined(name)).for_each(|name| self.doubt(name));
    }

    /// For what C23 adds, and what glibc and GCC give on request before that.
    fn define_since_c23(&mut self, words: &str) {
        if self.target.c_standard() >= 2023 {
            return self.define(words);
        }
        self.text += "#if defined _GNU_SOURCE || defined __STDC_WANT_IEC_60559_BFP_EXT__\n";
        self.doubt(words);
        self.text += "#endif\n";
    }

    fn library(&mut self, name: &str) {
        match self.target.triple.system {
            System::Glibc => {
                self.define(&format!(
                    "__GLIBC__=2 __GLIBC_MINOR__=?17~99 __WORDSIZE={}",
                    self.target.pointer_size().bits().0
                ));
                self.doubt(FEATURES);
                self.doubt("__nonnull");
            }
            System::MinGw | System::Msvc => {
                match name {
                    "stdint.h" => self.text += "#include <stddef.h>\n",
                    "limits.h" => self.doubt_if_undefined("SIZE_MAX"),
                    _ => {}
                }
                self.doubt_if_undefined(WINDOWS_NAMES);
                if self.target.triple.system == System::MinGw {
                    self.doubt_if_undefined("_M_AMD64 _M_ARM64 _M_IX86 _M_X64 _X86_ __inline __restrict");
                    if self.target.triple.arch != Arch::X86 {
                        self.define("__stdcall=");
                    }
                }
            }
            System::Musl | System::Wasi => {
                [FEATURES, BYTE_ORDERS].into_iter().for_each(|names| self.doubt_if_undefined(names))
            }
            System::Darwin | System::Android | System::FreeBsd | System::NetBsd | System::OpenBsd => {
                [FEATURES, BYTE_ORDERS, BSD_NAMES].into_iter().for_each(|names| self.doubt_if_undefined(names))
            }
            _ => [FEATURES, BYTE_ORDERS, BSD_NAMES, LIBRARY_NAMES]
                .into_iter()
                .for_each(|names| self.doubt_if_undefined(names)),
        }
    }

    fn stddef(&mut self) {
        self.define("NULL=((void~*)0) offsetof(type,member)=__builtin_offsetof(type,~member)");
        if !self.target.has_known_macros() {
            return self.doubt("max_align_t nullptr_t unreachable");
        }
        self.text +=
            "typedef __SIZE_TYPE__ size_t;\ntypedef __PTRDIFF_TYPE__ ptrdiff_t;\ntypedef __WCHAR_TYPE__ wchar_t;\n";
        match self.target.triple.system {
            _ if self.target.c_standard() < 2011 => {}
            System::Msvc => self.text += "typedef double max_align_t;\n",
            System::Darwin => self.text += "typedef long double max_align_t;\n",
            System::Glibc | System::Android | System::Wasi | System::Bare => {
                self.text += "typedef struct {";
                for (ty, name) in self.target.max_align_members() {
                    self.text += &format!(" {ty} {name} __attribute__((__aligned__(__alignof__({ty}))));");
                }
                self.text += " } max_align_t;\n";
            }
            _ => self.doubt("max_align_t"),
        }
        if self.target.macro_rules().has_boolean_keywords {
            self.define("unreachable()=__builtin_unreachable() nullptr_t?");
        }
    }

    fn limits(&mut self) {
        self.define(LIMITS);
        self.define(if self.target.facts.char_is_signed {
            "CHAR_MIN=(-128) CHAR_MAX=127"
        } else {
            "CHAR_MIN=0 CHAR_MAX=255"
        });
        self.define(if self.target.facts.int.0 == 2 { "USHRT_MAX=65535U" } else { "USHRT_MAX=65535" });
        self.define_since_c23(LIMIT_WIDTHS);
        let system = self.target.triple.system;
        self.define(if system == System::Bare { "MB_LEN_MAX=1" } else { "MB_LEN_MAX=?1~16" });
        extra_limits(system).iter().for_each(|names| self.doubt(names));
    }

    fn float(&mut self) {
        let year = self.target.c_standard();
        for stem in ["FLT", "DBL", "LDBL"] {
            FLOAT_TRAITS.split(' ').for_each(|name| self.define(&format!("{stem}_{name}=__{stem}_{name}__")));
            let since_c11 = format!(
                "{stem}_DECIMAL_DIG=__{stem}_DECIMAL_DIG__ {stem}_TRUE_MIN=__{stem}_DENORM_MIN__ {stem}_HAS_SUBNORM=1"
            );
            if year >= 2011 {
                self.define(&since_c11)
            } else {
                self.doubt(&since_c11)
            }
            self.doubt(&format!("{stem}_NORM_MAX {stem}_SNAN {stem}_IS_IEC_60559"));
        }
        self.define("FLT_RADIX=2 DECIMAL_DIG=__DECIMAL_DIG__ FLT_ROUNDS=? FLT_EVAL_METHOD=? INFINITY? NAN?");
        if year >= 2023 {
            for stem in ["DEC32", "DEC64", "DEC128"] {
                FLOAT_TRAITS
                    .split(' ')
                    .chain(["SNAN", "TRUE_MIN"])
                    .for_each(|name| self.doubt(&format!("{stem}_{name}")));
            }
            self.doubt("DEC_EVAL_METHOD DEC_INFINITY DEC_NAN");
        }
    }

    /// Declares `{name}_t` and its limits, as the compiler's macros that start with `__{like}` describe it.
    fn integer(&mut self, name: &str, like: &str, width: &str) {
        let upper = name.to_ascii_uppercase();
        self.text += &format!("typedef __{like}_TYPE__ {name}_t;\ntypedef __U{like}_TYPE__ u{name}_t;\n");
        self.define(&format!(
            "{upper}_MIN=(-__{like}_MAX__-1) {upper}_MAX=__{like}_MAX__ U{upper}_MAX=__U{like}_MAX__"
        ));
        self.widths += &format!("{upper}_WIDTH={width} U{upper}_WIDTH={width} ");
    }

    fn stdint_of_unknown_target(&mut self) {
        let sized =
            ["", "_LEAST", "_FAST"].iter().flat_map(|kind| [8, 16, 32, 64].map(|bits| format!("INT{kind}{bits}")));
        for stem in sized.chain(["INTPTR", "INTMAX"].map(String::from)) {
            self.doubt(&format!("{stem}_MIN {stem}_MAX U{stem}_MAX {stem}_WIDTH U{stem}_WIDTH {stem}_C U{stem}_C"));
            if stem.contains("FAST") {
                self.doubt(&format!("{0}_t u{0}_t", stem.to_ascii_lowercase()));
            }
        }
        for stem in ["SIZE", "PTRDIFF", "WCHAR", "WINT", "SIG_ATOMIC"] {
            self.doubt(&format!("{stem}_MIN {stem}_MAX {stem}_WIDTH"));
        }
    }

    fn stdint(&mut self) {
        let (target, pointer_width) = (self.target, self.target.pointer_size().bits().0.to_string());
        for (index, width) in ["8", "16", "32", "64"].into_iter().enumerate() {
            let (exact, fast) = (format!("INT{width}"), format!("int_fast{width}"));
            self.integer(&format!("int{width}"), &exact, width);
            self.integer(&format!("int_least{width}"), &exact, width);
            self.define(&format!("{exact}_C(c)=__{exact}_C(c) U{exact}_C(c)=__U{exact}_C(c)"));
            match fast_widths(target).map(|widths| widths[index].to_string()) {
                Some(fast_width) if target.is_hosted() => self.integer(&fast, &format!("INT{fast_width}"), &fast_width),
                _ if target.triple.system == System::Bare => self.integer(&fast, &fast.to_ascii_uppercase(), "?8~64"),
                _ => self.doubt(&format!(
                    "{fast}_t u{fast}_t {0}_MIN {0}_MAX U{0}_MAX {0}_WIDTH U{0}_WIDTH",
                    fast.to_ascii_uppercase()
                )),
            }
        }
        if target.triple.arch == Arch::Avr {
            // Its compilers take this header from avr-libc.
            self.doubt("__CONCAT __CONCATenate");
        }
        self.integer("intptr", "INTPTR", &pointer_width);
        self.integer("intmax", "INTMAX", "64");
        self.define(
            "INTMAX_C(c)=__INTMAX_C(c) UINTMAX_C(c)=__UINTMAX_C(c) SIZE_MAX=__SIZE_MAX__ PTRDIFF_MIN=(-__PTRDIFF_MAX__-1) \
            PTRDIFF_MAX=__PTRDIFF_MAX__ WCHAR_MIN=? WINT_MIN=? WINT_MAX=? SIG_ATOMIC_MIN=? SIG_ATOMIC_MAX=?",
        );
        // MinGW's is unsigned, though a `wchar_t` is promoted to `int`.
        self.define(if target.triple.system == System::MinGw {
            "WCHAR_MAX=0xffffU"
        } else {
            "WCHAR_MAX=__WCHAR_MAX__"
        });
        let widths = std::mem::take(&mut self.widths)
            + "SIZE_WIDTH=__SIZE_WIDTH__ PTRDIFF_WIDTH=__PTRDIFF_WIDTH__ WCHAR_WIDTH=__WCHAR_WIDTH__ \
            WINT_WIDTH=__WINT_WIDTH__ SIG_ATOMIC_WIDTH=?";
        self.define_since_c23(&widths);
    }
}
