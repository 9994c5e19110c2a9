//! The flags that give the preprocessor a macro, a file or a directory.

use super::{Flags, unknown};
use crate::error::{Error, Result, error};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PreprocessorFlag {
    /// In GCC's spelling.
    pub option: &'static str,
    pub operand: String,
}

const OPTIONS: [&str; 12] = [
    "-D",
    "-U",
    "-I",
    "-F",
    "-include",
    "-imacros",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-iframework",
    "-isysroot",
    "--sysroot",
];

const MSVC_OPTIONS: [(&str, &str); 5] =
    [("/D", "-D"), ("/U", "-U"), ("/I", "-I"), ("/FI", "-include"), ("-FI", "-include")];

/// MSVC's choices of a C runtime, with the macros that each defines.
const MSVC_RUNTIMES: [(&str, &[&str]); 4] =
    [("MT", &["_MT"]), ("MTd", &["_MT", "_DEBUG"]), ("MD", &["_MT", "_DLL"]), ("MDd", &["_MT", "_DLL", "_DEBUG"])];

impl PreprocessorFlag {
    /// Whether it changes a text that has no directive.
    pub fn defines_macros(&self) -> bool {
        matches!(self.option, "-D" | "-include" | "-imacros")
    }

    pub fn is_sysroot(&self) -> bool {
        self.option.ends_with("sysroot")
    }
}

pub(super) fn lacks_operand() -> Error {
    error!(Syntax, "it needs an operand")
}

impl Flags {
    /// Returns whether `flag` is one of them. Its operand is joined to it, or is the next word.
    pub(super) fn take_preprocessor_flag<'a>(
        &mut self,
        flag: &'a str,
        rest: &mut dyn Iterator<Item = &'a str>,
        is_microsoft: bool,
    ) -> Result<bool> {
        if let Some(list) = flag.strip_prefix("-Wp,") {
            let mut words = list.split(',');
            while let Some(word) = words.next() {
                if matches!(word, "-MD" | "-MMD") {
                    words.next();
                } else if !self.take_preprocessor_flag(word, &mut words, false)? {
                    return Err(unknown());
                }
            }
            return Ok(true);
        }
        let runtime = MSVC_RUNTIMES.iter().find(|row| is_microsoft && flag.strip_prefix('/') == Some(row.0));
        if let Some((_, macros)) = runtime {
            self.preprocessor
                .extend(macros.iter().map(|&name| PreprocessorFlag { option: "-D", operand: name.into() }));
            return Ok(true);
        }
        let microsoft = MSVC_OPTIONS.into_iter().filter(|_| is_microsoft);
        let mut spellings = microsoft.chain(OPTIONS.map(|option| (option, option)));
        let Some((option, joined)) = spellings.find_map(|(start, option)| Some((option, flag.strip_prefix(start)?)))
        else {
            return Ok(false);
        };
        let operand = match joined {
            "" => rest.next().ok_or_else(lacks_operand)?,
            // Another option, such as `-include-pch`.
            _ if joined.starts_with('-') => return Err(unknown()),
            _ if option == "--sysroot" => joined.strip_prefix('=').ok_or_else(unknown)?,
            _ => joined,
        };
        self.preprocessor.push(PreprocessorFlag { option, operand: operand.to_owned() });
        Ok(true)
    }
}
