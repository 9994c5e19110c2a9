//! BPF: clang declares any function, though LLVM compiles only those that have a placement. The rest must be inlined.

use super::plain::Plain;
use super::route::{Route, Spelling};
use crate::abi::{Mode, Operand, Placed};
use crate::error::Result;
use crate::units::Bytes;

const WORD: Bytes = Bytes(8);

pub(super) struct Bpf<'a>(pub Plain<'a>);

/// An aggregate of two registers is an array.
fn as_pair(placed: &Placed) -> Option<Route> {
    (placed.mode == Mode::Words && placed.value.size > WORD).then(|| Route::array_of_words(&placed.value, WORD))
}

impl Spelling for Bpf<'_> {
    /// The caller extends a narrow result.
    fn result(&mut self, result: &Operand) -> Result<Route> {
        let route = as_pair(&result.placed).map_or_else(|| self.0.result(result), Ok)?;
        Ok(route.with_each(|piece| piece.extension = None))
    }

    fn argument(&mut self, argument: &Operand) -> Result<Route> {
        as_pair(&argument.placed).map_or_else(|| self.0.argument(argument), Ok)
    }
}
