//! Declared variables.

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use super::types::abl_type;
use crate::error::Result;
use crate::{TypeId, Variable, VariableAttributes};

/// Each thread has its own.
pub const ABL_VARIABLE_THREAD_LOCAL: u32 = 1;
/// The symbol may be missing, and its address is then NULL.
pub const ABL_VARIABLE_WEAK: u32 = 2;
/// It comes from a Windows DLL.
pub const ABL_VARIABLE_DLLIMPORT: u32 = 4;

/// A declared variable.
#[repr(C)]
pub struct abl_variable_info {
    pub struct_size: u64,
    /// It may be incomplete.
    pub value_type: abl_type,
    /// `ABL_VARIABLE_` flags.
    pub flags: u32,
    /// It is `static`, `constexpr` or `register`, so it has no symbol.
    pub is_static: u32,
    /// It is `const`, or an array of `const` elements.
    pub is_const: u32,
    pub name: *const c_char,
    /// The symbol that an `asm` label gave it, or NULL.
    pub asm_label: *const c_char,
}

versioned!(abl_variable_info, asm_label);

pub(super) unsafe fn variable<'a>(context: *const abl_context, name: *const c_char) -> Result<Variable<'a>> {
    reading(context)?.find_variable(string(name, "the name")?)
}

/// Declares an external variable with `ABL_VARIABLE_` flags. `asm_label` may be NULL. To declare one again takes a
/// compatible type, the same label and the same storage.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_variable_declare(
    context: *mut abl_context,
    name: *const c_char,
    value_type: abl_type,
    asm_label: *const c_char,
    flags: u32,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let [thread_local, weak, dllimport] =
            from_flags(flags, [ABL_VARIABLE_THREAD_LOCAL, ABL_VARIABLE_WEAK, ABL_VARIABLE_DLLIMPORT])?;
        let (name, attributes) = (string(name, "the name")?, VariableAttributes { thread_local, weak, dllimport });
        changing(context)?.declare_variable(name, TypeId(value_type), optional_string(asm_label)?, attributes)
    })
}

/// Describes the variable of this name. `abl_declarations_new` lists them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_variable_find(
    context: *const abl_context,
    name: *const c_char,
    info: *mut abl_variable_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let variable = variable(context, name)?;
        let VariableAttributes { thread_local, weak, dllimport } = variable.attributes();
        Ok(abl_variable_info {
            struct_size: 0,
            value_type: variable.ty().0,
            flags: to_flags([
                (ABL_VARIABLE_THREAD_LOCAL, thread_local),
                (ABL_VARIABLE_WEAK, weak),
                (ABL_VARIABLE_DLLIMPORT, dllimport),
            ]),
            is_static: variable.is_static().into(),
            is_const: variable.is_const().into(),
            name: interned(Some(variable.name())),
            asm_label: interned(variable.asm_label()),
        })
    })
}

/// A variable's name in LLVM, without `@` or quotes, as clang spells it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_variable_get_symbol(
    context: *const abl_context,
    name: *const c_char,
    symbol: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(symbol, error, || Ok(abl_text::new(&variable(context, name)?.symbol()?)))
}

/// The line of IR that declares a variable, such as `@stdout = external global ptr, align 8`. The address of a
/// thread-local one must come from `llvm.threadlocal.address`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_variable_write_llvm(
    context: *const abl_context,
    name: *const c_char,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || Ok(abl_text::new(&variable(context, name)?.llvm_declaration()?)))
}
