//! Makes our types in an `LLVMContextRef`.

use hashbrown::HashMap;

use super::{Api, ContextRef, TypeRef};
use crate::context::Context;
use crate::ir_type::IrType;
use crate::lower::IrSignature;
use crate::target::FloatFormat;
use crate::types::TypeId;

/// The LLVM types of one context's types.
pub(super) struct TypeMaker<'a> {
    api: &'a Api,
    context: &'a Context,
    llvm_context: ContextRef,
    records: HashMap<TypeId, TypeRef>,
    named: HashMap<String, TypeRef>,
}

impl<'a> TypeMaker<'a> {
    pub fn new(api: &'a Api, context: &'a Context, llvm_context: ContextRef) -> Self {
        Self { api, context, llvm_context, records: HashMap::new(), named: HashMap::new() }
    }

    pub fn get(&mut self, ty: &IrType) -> TypeRef {
        // Records hold each other far more deeply than a stack can follow, so the inner ones are made first.
        let mut pending = Vec::new();
        self.find_missing(ty, &mut pending);
        while let Some((id, name)) = pending.pop() {
            if self.records.contains_key(&id) {
                continue;
            }
            let body = self.context.own_view(id).llvm_body();
            pending.push((id, name));
            let depth = pending.len();
            self.find_missing(&body, &mut pending);
            if let Some((_, name)) = (pending.len() == depth).then(|| pending.pop()).flatten() {
                let literal = self.make(&body);
                let made = self.name(&name, literal);
                self.records.insert(id, made);
            }
        }
        self.make(ty)
    }

    pub fn function(&mut self, signature: &IrSignature) -> TypeRef {
        let fixed = &signature.parameters[..signature.fixed_parameters];
        let parameters: Vec<_> = fixed.iter().map(|parameter| self.get(&parameter.ty)).collect();
        let result = self.get(&signature.result.ty);
        self.api.FunctionType(result, parameters.as_ptr(), parameters.len() as u32, signature.is_variadic.into())
    }

    fn find_missing(&self, ty: &IrType, missing: &mut Vec<(TypeId, String)>) {
        match ty {
            IrType::Array(_, part) | IrType::Named { body: part, .. } => self.find_missing(part, missing),
            IrType::Struct { elements, .. } => elements.iter().for_each(|part| self.find_missing(part, missing)),
            IrType::Record { ty, name } if !self.records.contains_key(ty) => missing.push((*ty, name.clone())),
            _ => {}
        }
    }

    /// A type whose records have been made. Without them it is no deeper than [`crate::limits::NESTING`] allows.
    fn make(&mut self, ty: &IrType) -> TypeRef {
        let (api, context) = (self.api, self.llvm_context);
        match ty {
            IrType::Void => api.VoidTypeInContext(context),
            IrType::Int(bits) => api.IntTypeInContext(context, *bits),
            IrType::Float(FloatFormat::Half) => api.HalfTypeInContext(context),
            IrType::Float(FloatFormat::BFloat) => api.BFloatTypeInContext(context),
            IrType::Float(FloatFormat::Single) => api.FloatTypeInContext(context),
            IrType::Float(FloatFormat::Double) => api.DoubleTypeInContext(context),
            IrType::Float(FloatFormat::X87) => api.X86FP80TypeInContext(context),
            IrType::Float(FloatFormat::M68881) => api.IntTypeInContext(context, 96),
            IrType::Float(FloatFormat::Quad) => api.FP128TypeInContext(context),
            IrType::Float(FloatFormat::DoubleDouble) => api.PPCFP128TypeInContext(context),
            IrType::Pointer(space) => api.PointerTypeInContext(context, *space),
            IrType::Vector(count, element) => api.VectorType(self.make(element), *count),
            IrType::Array(count, element) => {
                let element = self.make(element);
                self.array(element, *count)
            }
            IrType::Struct { is_packed, elements } => {
                let elements: Vec<_> = elements.iter().map(|element| self.make(element)).collect();
                api.StructTypeInContext(context, elements.as_ptr(), elements.len() as u32, (*is_packed).into())
            }
            IrType::Record { ty, .. } => self.records[ty],
            IrType::Named { name, .. } if let Some(&made) = self.named.get(name) => made,
            IrType::Named { name, body } => {
                let literal = self.make(body);
                let made = self.name(name, literal);
                *self.named.entry(name.clone()).or_insert(made)
            }
        }
    }

    fn array(&self, element: TypeRef, count: u64) -> TypeRef {
        const RUN: u64 = 1 << 31;
        match (u32::try_from(count), &self.api.since_17) {
            (Ok(count), _) => self.api.ArrayType(element, count),
            (_, Some(newer)) => newer.ArrayType2(element, count),
            // LLVM-C 16 counts in 32 bits. This has the same size and alignment.
            (_, None) => {
                let parts = [self.array(self.array(element, RUN), count / RUN), self.array(element, count % RUN)];
                self.api.StructTypeInContext(self.llvm_context, parts.as_ptr(), 2, 0)
            }
        }
    }

    /// The struct that has this name and a literal struct's body. If the name is another's, the literal one must do.
    fn name(&self, name: &str, literal: TypeRef) -> TypeRef {
        let (api, name) = (self.api, Api::c_name(name));
        let (elements, is_packed) = (api.elements(literal).collect::<Vec<_>>(), api.IsPackedStruct(literal));
        let found = api.GetTypeByName2(self.llvm_context, name.as_ptr());
        let named = found.unwrap_or_else(|| api.StructCreateNamed(self.llvm_context, name.as_ptr()));
        if api.IsOpaqueStruct(named) != 0 {
            api.StructSetBody(named, elements.as_ptr(), elements.len() as u32, is_packed);
        }
        if api.IsPackedStruct(named) == is_packed && api.elements(named).eq(elements) { named } else { literal }
    }
}
