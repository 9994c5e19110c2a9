//! Object files: mapping one, and taking out its debug sections, decompressed and relocated.

use std::fmt::Display;
use std::io::Read;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use object::read::macho::{MachHeader, MachOFile};
use object::{
    BinaryFormat, CompressedData, CompressionFormat, Object, ObjectKind, ObjectSection, ObjectSymbol, RelocationKind,
    RelocationTarget,
};

use super::container::{ARCHIVES, UNIVERSAL};
use super::wasm;
use super::watch::Watch;
use crate::error::{Error, Result, bail, error};
use crate::limits;

/// A file up to this size is copied, so nothing that is done to it can matter. A larger one is mapped and watched.
const LARGEST_COPY: u64 = 16 << 20;

/// Part of a mapped file or of a buffer, which it keeps alive.
#[derive(Clone)]
pub(crate) struct Data {
    whole: Arc<dyn AsRef<[u8]> + Send + Sync>,
    range: Range<usize>,
    /// The file, if it is mapped.
    pub watch: Option<Arc<Watch>>,
}

impl Data {
    pub fn new(whole: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { range: 0..whole.as_ref().len(), whole: Arc::new(whole), watch: None }
    }

    /// A file's contents, and a watch on the file.
    #[allow(unsafe_code)]
    pub fn open(path: &Path) -> Result<(Self, Arc<Watch>)> {
        let open = || -> std::io::Result<_> {
            let watch = Arc::new(Watch::open(path)?);
            if watch.size() <= LARGEST_COPY {
                let mut bytes = Vec::with_capacity(watch.size() as usize);
                (&watch.file).take(watch.size()).read_to_end(&mut bytes)?;
                return Ok((Self::new(bytes), watch));
            }
            // SAFETY: `DebugInfo` checks the watch around each use, and asks that the file is not written during one.
            let mapping = unsafe { memmap2::Mmap::map(&watch.file) }?;
            Ok((Self { watch: Some(watch.clone()), ..Self::new(mapping) }, watch))
        };
        let (data, watch) = open().map_err(|cause| error!(Io, "cannot read {}: {cause}", path.display()))?;
        watch.check().map(|()| (data, watch))
    }

    pub fn part(&self, offset: u64, size: u64) -> Option<Self> {
        let end = offset.checked_add(size).filter(|&end| end <= self.len() as u64)?;
        let range = self.range.start + offset as usize..self.range.start + end as usize;
        Some(Self { range, ..self.clone() })
    }
}

impl Default for Data {
    fn default() -> Self {
        Self::new([])
    }
}

impl Deref for Data {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &(*self.whole).as_ref()[self.range.clone()]
    }
}

const WASM: &[u8] = b"\0asm";
pub(crate) const PDB: &[u8] = b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0";

/// A file that is only debug information.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bare {
    Btf,
    Pdb,
}

impl Bare {
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x9f, 0xeb, ..] | [0xeb, 0x9f, 1, ..] => Some(Self::Btf),
            _ => start.starts_with(PDB).then_some(Self::Pdb),
        }
    }
}

/// The formats that are recognised only to be refused, with what to do about each.
const REFUSED: &[(&[u8], &str)] = &[
    (b"Microsoft C/C++ program database", "a PDB from before Visual C++ 7"),
    (b"Microsoft MSFZ", "a compressed PDB: convert it with pdbtool"),
    (b"BSJB\x01\0", "a portable PDB, which describes .NET code"),
    (b"BC\xc0\xde", "LLVM bitcode: compile without -flto, or name the linked file"),
    (b"\xde\xc0\x17\x0b", "LLVM bitcode: compile without -flto, or name the linked file"),
    (b"\xf2\xdf", "CTF, and only DWARF, BTF and CodeView are read"),
    (b"\xdf\xf2", "CTF, and only DWARF, BTF and CodeView are read"),
    (b"MDMP\x93\xa7", "a minidump: name the program that wrote it"),
    (b"KDUMP   ", "a kernel's crash dump: name the kernel's vmlinux"),
    (b"\x04\x22\x4d\x18", "compressed with lz4: decompress it"),
    (b"\x1f\x8b", "compressed with gzip: decompress it"),
    (b"\xfd7zXZ", "compressed with xz: decompress it"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd: decompress it"),
];

fn is_mach_o(start: &[u8]) -> bool {
    matches!(start, [0xce | 0xcf, 0xfa, 0xed, 0xfe, ..] | [0xfe, 0xed, 0xfa, 0xce | 0xcf, ..])
}

/// `object` stops without a word at the first load command that is cut short.
fn check_load_commands<Header: MachHeader>(file: &MachOFile<'_, Header>) -> object::Result<()> {
    file.macho_load_commands()?.try_for_each(|command| command.map(drop))
}

pub(super) fn has_object_magic(start: &[u8]) -> bool {
    let is_coff =
        matches!(start, [0x4c | 0xc4, 0x01, ..] | [0x64, 0x86 | 0xaa, ..] | [0x41, 0xa6, ..] | [0, 0, 0xff, 0xff, ..]);
    let is_pe = start.starts_with(b"MZ") && start.contains(&0);
    start.starts_with(b"\x7fELF") || start.starts_with(WASM) || is_mach_o(start) || is_coff || is_pe
}

pub(crate) fn is_binary(start: &[u8]) -> bool {
    // UTF-16 has zeros too, but no other control characters.
    let start = &start[..start.len().min(32)];
    let is_unknown = start.contains(&0) && start.iter().any(|byte| matches!(byte, 1..=8 | 0x7f));
    let mut others = REFUSED.iter().map(|row| row.0).chain(ARCHIVES).chain(UNIVERSAL);
    is_unknown || has_object_magic(start) || Bare::of(start).is_some() || others.any(|magic| start.starts_with(magic))
}

pub(crate) fn damaged(path: &Path, cause: impl Display) -> Error {
    error!(Syntax, "{} is damaged: {cause}", path.display())
}

/// The name of a debug section without its prefix: `info` for `.debug_info`.
fn short_name(name: &str) -> Option<&str> {
    let name = [".debug_", ".zdebug_", "__debug_"].iter().find_map(|prefix| name.strip_prefix(prefix))?;
    // Mach-O has room for sixteen characters.
    Some(if name == "str_offs" { "str_offsets" } else { name })
}

/// A file. One that [`Binary::new`] made is ELF, Mach-O, COFF or WebAssembly.
#[derive(Clone)]
pub(crate) struct Binary {
    pub path: PathBuf,
    pub data: Data,
}

impl Binary {
    pub fn open(path: &Path) -> Result<Self> {
        Self::new(Data::open(path)?.0, path)
    }

    pub fn new(data: Data, path: &Path) -> Result<Self> {
        if let Some((_, what)) = REFUSED.iter().find(|(magic, _)| data.starts_with(magic)) {
            bail!(Unsupported, "{} has an unsupported format: it is {what}", path.display());
        }
        if data.get(0x202..0x206) == Some(b"HdrS") && data.get(0x1fe..0x200) == Some(b"\x55\xaa") {
            bail!(
                Unsupported,
                "{} is a compressed kernel image: name the vmlinux that it was made from",
                path.display()
            );
        }
        if !has_object_magic(&data) {
            bail!(
                Unsupported,
                "{} has an unsupported format: it is not ELF, Mach-O, COFF, Wasm, PDB or BTF",
                path.display()
            );
        }
        let binary = Self { path: path.to_owned(), data };
        match binary.object()? {
            Some(object::File::MachO32(file)) => binary.check(check_load_commands(&file))?,
            Some(object::File::MachO64(file)) => binary.check(check_load_commands(&file))?,
            _ => {}
        }
        Ok(binary)
    }

    /// `None` for WebAssembly, which has only named sections.
    pub fn object(&self) -> Result<Option<object::File<'_>>> {
        (!self.data.starts_with(WASM)).then(|| self.check(object::File::parse(&*self.data))).transpose()
    }

    pub fn check<T>(&self, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|cause| damaged(&self.path, cause))
    }

    pub fn build_id(&self) -> Option<&[u8]> {
        self.object().ok()??.build_id().ok()?
    }

    pub fn has_dwarf(&self) -> Result<bool> {
        let Some(object) = self.object()? else { return Ok(!self.sections("info")?.is_empty()) };
        for section in object.sections() {
            let is_info = matches!(short_name(self.check(section.name())?), Some("info" | "info.dwo"));
            if is_info && section.file_range().is_some_and(|(_, size)| size > 0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The contents of a debug section, which are empty if it is missing.
    pub fn section(&self, name: &str) -> Result<Data> {
        Ok(self.sections(name)?.into_iter().next().unwrap_or_default())
    }

    /// Every debug section with a name. An object file has one for each type unit.
    pub fn sections(&self, name: &str) -> Result<Vec<Data>> {
        let Some(object) = self.object()? else { return self.check(self.wasm_sections(name)) };
        let named = object.sections().filter(|section| section.name().ok().and_then(short_name) == Some(name));
        let contents = |section| self.contents(&object, &section).map_err(|cause| format!(".debug_{name}: {cause}"));
        self.check(named.map(contents).collect())
    }

    /// Every section with exactly this name.
    pub fn sections_named(&self, name: &str) -> Result<Vec<Data>> {
        let Some(object) = self.object()? else { return Ok(Vec::new()) };
        let named = object.sections().filter(|section| section.name() == Ok(name));
        let contents = |section| self.contents(&object, &section).map_err(|cause| format!("{name}: {cause}"));
        self.check(named.map(contents).collect())
    }

    fn contents(&self, object: &object::File<'_>, section: &object::Section<'_, '_>) -> Result<Data, Failure> {
        // A linked kernel keeps relocations that are already applied, and Mach-O has none between debug sections.
        let is_relocated = object.kind() == ObjectKind::Relocatable
            && object.format() != BinaryFormat::MachO
            && section.relocations().next().is_some();
        let range = section.compressed_file_range()?;
        if range.format == CompressionFormat::None && !is_relocated {
            return Ok(self.data.part(range.offset, range.compressed_size).ok_or("it passes the end of the file")?);
        }
        let mut bytes = decompress(section.compressed_data()?)?;
        if is_relocated {
            relocate(object, section, &mut bytes)?;
        }
        Ok(Data::new(bytes))
    }

    /// The offsets in an object's custom sections are already right for the object alone.
    fn wasm_sections(&self, name: &str) -> gimli::Result<Vec<Data>> {
        let named = wasm::custom_sections(&self.data)?.into_iter().filter(|row| short_name(row.0) == Some(name));
        Ok(named.filter_map(|(_, offset, size)| self.data.part(offset, size)).collect())
    }
}

pub(crate) type Failure = Box<dyn std::error::Error>;

/// The size in a section's header is only a claim, so memory is filled no further than the data goes.
fn decompress(section: CompressedData<'_>) -> Result<Vec<u8>, Failure> {
    let (mut data, size) = (section.data, section.uncompressed_size);
    if size > limits::EXPANDED_BYTES.max(limits::EXPANSION * data.len() as u64) {
        let (stored, limit) = (data.len(), limits::EXPANSION);
        return Err(format!("its {stored} bytes claim to hold {size}, and the limit is {limit} times as many").into());
    }
    if section.format != CompressionFormat::Zstandard {
        return Ok(section.decompress()?.into_owned());
    }
    // A linker may write several frames.
    let mut bytes = Vec::new();
    while !data.is_empty() && bytes.len() as u64 <= size {
        ruzstd::decoding::StreamingDecoder::new(&mut data)?
            .take(size + 1 - bytes.len() as u64)
            .read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 == size { Ok(bytes) } else { Err("its data does not have the size in its header".into()) }
}

/// Applies the relocations that give offsets into other sections. The rest give addresses, which no type depends on.
fn relocate(object: &object::File<'_>, section: &object::Section<'_, '_>, bytes: &mut [u8]) -> Result<(), Failure> {
    for (offset, relocation) in section.relocations() {
        let (RelocationKind::Absolute | RelocationKind::SectionOffset, RelocationTarget::Symbol(symbol), 32 | 64) =
            (relocation.kind(), relocation.target(), relocation.size())
        else {
            continue;
        };
        let place =
            bytes.get_mut(usize::try_from(offset)?..).and_then(|rest| rest.get_mut(..relocation.size() as usize / 8));
        let place = place.ok_or("a relocation passes its end")?;
        if !object.is_little_endian() {
            place.reverse();
        }
        let stored = place.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        let addend = if relocation.has_implicit_addend() { stored } else { 0 }.wrapping_add_signed(relocation.addend());
        let value = object.symbol_by_index(symbol)?.address().wrapping_add(addend);
        place.copy_from_slice(&value.to_le_bytes()[..place.len()]);
        if !object.is_little_endian() {
            place.reverse();
        }
    }
    Ok(())
}
