//! The call plans that a context has made, by their signatures.

use std::hash::BuildHasher;
use std::sync::{Arc, PoisonError, RwLock};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::error::Result;
use crate::lower::{CallPlan, ValuePlan};
use crate::types::{Convention, Signature, TypeId};

#[derive(Default)]
pub(super) struct PlanCache {
    entries: RwLock<HashTable<Entry>>,
    hasher: DefaultHashBuilder,
}

/// A plan has its own types, so only the rest of its signature is kept beside it.
struct Entry {
    hash: u64,
    form: Form,
    plan: Arc<CallPlan>,
}

#[derive(Clone, Copy, PartialEq)]
struct Form {
    parameter_count: usize,
    is_variadic: bool,
    is_prototype: bool,
    convention: Convention,
}

impl PlanCache {
    /// A failure is not kept, since a type that is incomplete now may be defined later.
    pub fn get_or_make(
        &self,
        signature: &Signature<'_>,
        extra: &[TypeId],
        make: impl FnOnce() -> Result<CallPlan>,
    ) -> Result<Arc<CallPlan>> {
        let &Signature { result, parameters, is_variadic, is_prototype, convention } = signature;
        let form = Form { parameter_count: parameters.len(), is_variadic, is_prototype, convention };
        let hash = self.hasher.hash_one((result, parameters, extra));
        let is_wanted = |entry: &Entry| {
            let has_types = |values: &[ValuePlan], types: &[TypeId]| {
                values.len() == types.len() && values.iter().zip(types).all(|(value, &ty)| value.ty == ty)
            };
            let (own_parameters, own_extra) = entry.plan.arguments().split_at(entry.form.parameter_count);
            entry.form == form
                && entry.plan.result.ty == result
                && has_types(own_parameters, parameters)
                && has_types(own_extra, extra)
        };
        if let Some(entry) = self.entries.read().unwrap_or_else(PoisonError::into_inner).find(hash, is_wanted) {
            return Ok(entry.plan.clone());
        }
        let made = Entry { hash, form, plan: Arc::new(make()?) };
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        Ok(entries.entry(hash, is_wanted, |entry| entry.hash).or_insert(made).get().plan.clone())
    }
}
