//! `abilayout diff`. The expected layouts and passing are the psABIs'.

use std::fs;

use abilayout::diff::{Interface, compare};

use crate::common::diff::summary;
use crate::common::{X86_64, abilayout, attempt, root, run};

fn files(old: &str, new: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, old).unwrap();
    summary(&[file.path().to_str().unwrap(), "-", "--target", X86_64], new)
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
