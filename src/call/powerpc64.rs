//! The 64-bit PowerPC ELF ABIs: version 1 (3.2.3), and version 2 (2.2.4), which adds homogeneous aggregates and small
//! results. Arguments are laid out in a parameter save area, whose first doublewords are in registers.

use super::Abi;
use super::carrier::Unit;
use super::homogeneous::Homogeneous;
use super::plan::{Padding, Piece, SavedPart};
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::{CallRules, FloatFormat};
use crate::units::{Align, Bytes};

const HOMOGENEOUS: &str = "a homogeneous aggregate has a floating-point or vector register for each member";
const AGGREGATE: &str = "an aggregate fills general registers, and then the stack";
const WIDE_VECTOR: &str = "it is wider than a vector register";

pub(super) struct PowerPc64<'a> {
    planner: Planner<'a>,
    /// The next doubleword of the save area, within its quadword.
    next_slot: u64,
}

impl<'a> PowerPc64<'a> {
    pub fn new(planner: Planner<'a>) -> Self {
        Self { planner, next_slot: 0 }
    }

    fn is_version_2(&self) -> bool {
        self.planner.facts().rules == CallRules::PowerPcElfV2
    }

    fn homogeneous(&self, value: &Value) -> Option<Homogeneous> {
        Homogeneous::of(&self.planner, value).filter(|_| self.is_version_2())
    }

    /// The float or vector that is all of a record.
    fn lone_element(&self, value: &Value) -> Option<Value> {
        let is_candidate = |element: &Value| element.is_float() || (element.is_vector() && element.size.0 == 16);
        self.planner.single_element(value).filter(|element| is_candidate(element) && !element.is_atomic)
    }

    /// GCC has no register for a vector of one binary128, unless that is in a homogeneous aggregate.
    fn is_lone_quad_lane(&self, value: &Value) -> bool {
        let Kind::Vector { count: 1, element } = value.kind else { return false };
        self.planner.is_gcc() && self.planner.value(element).kind == Kind::Float(FloatFormat::Quad)
    }

    /// A result that a member of no size keeps from being homogeneous, and that GCC still holds as its one element.
    fn unwrapped_by_gcc(&self, value: &Value) -> Option<Route> {
        let element = self.lone_element(value).filter(|_| self.planner.is_gcc())?;
        match element.kind {
            Kind::Float(FloatFormat::Quad) => Some(self.planner.natural(&element)),
            Kind::Vector { count: 2.., .. } if !self.planner.is_big_endian() => {
                let halves = [8, 0].map(|offset| Piece::at(value, Bytes(offset), Unit::int(64)));
                Some(Route::pieces(halves, "GCC returns such a vector in r3 and r4, with the high half first"))
            }
            _ => None,
        }
    }

    /// Vectors, binary128 and aligned aggregates start on a quadword. IBM's `long double` does not.
    fn argument_align(&self, value: &Value) -> Align {
        let is_quadword = match value.kind {
            Kind::Vector { .. } => value.size.0 == 16,
            Kind::Float(format) => format == FloatFormat::Quad,
            Kind::Complex(part) => self.planner.value(part).kind == Kind::Float(FloatFormat::Quad),
            _ if let Some(element) = self.lone_element(value) => return self.argument_align(&element),
            _ if let Some(members) = self.homogeneous(value) => {
                members.base.lanes > 0 || members.base == Unit::float(FloatFormat::Quad)
            }
            _ => value.is_aggregate() && value.align >= Align::of(16),
        };
        Align::of(if is_quadword { 16 } else { 8 })
    }

    /// What travels the same way in both directions.
    fn simple(&self, value: &Value) -> Option<Route> {
        let planner = &self.planner;
        Some(match value.kind {
            Kind::Complex(part) => planner.halves(&planner.value(part), "a complex value travels as its two parts"),
            Kind::Vector { .. } if value.size.0 < 16 => Route::integer(value, "a short vector travels as an integer"),
            _ if value.is_aggregate() || value.size.0 > 16 => return None,
            _ => planner.extended(value, 64),
        })
    }
}

impl Abi for PowerPc64<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        const SMALL: &str = "an aggregate of up to 16 bytes comes back in r3 and r4";
        Ok(match value.size.0 {
            _ if self.is_lone_quad_lane(value) => Route::in_words(value, Bytes(8), SMALL),
            _ if let Some(route) = self.simple(value) => route,
            _ if value.is_vector() => Route::sret(value, WIDE_VECTOR),
            _ if !self.is_version_2() => Route::sret(value, "an aggregate comes back in memory"),
            _ if let Some(members) = self.homogeneous(value) => Route::coerce(value, members.array(), HOMOGENEOUS),
            _ if let Some(route) = self.unwrapped_by_gcc(value) => route,
            0 => Route::empty(),
            1..=8 => Route::integer(value, SMALL),
            9..=16 => Route::in_words(value, Bytes(8), SMALL),
            _ => Route::sret(value, "it is larger than 16 bytes"),
        })
    }

    fn reserve(&mut self, _: &Value, result: &Route) {
        self.next_slot = result.is_indirect().into();
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        let value = &self.planner.seen_through(value);
        let align = self.argument_align(value);
        let route = match value.size.0 {
            _ if self.is_lone_quad_lane(value) => {
                return Err(self.planner.refuse(value, "GCC puts it on the stack while registers are free"));
            }
            // Without VSX, LLVM would pass a vector's 64-bit lanes as scalars, and forget its alignment.
            16 if !is_named && !self.is_version_2() && align == Align::of(16) => Route::words(value, 16, AGGREGATE),
            _ if let Some(route) = self.simple(value) => route,
            _ if value.is_vector() => Route::by_reference(value, WIDE_VECTOR),
            _ if let Some(element) = self.lone_element(value).filter(|element| !self.is_lone_quad_lane(element)) => {
                Route { reason: "a record of one float or vector travels as that", ..self.planner.natural(&element) }
                    .in_register(true)
            }
            _ if let Some(members) = self.homogeneous(value) => Route::coerce(value, members.array(), HOMOGENEOUS),
            1..=8 => Route::integer(value, AGGREGATE),
            9..=64 => Route::words(value, align.bytes().0, AGGREGATE),
            _ => Route::byval(align, AGGREGATE),
        };
        let start = self.next_slot.next_multiple_of(align.bytes().0 / 8);
        // GCC aligns even an argument of no size, and LLVM does not.
        let skipped = if self.planner.is_gcc() && value.size.is_zero() { start - self.next_slot } else { 0 };
        let slots = match value.kind {
            _ if route.is_by_reference() => 1,
            Kind::Complex(_) => value.size.0.div_ceil(8).max(2),
            _ => value.size.0.div_ceil(8),
        };
        self.next_slot = (start + slots) % 2;
        Ok(route.after(Padding::words(skipped as u8, 64)))
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let (route, planner) = (self.argument(value, false)?, &self.planner);
        let mut fetch = Stack::of_slots(8).fetch(planner, value, &route, self.argument_align(value));
        // Each part of a complex value has its own doubleword.
        if let (Kind::Complex(_), ..16, Some(stack)) = (value.kind, value.size.0, &mut fetch.stack) {
            let size = Bytes(value.size.0 / 2);
            let lead = if planner.is_big_endian() { Bytes(8) - size } else { Bytes::ZERO };
            let part = |index| SavedPart { source: Bytes(8) * index + lead, offset: size * index, size };
            (stack.parts, stack.size) = (vec![part(0), part(1)], Bytes(16));
        }
        Ok(fetch)
    }
}
