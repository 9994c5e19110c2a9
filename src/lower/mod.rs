//! A placement as an LLVM signature: the IR types and attributes that make LLVM's back end put each value in its place.
//!
//! Many signatures would do that. Each ABI's file writes clang's where it can, so that calls inline under LTO, and
//! otherwise finds other types, or pads with arguments that only use up registers or stack.

mod plan;
mod signature;

mod route;
mod whole;

mod plain;

mod aarch64;
mod aix;
mod amdgcn;
mod apcs;
mod arm;
mod arm64ec;
mod avr;
mod bpf;
mod hexagon;
mod i386;
mod m68k;
mod mips;
mod msp430;
mod nvptx;
mod powerpc32;
mod powerpc64;
mod riscv;
mod s390x;
mod sparc32;
mod sparc64;
mod vectorcall;
mod wasm;
mod win64;
mod x86_64;

mod inalloca;

mod call;

pub(crate) use call::{call_plan, symbol, va_arg_plan};
pub use plan::{
    ArgumentMemory, CallPlan, Conversion, Extension, Indirect, IndirectKind, IrConvention, Padding, Passing, Piece,
    Pieces, VaArgPlan, ValuePlan,
};
#[cfg(feature = "capi")]
pub(crate) use signature::LazySignature;
pub use signature::{IrAttribute, IrParameter, IrSignature};
