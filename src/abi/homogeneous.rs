//! Homogeneous aggregates, as AAPCS32, AAPCS64 and PowerPC's ELFv2 define them: a few floats of one type, or vectors of
//! one size, and nothing else, not even padding.

use super::outline::Part;
use super::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::types::Member;
use crate::units::{Align, Bytes};

/// The largest that any ABI has: four vectors of 64 bytes.
const LARGEST: Bytes = Bytes(256);

/// What an ABI says of them. A context has only one such ABI.
pub(super) struct HomogeneousRules {
    /// How many of this float or vector one may have. Zero if it cannot be a member.
    pub most_members: fn(&Classifier<'_>, &Value) -> u64,
    pub ignores_zero_width_bit_fields: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Homogeneous {
    /// The type of the first member.
    pub base: Value,
    /// Its alignment, which a typedef can change.
    pub base_align: Align,
    pub count: u8,
    /// Some member is a vector of 16-bit floats.
    pub has_half_lanes: bool,
    /// It holds a zero-width bit-field that is ignored only in C++.
    is_only_in_cpp: bool,
}

/// What a type is made of.
#[derive(Clone, Copy)]
enum Makeup {
    /// Only zero-width bit-fields that are ignored, alone or in records and in arrays that have elements.
    Nothing,
    Homogeneous(Homogeneous),
    Mixed,
}

impl Homogeneous {
    /// A float or a vector as its own one member.
    pub fn alone(value: &Value) -> Self {
        Self { base: *value, base_align: value.align, count: 1, has_half_lanes: false, is_only_in_cpp: false }
    }

    /// Where each member starts.
    pub fn offsets(&self) -> impl Iterator<Item = Bytes> + use<> {
        let size = self.base.size;
        (0..self.count.into()).map(move |index| size * index)
    }

    /// Vectors need only have one size, and so do the 16-bit floats.
    fn is_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.base, &other.base);
        a.size == b.size && (a.kind == b.kind || a.size.0 == 2 || (a.is_vector() && b.is_vector()))
    }
}

impl HomogeneousRules {
    /// An aggregate's members, if it is homogeneous. A lone float or vector is its own one member.
    pub fn members(&self, cx: &Classifier<'_>, value: &Value) -> Option<Homogeneous> {
        match self.makeup(cx, value) {
            Makeup::Homogeneous(members) if !members.is_only_in_cpp || cx.types.class(value.ty).is_some() => {
                Some(members)
            }
            _ => None,
        }
    }

    /// Recurses only through the dimensions of an array.
    fn makeup(&self, cx: &Classifier<'_>, value: &Value) -> Makeup {
        match value.kind {
            _ if value.is_atomic => Makeup::Mixed,
            _ if let Some(makeup) = cx.recall(value, |record| self.of_record(cx, record)) => *makeup,
            Kind::Array { element, count: Some(1..) } | Kind::Complex(element) => {
                match self.makeup(cx, &cx.value(element)) {
                    Makeup::Homogeneous(members) => self.filling(cx, members, value.size),
                    other => other,
                }
            }
            Kind::Float(_) | Kind::Vector { .. } => {
                let is_half = |lane: Value| matches!(lane.kind, Kind::Float(FloatFormat::Half | FloatFormat::BFloat));
                let has_half_lanes = cx.lane(value).is_some_and(is_half);
                self.filling(cx, Homogeneous { has_half_lanes, ..Homogeneous::alone(value) }, value.size)
            }
            _ => Makeup::Mixed,
        }
    }

    fn of_record(&self, cx: &Classifier<'_>, record: &Value) -> Makeup {
        if cx.is_never_homogeneous(record) {
            return Makeup::Mixed;
        }
        let mut found: Option<Homogeneous> = None;
        // One bit for each two bytes that a member fills.
        let mut filled = 0u128;
        let mut is_only_in_cpp =
            !self.ignores_zero_width_bit_fields && cx.members(record).iter().any(Member::is_zero_width);
        for member in cx.members(record).iter().filter(|member| !self.is_skipped(cx, record, member)) {
            let value = cx.value(member.ty);
            let Makeup::Homogeneous(mut part) = self.makeup(cx, &value) else { return Makeup::Mixed };
            // A base's tail padding counts, even if a float of the derived class fills it.
            if cx.types.size(cx.types.complete_class(value.ty)) > value.size {
                return Makeup::Mixed;
            }
            let innermost = cx.types.base_element(member.ty);
            if cx.value(innermost).is_float() {
                part.base_align = cx.types.known_layout(innermost).align;
            }
            let first = found.get_or_insert(part);
            if !first.is_like(&part) || record.size > LARGEST || member.offset.0 % part.base.size.bits().0 != 0 {
                return Makeup::Mixed;
            }
            first.has_half_lanes |= part.has_half_lanes;
            is_only_in_cpp |= part.is_only_in_cpp;
            filled |= (u128::MAX >> (128 - value.size.0 / 2)) << (member.offset.0 / 16);
        }
        match found {
            None if cx.types.class(record.ty).is_some() => Makeup::Mixed,
            None => Makeup::Nothing,
            Some(members) if u64::from(filled.count_ones()) * 2 == record.size.0 => {
                self.filling(cx, Homogeneous { is_only_in_cpp, ..members }, record.size)
            }
            Some(_) => Makeup::Mixed,
        }
    }

    /// Whether a member neither counts nor keeps its record from being homogeneous.
    fn is_skipped(&self, cx: &Classifier<'_>, record: &Value, member: &Member) -> bool {
        let bit_fields_are_data = cx.quirks().unnamed_bit_fields_are_data;
        if member.is_overlaid {
            return true;
        }
        if member.is_zero_width() {
            let is_ignored = self.ignores_zero_width_bit_fields || cx.quirks().classes_ignore_zero_width_bit_fields;
            return is_ignored && !(bit_fields_are_data && cx.is_union(record));
        }
        let mut value = cx.value(member.ty);
        while let Kind::Array { element, count: Some(1..) } = value.kind {
            value = cx.value(element);
        }
        if bit_fields_are_data { matches!(self.makeup(cx, &value), Makeup::Nothing) } else { cx.is_empty(&value) }
    }

    /// As many members as fill `size`, if one aggregate may have so many.
    fn filling(&self, cx: &Classifier<'_>, members: Homogeneous, size: Bytes) -> Makeup {
        match size.0 / members.base.size.0 {
            count if count > (self.most_members)(cx, &members.base) => Makeup::Mixed,
            count => Makeup::Homogeneous(Homogeneous { count: count as u8, ..members }),
        }
    }
}

impl Classifier<'_> {
    /// Quirk `empty_members_hide_homogeneous_ones`: why a homogeneous aggregate that travels as its outline has no place.
    pub fn why_hidden(&self, value: &Value) -> Option<&'static str> {
        let is_hidden = self.quirks().empty_members_hide_homogeneous_ones && self.has_empty_stand_in(value);
        is_hidden.then_some("clang takes a homogeneous union for its empty member, and leaves that to its back end")
    }

    fn has_empty_stand_in(&self, value: &Value) -> bool {
        #[derive(Clone, Copy)]
        struct HasEmptyStandIn(bool);
        let answer = |record: &Value| {
            let mut parts = self.parts(record).filter_map(|(_, part)| match part {
                Part::Member(ty) => Some(self.value(self.types.base_element(ty))),
                Part::BitFields(_) => None,
            });
            let stands_in_empty = |part: &Value| self.is_union(record) && self.is_empty(part);
            HasEmptyStandIn(
                !self.is_empty(record) && parts.any(|part| stands_in_empty(&part) || self.has_empty_stand_in(&part)),
            )
        };
        self.recall(value, answer).is_some_and(|answer| answer.0)
    }
}
