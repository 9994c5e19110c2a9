//! Reaching a field: the storage of the LLVM struct, access plans, look-ups, and reading and writing bytes.

mod bytes;
mod column_major;
mod cover;
mod cursor;
mod decimal;
pub(crate) mod float;
mod index;
mod inherit;
mod natural;
mod path;
mod place;
mod real;
mod storage;
mod units;

pub use cover::{Cover, Hole, Occupant};
pub(crate) use cursor::Cursor;
pub(crate) use path::push_field_name;
pub use place::Place;
pub(crate) use real::{Real, Rounded};
pub(crate) use storage::{Element, Holds, Storage};

use crate::target::FloatFormat;
use crate::types::Types;
use crate::units::{Align, Bits, ByteOrder, Bytes};

/// The type table with the storage plans of its records.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    pub types: &'a Types,
    pub storage: &'a Storage,
}

/// What a field's bits mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// An unsigned integer.
    Unsigned,
    /// A two's complement integer.
    Signed,
    /// `_Bool`.
    Bool,
    /// A floating-point value.
    Float(FloatFormat),
    /// An address.
    Pointer,
    /// A record, an array, a vector or a complex value.
    Aggregate,
}

/// How to reach a field: load an integer of `unit` bits at `byte_offset`, shift it right by `shift`, keep `width`
/// bits, and extend them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// Where the unit starts.
    pub byte_offset: Bytes,
    /// The width of the integer to load: whole bytes, and not always a power of two.
    pub unit: Bits,
    /// The field's position, counted from the least significant bit of the loaded integer.
    pub shift: Bits,
    /// The bits that the field occupies.
    pub width: Bits,
    /// The low bits of those that hold an integer's value. They are fewer only for `_BitInt`, and for a field that is
    /// wider than its type.
    pub value_width: Bits,
    /// What the bits mean.
    pub kind: ValueKind,
    /// The alignment that the layout guarantees for the unit.
    pub align: Align,
    /// The order of the unit's bytes.
    pub byte_order: ByteOrder,
    /// That order is not the target's, so the target's code must swap the unit after a load and before a store.
    pub is_swapped: bool,
}

impl Access {
    /// Whether the value's top bit must be extended.
    pub fn is_signed(&self) -> bool {
        self.kind == ValueKind::Signed
    }

    /// Whether the field fills its unit, so that it needs no shift or mask.
    pub fn is_plain(&self) -> bool {
        self.width == self.unit
    }

    /// The mask to apply after the shift: `width` ones, or all 128.
    pub fn mask(&self) -> u128 {
        u128::MAX.unbounded_shr((Bits(128) - self.width).0 as u32)
    }
}
