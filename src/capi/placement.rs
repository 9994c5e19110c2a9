//! Placements.

use std::ffi::CString;
use std::ptr;

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::types::abl_type;
use crate::{Placement, Register, TypeId, ValuePlacement, Widening};

/// The rest of the register or the slot is undefined.
pub const ABL_WIDENING_NONE: u32 = 0;
pub const ABL_WIDENING_SIGN: u32 = 1;
pub const ABL_WIDENING_ZERO: u32 = 2;
/// With ones, as RISC-V boxes a narrow float in a NaN.
pub const ABL_WIDENING_ONES: u32 = 3;
/// A `float` or a `double` is converted to a `double` of 8 bytes, or to the x87's number of 10.
pub const ABL_WIDENING_FLOAT: u32 = 4;

/// Which register or stack slot each value of a function, or of one call of a variadic function, is in.
///
/// A position is 0 for the result and counts the arguments from 1. The strings live as long as the placement.
pub struct abl_placement {
    placement: Placement,
    /// Every reason and name of a register, as C wants it.
    texts: Vec<CString>,
}

/// A placement as a whole.
#[repr(C)]
pub struct abl_placement_info {
    pub struct_size: u64,
    /// The bytes from the stack pointer on that the caller sets aside, with any that the ABI reserves for the callee.
    pub stack_size_bytes: u64,
    pub stack_align_bytes: u64,
    /// How many of those bytes the callee pops.
    pub callee_pops_bytes: u64,
    /// What a variadic call must put in `variadic_register`, such as the number of vector registers in `rax`.
    pub variadic_value: u64,
    /// The parameters, and a call's arguments for `...`.
    pub argument_count: u32,
    pub variadic_dwarf_register: u32,
    pub returned_address_dwarf_register: u32,
    pub reserved: u32,
    /// NULL if the call needs none.
    pub variadic_register: *const c_char,
    /// Where the callee hands back the address of a result in memory, or NULL.
    pub returned_address_register: *const c_char,
}

/// One result or argument of a placement.
#[repr(C)]
pub struct abl_placement_value {
    pub struct_size: u64,
    pub size_bytes: u64,
    pub align_bytes: u64,
    /// The type that travels. For an argument for `...` it is the promoted one, such as `double` for a `float`.
    pub value_type: abl_type,
    /// Bytes that are in no location are padding. If some are in two, the caller fills both.
    pub location_count: u32,
    /// The rule that decided, in a few words.
    pub reason: *const c_char,
    pub reason_length_bytes: usize,
}

/// Some bytes of a value, and the register or the place on the stack that has them.
#[repr(C)]
pub struct abl_location {
    pub struct_size: u64,
    pub offset_bytes: u64,
    pub size_bytes: u64,
    /// Without a register: where the first byte is, from the stack pointer as it is just before the call instruction.
    pub stack_offset_bytes: u64,
    /// Not 0 if the location holds the address of the bytes: the alignment that the caller gives them.
    pub address_align_bytes: u64,
    /// The size of the number that the bytes are widened to. On the stack it grows towards its most significant end.
    pub widened_size_bytes: u64,
    /// An `ABL_WIDENING_` constant.
    pub widening: u32,
    pub dwarf_register: u32,
    /// The bytes, read as an integer in the target's byte order, are shifted left so far in the register.
    pub shift_bits: u32,
    /// It is a general register, and not one for floats or vectors.
    pub is_general_register: u32,
    /// The register's name in the psABI, or NULL on the stack.
    pub register_name: *const c_char,
    pub register_name_length_bytes: usize,
}

versioned!(abl_placement_info, returned_address_register);
versioned!(abl_placement_value, reason_length_bytes);
versioned!(abl_location, register_name_length_bytes);

fn values(placement: &Placement) -> impl Iterator<Item = &ValuePlacement> {
    [&placement.result].into_iter().chain(&placement.arguments)
}

impl abl_placement {
    fn new(placement: Placement) -> Self {
        let in_locations =
            values(&placement).flat_map(|value| &value.locations).filter_map(|location| location.register());
        let registers =
            in_locations.chain(placement.variadic_register.map(|extra| extra.0)).chain(placement.returned_address);
        let mut texts = Vec::new();
        for text in registers.map(|register| register.name).chain(values(&placement).map(|value| value.reason)) {
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
        Self { texts: texts.into_iter().map(c_string).collect(), placement }
    }

    fn text(&self, text: &str) -> *const c_char {
        self.texts.iter().find(|own| own.as_bytes() == text.as_bytes()).map_or(ptr::null(), |own| own.as_ptr())
    }

    fn register(&self, register: Option<&Register>) -> (*const c_char, u32) {
        register.map_or((ptr::null(), 0), |register| (self.text(register.name), register.dwarf_number.into()))
    }

    fn value(&self, position: u32) -> crate::Result<&ValuePlacement> {
        nth(values(&self.placement), position as usize)
    }
}

/// Places the values of a function type. For one call of a variadic function, `extra_types` are those of the arguments
/// for `...`. It fails with `ABL_STATUS_UNSUPPORTED` if no ABI says where some value goes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_placement_new(
    context: *const abl_context,
    function_type: abl_type,
    extra_types: *const abl_type,
    extra_count: usize,
    placement: *mut *mut abl_placement,
    error: *mut *mut abl_error,
) -> abl_status {
    create(placement, error, || {
        let context = reading(context)?;
        let extra: Vec<_> = array(extra_types, extra_count)?.iter().map(|&id| TypeId(id)).collect();
        context.variadic_placement(context.signature(TypeId(function_type))?, &extra).map(abl_placement::new)
    })
}

/// Frees a placement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_placement_free(placement: *mut abl_placement) {
    free(placement);
}

/// Describes the placement as a whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_placement_get_info(
    placement: *const abl_placement,
    info: *mut abl_placement_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let own = handle(placement)?;
        let placement = &own.placement;
        let (variadic_register, variadic_dwarf_register) =
            own.register(placement.variadic_register.map(|extra| extra.0));
        let (returned_address_register, returned_address_dwarf_register) = own.register(placement.returned_address);
        Ok(abl_placement_info {
            stack_size_bytes: placement.stack_size.0,
            stack_align_bytes: placement.stack_align.bytes().0,
            callee_pops_bytes: placement.callee_pops.0,
            variadic_value: placement.variadic_register.map_or(0, |extra| extra.1),
            argument_count: placement.arguments.len() as u32,
            variadic_dwarf_register,
            returned_address_dwarf_register,
            variadic_register,
            returned_address_register,
            ..abl_placement_info::zeroed()
        })
    })
}

/// Describes the result or an argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_placement_get_value(
    placement: *const abl_placement,
    position: u32,
    info: *mut abl_placement_value,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let own = handle(placement)?;
        let value = own.value(position)?;
        Ok(abl_placement_value {
            struct_size: 0,
            size_bytes: value.layout.size.0,
            align_bytes: value.layout.align.bytes().0,
            value_type: value.ty.0,
            location_count: value.locations.len() as u32,
            reason: own.text(value.reason),
            reason_length_bytes: value.reason.len(),
        })
    })
}

/// Describes a location of the result or of an argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_placement_get_location(
    placement: *const abl_placement,
    position: u32,
    index: u32,
    info: *mut abl_location,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let own = handle(placement)?;
        let location = nth(own.value(position)?.locations.iter(), index as usize)?;
        let (register_name, dwarf_register) = own.register(location.register());
        Ok(abl_location {
            struct_size: 0,
            offset_bytes: location.offset.0,
            size_bytes: location.size.0,
            stack_offset_bytes: location.stack_offset().map_or(0, |offset| offset.0),
            address_align_bytes: location.address_align.map_or(0, |align| align.bytes().0),
            widened_size_bytes: location.widening.map_or(0, |widening| widening.size().0),
            widening: match location.widening {
                None => ABL_WIDENING_NONE,
                Some(Widening::Sign(_)) => ABL_WIDENING_SIGN,
                Some(Widening::Zero(_)) => ABL_WIDENING_ZERO,
                Some(Widening::Ones(_)) => ABL_WIDENING_ONES,
                Some(Widening::Float(_)) => ABL_WIDENING_FLOAT,
            },
            dwarf_register,
            shift_bits: location.shift().0 as u32,
            is_general_register: location.register().is_some_and(|register| register.is_general).into(),
            register_name,
            register_name_length_bytes: location.register().map_or(0, |register| register.name.len()),
        })
    })
}
