//! The plans of a call's arguments. Most calls have few, which need no allocation and are written in place.

use std::fmt;
use std::ops::Deref;

use super::plan::ValuePlan;

#[derive(Clone)]
pub(crate) struct Arguments {
    few: [ValuePlan; 4],
    /// How many of `few` are in use.
    count: usize,
    /// All of them, if they are not in `few`.
    many: Vec<ValuePlan>,
}

impl Arguments {
    #[inline(always)]
    pub fn none() -> Self {
        Vec::new().into()
    }

    /// Gives a list that is empty this many blank plans.
    #[inline(always)]
    pub(super) fn blanks(&mut self, count: usize) -> &mut [ValuePlan] {
        if count <= self.few.len() {
            self.count = count;
            return &mut self.few[..count];
        }
        self.many.resize_with(count, ValuePlan::blank);
        &mut self.many
    }
}

impl From<Vec<ValuePlan>> for Arguments {
    #[inline(always)]
    fn from(many: Vec<ValuePlan>) -> Self {
        Self { few: [ValuePlan::blank(), ValuePlan::blank(), ValuePlan::blank(), ValuePlan::blank()], count: 0, many }
    }
}

impl Deref for Arguments {
    type Target = [ValuePlan];

    #[inline]
    fn deref(&self) -> &[ValuePlan] {
        if self.many.is_empty() { &self.few[..self.count] } else { &self.many }
    }
}

impl PartialEq for Arguments {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Arguments {}

impl fmt::Debug for Arguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
