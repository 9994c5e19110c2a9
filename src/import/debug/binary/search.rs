//! Finds the other files that hold a binary's debug information. Each is checked to belong to it.

use std::path::{Path, PathBuf};

use gimli::{EndianSlice, Reader as _, RunTimeEndian};
use object::{BinaryFormat, Object, ObjectKind};

use super::container::slice_for;
use super::file::{Binary, Data};
use crate::error::{Result, bail};
use crate::target::Target;

const SYSTEM_DIRECTORY: &str = "/usr/lib/debug";

pub(crate) struct Search<'a> {
    /// Those that come before the system's.
    pub directories: &'a [PathBuf],
    /// Chooses among the slices of a universal binary.
    pub target: &'a Target,
}

pub(crate) fn path_of(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The folder that a file really is in.
fn folder_of(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned()).parent().map(Path::to_owned).unwrap_or_default()
}

/// Says what a file without DWARF has instead, if it is not simply stripped.
fn in_place_of_dwarf(object: &object::File<'_>) -> Option<&'static str> {
    const CODE_VIEW: &str = "has debug information in an unsupported format, CodeView: build with -gdwarf";
    const SECTIONS: &[(&str, &str)] = &[
        (".debug$T", CODE_VIEW),
        (".BTF", "has debug information in an unsupported format, BTF: name a file with DWARF"),
        (".ctf", "has debug information in an unsupported format, CTF: build with -g"),
        (".SUNW_ctf", "has debug information in an unsupported format, CTF: build with -g"),
        (".stab", "has debug information in an unsupported format, stabs: build with -gdwarf"),
    ];
    if object.symbol_by_name("__gnu_lto_slim").is_some() {
        return Some("is a slim LTO object: build with -ffat-lto-objects or without -flto, or name the linked file");
    }
    let by_section = SECTIONS.iter().find(|row| object.section_by_name(row.0).is_some()).map(|row| row.1);
    by_section.or(object.pdb_info().is_ok_and(|pdb| pdb.is_some()).then_some(CODE_VIEW))
}

impl Search<'_> {
    /// The first candidate that `belongs`, or else a list of what is wrong with each.
    fn first_of(&self, candidates: Vec<PathBuf>, belongs: impl Fn(&Binary) -> bool) -> Result<Binary, String> {
        let mut report = String::new();
        for path in candidates {
            let slice = Data::open(&path).and_then(|(data, _)| slice_for(Some(self.target), data, &path));
            let reason = match slice.and_then(|data| Binary::new(data, &path)) {
                Ok(found) if belongs(&found) => return Ok(found),
                Ok(_) => format!("{} is from another build", path.display()),
                Err(_) if !path.exists() => format!("{} does not exist", path.display()),
                Err(error) => error.message().to_owned(),
            };
            report += &format!("\n  {reason}");
        }
        Err(report)
    }

    fn roots(&self) -> impl Iterator<Item = &Path> {
        self.directories.iter().map(PathBuf::as_path).chain([Path::new(SYSTEM_DIRECTORY)])
    }

    fn by_build_id(&self, id: &[u8]) -> Vec<PathBuf> {
        let Some((first, rest)) = id.split_first() else { return Vec::new() };
        let rest: String = rest.iter().map(|byte| format!("{byte:02x}")).collect();
        self.roots().map(|root| root.join(format!(".build-id/{first:02x}/{rest}.debug"))).collect()
    }

    /// The binary itself if it has DWARF, or else the file that its build id, its debug link or its dSYM names.
    pub fn debug_file(&self, binary: Binary) -> Result<Binary> {
        if binary.has_dwarf()? {
            return Ok(binary);
        }
        let (mut report, mut advice) = (String::new(), "it is stripped, or was built without -g");
        if let Some(object) = binary.object()? {
            if object.kind() == ObjectKind::Core {
                bail!(Unsupported, "{} is a core file, which has no types: name its program", binary.path.display());
            }
            let (id, link, uuid) =
                (binary.build_id(), binary.check(object.gnu_debuglink())?, object.mach_uuid().ok().flatten());
            let mut candidates = self.by_build_id(id.unwrap_or_default());
            if let Some((name, _)) = link {
                let (name, folder) = (path_of(name), folder_of(&binary.path));
                let mirrors = self.roots().map(|root| root.join(folder.strip_prefix("/").unwrap_or(&folder)));
                let folders = [folder.clone(), folder.join(".debug")].into_iter().chain(self.directories.to_vec());
                candidates.extend(folders.chain(mirrors).map(|folder| folder.join(&name)));
            }
            if object.format() == BinaryFormat::MachO && object.kind() != ObjectKind::Relocatable {
                let inside = with_suffix(&binary.path, ".dSYM/Contents/Resources/DWARF");
                candidates.push(inside.join(binary.path.file_name().unwrap_or_default()));
                advice = "run dsymutil on it, or name one of its object files";
            }
            let belongs = |found: &Binary| match (id.and(found.build_id()), link) {
                _ if found.has_dwarf().is_ok_and(|has| !has) => false,
                (Some(theirs), _) => id == Some(theirs),
                (None, Some((_, checksum))) => crc32fast::hash(&found.data) == checksum,
                (None, None) => {
                    uuid.is_some() && found.object().ok().flatten().and_then(|it| it.mach_uuid().ok()?) == uuid
                }
            };
            match self.first_of(candidates, belongs) {
                Ok(found) => return Ok(found),
                Err(reasons) => report = reasons,
            }
            if let Some(what) = in_place_of_dwarf(&object) {
                bail!(Unsupported, "{} {what}", binary.path.display());
            }
        }
        bail!(NoDebugInfo, "{} has no debug information: {advice}{report}", binary.path.display())
    }

    /// The file into which dwz moved what several binaries have in common.
    pub fn supplement(&self, binary: &Binary) -> Result<Option<Binary>> {
        let Some(object) = binary.object()? else { return Ok(None) };
        let standard = binary.section("sup")?;
        let link = match binary.check(object.gnu_debugaltlink())? {
            None if !standard.is_empty() => Some(binary.check(read_sup(&standard))?),
            link => link,
        };
        let Some((name, id)) = link.filter(|(name, _)| !name.is_empty()) else { return Ok(None) };
        let name = path_of(name);
        let mut candidates = vec![folder_of(&binary.path).join(&name)];
        if let Ok(inside) = name.strip_prefix(SYSTEM_DIRECTORY) {
            candidates.extend(self.directories.iter().map(|root| root.join(inside)));
        }
        candidates.extend(self.by_build_id(id));
        let belongs = |found: &Binary| {
            found.build_id() == Some(id)
                || found.section("sup").is_ok_and(|own| read_sup(&own).is_ok_and(|(_, checksum)| checksum == id))
        };
        match self.first_of(candidates, belongs) {
            Ok(found) => Ok(Some(found)),
            Err(report) => {
                bail!(
                    NoDebugInfo,
                    "{} has debug information in a dwz file that is missing{report}",
                    binary.path.display()
                )
            }
        }
    }

    /// A `.dwo` file: where the compiler wrote it, or else beside the binary or in a debug directory.
    pub fn split_file(&self, binary: &Path, written: &Path, name: &Path) -> Option<PathBuf> {
        let (folder, last) = (folder_of(binary), name.file_name()?);
        let moved = [&folder].into_iter().chain(self.directories).flat_map(|root| [root.join(name), root.join(last)]);
        [written.join(name)].into_iter().chain(moved).find(|path| path.is_file())
    }
}

/// The file name and the checksum in `.debug_sup` (DWARF 5, 7.3.6).
fn read_sup(section: &[u8]) -> gimli::Result<(&[u8], &[u8])> {
    let mut rest = EndianSlice::new(section, RunTimeEndian::Little);
    rest.skip(3)?;
    let (name, length) = (rest.read_null_terminated_slice()?, rest.read_uleb128_u32()?);
    Ok((name.slice(), rest.split(length as usize)?.slice()))
}
