//! WebAssembly: LLVM copies a `byval` into the caller's frame, and passes the address.

use super::route::{Route, Spelling};
use crate::abi::{Classifier, Mode, Operand, Placed};
use crate::error::Result;

pub(super) struct Wasm<'a>(pub Classifier<'a>);

impl Wasm<'_> {
    fn spell(&self, placed: &Placed, by_address: Route) -> Route {
        match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => by_address,
            Mode::Element => Route::natural(&self.0, &placed.value),
            _ => Route::extended(&self.0, &placed.value, 32),
        }
    }
}

impl Spelling for Wasm<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::sret(placed)))
    }

    fn argument(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::byval(placed.align)))
    }
}
