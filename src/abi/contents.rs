//! What every ABI asks of a record: whether it is empty, wraps one scalar, or may be copied.

use super::value::{Classifier, Kind, Value};
use crate::types::{FieldRole, Member, TypeId};

#[derive(Clone, Copy)]
struct Contents {
    is_empty: bool,
    overlaps: bool,
    single_element: Option<TypeId>,
}

impl<'a> Classifier<'a> {
    fn contents(&self, value: &Value) -> Option<&'a Contents> {
        self.recall(value, |record| {
            let members = self.members(record);
            let hides_vtable = self.quirks().vtable_pointers_are_no_data && self.is_pinned(record);
            let is_hidden = |member: &Member| hides_vtable && member.role == FieldRole::VtablePointer;
            Contents {
                is_empty: members.iter().all(|member| is_hidden(member) || self.is_empty_member(member)),
                overlaps: self.is_union(record) || members.iter().any(|member| member.variant != 0),
                single_element: self.find_single_element(record),
            }
        })
    }

    /// Whether it is a record with nothing in it but unnamed bit-fields, arrays of no elements and other such records.
    pub fn is_empty(&self, value: &Value) -> bool {
        self.contents(value).is_some_and(|contents| contents.is_empty)
    }

    /// The same, if a field of an empty class is taken to be as empty as that class. An array of them is not.
    pub fn holds_only_empty_records(&self, value: &Value) -> bool {
        #[derive(Clone, Copy)]
        struct HoldsOnlyEmpty(bool);
        let is_empty = |member| self.is_empty_member(member) || self.holds_only_empty_records(&self.value(member.ty));
        self.recall(value, |record| HoldsOnlyEmpty(self.members(record).iter().all(is_empty))).is_some_and(|it| it.0)
    }

    /// Whether it is an empty class of C++, which unlike C's empty struct has a size.
    pub fn is_empty_class(&self, value: &Value) -> bool {
        self.types.class(value.ty).is_some() && self.is_empty(value)
    }

    /// Whether an ABI that ignores empty records ignores this value.
    pub fn is_ignored(&self, value: &Value) -> bool {
        value.size.is_zero() || (!self.quirks().unnamed_bit_fields_are_data && self.is_empty(value))
    }

    /// Whether it is a C++ class that cannot be copied as bytes, or holds one.
    pub fn is_pinned(&self, value: &Value) -> bool {
        value.is_record() && self.types.is_pinned(value.ty)
    }

    /// Whether some members share bytes: it is a union, or a struct with variants.
    pub fn overlaps(&self, value: &Value) -> bool {
        self.contents(value).is_some_and(|contents| contents.overlaps)
    }

    /// The one scalar or vector that fills a record, through any wrappers.
    pub fn single_element(&self, value: &Value) -> Option<Value> {
        Some(self.value(self.contents(value)?.single_element?))
    }

    /// Whether it is a vector of 16 bytes, or a record that has one through records alone, and not through arrays.
    pub fn holds_quadword_vector(&self, value: &Value) -> bool {
        #[derive(Clone, Copy)]
        struct HoldsVector(bool);
        let answer = |record: &Value| {
            HoldsVector(self.members(record).iter().any(|member| self.holds_quadword_vector(&self.value(member.ty))))
        };
        (value.is_vector() && value.size.0 == 16) || self.recall(value, answer).is_some_and(|answer| answer.0)
    }

    /// The members that are not empty.
    pub fn filled_members(&self, record: &Value) -> impl Iterator<Item = &'a Member> + use<'a, '_> {
        self.members(record).iter().filter(|member| !self.is_empty_member(member))
    }

    fn is_empty_member(&self, member: &Member) -> bool {
        if member.is_bit_field {
            return member.name.is_none();
        }
        let mut value = self.value(member.ty);
        let may_overlap = member.role.is_base()
            || (member.no_unique_address && value.is_record() && !self.types.target.is_microsoft());
        while let Kind::Array { element, count: Some(count) } = value.kind {
            if count == 0 {
                return true;
            }
            value = self.value(element);
        }
        let has_address = self.types.class(value.ty).is_some() && !may_overlap;
        self.is_empty(&value) && !(has_address && self.quirks().fields_of_empty_classes_are_data)
    }

    fn find_single_element(&self, record: &Value) -> Option<TypeId> {
        let mut filled = self.filled_members(record);
        let (Some(member), None) = (filled.next(), filled.next()) else { return None };
        let by_mode = self.quirks().structs_take_the_mode_of_their_one_member;
        // A base's bit-field can fill it only with its tail padding.
        let mut value = self.value(if by_mode { member.ty } else { self.types.complete_class(member.ty) });
        while let Kind::Array { element, count: Some(1) } = value.kind {
            value = self.value(element);
        }
        // A pointer to a method is no scalar, even where it is only an address.
        if self.types.stores_member_pointers(record.ty) || (by_mode && self.is_union(record)) {
            return None;
        }
        let is_wrapper = value.is_aggregate() && !(by_mode && value.is_complex());
        let element = if is_wrapper { self.single_element(&value)? } else { value };
        // Where unaligned access is costly, a misaligned struct has no mode to hand on.
        let is_misaligned = by_mode && !self.types.facts().unaligned_access_is_cheap && record.align < element.align;
        (element.size == record.size && !is_misaligned).then_some(element.ty)
    }
}
