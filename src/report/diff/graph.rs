//! The pairs of types that are compared, and how a difference in one reaches those that use it.
//!
//! Each pair is compared once and alone, and only links to the pairs that it holds or points to. So cycles and depth
//! cost nothing more, and a second pass carries the verdicts back along the links.

use hashbrown::HashMap;

use super::Interface;
use super::calls::Callee;
use super::names::plain_name;
use super::outcome::{Change, Site, Value};
use crate::error::{Result, bail};
use crate::target::ValueKinds;
use crate::types::{Type, TypeId};

/// The changes that one member passes up from types without an entry of their own. Those can double at every level.
const NESTED_CHANGES: usize = 16;

/// The links and changes that are visited for one member.
const NESTED_STEPS: usize = 512;

/// How many times over the two sides' types may be compared. Only cycles of renamed records come near it.
const PASSES: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Verdict {
    #[default]
    Same,
    Compatible,
    Breaks,
}

pub(super) enum Finding {
    Change(Change),
    Link(Link),
}

pub(super) struct Link {
    pub site: Site,
    pub to: usize,
    /// It is there by value, and not behind a pointer.
    pub is_held: bool,
    /// It is all that is at the site, whose size is already compared.
    pub is_whole: bool,
}

/// What comparing one pair finds.
#[derive(Default)]
pub(super) struct Findings {
    pub list: Vec<Finding>,
    /// Why parts of it are not compared.
    pub omissions: Vec<String>,
    /// What has changed and does not count.
    pub notes: Vec<String>,
}

/// A pair of records, enums or function types, or a declaration.
#[derive(Default)]
pub(super) struct Node {
    /// The canonical types, unless it is a declaration.
    pub types: Option<[TypeId; 2]>,
    /// The name of its entry in the report. Without one, its changes are listed with whatever uses it.
    pub name: Option<String>,
    /// The nearest node with an entry that leads to it, or itself.
    pub owner: usize,
    /// The declaration that it was first reached from, or itself.
    pub root: usize,
    pub findings: Findings,
    pub verdict: Verdict,
}

pub(super) struct Graph<'a> {
    pub sides: [Interface<'a>; 2],
    pub nodes: Vec<Node>,
    by_types: HashMap<[TypeId; 2], usize>,
    /// For each side, the kinds of values in the types that have been asked about.
    pub value_kinds: [HashMap<TypeId, ValueKinds>; 2],
    /// The node that is being compared.
    current: usize,
}

impl Findings {
    pub fn note(&mut self, site: &Site, property: &'static str, [old, new]: [Value; 2]) {
        if old != new {
            self.push(site, property, [Some(old), Some(new)], false);
        }
    }

    pub fn push(&mut self, site: &Site, property: &'static str, values: [Option<Value>; 2], is_compatible: bool) {
        self.list.push(Finding::Change(Change { site: site.clone(), property, values, is_compatible }));
    }
}

impl<'a> Graph<'a> {
    pub fn new(sides: [Interface<'a>; 2]) -> Self {
        Self { sides, nodes: Vec::new(), by_types: HashMap::new(), value_kinds: Default::default(), current: 0 }
    }

    /// Adds a declaration, or with `types` a record or an enum that is paired by its name.
    pub fn add_root(&mut self, name: String, types: Option<[TypeId; 2]>) -> usize {
        self.current = self.nodes.len();
        self.by_types.extend(types.map(|types| (types, self.current)));
        self.nodes.push(Node { types, name: Some(name), owner: self.current, root: self.current, ..Node::default() });
        self.current
    }

    /// The node for two canonical records, enums or function types. It is compared later.
    pub fn node_for(&mut self, types: [TypeId; 2]) -> usize {
        let number = *self.by_types.entry(types).or_insert(self.nodes.len());
        if number == self.nodes.len() {
            let [old, new] = [0, 1].map(|side| self.sides[side].own_name(types[side]));
            let name = old.filter(|old| new.is_some_and(|new| plain_name(old) == plain_name(&new)));
            let Node { owner, root, .. } = self.nodes[self.current];
            let owner = if name.is_some() { number } else { owner };
            self.nodes.push(Node { types: Some(types), name, owner, root, ..Node::default() });
        }
        number
    }

    /// Compares every pair of types, those that this finds among them.
    pub fn compare_all(&mut self) -> Result<()> {
        let sizes = self.sides.map(|side| side.context.types().len() as usize + side.context.types().members.len());
        let mut allowance = PASSES * (sizes[0] + sizes[1]) + (1 << 20);
        self.current = 0;
        while let Some(node) = self.nodes.get(self.current) {
            if let Some(types) = node.types {
                let (old, mut findings) = (self.sides[0].context.types(), Findings::default());
                match old.get(types[0]) {
                    Type::Record(_) => self.records(types, &mut findings),
                    Type::Enum(_) => self.enums(types, &mut findings),
                    _ => self.signatures(types, Callee::Unknown, &mut findings),
                }
                let work = 1 + findings.list.len() + old.members_of(types[0]).len();
                let Some(rest) = allowance.checked_sub(work) else {
                    bail!(Limit, "the types pair up in more than {PASSES} ways each, which is the limit");
                };
                (allowance, self.nodes[self.current].findings) = (rest, findings);
            }
            self.current += 1;
        }
        self.settle_verdicts();
        Ok(())
    }

    /// What a link passes on of a verdict. A type with an entry shows there, and also in what holds it if it breaks.
    fn passed_on(&self, link: &Link) -> Verdict {
        match &self.nodes[link.to] {
            Node { name: None, verdict, .. } => *verdict,
            Node { verdict: Verdict::Breaks, .. } if link.is_held => Verdict::Breaks,
            _ => Verdict::Same,
        }
    }

    fn verdict_of(&self, finding: &Finding) -> Verdict {
        match finding {
            Finding::Change(Change { is_compatible: true, .. }) => Verdict::Compatible,
            Finding::Change(_) => Verdict::Breaks,
            Finding::Link(link) => self.passed_on(link),
        }
    }

    /// Leaves each node with its verdict, and with only the findings that show.
    fn settle_verdicts(&mut self) {
        let (mut users, mut pending) = (vec![Vec::new(); self.nodes.len()], Vec::new());
        for (number, node) in self.nodes.iter().enumerate() {
            for (index, finding) in node.findings.list.iter().enumerate() {
                match finding {
                    Finding::Link(link) => users[link.to].push((number, index)),
                    Finding::Change(_) => pending.push((number, index)),
                }
            }
        }
        // A verdict only rises, so each node's users are visited at most twice.
        while let Some((number, index)) = pending.pop() {
            let verdict = self.verdict_of(&self.nodes[number].findings.list[index]);
            if verdict > self.nodes[number].verdict {
                self.nodes[number].verdict = verdict;
                pending.extend(&users[number]);
            }
        }
        for number in 0..self.nodes.len() {
            let mut list = std::mem::take(&mut self.nodes[number].findings.list);
            list.retain(|finding| self.verdict_of(finding) != Verdict::Same);
            self.nodes[number].findings.list = list;
        }
    }

    /// The changes of a node, with those of the types in it that have no entry.
    pub fn changes(&self, number: usize) -> Vec<Change> {
        let mut changes = Vec::new();
        for finding in &self.nodes[number].findings.list {
            match finding {
                Finding::Change(change) => changes.push(change.clone()),
                Finding::Link(link) => self.list_nested(link, &mut changes),
            }
        }
        changes
    }

    fn list_nested(&self, first: &Link, changes: &mut Vec<Change>) {
        let start = changes.len();
        let (mut stack, mut next) = (Vec::new(), Some((first.site.clone(), first)));
        for _ in 0..NESTED_STEPS {
            match next.take() {
                Some((site, link)) if self.is_summed_up(link) => changes.push(self.contents(site, link)),
                Some((site, link)) => stack.push((site, link, self.nodes[link.to].findings.list.iter())),
                None => {}
            }
            let Some((site, link, rest)) = stack.last_mut().filter(|_| changes.len() - start < NESTED_CHANGES) else {
                break;
            };
            match rest.next() {
                Some(Finding::Change(own))
                    if link.is_whole && own.property == "bit_size" && own.site.path.is_empty() => {}
                Some(Finding::Change(own)) => changes.push(Change { site: site.then(&own.site), ..own.clone() }),
                Some(Finding::Link(inner)) => {
                    let site = site.then(&inner.site);
                    next = stack.iter().all(|open| open.1.to != inner.to).then_some((site, inner));
                }
                None => drop(stack.pop()),
            }
        }
        let is_listed = |change: &Change| !change.is_compatible || self.passed_on(first) == Verdict::Compatible;
        if !stack.is_empty() && !changes[start..].iter().any(is_listed) {
            changes.push(self.contents(first.site.clone(), first));
        }
    }

    /// Whether a link is listed as one `contents` change: it is to an entry, or holds a renamed record.
    fn is_summed_up(&self, link: &Link) -> bool {
        let Node { name, types, verdict, .. } = &self.nodes[link.to];
        let is_named_record = |side: usize| {
            let Interface { context, .. } = self.sides[side];
            types.is_some_and(|types| context.record(types[side]).is_ok_and(|record| record.is_named()))
        };
        name.is_some() || (link.is_held && *verdict == Verdict::Breaks && is_named_record(0) && is_named_record(1))
    }

    fn contents(&self, site: Site, link: &Link) -> Change {
        let Node { types, verdict, .. } = self.nodes[link.to];
        let name = |side: usize| {
            let (side, ty) = (self.sides[side], types?[side]);
            Some(Value::Text(side.own_name(ty).unwrap_or_else(|| side.context.types().spell(ty))))
        };
        // The brackets of an array of them say nothing here.
        let site = Site { path: site.path.trim_end_matches("[]").to_owned(), ..site };
        Change { site, property: "contents", values: [0, 1].map(name), is_compatible: verdict == Verdict::Compatible }
    }
}
