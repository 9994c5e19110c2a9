//! Calls and accessors on the targets that no Linux runs: WebAssembly under node, AVR under simavr, and MSP430 under
//! mspdebug.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Output};

use abilayout::llvm::Module;
use abilayout::{Compiler, Target};

use super::platform::Platform;
use super::program::{Call, Program, with_variadic_twins};
use super::verdict::Verdict;
use super::{everyday, on_each, random};
use crate::access_runs::c_record_program;
use crate::common::{attempt, parse_for, records, root, run, setting, signatures};
use crate::support::{Machine, clang};

/// Of all AVRs it has the most RAM, 16 KiB.
const AVR: &str = "-mmcu=atmega1284p";
/// What the runtime has for each value there. That includes a fence of 32 bytes, or twice the value's alignment.
const AVR_ROOM: u64 = 128;
/// With a `va_list`, that is the runtime's `MOST_VALUES`.
const AVR_MOST_VALUES: usize = 21;

const NODE_SCRIPT: &str = "
    const fs = require('fs'), output = [];
    process.on('exit', () => fs.writeFileSync(1, Buffer.from(output)));
    const code = new WebAssembly.Module(fs.readFileSync('a.out'));
    process.exitCode = new WebAssembly.Instance(code, {env: {put: byte => output.push(byte)}}).exports.start();";

/// Links the two halves of a program in `directory`, and makes the runs from number `first` on.
type Launcher = fn(triple: &str, directory: &Path, first: u32) -> Output;

pub fn launcher(triple: &str) -> Option<Launcher> {
    match triple.split('-').next()? {
        "wasm32" | "wasm64" => Some(under_node),
        "avr" => Some(under_simavr),
        "msp430" => Some(under_mspdebug),
        _ => None,
    }
}

fn under_node(triple: &str, directory: &Path, first: u32) -> Output {
    let mut compiler = clang(triple);
    compiler.args(["-O1", &format!("-DFIRST_RUN={first}"), "-c", "-x", "c", "-", "-o", "system.o"]);
    run(compiler.current_dir(directory), include_str!("simulated.c"));
    let mut linker = Command::new("wasm-ld-22");
    linker.args(["-m", &triple[..6], "--no-entry", "-z", "stack-size=1048576", "ours.ll.o", "theirs.c.o", "system.o"]);
    run(linker.args(["-o", "a.out"]).current_dir(directory), "");
    attempt(
        Command::new(root().join("target/tools/node/bin/node")).args(["-e", NODE_SCRIPT]).current_dir(directory),
        "",
    )
}

fn under_simavr(_: &str, directory: &Path, first: u32) -> Output {
    let mut linker = avr_gcc();
    linker.args(["-O1", &format!("-DFIRST_RUN={first}"), "ours.ll.o", "theirs.c.o", "-x", "c", "-", "-lm"]);
    run(linker.current_dir(directory), include_str!("simulated.c"));
    let simulator = ["5", "simavr", "-m", AVR.trim_start_matches("-mmcu="), "-f", "16000000", "a.out"];
    let output = attempt(Command::new("timeout").args(simulator).current_dir(directory), "");
    // It prints each line of the serial port in green, with a dot for its end.
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let mut lines: Vec<_> = log.split("\x1b[32m").skip(1).filter_map(|line| Some(line.split_once(".\n")?.0)).collect();
    let has_ended = lines.pop_if(|line| line.starts_with("end")).is_some();
    let stdout = lines.iter().flat_map(|line| [line.trim_end_matches('.'), "\n"]).collect::<String>().into_bytes();
    Output { status: ExitStatus::from_raw(i32::from(!has_ended)), stdout, stderr: Vec::new() }
}

fn under_mspdebug(triple: &str, directory: &Path, first: u32) -> Output {
    let mut compiler = clang(triple);
    compiler.args(["-O1", &format!("-DFIRST_RUN={first}"), "-c", "-x", "c", "-", "-o", "system.o"]);
    run(compiler.current_dir(directory), include_str!("freestanding.c"));
    let mut linker = Command::new("ld.lld-22");
    linker.args(["-N", "--image-base=0x200", "ours.ll.o", "theirs.c.o", "system.o"]);
    run(linker.current_dir(directory), "");
    let script = [
        "fill 0x200 0xfe00 0",
        "load a.out",
        "sym import a.out",
        "simio add console c",
        "set pc _start",
        "set sp 0xfffe",
        "setbreak stop",
        "run",
    ];
    let output =
        attempt(Command::new("timeout").args(["10", "mspdebug", "sim"]).args(script).current_dir(directory), "");
    let log = String::from_utf8_lossy(&output.stdout);
    let is_programs = |line: &&str| *line == "ok\n" || (line.len() == 20 && line.as_bytes()[1] == b' ');
    let stdout = log.split_inclusive('\n').filter(is_programs).collect::<String>().into_bytes();
    Output { status: ExitStatus::from_raw(i32::from(!log.contains("\nstop:"))), stdout, stderr: Vec::new() }
}

fn msp430() -> Vec<Platform> {
    vec![Platform::new(Machine { triple: "msp430-unknown-none-elf", gnu: "", qemu: None }, Compiler::Clang)]
}

/// Debian's is version 5.
pub fn avr_gcc() -> Command {
    let mut command = Command::new("avr-gcc");
    command.args([AVR, "-std=gnu11", "-w", "-Wno-packed-bitfield-compat", "-fno-builtin"]);
    command
}

fn wasm() -> Vec<Platform> {
    let platform = |triple| Platform::new(Machine { triple, gnu: "", qemu: None }, Compiler::Clang);
    ["wasm32-unknown-unknown", "wasm64-unknown-unknown", "wasm32-unknown-emscripten"].map(platform).into()
}

fn avr() -> Vec<Platform> {
    let machine = Machine { triple: "avr-unknown-unknown", gnu: "avr", qemu: None };
    let with_clang = Platform { clang_flags: &[AVR], ..Platform::new(machine, Compiler::Clang) };
    let target = Target::new(machine.triple).unwrap();
    vec![Platform { target, compiler: Compiler::Gcc, ..with_clang.clone() }, with_clang]
}

/// Runs a header's calls two at a time, since no more fit, and only those whose values do.
fn check_in_pairs(platform: &Platform, header: &str) -> String {
    let whole = Program::new(platform.target.clone(), header);
    let room = |layout: abilayout::Layout| layout.size.0 + (2 * layout.align.bytes().0).max(32);
    let is_small = |ty| whole.context.layout(ty).map_or(0, room) <= AVR_ROOM;
    let fits = |values: Vec<_>| values.len() <= AVR_MOST_VALUES && values.into_iter().all(is_small);
    let fitting = whole.all_calls().filter(|call| fits(whole.values(call)));
    let names: Vec<_> = fitting.map(|call| call.name.as_str()).collect();
    println!("{}: {} of {} calls fit", platform.name(), names.len(), whole.all_calls().count());
    let check_pair = |pair: &[&str]| {
        let (mut program, is_in_pair) =
            (Program::new(platform.target.clone(), header), |call: &Call| pair.contains(&&*call.name));
        program.calls.retain(is_in_pair);
        program.refused.retain(|refused| is_in_pair(&refused.0));
        let outcome = platform.run(&mut program, Program::emitted, "-O1");
        let report = Verdict::new(platform, &program, &outcome).report(platform, &program);
        print!("{report}");
        report
    };
    names.chunks(2).map(check_pair).collect()
}

#[test]
#[ignore = "needs node"]
fn calls_run_under_node() {
    on_each(wasm(), |platform| everyday(platform) + &random(platform));
}

#[test]
#[ignore = "needs simavr and mspdebug"]
fn everyday_calls_run_under_simavr_and_mspdebug() {
    on_each([avr(), msp430()].concat(), |platform| check_in_pairs(platform, include_str!("everyday.h")));
}

#[test]
#[ignore = "needs simavr and mspdebug"]
fn random_calls_run_under_simavr_and_mspdebug() {
    let (seed, count) = (setting("ABILAYOUT_SEED", 1), setting("ABILAYOUT_CALLS", 20));
    on_each([avr(), msp430()].concat(), |platform| {
        let header = signatures::generate(&platform.target, seed, count, signatures::Features::ALL);
        check_in_pairs(platform, &with_variadic_twins(&header))
    });
}

#[test]
#[ignore = "needs node, simavr and mspdebug"]
fn accessors_run_under_node_and_simavr() {
    on_each([wasm(), avr(), msp430(), super::x32(), super::embedded::platforms()].concat(), |platform| {
        let (target, seed) = (&platform.target, setting("ABILAYOUT_SEED", 1));
        let count = if target.pointer_size().0 == 2 { 8 } else { 60 };
        let source = records::generate(target, seed, count, records::Features::ALL);
        let context = parse_for(target.clone(), &source);
        let mut module = Module::new(&context);
        let c = c_record_program(&context, &source, seed, &mut module);
        let c = format!("#define FREESTANDING\n{}\n{c}", include_str!("../access_runs.c"));
        let output = platform.output_of(&c, &format!("{module}\n@symbol = external global i8\n"));
        if output == "ok\n" { String::new() } else { format!("{}: {output}\n", platform.name()) }
    });
}
