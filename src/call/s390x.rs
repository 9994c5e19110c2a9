//! The s390x ELF ABI supplement, 1.2.3: a value of 1, 2, 4 or 8 bytes has a register, and any other is a pointer.

use super::Abi;
use super::carrier::Unit;
use super::plan::{Extension, SavedPart};
use super::route::Route;
use super::va_arg::{Fetch, Registers, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

pub(super) struct SystemZ<'a>(pub Planner<'a>);

impl SystemZ<'_> {
    fn has_vector_register(&self, value: &Value) -> bool {
        value.is_vector() && value.size.0 <= 16 && self.0.facts().vector_unit.is_some()
    }

    /// What is inside any structs of exactly one member.
    fn unwrapped(&self, value: &Value) -> Value {
        let mut value = *value;
        while let [member] = self.0.members(&value)
            && !self.0.types.is_union(value.ty)
            && member.offset.is_zero()
        {
            value = self.0.value(member.ty);
        }
        value
    }
}

impl Abi for SystemZ<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        let is_simple = !value.is_aggregate() && !value.is_vector() && value.size.0 <= 8;
        Ok(match () {
            _ if is_simple || self.has_vector_register(value) => self.0.extended(value, 64),
            _ => Route::sret(value, "only a scalar of up to 8 bytes comes back in a register"),
        })
    }

    fn argument(&mut self, value: &Value, _: bool) -> Result<Route> {
        let value = &self.0.seen_through(value);
        let (planner, inner) = (&self.0, self.unwrapped(value));
        Ok(match value.kind {
            _ if self.has_vector_register(&inner) && inner.size == value.size => planner.natural(&inner),
            _ if !value.has_integer_size() => Route::by_reference(value, "its size is not 1, 2, 4 or 8 bytes"),
            Kind::Record(_) if inner.is_float() && !inner.is_atomic => {
                let format = match value.size.0 {
                    2 => FloatFormat::Half,
                    4 => FloatFormat::Single,
                    _ => FloatFormat::Double,
                };
                Route::coerce(value, Unit::float(format), "a struct of one float travels as a float")
            }
            Kind::Record(_) if !planner.has_flexible_array(value) => {
                let extension = (value.size.0 < 8).then_some(Extension::Undefined);
                let route = Route::integer(value, "a record of 1, 2, 4 or 8 bytes travels as an integer");
                route.with_each(|piece| piece.extension = extension)
            }
            Kind::Integer { .. } | Kind::Float(_) | Kind::Pointer => planner.extended(value, 64),
            _ => Route::by_reference(value, "no register holds a value of this kind"),
        })
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        const GENERAL: Registers = Registers {
            is_float: false,
            counter_offset: 0,
            counter_size: 8,
            step: 1,
            end: 5,
            area_offset: 24,
            scale: 8,
        };
        const FLOAT: Registers = Registers { is_float: true, counter_offset: 8, end: 4, ..GENERAL };
        let (route, planner) = (self.argument(value, false)?, &self.0);
        let stack = Stack { pointer_offset: 16, slot: 8 };
        let mut fetch = stack.fetch(planner, value, &route, Align::ONE);
        let size = fetch.size();
        // The save area has r2 at 16 and f0 at 128. A float is at the start of its register, and an integer at the end.
        match route.unit() {
            Some(Unit { lanes: 1.., .. }) => fetch.stack = Some(stack.take(size, Align::ONE, Bytes::ZERO)),
            Some(unit) if unit.is_float() => {
                fetch.registers.push(FLOAT.demand(1, vec![SavedPart::whole(Bytes(128), size)]))
            }
            _ => fetch.registers.push(GENERAL.demand(1, vec![SavedPart::whole(Bytes(24) - size, size)])),
        }
        Ok(fetch)
    }
}
