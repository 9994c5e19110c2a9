//! Functions' attributes and variables, from C, the builders and JSON. tests/toolchain/symbols.rs holds them against clang.

use abilayout::{Builtin, Context, FunctionAttributes, Signature, VariableAttributes};

use crate::common::{X86_64, abilayout, attempt, parse, target};

const WINDOWS: &str = "x86_64-pc-windows-msvc";

#[test]
fn a_function_without_a_symbol_is_not_declared() {
    let source = "static inline int one(void) { return 1; }
        extern inline __attribute__((gnu_inline, always_inline)) int two(void) { return 2; }
        inline int three(void) { return 3; }
        int four(void); inline __attribute__((always_inline)) int four(void) { return 4; }
        static int five(void); int five(void);";
    let names = |triple| Vec::from_iter(parse(triple, source).functions().map(|function| function.name().to_owned()));
    assert_eq!([X86_64, WINDOWS].map(names), [&["three", "four"][..], &["four"]]);
    for (name, format) in [("one", "text"), ("one", "llvm"), ("two", "json"), ("five", "text")] {
        let output = attempt(abilayout().args(["lower", "-", "--function", name, "--format", format]), source);
        assert_eq!((output.status.code(), &*output.stdout), (Some(1), &[][..]));
        assert!(String::from_utf8_lossy(&output.stderr).contains("has no symbol"), "{output:?}");
    }
}

#[test]
fn the_builder_sets_attributes_and_knows_setjmp() {
    let mut context = Context::new(target(X86_64));
    let ty = context.function_type(Signature::new(context.builtin(Builtin::Int).unwrap(), &[])).unwrap();
    let mut attributes = FunctionAttributes::default();
    (attributes.weak, attributes.dllimport) = (true, true);
    for (name, label, returns_twice) in [("vfork", None, true), ("save", Some("_setjmp"), true), ("f", None, false)] {
        context.declare_function(name, ty, label).unwrap();
        context.set_function_attributes(name, attributes).unwrap();
        context.declare_function(name, ty, label).unwrap();
        let found = context.find_function(name).unwrap().attributes();
        assert_eq!((found.returns_twice, found.weak, found.dllimport), (returns_twice, true, false), "{name}");
    }
    assert!(context.set_function_attributes("vfrok", attributes).unwrap_err().message().contains("`vfork`?"));
}

fn variables(context: &Context) -> Vec<String> {
    let describe = |variable: abilayout::Variable<'_>| {
        let VariableAttributes { thread_local, weak, dllimport, .. } = variable.attributes();
        let flags =
            [(thread_local, " thread"), (weak, " weak"), (dllimport, " dll")].map(|(on, word)| word.repeat(on.into()));
        let symbol = variable.asm_label().unwrap_or(variable.name());
        format!("{symbol}: {}{}", context.type_name(variable.ty()).unwrap(), flags.concat())
    };
    context.variables().map(describe).collect()
}

#[test]
fn variables_gather_their_declarations_and_come_back_from_json() {
    let source = "extern int table[]; extern int table[4]; extern int table[];
        static int hidden; extern int hidden;
        const int limit = 3; extern const int limit; struct s { char a[limit]; };
        extern __declspec(thread) struct s mine; extern _Thread_local char also asm(\"other\");
        __declspec(dllimport) extern struct opaque imported;
        extern enum { A } late;
        #pragma weak late
        __declspec(noreturn dllimport) void stop(void); int twice(void) __attribute__((returns_twice, weak));";
    let context = parse(WINDOWS, source);
    let listed = variables(&context);
    let expected = [
        "table: int[4]",
        "limit: const int",
        "mine: struct s thread",
        "other: char thread",
        "imported: struct opaque dll",
    ];
    assert_eq!(listed[..5], expected);
    assert!(listed.len() == 6 && listed[5].ends_with(" weak"), "{listed:?}");
    assert!(context.find_variable("hidden").unwrap().is_static());

    let (mut json, mut again) = (Vec::new(), Context::new(target(WINDOWS)));
    context.write_json(&mut json).unwrap();
    again.parse_json(str::from_utf8(&json).unwrap(), "test.json").unwrap();
    assert_eq!(variables(&again), listed);
    let flags = |name| again.find_function(name).unwrap().attributes();
    assert!(flags("stop").noreturn && flags("stop").dllimport && flags("twice").returns_twice && flags("twice").weak);
}

#[test]
fn a_variable_is_declared_again_only_as_it_was() {
    let mut context = parse(X86_64, "int f(void); extern int a;");
    let [int, long] = [Builtin::Int, Builtin::Long].map(|builtin| context.builtin(builtin).unwrap());
    let plain = VariableAttributes::default();
    let function = context.find_function("f").unwrap().ty();
    context.declare_variable("a", int, None, plain).unwrap();
    for (name, ty, label, words) in [
        ("a", long, None, "already declared as `int`"),
        ("a", int, Some("b"), "another symbol"),
        ("f", int, None, "as something else"),
        ("g", function, None, "the function type"),
    ] {
        let error = context.declare_variable(name, ty, label, plain).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
    assert_eq!(variables(&context), ["a: int"]);
}
