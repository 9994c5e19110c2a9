//! The 32-bit PowerPC System V ABI's "Parameter Passing", as Linux has it:
//! <https://refspecs.linuxfoundation.org/elf/elfspec_ppc.pdf>.
//!
//! Every struct and union goes by address. The document knows neither complex values nor vectors.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::placement::{Location, Register, Widening, registers};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, RegisterDemand, SaveArea, SavedPart, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

const GENERAL: &[Register] = registers!(general 3: "r3" "r4" "r5" "r6" "r7" "r8" "r9" "r10");
const FLOAT: &[Register] = registers!(float 33: "f1" "f2" "f3" "f4" "f5" "f6" "f7" "f8");
const CONDITION: &Register = &Register::general("cr", 64);
/// Bit 6, counted from the most significant of 32.
const HAS_FLOATS: u64 = 1 << (31 - 6);

const WORD: Bytes = Bytes(4);
const DOUBLEWORD: Bytes = Bytes(8);
/// The parameter list area follows the back chain and the word for the link register.
const PARAMETER_AREA: Bytes = Bytes(8);

#[derive(Clone, Copy)]
pub(super) struct PowerPc32<'a> {
    cx: Classifier<'a>,
    selected: Selected,
    /// gr, fr and starg.
    general: Bank,
    floats: Bank,
    stack: Stack,
}

impl<'a> PowerPc32<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        let stack = Stack::new(PARAMETER_AREA, WORD, Align::of(16));
        Self { cx, selected, general: Bank::new(GENERAL), floats: Bank::new(FLOAT), stack }
    }

    /// DOUBLE_OR_FLOAT: it takes a floating-point register, and `long double` takes two.
    fn float(&mut self, value: &Value) -> Placed {
        let mut placed = Placed::new(value, Mode::Scalar, "a float takes floating-point registers");
        let align = Align::of(value.size.min(DOUBLEWORD).0);
        if value.size.0.div_ceil(8) > self.floats.free() {
            self.floats.exhaust();
            return placed.on_stack(self.stack.take(value.size, align)).aligned(align);
        }
        for offset in value.word_offsets(DOUBLEWORD) {
            let size = value.bytes_in(offset, DOUBLEWORD);
            placed.locations.extend(self.floats.take().map(|register| Location::in_register(offset, size, register)));
        }
        if value.size == WORD { placed.widened(Widening::Float(FloatFormat::Double)) } else { placed }
    }

    /// SIMPLE_ARG and LONG_LONG: words take general registers, and a doubleword starts in `r3`, `r5`, `r7` or `r9`.
    /// A value of under `unit` bytes is at the start of its one unit.
    fn words(&mut self, mut placed: Placed, unit: Bytes, align: Align) -> Placed {
        let (value, free) = (placed.value, self.general.free());
        if unit == DOUBLEWORD {
            self.general.align_to_pair();
        }
        // OTHER: what does not fit is all on the stack, and no later argument has a general register.
        if value.size.0.div_ceil(4) > self.general.free() {
            self.general.exhaust();
            let start = self.stack.take(value.size, align) + self.cx.lead(unit, WORD);
            return Placed { skipped: free, ..placed.on_stack(start).extended_to(WORD).aligned(align) };
        }
        for offset in value.word_offsets(WORD) {
            let register = self.general.take();
            placed
                .locations
                .extend(register.map(|register| self.cx.as_if_loaded(&value, offset, unit.min(WORD), register)));
        }
        placed.extended_to(WORD).aligned(Align::of(unit.0))
    }

    /// As an integer of its size, or as words if there is none.
    fn as_integers(&mut self, value: &Value, mode: Mode, reason: &'static str) -> Placed {
        let unit = if value.size <= DOUBLEWORD { value.size } else { WORD };
        self.words(Placed::new(value, mode, reason), unit, Align::of(unit.0))
    }

    /// Quirk `odd_vectors_have_no_abi`: `va_arg` looks for a vector's lanes in general registers, without any unused one.
    fn vector_without_abi(&mut self, value: &Value, lane: &Value, count: u32, is_named: bool) -> Placed {
        if is_named {
            // Each lane of integers has registers of its own. The first of several starts a pair, as a doubleword does.
            if count > 1 && lane.is_integer() {
                self.general.align_to_pair();
            }
            for _ in (0..count.min(GENERAL.len() as u32)).filter(|_| lane.is_integer()) {
                self.as_integers(lane, Mode::Scalar, NO_SUCH_VECTOR);
            }
            return Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR);
        }
        let used = if lane.size == DOUBLEWORD { Value { size: lane.size * count.into(), ..*value } } else { *value };
        let placed = Placed::new(&used, Mode::Parts, "`va_arg` looks for a vector in general registers");
        self.words(placed, lane.size.clamp(WORD, DOUBLEWORD), Align::of(value.size.clamp(WORD, DOUBLEWORD).0))
    }

    fn place(&mut self, value: &Value, is_named: bool) -> Placed {
        const WORDS: &str = "it travels as words in general registers";
        let quirks = self.cx.quirks();
        match value.kind {
            Kind::Float(_) => self.float(value),
            Kind::Integer { width: ..=64, .. } | Kind::Pointer => {
                self.as_integers(value, Mode::Scalar, "it takes general registers")
            }
            Kind::Complex(_) if quirks.complex_values_are_words => self.as_integers(value, Mode::Words, WORDS),
            Kind::Vector { element, count } if quirks.odd_vectors_have_no_abi => {
                self.vector_without_abi(value, &self.cx.value(element), count, is_named)
            }
            Kind::Vector { .. } if value.size <= DOUBLEWORD => self.as_integers(value, Mode::Words, WORDS),
            _ => self.by_address(value, "the ABI passes such a value through a pointer"),
        }
    }

    /// GCC's temporaries lie just above the stack arguments, so they can be aligned to only 8 on a stack of 16.
    fn by_address(&mut self, value: &Value, reason: &'static str) -> Placed {
        let pointer = self.as_integers(&self.cx.pointer(), Mode::Scalar, reason);
        Placed::by_address(value, pointer, self.cx.temporary_align(value, Align::of(8)), reason)
    }
}

/// Outside Linux, an aggregate of up to 8 bytes comes back as an integer of its size would: it ends at the right of `r3`
/// or `r4`.
fn small_result(value: &Value) -> Placed {
    let placed = Placed::new(value, Mode::Words, "an aggregate of up to 8 bytes comes back in r3 and r4");
    match value.size.0 {
        0 => Placed::ignored(value),
        1..=4 => placed.in_register(&GENERAL[0]),
        _ => {
            let high = value.size - WORD;
            placed.at(Location::in_register(Bytes::ZERO, high, &GENERAL[0])).at(Location::in_register(
                high,
                WORD,
                &GENERAL[1],
            ))
        }
    }
}

impl Abi for PowerPc32<'_> {
    /// A result is in the registers that it would have as the first argument.
    fn result(&mut self, value: &Value) -> Placed {
        if self.cx.facts().returns_small_records && value.is_aggregate() && value.size <= DOUBLEWORD {
            return small_result(value);
        }
        match self.clone().place(value, true) {
            Placed { mode: Mode::Address, .. } => self.result_in_memory(value, "it comes back in memory"),
            placed => {
                // Clang's back end passes an address itself if the lanes are too many for the registers.
                if let Kind::Vector { element, count } = value.kind
                    && placed.is_undefined
                {
                    let lane = self.cx.value(element);
                    let each = lane.size.0.div_ceil(if lane.is_float() { DOUBLEWORD.0 } else { WORD.0 });
                    self.general.skip((each * u64::from(count) > GENERAL.len() as u64).into());
                }
                placed
            }
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.by_address(value, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        self.place(&self.cx.seen_through(value), is_named)
    }

    /// Variable argument lists: bit 6 of the condition register says whether any argument is in a floating-point register.
    fn frame(&self) -> Frame {
        let bits = if self.floats.used() > 0 { HAS_FLOATS } else { 0 };
        Frame {
            variadic_register: self.selected.may_be_variadic().then_some((CONDITION, bits)),
            ..Frame::new(self.stack)
        }
    }

    /// The list counts the registers of each kind in a byte. The save area has `r3` at 0 and `f1` at 32.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        const LIST: VaList = VaList { size: Bytes(12), pointer_size: WORD, pointer_offset: Bytes(4) };
        const GPR: SaveArea =
            SaveArea { is_float: false, counter_offset: 0, counter_size: 1, step: 1, end: 8, area_offset: 8, scale: 4 };
        const FPR: SaveArea = SaveArea { is_float: true, counter_offset: 1, scale: 8, ..GPR };
        let early = self.clone().argument(value, false);
        self.general.exhaust();
        self.floats.exhaust();
        let mut fetch = LIST.fetch_after(PARAMETER_AREA, &self.argument(value, false), &self.stack);
        let (size, count) = (fetch.size(), early.locations.len() as u64);
        let demand = early.register().map(|register| match register.is_general {
            true => {
                let lead = if early.mode == Mode::Parts { Bytes::ZERO } else { WORD - size };
                let round_to = if early.align.bytes() == DOUBLEWORD && !fetch.is_indirect { 2 } else { 1 };
                RegisterDemand { round_to, ..GPR.demand(count, vec![SavedPart::whole(lead, size)]) }
            }
            false => FPR.demand(count, vec![SavedPart::whole(Bytes(32), size)]),
        });
        // What never fits still uses up the registers.
        let demand = demand.unwrap_or_else(|| GPR.demand(size.0.div_ceil(4).min(9), Vec::new()));
        fetch.registers.push(RegisterDemand { exhausted: Some(8), ..demand });
        fetch
    }
}
