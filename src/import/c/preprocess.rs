//! Finds and runs a preprocessor that is right for the target.
//!
//! The host's `cc -E` would define the host's macros and find the host's headers, so it is used only for the host.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::error::{Error, Result, bail, error};
use crate::limits;
use crate::target::{Arch, System, Target};

/// How to preprocess C that has `#include` or `#define`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Preprocessor {
    /// The compiler to run, with GCC's options. By default clang or a GCC for the target is found on `PATH`.
    pub program: Option<PathBuf>,
    /// As for `-I`.
    pub include_directories: Vec<PathBuf>,
    /// As for `-D`: `NAME` or `NAME=VALUE`.
    pub definitions: Vec<String>,
    /// As for `--sysroot`: where the target's own headers are.
    pub sysroot: Option<PathBuf>,
}

/// The triple under which distributions install the target's GCC and headers.
fn gnu_triple(target: &Target) -> String {
    let triple = &target.triple;
    let words: Vec<&str> = target.triple().split('-').collect();
    let arch = match triple.arch {
        Arch::X86 => "i686",
        Arch::Arm => "arm",
        Arch::ArmBe => "armeb",
        Arch::AArch64 => "aarch64",
        Arch::Sparc64 => "sparc64",
        _ => words[0],
    };
    if triple.system == System::MinGw {
        format!("{arch}-w64-mingw32")
    } else if triple.system == System::Bare && arch.starts_with("riscv") {
        format!("{arch}-unknown-elf")
    } else {
        format!("{arch}-{}", words[2..].join("-"))
    }
}

fn missing_header_hint(target: &Target) -> String {
    let package = match target.triple.system {
        System::Glibc => format!(" (on Debian, those that gcc-{} recommends)", gnu_triple(target).replace('_', "-")),
        System::MinGw => " (on Debian, mingw-w64)".to_owned(),
        _ => String::new(),
    };
    format!(
        "\nName that header's directory with -I. If it is a system header, install the target's headers{package}, or name their --sysroot."
    )
}

fn is_same_platform(a: &Target, b: &Target) -> bool {
    (a.triple.arch, a.triple.system, a.triple.hard_float) == (b.triple.arch, b.triple.system, b.triple.hard_float)
}

/// The triple that a compiler builds for by default, if it can be run.
fn machine(program: &Path) -> Option<String> {
    let output = Command::new(program).arg("-dumpmachine").stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn is_clang(program: &Path) -> bool {
    program.file_name().is_some_and(|name| name.to_string_lossy().contains("clang"))
}

impl Preprocessor {
    pub(super) fn has_definitions(&self) -> bool {
        !self.definitions.is_empty()
    }

    /// Returns the program, and whether its default target is ours.
    fn choose(&self, target: &Target) -> Result<(PathBuf, bool)> {
        let probe = |program: PathBuf| {
            let is_native = Target::new(&machine(&program)?).is_ok_and(|own| is_same_platform(&own, target));
            (is_native || is_clang(&program)).then_some((program, is_native))
        };
        if let Some(program) = &self.program {
            let problem =
                || error!(Io, "`{}` cannot be run, or does not compile for {}", program.display(), target.triple());
            return probe(program.clone()).ok_or_else(problem);
        }
        let gnu = gnu_triple(target);
        let mut programs = vec!["clang-22".to_owned(), "clang".to_owned()];
        programs.extend((14..22).rev().map(|version| format!("clang-{version}")));
        let gccs = [format!("{gnu}-gcc"), format!("{gnu}-gcc-12"), "gcc".to_owned(), "cc".to_owned()];
        let position = if target.is_gcc() { 0 } else { programs.len() };
        programs.splice(position..position, gccs);
        programs.into_iter().map(PathBuf::from).find_map(probe).ok_or_else(|| {
            error!(
                Io,
                "this input needs a preprocessor for {}: install clang or {gnu}-gcc, or preprocess it first",
                target.triple()
            )
        })
    }

    fn command(&self, target: &Target, text: &str, file: &str) -> Result<Command> {
        let (program, is_native) = self.choose(target)?;
        let mut command = Command::new(&program);
        command.args(["-E", "-dD", "-w", "-x", "c", "-std=gnu17"]);
        if is_clang(&program) {
            command.arg(format!("--target={}", target.triple()));
        }
        if let Some(sysroot) = &self.sysroot {
            command.arg("--sysroot").arg(sysroot);
        } else if is_clang(&program) && !is_native {
            // Left alone, clang would fall back on the host's headers.
            command.arg("-nostdlibinc");
            let gnu = gnu_triple(target);
            let musl = (target.triple.system == System::Musl).then(|| format!("/usr/include/{gnu}"));
            match [format!("/usr/{gnu}/include")].into_iter().chain(musl).find(|headers| Path::new(headers).is_dir()) {
                Some(headers) => command.args(["-idirafter", &headers]),
                None => command.arg("-ffreestanding"),
            };
        }
        let beside = Path::new(file).parent().filter(|directory| !directory.as_os_str().is_empty());
        command.args(beside.into_iter().flat_map(|directory| ["-iquote".as_ref(), directory.as_os_str()]));
        command.args(self.include_directories.iter().flat_map(|directory| ["-I".as_ref(), directory.as_os_str()]));
        command.args(self.definitions.iter().flat_map(|definition| ["-D", definition]));
        // For standard input, `#include "..."` would look in the current directory first.
        let path = Path::new(file);
        if path.is_file() && std::fs::read(path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes) == text) {
            let is_like_option = file.starts_with(['-', '@']);
            command.arg(if is_like_option { Path::new(".").join(path) } else { path.to_owned() }).stdin(Stdio::null());
        } else {
            command.arg("-").stdin(Stdio::piped());
        }
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }

    /// Returns the text, and a warning if GCC's answer is wanted and clang's macros and headers made it.
    pub(super) fn run(&self, target: &Target, text: &str, file: &str) -> Result<(String, Option<Error>)> {
        let mut command = self.command(target, text, file)?;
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
            let escaped = file.replace('\\', r"\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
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
            let hint = if is_missing { missing_header_hint(target) } else { String::new() };
            bail!(Syntax, "{name} could not preprocess {file} for {}:\n{}{hint}", target.triple(), message.trim_end());
        }
        let warning = (target.is_gcc() && self.program.is_none() && is_clang(Path::new(&name)))
            .then(|| error!(Io, "no GCC for {} was found, so {name} preprocessed {file}", target.triple()));
        Ok((String::from_utf8_lossy(&expanded).into_owned(), warning))
    }
}
