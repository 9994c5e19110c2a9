//! The files that hold debug information, whatever its format: their sections, machines and symbols.

mod container;
mod file;
mod machine;
mod search;
mod symbols;
mod wasm;
mod watch;

pub(super) use container::{objects, slice_for};
pub(super) use file::{Bare, Binary, Data, Failure, PDB, damaged, is_binary};
pub(super) use machine::Machine;
pub(super) use search::{Search, with_suffix};
pub(super) use symbols::{Table, aliases};
pub(super) use watch::Files;
