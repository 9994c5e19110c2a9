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
