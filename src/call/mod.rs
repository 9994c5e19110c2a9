//! Calling conventions: shared helpers, then one file for each ABI.
//!
//! `Context` gives the plans, all through `&self`:
//! - `call_plan(Signature) -> Result<CallPlan>`, and `Function::call_plan()`;
//! - `variadic_call_plan(Signature, &[TypeId]) -> Result<CallPlan>`, for a call with these arguments for `...`;
//! - `va_arg_plan(TypeId, Convention) -> Result<VaArgPlan>`, inside a function of that convention;
//! - `llvm_signature(&CallPlan) -> IrSignature`, and `Function::symbol() -> Result<String>`.

#![allow(dead_code, reason = "the ABIs that build these plans come next")]

mod carrier;
mod plan;
mod signature;

pub use plan::{
    CallPlan, Conversion, Extension, Indirect, IndirectKind, IrConvention, Padding, Passing, Piece, Pieces,
    RegisterDemand, SavedPart, StackSlot, VaArgPlan, ValuePlan,
};
pub use signature::{IrAttribute, IrParameter, IrSignature};
