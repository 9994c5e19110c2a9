//! The bits of a record that hold nothing.

use std::fmt;

use super::rows::{RowKind, Walk};
use super::words::counted;
use crate::context::Record;
use crate::sorting::sort_by_number;
use crate::units::{Bits, Bytes};

/// The bits that no member has, in a record and in its anonymous members and bases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Waste {
    /// How many gaps there are before the last member.
    pub holes: u64,
    /// Their sum.
    pub hole_bits: Bits,
    /// What follows the last member.
    pub padding_bits: Bits,
}

impl Waste {
    /// The holes and the padding together, rounded down.
    pub fn bytes(&self) -> Bytes {
        (self.hole_bits + self.padding_bits).bytes_down()
    }

    /// Finds the gaps among the members that a walk visits, up to the end of `record`, which has `size`.
    pub(super) fn of(record: Record<'_>, size: Bytes, walk: Walk<'_>) -> Self {
        let mut taken: Vec<_> = walk.filter(|step| step.0 == RowKind::Member).map(|step| step.2.bits).collect();
        sort_by_number(&mut taken, |bits| bits.start.0);
        let (mut waste, mut end) = (Self::default(), Bits::ZERO);
        for bits in taken {
            waste.holes += u64::from(bits.start > end);
            waste.hole_bits += bits.start - end;
            end = end.max(bits.end);
        }
        if !record.has_unplaced_bases() {
            waste.padding_bits = size.bits() - end;
        }
        waste
    }
}

impl Record<'_> {
    /// Its holes and padding. Those inside a named member count for that member's type, and not here.
    pub fn waste(&self) -> Waste {
        Waste::of(*self, self.layout().size, self.walk(false))
    }
}

/// `3 bytes`, `5 bits` or `3 bytes 5 bits`.
fn amount(size: Bits) -> String {
    match (size.bytes_down().0, size.0 % 8) {
        (bytes, 0) => counted(bytes, "byte"),
        (0, bits) => counted(bits, "bit"),
        (bytes, bits) => format!("{} {}", counted(bytes, "byte"), counted(bits, "bit")),
    }
}

impl fmt::Display for Waste {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let holes = format!("{} in {}", amount(self.hole_bits), counted(self.holes, "hole"));
        let (padding, total) = (amount(self.padding_bits), amount(self.hole_bits + self.padding_bits));
        match (self.holes, self.padding_bits) {
            (0, Bits::ZERO) => write!(f, "no holes, no padding"),
            (0, _) => write!(f, "no holes, {padding} of padding"),
            (_, Bits::ZERO) => write!(f, "{holes}, no padding"),
            _ => write!(f, "{holes}, {padding} of padding: {total} wasted"),
        }
    }
}
