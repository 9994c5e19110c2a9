//! The compilers that are newer than Debian 12's. CI has GCC 16 for x86-64 and clang 23, and `scripts/test-long` has the
//! rest. `ABILAYOUT_VERSION` picks one version of GCC.

use abilayout::{Compiler, Context, Record, Target};

use crate::common::records::{Features, generate};
use crate::common::versions::{Example, examples};
use crate::common::{X86_64, abilayout, attempt, gcc_of_version, parse_for, run, setting, target};
use crate::declarations::{check_random, differences};
use crate::gcc_layouts::{
    all_gccs, check_against_gcc, check_other_vectors, check_random_records, check_types_that_exist, gcc_command,
};
use crate::layouts::check_against_clang;
use crate::support::{all_triples, clang_for, in_parallel, newer_tool};

pub fn newer_gcc_versions() -> impl Iterator<Item = u32> {
    let only = setting("ABILAYOUT_VERSION", 0) as u32;
    Compiler::Gcc.versions().unwrap().skip(1).filter(move |&version| only == 0 || version == only)
}

/// Each triple with each newer GCC that Debian has for it, which for MinGW and bare targets is one.
pub fn newer_gccs() -> Vec<Target> {
    let is_packaged = |triple: &str, version| match triple {
        _ if triple.contains("windows") => version == 16,
        _ if ["avr", "mips", "m68k"].iter().any(|it| triple.starts_with(it)) || triple.ends_with("cygwin") => false,
        _ => triple.contains("linux") || version == 15,
    };
    let pairs = newer_gcc_versions().flat_map(|version| all_gccs().map(move |row| (row.0, version)));
    pairs.filter(|pair| is_packaged(pair.0, pair.1)).map(|pair| gcc_of_version(pair.0, pair.1)).collect()
}

fn clang_23(triple: &str) -> Target {
    target(triple).with_llvm_version(23).unwrap()
}

fn check_clang_23_records(triples: impl IntoIterator<Item = &'static str>) {
    let (count, seed) = (setting("ABILAYOUT_RECORDS", 300), setting("ABILAYOUT_SEED", 1));
    in_parallel(triples.into_iter().enumerate(), |(index, triple)| {
        let source = generate(&clang_23(triple), seed * 1000 + index as u64, count, Features::ALL);
        check_against_clang(&parse_for(clang_23(triple), &source), &source);
    });
}

#[test]
fn records_agree_with_the_newest_compilers() {
    check_random_records([gcc_of_version(X86_64, 16)]);
    check_types_that_exist([gcc_of_version(X86_64, 16)]);
    check_clang_23_records([X86_64, "x86_64-pc-windows-gnu", "i686-pc-windows-gnu"]);
}

#[test]
fn a_bit_field_of_a_wide_bit_int_is_never_a_whole_integer() {
    let source = "union u { _BitInt(200) a : 128; };\nstruct s { _BitInt(200) a : 128; char b; };\n";
    check_against_gcc(&parse_for(gcc_of_version(X86_64, 16), source), source);
}

/// On i386 such a union is aligned to 4, unless a member has an attribute's alignment or is held only in memory.
#[test]
fn arrays_and_empty_bit_fields_decide_an_eight_byte_unions_alignment() {
    let members =
        ["_Atomic(loose) b[1]", "_Atomic loose b[1][2]", "fixed b[1]", "_Atomic fixed b[1]", "_BitInt(200) : 0"];
    let mut source = "typedef int loose __attribute__((aligned(2))); typedef const loose fixed;\n".to_owned();
    let target = gcc_of_version(X86_64, 16).with_cflags("-m32").unwrap();
    for (index, member) in members.iter().enumerate() {
        source += &format!("union u{index} {{ _Atomic long long a; {member}; }};\n");
    }
    let context = parse_for(target, &source);
    let fact =
        |record: Record<'_>| format!("_Static_assert(_Alignof({}) == {});\n", record.name(), record.layout().align);
    let facts: String = context.records().filter(|record| record.name().starts_with("union u")).map(fact).collect();
    assert_eq!(facts.lines().count(), members.len());
    run(gcc_command(X86_64, 16).args(["-m32", "-fsyntax-only", "-"]), source + &facts);
}

#[test]
#[ignore = "needs scripts/newer-compilers"]
fn records_agree_with_every_gcc() {
    check_random_records(newer_gccs());
    newer_gcc_versions().for_each(check_other_vectors);
}

#[test]
#[ignore = "needs scripts/newer-compilers"]
fn the_types_that_exist_are_those_of_every_gcc() {
    check_types_that_exist(newer_gccs());
}

#[test]
#[ignore = "takes long"]
fn records_agree_with_clang_23_everywhere() {
    check_clang_23_records(all_triples());
}

#[test]
fn prototypes_are_declared_as_clang_23_declares_them() {
    let triples = [X86_64, "riscv32-linux-gnu", "riscv64-linux-gnu", "loongarch64-linux-gnu", "bpfel"];
    check_random(triples.map(|triple| (clang_23(triple), &[][..])));
}

#[test]
fn clang_23_shrinks_a_flattened_bit_field_only_if_its_type_fits_a_register() {
    let source = "struct wide { double a; long long b : 7; }; struct narrow { double a; int b : 7; };
        struct __attribute__((packed)) first { unsigned long long a : 12; float b; };
        void f(struct wide, struct narrow, struct first);";
    for triple in ["riscv32-linux-gnu", "riscv64-linux-gnu"] {
        assert_eq!(differences(&clang_23(triple), &[], source), [""; 0], "{triple}");
    }
}

#[test]
fn clang_23_loads_a_bpf_result_into_the_registers_of_its_placement() {
    for (definition, count) in [("struct { long a; }", 1), ("struct { long a, b; }", 2), ("__int128", 2)] {
        let source = format!("typedef {definition} t; t f(t *p) {{ return *p; }}");
        for target in ["bpfel", "bpfeb"].map(clang_23) {
            let assembly = run(clang_for(&target).args(["-O1", "-S", "-o", "-", "-x", "c", "-"]), &source);
            let context = parse_for(target, &source);
            let locations = &context.find_function("f").unwrap().placement().unwrap().result.locations;
            assert_eq!(locations.len(), count);
            for location in locations {
                let load = format!("{} = *(u64 *)(r1 + {})", location.register().unwrap().name, location.offset.0);
                assert!(assembly.contains(&load), "{load}: {assembly}");
            }
        }
    }
}

#[test]
#[ignore = "takes long"]
fn prototypes_are_declared_as_clang_23_declares_them_everywhere() {
    check_random(all_triples().map(|triple| (clang_23(triple), &[][..])));
}

#[test]
fn data_layouts_and_types_are_those_of_clang_23() {
    let names = ["__int128", "_Float16", "__bf16", "__float128", "_BitInt(128)", "_BitInt(129)"];
    let source: String = names.iter().zip(1..).map(|(name, line)| format!("{name} v{line};\n")).collect();
    in_parallel(all_triples().map(clang_23), |target| {
        let triple = target.triple();
        let ir = run(clang_for(&target).args(["-S", "-emit-llvm", "-o", "-", "-x", "c", "-"]), "");
        assert!(ir.contains(&format!("target datalayout = \"{}\"", target.data_layout())), "{triple}: {ir}");
        let complaints = attempt(clang_for(&target).args(["-fsyntax-only", "-x", "c", "-"]), &source).stderr;
        for (name, line) in names.iter().zip(1..) {
            let is_refused = String::from_utf8_lossy(&complaints).contains(&format!("<stdin>:{line}:"));
            assert_eq!(Context::new(target.clone()).parse_type(name).is_err(), is_refused, "{name} on {triple}");
        }
    });
}

#[test]
#[ignore = "needs scripts/newer-compilers"]
fn the_manuals_changes_in_records_are_real() {
    in_parallel(examples("Records by version"), |example| {
        let Example { target, .. } = &example;
        let mut command = match target.compiler() {
            Compiler::Gcc => gcc_command(target.triple(), target.compiler_version().unwrap()),
            _ => clang_for(target),
        };
        run(command.args(["-fsyntax-only", "-x", "c", "-"]), example.asserting_layout());
    });
}

#[test]
fn a_binary_and_a_preprocessor_are_of_the_version_that_they_say() {
    let scratch = tempfile::tempdir().unwrap();
    let object = scratch.path().join("a.o");
    let compilers = [gcc_command(X86_64, 12), gcc_command(X86_64, 16), clang_for(&clang_23(X86_64))];
    for (mut compiler, name) in compilers.into_iter().zip(["(gcc-12)", "(gcc-16)", "(clang-23)"]) {
        run(compiler.args(["-g", "-c", "-x", "c", "-", "-o"]).arg(&object), "struct s { int a; } s;");
        assert!(run(abilayout().arg("layout").arg(&object), "").contains(name), "{name}");
    }

    let path = format!("{}:{}", newer_tool("").display(), std::env::var("PATH").unwrap());
    for (name, condition) in [
        ("gcc-12", "__GNUC__ == 12 && __STDC_VERSION__ == 201710"),
        ("gcc-16", "__GNUC__ == 16 && __STDC_VERSION__ == 202311"),
        ("clang-23", "__clang_major__ == 23"),
    ] {
        let source =
            format!("#include <stdatomic.h>\n_Static_assert({condition}, \"\"); struct s {{ atomic_int a; }};");
        run(abilayout().env("PATH", &path).args(["layout", "-", "--target", X86_64, "--compiler", name]), source);
    }
}
