//! Digests of layouts, which tell the copies of a type in many units from other types with its name.
//!
//! A digest covers sizes, kinds of values, and members' names and positions, at every depth. It leaves out what does
//! not change a layout: typedefs, qualifiers, and the targets of pointers.

use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use hashbrown::{DefaultHashBuilder, HashMap};

use super::DebugInfo;
use super::format::ReadTypes;
use super::names::{Kind, Query};
use super::node::{Encoding, EntryId, Link, Node};
use super::walk::{Lacking, Walk};
use crate::error::{Error, ErrorKind, Result, bail};

/// How many times a layout may depend on a class that its own unit only declares.
const UNIT_CROSSINGS: u16 = 64;

pub(super) static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);

pub(super) fn hash(value: impl Hash) -> u64 {
    HASHER.hash_one(value)
}

pub(super) struct Digests<'a> {
    pub info: &'a DebugInfo,
    pub reader: Box<dyn ReadTypes<'a> + 'a>,
    done: HashMap<EntryId, u64>,
    by_fingerprint: HashMap<u64, u64>,
    crossings: u16,
}

impl<'a> Digests<'a> {
    pub fn new(info: &'a DebugInfo, crossings: u16) -> Self {
        let (done, by_fingerprint) = Default::default();
        Self { info, reader: info.format.reader(), done, by_fingerprint, crossings }
    }

    pub fn of(&mut self, id: EntryId) -> Result<u64> {
        self.walk(id).map(|()| self.done[&id])
    }

    /// As [`Self::of`], and much sooner for a type that an earlier unit stored in the same way.
    pub fn of_copy(&mut self, id: EntryId) -> Result<u64> {
        let Some(fingerprint) = self.reader.fingerprint(id) else { return self.of(id) };
        if let Some(&digest) = self.by_fingerprint.get(&fingerprint) {
            debug_assert!(self.of(id).ok().is_none_or(|own| own == digest), "a fingerprint left something out");
            return Ok(digest);
        }
        self.of(id).inspect(|&digest| _ = self.by_fingerprint.insert(fingerprint, digest))
    }

    /// Takes a digest that another pass has found.
    pub fn remember(&mut self, id: EntryId, digest: u64) {
        self.done.insert(id, digest);
    }

    /// Bounds the memory of a pass over many units.
    pub fn forget(&mut self) {
        self.done.clear();
    }

    /// The definition for a declaration, and its digest. C++ compilers describe a class in only one unit.
    pub fn definition(&self, declaration: EntryId, kind: Kind) -> Result<Option<(EntryId, u64)>> {
        let Some(name) = self.reader.full_name(declaration)? else { return Ok(None) };
        if self.crossings >= UNIT_CROSSINGS {
            bail!(Limit, "`{name}` depends on more than {UNIT_CROSSINGS} levels of classes from other units");
        }
        let query = Query { kind: Some(kind), name: &name, number: None };
        let found = self.info.definitions(&query, self.crossings + 1)?;
        Ok(match &found[..] {
            [only] if query.is_exactly(&only.name) => only.digest.as_ref().ok().map(|&digest| (only.id, digest)),
            _ => None,
        })
    }

    /// `void` and all the types that cannot be described have one digest.
    fn part(&self, link: Link) -> u64 {
        link.and_then(|id| self.done.get(&id).copied()).unwrap_or(0)
    }
}

impl<'a> Walk for Digests<'a> {
    type Key = EntryId;
    type Pending = Node<'a>;

    fn is_done(&self, id: EntryId) -> bool {
        self.done.contains_key(&id)
    }

    fn begin(&mut self, id: EntryId, _: Option<&Self::Pending>) -> Result<(Self::Pending, Vec<EntryId>)> {
        let node = self.reader.node(id)?;
        let parts = node.held();
        Ok((node, parts))
    }

    fn finish(&mut self, id: EntryId, node: Self::Pending, _: Lacking<EntryId>) -> Result<()> {
        let digest = match node {
            Node::Scalar(scalar) => {
                // Flags can change the sign of `char` from one unit to the next.
                let encoding = if scalar.size.0 == 1 { Encoding::Unsigned } else { scalar.encoding };
                hash(("scalar", encoding, scalar.size, scalar.byte_order.map(|order| order as u8)))
            }
            Node::Pointer { size, .. } => hash(("pointer", size.unwrap_or(self.info.target().pointer_size()))),
            Node::Reference { .. } => hash("reference"),
            Node::MemberPointer { size, .. } => hash(("member pointer", size)),
            Node::Function(_) => hash("function"),
            Node::Typedef(to, _) | Node::Qualified(to, _) | Node::Atomic(to) => self.part(to),
            Node::Unsigned(to) => hash(("unsigned", self.part(to))),
            Node::Array(array) => {
                let element = hash((self.part(array.element), array.stride, array.is_column_major));
                array.counts.iter().rev().fold(element, |inner, count| hash(("array", inner, count.unwrap_or(0))))
            }
            Node::Text(size) => hash(("text", size)),
            Node::Enum(enumeration) if let Some(size) = enumeration.size => hash(("enum", size)),
            Node::Enum(enumeration) => self.part(enumeration.underlying),
            Node::Record(record) => {
                let own = hash((record.kind, record.size, &record.selectors));
                let own = record.virtual_bases.iter().fold(own, |all, base| hash((all, self.part(Some(*base)))));
                record.fields.iter().fold(own, |all, field| {
                    hash((
                        all,
                        &field.name,
                        field.offset,
                        field.width,
                        field.role,
                        field.variant,
                        self.part(Some(field.ty)),
                    ))
                })
            }
            Node::Declaration(kind) => match self.definition(id, kind)? {
                Some((_, digest)) => digest,
                None => hash(("declaration", self.reader.own_name(id)?)),
            },
        };
        self.done.insert(id, digest);
        Ok(())
    }

    fn cycle(&self, id: EntryId) -> Error {
        self.reader.damage(id, "a type contains itself")
    }

    fn can_lack(node: &Node<'a>, error: &Error) -> bool {
        matches!(node, Node::Record(_)) && error.kind() == ErrorKind::Unsupported
    }
}
