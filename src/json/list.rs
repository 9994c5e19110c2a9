//! Writes the lists of the outer object, one item to a line.

use std::io::{self, Write};

/// `key` needs no escapes, and is not the object's first.
pub(super) fn write_list<T>(
    out: &mut impl Write,
    key: &str,
    items: &[T],
    mut write_item: impl FnMut(&mut Vec<u8>, &T),
) -> io::Result<()> {
    write!(out, ",\n\"{key}\":[")?;
    let mut line = Vec::new();
    for (index, item) in items.iter().enumerate() {
        line.clear();
        line.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
        write_item(&mut line, item);
        out.write_all(&line)?;
    }
    out.write_all(b"]")
}
