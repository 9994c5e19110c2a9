//! AIX's subroutine linkage convention: <https://www.ibm.com/docs/en/aix/7.3?topic=overview-subroutine-linkage-convention>.
//!
//! Every argument has its words in the parameter area, and the first eight of those are general registers. A word is
//! as wide as a pointer. Floats and vectors are in registers of their own kind instead, while there are any.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::placement::{Location, Widening};
use super::powerpc64::{FLOAT, GENERAL, VECTOR};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

const QUADWORD: Align = Align::of(16);
/// The link area comes before the parameter area.
const LINK_WORDS: u64 = 6;

#[derive(Clone, Copy)]
pub(super) struct Aix<'a> {
    cx: Classifier<'a>,
    selected: Selected,
    word: Bytes,
    floats: Bank,
    vectors: Bank,
    /// From the stack pointer.
    area: Stack,
}

impl<'a> Aix<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        let word = cx.pointer().size;
        let area = Stack::new(word * LINK_WORDS, word, QUADWORD);
        Self { cx, selected, word, floats: Bank::new(FLOAT), vectors: Bank::new(VECTOR), area }
    }

    /// The end of the words that stand for the general registers.
    fn end_of_registers(&self) -> Bytes {
        self.word * (LINK_WORDS + GENERAL.len() as u64)
    }

    /// Puts a part of a value, from `at`, in the words from `start` on. An integer is at the right of its word, and an
    /// aggregate at the left.
    fn in_words(&self, placed: &mut Placed, at: Bytes, part: &Value, start: Bytes) {
        let width = if part.is_aggregate() { self.word } else { part.size.min(self.word) };
        for offset in part.word_offsets(self.word) {
            let Some(register) = GENERAL.get(((start + offset).0 / self.word.0 - LINK_WORDS) as usize) else {
                let lead = if part.is_float() { Bytes::ZERO } else { self.cx.lead(width, self.word) };
                return placed.locations.push(Location::on_stack(
                    at + offset,
                    part.size - offset,
                    start + offset + lead,
                ));
            };
            let location = self.cx.as_if_loaded(part, offset, width, register);
            placed.locations.push(Location { offset: at + offset, ..location });
        }
    }

    /// A float has a floating-point register. It is in its words too if the callee may be variadic, and all of it is in
    /// memory if any of its words is.
    fn scalar(&mut self, placed: &mut Placed, at: Bytes, part: &Value) {
        let start = self.area.take(part.size, Align::ONE);
        if !part.is_float() {
            return self.in_words(placed, at, part, start);
        }
        let widening = (part.size.0 < 8).then_some(Widening::Float(FloatFormat::Double));
        let own = self.floats.take().map(|register| Location::in_register(at, part.size, register).widened(widening));
        placed.locations.extend(own);
        if self.selected.may_be_variadic() {
            let mut words = Placed::new(part, Mode::Scalar, placed.reason);
            self.in_words(&mut words, at, part, start);
            placed.locations.extend(words.locations.into_iter().filter(|word| word.register().is_some()));
        }
        if self.area.end > self.end_of_registers() {
            placed.locations.push(Location::on_stack(at, part.size, start));
        }
    }

    /// A vector has a vector register. Only in a variadic call has it words, and one for `...` has nothing else.
    fn vector(&mut self, value: &Value, is_named: bool) -> Placed {
        let mut placed = Placed::new(value, Mode::Scalar, "a vector takes a vector register").aligned(QUADWORD);
        if value.size.0 != 16 || !self.cx.is_regular_vector(value) {
            return placed.unless(Some(NO_SUCH_VECTOR));
        }
        let start = self.selected.is_variadic.then(|| self.area.take(value.size, QUADWORD));
        match (is_named.then(|| self.vectors.take()).flatten(), start) {
            (Some(register), _) => placed.in_register(register),
            (None, Some(start)) if !is_named => {
                self.in_words(&mut placed, Bytes::ZERO, value, start);
                placed
            }
            _ => placed.unless(Some("after twelve vectors, clang's registers and stack are out of step")),
        }
    }

    /// An aggregate that holds a vector starts on a quadword.
    fn aggregate(&mut self, value: &Value) -> Placed {
        let align = if self.cx.holds_quadword_vector(value) { QUADWORD } else { Align::of(self.word.0) };
        let mut placed = Placed::new(value, Mode::Words, "an aggregate fills general registers, and then the stack");
        if !value.size.is_zero() {
            let start = self.area.take(value.size, align);
            self.in_words(&mut placed, Bytes::ZERO, value, start);
        }
        placed.aligned(align)
    }

    fn place(&mut self, value: &Value, is_named: bool) -> Placed {
        match value.kind {
            Kind::Vector { .. } => self.vector(value, is_named),
            Kind::Complex(part) => {
                let part = self.cx.value(part);
                let mut placed = Placed::new(value, Mode::Parts, "a complex value travels as its two parts");
                self.scalar(&mut placed, Bytes::ZERO, &part);
                self.scalar(&mut placed, part.size, &part);
                placed
            }
            _ if value.is_aggregate() => self.aggregate(value),
            _ => {
                let mut placed = Placed::new(value, Mode::Scalar, "a scalar takes registers of its own kind");
                self.scalar(&mut placed, Bytes::ZERO, value);
                if value.is_bit_int() { placed } else { placed.extended_to(self.word) }
            }
        }
    }
}

impl Abi for Aix<'_> {
    /// Every record comes back in memory, and all else where it would be as the first argument.
    fn result(&mut self, value: &Value) -> Placed {
        if value.is_aggregate() && !value.is_complex() {
            return self.result_in_memory(value, "an aggregate comes back in memory");
        }
        Self::new(self.cx, self.selected.for_result()).place(value, true)
    }

    /// The address is a hidden first argument.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::by_address(value, self.place(&self.cx.pointer(), true), value.align, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        self.place(&self.cx.seen_through(value), is_named)
    }

    /// The parameter area has at least eight words.
    fn frame(&self) -> Frame {
        Frame::new(Stack { end: self.area.end.max(self.end_of_registers()), ..self.area })
    }

    /// The list is a pointer into the parameter area, where the callee stores the general registers.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        let start = self.end_of_registers().align_up(QUADWORD);
        self.area.end = start;
        self.floats.exhaust();
        let placed = self.argument(value, false);
        // A narrow float is at the right of a register, and at the left of a word in memory.
        let is_narrow =
            matches!(value.kind, Kind::Complex(part) if self.cx.value(part).is_float() && value.size <= self.word);
        let why = is_narrow.then_some("clang's callers put its parts at either end of their words");
        let why = why.or(placed.is_undefined.then_some(placed.reason));
        VaList::pointer(self.word).fetch_after(start, &placed.unless(why), &self.area)
    }
}
