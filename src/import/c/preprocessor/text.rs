//! One string that holds every file that was read and every token that was made, so that a token is two offsets.

use std::ops::Range;

use memchr::{memchr_iter, memchr2_iter};

use super::lexer::{Kind, Token};
use crate::error::Position;
use crate::import::c::source;

#[derive(Default)]
pub(super) struct Text {
    text: String,
    /// Where a backslash and a line break were taken out, in order.
    splices: Vec<u32>,
}

impl Text {
    /// Adds a file on lines of its own, spliced and with `\n` for every line break.
    pub fn add_file(&mut self, file: &str) -> Range<usize> {
        let file = file.strip_prefix('\u{feff}').unwrap_or(file);
        self.text.reserve(file.len() + 2);
        self.text.push('\n');
        let (start, mut copied) = (self.text.len(), 0);
        for at in memchr2_iter(b'\\', b'\r', file.as_bytes()) {
            let is_return = file.as_bytes()[at] == b'\r';
            let length = if is_return { source::line_break(&file[at..]) } else { source::splice(&file[at..]) };
            let Some(length) = length.filter(|_| at >= copied) else { continue };
            self.text.push_str(&file[copied..at]);
            if is_return {
                self.text.push('\n');
            } else {
                self.splices.push(self.text.len() as u32);
            }
            copied = at + length;
        }
        self.text.push_str(&file[copied..]);
        self.text.push('\n');
        start..self.text.len()
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.text.reserve(bytes);
    }

    pub fn add(&mut self, spelling: &str) -> Range<usize> {
        self.text.push_str(spelling);
        self.text.len() - spelling.len()..self.text.len()
    }

    pub fn add_token(&mut self, kind: Kind, spelling: &str) -> Token {
        Token::new(kind, self.add(spelling))
    }

    /// Adds the two spellings as one.
    pub fn add_joined(&mut self, left: Token, right: Token) -> Range<usize> {
        let start = self.text.len();
        self.text.extend_from_within(left.range());
        self.text.extend_from_within(right.range());
        start..self.text.len()
    }

    /// Forgets what was added after the text had this length.
    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.splices.truncate(self.splices_up_to(length));
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    #[inline]
    pub fn get(&self, range: Range<usize>) -> &str {
        &self.text[range]
    }

    #[inline]
    pub fn of(&self, token: Token) -> &str {
        &self.text[token.range()]
    }

    /// The tokens on one line, with a space where there was any.
    pub fn spell(&self, tokens: &[Token]) -> String {
        let mut spelling = String::new();
        for &token in tokens {
            spelling.extend((token.follows_space && !spelling.is_empty()).then_some(' '));
            spelling += self.of(token);
        }
        spelling
    }

    fn splices_up_to(&self, offset: usize) -> usize {
        self.splices.partition_point(|&splice| splice as usize <= offset)
    }

    /// The first splice after `offset`, or else the end.
    pub fn next_splice(&self, offset: usize) -> usize {
        self.splices.get(self.splices_up_to(offset)).map_or(self.text.len(), |&splice| splice as usize)
    }

    /// How many lines further down its file the end of `range` is than its start.
    pub fn lines_in(&self, range: Range<usize>) -> u32 {
        memchr_iter(b'\n', &self.bytes()[range.clone()]).count() as u32 + self.splices_in(range)
    }

    pub fn splices_in(&self, range: Range<usize>) -> u32 {
        (self.splices_up_to(range.end) - self.splices_up_to(range.start)) as u32
    }

    /// The position of `span` on its line as that was before splicing.
    pub fn position(&self, file: &str, line: u32, span: Range<usize>) -> Position {
        let start = self.splices[..self.splices_up_to(span.start)].last().map_or(0, |&splice| splice as usize);
        let unspliced = &self.text[start..self.next_splice(span.start)];
        Position::new(file, line, unspliced, span.start - start..span.end - start)
    }
}
