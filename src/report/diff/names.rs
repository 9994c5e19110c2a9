//! Names of types, which are all that is known of those that are only declared.

/// A name without the `#2` or `~2` that tells it from its namesakes on one side.
pub(super) fn plain_name(name: &str) -> &str {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.strip_suffix(['#', '~']).unwrap_or(name)
}

/// Whether two names may be of one type, though compilers spell the arguments of templates differently.
pub(super) fn may_be_one_type(old: &str, new: &str) -> bool {
    // That is what g++ calls the record in `va_list`.
    let [old, new] = [old, new].map(|name| name.replace("typedef __va_list_tag ", ""));
    let [old, new] = [&old, &new].map(|name| Vec::from_iter(plain_name(name).split_inclusive(['<', ',', '>'])));
    let is_same = |(old, new): (&&str, &&str)| match [old, new].map(|part| cast_number(part)) {
        [Some(old), Some(new)] => old == new,
        // GCC writes an enumerator as its number, and clang by its name.
        [Some(number), None] => words(number) == words(new) || new.contains("::"),
        [None, Some(number)] => words(number) == words(old) || old.contains("::"),
        [None, None] => words(old) == words(new),
    };
    old.len() == new.len() && old.iter().zip(&new).all(is_same)
}

/// The `1>` of `(Mode)1>`.
fn cast_number(part: &str) -> Option<&str> {
    let (_, value) = part.trim_start().strip_prefix('(')?.rsplit_once(')')?;
    value.starts_with(|first: char| first.is_ascii_digit() || first == '-').then_some(value)
}

/// The words and the signs of a text, so that `long unsigned int` is `unsigned long`, and `3UL` is `3`. Compilers put `const`
/// on either side of a type, so it is left out.
fn words(text: &str) -> Vec<&str> {
    let (mut all, is_sign) = (Vec::new(), |c: char| !(c.is_alphanumeric() || c == '_' || c == ' '));
    for phrase in text.split_inclusive(is_sign) {
        let (specifiers, sign) = phrase.split_at(phrase.trim_end_matches(is_sign).len());
        let has_size = specifiers.split(' ').any(|word| matches!(word, "short" | "long" | "unsigned"));
        let counts = |word: &&str| !(matches!(*word, "" | "const") || (has_size && *word == "int"));
        let mut words: Vec<_> = specifiers.split(' ').filter(counts).map(without_suffix).collect();
        words.sort_unstable();
        all.extend(words.into_iter().chain(Some(sign).filter(|sign| !sign.is_empty())));
    }
    all
}

fn without_suffix(word: &str) -> &str {
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        word.trim_end_matches(['u', 'U', 'l', 'L'])
    } else {
        word
    }
}
