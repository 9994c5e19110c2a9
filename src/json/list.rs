//! Writes long lists, one item to a line, with the help of a second thread.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

/// How many items a thread describes at a time.
const BATCH: usize = 64;

/// How many batches a thread may have described that are not written yet.
const LEAD: usize = 3;

/// A key of the outer object.
pub(super) struct List<'a> {
    pub key: &'static str,
    pub len: usize,
    pub write_item: &'a (dyn Fn(&mut Vec<u8>, usize) + Sync),
}

impl List<'_> {
    fn write_batch(&self, first: usize, out: &mut Vec<u8>) {
        if first == 0 {
            out.extend_from_slice(format!(",\n\"{}\":[", self.key).as_bytes());
        }
        for index in first..self.len.min(first + BATCH) {
            out.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
            (self.write_item)(out, index);
        }
        if first + BATCH >= self.len {
            out.push(b']');
        }
    }
}

/// Each thread takes the next batch that neither has, so a late helper delays nothing. This thread writes them in order.
pub(super) fn write_lists(out: &mut impl Write, lists: &[List<'_>]) -> io::Result<()> {
    let batches = lists.iter().flat_map(|list| (0..list.len.max(1)).step_by(BATCH).map(move |first| (list, first)));
    let (batches, next): (Vec<_>, _) = (batches.collect(), AtomicUsize::new(0));
    let describe_next = |mut lines: Vec<u8>| {
        let number = next.fetch_add(1, Ordering::Relaxed);
        let &(list, first) = batches.get(number)?;
        lines.clear();
        list.write_batch(first, &mut lines);
        Some((number, lines))
    };
    // A scope leaves a handle to the caller's thread behind, which valgrind calls "possibly lost".
    if batches.len() <= 2 * LEAD {
        return std::iter::from_fn(|| describe_next(Vec::new())).try_for_each(|(_, lines)| out.write_all(&lines));
    }
    std::thread::scope(|scope| {
        // Buffers are filled again, because fresh memory is slow.
        let ((send, helped), (give_back, given_back)) = (mpsc::sync_channel(LEAD), mpsc::channel());
        let help = move || {
            while let Some((_, lines)) = describe_next(given_back.try_recv().unwrap_or_default())
                && send.send(lines).is_ok()
            {}
        };
        let _ = std::thread::Builder::new().spawn_scoped(scope, help);
        let (mut own, mut spare, mut written) = (VecDeque::new(), Vec::new(), 0);
        while written < batches.len() {
            if let Some((_, lines)) = own.pop_front_if(|(number, _): &mut (usize, Vec<u8>)| *number == written) {
                out.write_all(&lines)?;
                spare.push(lines);
            } else {
                let ready = helped.try_recv();
                if ready.is_err()
                    && own.len() < LEAD
                    && let Some(batch) = describe_next(spare.pop().unwrap_or_default())
                {
                    own.push_back(batch);
                    continue;
                }
                let lines = ready.or_else(|_| helped.recv()).map_err(io::Error::other)?;
                out.write_all(&lines)?;
                let _ = give_back.send(lines);
            }
            written += 1;
        }
        Ok(())
    })
}
