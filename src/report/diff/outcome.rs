//! What a comparison finds.

use crate::units::{Bits, ByteOrder};

/// All that differs between two interfaces.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Diff {
    /// The structs and unions that have names.
    pub records: Tally,
    /// The enums that have names, and one entry for the constants of all others.
    pub enums: Tally,
    /// The typedefs that both sides have.
    pub typedefs: Tally,
    /// The functions.
    pub functions: Tally,
    /// The variables.
    pub variables: Tally,
    /// The name of a shared library, if either side has one.
    pub sonames: Tally,
    /// What could not be compared.
    pub not_compared: Vec<Omission>,
    /// What has changed and does not count, though it may matter to a caller: the sign of an integer, for one.
    pub notes: Vec<Omission>,
}

/// The outcome for one kind of declaration.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// How many were looked at.
    pub compared: u64,
    /// Those that differ, in the old side's order.
    pub differences: Vec<Difference>,
}

/// A declaration that differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// Its name. That of a symbol which is not its name's default version ends in `@VERSION`.
    pub name: String,
    /// Its name in the source, if `name` is mangled.
    pub source_name: Option<String>,
    /// Which sides have it.
    pub status: Status,
    /// It cannot break a caller that was built for the old side.
    pub is_compatible: bool,
    /// For a type that counts only because something leads to it, the first declaration that does.
    pub reached_from: Option<String>,
    /// What differs, if both sides have it.
    pub changes: Vec<Change>,
}

/// Which sides have a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Both.
    Changed,
    /// It is removed.
    OnlyOld,
    /// It is added.
    OnlyNew,
}

/// One property that differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// Where in the declaration.
    pub site: Site,
    /// One of the names that docs/diff.md lists.
    pub property: &'static str,
    /// What it is on the old side and on the new. `None` is for a side that lacks the field or the constant.
    pub values: [Option<Value>; 2],
    /// It cannot break a caller that was built for the old side.
    pub is_compatible: bool,
}

/// A place in a declaration.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Site {
    /// In a function: 0 for the result, and from 1 for the parameters.
    pub position: Option<usize>,
    /// The name of that parameter.
    pub parameter_name: Option<String>,
    /// The path from there. `[]` is an element or what a pointer points to, and `(parameter 1)` is that of a callback.
    pub path: String,
}

/// What a property is on one side.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A size.
    Size(Bits),
    /// An offset.
    Offset(Bits),
    /// An alignment in bytes, a count, an index or the value of an enumerator.
    Number(i128),
    /// Yes or no.
    Flag(bool),
    /// A byte order.
    Order(ByteOrder),
    /// A field's type and offset.
    Field(String, Bits),
    /// A name, or words for people.
    Text(String),
}

/// Something that could not be compared, or that does not count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Omission {
    /// The declaration that it is part of.
    pub name: String,
    /// What is not compared and why, in words for people.
    pub reason: String,
}

impl Diff {
    fn differences(&self) -> impl Iterator<Item = &Difference> {
        let tallies = [&self.records, &self.enums, &self.typedefs, &self.functions, &self.variables, &self.sonames];
        tallies.into_iter().flat_map(|tally| &tally.differences)
    }

    /// Whether nothing differs.
    pub fn is_same(&self) -> bool {
        self.differences().next().is_none()
    }

    /// Whether nothing differs that could break a caller that was built for the old side.
    pub fn is_compatible(&self) -> bool {
        self.differences().all(|difference| difference.is_compatible)
    }
}

impl Site {
    pub(super) fn at(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// `result`, `parameter 2 (name)` and the like, with the path. It is empty for the declaration as a whole.
    pub fn in_words(&self) -> String {
        let mut words = match (self.position, &self.parameter_name) {
            (None, _) => String::new(),
            (Some(0), _) => "result".to_owned(),
            (Some(number), None) => format!("parameter {number}"),
            (Some(number), Some(name)) => format!("parameter {number} ({name})"),
        };
        extend_path(&mut words, &self.path);
        words
    }

    /// What a sentence calls it.
    pub(super) fn subject(&self) -> String {
        Some(self.in_words()).filter(|words| !words.is_empty()).unwrap_or("it".to_owned())
    }

    /// This place, and then one in the type that is here.
    pub(super) fn then(&self, inner: &Self) -> Self {
        let mut site = self.clone();
        if inner.position.is_some() {
            site.path += &format!("({})", Self { path: String::new(), ..inner.clone() }.in_words());
        }
        extend_path(&mut site.path, &inner.path);
        site
    }
}

fn extend_path(path: &mut String, rest: &str) {
    if !path.is_empty() && !rest.is_empty() && !rest.starts_with(['[', '(']) {
        path.push('.');
    }
    path.push_str(rest);
}

impl Value {
    pub(super) fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub(super) fn count(count: usize) -> Self {
        Self::Number(count as i128)
    }
}
