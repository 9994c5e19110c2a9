//! Which types `__attribute__((may_alias))` takes out of type-based alias analysis.

use super::{Type, TypeId, Types};

/// How many types and members the table has at one time.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    types: usize,
    members: usize,
}

impl Types {
    pub fn extent(&self) -> Extent {
        Extent { types: self.entries.len(), members: self.members.len() }
    }

    /// Whether a type, or one that it is a name for, was declared or defined in a declaration that has `may_alias`. That
    /// may be more than the attribute applies to, which only costs an optimisation.
    pub fn may_alias(&self, mut ty: TypeId) -> bool {
        let is_marked = |row: usize, rows: fn(&Extent) -> usize| {
            let next = self.may_alias.partition_point(|(_, end)| rows(end) <= row);
            self.may_alias.get(next).is_some_and(|(start, _)| rows(start) <= row)
        };
        while !self.may_alias.is_empty() {
            match self.written(ty) {
                _ if is_marked(ty.0 as usize, |extent| extent.types) => return true,
                Type::Typedef(inner, _) | Type::Qualified(inner, _) => ty = inner,
                _ => return self.body(ty).is_some_and(|body| is_marked(body.members.range().start, |it| it.members)),
            }
        }
        false
    }
}
