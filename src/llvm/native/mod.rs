//! Builds IR in memory, in an LLVM that is found at run time. The crate links none and needs none of its headers.

#![allow(unsafe_code)]

mod api;
mod builder;
mod checks;
mod configure;
mod definitions;
mod ir;
mod library;
mod metadata;
mod module;
mod newer;
mod replay;
mod types;

pub(super) use api::{Api, LayoutRef, TypeKind, opcode};
pub use api::{
    AttributeRef, BlockRef, BuilderRef, ContextRef, DebugBuilderRef, MetadataRef, ModuleRef, TypeRef, ValueRef,
};
pub use builder::NativeBuilder;
pub(super) use builder::cast_code;
pub(super) use configure::{check_thread_locals, missing_flags};
pub(super) use ir::{FUNCTION, LOWERED, RESULT, Scratch, Site, parameter_index};
pub use library::Llvm;
pub use metadata::NativeMetadata;
pub use module::NativeModule;
pub(super) use newer::data_layout;
