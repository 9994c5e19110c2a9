//! Debug information.

use std::ffi::CString;

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, abl_target_options, changing};
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use super::types::abl_type;
use crate::error::Result;
use crate::{DebugInfo, DebugOptions, Namesake, Target};

/// The DWARF, BTF or PDB of one binary, with an index of its types' names. Many threads may use it at once. The
/// `abl_debug_` and `abl_namesakes_` functions are in libraries built with the Cargo feature `dwarf`, which is on
/// by default.
pub struct abl_debug {
    inner: DebugInfo,
    triple: CString,
}

/// How to open a binary.
#[repr(C)]
pub struct abl_debug_options {
    pub struct_size: u64,
    /// Where to look for separate debug files, before `/usr/lib/debug`.
    pub directories: *const *const c_char,
    pub directory_count: usize,
}

/// The layouts that one name has in a binary.
pub struct abl_namesakes {
    /// Each with its name, its file and its unit.
    items: Vec<(Namesake, [Option<CString>; 3])>,
}

/// One of the layouts that a name has.
#[repr(C)]
pub struct abl_namesake {
    pub struct_size: u64,
    /// 0 unless it is a record, an enum or a scalar.
    pub size_bytes: u64,
    /// The line of its definition, or 0.
    pub line: u32,
    /// How many compilation units have it.
    pub copy_count: u32,
    /// The name that picks it, such as `struct node#2`.
    pub name: *const c_char,
    /// The source file of its definition, or NULL.
    pub file_name: *const c_char,
    /// The first compilation unit that has it, or NULL.
    pub unit_name: *const c_char,
    pub unit_name_length_bytes: usize,
}

versioned!(abl_debug_options, directory_count);
versioned!(abl_namesake, unit_name_length_bytes);

/// Opens an ELF, Mach-O, COFF or WebAssembly file, and any separate files with its debug information. `options` may be
/// NULL. Once the file has been changed in place, each look-up fails with `ABL_STATUS_IO`. One of more than 16 MiB is
/// mapped into memory, and must not be truncated while a look-up runs.
///
/// A stripped file gives `ABL_STATUS_NO_DEBUG_INFO`, a damaged one `ABL_STATUS_SYNTAX`, and another format
/// `ABL_STATUS_UNSUPPORTED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_debug_new(
    path: *const c_char,
    options: *const abl_debug_options,
    debug: *mut *mut abl_debug,
    error: *mut *mut abl_error,
) -> abl_status {
    create(debug, error, || {
        let options = read_or_default(options)?;
        let directories = array(options.directories, options.directory_count)?.iter();
        let directories =
            directories.map(|&each| string(each, "a directory").map(Into::into)).collect::<Result<_>>()?;
        let inner =
            DebugInfo::open_with(string(path, "the path")?, DebugOptions { directories, ..Default::default() })?;
        Ok(abl_debug { triple: c_string(&inner.target().name()), inner })
    })
}

/// The binary's triple, for `abl_context_new`. NULL gives an empty string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_debug_get_triple(debug: *const abl_debug) -> *const c_char {
    debug.as_ref().map_or(c"", |debug| &debug.triple).as_ptr()
}

/// The options that go with that triple: the compiler that built the binary, and its float ABI.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_debug_get_target_options(
    debug: *const abl_debug,
    options: *mut abl_target_options,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(options, error, || Ok(abl_target_options::of(handle(debug)?.inner.target())))
}

/// The triple of a binary that need not have debug information.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_debug_read_triple(
    path: *const c_char,
    triple: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(triple, error, || Ok(abl_text::new(&Target::of_binary(string(path, "the path")?)?.name())))
}

/// Imports a record, an enum or a typedef with all that it holds. What it only points to is declared.
///
/// The name is `struct point`, `ns::Vector<int>` or a typedef's; namespaces may be left out. One with several layouts
/// gives `ABL_STATUS_AMBIGUOUS`, and `struct point#2` picks one. The context keeps nothing of the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_debug_import_type(
    debug: *const abl_debug,
    context: *mut abl_context,
    name: *const c_char,
    found: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(found, error, || Ok(changing(context)?.import_type(&handle(debug)?.inner, string(name, "the name")?)?.0))
}

/// Imports every record. One that has no fixed layout is left out, with a warning on the context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_debug_import_records(
    debug: *const abl_debug,
    context: *mut abl_context,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || changing(context)?.import_records(&handle(debug)?.inner))
}

/// Frees debug information.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_debug_free(debug: *mut abl_debug) {
    free(debug);
}

/// Lists each layout that the types with a name have. Copies of one layout in many units count once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_namesakes_new(
    debug: *const abl_debug,
    name: *const c_char,
    namesakes: *mut *mut abl_namesakes,
    error: *mut *mut abl_error,
) -> abl_status {
    create(namesakes, error, || {
        let with_texts = |each: Namesake| {
            let texts = [Some(&*each.name), each.file.as_deref(), each.unit.as_deref()].map(|text| text.map(c_string));
            (each, texts)
        };
        let found = handle(debug)?.inner.namesakes(string(name, "the name")?)?;
        Ok(abl_namesakes { items: found.into_iter().map(with_texts).collect() })
    })
}

/// The number of layouts. NULL gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_namesakes_get_count(namesakes: *const abl_namesakes) -> u32 {
    namesakes.as_ref().map_or(0, |namesakes| namesakes.items.len() as u32)
}

/// Describes one layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_namesakes_get_item(
    namesakes: *const abl_namesakes,
    index: u32,
    item: *mut abl_namesake,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(item, error, || {
        let (namesake, texts) = nth(handle(namesakes)?.items.iter(), index as usize)?;
        let [name, file_name, unit_name] =
            texts.each_ref().map(|text| text.as_ref().map_or(std::ptr::null(), |text| text.as_ptr()));
        Ok(abl_namesake {
            struct_size: 0,
            size_bytes: namesake.size.unwrap_or_default().0,
            line: namesake.line,
            copy_count: namesake.copies as u32,
            name,
            file_name,
            unit_name,
            unit_name_length_bytes: optional_string(unit_name)?.map_or(0, str::len),
        })
    })
}

/// Frees a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_namesakes_free(namesakes: *mut abl_namesakes) {
    free(namesakes);
}
