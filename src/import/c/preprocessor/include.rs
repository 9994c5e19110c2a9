//! `#include` and `__has_include`: entering and leaving files.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::directives::Directive;
use super::files::{OpenFile, Source};
use super::lexer::{Kind, Lexer, Token};
use super::reader::Reader;
use super::search::{Found, HeaderName, Includer};
use super::standard_headers;
use super::table::Meaning;
use crate::error::{Result, bail, error};
use crate::import::decode_text;
use crate::limits;

/// Up to `most` bytes of a file.
pub(super) fn read_file(path: &Path, most: usize) -> Result<Vec<u8>> {
    let read = || {
        let file = std::fs::File::open(path)?;
        let mut bytes = Vec::with_capacity(most.min(file.metadata()?.len() as usize) + 1);
        file.take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|cause: std::io::Error| error!(Io, "cannot read {}: {cause}", path.display()))
}

fn trigraph(text: &str) -> Option<usize> {
    text.as_bytes().windows(3).position(|it| it.starts_with(b"??") && b"=/'()!<>-".contains(&it[2]))
}

impl Reader<'_> {
    pub fn add_source(&mut self, path: PathBuf, text: &str) -> usize {
        let range = self.table.text.add_file(text);
        let first_token = Lexer::new(range.clone()).next_on_any_line(self.table.text.bytes()).start;
        self.sources_by_path.insert(path.clone(), self.files.sources.len());
        self.files.sources.push(Source { path, range, first_token, guard: None, is_once: false });
        self.files.sources.len() - 1
    }

    pub fn enter_file(&mut self, source: usize, is_system: bool, next_directory: Option<usize>) {
        let (Source { path, range, .. }, is_included) = (&self.files.sources[source], !self.files.open.is_empty());
        let range = range.clone();
        self.files.open.push(OpenFile {
            source,
            lexer: Lexer::new(range.clone()),
            name: path.to_string_lossy().into(),
            is_system,
            next_directory,
            outer_conditionals: self.conditionals.len(),
            known_line: (range.start, 1),
        });
        self.write_marker(if is_included { " 1" } else { "" });
        if self.expander.rules.has_trigraphs
            && let Some(at) = trigraph(self.table.text.get(range.clone())).map(|at| range.start + at)
        {
            self.need_platform(at..at + 3, format_args!("the flags make this a trigraph"));
        }
    }

    pub fn leave_file(&mut self) -> Result<()> {
        self.check_conditionals()?;
        self.files.open.pop();
        if !self.files.open.is_empty() {
            self.write_marker(" 2");
        }
        Ok(())
    }

    pub fn read_only_once(&mut self) {
        let source = self.files.source();
        if !std::mem::replace(&mut source.is_once, true) {
            self.once_paths.extend(source.path.canonicalize());
        }
    }

    /// The name that `tokens` start with, and the tokens after it.
    pub fn header_name<'t>(&self, tokens: &'t [Token]) -> Result<(HeaderName, &'t [Token])> {
        let close = tokens.iter().position(|token| token.is(b'>'));
        let (name, is_quoted, rest) = match (tokens, close) {
            ([first, rest @ ..], _) if first.kind == Kind::HeaderName || self.spelling(*first).starts_with('"') => {
                let inner = self.spelling(*first)[1..].strip_suffix(['"', '>']);
                (inner.unwrap_or_default().to_owned(), first.kind != Kind::HeaderName, rest)
            }
            ([first, ..], Some(close)) if first.is(b'<') => {
                (self.table.text.spell(&tokens[1..close]), false, &tokens[close + 1..])
            }
            _ => (String::new(), false, tokens),
        };
        if name.is_empty() {
            bail!(Syntax, "expected the name of a file, as \"FILE\" or <FILE>");
        }
        Ok((HeaderName { name, is_quoted }, rest))
    }

    pub fn count_search(&mut self) -> Result<()> {
        self.searches += 1;
        if self.searches > limits::INCLUDES {
            bail!(Limit, "this text includes files more often than the limit of {} times", limits::INCLUDES);
        }
        Ok(())
    }

    fn find(&mut self, header: &HeaderName, is_next: bool) -> Result<Found> {
        self.count_search()?;
        // In the main file, `#include_next` is `#include`.
        let next_directory = self.files.current().next_directory;
        let includer = Includer {
            first_directory: next_directory.filter(|_| is_next),
            next_directory_beside: if self.expander.rules.include_next_starts_again { Some(0) } else { next_directory },
            path: &self.files.source().path,
        };
        Ok(self.search_path.find(self.target, header, &includer))
    }

    /// `None` if only the platform's preprocessor knows.
    pub fn has_include(&mut self, operand: &[Token], is_next: bool) -> Result<Option<bool>> {
        let found = self.find(&self.header_name(operand)?.0, is_next)?;
        // The compiler may search where we do not.
        self.has_doubt |= matches!(found, Found::Nowhere);
        Ok((!matches!(found, Found::Platform)).then_some(!matches!(found, Found::Nowhere)))
    }

    pub fn include(&mut self, directive: &Directive) -> Result<()> {
        let (operands, word) =
            (self.expand_known(&directive.operands, &directive.span)?, self.spelling(directive.name));
        let (header, is_next, is_import) = (self.header_name(&operands)?.0, word == "include_next", word == "import");
        let is_in_system = self.files.current().is_system;
        let (source, is_system, next_directory) = match self.find(&header, is_next)? {
            Found::File { path, is_system, next_directory, may_be_hidden } => {
                self.has_doubt |= may_be_hidden;
                if !self.once_paths.is_empty() && path.canonicalize().is_ok_and(|real| self.once_paths.contains(&real))
                {
                    return Ok(());
                }
                if is_import && self.sources_by_path.contains_key(&path) {
                    return Ok(());
                }
                (self.source_of_file(path)?, is_system || is_in_system, next_directory)
            }
            Found::Ours => match self.standard_header(&header.name) {
                Some(source) => (source, true, None),
                None => return Ok(()),
            },
            Found::Stream => {
                // The platform's preprocessor would read it until memory ran out.
                (self.obstacle, self.has_doubt) = (None, false);
                bail!(Io, "`{header}` is a device or a pipe, and only a file can be included");
            }
            Found::Platform | Found::Nowhere => {
                let cause = format_args!("`{header}` is not in the include path (-I), and may be a system header");
                self.need_platform(directive.span.clone(), cause);
                return Ok(());
            }
        };
        let Source { range, guard, .. } = &self.files.sources[source];
        if guard.is_some_and(|guard| self.is_defined(guard) == Some(true)) {
            return Ok(());
        }
        self.bytes_included += range.len();
        if self.bytes_included > limits::INPUT_BYTES {
            bail!(Limit, "the included files are larger together than the limit of {} MiB", limits::INPUT_BYTES >> 20);
        }
        if self.files.open.len() > limits::INCLUDE_DEPTH {
            bail!(Limit, "includes nest deeper than the limit of {}", limits::INCLUDE_DEPTH);
        }
        self.enter_file(source, is_system, next_directory);
        if is_import {
            self.read_only_once();
        }
        Ok(())
    }

    fn source_of_file(&mut self, path: PathBuf) -> Result<usize> {
        if let Some(&source) = self.sources_by_path.get(&path) {
            return Ok(source);
        }
        let bytes = read_file(&path, limits::INPUT_BYTES + 1)?;
        Ok(self.add_source(path, &decode_text(&bytes)))
    }

    /// Nothing, if it was included before.
    fn standard_header(&mut self, name: &str) -> Option<usize> {
        let path = PathBuf::from(format!("<{name}>"));
        if self.sources_by_path.contains_key(&path) {
            return None;
        }
        let is_librarys = standard_headers::is_librarys(self.target, name);
        (self.has_standard_header, self.has_library_header) = (true, self.has_library_header || is_librarys);
        // A sysroot says whose headers are wanted.
        self.has_doubt |= self.search_path.has_sysroot() || !standard_headers::is_whole(self.target, name);
        let is_defined = |name: &str| {
            self.table.find(name.as_bytes()).is_some_and(|id| self.table[id].meaning != Meaning::Undefined)
        };
        let text = standard_headers::text(self.target, name, &is_defined);
        Some(self.add_source(path, &text))
    }
}
