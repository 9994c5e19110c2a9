//! Ready definitions that let a frontend call C, and be called by it, with nothing but pointers.

use super::{Address, Builder, Constant, Emitter, Listing, Module, Op, ValueId};
use crate::context::Function;
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::lower::{IrSignature, ValuePlan};
use crate::types::{Builtin, TypeId};

const SUFFIXES: [&str; 3] = [".call", ".entry", ".body"];

impl Module<'_> {
    /// For `R f(A, B)`, defines `void @f.call(ptr result, ptr a, ptr b)`, which calls the C function. It takes one more
    /// pointer for each type in `extra`, whose values it passes for `...`.
    ///
    /// `result` is written only when the call is over, and not at all if `R` is `void`. A function that returns twice,
    /// such as `setjmp`, is refused.
    pub fn define_call(&mut self, function: Function<'_>, extra: &[TypeId]) -> Result<()> {
        let (context, symbol) = (self.context, function.symbol()?);
        let mut define = || {
            function.check_external()?;
            let is_taken = symbol.starts_with("llvm.") || SUFFIXES.iter().any(|suffix| symbol.ends_with(suffix));
            if is_taken || symbol.trim_start_matches('\x01').is_empty() || symbol.contains('\0') {
                bail!(Unsupported, "its symbol {symbol:?} cannot be called from this module");
            }
            if context.annotations().of_symbol(&symbol).flags.returns_twice {
                bail!(Unsupported, "it returns twice, and a wrapper's frame is gone by then: emit the call in place");
            }
            let plan = context.variadic_call_plan(function.signature(), extra)?;
            let declared = context.llvm_signature(&context.call_plan(function.signature())?);
            let name = self.wrapper_name(function, ".call");
            self.define_over_pointers(&name, 1 + plan.arguments.len(), |emitter, pointers| {
                let object = |(value, &pointer): (&ValuePlan, _)| {
                    Address::new(pointer, context.types().trusted_align(value.ty, value.layout.align))
                };
                let arguments: Vec<_> = plan.arguments.iter().zip(&pointers[1..]).map(object).collect();
                let (callee, result) = (emitter.builder.symbol(&symbol), object((&plan.result, &pointers[0])));
                // The callee may be able to reach `result`, which `sret` forbids.
                let is_staged = plan.result.pieces().is_empty() && !emitter.is_pinned(plan.result.ty);
                let returned = emitter.call(&plan, callee, (!is_staged).then_some(result), &arguments)?;
                if let Some(returned) = returned.filter(|_| is_staged) {
                    emitter.memcpy(result, returned, plan.result.layout.size);
                }
                Ok(())
            })?;
            self.declare_callee(&symbol, &declared);
            Ok(())
        };
        function.naming_errors(define())
    }

    /// For `R f(A, B)`, defines `@f.entry`, which has `f`'s C signature and calls the user's
    /// `void @f.body(ptr result, ptr a, ptr b)`.
    ///
    /// `result` is null if `R` is `void`. The body of a variadic function gets one more pointer, to a started `va_list`.
    pub fn define_entry(&mut self, function: Function<'_>) -> Result<()> {
        let (context, source, plan) = (self.context, function.signature(), function.call_plan()?);
        let has_list = source.is_variadic && source.is_prototype;
        let list = has_list.then(|| context.va_arg_plan(Builtin::Int.id(), source.convention)).transpose()?;
        let (name, body) = (self.wrapper_name(function, ".entry"), self.wrapper_name(function, ".body"));
        let body_signature = IrSignature::over_pointers(1 + plan.arguments.len() + usize::from(has_list));
        // LLVM 19 gave these intrinsics the pointer's type as a suffix.
        let overload = if context.target().llvm_version() >= 19 { ".p0" } else { "" };
        let [start, end] = ["start", "end"].map(|step| format!("llvm.va_{step}{overload}"));
        let signature = context.llvm_signature(&plan);
        function.naming_errors(self.define(&name, &signature, "", |emitter, ir_arguments| {
            let incoming = emitter.prologue(&plan, ir_arguments)?;
            let null = emitter.builder.constant(Constant::Zero(IrType::POINTER));
            let list = list.map(|list| emitter.temporary(list.list).pointer);
            let result = incoming.result.map_or(null, |result| result.pointer);
            let arguments = incoming.arguments.iter().map(|argument| argument.pointer);
            list.iter().for_each(|&list| emitter.call_over_pointers(&start, vec![list]));
            emitter.call_over_pointers(&body, [result].into_iter().chain(arguments).chain(list).collect());
            list.iter().for_each(|&list| emitter.call_over_pointers(&end, vec![list]));
            emitter.epilogue(&plan, &incoming);
            Ok(())
        }))?;
        self.declare_callee(&body, &body_signature);
        for intrinsic in [start, end].iter().filter(|_| has_list) {
            self.declare(intrinsic, &IrSignature::over_pointers(1));
        }
        Ok(())
    }

    /// Defines a function of `count` pointers that returns nothing. `body` need not end its last block.
    fn define_over_pointers(
        &mut self,
        symbol: &str,
        count: usize,
        body: impl FnOnce(&mut Emitter<'_, Listing>, &[ValueId]) -> Result<()>,
    ) -> Result<()> {
        self.define(symbol, &IrSignature::over_pointers(count), "", |emitter, pointers| {
            body(emitter, pointers)?;
            emitter.builder.append(Op::Return { value: None });
            Ok(())
        })
    }

    /// Names that begin with `llvm.` are LLVM's, so for a function named `llvm` this spells out the linker's symbol.
    fn wrapper_name(&self, function: Function<'_>, suffix: &str) -> String {
        match [function.name(), suffix].concat() {
            name if !name.starts_with("llvm.") => name,
            name if self.context.target().calls.prefixes_symbols => format!("\x01_{name}"),
            name => format!("\x01{name}"),
        }
    }
}

impl Emitter<'_, Listing> {
    fn call_over_pointers(&mut self, symbol: &str, arguments: Vec<ValueId>) {
        let (callee, signature) = (self.builder.symbol(symbol), IrSignature::over_pointers(arguments.len()));
        self.builder.append(Op::Call { callee, signature, arguments });
    }
}
