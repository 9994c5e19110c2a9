//! ARM: LLVM's back end carries out stage C, but without NEON it would pass each lane of a vector by itself. So doubles
//! or words stand in for a vector whose place is known.

use super::plan::Piece;
use super::route::{DOUBLE, FLOAT, Route, Spelling, array_of, vector_of_words};
use super::whole::{member_array, member_struct};
use crate::abi::arm::{Singles, has_empty_array, homogeneous, is_legal_vector, natural_align};
use crate::abi::{Classifier, Homogeneous, Kind, Mode, Operand, Placed, Value};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

const WORD: Bytes = Bytes(4);
const DOUBLEWORD: Align = Align::of(8);

pub(super) struct Arm<'a> {
    cx: Classifier<'a>,
    /// The VFP registers that values have, and those that were filled so that LLVM would pass them over.
    taken: Singles,
    filled: Singles,
}

/// Whether it is a vector that has no place, and is spelt as clang spells it.
fn is_left_to_llvm(placed: &Placed) -> bool {
    placed.value.is_vector() && placed.is_undefined
}

impl<'a> Arm<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        Self { cx, taken: Singles::default(), filled: Singles::default() }
    }

    fn as_words(value: &Value) -> Route {
        Route::coerce(value, if value.size <= WORD { IrType::Int(32) } else { vector_of_words(value) })
    }

    fn members(&self, value: &Value) -> Homogeneous {
        homogeneous(&self.cx, value).expect("it was placed as a candidate for the VFP registers")
    }

    /// Clang's spelling of a homogeneous aggregate, if that has LLVM put it in its place.
    fn as_struct(&self, placed: &Placed, members: &Homogeneous) -> Option<Route> {
        let (cx, value, base) = (&self.cx, &placed.value, &members.base);
        if placed.is_undefined && members.has_half_lanes {
            return Some(Route::coerce(value, array_of(members.count.into(), vector_of_words(base))));
        }
        let stack_align = (natural_align(cx, value) > members.base_align.max(Align::of(4))).then_some(DOUBLEWORD);
        let llvms_align =
            stack_align.filter(|_| cx.facts().obeys_stack_align).unwrap_or(Align::of(base.size.0).min(DOUBLEWORD));
        // LLVM does not see a struct with an empty array as homogeneous.
        let is_right = base.is_float()
            && base.size >= WORD
            && (placed.mode == Mode::Parts || !has_empty_array(cx, value))
            && (placed.register().is_some() || placed.align == llvms_align);
        let route = || Route::coerce(value, member_struct(cx, value, members));
        (is_right || placed.is_undefined).then(|| route().with_each(|piece| piece.stack_align = stack_align))
    }

    /// An array that has the members' registers.
    fn as_array(&self, placed: &Placed, members: &Homogeneous) -> Route {
        let (value, base) = (&placed.value, &members.base);
        match base.size.0 {
            2 => Route::pieces(members.offsets().map(|offset| Piece::natural(&self.cx, base, offset))),
            _ if base.is_vector() => Route::coerce(value, array_of(value.size.0 / 8, DOUBLE)),
            _ => Route::coerce(value, member_array(&self.cx, members)),
        }
    }

    /// A vector or a homogeneous aggregate that is a candidate for the VFP registers.
    fn candidate(&mut self, placed: &Placed) -> Route {
        let (value, members) = (&placed.value, self.members(&placed.value));
        if let Some(route) = value.is_aggregate().then(|| self.as_struct(placed, &members)).flatten() {
            return route;
        }
        let (mut fillers, wanted) = (Vec::new(), Singles::of(&placed.locations));
        // LLVM would keep neither halves together, nor more than four doubles. It would also align doubles on the stack
        // whatever their type says. So every register is filled before such a value goes there.
        let is_loose = placed.align < DOUBLEWORD && members.base.size != WORD;
        let needs_all_filled =
            placed.register().is_none() && (is_loose || value.size.0 > 32 || members.base.size < WORD);
        // Otherwise the holes below its registers are, since LLVM knows of no quadword registers.
        let (count, step) =
            if members.base.size < WORD { (1, 1) } else { (value.size.0 / 4, members.base.size.0.min(8) / 4) };
        let is_misled = |used: Singles| match used.first_free(count, step) {
            Some(run) => !wanted.contains(Singles::run(run)),
            None => needs_all_filled,
        };
        for (ty, width) in [(DOUBLE, 2), (FLOAT, 1)] {
            while is_misled(self.taken.with(self.filled))
                && let Some(filler) = self.taken.with(self.filled).with(wanted).first_free(width, width)
                && Singles::run(filler.clone()).is_below(wanted)
            {
                self.filled = self.filled.with(Singles::run(filler));
                fillers.push(Piece { size: Bytes::ZERO, ..Piece::at(value, Bytes::ZERO, ty.clone()) });
            }
        }
        let route = if placed.register().is_none() && placed.align == DOUBLEWORD && members.base.size <= WORD {
            // LLVM aligns doubles on every system. They find no registers where the members found none.
            Route::coerce(value, array_of(value.size.0.div_ceil(8), DOUBLE))
        } else if needs_all_filled && (is_loose || members.base.size < WORD) {
            Route::coerce(value, array_of(value.size.0.div_ceil(4), FLOAT))
        } else {
            self.as_array(placed, &members)
        };
        let route = route.with_each(|piece| piece.stack_align = placed.register().is_none().then_some(placed.align));
        Route::pieces(fillers.into_iter().chain(route.passing.pieces().iter().cloned()))
    }

    fn composite(&self, placed: &Placed) -> Route {
        let (value, align) = (&placed.value, placed.align);
        match value.size.0 {
            // The two forms put the same bytes in the same places.
            65.. => Route::byval(align),
            // A packed record can start on a doubleword without filling its last one.
            _ if !value.size.round_up(WORD).is_aligned(align) => {
                Route::array_of_words(value, WORD).after(placed.skipped, WORD)
            }
            _ => Route::array_of_words(value, align.bytes()),
        }
    }
}

impl Spelling for Arm<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.cx, &placed.value);
        let has_half_lanes = cx.lane(value).is_some_and(|lane| lane.kind == Kind::Float(FloatFormat::Half));
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => Route::sret(placed),
            _ if is_left_to_llvm(placed) && has_half_lanes => Self::as_words(value),
            _ if is_left_to_llvm(placed) => Route::natural(cx, value),
            Mode::Scalar if !value.is_vector() => Route::extended(cx, value, 32),
            Mode::Words if value.is_vector() => Route::array_of_words(value, WORD),
            Mode::Words if cx.is_big_endian() => Route::coerce(value, IrType::Int(32)),
            Mode::Words => Route::coerce(value, IrType::int_of_size(value.size.next_power_of_two())),
            _ => Self::new(*cx).candidate(placed).with_each(|piece| piece.stack_align = None),
        })
    }

    fn argument(&mut self, Operand { placed, is_named, .. }: &Operand) -> Result<Route> {
        let (cx, value, wanted) = (&self.cx.clone(), &placed.value, Singles::of(&placed.locations));
        if wanted.meets(self.filled) {
            return Err(
                cx.refuse(value, "it goes back to a register that a vector skipped, which LLVM does only with NEON")
            );
        }
        let is_native_vector = is_left_to_llvm(placed);
        let route = match placed.mode {
            Mode::Ignored => Route::IGNORE.after(placed.skipped, WORD),
            Mode::Address => Route::copy(placed),
            Mode::Element => Route::natural(cx, value),
            _ if is_native_vector && is_legal_vector(cx, value) => Route::natural(cx, value),
            _ if is_native_vector || (*is_named && value.is_vector() && value.size <= WORD) => Self::as_words(value),
            Mode::Scalar if value.size > Bytes(8) && value.is_integer() => Route::byval(placed.align),
            Mode::Scalar if !value.is_vector() => Route::extended(cx, value, 32),
            Mode::Words => self.composite(placed),
            _ => self.candidate(placed),
        };
        let is_candidate = !matches!(placed.mode, Mode::Words | Mode::Address)
            && (value.is_float() || value.is_vector() || value.is_aggregate());
        let is_spilt = is_candidate && placed.locations.iter().any(|location| location.register().is_none());
        self.taken = if is_spilt { Singles::ALL } else { self.taken.with(wanted) };
        Ok(route)
    }
}
