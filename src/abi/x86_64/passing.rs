//! 3.2.3, Passing and Returning of Values, and 3.5.7, Variable Argument Lists.

use super::classify::{Class, Eightbytes};
use super::narrow_floats::first_eightbyte_moves;
use crate::abi::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use crate::abi::hva;
use crate::abi::outline::Leaf;
use crate::abi::placement::{Location, Register, registers};
use crate::abi::rules::{Abi, Frame, Selected};
use crate::abi::va_list::{Fetch, SaveArea, SavedPart, VaList};
use crate::abi::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::types::Convention;
use crate::units::{Align, Bytes};

const GENERAL: &[Register] = &[
    Register::general("rdi", 5),
    Register::general("rsi", 4),
    Register::general("rdx", 1),
    Register::general("rcx", 2),
    Register::general("r8", 8),
    Register::general("r9", 9),
];
const GENERAL_RESULTS: &[Register] = registers!(general 0: "rax" "rdx");
pub(in crate::abi) const RAX: &Register = &GENERAL_RESULTS[0];
pub(in crate::abi) const X87: &[Register] = registers!(float 33: "st0" "st1");

const EIGHTBYTE: Bytes = Bytes(8);
const TOO_FEW: &str = "too few registers are left for all of it";

/// The vector registers, by the names that they have when they hold `size` bytes.
pub(in crate::abi) fn vector_registers(size: Bytes) -> &'static [Register] {
    const XMM: &[Register] = registers!(float 17: "xmm0" "xmm1" "xmm2" "xmm3" "xmm4" "xmm5" "xmm6" "xmm7");
    const YMM: &[Register] = registers!(float 17: "ymm0" "ymm1" "ymm2" "ymm3" "ymm4" "ymm5" "ymm6" "ymm7");
    const ZMM: &[Register] = registers!(float 17: "zmm0" "zmm1" "zmm2" "zmm3" "zmm4" "zmm5" "zmm6" "zmm7");
    match size.0 {
        ..=16 => XMM,
        17..=32 => YMM,
        _ => ZMM,
    }
}

/// Whether a result has the class X87 or COMPLEX_X87.
pub(crate) fn is_x87_result(cx: &Classifier<'_>, value: &Value) -> bool {
    match value.kind {
        Kind::Complex(part) => cx.value(part).kind == Kind::Float(FloatFormat::X87),
        Kind::Float(format) => format == FloatFormat::X87,
        _ => Eightbytes::of(cx, value).classes()[0] == Class::X87,
    }
}

/// A number of registers of each class.
#[derive(Clone, Copy)]
struct Count {
    general: u64,
    vector: u64,
}

impl Count {
    fn of(classes: [Class; 2]) -> Self {
        let count = |wanted: &[Class]| classes.iter().filter(|class| wanted.contains(class)).count() as u64;
        Self { general: count(&[Class::Integer]), vector: count(&[Class::Sse, Class::X87Up]) }
    }

    /// What is left after `taken`, if there are enough.
    fn without(self, taken: Self) -> Option<Self> {
        Some(Self { general: self.general.checked_sub(taken.general)?, vector: self.vector.checked_sub(taken.vector)? })
    }
}

#[derive(Clone, Copy)]
pub(in crate::abi) struct SystemV<'a> {
    cx: Classifier<'a>,
    selected: Selected,
    general: Bank,
    vector: Bank,
    /// The registers that the compiler takes to be free. Atomic scalars and narrow floats that move make it miscount.
    counted: Count,
    stack: Stack,
}

impl<'a> SystemV<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        let (general, vector) = (Bank::new(GENERAL), Bank::new(vector_registers(EIGHTBYTE)));
        let counted = Count { general: general.free(), vector: vector.free() };
        Self { cx, selected, general, vector, counted, stack: Stack::new(Bytes::ZERO, EIGHTBYTE, Align::of(16)) }
    }

    fn free(&self) -> Count {
        Count { general: self.general.free(), vector: self.vector.free() }
    }

    /// An atomic scalar is classified as the plain one.
    fn classify(&self, value: &Value) -> Eightbytes {
        Eightbytes::of_whole(&self.cx, &Value { is_atomic: value.is_atomic && value.is_aggregate(), ..*value })
    }

    /// Takes its place away from a named value that is or wraps a vector whose lanes no register has.
    fn check_lanes(&self, placed: &mut Placed, classes: [Class; 2]) {
        let (cx, value) = (&self.cx, &placed.value);
        if classes[1] != Class::SseUp || !cx.quirks().odd_vectors_have_no_abi {
            return;
        }
        let is_odd = |lane: Value| match lane.kind {
            Kind::Integer { width: 65.., .. } => !cx.facts().int128_vectors_are_memory,
            _ => lane.is_narrower_than(8),
        };
        let inner = cx.single_element(value).filter(|_| placed.mode == Mode::Parts).unwrap_or(*value);
        if cx.lane(&inner).is_some_and(is_odd) {
            (placed.is_undefined, placed.reason) = (true, NO_SUCH_VECTOR);
        }
    }

    /// Rules 2 to 4: INTEGER takes the next general register, SSE the next vector register, and SSEUP the next eightbyte
    /// of that one.
    fn in_registers(&mut self, value: &Value, eightbytes: &Eightbytes, is_named: bool) -> Placed {
        use Class::*;
        let mut classes = eightbytes.classes();
        let reason = match classes {
            [None, None] => return Placed::ignored(value),
            [Sse, SseUp] => "it fills a vector register (SSE and SSEUP)",
            [Integer, None] => "it fits a general register (INTEGER)",
            [_, None] => "it fits a vector register (SSE)",
            [None, _] => "its first 8 bytes are padding",
            [Integer, Integer] => "it fits two general registers (INTEGER twice)",
            [Integer, _] => "it fits a register of each kind (INTEGER and SSE)",
            [_, Integer] => "it fits a register of each kind (SSE and INTEGER)",
            _ => "it fits two vector registers (SSE twice)",
        };
        if is_named && first_eightbyte_moves(&self.cx, value, eightbytes) {
            classes[0] = Integer;
        }
        let mut placed = Placed::new(value, Mode::Parts, reason);
        let width = if classes[1] == SseUp { value.size } else { EIGHTBYTE };
        for (offset, class) in [(Bytes::ZERO, classes[0]), (EIGHTBYTE, classes[1])] {
            if matches!(class, None | SseUp) {
                continue;
            }
            let (size, index) = (value.bytes_in(offset, width), self.vector.used() as usize);
            let register = match class {
                Integer => self.general.take(),
                _ if size.0 > 16
                    && self.selected.may_be_variadic()
                    && self.cx.quirks().variadic_calls_have_no_wide_vector_registers =>
                {
                    Option::None
                }
                _ => self.vector.take().map(|_| &vector_registers(size)[index]),
            };
            // Only a quirk leaves an eightbyte without a register here.
            placed.locations.push(match register {
                Some(register) => Location::in_register(offset, size, register),
                _ => Location::on_stack(offset, size, self.stack.take(width, Align::of(width.0))),
            });
        }
        // 10.1: so it is under ILP32.
        placed.with_whole_pointer(&self.cx)
    }

    /// Rule 1: an argument in memory is on the stack, at its alignment and rounded up to eightbytes.
    fn in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        if self.cx.quirks().empty_records_take_no_memory && self.cx.is_empty(value) {
            return Placed::ignored(value);
        }
        // Clang's `-malign-double` lowers the alignment of a `long double`, but not that of its place.
        let align = if value.is_float() { Align::of(value.size.0) } else { value.align }.max(Align::of(8));
        let is_word = (1..=8).contains(&value.size.0) && align == Align::of(8) && self.counted.general == 0;
        let start = self.stack.take(value.size.max(Bytes(self.cx.has_flexible_array(value).into())), align);
        Placed::new(value, if is_word { Mode::Words } else { Mode::Memory }, reason).on_stack(start).aligned(align)
    }

    /// Whether clang hands it to its back end as one integer of 128 bits, which that never splits.
    fn is_int128(&self, value: &Value) -> bool {
        match value.kind {
            Kind::Integer { width, .. } => width == 128,
            _ => matches!(self.cx.leaf_at(value, Bytes::ZERO), Some(Leaf::Integer(Bytes(16)))),
        }
    }

    /// Whether there are registers for all of an argument, which are then counted as taken.
    fn has_registers(&mut self, value: &Value, classes: [Class; 2]) -> bool {
        let needed = Count::of(classes);
        let left = self.counted.without(needed).filter(|_| !value.is_atomic);
        self.counted = left.unwrap_or(self.counted);
        // A miscount never splits a scalar, nor keeps one from a register.
        let fits = self.free().without(needed).is_some();
        match value.kind {
            Kind::Integer { is_bit_int: false, .. } | Kind::Float(_) | Kind::Pointer => fits,
            Kind::Vector { count: 2.., .. } if classes[1] == Class::SseUp => fits,
            _ => left.is_some() && (fits || !self.is_int128(value)),
        }
    }
}

impl Abi for SystemV<'_> {
    /// Returning of Values: INTEGER takes RAX and then RDX, SSE takes XMM0 and then XMM1, and X87 is in ST0.
    fn result(&mut self, value: &Value) -> Placed {
        let (cx, eightbytes) = (self.cx, self.classify(value));
        let x87 = |index: usize| Location::in_register(Bytes(16) * index as u64, FloatFormat::X87.size(), &X87[index]);
        match (eightbytes.classes()[0], value.kind) {
            // The compiler does not count this address among the arguments.
            _ if self.selected.convention == Convention::SystemV
                && cx.quirks().windows_has_no_x87_results
                && is_x87_result(&cx, value) =>
            {
                self.general.skip(1);
                Placed::at_address_in(value, &GENERAL[0], value.align, "on Windows no result is in an x87 register")
            }
            (Class::X87, _) => Placed::new(value, Mode::Parts, "it comes back in an x87 register (X87)").at(x87(0)),
            (_, Kind::Complex(_)) if is_x87_result(&cx, value) => {
                Placed::new(value, Mode::Homogeneous, "it comes back in two x87 registers (COMPLEX_X87)")
                    .at(x87(0))
                    .at(x87(1))
            }
            (Class::Memory, _) if cx.quirks().empty_records_take_no_memory && cx.is_empty(value) => {
                Placed::ignored(value)
            }
            (Class::Memory, Kind::Vector { .. }) if cx.quirks().odd_vectors_have_no_abi => {
                Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR)
            }
            (Class::Memory, _) => self.result_in_memory(value, eightbytes.why_in_memory(value)),
            _ => {
                let mut placed =
                    Self { general: Bank::new(GENERAL_RESULTS), selected: self.selected.for_result(), ..*self }
                        .in_registers(value, &eightbytes, true);
                self.check_lanes(&mut placed, eightbytes.classes());
                placed
            }
        }
    }

    /// The caller passes the address in RDI, as if it were the first argument. It comes back in RAX.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::by_address(value, self.argument(&self.cx.pointer(), true), value.align, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let passed = &self.cx.seen_through(value);
        let eightbytes = self.classify(passed);
        let classes = eightbytes.classes();
        // `va_arg` goes by the registers that are truly free.
        if !is_named {
            self.counted = self.free();
        }
        // 3.5.7: the register save area has no room for wide vectors.
        let is_counted_on = self.counted.without(Count::of(classes)).is_some();
        let mut placed = if matches!(classes[0], Class::Memory | Class::X87) || (passed.size.0 > 16 && !is_named) {
            self.in_memory(value, eightbytes.why_in_memory(passed))
        } else if self.has_registers(passed, classes) {
            self.in_registers(passed, &eightbytes, is_named)
        } else if is_counted_on && self.is_int128(passed) {
            // After a miscount it is where an `__int128` would be.
            let align = Align::of(16);
            Placed::new(passed, Mode::Scalar, TOO_FEW).on_stack(self.stack.take(passed.size, align)).aligned(align)
        } else {
            // If there is no register for any one eightbyte, the whole argument is on the stack.
            self.in_memory(if is_counted_on { passed } else { value }, TOO_FEW)
        };
        if is_named {
            self.check_lanes(&mut placed, classes);
        }
        // The psABI does not say so, but all callers extend to 32 bits, and clang's callees count on it. Clang leaves
        // out a `_BitInt` on the stack.
        let is_left = self.cx.may_arrive_unextended(passed) || (passed.is_bit_int() && placed.register().is_none());
        if is_left { placed } else { placed.extended_to(Bytes(4)) }
    }

    fn refusal(&self, Placed { value, locations, .. }: &Placed) -> Option<&'static str> {
        let is_sse_eightbyte = |at: &Location| at.size <= EIGHTBYTE && at.register().is_some_and(|it| !it.is_general);
        match self.selected.convention {
            Convention::Vectorcall if !value.is_float() && locations.iter().any(is_sse_eightbyte) => {
                Some("outside Windows, `vectorcall` has no rule for a record of floats or a short vector")
            }
            Convention::Vectorcall => hva::refusal(&self.cx, value),
            _ => None,
        }
    }

    /// 3.5.7: for a callee that may be variadic, AL has the number of vector registers used.
    fn frame(&self) -> Frame {
        let variadic_register = self.selected.may_be_variadic().then_some((RAX, self.vector.used()));
        Frame { variadic_register, returned_address: Some(RAX), ..Frame::new(self.stack) }
    }

    /// 3.5.7: `gp_offset` and `fp_offset` count through the register save area, and the rest is in `overflow_arg_area`.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        const GP: SaveArea = SaveArea {
            is_float: false,
            counter_offset: 0,
            counter_size: 4,
            step: 8,
            end: 48,
            area_offset: 16,
            scale: 1,
        };
        const FP: SaveArea = SaveArea { is_float: true, counter_offset: 4, step: 16, end: 176, ..GP };
        let pointer_size = self.cx.pointer().size;
        let list = VaList { size: Bytes(8) + pointer_size * 2, pointer_size, pointer_offset: Bytes(8) };
        let early = self.clone().argument(value, false);
        self.general.exhaust();
        self.vector.exhaust();
        // An empty record can have a register, and no room on the stack.
        let late = self.argument(value, false);
        let mut fetch = list.fetch(&Placed { mode: early.mode, ..late }, &self.stack);
        for area in [GP, FP].map(|area| SaveArea { area_offset: 8 + pointer_size.0, ..area }) {
            let is_saved = |location: &&Location| location.register().is_some_and(|it| it.is_general != area.is_float);
            let part = |(location, index): (&Location, u64)| SavedPart {
                source: Bytes(area.step as u64) * index,
                offset: location.offset,
                size: location.size,
            };
            let parts: Vec<_> = early.locations.iter().filter(is_saved).zip(0..).map(part).collect();
            if !parts.is_empty() {
                fetch.registers.push(area.demand(parts.len() as u64, parts));
            }
        }
        fetch
    }
}
