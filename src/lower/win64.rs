//! Microsoft's x64 convention: every IR argument has one slot, as every argument does.

use super::route::{Route, Spelling, vector_of};
use crate::abi::{Classifier, Mode, Operand, Placed, Selected, win64};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::types::Builtin;

pub(super) struct Win64<'a> {
    pub cx: Classifier<'a>,
    pub selected: Selected,
}

impl Win64<'_> {
    fn spell(&self, placed: &Placed, is_named: bool, by_address: Route) -> Result<Route> {
        let (cx, value) = (&self.cx, &placed.value);
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => by_address,
            Mode::Words if placed.is_undefined => return Err(cx.refuse(value, placed.reason)),
            Mode::Words if is_named && win64::is_m64(cx, value) => Route::natural(cx, value),
            Mode::Words if cx.types.stores_member_pointers(value.ty) && cx.members(value).len() == 1 => {
                Route::coerce(value, IrType::POINTER)
            }
            Mode::Words => Route::integer(value),
            Mode::Parts => Route::coerce(value, vector_of(2, IrType::Int(64))),
            // Only `_Bool` is extended.
            _ => Route::extended(cx, value, if value.is_bit_int() { 0 } else { 8 }),
        })
    }
}

impl Spelling for Win64<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        self.spell(placed, true, Route::sret(placed))
    }

    fn argument(&mut self, Operand { placed, is_named, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.cx, &placed.value);
        // LLVM makes the copy of these itself.
        if (*is_named && win64::is_intrinsic_vector(cx, value))
            || (cx.facts().has_unix_long_double && value.ty == Builtin::LongDouble.id())
            || win64::is_foreign_long_double(cx, self.selected, value)
        {
            return Ok(Route::natural(cx, value));
        }
        self.spell(placed, *is_named, Route::copy(placed))
    }
}
