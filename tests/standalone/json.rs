//! The JSON description.

use abilayout::{Compiler, Context, ErrorKind, FieldSpec, RecordKind, RecordSpec, Target};
use serde_json::{Value, json};

use crate::common::records::{Features, generate};
use crate::common::{X86_64, explicit, parse, parse_for, setting, signatures, target};

fn written(context: &Context) -> String {
    let mut bytes = Vec::new();
    context.write_json(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn assert_round_trip(context: &Context) {
    let first = written(context);
    let mut again = Context::new(Target::from_json(&first, "first.json").unwrap().unwrap());
    again.parse_json(&first, "first.json").unwrap_or_else(|error| panic!("{error}\n{:?}", error.position()));
    for (before, after) in first.lines().zip(written(&again).lines()) {
        assert_eq!(before, after);
    }
}

#[test]
fn random_records_come_back_the_same_on_every_target() {
    for (triple, seed) in Target::PRINCIPAL.iter().zip(1..) {
        let mut context = parse(triple, &generate(&target(triple), seed, 100, Features::ALL));
        explicit::generate(&mut context, seed, 30);
        assert_round_trip(&context);
    }
}

#[test]
fn random_calls_have_the_same_plans_from_their_description() {
    let plans = |context: &Context| {
        let mut json = Vec::new();
        context.write_call_plans_json(&Vec::from_iter(context.functions()), &mut json).unwrap();
        // MIPS's type for a result is packed if the record has that attribute, which moves nothing and is not described.
        let text = String::from_utf8(json).unwrap();
        if context.target().triple().starts_with("mips") { text.replace("<{", "{").replace("}>", "}") } else { text }
    };
    let targets = Target::PRINCIPAL.iter().map(|triple| Target::new(triple).unwrap());
    let with_clang = targets.flat_map(|target| [target.clone().with_compiler(Compiler::Clang).unwrap(), target]);
    let mut report = String::new();
    for (target, seed) in with_clang.zip(setting("ABILAYOUT_SEED", 1) * 1000..) {
        let count = setting("ABILAYOUT_SIGNATURES", 150);
        let context = parse_for(target.clone(), &signatures::generate(&target, seed, count, signatures::Features::ALL));
        let mut again = Context::new(target.clone());
        again.parse_json(&written(&context), "written.json").unwrap();
        let (before, after) = (plans(&context), plans(&again));
        let changed = before.lines().zip(after.lines()).filter(|pair| pair.0 != pair.1).min_by_key(|pair| pair.0.len());
        report.extend(
            changed
                .map(|(before, after)| format!("{} {}\n{before}\n{after}\n", target.triple(), target.compiler_name())),
        );
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn every_kind_of_name_comes_back_the_same() {
    let source = "typedef struct node node; struct node { node *next; struct opaque *hidden; const node *(*visit[2])(node, ...); };
        typedef struct { char c; } aligned __attribute__((aligned(16))), *aligned_pointer;
        typedef volatile struct { int status : 3; } registers;
        typedef enum { RED = -1, BLUE } color;
        typedef struct { int a; } twin; struct twin { long b; };
        struct s { aligned a; aligned_pointer b; registers c; color d; twin e; struct twin f; va_list g; struct { int x; } h[2];
                   int (*rows)[4]; char *const i; void (__stdcall *j)(void); int *__ptr32 k;
                   void (__stdcall **l)(void); void (__stdcall *(__fastcall *m[2])(int))(void); };
        int apply(struct s value, int (*)(void)) __asm__(\"renamed\");";
    assert_round_trip(&parse(X86_64, source));
}

#[test]
fn qualified_anonymous_members_come_back_the_same() {
    let source = "struct s { const union { char *p; long n; }; const volatile struct { int a; volatile union { int b, c; }; }; };";
    assert_round_trip(&parse(X86_64, source));
    let named = "typedef union { int a, b; } t; struct inner { int c; }; struct s { volatile t; const struct inner; };";
    let changed = "typedef const union { int a, b; } t __attribute__((aligned(8))); struct s { int c; t; };";
    [named, changed].iter().for_each(|source| assert_round_trip(&parse("x86_64-pc-windows-msvc", source)));

    let inner = ["a", "b"].map(|name| json!({"name": name, "type": "int", "bit_offset": 0, "bit_size": 32}));
    let member = json!({"name": null, "type": "volatile union", "bit_offset": 0, "bit_size": 32, "fields": inner});
    let description = json!({"records": [{"name": "s", "kind": "struct", "size": 4, "fields": [member]}]});
    let mut context = Context::new(target(X86_64));
    context.parse_json(&description.to_string(), "in-place.json").unwrap();
    assert!(context.locate(context.find_type("s").unwrap(), "b").unwrap().is_volatile);
}

#[test]
fn the_output_has_the_documented_keys() {
    let output: Value =
        serde_json::from_str(&written(&parse(X86_64, "struct header { unsigned version : 4; uint32_t length; };")))
            .unwrap();
    assert_eq!((&output["format_version"], &output["target"]), (&json!(1), &json!(X86_64)));
    let record = &output["records"][0];
    assert_eq!(
        (&record["llvm_name"], &record["llvm_type"]),
        (&json!("%struct.header"), &json!("<{ i8, [3 x i8], i32 }>"))
    );
    let access = json!({"byte_offset": 4, "bits": 32, "shift": 0, "signed": false, "align": 4});
    let length = json!({"name": "length", "type": "uint32_t", "bit_offset": 32, "bit_size": 32, "llvm_index": 2, "access": access});
    assert_eq!(record["fields"][1], length);
    assert_eq!(output["types"][0]["name"], "uint32_t");
}

#[test]
fn an_anonymous_member_can_be_described_in_place() {
    let inner = [
        json!({"name": "a", "type": "int", "bit_offset": 32, "bit_size": 32}),
        json!({"name": "b", "type": "char", "bit_offset": 32, "bit_size": 8}),
    ];
    let member =
        json!({"name": null, "type": "union", "bit_offset": 32, "bit_size": 32, "fields": inner, "unknown": [1]});
    let text = json!({"records": [{"name": "struct s", "kind": "struct", "size": 8, "fields": [member]}]});
    let mut context = Context::new(target(X86_64));
    context
        .parse_json(
            &format!("\u{feff}{}", serde_json::to_string_pretty(&text).unwrap().replace('\n', "\r\n")),
            "s.json",
        )
        .unwrap();
    assert_eq!(context.locate(context.find_type("s").unwrap(), "b").unwrap().bit_offset.0, 32);
}

#[test]
fn a_long_chain_in_the_worst_order_needs_no_stack() {
    let link = |index: u32| {
        json!({"name": format!("r{index}"), "kind": "struct", "size": 1, "fields": [
        {"name": "next", "type": if index == 0 { "char".into() } else { format!("r{}", index - 1) }, "bit_offset": 0, "bit_size": 8}]})
    };
    let chain = |length: u32| json!({"records": (0..length).rev().map(link).collect::<Vec<_>>()}).to_string();
    let mut context = Context::new(target(X86_64));
    assert_eq!(context.parse_json(&chain(10_001), "chain.json").unwrap_err().kind(), ErrorKind::Limit);
    context.parse_json(&chain(10_000), "chain.json").unwrap();
}

#[test]
fn a_bad_description_is_placed_and_changes_nothing() {
    let good = r#"{"name": "A", "kind": "struct", "size": 0, "fields": []}"#;
    for (bad, line, words) in [
        (r#"{"name": "B", "kind": "struct", "fields": []}"#, 3, "needs `size`"),
        (r#"{"name": "B", "kind": "class", "size": 0, "fields": []}"#, 3, "unknown variant `class`"),
        (r#"{"name": "B", "kind": "struct", "size": 4, "align": 3, "fields": []}"#, 3, "not a power of two"),
        (
            "{\"name\": \"B\", \"kind\": \"struct\", \"size\": 4, \"fields\": [\n{\"name\": \"x\", \"type\": \"int\", \"bit_size\": 1}]}",
            4,
            "missing field `bit_offset`",
        ),
        (good, 3, "`A` is defined twice"),
        ("{,}", 3, "key must be a string"),
    ] {
        let mut context = Context::new(target(X86_64));
        let error = context.parse_json(&format!("{{\"records\": [\n{good},\n{bad}]}}"), "bad.json").unwrap_err();
        assert!(error.message().contains(words) && error.position().unwrap().line == line, "{error}");
        assert!(context.find_type("A").is_err() && context.records().len() == 0);
    }
    let newer = Context::new(target(X86_64)).parse_json(r#"{"format_version": 2, "records": []}"#, "new.json");
    assert_eq!(newer.unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_description_keeps_the_options_that_change_calls() {
    use abilayout::{Compiler, FloatAbi, Target, VectorUnit};
    for target in [
        target("riscv64-linux-gnu").with_float_abi(FloatAbi::Soft),
        target("armv7-linux-gnueabi").with_float_abi(FloatAbi::Hard),
        target("i686-linux-gnu").with_compiler(Compiler::Platform).and_then(|it| it.with_vector_unit(VectorUnit::Avx)),
        target("arm-none-eabi").with_compiler(Compiler::Gcc),
    ] {
        let (target, mut text) = (target.unwrap(), Vec::new());
        Context::new(target.clone()).write_json(&mut text).unwrap();
        assert_eq!(Target::from_json(str::from_utf8(&text).unwrap(), "a.json").unwrap(), Some(target));
    }
}

#[test]
fn types_that_share_a_tag_come_back_apart() {
    let mut context = parse(X86_64, "void f(struct s { char a; } first); struct s { short a; }; enum e { A } g(void);");
    let [int, long] = ["int", "long"].map(|name| context.parse_type(name).unwrap());
    let third = context.declare_record(RecordKind::Struct, Some("s")).unwrap();
    let wide = context.enumeration(Some("e"), long, &[("B", 1)]).unwrap();
    let pointer = context.pointer(third).unwrap();
    let fields = [FieldSpec::new("a", int), FieldSpec::new("b", wide), FieldSpec::new("next", pointer)];
    context.define_record(third, &RecordSpec::default(), &fields).unwrap();
    assert_round_trip(&context);

    let mut again = Context::new(target(X86_64));
    again.parse_json(&written(&context), "namesakes.json").unwrap();
    for context in [context, again] {
        let size = |name| context.layout(context.find_type(name).unwrap()).unwrap().size.0;
        assert_eq!(["struct s", "struct s#2", "struct s#3", "enum e", "enum e#2"].map(size), [2, 1, 24, 4, 8]);
    }
}

#[test]
fn names_of_every_length_stay_apart_and_are_escaped() {
    for odd in ['b', '"', '\\', '\n', 'é'] {
        let with_odd = |length: usize| {
            (0..length).map(move |at| format!("{}{odd}{}", "a".repeat(at), "a".repeat(length - at - 1)))
        };
        let names: Vec<_> = (1..40).flat_map(|length| with_odd(length).chain(["a".repeat(length)])).collect();
        let mut context = Context::new(target(X86_64));
        let (record, int) =
            (context.declare_record(RecordKind::Struct, Some("s")).unwrap(), context.parse_type("int").unwrap());
        let fields: Vec<_> = names.iter().map(|name| FieldSpec::new(name, int)).collect();
        context.define_record(record, &RecordSpec::default(), &fields).unwrap();
        let description: Value = serde_json::from_str(&written(&context)).unwrap();
        let listed = description["records"][0]["fields"].as_array().unwrap();
        assert_eq!(listed.iter().map(|field| field["name"].as_str().unwrap()).collect::<Vec<_>>(), names);
    }
}
