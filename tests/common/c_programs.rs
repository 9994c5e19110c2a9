//! The C programs that test the C API.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::{library_directory, root, run};

/// The sources in capi-tests/. Each prints "ok" if all its checks hold.
pub fn all() -> Vec<PathBuf> {
    let sources = std::fs::read_dir(root().join("capi-tests")).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = sources.filter(|path| path.extension().is_some_and(|extension| extension == "c")).collect();
    assert!(!sources.is_empty());
    sources
}

/// Builds a program against the header and this build's library, runs it under `tool` if that is not empty, and returns
/// what it prints.
pub fn build_and_run(source: &Path, tool: &[&str]) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let (program, mut compiler) = (scratch.path().join("program"), Command::new("cc"));
    compiler
        .args(["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-g", "-I"])
        .arg(root().join("include"))
        .arg(source);
    compiler.arg("-L").arg(library_directory()).arg(format!("-Wl,-rpath,{}", library_directory().display()));
    run(compiler.args(["-labilayout", "-pthread", "-o"]).arg(&program), "");
    // Cargo's search path may lead to an older build.
    run(Command::new("env").args(tool).arg(&program).env_remove("LD_LIBRARY_PATH"), "")
}
