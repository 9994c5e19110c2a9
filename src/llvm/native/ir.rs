//! LLVM-C's lists, strings and attributes in Rust's terms.

use std::ffi::{CStr, CString};
use std::iter::successors;

use libc::c_char;
use smallvec::SmallVec;

use super::{Api, AttributeRef, BuilderRef, ContextRef, MetadataRef, ModuleRef, TypeKind, TypeRef, ValueRef, opcode};
use crate::target::FloatFormat;
use crate::units::Align;

/// The string attribute on a function or a call that follows a target's ABI already. Its value is the triple.
pub(in crate::llvm) const LOWERED: &str = "abilayout-lowered";

/// The index of a result's attributes.
pub(in crate::llvm) const RESULT: u32 = 0;
/// The index of a function's own attributes.
pub(in crate::llvm) const FUNCTION: u32 = u32::MAX;

/// The index of the attributes of the parameter with this number, from 0.
pub(in crate::llvm) fn parameter_index(number: usize) -> u32 {
    number as u32 + 1
}

/// What has a signature and attributes. LLVM-C has one set of functions for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::llvm) enum Site {
    Function(ValueRef),
    /// A `call` or an `invoke`.
    Call(ValueRef),
}

/// A builder of our own, which is disposed of in the end.
pub(in crate::llvm) struct Scratch<'a> {
    api: &'a Api,
    pub raw: BuilderRef,
}

impl<'a> Scratch<'a> {
    pub fn new(api: &'a Api, context: ContextRef) -> Self {
        Self { api, raw: api.CreateBuilderInContext(context) }
    }

    /// Moves to the very start of a function that has a block, with no debug location.
    pub fn start_of(&self, function: ValueRef) {
        let api = self.api;
        let entry = api.GetFirstBasicBlock(function).expect("the function has a body");
        match (api.GetFirstInstruction(entry), &api.since_19) {
            (Some(first), Some(newer)) => newer.PositionBuilderBeforeInstrAndDbgRecords(self.raw, first),
            (Some(first), None) => api.PositionBuilderBefore(self.raw, first),
            (None, _) => api.PositionBuilderAtEnd(self.raw, entry),
        }
        api.SetCurrentDebugLocation2(self.raw, None);
    }
}

impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        self.api.DisposeBuilder(self.raw);
    }
}

impl Api {
    /// A name for LLVM-C, which cannot take a NUL in most.
    pub fn c_name(name: &str) -> CString {
        CString::new(name.replace('\0', "\\00")).expect("no NUL is left")
    }

    /// A copy of a string that LLVM keeps. NULL gives an empty one.
    pub fn copied(text: *const c_char) -> String {
        if text.is_null() { String::new() } else { unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned() }
    }

    /// A copy of bytes that LLVM keeps.
    pub fn copied_bytes(start: *const c_char, length: usize) -> Vec<u8> {
        if length == 0 { Vec::new() } else { unsafe { std::slice::from_raw_parts(start.cast(), length) }.to_vec() }
    }

    /// Takes a string that LLVM allocated.
    pub fn message(&self, text: *const c_char) -> String {
        let copy = Self::copied(text);
        self.DisposeMessage(text);
        copy
    }

    /// What LLVM's verifier has against a module.
    pub fn complaint(&self, module: ModuleRef) -> Option<String> {
        const RETURN_STATUS: u32 = 2;
        let mut message = std::ptr::null();
        let is_broken = self.VerifyModule(module, RETURN_STATUS, &mut message) != 0;
        Some(self.message(message)).filter(|_| is_broken)
    }

    /// An alignment for LLVM-C, which cannot say LLVM's largest.
    pub fn align_bytes(align: Align) -> u32 {
        align.bytes().0.min(1 << 31) as u32
    }

    pub fn kind(&self, ty: TypeRef) -> TypeKind {
        match self.GetTypeKind(ty) {
            0 => TypeKind::Void,
            1 => TypeKind::Float(FloatFormat::Half),
            2 => TypeKind::Float(FloatFormat::Single),
            3 => TypeKind::Float(FloatFormat::Double),
            4 => TypeKind::Float(FloatFormat::X87),
            5 => TypeKind::Float(FloatFormat::Quad),
            6 => TypeKind::Float(FloatFormat::DoubleDouble),
            8 => TypeKind::Integer,
            10 => TypeKind::Struct,
            11 => TypeKind::Array,
            12 => TypeKind::Pointer,
            13 => TypeKind::Vector,
            18 => TypeKind::Float(FloatFormat::BFloat),
            _ => TypeKind::Other,
        }
    }

    pub fn is_aggregate(&self, ty: TypeRef) -> bool {
        matches!(self.kind(ty), TypeKind::Struct | TypeKind::Array)
    }

    /// A struct's name. A literal one has none.
    pub fn struct_name(&self, ty: TypeRef) -> Option<String> {
        let is_struct = self.kind(ty) == TypeKind::Struct;
        is_struct.then(|| Self::copied(self.GetStructName(ty))).filter(|name| !name.is_empty())
    }

    /// A type as an operand has it.
    pub fn spelling(&self, ty: TypeRef) -> String {
        match self.struct_name(ty) {
            Some(name) => format!("%{}", crate::ir_type::IrName(&name)),
            None => self.message(self.PrintTypeToString(ty)),
        }
    }

    pub fn elements(&self, ty: TypeRef) -> impl Iterator<Item = TypeRef> {
        (0..self.CountStructElementTypes(ty)).map(move |index| self.StructGetTypeAtIndex(ty, index))
    }

    pub fn name(&self, value: ValueRef) -> Vec<u8> {
        let mut length = 0;
        Self::copied_bytes(self.GetValueName2(value, &mut length), length)
    }

    /// Names a value. LLVM passes over a constant.
    pub fn set_name(&self, value: ValueRef, name: &[u8]) {
        self.SetValueName2(value, name.as_ptr(), name.len());
    }

    pub fn functions(&self, module: ModuleRef) -> impl Iterator<Item = ValueRef> {
        successors(self.GetFirstFunction(module), |&function| self.GetNextFunction(function))
    }

    pub fn globals(&self, module: ModuleRef) -> impl Iterator<Item = ValueRef> {
        successors(self.GetFirstGlobal(module), |&global| self.GetNextGlobal(global))
    }

    pub fn parameters(&self, function: ValueRef) -> Vec<ValueRef> {
        successors(self.GetFirstParam(function), |&parameter| self.GetNextParam(parameter)).collect()
    }

    pub fn instructions(&self, function: ValueRef) -> impl Iterator<Item = ValueRef> {
        let blocks = successors(self.GetFirstBasicBlock(function), |&block| self.GetNextBasicBlock(block));
        blocks.flat_map(|block| successors(self.GetFirstInstruction(block), |&it| self.GetNextInstruction(it)))
    }

    /// Whatever uses a value, once for each use.
    pub fn users(&self, value: ValueRef) -> impl Iterator<Item = ValueRef> {
        successors(self.GetFirstUse(value), |&used| self.GetNextUse(used)).map(|used| self.GetUser(used))
    }

    /// The indices of an `extractvalue` or an `insertvalue`.
    pub fn indices(&self, instruction: ValueRef) -> Vec<u32> {
        unsafe { std::slice::from_raw_parts(self.GetIndices(instruction), self.GetNumIndices(instruction) as usize) }
            .to_vec()
    }

    pub fn is_invoke(&self, call: ValueRef) -> bool {
        self.GetInstructionOpcode(call) == opcode::INVOKE
    }

    pub fn function_type(&self, site: Site) -> TypeRef {
        match site {
            Site::Function(function) => self.GlobalGetValueType(function),
            Site::Call(call) => self.GetCalledFunctionType(call),
        }
    }

    /// A function's parameters, or a call's arguments.
    pub fn arguments(&self, site: Site) -> Vec<ValueRef> {
        match site {
            Site::Function(function) => self.parameters(function),
            Site::Call(call) => (0..self.GetNumArgOperands(call)).map(|index| self.GetOperand(call, index)).collect(),
        }
    }

    pub fn convention(&self, site: Site) -> u32 {
        match site {
            Site::Function(function) => self.GetFunctionCallConv(function),
            Site::Call(call) => self.GetInstructionCallConv(call),
        }
    }

    pub fn set_convention(&self, site: Site, convention: u32) {
        match site {
            Site::Function(function) => self.SetFunctionCallConv(function, convention),
            Site::Call(call) => self.SetInstructionCallConv(call, convention),
        }
    }

    /// The number of an attribute that LLVM knows by name, or 0.
    pub fn attribute_kind(&self, name: &str) -> u32 {
        self.GetEnumAttributeKindForName(name.as_ptr(), name.len())
    }

    /// The number of an attribute's kind. A string attribute has none.
    pub fn kind_of(&self, attribute: AttributeRef) -> Option<u32> {
        (self.IsStringAttribute(attribute) == 0).then(|| self.GetEnumAttributeKind(attribute))
    }

    pub fn attributes(&self, site: Site, index: u32) -> SmallVec<[AttributeRef; 4]> {
        let count = match site {
            Site::Function(function) => self.GetAttributeCountAtIndex(function, index),
            Site::Call(call) => self.GetCallSiteAttributeCount(call, index),
        } as usize;
        let mut attributes = SmallVec::with_capacity(count);
        match site {
            Site::Function(function) => self.GetAttributesAtIndex(function, index, attributes.as_mut_ptr()),
            Site::Call(call) => self.GetCallSiteAttributes(call, index, attributes.as_mut_ptr()),
        }
        unsafe { attributes.set_len(count) };
        attributes
    }

    pub fn add_attribute(&self, site: Site, index: u32, attribute: AttributeRef) {
        match site {
            Site::Function(function) => self.AddAttributeAtIndex(function, index, attribute),
            Site::Call(call) => self.AddCallSiteAttribute(call, index, attribute),
        }
    }

    pub fn remove_attribute(&self, site: Site, index: u32, kind: u32) {
        match site {
            Site::Function(function) => self.RemoveEnumAttributeAtIndex(function, index, kind),
            Site::Call(call) => self.RemoveCallSiteEnumAttribute(call, index, kind),
        }
    }

    /// The triple that a function or a call was lowered for, if it was. A call answers for itself alone.
    pub fn lowered_for(&self, site: Site) -> Option<Vec<u8>> {
        self.string_attribute(site, LOWERED)
    }

    /// The value of a function's or a call's own string attribute.
    pub fn string_attribute(&self, site: Site, key: &str) -> Option<Vec<u8>> {
        let (key, mut length) = (key.as_ptr(), key.len() as u32);
        let attribute = match site {
            Site::Function(function) => self.GetStringAttributeAtIndex(function, FUNCTION, key, length),
            Site::Call(call) => self.GetCallSiteStringAttribute(call, FUNCTION, key, length),
        }?;
        Some(Self::copied_bytes(self.GetStringAttributeValue(attribute, &mut length), length as usize))
    }

    pub fn metadata_kind(&self, context: ContextRef, name: &str) -> u32 {
        self.GetMDKindIDInContext(context, name.as_ptr(), name.len() as u32)
    }

    /// What is attached to a function, or apart from its debug location to an instruction, with each node's kind.
    pub fn metadata(&self, value: ValueRef) -> Vec<(u32, MetadataRef)> {
        let mut count = 0;
        let entries = match self.IsAFunction(value) {
            Some(function) => self.GlobalCopyAllMetadata(function, &mut count),
            None => self.InstructionGetAllMetadataOtherThanDebugLoc(value, &mut count),
        };
        let entry =
            |at| (self.ValueMetadataEntriesGetKind(entries, at), self.ValueMetadataEntriesGetMetadata(entries, at));
        let list = (0..count as u32).map(entry).collect();
        self.DisposeValueMetadataEntries(entries);
        list
    }
}
