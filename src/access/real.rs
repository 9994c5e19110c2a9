//! Floating-point arithmetic in any target's formats, the same on every host. Each result is found exactly, and then
//! rounded once, to nearest and ties to even.

use std::cmp::Ordering;

use super::float::{self, Encoding};
use super::natural::Natural;
use crate::target::FloatFormat;
use crate::units::ByteOrder;

const FRACTION_BITS: u32 = 112;
const SIGN: u128 = 1 << 127;
const INFINITY: u128 = 0x7fff << FRACTION_BITS;
const QUIET: u128 = 1 << (FRACTION_BITS - 1);
/// The exponent of the least bit that a binary128 has.
const LEAST_EXPONENT: i64 = -16494;

/// A value of any format, as the bits of the IEEE binary128 that equals it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Real(u128);

/// A result, and whether it needed no rounding.
pub(crate) type Rounded = (Real, bool);

/// The significant bits of a format, and its greatest and least exponents. The compilers read IBM's pair of doubles as
/// one number of 106 bits.
fn precision(format: FloatFormat) -> (i64, i64, i64) {
    let encoding = Encoding::of(format);
    let (bits, greatest) = (i64::from(encoding.fraction_bits) + 1, i64::from(encoding.max_exponent() / 2));
    (if format == FloatFormat::DoubleDouble { 2 * bits } else { bits }, greatest, 2 - greatest - bits)
}

impl Real {
    pub const ZERO: Self = Self(0);
    pub const INFINITY: Self = Self(INFINITY);

    /// A NaN with as much of `payload` as the format has room for. A signalling one needs some.
    pub fn nan(is_quiet: bool, payload: u128, format: FloatFormat) -> Self {
        let payload = payload << Self::unused_bits(format) & (QUIET - 1);
        Self(INFINITY | payload | if is_quiet { QUIET } else { u128::from(payload == 0) * (QUIET >> 1) })
    }

    /// Whether a NaN is quiet, and its payload.
    pub fn nan_parts(self, format: FloatFormat) -> (bool, u128) {
        (self.0 & QUIET != 0, (self.0 & (QUIET - 1)) >> Self::unused_bits(format))
    }

    fn unused_bits(format: FloatFormat) -> u32 {
        FRACTION_BITS - Encoding::of(format).fraction_bits
    }

    pub fn is_negative(self) -> bool {
        self.0 & SIGN != 0
    }

    pub fn is_zero(self) -> bool {
        self.0 & !SIGN == 0
    }

    pub fn is_nan(self) -> bool {
        self.0 & !SIGN > INFINITY
    }

    pub fn is_finite(self) -> bool {
        self.0 & !SIGN < INFINITY
    }

    pub fn with_sign(self, is_negative: bool) -> Self {
        Self(self.0 & !SIGN | if is_negative { SIGN } else { 0 })
    }

    pub fn negated(self) -> Self {
        Self(self.0 ^ SIGN)
    }

    /// A finite value's magnitude, as `significand * 2^exponent`.
    pub(super) fn parts(self) -> (u128, i64) {
        let (biased, fraction) = ((self.0 & !SIGN) >> FRACTION_BITS, self.0 & ((1 << FRACTION_BITS) - 1));
        (fraction | u128::from(biased != 0) << FRACTION_BITS, LEAST_EXPONENT + biased.max(1) as i64 - 1)
    }

    /// `numerator / denominator * 2^exponent`.
    pub(super) fn of_ratio(numerator: Natural, denominator: Natural, exponent: i64, format: FloatFormat) -> Rounded {
        if numerator.is_zero() {
            return (Self::ZERO, true);
        }
        // The quotient gets a few bits more than any format has.
        let shift = 116 + denominator.bit_length() - numerator.bit_length();
        let (quotient, has_remainder) = numerator.quotient(denominator, shift);
        Self::round(quotient << 1 | u128::from(has_remainder), exponent - shift - 1, format)
    }

    /// `significand * 2^exponent`.
    fn round(significand: u128, exponent: i64, format: FloatFormat) -> Rounded {
        let Some(top) = significand.checked_ilog2() else { return (Self::ZERO, true) };
        let (bits, greatest, least) = precision(format);
        let dropped = (i64::from(top) + 1 - bits).max(least - exponent).max(0);
        let (mut kept, exponent) = (significand.unbounded_shr(dropped.min(128) as u32), exponent + dropped);
        let rest = significand - kept.unbounded_shl(dropped.min(128) as u32);
        if (1..=128).contains(&dropped) {
            let half = 1 << (dropped - 1);
            kept += u128::from(rest > half || (rest == half && kept % 2 == 1));
        }
        let Some(top) = kept.checked_ilog2().map(i64::from) else { return (Self::ZERO, false) };
        if exponent + top > greatest {
            return (Self::INFINITY, false);
        }
        let raise = (i64::from(FRACTION_BITS) - top).min(exponent - LEAST_EXPONENT);
        let normalized = if raise < 0 { kept >> -raise } else { kept << raise };
        // The leading one adds to the exponent.
        (Self((((exponent - raise - LEAST_EXPONENT) as u128) << FRACTION_BITS) + normalized), rest == 0)
    }

    fn signed((real, is_exact): Rounded, is_negative: bool) -> Rounded {
        (real.with_sign(is_negative), is_exact)
    }

    /// An unsigned integer of 128 bits comes as its bits.
    pub fn of_integer(value: i128, is_signed: bool, format: FloatFormat) -> Self {
        let magnitude = if is_signed { value.unsigned_abs() } else { value as u128 };
        Self::round(magnitude, 0, format).0.with_sign(is_signed && value < 0)
    }

    /// The magnitude of its whole part, if that has at most 128 bits.
    pub fn whole_part(self) -> Option<u128> {
        let (significand, exponent) = self.parts();
        match exponent {
            ..=0 => Some(significand.unbounded_shr(-exponent as u32)),
            _ => (exponent <= significand.leading_zeros().into()).then(|| significand << exponent),
        }
    }

    /// The nearest value of another format.
    pub fn rounded_to(self, format: FloatFormat) -> Self {
        let (significand, exponent) = self.parts();
        match self.is_finite() {
            true => Self::round(significand, exponent, format).0.with_sign(self.is_negative()),
            false if self.is_nan() => Self::nan(true, self.nan_parts(format).1, format).with_sign(self.is_negative()),
            false => self,
        }
    }

    pub fn compare(self, other: Self) -> Option<Ordering> {
        let rank = |real: Self| (real.0 & !SIGN) as i128 * if real.is_negative() { -1 } else { 1 };
        (!self.is_nan() && !other.is_nan()).then(|| rank(self).cmp(&rank(other)))
    }

    /// The result of an operation that has a NaN or makes one.
    fn not_a_number(self, other: Self) -> Rounded {
        let given = [self, other].into_iter().find(|real| real.is_nan());
        (Self(given.unwrap_or(Self::INFINITY).0 | QUIET), true)
    }

    pub fn add(self, other: Self, format: FloatFormat) -> Rounded {
        if self.is_nan() || other.is_nan() || (!self.is_finite() && other == self.negated()) {
            return self.not_a_number(other);
        }
        let [small, large] = if self.0 & !SIGN < other.0 & !SIGN { [self, other] } else { [other, self] };
        if !large.is_finite() {
            return (large, true);
        }
        let ((addend, exponent), (significand, higher)) = (small.parts(), large.parts());
        let (aligned, addend) =
            (Natural::new(significand).shifted_left((higher - exponent) as u64), Natural::new(addend));
        let is_sum = self.is_negative() == other.is_negative();
        let magnitude = if is_sum { aligned.plus(&addend) } else { aligned.minus(&addend) };
        let is_negative = large.is_negative() && (is_sum || !magnitude.is_zero());
        Self::signed(Self::of_ratio(magnitude, Natural::new(1), exponent, format), is_negative)
    }

    pub fn multiply(self, other: Self, format: FloatFormat) -> Rounded {
        let (is_finite, (a, m), (b, n)) = (self.is_finite() && other.is_finite(), self.parts(), other.parts());
        let magnitude = match is_finite {
            true => Self::of_ratio(Natural::product(a, b), Natural::new(1), m + n, format),
            false if self.is_nan() || other.is_nan() || a == 0 || b == 0 => return self.not_a_number(other),
            false => (Self::INFINITY, true),
        };
        Self::signed(magnitude, self.is_negative() != other.is_negative())
    }

    pub fn divide(self, other: Self, format: FloatFormat) -> Rounded {
        let ((a, m), (b, n)) = (self.parts(), other.parts());
        if self.is_nan() || other.is_nan() || (a == 0 && b == 0) || !(self.is_finite() || other.is_finite()) {
            return self.not_a_number(other);
        }
        let magnitude = match () {
            _ if !self.is_finite() || b == 0 => (Self::INFINITY, true),
            _ if !other.is_finite() => (Self::ZERO, true),
            _ => Self::of_ratio(Natural::new(a), Natural::new(b), m - n, format),
        };
        Self::signed(magnitude, self.is_negative() != other.is_negative())
    }

    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        f64::from_bits(Encoding::of(FloatFormat::Quad).convert(self.0, Encoding::of(FloatFormat::Double)) as u64)
    }

    /// The integer that holds a value of `format` when it is stored in `order`.
    pub fn encode(self, format: FloatFormat, order: ByteOrder) -> u128 {
        if format == FloatFormat::DoubleDouble {
            let high = if self.is_finite() { self.rounded_to(FloatFormat::Double) } else { self };
            let low = if high.is_finite() { self.add(high.negated(), FloatFormat::Double).0 } else { Self::ZERO };
            let [high, low] = [high, low].map(|half| half.encode(FloatFormat::Double, order));
            return if order == ByteOrder::Big { high << 64 | low } else { low << 64 | high };
        }
        let (number, payload) = self.split_payload();
        let bits = Encoding::of(FloatFormat::Quad).convert(number.0, Encoding::of(format));
        let bits = bits | payload >> Self::unused_bits(format);
        float::with_integer_bit(format, bits)
    }

    /// A NaN is an infinity and a fraction, which converting would lose.
    fn split_payload(self) -> (Self, u128) {
        let payload = if self.is_nan() { self.0 & !(SIGN | INFINITY) } else { 0 };
        (Self(self.0 - payload), payload)
    }

    /// The reverse of [`Self::encode`].
    pub fn decode(bits: u128, format: FloatFormat, order: ByteOrder) -> Self {
        if format == FloatFormat::DoubleDouble {
            let halves = if order == ByteOrder::Big { [bits >> 64, bits] } else { [bits, bits >> 64] };
            let [high, low] = halves.map(|half| Self::decode((half as u64).into(), FloatFormat::Double, order));
            return if low.is_zero() { high } else { high.add(low, FloatFormat::Quad).0 };
        }
        let bits = float::without_integer_bit(format, bits);
        let number = Self(Encoding::of(format).convert(bits, Encoding::of(FloatFormat::Quad)));
        let fraction = bits << Self::unused_bits(format) & !(SIGN | INFINITY);
        if number.is_nan() { Self(number.split_payload().0.0 | fraction) } else { number }
    }
}
