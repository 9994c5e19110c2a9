//! What both test programs use.

#![allow(dead_code, reason = "each program uses its own part")]

pub mod c_cases;
pub mod c_programs;
pub mod classes;
pub mod diff;
pub mod explicit;
pub mod modules;
pub mod msvc_records;
pub mod paths;
pub mod records;
pub mod signatures;
pub mod versions;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use abilayout::{Compiler, Context, Target};

pub const X86_64: &str = "x86_64-unknown-linux-gnu";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The folder in which cargo left this build's C libraries.
pub fn library_directory() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().to_owned()
}

/// With clang's answers, which most tests hold against clang.
pub fn target(triple: &str) -> Target {
    Target::new(triple).unwrap().with_compiler(Compiler::Clang).unwrap()
}

pub fn gcc_of_version(triple: &str, version: u32) -> Target {
    target(triple).with_compiler(Compiler::Gcc).unwrap().with_compiler_version(version).unwrap()
}

/// With the version of a compiler that Debian 12 has.
pub fn debians(triple: &str, compiler: Compiler) -> Target {
    if compiler == Compiler::Gcc { gcc_of_version(triple, 12) } else { target(triple).with_compiler(compiler).unwrap() }
}

/// Whether the target's compiler is a GCC that has `_BitInt` itself.
pub fn has_gcc_bit_ints(target: &Target) -> bool {
    let own = || gcc_of_version(target.triple(), target.compiler_version().unwrap());
    target.compiler() == Compiler::Gcc && Context::new(own()).parse_type("_BitInt(2)").is_ok()
}

pub fn has_bit_ints(target: &Target) -> bool {
    Context::new(target.clone()).parse_type("_BitInt(2)").is_ok()
}

pub fn parse_for(target: Target, source: &str) -> Context {
    let mut context = Context::new(target);
    if let Err(error) = context.parse_c(source, "test.h") {
        let excerpt = error.position().map_or("", |position| &position.excerpt);
        panic!("{}: {error}\n{excerpt}", context.target().triple());
    }
    context
}

pub fn parse(triple: &str, source: &str) -> Context {
    parse_for(target(triple), source)
}

pub fn abilayout() -> Command {
    Command::new(env!("CARGO_BIN_EXE_abilayout"))
}

/// Runs a program on `input`, whatever its exit status. A missing program fails the test.
pub fn attempt(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child =
        spawned.unwrap_or_else(|cause| panic!("cannot run {command:?} (scripts/test installs it): {cause}"));
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// Runs a program that must succeed, and returns what it printed.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> String {
    let Output { status, stdout, stderr } = attempt(command, input);
    let start = |bytes: &[u8]| String::from_utf8_lossy(bytes).chars().take(3000).collect::<String>();
    assert!(status.success(), "{command:?}: {status}\n{}\n{}", start(&stderr), start(&stdout));
    String::from_utf8(stdout).unwrap()
}

/// A number from the environment, for longer runs than CI's.
pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().unwrap())
}

pub fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
