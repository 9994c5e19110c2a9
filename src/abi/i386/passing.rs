//! 2.2.3, Parameter Passing and Returning Values: nearly everything is on the stack.

use super::classify::{
    filling_member, fills_vector_register, has_integer_mode, holds_aligned_scalar, is_register_sized, plain_words,
    wraps_float_or_double,
};
use crate::abi::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use crate::abi::placement::{Location, Register, Widening, registers};
use crate::abi::rules::{Abi, Frame, Selected};
use crate::abi::va_list::{Fetch, VaList};
use crate::abi::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::types::{Convention, Holding};
use crate::units::{Align, Bytes};

const EAX: &Register = &Register::general("eax", 0);
const FASTCALL: &[Register] = registers!(general 1: "ecx" "edx");
const EDX: &Register = &FASTCALL[1];
const REGPARM: &[Register] = &[Register::general("eax", 0), Register::general("edx", 2), Register::general("ecx", 1)];
const ST0: &Register = &Register::float("st0", 11);
const MMX: &[Register] = registers!(float 29: "mm0" "mm1" "mm2");
const XMM: &[Register] = registers!(float 21: "xmm0" "xmm1" "xmm2" "xmm3" "xmm4" "xmm5");
const YMM: &[Register] = registers!(float 21: "ymm0" "ymm1" "ymm2" "ymm3" "ymm4" "ymm5");
const ZMM: &[Register] = registers!(float 21: "zmm0" "zmm1" "zmm2" "zmm3" "zmm4" "zmm5");
/// Apple has one more, and `vectorcall` three.
const VECTOR_ARGUMENTS: usize = 3;

const WORD: Bytes = Bytes(4);
const WORD_ALIGN: Align = Align::of(4);
const REGPARM_WORDS: &str = "`regparm` has the first words in registers";
const NEEDS_SSE2: &str = "it comes back in XMM0, so it needs the vector unit `sse2`";
const ON_STACK: &str = "its place is on the stack";

pub(in crate::abi) struct I386<'a> {
    cx: Classifier<'a>,
    selected: Selected,
    is_microsoft: bool,
    /// The first words of the arguments are in EAX, EDX and ECX, as under `-mregparm`.
    is_regparm: bool,
    /// ECX and EDX under `fastcall`, or those of `regparm`.
    general: Bank,
    /// How many of those the compiler takes to be free. A value on the stack can use some up.
    counted: u64,
    /// How many vectors have asked for an SSE register.
    vectors: usize,
    mmx: Bank,
    stack: Stack,
    /// The address of the result is on the stack, for the callee to pop.
    has_hidden_pointer: bool,
}

pub(in crate::abi) fn vector_registers(size: Bytes) -> &'static [Register] {
    match size.0 {
        ..=16 => XMM,
        32 => YMM,
        _ => ZMM,
    }
}

/// Whether `regparm` covers the address of a result in memory. Clang leaves a binary128 to its back end, which has no `regparm`.
pub(crate) fn has_regparm_address(cx: &Classifier<'_>, selected: Selected, result: &Value) -> bool {
    let is_left_to_back_end =
        result.kind == Kind::Float(FloatFormat::Quad) && !cx.quirks().fastcall_follows_machine_modes;
    selected.register_parameters > 0 && !is_left_to_back_end
}

/// System V has the callee pop the address of a result in memory, and Windows the caller.
pub(crate) fn callee_pops_result_address(cx: &Classifier<'_>, selected: Selected) -> bool {
    match selected.attribute {
        Convention::Microsoft | Convention::SystemV if cx.quirks().abi_attributes_choose_who_pops => {
            selected.attribute == Convention::SystemV
        }
        _ => cx.facts().callee_pops_result_address,
    }
}

impl<'a> I386<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        let regparm = usize::from(selected.register_parameters);
        let general = Bank::new(match selected.convention {
            Convention::Fastcall | Convention::Vectorcall => FASTCALL,
            Convention::Thiscall => &FASTCALL[..1],
            _ if selected.is_variadic => &[],
            _ => &REGPARM[..regparm],
        });
        Self {
            cx,
            selected,
            is_microsoft: cx.types.target.is_microsoft(),
            is_regparm: regparm > 0,
            general,
            counted: general.free(),
            vectors: 0,
            mmx: Bank::new(MMX),
            stack: Stack::new(Bytes::ZERO, WORD, cx.facts().i386_stack_align),
            has_hidden_pointer: false,
        }
    }

    /// `fastcall`: the first two arguments of up to a word are in ECX and EDX.
    fn word(&mut self, value: &Value, mode: Mode) -> Placed {
        let register = if self.counted > 0 { self.general.take() } else { None };
        self.counted = self.counted.saturating_sub(1);
        match register {
            Some(register) if self.is_regparm => Placed::new(value, mode, REGPARM_WORDS).in_register(register),
            Some(register) if self.selected.convention == Convention::Thiscall => {
                Placed::new(value, mode, "`thiscall` has its first word in ECX").in_register(register)
            }
            Some(register) => Placed::new(value, mode, "`fastcall` has two words in registers").in_register(register),
            None => self.on_stack(value, mode, WORD_ALIGN),
        }
    }

    fn has_flexible_array(&self, value: &Value) -> bool {
        self.cx.has_flexible_array(value) && !self.cx.quirks().records_travel_by_size_alone
    }

    fn on_stack(&mut self, value: &Value, mode: Mode, align: Align) -> Placed {
        Placed::new(value, mode, ON_STACK).on_stack(self.stack.take(value.size.max(WORD), align)).aligned(align)
    }

    /// GCC finds registers for a record of no size, except under these conventions. On the stack it is aligned as any other.
    fn without_data(&mut self, value: &Value) -> Placed {
        let is_on_stack = self.cx.quirks().fastcall_follows_machine_modes
            && matches!(self.selected.convention, Convention::Fastcall | Convention::Thiscall);
        match is_on_stack && holds_aligned_scalar(&self.cx, value.ty) {
            true => Placed { skipped: self.stack.align_to(value.align), ..Placed::ignored(value).aligned(value.align) },
            false => Placed::ignored(value),
        }
    }

    fn by_address(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::by_address(value, self.word(&self.cx.pointer(), Mode::Scalar), value.align, reason)
    }

    /// Outside Microsoft's own `fastcall`, a value on the stack uses up the registers that it would fill. Returns how
    /// many are passed over before a later argument's.
    fn use_up_registers(&mut self, value: &Value, is_named: bool) -> u64 {
        let cx = &self.cx;
        let (is_counted, is_skipped) = if cx.quirks().fastcall_follows_machine_modes {
            (has_integer_mode(cx, value), true)
        } else {
            let is_exempt = self.is_microsoft || cx.has_flexible_array(value) || wraps_float_or_double(cx, value);
            (value.is_aggregate() && !is_exempt, plain_words(cx, value, is_named).is_some())
        };
        if !is_counted {
            return 0;
        }
        self.counted = self.counted.saturating_sub(value.size.0.div_ceil(4));
        self.general.skip((is_skipped && self.counted > 0).into())
    }

    /// `regparm`: an integer or a record is in registers if all of it fits. One that does not fit uses them up.
    fn in_several_registers(&mut self, value: &Value) -> Option<Placed> {
        let (cx, words) = (self.cx, value.size.0.div_ceil(4));
        let is_counted = if cx.quirks().fastcall_follows_machine_modes {
            has_integer_mode(&cx, value)
        } else {
            let is_exempt =
                value.is_vector() || cx.has_flexible_array(value) || (self.is_microsoft && value.is_aggregate());
            !is_exempt && !wraps_float_or_double(&cx, value)
        };
        if !is_counted {
            return None;
        }
        let fits = words <= self.counted;
        self.counted = self.counted.saturating_sub(words);
        if !fits || words == 0 {
            return None;
        }
        // Clang counts general registers for the other floats. Its back end then gives them an SSE register, or none.
        if value.is_float() {
            let register =
                XMM[..VECTOR_ARGUMENTS].get(self.vectors).filter(|_| words <= 2 && cx.facts().vector_unit.is_some())?;
            self.vectors += 1;
            return Some(Placed::new(value, Mode::Scalar, REGPARM_WORDS).in_register(register));
        }
        let mode = if value.is_aggregate() || value.is_vector() || words > 2 { Mode::Words } else { Mode::Scalar };
        let registers = value.word_offsets(WORD).zip(std::iter::from_fn(|| self.general.take()));
        Some(registers.fold(Placed::new(value, mode, REGPARM_WORDS), |placed, (offset, register)| {
            placed.at(Location::in_register(offset, value.bytes_in(offset, WORD), register))
        }))
    }

    /// An argument in memory is aligned to 4, unless it is a vector or a binary128 of a greater alignment.
    fn in_memory(&mut self, value: &Value, is_named: bool) -> Placed {
        let cx = self.cx;
        if self.is_regparm
            && let Some(placed) = self.in_several_registers(value)
        {
            return placed;
        }
        let holds_aligned = cx.quirks().aligned_scalars_align_their_records && holds_aligned_scalar(&cx, value.ty);
        let (mode, align) = match value.kind {
            _ if holds_aligned => (Mode::Memory, value.align),
            _ if cx.facts().has_darwin_vectors && value.align >= Align::of(16) && cx.holds_quadword_vector(value) => {
                (Mode::Memory, Align::of(16))
            }
            Kind::Float(FloatFormat::Quad) if !self.selected.is_like_fastcall() => (Mode::Scalar, value.align),
            Kind::Integer { width: ..=64, .. } | Kind::Float(_) | Kind::Pointer => (Mode::Scalar, WORD_ALIGN),
            _ => (Mode::Memory, WORD_ALIGN),
        };
        // Clang leaves `thiscall` to its back end, which gives ECX the first word of whatever has no float for one.
        let is_cut = self.selected.convention == Convention::Thiscall
            && !cx.quirks().fastcall_follows_machine_modes
            && (self.counted > 0 && !value.is_float());
        let skipped = if self.is_regparm || is_cut { 0 } else { self.use_up_registers(value, is_named) };
        let words = plain_words(&cx, value, is_named).filter(|_| align == WORD_ALIGN);
        let size =
            words.as_ref().and_then(|words| words.last()).map_or(value.size, |(offset, last)| *offset + last.size);
        let placed = self.on_stack(&Value { size, ..*value }, if words.is_some() { Mode::Parts } else { mode }, align);
        Placed { value: *value, skipped, ..placed }
            .unless(is_cut.then_some("`thiscall` needs a first argument of one word"))
    }

    /// The first three `__m64` have MMX registers, and the first three wider vectors SSE registers. A variadic function
    /// has them all on the stack.
    fn vector_register(&mut self, value: &Value) -> Option<&'static Register> {
        if self.selected.is_variadic {
            None
        } else if self.is_m64(value) {
            self.mmx.take()
        } else if fills_vector_register(&self.cx, value) {
            self.vectors += 1;
            let has_four = self.cx.facts().has_darwin_vectors && value.size.0 == 16;
            vector_registers(value.size)[..VECTOR_ARGUMENTS + usize::from(has_four)].get(self.vectors - 1)
        } else {
            None
        }
    }

    fn is_m64(&self, value: &Value) -> bool {
        let is_one_double = self.cx.lone_lane(value).is_some_and(|lane| lane.is_float());
        value.size.0 == 8 && self.cx.facts().vector_unit.is_some() && !is_one_double
    }

    /// Whether it is a vector that Apple passes and returns as an integer.
    fn is_darwin_integer(&self, value: &Value) -> bool {
        let is_one_lane = value.size.0 == 8 && self.cx.lone_lane(value).is_some();
        self.cx.facts().has_darwin_vectors && (value.size <= WORD || is_one_lane)
    }

    /// Apple returns any vector of 16 bytes in XMM0, and no other in a vector register.
    fn darwin_vector_result(&mut self, value: &Value) -> Placed {
        match value.size.0 {
            16 => Placed::new(value, Mode::Parts, "a vector of 16 bytes comes back in XMM0").in_register(&XMM[0]),
            _ if self.is_darwin_integer(value) => {
                Self::in_result_registers(value, Mode::Words, "it comes back as an integer would")
            }
            _ => self.result_in_memory(value, "no register holds such a vector"),
        }
    }

    /// A vector of up to a word that travels as an integer does.
    fn is_integer_vector(&self, value: &Value) -> bool {
        value.size <= WORD
            && self.cx.lane(value).is_some_and(|lane| lane.is_integer())
            && has_integer_mode(&self.cx, value)
    }

    fn vector(&mut self, value: &Value, is_named: bool) -> Placed {
        match self.vector_register(value) {
            Some(register) => Placed::new(value, Mode::Scalar, "a vector has a register").in_register(register),
            None if self.is_integer_vector(value) => self.word(value, Mode::Words),
            None => self.in_memory(value, is_named),
        }
    }

    /// Quirk `odd_vectors_have_no_abi`: only a vector that fills an SSE register has a place in one. Microsoft passes
    /// the fourth and later ones by address, and all of them under the attribute `regparm`.
    fn vector_without_abi(&mut self, value: &Value, is_named: bool) -> Placed {
        let cx = self.cx;
        let is_in_sse = fills_vector_register(&cx, value) && cx.is_regular_vector(value);
        let is_m64 = match value.kind {
            Kind::Vector { element, count: count @ 2.. } => {
                value.size.0 == 8 && count.is_power_of_two() && cx.value(element).is_integer()
            }
            _ => false,
        };
        let has_regparm = matches!(self.selected.attribute, Convention::Regparm(_) | Convention::StdcallRegparm(_));
        let has_none_free = has_regparm || self.vectors >= VECTOR_ARGUMENTS;
        if self.is_microsoft && (value.size.0 > 64 || (is_named && has_none_free)) {
            return self.by_address(value, "only three vectors have registers");
        }
        if self.is_darwin_integer(value) {
            return self.on_stack(value, Mode::Words, WORD_ALIGN);
        }
        if !is_named {
            // It is where `va_arg` looks.
            let is_aligned = match cx.facts().aligns_variadic_vectors {
                true => matches!(value.align.bytes().0, 16 | 32 | 64),
                false => fills_vector_register(&cx, value) && !self.is_microsoft,
            };
            return self.on_stack(value, Mode::Memory, if is_aligned { value.align } else { WORD_ALIGN });
        }
        if !self.is_microsoft && is_m64 {
            return self.on_stack(value, Mode::Words, WORD_ALIGN);
        }
        if !is_in_sse || (self.is_microsoft && self.selected.is_variadic) {
            self.vectors += 1;
            return Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR);
        }
        match self.vector_register(value) {
            Some(register) => Placed::new(value, Mode::Scalar, "a vector has a register").in_register(register),
            None => self.on_stack(value, Mode::Scalar, Align::of(value.size.0)),
        }
    }

    /// Table 2.4: integers come back in EAX and EDX, floats in ST0, and 16-bit floats in XMM0.
    fn in_result_registers(value: &Value, mode: Mode, reason: &'static str) -> Placed {
        let placed = Placed::new(value, mode, reason);
        match value.kind {
            Kind::Float(FloatFormat::Half | FloatFormat::BFloat) => placed.in_register(&XMM[0]),
            Kind::Float(FloatFormat::X87) => {
                placed.at(Location::in_register(Bytes::ZERO, FloatFormat::X87.size(), ST0))
            }
            Kind::Float(_) => placed.in_register(ST0).widened(Widening::Float(FloatFormat::X87)),
            _ => value.word_offsets(WORD).zip([EAX, EDX]).fold(placed, |placed, (offset, register)| {
                placed.at(Location::in_register(offset, value.bytes_in(offset, WORD), register))
            }),
        }
    }

    /// GCC returns a record as the scalar or the vector whose machine mode it has, and any other in memory.
    fn small_record_by_mode(&mut self, value: &Value) -> Placed {
        const AS_SCALAR: &str = "a record of one scalar comes back as that scalar";
        let (cx, inner) = (self.cx, filling_member(&self.cx, value));
        match inner.kind {
            _ if fills_vector_register(&cx, &inner)
                || (inner.is_vector() && self.is_m64(&inner) && cx.types.holding(inner.ty) != Holding::Block) =>
            {
                Placed { mode: Mode::Element, ..self.vector_result(&inner) }
            }
            Kind::Float(format) if format != FloatFormat::Quad => {
                Self::in_result_registers(&inner, Mode::Element, AS_SCALAR)
            }
            Kind::Complex(part) if cx.value(part).kind == Kind::Float(FloatFormat::Half) => {
                Placed::new(value, Mode::Homogeneous, "it comes back in XMM0").in_register(&XMM[0])
            }
            Kind::Pointer if !inner.is_atomic => Self::in_result_registers(&inner, Mode::Element, AS_SCALAR),
            _ if value.has_integer_size() && cx.types.holding(value.ty) != Holding::Block => {
                Self::in_result_registers(value, Mode::Words, "a small aggregate comes back in EAX and EDX")
            }
            _ => self.result_in_memory(value, "its size, or a member's, is not 1, 2, 4 or 8 bytes"),
        }
    }

    fn vector_result(&mut self, value: &Value) -> Placed {
        let (cx, placed) = (self.cx, Placed::new(value, Mode::Scalar, "a vector comes back in a vector register"));
        let is_integer =
            cx.lane(value).is_some_and(|lane| lane.is_integer() && (value.size.0 < 8 || lane.size == value.size));
        let fills_register = fills_vector_register(&cx, value);
        if cx.quirks().odd_vectors_have_no_abi && !(fills_register && cx.is_regular_vector(value)) {
            Placed::undefined(value, Mode::Scalar, NO_SUCH_VECTOR)
        } else if fills_register {
            placed.in_register(&vector_registers(value.size)[0])
        } else if self.is_m64(value) {
            placed.in_register(&MMX[0])
        } else if is_integer {
            Self::in_result_registers(value, Mode::Words, "it comes back as an integer would")
        } else {
            self.result_in_memory(value, "no register holds such a vector")
        }
    }
}

impl I386<'_> {
    /// An aggregate comes back in memory. Windows and some BSDs return a small one in registers.
    fn place_result(&mut self, value: &Value) -> Placed {
        let cx = self.cx;
        let may_use_registers = cx.facts().returns_small_records || value.is_complex();
        let is_own_type = |element: &Value| {
            !element.is_atomic
                && cx.is_class_or_struct(value.ty)
                && (element.kind == Kind::Pointer || (element.is_float() && !self.is_microsoft))
        };
        match value.kind {
            Kind::Vector { .. } if cx.facts().has_darwin_vectors => self.darwin_vector_result(value),
            Kind::Vector { .. } => self.vector_result(value),
            Kind::Float(FloatFormat::Quad) => self.result_in_memory(value, "no register holds it"),
            Kind::Integer { width: 65.., .. } => self.result_in_memory(value, "it is wider than EDX and EAX"),
            _ if !value.is_aggregate() => {
                Self::in_result_registers(value, Mode::Scalar, "a scalar comes back in a register")
            }
            _ if !may_use_registers || self.has_flexible_array(value) => {
                self.result_in_memory(value, "an aggregate comes back in memory")
            }
            _ if cx.quirks().fastcall_follows_machine_modes && !value.is_complex() => self.small_record_by_mode(value),
            _ if cx.is_empty(value) => Placed::ignored(value),
            Kind::Complex(part) if cx.value(part).kind == Kind::Float(FloatFormat::Half) => {
                Placed::new(value, Mode::Homogeneous, "it comes back in XMM0").in_register(&XMM[0])
            }
            _ if !is_register_sized(&cx, value) => {
                self.result_in_memory(value, "its size, or a member's, is not 1, 2, 4 or 8 bytes")
            }
            _ if let Some(element) = cx.single_element(value).filter(is_own_type) => {
                Self::in_result_registers(&element, Mode::Element, "a record of one scalar comes back as that scalar")
            }
            _ => Self::in_result_registers(value, Mode::Words, "a small aggregate comes back in EAX and EDX"),
        }
    }
}

impl Abi for I386<'_> {
    fn result(&mut self, value: &Value) -> Placed {
        let placed = self.place_result(value);
        let lacks_register = placed.register() == Some(&XMM[0]) && self.cx.facts().vector_unit.is_none();
        if lacks_register { placed.unless(Some(NEEDS_SSE2)) } else { placed }
    }

    /// The address is a hidden first argument, and comes back in EAX.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        let is_regparm = has_regparm_address(&self.cx, self.selected, value);
        let is_in_ecx =
            self.selected.convention == Convention::Thiscall && self.cx.facts().thiscall_counts_result_address;
        let pointer = match is_regparm || is_in_ecx || self.cx.quirks().fastcall_follows_machine_modes {
            true => self.word(&self.cx.pointer(), Mode::Scalar),
            false => self.on_stack(&self.cx.pointer(), Mode::Scalar, WORD_ALIGN),
        };
        self.has_hidden_pointer = pointer.register().is_none() && !is_regparm;
        Placed::by_address(value, pointer, value.align, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let (cx, value) = (self.cx, &self.cx.seen_through(value));
        let is_ignored = if self.is_microsoft { value.size.is_zero() } else { cx.is_ignored(value) };
        let required_align = cx.body(value).and_then(|body| body.shape.required_align);
        match value.kind {
            Kind::Vector { .. } if cx.quirks().odd_vectors_have_no_abi => self.vector_without_abi(value, is_named),
            Kind::Vector { .. } => self.vector(value, is_named),
            Kind::Integer { width: 65.., .. } if cx.quirks().wide_bit_ints_are_passed_as_records => {
                self.in_memory(value, is_named)
            }
            Kind::Integer { width: 65.., .. } => {
                // Under `regparm` the value uses up the registers before its address asks for one.
                if self.is_regparm {
                    self.counted = self.counted.saturating_sub(value.size.0.div_ceil(4));
                }
                self.by_address(value, "it is wider than 64 bits")
            }
            Kind::Integer { .. } | Kind::Pointer if value.size <= WORD && !value.is_atomic => {
                let placed = self.word(value, Mode::Scalar);
                if cx.may_arrive_unextended(value) { placed } else { placed.extended_to(WORD) }
            }
            _ if self.has_flexible_array(value) => self.in_memory(value, is_named),
            _ if is_ignored => self.without_data(value),
            _ if self.is_microsoft && is_named && required_align > Some(WORD_ALIGN) => {
                self.by_address(value, "the stack cannot give it the alignment that it asks for")
            }
            _ => self.in_memory(value, is_named),
        }
    }

    /// Even clang gives this address one of `fastcall`'s registers.
    fn pinned_result(&mut self, value: &Value, reason: &'static str) -> Placed {
        if self.selected.convention != Convention::Fastcall {
            return self.result_in_memory(value, reason);
        }
        self.by_address(value, reason)
    }

    /// Microsoft's C++ ABI builds it among the arguments, unless it asks for more alignment than they have.
    fn pinned_argument(&mut self, value: &Value) -> Option<Placed> {
        let is_more = value.align > WORD_ALIGN || self.cx.quirks().any_alignment_keeps_a_class_off_the_stack;
        let asks_for_more = is_more && self.cx.types.is_align_requested(value.ty);
        (self.is_microsoft && !asks_for_more).then(|| self.on_stack(value, Mode::Memory, WORD_ALIGN))
    }

    /// Clang leaves such a pointer to its back end, which can give each part a register.
    fn refusal(&self, Placed { value, mode, .. }: &Placed) -> Option<&'static str> {
        let may_be_cut = *mode == Mode::Address || self.is_regparm || self.selected.convention == Convention::Fastcall;
        (may_be_cut && self.cx.is_wide_data_pointer(value))
            .then_some("the registers of a pointer to a data member that has several parts are not known here")
    }

    fn frame(&self) -> Frame {
        let pops_address = self.has_hidden_pointer && callee_pops_result_address(&self.cx, self.selected);
        let callee_pops =
            if self.selected.callee_pops_arguments() { self.stack.end } else { WORD * pops_address.into() };
        Frame { callee_pops, returned_address: Some(EAX), ..Frame::new(self.stack) }
    }

    fn va_arg(&mut self, value: &Value) -> Fetch {
        VaList::pointer(WORD).fetch(&self.argument(value, false), &self.stack)
    }
}
