//! Flattening, for the hardware floating-point conventions of RISC-V and LoongArch: a struct is seen as the list of
//! its fields, through all nested structs and arrays. It matters only if there are one or two.

use super::value::{Classifier, Kind, Value};
use crate::target::FloatAbi;
use crate::types::{Builtin, Member, TypeId};
use crate::units::{Bits, Bytes};

/// A real of up to FLEN bits, or an integer of up to XLEN.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub ty: TypeId,
    pub offset: Bytes,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flattened {
    pub fields: [Option<Field>; 2],
    /// They are the parts of a complex value.
    pub is_complex: bool,
    /// How many fields it has up to the last member that follows a zero-width bit-field, if one does.
    pub after_zero_width: Option<u8>,
}

/// FLEN: the widest real that travels in a floating-point register.
pub(super) fn float_register_size(cx: &Classifier<'_>) -> Bytes {
    Bytes(match cx.facts().float_abi {
        FloatAbi::Soft => 0,
        FloatAbi::Single => 4,
        FloatAbi::Hard => 8,
    })
}

impl Flattened {
    /// `None` if there are more than two fields, or one is of another kind. Recurses only through an array's dimensions.
    pub fn of(cx: &Classifier<'_>, value: &Value) -> Option<Self> {
        let alone = Self { fields: [Some(Field { ty: value.ty, offset: Bytes::ZERO }), None], ..Self::default() };
        match value.kind {
            _ if value.is_atomic => None,
            Kind::Integer { .. } => (value.size <= cx.pointer().size).then_some(alone),
            Kind::Float(_) => (value.size <= float_register_size(cx)).then_some(alone),
            Kind::Record(_) => *cx.recall(value, |record| Self::of_record(cx, record))?,
            Kind::Complex(part) => {
                let parts = Self::repeated(cx, &cx.value(part), 2)?;
                (value.size <= float_register_size(cx) * 2).then_some(Self { is_complex: true, ..parts })
            }
            Kind::Array { element, count } => Self::repeated(cx, &cx.value(element), count?),
            Kind::Pointer | Kind::Vector { .. } | Kind::Opaque => None,
        }
    }

    fn repeated(cx: &Classifier<'_>, element: &Value, count: u64) -> Option<Self> {
        let mut whole = Self::default();
        if count > 0 {
            let part = Self::of(cx, element)?;
            (0..count.min(3)).try_for_each(|index| whole.append(&part, element.size * index))?;
        }
        (whole.len() > 0 || !cx.quirks().empty_unions_and_arrays_stop_flattening).then_some(whole)
    }

    /// Empty structs and unions, and zero-width bit-fields, are ignored. Any other union is never flattened.
    fn of_record(cx: &Classifier<'_>, record: &Value) -> Option<Self> {
        if cx.is_empty(record) && !cx.quirks().empty_unions_and_arrays_stop_flattening {
            return Some(Self::default());
        }
        if cx.overlaps(record) {
            return None;
        }
        let (mut whole, mut follows_zero_width) = (Self::default(), false);
        for member in cx.members(record) {
            if member.is_zero_width() {
                follows_zero_width = true;
                continue;
            }
            let mut part = Self::of_member(cx, member)?;
            if follows_zero_width {
                part.after_zero_width = Some(part.len());
            }
            whole.append(&part, member.offset.bytes_down())?;
        }
        // Explicit positions can be in any order.
        if let [Some(first), Some(second)] = whole.fields
            && first.offset > second.offset
        {
            whole.fields.reverse();
        }
        Some(whole)
    }

    /// A bit-field counts by its width, not by its type.
    fn of_member(cx: &Classifier<'_>, member: &Member) -> Option<Self> {
        let (mut value, register) = (cx.value(member.ty), cx.pointer().size);
        if member.is_bit_field && value.size > register && member.size <= register.bits() {
            value = cx.value(Builtin::Long.id());
        }
        let first_bit = Bits(member.offset.0 % 8);
        Self::of(cx, &value).filter(|_| first_bit + member.size <= value.size.bits())
    }

    fn len(&self) -> u8 {
        self.fields.iter().flatten().count() as u8
    }

    fn append(&mut self, part: &Self, offset: Bytes) -> Option<()> {
        self.after_zero_width = part.after_zero_width.map(|count| self.len() + count).max(self.after_zero_width);
        self.is_complex |= part.is_complex;
        for field in part.fields.iter().flatten() {
            *self.fields.iter_mut().find(|free| free.is_none())? =
                Some(Field { offset: field.offset + offset, ..*field });
        }
        Some(())
    }
}
