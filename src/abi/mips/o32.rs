//! O32: the System V ABI's MIPS supplement, chapter 3, "Argument Passing" and "Function Return Values"
//! (<https://refspecs.linuxfoundation.org/elf/mipsabi.pdf>).

use super::area::{Aligner, Area, FLOAT_ARGUMENTS, FLOAT_RESULTS, V0};
use crate::abi::allocation::{Mode, Placed};
use crate::abi::rules::{Abi, Frame, Selected};
use crate::abi::va_list::Fetch;
use crate::abi::value::{Classifier, Kind, Value};

pub(in crate::abi) struct O32<'a> {
    cx: Classifier<'a>,
    area: Area<'a>,
    /// How many floats have come, as long as nothing else has.
    leading_floats: Option<usize>,
    /// An empty record has ended the leading floats.
    follows_empty_record: bool,
}

impl<'a> O32<'a> {
    /// A variadic function has no argument in a floating-point register, not even a named one.
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        Self {
            cx,
            area: Area::new(cx),
            leading_floats: (!selected.is_variadic).then_some(0),
            follows_empty_record: false,
        }
    }

    /// If the first argument is a float it is in `f12`, and if the second is one too, it is in `f14`.
    fn float(&mut self, value: &Value, is_named: bool) -> Placed {
        let slot = self.area.take(value, value.size, Aligner::BackEnd, is_named);
        if let Some(count @ 0..2) = self.leading_floats {
            self.leading_floats = Some(count + 1);
            let placed = Placed::new(value, Mode::Scalar, "the leading floats are in f12 and f14");
            return placed.in_register(&FLOAT_ARGUMENTS[2 * count]);
        }
        let mode = if self.follows_empty_record { Mode::Words } else { Mode::Scalar };
        self.area.in_words(Placed::new(value, mode, "any other float travels as an integer would"), slot)
    }

    fn empty_record(&mut self, value: &Value, is_named: bool) -> Placed {
        if self.cx.quirks().empty_records_are_integer_arguments {
            self.follows_empty_record |= self.leading_floats.take().is_some();
        }
        let slot = self.area.take(value, value.size, Aligner::Nobody, is_named);
        Placed { skipped: slot.skipped, ..Placed::ignored(value) }
    }
}

impl Abi for O32<'_> {
    /// An integer or a pointer is in `v0` and `v1`, a float in `f0`, and a struct or a union in memory.
    fn result(&mut self, value: &Value) -> Placed {
        let (cx, area) = (self.cx, &self.area);
        match value.kind {
            Kind::Vector { .. } if cx.quirks().vectors_travel_by_machine_mode => Placed::unknown_vector(value),
            _ if value.size.0 > 16 => self.result_in_memory(value, "no registers hold it"),
            Kind::Vector { element, .. } if cx.value(element).is_integer() => {
                area.in_results(value, Mode::Words, "a vector of integers comes back in general registers")
            }
            Kind::Complex(part) => area.complex_result(value, &cx.value(part)),
            Kind::Float(_) => {
                Placed::new(value, Mode::Scalar, "a float comes back in f0").in_register(&FLOAT_RESULTS[0])
            }
            Kind::Integer { width: ..=64, .. } | Kind::Pointer => {
                area.in_results(value, Mode::Scalar, "an integer comes back in v0 and v1")
            }
            _ => self.result_in_memory(value, "an aggregate comes back in memory"),
        }
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.leading_floats = None;
        self.area.result_in_memory(value, reason)
    }

    /// The first four words of the area are in `a0` to `a3`. A struct is passed as if it were a very wide integer.
    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        let value = &self.cx.seen_through(value);
        let (mode, aligner) = match value.kind {
            Kind::Vector { .. } if self.cx.quirks().vectors_travel_by_machine_mode => {
                return Placed::unknown_vector(value);
            }
            _ if value.size.is_zero() => return self.empty_record(value, is_named),
            Kind::Float(_) => return self.float(value, is_named),
            Kind::Integer { width: 65.., .. } => (Mode::Memory, Aligner::BackEnd),
            Kind::Integer { .. } | Kind::Pointer => (Mode::Scalar, Aligner::BackEnd),
            _ => (Mode::Words, Aligner::Frontend),
        };
        self.leading_floats = None;
        let slot = self.area.take(value, value.size, aligner, is_named);
        self.area.in_words(Placed::new(value, mode, "the first four words are in registers"), slot)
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
