//! Keeps the search for a "did you mean" from growing with the number of names.

use std::sync::atomic::{AtomicUsize, Ordering};

/// A longer name gets no hint.
pub(crate) const LONGEST_MISTYPED_NAME: usize = 255;

/// Counts a table's failed look-ups. A person mistypes a few names, and for those the whole table is searched. A program
/// that asks whether each name is free before it defines it would then take quadratic time.
#[derive(Default)]
pub(crate) struct Misses(AtomicUsize);

impl Misses {
    const FULL_SEARCHES: usize = 16;

    /// Counts one more, and says whether every name may be read for it. If not, [`one_slip_away`] gives the hint.
    pub fn may_search_all(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) < Self::FULL_SEARCHES
    }
}

/// The first answer that `find` has for `name` with one letter added, dropped or changed, or with two swapped.
#[cold]
pub(crate) fn one_slip_away<T>(name: &str, mut find: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    if name.len() > LONGEST_MISTYPED_NAME {
        return None;
    }
    let mut joined = Vec::new();
    let mut find = |parts: [&[u8]; 3]| {
        joined.clear();
        parts.iter().for_each(|part| joined.extend_from_slice(part));
        find(&joined)
    };
    (0..=name.len()).rev().find_map(|at| {
        let (before, after) = name.as_bytes().split_at(at);
        let rest = after.get(1..).unwrap_or_default();
        let swapped = after.split_first_chunk().and_then(|(&[a, b], rest)| find([before, &[b, a], rest]));
        swapped.or_else(|| find([before, &[], rest])).or_else(|| {
            LETTERS.chunks(1).find_map(|letter| find([before, letter, rest]).or_else(|| find([before, letter, after])))
        })
    })
}
