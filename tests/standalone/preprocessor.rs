//! Text is preprocessed with no compiler on `PATH`, or refused by name. What macros expand to is held against the
//! compilers in tests/toolchain.

use std::fs;
use std::path::Path;

use crate::common::{X86_64, abilayout, attempt};

const CORTEX_M4: &str = "thumbv7em-none-eabihf";

/// A target that is supported, and whose macros have not been held against a compiler's.
const UNKNOWN_TARGET: &str = "loongarch64-linux-muslsf";

/// The size of `struct s` in the first of the files, or the error.
fn outcome(options: &str, files: &[(&str, &str)]) -> Result<u64, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(Path::new(name).with_file_name(""))).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = abilayout();
    command.current_dir(&folder).env("PATH", "").args(["layout", files[0].0, "--type", "s", "--format", "json"]);
    let output = attempt(command.arg("--target").args(options.split(' ')), "");
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    json["records"][0]["size"].as_u64().ok_or_else(|| String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn assert_refused(options: &str, text: &str, words: &[&str]) {
    let message = outcome(options, &[("main.h", text)]).expect_err(text);
    assert!(words.iter().all(|word| message.contains(word)), "{message} lacks one of {words:?}");
}

#[test]
fn a_plain_header_needs_no_compiler() {
    let header = "#pragma once\n#include <stdint.h>\n#define N 3\nstruct s { uint8_t a; uintptr_t b[N]; };";
    for (triple, size) in [(CORTEX_M4, 16), (X86_64, 32), ("i686-pc-windows-msvc", 16), ("arm64-apple-macosx", 32)] {
        assert_eq!(outcome(triple, &[("main.h", header)]), Ok(size), "{triple}");
    }
}

#[test]
fn includes_and_definitions_come_from_the_options() {
    let files = [
        (
            "api/main.h",
            "#include \"item.h\"\n#include <item.h>\n#include \"../api/item.h\"\nstruct s { near a[N]; far b; };",
        ),
        ("api/item.h", "#pragma once\r\ntypedef struct { char c; } \\\r\nnear;"),
        ("lib/item.h", "\u{feff}#ifndef __ITEM_H__\n#define __ITEM_H__\ntypedef char far[100];\n#endif"),
    ];
    assert_eq!(outcome(&format!("{CORTEX_M4} -I lib -D N=2"), &files), Ok(102));
    assert_eq!(outcome(&format!("{CORTEX_M4} -I lib --cflags=-DN"), &files), Ok(101));
}

#[test]
fn what_only_the_platform_knows_is_refused_by_name() {
    let rows = [
        (X86_64, "#include <stdio.h>", "`<stdio.h>`"),
        (CORTEX_M4, "#include \"absent.h\"", "`\"absent.h\"`"),
        (X86_64, "#ifdef __PIE__\n#endif", "`__PIE__`"),
        (X86_64, "#define V __UNHEARD_OF__\n#if V > 2\n#endif", "`__UNHEARD_OF__`"),
        (X86_64, "#if __has_attribute(unheard_of)\n#endif", "`__has_attribute(unheard_of)`"),
        (X86_64, "#if __has_include(<unistd.h>)\n#endif", "`__has_include(<unistd.h>)`"),
        (X86_64, "#include <limits.h>\nstruct s { char a[PATH_MAX]; };", "`PATH_MAX`"),
        ("x86_64-unknown-freebsd", "#include <stdint.h>\nstruct s { int_fast16_t a; };", "`int_fast16_t`"),
    ];
    for (triple, text, name) in rows {
        assert_refused(triple, text, &[name, "install clang", "main.h:"]);
    }
    let unasked = "#if 0 && __UNHEARD_OF__\n#include <stdio.h>\n#endif\nstruct s { char a; };";
    assert_eq!(outcome(X86_64, &[("main.h", unasked)]), Ok(1));
}

#[test]
fn with_no_gcc_installed_its_version_is_the_one_that_is_followed() {
    let text = "#if defined __has_feature && __STDC_VERSION__ < 202000\nstruct s { char a[__GNUC__]; };\n\
        #else\nstruct s { char a[100 + __GNUC__]; };\n#endif";
    for (compiler, size) in [("platform", 16), ("gcc-12", 112), ("gcc-14", 14), ("gcc-15", 115)] {
        assert_eq!(outcome(&format!("{X86_64} --compiler {compiler}"), &[("main.h", text)]), Ok(size), "{compiler}");
    }
}

#[test]
fn nothing_is_assumed_of_a_target_whose_macros_are_not_known() {
    for name in ["__mips__", "__x86_64__", "_WIN32", "__LP64__", "__SIZEOF_INT__", "__GNUC__", "linux", "_POSIX_SOURCE"]
    {
        assert_refused(UNKNOWN_TARGET, &format!("#ifdef {name}\n#endif"), &[&format!("`{name}`")]);
        assert_refused(UNKNOWN_TARGET, &format!(";\n#ifndef {name}\n#define {name}\n#endif"), &[&format!("`{name}`")]);
    }
    assert_refused(UNKNOWN_TARGET, "#include <limits.h>", &["`<limits.h>`"]);
    for name in ["INTPTR_MAX", "UINT64_C", "int_fast16_t", "max_align_t", "__BYTE_ORDER"] {
        let text = format!("#include <stddef.h>\n#include <stdint.h>\n#if {name}\n#endif");
        assert_refused(UNKNOWN_TARGET, &text, &[&format!("`{name}`")]);
    }
    let types =
        "#include <stddef.h>\n#include <stdint.h>\n#define N 3\nstruct s { uint8_t a; size_t b[N]; int32_t c; };";
    assert_eq!(outcome(UNKNOWN_TARGET, &[("main.h", types)]), Ok(40));
    assert_eq!(outcome("avr", &[("main.h", types)]), Ok(11));
    let plain = "#ifndef _S_H\n#define _S_H\n#include <stdbool.h>\n#if !defined __cplusplus && !defined N\n#define N 5\n#endif\n\
        struct s { bool a[N]; };\n#endif";
    assert_eq!(outcome(UNKNOWN_TARGET, &[("main.h", plain)]), Ok(5));
}

#[test]
fn an_error_shows_the_line_as_it_was_written() {
    let rows = [
        ("#define N 1\n\nstruct s { /* a */ wrong b[N]; };", "main.h:3:20", "/* a */ wrong b[N]"),
        ("#define FIELD(t) t x;\nstruct s {\n  FIELD(wrong)\n};", "main.h:3:9", "FIELD(wrong)"),
        ("#undef N\nint a\\\nb /* c */;\n\nwrong d;", "main.h:5:1", "wrong d"),
        ("#define F(a, b) a\nF(1)", "main.h:2:1", "takes 2 arguments, not 1"),
        ("\n#if 1\n", "main.h:2:1", "no `#endif`"),
        ("#ifndef BOARD\n#error choose a board\n#endif", "main.h:2:1", "choose a board"),
        ("#if 1 +\n#endif", "main.h:1:1", "expected a value"),
        ("#defin X", "main.h:1:1", "`#defin` is not a directive"),
        ("#define X /* open\n", "main.h:1:11", "never closed"),
    ];
    for (text, place, words) in rows {
        assert_refused(CORTEX_M4, text, &[place, words]);
    }
}

#[test]
fn runaway_text_is_refused() {
    let doubling = |form: &str| -> String {
        (1..=60)
            .map(|level| form.replace("THIS", &level.to_string()).replace("LAST", &(level - 1).to_string()))
            .collect()
    };
    let texts = [
        format!("#define A0 x\n{}A60", doubling("#define ATHIS ALAST ALAST\n")),
        format!("#define A0(x) x##x\n{}A60(x)", doubling("#define ATHIS(x) ALAST(x##x)\n")),
        format!("#include <stdio.h>\n#define A0\n{}#if A60 1\n#endif", doubling("#define ATHIS ALAST ALAST\n")),
    ];
    for text in texts {
        assert_refused(X86_64, &text, &["past the limit"]);
    }
    assert_refused(X86_64, "#include \"main.h\"", &["deeper than the limit of 200"]);
    let twice = "#if __INCLUDE_LEVEL__ < 60\n#include \"main.h\"\n#include \"main.h\"\n#endif";
    assert_refused(X86_64, twice, &["more often than the limit"]);
    assert_refused(X86_64, &format!("#if {}1\n#endif", "(".repeat(100_000)), &["deeper than the limit"]);
}
