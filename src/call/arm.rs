//! AAPCS32 6.4 and 6.5, and its VFP variant, 7.1. LLVM's back end gives out the registers (stage C).

use super::Abi;
use super::carrier::{Carrier, Scalar, Unit};
use super::homogeneous::Homogeneous;
use super::plan::{Padding, Piece};
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::{FloatAbi, FloatFormat};
use crate::units::{Align, Bytes};

const ODD_VECTOR: &str = "the ABI has no such vector";

pub(super) struct Arm<'a> {
    planner: Planner<'a>,
    /// A variadic function follows the base standard for its named arguments and its result too.
    uses_vfp: bool,
    /// Only GCC's vectors, and its empty and packed records, need the registers counted.
    taken: Taken,
}

/// What GCC's arguments have taken so far.
#[derive(Default)]
struct Taken {
    /// A bit for each of s0 to s15.
    singles: u16,
    /// Those that are free for GCC, but were filled so that LLVM would pass them over.
    skipped: u16,
    /// NCRN, and NSAA as a number of words within a doubleword.
    core: u64,
    stack: u64,
    has_used_stack: bool,
}

const FLOAT: Unit = Unit::float(FloatFormat::Single);
const DOUBLE: Unit = Unit::float(FloatFormat::Double);

/// The lowest run of `count` single registers that starts at a multiple of `step` and has none of `taken`.
fn first_free(taken: u16, count: u32, step: usize) -> Option<u16> {
    (0..=16 - count).step_by(step).map(|start| (((1u32 << count) - 1) << start) as u16).find(|run| taken & run == 0)
}

impl Taken {
    /// C.3 to C.8. Returns how many words the alignment skips.
    fn take_words(&mut self, words: u64, step: u64) -> u64 {
        let (core, stack) = (self.core, self.stack);
        let start = core.next_multiple_of(step);
        self.core = (start + words).min(4);
        match start + words {
            ..=4 if start < 4 => start - core,
            end if start < 4 && !self.has_used_stack => {
                (self.stack, self.has_used_stack) = (end % 2, true);
                start - core
            }
            _ => {
                self.push(words, step);
                start - core + stack % step
            }
        }
    }

    fn push(&mut self, words: u64, step: u64) {
        self.stack = (self.stack.next_multiple_of(step) + words) % 2;
        self.has_used_stack |= words > 0;
    }
}

impl<'a> Arm<'a> {
    pub fn new(planner: Planner<'a>, is_variadic: bool) -> Self {
        Self { planner, uses_vfp: planner.facts().float_abi == FloatAbi::Hard && !is_variadic, taken: Taken::default() }
    }

    /// 7.1.2.1: a candidate for the VFP registers.
    fn candidate(&self, value: &Value) -> Option<Homogeneous> {
        let is_wanted = self.uses_vfp && (value.is_aggregate() || self.planner.is_gcc());
        is_wanted.then(|| Homogeneous::of_part(&self.planner, value))?
    }

    /// C.1.vfp and C.2.vfp. Doubles stand in for GCC's vectors, so LLVM does not know to start at a quadword register:
    /// a double that carries nothing fills the one before.
    fn take_vfp_registers(&mut self, value: &Value, members: Homogeneous, route: Route) -> Result<Route> {
        let (count, step) = (value.size.0.div_ceil(4) as u32, members.base_size().0.div_ceil(4) as usize);
        let (align, taken) = (self.argument_align(value), &mut self.taken);
        let wanted = first_free(taken.singles, count, step);
        if wanted.is_some_and(|run| run & taken.skipped != 0) {
            let why = "GCC goes back to a register that a vector skipped, which LLVM does only with NEON";
            return Err(self.planner.refuse(value, why));
        }
        // LLVM would align doubles on the stack whatever their type says, so there floats stand in for such ones.
        let is_loose = wanted.is_none() && step > 1 && align < Align::of(8);
        let route = if is_loose { Route::coerce(value, Carrier::array(count, FLOAT), route.reason) } else { route };
        // It would also split more than four members between the registers and the stack.
        let fills_all = is_loose || (wanted.is_none() && count > 8);
        let mut fillers = Vec::new();
        for (unit, width) in [(DOUBLE, 2), (FLOAT, 1)] {
            while (fills_all || first_free(taken.singles | taken.skipped, count, step.min(2)) != wanted)
                && let Some(filler) = first_free(taken.singles | taken.skipped, width, width as usize)
            {
                taken.skipped |= filler;
                fillers.push(Piece { size: Bytes::ZERO, ..Piece::at(value, Bytes::ZERO, unit) });
            }
        }
        taken.singles |= wanted.unwrap_or(u16::MAX);
        if wanted.is_none() {
            taken.push(count.into(), align.bytes().0 / 4);
        }
        Ok(Route::pieces(fillers.iter().chain(route.all_pieces()).cloned(), route.reason))
    }

    /// Counts an argument as GCC does, which aligns even a named one of no size.
    fn for_gcc(&mut self, value: &Value, is_named: bool, route: Route) -> Result<Route> {
        if let Some(members) = self.candidate(value) {
            return self.take_vfp_registers(value, members, route);
        }
        let (words, step) = (value.size.0.div_ceil(4), self.argument_align(value).bytes().0 / 4);
        let skipped = self.taken.take_words(words, step);
        // A packed record can start on a doubleword without filling its last one.
        if words % step != 0 && !route.is_indirect() {
            return Ok(Route::words(value, 4, route.reason).after(Padding::words(skipped as u8, 32)));
        }
        Ok(route.after(Padding::words(if value.size.is_zero() && is_named { skipped as u8 } else { 0 }, 32)))
    }

    fn homogeneous(&self, value: &Value) -> Option<Route> {
        let members = self.candidate(value)?;
        let reason = "a homogeneous aggregate has a floating-point register for each member";
        // GCC follows the ABI with or without NEON. Without it, LLVM would pass each lane as a scalar.
        if self.planner.is_gcc() && members.base.lanes > 0 {
            let doubles = Carrier::array(value.size.0 as u32 / 8, DOUBLE);
            return Some(Route::coerce(value, doubles, "vectors travel in floating-point registers"));
        }
        // LLVM does not see a struct with an empty member as homogeneous, and would split it.
        if self.planner.is_gcc() && value.is_aggregate() {
            let stack_align = Some(self.argument_align(value));
            return Some(
                Route::coerce(value, members.array(), reason).with_each(|piece| piece.stack_align = stack_align),
            );
        }
        if members.has_half_lanes {
            let words = Unit::int(32).times(members.base_size().0 as u32 / 4);
            return Some(Route::coerce(value, Carrier::array(members.count.into(), words), reason));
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

    fn reserve(&mut self, _: &Value, result: &Route) {
        self.taken.core = result.is_indirect().into();
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        const COMPOSITE: &str = "a composite fills core registers, and then the stack";
        let value = &self.planner.seen_through(value);
        let (planner, align) = (&self.planner, self.argument_align(value));
        let is_composite = value.is_aggregate() || (value.is_vector() && planner.is_gcc());
        let route = match value.kind {
            // Without NEON, LLVM would give each lane a word of its own, and `va_arg` would not find them.
            Kind::Vector { count, .. } if !is_named && (value.size.0 <= 16 || self.is_legal_vector(value, count)) => {
                Route::words(value, align.bytes().0, COMPOSITE)
            }
            Kind::Vector { count, .. } if !is_composite && !self.is_legal_vector(value, count) => {
                Self::legalize_vector(value)
            }
            Kind::Integer { width: 65.., .. } => Route::byval(align, COMPOSITE),
            _ if !is_composite => planner.extended(value, 32),
            _ if value.size.is_zero() || planner.is_left_out(value) => Route::empty(),
            _ if let Some(route) = self.homogeneous(value) => route,
            // The two forms put the same bytes in the same places.
            _ if value.size.0 > 64 => Route::byval(align, COMPOSITE),
            _ => Route::words(value, align.bytes().0, COMPOSITE),
        };
        if planner.is_gcc() { self.for_gcc(value, is_named, route) } else { Ok(route) }
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let route = self.argument(value, false)?;
        Ok(Stack::of_slots(4).fetch(&self.planner, value, &route, self.argument_align(value)))
    }
}
