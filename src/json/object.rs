//! Writes JSON objects straight into a buffer. Descriptions are mostly keys, which a general serializer would spend a
//! third of a run escaping.

use crate::access::Access;
use crate::units::{Align, Bits, Bytes};

pub(super) trait Value {
    fn write(self, out: &mut Vec<u8>);
}

/// No text has a NUL but the table of names, where it ends each. This does not stop early, so that it is compiled to vector instructions.
pub(super) fn needs_escapes(text: &str) -> bool {
    text.bytes().fold(false, |found, byte| found | (byte == b'"') | (byte == b'\\') | (byte < b' ') & (byte != 0))
}

/// A string, and whether it is known to need no escapes.
pub(super) struct Text<'a>(pub &'a str, pub bool);

impl Value for Text<'_> {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        let Self(text, is_plain) = self;
        if !is_plain {
            return text.write(out);
        }
        out.push(b'"');
        out.extend_from_slice(text.as_bytes());
        out.push(b'"');
    }
}

impl Value for &str {
    #[inline(never)]
    fn write(self, out: &mut Vec<u8>) {
        if needs_escapes(self) {
            serde_json::to_writer(out, self).expect("a vector takes any bytes");
        } else {
            Text(self, true).write(out);
        }
    }
}

/// The digits of each small number, and in the last place how many there are.
static DIGITS: [[u8; 4]; 1000] = {
    let (mut table, mut number) = ([[0; 4]; 1000], 0);
    while number < 1000 {
        let [a, b, c] = [b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8];
        table[number] = match number {
            ..10 => [c, 0, 0, 1],
            10..100 => [b, c, 0, 2],
            _ => [a, b, c, 3],
        };
        number += 1;
    }
    table
};

impl Value for u64 {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        match usize::try_from(self).ok().and_then(|small| DIGITS.get(small)) {
            Some(digits) => {
                let end = out.len() + usize::from(digits[3]);
                out.extend_from_slice(digits);
                out.truncate(end);
            }
            None => i128::from(self).write(out),
        }
    }
}

impl Value for i128 {
    #[inline(never)]
    fn write(self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let digits = if let Ok(short) = u32::try_from(self) { buffer.format(short) } else { buffer.format(self) };
        out.extend_from_slice(digits.as_bytes());
    }
}

impl Value for bool {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        if self { out.extend_from_slice(b"true") } else { out.extend_from_slice(b"false") }
    }
}

impl Value for Bits {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}

impl Value for Bytes {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}

impl Value for Align {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        self.bytes().write(out);
    }
}

impl<T: Value> Value for Option<T> {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        match self {
            Some(value) => value.write(out),
            None => out.extend_from_slice(b"null"),
        }
    }
}

impl Value for &Access {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        object(out, |keys| {
            keys.put("byte_offset", self.byte_offset).put("bits", self.unit).put("shift", self.shift);
            keys.put("signed", self.is_signed()).put("align", self.align);
            if !self.is_plain() && self.width.0 <= 128 {
                keys.put("mask", &*format!("{:#x}", self.mask()));
            }
            keys.maybe("value_bits", Some(self.value_width).filter(|&bits| bits != self.width));
            keys.flag("byte_swap", self.is_swapped);
        });
    }
}

/// For the command. It works with `serde_json` alone.
#[doc(hidden)]
impl serde::Serialize for Access {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = Vec::new();
        Value::write(self, &mut text);
        let raw: &serde_json::value::RawValue = serde_json::from_slice(&text).map_err(serde::ser::Error::custom)?;
        raw.serialize(serializer)
    }
}

/// An open object.
pub(super) struct Keys<'a> {
    out: &'a mut Vec<u8>,
    /// What comes before the next key.
    separator: u8,
}

/// `fill` puts at least one key.
#[inline(always)]
pub(super) fn object(out: &mut Vec<u8>, fill: impl FnOnce(&mut Keys<'_>)) {
    fill(&mut Keys { out, separator: b'{' });
    out.push(b'}');
}

impl Keys<'_> {
    /// `key` needs no escapes. The compiler joins it with its punctuation, and so all of that is one write.
    #[inline(always)]
    pub fn with(&mut self, key: &'static str, write: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        let mut head = [b'"'; 24];
        head[2..][..key.len()].copy_from_slice(key.as_bytes());
        (head[0], head[key.len() + 3]) = (std::mem::replace(&mut self.separator, b','), b':');
        self.out.extend_from_slice(&head[..key.len() + 4]);
        write(self.out);
        self
    }

    #[inline(always)]
    pub fn put(&mut self, key: &'static str, value: impl Value) -> &mut Self {
        self.with(
            key,
            #[inline(always)]
            |out| value.write(out),
        )
    }

    #[inline(always)]
    pub fn maybe(&mut self, key: &'static str, value: Option<impl Value>) -> &mut Self {
        if let Some(value) = value { self.put(key, value) } else { self }
    }

    #[inline(always)]
    pub fn flag(&mut self, key: &'static str, is_set: bool) -> &mut Self {
        self.maybe(key, is_set.then_some(true))
    }

    #[inline(always)]
    pub fn list<T>(
        &mut self,
        key: &'static str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Vec<u8>, T),
    ) -> &mut Self {
        self.with(key, |out| {
            out.push(b'[');
            for item in items {
                write(out, item);
                out.push(b',');
            }
            out.pop_if(|last| *last == b',');
            out.push(b']');
        })
    }
}
