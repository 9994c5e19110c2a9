//! Access plans, and carrying them out on byte buffers.

use libc::c_void;

use super::boundary::*;
use super::context::ORDERS;
use super::error::{abl_error, abl_status};
use super::types::join;
use crate::error::{Result, bail};
use crate::{Access, Align, Bits, Bytes, FloatFormat, ValueKind};

pub const ABL_VALUE_UNSIGNED: u32 = 0;
/// A two's complement integer, whose top bit must be extended.
pub const ABL_VALUE_SIGNED: u32 = 1;
pub const ABL_VALUE_BOOL: u32 = 2;
pub const ABL_VALUE_POINTER: u32 = 3;
/// A record, an array, a vector or a complex value.
pub const ABL_VALUE_AGGREGATE: u32 = 4;
/// IEEE binary16.
pub const ABL_VALUE_HALF: u32 = 5;
pub const ABL_VALUE_BFLOAT: u32 = 6;
/// IEEE binary32.
pub const ABL_VALUE_SINGLE: u32 = 7;
/// IEEE binary64.
pub const ABL_VALUE_DOUBLE: u32 = 8;
/// The x87's 80 bits.
pub const ABL_VALUE_X87: u32 = 9;
/// IEEE binary128.
pub const ABL_VALUE_QUAD: u32 = 10;
/// IBM's sum of two binary64 values.
pub const ABL_VALUE_DOUBLE_DOUBLE: u32 = 11;
/// The 68881's 96 bits.
pub const ABL_VALUE_M68881: u32 = 12;

pub(super) const KINDS: &[(u32, ValueKind)] = &[
    (ABL_VALUE_UNSIGNED, ValueKind::Unsigned),
    (ABL_VALUE_SIGNED, ValueKind::Signed),
    (ABL_VALUE_BOOL, ValueKind::Bool),
    (ABL_VALUE_POINTER, ValueKind::Pointer),
    (ABL_VALUE_AGGREGATE, ValueKind::Aggregate),
    (ABL_VALUE_HALF, ValueKind::Float(FloatFormat::Half)),
    (ABL_VALUE_BFLOAT, ValueKind::Float(FloatFormat::BFloat)),
    (ABL_VALUE_SINGLE, ValueKind::Float(FloatFormat::Single)),
    (ABL_VALUE_DOUBLE, ValueKind::Float(FloatFormat::Double)),
    (ABL_VALUE_X87, ValueKind::Float(FloatFormat::X87)),
    (ABL_VALUE_QUAD, ValueKind::Float(FloatFormat::Quad)),
    (ABL_VALUE_DOUBLE_DOUBLE, ValueKind::Float(FloatFormat::DoubleDouble)),
    (ABL_VALUE_M68881, ValueKind::Float(FloatFormat::M68881)),
];

/// How to reach a field: load an integer of `unit_bits` at `offset_bytes`, shift it right by `shift_bits`, mask it,
/// and extend it. If `width_bits` equals `unit_bits`, a plain load does it all.
#[repr(C)]
pub struct abl_access {
    pub struct_size: u64,
    pub offset_bytes: u64,
    /// Whole bytes, and not always a power of two.
    pub unit_bits: u64,
    /// Counted from the least significant bit of the loaded integer.
    pub shift_bits: u64,
    /// The bits that the field occupies.
    pub width_bits: u64,
    /// The low bits of those that hold an integer's value. They are fewer only for `_BitInt`, and for a field that is
    /// wider than its type.
    pub value_width_bits: u64,
    /// The mask to apply after the shift: `width_bits` ones, or all 128.
    pub mask_low: u64,
    pub mask_high: u64,
    /// The alignment that the layout guarantees for the unit.
    pub align_bytes: u64,
    /// An `ABL_VALUE_` constant.
    pub value_kind: u32,
    /// 1 if `value_kind` is `ABL_VALUE_SIGNED`.
    pub is_signed: u32,
    /// The order of the unit's bytes: `ABL_ORDER_LITTLE` or `ABL_ORDER_BIG`.
    pub byte_order: u32,
    /// 1 if the target's code must swap the unit after a load and before a store.
    pub is_swapped: u32,
}

versioned!(abl_access, is_swapped);

impl abl_access {
    pub(super) fn new(access: &Access) -> Self {
        Self {
            struct_size: 0,
            offset_bytes: access.byte_offset.0,
            unit_bits: access.unit.0,
            shift_bits: access.shift.0,
            width_bits: access.width.0,
            value_width_bits: access.value_width.0,
            mask_low: access.mask() as u64,
            mask_high: (access.mask() >> 64) as u64,
            align_bytes: access.align.bytes().0,
            value_kind: to_constant(KINDS, &access.kind),
            is_signed: access.is_signed().into(),
            byte_order: to_constant(ORDERS, &access.byte_order),
            is_swapped: access.is_swapped.into(),
        }
    }
}

unsafe fn access(plan: *const abl_access) -> Result<Access> {
    let plan = read(plan)?;
    Ok(Access {
        byte_offset: Bytes(plan.offset_bytes),
        unit: Bits(plan.unit_bits),
        shift: Bits(plan.shift_bits),
        width: Bits(plan.width_bits),
        value_width: Bits(plan.value_width_bits),
        kind: from_constant(KINDS, plan.value_kind, "kind of value")?,
        align: Align::new(plan.align_bytes)?,
        byte_order: from_constant(ORDERS, plan.byte_order, "byte order")?,
        is_swapped: plan.is_swapped != 0,
    })
}

/// Reads a scalar of at most 128 bits from a buffer that holds the object. A signed one is extended, and a float gives
/// its encoding. `high` may be NULL: a value that does not fit in an `int64_t` or a `uint64_t`, by its sign, is then
/// `ABL_STATUS_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_access_read_integer(
    plan: *const abl_access,
    buffer: *const c_void,
    buffer_bytes: usize,
    low: *mut u64,
    high: *mut u64,
    error: *mut *mut abl_error,
) -> abl_status {
    let status = produce(low, error, || {
        let plan = access(plan)?;
        let value = plan.read(array(buffer.cast(), buffer_bytes)?)?;
        let fits = if plan.is_signed() { i64::try_from(value as i128).is_ok() } else { u64::try_from(value).is_ok() };
        if !high.is_null() {
            high.write((value >> 64) as u64);
        } else if !fits {
            bail!(OutOfRange, "the value does not fit in 64 bits, and `high` is NULL");
        }
        Ok(value as u64)
    });
    clear_if_failed(high, error, status)
}

/// Writes a scalar of at most 128 bits, and changes no other bit. A value that does not fit is an error, so for a
/// negative one `high` is all ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_access_write_integer(
    plan: *const abl_access,
    buffer: *mut c_void,
    buffer_bytes: usize,
    low: u64,
    high: u64,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || access(plan)?.write(array_mut(buffer.cast(), buffer_bytes)?, join(low, high)))
}

/// Reads a floating-point field of any format, as the bits of the nearest IEEE binary64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_access_read_float(
    plan: *const abl_access,
    buffer: *const c_void,
    buffer_bytes: usize,
    binary64: *mut u64,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(binary64, error, || Ok(access(plan)?.read_float(array(buffer.cast(), buffer_bytes)?)?.to_bits()))
}

/// Writes a floating-point field of any format from the bits of an IEEE binary64, rounding to nearest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_access_write_float(
    plan: *const abl_access,
    buffer: *mut c_void,
    buffer_bytes: usize,
    binary64: u64,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || access(plan)?.write_float(array_mut(buffer.cast(), buffer_bytes)?, f64::from_bits(binary64)))
}

/// Copies any field into `data`, which has just the bytes for `width_bits` and does not overlap the buffer. A scalar
/// comes as an integer in the plan's byte order, not extended; an aggregate as it would lie at the start of a byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_access_read_bytes(
    plan: *const abl_access,
    buffer: *const c_void,
    buffer_bytes: usize,
    data: *mut c_void,
    data_bytes: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || access(plan)?.read_bytes(array(buffer.cast(), buffer_bytes)?, array_mut(data.cast(), data_bytes)?))
}

/// The reverse of `abl_access_read_bytes`. It changes no other bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_access_write_bytes(
    plan: *const abl_access,
    buffer: *mut c_void,
    buffer_bytes: usize,
    data: *const c_void,
    data_bytes: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || access(plan)?.write_bytes(array_mut(buffer.cast(), buffer_bytes)?, array(data.cast(), data_bytes)?))
}
