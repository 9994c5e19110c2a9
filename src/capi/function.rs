//! Declared functions.

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::types::abl_type;
use crate::{Function, FunctionAttributes, TypeId};

/// A call may return more than once, as one of `setjmp` does.
pub const ABL_FUNCTION_RETURNS_TWICE: u32 = 1;
/// A call never returns.
pub const ABL_FUNCTION_NORETURN: u32 = 2;
/// The symbol may be missing, and its address is then NULL.
pub const ABL_FUNCTION_WEAK: u32 = 4;
/// It comes from a Windows DLL.
pub const ABL_FUNCTION_DLLIMPORT: u32 = 8;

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
    /// On WebAssembly, the module that it is imported from and its name there, or NULL for the defaults.
    pub import_module: *const c_char,
    pub import_name: *const c_char,
    /// `ABL_FUNCTION_` flags.
    pub flags: u32,
    /// A library can be expected to have it. Neither a `static` function has a symbol, nor one that is only ever
    /// declared `inline`, if that is with `always_inline` or under Microsoft's rules.
    pub has_symbol: u32,
}

versioned!(abl_function_info, asm_label);

fn describe(function: Function<'_>) -> abl_function_info {
    let FunctionAttributes { returns_twice, noreturn, weak, dllimport } = function.attributes();
    abl_function_info {
        struct_size: 0,
        function_type: function.ty().0,
        is_static: function.is_static().into(),
        name: interned(Some(function.name())),
        asm_label: interned(function.asm_label()),
        import_module: interned(function.import_module()),
        import_name: interned(function.import_name()),
        flags: to_flags([
            (ABL_FUNCTION_RETURNS_TWICE, returns_twice),
            (ABL_FUNCTION_NORETURN, noreturn),
            (ABL_FUNCTION_WEAK, weak),
            (ABL_FUNCTION_DLLIMPORT, dllimport),
        ]),
        has_symbol: function.has_symbol().into(),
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

/// Replaces a declared function's `ABL_FUNCTION_` flags. `setjmp`, `vfork` and their kin always return twice, and only
/// Windows has DLLs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_function_set_flags(
    context: *mut abl_context,
    name: *const c_char,
    flags: u32,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let known = [ABL_FUNCTION_RETURNS_TWICE, ABL_FUNCTION_NORETURN, ABL_FUNCTION_WEAK, ABL_FUNCTION_DLLIMPORT];
        let [returns_twice, noreturn, weak, dllimport] = from_flags(flags, known)?;
        let attributes = FunctionAttributes { returns_twice, noreturn, weak, dllimport };
        changing(context)?.set_function_attributes(string(name, "the name")?, attributes)
    })
}

/// Says from which module, and under which name, WebAssembly imports a declared function. Either may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_function_set_import(
    context: *mut abl_context,
    name: *const c_char,
    import_module: *const c_char,
    import_name: *const c_char,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let (import_module, import_name) = (optional_string(import_module)?, optional_string(import_name)?);
        changing(context)?.set_function_import(string(name, "the name")?, import_module, import_name)
    })
}

/// The number of external functions. One without a symbol is in no list, though `abl_function_find` finds it.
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
        Ok(describe(Function { context, declaration: &context.scope().functions[row as usize] }))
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
