//! Paths to members: `a.b[3].c`. `[]` is an index known only at run time, and `"a.b"` quotes an awkward name.

use std::borrow::Cow;

use crate::error::{Error, Result, error};

pub(super) enum Step<'a> {
    Field(Cow<'a, str>),
    /// `None` is a run-time index.
    Index(Option<u64>),
}

pub(super) struct Path<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Path<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim() }
    }

    /// `path = (["."] name | index) ("." name | index)*`
    pub fn next_step(&mut self) -> Result<Option<Step<'a>>> {
        let is_first = self.rest.len() == self.text.trim().len();
        self.rest = self.rest.trim_start();
        match self.rest.as_bytes().first() {
            None => Ok(None),
            Some(b'[') => self.index().map(Some),
            Some(b'.') => self.name(self.rest[1..].trim_start()).map(Some),
            Some(_) if is_first => self.name(self.rest).map(Some),
            Some(_) => Err(self.expected("`.` or `[`")),
        }
    }

    /// `index = "[" [decimal | "0x" hexadecimal] "]"`
    fn index(&mut self) -> Result<Step<'a>> {
        let (digits, rest) = self.rest[1..].split_once(']').ok_or_else(|| self.expected("a closing `]`"))?;
        let index = match digits.trim() {
            "" => None,
            digits => {
                let (digits, radix) = digits.strip_prefix("0x").map_or((digits, 10), |digits| (digits, 16));
                Some(u64::from_str_radix(digits, radix).map_err(|_| self.expected("an index that is a whole number"))?)
            }
        };
        self.rest = rest;
        Ok(Step::Index(index))
    }

    /// `name = (any but "." and "[")+ | '"' (any but '"' and "\" | "\" any)* '"'`
    fn name(&mut self, text: &'a str) -> Result<Step<'a>> {
        let Some(quoted) = text.strip_prefix('"') else {
            let (name, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
            if name.is_empty() {
                return Err(self.expected("a field's name"));
            }
            self.rest = rest;
            return Ok(Step::Field(name.trim_end().into()));
        };
        let (mut name, mut characters) = (String::new(), quoted.chars());
        while let Some(character) = characters.next() {
            if character == '"' {
                self.rest = characters.as_str();
                return Ok(Step::Field(name.into()));
            }
            name.extend(if character == '\\' { characters.next() } else { Some(character) });
        }
        Err(self.expected("a closing `\"`"))
    }

    fn expected(&self, what: &str) -> Error {
        error!(Syntax, "path `{}`: expected {what} at `{}`", self.text, self.rest)
    }
}

/// Extends a path by a field, so that [`Path`] reads it back.
pub(crate) fn push_field_name(path: &mut String, name: &str) {
    if !path.is_empty() {
        path.push('.');
    }
    if name.contains(['.', '[', '"']) || name.trim() != name {
        path.push('"');
        path.push_str(&name.replace('\\', r"\\").replace('"', "\\\""));
        path.push('"');
    } else {
        path.push_str(name);
    }
}
