//! The LLVM types and the accessors of records that only MSVC lays out so, such as those whose size is no multiple of
//! their alignment. tests/standalone/msvc.rs checks the layouts themselves.

use abilayout::Context;
use abilayout::llvm::Module;

use crate::common::msvc_records::{TARGETS, generate, msvc};
use crate::common::{parse_for, setting};
use crate::layouts::check_against_llvm;
use crate::support::{in_parallel, opt};

#[test]
fn llvm_agrees_on_msvcs_records() {
    in_parallel(TARGETS, |(triple, theirs)| {
        let records = generate(theirs, setting("ABILAYOUT_SEED", 1), setting("ABILAYOUT_RECORDS", 200));
        let context = parse_for(msvc(triple), &String::from_iter(records.into_iter().map(|record| record.source)));
        check_against_llvm(&context);
        let mut module = Module::new(&context);
        context.records().take(200).for_each(|record| module.add_accessors(record.ty()).unwrap());
        opt("verify", &module.to_string());
    });
}

#[test]
fn headers_take_their_branch_for_msvc() {
    let source = "#include <stddef.h>\n#if defined _MSC_VER && !defined __clang__\nstruct s { size_t a; };\n#endif";
    let mut context = Context::new(msvc(TARGETS[0].0));
    context.preprocess_and_parse_c(source, "test.h", &Default::default()).unwrap();
    assert!(context.find_type("s").is_ok());
}
