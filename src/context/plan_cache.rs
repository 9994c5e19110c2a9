//! The call plans that a context has made, by their signatures.

use std::sync::{Arc, PoisonError, RwLock};

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::error::Result;
use crate::lower::CallPlan;
use crate::types::{Convention, Signature, TypeId};

#[derive(Default)]
pub(super) struct PlanCache(RwLock<HashMap<Key, Arc<CallPlan>>>);

#[derive(PartialEq, Eq, Hash)]
struct Key {
    result: TypeId,
    /// The parameters, and then a call's arguments for `...`.
    arguments: SmallVec<[TypeId; 8]>,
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
        let arguments = parameters.iter().chain(extra).copied().collect();
        let key = Key { result, arguments, parameter_count: parameters.len(), is_variadic, is_prototype, convention };
        if let Some(plan) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return Ok(plan.clone());
        }
        let plan = Arc::new(make()?);
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(key, plan.clone());
        Ok(plan)
    }
}
