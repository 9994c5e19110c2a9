//! Runs the calls in which MSVC departs from clang. Clang compiles the other side, with a type in the place of `t` that it
//! passes as Microsoft's documentation says that ours is passed.

use super::freestanding;
use super::platform::Platform;
use super::program::Program;
use super::verdict::Verdict;
use crate::common::msvc_records::msvc;

const FOUR: &str = "struct four { double a[4]; };";

/// The architecture, our `t`, clang's stand-in, and the prototype.
const CASES: &[[&str; 4]] = &[
    ["x86_64", "struct { int n; char rest[]; }", "struct { int n; }", "t f(t, int, int, int, t)"],
    ["i686", "struct { short a[3], b; }", "struct { int a, b; }", "t f(t, int)"],
    ["i686", "struct { int n; char rest[]; }", "struct { int n; }", "t f(t, int)"],
    ["aarch64", "struct { int : 8; }", "struct { int n; }", "int f(t, int)"],
    ["aarch64", "__attribute__((neon_vector_type(4))) float", "struct { __int128 n; }", "int f(int, t, int, ...)"],
    ["aarch64", "__attribute__((neon_vector_type(2))) float", "struct { long long n; }", "int f(int, t, int, ...)"],
    [
        "aarch64",
        "struct { __declspec(align(16)) double a; double b; }",
        "struct { __attribute__((neon_vector_type(2))) double a; }",
        "int f(struct four, struct four, double, t, double)",
    ],
];

#[test]
fn calls_run_as_microsoft_documents_them() {
    for [architecture, ours, theirs, prototype] in CASES {
        let triple = format!("{architecture}-pc-windows-msvc");
        let clangs = freestanding().into_iter().find(|platform| platform.machine.triple == triple).unwrap();
        let platform = Platform { target: msvc(&triple), ..clangs };
        let header = |ty| format!("{FOUR} typedef {ty} t; {prototype};");
        let mut program = Program::new(platform.target.clone(), &header(ours));
        program.header = header(theirs);
        let outcome = platform.run(&mut program, Program::emitted, "-O1");
        assert_eq!(Verdict::new(&platform, &program, &outcome).report(&platform, &program), "", "{ours}");
    }
}
