//! The JSON description of types, which is both an output and the input for records with explicit positions.

mod calls;
mod describe;
mod list;
mod object;
mod read;
mod schema;
mod source;
mod write;

/// The version that is written, and the newest that is read.
const FORMAT_VERSION: u32 = 1;
