//! Interned names. Each is stored once, NUL-terminated, at an address that never changes, so the C API can lend it.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::hints::{Misses, one_slip_away};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(NonZeroU32);

impl Name {
    /// Names are numbered densely, so that what is known about them can live in vectors.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Where a name's text is.
struct Row {
    chunk: u32,
    start: u32,
    len: u32,
}

/// The table reads both ends of a 64-bit hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[derive(Default)]
pub(crate) struct Names {
    /// No chunk grows past its first capacity.
    chunks: Vec<String>,
    rows: Vec<Row>,
    /// Each name with its hash, so that the table can grow without reading any text.
    table: HashTable<(Name, u32)>,
    hasher: DefaultHashBuilder,
    misses: Misses,
}

impl Names {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        let Row { chunk, start, len, .. } = self.rows[name.index()];
        &self.chunks[chunk as usize][start as usize..(start + len) as usize]
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_hashed(text, self.hash(text))
    }

    pub fn intern(&mut self, text: &str) -> Name {
        let hash = self.hash(text);
        self.find_hashed(text, hash).unwrap_or_else(|| self.insert(text, hash))
    }

    pub fn iter(&self) -> impl Iterator<Item = Name> + use<> {
        (1..=self.rows.len() as u32).filter_map(NonZeroU32::new).map(Name)
    }

    /// Those names that qualify among which to seek a hint for `text`, which was not found.
    #[cold]
    pub fn candidates(&self, text: &str, qualifies: impl Fn(Name) -> bool) -> Vec<&str> {
        if self.misses.may_search_all() {
            return self.iter().filter(|&name| qualifies(name)).map(|name| self.text(name)).collect();
        }
        let near = one_slip_away(text, |other| self.find(str::from_utf8(other).ok()?).filter(|&name| qualifies(name)));
        near.into_iter().map(|name| self.text(name)).collect()
    }

    fn hash(&self, text: &str) -> u32 {
        self.hasher.hash_one(text) as u32
    }

    fn find_hashed(&self, text: &str, hash: u32) -> Option<Name> {
        self.table.find(widened(hash), |&(name, own)| own == hash && self.text(name) == text).map(|entry| entry.0)
    }

    fn insert(&mut self, text: &str, hash: u32) -> Name {
        if self.chunks.last().is_none_or(|chunk| chunk.capacity() - chunk.len() <= text.len()) {
            let capacity = 1024 << self.chunks.len().min(8);
            self.chunks.push(String::with_capacity(capacity.max(text.len() + 1)));
        }
        let last = self.chunks.len() - 1;
        let chunk = &mut self.chunks[last];
        let name = Name(NonZeroU32::MIN.saturating_add(self.rows.len() as u32));
        self.rows.push(Row { chunk: last as u32, start: chunk.len() as u32, len: text.len() as u32 });
        chunk.push_str(text);
        chunk.push('\0');
        self.table.insert_unique(widened(hash), (name, hash), |entry| widened(entry.1));
        name
    }
}
