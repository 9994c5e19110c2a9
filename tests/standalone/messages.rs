//! What people are shown: hints for mistyped names, and names that would drive a terminal.

use serde_json::json;

use crate::common::{X86_64, abilayout, attempt, parse};

#[test]
fn one_slip_gets_a_hint_after_any_number_of_failed_look_ups() {
    let mut context = parse(X86_64, "struct point { int x; }; typedef int length; int measure(void);");
    for number in 0..100 {
        assert!(context.find_type(&format!("struct free{number}")).is_err());
    }
    for slip in ["struct piont", "struct pint", "struct poinnt", "struct Point"] {
        assert!(context.find_type(slip).unwrap_err().message().ends_with("did you mean `struct point`?"), "{slip}");
    }
    assert!(context.parse_type("lenght *").unwrap_err().message().ends_with("did you mean `length`?"));
    assert!(context.find_function("measur").unwrap_err().message().ends_with("did you mean `measure`?"));
}

const CONTROLS: [char; 7] = ['\x1b', '\x07', '\r', '\u{9b}', '\u{202e}', '\u{2066}', '\u{2028}'];

#[test]
fn the_command_shows_no_control_character_of_its_input() {
    let odd: String = CONTROLS.iter().collect();
    let (tag, field, function) = (format!("s{odd}"), format!("a{odd}"), format!("f{odd}"));
    let field_of = |name: &str| json!({"name": name, "type": "int", "bit_offset": 0, "bit_size": 32});
    let description = json!({
        "records": [{"name": tag, "kind": "struct", "size": 4, "fields": [field_of(&field)]}],
        "functions": [{"name": function, "type": "int (void)"}],
    })
    .to_string();
    let (path, c) = (format!("\"{field}\""), "# 1 \"\u{202e}\x1b.h\"\nint a /* \x1b\u{2066} */ b;");
    let runs: [(&[&str], &str, bool); 11] = [
        (&["diff", "-", "--target", X86_64, "--target", "s390x-linux-gnu"], &description, false),
        (&["layout", "-"], &description, true),
        (&["layout", "-", "--format", "llvm"], &description, true),
        (&["lower", "-"], &description, true),
        (&["at", "-", &tag, "0"], &description, true),
        (&["offsetof", "-", &tag, &path], &description, true),
        (&["offsetof", "-", &tag, "a"], &description, false),
        (&["at", "-", &format!("{tag}x"), "0"], &description, false),
        (&["layout", &format!("missing\n{odd}")], "", false),
        (&["layout", "-", "--target", &odd], "", false),
        (&["layout", "-"], c, false),
    ];
    for (arguments, input, succeeds) in runs {
        let output = attempt(abilayout().args(arguments), input);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.success(), succeeds, "{arguments:?}: {text}");
        assert!(!text.contains(CONTROLS) && text.to_lowercase().contains("1b"), "{arguments:?}: {text:?}");
    }
}

#[test]
fn a_message_escapes_a_line_break_in_a_name() {
    let error = parse(X86_64, "").find_type("a\nb\u{202e}").unwrap_err();
    assert_eq!(error.message(), r"no type is named `a\nb\u{202e}`");
}
