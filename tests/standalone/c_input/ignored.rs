//! Text that changes an answer is followed or refused, and never passed over.

use abilayout::{Compiler, Context, Target};

use crate::common::{X86_64, abilayout, attempt, parse, parse_for, run, target};

fn gcc(triple: &str) -> Target {
    target(triple).with_compiler(Compiler::Gcc).unwrap()
}

fn refusal(target: Target, source: &str, file: &str) -> String {
    let result = Context::new(target).parse_c(source, file);
    result.err().unwrap_or_else(|| panic!("{file}: this is accepted: {source}")).message().to_owned()
}

#[test]
fn what_is_not_known_is_an_error() {
    for (source, words) in [
        ("struct __attribute__((pakced)) s { int a; };", "`pakced` is not known"),
        ("struct s { int a __attribute__((novel(1))); } f(void);", "`novel` is not known"),
        ("enum e { A } __attribute__((novel)) f(void);", "`novel` is not known"),
        ("typedef int t [[gnu::novel]];", "`novel` is not known"),
        ("__attribute__((novel)) int f(void), a;", "`novel` is not known"),
        ("__declspec(novel) struct s;", "`novel` is not known"),
        ("typedef char t __attribute__((hardbool));", "`hardbool` is not supported"),
        ("struct s { __declspec(property(get = f)) int a; };", "`property` is not supported"),
        ("#pragma data_alignment = 8", "`#pragma data_alignment` is not known"),
        ("_Pragma(\"GCC repack\")", "`#pragma GCC repack` is not known"),
        ("#pragma STRUCT_ALIGN(s, 8)", "`#pragma STRUCT_ALIGN` is not known"),
        ("#pragma enumsalwaysint on", "is not known"),
        ("#pragma bit_order left", "is not known"),
        ("#pragma option bit-fields=reversed", "is not known"),
        ("#pragma endian big", "is not known"),
        ("#pragma scalar_storage_order big-endian", "not supported"),
        ("#pragma clang attribute push(__attribute__((ms_struct)), apply_to = record)", "with `ms_struct`"),
        ("#pragma clang attribute a.push([[gnu::returns_twice]], apply_to = function)", "with `returns_twice`"),
    ] {
        let message = refusal(target(X86_64), source, "test.h");
        assert!(message.contains(words), "{source}: {message}");
    }
    let harmless = "#pragma region A\n#pragma STDC FP_CONTRACT ON\n#pragma warning(disable: 4200)\n#pragma mark don't\n\
        #pragma clang attribute push(__attribute__((annotate(\"packed\"))), apply_to = any(record, function))\n\
        struct [[tool::novel]] s { int a __attribute__((guarded_by(lock))); };\n#pragma clang attribute pop\n\
        static void f(void) {\n#pragma HLS pipeline\n}";
    assert!(parse(X86_64, harmless).warnings().is_empty());
}

#[test]
fn what_changes_nothing_for_the_compilers_is_read() {
    let pragmas = "anon_unions|push|pop|language=extended|system_include|inline=forced|location=\"aligned\"|diag_push|\
        CODE_SECTION(pack_frame, \".ram\")|CHECK_MISRA(\"-6.4\")|MARK: - Enums|warn -8027|nv_exec_check_disable|GCC novel|\
        NOINLINE(send_packet)";
    for pragma in pragmas.split('|') {
        let context = parse(X86_64, &format!("#pragma {pragma}\nstruct s {{ int a; }};"));
        assert!(matches!(context.warnings(), [only] if only.message().contains("which ignores it")), "{pragma}");
    }
    let source = "#pragma GCC pch_preprocess \"a.gch\"
        typedef struct o *__attribute__((NSObject)) ref; int f(int) __attribute__((__const));";
    let context = parse(X86_64, source);
    assert!(context.warnings().is_empty() && context.find_function("f").unwrap().call_plan().is_ok());
}

#[test]
fn an_attribute_of_a_declaration_counts_wherever_it_stands() {
    let source = "void no1(char *const __attribute__((pass_object_size(0))) p, int n);
        void no2(char *__attribute__((pass_dynamic_object_size(1))) const p);
        void no3(__attribute__((pass_object_size(0))) char *const p), no4(char *const p [[clang::pass_object_size(0)]]);
        void no5(char (*const __attribute__((pass_object_size(0))) p)[2]);
        void (*__attribute__((overloadable)) no6(int))(void);
        void f(void (*)(char *const __attribute__((pass_object_size(0))) p));";
    assert_refused_plans(target(X86_64), source);
}

#[test]
fn gccs_options_that_change_types_are_errors() {
    let vector = |size| format!("typedef int v __attribute__((vector_size({size})));");
    for (triple, source) in [
        (X86_64, "#pragma GCC optimize(\"pack-struct\")".to_owned()),
        (X86_64, "#pragma GCC optimize \"O2,-fshort-\" \"enums\"".to_owned()),
        (X86_64, r#"_Pragma("GCC optimize(3, \"single-precision-constant\")")"#.to_owned()),
        (X86_64, vector(32) + "\n#pragma GCC target(\"avx\")\nchar a[_Alignof(v)];"),
        ("i686-linux-gnu", vector(8) + "\n#pragma GCC target(\"sse2\")\nstruct s { char c; v a; };"),
        ("s390x-linux-gnu", "#pragma GCC target(\"arch=z13\")\n".to_owned() + &vector(16)),
    ] {
        assert!(refusal(gcc(triple), &source, "test.h").contains("`#pragma GCC "), "{source}");
        parse(triple, &source);
    }
}

/// Each function that is named `no...` has no plan, and each other has one, also when it comes back from JSON.
fn assert_refused_plans(target: Target, source: &str) {
    let vectors = "typedef float v4 __attribute__((vector_size(16))), v8 __attribute__((vector_size(32)));\n";
    let (context, mut again) = (parse_for(target.clone(), &[vectors, source].concat()), Context::new(target));
    let mut json = Vec::new();
    context.write_json(&mut json).unwrap();
    again.parse_json(str::from_utf8(&json).unwrap(), "test.json").unwrap();
    for function in context.functions().chain(again.functions()) {
        assert_eq!(function.call_plan().is_err(), function.name().starts_with("no"), "{}: {source}", function.name());
    }
}

#[test]
fn options_refuse_only_the_plans_that_they_could_change() {
    let attributes = r#"
        __attribute__((target("avx"))) v8 no1(v8);
        struct wide { v8 a[1]; }; void no2(struct wide) __attribute__((__target__("popcnt,arch=haswell")));
        struct later; [[gnu::target("avx2")]] void no3(struct later);
        v8 no4(void); __attribute__((target("fma"))) v8 no4(void);
        __attribute__((target("general-regs-only"))) void no5(double);
        __attribute__((target("avx"))) v4 f1(v4, v8 *, double);
        __attribute__((target("popcnt,sse4.2"), optimize("O3"))) v8 f2(v8);
        __attribute__((novel)) int no6(void), no7(void); int f3(void);"#;
    assert_refused_plans(target(X86_64), attributes);
    assert_refused_plans(gcc(X86_64), attributes);
    let avx = target(X86_64).with_vector_unit(abilayout::VectorUnit::Avx).unwrap();
    assert_refused_plans(avx, r#"[[gnu::target("avx2")]] v8 f(v8); [[gnu::target("no-avx")]] v8 no(v8);"#);
    let pragmas = "#pragma GCC push_options\n#pragma GCC target(\"avx\")\nv8 no(v8); v4 f(v4);\n#pragma GCC pop_options\nv8 g(v8);";
    assert_refused_plans(gcc(X86_64), pragmas);
    let pushed = r#"_Pragma("clang attribute push(__attribute__((target(\"avx\"))), apply_to = function)")
        v8 no(v8); v4 f(v4); _Pragma("clang attribute pop") v8 g(v8);"#;
    assert_refused_plans(target(X86_64), pushed);
    let results = r#"struct p { int a, b; };
        __attribute__((optimize("reg-struct-return"))) struct p no1(void), *f(struct p);
        __attribute__((target("sse2"))) void no2(v4);
        #pragma GCC optimize("-freg-struct-return")
        struct p no3(void); int g(void);"#;
    assert_refused_plans(gcc("i686-linux-gnu"), results);
}

#[test]
fn one_convention_does_not_hide_another() {
    use abilayout::Convention::*;
    let source = "int __attribute__((sseregparm, stdcall)) no1(int); __attribute__((sseregparm)) int __cdecl no2(int);
        int __stdcall no3(int); int __attribute__((sseregparm)) __stdcall no3(int);
        typedef int __attribute__((sseregparm)) t(int); t __stdcall no4;
        int __attribute__((regparm(2), fastcall)) no5(int); int __attribute__((regparm(4))) no6(int);";
    assert_refused_plans(target("i686-linux-gnu"), source);
    for (triple, source, convention) in [
        (X86_64, "int __attribute__((ms_abi)) __stdcall f(int);", Microsoft),
        ("i686-linux-gnu", "int __attribute__((regparm(3), stdcall)) f(int);", StdcallRegparm(3)),
        ("i686-linux-gnu", "__attribute__((regparm(2))) int __cdecl f(int);", Regparm(2)),
        ("i686-linux-gnu", "typedef int __attribute__((regparm(1))) t(int); t __stdcall f;", StdcallRegparm(1)),
    ] {
        assert_eq!(parse(triple, source).find_function("f").unwrap().signature().convention, convention);
    }
}

#[test]
fn a_macro_that_pasted_text_does_not_define_is_an_error() {
    for (source, name) in [
        ("struct s { char a; int b; } __packed;", "__packed"),
        ("struct s { char a; int b; } PACKED;", "PACKED"),
        ("struct s { char a; } ____cacheline_aligned_in_smp;", "____cacheline_aligned_in_smp"),
        ("struct s { char a; } ALIGN_AS(long);", "ALIGN_AS"),
        ("enum e { A } PACK_STRUCT_STRUCT;", "PACK_STRUCT_STRUCT"),
        ("typedef struct QEMU_PACKED { char a; int b; } t;", "QEMU_PACKED"),
        ("struct s { struct { char a; int b; } __packed; };", "__packed"),
        ("typedef struct { char a; int b; } __PACKED t;", "__PACKED"),
        ("struct s { int a ALIGNED(8); };", "ALIGNED"),
        ("struct s { char a; int b; } attribute_packed;", "attribute_packed"),
        ("struct s { char a; int b; } packed;", "packed"),
        ("struct s { char a; int b; } gcc_packed;", "gcc_packed"),
        ("struct s { char a; int b; } AttrPacked;", "AttrPacked"),
        ("struct s { char a; int b; } Packed;", "Packed"),
        ("struct s { char a; int b; } CACHE_LINE;", "CACHE_LINE"),
        ("struct s { char a; int b; } NOPAD;", "NOPAD"),
        ("typedef struct s { char a; int b; } __packed;", "__packed"),
        ("static struct s { char a; int b; } __packed;", "__packed"),
        ("struct s { union { char a; } ____cacheline_aligned_in_smp; };", "____cacheline_aligned_in_smp"),
        ("struct s { char c; struct PACKED { char a; int b; }; };", "PACKED"),
        ("typedef struct DECLSPEC_CACHEALIGN { char a; } s;", "DECLSPEC_CACHEALIGN"),
        ("typedef struct __packed { char a; int b; } packed_t;", "__packed"),
    ] {
        let message = refusal(target(X86_64), source, "test.h");
        assert!(message.contains(&format!("`{name}`")) && message.contains("the text does not define"), "{message}");
    }
}

#[test]
fn names_that_c_needs_are_not_taken_for_macros() {
    for source in [
        "struct { int a; } packed; struct { int b; } CONFIG; extern struct t { int c; } PACKED;",
        "struct _SERVICE_PACK { long __align; union { int d; } ALIGNMENT; };",
        "enum ALIGN { L, R }; struct PACKED { int a; }; typedef enum PACK { A } mode;",
        "typedef struct _RGB_PACKED { char r; } RGB_PACKED; typedef struct yuv { char y; } YUV_PACKED;",
        "typedef struct tagRGB_PACKED { char r; } RgbPacked, *PRGB; typedef struct { char r; } PACKED;",
        "typedef struct NODE_PACKED { struct NODE_PACKED *next; } node;",
        "typedef union { char c[4]; struct { int a; } __align; } T;",
        "struct s { union { int a; } PACK; struct { int b; } packed, __packed; struct { int c; } *IS_ALIGNED; };",
        "struct foo { int a; } *__foo_head; struct bar { int a; } __bar[3]; struct baz { int a; } __instance;",
        "struct a { int a; } *PACKED; struct b { int a; } packed = {1}; struct c { int a; } packed_data;",
        "# 1 \"made.c\"\nstruct s { char a; int b; } __packed;",
    ] {
        parse(X86_64, source);
    }
}

#[test]
fn cpp_is_not_read_as_c() {
    let source = "struct E {}; struct X { struct E e; int i; };";
    for file in ["a.hpp", "dir.h/a.cc", "a.CPP", "a.C", "a.ii"] {
        assert!(refusal(target(X86_64), source, file).contains("is C++, and only C is read: compile it with `-g`"));
    }
    assert!(refusal(target(X86_64), "# 1 \"a.hh\" 1\n", "test.i").contains("a.hh is C++"));
    Context::new(target(X86_64)).parse_c("struct s { int a; };", "dir.cc/DOS.H").unwrap();
}

#[test]
fn lines_keep_their_numbers_after_a_splice() {
    let error = Context::new(target(X86_64)).parse_c("in\\\r\nt \\\r\na;\r\nbad b;", "test.h").unwrap_err();
    assert_eq!(error.position().unwrap().line, 4);
}

#[test]
fn utf16_is_read_as_utf8_is() {
    let header = "// target: i686-linux-gnu\r\nstruct größe { char a; long b; };";
    let json = run(abilayout().args(["layout", "-", "--format", "json"]), header);
    for text in [header, &json] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let encoded = Vec::from_iter([0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes));
            assert_eq!(run(abilayout().args(["layout", "-", "--format", "json"]), encoded), json);
        }
    }
}

#[test]
fn the_target_comment_may_be_spelt_as_people_do() {
    for comment in [
        "//target: i686-linux-gnu",
        "// Target: i686-linux-gnu (32 bits)",
        "/* target: i686-linux-gnu */",
        "/*\n * Licence.\n *\n * TARGET = i686-linux-gnu\n */",
        "/* Copyright X */ /* target: i686-linux-gnu */",
        "#pragma once // target: i686-linux-gnu",
        "// Target: i686-linux-gnu-gcc",
        "// Target: x86\n// target: i686-linux-gnu",
        "#pragma once\r\n\r\n/// target :\ti686-linux-gnu\r",
    ] {
        let text = format!("{comment}\nstruct s {{ long a; }};");
        assert_eq!(Target::named_in_c(&text, "test.h").unwrap(), Some("i686-linux-gnu"), "{comment}");
        assert!(run(abilayout().args(["layout", "-"]), text).contains("i686-unknown-linux-gnu"));
    }
    for text in ["// Target: Cortex-M4 boards", "int a; // target: i686-linux-gnu", "// the target: i686-linux-gnu"] {
        assert_eq!(Target::named_in_c(text, "test.h").unwrap(), None, "{text}");
    }
    for text in ["/* Target: any-linux */", "// Target: ARM Cortex-M4", "// Target: x86/x64", "// Target: Windows"] {
        assert_eq!(Target::named_in_c(text, "test.h").unwrap(), None, "{text}");
    }
    for comment in
        ["//target: i686", "/* target: ppc64le */", "// Target: m68k", "/* Target: arm-elf */", "//target: i868"]
    {
        let text = format!("{comment}\nstruct s {{ long a; }};");
        let output = attempt(abilayout().args(["layout", "-"]), &text);
        assert!(String::from_utf8_lossy(&output.stderr).contains("correct this comment"), "{comment}");
        run(abilayout().args(["layout", "-", "--target", X86_64]), text);
    }
    for text in ["// target: i868", "\n/* Target: hppa-linux-gnu */"] {
        let output = attempt(abilayout().args(["layout", "-"]), text);
        assert!(String::from_utf8_lossy(&output.stderr).contains("unknown architecture"), "{text}");
    }
}
