//! Our half of a program with every argument and result as an SSA value.

use abilayout::llvm::{Address, Builder, Constant, Emitter, Listing, Location, Module, Op, ValueId};
use abilayout::{Compiler, Context, IrSignature, IrType, Layout, Result, Type, TypeId, ValuePlan};

use super::platform::Platform;
use super::program::{Call, Program};
use super::verdict::Verdict;
use super::{freestanding, hosted, on_each, random_headers, with_options};
use crate::common::modules::OverPointers;

/// Moves values between the test's objects and SSA form.
struct Mover<'a, 'b> {
    context: &'a Context,
    emitter: &'a mut Emitter<'b, Listing>,
}

impl Mover<'_, '_> {
    /// All of an object, which is moved without atomic instructions.
    fn whole(&self, ty: TypeId) -> Result<abilayout::Place> {
        let held = if let Type::Atomic(held) = self.context.inspect(self.context.canonical(ty)?)? { held } else { ty };
        self.context.locate(held, "")
    }

    fn load(&mut self, value: &ValuePlan, pointer: ValueId) -> Result<ValueId> {
        self.emitter.load(Location::new(Address::new(pointer, value.layout.align), &self.whole(value.ty)?))
    }

    fn store(&mut self, (ty, layout): (TypeId, Layout), pointer: ValueId, value: ValueId) -> Result<()> {
        self.emitter.store(Location::new(Address::new(pointer, layout.align), &self.whole(ty)?), value)
    }

    fn allocate(&mut self, layout: Layout) -> ValueId {
        let ty = IrType::Array(layout.size.0.max(1), Box::new(IrType::Int(8)));
        self.emitter.builder().append(Op::Alloca { ty, align: layout.align })
    }

    fn call_plainly(&mut self, symbol: &str, arguments: Vec<ValueId>) {
        let (callee, signature) = (self.emitter.builder().symbol(symbol), over_pointers(arguments.len()));
        self.emitter.builder().append(Op::Call { callee, signature, arguments });
    }
}

fn over_pointers(count: usize) -> IrSignature {
    IrSignature::plain(IrType::Void, vec![IrType::POINTER; count])
}

impl Program {
    /// The definitions that [`Self::emitted`] lists.
    pub fn emitted_with_values(&self) -> String {
        let mut module = Module::new(&self.context);
        for call in &self.calls {
            self.define_callers(&mut module, call).and_then(|()| self.define_callee(&mut module, call)).unwrap();
        }
        module.to_string()
    }

    fn define_callers(&self, module: &mut Module<'_>, call: &Call) -> Result<()> {
        let (context, function, name) = (&self.context, self.function(call), &call.name);
        let plan = context.variadic_call_plan(function.signature(), &call.extra)?;
        for (job, symbol) in [("call", function.symbol()?), ("loop", format!("{name}.entry"))] {
            module.define_over_pointers(
                &format!("{name}.{job}"),
                plan.arguments().len() + 1,
                |emitter, pointers| {
                    let (callee, mut mover) = (emitter.builder().symbol(&symbol), Mover { context, emitter });
                    let values = plan.arguments().iter().zip(&pointers[1..]).map(|(value, &at)| mover.load(value, at));
                    let values = values.collect::<Result<Vec<_>>>()?;
                    let result = mover.emitter.call_with_values(&plan, callee, &values)?.value();
                    result.map_or(Ok(()), |value| mover.store((plan.result.ty, plan.result.layout), pointers[0], value))
                },
            )?;
        }
        module.declare(&function.symbol()?, &context.llvm_signature(&function.call_plan()?));
        Ok(())
    }

    fn define_callee(&self, module: &mut Module<'_>, call: &Call) -> Result<()> {
        let (context, function, name) = (&self.context, self.function(call), &call.name);
        let (signature, plan) = (function.signature(), function.call_plan()?);
        let fetching = |ty| context.va_arg_plan(ty, signature.convention);
        let has_list = signature.is_variadic && signature.is_prototype;
        let start = if context.target().llvm_version() >= 19 { "llvm.va_start.p0" } else { "llvm.va_start" };
        module.define(&format!("{name}.entry"), &context.llvm_signature(&plan), "", |emitter, ir_arguments| {
            let (values, mut mover) = (emitter.prologue_with_values(&plan, ir_arguments)?, Mover { context, emitter });
            let has_result = context.layout(plan.result.ty).is_ok();
            let null = mover.emitter.builder().constant(Constant::Zero(IrType::POINTER));
            let mut pointers = vec![if has_result { mover.allocate(plan.result.layout) } else { null }];
            for (argument, value) in plan.arguments().iter().zip(values) {
                pointers.push(mover.allocate(argument.layout));
                mover.store((argument.ty, argument.layout), pointers[pointers.len() - 1], value)?;
            }
            if has_list {
                let list = mover.allocate(fetching(context.builtin(abilayout::Builtin::Int)?)?.list);
                mover.call_plainly(start, vec![list]);
                pointers.push(list);
            }
            mover.call_plainly(&format!("{name}.body"), pointers.clone());
            let result = has_result.then(|| mover.load(&plan.result, pointers[0])).transpose()?;
            mover.emitter.return_value(&plan, ir_arguments, result)
        })?;
        module.declare(start, &over_pointers(1));
        module.declare(&format!("{name}.body"), &over_pointers(1 + plan.arguments().len() + usize::from(has_list)));
        module.define_over_pointers(&format!("{name}.fetch"), call.extra.len() + 1, |emitter, pointers| {
            for (&ty, &pointer) in call.extra.iter().zip(&pointers[1..]) {
                let plan = fetching(ty)?;
                let value = emitter.va_arg_value(&plan, Address::new(pointers[0], plan.list.align))?;
                Mover { context, emitter }.store((plan.ty, plan.layout), pointer, value)?;
            }
            Ok(())
        })
    }
}

/// Runs a header's calls through the SSA forms, and reports those that fail.
pub fn check_values(platform: &Platform, header: &str, level: &str) -> String {
    let mut program = Program::new(platform.target.clone(), header);
    let outcome = platform.run(&mut program, Program::emitted_with_values, level);
    Verdict::new(platform, &program, &outcome).report(platform, &program)
}

#[test]
fn everyday_calls_run_as_values() {
    on_each(hosted(Compiler::Gcc), |platform| check_values(platform, include_str!("everyday.h"), "-O0"));
}

#[test]
fn random_calls_run_as_values() {
    let platforms = [hosted(Compiler::Clang), freestanding(), with_options()].concat();
    on_each(platforms, |platform| {
        random_headers(platform).map(|header| check_values(platform, &header, "-O1")).collect()
    });
}
