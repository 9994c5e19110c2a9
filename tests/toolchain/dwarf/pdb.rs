//! CodeView: in a PDB, with or without its executable, and in objects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use abilayout::{Bits, Context, DebugInfo, ErrorKind, FieldRole, Target};

use super::random::{check_named_members, source_for};
use super::{Workshop, check_json_round_trip, import, import_all};
use crate::common::{run, target};
use crate::support::{clang, in_parallel};

const COMPILE: &str = "clang-22 --target=x86_64-pc-windows-msvc -g -gcodeview -fstandalone-debug -fno-rtti -w -c";
const LINK: &str = "lld-link-22 /dll /noentry /nodefaultlib /debug /force:unresolved /ignore:4099 2> log";

const SOURCE: &str = "typedef struct { short x, y; } point; typedef struct packet packet_t;
    struct packet { char kind; unsigned flags : 5, more : 9; point corners[2][3]; union { int i; struct { char a, b; }; };
                    char *const text; };
    __declspec(dllexport) packet_t one; __declspec(dllexport) int send(struct packet *p, int n) { return n; }";

fn build(script: &str) -> Workshop {
    let workshop = Workshop::with(&[("a.c", SOURCE), ("b.c", "struct other { int i; } other;")]);
    workshop.shell(&format!("{COMPILE} a.c b.c; {script}"));
    workshop
}

#[test]
fn records_from_lld_are_those_of_the_source() {
    in_parallel(["x86_64", "i686", "aarch64"].into_iter().zip(1..), |(arch, seed)| {
        let triple = format!("{arch}-pc-windows-msvc");
        let (workshop, source) = (Workshop::with(&[]), source_for(&target(&triple), seed));
        run(clang(&triple).args(["-g", "-gcodeview", "-c", "-x", "c", "-", "-o"]).arg(workshop.path("a.o")), &source);
        workshop.shell(&format!("{LINK} a.o"));
        for file in ["a.pdb", "a.o"] {
            let imported = import_all(&workshop.path(file));
            assert_eq!(imported.target().triple(), Target::new(&triple).unwrap().triple());
            check_named_members(target(&triple), &source, &imported);
        }
    });
}

#[test]
fn every_container_gives_the_same_answer() {
    let scripts = [
        (format!("{LINK} a.o b.o"), "a.dll"),
        (format!("{LINK} a.o b.o; rm a.dll"), "a.pdb"),
        (format!("{LINK} a.o b.o /pdbpagesize:16384"), "a.pdb"),
        (format!("{LINK} a.o b.o /pdb:own.pdb '/pdbaltpath:C:\\build\\own.pdb'"), "a.dll"),
        (format!("mkdir far; {LINK} a.o b.o /pdb:$PWD/far/a.pdb"), "a.dll"),
        ("llvm-lib-22 b.o a.o /out:a.lib".to_owned(), "a.lib"),
    ];
    in_parallel(scripts, |(script, file)| {
        let workshop = build(&script);
        let (context, packet) = import(&workshop.path(file), "packet_t").unwrap_or_else(|it| panic!("{script}: {it}"));
        let offsets =
            ["more", "corners[1][2].y", "i", "b", "text"].map(|it| context.locate(packet, it).unwrap().bit_offset.0);
        assert_eq!(offsets, [37, 30 * 8, 32 * 8, 33 * 8, 40 * 8], "{script}");
        assert_eq!(context.type_name(context.locate(packet, "text").unwrap().ty.unwrap()).unwrap(), "char *const");
        let location = context.record(packet).unwrap().location();
        assert!(location.is_some_and(|(file, line)| file.ends_with("a.c") && line == 2), "{script}: {location:?}");
        check_json_round_trip(&import_all(&workshop.path(file)));
    });
}

#[test]
fn a_pdb_is_found_in_a_symbol_store_and_must_be_the_binarys_own() {
    let workshop = build(&format!(
        "{LINK} a.o; guid=$(llvm-pdbutil-22 dump -summary a.pdb | sed -n 's/.*GUID: //p' | tr -d '{{}}-')
         mkdir -p store/a.pdb/${{guid}}1; mv a.pdb store/a.pdb/${{guid}}1; {LINK} b.o /pdb:a.pdb"
    ));
    let error = import(&workshop.path("a.dll"), "packet").unwrap_err();
    assert!(
        error.kind() == ErrorKind::NoDebugInfo && error.message().contains("a.pdb is from another build"),
        "{error}"
    );
    assert!(workshop.shell("abilayout offsetof --debug-dir store a.dll packet text").contains("at byte 40 "));
}

/// Each use of `struct node` is a forward reference, which does not say which unit's it means.
#[test]
fn a_member_of_a_type_with_two_layouts_is_not_guessed() {
    let workshop = Workshop::with(&[
        ("a.c", "struct node { int p, q; }; struct first { struct node n; int last; } first;"),
        ("b.c", "struct node { int q, p; }; struct second { struct node n; int last; } second;"),
    ]);
    workshop.shell(&format!("{COMPILE} a.c b.c; {LINK} a.o b.o"));
    let (context, second) = import(&workshop.path("a.pdb"), "second").unwrap();
    assert_eq!(context.locate(second, "last").unwrap().bit_offset, Bits(64));
    assert!(context.locate(second, "n.p").is_err() && context.warnings()[0].message().contains("struct node"));
    assert_eq!(import(&workshop.path("a.pdb"), "node").unwrap_err().kind(), ErrorKind::Ambiguous);
}

#[test]
fn a_long_list_of_fields_is_continued() {
    let fields: String = (0..4000).map(|number| format!("short field_number_{number};")).collect();
    let workshop = Workshop::with(&[("a.c", &format!("struct wide {{ {fields} }} wide;"))]);
    workshop.shell(&format!("{COMPILE} a.c; {LINK} a.o"));
    let (context, wide) = import(&workshop.path("a.pdb"), "wide").unwrap();
    assert_eq!(context.locate(wide, "field_number_3999").unwrap().bit_offset, Bits(3999 * 16));
}

#[test]
fn two_builds_of_a_dll_are_compared_by_their_exports() {
    let source = "struct Shape { virtual int area(); int side; }; int Shape::area() { return 1; }
        __declspec(dllexport) int grow(Shape *shape, int by) { return by; } struct Hidden { int i; } hidden;";
    let changed = source.replace("int side", "short side").replace("int i", "char i");
    let workshop = Workshop::with(&[("a.cpp", source), ("b.cpp", &changed)]);
    workshop.shell(&format!("{COMPILE} a.cpp b.cpp; {LINK} a.o; {LINK} b.o"));
    let text = workshop.shell("abilayout diff a.dll a.dll; ! abilayout diff a.dll b.dll");
    assert!(text.contains("No difference") && text.contains("side") && !text.contains("Hidden"), "{text}");
}

#[test]
fn damage_gives_an_answer_or_an_error() {
    let workshop = Workshop::with(&[("a.cpp", super::languages::CLASSES)]);
    workshop.shell(&format!("{COMPILE} -DTYPES_ONLY -fno-eliminate-unused-debug-types a.cpp; {LINK} a.o"));
    for file in ["a.pdb", "a.o"] {
        super::damage::change_bytes(&std::fs::read(workshop.path(file)).unwrap(), "shapes::Both");
    }
}

/// Those in the wheel of debugpy, which scripts/test unpacks.
pub fn pdbs_from_msvc() -> Vec<PathBuf> {
    let folder = crate::common::root().join("target/tools/debugpy/debugpy/_vendored/pydevd/pydevd_attach_to_process");
    let files = folder.read_dir().expect("scripts/test installs debugpy").map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "pdb")).collect()
}

/// A record's size, then each member's name and its first bit, with its width if it is a bit-field. A base has no name.
type Outline = (u64, Vec<(String, u64, Option<u64>)>);

/// What llvm-pdbutil says of each definition that has a name.
fn dumped(pdb: &Path) -> Vec<(String, Outline)> {
    fn after<'a>(text: &'a str, label: &str) -> &'a str {
        text.split_once(label).unwrap_or_else(|| panic!("no {label} in {text}")).1
    }
    let word = |text: &str, label| after(text, label).split([' ', ',', ']', '\n']).next().unwrap().to_owned();
    let number = |text: &str, label| word(text, label).parse::<u64>().unwrap();
    let text = run(Command::new("llvm-pdbutil-22").args(["dump", "-types"]).arg(pdb), "");
    // Indices are aligned to the widest.
    let text = text.replace("\n   0x", "\n  0x");
    let leaves: BTreeMap<_, _> =
        text.split("\n  0x").skip(1).map(|leaf| (format!("0x{}", word(leaf, "")), after(leaf, "| "))).collect();
    let part = |part: &str| match part.split([' ', '\n']).next().unwrap() {
        "BCLASS" => Some((String::new(), number(part, "offset = ") * 8, None)),
        "MEMBER" => {
            let bits = leaves.get(&word(part, "Type = ")).filter(|leaf| leaf.starts_with("LF_BITFIELD"));
            let start = number(part, "offset = ") * 8 + bits.map_or(0, |bits| number(bits, "bit offset = "));
            Some((part.split('`').nth(1).unwrap().to_owned(), start, bits.map(|bits| number(bits, "# bits = "))))
        }
        _ => None,
    };
    let is_record = |leaf: &&&str| ["LF_CLASS", "LF_STRUCTURE", "LF_UNION"].iter().any(|kind| leaf.starts_with(kind));
    let mut found = Vec::new();
    for leaf in leaves.values().filter(is_record).filter(|leaf| !leaf.contains("forward ref")) {
        let name = after(leaf, "] `").lines().next().unwrap().strip_suffix('`').unwrap();
        let parts = leaves.get(&word(leaf, "field list: ")).into_iter().flat_map(|list| list.split("- LF_").skip(1));
        if !name.rsplit("::").next().unwrap().starts_with("<unnamed-") {
            let name = name.replace("`anonymous namespace'", "(anonymous namespace)");
            found.push((name, (number(leaf, "sizeof "), parts.filter_map(part).collect())));
        }
    }
    found
}

#[test]
fn every_record_from_msvc_agrees_with_llvm_pdbutil() {
    let pdbs = pdbs_from_msvc();
    assert_eq!(pdbs.len(), 6);
    in_parallel(pdbs, |pdb| {
        let (all, info, records) = (import_all(&pdb), DebugInfo::open(&pdb).unwrap(), dumped(&pdb));
        assert!(all.warnings().is_empty(), "{:?}", all.warnings());
        let mut context = Context::new(info.target().clone());
        let mut outline = |name: &str| -> Outline {
            let ty = context.import_type(&info, name).unwrap();
            let record = context.record(ty).unwrap();
            let is_listed = |field: &abilayout::Field<'_>| {
                matches!(field.role, FieldRole::Data | FieldRole::Base)
                    && !field.name.is_some_and(|name| name.starts_with("_vptr$") || name.starts_with("_vbptr$"))
            };
            let fields = record.fields().filter(is_listed).map(|field| {
                let name = field.name.filter(|_| field.role == FieldRole::Data).unwrap_or_default();
                (name.to_owned(), field.bit_offset.0, field.is_bit_field.then_some(field.bit_size.0))
            });
            (record.layout().size.0, fields.collect())
        };
        for (name, expected) in &records {
            let ours: Vec<_> = info.namesakes(name).unwrap().iter().map(|each| outline(&each.name)).collect();
            assert!(ours.contains(expected), "{}: {name}: {expected:?} is not among {ours:?}", pdb.display());
        }
        println!("{}: {} records", pdb.display(), records.len());
        assert!(records.len() > 100);
        crate::layouts::check_against_llvm(&all);
        check_json_round_trip(&all);
    });
}
