//! One thing that differs, as JSON for programs and as words for people.

use std::fmt;

use abilayout::{Bits, ByteOrder};
use serde::{Serialize, Serializer};

use crate::render::{position, size_in_words};

/// What a property is on one side.
#[derive(Clone, PartialEq)]
pub enum Value {
    Size(Bits),
    Offset(Bits),
    Number(u64),
    Flag(bool),
    Order(ByteOrder),
    Text(String),
}

impl Value {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }
}

fn order_name(order: ByteOrder) -> &'static str {
    if order == ByteOrder::Big { "big" } else { "little" }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(bits) => f.write_str(&size_in_words(*bits)),
            Self::Offset(bits) => f.write_str(&position(*bits, false)),
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Order(order) => write!(f, "{}-endian", order_name(*order)),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Size(Bits(number)) | Self::Offset(Bits(number)) | Self::Number(number) => out.serialize_u64(*number),
            Self::Flag(flag) => out.serialize_bool(*flag),
            Self::Order(order) => out.serialize_str(order_name(*order)),
            Self::Text(text) => out.serialize_str(text),
        }
    }
}

/// `None` is for a side that lacks the field.
#[derive(Clone, Serialize)]
pub struct Change {
    /// In a function: 0 for the result, and from 1 for the parameters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<usize>,
    #[serde(skip)]
    pub parameter_name: Option<String>,
    /// The path to the field. It is empty for the whole record, function or value.
    pub path: String,
    pub property: &'static str,
    old: Option<Value>,
    new: Option<Value>,
}

impl Change {
    /// `old` and `new` name the two sides.
    pub fn in_words(&self, old: &str, new: &str) -> String {
        let value = match (self.position, &self.parameter_name) {
            (None, _) => String::new(),
            (Some(0), _) => "result".to_owned(),
            (Some(number), None) => format!("parameter {number}"),
            (Some(number), Some(name)) => format!("parameter {number} ({name})"),
        };
        let subject = join(&value, &self.path);
        let property = self.property.trim_start_matches("bit_").replace('_', " ");
        let what = match (&self.old, &self.new) {
            (Some(old), Some(new)) if old == new => format!("holds {old}, which differs"),
            (Some(old), Some(new)) => format!("{property} {old} -> {new}"),
            (Some(what), None) => format!("only in {old} ({what})"),
            (None, Some(what)) => format!("only in {new} ({what})"),
            (None, None) => property,
        };
        if subject.is_empty() { what } else { format!("{subject}: {what}") }
    }
}

/// Joins two paths, of which either may be empty.
pub fn join(outer: &str, inner: &str) -> String {
    [outer, if outer.is_empty() || inner.is_empty() { "" } else { "." }, inner].concat()
}

#[derive(Default)]
pub struct Changes(pub Vec<Change>);

impl Changes {
    pub fn note(&mut self, path: &str, property: &'static str, [old, new]: [Value; 2]) {
        if old != new {
            self.push(path, property, [Some(old), Some(new)]);
        }
    }

    pub fn push(&mut self, path: &str, property: &'static str, [old, new]: [Option<Value>; 2]) {
        self.0.push(Change { position: None, parameter_name: None, path: path.to_owned(), property, old, new });
    }
}
