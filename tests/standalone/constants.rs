//! Macros as constants, where no compiler is needed to say what they are.

use abilayout::{Context, Preprocessor};

use crate::common::{X86_64, target};

fn read(source: &str) -> Context {
    let mut context = Context::new(target(X86_64));
    context.preprocess_and_parse_c(source, "test.h", &Preprocessor::default()).unwrap();
    context
}

fn value(context: &mut Context, expression: &str) -> (String, i128) {
    let constant = context.evaluate(expression).unwrap();
    (context.type_name(constant.ty()).unwrap(), constant.integer().unwrap())
}

#[test]
fn a_long_chain_of_macros_is_evaluated() {
    // Each names one that is defined later.
    let links: String = (1..=3000).rev().map(|n| format!("#define A{n} (STEP + A{})\n", n - 1)).collect();
    let source = links + "#define STEP 2\n#define BASE(x) (-x)\n#define A0 BASE(10L)\n";
    assert_eq!(value(&mut read(&source), "A3000 * 2"), ("long".to_owned(), 11_980));
    assert_eq!(read(&source).find_constant("A3000").unwrap().integer(), Some(5990));
    assert_eq!(read(&source).declarations().iter().filter(|each| each.constant().is_some()).count(), 3002);
}

#[test]
fn a_macro_is_its_text_and_not_its_value() {
    let mut context = read(
        "enum { ODD = 1, EVEN = 10 };\n#define ODD (EVEN + 2)\n#define EVEN (ODD + 3)\n#define BOTH (ODD + EVEN)\n\
         #define SUM (1) + (2)\n#define TRIPLED SUM * 3\n#define GROUP (1 + 2)\n#define QUOTE(x) #x\n\
         #define SIZE(x) sizeof QUOTE(x)\n#define LENGTH SIZE(GROUP)\n#define BITS __builtin_popcount GROUP\n",
    );
    // GCC and clang print these.
    for (name, expected) in [("ODD", 6), ("EVEN", 15), ("BOTH", 21), ("TRIPLED", 7), ("LENGTH", 8), ("BITS", 2)] {
        assert_eq!(value(&mut context, name).1, expected, "{name}");
        assert_eq!(context.find_constant(name).unwrap().integer(), Some(expected), "{name}");
    }
}

#[test]
fn a_later_text_changes_a_macros_value() {
    let mut context = read("#define BASE 1\n#define NEXT (BASE + 1)\n");
    assert_eq!(value(&mut context, "NEXT").1, 2);
    context.preprocess_and_parse_c("#undef BASE\n#define BASE 5\n", "later.h", &Preprocessor::default()).unwrap();
    assert_eq!(value(&mut context, "NEXT").1, 6);
}

#[test]
fn a_mistyped_macro_gets_a_hint() {
    let mut context = read("#define READY 1\n");
    let errors = [
        context.find_constant("REDY").unwrap_err(),
        context.find_macro("REDY").unwrap_err(),
        context.evaluate("REDY + 1").unwrap_err(),
    ];
    for error in errors {
        assert!(error.message().ends_with("did you mean `READY`?"), "{error}");
    }
}
