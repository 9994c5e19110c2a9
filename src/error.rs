//! The one error type.

use std::fmt;

use crate::hints::LONGEST_MISTYPED_NAME;
use crate::printable::{printable, printable_message};

/// The result of anything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for programs. The message says it for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument or a description breaks a rule.
    Invalid,
    /// C, JSON or a path is malformed, or a binary is damaged.
    Syntax,
    /// Nothing has that name.
    NotFound,
    /// The type has no size: it is `void`, a function, or declared and not defined.
    Incomplete,
    /// The input may be valid, but the answer is not known for it.
    Unsupported,
    /// A size overflows the target, or the input is past one of the [`limits`](crate::limits).
    Limit,
    /// An index, an offset or a value does not fit.
    OutOfRange,
    /// A file could not be read, or the preprocessor could not be run.
    Io,
    /// Several things have that name. The message lists them.
    Ambiguous,
    /// A binary is stripped, or a file with its debug information is missing.
    NoDebugInfo,
}

/// A place in an input text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The file, as line markers name it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// The text of the line, cut short on both sides if it is very long.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub highlight: std::ops::Range<usize>,
    /// The same bytes in the whole text, for a preprocessor to trace back to its source.
    pub(crate) span: std::ops::Range<usize>,
}

impl Position {
    /// The position of the bytes `span` of `text`, which are on line `line` of `file`.
    pub(crate) fn new(file: &str, line: u32, text: &str, span: std::ops::Range<usize>) -> Self {
        const CONTEXT: usize = 120;
        let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let start = boundary(span.start);
        let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\n', '\r']).map_or(text.len(), |at| start + at);
        let from = boundary(start.saturating_sub(CONTEXT)).max(line_start);
        let to = boundary(start + CONTEXT).min(line_end);
        Self {
            file: file.to_owned(),
            line,
            column: text[line_start..start].chars().count() as u32 + 1,
            excerpt: text[from..to].to_owned(),
            highlight: start - from..boundary(span.end).clamp(start, to) - from,
            span,
        }
    }
}

/// An error or a warning: its kind, a message that names the cause, and the place if it is in a text.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    position: Option<Position>,
    culprit: Option<Culprit>,
}

/// What an importer needs to place an error in its input, or to recover from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Culprit {
    /// The field with this index in the record being defined.
    Field(usize),
    /// The incomplete type with this id.
    Type(u32),
}

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(kind: ErrorKind, message: fmt::Arguments<'_>) -> Self {
        let message = printable_message(&message.to_string());
        Self(Box::new(Details { kind, message, position: None, culprit: None }))
    }

    /// Says that `name` is not known, and suggests the closest of `known`.
    #[cold]
    pub(crate) fn not_found<S: AsRef<str>>(message: String, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        Self::suggesting(message, name, &mut known.iter().map(S::as_ref))
    }

    /// Not generic, so that it is compiled once.
    fn suggesting(message: String, name: &str, known: &mut dyn Iterator<Item = &str>) -> Self {
        let name = name.to_lowercase();
        let tolerance = name.len().div_ceil(3).min(4);
        let closest = known
            .filter(|other| name.len() <= LONGEST_MISTYPED_NAME && other.len().abs_diff(name.len()) <= tolerance)
            .map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other))
            .filter(|&(distance, _)| distance <= tolerance && distance < name.len())
            .min_by_key(|&(distance, _)| distance);
        match closest {
            Some((_, other)) => Self::new(ErrorKind::NotFound, format_args!("{message}; did you mean `{other}`?")),
            None => Self::new(ErrorKind::NotFound, format_args!("{message}")),
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message, without the position. Control characters from the input are escaped.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where in the input text it went wrong.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    pub(crate) fn position_mut(&mut self) -> Option<&mut Position> {
        self.0.position.as_mut()
    }

    pub(crate) fn culprit(&self) -> Option<Culprit> {
        self.0.culprit
    }

    pub(crate) fn blaming(mut self, culprit: Culprit) -> Self {
        self.0.culprit = Some(culprit);
        self
    }

    #[inline(never)]
    pub(crate) fn at(mut self, position: Option<Position>) -> Self {
        self.0.position = position;
        self
    }

    /// Puts what was being worked on in front of the message.
    #[inline]
    pub(crate) fn within(self, subject: impl fmt::Display) -> Self {
        self.prefixed(&subject)
    }

    #[cold]
    #[inline(never)]
    fn prefixed(mut self, subject: &dyn fmt::Display) -> Self {
        self.0.message = format!("{}: {}", printable(&subject.to_string()), self.0.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { file, line, column, .. }) = self.position() {
            write!(f, "{}:{line}:{column}: ", printable(file))?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format_args!($($message)+))
    };
}

macro_rules! bail {
    ($($argument:tt)+) => {
        return Err($crate::error::error!($($argument)+))
    };
}

pub(crate) use {bail, error};
