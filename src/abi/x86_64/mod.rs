//! The System V x86-64 psABI, 3.2.3 and 3.5.7: <https://gitlab.com/x86-psABIs/x86-64-ABI>.

mod classify;
mod narrow_floats;

mod passing;

pub(crate) use classify::{Class, Eightbytes};
pub(crate) use narrow_floats::first_eightbyte_moves;
pub(crate) use passing::is_x87_result;
pub(super) use passing::{RAX, SystemV, X87, vector_registers};
