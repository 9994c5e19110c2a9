//! Carries an access plan out on a buffer that holds the object.

use std::ops::Range;

use bitvec::prelude::*;

use super::{Access, ValueKind, float};
use crate::error::{Result, bail};
use crate::target::FloatFormat;
use crate::units::{Bits, ByteOrder};

impl Access {
    /// The field's bits in a buffer of `length` bytes, in allocation order.
    fn bits_in(&self, length: usize) -> Result<Range<usize>> {
        if self.shift + self.width > self.unit || !self.unit.is_whole_bytes() || self.value_width > self.width {
            bail!(Invalid, "the access plan does not select bits of its unit");
        }
        let before =
            if self.byte_order == ByteOrder::Little { self.shift } else { self.unit - self.shift - self.width };
        let start = self.byte_offset.bits() + before;
        let needed = (start + self.width).bytes_up();
        match (usize::try_from(start.0), usize::try_from((start + self.width).0)) {
            (Ok(start), Ok(end)) if needed.0 <= length as u64 => Ok(start..end),
            _ => bail!(OutOfRange, "the buffer has {length} bytes, and the field needs {needed}"),
        }
    }

    fn load(&self, object: &[u8], bits: Range<usize>) -> u128 {
        match self.byte_order {
            ByteOrder::Little => object.view_bits::<Lsb0>()[bits].load_le(),
            ByteOrder::Big => object.view_bits::<Msb0>()[bits].load_be(),
        }
    }

    fn store(&self, object: &mut [u8], bits: Range<usize>, value: u128) {
        match self.byte_order {
            ByteOrder::Little => object.view_bits_mut::<Lsb0>()[bits].store_le(value),
            ByteOrder::Big => object.view_bits_mut::<Msb0>()[bits].store_be(value),
        }
    }

    fn scalar_bits_in(&self, length: usize) -> Result<Range<usize>> {
        if self.kind == ValueKind::Aggregate || !(1..=128).contains(&self.value_width.0) || self.width > Bits(128) {
            bail!(Invalid, "the field is not a scalar of at most 128 bits: read and write it as bytes");
        }
        self.bits_in(length)
    }

    /// Reads a scalar of at most 128 bits. A signed one is extended, so `as i128` gives its value; a float gives its
    /// encoding.
    pub fn read(&self, object: &[u8]) -> Result<u128> {
        Ok(self.extended(self.load(object, self.scalar_bits_in(object.len())?)))
    }

    fn extended(&self, value: u128) -> u128 {
        let unused = 128 - self.value_width.0;
        if self.is_signed() { ((value << unused) as i128 >> unused) as u128 } else { value << unused >> unused }
    }

    /// Writes what [`Self::read`] would return, and changes no other bit. A value that does not fit is an error.
    pub fn write(&self, object: &mut [u8], value: u128) -> Result<()> {
        let bits = self.scalar_bits_in(object.len())?;
        if self.extended(value) != value || (self.kind == ValueKind::Bool && value > 1) {
            let field = match self.kind {
                ValueKind::Bool => "`_Bool`".into(),
                ValueKind::Signed => format!("{} signed bits", self.value_width),
                _ => format!("{} unsigned bits", self.value_width),
            };
            bail!(OutOfRange, "{} does not fit in {field}", value as i128);
        }
        self.store(object, bits, value);
        Ok(())
    }

    fn float_format(&self) -> Result<FloatFormat> {
        match self.kind {
            ValueKind::Float(format) => Ok(format),
            _ => bail!(Invalid, "the field does not have a floating-point type"),
        }
    }

    /// Reads a floating-point field of any format, rounded to the nearest `f64`.
    pub fn read_float(&self, object: &[u8]) -> Result<f64> {
        Ok(float::decode(self.float_format()?, self.read(object)?, self.byte_order))
    }

    /// Writes a floating-point field of any format, rounded to the nearest value that it can hold.
    pub fn write_float(&self, object: &mut [u8], value: f64) -> Result<()> {
        self.write(object, float::encode(self.float_format()?, value, self.byte_order))
    }

    /// The bits of the object that go in each byte of the value, and how far up that byte they go.
    fn pieces(&self, object: usize, value: usize) -> Result<impl Iterator<Item = (Range<usize>, usize)> + use<>> {
        let (bits, size) = (self.bits_in(object)?, self.width.bytes_up());
        if value as u64 != size.0 {
            bail!(OutOfRange, "the value has {value} bytes, and the field needs {size}");
        }
        let is_big = self.byte_order == ByteOrder::Big;
        let is_aggregate = self.kind == ValueKind::Aggregate;
        let lead = if is_big && !is_aggregate { 8 * value - bits.len() } else { 0 };
        Ok((0..value).map(move |index| {
            let piece = bits.start + (8 * index).saturating_sub(lead)..bits.end.min(bits.start + 8 * index + 8 - lead);
            let raise = if is_big && is_aggregate { 8 - piece.len() } else { 0 };
            (piece, raise)
        }))
    }

    /// Copies any field into `value`, which has just the bytes for `width` bits. A scalar comes as an integer in the
    /// plan's byte order, not extended; an aggregate comes as it would lie at the start of a byte.
    pub fn read_bytes(&self, object: &[u8], value: &mut [u8]) -> Result<()> {
        for ((piece, raise), byte) in self.pieces(object.len(), value.len())?.zip(value) {
            *byte = (self.load(object, piece) << raise) as u8;
        }
        Ok(())
    }

    /// The reverse of [`Self::read_bytes`]. It changes no other bit.
    pub fn write_bytes(&self, object: &mut [u8], value: &[u8]) -> Result<()> {
        for ((piece, raise), byte) in self.pieces(object.len(), value.len())?.zip(value) {
            self.store(object, piece, (byte >> raise).into());
        }
        Ok(())
    }
}
