//! Types as the calling conventions see them.

use std::any::Any;

use super::memo::Memo;
use crate::error::{Error, error};
use crate::target::{CallFacts, CallQuirks, FloatFormat};
use crate::types::{Body, Builtin, Layout, Member, Type, TypeId, Types};
use crate::units::{Align, ByteOrder, Bytes};

/// Answers the ABIs' questions about the types of a context.
#[derive(Clone, Copy)]
pub(crate) struct Classifier<'a> {
    pub types: &'a Types,
    pub quirks: &'a CallQuirks,
    /// Its answers were given under the same quirks.
    pub memo: &'a Memo,
}

/// A complete type without its typedefs, whose alignment no convention heeds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub ty: TypeId,
    pub size: Bytes,
    pub align: Align,
    pub kind: Kind,
    /// It is atomic, and the compiler has other rules for that than for the type under it.
    pub is_atomic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer {
        width: u32,
        is_signed: bool,
        is_bit_int: bool,
    },
    Float(FloatFormat),
    Pointer,
    Vector {
        element: TypeId,
        count: u32,
    },
    Complex(TypeId),
    /// With its row in the memo.
    Record(u32),
    Array {
        element: TypeId,
        count: Option<u64>,
    },
    /// An aggregate that no convention looks into: an atomic one, or an array with a stride that C cannot have.
    Opaque,
}

impl Value {
    pub const VOID: Self =
        Self { ty: Builtin::Void.id(), size: Bytes::ZERO, align: Align::ONE, kind: Kind::Opaque, is_atomic: false };

    pub fn is_aggregate(&self) -> bool {
        matches!(self.kind, Kind::Complex(_) | Kind::Record(_) | Kind::Array { .. } | Kind::Opaque)
    }

    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Record(_))
    }

    pub fn is_complex(&self) -> bool {
        matches!(self.kind, Kind::Complex(_))
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.kind, Kind::Vector { .. })
    }

    pub fn is_float(&self) -> bool {
        matches!(self.kind, Kind::Float(_))
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.kind, Kind::Integer { .. })
    }

    pub fn is_bit_int(&self) -> bool {
        matches!(self.kind, Kind::Integer { is_bit_int: true, .. })
    }

    /// Whether it is a `_BitInt` that does not fill its bytes.
    pub fn is_padded_bit_int(&self) -> bool {
        self.is_bit_int() && self.is_narrower_than(self.size.bits().0 as u32)
    }

    pub fn is_narrower_than(&self, bits: u32) -> bool {
        matches!(self.kind, Kind::Integer { width, .. } if width < bits) && !self.is_atomic
    }

    /// Whether an integer type of up to 64 bits has exactly its size.
    pub fn has_integer_size(&self) -> bool {
        matches!(self.size.0, 1 | 2 | 4 | 8)
    }

    /// How many of its bytes lie in the `width` bytes from `offset`.
    pub fn bytes_in(&self, offset: Bytes, width: Bytes) -> Bytes {
        width.min(self.size - offset)
    }

    /// Where each word of `width` bytes starts.
    pub fn word_offsets(&self, width: Bytes) -> impl Iterator<Item = Bytes> + use<> {
        let size = self.size;
        std::iter::successors(Some(Bytes::ZERO), move |&offset| Some(offset + width))
            .take_while(move |&offset| offset < size)
    }
}

impl<'a> Classifier<'a> {
    pub fn facts(&self) -> &'a CallFacts {
        &self.types.target.calls
    }

    pub fn quirks(&self) -> &'a CallQuirks {
        self.quirks
    }

    pub fn is_big_endian(&self) -> bool {
        self.types.facts().byte_order == ByteOrder::Big
    }

    pub fn value(&self, ty: TypeId) -> Value {
        let types = self.types;
        let ty = types.canonical(ty);
        let Layout { size, align } = types.known_layout(ty);
        let kind = match types.value(ty) {
            Type::Record(_) => Kind::Record(types.body(ty).map_or(0, |body| body.storage)),
            Type::Pointer(..) => Kind::Pointer,
            Type::Vector { element, count } => Kind::Vector { element, count },
            Type::Complex(part) => Kind::Complex(part),
            Type::Array { element, count, stride } if types.is_natural_stride(element, stride) => {
                Kind::Array { element, count }
            }
            Type::Atomic(plain) => return self.atomic_value(ty, plain),
            Type::BitInt { width, is_signed } => Kind::Integer { width, is_signed, is_bit_int: true },
            Type::Builtin(builtin) => match builtin.float_format(types.facts()) {
                Some(format) => Kind::Float(format),
                None => Kind::Integer {
                    width: if builtin == Builtin::Bool { 1 } else { size.bits().0 as u32 },
                    is_signed: builtin.is_signed(types.facts()),
                    is_bit_int: false,
                },
            },
            _ => Kind::Opaque,
        };
        Value { ty, size, align, kind, is_atomic: false }
    }

    fn atomic_value(&self, ty: TypeId, plain: TypeId) -> Value {
        let (Layout { size, align }, plain) = (self.types.known_layout(ty), self.value(plain));
        let kind = match plain.kind {
            _ if !self.quirks().atomics_have_their_own_rules && size == plain.size => return plain,
            Kind::Integer { is_signed, .. } => {
                Kind::Integer { width: size.bits().0 as u32, is_signed, is_bit_int: false }
            }
            Kind::Float(_) | Kind::Pointer => plain.kind,
            _ => Kind::Opaque,
        };
        Value { ty, size, align, kind, is_atomic: true }
    }

    pub fn pointer(&self) -> Value {
        let facts = self.types.facts();
        Value { size: facts.pointer, align: facts.aligns.pointer, kind: Kind::Pointer, ..Value::VOID }
    }

    pub fn body(&self, value: &Value) -> Option<&'a Body> {
        self.types.body(value.ty)
    }

    pub fn members(&self, value: &Value) -> &'a [Member] {
        self.types.members_of(value.ty)
    }

    pub fn is_union(&self, value: &Value) -> bool {
        self.types.is_union(value.ty)
    }

    /// The type of a vector's lanes.
    pub fn lane(&self, value: &Value) -> Option<Value> {
        match value.kind {
            Kind::Vector { element, .. } => Some(self.value(element)),
            _ => None,
        }
    }

    /// The type of a vector's lane, if it has only one.
    pub fn lone_lane(&self, value: &Value) -> Option<Value> {
        self.lane(value).filter(|lane| lane.size == value.size)
    }

    /// Whether it is a vector such as the intrinsics have: several lanes of 1 to 8 bytes that fill it.
    pub fn is_regular_vector(&self, value: &Value) -> bool {
        let Kind::Vector { element, count: count @ 2.. } = value.kind else { return false };
        let lane = self.value(element);
        lane.size.0 <= 8 && lane.size * count.into() == value.size && !lane.is_narrower_than(lane.size.bits().0 as u32)
    }

    /// What `answer` says of a record, or `None` for any other value.
    ///
    /// It is asked once for each record, and only after each record in that one. So it may recall its members' answers,
    /// and nothing recurses however deeply a type nests.
    pub fn recall<T: Any + Clone + Send + Sync>(&self, value: &Value, answer: impl Fn(&Value) -> T) -> Option<&'a T> {
        let Kind::Record(row) = value.kind else { return None };
        self.memo.get(row).or_else(|| {
            self.in_order(value, &|row| self.memo.get::<T>(row).is_some(), &|row, record| {
                self.memo.insert(row, answer(record));
            });
            self.memo.get(row)
        })
    }

    /// Visits each record in one that is not yet done, after all that it holds.
    fn in_order(&self, record: &Value, is_done: &dyn Fn(u32) -> bool, visit: &dyn Fn(u32, &Value)) {
        let entry = |ty| Some((self.types.body(ty)?.storage, ty, self.types.members_of(ty).iter()));
        let mut pending = Vec::from_iter(entry(record.ty));
        while let Some((row, record, members)) = pending.last_mut() {
            let mut held =
                members.filter_map(|member| entry(self.types.non_atomic(self.types.base_element(member.ty))));
            match held.find(|inner| !is_done(inner.0)) {
                Some(inner) => pending.push(inner),
                None => {
                    visit(*row, &self.value(*record));
                    pending.pop();
                }
            }
        }
    }

    /// An answer that does not build on those for a record's members. For a record it is worked out only once.
    pub fn remember<T: Any + Clone + Send + Sync>(&self, value: &Value, answer: impl FnOnce() -> T) -> T {
        match value.kind {
            Kind::Record(row) => self.memo.get(row).unwrap_or_else(|| self.memo.insert(row, answer())).clone(),
            _ => answer(),
        }
    }

    /// Whether a flexible array member keeps a record out of registers.
    pub fn has_flexible_array(&self, value: &Value) -> bool {
        self.quirks().flexible_arrays_need_memory && self.body(value).is_some_and(|body| body.has_flexible_array)
    }

    /// What an argument travels as: the first member of a transparent union, unless the compilers would ignore the
    /// attribute.
    pub fn seen_through(&self, value: &Value) -> Value {
        let is_transparent = self.body(value).is_some_and(|body| body.shape.transparent);
        is_transparent.then(|| self.transparent_member(value)).flatten().unwrap_or(*value)
    }

    fn transparent_member(&self, union: &Value) -> Option<Value> {
        let members = self.members(union);
        let first = self.value(members.first()?.ty);
        let is_floating = match first.kind {
            Kind::Complex(part) => self.value(part).is_float(),
            _ => first.is_float() || first.is_vector(),
        };
        let fits = |member: &Member| {
            let layout = self.types.known_layout(member.ty);
            layout.size == first.size && layout.align <= first.align && member.offset.is_zero()
        };
        let is_valid = self.is_union(union) && first.size <= union.size && members.iter().all(fits);
        (is_valid && !is_floating).then_some(first)
    }

    /// The alignment without any that is written on the record itself: AAPCS's natural alignment.
    pub fn natural_align(&self, value: &Value) -> Align {
        let mut natural = self.body(value).map_or(value.align, |body| body.shape.member_align);
        let is_left_out = |part: &Member| match self.quirks().empty_bases_align_arguments {
            true => part.is_overlaid && !part.role.is_base() && part.align.is_none(),
            false => part.role.is_base() && part.offset.is_zero() && self.types.properties(part.ty).is_empty,
        };
        if self.members(value).iter().any(is_left_out) {
            let pack = self.body(value).and_then(|body| body.shape.spec?.pack);
            let own = |field: &Member| match self.types.known_layout(field.ty).align {
                align if field.is_zero_width() => align,
                align if field.is_bit_field && pack.is_some() => align.at_least(field.align).at_most(pack),
                align => if field.packed { Align::ONE } else { align }.at_least(field.align).at_most(pack),
            };
            let fields = self.members(value).iter().filter(|part| !is_left_out(part));
            natural = natural.min(fields.map(own).fold(Align::ONE, Align::max));
        }
        let counts = |member: &&Member| match member.packed {
            true => self.quirks().packed_bit_fields_align_arguments,
            false => self.quirks().bit_fields_under_pragma_pack_align_arguments,
        };
        let bit_fields = self.members(value).iter().filter(|member| member.is_bit_field).filter(counts);
        bit_fields.map(|member| self.types.known_layout(member.ty).align).fold(natural, Align::max)
    }

    /// The alignment of the memory for a value that goes by address, on a stack that is aligned to `stack`.
    pub fn temporary_align(&self, value: &Value, stack: Align) -> Align {
        match self.quirks().temporaries_are_aligned_as_the_stack {
            // GCC works on a wide `_BitInt` as an array of words.
            true if value.is_bit_int() => value.align.min(Align::of(self.types.facts().register.0)),
            true => value.align.min(stack),
            false => value.align,
        }
    }

    /// Says that a type cannot cross a call, and why.
    pub fn refuse(&self, value: &Value, why: &str) -> Error {
        error!(Unsupported, "`{}` is not supported here: {why}", self.types.spell(value.ty))
    }
}
