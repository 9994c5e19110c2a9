//! The text of a JSON description: its head, which names the target, and the places of its errors.

use serde::Deserialize;

use super::FORMAT_VERSION;
use crate::error::{Error, Position, Result, bail, error};
use crate::import::check_length;
use crate::target::{FloatAbi, Target, VectorUnit};

#[derive(Deserialize)]
pub(super) struct Header {
    format_version: Option<u32>,
    target: Option<String>,
    compiler: Option<String>,
    compiler_version: Option<u32>,
    float_abi: Option<String>,
    vector_unit: Option<String>,
    cflags: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    file: &'a str,
}

impl<'a> Source<'a> {
    pub fn open(text: &'a str, file: &'a str) -> Result<(Self, Header)> {
        check_length(text, file)?;
        let source = Self { text: text.strip_prefix('\u{feff}').unwrap_or(text), file };
        let header: Header = source.parse(source.text)?;
        if let Some(version) = header.format_version.filter(|version| !(1..=FORMAT_VERSION).contains(version)) {
            bail!(Unsupported, "{file} has format version {version}, and this release reads up to {FORMAT_VERSION}");
        }
        Ok((source, header))
    }

    /// Places an error `offset` bytes into `part`, which is a slice of the text.
    pub fn locate(self, error: Error, part: &str, offset: usize) -> Error {
        let start = (part.as_ptr().addr() - self.text.as_ptr().addr() + offset).min(self.text.len());
        let line = self.text.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count() + 1;
        error.at(Some(Position::new(self.file, line as u32, self.text, start..start + 1)))
    }

    pub fn parse<T: Deserialize<'a>>(self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|cause| {
            let line_start: usize = part.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
            let message = cause.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
            let message = match message.strip_suffix("u64").or(message.strip_suffix("u32")) {
                Some(start) => format!("{start}a whole number"),
                None if cause.is_data() => message.to_owned(),
                None => format!("this is not valid JSON: {message}"),
            };
            self.locate(error!(Syntax, "{message}"), part, line_start + cause.column().saturating_sub(1))
        })
    }
}

impl Target {
    /// The target that a JSON description names, with its compiler, float ABI, vector unit and C flags.
    pub fn from_json(text: &str, file: &str) -> Result<Option<Self>> {
        fn named<T>(find: fn(&str) -> Option<T>, name: Option<String>, what: &str) -> Result<Option<T>> {
            name.map(|name| find(&name).ok_or_else(|| error!(Unsupported, "the {what} `{name}` is not supported")))
                .transpose()
        }
        let (
            _,
            Header { target: Some(triple), format_version, compiler, compiler_version, float_abi, vector_unit, cflags },
        ) = Source::open(text, file)?
        else {
            return Ok(None);
        };
        let target = || {
            // In this format, a written description that names no compiler is clang's.
            let compiler = compiler.as_deref().unwrap_or(if format_version.is_some() { "clang" } else { "platform" });
            let target = Self::new(&triple)?.with_recorded_compiler(compiler, compiler_version)?;
            let target = named(FloatAbi::from_name, float_abi, "float ABI")?
                .into_iter()
                .try_fold(target, Self::with_float_abi)?;
            let target = named(VectorUnit::from_name, vector_unit, "vector unit")?
                .into_iter()
                .try_fold(target, Self::with_vector_unit)?;
            let target = cflags.as_deref().into_iter().try_fold(target, Self::with_cflags)?;
            // In this format, a `long double` that no flag names is IBM's.
            let is_unnamed = target.facts.long_double_is_unknown && text.contains("long double");
            if is_unnamed { target.with_cflags("-mabi=ibmlongdouble") } else { Ok(target) }
        };
        target().map(Some).map_err(|error| error.within(file))
    }
}
