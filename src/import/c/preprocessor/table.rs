//! The macros that are defined, and the reading of a definition (C23 6.10.5).

use std::hash::BuildHasher;
use std::ops::Range;

use bitvec::array::BitArray;
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};

use super::lexer::{Kind, Token};
use super::text::Text;
use crate::error::{Result, bail};
use crate::target::{UNCERTAIN_MACRO, UNKNOWN_VALUE};

/// A macro whose replacement depends on where it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dynamic {
    File,
    FileName,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
    Date,
    Time,
    Timestamp,
}

const DYNAMIC: [(&str, Dynamic); 9] = [
    ("__FILE__", Dynamic::File),
    ("__FILE_NAME__", Dynamic::FileName),
    ("__BASE_FILE__", Dynamic::BaseFile),
    ("__LINE__", Dynamic::Line),
    ("__COUNTER__", Dynamic::Counter),
    ("__INCLUDE_LEVEL__", Dynamic::IncludeLevel),
    ("__DATE__", Dynamic::Date),
    ("__TIME__", Dynamic::Time),
    ("__TIMESTAMP__", Dynamic::Timestamp),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Object,
    /// The count includes the variable arguments as one.
    Function {
        parameters: u16,
        is_variadic: bool,
    },
    Dynamic(Dynamic),
    /// `_Pragma`.
    Pragma,
    /// It is defined, as what we do not know. Its replacement list may end with the least and the greatest value.
    Unknown,
    /// We do not know whether it is defined.
    Uncertain,
    /// By `#undef`, which settles even a name that we knew nothing of.
    Undefined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MacroId(pub u32);

pub(super) struct Definition {
    pub name: Token,
    /// Where its last token ends.
    pub end: u32,
    pub meaning: Meaning,
    pub body: Range<usize>,
    /// Its own expansion is being read.
    pub is_busy: bool,
}

const GLANCES: usize = 1 << 16;

/// A cheap summary of a name: its length and its two ends.
#[inline]
fn glance(name: &[u8]) -> usize {
    let [first, last] = [name.first(), name.last()].map(|end| end.map_or(0, |&letter| usize::from(letter)));
    (name.len() << 11 ^ first << 5 ^ last) % GLANCES
}

pub(super) struct Table {
    pub text: Text,
    /// In order, with those that were replaced.
    pub definitions: Vec<Definition>,
    /// All the replacement lists.
    pub bodies: Vec<Token>,
    /// Each with its name's hash.
    current: HashTable<(MacroId, u64)>,
    hasher: DefaultHashBuilder,
    /// A bit for the [`glance`] at each name in it. Most words are no macro, and are cleared without being hashed.
    glances: Box<BitArray<[usize; GLANCES / usize::BITS as usize]>>,
    /// What `#pragma push_macro` saved of each name.
    pushed: HashMap<String, Vec<Option<MacroId>>>,
}

impl std::ops::Index<MacroId> for Table {
    type Output = Definition;

    fn index(&self, id: MacroId) -> &Definition {
        &self.definitions[id.0 as usize]
    }
}

impl Table {
    pub fn new() -> Self {
        let mut table = Self {
            text: Text::default(),
            definitions: Vec::new(),
            bodies: Vec::new(),
            current: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            glances: Box::default(),
            pushed: HashMap::new(),
        };
        let dynamic = DYNAMIC.into_iter().map(|(name, which)| (name, Meaning::Dynamic(which)));
        for (name, meaning) in dynamic.chain([("_Pragma", Meaning::Pragma)]) {
            let name = table.text.add_token(Kind::Word, name);
            table.declare(name, meaning);
        }
        table
    }

    #[inline]
    pub fn find(&self, name: &[u8]) -> Option<MacroId> {
        if self.glances[glance(name)] { self.find_by_hash(name) } else { None }
    }

    fn find_by_hash(&self, name: &[u8]) -> Option<MacroId> {
        let hash = self.hasher.hash_one(name);
        let is_same = |&(id, own): &(MacroId, u64)| own == hash && &self.text.bytes()[self[id].name.range()] == name;
        self.current.find(hash, is_same).map(|entry| entry.0)
    }

    #[inline]
    pub fn find_token(&self, name: Token) -> Option<MacroId> {
        self.find(&self.text.bytes()[name.range()])
    }

    pub fn meaning(&self, name: Token) -> Option<Meaning> {
        self.find_token(name).map(|id| self[id].meaning)
    }

    pub fn body(&self, id: MacroId) -> &[Token] {
        &self.bodies[self[id].body.clone()]
    }

    /// The definition as it was written after `#define`.
    pub fn spelling(&self, id: MacroId) -> &str {
        self.text.get(self[id].name.start as usize..self[id].end as usize)
    }

    /// Makes an earlier definition the one in force.
    pub fn restore(&mut self, id: MacroId) {
        let name = self[id].name;
        self.glances.set(glance(&self.text.bytes()[name.range()]), true);
        let (hash, earlier) = (self.hasher.hash_one(&self.text.bytes()[name.range()]), self.find_token(name));
        match self.current.find_mut(hash, |entry| Some(entry.0) == earlier) {
            Some(entry) => entry.0 = id,
            None => drop(self.current.insert_unique(hash, (id, hash), |entry| entry.1)),
        }
    }

    /// Obeys `#pragma push_macro("name")` and `#pragma pop_macro("name")`, given the tokens after `#pragma`.
    pub fn push_or_pop(&mut self, tokens: &[Token]) {
        let &[action, _, name, _] = tokens else { return };
        let name = self.text.of(name).trim_matches('"');
        let current = self.find(name.as_bytes());
        match (self.text.of(action), current) {
            ("push_macro", _) => self.pushed.entry_ref(name).or_default().push(current),
            ("pop_macro", _) => match (self.pushed.get_mut(name).and_then(Vec::pop), current) {
                (Some(Some(saved)), _) => self.restore(saved),
                (Some(None), Some(current)) => _ = self.declare(self[current].name, Meaning::Undefined),
                _ => {}
            },
            _ => {}
        }
    }

    fn add(&mut self, definition: Definition) -> MacroId {
        let id = MacroId(self.definitions.len() as u32);
        self.definitions.push(definition);
        self.restore(id);
        id
    }

    /// Gives a name a meaning that has no replacement list.
    pub fn declare(&mut self, name: Token, meaning: Meaning) -> MacroId {
        self.add(Definition { name, end: name.end, meaning, body: 0..0, is_busy: false })
    }

    /// Takes the tokens after `#define`.
    pub fn define(&mut self, tokens: &[Token]) -> Result<MacroId> {
        let (&name, mut list) = match tokens.split_first() {
            Some((name, rest)) if name.kind == Kind::Word && self.text.of(*name) != "defined" => (name, rest),
            _ => bail!(Syntax, "`#define` needs the name of a macro"),
        };
        let mut parameters = HashMap::new();
        let meaning = match list.first().map(|&first| self.text.of(first)) {
            Some("(") if !list[0].follows_space => {
                let Some(close) = list.iter().position(|token| token.is(b')')) else {
                    bail!(Syntax, "the parameters of `{}` are never closed", self.text.of(name));
                };
                let is_variadic = read_parameters(&self.text, &list[1..close], &mut parameters)?;
                list = &list[close + 1..];
                Meaning::Function { parameters: parameters.len() as u16, is_variadic }
            }
            Some(UNKNOWN_VALUE) => Meaning::Unknown,
            Some(UNCERTAIN_MACRO) => Meaning::Uncertain,
            _ => Meaning::Object,
        };
        let start = self.bodies.len();
        read_replacement_list(&self.text, list, meaning, &parameters, &mut self.bodies)?;
        drop(parameters);
        let end = tokens[tokens.len() - 1].end;
        Ok(self.add(Definition { name, end, meaning, body: start..self.bodies.len(), is_busy: false }))
    }
}

/// Numbers the parameters between a definition's parentheses, and returns whether the last takes any count of arguments.
fn read_parameters<'a>(text: &'a Text, tokens: &[Token], numbers: &mut HashMap<&'a str, u16>) -> Result<bool> {
    let mut is_variadic = false;
    for parameter in tokens.split(|token| token.is(b',')).filter(|_| !tokens.is_empty()) {
        let has_dots = parameter.last().is_some_and(|&last| text.of(last) == "...");
        let name = match parameter[..parameter.len() - usize::from(has_dots)] {
            [name] if name.kind == Kind::Word && !is_variadic => text.of(name),
            [] if has_dots && !is_variadic => "__VA_ARGS__",
            _ => bail!(Syntax, "a macro's parameters are names with commas between, and perhaps a last `...`"),
        };
        is_variadic = has_dots;
        if numbers.len() == usize::from(u16::MAX) {
            bail!(Limit, "this macro has more parameters than the limit of {}", u16::MAX);
        }
        if numbers.insert(name, numbers.len() as u16).is_some() {
            bail!(Syntax, "the parameter `{name}` is named twice");
        }
    }
    Ok(is_variadic)
}

/// Adds `list` to `bodies`, with its parameters and operators marked.
fn read_replacement_list(
    text: &Text,
    list: &[Token],
    meaning: Meaning,
    parameters: &HashMap<&str, u16>,
    bodies: &mut Vec<Token>,
) -> Result<()> {
    let is_function = matches!(meaning, Meaning::Function { .. });
    let is_variadic = matches!(meaning, Meaning::Function { is_variadic: true, .. });
    // The open parentheses since `__VA_OPT__`.
    let mut depth = 0usize;
    let (mut tokens, mut previous) = (list.iter().copied().peekable(), None);
    while let Some(token) = tokens.next() {
        let kind = match token.kind {
            Kind::HashHash => Kind::Paste,
            Kind::Hash if is_function => Kind::Stringify,
            Kind::Word if is_function && let Some(&number) = parameters.get(text.of(token)) => {
                let is_operand = matches!(previous, Some(Kind::Paste | Kind::Stringify))
                    || tokens.peek().is_some_and(|next| next.kind == Kind::HashHash);
                if is_operand { Kind::RawParameter(number) } else { Kind::Parameter(number) }
            }
            Kind::Word if is_variadic && text.of(token) == "__VA_OPT__" => {
                if depth > 0 || tokens.next_if(|next| next.is(b'(')).is_none() {
                    bail!(Syntax, "`__VA_OPT__` needs parentheses, and cannot stand in another");
                }
                depth = 1;
                Kind::OptionStart
            }
            Kind::Punct(bracket @ (b'(' | b')')) if depth > 0 => {
                depth = if bracket == b'(' { depth + 1 } else { depth - 1 };
                if depth == 0 { Kind::OptionEnd } else { token.kind }
            }
            other => other,
        };
        check_neighbours(previous, Some(kind))?;
        bodies.push(Token { kind, ..token });
        previous = Some(kind);
    }
    if depth > 0 {
        bail!(Syntax, "the parenthesis of `__VA_OPT__` is never closed");
    }
    check_neighbours(previous, None)
}

/// `None` is an end of the list.
fn check_neighbours(left: Option<Kind>, right: Option<Kind>) -> Result<()> {
    match (left, right) {
        (Some(Kind::Stringify), Some(Kind::RawParameter(_) | Kind::OptionStart)) => Ok(()),
        (Some(Kind::Stringify), _) => bail!(Syntax, "in this macro, `#` is not followed by a parameter"),
        (None | Some(Kind::OptionStart), Some(Kind::Paste)) | (Some(Kind::Paste), None | Some(Kind::OptionEnd)) => {
            bail!(Syntax, "in this macro, `##` lacks an operand")
        }
        _ => Ok(()),
    }
}
