//! Runs a C compiler's preprocessor, with the target's macros and the target's headers.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::absent_library::{self, Mentions};
use super::driver::Driver;
use super::markers;
use crate::error::{Error, Result, bail, error};
use crate::import::decode_text;
use crate::limits;
use crate::target::{Compiler, FloatAbi, System, Target};

/// How to preprocess C that has `#include` or `#define`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Preprocessor {
    /// A compiler with GCC's options, to run in place of our own preprocessor. By default clang or a GCC for the target is
    /// found on `PATH`, and only for a text that needs it.
    pub program: Option<PathBuf>,
    /// As for `-I`.
    pub include_directories: Vec<PathBuf>,
    /// As for `-D`: `NAME` or `NAME=VALUE`.
    pub definitions: Vec<String>,
    /// As for `--sysroot`: where the target's own headers are.
    pub sysroot: Option<PathBuf>,
}

pub(super) struct Expansion {
    pub text: String,
    /// Only the compiler's own headers were there, though the target has a C library.
    pub lacks_c_library: bool,
    pub warning: Option<Error>,
}

/// What it takes to ask the platform's preprocessor about a text again.
pub(super) struct Rerun {
    driver: Driver,
    preprocessor: Preprocessor,
    text: String,
    pub file: String,
}

impl Rerun {
    pub fn new(driver: Driver, preprocessor: &Preprocessor, text: &str, file: &str) -> Self {
        Self { driver, preprocessor: preprocessor.clone(), text: text.to_owned(), file: file.to_owned() }
    }

    /// If the text or a file that its `output` names has a `pop_macro`, the names that it plainly pops.
    pub fn popped_macros(&self, output: &str) -> Option<Vec<String>> {
        let files = markers::included_files(output).into_iter().filter(|path| path.is_file());
        let mut names: Option<Vec<_>> = None;
        for bytes in files.filter_map(|path| std::fs::read(path).ok()).chain([self.text.clone().into_bytes()]) {
            for at in memchr::memmem::find_iter(&bytes, "pop_macro") {
                let operand =
                    bytes[at..].split(|byte| b"\")\\\n".contains(byte)).filter(|part| !part.is_empty()).nth(1);
                names.get_or_insert_default().extend(operand.map(|name| String::from_utf8_lossy(name).into_owned()));
            }
        }
        names
    }

    /// A `#define` for each macro that is defined at the end of the text.
    pub fn final_macros(&self, target: &Target) -> Result<String> {
        Ok(self.preprocessor.expand(&self.driver, target, &self.text, &self.file, &Mentions::default(), "-dM")?.text)
    }
}

fn missing_header_hint(target: &Target) -> String {
    let package = match target.triple.system {
        System::Glibc => format!(" (on Debian, those that gcc-{} recommends)", target.gnu_triple().replace('_', "-")),
        System::MinGw => " (on Debian, mingw-w64)".to_owned(),
        _ => String::new(),
    };
    format!(
        "\nName that header's directory with -I. If it is a system header, install the target's headers{package}, or name their --sysroot."
    )
}

fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|cause| error!(Io, "cannot find {}: {cause}", path.display()))
}

/// The folders in which a system under `root` may have the target's headers, in order.
pub(super) fn system_folders(target: &Target, root: &Path) -> Vec<PathBuf> {
    let gnu = target.gnu_triple();
    let multiarch = gnu.replace("i686", "i386");
    let folders = [
        "usr/local/include".to_owned(),
        format!("usr/include/{multiarch}"),
        format!("usr/include/{gnu}"),
        format!("usr/{gnu}/include"),
        format!("{gnu}/include"),
        format!("include/{gnu}"),
        "mingw/include".to_owned(),
        "include".to_owned(),
        "usr/include".to_owned(),
    ];
    folders.iter().map(|folder| root.join(folder)).collect()
}

/// Searches a sysroot's headers, and no others. Given only `--sysroot`, Debian's cross GCCs prefer their own.
/// Returns whether there are any.
fn use_sysroot(driver: &Driver, command: &mut Command, target: &Target, sysroot: &Path) -> Result<bool> {
    let root = absolute(sysroot)?;
    let mut folders = system_folders(target, &root);
    folders.retain(|folder| folder.is_dir());
    command.arg("--sysroot").arg(root);
    if driver.compiler == Compiler::Gcc {
        driver.forget_system_headers(command);
    }
    command.args(folders.iter().flat_map(|folder| ["-idirafter".as_ref(), folder.as_os_str()]));
    Ok(!folders.is_empty())
}

/// Searches where distributions install a foreign platform's headers. Returns whether there are any.
fn use_cross_headers(driver: &Driver, command: &mut Command, target: &Target) -> bool {
    // Left alone, clang would fall back on the host's headers.
    driver.forget_system_headers(command);
    let gnu = target.gnu_triple();
    let musl = (target.triple.system == System::Musl).then(|| format!("/usr/include/{gnu}"));
    let found = [format!("/usr/{gnu}/include")].into_iter().chain(musl).find(|headers| Path::new(headers).is_dir());
    command.args(found.iter().flat_map(|headers| ["-idirafter", headers]));
    found.is_some()
}

/// glibc's headers serve every float ABI, but for a list of the functions that always fail, which distributions ship
/// only for their own. That list is about no type, so an empty one does for the others.
fn supply_glibc_stubs(command: &mut Command, target: &Target) -> std::io::Result<Option<TempDir>> {
    let is_unusual = target.triple.system == System::Glibc && target.float_abi() != FloatAbi::Hard;
    let Some(abi) = target.llvm_abi_name().filter(|_| is_unusual) else { return Ok(None) };
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("gnu"))?;
    std::fs::write(folder.path().join(format!("gnu/stubs-{abi}.h")), "")?;
    command.arg("-idirafter").arg(folder.path());
    Ok(Some(folder))
}

/// Puts our headers between the user's and the compiler's, which GCC was given as the user's are.
fn use_stand_ins(driver: &Driver, command: &mut Command, folder: &Path) {
    command.arg(if driver.compiler == Compiler::Gcc { "-I" } else { "-isystem" }).arg(folder);
    command.arg("-idirafter").arg(folder.join("last"));
}

impl Preprocessor {
    /// Checks the options, whether or not the text turns out to need them.
    pub(super) fn check(&self, target: &Target) -> Result<()> {
        match self.sysroot(target).filter(|sysroot| !sysroot.is_dir()) {
            Some(sysroot) => bail!(Io, "the sysroot {} is not a directory", sysroot.display()),
            None => Ok(()),
        }
    }

    pub(super) fn has_definitions(&self, target: &Target) -> bool {
        !self.definitions.is_empty() || target.flags.preprocessor.iter().any(|flag| flag.defines_macros())
    }

    /// This one's own, or else the one in the target's flags.
    pub(super) fn sysroot<'a>(&'a self, target: &'a Target) -> Option<&'a Path> {
        let of_flags = target.flags.preprocessor.iter().rfind(|flag| flag.is_sysroot());
        self.sysroot.as_deref().or(of_flags.map(|flag| Path::new(&flag.operand)))
    }

    /// Returns whether the target's C library is missing.
    fn add_headers(&self, driver: &Driver, command: &mut Command, target: &Target) -> Result<bool> {
        let has_library = match self.sysroot(target) {
            Some(sysroot) => use_sysroot(driver, command, target, sysroot)?,
            None => driver.is_native || use_cross_headers(driver, command, target),
        };
        // A GCC for a bare machine is often installed without a C library.
        let is_bare = target.triple.system == System::Bare;
        command.args((!has_library || (is_bare && self.sysroot(target).is_none())).then_some("-ffreestanding"));
        Ok(!has_library && !is_bare)
    }

    fn add_input(&self, command: &mut Command, target: &Target, text: &str, file: &str) -> Result<()> {
        let path = Path::new(file);
        let is_same = |bytes: Vec<u8>| {
            !bytes.contains(&0)
                && decode_text(&bytes).trim_start_matches('\u{feff}') == text.trim_start_matches('\u{feff}')
        };
        let is_on_disk = path.is_file() && std::fs::read(path).is_ok_and(is_same);
        // For standard input, `#include "..."` looks in the current directory first.
        let beside = path.parent().filter(|directory| !is_on_disk && directory.is_dir());
        for directory in &self.include_directories {
            command.arg("-I").arg(if beside.is_some() { absolute(directory)? } else { directory.clone() });
        }
        for flag in target.flags.preprocessor.iter().filter(|flag| !flag.is_sysroot()) {
            // A file that is not here is looked for in the search path. `@` would make a word the name of a file of flags.
            let operand = Path::new(&flag.operand);
            let is_path = !matches!(flag.option, "-D" | "-U") && operand.exists();
            if flag.operand.starts_with('@') && !is_path {
                bail!(Invalid, "the flag `{} {}` names no macro and no path", flag.option, flag.operand);
            }
            let needs_root = is_path && (beside.is_some() || flag.operand.starts_with('@'));
            command.arg(flag.option).arg(if needs_root { absolute(operand)? } else { operand.to_owned() });
        }
        command.args(self.definitions.iter().flat_map(|definition| ["-D", definition]));
        if let Some(directory) = beside {
            command.current_dir(directory);
        }
        if is_on_disk {
            let is_like_option = file.starts_with(['-', '@']);
            command.arg(if is_like_option { Path::new(".").join(path) } else { path.to_owned() }).stdin(Stdio::null());
        } else {
            command.arg("-").stdin(Stdio::piped());
        }
        Ok(())
    }

    pub(super) fn run(&self, driver: &Driver, target: &Target, text: &str, file: &str) -> Result<Expansion> {
        let mut mentions = Mentions::default();
        let expansion = self.expand(driver, target, text, file, &mentions, "-dD")?;
        if !expansion.lacks_c_library {
            return Ok(expansion);
        }
        mentions.add(target, text);
        markers::included_files(&expansion.text).iter().for_each(|path| mentions.add_file(target, path));
        let is_same = |other: Expansion| absent_library::have_same_meaning(&expansion.text, &other.text);
        let names = mentions.names();
        if !names.is_empty() && !self.expand(driver, target, text, file, &mentions, "-dD").is_ok_and(is_same) {
            let (names, triple) = (names.join(" or "), target.triple());
            bail!(
                Io,
                "{file} tests {names}, which depends on the C library: install the headers for {triple}, or name their --sysroot"
            );
        }
        Ok(expansion)
    }

    /// If the C library is missing, it is taken to have all of `present`.
    fn expand(
        &self,
        driver: &Driver,
        target: &Target,
        text: &str,
        file: &str,
        present: &Mentions,
        listing: &str,
    ) -> Result<Expansion> {
        let mut command = driver.command(target);
        command.args(["-E", listing, "-w", "-x", "c"]).stdout(Stdio::piped()).stderr(Stdio::piped());
        if driver.compiler == Compiler::Gcc {
            // Tracing each token through its macros takes a sixth of its time. Unlike clang, it never tires of errors.
            command.args(["-ftrack-macro-expansion=0", "-fmax-errors=20"]);
        }
        let lacks_c_library = self.add_headers(driver, &mut command, target)?;
        let no_folder = |cause| error!(Io, "cannot make a temporary directory: {cause}");
        let _stubs = supply_glibc_stubs(&mut command, target).map_err(no_folder)?;
        self.add_input(&mut command, target, text, file)?;
        let stand_ins = lacks_c_library.then(|| absent_library::stand_ins(target, present));
        let stand_ins = stand_ins.transpose().map_err(no_folder)?;
        stand_ins.iter().for_each(|folder| use_stand_ins(driver, &mut command, folder.path()));
        let name = command.get_program().display().to_string();
        let failure = |cause: std::io::Error| error!(Io, "cannot run {name}: {cause}");
        let mut child = command.spawn().map_err(failure)?;
        let (input, Some(output), Some(mut complaints)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("both are piped")
        };
        let (mut expanded, mut message) = (Vec::new(), Vec::new());
        std::thread::scope(|scope| {
            let escaped = markers::escaped(file);
            let text = text.trim_start_matches('\u{feff}');
            scope.spawn(move || input.map(|mut input| write!(input, "#line 1 \"{escaped}\"\n{text}")));
            scope.spawn(|| complaints.read_to_end(&mut message));
            let read = output.take(limits::INPUT_BYTES as u64 + 1).read_to_end(&mut expanded);
            if expanded.len() > limits::INPUT_BYTES { child.kill() } else { read.map(drop) }
        })
        .map_err(failure)?;
        if !child.wait().map_err(failure)?.success() && expanded.len() <= limits::INPUT_BYTES {
            let message = String::from_utf8_lossy(&message);
            let is_missing = message.contains("file not found") || message.contains("No such file");
            let hint = if is_missing || (lacks_c_library && message.contains("__GLIBC")) {
                missing_header_hint(target)
            } else {
                String::new()
            };
            bail!(Syntax, "{name} could not preprocess {file} for {}:\n{}{hint}", target.triple(), message.trim_end());
        }
        let is_stand_in = (target.compiler(), driver.compiler) == (Compiler::Gcc, Compiler::Clang);
        let warning = (is_stand_in && self.program.is_none())
            .then(|| error!(Io, "no GCC for {} was found, so {name} preprocessed {file}", target.triple()));
        let text = match command.get_current_dir() {
            Some(directory) => markers::relocate(&decode_text(&expanded), directory),
            None => decode_text(&expanded).into_owned(),
        };
        Ok(Expansion { text, lacks_c_library, warning })
    }
}
