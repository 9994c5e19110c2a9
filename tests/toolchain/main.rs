//! The tests that hold the library against clang, LLVM, GCC and running code. `scripts/test` installs their tools.

#[path = "../common/mod.rs"]
mod common;
mod declarations;
mod execution;
mod gcc_layouts;
mod layouts;
mod support;
