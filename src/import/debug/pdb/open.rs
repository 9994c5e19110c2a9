//! Opens a PDB, the one that an executable names, or the CodeView of some object files.

use gimli::Reader as _;
use object::{Object, pe};

use super::leaves::{FIRST_INDEX, Leaf, PointerMode, slice};
use super::streams::Streams;
use super::table::Table;
use super::{Pdb, Unit, symbols};
use crate::error::{Error, Result, bail};
use crate::import::debug::binary::{Binary, Data, Files, Machine, Search, damaged};
use crate::target::Target;
use crate::units::{ByteOrder, Bytes};

/// What each CodeView section of an object file starts with.
const CV_SIGNATURE_C13: [u8; 4] = [4, 0, 0, 0];

pub(super) fn bad_symbols(types: &Table, cause: gimli::Error) -> Error {
    damaged(&types.path, format_args!("its CodeView symbols: {cause}"))
}

impl Pdb {
    fn new(pointer_size: Bytes) -> Self {
        Self { units: Vec::new(), names: Vec::new(), pointer_size }
    }

    pub fn open(file: Binary, files: &mut Files) -> Result<(Machine, Self)> {
        Self::of_streams(Streams::open(file)?, files)
    }

    fn of_streams(streams: Streams, files: &mut Files) -> Result<(Machine, Self)> {
        files.add(streams.file());
        let (types, globals) = (streams.types()?, streams.globals()?);
        let machine = machine_of(&streams, &types)?;
        let mut pdb = Self::new(machine.target.pointer_size());
        pdb.add(types, vec![globals], Some(streams))?;
        Ok((machine, pdb))
    }

    /// `None` if the binary names no PDB.
    pub fn named_by(binary: &Binary, search: &Search<'_>, files: &mut Files) -> Result<Option<Self>> {
        let Some(object) = binary.object()? else { return Ok(None) };
        // MinGW's linker keeps a build id there, with no name.
        let Some(link) = binary.check(object.pdb_info())?.filter(|link| !link.path().is_empty()) else {
            return Ok(None);
        };
        let identity = (link.guid(), link.age());
        let belonging = |file| Ok(Some(Streams::open(file)?).filter(|streams| streams.identity == identity));
        match search.first_file(search.pdbs_for(binary, &link), belonging) {
            Ok(streams) => Ok(Some(Self::of_streams(streams, files)?.1)),
            Err(report) => {
                bail!(
                    NoDebugInfo,
                    "{} has its debug information in a PDB that is missing{report}",
                    binary.path.display()
                )
            }
        }
    }

    /// `None` if none of them has CodeView's types.
    pub fn in_objects(objects: &[Binary], target: &Target, files: &mut Files) -> Result<Option<Self>> {
        let mut pdb = Self::new(target.pointer_size());
        for object in objects {
            let Some(section) = contents(object, ".debug$T")?.pop() else { continue };
            let types = Table::new(object.path.clone(), section)?;
            if let Ok(Leaf::Elsewhere(name)) = types.leaf(FIRST_INDEX) {
                let (path, name) = (object.path.display(), String::from_utf8_lossy(name));
                bail!(Unsupported, "{path} has its types in {name}: name that, or the PDB of the linked program");
            }
            let mut lists = Vec::new();
            for section in contents(object, ".debug$S")? {
                lists.extend(symbol_lists(&section).map_err(|cause| bad_symbols(&types, cause))?);
            }
            files.add(object);
            pdb.add(types, lists, None)?;
        }
        Ok((!pdb.units.is_empty()).then_some(pdb))
    }

    fn add(&mut self, mut types: Table, symbol_records: Vec<Data>, streams: Option<Streams>) -> Result<()> {
        let mut typedefs = Vec::new();
        for records in &symbol_records {
            typedefs.extend(symbols::typedefs(records).map_err(|cause| bad_symbols(&types, cause))?);
        }
        self.names.push(types.index(typedefs)?);
        let (symbols, locations) = Default::default();
        self.units.push(Unit { types, streams, symbol_records, symbols, locations });
        Ok(())
    }
}

/// What follows the signature in each section with a name.
fn contents(object: &Binary, name: &str) -> Result<Vec<Data>> {
    let after_signature = |section: Data| match section.starts_with(&CV_SIGNATURE_C13) {
        true => Ok(section.part(4, section.len() as u64 - 4).unwrap_or_default()),
        false => bail!(Unsupported, "{} has an older CodeView than version 8", object.path.display()),
    };
    object.sections_named(name)?.into_iter().map(after_signature).collect()
}

/// Each subsection has a kind and a length, and starts on a word.
fn symbol_lists(section: &Data) -> gimli::Result<Vec<Data>> {
    const DEBUG_S_SYMBOLS: u32 = 0xf1;
    let (mut rest, mut lists) = (slice(section), Vec::new());
    while !rest.is_empty() {
        let (kind, length) = (rest.read_u32()?, rest.read_u32()?);
        let start = section.len() - rest.len();
        rest.skip(length as usize)?;
        rest.skip(rest.len().min(length.wrapping_neg() as usize % 4))?;
        lists.extend(section.part(start as u64, length.into()).filter(|_| kind == DEBUG_S_SYMBOLS));
    }
    Ok(lists)
}

fn machine_of(streams: &Streams, types: &Table) -> Result<Machine> {
    let arch = match pe::Machine(streams.machine) {
        pe::IMAGE_FILE_MACHINE_AMD64 => "x86_64",
        pe::IMAGE_FILE_MACHINE_I386 => "i686",
        pe::IMAGE_FILE_MACHINE_ARM64 => "aarch64",
        pe::IMAGE_FILE_MACHINE_ARMNT => "thumbv7",
        _ => {
            let size = |index| match types.leaf(index) {
                Ok(Leaf::Pointer(pointer)) if pointer.mode == PointerMode::Plain => Some(Bytes(pointer.size)),
                _ => None,
            };
            let is_narrow = types.leaf_indices().filter_map(size).max() == Some(Bytes(4));
            let target = Target::new(if is_narrow { "i686-pc-windows-msvc" } else { "x86_64-pc-windows-msvc" })?;
            return Ok(Machine { target, ..Machine::unnamed(ByteOrder::Little, Bytes(8))? });
        }
    };
    Target::new(&format!("{arch}-pc-windows-msvc")).map(Machine::plain)
}
