//! The spelling that clang has where it knows no better: a scalar is itself, and an aggregate is behind a pointer.
//!
//! SPARC32, m68k, MSP430, Xtensa and the GPUs start from it.

use super::route::{Route, Spelling};
use crate::abi::{Classifier, Mode, Operand, Value};
use crate::error::Result;
use crate::types::{Builtin, Type};

pub(super) struct Plain<'a>(pub Classifier<'a>);

impl Plain<'_> {
    /// An integer that C would promote is extended, even a `short` that is as wide as an `int`.
    pub fn scalar(&self, value: &Value) -> Route {
        let is_short = matches!(self.0.types.value(value.ty), Type::Builtin(Builtin::Short | Builtin::UnsignedShort));
        Route::extended(&self.0, value, self.0.types.facts().int.bits().0 as u32 + u32::from(is_short))
    }
}

impl Spelling for Plain<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => Route::sret(placed),
            Mode::Parts => Route::halves(&self.0, &placed.value),
            Mode::Words => Route::integer(&placed.value),
            _ => self.scalar(&placed.value),
        })
    }

    fn argument(&mut self, Operand { placed, is_pinned, .. }: &Operand) -> Result<Route> {
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address if *is_pinned => Route::copy(placed),
            Mode::Address | Mode::Memory => Route::byval(placed.align),
            Mode::Words => Route::integer(&placed.value),
            _ => self.scalar(&placed.value),
        })
    }
}
