//! Times the command as a whole process on an input and on ten times that input. The goal is at most 12 times the time.
//! Needs GNU time and LLVM.
//!
//! Arguments pick the rows whose titles contain them.

#[path = "../tests/common/mod.rs"]
mod common;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use common::{attempt, median};

/// Makes a file of a given size.
type Input = fn(usize) -> String;

/// The title, the command's arguments, the smaller size, and the file that `types.h` or `types.json` is.
const ROWS: &[(&str, &str, usize, Input)] = &[
    ("layout: records", LAYOUT, 20_000, records),
    ("layout --reorder: records", "layout types.h --reorder", 2_000, records),
    ("layout --reorder: fields of one record", "layout types.h --reorder", 2_000, mixed_fields),
    ("layout --format c: records", "layout types.h --format c", 5_000, records),
    ("layout --format html: records", "layout types.h --format html", 2_000, records),
    ("layout: classes", "layout types.json --format json", 2_000, classes),
    ("list: records", "list types.h --sort waste --contains double", 20_000, records),
    ("offsetof: fields of one record", "offsetof types.h s a7", 50_000, mixed_fields),
    ("at: fields of one record", "at types.h s 100", 50_000, mixed_fields),
    ("describe: macros that use the last", "describe types.h", 5_000, |count| {
        each(count, |n| format!("#define M{} (M{n} + 1)", n + 1)) + "#define M0 0\n"
    }),
    ("describe: enumerators and objects", "describe types.h --format json", 5_000, |count| {
        each(count, |n| format!("enum {{ E{n} = {n} }}; static const int o{n}[] = {{E{n}, 1}};"))
    }),
    ("wrappers: inline functions", "wrappers types.h", 10_000, |count| {
        each(count, |n| format!("static inline int f{n}(int a) {{ return a; }}"))
    }),
    ("layout: fields of one record", LAYOUT, 50_000, |count| wide(count / 2, |n| format!("int a{n} : 5; char b{n};"))),
    ("layout: levels of records", LAYOUT, 1_000, |count| chains(20, count, "char a;")),
    ("lower: levels of records, each passed", "lower types.h", 900, passed_chain),
    ("emit --calls: levels of records, each passed", "emit types.h --calls --entries", 900, passed_chain),
    ("emit --calls: functions", "emit types.h --calls --entries", 2_000, |count| {
        each(count, |n| format!("struct s{n} {{ float a; int b; }} f{n}(struct s{n}) __attribute__((weak));"))
    }),
    ("emit --accessors: anonymous structs in a union", ACCESSORS, 5_000, |count| {
        format!("union u {{ {} }};", each(count, |n| format!("struct {{ int a{n}; char b{n}[2]; }};")))
    }),
    ("emit --accessors: arrays in one record", ACCESSORS, 5_000, |count| wide(count, |n| format!("int a{n}[2];"))),
    ("emit --accessors: bit-fields on AArch64", ON_AARCH64, 5_000, |count| wide(count, |n| format!("int a{n} : 5;"))),
    ("emit --accessors: levels of records", ACCESSORS, 900, |count| chains(4, count, "")),
    ("diff: a ring of records and callbacks", "diff types.h types.h", 5_000, |count| {
        let record =
            |n: usize| format!("struct s{n} {{ struct s{0} *next; void (*visit)(struct s{0} *); }};", (n + 1) % count);
        each(count, |n| format!("struct s{n};")) + &each(count, |n| format!("{} void f{n}(struct s{n} *);", record(n)))
    }),
    ("rewrite: records, each copied", "rewrite module.ll --types types.h", 2_000, |count| {
        each(count, |n| format!("struct s{n} {{ char a; int b; }};"))
    }),
];

const LAYOUT: &str = "layout types.h --format json";
const ACCESSORS: &str = "emit types.h --accessors";
const ON_AARCH64: &str = "emit types.h --accessors --target aarch64-linux-gnu";

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

fn wide(count: usize, fields: impl Fn(usize) -> String) -> String {
    format!("struct s {{ {} }};", each(count, fields))
}

fn records(count: usize) -> String {
    each(count, |n| format!("struct s{n} {{ char a; double d[2]; int b : 3, c : 9; }};"))
}

fn mixed_fields(count: usize) -> String {
    wide(count / 2, |n| format!("char a{n}; long b{n};"))
}

/// Hierarchies of ten classes, each with the last as a virtual base.
fn classes(count: usize) -> String {
    let class = |n: usize| {
        let base =
            if n.is_multiple_of(10) { String::new() } else { format!(r#"{{"type": "C{}", "virtual": true}}"#, n - 1) };
        let fields = format!(r#"[{{"name": "m{n}", "type": "int"}}]"#);
        format!(r#"{{"name": "C{n}", "kind": "struct", "class": {{"bases": [{base}]}}, "fields": {fields}}}"#)
    };
    format!(r#"{{"records": [{}]}}"#, Vec::from_iter((0..count).map(class)).join(","))
}

/// Records that each hold the last, after `more`. One chain of the greatest depth can take less time than a process.
fn chains(count: usize, depth: usize, more: &str) -> String {
    let record = |n: usize| match n.checked_sub(count) {
        Some(last) => format!("struct s{n} {{ {more} struct s{last} b; }};"),
        None => format!("struct s{n} {{ char a; }};"),
    };
    each(count * depth, record)
}

fn passed_chain(count: usize) -> String {
    chains(1, count, "") + &each(count, |n| format!("void f{n}(struct s{n});"))
}

/// Naive IR that passes and copies a value of each record.
fn copying_module(count: usize) -> String {
    each(count, |n| {
        let body = format!("store %struct.s{n} %v, ptr %p, align 4 ret void");
        format!("%struct.s{n} = type <{{ i8, [3 x i8], i32 }}> define void @f{n}(%struct.s{n} %v, ptr %p) {{ {body} }}")
    })
}

fn seconds(arguments: &str, directory: &Path) -> f64 {
    let (start, mut command) = (Instant::now(), common::abilayout());
    assert!(
        command.args(arguments.split(' ')).current_dir(directory).stdout(Stdio::null()).status().unwrap().success()
    );
    start.elapsed().as_secs_f64()
}

fn peak_memory(arguments: &str, directory: &Path) -> f64 {
    let mut time = Command::new("time");
    time.args(["-f", "%M"]).arg(common::abilayout().get_program()).args(arguments.split(' ')).current_dir(directory);
    String::from_utf8_lossy(&attempt(&mut time, "").stderr).lines().last().unwrap().parse().unwrap()
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let is_wanted = |title: &str| wanted.is_empty() || wanted.iter().any(|word| title.contains(word));
    for &(title, arguments, count, input) in ROWS.iter().filter(|row| is_wanted(row.0)) {
        let directories = [count, 10 * count].map(|count| {
            let directory = tempfile::tempdir().unwrap();
            let file = arguments.split(' ').find(|word| word.starts_with("types.")).unwrap();
            std::fs::write(directory.path().join(file), input(count)).unwrap();
            if arguments.contains("module.ll") {
                std::fs::write(directory.path().join("module.ll"), copying_module(count)).unwrap();
            }
            directory
        });
        // The runs alternate, so that both see the same load.
        let rounds = 0..common::setting("ABILAYOUT_ROUNDS", 11);
        let runs: Vec<_> = rounds.map(|_| directories.each_ref().map(|it| seconds(arguments, it.path()))).collect();
        let [time, more_time] = [0, 1].map(|side| median(runs.iter().map(|run| run[side])));
        let [memory, more_memory] = directories.each_ref().map(|it| peak_memory(arguments, it.path()));
        println!(
            "{title:48} from {count:6}: {:5.1} times the time ({:6.0} ms), {:4.1} times the memory",
            more_time / time,
            more_time * 1e3,
            more_memory / memory
        );
    }
}
