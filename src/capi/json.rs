//! The JSON description.

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, abl_target_options, changing, reading};
use super::description::{input, parse};
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use super::types::abl_type;
use crate::error::{Result, error};
use crate::{Context, Target, TypeId};

/// Adds all that a JSON description has. Every field stays where the description puts it.
///
/// The functions with `json` in their names are in libraries built with the Cargo feature `json`, which is on by default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_parse_json(
    context: *mut abl_context,
    source: *const c_char,
    length_bytes: usize,
    file_name: *const c_char,
    error: *mut *mut abl_error,
) -> abl_status {
    parse(context, (source, length_bytes), file_name, error, Context::parse_json)
}

/// The target that a JSON description names, for `abl_context_new`. The triple is NULL if it names none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_target_read_json(
    source: *const c_char,
    length_bytes: usize,
    file_name: *const c_char,
    triple: *mut *mut abl_text,
    options: *mut abl_target_options,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(triple, error, || {
        let (options, (text, file)) = (Out::required(options)?, input(source, length_bytes, file_name)?);
        let target = Target::from_json(&text, file)?;
        options.write(&target.as_ref().map_or_else(abl_target_options::zeroed, abl_target_options::of));
        Ok(target.map_or(std::ptr::null_mut(), |target| owned(abl_text::new(&target.name()))))
    })
}

fn json_text(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<abl_text> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|cause| error!(Io, "{cause}"))?;
    Ok(abl_text::new(str::from_utf8(&bytes).map_err(|cause| error!(Io, "{cause}"))?))
}

/// The JSON description of every named record and every external function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_write_json(
    context: *const abl_context,
    json: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(json, error, || {
        let context = reading(context)?;
        json_text(|bytes| context.write_json(bytes))
    })
}

/// The JSON description of some records and external functions, with the types that they name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_write_json_of(
    context: *const abl_context,
    record_types: *const abl_type,
    record_count: usize,
    function_names: *const *const c_char,
    function_count: usize,
    json: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(json, error, || {
        let context = reading(context)?;
        let records = array(record_types, record_count)?.iter().map(|&id| context.record(TypeId(id)));
        let functions =
            array(function_names, function_count)?.iter().map(|&name| context.find_function(string(name, "a name")?));
        let (records, functions) = (records.collect::<Result<Vec<_>>>()?, functions.collect::<Result<Vec<_>>>()?);
        functions.iter().try_for_each(|function| function.naming_errors(function.check_external()))?;
        json_text(|bytes| context.write_json_of(&records, &functions, bytes))
    })
}

/// The JSON description of all that `abl_declarations_new` lists, with constants and macros, and the place of each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_describe_json(
    context: *mut abl_context,
    json: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(json, error, || {
        let context = changing(context)?;
        json_text(|bytes| context.describe_json(bytes))
    })
}
