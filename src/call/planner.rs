//! What all conventions share: choosing one, C's promotions, transparent unions, C++ classes, and numbering.

use super::plan::{CallPlan, Conversion, IndirectKind, IrConvention, Passing, Piece, VaArgPlan, ValuePlan};
use super::route::Route;
use super::value::{Kind, Planner, Value};
use super::{Abi, aarch64, arm, i386, powerpc32, powerpc64, riscv, s390x, sparc64, sparc64_gcc, wasm, win64, x86_64};
use crate::error::{Result, bail};
use crate::target::CallRules;
use crate::types::{Builtin, Convention, Layout, Signature, Type, TypeId};
use crate::units::{Align, Bytes};

const BY_ADDRESS: &str = "a C++ class that cannot be copied as bytes stays where it is";

/// The rules for one function, and what LLVM calls them.
#[derive(Clone, Copy)]
struct Selected {
    rules: CallRules,
    convention: IrConvention,
    is_variadic: bool,
}

/// Something to do with an ABI, whichever it is.
trait Task {
    type Output;

    fn run(self, planner: Planner<'_>, selected: Selected, abi: &mut dyn Abi) -> Result<Self::Output>;
}

impl Planner<'_> {
    /// Plans a function, or with `extra` one call of it.
    pub(crate) fn call(&self, signature: Signature<'_>, extra: &[TypeId]) -> Result<CallPlan> {
        let mut plan = CallPlan::blank();
        self.call_into(signature, extra, &mut plan)?;
        Ok(plan)
    }

    /// As [`Self::call`], into a blank plan.
    #[inline(always)]
    pub(crate) fn call_into(&self, signature: Signature<'_>, extra: &[TypeId], plan: &mut CallPlan) -> Result<()> {
        if extra.is_empty() && self.usual_call(&signature, plan).is_some() {
            debug_assert_eq!(Some(&*plan), self.full_call(signature, extra).ok().as_ref());
        } else {
            *plan = self.full_call(signature, extra)?;
        }
        Ok(())
    }

    /// As [`Self::call`], by the ABI's rules for each value.
    #[inline(never)]
    pub(super) fn full_call(&self, signature: Signature<'_>, extra: &[TypeId]) -> Result<CallPlan> {
        if !extra.is_empty() && signature.is_prototype && !signature.is_variadic {
            bail!(Invalid, "the function is not variadic, so a call cannot have more arguments");
        }
        let is_variadic = signature.is_variadic && signature.is_prototype;
        self.perform(self.select(signature.convention, is_variadic)?, Call { signature, extra })
    }

    /// Plans a function as clang declares it. Without a prototype that is as a variadic one, though no call is made so.
    pub(crate) fn declaration(&self, signature: Signature<'_>) -> Result<CallPlan> {
        let mut selected = self.select(signature.convention, signature.is_variadic && signature.is_prototype)?;
        selected.is_variadic |= !signature.is_prototype;
        self.perform(selected, Call { signature, extra: &[] })
    }

    pub(crate) fn va_arg(&self, ty: TypeId, convention: Convention) -> Result<VaArgPlan> {
        self.perform(self.select(convention, true)?, VaArg(ty))
    }

    /// The symbol of a function, as IR spells it. After `\x01` LLVM adds nothing to a name.
    pub(crate) fn symbol(&self, name: &str, asm_label: Option<&str>, signature: Signature<'_>) -> Result<String> {
        let facts = self.facts();
        if let Some(label) = asm_label {
            return Ok([if facts.prefixes_symbols { "\x01" } else { "" }, label].concat());
        }
        let prefix = match self.select(signature.convention, signature.is_variadic)?.convention {
            IrConvention::X86Stdcall if facts.decorates_symbols => '_',
            IrConvention::X86Fastcall if facts.decorates_symbols => '@',
            _ => return Ok(name.to_owned()),
        };
        let mut size = Bytes::ZERO;
        for &parameter in signature.parameters {
            size += self.types.layout(parameter)?.size.align_up(Align::of(4));
        }
        Ok(format!("\x01{prefix}{name}@{size}"))
    }

    /// Like the compilers, this ignores a convention of another architecture, and `stdcall` on a variadic function.
    fn select(&self, convention: Convention, is_variadic: bool) -> Result<Selected> {
        use CallRules::*;
        let (facts, target) = (self.facts(), &self.types.target);
        let (rules, convention) = match (convention, facts.rules) {
            (Convention::Other(_), _) => return Err(convention.refusal()),
            (Convention::Microsoft, Aapcs64 | AppleArm64) => {
                bail!(Unsupported, "the calling convention `ms_abi` is not supported on {}", target.triple())
            }
            (Convention::Microsoft, SystemV) => (Win64, IrConvention::Win64),
            (Convention::SystemV, Win64) => (SystemV, IrConvention::X86_64SystemV),
            (Convention::Stdcall, I386) if !is_variadic => (I386, IrConvention::X86Stdcall),
            (Convention::Fastcall, I386) if !is_variadic => (I386, IrConvention::X86Fastcall),
            (_, rules) => (rules, IrConvention::C),
        };
        Ok(Selected { rules, convention, is_variadic })
    }

    fn perform<T: Task>(self, selected: Selected, task: T) -> Result<T::Output> {
        use CallRules::*;
        let Selected { rules, convention, is_variadic } = selected;
        match rules {
            SystemV => task.run(self, selected, &mut x86_64::SystemV::new(self, is_variadic)),
            Win64 => task.run(self, selected, &mut win64::Win64(self)),
            I386 => task.run(self, selected, &mut i386::I386::new(self, convention, is_variadic)),
            Aapcs64 | AppleArm64 | WindowsArm64 => {
                task.run(self, selected, &mut aarch64::AArch64::new(self, is_variadic))
            }
            Aapcs32 => task.run(self, selected, &mut arm::Arm::new(self, is_variadic)),
            RiscV | LoongArch => task.run(self, selected, &mut riscv::RiscV::new(self)),
            PowerPcElfV1 | PowerPcElfV2 => task.run(self, selected, &mut powerpc64::PowerPc64::new(self)),
            PowerPc32 => task.run(self, selected, &mut powerpc32::PowerPc32::new(self)),
            SystemZ => task.run(self, selected, &mut s390x::SystemZ(self)),
            Sparc64 if self.is_gcc() => task.run(self, selected, &mut sparc64_gcc::Sparc64Gcc::new(self)),
            Sparc64 => task.run(self, selected, &mut sparc64::Sparc64::new(self)),
            Wasm => task.run(self, selected, &mut wasm::Wasm(self)),
        }
    }

    /// Checks that a type from outside can cross a call.
    #[inline]
    fn checked(&self, ty: TypeId) -> Result<(Layout, Value)> {
        let types = self.types;
        let layout = types.layout(types.check(ty)?)?;
        types.check_passing_is_known(ty)?;
        let value = self.value(ty);
        match types.get(ty) {
            Type::Array { .. } => bail!(Invalid, "`{}` is an array: pass a pointer", types.spell(ty)),
            Type::Atomic(plain) if matches!(types.get(plain), Type::Vector { .. }) && value.is_atomic => {
                Err(self.refuse(&value, "no ABI says how an atomic vector travels"))
            }
            _ => Ok((layout, value)),
        }
    }

    /// C17 6.5.2.2: what an argument becomes where no parameter gives it a type.
    fn promoted(&self, value: &Value) -> Option<(Value, Conversion)> {
        let is_promoted_float = || matches!(self.types.get(value.ty), Type::Builtin(Builtin::Float | Builtin::Fp16));
        match value.kind {
            Kind::Integer { width: ..32, is_signed, is_bit_int: false } => {
                Some((self.value(Builtin::Int.id()), Conversion::Integer { is_signed }))
            }
            Kind::Float(format) if is_promoted_float() => {
                Some((self.value(Builtin::Double.id()), Conversion::Float(format)))
            }
            _ => None,
        }
    }

    fn is_by_address(&self, value: &Value) -> bool {
        self.summary(value).is_some_and(|summary| summary.by_address)
    }

    pub(crate) fn is_pinned(&self, ty: TypeId) -> bool {
        !self.types.is_void(ty) && self.is_by_address(&self.value(ty))
    }

    fn is_microsoft(&self, rules: CallRules, wanted: CallRules) -> bool {
        rules == wanted && self.types.target.is_microsoft()
    }

    /// Except under System V on x86, GCC 12 aligns the temporaries of a call no further than the stack.
    #[inline]
    fn as_gcc_aligns(&self, rules: CallRules, mut route: Route) -> Route {
        use CallRules::*;
        if let Passing::Indirect(memory) = &mut route.passing
            && self.is_gcc()
            && !matches!(rules, SystemV | I386)
        {
            let stack = Align::of(if matches!(rules, SystemZ | Aapcs32 | PowerPc32) { 8 } else { 16 });
            memory.align = memory.align.min(stack);
        }
        route
    }

    fn route_result(&self, abi: &mut dyn Abi, rules: CallRules, value: &Value) -> Result<Route> {
        let mut route = match self.is_by_address(value) {
            // Microsoft passes this pointer in x0, not x8.
            true => Route::sret(value, BY_ADDRESS).in_register(self.is_microsoft(rules, CallRules::WindowsArm64)),
            false => self.as_gcc_aligns(rules, abi.result(value)?),
        };
        // GCC does not align the memory for a result of no size.
        if let Passing::Indirect(memory) = &mut route.passing
            && self.is_gcc()
            && value.size.is_zero()
        {
            memory.align = Align::ONE;
        }
        abi.reserve(value, &route);
        Ok(route)
    }

    #[inline]
    fn route_argument(&self, abi: &mut dyn Abi, rules: CallRules, value: &Value, is_named: bool) -> Result<Route> {
        if !self.is_by_address(value) {
            return Ok(self.as_gcc_aligns(rules, abi.argument(value, is_named)?));
        }
        if self.is_microsoft(rules, CallRules::I386) {
            return Err(self.refuse(value, "Microsoft's C++ ABI builds it among the arguments, with `inalloca`"));
        }
        let in_register = abi.argument(&self.pointer(), is_named)?.first_piece().is_some_and(|piece| piece.in_register);
        Ok(Route::indirect(IndirectKind::Object, value.align, BY_ADDRESS).in_register(in_register))
    }
}

struct Call<'a> {
    signature: Signature<'a>,
    extra: &'a [TypeId],
}

impl Task for Call<'_> {
    type Output = CallPlan;

    #[inline(never)]
    fn run(self, planner: Planner<'_>, selected: Selected, abi: &mut dyn Abi) -> Result<CallPlan> {
        let (Signature { result, parameters, is_prototype, .. }, types) = (self.signature, planner.types);
        let mut next = 0;
        let mut number = |ty, layout, Route { passing, padding, reason }, is_result: bool| {
            let first_ir_argument = next + padding.map_or(0, |padding| u32::from(padding.count));
            let is_returned = is_result && matches!(passing, Passing::Direct(_));
            next = first_ir_argument + if is_returned { 0 } else { passing.ir_arguments() };
            ValuePlan { ty, layout, passing, padding, first_ir_argument, reason }
        };

        let mut plan_result = || {
            if types.is_void(types.check(result)?) {
                return Ok((Layout { size: Bytes::ZERO, align: Align::ONE }, Route::ignore("there is no value")));
            }
            let (layout, value) = planner.checked(result)?;
            Ok((layout, planner.route_result(abi, selected.rules, &value)?))
        };
        let (layout, route) = plan_result().map_err(|error: crate::Error| error.within("the result"))?;
        let result = number(result, layout, route, true);

        // Without a prototype, every argument is promoted and then passed as a named one.
        let count = parameters.len() + self.extra.len();
        let fixed_arguments = if is_prototype { parameters.len() } else { count };
        let mut arguments = Vec::with_capacity(count);
        for (index, &ty) in parameters.iter().chain(self.extra).enumerate() {
            let mut plan_argument = || {
                let (layout, mut value) = planner.checked(ty)?;
                let mut promotion = None;
                if index >= parameters.len() {
                    value = planner.value(types.non_atomic(ty));
                    promotion = planner.promoted(&value);
                }
                let passed = promotion.as_ref().map_or(&value, |(promoted, _)| promoted);
                let route = planner.route_argument(abi, selected.rules, passed, index < fixed_arguments)?;
                Ok(match promotion {
                    Some((_, conversion)) => {
                        (layout, route.with_each(|piece| (piece.size, piece.conversion) = (value.size, conversion)))
                    }
                    None => (layout, route),
                })
            };
            let (layout, route) =
                plan_argument().map_err(|error: crate::Error| error.within(format_args!("argument {}", index + 1)))?;
            arguments.push(number(ty, layout, route, false));
        }
        // The callee may turn out to be variadic, and then it reads the number of vector registers from `%al`.
        let is_variadic = selected.is_variadic || (!is_prototype && selected.rules == CallRules::SystemV);
        Ok(CallPlan {
            convention: selected.convention,
            result,
            arguments: arguments.into(),
            fixed_arguments,
            is_variadic,
        })
    }
}

struct VaArg(TypeId);

impl Task for VaArg {
    type Output = VaArgPlan;

    #[inline(never)]
    fn run(self, planner: Planner<'_>, selected: Selected, abi: &mut dyn Abi) -> Result<VaArgPlan> {
        let (Self(ty), pointer) = (self, planner.pointer());
        let (layout, _) = planner.checked(ty)?;
        let value = planner.value(planner.types.non_atomic(ty));
        let is_by_address = planner.is_by_address(&value);
        let promoted = match (value.kind, selected.rules) {
            // Apple's callers widen the 16-bit floats too, which C does not promote.
            (Kind::Float(format), CallRules::AppleArm64) if value.size.0 < 8 => {
                Some((planner.value(Builtin::Double.id()), Conversion::Float(format)))
            }
            _ => planner.promoted(&value),
        };
        let passed = match promoted {
            _ if is_by_address => planner.route_argument(abi, selected.rules, &value, false).map(|_| pointer)?,
            Some((promoted, _)) => promoted,
            None => value,
        };
        let fetch = abi.va_arg(&passed)?;
        let fetched = if fetch.is_indirect { pointer } else { passed };
        let list = match selected.rules {
            CallRules::SystemV => Bytes(24),
            CallRules::Aapcs64 | CallRules::SystemZ => Bytes(32),
            CallRules::PowerPc32 => Bytes(12),
            _ => pointer.size,
        };
        let piece = |conversion| Piece { size: value.size, conversion, ..planner.natural_piece(&passed, Bytes::ZERO) };
        Ok(VaArgPlan {
            ty,
            layout,
            list: Layout { size: list, align: pointer.align },
            fetched: Layout { size: fetched.size, align: fetched.align },
            is_indirect: fetch.is_indirect || is_by_address,
            promotion: promoted.map(|(_, conversion)| piece(conversion)),
            registers: fetch.registers,
            stack: fetch.stack,
        })
    }
}
