//! Lists of records, their waste and smaller orders, and layouts for people to read.

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use super::types::abl_type;
use crate::error::{Result, bail, error};
use crate::{LayoutOptions, LayoutReport, ListOptions, ListOrder, TypeId};

/// A table for each record, with a byte map if it is small.
pub const ABL_REPORT_TEXT: u32 = 0;
/// C that gives the records the same layouts.
pub const ABL_REPORT_C: u32 = 1;
/// A page that needs no other file.
pub const ABL_REPORT_HTML: u32 = 2;
/// The same without a script, for another page to hold.
pub const ABL_REPORT_HTML_FRAGMENT: u32 = 3;

/// The members of named members are shown too.
pub const ABL_SHOW_EXPANDED: u32 = 1;
/// Each struct is shown in a smaller order, if there is one.
pub const ABL_SHOW_REORDERED: u32 = 2;
/// Text has the LLVM type, and each member's number in it and access plan.
pub const ABL_SHOW_LLVM: u32 = 4;

/// The order of definition.
pub const ABL_SORT_DEFINITION: u32 = 0;
/// By name.
pub const ABL_SORT_NAME: u32 = 1;
/// From the largest record.
pub const ABL_SORT_SIZE: u32 = 2;
/// From the record with the most holes and padding.
pub const ABL_SORT_WASTE: u32 = 3;

const ORDERS: &[(u32, ListOrder)] = &[
    (ABL_SORT_DEFINITION, ListOrder::Definition),
    (ABL_SORT_NAME, ListOrder::Name),
    (ABL_SORT_SIZE, ListOrder::Size),
    (ABL_SORT_WASTE, ListOrder::Waste),
];

/// Only records that hold `contained_type` by value, at any depth.
pub const ABL_LISTING_CONTAINS: u32 = 1;
/// Only records with a member that points to `pointee_type`.
pub const ABL_LISTING_POINTS_TO: u32 = 2;
/// The records of included files too.
pub const ABL_LISTING_INCLUDED: u32 = 4;

/// What `abl_context_write_report` writes.
#[repr(C)]
pub struct abl_report_options {
    pub struct_size: u64,
    /// The size of the lines that are marked: a power of two, or 0 for 64.
    pub cache_line_bytes: u64,
    /// An `ABL_REPORT_` constant.
    pub format: u32,
    /// `ABL_SHOW_` constants.
    pub flags: u32,
}

versioned!(abl_report_options, flags);

/// Which records to list.
#[repr(C)]
pub struct abl_listing_options {
    pub struct_size: u64,
    /// An `ABL_SORT_` constant.
    pub order: u32,
    /// `ABL_LISTING_` constants.
    pub flags: u32,
    pub contained_type: abl_type,
    pub pointee_type: abl_type,
    /// A shell's pattern for the name, such as `tcp_*`, or NULL.
    pub pattern: *const c_char,
    /// Must be 0.
    pub reserved: usize,
}

versioned!(abl_listing_options, reserved);

/// The bits that no member has, in a record and in its anonymous members and bases.
#[repr(C)]
pub struct abl_waste {
    pub struct_size: u64,
    /// How many gaps there are before the last member.
    pub hole_count: u64,
    /// Their sum.
    pub hole_bits: u64,
    /// What follows the last member.
    pub padding_bits: u64,
}

versioned!(abl_waste, padding_bits);

/// The records that meet some conditions.
pub struct abl_listing {
    records: Vec<TypeId>,
    table: String,
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|cause| error!(Io, "{cause}"))?;
    String::from_utf8(bytes).map_err(|cause| error!(Io, "{cause}"))
}

/// Some records as `abilayout layout` shows them. With none, it shows the input's own. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_write_report(
    context: *const abl_context,
    record_types: *const abl_type,
    record_count: usize,
    options: *const abl_report_options,
    report: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(report, error, || {
        let (context, given, default) = (reading(context)?, read_or_default(options)?, LayoutOptions::default());
        let [expands, reorders, shows_llvm] =
            from_flags(given.flags, [ABL_SHOW_EXPANDED, ABL_SHOW_REORDERED, ABL_SHOW_LLVM])?;
        let cache_line = optional_align(given.cache_line_bytes).map_err(|error| error.within("the cache line"))?;
        let options = LayoutOptions {
            expands,
            reorders,
            shows_llvm,
            cache_line: cache_line.unwrap_or(default.cache_line),
            ..default
        };
        let records = match array(record_types, record_count)? {
            [] => context.own_records(),
            ids => ids.iter().map(|&id| context.record(TypeId(id))).collect::<Result<_>>()?,
        };
        let report = LayoutReport::new(context, records, options)?;
        let text = match given.format {
            ABL_REPORT_TEXT => written(|out| report.write_text(out)),
            ABL_REPORT_C => written(|out| report.write_c(out)),
            ABL_REPORT_HTML => written(|out| report.write_html(out)),
            ABL_REPORT_HTML_FRAGMENT => written(|out| report.write_html_fragment(out)),
            other => bail!(Invalid, "{other} is not a known format"),
        };
        Ok(abl_text::new(&text?))
    })
}

/// A record's holes and padding. Those inside a named member count for that member's type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_get_waste(
    context: *const abl_context,
    record_type: abl_type,
    waste: *mut abl_waste,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(waste, error, || {
        let found = reading(context)?.record(TypeId(record_type))?.waste();
        Ok(abl_waste {
            struct_size: 0,
            hole_count: found.holes,
            hole_bits: found.hole_bits.0,
            padding_bits: found.padding_bits.0,
        })
    })
}

/// Seeks an order of a struct's fields in which it is smaller, and gives the size in that order.
///
/// Both arrays have an item for each field, and get the fields' indices and offsets in the new order. If no smaller order
/// is found they get the present one. It fails if C's rules do not give the present offsets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_reorder(
    context: *const abl_context,
    record_type: abl_type,
    field_indices: *mut u32,
    offsets_bits: *mut u64,
    field_count: usize,
    size_bytes: *mut u64,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(size_bytes, error, || {
        let record = reading(context)?.record(TypeId(record_type))?;
        if field_count != record.fields().len() {
            bail!(Invalid, "`{}` has {} fields, not {field_count}", record.name(), record.fields().len());
        }
        let (indices, offsets) = (array_mut(field_indices, field_count)?, array_mut(offsets_bits, field_count)?);
        let (layout, placed): (_, Vec<_>) =
            match record.reorder().map_err(|error| error.within(format_args!("`{}`", record.name())))? {
                Some(smaller) => (smaller.layout(), smaller.fields().collect()),
                None => (record.layout(), record.fields().map(|field| field.bit_offset).enumerate().collect()),
            };
        for (position, (index, offset)) in placed.into_iter().enumerate() {
            (indices[position], offsets[position]) = (index as u32, offset.0);
        }
        Ok(layout.size.0)
    })
}

/// Lists the records that have names and meet every condition. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_listing_new(
    context: *const abl_context,
    options: *const abl_listing_options,
    listing: *mut *mut abl_listing,
    error: *mut *mut abl_error,
) -> abl_status {
    create(listing, error, || {
        let given = read_or_default(options)?;
        from_flags(u32::from(given.reserved != 0), [])?;
        let [contains, points_to, wants_included] =
            from_flags(given.flags, [ABL_LISTING_CONTAINS, ABL_LISTING_POINTS_TO, ABL_LISTING_INCLUDED])?;
        if (given.contained_type != 0 && !contains) || (given.pointee_type != 0 && !points_to) {
            bail!(Invalid, "a type to look for needs its flag");
        }
        let found = reading(context)?.list(&ListOptions {
            order: from_constant(ORDERS, given.order, "order")?,
            pattern: optional_string(given.pattern)?.map(str::parse).transpose()?,
            contains: contains.then_some(TypeId(given.contained_type)),
            points_to: points_to.then_some(TypeId(given.pointee_type)),
            wants_included,
        })?;
        let records = found.records.iter().map(|listed| listed.record.ty()).collect();
        Ok(abl_listing { records, table: written(|out| found.write_text(out, false))? })
    })
}

/// The number of records. NULL gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_listing_get_count(listing: *const abl_listing) -> u32 {
    listing.as_ref().map_or(0, |listing| listing.records.len() as u32)
}

/// One of the records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_listing_get_record(
    listing: *const abl_listing,
    index: u32,
    record_type: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(record_type, error, || Ok(nth(handle(listing)?.records.iter(), index as usize)?.0))
}

/// The table that `abilayout list` prints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_listing_write(
    listing: *const abl_listing,
    table: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(table, error, || Ok(abl_text::new(&handle(listing)?.table)))
}

/// Frees a listing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_listing_free(listing: *mut abl_listing) {
    free(listing);
}
