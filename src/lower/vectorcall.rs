//! `vectorcall`: LLVM takes an `inreg` struct for an HVA, and on x86 needs `inreg` on a float or a vector too.

use super::route::{Route, Spelling};
use super::whole::member_struct;
use crate::abi::{Classifier, Mode, Operand, Placed, hva};
use crate::error::Result;
use crate::target::CallRules;

pub(super) struct Vectorcall<'a, S> {
    pub cx: Classifier<'a>,
    /// The spelling of the convention that it extends.
    pub base: S,
}

impl<S> Vectorcall<'_, S> {
    /// The IR for a value that is in `vectorcall`'s own registers.
    fn in_vector_registers(&self, placed: &Placed) -> Option<Route> {
        let (cx, value) = (&self.cx, &placed.value);
        let has_one = placed.register().is_some_and(|register| !register.is_general);
        let members = hva::homogeneous(cx, value).filter(|_| has_one)?;
        Some(match placed.mode {
            Mode::Homogeneous => Route::coerce(value, member_struct(cx, value, &members)),
            _ => Route::natural(cx, value),
        })
    }
}

impl<S: Spelling> Spelling for Vectorcall<'_, S> {
    fn result(&mut self, result: &Operand) -> Result<Route> {
        self.in_vector_registers(&result.placed).map_or_else(|| self.base.result(result), Ok)
    }

    fn argument(&mut self, argument @ Operand { placed, .. }: &Operand) -> Result<Route> {
        match self.in_vector_registers(placed) {
            Some(route) => {
                Ok(route.in_register(placed.value.is_aggregate() || self.cx.facts().rules == CallRules::I386))
            }
            None => self.base.argument(argument),
        }
    }
}
