//! Conversions between `f64` and each target's floating-point formats, the same on every host.

use crate::target::FloatFormat;
use crate::units::ByteOrder;

/// An IEEE-like encoding: a sign, an exponent and a fraction.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    exponent_bits: u32,
    pub fraction_bits: u32,
}

const DOUBLE: Encoding = Encoding { exponent_bits: 11, fraction_bits: 52 };
/// The x87's format once its explicit integer bit is taken out.
const X87: Encoding = Encoding { exponent_bits: 15, fraction_bits: 63 };

impl Encoding {
    pub fn of(format: FloatFormat) -> Self {
        let (exponent_bits, fraction_bits) = match format {
            FloatFormat::Half => (5, 10),
            FloatFormat::BFloat => (8, 7),
            FloatFormat::Single => (8, 23),
            FloatFormat::Double | FloatFormat::DoubleDouble => return DOUBLE,
            FloatFormat::X87 | FloatFormat::M68881 => return X87,
            FloatFormat::Quad => (15, 112),
        };
        Self { exponent_bits, fraction_bits }
    }

    pub fn max_exponent(self) -> i32 {
        (1 << self.exponent_bits) - 1
    }

    /// Converts a value, rounding to nearest and ties to even.
    pub fn convert(self, bits: u128, to: Self) -> u128 {
        let sign = (bits >> (self.exponent_bits + self.fraction_bits) & 1) << (to.exponent_bits + to.fraction_bits);
        let exponent = (bits >> self.fraction_bits) as i32 & self.max_exponent();
        let fraction = bits & ((1 << self.fraction_bits) - 1);
        let infinity = (to.max_exponent() as u128) << to.fraction_bits;
        if exponent == self.max_exponent() {
            return sign | infinity | u128::from(fraction != 0) << (to.fraction_bits - 1);
        }
        let significand = fraction | u128::from(exponent != 0) << self.fraction_bits;
        let Some(top) = significand.checked_ilog2() else { return sign };
        // The value is `significand * 2^scale`.
        let scale = exponent.max(1) - self.max_exponent() / 2 - self.fraction_bits as i32;
        let new_exponent = (scale + top as i32 + to.max_exponent() / 2).clamp(1, to.max_exponent());
        let dropped = new_exponent - to.max_exponent() / 2 - to.fraction_bits as i32 - scale;
        let rounded = match dropped {
            _ if new_exponent == to.max_exponent() => return sign | infinity,
            ..=0 => significand << -dropped,
            1..120 => (significand + (1 << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped,
            _ => 0,
        };
        // The leading one, and any carry out of the rounding, add to the exponent.
        sign | ((((new_exponent - 1) as u128) << to.fraction_bits) + rounded)
    }
}

/// Where the exponent starts in a format that writes out the integer bit of a number.
fn exponent_start(format: FloatFormat) -> Option<u32> {
    match format {
        FloatFormat::X87 => Some(64),
        FloatFormat::M68881 => Some(80),
        _ => None,
    }
}

/// From a format's own bits to those of its [`Encoding`].
pub(super) fn without_integer_bit(format: FloatFormat, bits: u128) -> u128 {
    exponent_start(format).map_or(bits, |start| (bits >> start & 0xffff) << 63 | bits & (u64::MAX >> 1) as u128)
}

pub(super) fn with_integer_bit(format: FloatFormat, bits: u128) -> u128 {
    let Some(start) = exponent_start(format) else { return bits };
    let is_normal = bits >> 63 & 0x7fff != 0;
    bits >> 63 << start | u128::from(is_normal) << 63 | bits & (u64::MAX >> 1) as u128
}

/// The value of `bits`, which were loaded as one integer in `order`.
pub(crate) fn decode(format: FloatFormat, bits: u128, order: ByteOrder) -> f64 {
    let double = |bits: u128| f64::from_bits(bits as u64);
    match format {
        FloatFormat::Double => double(bits),
        FloatFormat::DoubleDouble => {
            let (high, low) = if order == ByteOrder::Big { (bits >> 64, bits) } else { (bits, bits >> 64) };
            if double(low) == 0.0 { double(high) } else { double(high) + double(low) }
        }
        _ => double(Encoding::of(format).convert(without_integer_bit(format, bits), DOUBLE)),
    }
}

/// The integer that holds `value` when it is stored in `order`.
pub(crate) fn encode(format: FloatFormat, value: f64, order: ByteOrder) -> u128 {
    let bits = u128::from(value.to_bits());
    match format {
        FloatFormat::DoubleDouble if order == ByteOrder::Big => bits << 64,
        FloatFormat::Double | FloatFormat::DoubleDouble => bits,
        _ => with_integer_bit(format, DOUBLE.convert(bits, Encoding::of(format))),
    }
}
