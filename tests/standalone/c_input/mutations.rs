//! Damaged text never panics. `ABILAYOUT_MUTATIONS` sets the number of texts, and `ABILAYOUT_SEED` the seed.

use abilayout::Context;
use fastrand::Rng;

use crate::common::c_cases::cases;
use crate::common::setting;

const INSERTS: &str = "0 -1 1<<31 0x7fffffffffffffff 0xffffffffffffffff (__int128)1<<127 1e999 0x1p-9999 '\\ \" é \\ \n# \0 \
    void _Bool _Atomic _Complex _BitInt(200) [] [0] () {} : :0 ... * & . -> ? _Pragma( typedef enum union sizeof";

/// Words, and every other character alone.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut rest = text;
    std::iter::from_fn(|| {
        let first = rest.chars().next()?;
        let length = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
    .collect()
}

#[test]
fn damaged_text_is_read_or_refused_with_a_place() {
    let (cases, mut rng) = (cases(), Rng::with_seed(setting("ABILAYOUT_SEED", 1)));
    let texts: Vec<Vec<&str>> = cases.iter().map(|case| tokens(&case.source)).collect();
    let inserts: Vec<&str> = INSERTS.split(' ').collect();
    for _ in 0..setting("ABILAYOUT_MUTATIONS", 10_000) {
        let index = rng.usize(..cases.len());
        let mut text = texts[index].clone();
        for _ in 0..rng.u32(1..4) {
            let (at, donor) = (rng.usize(..text.len()), &texts[rng.usize(..texts.len())]);
            let from = rng.usize(..donor.len());
            let added = match rng.u32(..3) {
                0 => vec![" ", inserts[rng.usize(..inserts.len())], " "],
                _ => donor[from..donor.len().min(from + rng.usize(..8))].to_vec(),
            };
            text.splice(at..text.len().min(at + rng.usize(..3)), added);
        }
        let (text, mut context) = (text.concat(), Context::new(cases[index].target.clone()));
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| context.parse_c(&text, "test.h")));
        if let Err(error) = outcome.unwrap_or_else(|_| panic!("{text}")) {
            let position = error.position().unwrap_or_else(|| panic!("{error}: {text}"));
            assert!(position.excerpt.get(position.highlight.clone()).is_some(), "{error}: {text}");
            assert_eq!(context.records().len(), 0);
        }
    }
}
