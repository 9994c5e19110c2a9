//! Choosing a compiler's version. tests/toolchain/versions.rs holds the same examples against the real compilers.

use abilayout::{Compiler, Context, ErrorKind, Target, VectorUnit};

use crate::common::versions::examples;
use crate::common::{X86_64, abilayout, attempt, gcc_of_version, parse_for, run, target};

#[test]
fn records_change_as_the_manual_says() {
    for example in examples("Records by version") {
        parse_for(example.target.clone(), &example.asserting_layout());
    }
}

#[test]
fn calls_change_as_the_manual_says() {
    for example in examples("Calls by version") {
        let context = parse_for(example.target.clone(), &example.with_function());
        let placement = context.find_function("f").unwrap().placement().unwrap();
        let names = placement.arguments[1].locations.iter().map(|location| location.register().unwrap().name);
        assert_eq!(Vec::from_iter(names).join(" "), example.expected, "{}", example.source);
    }
}

/// The registers are those of GCC 13 to 16.
#[test]
fn loongarchs_gcc_flattens_past_members_of_no_size() {
    for (members, expected) in [
        ("float a, b; int c[0];", "fa0 fa1"),
        ("float a; union {} b; int c;", "fa0 a0"),
        ("float a, b; int c[];", "a0"),
        ("float a; union { int : 3; } b;", "a0"),
    ] {
        let source = format!("struct s {{ {members} }}; void f(struct s);");
        let context = parse_for(Target::new("loongarch64-linux-gnu").unwrap(), &source);
        let placement = context.find_function("f").unwrap().placement().unwrap();
        let names = placement.arguments[0].locations.iter().map(|location| location.register().unwrap().name);
        assert_eq!(Vec::from_iter(names).join(" "), expected, "{members}");
    }
}

#[test]
fn without_a_version_gcc_is_the_newest_and_clang_is_llvms() {
    let name = |triple, llvm| Target::new(triple).unwrap().with_llvm_version(llvm).unwrap().compiler_name();
    assert_eq!([X86_64, "x86_64-pc-windows-msvc"].map(|triple| name(triple, 23)), ["gcc-16", "msvc"]);
    let by_llvm = [16, 22, 23, 24].map(|llvm| name("arm64-apple-macosx", llvm));
    assert_eq!(by_llvm, ["clang-22", "clang-22", "clang-23", "clang-23"]);

    let named = target(X86_64).with_compiler_version(22).unwrap().with_llvm_version(23).unwrap();
    assert_eq!(named.compiler_version(), Some(22));
    assert_eq!(named.with_compiler(Compiler::Clang).unwrap().compiler_version(), Some(23));
    let with_options = gcc_of_version("riscv64-linux-gnu", 13).with_cflags("-mabi=lp64 -march=rv32gc -mabi=ilp32");
    assert_eq!(with_options.unwrap().compiler_name(), "gcc-13");
    assert_eq!(gcc_of_version(X86_64, 13).with_cflags("-m32 -mavx").unwrap().compiler_name(), "gcc-13");
}

#[test]
fn a_version_that_is_not_known_is_refused_on_every_target() {
    for (name, why) in [
        ("gcc-11", "from gcc-12 to gcc-16"),
        ("gcc-17", "from gcc-12 to gcc-16"),
        ("clang-21", "from clang-22 to clang-23"),
        ("clang-24", "from clang-22 to clang-23"),
        ("msvc-19", "takes no version"),
        ("platform-12", "takes no version"),
        ("gcc-12.2", "a major version"),
        ("gcc-", "a major version"),
        ("icc", "`platform`, `clang`, `gcc` or `msvc`"),
    ] {
        for triple in [X86_64, "arm64-apple-macosx"] {
            let output = attempt(abilayout().args(["layout", "-", "--target", triple, "--compiler", name]), "");
            let complaint = String::from_utf8(output.stderr).unwrap();
            assert!(output.status.code() == Some(2) && complaint.contains(why), "{complaint}");
        }
        let description = format!(r#"{{"target": "{X86_64}", "compiler": "{name}"}}"#);
        assert!(Target::from_json(&description, "a.json").unwrap_err().message().contains(why));
    }
    assert_eq!(target(X86_64).with_compiler_version(16).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_description_keeps_its_version_under_any_llvm() {
    for example in examples("Records by version") {
        let (name, triple) = (example.target.compiler_name(), example.target.triple());
        let as_json = ["layout", "-", "--format", "json"];
        let written = run(abilayout().args(as_json).args(["--target", triple, "--compiler", &name]), &example.source);
        for llvm in ["22", "23"] {
            let again = run(abilayout().args(as_json).args(["--llvm-version", llvm]), &written);
            let [first, second] = [&written, &again].map(|it| serde_json::from_str::<serde_json::Value>(it).unwrap());
            assert_eq!(first["compiler_version"], example.target.compiler_version().unwrap());
            assert_eq!(
                (&first["compiler_version"], &first["records"]),
                (&second["compiler_version"], &second["records"])
            );
        }
    }
}

#[test]
fn a_description_without_a_version_has_that_of_the_first_release() {
    let name = |keys: &str| {
        let target = Target::from_json(&format!(r#"{{"target": "x86_64-w64-mingw32", {keys}}}"#), "a.json");
        target.unwrap().unwrap().with_llvm_version(23).unwrap().compiler_name()
    };
    let keys = [r#""compiler": "gcc""#, r#""compiler": "clang""#, r#""format_version": 1"#, r#""compiler": "gcc-14""#];
    assert_eq!(keys.map(name), ["gcc-12", "clang-22", "clang-22", "gcc-14"]);
}

#[test]
fn an_array_with_the_qualifier_atomic_keeps_its_alignment_by_name() {
    for version in [12, 16] {
        let source = "typedef int loose __attribute__((aligned(2))); typedef const _Atomic loose a[2]; typedef _Atomic(loose) b[2];";
        let mut context = parse_for(gcc_of_version(X86_64, version), source);
        for (name, align) in [("a", 2), ("b", 4)] {
            let abilayout::Type::Typedef(array, _) = context.inspect(context.find_type(name).unwrap()).unwrap() else {
                panic!("{name}");
            };
            let again = context.parse_type(&context.type_name(array).unwrap()).unwrap();
            assert_eq!([array, again].map(|ty| context.layout(ty).unwrap().align.bytes().0), [align; 2]);
        }
    }
}

#[test]
fn empty_parentheses_are_a_prototype_only_in_c23() {
    let is_prototype = |target| parse_for(target, "int f();").find_function("f").unwrap().signature().is_prototype;
    for (version, flags, expected) in
        [(14, "", false), (15, "", true), (16, "-std=gnu17", false), (12, "-std=c2x", false), (13, "-std=c2x", true)]
    {
        assert_eq!(is_prototype(gcc_of_version(X86_64, version).with_cflags(flags).unwrap()), expected, "{version}");
    }
    assert!(!is_prototype(Target::new(X86_64).unwrap()));
}

#[test]
fn a_half_result_on_i686_needs_sse2() {
    let plain = gcc_of_version("i686-linux-gnu", 14);
    let source = "_Float16 f(void); __bf16 g(void); _Complex _Float16 h(void);";
    for function in parse_for(plain.clone(), source).functions() {
        assert!(function.placement().unwrap_err().message().contains("sse2"));
        assert!(function.call_plan().unwrap_err().message().contains("sse2"));
    }
    let context: Context = parse_for(plain.with_vector_unit(VectorUnit::Sse2).unwrap(), source);
    context.functions().for_each(|function| _ = function.call_plan().unwrap());
}
