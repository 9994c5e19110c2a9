//! A builder's functions for calls, prologues, returns and `va_arg`.

use std::ptr;

use libc::c_void;

use super::boundary::*;
use super::builder::{Job, abl_builder, abl_value_ref, building, raw};
use super::emit_call::{check_argument_count, plan};
use super::emit_value::check_parameter_count;
use super::error::{abl_error, abl_status};
use super::fragment::Handed;
use super::types::{CONVENTIONS, abl_type};
use crate::error::{Result, bail};
use crate::llvm::{Address, AttributeRef, BlockRef, Builder, CallSite, Destination, Op, Operand, ValueRef};
use crate::{CallPlan, Context, IrType, Passing, Type, TypeId};

/// Each parameter that is a record or a complex value is given as the address of an object that the function may change.
pub const ABL_PROLOGUE_RECORDS_IN_MEMORY: u32 = 1;

/// The rest of what a builder may be told of a call. NULL stands for all the defaults.
#[repr(C)]
pub struct abl_call_options {
    pub struct_size: u64,
    /// The alignment that `destination` is known to have, or 0 for that of the result's type.
    pub destination_align_bytes: u64,
    /// The types of the arguments for `...`, before C's promotions.
    pub variadic_types: *const abl_type,
    pub variadic_count: usize,
    /// NULL, or for each argument the alignment that it is known to have if it is an address. 0 is that of its type.
    pub argument_align_bytes: *const u64,
    /// The address of an object for the result, or NULL for a value. The callee may build its result in place, so it
    /// must have no other way to reach this memory.
    pub destination: abl_value_ref,
    /// An `LLVMBasicBlockRef` with a landing pad, or NULL. It makes the call an `invoke`. The LLVM builder must then be at
    /// the end of its block, and is left in a new one.
    pub unwind_block: *mut c_void,
    /// As in `abl_call_site`.
    pub argument_memory: abl_value_ref,
}

versioned!(abl_call_options, argument_memory);

fn is_aggregate(context: &Context, ty: TypeId) -> bool {
    matches!(context.llvm_value_type(ty), Ok(IrType::Record { .. } | IrType::Struct { .. }))
}

/// A value, or the address of an aggregate, which no value of its type can be mistaken for.
unsafe fn operand(
    job: &mut Job<'_>,
    given: abl_value_ref,
    ty: TypeId,
    align: u64,
    what: &str,
) -> Result<Operand<ValueRef>> {
    let value = job.value(given, None, what)?;
    optional_align(align)?;
    if is_aggregate(job.context, ty) && job.native.is_pointer(value) {
        return job.address(given, ty, align, what).map(Operand::Object);
    }
    job.value(given, Some(&job.context.llvm_value_type(ty)?), what).map(Operand::Value)
}

/// Calls `callee`, a function or a pointer to one, with the named arguments and then those for `...`. Each is an SSA
/// value. A record or a complex value may instead be the address of an object, which the call leaves as it is.
///
/// `returned` may be NULL. It gets the result as an SSA value, or the destination if there is one, or NULL for `void`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_call(
    builder: *mut abl_builder,
    function_type: abl_type,
    callee: abl_value_ref,
    argument_values: *const abl_value_ref,
    argument_count: usize,
    options: *const abl_call_options,
    returned: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    let status = guard(error, || {
        building(builder, |job| {
            let options = read_or_default(options)?;
            let plan = plan(job.context, function_type, options.variadic_types, options.variadic_count)?;
            let given = array(argument_values, check_argument_count(&plan, argument_count)?)?;
            let aligns = options.argument_align_bytes;
            let (aligns, mut arguments) =
                (array(aligns, if aligns.is_null() { 0 } else { argument_count })?, Vec::new());
            for (index, (&value, argument)) in given.iter().zip(plan.arguments()).enumerate() {
                let align = aligns.get(index).copied().unwrap_or(0);
                arguments.push(operand(job, value, argument.ty, align, &format!("argument {}", index + 1))?);
            }
            let mut site = CallSite::new(
                &plan,
                job.value(callee, Some(&IrType::function_pointer(job.context.types())), "the callee")?,
                &arguments,
            );
            if !options.destination.is_null() && !job.context.types().is_void(plan.result.ty) {
                let (to, align) = (options.destination, options.destination_align_bytes);
                site.destination = Destination::Object(job.address(to, plan.result.ty, align, "the destination")?);
            } else if returned.is_null() && is_aggregate(job.context, plan.result.ty) {
                site.destination = Destination::Temporary;
            }
            if !options.argument_memory.is_null() {
                let memory = job.value(options.argument_memory, Some(&IrType::POINTER), "the argument memory")?;
                site.argument_memory = Some(memory);
            }
            site.unwind = BlockRef::from_raw(options.unwind_block);
            site.unwind.iter().try_for_each(|&block| job.native.check_unwind(block))?;
            let called = job.emitter().call_site(site)?;
            if let Some(output) = returned.as_mut() {
                *output = called.value().or(called.object().map(|object| object.pointer)).map_or(ptr::null_mut(), raw);
            }
            job.handed = Handed::Call(called);
            Ok(())
        })
    });
    clear_if_failed(returned, error, status)
}

/// Adds an `LLVMAttributeRef` to the call that was the builder's last job. `position` is `ABL_CALL_POSITION_FUNCTION`, 0 for
/// the result, or the number of a C argument from 1. A value that does not cross the call as itself is refused with
/// `ABL_STATUS_UNSUPPORTED`, since what `noundef` or `nonnull` says of it is not true of its pieces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_add_attribute(
    builder: *mut abl_builder,
    position: u32,
    llvm_attribute: *mut c_void,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let builder = handle(builder)?;
        let attribute = AttributeRef::from_raw(llvm_attribute).ok_or_else(|| null("the LLVMAttributeRef"))?;
        let (call, index) = builder.handed().attribute_place(position)?;
        builder.job()?.native.add_call_attribute(call, index, attribute);
        Ok(())
    })
}

/// The plan and the IR arguments of the function that the builder is in.
unsafe fn own_function(job: &mut Job<'_>, function_type: abl_type) -> Result<(CallPlan, Vec<ValueRef>)> {
    let plan = plan(job.context, function_type, ptr::null(), 0)?;
    let ir_arguments = job.native.ir_arguments(&job.context.llvm_signature(&plan))?;
    Ok((plan, ir_arguments))
}

/// Begins the body of the function that the LLVM builder is in, which was declared with `function_type`.
/// `parameter_values` gets an SSA value for each named parameter. `flags` are `ABL_PROLOGUE_` constants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_prologue(
    builder: *mut abl_builder,
    function_type: abl_type,
    flags: u32,
    parameter_values: *mut abl_value_ref,
    parameter_count: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        building(builder, |job| {
            let ((plan, ir_arguments), context) = (own_function(job, function_type)?, job.context);
            let [in_memory] = from_flags(flags, [ABL_PROLOGUE_RECORDS_IN_MEMORY])?;
            let outputs = array_mut(parameter_values, check_parameter_count(&plan, parameter_count)?)?;
            let values = job
                .emitter()
                .receive_parameters(&plan, &ir_arguments, |it| in_memory && is_aggregate(context, it.ty))?;
            outputs.iter_mut().zip(values).for_each(|(output, value)| *output = raw(value));
            Ok(())
        })
    })
}

/// Gives an object in which to build a result that is a record or a complex value, for `abl_builder_return`. It is the
/// caller's own memory where the convention has that, so that nothing is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_allocate_result(
    builder: *mut abl_builder,
    function_type: abl_type,
    address: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(address, error, || {
        building(builder, |job| {
            let (plan, ir_arguments) = own_function(job, function_type)?;
            let is_wanted = is_aggregate(job.context, plan.result.ty);
            match is_wanted.then(|| job.emitter().place_result(&plan, &ir_arguments).result).flatten() {
                Some(object) => Ok(raw(object.pointer)),
                None => bail!(Invalid, "the result is not a record or a complex value: return it as an SSA value"),
            }
        })
    })
}

/// Returns from the function that the LLVM builder is in. This ends the block. `returned` is an SSA value, or NULL for
/// `void`. A record or a complex value may instead be the address of an object that has its type's alignment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_return(
    builder: *mut abl_builder,
    function_type: abl_type,
    returned: abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        building(builder, |job| {
            job.native.check_position(true)?;
            let (plan, ir_arguments) = own_function(job, function_type)?;
            if returned.is_null() || job.context.types().is_void(plan.result.ty) {
                return job.emitter().return_value(&plan, &ir_arguments, ValueRef::from_raw(returned.cast()));
            }
            let is_indirect = matches!(plan.result.passing, Passing::Indirect(_));
            let in_place = is_indirect.then(|| ir_arguments[plan.result.first_ir_argument as usize]);
            match operand(job, returned, plan.result.ty, 0, "the result")? {
                Operand::Value(value) => job.emitter().return_value(&plan, &ir_arguments, Some(value)),
                Operand::Object(object) if Some(object.pointer) == in_place => {
                    job.native.append(Op::Return { value: None });
                    Ok(())
                }
                Operand::Object(object) => job.emitter().return_object(&plan, &ir_arguments, object),
            }
        })
    })
}

/// C's `va_arg` on the `va_list` object at `list`, in a function whose `ABL_CONVENTION_` is `convention`. `type_id` is the
/// argument's type before C's promotions, and `fetched` gets an SSA value. The LLVM builder must be at the end of its
/// block, and may be left in a new one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_va_arg(
    builder: *mut abl_builder,
    type_id: abl_type,
    convention: u32,
    list: abl_value_ref,
    fetched: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(fetched, error, || {
        building(builder, |job| {
            job.native.check_position(true)?;
            let convention = from_constant(CONVENTIONS, convention, "convention")?;
            let plan = job.context.va_arg_plan(TypeId(type_id), convention)?;
            let list = Address::new(job.value(list, Some(&IrType::POINTER), "the list")?, plan.list.align);
            job.emitter().va_arg_value(&plan, list).map(raw)
        })
    })
}

/// C's `va_start` on the object at `list`, which `abl_builder_allocate` made for `va_list`, in a variadic function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_va_start(
    builder: *mut abl_builder,
    list: abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        building(builder, |job| {
            let list = job.value(list, Some(&IrType::POINTER), "the list")?;
            job.native.va_start(list).map(drop)
        })
    })
}

/// C's `va_end` on the `va_list` object at `list`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_va_end(
    builder: *mut abl_builder,
    list: abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        building(builder, |job| {
            let list = job.value(list, Some(&IrType::POINTER), "the list")?;
            job.native.va_end(list).map(drop)
        })
    })
}

/// The argument that passes the object at `address` to a parameter that was declared with the object's type. It is the
/// object's value, or the address of an array. So it passes a `va_list`, which is an array on some targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_to_argument(
    builder: *mut abl_builder,
    type_id: abl_type,
    address: abl_value_ref,
    argument: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(argument, error, || {
        building(builder, |job| {
            let object = job.address(address, TypeId(type_id), 0, "the object's address")?;
            job.emitter().to_argument(TypeId(type_id), object).map(raw)
        })
    })
}

/// The reverse of `abl_builder_to_argument`: the address of an object for a parameter that was declared with this type,
/// given what `abl_builder_prologue` gave for it. A value is stored in a new `alloca`. An array is the caller's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_to_object(
    builder: *mut abl_builder,
    type_id: abl_type,
    parameter: abl_value_ref,
    address: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(address, error, || {
        building(builder, |job| {
            let (ty, what) = (job.context.types().check(TypeId(type_id))?, "the parameter");
            let given = match job.context.types().get(ty) {
                Type::Array { .. } => Operand::Value(job.value(parameter, Some(&IrType::POINTER), what)?),
                _ => operand(job, parameter, ty, 0, what)?,
            };
            match given {
                Operand::Value(value) => job.emitter().to_object(ty, value).map(|object| raw(object.pointer)),
                Operand::Object(object) => Ok(raw(object.pointer)),
            }
        })
    })
}
