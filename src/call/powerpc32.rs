//! The 32-bit PowerPC System V ABI, 3.2.3, as Linux has it: every struct and union goes through a pointer.
//!
//! The compilers disagree on the rest. For clang a complex value is a struct, and LLVM takes a vector apart. For GCC
//! both are words in general registers, a vector only up to 8 bytes.

use super::Abi;
use super::carrier::{Scalar, Unit};
use super::plan::{Padding, RegisterDemand, SavedPart};
use super::route::Route;
use super::va_arg::{Fetch, Registers, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::units::{Align, Bytes};

/// r3 to r10.
const REGISTERS: u64 = 8;
const COPIED: &str = "the ABI passes such a value through a pointer";

pub(super) struct PowerPc32<'a> {
    planner: Planner<'a>,
    used: u64,
}

/// How many general registers LLVM gives a direct value, and what the first one's number is a multiple of.
fn registers(route: &Route) -> (u64, u64) {
    match route.unit() {
        Some(Unit { scalar: Scalar::Float(_), .. }) | None => (0, 1),
        Some(unit) => {
            let words = unit.times(0).store_size().0.div_ceil(4);
            (words * u64::from(unit.lanes.max(1)) * route.all_pieces().len() as u64, words)
        }
    }
}

impl<'a> PowerPc32<'a> {
    pub fn new(planner: Planner<'a>) -> Self {
        Self { planner, used: 0 }
    }

    /// LLVM aligns to 8 the start of what it has taken apart, and `va_arg` expects that of a vector.
    fn is_aligned_on_stack(&self, value: &Value, is_named: bool) -> bool {
        value.is_vector() && value.size.0 >= 8 && !is_named && !self.planner.is_gcc()
    }

    /// Clang's caller leaves out the unused lanes of a variadic vector, which decides whether it fits the registers.
    fn without_unused_lanes(&self, value: Value, is_named: bool) -> Value {
        match value.kind {
            Kind::Vector { element, count } if !is_named && self.planner.value(element).size.0 == 8 => {
                Value { size: Bytes(8) * count.into(), ..value }
            }
            _ => value,
        }
    }

    /// `None` for a value that goes through a pointer.
    fn direct(&self, value: &Value, is_named: bool) -> Option<Route> {
        const WORDS: &str = "GCC passes it as words in general registers";
        let is_gcc = self.planner.is_gcc();
        match value.kind {
            Kind::Complex(_) | Kind::Vector { .. } if is_gcc && value.size.0 <= 8 => Some(Route::integer(value, WORDS)),
            Kind::Complex(_) if is_gcc => Some(Route::in_words(value, Bytes(4), WORDS)),
            Kind::Vector { .. } if is_gcc => None,
            // LLVM would give each lane a register of its own kind, and clang's `va_arg` looks in the general ones.
            Kind::Vector { element, .. } if !is_named => {
                let word = self.planner.value(element).size.clamp(Bytes(4), Bytes(8));
                Some(Route::in_words(value, word, "`va_arg` looks for a vector in general registers"))
            }
            Kind::Integer { width: 65.., .. } => None,
            _ => (!value.is_aggregate()).then(|| self.planner.extended(value, 32)),
        }
    }
}

impl Abi for PowerPc32<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        Ok(self.direct(value, true).unwrap_or_else(|| Route::sret(value, "it comes back in memory")))
    }

    fn reserve(&mut self, _: &Value, result: &Route) {
        self.used = result.is_indirect().into();
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        let value = &self.without_unused_lanes(self.planner.seen_through(value), is_named);
        let Some(route) = self.direct(value, is_named) else {
            self.used += 1;
            // Here LLVM copies a `byval` into the caller's frame, and passes the address.
            return Ok(Route::byval(value.align, COPIED));
        };
        let (words, step) = registers(&route);
        // No value is split between registers and the stack. LLVM knows that only of a doubleword.
        let free = REGISTERS.saturating_sub(self.used);
        let start = self.used.next_multiple_of(step);
        let is_split = route.all_pieces().len() > 1 && start + words > REGISTERS;
        self.used = start + words;
        let route = if is_split && self.is_aligned_on_stack(value, is_named) {
            Route::in_words(value, Bytes(8), route.reason)
        } else {
            route
        };
        Ok(route.after(Padding::words(if is_split { free as u8 } else { 0 }, 32)))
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
        let planner = &self.planner;
        let value = &self.without_unused_lanes(planner.seen_through(value), false);
        let route = self.direct(value, false).unwrap_or_else(|| Route::by_reference(value, COPIED));
        let (_, step) = registers(&route);
        let align = Align::of(if value.is_float() || self.is_aligned_on_stack(value, false) { 8 } else { 4 * step });
        let mut fetch = Stack { pointer_offset: 4, slot: 4 }.fetch(planner, value, &route, align);
        let size = fetch.size();
        let demand = if value.is_float() {
            FLOAT.demand(size.0 / 8, vec![SavedPart::whole(Bytes(32), size)])
        } else {
            // A doubleword starts in r3, r5, r7 or r9.
            let parts = vec![SavedPart::whole(planner.lead(&route, Bytes(4)), size)];
            RegisterDemand { round_to: step as i64, ..GENERAL.demand(size.0.div_ceil(4), parts) }
        };
        fetch.registers.push(RegisterDemand { exhausted: Some(8), ..demand });
        Ok(fetch)
    }
}
