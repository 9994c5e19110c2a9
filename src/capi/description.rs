//! Descriptions as text: C in, and LLVM types out.

use std::borrow::Cow;

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use crate::error::Result;
use crate::llvm::Module;
use crate::{Context, Preprocessor, Target, decode_text};

/// How to preprocess C.
#[repr(C)]
pub struct abl_preprocessor_options {
    pub struct_size: u64,
    /// The clang or GCC to run. NULL finds one for the target on `PATH`.
    pub compiler_path: *const c_char,
    /// As for `--sysroot`, or NULL.
    pub sysroot: *const c_char,
    /// As for `-I`.
    pub include_directories: *const *const c_char,
    pub include_directory_count: usize,
    /// As for `-D`: `NAME` or `NAME=VALUE`.
    pub definitions: *const *const c_char,
    pub definition_count: usize,
}

versioned!(abl_preprocessor_options, definition_count);

pub(super) unsafe fn input<'a>(
    source: *const c_char,
    length: usize,
    file_name: *const c_char,
) -> Result<(Cow<'a, str>, &'a str)> {
    Ok((decode_text(array(source.cast(), length)?), optional_string(file_name)?.unwrap_or("<input>")))
}

pub(super) unsafe fn parse(
    context: *mut abl_context,
    (source, length): (*const c_char, usize),
    file_name: *const c_char,
    error: *mut *mut abl_error,
    read: impl FnOnce(&mut Context, &str, &str) -> Result<()>,
) -> abl_status {
    guard(error, || {
        let (text, file) = input(source, length, file_name)?;
        read(changing(context)?, &text, file)
    })
}

/// Adds the C declarations in `source`. Earlier declarations stay in scope. `file_name`, for errors, may be NULL.
/// Here as for every whole text, `source` needs no NUL, and a `length_bytes` of 0 is an empty text. It is UTF-8, or
/// UTF-16 with a byte-order mark unless the library is the minimal one.
///
/// No preprocessor runs: `#pragma` and line markers are understood, and other directives are errors. Names such as
/// `uint32_t`, `size_t` and `bool` need no declaration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_parse_c(
    context: *mut abl_context,
    source: *const c_char,
    length_bytes: usize,
    file_name: *const c_char,
    error: *mut *mut abl_error,
) -> abl_status {
    parse(context, (source, length_bytes), file_name, error, Context::parse_c)
}

/// As `abl_context_parse_c`, after running a preprocessor for the target if the text needs one. `#include "..."`
/// looks beside `file_name`. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_preprocess_and_parse_c(
    context: *mut abl_context,
    source: *const c_char,
    length_bytes: usize,
    file_name: *const c_char,
    options: *const abl_preprocessor_options,
    error: *mut *mut abl_error,
) -> abl_status {
    parse(context, (source, length_bytes), file_name, error, |context, text, file| {
        let options = read_or_default(options)?;
        let strings = |items, count| {
            array(items, count)?
                .iter()
                .map(|&item| string(item, "an option").map(String::from))
                .collect::<Result<Vec<_>>>()
        };
        let preprocessor = Preprocessor {
            program: optional_string(options.compiler_path)?.map(Into::into),
            sysroot: optional_string(options.sysroot)?.map(Into::into),
            include_directories: strings(options.include_directories, options.include_directory_count)?
                .into_iter()
                .map(Into::into)
                .collect(),
            definitions: strings(options.definitions, options.definition_count)?,
        };
        context.preprocess_and_parse_c(text, file, &preprocessor)
    })
}

/// The triple that C text names in a comment at its top, as `// target: TRIPLE`. It is NULL if the text names none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_target_read_c(
    source: *const c_char,
    length_bytes: usize,
    file_name: *const c_char,
    triple: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(triple, error, || {
        let (text, file) = input(source, length_bytes, file_name)?;
        Ok(Target::named_in_c(&text, file)?.map_or(std::ptr::null_mut(), |triple| owned(abl_text::new(triple))))
    })
}

/// The head of an LLVM module: the triple, the data layout, the module flags, and every record's type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_write_llvm(
    context: *const abl_context,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || {
        let context = reading(context)?;
        let mut module = Module::new(context);
        context.llvm_records().try_for_each(|record| module.add_type(record.ty()))?;
        Ok(abl_text::new(&module.to_string()))
    })
}
