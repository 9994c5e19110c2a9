//! Microsoft's x64 calling convention: <https://learn.microsoft.com/cpp/build/x64-calling-convention>.
//!
//! Every argument has one 8-byte slot. The first four slots are registers, and only a value's size decides whether the
//! slot has the value or its address.

use super::allocation::{Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::placement::{Register, registers};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use super::x86_64::{RAX, X87, vector_registers};
use crate::target::FloatFormat;
use crate::types::{Builtin, Convention};
use crate::units::{Align, Bytes};

const GENERAL: &[Register] =
    &[Register::general("rcx", 2), Register::general("rdx", 1), Register::general("r8", 8), Register::general("r9", 9)];
const FLOAT: &[Register] = registers!(float 17: "xmm0" "xmm1" "xmm2" "xmm3");

const SLOT: Bytes = Bytes(8);
const STACK_ALIGN: Align = Align::of(16);
/// The caller always leaves room for the four registers.
const SHADOW_SPACE: Bytes = Bytes(32);

const ODD_SIZE: &str = "its size is not 1, 2, 4 or 8 bytes";
const AS_INTEGER: &str = "this compiler passes such a float as an integer";

pub(super) struct Win64<'a> {
    cx: Classifier<'a>,
    selected: Selected,
    /// It has a slot for each argument, those in registers too.
    stack: Stack,
}

/// Whether it is `__m128` or a wider vector that the target has registers for.
pub(crate) fn is_intrinsic_vector(cx: &Classifier<'_>, value: &Value) -> bool {
    cx.is_regular_vector(value) && (16..=cx.facts().widest_vector().0).contains(&value.size.0)
}

/// Whether it is `__m64` as clang defines that.
pub(crate) fn is_m64(cx: &Classifier<'_>, value: &Value) -> bool {
    value.size == SLOT && cx.lone_lane(value).is_some_and(|lane| lane.is_integer())
}

/// Whether it is the x87's `long double` in an `ms_abi` function on another system, and the compiler keeps it in an x87
/// register.
pub(crate) fn is_foreign_long_double(cx: &Classifier<'_>, selected: Selected, value: &Value) -> bool {
    (selected.convention == Convention::Microsoft || cx.facts().has_unix_long_double)
        && value.ty == Builtin::LongDouble.id()
        && cx.quirks().ms_abi_keeps_the_systems_long_double
}

impl<'a> Win64<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        Self { cx, selected, stack: Stack::new(Bytes::ZERO, SLOT, STACK_ALIGN) }
    }

    /// How a value fills a slot. `None` if it is too large or of an odd size.
    fn classify(&self, value: &Value, is_named: bool) -> Option<Placed> {
        let (cx, quirks) = (&self.cx, self.cx.quirks());
        let is_odd_vector = value.is_vector() && !is_intrinsic_vector(cx, value) && !is_m64(cx, value);
        let (mode, reason) = match value.kind {
            Kind::Opaque if value.is_atomic => {
                return Some(Placed::undefined(
                    value,
                    Mode::Words,
                    "clang spreads an atomic aggregate over several slots",
                ));
            }
            _ if value.is_atomic && value.size > SLOT => {
                return Some(Placed::undefined(
                    value,
                    Mode::Scalar,
                    "clang leaves a wide atomic scalar to its back end",
                ));
            }
            _ if is_odd_vector && is_named && quirks.odd_vectors_have_no_abi => {
                return Some(Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR));
            }
            _ if !value.has_integer_size() => return None,
            _ if cx.has_flexible_array(value) && !quirks.records_travel_by_size_alone => return None,
            Kind::Float(FloatFormat::Half) if quirks.ms_abi_passes_halves_as_integers => (Mode::Words, AS_INTEGER),
            Kind::Float(FloatFormat::BFloat) if quirks.ms_abi_passes_bfloats_as_integers => (Mode::Words, AS_INTEGER),
            Kind::Float(_) => (Mode::Scalar, "a float takes the vector register of its slot"),
            Kind::Integer { .. } | Kind::Pointer => (Mode::Scalar, "it takes the general register of its slot"),
            _ => (Mode::Words, "a value of 1, 2, 4 or 8 bytes travels as an integer"),
        };
        Some(Placed::new(value, mode, reason))
    }

    fn is_lone_float_lane(&self, value: &Value) -> bool {
        self.cx.quirks().vectors_of_one_float_need_memory
            && self.cx.lone_lane(value).is_some_and(|lane| lane.is_float())
    }

    /// Parameter passing. Varargs: a float is in the general register too, and so without a prototype.
    fn in_slot(&mut self, placed: Placed) -> Placed {
        let start = self.stack.take(SLOT, Align::ONE);
        let (slot, is_float) = ((start.0 / SLOT.0) as usize, placed.mode == Mode::Scalar && placed.value.is_float());
        match GENERAL.get(slot) {
            None => placed.on_stack(start),
            Some(general) if !is_float => placed.in_register(general),
            Some(_) if !self.selected.may_be_variadic() => placed.in_register(&FLOAT[slot]),
            Some(general) => placed.in_register(&FLOAT[slot]).in_register(general),
        }
    }

    /// Quirk `empty_records_take_no_memory`: such a record has a register, but no slot on the stack, and `va_arg` does
    /// not step over it.
    fn has_no_slot(&self, value: &Value, is_named: bool) -> bool {
        let is_in_memory = !is_named || self.stack.end >= SHADOW_SPACE;
        self.cx.quirks().empty_records_take_no_memory && is_in_memory && self.cx.is_empty(value)
    }

    fn by_address(&mut self, value: &Value, align: Align, reason: &'static str) -> Placed {
        let pointer = self.in_slot(Placed::new(&self.cx.pointer(), Mode::Scalar, reason));
        Placed::by_address(value, pointer, align, reason)
    }
}

impl Abi for Win64<'_> {
    /// Return values: what fits a slot comes back in RAX, and floats and vectors in XMM0.
    fn result(&mut self, value: &Value) -> Placed {
        let (cx, quirks) = (self.cx, self.cx.quirks());
        let scalar = |reason| Placed::new(value, Mode::Scalar, reason);
        match (self.classify(value, true), value.kind) {
            (Some(placed), _) if placed.mode == Mode::Scalar && value.is_float() => placed.in_register(&FLOAT[0]),
            (Some(placed), _) => placed.in_register(RAX),
            _ if quirks.empty_records_take_no_memory && cx.is_empty(value) => Placed::ignored(value),
            (_, Kind::Float(format)) if is_foreign_long_double(&cx, self.selected, value) => {
                let register = if format == FloatFormat::X87 { &X87[0] } else { &FLOAT[0] };
                let mut placed = scalar("`long double` comes back as the system has it").in_register(register);
                placed.locations[0].size = format.size();
                placed
            }
            _ if self.is_lone_float_lane(value) => self.result_in_memory(value, ODD_SIZE),
            (_, Kind::Vector { .. }) if is_intrinsic_vector(&cx, value) && !quirks.ms_abi_returns_only_128_bits => {
                scalar("a vector comes back in a vector register").in_register(&vector_registers(value.size)[0])
            }
            (_, Kind::Float(FloatFormat::Quad)) if quirks.ms_abi_returns_float128_in_memory => {
                self.result_in_memory(value, ODD_SIZE)
            }
            (_, Kind::Vector { .. } | Kind::Integer { is_bit_int: false, .. } | Kind::Float(FloatFormat::Quad))
                if value.size.0 == 16 =>
            {
                let mode = if is_intrinsic_vector(&cx, value) { Mode::Scalar } else { Mode::Parts };
                Placed::new(value, mode, "a 128-bit scalar or vector comes back in XMM0").in_register(&FLOAT[0])
            }
            _ => self.result_in_memory(value, ODD_SIZE),
        }
    }

    /// The address is a first argument, and comes back in RAX.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.by_address(value, self.cx.temporary_align(value, STACK_ALIGN), reason)
    }

    /// Parameter passing: the caller's copy of a value that goes by address is aligned to 16.
    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let copy_align = self.cx.temporary_align(value, STACK_ALIGN).max(Align::of(16));
        match self.classify(value, is_named) {
            _ if self.is_lone_float_lane(value) => {
                self.by_address(value, copy_align, "a vector of one float has no register")
            }
            Some(_) if self.has_no_slot(value, is_named) => Placed::ignored(value),
            Some(placed) => self.in_slot(placed),
            None => self.by_address(value, copy_align, ODD_SIZE),
        }
    }

    fn frame(&self) -> Frame {
        Frame {
            returned_address: Some(RAX),
            ..Frame::new(Stack { end: self.stack.end.max(SHADOW_SPACE), ..self.stack })
        }
    }

    /// The callee saves the four general registers in their slots, and the list is a pointer to the next slot.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.stack.end = SHADOW_SPACE;
        VaList::pointer(SLOT).fetch_after(SHADOW_SPACE, &self.argument(value, false), &self.stack)
    }
}
