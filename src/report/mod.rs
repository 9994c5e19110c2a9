//! What the command, Python and the debuggers all show.

#[cfg(feature = "report")]
mod c;
mod constant;
pub mod diff;
#[cfg(feature = "report")]
mod layout;
#[cfg(feature = "report")]
mod list;
mod offset;
#[cfg(feature = "report")]
mod reorder;
mod rows;
#[cfg(feature = "report")]
pub mod terminal;
#[cfg(feature = "report")]
mod trial;
#[cfg(feature = "report")]
mod waste;
#[cfg(feature = "report")]
pub mod words;

pub use offset::Offset;
pub use rows::{LayoutRow, RowKind};
#[cfg(feature = "report")]
pub use {
    layout::{LayoutOptions, LayoutReport},
    list::{ListOptions, ListOrder, Listed, Listing, Pattern},
    reorder::Reordering,
    waste::Waste,
};
