//! A triple on the first line, if that is one, and a compiler's flags on the rest.

#![no_main]

use abilayout::Target;
use abilayout_fuzz::{described, import, question, text_and_target};

const SOURCE: &str = "enum e { A }; struct s { char a; long double b; int c : 3; enum e d; } f(struct s, double, ...);";

libfuzzer_sys::fuzz_target!(|data: &[u8]| test(data));

fn test(data: &[u8]) {
    let (text, chosen) = text_and_target(data);
    let (triple, flags) = text.split_once('\n').unwrap_or(("", &text));
    let Ok(target) = Target::new(triple).unwrap_or(chosen).with_cflags(flags) else { return };
    std::hint::black_box((target.clang_flags(), target.gcc_flags()));
    if let Some(context) = import(target, |context| context.parse_c(SOURCE, "input.h")) {
        question(&context);
        let json = described(&context);
        let again = Target::from_json(&json, "described.json").unwrap().unwrap();
        let read = import(again, |context| context.parse_c(SOURCE, "input.h")).unwrap();
        assert!(described(&read) == json, "its target came back changed\n{json}\n{}", described(&read));
    }
}
