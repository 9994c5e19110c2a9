//! The rows of a layout's table.

use std::ffi::CString;

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::types::abl_type;
use crate::{LayoutRow, RowKind, TypeId, printable};

/// A member whose own members, if it has any, are not listed.
pub const ABL_ROW_MEMBER: u32 = 0;
/// An anonymous member, a base or a Rust enum's variant. Its rows follow, one level deeper.
pub const ABL_ROW_GROUP: u32 = 1;
/// Bits that no named member has.
pub const ABL_ROW_HOLE: u32 = 2;
/// A virtual base whose offset is not known. Where it is known for a complete object, the base is a group.
pub const ABL_ROW_VIRTUAL_BASE: u32 = 3;

const KINDS: &[(u32, RowKind)] = &[
    (ABL_ROW_MEMBER, RowKind::Member),
    (ABL_ROW_GROUP, RowKind::Group),
    (ABL_ROW_HOLE, RowKind::Hole),
    (ABL_ROW_VIRTUAL_BASE, RowKind::VirtualBase),
];

/// The lines of a table, as the command shows them.
pub struct abl_rows {
    /// Each with its label and its type's name.
    rows: Vec<(LayoutRow, [CString; 2])>,
}

/// A line of a table. Its texts are for people, so control characters in them are escaped.
#[repr(C)]
pub struct abl_row {
    pub struct_size: u64,
    /// From the outermost record's start.
    pub offset_bits: u64,
    pub size_bits: u64,
    /// An `ABL_ROW_` constant.
    pub kind: u32,
    /// How many groups it is in.
    pub depth: u32,
    /// A member's name or path, or words such as `(hole)` and `Shape (base)`.
    pub caption: *const c_char,
    pub caption_length_bytes: usize,
    /// A member's type as C writes it, a group's keyword, or an empty string.
    pub type_name: *const c_char,
    pub type_name_length_bytes: usize,
}

versioned!(abl_row, type_name_length_bytes);

impl abl_rows {
    fn new(rows: impl Iterator<Item = LayoutRow>) -> Self {
        let with_texts = |row: LayoutRow| {
            let texts = [&row.label, &row.type_name].map(|text| c_string(&printable(text)));
            (row, texts)
        };
        Self { rows: rows.map(with_texts).collect() }
    }
}

/// Lists a record's members and holes in the order of their offsets, and then its virtual bases.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_rows_new(
    context: *const abl_context,
    record_type: abl_type,
    rows: *mut *mut abl_rows,
    error: *mut *mut abl_error,
) -> abl_status {
    create(rows, error, || Ok(abl_rows::new(reading(context)?.record(TypeId(record_type))?.rows())))
}

/// Lists the members and holes at a byte, written as `424` or `0x1a8`, or at one bit of it, written as `424:3`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_rows_new_at(
    context: *const abl_context,
    root_type: abl_type,
    offset: *const c_char,
    rows: *mut *mut abl_rows,
    error: *mut *mut abl_error,
) -> abl_status {
    create(rows, error, || {
        let context = reading(context)?;
        Ok(abl_rows::new(context.cover_at(TypeId(root_type), &string(offset, "the offset")?.parse()?)?.rows(context)))
    })
}

/// The number of rows. NULL gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_rows_get_count(rows: *const abl_rows) -> u32 {
    rows.as_ref().map_or(0, |rows| rows.rows.len() as u32)
}

/// Describes a row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_rows_get_row(
    rows: *const abl_rows,
    index: u32,
    row: *mut abl_row,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(row, error, || {
        let (row, [label, type_name]) = nth(handle(rows)?.rows.iter(), index as usize)?;
        Ok(abl_row {
            struct_size: 0,
            offset_bits: row.bit_offset.0,
            size_bits: row.bit_size.0,
            kind: to_constant(KINDS, &row.kind),
            depth: row.depth,
            caption: label.as_ptr(),
            caption_length_bytes: label.count_bytes(),
            type_name: type_name.as_ptr(),
            type_name_length_bytes: type_name.count_bytes(),
        })
    })
}

/// Frees rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_rows_free(rows: *mut abl_rows) {
    free(rows);
}
