//! Constants, variables and wrappers against the real compilers.

mod oracle;
mod random;
mod symbols;

use std::process::Command;

use abilayout::{Compiler, Context, Declared};

use self::oracle::Trial;
use crate::common::{X86_64, abilayout, attempt, run, setting};
use crate::gcc_layouts::gcc;
use crate::headers::{GLIBC, LINUX, includes};
use crate::support::{MACHINES, in_parallel};

const BOTH: [Compiler; 2] = [Compiler::Gcc, Compiler::Clang];

/// Each kind of macro that a compiler evaluates and we do not: the words of our error, and why.
const KINDS_OF_MISS: [(&str, &str); 2] = [
    ("`__has_builtin`", "only the compiler knows its built-ins"),
    ("`__FLT_EVAL_METHOD__`", "clang works it out at each use, from the pragmas in force"),
];

fn described(context: &mut Context) -> String {
    let mut json = Vec::new();
    context.describe_json(&mut json).unwrap();
    String::from_utf8(json).unwrap()
}

fn check_description_reads_back(context: &mut Context, declarations: &[Declared]) {
    let (json, mut copy) = (described(context), Context::new(context.target().clone()));
    copy.parse_json(&json, "described.json").unwrap();
    let again = described(&mut copy);
    assert_eq!(json.lines().zip(again.lines()).find(|(first, second)| first != second), None);
    assert_eq!(json.len(), again.len());
    let bytes = |all: &[Declared]| -> Vec<_> {
        all.iter().map(|each| (each.name.clone(), each.constant().map(|it| it.bytes().to_vec()))).collect()
    };
    assert_eq!(
        bytes(declarations).into_iter().zip(bytes(&copy.declarations())).find(|(first, second)| first != second),
        None
    );
}

/// Every constant is the compiler's, and every macro that only the compiler evaluates is of a known kind.
fn check(triple: &'static str, compiler: Compiler, source: &str, at_least: usize) {
    let mut trial = Trial::new(triple, compiler, source);
    let declarations = trial.context.declarations();
    let (count, missed) = (trial.check_values(&declarations), trial.missed_macros(&declarations));
    assert!(count >= at_least, "{triple}: only {count} constants");
    let reason = |(name, text): &(String, String)| {
        format!(
            "{} ({text})",
            trial.context.find_constant(name).err().unwrap_or_else(|| panic!("{name} is not listed"))
        )
    };
    let mut unexplained: Vec<_> = missed.iter().map(reason).collect();
    unexplained.retain(|reason| !KINDS_OF_MISS.iter().any(|kind| reason.contains(kind.0)));
    println!("{} for {triple}: {count} constants, and {} missed", compiler.name(), missed.len());
    assert!(unexplained.is_empty(), "{} for {triple}: {unexplained:#?}", compiler.name());
    check_description_reads_back(&mut trial.context, &declarations);
}

#[test]
fn libraries_have_the_compilers_constants() {
    let headers = [("sqlite3.h", 450), ("zlib.h", 35), ("vulkan/vulkan.h", 3000)];
    let rows = headers.into_iter().flat_map(|header| BOTH.map(|compiler| (header, compiler)));
    in_parallel(rows, |((header, at_least), compiler)| check(X86_64, compiler, &includes(header), at_least));
}

#[test]
fn glibc_and_linux_have_the_compilers_constants() {
    let more = "limits.h float.h stdint.h inttypes.h errno.h fcntl.h termios.h unistd.h netdb.h sys/ioctl.h sys/mman.h";
    let (glibc, linux) = (includes(&format!("{GLIBC} {more}")), includes(LINUX));
    // These two differ in word size, byte order and `long double`.
    let is_wanted = |triple: &str| {
        setting("ABILAYOUT_EVERY", 0) > 0 || ["x86_64", "powerpc-"].iter().any(|it| triple.starts_with(it))
    };
    let with_gcc = MACHINES.iter().filter(|it| is_wanted(it.triple)).map(|machine| (machine.triple, Compiler::Gcc));
    in_parallel(with_gcc.chain([(X86_64, Compiler::Clang)]), |(triple, compiler)| {
        check(triple, compiler, &glibc, 5000);
        check(triple, compiler, &linux, 5000);
    });
}

/// Includes a package's headers, but for those that the compiler refuses after the earlier ones.
fn headers_of(package: &str) -> String {
    let files = run(Command::new("dpkg").args(["-L", package]), "");
    let names = files.lines().filter_map(|path| path.strip_prefix("/usr/include/"));
    let names = names.map(|name| name.trim_start_matches("x86_64-linux-gnu/"));
    let mut names: Vec<_> = names.filter(|name| name.ends_with(".h") && !name.starts_with("bits/")).collect();
    loop {
        let source = includes(&names.join(" "));
        let output = attempt(gcc(X86_64).args(["-fsyntax-only", "-w", "-fmax-errors=1", "-"]), &source);
        let complaint = String::from_utf8_lossy(&output.stderr);
        let Some((_, place)) = complaint.split_once("<stdin>:") else { return source };
        let line: usize = place.split([':', ',']).next().unwrap().parse().unwrap();
        names.remove(line - 2);
    }
}

#[test]
#[ignore = "scripts/test-long runs it"]
fn all_of_glibc_and_linux_have_the_compilers_constants() {
    in_parallel([("libc6-dev", 10_000), ("linux-libc-dev", 30_000)], |(package, at_least)| {
        check(X86_64, Compiler::Gcc, &headers_of(package), at_least)
    });
}

#[test]
fn windows_h_has_the_compilers_constants() {
    let rows = [("x86_64-pc-windows-gnu", Compiler::Gcc), ("i686-pc-windows-gnu", Compiler::Clang)];
    in_parallel(rows, |(triple, compiler)| check(triple, compiler, &includes("windows.h"), 20_000));
}

/// The targets of the tests that need no system header: each `long double`, both byte orders, and each object format.
fn varied_compilers() -> impl Iterator<Item = (&'static str, Compiler)> {
    let linux = MACHINES.iter().flat_map(|machine| BOTH.map(|compiler| (machine.triple, compiler)));
    linux.chain([("x86_64-pc-windows-msvc", Compiler::Clang), ("x86_64-pc-windows-gnu", Compiler::Gcc)])
}

#[test]
fn every_form_of_constant_is_the_compilers() {
    in_parallel(varied_compilers(), |(triple, compiler)| {
        let source = include_str!("forms.h");
        let mut trial = Trial::new(triple, compiler, source);
        let declarations = trial.context.declarations();
        trial.check_values(&declarations);
        for each in declarations.iter().filter(|each| each.name.starts_with("yes_") || each.name.starts_with("no_")) {
            let found = trial.context.find_constant(&each.name).map(drop);
            assert_eq!(found.is_ok(), each.name.starts_with("yes_"), "{triple}: {}: {found:?}", each.name);
        }
        check_description_reads_back(&mut trial.context, &declarations);
    });
}

#[test]
fn small_machines_have_their_own_types() {
    const AVR: &str = "avr-unknown-unknown";
    const SOURCE: &str = "#define A 0x8000\n#define B (0xffffu + 1)\n#define C ((unsigned short)1 - 2)\n#define D U'a'\n\
        #define E __builtin_bswap32(1)\n#define F __builtin_clz(1)\n#define G 0.1L\nenum { H = 40000, I = -1 };";
    for (triple, compiler) in [(AVR, Compiler::Clang), ("thumbv6m-unknown-none-eabi", Compiler::Gcc)] {
        let mut trial = Trial::new(triple, compiler, SOURCE);
        let declarations = trial.context.declarations();
        assert_eq!(trial.check_values(&declarations), 9, "{triple}");
    }
    let arguments = ["describe", "-", "--target", AVR, "--preprocessor", "avr-gcc", "--evaluate", "A"];
    assert_eq!(run(abilayout().args(arguments), SOURCE), "unsigned int = 32768\n");
}

#[test]
fn a_descriptions_macros_keep_their_values_in_expressions() {
    const SOURCE: &str = "#include <float.h>\n#include <stdbool.h>\nstruct s;\n\
        #define TINY FLT_EPSILON\n#define YES true\n#define SUM 1 + 2\n#define LESS (-TINY)\n#define NAME ((const char *)\"a\")";
    let mut original = Trial::new(X86_64, Compiler::Gcc, SOURCE).context;
    let mut copy = Context::new(original.target().clone());
    copy.parse_json(&described(&mut original), "described.json").unwrap();
    for (expression, ty, value) in
        [("1 / LESS", "float", -8388608.0), ("YES", "int", 1.0), ("SUM * 3", "int", 7.0), ("+NAME[0]", "int", 97.0)]
    {
        let found = copy.evaluate(expression).unwrap();
        assert_eq!(copy.type_name(found.ty()).unwrap(), ty);
        assert_eq!(found.float().or(found.integer().map(|it| it as f64)), Some(value));
    }
    assert_eq!(described(&mut copy), described(&mut original));
}

#[test]
fn any_expression_is_evaluated_on_request() {
    let mut trial = Trial::new(
        X86_64,
        Compiler::Gcc,
        "#include <linux/videodev2.h>\n#define ASKED _IOR('V', 0, struct v4l2_capability)",
    );
    let asked = trial.context.evaluate("_IOR('V', 0, struct v4l2_capability)").unwrap();
    let mut declarations = trial.context.declarations();
    declarations.retain(|each| each.name == "ASKED");
    assert_eq!(trial.check_values(&declarations), 1);
    assert_eq!(declarations[0].constant().map(|it| (it.ty(), it.bytes())), Some((asked.ty(), asked.bytes())));
}
