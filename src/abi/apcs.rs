//! ARM's older procedure call standard, as 32-bit iOS has it:
//! <https://developer.apple.com/documentation/xcode/writing-armv6-code-for-ios>.
//!
//! The arguments are one list of words, aligned to no more than a word. The first four are in `r0` to `r3`.

use super::allocation::{Bank, Mode, NO_SUCH_VECTOR, Placed, Stack};
use super::arm::{CORE, is_legal_vector};
use super::placement::Location;
use super::rules::{Abi, Frame};
use super::va_list::{Fetch, VaList};
use super::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::types::{Member, Type, TypeId};
use crate::units::{Align, Bytes};

const WORD: Bytes = Bytes(4);
const WORD_ALIGN: Align = Align::of(4);

#[derive(Clone, Copy)]
pub(super) struct Apcs<'a> {
    cx: Classifier<'a>,
    core: Bank,
    stack: Stack,
}

/// What decides how a record comes back.
#[derive(Clone, Copy)]
struct ResultTraits {
    /// It has at most a word, and all its members that have addresses are integers or pointers at offset zero.
    is_integer_like: bool,
    /// It has nothing but unnamed bit-fields and other such records. An array is something, even one of no elements.
    is_void_like: bool,
}

fn result_traits(cx: &Classifier<'_>, value: &Value) -> Option<ResultTraits> {
    let answer = |record: &Value| {
        let (members, is_union) = (cx.members(record), cx.is_union(record));
        let is_in_place = |(index, member): (usize, &Member)| {
            let is_first = member.offset.is_zero() && (is_union || index == 0);
            (member.is_bit_field || is_first) && is_integer_like(cx, member.ty)
        };
        let is_nothing = |member: &Member| match member.is_bit_field {
            true => member.name.is_none(),
            false => result_traits(cx, &cx.value(member.ty)).is_some_and(|traits| traits.is_void_like),
        };
        ResultTraits {
            is_integer_like: members.iter().enumerate().all(is_in_place),
            is_void_like: members.iter().all(is_nothing),
        }
    };
    cx.recall(value, answer).copied()
}

/// Clang counts neither an enum nor a `_BitInt`.
fn is_integer_like(cx: &Classifier<'_>, ty: TypeId) -> bool {
    let value = cx.value(ty);
    let is_like = match (cx.types.get(value.ty), value.kind) {
        (Type::Builtin(_), Kind::Integer { .. }) | (Type::Pointer(..), _) => true,
        (_, Kind::Complex(part)) => is_integer_like(cx, part),
        _ => result_traits(cx, &value).is_some_and(|traits| traits.is_integer_like),
    };
    is_like && value.size <= WORD
}

impl<'a> Apcs<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        Self { cx, core: Bank::new(CORE), stack: Stack::new(Bytes::ZERO, WORD, WORD_ALIGN) }
    }

    /// A value can be split between the registers and the stack.
    fn words(&mut self, value: &Value) -> Placed {
        let mode = if value.is_aggregate() || value.is_vector() { Mode::Words } else { Mode::Scalar };
        let mut placed = Placed::new(value, mode, "its words fill core registers, and then the stack");
        for offset in value.word_offsets(WORD) {
            let Some(register) = self.core.take() else {
                let size = value.size - offset;
                placed.locations.push(Location::on_stack(offset, size, self.stack.take(size, WORD_ALIGN)));
                break;
            };
            placed.locations.push(Location::in_register(offset, value.bytes_in(offset, WORD), register));
        }
        // Clang gives each `__bf16` lane a register.
        let has_bfloats = self.cx.lane(value).is_some_and(|lane| lane.kind == Kind::Float(FloatFormat::BFloat));
        let is_spread = has_bfloats && is_legal_vector(&self.cx, value);
        placed.unless(is_spread.then_some(NO_SUCH_VECTOR)).extended_to(WORD).aligned(WORD_ALIGN)
    }
}

impl Abi for Apcs<'_> {
    /// Scalars, complex values, vectors and integer-like records come back in `r0` and on.
    fn result(&mut self, value: &Value) -> Placed {
        let cx = self.cx;
        match value.kind {
            Kind::Vector { .. } if value.size.0 > 16 => self.result_in_memory(value, "it is larger than 16 bytes"),
            Kind::Vector { .. } if value.size <= WORD || !cx.is_regular_vector(value) => {
                Placed::undefined(value, Mode::Words, NO_SUCH_VECTOR)
            }
            Kind::Integer { width: 65.., .. } => self.result_in_memory(value, "it is wider than 64 bits"),
            _ if result_traits(&cx, value).is_some_and(|traits| traits.is_void_like) => Placed::ignored(value),
            _ if !value.is_aggregate() || value.is_complex() || is_integer_like(&cx, value.ty) => {
                self.clone().words(value)
            }
            _ => self.result_in_memory(value, "only a record that is like an integer comes back in a register"),
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        Placed::by_address(value, self.words(&self.cx.pointer()), value.align, reason)
    }

    fn argument(&mut self, value: &Value, _: bool) -> Placed {
        let (cx, value) = (self.cx, &self.cx.seen_through(value));
        match value.kind {
            _ if cx.is_ignored(value) => Placed::ignored(value),
            Kind::Vector { .. } if value.size.0 > 16 && !is_legal_vector(&cx, value) => {
                self.result_in_memory(value, "the ABI has no such vector")
            }
            _ => self.words(value),
        }
    }

    fn frame(&self) -> Frame {
        Frame::new(self.stack)
    }

    /// The list is a pointer. The callee saves the free core registers just below the stack arguments.
    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.core.exhaust();
        VaList::pointer(WORD).fetch(&self.argument(value, false), &self.stack)
    }
}
