//! Times `abilayout rewrite` beside `opt -O1` on the same bitcode, as whole processes, and on ten times as much.

#[path = "../tests/common/mod.rs"]
mod common;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use common::{X86_64, abilayout, parse, run};

const HEADER: &str = "struct r0 { char a; int b; }; struct r1 { float x, y; double z; };
    struct r2 { char tag; long long words[8]; }; struct r3 { short n; char text[200]; };";

/// Each function takes and returns records, stores and loads them, and calls two others.
fn naive_module(functions: usize) -> String {
    let context = parse(X86_64, HEADER);
    let types = context.records().map(|record| format!("{} = type {}\n", record.llvm_name(), record.llvm_body()));
    let bodies = (0..functions).map(|number| {
        let (own, other, earlier) = (number % 4, (number + 1) % 4, number.saturating_sub(4).max(number % 4));
        format!(
            "declare void @sink{number}(%struct.r{other}, i8 signext)
            define %struct.r{own} @f{number}(%struct.r{own} %a, ptr %p, i8 signext %c) {{
                %slot = alloca %struct.r{own}
                store %struct.r{own} %a, ptr %slot
                store i8 %c, ptr %slot
                %b = load %struct.r{other}, ptr %p
                call void @sink{number}(%struct.r{other} %b, i8 signext %c)
                %changed = load %struct.r{own}, ptr %slot
                %r = call %struct.r{own} @f{earlier}(%struct.r{own} %changed, ptr %p, i8 signext 1)
                ret %struct.r{own} %r
            }}\n"
        )
    });
    let layout = context.target().data_layout();
    [format!("target datalayout = \"{layout}\"\ntarget triple = \"{X86_64}\"\n")]
        .into_iter()
        .chain(types)
        .chain(bodies)
        .collect()
}

fn seconds(command: &mut Command, directory: &Path) -> f64 {
    let start = Instant::now();
    run(command.current_dir(directory).args(["-o", "out.bc"]), "");
    start.elapsed().as_secs_f64()
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let directory = scratch.path();
    std::fs::write(directory.join("types.h"), HEADER).unwrap();
    for (file, functions) in [("small.bc", 10_000), ("large.bc", 100_000)] {
        run(Command::new("llvm-as-22").current_dir(directory).args(["-o", file]), naive_module(functions));
    }
    let ours =
        |file| seconds(abilayout().args(["rewrite", file, "--types", "types.h", "--llvm-version", "22"]), directory);
    let theirs = || seconds(Command::new("opt-22").args(["-O1", "small.bc"]), directory);
    // The runs alternate, so that all see the same load.
    let runs: Vec<_> = (0..3).map(|_| [ours("small.bc"), theirs(), ours("large.bc")]).collect();
    let [small, opt, large] = [0, 1, 2].map(|column| runs.iter().map(|run| run[column]).fold(f64::MAX, f64::min));
    println!(" 10,000 functions  {small:6.2} s   opt -O1 {opt:6.2} s   {:.2} of it", small / opt);
    println!("100,000 functions  {large:6.2} s   {:.1} times as long", large / small);
}
