//! A list of leaves by their indices, and the index of its names.

use std::borrow::Cow;
use std::fmt::Display;
use std::path::PathBuf;

use gimli::Reader as _;
use hashbrown::HashSet;

use super::leaves::{self, FIRST_INDEX, Index, Leaf, Part, Tagged, next_record, slice};
use crate::error::{Error, Result};
use crate::import::debug::binary::{Data, damaged};
use crate::import::debug::digest::hash;
use crate::import::debug::directory::{UnitNames, name_hash};
use crate::import::debug::names::components;

pub(super) struct Table {
    pub path: PathBuf,
    records: Data,
    /// Where each leaf starts.
    starts: Vec<u32>,
    /// CodeView has its typedefs among the symbols. Here they have the indices after the last leaf.
    typedefs: Vec<(Index, Box<[u8]>)>,
    /// Each definition after the hash of its [key](Tagged::key), in order.
    definitions: Vec<(u64, Index)>,
}

/// A type's name with its scopes. Compilers make one up for a type that has none.
pub(super) fn full_name(recorded: &[u8]) -> Option<Cow<'_, str>> {
    const ANONYMOUS_NAMESPACE: &str = "`anonymous namespace'";
    let name = String::from_utf8_lossy(recorded);
    let own = components(&name).pop()?;
    if own.is_empty() || ["<unnamed-", "<anonymous-", "__unnamed"].iter().any(|start| own.starts_with(start)) {
        return None;
    }
    Some(match name.contains(ANONYMOUS_NAMESPACE) {
        true => name.replace(ANONYMOUS_NAMESPACE, "(anonymous namespace)").into(),
        false => name,
    })
}

pub(super) fn own_name(recorded: &[u8]) -> Option<String> {
    components(&full_name(recorded)?).pop().map(str::to_owned)
}

impl Table {
    pub fn new(path: PathBuf, records: Data) -> Result<Self> {
        let (mut rest, mut starts) = (slice(&records), Vec::new());
        while !rest.is_empty() {
            starts.push((records.len() - rest.len()) as u32);
            next_record(&mut rest).map_err(|_| damaged(&path, "its last CodeView type is cut short"))?;
        }
        Ok(Self { path, records, starts, typedefs: Vec::new(), definitions: Vec::new() })
    }

    pub fn leaf_indices(&self) -> std::ops::Range<Index> {
        FIRST_INDEX..FIRST_INDEX + self.starts.len() as Index
    }

    /// Adds the typedefs, and returns all that has a name. A symbol that only repeats a type's own name is no typedef.
    pub fn index(&mut self, typedefs: Vec<(Index, &[u8])>) -> Result<UnitNames> {
        let mut seen = HashSet::new();
        for (ty, name) in typedefs.into_iter().filter(|&typedef| seen.insert(typedef)) {
            if !matches!(self.leaf(ty), Ok(Leaf::Tagged(tagged)) if tagged.name == name) {
                self.typedefs.push((ty, name.into()));
            }
        }
        let (mut names, mut definitions) = (UnitNames::default(), Vec::new());
        for index in FIRST_INDEX..self.leaf_indices().end + self.typedefs.len() as Index {
            if self.record(index).is_some_and(|(kind, _)| !leaves::is_named(kind)) {
                continue;
            }
            let (name, is_declaration) = match self.leaf(index)? {
                Leaf::Tagged(Tagged { name, key, is_forward, .. }) => {
                    definitions.extend((!is_forward).then(|| (hash(key), index)));
                    (name, is_forward)
                }
                Leaf::Typedef { name, .. } => (name, false),
                _ => continue,
            };
            if let Some(name) = own_name(name) {
                names.add(name_hash(name.as_bytes()), is_declaration, index);
            }
        }
        definitions.sort_unstable();
        self.definitions = definitions;
        Ok(names)
    }

    fn record(&self, index: Index) -> Option<(u16, leaves::Slice<'_>)> {
        let start = *self.starts.get(index.checked_sub(FIRST_INDEX)? as usize)?;
        next_record(&mut slice(&self.records[start as usize..])).ok()
    }

    pub fn leaf(&self, index: Index) -> Result<Leaf<'_>> {
        if let Some((kind, record)) = self.record(index) {
            return Leaf::read(kind, record).map_err(|cause| self.damage(index, cause));
        }
        let typedef = index.checked_sub(self.leaf_indices().end).and_then(|at| self.typedefs.get(at as usize));
        let (of, name) = typedef.ok_or_else(|| self.damage(index, "it is referred to, and does not exist"))?;
        Ok(Leaf::Typedef { of: *of, name })
    }

    /// The entries of a list of fields, which is empty if its index is zero.
    pub fn parts(&self, mut list: Index) -> Result<Vec<Part<'_>>> {
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        while list != 0 {
            let index = std::mem::take(&mut list);
            let (Leaf::Fields(mut rest), true) = (self.leaf(index)?, seen.insert(index)) else {
                return Err(self.damage(index, "it is used as a list of fields, and is none or has no end"));
            };
            while !rest.is_empty() {
                match Part::next(&mut rest).map_err(|cause| self.damage(index, cause))? {
                    Part::Continued(next) => list = next,
                    Part::Other => {}
                    part => parts.push(part),
                }
            }
        }
        Ok(parts)
    }

    /// Those that a forward reference may mean. Several units of C can each have their own, and a linker keeps them all.
    pub fn definitions_of(&self, forward: &Tagged<'_>) -> Result<Vec<(Index, Tagged<'_>)>> {
        let wanted = hash(forward.key);
        let rest = &self.definitions[self.definitions.partition_point(|row| row.0 < wanted)..];
        let mut found = Vec::new();
        for &(_, index) in rest.iter().take_while(|row| row.0 == wanted) {
            if let Leaf::Tagged(tagged) = self.leaf(index)?
                && (tagged.kind, tagged.key) == (forward.kind, forward.key)
            {
                found.push((index, tagged));
            }
        }
        Ok(found)
    }

    pub fn damage(&self, index: Index, cause: impl Display) -> Error {
        damaged(&self.path, format_args!("the CodeView type {index:#x}: {cause}"))
    }
}
