//! The container of a PDB: numbered streams, each scattered over blocks. <https://llvm.org/docs/PDB/MsfFile.html>

use gimli::Reader as _;

use super::leaves::{Slice, slice};
use crate::error::Result;
use crate::import::debug::binary::{Binary, Data, Failure, PDB};

/// The size of a stream that was deleted.
const NO_STREAM: u32 = u32::MAX;

pub(super) struct Msf {
    pub file: Binary,
    block_size: usize,
    /// The size and the blocks of each.
    streams: Vec<(usize, Vec<u32>)>,
}

impl Msf {
    pub fn open(file: Binary) -> Result<Self> {
        let mut msf = Self { file, block_size: 0, streams: Vec::new() };
        let read = msf.read_directory().map_err(|cause| format!("its directory of streams: {cause}"));
        msf.file.check(read)?;
        Ok(msf)
    }

    fn read_directory(&mut self) -> Result<(), Failure> {
        let data = self.file.data.clone();
        let mut header = slice(data.strip_prefix(PDB).ok_or("the file is not a PDB")?);
        self.block_size = header.read_u32()? as usize;
        if !self.block_size.is_power_of_two() || self.block_size < 512 {
            return Err("the size of a block is not a power of two from 512".into());
        }
        // The map of free blocks, the number of blocks, the size of the directory, and a word without a use.
        let [_, _, size, _] = [header.read_u32()?, header.read_u32()?, header.read_u32()?, header.read_u32()?];
        let list_size = (size as usize).div_ceil(self.block_size) * 4;
        let list = self.gather(list_size, &self.blocks(list_size, &mut header)?)?;
        let directory = self.gather(size as usize, &self.blocks(size as usize, &mut slice(&list))?)?;
        let mut rest = slice(&directory);
        let sizes = (0..rest.read_u32()?).map(|_| rest.read_u32()).collect::<gimli::Result<Vec<_>>>()?;
        for size in sizes.into_iter().map(|size| if size == NO_STREAM { 0 } else { size as usize }) {
            self.streams.push((size, self.blocks(size, &mut rest)?));
        }
        Ok(())
    }

    /// Reads the numbers of the blocks that hold so many bytes.
    fn blocks(&self, size: usize, list: &mut Slice<'_>) -> Result<Vec<u32>, Failure> {
        if size > self.file.data.len() {
            return Err("a stream is larger than the file".into());
        }
        Ok((0..size.div_ceil(self.block_size)).map(|_| list.read_u32()).collect::<gimli::Result<_>>()?)
    }

    fn gather(&self, size: usize, blocks: &[u32]) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::with_capacity(size);
        for &block in blocks {
            let rest = (block as usize).checked_mul(self.block_size).and_then(|start| self.file.data.get(start..));
            let part = rest.and_then(|rest| rest.get(..self.block_size.min(size - bytes.len())));
            bytes.extend_from_slice(part.ok_or("a block passes the end of the file")?);
        }
        Ok(bytes)
    }

    /// One that does not exist is empty.
    pub fn stream(&self, number: usize) -> Result<Data> {
        let Some((size, blocks)) = self.streams.get(number) else { return Ok(Data::default()) };
        self.file.check(self.gather(*size, blocks).map(Data::new).map_err(|cause| format!("stream {number}: {cause}")))
    }
}
