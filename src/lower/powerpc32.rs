//! 32-bit PowerPC: LLVM copies a `byval` into the caller's frame, and passes the address.

use super::route::{Route, Spelling};
use crate::abi::{Classifier, Mode, Operand, Placed};
use crate::error::Result;
use crate::units::Bytes;

const WORD: Bytes = Bytes(4);
const DOUBLEWORD: Bytes = Bytes(8);

pub(super) struct PowerPc32<'a>(pub Classifier<'a>);

impl PowerPc32<'_> {
    fn spell(&self, placed: &Placed, by_address: Route) -> Route {
        let value = &placed.value;
        let word = match placed.mode {
            Mode::Ignored => return Route::IGNORE,
            Mode::Address => return by_address,
            Mode::Words if value.size <= DOUBLEWORD => return Route::integer(value),
            // LLVM aligns only doublewords, in registers and on the stack.
            Mode::Words | Mode::Parts => placed.align.bytes().max(WORD),
            _ => return Route::extended(&self.0, value, 32),
        };
        // LLVM would split the words between the registers that are left and the stack.
        Route::words(value, word).after(placed.skipped, WORD)
    }
}

impl Spelling for PowerPc32<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::sret(placed)))
    }

    fn argument(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::byval(placed.align)))
    }
}
