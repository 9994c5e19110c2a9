//! SSA values, `invoke`, what is handed back, and literal structs.

use std::fmt::Write;
use std::process::Command;

use abilayout::Context;
use abilayout::llvm::{CallSite, Listing, Module, Operand};

use super::configure::run_with_c;
use super::{VERSIONS, machines, rewrite, versioned};
use crate::common::{X86_64, library_directory, parse, root, run};
use crate::support::{all_triples, in_parallel, opt};

#[test]
fn an_invoke_catches_and_poison_in_one_field_spares_the_others() {
    let (scratch, here) = (tempfile::tempdir().unwrap(), root().join("tests/toolchain/native"));
    let [frontend, object, program] = ["frontend", "ours.o", "program"].map(|name| scratch.path().join(name));
    let config = |arguments: &str| run(Command::new("llvm-config-22").args(arguments.split(' ')), "");
    let mut compiler = Command::new("g++");
    compiler.current_dir(root()).args("-std=c++17 -pedantic -Wall -Wextra -Werror -Iinclude -Ibindings/cpp".split(' '));
    compiler.args(["-isystem", config("--includedir").trim()]).arg(here.join("control.cpp")).arg("-o").arg(&frontend);
    compiler.arg("-L").arg(library_directory()).arg("-labilayout");
    run(compiler.args(config("--link-shared --ldflags --libs").split_whitespace()), "");
    let ir = run(Command::new(&frontend).arg(X86_64).env("LD_LIBRARY_PATH", library_directory()), "");
    for level in ["-O0", "-O2"] {
        run(Command::new("clang-22").args([level, "-w", "-c", "-xir", "-", "-o"]).arg(&object), &ir);
        run(Command::new("g++").arg(here.join("control_peer.cpp")).arg(&object).arg("-o").arg(&program), "");
        assert_eq!(run(&mut Command::new(&program), ""), "7 9, -1 9, 320, -11", "{ir}");
    }
}

/// Defines each function of a context as a call of itself, with values.
fn forwarding(context: &Context) -> String {
    let mut module = Module::new(context);
    for function in context.functions() {
        let (plan, symbol) = (function.call_plan().unwrap(), function.symbol().unwrap());
        let defined = module.define(&symbol, &context.llvm_signature(&plan), "", |emitter, ir_arguments| {
            let (values, callee) =
                (emitter.prologue_with_values(&plan, ir_arguments)?, emitter.builder().symbol(&symbol));
            let result = emitter.call_with_values(&plan, callee, &values)?.value();
            emitter.return_value(&plan, ir_arguments, result)
        });
        defined.unwrap();
    }
    module.to_string()
}

#[test]
fn a_scalar_that_travels_in_registers_touches_no_memory_on_any_target() {
    let types = ["_Bool", "signed char", "unsigned short", "int", "long long", "float", "double", "void *", "enum e"];
    let mut header = "enum e { E };".to_owned();
    types.iter().zip(0..).for_each(|(ty, number)| write!(header, "{ty} f{number}({ty}, {ty});").unwrap());
    for triple in all_triples() {
        let ir = forwarding(&parse(triple, &header));
        assert!(!["alloca", "load", "store"].iter().any(|word| ir.contains(word)), "{ir}");
    }
}

#[test]
fn a_printed_invoke_has_the_callers_attributes_and_metadata() {
    let context = parse(X86_64, "struct two { long a, b; }; int *f(struct two, char *);");
    let (plan, mut module) = (context.find_function("f").unwrap().call_plan().unwrap(), Module::new(&context));
    let signature = context.llvm_signature(&plan);
    module.declare("f", &signature);
    let defined = module.define("g", &signature, "personality ptr @f", |emitter, ir_arguments| {
        let arguments: Vec<_> =
            emitter.prologue_with_values(&plan, ir_arguments)?.into_iter().map(Operand::Value).collect();
        let (callee, pad) = (emitter.builder().symbol("f"), emitter.builder().input_block("the pad"));
        let called = emitter.call_site(CallSite::new(&plan, callee, &arguments).unwinding_to(pad))?;
        let listing: &mut Listing = emitter.builder();
        for (position, text) in [(0, "noalias"), (2, "nonnull"), (u32::MAX, "cold")] {
            listing.add_attributes(called.instruction, called.attribute_index(position)?, text);
        }
        listing.add_metadata(called.instruction, "!mine !{}");
        emitter.return_value(&plan, ir_arguments, called.value())
    });
    defined.unwrap();
    let ir = module.to_string().replace("\n}", "\n\"the pad\":\n  landingpad { ptr, i32 } cleanup\n  unreachable\n}");
    let checked = opt("verify", &ir);
    for part in
        ["invoke noalias ptr @f(i64 ", ", ptr nonnull %a2) #0", "unwind label %\"the pad\", !mine", "#0 = { cold }"]
    {
        assert!(checked.contains(part), "{part}\n{checked}");
    }
}

/// Each literal struct, the members of its C struct, a value of it in IR, and that value in C.
const LITERALS: &[[&str; 4]] = &[
    ["{ ptr, i64 }", "char *p; long long n;", "{ ptr @text, i64 -5 }", "v.p == text && v.n == -5"],
    ["{ i32, i32 }", "int a, b;", "{ i32 1, i32 2 }", "v.a == 1 && v.b == 2"],
    [
        "{ i1, i8, float }",
        "_Bool a; char b; float c;",
        "{ i1 true, i8 7, float 0.5 }",
        "*(char *)&v.a == 1 && v.b == 7 && v.c == 0.5",
    ],
    ["{ double }", "double d;", "{ double 2.5 }", "v.d == 2.5"],
    ["<{ i8, i32 }>", "char a; int b __attribute__((packed));", "<{ i8 3, i32 70000 }>", "v.a == 3 && v.b == 70000"],
    [
        "{ i8, %struct.pair }",
        "char a; struct pair p;",
        "{ i8 1, %struct.pair <{ i8 2, [3 x i8] undef, i32 3 }> }",
        "v.a == 1 && v.p.a == 2 && v.p.b == 3",
    ],
    [
        "{ [2 x { i16, double }], { float, float } }",
        "struct { short s; double d; } e[2]; _Complex float z;",
        "{ [2 x { i16, double }] [{ i16, double } { i16 1, double 2.0 }, { i16, double } { i16 3, double 4.0 }], \
         { float, float } { float 5.0, float 6.0 } }",
        "v.e[0].d == 2 && v.e[1].s == 3 && v.e[1].d == 4 && __imag__ v.z == 6",
    ],
];

#[test]
fn literal_structs_cross_calls_as_the_c_structs_of_their_members() {
    const PAIR: &str = "struct pair { char a; int b; };";
    let mut naive =
        "%struct.pair = type <{ i8, [3 x i8], i32 }> @text = external global i8 declare void @llvm.va_start(ptr)\n"
            .to_owned();
    let (mut c, mut main) = (format!("#include <stdio.h>\n{PAIR} char text[1];\n"), String::new());
    for (n, [ty, members, value, is_right]) in LITERALS.iter().enumerate() {
        writeln!(
            naive,
            "declare {ty} @echo{n}(i32, {ty})
            define {ty} @make{n}() {{ %r = call {ty} @echo{n}(i32 0, {ty} {value}) ret {ty} %r }}
            define {ty} @pass{n}({ty} %v) {{ %r = call {ty} @echo{n}(i32 0, {ty} %v) ret {ty} %r }}
            define {ty} @fetch{n}(i32 %count, ...) {{
              %list = alloca [4 x i64] call void @llvm.va_start(ptr %list) %r = va_arg ptr %list, {ty} ret {ty} %r
            }}"
        )
        .unwrap();
        writeln!(
            c,
            "typedef struct {{ {members} }} t{n}; t{n} make{n}(void), pass{n}(t{n}), fetch{n}(int, ...);
            t{n} echo{n}(int zero, t{n} v) {{ putchar(!zero && {is_right} ? '.' : '{n}'); return v; }}"
        )
        .unwrap();
        write!(main, "echo{n}(0, fetch{n}(1, pass{n}(make{n}())));").unwrap();
    }
    c += &format!("int main(void) {{ {main} }}");
    in_parallel(machines().into_iter().filter(|(_, version)| VERSIONS.contains(version)), |(machine, version)| {
        let mut context = crate::common::parse_for(versioned(machine.triple, version), PAIR);
        let (ir, scratch) = (rewrite(&mut context, &naive), tempfile::tempdir().unwrap());
        let printed = run_with_c(machine, version, &ir, &c, scratch.path());
        assert_eq!(printed, "...".repeat(LITERALS.len()), "{} with LLVM {version}", machine.triple);
    });
}
