//! The comment by which C text names its target.

use super::scanner::{Lexeme, Scanner};
use crate::error::{Position, Result};
use crate::target::{Target, Triple};

/// What follows `target:` on a line of a comment.
fn value(line: &str) -> Option<&str> {
    let (key, rest) = line.trim_start_matches([' ', '\t', '/', '*', '!']).split_once([':', '='])?;
    let is_target = key.trim_end().eq_ignore_ascii_case("target");
    is_target.then(|| rest.trim_start().split(|c: char| c.is_whitespace() || c == '*').next().unwrap_or(""))
}

impl Target {
    /// The triple that C text names before its first declaration, in a comment such as `// target: i686-linux-gnu`.
    /// Errors call the text `file`.
    ///
    /// Prose such as `Target: Cortex-M4` names none. A triple that is not supported is an error.
    pub fn named_in_c<'a>(text: &'a str, file: &str) -> Result<Option<&'a str>> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut scanner = Scanner::new(text);
        while scanner.next() == Lexeme::Directive {}
        let is_first = |line: &str| line.starts_with("// target:") && text.trim_start().starts_with(line);
        for (line, number) in text[..scanner.start].lines().flat_map(|line| line.split('\r')).zip(1..) {
            let Some(triple) = value(line) else { continue };
            match Self::new(triple) {
                Ok(_) => return Ok(Some(triple)),
                Err(error) if is_first(line) || Triple::is_meant_as_one(triple) => {
                    let start = triple.as_ptr().addr() - text.as_ptr().addr();
                    return Err(error.at(Some(Position::new(file, number, text, start..start + triple.len()))));
                }
                Err(_) => {}
            }
        }
        Ok(None)
    }
}
