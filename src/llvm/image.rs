//! The bytes of a constant, kept sparsely so that a huge array of zeros costs nothing, and the addresses among them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::access::Access;
use crate::error::{Result, bail};
use crate::units::{Bits, Bytes};

pub(super) struct Image<V> {
    /// The bytes that are not zero.
    bytes: BTreeMap<Bytes, u8>,
    /// The addresses, by their offsets. Their bytes are zero.
    addresses: BTreeMap<Bytes, Symbolic<V>>,
    pub address_size: Bytes,
    /// The end of the furthest value.
    pub end: Bytes,
}

impl<V: Copy> Image<V> {
    pub fn new(address_size: Bytes) -> Self {
        Self { bytes: BTreeMap::new(), addresses: BTreeMap::new(), address_size, end: Bytes::ZERO }
    }

    pub fn read(&self, range: Range<Bytes>) -> Vec<u8> {
        let mut buffer = vec![0; (range.end - range.start).0 as usize];
        for (&offset, &byte) in self.bytes.range(range.clone()) {
            buffer[(offset - range.start).0 as usize] = byte;
        }
        buffer
    }

    /// Has `write` change the bytes of a field's unit, with a plan that counts from the unit.
    pub fn write(
        &mut self,
        access: Access,
        field: Range<Bits>,
        write: impl FnOnce(Access, &mut [u8]) -> Result<()>,
    ) -> Result<()> {
        self.check_clear(field.start.bytes_down()..field.end.bytes_up())?;
        let unit = access.byte_offset..access.byte_offset + access.unit.bytes_down();
        let mut buffer = self.read(unit.clone());
        write(Access { byte_offset: Bytes::ZERO, ..access }, &mut buffer)?;
        for (offset, byte) in (unit.start.0..).map(Bytes).zip(buffer) {
            if byte == 0 {
                self.bytes.remove(&offset)
            } else {
                self.bytes.insert(offset, byte)
            };
        }
        self.end = self.end.max(unit.end);
        Ok(())
    }

    pub fn write_address(&mut self, offset: Bytes, address: Symbolic<V>) -> Result<()> {
        let range = offset..offset + self.address_size;
        self.addresses.remove(&offset);
        self.check_clear(range.clone())?;
        for offset in range.start.0..range.end.0 {
            self.bytes.remove(&Bytes(offset));
        }
        self.addresses.insert(offset, address);
        self.end = self.end.max(range.end);
        Ok(())
    }

    fn check_clear(&self, range: Range<Bytes>) -> Result<()> {
        if self.splits_address(range.start) || self.addresses.range(range).next().is_some() {
            bail!(Invalid, "it overlaps an address, whose bytes only the linker knows");
        }
        Ok(())
    }

    /// Whether an address lies on both sides of `offset`.
    pub fn splits_address(&self, offset: Bytes) -> bool {
        self.addresses.range(..offset).next_back().is_some_and(|(&start, _)| start + self.address_size > offset)
    }

    pub fn first_address(&self, range: Range<Bytes>) -> Option<(Bytes, Symbolic<V>)> {
        self.addresses.range(range).next().map(|(&offset, &address)| (offset, address))
    }

    /// The first offset that has an address or a byte other than zero.
    pub fn first_data(&self, range: Range<Bytes>) -> Option<Bytes> {
        let byte = self.bytes.range(range.clone()).next().map(|entry| *entry.0);
        byte.into_iter().chain(self.first_address(range).map(|entry| entry.0)).min()
    }
}

/// An address that only the linker knows.
#[derive(Clone, Copy)]
pub(super) struct Symbolic<V> {
    pub base: V,
    pub addend: i64,
    pub address_space: u32,
}
