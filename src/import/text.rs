//! Input files as text.

use std::borrow::Cow;

/// The text of a C or JSON file: UTF-8, or UTF-16 if it starts with that byte-order mark. Bytes that are no character
/// become U+FFFD, so that a comment in another encoding does no harm.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
