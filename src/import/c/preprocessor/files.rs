//! The files that are being read, one inside another, and the macros that say where we are in them.

use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use super::lexer::{Lexer, Token};
use super::table::Dynamic;
use super::text::Text;
use crate::import::c::markers;

/// A file, however often it is included.
pub(super) struct Source {
    pub path: PathBuf,
    pub range: Range<usize>,
    /// Where its first token is.
    pub first_token: u32,
    /// The macro whose `#ifndef` encloses all of it.
    pub guard: Option<Token>,
    /// It is read only once.
    pub is_once: bool,
}

pub(super) struct OpenFile {
    pub source: usize,
    pub lexer: Lexer,
    /// As `#line` last gave it.
    pub name: Rc<str>,
    pub is_system: bool,
    /// The place in the search path at which `#include_next` goes on.
    pub next_directory: Option<usize>,
    /// How many conditionals were open when it was entered.
    pub outer_conditionals: usize,
    /// An offset and the number of its line. Lines are only counted on from there when one is needed.
    pub known_line: (usize, u32),
}

impl OpenFile {
    pub fn line_at(&mut self, text: &Text, offset: usize) -> u32 {
        let (known, line) = self.known_line;
        let line = if offset < known {
            line.wrapping_sub(text.lines_in(offset..known))
        } else {
            line.wrapping_add(text.lines_in(known..offset))
        };
        self.known_line = (offset, line);
        line
    }
}

#[derive(Default)]
pub(super) struct Files {
    pub sources: Vec<Source>,
    pub open: Vec<OpenFile>,
    /// What is being expanded, as far as it has been read.
    pub expanding: Range<usize>,
    /// Whether `__LINE__` in a replacement list is the line at its end.
    pub takes_last_line: bool,
    counter: u32,
}

impl Files {
    pub fn current(&mut self) -> &mut OpenFile {
        self.open.last_mut().expect("a file is open")
    }

    pub fn source(&mut self) -> &mut Source {
        let index = self.current().source;
        &mut self.sources[index]
    }

    pub fn spell(&mut self, text: &Text, which: Dynamic, name: Token) -> String {
        let quoted = |name: &str| format!("\"{}\"", markers::escaped(name));
        match which {
            Dynamic::File => quoted(&self.current().name),
            Dynamic::FileName => quoted(self.current().name.rsplit('/').next().unwrap_or_default()),
            Dynamic::BaseFile => quoted(&self.sources[self.open[0].source].path.to_string_lossy()),
            Dynamic::Line => {
                let offset = match name.start as usize {
                    own if self.expanding.contains(&own) => own,
                    _ if self.takes_last_line => self.expanding.end - 1,
                    _ => self.expanding.start,
                };
                self.current().line_at(text, offset).to_string()
            }
            Dynamic::Counter => {
                self.counter += 1;
                (self.counter - 1).to_string()
            }
            Dynamic::IncludeLevel => (self.open.len() - 1).to_string(),
            // Nobody knows when the user's code is compiled. These have the right lengths, and are what GCC gives without a clock.
            Dynamic::Date => quoted("??? ?? ????"),
            Dynamic::Time => quoted("??:??:??"),
            Dynamic::Timestamp => quoted("??? ??? ?? ??:??:?? ????"),
        }
    }
}
