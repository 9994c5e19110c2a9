//! The C API. It checks, converts and delegates, and the comments on its items become the header's.
//!
//! Every function has one safety contract: a pointer is NULL or valid for its type and length during the call, and a
//! handle is one that this library made and that has not been freed.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, non_camel_case_types)]

mod access;
mod boundary;
#[cfg(feature = "llvm")]
mod builder;
#[cfg(feature = "llvm")]
mod builder_call;
#[cfg(feature = "llvm")]
mod builder_data;
#[cfg(feature = "llvm")]
mod builder_field;
mod call;
mod class;
#[cfg(feature = "headers")]
mod constant;
mod context;
#[cfg(feature = "dwarf")]
mod debug;
#[cfg(feature = "headers")]
mod declarations;
mod description;
mod emit;
mod emit_call;
mod emit_value;
mod error;
mod fragment;
mod function;
#[cfg(feature = "json")]
mod json;
mod llvm_type;
mod lookup;
#[cfg(feature = "llvm")]
mod metadata;
#[cfg(feature = "llvm")]
mod native;
mod operation;
mod placement;
#[cfg(feature = "report")]
mod questions;
mod record;
mod report;
mod text;
mod types;
mod va_arg;
mod variable;
