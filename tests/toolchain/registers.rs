//! The DWARF number of every register that a placement names, against an assembler's.

use std::collections::BTreeMap;
use std::process::Command;

use abilayout::{Compiler, Target, VectorUnit};

use crate::common::signatures::{Features, generate};
use crate::common::{parse_for, run, target};
use crate::support::{clang, in_parallel};

fn registers(target: &Target) -> BTreeMap<&'static str, u16> {
    let context = parse_for(target.clone(), &generate(target, 1, 2000, Features::ALL));
    let placements = context.functions().filter_map(|function| function.placement().ok());
    let values = placements.flat_map(|placement| placement.arguments.into_iter().chain([placement.result]));
    let registers = values.flat_map(|value| value.locations).filter_map(|location| location.register());
    registers.map(|register| (register.name, register.dwarf_number)).collect()
}

/// A register as the assembler spells it.
fn spelling(triple: &str, name: &str) -> String {
    match triple.split('-').next().unwrap() {
        _ if let Some(number) = name.strip_prefix("st") => format!("%st({number})"),
        "x86_64" | "i686" | "s390x" | "sparcv9" | "powerpc" | "powerpc64le" => format!("%{name}"),
        "loongarch64" => format!("${name}"),
        "aarch64" => name.replace('v', "q"),
        _ => name.to_owned(),
    }
}

#[test]
fn dwarf_numbers_are_the_assemblers() {
    let gcc = |architecture| target(&format!("{architecture}-linux-gnu")).with_compiler(Compiler::Gcc).unwrap();
    let with = |target: Target, unit| target.with_vector_unit(unit).unwrap();
    let mut targets = Vec::from(["aarch64", "riscv64", "powerpc", "powerpc64le", "sparcv9"].map(gcc));
    targets.extend([
        with(gcc("x86_64"), VectorUnit::Avx),
        with(gcc("i686"), VectorUnit::Sse2),
        with(gcc("s390x"), VectorUnit::Z13),
    ]);
    targets.extend(["armv7-linux-gnueabihf", "loongarch64-linux-gnu"].map(target));
    in_parallel(targets, |target| {
        let (triple, registers) = (target.triple(), registers(&target));
        let lines: String =
            registers.keys().map(|name| format!(".cfi_undefined {}\n", spelling(triple, name))).collect();
        let object = tempfile::NamedTempFile::new().unwrap();
        // LLVM has no numbers for ARM's single registers.
        let mut assembler =
            if triple.starts_with("arm") { Command::new("arm-linux-gnueabihf-gcc-12") } else { clang(triple) };
        let flags = target.clang_flags().into_iter().filter(|flag| flag.starts_with("-march=z"));
        assembler.args(flags).args(triple.starts_with("sparc").then_some("-fintegrated-as"));
        assembler.args(["-c", "-x", "assembler", "-", "-o"]).arg(object.path());
        run(
            &mut assembler,
            format!(
                ".cfi_sections .debug_frame\n.cfi_startproc\nnop {}\n{lines}.cfi_endproc\n",
                if triple.starts_with("s390x") { "0" } else { "" }
            ),
        );
        let frames = run(Command::new("readelf").arg("--debug-dump=frames").arg(object.path()), "");
        let numbers = frames
            .lines()
            .filter_map(|line| line.trim().strip_prefix("DW_CFA_undefined: r")?.split(' ').next()?.parse().ok());
        assert!(registers.len() >= 8, "{triple}");
        assert_eq!(registers, registers.keys().copied().zip(numbers).collect(), "{triple}");
    });
}
