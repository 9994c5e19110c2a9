//! Questions about calls.

use std::sync::Arc;

use super::{Context, Function};
use crate::abi::{Classifier, Placement, Selected};
use crate::error::{Result, bail};
use crate::lower::{self, CallPlan, IrSignature, Passing, VaArgPlan};
use crate::target::{CallRules, Compiler, Target};
use crate::types::{Convention, Signature, TypeId};

impl Context {
    /// With the quirks of the target's compiler, or of its stand-in.
    fn classifier_for<'a>(&'a self, target: &'a Target) -> Classifier<'a> {
        let memo = if target.compiler() == self.target().compiler() { &self.memo } else { &self.stand_in_memo };
        Classifier { types: &self.types, quirks: &target.quirks.calls, memo }
    }

    fn classifier(&self, value: TypeId) -> Classifier<'_> {
        self.classifier_for(self.types.target_for([value]))
    }

    /// The target with the compiler that can make a call.
    fn target_of_call(&self, signature: &Signature<'_>, extra: &[TypeId]) -> &Target {
        let lacks_convention = |_: &&Target| self.classifier_for(self.target()).lacks_convention(signature.convention);
        let stand_in = self.types.stand_in.as_deref().filter(lacks_convention);
        stand_in.unwrap_or_else(|| self.types.target_for(signature.values().chain(extra.iter().copied())))
    }

    /// Whether the compiler or its stand-in has a convention, or all compilers ignore it.
    #[cfg(feature = "llvm")]
    pub(crate) fn has_convention(&self, convention: Convention) -> bool {
        self.types.stand_in.is_some() || !self.classifier_for(self.target()).lacks_convention(convention)
    }

    fn call_classifier(&self, signature: &Signature<'_>, extra: &[TypeId]) -> Classifier<'_> {
        self.classifier_for(self.target_of_call(signature, extra))
    }

    pub(super) fn resize_memos(&mut self) {
        self.memo.resize(self.storage.len());
        self.stand_in_memo.resize(self.storage.len());
    }

    /// The compiler whose rules lay a type out, or place a function type's values. It is the target's, unless that is
    /// the platform's GCC and lacks the convention, or a type that is held or passed: then it is clang.
    pub fn compiler_of(&self, ty: TypeId) -> Compiler {
        self.target_of(ty).compiler()
    }

    /// The target with the compiler that [`Self::compiler_of`] names, which also tells its version.
    pub fn target_of(&self, ty: TypeId) -> &Target {
        match self.types.signature(ty) {
            Some(signature) => self.target_of_call(&signature, &[]),
            None => self.types.target_for([ty]),
        }
    }

    /// Whether a type is a C++ class whose bytes must not be copied.
    pub(crate) fn is_pinned(&self, ty: TypeId) -> bool {
        let cx = self.classifier(ty);
        !self.types.is_void(ty) && cx.is_pinned(&cx.value(ty))
    }

    /// Which register or stack slot the result and each parameter of a function are in.
    ///
    /// ```
    /// use abilayout::{Context, Target};
    ///
    /// let mut context = Context::new(Target::new("x86_64-linux-gnu")?);
    /// context.parse_c("struct point { float x, y; }; void plot(struct point);", "example.h")?;
    /// let placement = context.find_function("plot")?.placement()?;
    /// assert_eq!(placement.arguments[0].locations[0].to_string(), "bytes 0..8 in xmm0");
    /// # Ok::<(), abilayout::Error>(())
    /// ```
    pub fn placement(&self, signature: Signature<'_>) -> Result<Placement> {
        self.variadic_placement(signature, &[])
    }

    /// The placement for one call that gives arguments of the types `extra` for `...`, or to a function without a
    /// prototype.
    pub fn variadic_placement(&self, signature: Signature<'_>, extra: &[TypeId]) -> Result<Placement> {
        let cx = self.call_classifier(&signature, extra);
        cx.place(cx.select(&signature)?, &signature, extra)?.placement(&cx)
    }

    /// A call plan that is made once, and then shared.
    pub(crate) fn shared_call_plan(&self, signature: Signature<'_>, extra: &[TypeId]) -> Result<Arc<CallPlan>> {
        self.call_plans.get_or_make(&signature, extra, || {
            let cx = self.call_classifier(&signature, extra);
            lower::call_plan(cx, &cx.place(cx.select(&signature)?, &signature, extra)?)
        })
    }

    /// The IR values that the result and the parameters of a function are.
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
        self.variadic_call_plan(signature, &[])
    }

    /// The plan for one call that gives arguments of the types `extra` for `...`, or to a function without a prototype.
    ///
    /// The plan applies C's promotions: the piece for a `float` is a `double`.
    pub fn variadic_call_plan(&self, signature: Signature<'_>, extra: &[TypeId]) -> Result<CallPlan> {
        self.shared_call_plan(signature, extra).map(Arc::unwrap_or_clone)
    }

    /// How a variadic function of this convention fetches its next argument, which the caller gave the type `ty`.
    pub fn va_arg_plan(&self, ty: TypeId, convention: Convention) -> Result<VaArgPlan> {
        lower::va_arg_plan(
            self.call_classifier(&Signature { convention, ..Signature::new(ty, &[]) }, &[]),
            ty,
            convention,
        )
    }

    /// The LLVM function type and attributes for a plan that this context made.
    pub fn llvm_signature(&self, plan: &CallPlan) -> IrSignature {
        IrSignature { annotations: self.annotations().clone(), ..IrSignature::new(&self.types, plan) }
    }

    /// See [`Function::llvm_signature`].
    pub(crate) fn declared_signature(&self, source: Signature<'_>) -> Result<IrSignature> {
        if source.is_prototype {
            return Ok(self.llvm_signature(&*self.shared_call_plan(source, &[])?));
        }
        let cx = self.call_classifier(&source, &[]);
        let as_variadic = Selected { is_variadic: true, ..cx.select(&source)? };
        let mut signature = self.llvm_signature(&lower::call_plan(cx, &cx.place(as_variadic, &source, &[])?)?);
        // On ARM `...` can move a result to memory. Clang gives that pointer no attribute, since no call passes it.
        if !matches!(self.call_plan(source)?.result.passing, Passing::Indirect(_)) {
            signature.parameters.iter_mut().for_each(|pointer| pointer.attributes.clear());
        }
        signature.is_marked_no_prototype = self.target().calls.rules == CallRules::Wasm;
        Ok(signature)
    }
}

impl Function<'_> {
    /// Which register or stack slot its result and each parameter are in.
    pub fn placement(&self) -> Result<Placement> {
        self.naming_errors(self.context.placement(self.signature()))
    }

    /// The IR values that its result and parameters are.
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
        let cx = self.context.call_classifier(&self.signature(), &[]);
        self.naming_errors(lower::symbol(cx, self.name(), self.asm_label(), self.signature()))
    }

    /// Whether it is `static`. Then it has no symbol, and is in no list of functions.
    pub fn is_static(&self) -> bool {
        self.declaration.is_static
    }

    pub(crate) fn check_external(&self) -> Result<()> {
        if !self.has_symbol() {
            let reason = if self.is_static() { "`static`" } else { "only defined `inline`" };
            let is_wrappable = self.declaration.body == super::FunctionBody::Callable;
            let hint = if is_wrappable { "; `abilayout wrappers` can give it one" } else { "" };
            bail!(Invalid, "it is {reason}, so it has no symbol to call{hint}");
        }
        Ok(())
    }

    pub(crate) fn naming_errors<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.within(format_args!("function `{}`", self.name())))
    }
}
