//! The names that a mistyped one may have meant.

use std::sync::atomic::Ordering;

use super::{Name, Names};
use crate::error::LONGEST_MISTYPED_NAME;

/// How many failed look-ups may read every name. A person mistypes a few, but a program that asks whether each name is
/// free before it defines it would take quadratic time.
const FULL_SEARCHES: usize = 16;

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

impl Names {
    /// The candidates for a "did you mean": at first every name that `qualifies`, and later one that is one slip away.
    #[cold]
    pub fn candidates(&self, text: &str, qualifies: impl Fn(Name) -> bool) -> Vec<&str> {
        if self.failed_look_ups.fetch_add(1, Ordering::Relaxed) < FULL_SEARCHES {
            return self.iter().filter(|&name| qualifies(name)).map(|name| self.text(name)).collect();
        }
        if text.len() > LONGEST_MISTYPED_NAME {
            return Vec::new();
        }
        let mut joined = Vec::new();
        let mut find = |parts: [&[u8]; 3]| {
            joined.clear();
            parts.iter().for_each(|part| joined.extend_from_slice(part));
            self.find_bytes(&joined).filter(|&name| qualifies(name))
        };
        let found = (0..=text.len()).rev().find_map(|at| {
            let (before, after) = text.as_bytes().split_at(at);
            let rest = after.get(1..).unwrap_or_default();
            let swapped = after.split_first_chunk().and_then(|(&[a, b], rest)| find([before, &[b, a], rest]));
            swapped.or_else(|| find([before, &[], rest])).or_else(|| {
                LETTERS
                    .chunks(1)
                    .find_map(|letter| find([before, letter, rest]).or_else(|| find([before, letter, after])))
            })
        });
        found.into_iter().map(|name| self.text(name)).collect()
    }
}
