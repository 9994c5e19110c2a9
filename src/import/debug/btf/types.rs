//! Answers the importer's questions about one type.

use std::borrow::Cow;

use super::table::{Entry, Table, Tag};
use super::{Btf, Unit};
use crate::error::{Error, Result, bail};
use crate::import::debug::format::{Declared, DeclaredType, Head, ReadTypes};
use crate::import::debug::names::Kind;
use crate::import::debug::node::{
    Aggregate, Array, Copying, Encoding, EntryId, Enumeration, Field, Function, Link, Node, Scalar,
};
use crate::types::{Convention, Qualifiers};
use crate::units::{Bits, Bytes};

pub(super) struct TypeReader<'a>(pub &'a Btf);

pub(super) fn kind_of(entry: &Entry<'_>) -> Option<Kind> {
    match entry.tag {
        Tag::Forward if entry.flag => Some(Kind::Union),
        Tag::Struct | Tag::Forward => Some(Kind::Struct),
        Tag::Union => Some(Kind::Union),
        Tag::Enum | Tag::Enum64 => Some(Kind::Enum),
        Tag::Typedef => Some(Kind::Typedef),
        _ => None,
    }
}

/// A declared enum is one without enumerators.
pub(super) fn is_declaration(entry: &Entry<'_>) -> bool {
    entry.tag == Tag::Forward || (kind_of(entry) == Some(Kind::Enum) && entry.count == 0)
}

/// The word that follows a `BTF_KIND_INT`.
struct Integer {
    encoding: Encoding,
    offset: Bits,
    width: Bits,
}

impl Integer {
    fn of(entry: &Entry<'_>) -> Self {
        const SIGNED: u8 = 1;
        const BOOL: u8 = 4;
        let [width, _, offset, flags] = entry.word(0).to_le_bytes();
        let encoding = match flags {
            _ if flags & BOOL != 0 => Encoding::Boolean,
            _ if flags & SIGNED != 0 => Encoding::Signed,
            _ => Encoding::Unsigned,
        };
        Self { encoding, offset: Bits(offset.into()), width: Bits(width.into()) }
    }
}

impl<'a> TypeReader<'a> {
    fn unit(&self, id: EntryId) -> &'a Unit {
        &self.0.units[id.unit as usize]
    }

    fn table(&self, id: EntryId) -> &'a Table {
        &self.unit(id).table
    }

    fn entry(&self, id: EntryId) -> Result<Entry<'a>> {
        self.table(id).entry(id.offset).ok_or_else(|| self.damage(id, "it is referred to, and does not exist"))
    }

    /// The type that `user` refers to by a number.
    fn resolve(&self, user: EntryId, number: u32) -> EntryId {
        let base = self.unit(user).base.filter(|_| number < self.table(user).ids().start);
        EntryId { unit: base.unwrap_or(user.unit), offset: number }
    }

    fn link(&self, user: EntryId, number: u32) -> Link {
        (number != 0).then(|| self.resolve(user, number))
    }

    fn scalar(&self, id: EntryId, entry: &Entry<'a>, encoding: Encoding, width: Option<Bits>) -> Result<Node<'a>> {
        let (name, size) = (self.own_name(id)?.unwrap_or("unnamed".into()), Bytes(entry.size_or_type.into()));
        Ok(Node::Scalar(Scalar { name, encoding, size, width, byte_order: None }))
    }

    fn record(&self, id: EntryId, entry: Entry<'a>, kind: Kind) -> Result<Aggregate<'a>> {
        let mut record = Aggregate::new(kind, Some(Bytes(entry.size_or_type.into())));
        // A vector is described as an array, and no alignment is recorded.
        record.copying = Some(Copying::Unknown);
        record.fields.reserve(entry.count);
        for [name, ty, place] in entry.rows() {
            let (name, ty) = (self.table(id).name(id.offset, name)?, self.resolve(id, ty));
            let (offset, width) = match entry.flag {
                true => (Bits((place & 0xff_ffff).into()), Some(Bits((place >> 24).into())).filter(|it| !it.is_zero())),
                false if self.table(id).has_narrow_integers => self.place_by_type(ty, Bits(place.into()))?,
                false => (Bits(place.into()), None),
            };
            record.fields.push(Field { width, ..Field::new(name, ty, offset) });
        }
        Ok(record)
    }

    /// Before Linux 5.0, a bit-field had an integer type of its own with its width.
    fn place_by_type(&self, ty: EntryId, offset: Bits) -> Result<(Bits, Option<Bits>)> {
        let (under, _) = self.underlying(ty)?;
        let Some(entry) = self.table(under).entry(under.offset).filter(|entry| entry.tag == Tag::Int) else {
            return Ok((offset, None));
        };
        let integer = Integer::of(&entry);
        let is_whole = integer.width == Bytes(entry.size_or_type.into()).bits() && integer.offset.is_zero();
        Ok((offset + integer.offset, Some(integer.width).filter(|_| !is_whole)))
    }

    /// A last parameter of type `void` stands for `...`.
    fn function(&self, id: EntryId, entry: Entry<'a>) -> Function {
        let mut parameters: Vec<_> = entry.rows().map(|[_, ty]| self.link(id, ty)).collect();
        let is_open = parameters.pop_if(|last| last.is_none()).is_some();
        Function::new(self.link(id, entry.size_or_type), parameters, is_open, Convention::C)
    }
}

impl<'a> ReadTypes<'a> for TypeReader<'a> {
    fn head(&self, id: EntryId) -> Result<Head> {
        if id.offset == 0 {
            return Ok(Head::default());
        }
        let entry = self.entry(id)?;
        let is_alias =
            matches!(entry.tag, Tag::Typedef | Tag::Const | Tag::Volatile | Tag::Restrict | Tag::TypeAttribute);
        let is_record = matches!(entry.tag, Tag::Struct | Tag::Union);
        let has_size = is_record || matches!(entry.tag, Tag::Int | Tag::Float | Tag::Enum | Tag::Enum64);
        Ok(Head {
            kind: kind_of(&entry),
            is_declaration: is_declaration(&entry) || (is_record && self.unit(id).is_distilled),
            stands_for: self.link(id, entry.size_or_type).filter(|_| is_alias),
            size: has_size.then_some(Bytes(entry.size_or_type.into())),
            is_c: true,
        })
    }

    fn node(&self, id: EntryId) -> Result<Node<'a>> {
        // Compilers give a member or an element this id where BTF has no kind for its type.
        if id.offset == 0 {
            bail!(Unsupported, "BTF cannot describe its type");
        }
        let entry = self.entry(id)?;
        let (to, size) = (self.link(id, entry.size_or_type), Some(Bytes(entry.size_or_type.into())));
        Ok(match (entry.tag, kind_of(&entry)) {
            (Tag::Int, _) => {
                let Integer { encoding, width, .. } = Integer::of(&entry);
                self.scalar(id, &entry, encoding, Some(width))?
            }
            (Tag::Float, _) => {
                let is_complex = self.own_name(id)?.is_some_and(|name| name.starts_with("complex"));
                self.scalar(id, &entry, if is_complex { Encoding::ComplexFloat } else { Encoding::Float }, None)?
            }
            (Tag::Pointer, _) => Node::Pointer { to, size: None, name: None },
            (Tag::Array, _) => Node::Array(Array::plain(self.resolve(id, entry.word(0)), entry.word(2).into())),
            (Tag::Typedef, _) => Node::Typedef(to, None),
            (Tag::Const, _) => Node::Qualified(to, Qualifiers::CONST),
            (Tag::Volatile, _) => Node::Qualified(to, Qualifiers::VOLATILE),
            (Tag::Restrict | Tag::TypeAttribute, _) => Node::Qualified(to, Qualifiers::default()),
            (Tag::Prototype, _) => Node::Function(self.function(id, entry)),
            (Tag::Enum | Tag::Enum64, _) if entry.size_or_type != 0 => {
                let is_signed = Some(entry.flag);
                Node::Enum(Enumeration { underlying: None, size, align: None, is_signed, byte_order: None })
            }
            (Tag::Struct | Tag::Union, Some(kind)) if !self.unit(id).is_distilled => {
                Node::Record(self.record(id, entry, kind)?)
            }
            (_, Some(kind)) => Node::Declaration(kind),
            (tag, None) => return Err(self.damage(id, &format!("a {tag:?} is used as a type"))),
        })
    }

    fn own_name(&self, id: EntryId) -> Result<Option<Cow<'a, str>>> {
        if id.offset == 0 { Ok(None) } else { self.table(id).name(id.offset, self.entry(id)?.name) }
    }

    fn full_name(&self, id: EntryId) -> Result<Option<String>> {
        Ok(self.own_name(id)?.map(Cow::into_owned))
    }

    fn enumerators(&self, id: EntryId) -> Result<Vec<(String, i128)>> {
        let entry = self.entry(id)?;
        let values: Vec<(u32, i128)> = match entry.tag {
            Tag::Enum64 => {
                entry.rows().map(|[name, low, high]| (name, i128::from(high) << 32 | i128::from(low))).collect()
            }
            _ if entry.flag => entry.rows().map(|[name, value]| (name, value.cast_signed().into())).collect(),
            _ => entry.rows().map(|[name, value]| (name, value.into())).collect(),
        };
        let mut constants = Vec::new();
        for (name, value) in values {
            constants.extend(self.table(id).name(id.offset, name)?.map(|name| (name.into_owned(), value)));
        }
        Ok(constants)
    }

    fn symbol(&self, id: EntryId) -> Result<Option<Declared>> {
        let entry = self.entry(id)?;
        let ty = match entry.tag {
            Tag::Function => match self.node(self.resolve(id, entry.size_or_type))? {
                Node::Function(function) => DeclaredType::Function(function, id.unit),
                _ => return Err(self.damage(id, "a function has no prototype")),
            },
            _ => DeclaredType::Variable(self.link(id, entry.size_or_type)),
        };
        Ok(Some(Declared { name: self.full_name(id)?, ty }))
    }

    fn damage(&self, id: EntryId, cause: &str) -> Error {
        self.table(id).damage(id.offset, cause)
    }

    fn unit_name(&self, unit: u32) -> Option<String> {
        Some(self.0.units[unit as usize].table.path.display().to_string())
    }
}
