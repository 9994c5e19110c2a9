//! Importers. Each reads one kind of input, and only calls [`Context`](crate::Context).

mod c;
#[cfg(feature = "dwarf")]
mod dwarf;
mod text;

pub use c::Preprocessor;
#[cfg(feature = "json")]
pub(crate) use c::{check_length, is_identifier};
#[cfg(feature = "dwarf")]
pub use dwarf::{DebugInfo, DebugOptions, Namesake, Progress};
pub use text::decode_text;
