//! The symbols that a binary exports, from its symbol tables.

use hashbrown::HashMap;
use object::read::elf::{ElfFile, FileHeader};
use object::{
    Architecture, BinaryFormat, ExportTarget, NameOrOrdinal, Object, ObjectKind, ObjectSection, ObjectSymbol,
    SectionIndex, SectionKind, SymbolFlags, SymbolScope, SymbolSection, elf,
};

use super::file::Binary;
use crate::error::Result;
use crate::import::exports::{Symbol, SymbolKind};
use crate::types::Visibility;
use crate::units::Bytes;

/// Older linkers export these from every library.
const LINKERS_OWN: &[&str] =
    &["_init", "_fini", "_edata", "_end", "__end__", "_bss_end__", "__bss_end__", "__bss_start", "__bss_start__"];

/// The symbols at one place with one size are names of the same thing. Only object files need the section,
/// and the number of the object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Place(Option<(usize, SectionIndex)>, SymbolKind, u64, u64);

#[derive(Default)]
pub(crate) struct Table {
    /// Each with its place, if that is the place of its definition.
    pub exported: Vec<(Symbol, Option<Place>)>,
    pub is_library: bool,
    pub soname: Option<String>,
    /// The number of the object that is being read.
    object: usize,
}

impl Table {
    /// `None` for WebAssembly, whose symbols are not read, and for debug information without its binary.
    pub fn read(binaries: &[Binary]) -> Result<Option<Self>> {
        let mut table = Self::default();
        for (number, binary) in binaries.iter().enumerate() {
            let Some(object) = binary.object()? else { return Ok(None) };
            (table.object, table.is_library) = (number, object.kind() == ObjectKind::Dynamic);
            binary.check(match &object {
                _ if object.kind() == ObjectKind::Relocatable => table.add_global(&object),
                object::File::Elf32(file) => table.add_dynamic(&object, file),
                object::File::Elf64(file) => table.add_dynamic(&object, file),
                _ if object.format() == BinaryFormat::Pe => table.add_export_directory(&object),
                _ => table.add_global(&object),
            })?;
        }
        table.exported.sort_by(|a, b| a.0.cmp(&b.0));
        // Several members of an archive may have a copy of one symbol.
        table.exported.dedup_by(|a, b| a.0 == b.0);
        // A separate debug file keeps the type of its library, and none of the dynamic symbols.
        table.is_library &= !table.exported.is_empty();
        Ok(Some(table).filter(|_| !binaries.is_empty()))
    }

    fn add_dynamic<Elf: FileHeader>(
        &mut self,
        object: &object::File<'_>,
        file: &ElfFile<'_, Elf>,
    ) -> object::Result<()> {
        let is_pie =
            |entry: object::read::elf::Dynamic| entry.tag == elf::DT_FLAGS_1 && entry.val & elf::DF_1_PIE.0 != 0;
        let dynamic = file.elf_dynamic_table()?;
        self.is_library &= !dynamic.iter().any(is_pie);
        let soname = dynamic.iter().find(|entry| entry.tag == elf::DT_SONAME);
        self.soname = soname.map(|entry| dynamic.string(entry)).transpose()?.map(text);
        let versions = file.elf_section_table().versions(file.endian(), file.data())?.unwrap_or_default();
        for symbol in object.dynamic_symbols().filter(is_exported) {
            let index = versions.version_index(file.endian(), symbol.index());
            let (name, version) = (text(symbol.name_bytes()?), versions.version(index.index())?);
            // A program's copy of a library's variable is not its own, and each version has a symbol of its name.
            let is_foreign = version.is_some_and(|it| it.file().is_some() || it.name() == name.as_bytes());
            if !is_foreign && !LINKERS_OWN.contains(&&*name) {
                self.add(object, &symbol, name, version.map(|it| text(it.name())), index.is_hidden());
            }
        }
        Ok(())
    }

    fn add_global(&mut self, object: &object::File<'_>) -> object::Result<()> {
        let is_coff = object.format() == BinaryFormat::Coff;
        let has_underscores =
            object.format() == BinaryFormat::MachO || (is_coff && object.architecture() == Architecture::I386);
        for symbol in object.symbols() {
            let name = text(symbol.name_bytes()?);
            // COFF has no visibility, and its compilers make global symbols for constants and indirections.
            let is_compilers_own =
                name.starts_with(['.', '?']) || name.starts_with("__real@") || name.starts_with("__xmm@");
            let is_global = is_coff && symbol.is_global() && !symbol.is_undefined() && !is_compilers_own;
            if !is_global && !is_exported(&symbol) {
                continue;
            }
            let name = name.strip_prefix('_').filter(|_| has_underscores).unwrap_or(&name);
            // The assembler's `.symver` writes `name@OLD` and `name@@CURRENT`.
            match name.split_once('@').filter(|_| object.format() == BinaryFormat::Elf) {
                Some((name, version)) => {
                    let own = version.trim_start_matches('@');
                    self.add(object, &symbol, name.into(), Some(own.into()), own == version)
                }
                None => self.add(object, &symbol, name.into(), None, false),
            }
        }
        Ok(())
    }

    fn add_export_directory(&mut self, object: &object::File<'_>) -> object::Result<()> {
        let is_data = |address| {
            let holds =
                |section: &object::Section<'_, '_>| u64::wrapping_sub(address, section.address()) < section.size();
            object.sections().find(holds).is_some_and(|section| section.kind() != SectionKind::Text)
        };
        for export in object.exports()? {
            let export = export?;
            let name = match export.name() {
                NameOrOrdinal::Name(name) => text(name),
                NameOrOrdinal::Ordinal(ordinal) => format!("#{ordinal}"),
            };
            let kind = match export.target() {
                ExportTarget::Address { address } if is_data(address) => SymbolKind::Variable,
                _ => SymbolKind::Function,
            };
            self.exported.push((Symbol::plain(name, kind), None));
        }
        Ok(())
    }

    fn add(
        &mut self,
        object: &object::File<'_>,
        symbol: &object::Symbol<'_, '_>,
        name: String,
        version: Option<String>,
        is_superseded: bool,
    ) {
        let kind = kind_of(object, symbol);
        let has_size = kind != SymbolKind::Function && object.format() == BinaryFormat::Elf;
        let size = has_size.then(|| Bytes(symbol.size()));
        let (is_unique, is_protected) = match symbol.flags() {
            SymbolFlags::Elf { st_info, st_other } => {
                (st_info.st_bind() == elf::STB_GNU_UNIQUE, st_other.visibility() == elf::STV_PROTECTED)
            }
            _ => (false, false),
        };
        let visibility = if is_protected { Visibility::Protected } else { Visibility::Default };
        // Only a class's own tables refer to a construction vtable, and not every compiler exports one.
        let has_vague_linkage = ((symbol.is_weak() || is_unique) && name.starts_with("_Z")) || name.starts_with("_ZTC");
        let exported = Symbol { name, version, is_superseded, kind, size, visibility, has_vague_linkage };
        self.exported.push((exported, place_of(self.object, object, symbol)));
    }
}

/// The names that the full symbol table has at each place.
pub(crate) fn aliases(binaries: &[Binary]) -> Result<HashMap<Place, Vec<String>>> {
    let mut names = HashMap::<_, Vec<_>>::new();
    for (number, binary) in binaries.iter().enumerate() {
        let Some(object) = binary.object()? else { continue };
        for symbol in object.symbols() {
            if let Some(place) = place_of(number, &object, &symbol) {
                names.entry(place).or_default().push(text(binary.check(symbol.name_bytes())?));
            }
        }
    }
    Ok(names)
}

fn text(name: &[u8]) -> String {
    String::from_utf8_lossy(name).into_owned()
}

fn is_exported(symbol: &object::Symbol<'_, '_>) -> bool {
    match symbol.flags() {
        // `scope` does not know C++'s unique symbols.
        SymbolFlags::Elf { st_other, .. } => {
            let is_visible = matches!(st_other.visibility(), elf::STV_DEFAULT | elf::STV_PROTECTED);
            is_visible && symbol.is_global() && !symbol.is_undefined()
        }
        _ => symbol.scope() == SymbolScope::Dynamic,
    }
}

fn kind_of(object: &object::File<'_>, symbol: &object::Symbol<'_, '_>) -> SymbolKind {
    let section = || Some(object.section_by_index(symbol.section_index()?).ok()?.kind());
    match symbol.kind() {
        object::SymbolKind::Text => SymbolKind::Function,
        object::SymbolKind::Tls => SymbolKind::ThreadLocal,
        object::SymbolKind::Unknown if section() == Some(SectionKind::Text) => SymbolKind::Function,
        _ => SymbolKind::Variable,
    }
}

/// An indirect function's symbol is at its resolver, which has another type.
fn place_of(number: usize, object: &object::File<'_>, symbol: &object::Symbol<'_, '_>) -> Option<Place> {
    let (SymbolFlags::Elf { st_info, .. }, SymbolSection::Section(section)) = (symbol.flags(), symbol.section()) else {
        return None;
    };
    let section = (object.kind() == ObjectKind::Relocatable).then_some((number, section));
    let is_definition = matches!(st_info.st_type(), elf::STT_FUNC | elf::STT_OBJECT | elf::STT_TLS);
    is_definition.then(|| Place(section, kind_of(object, symbol), symbol.address(), symbol.size()))
}
