//! A module that is read from text or bitcode, in an `LLVMContextRef` of its own.

use std::ffi::CStr;

use super::api::Files;
use super::{Api, ContextRef, Llvm, ModuleRef};
use crate::context::Context;
use crate::error::{Result, error};

/// A module in memory, for tools that work on files. It prints as text.
pub struct NativeModule<'a> {
    llvm: &'a Llvm,
    files: &'a Files,
    llvm_context: ContextRef,
    module: ModuleRef,
}

/// Reads a module into a new context, which the caller disposes of.
pub(super) fn parse(api: &Api, files: &Files, source: &[u8], name: &str) -> Result<(ContextRef, ModuleRef)> {
    let buffer = files.CreateMemoryBufferWithMemoryRangeCopy(source.as_ptr(), source.len(), Api::c_name(name).as_ptr());
    let (llvm_context, mut module, mut message) = (files.ContextCreate(), None, std::ptr::null());
    // The parser takes the buffer.
    files.ParseIRInContext(llvm_context, buffer, &mut module, &mut message);
    module.map(|module| (llvm_context, module)).ok_or_else(|| {
        files.ContextDispose(llvm_context);
        error!(Syntax, "{}", api.message(message).replacen(" error: ", " ", 1).trim_end())
    })
}

pub(super) fn bitcode(files: &Files, module: ModuleRef) -> Vec<u8> {
    let buffer = files.WriteBitcodeToMemoryBuffer(module);
    let bytes = Api::copied_bytes(files.GetBufferStart(buffer), files.GetBufferSize(buffer));
    files.DisposeMemoryBuffer(buffer);
    bytes
}

impl<'a> NativeModule<'a> {
    /// Reads textual IR or bitcode. `name` stands for it in errors.
    pub fn parse(llvm: &'a Llvm, source: &[u8], name: &str) -> Result<Self> {
        let files = llvm.api.files.as_ref().map_err(Clone::clone)?;
        let (llvm_context, module) = parse(&llvm.api, files, source, name)?;
        Ok(Self { llvm, files, llvm_context, module })
    }

    /// The module, which lives as long as `self`.
    pub fn module_ref(&self) -> ModuleRef {
        self.module
    }

    /// Its `LLVMContextRef`, which lives as long as `self`.
    pub fn context_ref(&self) -> ContextRef {
        self.llvm_context
    }

    /// Its triple, if it has one.
    pub fn triple(&self) -> Option<String> {
        Some(Api::copied(self.llvm.api.GetTarget(self.module))).filter(|triple| !triple.is_empty())
    }

    /// Its data layout, if it has one.
    pub fn data_layout(&self) -> Option<String> {
        Some(Api::copied(self.llvm.api.GetDataLayoutStr(self.module))).filter(|layout| !layout.is_empty())
    }

    /// Runs [`Llvm::configure`] on it.
    pub fn configure(&mut self, context: &Context) -> Result<()> {
        unsafe { self.llvm.configure(context, self.module) }
    }

    /// Runs [`Llvm::rewrite`] on it.
    pub fn rewrite(&mut self, context: &mut Context) -> Result<()> {
        unsafe { self.llvm.rewrite(context, self.module) }
    }

    /// The module as bitcode.
    pub fn bitcode(&self) -> Vec<u8> {
        bitcode(self.files, self.module)
    }
}

impl std::fmt::Display for NativeModule<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = self.llvm.api.PrintModuleToString(self.module);
        let written = f.write_str(&unsafe { CStr::from_ptr(text) }.to_string_lossy());
        self.llvm.api.DisposeMessage(text);
        written
    }
}

impl std::fmt::Debug for NativeModule<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("NativeModule").field(&self.module).finish()
    }
}

impl Drop for NativeModule<'_> {
    fn drop(&mut self) {
        // The context takes its modules with it.
        self.files.ContextDispose(self.llvm_context);
    }
}
