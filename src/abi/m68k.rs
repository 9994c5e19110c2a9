//! The m68k convention of Linux, which has no document: it is what GCC does, and clang departs from it in much.
//!
//! Every argument is on the stack, in words of 4 bytes.

use super::allocation::{Mode, Placed, Stack};
use super::placement::{Register, Widening, registers};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, StackSlot, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::types::Holding;
use crate::units::{Align, Bytes};

const DATA: &[Register] = registers!(general 0: "d0" "d1");
const ADDRESS: &[Register] = registers!(general 8: "a0" "a1");
pub(crate) const FP0: &Register = &Register::float("fp0", 16);
/// Where GCC has the address of a result.
pub(crate) const A1: &Register = &ADDRESS[1];

const WORD: Bytes = Bytes(4);

pub(super) struct M68k<'a> {
    cx: Classifier<'a>,
    stack: Stack,
    /// The address of the result is on the stack, for the callee to pop.
    has_hidden_pointer: bool,
}

impl<'a> M68k<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        Self { cx, stack: Stack::new(Bytes::ZERO, WORD, Align::of(2)), has_hidden_pointer: false }
    }

    /// A value of under a word is at the end of one.
    fn on_stack(&mut self, value: &Value, mode: Mode) -> Placed {
        let start = self.stack.take(value.size, Align::ONE);
        let placed = Placed::new(value, mode, "its place is on the stack");
        placed.on_stack(start + self.cx.lead(value.size.min(WORD), WORD)).extended_to(WORD)
    }

    fn in_data_registers(&self, value: &Value, mode: Mode) -> Placed {
        self.cx.in_words(Placed::new(value, mode, "it comes back in d0 and d1"), WORD, DATA, Bytes::ZERO, true)
    }

    /// A float comes back in `fp0`, in the extended format, and an aggregate as the scalar that GCC holds it as.
    fn result_by_mode(&mut self, value: &Value) -> Placed {
        let inner = self.cx.single_element(value).unwrap_or(*value);
        if inner.is_float() {
            let mode = if value.is_record() { Mode::Element } else { Mode::Scalar };
            let placed = Placed::new(&inner, mode, "a float comes back in fp0").in_register(FP0);
            if inner.size.0 <= 8 { placed.widened(Widening::Float(FloatFormat::M68881)) } else { placed }
        } else if value.has_integer_size() && self.cx.types.holding(value.ty) != Holding::Block {
            self.in_data_registers(value, if value.is_aggregate() { Mode::Words } else { Mode::Scalar })
        } else {
            self.result_in_memory(value, "no register holds it")
        }
    }
}

impl Abi for M68k<'_> {
    fn result(&mut self, value: &Value) -> Placed {
        match value.kind {
            Kind::Vector { .. } => self.cx.vector_without_place(value),
            Kind::Pointer => Placed::new(value, Mode::Scalar, "a pointer comes back in a0").in_register(&ADDRESS[0]),
            _ if self.cx.quirks().results_take_fp0_and_a1 => self.result_by_mode(value),
            _ if value.is_aggregate() => self.result_in_memory(value, "an aggregate comes back in memory"),
            _ => self.in_data_registers(value, Mode::Scalar).extended_to(WORD),
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        if self.cx.quirks().results_take_fp0_and_a1 {
            return Placed::at_address_in(value, A1, self.cx.temporary_align(value, self.stack.align), reason);
        }
        self.has_hidden_pointer = true;
        Placed::by_address(value, self.on_stack(&self.cx.pointer(), Mode::Scalar), value.align, reason)
    }

    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        match value.kind {
            Kind::Vector { .. } => self.cx.vector_without_place(value),
            _ if !value.is_aggregate() => self.on_stack(value, Mode::Scalar),
            _ if self.cx.quirks().aggregates_have_their_own_slots => {
                let start = self.stack.take(value.size.max(WORD), value.align);
                Placed::new(value, Mode::Memory, "its place is on the stack").on_stack(start).aligned(value.align)
            }
            _ if value.size.is_zero() => Placed::ignored(value),
            _ => self.on_stack(value, if value.size < WORD { Mode::Words } else { Mode::Memory }),
        }
    }

    fn frame(&self) -> Frame {
        let returned_address = Some(if self.has_hidden_pointer { &DATA[0] } else { &ADDRESS[0] });
        Frame { callee_pops: WORD * self.has_hidden_pointer.into(), returned_address, ..Frame::new(self.stack) }
    }

    /// The words are aligned only as the stack is.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        let placed = self.argument(value, false);
        let fetch = VaList::pointer(WORD).fetch(&placed, &Stack { slot: Bytes(2), ..self.stack });
        let undefined = (placed.align > Align::of(4)).then_some("its place depends on where the arguments start");
        let stack = fetch.stack.map(|slot| StackSlot { round_to: None, align: Align::of(2), ..slot });
        Fetch { stack, undefined: fetch.undefined.or(undefined), ..fetch }
    }
}
