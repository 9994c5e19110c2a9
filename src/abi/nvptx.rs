//! NVIDIA's PTX Writer's Guide to Interoperability, 3, "Function Calling Sequence"
//! (<https://docs.nvidia.com/cuda/ptx-writers-guide-to-interoperability/>).
//!
//! Every value is a parameter: a scalar of its own type, and an aggregate as an array of bytes. A kernel's are the same.

use super::allocation::{Mode, Placed, Stack};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Value};
use crate::units::{Align, Bytes};

const BUFFER: Stack = Stack::new(Bytes::ZERO, Bytes(1), Align::ONE);

pub(super) struct Nvptx<'a>(pub Classifier<'a>);

impl Abi for Nvptx<'_> {
    fn result(&mut self, value: &Value) -> Placed {
        self.argument(value, true)
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::new(value, Mode::Address, reason).aligned(value.align)
    }

    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        match value.is_aggregate() {
            true => Placed::new(value, Mode::Memory, "an aggregate is a parameter of bytes").aligned(value.align),
            false => Placed::new(value, Mode::Scalar, "a scalar is a parameter of its own type"),
        }
    }

    fn frame(&self) -> Frame {
        Frame { undefined: Some("PTX has parameters, and no fixed registers or stack slots"), ..Frame::new(BUFFER) }
    }

    /// The arguments for `...` are in a buffer, each at its own alignment.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        let mut buffer = BUFFER;
        let placed = self.argument(value, false).on_stack(buffer.take(value.size, Align::ONE)).aligned(value.align);
        VaList::pointer(self.0.pointer().size).fetch(&placed, &buffer)
    }
}
