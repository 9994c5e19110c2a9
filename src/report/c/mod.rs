//! C declarations that give records the layouts which they have, wherever those came from.
//!
//! `body` decides how each record is declared, `order` what must come before it, and `names` what all that is called.

mod body;
mod names;
mod order;
mod spelling;
mod writer;

use crate::context::{Context, Record};

/// The definitions of `records`, and of the types that they hold. What they only point to is declared.
pub(super) fn declarations(context: &Context, records: &[Record<'_>], reorders: bool) -> String {
    let plan = order::Plan::new(context, records, reorders);
    writer::Writer::new(context, &plan).write()
}
