//! Interned names. Each is stored once, NUL-terminated, at an address that never changes, so the C API can lend it.
//!
//! Finding a name is the commonest step of reading a header or defining a record. Most names are short, so those are
//! hashed and compared as two integers, and their text is never read.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use hashbrown::DefaultHashBuilder;

use crate::hints::{Misses, one_slip_away};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(NonZeroU32);

impl Name {
    /// Names are numbered densely, so that what is known about them can live in vectors.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The length up to which [`ends`] leaves no byte out.
const SHORT: usize = 16;

/// The first and the last bytes of a text.
#[inline(always)]
fn ends(text: &[u8]) -> [u64; 2] {
    match text {
        _ if let (Some(head), Some(tail)) = (text.first_chunk(), text.last_chunk()) => {
            [u64::from_le_bytes(*head), u64::from_le_bytes(*tail)]
        }
        _ if let (Some(head), Some(tail)) = (text.first_chunk(), text.last_chunk()) => {
            [u32::from_le_bytes(*head).into(), u32::from_le_bytes(*tail).into()]
        }
        &[first, .., last] => [u16::from_le_bytes([first, text[1]]).into(), last.into()],
        &[only] => [only.into(), 0],
        [] => [0, 0],
    }
}

struct Row {
    ends: [u64; 2],
    hash: u32,
    len: u32,
    chunk: u32,
    start: u32,
}

pub(crate) struct Names {
    /// No chunk grows past its first capacity.
    chunks: Vec<String>,
    rows: Vec<Row>,
    /// A power of two of slots, at most half full, probed in order. The bits that number the slots hold a name, or zero,
    /// and the bits above them are those of its hash.
    slots: Vec<u32>,
    hasher: DefaultHashBuilder,
    misses: Misses,
}

impl Default for Names {
    fn default() -> Self {
        Self {
            chunks: Vec::new(),
            rows: Vec::new(),
            slots: vec![0; 64],
            hasher: DefaultHashBuilder::default(),
            misses: Misses::default(),
        }
    }
}

impl Names {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn reserve(&mut self, more: usize) {
        let needed = 2 * (self.rows.len() + more);
        if needed > self.slots.len() {
            self.slots = vec![0; needed.next_power_of_two()];
            self.rows.reserve(self.slots.len() / 2 - self.rows.len());
            self.iter().for_each(|name| self.take_slot(name));
        }
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        let Row { chunk, start, len, .. } = self.rows[name.index()];
        &self.chunks[chunk as usize][start as usize..(start + len) as usize]
    }

    #[inline(never)]
    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_bytes(text.as_bytes())
    }

    #[inline(always)]
    pub fn find_bytes(&self, text: &[u8]) -> Option<Name> {
        let (ends, hash) = self.key(text);
        self.probe(text, ends, hash)
    }

    #[inline(never)]
    pub fn intern(&mut self, text: &str) -> Name {
        self.intern_inline(text)
    }

    #[inline(always)]
    pub fn intern_inline(&mut self, text: &str) -> Name {
        let (ends, hash) = self.key(text.as_bytes());
        self.probe(text.as_bytes(), ends, hash).unwrap_or_else(|| self.insert(text, ends, hash))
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
        let near = one_slip_away(text, |other| self.find_bytes(other).filter(|&name| qualifies(name)));
        near.into_iter().map(|name| self.text(name)).collect()
    }

    /// Pieces of text that hold every name, each followed by a NUL.
    #[cfg(feature = "json")]
    pub fn all_text(&self) -> impl Iterator<Item = &str> {
        self.chunks.iter().map(String::as_str)
    }

    #[inline(always)]
    fn key(&self, text: &[u8]) -> ([u64; 2], u32) {
        let ends @ [head, tail] = ends(text);
        let hash = if text.len() <= SHORT { self.hasher.hash_one((head, tail)) } else { self.long_hash(text) };
        (ends, hash as u32)
    }

    #[inline(never)]
    fn long_hash(&self, text: &[u8]) -> u64 {
        self.hasher.hash_one(text)
    }

    #[inline(always)]
    fn probe(&self, text: &[u8], ends: [u64; 2], hash: u32) -> Option<Name> {
        let (mask, mut at) = (self.slots.len() as u32 - 1, hash);
        loop {
            let slot = self.slots[(at & mask) as usize];
            let name = Name(NonZeroU32::new(slot & mask)?);
            if slot ^ hash <= mask {
                let row = &self.rows[name.index()];
                let is_alike = row.ends[0] == ends[0] && row.ends[1] == ends[1] && row.len as usize == text.len();
                if is_alike && (text.len() <= SHORT || self.has_text(name, text)) {
                    return Some(name);
                }
            }
            at = at.wrapping_add(1);
        }
    }

    #[inline(never)]
    fn has_text(&self, name: Name, text: &[u8]) -> bool {
        self.text(name).as_bytes() == text
    }

    #[inline(always)]
    fn take_slot(&mut self, name: Name) {
        let (mask, hash) = (self.slots.len() as u32 - 1, self.rows[name.index()].hash);
        let mut at = hash & mask;
        while self.slots[at as usize] != 0 {
            at = (at + 1) & mask;
        }
        self.slots[at as usize] = hash & !mask | name.0.get();
    }

    #[inline(never)]
    fn insert(&mut self, text: &str, ends: [u64; 2], hash: u32) -> Name {
        if 2 * self.rows.len() == self.slots.len() {
            self.reserve((7 * self.rows.len()).min(1 << 14));
        }
        if self.chunks.last().is_none_or(|chunk| chunk.capacity() - chunk.len() <= text.len()) {
            let capacity = 1024 << self.chunks.len().min(8);
            self.chunks.push(String::with_capacity(capacity.max(text.len() + 1)));
        }
        let last = self.chunks.len() - 1;
        let chunk = &mut self.chunks[last];
        let name = Name(NonZeroU32::MIN.saturating_add(self.rows.len() as u32));
        self.rows.push(Row { ends, hash, len: text.len() as u32, chunk: last as u32, start: chunk.len() as u32 });
        chunk.push_str(text);
        chunk.push('\0');
        self.take_slot(name);
        name
    }
}
