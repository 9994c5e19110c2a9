//! Writes JSON objects straight into a string. Descriptions are mostly keys, which a general serializer would spend a
//! third of a run escaping.

use crate::access::Access;
use crate::units::{Align, Bits, Bytes};

pub(super) trait Value {
    fn write(self, out: &mut String);
}

static NEEDS_NO_ESCAPE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b' ' as usize);
    while byte < 256 {
        table[byte] = byte != b'"' as usize && byte != b'\\' as usize;
        byte += 1;
    }
    table
};

impl Value for &str {
    #[inline]
    fn write(self, out: &mut String) {
        if self.bytes().all(|byte| NEEDS_NO_ESCAPE[byte as usize]) {
            out.push('"');
            out.push_str(self);
            out.push('"');
        } else {
            out.push_str(&serde_json::Value::from(self).to_string());
        }
    }
}

impl Value for u64 {
    #[inline(always)]
    fn write(self, out: &mut String) {
        match self {
            ..10 => out.push((b'0' + self as u8).into()),
            10..100 => {
                out.push((b'0' + self as u8 / 10).into());
                out.push((b'0' + self as u8 % 10).into());
            }
            _ => out.push_str(itoa::Buffer::new().format(self)),
        }
    }
}

impl Value for i128 {
    fn write(self, out: &mut String) {
        match u64::try_from(self) {
            Ok(small) => small.write(out),
            Err(_) => out.push_str(itoa::Buffer::new().format(self)),
        }
    }
}

impl Value for bool {
    fn write(self, out: &mut String) {
        out.push_str(if self { "true" } else { "false" });
    }
}

impl Value for Bits {
    fn write(self, out: &mut String) {
        self.0.write(out);
    }
}

impl Value for Bytes {
    fn write(self, out: &mut String) {
        self.0.write(out);
    }
}

impl Value for Align {
    fn write(self, out: &mut String) {
        self.bytes().write(out);
    }
}

impl<T: Value> Value for Option<T> {
    fn write(self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => out.push_str("null"),
        }
    }
}

impl Value for &Access {
    fn write(self, out: &mut String) {
        object(out, |keys| {
            keys.put("byte_offset", self.byte_offset).put("bits", self.unit).put("shift", self.shift);
            keys.put("signed", self.is_signed()).put("align", self.align);
            keys.maybe(
                "mask",
                (!self.is_plain() && self.width.0 <= 128).then(|| format!("{:#x}", self.mask())).as_deref(),
            );
            keys.maybe("value_bits", Some(self.value_width).filter(|&bits| bits != self.width));
            keys.flag("byte_swap", self.is_swapped);
        });
    }
}

impl serde::Serialize for Access {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = String::new();
        Value::write(self, &mut text);
        serde_json::value::RawValue::from_string(text).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// An open object. Each entry is followed by a comma, and closing takes the last one back.
pub(super) struct Keys<'a>(&'a mut String);

fn close(out: &mut String, bracket: char) {
    if out.ends_with(',') {
        out.pop();
    }
    out.push(bracket);
}

#[inline]
pub(super) fn object(out: &mut String, fill: impl FnOnce(&mut Keys<'_>)) {
    out.push('{');
    fill(&mut Keys(out));
    close(out, '}');
}

impl Keys<'_> {
    /// `key` needs no escapes.
    #[inline(always)]
    pub fn with(&mut self, key: &'static str, write: impl FnOnce(&mut String)) -> &mut Self {
        self.0.push('"');
        self.0.push_str(key);
        self.0.push_str("\":");
        write(self.0);
        self.0.push(',');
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
        mut write: impl FnMut(&mut String, T),
    ) -> &mut Self {
        self.with(key, |out| {
            out.push('[');
            for item in items {
                write(out, item);
                out.push(',');
            }
            close(out, ']');
        })
    }
}
