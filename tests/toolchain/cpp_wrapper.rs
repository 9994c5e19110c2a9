//! The C++ wrapper, as far as it needs no LLVM.

use std::path::Path;
use std::process::Command;

use crate::common::{library_directory, root, run};

fn gxx() -> Command {
    let mut compiler = Command::new("g++");
    compiler.current_dir(root()).args("-std=c++17 -pedantic -Wall -Wextra -Werror -Iinclude -Ibindings/cpp".split(' '));
    compiler
}

/// Builds a program and returns what it prints. The sanitizer fails it if it leaks or uses what was freed.
fn build_and_run(source: &Path) -> String {
    build_and_run_with(source, &[])
}

pub fn build_and_run_with(source: &Path, arguments: &[&str]) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let (program, mut compiler) = (scratch.path().join("program"), gxx());
    compiler.args(["-g", "-fsanitize=address"]).arg(source).arg("-L").arg(library_directory());
    run(compiler.args(["-labilayout", "-o"]).arg(&program), "");
    run(Command::new(&program).args(arguments).env("LD_LIBRARY_PATH", library_directory()), "")
}

#[test]
fn the_wrappers_answers_are_the_compilers() {
    assert_eq!(build_and_run(&root().join("capi-tests/wrapper.cpp")), "ok\n");
}

#[test]
fn the_manuals_program_prints_what_it_shows() {
    let manual = std::fs::read_to_string(root().join("docs/cpp.md")).unwrap();
    let block = |fence: &str| manual.split_once(fence).unwrap().1.split_once("```").unwrap().0;
    let source = tempfile::Builder::new().suffix(".cpp").tempfile().unwrap();
    std::fs::write(&source, block("```cpp\n")).unwrap();
    assert_eq!(build_and_run(source.path()), block("```text\n"));
}
