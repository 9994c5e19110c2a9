//! What a C++ class declares besides its fields: its bases, its virtual functions and its special members.

use super::leaves::{Leaf, Method, Part, Pointer, PointerMode};
use super::table::own_name;
use super::types::TypeReader;
use crate::error::Result;
use crate::import::debug::classes::{Declarations, DeclaredBase, MemberFunction, SpecialKind};
use crate::import::debug::format::ReadTypes;
use crate::import::debug::node::EntryId;
use crate::types::{Protection, Special};

/// The size of an entry of a `vbtable`.
const ENTRY: i64 = 4;

impl TypeReader<'_> {
    pub(super) fn read_declarations(&self, class: EntryId) -> Result<Option<Declarations>> {
        let Some(Leaf::Tagged(tagged)) = self.leaf(class)? else { return Ok(None) };
        let (mut found, mut has_indirect_bases) = (Declarations::default(), false);
        let base = |offset, entry_offset: Option<_>| DeclaredBase {
            ty: EntryId { offset, ..class },
            is_virtual: entry_offset.is_some(),
            entry_offset,
        };
        for part in self.parts(class)? {
            match part {
                Part::Base { ty, .. } => found.bases.push(base(ty, None)),
                Part::VirtualBase { is_direct: false, .. } => has_indirect_bases = true,
                Part::VirtualBase { ty, slot, .. } => {
                    found.bases.push(base(ty, Some(ENTRY.wrapping_mul(slot.cast_signed()))))
                }
                Part::Member { attributes, name, .. } if attributes.protection() != Protection::Public => {
                    found.protections.insert(String::from_utf8_lossy(name).into_owned(), attributes.protection());
                }
                _ => {}
            }
        }
        // MSVC lists the virtual bases last, wherever they were declared among those that bring in others.
        let is_virtual = |base: &DeclaredBase| base.is_virtual;
        found.is_order_unknown =
            has_indirect_bases && found.bases.iter().any(is_virtual) && !found.bases.iter().all(is_virtual);
        let constructor = own_name(tagged.name).unwrap_or_default();
        for (name, method) in self.methods(class)?.into_iter().filter(|it| !it.1.attributes.is_generated()) {
            let name = String::from_utf8_lossy(name);
            self.add_function(
                class,
                constructor.split('<').next() == name.split('<').next(),
                &name,
                method,
                &mut found,
            )?;
        }
        Ok(Some(found))
    }

    fn add_function(
        &self,
        class: EntryId,
        is_constructor: bool,
        name: &str,
        method: Method,
        found: &mut Declarations,
    ) -> Result<()> {
        let entry = |offset| EntryId { offset, ..class };
        let Some(Leaf::Procedure(procedure)) = self.leaf(entry(method.ty))? else { return Ok(()) };
        if method.attributes.is_virtual() {
            // A PDB has each list of parameters once, so its index stands for it.
            let is_const = match self.leaf(entry(procedure.this))? {
                Some(Leaf::Pointer(this)) => {
                    matches!(self.leaf(entry(this.to))?, Some(Leaf::Modifier { is_const: true, .. }))
                }
                _ => false,
            };
            let signature = format!("{name}({:#x}){}", procedure.arguments, if is_const { " const" } else { "" });
            found.virtual_functions.push((signature, method.attributes.is_pure()));
        }
        if !(is_constructor || name.starts_with('~') || name == "operator=") {
            return Ok(());
        }
        let moves = match self.function(class, procedure, false)?.parameters[..] {
            [Some(only)] => self.reference_to(class, only)?.map(|symbol| symbol == "&&"),
            _ => None,
        };
        let kind = match (is_constructor, moves) {
            _ if name.starts_with('~') => SpecialKind::Destructor,
            (true, None) => SpecialKind::OtherConstructor,
            (true, Some(false)) => SpecialKind::CopyConstructor,
            (true, Some(true)) => SpecialKind::MoveConstructor,
            (false, Some(false)) => SpecialKind::CopyAssignment,
            (false, Some(true)) => SpecialKind::MoveAssignment,
            (false, None) => return Ok(()),
        };
        found.special_members.push(MemberFunction { kind, special: Special::Provided });
        Ok(())
    }

    /// The symbol of a reference to `class`.
    fn reference_to(&self, class: EntryId, ty: EntryId) -> Result<Option<&'static str>> {
        let Some(Leaf::Pointer(Pointer { to, mode: PointerMode::Reference(symbol), .. })) = self.leaf(ty)? else {
            return Ok(None);
        };
        let (referent, _) = self.underlying(EntryId { offset: to, ..class })?;
        Ok((self.full_name(referent)? == self.full_name(class)?).then_some(symbol))
    }
}
