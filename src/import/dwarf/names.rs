//! The names of types with their namespaces, and the names that users give.

use gimli::constants::*;

use super::DebugInfo;
use super::index::name_hash;
use super::reader::{Entry, Reader};
use super::units::Die;
use crate::error::Result;
use crate::limits;

const ANONYMOUS_NAMESPACE: &str = "(anonymous namespace)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Struct,
    Union,
    Enum,
    Typedef,
}

impl Kind {
    pub fn of(tag: DwTag) -> Self {
        match tag {
            DW_TAG_structure_type | DW_TAG_class_type => Self::Struct,
            DW_TAG_union_type => Self::Union,
            DW_TAG_enumeration_type => Self::Enum,
            _ => Self::Typedef,
        }
    }

    /// What stands before a name.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Struct => "struct ",
            Self::Union => "union ",
            Self::Enum => "enum ",
            Self::Typedef => "",
        }
    }
}

/// Splits at each `::` that is outside brackets.
pub(super) fn components(name: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth, bytes) = (Vec::new(), 0, 0usize, name.as_bytes());
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            b'<' | b'(' | b'[' | b'{' => depth += 1,
            b'>' if bytes[..at].ends_with(b"-") => {}
            b'>' | b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b':' if depth == 0 && at >= start && bytes[at..].starts_with(b"::") => {
                parts.push(&name[start..at]);
                start = at + 2;
            }
            _ => {}
        }
    }
    parts.push(&name[start..]);
    parts
}

fn is_same(a: &str, b: &str) -> bool {
    a == b || a.bytes().filter(|&byte| byte != b' ').eq(b.bytes().filter(|&byte| byte != b' '))
}

/// `[struct | class | union | enum] NAME [#NUMBER]`
pub(super) struct Query<'a> {
    pub kind: Option<Kind>,
    pub name: &'a str,
    /// Which of several layouts is meant, from 1.
    pub number: Option<usize>,
}

impl<'a> Query<'a> {
    pub fn parse(text: &'a str) -> Self {
        let text = text.trim();
        let numbered = text.rsplit_once('#').and_then(|(name, number)| Some((name, Some(number.parse().ok()?))));
        let (text, number) = numbered.unwrap_or((text, None));
        let (kind, name) = match text.split_once(' ') {
            Some(("struct" | "class", name)) => (Some(Kind::Struct), name),
            Some(("union", name)) => (Some(Kind::Union), name),
            Some(("enum", name)) => (Some(Kind::Enum), name),
            _ => (None, text),
        };
        Self { kind, name: name.trim().trim_start_matches("::"), number }
    }

    /// The hashes that the type's own name may have. In Rust that name can hold a path, as `&core::ffi::CStr` does.
    pub fn hashes(&self) -> Vec<u32> {
        let parts = components(self.name);
        let tails = (0..parts.len()).rev().take(limits::NESTING.into());
        tails.map(|first| name_hash(parts[first..].join("::").as_bytes())).collect()
    }

    pub fn is_exactly(&self, name: &str) -> bool {
        is_same(self.name, name)
    }

    /// Whether it is `name` with some namespaces left out.
    pub fn is_short_for(&self, name: &str) -> bool {
        let (mut given, mut full) = (components(self.name), components(name));
        let (own, theirs, mut scopes) = (given.pop(), full.pop(), full.into_iter());
        is_same(own.unwrap_or_default(), theirs.unwrap_or_default())
            && given.into_iter().all(|wanted| scopes.any(|scope| is_same(scope, wanted)))
    }
}

impl DebugInfo {
    /// A type's name with its namespaces and enclosing classes, if it has one.
    pub(super) fn full_name(&self, reader: &Reader<'_>, entry: &Entry<'_>) -> Result<Option<String>> {
        let (mut parts, mut next, mut is_own) = (Vec::new(), Some(entry.die()), true);
        for _ in 0..limits::NESTING {
            let Some(die) = next else {
                parts.reverse();
                return Ok(Some(parts.join("::")));
            };
            let scope = reader.entry(die)?;
            // A type unit's definition stands outside its namespace, and a reference to one may be a nameless stub.
            let stub = if scope.value(DW_AT_name).is_none() { scope.reference(DW_AT_signature)? } else { None };
            next = scope.reference(DW_AT_specification)?.or(stub);
            if next.is_some() {
                continue;
            }
            match scope.name()? {
                Some(name) => parts.push(name),
                None if is_own => return Ok(None),
                None if scope.tag() == DW_TAG_namespace => parts.push(ANONYMOUS_NAMESPACE.into()),
                None => {}
            }
            is_own = false;
            next = self.indices[die.unit as usize].scope_of(die.offset).map(|offset| Die { offset, ..die });
        }
        Err(entry.damage(format_args!("its scopes nest deeper than the limit of {}", limits::NESTING)))
    }

    /// The file and line of a declaration.
    pub(super) fn location(&self, reader: &Reader<'_>, entry: &Entry<'_>) -> Option<(String, u32)> {
        let number = entry.number(DW_AT_decl_file)?;
        // A split unit has its skeleton's line table.
        let in_skeleton = || reader.unit(*self.skeletons.get(&entry.unit.split_id()?)?).ok()?.file_name(number);
        let file = in_skeleton().or_else(|| entry.unit.file_name(number))?;
        Some((file, entry.number(DW_AT_decl_line).unwrap_or(0) as u32))
    }
}
