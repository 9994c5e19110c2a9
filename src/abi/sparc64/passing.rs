//! 3.2.2, Function Argument Passing, and 3.2.3, Function Result Passing.

use super::floats::{float_parts, has_integer_mode, leaves};
use crate::abi::allocation::{Mode, NO_SUCH_VECTOR, Placed, Stack};
use crate::abi::placement::{Location, Register, Site, registers};
use crate::abi::rules::{Abi, Frame};
use crate::abi::va_list::{Fetch, VaList};
use crate::abi::value::{Classifier, Kind, Value};
use crate::units::{Align, Bytes};

/// One for each of the first six slots.
const INTEGER: &[Register] = registers!(general 8: "o0" "o1" "o2" "o3" "o4" "o5");
/// Two for each of the first sixteen. DWARF numbers only these, so a double is named as its two singles.
const FLOAT: &[Register] = registers!(float 32:
    "f0" "f1" "f2" "f3" "f4" "f5" "f6" "f7" "f8" "f9" "f10" "f11" "f12" "f13" "f14" "f15"
    "f16" "f17" "f18" "f19" "f20" "f21" "f22" "f23" "f24" "f25" "f26" "f27" "f28" "f29" "f30" "f31");
const INTEGER_SLOTS: u64 = 6;
pub(crate) const FLOAT_SLOTS: u64 = 16;

pub(crate) const SLOT: Bytes = Bytes(8);
const SINGLE: Bytes = Bytes(4);
const QUADWORD: Align = Align::of(16);
/// The array follows the stack's bias and the save area of the register window.
const ARRAY: Bytes = Bytes(2047 + 128);

#[derive(Clone, Copy)]
pub(in crate::abi) struct Sparc64<'a> {
    cx: Classifier<'a>,
    /// The next slot, which picks the registers.
    slot: u64,
    /// The next slot of the array in memory. Only the quirk `empty_records_take_no_memory` lets it fall behind.
    slot_in_memory: u64,
    /// The next slot as the quirk `slots_are_miscounted` has it.
    counted: u64,
}

/// The slot in which a value must start for one of its locations to be its own.
pub(crate) fn slot_of(location: &Location) -> u64 {
    let own = match location.site {
        Site::Register(register, _) if register.is_general => {
            u64::from(register.dwarf_number - INTEGER[0].dwarf_number)
        }
        Site::Register(register, _) => u64::from(register.dwarf_number - FLOAT[0].dwarf_number) / 2,
        Site::Stack(offset) => (offset - ARRAY).0 / SLOT.0,
    };
    own.saturating_sub(location.offset.0 / SLOT.0)
}

/// Whether some bytes are the last of an integer register, or of a slot in memory.
pub(crate) fn ends_its_slot(location: &Location) -> bool {
    match location.site {
        Site::Register(register, shift) => register.is_general && shift.is_zero(),
        Site::Stack(offset) => (offset + location.size - ARRAY).0.is_multiple_of(SLOT.0),
    }
}

/// Whether the bytes after a float need its register too, or start within its four bytes of the slot. The compiler then
/// loses or shifts some of them.
fn shares_a_word(float: &Location, next: &Location) -> bool {
    let is_in_register = float.register().is_some_and(|register| !register.is_general);
    let is_same_float = float.size == SINGLE && next.register().is_some_and(|register| !register.is_general);
    is_in_register && (float.register() == next.register() || !(is_same_float || next.offset.is_aligned(Align::of(4))))
}

/// Where a value starts among the registers, and in memory.
#[derive(Clone, Copy)]
struct Start {
    slot: u64,
    slot_in_memory: u64,
    /// How far into its first slot the value starts.
    lead: Bytes,
}

impl Start {
    fn in_memory(self, offset: Bytes, size: Bytes) -> Location {
        Location::on_stack(offset, size, ARRAY + SLOT * self.slot_in_memory + self.lead + offset)
    }

    /// The integer bytes from `offset` to `end`, with a location for each slot.
    fn integers(self, placed: &mut Placed, mut offset: Bytes, end: Bytes) {
        while offset < end {
            let next = (offset + Bytes(1)).round_up(SLOT);
            let size = next.min(end) - offset;
            placed.locations.push(match INTEGER.get((self.slot + offset.0 / SLOT.0) as usize) {
                Some(register) => Location::in_register(offset, size, register).above(next - offset - size - self.lead),
                None => self.in_memory(offset, size),
            });
            offset = next;
        }
    }

    /// A float or a vector, with a location for each four bytes. A shorter one is at its register's low end.
    fn float(self, placed: &mut Placed, start: Bytes, float: &Value) {
        // A double has an even register even if it is misaligned.
        let first = if float.size > SINGLE { 2 * (start.0 / SLOT.0) } else { (self.lead + start).0 / SINGLE.0 };
        for part in float.word_offsets(SINGLE) {
            let (offset, size) = (start + part, float.bytes_in(part, SINGLE));
            placed.locations.push(match FLOAT.get((2 * self.slot + first + part.0 / SINGLE.0) as usize) {
                Some(register) => Location::in_register(offset, size, register),
                None => self.in_memory(offset, size),
            });
        }
    }
}

impl<'a> Sparc64<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        Self { cx, slot: 0, slot_in_memory: 0, counted: 0 }
    }

    /// What a value that is small enough for registers travels as, if it starts in this slot.
    fn classify(&self, value: &Value, slot: u64, is_named: bool) -> Placed {
        let (cx, quirks) = (&self.cx, self.cx.quirks());
        let placed = |mode, reason| Placed::new(value, mode, reason);
        let is_one_integer = cx.lone_lane(value).is_some_and(|lane| lane.is_integer() && lane.size <= SLOT);
        let is_early_integer =
            |(offset, leaf): &(Bytes, Value)| *offset < SINGLE && !leaf.is_float() && !leaf.is_vector();
        // A vector that shares the first word is taken out of it, unless it follows an integer and ends the record.
        let shares_first_word = |(offset, leaf): &(Bytes, Value)| *offset < SINGLE && leaf.is_vector();
        let starts_with_integer = || {
            let leaves = leaves(cx, value);
            match leaves.iter().any(shares_first_word) {
                true => value.size < SLOT && leaves[0].0.is_zero() && is_early_integer(&leaves[0]),
                false => value.size == SLOT && leaves.iter().any(is_early_integer),
            }
        };
        match value.kind {
            Kind::Integer { .. } | Kind::Pointer => {
                placed(Mode::Scalar, "it takes integer registers, and then the stack")
            }
            Kind::Vector { .. } if quirks.odd_vectors_have_no_abi && is_one_integer => {
                placed(Mode::Scalar, "a vector of one integer travels as that")
            }
            Kind::Float(_) if !is_named => placed(Mode::Scalar, "`...` has only integer registers"),
            _ if !is_named => placed(Mode::Words, "`...` has only integer registers"),
            Kind::Float(_) => placed(Mode::Scalar, "a float takes the floating-point registers of its slots"),
            Kind::Vector { .. } if quirks.odd_vectors_have_no_abi => {
                Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR)
            }
            _ if quirks.integer_records_stay_whole
                && has_integer_mode(cx, value)
                && (slot >= INTEGER_SLOTS || starts_with_integer()) =>
            {
                placed(Mode::Words, "a record that is held as one integer travels as that")
            }
            _ if float_parts(cx, value).is_empty() => {
                placed(Mode::Words, "it fills integer registers, and then the stack")
            }
            _ => {
                placed(Mode::Parts, "its floats travel in floating-point registers, and the rest in integer registers")
            }
        }
    }

    /// 3.2.2.1 and 3.2.2.2: a scalar is at the end of its slot. 3.2.2.3: a struct or a union is at the start.
    fn is_right_justified(&self, placed: &Placed, slot: u64) -> bool {
        let (cx, value) = (&self.cx, &placed.value);
        let is_in_float_register = placed.mode == Mode::Parts && slot < FLOAT_SLOTS;
        match value.kind {
            _ if placed.mode == Mode::Scalar => true,
            _ if !cx.quirks().only_records_are_left_justified => false,
            Kind::Vector { element, .. } => !(is_in_float_register && cx.value(element).is_float()),
            kind => matches!(kind, Kind::Complex(_)),
        }
    }

    /// Gives each part of a value the register or the memory that stands for its place.
    fn locate(&self, mut placed: Placed, mut start: Start, has_float_registers: bool) -> Placed {
        let value = placed.value;
        let floats = match placed.mode {
            Mode::Parts => float_parts(&self.cx, &value),
            Mode::Scalar if value.is_float() && has_float_registers => vec![(Bytes::ZERO, value)],
            _ => Vec::new(),
        };
        if self.is_right_justified(&placed, start.slot) {
            start.lead = start.lead.min(SLOT - value.size);
        } else {
            start.lead = Bytes::ZERO;
        }
        let mut end = Bytes::ZERO;
        for (offset, float) in floats {
            start.integers(&mut placed, end, offset);
            start.float(&mut placed, offset, &float);
            end = offset + float.size;
        }
        // Only padding follows a last member.
        let is_done =
            !end.is_zero() && leaves(&self.cx, &value).iter().all(|leaf| leaf.0 < end) && !end.is_aligned(Align::of(4));
        start.integers(&mut placed, if is_done { value.size } else { end }, value.size);
        let is_tangled = placed.locations.windows(2).any(|pair| shares_a_word(&pair[0], &pair[1]));
        let why = is_tangled.then_some("a float shares the word of one register with the member after it");
        if is_tangled { placed.unless(why) } else { placed.extended_to(SLOT) }
    }

    /// A value that is aligned to 16 starts in an even slot. Returns how many slots it passes over for its own sake, and
    /// not for that of a scalar in it.
    fn align(&mut self, value: &Value, is_named: bool) -> u64 {
        let is_aligned = value.align >= QUADWORD;
        if !(is_named && self.cx.quirks().slots_are_miscounted) {
            let skipped = u64::from(is_aligned) * (self.slot % 2);
            self.slot += skipped;
            return skipped;
        }
        let skipped = u64::from(is_aligned && value.is_aggregate()) * (self.counted % 2);
        let is_counted = value.is_aggregate() || value.is_narrower_than(64);
        self.counted += skipped + if is_counted { value.size.0.div_ceil(8).max(1) } else { value.size.0 / 8 };
        self.slot += skipped;
        let is_wide_scalar = |scalar: &Value| scalar.size > SLOT && !scalar.is_aggregate();
        if is_wide_scalar(value) || float_parts(&self.cx, value).iter().any(|(_, float)| is_wide_scalar(float)) {
            self.slot = self.slot.next_multiple_of(2);
        }
        skipped
    }

    fn place(&mut self, value: &Value, is_named: bool) -> Placed {
        let skipped = self.align(value, is_named);
        let (slot, room) = (self.slot, value.size.0.div_ceil(8));
        let mut placed = Placed { skipped, align: value.align.min(QUADWORD), ..self.classify(value, slot, is_named) };
        let mut slot_in_memory = slot;
        if is_named && self.cx.quirks().empty_records_take_no_memory {
            let has_floats = placed.mode == Mode::Parts || value.is_float();
            let uses_registers = slot < INTEGER_SLOTS || (has_floats && slot < FLOAT_SLOTS);
            let least = if uses_registers { 0 } else { INTEGER_SLOTS };
            // A greater alignment, which only an empty record can have here, moves nothing in memory.
            slot_in_memory =
                self.slot_in_memory.max(least).next_multiple_of(if value.align == QUADWORD { 2 } else { 1 });
            if room == 0 && !uses_registers {
                placed = Placed::ignored(value);
            }
        }
        (self.slot, self.slot_in_memory) = (slot + room.max(1), slot_in_memory + room);
        if placed.mode == Mode::Parts && self.cx.quirks().integer_records_stay_whole && self.ends_mixed(value) {
            return Placed::undefined(value, Mode::Ignored, "GCC's place for a vector is not known after an integer");
        }
        self.locate(placed, Start { slot, slot_in_memory, lead: SLOT }, is_named)
    }

    /// Whether a record is held as one integer of two slots, the second of which has an integer and then a vector. GCC's
    /// caller gives that vector a register of each kind.
    fn ends_mixed(&self, value: &Value) -> bool {
        let floats = float_parts(&self.cx, value);
        let first = floats.iter().find(|(offset, _)| *offset >= SLOT);
        let is_mixed = first.is_some_and(|(offset, float)| *offset > SLOT && float.is_vector());
        is_mixed && value.align == QUADWORD && value.size == SLOT * 2
    }

    fn by_address(&mut self, value: &Value, is_named: bool, reason: &'static str) -> Placed {
        let pointer = self.place(&self.cx.pointer(), is_named);
        Placed::by_address(value, pointer, self.cx.temporary_align(value, QUADWORD), reason)
    }
}

impl Abi for Sparc64<'_> {
    /// 3.2.3: a result of up to 32 bytes is where it would be as the first argument, but a short float is in `f0`.
    fn result(&mut self, value: &Value) -> Placed {
        if value.size.0 > 32 {
            return self.result_in_memory(value, "it is larger than 32 bytes");
        }
        let placed = self.classify(value, 0, true);
        let is_float = value.is_float() || (value.is_vector() && placed.mode == Mode::Parts);
        self.locate(placed, Start { slot: 0, slot_in_memory: 0, lead: if is_float { Bytes::ZERO } else { SLOT } }, true)
    }

    /// The address is a hidden first argument.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.by_address(value, true, reason)
    }

    /// 3.2.2.3: the caller copies a value of more than 16 bytes, and passes the address.
    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let is_seen_through = !self.cx.quirks().transparent_unions_are_left_justified;
        let value = &if is_seen_through { self.cx.seen_through(value) } else { *value };
        // `va_arg` goes by the array in memory, once that has no registers.
        if !is_named && self.slot > INTEGER_SLOTS && self.cx.quirks().empty_records_take_no_memory {
            self.slot = self.slot_in_memory.max(INTEGER_SLOTS);
        }
        let placed = match value.size.0 {
            ..=16 => self.place(value, is_named),
            _ => self.by_address(value, is_named, "it is larger than 16 bytes"),
        };
        if !is_named {
            self.slot_in_memory = self.slot;
        }
        placed
    }

    /// The array always has room for the six integer registers.
    fn frame(&self) -> Frame {
        Frame::new(Stack::new(ARRAY + SLOT * self.slot.max(INTEGER_SLOTS), SLOT, QUADWORD))
    }

    /// The list is a pointer into the array, where the callee stores the integer registers.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.slot = INTEGER_SLOTS;
        let placed = self.argument(value, false);
        VaList::pointer(SLOT).fetch_after(ARRAY + SLOT * INTEGER_SLOTS, &placed, &self.frame().stack)
    }
}
