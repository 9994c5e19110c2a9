//! Call plans without a compiler at hand. The declarations written out here are clang 22's, or follow GCC 12's code.

use std::fmt::Write;

use abilayout::{
    Bits, Builtin, Bytes, Compiler, Context, Convention, ErrorKind, ExplicitField, ExplicitRecord, FieldSpec, FloatAbi,
    Passing, RecordKind, RecordSpec, Signature, Target, TypeId, VectorUnit,
};

use crate::common::signatures::{Features, generate};
use crate::common::{X86_64, abilayout, attempt, parse, parse_for, run, target};

fn declaration(context: &Context, name: &str) -> String {
    let function = context.find_function(name).unwrap();
    context.llvm_signature(&function.call_plan().unwrap()).declaration(&function.symbol().unwrap())
}

/// The declaration of `T f(T)`.
fn echo(context: &Context, ty: TypeId) -> abilayout::Result<String> {
    Ok(context.llvm_signature(&context.call_plan(Signature::new(ty, &[ty]))?).declaration("f"))
}

fn gcc(triple: &str) -> Target {
    target(triple).with_compiler(Compiler::Gcc).unwrap()
}

fn plans_as_json(context: &Context) -> String {
    let mut text = Vec::new();
    context.write_call_plans_json(&context.functions().collect::<Vec<_>>(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn plans_survive_a_json_round_trip() {
    for target in Target::PRINCIPAL.iter().map(|triple| target(triple)).chain([gcc(X86_64), gcc("sparcv9-linux-gnu")]) {
        let original = parse_for(target.clone(), &generate(&target, 7, 150, Features::ALL));
        let (mut json, mut copy) = (Vec::new(), Context::new(target));
        original.write_json(&mut json).unwrap();
        copy.parse_json(str::from_utf8(&json).unwrap(), "copy.json").unwrap();
        assert_eq!(copy.functions().count(), 150);
        for (before, after) in plans_as_json(&original).lines().zip(plans_as_json(&copy).lines()) {
            assert_eq!(before, after, "{}", original.target().triple());
        }
    }
}

#[test]
fn pieces_carry_every_byte_of_data_and_none_past_the_end() {
    for triple in Target::PRINCIPAL {
        let context = parse(triple, &generate(&target(triple), 11, 200, Features::ALL));
        for plan in context.functions().map(|function| function.call_plan().unwrap()) {
            for value in plan.arguments().iter().chain([&plan.result]) {
                let (Passing::Direct(pieces), Ok(record)) = (&value.passing, context.record(value.ty)) else {
                    continue;
                };
                assert!(pieces.iter().all(|piece| piece.size.0 == 0 || piece.offset + piece.size <= value.layout.size));
                let integers = record.fields().filter(|field| field.name.is_some() && field.bit_size.0 > 0);
                for field in integers.filter(|field| {
                    field.is_bit_field
                        || context.llvm_type(field.ty).is_ok_and(|ty| matches!(ty, abilayout::IrType::Int(_)))
                }) {
                    for byte in field.bit_offset.bytes_down().0..(field.bit_offset + field.bit_size).bytes_up().0 {
                        let is_carried =
                            pieces.iter().any(|piece| (piece.offset..piece.offset + piece.size).contains(&Bytes(byte)));
                        assert!(is_carried, "{triple}: byte {byte} of {}", record.name());
                    }
                }
            }
        }
    }
}

/// What the code of GCC 16 counts on above an integer, and on x86 what it fails to give.
#[test]
fn the_bits_above_an_integer_are_those_that_gcc_reads() {
    for (triple, ty, expected) in [
        ("loongarch64-linux-gnu", "unsigned _BitInt(20)", "declare zeroext i20 @f(i20 zeroext)"),
        ("loongarch64-linux-gnu", "_BitInt(100)", "declare signext i100 @f(i100 signext)"),
        ("arm-linux-gnueabihf", "unsigned _BitInt(40)", "declare zeroext i40 @f(i40 zeroext)"),
        ("riscv64-linux-gnu", "struct { _BitInt(20) a; float b; }", "declare { i32, float } @f(i32, float)"),
        ("loongarch64-linux-gnu", "struct { _Bool a; float b; }", "declare { i8, float } @f(i8, float)"),
        ("m68k-linux-gnu", "_Bool", "declare i8 @f(i1 zeroext)"),
        ("avr", "_Bool", "declare i8 @f(i1 zeroext)"),
        (X86_64, "_BitInt(7)", "declare i32 @f(i32)"),
        ("i686-linux-gnu", "unsigned _BitInt(20)", "declare i32 @f(i32)"),
    ] {
        let context = parse_for(gcc(triple), &format!("typedef {ty} t; t f(t);"));
        assert_eq!(declaration(&context, "f"), expected, "{triple}: {ty}");
    }
}

/// GCC 14 to 16 give it a temporary at any multiple of 8.
#[test]
fn gccs_memory_for_a_wide_bit_int_is_aligned_as_a_word() {
    let context = parse_for(gcc("aarch64-linux-gnu"), "_BitInt(200) f(void);");
    assert!(declaration(&context, "f").ends_with(" align 8)"));
}

/// GCC's callee reads that vector from `o1`, and its caller reads a result's from `f3`.
#[test]
fn a_vector_after_an_integer_in_a_quadword_is_refused_on_sparc64() {
    let source = "struct __attribute__((aligned(16))) s { long a; int b; short c __attribute__((vector_size(4))); };
        void take(struct s); struct s give(void);";
    let context = parse_for(gcc("sparcv9-linux-gnu"), source);
    let [take, give] = ["take", "give"].map(|name| context.find_function(name).unwrap());
    assert_eq!(take.call_plan().unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(take.placement().unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(give.placement().unwrap().result.locations.last().unwrap().register().unwrap().name, "f3");
}

/// GCC has the last record's second half where the stack's sixth slot is, and LLVM would use the seventh.
#[test]
fn a_result_without_a_place_hides_no_refusal_on_sparc64() {
    let source = "struct odd { char a __attribute__((vector_size(2))); _Atomic double b; }; struct empty {};
        struct three { int a[3]; }; struct odd f(long, long, long, long, struct empty, struct three);";
    let error = parse_for(gcc("sparcv9-linux-gnu"), source).find_function("f").unwrap().call_plan().unwrap_err();
    assert!(error.message().contains("out of step"), "{error}");
}

#[test]
fn a_union_keeps_data_that_lies_in_its_largest_members_padding() {
    let context = parse(X86_64, "union u { struct { float a; double b; } s; float dense[3]; } f(union u);");
    assert_eq!(declaration(&context, "f"), "declare { double, double } @f(double, double)");
}

#[test]
fn explicit_fields_travel_by_position_not_by_order() {
    for triple in Target::PRINCIPAL {
        let mut context = parse(triple, "struct in_c { float x; int32_t n; };");
        let int32 = if target(triple).pointer_size().0 == 2 { Builtin::Long } else { Builtin::Int };
        let record = context.declare_record(RecordKind::Struct, Some("placed")).unwrap();
        let field =
            |name, builtin, offset| ExplicitField::new(name, context.builtin(builtin).unwrap(), Bits(offset), Bits(32));
        let fields = [field("x", Builtin::Float, 0), field("n", int32, 32)];
        let reversed = context.declare_record(RecordKind::Struct, Some("reversed")).unwrap();
        let mut spec = ExplicitRecord::new(Bytes(8));
        spec.align = Some(context.layout(context.find_type("struct in_c").unwrap()).unwrap().align);
        context.define_explicit_record(record, &spec, &fields).unwrap();
        context.define_explicit_record(reversed, &spec, &[fields[1], fields[0]]).unwrap();
        let expected = echo(&context, context.find_type("struct in_c").unwrap()).unwrap();
        assert_eq!(echo(&context, record).unwrap(), expected.replace("in_c", "placed"), "{triple}");
        // On i386 the record is copied to the stack, where its members would have been.
        if !triple.starts_with("i686") {
            let passing = |ty| context.call_plan(Signature::new(ty, &[ty])).unwrap().arguments()[0].passing.clone();
            assert_eq!(passing(reversed), passing(record), "{triple}");
        }
    }
}

#[test]
fn a_class_that_cannot_be_copied_goes_by_address() {
    let class_on = |triple| {
        let mut context = Context::new(target(triple));
        let mut spec = RecordSpec::default();
        spec.by_address = true;
        let class = context.declare_record(RecordKind::Struct, Some("c")).unwrap();
        context.define_record(class, &spec, &[FieldSpec::new("n", context.builtin(Builtin::Int).unwrap())]).unwrap();
        let holder = context.declare_record(RecordKind::Struct, Some("h")).unwrap();
        context.define_record(holder, &RecordSpec::default(), &[FieldSpec::new("c", class)]).unwrap();
        echo(&context, holder)
    };
    for &triple in Target::PRINCIPAL {
        match triple {
            "i686-pc-windows-msvc" => {
                assert_eq!(class_on(triple).unwrap(), "declare ptr @f(ptr inalloca(<{ ptr, %struct.h }>))");
            }
            "aarch64-pc-windows-msvc" | "arm64ec-pc-windows-msvc" => {
                assert_eq!(class_on(triple).unwrap(), "declare void @f(ptr inreg sret(%struct.h) align 4, ptr)");
            }
            _ => {
                let context = Context::new(target(triple));
                let align = context.layout(context.builtin(Builtin::Int).unwrap()).unwrap().align;
                let pointer = if triple.starts_with("amdgcn") { "ptr addrspace(5)" } else { "ptr" };
                let convention = if triple == "thumbv7-pc-windows-msvc" { "arm_aapcs_vfpcc " } else { "" };
                let expected =
                    format!("declare {convention}void @f({pointer} sret(%struct.h) align {align}, {pointer})");
                assert_eq!(class_on(triple).unwrap(), expected, "{triple}");
            }
        }
    }
}

#[test]
fn deep_doubling_and_huge_types_are_planned_without_a_walk() {
    let mut source = "union u0 { float x; }; struct e0 {}; struct d0 { double x; };".to_owned();
    for n in 1..=60 {
        write!(source, "union u{n} {{ union u{0} a, b; }}; struct e{n} {{ struct e{0} a, b; }};", n - 1).unwrap();
    }
    (1..9000).for_each(|n| write!(source, "struct d{n} {{ struct d{} a; }};", n - 1).unwrap());
    source += "struct top { struct e60 none[1 << 30][1 << 30]; float x; }; struct huge { char a[1ULL << 60]; };
               union u60 u(union u60); struct d8999 d(struct d8999); struct top t(struct top); struct huge h(struct huge);";
    for triple in
        Target::PRINCIPAL.iter().filter(|triple| target(triple).pointer_size().0 == 8 && !triple.contains("msvc"))
    {
        let context = parse(triple, &source);
        // MIPS has an IR argument for each word of the first 4 KiB.
        let longest = if triple.starts_with("mips") { 6000 } else { 1000 };
        assert!(["u", "d", "t", "h"].iter().all(|name| declaration(&context, name).len() < longest), "{triple}");
    }
    let context = parse(X86_64, &source);
    assert_eq!(declaration(&context, "u"), "declare float @u(float)");
    assert_eq!(declaration(&context, "d"), "declare double @d(double)");
}

#[test]
fn symbols_are_spelt_as_clang_spells_them() {
    let source = r#"int __attribute__((fastcall)) quick(char, double); int __attribute__((stdcall)) many(int, ...);
                    int renamed(void) __asm__("other");"#;
    let symbols = |triple| parse(triple, source).functions().map(|f| f.symbol().unwrap()).collect::<Vec<_>>();
    assert_eq!(symbols("i686-pc-windows-msvc"), ["\x01@quick@12", "many", "\x01other"]);
    assert_eq!(symbols("i686-linux-gnu"), ["quick", "many", "other"]);
    assert_eq!(symbols("arm64-apple-macosx"), ["quick", "many", "\x01other"]);
}

#[test]
fn older_llvm_gets_only_what_it_understands() {
    let source = "void wide(int, int, int, int, int, __int128, int); struct s { long a[3]; }; void copy(struct s);";
    let on = |triple, version, name| {
        declaration(&parse_for(target(triple).with_llvm_version(version).unwrap(), source), name)
    };
    assert!(on(X86_64, 22, "wide").ends_with("i32, i128, i32)"));
    assert!(on(X86_64, 19, "wide").ends_with("i32, ptr byval([16 x i8]) align 16, i32)"));
    assert_eq!(on("aarch64-linux-gnu", 22, "copy"), "declare void @copy(ptr dead_on_return)");
    assert_eq!(on("aarch64-linux-gnu", 19, "copy"), "declare void @copy(ptr)");
}

#[test]
fn gcc_has_its_own_plans() {
    let on = |triple, source| declaration(&parse_for(gcc(triple), source), "f");
    assert_eq!(on("powerpc-linux-gnu", "double f(_Complex double);"), "declare double @f(i32, i32, i32, i32)");
    assert_eq!(on(X86_64, "struct s { float x; int : 9; }; void f(struct s);"), "declare void @f(i64)");
    assert_eq!(on(X86_64, "struct s { long n; int more[]; }; void f(struct s);"), "declare void @f(i64)");
    assert_eq!(on("sparcv9-linux-gnu", "union u { double d; }; void f(union u);"), "declare void @f(i64)");
}

#[test]
fn what_has_no_plan_is_refused_by_name() {
    let source = "void __attribute__((regcall)) odd(int); struct open; void early(int, struct open); void fine(int);";
    let context = parse("i686-linux-gnu", source);
    let error = |name| context.find_function(name).unwrap().call_plan().unwrap_err();
    assert_eq!(error("odd").message(), "function `odd`: the calling convention `regcall` is not supported");
    assert_eq!(error("early").kind(), ErrorKind::Incomplete);
    assert!(error("early").message().starts_with("function `early`: argument 2: `struct open`"));
    assert!(context.va_arg_plan(context.builtin(Builtin::Void).unwrap(), Convention::C).is_err());
    assert!(target(X86_64).with_float_abi(FloatAbi::Soft).is_err());
    assert!(target(X86_64).with_vector_unit(VectorUnit::Z13).is_err());

    let lower = ["lower", "-", "--target", "i686-linux-gnu", "--format"];
    let output = attempt(abilayout().args(lower).arg("llvm"), source);
    assert!(output.status.success() && output.stdout.ends_with(b"\ndeclare void @fine(i32)\n"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("skipped function `odd`"));
    assert_eq!(attempt(abilayout().args(lower).args(["text", "--function", "odd"]), source).status.code(), Some(1));
    let json: serde_json::Value = serde_json::from_str(&run(abilayout().args(lower).arg("json"), source)).unwrap();
    assert!(json["functions"][0]["error"].as_str().unwrap().contains("regcall"));
    assert_eq!(json["functions"][2]["arguments"][0]["pieces"][0]["llvm_type"], "i32");
}

#[test]
fn floats_go_in_a_general_register_where_clang_moves_them() {
    let source = "struct __attribute__((aligned(8))) s { _Complex _Float16 a; short : 14; _Complex _Float16 b; };
        struct t { __bf16 a; unsigned long long : 0; float b; };
        union u { struct { double a, b; } pair; __float128 quad; };
        void f(struct s x), g(struct t x), h(union u x);";
    let arguments = ["lower", "-", "--format", "llvm", "--target", crate::common::X86_64, "--compiler", "clang"];
    let module = crate::common::run(crate::common::abilayout().args(arguments), source);
    assert!(module.contains("@f(i64, half)") && module.contains("@g(i64, float)"), "{module}");
    assert!(module.contains("@h(i64, double)"), "{module}");
}
