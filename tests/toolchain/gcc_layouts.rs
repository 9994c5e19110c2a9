//! Layouts against the real GCCs. GCC prints no layouts, so they are read from the constants that it compiles.
//!
//! `ABILAYOUT_RECORDS` sets the number of random records for each target, and `ABILAYOUT_SEED` the seed.

use std::fmt::Write;
use std::process::Command;

use abilayout::{Builtin, ByteOrder, Compiler, Context, Field, Record, Target, VectorUnit};

use crate::common::records::{Features, generate};
use crate::common::{attempt, gcc_of_version, parse_for, root, run, setting, target};
use crate::support::{all_triples, clang, in_parallel, newer_gcc, sample_size};

/// The command line of the GCC for each target that has one. The C library makes no difference to a layout.
pub const GCCS: &[(&str, &str)] = &[
    ("x86_64-unknown-linux-gnu", "x86_64-linux-gnu-gcc-12"),
    ("x86_64-unknown-linux-musl", "x86_64-linux-gnu-gcc-12 -mmusl"),
    ("x86_64-pc-windows-gnu", "x86_64-w64-mingw32-gcc"),
    ("i686-unknown-linux-gnu", "i686-linux-gnu-gcc-12"),
    ("i686-unknown-linux-musl", "i686-linux-gnu-gcc-12 -mmusl"),
    ("i686-pc-windows-gnu", "i686-w64-mingw32-gcc"),
    ("aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc-12"),
    ("aarch64-unknown-linux-musl", "aarch64-linux-gnu-gcc-12 -mmusl"),
    ("aarch64_be-unknown-linux-gnu", "aarch64-linux-gnu-gcc-12 -mbig-endian"),
    ("armv7-unknown-linux-gnueabihf", "arm-linux-gnueabihf-gcc-12"),
    ("armv7-unknown-linux-musleabihf", "arm-linux-gnueabihf-gcc-12 -mmusl"),
    ("armv7-unknown-linux-gnueabi", "arm-linux-gnueabi-gcc-12 -march=armv7-a"),
    ("armeb-unknown-linux-gnueabi", "arm-linux-gnueabi-gcc-12 -mbig-endian"),
    ("thumbv7em-unknown-none-eabihf", "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard"),
    ("thumbv6m-unknown-none-eabi", "arm-none-eabi-gcc -mcpu=cortex-m0"),
    ("armv7a-unknown-none-eabi", "arm-none-eabi-gcc -march=armv7-a"),
    ("armebv7r-unknown-none-eabihf", "arm-none-eabi-gcc -march=armv7-r+fp -mfloat-abi=hard -mbig-endian"),
    ("riscv64-unknown-linux-gnu", "riscv64-linux-gnu-gcc-12"),
    ("riscv64-unknown-linux-musl", "riscv64-linux-gnu-gcc-12 -mmusl"),
    ("riscv64-unknown-none-elf", "riscv64-unknown-elf-gcc -march=rv64imac -mabi=lp64"),
    ("riscv32-unknown-linux-gnu", "riscv64-linux-gnu-gcc-12 -march=rv32gc -mabi=ilp32d"),
    ("riscv32-unknown-none-elf", "riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32"),
    ("powerpc64le-unknown-linux-gnu", "powerpc64le-linux-gnu-gcc-12"),
    ("powerpc64le-unknown-linux-musl", "powerpc64le-linux-gnu-gcc-12 -mmusl -mlong-double-64"),
    ("powerpc64-unknown-linux-gnu", "powerpc64-linux-gnu-gcc-12"),
    ("powerpc-unknown-linux-gnu", "powerpc-linux-gnu-gcc-12"),
    ("s390x-unknown-linux-gnu", "s390x-linux-gnu-gcc-12"),
    ("sparcv9-unknown-linux-gnu", "sparc64-linux-gnu-gcc-12"),
    ("avr-unknown-unknown", "avr-gcc -mmcu=atmega1284p"),
    ("x86_64-unknown-linux-gnux32", "x86_64-linux-gnu-gcc-12 -mx32"),
    ("x86_64-unknown-linux-muslx32", "x86_64-linux-gnu-gcc-12 -mx32 -mmusl"),
    ("aarch64_be-unknown-linux-musl", "aarch64-linux-gnu-gcc-12 -mbig-endian -mmusl"),
    ("armv5te-unknown-linux-uclibceabi", "arm-linux-gnueabi-gcc-12 -muclibc"),
    ("riscv32-unknown-linux-musl", "riscv64-linux-gnu-gcc-12 -march=rv32gc -mabi=ilp32d -mmusl"),
    ("riscv32e-unknown-none-elf", "riscv64-unknown-elf-gcc -march=rv32e -mabi=ilp32e"),
    ("powerpc64-unknown-linux-musl", "powerpc64-linux-gnu-gcc-12 -mmusl -mabi=elfv2 -mlong-double-64"),
    ("powerpc-unknown-linux-musl", "powerpc-linux-gnu-gcc-12 -mmusl -mlong-double-64"),
    ("s390x-unknown-linux-musl", "s390x-linux-gnu-gcc-12 -mmusl"),
    ("mips-unknown-linux-gnu", "mips-linux-gnu-gcc-12"),
    ("mipsel-unknown-linux-gnu", "mips-linux-gnu-gcc-12 -EL"),
    ("mips-unknown-linux-musl", "mips-linux-gnu-gcc-12 -mmusl"),
    ("mipsisa32r6el-unknown-linux-gnu", "mips-linux-gnu-gcc-12 -EL -march=mips32r6"),
    ("mips64-unknown-linux-gnuabi64", "mips-linux-gnu-gcc-12 -march=mips64r2 -mabi=64"),
    ("mips64el-unknown-linux-gnuabi64", "mips-linux-gnu-gcc-12 -EL -march=mips64r2 -mabi=64"),
    ("mips64el-unknown-linux-muslabi64", "mips-linux-gnu-gcc-12 -EL -march=mips64r2 -mabi=64 -mmusl"),
    ("mips64-unknown-linux-gnuabin32", "mips-linux-gnu-gcc-12 -march=mips64r2 -mabi=n32"),
    ("mips64el-unknown-linux-gnuabin32", "mips-linux-gnu-gcc-12 -EL -march=mips64r2 -mabi=n32"),
    ("sparc-unknown-linux-gnu", "sparc64-linux-gnu-gcc-12 -m32"),
    ("m68k-unknown-linux-gnu", "m68k-linux-gnu-gcc-12"),
    // Debian has no GCC for Cygwin. These have its types and its rules.
    ("x86_64-pc-cygwin", "x86_64-linux-gnu-gcc-12 -mabi=ms -fshort-wchar"),
    ("i686-pc-cygwin", "i686-w64-mingw32-gcc -mno-ms-bitfields -fno-ms-extensions"),
];

/// The same for the targets that have a GCC only after Debian 12.
const NEWER_GCCS: &[(&str, &str)] = &[
    ("loongarch64-unknown-linux-gnu", "loongarch64-linux-gnu-gcc"),
    ("loongarch64-unknown-linux-musl", "loongarch64-linux-gnu-gcc -mmusl"),
];

pub fn all_gccs() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    GCCS.iter().chain(NEWER_GCCS)
}

const VECTOR_FLAGS: [(VectorUnit, &str); 4] = [
    (VectorUnit::Sse2, "-msse2"),
    (VectorUnit::Avx, "-mavx"),
    (VectorUnit::Avx512, "-mavx512f"),
    (VectorUnit::Z13, "-march=z13"),
];

pub fn gcc(triple: &str) -> Command {
    gcc_command(triple, 12)
}

pub fn gcc_command(triple: &str, version: u32) -> Command {
    let mut words = all_gccs().find(|row| row.0 == triple).unwrap().1.split(' ');
    let program = words.next().unwrap();
    let gnu = program.split_once("-gcc").unwrap().0;
    let mut command = if version > 12 && gnu != "avr" { newer_gcc(gnu, version) } else { Command::new(program) };
    // Debian's GCC for AVR is version 5.
    let standard = if gnu == "avr" { "-std=gnu11" } else { "-std=gnu17" };
    command.args(words).args([standard, "-w", "-Wno-psabi", "-Wno-packed-bitfield-compat", "-x", "c"]);
    command
}

/// For Debian's GCC.
pub fn gcc_target(triple: &str) -> Target {
    if triple.starts_with("avr") {
        target(triple).with_compiler(Compiler::Gcc).unwrap()
    } else {
        gcc_of_version(triple, 12)
    }
}

/// The fields that have names, those of anonymous members included.
pub fn named_fields(record: Record<'_>) -> Vec<Field<'_>> {
    let own =
        |field| if Field::anonymous_record(&field).is_none() && field.name.is_some() { vec![field] } else { vec![] };
    record.fields().flat_map(|field| field.anonymous_record().map_or_else(|| own(field), named_fields)).collect()
}

/// The bytes that GCC puts in the section `.probes`.
fn data_section(target: &Target, source: &str) -> Vec<u8> {
    let directory = tempfile::tempdir().unwrap();
    let (object, data) = (directory.path().join("probes.o"), directory.path().join("data"));
    let flag = target.vector_unit().map(|unit| VECTOR_FLAGS.iter().find(|row| row.0 == unit).unwrap().1);
    let mut gcc = gcc_command(&target.name(), target.compiler_version().unwrap());
    gcc.args(flag).args(target.cflags().split_whitespace());
    run(gcc.args(["-c", "-fno-toplevel-reorder", "-", "-o"]).arg(&object), source);
    let mut dump = Command::new("llvm-objcopy-22");
    run(dump.arg(format!("--dump-section=.probes={}", data.display())).arg(&object), "");
    std::fs::read(data).unwrap()
}

/// GCC asserts each size, alignment and offset. A bit-field is found by compiling a record with only its bits set.
pub fn check_against_gcc(context: &Context, source: &str) {
    let (triple, lines) = (context.target().triple(), source.lines().collect::<Vec<_>>());
    let (compiler, widest_probe) = (context.target().compiler_name(), 2 * context.target().pointer_size().0);
    let (mut probes, mut bit_fields) = (source.to_owned(), Vec::new());
    for record in context.records().filter(|record| record.is_named() && record.location().is_some()) {
        let (name, layout) = (record.name(), record.layout());
        let line = lines.get(record.location().unwrap().1 as usize - 1).filter(|line| line.contains('{'));
        let text = format!("{compiler} for {triple}: {}", line.map_or(name.as_str(), |line| line));
        // The flag would pack a probe too.
        let align = match context.target().cflags().contains("-fpack-struct") {
            true => format!("_Alignof({name})"),
            false => format!("__builtin_offsetof(PROBE {{ char c; {name} r; }}, r)"),
        };
        let mut facts = vec![format!("sizeof({name}) == {}", layout.size), format!("{align} == {}", layout.align)];
        for field in named_fields(record) {
            let member = field.name.unwrap();
            // GCC crashes on some constants with a `_BitInt` that is wider than two registers, and overfills others.
            if field.is_bit_field && context.layout(field.ty).unwrap().size.0 > widest_probe {
                continue;
            }
            if field.is_bit_field {
                let (index, place) = (bit_fields.len(), layout.align.bytes().0.max(64));
                let union = format!("union {{ {name} r; char aligned[1] __attribute__((aligned(64))); }}");
                writeln!(probes, "\n{union} p{index} __attribute__((section(\".probes\"), aligned({place}))) = {{ .r.{member} = -1 }};")
                    .unwrap();
                bit_fields.push((field, layout, text.clone()));
            } else {
                facts.push(format!("__builtin_offsetof({name}, {member}) * 8 == {}", field.bit_offset));
            }
        }
        for fact in facts {
            let checked = fact.replace("PROBE", "struct __attribute__((gcc_struct))");
            writeln!(probes, "_Static_assert({checked}, {:?});", format!("{fact}: {text}")).unwrap();
        }
    }
    let data = data_section(context.target(), &(probes + "char last __attribute__((section(\".probes\"))) = 1;"));
    let is_big_endian = context.target().byte_order() == ByteOrder::Big;
    let mut start = 0usize;
    for (field, layout, text) in bit_fields {
        let align = layout.align.bytes().0.max(64) as usize;
        start = start.next_multiple_of(align);
        let bytes = &data[start..][..layout.size.0 as usize];
        let is_set = |&bit: &u64| bytes[bit as usize / 8] >> if is_big_endian { 7 - bit % 8 } else { bit % 8 } & 1 == 1;
        let theirs: Vec<u64> = (0..layout.size.bits().0).filter(is_set).collect();
        let ours = (field.bit_offset.0, field.bit_size.0 as usize);
        assert_eq!(ours, (theirs[0], theirs.len()), "{:?} in {text}", field.name);
        start += bytes.len().next_multiple_of(align);
    }
}

pub fn check_random_records(targets: impl IntoIterator<Item = Target>) {
    let seed = setting("ABILAYOUT_SEED", 1);
    in_parallel(targets.into_iter().enumerate(), |(index, target)| {
        let count = sample_size(&target, "ABILAYOUT_RECORDS", 300);
        let source = generate(&target, seed * 1000 + index as u64, count, Features::ALL);
        check_against_gcc(&parse_for(target, &source), &source);
    });
}

#[test]
fn random_records_agree_with_gcc() {
    check_random_records(GCCS.iter().map(|row| gcc_target(row.0)));
}

pub fn check_other_vectors(version: u32) {
    let (count, seed) = (setting("ABILAYOUT_RECORDS", 300), setting("ABILAYOUT_SEED", 1));
    let triples = ["x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu", "s390x-unknown-linux-gnu"];
    let plain = triples.map(|triple| gcc_of_version(triple, version));
    let with_units =
        plain.iter().flat_map(|target| VECTOR_FLAGS.map(|(unit, _)| target.clone().with_vector_unit(unit)));
    let targets: Vec<Target> = with_units.flatten().chain(plain.clone()).collect();
    in_parallel(targets.into_iter().enumerate(), |(index, target)| {
        let source = generate(&target, seed * 1000 + index as u64, count, Features::ALL)
            .replace(
                "typedef char v2 __attribute__((vector_size(2)))",
                "typedef float v2 __attribute__((vector_size(8)))",
            )
            .replace("strict_short __attribute__((aligned(8)))", "strict_short __attribute__((aligned(32)))");
        check_against_gcc(&parse_for(target, &source), &source);
    });
}

#[test]
fn on_i386_a_union_of_a_short_vector_of_halves_is_aligned_as_an_integer() {
    let source = "union u { _Float16 a __attribute__((vector_size(8))); };\nstruct s { char c; union u u; };\n";
    let target = gcc_target("i686-unknown-linux-gnu").with_vector_unit(VectorUnit::Sse2).unwrap();
    check_against_gcc(&parse_for(target, source), source);
}

#[test]
fn other_vectors_and_alignments_agree_with_gcc() {
    check_other_vectors(12);
}

pub fn check_types_that_exist(targets: impl IntoIterator<Item = Target>) {
    let rare = [Builtin::Int128, Builtin::Fp16, Builtin::Float16, Builtin::BFloat16, Builtin::Float128];
    let others = ["_BitInt(8)", "_Float128", "_Float64x", "void *__ptr32", "int __attribute__((vector_size(12)))"];
    in_parallel(targets, |target| {
        let (triple, version) = (&target.name(), target.compiler_version().unwrap());
        let widest = ["_BitInt(65535)", "_BitInt(65536)"].into_iter().filter(|_| version > 12);
        for name in rare.map(Builtin::name).into_iter().chain(others).chain(widest) {
            let source = format!("struct s {{ char c; {name} m; }};");
            let mut context = Context::new(target.clone());
            let exists = attempt(gcc_command(triple, version).args(["-fsyntax-only", "-"]), &source).status.success();
            assert_eq!(context.parse_c(&source, "test.h").is_ok(), exists, "GCC {version} for {triple}: {name}");
        }
    });
}

#[test]
fn the_types_that_exist_are_gccs() {
    check_types_that_exist(GCCS.iter().map(|row| gcc_target(row.0)));
}

#[test]
fn only_checked_targets_take_gcc_and_all_can_go_back() {
    for triple in all_triples() {
        match target(triple).with_compiler(Compiler::Gcc) {
            Ok(gcc) => {
                assert!(all_gccs().any(|row| row.0 == triple), "{triple}");
                assert_eq!(gcc.with_compiler(Compiler::Clang).unwrap(), target(triple));
            }
            Err(error) => assert!(error.to_string().contains(triple), "{error}"),
        }
    }
}

#[test]
fn an_aligned_bit_field_lifts_the_cap_on_alignof_where_bit_fields_have_no_units() {
    let source = "typedef int v __attribute__((vector_size(16)));
        struct a { v x; int y : 3 __attribute__((aligned(1))); }; struct b { v x; int : 0 __attribute__((aligned(1))); };
        struct s { char a[_Alignof(struct a)], b[_Alignof(struct b)]; };";
    for triple in ["avr-unknown-unknown", "m68k-unknown-linux-gnu"] {
        check_against_gcc(&parse_for(gcc_target(triple), source), source);
    }
}

#[test]
fn an_aligned_record_that_is_held_as_an_integer_leaves_the_cap_on_alignof_where_alignment_is_strict() {
    let source = "typedef char v __attribute__((vector_size(32)));
        struct word { char a; } __attribute__((aligned(4))); struct block { char a[3]; } __attribute__((aligned(4)));
        struct a { struct word x[2]; v y; }; struct b { struct block x; v y; };
        struct s { char a[_Alignof(struct a)], b[_Alignof(struct b)]; };";
    for triple in ["sparcv9-unknown-linux-gnu", "x86_64-unknown-linux-gnu"] {
        check_against_gcc(&parse_for(gcc_target(triple), source), source);
    }
}

#[test]
fn the_manuals_differences_are_real() {
    let manual = std::fs::read_to_string(root().join("docs/differences.md")).unwrap();
    let rows: Vec<Vec<&str>> =
        manual.lines().map(|line| line.trim_matches(['|', ' ']).split(" | ").collect()).collect();
    let rows: Vec<_> = rows.into_iter().filter(|row| row.len() == 5 && row[2].starts_with('`')).collect();
    assert!(rows.len() > 20);
    in_parallel(rows, |row| {
        let triple =
            target(&row[1].replace("sparc64", "sparcv9").replace("w64-mingw32", "windows-gnu")).triple().to_owned();
        let source = format!("#define ATTR(...) __attribute__((__VA_ARGS__))\n{}", row[2].trim_matches('`'));
        assert_ne!(row[3], row[4]);
        for (mut compiler, target, cell) in
            [(clang(&triple), target(&triple), row[3]), (gcc(&triple), gcc_target(&triple), row[4])]
        {
            let (size, align) = cell.split_once(", ").unwrap();
            let source = format!(
                "{source}\n_Static_assert(sizeof(struct s) == {size} && _Alignof(struct s) == {align}, {:?});",
                row[0]
            );
            run(compiler.args(["-fsyntax-only", "-x", "c", "-"]), &source);
            let mut context = Context::new(target);
            context.preprocess_and_parse_c(&source, "test.h", &Default::default()).unwrap();
        }
    });
}
