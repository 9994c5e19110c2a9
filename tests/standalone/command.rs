//! The command's contract: its output, its errors and its exit status.

use serde_json::{Value, json};

use crate::common::{X86_64, abilayout, attempt, run};

const SOURCE: &str =
    "struct point { char tag; int xy[2]; unsigned a : 3, b : 5; };\ntypedef struct { struct point p[2]; } pair;\n";

fn output(arguments: &[&str], input: &str) -> String {
    run(abilayout().args(arguments).args(["--target", X86_64]), input)
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(&[arguments, &["--format", "json"]].concat(), SOURCE)).unwrap()
}

#[test]
fn offsetof_and_at_answer_in_json() {
    let place = json(&["offsetof", "-", "pair", "p[1].b"]);
    assert_eq!(
        (&place["bit_offset"], &place["bit_size"], &place["gep_indices"]),
        (&json!(227), &json!(5), &json!([0, 0, 1, 3]))
    );
    let paths = |offset| {
        json(&["at", "-", "pair", offset])["members"]
            .as_array()
            .unwrap()
            .iter()
            .map(|member| member["path"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(paths("0x1c"), ["p[1].a", "p[1].b"]);
    assert_eq!(paths("28:3"), ["p[1].b"]);
    let hole = &json(&["at", "-", "struct point", "2"])["holes"][0];
    assert_eq!((&hole["path"], &hole["bit_offset"], &hole["bit_size"]), (&json!(""), &json!(8), &json!(24)));
}

#[test]
fn offsetof_gives_aapcs_container_for_a_volatile_bit_field() {
    let (arguments, source) =
        (["offsetof", "-", "s", "b", "--target", "armv7-linux-gnueabihf"], "struct s { volatile int b : 8; };");
    assert!(run(abilayout().args(arguments), source).contains("as volatile, i32 at 0"));
    let place: Value = serde_json::from_str(&run(abilayout().args(arguments).arg("--format=json"), source)).unwrap();
    assert_eq!([&place["access"]["bits"], &place["volatile_access"]["bits"]], [8, 32]);
    assert_eq!((&place["volatile"], &place["gep_type"]), (&json!(true), &json!("%struct.s")));
}

#[test]
fn lower_has_the_words_of_the_c_api() {
    let source = "struct big { long a[3]; } __attribute__((sysv_abi)) f(struct big, short);";
    let answer: Value = serde_json::from_str(&output(&["lower", "-", "--format", "json"], source)).unwrap();
    let (function, arguments) = (&answer["functions"][0], &answer["functions"][0]["arguments"]);
    assert_eq!((&function["llvm_symbol"], &function["llvm_convention"]), (&json!("f"), &json!(0)));
    assert_eq!(
        [&function["result"]["passing"], &arguments[0]["passing"], &arguments[1]["passing"]],
        ["sret", "byval", "direct"]
    );
    assert_eq!([&arguments[0]["memory_align"], &arguments[1]["llvm_argument"]], [8, 2]);
    assert_eq!(arguments[1]["pieces"][0]["extension"], "sign");
}

#[test]
fn a_chosen_type_comes_with_what_it_needs() {
    let description = json(&["layout", "-", "--type", "pair"]);
    assert_eq!(
        (description["records"].as_array().unwrap().len(), &description["types"][0]["name"]),
        (1, &json!("struct point"))
    );
    let module = output(&["layout", "-", "--type", "pair", "--format", "llvm"], SOURCE);
    assert!(
        module.contains("%struct.point = type") && module.contains("%struct.pair = type <{ [2 x %struct.point] }>")
    );
}

#[test]
fn text_shows_the_files_own_records() {
    let marked =
        "# 1 \"main.h\"\n# 1 \"other.h\" 1\nstruct theirs { int a; };\n# 2 \"main.h\" 2\nstruct mine { int b; };\n";
    let text = output(&["layout", "-"], marked);
    assert!(text.contains("struct mine") && !text.contains("struct theirs"));
    assert!(output(&["layout", "-", "--format", "json"], marked).contains("struct theirs"));
}

#[test]
fn the_file_names_its_target_unless_the_command_line_does() {
    let source = "// target: i686-linux-gnu\nstruct s { long l; };";
    assert!(run(abilayout().args(["layout", "-"]), source).starts_with("struct s: 4 bytes"));
    assert!(output(&["layout", "-"], source).starts_with("struct s: 8 bytes"));
    assert!(run(abilayout().args(["layout", "-"]), source.replace('\n', "\r")).starts_with("struct s: 4 bytes"));
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    assert!(!output(&["layout", "-"], SOURCE).contains('\x1b'));
    assert!(
        run(abilayout().args(["layout", "-"]).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), SOURCE)
            .contains("\x1b[36maaaaaaaa")
    );
}

#[test]
fn a_huge_record_has_a_short_map() {
    assert!(output(&["layout", "-"], "struct s { char a[1L << 60]; int b; };").lines().count() < 20);
}

#[test]
fn failures_go_to_standard_error_with_their_status() {
    for (arguments, input, status, words) in [
        (&["layout", "-", "--type", "piont"][..], SOURCE, 1, "did you mean `point`?"),
        (&["layout", "-", "--type", "struct pair"], SOURCE, 1, "did you mean `pair`?"),
        (&["offsetof", "-", "pair", "p[0].tga"], SOURCE, 1, "did you mean `tag`?"),
        (&["at", "-", "pair", "32"], SOURCE, 1, "past the end of `pair`"),
        (&["layout", "-"], "\nstruct s { int a b; };", 1, "<stdin>:2:18"),
        (&["layout", "-"], "{\"records\": 3}", 1, "expected a sequence"),
        (&["layout", "-", "--target", "vax-dec-vms"], SOURCE, 1, "`vax`"),
        (&["layout", "no-such-file.h"], "", 1, "cannot read no-such-file.h"),
        (&["at", "-", "pair", "first"], SOURCE, 2, "expected a byte"),
        (&["at", "-", "pair", "1:8"], SOURCE, 2, "from 0 to 7"),
        (&["layout", "-", "--llvm-version", "15"], SOURCE, 2, "16"),
        (&["emit", "-"], SOURCE, 2, "--accessors"),
    ] {
        let result = attempt(abilayout().args(arguments), input);
        let complaint = String::from_utf8_lossy(&result.stderr);
        assert!(
            result.status.code() == Some(status) && result.stdout.is_empty() && complaint.contains(words),
            "{arguments:?}: {complaint}"
        );
    }
}
