//! Replaces calls, invokes and `va_arg`.

use std::iter::successors;
use std::rc::Rc;

use hashbrown::HashMap;

use super::Rewriter;
use super::lowering::Lowering;
use crate::llvm::native::{Site, opcode};
use crate::llvm::{Address, BlockRef, Builder, Constant, Op, ValueRef};
use crate::lower::{CallPlan, IrSignature, Passing, VaArgPlan};
use crate::types::Layout;

/// The value of `LLVMInternalLinkage`.
const INTERNAL: u32 = 8;

/// The value of `LLVMTailCallKindNoTail`.
const NO_TAIL: u32 = 3;

/// The metadata that describes a call's result.
const ABOUT_THE_RESULT: &[&str] = &["range", "fpmath", "nonnull", "noundef", "align", "dereferenceable", "nofpclass"];

impl Rewriter<'_> {
    pub(super) fn replace_call(&mut self, old: ValueRef, lowering: &Lowering) {
        let api = self.api;
        let mut normal = api.is_invoke(old).then(|| api.GetNormalDest(old));
        // An invoke's result exists only along its normal edge, so that is where it is converted.
        let continuation = normal.filter(|_| !lowering.result.is_kept);
        if continuation.is_some() {
            normal = Some(self.block_on_normal_edge(old));
        }
        self.before(old);
        let result_alone = CallPlan {
            arguments: Vec::new(),
            result: lowering.plan.result.clone(),
            argument_memory: None,
            ..lowering.plan
        };
        let begin = || self.emitter().begin_call(&result_alone, None, &[]).expect("the plan has no arguments");
        let outgoing = (!lowering.result.is_kept).then(begin);
        let mut arguments = outgoing.as_ref().map_or(Vec::new(), |outgoing| outgoing.arguments.clone());
        self.pass_arguments(old, lowering, &mut arguments);
        let new = self.build_like(old, &lowering.signature, &arguments, normal);
        self.carry_attributes(Site::Call(old), Site::Call(new), lowering);
        self.copy_metadata(old, new, if lowering.result.is_kept { &[] } else { ABOUT_THE_RESULT });
        self.carry_flags(old, new, lowering);

        let Some(outgoing) = outgoing else { return self.replace(old, new) };
        normal.into_iter().for_each(|block| self.builder.enter_block(block));
        let object = self.emitter().end_call(&result_alone, &outgoing, new).expect("a void result is kept");
        let value = self.load_object(lowering.result.ty, lowering.plan.result.ty, object);
        continuation.map(|to| self.builder.append(Op::Jump { to }));
        self.replace(old, value);
    }

    fn pass_arguments(&mut self, call: ValueRef, lowering: &Lowering, passed: &mut Vec<ValueRef>) {
        let values = self.api.arguments(Site::Call(call));
        for ((value, naive), plan) in values.into_iter().zip(&lowering.arguments).zip(lowering.plan.arguments()) {
            for padding in &lowering.signature.parameters[passed.len()..plan.first_ir_argument as usize] {
                passed.push(self.builder.constant(Constant::Poison(padding.ty.clone())));
            }
            match &plan.passing {
                _ if naive.is_kept => passed.push(value),
                Passing::Ignore => {}
                // The object is new, so it is also the copy that the callee may change.
                Passing::Indirect(indirect) => {
                    let layout = Layout { align: plan.layout.align.max(indirect.align), ..plan.layout };
                    passed.push(self.new_object(value, plan.ty, layout).pointer);
                }
                Passing::Direct(pieces) => {
                    let object = self.new_object(value, plan.ty, plan.layout);
                    self.note_packing(object, pieces);
                    passed.extend(pieces.iter().map(|piece| self.emitter().load_piece(piece, object)));
                }
            }
        }
    }

    /// A call of the same callee with the same operand bundles. With `normal`, an invoke with the same handler.
    fn build_like(
        &mut self,
        old: ValueRef,
        signature: &IrSignature,
        arguments: &[ValueRef],
        normal: Option<BlockRef>,
    ) -> ValueRef {
        let (api, raw, name) = (self.api, self.builder.raw, c"".as_ptr());
        let (ty, callee) = (self.builder.function_type(signature), api.GetCalledValue(old));
        let (values, count, blocks) =
            (arguments.as_ptr(), arguments.len() as u32, normal.map(|it| (it, api.GetUnwindDest(old))));
        let Some(newer) = &api.since_18 else {
            return match blocks {
                Some((normal, unwind)) => api.BuildInvoke2(raw, ty, callee, values, count, normal, unwind, name),
                None => api.BuildCall2(raw, ty, callee, values, count, name),
            };
        };
        let length = newer.GetNumOperandBundles(old);
        let bundles: Vec<_> = (0..length).map(|index| newer.GetOperandBundleAtIndex(old, index)).collect();
        let new = match blocks {
            Some((normal, unwind)) => newer.BuildInvokeWithOperandBundles(
                raw,
                ty,
                callee,
                values,
                count,
                normal,
                unwind,
                bundles.as_ptr(),
                length,
                name,
            ),
            None => newer.BuildCallWithOperandBundles(raw, ty, callee, values, count, bundles.as_ptr(), length, name),
        };
        bundles.into_iter().for_each(|bundle| newer.DisposeOperandBundle(bundle));
        new
    }

    fn carry_flags(&self, old: ValueRef, new: ValueRef, lowering: &Lowering) {
        let api = self.api;
        if api.is_invoke(old) {
            return;
        }
        // `tail` promises that the callee reaches none of the caller's `alloca`s.
        api.SetTailCall(new, (api.IsTailCall(old) != 0 && !lowering.adds_pointers()).into());
        let Some(newer) = &api.since_18 else { return };
        if newer.GetTailCallKind(old) == NO_TAIL {
            newer.SetTailCallKind(new, NO_TAIL);
        }
        // A piece may have undefined lanes, of which `nnan` is not true.
        if lowering.result.is_kept {
            self.copy_fast_math_flags(old, new);
        }
    }

    /// An empty block, which the phis of an invoke's normal destination name in place of the invoke's own.
    fn block_on_normal_edge(&mut self, invoke: ValueRef) -> BlockRef {
        let (api, from, to) = (self.api, self.api.GetInstructionParent(invoke), self.api.GetNormalDest(invoke));
        self.before(invoke);
        let edge = self.builder.add_block("returned");
        let instructions = successors(api.GetFirstInstruction(to), |&it| api.GetNextInstruction(it));
        let phis: Vec<_> = instructions.take_while(|&it| api.GetInstructionOpcode(it) == opcode::PHI).collect();
        // LLVM-C cannot set a phi's block.
        for old in phis {
            let redirected = |block| if block == from { edge } else { block };
            let incoming = |at| (api.GetIncomingValue(old, at), redirected(api.GetIncomingBlock(old, at)));
            self.before(old);
            let new = self.builder.append(Op::Phi { incoming: (0..api.CountIncoming(old)).map(incoming).collect() });
            self.copy_metadata(old, new, &[]);
            self.copy_fast_math_flags(old, new);
            self.replace(old, new);
        }
        edge
    }

    pub(super) fn replace_va_args(&mut self, va_args: &[(ValueRef, Rc<VaArgPlan>)]) {
        let (api, mut fetchers) = (self.api, HashMap::new());
        for (old, plan) in va_args {
            let list = api.GetOperand(*old, 0);
            let object = if plan.registers.is_empty() {
                self.before(*old);
                self.emitter().va_arg(plan, Address::new(list, plan.list.align))
            } else {
                let callee = *fetchers.entry(Rc::as_ptr(plan)).or_insert_with(|| self.define_fetcher(plan));
                self.before(*old);
                let object = self.emitter().temporary(plan.layout);
                let (signature, arguments) = (IrSignature::over_pointers(2), vec![list, object.pointer]);
                self.builder.append(Op::Call { callee, signature, arguments });
                object
            };
            let value = self.load_object(api.TypeOf(*old), plan.ty, object);
            self.replace(*old, value);
        }
    }

    /// A fetch that branches goes in a function for LLVM to inline: LLVM-C cannot split a block and keep its debug records.
    fn define_fetcher(&mut self, plan: &VaArgPlan) -> ValueRef {
        let (api, signature) = (self.api, IrSignature::over_pointers(2));
        let function =
            api.AddFunction(self.module, c"abilayout.va_arg".as_ptr(), self.builder.function_type(&signature));
        api.SetLinkage(function, INTERNAL);
        self.builder.apply(Site::Function(function), &signature);
        self.builder.add_flags(Site::Function(function), ["alwaysinline", "nounwind"]);
        api.AppendBasicBlockInContext(self.builder.llvm_context, function, c"".as_ptr());
        self.scratch.start_of(function);
        let parameters = api.parameters(function);
        let (list, object) =
            (Address::new(parameters[0], plan.list.align), Address::new(parameters[1], plan.layout.align));
        self.emitter().va_arg_into(plan, list, object).expect("the survey saw that the type can be copied");
        self.builder.append(Op::Return { value: None });
        function
    }
}
