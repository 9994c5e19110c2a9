//! One side of a comparison, and the declarations that it has.

use hashbrown::HashSet;

use super::records::Constant;
use crate::context::{Context, Record};
use crate::import::Exports;
use crate::types::{Type, TypeId};
use crate::units::Bytes;

/// What a header declares or a binary exports.
#[derive(Clone, Copy, Debug)]
pub struct Interface<'a> {
    pub(super) context: &'a Context,
    pub(super) exports: Option<&'a Exports>,
}

/// A record, an enum or a typedef.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub ty: TypeId,
    pub is_system: bool,
}

/// The types that one side has in their own right, by their names.
#[derive(Default)]
pub(super) struct Declarations {
    pub records: Vec<(String, Declared)>,
    pub enums: Vec<(String, Declared)>,
    pub unnamed_enums: Vec<Declared>,
    pub typedefs: Vec<(String, Declared)>,
}

impl<'a> Interface<'a> {
    /// All that a context declares.
    pub fn declared(context: &'a Context) -> Self {
        Self { context, exports: None }
    }

    /// The exports of a binary, and the context that they were imported into.
    pub fn exported(context: &'a Context, exports: &'a Exports) -> Self {
        Self { context, exports: Some(exports) }
    }

    /// The name of a record or an enum that has one, as a tag or from a typedef.
    pub(super) fn own_name(self, ty: TypeId) -> Option<String> {
        let types = self.context.types();
        let naming = types.naming(ty).filter(|naming| !naming.is_untagged || naming.typedef.is_some())?;
        Some(types.spell(naming.typedef.unwrap_or(ty)))
    }

    /// Whether it is C, or was built with the builders. Other inputs say less of a symbol.
    pub(super) fn is_header(self) -> bool {
        self.exports.is_none() && !self.context.has_description()
    }

    pub(super) fn marks_atomics(self) -> bool {
        self.exports.is_none_or(|exports| exports.marks_atomics)
    }

    /// Whether a record that is only declared may have a definition which the binary's code depends on.
    pub(super) fn lacks_definition(self, record: TypeId) -> bool {
        self.exports.is_some_and(|exports| exports.undefined.contains(&record))
    }

    /// The canonical type of each typedef, by its name.
    pub(super) fn aliases(self) -> Vec<(&'a str, TypeId)> {
        let (types, scope) = (self.context.types(), self.context.scope());
        let named = (0..types.len()).map(TypeId).filter_map(|ty| Some((types.typedef_name(ty)?, ty)));
        let current = named.filter(|&(name, ty)| scope.typedef(name) == Some(ty));
        current.map(|(name, ty)| (types.names.text(name), types.canonical(ty))).collect()
    }

    pub(super) fn size_of(self, ty: TypeId) -> Option<Bytes> {
        let types = self.context.types();
        Some(types.try_layout(ty).filter(|_| !types.is_flexible_array(ty))?.size)
    }

    pub(super) fn constants(self, ty: TypeId) -> Vec<(&'a str, Constant)> {
        let size = self.context.types().size(ty).bits();
        let constants = self.context.enumerators(ty).into_iter().flatten();
        constants.map(|(name, value)| (name, Constant(value, size))).collect()
    }

    pub(super) fn declarations(self) -> Declarations {
        let (types, scope, mut found) = (self.context.types(), self.context.scope(), Declarations::default());
        for record in self.context.records().filter(Record::is_named) {
            let declared = Declared { ty: types.canonical(record.ty()), is_system: record.is_from_system_header() };
            found.records.push((record.name(), declared));
        }
        // Which typedefs and enums a binary describes depends on its code, so they count only where something uses them.
        if self.exports.is_some() {
            return found;
        }
        let system: HashSet<_> = scope.type_origins.iter().filter(|row| row.1.is_system).map(|row| row.0).collect();
        for ty in (0..types.len()).map(TypeId) {
            let declared = Declared { ty, is_system: system.contains(&ty) };
            match (types.written(ty), types.typedef_name(ty)) {
                (Type::Enum(_), _) if types.try_layout(ty).is_some() => match self.own_name(ty) {
                    Some(name) => found.enums.push((name, declared)),
                    None => found.unnamed_enums.push(declared),
                },
                (Type::Typedef(..), Some(name)) if scope.typedef(name) == Some(ty) => {
                    found.typedefs.push((types.names.text(name).to_owned(), declared));
                }
                _ => {}
            }
        }
        found
    }
}

impl Declarations {
    pub fn all_enums(&self) -> impl Iterator<Item = &Declared> {
        self.enums.iter().map(|named| &named.1).chain(&self.unnamed_enums)
    }

    pub fn are_all_system(&self) -> bool {
        let others = self.records.iter().chain(&self.typedefs).map(|named| &named.1);
        others.chain(self.all_enums()).all(|declared| declared.is_system)
    }
}
