//! Constants and macros.

use std::ffi::CString;

use libc::c_char;

use super::access::KINDS;
use super::boundary::*;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use super::types::abl_type;
use crate::error::{Result, error};
use crate::{Constant, Referent};

/// The type and the value of a constant, as the target stores it. A build without the Cargo feature `headers` lacks the
/// `abl_constant_` and `abl_macro_` functions.
pub struct abl_constant {
    inner: Constant,
    /// For each relocation, the name of what it points to, if that has one.
    names: Vec<Option<CString>>,
}

impl abl_constant {
    fn new(inner: Constant) -> Self {
        let name = |referent: &Referent| if let Referent::Named(name) = referent { Some(c_string(name)) } else { None };
        Self { names: inner.relocations().iter().map(|each| name(&each.referent)).collect(), inner }
    }
}

/// A constant.
#[repr(C)]
pub struct abl_constant_info {
    pub struct_size: u64,
    /// An integer, or a pointer that was made from one, in two's complement over 128 bits. Anything else has 0.
    pub value_low: u64,
    pub value_high: u64,
    /// For a floating-point value, the bits of the nearest `double`. `data` has it exactly.
    pub binary64: u64,
    /// For a string, or a pointer to the start of one, its code units without the final zero.
    pub string_length: u64,
    /// The size of one of those units. It is 0 for any other constant.
    pub code_unit_bytes: u32,
    /// That of a string is an array.
    pub value_type: abl_type,
    /// An `ABL_VALUE_` constant.
    pub value_kind: u32,
    /// The addresses in it, for `abl_constant_get_relocation`.
    pub relocation_count: u32,
    /// The object's bytes, for the `abl_access_read` functions. Padding and the places of addresses are zero.
    pub data: *const libc::c_void,
    pub data_bytes: usize,
}

/// An address in a constant, which only a linker knows.
#[repr(C)]
pub struct abl_relocation_info {
    pub struct_size: u64,
    /// Where it goes in the constant's bytes.
    pub offset_bytes: u64,
    /// What is added to the address, in two's complement.
    pub addend_bytes: u64,
    /// The declared function or variable that it is the address of, or NULL for `abl_constant_get_literal`.
    pub name: *const c_char,
    /// It is 0.
    pub reserved: usize,
}

/// A macro, as it stands at the end of the text.
pub struct abl_macro {
    parameters: Option<CString>,
    text: CString,
    alias: Option<CString>,
    is_constant: bool,
}

/// A macro.
#[repr(C)]
pub struct abl_macro_info {
    pub struct_size: u64,
    /// `abl_constant_find` has its value.
    pub is_constant: u32,
    pub is_function_like: u32,
    /// Their names, with a comma between every two. An object-like macro has an empty string.
    pub parameters: *const c_char,
    /// What it is replaced by, without comments.
    pub replacement: *const c_char,
    /// The declared function or variable whose name is all that it expands to, or NULL.
    pub alias: *const c_char,
    /// It is 0.
    pub reserved: usize,
}

versioned!(abl_constant_info, data_bytes);
versioned!(abl_relocation_info, reserved);
versioned!(abl_macro_info, reserved);

pub(super) fn lent(text: &Option<CString>) -> *const c_char {
    text.as_ref().map_or(std::ptr::null(), |text| text.as_ptr())
}

/// The value of an object-like macro, an enumerator, or a `const` object that has an initialiser. It is worked out when
/// it is first asked for, and may add types to the context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_constant_find(
    context: *mut abl_context,
    name: *const c_char,
    constant_value: *mut *mut abl_constant,
    error: *mut *mut abl_error,
) -> abl_status {
    create(constant_value, error, || changing(context)?.find_constant(string(name, "the name")?).map(abl_constant::new))
}

/// The value of a constant expression, which may use the macros and the declarations so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_constant_evaluate(
    context: *mut abl_context,
    expression: *const c_char,
    constant_value: *mut *mut abl_constant,
    error: *mut *mut abl_error,
) -> abl_status {
    create(constant_value, error, || {
        changing(context)?.evaluate(string(expression, "the expression")?).map(abl_constant::new)
    })
}

/// Frees a constant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_constant_free(constant_value: *mut abl_constant) {
    free(constant_value);
}

/// Describes a constant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_constant_get_info(
    constant_value: *const abl_constant,
    info: *mut abl_constant_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let constant = &handle(constant_value)?.inner;
        let integer = constant.integer().unwrap_or(0);
        Ok(abl_constant_info {
            struct_size: 0,
            value_low: integer as u64,
            value_high: (integer >> 64) as u64,
            binary64: constant.float().map_or(0, f64::to_bits),
            string_length: constant.code_units().map_or(0, |units| units.len() as u64),
            code_unit_bytes: constant.code_unit_size().unwrap_or(0) as u32,
            value_type: constant.ty().0,
            value_kind: to_constant(KINDS, &constant.kind()),
            relocation_count: constant.relocations().len() as u32,
            data: constant.bytes().as_ptr().cast(),
            data_bytes: constant.bytes().len(),
        })
    })
}

/// Describes an address in a constant. They are numbered in the order of their offsets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_constant_get_relocation(
    constant_value: *const abl_constant,
    index: u32,
    info: *mut abl_relocation_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let abl_constant { inner, names } = handle(constant_value)?;
        let relocation = nth(inner.relocations().iter(), index as usize)?;
        Ok(abl_relocation_info {
            struct_size: 0,
            offset_bytes: relocation.offset.0,
            addend_bytes: relocation.addend as u64,
            name: lent(&names[index as usize]),
            reserved: 0,
        })
    })
}

/// The string or the compound literal that such an address points into.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_constant_get_literal(
    constant_value: *const abl_constant,
    index: u32,
    literal: *mut *mut abl_constant,
    error: *mut *mut abl_error,
) -> abl_status {
    create(literal, error, || {
        let literal = nth(handle(constant_value)?.inner.relocations().iter(), index as usize)?.literal().cloned();
        literal.map(abl_constant::new).ok_or_else(|| error!(Invalid, "this is the address of a function or a variable"))
    })
}

/// The value of one of the context's constants in the form of an initialiser, such as `{.x = 1.5, .name = "a"}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_constant_write(
    context: *const abl_context,
    constant_value: *const abl_constant,
    initializer: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(initializer, error, || Ok(abl_text::new(&reading(context)?.spell_constant(&handle(constant_value)?.inner)?)))
}

/// The macro of this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_macro_find(
    context: *mut abl_context,
    name: *const c_char,
    definition: *mut *mut abl_macro,
    error: *mut *mut abl_error,
) -> abl_status {
    create(definition, error, || -> Result<_> {
        let found = changing(context)?.find_macro(string(name, "the name")?)?;
        Ok(abl_macro {
            parameters: found.parameters.map(|names| c_string(&names.join(","))),
            text: c_string(&found.text),
            alias: found.alias.as_deref().map(c_string),
            is_constant: found.constant.is_some(),
        })
    })
}

/// Frees a macro.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_macro_free(definition: *mut abl_macro) {
    free(definition);
}

/// Describes a macro.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_macro_get_info(
    definition: *const abl_macro,
    info: *mut abl_macro_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let abl_macro { parameters, text, alias, is_constant } = handle(definition)?;
        Ok(abl_macro_info {
            struct_size: 0,
            is_constant: (*is_constant).into(),
            is_function_like: parameters.is_some().into(),
            parameters: parameters.as_deref().unwrap_or_default().as_ptr(),
            replacement: text.as_ptr(),
            alias: lent(alias),
            reserved: 0,
        })
    })
}
