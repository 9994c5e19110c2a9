//! Finds the definitions that a name stands for, and tells apart those whose layouts differ.

use std::fmt::Write;
use std::sync::{Arc, PoisonError};

use gimli::constants::*;
use hashbrown::{HashMap, HashSet};

use super::digest::Digests;
use super::index::name_hash;
use super::names::{Kind, Query, components};
use super::node::Node;
use super::reader::{Entry, Reader};
use super::units::Die;
use super::{DebugInfo, Namesake, parallel};
use crate::error::{Error, ErrorKind, Result, error};
use crate::hints::one_slip_away;
use crate::limits;
use crate::units::Bytes;

/// How many types a message lists.
const LISTED: usize = 20;

/// With fewer copies to compare than this, a thread costs more than it saves.
const COPIES_FOR_A_THREAD: usize = 64;

/// One layout that a name has.
#[derive(Clone)]
pub(super) struct Definition {
    pub kind: Kind,
    pub name: String,
    /// An error if the type has no fixed layout.
    pub digest: Result<u64>,
    /// The first copy.
    pub die: Die,
    pub copies: usize,
    /// Its place among the layouts of its name, from 1, if there are several.
    pub number: Option<usize>,
}

impl Definition {
    fn spell(&self) -> String {
        let number = self.number.map_or(String::new(), |number| format!("#{number}"));
        format!("{}{}{number}", self.kind.prefix(), self.name)
    }
}

/// Keeps the first copy of each layout, and numbers those that share a name.
fn merge(copies: impl IntoIterator<Item = Definition>) -> Vec<Definition> {
    let (mut merged, mut by_name) = (Vec::<Definition>::new(), HashMap::<_, Vec<usize>>::new());
    for copy in copies {
        let namesakes = by_name.entry((copy.kind, copy.name.replace(' ', ""))).or_default();
        match namesakes.iter().find(|&&index| merged[index].digest.as_ref().ok() == copy.digest.as_ref().ok()) {
            Some(&index) => merged[index].copies += copy.copies,
            None => {
                namesakes.push(merged.len());
                merged.push(copy);
            }
        }
    }
    for namesakes in by_name.values() {
        for (number, &index) in (1..).zip(namesakes) {
            merged[index].number = (namesakes.len() > 1).then_some(number);
        }
    }
    merged
}

impl<'a> Digests<'a> {
    /// The type under typedefs and qualifiers.
    pub fn underlying(&self, die: Die) -> Result<Entry<'a>> {
        let mut entry = self.reader.entry(die)?;
        for _ in 0..limits::TYPES {
            let is_alias = matches!(entry.tag(), DW_TAG_typedef | DW_TAG_const_type | DW_TAG_volatile_type);
            match entry.reference(if is_alias { DW_AT_type } else { DW_AT_signature })? {
                Some(next) => entry = self.reader.entry(next)?,
                None => return Ok(entry),
            }
        }
        Err(entry.damage("a type contains itself"))
    }

    fn describe(&mut self, entry: &Entry<'a>, name: String) -> Result<Definition> {
        let digest = match self.of_copy(entry) {
            Err(error) if error.kind() == ErrorKind::Syntax => return Err(error),
            digest => digest,
        };
        Ok(Definition { kind: Kind::of(entry.tag()), name, digest, die: entry.die(), copies: 1, number: None })
    }

    /// Whether an entry is a record with a tag, or a typedef that names one without.
    fn is_record_name(&self, entry: &Entry<'a>) -> Result<bool> {
        if entry.tag() != DW_TAG_typedef {
            let is_stub = entry.flag(DW_AT_declaration) || entry.value(DW_AT_signature).is_some();
            return Ok(!is_stub && entry.tag() != DW_TAG_enumeration_type);
        }
        let Some(target) = entry.reference(DW_AT_type)? else { return Ok(false) };
        let record = self.underlying(target)?;
        Ok(super::index::is_record(record.tag())
            && self.reader.entry(target)?.tag() != DW_TAG_typedef
            && self.info.full_name(&self.reader, &record)?.is_none())
    }
}

impl DebugInfo {
    fn with_hash(&self, hash: u32) -> Vec<Die> {
        self.directory.find(&self.indices, hash)
    }

    /// The layouts of the types that have a name exactly, or else of those for which it is short.
    pub(super) fn definitions(&self, query: &Query<'_>, crossings: u16) -> Result<Arc<[Definition]>> {
        let (key, cache) =
            ((query.kind, query.name.to_owned()), || self.found.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(found) = cache().get(&key) {
            return Ok(found.clone());
        }
        let dies: Vec<Die> = query.hashes().into_iter().flat_map(|hash| self.with_hash(hash)).collect();
        let examine = |digests: &mut Digests<'_>, index: usize| {
            let entry = digests.reader.entry(dies[index])?;
            let name = self.full_name(&digests.reader, &entry)?.unwrap_or_default();
            let is_stub = entry.flag(DW_AT_declaration) || entry.value(DW_AT_signature).is_some();
            // A declaration's name is always whole.
            let is_named = query.is_exactly(&name) || (crossings == 0 && query.is_short_for(&name));
            if is_stub || !is_named || query.kind.is_some_and(|kind| kind != Kind::of(entry.tag())) {
                return Ok(None);
            }
            digests.forget();
            let is_opaque = digests.underlying(entry.die())?.flag(DW_AT_declaration);
            Ok(Some((digests.describe(&entry, name)?, is_opaque)))
        };
        let start = || Digests::new(self, crossings);
        let copies: Vec<_> = if crossings == 0 {
            let report = |done| self.report("comparing", done, dies.len());
            parallel::map(dies.len(), COPIES_FOR_A_THREAD, report, start, examine)?
        } else {
            let mut digests = start();
            (0..dies.len()).map(|index| examine(&mut digests, index)).collect::<Result<_>>()?
        };
        let mut copies: Vec<_> = copies.into_iter().flatten().collect();
        if copies.iter().any(|(copy, _)| query.is_exactly(&copy.name)) {
            copies.retain(|(copy, _)| query.is_exactly(&copy.name));
        }
        // Under one name, a defined type hides one that is only declared, and as in a header a typedef hides a tag.
        let rank = |(copy, is_opaque): &(Definition, bool)| (!is_opaque, copy.kind == Kind::Typedef);
        let mut best = HashMap::<String, _>::new();
        for copy in &copies {
            let known = best.entry_ref(&copy.0.name).or_insert(rank(copy));
            *known = rank(copy).max(*known);
        }
        copies.retain(|copy| rank(copy) == best[&copy.0.name]);
        let found: Arc<[Definition]> = merge(copies.into_iter().map(|copy| copy.0)).into();
        // A type that was looked for under a declaration's stricter rule may yet be found under a user's.
        if found.iter().any(|found| query.is_exactly(&found.name)) || crossings == 0 {
            cache().insert(key, found.clone());
        }
        Ok(found)
    }

    /// Every record, once for each layout of each name.
    pub(super) fn all_records(&self) -> Result<Vec<Definition>> {
        let count = self.indices.len();
        let examine = |(digests, seen): &mut (Digests<'_>, HashSet<_>), unit: usize| {
            let mut found = Vec::new();
            digests.forget();
            for &offset in &self.indices[unit].offsets {
                let entry = digests.reader.entry(Die { unit: unit as u32, offset })?;
                if digests.is_record_name(&entry)?
                    && let Some(name) = self.full_name(&digests.reader, &entry)?
                {
                    let copy = digests.describe(&entry, name)?;
                    // Each thread goes through the units in order, so the first copy of all is among those kept.
                    if seen.insert(super::digest::hash((copy.kind, &copy.name, copy.digest.as_ref().ok()))) {
                        found.push(copy);
                    }
                }
            }
            Ok(found)
        };
        let start = || (Digests::new(self, 0), HashSet::new());
        let found = parallel::map(count, 1, |done| self.report("comparing", done, count), start, examine)?;
        Ok(merge(found.into_iter().flatten()))
    }

    /// The one definition that a user's name stands for.
    pub(super) fn pick(&self, text: &str) -> Result<Definition> {
        let query = Query::parse(text);
        let found = self.definitions(&query, 0)?;
        let is_one_name = found.iter().all(|each| each.number.is_some()) || found.len() == 1;
        match (&found[..], query.number) {
            ([], _) => Err(self.not_found(&query)?),
            ([only], None) => Ok(only.clone()),
            (_, Some(number))
                if is_one_name
                    && let [only] =
                        found.iter().filter(|each| each.number.unwrap_or(1) == number).collect::<Vec<_>>()[..] =>
            {
                Ok(only.clone())
            }
            _ => Err(self.ambiguous(text.trim(), &found)?),
        }
    }

    pub(super) fn describe(&self, definitions: &[Definition]) -> Result<Vec<Namesake>> {
        let digests = Digests::new(self, 0);
        let describe = |definition: &Definition| {
            let entry = digests.reader.entry(definition.die)?;
            let (file, line) = self.location(&digests.reader, &entry).unzip();
            let skeleton = || digests.reader.unit(*self.skeletons.get(&entry.unit.split_id()?)?).ok();
            let unit = entry.unit.own_text(DW_AT_name).or_else(|| skeleton()?.own_text(DW_AT_name));
            Ok(Namesake {
                name: definition.spell(),
                size: digests.underlying(definition.die)?.number(DW_AT_byte_size).map(Bytes),
                file,
                line: line.unwrap_or(0),
                unit: unit.map(Into::into),
                copies: definition.copies,
            })
        };
        definitions.iter().map(describe).collect()
    }

    fn ambiguous(&self, text: &str, found: &[Definition]) -> Result<Error> {
        let mut message =
            format!("`{text}` does not name one type in {}; pick one of these by its name:", self.path.display());
        for namesake in self.describe(&found[..found.len().min(LISTED)])? {
            let _ = write!(message, "\n  {namesake}");
        }
        if found.len() > LISTED {
            let _ = write!(message, "\n  and {} more", found.len() - LISTED);
        }
        Ok(Error::new(ErrorKind::Ambiguous, format_args!("{message}")))
    }

    /// Explains why a typedef has no layout, if it is of a type that its units only declare.
    pub(super) fn undefined(&self, definition: &Definition) -> Result<Option<Error>> {
        let digests = Digests::new(self, 0);
        let entry = digests.underlying(definition.die)?;
        if !matches!(digests.node(&entry)?, Node::Declaration) || digests.definition(&entry)?.is_some() {
            return Ok(None);
        }
        let name = self.full_name(&digests.reader, &entry)?.unwrap_or_default();
        Ok(self.pick(&format!("{}{name}", Kind::of(entry.tag()).prefix())).err())
    }

    fn not_found(&self, query: &Query<'_>) -> Result<Error> {
        let (reader, path) = (Reader::new(&self.units), self.path.display());
        let text = format!("{}{}", query.kind.map_or("", Kind::prefix), query.name);
        if let Some(missing) = self.missing_files() {
            return Ok(error!(NoDebugInfo, "`{text}` is not in the debug information that was found: {missing}"));
        }
        let message = format!("no type is named `{text}` in {path}");
        if let Some(other) = self.definitions(&Query { kind: None, ..*query }, 0)?.first() {
            return Ok(error!(NotFound, "{message}; did you mean `{}`?", other.spell()));
        }
        for die in query.hashes().into_iter().flat_map(|hash| self.with_hash(!hash)) {
            if self.full_name(&reader, &reader.entry(die)?)?.is_some_and(|name| query.is_short_for(&name)) {
                return Ok(error!(
                    Incomplete,
                    "`{text}` is declared in {path}, but its definition is not described there"
                ));
            }
        }
        let own = components(query.name).pop().unwrap_or_default();
        if !self.misses.may_search_all() {
            let name_of = |die| reader.entry(die).ok()?.name().ok()?;
            let near = one_slip_away(own, |other| {
                self.with_hash(name_hash(other)).into_iter().filter_map(name_of).find(|name| name.as_bytes() == other)
            });
            return Ok(Error::not_found(message, own, near));
        }
        let template = format!("{}<", own.split('<').next().unwrap_or_default());
        let (mut seen, mut known, mut instances) = (HashSet::new(), Vec::new(), Vec::new());
        for (unit, index) in (0..).zip(&self.indices) {
            for (&hash, &offset) in index.hashes.iter().zip(&index.offsets).filter(|pair| seen.insert(*pair.0)) {
                let entry = reader.entry(Die { unit, offset })?;
                let Some(name) = entry.name()?.filter(|name| name_hash(name.as_bytes()) == hash) else { continue };
                if name.starts_with(&template) && instances.len() < LISTED {
                    instances.extend(self.full_name(&reader, &entry)?);
                }
                known.push(name);
            }
        }
        if instances.is_empty() {
            return Ok(Error::not_found(message, own, known));
        }
        Ok(error!(NotFound, "{message}; among the instances of that template are:\n  {}", instances.join("\n  ")))
    }
}
