//! What the calling conventions ask of a record, answered once from the answers for its members.
//!
//! So no plan walks a type, however deeply it nests and however often it repeats itself.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::eightbytes::Eightbytes;
use super::flatten::Flattened;
use super::homogeneous::Homogeneous;
use super::mirror::Mirror;
use super::usual::{Usual, UsualScalars};
use super::value::{Kind, Planner, Value};
use super::{aarch64, i386};
use crate::target::CallRules;
use crate::types::{Member, TypeId};

/// One row for each defined record, in the order of definition. They are filled when a call is first planned, so that
/// layout alone does not pay for them.
#[derive(Default)]
pub(crate) struct Summaries {
    rows: Vec<OnceLock<Box<Summary>>>,
    /// Every row before this one is filled.
    filled: AtomicUsize,
    pub(super) scalars: UsualScalars,
}

impl Summaries {
    /// Keeps a row for each of `count` records.
    #[inline]
    pub fn resize(&mut self, count: usize) {
        self.rows.resize_with(count, OnceLock::new);
        *self.filled.get_mut() = count.min(*self.filled.get_mut());
    }

    /// Fills the rows in order, so that each record finds its members'.
    #[inline]
    pub fn fill(&self, summarize: impl Fn(usize) -> Summary) {
        for index in self.filled.load(Ordering::Acquire)..self.rows.len() {
            self.rows[index].get_or_init(|| Box::new(summarize(index)));
            self.filled.fetch_max(index + 1, Ordering::Release);
        }
    }
}

impl std::ops::Index<usize> for Summaries {
    type Output = Summary;

    #[inline(always)]
    fn index(&self, index: usize) -> &Summary {
        self.rows[index].get().expect("the rows are filled before a planner is used")
    }
}

/// Only the questions that the target's conventions ask are answered.
#[derive(Default)]
pub(crate) struct Summary {
    pub(super) is_empty: bool,
    /// It is made of nothing but zero-width bit-fields and other such records, alone or in arrays that have elements.
    pub(super) is_blank: bool,
    /// It is a C++ class that cannot be copied as bytes, or holds one.
    pub(super) by_address: bool,
    /// Some members share bytes: it is a union, or a struct with variants.
    pub(super) overlaps: bool,
    pub(super) single_element: Option<TypeId>,
    pub(super) mirror: Mirror,
    pub(super) eightbytes: Eightbytes,
    pub(super) homogeneous: Option<Homogeneous>,
    pub(super) flattened: Option<Flattened>,
    pub(super) has_register_sized_members: bool,
    pub(super) has_aligned_scalar: bool,
    pub(super) has_only_pointers: bool,
    pub(super) usual: Usual,
}

impl Planner<'_> {
    /// The summary of a record whose members have theirs.
    pub(crate) fn summarize(&self, ty: TypeId) -> Summary {
        let (record, types) = (&self.value(ty), self.types);
        let members = self.members(record);
        let holds_class = |member: &Member| {
            let class = types.body(types.non_atomic(types.base_element(member.ty)));
            class.is_some_and(|body| self.summaries[body.storage as usize].by_address)
        };
        let mut summary = Summary {
            is_empty: members.iter().all(|member| self.is_empty_member(member)),
            is_blank: members.iter().all(|member| self.is_blank_member(record, member)),
            by_address: self.body(record).is_some_and(|body| body.shape.by_address) || members.iter().any(holds_class),
            overlaps: types.is_union(ty) || members.iter().any(|member| member.variant != 0),
            ..Summary::default()
        };
        match self.facts().rules {
            CallRules::SystemV | CallRules::Win64 => {
                summary.eightbytes = Eightbytes::of_record(self, record);
                if record.size.0 <= 64 {
                    summary.single_element = self.find_single_element(record);
                    summary.mirror = Mirror::of_record(self, record);
                }
            }
            CallRules::I386 => {
                summary.single_element = self.find_single_element(record);
                summary.has_register_sized_members = i386::has_register_sized_members(self, record);
                summary.has_aligned_scalar = members.iter().any(|member| i386::holds_aligned_scalar(self, member.ty));
            }
            CallRules::Aapcs64 | CallRules::AppleArm64 | CallRules::WindowsArm64 | CallRules::Aapcs32 => {
                summary.homogeneous = Homogeneous::of_record(self, record);
                summary.has_only_pointers = !summary.is_empty && aarch64::has_only_pointers(self, record);
                summary.mirror = Mirror::of_record(self, record);
            }
            CallRules::RiscV | CallRules::LoongArch => {
                summary.flattened = Flattened::of_record(self, record, &summary);
                summary.mirror = Mirror::of_record(self, record);
                summary.single_element = self.find_single_element(record);
            }
            CallRules::PowerPcElfV1 | CallRules::PowerPcElfV2 => {
                summary.single_element = self.find_single_element(record);
                summary.homogeneous = Homogeneous::of_record(self, record);
            }
            CallRules::Sparc64 => {
                summary.single_element = self.find_single_element(record);
                summary.mirror = Mirror::of_record(self, record);
            }
            CallRules::Wasm => summary.single_element = self.find_single_element(record),
            CallRules::PowerPc32 | CallRules::SystemZ => {}
        }
        summary
    }

    /// Whether a member is an unnamed bit-field, an array of no elements, or empty records.
    pub(super) fn is_empty_member(&self, member: &Member) -> bool {
        if member.is_bit_field {
            return member.name.is_none();
        }
        let mut value = self.value(member.ty);
        while let Kind::Array { element, count: Some(count) } = value.kind {
            if count == 0 {
                return true;
            }
            value = self.value(element);
        }
        self.is_empty(&value)
    }

    /// Whether GCC leaves a member out of a homogeneous aggregate.
    pub(super) fn is_blank_member(&self, record: &Value, member: &Member) -> bool {
        let mut value = self.value(member.ty);
        while let Kind::Array { element, count: Some(1..) } = value.kind {
            value = self.value(element);
        }
        // On PowerPC, and in a union, even a zero-width bit-field counts.
        let is_powerpc = matches!(self.facts().rules, CallRules::PowerPcElfV1 | CallRules::PowerPcElfV2);
        let is_gap = member.is_zero_width() && !is_powerpc && !self.types.is_union(record.ty);
        is_gap || self.summary(&value).is_some_and(|summary| summary.is_blank)
    }

    /// The members that are not empty.
    pub(super) fn filled_members(&self, record: &Value) -> impl Iterator<Item = &Member> {
        self.members(record).iter().filter(|member| !self.is_empty_member(member))
    }

    fn find_single_element(&self, record: &Value) -> Option<TypeId> {
        let mut filled = self.filled_members(record);
        let (Some(member), None) = (filled.next(), filled.next()) else { return None };
        let mut value = self.value(member.ty);
        while let Kind::Array { element, count: Some(1) } = value.kind {
            value = self.value(element);
        }
        let is_gcc = self.is_gcc();
        if is_gcc && self.types.is_union(record.ty) {
            return None;
        }
        let is_wrapper = value.is_aggregate() && !(is_gcc && matches!(value.kind, Kind::Complex(_)));
        let element = if is_wrapper { self.single_element(&value)? } else { value };
        (element.size == record.size).then_some(element.ty)
    }
}
