//! What the rules for classes take, and what they give back.

use crate::types::{
    Base, BaseSpec, ClassTraits, Geometry, Layout, Member, RecordKind, RecordSpec, Shape, TypeId, Virtual,
};

pub(crate) struct Description<'a> {
    pub kind: RecordKind,
    pub spec: RecordSpec,
    /// Each is a complete class, without typedefs.
    pub bases: &'a [BaseSpec],
    pub virtual_functions: &'a [Virtual],
    pub traits: ClassTraits,
    pub is_recorded: bool,
}

pub(crate) struct Arrangement {
    pub shape: Shape,
    /// The ABI's `nvsize` and `nvalign`.
    pub as_base: Layout,
    pub geometry: Geometry,
    /// In the order of declaration.
    pub direct_bases: Vec<Base>,
    /// In the order of allocation.
    pub virtual_bases: Vec<Base>,
    /// The vtable pointer at its start is in no base that is not virtual.
    pub has_own_vtable_pointer: bool,
    /// Its `vbptr` is in no base.
    pub has_own_vbptr: bool,
    /// The virtual bases that are primary bases. Each has only a vtable pointer, which is another part's too.
    pub shared_bases: hashbrown::HashSet<TypeId>,
}

impl Description<'_> {
    /// The types of its bases and its fields.
    pub(super) fn parts(&self, fields: &[Member]) -> impl Iterator<Item = TypeId> {
        self.bases.iter().map(|base| base.ty).chain(fields.iter().map(|field| field.ty))
    }

    pub(super) fn non_virtual_bases(&self) -> impl Iterator<Item = TypeId> {
        self.bases.iter().filter(|base| !base.is_virtual).map(|base| base.ty)
    }

    /// Its direct bases, out of all that have been placed.
    pub(super) fn direct_bases(&self, non_virtual: &[Base], virtual_bases: &[Base]) -> Vec<Base> {
        let all = non_virtual.iter().chain(virtual_bases);
        let placed: hashbrown::HashMap<_, _> = all.map(|base| ((base.ty, base.is_virtual()), *base)).collect();
        self.bases.iter().map(|base| placed[&(base.ty, base.is_virtual)]).collect()
    }
}
