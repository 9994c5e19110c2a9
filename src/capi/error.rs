//! Statuses and errors.

use std::ffi::CString;

use libc::c_char;

use super::boundary::*;
use crate::error::{Error, ErrorKind};

/// 0 for success, or one of the other `ABL_STATUS_` constants.
pub type abl_status = u32;

/// Success.
pub const ABL_STATUS_OK: u32 = 0;
/// An argument or a description breaks a rule.
pub const ABL_STATUS_INVALID: u32 = 1;
/// C, JSON or a path is malformed, or a binary is damaged.
pub const ABL_STATUS_SYNTAX: u32 = 2;
/// Nothing has that name.
pub const ABL_STATUS_NOT_FOUND: u32 = 3;
/// The type has no size: it is `void`, a function, or declared and not defined.
pub const ABL_STATUS_INCOMPLETE: u32 = 4;
/// The input may be valid, but the answer is not known for it.
pub const ABL_STATUS_UNSUPPORTED: u32 = 5;
/// A size overflows the target, or the input is past a stated limit.
pub const ABL_STATUS_LIMIT: u32 = 6;
/// An index, an offset or a value does not fit.
pub const ABL_STATUS_OUT_OF_RANGE: u32 = 7;
/// A file could not be read, or a program could not be run.
pub const ABL_STATUS_IO: u32 = 8;
/// A bug in this library. Free the context without using it again.
pub const ABL_STATUS_INTERNAL: u32 = 9;
/// Several things have that name. The message lists them.
pub const ABL_STATUS_AMBIGUOUS: u32 = 10;
/// A binary is stripped, or a file with its debug information is missing.
pub const ABL_STATUS_NO_DEBUG_INFO: u32 = 11;

/// An error or a warning.
pub struct abl_error {
    pub(super) status: abl_status,
    message: CString,
    /// The file, the line's text, the line and the column.
    position: Option<(CString, CString, u32, u32)>,
}

impl abl_error {
    pub(super) fn new(error: &Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Invalid => ABL_STATUS_INVALID,
            ErrorKind::Syntax => ABL_STATUS_SYNTAX,
            ErrorKind::NotFound => ABL_STATUS_NOT_FOUND,
            ErrorKind::Incomplete => ABL_STATUS_INCOMPLETE,
            ErrorKind::Unsupported => ABL_STATUS_UNSUPPORTED,
            ErrorKind::Limit => ABL_STATUS_LIMIT,
            ErrorKind::OutOfRange => ABL_STATUS_OUT_OF_RANGE,
            ErrorKind::Io => ABL_STATUS_IO,
            ErrorKind::Ambiguous => ABL_STATUS_AMBIGUOUS,
            ErrorKind::NoDebugInfo => ABL_STATUS_NO_DEBUG_INFO,
        };
        Self::with_status(status, error)
    }

    pub(super) fn with_status(status: abl_status, error: &Error) -> Self {
        let position = error.position().map(|at| (c_string(&at.file), c_string(&at.excerpt), at.line, at.column));
        Self { status, message: c_string(error.message()), position }
    }
}

/// The place of an error in an input text.
#[repr(C)]
pub struct abl_position {
    pub struct_size: u64,
    /// From 1. It is 0 if the error has no place.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// As line markers name it, or NULL.
    pub file_name: *const c_char,
    /// The text of the line, cut short if it is very long, or NULL.
    pub excerpt: *const c_char,
}

versioned!(abl_position, excerpt);

/// Gives an `error` argument with which a run of calls can be checked once, at its end. `*error` must be NULL.
///
/// The first call that fails stores its error in `*error`. While that is not NULL, each later call with this argument
/// reads no input, does nothing and returns the same status. A call that fails or is skipped sets each handle and each
/// single number that it would have given to NULL or 0, so that they can be used and freed as usual. It leaves structs
/// and arrays alone. To go on, free the error and set `*error` to NULL.
///
/// The result is only to be passed on, and never dereferenced. It needs no freeing, and one thread may use it at a time.
#[unsafe(no_mangle)]
pub extern "C" fn abl_error_keep_first(error: *mut *mut abl_error) -> *mut *mut abl_error {
    if error.is_null() { error } else { error.map_addr(|address| address | KEEP_FIRST) }
}

/// The status that the error came with. NULL gives `ABL_STATUS_OK`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_error_get_status(error: *const abl_error) -> abl_status {
    error.as_ref().map_or(ABL_STATUS_OK, |error| error.status)
}

/// The message, which names the cause and leaves out the position. NULL gives an empty string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_error_get_message(error: *const abl_error) -> *const c_char {
    error.as_ref().map_or(c"", |error| &error.message).as_ptr()
}

/// Where in the input text the error is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_error_get_position(error: *const abl_error, position: *mut abl_position) -> abl_status {
    fill(position, std::ptr::null_mut(), || {
        Ok(handle(error)?.position.as_ref().map_or_else(abl_position::zeroed, |(file, excerpt, line, column)| {
            abl_position {
                struct_size: 0,
                line: *line,
                column: *column,
                file_name: file.as_ptr(),
                excerpt: excerpt.as_ptr(),
            }
        }))
    })
}

/// Frees an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_error_free(error: *mut abl_error) {
    free(error);
}
