//! A position in an object, as people write it.

use std::str::FromStr;

use crate::access::Cover;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result, bail, error};
use crate::types::TypeId;
use crate::units::{Bits, Bytes};

/// A byte, parsed from `424` or `0x1a8`, or one bit of it, parsed from `424:3`.
#[derive(Clone, Debug)]
pub struct Offset {
    /// As it was typed, since a number of bits cannot hold every address.
    byte: String,
    start: Bits,
    size: Bits,
}

impl Offset {
    /// Its first bit.
    pub fn bit_offset(&self) -> Bits {
        self.start
    }

    /// Eight bits, or one.
    pub fn bit_size(&self) -> Bits {
        self.size
    }
}

impl FromStr for Offset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |part: &str| {
            let hexadecimal = part.strip_prefix("0x").or(part.strip_prefix("0X"));
            u64::from_str_radix(hexadecimal.unwrap_or(part), if hexadecimal.is_some() { 16 } else { 10 }).map_err(
                |_| error!(Syntax, "expected a byte such as 424 or 0x1a8, or a bit such as 424:3, not `{text}`"),
            )
        };
        let (byte, bit, size) = match text.split_once([':', '.']) {
            Some((byte, bit)) => (byte, number(bit)?, Bits(1)),
            None => (text, 0, Bits(8)),
        };
        if bit > 7 {
            bail!(OutOfRange, "a bit within a byte is from 0 to 7, not {bit}");
        }
        Ok(Self { byte: byte.to_owned(), start: Bytes(number(byte)?).bits() + Bits(bit), size })
    }
}

impl Context {
    /// As [`Self::cover`], for a position that someone typed.
    pub fn cover_at(&self, root: TypeId, offset: &Offset) -> Result<Cover> {
        match self.cover(root, offset.start, offset.size) {
            Err(error) if error.kind() == ErrorKind::OutOfRange => {
                let (name, size) = (self.type_name(root)?, self.layout(root)?.size);
                bail!(OutOfRange, "byte {} is past the end of `{name}`, which has {size} bytes", offset.byte)
            }
            cover => cover,
        }
    }
}
