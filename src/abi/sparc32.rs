//! The System V ABI's SPARC supplement, chapter 3, "Function Calling Sequence" (<https://sparc.org/technical-documents/>).
//!
//! The arguments are a list of words, of which the first six are in registers. An aggregate goes by address.

use super::allocation::{Mode, Placed, Stack};
use super::placement::{Location, Register, registers};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::units::{Align, Bytes};

const OUT: &[Register] = registers!(general 8: "o0" "o1" "o2" "o3" "o4" "o5");
const FLOAT: &[Register] = registers!(float 32: "f0" "f1" "f2" "f3" "f4" "f5" "f6" "f7");

const WORD: Bytes = Bytes(4);
const STACK_ALIGN: Align = Align::of(8);
/// The frame has the window's save area, the address of a result, room for the six registers, and then further words.
const RESULT_ADDRESS: Bytes = Bytes(64);
const FIRST_WORD: Bytes = Bytes(68);
const SEVENTH_WORD: Bytes = Bytes(92);

pub(super) struct Sparc32<'a> {
    cx: Classifier<'a>,
    words: Stack,
}

impl<'a> Sparc32<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        Self { cx, words: Stack::new(FIRST_WORD, WORD, STACK_ALIGN) }
    }

    /// Nothing is aligned beyond a word, so a `double` can be split between `o5` and the stack.
    fn in_words(&mut self, value: &Value, mode: Mode) -> Placed {
        let start = self.words.take(value.size, Align::ONE);
        let registers = OUT.get(((start - FIRST_WORD).0 / WORD.0) as usize..).unwrap_or_default();
        let placed = Placed::new(value, mode, "the first six words are in registers, floats too");
        self.cx.in_words(placed, WORD, registers, start.max(SEVENTH_WORD), true).extended_to(WORD)
    }

    /// Quirk `complex_integers_travel_as_one_integer`.
    fn is_one_integer(&self, value: &Value) -> bool {
        let has_integers = matches!(value.kind, Kind::Complex(part) if self.cx.value(part).is_integer());
        has_integers && value.size <= WORD * 2 && self.cx.quirks().complex_integers_travel_as_one_integer
    }
}

impl Abi for Sparc32<'_> {
    /// Integers come back from `o0` on, and floats from `f0` on. A `long double` is in memory, unless it is complex.
    fn result(&mut self, value: &Value) -> Placed {
        let (cx, part) = (self.cx, if let Kind::Complex(part) = value.kind { self.cx.value(part) } else { *value });
        let registers = if part.is_float() { FLOAT } else { OUT };
        let in_words = |mode, reason| cx.in_words(Placed::new(value, mode, reason), WORD, registers, Bytes::ZERO, true);
        match value.kind {
            Kind::Vector { .. } => self.cx.vector_without_place(value),
            _ if value.size.is_zero() && cx.quirks().empty_results_have_no_address => Placed::ignored(value),
            Kind::Complex(_) if self.is_one_integer(value) => in_words(Mode::Words, "it comes back as one integer"),
            Kind::Complex(_) if part.size >= WORD => in_words(Mode::Parts, "the parts come back one after the other"),
            Kind::Complex(_) => Placed::new(value, Mode::Parts, "each part comes back in a register")
                .at(Location::in_register(Bytes::ZERO, part.size, &OUT[0]))
                .at(Location::in_register(part.size, part.size, &OUT[1])),
            _ if value.is_aggregate() || value.size > WORD * 2 => {
                self.result_in_memory(value, "it comes back in memory, and an `unimp` with its size follows the call")
            }
            _ => in_words(Mode::Scalar, "a scalar comes back in registers").extended_to(WORD),
        }
    }

    /// The address has a word of its own in the frame.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        let pointer = Placed::new(&self.cx.pointer(), Mode::Scalar, reason).on_stack(RESULT_ADDRESS);
        Placed::by_address(value, pointer, self.cx.temporary_align(value, STACK_ALIGN), reason)
    }

    /// The caller copies a struct, a union or a `long double`, and passes the address.
    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        match value.kind {
            Kind::Vector { .. } => self.cx.vector_without_place(value),
            _ if self.is_one_integer(value) => self.in_words(value, Mode::Words),
            _ if value.is_aggregate() || value.size > WORD * 2 => {
                let pointer = self.in_words(&self.cx.pointer(), Mode::Scalar);
                let align = self.cx.temporary_align(value, STACK_ALIGN);
                Placed::by_address(value, pointer, align, "an aggregate or a `long double` goes by address")
            }
            _ => self.in_words(value, Mode::Scalar),
        }
    }

    fn frame(&self) -> Frame {
        let stack = Stack { end: self.words.end.max(SEVENTH_WORD), ..self.words };
        Frame { returned_address: Some(&OUT[0]), ..Frame::new(stack) }
    }

    /// The callee saves the registers in their room, so the list is a pointer to the next word.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.words.end = SEVENTH_WORD;
        VaList::pointer(WORD).fetch_after(SEVENTH_WORD, &self.argument(value, false), &self.words)
    }
}
