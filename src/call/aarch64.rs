//! AAPCS64 6.8, with Apple's and Microsoft's departures from it. LLVM's back end gives out the registers (stage C).

use super::Abi;
use super::carrier::{Carrier, Unit};
use super::homogeneous::Homogeneous;
use super::plan::{Padding, Piece, RegisterDemand, SavedPart};
use super::route::Route;
use super::va_arg::{Fetch, Registers, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::CallRules;
use crate::units::{Align, Bytes};

const HOMOGENEOUS: &str = "a homogeneous aggregate has a floating-point register for each member";
const SMALL: &str = "a composite of up to 16 bytes travels in general registers";
const LARGE: &str = "it is larger than 16 bytes";

pub(super) struct AArch64<'a> {
    planner: Planner<'a>,
    is_variadic: bool,
    /// NGRN. Only GCC's short vectors of floats and packed bit-fields need it.
    next_general: u64,
}

pub(super) fn has_only_pointers(planner: &Planner<'_>, record: &Value) -> bool {
    planner.members(record).iter().all(|member| {
        let value = planner.value(planner.types.base_element(member.ty));
        let is_pointer = value.kind == Kind::Pointer && value.size.0 == 8 && !value.is_atomic;
        is_pointer || planner.summary(&value).is_some_and(|summary| summary.has_only_pointers)
    })
}

impl<'a> AArch64<'a> {
    pub fn new(planner: Planner<'a>, is_variadic: bool) -> Self {
        Self { planner, is_variadic, next_general: 0 }
    }

    fn rules(&self) -> CallRules {
        self.planner.facts().rules
    }

    /// Apple has the caller extend narrow integers.
    fn scalar(&self, value: &Value) -> Route {
        self.planner.extended(value, if self.rules() == CallRules::AppleArm64 { 32 } else { 0 })
    }

    /// 5.4 has only vectors of 8 and 16 bytes. The others travel as the nearest thing to them.
    fn vector(&self, value: &Value, count: u32) -> Route {
        const ODD: &str = "the ABI has no such vector";
        match value.size.0 {
            8 if count.is_power_of_two() => self.planner.natural(value),
            16 if count.is_power_of_two() && count > 1 => self.planner.natural(value),
            ..=2 if self.planner.facts().has_android_vectors => Route::coerce(value, Unit::int(16), ODD),
            ..=4 => Route::coerce(value, Unit::int(32), ODD),
            8 | 16 => Route::coerce(value, Unit::int(32).times(value.size.0 as u32 / 4), ODD),
            _ => Route::by_reference(value, LARGE),
        }
    }

    /// B.6: the alignment of an argument is 8 or 16. Apple and Microsoft count any that is written on the record.
    fn argument_align(&self, value: &Value) -> Align {
        let is_standard = self.rules() == CallRules::Aapcs64;
        let align = if is_standard { self.planner.natural_align(value) } else { value.align };
        align.clamp(Align::of(8), Align::of(16))
    }

    /// B.5, C.10 and C.12: whole doublewords, from an even register if it is aligned to 16.
    fn composite(&self, value: &Value) -> Route {
        let word = match self.argument_align(value).bytes().0 {
            16 if value.size.0 > 8 || !self.planner.is_gcc() => return Route::coerce(value, Unit::int(128), SMALL),
            _ if self.planner.summary(value).is_some_and(|summary| summary.has_only_pointers) => {
                self.planner.unit(&self.planner.pointer())
            }
            _ => Unit::int(64),
        };
        Route::coerce(value, if value.size.0 <= 8 { word.into() } else { Carrier::array(2, word) }, SMALL)
    }

    /// Stage B, and the types that lead LLVM through stage C.
    fn route(&self, value: &Value, is_named: bool) -> Route {
        let planner = &self.planner;
        // Microsoft's variadic functions use no floating-point register, even for named arguments.
        let has_simd_registers = !(self.is_variadic && self.rules() == CallRules::WindowsArm64);
        let is_in_microsofts_list = !has_simd_registers && !is_named;
        match value.kind {
            // LLVM would pass it in a register that the callee does not save.
            Kind::Vector { .. } if is_in_microsofts_list && matches!(value.size.0, 8 | 16) => self.composite(value),
            Kind::Vector { count, .. } => self.vector(value, count),
            _ if !value.is_aggregate() => self.scalar(value),
            // Microsoft's `va_arg` steps over an empty record, which has a size there.
            _ if value.size.is_zero() || (planner.is_left_out(value) && !is_in_microsofts_list) => Route::empty(),
            // B.3, C.2 and C.4.
            _ if let Some(members) = Homogeneous::of(planner, value).filter(|_| has_simd_registers) => {
                let members = if is_named && !planner.is_gcc() { members } else { members.with_narrow_lanes() };
                // On Apple's stack LLVM would not align the array as `va_arg` expects, and does align its members.
                if !is_named
                    && self.rules() == CallRules::AppleArm64
                    && members.base_size().0 == 16
                    && value.align >= Align::of(16)
                {
                    let member = |index| Piece::at(value, members.base_size() * index, members.base);
                    return Route::pieces((0..members.count.into()).map(member), HOMOGENEOUS);
                }
                let stack_align = (self.rules() == CallRules::Aapcs64).then(|| self.argument_align(value));
                Route::coerce(value, members.array(), HOMOGENEOUS).with_each(|piece| piece.stack_align = stack_align)
            }
            // B.4.
            _ if value.size.0 > 16 => Route::by_reference(value, LARGE),
            // Microsoft lets it straddle x7 and the stack, where `va_arg` looks. LLVM never splits clang's array.
            _ if is_in_microsofts_list && value.size.0 > 8 && value.align < Align::of(16) => {
                Route::in_words(value, Bytes(8), SMALL)
            }
            _ => self.composite(value),
        }
    }

    /// Counts the general registers, for the values that GCC places otherwise than LLVM would.
    fn for_gcc(&mut self, value: &Value, route: Route, is_named: bool) -> Result<Route> {
        let planner = self.planner;
        let is_general = route.unit().is_some_and(|unit| unit.lanes == 0 && !unit.is_float());
        if is_general && value.size.0 <= 8 && self.argument_align(value) > Align::of(8) && self.next_general >= 8 {
            return Err(planner.refuse(value, "GCC aligns a packed 128-bit bit-field on the stack, which LLVM cannot"));
        }
        if route.is_indirect() {
            self.next_general += 1;
        } else if is_general {
            let step = route.unit().map_or(1, |unit| unit.store_size().0.div_ceil(8));
            self.next_general = self.next_general.next_multiple_of(step) + value.size.0.div_ceil(8);
        }
        // GCC has no register for such a vector, and after it gives out no more general ones.
        if is_named
            && is_general
            && matches!(value.kind, Kind::Vector { element, .. } if planner.value(element).is_float())
        {
            let unused = 8u64.saturating_sub(std::mem::replace(&mut self.next_general, 8) - 1);
            return Ok(Route { reason: "GCC puts a short vector of floats on the stack", ..route }
                .after(Padding::words(unused as u8, 64)));
        }
        Ok(route)
    }

    /// The general or the SIMD registers of appendix 14.4, where the list counts up to zero.
    fn saved_registers(&self, route: &Route, size: Bytes, align: Align) -> RegisterDemand {
        const GENERAL: Registers = Registers {
            is_float: false,
            counter_offset: 24,
            counter_size: 4,
            step: 8,
            end: 0,
            area_offset: 8,
            scale: 1,
        };
        const SIMD: Registers = Registers { is_float: true, counter_offset: 28, step: 16, area_offset: 16, ..GENERAL };
        let unit = route.unit();
        let demand = match unit.filter(|unit| unit.lanes > 0 || unit.is_float()) {
            Some(member) => {
                let each = member.store_size();
                let lead = if self.planner.is_big_endian() { Bytes(16) - each } else { Bytes::ZERO };
                let part = |index| SavedPart { source: Bytes(16) * index + lead, offset: each * index, size: each };
                SIMD.demand(size.0 / each.0, (0..size.0 / each.0).map(part).collect())
            }
            None => RegisterDemand {
                round_to: align.bytes().0 as i64,
                ..GENERAL.demand(size.0.div_ceil(8), vec![SavedPart::whole(self.planner.lead(route, Bytes(8)), size)])
            },
        };
        RegisterDemand { exhausted: Some(0), ..demand }
    }
}

impl Abi for AArch64<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        let planner = &self.planner;
        Ok(match value.size.0 {
            ..=16
                if planner.is_gcc()
                    && let Kind::Vector { count, .. } = value.kind =>
            {
                self.vector(value, count)
            }
            ..=16 if !value.is_aggregate() => self.scalar(value),
            _ if value.size.is_zero() || planner.is_left_out(value) => Route::empty(),
            _ if let Some(members) = Homogeneous::of(planner, value) => {
                let carrier =
                    if planner.is_gcc() { members.with_narrow_lanes().array() } else { members.whole(planner, value) };
                Route::coerce(value, carrier, HOMOGENEOUS)
            }
            ..=8 if planner.is_big_endian() => Route::coerce(value, Unit::int(64), SMALL),
            ..=8 => Route::integer(value, SMALL),
            9..=16 if value.align < Align::of(16) => Route::words(value, 8, SMALL),
            9..=16 => Route::coerce(value, Unit::int(128), SMALL),
            _ => Route::sret(value, LARGE),
        })
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        let value = &self.planner.seen_through(value);
        let route = self.route(value, is_named);
        if self.planner.is_gcc() { self.for_gcc(value, route, is_named) } else { Ok(route) }
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let (route, planner) = (self.argument(value, false)?, &self.planner);
        let piece = route.first_piece();
        let unit = route.unit();
        let is_packed = self.rules() == CallRules::AppleArm64 && value.is_aggregate() && value.align < Align::of(16);
        let is_wide = unit.is_some_and(|unit| unit.store_size().0 > 8) && !is_packed;
        let align = piece.and_then(|piece| piece.stack_align).unwrap_or(Align::of(if is_wide { 16 } else { 8 }));
        let mut fetch = Stack::of_slots(8).fetch(planner, value, &route, align);
        // C.6: unlike a float, a short aggregate of floats is at the start of its slot.
        if let Some(stack) = fetch.stack.as_mut().filter(|_| planner.seen_through(value).is_aggregate()) {
            stack.parts[0].source = Bytes::ZERO;
        }
        if self.rules() == CallRules::Aapcs64 && fetch.stack.is_some() {
            fetch.registers.push(self.saved_registers(&route, fetch.size(), align));
        }
        Ok(fetch)
    }
}
