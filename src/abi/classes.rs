//! What the C++ ABIs add to every C one: which classes come back in memory, where `this` goes, and who destroys.

use super::value::{Classifier, Value};
use crate::error::{Result, bail};
use crate::types::{Convention, Member, Protection, Signature, Special, Triviality, TypeId};

pub(super) const PINNED: &str = "a C++ class that cannot be copied as bytes stays where it is";

impl Classifier<'_> {
    /// Refuses the conventions whose rules for C++'s types are not followed.
    pub(super) fn check_convention(&self, convention: Convention, signature: &Signature<'_>) -> Result<()> {
        let types = self.types;
        let mut parameters = signature.parameters.iter().filter_map(|&ty| types.check(ty).ok());
        let is_class = |ty| types.check(ty).is_ok_and(|ty| types.class(ty).is_some() || types.is_member_pointer(ty));
        match convention {
            Convention::Vectorcall if types.is_method(signature) || signature.values().any(is_class) => {
                bail!(
                    Unsupported,
                    "`vectorcall` is not supported for methods, classes by value and pointers to members"
                )
            }
            // GCC gives it a register, and clang does not.
            Convention::Fastcall if parameters.any(|ty| types.is_member_pointer(ty) && types.is_integer(ty)) => {
                bail!(Unsupported, "`fastcall` is not supported with a pointer to a data member")
            }
            _ => Ok(()),
        }
    }

    /// Why it is not known how a class travels, whatever the ABI.
    pub(super) fn doubt_about_parts(&self, value: &Value) -> Option<&'static str> {
        let counts = self.quirks().pinned_parts_affect_registers && !self.types.target.is_microsoft();
        (counts && self.types.properties(value.ty).holds_pinned && !self.is_pinned(value))
            .then_some("it can be copied as bytes, though a part of it cannot")
    }

    /// Why C++ has a result in the caller's memory, whatever C would do with it.
    pub(super) fn why_result_in_memory(&self, value: &Value, follows_this: bool) -> Option<&'static str> {
        match () {
            _ if self.is_pinned(value) => Some(PINNED),
            _ if !self.types.target.is_microsoft() || !self.is_class_or_struct(value.ty) => None,
            _ if follows_this => Some("under Microsoft's rules a method returns every class in memory"),
            _ if !self.is_plain_result(value.ty) => Some("Microsoft returns only a class like a C struct in registers"),
            _ => None,
        }
    }

    /// Microsoft's methods have `this` before the address of a class that they return.
    pub(super) fn has_this_first(&self, signature: &Signature<'_>) -> bool {
        let types = self.types;
        types.target.is_microsoft()
            && types.is_method(signature)
            && types.check(signature.result).is_ok_and(|result| self.is_class_or_struct(result))
    }

    /// The Itanium ABI leaves that to the caller, unless `trivial_abi` lets the object move.
    pub fn callee_destroys(&self, ty: TypeId) -> bool {
        let Some(class) = self.types.class(ty) else { return false };
        class.properties.destruction.runs_code() && (self.types.target.is_microsoft() || !self.types.is_pinned(ty))
    }

    /// Microsoft has no homogeneous aggregate with an empty base, or with code to assign it, destroy it, or construct it
    /// without arguments.
    pub(super) fn is_never_homogeneous(&self, record: &Value) -> bool {
        let types = self.types;
        let Some(class) = types.class(record.ty).filter(|_| types.target.is_microsoft()) else { return false };
        let has_code = |member: &Member| {
            let part = types.properties(types.base_element(member.ty));
            part.assignment.runs_code() || part.destruction.runs_code()
        };
        [class.traits.copy_assignment, class.traits.destructor].contains(&Special::Provided)
            || self.members(record).iter().any(has_code)
            || class.properties.has_trivial_default_constructor == Some(false)
            || types.direct_bases(record.ty).iter().any(|base| types.properties(base.ty).is_empty)
    }

    /// A pointer to a member may be stored as a struct, and is none.
    pub fn is_class_or_struct(&self, ty: TypeId) -> bool {
        self.types.record(ty).is_some() && !self.types.stores_member_pointers(ty)
    }

    /// Whether it is one of Microsoft's pointers to data members that are more than one offset.
    pub fn is_wide_data_pointer(&self, value: &Value) -> bool {
        self.types.target.is_microsoft()
            && self.types.stores_member_pointers(value.ty)
            && self.members(value).iter().all(|part| self.types.is_integer(part.ty))
    }

    /// <https://learn.microsoft.com/cpp/build/x64-calling-convention#return-values>: it has no constructor, destructor or
    /// copy assignment operator of its own, and no hidden field, reference, base or virtual function.
    fn is_plain_result(&self, ty: TypeId) -> bool {
        let Some(class) = self.types.class(ty) else { return true };
        let (traits, properties) = (&class.traits, &class.properties);
        let mut fields = self.types.members_of(ty).iter().filter(|field| !field.is_unnamed_bit_field());
        !traits.constructors().contains(&Special::Provided)
            && [properties.assignment, properties.destruction] == [Triviality::Trivial; 2]
            && self.types.direct_bases(ty).is_empty()
            && !properties.is_dynamic
            && fields.all(|field| field.protection == Protection::Public)
    }
}
