//! Input files as text.

use std::borrow::Cow;

/// The text of a C or JSON file: UTF-8, or UTF-16 if it starts with that byte-order mark. Bytes that are no character
/// become U+FFFD, so that a comment in another encoding does no harm. UTF-16 needs the Cargo feature `utf16`, which is
/// on by default.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    #[cfg(feature = "utf16")]
    return encoding_rs::UTF_8.decode(bytes).0;
    // Checking first is many times as fast as the lossy conversion.
    #[cfg(not(feature = "utf16"))]
    return str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
}
