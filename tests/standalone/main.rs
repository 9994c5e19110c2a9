//! The tests that need only Rust and the host's C compiler.

mod architecture;
mod bad_input;
mod bytes;
mod c_input;
mod calls;
mod capi;
mod classes;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod constants;
mod diff;
mod docs;
mod emitters;
mod explicit;
mod flags;
mod glue;
mod json;
mod lookups;
mod messages;
mod modula3;
mod msvc;
mod placements;
mod platform;
mod preprocessor;
mod questions;
mod stability;
mod storage;
mod symbols;
mod triples;
mod versions;
