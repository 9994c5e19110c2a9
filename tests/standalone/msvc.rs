//! MSVC's answers. Layouts are held against the `repc` crate, and calls against Microsoft's documentation.
//!
//! `ABILAYOUT_RECORDS` sets the number of records for each target, and `ABILAYOUT_SEED` the seed.

use abilayout::{
    Align, Builtin, Bytes, Compiler, Context, ErrorKind, ExplicitField, ExplicitRecord, FieldSpec, RecordKind,
    RecordSpec, Target,
};
use repc::layout::TypeVariant;

use crate::common::msvc_records::{Defined, TARGETS, generate, msvc};
use crate::common::{X86_64, abilayout, attempt, parse, parse_for, records, root, run, setting, signatures, target};

const X64: &str = TARGETS[0].0;
const X86: &str = TARGETS[1].0;
const ARM64: &str = TARGETS[2].0;

/// The size, the alignment and the named fields' offsets, in bits.
fn measures(context: &Context, name: &str) -> (u64, u64, Vec<u64>) {
    let record = context.record(context.find_type(name).unwrap()).unwrap();
    let offsets = record.fields().filter(|field| field.name.is_some()).map(|field| field.bit_offset.0);
    (record.layout().size.bits().0, record.layout().align.bytes().bits().0, offsets.collect())
}

fn expected(record: &Defined) -> (u64, u64, Vec<u64>) {
    let (layout, TypeVariant::Record(body)) = (record.expected.layout, &record.expected.variant) else {
        unreachable!()
    };
    let offsets = body.fields.iter().filter_map(|field| Some(field.layout?.offset_bits));
    (layout.size_bits, layout.field_alignment_bits, offsets.collect())
}

fn through_json(context: &Context) -> Context {
    let mut bytes = Vec::new();
    context.write_json(&mut bytes).unwrap();
    let text = str::from_utf8(&bytes).unwrap();
    let mut copy = Context::new(Target::from_json(text, "copy.json").unwrap().unwrap());
    copy.parse_json(text, "copy.json").unwrap();
    copy
}

#[test]
fn random_records_agree_with_repc() {
    let (count, seed) = (setting("ABILAYOUT_RECORDS", 2000), setting("ABILAYOUT_SEED", 1));
    for (triple, theirs) in TARGETS {
        let mut records = generate(theirs, seed, count);
        // The first failure is then the easiest to read.
        records.sort_by_key(|record| record.source.len());
        for record in records {
            let context = parse_for(msvc(triple), &record.source);
            assert_eq!(measures(&context, &record.name), expected(&record), "{triple}:\n{}", record.source);
        }
    }
}

/// Each named type is put in a packed record and in a plain one, which shows all that its holders can learn of it.
#[test]
fn a_type_from_json_is_placed_as_the_original_is() {
    for (triple, theirs) in TARGETS {
        let mut source: String = generate(theirs, 2, 200).into_iter().map(|record| record.source).collect();
        source += "typedef struct { double a; } __declspec(align(2)) r0; typedef struct { double a; } r00 __attribute__((aligned(2)));";
        for source in [source, records::generate(&target(triple), 2, 200, records::Features::ALL)] {
            let mut original = parse_for(msvc(triple), &source);
            let mut copy = through_json(&original);
            let mut names: Vec<_> = original.records().filter(|it| it.is_named()).map(|it| it.name()).collect();
            names.extend(original.records().flat_map(|it| it.fields()).map(|it| original.type_name(it.ty).unwrap()));
            names.retain(|name| !name.contains('$'));
            for (name, pack) in names.iter().flat_map(|name| [(name, None), (name, Some(Align::ONE))]) {
                let [before, after] = [&mut original, &mut copy].map(|context| {
                    let (ty, byte) = (context.parse_type(name).unwrap(), context.builtin(Builtin::Char).unwrap());
                    let (holder, mut spec) =
                        (context.declare_record(RecordKind::Struct, None).unwrap(), RecordSpec::default());
                    spec.pack = pack;
                    context
                        .define_record(holder, &spec, &[FieldSpec::new("a", byte), FieldSpec::new("b", ty)])
                        .unwrap();
                    (context.layout(ty).ok(), context.layout(holder).unwrap())
                });
                assert_eq!(before, after, "{triple}: {name}");
            }
        }
    }
}

#[test]
fn what_msvc_lacks_follows_clang() {
    let seed = setting("ABILAYOUT_SEED", 1);
    for (triple, _) in TARGETS {
        // The compilers differ on a union of empty arrays, so there is none.
        let features = records::Features { empties: false, ..records::Features::ALL };
        let source = records::generate(&target(triple), seed, setting("ABILAYOUT_RECORDS", 1000), features);
        let as_attribute = |source: String, bytes: u64| {
            source.replace(&format!("__declspec(align({bytes}))"), &format!("__attribute__((aligned({bytes})))"))
        };
        let source = (0..14).map(|log| 1 << log).fold(source, as_attribute);
        let (clangs, ours) = (parse(triple, &source), parse_for(msvc(triple), &source));
        for name in clangs.records().filter(|record| record.is_named()).map(|record| record.name()) {
            let line = || source.lines().find(|line| line.contains(&format!(" {} ", name.rsplit(' ').next().unwrap())));
            assert_eq!(measures(&ours, &name), measures(&clangs, &name), "{triple}: {name}: {:?}", line());
        }
    }
    let error = Context::new(msvc(X64)).parse_c("typedef int t __attribute__((aligned(8))); t a[2];", "test.h");
    assert!(error.unwrap_err().message().contains("no multiple of its alignment"));
}

#[test]
fn the_builders_take_an_alignment_as_declspec() {
    let mut context = Context::new(msvc(X64));
    let int = context.builtin(Builtin::Int).unwrap();
    let loose = context.typedef("loose", int, Align::new(2).ok()).unwrap();
    assert_eq!(context.layout(loose).unwrap().align.bytes(), Bytes(4));
    let strict = context.typedef("strict", int, Align::new(8).ok()).unwrap();
    let array = context.array(strict, Some(3)).unwrap();
    assert_eq!(context.layout(array).map(|layout| (layout.size.0, layout.align.bytes().0)).unwrap(), (12, 8));
}

#[test]
fn accesses_rely_on_no_alignment_that_msvc_breaks() {
    let source = "#pragma pack(4)\nstruct s { char a; __declspec(align(8)) long long b : 3; int c; };\n#pragma pack()
                  struct all { struct s each[2]; };";
    let mut context = parse_for(msvc(X64), source);
    let (s, all) = (context.find_type("s").unwrap(), context.find_type("all").unwrap());
    assert_eq!(measures(&context, "s"), (160, 64, vec![0, 64, 128]));
    assert_eq!(context.access_align(s).unwrap().bytes(), Bytes(4));
    let access = context.locate(all, "each[1].b").unwrap().access;
    assert_eq!((access.byte_offset, access.align.bytes()), (Bytes(28), Bytes(4)));

    // An explicit record can have the same size and alignment, and be an element too.
    let (explicit, mut spec) =
        (context.declare_record(RecordKind::Struct, None).unwrap(), ExplicitRecord::new(Bytes(20)));
    spec.align = Align::new(8).ok();
    let field = ExplicitField::new("s", s, Bytes(0).bits(), Bytes(20).bits());
    context.define_explicit_record(explicit, &spec, &[field]).unwrap();
    let array = context.array(explicit, Some(2)).unwrap();
    assert_eq!(context.layout(array).unwrap().size, Bytes(40));

    // As a member, this is at any multiple of 8.
    let context = parse_for(msvc(ARM64), "struct s { __declspec(align(16)) long long a : 3; long long b; };");
    assert_eq!(context.access_align(context.find_type("s").unwrap()).unwrap().bytes(), Bytes(8));
}

/// The IR declaration of `f`, and the locations of its result and of each argument.
fn call(target: Target, source: &str) -> (String, Vec<String>) {
    let context = parse_for(target, source);
    let function = context.find_function("f").unwrap();
    let placement = function.placement().unwrap();
    let values = [&placement.result].into_iter().chain(&placement.arguments);
    let places = values.map(|value| Vec::from_iter(value.locations.iter().map(ToString::to_string)).join("; "));
    (context.llvm_signature(&function.call_plan().unwrap()).declaration("f"), places.collect())
}

/// "Structs and unions of size 8, 16, 32, or 64 bits are passed as if they were integers of the same size."
#[test]
fn on_x64_only_a_records_size_counts() {
    let source = "struct s { int n; char rest[]; }; struct s f(struct s);";
    let (declaration, places) = call(msvc(X64), source);
    assert_eq!(declaration, "declare i32 @f(i32)");
    assert_eq!(places, ["bytes 0..4 in rax", "bytes 0..4 in rcx"]);
    let foreign = source.replace("s);", "s) __attribute__((sysv_abi));");
    assert_eq!(call(msvc(X64), &foreign), call(target(X64), &foreign));
}

/// Results are in EAX, "except for 8-byte structures, which are returned in the EDX:EAX register pair".
#[test]
fn on_x86_only_a_results_size_counts() {
    let result = |members: &str| call(msvc(X86), &format!("struct s {{ {members} }} f(void);"));
    assert_eq!(result("char a[3], b;"), ("declare i32 @f()".into(), vec!["bytes 0..4 in eax".into()]));
    assert_eq!(result("short a[3], b;").1, ["bytes 0..4 in eax; bytes 4..8 in edx"]);
    assert_eq!(result("int n; char rest[];").1, ["bytes 0..4 in eax"]);
    assert!(result("int a[3];").0.contains("sret"));
}

#[test]
fn on_arm64_a_variadic_function_has_every_argument_on_an_imaginary_stack() {
    let source = "struct s { long long a, b; }; void f(int, int, int, int, int, int, int, struct s, int, ...);";
    let (declaration, places) = call(msvc(ARM64), source);
    assert_eq!(places[8..], ["bytes 0..8 in x7; bytes 8..16 at sp+0", "bytes 0..4 at sp+8"]);
    assert!(declaration.replace(" noundef", "").ends_with("i32, i64, i64, i32, ...)"), "{declaration}");
    let source = "typedef __attribute__((neon_vector_type(4))) float float32x4_t; void f(int, float32x4_t, ...);";
    let (declaration, places) = call(msvc(ARM64), source);
    assert_eq!(places[2], "bytes 0..8 in x2; bytes 8..16 in x3");
    assert!(declaration.ends_with("i128, ...)"), "{declaration}");
}

#[test]
fn on_arm64_an_empty_record_is_a_composite() {
    assert_eq!(call(msvc(ARM64), "struct s { int : 8; }; void f(struct s, int);").1[2], "bytes 0..4 in x1");
    let without_members = "struct s { struct {} a; }; void f(struct s, int);";
    assert_eq!(call(msvc(ARM64), without_members), call(target(ARM64), without_members));
}

/// C.4: "the NSAA is rounded up to the larger of 8 or the Natural Alignment of the argument's type".
#[test]
fn on_arm64_a_homogeneous_aggregate_has_its_natural_alignment_on_the_stack() {
    let source = "struct four { double a[4]; }; struct s { __declspec(align(16)) double a; double b; };
                  void f(struct four, struct four, double, struct s);";
    let (declaration, places) = call(msvc(ARM64), source);
    assert_eq!(places[4], "bytes 0..16 at sp+16");
    assert!(declaration.ends_with("[2 x double] alignstack(16))"), "{declaration}");
}

#[test]
fn where_the_placement_is_clangs_so_is_the_signature() {
    for (triple, _) in TARGETS {
        let features = signatures::Features { empties: false, ..signatures::Features::ALL };
        let source = signatures::generate(&target(triple), setting("ABILAYOUT_SEED", 1), 500, features);
        let (clangs, ours) = (parse(triple, &source), parse_for(msvc(triple), &source));
        let mut alike = 0;
        for (clang, our) in clangs.functions().zip(ours.functions()) {
            let places = |function: abilayout::Function<'_>| {
                let placement = function.placement().ok()?;
                let values = [placement.result].into_iter().chain(placement.arguments);
                Some(Vec::from_iter(values.map(|value| value.locations)))
            };
            let plan = our.call_plan().unwrap();
            if places(clang).is_some() && places(clang) == places(our) {
                let expected = clangs.llvm_signature(&clang.call_plan().unwrap()).declaration("f");
                assert_eq!(ours.llvm_signature(&plan).declaration("f"), expected, "{triple}: {}", our.name());
                alike += 1;
            }
        }
        assert!(alike > 250, "{triple}: {alike}");
    }
}

#[test]
fn the_command_has_msvc_only_for_its_targets() {
    let layout = |triple| {
        let mut command = abilayout();
        command.args(["layout", "-", "--compiler", "msvc", "--format", "json", "--target", triple]);
        command
    };
    let json: serde_json::Value = serde_json::from_str(&run(&mut layout(X64), "union u { short a[]; };")).unwrap();
    assert_eq!((&json["compiler"], &json["records"][0]["size"]), (&"msvc".into(), &2.into()));
    let output = attempt(&mut layout(X86_64), "struct s { int a; };");
    assert!(String::from_utf8_lossy(&output.stderr).contains("MSVC does not compile for `x86_64-unknown-linux-gnu`"));
    let error = target("x86_64-w64-mingw32").with_compiler(Compiler::Msvc).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

#[test]
fn the_manuals_examples_hold() {
    let manual = std::fs::read_to_string(root().join("docs/differences.md")).unwrap();
    let rows = manual.lines().map(|line| Vec::from_iter(line.trim_matches(['|', ' ']).split(" | ")));
    let rows: Vec<_> = rows.filter(|row| row.len() == 4 && row[1].ends_with("};`")).collect();
    assert_eq!(rows.len(), 8);
    for row in rows {
        let triple = if row[0].contains("ARM64") { ARM64 } else { X64 };
        let spell = |source: String, n| source.replace(&format!("ALIGN({n})"), &format!("__declspec(align({n}))"));
        let source = [2, 4, 8, 16].into_iter().fold(row[1].trim_matches('`').to_owned(), spell);
        for (target, cell) in [(target(triple), row[2]), (msvc(triple), row[3])] {
            let mut context = Context::new(target);
            let layout = context.parse_c(&source, "test.h").and_then(|_| context.layout(context.find_type("s")?));
            let found = layout.map_or("error".to_owned(), |layout| format!("{}, {}", layout.size, layout.align));
            assert_eq!(found, cell, "{}", row[0]);
        }
    }
}
