//! Debian's debug builds: every record imports, and its offsets are gdb's.

use std::path::Path;

use abilayout::{FieldRole, Record};

use super::{Workshop, check_json_round_trip, import_all};

/// gdb finds no type that is local to a function, and spells some template arguments its own way.
const SHARE_THAT_GDB_FINDS: f64 = 0.95;

fn check(path: &str, least: usize, spell: impl Fn(&str) -> &str) {
    let context = import_all(Path::new(path));
    let left_out: Vec<_> = context.warnings().iter().filter(|warning| warning.message().contains("left out")).collect();
    assert!(left_out.is_empty(), "{left_out:?}");
    // gdb takes whichever namesake it meets first.
    let records: Vec<_> =
        context.records().filter(|record| record.is_named() && !record.name().contains('#')).collect();
    let names: Vec<_> = records.iter().map(|record| spell(&record.name()).to_owned()).collect();
    let workshop = Workshop::with(&[("names", &names.join("\n")), ("offsets.py", include_str!("gdb_offsets.py"))]);
    let answers = workshop.shell(&format!("gdb -nx -batch -iex 'set auto-load off' -x offsets.py {path}"));
    for line in answers.lines() {
        let (name, size, fields): (String, u64, Vec<(u64, u64)>) = serde_json::from_str(line).unwrap();
        let record: Record<'_> = records[names.iter().position(|each| *each == name).unwrap()];
        assert_eq!(record.layout().size.0, size, "{name}");
        // gdb gives a virtual base no offset.
        let ours: Vec<_> = record.fields().filter(|field| field.role != FieldRole::VirtualBase).collect();
        assert_eq!(ours.len(), fields.len(), "{name}");
        for (field, (offset, size)) in ours.into_iter().zip(fields) {
            assert_eq!(field.bit_offset.0, offset, "{name}: {:?}", field.name);
            // gdb gives a class its whole size even where another member lies in its padding.
            let may_be_cut = field.role == FieldRole::Base || context.record(field.ty).is_ok();
            assert!(field.bit_size.0 == size || (may_be_cut && field.bit_size.0 < size), "{name}: {:?}", field.name);
        }
    }
    let compared = answers.lines().count();
    println!("{path}: {} records, {compared} of {} compared with gdb", context.records().len(), records.len());
    assert!(compared >= least && compared as f64 >= SHARE_THAT_GDB_FINDS * records.len() as f64);
    crate::layouts::check_against_llvm(&context);
    check_json_round_trip(&context);
}

#[test]
fn python_agrees_with_gdb() {
    check("/usr/bin/python3.11-dbg", 400, |name| name);
}

#[test]
fn libc_agrees_with_gdb() {
    check("/lib/x86_64-linux-gnu/libc.so.6", 400, |name| name);
}

#[test]
fn the_cpp_library_agrees_with_gdb() {
    check("/usr/lib/x86_64-linux-gnu/debug/libstdc++.so.6", 1000, |name| name.trim_start_matches("struct "));
}
