//! Records: what a caller describes, and what is kept once one is laid out.

use super::{Doubt, GccTraits, Layout, MsvcTraits, Name, Protection, TypeId};
use crate::journal::Rows;
use crate::units::{Align, Bits, ByteOrder, Bytes};

/// Whether a record's fields follow each other or overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecordKind {
    /// A `struct`.
    Struct,
    /// A `union`.
    Union,
}

impl RecordKind {
    /// `struct` or `union`.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Struct => "struct",
            Self::Union => "union",
        }
    }
}

/// Whose rules place bit-fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BitFieldRules {
    /// `__attribute__((gcc_struct))`.
    Gnu,
    /// `__attribute__((ms_struct))`.
    Microsoft,
}

/// The attributes of a record that C's rules lay out.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RecordSpec {
    /// `__attribute__((packed))`.
    pub packed: bool,
    /// `__attribute__((aligned(N)))` or `__declspec(align(N))`.
    pub align: Option<Align>,
    /// The `#pragma pack` in force.
    pub pack: Option<Align>,
    /// `None` takes the target's own rules.
    pub bit_fields: Option<BitFieldRules>,
    /// `__attribute__((transparent_union))`: an argument travels as the first member does.
    pub transparent: bool,
    /// A C++ class that is not trivial for the purposes of calls, so that it always travels by address.
    pub by_address: bool,
    /// C input wrote `align` as an `__attribute__`, which MSVC lacks.
    pub(crate) align_is_gnu: bool,
}

/// A field of a record that C's rules lay out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FieldSpec<'a> {
    /// `None` for an unnamed bit-field, or for an anonymous struct or union.
    pub name: Option<&'a str>,
    /// The declared type.
    pub ty: TypeId,
    /// The width, for a bit-field.
    pub bit_width: Option<Bits>,
    /// `_Alignas(N)`, `__attribute__((aligned(N)))` or `__declspec(align(N))`.
    pub align: Option<Align>,
    /// `__attribute__((packed))`.
    pub packed: bool,
    /// In a class, `[[no_unique_address]]`. Microsoft's rules ignore it.
    pub no_unique_address: bool,
    /// In a class, who may name it.
    pub protection: Protection,
}

impl<'a> FieldSpec<'a> {
    /// An ordinary field.
    pub fn new(name: &'a str, ty: TypeId) -> Self {
        Self { name: Some(name), ..Self::unnamed(ty) }
    }

    /// An anonymous member, or with [`Self::bit_width`] an unnamed bit-field.
    pub fn unnamed(ty: TypeId) -> Self {
        let protection = Protection::Public;
        Self { name: None, ty, bit_width: None, align: None, packed: false, no_unique_address: false, protection }
    }

    /// Makes this a bit-field.
    pub fn bit_width(self, width: u64) -> Self {
        Self { bit_width: Some(Bits(width)), ..self }
    }
}

/// A record whose fields stand where the caller says.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExplicitRecord {
    /// The size, tail padding included.
    pub size: Bytes,
    /// `None` infers the largest natural alignment that the offsets and the size allow.
    pub align: Option<Align>,
    /// `None` takes the target's.
    pub byte_order: Option<ByteOrder>,
    /// As [`RecordSpec::transparent`].
    pub transparent: bool,
    /// As [`RecordSpec::by_address`].
    pub by_address: bool,
}

impl ExplicitRecord {
    /// A record of this size.
    pub fn new(size: Bytes) -> Self {
        Self { size, align: None, byte_order: None, transparent: false, by_address: false }
    }
}

/// A field of an [`ExplicitRecord`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExplicitField<'a> {
    /// `None` for filler, or for a record whose fields are named as if they were this one's.
    pub name: Option<&'a str>,
    /// The type.
    pub ty: TypeId,
    /// From the record's start, in the allocation order of the record's byte order.
    pub bit_offset: Bits,
    /// An integer may be narrower or wider than its type. An aggregate may be as short as its data.
    pub bit_size: Bits,
    /// Fields of different variants may overlap. Zero is for a field that every variant has.
    pub variant: u32,
    /// Marks an integer as a bit-field even if it has its type's size and starts on a byte.
    pub is_bit_field: bool,
}

impl<'a> ExplicitField<'a> {
    /// A field that overlaps no other.
    pub fn new(name: &'a str, ty: TypeId, bit_offset: Bits, bit_size: Bits) -> Self {
        Self { name: Some(name), ty, bit_offset, bit_size, variant: 0, is_bit_field: false }
    }
}

/// What a field is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldRole {
    /// An ordinary field.
    #[default]
    Data,
    /// A C++ base class, named as its class is. A path reaches its fields with or without that name.
    Base,
    /// The tag of a Rust enum, which may overlap the variants. Each of its enumerators names the variant that it
    /// selects, and any other value selects the variant that has none.
    Discriminant,
    /// A virtual base of a C++ class, direct or not, where it is in a complete object. It is named as a base is.
    VirtualBase,
    /// A class's pointer to its virtual functions: Itanium's vtable pointer, or Microsoft's `vfptr`.
    VtablePointer,
    /// Microsoft's `vbptr`, which points to the offsets of a class's virtual bases.
    VbtablePointer,
    /// Microsoft's `vtordisp`, an adjustment of `this` that stands before a virtual base.
    Vtordisp,
}

/// A field, before and after layout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub name: Option<Name>,
    pub ty: TypeId,
    pub offset: Bits,
    pub size: Bits,
    pub is_bit_field: bool,
    pub packed: bool,
    pub align: Option<Align>,
    /// As [`RecordSpec::align_is_gnu`].
    pub align_is_gnu: bool,
    pub variant: u32,
    pub role: FieldRole,
    pub no_unique_address: bool,
    pub protection: Protection,
    /// In a class, it has no bytes of its own: it is empty, or a virtual base that is only a shared vtable pointer.
    pub is_overlaid: bool,
}

impl Member {
    pub fn new(name: Option<Name>, ty: TypeId, bit_width: Option<Bits>) -> Self {
        let (size, is_bit_field) = (bit_width.unwrap_or_default(), bit_width.is_some());
        Self {
            name,
            ty,
            offset: Bits::ZERO,
            size,
            is_bit_field,
            packed: false,
            align: None,
            align_is_gnu: false,
            variant: 0,
            role: FieldRole::Data,
            no_unique_address: false,
            protection: Protection::Public,
            is_overlaid: false,
        }
    }

    pub fn end(&self) -> Bits {
        self.offset + self.size
    }

    pub fn is_anonymous_record(&self) -> bool {
        self.name.is_none() && !self.is_bit_field
    }

    pub fn is_unnamed_bit_field(&self) -> bool {
        self.name.is_none() && self.is_bit_field
    }

    pub fn is_zero_width(&self) -> bool {
        self.is_bit_field && self.size.is_zero()
    }
}

/// What laying a record out decides, besides its members' offsets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub layout: Layout,
    /// The alignment that the members give, before any attribute on the record: AAPCS's natural alignment.
    pub member_align: Align,
    /// The alignment written on the record itself.
    pub requested_align: Option<Align>,
    /// Under Microsoft's rules, the alignment that survives the packing of an enclosing record.
    pub required_align: Option<Align>,
    /// What C's rules laid it out with. An explicit record has none.
    pub spec: Option<RecordSpec>,
    pub gcc: GccTraits,
    pub msvc: MsvcTraits,
    pub align_is_inferred: bool,
    pub byte_order: ByteOrder,
    pub microsoft_bit_fields: bool,
    pub transparent: bool,
    pub by_address: bool,
    /// It is from debug information that omits some of what decides how it crosses a call, or it holds such a record.
    pub passing_is_unknown: bool,
    pub doubt: Doubt,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub shape: Shape,
    pub members: Rows,
    /// The end of the last member's data.
    pub data_end: Bits,
    /// It or a member has a flexible array member.
    pub has_flexible_array: bool,
    /// A call cannot copy it as bytes: it is such a C++ class, or a C record that holds one.
    pub is_pinned: bool,
    /// A record inside it has another byte order.
    pub has_mixed_orders: bool,
    /// The number of members, with those of anonymous members and bases.
    pub flat_members: u32,
    /// How deeply anonymous members and bases nest.
    pub anonymous_depth: u16,
    /// The row of its storage plan. Bodies are numbered in the order of their definition.
    pub storage: u32,
}

/// Where a declaration stands in C input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    pub file: Option<Name>,
    pub line: u32,
    pub is_included: bool,
    /// The preprocessor marked the file as a system header.
    pub is_system: bool,
    /// It is only a part of other types: `va_list`'s record, or an entry of a JSON description's `types`.
    pub is_unlisted: bool,
    /// It rises from each text to the next, and within each.
    pub order: u64,
}

impl Origin {
    /// Whether C text made the declaration, and not a builder.
    pub fn is_in_c(self) -> bool {
        self.file.is_some()
    }

    pub fn unlisted(self) -> Self {
        Self { is_unlisted: true, ..self }
    }

    /// Of two declarations the first counts, unless it was included and the later one is the user's.
    pub fn or_later(self, later: Self) -> Self {
        if self.is_included && !later.is_system { later } else { self }
    }
}

/// How a record or an enum is named.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Naming {
    /// The tag, which is `anon$N` if none was written, and ends in `#N` if another type has the one that was.
    pub tag: Name,
    pub is_untagged: bool,
    /// The typedef that gives an untagged type its name.
    pub typedef: Option<TypeId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordData {
    pub kind: RecordKind,
    pub naming: Naming,
    /// How many earlier records have the same name in LLVM.
    pub namesakes: u32,
    pub origin: Origin,
    pub body: Option<Body>,
    /// Those of its bases too.
    pub virtual_bases: Rows,
    /// Its row in [`Types::classes`](super::Types::classes), if C++'s rules laid it out.
    pub class: Option<u32>,
}
