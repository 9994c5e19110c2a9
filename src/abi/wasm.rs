//! WebAssembly's basic C ABI: <https://github.com/WebAssembly/tool-conventions/blob/main/BasicCABI.md>.
//!
//! Scalars are a function's parameters, and aggregates are pointers unless they wrap one scalar. There are no registers,
//! so only the arguments for `...` have places: in a buffer whose address is the last parameter.

use super::allocation::{Mode, Placed, Stack};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Value};
use crate::units::{Align, Bytes};

const BUFFER: Stack = Stack::new(Bytes::ZERO, Bytes(4), Align::of(16));

pub(super) struct Wasm<'a>(pub Classifier<'a>);

impl Wasm<'_> {
    fn classify(&mut self, value: &Value) -> Placed {
        if !value.is_aggregate() {
            Placed::new(value, Mode::Scalar, "a scalar travels as itself")
        } else if self.0.is_empty(value) {
            Placed::ignored(value)
        } else if let Some(element) = self.0.single_element(value) {
            Placed::new(&element, Mode::Element, "a record of one scalar travels as that scalar")
        } else {
            self.result_in_memory(value, "an aggregate of several scalars goes through a pointer")
        }
    }
}

impl Abi for Wasm<'_> {
    fn result(&mut self, value: &Value) -> Placed {
        self.classify(value)
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::new(value, Mode::Address, reason).aligned(value.align)
    }

    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        self.classify(&self.0.seen_through(value))
    }

    fn frame(&self) -> Frame {
        Frame { undefined: Some("WebAssembly has parameters, and no registers or stack slots"), ..Frame::new(BUFFER) }
    }

    /// In the buffer, each scalar is aligned to its size.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        let (placed, mut buffer) = (self.argument(value, false), BUFFER);
        let pointer = self.0.pointer().size;
        let size = if placed.mode == Mode::Address { pointer } else { placed.value.size };
        // Emscripten aligns a binary128 only to 8.
        let is_quad = placed.mode != Mode::Address && placed.value.is_float() && size.0 == 16;
        let align =
            if is_quad { self.0.types.facts().long_double_align } else { Align::of(size.next_power_of_two().0) };
        let placed = match placed.value.is_vector() {
            true => {
                Placed::undefined(value, Mode::Scalar, "without SIMD, clang passes each lane of a vector by itself")
            }
            false => placed.on_stack(buffer.take(size, Align::ONE)).aligned(align),
        };
        let mut fetch = VaList::pointer(pointer).fetch(&placed, &buffer);
        // A pointer can be wider than a slot.
        if let Some(slot) = fetch.stack.as_mut().filter(|_| placed.mode == Mode::Address && pointer > buffer.slot) {
            (slot.round_to, slot.align) = (Some(self.0.pointer().align), self.0.pointer().align);
        }
        fetch
    }
}
