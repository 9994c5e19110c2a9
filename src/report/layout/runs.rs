//! Cuts a record into the pieces of a byte map.

use std::collections::BTreeSet;
use std::ops::Range;

use smallvec::SmallVec;

use crate::units::Bits;

/// How many of a run's owners are kept. A union can have a million.
const OWNERS: usize = 8;

/// Bits that belong to the same members.
pub(super) struct Run {
    pub bits: Range<u64>,
    /// The first few, by their numbers.
    pub owners: SmallVec<[usize; OWNERS]>,
}

/// The runs from the record's start to `end`.
pub(super) fn runs(members: impl Iterator<Item = Range<Bits>>, end: Bits) -> Vec<Run> {
    let sized = members.enumerate().filter(|(_, bits)| !bits.is_empty());
    let mut edges: Vec<_> = sized.flat_map(|(member, bits)| [(bits.start.0, member), (bits.end.0, member)]).collect();
    edges.sort_unstable();
    let (mut open, mut start, mut runs) = (BTreeSet::new(), 0, Vec::new());
    for (bit, member) in edges.into_iter().chain([(end.0, usize::MAX)]) {
        if bit > start {
            runs.push(Run { bits: start..bit, owners: open.iter().copied().take(OWNERS).collect() });
            start = bit;
        }
        if !open.remove(&member) {
            open.insert(member);
        }
    }
    runs
}
