//! JSON descriptions, and all that can be asked about them.

#![no_main]

use abilayout::Target;
use abilayout_fuzz::{import, question, round_trip, text_and_target};

libfuzzer_sys::fuzz_target!(|data: &[u8]| test(data));

fn test(data: &[u8]) {
    let (text, chosen) = text_and_target(data);
    let target = Target::from_json(&text, "input.json").ok().flatten().unwrap_or(chosen);
    if let Some(context) = import(target, |context| context.parse_json(&text, "input.json")) {
        question(&context);
        round_trip(&context);
    }
}
