//! Preprocessing tokens (C23 6.4). Nothing here is an error: what is malformed is left for the parser to refuse.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use crate::import::c::scanner::{ascii_word_length, is_ascii_word, leading_spaces, number_length, wide_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Character,
    String,
    /// `<stdio.h>`, where a directive expects one.
    HeaderName,
    /// One character.
    Punct(u8),
    /// Several characters, such as `<<=`.
    Operator,
    /// `#` or `%:`.
    Hash,
    HashHash,
    /// A quote that is not closed, with the rest of its line.
    Malformed,
    Comment,
    UnclosedComment,
    Newline,
    End,

    // Only in a replacement list.
    /// Stands for its argument with the macros expanded.
    Parameter(u16),
    /// An operand of `#` or `##`, which stands for its argument as it was written.
    RawParameter(u16),
    Stringify,
    Paste,
    /// `__VA_OPT__(`, and its closing parenthesis.
    OptionStart,
    OptionEnd,

    // Only in the expander.
    Placemarker,
    /// Its `start` is the number of the definition whose expansion ends here.
    EndOfMacro,
    EndOfArgument,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    /// Where its spelling is in the [`Text`](super::text::Text).
    pub start: u32,
    pub end: u32,
    pub kind: Kind,
    pub follows_space: bool,
    /// It names a macro inside that macro's own expansion, and is never replaced (C23 6.10.5.5).
    pub is_painted: bool,
    /// The platform's preprocessor might have replaced it with something that we do not know.
    pub is_doubtful: bool,
}

impl Token {
    pub fn new(kind: Kind, range: Range<usize>) -> Self {
        let (start, end) = (range.start as u32, range.end as u32);
        Self { start, end, kind, follows_space: false, is_painted: false, is_doubtful: false }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is(self, punct: u8) -> bool {
        self.kind == Kind::Punct(punct)
    }

    pub fn ends_line(self) -> bool {
        matches!(self.kind, Kind::Newline | Kind::End | Kind::UnclosedComment)
    }
}

/// A place in text whose lines are spliced and end in `\n`.
#[derive(Clone, Copy)]
pub(super) struct Lexer {
    pub at: usize,
    end: usize,
}

impl Lexer {
    pub fn new(range: Range<usize>) -> Self {
        Self { at: range.start, end: range.end }
    }

    /// The next token, for which a comment is white space.
    pub fn next(&mut self, text: &[u8]) -> Token {
        let mut token = self.next_or_comment(text);
        while token.kind == Kind::Comment {
            token = Token { follows_space: true, ..self.next_or_comment(text) };
        }
        token
    }

    /// As [`Self::next`], for which the end of a line is white space too.
    pub fn next_on_any_line(&mut self, text: &[u8]) -> Token {
        let mut token = self.next(text);
        while token.kind == Kind::Newline {
            token = Token { follows_space: true, ..self.next(text) };
        }
        token
    }

    pub fn all(mut self, text: &[u8]) -> Vec<Token> {
        std::iter::repeat_with(|| self.next_on_any_line(text)).take_while(|token| token.kind != Kind::End).collect()
    }

    /// As [`Self::next`], where `<...>` is one token, and a backslash in `"..."` escapes nothing.
    pub fn next_header_name(&mut self, text: &[u8]) -> Token {
        let token = self.next(text);
        let (kind, close) = match text[token.range()].first() {
            Some(b'<') => (Kind::HeaderName, b'>'),
            Some(b'"') => (Kind::String, b'"'),
            _ => return token,
        };
        let rest = &text[token.start as usize + 1..self.end];
        match memchr::memchr2(close, b'\n', rest).filter(|&length| rest[length] == close) {
            Some(length) => {
                self.at = token.start as usize + length + 2;
                Token { kind, end: self.at as u32, ..token }
            }
            None => token,
        }
    }

    #[inline(always)]
    pub fn next_or_comment(&mut self, text: &[u8]) -> Token {
        let (text, from) = (&text[..self.end], self.at);
        let mut start = from + leading_spaces(&text[from..]);
        let (kind, end) = match text.get(start) {
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => word(text, start),
            Some(b'0'..=b'9') => (Kind::Number, start + number_length(&text[start..])),
            Some(b'\n') => (Kind::Newline, start + 1),
            Some(&punct @ (b';' | b',' | b'{' | b'}' | b'(' | b')' | b'[' | b']')) => (Kind::Punct(punct), start + 1),
            _ => any_token(text, &mut start),
        };
        self.at = end;
        Token { follows_space: start > from, ..Token::new(kind, start..end) }
    }
}

/// Moves `start` past white space, and returns the kind and the end of the token there.
fn any_token(text: &[u8], start: &mut usize) -> (Kind, usize) {
    loop {
        let (kind, length) = match text[*start..] {
            [] => (Kind::End, 0),
            [b' ' | b'\t' | 0x0b | 0x0c | 0x1a, ..] => {
                *start += 1;
                continue;
            }
            [0x80..=0xff, ..] if let Some(length) = wide_space(&text[*start..]) => {
                *start += length;
                continue;
            }
            [b'\n', ..] => (Kind::Newline, 1),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_length(&text[*start..])),
            [first, ..] if is_ascii_word(first) || !first.is_ascii() => return word(text, *start),
            [b'"' | b'\'', ..] => return quoted(text, *start),
            [b'/', b'/', ref rest @ ..] => (Kind::Comment, 2 + memchr(b'\n', rest).unwrap_or(rest.len())),
            [b'/', b'*', ref rest @ ..] => match memchr_iter(b'/', rest).find(|&at| at > 0 && rest[at - 1] == b'*') {
                Some(slash) => (Kind::Comment, slash + 3),
                None => (Kind::UnclosedComment, 2 + rest.len()),
            },
            [b'#', b'#', ..] => (Kind::HashHash, 2),
            [b'#', ..] => (Kind::Hash, 1),
            [b'%', b':', b'%', b':', ..] => (Kind::HashHash, 4),
            [b'%', b':', ..] => (Kind::Hash, 2),
            [b'.', b'.', b'.', ..] | [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => (Kind::Operator, 3),
            [b'<' | b'>' | b'=' | b'!' | b'*' | b'/' | b'%' | b'+' | b'-' | b'&' | b'^' | b'|', b'=', ..]
            | [b'-' | b':' | b'%', b'>', ..]
            | [b'<', b':' | b'%', ..] => (Kind::Operator, 2),
            [first @ (b'<' | b'>' | b'+' | b'-' | b'&' | b'|' | b':'), second, ..] if first == second => {
                (Kind::Operator, 2)
            }
            [punct, ..] => (Kind::Punct(punct), 1),
        };
        return (kind, *start + length);
    }
}

#[inline(always)]
fn word(text: &[u8], start: usize) -> (Kind, usize) {
    let end = start + ascii_word_length(&text[start..]);
    if matches!(text.get(end), Some(0x80..|b'"'| b'\'')) { unusual_word(text, start, end) } else { (Kind::Word, end) }
}

/// One with letters outside ASCII, or the prefix of a literal.
#[cold]
fn unusual_word(text: &[u8], start: usize, mut end: usize) -> (Kind, usize) {
    let is_letter =
        |at: usize, byte: u8| is_ascii_word(byte) || (!byte.is_ascii() && wide_space(&text[at..]).is_none());
    while text.get(end).is_some_and(|&byte| is_letter(end, byte)) {
        end += 1;
    }
    match (text.get(end), &text[start..end]) {
        (Some(b'"' | b'\''), b"L" | b"u" | b"U" | b"u8") => quoted(text, end),
        _ => (Kind::Word, end),
    }
}

fn quoted(text: &[u8], open: usize) -> (Kind, usize) {
    let mut at = open + 1;
    loop {
        at += match text[at..] {
            [] | [b'\n', ..] => return (Kind::Malformed, at),
            [b'\\', escaped, ..] if escaped != b'\n' => 2,
            [b'"', ..] if text[open] == b'"' => return (Kind::String, at + 1),
            [b'\'', ..] if text[open] == b'\'' => return (Kind::Character, at + 1),
            _ => 1,
        };
    }
}
