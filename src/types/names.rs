//! Interned names. Each is stored once, NUL-terminated, at an address that never changes, so the C API can lend it.

use std::hash::{BuildHasher, Hasher};
use std::num::NonZeroU32;

use hashbrown::{DefaultHashBuilder, HashTable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(NonZeroU32);

impl Name {
    /// Names are numbered densely, so that what is known about them can live in vectors.
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy)]
struct Span {
    chunk: u32,
    start: u32,
    len: u32,
}

#[derive(Default)]
pub(crate) struct Names {
    /// No chunk grows past its first capacity.
    chunks: Vec<String>,
    spans: Vec<Span>,
    /// Each name with 32 bits of its hash, which saves reading the text when the table grows.
    table: HashTable<(Name, u32)>,
    hasher: DefaultHashBuilder,
}

/// The table takes its bucket from the low bits and its tag from the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Most names are short, and for those a call of `memcmp` costs more than comparing their two ends.
#[inline(always)]
fn is_same(a: &[u8], b: &[u8]) -> bool {
    fn by_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        (a.first_chunk::<N>() == b.first_chunk()) & (a.last_chunk::<N>() == b.last_chunk())
    }
    match a.len() {
        len if len != b.len() => false,
        ..2 => by_ends::<1>(a, b),
        2..4 => by_ends::<2>(a, b),
        4..8 => by_ends::<4>(a, b),
        8..16 => by_ends::<8>(a, b),
        16..32 => by_ends::<16>(a, b),
        _ => a == b,
    }
}

impl Names {
    pub fn reserve(&mut self, more: usize) {
        self.table.reserve(more, |entry| spread(entry.1));
        self.spans.reserve(more);
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        let Span { chunk, start, len } = self.spans[name.index()];
        &self.chunks[chunk as usize][start as usize..(start + len) as usize]
    }

    #[inline(always)]
    fn bytes(&self, name: Name) -> &[u8] {
        let Span { chunk, start, len } = self.spans[name.index()];
        &self.chunks[chunk as usize].as_bytes()[start as usize..][..len as usize]
    }

    #[inline(always)]
    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_hashed(text, self.hash(text))
    }

    #[inline(always)]
    pub fn intern(&mut self, text: &str) -> Name {
        let hash = self.hash(text);
        self.find_hashed(text, hash).unwrap_or_else(|| self.insert(text, hash))
    }

    pub fn iter(&self) -> impl Iterator<Item = Name> {
        (1..=self.spans.len() as u32).filter_map(NonZeroU32::new).map(Name)
    }

    #[inline(always)]
    fn hash(&self, text: &str) -> u32 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(text.as_bytes());
        hasher.finish() as u32
    }

    #[inline(always)]
    fn find_hashed(&self, text: &str, hash: u32) -> Option<Name> {
        let found = self.table.find(
            spread(hash),
            #[inline(always)]
            |&(name, other)| other == hash && is_same(self.bytes(name), text.as_bytes()),
        );
        found.map(|entry| entry.0)
    }

    #[inline(never)]
    fn insert(&mut self, text: &str, hash: u32) -> Name {
        if self.chunks.last().is_none_or(|chunk| chunk.capacity() - chunk.len() <= text.len()) {
            let capacity = 1024 << self.chunks.len().min(8);
            self.chunks.push(String::with_capacity(capacity.max(text.len() + 1)));
        }
        let last = self.chunks.len() - 1;
        let chunk = &mut self.chunks[last];
        let name = Name(NonZeroU32::MIN.saturating_add(self.spans.len() as u32));
        self.spans.push(Span { chunk: last as u32, start: chunk.len() as u32, len: text.len() as u32 });
        chunk.push_str(text);
        chunk.push('\0');
        self.table.insert_unique(spread(hash), (name, hash), |entry| spread(entry.1));
        name
    }
}
