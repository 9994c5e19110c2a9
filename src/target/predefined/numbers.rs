//! The macros for byte order, and for the sizes, limits and names of types. They follow from the target's facts.

use std::fmt::Write;

use super::Rows;
use crate::target::triple::{Arch, System};
use crate::target::{FloatFormat, Rank, Target};
use crate::units::ByteOrder;

/// An integer type, as the macros describe it.
#[derive(Clone, Copy)]
struct Integer {
    name: &'static str,
    bits: u64,
    suffix: &'static str,
    /// It is narrower than an `int`.
    is_promoted: bool,
}

const CHAR: Integer = Integer { name: "char", bits: 8, suffix: "", is_promoted: true };

impl Integer {
    fn type_name(self, is_signed: bool) -> String {
        [
            if !is_signed {
                "unsigned~"
            } else if self.bits == 8 {
                "signed~"
            } else {
                ""
            },
            self.name,
        ]
        .concat()
    }

    /// The suffix of a literal that has the type after the integer promotions.
    fn suffix(self, is_signed: bool) -> String {
        [if is_signed || self.is_promoted { "" } else { "U" }, self.suffix].concat()
    }

    fn max(self, is_signed: bool) -> String {
        format!("{}{}", u64::MAX >> (64 - self.bits + u64::from(is_signed)), self.suffix(is_signed))
    }
}

const FLOAT_TRAITS: &str =
    "MANT_DIG DIG DECIMAL_DIG MIN_EXP MAX_EXP MIN_10_EXP MAX_10_EXP MAX NORM_MAX MIN EPSILON DENORM_MIN";

/// The value of each of [`FLOAT_TRAITS`].
fn float_traits(format: FloatFormat) -> &'static str {
    match format {
        FloatFormat::X87 => {
            "64 18 21 (-16381) 16384 (-4931) 4932 1.18973149535723176502e+4932 1.18973149535723176502e+4932 \
            3.36210314311209350626e-4932 1.08420217248550443401e-19 3.64519953188247460253e-4951"
        }
        FloatFormat::Quad => {
            "113 33 36 (-16381) 16384 (-4931) 4932 1.18973149535723176508575932662800702e+4932 \
            1.18973149535723176508575932662800702e+4932 3.36210314311209350626267781732175260e-4932 \
            1.92592994438723585305597794258492732e-34 6.47517511943802511092443895822764655e-4966"
        }
        FloatFormat::DoubleDouble => {
            "106 31 33 (-968) 1024 (-291) 308 1.79769313486231580793728971405301e+308 \
            8.98846567431157953864652595394501e+307 2.00416836000897277799610805135016e-292 \
            4.94065645841246544176568792868221e-324 4.94065645841246544176568792868221e-324"
        }
        FloatFormat::Double => {
            "53 15 17 (-1021) 1024 (-307) 308 1.7976931348623157e+308 1.7976931348623157e+308 2.2250738585072014e-308 \
            2.2204460492503131e-16 4.9406564584124654e-324"
        }
        _ => "24 6 9 (-125) 128 (-37) 38 3.40282347e+38 3.40282347e+38 1.17549435e-38 1.19209290e-7 1.40129846e-45",
    }
}

impl Target {
    pub(super) fn add_number_rows(&self, rows: &mut Rows) {
        let facts = &self.facts;
        let (pointer, int, long, double) = (facts.pointer.0, facts.int.0, facts.long.0, facts.double.size());
        rows.add(true, "__ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __ORDER_PDP_ENDIAN__=3412");
        rows.add(true, "gcc:__FLOAT_WORD_ORDER__=__BYTE_ORDER__");
        let is_big = facts.byte_order == ByteOrder::Big;
        rows.add(is_big, "__BYTE_ORDER__=__ORDER_BIG_ENDIAN__ clang:__BIG_ENDIAN__");
        rows.add(!is_big, "__BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__ clang:__LITTLE_ENDIAN__");
        rows.add(long == 8, "__LP64__ _LP64");
        rows.add(
            pointer == 4 && (!self.is_gcc() || matches!(self.triple.arch, Arch::X86 | Arch::X86_64)),
            "__ILP32__ _ILP32",
        );
        rows.add(!facts.char_is_signed, "__CHAR_UNSIGNED__");
        rows.add(!facts.wchar_is_signed, "clang:__WCHAR_UNSIGNED__");
        rows.add(facts.int128_align.is_some(), "__SIZEOF_INT128__=16");
        rows.add(
            true,
            format!(
                "__CHAR_BIT__=8 __SIZEOF_SHORT__=2 __SIZEOF_INT__={int} __SIZEOF_LONG__={long} __SIZEOF_LONG_LONG__=8 \
                __SIZEOF_POINTER__={pointer} __SIZEOF_SIZE_T__={pointer} __SIZEOF_PTRDIFF_T__={pointer} \
                __SIZEOF_FLOAT__=4 __SIZEOF_DOUBLE__={double} clang:__POINTER_WIDTH__={}",
                8 * pointer
            ),
        );
        rows.add(true, format!("__BIGGEST_ALIGNMENT__={}", self.biggest_alignment_macro()));
        rows.add(true, self.integer_words());
        rows.add(true, self.float_words());
        // From version 15, GCC takes IBM's `long double` to have 106 bits, and no longer the least step after 1.
        let has_pair =
            self.is_gcc() && self.long_double() == FloatFormat::DoubleDouble && !facts.long_double_is_unknown;
        rows.add(has_pair && self.has_since_gcc(15).is_none(), "__LDBL_EPSILON__=?");
        let is_newer = has_pair && self.has_since_gcc(15) == Some(true);
        rows.add(is_newer, "__LDBL_EPSILON__=2.46519032881566189191165176650871e-32L");
    }

    /// It is not always what `aligned` means without a number.
    fn biggest_alignment_macro(&self) -> String {
        match (self.triple.arch, self.triple.system, self.calls.vector_unit) {
            (Arch::X86 | Arch::X86_64, _, Some(crate::target::VectorUnit::Avx)) if self.is_gcc() => "32".to_owned(),
            (Arch::X86 | Arch::X86_64, _, Some(crate::target::VectorUnit::Avx512)) if self.is_gcc() => "64".to_owned(),
            (Arch::AArch64, System::Darwin, _) | (Arch::Arm, System::Android, _) => "8".to_owned(),
            (Arch::X86, System::Android, _) => "4".to_owned(),
            _ => self.facts.biggest_align.bytes().0.to_string(),
        }
    }

    fn integer(&self, rank: Rank) -> Integer {
        let int = self.facts.int.bits().0;
        let (name, bits, suffix) = match rank {
            Rank::Short => ("short", 16, ""),
            Rank::Int => ("int", int, ""),
            Rank::Long => ("long", self.facts.long.bits().0, "L"),
            Rank::LongLong => ("long~long", 64, "LL"),
        };
        Integer { name, bits, suffix, is_promoted: bits < int }
    }

    /// The types of `int8_t` to `int64_t`.
    fn exact_integers(&self) -> [Integer; 4] {
        let ranks = [self.facts.int16_type, self.char32_type(), self.facts.int64_type];
        let [short, int, int64] = ranks.map(|rank| self.integer(rank));
        [CHAR, short, int, int64]
    }

    /// The compiler's own idea of `int_fast8_t` to `int_fast64_t`, which the C library need not share.
    fn fast_integers(&self) -> Option<[Integer; 4]> {
        let (exact, int) = (self.exact_integers(), self.integer(Rank::Int));
        let word = self.integer(self.facts.size_type);
        match self.triple.system {
            _ if !self.is_gcc() => Some(exact),
            _ if self.facts.int.0 == 2 => Some(exact),
            System::Glibc => Some([CHAR, word, word, exact[3]]),
            System::Bare => Some([int, int, int, exact[3]]),
            System::MinGw => Some(exact),
            _ => None,
        }
    }

    fn integer_words(&self) -> String {
        let (facts, system, mut words) = (&self.facts, self.triple.system, String::with_capacity(4096));
        let (exact, size) = (self.exact_integers(), self.integer(facts.size_type));
        let widest =
            self.integer(if system == System::Darwin && facts.long.0 == 8 { Rank::Long } else { facts.int64_type });
        let wchar = self.integer(self.wchar_type());
        let wint = self.integer(facts.wint_type);
        let wint_is_signed = facts.wint_is_signed && !self.is_gcc();
        let mut add = |stem: &str, integer: Integer, is_signed: bool| {
            let (name, max) = (integer.type_name(is_signed), integer.max(is_signed));
            _ = write!(words, "__{stem}_TYPE__={name} __{stem}_MAX__={max} ");
        };
        add("SIZE", size, false);
        add("PTRDIFF", facts.ptrdiff_type.map_or(size, |rank| self.integer(rank)), true);
        add("WCHAR", wchar, facts.wchar_is_signed);
        add("WINT", wint, wint_is_signed);
        for (stem, is_signed) in [("INT", true), ("UINT", false)] {
            add(&[stem, "PTR"].concat(), size, is_signed);
            add(&[stem, "MAX"].concat(), widest, is_signed);
            for (index, width) in ["8", "16", "32", "64"].into_iter().enumerate() {
                // Clang takes the first type that is wide enough, but for Apple.
                let is_first = index == 3 && matches!(system, System::OpenBsd | System::Generic) && facts.long.0 == 8;
                let nearest = |integer| if is_first { self.integer(Rank::Long) } else { integer };
                add(&[stem, width].concat(), exact[index], is_signed);
                add(&[stem, "_LEAST", width].concat(), nearest(exact[index]), is_signed);
                if let Some(fast) = self.fast_integers() {
                    add(&[stem, "_FAST", width].concat(), nearest(fast[index]), is_signed);
                }
            }
        }
        for (stem, is_signed) in [("INT", true), ("UINT", false)] {
            for (width, integer) in ["8", "16", "32", "64", "MAX"].into_iter().zip(exact.into_iter().chain([widest])) {
                let suffix = integer.suffix(is_signed);
                let paste = if suffix.is_empty() { "" } else { "##" };
                _ = write!(words, "__{stem}{width}_C(c)=c{paste}{suffix} ");
            }
        }
        let (int, long, size_bits) = (self.integer(Rank::Int), self.integer(Rank::Long), size.bits);
        let (char16, int_max, int_bits) = (exact[1].type_name(false), int.max(true), int.bits);
        _ = write!(
            words,
            "__CHAR16_TYPE__={char16} __CHAR32_TYPE__={} __SCHAR_MAX__=127 __SHRT_MAX__=32767 \
            __INT_MAX__={int_max} __LONG_MAX__={} __LONG_LONG_MAX__=9223372036854775807LL __SHRT_WIDTH__=16 \
            __INT_WIDTH__={int_bits} __LONG_WIDTH__={} gcc:__SCHAR_WIDTH__=8 gcc:__LONG_LONG_WIDTH__=64 clang:__LLONG_WIDTH__=64 \
            __INTMAX_WIDTH__=64 __SIZE_WIDTH__={size_bits} __PTRDIFF_WIDTH__={size_bits} __INTPTR_WIDTH__={size_bits} \
            __WCHAR_WIDTH__={} __WINT_WIDTH__={} __SIZEOF_WCHAR_T__={} __SIZEOF_WINT_T__={}",
            exact[2].type_name(false),
            long.max(true),
            long.bits,
            wchar.bits,
            wint.bits,
            wchar.bits / 8,
            wint.bits / 8
        );
        words
    }

    fn float_words(&self) -> String {
        let (mut words, format) = (String::from("__FLT_RADIX__=2"), self.long_double());
        let long_double = (!self.facts.long_double_is_unknown).then_some(("LDBL", format, "L"));
        for (stem, format, suffix) in
            [("FLT", FloatFormat::Single, "F"), ("DBL", self.facts.double, "")].into_iter().chain(long_double)
        {
            for (name, value) in FLOAT_TRAITS.split(' ').zip(float_traits(format).split(' ')) {
                words.extend([" __", stem, "_", name, "__=", value, if value.contains('.') { suffix } else { "" }]);
            }
            ["DENORM", "INFINITY", "QUIET_NAN"]
                .iter()
                .for_each(|what| words.extend([" __", stem, "_HAS_", what, "__"]));
        }
        if long_double.is_some() {
            let size = if format == FloatFormat::X87 { self.facts.x87_size } else { format.size() };
            _ = write!(words, " __SIZEOF_LONG_DOUBLE__={size} __DECIMAL_DIG__=__LDBL_DECIMAL_DIG__");
        }
        words
    }
}
