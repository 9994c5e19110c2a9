//! `abilayout rewrite`.

use std::path::Path;
use std::process::Command;

use super::{VERSIONS, library};
use crate::common::{abilayout, attempt, run};

const NAIVE: &str = "%struct.pair = type <{ i8, i8 }>
define %struct.pair @swap(ptr %p) { %q = load ptr, ptr %p %v = load %struct.pair, ptr %q ret %struct.pair %v }";

/// With this flag, LLVM's parser verifies the module, and cannot return what it finds.
const BROKEN: &str = r#"define i8 @f() { %a = add i8 %a, 1 ret i8 %a }
!llvm.module.flags = !{!0} !0 = !{i32 2, !"Debug Info Version", i32 3}"#;

fn command(directory: &Path, arguments: &str) -> Command {
    std::fs::write(directory.join("pair.h"), "struct pair { char a, b; };").unwrap();
    let mut command = abilayout();
    command.current_dir(directory).args(["rewrite", "--types", "pair.h"]).args(arguments.split(' '));
    command
}

fn complaint(command: &mut Command, input: &str) -> String {
    let output = attempt(command, input);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &[][..]));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn text_and_bitcode_are_read_and_written_by_each_llvm() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    for version in VERSIONS {
        let naive = format!("target triple = \"armeb-unknown-linux-gnueabi\"\n{NAIVE}");
        run(Command::new(format!("llvm-as-{version}")).current_dir(directory).args(["-o", "in.bc"]), naive);
        assert_eq!(run(&mut command(directory, &format!("in.bc -o out.bc --llvm {}", library(version))), ""), "");
        let text = run(Command::new(format!("llvm-dis-{version}")).arg(directory.join("out.bc")).args(["-o", "-"]), "");
        assert!(text.contains("define i32 @swap(ptr %p)"), "{text}");

        let text = run(&mut command(directory, &format!("- --target i686-linux-gnu --llvm-version {version}")), NAIVE);
        assert!(
            text.contains("@swap(ptr sret(%struct.pair) align 1") && text.contains("load ptr, ptr %p, align 4"),
            "{text}"
        );
    }
}

#[test]
fn a_failure_leaves_the_output_as_it_was() {
    let directory = tempfile::tempdir().unwrap();
    let (directory, old) = (directory.path(), "the last good module");
    std::fs::write(directory.join("out.ll"), old).unwrap();
    let mut limited = Command::new("sh");
    limited
        .current_dir(directory)
        .args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh"])
        .arg(abilayout().get_program());
    limited.args(command(directory, "- -o out.ll").get_args());
    for (mut command, input, message) in [
        (command(directory, "- -o out.ll"), "declare void @f([1 x i8])", "function `f`"),
        (command(directory, "- -o out.ll"), "\ndeclare @f", "<stdin>:2:9: expected type"),
        (command(directory, "- -o missing/out.ll"), NAIVE, "cannot write missing/out.ll"),
        (command(directory, "- -o out.ll"), BROKEN, "Only PHI nodes may reference their own value"),
        (limited, NAIVE, "cannot write out.ll"),
    ] {
        let said = complaint(&mut command, input);
        assert!(said.contains(message), "{said}");
        assert_eq!(std::fs::read_to_string(directory.join("out.ll")).unwrap(), old);
        assert_eq!(std::fs::read_dir(directory).unwrap().count(), 2);
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("in.ll"), NAIVE).unwrap();
    let output = command(directory.path(), "in.ll").stdout(std::io::pipe().unwrap().1).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_missing_or_old_llvm_is_named() {
    let directory = tempfile::tempdir().unwrap();
    let directory = directory.path();
    let version = |major| format!("void LLVMGetVersion(int *a, int *b, int *c) {{ *a = {major}; *b = *c = 0; }}");
    for (source, message) in [
        ("int other;".into(), "there is no LLVM in it"),
        ("void LLVMContextCreate(void) {}".into(), "its LLVM is too old"),
        (version(17), "lacks the function `LLVM"),
    ] {
        run(Command::new("cc").current_dir(directory).args(["-shared", "-fPIC", "-o", "mock.so", "-xc", "-"]), source);
        let said = complaint(&mut command(directory, "- --llvm mock.so"), NAIVE);
        assert!(said.contains(message) && said.contains("mock.so"), "{said}");
    }
    assert!(
        complaint(&mut command(directory, "- --llvm ./absent.so"), NAIVE)
            .contains("cannot load LLVM from `./absent.so`")
    );
    let mismatched = format!("- --llvm {} --llvm-version 22", library(16));
    assert!(complaint(&mut command(directory, &mismatched), NAIVE).contains("is LLVM 16"));
}

/// Runs a script in which `rewrite` lowers `in.ll`, and returns what it printed.
fn shell(script: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let start = r#"rewrite() { "$0" rewrite in.ll --types pair.h "$@"; }
        cat > in.ll; echo '#include "size.h"' > pair.h; echo 'struct pair { T a, b; };' >> pair.h
        echo '#define T char' > size.h"#;
    let mut bash = Command::new("bash");
    bash.args(["-ec", &format!("{start}\n{script}")]).arg(abilayout().get_program());
    run(bash.current_dir(&directory), NAIVE)
}

#[test]
fn an_open_file_is_written_where_it_stands() {
    let script = "rewrite > module; { echo before; cat module; echo after; } > expected; ln -s /dev/stdout link
        echo before > a; rewrite -o /dev/stdout >> a; echo after >> a
        { echo before; rewrite -o link; echo after; } > b
        { echo before >&3; rewrite -o /dev/fd/3; echo after >&3; } 3> c
        for log in a b c; do cmp expected $log; done";
    assert_eq!(shell(script), "");
}

#[test]
fn no_input_but_the_module_is_replaced() {
    let script = "ln -s pair.h soft; ln pair.h hard; echo kept > locked; chmod a-w locked; cat *.h > before
        for out in pair.h ./size.h soft hard locked; do if rewrite -o $out 2>&1; then exit 1; fi; done
        cat *.h | cmp before; cat locked; rewrite -o in.ll; grep -c 'define i16 @swap' in.ll";
    let said = shell(script);
    assert_eq!(said.matches("that would replace the input").count(), 4, "{said}");
    assert!(said.contains("locked: it is read-only") && said.ends_with("kept\n1\n"), "{said}");
}

#[test]
fn no_file_that_the_types_lead_to_is_replaced() {
    let script = r#"echo '#include "pair.h"' > y.c; echo 'struct pair p;' >> y.c
        gcc -g -gsplit-dwarf -c y.c; gcc -g -shared -fPIC y.c -o y.so
        objcopy --only-keep-debug y.so y.debug; objcopy --strip-debug --add-gnu-debuglink=y.debug y.so
        mkdir sub; mv pair.h size.h sub; echo '#include "pair.h"' | iconv -t UTF-16 > sub/u.h; cat y.* sub/* > before
        for files in "y.o -o y.dwo" "y.so -o y.debug" "sub/u.h -o sub/pair.h" "sub/u.h -o sub/size.h"; do
            if "$0" rewrite in.ll --types $files 2>&1; then exit 1; fi
        done
        cat y.* sub/* | cmp before"#;
    let said = shell(script);
    assert_eq!(said.matches("that would replace the input").count(), 4, "{said}");
}

#[test]
fn links_are_followed_and_kept() {
    let script = "mkdir d; ln -s d/next link; ln -s ../new.ll d/next; ln -s loop loop
        rewrite -o link; rewrite | cmp new.ll; if rewrite -o loop 2>&1 || rewrite -o absent/ 2>&1; then exit 1; fi
        test -L link -a -L d/next -a -L loop -a ! -e absent";
    assert!(shell(script).contains("form a loop"));
}

#[test]
fn a_module_for_another_target_is_held_to_the_types_as_that_target_reads_them() {
    let directory = tempfile::tempdir().unwrap();
    let naive = "target triple = \"x86_64-unknown-linux-gnu\" %union.u = type <{ i64 }> declare void @f(%union.u)";
    for (member, is_portable) in [("int n", true), ("char n[sizeof(long)]", false), ("int n : sizeof(long)", false)] {
        let mut command = command(directory.path(), "- --target x86_64-windows-gnu");
        let types = format!("union u {{ long long all; struct {{ {member}; }} part[1]; }};");
        std::fs::write(directory.path().join("pair.h"), types).unwrap();
        if is_portable {
            assert!(run(&mut command, naive).contains("declare void @f(i64)"));
        } else {
            assert!(complaint(&mut command, naive).contains("has another layout on x86_64-pc-windows-gnu"), "{member}");
        }
    }
}
