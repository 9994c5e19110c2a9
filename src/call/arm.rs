//! AAPCS32 6.4 and 6.5, and its VFP variant, 7.1. LLVM's back end gives out the registers (stage C).

use super::Abi;
use super::carrier::{Carrier, Scalar, Unit};
use super::homogeneous::Homogeneous;
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::{FloatAbi, FloatFormat};
use crate::units::Align;

const ODD_VECTOR: &str = "the ABI has no such vector";

pub(super) struct Arm<'a> {
    planner: Planner<'a>,
    /// A variadic function follows the base standard for its named arguments and its result too.
    uses_vfp: bool,
    /// A bit for each of s0 to s15 that is free. Only GCC's vectors need them counted.
    free_singles: u16,
}

impl<'a> Arm<'a> {
    pub fn new(planner: Planner<'a>, is_variadic: bool) -> Self {
        Self { planner, uses_vfp: planner.facts().float_abi == FloatAbi::Hard && !is_variadic, free_singles: u16::MAX }
    }

    /// 7.1.2.1: a candidate for the VFP registers.
    fn candidate(&self, value: &Value) -> Option<Homogeneous> {
        let is_wanted = self.uses_vfp && (value.is_aggregate() || self.planner.is_gcc());
        is_wanted.then(|| Homogeneous::of_part(&self.planner, value))?
    }

    /// C.1.vfp and C.2.vfp. Doubles stand in for GCC's vectors, so LLVM does not know to start at a quadword register.
    fn take_registers(&mut self, value: &Value, members: Homogeneous) -> Result<()> {
        let (run, width) =
            (((1u32 << value.size.0.div_ceil(4)) - 1) as u16, members.base_size().0.div_ceil(4) as usize);
        let first_free = |step| {
            let runs = (0..=16 - run.count_ones()).step_by(step).map(|start| run << start);
            runs.into_iter().find(|&run| self.free_singles & run == run)
        };
        let taken = first_free(width);
        if taken != first_free(width.min(2)) {
            return Err(self.planner.refuse(value, "GCC skips to a quadword register, which LLVM does only with NEON"));
        }
        self.free_singles &= !taken.unwrap_or(u16::MAX);
        Ok(())
    }

    fn homogeneous(&self, value: &Value) -> Option<Route> {
        let members = self.candidate(value)?;
        let reason = "a homogeneous aggregate has a floating-point register for each member";
        // GCC follows the ABI with or without NEON. Without it, LLVM would pass each lane as a scalar.
        if self.planner.is_gcc() && members.base.lanes > 0 {
            let doubles = Carrier::Array(value.size.0 as u32 / 8, Unit::float(FloatFormat::Double));
            return Some(Route::coerce(value, doubles, "vectors travel in floating-point registers"));
        }
        if members.has_half_lanes {
            let words = Unit::int(32).times(members.base_size().0 as u32 / 4);
            return Some(Route::coerce(value, Carrier::Array(members.count.into(), words), reason));
        }
        let stack_align =
            (self.planner.natural_align(value) > members.base_align.max(Align::of(4))).then_some(Align::of(8));
        let route = Route::coerce(value, members.whole(&self.planner, value), reason);
        Some(route.with_each(|piece| piece.stack_align = stack_align))
    }

    /// B.5: the alignment of an argument is 4 or 8.
    fn argument_align(&self, value: &Value) -> Align {
        self.planner.natural_align(value).clamp(Align::of(4), Align::of(8))
    }

    /// Without arithmetic on 16-bit floats, LLVM would widen each lane.
    fn has_half_lanes(&self, vector: &Value) -> bool {
        self.planner.unit(vector).scalar == Scalar::Float(FloatFormat::Half)
    }

    fn is_legal_vector(&self, value: &Value, count: u32) -> bool {
        let is_legal = match self.planner.facts().has_android_vectors {
            true => count.is_power_of_two() || count == 3,
            false => count.is_power_of_two() && value.size.0 > 4,
        };
        is_legal && !self.has_half_lanes(value)
    }

    fn legalize_vector(value: &Value) -> Route {
        match value.size.0 {
            ..=4 => Route::coerce(value, Unit::int(32), ODD_VECTOR),
            8 | 16 => Route::coerce(value, Unit::int(32).times(value.size.0 as u32 / 4), ODD_VECTOR),
            _ => Route::by_reference(value, ODD_VECTOR),
        }
    }
}

impl Abi for Arm<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        const SMALL: &str = "a composite of up to 4 bytes comes back in r0";
        let planner = &self.planner;
        Ok(match value.kind {
            Kind::Vector { .. } if value.size.0 > 16 => Route::sret(value, "it is larger than 16 bytes"),
            Kind::Vector { .. } if planner.is_gcc() => self
                .homogeneous(value)
                .unwrap_or_else(|| Route::words(value, 4, "a vector comes back in core registers")),
            Kind::Vector { .. } if self.has_half_lanes(value) => Self::legalize_vector(value),
            Kind::Integer { width: 65.., .. } => Route::sret(value, "it is wider than 64 bits"),
            _ if !value.is_aggregate() => planner.extended(value, 32),
            _ if value.size.is_zero() && planner.is_gcc() || planner.is_left_out(value) => Route::empty(),
            _ if let Some(route) = self.homogeneous(value) => route.with_each(|piece| piece.stack_align = None),
            _ if value.size.0 > 4 => Route::sret(value, "a composite of more than 4 bytes comes back in memory"),
            // As if loaded from memory by one word load.
            _ if planner.is_big_endian() => Route::coerce(value, Unit::int(32), SMALL),
            _ => Route::coerce(value, Unit::int_of_size(value.size.next_power_of_two()), SMALL),
        })
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        const COMPOSITE: &str = "a composite fills core registers, and then the stack";
        let value = &self.planner.seen_through(value);
        if let Some(members) = self.candidate(value).filter(|_| self.planner.is_gcc()) {
            self.take_registers(value, members)?;
        }
        let (planner, align) = (&self.planner, self.argument_align(value));
        let is_composite = value.is_aggregate() || (value.is_vector() && planner.is_gcc());
        Ok(match value.kind {
            // Without NEON, LLVM would give each lane a word of its own, and `va_arg` would not find them.
            Kind::Vector { count, .. } if !is_named && (value.size.0 <= 16 || self.is_legal_vector(value, count)) => {
                Route::words(value, align.bytes().0, COMPOSITE)
            }
            Kind::Vector { count, .. } if !is_composite && !self.is_legal_vector(value, count) => {
                Self::legalize_vector(value)
            }
            Kind::Integer { width: 65.., .. } => Route::byval(value, align, COMPOSITE),
            _ if !is_composite => planner.extended(value, 32),
            _ if value.size.is_zero() || planner.is_left_out(value) => Route::empty(),
            _ if let Some(route) = self.homogeneous(value) => route,
            // The two forms put the same bytes in the same places.
            _ if value.size.0 > 64 => Route::byval(value, align, COMPOSITE),
            _ => Route::words(value, align.bytes().0, COMPOSITE),
        })
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let route = self.argument(value, false)?;
        Ok(Stack::of_slots(4).fetch(&self.planner, value, &route, self.argument_align(value)))
    }
}
