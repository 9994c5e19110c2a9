//! The emitters straight on LLVM-C's values, with no fragment between.

use libc::{c_char, c_void};

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::fragment::Handed;
use super::native::{abl_llvm, module, native};
use super::types::abl_type;
use crate::error::Result;
use crate::llvm::{
    Address, Builder, DebugBuilderRef, Emitter, MetadataRef, NativeBuilder, NativeMetadata, Op, ValueRef,
};
use crate::{Context, IrType, TypeId};

pub struct LLVMOpaqueValue;
pub struct LLVMOpaqueType;
pub struct LLVMOpaqueMetadata;

/// An `LLVMValueRef`. It is the same C type, so it needs no cast.
pub type abl_value_ref = *mut LLVMOpaqueValue;
/// An `LLVMTypeRef`.
pub type abl_type_ref = *mut LLVMOpaqueType;
/// An `LLVMMetadataRef`.
pub type abl_metadata_ref = *mut LLVMOpaqueMetadata;

/// Runs the emitters at the insertion point of an `LLVMBuilderRef`, with its debug location, and puts their temporaries
/// in the entry block. A build without the Cargo feature `llvm` lacks it.
///
/// A C value is an SSA value of its type's LLVM type, except that `_Bool` is `i1` and `_BitInt(N)` is `iN`. A value of
/// another type is an error, and a function that fails has built nothing.
pub struct abl_builder {
    llvm: *const abl_llvm,
    context: *const abl_context,
    llvm_context: *mut c_void,
    llvm_builder: *mut c_void,
    handed: Handed<ValueRef>,
    metadata: NativeMetadata,
}

/// One call of a builder's function.
pub(super) struct Job<'a> {
    pub context: &'a Context,
    pub native: NativeBuilder<'a>,
    pub handed: Handed<ValueRef>,
    /// The builder's own, in a job that may change the builder.
    pub metadata: NativeMetadata,
}

pub(super) fn raw(value: ValueRef) -> abl_value_ref {
    value.as_raw().cast()
}

impl<'a> Job<'a> {
    pub fn emitter(&mut self) -> Emitter<'_, NativeBuilder<'a>> {
        Emitter::new(self.context, &mut self.native)
    }

    /// Checks a value of the caller's. `ty` is `None` where any will do.
    pub unsafe fn value(&mut self, given: abl_value_ref, ty: Option<&IrType>, what: &str) -> Result<ValueRef> {
        let value = ValueRef::from_raw(given.cast()).ok_or_else(|| null(what))?;
        self.native.check_value(value, ty, format_args!("{what}")).map(|()| value)
    }

    /// The address of an object of a type. An alignment of 0 is the type's.
    pub unsafe fn address(
        &mut self,
        given: abl_value_ref,
        ty: TypeId,
        align: u64,
        what: &str,
    ) -> Result<Address<ValueRef>> {
        let align = optional_align(align)?.map_or_else(|| self.context.access_align(ty), Ok)?;
        Ok(Address::new(self.value(given, Some(&IrType::POINTER), what)?, align))
    }
}

impl abl_builder {
    pub(super) unsafe fn job<'a>(&self) -> Result<Job<'a>> {
        let native = native(self.llvm, self.context, self.llvm_context, self.llvm_builder)?;
        Ok(Job {
            context: reading(self.context)?,
            native,
            handed: Handed::Accesses(Vec::new()),
            metadata: NativeMetadata::default(),
        })
    }

    pub(super) fn handed(&self) -> &Handed<ValueRef> {
        &self.handed
    }
}

/// Runs a job that builds instructions, and keeps what it hands back.
pub(super) unsafe fn building<T>(builder: *mut abl_builder, body: impl FnOnce(&mut Job<'_>) -> Result<T>) -> Result<T> {
    let builder = handle_mut(builder)?;
    let mut job = builder.job()?;
    job.native.check_position(false)?;
    job.metadata = std::mem::take(&mut builder.metadata);
    let outcome = body(&mut job);
    builder.metadata = job.metadata;
    outcome.inspect(|_| builder.handed = job.handed)
}

/// Makes a builder. It keeps all four pointers, so their objects must outlive its use. The context may gain types
/// meanwhile. If `llvm_builder` is NULL, it makes only types and declarations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_new(
    llvm: *const abl_llvm,
    context: *const abl_context,
    llvm_context: *mut c_void,
    llvm_builder: *mut c_void,
    builder: *mut *mut abl_builder,
    error: *mut *mut abl_error,
) -> abl_status {
    create(builder, error, || {
        let (handed, metadata) = (Handed::Accesses(Vec::new()), NativeMetadata::default());
        let made = abl_builder { llvm, context, llvm_context, llvm_builder, handed, metadata };
        made.job().map(|_| made)
    })
}

/// Frees a builder. What it built stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_free(builder: *mut abl_builder) {
    free(builder);
}

/// The LLVM type of a C type's SSA values. For all but `_Bool`, `_BitInt` and `_Atomic`, it is also what
/// `abl_llvm_get_type` gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_get_type(
    builder: *const abl_builder,
    type_id: abl_type,
    llvm_type: *mut abl_type_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(llvm_type, error, || {
        let mut job = handle(builder)?.job()?;
        Ok(job.native.ty(&job.context.llvm_value_type(TypeId(type_id))?).as_raw().cast())
    })
}

fn raw_metadata(node: Option<MetadataRef>) -> abl_metadata_ref {
    node.map_or(std::ptr::null_mut(), |node| node.as_raw().cast())
}

/// Makes the `DIType` of any type, with those of all that it mentions, through an `LLVMDIBuilderRef` that has a compile
/// unit and is finalized later. `void` gives NULL, and a function type a `DISubroutineType`. No node is made twice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_get_debug_type(
    builder: *mut abl_builder,
    llvm_debug_builder: *mut c_void,
    type_id: abl_type,
    debug_type: *mut abl_metadata_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(debug_type, error, || {
        let builder = handle_mut(builder)?;
        let debug = DebugBuilderRef::from_raw(llvm_debug_builder).ok_or_else(|| null("the LLVMDIBuilderRef"))?;
        builder.metadata.debug_type(&builder.job()?.native, debug, TypeId(type_id)).map(raw_metadata)
    })
}

/// The `!tbaa` that `ABL_ACCESS_TBAA` gives an access of the field at `path`, for a load or a store of the caller's own.
/// The empty path is the whole object. It is NULL for an access that may alias anything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_get_tbaa_tag(
    builder: *mut abl_builder,
    root_type: abl_type,
    path: *const c_char,
    tbaa_tag: *mut abl_metadata_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(tbaa_tag, error, || {
        let (builder, root) = (handle_mut(builder)?, TypeId(root_type));
        let job = builder.job()?;
        builder
            .metadata
            .tbaa_tag(&job.native, root, &job.context.locate(root, string(path, "the path")?)?)
            .map(raw_metadata)
    })
}

/// As `abl_llvm_declare_function`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_declare(
    builder: *const abl_builder,
    llvm_module: *mut c_void,
    symbol: *const c_char,
    function_type: abl_type,
    llvm_function: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(llvm_function, error, || {
        let mut job = handle(builder)?.job()?;
        let signature = job.context.declared_signature(job.context.signature(TypeId(function_type))?)?;
        job.native.declare(module(llvm_module)?, string(symbol, "the symbol")?, &signature).map(raw)
    })
}

/// Makes an `alloca` for an object of a type in the entry block, with the type's alignment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_allocate(
    builder: *mut abl_builder,
    type_id: abl_type,
    address: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(address, error, || {
        building(builder, |job| {
            let (ty, layout) = (job.context.llvm_type(TypeId(type_id))?, job.context.layout(TypeId(type_id))?);
            Ok(raw(job.native.append(Op::Alloca { ty, align: layout.align })))
        })
    })
}

/// An instruction that the builder's last job built, or NULL past the last. They are its `call` or `invoke`, or each
/// load, store and `memcpy` that touches the object at `base`, in order. A store to a bit-field has a load before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_get_instruction(builder: *const abl_builder, index: u32) -> abl_value_ref {
    let found = builder.as_ref().and_then(|builder| builder.handed.instructions().get(index as usize));
    found.map_or(std::ptr::null_mut(), |&instruction| raw(instruction))
}
