//! `abilayout diff`. The expected layouts and passing are the psABIs'.

use std::fs;

use serde_json::Value;

use crate::common::{X86_64, abilayout, attempt, root, run};

/// Checks the exit status, and returns each change as `name: path: property old -> new`. In a function the path
/// follows `#` and the position.
fn summary(arguments: &[&str], input: &str) -> Vec<String> {
    let output = attempt(abilayout().args(["diff", "--format", "json"]).args(arguments), input);
    let answer: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    let text = |value: &Value| match value {
        Value::String(text) if !text.is_empty() => text.clone(),
        Value::String(_) | Value::Null => "-".to_owned(),
        other => other.to_string(),
    };
    let mut lines = Vec::new();
    for item in ["records", "functions"].into_iter().flat_map(|key| answer[key].as_array().unwrap()) {
        let (name, changes) = (text(&item["name"]), item["changes"].as_array().unwrap());
        lines.extend(changes.is_empty().then(|| format!("{name}: {}", text(&item["status"]))));
        for change in changes {
            let [path, property, old, new] = ["path", "property", "old", "new"].map(|key| text(&change[key]));
            let member = change.get("position").map_or(path.clone(), |at| format!("#{at}{}", path.trim_matches('-')));
            lines.push(format!("{name}: {member}: {property} {old} -> {new}"));
        }
    }
    assert_eq!(output.status.code(), Some(i32::from(!lines.is_empty())));
    assert_eq!(answer["same"], lines.is_empty());
    lines
}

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
    assert_eq!(files(&renamed[0], &renamed[1]), ["struct a: only_old", "struct b: only_new"]);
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
            "a: #1: passing i16 signext -> i16 zeroext",
            "b: -: parameters 1 -> 2",
            "c: -: variadic false -> true",
            "d: -: symbol d1 -> d2",
            "e: -: convention ccc -> win64cc",
            "gone: only_old",
        ]
    );
    let lines = targets(X86_64, "x86_64-pc-windows-msvc", "struct p { int x, y, z; }; void f(struct p p);");
    assert_eq!(lines, ["f: #1: passing (i64, i32) -> address of a copy"]);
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
    let source = fs::read_to_string(root().join("examples/packet.h")).unwrap();
    let json = run(abilayout().args(["layout", "-", "--format", "json", "--target", X86_64]), &source);
    assert_eq!(files(&source, &json), SAME);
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
