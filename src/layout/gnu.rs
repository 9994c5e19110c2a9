//! The System V rules with GNU's attributes, and the `ms_struct` variant of them that MinGW uses throughout,
//! as clang has them.

use super::{FieldCursor, Outcome};
use crate::error::{Result, bail};
use crate::target::{RecordRules, Target};
use crate::types::{Layout, Member, RecordKind, RecordSpec, Type, Types};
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
    /// Under `ms_struct`, the size of the unit that the last member opened or joined.
    open_unit: Option<Bits>,
    align: Align,
    /// The quirk `ms_struct_bit_fields_obey_packed`.
    obeys_packed: bool,
}

pub(super) fn cursor<'a>(
    types: &'a Types,
    target: &Target,
    kind: RecordKind,
    spec: &RecordSpec,
    ms_struct: bool,
) -> impl FieldCursor + use<'a> {
    let (next, end) = (Bits::ZERO, Bits::ZERO);
    let obeys_packed = target.quirks.layout.ms_struct_bit_fields_obey_packed;
    Cursor { types, kind, ms_struct, pack: spec.pack, next, end, open_unit: None, align: Align::ONE, obeys_packed }
}

impl FieldCursor for Cursor<'_> {
    fn move_to(&mut self, position: Bits) {
        (self.next, self.end, self.open_unit) = (position, position, None);
    }

    #[inline]
    fn place(&mut self, member: &Member) -> Result<Bits> {
        Ok(match (member.is_bit_field, self.ms_struct) {
            (false, false) => self.place_plain(member, self.types.known_layout(member.ty).align),
            (false, true) => self.place_plain(member, ms_struct_align(self.types, member)?),
            (true, false) => self.place_bit_field(member),
            (true, true) if self.kind == RecordKind::Union => self.place_ms_union_bit_field(member),
            (true, true) => self.place_ms_bit_field(member),
        })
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

    fn raise_align(&mut self, align: Align, _: bool) {
        self.align = self.align.max(align);
    }

    fn finish(&self, spec: &RecordSpec, size: Bytes, _: &[Member]) -> Outcome {
        let align = self.align.at_least(spec.align);
        Outcome {
            layout: Layout { size: size.align_up(align), align },
            member_align: self.align,
            required_align: None,
            gcc: Default::default(),
            msvc: Default::default(),
        }
    }
}

/// Under `ms_struct` a built-in type, alone or in a sized array, is aligned to its size at least.
fn ms_struct_align(types: &Types, member: &Member) -> Result<Align> {
    let align = types.known_layout(member.ty).align;
    let element = types.base_element(member.ty);
    let size = types.size(element);
    match types.get(element) {
        _ if types.is_flexible_array(member.ty) => Ok(align),
        Type::Builtin(_) if size.0.is_power_of_two() => Ok(align.max(Align::of(size.0))),
        Type::Builtin(builtin) if types.facts().records != RecordRules::MinGw => {
            bail!(Unsupported, "`ms_struct` cannot hold `{}`, whose size is not a power of two", builtin.name())
        }
        _ => Ok(align),
    }
}

impl Cursor<'_> {
    /// `aligned` overrides `packed`, and `#pragma pack` overrides both.
    fn place_plain(&mut self, member: &Member, natural: Align) -> Bits {
        let align = if member.packed { Align::ONE } else { natural }.at_least(member.align).at_most(self.pack);
        let offset = self.end.align_up(align);
        self.align = self.align.max(align);
        self.move_to(offset + member.size);
        offset
    }

    /// A bit-field takes the next free bit, unless it would then not lie within one aligned object of its type.
    fn place_bit_field(&mut self, member: &Member) -> Bits {
        if let Some((offset, align)) = super::place_untyped_bit_field(self.types, member, self.next, self.pack) {
            self.align = self.align.max(align);
            self.move_to(offset + member.size);
            return offset;
        }
        let declared = self.types.known_layout(member.ty);
        let natural = declared.align.at_least(member.align);
        let may_straddle = member.packed || self.pack.is_some();
        let straddles = Bits(self.next.0 & (natural.bits().0 - 1)) + member.size > declared.size.bits();
        let offset = match member.align {
            _ if member.is_zero_width() || (straddles && !may_straddle) => self.next.align_up(natural),
            Some(requested) if self.pack.is_none_or(|pack| requested <= pack) => self.next.align_up(requested),
            _ => self.next,
        };
        if member.name.is_some() || self.types.facts().unnamed_bit_fields_align_record {
            self.align = self.align.max(match self.pack {
                _ if member.is_zero_width() => natural,
                Some(pack) => natural.min(pack),
                None if member.packed => member.align.unwrap_or(Align::ONE),
                None => natural,
            });
        }
        self.move_to(offset + member.size);
        offset
    }

    /// A bit-field joins the open unit if its type has the same size and it fits. Otherwise it opens a whole unit,
    /// which `packed` may or may not misalign.
    fn place_ms_bit_field(&mut self, member: &Member) -> Bits {
        let unit = self.types.size(member.ty);
        let joins = self.open_unit == Some(unit.bits()) && self.next + member.size <= self.end;
        let align = match (member.is_zero_width(), self.open_unit) {
            (true, None) => Align::ONE.at_least(member.align),
            (true, Some(_)) => Align::of(unit.0).at_least(member.align),
            (false, _) if member.packed && self.obeys_packed && self.pack.is_none() => {
                Align::ONE.at_least(member.align)
            }
            (false, _) => Align::of(unit.0).at_least(member.align).at_most(self.pack),
        };
        self.align = self.align.max(align);
        let mut offset = if joins { self.next } else { self.end };
        if member.is_zero_width() {
            offset = offset.align_up(align);
            self.move_to(offset);
        } else if !joins {
            offset = offset.align_up(align);
            (self.end, self.open_unit) = (offset + unit.bits(), Some(unit.bits()));
        }
        self.next = offset + member.size;
        offset
    }

    /// In a union it takes a whole unit, or one byte if it has no width, and gives no alignment.
    fn place_ms_union_bit_field(&mut self, member: &Member) -> Bits {
        self.move_to(if member.is_zero_width() { Bits(8) } else { self.types.size(member.ty).bits() });
        Bits::ZERO
    }
}
