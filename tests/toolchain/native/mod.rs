//! The in-memory builder and the rewrite pass, with LLVM 16, 19, 22 and 23.

#![allow(unsafe_code)]

mod accessors;
mod builder;
mod calls;
mod command;
mod configure;
mod cpp;
mod example;
mod frontend;
mod metadata;
mod naive;
mod newer;
mod rewrite;
mod values;
mod whole;

use std::path::Path;
use std::sync::LazyLock;

use abilayout::llvm::{Llvm, NativeModule};
use abilayout::{Context, IrSignature, IrType, Target};

pub use self::configure::run_with_c;
use crate::common::{root, target};
use crate::support::{MACHINES, Machine};

/// Those whose tools are installed too.
pub const VERSIONS: [u32; 3] = [16, 19, 22];
pub const LIBRARIES: [u32; 4] = [23, 22, 19, 16];

/// The name of a version's shared library.
fn library(version: u32) -> String {
    match version {
        ..18 => format!("libLLVM-{version}.so.1"),
        18..=22 => format!("libLLVM.so.{version}.1"),
        _ => root().join(format!("target/tools/llvm-{version}/lib/libLLVM.so.{version}.1")).display().to_string(),
    }
}

pub fn llvm(version: u32) -> &'static Llvm {
    // The newest is first, since the others can use its C++ library and it cannot use theirs.
    static LOADED: LazyLock<[Llvm; 4]> =
        LazyLock::new(|| LIBRARIES.map(|version| unsafe { Llvm::open(Path::new(&library(version))) }.unwrap()));
    LOADED.iter().find(|llvm| llvm.version() == version).unwrap()
}

/// The host with each version of LLVM, and every emulated machine with 22.
fn machines() -> Vec<(Machine, u32)> {
    MACHINES
        .map(|machine| (machine, 22))
        .into_iter()
        .chain([16, 19, 23].map(|version| (MACHINES[0], version)))
        .collect()
}

/// `struct s0` to `struct s{last}`, each of which holds the one before.
fn nested_records(last: u16) -> String {
    let levels = (1..=last).map(|level| format!("struct s{level} {{ struct s{} inner; }};", level - 1));
    ["struct s0 { char a; int b; };".into()].into_iter().chain(levels).collect()
}

fn over_pointers(count: usize) -> IrSignature {
    IrSignature::plain(IrType::Void, vec![IrType::POINTER; count])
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
