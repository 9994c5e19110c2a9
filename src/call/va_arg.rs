//! What an ABI decides for `va_arg`, and the pieces that all of them build it from.
//!
//! Each ABI derives the fetch from the way that its callers pass the value, so that the two cannot disagree.

use super::plan::{Conversion, Passing, RegisterDemand, SavedPart, StackSlot};
use super::route::Route;
use super::value::{Planner, Value};
use crate::units::{Align, Bytes};

pub(super) struct Fetch {
    pub is_indirect: bool,
    pub registers: Vec<RegisterDemand>,
    pub stack: Option<StackSlot>,
}

/// The stack arguments of a variadic call.
#[derive(Clone, Copy)]
pub(super) struct Stack {
    /// Where the list keeps its pointer to them.
    pub pointer_offset: u64,
    /// Each takes a multiple of this many bytes.
    pub slot: u64,
}

impl SavedPart {
    pub(super) fn whole(source: Bytes, size: Bytes) -> Self {
        Self { source, offset: Bytes::ZERO, size }
    }
}

impl Stack {
    /// A list that is only the pointer.
    pub fn of_slots(slot: u64) -> Self {
        Self { pointer_offset: 0, slot }
    }

    /// `size` bytes, which start `lead` bytes into their slots.
    pub fn take(self, size: Bytes, align: Align, lead: Bytes) -> StackSlot {
        let slot = Align::of(self.slot);
        StackSlot {
            pointer_offset: Bytes(self.pointer_offset),
            round_to: Some(align).filter(|&align| align > slot),
            align: align.max(slot),
            parts: vec![SavedPart::whole(lead, size)],
            size: size.align_up(slot),
        }
    }

    /// A value that callers pass by `route`, at `align` unless it goes by reference.
    pub fn fetch(self, planner: &Planner<'_>, value: &Value, route: &Route, align: Align) -> Fetch {
        let is_indirect = route.is_by_reference();
        let stack = match route.passing {
            Passing::Ignore => None,
            _ if is_indirect => Some(self.take(planner.pointer().size, Align::ONE, Bytes::ZERO)),
            _ => Some(self.take(value.size, align, planner.lead(route, Bytes(self.slot)))),
        };
        Fetch { is_indirect, registers: Vec::new(), stack }
    }
}

impl Fetch {
    /// The size of what is fetched.
    pub fn size(&self) -> Bytes {
        self.stack.as_ref().map_or(Bytes::ZERO, |stack| stack.parts[0].size)
    }
}

impl Planner<'_> {
    /// How far into a register or a slot of `width` bytes a value starts. A big-endian target puts a narrow scalar at
    /// the far end.
    pub(super) fn lead(&self, route: &Route, width: Bytes) -> Bytes {
        match &route.passing {
            Passing::Direct(pieces) if self.is_big_endian() && pieces.len() == 1 => match pieces[0].conversion {
                Conversion::Bytes => width - pieces[0].store_size(),
                _ => width - pieces[0].size,
            },
            _ => Bytes::ZERO,
        }
    }
}

/// A class of registers that a list counts upwards from zero.
#[derive(Clone, Copy)]
pub(super) struct Registers {
    pub is_float: bool,
    pub counter_offset: u64,
    pub counter_size: u64,
    /// What each register adds to the counter.
    pub step: i64,
    /// The counter when all are taken.
    pub end: i64,
    pub area_offset: u64,
    pub scale: i64,
}

impl Registers {
    pub fn demand(self, count: u64, parts: Vec<SavedPart>) -> RegisterDemand {
        let step = self.step * count as i64;
        RegisterDemand {
            is_float: self.is_float,
            count: count as u32,
            counter_offset: Bytes(self.counter_offset),
            counter_size: Bytes(self.counter_size),
            round_to: 1,
            limit: self.end - step,
            step,
            exhausted: None,
            area_offset: Bytes(self.area_offset),
            scale: self.scale,
            parts,
        }
    }
}
