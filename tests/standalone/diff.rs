//! `abilayout diff`. The expected layouts and passing are the psABIs'.

use std::fs;

use abilayout::diff::{Interface, compare};

use crate::common::diff::{remarks, summary};
use crate::common::{X86_64, abilayout, attempt, root, run};

/// `ask` gets the arguments that compare `old` with standard input.
fn against(old: &str, target: &str, ask: impl Fn(&[&str]) -> Vec<String>) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, old).unwrap();
    ask(&[file.path().to_str().unwrap(), "-", "--target", target])
}

fn files(old: &str, new: &str) -> Vec<String> {
    against(old, X86_64, |arguments| summary(arguments, new))
}

/// The notes on two files that are the same in all that counts.
fn notes(target: &str, old: &str, new: &str) -> Vec<String> {
    assert_eq!(against(old, target, |arguments| summary(arguments, new)), SAME);
    against(old, target, |arguments| remarks("notes", arguments, new))
}

fn targets(old: &str, new: &str, source: &str) -> Vec<String> {
    summary(&["-", "--target", old, "--target", new], source)
}

const SAME: [&str; 0] = [];

#[test]
fn names_of_types_do_not_count() {
    let old =
        "typedef int id; struct s { id a; int : 3; char *p; }; struct big { long x[9]; }; void f(struct big, id n);";
    let new = "struct big { long x[9]; }; struct s { const unsigned a; void *p; }; void f(struct big b, int m);";
    assert_eq!(files(old, new), SAME);
    let renamed = ["a", "b"].map(|tag| format!("struct {tag} {{ long x[9]; }} f(struct {tag});"));
    assert_eq!(files(&renamed[0], &renamed[1]), ["struct a: only_old", "struct b: only_new (compatible)"]);
}

#[test]
fn fields_move_change_and_go() {
    assert_eq!(
        files("struct s { int a, b, c; int d : 3, e : 4; };", "struct s { int b, a; float c; int d : 4, f : 4; };"),
        [
            "struct s: a: bit_offset 0 -> 32",
            "struct s: b: bit_offset 32 -> 0",
            "struct s: c: type integer -> binary32",
            "struct s: d: bit_size 3 -> 4",
            "struct s: e: field int at 12:3 -> -",
            "struct s: f: field - -> int at 12:4",
        ]
    );
}

#[test]
fn changes_are_found_inside_members_of_the_same_size() {
    let source = |fields| {
        format!(
            "struct in {{ short {fields}; }}; struct out {{ struct in held[2], *pointed; }}; void f(struct in);
             struct anonymous {{ int first; union {{ struct {{ short {fields}; }}; }}; }};
             typedef struct {{ struct {{ struct {{ short {fields}; }} y; }} x[2]; }} unnamed;"
        )
    };
    assert_eq!(
        files(&source("a, b"), &source("b, a")),
        [
            "struct in: a: bit_offset 0 -> 16",
            "struct in: b: bit_offset 16 -> 0",
            "struct out: held: contents struct in -> struct in",
            "struct anonymous: a: bit_offset 32 -> 48",
            "struct anonymous: b: bit_offset 48 -> 32",
            "unnamed: x[].y.a: bit_offset 0 -> 16",
            "unnamed: x[].y.b: bit_offset 16 -> 0",
            "f: #1: contents struct in -> struct in",
        ]
    );
}

#[test]
fn pointers_are_followed() {
    for (old, new, expected) in [
        ("void f(int *);", "void f(long *);", "f: #1: type pointer to 32-bit integer -> pointer to 64-bit integer"),
        ("float **f(void);", "float *f(void);", "f: #0: type pointer to pointer to binary32 -> pointer to binary32"),
        ("struct a *f(void);", "struct b *f(void);", "f: #0: type pointer to struct a -> pointer to struct b"),
        ("void f(struct { int a; } *);", "void f(struct { float a; } *);", "f: #1[].a: type integer -> binary32"),
        ("typedef struct { int a; } *H;", "typedef struct { long a; } *H;", "H: []: bit_size 32 -> 64"),
        (
            "typedef struct { int a; } *H; void f(H);",
            "typedef struct { int a, b; } *H; void f(H);",
            "f: #1[]: bit_size 32 -> 64",
        ),
        (
            "typedef struct { int a; } B[1]; void f(B);",
            "typedef struct { int a, b; } B[1]; void f(B);",
            "f: #1[]: bit_size 32 -> 64",
        ),
        ("void g(void (*)(int));", "void g(void (*)(double));", "g: #1(parameter 1): type integer -> binary64"),
        ("void g(void (*)(int));", "void g(void (*)(int, int));", "g: #1: parameters 1 -> 2"),
        ("struct s { int (*f)(void); };", "struct s { long (*f)(void); };", "struct s: f(result): bit_size 32 -> 64"),
        (
            "typedef void hook(void (*)(int));",
            "typedef void hook(void (*)(long));",
            "hook: (parameter 1)(parameter 1): bit_size 32 -> 64",
        ),
        ("extern short *p;", "extern int *p;", "p: -: type pointer to 16-bit integer -> pointer to 32-bit integer"),
    ] {
        let lines = files(old, new);
        assert!(lines.iter().any(|line| line == expected), "{old}: {lines:#?}");
        assert_eq!(files(old, old), SAME);
    }
}

#[test]
fn a_system_record_counts_where_something_leads_to_it() {
    let source = |seconds| {
        format!(
            "# 1 \"/usr/include/time.h\" 1 3\nstruct timespec {{ {seconds} tv_sec; }}; struct unused {{ {seconds} a; }};
             typedef {seconds} time_t; enum {{ SIZE = sizeof(time_t) }};\n# 2 \"main.h\" 2\nint f(struct timespec *);"
        )
    };
    assert_eq!(
        files(&source("int"), &source("long long")),
        [
            "struct timespec: -: bit_size 32 -> 64",
            "struct timespec: -: align 4 -> 8",
            "struct timespec: tv_sec: bit_size 32 -> 64"
        ]
    );
}

#[test]
fn cycles_end() {
    let source = |tag, ty| {
        format!(
            "struct {tag}1 {{ struct {tag}2 *next; }}; struct {tag}2 {{ struct {tag}1 *(*back)(void); {ty} x; }}; void f(struct {tag}1 *);"
        )
    };
    assert_eq!(files(&source("a", "int"), &source("a", "float")), ["struct a2: x: type integer -> binary32"]);
    let lines = files(&source("a", "int"), &source("b", "float"));
    assert_eq!(lines[4..], ["f: #1[].next[].x: type integer -> binary32"]);
    assert_eq!(files(&source("a", "int"), &source("b", "int")).len(), 4);
}

#[test]
fn enumerators_keep_their_values() {
    let source =
        |constants| format!("enum mode {{ {constants} }}; struct s {{ enum mode m : 2; }}; void f(enum mode);");
    assert_eq!(
        files(&source("OFF, ON"), &source("ON, OFF")),
        [
            "struct s: m: contents enum mode -> enum mode",
            "enum mode: OFF: enumerator 0 -> 1",
            "enum mode: ON: enumerator 1 -> 0",
            "f: #1: contents enum mode -> enum mode",
        ]
    );
    assert_eq!(
        files(&source("OFF, ON"), &source("OFF, ON, AUTO")),
        ["enum mode: AUTO: enumerator - -> 2 (compatible)"]
    );
    assert_eq!(
        files("enum { A, B }; enum { C = 7 };", "enum { A }; enum { B = 1, C };"),
        ["enum (unnamed): C: enumerator 7 -> 2"]
    );
    assert_eq!(files("enum e { A };", ""), ["enum e: only_old"]);
    assert_eq!(files("enum e { A };", "enum { A };"), ["enum e: only_old (compatible)"]);
    assert_eq!(targets(X86_64, "x86_64-pc-windows-msvc", "enum e { TOP = 0x80000000 };"), SAME);
}

#[test]
fn a_sign_counts_where_it_is_extended() {
    assert_eq!(
        files("struct s { int a : 3; };", "struct s { unsigned a : 3; };"),
        ["struct s: a: signed true -> false"]
    );
    assert_eq!(files("struct s { _Bool a : 1; int b; };", "struct s { unsigned a : 1, b; };"), SAME);
    assert_eq!(files("struct s { char a; };", "struct s { _Bool a; };"), ["struct s: a: type integer -> boolean"]);
}

#[test]
fn variables_count() {
    assert_eq!(files("extern int table[4];", "extern int table[8];")[0], "table: -: bit_size 128 -> 256");
    assert_eq!(files("extern _Alignas(32) int a;", "extern int a;"), ["a: -: align 32 -> 4"]);
    assert_eq!(files("extern int table[];", "extern int table[8];"), SAME);
    assert_eq!(
        files(
            r#"extern int a, b[2], c asm("c1"), d, e;"#,
            r#"extern _Thread_local int a; extern const int b[2]; extern int c, f; int e();"#
        ),
        [
            "e: only_new (compatible)",
            "a: -: thread_local false -> true",
            "b: -: const false -> true",
            "c: -: symbol c1 -> c",
            "d: only_old",
            "e: only_old",
            "f: only_new (compatible)",
        ]
    );
}

#[test]
fn a_symbol_may_not_be_hidden() {
    let plain = "int f(int); extern int v;";
    let expected = ["f: -: visibility default -> hidden", "v: -: visibility default -> hidden"];
    let hidden = r#"__attribute__((visibility("hidden"))) int f(int); [[gnu::visibility("internal")]] extern int v;"#;
    assert_eq!(files(plain, &format!("{hidden} {plain}")), expected);
    assert_eq!(files(hidden, plain)[0], "f: -: visibility hidden -> default (compatible)");
    let push = "\n#pragma GCC visibility push(hidden)\n";
    assert_eq!(files(plain, &format!("{push}{plain}")), expected);
    assert_eq!(files(plain, &format!("{push}#pragma GCC visibility pop\n{plain}")), SAME);
    assert_eq!(
        files(plain, &format!("{push}{}", hidden.replace("hidden", "default").replace("internal", "default"))),
        SAME
    );
    let protected = format!("#pragma GCC visibility push(protected)\n{plain}");
    assert_eq!(files(plain, &protected), ["v: -: visibility default -> protected"]);
}

#[test]
fn a_static_constant_keeps_its_value() {
    let source =
        |value| format!("static const int K = {value}; static const double D = {value}; static int own = {value};");
    assert_eq!(files(&source(1), &source(2)), ["K: -: value 1 -> 2"]);
    assert_eq!(files(&source(1), ""), SAME);
    let omitted = against(&source(1), X86_64, |arguments| remarks("not_compared", arguments, &source(2)));
    assert_eq!(omitted, ["D: its value is not compared: only that of an integer is read"]);
}

#[test]
fn a_variable_stays_in_its_dll() {
    let (old, windows) =
        ("__declspec(dllimport) extern int v; __declspec(dllimport) void f(void);", "x86_64-windows-msvc");
    let lines = against(old, windows, |arguments| summary(arguments, "extern int v; void f(void);"));
    assert_eq!(lines, ["v: -: dllimport true -> false"]);
    assert_eq!(targets(windows, X86_64, "__attribute__((dllimport)) extern int v;"), SAME);
}

#[test]
fn shared_memory_stays_atomic() {
    let source = |int| format!("struct s {{ {int} a, b[2]; }}; void f({int} *, {int}); extern {int} v;");
    let expected = ["struct s: a", "struct s: b[]", "f: #1[]", "v: -"];
    assert_eq!(files(&source("_Atomic int"), &source("int")), expected.map(|at| format!("{at}: atomic true -> false")));
    assert_eq!(files(&source("int"), &source("_Atomic int")), expected.map(|at| format!("{at}: atomic false -> true")));
}

#[test]
fn an_array_parameter_may_not_grow() {
    let source = |length| format!("void f(int a[static {length}]), g(int fds[{length}]), h(void (*)(int[{length}]));");
    assert_eq!(
        files(&source(2), &source(4)),
        ["f: #1: length 2 -> 4", "g: #1: length 2 -> 4", "h: #1(parameter 1): length 2 -> 4"]
    );
    assert_eq!(
        files(&source(4), &source(2)),
        ["f: #1: length 4 -> 2 (compatible)", "g: #1: length 4 -> 2 (compatible)", "h: #1(parameter 1): length 4 -> 2"]
    );
    assert_eq!(files("void f(int *);", "void f(int[2]);"), SAME);
}

#[test]
fn nobody_may_start_to_write_to_what_is_const() {
    let (old, new) = ("void f(const char *); char *g(void);", "void f(char *); const char *g(void);");
    assert_eq!(files(old, new), ["f: #1[]: const true -> false", "g: #0[]: const false -> true"]);
    assert_eq!(notes(X86_64, new, old), SAME);
    assert_eq!(
        notes(
            X86_64,
            "struct s { char *p; }; void f(void (*)(const int *));",
            "struct s { const char *p; }; void f(void (*)(int *));"
        ),
        ["struct s: what p points to has become `const`", "f: what parameter 1 points to is no longer `const`"]
    );
}

#[test]
fn another_sign_gets_a_note() {
    let source = |sign| format!("struct s {{ {sign} short a; }}; {sign} char f(void);");
    assert_eq!(
        notes("aarch64-linux-gnu", &source("signed"), &source("unsigned")),
        ["struct s: a", "f: result"].map(|at| format!("{at} has become unsigned, so some values read as others"))
    );
}

#[test]
fn a_typedef_pairs_types_whose_tags_differ() {
    let source =
        |tag, ty| format!("typedef struct {tag} {{ {ty} x; }} T; typedef enum {tag} {{ A }} E; void f(T *, E);");
    let tagged = |ty| source("TAG", ty).replace("enum TAG", "enum e");
    assert_eq!(files(&source("", "int"), &tagged("int")), SAME);
    assert_eq!(files(&tagged("int"), &source("", "int")), SAME);
    assert_eq!(files(&source("", "int"), &tagged("float"))[0], "T: x: type integer -> binary32");
}

#[test]
fn an_array_of_no_elements_is_a_flexible_one() {
    assert_eq!(files("struct s { int n; char d[0]; };", "struct s { int n; char d[]; };"), SAME);
    assert_ne!(files("struct s { int n; char d[1]; };", "struct s { int n; char d[]; };"), SAME);
}

#[test]
fn a_union_may_gain_a_member() {
    assert_eq!(
        files("union u { long a; };", "union u { long a; int b; };"),
        ["union u: b: field - -> int at 0 (compatible)"]
    );
    assert_eq!(
        files("struct s { long a; };", "struct s { union { long a; struct { int b; }; }; };"),
        ["struct s: b: field - -> int at 0 (compatible)"]
    );
    for (old, new) in [
        ("union u { int a; };", "union u { int a; long b; };"),
        ("union u { char a[4]; };", "union u { char a[4]; int b; };"),
        ("union u { float a; } f(void);", "union u { float a; int b; } f(void);"),
        ("union u { long a; struct { int b; }; };", "union u { long a; struct { int b, c; }; };"),
        ("struct s { int a; char b; };", "struct s { int a; char b; union { char c; }; };"),
    ] {
        assert!(files(old, new).iter().any(|line| !line.ends_with("(compatible)")), "{new}");
    }
}

#[test]
fn a_function_may_not_start_to_return() {
    let (plain, noreturn) = ("void f(void);", "_Noreturn void f(void);");
    assert_eq!(files(noreturn, plain), ["f: -: noreturn true -> false"]);
    assert_eq!(files(plain, noreturn), ["f: -: noreturn false -> true (compatible)"]);
}

#[test]
fn a_webassembly_import_is_a_symbol() {
    let [old, new] = ["void f(void);", r#"__attribute__((import_module("host"))) void f(void);"#]
        .map(|source| crate::common::parse("wasm32-unknown-unknown", source));
    let diff = compare(Interface::declared(&old), Interface::declared(&new), false).unwrap();
    assert_eq!(diff.functions.differences[0].changes[0].property, "symbol");
}

#[test]
fn an_addition_passes_unless_strict() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "void f(int *);").unwrap();
    let diff = |options: &[&str]| {
        attempt(abilayout().arg("diff").arg(file.path()).arg("-").args(options), "void f(void *), g(void);")
    };
    let output = diff(&[]);
    let [text, warnings] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && text.contains("function g: only in - (compatible)"), "{text}");
    assert!(warnings.contains("`f`: what parameter 1 points to is not compared"), "{warnings}");
    assert_eq!(diff(&["--strict"]).status.code(), Some(1));
}

#[test]
fn byte_order_counts_where_it_shows() {
    let source = "struct text { char a, b[7]; }; struct words { short a[2]; }; struct bits { char a : 3; };";
    assert_eq!(
        targets("aarch64-linux-gnu", "aarch64_be-linux-gnu", source),
        ["struct words: -: byte_order little -> big", "struct bits: -: byte_order little -> big"]
    );
}

#[test]
fn long_double_differs_at_the_same_size() {
    let lines = targets(X86_64, "aarch64-linux-gnu", "struct s { char c; long double x; };");
    assert_eq!(lines, ["struct s: x: type x87 extended -> binary128"]);
}

#[test]
fn functions_differ_in_passing_and_in_kind() {
    let old = r#"void a(short); void b(int); void c(int); void d(void) asm("d1"); void e(int); void gone(void);"#;
    let new = r#"void a(unsigned short); void b(int, int); void c(int, ...); void d(void) asm("d2");
                 __attribute__((ms_abi)) void e(int);"#;
    assert_eq!(
        files(old, new),
        [
            "a: #1: passing bytes 0..2 in rdi, sign-extended -> bytes 0..2 in rdi, zero-extended",
            "b: -: parameters 1 -> 2",
            "c: -: variadic false -> true",
            "d: -: symbol d1 -> d2",
            "e: -: convention ccc -> win64cc",
            "e: #1: passing bytes 0..4 in rdi -> bytes 0..4 in rcx",
            "gone: only_old",
        ]
    );
    let lines = targets(X86_64, "x86_64-pc-windows-msvc", "struct p { int x, y, z; }; void f(struct p p);");
    assert_eq!(lines, ["f: #1: passing bytes 0..8 in rdi and bytes 8..12 in rsi -> its address in rcx"]);
}

#[test]
fn a_function_without_a_plan_is_never_passed_in_silence() {
    let refused = "struct opaque; void f(struct opaque);";
    let output = attempt(abilayout().args(["diff", "-", "--target", X86_64, "--target", X86_64]), refused);
    assert!(String::from_utf8(output.stderr).unwrap().contains("passing is not compared: function `f`"));
    assert!(files(refused, "void f(int);")[0].starts_with("f: -: passing refused"));
}

#[test]
fn compilers_differ() {
    let arguments = ["-", "--target", X86_64, "--compiler", "clang", "--compiler", "gcc"];
    assert_eq!(summary(&arguments, "struct s { char c; int i : 3; };"), SAME);
    let lines = summary(&arguments, "struct __attribute__((ms_struct, packed)) s { char c; int i : 3; };");
    assert_eq!(lines[0], "struct s: -: bit_size 64 -> 40");
}

#[test]
fn system_headers_count_only_when_asked_for_or_alone() {
    let system = "# 1 \"/usr/include/s.h\" 1 3\nstruct system { long a; };\n# 2 \"main.h\" 2\n";
    let with_own = format!("{system}# 1 \"own.h\" 1\nstruct own {{ int a; }};\n# 3 \"main.h\" 2\n");
    let arguments = ["-", "--target", X86_64, "--target", "i686-linux-gnu", "--all"];
    assert_eq!(summary(&arguments[..5], &with_own), SAME);
    assert_eq!(summary(&arguments, &with_own)[0], "struct system: -: bit_size 64 -> 32");
    assert_eq!(summary(&arguments[..5], system)[0], "struct system: -: bit_size 64 -> 32");
    assert_eq!(summary(&arguments[..5], &with_own.replace("int a", "long a"))[0], "struct own: -: bit_size 64 -> 32");
}

#[test]
fn c_equals_its_own_json() {
    let source =
        fs::read_to_string(root().join("examples/packet.h")).unwrap() + "enum unused { A }; enum { B }; extern int v;";
    let json = run(abilayout().args(["layout", "-", "--format", "json", "--target", X86_64]), &source);
    assert_eq!(files(&source, &json), SAME);
    assert_eq!(files(&json, &source), SAME);
}

#[test]
fn deep_and_doubling_types_are_compared_once() {
    let chain = |leaf| {
        let links: String = (1..9000).map(|n| format!("struct s{n} {{ struct s{} a; }};", n - 1)).collect();
        let doubling = format!("union u {{ {} {leaf} x; {} }};", "union {".repeat(60), "} a, b;".repeat(60));
        format!("struct s0 {{ {leaf} a; }}; {links} {doubling}")
    };
    assert_eq!(files(&chain("int"), &chain("float")).len(), 9000 + 32);
}

#[test]
fn a_change_at_the_end_of_a_long_chain_of_pointers_is_found() {
    let chain = |leaf| {
        let links: String = (1..5000).map(|n| format!("typedef struct {{ p{} a; }} *p{n};", n - 1)).collect();
        format!("typedef {leaf} *p0; {links} void f(p4999);")
    };
    let [old, new] = ["int", "long"].map(|leaf| crate::common::parse(X86_64, &chain(leaf)));
    let diff = compare(Interface::declared(&old), Interface::declared(&new), false).unwrap();
    assert_eq!(diff.functions.differences[0].changes[0].property, "contents");
}

#[test]
fn bad_usage_exits_with_two() {
    for arguments in [
        "diff -",
        "diff - -",
        "diff - --target i686-linux-gnu",
        "diff - --target i686-linux-gnu --target s390x-linux-gnu --target wasm32",
        "layout - --target i686-linux-gnu --target s390x-linux-gnu",
        "layout - --compiler gcc --compiler clang",
    ] {
        let output = attempt(abilayout().args(arguments.split(' ')), "");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{arguments}");
    }
}
