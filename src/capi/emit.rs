//! The emitters for fields, aggregates and constants.

use libc::{c_char, c_void};

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::fragment::{Session, abl_address, abl_fragment, abl_operand, emitting};
use super::lookup::{abl_place, locate, locate_either};
use super::text::abl_text;
use super::types::{abl_type, join};
use crate::error::{Result, bail};
use crate::llvm::{Address, Initializer, Location, Module, ValueId};
use crate::{Context, IrType, Place, TypeId};

/// An integer, in two's complement over `low` and `high`, or a float's own encoding.
pub const ABL_INITIAL_INTEGER: u32 = 0;
/// A number for a floating-point field of any format: `low` has the bits of an IEEE binary64.
pub const ABL_INITIAL_FLOAT: u32 = 1;
/// `data`, as `abl_access_write_bytes` takes it. An array on bytes may be given less, and a flexible one any amount.
pub const ABL_INITIAL_BYTES: u32 = 2;
/// The address `symbol`, plus `low` bytes, which is signed.
pub const ABL_INITIAL_ADDRESS: u32 = 3;
/// An integer, in two's complement over `low` and `high`. For a floating-point field it is converted, as in C, if it is
/// at most 2^53.
pub const ABL_INITIAL_NUMBER: u32 = 4;

/// The value of one place in a constant.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct abl_initializer {
    pub struct_size: u64,
    /// The place, if there is no `path`. With one, these two must be 0.
    pub offset_bits: u64,
    pub size_bits: u64,
    pub low: u64,
    pub high: u64,
    /// An `ABL_INITIAL_` constant.
    pub kind: u32,
    /// An input such as `@table`, or for a builder an index into its `symbol_values`.
    pub symbol: abl_operand,
    /// The place, or NULL.
    pub path: *const c_char,
    /// The length of `path`, or 0 if it is NUL-terminated.
    pub path_length_bytes: usize,
    pub data: *const c_void,
    pub data_bytes: usize,
}

versioned!(abl_initializer, data_bytes);

/// A place as the emitters are given it: what to look up, the object's address, and the run-time indices.
type Whereabouts = (*const abl_place, *const abl_address, *const abl_operand, usize);

unsafe fn at_place<T>(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    (place, object, indices, index_count): Whereabouts,
    body: impl FnOnce(&mut Session<'_>, Location<'_, ValueId>) -> Result<T>,
) -> Result<T> {
    emitting(context, fragment, |session| {
        let (root, place) = (TypeId(read(place)?.root_type), locate(session.context, place)?);
        let object = memory(session, object, root)?;
        let indices = session.indices(array(indices, index_count)?)?;
        body(session, Location::new(object, &place).indexed(&indices))
    })
}

unsafe fn memory(session: &mut Session<'_>, address: *const abl_address, ty: TypeId) -> Result<Address<ValueId>> {
    session.memory(&read(address)?, ty)
}

/// Loads a place in the object at `base`, with its shifts, sign extension and byte swap. `indices` has an integer of
/// a pointer's width for each `[]` in the path.
///
/// The value has the place's LLVM type, except that `_Bool` is `i1`, and `_BitInt(N)` and N bits that are no member
/// are `iN`. An aggregate is loaded scalar by scalar, and its padding is zero. An `_Atomic` scalar is `seq_cst`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_load(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    place: *const abl_place,
    base: *const abl_address,
    indices: *const abl_operand,
    index_count: usize,
    loaded: *mut abl_operand,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(loaded, error, || {
        at_place(context, fragment, (place, base, indices, index_count), |session, at| {
            Ok(session.accessing(|emitter| emitter.load(at))?.0)
        })
    })
}

/// Stores what `abl_emit_load` would give, and changes no other bit. An integer that does not fit is truncated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_store(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    place: *const abl_place,
    base: *const abl_address,
    indices: *const abl_operand,
    index_count: usize,
    stored: abl_operand,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        at_place(context, fragment, (place, base, indices, index_count), |session, at| {
            let value = session.operand(stored, at.place.llvm_value_type(session.context)?)?;
            session.accessing(|emitter| emitter.store(at, value))
        })
    })
}

/// Finds a virtual base at run time, in an object of `class_type` that may itself be a base of another. `address` gets
/// that of an object of the base's `base_type`. `derived` must not be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_virtual_base(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    class_type: abl_type,
    base_class: abl_type,
    derived: *const abl_address,
    address: *mut abl_address,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(address, error, || {
        let found = emitting(context, fragment, |session| {
            let object = memory(session, derived, session.context.base_type(TypeId(class_type))?)?;
            session.emitter().virtual_base(TypeId(class_type), TypeId(base_class), object)
        })?;
        Ok(super::emit_call::describe(Some(found)))
    })
}

/// The address of a place, with the alignment that is known for it. Bits that do not lie on bytes have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_address(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    place: *const abl_place,
    base: *const abl_address,
    indices: *const abl_operand,
    index_count: usize,
    address: *mut abl_address,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(address, error, || {
        let found = at_place(context, fragment, (place, base, indices, index_count), |session, at| {
            session.emitter().address(at)
        })?;
        Ok(abl_address {
            struct_size: 0,
            align_bytes: found.align.bytes().0,
            pointer: found.pointer.0,
            is_volatile: found.is_volatile.into(),
        })
    })
}

/// Copies an aggregate from a place, which need not lie on bytes, to an object of its type. The empty path copies the
/// whole object. Up to 64 bytes that is done by scalars and leaves the padding alone; above, by `memcpy`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_copy_from(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    place: *const abl_place,
    base: *const abl_address,
    indices: *const abl_operand,
    index_count: usize,
    destination: *const abl_address,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        at_place(context, fragment, (place, base, indices, index_count), |session, at| {
            let to = memory(session, destination, member_type(at)?)?;
            session.accessing(|emitter| emitter.copy_from(at, to))
        })
    })
}

/// The reverse of `abl_emit_copy_from`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_copy_to(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    place: *const abl_place,
    base: *const abl_address,
    indices: *const abl_operand,
    index_count: usize,
    source: *const abl_address,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        at_place(context, fragment, (place, base, indices, index_count), |session, at| {
            let from = memory(session, source, member_type(at)?)?;
            session.accessing(|emitter| emitter.copy_to(at, from))
        })
    })
}

fn member_type(at: Location<'_, ValueId>) -> Result<TypeId> {
    match at.place.ty {
        Some(ty) => Ok(ty),
        None => bail!(Invalid, "those bits are no member, so they have no type to copy"),
    }
}

/// Finds each initializer's place. `symbol` gives the value that an initializer's stands for, which has this type.
pub(super) unsafe fn initial_values<'a, V>(
    context: &Context,
    root: TypeId,
    initializers: &[abl_initializer],
    mut symbol: impl FnMut(abl_operand, IrType) -> Result<V>,
) -> Result<Vec<(Place, Initializer<'a, V>)>> {
    let mut values = Vec::new();
    for each in initializers {
        let path = counted_string(each.path, each.path_length_bytes)?;
        let place = locate_either(context, root, path, (each.offset_bits, each.size_bits))?;
        let value = match each.kind {
            ABL_INITIAL_INTEGER => Initializer::Integer(join(each.low, each.high)),
            ABL_INITIAL_NUMBER => Initializer::Number(join(each.low, each.high)),
            ABL_INITIAL_FLOAT => Initializer::Float(f64::from_bits(each.low)),
            ABL_INITIAL_BYTES => Initializer::Bytes(array(each.data.cast(), each.data_bytes)?),
            ABL_INITIAL_ADDRESS => {
                let pointer = IrType::Pointer(IrType::space_of_address_in(context.types(), place.ty));
                Initializer::Address(symbol(each.symbol, pointer)?, each.low as i64)
            }
            other => bail!(Invalid, "{other} is not a known kind of initializer"),
        };
        values.push((place, value));
    }
    Ok(values)
}

/// A constant of a type with these values, in order, and zero everywhere else.
///
/// Its LLVM type is the type's own wherever that can express it. It is a literal packed struct of the same bytes if a
/// flexible array has elements, an address lies inside a union's bytes, or an array has over 65,536 elements. So give
/// the global the constant's type, and `abl_type_get_variable_align`'s alignment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_emit_constant(
    context: *const abl_context,
    fragment: *mut abl_fragment,
    type_id: abl_type,
    initializers: *const abl_initializer,
    count: usize,
    made: *mut abl_operand,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(made, error, || {
        emitting(context, fragment, |session| {
            let (root, given) = (TypeId(type_id), read_array(initializers, count)?);
            let values = initial_values(session.context, root, &given, |symbol, ty| session.operand(symbol, ty))?;
            Ok(session.emitter().constant(root, &values)?.0)
        })
    })
}

/// A module of inlinable functions that get, set and address each field of these records, as `abilayout emit
/// --accessors` prints it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_context_write_accessors(
    context: *const abl_context,
    record_types: *const abl_type,
    count: usize,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || {
        let mut module = Module::new(reading(context)?);
        array(record_types, count)?.iter().try_for_each(|&record| module.add_accessors(TypeId(record)))?;
        Ok(abl_text::new(&module.to_string()))
    })
}
