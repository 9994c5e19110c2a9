//! Strings that the caller owns.

use std::ffi::CString;

use libc::c_char;

use super::boundary::{c_string, free};

/// A string.
pub struct abl_text(CString);

impl abl_text {
    pub(super) fn new(text: &str) -> Self {
        Self(c_string(text))
    }
}

/// The characters. NULL gives an empty string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_text_get_data(contents: *const abl_text) -> *const c_char {
    contents.as_ref().map_or(c"", |text| &text.0).as_ptr()
}

/// The number of bytes before the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_text_get_length_bytes(contents: *const abl_text) -> usize {
    contents.as_ref().map_or(0, |text| text.0.count_bytes())
}

/// Frees a string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_text_free(contents: *mut abl_text) {
    free(contents);
}
