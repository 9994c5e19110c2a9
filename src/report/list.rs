//! Finds records by their names and by what they hold or point to.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::str::FromStr;

use anstyle::Style;
use hashbrown::HashSet;

use super::terminal::{DIM, Table};
use super::waste::Waste;
use crate::context::{Context, Record};
use crate::error::{Error, Result, error};
use crate::types::{Member, Type, TypeId, Types};

/// A shell's pattern for names, with `*`, `?` and `[a-z]`.
#[derive(Clone, Debug)]
pub struct Pattern(glob::Pattern);

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // In a path, two stars would mean any folders.
        let mut characters: Vec<_> = text.chars().collect();
        characters.dedup_by(|a, b| (*a, *b) == ('*', '*'));
        let pattern = glob::Pattern::new(&String::from_iter(characters));
        pattern.map(Self).map_err(|cause| error!(Syntax, "`{text}` is not a pattern: {}", cause.msg))
    }
}

impl Pattern {
    /// Whether it matches the whole name, with or without the keyword and a namesake's number.
    pub fn matches(&self, name: &str) -> bool {
        let tag = Context::split_tag(name).map_or(name, |(_, tag)| tag);
        [name, tag].into_iter().any(|name| self.0.matches(name) || self.0.matches(without_number(name)))
    }
}

/// `node` for `node#2` and `node~2`.
fn without_number(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix(['#', '~']).unwrap_or(name)
}

/// What comes first in a [`Listing`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ListOrder {
    /// The order of definition, in which a record follows those that it holds.
    #[default]
    Definition,
    /// The first name.
    Name,
    /// The largest record.
    Size,
    /// The record with the most holes and padding.
    Waste,
}

/// Which records to list. A record must meet every condition.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListOptions {
    /// What comes first.
    pub order: ListOrder,
    /// Its name matches this.
    pub pattern: Option<Pattern>,
    /// It holds this type by value, at any depth.
    pub contains: Option<TypeId>,
    /// One of its own members is a pointer to this type, or an array of such pointers.
    pub points_to: Option<TypeId>,
    /// The records of included files count too.
    pub wants_included: bool,
}

/// A line of a [`Listing`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed<'a> {
    /// The record.
    pub record: Record<'a>,
    /// Its name.
    pub name: String,
    /// Its holes and padding.
    pub waste: Waste,
    /// The members that hold or point to the types that were asked for.
    pub members: Vec<&'a str>,
}

/// The records that [`Context::list`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listing<'a> {
    /// In the order that was asked for.
    pub records: Vec<Listed<'a>>,
}

impl Context {
    /// Every record but the anonymous members, whose fields belong to their holders, and the compiler's own.
    pub fn standalone_records(&self) -> Vec<Record<'_>> {
        let types = self.types();
        let members = self.records().flat_map(|record| record.members());
        let held: HashSet<_> = members.filter(|it| it.name.is_none()).map(|it| types.canonical(it.ty)).collect();
        let is_built_in = |record: &Record<'_>| record.name().starts_with("struct __va_list");
        self.records().filter(|it| it.is_named() || !(held.contains(&it.ty()) || is_built_in(it))).collect()
    }

    /// The standalone records of the input itself, or all of them if it only includes other files.
    pub fn own_records(&self) -> Vec<Record<'_>> {
        let (included, own): (Vec<_>, Vec<_>) = self.standalone_records().into_iter().partition(Record::is_included);
        if own.is_empty() { included } else { own }
    }

    /// Lists the records that have names.
    pub fn list(&self, options: &ListOptions) -> Result<Listing<'_>> {
        let wanted = [(options.contains, Relation::Contains), (options.points_to, Relation::PointsTo)];
        let searches = wanted.into_iter().filter_map(|(ty, relation)| Some(Search::new(self, relation, ty?)));
        let searches = searches.collect::<Result<Vec<_>>>()?;
        let candidates = if options.wants_included { self.standalone_records() } else { self.own_records() };
        let mut records = Vec::new();
        for record in candidates.into_iter().filter(Record::is_named) {
            let name = record.name();
            if options.pattern.iter().all(|pattern| pattern.matches(&name))
                && searches.iter().all(|search| search.found.contains(&self.types().canonical(record.ty())))
            {
                let flat = self.types().flat_members(record.ty());
                let leading = flat.filter(|member| searches.iter().any(|search| search.accepts(member)));
                let members = leading.filter_map(|member| Some(self.types().names.text(member.name?))).collect();
                records.push(Listed { record, name, waste: record.waste(), members });
            }
        }
        match options.order {
            ListOrder::Definition => {}
            ListOrder::Name => {
                records.sort_by_cached_key(|it| Context::split_tag(&it.name).map_or(&*it.name, |it| it.1).to_owned())
            }
            ListOrder::Size => records.sort_by_key(|it| Reverse(it.record.layout().size)),
            ListOrder::Waste => records.sort_by_key(|it| Reverse(it.waste.hole_bits + it.waste.padding_bits)),
        }
        Ok(Listing { records })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Contains,
    PointsTo,
}

/// The records that stand in one relation to one type.
struct Search<'a> {
    types: &'a Types,
    relation: Relation,
    wanted: TypeId,
    found: HashSet<TypeId>,
}

impl<'a> Search<'a> {
    fn new(context: &'a Context, relation: Relation, wanted: TypeId) -> Result<Self> {
        let types = context.types();
        let mut search = Self { types, relation, wanted: types.check(wanted)?, found: HashSet::new() };
        // A record comes after those that it holds, so one pass reaches every depth.
        for record in context.records() {
            if record.members().iter().any(|member| search.accepts(member))
                || (relation == Relation::Contains && record.virtual_bases().iter().any(|&base| search.holds(base)))
            {
                search.found.insert(types.canonical(record.ty()));
            }
        }
        Ok(search)
    }

    fn accepts(&self, member: &Member) -> bool {
        let types = self.types;
        if self.relation == Relation::Contains {
            return !member.is_unnamed_bit_field() && self.holds(types.complete_class(member.ty));
        }
        let element = types.canonical(types.non_atomic(types.base_element(member.ty)));
        if let Type::Pointer(pointee, _) = types.get(element) {
            return self.is_wanted(pointee);
        }
        // The members of a record that has no line of its own count as its holder's, and so do a base's.
        let is_unnamed = types.naming(element).is_some_and(|naming| naming.is_untagged && naming.typedef.is_none());
        (is_unnamed || member.name.is_none() || member.role.is_base())
            && self.found.contains(&types.complete_class(element))
    }

    fn holds(&self, mut ty: TypeId) -> bool {
        while !self.is_wanted(ty) {
            match self.types.get(ty) {
                Type::Array { element: part, .. } | Type::Atomic(part) => ty = part,
                _ => return self.found.contains(&self.types.canonical(ty)),
            }
        }
        true
    }

    /// A record or an enum is wanted under any name. To ask for `pid_t`, though, is not to ask for every `int`.
    fn is_wanted(&self, mut ty: TypeId) -> bool {
        let types = self.types;
        if let Some(wanted) = types.naming(self.wanted) {
            // A unit that only declares a record cannot say which of its namesakes it means.
            let is_declared_so = |tag| {
                types.try_layout(ty).is_none() && types.names.text(tag) == without_number(types.names.text(wanted.tag))
            };
            return types.canonical(ty) == types.canonical(self.wanted)
                || types.naming(ty).is_some_and(|it| is_declared_so(it.tag));
        }
        let Some(name) = types.typedef_name(self.wanted) else { return types.are_compatible(ty, self.wanted) };
        while types.typedef_name(ty) != Some(name) {
            let (Type::Typedef(under, _) | Type::Qualified(under, _)) = types.written(ty) else { return false };
            ty = under;
        }
        true
    }
}

impl Listing<'_> {
    /// Writes a line for each record.
    pub fn write_text(&self, out: &mut impl Write, has_color: bool) -> io::Result<()> {
        let mut table = Table::new(&[true, true, true, false, false]);
        let through = if self.records.iter().any(|it| !it.members.is_empty()) { "through" } else { "" };
        table.push(DIM, &["size", "waste", "holes", "record", through]);
        for Listed { record, name, waste, members } in &self.records {
            let [size, bytes, holes] = [record.layout().size.0, waste.bytes().0, waste.holes].map(|it| it.to_string());
            table.push(Style::new(), &[&size, &bytes, &holes, name, &members.join(", ")]);
        }
        table.write(out, has_color)
    }
}
