//! Headers with directives and macros, and their constants. `scripts/fuzz` leaves no compiler on `PATH`.

#![no_main]

use abilayout::{Context, Preprocessor};
use abilayout_fuzz::{import, text_and_target};

libfuzzer_sys::fuzz_target!(|data: &[u8]| test(data));

fn test(data: &[u8]) {
    let (text, target) = text_and_target(data);
    // These could name any file of the machine.
    if ["\"/", "</", "../"].iter().any(|start| text.contains(start)) {
        return;
    }
    let read =
        |context: &mut Context| context.preprocess_and_parse_c(&text, "absent/input.h", &Preprocessor::default());
    let Some(mut context) = import(target, read) else { return };
    let _ = context.evaluate(text.lines().last().unwrap_or_default());
    let mut json = Vec::new();
    context.describe_json(&mut json).unwrap();
    let json = String::from_utf8(json).unwrap();
    if let Err(error) = Context::new(context.target().clone()).parse_json(&json, "described.json") {
        panic!("unread: {}\n{json}", error.message());
    }
}
