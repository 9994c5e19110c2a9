//! A builder's functions for constants and global variables.

use libc::{c_char, c_void};

use super::boundary::*;
use super::builder::{Job, abl_builder, abl_value_ref, raw};
use super::emit::{abl_initializer, initial_values};
use super::error::{abl_error, abl_status};
use super::native::module;
use super::types::abl_type;
use crate::error::{Result, bail};
use crate::llvm::{Initializer, ValueRef};
use crate::{Place, TypeId};

unsafe fn values<'a>(
    job: &mut Job<'_>,
    root: TypeId,
    initializers: &[abl_initializer],
    symbols: &[abl_value_ref],
) -> Result<Vec<(Place, Initializer<'a, ValueRef>)>> {
    initial_values(job.context, root, initializers, |index, pointer| {
        let Some(&given) = symbols.get(index as usize) else {
            bail!(OutOfRange, "there is no symbol {index}: {} were given", symbols.len());
        };
        let symbol = job.value(given, Some(&pointer), &format!("symbol {index}"))?;
        job.native.check_constant(symbol, format_args!("symbol {index}")).map(|()| symbol)
    })
}

/// A constant of a type with these values, in order, and zero everywhere else, as `abl_emit_constant` makes it. An
/// initializer's `symbol` is an index into `symbol_values`, which are globals and functions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_constant(
    builder: *const abl_builder,
    type_id: abl_type,
    initializers: *const abl_initializer,
    count: usize,
    symbol_values: *const abl_value_ref,
    symbol_count: usize,
    made: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(made, error, || {
        let (mut job, root) = (handle(builder)?.job()?, TypeId(type_id));
        let values = values(&mut job, root, &read_array(initializers, count)?, array(symbol_values, symbol_count)?)?;
        job.emitter().constant(root, &values).map(raw)
    })
}

/// Defines a global variable, with `abl_builder_constant`'s value and `abl_type_get_variable_align`'s alignment. It is
/// `constant` if its type is `const`. If the module declares it already, with the same LLVM type, that one becomes the
/// definition, so a variable can hold its own address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_define_variable(
    builder: *const abl_builder,
    llvm_module: *mut c_void,
    variable_symbol: *const c_char,
    type_id: abl_type,
    initializers: *const abl_initializer,
    count: usize,
    symbol_values: *const abl_value_ref,
    symbol_count: usize,
    llvm_variable: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(llvm_variable, error, || {
        let (mut job, root) = (handle(builder)?.job()?, TypeId(type_id));
        let values = values(&mut job, root, &read_array(initializers, count)?, array(symbol_values, symbol_count)?)?;
        job.native.define_variable(module(llvm_module)?, string(variable_symbol, "the symbol")?, root, &values).map(raw)
    })
}
