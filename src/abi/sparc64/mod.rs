//! The SPARC Compliance Definition 2.4, 3.2.2 and 3.2.3: <https://sparc.org/technical-documents/>.
//!
//! The arguments are laid out in an array of 8-byte slots, and each part of it travels in the integer or the
//! floating-point register that stands for its place.

mod floats;

mod passing;

pub(crate) use floats::{float_parts, leaves, outlined_scalars};
pub(super) use passing::Sparc64;
pub(crate) use passing::{FLOAT_SLOTS, SLOT, ends_its_slot, slot_of};
