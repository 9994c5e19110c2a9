//! `-funsigned-bitfields`: a bit-field is signed only if it, or its typedef, says `signed`.

use super::parser::{Parser, Span};
use super::specifiers::Specifiers;
use crate::error::{Result, error};
use crate::types::{Builtin, Type, TypeId};

impl Parser<'_> {
    /// `None` for a typedef that this text does not declare.
    fn says_signed(&self, specifiers: &Specifiers) -> Option<bool> {
        let (types, ty) = (self.cx.types(), specifiers.ty);
        let named = if let Type::Qualified(inner, _) = types.written(ty) { inner } else { ty };
        match types.written(named) {
            Type::Typedef(..) if !specifiers.is_typeof => self.signed_typedefs.get(&named).copied(),
            _ => Some(specifiers.says_signed),
        }
    }

    pub(super) fn note_signed_typedef(&mut self, typedef: TypeId, specifiers: &Specifiers) {
        if self.cx.types().facts().plain_bit_fields_are_unsigned {
            self.signed_typedefs.extend(self.says_signed(specifiers).map(|says| (typedef, says)));
        }
    }

    /// The type of a bit-field that is declared as `ty`.
    pub(super) fn bit_field_type(&mut self, ty: TypeId, specifiers: &Specifiers, span: Span) -> Result<TypeId> {
        let types = self.cx.types();
        if !types.facts().plain_bit_fields_are_unsigned {
            return Ok(ty);
        }
        let rank = match types.get(ty) {
            Type::Builtin(Builtin::Char) if types.facts().char_is_signed => Some(0),
            Type::Builtin(builtin) => Builtin::integers(true).iter().position(|&signed| signed == builtin),
            _ => None,
        };
        let Some(rank) = rank else { return Ok(ty) };
        match self.says_signed(specifiers) {
            Some(true) => Ok(ty),
            Some(false) => self.qualify(Builtin::integers(false)[rank].id(), types.qualifiers(ty), false, span),
            None => {
                let name = types.spell(ty);
                let why = "`-funsigned-bitfields` depends on whether it says `signed`";
                Err(self
                    .locate(error!(Unsupported, "declare `{name}` in this text, or include its header: {why}"), span))
            }
        }
    }
}
