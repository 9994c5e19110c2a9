//! Call plans.

use std::ffi::CString;
use std::sync::{Arc, OnceLock};

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::llvm_type::abl_llvm_type;
use super::operation::{abl_call_attribute, write_attribute};
use super::text::abl_text;
use super::types::abl_type;
use crate::error::Result;
use crate::lower::LazySignature;
use crate::{CallPlan, Conversion, Extension, IndirectKind, IrSignature, Passing, TypeId, ValuePlan};

/// It has no IR argument, or the result is `void`.
pub const ABL_PASSING_IGNORE: u32 = 0;
/// In pieces. Each piece of an argument is an IR argument. A result of several is a struct with an element for each.
pub const ABL_PASSING_DIRECT: u32 = 1;
/// `sret`: an IR argument points to the caller's memory for the result. It is the first, except in some methods.
pub const ABL_PASSING_SRET: u32 = 2;
/// `byval`: the caller points to the object, and LLVM copies it among the stack arguments.
pub const ABL_PASSING_BYVAL: u32 = 3;
/// The caller makes a copy, which the callee may change, and passes its address.
pub const ABL_PASSING_COPY: u32 = 4;
/// The caller passes the address of the object itself: a C++ class that cannot be copied as bytes.
pub const ABL_PASSING_OBJECT: u32 = 5;
/// The value lies in the argument memory. A C++ class that cannot be copied as bytes is built there.
pub const ABL_PASSING_INALLOCA: u32 = 6;

/// The argument is a C++ class whose destructor the callee runs. The caller runs that of any other.
pub const ABL_CALL_CALLEE_DESTROYS: u32 = 1;
/// Its IR argument is the argument memory: the last one, an `inalloca` struct that the caller allocates. That has the
/// value, or else its address, at `memory_offset_bytes`. A function whose result has this flag returns the address.
pub const ABL_CALL_IN_ARGUMENT_MEMORY: u32 = 2;

/// The bytes are the first of the IR value as it lies in memory, and any others are undefined.
pub const ABL_CONVERSION_BYTES: u32 = 0;
/// They are a signed integer, which is truncated or extended to the piece's type.
pub const ABL_CONVERSION_SIGNED: u32 = 1;
/// The same for an unsigned integer. In either case a piece of the type `float` takes the extended integer's bits.
pub const ABL_CONVERSION_UNSIGNED: u32 = 2;
/// They are a floating-point number, which is extended to the piece's type.
pub const ABL_CONVERSION_FLOAT: u32 = 3;

pub const ABL_EXTENSION_NONE: u32 = 0;
/// `signext`.
pub const ABL_EXTENSION_SIGN: u32 = 1;
/// `zeroext`.
pub const ABL_EXTENSION_ZERO: u32 = 2;
/// `noext`.
pub const ABL_EXTENSION_UNDEFINED: u32 = 3;

const INDIRECT_KINDS: &[(u32, IndirectKind)] = &[
    (ABL_PASSING_SRET, IndirectKind::Result),
    (ABL_PASSING_BYVAL, IndirectKind::ByValue),
    (ABL_PASSING_COPY, IndirectKind::Copy),
    (ABL_PASSING_OBJECT, IndirectKind::Object),
    (ABL_PASSING_INALLOCA, IndirectKind::InAlloca),
];

const EXTENSIONS: &[(u32, Option<Extension>)] = &[
    (ABL_EXTENSION_NONE, None),
    (ABL_EXTENSION_SIGN, Some(Extension::Sign)),
    (ABL_EXTENSION_ZERO, Some(Extension::Zero)),
    (ABL_EXTENSION_UNDEFINED, Some(Extension::Undefined)),
];

/// How a function, or one call of a variadic function, is written in LLVM.
///
/// A position is 0 for the result and counts the arguments from 1, both in the source and in IR.
pub struct abl_call_plan {
    plan: Arc<CallPlan>,
    // These two cost more than the plan, so they are made when first asked for.
    signature: LazySignature,
    reasons: OnceLock<Vec<CString>>,
    /// How the function is declared, if it has no prototype.
    unprototyped: Option<Box<IrSignature>>,
}

impl abl_call_plan {
    fn signature(&self) -> &IrSignature {
        self.signature.get(&self.plan)
    }

    fn reasons(&self) -> &[CString] {
        self.reasons.get_or_init(|| values(&self.plan).map(|value| c_string(value.reason)).collect())
    }
}

/// A call plan as a whole.
#[repr(C)]
pub struct abl_call_info {
    pub struct_size: u64,
    /// LLVM's number for the calling convention.
    pub llvm_convention: u32,
    /// The LLVM function type ends in `...`.
    pub is_variadic: u32,
    /// The parameters, and a call's arguments for `...`.
    pub argument_count: u32,
    pub fixed_argument_count: u32,
    pub llvm_argument_count: u32,
    /// How many IR arguments the LLVM function type names.
    pub fixed_llvm_argument_count: u32,
    pub attribute_count: u32,
    pub reserved: u32,
}

/// How one result or argument travels.
#[repr(C)]
pub struct abl_call_value {
    pub struct_size: u64,
    pub size_bytes: u64,
    pub align_bytes: u64,
    /// If it travels through a pointer: the alignment that the caller must give the memory. Where that is less than
    /// `align_bytes`, the callee works on an aligned copy.
    pub memory_align_bytes: u64,
    pub value_type: abl_type,
    /// An `ABL_PASSING_` constant.
    pub passing: u32,
    pub piece_count: u32,
    /// The IR position of its first piece or of its pointer. 0 if it is ignored or is a direct result.
    pub llvm_position: u32,
    /// How many IR arguments come just before that one only to use up registers or stack. Pass `poison`.
    pub padding_count: u32,
    pub reserved: u32,
    /// The rule that decided, in a few words.
    pub reason: *const c_char,
    pub reason_length_bytes: usize,
    pub memory_offset_bytes: u64,
    /// `ABL_CALL_` flags.
    pub flags: u32,
    pub reserved_2: u32,
}

/// One IR value, and the bytes of the object that it carries.
#[repr(C)]
pub struct abl_call_piece {
    pub struct_size: u64,
    pub offset_bytes: u64,
    /// Never past the object's end, so it can be less than `store_size_bytes`.
    pub size_bytes: u64,
    /// What a `load` or a `store` of the IR value touches.
    pub store_size_bytes: u64,
    /// An `ABL_CONVERSION_` constant.
    pub conversion: u32,
    /// An `ABL_EXTENSION_` constant.
    pub extension: u32,
}

versioned!(abl_call_info, reserved);
versioned!(abl_call_value, reason_length_bytes);
versioned!(abl_call_piece, extension);

fn values(plan: &CallPlan) -> impl Iterator<Item = &ValuePlan> {
    [&plan.result].into_iter().chain(plan.arguments())
}

unsafe fn value_at<'a>(plan: *const abl_call_plan, position: u32) -> Result<&'a ValuePlan> {
    nth(values(&handle(plan)?.plan), position as usize)
}

pub(super) fn conversion_constant(conversion: Conversion) -> u32 {
    match conversion {
        Conversion::Bytes => ABL_CONVERSION_BYTES,
        Conversion::Integer { is_signed: true } => ABL_CONVERSION_SIGNED,
        Conversion::Integer { is_signed: false } => ABL_CONVERSION_UNSIGNED,
        Conversion::Float(_) => ABL_CONVERSION_FLOAT,
    }
}

/// Plans a function type. For one call of a variadic function, `extra_types` are those of the arguments for `...`,
/// which the plan promotes as C does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_new(
    context: *const abl_context,
    function_type: abl_type,
    extra_types: *const abl_type,
    extra_count: usize,
    plan: *mut *mut abl_call_plan,
    error: *mut *mut abl_error,
) -> abl_status {
    create(plan, error, || {
        let context = reading(context)?;
        let extra: Vec<_> = array(extra_types, extra_count)?.iter().map(|&id| TypeId(id)).collect();
        let source = context.signature(TypeId(function_type))?;
        let plan = context.shared_call_plan(source, &extra)?;
        let signature = LazySignature::new(context.types(), context.annotations(), &plan);
        let unprototyped = if source.is_prototype { None } else { Some(Box::new(context.declared_signature(source)?)) };
        Ok(abl_call_plan { plan, signature, reasons: OnceLock::new(), unprototyped })
    })
}

/// Frees a call plan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_free(plan: *mut abl_call_plan) {
    free(plan);
}

/// Describes the plan as a whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_get_info(
    plan: *const abl_call_plan,
    info: *mut abl_call_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let (signature, plan) = (handle(plan)?.signature(), &handle(plan)?.plan);
        Ok(abl_call_info {
            llvm_convention: plan.convention as u32,
            is_variadic: plan.is_variadic.into(),
            argument_count: plan.arguments.len() as u32,
            fixed_argument_count: plan.fixed_arguments as u32,
            llvm_argument_count: signature.parameters.len() as u32,
            fixed_llvm_argument_count: signature.fixed_parameters as u32,
            attribute_count: signature.attributes().count() as u32,
            ..abl_call_info::zeroed()
        })
    })
}

/// Describes how the result or an argument travels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_get_value(
    plan: *const abl_call_plan,
    position: u32,
    info: *mut abl_call_value,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let (value, reasons) = (value_at(plan, position)?, handle(plan)?.reasons());
        let (passing, memory_align_bytes, is_in_arguments) = match value.passing {
            Passing::Ignore => (ABL_PASSING_IGNORE, 0, false),
            Passing::Direct(_) => (ABL_PASSING_DIRECT, 0, position > 0),
            Passing::Indirect(indirect) => {
                (to_constant(INDIRECT_KINDS, &indirect.kind), indirect.align.bytes().0, true)
            }
        };
        Ok(abl_call_value {
            size_bytes: value.layout.size.0,
            align_bytes: value.layout.align.bytes().0,
            memory_align_bytes,
            value_type: value.ty.0,
            passing,
            piece_count: value.pieces().len() as u32,
            llvm_position: if is_in_arguments { value.first_ir_argument + 1 } else { 0 },
            padding_count: value.padding.map_or(0, |padding| padding.count.into()),
            reason: reasons[position as usize].as_ptr(),
            reason_length_bytes: value.reason.len(),
            memory_offset_bytes: value.memory_offset().map_or(0, |offset| offset.0),
            flags: to_flags([
                (ABL_CALL_CALLEE_DESTROYS, value.callee_destroys),
                (ABL_CALL_IN_ARGUMENT_MEMORY, value.memory_offset().is_some()),
            ]),
            ..abl_call_value::zeroed()
        })
    })
}

/// Describes a piece of the result or of an argument. `llvm_type` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_get_piece(
    plan: *const abl_call_plan,
    position: u32,
    index: u32,
    info: *mut abl_call_piece,
    llvm_type: *mut *mut abl_llvm_type,
    error: *mut *mut abl_error,
) -> abl_status {
    let status = fill(info, error, || {
        let piece = nth(value_at(plan, position)?.pieces().iter(), index as usize)?;
        if !llvm_type.is_null() {
            llvm_type.write(owned(abl_llvm_type::new(&piece.llvm_type())));
        }
        Ok(abl_call_piece {
            struct_size: 0,
            offset_bytes: piece.offset.0,
            size_bytes: piece.size.0,
            store_size_bytes: piece.store_size().0,
            conversion: conversion_constant(piece.conversion),
            extension: to_constant(EXTENSIONS, &piece.extension),
        })
    });
    clear_if_failed(llvm_type, error, status)
}

/// The type of the IR result, or of an IR argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_get_llvm_type(
    plan: *const abl_call_plan,
    llvm_position: u32,
    llvm_type: *mut *mut abl_llvm_type,
    error: *mut *mut abl_error,
) -> abl_status {
    create(llvm_type, error, || {
        let IrSignature { result, parameters, .. } = handle(plan)?.signature();
        Ok(abl_llvm_type::new(&nth([result].into_iter().chain(parameters), llvm_position as usize)?.ty))
    })
}

/// An attribute that the function and each call must both have, with its name in LLVM. `llvm_type` may be NULL, and is
/// written only if the attribute has a type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_get_attribute(
    plan: *const abl_call_plan,
    index: u32,
    attribute: *mut abl_call_attribute,
    name: *mut *mut abl_text,
    llvm_type: *mut *mut abl_llvm_type,
    error: *mut *mut abl_error,
) -> abl_status {
    let status = create(name, error, || {
        write_attribute(nth(handle(plan)?.signature().attributes(), index as usize)?, attribute, llvm_type)
    });
    clear_if_failed(llvm_type, error, status)
}

/// The line of IR that declares a function of this plan, such as `declare i16 @swap(i16)`. One without a prototype is
/// declared with `(...)`, as clang declares it, though each call has the signature of its own plan. If the
/// context had a function with that symbol when the plan was made, the line has its attributes, such as `noreturn`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_get_declaration(
    plan: *const abl_call_plan,
    symbol: *const c_char,
    declaration: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(declaration, error, || {
        let plan = handle(plan)?;
        let signature = plan.unprototyped.as_deref().unwrap_or_else(|| plan.signature());
        Ok(abl_text::new(&signature.declaration(string(symbol, "the symbol")?)))
    })
}

/// What stands between `define` and `{` for a function of this plan, with the attributes that the target needs. Its IR
/// arguments are `%a0`, `%a1` and so on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_call_plan_get_definition_head(
    plan: *const abl_call_plan,
    symbol: *const c_char,
    head: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(head, error, || Ok(abl_text::new(&handle(plan)?.signature().definition_head(string(symbol, "the symbol")?))))
}

/// A declared function's name in LLVM, as clang spells it: `f`, or a byte 1 and `_f@4` for `stdcall` on Windows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_function_get_symbol(
    context: *const abl_context,
    name: *const c_char,
    symbol: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(symbol, error, || Ok(abl_text::new(&reading(context)?.find_function(string(name, "the name")?)?.symbol()?)))
}
