//! The one panic boundary, and the conversions of C's pointers.

use std::borrow::Cow;
use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{mem, ptr, slice};

use libc::c_char;

use super::error::{ABL_STATUS_INTERNAL, ABL_STATUS_OK, abl_error, abl_status};
use crate::error::{Error, Result, bail, error};
use crate::units::Align;

/// The bit that `abl_error_keep_first` sets in the address of the caller's variable, where alignment leaves it free.
/// The variable itself cannot say so, because other calls take one that is uninitialised or holds a freed error.
pub(super) const KEEP_FIRST: usize = 1;

/// The caller's variable, if `error` came from `abl_error_keep_first`.
fn first_error_slot(error: *mut *mut abl_error) -> Option<*mut *mut abl_error> {
    (error.addr() & KEEP_FIRST != 0).then(|| error.map_addr(|address| address & !KEEP_FIRST))
}

/// Zeroes the output of a failed call whose caller goes on without checking, and passes the status on.
#[inline]
pub(super) unsafe fn clear_if_failed<T>(output: *mut T, error: *mut *mut abl_error, status: abl_status) -> abl_status {
    if status != ABL_STATUS_OK {
        clear(output.cast(), size_of::<T>(), error);
    }
    status
}

#[cold]
#[inline(never)]
unsafe fn clear(output: *mut u8, size: usize, error: *mut *mut abl_error) {
    if first_error_slot(error).is_some() && !output.is_null() {
        output.write_bytes(0, size);
    }
}

/// Runs the body of a function, and turns its failure into a status and an error.
pub(super) unsafe fn guard(error: *mut *mut abl_error, body: impl FnOnce() -> Result<()>) -> abl_status {
    if let Some(kept) = first_error_slot(error).and_then(|slot| slot.read().as_ref()) {
        return kept.status;
    }
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => ABL_STATUS_OK,
        outcome => report(outcome, error),
    }
}

#[cold]
#[inline(never)]
unsafe fn report(outcome: std::thread::Result<Result<()>>, error: *mut *mut abl_error) -> abl_status {
    let failure = match outcome {
        Ok(Err(failure)) => abl_error::new(&failure),
        _ => abl_error::with_status(ABL_STATUS_INTERNAL, &error!(Invalid, "this is a bug in abilayout")),
    };
    let status = failure.status;
    if !error.is_null() {
        first_error_slot(error).unwrap_or(error).write(owned(failure));
    }
    status
}

/// As [`guard`], for a function with one output.
pub(super) unsafe fn produce<T>(
    output: *mut T,
    error: *mut *mut abl_error,
    body: impl FnOnce() -> Result<T>,
) -> abl_status {
    let status = guard(error, || {
        let output = ptr::NonNull::new(output).ok_or_else(|| null("the output"))?;
        body().map(|value| output.write(value))
    });
    clear_if_failed(output, error, status)
}

/// As [`guard`], for a function whose output is a new handle.
pub(super) unsafe fn create<T>(
    output: *mut *mut T,
    error: *mut *mut abl_error,
    body: impl FnOnce() -> Result<T>,
) -> abl_status {
    produce(output, error, || body().map(owned))
}

/// As [`guard`], for a function whose output is a struct.
pub(super) unsafe fn fill<T: Versioned>(
    output: *mut T,
    error: *mut *mut abl_error,
    body: impl FnOnce() -> Result<T>,
) -> abl_status {
    guard(error, || {
        let output = Out::required(output)?;
        body().map(|value| output.write(&value))
    })
}

pub(super) fn owned<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub(super) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(Box::from_raw(handle));
    }
}

#[cold]
pub(super) fn null(what: &str) -> Error {
    error!(Invalid, "{what} is NULL")
}

pub(super) unsafe fn handle<'a, T>(handle: *const T) -> Result<&'a T> {
    handle.as_ref().ok_or_else(|| null("the handle"))
}

pub(super) unsafe fn handle_mut<'a, T>(handle: *mut T) -> Result<&'a mut T> {
    handle.as_mut().ok_or_else(|| null("the handle"))
}

fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| error!(Invalid, "\"{}\" is not UTF-8", bytes.escape_ascii()))
}

pub(super) unsafe fn optional_string<'a>(text: *const c_char) -> Result<Option<&'a str>> {
    counted_string(text, 0)
}

pub(super) unsafe fn string<'a>(text: *const c_char, what: &str) -> Result<&'a str> {
    optional_string(text)?.ok_or_else(|| null(what))
}

/// A string whose length is given, or is zero if it is NUL-terminated.
pub(super) unsafe fn counted_string<'a>(text: *const c_char, length: usize) -> Result<Option<&'a str>> {
    counted_bytes(text, length)?.map(utf8).transpose()
}

#[inline]
pub(super) unsafe fn counted_bytes<'a>(text: *const c_char, length: usize) -> Result<Option<&'a [u8]>> {
    match length {
        0 => Ok((!text.is_null()).then(|| CStr::from_ptr(text).to_bytes())),
        _ => array(text.cast(), length).map(Some),
    }
}

fn check_array<T>(items: *const T, count: usize) -> Result<()> {
    match count.checked_mul(size_of::<T>()) {
        _ if items.is_null() => Err(null("an array that has items")),
        Some(size) if isize::try_from(size).is_ok() => Ok(()),
        _ => bail!(Invalid, "an array cannot have {count} items"),
    }
}

pub(super) unsafe fn array<'a, T>(items: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 { Ok(&[]) } else { check_array(items, count).map(|()| slice::from_raw_parts(items, count)) }
}

pub(super) unsafe fn array_mut<'a, T>(items: *mut T, count: usize) -> Result<&'a mut [T]> {
    if count == 0 { Ok(&mut []) } else { check_array(items, count).map(|()| slice::from_raw_parts_mut(items, count)) }
}

/// A name from a context's table, where a NUL follows each.
pub(super) fn interned(name: Option<&str>) -> *const c_char {
    name.map_or(ptr::null(), |name| name.as_ptr().cast())
}

pub(super) fn c_string(text: &str) -> std::ffi::CString {
    std::ffi::CString::new(text).or_else(|_| std::ffi::CString::new(text.replace('\0', "\u{fffd}"))).unwrap_or_default()
}

pub(super) fn nth<T>(mut items: impl Iterator<Item = T>, index: usize) -> Result<T> {
    items.nth(index).ok_or_else(|| past_the_end(index))
}

#[cold]
fn past_the_end(index: usize) -> Error {
    error!(OutOfRange, "index {index} is past the end of the list")
}

/// The value that a constant stands for.
pub(super) fn from_constant<T: Copy>(table: &[(u32, T)], constant: u32, what: &str) -> Result<T> {
    table
        .iter()
        .find(|row| row.0 == constant)
        .map(|row| row.1)
        .ok_or_else(|| error!(Invalid, "{constant} is not a known {what}"))
}

pub(super) fn to_constant<T: PartialEq>(table: &[(u32, T)], value: &T) -> u32 {
    table.iter().find(|row| row.1 == *value).map_or(u32::MAX, |row| row.0)
}

/// Says for each of `known` whether it is set, and refuses any other flag.
pub(super) fn from_flags<const N: usize>(flags: u32, known: [u32; N]) -> Result<[bool; N]> {
    match known.iter().fold(flags, |rest, flag| rest & !flag) {
        0 => Ok(known.map(|flag| flags & flag != 0)),
        unknown => bail!(Invalid, "the flags {unknown:#x} are not known here"),
    }
}

pub(super) fn to_flags<const N: usize>(flags: [(u32, bool); N]) -> u32 {
    flags.iter().filter(|flag| flag.1).fold(0, |all, flag| all | flag.0)
}

/// Zero stands for no alignment.
pub(super) fn optional_align(bytes: u64) -> Result<Option<Align>> {
    (bytes != 0).then(|| Align::new(bytes)).transpose()
}

/// A struct that a caller may know a shorter or a longer version of.
///
/// # Safety
///
/// It is `repr(C)`, begins with `struct_size: u64`, and is valid when all its bytes are zero.
pub(super) unsafe trait Versioned: Sized {
    /// Its size in the first release that had it.
    const FIRST_SIZE: usize;

    fn zeroed() -> Self {
        unsafe { mem::zeroed() }
    }
}

/// Implements [`Versioned`], given the field that was last in the struct's first release. That stays when more follow.
macro_rules! versioned {
    ($name:ident, $last:ident) => {
        unsafe impl Versioned for $name {
            const FIRST_SIZE: usize = std::mem::offset_of!($name, $last) + size_of_field(|item: &$name| &item.$last);
        }
    };
}
pub(super) use versioned;

pub(super) const fn size_of_field<T, Field>(_: fn(&T) -> &Field) -> usize {
    size_of::<Field>()
}

unsafe fn declared_size<T: Versioned>(item: *const T) -> Result<usize> {
    const PLAUSIBLE: u64 = 4096;
    match item.cast::<u64>().as_ref().copied() {
        Some(size) if (T::FIRST_SIZE as u64..=PLAUSIBLE).contains(&size) => Ok(size as usize),
        declared => Err(wrong_size(declared, size_of::<T>())),
    }
}

#[cold]
fn wrong_size(declared: Option<u64>, right: usize) -> Error {
    match declared {
        None => null("a struct"),
        Some(size) => error!(Invalid, "`struct_size` is {size}: set it to the size of the struct, {right}"),
    }
}

unsafe fn read_sized<T: Versioned>(item: *const u8, size: usize) -> Result<T> {
    if size == size_of::<T>() {
        return Ok(item.cast::<T>().read_unaligned());
    }
    let (known, later) = slice::from_raw_parts(item, size).split_at(size.min(size_of::<T>()));
    if later.iter().any(|&byte| byte != 0) {
        bail!(Unsupported, "a struct sets fields that this release does not have");
    }
    let mut value = T::zeroed();
    ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut value).cast(), known.len());
    Ok(value)
}

pub(super) unsafe fn read<T: Versioned>(item: *const T) -> Result<T> {
    read_sized(item.cast(), declared_size(item)?)
}

/// NULL stands for all the defaults.
pub(super) unsafe fn read_or_default<T: Versioned>(item: *const T) -> Result<T> {
    if item.is_null() { Ok(T::zeroed()) } else { read(item) }
}

/// The first item's `struct_size` holds for all. They are copied only if they are of another version.
pub(super) unsafe fn read_array<'a, T: Versioned + Clone>(items: *const T, count: usize) -> Result<Cow<'a, [T]>> {
    let stride = if count == 0 { size_of::<T>() } else { declared_size(items)? };
    if stride == size_of::<T>() {
        return array(items, count).map(Cow::Borrowed);
    }
    check_array(items, count)?;
    (0..count).map(|index| read_sized(items.byte_add(index * stride).cast(), stride)).collect()
}

/// A checked place for an output struct, so that a function with several can fail before it writes any.
pub(super) struct Out<T> {
    item: *mut T,
    size: usize,
}

impl<T: Versioned> Out<T> {
    pub unsafe fn required(item: *mut T) -> Result<Self> {
        Ok(Self { item, size: declared_size(item)?.min(size_of::<T>()) })
    }

    pub unsafe fn optional(item: *mut T) -> Result<Self> {
        if item.is_null() { Ok(Self { item, size: 0 }) } else { Self::required(item) }
    }

    #[inline]
    pub unsafe fn write(self, value: &T) {
        const HEAD: usize = size_of::<u64>();
        let copy = |size: usize| {
            let (from, to) = (ptr::from_ref(value).cast::<u8>(), self.item.cast::<u8>());
            ptr::copy_nonoverlapping(from.add(HEAD), to.add(HEAD), size - HEAD);
        };
        match self.size {
            0 => {}
            // A constant size needs no call.
            size if size == size_of::<T>() => copy(size_of::<T>()),
            size => copy(size),
        }
    }
}
