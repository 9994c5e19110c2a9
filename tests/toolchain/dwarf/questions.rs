//! What `--format c` and `--reorder` print, compiled by real compilers and read back from their debug information.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::Command;

use abilayout::{Compiler, Context, LayoutOptions, LayoutReport, Record, RowKind, Target, Type};

use super::languages::CLASSES;
use super::{Workshop, import_all};
use crate::common::records::{Features, generate};
use crate::common::{X86_64, attempt, debians, explicit, parse_for, setting, target};
use crate::support::{MACHINES, clang, in_parallel};

/// The offset and the size of each member, those of anonymous members included.
pub fn places(record: Record<'_>) -> BTreeMap<String, (u64, u64)> {
    let members = record.rows().filter(|row| row.kind == RowKind::Member && !row.label.starts_with("_pad"));
    members.map(|row| (row.label.split(" (").next().unwrap().to_owned(), (row.bit_offset.0, row.bit_size.0))).collect()
}

pub fn as_c(context: &Context, records: &[Record<'_>], reorders: bool) -> String {
    let (mut text, mut options) = (Vec::new(), LayoutOptions::default());
    options.reorders = reorders;
    LayoutReport::new(context, records.to_vec(), options).unwrap().write_c(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The records that a compiler makes of some C.
pub fn compiled(mut compiler: Command, source: &str) -> Context {
    let workshop = Workshop::with(&[]);
    compiler.args(["-gdwarf-5", "-fno-eliminate-unused-debug-types", "-c", "-x", "c", "-", "-o"]);
    let result = attempt(compiler.arg(workshop.path("records.o")), format!("{source}\nint anchor;\n"));
    let complaint = String::from_utf8_lossy(&result.stderr);
    let line: usize = complaint.split(':').nth(1).and_then(|line| line.parse().ok()).unwrap_or(0);
    let excerpt: Vec<_> = source.lines().take(line).skip(line.saturating_sub(40)).collect();
    assert!(result.status.success(), "{compiler:?}\n{}\n{complaint}", excerpt.join("\n"));
    import_all(&workshop.path("records.o"))
}

fn find<'a>(context: &'a Context, name: &str) -> Record<'a> {
    context.record(context.find_type(name).unwrap()).unwrap()
}

fn numbered(context: &Context) -> Vec<Record<'_>> {
    context.records().filter(|record| record.is_named() && record.name().contains(" r")).collect()
}

/// Each compiler with its target and a seed.
fn for_each_compiler(check: impl Fn(Target, &dyn Fn() -> Command, u64) + Sync) {
    let first = setting("ABILAYOUT_SEED", 1) * 1000;
    in_parallel(MACHINES.into_iter().zip(first..), |(machine, seed)| {
        check(debians(machine.triple, Compiler::Gcc), &|| machine.gcc(), seed)
    });
    let triples =
        [X86_64, "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "i686-pc-windows-msvc", "x86_64-w64-windows-gnu"];
    in_parallel(triples.into_iter().zip(first + 100..), |(triple, seed)| {
        check(target(triple), &|| clang(triple), seed)
    });
}

#[test]
fn c_gives_the_layouts_of_a_header_and_of_a_binary() {
    for_each_compiler(|target, compiler, seed| {
        let source = generate(&target, seed, setting("ABILAYOUT_RECORDS", 80), Features::ALL);
        let (header, binary) = (parse_for(target, &source), compiled(compiler(), &source));
        let mut from_header = as_c(&header, &numbered(&header), false);
        for record in numbered(&header) {
            let (name, align) = (record.name(), record.layout().align);
            writeln!(
                from_header,
                "_Static_assert(__builtin_offsetof(struct {{ char c; {name} r; }}, r) == {align}, \"{name}\");"
            )
            .unwrap();
        }
        for text in [from_header, as_c(&binary, &numbered(&binary), false)] {
            let again = compiled(compiler(), &text);
            for record in numbered(&binary) {
                let subject = || format!("{}: {}", header.target().triple(), as_c(&binary, &[record], false));
                let ours = find(&again, &record.name());
                assert_eq!((ours.layout().size, places(ours)), (record.layout().size, places(record)), "{}", subject());
            }
        }
    });
}

#[test]
fn c_gives_explicit_records_their_layouts() {
    in_parallel(MACHINES.into_iter().zip(0..), |(machine, seed)| {
        let mut context = Context::new(debians(machine.triple, Compiler::Gcc));
        explicit::generate(&mut context, setting("ABILAYOUT_SEED", 1) * 1000 + seed, setting("ABILAYOUT_RECORDS", 80));
        let records: Vec<_> = context.records().collect();
        let again = compiled(machine.gcc(), &as_c(&context, &records, false));
        for &record in &records {
            let (ours, mut expected) = (find(&again, &record.name()), places(record));
            // C can declare only integers at odd bits, and those only as wide as its widest type.
            for field in record.fields().filter(|it| !(it.bit_offset.is_whole_bytes() && it.bit_size.is_whole_bytes()))
            {
                let is_declarable = field.is_bit_field && field.bit_size.0 <= 64;
                if !is_declarable && !places(ours).contains_key(field.name.unwrap()) {
                    expected.remove(field.name.unwrap());
                }
            }
            // A member that has more room than its type needs is followed by padding.
            for field in record.fields().filter(|field| !field.is_bit_field) {
                let size = context.layout(field.ty).unwrap().size.bits().0;
                expected.entry(field.name.unwrap().to_owned()).and_modify(|place| place.1 = place.1.min(size));
            }
            let subject = || format!("{}: {}", machine.triple, as_c(&context, &[record], false));
            assert_eq!((ours.layout().size, places(ours)), (record.layout().size, expected), "{}", subject());
        }
    });
}

#[test]
fn a_smaller_order_is_the_compilers() {
    for_each_compiler(|target, compiler, seed| {
        let source = generate(&target, seed, setting("ABILAYOUT_RECORDS", 80), Features::ALL);
        for context in [parse_for(target, &source), compiled(compiler(), &source)] {
            let smaller = numbered(&context).into_iter().filter_map(|it| Some((it, it.reorder().ok()??)));
            let (records, orders): (Vec<_>, Vec<_>) = smaller.unzip();
            assert!(!records.is_empty());
            let again = compiled(compiler(), &as_c(&context, &records, true));
            for (record, order) in records.iter().zip(orders) {
                let name = record.name();
                let ours = again.find_type(&format!("{name}_reordered")).or_else(|_| again.find_type(&name)).unwrap();
                assert!(
                    again.layout(ours).unwrap().size == order.layout().size
                        && order.layout().size < record.layout().size
                );
                let fields: Vec<_> = record.fields().collect();
                for (index, offset) in order.fields().filter(|&(index, _)| fields[index].name.is_some()) {
                    assert_eq!(again.locate(ours, fields[index].name.unwrap()).unwrap().bit_offset, offset, "{name}");
                }
                let moved: Vec<_> = order.fields().map(|(index, _)| index).collect();
                for (pair, index) in
                    fields.windows(2).zip(0..).filter(|(pair, _)| pair.iter().all(|it| it.is_bit_field))
                {
                    assert!(moved.windows(2).any(|it| it == [index, index + 1]), "{name}: {:?}", pair[0].name);
                }
                if let Ok(Type::Array { count: None, .. }) = context.inspect(fields.last().unwrap().ty) {
                    assert_eq!(moved.last(), Some(&(fields.len() - 1)), "{name}");
                }
            }
        }
    });
}

#[test]
fn classes_and_rust_types_become_c_that_compiles_cleanly() {
    let rust = "pub enum Shape { Dot, Line(u8, u32), Box { width: u16, area: f64 } }
                #[unsafe(no_mangle)] pub fn f(a: &Shape, b: Option<String>, c: &[(u8, u64)]) {}";
    let workshop = Workshop::with(&[("a.cpp", CLASSES), ("a.rs", rust)]);
    workshop.shell(
        "g++ -g -w -std=c++20 a.cpp -o classes; rustc -A warnings -g --crate-type lib --emit obj a.rs
         abilayout layout classes --format c >classes.h; abilayout layout a.o --format c >rust.h
         for compiler in gcc-12 clang-22; do $compiler -Wall -Werror -fsyntax-only -x c classes.h rust.h; done
         abilayout list classes.h; abilayout list rust.h",
    );
    let again = compiled(clang(X86_64), &std::fs::read_to_string(workshop.path("classes.h")).unwrap());
    let names =
        [("shapes_Reuses", "inside"), ("shapes_Reuses", "id"), ("shapes_Borrows", "inside"), ("shapes_Diamond", "own")];
    let printed = workshop.shell("./classes");
    for (class, member) in names {
        let offset = again.locate(find(&again, class).ty(), member).unwrap().bit_offset.bytes_down();
        assert!(printed.contains(&format!("{}|{member}|{offset}|", class.trim_start_matches("shapes_"))), "{class}");
    }
}

#[test]
fn bases_stay_first_and_a_binarys_table_is_plain() {
    let source = "#include <map>\n#include <string>
        struct Base { virtual void f() {} int id; char tag[4]; };
        struct Wide : Base { char a; long b; char c; } wide;
        struct Best : Base { long b; char a; char c; }; static_assert(sizeof(Best) == 32 && sizeof(Wide) == 40);
        struct Deep : std::map<std::string, std::map<std::string, std::string>> { char last; } deep;";
    let workshop = Workshop::with(&[("a.cpp", source)]);
    let text = workshop.shell("g++ -g -c a.cpp; abilayout layout a.o --type Wide --reorder");
    let members: Vec<_> = text.lines().filter_map(|line| line.split_whitespace().nth(3)).collect();
    assert!(text.contains("from 40 to 32 bytes") && !text.contains("llvm") && !text.contains("%struct"), "{text}");
    assert!(members.windows(5).any(|it| it == ["id", "tag", "b", "a", "c"]), "{text}");
    assert!(workshop.shell("abilayout layout a.o --type Wide --show-llvm").contains("%struct.Wide = type"));
    let text = workshop.shell("abilayout layout a.o --type Deep --expand");
    assert!(text.contains("_M_node_count") && text.lines().all(|line| line.len() <= 150), "{text}");
}

#[test]
fn a_run_keeps_the_gaps_that_a_binary_does_not_record() {
    let source = "struct s { char a; long b; unsigned x : 1, : 0, y : 2, : 3, z : 1; long c; char d; } s;
 struct best { long b, c; unsigned x : 1, : 0, y : 2, : 3, z : 1; char a, d; } best;";
    let context = compiled(clang(X86_64), source);
    let again = compiled(clang(X86_64), &as_c(&context, &[find(&context, "struct s")], true));
    assert_eq!(places(find(&again, "struct s")), places(find(&context, "struct best")));
}

#[test]
fn one_warning_stands_for_its_like() {
    let source = "struct Far { virtual void f(); long l; }; struct A { Far far; } *a; struct B { Far far; int i; } *b;
                  long f() { return a->far.l + b->i; }";
    let workshop = Workshop::with(&[("a.cpp", source)]);
    let warnings = workshop.shell("g++ -g -c a.cpp; abilayout list a.o 2>&1 >/dev/null");
    assert!(
        warnings.matches("warning").count() == 1 && warnings.contains("struct A") && warnings.contains("struct B"),
        "{warnings}"
    );
}
