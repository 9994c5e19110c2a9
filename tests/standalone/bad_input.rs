//! With 1 GiB of address space, every subcommand answers or clearly refuses input that is extreme or damaged.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::common::{X86_64, abilayout, run};

/// FILE comes after the first word. Each input has a `struct top` with a field `a`.
const COMMANDS: [&str; 14] = [
    "layout",
    "layout --format json",
    "layout --format llvm",
    "lower",
    "lower --format json",
    "lower --format llvm",
    "emit --accessors",
    "emit --calls --entries",
    "offsetof top a",
    "offsetof top a --format json",
    "at top 0",
    "at top 0 --format json",
    "diff --target i686-linux-gnu",
    "diff --target aarch64-linux-gnu --format json",
];

fn capped(command: &str, file: &Path, stdout: impl Into<Stdio>) -> Output {
    let (subcommand, rest) = command.split_once(' ').unwrap_or((command, ""));
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 1048576 && exec \"$@\"", "sh"]).arg(abilayout().get_program());
    shell.args([subcommand, "--target", X86_64]).arg(file).args(rest.split_whitespace());
    shell.stdout(stdout).output().unwrap()
}

/// A command that starts as one of `refusals` does must say its words. Every other must answer.
fn assert_outcomes(commands: &[&str], input: impl AsRef<[u8]>, refusals: &[(&str, &str)]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    for command in commands {
        let answer = tempfile::tempfile().unwrap();
        let Output { status, stderr, .. } = capped(command, file.path(), answer.try_clone().unwrap());
        let (stderr, has_answer) = (String::from_utf8_lossy(&stderr), answer.metadata().unwrap().len() > 0);
        let is_right = match refusals.iter().find(|(start, _)| command.starts_with(start)) {
            Some((_, words)) => status.code() == Some(1) && stderr.starts_with("error: ") && stderr.contains(words),
            None => has_answer && (status.success() || command.starts_with("diff") && status.code() == Some(1)),
        };
        assert!(is_right, "{command}: {status}\n{stderr}");
    }
}

const FUNCTION: &str = "struct top f(struct top, int, ...);";

/// Only 64-bit targets have room for it.
const TOO_LARGE_FOR_I686: (&str, &str) = ("diff --target i686", "too large");

fn joined(numbers: impl Iterator<Item = u64>, separator: &str, item: impl Fn(u64) -> String) -> String {
    numbers.map(item).collect::<Vec<_>>().join(separator)
}

/// Records that each have `members` of the one before, in C.
fn levels(keyword: &str, innermost: &str, members: &str, count: u64) -> String {
    let outer = joined(1..=count, "", |n| format!("{keyword} s{n} {{ {keyword} s{} {members}; }};", n - 1));
    format!("{keyword} s0 {{ {innermost} }}; {outer} struct top {{ {keyword} s{count} a; }}; {FUNCTION}")
}

fn field(name: &str, ty: &str, offset: u64, size: u64) -> String {
    format!(r#"{{"name": "{name}", "type": "{ty}", "bit_offset": {}, "bit_size": {}}}"#, 8 * offset, 8 * size)
}

fn record(name: &str, size: u64, fields: &str) -> String {
    format!(r#"{{"name": "struct {name}", "kind": "struct", "size": {size}, "fields": [{fields}]}}"#)
}

fn description(records: &str) -> String {
    format!(r#"{{"records": [{records}], "functions": [{{"name": "f", "type": "struct top (struct top)"}}]}}"#)
}

/// Checks C, and then its JSON description.
fn assert_outcomes_in_both(source: &str, refusals: &[(&str, &str)]) {
    assert_outcomes(&COMMANDS, source, refusals);
    let json = run(abilayout().args(["layout", "-", "--format", "json", "--target", X86_64]), source);
    // Its positions hold only where types have the same sizes.
    let commands: Vec<_> = COMMANDS.into_iter().filter(|command| !command.contains("i686")).collect();
    assert_outcomes(&commands, json, refusals);
}

#[test]
fn deep_nesting_is_refused() {
    let nest = |open: &str, middle: &str, close: &str| [&open.repeat(100_000), middle, &close.repeat(100_000)].concat();
    let link = |n| record(&format!("s{n}"), 4, &field("a", &format!("struct s{}", n + 1), 0, 4));
    let chain = joined(0..100_000, ",", link) + "," + &record("s100000", 4, &field("a", "int", 0, 4));
    for input in [
        format!("struct top {{ {} }};", nest("struct {", "int a;", "} a;")),
        format!("struct top {{ char a[{}]; }};", nest("(", "1", ")")),
        levels("struct", "int a;", "a", 100_000),
        description(&record("top", 8, &field("a", &format!("int {}", nest("(", "*", ")")), 0, 8))),
    ] {
        assert_outcomes(&COMMANDS, input, &[("", "deeper than the limit")]);
    }
    let members = nest(r#"{"name":null,"type":"struct","bit_offset":0,"bit_size":0,"fields":["#, "", "]}");
    for records in [chain, record("top", 0, &members)] {
        assert_outcomes(&["layout"], description(&records), &[("", "deeper than the limit")]);
    }
}

#[test]
fn a_million_fields_in_c_get_answers() {
    let source = format!("struct top {{ long a{}; }}; {FUNCTION}", joined(1..1_000_000, "", |n| format!(", f{n}")));
    assert_outcomes(&COMMANDS, source, &[("emit --accessors", "limit of 128 MiB")]);
}

#[test]
fn a_million_fields_in_json_get_answers() {
    let fields = joined(0..1_000_000, ",", |n| field(&format!("f{n}"), "int", 4 * n, 4));
    // The reader is all that differs from C, so these are the commands that need the most memory beside it.
    let commands = ["layout --format json", "diff --target aarch64_be-linux-gnu"];
    assert_outcomes(&commands, description(&record("top", 4_000_000, &fields)), &[]);
}

#[test]
fn huge_arrays_are_never_expanded() {
    assert_outcomes_in_both(&format!("struct top {{ char a[1ull << 60]; }}; {FUNCTION}"), &[TOO_LARGE_FOR_I686]);
    let empty = format!("struct top {{ struct {{}} a[1ull << 60]; float b; }}; {FUNCTION}");
    assert_outcomes_in_both(&empty, &[]);
    assert_outcomes(&COMMANDS, "struct top { int a[1ull << 60]; };", &[("", "too large")]);
}

#[test]
fn types_that_double_are_never_expanded() {
    assert_outcomes_in_both(&levels("struct", "char a;", "a, b", 60), &[TOO_LARGE_FOR_I686]);
    assert_outcomes_in_both(&levels("union", "float a;", "a, b", 60), &[("at", "more than 65536 members")]);
    for keyword in ["struct", "union"] {
        assert_outcomes_in_both(&levels(keyword, "", "a, b", 60), &[("at", "past the end")]);
    }
    let typedefs = |first: &str, next: fn(u64) -> String| {
        format!("typedef {first} t0; {} struct top {{ t60 a; float b; }}; {FUNCTION}", joined(1..=60, "", next))
    };
    let array = |n| format!("typedef t{} t{n}[2];", n - 1);
    assert_outcomes_in_both(&typedefs("char", array), &[TOO_LARGE_FOR_I686]);
    assert_outcomes_in_both(&typedefs("struct {}", array), &[]);
    assert_outcomes_in_both(&typedefs("int", |n| format!("typedef void (*t{n})(t{0}, t{0});", n - 1)), &[]);
}

#[test]
fn anonymous_members_that_double_are_refused() {
    let twice = |n: u64| vec![field("", &format!("struct s{}", n - 1), 0, 0).replace("\"\"", "null"); 2].join(",");
    let records = record("s0", 0, "") + "," + &joined(1..=60, ",", |n| record(&format!("s{n}"), 0, &twice(n)));
    assert_outcomes(&COMMANDS, description(&records), &[("", "more than 1048576 fields")]);
}

#[test]
fn long_paths_to_many_members_are_refused() {
    let union = format!("union {{ int f{}; }} a;", joined(0..55_000, ", f", |n| n.to_string()));
    assert_outcomes(&["at top 0", "offsetof top a"], levels("struct", &union, "a", 9000), &[("at", "limit of 16 MiB")]);
}

#[test]
fn a_record_that_contains_itself_is_refused() {
    assert_outcomes(&COMMANDS, "struct top { struct top a; };", &[("", "`struct top` is incomplete")]);
    let [top, other] = [("top", "struct other[1]"), ("other", "struct top")]
        .map(|(name, held)| record(name, 4, &field("a", held, 0, 4)));
    assert_outcomes(&COMMANDS, description(&format!("{top}, {other}")), &[("", "contains itself")]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_truncated_binary_is_refused() {
    let object = tempfile::NamedTempFile::new().unwrap();
    run(Command::new("cc").args(["-xc", "-g", "-c", "-", "-o"]).arg(object.path()), "struct top { int a; } top;");
    let bytes = std::fs::read(&object).unwrap();
    let commands = ["layout", "layout --format json", "offsetof top a", "at top 0", "diff --target aarch64-linux-gnu"];
    for length in (20..bytes.len()).step_by(211).chain([bytes.len() - 1]) {
        assert_outcomes(&commands, &bytes[..length], &[("", "damaged")]);
    }
}

#[test]
fn a_closed_pipe_ends_every_subcommand_quietly() {
    let closed = || std::io::pipe().unwrap().1;
    let file = tempfile::NamedTempFile::new().unwrap();
    // A short answer meets the closed pipe when it is flushed, and a long one on the way.
    for count in [1, 1000] {
        let declarations = joined(0..count, "", |n| format!("struct s{n} {{ long a; }} f{n}(long);"));
        std::fs::write(&file, declarations + "struct top { long a; };").unwrap();
        for command in COMMANDS {
            let (read, unread) = (capped(command, file.path(), Stdio::null()), capped(command, file.path(), closed()));
            assert_eq!((unread.status, &*String::from_utf8_lossy(&unread.stderr)), (read.status, ""), "{command}");
        }
    }
    for arguments in [&["targets"][..], &["targets", "--format", "json"], &["--help"]] {
        let Output { status, stderr, .. } = abilayout().args(arguments).stdout(closed()).output().unwrap();
        assert!(status.success() && stderr.is_empty(), "{arguments:?}");
    }
}

#[test]
fn malformed_json_is_named_in_plain_words() {
    let size_as_text = description(&record("top", 4, "")).replace('4', "\"4\"");
    assert_outcomes(&["layout"], size_as_text, &[("", "expected a whole number")]);
    assert_outcomes(&["layout"], r#"{"records": [NaN]}"#, &[("", "not valid JSON")]);
}
