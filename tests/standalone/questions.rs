//! `list`, and what `layout` shows on request. The figures follow from the x86-64 psABI.

use serde_json::{Value, json};

use crate::common::{X86_64, abilayout, attempt, run};

const SOURCE: &str = "
    typedef int handle;
    struct link { struct link *next; };
    typedef struct link link_t;
    struct task { char state; const link_t queue[2]; handle id; struct hidden *secret; char last; };
    struct group { struct task leader; union { struct task *members[3]; struct { char c; short s; }; }; };
    typedef struct { unsigned flag : 3; int count; struct task **all; } task_list;
    struct gap { char a; struct { char b; long c; }; };";

fn output(arguments: &str, input: &str) -> String {
    run(abilayout().args(arguments.split(' ')).args(["-", "--target", X86_64]), input)
}

fn records(arguments: &str, input: &str) -> Vec<Value> {
    let answer: Value = serde_json::from_str(&output(&format!("{arguments} --format json"), input)).unwrap();
    answer["records"].as_array().unwrap().clone()
}

fn names(options: &str) -> String {
    let found = records(&format!("list {options}"), SOURCE);
    found.iter().map(|it| it["name"].as_str().unwrap().trim_start_matches("struct ")).collect::<Vec<_>>().join(" ")
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn list_counts_what_no_member_has() {
    let figures: Vec<_> =
        records("list", SOURCE).iter().map(|it| json!([it["size"], it["waste"], it["holes"]])).collect();
    assert_eq!(json!(figures), json!([[8, 0, 0], [48, 18, 2], [72, 0, 0], [16, 3, 1], [24, 14, 2]]));
}

#[test]
fn list_sorts_and_selects() {
    for (options, expected) in [
        ("--sort size", "group task gap task_list link"),
        ("--sort waste", "task gap task_list link group"),
        ("--sort name", "gap group link task task_list"),
        ("--match task*", "task task_list"),
        ("--match struct?[gl]**[!p]", "link"),
        ("--contains link", "task group"),
        ("--contains link_t --match g*", "group"),
        ("--contains handle", "task group"),
        ("--contains int", "task group task_list"),
        ("--points-to task", "group"),
        ("--points-to link_t", "link"),
        ("--points-to hidden", "task"),
        ("--points-to gap", ""),
    ] {
        assert_eq!(names(options), expected, "{options}");
    }
    assert_eq!(records("list --points-to task", SOURCE)[0]["members"], json!(["members"]));
}

#[test]
fn bad_questions_are_refused() {
    let doubling: String = (1..40).map(|n| format!("struct s{n} {{ struct s{} a, b; }};", n - 1)).collect();
    for (arguments, status, words) in [
        (&["list", "--contains", "struct lnik"][..], 1, "did you mean `struct link`?"),
        (&["list", "--match", "a["], 2, "is not a pattern"),
        (&["layout", "--cache-line", "0"], 2, "power of two"),
        (&["layout", "--reorder", "--format", "llvm"], 2, "no LLVM form"),
        (&["layout", "--expand"], 1, "which is the limit"),
    ] {
        let source = format!("{SOURCE} struct s0 {{ char c; }}; {doubling}");
        let result = attempt(abilayout().args(arguments).args(["-", "--target", X86_64]), source);
        let complaint = String::from_utf8_lossy(&result.stderr);
        assert!(
            result.status.code() == Some(status) && result.stdout.is_empty() && complaint.contains(words),
            "{complaint}"
        );
    }
}

#[test]
fn cache_lines_are_marked_with_what_straddles_them() {
    let source = "struct s { char a[60]; char b[8]; char c[60]; long d; char e; };";
    let text = output("layout", source);
    let marked: Vec<_> =
        text.lines().filter(|line| line.contains("straddles") || line.contains("---")).map(words).collect();
    let expected = [
        "b 60 8 b char[8] 1 align 4 straddles lines 0 and 1",
        "--- cache line 1, from byte 64 ---",
        "--- cache line 2, from byte 128 ---",
    ];
    assert_eq!(marked.len(), 3);
    assert!(
        marked.iter().zip(expected).all(|(ours, theirs)| theirs.ends_with(ours.trim_start_matches("b "))),
        "{text}"
    );
    assert!(text.ends_with("3 cache lines of 64 bytes; no holes, 7 bytes of padding\n"), "{text}");
    assert!(!output("layout --cache-line 128", source).contains("straddles"));
}

#[test]
fn expanding_shows_members_of_members() {
    let text = words(&output("layout --type group --expand", SOURCE));
    for part in ["0 1 state char", "8 8 (first element)", "8 8 next struct link *", "16 8 (1 more)", "40 1 last char"] {
        assert!(text.contains(part), "`{part}` is not in {text}");
    }
    assert!(text.ends_with("18 bytes in 3 holes, no padding"), "{text}");
}

#[test]
fn a_long_name_leaves_the_columns_in_place() {
    let text = output("layout", &format!("struct s {{ char a; double {}; }};", "n".repeat(90)));
    let column = |word: &str| text.lines().skip(3).find_map(|line| line.find(word));
    assert!(column("char").is_some() && column("char") == column("double"), "{text}");
}

#[test]
fn a_large_record_has_no_map() {
    let members: String = (0..60).map(|number| format!("char m{number}; ")).collect();
    assert!(!output("layout", &format!("struct s {{ {members} }};")).contains("aaaaaaaa"));
}

#[test]
fn reordering_keeps_runs_and_flexible_arrays() {
    let source = "struct s { char a; long b; unsigned x : 3, y : 9; long c; short d; char e; long f; char rest[]; };";
    let smaller = &records("layout --reorder", source)[0];
    let order: Vec<_> = smaller["fields"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(
        (order.join(" "), &smaller["size"], &smaller["original_size"]),
        ("b c f x y d a e rest".into(), &json!(32), &json!(48))
    );
    assert!(output("layout --reorder", source).contains("reordered from 48 to 32 bytes"));
    let filled = "struct s { char a; _Alignas(16) char b; int c; _Alignas(16) char d; short e; long f; };";
    assert_eq!(records("layout --reorder", filled)[0]["size"], 32);
    assert!(output("layout --reorder", "struct s { long a; char b; };").contains("no smaller order"));
}

#[test]
fn a_member_keeps_a_name_that_only_c23_reserves() {
    let field = json!({"name": "bool", "type": "int", "bit_offset": 0, "bit_size": 32});
    let source = json!({"records": [{"name": "struct s", "kind": "struct", "size": 4, "fields": [field]}]}).to_string();
    let c = output("layout --format c", &source);
    for program in [format!("{c} int f(struct s s) {{ return s.bool; }}"), format!("#include <stdbool.h>\n{c}")] {
        run(std::process::Command::new("cc").args(["-std=c11", "-fsyntax-only", "-x", "c", "-"]), program);
    }
}

#[test]
fn names_cannot_break_out_of_a_page_or_of_c() {
    let name = "</td><script>*/\"\n#error";
    let field = json!({"name": name, "type": "int", "bit_offset": 32, "bit_size": 32});
    let source = json!({"records": [{"name": name, "kind": "struct", "size": 8, "fields": [field]}]}).to_string();
    let page = output("layout --format html", &source);
    assert!(page.matches("<script>").count() == 1 && !page.contains("http") && page.contains("&#60;script&#62;"));
    let c = output("layout --format c", &source);
    run(std::process::Command::new("cc").args(["-Wall", "-Werror", "-fsyntax-only", "-x", "c", "-"]), &c);
    assert_eq!(records("layout", &c)[0]["fields"][1]["bit_offset"], 32);
}
