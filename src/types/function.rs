//! Function types.

use super::{Convention, TypeId};
use crate::journal::Rows;

/// A function type.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Signature<'a> {
    /// The result type, which may be `void`.
    pub result: TypeId,
    /// The parameter types. Arrays and functions among them become pointers.
    pub parameters: &'a [TypeId],
    /// It ends in `...`.
    pub is_variadic: bool,
    /// `false` for `int f()` before C23, which says nothing of the parameters.
    pub is_prototype: bool,
    /// The calling convention.
    pub convention: Convention,
}

impl<'a> Signature<'a> {
    /// A prototype with the target's own convention.
    pub fn new(result: TypeId, parameters: &'a [TypeId]) -> Self {
        Self { result, parameters, is_variadic: false, is_prototype: true, convention: Convention::C }
    }

    /// Adds `...`.
    pub fn variadic(self) -> Self {
        Self { is_variadic: true, ..self }
    }

    /// The same with other parameters.
    pub(crate) fn with_parameters(self, parameters: &[TypeId]) -> Signature<'_> {
        let Self { result, is_variadic, is_prototype, convention, .. } = self;
        Signature { result, parameters, is_variadic, is_prototype, convention }
    }

    /// The result, then the parameters.
    pub(crate) fn values(&self) -> impl Iterator<Item = TypeId> + use<'a> {
        std::iter::once(self.result).chain(self.parameters.iter().copied())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FunctionData {
    pub result: TypeId,
    pub parameters: Rows,
    pub is_variadic: bool,
    pub is_prototype: bool,
    pub convention: Convention,
}
