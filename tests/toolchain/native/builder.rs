//! The in-memory builder's types and constants.

use abilayout::llvm::{Builder, Constant, NativeModule};
use abilayout::{FloatFormat, IrType, limits};

use super::frontend::Frontend;
use super::{LIBRARIES, llvm, versioned};
use crate::common::{X86_64, parse_for};

#[test]
fn floats_keep_their_bits() {
    let floats = [
        (FloatFormat::Half, 0x7c01, "half 0xH7C01"),
        (FloatFormat::BFloat, 0xbf80, "bfloat 0xRBF80"),
        (FloatFormat::Single, 0x3fc0_0000, "float 1.500000e+00"),
        (FloatFormat::Double, 0x7ff0_0000_0000_0001, "double 0x7FF0000000000001"),
        (FloatFormat::X87, 0x3fff_c000_0000_0000_0001, "x86_fp80 0xK3FFFC000000000000001"),
        (FloatFormat::Quad, 0x3fff << 112 | 1, "fp128 0xL00000000000000013FFF000000000000"),
    ];
    for version in LIBRARIES {
        let context = parse_for(versioned(X86_64, version), "");
        let mut frontend = Frontend::new(&context, "");
        for (format, bits, text) in floats {
            let constant = frontend.builder.constant(Constant::Float(format, bits));
            frontend.define_global("", constant, 16);
            // Each version has its own way of printing a float.
            let parsed = NativeModule::parse(llvm(version), format!("@0 = global {text}").as_bytes(), "a.ll").unwrap();
            let text = parsed.to_string().split_once("= global ").unwrap().1.trim_end().to_owned() + ",";
            assert!(frontend.module.to_string().contains(&text), "{text}\n{}", frontend.module);
        }
    }
}

/// The module that has a zeroed global of a type, after the IR `start`.
fn with_global(version: u32, source: &str, name: &str, start: &str) -> String {
    let context = parse_for(versioned(X86_64, version), source);
    let mut frontend = Frontend::new(&context, start);
    let ty: IrType = context.llvm_type(context.find_type(name).unwrap()).unwrap();
    let on_small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let (builder, ty) = (&raw mut frontend.builder as usize, &ty);
    let make = move || _ = unsafe { &mut *(builder as *mut abilayout::llvm::NativeBuilder<'_>) }.ty(ty);
    std::thread::scope(|scope| on_small_stack.spawn_scoped(scope, make).unwrap().join().unwrap());
    let zero = frontend.builder.constant(Constant::Zero(ty.clone()));
    frontend.define_global("object", zero, 1);
    frontend.module.to_string()
}

#[test]
fn a_name_that_is_taken_gives_a_literal_struct() {
    let (source, user) = ("struct s { char a; int b; };", "\n@user = external global %struct.s");
    let global = |body: &str| with_global(22, source, "struct s", &format!("%struct.s = type {body}{user}"));
    assert!(global("{ double }").contains("@object = global <{ i8, [3 x i8], i32 }> zeroinitializer"));
    for body in ["opaque", "<{ i8, [3 x i8], i32 }>"] {
        let text = global(body);
        assert!(text.contains("@object = global %struct.s") && text.contains("type <{ i8, [3 x i8], i32 }>"), "{text}");
    }
}

#[test]
fn arrays_may_be_longer_than_llvm_16_counts() {
    let source = "typedef char huge[0x100000005];";
    assert!(with_global(19, source, "huge", "").contains("[4294967301 x i8]"));
    assert!(with_global(16, source, "huge", "").contains("{ [2 x [2147483648 x i8]], [5 x i8] }"));
}

#[test]
fn the_deepest_record_is_made_on_a_small_stack() {
    let last = limits::TYPE_DEPTH - 2;
    let text = with_global(22, &super::nested_records(last), &format!("struct s{last}"), "");
    assert_eq!(text.matches(" = type <{").count(), usize::from(last) + 1);
}
