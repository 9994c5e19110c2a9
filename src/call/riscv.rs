//! The RISC-V psABI's integer (2.1) and hardware floating-point (2.2) calling conventions. LoongArch's procedure call
//! standard has the same rules, with GRLEN and FRLEN for XLEN and FLEN.

use super::Abi;
use super::carrier::Unit;
use super::flatten::{Flattened, float_register_size};
use super::plan::{Extension, Padding};
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::CallRules;
use crate::units::{Align, Bytes};

const TOO_WIDE: &str = "it is wider than two registers";

#[derive(Clone, Copy)]
pub(super) struct RiscV<'a> {
    planner: Planner<'a>,
    xlen: Bytes,
    free_integer: usize,
    free_float: usize,
    /// How many words are on the stack.
    stack_words: u64,
}

impl<'a> RiscV<'a> {
    pub fn new(planner: Planner<'a>) -> Self {
        Self { planner, xlen: planner.pointer().size, free_integer: 8, free_float: 8, stack_words: 0 }
    }

    /// 2.2: a real, or a struct of one real, two reals, or a real and an integer, if the registers for it are free.
    fn in_float_registers(&mut self, value: &Value) -> Option<Route> {
        let planner = &self.planner;
        // Failing that, GCC sees a struct as the aligned real or complex value that fills it.
        let as_lone_member = || {
            let member = planner.single_element(value).filter(|member| planner.is_gcc() && member.align <= value.align);
            Flattened::of(planner, &member?)
        };
        let Flattened { leaves, is_complex, .. } = Flattened::of(planner, value).or_else(as_lone_member)?;
        let scalars = leaves.map(|leaf| leaf.map(|leaf| (planner.value(leaf.ty), leaf.offset)));
        let reals = scalars.iter().flatten().filter(|(scalar, _)| scalar.is_float()).count();
        let integers = scalars.iter().flatten().count() - reals;
        // Clang takes a complex integer in a struct apart as well.
        let is_candidate = reals > 0 || (is_complex && value.is_record() && !planner.is_gcc());
        if !is_candidate || reals > self.free_float || integers > self.free_integer {
            return None;
        }
        self.free_float -= reals;
        self.free_integer -= integers;
        if value.is_float() {
            return Some(planner.natural(value));
        }
        let mut end = Bytes::ZERO;
        let pieces = scalars.iter().flatten().map(|&(ref scalar, offset)| {
            // The type of a bit-field can reach into the next scalar, or past the end. Clang starts the second piece
            // after that type, so that it carries other bytes than its scalar's.
            let offset = if planner.is_gcc() { offset } else { offset.max(end).min(value.size) };
            let mut piece = planner.natural_piece(scalar, offset);
            (piece.size, end) = (piece.size.min(value.size - offset), offset + scalar.size);
            piece
        });
        let reason = match (reals, integers) {
            (1, 0) => "a struct of one real travels as that real",
            (2, _) => "two reals take two floating-point registers",
            (0, _) => "the two parts take two integer registers",
            _ => "a real and an integer take a register of each kind",
        };
        let is_packed = scalars[1].is_some_and(|(second, offset)| !offset.is_aligned(Align::of(second.size.0)));
        Some(Route::pieces(pieces, reason).with_each(|piece| piece.is_packed = is_packed))
    }

    /// 2.1.
    fn in_integer_registers(&mut self, value: &Value) -> Route {
        const SMALL: &str = "an aggregate of up to two registers travels as integers";
        let (xlen, pair) = (self.xlen, self.xlen * 2);
        let words: usize = if value.size > xlen && value.size <= pair { 2 } else { 1 };
        if self.free_integer == 0 && words == 2 && value.align.bytes() >= pair {
            self.stack_words = self.stack_words.next_multiple_of(2);
        }
        self.stack_words += words.saturating_sub(self.free_integer) as u64;
        self.free_integer = self.free_integer.saturating_sub(words);
        match value.kind {
            // LLVM passes a wider real by reference itself.
            Kind::Float(_) | Kind::Pointer => self.planner.natural(value),
            _ if value.size > pair => Route::by_reference(value, TOO_WIDE),
            Kind::Integer { .. } => self.integer(value),
            _ if value.size <= xlen => Route::coerce(value, Unit::int_of_size(xlen), SMALL),
            _ if value.align.bytes() == pair => Route::coerce(value, Unit::int_of_size(pair), SMALL),
            _ => Route::words(value, xlen.0, SMALL),
        }
    }

    /// An integer is widened by its own sign to 32 bits, and from there by its top bit.
    fn integer(&self, value: &Value) -> Route {
        let xlen = self.xlen.bits().0 as u32;
        let is_riscv = self.planner.facts().rules == CallRules::RiscV;
        let route = self.planner.extended(value, if is_riscv && value.is_bit_int() { 2 * xlen + 1 } else { xlen });
        // On LoongArch any `_BitInt` that is stored in 32 bits counts as a word.
        let is_word = value.size.0 == 4 && !(is_riscv && value.is_narrower_than(32)) && value.is_narrower_than(xlen);
        if is_word { route.with_each(|piece| piece.extension = Some(Extension::Sign)) } else { route }
    }

    /// GCC aligns the stack for a named argument of no size.
    fn alignment_of_nothing(&mut self, value: &Value, is_named: bool) -> Option<Padding> {
        let step =
            if is_named && self.planner.is_gcc() { value.align.bytes().0.min(16).div_ceil(self.xlen.0) } else { 1 };
        let count = self.stack_words.next_multiple_of(step) - self.stack_words;
        self.stack_words += count;
        Padding::words(count as u8, self.xlen.bits().0 as u8)
    }

    fn classify(&mut self, value: &Value, is_named: bool) -> Route {
        let value = &self.planner.seen_through(value);
        if value.size.is_zero() && (self.planner.is_empty(value) || self.planner.is_gcc()) {
            return Route::empty().after(self.alignment_of_nothing(value, is_named));
        }
        let has_float_registers = is_named && !float_register_size(&self.planner).is_zero();
        let in_float_registers = if has_float_registers { self.in_float_registers(value) } else { None };
        in_float_registers.unwrap_or_else(|| self.in_integer_registers(value))
    }
}

impl Abi for RiscV<'_> {
    /// As a first named argument would be passed.
    fn result(&self, value: &Value) -> Result<Route> {
        let route = self.clone().classify(value, true);
        let is_wrapped = value.is_record() && !self.planner.seen_through(value).is_aggregate();
        Ok(match route.first_piece() {
            _ if route.is_indirect() => Route::sret(value, TOO_WIDE),
            // Clang returns a transparent union's member in the union's type. LLVM could not extend that.
            Some(piece) if is_wrapped && piece.extension.is_none() && piece.size == value.size => {
                Route::coerce(value, self.planner.whole(value, route.unit().into_iter()), route.reason)
            }
            _ => route,
        })
    }

    fn reserve(&mut self, value: &Value, result: &Route) {
        self.free_integer -= usize::from(result.is_indirect() || (value.is_float() && value.size > self.xlen * 2));
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        Ok(self.classify(value, is_named))
    }

    /// A variadic argument aligned to two registers starts in an even one.
    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let is_too_wide = value.size > self.xlen * 2;
        let route = if is_too_wide { Route::by_reference(value, TOO_WIDE) } else { self.classify(value, false) };
        let unit = route.unit();
        let align = Align::of(unit.map_or(self.xlen, |unit| unit.store_size().next_power_of_two()).0);
        Ok(Stack::of_slots(self.xlen.0).fetch(&self.planner, value, &route, align))
    }
}
