//! What the pass keeps, changes and refuses.

use std::fmt::Write;
use std::process::Command;

use abilayout::{Context, ErrorKind, RecordKind, RecordSpec, limits};

use super::{LIBRARIES, VERSIONS, naive, rewrite, try_rewrite, versioned};
use crate::common::{X86_64, parse, parse_for, run};
use crate::declarations::Declarations;
use crate::support::{clang_ir, opt};

const HEADER: &str = "
struct pair { char a; int b; };
struct big { char tag; long long words[100]; };
struct floats { float x, y; };
struct __attribute__((aligned(32))) wide { int i; };
struct empty {};
typedef _Complex float cfloat;";

const TYPES: &str = "
%struct.pair = type <{ i8, [3 x i8], i32 }>
%struct.big = type <{ i8, [7 x i8], [100 x i64] }>
%struct.floats = type <{ float, float }>
%struct.wide = type <{ i32, [28 x i8] }>
%struct.empty = type <{}>
%cfloat = type { float, float }
";

fn context(version: u32) -> Context {
    parse_for(versioned(X86_64, version), HEADER)
}

fn lowered(version: u32, naive: &str) -> String {
    rewrite(&mut context(version), &[TYPES, naive].concat())
}

fn refusal(version: u32, naive: &str) -> String {
    try_rewrite(&mut context(version), &[TYPES, naive].concat()).unwrap_err().to_string()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        match part.strip_prefix("NOT ") {
            Some(part) => assert!(!text.contains(part), "`{part}` is in\n{text}"),
            None => assert!(text.contains(part), "`{part}` is not in\n{text}"),
        }
    }
}

/// Lowers IR whose `main` returns 0 if all is well, and runs it.
fn assert_runs(naive: &str) {
    for version in VERSIONS {
        run(Command::new(format!("lli-{version}")).arg("-O0"), lowered(version, naive));
    }
}

#[test]
fn one_naive_module_gives_clangs_declarations_on_three_targets() {
    let header = [naive::TYPEDEFS, include_str!("portable.h")].concat();
    let origin = parse("armv7-unknown-linux-gnueabihf", &header);
    let (mut portable, mut uses) = (naive::definitions(&origin), header.clone());
    for function in origin.functions() {
        writeln!(portable, "declare {}", naive::head(&origin, function, function.name())).unwrap();
        writeln!(uses, "void *use_{0} = {0};", function.name()).unwrap();
    }
    for triple in ["armv7-unknown-linux-gnueabihf", "riscv32-unknown-none-elf", "wasm32-unknown-unknown"] {
        let (ours, theirs) = (rewrite(&mut parse(triple, &header), &portable), clang_ir(triple, &uses));
        let (ours, theirs) = (Declarations::new(&ours).functions, Declarations::new(&theirs).functions);
        assert_eq!(theirs.len(), origin.functions().count());
        assert_eq!(ours, theirs, "{triple}");
    }
}

#[test]
fn a_layout_that_differs_is_refused_by_name() {
    let header = "struct span { char *start; char *end; }; struct size { long n; }; struct bits { int a : 3; int b; };
        struct outer { struct size inner[2]; }; struct mixed { char c; double d; };";
    let x86 = parse(X86_64, header);
    let layout = format!("target datalayout = \"{}\"\n", x86.target().data_layout());
    let attempt = |triple, start: &str, tag| {
        let naive = format!("{start}{}define void @f() {{ alloca %struct.{tag} ret void }}", naive::definitions(&x86));
        try_rewrite(&mut parse(triple, header), &naive).map_err(|error| error.to_string())
    };
    for (triple, start, tag, culprit) in [
        ("riscv32-unknown-none-elf", "", "size", "size"),
        ("riscv32-unknown-none-elf", "", "outer", "size"),
        ("i686-unknown-linux-gnu", "", "mixed", "mixed"),
        ("riscv32-unknown-none-elf", &layout, "span", "span"),
        ("s390x-unknown-linux-gnu", &layout, "bits", "bits"),
        ("s390x-unknown-linux-gnu", "target triple = \"x86_64-linux-gnu\"", "bits", "bits"),
    ] {
        let name = format!("`%struct.{culprit}` does not have the layout of `struct {culprit}` on {triple}");
        assert_has(&attempt(triple, start, tag).unwrap_err(), &["function `f`", &name]);
    }
    assert_has(&attempt("riscv32-unknown-none-elf", "", "span").unwrap(), &["alloca %struct.span"]);
    assert_has(&attempt("s390x-unknown-linux-gnu", &layout, "mixed").unwrap(), &["s390x-unknown-linux-gnu", "E-m:e"]);
}

#[test]
fn a_bit_field_that_the_modules_own_target_puts_elsewhere_is_refused() {
    // In the last two, the module's LLVM type has the target's size, and covers its bit-fields.
    let header = "struct same { unsigned a : 3, : 2, b : 9; char c[3]; struct { int i; }; };
        struct __attribute__((ms_struct)) asked { short a : 3; char b : 3; int c; };
        struct unit { short a : 3; char b : 3; int c; };
        struct __attribute__((aligned(8))) straddles { long long a : 40, b : 30, c : 30; };";
    let attempt = |from: &str, to, tag| {
        let types = naive::definitions(&parse(from, header));
        let naive = format!("target triple = \"{from}\"\n{types}declare void @f(%struct.{tag})");
        try_rewrite(&mut parse(to, header), &naive).map(drop).map_err(|error| error.to_string())
    };
    let (mingw, arm, i686) = ("x86_64-pc-windows-gnu", "armv7-unknown-linux-gnueabihf", "i686-unknown-linux-gnu");
    assert_eq!([attempt(arm, i686, "same"), attempt(X86_64, mingw, "asked")], [Ok(()), Ok(())]);
    assert_has(
        &attempt(X86_64, mingw, "unit").unwrap_err(),
        &["`struct unit`", "`b` is at bit 16 there, and at bit 3"],
    );
    assert_has(&attempt(arm, i686, "straddles").unwrap_err(), &["`b` is at bit 40 there, and at bit 64"]);
}

#[test]
fn a_member_of_a_union_that_the_modules_own_target_puts_elsewhere_is_refused() {
    let (mingw, i686) = ("x86_64-pc-windows-gnu", "i686-unknown-linux-gnu");
    for (from, to, member, is_portable) in [
        (X86_64, mingw, "struct { int a; uint64_t n; void *p; size_t s; } parts[1]; enum { A } e; int b : 3", true),
        (mingw, X86_64, "int64_t n; _Complex float c; struct { int a; char rest[]; }", true),
        (X86_64, mingw, "long n", false),
        (mingw, X86_64, "struct { struct { wchar_t n; } inner[2]; }", false),
        (X86_64, i686, "void *n", false),
        (X86_64, i686, "struct { int a; double n; } pair", false),
    ] {
        let header = format!("union u {{ _Alignas(8) long long all[4]; {member}; }};");
        let naive = format!("target triple = \"{from}\" %union.u = type <{{ [4 x i64] }}> declare void @f(%union.u)");
        match try_rewrite(&mut parse(to, &header), &naive) {
            Ok(_) => assert!(is_portable, "{member}"),
            Err(error) => {
                assert!(!is_portable && error.message().contains("`n` has another place"), "{member}: {error}")
            }
        }
    }
}

#[test]
fn a_struct_must_keep_every_byte_of_its_records_data() {
    let header = "union u { long double x; char c[16]; }; struct s { char a; int : 0, b : 20, c : 12; }; struct t { _Alignas(8) int a; };";
    let attempt = |name: &str, body: &str| {
        try_rewrite(&mut parse(X86_64, header), &format!("%{name} = type {body}\ndeclare void @f(%{name})")).is_ok()
    };
    assert!(attempt("union.u", "<{ [2 x i64] }>") && attempt("struct.s", "<{ i8, [3 x i8], i8, i8, i16 }>"));
    assert!(attempt("struct.t", "{ i32, [4 x i8] }") && !attempt("struct.t", "{ i32, i32 }"));
    assert!(!attempt("union.u", "{ x86_fp80 }") && !attempt("union.u", "<{ i64 }>"));
    assert!(!attempt("struct.s", "<{ i8, float, [3 x i8] }>") && !attempt("struct.s", "<{ i8, i32, [3 x i8] }>"));
    assert!(attempt("struct.s", "{ i8, i32 }"));
}

#[test]
fn integers_get_the_targets_extensions() {
    let c = "unsigned f(signed char, unsigned short, int, unsigned, _Bool, long long); void *use = f;";
    let naive = "declare zeroext i32 @f(i8 signext, i16 zeroext, i32, i32 zeroext, i1, i64 signext)";
    // An `int` is no `i32` on the 16-bit targets.
    for triple in
        abilayout::Target::PRINCIPAL.iter().filter(|triple| crate::common::target(triple).pointer_size().0 > 2)
    {
        let (ours, theirs) = (rewrite(&mut parse(triple, ""), naive), clang_ir(triple, c));
        assert_eq!(Declarations::new(&ours).functions, Declarations::new(&theirs).functions, "{triple}");
    }
}

#[test]
fn a_function_keeps_all_that_it_had() {
    let naive = r#"
        $group = comdat any
        @table = global ptr @"a b"
        @alias = alias void (), ptr @"a b"
        @label = global ptr blockaddress(@"a b", %next)
        declare i32 @personality(...)
        declare extern_weak %struct.pair @weak(%struct.empty, ptr addrspace(1) nonnull)
        declare dso_local %struct.big @pure(i64 noundef) memory(none) speculatable allocsize(0)
        declare dllimport void @imported(%struct.pair)
        define linkonce_odr protected %struct.big @"a b"(%struct.floats noundef "mine" %point, ptr noalias nonnull %p)
                unnamed_addr noinline "key"="value" section "code" comdat($group) align 64 gc "shadow-stack"
                personality ptr @personality !note !0 {
            br label %next
        next:
            %result = call %struct.big @pure(i64 1) nounwind, !note !0
            ret %struct.big %result
        }
        !0 = !{!"kept"}"#;
    for version in LIBRARIES {
        assert_has(
            &lowered(version, naive),
            &[
                r#"define linkonce_odr protected void @"a b"(ptr sret(%struct.big) align 8 %0, <2 x float> "mine" %point.abi0, ptr noalias nonnull %p) unnamed_addr #"#,
                r#"section "code" comdat($group) align 64 gc "shadow-stack" personality ptr @personality !note !0 {"#,
                r#"{ noinline "abilayout-lowered"="x86_64-unknown-linux-gnu" "key"="value" }"#,
                r#"@table = global ptr @"a b""#,
                r#"alias void (), ptr @"a b""#,
                r#"blockaddress(@"a b", %next)"#,
                "declare extern_weak i64 @weak(ptr addrspace(1) nonnull)",
                "declare dso_local void @pure(ptr sret(%struct.big) align 8, i64 noundef)",
                "allocsize(1) memory(argmem: readwrite)",
                "NOT speculatable",
                "declare dllimport void @imported(i64)",
                "{ nounwind \"abilayout",
                ", !note !0\n",
            ],
        );
    }
}

#[test]
fn debug_information_stays() {
    let naive = r#"
        declare void @llvm.dbg.value(metadata, metadata, metadata)
        declare void @llvm.dbg.declare(metadata, metadata, metadata)
        define %struct.pair @f(%struct.pair %a, ptr %list) !dbg !3 {
            call void @llvm.dbg.value(metadata %struct.pair %a, metadata !5, metadata !DIExpression()), !dbg !6
            %slot = alloca %struct.pair
            %more = va_arg ptr %list, %struct.pair, !dbg !7
            call void @llvm.dbg.declare(metadata ptr %slot, metadata !9, metadata !DIExpression()), !dbg !6
            %r = call %struct.pair @f(%struct.pair %more, ptr %slot), !dbg !8
            ret %struct.pair %r, !dbg !7
        }
        !llvm.dbg.cu = !{!0}
        !llvm.module.flags = !{!2}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
        !1 = !DIFile(filename: "f.c", directory: "")
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        !3 = distinct !DISubprogram(name: "f", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
        !4 = !DISubroutineType(types: !{})
        !5 = !DILocalVariable(name: "a", scope: !3)
        !6 = !DILocation(line: 6, scope: !3)
        !7 = !DILocation(line: 7, scope: !3)
        !8 = !DILocation(line: 8, scope: !3)
        !9 = !DILocalVariable(name: "slot", scope: !3)"#;
    for version in LIBRARIES {
        let text = lowered(version, naive);
        let find =
            |part: &str| text.lines().position(|line| line.contains(part)).unwrap_or_else(|| panic!("{part}\n{text}"));
        let lines: Vec<_> = text.lines().collect();
        let source_line =
            |at: usize| lines[find(&format!("!{} = ", lines[at].trim_end_matches(" {").rsplit('!').next().unwrap()))];
        assert_has(source_line(find("define i64 @f")), &["DISubprogram(name: \"f\""]);
        for (instruction, line) in
            [("call i64 @f", "line: 8"), ("ret i64", "line: 7"), ("call void @abilayout", "line: 7")]
        {
            assert_has(source_line(find(instruction)), &[line]);
        }
        assert!(
            find("%a = insertvalue") < find("%struct.pair %a,") && find("%struct.pair %a,") < find("%slot = alloca")
        );
        assert!(
            find("call void @abilayout") < find("ptr %slot, ") && find("ptr %slot, ") < find("call i64 @f"),
            "{text}"
        );
    }
}

#[test]
fn calls_keep_their_flags_where_they_still_hold() {
    let naive = r#"
        define float @f(ptr %callee, %struct.pair %pair, %struct.big %big) {
            %small = tail call nnan float %callee(%struct.pair %pair) [ "deopt"(i32 7) ], !fpmath !0
            %large = tail call float %callee(%struct.big %big)
            %never = notail call float %callee(%struct.pair %pair)
            ret float %small
        }
        !0 = !{float 2.5}"#;
    for version in [19, 22] {
        let parts = ["%small = tail call nnan float %callee(i64 ", r#"[ "deopt"(i32 7) ], !fpmath"#, "%never = notail"];
        assert_has(&lowered(version, naive), &[&parts[..], &["%large = call float %callee(ptr byval"]].concat());
    }
    assert_has(&refusal(16, naive), &["function `f`: an indirect call", "operand bundles"]);
}

#[test]
fn invokes_hand_their_results_to_phis() {
    assert_runs(
        "declare i32 @__gcc_personality_v0(...)
        define %struct.floats @step(%struct.floats %in) {
            %x = extractvalue %struct.floats %in, 0
            %next = fadd float %x, 1.0
            %out = insertvalue %struct.floats %in, float %next, 0
            ret %struct.floats %out
        }
        define i32 @main() personality ptr @__gcc_personality_v0 {
        entry:
            br label %again
        again:
            %value = phi %struct.floats [ <{ float 0.0, float 9.0 }>, %entry ], [ %stepped, %go ]
            %x = extractvalue %struct.floats %value, 0
            %is_done = fcmp oeq float %x, 5.0
            br i1 %is_done, label %done, label %go
        go:
            %stepped = invoke %struct.floats @step(%struct.floats %value) to label %again unwind label %failed
        failed:
            %code = phi i32 [ 2, %go ]
            landingpad { ptr, i32 } cleanup
            ret i32 %code
        done:
            %y = extractvalue %struct.floats %value, 1
            %is_wrong = fcmp one float %y, 9.0
            %status = zext i1 %is_wrong to i32
            ret i32 %status
        }",
    );
}

#[test]
fn an_invoke_may_return_to_its_own_block() {
    let naive = "declare %struct.pair @step(%struct.pair)
        define void @f() personality ptr null {
        entry:
            br label %again
        again:
            %value = phi %struct.pair [ zeroinitializer, %entry ], [ %next, %again ]
            %next = invoke %struct.pair @step(%struct.pair %value) to label %again unwind label %failed
        failed:
            landingpad { ptr, i32 } cleanup
            ret void
        }";
    LIBRARIES.into_iter().for_each(|version| assert_has(&lowered(version, naive), &["[ %next, %returned ]"]));
}

#[test]
fn poison_in_one_field_spares_those_in_the_same_register() {
    let naive = "declare void @take(%struct.pair)
        define %struct.pair @f(i32 %any) {
            %poison = shl i32 %any, 33
            %half = insertvalue %struct.pair poison, i8 7, 0
            %whole = insertvalue %struct.pair %half, i32 %poison, 2
            call void @take(%struct.pair %whole)
            ret %struct.pair %whole
        }";
    assert_has(&opt("default<O2>", &lowered(22, naive)), &["@take(i64 7)", "ret i64 7"]);
}

#[test]
fn sixteen_bit_floats_are_moved_without_conversion() {
    let naive = "%struct.s = type <{ half, bfloat, <2 x half> }>
        define %struct.s @f(ptr %p, %struct.s %new) {
            %old = load %struct.s, ptr %p, align 4
            store %struct.s %new, ptr %p, align 4
            ret %struct.s %old
        }";
    let header = "struct s { _Float16 a; __bf16 b; _Float16 __attribute__((vector_size(4))) c; };";
    let lowered = rewrite(&mut parse("riscv64-unknown-linux-gnu", header), naive);
    assert_has(&run(Command::new("llc-22").arg("-O0"), lowered), &["f:", "NOT call"]);
}

#[test]
fn indirect_and_variadic_calls_meet_their_definitions() {
    assert_runs(
        "@table = constant [2 x ptr] [ptr null, ptr @last]
        @origin = constant %struct.floats <{ float 1.0, float 2.0 }>
        @other_name = alias %struct.floats (i1, ...), ptr @last
        declare void @llvm.va_start(ptr)
        define internal %struct.floats @last(i1 %wants_first, ...) {
            %list = alloca [4 x i64]
            call void @llvm.va_start(ptr %list)
            %first = va_arg ptr %list, %struct.floats
            va_arg ptr %list, %struct.big
            %second = va_arg ptr %list, %struct.floats
            %chosen = select i1 %wants_first, %struct.floats %first, %struct.floats %second
            ret %struct.floats %chosen
        }
        define i32 @main() {
            %callee = load ptr, ptr getelementptr (ptr, ptr @table, i32 1)
            %in = load %struct.floats, ptr @origin
            %a = call %struct.floats (i1, ...) %callee(i1 0, %struct.floats poison, %struct.big undef, %struct.floats %in)
            %b = call %struct.floats (i1, ...) @other_name(i1 1, %struct.floats %a, %struct.big undef, %struct.floats undef)
            %y = extractvalue %struct.floats %b, 1
            %is_wrong = fcmp une float %y, 2.0
            %status = zext i1 %is_wrong to i32
            ret i32 %status
        }",
    );
}

#[test]
fn loads_and_stores_become_scalars_that_skip_padding() {
    let naive = "define void @f(ptr %to, ptr %from) {
        %both = load [2 x %struct.pair], ptr %from, align 8, !nontemporal !0
        store [2 x %struct.pair] %both, ptr %to, align 2
        %kept = load volatile %struct.pair, ptr %from, align 4
        store volatile %struct.pair %kept, ptr %to, align 4
        %own = load { i8, i32 }, ptr %from
        store { i8, i32 } %own, ptr %to
        %complex = load { double, double }, ptr %from, align 8
        store { double, double } %complex, ptr %to, align 8
        ret void
    }
    !0 = !{i32 1}";
    for version in LIBRARIES {
        let text = lowered(version, naive);
        let accesses = text.lines().filter(|line| line.contains("load ") || line.contains("store "));
        let shape = |line: &str| {
            let is_name =
                |word: &&str| word.starts_with('%') && !word.starts_with("%struct") || ["=", "ptr"].contains(word);
            line.split([' ', ',']).filter(|word| !word.is_empty() && !is_name(word)).collect::<Vec<_>>().join(" ")
        };
        let pair = |kind| format!("load i8 align 8 !nontemporal !0; load i32 align {kind} !nontemporal !0; ");
        let expected = pair(4).repeat(2)
            + &"store i8 align 2; store i32 align 2; ".repeat(2)
            + "load volatile %struct.pair align 4; store volatile %struct.pair align 4; "
            + "load { i8 i32 } align 4; store { i8 i32 } align 4; "
            + &"load double align 8; ".repeat(2)
            + &"store double align 8; ".repeat(2);
        assert_eq!(accesses.map(|line| shape(line) + "; ").collect::<String>(), expected);
    }
}

#[test]
fn large_values_are_copied_as_memory_and_stay_values() {
    let naive = "
        @a = global %struct.big zeroinitializer
        @b = global %struct.big zeroinitializer
        define %struct.big @mark(%struct.big %in, i64 %word) {
            %out = insertvalue %struct.big %in, i64 %word, 2, 99
            ret %struct.big %out
        }
        define i32 @main() {
            %one = call %struct.big @mark(%struct.big zeroinitializer, i64 1)
            store %struct.big %one, ptr @a
            %old = load %struct.big, ptr @a
            %two = call %struct.big @mark(%struct.big %old, i64 20)
            store %struct.big %two, ptr @a
            store %struct.big %old, ptr @b
            %new = load %struct.big, ptr @a
            store %struct.big zeroinitializer, ptr @a
            %copy = load %struct.big, ptr @b
            %words = extractvalue %struct.big %copy, 2
            %x = extractvalue [100 x i64] %words, 99
            %y = extractvalue %struct.big %new, 2, 99
            %z = extractvalue %struct.big %old, 2, 99
            %xy = add i64 %x, %y
            %sum = add i64 %xy, %z
            %is_wrong = icmp ne i64 %sum, 22
            %status = zext i1 %is_wrong to i32
            ret i32 %status
        }";
    assert_has(
        &lowered(22, naive),
        &["NOT load %struct", "NOT store %struct", "NOT load [", "NOT insertvalue", "memset"],
    );
    assert_runs(naive);
}

#[test]
fn objects_get_their_real_alignment() {
    let naive = "@one = global %struct.pair zeroinitializer
        @many = external global [3 x %struct.wide]
        @more = global %struct.pair zeroinitializer, align 64
        @own = global { i64, %struct.pair } zeroinitializer
        @exported = global [4 x i32] zeroinitializer, align 4
        @hidden = internal global [5 x i32] zeroinitializer, align 4
        @listed = global [6 x i32] zeroinitializer, section \"items\", align 4
        @foreign = external global [7 x i32], align 4
        define void @f() { %slot = alloca [2 x %struct.wide], align 1 ret void }";
    for version in LIBRARIES {
        assert_has(
            &lowered(version, naive),
            &[
                "@one = global %struct.pair zeroinitializer, align 4",
                "[3 x %struct.wide], align 32",
                "zeroinitializer, align 64",
                "%struct.pair } zeroinitializer, align 8",
                "[4 x i32] zeroinitializer, align 16",
                "[5 x i32] zeroinitializer, align 4",
                "\"items\", align 4",
                "[7 x i32], align 4",
                "alloca [2 x %struct.wide], align 32",
            ],
        );
    }
}

#[test]
fn complex_values_are_told_from_structs() {
    let naive = "declare %cfloat @named() declare { float, float } @literal() declare %struct.floats @record()";
    let text = rewrite(&mut parse("i686-unknown-linux-gnu", HEADER), &[TYPES, naive].concat());
    assert_has(&text, &["i64 @named()", "i64 @literal()", "void @record(ptr sret(%struct.floats)"]);
}

#[test]
fn a_second_run_changes_nothing_on_any_target() {
    let naive = "%cfloat = type { float, float } define %cfloat @f(%cfloat %z) { %r = call %cfloat @f(%cfloat %z) ret %cfloat %r }";
    abilayout::Target::PRINCIPAL.iter().for_each(|triple| drop(rewrite(&mut parse(triple, HEADER), naive)));
}

#[test]
fn what_is_not_for_c_is_left_alone() {
    let naive = r#"declare fastcc { i8, i8 } @own(%struct.pair, i8)
        declare void @by_hand(ptr sret(i32), <2 x float>, i8)
        declare <2 x float> @marked(<2 x float>) "abilayout-lowered"
        declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8)
        define void @f() {
            call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 1, i8 2)
            call { i32, i32 } asm "", "=r,=r"()
            call <2 x float> @marked(<2 x float> zeroinitializer)
            ret void
        }"#;
    for version in LIBRARIES {
        assert_has(
            &lowered(version, naive),
            &[
                "fastcc { i8, i8 } @own(%struct.pair, i8)\n",
                "@by_hand(ptr sret(i32), <2 x float>, i8)\n",
                "call <2 x float> @marked(<2 x float>",
                "call { i32, i32 } asm",
            ],
        );
    }
}

#[test]
fn what_cannot_be_lowered_is_refused_with_its_function() {
    // The first function shows that nothing was done before the fault was found.
    let first = "define %struct.pair @first(%struct.pair %a) { ret %struct.pair %a }\n";
    let cases = [
        ("declare void @f(i32, [2 x i32])", "function `f`: argument 2: `[2 x i32]` is not a record"),
        ("%struct.other = type { i8 } declare void @f({ i32, %struct.other })", "`%struct.other` is not a record"),
        ("declare void @f(<{ i8, [3 x i8], i32 }>)", "may stand for `struct pair`"),
        ("declare void @f({ ptr addrspace(270) })", "does not have the size of C's pointers"),
        ("declare void @f({ [100000 x i1] })", "describe it as a record"),
        ("%struct.other = type { i8 } declare %struct.other @f()", "function `f`: the result: `%struct.other` is not"),
        ("declare void @f(i16)", "function `f`: argument 1: `i16` needs `signext` or `zeroext`"),
        ("declare void @f(ptr byval(i32), %struct.pair)", "function `f`: `%struct.pair` cannot be lowered"),
        ("declare x86_regcallcc void @f(%struct.pair)", "the calling convention `cc 92`"),
        ("declare void @f(ppc_fp128)", "function `f`: argument 1: C has no type for `ppc_fp128`"),
        ("define void @f(ptr %p) { va_arg ptr %p, [2 x i8] ret void }", "function `f`: `va_arg`: `[2 x i8]`"),
        ("define void @f(%struct.pair) prefix i32 1 { ret void }", "function `f`: its `prefix` would be lost"),
        ("define void @f(%struct.pair) naked { unreachable }", "function `f`: it is `naked`"),
        ("declare void @f(%struct.pair) addrspace(1)", "function `f`: LLVM-C cannot keep its address space"),
        (r#"declare void @f() "abilayout-lowered"="wasm32""#, "function `f`: it has been lowered for wasm32"),
        ("define i8 @f() { %a = add i8 %a, 1 ret i8 %a }", "the module is not valid IR"),
        (
            "define %struct.pair @f(%struct.pair %a) { %r = musttail call %struct.pair @first(%struct.pair %a) ret %struct.pair %r }",
            "function `f`: a call of function `first`: it is `musttail`",
        ),
    ];
    for version in LIBRARIES {
        cases.iter().for_each(|(naive, message)| assert_has(&refusal(version, &[first, naive].concat()), &[message]));
    }
    let typed = "declare !type !0 !type !1 void @f(%struct.pair) !0 = !{i64 0, !\"a\"} !1 = !{i64 0, !\"b\"}";
    assert_has(&refusal(19, typed), &["function `f`", "`!type`"]);
    assert_has(&lowered(22, typed), &["declare !type !0 !type !1 void @f(i64)"]);
}

#[test]
fn a_class_that_cannot_be_copied_is_refused() {
    let (mut context, mut spec) = (parse(X86_64, ""), RecordSpec::default());
    spec.by_address = true;
    let class = context.declare_record(RecordKind::Struct, Some("class")).unwrap();
    context.define_record(class, &spec, &[]).unwrap();
    let naive = naive::definitions(&context) + "declare %struct.class @f()";
    assert_eq!(try_rewrite(&mut context, &naive).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn records_nested_to_the_limit_need_little_stack() {
    let last = limits::TYPE_DEPTH - 2;
    let mut context = parse(X86_64, &super::nested_records(last));
    let naive = naive::definitions(&context) + &format!("declare %struct.s{last} @f(%struct.s{last})");
    let on_small_stack = move || {
        let mut module = abilayout::llvm::NativeModule::parse(super::llvm(22), naive.as_bytes(), "deep.ll").unwrap();
        let pass = std::thread::Builder::new().stack_size(256 << 10);
        // LLVM's own parser and printer are not under test.
        let raw = module.module_ref().as_raw() as usize;
        let lower = || unsafe {
            super::llvm(22).rewrite(&mut context, abilayout::llvm::ModuleRef::from_raw(raw as _).unwrap())
        };
        std::thread::scope(|scope| pass.spawn_scoped(scope, lower).unwrap().join().unwrap()).unwrap();
        module.rewrite(&mut context).unwrap();
        module.to_string()
    };
    let text = std::thread::Builder::new().stack_size(64 << 20).spawn(on_small_stack).unwrap().join().unwrap();
    assert_has(&text, &["declare i64 @f(i64)"]);
}
