//! The 64-bit PowerPC ELF ABIs: version 1, 3.2.3 (<https://refspecs.linuxfoundation.org/ELF/ppc64/PPC-elf64abi.html>),
//! and version 2, 2.2.4 (<https://openpowerfoundation.org/specifications/64bitelfabi/>), which adds homogeneous
//! aggregates and small results.
//!
//! Every argument has its doublewords in the parameter save area, and the first eight of those are general registers.
//! Floats and vectors are in registers of their own kind instead, while there are any.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::homogeneous::{Homogeneous, HomogeneousRules};
use super::placement::{Location, Register, Widening, registers};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::{CallRules, FloatFormat};
use crate::units::{Align, Bytes};

pub(super) const GENERAL: &[Register] = registers!(general 3: "r3" "r4" "r5" "r6" "r7" "r8" "r9" "r10");
pub(super) const FLOAT: &[Register] =
    registers!(float 33: "f1" "f2" "f3" "f4" "f5" "f6" "f7" "f8" "f9" "f10" "f11" "f12" "f13");
pub(super) const VECTOR: &[Register] =
    registers!(float 79: "v2" "v3" "v4" "v5" "v6" "v7" "v8" "v9" "v10" "v11" "v12" "v13");

const DOUBLEWORD: Bytes = Bytes(8);
const QUADWORD: Align = Align::of(16);
/// The part of the save area that stands for the general registers.
const IN_REGISTERS: Bytes = Bytes(64);

const WIDE_VECTOR: &str = "it is wider than a vector register";

/// 2.2.4: a homogeneous aggregate fills at most eight registers.
const HOMOGENEOUS: HomogeneousRules = HomogeneousRules {
    most_members: |cx, base| match base.kind {
        Kind::Float(FloatFormat::DoubleDouble) => 4,
        // Without `__float128`, clang counts two registers for a binary128 `long double` too.
        Kind::Float(FloatFormat::Quad) if !cx.types.facts().has_float128 => 4,
        Kind::Vector { .. } if base.size.0 != 16 => 0,
        _ => 8,
    },
    ignores_zero_width_bit_fields: false,
};

#[derive(Clone, Copy)]
pub(super) struct PowerPc64<'a> {
    cx: Classifier<'a>,
    selected: Selected,
    floats: Bank,
    vectors: Bank,
    /// From the start of the save area.
    area: Stack,
    has_argument_in_memory: bool,
}

/// The members of an aggregate that version 2 calls homogeneous.
pub(crate) fn homogeneous(cx: &Classifier<'_>, value: &Value) -> Option<Homogeneous> {
    (value.is_aggregate() && cx.facts().rules == CallRules::PowerPcElfV2).then(|| HOMOGENEOUS.members(cx, value))?
}

/// Whether it is a vector of one binary128, and the compiler has no register for that outside a homogeneous aggregate.
fn is_lone_quad_lane(cx: &Classifier<'_>, value: &Value) -> bool {
    cx.quirks().vectors_of_one_float_need_memory
        && cx.lone_lane(value).is_some_and(|lane| lane.kind == Kind::Float(FloatFormat::Quad))
}

/// Vectors and binary128 have vector registers.
fn has_vector_register(value: &Value) -> bool {
    value.kind == Kind::Float(FloatFormat::Quad) || (value.is_vector() && value.size.0 == 16)
}

impl<'a> PowerPc64<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        let area = Stack::new(Bytes::ZERO, DOUBLEWORD, QUADWORD);
        Self { cx, selected, floats: Bank::new(FLOAT), vectors: Bank::new(VECTOR), area, has_argument_in_memory: false }
    }

    fn is_version_2(&self) -> bool {
        self.selected.rules == CallRules::PowerPcElfV2
    }

    /// The stack frame's header comes before the save area.
    fn area_start(&self) -> Bytes {
        Bytes(if self.is_version_2() { 32 } else { 48 })
    }

    /// The float or vector that is all of a record.
    fn lone_element(&self, value: &Value) -> Option<Value> {
        let is_candidate = |element: &Value| element.is_float() || has_vector_register(element);
        self.cx.single_element(value).filter(|element| is_candidate(element) && !element.is_atomic)
    }

    /// Vectors, binary128 and aligned aggregates start on a quadword. IBM's `long double` does not.
    fn argument_align(&self, value: &Value) -> Align {
        let is_quadword = match value.kind {
            Kind::Complex(part) => has_vector_register(&self.cx.value(part)),
            _ if let Some(element) = self.lone_element(value) => has_vector_register(&element),
            _ if let Some(members) = homogeneous(&self.cx, value) => has_vector_register(&members.base),
            _ => has_vector_register(value) || (value.is_aggregate() && value.align >= QUADWORD),
        };
        if is_quadword { QUADWORD } else { Align::of(8) }
    }

    /// Gives each `member` of a value registers of its own kind, while there are any. Returns how many bytes have them.
    fn in_own_registers(&mut self, placed: &mut Placed, at: Bytes, size: Bytes, member: &Value) -> Bytes {
        let (bank, width) = match has_vector_register(member) {
            true => (&mut self.vectors, member.size),
            false => (&mut self.floats, member.size.min(DOUBLEWORD)),
        };
        let widening = (width < DOUBLEWORD).then_some(Widening::Float(FloatFormat::Double));
        let mut done = Bytes::ZERO;
        while done < size
            && let Some(register) = bank.take()
        {
            placed.locations.push(Location::in_register(at + done, width, register).widened(widening));
            done += width;
        }
        done
    }

    /// Maps `size` bytes of a value, from `at`, to the next doublewords of the save area. `member` is the float or the
    /// vector that they are made of, if they may have such registers.
    fn map(&mut self, placed: &mut Placed, at: Bytes, size: Bytes, member: Option<&Value>) {
        let start = self.area.take(size, Align::ONE);
        let done = member.map_or(Bytes::ZERO, |member| self.in_own_registers(placed, at, size, member));
        // Without a prototype, the callee may look in either kind of register.
        if done == size && self.selected.is_prototype {
            return;
        }
        // Less than a doubleword is at its least significant end. The last part of a longer value is as if loaded.
        let (width, part) = (size.min(DOUBLEWORD), Value { size, ..placed.value });
        let first = if self.selected.is_prototype { Bytes(done.0 / 8 * 8) } else { Bytes::ZERO };
        for offset in part.word_offsets(DOUBLEWORD).filter(|&offset| offset >= first) {
            let Some(register) = GENERAL.get(((start + offset).0 / 8) as usize) else {
                let place = self.area_start() + start + offset + self.cx.lead(width, DOUBLEWORD);
                self.has_argument_in_memory = true;
                return placed.locations.push(Location::on_stack(at + offset, size - offset, place));
            };
            placed
                .locations
                .push(Location { offset: at + offset, ..self.cx.as_if_loaded(&part, offset, width, register) });
        }
    }

    /// What a value travels as, and the float or vector whose registers it has.
    fn classify(&self, value: &Value) -> (Placed, Option<Value>) {
        let cx = &self.cx;
        let placed = |mode, reason| Placed::new(value, mode, reason);
        match value.kind {
            Kind::Float(_) => (placed(Mode::Scalar, "a float takes registers of its own kind"), Some(*value)),
            Kind::Vector { .. } if value.size.0 == 16 => {
                (placed(Mode::Scalar, "a vector takes a vector register"), Some(*value))
            }
            Kind::Vector { .. } => (placed(Mode::Words, "a short vector travels as an integer"), None),
            Kind::Integer { .. } | Kind::Pointer => (placed(Mode::Scalar, "it takes general registers"), None),
            Kind::Complex(part) => (
                placed(Mode::Parts, "a complex value travels as its two parts"),
                Some(cx.value(part)).filter(Value::is_float),
            ),
            _ if let Some(element) = self.lone_element(value).filter(|element| !is_lone_quad_lane(cx, element)) => {
                (Placed::new(&element, Mode::Element, "a record of one float or vector travels as that"), Some(element))
            }
            _ if let Some(members) = homogeneous(cx, value) => {
                let reason = "a homogeneous aggregate has a floating-point or vector register for each member";
                (placed(Mode::Homogeneous, reason), Some(members.base))
            }
            _ => (placed(Mode::Words, "an aggregate fills general registers, and then the stack"), None),
        }
    }

    /// Whether it would have vector registers, and the compiler's default processor may have none.
    fn is_unknown_vector(&self, value: &Value) -> bool {
        let is_in_doubt = self.cx.is_big_endian() && self.cx.quirks().vectors_travel_by_machine_mode;
        is_in_doubt && self.classify(value).1.is_some_and(|member| member.is_vector())
    }

    /// 2.2.4.1. An argument for `...` has only general registers.
    fn place(&mut self, value: &Value, is_named: bool) -> Placed {
        let (cx, align) = (self.cx, self.argument_align(value));
        let (mut placed, member) = self.classify(value);
        self.area.align_to(align);
        // An empty record past the last register counts as in memory, so the callee may use the save area.
        self.has_argument_in_memory |= value.size.is_zero() && self.area.end >= IN_REGISTERS;
        let member = member.filter(|_| is_named);
        // Each part of a complex value has doublewords of its own.
        let part_size = if value.is_complex() { Bytes(value.size.0 / 2) } else { value.size };
        for at in value.word_offsets(part_size.max(Bytes(1))) {
            self.map(&mut placed, at, part_size, member.as_ref());
        }
        // Clang's default big-endian processor is older than the vectors of 64-bit lanes.
        let is_odd = |lane: Value| lane.size >= DOUBLEWORD && cx.is_big_endian() && cx.quirks().odd_vectors_have_no_abi;
        let why = member.and_then(|member| cx.lane(&member)).is_some_and(is_odd).then_some(NO_SUCH_VECTOR);
        placed.unless(why).extended_to(DOUBLEWORD).aligned(align)
    }

    /// Quirk `structs_take_the_mode_of_their_one_member`: a result that a member of no size keeps from being
    /// homogeneous is still held as its one binary128 or vector.
    fn result_by_mode(&self, value: &Value) -> Option<Placed> {
        let element =
            self.lone_element(value).filter(|_| self.cx.quirks().structs_take_the_mode_of_their_one_member)?;
        match element.kind {
            Kind::Float(FloatFormat::Quad) => Some(self.clone().place(value, true)),
            Kind::Vector { count: 2.., .. } if !self.cx.is_big_endian() => {
                let half = |offset, register| Location::in_register(Bytes(offset), DOUBLEWORD, register);
                let placed =
                    Placed::new(value, Mode::Words, "such a vector comes back in r3 and r4, with the high half first");
                Some(placed.at(half(8, &GENERAL[0])).at(half(0, &GENERAL[1])))
            }
            _ => None,
        }
    }

    /// 2.2.6: in version 2, an aggregate of up to 16 bytes comes back in `r3` and `r4`.
    fn small_result(&self, value: &Value) -> Placed {
        let mut placed = Placed::new(value, Mode::Words, "an aggregate of up to 16 bytes comes back in r3 and r4");
        self.clone().map(&mut placed, Bytes::ZERO, value.size, None);
        placed
    }

    fn by_address(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::by_address(
            value,
            self.place(&self.cx.pointer(), true),
            self.cx.temporary_align(value, QUADWORD),
            reason,
        )
    }
}

impl Abi for PowerPc64<'_> {
    /// 2.2.6: scalars, vectors and homogeneous aggregates come back where they would be as the first argument.
    fn result(&mut self, value: &Value) -> Placed {
        let cx = self.cx;
        let mut first = Self::new(cx, self.selected.for_result());
        match value.size.0 {
            _ if self.is_unknown_vector(value) && (value.is_vector() || self.is_version_2()) => {
                Placed::unknown_vector(value)
            }
            _ if is_lone_quad_lane(&cx, value) => first.small_result(value),
            17.. if value.is_vector() => self.result_in_memory(value, WIDE_VECTOR),
            _ if !value.is_aggregate() || value.is_complex() => first.place(value, true),
            _ if !self.is_version_2() => self.result_in_memory(value, "an aggregate comes back in memory"),
            _ if homogeneous(&cx, value).is_some() => {
                Placed { value: *value, mode: Mode::Homogeneous, ..first.place(value, true) }
            }
            _ if let Some(placed) = first.result_by_mode(value) => placed,
            0 => Placed::ignored(value),
            1..=16 => first.small_result(value),
            _ => self.result_in_memory(value, "it is larger than 16 bytes"),
        }
    }

    /// The address is a hidden first argument.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.by_address(value, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        // A lone quad lane uses up registers and is in memory after them, which moves every later argument's memory.
        if self.is_unknown_vector(value) || is_lone_quad_lane(&self.cx, value) {
            return Placed::unknown_vector(value);
        }
        if value.is_vector() && value.size.0 > 16 {
            return self.by_address(value, WIDE_VECTOR);
        }
        self.place(value, is_named)
    }

    fn doubt_about_class(&self, value: &Value, is_result: bool, is_pinned: bool) -> Option<&'static str> {
        let is_copied = self.cx.quirks().lone_elements_ignore_constructors && self.lone_element(value).is_some();
        (is_pinned && !is_result && is_copied)
            .then_some("clang copies it to a register, though its constructors forbid that")
    }

    /// 2.2.3.3: the save area has at least eight doublewords. Version 2 leaves it out if the callee needs none.
    fn frame(&self) -> Frame {
        let has_area = !self.is_version_2() || self.selected.may_be_variadic() || self.has_argument_in_memory;
        let size = if has_area { self.area.end.max(IN_REGISTERS) } else { Bytes::ZERO };
        Frame::new(Stack { end: self.area_start() + size, ..self.area })
    }

    /// The list is a pointer into the save area, where the callee stores the general registers.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.area.end = IN_REGISTERS;
        let placed = self.argument(value, false);
        VaList::pointer(DOUBLEWORD).fetch_after(self.area_start() + IN_REGISTERS, &placed, &self.frame().stack)
    }
}
