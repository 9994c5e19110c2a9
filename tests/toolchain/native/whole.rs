//! Global variables and variadic functions, from a frontend in plain C.

use std::process::Command;

use abilayout::{Compiler, Context};

use super::configure::run_with_c;
use super::{VERSIONS, library, machines};
use crate::common::{library_directory, root, run, target};
use crate::support::{all_triples, clang, in_parallel};

#[test]
fn variables_and_lists_of_arguments_reach_gccs_code_on_every_machine() {
    let (built, include) = (tempfile::tempdir().unwrap(), run(Command::new("llvm-config-22").arg("--includedir"), ""));
    for version in VERSIONS {
        let mut compiler = Command::new("cc");
        compiler.current_dir(root()).args("-std=c99 -pedantic -Wall -Wextra -Werror -Iinclude".split(' '));
        compiler.args(["-isystem", include.trim(), "tests/toolchain/native/whole.c", "-o"]);
        compiler.arg(built.path().join(version.to_string())).arg("-L").arg(library_directory());
        run(compiler.arg("-labilayout").arg(format!("-l:{}", library(version))), "");
    }
    in_parallel(machines().into_iter().filter(|(_, version)| VERSIONS.contains(version)), |(machine, version)| {
        let (mut frontend, scratch) =
            (Command::new(built.path().join(version.to_string())), tempfile::tempdir().unwrap());
        let ir = run(frontend.arg(machine.triple).env("LD_LIBRARY_PATH", library_directory()), "");
        let printed = run_with_c(machine, version, &ir, include_str!("whole_peer.c"), scratch.path());
        assert_eq!(printed, "1 3 ab -2 0.5 9, 7 -4", "{ir}");
    });
}

#[test]
fn a_variable_is_aligned_as_clang_assumes_an_external_one_is() {
    let arrays = [1, 2, 3, 7, 8, 15, 16, 63, 64].map(|length| format!("char [{length}]"));
    let others =
        ["char", "short", "long long", "double", "double [1]", "int [2][4]", "struct s", "struct s [1]", "void *"];
    let types: Vec<_> = arrays.iter().map(String::as_str).chain(others).collect();
    let mut source = "struct s { char a[20]; };".to_owned();
    for (number, ty) in types.iter().enumerate() {
        source += &format!("extern __typeof__({ty}) v{number}; void *p{number} = &v{number};");
    }
    in_parallel(all_triples(), |triple| {
        let ir = run(clang(triple).args(["-S", "-emit-llvm", "-o", "-", "-xc", "-"]), &source);
        let mut context = Context::new(target(triple).with_compiler(Compiler::Clang).unwrap());
        context.parse_c(&source, "variables.c").unwrap();
        for (number, name) in types.iter().enumerate() {
            let line = ir.lines().find(|line| line.starts_with(&format!("@v{number} = "))).unwrap();
            let ty = context.parse_type(name).unwrap();
            let ours = context.variable_align(ty).unwrap().to_string();
            assert_eq!(Some(ours.as_str()), line.rsplit("align ").next(), "{triple}: {name}");
        }
    });
}
