//! The `abilayout` command in real gdb and lldb, and the examples in docs/debuggers.md.

use super::Workshop;
use super::languages::CLASSES;
use crate::common::{library_directory, root};

#[derive(Clone, Copy)]
enum Debugger {
    Gdb,
    Lldb,
}

impl Debugger {
    fn unreadable(self) -> &'static str {
        match self {
            Self::Gdb => "Cannot access memory at address 0x0",
            Self::Lldb => "cannot read 40 bytes at 0x0",
        }
    }

    fn stop_at_mix(self) -> &'static str {
        match self {
            Self::Gdb => "break *mix",
            Self::Lldb => "breakpoint set --skip-prologue false --name mix",
        }
    }

    /// Stops `program` at `main`, gives it `commands`, and returns all that it printed.
    fn run(self, workshop: &Workshop, program: &str, commands: &[&str]) -> String {
        let bindings = root().join("bindings").display().to_string();
        let (start, flag, load) = match self {
            Self::Gdb => ("gdb -nx -batch", "-ex", format!("source {bindings}/gdb/abilayout_gdb.py")),
            Self::Lldb => (
                "lldb-22 -x -b -O 'settings set target.disable-aslr false'",
                "-o",
                format!("command script import {bindings}/lldb/abilayout_lldb.py"),
            ),
        };
        let commands = [&*load, "b main", "run"].into_iter().chain(commands.iter().copied());
        let commands: String = commands.map(|command| format!(" {flag} '{command}'")).collect();
        let library = library_directory().join("libabilayout.so");
        let text = workshop
            .shell(&format!("ABILAYOUT_LIBRARY={} {start}{commands} {program} 2>&1 || true", library.display()));
        assert!(!text.contains("Traceback") && !text.contains("Python Exception"), "{text}");
        text
    }
}

/// The words of a text, so that the widths of columns do not count.
fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn check_contains(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(words(text).contains(&words(part)), "`{part}` is not in:\n{text}"));
}

fn sensor_workshop() -> Workshop {
    let workshop = Workshop::with(&[]);
    workshop.shell(&format!("cp {}/examples/debugging/* .", root().display()));
    workshop
}

/// Each line of the page's examples that starts with `prompt`, with the output under it.
fn examples(prompt: &str) -> Vec<(&'static str, String)> {
    let (mut lines, mut found) = (include_str!("../../../docs/debuggers.md").lines().peekable(), Vec::new());
    while let Some(line) = lines.next() {
        let is_output = |line: &&str| !line.starts_with(prompt) && !line.starts_with("```");
        if let Some(command) = line.strip_prefix(prompt) {
            found.push((command, std::iter::from_fn(|| lines.next_if(is_output)).collect::<Vec<_>>().join("\n")));
        }
    }
    assert!(found.len() > 2);
    found
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let workshop = sensor_workshop();
    for (command, output) in examples("$ ") {
        assert_eq!(workshop.shell(command).trim_end(), output, "{command}");
    }
}

/// The values are those of the initialiser in sensor.c.
const PROBE: &str = "{ name = 'inlet' channel = 5 trim = -3 state = BUSY (1)
                       ranges = [{ low = 0.5 high = 1.5 }, { low = -2 high = 8 }] { raw = 4096 unit = 0x1000 } }";

fn check(debugger: Debugger) {
    let workshop = sensor_workshop();
    std::fs::write(workshop.path("a.cpp"), CLASSES).unwrap();
    let rust = "#[unsafe(no_mangle)] pub static SOME: Option<u16> = Some(7);
                #[unsafe(no_mangle)] pub static NICHE: Option<char> = Some('A');";
    std::fs::write(workshop.path("a.rs"), rust).unwrap();
    workshop.shell(
        "gcc-12 -g -no-pie sensor.c -o sensor; gcc-12 sensor.c -o bare
         rustc -g --crate-type lib --emit obj a.rs; g++ -g -w -std=c++20 a.cpp a.o -o classes",
    );

    let (commands, outputs): (Vec<_>, Vec<_>) = examples("(gdb) ").into_iter().unzip();
    let text = debugger.run(&workshop, "sensor", &commands);
    // The address in the manual is that of one build.
    check_contains(
        &text,
        &outputs.iter().map(|output| output.split_once(" = {").map_or(&**output, |it| it.1)).collect::<Vec<_>>(),
    );
    check_contains(&text, &[PROBE]);

    let text =
        debugger.run(&workshop, "bare", &["abilayout offsetof struct _IO_FILE _fileno", "abilayout layout sensor"]);
    check_contains(&text, &["_fileno is at byte 112", "has no debug information", "abilayout header FILE"]);
    let commands = [
        "abilayout header sensor.h -D X=1 -O2 --cflags=\"-g -fsigned-char\"",
        "abilayout decode struct sensor &probe",
        "abilayout decode sensor 0",
    ];
    check_contains(&debugger.run(&workshop, "bare", &commands), &[PROBE, debugger.unreadable()]);

    let commands = [
        "abilayout layout Reuses",
        "abilayout layout Diamond",
        "abilayout offsetof Box<double, 3> items[2].value",
        "abilayout decode Option<u16> &SOME",
        "abilayout decode Option<char> &NICHE",
        "abilayout offsetof Diamond shared",
    ];
    let expected = [
        "b 8 8 id long c 16 1 tag char d 17 1 inside char e 18 2 after short 20 4 (padding)",
        "32 8 shapes::Shared (virtual base, dynamic)",
        "items[2].value is at byte 40",
        "{ Some = { __0 = 7 } }",
        "{ Some = { __0 = 65 } }",
        "is dynamic",
    ];
    check_contains(&debugger.run(&workshop, "classes", &commands), &expected);
}

const HEADER: &str = "
    struct pair { double x; long n; };
    struct big { long a[3]; char tag; };
    struct node { char c; struct node *next; int k; struct pair pairs[3]; };
    extern struct node root, *current;
    long mix(int small, struct pair p, struct big b, float f, const char *, long double wide);";

/// The C library has a `root` and a `current` of its own, which the debuggers prefer if ours have no debug information.
const PROGRAM: &str = r#"#include "a.h"
    struct node root = {1, &root, 7, {{0.5, 1}, {1.5, 2}, {2.5, 3}}}, *current = &root;
    struct { short id; union { int i; float f; }; unsigned bit : 3; } table[2] = {{1, {2}, 4}, {3, {0}, 5}};
    long mix(int small, struct pair p, struct big b, float f, const char *s, long double wide) { return 0; }
    int main(void) {
        int i = 2;
        struct node local = root;
        return mix(-3, (struct pair){2.5, 40}, (struct big){{1, 2, 3}, 9}, 0.25f, (char *)0x1234, 6.5);
    }"#;

fn check_questions(debugger: Debugger) {
    let workshop = Workshop::with(&[("a.h", HEADER), ("a.c", PROGRAM)]);
    workshop.shell("gcc-12 -g a.c -o full; gcc-12 a.c -o bare");
    let check = |program, first: &[&str], answers: &[(&str, &str)], last: &str| {
        let questions: Vec<_> = answers.iter().map(|it| format!("abilayout {}", it.0)).collect();
        let commands: Vec<_> = [debugger.stop_at_mix(), "continue"].iter().chain(first).copied().collect();
        let commands: Vec<_> = commands.into_iter().chain(questions.iter().map(String::as_str)).collect();
        let text = debugger.run(&workshop, program, &[&commands[..], &["stepi", "abilayout args"]].concat());
        check_contains(&text, &answers.iter().map(|it| it.1).chain([last]).collect::<Vec<_>>());
    };
    let with_debug_information = [
        ("decode current->pairs + 1", "= { x = 1.5 n = 2 }"),
        ("decode local.pairs[i]", "= { x = 2.5 n = 3 }"),
        ("decode table[1]", "= { id = 3 { i = 0 f = 0 } bit = 5 }"),
        ("where &table[1].f", "16 4 bytes table[1].i int 16 4 bytes table[1].f float"),
        (
            "where &local.pairs[1].n",
            "is byte 48 of local (struct node) offset size member type 48 8 bytes local.pairs[1].n",
        ),
        ("where (char *)&root + 2", "1 7 bytes root (hole)"),
        ("offsetof current pairs[i].n", "pairs[2].n is at byte 64"),
        ("at *current sizeof(long) * 2", "16 4 bytes k int"),
        ("layout current --reorder --cache-line 32", "reordered from 72 to 64 bytes"),
        ("layout --expand struct node", "24 16 (first element) struct pair"),
        ("layout node --format c", "_Static_assert(sizeof(struct node) == 72"),
        ("layout node --format html --output page.html", "is in page.html"),
        ("list --sort waste --contains struct pair", "72 11 2 struct node pairs"),
    ];
    check("full", &["up"], &with_debug_information, "may have moved by mix+1");
    assert!(std::fs::read_to_string(workshop.path("page.html")).unwrap().starts_with("<!DOCTYPE html>"));
    let arguments =
        "small = -3 (in rdi) p = { x = 2.5 n = 40 } (in xmm0, rsi) b = { a = [1, 2, 3] tag = 9 } (in stack+0)
                     f = 0.25 (in xmm1) #5 = 0x1234 (in rdx) wide = 6.5 (in stack+32)";
    let with_a_header = [
        ("args", arguments),
        ("decode root.pairs[1]", "= { x = 1.5 n = 2 }"),
        ("decode current", "k = 7"),
        ("where &root.pairs[2].n", "64 8 bytes root.pairs[2].n long"),
    ];
    check("bare", &["abilayout header a.h"], &with_a_header, "may have moved by mix+1");
}

#[test]
fn gdb_takes_expressions_and_finds_variables_and_arguments() {
    check_questions(Debugger::Gdb);
}

#[test]
fn lldb_takes_expressions_and_finds_variables_and_arguments() {
    check_questions(Debugger::Lldb);
}

#[test]
fn gdb_has_the_command() {
    check(Debugger::Gdb);
}

#[test]
fn lldb_has_the_command() {
    check(Debugger::Lldb);
}

/// `B` has its virtual bases elsewhere in a `Diamond` than on its own.
#[test]
fn virtual_bases_are_found_in_live_memory() {
    let source = "struct Shared { long shared; }; struct Face { virtual void f() {} virtual void g() {} };
        struct Far { long far; }; struct Near : virtual Far { long near; };
        struct A : virtual Shared { long a[3]; }; struct B : virtual Face, virtual Shared, virtual Near { int b; };
        struct Diamond : A, B { long own[5]; Diamond() { shared = 11, far = 22, near = 33, b = 44; } } whole;
        B *inner = &whole; char raw[64]; int main() { return 0; }";
    let workshop = Workshop::with(&[("a.cpp", source)]);
    for (debugger, compiler) in [(Debugger::Gdb, "g++"), (Debugger::Lldb, "clang++-22")] {
        workshop.shell(&format!("{compiler} -g a.cpp -o out"));
        let text = debugger.run(&workshop, "out", &["abilayout decode B inner", "abilayout decode A &raw"]);
        let parts = ["b = 44", ") = { shared = 11 }", ") = { far = 22 }", "near = 33", "(virtual base struct Shared: "];
        check_contains(&text, &parts);
    }
}

#[test]
fn references_thread_locals_and_indirect_virtual_bases_are_followed() {
    let source = "struct V { int v = 7; }; struct L : virtual V { int l = 2; }; struct M : L { int m = 3; } indirect;
        struct P { int a, b; } global; thread_local P own;
        extern \"C\" void mix(P &r) {} int main() { own.a = 1; mix(global); }";
    let workshop = Workshop::with(&[("a.cpp", source)]);
    for (debugger, compiler) in [(Debugger::Gdb, "g++"), (Debugger::Lldb, "clang++-22")] {
        workshop.shell(&format!("{compiler} -g a.cpp -o out"));
        let questions = ["abilayout decode indirect", "abilayout where &r.b", "abilayout where &own.b"];
        let text = debugger.run(&workshop, "out", &[&["b mix", "continue"], &questions[..]].concat());
        check_contains(&text, &["l = 2 } m = 3", "= { v = 7 }", "global.b int", "own.b int"]);
    }
}

#[test]
fn gdb_finds_the_types_of_fortrans_variables() {
    let source = "module m\n type pair\n integer :: a, b\n end type\n type(pair) :: g = pair(4, 5)\n end module
        program p\n use m\n print *, g%a\n end";
    let workshop = Workshop::with(&[("a.f90", source)]);
    workshop.shell("gfortran -g a.f90 -o out");
    check_contains(
        &Debugger::Gdb.run(&workshop, "out", &["b MAIN__", "continue", "abilayout decode g"]),
        &["a = 4 b = 5"],
    );
}
