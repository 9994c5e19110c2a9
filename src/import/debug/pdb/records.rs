//! The members of a class, a struct or a union.

use std::borrow::Cow;

use gimli::Reader as _;

use super::leaves::{Leaf, Method, Part, Tagged};
use super::table::own_name;
use super::types::TypeReader;
use crate::error::Result;
use crate::import::debug::format::{Declared, DeclaredType, ReadTypes, VirtualSlot};
use crate::import::debug::node::{Aggregate, Copying, EntryId, Field};
use crate::types::FieldRole;
use crate::units::{Bits, Bytes};

impl<'a> TypeReader<'a> {
    /// Those of a definition. Any other type has none.
    pub(super) fn parts(&self, id: EntryId) -> Result<Vec<Part<'a>>> {
        match self.leaf(id)? {
            Some(Leaf::Tagged(tagged)) => self.table(id).parts(tagged.fields),
            _ => Ok(Vec::new()),
        }
    }

    pub(super) fn record(&self, id: EntryId, tagged: &Tagged<'a>) -> Result<Aggregate<'a>> {
        let mut record = Aggregate::new(tagged.kind, Some(Bytes(tagged.size)));
        // A vector is described as an array, and no alignment is recorded.
        (record.copying, record.hides_variants) = (Some(Copying::Unknown), true);
        let entry = |offset| EntryId { offset, ..id };
        let hidden = |prefix: &str| {
            let class = own_name(tagged.name).unwrap_or_default();
            Some(Cow::Owned(format!("{prefix}{}", class.split('<').next().unwrap_or_default())))
        };
        let mut vbptr = None;
        for part in self.parts(id)? {
            let field = match part {
                Part::Member { ty, offset, name, .. } => {
                    let name = (!name.is_empty()).then(|| String::from_utf8_lossy(name));
                    let field = Field::new(name, entry(ty), Bytes(offset).bits());
                    match self.leaf(field.ty)? {
                        Some(Leaf::BitField { of, width, position }) => {
                            let (offset, width) = (field.offset + Bits(position.into()), Some(Bits(width.into())));
                            Field { ty: entry(of), offset, width, ..field }
                        }
                        _ => field,
                    }
                }
                Part::Base { ty, offset } => {
                    Field { role: FieldRole::Base, ..Field::new(None, entry(ty), Bytes(offset).bits()) }
                }
                Part::VtablePointer { ty } => Field::new(hidden("_vptr$"), entry(ty), Bits::ZERO),
                Part::VirtualBase { ty, vbptr_type, vbptr_offset, .. } => {
                    record.virtual_bases.push(entry(ty));
                    vbptr = Some((entry(vbptr_type), Bytes(vbptr_offset).bits()));
                    continue;
                }
                _ => continue,
            };
            record.fields.push(field);
        }
        if let Some((ty, offset)) = vbptr
            && !self.may_lend_vbptr(&record.fields, offset)?
        {
            let place = record.fields.iter().take_while(|field| field.offset <= offset).count();
            record.fields.insert(place, Field::new(hidden("_vbptr$"), ty, offset));
        }
        Ok(record)
    }

    /// A class shares the `vbptr` of a base that has one, as a base that is not defined may.
    fn may_lend_vbptr(&self, fields: &[Field<'a>], vbptr: Bits) -> Result<bool> {
        for base in fields.iter().filter(|field| field.role == FieldRole::Base && field.offset <= vbptr) {
            let (base, head) = self.underlying(base.ty)?;
            if head.is_declaration || self.parts(base)?.iter().any(|part| matches!(part, Part::VirtualBase { .. })) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each member function with its name.
    pub(super) fn methods(&self, class: EntryId) -> Result<Vec<(&'a [u8], Method)>> {
        let (table, mut methods) = (self.table(class), Vec::new());
        for part in self.parts(class)? {
            match part {
                Part::Method { name, method } => methods.push((name, method)),
                Part::Overloads { name, list } if let Leaf::Methods(mut rest) = table.leaf(list)? => {
                    while !rest.is_empty() {
                        methods.push((name, Method::next(&mut rest).map_err(|cause| table.damage(list, cause))?));
                    }
                }
                _ => {}
            }
        }
        Ok(methods)
    }

    /// Only a function that overrides none has its slot recorded. Overloads are told apart by their order.
    pub(super) fn introduced_functions(&self, class: EntryId) -> Result<Vec<VirtualSlot>> {
        let (mut found, scope) = (Vec::new(), self.full_name(class)?.unwrap_or_default());
        for overloads in self.methods(class)?.chunk_by(|a, b| a.0 == b.0) {
            let introduced = overloads.iter().filter_map(|(name, it)| Some((name, it.ty, it.vtable_offset?)));
            for (number, (name, ty, offset)) in introduced.enumerate() {
                let Leaf::Procedure(procedure) = self.table(class).leaf(ty)? else { continue };
                let name = String::from_utf8_lossy(name).into_owned();
                let symbol =
                    if number == 0 { format!("{scope}::{name}") } else { format!("{scope}::{name}#{}", number + 1) };
                let ty = DeclaredType::Function(self.function(class, procedure, true)?, class.unit);
                let slot = u64::from(offset) / self.pdb.pointer_size.0;
                found.push(VirtualSlot { slot, symbol, function: Declared { name: Some(name), ty } });
            }
        }
        Ok(found)
    }
}
