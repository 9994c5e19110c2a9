//! The builder that writes through an `LLVMBuilderRef`.

use libc::c_char;

use super::types::TypeMaker;
use super::{
    Api, AttributeRef, BlockRef, BuilderRef, ContextRef, LOWERED, Llvm, ModuleRef, RESULT, Scratch, Site, TypeKind,
    TypeRef, ValueRef, missing_flags, parameter_index,
};
use crate::context::Context;
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::llvm::{Builder, Cast, Constant, Op, Operator, Predicate};
use crate::lower::{IrAttribute, IrSignature};
use crate::target::FloatFormat;
use crate::units::{Align, ByteOrder};

const UNNAMED: *const c_char = c"".as_ptr();

/// A [`Builder`] on the caller's own LLVM objects. Instructions get the LLVM builder's current debug location.
pub struct NativeBuilder<'a> {
    pub(in crate::llvm) api: &'a Api,
    pub(in crate::llvm) context: &'a Context,
    pub(in crate::llvm) llvm_context: ContextRef,
    pub(in crate::llvm) raw: BuilderRef,
    /// Places the `alloca`s, so that the caller's builder stays where it is.
    entry: Scratch<'a>,
    types: TypeMaker<'a>,
    /// The last function that was written into, and so configured.
    configured: Option<ValueRef>,
}

impl<'a> NativeBuilder<'a> {
    /// A builder that writes at the insertion point of `builder`. Without one it makes only types, constants and
    /// declarations. `context` must be for the version of `llvm`.
    ///
    /// # Safety
    ///
    /// The handles, and every value and block given later, belong to `llvm` and to one `LLVMContextRef`, which no other
    /// thread uses meanwhile. Operands have the types that LLVM asks for. When an instruction is appended, `builder` is
    /// in a function of a module, and when a block is added, it is at the end of its own.
    pub unsafe fn new(
        llvm: &'a Llvm,
        context: &'a Context,
        llvm_context: ContextRef,
        builder: Option<BuilderRef>,
    ) -> Result<Self> {
        llvm.check_version(context)?;
        let api = &llvm.api;
        let (entry, types) = (Scratch::new(api, llvm_context), TypeMaker::new(api, context, llvm_context));
        Ok(Self { api, context, llvm_context, raw: builder.unwrap_or(entry.raw), entry, types, configured: None })
    }

    /// Makes a type. A record's named struct is defined on first use. If the `LLVMContextRef` has another body under that
    /// name, the result is a literal struct.
    pub fn ty(&mut self, ty: &IrType) -> TypeRef {
        self.types.get(ty)
    }

    /// Adds a function with a signature's type, convention and attributes, to call or to give a body. If the module has
    /// one of that name and type already, that one is given them.
    ///
    /// The function also gets what the target needs and what the context's declarations say of its symbol, such as
    /// `returns_twice`. The module gets the triple, the data layout and the flags that it lacks.
    pub fn declare(&mut self, module: ModuleRef, symbol: &str, signature: &IrSignature) -> Result<ValueRef> {
        let (api, name, ty) = (self.api, Api::c_name(symbol), self.function_type(signature));
        if api.GetModuleContext(module) != self.llvm_context {
            bail!(Invalid, "the module belongs to another LLVMContextRef");
        }
        let flags = missing_flags(api, self.context.target(), module)?;
        let existing = api.GetNamedFunction(module, name.as_ptr());
        // A function is put in the address space that the data layout names.
        if existing.is_none() && self.context.types().facts().spaces.program != 0 {
            self.configure_module(module, &[]);
        }
        let function = existing.unwrap_or_else(|| api.AddFunction(module, name.as_ptr(), ty));
        if api.GlobalGetValueType(function) != ty {
            let other = api.spelling(api.GlobalGetValueType(function));
            bail!(Invalid, "the module has `{symbol}` as `{other}` already, and not as `{}`", api.spelling(ty));
        }
        if api.name(function) != symbol.as_bytes() && existing.is_none() {
            api.DeleteFunction(function);
            bail!(Invalid, "the module cannot have a function named `{symbol}`: something else has the name");
        }
        self.apply(Site::Function(function), signature);
        self.configure_module(module, &flags);
        self.configure_function(function);
        Ok(function)
    }

    /// The LLVM function type of a signature.
    pub fn function_type(&mut self, signature: &IrSignature) -> TypeRef {
        self.types.function(signature)
    }

    /// Gives a `call` or an `invoke` that the caller built a signature's convention and attributes.
    pub fn annotate_call(&mut self, call: ValueRef, signature: &IrSignature) -> Result<()> {
        let is_call = [super::opcode::CALL, super::opcode::INVOKE].contains(&self.api.GetInstructionOpcode(call));
        if !is_call
            || self.api.GetCalledFunctionType(call) != self.function_type(signature)
            || self.api.GetNumArgOperands(call) as usize != signature.parameters.len()
        {
            bail!(Invalid, "the value is not a call or an invoke with the plan's function type and arguments");
        }
        self.apply(Site::Call(call), signature);
        Ok(())
    }

    /// Adds an attribute to a call, at an index from [`Called::attribute_index`](crate::llvm::Called::attribute_index).
    pub fn add_call_attribute(&mut self, call: ValueRef, index: u32, attribute: AttributeRef) {
        self.api.AddCallSiteAttribute(call, index, attribute);
    }

    /// Writes a signature's convention and attributes, and the mark that keeps the rewrite pass away.
    pub(in crate::llvm) fn apply(&mut self, site: Site, signature: &IrSignature) {
        let (api, triple) = (self.api, self.context.target().triple());
        api.set_convention(site, signature.convention as u32);
        let count = if let Site::Call(_) = site { signature.parameters.len() } else { signature.fixed_parameters };
        let parameters = signature.parameters[..count].iter().enumerate().map(|(at, it)| (parameter_index(at), it));
        for (index, parameter) in parameters.chain([(RESULT, &signature.result)]) {
            parameter.attributes.iter().for_each(|attribute| api.add_attribute(site, index, self.attribute(attribute)));
        }
        self.add_string_attribute(site, LOWERED, triple);
        if signature.is_marked_no_prototype {
            self.add_string_attribute(site, "no-prototype", "");
        }
        if let Site::Call(call) = site {
            self.configure_call(call);
        }
    }

    pub(in crate::llvm) fn attribute(&mut self, attribute: &IrAttribute) -> AttributeRef {
        let (api, context) = (self.api, self.llvm_context);
        match attribute {
            // From LLVM 23 on it counts bytes, and this number is all of them.
            IrAttribute::Flag(name @ "dead_on_return") if api.version >= 23 => {
                api.CreateEnumAttribute(context, api.attribute_kind(name), u64::MAX)
            }
            IrAttribute::Flag(name) => api.CreateEnumAttribute(context, api.attribute_kind(name), 0),
            IrAttribute::Aligned(name, to) => api.CreateEnumAttribute(context, api.attribute_kind(name), to.bytes().0),
            IrAttribute::Typed(name, ty) => api.CreateTypeAttribute(context, api.attribute_kind(name), self.ty(ty)),
        }
    }

    /// The function that the builder is in.
    pub(in crate::llvm) fn function(&self) -> Option<ValueRef> {
        self.api.GetBasicBlockParent(self.api.GetInsertBlock(self.raw)?)
    }

    pub(in crate::llvm) fn int(&self, bits: u32, value: u128) -> ValueRef {
        let words = [value as u64, (value >> 64) as u64];
        self.api.ConstIntOfArbitraryPrecision(self.api.IntTypeInContext(self.llvm_context, bits), 2, words.as_ptr())
    }

    pub(in crate::llvm) fn load(&self, ty: TypeRef, pointer: ValueRef, align: Align) -> ValueRef {
        self.aligned(self.api.BuildLoad2(self.raw, ty, pointer, UNNAMED), align)
    }

    pub(in crate::llvm) fn extract(&self, aggregate: ValueRef, indices: &[u32]) -> ValueRef {
        indices.iter().fold(aggregate, |outer, &index| self.api.BuildExtractValue(self.raw, outer, index, UNNAMED))
    }

    /// LLVM-C takes one index at a time, so the aggregates on the way are taken out and put back.
    fn insert(&self, aggregate: ValueRef, element: ValueRef, indices: &[u32]) -> ValueRef {
        let mut levels = vec![aggregate];
        for (level, &index) in indices[..indices.len() - 1].iter().enumerate() {
            levels.push(self.extract(levels[level], &[index]));
        }
        let levels = levels.into_iter().zip(indices).rev();
        levels.fold(element, |inner, (outer, &index)| self.api.BuildInsertValue(self.raw, outer, inner, index, UNNAMED))
    }

    fn aligned(&self, instruction: ValueRef, align: Align) -> ValueRef {
        self.api.SetAlignment(instruction, Api::align_bytes(align));
        instruction
    }

    fn access(&self, instruction: ValueRef, is_volatile: bool) -> ValueRef {
        self.api.SetVolatile(instruction, is_volatile.into());
        instruction
    }

    fn atomic(&self, access: ValueRef) -> ValueRef {
        const SEQUENTIALLY_CONSISTENT: u32 = 7;
        self.api.SetOrdering(access, SEQUENTIALLY_CONSISTENT);
        access
    }

    fn float(&mut self, format: FloatFormat, bits: u128) -> ValueRef {
        let (width, bits) = match format {
            FloatFormat::Half | FloatFormat::BFloat => (16, bits),
            FloatFormat::Single => (32, bits),
            FloatFormat::Double => (64, bits),
            FloatFormat::X87 => (80, bits),
            FloatFormat::M68881 => (96, bits),
            // LLVM does not fold this cast, so it goes by memory, where the greater half is always first.
            FloatFormat::DoubleDouble if self.context.target().byte_order() == ByteOrder::Big => {
                (128, bits.rotate_left(64))
            }
            FloatFormat::Quad | FloatFormat::DoubleDouble => (128, bits),
        };
        self.api.ConstBitCast(self.int(width, bits), self.ty(&IrType::Float(format)))
    }

    fn byte_swap(&self, value: ValueRef) -> ValueRef {
        let (api, name, ty) = (self.api, "llvm.bswap", self.api.TypeOf(value));
        let module = api.GetGlobalParent(self.function().expect("the builder is in a function"));
        let intrinsic = api.GetIntrinsicDeclaration(module, api.LookupIntrinsicID(name.as_ptr(), name.len()), &ty, 1);
        api.BuildCall2(self.raw, api.GlobalGetValueType(intrinsic), intrinsic, &value, 1, UNNAMED)
    }
}

impl Builder for NativeBuilder<'_> {
    type Value = ValueRef;
    type Block = BlockRef;

    fn constant(&mut self, constant: Constant<ValueRef>) -> ValueRef {
        let api = self.api;
        match constant {
            Constant::Int(bits, value) => self.int(bits, value),
            Constant::Float(format, bits) => self.float(format, bits),
            Constant::Zero(ty) => api.ConstNull(self.ty(&ty)),
            Constant::Poison(ty) => api.GetPoison(self.ty(&ty)),
            Constant::Bytes(bytes) => {
                let length = u32::try_from(bytes.len()).expect("a constant is smaller than 4 GiB");
                api.ConstStringInContext(self.llvm_context, bytes.as_ptr(), length, 1)
            }
            Constant::Aggregate(ty, parts) => {
                let (ty, count) = (self.ty(&ty), parts.len() as u32);
                match api.kind(ty) {
                    TypeKind::Array => api.ConstArray(api.GetElementType(ty), parts.as_ptr(), count),
                    TypeKind::Vector => api.ConstVector(parts.as_ptr(), count),
                    _ => api.ConstNamedStruct(ty, parts.as_ptr(), count),
                }
            }
            Constant::Offset(base, offset) => {
                api.ConstGEP2(self.ty(&IrType::Int(8)), base, &self.int(64, (offset as u64).into()), 1)
            }
            Constant::Cast(Cast::PtrToInt, value, to) => api.ConstPtrToInt(value, self.ty(&to)),
            Constant::Cast(Cast::IntToPtr, value, to) => api.ConstIntToPtr(value, self.ty(&to)),
            Constant::Cast(Cast::AddrSpaceCast, value, to) => api.ConstAddrSpaceCast(value, self.ty(&to)),
            Constant::Cast(_, value, to) => api.ConstBitCast(value, self.ty(&to)),
        }
    }

    fn is_symbol(&self, value: Self::Value) -> bool {
        self.api.IsAFunction(value).is_some()
    }

    fn append(&mut self, op: Op<ValueRef, BlockRef>) -> ValueRef {
        let (api, raw) = (self.api, self.raw);
        if let Some(function) = self.function().filter(|&function| self.configured != Some(function)) {
            self.configure_function(function);
            self.configured = Some(function);
        }
        match op {
            Op::Alloca { ty, align } | Op::AllocaIn { ty, align, .. } => {
                let ty = self.ty(&ty);
                self.entry.start_of(self.function().expect("the builder is in a function"));
                self.aligned(api.BuildAlloca(self.entry.raw, ty, UNNAMED), align)
            }
            Op::Load { ty, pointer, align, is_volatile } => {
                let ty = self.ty(&ty);
                self.access(self.load(ty, pointer, align), is_volatile)
            }
            Op::Store { value, pointer, align, is_volatile } => {
                self.access(self.aligned(api.BuildStore(raw, value, pointer), align), is_volatile)
            }
            Op::AtomicLoad { ty, pointer, align, is_volatile } => {
                let load = self.append(Op::Load { ty, pointer, align, is_volatile });
                self.atomic(load)
            }
            Op::AtomicStore { value, pointer, align, is_volatile } => {
                let store = self.append(Op::Store { value, pointer, align, is_volatile });
                self.atomic(store)
            }
            Op::Offset { pointer, offset } => {
                api.BuildInBoundsGEP2(raw, self.ty(&IrType::Int(8)), pointer, &offset, 1, UNNAMED)
            }
            Op::Binary { operator, left, right } => api.BuildBinOp(raw, operator_code(operator), left, right, UNNAMED),
            Op::Cast { cast, value, to } => api.BuildCast(raw, cast_code(cast), value, self.ty(&to), UNNAMED),
            Op::Compare { predicate, left, right } => {
                api.BuildICmp(raw, predicate_code(predicate), left, right, UNNAMED)
            }
            Op::Select { condition, if_true, if_false } => api.BuildSelect(raw, condition, if_true, if_false, UNNAMED),
            Op::Extract { aggregate, indices, .. } => self.extract(aggregate, &indices),
            Op::Insert { aggregate, element, indices } => self.insert(aggregate, element, &indices),
            Op::ByteSwap { value } => self.byte_swap(value),
            Op::Memcpy { to, to_align, from, from_align, size, is_volatile } => {
                let (to_align, from_align) = (Api::align_bytes(to_align), Api::align_bytes(from_align));
                let call = api.BuildMemCpy(raw, to, to_align, from, from_align, self.int(64, size.0.into()));
                api.SetOperand(call, 3, self.int(1, is_volatile.into()));
                call
            }
            Op::Call { callee, signature, arguments } => {
                let ty = self.function_type(&signature);
                let call = api.BuildCall2(raw, ty, callee, arguments.as_ptr(), arguments.len() as u32, UNNAMED);
                self.apply(Site::Call(call), &signature);
                call
            }
            Op::Invoke { callee, signature, arguments, normal, unwind } => {
                let (ty, count) = (self.function_type(&signature), arguments.len() as u32);
                let invoke = api.BuildInvoke2(raw, ty, callee, arguments.as_ptr(), count, normal, unwind, UNNAMED);
                self.apply(Site::Call(invoke), &signature);
                invoke
            }
            Op::Freeze { value } => api.BuildFreeze(raw, value, UNNAMED),
            Op::Phi { incoming } => {
                let phi = api.BuildPhi(raw, api.TypeOf(incoming[0].0), UNNAMED);
                incoming.iter().for_each(|(value, block)| api.AddIncoming(phi, value, block, 1));
                phi
            }
            Op::Jump { to } => api.BuildBr(raw, to),
            Op::Branch { condition, if_true, if_false } => api.BuildCondBr(raw, condition, if_true, if_false),
            Op::Return { value: Some(value) } => api.BuildRet(raw, value),
            Op::Return { value: None } => api.BuildRetVoid(raw),
        }
    }

    fn add_block(&mut self, hint: &'static str) -> BlockRef {
        let function = self.function().expect("the builder is in a function");
        self.api.AppendBasicBlockInContext(self.llvm_context, function, Api::c_name(hint).as_ptr())
    }

    fn enter_block(&mut self, block: BlockRef) {
        if let Some(previous) = self.api.GetInsertBlock(self.raw).filter(|&previous| previous != block) {
            self.api.MoveBasicBlockAfter(block, previous);
        }
        self.api.PositionBuilderAtEnd(self.raw, block);
    }
}

impl std::fmt::Debug for NativeBuilder<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("NativeBuilder").field("builder", &self.raw).finish_non_exhaustive()
    }
}

/// The `LLVMOpcode`.
fn operator_code(operator: Operator) -> u32 {
    match operator {
        Operator::Add => 8,
        Operator::Sub => 10,
        Operator::Mul => 12,
        Operator::Shl => 20,
        Operator::LShr => 21,
        Operator::AShr => 22,
        Operator::And => 23,
        Operator::Or => 24,
        Operator::Xor => 25,
    }
}

/// The `LLVMOpcode`.
pub(in crate::llvm) fn cast_code(cast: Cast) -> u32 {
    match cast {
        Cast::Trunc => 30,
        Cast::ZExt => 31,
        Cast::SExt => 32,
        Cast::FpTrunc => 37,
        Cast::FpExt => 38,
        Cast::PtrToInt => 39,
        Cast::IntToPtr => 40,
        Cast::BitCast => 41,
        Cast::AddrSpaceCast => 60,
    }
}

/// The `LLVMIntPredicate`.
fn predicate_code(predicate: Predicate) -> u32 {
    match predicate {
        Predicate::Eq => 32,
        Predicate::Ne => 33,
        Predicate::Ule => 37,
        Predicate::Sle => 41,
    }
}
