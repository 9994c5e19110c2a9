//! What the MIPS conventions share: the argument area, and the results in general registers.

use crate::abi::allocation::{Mode, Placed, Stack};
use crate::abi::placement::{Location, Register, Widening, registers};
use crate::abi::va_list::{Fetch, VaList};
use crate::abi::value::{Classifier, Kind, Value};
use crate::types::Holding;
use crate::units::{Align, Bytes};

/// O32 has only the first four.
const ARGUMENTS: &[Register] = registers!(general 4: "a0" "a1" "a2" "a3" "a4" "a5" "a6" "a7");
const RESULTS: &[Register] = registers!(general 2: "v0" "v1" "a0" "a1");
pub(super) const V0: &Register = &RESULTS[0];
pub(super) const FLOAT_ARGUMENTS: &[Register] = registers!(float 44: "f12" "f13" "f14" "f15" "f16" "f17" "f18" "f19");
pub(super) const FLOAT_RESULTS: &[Register] = registers!(float 32: "f0" "f1" "f2");

/// Who passes over a word for an aligned argument, under the quirk `padding_is_counted_apart`.
#[derive(Clone, Copy)]
pub(super) enum Aligner {
    /// Clang, by its own count of the words.
    Frontend,
    BackEnd,
    Nobody,
}

/// Where an argument starts in the area, and how many words were passed over for it.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub start: Bytes,
    pub skipped: u64,
    pub align: Align,
}

pub(super) struct Area<'a> {
    cx: Classifier<'a>,
    word: Bytes,
    registers: &'static [Register],
    /// The start of what is on the stack. O32 keeps room there for the registers too.
    stack_start: Bytes,
    taken: Stack,
    /// Where clang takes the arguments so far to end.
    counted: Bytes,
}

impl<'a> Area<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        let word = cx.types.facts().register;
        let (registers, stack_start) = if word.0 == 4 { (&ARGUMENTS[..4], Bytes::ZERO) } else { (ARGUMENTS, word * 8) };
        let taken = Stack::new(Bytes::ZERO, word, Align::of(2 * word.0));
        Self { cx, word, registers, stack_start, taken, counted: Bytes::ZERO }
    }

    /// Where the words that are in registers end.
    pub fn registers_end(&self) -> Bytes {
        self.word * self.registers.len() as u64
    }

    /// Where the next argument starts, unless it must be aligned.
    pub fn end(&self) -> Bytes {
        self.taken.end
    }

    pub fn stack_offset(&self, offset: Bytes) -> Bytes {
        offset - self.stack_start
    }

    /// Takes `size` bytes for a value. It is aligned to a word at least, and to two at most.
    pub fn take(&mut self, value: &Value, size: Bytes, aligner: Aligner, is_named: bool) -> Slot {
        let align = value.align.clamp(Align::of(self.word.0), self.taken.align);
        let is_padded = !self.counted.is_aligned(align);
        self.counted = self.counted.align_up(align) + value.size.round_up(self.word);
        let skipped = match aligner {
            _ if !is_named || !self.cx.quirks().padding_is_counted_apart => self.taken.align_to(align),
            Aligner::BackEnd => self.taken.align_to(align),
            Aligner::Frontend if is_padded => {
                self.taken.end += self.word;
                1
            }
            _ => 0,
        };
        Slot { start: self.taken.take(size, Align::ONE), skipped, align }
    }

    /// Puts a value in the general registers of its words. An integer fills its word, and all else starts where it does.
    pub fn in_words(&self, placed: Placed, slot: Slot) -> Placed {
        let registers = self.registers.get((slot.start.0 / self.word.0) as usize..).unwrap_or_default();
        let rest = self.stack_offset(slot.start.max(self.registers_end()));
        let is_number = placed.value.is_integer() || placed.value.kind == Kind::Pointer;
        let placed = self.cx.in_words(placed, self.word, registers, rest, is_number);
        Placed { skipped: slot.skipped, ..self.extended(placed).aligned(slot.align) }
    }

    /// A 64-bit register always has a 32-bit value with its sign, even an unsigned one or a pointer.
    fn extended(&self, placed: Placed) -> Placed {
        let value = placed.value;
        match value.kind {
            Kind::Integer { width: 17..32, is_signed: false, .. } => {
                placed.unless(Some("clang extends it as if it had a sign"))
            }
            Kind::Integer { .. } | Kind::Pointer if value.size.0 == 4 && self.word.0 == 8 && !value.is_atomic => {
                placed.widened(Widening::Sign(self.word))
            }
            _ if self.fills_register_as_int(&placed) => placed.widened(Widening::Sign(self.word)),
            _ => placed.extended_to(self.word),
        }
    }

    /// Quirk: GCC holds an aggregate of one aligned word as an `int`, and counts on its sign in the register's high half.
    fn fills_register_as_int(&self, placed: &Placed) -> bool {
        let (cx, value) = (&self.cx, &placed.value);
        let is_low_half = self.word.0 == 8 && value.size.0 == 4 && !cx.is_big_endian() && placed.register().is_some();
        let is_aligned = value.is_complex() || value.align.bytes() >= value.size;
        let applies = placed.mode == Mode::Words && cx.quirks().small_aggregates_are_sign_extended;
        applies && is_low_half && is_aligned && cx.types.holding(value.ty) == Holding::IntegerOrDouble
    }

    /// The address of a result in memory is a hidden first argument.
    pub fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        let pointer = self.cx.pointer();
        let slot = self.take(&pointer, pointer.size, Aligner::Nobody, true);
        let placed = self.in_words(Placed::new(&pointer, Mode::Scalar, reason), slot);
        Placed::by_address(value, placed, self.cx.temporary_align(value, self.taken.align), reason)
    }

    /// A result in `v0` and the registers after it.
    pub fn in_results(&self, value: &Value, mode: Mode, reason: &'static str) -> Placed {
        let is_number = mode == Mode::Scalar || value.is_complex() || self.word.0 == 4;
        let placed = self.cx.in_words(Placed::new(value, mode, reason), self.word, RESULTS, Bytes::ZERO, is_number);
        if value.is_bit_int() { placed } else { self.extended(placed) }
    }

    /// The parts of a complex result are in `f0` and `f2`, or if they are integers in `v0` and `v1`.
    pub fn complex_result(&self, value: &Value, part: &Value) -> Placed {
        let placed = Placed::new(value, Mode::Parts, "each part of a complex result has a register");
        let in_each = |placed: Placed, [real, imaginary]: [&'static Register; 2]| {
            placed
                .at(Location::in_register(Bytes::ZERO, part.size, real))
                .at(Location::in_register(part.size, part.size, imaginary))
        };
        if part.is_float() {
            in_each(placed, [&FLOAT_RESULTS[0], &FLOAT_RESULTS[2]])
        } else if part.size >= self.word {
            self.in_results(value, Mode::Parts, placed.reason)
        } else if self.cx.quirks().complex_integers_travel_as_one_integer {
            self.in_results(value, Mode::Words, "a complex integer comes back as one integer")
        } else {
            in_each(placed, [&RESULTS[0], &RESULTS[1]])
        }
    }

    pub fn stack(&self) -> Stack {
        Stack { end: self.stack_offset(self.end().max(self.registers_end())), ..self.taken }
    }

    /// The callee saves the registers just below the stack arguments, so the list is a pointer into the area.
    pub fn pass_over_registers(&mut self) {
        self.taken.end = self.registers_end();
    }

    /// Fetches what was `placed` after [`Self::pass_over_registers`].
    pub fn fetch(&self, placed: &Placed) -> Fetch {
        let start = self.stack_offset(self.registers_end());
        VaList::pointer(self.cx.pointer().size).fetch_after(start, placed, &self.stack())
    }
}
