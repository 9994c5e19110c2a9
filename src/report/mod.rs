//! What the command, Python and the debuggers all show.

mod constant;
pub mod diff;
mod offset;
mod rows;

pub use offset::Offset;
pub use rows::{LayoutRow, RowKind};
