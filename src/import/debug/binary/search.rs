//! Finds the other files that hold a binary's debug information. Each is checked to belong to it.

use std::path::{Path, PathBuf};

use gimli::{EndianSlice, Reader as _, RunTimeEndian};
use object::{BinaryFormat, CodeView, Object, ObjectKind};

use super::container::slice_for;
use super::file::{Binary, Data};
use crate::error::{Result, bail};
use crate::target::Target;

const SYSTEM_DIRECTORY: &str = "/usr/lib/debug";

pub(crate) struct Search<'a> {
    /// Those that come before the system's.
    pub directories: &'a [PathBuf],
    /// Chooses among the slices of a universal binary.
    pub target: Option<&'a Target>,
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

/// Says what a file has in place of debug information that can be read, if it is not simply stripped.
fn in_place_of_dwarf(object: &object::File<'_>) -> Option<&'static str> {
    const SECTIONS: &[(&str, &str)] = &[
        (".ctf", "has debug information in an unsupported format, CTF: build with -g"),
        (".SUNW_ctf", "has debug information in an unsupported format, CTF: build with -g"),
        (".stab", "has debug information in an unsupported format, stabs: build with -gdwarf"),
    ];
    if object.symbol_by_name("__gnu_lto_slim").is_some() {
        return Some("is a slim LTO object: build with -ffat-lto-objects or without -flto, or name the linked file");
    }
    SECTIONS.iter().find(|row| object.section_by_name(row.0).is_some()).map(|row| row.1)
}

/// The release of Linux that a module was built for.
fn release_of(module: &Binary) -> Option<String> {
    let information = module.sections_named(".modinfo").ok()?.pop()?;
    let magic = information.split(|&byte| byte == 0).find_map(|line| line.strip_prefix(b"vermagic="))?;
    String::from_utf8_lossy(magic).split(' ').next().map(str::to_owned)
}

impl Search<'_> {
    /// What `read` makes of the first candidate that belongs, or else a list of what is wrong with each.
    pub fn first_file<T>(
        &self,
        mut candidates: Vec<PathBuf>,
        mut read: impl FnMut(Binary) -> Result<Option<T>>,
    ) -> Result<T, String> {
        let mut report = String::new();
        candidates.dedup();
        for path in candidates {
            let reason = match Data::open(&path).and_then(|(data, _)| read(Binary { path: path.clone(), data })) {
                Ok(Some(found)) => return Ok(found),
                Ok(None) => format!("{} is from another build", path.display()),
                Err(_) if !path.exists() => format!("{} does not exist", path.display()),
                Err(error) => error.message().to_owned(),
            };
            report += &format!("\n  {reason}");
        }
        Err(report)
    }

    /// The same for object files.
    fn first_of(&self, candidates: Vec<PathBuf>, belongs: impl Fn(&Binary) -> bool) -> Result<Binary, String> {
        self.first_file(candidates, |Binary { path, data }| {
            Ok(Some(Binary::new(slice_for(self.target, data, &path)?, &path)?).filter(&belongs))
        })
    }

    /// Each debug directory's file of this name. A directory that is a file stands for itself.
    fn in_directories(&self, name: &str) -> Vec<PathBuf> {
        self.directories.iter().map(|root| if root.is_file() { root.clone() } else { root.join(name) }).collect()
    }

    /// The kernels that the user has pointed to.
    pub fn named_kernels(&self) -> Vec<PathBuf> {
        self.in_directories("vmlinux")
    }

    /// Where the kernel of a module may be: as in `/sys/kernel/btf`, a build tree, a debug package, or running.
    pub fn kernels_for(&self, module: &Binary) -> Vec<PathBuf> {
        let (folder, mut candidates) = (folder_of(&module.path), self.named_kernels());
        candidates.push(folder.join("vmlinux"));
        candidates.extend(folder.ancestors().skip(1).map(|above| above.join("vmlinux")).filter(|path| path.is_file()));
        if let Some(release) = release_of(module) {
            let names = [format!("boot/vmlinux-{release}"), format!("lib/modules/{release}/vmlinux")];
            candidates.extend(self.roots().flat_map(|root| names.each_ref().map(|name| root.join(name))));
            if std::fs::read_to_string("/proc/sys/kernel/osrelease").is_ok_and(|running| running.trim() == release) {
                candidates.push("/sys/kernel/btf/vmlinux".into());
            }
        }
        candidates
    }

    /// Where a binary's PDB may be: beside it, in a debug directory or a symbol store, or where the linker wrote it.
    pub fn pdbs_for(&self, binary: &Binary, link: &CodeView<'_>) -> Vec<PathBuf> {
        let (written, folder) = (String::from_utf8_lossy(link.path()), folder_of(&binary.path));
        let name = written.rsplit(['/', '\\']).next().unwrap_or_default();
        // A store spells the first three fields of the GUID as numbers.
        let guid = [3, 2, 1, 0, 5, 4, 7, 6].into_iter().chain(8..16).map(|at| format!("{:02X}", link.guid()[at]));
        let stored = format!("{name}/{}{:X}/{name}", String::from_iter(guid), link.age());
        let mut candidates =
            vec![folder.join(name), folder.join(binary.path.with_extension("pdb").file_name().unwrap_or_default())];
        candidates.extend([&stored, name].into_iter().flat_map(|name| self.in_directories(name)));
        // A binary does not get to name a file on another host.
        let is_local = !written.starts_with("\\\\") && !written.starts_with("//");
        candidates.extend(Some(PathBuf::from(&*written)).filter(|path| is_local && path.is_absolute()));
        candidates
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
