//! N32 and n64: the MIPSpro N32 ABI Handbook, chapter 2, "Calling Convention Implementations"
//! (<https://irix7.com/techpubs/007-2816-005.pdf>). They differ only in the sizes of `long` and pointers.
//!
//! Each of the first eight doublewords has a general register and a floating-point one, and uses one of the two.

use super::area::{Aligner, Area, FLOAT_ARGUMENTS, FLOAT_RESULTS, Slot, V0};
use crate::abi::allocation::{Mode, Placed};
use crate::abi::placement::{Location, Register, Site};
use crate::abi::rules::{Abi, Frame};
use crate::abi::va_list::Fetch;
use crate::abi::value::{Classifier, Kind, Value};
use crate::types::{Builtin, Member, Type};
use crate::units::{Bits, Bytes};

const WORD: Bytes = Bytes(8);

pub(in crate::abi) struct N64<'a> {
    cx: Classifier<'a>,
    area: Area<'a>,
}

fn plain_members<'a>(cx: &Classifier<'a>, value: &Value) -> &'a [Member] {
    if value.is_record() && !cx.overlaps(value) { cx.members(value) } else { &[] }
}

/// The offsets of the doublewords of a struct that are each one of its own `double` members.
pub(crate) fn double_words(cx: &Classifier<'_>, value: &Value) -> Vec<Bytes> {
    let fills_word = |member: &&Member| {
        cx.types.get(cx.value(member.ty).ty) == Type::Builtin(Builtin::Double) && member.offset.0.is_multiple_of(64)
    };
    plain_members(cx, value).iter().filter(fills_word).map(|member| member.offset.bytes_down()).collect()
}

/// The members of a struct of only one or two floats, with their offsets.
pub(crate) fn float_members(cx: &Classifier<'_>, value: &Value) -> Option<Vec<(Bytes, Value)>> {
    let members = Some(plain_members(cx, value)).filter(|members| (1..=2).contains(&members.len()))?;
    let float = |member: &Member| {
        let own = cx.value(member.ty);
        (own.is_float() && !own.is_atomic).then_some((member.offset.bytes_down(), own))
    };
    members.iter().map(float).collect()
}

/// A float in one register, or a `long double` in two.
fn in_floats(offset: Bytes, float: &Value, registers: [&'static Register; 2]) -> impl Iterator<Item = Location> {
    let words = float.word_offsets(WORD).zip(registers);
    words.map(move |(word, register)| Location::in_register(offset + word, float.size.min(WORD), register))
}

impl<'a> N64<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        Self { cx, area: Area::new(cx) }
    }

    /// Some bytes in the floating-point register of a doubleword, or else at its start.
    fn float_word(&self, offset: Bytes, size: Bytes, start: Bytes) -> Location {
        match FLOAT_ARGUMENTS.get((start.0 / WORD.0) as usize) {
            Some(register) => Location::in_register(offset, size, register),
            None => Location::on_stack(offset, size, self.area.stack_offset(start)),
        }
    }

    /// A named float, or each part of a complex one, has doublewords of its own.
    fn floats(&mut self, value: &Value, part: &Value, mode: Mode) -> Placed {
        let (size, count) = (part.size.min(WORD), value.size.0 / part.size.min(WORD).0);
        let Slot { start, skipped, align } = self.area.take(value, WORD * count, Aligner::Frontend, true);
        let mut placed = Placed::new(value, mode, "a named float takes the floating-point register of its doubleword");
        placed.locations.extend((0..count).map(|index| self.float_word(size * index, size, start + WORD * index)));
        Placed { skipped, ..placed.aligned(align) }
    }

    /// Quirk `complex_floats_are_never_split`: such a value needs two registers, or else travels as its bytes.
    fn has_float_registers(&self, part: &Value) -> bool {
        let has_two = self.area.end() + WORD * 2 <= self.area.registers_end();
        has_two || part.size > WORD || !self.cx.quirks().complex_floats_are_never_split
    }

    /// A struct is a sequence of doublewords. One that is a named struct's own `double` is in a floating-point register.
    fn aggregate(&mut self, value: &Value, is_named: bool) -> Placed {
        let aligner = if value.size.is_zero() { Aligner::Nobody } else { Aligner::Frontend };
        let slot = self.area.take(value, value.size, aligner, is_named);
        if value.size.is_zero() {
            return Placed { skipped: slot.skipped, ..Placed::ignored(value) };
        }
        let mut placed = self.area.in_words(Placed::new(value, Mode::Words, "each doubleword has its register"), slot);
        let doubles = if is_named { double_words(&self.cx, value) } else { Vec::new() };
        for location in placed.locations.iter_mut().filter(|at| at.register().is_some() && doubles.contains(&at.offset))
        {
            let register = &FLOAT_ARGUMENTS[((slot.start + location.offset).0 / WORD.0) as usize];
            location.site = Site::Register(register, Bits::ZERO);
        }
        placed
    }
}

impl Abi for N64<'_> {
    /// A result of up to 128 bits is in `v0` and `v1`, unless it is floats, which are in `f0` and `f2`.
    fn result(&mut self, value: &Value) -> Placed {
        let (cx, area, [f0, f1, f2]) = (self.cx, &self.area, [0, 1, 2].map(|number| &FLOAT_RESULTS[number]));
        match value.kind {
            Kind::Vector { .. } if cx.quirks().vectors_travel_by_machine_mode => Placed::unknown_vector(value),
            _ if value.size.is_zero() => Placed::ignored(value),
            _ if value.size > WORD * 2 => self.result_in_memory(value, "a result of over 128 bits is in memory"),
            Kind::Complex(part) => area.complex_result(value, &cx.value(part)),
            Kind::Float(_) => {
                let placed = Placed::new(value, Mode::Scalar, "a float comes back in f0, and the rest of it in f2");
                in_floats(Bytes::ZERO, value, [f0, f2]).fold(placed, Placed::at)
            }
            Kind::Integer { .. } | Kind::Pointer => area.in_results(value, Mode::Scalar, "an integer comes back in v0"),
            _ if let Some(members) = float_members(&cx, value) => {
                let placed =
                    Placed::new(value, Mode::Homogeneous, "a struct of one or two floats comes back in f0 and f2");
                let has_half = members.iter().any(|member| member.1.size.0 == 2);
                let each =
                    members.iter().zip([f0, f2]).flat_map(|((offset, float), to)| in_floats(*offset, float, [to, f1]));
                each.fold(placed, Placed::at).unless(has_half.then_some("the ABI has no float of 16 bits"))
            }
            _ => area.in_results(value, Mode::Words, "an aggregate of up to 128 bits comes back in v0 and v1"),
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.area.result_in_memory(value, reason)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let (cx, value) = (self.cx, &self.cx.seen_through(value));
        let part = if let Kind::Complex(part) = value.kind { cx.value(part) } else { *value };
        match value.kind {
            Kind::Vector { .. } if cx.quirks().vectors_travel_by_machine_mode => Placed::unknown_vector(value),
            Kind::Float(_) if is_named => self.floats(value, value, Mode::Scalar),
            Kind::Complex(_) if part.is_float() && is_named && self.has_float_registers(&part) => {
                self.floats(value, &part, Mode::Parts)
            }
            Kind::Integer { .. } | Kind::Pointer | Kind::Float(_) => {
                let aligner = if value.is_atomic { Aligner::Frontend } else { Aligner::Nobody };
                let slot = self.area.take(value, value.size, aligner, is_named);
                self.area
                    .in_words(Placed::new(value, Mode::Scalar, "it takes the general register of its doubleword"), slot)
            }
            _ => self.aggregate(value, is_named),
        }
    }

    fn frame(&self) -> Frame {
        Frame { returned_address: Some(V0), ..Frame::new(self.area.stack()) }
    }

    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.area.pass_over_registers();
        let placed = self.argument(value, false);
        self.area.fetch(&placed)
    }
}
