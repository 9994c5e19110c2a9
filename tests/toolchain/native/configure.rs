//! A module that was configured needs nothing more: no option for `llc`, and no attribute of the frontend's own.

use std::path::Path;
use std::process::Command;

use abilayout::llvm::NativeModule;
use abilayout::{Context, FloatAbi};

use super::frontend::Frontend;
use super::{VERSIONS, llvm, rewrite, try_rewrite, versioned};
use crate::common::{X86_64, parse, parse_for, run, target};
use crate::safe_code::{MARKED_TRIPLES, marked_by_clang, marks};
use crate::support::{MACHINES, Machine, in_parallel};

/// The machines on which LLVM's defaults pass floats wrongly, by the triples that their users write.
pub const NEEDY: [Machine; 2] =
    [Machine { triple: "arm-linux-gnueabihf", ..MACHINES[3] }, Machine { triple: "riscv64-linux-gnu", ..MACHINES[4] }];

/// Compiles a module with plain `llc`, links it with some C that GCC compiles, and returns what that prints.
pub fn run_with_c(machine: Machine, version: u32, ir: &str, c: &str, directory: &Path) -> String {
    let [ours, theirs, program] = ["ours.o", "theirs.o", "program"].map(|name| directory.join(name));
    run(Command::new(format!("llc-{version}")).args(["-filetype=obj", "-o"]).arg(&ours), ir);
    run(machine.gcc().args(["-c", "-xc", "-", "-o"]).arg(&theirs), c);
    machine.link_and_run(&[&ours, &theirs], &program)
}

fn configured(context: &Context, ir: &str) -> abilayout::Result<String> {
    let mut module = NativeModule::parse(llvm(context.target().llvm_version()), ir.as_bytes(), "own.ll")?;
    module.configure(context)?;
    let once = module.to_string();
    module.configure(context)?;
    assert_eq!(module.to_string(), once);
    Ok(once)
}

#[test]
fn functions_that_the_frontend_made_alone_pass_floats_as_c_does() {
    let c = r#"#include <stdio.h>
        double own(double, float), tuned(double);
        double half(double x) { return x / 2; }
        int main(void) { printf("%g %g", own(5, 0.25f), tuned(3)); }"#;
    in_parallel(NEEDY.into_iter().flat_map(|machine| VERSIONS.map(|it| (machine, it))), |(machine, version)| {
        let own_feature = if machine.gnu.starts_with("arm") { "+v6" } else { "+m" };
        let ir = format!(
            r#"declare double @half(double)
            define double @own(double %a, float %b) {{
              %h = call double @half(double %a) %w = fpext float %b to double %r = fadd double %h, %w ret double %r
            }}
            define double @tuned(double %a) "target-features"="{own_feature}" {{ %r = fneg double %a ret double %r }}"#
        );
        let (mut context, scratch) = (Context::new(versioned(machine.triple, version)), tempfile::tempdir().unwrap());
        for ir in [configured(&context, &ir).unwrap(), rewrite(&mut context, &ir)] {
            assert!(ir.contains(&format!(",{own_feature}\"")), "{ir}");
            assert_eq!(run_with_c(machine, version, &ir, c, scratch.path()), "2.75 -3", "{ir}");
        }
    });
}

#[test]
fn a_module_for_another_target_or_float_abi_is_refused() {
    let hard = Context::new(target("riscv64-linux-gnu"));
    let mut soft = Context::new(target("riscv64-linux-gnu").with_float_abi(FloatAbi::Soft).unwrap());
    let module = configured(&hard, "").unwrap();
    for error in [configured(&soft, &module).unwrap_err(), try_rewrite(&mut soft, &module).unwrap_err()] {
        assert!(error.message().contains("`target-abi` is `lp64d`, and the context's is `lp64`"), "{error}");
    }
    assert!(configured(&parse(X86_64, ""), &module).unwrap_err().message().contains("is for riscv64"));
}

#[test]
fn declarations_have_the_attributes_that_clangs_have() {
    in_parallel(MARKED_TRIPLES, |triple| {
        let (header, expected) = marked_by_clang(triple);
        let context = parse(triple, &header);
        let mut frontend = Frontend::new(&context, "");
        for function in context.functions() {
            frontend.declare(&function.symbol().unwrap(), &function.llvm_signature().unwrap());
        }
        assert_eq!(marks(&frontend.module.to_string()), expected, "{triple}");
    });
}

#[test]
fn variables_have_the_storage_that_clangs_have() {
    let header = r#"extern int maybe __attribute__((weak)), plain, renamed __asm__("label") __attribute__((weak));
        extern _Thread_local int own; __attribute__((dllimport)) extern int imported;"#;
    let uses = "int use(void) { return maybe + plain + renamed + own + imported; }";
    let storage = |ir: &str| {
        let words = |line: &str| ["extern_weak", "thread_local", "dllimport"].map(|word| line.contains(word));
        let globals = ir.lines().filter(|line| line.starts_with('@')).filter_map(|line| line.split_once(" = "));
        Vec::from_iter(globals.map(|(name, rest)| (name.to_owned(), words(rest))))
    };
    for triple in [X86_64, "i686-pc-windows-msvc"] {
        let expected = storage(&crate::support::clang_ir(triple, &format!("{header}{uses}")));
        assert_eq!(expected.len(), 5);
        let naive: String = expected.iter().map(|(name, _)| [name, " = external global i32\n"].concat()).collect();
        let mut context = parse(triple, header);
        for ir in [configured(&context, &naive).unwrap(), rewrite(&mut context, &naive)] {
            assert_eq!(storage(&ir), expected, "{triple}");
        }
    }
    let ir = configured(&parse(X86_64, header), "@own = global i32 1 @maybe = internal global i32 1").unwrap();
    assert!(ir.contains("@own = thread_local global") && ir.contains("@maybe = internal global"), "{ir}");
}

#[test]
fn a_weak_or_imported_function_can_be_given_a_body() {
    let header = "__attribute__((weak)) void maybe(void); __declspec(dllimport) void imported(void);";
    let context = parse("x86_64-pc-windows-msvc", header);
    let mut frontend = Frontend::new(&context, "");
    ["maybe", "imported"].into_iter().for_each(|name| frontend.define_over_pointers(name, 0, |_, _| {}));
    let ir = crate::support::opt("verify", &frontend.module.to_string());
    assert!(ir.contains("define weak void @maybe") && ir.contains("define void @imported"), "{ir}");
}

#[test]
fn rewritten_calls_of_setjmp_return_twice() {
    let naive = "declare i32 @_setjmp(ptr) define i32 @f(ptr %p) { %r = call i32 @_setjmp(ptr %p) ret i32 %r }";
    let ir = rewrite(&mut parse(X86_64, ""), naive);
    for line in ir.lines().filter(|line| line.contains("@_setjmp")) {
        let group = format!("attributes #{} = {{ returns_twice", line.rsplit_once('#').unwrap().1);
        assert!(ir.contains(&group), "{ir}");
    }
}

#[test]
fn an_inferred_alignment_is_given_only_to_what_the_module_allocates() {
    let mut context = parse_for(target(X86_64), "");
    let field = r#"{"name": "d", "type": "double", "bit_offset": 0, "bit_size": 64}"#;
    context
        .parse_json(
            &format!(r#"{{"records": [{{"name": "h", "kind": "struct", "size": 8, "fields": [{field}]}}]}}"#),
            "h.json",
        )
        .unwrap();
    let naive = "%struct.h = type <{ double }> @ours = global %struct.h zeroinitializer @theirs = external global [2 x %struct.h]";
    let ir = rewrite(&mut context, naive);
    assert!(ir.contains("zeroinitializer, align 8\n") && ir.contains("[2 x %struct.h]\n"), "{ir}");
}
