//! Chooses what is compared, pairs it by name, and gathers the entries of the report.

use hashbrown::{HashMap, HashSet};

use super::graph::{Findings, Graph, Verdict};
use super::interface::{Declarations, Declared};
use super::outcome::{Diff, Difference, Omission, Site, Status, Tally, Value};
use super::records::{Constant, compare_constants};
use super::symbols::{self, Symbol};
use super::values::Setting;
use super::{Interface, pair_by_name};
use crate::error::{Result, bail};
use crate::types::TypeId;

/// The entry for the constants of all enums without a name.
const UNNAMED_ENUMS: &str = "enum (unnamed)";

const WEAK_SYMBOLS: &str = "weak C++ symbols";
const INSTANCES: &str = "those that are gone are taken for inline functions and implicit instances of templates: \
    whether a caller relies on one, as on an `extern template`, is not known";

#[derive(Clone, Copy)]
enum Kind {
    Record,
    Enum,
    Typedef,
    Function,
    Variable,
    Soname,
}

/// Accepts the names of the declarations to compare.
type Filter<'a> = &'a dyn Fn(&str) -> bool;

struct Entry {
    kind: Kind,
    /// It lacks its changes, if it has a node.
    difference: Difference,
    node: Option<usize>,
}

pub(super) struct Entries<'a> {
    graph: Graph<'a>,
    list: Vec<Entry>,
    /// What system headers declare counts too.
    wants_all: bool,
    /// So do the inline functions and the instances of templates that only one side has.
    lists_instances: bool,
    filter: Option<Filter<'a>>,
    omissions: Vec<Omission>,
    /// Those that only one side lists, where the other need not.
    unlisted: Vec<Omission>,
    /// The old and the new type of each typedef that both sides have.
    aliases: Vec<[TypeId; 2]>,
}

fn difference(name: String, status: Status) -> Difference {
    let is_compatible = status == Status::OnlyNew;
    Difference { name, source_name: None, status, is_compatible, reached_from: None, changes: Vec::new() }
}

impl<'a> Entries<'a> {
    pub fn compare(sides: [Interface<'a>; 2], wants_all: bool, filter: Option<Filter<'a>>) -> Result<Diff> {
        let mut types = sides.map(Interface::declarations);
        let (functions, variables) = (sides.map(Interface::functions), sides.map(Interface::variables));
        // A file that only includes system headers is about them.
        let is_all_system = types.iter().all(Declarations::are_all_system)
            && functions.iter().chain(&variables).flatten().all(|symbol| symbol.is_system);
        let graph = Graph::new(sides);
        let aliases = pair_by_name(sides.map(Interface::aliases));
        let aliases = aliases.into_iter().filter_map(|(_, [old, new])| Some([old?, new?])).collect();
        let mut this = Self {
            graph,
            list: Vec::new(),
            wants_all: wants_all || is_all_system,
            lists_instances: wants_all,
            filter,
            omissions: Vec::new(),
            unlisted: Vec::new(),
            aliases,
        };
        let is_library = sides.iter().all(|side| side.exports.is_some_and(|exports| exports.is_library));
        this.add_records(types.each_mut().map(|side| std::mem::take(&mut side.records)), is_library && !wants_all);
        this.add_enums(&types);
        let is_binary = sides.map(|side| side.exports.is_some());
        this.add_symbols(Kind::Function, symbols::pair(functions, is_binary), Graph::functions);
        this.add_symbols(Kind::Variable, symbols::pair(variables, is_binary), Graph::variables);
        // A constant that one side lacks has no symbol to miss.
        let constants = pair_by_name(sides.map(Interface::static_constants)).into_iter().map(|pair| pair.1);
        let constants = constants.filter(|pair| pair.iter().all(Option::is_some)).collect();
        this.add_symbols(Kind::Variable, constants, Graph::static_constants);
        this.add_soname();
        this.add_typedefs(types.map(|side| side.typedefs));
        if filter.is_some() && this.list.is_empty() {
            bail!(NotFound, "the filter selects nothing that can be compared");
        }
        this.graph.compare_all()?;
        Ok(this.finish())
    }

    fn is_selected(&self, name: &str) -> bool {
        self.filter.is_none_or(|selects| selects(name))
    }

    fn is_wanted(&self, sides: [Option<Declared>; 2]) -> bool {
        self.wants_all || sides.iter().flatten().any(|declared| !declared.is_system)
    }

    /// Pairs records or enums by name, and then those that are left over through a typedef that names both.
    fn pair_types(&self, sides: [Vec<(String, Declared)>; 2]) -> Vec<(String, [Option<Declared>; 2])> {
        let mut pairs = pair_by_name(sides);
        let mut singles = [0, 1].map(|side| {
            let alone = pairs.iter().enumerate().filter(|(_, pair)| pair.1[1 - side].is_none());
            alone.filter_map(|(index, pair)| Some((pair.1[side]?.ty, index))).collect::<HashMap<_, _>>()
        });
        for types in &self.aliases {
            if let [Some(old), Some(new)] = [0, 1].map(|side| singles[side].get(&types[side]).copied()) {
                pairs[old].1[1] = pairs[new].1[1].take();
                singles[0].remove(&types[0]);
                singles[1].remove(&types[1]);
            }
        }
        pairs.retain(|pair| pair.1.iter().any(Option::is_some) && self.is_selected(&pair.0));
        pairs
    }

    fn add_pair(&mut self, kind: Kind, name: String, types: Option<[TypeId; 2]>) -> usize {
        let node = self.graph.add_root(name.clone(), types);
        self.list.push(Entry { kind, difference: difference(name, Status::Changed), node: Some(node) });
        node
    }

    /// Adds what only one side has, unless the other is a kind of file that need not mention it.
    fn add_single(&mut self, kind: Kind, name: String, is_old: bool) -> Option<&mut Difference> {
        let [own, other] = [is_old, !is_old].map(|is_old| self.graph.sides[usize::from(!is_old)]);
        let is_silent = match kind {
            Kind::Record => other.exports.is_some() && own.exports.is_none(),
            Kind::Enum => other.exports.is_some() || other.context.has_description(),
            Kind::Variable => other.context.has_description() && other.context.variables().next().is_none(),
            _ => false,
        };
        if is_silent {
            let reason =
                format!("it is not compared: the {} file need not describe it", if is_old { "new" } else { "old" });
            self.unlisted.push(Omission { name, reason });
            return None;
        }
        let status = if is_old { Status::OnlyOld } else { Status::OnlyNew };
        self.list.push(Entry { kind, difference: difference(name, status), node: None });
        self.list.last_mut().map(|entry| &mut entry.difference)
    }

    /// The callers of a library meet a record only through its exports, which pair it where they use it.
    fn add_records(&mut self, records: [Vec<(String, Declared)>; 2], only_where_used: bool) {
        for (name, sides) in self.pair_types(records) {
            match sides {
                _ if !self.is_wanted(sides) => {}
                [Some(_), Some(_)] if only_where_used && self.filter.is_none() => {}
                [Some(old), Some(new)] => drop(self.add_pair(Kind::Record, name, Some([old.ty, new.ty]))),
                // Which records a library describes depends on its compiler, and on what that inlined.
                _ if only_where_used || name.ends_with("__va_list_tag") => {}
                [old, _] => drop(self.add_single(Kind::Record, name, old.is_some())),
            }
        }
    }

    fn add_enums(&mut self, types: &[Declarations; 2]) {
        let sides = self.graph.sides;
        // C's enumerators share one name space, so one is the same constant in whichever enum it stands.
        let constants: [HashMap<&str, Constant>; 2] =
            [0, 1].map(|side| types[side].all_enums().flat_map(|it| sides[side].constants(it.ty)).collect());
        for (name, pair) in self.pair_types(types.each_ref().map(|side| side.enums.clone())) {
            match pair {
                _ if !self.is_wanted(pair) => {}
                [Some(old), Some(new)] => drop(self.add_pair(Kind::Enum, name, Some([old.ty, new.ty]))),
                [old, _] => {
                    let stays =
                        |(name, own): (&str, Constant)| constants[1].get(name).is_some_and(|it| it.is_same(own));
                    if let Some(single) = self.add_single(Kind::Enum, name, old.is_some()) {
                        single.is_compatible = old.is_none_or(|old| sides[0].constants(old.ty).into_iter().all(stays));
                    }
                }
            }
        }
        let unnamed = [0, 1].map(|side| {
            let wanted = types[side].unnamed_enums.iter().filter(|&&it| self.is_wanted([Some(it), None]));
            wanted
                .flat_map(|it| sides[side].constants(it.ty))
                .filter(|(name, _)| self.is_selected(name))
                .collect::<Vec<_>>()
        });
        if unnamed.iter().all(Vec::is_empty) {
            return;
        }
        let (mut findings, is_partial) =
            (Findings::default(), sides.map(|it| it.exports.is_some() || it.context.has_description()));
        for (name, _) in pair_by_name(unnamed) {
            match constants.each_ref().map(|side| side.get(name).copied()) {
                [old, new] if (old.is_none() && is_partial[0]) || (new.is_none() && is_partial[1]) => {
                    findings
                        .omissions
                        .push("not all its constants are compared: one file need not describe them".to_owned());
                }
                pair => compare_constants(name, pair, &mut findings),
            }
        }
        let node = self.add_pair(Kind::Enum, UNNAMED_ENUMS.to_owned(), None);
        self.graph.nodes[node].findings = findings;
    }

    /// The name of a typedef is nothing to a compiled caller, so one that a side lacks does not count.
    fn add_typedefs(&mut self, typedefs: [Vec<(String, Declared)>; 2]) {
        let sides = self.graph.sides;
        for (name, pair) in pair_by_name(typedefs) {
            let ([Some(old), Some(new)], true) = (pair, self.is_wanted(pair) && self.is_selected(&name)) else {
                continue;
            };
            let (types, whole, mut findings) = ([old.ty, new.ty], Site::default(), Findings::default());
            let tables = sides.map(|side| side.context.types());
            let [old_name, new_name] = [0, 1].map(|side| sides[side].own_name(tables[side].canonical(types[side])));
            let is_aligned = [0, 1].iter().any(|&side| tables[side].typedef_align(types[side]).is_some());
            // The record or the enum has an entry of its own.
            if old_name.is_some() && old_name == new_name && (!is_aligned || old_name.as_ref() == Some(&name)) {
                continue;
            }
            let node = self.add_pair(Kind::Typedef, name, None);
            if is_aligned && let [Some(old), Some(new)] = [0, 1].map(|side| tables[side].try_layout(types[side])) {
                findings.note(&whole, "align", [old, new].map(|layout| Value::Number(layout.align.bytes().0.into())));
            }
            self.graph.sized_values(types, Setting::VALUE, &whole, &mut findings);
            self.graph.nodes[node].findings = findings;
        }
    }

    fn add_symbols(
        &mut self,
        kind: Kind,
        pairs: Vec<[Option<Symbol<'a>>; 2]>,
        compare: fn(&mut Graph<'a>, [Symbol<'a>; 2], &mut Findings),
    ) {
        for pair in pairs {
            let Some(first) = pair[0].or(pair[1]) else { continue };
            if !self.wants_all && pair.iter().flatten().all(|symbol| symbol.is_system) {
                continue;
            }
            let name = first.entry_name(pair[0].is_none());
            let unversioned = name.split('@').find(|part| !part.is_empty());
            if ![Some(&*name), unversioned, first.source_name].into_iter().flatten().any(|name| self.is_selected(name))
            {
                continue;
            }
            if pair[1].is_none() && first.is_copied_by_callers {
                self.omissions.push(Omission { name: WEAK_SYMBOLS.to_owned(), reason: INSTANCES.to_owned() });
            }
            // They come and go with the level of optimisation.
            if first.is_copied_by_callers && pair.iter().any(Option::is_none) && !self.lists_instances {
                continue;
            }
            let added = if let [Some(old), Some(new)] = pair {
                let (node, mut findings) = (self.add_pair(kind, name, None), Findings::default());
                compare(&mut self.graph, [old, new], &mut findings);
                self.graph.nodes[node].findings = findings;
                self.list.last_mut().map(|entry| &mut entry.difference)
            } else {
                self.add_single(kind, name, pair[0].is_some())
            };
            if let Some(difference) = added {
                difference.source_name = first.source_name.map(str::to_owned);
                difference.is_compatible |= pair[1].is_none() && first.is_copied_by_callers;
            }
        }
    }

    /// A program asks for a library by the name that it had then. Without one, it asks for the file.
    fn add_soname(&mut self) {
        let [Some(old), Some(new)] = self.graph.sides.map(|side| side.exports) else { return };
        let names = [old, new].map(|exports| exports.soname.clone());
        let Some(name) = names.iter().flatten().next().filter(|name| self.is_selected(name)) else { return };
        let node = self.add_pair(Kind::Soname, name.clone(), None);
        if names[0] != names[1] {
            let is_compatible = names.contains(&None);
            let values = names.map(|name| name.map(Value::Text));
            self.graph.nodes[node].findings.push(&Site::default(), "name", values, is_compatible);
        }
    }

    fn finish(mut self) -> Diff {
        let (graph, mut diff) = (&self.graph, Diff::default());
        let name_of = |node: usize| graph.nodes[node].name.clone().unwrap_or_default();
        for (number, node) in graph.nodes.iter().enumerate() {
            let omission = |reason: &String| Omission { name: name_of(node.owner), reason: reason.clone() };
            self.omissions.extend(node.findings.omissions.iter().map(omission));
            diff.notes.extend(node.findings.notes.iter().map(omission));
            if let (Some(name), Some([ty, _])) = (node.name.clone().filter(|_| node.root != number), node.types) {
                let kind = if graph.sides[0].context.types().record(ty).is_some() { Kind::Record } else { Kind::Enum };
                let reached =
                    Difference { reached_from: Some(name_of(node.root)), ..difference(name, Status::Changed) };
                self.list.push(Entry { kind, difference: reached, node: Some(number) });
            }
        }
        for Entry { kind, mut difference, node } in self.list {
            let tally: &mut Tally = match kind {
                Kind::Record => &mut diff.records,
                Kind::Enum => &mut diff.enums,
                Kind::Typedef => &mut diff.typedefs,
                Kind::Function => &mut diff.functions,
                Kind::Variable => &mut diff.variables,
                Kind::Soname => &mut diff.sonames,
            };
            tally.compared += 1;
            if let Some(node) = node {
                match graph.nodes[node].verdict {
                    Verdict::Same => continue,
                    verdict => difference.is_compatible = verdict == Verdict::Compatible,
                }
                difference.changes = graph.changes(node);
            }
            tally.differences.push(difference);
        }
        let lost = graph.sides.iter().filter_map(|side| side.exports).flat_map(|exports| &exports.omissions);
        let lost =
            lost.map(|(name, why)| Omission { name: name.clone(), reason: format!("it is not compared: {why}") });
        // What one side does not list may yet have been compared where something uses it.
        let reached: HashSet<_> = graph.nodes.iter().filter_map(|node| node.name.as_ref()).collect();
        self.unlisted.retain(|omission| !reached.contains(&omission.name));
        let mut seen = HashSet::new();
        diff.not_compared =
            self.unlisted.into_iter().chain(self.omissions).chain(lost).filter(|it| seen.insert(it.clone())).collect();
        diff.notes.retain(|it| seen.insert(it.clone()));
        diff
    }
}
