//! m68k: LLVM has the stack, `d0`, `d1` and `a0`, and cannot name the other registers of GCC's results.

use super::plain::Plain;
use super::plan::Piece;
use super::route::{Route, Spelling};
use crate::abi::m68k::{A1, FP0};
use crate::abi::{Mode, Operand};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::units::Bytes;

pub(super) struct M68k<'a>(pub Plain<'a>);

impl Spelling for M68k<'_> {
    fn result(&mut self, result @ Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (self.0.0, &placed.value);
        match placed.register() {
            Some(FP0) => Err(cx.refuse(value, "it comes back in fp0, which LLVM cannot name")),
            Some(A1) => Err(cx.refuse(value, "its address is in a1, which LLVM cannot name")),
            Some(_) if placed.mode == Mode::Scalar && cx.quirks().results_take_fp0_and_a1 => {
                Ok(Route::unextended(&cx, value))
            }
            _ => self.0.result(result),
        }
    }

    fn argument(&mut self, argument @ Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(match placed.mode {
            Mode::Words => Route::pieces([Piece::right_justified(Bytes::ZERO, placed.value.size, IrType::Int(32))]),
            _ => self.0.argument(argument)?,
        })
    }
}
