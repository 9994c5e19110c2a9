//! WebAssembly's basic C ABI: scalars are parameters, and aggregates are pointers unless they wrap one scalar.

use super::Abi;
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Planner, Value};
use crate::error::Result;
use crate::units::Align;

const IN_MEMORY: &str = "an aggregate of several scalars goes through a pointer";

pub(super) struct Wasm<'a>(pub Planner<'a>);

impl Wasm<'_> {
    /// `None` for a value that goes through a pointer.
    fn direct(&self, value: &Value) -> Option<Route> {
        let planner = &self.0;
        match () {
            _ if !value.is_aggregate() => Some(planner.extended(value, 32)),
            _ if planner.is_empty(value) => Some(Route::empty()),
            _ => planner.single_element(value).map(|element| Route {
                reason: "a record of one scalar travels as that scalar",
                ..planner.natural(&element)
            }),
        }
    }
}

impl Abi for Wasm<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        Ok(self.direct(value).unwrap_or_else(|| Route::sret(value, IN_MEMORY)))
    }

    fn argument(&mut self, value: &Value, _: bool) -> Result<Route> {
        let value = &self.0.seen_through(value);
        Ok(self.direct(value).unwrap_or_else(|| Route::byval(value.align, IN_MEMORY)))
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let route = self.direct(value).unwrap_or_else(|| Route::by_reference(value, IN_MEMORY));
        let unit = route.unit();
        if unit.is_some_and(|unit| unit.lanes > 0) {
            return Err(self.0.refuse(value, "without SIMD, LLVM passes each lane of a vector by itself"));
        }
        let align = unit.map_or(Align::ONE, |unit| Align::of(unit.store_size().next_power_of_two().0));
        Ok(Stack::of_slots(4).fetch(&self.0, value, &route, align))
    }
}
