//! `abilayout emit --calls` and `--entries`, and what the call emitters refuse.

use abilayout::llvm::{Address, Emitter, Listing};
use abilayout::{Align, Builtin, Convention, FieldSpec, IrType, RecordKind, RecordSpec, Signature};

use crate::common::{X86_64, abilayout, attempt, parse, root};

/// The exit status, the module and the messages.
fn emit(arguments: &[&str], input: &str) -> (i32, String, String) {
    let output = attempt(abilayout().args(["emit", "-", "--target", X86_64]).args(arguments), input);
    let [module, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), module, messages)
}

#[test]
fn the_manual_shows_real_output() {
    let manual = std::fs::read_to_string(root().join("docs/glue.md")).unwrap();
    let block = |language: &str| manual.split_once(&format!("```{language}\n")).unwrap().1.split("```").next().unwrap();
    assert!(emit(&["--calls", "--entries"], block("c")).1.ends_with(block("llvm")));
}

#[test]
fn a_function_is_refused_alone() {
    let header = r#"struct opaque; void good(int); struct opaque incomplete(void); void odd(int) __attribute__((regcall));
                    void intrinsic(void) __asm__("llvm.trap"); void itself(void) __asm__("itself.call");"#;
    let (status, module, messages) = emit(&["--calls"], header);
    assert_eq!((status, module.matches("define ").count()), (0, 1));
    for name in ["incomplete", "odd", "intrinsic", "itself"] {
        assert!(messages.contains(&format!("skipped function `{name}`")) && !module.contains(name), "{messages}");
        let (status, module, messages) = emit(&["--calls", "--function", "good", "--function", name], header);
        assert!(status == 1 && module.is_empty() && messages.contains(name), "{messages}");
    }
}

#[test]
fn functions_can_be_chosen() {
    let header = "void f(void); void g(void); static void hidden(void) {}";
    let (_, module, _) = emit(&["--entries", "--function", "g", "--function", "g"], header);
    assert!(module.contains("define void @g.entry()") && !module.contains("@f") && !module.contains(".call"));
    assert!(emit(&["--calls", "--function", "hidden"], header).2.contains("`static`"));
    assert_eq!(emit(&["--accessors", "--function", "g"], header).0, 2);
}

#[test]
fn a_class_that_goes_by_address_is_never_copied() {
    let mut context = parse(X86_64, "");
    let (class, mut spec) = (context.declare_record(RecordKind::Struct, Some("class")).unwrap(), RecordSpec::default());
    spec.by_address = true;
    context.define_record(class, &spec, &[FieldSpec::new("id", context.builtin(Builtin::Int).unwrap())]).unwrap();
    let plan = context.call_plan(Signature::new(class, &[class])).unwrap();
    let fetch = context.va_arg_plan(class, Convention::C).unwrap();

    let mut listing = Listing::new("t");
    let [callee, to, from] = ["@f", "%to", "%from"].map(|name| listing.input(IrType::POINTER, name));
    let [aligned, source] = [to, from].map(|pointer| Address::new(pointer, plan.result.layout.align));
    let mut emitter = Emitter::new(&context, &mut listing);
    assert!(emitter.call(&plan, callee, Some(Address::new(to, Align::ONE)), &[source]).is_err());
    assert!(emitter.call(&plan, callee, None, &[]).is_err());
    assert!(emitter.return_object(&plan, &[to, from], source).is_err());
    assert!(emitter.va_arg_into(&fetch, source, aligned).is_err());
    emitter.call(&plan, callee, Some(aligned), &[source]).unwrap();
    let text = listing.text(listing.instructions()).to_string();
    assert_eq!(text, "  call void @f(ptr sret(%struct.class) align 4 %to, ptr %from)\n");
    assert!(listing.allocas().is_empty());
}
