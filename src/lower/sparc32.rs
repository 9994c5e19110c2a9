//! SPARC32: LLVM copies a `byval` into the caller's frame and passes the address. It adds the `unimp` after an `sret`.

use super::plain::Plain;
use super::route::{Route, Spelling};
use crate::abi::{Mode, Operand};
use crate::error::Result;

pub(super) struct Sparc32<'a>(pub Plain<'a>);

impl Spelling for Sparc32<'_> {
    /// Without `inreg`, LLVM would return a complex `long double` in memory.
    fn result(&mut self, result @ Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.0.result(result)?.in_register(placed.mode == Mode::Parts && placed.value.size.0 == 32))
    }

    fn argument(&mut self, argument: &Operand) -> Result<Route> {
        self.0.argument(argument)
    }
}
