//! Random records against clang, and their LLVM types against LLVM, on every target.
//!
//! `ABILAYOUT_RECORDS` sets the number of records for each target, and `ABILAYOUT_SEED` the seed.

use std::collections::HashMap;
use std::fmt::Write;

use abilayout::llvm::Module;
use abilayout::{Context, Field, FieldRole, Record, RecordKind};

use crate::common::records::{Features, generate};
use crate::common::{parse, run, setting, target};
use crate::support::{all_triples, clang_for, in_parallel, opt, sample_size};

/// The size, the alignment and the fields' offsets, in bits.
pub type Measures = (u64, u64, Vec<u64>);

pub fn measures(record: Record<'_>) -> Measures {
    let layout = record.layout();
    (layout.size.bits().0, layout.align.bytes().bits().0, record.fields().map(|field| field.bit_offset.0).collect())
}

/// Clang's layouts by name. Each `sizeof` makes it lay a record out, and has it check our sizes of the fields.
pub fn clang_layouts(context: &Context, source: &str) -> HashMap<String, Measures> {
    let cflags = context.target().cflags();
    let mut source = source.to_owned();
    for record in context.records().filter(Record::is_named) {
        let name = record.name();
        writeln!(source, "_Static_assert(sizeof({name}) + 1, \"\");").unwrap();
        for field in record.fields().filter(|field| !field.is_bit_field && field.bit_size.0 > 0) {
            if let Some(member) = field.name {
                writeln!(source, "_Static_assert(sizeof((({name} *)0)->{member}) * 8 == {}, \"\");", field.bit_size)
                    .unwrap();
            }
        }
    }
    let arguments = ["-fsyntax-only", "-Xclang", "-fdump-record-layouts-simple", "-x", "c", "-"];
    let dump = run(clang_for(context.target()).args(cflags.split_whitespace()).args(arguments), source);
    let layouts = dump.split("\nType: ").skip(1).map(|entry| {
        let after = |key: &str, end: char| entry.split_once(key).unwrap().1.split(end).next().unwrap();
        let offsets =
            after("FieldOffsets: [", ']').split(", ").filter(|text| !text.is_empty()).map(|text| text.parse().unwrap());
        let measures =
            (after(" Size:", '\n').parse().unwrap(), after(" Alignment:", '\n').parse().unwrap(), offsets.collect());
        (entry.lines().next().unwrap().to_owned(), measures)
    });
    layouts.collect()
}

/// Clang names a record without a tag by its line and column, so those are compared by line, in order.
pub fn check_against_clang(context: &Context, source: &str) {
    let (theirs, lines) = (clang_layouts(context, source), source.lines().collect::<Vec<_>>());
    let mut unnamed: HashMap<u32, Vec<&Measures>> = HashMap::new();
    for (name, measures) in &theirs {
        if let Some((_, place)) = name.rsplit_once("<stdin>:") {
            unnamed.entry(place.split(':').next().unwrap().parse().unwrap()).or_default().push(measures);
        }
    }
    for record in context.records() {
        let Some((_, line)) = record.location() else { continue };
        let (triple, text, ours) = (context.target().triple(), lines[line as usize - 1], measures(record));
        if record.is_named() {
            assert_eq!(ours, theirs[&record.name()], "{triple}: {text}");
        } else {
            assert!(unnamed[&line].contains(&&ours), "{triple}: {ours:?} is not among {:?}: {text}", unnamed[&line]);
        }
    }
}

/// Has LLVM fold each record's size, each element's offset, and the address that each path's GEP reaches.
pub fn check_against_llvm(context: &Context) {
    let (mut module, mut probes) = (Module::new(context), Vec::new());
    for record in context.records() {
        module.add_type(record.ty()).unwrap();
        let name = record.llvm_name();
        probes.push((format!("{name}, ptr null, i32 1"), record.layout().size.0));
        for (index, element) in record.elements().enumerate() {
            probes.push((format!("{name}, ptr null, i32 0, i32 {index}"), element.offset.0));
        }
        // A base that is empty, or is only a vtable pointer, may share its bytes with another part.
        let is_shared = |field: &Field<'_>| {
            matches!(field.role, FieldRole::Base | FieldRole::VirtualBase) && field.llvm_index.is_none()
        };
        for field in record.fields().filter(|field| field.bit_size.0 > 0 && !is_shared(field)) {
            assert_eq!(record.element(field.llvm_index.unwrap()).unwrap().offset, field.access.byte_offset, "{name}");
        }
        if record.kind() == RecordKind::Struct && record.layout().size.0 > 0 {
            let place = context
                .locate_bits(record.ty(), abilayout::Bits(record.layout().size.0 / 2 * 8), abilayout::Bits(8))
                .unwrap();
            let indices: String = place.gep_indices().iter().map(|index| format!(", i32 {index}")).collect();
            probes.push((format!("{name}, ptr null{indices}"), (place.access.byte_offset - place.gep_remainder).0));
        }
    }
    let mut ir = module.to_string();
    for (index, (operands, _)) in probes.iter().enumerate() {
        writeln!(ir, "@p{index} = global i64 ptrtoint (ptr getelementptr ({operands}) to i64)").unwrap();
    }
    let folded = opt("globalopt", &ir);
    let values: Vec<u64> = folded.lines().filter_map(|line| line.split_once("global i64 ")?.1.parse().ok()).collect();
    assert_eq!(values.len(), probes.len());
    for ((operands, ours), theirs) in probes.iter().zip(values) {
        assert_eq!(*ours, theirs, "{}: {operands}", context.target().triple());
    }
}

#[test]
fn random_records_agree_with_clang_and_llvm() {
    let seed = setting("ABILAYOUT_SEED", 1);
    in_parallel(all_triples().enumerate(), |(index, triple)| {
        let count = sample_size(&target(triple), "ABILAYOUT_RECORDS", 500);
        let source = generate(&target(triple), seed * 1000 + index as u64, count, Features::ALL);
        let context = parse(triple, &source);
        check_against_clang(&context, &source);
        check_against_llvm(&context);
    });
}
