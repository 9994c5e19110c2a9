//! The Modula-3 example, run as its twin in Free Pascal because Debian has no Modula-3 compiler.

use std::process::Command;

use crate::common::{library_directory, root, run};
use crate::native::run_with_c;
use crate::support::{MACHINES, in_parallel};

const C_SIDE: &str = r#"#include <stdio.h>
    struct alarm { _Bool armed : 1; short level : 11; float limit; };
    struct alarm escalate(struct alarm a) { a.level += a.armed * (int)a.limit; return a; }
    short next_level(struct alarm);
    int main(void) { printf("%d", next_level((struct alarm){1, -700, 25})); }"#;

#[test]
fn the_pascal_client_writes_ir_that_calls_gccs_code_on_every_machine() {
    let built = tempfile::tempdir().unwrap();
    let mut compiler = Command::new("fpc");
    compiler.args(["-Sew", "-FE."]).arg(format!("-Fl{}", library_directory().display())).current_dir(&built);
    run(compiler.arg(root().join("capi-tests/pascal/alarm.pas")), "");
    in_parallel(MACHINES, |machine| {
        let (mut client, scratch) = (Command::new(built.path().join("alarm")), tempfile::tempdir().unwrap());
        let ir = run(client.arg(machine.triple).env("LD_LIBRARY_PATH", library_directory()), "");
        assert_eq!(run_with_c(machine, 22, &ir, C_SIDE, scratch.path()), "-675", "{ir}");
    });
}
