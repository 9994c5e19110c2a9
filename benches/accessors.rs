//! Counts the instructions of our field accessors and of clang's, after -O2. Needs clang-22.

#[path = "../tests/common/mod.rs"]
mod common;

use std::collections::HashMap;
use std::fmt::Write;
use std::process::Command;

use abilayout::llvm::Module;
use abilayout::{Record, ValueKind};
use common::records::{Features, generate};
use common::{parse, run, setting, target};

/// The number of instructions in each function.
fn count(triple: &str, language: &str, source: &str) -> HashMap<String, u64> {
    let mut clang = Command::new("clang-22");
    clang.arg(format!("--target={triple}")).args([
        "-w",
        "-O2",
        "-fomit-frame-pointer",
        "-S",
        "-o",
        "-",
        "-x",
        language,
        "-",
    ]);
    let (mut counts, mut function) = (HashMap::new(), String::new());
    for line in run(&mut clang, source).lines() {
        match line.strip_prefix('\t') {
            Some(instruction) if instruction.starts_with(char::is_alphabetic) => {
                *counts.entry(function.clone()).or_default() += 1
            }
            None if line.starts_with(|c: char| c.is_alphabetic() || c == '"') => {
                function = line.split(':').next().unwrap().to_owned()
            }
            _ => {}
        }
    }
    counts
}

fn main() {
    println!("{:28} {:>9} {:>7} {:>7} {:>6}", "target", "accessors", "ours", "clang", "ratio");
    for triple in ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "riscv64-unknown-linux-gnu"] {
        let mut source = generate(&target(triple), setting("ABILAYOUT_SEED", 1), 400, Features::COMMON);
        let context = parse(triple, &source);
        let mut module = Module::new(&context);
        for record in context.records().filter(Record::is_named) {
            module.add_accessors(record.ty()).unwrap();
            let (name, symbol) = (record.name(), record.name().replace(' ', "."));
            for field in record.fields().filter(|field| field.access.kind != ValueKind::Aggregate) {
                let (Some(member), ty) = (field.name, context.type_name(field.ty).unwrap()) else { continue };
                let id = format!("{}_{member}", symbol.replace('.', "_"));
                let (get, set) = (format!("{ty} get_{id}({name} *p)"), format!("void set_{id}({name} *p, {ty} v)"));
                writeln!(source, "{get} __asm__(\"{symbol}.{member}.get\"); {get} {{ return p->{member}; }}").unwrap();
                writeln!(source, "{set} __asm__(\"{symbol}.{member}.set\"); {set} {{ p->{member} = v; }}").unwrap();
            }
        }
        let (ours, theirs) = (count(triple, "ir", &module.to_string()), count(triple, "c", &source));
        let (our_total, their_total) =
            theirs.iter().fold((0, 0), |sums, (name, count)| (sums.0 + ours[name], sums.1 + count));
        println!(
            "{triple:28} {:>9} {our_total:>7} {their_total:>7} {:>6.3}",
            theirs.len(),
            our_total as f64 / their_total as f64
        );
    }
}
