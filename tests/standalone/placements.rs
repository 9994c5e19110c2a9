//! Placements as users get them. The expected locations are the psABIs' own examples and rules.

use abilayout::{Builtin, Compiler, Context, ErrorKind, Placement, Target};
use serde_json::json;

use crate::common::diff::summary;
use crate::common::{X86_64, abilayout, parse, parse_for, run, target};

fn gcc(triple: &str) -> Target {
    target(triple).with_compiler(Compiler::Gcc).unwrap()
}

/// The result's locations, and then each argument's.
fn words(placement: &Placement) -> Vec<String> {
    let values = [&placement.result].into_iter().chain(&placement.arguments);
    values.map(|value| Vec::from_iter(value.locations.iter().map(ToString::to_string)).join("; ")).collect()
}

fn of_f(context: &Context) -> Placement {
    context.find_function("f").unwrap().placement().unwrap()
}

fn lower(arguments: &[&str], source: &str) -> serde_json::Value {
    let output = run(abilayout().args(["lower", "-", "--format", "json"]).args(arguments), source);
    serde_json::from_str::<serde_json::Value>(&output).unwrap()["functions"][0].take()
}

#[test]
fn system_v_gives_each_eightbyte_a_register_of_its_class() {
    let source = "typedef struct { int a, b; double d; } pair;
                  void f(int, int, pair, int, int, long double, double, double, int, int, int);";
    let placement = of_f(&parse(X86_64, source));
    assert_eq!(
        words(&placement)[3..],
        [
            "bytes 0..8 in rdx; bytes 8..16 in xmm0",
            "bytes 0..4 in rcx",
            "bytes 0..4 in r8",
            "bytes 0..16 at sp+0",
            "bytes 0..8 in xmm1",
            "bytes 0..8 in xmm2",
            "bytes 0..4 in r9",
            "bytes 0..4 at sp+16",
            "bytes 0..4 at sp+24",
        ]
    );
    assert_eq!((placement.stack_size.0, placement.callee_pops.0, placement.variadic_register), (32, 0, None));
}

#[test]
fn a_variadic_call_is_placed_after_its_promotions() {
    let on = |triple| {
        let context = parse(triple, "int f(const char *, ...);");
        let extra = [Builtin::Float, Builtin::Char].map(|builtin| context.builtin(builtin).unwrap());
        context.variadic_placement(context.find_function("f").unwrap().signature(), &extra).unwrap()
    };
    let system_v = on(X86_64);
    assert_eq!(words(&system_v)[2..], ["bytes 0..8 in xmm0", "bytes 0..4 in rsi"]);
    assert_eq!(system_v.variadic_register.map(|(register, count)| (register.name, count)), Some(("rax", 1)));
    assert_eq!(words(&on("x86_64-windows-msvc"))[2], "bytes 0..8 in xmm1; bytes 0..8 in rdx");
    assert_eq!(words(&on("arm64-apple-macosx"))[2..], ["bytes 0..8 at sp+0", "bytes 0..4 at sp+8"]);
    assert_eq!(words(&on("riscv32-linux-gnu"))[2], "bytes 0..4 in a2; bytes 4..8 in a3");
}

#[test]
fn json_has_the_locations_and_the_frame() {
    let source = "struct big { int a[5]; }; __attribute__((stdcall)) struct big f(short, double);";
    let function = lower(&["--target", "i686-windows-msvc"], source);
    let address = json!([{"offset": 0, "size": 20, "stack_offset": 0, "address": true, "address_align": 4}]);
    assert_eq!(function["result"]["locations"], address);
    let short = json!([{"offset": 0, "size": 2, "stack_offset": 4, "widening": "sign", "widened_size": 4}]);
    assert_eq!(function["arguments"][0]["locations"], short);
    assert_eq!([&function["stack_size"], &function["callee_pops"]], [16, 16]);
    assert_eq!(function["returned_address"], json!({"register": "eax", "dwarf_register": 0}));

    let function = lower(&["--target", "armeb-linux-gnueabi"], "struct s { char a, b; }; void f(struct s);");
    let shifted = json!([{"offset": 0, "size": 2, "register": "r0", "dwarf_register": 0, "shift": 16}]);
    assert_eq!(function["arguments"][0]["locations"], shifted);
}

#[test]
fn either_half_of_an_answer_can_be_absent_alone() {
    let source = "typedef int pair __attribute__((vector_size(8))); void f(pair);";
    let in_mmx = lower(&["--target", "i686-linux-gnu", "--compiler", "gcc", "--vector-unit", "sse2"], source);
    assert_eq!(in_mmx["arguments"][0]["locations"][0]["register"], "mm0");
    assert!(in_mmx["error"].as_str().unwrap().contains("MMX") && in_mmx.get("llvm_declaration").is_none());

    let left_to_llvm = lower(&["--target", "powerpc-linux-gnu", "--compiler", "clang"], source);
    assert_eq!(left_to_llvm["llvm_declaration"], "declare void @f(<2 x i32>)");
    assert!(left_to_llvm["placement_error"].as_str().unwrap().contains("no such vector"));
    assert!(left_to_llvm["arguments"][0].get("locations").is_none());

    let wasm = parse("wasm32-wasi", "void f(int);");
    assert_eq!(wasm.find_function("f").unwrap().placement().unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn gcc_12_has_other_registers_for_bfloats() {
    let source = "struct b { __bf16 a, b; }; void f(struct b);";
    assert_eq!(words(&of_f(&parse_for(gcc("aarch64-linux-gnu"), source)))[1], "bytes 0..4 in x0");
    assert_eq!(words(&of_f(&parse_for(gcc("arm-linux-gnueabihf"), source)))[1], "bytes 0..2 in s0; bytes 2..4 in s1");
}

#[test]
fn microsofts_copies_are_aligned_to_16() {
    let arguments = ["emit", "-", "--calls", "--entries", "--target", "x86_64-windows-msvc"];
    let module = run(abilayout().args(arguments), "struct t { char a[3]; }; void f(struct t);");
    let (call, entry) = module.split_once("@f.entry").unwrap();
    assert!(call.contains("alloca [3 x i8], align 16"), "{module}");
    // Clang's own callers do not align it, so a callee must not count on that.
    assert!(!entry.contains("align 16"), "{module}");
}

#[test]
fn diff_compares_locations_and_not_their_spelling() {
    let source = "_Complex float a(_Complex float); _Complex long double b(_Complex double);";
    let compilers = |triple| summary(&["-", "--target", triple, "--compiler", "clang", "--compiler", "gcc"], source);
    assert_eq!(compilers("aarch64-linux-gnu"), [""; 0]);
    assert_eq!(
        compilers("powerpc-linux-gnu")[0],
        "a: #0: passing its address in r3 -> bytes 0..4 in r3 and bytes 4..8 in r4"
    );
    let systems = ["-", "--target", "i686-linux-gnu", "--target", "i686-windows-gnu"];
    assert_eq!(
        summary(&systems, "struct s { int a[3]; } f(void);"),
        ["f: -: passing the callee pops -> the caller pops"]
    );
}

#[test]
fn a_plan_is_not_kept_for_types_that_were_undone() {
    let mut context = parse(X86_64, "struct late; void f(struct late);");
    assert!(context.find_function("f").unwrap().call_plan().is_err());
    assert!(context.parse_c("struct late { float a; }; not C", "").is_err());
    context.parse_c("struct late { int a; };", "").unwrap();
    let plan = context.find_function("f").unwrap().call_plan().unwrap();
    assert_eq!(plan.arguments()[0].pieces()[0].llvm_type().to_string(), "i32");
}
