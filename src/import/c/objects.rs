//! The objects that an expression can read or take the address of: variables, functions and literals.

use super::parser::{Parser, Span};
use super::value::{self, Known, Value};
use crate::access::Cursor;
use crate::context::{Constant, Contents, Image, Referent};
use crate::error::{Result, bail, error};
use crate::types::{Name, Type, TypeId};
use crate::units::Bits;

#[derive(Clone)]
pub(super) enum Object {
    Named(Name),
    Literal(Constant),
}

impl Parser<'_> {
    /// An lvalue for a whole object, which is written at `span`.
    pub(super) fn add_object(&mut self, object: Object, ty: TypeId, span: Span) -> Value {
        Value::new(ty, Known::Inside { object: self.object_row(object, span), offset: 0 })
    }

    /// A name that comes twice in a row keeps its row, so that two addresses in it can be subtracted.
    fn object_row(&mut self, object: Object, span: Span) -> u32 {
        if !matches!((&object, self.objects.last()), (Object::Named(new), Some((Object::Named(last), _))) if new == last)
        {
            self.objects.push((object, span));
        }
        self.objects.len() as u32 - 1
    }

    pub(super) fn add_literal(&mut self, literal: Constant, span: Span) -> Value {
        self.add_object(Object::Literal(literal.clone()), literal.ty(), span)
    }

    fn not_constant(&self, object: u32) -> Known {
        Known::Unknown("is not a constant", self.objects[object as usize].1)
    }

    /// The address of an lvalue. Each thread has its own of a thread-local variable, and the loader finds a DLL's.
    pub(super) fn address_of(&self, place: Known, span: Span) -> Known {
        match place {
            Known::At(address) => Known::Int(address),
            Known::Inside { object, offset } => match self.objects[object as usize].0 {
                Object::Named(name)
                    if let Some(variable) = self.cx.declared_variable(name)
                        && (variable.attributes.thread_local || variable.attributes.dllimport) =>
                {
                    self.not_constant(object)
                }
                _ => Known::Address { object, offset },
            },
            Known::Unknown(..) => place,
            _ => Known::Unknown("is not a constant", span),
        }
    }

    /// The constant that holds an lvalue, and the lvalue's place in it.
    fn holder_of(&self, value: Value) -> Option<(Constant, Cursor)> {
        let Known::Inside { object, offset } = value.known else { return None };
        let holder = match &self.objects[object as usize].0 {
            Object::Named(name) => self.cx.object_value(self.cx.declared_variable(*name)?)?.ok()?,
            Object::Literal(literal) => literal.clone(),
        };
        // A declaration may have left it to the initialiser to give an array its size.
        let ty = if offset == 0 && self.cx.types().is_flexible_array(value.ty) { holder.ty() } else { value.ty };
        let is_volatile = self.cx.types().qualifiers(value.ty).is_volatile;
        holder.part_at(self.cx.tables(), ty, offset).filter(|_| !is_volatile).map(|part| (holder, part))
    }

    /// What an lvalue holds: a scalar's value, or else the aggregate where it is. With `bit_field`, it is that member's.
    pub(super) fn load(&mut self, value: Value, bit_field: Option<usize>) -> Known {
        let Known::Inside { object, .. } = value.known else { return value.known };
        let Some((holder, part)) = self.holder_of(value) else { return self.not_constant(object) };
        let part = bit_field.map_or(part, |index| part.member(self.cx.tables(), index));
        let (referent, offset) = match holder.contents(self.cx.tables(), &part) {
            Ok(Contents::Integer { value, .. }) => return Known::Int(value),
            Ok(Contents::Float(real, _)) => return Known::Float(real),
            Ok(Contents::Elements(_) | Contents::Members(_)) => return value.known,
            Ok(Contents::Address(address)) => (address.referent.clone(), address.addend),
            Err(_) => return self.not_constant(object),
        };
        let pointee = match referent {
            Referent::Named(name) => Object::Named(self.cx.intern_word(&name)),
            Referent::Literal(literal) => Object::Literal(literal),
        };
        Known::Address { object: self.object_row(pointee, self.objects[object as usize].1), offset }
    }

    /// The string that an array is the whole of.
    pub(super) fn string_of(&self, value: Value) -> Option<Constant> {
        let is_array = matches!(self.cx.types().get(value.ty), Type::Array { .. });
        let (holder, part) = self.holder_of(value).filter(|_| is_array)?;
        (holder.code_unit_size().is_some() && part.size == holder.whole(self.cx.tables()).size).then_some(holder)
    }

    /// Converts an rvalue to a part's type, and stores it there.
    pub(super) fn store(&mut self, image: &mut Image, part: &Cursor, value: Value, span: Span) -> Result<()> {
        let part = part.non_atomic(self.cx.tables()).unwrap_or(*part);
        let value = self.converted(value, part.ty, span)?;
        let (tables, types) = (self.cx.tables(), self.cx.types());
        let stored = match (value.known, types.float_format(part.ty)) {
            (Known::Int(int), _) => {
                let access = part.access(tables);
                image.set_integer(
                    tables,
                    &part,
                    value::wrap_to(access.value_width.min(Bits(128)), access.is_signed(), int),
                )
            }
            (Known::Float(real), Some(format)) => image.set_float(tables, &part, real, format),
            (Known::Address { object, offset }, _) => {
                let referent = match &self.objects[object as usize].0 {
                    Object::Named(name) => Referent::Named(types.names.text(*name).to_owned()),
                    Object::Literal(literal) => Referent::Literal(literal.clone()),
                };
                image.set_address(tables, &part, referent, offset)
            }
            _ if let Some((holder, from)) = self.holder_of(value) => image.copy(tables, &part, &holder, &from),
            (Known::Unknown(why, span), _) => return Err(self.unknown_value(why, span)),
            _ => Err(error!(Invalid, "this is not a constant")),
        };
        stored.map_err(|error| self.locate(error, span))
    }

    /// The value of an expression as a constant of the expression's own type, which may be an array.
    pub(super) fn constant_of(&mut self, value: Value, span: Span) -> Result<Constant> {
        let (tables, types) = (self.cx.tables(), self.cx.types());
        if let Some((holder, part)) = self.holder_of(value) {
            if types.canonical(part.ty) == types.canonical(holder.ty()) {
                return Ok(holder);
            }
            let (mut image, whole) = Image::new(tables, part.ty)?;
            return image.copy(tables, &whole, &holder, &part).and_then(|()| image.finish(tables, part.ty, None));
        }
        match value.known {
            Known::Inside { object, .. } => {
                let name = self.text_of(self.objects[object as usize].1);
                bail!(Invalid, "`{name}` is not a constant, though its address may be")
            }
            Known::Unknown(why, span) => return Err(self.unknown_value(why, span)),
            _ => {}
        }
        let (mut image, whole) = Image::new(tables, value.ty)?;
        self.store(&mut image, &whole, value, span)?;
        image.finish(self.cx.tables(), value.ty, None)
    }
}
