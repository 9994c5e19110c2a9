//! Finds the definitions that a name stands for, and tells apart those whose layouts differ.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::{Arc, PoisonError};

use hashbrown::{HashMap, HashSet};

use super::digest::Digests;
use super::directory::name_hash;
use super::names::{Kind, Query, split_arguments};
use super::node::{EntryId, Node};
use super::{DebugInfo, Namesake, parallel};
use crate::error::{Error, ErrorKind, Result, error};
use crate::hints::one_slip_away;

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
    pub id: EntryId,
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

impl Digests<'_> {
    fn describe(&mut self, id: EntryId, kind: Kind, name: String) -> Result<Definition> {
        let digest = match self.of_copy(id) {
            Err(error) if error.kind() == ErrorKind::Syntax => return Err(error),
            digest => digest,
        };
        Ok(Definition { kind, name, digest, id, copies: 1, number: None })
    }

    /// Its kind, if an entry is a record with a tag, or a typedef that names one without.
    fn as_record_name(&self, id: EntryId) -> Result<Option<Kind>> {
        let head = self.reader.head(id)?;
        let is_wanted = match (head.kind, head.stands_for) {
            (Some(Kind::Typedef), Some(target)) => {
                let (record, under) = self.reader.underlying(target)?;
                under.is_record()
                    && self.reader.head(target)?.kind != Some(Kind::Typedef)
                    && self.reader.full_name(record)?.is_none()
            }
            _ => head.is_record() && !head.is_stub(),
        };
        Ok(head.kind.filter(|_| is_wanted))
    }
}

impl DebugInfo {
    fn with_hash(&self, hash: u32) -> Vec<EntryId> {
        self.directory.find(self.format.names(), hash)
    }

    /// The layouts of the types that have a name exactly, or else of those for which it is short.
    pub(super) fn definitions(&self, query: &Query<'_>, crossings: u16) -> Result<Arc<[Definition]>> {
        let (key, cache) =
            ((query.kind, query.name.to_owned()), || self.found.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(found) = cache().get(&key) {
            return Ok(found.clone());
        }
        let ids: Vec<_> = query.hashes().into_iter().flat_map(|hash| self.with_hash(hash)).collect();
        // A declaration's name is always whole.
        let is_named = |name: &str| query.is_exactly(name) || (crossings == 0 && query.is_short_for(name));
        let mut found = self.layouts_among(&ids, query, is_named, crossings)?;
        if found.is_empty() && crossings == 0 && query.name.contains('<') {
            found = self.layouts_among(&self.instances_for(query)?, query, |name| query.abbreviates(name), 0)?;
        }
        let found: Arc<[Definition]> = found.into();
        // A type that was looked for under a declaration's stricter rule may yet be found under a user's.
        if found.iter().any(|found| query.is_exactly(&found.name)) || crossings == 0 {
            cache().insert(key, found.clone());
        }
        Ok(found)
    }

    /// One definition for each own name in the binary, with that name.
    fn visit_names(&self, mut visit: impl FnMut(EntryId, Cow<'_, str>) -> Result<()>) -> Result<()> {
        let (reader, mut seen) = (self.format.reader(), HashSet::new());
        for (unit, names) in (0..).zip(self.format.names()) {
            for (&hash, &offset) in names.hashes.iter().zip(&names.offsets).filter(|pair| seen.insert(*pair.0)) {
                let id = EntryId { unit, offset };
                if let Some(name) = reader.own_name(id)?.filter(|name| name_hash(name.as_bytes()) == hash) {
                    visit(id, name)?;
                }
            }
        }
        Ok(())
    }

    /// The types whose own names are the query's, once the default arguments of templates are written out.
    fn instances_for(&self, query: &Query<'_>) -> Result<Vec<EntryId>> {
        let (own, reader, mut ids) = (Query { name: query.own_name(), ..*query }, self.format.reader(), Vec::new());
        let (template, given) = split_arguments(own.name);
        self.visit_names(|id, name| {
            if name.starts_with(template.trim()) && own.abbreviates(&name) {
                let is_whole = split_arguments(&name).1.len() == given.len();
                if is_whole || reader.required_arguments(id)? <= given.len() {
                    ids.extend(self.with_hash(name_hash(name.as_bytes())));
                }
            }
            Ok(())
        })?;
        Ok(ids)
    }

    fn layouts_among(
        &self,
        ids: &[EntryId],
        query: &Query<'_>,
        is_named: impl Fn(&str) -> bool + Sync,
        crossings: u16,
    ) -> Result<Vec<Definition>> {
        let examine = |digests: &mut Digests<'_>, index: usize| {
            let (id, head) = (ids[index], digests.reader.head(ids[index])?);
            let kind = head.kind.filter(|&kind| !head.is_stub() && query.kind.is_none_or(|wanted| wanted == kind));
            let Some((kind, name)) = kind.zip(digests.reader.full_name(id)?.filter(|name| is_named(name))) else {
                return Ok(None);
            };
            digests.forget();
            let is_opaque = head.stands_for.is_some() && digests.reader.underlying(id)?.1.is_declaration;
            Ok(Some((digests.describe(id, kind, name)?, is_opaque)))
        };
        let start = || Digests::new(self, crossings);
        let copies: Vec<_> = if crossings == 0 {
            let report = |done| self.options.report("comparing", done, ids.len());
            parallel::map(ids.len(), COPIES_FOR_A_THREAD, report, start, examine)?
        } else {
            let mut digests = start();
            (0..ids.len()).map(|index| examine(&mut digests, index)).collect::<Result<_>>()?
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
        Ok(merge(copies.into_iter().map(|copy| copy.0)))
    }

    /// Every record, once for each layout of each name.
    pub(super) fn all_records(&self) -> Result<Vec<Definition>> {
        let (names, count) = (self.format.names(), self.format.names().len());
        let examine = |(digests, seen): &mut (Digests<'_>, HashSet<_>), unit: usize| {
            let mut found = Vec::new();
            digests.forget();
            for &offset in names[unit].offsets.iter().filter(|_| !names[unit].is_borrowed) {
                let id = EntryId { unit: unit as u32, offset };
                if let Some(kind) = digests.as_record_name(id)?
                    && let Some(name) = digests.reader.full_name(id)?
                {
                    let copy = digests.describe(id, kind, name)?;
                    // Each thread goes through the units in order, so the first copy of all is among those kept.
                    if seen.insert(super::digest::hash((copy.kind, &copy.name, copy.digest.as_ref().ok()))) {
                        found.push(copy);
                    }
                }
            }
            Ok(found)
        };
        let start = || (Digests::new(self, 0), HashSet::new());
        let found = parallel::map(count, 1, |done| self.options.report("comparing", done, count), start, examine)?;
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
        let reader = self.format.reader();
        let describe = |definition: &Definition| {
            let (file, line) = reader.location(definition.id).unzip();
            Ok(Namesake {
                name: definition.spell(),
                size: reader.underlying(definition.id)?.1.size,
                file,
                line: line.unwrap_or(0),
                unit: reader.unit_name(definition.id.unit),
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
        let (id, _) = digests.reader.underlying(definition.id)?;
        match digests.reader.node(id)? {
            Node::Declaration(kind) if digests.definition(id, kind)?.is_none() => {
                let name = digests.reader.full_name(id)?.unwrap_or_default();
                Ok(self.pick(&format!("{}{name}", kind.prefix())).err())
            }
            _ => Ok(None),
        }
    }

    fn not_found(&self, query: &Query<'_>) -> Result<Error> {
        let (reader, path) = (self.format.reader(), self.path.display());
        let text = format!("{}{}", query.kind.map_or("", Kind::prefix), query.name);
        if let Some(missing) = self.format.missing_files() {
            return Ok(error!(NoDebugInfo, "`{text}` is not in the debug information that was found: {missing}"));
        }
        let message = format!("no type is named `{text}` in {path}");
        if let Some(other) = self.definitions(&Query { kind: None, ..*query }, 0)?.first() {
            return Ok(error!(NotFound, "{message}; did you mean `{}`?", other.spell()));
        }
        for id in query.hashes().into_iter().flat_map(|hash| self.with_hash(!hash)) {
            if reader.full_name(id)?.is_some_and(|name| query.is_short_for(&name)) {
                return Ok(error!(
                    Incomplete,
                    "`{text}` is declared in {path}, but its definition is not described there"
                ));
            }
        }
        let own = query.own_name();
        if !self.misses.may_search_all() {
            let name_of = |id| reader.own_name(id).ok()?;
            let near = one_slip_away(own, |other| {
                self.with_hash(name_hash(other)).into_iter().filter_map(name_of).find(|name| name.as_bytes() == other)
            });
            return Ok(Error::not_found(message, own, near));
        }
        let template = format!("{}<", own.split('<').next().unwrap_or_default());
        let (mut known, mut instances) = (Vec::new(), Vec::new());
        self.visit_names(|id, name| {
            if name.starts_with(&template) && instances.len() < LISTED {
                instances.extend(reader.full_name(id)?);
            }
            known.push(name.into_owned());
            Ok(())
        })?;
        if instances.is_empty() {
            return Ok(Error::not_found(message, own, known));
        }
        Ok(error!(NotFound, "{message}; among the instances of that template are:\n  {}", instances.join("\n  ")))
    }
}
