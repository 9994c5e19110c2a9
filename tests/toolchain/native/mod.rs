//! The in-memory builder and the rewrite pass, with LLVM 16, 19 and 22.

#![allow(unsafe_code)]

mod builder;
mod calls;
mod command;
mod frontend;
mod naive;
mod rewrite;

use std::path::Path;
use std::sync::LazyLock;

use abilayout::llvm::{Llvm, NativeModule};
use abilayout::{Context, Target};

use crate::common::target;

pub const VERSIONS: [u32; 3] = [16, 19, 22];

/// Debian's name for a version's shared library.
fn library(version: u32) -> String {
    if version < 18 { format!("libLLVM-{version}.so.1") } else { format!("libLLVM.so.{version}.1") }
}

pub fn llvm(version: u32) -> &'static Llvm {
    static LOADED: LazyLock<[Llvm; 3]> =
        LazyLock::new(|| VERSIONS.map(|version| unsafe { Llvm::open(Path::new(&library(version))) }.unwrap()));
    LOADED.iter().find(|llvm| llvm.version() == version).unwrap()
}

fn versioned(triple: &str, version: u32) -> Target {
    target(triple).with_llvm_version(version).unwrap()
}

/// Lowers naive IR with the context's version of LLVM. A second run, which also verifies the first, must change nothing.
/// A run that fails must change nothing either.
fn try_rewrite(context: &mut Context, naive: &str) -> abilayout::Result<String> {
    let mut module = NativeModule::parse(llvm(context.target().llvm_version()), naive.as_bytes(), "naive.ll")?;
    let before = module.to_string();
    module.rewrite(context).inspect_err(|_| assert_eq!(module.to_string(), before))?;
    let lowered = module.to_string();
    module.rewrite(context).unwrap_or_else(|error| panic!("{error}\n{lowered}"));
    assert!(module.to_string() == lowered, "a second run changed\n{lowered}\nto\n{module}");
    Ok(lowered)
}

fn rewrite(context: &mut Context, naive: &str) -> String {
    try_rewrite(context, naive).unwrap_or_else(|error| panic!("{}: {error}", context.target().triple()))
}
