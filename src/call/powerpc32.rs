//! The 32-bit PowerPC System V ABI, 3.2.3, as Linux has it: every aggregate goes through a pointer.

use super::Abi;
use super::plan::{RegisterDemand, SavedPart};
use super::route::Route;
use super::va_arg::{Fetch, Registers, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

pub(super) struct PowerPc32<'a>(pub Planner<'a>);

fn is_in_memory(value: &Value) -> bool {
    value.is_aggregate() || matches!(value.kind, Kind::Integer { width: 65.., .. })
}

impl Abi for PowerPc32<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        Ok(match () {
            _ if is_in_memory(value) => Route::sret(value, "an aggregate comes back in memory"),
            _ => self.0.extended(value, 32),
        })
    }

    fn argument(&mut self, value: &Value, _: bool) -> Result<Route> {
        let value = &self.0.seen_through(value);
        Ok(match () {
            // Here LLVM copies a `byval` into the caller's frame, and passes the address.
            _ if is_in_memory(value) => {
                Route::byval(value, value.align, "an aggregate is passed as the address of a copy")
            }
            _ => self.0.extended(value, 32),
        })
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        const GENERAL: Registers = Registers {
            is_float: false,
            counter_offset: 0,
            counter_size: 1,
            step: 1,
            end: 8,
            area_offset: 8,
            scale: 4,
        };
        const FLOAT: Registers = Registers { is_float: true, counter_offset: 1, scale: 8, ..GENERAL };
        let planner = &self.0;
        if value.is_vector() || value.kind == Kind::Float(FloatFormat::Single) {
            return Err(planner.refuse(value, "LLVM does not pass it as it lies in memory"));
        }
        let route = if is_in_memory(value) { Route::by_reference(value, "") } else { planner.natural(value) };
        let align = Align::of(if value.size.0 >= 8 { 8 } else { 4 });
        let mut fetch = Stack { pointer_offset: 4, slot: 4 }.fetch(planner, value, &route, align);
        let size = fetch.size();
        let demand = if value.is_float() {
            FLOAT.demand(size.0 / 8, vec![SavedPart::whole(Bytes(32), size)])
        } else {
            // A `long long` starts in r3, r5, r7 or r9.
            let count = size.0.div_ceil(4);
            let parts = vec![SavedPart::whole(planner.lead(&route, Bytes(4)), size)];
            RegisterDemand { round_to: count as i64, ..GENERAL.demand(count, parts) }
        };
        fetch.registers.push(RegisterDemand { exhausted: Some(8), ..demand });
        Ok(fetch)
    }
}
