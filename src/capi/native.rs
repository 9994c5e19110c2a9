//! Building in the caller's own LLVM, and the rewrite pass.

use std::path::Path;

use libc::{c_char, c_void};

use super::boundary::*;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::fragment::{abl_fragment, abl_operand};
use super::types::abl_type;
use crate::TypeId;
use crate::error::Result;
use crate::llvm::{BuilderRef, ContextRef, Llvm, ModuleRef, NativeBuilder, ValueRef};

/// The functions of one LLVM, from 16 on. This library links none. The functions that make or take this handle take
/// LLVM-C's handles as `void *`, and need a context whose `llvm_version` is this LLVM's. A build without the Cargo
/// feature `llvm` lacks them; those of `abl_llvm_type` are in every build.
pub struct abl_llvm(pub(super) Llvm);

/// Gives the address of the LLVM-C function of a name, such as "LLVMBuildLoad2", or NULL.
pub type abl_symbol_lookup = Option<unsafe extern "C" fn(user_data: *mut c_void, name: *const c_char) -> *mut c_void>;

pub(super) unsafe fn native<'a>(
    llvm: *const abl_llvm,
    context: *const abl_context,
    llvm_context: *mut c_void,
    llvm_builder: *mut c_void,
) -> Result<NativeBuilder<'a>> {
    let llvm_context = ContextRef::from_raw(llvm_context).ok_or_else(|| null("the LLVMContextRef"))?;
    NativeBuilder::new(&handle(llvm)?.0, reading(context)?, llvm_context, BuilderRef::from_raw(llvm_builder))
}

pub(super) unsafe fn module(llvm_module: *mut c_void) -> Result<ModuleRef> {
    ModuleRef::from_raw(llvm_module).ok_or_else(|| null("the LLVMModuleRef"))
}

/// Finds LLVM in the shared library at `library_path`, which then stays loaded, or if that is NULL, in this process.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_new(
    library_path: *const c_char,
    llvm: *mut *mut abl_llvm,
    error: *mut *mut abl_error,
) -> abl_status {
    create(llvm, error, || {
        optional_string(library_path)?.map_or_else(Llvm::in_process, |path| Llvm::open(Path::new(path))).map(abl_llvm)
    })
}

/// Finds LLVM through the caller's function, as a program must that links it statically and exports nothing. `lookup`
/// is called only during this call. abilayout_llvm_functions.def lists the functions that it must know.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_new_with_lookup(
    lookup: abl_symbol_lookup,
    user_data: *mut c_void,
    llvm: *mut *mut abl_llvm,
    error: *mut *mut abl_error,
) -> abl_status {
    create(llvm, error, || {
        let lookup = lookup.ok_or_else(|| null("the look-up function"))?;
        Llvm::with_lookup(|name| lookup(user_data, name.as_ptr()).cast_const()).map(abl_llvm)
    })
}

/// Frees the handle. What was built stays valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_free(llvm: *mut abl_llvm) {
    free(llvm);
}

/// The major version, for `abl_target_options`. NULL gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_get_version(llvm: *const abl_llvm) -> u32 {
    llvm.as_ref().map_or(0, |llvm| llvm.0.version())
}

/// The `LLVMTypeRef` that holds a type in memory. A record's named struct is defined on first use. If `llvm_context`
/// has another body under that name, the result is a literal struct.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_get_type(
    llvm: *const abl_llvm,
    context: *const abl_context,
    llvm_context: *mut c_void,
    type_id: abl_type,
    llvm_type: *mut *mut c_void,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(llvm_type, error, || {
        let ty = reading(context)?.llvm_type(TypeId(type_id))?;
        Ok(native(llvm, context, llvm_context, std::ptr::null_mut())?.ty(&ty).as_raw())
    })
}

/// Makes an `LLVMModuleRef` one for the context's target. It gets the triple, the data layout and the module flags, and
/// each function that it has by now gets its attributes, whoever made it. A second call changes only what is new.
///
/// A module that names another target or another float ABI is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_configure_module(
    llvm: *const abl_llvm,
    context: *const abl_context,
    llvm_module: *mut c_void,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || handle(llvm)?.0.configure(reading(context)?, module(llvm_module)?))
}

/// Gives an `LLVMModuleRef` a function with the IR type, convention and attributes of a C function type, to call or to
/// give a body. If it has one of that name and IR type already, that one gets them.
///
/// The function also gets what the target needs and what the context's declarations say of its symbol, such as
/// `returns_twice`. The module gets the triple, the data layout and the flags that it lacks.
///
/// A type without a prototype gives `(...)`, as clang declares it. For a body, use the type with `(void)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_declare_function(
    llvm: *const abl_llvm,
    context: *const abl_context,
    llvm_module: *mut c_void,
    symbol: *const c_char,
    function_type: abl_type,
    llvm_function: *mut *mut c_void,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(llvm_function, error, || {
        let (types, module) = (reading(context)?, module(llvm_module)?);
        let signature = types.declared_signature(types.signature(TypeId(function_type))?)?;
        let llvm_context = handle(llvm)?.0.context_of(module).as_raw();
        let mut builder = native(llvm, context, llvm_context, std::ptr::null_mut())?;
        Ok(builder.declare(module, string(symbol, "the symbol")?, &signature)?.as_raw())
    })
}

/// Gives an `LLVMModuleRef` the global of one of the context's variables, as `abl_variable_write_llvm` writes it. If the
/// module has a global variable of that symbol already, that one is returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_declare_variable(
    llvm: *const abl_llvm,
    context: *const abl_context,
    llvm_module: *mut c_void,
    name: *const c_char,
    llvm_global: *mut *mut c_void,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(llvm_global, error, || {
        let (variable, module) = (super::variable::variable(context, name)?, module(llvm_module)?);
        let llvm_context = handle(llvm)?.0.context_of(module).as_raw();
        Ok(native(llvm, context, llvm_context, std::ptr::null_mut())?.declare_variable(module, variable)?.as_raw())
    })
}

/// Builds a fragment at the insertion point of an `LLVMBuilderRef`, with its debug location, and any `alloca`s in the
/// entry block. A fragment can be built any number of times. One that has only constants needs no builder.
///
/// `inputs` has an `LLVMValueRef` for each `abl_fragment_add_input`, in their order. For each of `wanted`, `llvm_values`
/// gets the `LLVMValueRef` that it became. If the fragment has blocks, the builder must be at the end of its own, and is
/// left at the end of the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_build_fragment(
    llvm: *const abl_llvm,
    context: *const abl_context,
    llvm_context: *mut c_void,
    llvm_builder: *mut c_void,
    fragment: *const abl_fragment,
    inputs: *const *mut c_void,
    input_count: usize,
    wanted: *const abl_operand,
    llvm_values: *mut *mut c_void,
    wanted_count: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let (fragment, mut builder) = (handle(fragment)?, native(llvm, context, llvm_context, llvm_builder)?);
        let inputs =
            array(inputs, input_count)?.iter().map(|&raw| ValueRef::from_raw(raw).ok_or_else(|| null("an input")));
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        let wanted = array(wanted, wanted_count)?.iter().map(|&operand| fragment.value(operand));
        let (wanted, outputs) = (wanted.collect::<Result<Vec<_>>>()?, array_mut(llvm_values, wanted_count)?);
        let values = builder.replay(&fragment.listing, &inputs, &wanted)?;
        outputs.iter_mut().zip(values).for_each(|(output, value)| *output = value.as_raw());
        Ok(())
    })
}

/// Lowers an `LLVMModuleRef` of naive IR, in which records and complex values are passed, returned, loaded, stored and
/// fetched with `va_arg` by value, to the context's target. docs/rewrite.md has the rules. It ends as
/// `abl_llvm_configure_module` does. A second call changes nothing.
///
/// Functions and instructions may be replaced, so look them up again afterwards. The context ends as it began, but no
/// other thread may use it meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_llvm_rewrite_module(
    llvm: *const abl_llvm,
    context: *mut abl_context,
    llvm_module: *mut c_void,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || handle(llvm)?.0.rewrite(changing(context)?, module(llvm_module)?))
}
