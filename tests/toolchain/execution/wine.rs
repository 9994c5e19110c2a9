//! Our Windows x64 glue as real Windows programs under Wine, against MinGW's GCC and the C runtime. Wine is slow to
//! start, so only `scripts/test-long` runs these.

use std::process::Command;

use abilayout::Compiler;
use abilayout::llvm::Module;

use super::platform::{Platform, WINE, wine_environment};
use super::program::with_variadic_twins;
use super::verdict::{check, check_random};
use super::{everyday, on_each};
use crate::common::signatures::{Features, generate};
use crate::common::{parse_for, run, setting};
use crate::support::Machine;

fn mingw() -> Platform {
    Platform::new(Machine { triple: "x86_64-pc-windows-gnu", gnu: "x86_64-w64-mingw32", qemu: None }, Compiler::Gcc)
}

/// Our half follows MSVC. GCC agrees with it on the C that both have, once `long double` is a `double`.
fn msvc() -> Platform {
    let ours = Platform::new(Machine { triple: "x86_64-pc-windows-msvc", ..mingw().machine }, Compiler::Msvc);
    Platform { compiler: Compiler::Gcc, gcc_flags: &["-mlong-double-64"], ..ours }
}

fn generate_for(platform: &Platform, features: Features) -> String {
    let (seed, count) = (setting("ABILAYOUT_SEED", 1), setting("ABILAYOUT_CALLS", 40));
    with_variadic_twins(&generate(&platform.target, seed, count, features))
}

#[test]
#[ignore = "needs Wine"]
fn everyday_calls_run() {
    on_each(vec![mingw(), msvc()], everyday);
}

#[test]
#[ignore = "needs Wine"]
fn random_calls_run_as_mingw_has_them() {
    // MinGW's GCC crashes on some `sysv_abi` functions, and misaligns the stack for others.
    let header = generate_for(&mingw(), Features { conventions: false, ..Features::ALL });
    on_each(vec![mingw()], |platform| check_random(platform, &header));
}

#[test]
#[ignore = "needs Wine"]
fn random_calls_run_as_msvc_has_them() {
    let features = Features {
        bit_fields: false,
        attributes: false,
        empties: false,
        complex: false,
        vectors: false,
        rare_types: false,
        conventions: false,
    };
    // A packed enum is an `int` for MSVC's targets, and a byte for GCC.
    let header = generate_for(&msvc(), features).replace("__attribute__((packed)) tiny", "tiny");
    on_each(vec![msvc()], |platform| check_random(platform, &header));
}

/// GCC keeps to Microsoft's documentation here, and clang does not.
#[test]
#[ignore = "needs Wine"]
fn a_record_with_a_flexible_array_travels_by_its_size() {
    let header = "struct s { int n; char rest[]; }; struct s f(struct s, int, int, int, struct s);";
    assert_eq!(check(&msvc(), header, "-O1"), "");
    let clangs = Platform { target: msvc().target.with_compiler(Compiler::Clang).unwrap(), ..msvc() };
    assert!(check(&clangs, header, "-O1").contains("OursToTheirs"));
}

const RUNTIME: &str = "
    typedef struct { int quot, rem; } div_t;
    struct _complex { double x, y; };
    div_t div(int, int);
    double _cabs(struct _complex);
    double ldexp(double, int);
    int sprintf(char *, const char *, ...);
    void qsort(void *, unsigned long long, unsigned long long, int (*)(const void *, const void *));
    int compare(const void *, const void *);";

const RUNTIME_CLIENT: &str = r#"
    int puts(const char *);
    #define GLUE(name, part) void name##_##part() __asm__(#name "." #part)
    GLUE(div, call); GLUE(_cabs, call); GLUE(ldexp, call); GLUE(sprintf, call); GLUE(qsort, call);
    GLUE(compare, entry); GLUE(compare, body);
    void compare_body(int *result, int **a, int **b) { *result = **a - **b; }
    int main(void) {
        int quotient[2], numbers[] = {3, 1, 2}, length;
        double distance, scaled;
        char text[99];
        div_call(quotient, &(int){17}, &(int){5});
        _cabs_call(&distance, (double[]){3, 4});
        ldexp_call(&scaled, &(double){1.5}, &(int){3});
        qsort_call(0, &(int *){numbers}, &(long long){3}, &(long long){4}, &(void *){compare_entry});
        sprintf_call(&length, &(char *){text}, &(char *){"%g %d %d %g %d %d"}, &distance, &quotient[0], &quotient[1],
                     &scaled, &numbers[0], &numbers[2]);
        return puts(text) < 0;
    }"#;

#[test]
#[ignore = "needs Wine"]
fn the_c_runtime_gives_the_right_values() {
    for platform in [mingw(), msvc()] {
        let mut context = parse_for(platform.target.clone(), RUNTIME);
        let extra = ["double", "int", "int", "double", "int", "int"].map(|name| context.parse_type(name).unwrap());
        let mut module = Module::new(&context);
        for function in context.functions() {
            match function.name() {
                "compare" => module.define_entry(function).unwrap(),
                "sprintf" => module.define_call(function, &extra).unwrap(),
                _ => module.define_call(function, &[]).unwrap(),
            };
        }
        let directory = tempfile::tempdir().unwrap();
        let [object, program] = ["ours.o", "a.exe"].map(|name| directory.path().join(name));
        platform.machine.compile("ir", &module.to_string(), "-O1", &object);
        let source = format!("{RUNTIME_CLIENT}\nint _fltused;");
        run(platform.machine.gcc().arg(&object).args(["-x", "c", "-", "-o"]).arg(&program), source);
        let output = run(Command::new(WINE).envs(wine_environment()).arg(&program), "");
        assert_eq!(output.trim_end(), "5 3 2 12 1 3", "{}", platform.name());
    }
}
