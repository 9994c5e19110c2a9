//! What a frontend on LLVM-C does for itself: it makes modules, functions and blocks, and positions its builder.

use std::ffi::{CString, c_char, c_void};
use std::ptr::null_mut;

use abilayout::llvm::{
    Builder, BuilderRef, Constant, DebugBuilderRef, Emitter, NativeBuilder, NativeMetadata, NativeModule, Op, ValueRef,
};
use abilayout::{Context, IrSignature, TypeId};
use libloading::Library;

use super::{library, llvm};

type Raw = *mut c_void;
type Text = *const c_char;

/// Calls a function of LLVM-C that returns a pointer or nothing.
macro_rules! call {
    ($library:expr, $name:expr $(, $argument:expr => $ty:ty)*) => {
        unsafe { $library.get::<unsafe extern "C" fn($($ty),*) -> Raw>($name).unwrap()($($argument),*) }
    };
}

pub struct Frontend<'a> {
    pub context: &'a Context,
    library: Library,
    raw: Raw,
    // It is dropped before the module that it writes into.
    pub builder: NativeBuilder<'a>,
    pub module: NativeModule<'static>,
}

impl<'a> Frontend<'a> {
    /// Starts a module for the context's target, which has the IR `start` already.
    pub fn new(context: &'a Context, start: &str) -> Self {
        let version = context.target().llvm_version();
        let mut module = NativeModule::parse(llvm(version), start.as_bytes(), "frontend").unwrap();
        module.configure(context).unwrap();
        let library = unsafe { Library::new(library(version)) }.unwrap();
        let raw = call!(library, "LLVMCreateBuilderInContext", module.context_ref().as_raw() => Raw);
        let builder =
            unsafe { NativeBuilder::new(llvm(version), context, module.context_ref(), BuilderRef::from_raw(raw)) };
        Self { context, library, raw, builder: builder.unwrap(), module }
    }

    pub fn emitter(&mut self) -> Emitter<'_, NativeBuilder<'a>> {
        Emitter::new(self.context, &mut self.builder)
    }

    pub fn declare(&mut self, symbol: &str, signature: &IrSignature) -> ValueRef {
        self.builder.declare(self.module.module_ref(), symbol, signature).unwrap()
    }

    /// A function or a global that the module has.
    pub fn global_named(&self, symbol: &str) -> ValueRef {
        let (module, name) = (self.module.module_ref().as_raw(), CString::new(symbol).unwrap());
        let find = |how: &str| call!(self.library, how, module => Raw, name.as_ptr() => *const c_char);
        unsafe { ValueRef::from_raw(find("LLVMGetNamedFunction")).or(ValueRef::from_raw(find("LLVMGetNamedGlobal"))) }
            .unwrap()
    }

    /// Gives a function its first block, moves there, and returns its parameters.
    pub fn enter(&mut self, function: ValueRef) -> Vec<ValueRef> {
        let (library, context, function) = (&self.library, self.module.context_ref().as_raw(), function.as_raw());
        let name = c"".as_ptr();
        let block =
            call!(library, "LLVMAppendBasicBlockInContext", context => Raw, function => Raw, name => *const c_char);
        call!(library, "LLVMPositionBuilderAtEnd", self.raw => Raw, block => Raw);
        let value = |raw| unsafe { ValueRef::from_raw(raw) };
        let first = value(call!(library, "LLVMGetFirstParam", function => Raw));
        std::iter::successors(first, |it| value(call!(library, "LLVMGetNextParam", it.as_raw() => Raw))).collect()
    }

    /// Defines a function of `count` pointers that returns nothing.
    pub fn define_over_pointers(&mut self, symbol: &str, count: usize, body: impl FnOnce(&mut Self, &[ValueRef])) {
        let function = self.declare(symbol, &super::over_pointers(count));
        let pointers = self.enter(function);
        body(self, &pointers);
        self.builder.append(Op::Return { value: None });
    }

    /// Defines the variables `v0`, `v1` and so on, which have one byte each, and these types in debug information.
    pub fn describe_variables(&mut self, types: &[TypeId]) {
        const C99: u32 = 11;
        const FULL: u32 = 1;
        let (module, context, nil) =
            (self.module.module_ref().as_raw(), self.module.context_ref().as_raw(), null_mut());
        let debug = call!(self.library, "LLVMCreateDIBuilder", module => Raw);
        let file = call!(self.library, "LLVMDIBuilderCreateFile", debug => Raw, c"a".as_ptr() => Text, 1 => usize, nil => Raw, 0 => usize);
        let unit = call!(
            self.library, "LLVMDIBuilderCreateCompileUnit", debug => Raw, C99 => u32, file => Raw, nil => Raw, 0 => usize,
            0 => u32, nil => Raw, 0 => usize, 0 => u32, nil => Raw, 0 => usize, FULL => u32, 0 => u32, 0 => u32, 0 => u32,
            nil => Raw, 0 => usize, nil => Raw, 0 => usize
        );
        let kind = call!(self.library, "LLVMGetMDKindIDInContext", context => Raw, c"dbg".as_ptr() => Text, 3 => u32)
            .addr() as u32;
        let mut metadata = NativeMetadata::default();
        for (number, &ty) in types.iter().enumerate() {
            let node = unsafe { metadata.debug_type(&self.builder, DebugBuilderRef::from_raw(debug).unwrap(), ty) };
            let (name, zero) = (format!("v{number}"), self.builder.constant(Constant::Bytes(vec![0])));
            self.define_global(&name, zero, 1);
            let variable = call!(
                self.library, "LLVMDIBuilderCreateGlobalVariableExpression", debug => Raw, unit => Raw,
                name.as_ptr().cast() => Text, name.len() => usize, nil => Raw, 0 => usize, file => Raw, 1 => u32,
                node.unwrap().unwrap().as_raw() => Raw, 0 => u32, nil => Raw, nil => Raw, 0 => u32
            );
            call!(self.library, "LLVMGlobalSetMetadata", self.global_named(&name).as_raw() => Raw, kind => u32, variable => Raw);
        }
        call!(self.library, "LLVMDIBuilderFinalize", debug => Raw);
        call!(self.library, "LLVMDisposeDIBuilder", debug => Raw);
    }

    /// Defines a global with this constant.
    pub fn define_global(&mut self, symbol: &str, constant: ValueRef, align: u32) {
        let (library, module, name) = (&self.library, self.module.module_ref().as_raw(), CString::new(symbol).unwrap());
        let ty = call!(library, "LLVMTypeOf", constant.as_raw() => Raw);
        let global = call!(library, "LLVMAddGlobal", module => Raw, ty => Raw, name.as_ptr() => *const c_char);
        call!(library, "LLVMSetInitializer", global => Raw, constant.as_raw() => Raw);
        call!(library, "LLVMSetAlignment", global => Raw, align => u32);
    }
}

impl Drop for Frontend<'_> {
    fn drop(&mut self) {
        call!(self.library, "LLVMDisposeBuilder", self.raw => Raw);
    }
}
