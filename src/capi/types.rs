//! Making, finding and inspecting types.

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::text::abl_text;
use crate::error::{Result, error};
use crate::{Bits, Builtin, Context, Convention, Qualifiers, ReferenceKind, Signature, Type, TypeId};

/// A type in the context that made it. The `ABL_TYPE_` constants are types in every context whose target has them.
///
/// Equal derived types may have different ids: each call that makes a pointer, an array or a function type makes a new
/// one. A built-in type, a record and an enum each have one `canonical_type`.
pub type abl_type = u32;

pub const ABL_TYPE_VOID: u32 = 0;
pub const ABL_TYPE_BOOL: u32 = 1;
pub const ABL_TYPE_CHAR: u32 = 2;
pub const ABL_TYPE_SIGNED_CHAR: u32 = 3;
pub const ABL_TYPE_UNSIGNED_CHAR: u32 = 4;
pub const ABL_TYPE_SHORT: u32 = 5;
pub const ABL_TYPE_UNSIGNED_SHORT: u32 = 6;
pub const ABL_TYPE_INT: u32 = 7;
pub const ABL_TYPE_UNSIGNED_INT: u32 = 8;
pub const ABL_TYPE_LONG: u32 = 9;
pub const ABL_TYPE_UNSIGNED_LONG: u32 = 10;
pub const ABL_TYPE_LONG_LONG: u32 = 11;
pub const ABL_TYPE_UNSIGNED_LONG_LONG: u32 = 12;
pub const ABL_TYPE_INT128: u32 = 13;
pub const ABL_TYPE_UNSIGNED_INT128: u32 = 14;
/// `__fp16`.
pub const ABL_TYPE_FP16: u32 = 15;
/// `__bf16`.
pub const ABL_TYPE_BFLOAT16: u32 = 16;
/// `_Float16`.
pub const ABL_TYPE_FLOAT16: u32 = 17;
pub const ABL_TYPE_FLOAT: u32 = 18;
pub const ABL_TYPE_DOUBLE: u32 = 19;
pub const ABL_TYPE_LONG_DOUBLE: u32 = 20;
/// `__float128`.
pub const ABL_TYPE_FLOAT128: u32 = 21;
/// No type.
pub const ABL_TYPE_NONE: u32 = 0xffff_ffff;

// A built-in type's id is its constant, so it needs no conversion.
const _: () = {
    assert!(Builtin::Void.id().0 == ABL_TYPE_VOID);
    assert!(Builtin::Bool.id().0 == ABL_TYPE_BOOL);
    assert!(Builtin::Char.id().0 == ABL_TYPE_CHAR);
    assert!(Builtin::SignedChar.id().0 == ABL_TYPE_SIGNED_CHAR);
    assert!(Builtin::UnsignedChar.id().0 == ABL_TYPE_UNSIGNED_CHAR);
    assert!(Builtin::Short.id().0 == ABL_TYPE_SHORT);
    assert!(Builtin::UnsignedShort.id().0 == ABL_TYPE_UNSIGNED_SHORT);
    assert!(Builtin::Int.id().0 == ABL_TYPE_INT);
    assert!(Builtin::UnsignedInt.id().0 == ABL_TYPE_UNSIGNED_INT);
    assert!(Builtin::Long.id().0 == ABL_TYPE_LONG);
    assert!(Builtin::UnsignedLong.id().0 == ABL_TYPE_UNSIGNED_LONG);
    assert!(Builtin::LongLong.id().0 == ABL_TYPE_LONG_LONG);
    assert!(Builtin::UnsignedLongLong.id().0 == ABL_TYPE_UNSIGNED_LONG_LONG);
    assert!(Builtin::Int128.id().0 == ABL_TYPE_INT128);
    assert!(Builtin::UnsignedInt128.id().0 == ABL_TYPE_UNSIGNED_INT128);
    assert!(Builtin::Fp16.id().0 == ABL_TYPE_FP16);
    assert!(Builtin::BFloat16.id().0 == ABL_TYPE_BFLOAT16);
    assert!(Builtin::Float16.id().0 == ABL_TYPE_FLOAT16);
    assert!(Builtin::Float.id().0 == ABL_TYPE_FLOAT);
    assert!(Builtin::Double.id().0 == ABL_TYPE_DOUBLE);
    assert!(Builtin::LongDouble.id().0 == ABL_TYPE_LONG_DOUBLE);
    assert!(Builtin::Float128.id().0 == ABL_TYPE_FLOAT128);
};

pub const ABL_KIND_VOID: u32 = 0;
pub const ABL_KIND_BOOL: u32 = 1;
/// A built-in integer type.
pub const ABL_KIND_INTEGER: u32 = 2;
pub const ABL_KIND_BIT_INT: u32 = 3;
pub const ABL_KIND_FLOAT: u32 = 4;
pub const ABL_KIND_POINTER: u32 = 5;
pub const ABL_KIND_COMPLEX: u32 = 6;
pub const ABL_KIND_VECTOR: u32 = 7;
pub const ABL_KIND_ATOMIC: u32 = 8;
pub const ABL_KIND_ARRAY: u32 = 9;
pub const ABL_KIND_STRUCT: u32 = 10;
pub const ABL_KIND_UNION: u32 = 11;
pub const ABL_KIND_ENUM: u32 = 12;
pub const ABL_KIND_FUNCTION: u32 = 13;

pub const ABL_TRAIT_CONST: u32 = 1;
pub const ABL_TRAIT_VOLATILE: u32 = 2;
/// The type has a size and an alignment.
pub const ABL_TRAIT_COMPLETE: u32 = 4;
/// An integer or an enum that is signed.
pub const ABL_TRAIT_SIGNED: u32 = 8;
/// A function that ends in `...`.
pub const ABL_TRAIT_VARIADIC: u32 = 16;
/// A function declared as `int f()`, which says nothing of its parameters.
pub const ABL_TRAIT_UNPROTOTYPED: u32 = 32;
/// An array of arrays whose first index varies fastest, as Fortran's does. A path must give all its indices.
pub const ABL_TRAIT_COLUMN_MAJOR: u32 = 64;
/// C++'s `T &`, whose kind is that of a pointer.
pub const ABL_TRAIT_LVALUE_REFERENCE: u32 = 128;
/// C++'s `T &&`.
pub const ABL_TRAIT_RVALUE_REFERENCE: u32 = 256;
/// A pointer to a member, whose kind is that of what it is stored as.
pub const ABL_TRAIT_MEMBER_POINTER: u32 = 512;
/// A function whose first parameter is `this`.
pub const ABL_TRAIT_METHOD: u32 = 1024;

/// The count of a flexible array.
pub const ABL_COUNT_FLEXIBLE: u64 = 0xffff_ffff_ffff_ffff;

/// The target's own calling convention.
pub const ABL_CONVENTION_C: u32 = 0;
pub const ABL_CONVENTION_STDCALL: u32 = 1;
pub const ABL_CONVENTION_FASTCALL: u32 = 2;
/// `ms_abi`.
pub const ABL_CONVENTION_MICROSOFT: u32 = 3;
/// `sysv_abi`.
pub const ABL_CONVENTION_SYSTEM_V: u32 = 4;
pub const ABL_CONVENTION_THISCALL: u32 = 5;
pub const ABL_CONVENTION_VECTORCALL: u32 = 6;
/// `pcs("aapcs")`.
pub const ABL_CONVENTION_AAPCS: u32 = 7;
/// `pcs("aapcs-vfp")`.
pub const ABL_CONVENTION_AAPCS_VFP: u32 = 8;
pub const ABL_CONVENTION_PRESERVE_MOST: u32 = 9;
pub const ABL_CONVENTION_PRESERVE_ALL: u32 = 10;
pub const ABL_CONVENTION_PRESERVE_NONE: u32 = 11;
/// `device_kernel`: a GPU's entry point.
pub const ABL_CONVENTION_KERNEL: u32 = 12;
/// `regparm(0)`, and so on.
pub const ABL_CONVENTION_REGPARM_0: u32 = 16;
pub const ABL_CONVENTION_REGPARM_1: u32 = 17;
pub const ABL_CONVENTION_REGPARM_2: u32 = 18;
pub const ABL_CONVENTION_REGPARM_3: u32 = 19;
/// `stdcall` with `regparm(0)`, and so on.
pub const ABL_CONVENTION_STDCALL_REGPARM_0: u32 = 20;
pub const ABL_CONVENTION_STDCALL_REGPARM_1: u32 = 21;
pub const ABL_CONVENTION_STDCALL_REGPARM_2: u32 = 22;
pub const ABL_CONVENTION_STDCALL_REGPARM_3: u32 = 23;
/// One that C input named, and that cannot be lowered.
pub const ABL_CONVENTION_OTHER: u32 = 0xffff_ffff;

pub(super) const CONVENTIONS: &[(u32, Convention)] = &[
    (ABL_CONVENTION_C, Convention::C),
    (ABL_CONVENTION_STDCALL, Convention::Stdcall),
    (ABL_CONVENTION_FASTCALL, Convention::Fastcall),
    (ABL_CONVENTION_MICROSOFT, Convention::Microsoft),
    (ABL_CONVENTION_SYSTEM_V, Convention::SystemV),
    (ABL_CONVENTION_THISCALL, Convention::Thiscall),
    (ABL_CONVENTION_VECTORCALL, Convention::Vectorcall),
    (ABL_CONVENTION_AAPCS, Convention::Aapcs),
    (ABL_CONVENTION_AAPCS_VFP, Convention::AapcsVfp),
    (ABL_CONVENTION_PRESERVE_MOST, Convention::PreserveMost),
    (ABL_CONVENTION_PRESERVE_ALL, Convention::PreserveAll),
    (ABL_CONVENTION_PRESERVE_NONE, Convention::PreserveNone),
    (ABL_CONVENTION_KERNEL, Convention::Kernel),
    (ABL_CONVENTION_REGPARM_0, Convention::Regparm(0)),
    (ABL_CONVENTION_REGPARM_1, Convention::Regparm(1)),
    (ABL_CONVENTION_REGPARM_2, Convention::Regparm(2)),
    (ABL_CONVENTION_REGPARM_3, Convention::Regparm(3)),
    (ABL_CONVENTION_STDCALL_REGPARM_0, Convention::StdcallRegparm(0)),
    (ABL_CONVENTION_STDCALL_REGPARM_1, Convention::StdcallRegparm(1)),
    (ABL_CONVENTION_STDCALL_REGPARM_2, Convention::StdcallRegparm(2)),
    (ABL_CONVENTION_STDCALL_REGPARM_3, Convention::StdcallRegparm(3)),
];

/// What a type is under its typedefs and qualifiers.
#[repr(C)]
pub struct abl_type_info {
    pub struct_size: u64,
    /// 0 if the type is not complete.
    pub size_bytes: u64,
    /// 0 if the type is not complete.
    pub align_bytes: u64,
    /// The number of elements, lanes, fields, enumerators or parameters.
    pub count: u64,
    /// An integer's value bits, or 0.
    pub width_bits: u64,
    /// The distance between an array's elements, or 0.
    pub stride_bits: u64,
    /// An `ABL_KIND_` constant.
    pub kind: u32,
    /// `ABL_TRAIT_` flags.
    pub traits: u32,
    /// The type without its typedefs and qualifiers.
    pub canonical_type: abl_type,
    /// The pointee, part, lane, value, element, underlying integer or result, or `ABL_TYPE_NONE`.
    pub inner_type: abl_type,
    /// What this typedef or qualified type is one of, or `ABL_TYPE_NONE`.
    pub aliased_type: abl_type,
    /// A function's `ABL_CONVENTION_` constant.
    pub convention: u32,
}

/// A constant of an enum.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct abl_enumerator {
    pub struct_size: u64,
    /// The value, in two's complement over 128 bits.
    pub value_low: u64,
    pub value_high: u64,
    pub name: *const c_char,
    /// The length of `name`. As an input it may be 0, if `name` is NUL-terminated.
    pub name_length_bytes: usize,
}

versioned!(abl_type_info, convention);
versioned!(abl_enumerator, name_length_bytes);

pub(super) unsafe fn make(
    context: *mut abl_context,
    made: *mut abl_type,
    error: *mut *mut abl_error,
    body: impl FnOnce(&mut Context) -> Result<TypeId>,
) -> abl_status {
    produce(made, error, || Ok(body(changing(context)?)?.0))
}

/// The type of `intN_t` or `uintN_t`, for 8, 16, 32, 64 or 128 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_integer(
    context: *const abl_context,
    width_bits: u64,
    is_signed: u32,
    found: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(found, error, || Ok(reading(context)?.integer(Bits(width_bits), is_signed != 0)?.0))
}

/// `_BitInt(width_bits)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_bit_int(
    context: *mut abl_context,
    width_bits: u64,
    is_signed: u32,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| context.bit_int(Bits(width_bits), is_signed != 0))
}

/// A pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_pointer(
    context: *mut abl_context,
    pointee: abl_type,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| context.pointer(TypeId(pointee)))
}

/// `_Complex part`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_complex(
    context: *mut abl_context,
    part: abl_type,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| context.complex(TypeId(part)))
}

/// A vector. Its size is rounded up to a power of two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_vector(
    context: *mut abl_context,
    lane: abl_type,
    count: u32,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| context.vector(TypeId(lane), count))
}

/// `_Atomic(inner)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_atomic(
    context: *mut abl_context,
    inner: abl_type,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| context.atomic(TypeId(inner)))
}

fn optional_count(count: u64) -> Option<u64> {
    (count != ABL_COUNT_FLEXIBLE).then_some(count)
}

/// An array. `count` may be 0 or `ABL_COUNT_FLEXIBLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_array(
    context: *mut abl_context,
    element: abl_type,
    count: u64,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| context.array(TypeId(element), optional_count(count)))
}

/// An array whose elements are `stride_bits` apart. An integer element fills its stride; any other starts it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_strided_array(
    context: *mut abl_context,
    element: abl_type,
    count: u64,
    stride_bits: u64,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| {
        context.strided_array(TypeId(element), optional_count(count), Bits(stride_bits))
    })
}

/// Adds `ABL_TRAIT_CONST`, `ABL_TRAIT_VOLATILE` or both to a type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_qualified(
    context: *mut abl_context,
    inner: abl_type,
    traits: u32,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| {
        let [is_const, is_volatile] = from_flags(traits, [ABL_TRAIT_CONST, ABL_TRAIT_VOLATILE])?;
        context.qualified(TypeId(inner), Qualifiers::new(is_const, is_volatile))
    })
}

/// A typedef. An `align_bytes` other than 0 raises or lowers the alignment; for MSVC it only raises it.
/// The first typedef of a record without a tag names that record. The name may be any text that does not spell a C
/// type, as `long` and `struct s` do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_typedef(
    context: *mut abl_context,
    name: *const c_char,
    inner: abl_type,
    align_bytes: u64,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| {
        context.typedef(string(name, "the name")?, TypeId(inner), optional_align(align_bytes)?)
    })
}

/// An enum that is stored as the integer type `underlying`, which must hold every value. `tag` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_enum(
    context: *mut abl_context,
    tag: *const c_char,
    underlying: abl_type,
    enumerators: *const abl_enumerator,
    count: usize,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| {
        let convert = |each: &abl_enumerator| {
            let name = counted_string(each.name, each.name_length_bytes)?;
            Ok((name.ok_or_else(|| null("an enumerator's name"))?, join(each.value_low, each.value_high) as i128))
        };
        let enumerators = read_array(enumerators, count)?.iter().map(convert).collect::<Result<Vec<_>>>()?;
        context.enumeration(optional_string(tag)?, TypeId(underlying), &enumerators)
    })
}

pub(super) fn join(low: u64, high: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

/// A function type. `traits` may have `ABL_TRAIT_VARIADIC` or, with no parameters, `ABL_TRAIT_UNPROTOTYPED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_function(
    context: *mut abl_context,
    result_type: abl_type,
    parameters: *const abl_type,
    count: usize,
    traits: u32,
    convention: u32,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| {
        let [is_variadic, is_unprototyped] = from_flags(traits, [ABL_TRAIT_VARIADIC, ABL_TRAIT_UNPROTOTYPED])?;
        let convention = from_constant(CONVENTIONS, convention, "convention")?;
        let parameters: smallvec::SmallVec<[_; 16]> = array(parameters, count)?.iter().map(|&id| TypeId(id)).collect();
        context.function_type(Signature {
            result: TypeId(result_type),
            parameters: &parameters,
            is_variadic,
            is_prototype: !is_unprototyped,
            convention,
        })
    })
}

/// `va_list`, as the target's ABI defines it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_va_list(
    context: *mut abl_context,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, Context::va_list)
}

/// The type that a C type name such as `const struct point *[3]` stands for. As in C, it declares a tag that is new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_parse(
    context: *mut abl_context,
    name: *const c_char,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| context.parse_type(string(name, "the name")?))
}

/// Finds a type by its name: `struct point`, a typedef's name, or a tag alone if no typedef has it. A standard
/// name such as `uint64_t` is found once C text has used it; `abl_type_parse` knows them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_find(
    context: *const abl_context,
    name: *const c_char,
    found: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(found, error, || Ok(reading(context)?.find_type(string(name, "the name")?)?.0))
}

/// A type's name, as C writes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_name(
    context: *const abl_context,
    type_id: abl_type,
    name: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(name, error, || Ok(abl_text::new(&reading(context)?.type_name(TypeId(type_id))?)))
}

/// Describes a type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_info(
    context: *const abl_context,
    type_id: abl_type,
    info: *mut abl_type_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || describe(reading(context)?, TypeId(type_id)))
}

/// For a parameter's type that was written as an array, such as `int fds[2]`, the array's length. It is 0 for any other
/// type, and where the length is not a constant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_declared_length(
    context: *const abl_context,
    type_id: abl_type,
    length: *mut u64,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(length, error, || reading(context)?.declared_length(TypeId(type_id)))
}

/// The alignment to give a global variable of a type, which C that declares it `extern` may rely on. It can be more than
/// the type's: on x86-64, an array of 16 bytes or more is aligned to 16.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_variable_align(
    context: *const abl_context,
    type_id: abl_type,
    align_bytes: *mut u64,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(align_bytes, error, || Ok(reading(context)?.variable_align(TypeId(type_id))?.bytes().0))
}

fn describe(context: &Context, ty: TypeId) -> Result<abl_type_info> {
    let (types, canonical) = (context.types(), context.canonical(ty)?);
    let (layout, integer, signature) = (types.try_layout(ty), types.integer_traits(ty), types.signature(ty));
    let (mut stride_bits, mut is_column_major) = (0, false);
    let (kind, inner, count) = match types.get(ty) {
        Type::Builtin(Builtin::Void) => (ABL_KIND_VOID, None, 0),
        Type::Builtin(Builtin::Bool) => (ABL_KIND_BOOL, None, 0),
        Type::Builtin(_) => (if integer.is_some() { ABL_KIND_INTEGER } else { ABL_KIND_FLOAT }, None, 0),
        Type::BitInt { .. } => (ABL_KIND_BIT_INT, None, 0),
        Type::Pointer(pointee, _) => (ABL_KIND_POINTER, Some(pointee), 0),
        Type::Complex(part) => (ABL_KIND_COMPLEX, Some(part), 2),
        Type::Vector { element, count } => (ABL_KIND_VECTOR, Some(element), count.into()),
        Type::Atomic(value) => (ABL_KIND_ATOMIC, Some(value), 0),
        Type::Array { element, count, stride } => {
            (stride_bits, is_column_major) = (stride.0, types.is_column_major(element, stride));
            (ABL_KIND_ARRAY, Some(element), count.unwrap_or(ABL_COUNT_FLEXIBLE))
        }
        _ if let Some(data) = types.enumeration(ty) => {
            (ABL_KIND_ENUM, data.underlying, context.enumerators(ty)?.len() as u64)
        }
        _ if let Some(signature) = signature => {
            (ABL_KIND_FUNCTION, Some(signature.result), signature.parameters.len() as u64)
        }
        _ => {
            (if types.is_union(ty) { ABL_KIND_UNION } else { ABL_KIND_STRUCT }, None, types.members_of(ty).len() as u64)
        }
    };
    Ok(abl_type_info {
        struct_size: 0,
        size_bytes: layout.map_or(0, |layout| layout.size.0),
        align_bytes: layout.map_or(0, |layout| layout.align.bytes().0),
        count,
        width_bits: integer.map_or(0, |(width, _)| width.0),
        stride_bits,
        kind,
        traits: to_flags([
            (ABL_TRAIT_CONST, types.qualifiers(ty).is_const),
            (ABL_TRAIT_VOLATILE, types.qualifiers(ty).is_volatile),
            (ABL_TRAIT_COMPLETE, layout.is_some()),
            (ABL_TRAIT_SIGNED, integer.is_some_and(|traits| traits.1)),
            (ABL_TRAIT_VARIADIC, signature.is_some_and(|signature| signature.is_variadic)),
            (ABL_TRAIT_UNPROTOTYPED, signature.is_some_and(|signature| !signature.is_prototype)),
            (ABL_TRAIT_COLUMN_MAJOR, is_column_major),
            (ABL_TRAIT_LVALUE_REFERENCE, types.reference_kind(ty) == Some(ReferenceKind::Lvalue)),
            (ABL_TRAIT_RVALUE_REFERENCE, types.reference_kind(ty) == Some(ReferenceKind::Rvalue)),
            (ABL_TRAIT_MEMBER_POINTER, types.is_member_pointer(ty)),
            (ABL_TRAIT_METHOD, context.is_method(ty)),
        ]),
        canonical_type: canonical.0,
        inner_type: inner.map_or(ABL_TYPE_NONE, |inner| inner.0),
        aliased_type: if let Type::Typedef(inner, _) | Type::Qualified(inner, _) = types.written(ty) {
            inner.0
        } else {
            ABL_TYPE_NONE
        },
        convention: signature.map_or(ABL_CONVENTION_C, |signature| {
            let known = CONVENTIONS.iter().find(|row| row.1 == signature.convention);
            known.map_or(ABL_CONVENTION_OTHER, |row| row.0)
        }),
    })
}

/// The type of a function type's parameter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_parameter(
    context: *const abl_context,
    function_type: abl_type,
    index: u32,
    found: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(found, error, || {
        Ok(nth(reading(context)?.signature(TypeId(function_type))?.parameters.iter(), index as usize)?.0)
    })
}

/// A constant of an enum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_enumerator(
    context: *const abl_context,
    enum_type: abl_type,
    index: u32,
    enumerator: *mut abl_enumerator,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(enumerator, error, || {
        let types = reading(context)?.types();
        let data = types
            .enumeration(types.check(TypeId(enum_type))?)
            .ok_or_else(|| error!(Invalid, "the type is not an enum"))?;
        let &(name, value) =
            nth(types.enumerators[data.enumerators.unwrap_or_default().range()].iter(), index as usize)?;
        let name = types.names.text(name);
        Ok(abl_enumerator {
            struct_size: 0,
            value_low: value as u64,
            value_high: (value >> 64) as u64,
            name: interned(Some(name)),
            name_length_bytes: name.len(),
        })
    })
}
