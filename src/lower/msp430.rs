//! MSP430: a complex value is one IR struct, so that LLVM keeps its parts together.

use super::plain::Plain;
use super::route::{Route, Spelling};
use crate::abi::Operand;
use crate::error::Result;
use crate::ir_type::IrType;

pub(super) struct Msp430<'a>(pub Plain<'a>);

impl Spelling for Msp430<'_> {
    /// LLVM itself adds the pointer for a complex result that is too wide for the registers.
    fn result(&mut self, result @ Operand { placed, .. }: &Operand) -> Result<Route> {
        if placed.value.is_complex() { Ok(Route::halves(&self.0.0, &placed.value)) } else { self.0.result(result) }
    }

    fn argument(&mut self, argument @ Operand { placed, .. }: &Operand) -> Result<Route> {
        match placed.value.is_complex() {
            true => Ok(Route::coerce(&placed.value, IrType::in_memory(self.0.0.types, placed.value.ty))),
            false => self.0.argument(argument),
        }
    }
}
