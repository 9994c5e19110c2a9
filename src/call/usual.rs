//! The short way to plan an everyday call.
//!
//! In many ABIs a value travels the same way wherever it stands, as long as registers last. The full rules decide that
//! way once for each type, and a call of such values only numbers them.

use std::sync::OnceLock;

use super::plan::{CallPlan, IrConvention, Passing, ValuePlan};
use super::value::Planner;
use super::x86_64::RegisterCount;
use crate::target::CallRules;
use crate::types::{Builtin, Convention, PointerWidth, Signature, Type, TypeId};

/// How a type travels as a result, and as a first argument. `None` where the full rules must be asked each time.
#[derive(Default)]
pub(super) struct Usual {
    result: OnceLock<Option<Box<Way>>>,
    argument: OnceLock<Option<Box<Way>>>,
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
    /// The plan of a value of its type, all but the passing.
    #[inline(always)]
    fn outline(&self, planner: &Planner<'_>, ty: TypeId, first_ir_argument: u32) -> ValuePlan {
        let layout = planner.types.try_layout(ty).unwrap_or(self.plan.layout);
        ValuePlan { ty, layout, first_ir_argument, passing: Passing::Ignore, ..self.plan }
    }
}

impl<'a> Planner<'a> {
    /// The plan of a function with a prototype and the target's own convention, if all its values travel as usual.
    #[inline(always)]
    pub(super) fn usual_call(&self, signature: &Signature<'_>) -> Option<CallPlan> {
        if signature.is_variadic || !signature.is_prototype || !matches!(signature.convention, Convention::C) {
            return None;
        }
        let result = self.usual(signature.result)?.result.get_or_init(|| self.way_of_result(signature.result));
        let result = result.as_deref()?;
        let (mut free, mut next) = (RegisterCount::ALL.without(result.registers)?, result.ir_arguments);
        let mut arguments = Vec::with_capacity(signature.parameters.len());
        for &ty in signature.parameters {
            let way = self.usual(ty)?.argument.get_or_init(|| self.way_of_argument(ty)).as_deref()?;
            free = free.without(way.registers)?;
            arguments.push_mut(way.outline(self, ty, next)).passing.fill_from(&way.plan.passing);
            next += way.ir_arguments;
        }
        let mut plan = CallPlan {
            convention: IrConvention::C,
            result: result.outline(self, signature.result, 0),
            fixed_arguments: arguments.len(),
            arguments,
            is_variadic: false,
        };
        plan.result.passing.fill_from(&result.plan.passing);
        Some(plan)
    }

    #[inline(always)]
    fn usual(&self, ty: TypeId) -> Option<&'a Usual> {
        let (types, scalars) = (self.types, &self.summaries.scalars);
        match (ty.0 < types.len()).then(|| types.value(ty))? {
            Type::Builtin(builtin) => Some(&scalars.builtins[builtin as usize]),
            Type::Pointer(_, PointerWidth::Native) => Some(&scalars.pointer),
            Type::Record(_) => Some(&self.summaries[types.body(ty)?.storage as usize].usual),
            _ => None,
        }
    }

    #[cold]
    fn way_of_result(&self, ty: TypeId) -> Option<Box<Way>> {
        let plan = self.full_call(Signature::new(ty, &[]), &[]).ok()?.result;
        let ir_arguments = matches!(plan.passing, Passing::Indirect(_)).into();
        let integer = if self.facts().rules == CallRules::SystemV { ir_arguments } else { 0 };
        Some(Box::new(Way { plan, ir_arguments, registers: RegisterCount { integer, sse: 0 } }))
    }

    #[cold]
    fn way_of_argument(&self, ty: TypeId) -> Option<Box<Way>> {
        use CallRules::*;
        let plan = self.full_call(Signature::new(Builtin::Void.id(), &[ty]), &[]).ok()?.arguments.pop()?;
        let registers = match self.facts().rules {
            SystemV if !self.is_pinned(ty) => RegisterCount::taken_by(*self, &self.value(ty))?,
            // LLVM gives out these ABIs' registers, except for some of GCC's values.
            Win64 | AppleArm64 | WindowsArm64 | SystemZ | Wasm => RegisterCount::NONE,
            Aapcs64 | Aapcs32 | PowerPcElfV1 | PowerPcElfV2 if !self.is_gcc() => RegisterCount::NONE,
            _ => return None,
        };
        Some(Box::new(Way { ir_arguments: plan.passing.ir_arguments(), plan, registers }))
    }
}
