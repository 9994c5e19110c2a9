//! What a C++ class declares besides its fields, in any format.

use hashbrown::HashMap;

use super::node::EntryId;
use crate::types::{ClassTraits, Protection, Special};

#[derive(Default)]
pub(super) struct Declarations {
    /// The direct ones, in order.
    pub bases: Vec<DeclaredBase>,
    /// Their order is not recorded, and would decide that of the virtual bases.
    pub is_order_unknown: bool,
    /// Each signature, with whether the function is pure.
    pub virtual_functions: Vec<(String, bool)>,
    pub special_members: Vec<MemberFunction>,
    /// The fields that are not public, by their names.
    pub protections: HashMap<String, Protection>,
}

pub(super) struct DeclaredBase {
    pub ty: EntryId,
    pub is_virtual: bool,
    /// For a virtual one, where its table has its offset.
    pub entry_offset: Option<i64>,
}

#[derive(Clone, Copy)]
pub(super) struct MemberFunction {
    pub kind: SpecialKind,
    /// One that is implicit is listed only if the compiler wrote code for it.
    pub special: Special,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpecialKind {
    DefaultConstructor,
    OtherConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

impl Declarations {
    /// `unmarked` is what a function counts as that could be `= default`, and is not said to be.
    pub fn traits(&self, unmarked: Special) -> ClassTraits {
        let mut traits = ClassTraits::default();
        for &MemberFunction { kind, special } in &self.special_members {
            let slot = match kind {
                SpecialKind::DefaultConstructor => &mut traits.default_constructor,
                SpecialKind::OtherConstructor => &mut traits.other_constructors,
                SpecialKind::CopyConstructor => &mut traits.copy_constructor,
                SpecialKind::MoveConstructor => &mut traits.move_constructor,
                SpecialKind::CopyAssignment => &mut traits.copy_assignment,
                SpecialKind::MoveAssignment => &mut traits.move_assignment,
                SpecialKind::Destructor => &mut traits.destructor,
            };
            *slot = (*slot).max(if kind == SpecialKind::OtherConstructor { special } else { special.min(unmarked) });
            // Code in an implicit constructor is for a default member initializer, or for a part that is not POD either.
            if (kind, special) == (SpecialKind::DefaultConstructor, Special::Implicit) {
                traits.pod = Some(false);
            }
        }
        traits
    }
}
