//! The changes that importers make besides those of the public builders.

use super::{Context, ImporterState, Ordinary};
use crate::error::{Error, Result};
use crate::journal::Rows;
use crate::types::{Convention, Name, Origin, PointerWidth, TypeId};
use crate::units::Align;
#[cfg(feature = "json")]
use crate::{
    layout::explicit,
    types::{ExplicitRecord, Member, Shape},
};

/// What had been decided of a record besides its positions, for a description to bring back.
#[cfg(feature = "json")]
pub(crate) struct Decided {
    pub member_align: Option<Align>,
    pub requested_align: Option<Align>,
    pub required_align: Option<Align>,
    pub msvc: crate::types::MsvcTraits,
    pub align_is_inferred: bool,
    pub microsoft_bit_fields: bool,
    pub passing_is_unknown: bool,
    pub doubt: crate::types::Doubt,
}

impl Context {
    /// The name for a word of the input, which the importer has checked.
    pub(crate) fn intern_word(&mut self, word: &str) -> Name {
        self.types.names.intern(word)
    }

    pub(crate) fn warn(&mut self, warning: Error) {
        self.warnings.push(warning);
    }

    pub(crate) fn warnings_mut(&mut self) -> &mut [Error] {
        &mut self.warnings
    }

    /// Notes a file that a line marker names.
    pub(crate) fn add_source_file(&mut self, path: &str) -> Name {
        let file = self.types.names.intern(path);
        self.source_files.insert(file);
        file
    }

    #[cfg(feature = "json")]
    pub(crate) fn macro_slot(&self) -> Option<&dyn ImporterState> {
        self.macros.as_deref()
    }

    pub(crate) fn macro_slot_mut(&mut self) -> &mut Option<Box<dyn ImporterState>> {
        &mut self.macros
    }

    /// Notes where an enum or a typedef is defined.
    pub(crate) fn add_type_origin(&mut self, ty: TypeId, origin: Origin) {
        self.scope.type_origins.push((ty, origin));
    }

    /// A pointer that may be `__ptr32` or `__ptr64`.
    pub(crate) fn sized_pointer(&mut self, pointee: TypeId, width: PointerWidth) -> Result<TypeId> {
        self.types.pointer(pointee, width)
    }

    /// A vector of as many lanes as the input asks for, so that an error can repeat the count.
    pub(crate) fn wide_vector(&mut self, element: TypeId, count: u64) -> Result<TypeId> {
        self.types.vector(element, count, false)
    }

    /// A vector that `ext_vector_type` made.
    pub(crate) fn extended_vector(&mut self, element: TypeId, count: u64) -> Result<TypeId> {
        self.types.vector(element, count, true)
    }

    /// A type with an alignment attribute of its own.
    pub(crate) fn aligned(&mut self, ty: TypeId, align: Align) -> Result<TypeId> {
        self.types.typedef(None, ty, Some(align), true)
    }

    /// An array's element whose `_Atomic` stands in that array's declaration, as a qualifier.
    pub(crate) fn with_atomic_qualifier(&mut self, element: TypeId) -> Result<TypeId> {
        self.types.with_atomic_qualifier(element)
    }

    /// What an array or a function becomes as a parameter or a value.
    pub(crate) fn decayed(&mut self, ty: TypeId) -> Result<TypeId> {
        self.types.decayed(ty)
    }

    /// Gives a function type another convention. Any other type stays as it is.
    pub(crate) fn with_convention(&mut self, ty: TypeId, convention: Convention) -> Result<TypeId> {
        self.types.with_convention(ty, convention)
    }

    /// Runs `read`, which adds a JSON description, as a transaction.
    #[cfg(feature = "json")]
    pub(crate) fn read_description(&mut self, read: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.transaction(read)?;
        self.has_description = true;
        Ok(())
    }

    /// The type that came from debug information with this hash of what makes it itself.
    #[cfg(feature = "dwarf")]
    pub(crate) fn imported(&self, identity: u64) -> Option<TypeId> {
        self.imported.get(&identity).copied()
    }

    #[cfg(feature = "dwarf")]
    pub(crate) fn add_imported(&mut self, types: impl IntoIterator<Item = (u64, TypeId)>) {
        self.imported.extend(types);
    }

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
                msvc: decided.msvc,
                align_is_inferred: checked.align_is_inferred || decided.align_is_inferred,
                microsoft_bit_fields: decided.microsoft_bit_fields,
                passing_is_unknown: decided.passing_is_unknown,
                doubt: decided.doubt,
                ..checked
            })
        })
    }

    /// Brings back what a description says of a declared function besides what the builders take.
    #[cfg(feature = "json")]
    pub(crate) fn restore_function(&mut self, name: &str, change: impl FnOnce(&mut super::Declaration)) -> Result<()> {
        self.function_row(name).map(|row| self.change_function(row, change))
    }

    /// As [`Self::restore_function`], for a variable.
    #[cfg(feature = "json")]
    pub(crate) fn restore_variable(&mut self, name: &str, change: impl FnOnce(&mut super::VariableData)) {
        if let Some(Ordinary::Variable(row)) = self.types.names.find(name).and_then(|name| self.scope.ordinary(name)) {
            change(self.scope.variables.edit(row as usize));
        }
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
        let typedef = self.types.typedef(Some(name), target, None, false)?;
        self.bind_alias(name, typedef);
        self.add_type_origin(typedef, Origin { is_unlisted: true, ..Origin::default() });
        Ok(typedef)
    }

    /// An enumerator's type is settled only at the end of its enum.
    pub(crate) fn set_constant_type(&mut self, row: u32, ty: TypeId) {
        self.scope.constants.edit(row as usize).ty = ty;
    }

    /// Ends the scope of a name that is not a tag.
    pub(crate) fn forget(&mut self, name: Name) {
        self.scope.unbind(name);
    }

    pub(crate) fn add_parameter_names(&mut self, names: &[Option<Name>]) -> Rows {
        self.scope.parameter_names.extend(names)
    }
}
