//! The C parser. The headers beside this file cover one feature each, and tests/toolchain/headers.rs has real
//! compilers confirm what they assert.

mod errors;
mod ignored;
mod limits;
mod mutations;

use abilayout::Context;

use crate::common::c_cases::cases;
use crate::common::{X86_64, parse};

#[test]
fn every_feature_passes_its_assertions() {
    let failure = |case: crate::common::c_cases::Case| {
        let error = Context::new(case.target.clone()).parse_c(&case.source, &case.name).err()?;
        Some(format!("{} ({:?}): {error}", case.target.triple(), case.target.compiler()))
    };
    let failures: Vec<String> = cases().into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn pasted_text_may_keep_its_linkage_block_and_odd_spaces() {
    let context =
        parse(X86_64, "\u{feff}extern \"C\" {\r\nstruct s {\u{a0}int a; };\r\n}\r\nextern \"C\" int f(void);");
    assert_eq!((context.records().len(), context.functions().count()), (1, 1));
}

#[test]
fn labels_and_pragmas_rename_symbols() {
    let source = "int a(void) asm(\"x\"); int a(void); int b(void);
        #pragma redefine_extname b y
        #pragma redefine_extname c z
        int c(void), d(void);";
    let context = parse(X86_64, source);
    let labels: Vec<_> = context.functions().map(|function| function.asm_label()).collect();
    assert_eq!(labels, [Some("x"), Some("y"), Some("z"), None]);
}

#[test]
fn a_pragma_in_an_initializer_is_obeyed_once() {
    let source = "int a[] = {\n#pragma pack(push, 1)\n1 };\n#pragma pack(pop)\nstruct s { char c; int i; };";
    let context = parse(X86_64, source);
    assert_eq!(context.layout(context.find_type("s").unwrap()).unwrap().size.0, 8);
}
