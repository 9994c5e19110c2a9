//! The names of types with their namespaces, and the names that users give.

use std::borrow::Cow;

use super::directory::name_hash;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Struct,
    Union,
    Enum,
    Typedef,
}

impl Kind {
    /// What stands before a name.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Struct => "struct ",
            Self::Union => "union ",
            Self::Enum => "enum ",
            Self::Typedef => "",
        }
    }
}

/// A recorded name. Nearly all are valid, which is much quicker to check than to mend.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// Spaces do not count in a name.
pub(super) fn without_spaces(name: &str) -> Cow<'_, str> {
    if name.contains(' ') { name.replace(' ', "").into() } else { name.into() }
}

/// Splits at each `::` that is outside brackets.
pub(super) fn components(name: &str) -> Vec<&str> {
    split_outside_brackets(name, "::")
}

fn split_outside_brackets<'a>(name: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth, bytes) = (Vec::new(), 0, 0usize, name.as_bytes());
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            b'<' | b'(' | b'[' | b'{' => depth += 1,
            b'>' if bytes[..at].ends_with(b"-") => {}
            b'>' | b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ if depth == 0 && at >= start && bytes[at..].starts_with(separator.as_bytes()) => {
                parts.push(&name[start..at]);
                start = at + separator.len();
            }
            _ => {}
        }
    }
    parts.push(&name[start..]);
    parts
}

fn is_same(a: &str, b: &str) -> bool {
    a == b || a.bytes().filter(|&byte| byte != b' ').eq(b.bytes().filter(|&byte| byte != b' '))
}

/// `[struct | class | union | enum] NAME [#NUMBER]`
pub(super) struct Query<'a> {
    pub kind: Option<Kind>,
    pub name: &'a str,
    /// Which of several layouts is meant, from 1.
    pub number: Option<usize>,
}

impl<'a> Query<'a> {
    pub fn parse(text: &'a str) -> Self {
        let text = text.trim();
        let numbered = text.rsplit_once('#').and_then(|(name, number)| Some((name, Some(number.parse().ok()?))));
        let (text, number) = numbered.unwrap_or((text, None));
        let (kind, name) = match text.split_once(' ') {
            Some(("struct" | "class", name)) => (Some(Kind::Struct), name),
            Some(("union", name)) => (Some(Kind::Union), name),
            Some(("enum", name)) => (Some(Kind::Enum), name),
            _ => (None, text),
        };
        Self { kind, name: name.trim().trim_start_matches("::"), number }
    }

    /// The hashes that the type's own name may have. In Rust that name can hold a path, as `&core::ffi::CStr` does.
    pub fn hashes(&self) -> Vec<u32> {
        let parts = components(self.name);
        let tails = (0..parts.len()).rev().take(limits::NESTING.into());
        tails.map(|first| name_hash(parts[first..].join("::").as_bytes())).collect()
    }

    pub fn is_exactly(&self, name: &str) -> bool {
        is_same(self.name, name)
    }

    /// Whether it is `name` with some namespaces left out.
    pub fn is_short_for(&self, name: &str) -> bool {
        leaves_out_scopes(self.name, name, is_same)
    }

    /// The same, where its templates may also leave out their last arguments, as `std::vector<int>` does.
    pub fn abbreviates(&self, name: &str) -> bool {
        const LEVELS: u16 = 16;
        is_abbreviation(self.name, name, LEVELS)
    }

    /// Its last part.
    pub fn own_name(&self) -> &'a str {
        components(self.name).pop().unwrap_or_default()
    }
}

/// A template's name and its arguments. Any other name has no arguments.
pub(super) fn split_arguments(name: &str) -> (&str, Vec<&str>) {
    match name.trim().strip_suffix('>').and_then(|rest| rest.split_once('<')) {
        Some((template, "")) => (template, Vec::new()),
        Some((template, arguments)) => (template, split_outside_brackets(arguments, ",")),
        None => (name, Vec::new()),
    }
}

/// Whether `given` is `full` without some namespaces and last template arguments, down to `depth` levels of arguments.
fn is_abbreviation(given: &str, full: &str, depth: u16) -> bool {
    let fits = |given: &str, full: &str| {
        let ((template, ours), (instance_of, theirs)) = (split_arguments(given), split_arguments(full));
        let fits = |(given, full): (&&str, &&str)| depth > 0 && is_abbreviation(given, full, depth - 1);
        is_same(given, full)
            || (words(template) == words(instance_of)
                && given.contains('<') == full.contains('<')
                && ours.len() <= theirs.len()
                && ours.iter().zip(&theirs).all(fits))
    };
    leaves_out_scopes(given, full, fits)
}

/// The words of a template argument, so that `unsigned long` is GCC's `long unsigned int`, and `3` is clang's `3UL`.
fn words(text: &str) -> Vec<&str> {
    let text = text.trim();
    if text.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        return vec![text.trim_end_matches(['u', 'U', 'l', 'L'])];
    }
    let (specifiers, declarator) = text.split_at(text.find(['*', '&', '(', '[', '<']).unwrap_or(text.len()));
    let mut words: Vec<_> = specifiers.split_whitespace().collect();
    if words.iter().any(|word| matches!(*word, "short" | "long" | "unsigned")) {
        words.retain(|word| *word != "int");
    }
    words.sort_unstable();
    words.extend(declarator.matches(|each| each != ' '));
    words
}

/// Whether the last parts of two names fit, and each other part of `given` fits one of `full`'s, in order.
fn leaves_out_scopes(given: &str, full: &str, fits: impl Fn(&str, &str) -> bool) -> bool {
    let (mut given, mut full) = (components(given), components(full));
    let (own, theirs, mut scopes) = (given.pop(), full.pop(), full.into_iter());
    fits(own.unwrap_or_default(), theirs.unwrap_or_default())
        && given.into_iter().all(|wanted| scopes.any(|scope| fits(wanted, scope)))
}
