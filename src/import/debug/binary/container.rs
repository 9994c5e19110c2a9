//! Files that hold other binaries: Apple's universal binaries, and static archives.

use std::path::{Path, PathBuf};

use object::macho;
use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile};

use super::file::{Binary, Data, damaged, has_object_magic};
use super::search::{path_of, with_suffix};
use crate::error::{Result, bail};
use crate::target::Target;

pub(super) const ARCHIVES: [&[u8]; 2] = [b"!<arch>\n", b"!<thin>\n"];
pub(super) const UNIVERSAL: [&[u8]; 2] = [b"\xca\xfe\xba\xbe", b"\xca\xfe\xba\xbf"];

/// The part of a universal binary that is for `target`, or its only part. Any other file is its own slice.
pub(crate) fn slice_for(target: Option<&Target>, data: Data, path: &Path) -> Result<Data> {
    let slices = match UNIVERSAL.iter().position(|magic| data.starts_with(magic)) {
        None => return Ok(data),
        Some(0) => slices::<macho::FatArch32>(&data),
        Some(_) => slices::<macho::FatArch64>(&data),
    };
    let slices = slices.map_err(|cause| damaged(path, cause))?;
    let names = || slices.iter().map(|slice| slice.0).collect::<Vec<_>>().join(", ");
    let (_, (offset, size)) = match (target, &slices[..]) {
        (_, []) => return Err(damaged(path, "it is a universal binary of no architectures")),
        (None, [only]) => only,
        (None, [(first, _), ..]) => bail!(
            Ambiguous,
            "{} is a universal binary for {}: choose one with a target such as {first}-apple-macosx",
            path.display(),
            names()
        ),
        (Some(target), _) => {
            let has_architecture = |name| {
                Target::new(&format!("{name}-apple-macosx")).is_ok_and(|own| own.triple.arch == target.triple.arch)
            };
            let named = slices.iter().find(|slice| target.triple().split('-').next() == Some(slice.0));
            match named.or_else(|| slices.iter().find(|slice| has_architecture(slice.0))) {
                Some(slice) => slice,
                None => bail!(Invalid, "{} is for {}, not for {}", path.display(), names(), target.triple()),
            }
        }
    };
    data.part(*offset, *size).ok_or_else(|| damaged(path, "a slice passes the end of the file"))
}

/// The name of each slice's architecture, with the slice's offset and size.
fn slices<Arch: FatArch>(data: &[u8]) -> object::Result<Vec<(&'static str, (u64, u64))>> {
    let name = |arch: &Arch| match (arch.cputype(), arch.cpusubtype().id()) {
        (macho::CPU_TYPE_X86_64, macho::CPU_SUBTYPE_X86_64_H) => "x86_64h",
        (macho::CPU_TYPE_X86_64, _) => "x86_64",
        (macho::CPU_TYPE_X86, _) => "i386",
        (macho::CPU_TYPE_ARM64, macho::CPU_SUBTYPE_ARM64E) => "arm64e",
        (macho::CPU_TYPE_ARM64, _) => "arm64",
        (macho::CPU_TYPE_ARM64_32, _) => "arm64_32",
        (macho::CPU_TYPE_ARM, _) => "armv7",
        (macho::CPU_TYPE_POWERPC, _) => "powerpc",
        (macho::CPU_TYPE_POWERPC64, _) => "powerpc64",
        _ => "unknown",
    };
    Ok(MachOFatFile::<Arch>::parse(data)?.arches().iter().map(|arch| (name(arch), arch.file_range())).collect())
}

/// The object files in an archive, of which there is at least one. Any other file is its own only object.
pub(crate) fn objects(data: Data, path: &Path) -> Result<Vec<Binary>> {
    if !ARCHIVES.iter().any(|magic| data.starts_with(magic)) {
        return Ok(vec![Binary::new(data, path)?]);
    }
    let (mut objects, mut refusal) = (Vec::new(), None);
    for member in ArchiveFile::parse(&*data).map_err(|cause| damaged(path, cause))?.members() {
        let member = member.map_err(|cause| damaged(path, cause))?;
        let (name, (offset, size)) = (path_of(member.name()), member.file_range());
        let (own_path, contents): (PathBuf, _) = if member.is_thin() {
            let own_path = path.with_file_name(name);
            (own_path.clone(), Data::open(&own_path)?.0)
        } else {
            let contents = data.part(offset, size).ok_or_else(|| damaged(path, "a member passes its end"))?;
            (with_suffix(path, &format!("({})", name.display())), contents)
        };
        // An archive may hold any file, and one for Windows has a stub for each function of a DLL.
        let is_object = has_object_magic(&contents) && !contents.starts_with(b"\0\0\xff\xff\0\0");
        match Binary::new(contents, &own_path) {
            Err(error) if !is_object => refusal = refusal.or(Some(error)),
            object => objects.push(object?),
        }
    }
    if objects.is_empty() {
        let reason = refusal.map_or(String::new(), |error| format!(": {}", error.message()));
        bail!(NoDebugInfo, "{} is an archive without object files{reason}", path.display());
    }
    Ok(objects)
}
