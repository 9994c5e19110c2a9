//! Random records: the layout from the binary is the layout from the source.

use std::process::Command;

use abilayout::{Bits, Compiler, Context, Record, Target};

use super::{Workshop, import_all};
use crate::common::records::{Features, generate};
use crate::common::{debians, parse_for, run, setting, target};
use crate::support::{MACHINES, clang, in_parallel, principal_triples};

/// The path, offset, size and kind of value of every named member, at every depth.
fn members(context: &Context, record: Record<'_>) -> Vec<String> {
    let mut found = Vec::new();
    for field in record.fields().filter(|field| field.name.is_some() || !field.is_bit_field) {
        let inner = context.record(field.ty).map(|inner| members(context, inner)).unwrap_or_default();
        // Clang leaves out an anonymous member that has no size.
        if field.name.is_some() || !inner.is_empty() {
            let (name, kind) = (field.name.unwrap_or_default(), field.access.kind);
            found.push(format!(
                "{name} at {} has {} {kind:?} {{{}}}",
                field.bit_offset,
                field.bit_size,
                inner.join(", ")
            ));
        }
    }
    found
}

fn check(target: Target, mut compiler: Command, version: u32, seed: u64) {
    // Only DWARF 5 has `_Atomic`, which can change a size.
    let features = Features { rare_types: version == 5, ..Features::ALL };
    let source =
        generate(&target, setting("ABILAYOUT_SEED", 1) * 1000 + seed, setting("ABILAYOUT_RECORDS", 150), features);
    let (workshop, triple) = (Workshop::with(&[]), target.triple().to_owned());
    compiler.args([&format!("-gdwarf-{version}"), "-fno-eliminate-unused-debug-types", "-c", "-x", "c", "-", "-o"]);
    run(compiler.arg(workshop.path("records.o")), format!("{source}\nint anchor;\n"));

    let (expected, imported) = (parse_for(target, &source), import_all(&workshop.path("records.o")));
    assert!(imported.warnings().is_empty(), "{:?}", imported.warnings());
    assert_eq!(imported.target().byte_order(), expected.target().byte_order());
    assert_eq!(imported.target().pointer_size(), expected.target().pointer_size());
    for record in generated(&expected) {
        let ours = imported.record(imported.find_type(&record.name()).unwrap()).unwrap();
        let line = source.lines().nth(record.location().unwrap().1 as usize - 1).unwrap();
        let subject = format!("{triple}, {:?}, DWARF {version}: {line}", expected.target().compiler());
        assert_eq!(ours.layout().size, record.layout().size, "{subject}");
        assert_eq!(members(&imported, ours), members(&expected, record), "{subject}");
        assert!(ours.align_is_inferred() || ours.layout().align == record.layout().align, "{subject}");
    }
    crate::layouts::check_against_llvm(&imported);
}

/// Records of the types that BTF and CodeView can describe, with a variable of each.
pub fn source_for(target: &Target, seed: u64) -> String {
    let (seed, features) =
        (setting("ABILAYOUT_SEED", 1) * 1000 + seed, Features { rare_types: false, ..Features::ALL });
    let mut source = generate(target, seed, setting("ABILAYOUT_RECORDS", 300), features);
    for (number, record) in generated(&parse_for(target.clone(), &source)).enumerate() {
        source += &format!("{} v{number};\n", record.name());
    }
    source
}

fn generated(context: &Context) -> impl Iterator<Item = Record<'_>> {
    context.records().filter(|record| record.is_named() && record.name().contains(" r"))
}

/// As [`members`], where those of an anonymous member are the record's own, as CodeView has them.
pub fn named_members(context: &Context, record: Record<'_>, start: Bits) -> Vec<String> {
    let mut found = Vec::new();
    for field in record.fields() {
        let offset = start + field.bit_offset;
        found.extend(
            field.name.map(|name| format!("{name} at {offset} has {} {:?}", field.bit_size, field.access.kind)),
        );
        found.extend(context.record(field.ty).into_iter().flat_map(|inner| named_members(context, inner, offset)));
    }
    found
}

pub fn check_named_members(target: Target, source: &str, imported: &Context) {
    let expected = parse_for(target, source);
    assert!(imported.warnings().is_empty(), "{:?}", imported.warnings());
    for record in generated(&expected) {
        let ours = imported.record(imported.find_type(&record.name()).unwrap()).unwrap();
        let line = source.lines().nth(record.location().unwrap().1 as usize - 1).unwrap();
        assert_eq!(ours.layout().size, record.layout().size, "{line}");
        assert_eq!(named_members(imported, ours, Bits(0)), named_members(&expected, record, Bits(0)), "{line}");
    }
    crate::layouts::check_against_llvm(imported);
}

#[test]
fn records_from_gcc_are_those_of_the_source() {
    let cases = MACHINES.into_iter().flat_map(|machine| [2, 4, 5].map(|version| (machine, version)));
    in_parallel(cases.zip(0..), |((machine, version), seed)| {
        check(debians(machine.triple, Compiler::Gcc), machine.gcc(), version, seed);
    });
}

#[test]
fn records_from_clang_are_those_of_the_source() {
    // XCOFF files and those for GPUs are not read.
    let cases = principal_triples()
        .filter(|triple| !["aix", "cuda", "amdhsa"].iter().any(|it| triple.ends_with(it)))
        .flat_map(|triple| [2, 4, 5].map(|version| (triple, version)));
    in_parallel(cases.zip(0..), |((triple, version), seed)| check(target(triple), clang(triple), version, seed));
}

#[test]
fn a_record_that_is_not_packed_has_its_alignment() {
    let source = "struct bits { unsigned a : 3; }; struct wide { char c; long double d; };
                  struct member { _Alignas(32) char c; }; struct __attribute__((aligned(64))) whole { int i; };
                  struct __attribute__((packed)) tight { char c; int i; char rest[3]; };
                  struct __attribute__((aligned(2))) low { long l; };";
    let (workshop, expected) =
        (Workshop::with(&[("a.c", source)]), crate::common::parse(crate::common::X86_64, source));
    for compiler in ["gcc-12", "clang-22"] {
        workshop.shell(&format!("{compiler} -g -fno-eliminate-unused-debug-types -c a.c"));
        let imported = import_all(&workshop.path("a.o"));
        for record in expected.records() {
            let ours = imported.record(imported.find_type(&record.name()).unwrap()).unwrap();
            assert_eq!(ours.layout(), record.layout(), "{compiler}: {}", record.name());
        }
        assert!(imported.record(imported.find_type("wide").unwrap()).unwrap().align_is_inferred());
    }
}
