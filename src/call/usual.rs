//! The short way to plan an everyday call.
//!
//! In many ABIs a value travels the same way wherever it stands, as long as registers last. The full rules decide that
//! way once for each type, and a call of such values only numbers them.

use std::sync::OnceLock;

use super::plan::{CallPlan, Passing, ValuePlan};
use super::value::Planner;
use super::x86_64::RegisterCount;
use crate::target::CallRules;
use crate::types::{Builtin, Convention, PointerWidth, Signature, Type, TypeId};

/// How a type travels as a result, and as a first argument. `None` where the full rules must be asked each time.
#[derive(Default)]
pub(super) struct Usual {
    result: OnceLock<Option<Way>>,
    argument: OnceLock<Option<Way>>,
}

/// Those of the types that are not records, which keep theirs in their summaries.
#[derive(Default)]
pub(super) struct UsualScalars {
    builtins: [Usual; Builtin::ALL.len()],
    pointer: Usual,
}

struct Way {
    plan: ValuePlan,
    ir_arguments: u32,
    /// What it takes of x86-64's registers.
    registers: RegisterCount,
}

impl Way {
    /// Fills in a blank plan.
    #[inline(always)]
    fn fill(&self, plan: &mut ValuePlan, planner: &Planner<'_>, ty: TypeId, first_ir_argument: u32) {
        plan.layout = if ty == self.plan.ty {
            self.plan.layout
        } else {
            planner.types.try_layout(ty).unwrap_or(self.plan.layout)
        };
        (plan.ty, plan.first_ir_argument, plan.reason) = (ty, first_ir_argument, self.plan.reason);
        plan.passing.fill_from(&self.plan.passing);
    }
}

impl<'a> Planner<'a> {
    /// Fills in a blank plan, if the function has a prototype and the target's own convention, and all its values
    /// travel as usual. Plans are large, and writing them in place halves the time.
    #[inline(always)]
    pub(super) fn usual_call(&self, signature: &Signature<'_>, plan: &mut CallPlan) -> Option<()> {
        if signature.is_variadic || !signature.is_prototype || !matches!(signature.convention, Convention::C) {
            return None;
        }
        let ty = signature.result;
        let way = self.usual(ty)?.result.get_or_init(|| self.way_of_result(ty)).as_ref()?;
        let (mut free, mut next) = (RegisterCount::ALL.without(way.registers)?, way.ir_arguments);
        way.fill(&mut plan.result, self, ty, 0);
        plan.fixed_arguments = signature.parameters.len();
        for (argument, &ty) in plan.arguments.blanks(plan.fixed_arguments).iter_mut().zip(signature.parameters) {
            let way = self.usual(ty)?.argument.get_or_init(|| self.way_of_argument(ty)).as_ref()?;
            free = free.without(way.registers)?;
            way.fill(argument, self, ty, next);
            next += way.ir_arguments;
        }
        Some(())
    }

    #[inline(always)]
    fn usual(&self, ty: TypeId) -> Option<&'a Usual> {
        let (types, scalars) = (self.types, &self.summaries.scalars);
        if let Some(builtin) = scalars.builtins.get(ty.0 as usize) {
            return Some(builtin);
        }
        let canonical = types.try_get(ty)?;
        if let Type::Record(row) = canonical {
            return Some(&self.summaries[types.records[row.0 as usize].body.as_ref()?.storage as usize].usual);
        }
        match canonical {
            Type::Pointer(_, PointerWidth::Native) => Some(&scalars.pointer),
            _ if let Type::Builtin(builtin) = types.value(ty) => Some(&scalars.builtins[builtin as usize]),
            _ => None,
        }
    }

    #[cold]
    fn way_of_result(&self, ty: TypeId) -> Option<Way> {
        let plan = self.full_call(Signature::new(ty, &[]), &[]).ok()?.result;
        let ir_arguments = matches!(plan.passing, Passing::Indirect(_)).into();
        let integer = if self.facts().rules == CallRules::SystemV { ir_arguments } else { 0 };
        Some(Way { plan, ir_arguments, registers: RegisterCount { integer, sse: 0 } })
    }

    #[cold]
    fn way_of_argument(&self, ty: TypeId) -> Option<Way> {
        use CallRules::*;
        let plan = self.full_call(Signature::new(Builtin::Void.id(), &[ty]), &[]).ok()?.arguments[0].clone();
        let registers = match self.facts().rules {
            SystemV if !self.is_pinned(ty) => RegisterCount::taken_by(*self, &self.value(ty))?,
            // LLVM gives out these ABIs' registers, except for some of GCC's values.
            Win64 | AppleArm64 | WindowsArm64 | SystemZ | Wasm => RegisterCount::NONE,
            Aapcs64 | Aapcs32 | PowerPcElfV1 | PowerPcElfV2 if !self.is_gcc() => RegisterCount::NONE,
            _ => return None,
        };
        Some(Way { ir_arguments: plan.passing.ir_arguments(), plan, registers })
    }
}
