//! Reads the value of a constant. The recursion is bounded as that of writing one is.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::source::Source;
use crate::access::{Cursor, Real, ValueKind};
use crate::context::{Constant, Context, Image, Referent};
use crate::error::{Result, bail, error};
use crate::limits;
use crate::types::{Type, TypeId};

/// A constant, or as the value of a pointer, what that points to.
#[derive(Deserialize)]
pub(super) struct Typed<'a> {
    #[serde(rename = "type")]
    ty: Option<String>,
    #[serde(borrow)]
    value: Option<&'a RawValue>,
    string_length: Option<usize>,
    address_of: Option<String>,
    #[serde(default)]
    addend: i64,
}

/// What reading a value needs of the description's reader.
pub(super) trait Names<'a> {
    fn context(&mut self) -> &mut Context;
    fn source(&self) -> Source<'a>;
    fn declared_type(&mut self, name: &str) -> Result<TypeId>;
}

/// `depth` counts the literals around it.
pub(super) fn read_constant<'a>(names: &mut dyn Names<'a>, typed: &Typed<'a>, depth: u16) -> Result<Constant> {
    let (Some(ty), Some(value)) = (&typed.ty, typed.value) else { bail!(Syntax, "it needs a `type` and a `value`") };
    if depth > limits::LITERAL_DEPTH {
        bail!(Limit, "its literals point to each other deeper than the limit of {}", limits::LITERAL_DEPTH);
    }
    let ty = names.declared_type(ty)?;
    names.context().types().sized_layout(ty)?;
    let (mut image, whole) = Image::new(names.context().tables(), ty)?;
    let written = ValueReader { names, image: &mut image, depth }.read_part(&whole, value)?;
    let string_length = written.or(typed.string_length);
    if string_length.is_some() {
        code_unit_type(names.context(), ty)?;
    }
    let constant = image.finish(names.context().tables(), ty, string_length)?;
    if depth > 0 { names.context().keep_constant(constant) } else { Ok(constant) }
}

/// The elements of an array that can hold a string, or those that a pointer to one points to.
fn code_unit_type(context: &Context, ty: TypeId) -> Result<TypeId> {
    let types = context.types();
    let unit = match types.get(ty) {
        Type::Array { element, stride, .. } => Some(element).filter(|_| types.is_natural_stride(element, stride)),
        Type::Pointer(pointee, _) => Some(pointee),
        _ => None,
    };
    let unit = unit.filter(|&unit| types.integer_traits(unit).is_some_and(|(width, _)| matches!(width.0, 8 | 16 | 32)));
    unit.map(|unit| types.canonical(unit)).ok_or_else(|| error!(Invalid, "`{}` cannot hold a string", types.spell(ty)))
}

struct ValueReader<'a, 'r> {
    names: &'r mut dyn Names<'a>,
    image: &'r mut Image,
    depth: u16,
}

impl<'a> ValueReader<'a, '_> {
    /// Returns the count of code units, if the part is an array and its value a string.
    fn read_part(&mut self, part: &Cursor, raw: &'a RawValue) -> Result<Option<usize>> {
        let (source, text, tables) = (self.names.source(), raw.get(), self.names.context().tables());
        let part = &part.non_atomic(tables).unwrap_or(*part);
        let (access, name) = (part.access(tables), || tables.types.spell(part.ty));
        match (text.as_bytes()[0], access.kind) {
            (first, ValueKind::Float(format)) => {
                let number = if first == b'"' { source.parse(text)? } else { text.to_owned() };
                let real = Real::read(&number, format).ok_or_else(|| error!(Syntax, "`{}` needs a number", name()))?;
                self.image.set_float(tables, part, real, format)?;
            }
            (b'"', _) => return self.read_string(part, &source.parse::<String>(text)?),
            (b'[', _) if let Some(sequence) = part.sequence(tables) => {
                let (elements, count): (Vec<&RawValue>, _) = (source.parse(text)?, sequence.count.unwrap_or(0));
                if elements.len() as u64 > count {
                    bail!(OutOfRange, "`{}` has no room for {} elements", name(), elements.len());
                }
                for (index, raw) in (0..).zip(elements) {
                    let element = part.element(self.names.context().tables(), sequence, index);
                    self.read_part(&element, raw)?;
                }
            }
            (b'{', _) if tables.types.body(part.ty).is_some() => {
                for (name, raw) in source.parse::<BTreeMap<String, &RawValue>>(text)? {
                    let tables = self.names.context().tables();
                    let route = tables.types.names.find(&name).and_then(|name| tables.route_to(part.ty, name));
                    let route = route.ok_or_else(|| tables.no_such_field(part.ty, &name))?.into_iter();
                    let member = route.fold(*part, |holder, index| self.image.enter_member(tables, &holder, index));
                    self.read_part(&member, raw)?;
                }
            }
            (_, ValueKind::Aggregate) => bail!(Syntax, "this is no value of `{}`", name()),
            (b'{', _) => {
                let typed: Typed<'a> = source.parse(text)?;
                let referent = match &typed.address_of {
                    Some(name) => Referent::Named(name.clone()),
                    None => Referent::Literal(read_constant(self.names, &typed, self.depth + 1)?),
                };
                self.image.set_address(self.names.context().tables(), part, referent, typed.addend)?;
            }
            _ => {
                let value =
                    if access.is_signed() { text.parse().ok() } else { text.parse().ok().map(u128::cast_signed) };
                let value = value.ok_or_else(|| error!(OutOfRange, "`{}` cannot hold {text}", name()))?;
                self.image.set_integer(tables, part, value)?;
            }
        }
        Ok(None)
    }

    fn read_string(&mut self, part: &Cursor, text: &str) -> Result<Option<usize>> {
        let context = self.names.context();
        let unit = code_unit_type(context, part.ty)?;
        let units: Vec<u32> = match context.types().size(unit).0 {
            1 => text.bytes().map(u32::from).collect(),
            2 => text.encode_utf16().map(u32::from).collect(),
            _ => text.chars().map(u32::from).collect(),
        };
        let Type::Array { count, .. } = context.types().get(part.ty) else {
            let ty = context.array(unit, Some(units.len() as u64 + 1))?;
            let literal = Referent::Literal(Constant::of_string(context.tables(), ty, &units)?);
            return self.image.set_address(context.tables(), part, literal, 0).map(|()| None);
        };
        if units.len() as u64 > count.unwrap_or(0) || !part.offset.is_whole_bytes() {
            bail!(OutOfRange, "`{}` has no room for this string", context.types().spell(part.ty));
        }
        self.image.set_code_units(context.tables(), part, &units);
        Ok(Some(units.len()))
    }
}
