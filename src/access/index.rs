//! Finds a member of a wide record without a search through them all, so that reaching every field takes linear time.

use std::ops::Range;
use std::sync::OnceLock;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Tables;
use crate::sorting::sort_by_number;
use crate::types::{Name, TypeId};
use crate::units::Bits;

/// A record with at most this many members, counting those of its anonymous members, is simply searched.
const NARROW: u32 = 64;

/// The indexes of the wide records, by the rows of their storage plans. Each is built when it is first needed.
#[derive(Default)]
pub(super) struct Indexes(Vec<(u32, OnceLock<Index>)>);

struct Index {
    /// The direct member that has a name, or that holds the field of that name.
    by_name: HashMap<Name, usize>,
    /// The members by offset, each with the furthest end of it and of those before it.
    by_offset: Vec<(usize, Bits)>,
}

impl Indexes {
    #[inline]
    pub fn add(&mut self, row: u32, flat_members: u32) {
        if flat_members > NARROW {
            self.0.push((row, OnceLock::new()));
        }
    }

    /// Forgets the records from this row on.
    pub fn truncate(&mut self, rows: u32) {
        self.0.truncate(self.0.partition_point(|entry| entry.0 < rows));
    }
}

impl<'a> Tables<'a> {
    fn index(self, record: TypeId) -> Option<&'a Index> {
        let body = self.types.body(record).filter(|body| body.flat_members > NARROW)?;
        let indexes = &self.storage.indexes.0;
        let position = indexes.binary_search_by_key(&body.storage, |entry| entry.0).ok()?;
        Some(indexes[position].1.get_or_init(|| self.build_index(record)))
    }

    fn build_index(self, record: TypeId) -> Index {
        let (members, mut by_name) = (self.types.members_of(record), HashMap::new());
        for index in 0..members.len() {
            let names = self.types.flatten(&members[index..=index]).filter_map(|member| member.name);
            names.for_each(|name| _ = by_name.entry(name).or_insert(index));
        }
        let mut order: Vec<_> = (0..members.len()).collect();
        sort_by_number(&mut order, |&index| members[index].offset.0);
        let mut furthest = Bits::ZERO;
        let with_end = |index: usize| {
            let member = &members[index];
            furthest = furthest.max(if self.is_flexible(member.ty) { Bits(u64::MAX) } else { member.end() });
            (index, furthest)
        };
        Index { by_name, by_offset: order.into_iter().map(with_end).collect() }
    }

    /// The indices of the direct members that may have a name, or hold the field of that name.
    pub(super) fn members_named(self, record: TypeId, name: Name) -> Range<usize> {
        match self.index(record) {
            Some(index) => index.by_name.get(&name).map_or(0..0, |&found| found..found + 1),
            None => 0..self.types.members_of(record).len(),
        }
    }

    /// The indices, in order, of the direct members that may overlap or touch some bits.
    pub(super) fn members_near(self, record: TypeId, bits: Range<Bits>) -> impl Iterator<Item = usize> + use<> {
        let members = self.types.members_of(record);
        let Some(Index { by_offset, .. }) = self.index(record) else {
            return (0..members.len()).chain(SmallVec::<[usize; 8]>::new());
        };
        let before_end = &by_offset[..by_offset.partition_point(|entry| members[entry.0].offset <= bits.end)];
        let reaching = &before_end[before_end.partition_point(|entry| entry.1 < bits.start)..];
        let mut found: SmallVec<_> = reaching.iter().map(|entry| entry.0).collect();
        sort_by_number(&mut found, |&index| index as u64);
        (0..0).chain(found)
    }
}
