//! The s390x ELF ABI supplement, 1.2.3 to 1.2.5: <https://github.com/IBM/s390x-abi>.
//!
//! A value of 1, 2, 4 or 8 bytes has a register, and any other goes by address.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::placement::{Location, Register, registers};
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, SaveArea, SavedPart, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::FloatAbi;
use crate::types::Member;
use crate::units::{Align, Bytes};

const GENERAL: &[Register] = registers!(general 2: "r2" "r3" "r4" "r5" "r6");
const FLOAT: &[Register] = registers!(float 16: "f0" "f2" "f4" "f6");
const VECTOR: &[Register] = registers!(float 76: "v24" "v26" "v28" "v30" "v25" "v27" "v29" "v31");

const DOUBLEWORD: Bytes = Bytes(8);
const STACK_ALIGN: Align = Align::of(8);
/// 1.2.2: the parameter area follows the register save area.
const PARAMETER_AREA: Bytes = Bytes(160);

#[derive(Clone, Copy)]
pub(super) struct SystemZ<'a> {
    cx: Classifier<'a>,
    general: Bank,
    floats: Bank,
    vectors: Bank,
    stack: Stack,
}

impl<'a> SystemZ<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        let stack = Stack::new(PARAMETER_AREA, DOUBLEWORD, STACK_ALIGN);
        Self { cx, general: Bank::new(GENERAL), floats: Bank::new(FLOAT), vectors: Bank::new(VECTOR), stack }
    }

    fn has_vector_register(&self, value: &Value) -> bool {
        value.is_vector() && value.size.0 <= 16 && self.cx.facts().vector_unit.is_some()
    }

    /// What is inside any structs of exactly one member.
    fn unwrapped(&self, value: &Value) -> Value {
        #[derive(Clone)]
        struct Unwrapped(Value);
        let cx = &self.cx;
        let answer = |record: &Value| {
            let mut members = cx.members(record).iter().filter(|member| !self.is_empty_part(member));
            let is_class = cx.types.class(cx.types.complete_class(record.ty)).is_some();
            match (members.next(), members.next()) {
                (Some(member), None) if !cx.is_union(record) && (member.offset.is_zero() || is_class) => {
                    Unwrapped(self.unwrapped(&cx.value(member.ty)))
                }
                _ => Unwrapped(*record),
            }
        };
        cx.recall(value, answer).map_or(*value, |inner| inner.0)
    }

    /// An empty base or `[[no_unique_address]]` field is no member. Any other empty field is.
    fn is_empty_part(&self, member: &Member) -> bool {
        let (cx, types) = (&self.cx, self.cx.types);
        (member.role.is_base() || types.is_potentially_overlapping(member))
            && match cx.quirks().unnamed_bit_fields_are_data {
                true => types.properties(member.ty).is_empty,
                false => cx.is_empty(&cx.value(member.ty)),
            }
    }

    /// VECTOR: at the left of a vector register if it is named, and otherwise at the start of its slots.
    fn vector(&mut self, vector: &Value, mode: Mode, is_named: bool) -> Placed {
        let is_odd = self.cx.lone_lane(vector).is_none() && !self.cx.is_regular_vector(vector);
        let placed = Placed::new(vector, mode, "a vector takes a vector register")
            .unless((is_odd && is_named).then_some(NO_SUCH_VECTOR));
        match if is_named { self.vectors.take() } else { None } {
            Some(register) => placed.at(self.cx.as_if_loaded(vector, Bytes::ZERO, Bytes(16), register)),
            None => placed.on_stack(self.stack.take(vector.size, STACK_ALIGN)),
        }
    }

    /// DOUBLE_OR_FLOAT: at the left of a floating-point register.
    fn float(&mut self, placed: Placed) -> Placed {
        match self.floats.take() {
            Some(register) => {
                let location = self.cx.as_if_loaded(&placed.value, Bytes::ZERO, DOUBLEWORD, register);
                placed.at(location)
            }
            None => self.in_slot(placed),
        }
    }

    /// SIMPLE_ARG: at the right of a general register. An integer is extended to 64 bits.
    fn simple(&mut self, placed: Placed) -> Placed {
        match self.general.take() {
            Some(register) => placed.in_register(register),
            None => self.in_slot(placed),
        }
        .extended_to(DOUBLEWORD)
    }

    /// OTHER: at the right of the next slot.
    fn in_slot(&mut self, placed: Placed) -> Placed {
        let size = placed.value.size;
        placed.at(Location::on_stack(Bytes::ZERO, size, self.stack.take(size, STACK_ALIGN) + DOUBLEWORD - size))
    }

    fn by_address(&mut self, value: &Value, reason: &'static str) -> Placed {
        let pointer = self.simple(Placed::new(&self.cx.pointer(), Mode::Scalar, reason));
        Placed::by_address(value, pointer, self.cx.temporary_align(value, STACK_ALIGN), reason)
    }
}

impl Abi for SystemZ<'_> {
    /// 1.2.5: a scalar of up to 8 bytes or a vector comes back in the first register of its kind.
    fn result(&mut self, value: &Value) -> Placed {
        let is_simple = !value.is_aggregate() && !value.is_vector() && value.size <= DOUBLEWORD;
        match is_simple || self.has_vector_register(value) {
            true => self.clone().argument(value, true),
            false => self.result_in_memory(value, "only a scalar of up to 8 bytes comes back in a register"),
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.by_address(value, reason)
    }

    /// 1.2.3: a struct of exactly one float or vector counts as that.
    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        let (inner, is_hard) = (self.unwrapped(value), self.cx.facts().float_abi == FloatAbi::Hard);
        match value.kind {
            Kind::Vector { .. } if self.has_vector_register(value) => self.vector(value, Mode::Scalar, is_named),
            _ if self.has_vector_register(&inner) && inner.size == value.size => {
                self.vector(&inner, Mode::Element, is_named)
            }
            _ if !value.has_integer_size() => self.by_address(value, "its size is not 1, 2, 4 or 8 bytes"),
            Kind::Float(_) if is_hard => {
                self.float(Placed::new(value, Mode::Scalar, "a float takes a floating-point register"))
            }
            Kind::Record(_) if is_hard && inner.is_float() && !inner.is_atomic => {
                self.float(Placed::new(value, Mode::Parts, "a struct of one float travels as a float"))
            }
            Kind::Record(_) if !self.cx.has_flexible_array(value) => {
                self.simple(Placed::new(value, Mode::Words, "a record of 1, 2, 4 or 8 bytes travels as an integer"))
            }
            Kind::Integer { .. } | Kind::Float(_) | Kind::Pointer => {
                self.simple(Placed::new(value, Mode::Scalar, "it takes a general register"))
            }
            _ => self.by_address(value, "no register holds a value of this kind"),
        }
    }

    fn frame(&self) -> Frame {
        Frame::new(self.stack)
    }

    /// 1.2.4: the list counts the registers of each kind. The save area has `r2` at 16 and `f0` at 128.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        const LIST: VaList = VaList { size: Bytes(32), pointer_size: DOUBLEWORD, pointer_offset: Bytes(16) };
        const GPR: SaveArea = SaveArea {
            is_float: false,
            counter_offset: 0,
            counter_size: 8,
            step: 1,
            end: 5,
            area_offset: 24,
            scale: 8,
        };
        const FPR: SaveArea = SaveArea { is_float: true, counter_offset: 8, end: 4, ..GPR };
        let register = self.clone().argument(value, false).register();
        self.general.exhaust();
        self.floats.exhaust();
        let mut fetch = LIST.fetch_after(PARAMETER_AREA, &self.argument(value, false), &self.stack);
        let size = fetch.size();
        fetch.registers.extend(register.map(|register| match register.is_general {
            true => GPR.demand(1, vec![SavedPart::whole(Bytes(24) - size, size)]),
            false => FPR.demand(1, vec![SavedPart::whole(Bytes(128), size)]),
        }));
        fetch
    }
}
