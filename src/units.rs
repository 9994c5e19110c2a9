//! Sizes, offsets and alignments, each with its unit in its type.
//!
//! Sums and products saturate. A saturated value is larger than any object, so the one check of a finished type's
//! size catches every overflow on the way to it.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{Add, AddAssign, Mul, Sub};

use crate::error::{Result, bail};
use crate::limits;

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u64);

        impl $name {
            /// Nothing.
            pub const ZERO: Self = Self(0);

            pub(crate) fn is_zero(self) -> bool {
                self.0 == 0
            }

            /// `step` is a power of two.
            pub(crate) fn round_up(self, step: Self) -> Self {
                Self(self.0.checked_add(step.0 - 1).map_or(u64::MAX, |sum| sum & !(step.0 - 1)))
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl Mul<u64> for $name {
            type Output = Self;
            fn mul(self, count: u64) -> Self {
                Self(self.0.saturating_mul(count))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

quantity! {
    /// A size or an offset in bits.
    Bits
}

quantity! {
    /// A size or an offset in bytes.
    Bytes
}

impl Bits {
    /// The byte that holds the bit at this offset.
    pub const fn bytes_down(self) -> Bytes {
        Bytes(self.0 / 8)
    }

    /// The bytes needed to hold this many bits.
    pub const fn bytes_up(self) -> Bytes {
        Bytes(self.0.div_ceil(8))
    }

    /// Whether this is a multiple of eight.
    pub const fn is_whole_bytes(self) -> bool {
        self.0.is_multiple_of(8)
    }

    pub(crate) fn align_up(self, align: Align) -> Self {
        self.round_up(align.bits())
    }
}

impl Bytes {
    /// The same quantity in bits.
    pub const fn bits(self) -> Bits {
        Bits(self.0.saturating_mul(8))
    }

    pub(crate) fn align_up(self, align: Align) -> Self {
        self.round_up(align.bytes())
    }

    pub(crate) fn is_aligned(self, align: Align) -> bool {
        self.0 & (align.bytes().0 - 1) == 0
    }

    pub(crate) fn next_power_of_two(self) -> Self {
        Self(self.0.checked_next_power_of_two().unwrap_or(u64::MAX))
    }
}

/// An alignment: a power of two, in bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align {
    /// The logarithm, with bit 7 set so that an `Option` needs no more room.
    log2: NonZeroU8,
}

impl Align {
    /// The alignment of any address.
    pub const ONE: Self = Self::of(1);
    pub(crate) const MAX: Self = Self::of(limits::ALIGN);

    /// Checks that `bytes` is a power of two, no larger than [`limits::ALIGN`].
    pub fn new(bytes: u64) -> Result<Self> {
        if !bytes.is_power_of_two() {
            bail!(Invalid, "alignment {bytes} is not a power of two");
        }
        if bytes > limits::ALIGN {
            bail!(Limit, "alignment {bytes} is above the limit of {}", limits::ALIGN);
        }
        Ok(Self::of(bytes))
    }

    /// The largest power of two that divides `bytes`, which is not zero.
    pub(crate) const fn of(bytes: u64) -> Self {
        Self { log2: NonZeroU8::new(bytes.trailing_zeros() as u8 | 0x80).unwrap() }
    }

    /// The alignment in bytes.
    pub const fn bytes(self) -> Bytes {
        Bytes(1 << (self.log2.get() & 0x3f))
    }

    pub(crate) const fn bits(self) -> Bits {
        Bits(8 << (self.log2.get() & 0x3f))
    }

    /// The alignment that is left `offset` bytes past an address with this one.
    pub fn at(self, offset: Bytes) -> Self {
        self.min(Self::of(offset.0))
    }

    pub(crate) fn at_least(self, floor: Option<Self>) -> Self {
        self.max(floor.unwrap_or(Self::ONE))
    }

    pub(crate) fn at_most(self, cap: Option<Self>) -> Self {
        cap.map_or(self, |cap| self.min(cap))
    }
}

impl Default for Align {
    fn default() -> Self {
        Self::ONE
    }
}

impl fmt::Display for Align {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes().fmt(f)
    }
}

impl fmt::Debug for Align {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Align({self})")
    }
}

/// The order of a scalar's bytes in memory. It also orders bit offsets within a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ByteOrder {
    /// Least significant byte first; bit offset 0 is a byte's least significant bit.
    Little,
    /// Most significant byte first; bit offset 0 is a byte's most significant bit.
    Big,
}
