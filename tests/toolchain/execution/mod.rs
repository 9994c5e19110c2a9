//! Runs calls between our glue and compiled C, in both directions, and checks every bit of data in every value.
//!
//! Objects that our glue reads or writes end where a mapped page does. `ABILAYOUT_KEEP=FOLDER` keeps each program's
//! sources, and `ABILAYOUT_ONLY=TEXT` picks the platforms whose triple has that text.

mod catalogue;
mod conventions;
mod disputed;
mod embedded;
pub mod exemptions;
mod image;
mod msvc;
mod placed;
pub mod platform;
pub mod program;
mod rare;
mod shrink;
mod simulated;
mod stub;
mod their_side;
mod values;
pub mod verdict;
mod versions;
mod wine;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use abilayout::{Compiler, FloatAbi, VectorUnit};

use crate::common::setting;
use crate::common::signatures::{Features, generate};
use crate::support::{MACHINES, Machine, in_parallel, is_picked};
use platform::{Direction, Platform};
use program::{Program, with_variadic_twins};
use verdict::{Verdict, check, check_random};

fn hosted(compiler: Compiler) -> Vec<Platform> {
    MACHINES.map(|machine| Platform::new(machine, compiler)).into()
}

pub fn freestanding() -> Vec<Platform> {
    vec![
        Platform::freestanding("aarch64_be-unknown-linux-gnu", "aarch64_be", &[]),
        Platform::freestanding("armeb-unknown-linux-gnueabi", "armeb", &["-march=armv7-a"]),
        Platform::freestanding("armv7-unknown-linux-gnueabi", "arm", &[]),
        Platform::freestanding("armv7-unknown-linux-androideabi", "arm", &["-fno-stack-protector"]),
        Platform::freestanding("thumbv7em-unknown-none-eabihf", "arm", &["-fomit-frame-pointer"]),
        Platform::freestanding("riscv32-unknown-none-elf", "riscv32", &["-march=rv32gc", "-mabi=ilp32"]),
        Platform::freestanding("powerpc64-unknown-linux-gnu", "ppc64", &[]),
        Platform::freestanding("x86_64-apple-macosx", "x86_64", &[]),
        Platform::freestanding("x86_64-pc-windows-msvc", "x86_64", &[]),
        Platform::freestanding("x86_64-pc-windows-gnu", "x86_64", &[]),
        Platform::freestanding("i686-pc-windows-msvc", "i386", &[]),
        Platform::freestanding("arm64-apple-macosx", "aarch64", &[]),
        Platform::freestanding("aarch64-pc-windows-msvc", "aarch64", &[]),
        Platform::freestanding("loongarch64-unknown-linux-gnu", "loongarch64", &["-mno-lsx"]),
    ]
}

/// A target that Debian has no C library for, and whose C half GCC builds with these flags.
fn under_gcc(platform: &Platform, gnu: &'static str, gcc_flags: &'static [&'static str]) -> Platform {
    Platform { gcc_flags, ..Platform::new(Machine { gnu, ..platform.machine }, Compiler::Gcc) }
}

/// qemu does not load x32 programs, so they are linked as 64-bit ones that stay in the first 4 GiB.
fn x32() -> Vec<Platform> {
    let platform = Platform::freestanding("x86_64-unknown-linux-gnux32", "x86_64", &["-fno-pie"]);
    vec![under_gcc(&platform, "x86_64-linux-gnu", &["-mx32", "-fno-pie"]), platform]
}

/// The rarer variants of the ABIs above.
fn variants() -> Vec<Platform> {
    let elf_v2 = Platform::freestanding("powerpc64-unknown-linux-musl", "ppc64", &[]);
    let others = [
        under_gcc(&elf_v2, "powerpc64-linux-gnu", &["-mabi=elfv2", "-mlong-double-64"]),
        under_gcc(&Platform::freestanding("powerpc64-unknown-linux-gnu", "ppc64", &[]), "powerpc64-linux-gnu", &[]),
        elf_v2,
        Platform::freestanding("powerpc-unknown-none-eabi", "ppc", &[]),
        Platform::freestanding("riscv32emc-unknown-none-elf", "riscv32", &[]),
        Platform::freestanding("aarch64-unknown-none-softfloat", "aarch64", &[]),
        Platform::freestanding("armv7-apple-ios", "arm", &["-marm", "-fomit-frame-pointer"]),
    ];
    x32().into_iter().chain(others).collect()
}

/// The options that give calls other registers.
fn with_options() -> Vec<Platform> {
    let vectors = |compiler, index: usize, unit, flags: &'static [&'static str]| {
        let platform = Platform::new(MACHINES[index], compiler);
        let machine = Machine { qemu: platform.machine.qemu.or(Some("x86_64")), ..platform.machine };
        Platform {
            machine,
            target: platform.target.with_vector_unit(unit).unwrap(),
            clang_flags: flags,
            gcc_flags: flags,
            ..platform
        }
    };
    let floats = |abi, flags| {
        let platform = Platform::freestanding("riscv32-unknown-none-elf", "riscv32", flags);
        Platform { target: platform.target.clone().with_float_abi(abi).unwrap(), ..platform }
    };
    let mut platforms = vec![
        floats(FloatAbi::Single, &["-march=rv32gc", "-mabi=ilp32f"]),
        floats(FloatAbi::Hard, &["-march=rv32gc", "-mabi=ilp32d"]),
    ];
    for compiler in [Compiler::Clang, Compiler::Gcc] {
        platforms.push(vectors(compiler, 0, VectorUnit::Avx, &["-mavx"]));
        platforms.push(vectors(compiler, 1, VectorUnit::Sse2, &["-msse2"]));
        platforms.push(vectors(compiler, 7, VectorUnit::Z13, &["-march=z13"]));
    }
    platforms
}

/// Fails with all that the platforms report.
pub fn on_each(mut platforms: Vec<Platform>, report: impl Fn(&Platform) -> String + Sync) {
    let reports = Mutex::new(String::new());
    platforms.retain(|platform| is_picked(platform.machine.triple));
    in_parallel(platforms, |platform| {
        let report = catch_unwind(AssertUnwindSafe(|| report(&platform)));
        let report = report.unwrap_or_else(|_| format!("{}: see the panic above\n", platform.name()));
        *reports.lock().unwrap() += &report;
    });
    let reports = reports.into_inner().unwrap();
    assert!(reports.is_empty(), "\n{reports}");
}

/// `ABILAYOUT_HEADER=FILE` runs that file's calls instead.
fn everyday(platform: &Platform) -> String {
    let own = std::env::var("ABILAYOUT_HEADER").map(|path| std::fs::read_to_string(path).unwrap());
    check(platform, own.as_deref().unwrap_or(include_str!("everyday.h")), "-O0")
}

/// `ABILAYOUT_CALLS` calls in batches, since a compiler takes long over one large program and starts again after each
/// crash.
pub fn random_headers(platform: &Platform) -> impl Iterator<Item = String> {
    const BATCH: u64 = 250;
    let (seed, count) = (setting("ABILAYOUT_SEED", 1), setting("ABILAYOUT_CALLS", 40));
    (0..count.div_ceil(BATCH)).map(move |batch| {
        let calls = BATCH.min(count - batch * BATCH);
        with_variadic_twins(&generate(&platform.target, seed + batch * 1000, calls, Features::ALL))
    })
}

pub fn random(platform: &Platform) -> String {
    random_headers(platform).map(|header| check_random(platform, &header)).collect()
}

#[test]
fn everyday_calls_run_against_clang() {
    on_each([hosted(Compiler::Clang), freestanding()].concat(), everyday);
}

#[test]
fn everyday_calls_run_against_gcc() {
    on_each(hosted(Compiler::Gcc), everyday);
}

#[test]
fn random_calls_run_against_clang() {
    on_each([hosted(Compiler::Clang), freestanding()].concat(), random);
}

#[test]
fn random_calls_run_against_gcc() {
    on_each(hosted(Compiler::Gcc), random);
}

#[test]
fn everyday_calls_run_on_the_variants() {
    on_each(variants(), everyday);
}

#[test]
#[ignore = "takes long"]
fn random_calls_run_on_the_variants() {
    on_each(variants(), random);
}

#[test]
fn random_calls_run_with_each_option() {
    on_each(with_options(), random);
}

#[test]
fn calls_run_with_older_llvm() {
    let older = |version| {
        hosted(Compiler::Clang).into_iter().map(move |platform| Platform {
            target: platform.target.clone().with_llvm_version(version).unwrap(),
            ..platform
        })
    };
    on_each(older(16).chain(older(19)).collect(), |platform| {
        let last_register = "__int128 last_register(long, long, long, long, long, __int128, long, __int128);";
        let is_x86_64 = platform.machine.qemu.is_none();
        check(platform, &[include_str!("everyday.h"), if is_x86_64 { last_register } else { "" }].concat(), "-O1")
    });
}

#[test]
fn microsofts_convention_runs_on_linux() {
    let prototypes = include_str!("everyday.h").split_inclusive('\n').map(|line| match line.ends_with(");\n") {
        true if !line.starts_with(' ') && !line.starts_with("typedef") => format!("__attribute__((ms_abi)) {line}"),
        _ => line.to_owned(),
    });
    let header = String::from_iter(prototypes);
    assert!(header.matches("ms_abi").count() > 20);
    on_each(vec![Platform::new(MACHINES[0], Compiler::Clang)], |platform| check(platform, &header, "-O2"));
}

/// Clang counts no register for an atomic scalar, so its back end finds no room for what it took to fit.
#[test]
fn a_wide_integer_after_a_miscount_is_aligned_on_the_stack() {
    let header = "struct big { long a[3]; }; union wide { unsigned _BitInt(100) a; long b; };
        void f(long, long, long, long, struct big, _Atomic char, union wide, long);";
    assert_eq!(check(&Platform::new(MACHINES[0], Compiler::Clang), header, "-O1"), "");
}

#[test]
fn a_variadic_vector_follows_the_address_of_a_long_one_on_powerpc32() {
    let header = "typedef float v8 __attribute__((vector_size(32))), v16 __attribute__((vector_size(64)));
        v16 f(double, ...); typedef void f_extra(v8);";
    assert_eq!(check(&Platform::new(MACHINES[5], Compiler::Clang), header, "-O1"), "");
}

#[test]
fn a_short_vector_beside_an_integer_arrives_or_is_refused_on_sparc64() {
    let header = "typedef char v __attribute__((vector_size(2)));
        struct a { char i; v x; } __attribute__((aligned(4))); struct b { v x; long i : 30; };
        void f(struct a), g(struct b);";
    assert_eq!(check(&Platform::new(MACHINES[8], Compiler::Gcc), header, "-O1"), "");
}

#[test]
fn a_vector_of_one_binary128_arrives_or_is_refused_on_powerpc64() {
    let header = "typedef __float128 v __attribute__((vector_size(16))); v f(int, v, int), g(int);";
    assert_eq!(check(&Platform::new(MACHINES[6], Compiler::Gcc), header, "-O1"), "");
}

/// The checks of a placement can fail: each of these is that of another function than the one that is called.
#[test]
fn a_wrong_placement_is_caught() {
    let platform = Platform::new(MACHINES[1], Compiler::Clang);
    for (theirs, fault) in [("stdcall", "the callee popped 4 bytes, not 0"), ("fastcall", "value 1 is wrong")] {
        let mut program = Program::new(platform.target.clone(), "int f(int);");
        program.header = format!("#define f(...) __attribute__(({theirs})) f(__VA_ARGS__)\nint f(int);");
        let outcome = platform.run(&mut program, Program::emitted, "-O0");
        assert!(outcome.faults[&0][&Direction::PlacedToTheirs].contains(fault), "{theirs}");
    }
}

/// The checks can fail: each of these spoils our half in one way, and must be caught.
#[test]
fn faulty_glue_is_caught() {
    const HEADER: &str = "struct three { char c[3]; } echo(struct three);";
    let platform = Platform::new(MACHINES[0], Compiler::Clang);
    for (from, to, fault) in [
        ("load i24, ptr %a1, align 1", "load i24, ptr %a0, align 1", "value 1 is wrong"),
        ("  ret void", "  load volatile i32, ptr %a1, align 1\n  ret void", "crashed"),
        ("  ret void", "  store i32 0, ptr %a0, align 1\n  ret void", "crashed"),
    ] {
        let mut program = Program::new(platform.target.clone(), HEADER);
        let outcome = platform.run(&mut program, |program| program.emitted().replacen(from, to, 1), "-O0");
        let report = Verdict::new(&platform, &program, &outcome).report(&platform, &program);
        assert!(report.contains(fault), "{to}: {report}");
    }
}
