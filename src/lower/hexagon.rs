//! Hexagon: a small aggregate is the next integer that holds it.

use super::plain::Plain;
use super::route::{Route, Spelling};
use crate::abi::{Mode, Operand, Value};
use crate::error::Result;
use crate::ir_type::IrType;

pub(super) struct Hexagon<'a>(pub Plain<'a>);

fn integer(value: &Value) -> Route {
    Route::coerce(value, IrType::int_of_size(value.size.next_power_of_two()))
}

impl Spelling for Hexagon<'_> {
    fn result(&mut self, result @ Operand { placed, .. }: &Operand) -> Result<Route> {
        if placed.mode == Mode::Words { Ok(integer(&placed.value)) } else { self.0.result(result) }
    }

    fn argument(&mut self, argument @ Operand { placed, .. }: &Operand) -> Result<Route> {
        if placed.mode == Mode::Words { Ok(integer(&placed.value)) } else { self.0.argument(argument) }
    }
}
