//! The values of numbers, characters and strings.

use crate::error::{Result, bail, error};

pub(super) struct Integer<'a> {
    pub value: u128,
    pub is_decimal: bool,
    pub suffix: &'a str,
}

fn split_radix(text: &str) -> (u32, &str) {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', b'o' | b'O', ..] => (8, &text[2..]),
        [b'0', ..] => (8, text),
        _ => (10, text),
    }
}

pub(super) fn is_floating(text: &str) -> bool {
    text.contains(if split_radix(text).0 == 16 { ['.', 'p', 'P'] } else { ['.', 'e', 'E'] })
}

/// The value of an everyday number: one without a suffix that fits `int`.
pub(super) fn plain_int(text: &str) -> Option<i32> {
    let (radix, digits) = split_radix(text);
    i32::from_str_radix(digits, radix).ok()
}

pub(super) fn integer(text: &str) -> Result<Integer<'_>> {
    let (radix, rest) = split_radix(text);
    let (digits, suffix) = rest.split_at(rest.find(|c: char| !c.is_digit(radix) && c != '\'').unwrap_or(rest.len()));
    let mut values = digits.chars().filter_map(|digit| digit.to_digit(radix));
    match values.try_fold(0u128, |sum, digit| sum.checked_mul(radix.into())?.checked_add(digit.into())) {
        Some(value) if !digits.is_empty() => Ok(Integer { value, is_decimal: radix == 10, suffix }),
        _ => bail!(Syntax, "`{text}` is not an integer of at most 128 bits"),
    }
}

/// Returns the number without its separators, and the suffix.
pub(super) fn floating(text: &str) -> (String, &str) {
    let from = if split_radix(text).0 == 16 { text.find(['p', 'P']).map_or(0, |at| at + 1) } else { 0 };
    let end =
        text[from..].find(|c: char| c.is_ascii_alphabetic() && !"eE".contains(c)).map_or(text.len(), |at| from + at);
    (text[..end].replace('\'', ""), &text[end..])
}

/// The prefix of a character or string literal: `L`, `u`, `U`, `u8` or none.
pub(super) fn prefix(literal: &str) -> &str {
    &literal[..literal.find(['"', '\'']).unwrap_or(0)]
}

/// The code units of a character or string literal, in units of `unit_size` bytes.
pub(super) fn code_units(literal: &str, unit_size: u64) -> Result<Vec<u32>> {
    let inner = literal.get(prefix(literal).len() + 1..literal.len() - 1);
    let mut rest =
        inner.filter(|_| literal.ends_with(['"', '\''])).ok_or_else(|| error!(Syntax, "expected a string"))?;
    let mut units = Vec::new();
    while let Some(mut character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        if let ('\\', Some(escape)) = (character, rest.chars().next()) {
            let (skip, radix, most) = match escape {
                '0'..='7' => (0, 8, 3),
                'x' => (1, 16, usize::MAX),
                'u' => (1, 16, 4),
                'U' => (1, 16, 8),
                _ => (escape.len_utf8(), 10, 0),
            };
            let length = rest[skip..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
            let number = u32::from_str_radix(&rest[skip..skip + length], radix).ok();
            rest = &rest[skip + length..];
            character = match (escape, number) {
                ('0'..='7' | 'x', Some(unit)) if u64::from(unit) >> (8 * unit_size) == 0 => {
                    units.push(unit);
                    continue;
                }
                ('u' | 'U', _) if let Some(character) = number.and_then(char::from_u32) => character,
                ('0'..='7' | 'x' | 'u' | 'U', _) => bail!(Syntax, "an escape in {literal} is out of range"),
                ('\r' | '\n', _) => {
                    rest = rest.strip_prefix('\n').unwrap_or(rest);
                    continue;
                }
                _ => "abtnvfr"
                    .find(escape)
                    .map_or(if escape == 'e' { '\x1b' } else { escape }, |at| (7 + at as u8).into()),
            };
        }
        match unit_size {
            1 => units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
            2 => units.extend(character.encode_utf16(&mut [0; 2]).iter().map(|&unit| u32::from(unit))),
            _ => units.push(character.into()),
        }
    }
    Ok(units)
}

/// The text of a string literal.
pub(super) fn text(literal: &str) -> Result<String> {
    let inner = literal.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    if let Some(plain) = inner.filter(|inner| !inner.contains('\\')) {
        return Ok(plain.to_owned());
    }
    let bytes: Vec<u8> = code_units(literal, 1)?.into_iter().map(|unit| unit as u8).collect();
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
