//! Classes from debug information against described ones, and what LLVM's own debug information takes.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use abilayout::llvm::Metadata;
use abilayout::{Context, FieldRole, Record, Target};

use super::{check_random, clang, gcc};
use crate::common::classes::{Hierarchies, Purpose};
use crate::common::{X86_64, run, target};
use crate::dwarf::import_all;
use crate::dwarf::pdb::pdbs_from_msvc;
use crate::support::opt;

/// What debug information can show of a class: each named part's role and offset, and the way to each virtual base.
fn facts(record: Record<'_>) -> String {
    let parts = record.fields().filter_map(|field| Some((field.name?, field.role, field.bit_offset.0)));
    let class = record.class().unwrap();
    let lookups: Vec<_> = class.virtual_bases().iter().map(|base| base.lookup).collect();
    format!("{:?} {lookups:?} polymorphic: {}", parts.collect::<Vec<_>>(), class.is_polymorphic())
}

/// Counts the imported classes with virtual bases in `dynamic`.
fn differences(all: &Hierarchies, is_gcc: bool, dynamic: &AtomicUsize) -> Vec<String> {
    let mut compiler = if is_gcc { gcc("x86_64-linux-gnu") } else { clang(all.context.target().triple()) };
    compiler.arg(if is_gcc { "-femit-class-debug-always" } else { "-fstandalone-debug" });
    let (file, mut found) = (tempfile::NamedTempFile::new().unwrap(), Vec::new());
    let uses: String = all.classes.iter().map(|class| format!("{0} object{0};\n", class.name)).collect();
    let format = if all.context.target().triple().ends_with("msvc") { "-gcodeview" } else { "-gdwarf-5" };
    run(compiler.args(["-g", format, "-c", "-", "-o"]).arg(file.path()), all.source() + &uses);
    let imported = import_all(file.path());
    for (index, class) in all.classes.iter().enumerate() {
        let (ours, theirs) = (all.context.record(class.ty).unwrap(), imported.find_type(&class.name).unwrap());
        let Some(theirs) = imported.record(theirs).ok().filter(|record| record.class().is_some()) else { continue };
        dynamic.fetch_add(usize::from(!theirs.virtual_bases().is_empty()), Ordering::Relaxed);
        if facts(ours) != facts(theirs) {
            found.push(format!("{}  described {}\n  imported  {}", all.excerpt(index), facts(ours), facts(theirs)));
        }
    }
    found
}

#[test]
fn an_imported_class_is_the_one_that_was_described() {
    let cases = [
        (Target::new(X86_64).unwrap(), true),
        (target(X86_64), false),
        (target("i686-unknown-linux-gnu"), false),
        (target("x86_64-pc-windows-msvc"), false),
        (target("i686-pc-windows-msvc"), false),
    ];
    let counts = cases.each_ref().map(|_| AtomicUsize::new(0));
    let counted = cases.into_iter().zip(&counts).map(|((target, is_gcc), count)| (target, (is_gcc, count)));
    check_random(counted, Purpose::Running, 100, |all, &(is_gcc, count)| differences(all, is_gcc, count));
    assert!(counts.map(AtomicUsize::into_inner).iter().all(|&count| count > 0));
}

/// The number of classes with bases that the rules lay out as they are recorded, and the names of the others.
fn count_derived(context: &Context) -> (usize, Vec<String>) {
    let has_bases =
        |it: &Record<'_>| !it.virtual_bases().is_empty() || it.fields().any(|it| it.role == FieldRole::Base);
    let (classes, others): (Vec<_>, Vec<_>) = context.records().filter(has_bases).partition(|it| it.class().is_some());
    println!("{} classes with bases, and {} others", classes.len(), others.len());
    (classes.len(), others.iter().map(Record::name).collect())
}

#[test]
fn the_rules_give_the_offsets_that_msvc_recorded() {
    let counts: Vec<_> = pdbs_from_msvc().iter().map(|pdb| count_derived(&import_all(pdb))).collect();
    // A PDB does not record the anonymous unions in `PyTypeObject`, only their fields.
    let others: Vec<_> =
        counts.iter().flat_map(|count| &count.1).filter(|name| !name.ends_with("PyTypeObject")).collect();
    assert!(counts.iter().any(|count| count.0 > 50) && others.is_empty(), "{others:#?}");
}

#[test]
fn the_rules_give_the_recorded_offsets_of_the_cpp_librarys_classes() {
    let context = import_all(Path::new("/usr/lib/x86_64-linux-gnu/debug/libstdc++.so.6"));
    let (classes, others) = count_derived(&context);
    assert!(classes > 400 && others.is_empty(), "{others:#?}");
    let stream =
        context.class(context.find_type("std::basic_iostream<char, std::char_traits<char> >").unwrap()).unwrap();
    assert_eq!(stream.virtual_bases()[0].offset.0, 24);
}

/// The offset of each base, that of its `vbptr`, and whether it is virtual.
fn inheritances(ir: &str) -> Vec<(u64, u64, bool)> {
    let number =
        |line: &str, key| line.split_once(key).map_or(0, |it| it.1.split([',', ')']).next().unwrap().parse().unwrap());
    let describe =
        |line: &str| (number(line, " offset: "), number(line, "extraData: i32 "), line.contains("DIFlagVirtual"));
    // For CodeView, clang also lists the virtual bases of a class's bases.
    let is_direct = |line: &&str| line.contains("DW_TAG_inheritance") && !line.contains("DIFlagIndirectVirtualBase");
    let mut all: Vec<_> = ir.lines().filter(is_direct).map(describe).collect();
    all.sort();
    all
}

#[test]
fn inheritance_has_the_offsets_that_clang_gives_llvm() {
    check_random(super::CHIEF.map(|triple| (target(triple), ())), Purpose::Running, 20, |all, ()| {
        let uses: String = all.classes.iter().map(|class| format!("{0} *pointer{0};\n", class.name)).collect();
        let mut compiler = clang(all.context.target().triple());
        let ir =
            run(compiler.args(["-g", "-fstandalone-debug", "-S", "-emit-llvm", "-o", "-", "-"]), all.source() + &uses);
        let mut metadata = Metadata::new(0).unwrap();
        all.classes.iter().for_each(|class| _ = metadata.debug_type(&all.context, class.ty).unwrap());
        let (ours, theirs) = (inheritances(&metadata.to_string()), inheritances(&ir));
        opt("verify", &metadata.to_string());
        Vec::from_iter((ours != theirs).then(|| format!("ours {ours:?}\nclang {theirs:?}")))
    });
}
