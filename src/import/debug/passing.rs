//! What debug information shows of how a class is copied, which decides whether it crosses a call by address.

use hashbrown::HashMap;

use super::build::Builder;
use super::format::SpecialMembers;
use super::node::{Aggregate, Copying, EntryId};
use crate::error::Result;
use crate::target::ValueKinds;
use crate::types::{Member, Type, TypeId};

impl Builder<'_, '_> {
    pub(super) fn copying(
        &mut self,
        record: TypeId,
        id: EntryId,
        aggregate: &Aggregate<'_>,
        members: &[Member],
    ) -> Result<Copying> {
        if let Some(stated) = aggregate.copying {
            return Ok(stated);
        }
        let (mut holds_move_only, mut is_dynamic) = (false, !aggregate.virtual_bases.is_empty());
        for (field, member) in aggregate.fields.iter().zip(members) {
            let types = self.cx.types();
            let held = types.canonical(types.base_element(member.ty));
            if types.body(held).is_some_and(|body| body.shape.by_address) {
                return Ok(Copying::ByAddress);
            }
            holds_move_only |= types.record(held).is_some() && self.known(("move only", held)).is_some();
            is_dynamic |= field.name.as_ref().is_some_and(|name| name.starts_with("_vptr$"));
        }
        let own = self.digests.reader.special_members(id)?;
        let can_be_copied = own.has_defaulted_copy || !own.lacks_implicit_copy;
        if holds_move_only || !can_be_copied {
            self.shared(("move only", record), |_| Ok(record))?;
        }
        let is_marked = self.digests.info.format.producer(id.unit).marks_defaulted_members;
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
