//! Flattening, for the hardware floating-point conventions of RISC-V and LoongArch: a struct is seen as the list of
//! its scalars, through all nesting and arrays, and matters only if there are one or two.

use super::summary::Summary;
use super::value::{Kind, Planner, Value};
use crate::target::{CallRules, FloatAbi};
use crate::types::{Builtin, TypeId};
use crate::units::{Bits, Bytes};

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub ty: TypeId,
    pub offset: Bytes,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flattened {
    pub leaves: [Option<Leaf>; 2],
    /// They are the parts of a complex value.
    pub is_complex: bool,
    /// How many scalars it has up to the last member that follows a zero-width bit-field, if one does.
    after_zero_width: Option<u8>,
}

/// FLEN: the widest float that travels in a floating-point register.
pub(super) fn float_register_size(planner: &Planner<'_>) -> Bytes {
    Bytes(match planner.facts().float_abi {
        FloatAbi::Soft => 0,
        FloatAbi::Single => 4,
        FloatAbi::Hard => 8,
    })
}

impl Flattened {
    /// Recurses only through the dimensions of an array.
    pub fn of(planner: &Planner<'_>, value: &Value) -> Option<Self> {
        let alone = Self { leaves: [Some(Leaf { ty: value.ty, offset: Bytes::ZERO }), None], ..Self::default() };
        match value.kind {
            _ if value.is_atomic => None,
            Kind::Integer { .. } => (value.size <= planner.pointer().size).then_some(alone),
            Kind::Float(_) => (value.size <= float_register_size(planner)).then_some(alone),
            Kind::Record(_) => planner.summary(value)?.flattened,
            Kind::Complex(part) => {
                let parts = Self::repeated(planner, &planner.value(part), 2)?;
                (value.size <= float_register_size(planner) * 2).then_some(Self { is_complex: true, ..parts })
            }
            Kind::Array { element, count } => Self::repeated(planner, &planner.value(element), count?),
            Kind::Pointer | Kind::Vector { .. } | Kind::Opaque => None,
        }
    }

    fn repeated(planner: &Planner<'_>, element: &Value, count: u64) -> Option<Self> {
        let mut whole = Self::default();
        if count > 0 {
            let part = Self::of(planner, element)?;
            (0..count.min(3)).try_for_each(|index| whole.append(&part, element.size * index))?;
        }
        // GCC gives up at an array with nothing in it.
        (whole.len() > 0 || !planner.is_gcc()).then_some(whole)
    }

    pub fn of_record(planner: &Planner<'_>, record: &Value, summary: &Summary) -> Option<Self> {
        // GCC gives up at any union, and counts an unnamed bit-field wherever it is.
        let is_skipped = summary.is_empty && !planner.is_gcc();
        if is_skipped || summary.overlaps {
            return is_skipped.then(Self::default);
        }
        let (mut whole, mut follows_zero_width) = (Self::default(), false);
        for member in planner.members(record) {
            if member.is_zero_width() {
                follows_zero_width = planner.facts().rules == CallRules::RiscV && !planner.is_gcc();
                continue;
            }
            let mut value = planner.value(member.ty);
            // A bit-field counts by its width, not by its type.
            let register = planner.pointer().size;
            if member.is_bit_field && value.size > register && member.size <= register.bits() {
                value = planner.value(Builtin::Long.id());
            }
            let first_bit = Bits(member.offset.0 % 8);
            if first_bit + member.size > value.size.bits() {
                return None;
            }
            let mut part = Self::of(planner, &value)?;
            if follows_zero_width {
                part.after_zero_width = Some(part.len());
            }
            whole.append(&part, member.offset.bytes_down())?;
        }
        // Explicit positions can be in any order.
        if let [Some(first), Some(second)] = whole.leaves
            && first.offset > second.offset
        {
            whole.leaves.reverse();
        }
        Some(whole)
    }

    fn len(&self) -> u8 {
        self.leaves.iter().flatten().count() as u8
    }

    fn append(&mut self, part: &Self, offset: Bytes) -> Option<()> {
        // On RISC-V clang ignores a zero-width bit-field only while the struct has at most one scalar.
        self.after_zero_width = part.after_zero_width.map(|count| self.len() + count).or(self.after_zero_width);
        self.is_complex |= part.is_complex;
        for leaf in part.leaves.iter().flatten() {
            *self.leaves.iter_mut().find(|free| free.is_none())? = Some(Leaf { offset: leaf.offset + offset, ..*leaf });
        }
        (self.after_zero_width < Some(2)).then_some(())
    }
}
