//! Calling conventions: the plans, the helpers that several ABIs share, one file for each ABI, and the planner.

mod arguments;
mod carrier;
mod plan;
mod signature;

mod eightbytes;
mod flatten;
mod homogeneous;
mod mirror;
mod route;
mod summary;
mod va_arg;
mod value;

mod aarch64;
mod arm;
mod i386;
mod powerpc32;
mod powerpc64;
mod riscv;
mod s390x;
mod sparc64;
mod sparc64_gcc;
mod wasm;
mod win64;
mod x86_64;

mod planner;
mod usual;

pub use plan::{
    CallPlan, Conversion, Extension, Indirect, IndirectKind, IrConvention, Padding, Passing, Piece, Pieces,
    RegisterDemand, SavedPart, StackSlot, VaArgPlan, ValuePlan,
};
#[cfg(feature = "capi")]
pub(crate) use signature::LazySignature;
pub use signature::{IrAttribute, IrParameter, IrSignature};
pub(crate) use summary::Summaries;
pub(crate) use value::Planner;

use crate::error::Result;
use {route::Route, va_arg::Fetch, value::Value};

/// One ABI's rules, with the registers that a call has used so far.
trait Abi {
    fn result(&self, value: &Value) -> Result<Route>;

    /// Sets aside what the result takes of the arguments' registers.
    fn reserve(&mut self, _value: &Value, _result: &Route) {}

    /// Routes the next argument. One that is not named is for `...`.
    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route>;

    fn va_arg(&mut self, value: &Value) -> Result<Fetch>;
}
