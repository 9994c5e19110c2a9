//! Declared functions.

use std::ffi::c_char;

use super::boundary::*;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::types::abl_type;
use crate::{Function, TypeId};

/// A declared function.
#[repr(C)]
pub struct abl_function_info {
    pub struct_size: u64,
    pub function_type: abl_type,
    /// It is `static`, so it has no symbol to call.
    pub is_static: u32,
    pub name: *const c_char,
    /// The symbol that an `asm` label gave it, or NULL.
    pub asm_label: *const c_char,
}

versioned!(abl_function_info, asm_label);

fn describe(function: Function<'_>) -> abl_function_info {
    abl_function_info {
        struct_size: 0,
        function_type: function.ty().0,
        is_static: function.is_static().into(),
        name: interned(Some(function.name())),
        asm_label: interned(function.asm_label()),
    }
}

/// Declares an external function. `asm_label` may be NULL. To declare one again takes a compatible type, the same
/// convention and the same label.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_function_declare(
    context: *mut abl_context,
    name: *const c_char,
    function_type: abl_type,
    asm_label: *const c_char,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        changing(context)?.declare_function(
            string(name, "the name")?,
            TypeId(function_type),
            optional_string(asm_label)?,
        )
    })
}

/// The number of external functions. A `static` one is in no list, though `abl_function_find` finds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_get_function_count(
    context: *const abl_context,
    count: *mut u32,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(count, error, || Ok(handle(context)?.external_functions().len() as u32))
}

/// Describes an external function. They are numbered in the order of their first declaration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_get_function(
    context: *const abl_context,
    index: u32,
    info: *mut abl_function_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let (rows, context) = (handle(context)?.external_functions(), reading(context)?);
        let row = *nth(rows.iter(), index as usize)?;
        Ok(describe(Function { context, declaration: &context.scope.functions[row as usize] }))
    })
}

/// Describes the function of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_function_find(
    context: *const abl_context,
    name: *const c_char,
    info: *mut abl_function_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || reading(context)?.find_function(string(name, "the name")?).map(describe))
}

/// The name of a function's parameter, or NULL if its declaration gave none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_function_get_parameter_name(
    context: *const abl_context,
    function_name: *const c_char,
    index: u32,
    name: *mut *const c_char,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(name, error, || {
        let function = reading(context)?.find_function(string(function_name, "the name")?)?;
        nth(function.signature().parameters.iter(), index as usize)
            .map(|_| interned(function.parameter_name(index as usize)))
    })
}
