//! MIPS has two families of conventions: o32, and n32 with n64. In both, the arguments are laid out as the members of a
//! struct would be, and the first words of that argument area travel in registers.

mod area;

mod n64;
mod o32;

pub(super) use n64::N64;
pub(crate) use n64::{double_words, float_members};
pub(super) use o32::O32;
