//! PTX: LLVM makes a parameter of bytes of a `byval` argument, and of a result that is an IR struct.

use super::plain::Plain;
use super::route::{Route, Spelling};
use super::whole::own_type;
use crate::abi::{Mode, Operand};
use crate::error::Result;

pub(super) struct Nvptx<'a>(pub Plain<'a>);

impl Spelling for Nvptx<'_> {
    fn result(&mut self, result @ Operand { placed, .. }: &Operand) -> Result<Route> {
        match placed.mode {
            Mode::Memory => Ok(Route::coerce(&placed.value, own_type(&self.0.0, &placed.value))),
            _ => self.0.result(result),
        }
    }

    fn argument(&mut self, argument: &Operand) -> Result<Route> {
        self.0.argument(argument)
    }
}
