//! AVR, as avr-gcc defines it: <https://gcc.gnu.org/wiki/avr-gcc#Calling_Convention>.
//!
//! Every value is only its bytes. They take an even number of registers, from `r25` down to `r8`, or else the stack.

use super::allocation::{Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::outline::Part;
use super::placement::{Location, Register, registers};
use super::rules::{Abi, Frame, Selected};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::units::{Align, Bytes};

const REGISTERS: &[Register] = registers!(general 8: "r8" "r9" "r10" "r11" "r12" "r13" "r14" "r15" "r16" "r17" "r18" "r19" "r20" "r21" "r22" "r23" "r24" "r25");

const PAIR: Align = Align::of(2);
const LARGEST_RESULT: Bytes = Bytes(8);
/// The stack pointer points to a free byte, just below the arguments.
const STACK: Stack = Stack::new(Bytes(1), Bytes(1), Align::ONE);

/// Why clang's type for a value takes more or fewer bytes than the value has, if it does.
#[derive(Clone, Copy)]
struct Stretch(Option<&'static str>);

pub(super) struct Avr<'a> {
    cx: Classifier<'a>,
    /// How many of the registers are free: the lowest.
    free: usize,
    stack: Stack,
}

impl<'a> Avr<'a> {
    /// A variadic function has all its arguments on the stack, even the named ones.
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        Self { cx, free: if selected.is_variadic { 0 } else { REGISTERS.len() }, stack: STACK }
    }

    /// Once some bytes do not fit the registers, no later ones are put there.
    fn place_bytes(&mut self, mut placed: Placed, offset: Bytes, size: Bytes) -> Placed {
        let Some(first) = usize::try_from(size.align_up(PAIR).0).ok().and_then(|count| self.free.checked_sub(count))
        else {
            self.free = 0;
            return placed.at(Location::on_stack(offset, size, self.stack.take(size, Align::ONE)));
        };
        self.free = first;
        placed.locations.extend(in_registers(offset, size, first));
        placed
    }

    /// The offset and the size of each argument that clang makes of a value.
    fn members(&self, value: &Value) -> Vec<(Bytes, Bytes)> {
        match value.kind {
            Kind::Record(_) => self.cx.elements(value).iter().map(|element| (element.offset, element.size)).collect(),
            Kind::Complex(part) => {
                let half = self.cx.value(part).size;
                vec![(Bytes::ZERO, half), (half, half)]
            }
            _ => vec![(Bytes::ZERO, value.size)],
        }
    }

    /// Whether those arguments leave out no padding.
    fn is_dense(&self, value: &Value) -> bool {
        self.members(value).iter().map(|member| member.1.0).sum::<u64>() == value.size.0
    }

    /// Clang's back end keeps an integer in whole pairs, and drops a vector's unused lanes.
    fn stretch(&self, value: &Value) -> Option<&'static str> {
        let cx = &self.cx;
        if value.kind == Kind::Pointer {
            return None;
        }
        let value = cx.value(cx.types.non_atomic(cx.types.base_element(value.ty)));
        let of_record = |record: &Value| {
            Stretch(cx.parts(record).find_map(|(_, part)| match part {
                Part::BitFields(Bytes(1 | 2 | 4 | 8)) => None,
                Part::BitFields(_) => {
                    Some("clang gives bit-fields that share an odd number of bytes more room than they have")
                }
                Part::Member(ty) => {
                    let inner = cx.value(cx.types.base_element(ty));
                    let has_gaps = inner.is_record() && !self.is_dense(&inner);
                    self.stretch(&inner).or(has_gaps.then_some("clang leaves out the padding inside a member"))
                }
            }))
        };
        match value.kind {
            Kind::Vector { .. } if !cx.is_regular_vector(&value) && cx.lone_lane(&value).is_none() => {
                Some(NO_SUCH_VECTOR)
            }
            _ => cx.recall(&value, of_record)?.0,
        }
    }

    /// Whether a value travels in clang's type for it. GCC's places are the same if that leaves out no padding, and is
    /// not stretched.
    fn keeps_type(&self, value: &Value, is_same_for_gcc: bool) -> bool {
        self.cx.quirks().members_are_separate_arguments
            || (is_same_for_gcc && self.is_dense(value) && self.stretch(value).is_none())
    }
}

fn in_registers(offset: Bytes, size: Bytes, first: usize) -> impl Iterator<Item = Location> {
    (0..size.0)
        .zip(&REGISTERS[first..])
        .map(move |(byte, to)| Location::in_register(offset + Bytes(byte), Bytes(1), to))
}

impl Abi for Avr<'_> {
    /// A result has 2, 4 or 8 registers that end in `r25`.
    fn result(&mut self, value: &Value) -> Placed {
        if value.size > LARGEST_RESULT {
            return self.result_in_memory(value, "a result of over 8 bytes is in memory");
        }
        let reason = "a result of up to 8 bytes is in the last registers";
        let mut placed = match self.keeps_type(value, true) {
            true => Placed::new(value, Mode::Parts, reason).unless(self.stretch(value)),
            false => Placed::new(value, Mode::Words, reason),
        };
        let first = REGISTERS.len() - value.size.next_power_of_two().align_up(PAIR).0 as usize;
        placed.locations.extend(in_registers(Bytes::ZERO, value.size, first));
        placed
    }

    /// Its address is the first argument.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        let pointer = self.cx.pointer();
        let mut placed = self.place_bytes(Placed::new(&pointer, Mode::Scalar, reason), Bytes::ZERO, pointer.size);
        // An address has one location, which names the first register of its pair.
        placed.locations.truncate(1);
        Placed::by_address(value, placed, value.align, reason)
    }

    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        let members = self.members(value);
        if !self.keeps_type(value, members.len() <= 1 || self.free == 0) {
            let placed = Placed::new(value, Mode::Words, "a value's bytes are together, in registers or on the stack");
            return self.place_bytes(placed, Bytes::ZERO, value.size);
        }
        let reason = match members.len() {
            0 | 1 => "a value's bytes are together, in registers or on the stack",
            _ => "each member is an argument of its own",
        };
        let placed = Placed::new(value, Mode::Parts, reason).unless(self.stretch(value));
        members.into_iter().fold(placed, |placed, (offset, size)| self.place_bytes(placed, offset, size))
    }

    fn frame(&self) -> Frame {
        let end = if self.stack.end == STACK.end { Bytes::ZERO } else { self.stack.end };
        Frame::new(Stack { end, ..self.stack })
    }

    fn va_arg(&mut self, value: &Value) -> Fetch {
        let placed = self.argument(value, false);
        VaList::pointer(self.cx.pointer().size).fetch_after(STACK.end, &placed, &self.stack)
    }
}
