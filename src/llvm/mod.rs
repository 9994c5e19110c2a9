//! Carries plans out as LLVM IR. No rule of any ABI lives here.
//!
//! An [`Emitter`] writes each job once, as [`Op`]s for any [`Builder`]. A [`Listing`] is the builder that keeps them, to
//! be walked or printed as text, and a [`Module`] gathers whole definitions.

mod accessors;
mod aggregate;
mod bit_field;
mod builder;
mod call;
mod constant;
mod declare;
mod emitter;
mod entry;
mod field;
mod image;
mod listing;
mod module;
mod piece;
mod text;
mod va_arg;

pub use builder::{Builder, Cast, Constant, Op, Operator, Predicate};
pub use call::Outgoing;
pub use constant::Initializer;
pub use emitter::{Address, Emitter};
pub use entry::Incoming;
pub use field::Location;
pub use listing::{BlockId, Definition, Instruction, Listing, ValueId};
pub use module::Module;
