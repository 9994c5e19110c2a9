//! What the emitters write, held against LLVM's verifier and against clang's IR.

use std::collections::HashMap;
use std::fmt::Write;

use abilayout::llvm::Module;
use abilayout::{Context, Record, RecordKind};
use serde_json::json;

use crate::common::records::{Features, generate};
use crate::common::{X86_64, abilayout, explicit, parse, run, target};
use crate::layouts::check_against_llvm;
use crate::support::{clang, clang_ir, clang_of_version, in_parallel, opt, principal_triples, with_older_llvm};

fn hostile_description() -> String {
    let names = ["a \"b\"", "größe", "x.y[0]", "%1\\", " 9 ", "line\nbreak"];
    let fields: Vec<_> = (0..)
        .zip(names)
        .map(|(index, name)| json!({"name": name, "type": "int8_t", "bit_offset": 5 * index, "bit_size": 5}))
        .collect();
    let holder = json!({"name": "日本 語", "type": "my \"record\"[2]", "bit_offset": 0, "bit_size": 64});
    json!({"records": [
        {"name": "struct 1 'holder'", "kind": "struct", "size": 8, "fields": [holder]},
        {"name": "my \"record\"", "kind": "struct", "size": 4, "fields": fields},
        {"name": "twin", "kind": "struct", "size": 0, "fields": []},
        {"name": "twin.1", "kind": "struct", "size": 0, "fields": []},
        {"name": "struct twin", "kind": "struct", "size": 0, "fields": []},
    ]})
    .to_string()
}

#[test]
fn accessors_pass_the_verifier_on_every_target() {
    in_parallel(principal_triples().zip(1..), |(triple, seed)| {
        let mut context = parse(triple, &generate(&target(triple), seed, 60, Features::ALL));
        explicit::generate(&mut context, seed, 40);
        context.parse_json(&hostile_description(), "hostile.json").unwrap();
        check_against_llvm(&context);
        let mut module = Module::new(&context);
        context.records().for_each(|record| module.add_accessors(record.ty()).unwrap());
        let verified = opt("verify", &module.to_string());
        assert!(verified.contains(r#"@"struct.my \22record\22.gr\C3\B6\C3\9Fe.get"("#), "{triple}");
    });
}

#[test]
fn the_commands_accessors_inline_into_their_caller() {
    let source = "struct s { char c; int bits : 7; short row[3]; _Atomic int counter; };";
    let accessors = run(abilayout().args(["emit", "-", "--accessors", "--target", X86_64]), source);
    let user = r#"
        define i32 @user() {
          %s = alloca %struct.s, align 4
          store %struct.s zeroinitializer, ptr %s, align 4
          call void @struct.s.bits.set(ptr %s, i32 125)
          call void @"struct.s.row[].set"(ptr %s, i64 2, i16 signext 10)
          %bits = call i32 @struct.s.bits.get(ptr %s)
          %last = call signext i16 @"struct.s.row[].get"(ptr %s, i64 2)
          %wide = sext i16 %last to i32
          %sum = add i32 %bits, %wide
          ret i32 %sum
        }"#;
    let optimized = opt("default<O2>", &(accessors.clone() + user));
    assert!(optimized.split_once("@user()").unwrap().1.contains("ret i32 7\n"), "{optimized}");
    assert!(accessors.contains("load atomic i32") && accessors.contains("store atomic i32"));
}

/// The byte offset and the width of the one volatile load in each function of clang's optimised IR.
fn volatile_loads(ir: &str) -> Vec<(u64, u64)> {
    let loads = ir.split("\ndefine ").skip(1).map(|function| {
        let number_after = |key: &str| {
            function
                .split_once(key)
                .map(|(_, rest)| rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap())
        };
        (
            number_after("ptr %0, i32 ").or(number_after("ptr %0, i64 ")).unwrap_or(0),
            number_after("load volatile i").unwrap(),
        )
    });
    loads.collect()
}

#[test]
fn volatile_bit_fields_use_the_containers_that_clang_uses_under_aapcs() {
    for triple in ["armv7-unknown-linux-gnueabihf", "armeb-unknown-linux-gnueabi", "aarch64-unknown-linux-gnu"] {
        let mut source = generate(&target(triple), 7, 400, Features::COMMON);
        let (context, mut places) = (parse(triple, &source), Vec::new());
        for record in context.records().filter(Record::is_named) {
            for name in record.fields().filter(|field| field.is_bit_field).filter_map(|field| field.name) {
                writeln!(
                    source,
                    "long long get{}(volatile {} *p) {{ return p->{name}; }}",
                    places.len(),
                    record.name()
                )
                .unwrap();
                let line = source.lines().nth(record.location().unwrap().1 as usize - 1).unwrap();
                places.push((format!("{name} of {line}"), record, context.locate(record.ty(), name).unwrap()));
            }
        }
        let [with_rule, without] = ["-faapcs-bitfield-width", "-fno-aapcs-bitfield-width"].map(|flag| {
            volatile_loads(&run(
                clang(triple).args([flag, "-O1", "-S", "-emit-llvm", "-o", "-", "-x", "c", "-"]),
                &source,
            ))
        });
        assert_eq!(with_rule.len(), places.len());
        let mut containers = 0;
        for ((name, record, place), (theirs, ordinary)) in places.iter().zip(with_rule.into_iter().zip(without)) {
            let ours = (place.volatile_access.byte_offset.0, place.volatile_access.unit.0);
            // Clang's container can reach into a neighbouring array, and ours must not.
            let (start, end) = (8 * theirs.0, 8 * theirs.0 + theirs.1);
            let mut neighbours =
                record.fields().filter(|field| !field.is_bit_field && record.kind() == RecordKind::Struct);
            let is_unsafe =
                neighbours.any(|field| field.bit_offset.0 < end && start < field.bit_offset.0 + field.bit_size.0);
            // Where clang does not apply the rule, the unit is each one's own choice.
            if is_unsafe {
                assert_eq!(place.volatile_access, place.access, "{triple}: {name}");
            } else if theirs != ordinary {
                containers += 1;
                assert_eq!(ours, theirs, "{triple}: {name}");
            }
        }
        assert!(containers > 50, "{containers}");
    }
}

#[test]
fn debug_information_for_members_is_clangs() {
    let source =
        "struct s { char c; unsigned a : 3, b : 9; double d; short e : 5; char : 0; int f : 20; };\nstruct s s;";
    for triple in [X86_64, "powerpc64-unknown-linux-gnu", "x86_64-pc-windows-msvc"] {
        let (ir, context) = (
            run(clang(triple).args(["-g", "-S", "-emit-llvm", "-o", "-", "-x", "c", "-"]), source),
            parse(triple, source),
        );
        for field in
            context.record(context.find_type("s").unwrap()).unwrap().fields().filter(|field| field.name.is_some())
        {
            let line = ir
                .lines()
                .find(|line| line.contains(&format!("DW_TAG_member, name: \"{}\"", field.name.unwrap())))
                .unwrap();
            let keys: HashMap<_, _> =
                line.trim_end_matches(')').split(", ").filter_map(|pair| pair.split_once(": ")).collect();
            let number = |key| keys.get(key).map(|text| text.trim_start_matches("i64 ").parse::<u64>().unwrap());
            let ours = (field.bit_offset.0, field.bit_size.0, field.storage_offset().map(|offset| offset.0));
            assert_eq!(
                ours,
                (number("offset").unwrap_or(0), number("size").unwrap(), number("extraData")),
                "{triple}: {line}"
            );
        }
    }
}

#[test]
fn float_constants_are_clangs() {
    let numbers = [0.1, -1.5e-7, 6.1e-5, 65519.0, 65520.0, 1e-40, 3e38, 1e300, 5e-324, -0.0];
    let types =
        [(X86_64, "_Float16"), (X86_64, "__bf16"), (X86_64, "float"), (X86_64, "long double"), (X86_64, "__float128")];
    for (triple, name) in types.into_iter().chain(
        ["powerpc64-linux-gnu", "powerpc64le-linux-gnu", "s390x-linux-gnu"].map(|triple| (triple, "long double")),
    ) {
        let mut context = Context::new(target(triple));
        let ty = context.parse_type(name).unwrap();
        let (mut module, mut source) = (Module::new(&context), String::new());
        for (index, number) in numbers.into_iter().enumerate() {
            writeln!(source, "{name} g{index} = {number:e};").unwrap();
            let value = [(context.locate(ty, "").unwrap(), abilayout::llvm::Initializer::Float(number))];
            module.define_global(&format!("g{index}"), ty, |emitter| emitter.constant(ty, &value)).unwrap();
        }
        let values = |ir: &str| {
            ir.lines().filter_map(|line| Some(line.split_once(" global ")?.1.to_owned())).collect::<Vec<_>>()
        };
        assert_eq!(
            values(&opt("verify", &module.to_string())),
            values(&clang_ir(triple, &source)),
            "{name} on {triple}"
        );
    }
}

#[test]
fn older_llvm_versions_get_their_own_data_layouts() {
    in_parallel(with_older_llvm(), |target| {
        let (version, name, ours) = (target.llvm_version(), target.name(), target.data_layout());
        let ir = run(clang_of_version(&name, version).args(["-S", "-emit-llvm", "-o", "-", "-x", "c", "-"]), "");
        assert!(ir.contains(&format!("target datalayout = \"{ours}\"")), "LLVM {version} for {name}: {ours}\n{ir}");
    });
}
