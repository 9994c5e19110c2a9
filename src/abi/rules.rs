//! What each ABI provides.

use super::allocation::{Placed, Stack};
use super::placement::Register;
use super::va_list::Fetch;
use super::value::Value;
use crate::target::CallRules;
use crate::types::Convention;
use crate::units::Bytes;

/// The rules for one function.
#[derive(Clone, Copy)]
pub(crate) struct Selected {
    pub rules: CallRules,
    /// [`Convention::C`], unless another one applies on this target. It never has a `regparm`.
    pub convention: Convention,
    /// i386: how many words of the arguments `regparm` or `-mregparm` has in registers.
    pub register_parameters: u8,
    /// The one that is written on the function.
    pub attribute: Convention,
    pub is_variadic: bool,
    pub is_prototype: bool,
}

impl Selected {
    /// Whether the callee has `...`, for all that the caller knows.
    pub fn may_be_variadic(self) -> bool {
        self.is_variadic || !self.is_prototype
    }

    /// i386: whether the callee pops all the arguments.
    pub fn callee_pops_arguments(self) -> bool {
        self.convention == Convention::Stdcall || self.is_like_fastcall()
    }

    /// i386: whether the first word, or the first two, are in ECX and EDX.
    pub fn is_like_fastcall(self) -> bool {
        matches!(self.convention, Convention::Fastcall | Convention::Thiscall | Convention::Vectorcall)
    }

    /// Whether a function without a result in a register leaves that register as it was.
    pub(super) fn preserves_result_register(self) -> bool {
        matches!(self.convention, Convention::PreserveMost | Convention::PreserveAll)
    }

    /// Why no document gives the registers of such a function.
    pub(super) fn why_undefined(self) -> Option<&'static str> {
        match (self.convention, self.rules) {
            (Convention::PreserveNone, _) => {
                Some("the registers of `preserve_none` are the back end's choice, and may change")
            }
            (Convention::PreserveMost | Convention::PreserveAll, CallRules::Win64) => {
                Some("on Windows, the back end gives a `preserve_` function a stack of its own choice")
            }
            (Convention::Vectorcall, CallRules::SystemV) => {
                Some("outside Windows, clang leaves `vectorcall` to its back end")
            }
            _ => None,
        }
    }

    /// The rules for placing a result as an argument would be, on which `...` has no bearing.
    pub(super) fn for_result(self) -> Self {
        Self { is_variadic: false, is_prototype: true, ..self }
    }
}

/// One ABI's rules, with the registers and the stack that a call has used so far.
pub(super) trait Abi {
    /// Places the result. That comes first, because its address can take an argument's register.
    fn result(&mut self, value: &Value) -> Placed;

    /// Places the address of a result that is in the caller's memory.
    fn result_in_memory(&mut self, value: &Value, reason: &'static str) -> Placed;

    /// Places the next argument. One that is not named is for `...`.
    fn argument(&mut self, value: &Value, is_named: bool) -> Placed;

    /// What the call needs besides its values, once they are all placed.
    fn frame(&self) -> Frame;

    /// Where a variadic function finds a value. Nothing has been placed before.
    fn va_arg(&mut self, value: &Value) -> Fetch;

    /// Places a result that is a C++ class which cannot be copied as bytes.
    fn pinned_result(&mut self, value: &Value, reason: &'static str) -> Placed {
        self.result_in_memory(value, reason)
    }

    /// Places such an argument, unless it travels as its address does.
    fn pinned_argument(&mut self, _: &Value) -> Option<Placed> {
        None
    }

    /// Why a value that has been placed cannot cross the call after all.
    fn refusal(&self, _: &Placed) -> Option<&'static str> {
        None
    }

    /// Why it is not known how a C++ class travels. `is_pinned` says whether a rule of C++ has it in memory.
    fn doubt_about_class(&self, _: &Value, _is_result: bool, _is_pinned: bool) -> Option<&'static str> {
        None
    }

    /// Whether an argument for `...` becomes a `double`, though C does not promote it.
    fn widens_to_double(&self, _: &Value) -> bool {
        false
    }
}

/// The fields of a [`super::Placement`] that are about the call as a whole.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub stack: Stack,
    pub callee_pops: Bytes,
    pub variadic_register: Option<(&'static Register, u64)>,
    /// It counts only if the result is in memory.
    pub returned_address: Option<&'static Register>,
    /// Why no call has a placement.
    pub undefined: Option<&'static str>,
}

impl Frame {
    pub fn new(stack: Stack) -> Self {
        Self { stack, callee_pops: Bytes::ZERO, variadic_register: None, returned_address: None, undefined: None }
    }
}
