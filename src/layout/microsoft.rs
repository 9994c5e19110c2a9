//! Microsoft's rules. They differ from `ms_struct` in that an alignment that was asked for is *required*: no packing,
//! here or in an enclosing record, lowers it.

use super::Outcome;
use crate::types::{Layout, Member, RecordKind, RecordSpec, Types};
use crate::units::{Align, Bits, Bytes};

/// The size of a C record that holds nothing.
const EMPTY_SIZE: Bytes = Bytes(4);

/// The unit that the last member opened or joined.
#[derive(Clone, Copy)]
struct Unit {
    size: Bytes,
    next: Bits,
}

#[inline(never)]
pub(super) fn lay_out(types: &Types, kind: RecordKind, spec: &RecordSpec, members: &mut [Member]) -> Outcome {
    let pointer = types.facts().pointer;
    let pack = spec.pack.filter(|pack| pack.bytes() <= pointer);
    let (mut size, mut align, mut required) = (Bytes::ZERO, Align::ONE, None);
    let mut open: Option<Unit> = None;
    for member in members {
        let declared = types.known_layout(types.canonical(member.ty));
        let demanded = required_align(types, member);
        let member_align = if member.packed { Align::ONE } else { declared.align.at_most(pack) }.at_least(demanded);
        if !member.is_bit_field {
            required = required.max(demanded);
        }
        let (mut footprint, mut gives_align) = (declared.size, true);
        match (member.is_bit_field, kind, open.take()) {
            // A zero-width field does something only straight after a bit-field.
            (true, _, None) if member.is_zero_width() => {
                member.offset = if kind == RecordKind::Union { Bits::ZERO } else { size.bits() };
                continue;
            }
            (true, RecordKind::Union, _) => gives_align = false,
            (true, _, _) if member.is_zero_width() => footprint = Bytes::ZERO,
            (true, _, Some(unit)) if unit.size == declared.size && unit.next + member.size <= size.bits() => {
                member.offset = unit.next;
                open = Some(Unit { next: member.end(), ..unit });
                continue;
            }
            _ => {}
        }
        let offset = if kind == RecordKind::Union { Bytes::ZERO } else { size.align_up(member_align) };
        member.offset = offset.bits();
        size = size.max(offset + footprint);
        if gives_align {
            align = align.max(member_align);
        }
        if member.is_bit_field && !member.is_zero_width() {
            open = Some(Unit { size: declared.size, next: member.end() });
        }
    }
    let (member_align, required) = (align, required.max(spec.align));
    let align = align.at_least(required);
    let size = match required {
        _ if !size.is_zero() => size.align_up(align),
        Some(required) if required.bytes() >= EMPTY_SIZE => align.bytes(),
        _ => EMPTY_SIZE,
    };
    Outcome { layout: Layout { size, align }, member_align, required_align: required, gcc: Default::default() }
}

/// The alignment asked for on the member, on its type, or anywhere inside a record that it holds.
fn required_align(types: &Types, member: &Member) -> Option<Align> {
    let on_type = types.is_align_requested(member.ty).then(|| types.known_layout(member.ty).align);
    let inside = types.body(types.base_element(member.ty)).and_then(|body| body.shape.required_align);
    member.align.max(on_type).max(inside)
}
