//! What is settled before a text is cut into tokens: its language, and its lines.

use std::borrow::Cow;

use crate::error::{Result, bail};

/// C++ lays out some of C's declarations another way: an empty struct has a byte.
pub(super) fn check_language(file: &str) -> Result<()> {
    let Some((stem, extension)) = file.rsplit_once('.') else { return Ok(()) };
    let is_cpp = match extension {
        // To the compilers these are C++, but a name that is all in capitals is from DOS.
        "C" | "H" => stem.rsplit(['/', '\\']).next().is_some_and(|name| name.contains(char::is_lowercase)),
        "h" | "c" => false,
        _ => "c++ cc cp cpp cppm cu cuh cxx h++ hh hp hpp hxx ii ipp ixx mm tcc tpp"
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(extension)),
    };
    if is_cpp {
        bail!(
            Unsupported,
            "{file} is C++, and only C is read: compile it with `-g` and give the object file. If it is C, name it `.h`"
        );
    }
    Ok(())
}

/// The length of the line break that `text` starts with.
fn line_break(text: &str) -> Option<usize> {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.starts_with(end)).map(str::len)
}

/// C17 5.1.1.2: joins each line that ends in a backslash to the next. The compilers allow spaces after the backslash.
///
/// The line breaks that are taken out follow the joined line, so that later lines keep their numbers.
pub(super) fn splice_lines(text: &str) -> Cow<'_, str> {
    let (mut spliced, mut copied, mut owed) = (String::new(), 0, 0);
    let mut copy = |spliced: &mut String, mut part: &str, is_joined: bool| {
        if let Some(end) = (owed > 0).then(|| part.find(['\n', '\r'])).flatten() {
            spliced.push_str(&part[..end]);
            spliced.extend(std::iter::repeat_n('\n', std::mem::take(&mut owed)));
            part = &part[end..];
        }
        spliced.push_str(part);
        owed += usize::from(is_joined);
    };
    for (backslash, _) in text.match_indices('\\') {
        let rest = text[backslash + 1..].trim_start_matches([' ', '\t', '\x0b', '\x0c']);
        if let Some(length) = line_break(rest) {
            copy(&mut spliced, &text[copied..backslash], true);
            copied = text.len() - rest.len() + length;
        }
    }
    if copied == 0 {
        return Cow::Borrowed(text);
    }
    copy(&mut spliced, &text[copied..], false);
    Cow::Owned(spliced)
}
