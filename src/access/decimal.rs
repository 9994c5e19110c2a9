//! Floating-point values as text.

use super::natural::Natural;
use super::real::Real;
use crate::target::FloatFormat;

/// A value halfway between two of any format has fewer digits. Later ones count only by being zero or not.
const MOST_DIGITS: usize = 12_000;
/// Every format overflows or underflows before this power of ten.
const WIDEST_POWER: i64 = 5000;

/// `numerator * 10^power` as a fraction, but for the factor `2^power`.
fn scaled(numerator: Natural, power: i64) -> (Natural, Natural) {
    let fives = |natural: Natural, power: i64| natural.times_power_of_five(power.max(0) as u64);
    (fives(numerator, power), fives(Natural::new(1), -power))
}

/// `["+" | "-"] digit+`, kept far from overflow.
fn exponent(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let push = |sum: i64, digit: char| Some((sum * 10 + i64::from(digit.to_digit(10)?)).min(1 << 40));
    let magnitude = digits.chars().try_fold(0, push).filter(|_| !digits.is_empty())?;
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

impl Real {
    /// The nearest value to `1.5e3` or `0x1.8p3`, which have no sign.
    pub fn parse(text: &str, format: FloatFormat) -> Option<Self> {
        let hexadecimal = text.strip_prefix("0x").or(text.strip_prefix("0X"));
        let (radix, (digits, power)) = match hexadecimal {
            Some(rest) => (16, rest.split_once(['p', 'P'])?),
            None => (10, text.split_once(['e', 'E']).unwrap_or((text, "0"))),
        };
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let digits = whole.chars().chain(fraction.chars()).map(|digit| digit.to_digit(radix));
        let digits = digits.collect::<Option<Vec<_>>>().filter(|digits| !digits.is_empty())?;
        let digits = &digits[digits.iter().take_while(|&&digit| digit == 0).count()..];
        let (kept, dropped) = digits.split_at(digits.len().min(MOST_DIGITS));
        let mut number = Natural::default();
        kept.iter().for_each(|&digit| number.multiply_add(radix, digit));
        number.multiply_add(radix, dropped.iter().any(|&digit| digit != 0).into());
        let (places, power) = (dropped.len() as i64 - 1 - fraction.len() as i64, exponent(power)?);
        if radix == 16 {
            return Some(Self::of_ratio(number, Natural::new(1), power + 4 * places, format).0);
        }
        let power = (power + places).clamp(-WIDEST_POWER - kept.len() as i64, WIDEST_POWER);
        let (numerator, denominator) = scaled(number, power);
        Some(Self::of_ratio(numerator, denominator, power, format).0)
    }

    /// The shortest decimal number that reads back as this value of `format`, or `inf`, `nan`, or `snan(0x1)`.
    pub fn spell(self, format: FloatFormat) -> String {
        let (sign, magnitude) = (if self.is_negative() { "-" } else { "" }, self.with_sign(false));
        match (self.nan_parts(format), format) {
            ((true, 0), _) if self.is_nan() => format!("{sign}nan"),
            ((true, payload), _) if self.is_nan() => format!("{sign}nan({payload:#x})"),
            ((false, payload), _) if self.is_nan() => format!("{sign}snan({payload:#x})"),
            _ if self.is_zero() || !self.is_finite() => format!("{:?}", self.to_f64()),
            (_, FloatFormat::Single) => format!("{:?}", self.to_f64() as f32),
            (_, FloatFormat::Double) => format!("{:?}", self.to_f64()),
            _ => format!("{sign}{}", magnitude.shortest(format)),
        }
    }

    /// The reverse of [`Self::spell`].
    #[cfg(feature = "json")]
    pub fn read(text: &str, format: FloatFormat) -> Option<Self> {
        let magnitude = text.strip_prefix('-').unwrap_or(text);
        let real = match magnitude.strip_suffix(')').and_then(|call| call.split_once("(0x")) {
            Some((name @ ("nan" | "snan"), payload)) => {
                Self::nan(name == "nan", u128::from_str_radix(payload, 16).ok()?, format)
            }
            _ if magnitude == "nan" => Self::nan(true, 0, format),
            _ if magnitude == "inf" => Self::INFINITY,
            _ => Self::parse(magnitude, format)?,
        };
        Some(real.with_sign(magnitude != text))
    }

    /// For a finite value above zero.
    fn shortest(self, format: FloatFormat) -> String {
        let (significand, exponent) = self.parts();
        // With the logarithm of 2, this leaves 37 or 38 digits, which tell apart the values of any format.
        let power = ((exponent + i64::from(significand.ilog2())) * 3_010_299_957).div_euclid(10_000_000_000) - 36;
        let (numerator, denominator) = scaled(Natural::new(significand), -power);
        let (all, _) = numerator.quotient(denominator, exponent - power);
        let candidate = |dropped: u32| {
            let unit = 10u128.pow(dropped);
            let digits = ((all + unit / 2) / unit).to_string();
            let (first, rest, power) =
                (&digits[..1], &digits[1..], power + i64::from(dropped) + digits.len() as i64 - 1);
            let rest = Some(rest.trim_end_matches('0')).filter(|rest| !rest.is_empty()).unwrap_or("0");
            if power == 0 { format!("{first}.{rest}") } else { format!("{first}.{rest}e{power}") }
        };
        let mut candidates = (1..=all.ilog10()).rev().map(candidate);
        candidates.find(|text| Self::parse(text, format) == Some(self)).unwrap_or_else(|| candidate(0))
    }
}
