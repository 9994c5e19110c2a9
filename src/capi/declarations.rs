//! The list of all that a context's input declares, and wrappers for its inline functions.

use std::ffi::CString;

use libc::c_char;

use super::boundary::*;
use super::constant::lent;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use super::types::{ABL_TYPE_NONE, abl_type};
use crate::error::Result;
use crate::{Declared, Entity};

/// A typedef. One that names a record or an enum without a tag is listed as that instead.
pub const ABL_DECLARATION_TYPEDEF: u32 = 0;
/// An enum.
pub const ABL_DECLARATION_ENUM: u32 = 1;
/// A struct or a union, which may be incomplete.
pub const ABL_DECLARATION_RECORD: u32 = 2;
/// A function, with or without a symbol, for `abl_function_find`.
pub const ABL_DECLARATION_FUNCTION: u32 = 3;
/// A variable, with or without a symbol, for `abl_variable_find`.
pub const ABL_DECLARATION_VARIABLE: u32 = 4;
/// An enumerator, a `static const` object or a macro that is a constant, for `abl_constant_find`.
pub const ABL_DECLARATION_CONSTANT: u32 = 5;
/// Any other macro, for `abl_macro_find`.
pub const ABL_DECLARATION_MACRO: u32 = 6;

/// All that a context's input declares, in its order. A build without the Cargo feature `headers` lacks it, and the
/// functions for wrappers.
pub struct abl_declarations(Vec<(Declared, CString, Option<CString>)>);

/// One declaration.
#[repr(C)]
pub struct abl_declaration_info {
    pub struct_size: u64,
    /// An `ABL_DECLARATION_` constant.
    pub kind: u32,
    /// The type that it is or has. A macro that is no constant has `ABL_TYPE_NONE`.
    pub type_id: abl_type,
    /// From 1, or 0 if it has no file.
    pub line: u32,
    /// It is only in files that the input included.
    pub is_included: u32,
    /// Those files are system headers.
    pub is_from_system_header: u32,
    /// It is 0.
    pub reserved: u32,
    /// The name in C, such as "struct point".
    pub name: *const c_char,
    /// NULL for what no text declared.
    pub file_name: *const c_char,
}

versioned!(abl_declaration_info, file_name);

/// Lists every typedef, enum, record, function, variable, constant and macro, which evaluates every constant.
/// docs/headers.md says what is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_declarations_new(
    context: *mut abl_context,
    declarations: *mut *mut abl_declarations,
    error: *mut *mut abl_error,
) -> abl_status {
    create(declarations, error, || {
        let with_strings = |each: Declared| {
            let (name, file) = (c_string(&each.name), each.location.as_ref().map(|(file, _)| c_string(file)));
            (each, name, file)
        };
        Ok(abl_declarations(changing(context)?.declarations().into_iter().map(with_strings).collect()))
    })
}

/// Frees the list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_declarations_free(declarations: *mut abl_declarations) {
    free(declarations);
}

/// The number of declarations. NULL has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_declarations_get_count(declarations: *const abl_declarations) -> u32 {
    declarations.as_ref().map_or(0, |list| list.0.len() as u32)
}

/// Describes one declaration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_declarations_get_item(
    declarations: *const abl_declarations,
    index: u32,
    info: *mut abl_declaration_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let (declared, name, file) = nth(handle(declarations)?.0.iter(), index as usize)?;
        Ok(abl_declaration_info {
            struct_size: 0,
            kind: match declared.entity {
                Entity::Typedef(_) => ABL_DECLARATION_TYPEDEF,
                Entity::Enum(_) => ABL_DECLARATION_ENUM,
                Entity::Record(_) => ABL_DECLARATION_RECORD,
                Entity::Function(_) => ABL_DECLARATION_FUNCTION,
                Entity::Variable(_) => ABL_DECLARATION_VARIABLE,
                _ if declared.constant().is_some() => ABL_DECLARATION_CONSTANT,
                _ => ABL_DECLARATION_MACRO,
            },
            type_id: declared.ty().map_or(ABL_TYPE_NONE, |ty| ty.0),
            line: declared.location.as_ref().map_or(0, |location| location.1),
            is_included: declared.is_included.into(),
            is_from_system_header: declared.is_from_system_header.into(),
            reserved: 0,
            name: name.as_ptr(),
            file_name: lent(file),
        })
    })
}

unsafe fn names<'a>(items: *const *const c_char, count: usize) -> Result<Vec<&'a str>> {
    array(items, count)?.iter().map(|&item| string(item, "a name")).collect()
}

/// A C file that includes `headers`, and for each named function `f` without a symbol, such as a `static inline` one,
/// defines an external `f__extern` that calls it. A header is a path, or a name in angle brackets. With no function's
/// name, it has all that can be wrapped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_write_wrappers(
    context: *const abl_context,
    headers: *const *const c_char,
    header_count: usize,
    function_names: *const *const c_char,
    function_count: usize,
    source: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(source, error, || {
        let (headers, functions) = (names(headers, header_count)?, names(function_names, function_count)?);
        Ok(abl_text::new(&reading(context)?.wrapper_source(&headers, (function_count > 0).then_some(&functions))?))
    })
}

/// Gives the same functions the symbols of their wrappers, so that they can be declared and called like any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_use_wrappers(
    context: *mut abl_context,
    function_names: *const *const c_char,
    function_count: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let functions = names(function_names, function_count)?;
        changing(context)?.use_wrappers((function_count > 0).then_some(&functions))
    })
}
