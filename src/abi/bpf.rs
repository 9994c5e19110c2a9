//! BPF: <https://docs.kernel.org/bpf/standardization/abi.html>.
//!
//! The arguments are in `r1` to `r5`, and the result starts in `r0`. The ABI has no stack arguments.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::placement::{Register, registers};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Value};
use crate::units::{Align, Bytes};

const RESULTS: &[Register] = &[Register::general("r0", 0), Register::general("r2", 2)];
const ARGUMENTS: &[Register] = registers!(general 1: "r1" "r2" "r3" "r4" "r5");
const WORD: Bytes = Bytes(8);
const NO_STACK: Stack = Stack::new(Bytes::ZERO, WORD, Align::of(8));
const NOT_VARIADIC: &str = "BPF has no variadic functions";

pub(super) struct Bpf<'a> {
    cx: Classifier<'a>,
    is_variadic: bool,
    registers: Bank,
}

impl<'a> Bpf<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        Self { cx, is_variadic: selected.is_variadic, registers: Bank::new(ARGUMENTS) }
    }
}

impl Abi for Bpf<'_> {
    fn result(&mut self, value: &Value) -> Placed {
        let (fits, limit) = match self.cx.quirks().bpf_results_take_two_registers {
            true => (value.size <= WORD * 2, "BPF returns at most 16 bytes"),
            false => (value.size <= WORD && !value.is_aggregate(), "BPF returns only a scalar of up to 8 bytes"),
        };
        match value {
            _ if value.is_vector() => Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR),
            _ if !fits && value.is_aggregate() => self.result_in_memory(value, limit),
            _ if !fits => Placed::undefined(value, Mode::Scalar, limit),
            _ if value.size.is_zero() => Placed::ignored(value),
            _ => {
                let mode = if value.is_aggregate() { Mode::Words } else { Mode::Scalar };
                self.cx.in_words(Placed::new(value, mode, "a result starts in r0"), WORD, RESULTS, Bytes::ZERO, true)
            }
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::undefined(value, Mode::Address, reason).aligned(value.align)
    }

    /// An aggregate of up to 16 bytes travels as one or two integers.
    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        let mode = match value {
            _ if value.size.is_zero() => return Placed::ignored(value),
            _ if value.is_vector() => return Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR),
            _ if value.size > WORD * 2 => {
                return Placed::undefined(value, Mode::Memory, "BPF passes at most 16 bytes").aligned(value.align);
            }
            _ if value.is_aggregate() => Mode::Words,
            _ => Mode::Scalar,
        };
        let (registers, count) = (&ARGUMENTS[self.registers.used() as usize..], value.size.0.div_ceil(WORD.0));
        let placed = Placed::new(value, mode, "it takes a register for each 8 bytes");
        let why = (self.registers.skip(count) < count).then_some("BPF has only five registers for arguments");
        self.cx.in_words(placed, WORD, registers, Bytes::ZERO, true).extended_to(Bytes(4)).unless(why)
    }

    fn frame(&self) -> Frame {
        Frame { undefined: self.is_variadic.then_some(NOT_VARIADIC), ..Frame::new(NO_STACK) }
    }

    fn va_arg(&mut self, value: &Value) -> Fetch {
        VaList::pointer(WORD).fetch(&Placed::undefined(value, Mode::Scalar, NOT_VARIADIC), &NO_STACK)
    }
}
