//! GCC's reading of the rules in `gnu.rs`. Plain members and bit-fields come out as clang's do. The two part ways
//! where a bit-field meets an alignment, over `ms_struct`, and over i386's eight-byte records.

use super::{FieldCursor, Outcome};
use crate::error::Result;
use crate::types::{GccTraits, Holding, Layout, Member, RecordKind, RecordSpec, TypeId, Types};
use crate::units::{Align, Bits, Bytes};

struct Cursor<'a> {
    types: &'a Types,
    kind: RecordKind,
    ms_struct: bool,
    /// The `#pragma pack` in force.
    pack: Option<Align>,
    /// The first bit after the last member.
    next: Bits,
    /// The first bit that an ordinary member may take, which is past the open unit under `ms_struct`.
    end: Bits,
    /// Under `ms_struct`, the bit-field that began the current run.
    run: Option<Member>,
    align: Align,
    is_user_aligned: bool,
    chunk: Align,
}

pub(super) fn cursor<'a>(
    types: &'a Types,
    kind: RecordKind,
    spec: &RecordSpec,
    ms_struct: bool,
) -> impl FieldCursor + use<'a> {
    Cursor {
        types,
        kind,
        ms_struct,
        pack: spec.pack,
        next: Bits::ZERO,
        end: Bits::ZERO,
        run: None,
        align: Align::ONE,
        is_user_aligned: spec.align.is_some(),
        chunk: types.gcc_biggest_align().at_least(spec.align),
    }
}

impl FieldCursor for Cursor<'_> {
    fn move_to(&mut self, position: Bits) {
        (self.next, self.end, self.run) = (position, position, None);
    }

    #[inline]
    fn place(&mut self, member: &Member) -> Result<Bits> {
        let offset = if self.ms_struct { self.place_ms(member)? } else { self.place_gnu(member)? };
        if self.kind == RecordKind::Union {
            self.end = member.size;
        }
        Ok(offset)
    }

    fn next(&self) -> Bits {
        self.next
    }

    fn end(&self) -> Bits {
        self.end
    }

    fn align(&self) -> Align {
        self.align
    }

    fn is_user_aligned(&self) -> bool {
        self.is_user_aligned
    }

    fn raise_align(&mut self, align: Align, is_user_aligned: bool) {
        self.align = self.align.max(align);
        self.is_user_aligned |= is_user_aligned;
    }

    fn finish(&self, spec: &RecordSpec, size: Bytes, members: &[Member]) -> Outcome {
        let (facts, preferred) = (self.types.facts(), self.align.at_least(spec.align));
        let size = size.align_up(preferred);
        let holding = holding(self.types, self.kind, size, members);
        let gcc = GccTraits {
            preferred_align: Some(preferred),
            is_user_aligned: self.is_user_aligned,
            forgets_aligned: holding != Holding::Block && may_forget_aligned(self.types, size, preferred),
            holding,
        };
        // On i386, a record that can be held as one integer or `double` is aligned as they are.
        let is_lowered =
            facts.lowers_eight_byte_members() && gcc.holding == Holding::IntegerOrDouble && !gcc.is_user_aligned;
        let align = preferred.at_most(is_lowered.then_some(facts.aligns.long_long));
        Outcome {
            layout: Layout { size, align },
            member_align: self.align,
            required_align: None,
            gcc,
            msvc: Default::default(),
        }
    }
}

/// Quirk `integer_records_forget_aligned`, for a record whose parts are no obstacle.
pub(super) fn may_forget_aligned(types: &Types, size: Bytes, align: Align) -> bool {
    types.target.quirks.layout.integer_records_forget_aligned
        && size == align.bytes()
        && size <= types.facts().register * 2
}

/// Whether a member's type tells its record of an `aligned` attribute.
fn hands_on_aligned(types: &Types, ty: TypeId) -> bool {
    let forgets = || types.body(types.base_element(ty)).is_some_and(|body| body.shape.gcc.forgets_aligned);
    types.is_user_aligned(ty) && (types.typedef_align(ty).is_some() || !forgets())
}

/// A struct is held as the member that fills it, and any other small record as an integer.
pub(super) fn holding(types: &Types, kind: RecordKind, size: Bytes, members: &[Member]) -> Holding {
    let mut whole = Holding::as_integer(size);
    // A zero-width bit-field counts with its type.
    for member in members.iter().filter(|it| types.is_flexible_array(it.ty) || !types.size(it.ty).is_zero()) {
        match types.holding(member.ty) {
            Holding::Block => return Holding::Block,
            own if kind == RecordKind::Struct && member.size == size.bits() && !size.is_zero() => whole = own,
            _ => {}
        }
    }
    whole
}

impl Cursor<'_> {
    /// The alignment that a member has in its own right, which for most bit-fields is none.
    fn own_align(&mut self, member: &Member, ms_struct: bool) -> Result<Option<Align>> {
        let (types, preferred) = (self.types, self.types.preferred_align(member.ty)?);
        let natural = types.known_layout(member.ty).align;
        let takes_type = !member.is_bit_field || (member.is_zero_width() && !ms_struct);
        let is_packed = member.packed && !member.is_bit_field;
        // An `aligned` that asks for less than the type has counts for nothing, unless the member is packed.
        let requested = member.align.filter(|&align| !takes_type || is_packed || align >= preferred);
        self.is_user_aligned |= requested.is_some() || (takes_type && hands_on_aligned(types, member.ty));
        Ok(match requested {
            // `-fpack-struct=N` reaches it, though no pragma does.
            _ if member.is_zero_width() && !ms_struct => {
                return Ok(Some(requested.unwrap_or(natural).at_most(types.facts().pack_of_flags)));
            }
            _ if is_packed => Some(requested.unwrap_or(Align::ONE)),
            _ if takes_type => Some(requested.unwrap_or(natural)),
            None => self.whole_integer(member).map(|align| align.at_most(self.eight_byte_cap(align))),
            Some(requested) => Some(requested.at_least(self.whole_integer(member))),
        }
        .map(|align| align.at_most(self.pack)))
    }

    fn eight_byte_cap(&self, align: Align) -> Option<Align> {
        (align == Align::of(8)).then_some(self.types.facts().aligns.long_long)
    }

    /// A bit-field with the width of an integer type, at a place where such an integer is aligned, becomes one. Its
    /// own type must be held as an integer, which a wide `_BitInt` is not.
    fn whole_integer(&self, member: &Member) -> Option<Align> {
        let widest = (self.types.facts().register * 2).bits();
        let is_integer = self.types.size(member.ty).bits() <= widest;
        let width = Some(member.size).filter(|&it| it.0.is_power_of_two() && it.is_whole_bytes() && is_integer)?;
        let align = Align::of(width.bytes_down().0).min(self.types.facts().biggest_align);
        (self.next.align_up(align) == self.next && (!member.packed || align == Align::ONE)).then_some(align)
    }

    /// GCC counts bits from the start of a chunk with the target's largest alignment, or the record's own, and rounds
    /// only that count. So a bit-field of a type that is aligned beyond the chunk can land off its alignment.
    fn round_in_chunk(&self, offset: Bits, own: Option<Align>, align: Align) -> Bits {
        let start = if own >= Some(self.chunk) { offset } else { self.next - Bits(self.next.0 % self.chunk.bits().0) };
        start + (offset - start).align_up(align)
    }

    /// A bit-field moves on if it would touch more units of its type's alignment than that type does.
    fn place_gnu(&mut self, member: &Member) -> Result<Bits> {
        if let Some((offset, align)) = super::place_untyped_bit_field(self.types, member, self.next, self.pack) {
            self.is_user_aligned |= member.align.is_some_and(|asked| !member.is_zero_width() || asked >= align);
            let align = align.at_least(self.whole_integer(member).map(|whole| whole.at_most(self.pack)));
            (self.next, self.end, self.align) = (offset + member.size, offset + member.size, self.align.max(align));
            return Ok(offset);
        }
        let (own, declared) = (self.own_align(member, false)?, self.types.known_layout(member.ty));
        let mut offset = own.map_or(self.next, |own| self.next.align_up(own));
        let mut given = own.unwrap_or(Align::ONE);
        if member.is_bit_field && !member.is_zero_width() {
            let unit = declared.align.bits().0;
            let straddles = (offset.0 % unit + member.size.0).div_ceil(unit) > declared.size.bits().0 / unit;
            if !member.packed && self.pack.is_none() && self.whole_integer(member).is_none() {
                self.is_user_aligned |= self.kind == RecordKind::Struct && self.types.is_user_aligned(member.ty);
                offset = if straddles { self.round_in_chunk(offset, own, declared.align) } else { offset };
            }
            given = given.max(declared.align.at_most(self.pack.or(member.packed.then_some(Align::ONE))));
        }
        if !member.is_unnamed_bit_field() || self.types.facts().unnamed_bit_fields_align_record {
            self.is_user_aligned |= member.is_bit_field && self.types.is_user_aligned(member.ty);
            self.align = self.align.max(given);
        }
        (self.next, self.end) = (offset + member.size, offset + member.size);
        Ok(offset)
    }

    /// Bit-fields whose types have one size form a run of whole units. Only a run's start takes its type's alignment,
    /// and `packed` removes that.
    fn place_ms(&mut self, member: &Member) -> Result<Bits> {
        let (own, unit) = (self.own_align(member, true)?, self.types.size(member.ty).bits());
        let natural = self.types.preferred_align(member.ty)?.at_most(self.pack);
        let open = self.run.filter(|first| !first.is_zero_width());
        let continues = member.is_bit_field && open.is_some_and(|first| self.types.size(first.ty).bits() == unit);
        if if member.is_zero_width() { open.is_some() } else { !member.packed } {
            self.align = self.align.max(natural).at_least(own);
        } else if !member.is_bit_field {
            self.align = self.align.at_least(own);
        }
        if continues && !member.is_zero_width() && self.next + member.size <= self.end {
            self.next += member.size;
            return Ok(self.next - member.size);
        }
        // Whether to honour its own alignment is judged from where the last bit-field stopped, not from its unit's end.
        let own = own.filter(|&own| self.next.align_up(own) != self.next);
        let starts_run = !continues && (open.is_some() || !member.is_zero_width());
        let mut offset = self.end.align_up(Align::ONE.at_least(own));
        if starts_run && !member.packed {
            // The chunk is counted anew after a unit is closed.
            self.next = if self.run.is_some() { offset } else { self.next };
            offset = self.round_in_chunk(offset, own, natural);
        }
        self.run = member.is_bit_field.then_some(*member);
        self.next = offset + member.size;
        self.end = if member.is_bit_field && !member.is_zero_width() { offset + unit } else { self.next };
        Ok(offset)
    }
}
