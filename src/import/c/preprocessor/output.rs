//! The text for the parser, in the form of `cc -E -dD`, and the way back from it to the source.

use std::fmt::Write;
use std::ops::Range;

use super::lexer::Token;
use super::text::Text;
use crate::error::Position;
use crate::import::c::markers;

/// Up to this many lines are passed with line breaks, and more with a line marker.
const LONGEST_GAP: u32 = 64;

/// A stretch of the output. It lasts up to the next.
struct Segment {
    output: u32,
    source: Range<u32>,
    /// Its bytes are those of `source`. Otherwise it is what `source` expanded to.
    is_copy: bool,
    /// A place on the line that the parser takes it to be on.
    anchor: u32,
}

pub(in crate::import::c) struct SourceMap {
    text: Text,
    segments: Vec<Segment>,
}

impl SourceMap {
    /// Makes a position in the output show the line as it was written.
    pub fn correct(&self, position: &mut Position) {
        let at = position.span.start as u32;
        let Some(segment) = self.segments[..self.segments.partition_point(|it| it.output <= at)].last() else { return };
        let (mut start, mut end) = (segment.source.start as usize, segment.source.end as usize);
        if segment.is_copy {
            start = end.min(start + (at - segment.output) as usize);
            end = end.min(start + position.span.len());
        }
        let line =
            position.line.wrapping_add(self.text.lines_in(segment.anchor as usize..segment.source.start as usize));
        *position = self.text.position(&position.file, line, start..end);
    }
}

#[derive(Default)]
pub(super) struct Output {
    pub text: String,
    /// The number that the parser gives to the line that is being written.
    line: u32,
    segments: Vec<Segment>,
}

impl Output {
    fn start_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
            self.line = self.line.wrapping_add(1);
        }
    }

    fn go_to(&mut self, line: u32) {
        match line.checked_sub(self.line) {
            Some(0) => {}
            Some(gap @ ..=LONGEST_GAP) => self.text.extend(std::iter::repeat_n('\n', gap as usize)),
            _ => {
                self.start_line();
                _ = writeln!(self.text, "# {line}");
            }
        }
        self.line = line;
    }

    fn start_segment(&mut self, source: Range<usize>, is_copy: bool, anchor: usize) {
        let (output, source) = (self.text.len() as u32, source.start as u32..source.end as u32);
        self.segments.push(Segment { output, source, is_copy, anchor: anchor as u32 });
    }

    /// Says that the next line is `line` of `file`. Each of the `flags` follows a space.
    pub fn marker(&mut self, line: u32, file: &str, flags: &str, is_system: bool) {
        self.start_line();
        _ = writeln!(self.text, "# {line} \"{}\"{flags}{}", markers::escaped(file), if is_system { " 3" } else { "" });
        self.line = line;
    }

    /// Adds source that has no macro, comment or splice, and that starts on `line`. Returns the line that it ends on.
    pub fn copy(&mut self, text: &Text, source: Range<usize>, line: u32) -> u32 {
        self.go_to(line);
        self.text.push(' ');
        self.start_segment(source.clone(), true, source.start);
        self.text.push_str(text.get(source.clone()));
        self.line = line.wrapping_add(memchr::memchr_iter(b'\n', &text.bytes()[source]).count() as u32);
        self.line
    }

    /// Starts on what `source`, which starts on `line`, expands to.
    pub fn start_expansion(&mut self, source: Range<usize>, line: u32) {
        self.go_to(line);
        self.start_segment(source.clone(), false, source.start);
    }

    /// Adds a token of the expansion of `source`. One that came from an argument keeps its own place.
    pub fn token(&mut self, text: &Text, token: Token, source: &Range<usize>) {
        let is_argument = source.contains(&(token.start as usize));
        self.text.push(' ');
        if is_argument || self.segments.last().is_some_and(|last| last.is_copy) {
            self.start_segment(if is_argument { token.range() } else { source.clone() }, is_argument, source.start);
        }
        self.text.push_str(text.of(token));
    }

    /// Adds a directive such as `#define`, which comes from `source` on `line`.
    pub fn directive(&mut self, name: &str, text: &Text, tokens: &[Token], source: Range<usize>, line: u32) {
        self.start_line();
        self.start_expansion(source, line);
        self.text.push_str(name);
        for (index, &token) in tokens.iter().enumerate() {
            self.text.extend((index == 0 || token.follows_space).then_some(' '));
            self.text.push_str(text.of(token));
        }
        self.start_line();
    }

    pub fn finish(mut self, text: Text) -> (String, SourceMap) {
        self.start_line();
        (self.text, SourceMap { text, segments: self.segments })
    }
}
