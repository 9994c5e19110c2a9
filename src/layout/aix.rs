//! AIX's `power` alignment: <https://www.ibm.com/docs/en/xl-c-and-cpp-aix/16.1?topic=data-using-alignment-modes>.
//!
//! A `double` is aligned to 4, but a record that starts with one has a size that is a multiple of 8, and is so aligned
//! where it stands alone. Every bit-field is in a unit of at least a word.

use super::Outcome;
use crate::types::{GccTraits, Layout, Member, RecordKind, RecordSpec, Type, TypeId, Types};
use crate::units::{Align, Bits, Bytes};

const WORD: Bytes = Bytes(4);

pub(super) fn lay_out(types: &Types, kind: RecordKind, spec: &RecordSpec, members: &mut [Member]) -> Outcome {
    let (mut size, mut member_align, mut preferred) = (Bits::ZERO, Align::ONE, Align::ONE);
    for (index, member) in members.iter_mut().enumerate() {
        let next = if kind == RecordKind::Union { Bits::ZERO } else { size };
        let in_record =
            |natural: Align| if member.packed { Align::ONE } else { natural }.at_least(member.align).at_most(spec.pack);
        let (offset, align) = if member.is_bit_field {
            place_bit_field(types, member, next, spec.pack)
        } else {
            let align = in_record(types.known_layout(member.ty).align);
            if index == 0 || kind == RecordKind::Union {
                preferred = preferred.max(in_record(align_when_first(types, member.ty)));
            }
            (next.align_up(align), align)
        };
        member.offset = offset;
        (size, member_align) = (size.max(member.end()), member_align.max(align));
    }
    let align = member_align.at_least(spec.align);
    let preferred = preferred.max(align);
    Outcome {
        layout: Layout { size: size.bytes_up().align_up(preferred), align },
        member_align,
        required_align: None,
        gcc: GccTraits { preferred_align: Some(preferred), ..Default::default() },
        msvc: Default::default(),
    }
}

/// A typedef's alignment is all that a type has, even at the start of a record.
fn align_when_first(types: &Types, ty: TypeId) -> Align {
    let (align, element) = (types.known_layout(ty).align, types.base_element(ty));
    let scalar = if let Type::Complex(part) = types.get(element) { part } else { element };
    match types.body(element) {
        _ if types.typedef_align(ty).or(types.typedef_align(element)).is_some() => align,
        Some(body) => align.at_least(body.shape.gcc.preferred_align),
        None if types.float_format(scalar).is_some() => align.max(Align::of(types.size(scalar).0)),
        None => align,
    }
}

/// Returns the offset, and the alignment that it gives the record. In 32-bit code, only a bit-field that is wider than a
/// word has a wider unit.
fn place_bit_field(types: &Types, member: &Member, next: Bits, pack: Option<Align>) -> (Bits, Align) {
    let declared = types.known_layout(member.ty);
    let is_narrowed = declared.size > WORD && types.facts().pointer == WORD && member.size <= WORD.bits();
    let unit = if is_narrowed { WORD } else { declared.size.max(WORD) };
    let keeps_align = !is_narrowed || types.is_align_requested(member.ty);
    let natural = Align::of(unit.0).at_least(keeps_align.then_some(declared.align)).at_least(member.align);
    let may_straddle = member.packed || pack.is_some();
    let straddles = Bits(next.0 & (natural.bits().0 - 1)) + member.size > unit.bits();
    let offset = match member.align {
        _ if member.is_zero_width() || (straddles && !may_straddle) => next.align_up(natural),
        Some(requested) if pack.is_none_or(|pack| requested <= pack) => next.align_up(requested),
        _ => next,
    };
    let align = match pack {
        _ if member.packed && member.is_zero_width() => Align::ONE,
        Some(pack) => natural.min(pack),
        None if member.packed => member.align.unwrap_or(Align::ONE),
        None => natural,
    };
    (offset, align)
}
