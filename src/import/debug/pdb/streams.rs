//! What the streams of a PDB hold. <https://llvm.org/docs/PDB/>

use gimli::Reader as _;

use super::leaves::{FIRST_INDEX, slice, text};
use super::msf::Msf;
use super::table::Table;
use crate::error::{Result, bail};
use crate::import::debug::binary::{Binary, Data, Failure};

// The streams that have fixed numbers.
const INFORMATION: usize = 1;
const TYPES: usize = 2;
const DBI: usize = 3;
const IDS: usize = 4;

/// What a binary records of its PDB: a GUID, and how many times the file has been written.
pub(super) type Identity = ([u8; 16], u32);

pub(super) struct Streams {
    msf: Msf,
    pub identity: Identity,
    /// An `IMAGE_FILE_MACHINE_*`, or zero in the PDB that a compiler keeps its types in.
    pub machine: u16,
    globals: Option<u16>,
    /// The list of modules.
    modules: Data,
}

impl Streams {
    pub fn open(file: Binary) -> Result<Self> {
        let msf = Msf::open(file)?;
        let (information, dbi) = (msf.stream(INFORMATION)?, msf.stream(DBI)?);
        let mut streams =
            Self { msf, identity: Default::default(), machine: 0, globals: None, modules: Data::default() };
        let read = streams.read_headers(&information, &dbi).map_err(|cause| format!("its headers: {cause}"));
        streams.file().check(read)?;
        Ok(streams)
    }

    pub fn file(&self) -> &Binary {
        &self.msf.file
    }

    fn read_headers(&mut self, information: &[u8], dbi: &Data) -> Result<(), Failure> {
        const DBI_HEADER_BYTES: u64 = 64;
        let at = |bytes, offset| {
            let mut rest = slice(bytes);
            rest.skip(offset).map(|()| rest)
        };
        self.identity = (at(information, 12)?.read_u8_array()?, at(information, 8)?.read_u32()?);
        if !dbi.is_empty() {
            // Tools that edit a PDB raise its first age. This one stays the binary's.
            self.identity.1 = at(dbi, 8)?.read_u32()?;
            self.globals = Some(at(dbi, 20)?.read_u16()?);
            self.machine = at(dbi, 58)?.read_u16()?;
            self.modules =
                dbi.part(DBI_HEADER_BYTES, at(dbi, 24)?.read_u32()?.into()).ok_or("the modules are cut short")?;
        }
        Ok(())
    }

    pub fn types(&self) -> Result<Table> {
        self.table(TYPES)
    }

    /// The leaves that are not types, such as the places of definitions.
    pub fn ids(&self) -> Result<Table> {
        self.table(IDS)
    }

    fn table(&self, number: usize) -> Result<Table> {
        let (stream, file) = (self.msf.stream(number)?, self.file());
        if stream.is_empty() {
            return Table::new(file.path.clone(), stream);
        }
        let mut rest = slice(&stream);
        let mut word = || file.check(rest.read_u32().map_err(|_| "the header of its types is cut short"));
        let [_version, header, first, _end, size] = [word()?, word()?, word()?, word()?, word()?];
        if first != FIRST_INDEX {
            bail!(Unsupported, "{} numbers its types from {first:#x}, and not from 0x1000", file.path.display());
        }
        let records = stream.part(header.into(), size.into()).ok_or("its types pass the end of their stream");
        Table::new(file.path.clone(), file.check(records)?)
    }

    /// The symbol records that belong to no one module.
    pub fn globals(&self) -> Result<Data> {
        self.globals.map_or(Ok(Data::default()), |number| self.msf.stream(number.into()))
    }

    /// The symbol records of each module.
    pub fn modules(&self) -> Result<impl Iterator<Item = Result<Data>>> {
        let read = || -> gimli::Result<_> {
            let (mut rest, mut found) = (slice(&self.modules), Vec::new());
            while !rest.is_empty() {
                let mut header = rest.split(64)?;
                header.skip(34)?;
                found.push((header.read_u16()?, header.read_u32()?));
                // The names of the module and of its object file.
                text(&mut rest).and_then(|_| text(&mut rest))?;
                rest.skip(rest.len() % 4)?;
            }
            Ok(found)
        };
        // The records follow a signature.
        let records = |(number, size): (u16, u32)| {
            let records = self.msf.stream(number.into())?.part(4, u64::from(size) - 4);
            self.file().check(records.ok_or("a module's symbols pass the end of their stream"))
        };
        Ok(self.file().check(read())?.into_iter().filter(|module| module.1 > 4).map(records))
    }

    /// The names of source files, which are in the stream that is called `/names`.
    pub fn strings(&self) -> Option<Data> {
        let information = self.msf.stream(INFORMATION).ok()?;
        let mut rest = slice(information.get(28..)?);
        let names = rest.read_u32().and_then(|size| rest.split(size as usize)).ok()?;
        // A hash table: its size, its capacity, two sets of buckets, and then each name's offset with its stream.
        rest.skip(8).ok()?;
        for _ in 0..2 {
            rest.read_u32().and_then(|words| rest.skip((words as usize).saturating_mul(4))).ok()?;
        }
        loop {
            let (name, number) = (rest.read_u32().ok()?, rest.read_u32().ok()?);
            if names.get(name as usize..)?.starts_with(b"/names\0") {
                let stream = self.msf.stream(number as usize).ok()?;
                return stream.part(12, slice(stream.get(8..)?).read_u32().ok()?.into());
            }
        }
    }
}
