//! Carries plans out as LLVM IR. No rule of any ABI lives here.

mod module;

pub use module::Module;
