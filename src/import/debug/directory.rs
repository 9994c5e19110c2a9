//! Finds the units that may have a name. One query is served sooner by asking every unit, and many by a table.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::node::EntryId;

/// Compilers and people put different spaces in template arguments, so spaces do not count.
pub(super) fn name_hash(name: &[u8]) -> u32 {
    name.iter()
        .filter(|&&byte| byte != b' ')
        .fold(0, |hash: u32, &byte| hash.wrapping_mul(33).wrapping_add(byte.into()))
}

/// The named records, enums and typedefs of one unit.
#[derive(Default)]
pub(super) struct UnitNames {
    /// The [`name_hash`] of each one's own name, which is inverted for a declaration.
    pub hashes: Vec<u32>,
    pub offsets: Vec<u32>,
    /// The unit is another binary's, so its records are found by name and not listed.
    pub is_borrowed: bool,
}

impl UnitNames {
    pub fn add(&mut self, hash: u32, is_declaration: bool, offset: u32) {
        self.hashes.push(if is_declaration { !hash } else { hash });
        self.offsets.push(offset);
    }

    fn find(&self, hash: u32) -> impl Iterator<Item = u32> {
        // Most units lack the name, and `contains` finds that out many hashes at a time.
        let hashes = if self.hashes.contains(&hash) { &self.hashes[..] } else { &[] };
        hashes.iter().zip(&self.offsets).filter(move |pair| *pair.0 == hash).map(|pair| *pair.1)
    }
}

/// Building the table costs about as much as this many passes over the units.
const PASSES: usize = 8;

#[derive(Default)]
pub(super) struct Directory {
    passes: AtomicUsize,
    table: OnceLock<Table>,
}

/// For each bucket of hashes, the units that have one of them, in order.
struct Table {
    starts: Vec<usize>,
    units: Vec<u32>,
}

fn bucket(hash: u32, buckets: usize) -> usize {
    ((u64::from(hash.wrapping_mul(0x9e37_79b1)) * buckets as u64) >> 32) as usize
}

impl Table {
    fn new(indices: &[UnitNames]) -> Self {
        let count: usize = indices.iter().map(|index| index.hashes.len()).sum();
        let buckets = count / 8 + 1;
        let mut starts = vec![0; buckets + 1];
        indices.iter().flat_map(|index| &index.hashes).for_each(|&hash| starts[bucket(hash, buckets)] += 1);
        (1..=buckets).for_each(|at| starts[at] += starts[at - 1]);
        // Each bucket is filled from its end.
        let mut units = vec![0; count];
        for (unit, index) in indices.iter().enumerate().rev() {
            for &hash in &index.hashes {
                let start = &mut starts[bucket(hash, buckets)];
                *start -= 1;
                units[*start] = unit as u32;
            }
        }
        Self { starts, units }
    }
}

impl Directory {
    /// The entries whose own name has this hash, in order.
    pub fn find(&self, indices: &[UnitNames], hash: u32) -> Vec<EntryId> {
        let in_unit = |unit: u32| indices[unit as usize].find(hash).map(move |offset| EntryId { unit, offset });
        if self.passes.fetch_add(1, Ordering::Relaxed) < PASSES {
            return (0..indices.len() as u32).flat_map(in_unit).collect();
        }
        let Table { starts, units } = self.table.get_or_init(|| Table::new(indices));
        let at = bucket(hash, starts.len() - 1);
        units[starts[at]..starts[at + 1]].chunk_by(u32::eq).flat_map(|same| in_unit(same[0])).collect()
    }
}
