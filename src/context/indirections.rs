//! Building C++'s references, pointers to members and methods.

use super::Context;
use crate::error::{Result, bail};
use crate::types::{
    Builtin, Convention, ExplicitField, ExplicitRecord, Indirection, Inheritance, MEMBER_POINTER_TAG, MemberPointer,
    RecordKind, ReferenceKind, Signature, Type, TypeId,
};
use crate::units::{Align, Bits};

impl Context {
    /// A reference. It is another name for a pointer, and keeps a class that holds it from being POD or assigned.
    pub fn reference(&mut self, referent: TypeId, kind: ReferenceKind) -> Result<TypeId> {
        if self.types.is_void(self.types.check(referent)?) || self.types.reference_kind(referent).is_some() {
            bail!(Invalid, "there is no reference to `{}`", self.types.spell(referent));
        }
        self.transaction(|cx| {
            let (pointer, symbol) = (cx.pointer(referent)?, if kind == ReferenceKind::Lvalue { "&" } else { "&&" });
            cx.types.indirection(referent, symbol, pointer, Indirection::Reference(kind))
        })
    }

    /// Makes a new typedef of a pointer a reference.
    #[cfg(feature = "dwarf")]
    pub(crate) fn mark_reference(&mut self, typedef: TypeId, kind: ReferenceKind) {
        self.types.mark_indirection(typedef, Indirection::Reference(kind));
    }

    /// Which kind of reference a type is, under any typedefs.
    pub fn reference_kind(&self, ty: TypeId) -> Result<Option<ReferenceKind>> {
        Ok(self.types.reference_kind(self.types.check(ty)?))
    }

    /// A pointer to a member of `class` that has the type `member`, which may be a function type. It is another name for
    /// an integer or a struct.
    ///
    /// Under Microsoft's rules its size depends on `inheritance`. `None` takes the least that the class allows, which
    /// must then be defined.
    pub fn member_pointer(
        &mut self,
        class: TypeId,
        member: TypeId,
        inheritance: Option<Inheritance>,
    ) -> Result<TypeId> {
        self.target().check_has_classes()?;
        let (class, member) = (self.types.check(class)?, self.types.check_whole(member)?);
        let Some(record) = self.types.record(class) else {
            bail!(Invalid, "`{}` is not a class, so nothing points to its members", self.types.spell(class));
        };
        if self.types.is_void(member) || self.types.reference_kind(member).is_some() {
            bail!(Invalid, "there is no pointer to a member of the type `{}`", self.types.spell(member));
        }
        let name = self.types.synonym(record.naming).and_then(|it| self.types.typedef_name(it));
        let mut symbol = format!("{}::*", self.types.names.text(name.unwrap_or(record.naming.tag)));
        let least = self.types.inheritance(class);
        if self.target().is_microsoft() {
            match (inheritance, least) {
                (None, None) => bail!(
                    Incomplete,
                    "the size of a pointer to a member of `{}` depends on its bases: define it, or give its inheritance",
                    self.types.spell(class)
                ),
                (Some(given), Some(least)) if given < least => {
                    bail!(Invalid, "the bases of `{}` need more than that inheritance", self.types.spell(class))
                }
                // Types of different sizes need different names.
                (Some(given), _) if Some(given) != least => {
                    symbol = format!("__{}_inheritance {symbol}", Inheritance::NAMES[given as usize].1);
                }
                _ => {}
            }
        }
        let inheritance = inheritance.or(least).unwrap_or(Inheritance::Unspecified);
        self.transaction(|cx| {
            let stored = cx.member_pointer_storage(matches!(cx.types.get(member), Type::Function(_)), inheritance)?;
            let ty = cx.types.indirection(member, &symbol, stored, Indirection::Member)?;
            cx.types.member_pointers.push((ty, MemberPointer { class, member, inheritance }));
            Ok(ty)
        })
    }

    /// What [`Self::member_pointer`] made a type of.
    pub fn as_member_pointer(&self, ty: TypeId) -> Result<Option<MemberPointer>> {
        Ok(self.types.member_pointer(self.types.check(ty)?))
    }

    /// The type of a method of `class`, which may be qualified or incomplete. It has `this` before the signature's
    /// parameters, and on 32-bit x86 Windows `thiscall` in place of [`Convention::C`].
    ///
    /// For a method that is declared `__cdecl` there, set the convention of this type's signature back to that.
    pub fn method_type(&mut self, class: TypeId, signature: Signature<'_>) -> Result<TypeId> {
        self.target().check_has_classes()?;
        let is_thiscall = signature.convention == Convention::C
            && !signature.is_variadic
            && self.target().class_facts().methods_are_thiscall;
        let convention = if is_thiscall { Convention::Thiscall } else { signature.convention };
        self.transaction(|cx| {
            let parameters = [&[cx.this_pointer(class)?], signature.parameters].concat();
            cx.function_type(Signature { convention, ..signature.with_parameters(&parameters) })
        })
    }

    /// Whether a type is that of a method, whose first parameter is `this`.
    pub fn is_method(&self, ty: TypeId) -> bool {
        self.types.signature(ty).is_some_and(|signature| self.types.is_method(&signature))
    }

    pub(crate) fn this_pointer(&mut self, class: TypeId) -> Result<TypeId> {
        if self.types.record(self.types.check(class)?).is_none() {
            bail!(Invalid, "`{}` is not a class, so it has no methods", self.types.spell(class));
        }
        let pointer = self.pointer(class)?;
        self.types.indirection(class, "*this", pointer, Indirection::This)
    }

    fn member_pointer_storage(&mut self, is_function: bool, inheritance: Inheritance) -> Result<TypeId> {
        let (int, word) = (Builtin::Int.id(), self.integer(self.target().pointer_size().bits(), true)?);
        // The Itanium ABI, 2.3.
        if !self.target().is_microsoft() {
            let fields = [("pointer", word), ("adjustment", word)];
            return if is_function { self.member_pointer_record(&fields, None) } else { Ok(word) };
        }
        let first = if is_function { ("pointer", self.pointer(Builtin::Void.id())?) } else { ("offset", int) };
        let others = [
            ("adjustment", is_function && inheritance >= Inheritance::Multiple),
            ("vbptr_offset", inheritance == Inheritance::Unspecified),
            ("vbtable_offset", inheritance >= Inheritance::Virtual),
        ];
        let fields: Vec<_> = [first].into_iter().chain(others.iter().filter(|it| it.1).map(|it| (it.0, int))).collect();
        // On x86 each of these is aligned to 8, though its size may be 12.
        let align = (self.target().pointer_size().0 == 4).then_some(Align::of(8));
        // A call treats even a lone pointer to a member function as an aggregate.
        match fields.len() {
            1 if !is_function => Ok(int),
            count => self.member_pointer_record(&fields, align.filter(|_| count > 1)),
        }
    }

    /// All pointers with these fields share one record.
    fn member_pointer_record(&mut self, fields: &[(&str, TypeId)], align: Option<Align>) -> Result<TypeId> {
        let tag = format!("{MEMBER_POINTER_TAG}{}{}", fields[0].0, fields.len());
        if let Some(record) = self.try_find_type(&tag).filter(|&record| self.types.body(record).is_some()) {
            return Ok(record);
        }
        let (mut placed, mut end) = (Vec::new(), Bits::ZERO);
        for &(name, ty) in fields {
            placed.push(ExplicitField::new(name, ty, end, self.types.size(ty).bits()));
            end += self.types.size(ty).bits();
        }
        let natural = self.types.known_layout(fields[0].1).align;
        let spec =
            ExplicitRecord { align: align.or(Some(natural)), ..ExplicitRecord::new(end.bytes_up().align_up(natural)) };
        let record =
            self.try_find_type(&tag).map_or_else(|| self.declare_record(RecordKind::Struct, Some(&tag)), Ok)?;
        self.unlist_record(record);
        self.define_explicit_record(record, &spec, &placed).map(|()| record)
    }
}
