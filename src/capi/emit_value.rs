//! The emitters that take and give SSA values where the others have objects in memory.

use super::boundary::*;
use super::context::abl_context;
use super::emit_call::{plan, received};
use super::error::{abl_error, abl_status};
use super::fragment::{Session, abl_fragment, abl_operand, emitting};
use super::lookup::{abl_place, locate};
use super::record::ABL_INDEX_NONE;
use super::types::abl_type;
use crate::TypeId;
use crate::error::{Result, bail};
use crate::llvm::{Selection, ValueId};

/// Emits a function's prologue, which turns all its IR arguments into an SSA value for each named parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_prologue_values(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    function_type: abl_type,
    ir_arguments: *const abl_operand,
    ir_argument_count: usize,
    parameter_values: *mut abl_operand,
    parameter_count: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        emitting(context, fragment, |session| {
            let plan = plan(session.context, function_type, std::ptr::null(), 0)?;
            let given = received(session, &plan, array(ir_arguments, ir_argument_count)?)?;
            let outputs = array_mut(parameter_values, check_parameter_count(&plan, parameter_count)?)?;
            let values = session.emitter().prologue_with_values(&plan, &given)?;
            outputs.iter_mut().zip(values).for_each(|(output, value)| *output = value.0);
            Ok(())
        })
    })
}

pub(super) fn check_parameter_count(plan: &crate::CallPlan, count: usize) -> Result<usize> {
    if count != plan.fixed_arguments {
        bail!(Invalid, "the function has {} parameters, and there is room for {count}", plan.fixed_arguments);
    }
    Ok(count)
}

/// Emits the return of an SSA value, which is `ABL_INDEX_NONE` for `void`, in a function with all these IR arguments.
/// This ends the block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_return_value(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    function_type: abl_type,
    ir_arguments: *const abl_operand,
    ir_argument_count: usize,
    returned: abl_operand,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        emitting(context, fragment, |session| {
            let plan = plan(session.context, function_type, std::ptr::null(), 0)?;
            let given = received(session, &plan, array(ir_arguments, ir_argument_count)?)?;
            let value = (returned != ABL_INDEX_NONE).then(|| session.value_of(returned, plan.result.ty)).transpose()?;
            session.emitter().return_value(&plan, &given, value)
        })
    })
}

unsafe fn in_value(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    (place, whole, indices, index_count): (*const abl_place, abl_operand, *const abl_operand, usize),
    body: impl FnOnce(&mut Session<'_>, Selection<'_, ValueId>) -> Result<ValueId>,
) -> Result<abl_operand> {
    emitting(context, fragment, |session| {
        let (root, place) = (TypeId(read(place)?.root_type), locate(session.context, place)?);
        let (whole, indices) = (session.value_of(whole, root)?, session.indices(array(indices, index_count)?)?);
        Ok(body(session, Selection::new(root, whole, &place).indexed(&indices))?.0)
    })
}

/// As `abl_emit_load`, from a record that is the SSA value `whole`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_extract(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    place: *const abl_place,
    whole: abl_operand,
    indices: *const abl_operand,
    index_count: usize,
    extracted: *mut abl_operand,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(extracted, error, || {
        in_value(context, fragment, (place, whole, indices, index_count), |session, at| session.emitter().extract(at))
    })
}

/// As `abl_emit_store`, into a copy of the record that is the SSA value `whole`. `changed` gets that copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_insert(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    place: *const abl_place,
    whole: abl_operand,
    indices: *const abl_operand,
    index_count: usize,
    stored: abl_operand,
    changed: *mut abl_operand,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(changed, error, || {
        in_value(context, fragment, (place, whole, indices, index_count), |session, at| {
            let field = session.operand(stored, at.place.llvm_value_type(session.context)?)?;
            session.emitter().insert(at, field)
        })
    })
}
