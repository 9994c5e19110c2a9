//! Calling conventions, as attributes name them.

use crate::error::{Error, error};
use crate::target::CallRules;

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
    /// `__thiscall`.
    Thiscall,
    /// `__vectorcall`.
    Vectorcall,
    /// `__attribute__((regparm(N)))`, with from 0 to 3 registers.
    Regparm(u8),
    /// The same together with `__stdcall`.
    StdcallRegparm(u8),
    /// `__attribute__((pcs("aapcs")))`.
    Aapcs,
    /// `__attribute__((pcs("aapcs-vfp")))`.
    AapcsVfp,
    /// `__attribute__((preserve_most))`.
    PreserveMost,
    /// `__attribute__((preserve_all))`.
    PreserveAll,
    /// `__attribute__((preserve_none))`.
    PreserveNone,
    /// `__attribute__((device_kernel))`: a GPU's entry point.
    Kernel,
    /// One that is known by this name, and cannot be lowered.
    Other(&'static str),
}

use Convention::*;

/// Each as it is written inside `__attribute__((...))`.
const NAMES: &[(Convention, &str)] = &[
    (C, "cdecl"),
    (Stdcall, "stdcall"),
    (Fastcall, "fastcall"),
    (Microsoft, "ms_abi"),
    (SystemV, "sysv_abi"),
    (Thiscall, "thiscall"),
    (Vectorcall, "vectorcall"),
    (Regparm(0), "regparm(0)"),
    (Regparm(1), "regparm(1)"),
    (Regparm(2), "regparm(2)"),
    (Regparm(3), "regparm(3)"),
    (StdcallRegparm(0), "stdcall, regparm(0)"),
    (StdcallRegparm(1), "stdcall, regparm(1)"),
    (StdcallRegparm(2), "stdcall, regparm(2)"),
    (StdcallRegparm(3), "stdcall, regparm(3)"),
    (Aapcs, "pcs(\"aapcs\")"),
    (AapcsVfp, "pcs(\"aapcs-vfp\")"),
    (PreserveMost, "preserve_most"),
    (PreserveAll, "preserve_all"),
    (PreserveNone, "preserve_none"),
    (Kernel, "device_kernel"),
    (Kernel, "amdgpu_kernel"),
    (Kernel, "nvptx_kernel"),
];

/// Those that cannot be lowered. `pcs` and `regparm` stand for any use of them that has no row above.
const OTHERS: &str = "aarch64_sve_pcs aarch64_vector_pcs callee_pop_aggregate_return cmse_nonsecure_call \
    cmse_nonsecure_entry intel_ocl_bicc interrupt interrupt_save_fp isr m68k_rtd no_callee_saved_registers \
    optimize overloadable pascal pass_dynamic_object_size pass_object_size pcs regcall regparm \
    riscv_vector_cc riscv_vls_cc sseregparm strub swiftasynccall swiftcall target unknown_attribute";

impl Convention {
    /// The function's own options may move one of its values.
    pub(crate) const TARGET: Self = Other("target");
    pub(crate) const OPTIMIZE: Self = Other("optimize");
    /// The function has an attribute that is not known.
    pub(crate) const UNKNOWN: Self = Other("unknown_attribute");
    pub(crate) const ODD_REGPARM: Self = Other("regparm");
    pub(crate) const ODD_PCS: Self = Other("pcs");

    /// Why a function of this convention has no plan.
    pub(crate) fn refusal(self) -> Error {
        match self {
            Self::TARGET => error!(
                Unsupported,
                "its `target` options may move its values, which is not supported: give the whole file that vector unit"
            ),
            Self::OPTIMIZE => error!(Unsupported, "its `optimize` options may move its result, which is not supported"),
            Self::UNKNOWN => error!(Unsupported, "it has an attribute that is not known, and may change its calls"),
            Self::ODD_REGPARM => {
                error!(Unsupported, "`regparm` needs from 0 to 3 registers, and goes only with `stdcall`")
            }
            Self::ODD_PCS => error!(Unsupported, "`pcs` needs the argument \"aapcs\" or \"aapcs-vfp\""),
            _ => error!(Unsupported, "the calling convention `{}` is not supported", self.name()),
        }
    }

    /// The convention that [`Self::name`] gives this name.
    pub fn from_name(name: &str) -> Option<Self> {
        let known = NAMES.iter().find(|row| row.1 == name).map(|row| row.0);
        known.or_else(|| OTHERS.split(' ').find(|&other| other == name).map(Other))
    }

    /// The attribute, with its arguments: `stdcall`, or `regparm(3)`.
    pub fn name(self) -> &'static str {
        match self {
            Other(name) => name,
            _ => NAMES.iter().find(|row| row.0 == self).map_or("regparm", |row| row.1),
        }
    }

    /// Whether the compilers obey it on an architecture with these rules. They ignore any other.
    pub(crate) fn applies_under(self, rules: CallRules) -> bool {
        let is_x86_64 = matches!(rules, CallRules::SystemV | CallRules::Win64);
        let is_aarch64 = matches!(rules, CallRules::Aapcs64 | CallRules::AppleArm64 | CallRules::WindowsArm64);
        match self {
            C => false,
            Stdcall | Fastcall | Thiscall | Regparm(_) | StdcallRegparm(_) => rules == CallRules::I386,
            Microsoft => is_x86_64 || is_aarch64,
            SystemV => is_x86_64,
            Vectorcall => is_x86_64 || rules == CallRules::I386,
            Aapcs | AapcsVfp => rules == CallRules::Aapcs32,
            PreserveMost => is_x86_64 || is_aarch64 || rules == CallRules::I386,
            PreserveAll | PreserveNone => is_x86_64 || is_aarch64,
            Kernel | Other(_) => true,
        }
    }

    /// What it comes to with a later one on the same function. One that the target ignores, as x86-64 does `stdcall`,
    /// never hides another, and nothing hides one that cannot be lowered.
    pub(crate) fn joined(self, later: Self, rules: CallRules) -> Self {
        let weight = |convention| match convention {
            C => 0,
            Other("overloadable") => 4,
            Other(_) => 3,
            _ => 1 + u8::from(convention.applies_under(rules)),
        };
        let words =
            |convention| if let Regparm(words) | StdcallRegparm(words) = convention { Some(words) } else { None };
        let goes_with_regparm = |convention| matches!(convention, C | Stdcall | Regparm(_) | StdcallRegparm(_));
        let pops = |convention| matches!(convention, Stdcall | StdcallRegparm(_));
        let both = [self, later];
        match words(later).or(words(self)) {
            Some(words) if both.into_iter().all(goes_with_regparm) => {
                if both.into_iter().any(pops) {
                    StdcallRegparm(words)
                } else {
                    Regparm(words)
                }
            }
            Some(_) if rules == CallRules::I386 && both.into_iter().all(|it| weight(it) < 3) => Self::ODD_REGPARM,
            _ if weight(self) > weight(later) => self,
            _ => later,
        }
    }
}
