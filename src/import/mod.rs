//! Importers. Each reads one kind of input, and only calls [`Context`](crate::Context).

mod c;
#[cfg(feature = "dwarf")]
mod debug;
#[cfg_attr(not(feature = "dwarf"), allow(dead_code, reason = "only binaries have exports"))]
pub(crate) mod exports;
mod text;

pub use c::Preprocessor;
#[cfg(feature = "json")]
pub(crate) use c::{check_length, is_identifier};
#[cfg(feature = "dwarf")]
pub use debug::{DebugInfo, DebugOptions, Namesake, Progress};
pub use exports::Exports;
pub use text::decode_text;
