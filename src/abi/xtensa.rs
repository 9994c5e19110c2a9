//! Xtensa's CALL0 convention: the Xtensa ISA Reference Manual, 8.1.2, 8.1.4 and 8.1.5.
//!
//! Clang departs from it for aggregates, which the manual has in registers.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::placement::{Register, registers};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Value};
use crate::units::{Align, Bytes};

const REGISTERS: &[Register] = registers!(general 2: "a2" "a3" "a4" "a5" "a6" "a7");
const WORD: Bytes = Bytes(4);

pub(super) struct Xtensa<'a> {
    cx: Classifier<'a>,
    registers: Bank,
    stack: Stack,
}

impl<'a> Xtensa<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        Self { cx, registers: Bank::new(REGISTERS), stack: Stack::new(Bytes::ZERO, WORD, Align::of(16)) }
    }

    /// 8.1.4: the first six words are in registers. A value of two words starts in an even one.
    fn scalar(&mut self, value: &Value) -> Placed {
        if value.size > WORD {
            self.registers.align_to_pair();
        }
        let placed = Placed::new(value, Mode::Scalar, "the first six words are in registers");
        let registers = &REGISTERS[self.registers.used() as usize..];
        let placed = match self.registers.skip(value.size.0.div_ceil(WORD.0)) {
            0 => placed.on_stack(self.stack.take(value.size, value.align)).aligned(value.align),
            _ => self.cx.in_words(placed, WORD, registers, Bytes::ZERO, true),
        };
        placed.extended_to(WORD)
    }
}

impl Abi for Xtensa<'_> {
    /// 8.1.5: a result is in `a2` and the registers after it.
    fn result(&mut self, value: &Value) -> Placed {
        if value.is_vector() {
            Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR)
        } else if value.is_aggregate() {
            self.result_in_memory(value, "an aggregate comes back in memory")
        } else {
            Self::new(self.cx).scalar(value)
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::by_address(value, self.scalar(&self.cx.pointer()), value.align, reason)
    }

    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        if value.is_vector() {
            return Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR);
        }
        if !value.is_aggregate() {
            return self.scalar(value);
        }
        self.registers.exhaust();
        let start = self.stack.take(value.size.max(WORD), value.align);
        let placed = Placed::new(value, Mode::Memory, "an aggregate is on the stack, as is all that follows it");
        placed.on_stack(start).aligned(value.align)
    }

    fn frame(&self) -> Frame {
        Frame::new(self.stack)
    }

    fn va_arg(&mut self, value: &Value) -> Fetch {
        let fetch = VaList::pointer(WORD).fetch(&self.argument(value, false), &self.stack);
        Fetch { undefined: Some("clang's `va_start` for Xtensa points to the wrong register"), ..fetch }
    }
}
