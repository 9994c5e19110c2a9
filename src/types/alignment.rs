//! The alignments that a type has besides the one that it gives a member.

use super::*;
use crate::error::Result;
use crate::target::{RecordRules, VectorUnit};

/// How GCC would hold a whole value, which on i386 decides its alignment as a member.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Holding {
    /// Only in memory.
    #[default]
    Block,
    /// As an integer or a `double`, or a complex pair of them.
    IntegerOrDouble,
    /// As any other scalar.
    OtherScalar,
}

/// What GCC remembers of a record's members.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GccTraits {
    /// The alignment of a lone object.
    pub preferred_align: Option<Align>,
    /// An attribute on the record, or anywhere inside it, had a say in its alignment.
    pub is_user_aligned: bool,
    /// Quirk `integer_records_forget_aligned`: a record that has it as a member does not hear of that attribute.
    pub forgets_aligned: bool,
    pub holding: Holding,
}

/// What MSVC's rules need of a record when it is a member.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MsvcTraits {
    /// What an `__attribute__((aligned))` on it or inside it requires of its place.
    pub gnu_required_align: Option<Align>,
    /// What the default packing leaves of its alignment, if that is not all.
    pub align_as_member: Option<Align>,
}

impl Types {
    /// Whether an alignment has the meaning of MSVC's `__declspec(align)`, given whether it was written as an attribute.
    pub fn is_declspec(&self, is_gnu: bool) -> bool {
        !is_gnu && self.target.quirks.layout.declspec_align_is_not_aligned
    }

    /// [`MsvcTraits::align_as_member`] of a record, or of an array's elements.
    pub fn align_as_member(&self, ty: TypeId) -> Option<Align> {
        self.facts().default_pack?;
        self.body(self.base_element(ty))?.shape.msvc.align_as_member
    }

    /// Whether an array can have elements of this type though their size is no multiple of their alignment.
    pub(super) fn may_be_misaligned_in_arrays(&self, ty: TypeId) -> bool {
        let has_gnu_align = || match self.typedef_align(ty) {
            Some(_) => !self.align_only_rises(ty),
            None => self.enumeration(ty).is_some_and(|data| data.align_is_gnu),
        };
        self.target.quirks.layout.array_elements_may_be_misaligned && !has_gnu_align()
    }

    /// The alignment of a lone object, which is `__alignof__`. Only i386, 32-bit iOS and AIX give members less.
    pub fn preferred_align(&self, ty: TypeId) -> Result<Align> {
        let (align, element) = (self.layout(ty)?.align, self.base_element(ty));
        let lowers_members = self.facts().lowers_eight_byte_members() || self.facts().records == RecordRules::Aix;
        if !lowers_members || self.is_align_requested(ty) {
            return Ok(align);
        }
        let scalar = if let Type::Complex(part) = self.get(element) { part } else { element };
        Ok(match self.value(scalar) {
            Type::Builtin(Builtin::LongLong | Builtin::UnsignedLongLong | Builtin::Double) => Align::of(8),
            Type::Builtin(Builtin::LongDouble) if self.facts().long_double_is_held_as_double => Align::of(8),
            Type::BitInt { width: 33..=64, .. }
                if self.target_for([ty]).quirks.layout.eight_byte_bit_ints_are_long_long =>
            {
                Align::of(8)
            }
            Type::Vector { .. } => Align::of(self.size(scalar).0),
            _ => align.at_least(self.body(element).and_then(|body| body.shape.gcc.preferred_align)),
        })
    }

    /// How much of `align` an access may rely on, for someone else's object of a type. An alignment that was only
    /// inferred is enough to allocate with, but the record may really be packed. MSVC itself misaligns some objects, in
    /// arrays and as members.
    #[inline]
    pub fn trusted_align(&self, ty: TypeId, align: Align) -> Align {
        match self.may_be_misaligned_in_arrays(ty).then(|| self.try_layout(ty)).flatten() {
            _ if self.is_align_inferred(ty) => Align::ONE,
            Some(layout) => {
                let given = layout.align.at(layout.size).at_most(self.align_as_member(ty));
                if given < layout.align { align.min(given) } else { align }
            }
            None => align,
        }
    }

    pub fn is_align_inferred(&self, mut ty: TypeId) -> bool {
        while self.typedef_align(ty).is_none() {
            match self.get(ty) {
                Type::Array { element: part, .. } | Type::Atomic(part) => ty = part,
                _ => return self.body(ty).is_some_and(|body| body.shape.align_is_inferred),
            }
        }
        false
    }

    /// The largest alignment that GCC's code for the target relies on.
    pub fn gcc_biggest_align(&self) -> Align {
        match self.target.vector_unit() {
            Some(VectorUnit::Avx) => Align::of(32),
            Some(VectorUnit::Avx512) => Align::of(64),
            _ => self.facts().biggest_align,
        }
    }

    /// `_Alignof`. GCC's promises no more than the largest scalar's alignment unless an attribute asked for more,
    /// though it places wide vectors as clang does.
    pub fn standard_align(&self, ty: TypeId) -> Result<Align> {
        let is_capped = self.target_for([ty]).quirks.layout.alignof_stops_at_biggest_align && !self.is_user_aligned(ty);
        Ok(self.layout(ty)?.align.at_most(is_capped.then(|| self.gcc_biggest_align())))
    }

    /// Whether the type or its elements are `__unaligned`, for which clang's `_Alignof` says 1.
    pub fn is_unaligned(&self, ty: TypeId) -> bool {
        self.qualifiers(ty).is_unaligned || self.qualifiers(self.base_element(ty)).is_unaligned
    }

    /// The alignment of an array of a complete type.
    pub(super) fn array_align(&self, element: TypeId) -> Result<Align> {
        match self.bare_element(element) {
            Some(value) => self.preferred_align(value),
            None => Ok(self.layout(self.array_base(element))?.align),
        }
    }

    /// What an array of atomics is built from, if that is not the atomic type itself.
    fn bare_element(&self, element: TypeId) -> Option<TypeId> {
        let drops_atomic = self.target_for([element]).quirks.layout.arrays_drop_qualified_alignment;
        match self.get(element) {
            _ if let Some(value) = self.under_atomic_qualifier(element) => Some(self.array_base(value)),
            Type::Atomic(value) if drops_atomic => Some(self.canonical(value)),
            _ => None,
        }
    }

    /// What an array is built from, which may be the bare type under a qualified typedef.
    pub(super) fn array_base(&self, element: TypeId) -> TypeId {
        let is_dropped = self.target_for([element]).quirks.layout.arrays_drop_qualified_alignment
            && self.qualifiers(self.without_own_qualifiers(element)) != Qualifiers::default();
        if is_dropped { self.canonical(element) } else { element }
    }

    pub(super) fn without_own_qualifiers(&self, ty: TypeId) -> TypeId {
        if let Type::Qualified(inner, _) = self.written(ty) { inner } else { ty }
    }

    /// `T`, for what [`Self::with_atomic_qualifier`] made of `_Atomic T`.
    pub(super) fn under_atomic_qualifier(&self, ty: TypeId) -> Option<TypeId> {
        let alias = self.without_own_qualifiers(ty);
        let Type::Typedef(atomic, None) = self.written(alias) else { return None };
        let Type::Atomic(value) = self.written(atomic) else { return None };
        self.entry(alias).name.is_none().then_some(value)
    }

    pub fn is_user_aligned(&self, mut ty: TypeId) -> bool {
        while self.typedef_align(ty).is_none() {
            ty = match self.get(ty) {
                Type::Array { element, .. } => self.bare_element(element).unwrap_or(self.array_base(element)),
                Type::Atomic(value) => value,
                _ => {
                    return self.is_align_requested(ty) || self.body(ty).is_some_and(|it| it.shape.gcc.is_user_aligned);
                }
            };
        }
        true
    }

    /// Without a register for it, a vector of integers is held as one integer. Two `float`s have one only in 3DNow!,
    /// and two or four 16-bit floats in SSE2.
    pub(super) fn vector_holding(&self, lane: TypeId, size: Bytes) -> Holding {
        match (self.target.vector_unit(), self.is_integer(lane)) {
            (Some(_), true) if size <= Bytes(8) => Holding::OtherScalar,
            (Some(_), false) if self.size(lane) == Bytes(2) && matches!(size.0, 4 | 8) => Holding::OtherScalar,
            (None, true) => Holding::as_integer(size),
            _ => Holding::Block,
        }
    }

    /// How i386's GCC holds a complete type.
    pub fn holding(&self, ty: TypeId) -> Holding {
        let (size, element) = (self.size(ty), self.base_element(ty));
        let value = self.non_atomic(element);
        let scalar = if let Type::Complex(part) = self.get(value) { part } else { value };
        let own = match self.get(scalar) {
            _ if let Some(body) = self.body(value) => body.shape.gcc.holding,
            Type::Vector { element, .. } => self.vector_holding(element, self.size(value)),
            Type::Builtin(Builtin::LongDouble) if self.facts().long_double_is_held_as_double => {
                Holding::IntegerOrDouble
            }
            Type::BitInt { width: 65.., .. } => Holding::Block,
            Type::Builtin(builtin) if builtin != Builtin::Double && !builtin.is_integer() => Holding::OtherScalar,
            _ => Holding::IntegerOrDouble,
        };
        if size == self.size(element) || own == Holding::Block { own } else { Holding::as_integer(size) }
    }
}

impl Holding {
    pub fn as_integer(size: Bytes) -> Self {
        if matches!(size.0, 1 | 2 | 4 | 8) { Self::IntegerOrDouble } else { Self::Block }
    }
}
