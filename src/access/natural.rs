//! Natural numbers of any size, with just what rounding a float exactly takes.

use std::cmp::Ordering;

/// Its digits in base 2^32, from the lowest. The last is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Natural(Vec<u32>);

impl Natural {
    pub fn new(value: u128) -> Self {
        Self((0..4).map(|index| (value >> (32 * index)) as u32).collect()).trimmed()
    }

    fn trimmed(mut self) -> Self {
        while self.0.pop_if(|digit| *digit == 0).is_some() {}
        self
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bit_length(&self) -> i64 {
        self.0.last().map_or(0, |last| 32 * self.0.len() as i64 - i64::from(last.leading_zeros()))
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        self.0.len().cmp(&other.0.len()).then_with(|| self.0.iter().rev().cmp(other.0.iter().rev()))
    }

    /// Makes it `self * factor + addend`, for a factor that is not zero.
    pub fn multiply_add(&mut self, factor: u32, addend: u32) {
        let mut carry = u64::from(addend);
        for digit in &mut self.0 {
            carry += u64::from(*digit) * u64::from(factor);
            (*digit, carry) = (carry as u32, carry >> 32);
        }
        self.0.extend((carry != 0).then_some(carry as u32));
    }

    pub fn times_power_of_five(mut self, exponent: u64) -> Self {
        /// The highest power that a digit holds.
        const STEP: u64 = 13;
        (0..exponent / STEP).for_each(|_| self.multiply_add(5u32.pow(STEP as u32), 0));
        self.multiply_add(5u32.pow((exponent % STEP) as u32), 0);
        self
    }

    pub fn shifted_left(mut self, bits: u64) -> Self {
        self.multiply_add(1 << (bits % 32), 0);
        Self([vec![0; (bits / 32) as usize], self.0].concat()).trimmed()
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()) + 1, 0);
        let mut carry = 0;
        for (index, digit) in self.0.iter_mut().enumerate() {
            carry += u64::from(*digit) + other.digit(index);
            (*digit, carry) = (carry as u32, carry >> 32);
        }
        self.trimmed()
    }

    /// `other` is not the larger.
    pub fn minus(mut self, other: &Self) -> Self {
        let mut borrow = 0;
        for (index, digit) in self.0.iter_mut().enumerate() {
            let difference = u64::from(*digit).wrapping_sub(other.digit(index) + borrow);
            (*digit, borrow) = (difference as u32, difference >> 63);
        }
        self.trimmed()
    }

    fn digit(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0).into()
    }

    pub fn product(a: u128, b: u128) -> Self {
        let halves = |value: u128| [(value & u128::from(u64::MAX), 0), (value >> 64, 64)];
        let terms = halves(a).into_iter().flat_map(|a| halves(b).map(|b| Self::new(a.0 * b.0).shifted_left(a.1 + b.1)));
        terms.fold(Self::default(), |sum, term| sum.plus(&term))
    }

    /// `self * 2^shift / divisor`, which must be below 2^127, and whether there is a remainder.
    pub fn quotient(self, divisor: Self, shift: i64) -> (u128, bool) {
        let mut remainder = self.shifted_left(shift.max(0) as u64);
        let divisor = divisor.shifted_left((-shift).max(0) as u64);
        let steps = (remainder.bit_length() - divisor.bit_length()).max(0) as u64;
        let (divisor, mut quotient) = (divisor.shifted_left(steps), 0);
        for _ in 0..=steps {
            quotient <<= 1;
            if remainder.compare(&divisor).is_ge() {
                (remainder, quotient) = (remainder.minus(&divisor), quotient | 1);
            }
            remainder.multiply_add(2, 0);
        }
        (quotient, !remainder.is_zero())
    }
}
