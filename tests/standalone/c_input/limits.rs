//! Input that is too deep or too large gets an answer or a refusal, on the 2 MiB stack of an ordinary thread.

use abilayout::{Context, ErrorKind, Result, limits};

use crate::common::{X86_64, target};

fn parse_on_small_stack(source: &str) -> Result<Context> {
    let parse = || {
        let mut context = Context::new(target(X86_64));
        context.parse_c(source, "test.h").map(|()| context)
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(2 << 20).spawn_scoped(scope, parse).unwrap().join().unwrap()
    })
}

fn assert_refused(source: &str) {
    let error = parse_on_small_stack(source).err().unwrap_or_else(|| panic!("{}", &source[..source.len().min(80)]));
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

/// What comes first, what opens a level, the middle, what closes a level, and what comes last.
const NESTS: &[[&str; 5]] = &[
    ["", "struct { ", "int a;", "} a;", ""],
    ["struct s { ", "union { ", "int a;", "};", "};"],
    ["char a[", "(", "1", ")", "];"],
    ["char a[", "- ~", "1", "", "];"],
    ["char a[", "(int)", "1", "", "];"],
    ["char a[", "1 ? 1 : ", "1", "", "];"],
    ["char a[", "1 || 1 && 1 | 1 ^ 1 & 1 == 1 < 1 << 1 + 1 * (", "1", ")", "];"],
    ["char a[", "sizeof(char[", "1", "])", "];"],
    ["char a[", "sizeof(struct { char a[", "1", "]; })", "];"],
    ["char a[", "sizeof(struct { int a : ", "1", "; })", "];"],
    ["char a[", "__builtin_choose_expr(1, ", "1", ", 1)", "];"],
    ["char a[", "_Generic(1, int: ", "1", ")", "];"],
    ["char a[", "INT32_C(", "1", ")", "];"],
    ["int x[1]; char a[sizeof ", "x[", "0", "]", "];"],
    ["int ", "(", "a", ")", ";"],
    ["int ", "*", "a", "", ";"],
    ["int a", "[1]", "", "", ";"],
    ["void f(", "void (*)(", "void", ")", ");"],
    ["", "_Atomic(", "int", "*)", " a;"],
    ["", "typeof(", "int", ")", " a;"],
    ["", "_Alignas(", "int", ") int", " a;"],
    ["", "int __attribute__((aligned(sizeof(", "int", "))))", " a;"],
    ["", "int __attribute__((vector_size(4 + 0 * sizeof(", "int", "))))", " a;"],
    ["", "_BitInt(8 * sizeof(", "int", "))", " a;"],
    ["", "enum : typeof(sizeof(", "int", ")) {}", " a;"],
];

fn nest([first, open, middle, close, last]: [&str; 5], depth: usize) -> String {
    [first, &open.repeat(depth), middle, &close.repeat(depth), last].concat()
}

#[test]
fn every_kind_of_nesting_has_a_limit() {
    for &parts in NESTS {
        if let Err(error) = parse_on_small_stack(&nest(parts, 20)) {
            panic!("{parts:?}: {error}");
        }
        assert_refused(&nest(parts, 100_000));
    }
}

#[test]
fn records_may_nest_up_to_the_limit() {
    parse_on_small_stack(&nest(NESTS[0], limits::NESTING.into())).unwrap();
}

#[test]
fn what_is_skipped_or_listed_may_be_long() {
    for parts in [
        ["void f(void) ", "{", "", "}", ""],
        ["int a[] = ", "{", "1", "}", ";"],
        ["const int a = ", "(", "1", ")", ";"],
        ["int a[] = {", "1, ", "", "", "};"],
        ["int a __attribute__((annotate", "(", "", ")", "));"],
        ["int a ", "__attribute__((unused, section(\"a\"))) ", "", "", ";"],
        ["char a[", "1 + ", "1", "", "];"],
        ["", "extern \"C\" {", "", "}", ""],
        ["", "__extension__ ", "int a;", "", ""],
        ["", "const int a = undeclared; ", "", "", ""],
        ["", "_Pragma(\"pack(push, 1)\") ", "", "_Pragma(\"pack(pop, missing)\") ", ""],
    ] {
        parse_on_small_stack(&nest(parts, if parts[3].contains("missing") { 1000 } else { 100_000 })).unwrap();
    }
}

#[test]
fn a_million_fields_are_laid_out_and_more_are_refused() {
    let record =
        |count: u32| format!("struct s {{ {} }};", (0..count).map(|n| format!("int f{n};")).collect::<String>());
    let context = parse_on_small_stack(&record(1_000_000)).unwrap();
    assert_eq!(context.records().next().unwrap().layout().size.0, 4_000_000);
    assert_refused(&record(limits::FIELDS + 1));
}

#[test]
fn sizes_that_overflow_are_refused() {
    let context = parse_on_small_stack("struct s { char a[1ull << 60]; };").unwrap();
    assert_eq!(context.records().next().unwrap().layout().size.0, 1 << 60);
    assert_refused("int a[1ull << 60];");
    assert_refused("char a[1ull << 32][1ull << 32];");
    assert_refused(&format!(
        "struct s {{ char a[1ull << 60]{}; }};",
        (0..20).map(|n| format!(", f{n}[1ull << 60]")).collect::<String>()
    ));
}

#[test]
fn types_that_double_are_never_expanded() {
    let doubling = |keyword: &str, count: u32| {
        let levels: String = (1..=count).map(|n| format!("{keyword} s{n} {{ {keyword} s{} a, b; }};", n - 1)).collect();
        format!("{keyword} s0 {{ char c; }}; {levels}")
    };
    assert_eq!(
        parse_on_small_stack(&doubling("struct", 60)).unwrap().records().last().unwrap().layout().size.0,
        1 << 60
    );
    parse_on_small_stack(&doubling("union", 200)).unwrap();
    assert_refused(&doubling("struct", 70));
    assert_refused(&doubling("union", 100_000));
    let functions: String = (1..60).map(|n| format!("typedef void (*f{n})(f{0}, f{0});", n - 1)).collect();
    parse_on_small_stack(&format!("typedef int f0; {functions} void g(f59); void g(f59);")).unwrap();
}
