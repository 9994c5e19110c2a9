//! What is settled before a text is cut into tokens: its language, and its lines.

use std::borrow::Cow;

use crate::error::{Result, bail};

fn refuse_cpp(file: &str) -> Result<()> {
    bail!(
        Unsupported,
        "{file} is C++, and only C is read: compile it with `-g` and give the object file. If it is C, name it `.h`"
    )
}

/// C++ lays out some of C's declarations another way.
pub(super) fn check_language(file: &str) -> Result<()> {
    const EXTENSIONS: &str = "c++ cc cp cpp cppm cu cuh cxx h++ hh hp hpp hxx ii ipp ixx mm tcc tpp";
    let extension = file.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_cpp = extension.len() > 1 && EXTENSIONS.split(' ').any(|known| known.eq_ignore_ascii_case(extension));
    if is_cpp { refuse_cpp(file) } else { Ok(()) }
}

/// `.C` and `.H` are C++ to the compilers, and C on Windows. They are read up to an empty record, which has a byte in C++.
pub(super) fn check_empty_record(file: &str) -> Result<()> {
    if file.ends_with(".C") || file.ends_with(".H") { refuse_cpp(file) } else { Ok(()) }
}

/// The length of the line break that `text` starts with.
pub(super) fn line_break(text: &str) -> Option<usize> {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.starts_with(end)).map(str::len)
}

/// The length of the backslash that `text` starts with and of the line break after it. The compilers allow spaces between.
pub(super) fn splice(text: &str) -> Option<usize> {
    let rest = text[1..].trim_start_matches([' ', '\t', '\x0b', '\x0c']);
    line_break(rest).map(|length| text.len() - rest.len() + length)
}

/// C17 5.1.1.2: joins each line that ends in a backslash to the next.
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
        if let Some(length) = splice(&text[backslash..]) {
            copy(&mut spliced, &text[copied..backslash], true);
            copied = backslash + length;
        }
    }
    if copied == 0 {
        return Cow::Borrowed(text);
    }
    copy(&mut spliced, &text[copied..], false);
    Cow::Owned(spliced)
}
