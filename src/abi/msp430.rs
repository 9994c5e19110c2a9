//! The MSP430 EABI, 3.3 to 3.5 (<https://www.ti.com/lit/an/slaa534a/slaa534a.pdf>), with 16-bit pointers.
//!
//! Clang departs from it for records, which it copies to the stack, and for variadic functions.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::placement::{Location, Register, registers};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::units::{Align, Bytes};

const REGISTERS: &[Register] = registers!(general 12: "r12" "r13" "r14" "r15");
const WORD: Bytes = Bytes(2);

pub(super) struct Msp430<'a> {
    cx: Classifier<'a>,
    registers: Bank,
    stack: Stack,
    /// Some scalar is on the stack.
    has_spilt: bool,
    returned_address: Option<&'static Register>,
}

impl<'a> Msp430<'a> {
    /// A variadic function has all its arguments on the stack.
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        let registers = Bank::new(if selected.is_variadic { &[] } else { REGISTERS });
        Self {
            cx,
            registers,
            stack: Stack::new(Bytes::ZERO, WORD, Align::of(2)),
            has_spilt: false,
            returned_address: None,
        }
    }

    /// The offset and the size of what each word holds. A complex `char` has one for each part.
    fn words(&self, value: &Value) -> Vec<(Bytes, Bytes)> {
        let step = if value.is_complex() && value.size == WORD { Bytes(1) } else { WORD };
        value.word_offsets(step).map(|offset| (offset, value.bytes_in(offset, step))).collect()
    }

    fn mode(value: &Value) -> Mode {
        if value.is_complex() { Mode::Parts } else { Mode::Scalar }
    }

    /// 3.3.5: a value takes registers if enough are left, even after an earlier one found too few. 3.3.3: one of two words
    /// is split between `r15` and the stack, if nothing is there yet.
    fn scalar(&mut self, value: &Value) -> Placed {
        let (words, free) = (self.words(value), self.registers.free() as usize);
        let is_split = words.len() == 2 && free == 1 && !self.has_spilt;
        let has_registers = words.len() <= free || is_split;
        self.has_spilt |= words.len() > free;
        let mut placed = Placed::new(value, Self::mode(value), "it takes a register for each word, if enough are left");
        for (offset, size) in words {
            placed = placed.at(match if has_registers { self.registers.take() } else { None } {
                Some(register) => Location::in_register(offset, size, register),
                None => Location::on_stack(offset, size, self.stack.take(size, Align::ONE)),
            });
        }
        placed.extended_to(WORD)
    }
}

impl Abi for Msp430<'_> {
    /// 3.4: a scalar comes back from `r12` on. 3.5: a record comes back in memory.
    fn result(&mut self, value: &Value) -> Placed {
        match value.kind {
            Kind::Vector { .. } => Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR),
            Kind::Record(_) | Kind::Opaque => self.result_in_memory(value, "a record comes back in memory"),
            _ if value.size > WORD * 4 => self.result_in_memory(value, "four registers do not hold it"),
            _ => {
                let placed = Placed::new(value, Self::mode(value), "a scalar comes back from r12 on");
                let words = self.words(value).into_iter().zip(REGISTERS);
                let each = words.map(|((offset, size), register)| Location::in_register(offset, size, register));
                each.fold(placed, Placed::at).extended_to(WORD)
            }
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.returned_address = (!value.is_complex()).then_some(&REGISTERS[0]);
        Placed::by_address(value, self.scalar(&self.cx.pointer()), value.align, reason)
    }

    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        match value.kind {
            Kind::Vector { .. } => Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR),
            Kind::Record(_) | Kind::Opaque => {
                let start = self.stack.take(value.size.max(WORD), value.align);
                Placed::new(value, Mode::Memory, "a record is on the stack").on_stack(start).aligned(value.align)
            }
            _ => self.scalar(value),
        }
    }

    fn frame(&self) -> Frame {
        Frame { returned_address: self.returned_address, ..Frame::new(self.stack) }
    }

    fn va_arg(&mut self, value: &Value) -> Fetch {
        let placed = self.argument(value, false);
        let fetch = VaList::pointer(WORD).fetch(&placed, &self.stack);
        let undefined = (placed.align > Align::of(2)).then_some("its place depends on where the arguments start");
        Fetch { undefined: fetch.undefined.or(undefined), ..fetch }
    }
}
