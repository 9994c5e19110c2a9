//! The JSON description of types, which is both an output and the input for records with explicit positions.

mod calls;
mod class;
mod describe;
mod list;
mod listing;
mod object;
mod read;
mod read_constants;
mod read_symbols;
mod read_value;
mod schema;
mod source;
mod write;
mod write_value;

/// The version that is written, and the newest that is read.
const FORMAT_VERSION: u32 = 1;
