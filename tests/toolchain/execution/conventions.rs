//! The conventions that an attribute chooses, beyond those that the generator writes: their declarations against
//! clang's, and their calls against compiled C.

use abilayout::{Compiler, Context, Target, VectorUnit};

use super::platform::Platform;
use super::program::with_variadic_twins;
use super::verdict::check_random;
use super::{freestanding, on_each};
use crate::common::signatures::{Features, generate};
use crate::common::{setting, target};
use crate::declarations::differences;
use crate::support::{MACHINES, in_parallel};

const I386: &[&str] = &["thiscall", "regparm(1)", "regparm(2)", "regparm(3)", "stdcall, regparm(3)"];
const ARM: &[&str] = &["pcs(\"aapcs\")", "pcs(\"aapcs-vfp\")"];
const PRESERVING: &[&str] = &["preserve_most", "preserve_all", "preserve_none"];
const VECTORCALL: &[&str] = &["vectorcall"];

/// What LLVM or clang gets wrong under a convention, and we refuse.
const REFUSALS: [&str; 5] = [
    "clang leaves `vectorcall` to its back end for this float",
    "`vectorcall` has no rule for",
    "clang loses the arguments of a variadic `preserve_",
    "under `preserve_none`, LLVM makes no copy",
    "LLVM's `thiscall` needs a first argument of one word",
];

/// Random prototypes that have these attributes by turns.
fn prototypes(target: &Target, attributes: &[&str], count: u64) -> String {
    let features = Features { conventions: false, ..Features::ALL };
    let (source, mut attributes) =
        (generate(target, setting("ABILAYOUT_SEED", 1), count, features), attributes.iter().cycle());
    let is_prototype = |line: &str| line.ends_with(");") && !line.contains('{') && !line.starts_with("typedef");
    let mut with_attribute = |line: &str| match is_prototype(line) {
        true => format!("{} __attribute__(({}));\n", line.trim_end_matches(';'), attributes.next().unwrap()),
        false => format!("{line}\n"),
    };
    let source = String::from_iter(source.lines().map(&mut with_attribute));
    let mut context = Context::new(target.clone());
    context.parse_c(&source, "a.h").unwrap();
    let is_refused = |name: &str| {
        let plan = context.find_function(name).and_then(|function| function.call_plan());
        plan.is_err_and(|error| REFUSALS.iter().any(|why| error.message().contains(why)))
    };
    let name = |line: &'_ str| line.split('(').next().unwrap().rsplit(' ').next().unwrap().to_owned();
    source.split_inclusive('\n').filter(|line| !is_refused(&name(line))).collect()
}

#[test]
fn each_is_declared_as_clang_declares_it() {
    let everywhere = [ARM, PRESERVING, VECTORCALL, &["thiscall"]].concat();
    let on_i386 = [I386, PRESERVING, VECTORCALL].concat();
    let windows = ["x86_64-pc-windows-msvc", "x86_64-pc-windows-gnu", "i686-pc-windows-msvc"];
    let mut cases = Vec::from_iter(windows.map(|triple| (triple, VECTORCALL)));
    // On these, some of the conventions are refused.
    let has_them =
        |triple: &&str| !matches!(*triple, "armv7-apple-ios" | "thumbv7-pc-windows-msvc" | "arm64ec-pc-windows-msvc");
    let triples = crate::support::principal_triples().filter(has_them).chain(["i686-pc-windows-gnu"]);
    cases.extend(triples.map(|triple| (triple, if triple.starts_with("i686") { &on_i386[..] } else { &everywhere })));
    in_parallel(cases, |(triple, attributes)| {
        // Without SSE, clang's `inreg` on an atomic float under `regparm` has no effect, and we leave it out.
        let (target, flags) = match triple.starts_with("i686") {
            true => (target(triple).with_vector_unit(VectorUnit::Sse2).unwrap(), &["-msse2"][..]),
            false => (target(triple), &[][..]),
        };
        let found = differences(&target, flags, &prototypes(&target, attributes, setting("ABILAYOUT_SIGNATURES", 150)));
        assert!(found.is_empty(), "{triple}: {}", found.join("\n"));
    });
}

fn run(platforms: Vec<Platform>, attributes: &[&str]) {
    on_each(platforms, |platform| {
        let header = prototypes(&platform.target, attributes, setting("ABILAYOUT_CALLS", 30));
        check_random(platform, &if [I386, ARM].contains(&attributes) { with_variadic_twins(&header) } else { header })
    });
}

fn foreign(triple: &str) -> Platform {
    freestanding().into_iter().find(|platform| platform.machine.triple == triple).unwrap()
}

fn both(index: usize) -> Vec<Platform> {
    [Compiler::Clang, Compiler::Gcc].map(|compiler| Platform::new(MACHINES[index], compiler)).into()
}

#[test]
fn thiscall_and_regparm_run() {
    let mingw = Platform::freestanding("i686-pc-windows-gnu", "i386", &[]);
    run([both(1), vec![foreign("i686-pc-windows-msvc"), mingw]].concat(), I386);
}

#[test]
fn both_of_arms_standards_run() {
    run([both(3), vec![foreign("armv7-unknown-linux-gnueabi")]].concat(), ARM);
}

#[test]
fn the_preserving_conventions_run() {
    let linux = [0, 2].map(|index| Platform::new(MACHINES[index], Compiler::Clang));
    run([linux, ["x86_64-pc-windows-msvc", "arm64-apple-macosx"].map(foreign)].concat(), PRESERVING);
}

#[test]
fn vectorcall_runs() {
    let with = |platform: Platform, unit, clang_flags| Platform {
        target: platform.target.clone().with_vector_unit(unit).unwrap(),
        clang_flags,
        ..platform
    };
    let platforms = vec![
        foreign("x86_64-pc-windows-msvc"),
        with(foreign("x86_64-pc-windows-msvc"), VectorUnit::Avx, &["-mavx"]),
        with(foreign("i686-pc-windows-msvc"), VectorUnit::Sse2, &["-msse2"]),
        with(Platform::new(MACHINES[1], Compiler::Clang), VectorUnit::Sse2, &["-msse2"]),
        Platform::new(MACHINES[0], Compiler::Clang),
    ];
    run(platforms, VECTORCALL);
}
