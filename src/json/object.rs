//! Writes JSON objects straight into a buffer. A description is mostly fixed keys, which need no escaping.

use crate::access::Access;
use crate::units::{Align, Bits, Bytes};

pub(super) trait Value {
    fn write(self, out: &mut Vec<u8>);
}

impl Value for &str {
    fn write(self, out: &mut Vec<u8>) {
        // Nearly every string is a name, and one sweep without a branch shows that it needs no escapes.
        if self.bytes().fold(false, |any, byte| any | (byte < b' ') | (byte == b'"') | (byte == b'\\')) {
            return serde_json::to_writer(out, self).expect("a vector takes any bytes");
        }
        out.push(b'"');
        out.extend_from_slice(self.as_bytes());
        out.push(b'"');
    }
}

impl Value for u64 {
    fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(itoa::Buffer::new().format(self).as_bytes());
    }
}

impl Value for i128 {
    fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(itoa::Buffer::new().format(self).as_bytes());
    }
}

impl Value for bool {
    fn write(self, out: &mut Vec<u8>) {
        if self { out.extend_from_slice(b"true") } else { out.extend_from_slice(b"false") }
    }
}

impl Value for Bits {
    fn write(self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}

impl Value for Bytes {
    fn write(self, out: &mut Vec<u8>) {
        self.0.write(out);
    }
}

impl Value for Align {
    fn write(self, out: &mut Vec<u8>) {
        self.bytes().write(out);
    }
}

impl<T: Value> Value for Option<T> {
    fn write(self, out: &mut Vec<u8>) {
        match self {
            Some(value) => value.write(out),
            None => out.extend_from_slice(b"null"),
        }
    }
}

impl Value for &Access {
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
pub(super) fn object(out: &mut Vec<u8>, fill: impl FnOnce(&mut Keys<'_>)) {
    fill(&mut Keys { out, separator: b'{' });
    out.push(b'}');
}

// These are inlined so that each key's length is a constant. Copying keys would otherwise be a tenth of a run.
impl Keys<'_> {
    /// `key` needs no escapes.
    #[inline(always)]
    pub fn with(&mut self, key: &'static str, write: impl FnOnce(&mut Vec<u8>)) -> &mut Self {
        self.out.extend_from_slice(&[std::mem::replace(&mut self.separator, b','), b'"']);
        self.out.extend_from_slice(key.as_bytes());
        self.out.extend_from_slice(b"\":");
        write(self.out);
        self
    }

    #[inline(always)]
    pub fn put(&mut self, key: &'static str, value: impl Value) -> &mut Self {
        self.with(key, |out| value.write(out))
    }

    #[inline(always)]
    pub fn maybe(&mut self, key: &'static str, value: Option<impl Value>) -> &mut Self {
        if let Some(value) = value { self.put(key, value) } else { self }
    }

    #[inline(always)]
    pub fn flag(&mut self, key: &'static str, is_set: bool) -> &mut Self {
        self.maybe(key, is_set.then_some(true))
    }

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
