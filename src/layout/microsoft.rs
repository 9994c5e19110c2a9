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

pub(super) struct Cursor<'a> {
    types: &'a Types,
    kind: RecordKind,
    spec: &'a RecordSpec,
    pub pack: Option<Align>,
    pub size: Bytes,
    align: Align,
    required: Required,
    /// What the size is rounded up to.
    tail_align: Align,
    /// How much of the alignment the default pack leaves.
    align_as_member: Align,
    open: Option<Unit>,
}

pub(super) fn lay_out(types: &Types, kind: RecordKind, spec: &RecordSpec, members: &mut [Member]) -> Outcome {
    let mut cursor = Cursor::new(types, kind, spec);
    members.iter_mut().for_each(|member| cursor.place(member));
    cursor.require_own_align();
    let size = match cursor.size {
        Bytes::ZERO => empty_size(types, kind, members, cursor.align(), cursor.required),
        _ => cursor.padded_size(),
    };
    cursor.outcome(size)
}

impl<'a> Cursor<'a> {
    pub fn new(types: &'a Types, kind: RecordKind, spec: &'a RecordSpec) -> Self {
        // A pack that is wider than a pointer limits nothing, and still takes the place of the default one.
        let limits = |pack: &Align| pack.bytes() <= types.facts().pointer || types.facts().large_pack_yields_to_flags;
        Self {
            types,
            kind,
            spec,
            pack: if spec.packed { Some(Align::ONE) } else { spec.pack.filter(limits) },
            size: Bytes::ZERO,
            align: Align::ONE,
            required: Required::default(),
            tail_align: Align::ONE,
            align_as_member: Align::ONE,
            open: None,
        }
    }

    pub fn align(&self) -> Align {
        self.align.at_least(self.required.any)
    }

    pub fn required_align(&self) -> Option<Align> {
        self.required.any
    }

    #[inline]
    pub fn place(&mut self, member: &mut Member) {
        let asked = Required::new(self.types, member.align, member.align_is_gnu);
        self.place_requiring(member, asked.max(required_by_type(self.types, member.ty)));
    }

    /// Of a base's alignment, only what was asked for survives packing.
    pub fn place_base(&mut self, base: TypeId) -> Bytes {
        let mut member = Member::new(None, base, None);
        self.place_requiring(&mut member, required_inside(self.types, base));
        member.offset.bytes_down()
    }

    fn place_requiring(&mut self, member: &mut Member, asked: Required) {
        let Self { types, kind, spec, pack, size, .. } = *self;
        let declared = types.known_layout(types.canonical(member.ty));
        let default_limit = types.align_as_member(member.ty);
        let limit = if spec.pack.is_some() { pack } else { pack.or(default_limit) };
        let member_align = if member.packed { Align::ONE } else { declared.align.at_most(limit) }.at_least(asked.any);
        if !member.is_bit_field {
            self.required = self.required.max(asked);
        }
        let (mut footprint, mut gives_align) = (declared.size, true);
        match (member.is_bit_field, kind, self.open.take()) {
            // A zero-width field does something only straight after a bit-field.
            (true, _, None) if member.is_zero_width() => {
                member.offset = if kind == RecordKind::Union { Bits::ZERO } else { size.bits() };
                return;
            }
            (true, RecordKind::Union, _) => gives_align = false,
            (true, _, _) if member.is_zero_width() => footprint = Bytes::ZERO,
            (true, _, Some(unit)) if unit.size == declared.size && unit.next + member.size <= size.bits() => {
                member.offset = unit.next;
                self.open = Some(Unit { next: member.end(), ..unit });
                return;
            }
            _ => {}
        }
        let offset = if kind == RecordKind::Union { Bytes::ZERO } else { size.align_up(member_align) };
        member.offset = offset.bits();
        self.size = size.max(offset + footprint);
        if gives_align {
            // Packing limits all that a bit-field's `__declspec(align)` does, but for its place and the record's alignment.
            let default_pack = types.facts().default_pack;
            let by_default = match member.is_bit_field {
                true => member_align.at_most(default_pack.map(|pack| pack.max(scalar_align(types, member.ty)))),
                false => member_align.at_most(default_limit),
            };
            let by_pack = if spec.pack.is_some() { member_align } else { by_default }.at_most(pack);
            self.align = self.align.max(member_align);
            self.tail_align = self.tail_align.max(by_pack).at_least(asked.gnu);
            self.align_as_member = self.align_as_member.max(by_default).at_least(asked.gnu);
        }
        if member.is_bit_field && !member.is_zero_width() {
            self.open = Some(Unit { size: declared.size, next: member.end() });
        }
    }

    /// Counts the alignment of a part that is no member.
    pub fn raise_align(&mut self, align: Align) {
        for each in [&mut self.align, &mut self.tail_align, &mut self.align_as_member] {
            *each = align.max(*each);
        }
    }

    fn require_own_align(&mut self) {
        self.required = self.required.max(Required::new(self.types, self.spec.align, self.spec.align_is_gnu));
    }

    fn padded_size(&self) -> Bytes {
        self.size.align_up(self.tail_align.at_least(self.required.any))
    }

    /// Ends the part of a class that is not virtual, and returns its size. The class's own alignment does not pad that.
    pub fn close_fields(&mut self) -> Bytes {
        self.size = self.size.align_up(self.tail_align.at_most(self.pack));
        self.require_own_align();
        self.size
    }

    /// On x86 nothing pads a class after its virtual bases, unless an alignment was asked for.
    pub fn finish_class(self) -> Outcome {
        let is_padded = self.required.any.is_some() || self.types.facts().pointer > Bytes(4);
        self.outcome(match self.size {
            Bytes::ZERO if is_padded => self.align().bytes(),
            Bytes::ZERO => Bytes(1),
            _ if is_padded => self.padded_size(),
            size => size,
        })
    }

    fn outcome(&self, size: Bytes) -> Outcome {
        let (types, required, align) = (self.types, self.required, self.align());
        let own = Required::new(types, self.spec.align, self.spec.align_is_gnu);
        let msvc = MsvcTraits {
            gnu_required_align: own.gnu.map(|_| align).or(required.gnu).filter(|_| types.is_declspec(false)),
            align_as_member: Some(self.align_as_member.at_least(required.any)).filter(|&limit| limit < align),
        };
        Outcome {
            layout: Layout { size, align },
            member_align: self.align,
            required_align: required.any,
            gcc: Default::default(),
            msvc,
        }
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

fn required_inside(types: &Types, ty: TypeId) -> Required {
    types.body(types.base_element(ty)).map_or_else(Required::default, |body| {
        let any = body.shape.required_align;
        Required::new(types, any, false).max(Required::new(types, body.shape.msvc.gnu_required_align.min(any), true))
    })
}

/// The alignment asked for on a type, or anywhere inside a record that it holds. `aligned` hides what was written on the
/// type under it, and on a record it requires the whole alignment. `__declspec(align)` only adds its own number.
fn required_by_type(types: &Types, mut ty: TypeId) -> Required {
    let mut required = required_inside(types, ty);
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
