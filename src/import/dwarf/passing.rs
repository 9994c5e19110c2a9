//! What DWARF shows of how a class is copied, which decides whether it crosses a call by address.

use gimli::constants::*;
use hashbrown::HashMap;

use super::build::{Builder, Need};
use super::members::Aggregate;
use super::reader::Entry;
use crate::error::Result;
use crate::target::ValueKinds;
use crate::types::{Type, TypeId};

/// How C++ copies a class for a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copying {
    AsBytes,
    /// The Itanium ABI's "non-trivial for the purposes of calls".
    ByAddress,
    Unknown,
}

/// The special member functions that the source declares.
#[derive(Default)]
struct SpecialMembers {
    /// A destructor, or a constructor that copies or moves, has code of its own.
    has_provided: bool,
    /// A constructor copies or moves if its other parameters have defaults, which DWARF does not say.
    has_doubtful: bool,
    has_defaulted_copy: bool,
    has_defaulted_move: bool,
    /// The implicit copy constructor is deleted or not declared.
    lacks_implicit_copy: bool,
    has_any: bool,
}

impl<'a> Builder<'a, '_> {
    pub(super) fn copying(&mut self, record: TypeId, entry: &Entry<'a>, aggregate: &Aggregate<'_>) -> Result<Copying> {
        // Clang gives the answer, and GCC only what it follows from.
        match entry.number(DW_AT_calling_convention).map(|code| DwCc(code as u8)) {
            Some(DW_CC_pass_by_reference) => return Ok(Copying::ByAddress),
            Some(DW_CC_pass_by_value) => return Ok(Copying::AsBytes),
            _ => {}
        }
        let (mut holds_move_only, mut is_dynamic) = (false, !aggregate.virtual_bases.is_empty());
        for field in &aggregate.fields {
            let types = self.cx.types();
            let held = types.canonical(types.base_element(self.part(Some(field.ty), Need::Layout).ty));
            if types.body(held).is_some_and(|body| body.shape.by_address) {
                return Ok(Copying::ByAddress);
            }
            holds_move_only |= types.record(held).is_some() && self.known(("move only", held)).is_some();
            is_dynamic |= field.name.as_ref().is_some_and(|name| name.starts_with("_vptr$"));
        }
        let own = if entry.unit.is_c() { SpecialMembers::default() } else { self.special_members(entry)? };
        let can_be_copied = own.has_defaulted_copy || !own.lacks_implicit_copy;
        if holds_move_only || !can_be_copied {
            self.shared(("move only", record), |_| Ok(record))?;
        }
        let is_marked = self.digests.info.producer(entry.unit.number).marks_defaulted_members;
        Ok(match own {
            _ if is_dynamic => Copying::ByAddress,
            SpecialMembers { has_any: true, .. } if !is_marked => Copying::Unknown,
            SpecialMembers { has_provided: true, .. } => Copying::ByAddress,
            SpecialMembers { has_doubtful: true, .. } => Copying::Unknown,
            SpecialMembers { has_defaulted_move: true, .. } => Copying::AsBytes,
            // It has no implicit move constructor, and a member deletes its copy constructor.
            SpecialMembers { has_any: true, .. } if holds_move_only || !can_be_copied => Copying::ByAddress,
            _ => Copying::AsBytes,
        })
    }

    fn special_members(&self, class: &Entry<'a>) -> Result<SpecialMembers> {
        let (mut found, name) = (SpecialMembers::default(), class.name()?.unwrap_or_default());
        let constructor = name.split('<').next().unwrap_or_default();
        for function in class.children(&[DW_TAG_subprogram])? {
            let Some(name) = function.name()?.filter(|_| !function.flag(DW_AT_artificial)) else { continue };
            let is_deleted = function.flag(DW_AT_deleted);
            let is_defaulted = function.number(DW_AT_defaulted) == Some(DW_DEFAULTED_in_class.0.into());
            if name.starts_with('~') {
                found.has_any = true;
                found.has_provided |= !is_deleted && !is_defaulted;
            }
            if name != constructor && name != "operator=" {
                continue;
            }
            let mut parameters = function.children(&[DW_TAG_formal_parameter])?;
            parameters.retain(|parameter| !parameter.flag(DW_AT_artificial));
            let Some(reference) = self.reference_to(class, parameters.first())? else { continue };
            let moves = reference == DW_TAG_rvalue_reference_type;
            if parameters.len() > 1 {
                found.has_doubtful = true;
                continue;
            }
            found.has_any = true;
            found.lacks_implicit_copy |= moves || name == constructor;
            if name == constructor {
                found.has_provided |= !is_deleted && !is_defaulted;
                found.has_defaulted_copy |= is_defaulted && !is_deleted && !moves;
                found.has_defaulted_move |= is_defaulted && !is_deleted && moves;
            }
        }
        Ok(found)
    }

    /// The kind of reference that a parameter is, if it is one to `class`.
    fn reference_to(&self, class: &Entry<'a>, parameter: Option<&Entry<'a>>) -> Result<Option<DwTag>> {
        let type_of =
            |entry: &Entry<'a>| entry.reference(DW_AT_type)?.map(|ty| self.digests.underlying(ty)).transpose();
        let reference = parameter.map(type_of).transpose()?.flatten();
        let is_reference = |it: &Entry<'a>| matches!(it.tag(), DW_TAG_reference_type | DW_TAG_rvalue_reference_type);
        let Some(reference) = reference.filter(is_reference) else { return Ok(None) };
        let Some(referent) = type_of(&reference)? else { return Ok(None) };
        Ok((self.full_name(&referent)? == self.full_name(class)?).then_some(reference.tag()))
    }

    /// Whether one of these types, or its elements, is of one of `kinds`. A record answers for its own members.
    pub(super) fn has_value_among(&self, values: impl Iterator<Item = TypeId>, kinds: ValueKinds) -> bool {
        let (types, mut known) = (self.cx.types(), HashMap::new());
        let mut plain = values.filter(|&ty| types.record(types.non_atomic(types.base_element(ty))).is_none());
        kinds != ValueKinds::NONE && plain.any(|ty| types.kinds_in(ty, &mut known).meets(kinds))
    }

    /// Whether it is only bytes that stand for a value of some other kind, or an array of such.
    pub(super) fn is_opaque(&self, mut ty: TypeId) -> bool {
        loop {
            ty = match self.cx.types().written(ty) {
                Type::Typedef(..) if self.known(("opaque", ty)).is_some() => return true,
                Type::Array { element, stride, .. } if !self.cx.types().is_natural_stride(element, stride) => {
                    return true;
                }
                Type::Typedef(part, _) | Type::Qualified(part, _) | Type::Array { element: part, .. } => part,
                _ => return false,
            };
        }
    }
}
