//! The C++ wrapper, and the guide that quotes it.

use std::process::Command;

use crate::common::{attempt, library_directory, root, run};

#[test]
fn the_guide_quotes_code_that_runs() {
    let read = |path| std::fs::read_to_string(root().join(path)).unwrap();
    let examples = ["examples/frontend/frontend.cpp", "examples/frontend/twin.c"];
    let tests = ["static_llvm.cpp", "control.cpp", "whole.c"].map(|name| format!("tests/toolchain/native/{name}"));
    let code: String = examples.into_iter().chain(tests.iter().map(String::as_str)).map(read).collect();
    let guide = read("docs/frontends.md");
    let blocks = ["```cpp\n", "```c\n"].into_iter().flat_map(|fence| guide.split(fence).skip(1));
    let quoted: Vec<_> = blocks.flat_map(|block| block.split("```").next().unwrap().lines()).collect();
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

#[test]
fn a_value_does_not_compile_where_an_address_is_meant() {
    let uses = [
        "b.call(0, v, {@});",
        "b.call(0, v, {@, @});",
        "b.load(p, @);",
        "b.store(p, @, v);",
        "b.address(p, @);",
        "b.copy(0, a, @);",
        "b.ret(f, @);",
        "b.next_argument(0, @);",
        "a = @;",
    ];
    let function = "(abl::Builder &b, abl::Value v, abl::Address a, abl::Frame &f, abl_place &p)";
    let mut source = "#include <abilayout.hpp>\n".to_owned();
    let mut wrong_lines = Vec::new();
    for (number, (code, operand)) in
        uses.iter().flat_map(|it| ["abl::Address(v)", "v", "{v}"].map(|v| (it, v))).enumerate()
    {
        source += &format!("void f{number}{function} {{ {} }}\n", code.replace('@', operand));
        wrong_lines.push(!operand.contains("Address"));
    }
    let flags = "-std=c++17 -ferror-limit=0 -Iinclude -Ibindings/cpp -fsyntax-only -xc++ -";
    let complaints = attempt(Command::new("clang-22").current_dir(root()).args(flags.split(' ')), &source).stderr;
    for ((line, text), is_wrong) in (2..).zip(source.lines().skip(1)).zip(wrong_lines) {
        assert_eq!(String::from_utf8_lossy(&complaints).contains(&format!("<stdin>:{line}:")), is_wrong, "{text}");
    }
}
