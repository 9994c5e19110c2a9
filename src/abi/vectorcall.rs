//! Microsoft's `__vectorcall`: <https://learn.microsoft.com/cpp/cpp/vectorcall>.
//!
//! Floats and SIMD vectors have six vector registers, and homogeneous aggregates of them share those that are left. All
//! else goes as under the x64 convention, or on x86 as under `fastcall`.

use super::allocation::{Mode, NO_SUCH_VECTOR, Placed};
use super::homogeneous::Homogeneous;
use super::hva::{homogeneous, is_vector_type, refusal};
use super::placement::Location;
use super::rules::{Abi, Frame};
use super::va_list::Fetch;
use super::value::{Classifier, Value};
use super::{i386, x86_64};
use crate::target::CallRules;
use crate::types::TypeId;
use crate::units::{Align, Bytes};

const REGISTERS: usize = 6;

pub(super) struct Vectorcall<'a, A> {
    cx: Classifier<'a>,
    /// The convention that it extends.
    base: A,
    parameters: &'a [TypeId],
    /// How many arguments have been placed, and on x64 how many slots the result has before them.
    index: usize,
    result_slots: usize,
    /// The register that each parameter of a vector type has, if it has one. HVAs take the others.
    owners: [Option<usize>; REGISTERS],
    /// How many are free for HVAs, by a count that forgets the result's slot.
    counted: usize,
}

impl<'a, A: Abi> Vectorcall<'a, A> {
    pub fn new(cx: Classifier<'a>, base: A, parameters: &'a [TypeId]) -> Self {
        let owners = [None; REGISTERS];
        Self { cx, base, parameters, index: 0, result_slots: 0, owners, counted: REGISTERS }
    }

    fn is_x64(&self) -> bool {
        self.cx.facts().rules != CallRules::I386
    }

    /// On x64 an argument of a vector type has the register of its position. On x86 the first six have one each.
    fn allocate_vector_types(&mut self) {
        let (cx, is_x64) = (self.cx, self.is_x64());
        let is_complete = |ty| cx.types.check(ty).is_ok_and(|ty| cx.types.try_layout(ty).is_some());
        let parameters = self.parameters.iter().enumerate().take(if is_x64 { REGISTERS } else { usize::MAX });
        let vectors = parameters.filter(|&(_, &ty)| is_complete(ty) && is_vector_type(&cx.value(ty)));
        for (ordinal, (index, _)) in vectors.take(REGISTERS).enumerate() {
            self.counted -= 1;
            if let Some(owner) = self.owners.get_mut(if is_x64 { self.result_slots + index } else { ordinal }) {
                *owner = Some(index);
            }
        }
    }

    /// With each member in one of the registers of these numbers.
    fn in_registers(&self, value: &Value, members: &Homogeneous, numbers: impl Iterator<Item = usize>) -> Placed {
        let (cx, base) = (&self.cx, &members.base);
        let registers =
            if self.is_x64() { x86_64::vector_registers(base.size) } else { i386::vector_registers(base.size) };
        let placed = match value.is_aggregate() {
            true => Placed::new(value, Mode::Homogeneous, "an HVA has a vector register for each member"),
            false => Placed::new(value, Mode::Scalar, "`vectorcall` has a vector register for it"),
        };
        let at = |placed: Placed, (offset, number): (Bytes, usize)| {
            placed.at(Location::in_register(offset, base.size, &registers[number]))
        };
        let fits = base.is_float() || (cx.is_regular_vector(base) && base.size <= cx.facts().widest_vector());
        members.offsets().zip(numbers).fold(placed, at).unless((!fits).then_some(NO_SUCH_VECTOR))
    }

    /// On x64, an argument in vector registers still has the slot of its position, if that is one of the first six.
    fn pass_over_slot(&mut self) {
        if self.is_x64() && self.result_slots + self.index <= REGISTERS {
            self.base.argument(&self.cx.pointer(), true);
        }
    }

    /// On x86, the back end gives a vector register to any float that clang hands it: an atomic one, or a small record's member.
    fn with_stray_floats(&self, placed: Placed) -> Placed {
        let (cx, value) = (&self.cx, &placed.value);
        let has_float = |words: Vec<(Bytes, Value)>| words.iter().any(|word| word.1.is_float());
        let is_cut = placed.mode == Mode::Parts && i386::plain_words(cx, value, true).is_some_and(has_float);
        match () {
            _ if self.is_x64() || !(is_cut || value.is_float()) => placed,
            _ if is_cut && cx.quirks().vectorcall_keeps_records_whole => Placed { mode: Mode::Memory, ..placed },
            _ => placed.unless(Some("clang leaves `vectorcall` to its back end for this float")),
        }
    }

    fn by_address(&mut self, value: &Value) -> Placed {
        let align = if self.is_x64() { value.align.max(Align::of(16)) } else { value.align };
        let pointer = self.base.argument(&self.cx.pointer(), true);
        Placed::by_address(value, pointer, align, "too few vector registers are left")
    }
}

impl<A: Abi> Abi for Vectorcall<'_, A> {
    /// A vector type comes back in XMM0, and an HVA in XMM0 to XMM3.
    fn result(&mut self, value: &Value) -> Placed {
        let placed = match homogeneous(&self.cx, value) {
            Some(members) => self.in_registers(value, &members, 0..),
            None => {
                let placed = self.base.result(value);
                self.with_stray_floats(placed)
            }
        };
        self.result_slots = (placed.mode == Mode::Address).into();
        placed
    }

    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.result_slots = 1;
        self.base.result_in_memory(value, reason)
    }

    fn pinned_argument(&mut self, value: &Value) -> Option<Placed> {
        self.base.pinned_argument(value).inspect(|_| self.index += 1)
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Placed {
        if self.index == 0 {
            self.allocate_vector_types();
        }
        let own = Some(self.index);
        self.index += 1;
        let Some(members) = homogeneous(&self.cx, value) else {
            // The x86 conventions would give it one of the registers that are allocated here.
            if value.is_vector() && !self.is_x64() {
                return Placed::undefined(value, Mode::Ignored, "`vectorcall` has no rule for such a vector");
            }
            let placed = self.base.argument(value, is_named);
            return self.with_stray_floats(placed);
        };
        // After the vector types, each HVA takes the lowest registers that are left, if there are enough.
        if value.is_aggregate() && usize::from(members.count) <= self.counted {
            self.counted -= usize::from(members.count);
            self.owners.iter_mut().filter(|owner| owner.is_none()).take(members.count.into()).for_each(|it| *it = own);
        }
        if self.owners.contains(&own) {
            self.pass_over_slot();
            return self.in_registers(value, &members, (0..REGISTERS).filter(|&number| self.owners[number] == own));
        }
        if value.is_float() || (value.is_vector() && self.is_x64()) {
            return self.base.argument(value, is_named);
        }
        self.by_address(value)
    }

    fn refusal(&self, placed: &Placed) -> Option<&'static str> {
        refusal(&self.cx, &placed.value)
    }

    fn frame(&self) -> Frame {
        self.base.frame()
    }

    fn va_arg(&mut self, value: &Value) -> Fetch {
        self.base.va_arg(value)
    }
}
