//! The arithmetic of `#if`, on `intmax_t` and `uintmax_t`, and on values of which only bounds are known.

use std::ops::RangeInclusive;

use super::condition::Truth;
use super::lexer::Token;
use crate::error::{Result, bail};

/// The binary operators, from the loosest.
const LEVELS: [&[&str]; 12] = [
    &[","],
    &["?"],
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

pub(super) fn precedence(operator: &str) -> Option<u8> {
    LEVELS.iter().position(|level| level.contains(&operator)).map(|level| level as u8)
}

#[derive(Clone, Copy)]
pub(super) struct Value {
    least: i128,
    greatest: i128,
    is_unsigned: bool,
    /// The name because of which the bounds differ.
    cause: Option<Token>,
}

impl Value {
    pub fn signed(value: i64) -> Self {
        Self::wrapped(value.into(), false)
    }

    pub fn unsigned(value: u64) -> Self {
        Self::wrapped(value.into(), true)
    }

    fn wrapped(value: i128, is_unsigned: bool) -> Self {
        let value = if is_unsigned { (value as u64).into() } else { (value as i64).into() };
        Self { least: value, greatest: value, is_unsigned, cause: None }
    }

    pub fn between(bounds: RangeInclusive<i64>, cause: Token) -> Self {
        Self::bounded((*bounds.start()).into(), (*bounds.end()).into(), false, Some(cause))
    }

    pub fn unknown(cause: Token) -> Self {
        Self::bounded(-1, -1, false, Some(cause))
    }

    /// Bounds are kept only while they mean the same to both types.
    fn bounded(least: i128, greatest: i128, is_unsigned: bool, cause: Option<Token>) -> Self {
        let fits = least >= 0 && greatest <= i64::MAX.into();
        let (least, greatest) = if fits { (least, greatest) } else { (i64::MIN.into(), u64::MAX.into()) };
        Self { least, greatest, is_unsigned, cause: cause.filter(|_| least != greatest) }
    }

    fn is_small(self) -> bool {
        self.least >= 0 && self.greatest <= i64::MAX.into()
    }

    pub fn exact(self) -> Option<i128> {
        self.cause.is_none().then_some(self.least)
    }

    pub fn truth(self) -> Truth {
        match self.cause {
            Some(cause) if self.least <= 0 => Truth::DependsOn(cause),
            _ => Truth::Known(self.least != 0),
        }
    }

    /// 1 if it surely holds, 0 if it surely fails, and otherwise either.
    fn boolean(holds: bool, fails: bool, cause: Option<Token>) -> Self {
        Self::bounded(holds.into(), (!fails).into(), false, cause)
    }

    pub fn is(self, wanted: bool) -> bool {
        matches!(self.truth(), Truth::Known(truth) if truth == wanted)
    }

    pub fn unary(self, operator: u8) -> Self {
        match (operator, self.cause) {
            (b'+', _) => self,
            (b'!', cause) => Self::boolean(self.is(false), self.is(true), cause),
            (_, Some(cause)) => Self::unknown(cause),
            (b'-', None) => Self::wrapped(-self.least, self.is_unsigned),
            (_, None) => Self::wrapped(!self.least, self.is_unsigned),
        }
    }

    /// `self ? then : otherwise`, which is unsigned if either of those is.
    pub fn choose(self, then: Self, otherwise: Self) -> Self {
        let is_unsigned = then.is_unsigned || otherwise.is_unsigned;
        let (chosen, other) = if self.is(true) { (then, otherwise) } else { (otherwise, then) };
        match (self.truth(), chosen.cause, other.cause) {
            (Truth::DependsOn(cause), ..) => {
                let (least, greatest) = (then.least.min(otherwise.least), then.greatest.max(otherwise.greatest));
                Self::bounded(least, greatest, is_unsigned, Some(cause))
            }
            (_, _, Some(cause)) if !other.is_small() && !chosen.is_small() => Self::unknown(cause),
            (_, Some(_), _) => Self { is_unsigned, ..chosen },
            (_, None, _) => Self::wrapped(chosen.least, is_unsigned),
        }
    }

    pub fn binary(self, operator: &str, right: Self, is_live: bool) -> Result<Self> {
        let cause = self.cause.or(right.cause);
        // Of two causes, the one that matters is the one whose truth is open.
        let open_cause = if self.is(true) { right.cause } else { cause };
        Ok(match operator {
            "," => right,
            "&&" => Self::boolean(self.is(true) && right.is(true), self.is(false) || right.is(false), open_cause),
            "||" => Self::boolean(self.is(true) || right.is(true), self.is(false) && right.is(false), open_cause),
            "/" | "%" if right.is(false) && is_live => bail!(Invalid, "this condition divides by zero"),
            "<<" | ">>" if is_live && right.exact().is_some_and(|count| !(0..64).contains(&count)) => {
                bail!(Unsupported, "this condition shifts by {} bits, which C leaves undefined", right.least)
            }
            _ if cause.is_some() => self.on_bounds(operator, right, cause),
            _ => self.on_numbers(operator, right),
        })
    }

    fn on_numbers(self, operator: &str, right: Self) -> Self {
        let is_unsigned = self.is_unsigned || (right.is_unsigned && !matches!(operator, "<<" | ">>"));
        let [left, right] = [self, right].map(|operand| Self::wrapped(operand.least, is_unsigned).least);
        let value = match operator {
            "+" => left + right,
            "-" => left - right,
            "*" => left.wrapping_mul(right),
            "/" => left.checked_div(right).unwrap_or(0),
            "%" => left.checked_rem(right).unwrap_or(0),
            "&" => left & right,
            "|" => left | right,
            "^" => left ^ right,
            "<<" => left << (right & 63),
            ">>" => left >> (right & 63),
            _ => return Self::compare(operator, [left; 2], [right; 2], None),
        };
        Self::wrapped(value, is_unsigned)
    }

    fn on_bounds(self, operator: &str, right: Self, cause: Option<Token>) -> Self {
        let (is_small, count) = (self.is_small() && right.is_small(), right.exact().filter(|&count| count < 64));
        let is_unsigned = self.is_unsigned || (right.is_unsigned && !matches!(operator, "<<" | ">>"));
        let (least, greatest) = match (operator, count) {
            ("==" | "!=" | "<" | ">" | "<=" | ">=", _) if is_small => {
                return Self::compare(operator, [self.least, self.greatest], [right.least, right.greatest], cause);
            }
            ("==" | "!=" | "<" | ">" | "<=" | ">=", _) => return Self::boolean(false, false, cause),
            _ if !is_small => (-1, -1),
            ("+", _) => (self.least + right.least, self.greatest + right.greatest),
            ("-", _) => (self.least - right.greatest, self.greatest - right.least),
            ("*", _) => (self.least * right.least, self.greatest * right.greatest),
            ("/", _) if right.least > 0 => (self.least / right.greatest, self.greatest / right.least),
            ("|", _) => (self.least.max(right.least), self.greatest + right.greatest),
            ("<<", Some(count)) => (self.least << count, self.greatest << count),
            (">>", Some(count)) => (self.least >> count, self.greatest >> count),
            _ => (-1, -1),
        };
        Self::bounded(least, greatest, is_unsigned, cause)
    }

    /// Each side is its least and its greatest value.
    fn compare(operator: &str, left: [i128; 2], right: [i128; 2], cause: Option<Token>) -> Self {
        let (is_less, is_greater) = (left[1] < right[0], left[0] > right[1]);
        let (is_at_most, is_at_least) = (left[1] <= right[0], left[0] >= right[1]);
        let (holds, fails) = match operator {
            "<" => (is_less, is_at_least),
            ">" => (is_greater, is_at_most),
            "<=" => (is_at_most, is_greater),
            ">=" => (is_at_least, is_less),
            "==" => (is_at_most && is_at_least, is_less || is_greater),
            _ => (is_less || is_greater, is_at_most && is_at_least),
        };
        Self::boolean(holds, fails, cause)
    }
}
