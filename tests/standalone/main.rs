//! The tests that need only Rust and the host's C compiler.

mod capi;
#[path = "../common/mod.rs"]
mod common;
mod diff;
