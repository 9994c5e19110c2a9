//! Digests of layouts, which tell the copies of a type in many units from other types with its name.
//!
//! A digest covers sizes, kinds of values, and members' names and positions, at every depth. It leaves out what does
//! not change a layout: typedefs, qualifiers, and the targets of pointers.

use std::hash::{BuildHasher, Hash};
use std::sync::LazyLock;

use gimli::constants::*;
use hashbrown::{DefaultHashBuilder, HashMap};

use super::DebugInfo;
use super::fingerprint::Fingerprints;
use super::names::{Kind, Query};
use super::node::{self, Link, Node};
use super::reader::{Entry, Reader, damage};
use super::units::Die;
use super::walk::Walk;
use crate::error::{Error, Result, bail};

/// How many times a layout may depend on a class that its own unit only declares.
const UNIT_CROSSINGS: u16 = 64;

pub(super) static HASHER: LazyLock<DefaultHashBuilder> = LazyLock::new(DefaultHashBuilder::default);

pub(super) fn hash(value: impl Hash) -> u64 {
    HASHER.hash_one(value)
}

pub(super) struct Digests<'a> {
    pub info: &'a DebugInfo,
    pub reader: Reader<'a>,
    done: HashMap<Die, u64>,
    fingerprints: Fingerprints,
    by_fingerprint: HashMap<u64, u64>,
    crossings: u16,
}

impl<'a> Digests<'a> {
    pub fn new(info: &'a DebugInfo, crossings: u16) -> Self {
        let (done, fingerprints, by_fingerprint) = Default::default();
        Self { info, reader: Reader::new(&info.units), done, fingerprints, by_fingerprint, crossings }
    }

    pub fn of(&mut self, die: Die) -> Result<u64> {
        self.walk(die).map(|()| self.done[&die])
    }

    /// As [`Self::of`], and much sooner for a type that an earlier unit stored in the same way.
    pub fn of_copy(&mut self, entry: &Entry<'a>) -> Result<u64> {
        let die = entry.die();
        let Some(fingerprint) = self.fingerprints.of(&entry.unit, die.offset) else { return self.of(die) };
        if let Some(&digest) = self.by_fingerprint.get(&fingerprint) {
            debug_assert!(self.of(die).ok().is_none_or(|own| own == digest), "a fingerprint left something out");
            return Ok(digest);
        }
        self.of(die).inspect(|&digest| _ = self.by_fingerprint.insert(fingerprint, digest))
    }

    /// Bounds the memory of a pass over many units.
    pub fn forget(&mut self) {
        self.done.clear();
    }

    pub fn node(&self, entry: &Entry<'a>) -> Result<Node<'a>> {
        Node::read(entry, self.info.target().byte_order())
    }

    /// The definition for a declaration, and its digest. C++ compilers describe a class in only one unit.
    pub fn definition(&self, declaration: &Entry<'a>) -> Result<Option<(Die, u64)>> {
        let Some(name) = self.info.full_name(&self.reader, declaration)? else { return Ok(None) };
        if self.crossings >= UNIT_CROSSINGS {
            bail!(Limit, "`{name}` depends on more than {UNIT_CROSSINGS} levels of classes from other units");
        }
        let query = Query { kind: Some(Kind::of(declaration.tag())), name: &name, number: None };
        let found = self.info.definitions(&query, self.crossings + 1)?;
        Ok(match &found[..] {
            [only] if query.is_exactly(&only.name) => only.digest.as_ref().ok().map(|&digest| (only.die, digest)),
            _ => None,
        })
    }

    fn part(&self, link: Link) -> u64 {
        link.map_or(0, |die| self.done[&die])
    }
}

impl<'a> Walk for Digests<'a> {
    type Key = Die;
    type Pending = (Entry<'a>, Node<'a>);

    fn is_done(&self, die: Die) -> bool {
        self.done.contains_key(&die)
    }

    fn begin(&mut self, die: Die, _: Option<&Self::Pending>) -> Result<(Self::Pending, Vec<Die>)> {
        let entry = self.reader.entry(die)?;
        let node = self.node(&entry)?;
        let parts = node.held();
        Ok(((entry, node), parts))
    }

    fn finish(&mut self, die: Die, (entry, node): Self::Pending) -> Result<()> {
        let digest = match node {
            Node::Scalar(scalar) => {
                let encoding = match scalar.encoding {
                    // Flags can change the sign of `char` from one unit to the next.
                    _ if scalar.size.0 == 1 => DW_ATE_unsigned,
                    // `char16_t` and `char32_t` are plain integers in C.
                    DW_ATE_UTF => DW_ATE_unsigned,
                    other if node::is_signed(other) => DW_ATE_signed,
                    other => other,
                };
                hash(("scalar", encoding, scalar.size, scalar.byte_order.map(|order| order as u8)))
            }
            Node::Pointer { size, .. } => hash(("pointer", size.unwrap_or(self.info.target().pointer_size()))),
            Node::Reference { .. } => hash("reference"),
            Node::MemberPointer { .. } => hash("member pointer"),
            Node::Function(_) => hash("function"),
            Node::Typedef(to, _) | Node::Qualified(to, _) | Node::Atomic(to) => self.part(to),
            Node::Unsigned(to) => hash(("unsigned", self.part(to))),
            Node::Array(array) => {
                let element = hash((self.part(array.element), array.stride, array.is_column_major));
                array.counts.iter().rev().fold(element, |inner, count| hash(("array", inner, count.unwrap_or(0))))
            }
            Node::Enum(enumeration) if let Some(size) = enumeration.size => hash(("enum", size)),
            Node::Enum(enumeration) => self.part(enumeration.underlying),
            Node::Record(record) => {
                let own = hash((Kind::of(entry.tag()), record.size, &record.selectors));
                let own = record.virtual_bases.iter().fold(own, |all, base| hash((all, self.done[base])));
                record.fields.iter().fold(own, |all, field| {
                    hash((all, &field.name, field.offset, field.width, field.role, field.variant, self.done[&field.ty]))
                })
            }
            Node::Declaration => match self.definition(&entry)? {
                Some((_, digest)) => digest,
                None => hash(("declaration", entry.name()?)),
            },
        };
        self.done.insert(die, digest);
        Ok(())
    }

    fn cycle(&self, die: Die) -> Error {
        damage(&self.info.units, die, "a type contains itself")
    }
}
