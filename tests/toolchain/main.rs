//! The tests that hold the library against clang, LLVM, GCC and running code. `scripts/test` installs their tools.

mod access_runs;
mod classes;
#[path = "../common/mod.rs"]
mod common;
mod constants;
mod conventions;
mod cpp_wrapper;
mod declarations;
mod dwarf;
mod emitted_ir;
mod execution;
mod expansion;
mod flags;
mod frontend_records;
mod gcc_layouts;
mod glue;
mod headers;
mod layouts;
mod msvc_layouts;
mod native;
mod pascal;
mod platform;
mod predefined;
mod preprocessing;
mod registers;
mod safe_code;
mod support;
mod symbols;
mod targets;
mod tools;
mod valgrind;
mod versions;
