//! Function types.

use super::TypeId;
use crate::error::{Error, error};
use crate::journal::Rows;

/// A calling convention, as an attribute on a function asks for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// The target's own.
    #[default]
    C,
    /// `__stdcall`.
    Stdcall,
    /// `__fastcall`.
    Fastcall,
    /// `__attribute__((ms_abi))`.
    Microsoft,
    /// `__attribute__((sysv_abi))`.
    SystemV,
    /// One that is known by this name, and cannot be lowered.
    Other(&'static str),
}

impl Convention {
    const OTHERS: &[&str] = &[
        "aarch64_sve_pcs",
        "aarch64_vector_pcs",
        "intel_ocl_bicc",
        "interrupt",
        "m68k_rtd",
        "pascal",
        "pass_object_size",
        "pass_dynamic_object_size",
        "pcs",
        "preserve_all",
        "preserve_most",
        "preserve_none",
        "regcall",
        "regparm",
        "riscv_vector_cc",
        "riscv_vls_cc",
        "sseregparm",
        "swiftasynccall",
        "swiftcall",
        "thiscall",
        "vectorcall",
        "overloadable",
        "callee_pop_aggregate_return",
        "amdgpu_kernel",
        "cmse_nonsecure_call",
        "cmse_nonsecure_entry",
        "device_kernel",
        "interrupt_save_fp",
        "isr",
        "no_callee_saved_registers",
        "nvptx_kernel",
        "strub",
        "target",
        "optimize",
        "unknown_attribute",
    ];

    /// The function's own options may move one of its values.
    pub(crate) const TARGET: Self = Self::Other("target");
    pub(crate) const OPTIMIZE: Self = Self::Other("optimize");
    /// The function has an attribute that is not known.
    pub(crate) const UNKNOWN: Self = Self::Other("unknown_attribute");

    /// Why a function of this convention has no plan.
    pub(crate) fn refusal(self) -> Error {
        match self {
            Self::TARGET => error!(
                Unsupported,
                "its `target` options may move its values, which is not supported: give the whole file that vector unit"
            ),
            Self::OPTIMIZE => error!(Unsupported, "its `optimize` options may move its result, which is not supported"),
            Self::UNKNOWN => error!(Unsupported, "it has an attribute that is not known, and may change its calls"),
            _ => error!(Unsupported, "the calling convention `{}` is not supported", self.name()),
        }
    }

    /// The convention that an attribute of this name selects.
    pub fn from_name(name: &str) -> Option<Self> {
        let known = [Self::C, Self::Stdcall, Self::Fastcall, Self::Microsoft, Self::SystemV];
        let others = Self::OTHERS.iter().map(|name| Self::Other(name));
        known.into_iter().chain(others).find(|convention| convention.name() == name)
    }

    /// The name of the attribute.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "cdecl",
            Self::Stdcall => "stdcall",
            Self::Fastcall => "fastcall",
            Self::Microsoft => "ms_abi",
            Self::SystemV => "sysv_abi",
            Self::Other(name) => name,
        }
    }
}

/// A function type.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Signature<'a> {
    /// The result type, which may be `void`.
    pub result: TypeId,
    /// The parameter types. Arrays and functions among them become pointers.
    pub parameters: &'a [TypeId],
    /// It ends in `...`.
    pub is_variadic: bool,
    /// `false` for `int f()` before C23, which says nothing of the parameters.
    pub is_prototype: bool,
    /// The calling convention.
    pub convention: Convention,
}

impl<'a> Signature<'a> {
    /// A prototype with the target's own convention.
    pub fn new(result: TypeId, parameters: &'a [TypeId]) -> Self {
        Self { result, parameters, is_variadic: false, is_prototype: true, convention: Convention::C }
    }

    /// Adds `...`.
    pub fn variadic(self) -> Self {
        Self { is_variadic: true, ..self }
    }

    /// The result, then the parameters.
    pub(crate) fn values(&self) -> impl Iterator<Item = TypeId> + use<'a> {
        std::iter::once(self.result).chain(self.parameters.iter().copied())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct FunctionData {
    pub result: TypeId,
    pub parameters: Rows,
    pub is_variadic: bool,
    pub is_prototype: bool,
    pub convention: Convention,
}
