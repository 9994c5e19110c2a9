//! AMD's GPUs: the user guide for the AMDGPU back end, "Call Convention".
//!
//! A device function has aggregates in registers as long as about 16 hold them all. A kernel finds its arguments in
//! constant memory. Which registers those are is the back end's choice, so no call has a placement.

use super::allocation::{Mode, Placed, Stack};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::types::Convention;
use crate::units::{Align, Bytes};

const REGISTERS: u64 = 16;
const WORD: Bytes = Bytes(4);
const BUFFER: Stack = Stack::new(Bytes::ZERO, WORD, Align::of(4));

#[derive(Clone, Copy)]
struct RegisterCount(u64);

pub(super) struct Amdgcn<'a> {
    cx: Classifier<'a>,
    is_kernel: bool,
    free: u64,
}

impl<'a> Amdgcn<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        Self { cx, is_kernel: selected.convention == Convention::Kernel, free: REGISTERS }
    }

    /// Each member of a record counts in full, even in a union. Two lanes of 16 bits share a register.
    fn registers(&self, value: &Value) -> u64 {
        let cx = &self.cx;
        let of_members = |record: &Value| {
            let each = cx.members(record).iter().map(|member| self.registers(&cx.value(member.ty)));
            RegisterCount(each.fold(0, u64::saturating_add))
        };
        match value.kind {
            Kind::Vector { element, count } if cx.value(element).size.0 == 2 => u64::from(count).div_ceil(2),
            Kind::Vector { element, count } => self.registers(&cx.value(element)) * u64::from(count),
            _ => cx.recall(value, of_members).map_or(value.size.0.div_ceil(WORD.0), |count| count.0),
        }
    }

    fn element(&self, value: &Value) -> Option<Placed> {
        let element = self.cx.single_element(value)?;
        Some(Placed::new(&element, Mode::Element, "a record of one scalar travels as that scalar"))
    }

    /// The rules that a result and an argument share.
    fn classify(&self, value: &Value) -> Option<Placed> {
        Some(match value {
            _ if !value.is_aggregate() => Placed::new(value, Mode::Scalar, "a scalar travels as itself"),
            _ if self.cx.is_empty(value) => Placed::ignored(value),
            _ if let Some(element) = self.element(value) => element,
            _ if self.cx.has_flexible_array(value) => Placed::new(value, Mode::Memory, "it has a flexible array"),
            _ if value.size <= WORD * 2 => Placed::new(value, Mode::Words, "a small aggregate is packed in registers"),
            _ => return None,
        })
    }

    fn kernel_argument(&self, value: &Value) -> Placed {
        match self.element(value) {
            Some(element) => element,
            None if value.is_aggregate() => {
                Placed::new(value, Mode::Address, "a kernel reads an aggregate where it is")
            }
            None => Placed::new(value, Mode::Element, "a kernel takes a scalar as it is"),
        }
    }
}

const BY_MEMBERS: &str = "each member has its registers";

impl Abi for Amdgcn<'_> {
    fn result(&mut self, value: &Value) -> Placed {
        match self.classify(value) {
            Some(placed) if placed.mode != Mode::Memory => placed,
            None if self.registers(value) <= REGISTERS => Placed::new(value, Mode::Parts, BY_MEMBERS),
            _ => self.result_in_memory(value, "the registers do not hold it"),
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::new(value, Mode::Address, reason).aligned(value.align)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        if self.is_kernel {
            return self.kernel_argument(value).aligned(value.align);
        }
        if !is_named {
            return Placed::new(value, Mode::Homogeneous, "an argument for `...` goes into the buffer whole");
        }
        let placed =
            self.classify(value).unwrap_or_else(|| match self.free > 0 && self.registers(value) <= self.free {
                true => Placed::new(value, Mode::Parts, BY_MEMBERS),
                false => Placed::new(value, Mode::Address, "too few registers are left"),
            });
        self.free = self.free.saturating_sub(match placed.mode {
            Mode::Scalar | Mode::Parts => self.registers(value),
            Mode::Words => value.size.0.div_ceil(WORD.0),
            _ => 0,
        });
        placed.aligned(value.align)
    }

    fn frame(&self) -> Frame {
        Frame { undefined: Some("on AMD's GPUs the registers are the back end's choice"), ..Frame::new(BUFFER) }
    }

    /// In the buffer nothing is aligned beyond a word.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        let mut buffer = BUFFER;
        let placed = self.argument(value, false).on_stack(buffer.take(value.size, Align::ONE));
        VaList::pointer(self.cx.pointer().size).fetch(&placed, &buffer)
    }
}
