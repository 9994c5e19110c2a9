//! The changes that importers make besides those of the public builders.

use super::{Context, Ordinary};
use crate::error::Result;
use crate::journal::Rows;
use crate::types::{Name, Origin, TypeId};
#[cfg(feature = "json")]
use crate::{
    layout::explicit,
    types::{ExplicitRecord, Member, Shape},
    units::Align,
};

/// What had been decided of a record besides its positions, for a description to bring back.
#[cfg(feature = "json")]
pub(crate) struct Decided {
    pub member_align: Option<Align>,
    pub requested_align: Option<Align>,
    pub required_align: Option<Align>,
    pub align_is_inferred: bool,
    pub microsoft_bit_fields: bool,
    pub passing_is_unknown: bool,
}

impl Context {
    /// Defines a record whose members have their positions.
    #[cfg(feature = "json")]
    pub(crate) fn restore_record(
        &mut self,
        record: TypeId,
        spec: &ExplicitRecord,
        decided: &Decided,
        members: &mut [Member],
    ) -> Result<()> {
        self.finish(record, members, |cx, kind, members| {
            let checked = explicit::check(&cx.types, kind, spec, members)?;
            Ok(Shape {
                member_align: decided.member_align.unwrap_or(checked.member_align),
                requested_align: decided.requested_align,
                required_align: decided.required_align,
                align_is_inferred: checked.align_is_inferred || decided.align_is_inferred,
                microsoft_bit_fields: decided.microsoft_bit_fields,
                passing_is_unknown: decided.passing_is_unknown,
                ..checked
            })
        })
    }

    pub(crate) fn set_record_origin(&mut self, record: TypeId, origin: Origin) {
        self.record_data(record).origin = origin;
    }

    /// Keeps a record out of the lists of named ones.
    pub(crate) fn unlist_record(&mut self, record: TypeId) {
        self.record_data(record).origin.is_unlisted = true;
    }

    /// Makes a defined union transparent, and leaves any other type as it is.
    pub(crate) fn make_transparent(&mut self, ty: TypeId) {
        if self.types.is_union(ty)
            && let Some(body) = &mut self.record_data(ty).body
        {
            body.shape.transparent = true;
        }
    }

    /// Lets `name` stand for a type, without naming that type.
    pub(crate) fn bind_alias(&mut self, name: Name, ty: TypeId) {
        self.scope.bind(name, Ordinary::Typedef(ty));
    }

    /// A typedef that the compiler knows without a declaration.
    pub(crate) fn predeclare_typedef(&mut self, name: Name, target: TypeId) -> Result<TypeId> {
        let typedef = self.types.typedef(Some(name), target, None)?;
        self.bind_alias(name, typedef);
        Ok(typedef)
    }

    /// An enumerator's type is settled only at the end of its enum.
    pub(crate) fn set_constant_type(&mut self, row: u32, ty: TypeId) {
        self.scope.constants.edit(row as usize).1 = ty;
    }

    /// Ends the scope of a name that is not a tag.
    pub(crate) fn forget(&mut self, name: Name) {
        self.scope.unbind(name);
    }

    pub(crate) fn add_parameter_names(&mut self, names: &[Option<Name>]) -> Rows {
        self.scope.parameter_names.extend(names)
    }
}
