//! Carries plans out as LLVM IR. No rule of any ABI lives here.
//!
//! An [`Emitter`] writes each job once, as [`Op`]s for any [`Builder`]. A [`Listing`] is the builder that keeps them, to
//! be walked or printed as text, and a [`Module`] gathers whole definitions. With the feature `llvm`, a
//! `NativeBuilder` writes into the caller's own LLVM, and `Llvm::rewrite` lowers a whole module there.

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
mod metadata;
mod module;
#[cfg(feature = "llvm")]
mod native;
mod piece;
#[cfg(feature = "llvm")]
mod rewrite;
mod text;
mod va_arg;
mod value;
mod variables;
mod virtual_base;
mod wrappers;

pub use builder::{Builder, Cast, Constant, Op, Operator, Predicate};
pub use call::{CallSite, Called, Destination, Outgoing};
pub use constant::Initializer;
pub use emitter::{Address, Emitter, Operand};
pub use entry::Incoming;
pub use field::Location;
pub use listing::{BlockId, Definition, Instruction, Listing, ValueId};
pub use metadata::{Metadata, NodeId};
pub use module::Module;
#[cfg(feature = "llvm")]
pub use native::{
    AttributeRef, BlockRef, BuilderRef, ContextRef, DebugBuilderRef, Llvm, MetadataRef, ModuleRef, NativeBuilder,
    NativeMetadata, NativeModule, TypeRef, ValueRef,
};
pub use value::Selection;
