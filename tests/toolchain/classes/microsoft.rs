//! Microsoft's methods, run against clang++'s code: the example, and `inalloca` in both directions.

use std::process::Command;

use abilayout::llvm::{Address, CallSite, Destination, Emitter, Listing, Module, Operand};
use abilayout::{Align, ClassSpec, Context, FieldSpec, IrType, RecordKind, Signature, Special, Target};

use super::{clang, gcc};
use crate::common::{root, run};
use crate::cpp_wrapper::build_and_run_with;
use crate::execution::platform::{WINE, wine_environment};
use crate::support::{MACHINES, opt};

#[test]
fn the_example_calls_a_virtual_method_of_gccs() {
    let (machine, scratch) = (MACHINES[0], tempfile::tempdir().unwrap());
    let [ours, program] = ["ours.o", "program"].map(|name| scratch.path().join(name));
    machine.compile("ir", &build_and_run_with(&root().join("examples/com/emit.cpp"), &[machine.triple]), "-O1", &ours);
    run(
        gcc(machine.gnu)
            .arg(root().join("examples/com/canvas.cpp"))
            .args(["-x", "none"])
            .arg(ours)
            .arg("-o")
            .arg(&program),
        "",
    );
    assert_eq!(run(&mut Command::new(program), ""), "1440\n");
}

#[test]
#[ignore = "needs Wine"]
fn the_example_calls_a_virtual_method_under_wine() {
    let (triple, scratch) = ("x86_64-pc-windows-msvc", tempfile::tempdir().unwrap());
    let [ours, theirs, program] = ["ours.o", "theirs.o", "a.exe"].map(|name| scratch.path().join(name));
    let ir = build_and_run_with(&root().join("examples/com/emit.cpp"), &[triple]);
    run(clang(triple).args(["-c", "-x", "ir", "-", "-o"]).arg(&ours), ir);
    let source = root().join("examples/com/canvas.cpp");
    run(clang(triple).args(["-c", "-O1", "-fno-rtti"]).arg(source).arg("-o").arg(&theirs), "");
    run(Command::new("x86_64-w64-mingw32-gcc-12").args([&ours, &theirs]).arg("-o").arg(&program), "");
    assert_eq!(run(Command::new(WINE).envs(wine_environment()).arg(&program), "").trim_end(), "1440");
}

/// A `Pin` knows whether it has been moved as bytes. `main` returns 42 if all is well.
const PINS: &str = r#"
    struct Pin { Pin *self; int n; Pin(int n) : self(this), n(n) {} Pin(const Pin &o) : self(this), n(o.n) {} };
    inline void *operator new(__SIZE_TYPE__, void *place) { return place; }
    struct Host { int n; Pin add(char, Pin, short) __asm__("add"); Pin entry(char, Pin, short) __asm__("add.entry"); };
    static int sum(Host *host, char a, Pin &b, short c) { return b.self == &b ? host->n + a + b.n + c : 0; }
    Pin Host::add(char a, Pin b, short c) { return sum(this, a, b, c); }
    void body(void *, Host **, char *, Pin *, short *) __asm__("add.body");
    void body(void *result, Host **self, char *a, Pin *b, short *c) { new (result) Pin(sum(*self, *a, *b, *c)); }
    extern "C" void build(void *place) { new (place) Pin(4); }
    extern "C" void relay(Host *, Pin *);
    int main() {
        Host host{1};
        Pin first(0), second = host.entry(3, 10, 13);
        relay(&host, &first);
        return first.self == &first && second.self == &second ? first.n + second.n : 0;
    }"#;

#[test]
fn a_class_is_built_among_the_arguments_on_x86() {
    let (triple, machine) = ("i686-pc-windows-msvc", MACHINES[1]);
    let mut context = Context::new(Target::new(triple).unwrap());
    let [pin, host] = ["Pin", "Host"].map(|tag| context.declare_record(RecordKind::Struct, Some(tag)).unwrap());
    let [pointer, char, short, int] = ["void *", "char", "short", "int"].map(|name| context.parse_type(name).unwrap());
    let mut spec = ClassSpec::default();
    spec.traits.copy_constructor = Special::Provided;
    context.define_class(pin, &spec, &[FieldSpec::new("self", pointer), FieldSpec::new("n", int)]).unwrap();
    let method = context.method_type(host, Signature::new(pin, &[char, pin, short])).unwrap();
    context.declare_function("add", method, None).unwrap();
    let function = context.find_function("add").unwrap();
    let (plan, mut module, mut listing) = (function.call_plan().unwrap(), Module::new(&context), Listing::new("t"));
    module.define_entry(function).unwrap();
    assert!(module.define_call(function, &[]).unwrap_err().message().contains("inalloca"));

    let [this, result, memory, built, callee] =
        ["%this", "%result", "%memory", "%built", "@add"].map(|name| listing.input(IrType::POINTER, name));
    let [a, c] = [(8, "2"), (16, "8")].map(|(bits, number)| Operand::Value(listing.input(IrType::Int(bits), number)));
    let object = |pointer| Address::new(pointer, Align::new(4).unwrap());
    let arguments = [Operand::Value(this), a, Operand::Object(object(built)), c];
    let site = CallSite::new(&plan, callee, &arguments).returning(Destination::Object(object(result)));
    Emitter::new(&context, &mut listing).call_site(site.with_argument_memory(memory)).unwrap();
    let ours = format!(
        "{module}
        define void @relay(ptr %this, ptr %result) \"no-stack-arg-probe\" {{
            %stack = call ptr @llvm.stacksave()
            %memory = alloca inalloca {}, align 4
            %built = getelementptr i8, ptr %memory, i32 {}
            call void @build(ptr %built)
            {}
            call void @llvm.stackrestore(ptr %stack)
            ret void
        }}
        declare void @build(ptr)
        {}",
        plan.argument_memory().unwrap().llvm_type,
        plan.arguments()[2].memory_offset().unwrap(),
        listing.text(listing.instructions()),
        context.llvm_signature(&plan).declaration("add"),
    );

    // LLVM can write ELF for Windows, and keeps to its conventions. That has no use for Microsoft's symbols.
    let scratch = tempfile::tempdir().unwrap();
    let [theirs, object, program] = ["theirs.ll", "all.o", "program"].map(|name| scratch.path().join(name));
    let ir =
        run(clang(triple).args(["-fno-exceptions", "-mno-stack-arg-probe", "-S", "-emit-llvm", "-o", "-", "-"]), PINS);
    std::fs::write(&theirs, ir.replace("\\01", "")).unwrap();
    let linked = run(Command::new("llvm-link-22").args(["-S", "-"]).arg(theirs), opt("verify", &ours));
    let stripped = run(
        Command::new("opt-22").args(["-S", "-passes=internalize,strip", "-internalize-public-api-list=main"]),
        linked,
    );
    let for_elf: String = stripped.split_inclusive('\n').filter(|line| !line.starts_with("target ")).collect();
    run(
        Command::new("llc-22").args([&format!("-mtriple={triple}-elf"), "-O0", "-filetype=obj", "-o"]).arg(&object),
        for_elf,
    );
    run(machine.gcc().arg("-static").arg(object).arg("-o").arg(&program), "");
    assert_eq!(Command::new("qemu-i386").arg(program).status().unwrap().code(), Some(42));
}
