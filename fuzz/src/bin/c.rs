//! C declarations, and all that can be asked about them.

#![no_main]

use abilayout_fuzz::{import, question, round_trip, text_and_target};

libfuzzer_sys::fuzz_target!(|data: &[u8]| test(data));

fn test(data: &[u8]) {
    let (text, target) = text_and_target(data);
    if let Some(context) = import(target, |context| context.parse_c(&text, "input.h")) {
        question(&context);
        round_trip(&context);
    }
}
