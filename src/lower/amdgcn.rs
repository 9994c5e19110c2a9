//! AMD's GPUs: what is in memory is in the stack's address space, or for a kernel in constant memory.

use super::plain::Plain;
use super::plan::Passing;
use super::route::{Route, Spelling};
use super::whole::{member_pieces, own_type};
use crate::abi::{Mode, Operand, Placed, Selected, Value};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::types::Convention;
use crate::units::Bytes;

const CONSTANT_MEMORY: u32 = 4;

pub(super) struct Amdgcn<'a> {
    pub plain: Plain<'a>,
    pub selected: Selected,
}

fn packed(value: &Value) -> Route {
    match value.size.0 {
        ..=2 => Route::coerce(value, IrType::Int(16)),
        3..=4 => Route::coerce(value, IrType::Int(32)),
        _ => Route::array_of_words(value, Bytes(4)),
    }
}

impl Amdgcn<'_> {
    fn in_its_space(&self, mut route: Route, is_by_reference: bool) -> Route {
        if let Passing::Indirect(indirect) = &mut route.passing {
            let is_kernel = self.selected.convention == Convention::Kernel;
            indirect.address_space = if is_kernel { CONSTANT_MEMORY } else { self.plain.0.types.facts().spaces.stack };
            indirect.is_by_reference = is_by_reference;
        }
        route
    }

    /// The spellings that a result and an argument share.
    fn direct(&self, Placed { value, mode, .. }: &Placed) -> Option<Route> {
        let cx = &self.plain.0;
        Some(match mode {
            Mode::Words => packed(value),
            Mode::Parts | Mode::Homogeneous if value.is_aggregate() => Route::coerce(value, own_type(cx, value)),
            Mode::Element | Mode::Homogeneous => Route::natural(cx, value),
            _ => return None,
        })
    }
}

impl Spelling for Amdgcn<'_> {
    fn result(&mut self, result: &Operand) -> Result<Route> {
        let route = self.direct(&result.placed).map_or_else(|| self.plain.result(result), Ok)?;
        Ok(self.in_its_space(route, false))
    }

    fn argument(&mut self, argument @ Operand { placed, is_pinned, .. }: &Operand) -> Result<Route> {
        let is_by_reference = placed.mode == Mode::Address && !is_pinned;
        let route = match placed.mode {
            Mode::Parts => member_pieces(&self.plain.0, &placed.value),
            _ if is_by_reference => Route::copy(placed),
            _ => self.direct(placed).map_or_else(|| self.plain.argument(argument), Ok)?,
        };
        Ok(self.in_its_space(route, is_by_reference))
    }
}
