//! C++'s references, pointers to members and `this`. Each is another name for the type that it is stored as.

use super::{Signature, Type, TypeId, Types};
use crate::error::Result;

/// How the tags of the structs for pointers to members start.
pub(crate) const MEMBER_POINTER_TAG: &str = "member$";

/// Which kind of reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReferenceKind {
    /// `T &`.
    Lvalue,
    /// `T &&`.
    Rvalue,
}

/// How much a pointer to a member of a class must hold under Microsoft's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Inheritance {
    /// `__single_inheritance`: every base is at offset 0.
    Single,
    /// `__multiple_inheritance`.
    Multiple,
    /// `__virtual_inheritance`.
    Virtual,
    /// The class is incomplete, so it may have any bases.
    Unspecified,
}

impl Inheritance {
    /// Each with the middle word of its keyword.
    pub(crate) const NAMES: [(Self, &str); 4] = [
        (Self::Single, "single"),
        (Self::Multiple, "multiple"),
        (Self::Virtual, "virtual"),
        (Self::Unspecified, "unspecified"),
    ];
}

/// A pointer to a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemberPointer {
    /// The class.
    pub class: TypeId,
    /// The type of the member, which may be a function type.
    pub member: TypeId,
    /// It changes the size only under Microsoft's rules.
    pub inheritance: Inheritance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Indirection {
    Reference(ReferenceKind),
    Member,
    /// The first parameter of a method.
    This,
}

impl Types {
    pub fn reference_kind(&self, id: TypeId) -> Option<ReferenceKind> {
        if let Some(Indirection::Reference(kind)) = self.entry(id).indirection { Some(kind) } else { None }
    }

    pub fn is_member_pointer(&self, id: TypeId) -> bool {
        self.entry(id).indirection == Some(Indirection::Member)
    }

    /// Whether it is a pointer to a member, or an array of them.
    pub fn has_member_pointer_elements(&self, mut id: TypeId) -> bool {
        while !self.is_member_pointer(id) {
            id = match self.written(id) {
                Type::Typedef(inner, _) | Type::Qualified(inner, _) | Type::Array { element: inner, .. } => inner,
                _ => return false,
            };
        }
        true
    }

    /// Whether it is the struct that some pointers to members are stored as.
    pub fn stores_member_pointers(&self, id: TypeId) -> bool {
        self.record(id).is_some_and(|record| self.names.text(record.naming.tag).starts_with(MEMBER_POINTER_TAG))
    }

    pub fn is_this(&self, id: TypeId) -> bool {
        self.entry(id).indirection == Some(Indirection::This)
    }

    pub fn is_method(&self, signature: &Signature<'_>) -> bool {
        signature.parameters.first().is_some_and(|&first| self.check(first).is_ok() && self.is_this(first))
    }

    /// What a typedef stands for, if it is not just another name for one that does.
    pub fn own_indirection(&self, id: TypeId) -> Option<Indirection> {
        let Type::Typedef(stored, _) = self.written(id) else { return None };
        self.entry(id).indirection.filter(|_| self.entry(stored).indirection.is_none())
    }

    /// What a pointer to a member was made of, under any typedefs.
    pub fn member_pointer(&self, mut id: TypeId) -> Option<MemberPointer> {
        while self.own_indirection(id).is_none() {
            let (Type::Typedef(inner, _) | Type::Qualified(inner, _)) = self.written(id) else { return None };
            id = inner;
        }
        let row = self.member_pointers.binary_search_by_key(&id, |row| row.0).ok()?;
        Some(self.member_pointers[row].1)
    }

    pub fn mark_indirection(&mut self, typedef: TypeId, kind: Indirection) {
        self.entries.edit(typedef.0 as usize).indirection = Some(kind);
    }

    /// Another name for `stored`, as C++ writes a type that `symbol` derives from `to`.
    pub fn indirection(&mut self, to: TypeId, symbol: &str, stored: TypeId, kind: Indirection) -> Result<TypeId> {
        let name = self.spell_declarator(to, symbol);
        let name = self.names.intern(&name);
        let typedef = self.typedef(Some(name), stored, None, false)?;
        self.mark_indirection(typedef, kind);
        Ok(typedef)
    }

    /// The least that Microsoft's rules allow for a class that is defined.
    pub fn inheritance(&self, mut class: TypeId) -> Option<Inheritance> {
        self.body(class)?;
        if !self.virtual_bases_of(class).is_empty() {
            return Some(Inheritance::Virtual);
        }
        loop {
            let adds_vfptr = |base| self.properties(class).is_polymorphic && !self.properties(base).is_polymorphic;
            class = match self.direct_bases(class) {
                [] => return Some(Inheritance::Single),
                [only] if !adds_vfptr(only.ty) => only.ty,
                _ => return Some(Inheritance::Multiple),
            };
        }
    }
}
