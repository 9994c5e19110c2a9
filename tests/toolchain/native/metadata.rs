//! Debug information comes back from an object file as the same layouts, and TBAA agrees with clang's.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::process::Command;

use abilayout::llvm::{Metadata, Module, NativeMetadata};
use abilayout::{Compiler, Context, DebugInfo, Place, Target, Type, TypeId, ValueKind, limits};

use super::frontend::Frontend;
use super::{LIBRARIES, VERSIONS, nested_records, versioned};
use crate::common::records::{Features, generate};
use crate::common::{X86_64, abilayout, explicit, parse, parse_for, run, setting};
use crate::support::{MACHINES, clang_of_version, in_parallel};

fn as_text(context: &Context, types: &[TypeId]) -> String {
    let mut module = Module::new(context);
    types.iter().for_each(|&ty| module.add_debug_type(ty).unwrap());
    module.to_string()
}

fn in_memory(context: &Context, types: &[TypeId]) -> String {
    let mut frontend =
        Frontend::new(context, "!llvm.module.flags = !{!0} !0 = !{i32 2, !\"Debug Info Version\", i32 3}");
    frontend.describe_variables(types);
    frontend.module.to_string()
}

/// Compiles a module in a new folder, as `types.o`.
fn compile(version: u32, ir: &str) -> tempfile::TempDir {
    let (scratch, mut llc) = (tempfile::tempdir().unwrap(), Command::new(format!("llc-{version}")));
    run(llc.args(["-filetype=obj", "-dwarf-version=5", "-o"]).arg(scratch.path().join("types.o")), ir);
    scratch
}

/// The path of each scalar in a type, with the first and the last element of each array.
fn scalars(context: &Context, root: TypeId) -> Vec<String> {
    let (mut pending, mut found) = (vec![(root, String::new())], Vec::new());
    while let Some((ty, path)) = pending.pop() {
        match context.inspect(context.canonical(ty).unwrap()).unwrap() {
            Type::Record(_) => pending.extend(context.record(ty).unwrap().fields().filter_map(|it| match it.name {
                Some(name) => Some((it.ty, format!("{path}.{name}"))),
                None => (!it.is_bit_field).then(|| (it.ty, path.clone())),
            })),
            Type::Array { element, count: Some(count), .. } => {
                let ends = (0..count).filter(|&index| index == 0 || index == count - 1);
                pending.extend(ends.map(|index| (element, format!("{path}[{index}]"))));
            }
            Type::Array { .. } => {}
            _ => found.push(path[1..].to_owned()),
        }
    }
    found
}

/// Follows a path in which an array may have become a struct with the members `[0]`, `[1]` and so on.
fn locate_listed(context: &Context, root: TypeId, path: &str) -> abilayout::Result<Place> {
    let mut steps = path.split('[');
    let mut found = steps.next().unwrap().to_owned();
    for (index, rest) in steps.map(|step| step.split_once(']').unwrap()) {
        let is_listed = context.record(context.locate(root, &found)?.ty.unwrap()).is_ok();
        found += &if is_listed { format!(".\"[{index}]\"{rest}") } else { format!("[{index}]{rest}") };
    }
    context.locate(root, &found)
}

fn check_round_trip(context: &Context, records: &[TypeId]) {
    let (target, version) = (context.target(), context.target().llvm_version());
    for (form, ir) in [("text", as_text(context, records)), ("DIBuilder", in_memory(context, records))] {
        let scratch = compile(version, &ir);
        let (info, mut imported) =
            (DebugInfo::open(scratch.path().join("types.o")).unwrap(), Context::new(target.clone()));
        for &record in records {
            let name = context.type_name(record).unwrap();
            let subject = format!("{}, LLVM {version}, {form}: {name}", target.triple());
            let theirs = imported.import_type(&info, &name).unwrap_or_else(|error| panic!("{subject}: {error}"));
            assert_eq!(imported.layout(theirs).unwrap(), context.layout(record).unwrap(), "{subject}");
            for path in scalars(context, record) {
                let key = |place: Place| {
                    let (kind, is_swapped) = (place.access.kind, place.access.is_swapped);
                    // DWARF has a byte order only for base types.
                    let kind = if kind == ValueKind::Pointer && is_swapped { ValueKind::Unsigned } else { kind };
                    (place.bit_offset, place.bit_size, kind, is_swapped)
                };
                let found =
                    locate_listed(&imported, theirs, &path).unwrap_or_else(|error| panic!("{subject}: {error}"));
                assert_eq!(key(found), key(context.locate(record, &path).unwrap()), "{subject}: {path}");
            }
        }
        assert!(imported.warnings().is_empty(), "{:?}", imported.warnings());
    }
}

/// Each machine with the newest LLVM, the host with the others too, and the other kinds of object file.
fn targets() -> impl Iterator<Item = (Target, u64)> {
    let others = ["arm64-apple-macosx", "x86_64-pc-windows-gnu", "wasm32-unknown-unknown"];
    let newest = MACHINES.map(|machine| machine.triple).into_iter().chain(others).map(|triple| versioned(triple, 22));
    newest.chain([16, 19].map(|version| versioned(X86_64, version))).zip(setting("ABILAYOUT_SEED", 1) * 1000..)
}

fn random_records(target: Target, seed: u64) -> (String, Context, Vec<TypeId>) {
    let source = generate(&target, seed, setting("ABILAYOUT_RECORDS", 100), Features::ALL);
    let context = parse_for(target, &source);
    let records = context.records().filter(|record| record.is_named() && record.name().contains(" r"));
    let records: Vec<_> = records.map(|record| record.ty()).collect();
    assert!(records.len() > 50);
    (source, context, records)
}

#[test]
fn random_records_come_back_from_our_debug_information() {
    in_parallel(targets(), |(target, seed)| {
        let (_, context, records) = random_records(target, seed);
        check_round_trip(&context, &records);
    });
}

#[test]
fn random_explicit_records_come_back_from_our_debug_information() {
    in_parallel(targets(), |(target, seed)| {
        let mut context = Context::new(target);
        let records = explicit::generate(&mut context, seed, setting("ABILAYOUT_RECORDS", 100));
        check_round_trip(&context, &records);
    });
}

const KINDS: &str = "
typedef struct node node_t; struct hidden; enum colour { RED = -1, GREEN = 7 }; enum wide { TOP = 0xffffffffffffffff };
typedef struct { node_t *first, *last; } list; typedef float v4 __attribute__((vector_size(16)));
struct node { node_t *next; const volatile int mark : 5; list children; struct hidden *secret; enum colour colour : 4;
  enum wide wide; union { short grid[2][3]; struct { char a, b; }; }; int (*visit)(struct node *, list, ...);
  v4 lanes; _Complex double z; _Atomic long count; void *const any; char rest[]; };";

fn gdb(scratch: &tempfile::TempDir, commands: &[&str]) -> String {
    let mut gdb = Command::new("gdb");
    gdb.args(["-batch", "-nx"]).args(commands.iter().flat_map(|&command| ["-ex", command]));
    run(gdb.arg(scratch.path().join("types.o")), "")
}

#[test]
fn gdb_sees_every_kind_of_type_as_it_sees_gccs() {
    let commands = ["ptype/o struct node", "ptype list", "ptype node_t", "ptype enum colour", "ptype enum wide"];
    let theirs = tempfile::tempdir().unwrap();
    let object = theirs.path().join("types.o");
    run(MACHINES[0].gcc().args(["-g", "-c", "-xc", "-", "-o"]).arg(object), format!("{KINDS} struct node anchor;"));
    let expected = gdb(&theirs, &commands);
    assert!(expected.contains("mark : 5"));
    for version in VERSIONS {
        let context = parse_for(versioned(X86_64, version), KINDS);
        // The typedef first enters the circle in its middle, and the others find their nodes made.
        let types = ["node_t", "list", "struct node"].map(|name| context.find_type(name).unwrap());
        for ir in [as_text(&context, &types), in_memory(&context, &types)] {
            assert_eq!(gdb(&compile(version, &ir), &commands), expected, "{ir}");
        }
    }
    let printed = run(abilayout().args(["emit", "-", "--debug-info", "--target", X86_64]), KINDS);
    assert_eq!(gdb(&compile(22, &printed), &commands), expected);
}

#[test]
fn gdb_reads_variants_strides_and_fields_in_the_middle_of_a_byte() {
    let mut context = Context::new(versioned(X86_64, 22));
    context.parse_json(include_str!("../../../examples/alarm.json"), "alarm.json").unwrap();
    let alarm = context.find_type("Alarm").unwrap();
    let ir = in_memory(&context, &[alarm]);
    // By docs/explicit-records.md: armed is bit 0, limit is 1.5 at bit 1, levels[1] is at bit 36, and delay at bit 72.
    let bytes = (1u128 | 0x3fc0_0000 << 1 | 5 << 36 | 0x7fd << 72).to_le_bytes();
    let text: String = bytes[..12].iter().map(|byte| format!("\\{byte:02X}")).collect();
    let ir = ir.replace("global [1 x i8] zeroinitializer", &format!("global [12 x i8] c\"{text}\""));
    let printed = gdb(&compile(22, &ir), &["print v0.armed", "print v0.limit", "print/d v0.levels", "print v0.delay"]);
    ["= true", "= 1.5", "[0] = 0, [1] = 5, [2] = 0", "= -3"]
        .iter()
        .for_each(|it| assert!(printed.contains(it), "{printed}"));
}

#[test]
fn a_record_that_is_defined_later_is_described_anew_and_names_are_escaped() {
    let (mut context, mut metadata) = (parse(X86_64, "typedef struct late late_t;"), Metadata::new(7).unwrap());
    let late = context.find_type("late_t").unwrap();
    let declared = metadata.debug_type(&context, late).unwrap();
    assert_eq!(metadata.debug_type(&context, late).unwrap(), declared);
    context.parse_c("struct late { int a; };", "dir\\\"x\n.h").unwrap();
    assert_ne!(metadata.debug_type(&context, late).unwrap(), declared);
    assert!(metadata.to_string().starts_with("!7 = ") && metadata.to_string().contains(r#""dir\5C\22x\0A.h""#));
    compile(22, &as_text(&context, &[late]));
}

#[test]
fn the_deepest_record_and_a_long_ring_are_described_on_a_small_stack() {
    let (last, ring) = (limits::TYPE_DEPTH - 2, 20_000);
    let links = (0..ring).map(|link| format!("struct l{link} {{ struct l{} *next; }};", (link + 1) % ring));
    let context = parse(X86_64, &links.fold(nested_records(last), |all, link| all + &link));
    let describe = || {
        let (mut metadata, deepest) = (Metadata::default(), context.find_type(&format!("struct s{last}")).unwrap());
        metadata.debug_type(&context, deepest).unwrap();
        metadata.debug_type(&context, context.find_type("struct l0").unwrap()).unwrap();
        let place = context.locate(deepest, &format!("{}b", "inner.".repeat(last.into()))).unwrap();
        assert!(metadata.tbaa_tag(&context, deepest, &place).unwrap().is_some());
        metadata.to_string().matches("DW_TAG_structure_type").count()
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    assert_eq!(
        std::thread::scope(|scope| thread.spawn_scoped(scope, describe).unwrap().join().unwrap()),
        usize::from(last) + 1 + ring
    );
}

/// The nodes of a module's metadata, each with those that it refers to written out.
struct Nodes<'a>(HashMap<&'a str, &'a str>);

impl<'a> Nodes<'a> {
    fn new(ir: &'a str) -> Self {
        Self(ir.lines().filter(|line| line.starts_with('!')).filter_map(|line| line.split_once(" = ")).collect())
    }

    fn items(&self, node: &str) -> Vec<String> {
        let items = self.0[node].trim_start_matches("!{").trim_end_matches('}').split(", ");
        items
            .map(
                |item| {
                    if self.0.contains_key(item) { format!("{{{}}}", self.items(item).join(", ")) } else { item.into() }
                },
            )
            .collect()
    }
}

#[test]
fn tags_are_clangs_own_or_say_less() {
    let cases =
        LIBRARIES.map(|version| (X86_64, version)).into_iter().chain([1, 5].map(|it| (MACHINES[it].triple, 22)));
    in_parallel(cases, |(triple, version)| {
        // The older clangs lack some of the rarer types, which the generator leaves out for i686 too.
        let target = versioned(triple, 22).with_compiler(Compiler::Clang).unwrap();
        let features = Features { rare_types: version >= 22, ..Features::ALL };
        let mut source = generate(&target, setting("ABILAYOUT_SEED", 1), setting("ABILAYOUT_RECORDS", 300), features);
        let (context, mut metadata, mut tags) = (parse_for(target, &source), Metadata::default(), Vec::new());
        for record in context.records().filter(|record| record.is_named() && record.name().contains(" r")) {
            for path in scalars(&context, record.ty()) {
                let place = context.locate(record.ty(), &path).unwrap();
                let Some(tag) = metadata.tbaa_tag(&context, record.ty(), &place).unwrap() else { continue };
                let (number, name) = (tags.len(), record.name());
                writeln!(source, "void get{number}({name} *p) {{ __auto_type v = p->{path}; }}").unwrap();
                tags.push(tag.to_string());
            }
        }
        let flags = "-std=gnu17 -w -O1 -Xclang -disable-llvm-passes -S -emit-llvm -o - -xc -";
        let ir = run(clang_of_version(triple, version).args(flags.split(' ')), &source);
        let (text, mut in_structs) = (metadata.to_string(), 0);
        let (our_nodes, their_nodes) = (Nodes::new(&text), Nodes::new(&ir));
        assert_eq!(ir.split("\ndefine ").count(), tags.len() + 1);
        for (tag, body) in tags.iter().zip(ir.split("\ndefine ").skip(1)) {
            // The first tagged load is of `p`, and the second of the field.
            let loads = body.split("\n}").next().unwrap().lines().filter(|line| line.contains("= load"));
            let theirs =
                loads.filter_map(|line| line.split("!tbaa ").nth(1)).nth(1).unwrap_or_else(|| panic!("{body}"));
            let (ours, theirs) = (our_nodes.items(tag), their_nodes.items(theirs.split(',').next().unwrap()));
            let is_scalar = ours[0] == ours[1];
            let is_sound = theirs[1].contains(&ours[1]) && (is_scalar || theirs[0].contains(&ours[0]));
            assert!(
                is_sound && (is_scalar || ours[0] != theirs[0] || ours == theirs),
                "clang {version}\n{ours:?}\n{theirs:?}\n{body}"
            );
            in_structs += usize::from(!is_scalar);
        }
        assert!(tags.len() > 100 && in_structs > 20, "{} {in_structs}", tags.len());
    });
}

#[test]
fn tags_keep_what_c_wrote_under_lto_and_free_what_it_cannot_have() {
    let header = "typedef int __attribute__((may_alias)) loose; struct __attribute__((may_alias)) raw { int a; };
        struct a { int x, y; }; struct b { int x; }; struct link { int x; int *p; }; union u { int i; float f; };
        struct l { loose x; int y; }; struct e { enum { E } k; int x; }; struct flag { _Bool b; int x; };";
    // Each is our load, C's store between two of them, and whether the two may be one object.
    let cases = [
        ("struct a", "x", "((struct a *)q)->x", true),
        ("struct a", "y", "*(int *)q", true),
        ("struct a", "x", "*(char *)q", true),
        ("struct link", "x", "((struct link *)q)->x", true),
        ("struct link", "p", "((struct link *)q)->p", true),
        ("struct e", "x", "((struct e *)q)->x", true),
        ("struct e", "k", "((struct e *)q)->k", true),
        ("struct flag", "b", "((struct flag *)q)->b", true),
        ("struct flag", "x", "((struct flag *)q)->x", true),
        ("struct l", "y", "((struct l *)q)->y", true),
        ("struct l", "x", "*(float *)q", true),
        ("struct raw", "a", "*(float *)q", true),
        ("union u", "i", "((union u *)q)->f", true),
        ("struct a", "x", "((struct b *)q)->x", false),
        ("struct a", "x", "((struct a *)q)->y", false),
        ("struct link", "x", "*(float *)q", false),
        ("struct link", "p", "*(long *)q", false),
    ];
    let (scratch, mut c) = (tempfile::tempdir().unwrap(), header.to_owned());
    for (number, (record, field, written, _)) in cases.iter().enumerate() {
        let (result, name) = (format!("__typeof__((({record} *)0)->{field} + 0)"), record.replace(' ', "."));
        let result = if *field == "b" { "_Bool" } else { &result };
        writeln!(c, "{result} get{number}(void *) __asm__(\"{name}.{field}.get\");").unwrap();
        writeln!(c, "int same{number}(void *p, void *q) {{ {result} v = get{number}(p); {written} = 0; return v == get{number}(p); }}").unwrap();
    }
    let ours = run(abilayout().args(["emit", "-", "--accessors", "--tbaa", "--target", X86_64]), header);
    std::fs::write(scratch.path().join("ours.ll"), ours).unwrap();
    for (version, standard) in VERSIONS.map(|version| (version, "gnu17")).into_iter().chain([(22, "gnu23")]) {
        let flags = format!("-std={standard} -w -O2 -S -emit-llvm -o - -xc -");
        let theirs = run(Command::new(format!("clang-{version}")).args(flags.split(' ')), &c);
        let linked = run(Command::new("llvm-link-22").args(["-S", "-"]).arg(scratch.path().join("ours.ll")), theirs);
        let optimised = crate::support::opt("default<O2>", &linked);
        for (number, case) in cases.iter().enumerate() {
            let body = optimised.split(&format!("@same{number}(")).nth(1).unwrap().split("\n}").next().unwrap();
            assert_eq!(!body.contains("ret i32 1"), case.3, "clang {version}: {case:?}\n{body}");
        }
    }
}

#[test]
fn tags_in_memory_are_those_of_the_text() {
    let header = "struct in { short s; char c[3]; }; struct s { long l; struct in in; };";
    for version in VERSIONS {
        let context = parse_for(versioned(X86_64, version), header);
        let (record, mut text) = (context.find_type("struct s").unwrap(), Metadata::default());
        let (mut frontend, mut built, mut expected) =
            (Frontend::new(&context, ""), NativeMetadata::default(), Vec::new());
        frontend.define_over_pointers("f", 1, |frontend, pointers| {
            for place in ["l", "in.s", "in.c[1]"].map(|path| context.locate(record, path).unwrap()) {
                let (object, mut emitter) =
                    (abilayout::llvm::Address::new(pointers[0], place.access.align), frontend.emitter());
                emitter.load(abilayout::llvm::Location::new(object, &place)).unwrap();
                let (load, tag) = (emitter.take_accesses()[0], built.tbaa_tag(&frontend.builder, record, &place));
                frontend.builder.set_tbaa(load, tag.unwrap().unwrap());
                expected.push(text.tbaa_tag(&context, record, &place).unwrap().unwrap().to_string());
            }
        });
        let (ir, text) = (frontend.module.to_string(), text.to_string());
        let found: BTreeSet<_> =
            ir.lines().filter_map(|line| line.split("!tbaa ").nth(1)).map(|tag| Nodes::new(&ir).items(tag)).collect();
        assert_eq!(found, expected.iter().map(|tag| Nodes::new(&text).items(tag)).collect());
    }
}
