//! Users' names, made safe to show.

use std::borrow::Cow;

/// Escapes what would drive a terminal or hide in a line: ESC becomes `\u{1b}`, and so on for each control character,
/// each mark that reorders text, and each that has no width.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_unprintable) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if is_unprintable(character) { escaped.extend(character.escape_default()) } else { escaped.push(character) }
    }
    escaped.into()
}

/// Unicode's controls and line separators, and its format characters that belong to no script.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

/// As [`printable`], but a message keeps its own line breaks, which are those outside a `quoted` name.
pub fn printable_message(message: &str) -> String {
    let (mut escaped, last) = (String::new(), message.matches('`').count());
    for (index, part) in message.split_inclusive('`').enumerate() {
        if index % 2 == 1 && index < last {
            escaped += &printable(part);
        } else {
            escaped += &part.split('\n').map(printable).collect::<Vec<_>>().join("\n");
        }
    }
    escaped
}
