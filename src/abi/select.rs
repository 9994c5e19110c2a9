//! Which rules a function follows, given its target and the convention that is written on it.

use super::rules::Selected;
use super::value::Classifier;
use crate::error::{Result, bail};
use crate::target::{CallRules, FloatAbi};
use crate::types::{Convention, Signature};

impl Classifier<'_> {
    /// Like the compilers, this ignores a convention of another architecture, and `stdcall` on a variadic function.
    pub fn select(&self, signature: &Signature<'_>) -> Result<Selected> {
        use {CallRules::*, Convention::*};
        let (is_variadic, is_prototype) = (signature.is_variadic && signature.is_prototype, signature.is_prototype);
        let (attribute, facts, triple) = (signature.convention, self.facts(), || self.types.target.triple());
        let (rules, convention) = match (attribute, facts.rules) {
            (Other(_), _) => return Err(attribute.refusal()),
            (Regparm(4..) | StdcallRegparm(4..), _) => return Err(Convention::ODD_REGPARM.refusal()),
            _ if facts.refused_conventions.contains(&attribute.name()) => {
                bail!(Unsupported, "the calling convention `{}` is not supported on {}", attribute.name(), triple())
            }
            (Microsoft, CallRules::SystemV) => (Win64, Microsoft),
            (Convention::SystemV, Win64) => (CallRules::SystemV, Convention::SystemV),
            (Microsoft | Convention::SystemV | Regparm(_), rules) => (rules, C),
            (_, rules) if !attribute.applies_under(rules) => (rules, C),
            _ if self.lacks_convention(attribute) => {
                bail!(Unsupported, "GCC has no calling convention `{}` on {}", attribute.name(), triple())
            }
            (Kernel, _) if !facts.has_kernels => return Err(attribute.refusal()),
            (Kernel, _) if is_variadic || !self.types.is_void(self.types.check(signature.result)?) => {
                bail!(Invalid, "a kernel has no result, and cannot be variadic")
            }
            (Vectorcall, _) if is_variadic || !is_prototype => {
                bail!(Invalid, "a `vectorcall` function needs a prototype, and cannot be variadic")
            }
            (PreserveMost | PreserveAll | PreserveNone, _) if is_variadic => {
                bail!(Unsupported, "clang loses the arguments of a variadic `{}` function", attribute.name())
            }
            (Stdcall | StdcallRegparm(_) | Fastcall | Thiscall, rules) if is_variadic => (rules, C),
            (StdcallRegparm(_), rules) => (rules, Stdcall),
            (_, rules) => (rules, attribute),
        };
        let is_swapped = facts.swaps_conventions && !matches!(attribute, Microsoft | Convention::SystemV);
        let (rules, convention) = match rules {
            CallRules::SystemV if is_swapped => (Win64, Microsoft),
            Win64 if is_swapped => (CallRules::SystemV, Convention::SystemV),
            _ => (rules, convention),
        };
        let register_parameters = match (attribute, convention) {
            (Regparm(words) | StdcallRegparm(words), _) => words,
            (_, Fastcall | Thiscall | Vectorcall) => 0,
            _ => facts.register_parameters,
        };
        Ok(Selected { rules, convention, register_parameters, attribute, is_variadic, is_prototype })
    }

    /// Whether clang obeys a convention on this target, and the compiler does not.
    pub fn lacks_convention(&self, convention: Convention) -> bool {
        use Convention::*;
        let is_clangs = match convention {
            AapcsVfp => self.facts().float_abi == FloatAbi::Soft,
            _ => matches!(convention, Vectorcall | PreserveMost | PreserveAll | PreserveNone),
        };
        is_clangs && !self.quirks().knows_clangs_conventions && convention.applies_under(self.facts().rules)
    }
}
