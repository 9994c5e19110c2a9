//! The pass that lowers naive IR, in which records and complex values cross calls by value, to a target's ABI.
//!
//! A survey reads the whole module and makes every decision that can fail. Only then is anything changed.

#![allow(unsafe_code)]

mod calls;
mod functions;
mod literal;
mod lowering;
mod memory;
mod origin;
mod shapes;
mod survey;
mod unions;
mod values;

use std::ops::Range;

use hashbrown::HashMap;

use super::native::{Api, Scratch, Site};
use super::{Emitter, Llvm, ModuleRef, NativeBuilder, ValueRef};
use crate::context::Context;
use crate::error::{Result, bail};
use crate::units::Bytes;
use shapes::Shapes;
use survey::Survey;

impl Llvm {
    /// Lowers a module of naive IR to the ABI of the context's target, as docs/rewrite.md describes, and
    /// [configures](Self::configure) it. A second run changes nothing, and nor does one that fails. The context is left
    /// as it was.
    ///
    /// # Safety
    ///
    /// `module` belongs to this LLVM, and no other thread uses its `LLVMContextRef` meanwhile. Functions and instructions
    /// may be replaced, so handles to them are not valid afterwards.
    pub unsafe fn rewrite(&self, context: &mut Context, module: ModuleRef) -> Result<()> {
        self.check_version(context)?;
        let api = &self.api;
        if let Some(complaint) = api.complaint(module) {
            bail!(Invalid, "the module is not valid IR: {}", complaint.trim_end());
        }
        // The survey adds the vectors, pointers and complex types that it meets.
        context.tentatively(|context| {
            let (survey, shapes) = Survey::of(api, context, module)?;
            let llvm_context = api.GetModuleContext(module);
            let scratch = Scratch::new(api, llvm_context);
            let builder = unsafe { NativeBuilder::new(self, context, llvm_context, Some(scratch.raw)) }?;
            Rewriter { api, module, scratch: &scratch, builder, shapes, packings: HashMap::new() }.run(&survey);
            Ok(())
        })
    }
}

/// Carries a survey out. Nothing here can fail.
struct Rewriter<'a> {
    api: &'a Api,
    module: ModuleRef,
    /// What `builder` writes through.
    scratch: &'a Scratch<'a>,
    builder: NativeBuilder<'a>,
    shapes: Shapes<'a>,
    /// For each object that is read back as pieces, the ranges of it that become one scalar each.
    packings: HashMap<ValueRef, Vec<Range<Bytes>>>,
}

impl<'a> Rewriter<'a> {
    fn run(mut self, survey: &Survey) {
        let (api, target) = (self.api, self.builder.context.target());
        if !survey.keeps_target {
            api.SetTarget(self.module, Api::c_name(target.triple()).as_ptr());
            api.SetDataLayout(self.module, Api::c_name(&super::native::data_layout(api, target)).as_ptr());
        }
        self.builder.configure_module(self.module, &survey.flags);
        survey.alignments.iter().for_each(|&(object, align)| api.SetAlignment(object, Api::align_bytes(align)));
        for (site, lowering) in &survey.sites {
            match *site {
                _ if lowering.keeps_type() => self.correct_attributes(*site, lowering),
                Site::Function(function) => {
                    self.replace_function(function, lowering, survey.dso_local.contains(&function));
                }
                Site::Call(call) => self.replace_call(call, lowering),
            }
        }
        self.replace_va_args(&survey.va_args);
        for function in api.functions(self.module) {
            self.split_accesses(function);
            self.builder.configure_function(function);
        }
        self.builder.configure_variables(self.module);
    }

    fn emitter(&mut self) -> Emitter<'_, NativeBuilder<'a>> {
        Emitter::new(self.builder.context, &mut self.builder)
    }

    /// Moves to just before an instruction, and takes on its debug location.
    fn before(&self, instruction: ValueRef) {
        self.api.PositionBuilderBefore(self.builder.raw, instruction);
    }

    /// Gives a value's uses to another, and its name too unless that has one.
    fn succeed(&self, old: ValueRef, new: ValueRef) {
        let name = self.api.name(old);
        if !name.is_empty() && self.api.name(new).is_empty() {
            self.api.set_name(old, b"");
            self.api.set_name(new, &name);
        }
        self.api.ReplaceAllUsesWith(old, new);
    }

    fn replace(&self, instruction: ValueRef, new: ValueRef) {
        self.succeed(instruction, new);
        self.api.InstructionEraseFromParent(instruction);
    }

    fn copy_fast_math_flags(&self, from: ValueRef, to: ValueRef) {
        if let Some(newer) = self.api.since_18.as_ref().filter(|newer| newer.CanValueUseFastMathFlags(from) != 0) {
            newer.SetFastMathFlags(to, newer.GetFastMathFlags(from));
        }
    }

    /// Copies an instruction's metadata, apart from the kinds with these names.
    fn copy_metadata(&self, from: ValueRef, to: ValueRef, except: &[&str]) {
        let (api, context) = (self.api, self.builder.llvm_context);
        for (kind, node) in api.metadata(from) {
            if except.iter().all(|name| api.metadata_kind(context, name) != kind) {
                api.SetMetadata(to, kind, api.MetadataAsValue(context, node));
            }
        }
    }
}
