//! 32-bit iOS: LLVM takes every IR argument apart into words, and aligns none of them.

use super::route::{Route, Spelling, vector_of_words};
use crate::abi::arm::is_legal_vector;
use crate::abi::{Classifier, Kind, Mode, Operand, Value};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

const WORD: Bytes = Bytes(4);

pub(super) struct Apcs<'a>(pub Classifier<'a>);

fn vector_as_words(value: &Value) -> Route {
    Route::coerce(value, if value.size <= WORD { IrType::Int(32) } else { vector_of_words(value) })
}

impl Spelling for Apcs<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.0, &placed.value);
        let has_half_lanes = cx.lane(value).is_some_and(|lane| lane.kind == Kind::Float(FloatFormat::Half));
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => Route::sret(placed),
            _ if has_half_lanes => vector_as_words(value),
            _ if value.is_aggregate() => Route::coerce(value, IrType::int_of_size(value.size.next_power_of_two())),
            _ => Route::extended(cx, value, 32),
        })
    }

    fn argument(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.0, &placed.value);
        Ok(match (placed.mode, value.kind) {
            (Mode::Ignored, _) => Route::IGNORE,
            (Mode::Address, _) => Route::copy(placed),
            (_, Kind::Vector { .. }) if !is_legal_vector(cx, value) => vector_as_words(value),
            (_, Kind::Integer { width: 65.., .. }) => Route::byval(placed.align),
            _ if !value.is_aggregate() => Route::extended(cx, value, 32),
            _ if value.size.0 > 64 => Route::byval(placed.align),
            _ => Route::array_of_words(value, value.align.clamp(Align::of(4), Align::of(8)).bytes()),
        })
    }
}
