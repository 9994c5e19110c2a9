//! Reads a module and decides all that is to be done to it. Whatever cannot be lowered is refused here.

use std::rc::Rc;

use hashbrown::HashSet;

use super::lowering::{Lowerer, Lowering};
use super::shapes::Shapes;
use crate::context::Context;
use crate::error::{Result, bail};
use crate::llvm::native::{Api, FUNCTION, Site, TypeKind, check_thread_locals, missing_flags, opcode};
use crate::llvm::{ModuleRef, TypeRef, ValueRef};
use crate::lower::VaArgPlan;
use crate::target::{ModuleFlag, Target};
use crate::units::Align;

/// The value of `LLVMTailCallKindMustTail`.
const MUST_TAIL: u32 = 2;

#[derive(Default)]
pub(super) struct Survey {
    /// The module has a triple and a data layout for the target already.
    pub keeps_target: bool,
    /// The target's module flags that the module lacks.
    pub flags: Vec<ModuleFlag>,
    /// The `alloca`s and globals that are aligned too little.
    pub alignments: Vec<(ValueRef, Align)>,
    pub sites: Vec<(Site, Rc<Lowering>)>,
    pub va_args: Vec<(ValueRef, Rc<VaArgPlan>)>,
    /// Those of the functions to be replaced that are `dso_local`.
    pub dso_local: HashSet<ValueRef>,
}

struct Surveyor<'a, 'c> {
    api: &'a Api,
    lowerer: Lowerer<'a, 'c>,
    survey: Survey,
}

fn subject(api: &Api, kind: &str, global: ValueRef) -> String {
    match String::from_utf8_lossy(&api.name(global)) {
        name if name.is_empty() => format!("an unnamed {kind}"),
        name => format!("{kind} `{name}`"),
    }
}

impl Survey {
    pub fn of<'a>(api: &'a Api, context: &mut Context, module: ModuleRef) -> Result<(Self, Shapes<'a>)> {
        let (triple, layout) = (Api::copied(api.GetTarget(module)), Api::copied(api.GetDataLayoutStr(module)));
        let own = Target::new(&if triple == context.target().triple() { context.target().name() } else { triple });
        let own = own.and_then(|own| own.with_llvm_version(api.version)).ok();
        let is_same = own.as_ref().is_some_and(|own| own.triple() == context.target().triple());
        check_thread_locals(api, context)?;
        let flags = missing_flags(api, context.target(), module)?;
        let survey = Self { keeps_target: is_same && !layout.is_empty(), flags, ..Self::default() };
        let origin = own.as_ref().filter(|_| layout.is_empty()).map_or(layout, Target::data_layout);
        let mut shapes = Shapes::new(api, context, &origin);
        // A module does not say whose rules it follows, so they are taken to be the same compiler's.
        let with_compiler = |own: Target| own.clone().with_compiler_of(context.target()).unwrap_or(own);
        shapes.origin_target = own.filter(|_| !is_same).map(with_compiler);
        let mut surveyor = Surveyor { api, lowerer: Lowerer::new(api, context, shapes), survey };
        for function in api.functions(module) {
            surveyor.function(function).map_err(|error| error.within(subject(api, "function", function)))?;
        }
        for global in api.globals(module) {
            let aligned = surveyor.object(global, api.GlobalGetValueType(global), surveyor.least_align(global));
            aligned.map_err(|error| error.within(subject(api, "global", global)))?;
        }
        surveyor.read_headers(module)?;
        Ok((surveyor.survey, surveyor.lowerer.shapes))
    }
}

impl Surveyor<'_, '_> {
    fn function(&mut self, function: ValueRef) -> Result<()> {
        let (api, site) = (self.api, Site::Function(function));
        if !api.name(function).starts_with(b"llvm.") && !self.is_lowered(site)? {
            let lowering = self.lowerer.lower(site, None)?;
            self.survey.sites.extend(lowering.map(|lowering| (site, lowering)));
        }
        for instruction in api.instructions(function) {
            match api.GetInstructionOpcode(instruction) {
                opcode::ALLOCA => self.object(instruction, api.GetAllocatedType(instruction), None)?,
                opcode::LOAD => self.learn(api.TypeOf(instruction))?,
                opcode::STORE => self.learn(api.TypeOf(api.GetOperand(instruction, 0)))?,
                opcode::GET_ELEMENT_PTR => self.learn(api.GetGEPSourceElementType(instruction))?,
                opcode::CALL | opcode::INVOKE => self.call(instruction).map_err(|error| {
                    error.within(match api.IsAFunction(api.GetCalledValue(instruction)) {
                        Some(callee) => format!("a call of {}", subject(api, "function", callee)),
                        None => "an indirect call".into(),
                    })
                })?,
                opcode::VA_ARG => {
                    let plan = self.lowerer.va_arg(api.TypeOf(instruction), api.convention(site));
                    self.survey.va_args.push((instruction, plan.map_err(|error| error.within("`va_arg`"))?));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn learn(&mut self, ty: TypeRef) -> Result<()> {
        self.lowerer.shapes.learn(self.lowerer.context, ty).map(drop)
    }

    /// What C may assume of a global that is defined here, if that is more than its type promises. One in a section of its
    /// own may be an item of a table that the linker makes, where padding would do harm.
    fn least_align(&self, global: ValueRef) -> Option<Align> {
        let (api, ty) = (self.api, self.api.GlobalGetValueType(global));
        let is_exported =
            api.GetNumOperands(global) > 0 && !api.is_local(global) && !api.name(global).starts_with(b"llvm.");
        if !is_exported || !api.GetSection(global).is_null() {
            return None;
        }
        let (size, is_array) = (self.lowerer.shapes.size(ty), api.kind(ty) == TypeKind::Array);
        Some(self.lowerer.context.target().least_variable_align(size, is_array)).filter(|&align| align > Align::ONE)
    }

    fn object(&mut self, object: ValueRef, ty: TypeRef, least: Option<Align>) -> Result<()> {
        let shape = self.lowerer.shapes.learn(self.lowerer.context, ty)?;
        // A global without an initialiser is allocated elsewhere, so its alignment is a promise and not a request.
        let is_allocated_here = self.api.GetNumOperands(object) > 0;
        let shape = shape.filter(|shape| is_allocated_here || !shape.align_is_inferred);
        let Some(mut align) = shape.and_then(|shape| shape.align).max(least) else { return Ok(()) };
        let written = u64::from(self.api.GetAlignment(object));
        if written == 0 {
            align = align.max(self.lowerer.shapes.llvm_align(ty));
        }
        self.survey.alignments.extend((written < align.bytes().0).then_some((object, align)));
        Ok(())
    }

    fn is_lowered(&self, site: Site) -> Result<bool> {
        let (marked, triple) = (self.api.lowered_for(site), self.lowerer.context.target().triple());
        match marked.as_deref().map(String::from_utf8_lossy) {
            Some(other) if !other.is_empty() && other != triple => {
                bail!(Invalid, "it has been lowered for {other} already, so it cannot be for {triple}")
            }
            _ => Ok(marked.is_some()),
        }
    }

    fn call(&mut self, call: ValueRef) -> Result<()> {
        let (api, site, target) = (self.api, Site::Call(call), self.api.GetCalledValue(call));
        let function = api.IsAFunction(target);
        let is_llvms = function.map_or(api.IsAInlineAsm(target).is_some(), |it| api.name(it).starts_with(b"llvm."));
        if is_llvms || self.is_lowered(site)? {
            return Ok(());
        }
        let callee = function.filter(|&callee| api.GlobalGetValueType(callee) == api.function_type(site));
        // A call with the very type of a lowered function was written to fit it, though perhaps not in its `...`.
        let is_fitted = callee.is_some_and(|callee| api.lowered_for(Site::Function(callee)).is_some());
        if is_fitted && api.GetNumArgOperands(call) == api.CountParamTypes(api.function_type(site)) {
            return Ok(());
        }
        let Some(lowering) = self.lowerer.lower(site, callee)? else { return Ok(()) };
        if !lowering.keeps_type() {
            self.check_replaceable(call)?;
        }
        self.survey.sites.push((site, lowering));
        Ok(())
    }

    fn check_replaceable(&self, call: ValueRef) -> Result<()> {
        let api = self.api;
        // The callee comes after the arguments, and an invoke's two blocks before it.
        let plain_operands = api.GetNumArgOperands(call) + if api.is_invoke(call) { 3 } else { 1 };
        let is_must_tail = match &api.since_18 {
            None if api.GetNumOperands(call) as u32 > plain_operands => {
                bail!(Unsupported, "LLVM-C cannot keep its operand bundles before LLVM 18")
            }
            _ if api.is_invoke(call) || api.IsTailCall(call) == 0 => false,
            Some(newer) => newer.GetTailCallKind(call) == MUST_TAIL,
            None => self.text_of(call).contains("musttail call"),
        };
        if is_must_tail {
            bail!(Unsupported, "it is `musttail`, and lowering puts code between it and the `ret`");
        }
        Ok(())
    }

    /// An instruction without its operands. With them LLVM would first number the whole module.
    fn text_of(&self, instruction: ValueRef) -> String {
        let (api, copy) = (self.api, self.api.InstructionClone(instruction));
        for index in 0..api.GetNumOperands(copy) as u32 {
            api.SetOperand(copy, index, api.GetPoison(api.TypeOf(api.GetOperand(copy, index))));
        }
        let text = api.message(api.PrintValueToString(copy));
        api.DeleteInstruction(copy);
        text
    }

    /// Some of a function's properties show only in its text. Printing one costs as much as printing them all.
    fn read_headers(&mut self, module: ModuleRef) -> Result<()> {
        let api = self.api;
        let replaced = self.survey.sites.iter().filter(|(_, lowering)| !lowering.keeps_type());
        let replaced: HashSet<_> =
            replaced.map(|&(site, _)| site).filter(|it| matches!(it, Site::Function(_))).collect();
        if replaced.is_empty() {
            return Ok(());
        }
        let text = api.message(api.PrintModuleToString(module));
        let headers = text.lines().filter(|line| line.starts_with("define ") || line.starts_with("declare "));
        for (function, header) in api.functions(module).zip(headers) {
            if replaced.contains(&Site::Function(function)) {
                self.read_header(function, header).map_err(|error| error.within(subject(api, "function", function)))?;
            }
        }
        Ok(())
    }

    fn read_header(&mut self, function: ValueRef, header: &str) -> Result<()> {
        let api = self.api;
        for word in header.split('"').step_by(2).flat_map(str::split_whitespace) {
            match word {
                "dso_local" => _ = self.survey.dso_local.insert(function),
                "prefix" | "prologue" | "partition" => bail!(Unsupported, "its `{word}` would be lost"),
                _ => {}
            }
        }
        let is_naked = |&attribute: &_| api.kind_of(attribute) == Some(api.attribute_kind("naked"));
        if api.GetFirstBasicBlock(function).is_some()
            && api.attributes(Site::Function(function), FUNCTION).iter().any(is_naked)
        {
            bail!(Unsupported, "it is `naked`, and lowering puts code at its start");
        }
        if api.GetPointerAddressSpace(api.TypeOf(function)) != 0 {
            bail!(Unsupported, "LLVM-C cannot keep its address space");
        }
        if api.since_22.is_none() && api.metadata(function).windows(2).any(|pair| pair[0].0 == pair[1].0) {
            bail!(Unsupported, "LLVM-C cannot keep several attachments of one kind, such as `!type`, before LLVM 22");
        }
        Ok(())
    }
}
