//! Microsoft's rules. They differ from `ms_struct` in that an alignment that was asked for is *required*: no packing,
//! here or in an enclosing record, lowers it.

use super::Outcome;
use crate::types::{Layout, Member, MsvcTraits, RecordKind, RecordSpec, Type, TypeId, Types};
use crate::units::{Align, Bits, Bytes};

/// The size of a C record that holds nothing.
const EMPTY_SIZE: Bytes = Bytes(4);

/// The unit that the last member opened or joined.
#[derive(Clone, Copy)]
struct Unit {
    size: Bytes,
    next: Bits,
}

/// The largest alignment that was asked for.
#[derive(Clone, Copy, Default)]
struct Required {
    any: Option<Align>,
    /// The largest that has clang's meaning, and not that of MSVC's `__declspec(align)`.
    gnu: Option<Align>,
}

impl Required {
    fn new(types: &Types, align: Option<Align>, is_gnu: bool) -> Self {
        Self { any: align, gnu: align.filter(|_| !types.is_declspec(is_gnu)) }
    }

    fn max(self, other: Self) -> Self {
        Self { any: self.any.max(other.any), gnu: self.gnu.max(other.gnu) }
    }
}

pub(super) fn lay_out(types: &Types, kind: RecordKind, spec: &RecordSpec, members: &mut [Member]) -> Outcome {
    // A pack that is wider than a pointer limits nothing, and still takes the place of the default one.
    let limits = |pack: &Align| pack.bytes() <= types.facts().pointer || types.facts().large_pack_yields_to_flags;
    let pack = if spec.packed { Some(Align::ONE) } else { spec.pack.filter(limits) };
    let default_pack = types.facts().default_pack;
    let (mut size, mut align, mut required) = (Bytes::ZERO, Align::ONE, Required::default());
    // What the size is rounded up to, and how much of the alignment the default pack leaves.
    let (mut tail_align, mut align_as_member) = (Align::ONE, Align::ONE);
    let mut open: Option<Unit> = None;
    for member in &mut *members {
        let declared = types.known_layout(types.canonical(member.ty));
        let asked = Required::new(types, member.align, member.align_is_gnu).max(required_by_type(types, member.ty));
        let default_limit = types.align_as_member(member.ty);
        let limit = if spec.pack.is_some() { pack } else { pack.or(default_limit) };
        let member_align = if member.packed { Align::ONE } else { declared.align.at_most(limit) }.at_least(asked.any);
        if !member.is_bit_field {
            required = required.max(asked);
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
            // Packing limits all that a bit-field's `__declspec(align)` does, but for its place and the record's alignment.
            let by_default = match member.is_bit_field {
                true => member_align.at_most(default_pack.map(|pack| pack.max(scalar_align(types, member.ty)))),
                false => member_align.at_most(default_limit),
            };
            let by_pack = if spec.pack.is_some() { member_align } else { by_default }.at_most(pack);
            align = align.max(member_align);
            tail_align = tail_align.max(by_pack).at_least(asked.gnu);
            align_as_member = align_as_member.max(by_default).at_least(asked.gnu);
        }
        if member.is_bit_field && !member.is_zero_width() {
            open = Some(Unit { size: declared.size, next: member.end() });
        }
    }
    let own = Required::new(types, spec.align, spec.align_is_gnu);
    let (member_align, required) = (align, required.max(own));
    let align = align.at_least(required.any);
    let size = match size {
        Bytes::ZERO => empty_size(types, kind, members, align, required),
        _ => size.align_up(tail_align.at_least(required.any)),
    };
    let msvc = MsvcTraits {
        gnu_required_align: own.gnu.map(|_| align).or(required.gnu).filter(|_| types.is_declspec(false)),
        align_as_member: Some(align_as_member.at_least(required.any)).filter(|&limit| limit < align),
    };
    Outcome {
        layout: Layout { size, align },
        member_align,
        required_align: required.any,
        gcc: Default::default(),
        msvc,
    }
}

/// The size of a record whose members take no room.
fn empty_size(types: &Types, kind: RecordKind, members: &[Member], align: Align, required: Required) -> Bytes {
    let is_union_of_arrays = kind == RecordKind::Union && members.iter().any(|member| !member.is_bit_field);
    let fills_align = (is_union_of_arrays && types.target.quirks.layout.unions_of_empty_arrays_fill_their_alignment)
        || required.gnu.is_some_and(|required| required.bytes() >= EMPTY_SIZE);
    if fills_align { align.bytes() } else { EMPTY_SIZE.align_up(Align::ONE.at_least(required.any)) }
}

/// The alignment of a bit-field's type without any that was asked for.
fn scalar_align(types: &Types, ty: TypeId) -> Align {
    let underlying = types.enumeration(ty).and_then(|data| data.underlying);
    types.known_layout(underlying.unwrap_or(types.canonical(ty))).align
}

/// The alignment asked for on a type, or anywhere inside a record that it holds. `aligned` hides what was written on the
/// type under it, and on a record it requires the whole alignment. `__declspec(align)` only adds its own number.
fn required_by_type(types: &Types, mut ty: TypeId) -> Required {
    let inside = types.body(types.base_element(ty)).map_or_else(Required::default, |body| {
        let any = body.shape.required_align;
        Required::new(types, any, false).max(Required::new(types, body.shape.msvc.gnu_required_align.min(any), true))
    });
    let mut required = inside;
    loop {
        if let Some(align) = types.typedef_align(ty) {
            let is_gnu = !types.align_only_rises(ty);
            required = required.max(Required::new(types, Some(align), is_gnu));
            if is_gnu {
                return required;
            }
        }
        match types.get(ty) {
            Type::Array { element, .. } => ty = element,
            _ => break,
        }
    }
    if let Some(data) = types.enumeration(ty) {
        return required.max(Required::new(types, data.requested_align, data.align_is_gnu));
    }
    let whole = types.body(ty).and_then(|body| match types.is_declspec(false) {
        true => body.shape.msvc.gnu_required_align,
        false => body.shape.requested_align.map(|_| body.shape.layout.align),
    });
    required.max(Required::new(types, whole, true))
}
