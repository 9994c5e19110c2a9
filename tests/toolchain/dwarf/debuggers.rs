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
        "8 8 bytes id long 16 1 byte tag char 17 1 byte inside char 18 2 bytes after short 20 4 bytes (padding)",
        "dynamic (virtual base) struct shapes::Shared",
        "items[2].value is at byte 40",
        "{ Some = { __0 = 7 } }",
        "{ Some = { __0 = 65 } }",
        "is dynamic",
    ];
    check_contains(&debugger.run(&workshop, "classes", &commands), &expected);
}

#[test]
fn gdb_has_the_command() {
    check(Debugger::Gdb);
}

#[test]
fn lldb_has_the_command() {
    check(Debugger::Lldb);
}
