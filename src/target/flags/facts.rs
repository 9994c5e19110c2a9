//! What the flags make of a target's facts, for its compiler.

use crate::error::{Error, Result, error};
use crate::target::triple::Arch;
use crate::target::{CallFacts, CallRules, Compiler, FloatFormat, Rank, RecordRules, Target, VaListShape};
use crate::units::{Align, Bytes};

impl Target {
    /// The facts must be those of the triple and the compiler.
    pub(in crate::target) fn with_facts_of_flags(mut self) -> Result<Self> {
        self.check_options_against_flags()?;
        self.follow_type_flags()?;
        self.follow_record_flags()?;
        self.follow_float_flags()?;
        self.follow_avr_flags()?;
        self.follow_call_flags()?;
        Ok(self)
    }

    #[cold]
    fn refuse_flag(&self, flag: &str) -> Error {
        error!(Unsupported, "the flag `{flag}` is not supported for {} on {}", self.compiler.name(), self.triple())
    }

    fn follow_type_flags(&mut self) -> Result<()> {
        if self.flags.short_wchar == Some(false) && self.facts.wint_type == Rank::Short {
            return Err(self.refuse_flag("-fno-short-wchar"));
        }
        let (is_gcc, flags, facts) = (self.is_gcc(), &self.flags, &mut self.facts);
        facts.enums_are_short = flags.short_enums.unwrap_or(facts.enums_are_short);
        facts.char_is_signed = flags.signed_char.unwrap_or(facts.char_is_signed);
        if flags.short_wchar == Some(true) {
            (facts.wchar_type, facts.wchar_is_signed) = (Rank::Short, false);
        }
        // Clang accepts the flag, and says that it ignores it.
        facts.plain_bit_fields_are_unsigned = flags.unsigned_bit_fields && is_gcc;
        facts.has_ms_extensions = flags.ms_extensions;
        let is_c23 = flags.is_c23.unwrap_or(self.defaults_to_c23());
        self.facts.empty_parentheses_are_prototypes = is_c23 && (!is_gcc || self.is_gcc_since(13));
        Ok(())
    }

    fn follow_record_flags(&mut self) -> Result<()> {
        match self.flags.ms_bit_fields {
            Some(false) if self.is_microsoft() => return Err(self.refuse_flag("-mno-ms-bitfields")),
            Some(true) if self.is_gcc() && !self.is_x86() => return Err(self.refuse_flag("-mms-bitfields")),
            _ => {}
        }
        let (is_gcc, flags, facts) = (self.is_gcc(), &self.flags, &mut self.facts);
        facts.large_pack_yields_to_flags =
            self.compiler == Compiler::Clang && (flags.pack.is_some() || flags.pack_struct);
        facts.ms_struct_by_default = flags.ms_bit_fields;
        // Without a number, the flag is the attribute `packed` to GCC, and `#pragma pack(1)` to clang.
        facts.every_record_is_packed = flags.pack_struct && is_gcc;
        facts.pack_of_flags = flags.pack.or((flags.pack_struct && !is_gcc).then_some(Align::ONE));
        facts.pack_of_flags = facts.pack_of_flags.filter(|&pack| Some(pack) != facts.default_pack);
        Ok(())
    }

    fn follow_float_flags(&mut self) -> Result<()> {
        let (is_gcc, align_double) = (self.is_gcc(), self.flags.align_double);
        // GCC obeys it where `double` is aligned to 8 by default, and clang does not.
        if align_double == Some(false) && is_gcc && self.facts.aligns.double == Align::of(8) {
            return Err(self.refuse_flag("-mno-align-double"));
        }
        if align_double == Some(true) {
            (self.facts.aligns.long_long, self.facts.aligns.double) = (Align::of(8), Align::of(8));
        }
        if align_double == Some(true) && !is_gcc {
            self.facts.wide_bit_int_align = self.facts.wide_bit_int_align.max(Align::of(8));
        }
        if let Some(format) = self.long_double_of_flags()?.filter(|&format| format != self.facts.long_double) {
            let facts = &mut self.facts;
            facts.lacks_float64x = facts.long_double == FloatFormat::X87;
            facts.long_double = format;
            facts.long_double_align = if format == FloatFormat::Double { facts.aligns.double } else { Align::of(16) };
            facts.long_double_is_held_as_double = format == FloatFormat::Double && is_gcc;
        }
        // Clang gives `long double` this alignment too, even where it had more, unless a flag chose its format.
        if align_double == Some(true) && !is_gcc && self.flags.long_double_bits.is_none_or(|bits| bits == 64) {
            self.facts.long_double_align = Align::of(8);
        }
        self.facts.long_double_is_unknown &=
            self.flags.ieee_long_double.is_none() && self.facts.long_double.size() == Bytes(16);
        Ok(())
    }

    /// GCC's `long double` for AVR had 32 bits until version 10, and since then has what its packager chose.
    fn follow_avr_flags(&mut self) -> Result<()> {
        if self.triple.arch != Arch::Avr {
            return Ok(());
        }
        let [double, long_double] = self.flags.avr_float_formats;
        if double == Some(FloatFormat::Double) && long_double == Some(FloatFormat::Single) {
            return Err(self.refuse_flag("-mlong-double=32"));
        }
        if long_double.is_some() && !self.is_gcc() && long_double != double.or(Some(FloatFormat::Single)) {
            return Err(self.refuse_flag("-mlong-double"));
        }
        self.facts.double = double.unwrap_or(self.facts.double);
        self.facts.long_double = long_double.unwrap_or(self.facts.double);
        let is_open = long_double.is_none() && self.facts.double == FloatFormat::Single;
        self.facts.long_double_is_unknown = is_open && self.is_gcc() && self.named_version().is_some();
        Ok(())
    }

    fn long_double_of_flags(&self) -> Result<Option<FloatFormat>> {
        use {Arch::*, FloatFormat::*};
        let (own, is_ieee) = (self.facts.long_double, self.flags.ieee_long_double == Some(true));
        let is_windows = self.triple.system.is_like_windows();
        Ok(Some(match (self.flags.long_double_bits, self.triple.arch) {
            (None | Some(128), PowerPc64Le) if is_ieee => Quad,
            (None, _) => return Ok(None),
            (Some(128), _) if self.facts.records == RecordRules::Aix => {
                return Err(self.refuse_flag("-mlong-double-128"));
            }
            (Some(80), _) if own == X87 => X87,
            (Some(64), X86 | X86_64 | PowerPc64Le | PowerPc64 | PowerPc) => Double,
            (Some(64), S390x) if self.is_gcc() => Double,
            (Some(128), X86 | X86_64) if !is_windows => Quad,
            (Some(128), PowerPc64Le | PowerPc64 | PowerPc) => DoubleDouble,
            (Some(128), S390x | Sparc64) if self.is_gcc() => Quad,
            (Some(bits), _) => return Err(self.refuse_flag(&format!("-mlong-double-{bits}"))),
        }))
    }

    fn follow_call_flags(&mut self) -> Result<()> {
        self.calls.register_parameters = self.flags.register_parameters;
        self.calls.swaps_conventions = self.flags.swaps_conventions;
        if self.flags.swaps_conventions {
            let is_system_v = self.calls.rules == CallRules::Win64;
            if !self.is_gcc() || self.facts.pointer != Bytes(8) {
                return Err(self.refuse_flag(if is_system_v { "-mabi=sysv" } else { "-mabi=ms" }));
            }
            self.facts.va_list = if is_system_v { VaListShape::SystemV } else { VaListShape::CharPointer };
        }
        let implied = CallFacts::of(&self.triple).returns_small_records;
        self.calls.returns_small_records = match (self.flags.records_in_registers, self.calls.rules) {
            (Some(is_on), CallRules::I386) => is_on,
            (Some(true), CallRules::PowerPc32) if !implied => return Err(self.refuse_flag("-freg-struct-return")),
            (Some(is_on), CallRules::PowerPc32) => is_on,
            (Some(false), _) => {
                return Err(self.refuse_flag("-fpcc-struct-return"));
            }
            _ => implied,
        };
        Ok(())
    }

    /// Whether `__declspec` is Microsoft's keyword and no macro for an attribute, and `_int8` and its kin are reserved.
    #[inline]
    pub(crate) fn has_microsoft_keywords(&self) -> bool {
        self.is_microsoft() || (self.facts.has_ms_extensions == Some(true) && !self.is_gcc())
    }

    /// Whether the flags ask for a 16-bit `wchar_t`, and for small enums.
    pub(in crate::target) fn short_type_flags(&self) -> [bool; 2] {
        [self.flags.short_wchar, self.flags.short_enums].map(|flag| flag == Some(true))
    }

    /// Whether a flag names ARM's floating-point unit, or a processor that has one.
    pub(in crate::target) fn flags_name_fpu(&self) -> bool {
        self.flags.followed.iter().any(|flag| flag.starts_with("-mcpu=") || flag.contains('+'))
    }
}
