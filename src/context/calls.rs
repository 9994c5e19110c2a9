//! Questions about calls.

use super::{Context, Function};
use crate::call::{CallPlan, IrSignature, Passing, Planner, VaArgPlan};
use crate::error::{Result, bail};
use crate::target::CallRules;
use crate::types::{Convention, Signature, TypeId};

impl Context {
    #[inline]
    pub(crate) fn planner(&self) -> Planner<'_> {
        let planner = Planner { types: &self.types, summaries: &self.summaries };
        self.summaries.fill(|index| planner.summarize(self.scope.records[index]));
        planner
    }

    /// How the result and the parameters of a function cross a call.
    ///
    /// ```
    /// use abilayout::{Context, Target};
    ///
    /// let mut context = Context::new(Target::new("x86_64-linux-gnu")?);
    /// context.parse_c("struct pair { char a, b; } swap(struct pair);", "example.h")?;
    /// let plan = context.find_function("swap")?.call_plan()?;
    /// assert_eq!(plan.result.pieces()[0].llvm_type().to_string(), "i16");
    /// # Ok::<(), abilayout::Error>(())
    /// ```
    pub fn call_plan(&self, signature: Signature<'_>) -> Result<CallPlan> {
        self.planner().call(signature, &[])
    }

    /// The plan for one call that gives arguments of the types `extra` for `...`, or to a function without a prototype.
    ///
    /// The plan applies C's promotions: the piece for a `float` is a `double`.
    pub fn variadic_call_plan(&self, signature: Signature<'_>, extra: &[TypeId]) -> Result<CallPlan> {
        self.planner().call(signature, extra)
    }

    /// How a variadic function of this convention fetches its next argument, which the caller gave the type `ty`.
    pub fn va_arg_plan(&self, ty: TypeId, convention: Convention) -> Result<VaArgPlan> {
        self.planner().va_arg(ty, convention)
    }

    /// The LLVM function type and attributes for a plan that this context made.
    pub fn llvm_signature(&self, plan: &CallPlan) -> IrSignature {
        IrSignature { annotations: self.annotations().clone(), ..IrSignature::new(&self.types, plan) }
    }

    /// See [`Function::llvm_signature`].
    pub(crate) fn declared_signature(&self, source: Signature<'_>) -> Result<IrSignature> {
        let mut signature = self.llvm_signature(&self.planner().declaration(source)?);
        // On ARM `...` can move a result to memory. Clang gives that pointer no attribute, since no call passes it.
        if !source.is_prototype && !matches!(self.call_plan(source)?.result.passing, Passing::Indirect(_)) {
            signature.parameters.iter_mut().for_each(|pointer| pointer.attributes.clear());
        }
        signature.is_marked_no_prototype = !source.is_prototype && self.target().calls.rules == CallRules::Wasm;
        Ok(signature)
    }
}

impl Function<'_> {
    /// How its result and parameters cross a call.
    pub fn call_plan(&self) -> Result<CallPlan> {
        self.naming_errors(self.context.call_plan(self.signature()))
    }

    /// The signature to declare it with, as clang does. Without a prototype that ends in `...`, and each call has the
    /// signature of its own plan instead.
    pub fn llvm_signature(&self) -> Result<IrSignature> {
        self.naming_errors(self.context.declared_signature(self.signature()))
    }

    /// Its name in LLVM, without `@` or quotes, as clang spells it: `f`, or `"\x01_f@4"` for `stdcall` on Windows.
    pub fn symbol(&self) -> Result<String> {
        self.naming_errors(self.check_external())?;
        self.naming_errors(self.context.planner().symbol(self.name(), self.asm_label(), self.signature()))
    }

    /// Whether it is `static`. Then it has no symbol, and is in no list of functions.
    pub fn is_static(&self) -> bool {
        self.declaration.is_static
    }

    pub(crate) fn check_external(&self) -> Result<()> {
        if self.is_static() {
            bail!(Invalid, "it is `static`, so it has no symbol to call");
        }
        if !self.has_symbol() {
            bail!(Invalid, "it is only defined `inline`, so it has no symbol to call");
        }
        Ok(())
    }

    pub(crate) fn naming_errors<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.within(format_args!("function `{}`", self.name())))
    }
}
