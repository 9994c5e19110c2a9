//! Cuts text whose lines are already spliced into tokens, without giving them meaning.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Word,
    Number,
    Character,
    String,
    /// One character.
    Punct(u8),
    /// Two characters, such as `<<`, `!=` and `->`.
    Pair(u8, u8),
    Ellipsis,
    /// A whole line that begins with `#`.
    Directive,
    /// [`Scanner::problem`] says what is wrong.
    Malformed,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    bytes: &'a [u8],
    /// Where the last token began.
    pub start: usize,
    pub end: usize,
    pub line: u32,
    is_line_start: bool,
    pub problem: &'static str,
}

pub(super) const fn is_ascii_word(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_') | (byte == b'$')
}

/// Bytes that begin no bracket, literal, comment, directive or line. Leaving `g` out makes `_Pragma` stand out.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        let is_operator = matches!(byte, b',' | b';' | b'*' | b'&' | b'|' | b'=' | b'+' | b'-' | b'>' | b'.');
        table[byte as usize] = (is_ascii_word(byte) && byte != b'g') || is_operator || byte == b' ';
        byte += 1;
    }
    table
};

pub(super) const HAS_NUL: &str = "the text has a NUL byte: it is binary, or not UTF-8";

/// Spaces that come with text copied from web pages.
const WIDE_SPACES: [&str; 3] = ["\u{a0}", "\u{200b}", "\u{feff}"];

/// The length of the wide space that `bytes` start with.
pub(super) fn wide_space(bytes: &[u8]) -> Option<usize> {
    WIDE_SPACES.iter().find(|space| bytes.starts_with(space.as_bytes())).map(|space| space.len())
}

#[inline(always)]
pub(super) fn ascii_word_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    // Sixteen bytes at a time, this is compiled to vector instructions, and a word's end is no surprise.
    while let Some(block) = bytes[length..].first_chunk::<16>() {
        let mut ends = [0; 16];
        for (end, &byte) in ends.iter_mut().zip(block) {
            *end = if is_ascii_word(byte) { 0 } else { 0xff };
        }
        let more = u128::from_le_bytes(ends).trailing_zeros() as usize / 8;
        length += more;
        if more < 16 {
            return length;
        }
    }
    length + bytes[length..].iter().take_while(|&&byte| is_ascii_word(byte)).count()
}

/// How many spaces `bytes` start with. Headers line up their columns with dozens.
#[inline(always)]
pub(super) fn leading_spaces(bytes: &[u8]) -> usize {
    let mut length = 0;
    while let Some(&block) = bytes[length..].first_chunk::<8>() {
        let differences = u64::from_le_bytes(block) ^ u64::from_le_bytes([b' '; 8]);
        if differences != 0 {
            return length + differences.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + bytes[length..].iter().take_while(|&&byte| byte == b' ').count()
}

/// The length of the rest of a number: C17 6.4.8, with C23's digit separators.
#[inline]
pub(super) fn number_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    while let Some(byte) = bytes.get(length) {
        length += match (byte.to_ascii_lowercase(), bytes.get(length + 1)) {
            (b'e' | b'p', Some(b'+' | b'-')) => 2,
            (b'\'', Some(digit)) if digit.is_ascii_alphanumeric() => 2,
            (b'0'..=b'9' | b'a'..=b'z' | b'_' | b'.', _) => 1,
            _ => break,
        };
    }
    length
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), start: 0, end: 0, line: 1, is_line_start: true, problem: "" }
    }

    /// A scanner for what follows the `#` of the directive that was just returned.
    pub fn inside_directive(&self) -> Self {
        Self { bytes: &self.bytes[..self.end], end: self.start + 1, is_line_start: false, ..*self }
    }

    /// The last token.
    pub fn bytes(&self) -> &'a [u8] {
        &self.bytes[self.start..self.end]
    }

    fn byte(&self, ahead: usize) -> Option<u8> {
        self.bytes.get(self.end + ahead).copied()
    }

    fn wide_space(&self) -> Option<usize> {
        wide_space(&self.bytes[self.end..])
    }

    fn newline(&mut self) -> bool {
        match (self.byte(0), self.byte(1)) {
            (Some(b'\r'), Some(b'\n')) => self.end += 2,
            (Some(b'\r' | b'\n'), _) => self.end += 1,
            _ => return false,
        }
        self.line = self.line.wrapping_add(1);
        true
    }

    fn line_comment(&mut self) {
        self.skip_while(|byte| !b"\r\n".contains(&byte));
    }

    /// Returns whether the comment is closed. If not, the line stays the one that it began on.
    fn block_comment(&mut self) -> bool {
        let line = self.line;
        self.end += 2;
        while let Some(byte) = self.byte(0) {
            if byte == b'*' && self.byte(1) == Some(b'/') {
                self.end += 2;
                return true;
            }
            self.end += usize::from(!self.newline());
        }
        self.line = line;
        false
    }

    #[inline]
    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let rest = &self.bytes[self.end..];
        self.end += rest.iter().position(|&byte| !is_skipped(byte)).unwrap_or(rest.len());
    }

    /// Passes over some tokens that do not matter inside skipped brackets, and stops between two.
    #[inline]
    pub fn skip_plain_tokens(&mut self) {
        let from = self.end;
        self.skip_while(|byte| IS_PLAIN[byte as usize]);
        if !matches!(self.byte(0), Some(b'(' | b')' | b'\n')) {
            let skipped = self.bytes[from..self.end].iter().rev();
            self.end -= skipped.take_while(|&&byte| is_ascii_word(byte) || byte == b'.').count();
        }
    }

    fn malformed(&mut self, problem: &'static str) -> Lexeme {
        self.problem = problem;
        Lexeme::Malformed
    }

    /// Takes the commonest tokens itself, and leaves the rest to [`Self::any_token`].
    #[inline]
    pub fn next(&mut self) -> Lexeme {
        let (bytes, mut at) = (self.bytes, self.end);
        at += usize::from(bytes.get(at) == Some(&b' '));
        let lexeme = loop {
            match bytes.get(at) {
                Some(b' ') => at += leading_spaces(&bytes[at + 1..]),
                Some(b'\n') => (self.line, self.is_line_start) = (self.line.wrapping_add(1), true),
                Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => {
                    (self.start, self.end) = (at, at + 1);
                    break self.word();
                }
                Some(&punct @ (b';' | b',' | b'{' | b'}' | b'(' | b')' | b'[' | b']' | b'*')) => {
                    (self.start, self.end) = (at, at + 1);
                    break Lexeme::Punct(punct);
                }
                Some(b'0'..=b'9') => {
                    (self.start, self.end) = (at, at + 1);
                    break self.number();
                }
                _ => {
                    self.end = at;
                    return self.any_token();
                }
            }
            at += 1;
        };
        self.is_line_start = false;
        lexeme
    }

    #[inline(never)]
    fn any_token(&mut self) -> Lexeme {
        loop {
            self.start = self.end;
            let Some(byte) = self.byte(0) else { return Lexeme::End };
            match byte {
                b' ' | b'\t' | 0x0b | 0x0c | 0x1a => self.end += 1,
                b'\r' | b'\n' => self.is_line_start = self.newline(),
                b'/' if self.byte(1) == Some(b'/') => self.line_comment(),
                b'/' if self.byte(1) == Some(b'*') => {
                    if !self.block_comment() {
                        return self.malformed("this comment is never closed");
                    }
                }
                0x80.. if let Some(length) = self.wide_space() => self.end += length,
                b'#' if self.is_line_start => return self.directive(),
                _ => {
                    self.is_line_start = false;
                    return self.token(byte);
                }
            }
        }
    }

    fn directive(&mut self) -> Lexeme {
        // Only a comment can take a directive past the end of its line.
        let rest = &self.bytes[self.end..];
        let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
        if memchr::memchr(b'*', line).is_none() {
            self.end += line.len();
        }
        while let Some(byte) = self.byte(0).filter(|byte| !b"\r\n".contains(byte)) {
            match (byte, self.byte(1)) {
                (b'/', Some(b'/')) => self.line_comment(),
                (b'/', Some(b'*')) => drop(self.block_comment()),
                (b'"', _) => drop(self.quoted(byte)),
                _ => self.end += 1,
            }
        }
        Lexeme::Directive
    }

    fn token(&mut self, first: u8) -> Lexeme {
        match (first, self.byte(1)) {
            (b'0'..=b'9', _) | (b'.', Some(b'0'..=b'9')) => self.number(),
            _ if is_ascii_word(first) || !first.is_ascii() => self.word(),
            (b'"' | b'\'', _) => self.quoted(first),
            (b'.', Some(b'.')) if self.byte(2) == Some(b'.') => {
                self.end += 3;
                Lexeme::Ellipsis
            }
            (b'<', Some(b':')) => self.digraph(b'['),
            (b':', Some(b'>')) => self.digraph(b']'),
            (b'<', Some(b'%')) => self.digraph(b'{'),
            (b'%', Some(b'>')) => self.digraph(b'}'),
            (b'<', Some(second @ (b'<' | b'=')))
            | (b'>', Some(second @ (b'>' | b'=')))
            | (b'=' | b'!', Some(second @ b'='))
            | (b'&', Some(second @ b'&'))
            | (b'|', Some(second @ b'|'))
            | (b'+', Some(second @ b'+'))
            | (b'-', Some(second @ (b'>' | b'-'))) => {
                self.end += 2;
                Lexeme::Pair(first, second)
            }
            _ => {
                self.end += 1;
                match first {
                    0 => self.malformed(HAS_NUL),
                    0x1b => {
                        self.malformed("the text has a terminal's control character: was it copied with its colours?")
                    }
                    _ => Lexeme::Punct(first),
                }
            }
        }
    }

    fn digraph(&mut self, meaning: u8) -> Lexeme {
        self.end += 2;
        Lexeme::Punct(meaning)
    }

    #[inline]
    fn word(&mut self) -> Lexeme {
        self.end += ascii_word_length(&self.bytes[self.end..]);
        if matches!(self.byte(0), Some(0x80..|b'"'| b'\'')) { self.unusual_word() } else { Lexeme::Word }
    }

    /// One with letters outside ASCII, or the prefix of a literal.
    #[cold]
    fn unusual_word(&mut self) -> Lexeme {
        while self.byte(0).is_some_and(|byte| !byte.is_ascii()) && self.wide_space().is_none() {
            self.end += 1;
            self.skip_while(is_ascii_word);
        }
        match (self.byte(0), self.bytes()) {
            (Some(quote @ (b'"' | b'\'')), b"L" | b"u" | b"U" | b"u8") => self.quoted(quote),
            _ => Lexeme::Word,
        }
    }

    fn number(&mut self) -> Lexeme {
        self.end += number_length(&self.bytes[self.end..]);
        Lexeme::Number
    }

    fn quoted(&mut self, quote: u8) -> Lexeme {
        self.end += 1;
        while let Some(byte) = self.byte(0).filter(|byte| !b"\r\n".contains(byte)) {
            let is_escape = byte == b'\\' && !matches!(self.byte(1), None | Some(b'\r' | b'\n'));
            self.end += 1 + usize::from(is_escape);
            if byte == quote {
                return if quote == b'"' { Lexeme::String } else { Lexeme::Character };
            }
        }
        self.malformed("this quote is never closed")
    }
}
