//! BPF: clang declares any function, though LLVM compiles only those that have a placement. The rest must be inlined.

use super::plain::Plain;
use super::route::{Route, Spelling};
use crate::abi::{Mode, Operand};
use crate::error::Result;
use crate::units::Bytes;

const WORD: Bytes = Bytes(8);

pub(super) struct Bpf<'a>(pub Plain<'a>);

impl Spelling for Bpf<'_> {
    /// The caller extends a narrow result.
    fn result(&mut self, result: &Operand) -> Result<Route> {
        Ok(self.0.result(result)?.with_each(|piece| piece.extension = None))
    }

    fn argument(&mut self, argument @ Operand { placed, .. }: &Operand) -> Result<Route> {
        match placed.mode {
            Mode::Words if placed.value.size > WORD => Ok(Route::array_of_words(&placed.value, WORD)),
            _ => self.0.argument(argument),
        }
    }
}
