//! The directives that outlive preprocessing: line markers and pragmas.

use memchr::memchr_iter;

use super::parser::{Dialect, Parser};
use super::preprocessor::Macros;
use super::scanner::{Lexeme, Scanner};
use super::{literal, source};
use crate::error::{Result, bail, error};
use crate::types::Name;

pub(super) struct Directives {
    pub file: Name,
    include_depth: u32,
    pub is_system: bool,
    has_markers: bool,
    /// Those that were defined before the last `#pragma pack` that had a name in it.
    macros: Option<Box<Macros>>,
}

impl Directives {
    pub fn new(file: Name) -> Self {
        Self { file, include_depth: 0, is_system: false, has_markers: false, macros: None }
    }

    /// What line markers have set.
    pub fn position(&self) -> (Name, u32, bool) {
        (self.file, self.include_depth, self.is_system)
    }

    pub fn return_to(&mut self, position: (Name, u32, bool)) {
        (self.file, self.include_depth, self.is_system) = position;
    }

    pub fn is_included(&self) -> bool {
        self.include_depth > 0
    }
}

fn tokens<'a>(source: &'a str, mut scanner: Scanner<'a>) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || (scanner.next() != Lexeme::End).then(|| &source[scanner.start..scanner.end]))
}

pub(super) fn all_tokens(text: &str) -> Vec<&str> {
    tokens(text, Scanner::new(text)).collect()
}

pub(super) fn is_number(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_digit())
}

fn outlives_preprocessing(directive: &str) -> bool {
    matches!(directive, "pragma" | "line" | "ident" | "sccs") || is_number(directive)
}

pub(super) fn needs_preprocessor(text: &str) -> bool {
    // Most preprocessed text is cleared by this glance at what follows each `#`, without being scanned.
    let is_suspect =
        |rest: &str| tokens(rest, Scanner::new(rest)).next().is_some_and(|word| !outlives_preprocessing(word));
    let mut hashes = memchr_iter(b'#', text.as_bytes());
    let Some(first) = hashes.find(|at| is_suspect(text[at + 1..].split(['#', '\n']).next().unwrap_or(""))) else {
        return false;
    };
    // A header's first directive is enough, and then the rest need not be spliced.
    let start = text.split_at(text[first..].find('\n').map_or(text.len(), |length| first + length)).0;
    (!start.trim_end().ends_with('\\') && has_directive(start)) || has_directive(text)
}

fn has_directive(text: &str) -> bool {
    let text = &*source::splice_lines(text.strip_prefix('\u{feff}').unwrap_or(text));
    let mut scanner = Scanner::new(text);
    loop {
        match scanner.next() {
            Lexeme::End => return false,
            Lexeme::Directive
                if tokens(text, scanner.inside_directive())
                    .next()
                    .is_some_and(|word| !outlives_preprocessing(word)) =>
            {
                return true;
            }
            _ => {}
        }
    }
}

impl<'a> Parser<'a> {
    /// Whether the text was a preprocessor's output when it was given to us.
    pub(super) fn came_preprocessed(&self) -> bool {
        self.directives.has_markers && self.dialect == Dialect::Plain
    }

    #[cold]
    pub(super) fn directive(&mut self) -> Result<()> {
        let line = &self.source[self.scanner.start..self.scanner.end];
        if self.dialect == Dialect::WithDefinitions && (line.starts_with("#define ") || line.starts_with("#undef ")) {
            let definition = line.strip_prefix("#define ").filter(|rest| rest.starts_with("__"));
            let Some((name, value)) = definition.and_then(|rest| rest.split_once(' ')) else { return Ok(()) };
            return self.check_predefined_macro(name, value.trim()).map_err(|error| self.here(error));
        }
        let words: Vec<&str> = tokens(self.source, self.scanner.inside_directive()).collect();
        let result = match words[..] {
            [] | ["ident" | "sccs", ..] => Ok(()),
            ["pragma", ref rest @ ..] => self.pragma(rest),
            ["line", line, ref rest @ ..] | [line, ref rest @ ..] if is_number(line) => self.line_marker(line, rest),
            [name, ..] => Err(error!(Unsupported, "`#{name}` needs a preprocessor, and this text is read without one")),
        };
        result.map_err(|error| self.here(error))
    }

    /// The arguments of `#pragma pack`. Clang expands their macros, and its `-E` does not.
    pub(super) fn expand_pack_arguments(&mut self, arguments: &[&str]) -> Result<Option<String>> {
        let is_plain = |word: &&str| is_number(word) || matches!(*word, "push" | "pop" | ",");
        if !self.quirks().pack_expands_macros
            || self.dialect != Dialect::WithDefinitions
            || arguments.iter().all(is_plain)
        {
            return Ok(None);
        }
        let macros = self.directives.macros.get_or_insert_with(|| Box::new(Macros::new(self.cx.target())));
        macros.read(self.source.get(macros.bytes_read()..self.scanner.start).unwrap_or_default());
        macros.expand(&arguments.join(" ")).map(Some)
    }

    /// `"#" line [file flag*]`, where flag 1 enters an included file, 2 leaves one and 3 marks a system header.
    fn line_marker(&mut self, line: &str, rest: &[&str]) -> Result<()> {
        let Ok(line) = line.parse::<u32>() else { bail!(Syntax, "`{line}` is not a line number") };
        self.scanner.line = line.wrapping_sub(1);
        if let [file, flags @ ..] = rest {
            let file = literal::text(file)?;
            if flags.contains(&"1") || !self.directives.is_included() {
                source::check_language(&file)?;
            }
            if flags.contains(&"1") && flags.contains(&"3") {
                self.check_system_header(&file)?;
            }
            if flags.contains(&"1") {
                self.note_include(&file, flags.contains(&"3"));
            }
            let directives = &mut self.directives;
            directives.file = self.cx.add_source_file(&file);
            directives.has_markers = true;
            directives.is_system = flags.contains(&"3");
            directives.include_depth += u32::from(flags.contains(&"1"));
            directives.include_depth = directives.include_depth.saturating_sub(flags.contains(&"2").into());
        }
        Ok(())
    }
}
