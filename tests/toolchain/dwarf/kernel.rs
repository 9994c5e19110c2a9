//! Debian's kernel: its BTF against its DWARF and against pahole. scripts/test-long installs it and runs these.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use abilayout::{Bits, Context, Record};

use super::questions::{as_c, compiled, places};
use super::random::named_members;
use super::{Workshop, import_all};
use crate::support::MACHINES;

fn image() -> PathBuf {
    let installed = || std::fs::read_dir("/usr/lib/debug/boot").unwrap().map(|entry| entry.unwrap().path());
    let is_image = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("vmlinux-");
    std::env::var_os("ABILAYOUT_VMLINUX").map_or_else(|| installed().filter(is_image).max().unwrap(), PathBuf::from)
}

/// The file `btf` has the image's.
fn with_btf() -> Workshop {
    let workshop = Workshop::with(&[]);
    workshop.shell(&format!("objcopy --only-section=.BTF --output-target=binary '{}' btf", image().display()));
    workshop
}

/// What `describe` says of each record with a name, without the numbers that tell namesakes apart.
fn by_name<T: Ord>(context: &Context, describe: impl Fn(Record<'_>) -> T) -> BTreeMap<String, BTreeSet<T>> {
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    for record in context.records().filter(|record| record.is_named()) {
        found.entry(record.name().split(['#', '~']).next().unwrap().to_owned()).or_default().insert(describe(record));
    }
    found
}

#[test]
#[ignore = "needs a kernel's debug image"]
fn its_btf_and_its_dwarf_give_the_same_layouts() {
    let layout =
        |context: &Context, record: Record<'_>| (record.layout().size, named_members(context, record, Bits::ZERO));
    let contexts = [import_all(&with_btf().path("btf")), import_all(&image())];
    assert!(contexts.iter().all(|context| context.warnings().is_empty()));
    let [mut btf, dwarf] = contexts.each_ref().map(|context| by_name(context, |record| layout(context, record)));
    // BTF has one record for all the untagged ones with the same members, such as `uuid_t` and `guid_t`.
    for name in dwarf.keys() {
        let by_typedef = || contexts[0].record(contexts[0].find_type(name).unwrap()).unwrap();
        btf.entry(name.clone()).or_insert_with(|| [layout(&contexts[0], by_typedef())].into());
    }
    let names: BTreeSet<_> = btf.keys().chain(dwarf.keys()).collect();
    let differing: Vec<_> = names.iter().filter(|&&name| btf.get(name) != dwarf.get(name)).collect();
    assert!(differing.is_empty(), "{differing:?}\n{:?}\n{:?}", btf.get(*differing[0]), dwarf.get(*differing[0]));
    println!("{} names", names.len());
    assert!(names.len() > 5000);
}

#[test]
#[ignore = "needs a kernel's debug image"]
fn all_of_it_as_c_compiles_to_the_same_layouts() {
    let layouts = |context: &Context| -> BTreeSet<_> {
        // Some compilers have a macro `sun`, so a member of that name is renamed.
        let original = |(name, place): (String, _)| (if name == "sun_" { "sun".to_owned() } else { name }, place);
        let members = |record| BTreeMap::from_iter(places(record).into_iter().map(original));
        context.records().filter(Record::is_named).map(|record| (record.layout().size, members(record))).collect()
    };
    for context in [import_all(&with_btf().path("btf")), import_all(&image())] {
        let again = compiled(MACHINES[0].gcc(), &as_c(&context, &context.own_records(), false));
        let (recorded, declared) = (layouts(&context), layouts(&again));
        let lost: Vec<_> = recorded.difference(&declared).collect();
        assert!(recorded.len() > 5000 && lost.is_empty(), "{} are lost, such as {:?}", lost.len(), lost.first());
    }
}

/// pahole counts only the gaps of whole bytes between a struct's own members.
#[test]
#[ignore = "needs a kernel's debug image"]
fn its_sizes_and_holes_are_paholes() {
    let workshop = with_btf();
    let ours = by_name(&import_all(&workshop.path("btf")), |record| {
        let has_bit_fields = record.fields().any(|field| field.is_bit_field);
        let (mut holes, mut end) = (0, Bits::ZERO);
        for field in record.fields() {
            holes += u64::from(field.bit_offset > end);
            end = end.max(field.bit_offset + field.bit_size);
        }
        // Beside a bit-field it measures from the end of the declared type, which is not where the data ends.
        (record.layout().size.0, Some(holes).filter(|_| !has_bit_fields))
    });
    let listing = workshop.shell("pahole --sizes btf");
    for line in listing.lines() {
        let [name, size, holes] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut layouts = ["struct", "union"].iter().filter_map(|it| ours.get(&format!("{it} {name}"))).flatten();
        let (size, holes) = (size.parse().unwrap(), holes.parse().ok());
        assert!(layouts.any(|&ours| ours == (size, holes) || ours == (size, None)), "{line}");
    }
    println!("{} records", listing.lines().count());
    assert!(listing.lines().count() > 5000);
}
