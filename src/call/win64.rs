//! Microsoft's x64 calling convention: every argument has one 8-byte slot, and only its size decides what is in it.

use super::Abi;
use super::carrier::Unit;
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::{CallRules, FloatFormat};
use crate::types::Builtin;
use crate::units::Align;

const VARIADIC_VECTOR: &str = "`va_arg` looks for it as for an aggregate of its size";
const ODD_SIZE: &str = "its size is not 1, 2, 4 or 8 bytes";

pub(super) struct Win64<'a>(pub Planner<'a>);

impl Win64<'_> {
    fn is_lone_float(&self, value: &Value) -> bool {
        matches!(value.kind, Kind::Vector { element, count: 1 } if self.0.value(element).is_float())
    }

    /// `None` for a value that goes through a pointer. LLVM makes that pointer itself for vectors.
    fn direct(&self, value: &Value) -> Result<Option<Route>> {
        let planner = &self.0;
        Ok(match value.kind {
            Kind::Opaque if value.is_atomic => {
                return Err(planner.refuse(value, "clang spreads an atomic aggregate over several slots"));
            }
            _ if value.is_aggregate() => (value.has_integer_size() && !planner.has_flexible_array(value))
                .then(|| Route::integer(value, "an aggregate of 1, 2, 4 or 8 bytes travels as an integer")),
            Kind::Vector { .. } if planner.is_gcc() => {
                value.has_integer_size().then(|| Route::integer(value, "a short vector travels as an integer"))
            }
            Kind::Float(FloatFormat::Half) if planner.is_gcc() => {
                Some(Route::integer(value, "GCC has vector registers only for `float` and `double`"))
            }
            _ if value.is_atomic || value.is_vector() => Some(planner.natural(value)),
            // Outside Windows, clang leaves `long double` to LLVM.
            Kind::Float(_)
                if value.ty == Builtin::LongDouble.id()
                    && planner.facts().rules == CallRules::SystemV
                    && !planner.is_gcc() =>
            {
                Some(planner.natural(value))
            }
            _ => value.has_integer_size().then(|| planner.extended(value, if value.is_bit_int() { 0 } else { 8 })),
        })
    }
}

impl Abi for Win64<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        Ok(self.direct(value)?.unwrap_or_else(|| match value.kind {
            _ if self.0.is_gcc() && self.0.is_empty(value) => Route::empty(),
            _ if self.0.is_gcc() && (value.is_float() || self.is_lone_float(value)) => Route::sret(value, ODD_SIZE),
            Kind::Vector { .. } if value.size.0 == 16 => {
                Route::coerce(value, Unit::int(64).times(2), "it comes back in XMM0")
            }
            Kind::Integer { is_bit_int: false, .. } | Kind::Float(FloatFormat::Quad) => {
                Route::coerce(value, Unit::int(64).times(2), "a 128-bit scalar comes back in XMM0")
            }
            _ => Route::sret(value, ODD_SIZE),
        }))
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        if self.0.is_gcc() && self.is_lone_float(value) {
            return Ok(Route::by_reference(value, "GCC has no register for a vector of one float"));
        }
        // LLVM would widen it and pass a pointer, or spread it over several slots.
        if !is_named && value.is_vector() {
            let pass = if value.has_integer_size() { Route::integer } else { Route::by_reference };
            return Ok(pass(value, VARIADIC_VECTOR));
        }
        Ok(self.direct(value)?.unwrap_or_else(|| Route::by_reference(value, ODD_SIZE)))
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let route = match value.has_integer_size() {
            true => self.argument(value, false)?,
            false => Route::by_reference(value, ODD_SIZE),
        };
        Ok(Stack::of_slots(8).fetch(&self.0, value, &route, Align::ONE))
    }
}
