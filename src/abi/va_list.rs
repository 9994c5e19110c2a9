//! Where `va_arg` finds a value.
//!
//! Each ABI derives that from the way that its callers place the value, so that the two cannot disagree.

use super::allocation::{Mode, Placed, Stack};
use crate::units::{Align, Bytes};

/// What a variadic value needs of one class of saved registers.
///
/// Let `n` be the counter, a signed integer, rounded up to a multiple of `round_to`. There is room if `n <= limit`.
/// If every class has room, each part is read from `area + n * scale + part.source`, and the counter becomes
/// `n + step`. If not, the counter becomes `exhausted`, or stays as it was.
///
/// On Hexagon the counter is an address instead, as [`Self::is_address`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegisterDemand {
    /// They are floating-point or vector registers.
    pub is_float: bool,
    /// How many registers the value takes.
    pub count: u32,
    /// Where the counter is in the list.
    pub counter_offset: Bytes,
    /// The counter's size, which is also its alignment.
    pub counter_size: Bytes,
    /// A power of two.
    pub round_to: i64,
    /// The last value of the counter at which there is room.
    pub limit: i64,
    /// What taking the registers adds to the counter.
    pub step: i64,
    /// What the counter becomes when the value is on the stack.
    pub exhausted: Option<i64>,
    /// Where the pointer `area` is in the list.
    pub area_offset: Bytes,
    /// The bytes of the area for each unit of the counter.
    pub scale: i64,
    /// The counter is the address of the next register, and `area` is where the registers end. There is room if
    /// `n <= area + limit`, and then each part is read from `n + part.source`. If not, the counter becomes `n`.
    pub is_address: bool,
    /// The bytes to copy out.
    pub parts: Vec<SavedPart>,
}

/// Bytes of a variadic value in a register save area or a stack slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedPart {
    /// Where they are, from the place that the counter or the pointer selects.
    pub source: Bytes,
    /// Where they go in what is fetched.
    pub offset: Bytes,
    /// How many there are.
    pub size: Bytes,
}

/// Where a variadic value is among the stack arguments.
///
/// Let `p` be the list's pointer, rounded up to `round_to`. Each part is read from `p + part.source`, and the pointer
/// becomes `p + size`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StackSlot {
    /// Where the pointer is in the list.
    pub pointer_offset: Bytes,
    /// `None` if the pointer is always aligned well enough.
    pub round_to: Option<Align>,
    /// The alignment that `p` is known to have, which can be less than the type's.
    pub align: Align,
    /// The bytes to copy out: all of them at once, except for PowerPC64's complex values.
    pub parts: Vec<SavedPart>,
    /// The size of the slot.
    pub size: Bytes,
}

/// What an ABI decides for one `va_arg`.
pub(crate) struct Fetch {
    /// The size of the `va_list` object.
    pub list_size: Bytes,
    /// What is fetched is a pointer to the value.
    pub is_indirect: bool,
    /// What such a pointer is known to be aligned to.
    pub copy_align: Align,
    pub registers: Vec<RegisterDemand>,
    pub stack: Option<StackSlot>,
    /// Why the value cannot be fetched.
    pub undefined: Option<&'static str>,
}

/// What an ABI's `va_list` has for the stack arguments.
#[derive(Clone, Copy)]
pub(super) struct VaList {
    pub size: Bytes,
    pub pointer_size: Bytes,
    /// Where it keeps its pointer to the next one.
    pub pointer_offset: Bytes,
}

impl VaList {
    /// A list that is only that pointer.
    pub const fn pointer(size: Bytes) -> Self {
        Self { size, pointer_size: size, pointer_offset: Bytes::ZERO }
    }

    /// Fetches a value from the stack. It was `placed` with no register free, as the first thing on `stack`.
    pub fn fetch(self, placed: &Placed, stack: &Stack) -> Fetch {
        self.fetch_after(Bytes::ZERO, placed, stack)
    }

    /// The same, if `stack` had reached `start` before.
    pub fn fetch_after(self, start: Bytes, placed: &Placed, stack: &Stack) -> Fetch {
        let is_indirect = placed.mode == Mode::Address;
        let parts = placed.locations.iter().filter_map(|location| {
            let size = if is_indirect { self.pointer_size } else { location.size };
            Some(SavedPart { source: location.stack_offset()? - start, offset: location.offset, size })
        });
        let slot = Align::of(stack.slot.0);
        let align = if is_indirect { slot } else { placed.align.max(slot) };
        let stack = (placed.mode != Mode::Ignored).then(|| StackSlot {
            pointer_offset: self.pointer_offset,
            round_to: Some(align).filter(|&align| align > slot),
            align,
            parts: parts.collect(),
            size: stack.end - start,
        });
        let undefined = placed.is_undefined.then_some(placed.reason);
        Fetch {
            list_size: self.size,
            is_indirect,
            copy_align: placed.align.min(placed.value.align),
            registers: Vec::new(),
            stack,
            undefined,
        }
    }
}

impl Fetch {
    /// The size of what is fetched.
    pub(super) fn size(&self) -> Bytes {
        self.stack.iter().flat_map(|stack| &stack.parts).fold(Bytes::ZERO, |size, part| size + part.size)
    }
}

impl SavedPart {
    pub(super) fn whole(source: Bytes, size: Bytes) -> Self {
        Self { source, offset: Bytes::ZERO, size }
    }
}

/// One class of registers that a variadic function saves, and how its list counts them.
#[derive(Clone, Copy)]
pub(super) struct SaveArea {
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

impl SaveArea {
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
            is_address: false,
            parts,
        }
    }
}
