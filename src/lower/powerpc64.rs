//! 64-bit PowerPC: LLVM maps IR arguments to the parameter save area, and packs the elements of an array.

use super::plan::Piece;
use super::route::{Route, Spelling};
use super::whole::{member_array, only_member};
use crate::abi::{Classifier, Mode, Operand, Placed, Value, powerpc64};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::units::Bytes;

const DOUBLEWORD: Bytes = Bytes(8);
const QUADWORD: Bytes = Bytes(16);

pub(super) struct PowerPc64<'a>(pub Classifier<'a>);

fn has_quad_lane(cx: &Classifier<'_>, value: &Value) -> bool {
    cx.lane(value).is_some_and(|lane| lane.is_float() && lane.size == QUADWORD)
}

impl PowerPc64<'_> {
    /// What is spelt the same way in both directions.
    fn spell(&self, placed: &Placed) -> Route {
        let (cx, value) = (&self.0, &placed.value);
        match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Parts => Route::halves(cx, value),
            Mode::Homogeneous => {
                let members = powerpc64::homogeneous(cx, value).expect("it was placed as homogeneous");
                Route::coerce(value, member_array(cx, &members))
            }
            Mode::Words => Route::integer(value),
            _ => Route::extended(cx, value, 64),
        }
    }
}

impl Spelling for PowerPc64<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(match placed.mode {
            Mode::Address => Route::sret(placed),
            Mode::Words if placed.value.size > DOUBLEWORD => Route::pieces(
                placed.locations.iter().map(|half| Piece::at(&placed.value, half.offset, IrType::Int(64))),
            ),
            _ => self.spell(placed),
        })
    }

    fn argument(&mut self, Operand { placed, is_named, .. }: &Operand) -> Result<Route> {
        let (cx, value, align) = (&self.0, &placed.value, placed.align);
        Ok(match (placed.mode, value.size.0) {
            (Mode::Address, _) => Route::copy(placed),
            // Without VSX, LLVM would pass a vector's 64-bit lanes as scalars, and forget its alignment.
            (_, 16) if !is_named && cx.is_big_endian() && align.bytes() == QUADWORD => {
                Route::array_of_words(value, QUADWORD)
            }
            (Mode::Element, _) => Route::natural(cx, value).in_register(true),
            (Mode::Homogeneous, _) if let Some(only) = only_member(cx, value).filter(|it| !has_quad_lane(cx, it)) => {
                Route::natural(cx, &only).in_register(true)
            }
            (Mode::Words, 9..=64) => Route::array_of_words(value, align.bytes()),
            (Mode::Words, 0 | 65..) => Route::byval(align),
            _ => self.spell(placed),
        })
    }
}
