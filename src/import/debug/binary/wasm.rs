//! The little that is needed of WebAssembly's binary format: <https://webassembly.github.io/spec/core/binary/modules.html>.

use gimli::{EndianSlice, LittleEndian, Reader as _, Result};

type Slice<'a> = EndianSlice<'a, LittleEndian>;

const CUSTOM_SECTION: u8 = 0;
const IMPORT_SECTION: u8 = 2;
const MEMORY_SECTION: u8 = 5;

/// Flags of a memory's or a table's limits.
const HAS_MAXIMUM: u8 = 1;
const IS_64_BIT: u8 = 4;

fn sized<'a>(rest: &mut Slice<'a>) -> Result<Slice<'a>> {
    let size = rest.read_uleb128_u32()?;
    rest.split(size as usize)
}

fn sections(file: &[u8], id: u8) -> Result<Vec<Slice<'_>>> {
    let (mut rest, mut found) = (Slice::new(file, LittleEndian), Vec::new());
    rest.skip(8)?;
    while !rest.is_empty() {
        let (own, contents) = (rest.read_u8()?, sized(&mut rest)?);
        found.extend((own == id).then_some(contents));
    }
    Ok(found)
}

/// The name of each custom section, with the offset and the size of its contents.
pub(super) fn custom_sections(file: &[u8]) -> Result<Vec<(&str, u64, u64)>> {
    let whole = Slice::new(file, LittleEndian);
    let mut found = Vec::new();
    for mut section in sections(file, CUSTOM_SECTION)? {
        found.push((sized(&mut section)?.to_string()?, section.offset_from(whole) as u64, section.len() as u64));
    }
    Ok(found)
}

/// Whether the first memory, which an object imports and a module may define, has 64-bit addresses.
pub(super) fn has_64_bit_memory(file: &[u8]) -> Result<bool> {
    for mut imports in sections(file, IMPORT_SECTION)? {
        for _ in 0..imports.read_uleb128_u32()? {
            let (_module, _name) = (sized(&mut imports)?, sized(&mut imports)?);
            let numbers = match imports.read_u8()? {
                // A function has a type, a table a type and limits, and a global or a tag two small numbers.
                0 => 1,
                1 => imports.skip(1).and_then(|()| imports.read_u8()).map(|flags| 1 + (flags & HAS_MAXIMUM))?,
                2 => return Ok(imports.read_u8()? & IS_64_BIT != 0),
                _ => 2,
            };
            (0..numbers).try_for_each(|_| imports.skip_leb128())?;
        }
    }
    match sections(file, MEMORY_SECTION)?.first_mut() {
        Some(memories) => Ok(memories.read_uleb128_u32()? > 0 && memories.read_u8()? & IS_64_BIT != 0),
        None => Ok(false),
    }
}
