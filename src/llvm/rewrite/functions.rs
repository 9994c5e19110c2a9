//! Replaces a function by one of the lowered type, and moves its body there.

use super::Rewriter;
use super::lowering::Lowering;
use crate::llvm::native::{Site, opcode};
use crate::llvm::{Builder, Op, ValueRef};
use crate::lower::Passing;

/// The value of `LLVMHiddenVisibility`.
const HIDDEN: u32 = 1;

impl Rewriter<'_> {
    pub(super) fn replace_function(&mut self, old: ValueRef, lowering: &Lowering, is_dso_local: bool) {
        let api = self.api;
        let new = api.AddFunction(self.module, c"".as_ptr(), self.builder.function_type(&lowering.signature));
        if is_dso_local {
            // LLVM-C cannot say `dso_local`, but hiding a function implies it, and showing it again does not undo that.
            api.SetVisibility(new, HIDDEN);
        }
        self.copy_properties(old, new);
        self.carry_attributes(Site::Function(old), Site::Function(new), lowering);
        while let Some(block) = api.GetFirstBasicBlock(old) {
            api.RemoveBasicBlockFromParent(block);
            api.AppendExistingBasicBlock(new, block);
        }
        if api.GetFirstBasicBlock(new).is_some() {
            self.receive_arguments(old, new, lowering);
            if !lowering.result.is_kept {
                self.replace_returns(new, lowering);
            }
        }
        self.succeed(old, new);
        api.DeleteFunction(old);
    }

    fn copy_properties(&self, old: ValueRef, new: ValueRef) {
        let api = self.api;
        api.SetVisibility(new, api.GetVisibility(old));
        api.SetLinkage(new, api.GetLinkage(old));
        api.SetDLLStorageClass(new, api.GetDLLStorageClass(old));
        api.SetUnnamedAddress(new, api.GetUnnamedAddress(old));
        api.SetAlignment(new, api.GetAlignment(old));
        api.SetComdat(new, api.GetComdat(old));
        api.SetGC(new, api.GetGC(old));
        if !api.GetSection(old).is_null() {
            api.SetSection(new, api.GetSection(old));
        }
        if api.HasPersonalityFn(old) != 0 {
            api.SetPersonalityFn(new, api.GetPersonalityFn(old));
        }
        // `!callback` is a hint that counts parameters.
        let callback = api.metadata_kind(self.builder.llvm_context, "callback");
        for (kind, node) in api.metadata(old).into_iter().filter(|entry| entry.0 != callback) {
            match &api.since_22 {
                Some(newer) => newer.GlobalAddMetadata(new, kind, node),
                None => api.GlobalSetMetadata(new, kind, node),
            }
        }
    }

    fn receive_arguments(&mut self, old: ValueRef, new: ValueRef, lowering: &Lowering) {
        let (api, given) = (self.api, self.api.parameters(new));
        self.scratch.start_of(new);
        for ((parameter, naive), plan) in
            api.parameters(old).into_iter().zip(&lowering.arguments).zip(lowering.plan.arguments())
        {
            let first = plan.first_ir_argument as usize;
            if naive.is_kept {
                self.succeed(parameter, given[first]);
                continue;
            }
            let name = api.name(parameter);
            let count = plan.pieces().len() + usize::from(matches!(plan.passing, Passing::Indirect(_)));
            for (number, &piece) in given.iter().skip(first).take(count).enumerate().filter(|_| !name.is_empty()) {
                api.set_name(piece, &[&name[..], format!(".abi{number}").as_bytes()].concat());
            }
            let object = self.emitter().receive_argument(plan, &given).expect("the function has the plan's type");
            let value = self.load_object(naive.ty, plan.ty, object);
            self.succeed(parameter, value);
        }
    }

    fn replace_returns(&mut self, function: ValueRef, lowering: &Lowering) {
        let (api, plan) = (self.api, &lowering.plan);
        let returns: Vec<_> =
            api.instructions(function).filter(|&it| api.GetInstructionOpcode(it) == opcode::RET).collect();
        // Every return fills the same object.
        let mut object = self.emitter().pointee(&plan.result, &api.parameters(function));
        for old in returns {
            self.before(old);
            let object = *object.get_or_insert_with(|| self.emitter().temporary(plan.result.layout));
            self.store_object(api.GetOperand(old, 0), plan.result.ty, object);
            self.note_packing(object, plan.result.pieces());
            let value = self.emitter().pass_result(plan, object);
            let new = self.builder.append(Op::Return { value });
            self.copy_metadata(old, new, &[]);
            api.InstructionEraseFromParent(old);
        }
    }
}
