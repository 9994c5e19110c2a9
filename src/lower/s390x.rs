//! s390x: every value is one IR value or one pointer, and LLVM gives out the registers as the ABI does.

use super::plan::Extension;
use super::route::{DOUBLE, FLOAT, Route, Spelling, vector_of};
use crate::abi::{Classifier, Kind, Mode, Operand, Placed};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::target::FloatFormat;

pub(super) struct SystemZ<'a>(pub Classifier<'a>);

impl SystemZ<'_> {
    fn spell(&self, placed: &Placed, by_address: Route) -> Route {
        let value = &placed.value;
        match (placed.mode, value.size.0) {
            (Mode::Ignored, _) => Route::IGNORE,
            (Mode::Address, _) => by_address,
            (Mode::Parts, 2) => Route::coerce(value, IrType::Float(FloatFormat::Half)),
            (Mode::Parts, 4) => Route::coerce(value, FLOAT),
            (Mode::Parts, _) => Route::coerce(value, DOUBLE),
            // The back end wants to be told that a narrow integer is no number.
            (Mode::Words, size) => {
                Route::integer(value).with_each(|piece| piece.extension = (size < 8).then_some(Extension::Undefined))
            }
            // LLVM would give each lane a slot.
            (_, size)
                if matches!(value.kind, Kind::Vector { count, .. } if !count.is_power_of_two())
                    && !placed.is_undefined =>
            {
                Route::coerce(value, vector_of(size, IrType::Int(8)))
            }
            _ => Route::extended(&self.0, value, 64),
        }
    }
}

impl Spelling for SystemZ<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::sret(placed)))
    }

    fn argument(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::copy(placed)))
    }
}
