//! Importers. Each reads one kind of input, and only calls [`Context`](crate::Context).

mod c;

pub use c::Preprocessor;
#[cfg(feature = "json")]
pub(crate) use c::check_length;
