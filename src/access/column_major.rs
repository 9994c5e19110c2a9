//! Arrays whose first index varies fastest, as Fortran's do. Only the whole and its single elements are contiguous.

use std::fmt::Write;

use smallvec::SmallVec;

use super::cursor::Sequence;
use crate::types::{Type, TypeId, Types};

pub(super) struct ColumnMajor {
    /// From the first dimension.
    pub counts: SmallVec<[u64; 4]>,
    /// All the elements, in the order of memory.
    pub elements: Sequence,
}

impl ColumnMajor {
    pub fn of(types: &Types, ty: TypeId) -> Option<Self> {
        let Type::Array { element, stride, .. } = types.get(ty) else { return None };
        if !types.is_column_major(element, stride) {
            return None;
        }
        let (mut counts, mut element) = (SmallVec::new(), types.canonical(ty));
        while let Type::Array { element: inner, count, .. } = types.written(element) {
            counts.push(count?);
            element = inner;
        }
        Some(Self { elements: Sequence { element, count: Some(counts.iter().product()), stride }, counts })
    }

    /// Extends a path by the indices of the element that is at this position in memory.
    pub fn push_indices(&self, path: &mut String, mut position: u64) {
        for count in &self.counts {
            let _ = write!(path, "[{}]", position % count);
            position /= count;
        }
    }
}
