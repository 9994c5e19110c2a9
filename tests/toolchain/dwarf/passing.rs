//! A record from a binary crosses a call as its compiler has it do, or has no plan.

use abilayout::{Builtin, Compiler, Context, FieldSpec, IndirectKind, Passing, RecordKind, RecordSpec, Signature};

use super::{Workshop, import_all};
use crate::common::{debians, parse_for};
use crate::support::{MACHINES, in_parallel};

/// The IR signature of `T f(int, T)`, without the names of types.
fn signature(context: &Context, name: &str) -> Option<String> {
    let ty = context.find_type(name).unwrap();
    let plan = context.call_plan(Signature::new(ty, &[context.builtin(Builtin::Int).unwrap(), ty])).ok()?;
    let values = [&plan.result].into_iter().chain(plan.arguments()).map(|value| match &value.passing {
        // Only a copy among the arguments has a position for its alignment to move.
        Passing::Indirect(memory) if memory.kind == IndirectKind::ByValue => format!("byval {}", memory.align),
        Passing::Indirect(memory) => format!("{:?}", memory.kind),
        _ => value.pieces().iter().map(|piece| format!("{} at {}", piece.llvm_type(), piece.offset)).collect(),
    });
    Some(values.collect::<Vec<_>>().join(", "))
}

const CLASSES: &[&str] = &[
    "int a;",
    "int a; S(int); S(const Plain &); void f(const S &); S &operator=(const S &);",
    "int a; S(const S &);",
    "int a; S(S &&);",
    "int a; S(volatile S &);",
    "int a; typedef const S &Same; S(Same);",
    "int a; ~S();",
    "int a; virtual void f() {} __attribute__((used)) static void *make() { return new S; }",
    "int a; S(const S &) = default; ~S() = default;",
    "int a; S(const S &) = delete;",
    "int a; S(S &&) = default;",
    "int a; S &operator=(S &&);",
    "int a; S(const S &) = default; S &operator=(S &&);",
    "int a; template <class T> S(const T &);",
    "Owner held[1];",
    "Mover held;",
    "Mover held; ~S() = default;",
];

#[test]
fn a_class_goes_by_address_where_clang_passes_it_so() {
    let mut source =
        "struct Plain {}; struct Owner { int a; ~Owner(); }; struct Mover { int a; Mover(Mover &&) = default; };"
            .to_owned();
    for (n, body) in CLASSES.iter().enumerate() {
        source += &format!("namespace n{n} {{ struct S {{ {body} }}; extern \"C\" void use{n}(S) {{}} }}\n");
    }
    source += "namespace doubt { struct S { int a; S(const S &, int = 0); }; void use(S) {} }";
    let workshop = Workshop::with(&[("a.cpp", &source)]);
    let ir = workshop.shell("clang++-22 -S -emit-llvm a.cpp -o -");
    let compilers = [
        ("g++ -g -femit-class-debug-always", true),
        ("g++ -gdwarf-4 -femit-class-debug-always -fdebug-types-section", true),
        ("clang++-22 -g -fstandalone-debug", true),
        ("g++ -gdwarf-4 -gstrict-dwarf", false),
        ("clang++-22 -gdwarf-4 -gstrict-dwarf -fstandalone-debug", false),
    ];
    for (compiler, says_all) in compilers {
        workshop.shell(&format!("{compiler} -c a.cpp"));
        let context = import_all(&workshop.path("a.o"));
        let is_by_address = |name: &str| signature(&context, name).map(|words| words.contains("Object"));
        for (n, body) in CLASSES.iter().enumerate() {
            let (ours, theirs) = (is_by_address(&format!("n{n}::S")), ir.contains(&format!("@use{n}(ptr")));
            assert!(ours == Some(theirs) || (ours.is_none() && !says_all), "{compiler}: {body}: {ours:?}");
        }
        assert_ne!(is_by_address("doubt::S"), Some(false), "{compiler}");
    }
}

const ORDINARY: &[&str] = &[
    "int a, b;",
    "float a, b;",
    "float a[3];",
    "char a; long b; short c;",
    "int a : 3, b : 30;",
    "struct { short x, y; } a; union { int i; float f; };",
    "void (*a)(void); enum { A } b;",
];

/// Each has something that DWARF omits, or looks like a record that has.
const DOUBTFUL: &[&str] = &[
    "float a; int : 8;",
    "float a; int : 32; double b;",
    "float a; double b;",
    "char a; char : 8; float b;",
    "struct { int a : 3, : 5; } a; float b;",
    "int : 32; float a;",
    "_Alignas(16) long long a;",
    "long long a __attribute__((packed));",
    "long double a __attribute__((packed)), b __attribute__((packed));",
    "double a[3];",
    "char a; long long b __attribute__((packed));",
    "struct __attribute__((aligned(16))) { long long a; };",
];

#[test]
fn a_plan_is_that_of_the_source_or_is_refused() {
    let bodies = ORDINARY.iter().chain(DOUBTFUL).enumerate();
    let source: String = bodies.clone().map(|(n, body)| format!("struct s{n} {{ {body} }} v{n};\n")).collect();
    let cases = MACHINES.into_iter().flat_map(|machine| [(machine, Compiler::Gcc), (machine, Compiler::Clang)]);
    in_parallel(cases, |(machine, compiler)| {
        let workshop = Workshop::with(&[("a.c", &source)]);
        workshop.shell(&match compiler {
            Compiler::Gcc => format!("{}-gcc-12 -g -c a.c", machine.gnu),
            _ => format!("clang-22 --target={} -fintegrated-as -g -c a.c", machine.triple),
        });
        let declared = parse_for(debians(machine.triple, compiler), &source);
        let imported = import_all(&workshop.path("a.o"));
        for (n, body) in bodies.clone() {
            let [ours, theirs] = [&imported, &declared].map(|context| signature(context, &format!("s{n}")));
            if ours.is_some() || n < ORDINARY.len() {
                assert_eq!(ours, theirs, "{}, {compiler:?}: {body}", machine.triple);
            }
        }
    });
}

#[test]
fn a_refusal_holds_for_holders_and_through_json() {
    let source = "struct gap { float a; int : 8; } gap; struct money { _Decimal64 a; } money;";
    let workshop = Workshop::with(&[("a.c", source)]);
    workshop.shell("gcc-12 -g -c a.c");
    let mut context = import_all(&workshop.path("a.o"));
    let holder = context.declare_record(RecordKind::Struct, Some("holder")).unwrap();
    let field = FieldSpec::new("held", context.find_type("struct gap").unwrap());
    context.define_record(holder, &RecordSpec::default(), &[field]).unwrap();
    let (mut json, mut again) = (Vec::new(), Context::new(context.target().clone()));
    context.write_json(&mut json).unwrap();
    again.parse_json(str::from_utf8(&json).unwrap(), "a.json").unwrap();
    for name in ["struct gap", "struct money", "struct holder"] {
        assert_eq!([&context, &again].map(|context| signature(context, name)), [None, None], "{name}");
        assert!(context.va_arg_plan(context.find_type(name).unwrap(), Default::default()).is_err());
    }
}
