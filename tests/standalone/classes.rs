//! C++ classes without a compiler: JSON, paths, copies and refusals. The numbers are clang++ 22's.

use abilayout::llvm::Module;
use abilayout::{
    Align, BaseSpec, Builtin, ClassSpec, Compiler, Context, ErrorKind, FieldSpec, Inheritance, Protection, RecordKind,
    ReferenceKind, Signature, Special, Target, TypeId, VirtualFunction,
};

use crate::common::classes::{Hierarchies, Purpose};
use crate::common::{X86_64, root, target};

fn json_of(context: &Context) -> String {
    let mut text = Vec::new();
    context.write_json(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn read(triple: &str, json: &str) -> abilayout::Result<Context> {
    let mut context = Context::new(Target::new(triple).unwrap());
    context.parse_json(json, "classes.json").map(|()| context)
}

fn shapes(triple: &str) -> Context {
    let text = std::fs::read_to_string(root().join("examples/shapes.json")).unwrap();
    read(triple, &text.replace(r#""target": "x86_64-linux-gnu", "#, "")).unwrap()
}

fn class(
    context: &mut Context,
    tag: &str,
    spec: &ClassSpec<'_>,
    fields: &[FieldSpec<'_>],
) -> abilayout::Result<TypeId> {
    let ty = context.declare_record(RecordKind::Struct, Some(tag)).unwrap();
    context.define_class(ty, spec, fields).map(|()| ty)
}

#[test]
fn json_brings_back_classes_and_their_methods() {
    for triple in
        [X86_64, "i686-unknown-linux-gnu", "arm64-apple-macosx", "i686-pc-windows-msvc", "aarch64-pc-windows-msvc"]
    {
        for purpose in [Purpose::Layout, Purpose::Calls] {
            let Hierarchies { mut context, classes, .. } =
                Hierarchies::generate(&Target::new(triple).unwrap(), 1, 30, purpose);
            for pair in classes.chunks(2) {
                let reference = context.reference(pair[0].ty, ReferenceKind::Rvalue).unwrap();
                let method =
                    context.method_type(pair[0].ty, Signature::new(pair[1].ty, &[reference, pair[0].ty])).unwrap();
                context.declare_function(&format!("of_{}", pair[0].name), method, None).unwrap();
            }
            let again = read(triple, &json_of(&context)).unwrap_or_else(|error| panic!("{triple}: {error}"));
            assert!(json_of(&again) == json_of(&context), "{triple}");
            let signatures = |context: &Context| -> Vec<_> {
                context.functions().map(|function| function.llvm_signature().unwrap().declaration("f")).collect()
            };
            assert_eq!(signatures(&again), signatures(&context), "{triple}");
        }
    }
}

#[test]
fn json_without_positions_is_laid_out_for_each_target() {
    for (triple, expected) in
        [(X86_64, [8, 12, 16]), ("x86_64-pc-windows-msvc", [8, 24, 32]), ("i686-pc-windows-msvc", [4, 12, 16])]
    {
        let context = shapes(triple);
        let circle = context.find_type("Circle").unwrap();
        assert_eq!(
            ["id", "radius", "Named.name"].map(|path| context.locate(circle, path).unwrap().bit_offset.0 / 8),
            expected
        );
    }
}

#[test]
fn only_clangs_cpp_ignores_a_zero_width_bit_field_among_floats_on_powerpc64() {
    let source = "struct inner { int : 0; float a, b; };";
    // From the code of clang++ 22 and g++ 12.
    for (compiler, expected) in [(Compiler::Clang, ["r3", "f1"]), (Compiler::Gcc, ["r3", "r3"])] {
        let mut context = Context::new(Target::new("powerpc64le-linux-gnu").unwrap().with_compiler(compiler).unwrap());
        context.parse_c(source, "inner.h").unwrap();
        let inner = context.find_type("inner").unwrap();
        let outer = class(&mut context, "Outer", &ClassSpec::default(), &[FieldSpec::new("inner", inner)]).unwrap();
        let registers = [inner, outer]
            .map(|ty| context.placement(Signature::new(ty, &[])).unwrap().result.locations[0].register().unwrap().name);
        assert_eq!(registers, expected);
    }
}

#[test]
fn json_that_contradicts_the_rules_is_refused() {
    for (keys, words) in [
        (r#""class": {}, "size": 2"#, "C++'s rules give it 1"),
        (
            r#""class": {}, "fields": [{"name": "a", "type": "int", "bit_offset": 8}]"#,
            "field `a` has the `bit_offset` 8",
        ),
        (r#""class": {}, "fields": [{"name": "a", "type": "int", "bit_field": true}]"#, "`bit_size`"),
        (r#""class": {"base": []}"#, "unknown field `base`"),
        (r#""class": {"destructor": "virtual"}"#, "`virtual` is not"),
        (r#""class": {"bases": [{"type": "A"}]}"#, "contains itself"),
        (r#""class": {"bases": [{"type": "int"}]}"#, "not a struct or a class"),
    ] {
        let error =
            read(X86_64, &format!(r#"{{"records": [{{"name": "A", "kind": "struct", {keys}}}]}}"#)).unwrap_err();
        assert!(error.message().contains(words), "{keys}: {error}");
    }
}

#[test]
fn only_a_path_that_names_a_virtual_base_enters_it() {
    let context = shapes(X86_64);
    let circle = context.find_type("Circle").unwrap();
    assert!(context.locate(circle, "name").unwrap_err().message().contains("go through `Named`"));
    assert!(
        context.locate(context.base_type(circle).unwrap(), "Named.name").unwrap_err().message().contains("dynamic")
    );
}

#[test]
fn no_copy_writes_reusable_tail_padding() {
    let mut context = Context::new(Target::new(X86_64).unwrap());
    let [longs, char] = ["long[10]", "char"].map(|name| context.parse_type(name).unwrap());
    let mut spec = ClassSpec::default();
    spec.traits.default_constructor = Special::Provided;
    let padded =
        class(&mut context, "Padded", &spec, &[FieldSpec::new("a", longs), FieldSpec::new("b", char)]).unwrap();
    let mut lender = FieldSpec::new("lender", padded);
    lender.no_unique_address = true;
    let holder = class(&mut context, "Holder", &ClassSpec::default(), &[lender, FieldSpec::new("c", char)]).unwrap();
    assert_eq!(context.locate(holder, "c").unwrap().bit_offset.0, 81 * 8);
    let mut module = Module::new(&context);
    [padded, holder].into_iter().for_each(|record| module.add_accessors(record).unwrap());
    let ir = module.to_string();
    for name in ["Padded.copy", "Holder.lender.set"] {
        let body = ir.split_once(&format!("@struct.{name}(")).unwrap().1.split_once("\n}").unwrap().0;
        assert!(body.contains("memcpy") && body.contains("i64 81"), "{body}");
    }
}

#[test]
fn microsofts_member_pointers_need_their_class_or_its_inheritance() {
    let mut context = Context::new(Target::new("x86_64-pc-windows-msvc").unwrap());
    let later = context.declare_record(RecordKind::Struct, Some("Later")).unwrap();
    let [int, function] = ["int", "int (void)"].map(|name| context.parse_type(name).unwrap());
    assert_eq!(context.member_pointer(later, int, None).unwrap_err().kind(), ErrorKind::Incomplete);
    use Inheritance::*;
    for (inheritance, expected) in [(Single, [4, 8]), (Multiple, [4, 16]), (Virtual, [8, 16]), (Unspecified, [12, 24])]
    {
        let pointers = [int, function].map(|member| context.member_pointer(later, member, Some(inheritance)).unwrap());
        assert_eq!(pointers.map(|ty| context.layout(ty).unwrap().size.0), expected);
    }
}

#[test]
fn what_cpp_forbids_is_refused_and_leaves_nothing() {
    let mut context = shapes(X86_64);
    let [shape, int] = ["Shape", "int"].map(|name| context.parse_type(name).unwrap());
    let (before, part) = (json_of(&context), context.base_type(shape).unwrap());
    let later = context.declare_record(RecordKind::Struct, Some("Later")).unwrap();
    for (bases, field, words) in [
        (&[shape, shape][..], int, "a direct base twice"),
        (&[later], int, "incomplete"),
        (&[], part, "not its form as a base"),
    ] {
        let bases: Vec<_> = bases.iter().copied().map(BaseSpec::new).collect();
        let error =
            class(&mut context, "Bad", &ClassSpec::deriving(&bases), &[FieldSpec::new("a", field)]).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
    let void = context.builtin(Builtin::Void).unwrap();
    assert!(
        context.call_plan(Signature::new(void, &[part])).is_err()
            && context.method_type(int, Signature::new(void, &[])).is_err()
    );
    assert_eq!(json_of(&context), before);
}

/// A description has no name for it, so each of these would come back with the whole class.
#[test]
fn no_object_has_a_base_type() {
    let mut context = shapes(X86_64);
    let shape = context.find_type("Shape").unwrap();
    let part = context.base_type(shape).unwrap();
    let errors = [
        context.array(part, Some(2)).err(),
        context.atomic(part).err(),
        context.typedef("Part", part, None).err(),
        context.function_type(Signature::new(part, &[])).err(),
        context.method_type(shape, Signature::new(shape, &[part])).err(),
        context.member_pointer(shape, part, None).err(),
        context.declare_variable("part", part, None, Default::default()).err(),
    ];
    for error in errors {
        assert!(error.unwrap().message().contains("not its form as a base"));
    }
    context.pointer(part).unwrap();
}

#[test]
fn a_hierarchy_that_doubles_at_each_level_meets_a_limit() {
    let mut context = Context::new(Target::new(X86_64).unwrap());
    let mut top = class(&mut context, "Top", &ClassSpec::default(), &[]);
    for _ in 0..64 {
        top = top.and_then(|top| {
            let mut side =
                || class(&mut context, "Side", &ClassSpec::deriving(&[BaseSpec::new(top)]), &[]).map(BaseSpec::new);
            let sides = [side()?, side()?];
            let mut spec = ClassSpec::deriving(&sides);
            spec.traits.destructor = Special::Provided;
            let int = context.builtin(Builtin::Int)?;
            class(&mut context, "Top", &spec, &[FieldSpec::new("a", int)])
        });
    }
    assert_eq!(top.unwrap_err().kind(), ErrorKind::Limit);
}

fn deriving(context: &mut Context, tag: &str, bases: &[TypeId]) -> abilayout::Result<TypeId> {
    class(context, tag, &ClassSpec::deriving(&Vec::from_iter(bases.iter().copied().map(BaseSpec::new))), &[])
}

#[test]
fn a_private_field_leaves_a_class_its_tail_padding_only_where_pod_is_cpp11s() {
    for (triple, size) in [(X86_64, 5), ("arm64-apple-macosx", 8), ("wasm32-wasip1", 8), ("wasm64-unknown-unknown", 8)]
    {
        let mut context = Context::new(Target::new(triple).unwrap());
        let mut fields = ["int", "char"].map(|name| FieldSpec::new(&name[..1], context.parse_type(name).unwrap()));
        fields.iter_mut().for_each(|field| field.protection = Protection::Private);
        let hidden = class(&mut context, "Hidden", &ClassSpec::default(), &fields).unwrap();
        assert_eq!(context.layout(context.base_type(hidden).unwrap()).unwrap().size.0, size, "{triple}");
    }
}

/// The number for MSVC is clang++ 16's, which does not yet keep empty classes apart on Microsoft's targets.
#[test]
fn only_clang_moves_a_field_off_the_empty_base_that_ends_the_last_one() {
    for (compiler, offset) in [(Compiler::Msvc, 1), (Compiler::Clang, 2)] {
        let mut context = Context::new(Target::new("x86_64-pc-windows-msvc").unwrap().with_compiler(compiler).unwrap());
        let empty = deriving(&mut context, "Empty", &[]).unwrap();
        let side = deriving(&mut context, "Side", &[empty]).unwrap();
        let two = deriving(&mut context, "Two", &[empty, side]).unwrap();
        let three = deriving(&mut context, "Three", &[two, side]).unwrap();
        let fields = [FieldSpec::new("a", two), FieldSpec::new("b", three)];
        let holder = class(&mut context, "Holder", &ClassSpec::default(), &fields).unwrap();
        assert_eq!(context.locate(holder, "b").unwrap().bit_offset.0, offset * 8);
    }
}

/// g++ 12 puts the last `Empty` at 24, and at 25 if the file also has an empty class of 64 bytes.
#[test]
fn an_empty_class_in_the_tail_of_a_base_is_refused_where_gcc_may_forget_it() {
    let mut context = Context::new(Target::new(X86_64).unwrap());
    let overlapping = |ty| {
        let mut field = FieldSpec::new("last", ty);
        field.no_unique_address = true;
        field
    };
    let empty = deriving(&mut context, "Empty", &[]).unwrap();
    let bases = [BaseSpec::new_virtual(empty)];
    let dynamic = class(&mut context, "Dynamic", &ClassSpec::deriving(&bases), &[overlapping(empty)]).unwrap();
    let fields = [FieldSpec::new("first", empty), overlapping(dynamic)];
    let holder = class(&mut context, "Holder", &ClassSpec::default(), &fields).unwrap();
    let error = deriving(&mut context, "Both", &[holder, dynamic]).unwrap_err();
    assert!(error.message().contains("depends on the other classes"), "{error}");
}

/// The numbers are g++ 12's.
#[test]
fn a_field_that_is_held_as_an_integer_hands_on_no_attribute_where_alignment_is_strict() {
    for (triple, align) in [("armv7-linux-gnueabihf", 2), ("aarch64-linux-gnu", 4)] {
        let mut context = Context::new(Target::new(triple).unwrap());
        let mut spec = ClassSpec::default();
        spec.record.align = Some(Align::new(4).unwrap());
        let empty = class(&mut context, "Empty", &spec, &[]).unwrap();
        let fields = [FieldSpec::new("a", empty), FieldSpec::new("b", context.builtin(Builtin::Double).unwrap())];
        let base = class(&mut context, "Base", &ClassSpec::deriving(&[BaseSpec::new_virtual(empty)]), &fields).unwrap();
        let bases = [BaseSpec::new(base)];
        let mut spec = ClassSpec::deriving(&bases);
        spec.record.pack = Some(Align::new(2).unwrap());
        let packed = class(&mut context, "Packed", &spec, &[]).unwrap();
        assert_eq!(context.layout(context.base_type(packed).unwrap()).unwrap().align.bytes().0, align, "{triple}");
    }
}

/// The registers of an argument that follows `count` integers.
fn registers(triple: &str, compiler: &str, count: usize, argument: impl Fn(&mut Context) -> TypeId) -> String {
    let (compiler, version) = Compiler::from_versioned_name(compiler).unwrap();
    let target = Target::new(triple).unwrap().with_compiler(compiler).unwrap();
    let mut context = Context::new(target.with_compiler_version(version.unwrap()).unwrap());
    let mut parameters = vec![context.builtin(Builtin::Int).unwrap(); count];
    parameters.push(argument(&mut context));
    let placement = context.placement(Signature::new(context.builtin(Builtin::Void).unwrap(), &parameters)).unwrap();
    Vec::from_iter(placement.arguments[count].locations.iter().map(|part| part.register().unwrap().name)).join(" ")
}

fn float_field(context: &Context) -> FieldSpec<'static> {
    FieldSpec::new("real", context.builtin(Builtin::Float).unwrap())
}

/// These and the next tests have the registers in each compiler's assembly.
#[test]
fn an_empty_base_leaves_a_float_its_register_on_s390x() {
    for compiler in ["gcc-12", "clang-22"] {
        let found = registers("s390x-linux-gnu", compiler, 0, |context| {
            let bases = [BaseSpec::new(deriving(context, "Empty", &[]).unwrap())];
            class(context, "Real", &ClassSpec::deriving(&bases), &[float_field(context)]).unwrap()
        });
        assert_eq!(found, "f0");
    }
}

#[test]
fn compilers_differ_on_whether_an_empty_union_stops_flattening() {
    for (triple, compiler, expected) in [
        ("riscv64-linux-gnu", "clang-22", ["fa0", "fa0 fa1"]),
        ("riscv64-linux-gnu", "gcc-15", ["a0", "a0"]),
        ("riscv64-linux-gnu", "gcc-16", ["fa0", "fa0 fa1"]),
        ("loongarch64-linux-gnu", "clang-22", ["a0", "a0"]),
        ("loongarch64-linux-gnu", "gcc-16", ["a0", "fa0 fa1"]),
    ] {
        let found = [false, true].map(|overlaps| {
            registers(triple, compiler, 0, |context| {
                let union = context.declare_record(RecordKind::Union, Some("Nothing")).unwrap();
                context.define_class(union, &ClassSpec::default(), &[]).unwrap();
                let mut fields = vec![FieldSpec::new("nothing", union), float_field(context)];
                fields[0].no_unique_address = overlaps;
                fields.extend(overlaps.then(|| FieldSpec::new("other", fields[1].ty)));
                class(context, "Holder", &ClassSpec::default(), &fields).unwrap()
            })
        });
        assert_eq!(found, expected, "{triple} {compiler}");
    }
}

#[test]
fn a_float_in_a_bases_tail_padding_makes_no_homogeneous_aggregate() {
    for compiler in ["gcc-12", "clang-22"] {
        let found = registers("aarch64-linux-gnu", compiler, 0, |context| {
            let mut spec = ClassSpec::default();
            (spec.record.align, spec.traits.default_constructor) = (Some(Align::new(8).unwrap()), Special::Provided);
            let bases = [BaseSpec::new(class(context, "Padded", &spec, &[float_field(context)]).unwrap())];
            class(context, "Filled", &ClassSpec::deriving(&bases), &[float_field(context)]).unwrap()
        });
        assert_eq!(found, "x0");
    }
}

#[test]
fn an_empty_field_without_an_address_aligns_an_argument_only_for_clang() {
    for (compiler, expected) in [("gcc-12", "x1 x2"), ("clang-22", "x2 x3")] {
        let found = registers("aarch64-linux-gnu", compiler, 1, |context| {
            let mut spec = ClassSpec::default();
            spec.record.align = Some(Align::new(16).unwrap());
            let mut empty = FieldSpec::new("empty", class(context, "Aligned", &spec, &[]).unwrap());
            empty.no_unique_address = true;
            class(context, "Holder", &ClassSpec::default(), &[empty, float_field(context)]).unwrap()
        });
        assert_eq!(found, expected);
    }
}

/// Clang 22 declares it `double inreg`.
#[test]
fn a_union_of_a_double_and_a_class_without_data_is_one_element_on_powerpc64() {
    let mut context = Context::new(target("powerpc64-linux-gnu"));
    let methods = [VirtualFunction::new("run()")];
    let dynamic = class(&mut context, "Dynamic", &ClassSpec::default().with_virtual_functions(&methods), &[]).unwrap();
    let mut fields =
        [FieldSpec::new("dynamic", dynamic), FieldSpec::new("real", context.parse_type("double").unwrap())];
    fields[0].no_unique_address = true;
    let union = context.declare_record(RecordKind::Union, Some("Either")).unwrap();
    context.define_class(union, &ClassSpec::default(), &fields).unwrap();
    let error = context.placement(Signature::new(context.builtin(Builtin::Void).unwrap(), &[union])).unwrap_err();
    assert!(error.message().contains("its constructors forbid that"), "{error}");
}

/// The psABI has all of an INTEGER eightbyte in its register. Clang 22 passes an `i8`, and loses `b`.
#[test]
fn fields_that_go_back_before_an_empty_member_are_all_passed_on_x86_64() {
    let mut context = Context::new(target(X86_64));
    let mut spec = ClassSpec::default();
    spec.record.align = Some(Align::new(8).unwrap());
    let (empty, byte) = (class(&mut context, "Empty", &spec, &[]).unwrap(), context.builtin(Builtin::Char).unwrap());
    let mut fields = [FieldSpec::new("empty", empty), FieldSpec::new("a", byte), FieldSpec::new("b", byte)];
    fields[0].no_unique_address = true;
    let holder = class(&mut context, "Holder", &ClassSpec::deriving(&[BaseSpec::new(empty)]), &fields).unwrap();
    let ty = context.function_type(Signature::new(holder, &[])).unwrap();
    context.declare_function("f", ty, None).unwrap();
    assert_eq!(context.find_function("f").unwrap().llvm_signature().unwrap().result.ty.to_string(), "i64");
}
