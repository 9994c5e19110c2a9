//! AIX: LLVM maps each IR argument to the parameter area, and loads the first words of a `byval` into registers.

use super::route::{Route, Spelling};
use crate::abi::{Classifier, Mode, Operand, Placed};
use crate::error::Result;

pub(super) struct Aix<'a>(pub Classifier<'a>);

impl Aix<'_> {
    fn spell(&self, placed: &Placed, by_address: Route) -> Route {
        let (cx, value) = (&self.0, &placed.value);
        match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => by_address,
            Mode::Words => Route::byval(placed.align),
            Mode::Parts => Route::halves(cx, value),
            _ if value.is_bit_int() => Route::natural(cx, value),
            _ => Route::extended(cx, value, cx.pointer().size.bits().0 as u32),
        }
    }
}

impl Spelling for Aix<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::sret(placed)))
    }

    fn argument(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::copy(placed)))
    }
}
