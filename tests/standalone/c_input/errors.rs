//! What is refused or warned about, and how.

use abilayout::Context;

use crate::common::{X86_64, parse, target};

#[test]
fn errors_name_the_cause_and_point_at_it() {
    for (source, message, culprit) in [
        ("struct s { uint23_t a; };", "did you mean `uint32_t`", "uint23_t"),
        ("struct p { int x; }; struct s { p a; };", "did you mean `struct p`", "p"),
        ("struct s { int_fast16_t a; };", "include <stdint.h>", "int_fast16_t"),
        ("class c { int a; };", "is C++", "class"),
        ("struct s { int a; } struct t { int b; };", "is a `;` missing", "struct"),
        ("struct s { struct s inner; };", "`struct s` is incomplete", "inner"),
        ("struct s { int a, a; };", "two fields are named `a`", "a"),
        ("struct s { char a : 9; };", "9 bits are more than `char` has", "a"),
        ("struct s { _Alignas(8) int a : 3; };", "a bit-field cannot have `_Alignas`", "a"),
        ("struct s { int a[-1]; };", "negative", "-"),
        ("struct s { int a[1 / 0]; };", "divides by zero", "/"),
        ("int n; struct s { int a[n]; };", "`n` is not a constant", "n"),
        ("struct p { int x, y; } a[] = {1, 2}; char b[sizeof a];", "has no size", "sizeof"),
        ("struct s { _Decimal64 a; };", "incomplete", "a"),
        ("struct s { _Atomic struct { int a; }; };", "cannot be `_Atomic`", "_Atomic"),
        ("int a __attribute__((aligned(1 << 29)));", "above the compilers' limit", "aligned"),
        ("struct __attribute__((randomize_layout)) s { int a; };", "not supported", "randomize_layout"),
        ("typedef void (*t)(void) __attribute__((aligned(32))); t __stdcall hook;", "the aligned type `t`", "hook"),
        (
            "_Static_assert(sizeof(long) == 4, \"ILP32\");",
            "failed on x86_64-unknown-linux-gnu: ILP32",
            "_Static_assert",
        ),
        ("#pragma pack(N)", "takes a number", "#pragma pack(N)"),
        ("#include <stdio.h>", "needs a preprocessor", "#include <stdio.h>"),
        ("i\0n\0t\0", "not UTF-8", "i"),
        ("int a; /* open", "never closed", "/* open"),
        ("\u{1b}[1mstruct s;", "control character", "\u{1b}"),
        ("extern \"C\" { int a;", "the `}` of `extern \"C\"`", ";"),
    ] {
        let error = Context::new(target(X86_64)).parse_c(source, "test.h").unwrap_err();
        let position = error.position().unwrap();
        assert!(error.message().contains(message), "{source}: {error}");
        let shown = &position.excerpt[position.highlight.clone()];
        assert!(shown == culprit || culprit.starts_with(char::is_control), "{source}: {shown}");
    }
}

#[test]
fn an_error_follows_line_markers_and_changes_nothing() {
    let mut context = Context::new(target(X86_64));
    let error = context.parse_c("struct s { int a; };\n# 41 \"dir\\\\inner.h\" 1\n\nbad x;", "test.h").unwrap_err();
    let position = error.position().unwrap();
    assert_eq!((position.file.as_str(), position.line, position.excerpt.as_str()), ("dir\\inner.h", 42, "bad x;"));
    context.parse_c("struct s { long b; };", "test.h").unwrap();
}

#[test]
fn what_compilers_ignore_gets_one_warning() {
    for (source, message) in [
        ("struct [[packed]] s { int a [[packed]]; };", "ignores the attribute `packed`"),
        ("typedef struct { int a; } t __attribute__((packed));", "ignored on a typedef"),
        ("#pragma pack(1);", "because of the `;`"),
        ("#pragma pack(pop)", "has no `push`"),
        ("int f(int); int f(long);", "declared as `int (int)` before"),
    ] {
        let context = parse(X86_64, source);
        assert!(matches!(context.warnings(), [only] if only.message().contains(message)), "{:?}", context.warnings());
    }
}
