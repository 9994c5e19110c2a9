//! What declarations say of functions' symbols, against clang's IR.

use crate::common::{parse, run};
use crate::support::{clang, in_parallel};

const DECLARATIONS: &str = r#"
    typedef long buffer[8];
    int setjmp(buffer), _setjmp(buffer), sigsetjmp(buffer, int), __sigsetjmp(buffer, int), savectx(buffer);
    int vfork(void), getcontext(void *), swapcontext(void *, void *);
    int twice(void) __attribute__((returns_twice)); int twice(void);
    _Noreturn void a(void); void b(void) __attribute__((__noreturn__)); [[noreturn]] void c(void);
    __declspec(noreturn) void d(void); void e(void); [[gnu::noreturn]] void e(void);
    typedef void stops(void) __attribute__((noreturn)); stops f;
    void (*g(void))(void) __attribute__((noreturn));
    void (__attribute__((noreturn)) *h(void))(void);
    void (*__attribute__((noreturn)) i(void))(void);
    void *__attribute__((noreturn)) j(void);
    void k(__attribute__((noreturn)) void (*)(void));
    #pragma weak l
    int l(void), m(void), n(void) __attribute__((weak)), o(void) __attribute__((weak_import));
    #pragma weak m
    int p(void) __attribute__((availability(macos, introduced = 13.1), availability(ios, introduced = 12)));
    int q(void) __attribute__((availability(macosx, introduced = 10.15), availability(ios, introduced = 16.0)));
    int r(void) __attribute__((availability(android, introduced = 30)));
    #pragma clang attribute push(__attribute__((availability(macos, introduced = 14))), apply_to = function)
    int s(void);
    #pragma clang attribute pop
    #pragma clang attribute push(__attribute__((dllimport)), apply_to = function)
    int y(void);
    #pragma clang attribute pop
    #pragma clang attribute push(__attribute__((weak)), apply_to = variable(is_global))
    int z(void);
    #pragma clang attribute pop
    #pragma clang attribute push(__attribute__((internal_linkage)), apply_to = function)
    int hidden(void) { return 0; }
    #pragma clang attribute pop
    __declspec(dllimport) int t(void); int u(void); __attribute__((dllimport)) int u(void);
    __declspec(dllimport) int v(void); int v(void);
    __attribute__((import_module("module"), import_name("name"))) int w(void);
    static int x(void) __attribute__((weakref("real")));
"#;

#[test]
fn an_inline_function_that_clang_defines_has_a_symbol() {
    let source = "#define ALWAYS __attribute__((always_inline))
        #define GNU __attribute__((gnu_inline))
        extern inline ALWAYS int a(void) { return 1; } extern inline int b(void) { return 1; }
        inline GNU ALWAYS int c(void) { return 1; } extern inline GNU ALWAYS int d(void) { return 1; }
        inline ALWAYS int e(void) { return 1; } inline ALWAYS int f(void) { return 1; } extern inline int f(void);";
    for triple in ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc"] {
        let source = run(clang(triple).args(["-E", "-P", "-xc", "-"]), source);
        let ir = run(clang(triple).args(["-S", "-emit-llvm", "-o-", "-xc", "-"]), &source);
        let defined =
            ir.lines().filter(|line| line.starts_with("define")).filter_map(|line| line.split(['@', '(']).nth(1));
        let context = parse(triple, &source);
        assert_eq!(Vec::from_iter(context.functions().map(|function| function.name())), Vec::from_iter(defined));
    }
}

#[test]
fn attributes_are_clangs() {
    let triples = "x86_64-unknown-linux-gnu x86_64-pc-windows-msvc x86_64-pc-windows-gnu wasm32-unknown-unknown \
        arm64-apple-macosx13.0 x86_64-apple-darwin18 arm64-apple-ios15 aarch64-unknown-linux-android24";
    in_parallel(triples.split(' '), |triple| {
        let context = parse(triple, DECLARATIONS);
        let names = Vec::from_iter(context.functions().map(|function| function.name()));
        assert_eq!(names.len(), 35);
        let source = format!("{DECLARATIONS} void *all[] = {{ {} }};", names.join(", "));
        let flags = ["-fbuiltin", "-fdeclspec", "-S", "-emit-llvm", "-o", "-", "-x", "c", "-"];
        let ir = run(clang(triple).args(flags), source);
        for function in context.functions() {
            let symbol = if function.name() == "x" { "real" } else { function.name() };
            assert_eq!(function.symbol().unwrap().trim_start_matches("\x01_"), symbol);
            let line =
                ir.lines().find(|line| line.starts_with("declare") && line.contains(&format!("@{symbol}("))).unwrap();
            let group = format!("attributes {} ", line.rsplit(' ').next().unwrap());
            let text = [line, ir.lines().find(|line| line.starts_with(&group)).unwrap()].concat();
            let ours = function.attributes();
            let is_imported = (function.import_module(), function.import_name()) == (Some("module"), Some("name"));
            assert_eq!(
                [ours.returns_twice, ours.noreturn, ours.weak, ours.dllimport, is_imported],
                ["returns_twice", "noreturn", "extern_weak", "dllimport", "wasm-import-module"]
                    .map(|word| text.contains(word)),
                "{triple}: {text}"
            );
        }
    });
}
