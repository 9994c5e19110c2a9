//! The Qualcomm Hexagon Application Binary Interface, chapter 4, "Parameter Passing", and chapter 5, "Return Values".
//!
//! A value of up to 8 bytes has a register or a pair, and a larger one is on the stack.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::placement::{Register, registers};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, RegisterDemand, SaveArea, SavedPart, VaList};
use super::value::{Classifier, Value};
use crate::target::VaListShape;
use crate::units::{Align, Bytes};

const REGISTERS: &[Register] = registers!(general 0: "r0" "r1" "r2" "r3" "r4" "r5");
const WORD: Bytes = Bytes(4);
const PAIR: Bytes = Bytes(8);

pub(super) struct Hexagon<'a> {
    cx: Classifier<'a>,
    registers: Bank,
    /// The registers that clang takes to be free. It forgets the address of a result.
    counted: Bank,
    stack: Stack,
}

/// Takes the next register, or for a value of two words the next even and odd pair. One that is passed over stays unused.
fn take(bank: &mut Bank, size: Bytes) -> Option<&'static [Register]> {
    if size > WORD {
        bank.align_to_pair();
    }
    let first = bank.used() as usize;
    (bank.skip(size.0.div_ceil(WORD.0)) > 0).then(|| &REGISTERS[first..])
}

impl<'a> Hexagon<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        let registers = Bank::new(REGISTERS);
        Self { cx, registers, counted: registers, stack: Stack::new(Bytes::ZERO, Bytes(1), Align::of(8)) }
    }

    /// Only on Linux do the arguments for `...` have registers.
    fn saves_registers(&self) -> bool {
        self.cx.types.facts().va_list == VaListShape::Hexagon
    }

    fn in_words(&mut self, value: &Value, mode: Mode, is_named: bool) -> Placed {
        let placed = Placed::new(value, mode, "a value of up to 8 bytes takes a register or a pair");
        let size = if value.size > WORD { PAIR } else { WORD };
        let placed = match if is_named || self.saves_registers() { take(&mut self.registers, size) } else { None } {
            Some(registers) => self.cx.in_words(placed, WORD, registers, Bytes::ZERO, true),
            None => placed.on_stack(self.stack.take(size, Align::of(size.0))).aligned(Align::of(size.0)),
        };
        placed.extended_to(WORD)
    }

    /// The processor has vectors of integers in a register or a pair.
    fn is_odd_vector(&self, value: &Value) -> bool {
        let has_integers = self.cx.lane(value).is_some_and(|lane| lane.is_integer());
        value.is_vector() && !(has_integers && self.cx.is_regular_vector(value) && [WORD, PAIR].contains(&value.size))
    }
}

impl Abi for Hexagon<'_> {
    fn result(&mut self, value: &Value) -> Placed {
        match value {
            _ if self.cx.is_empty(value) => Placed::ignored(value),
            _ if value.size > PAIR => self.result_in_memory(value, "a result of over 8 bytes is in memory"),
            _ if self.is_odd_vector(value) => Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR),
            _ => {
                Self::new(self.cx).in_words(value, if value.is_aggregate() { Mode::Words } else { Mode::Scalar }, true)
            }
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::by_address(value, self.in_words(&self.cx.pointer(), Mode::Scalar, true), value.align, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        if self.cx.is_empty(value) {
            let why = "clang passes no empty record for `...`, yet its `va_arg` can step over one";
            return Placed::ignored(value).unless((!is_named).then_some(why));
        }
        let is_counted = value.size <= PAIR && take(&mut self.counted, value.size.max(WORD)).is_some();
        // An argument for `...` goes where `va_arg` looks.
        let is_in_words = if is_named { is_counted } else { self.saves_registers() || value.size <= WORD };
        if self.is_odd_vector(value) {
            Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR)
        } else if value.size <= PAIR && !value.is_aggregate() {
            self.in_words(value, Mode::Scalar, is_named)
        } else if value.size <= PAIR && (is_in_words || value.size <= value.align.bytes()) {
            self.in_words(value, Mode::Words, is_named)
        } else {
            // `va_arg` steps by words, and no copy takes less than a pair.
            let align = if is_named { value.align } else { value.align.max(Align::of(4)) };
            let start = self.stack.take(value.size.max(PAIR), align);
            Placed::new(value, Mode::Memory, "its place is on the stack").on_stack(start).aligned(align)
        }
    }

    fn frame(&self) -> Frame {
        Frame::new(Stack { end: self.stack.end.round_up(WORD), ..self.stack })
    }

    /// On Linux the list points to the next saved register, to their end, and to the next argument on the stack.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        const LINUX: VaList = VaList { size: Bytes(12), pointer_size: WORD, pointer_offset: Bytes(8) };
        const SAVED: SaveArea =
            SaveArea { is_float: false, counter_offset: 0, counter_size: 4, step: 4, end: 0, area_offset: 4, scale: 1 };
        self.registers.exhaust();
        let (placed, list) =
            (self.argument(value, false), if self.saves_registers() { LINUX } else { VaList::pointer(WORD) });
        let mut fetch = list.fetch(&placed, &Stack { slot: WORD, ..self.frame().stack });
        if self.saves_registers() && matches!(placed.mode, Mode::Scalar | Mode::Words) {
            let demand = SAVED.demand(value.size.0.div_ceil(WORD.0), vec![SavedPart::whole(Bytes::ZERO, value.size)]);
            fetch.registers.push(RegisterDemand { is_address: true, round_to: demand.step, ..demand });
        }
        fetch
    }
}
