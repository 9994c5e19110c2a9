//! Plans for `va_arg`.

use super::boundary::*;
use super::call::{ABL_CONVERSION_BYTES, conversion_constant};
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::types::{CONVENTIONS, abl_type};
use crate::{TypeId, VaArgPlan};

/// How `va_arg` fetches the next value of one type: from saved registers if it has classes of them and each has room,
/// and otherwise from the stack.
pub struct abl_va_arg_plan(pub(super) VaArgPlan);

/// A `va_arg` plan as a whole, and its place on the stack.
///
/// Let `p` be the list's pointer to the stack, rounded up. Each stack part is read from `p + source_offset_bytes`, and
/// the pointer becomes `p + stack_size_bytes`.
#[repr(C)]
pub struct abl_va_arg_info {
    pub struct_size: u64,
    pub list_size_bytes: u64,
    pub list_align_bytes: u64,
    /// What is fetched is the object, its promoted value, or a pointer.
    pub fetched_size_bytes: u64,
    /// Where the pointer is in the list.
    pub stack_pointer_offset_bytes: u64,
    /// What to round it up to, or 0.
    pub stack_round_bytes: u64,
    /// The alignment that `p` is known to have.
    pub stack_align_bytes: u64,
    pub stack_size_bytes: u64,
    /// What is fetched is a pointer to the object.
    pub is_indirect: u32,
    /// An `ABL_CONVERSION_` constant. Any but `ABL_CONVERSION_BYTES` means that an `int` or a `double` is fetched.
    pub promotion: u32,
    pub register_class_count: u32,
    /// 0 for a value that is not passed at all, which leaves the list as it is.
    pub stack_part_count: u32,
}

/// What a variadic value needs of one class of saved registers.
///
/// Let `n` be the counter, a signed integer, rounded up to a multiple of `round_to`. There is room if `n <= last_room`.
/// If every class has room, each part is read from `area + n * scale + source_offset_bytes`, and the counter
/// becomes `n + step`. If not, it becomes `exhausted` if `sets_exhausted` is 1.
#[repr(C)]
pub struct abl_va_arg_registers {
    pub struct_size: u64,
    /// Where the counter is in the list.
    pub counter_offset_bytes: u64,
    pub counter_size_bytes: u64,
    /// Where the pointer `area` is in the list.
    pub area_offset_bytes: u64,
    pub round_to: i64,
    pub last_room: i64,
    pub step: i64,
    pub scale: i64,
    pub exhausted: i64,
    pub sets_exhausted: u32,
    /// They are floating-point or vector registers.
    pub is_float: u32,
    pub register_count: u32,
    pub part_count: u32,
    /// As on Hexagon, the counter is the address of the next register, and the area's pointer is where the registers end.
    /// There is room if `n <= area + last_room`, and then the parts are at `n`. If not, the counter becomes `n`.
    pub is_address: u64,
}

/// Bytes of a variadic value in a register save area or on the stack.
#[repr(C)]
pub struct abl_va_arg_part {
    pub struct_size: u64,
    /// Where they are, from the place that the counter or the pointer selects.
    pub source_offset_bytes: u64,
    /// Where they go in what is fetched.
    pub offset_bytes: u64,
    pub size_bytes: u64,
}

versioned!(abl_va_arg_info, stack_part_count);
versioned!(abl_va_arg_registers, part_count);
versioned!(abl_va_arg_part, size_bytes);

/// Plans `va_arg` for a type, in a function of an `ABL_CONVENTION_`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_va_arg_plan_new(
    context: *const abl_context,
    value_type: abl_type,
    convention: u32,
    plan: *mut *mut abl_va_arg_plan,
    error: *mut *mut abl_error,
) -> abl_status {
    create(plan, error, || {
        let convention = from_constant(CONVENTIONS, convention, "convention")?;
        reading(context)?.va_arg_plan(TypeId(value_type), convention).map(abl_va_arg_plan)
    })
}

/// Frees a `va_arg` plan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_va_arg_plan_free(plan: *mut abl_va_arg_plan) {
    free(plan);
}

/// Describes the plan as a whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_va_arg_plan_get_info(
    plan: *const abl_va_arg_plan,
    info: *mut abl_va_arg_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let plan = &handle(plan)?.0;
        let whole = abl_va_arg_info {
            list_size_bytes: plan.list.size.0,
            list_align_bytes: plan.list.align.bytes().0,
            fetched_size_bytes: plan.fetched.size.0,
            is_indirect: plan.is_indirect.into(),
            promotion: plan
                .promotion
                .as_ref()
                .map_or(ABL_CONVERSION_BYTES, |piece| conversion_constant(piece.conversion)),
            register_class_count: plan.registers.len() as u32,
            ..abl_va_arg_info::zeroed()
        };
        let Some(stack) = &plan.stack else { return Ok(whole) };
        Ok(abl_va_arg_info {
            stack_pointer_offset_bytes: stack.pointer_offset.0,
            stack_round_bytes: stack.round_to.map_or(0, |align| align.bytes().0),
            stack_align_bytes: stack.align.bytes().0,
            stack_size_bytes: stack.size.0,
            stack_part_count: stack.parts.len() as u32,
            ..whole
        })
    })
}

/// Describes what the value needs of a class of registers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_va_arg_plan_get_registers(
    plan: *const abl_va_arg_plan,
    index: u32,
    info: *mut abl_va_arg_registers,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let demand = nth(handle(plan)?.0.registers.iter(), index as usize)?;
        Ok(abl_va_arg_registers {
            struct_size: 0,
            counter_offset_bytes: demand.counter_offset.0,
            counter_size_bytes: demand.counter_size.0,
            area_offset_bytes: demand.area_offset.0,
            round_to: demand.round_to,
            last_room: demand.limit,
            step: demand.step,
            scale: demand.scale,
            exhausted: demand.exhausted.unwrap_or(0),
            sets_exhausted: demand.exhausted.is_some().into(),
            is_float: demand.is_float.into(),
            register_count: demand.count,
            part_count: demand.parts.len() as u32,
            is_address: demand.is_address.into(),
        })
    })
}

/// Describes a part. `source_index` is that of a class of registers, or `register_class_count` for the stack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_va_arg_plan_get_part(
    plan: *const abl_va_arg_plan,
    source_index: u32,
    index: u32,
    info: *mut abl_va_arg_part,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let VaArgPlan { registers, stack, .. } = &handle(plan)?.0;
        let sources = registers.iter().map(|demand| &demand.parts).chain(stack.iter().map(|stack| &stack.parts));
        let part = nth(nth(sources, source_index as usize)?.iter(), index as usize)?;
        Ok(abl_va_arg_part {
            struct_size: 0,
            source_offset_bytes: part.source.0,
            offset_bytes: part.offset.0,
            size_bytes: part.size.0,
        })
    })
}
