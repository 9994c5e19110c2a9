//! A build's own C flags. Each is followed, passed to the preprocessor, known to be harmless, or an error.
//! docs/flags.md lists them.

mod facts;
mod lists;
mod machine;
mod preprocessor;
mod x86;

use self::lists::{HARMLESS_WITH_OPERAND, ONLY_DEFINE_MACROS, is_harmless, is_listed};
use self::preprocessor::PreprocessorFlag;
use super::triple::{Arch, System};
use super::{FloatAbi, Target, VectorUnit};
use crate::error::{Error, Result, bail, error};
use crate::units::Align;

/// What the flags so far have said. `None` leaves a choice to the triple and the compiler.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags {
    /// Those that are followed, as they were written.
    followed: Vec<String>,
    /// Those that only predefine macros.
    defining: Vec<String>,
    pub preprocessor: Vec<PreprocessorFlag>,
    short_enums: Option<bool>,
    short_wchar: Option<bool>,
    signed_char: Option<bool>,
    unsigned_bit_fields: bool,
    /// `-fpack-struct` without a number.
    pack_struct: bool,
    pack: Option<Align>,
    ms_bit_fields: Option<bool>,
    ms_extensions: Option<bool>,
    align_double: Option<bool>,
    long_double_bits: Option<u32>,
    /// What `-mdouble=` and `-mlong-double=` ask for.
    avr_float_formats: [Option<super::FloatFormat>; 2],
    ieee_long_double: Option<bool>,
    register_parameters: u8,
    /// x86-64: `-mabi=` names the convention that the system does not have.
    swaps_conventions: bool,
    records_in_registers: Option<bool>,
    is_c23: Option<bool>,
    float_abi: Option<FloatAbi>,
    /// The one that RISC-V's `-march` implies.
    implied_float_abi: Option<FloatAbi>,
    x86: x86::Features,
    /// The one that an option asked for, which counts as a flag before these.
    pub(super) asked_vector_unit: Option<VectorUnit>,
    /// s390x: whether the processor has the vector facility, and whether a flag overrules that.
    processor_has_vectors: Option<bool>,
    uses_vectors: Option<bool>,
    /// `-m32` or `-m64` chose the architecture.
    pub changes_word_size: bool,
}

impl Flags {
    /// Those that a compiler is given, apart from the preprocessor's.
    pub(super) fn for_compiler(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.followed.iter().chain(&self.defining).map(String::as_str)
    }
}

fn unknown() -> Error {
    error!(Unsupported, "it is not known, and may change a layout or a call: if it does not, remove it")
}

impl Target {
    /// Follows a C compiler's flags, split as a shell splits them. They come after any that were given before.
    ///
    /// Those that change the ABI are followed, those for the preprocessor are passed to it, harmless ones are ignored,
    /// and any other is an error. Choose the compiler first, since some flags are only one compiler's.
    ///
    /// ```
    /// let target = abilayout::Target::new("x86_64-linux-gnu")?.with_cflags("-O2 -m32 -fshort-enums -I include")?;
    /// assert_eq!(target.triple(), "i686-unknown-linux-gnu");
    /// assert_eq!(target.cflags(), "-m32 -fshort-enums");
    /// # Ok::<(), abilayout::Error>(())
    /// ```
    pub fn with_cflags(mut self, cflags: &str) -> Result<Self> {
        // To a shell the rest of the line would be a comment, and its flags would be lost.
        let count = |text: &str| shlex::split(text).map(|words| words.len());
        if count(cflags) != count(&cflags.replace('#', "_")) {
            bail!(Syntax, "a word of the C flags starts with `#`");
        }
        let Some(words) = shlex::split(cflags).filter(|_| !cflags.contains('\0')) else {
            bail!(Syntax, "the C flags have a quote that is not closed, a backslash at their end, or a NUL");
        };
        let in_flag = |flag: &str, error: Error| error.within(format_args!("the flag `{flag}`"));
        let (mut words, mut flags) = (words.iter().map(String::as_str), Vec::new());
        while let Some(word) = words.next() {
            if !self.take_with_operand(word, &mut words).map_err(|error| in_flag(word, error))? {
                flags.push(word);
            }
        }
        // The other flags mean what they do on the architecture that this one chooses, wherever it stands.
        if let Some(&size) = flags.iter().rfind(|&&flag| matches!(flag, "-m32" | "-m64")) {
            self.set_word_size(size == "-m64").map_err(|error| in_flag(size, error))?;
        }
        for flag in flags {
            self.take_flag(flag).map_err(|error| in_flag(flag, error))?;
        }
        self.settle_vector_unit()?;
        let float_abi = self.float_abi_of_flags()?;
        self.with_float_abi(float_abi)
    }

    /// The flags of [`Target::with_cflags`] that are followed, without the preprocessor's and the harmless ones.
    pub fn cflags(&self) -> String {
        self.flags.followed.join(" ")
    }

    /// What a compiler's driver must be told of them.
    pub(super) fn driver_cflags(&self) -> impl Iterator<Item = String> {
        let spell = |flag: &String| match flag.as_str() {
            _ if flag.starts_with("/std:") => flag.replace("/std:", "-std="),
            // Older compilers know C23 only by its draft's name.
            _ if flag.starts_with("-std=") => flag.replace("iso9899:2024", "c2x").replace("23", "2x"),
            "/J" => "-funsigned-char".to_owned(),
            _ if let Some(pack) = flag[1..].strip_prefix("Zp") => {
                format!("-fpack-struct={}", if pack.is_empty() { "1" } else { pack })
            }
            _ => flag.clone(),
        };
        self.flags.followed.iter().chain(&self.flags.defining).map(spell)
    }

    /// Takes a flag that is the preprocessor's or has an operand, which may itself look like a flag. Returns whether it is one.
    fn take_with_operand<'a>(&mut self, flag: &'a str, rest: &mut dyn Iterator<Item = &'a str>) -> Result<bool> {
        if is_listed(HARMLESS_WITH_OPERAND, flag) {
            return rest.next().map(|_| true).ok_or_else(preprocessor::lacks_operand);
        }
        self.flags.take_preprocessor_flag(flag, rest, self.triple.system == System::Msvc)
    }

    fn take_flag(&mut self, flag: &str) -> Result<()> {
        let is_microsoft = self.triple.system == System::Msvc;
        let flag = if is_microsoft { gnu_spelling(flag) } else { flag };
        if is_listed(ONLY_DEFINE_MACROS, flag) || self.only_defines_macros_here(flag) {
            self.flags.defining.push(flag.to_owned());
        } else if is_harmless(flag, is_microsoft) {
        } else if !(flag.starts_with('-') || (is_microsoft && flag.starts_with('/'))) {
            bail!(Invalid, "a flag starts with `-`, or with `/` on the MSVC targets");
        } else if !flag.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-/=+._:".contains(&byte)) {
            // So the flags that are followed need no quoting, in a shell or in JSON.
            return Err(unknown());
        } else {
            self.follow(flag)?;
            self.flags.followed.retain(|earlier| earlier != flag);
            self.flags.followed.push(flag.to_owned());
        }
        Ok(())
    }

    fn follow(&mut self, flag: &str) -> Result<()> {
        let is_microsoft = self.triple.system == System::Msvc;
        let is_on = !flag.get(2..).is_some_and(|name| name.starts_with("no-"));
        let flags = &mut self.flags;
        match flag {
            "-fshort-enums" | "-fno-short-enums" => flags.short_enums = Some(is_on),
            "-fshort-wchar" | "-fno-short-wchar" => flags.short_wchar = Some(is_on),
            "-fsigned-char" | "-fno-unsigned-char" => flags.signed_char = Some(true),
            "-funsigned-char" | "-fno-signed-char" | "/J" => flags.signed_char = Some(false),
            "-fsigned-bitfields" | "-fno-unsigned-bitfields" => flags.unsigned_bit_fields = false,
            "-funsigned-bitfields" | "-fno-signed-bitfields" => flags.unsigned_bit_fields = true,
            "-fpack-struct" | "-fno-pack-struct" => flags.pack_struct = is_on,
            _ if let Some(number) = flag.strip_prefix("-fpack-struct=") => flags.pack = Some(pack(number)?),
            _ if let Some(number) = flag[1..].strip_prefix("Zp").filter(|_| is_microsoft) => {
                flags.pack = Some(pack(if number.is_empty() { "1" } else { number })?);
            }
            "-mms-bitfields" | "-mno-ms-bitfields" => flags.ms_bit_fields = Some(is_on),
            "-fms-extensions" | "-fno-ms-extensions" => flags.ms_extensions = Some(is_on),
            "-freg-struct-return" | "-fno-pcc-struct-return" => flags.records_in_registers = Some(true),
            "-fpcc-struct-return" | "-fno-reg-struct-return" => flags.records_in_registers = Some(false),
            "-ansi" => flags.is_c23 = Some(false),
            _ if let Some(name) = flag.strip_prefix("-std=").or(flag.strip_prefix("/std:")) => {
                flags.is_c23 = Some(is_c23(name)?);
            }
            _ if let Some(name) = flag.strip_prefix("-m") => return self.follow_machine_flag(name),
            _ => return Err(unknown()),
        }
        Ok(())
    }

    fn is_x86(&self) -> bool {
        matches!(self.triple.arch, Arch::X86 | Arch::X86_64)
    }
}

/// One of MSVC's choices of a vector unit as GCC's flag, and any other flag as it is.
fn gnu_spelling(flag: &str) -> &str {
    match flag.strip_prefix(['/', '-']) {
        Some("arch:SSE2") => "-msse2",
        Some("arch:AVX") => "-mavx",
        Some("arch:AVX2") => "-march=haswell",
        Some("arch:AVX512") => "-march=skylake-avx512",
        _ => flag,
    }
}

fn pack(number: &str) -> Result<Align> {
    match number.parse() {
        Ok(bytes @ (1 | 2 | 4 | 8 | 16)) => Ok(Align::of(bytes)),
        _ => bail!(Invalid, "it takes 1, 2, 4, 8 or 16"),
    }
}

fn is_c23(standard: &str) -> Result<bool> {
    match ["c", "gnu", "iso9899:"].iter().find_map(|dialect| standard.strip_prefix(dialect)) {
        Some("23" | "2x" | "2y" | "2024") => Ok(true),
        Some(year) if is_listed("89 90 99 9x 11 1x 17 18 1990 199409 1999 2011 2017 2018", year) => Ok(false),
        _ => bail!(Unsupported, "it names no standard of C"),
    }
}
