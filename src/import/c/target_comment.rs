//! The comment by which C text names its target.

use super::scanner::{Lexeme, Scanner};
use crate::error::{Position, Result, error};
use crate::target::{Target, Triple};

/// Whether `text` ends with the word `target`, as the first of a comment or of a comment's line.
fn ends_with_key(text: &str) -> bool {
    let text = text.trim_end();
    let Some((before, key)) = text.split_at_checked(text.len().saturating_sub("target".len())) else { return false };
    let opens_comment = |before: &str| before.is_empty() || before.ends_with("//") || before.ends_with('*');
    key.eq_ignore_ascii_case("target") && opens_comment(before.trim_end_matches([' ', '\t', '!']))
}

/// Each word that follows `target:` on a line, and whether it stands alone and not in a phrase.
fn values(line: &str) -> impl Iterator<Item = (&str, bool)> {
    line.match_indices([':', '=']).filter(|&(at, _)| ends_with_key(&line[..at])).map(|(at, _)| {
        let value = line[at + 1..].trim_start();
        let end = value.find(|c: char| c.is_whitespace() || matches!(c, '*' | '/')).unwrap_or(value.len());
        let rest = value[end..].trim_start();
        (value[..end].trim_end_matches('.'), rest.is_empty() || rest.starts_with(['*', '(']) || rest.starts_with("//"))
    })
}

/// A cross compiler is named for its triple.
fn without_tool(word: &str) -> &str {
    ["-gcc", "-g++", "-clang"].into_iter().find_map(|tool| word.strip_suffix(tool)).unwrap_or(word)
}

impl Target {
    /// The triple that C text names before its first declaration, in a comment such as `// target: i686-linux-gnu`.
    /// Errors call the text `file`.
    ///
    /// Prose such as `Target: Cortex-M4` names none. A triple that is not supported is an error, and so is an
    /// architecture alone.
    pub fn named_in_c<'a>(text: &'a str, file: &str) -> Result<Option<&'a str>> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut scanner = Scanner::new(text);
        while scanner.next() == Lexeme::Directive {}
        let is_first = |line: &str| line.starts_with("// target:") && text.trim_start().starts_with(line);
        let mut doubt = None;
        for (line, number) in text[..scanner.start].lines().flat_map(|line| line.split('\r')).zip(1..) {
            for (word, is_alone) in values(line) {
                let triple = without_tool(word);
                let Err(cause) = Self::new(triple) else { return Ok(Some(triple)) };
                let is_meant =
                    Triple::is_meant_as_one(triple) || (is_alone && Triple::starts_with_architecture(triple));
                if doubt.is_none() && (is_meant || is_first(line)) {
                    let start = word.as_ptr().addr() - text.as_ptr().addr();
                    let position = Position::new(file, number, text, start..start + word.len());
                    let error =
                        error!(Invalid, "{}: correct this comment, or give the target yourself", cause.message());
                    doubt = Some(error.at(Some(position)));
                }
            }
        }
        doubt.map_or(Ok(None), Err)
    }
}
