//! The Modula-3 bindings' conventions, proven in Free Pascal because Debian has no Modula-3 compiler.

use std::collections::HashSet;
use std::process::Command;

use crate::common::{library_directory, root, run};

const MODULA3_INTERFACE: &str = include_str!("../../bindings/modula3/m3abilayout/src/Abilayout.i3");
const MODULA3_EXAMPLE: &str = include_str!("../../bindings/modula3/example/src/Main.m3");

const C_SIDE: &str = r#"#include <stdio.h>
    struct alarm { _Bool armed : 1; short level : 11; float limit; };
    struct alarm escalate(struct alarm a) { a.level += a.armed * (int)a.limit; return a; }
    short next_level(struct alarm *);
    int main(void) { printf("%d", next_level(&(struct alarm){1, -700, 25})); }"#;

#[test]
fn the_pascal_client_writes_ir_that_calls_gccs_code() {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("main.c"), C_SIDE).unwrap();
    let script = r#"fpc -Sew -FE. -Fl"$LD_LIBRARY_PATH" "$0/capi-tests/pascal/alarm.pas" >&2
        ./alarm > alarm.ll; clang-22 -Wno-override-module -c alarm.ll; gcc -O2 main.c alarm.o; ./a.out"#;
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).arg(root()).current_dir(&scratch).env("LD_LIBRARY_PATH", library_directory());
    assert_eq!(run(&mut shell, ""), "-675");
}

fn names_after<'a>(text: &'a str, prefix: &str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

#[test]
fn the_modula3_example_uses_declared_names_and_makes_the_pascal_clients_calls() {
    let declared: HashSet<_> =
        ["\n  ", "PROCEDURE "].iter().flat_map(|it| names_after(MODULA3_INTERFACE, it)).collect();
    names_after(MODULA3_EXAMPLE, "A.").for_each(|name| assert!(declared.contains(name), "`{name}`"));

    let is_function = |name: &&str| MODULA3_INTERFACE.contains(&format!("PROCEDURE {name} "));
    let calls = |text, prefix| names_after(text, prefix).filter(is_function).collect::<Vec<_>>();
    let pascal = calls(include_str!("../../capi-tests/pascal/alarm.pas"), "abl_");
    assert!(pascal.len() > 20);
    assert_eq!(calls(MODULA3_EXAMPLE, "A."), pascal);
}

/// What CM3's interfaces export, as far as our files could want it. It is from modula3/cm3 at commit ca8ff03.
const CM3_EXPORTS: &[(&str, &str)] = &[
    ("Cstddef", "size_t ssize_t ptrdiff_t"),
    ("Ctypes", "char int long long_long unsigned_int unsigned_long_long double void_star char_star const_char_star"),
    ("IO", "Put PutChar PutInt"),
    ("M3toC", "CopyTtoS FreeCopiedS SharedTtoS FreeSharedS FlatTtoS StoT CopyStoT"),
    ("Process", "Exit"),
    ("Stdio", "stdin stdout stderr"),
];

/// Modula-3's keywords, then its reserved identifiers. Neither can be declared.
const MODULA3_RESERVED: &str = "AND ANY ARRAY AS BEGIN BITS BRANDED BY CASE CONST DIV DO ELSE ELSIF END EVAL EXCEPT \
    EXCEPTION EXIT EXPORTS FINALLY FOR FROM GENERIC IF IMPORT IN INTERFACE LOCK LOOP METHODS MOD MODULE NOT OBJECT OF OR \
    OVERRIDES PROCEDURE RAISE RAISES READONLY RECORD REF REPEAT RETURN REVEAL SET THEN TO TRY TYPE TYPECASE UNSAFE UNTIL \
    UNTRACED VALUE VAR WHILE WITH \
    ABS ADDRESS ADR ADRSIZE BITSIZE BOOLEAN BYTESIZE CARDINAL CEILING CHAR DEC DISPOSE EXTENDED FALSE FIRST FLOAT FLOOR \
    INC INTEGER ISTYPE LAST LONGCARD LONGINT LONGREAL LOOPHOLE MAX MIN MUTEX NARROW NEW NIL NULL NUMBER ORD REAL REFANY \
    ROOT ROUND SUBARRAY TEXT TRUE TRUNC TYPECODE VAL WIDECHAR";

#[test]
fn the_modula3_files_import_only_what_cm3_exports() {
    for text in [MODULA3_INTERFACE, MODULA3_EXAMPLE] {
        let (imports, code) = text.split_once("\nIMPORT ").unwrap().1.split_once(';').unwrap();
        let words = code.split(|c: char| !c.is_alphanumeric() && !"_.".contains(c));
        let qualified =
            words.filter(|word| word.starts_with(char::is_uppercase)).filter_map(|word| word.split_once('.'));
        for (interface, name) in qualified.filter(|&(interface, name)| interface != "A" && !name.is_empty()) {
            let exports = CM3_EXPORTS.iter().find(|row| row.0 == interface).map_or("", |row| row.1);
            assert!(exports.split(' ').any(|it| it == name), "CM3 has no `{interface}.{name}`");
            assert!(imports.split(", ").any(|it| it == interface), "`{interface}` is not imported");
        }
    }
}

#[test]
fn the_modula3_interface_declares_each_name_once_and_none_that_is_reserved() {
    let mut taken: HashSet<_> = MODULA3_RESERVED.split(' ').chain(["Cstddef", "Ctypes"]).collect();
    let definitions = MODULA3_INTERFACE.lines().filter_map(|line| Some(line.split_once(" = ")?.0.trim()));
    for name in definitions.chain(names_after(MODULA3_INTERFACE, "\nPROCEDURE ")) {
        assert!(name.starts_with(char::is_alphabetic) && taken.insert(name), "`{name}`");
    }
    assert!(taken.contains("TYPE_INT") && taken.contains("CallPlan") && taken.contains("context_new"));
}
