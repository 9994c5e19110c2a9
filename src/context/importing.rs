//! The changes that importers make besides those of the public builders.

use super::{Context, Ordinary};
use crate::error::Result;
use crate::journal::Rows;
use crate::types::{Name, Origin, TypeId};

impl Context {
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
