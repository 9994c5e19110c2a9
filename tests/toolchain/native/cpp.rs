//! The example frontend, and the C++ wrapper that it is built on.

use std::process::Command;

use super::{VERSIONS, library};
use crate::common::{library_directory, root, run};

#[test]
fn the_example_frontend_runs_with_each_llvm() {
    let (scratch, guide) =
        (tempfile::tempdir().unwrap(), std::fs::read_to_string(root().join("docs/frontends.md")).unwrap());
    for version in VERSIONS {
        let mut make = Command::new("make");
        make.args(["-s", "run", "-C"]).arg(root().join("examples/frontend")).env_remove("LD_LIBRARY_PATH");
        make.env("OUT", scratch.path()).env("ABILAYOUT_LIB", library_directory());
        let printed = run(make.env("LLVM_LIBS", format!("-l:{}", library(version))), "");
        assert_eq!(printed, "channel 5, level -10000, remainder -3, time 1999\ntotal -9999.75, count 42\n");
        assert!(guide.contains(&printed));
        std::fs::remove_file(scratch.path().join("frontend")).unwrap();
    }
}

#[test]
fn the_guide_quotes_code_that_runs() {
    let read = |path| std::fs::read_to_string(root().join(path)).unwrap();
    let code = read("examples/frontend/frontend.cpp") + &read("tests/toolchain/native/static_llvm.cpp");
    let guide = read("docs/frontends.md");
    let quoted: Vec<_> =
        guide.split("```cpp\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines()).collect();
    assert!(quoted.len() > 10);
    quoted.iter().for_each(|line| assert!(code.contains(line.trim()), "{line}"));
}

#[test]
fn the_manuals_module_is_lowered_as_it_shows() {
    let manual = std::fs::read_to_string(root().join("docs/rewrite.md")).unwrap();
    let block = |language: &str, number| {
        manual.split(&format!("```{language}\n")).nth(number).unwrap().split("```").next().unwrap()
    };
    let lowered = super::rewrite(&mut crate::common::parse(crate::common::X86_64, block("c", 1)), block("llvm", 1));
    block("llvm", 2).lines().for_each(|line| assert!(lowered.contains(line), "{line}\n{lowered}"));
}

#[test]
fn a_statically_linked_llvm_is_found_through_the_look_up_function() {
    let scratch = tempfile::tempdir().unwrap();
    let (program, mut compiler) = (scratch.path().join("program"), Command::new("g++"));
    let config = |arguments: &str| run(Command::new("llvm-config-22").args(arguments.split(' ')), "");
    compiler.current_dir(root()).args("-std=c++17 -pedantic -Wall -Wextra -Werror -Iinclude -Ibindings/cpp".split(' '));
    compiler
        .args(["-isystem", config("--includedir").trim(), "tests/toolchain/native/static_llvm.cpp", "-o"])
        .arg(&program);
    compiler.args(["-fuse-ld=lld", "-B", config("--bindir").trim(), "-Wl,--gc-sections,--as-needed"]);
    compiler.args(config("--link-static --ldflags --libs core analysis target").split_whitespace());
    compiler.arg(library_directory().join("libabilayout.a")).args(["-l:libz.so.1", "-l:libzstd.so.1"]);
    run(&mut compiler, "");
    run(&mut Command::new("lli-22"), run(&mut Command::new(&program), ""));
}

#[test]
fn the_library_links_no_llvm_and_the_wrapper_needs_none() {
    let headers =
        run(Command::new("llvm-readelf-22").arg("--dynamic").arg(library_directory().join("libabilayout.so")), "");
    assert!(headers.contains("libc.so") && !headers.contains("LLVM"), "{headers}");
    let flags = "-std=c++17 -pedantic -Wall -Wextra -Wshadow -Wconversion -Werror -Iinclude -fsyntax-only -xc++ -";
    run(Command::new("clang-22").current_dir(root()).args(flags.split(' ')), "#include \"bindings/cpp/abilayout.hpp\"");
}
