//! What an ABI gives out, and what it makes of one value.

use smallvec::SmallVec;

use super::placement::{Location, Register, Widening};
use super::value::{Classifier, Kind, Value};
use crate::units::{Align, Bytes};

/// What a value travels as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Nothing.
    Ignored,
    /// The scalar or the vector that it is.
    Scalar,
    /// The one scalar or vector that a record wraps. That is then the placed value.
    Element,
    /// A few parts, each in a register of its own kind.
    Parts,
    /// A homogeneous aggregate's members, in registers that follow each other.
    Homogeneous,
    /// Its bytes, as integers would travel.
    Words,
    /// Its bytes, on the stack whatever registers are free.
    Memory,
    /// Its address.
    Address,
}

/// One result or argument with its locations.
pub(crate) struct Placed {
    pub value: Value,
    pub mode: Mode,
    /// One of no bytes only uses up its register.
    pub locations: SmallVec<[Location; 2]>,
    /// Its alignment among the stack arguments, or that of the memory whose address travels.
    pub align: Align,
    /// How many words of registers or stack are passed over before it.
    pub skipped: u64,
    /// The rule that decided.
    pub reason: &'static str,
    /// No ABI says where it goes. `reason` says why, and neither its locations nor later ones mean anything.
    pub is_undefined: bool,
}

/// Why a vector has no placement.
pub(super) const NO_SUCH_VECTOR: &str = "the ABI has no such vector, and clang leaves it to its back end";

impl Placed {
    pub(super) fn new(value: &Value, mode: Mode, reason: &'static str) -> Self {
        let locations = SmallVec::new();
        Self { value: *value, mode, locations, align: Align::ONE, skipped: 0, reason, is_undefined: false }
    }

    pub(super) fn ignored(value: &Value) -> Self {
        Self::new(value, Mode::Ignored, "an empty record is not passed")
    }

    pub(super) fn undefined(value: &Value, mode: Mode, why: &'static str) -> Self {
        Self::new(value, mode, why).unless(Some(why))
    }

    /// A vector under the quirk `vectors_travel_by_machine_mode`. It has no call plan either.
    pub(super) fn unknown_vector(value: &Value) -> Self {
        Self::undefined(value, Mode::Ignored, "GCC's place for a vector is not known on this target")
    }

    /// Undefined, if there is a reason for that.
    pub(super) fn unless(self, why: Option<&'static str>) -> Self {
        Self { is_undefined: why.is_some(), reason: why.unwrap_or(self.reason), ..self }
    }

    /// A value whose address travels as `pointer` does. Callers give it `align`, and a callee may count on its type's.
    pub(super) fn by_address(value: &Value, pointer: Self, align: Align, reason: &'static str) -> Self {
        let mut placed = Self { value: *value, mode: Mode::Address, align, reason, ..pointer };
        for location in &mut placed.locations {
            (location.size, location.address_align) = (value.size, Some(align.max(value.align)));
        }
        placed
    }

    /// A result in the caller's memory, whose address is in this register.
    pub(super) fn at_address_in(value: &Value, register: &'static Register, align: Align, why: &'static str) -> Self {
        Self::by_address(value, Self::new(value, Mode::Scalar, why).in_register(register), align, why)
    }

    pub(super) fn at(mut self, location: Location) -> Self {
        self.locations.push(location);
        self
    }

    /// With all of the value in one register, at its least significant end.
    pub(super) fn in_register(self, register: &'static Register) -> Self {
        let location = Location::in_register(Bytes::ZERO, self.value.size, register);
        self.at(location)
    }

    /// With all of the value at one place on the stack.
    pub(super) fn on_stack(self, stack_offset: Bytes) -> Self {
        let location = Location::on_stack(Bytes::ZERO, self.value.size, stack_offset);
        self.at(location)
    }

    pub(super) fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// If the value is an integer of less than `size`, extends it to that as its type says.
    pub(super) fn extended_to(self, size: Bytes) -> Self {
        match self.value.kind {
            Kind::Integer { is_signed, .. } if self.value.size < size && !self.value.is_atomic => {
                self.widened(if is_signed { Widening::Sign(size) } else { Widening::Zero(size) })
            }
            _ => self,
        }
    }

    /// If the value is a pointer in a register that is wider than all pointers, extends it with zeros.
    pub(super) fn with_whole_pointer(self, cx: &Classifier<'_>) -> Self {
        let facts = cx.types.facts();
        let is_short =
            self.value.kind == Kind::Pointer && facts.pointer < facts.register && self.value.size == facts.pointer;
        if is_short && self.register().is_some() { self.widened(Widening::Zero(facts.register)) } else { self }
    }

    pub(super) fn widened(mut self, widening: Widening) -> Self {
        self.locations.iter_mut().for_each(|location| location.widening = Some(widening));
        self
    }

    /// The register of its first bytes, if they are in one.
    pub fn register(&self) -> Option<&'static Register> {
        self.locations.first()?.register()
    }

    /// Where its first bytes are on the stack, if they are there.
    pub fn stack_offset(&self) -> Option<Bytes> {
        self.locations.first()?.stack_offset()
    }
}

/// The argument registers of one kind that are still free, which are given out in order.
#[derive(Clone, Copy)]
pub(super) struct Bank {
    registers: &'static [Register],
    next: usize,
}

impl Bank {
    pub fn new(registers: &'static [Register]) -> Self {
        Self { registers, next: 0 }
    }

    pub fn used(&self) -> u64 {
        self.next as u64
    }

    pub fn free(&self) -> u64 {
        (self.registers.len() - self.next) as u64
    }

    pub fn take(&mut self) -> Option<&'static Register> {
        let register = self.registers.get(self.next)?;
        self.next += 1;
        Some(register)
    }

    /// Passes over as many as `count` registers. Returns how many that was.
    pub fn skip(&mut self, count: u64) -> u64 {
        let skipped = count.min(self.free());
        self.next += skipped as usize;
        skipped
    }

    /// Passes over a register, if that makes the next one the first of a pair.
    pub fn align_to_pair(&mut self) -> u64 {
        self.skip(self.used() % 2)
    }

    /// Passes over all that are free.
    pub fn exhaust(&mut self) -> u64 {
        self.skip(u64::MAX)
    }
}

/// The stack arguments so far.
#[derive(Clone, Copy)]
pub(super) struct Stack {
    /// Where the next one can start.
    pub end: Bytes,
    /// What each one's start and size are a multiple of.
    pub slot: Bytes,
    /// What the stack pointer must be aligned to.
    pub align: Align,
}

impl Stack {
    pub const fn new(start: Bytes, slot: Bytes, align: Align) -> Self {
        Self { end: start, slot, align }
    }

    /// Passes over slots until the next is aligned. Returns how many that was.
    pub fn align_to(&mut self, align: Align) -> u64 {
        let start = self.end.round_up(self.slot);
        self.end = start.align_up(align);
        self.align = self.align.max(align);
        (self.end - start).0 / self.slot.0
    }

    /// Returns where the room starts.
    pub fn take(&mut self, size: Bytes, align: Align) -> Bytes {
        self.align_to(align);
        let start = self.end;
        self.end += size.round_up(self.slot);
        start
    }
}

impl Classifier<'_> {
    /// A word of a value in a register of `width` bytes, as a load of that width would leave it.
    pub(super) fn as_if_loaded(&self, value: &Value, offset: Bytes, width: Bytes, to: &'static Register) -> Location {
        let size = value.bytes_in(offset, width);
        Location::in_register(offset, size, to).above(self.lead(size, width))
    }

    /// Puts the words of a value in these registers, and those that are left over at `rest` on the stack. A number of
    /// under a word is at the least significant end of one, and any other value where a load would leave it.
    pub(super) fn in_words(
        &self,
        mut placed: Placed,
        word: Bytes,
        registers: &'static [Register],
        rest: Bytes,
        is_number: bool,
    ) -> Placed {
        let value = placed.value;
        if is_number && value.size < word {
            return match registers.first() {
                Some(register) => placed.in_register(register),
                None => placed.on_stack(rest + self.lead(value.size, word)),
            };
        }
        let words = value.word_offsets(word).zip(registers);
        placed.locations.extend(words.map(|(offset, register)| self.as_if_loaded(&value, offset, word, register)));
        let done = word * registers.len() as u64;
        placed.locations.extend((done < value.size).then(|| Location::on_stack(done, value.size - done, rest)));
        placed
    }

    /// Whether it is a `_BitInt` with padding, which the other side of a call reads.
    pub(crate) fn has_extended_padding(&self, value: &Value) -> bool {
        value.is_padded_bit_int() && self.quirks().bit_ints_are_always_extended
    }

    pub(crate) fn may_arrive_unextended(&self, value: &Value) -> bool {
        value.is_bit_int() && self.quirks().bit_ints_may_arrive_unextended
    }

    /// A vector, under an ABI that has none.
    pub(super) fn vector_without_place(&self, value: &Value) -> Placed {
        match self.quirks().vectors_travel_by_machine_mode {
            true => Placed::unknown_vector(value),
            false => Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR),
        }
    }

    /// How far into `width` bytes of memory a number of `size` bytes starts, once it is widened to fill them.
    pub(super) fn lead(&self, size: Bytes, width: Bytes) -> Bytes {
        if self.is_big_endian() { width - size } else { Bytes::ZERO }
    }
}
