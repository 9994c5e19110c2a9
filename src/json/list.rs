//! Writes a long list, one item to a line, with the help of a second thread.

use std::io::{self, Write};
use std::sync::mpsc;

/// A list is described in batches of this many items, and a second thread takes every other batch.
const BATCH: usize = 128;

/// Writes a key of the outer object, with an item on each line.
pub(super) fn write_list<T: Sync>(
    out: &mut impl Write,
    key: &str,
    items: &[T],
    write: impl Fn(&mut Vec<u8>, &T) + Sync,
) -> io::Result<()> {
    let batches = items.len().div_ceil(BATCH);
    let describe = |batch: usize, mut lines: Vec<u8>| {
        lines.clear();
        for (index, item) in items.iter().enumerate().skip(batch * BATCH).take(BATCH) {
            lines.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
            write(&mut lines, item);
        }
        lines
    };
    write!(out, ",\n\"{key}\":[")?;
    // A scope leaves a handle to the caller's thread behind, which valgrind calls "possibly lost".
    if batches <= 2 {
        (0..batches).try_for_each(|batch| out.write_all(&describe(batch, Vec::new())))?;
        return out.write_all(b"]");
    }
    std::thread::scope(|scope| {
        // Buffers go back to be filled again, because fresh memory is slow.
        let ((send, described), (give_back, spare)) = (mpsc::sync_channel(2), mpsc::channel());
        let help = move || {
            (1..batches)
                .step_by(2)
                .try_for_each(|batch| send.send(describe(batch, spare.try_recv().unwrap_or_default())))
        };
        let is_helped = std::thread::Builder::new().spawn_scoped(scope, help).is_ok();
        let mut own = Vec::new();
        for batch in 0..batches {
            if is_helped
                && batch % 2 == 1
                && let Ok(lines) = described.recv()
            {
                out.write_all(&lines)?;
                let _ = give_back.send(lines);
            } else {
                own = describe(batch, own);
                out.write_all(&own)?;
            }
        }
        out.write_all(b"]")
    })
}
