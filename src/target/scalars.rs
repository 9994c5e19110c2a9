//! The alignments of a target's scalars, and the address spaces of its pointers.

use super::facts::{Facts, Rank};
use crate::units::{Align, Bytes};

/// The alignment that each of C's scalars has as a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScalarAligns {
    /// Also that of the floats of two bytes.
    pub short: Align,
    pub int: Align,
    pub long: Align,
    pub long_long: Align,
    pub pointer: Align,
    pub float: Align,
    pub double: Align,
}

impl ScalarAligns {
    /// Each is aligned to its size, or to `most` if that is less. `long` and pointers have `word` bytes.
    pub(super) const fn natural(word: u64, most: u64) -> Self {
        const fn capped(size: u64, most: u64) -> Align {
            Align::of(if size < most { size } else { most })
        }
        let (two, four, eight, word) = (capped(2, most), capped(4, most), capped(8, most), capped(word, most));
        Self { short: two, int: four, long: word, long_long: eight, pointer: word, float: four, double: eight }
    }
}

/// LLVM's numbers for the kinds of memory. C's pointers to data are always in space 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AddressSpaces {
    /// That of functions.
    pub program: u32,
    /// That of an `alloca`.
    pub stack: u32,
    /// That of a global that may change, and that of one that may not.
    pub variables: u32,
    pub constants: u32,
}

impl AddressSpaces {
    pub(super) const FLAT: Self = Self { program: 0, stack: 0, variables: 0, constants: 0 };

    pub fn of_global(&self, is_constant: bool) -> u32 {
        if is_constant { self.constants } else { self.variables }
    }
}

impl Facts {
    pub fn int32_type(&self) -> Rank {
        if self.int == Bytes(4) { Rank::Int } else { Rank::Long }
    }

    /// The alignment of the narrowest standard integer that has `size` bytes or more, or else that of `long long`.
    pub fn integer_align(&self, size: Bytes) -> Align {
        let aligns = &self.aligns;
        let rows = [(Bytes(1), Align::ONE), (Bytes(2), aligns.short), (self.int, aligns.int), (self.long, aligns.long)];
        rows.into_iter().find(|row| size <= row.0).map_or(aligns.long_long, |row| row.1)
    }
}
