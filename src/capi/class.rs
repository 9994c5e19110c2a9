//! C++ classes, references, pointers to members and methods.

use libc::c_char;

use super::boundary::*;
use super::context::{abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::record::{self, abl_field_spec, abl_record_spec};
use super::types::{ABL_TRAIT_LVALUE_REFERENCE, ABL_TRAIT_RVALUE_REFERENCE, ABL_TYPE_NONE, abl_type, make};
use crate::error::{Result, bail};
use crate::{
    Base, BaseSpec, ClassSpec, ClassTraits, Context, Inheritance, ReferenceKind, Special, TypeId, VirtualFunction,
    Vtordisp,
};

/// The class does not declare this special member function.
pub const ABL_SPECIAL_IMPLICIT: u32 = 0;
/// `= delete`.
pub const ABL_SPECIAL_DELETED: u32 = 1;
/// `= default`, on its first declaration.
pub const ABL_SPECIAL_DEFAULTED: u32 = 2;
/// It has code of its own.
pub const ABL_SPECIAL_PROVIDED: u32 = 3;

/// It is POD for the purpose of layout, so nothing reuses its tail padding. Without this flag or the next, that is worked
/// out.
pub const ABL_CLASS_POD: u32 = 1;
/// Input only: it is not, as a class with a default member initializer is not.
pub const ABL_CLASS_NOT_POD: u32 = 2;
/// `[[clang::trivial_abi]]`.
pub const ABL_CLASS_TRIVIAL_ABI: u32 = 4;
/// `__declspec(empty_bases)`.
pub const ABL_CLASS_EMPTY_BASES: u32 = 8;
/// `#pragma vtordisp(0)`.
pub const ABL_CLASS_VTORDISP_NEVER: u32 = 16;
/// `#pragma vtordisp(2)`.
pub const ABL_CLASS_VTORDISP_ALWAYS: u32 = 32;
/// Output only: it has no data.
pub const ABL_CLASS_EMPTY: u32 = 64;
/// Output only: it declares or inherits a virtual function.
pub const ABL_CLASS_POLYMORPHIC: u32 = 128;

pub const ABL_BASE_VIRTUAL: u32 = 1;
/// Output only: the class shares its vtable pointer.
pub const ABL_BASE_PRIMARY: u32 = 2;
/// Output only: under Microsoft's rules, a `vtordisp` stands before it.
pub const ABL_BASE_VTORDISP: u32 = 4;

/// `= 0`.
pub const ABL_VIRTUAL_PURE: u32 = 1;

/// The least that the class allows. Under Microsoft's rules it must then be defined.
pub const ABL_INHERITANCE_OF_CLASS: u32 = 0;
pub const ABL_INHERITANCE_SINGLE: u32 = 1;
pub const ABL_INHERITANCE_MULTIPLE: u32 = 2;
pub const ABL_INHERITANCE_VIRTUAL: u32 = 3;
/// That of a class which is incomplete where the pointer is first used.
pub const ABL_INHERITANCE_UNSPECIFIED: u32 = 4;

const SPECIALS: &[(u32, Special)] = &[
    (ABL_SPECIAL_IMPLICIT, Special::Implicit),
    (ABL_SPECIAL_DELETED, Special::Deleted),
    (ABL_SPECIAL_DEFAULTED, Special::Defaulted),
    (ABL_SPECIAL_PROVIDED, Special::Provided),
];
const INHERITANCES: &[(u32, Option<Inheritance>)] = &[
    (ABL_INHERITANCE_OF_CLASS, None),
    (ABL_INHERITANCE_SINGLE, Some(Inheritance::Single)),
    (ABL_INHERITANCE_MULTIPLE, Some(Inheritance::Multiple)),
    (ABL_INHERITANCE_VIRTUAL, Some(Inheritance::Virtual)),
    (ABL_INHERITANCE_UNSPECIFIED, Some(Inheritance::Unspecified)),
];
const REFERENCES: &[(u32, ReferenceKind)] =
    &[(ABL_TRAIT_LVALUE_REFERENCE, ReferenceKind::Lvalue), (ABL_TRAIT_RVALUE_REFERENCE, ReferenceKind::Rvalue)];

/// A direct base of a class.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct abl_base_spec {
    pub struct_size: u64,
    /// A class, or a C struct.
    pub base_class: abl_type,
    /// `ABL_BASE_VIRTUAL`, or 0.
    pub flags: u32,
}

/// A virtual function that a class declares, whether it is new or an overrider.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct abl_virtual_function {
    pub struct_size: u64,
    /// `ABL_VIRTUAL_PURE`, or 0.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Any text that is the same for a function and its overriders, such as `draw(int) const`. A destructor's starts
    /// with `~`.
    pub signature: *const c_char,
    /// The length of `signature`. As an input it may be 0, if `signature` is NUL-terminated.
    pub signature_length_bytes: usize,
}

/// What a C++ class itself declares, besides its fields. The library works out what follows from its parts.
#[repr(C)]
pub struct abl_class_spec {
    pub struct_size: u64,
    /// `ABL_CLASS_` flags.
    pub flags: u32,
    /// An `ABL_SPECIAL_` constant each.
    pub default_constructor: u32,
    pub copy_constructor: u32,
    pub move_constructor: u32,
    pub copy_assignment: u32,
    pub move_assignment: u32,
    pub class_destructor: u32,
    /// The greatest such constant among the constructors that need an argument, and neither copy nor move.
    pub other_constructors: u32,
    /// The attributes that a C record can have too, or NULL.
    pub attributes: *const abl_record_spec,
    /// In the order of declaration.
    pub bases: *const abl_base_spec,
    pub base_count: usize,
    pub virtual_functions: *const abl_virtual_function,
    pub virtual_function_count: usize,
    /// Must be 0.
    pub reserved: usize,
}

/// What a C++ class has besides a record's parts.
#[repr(C)]
pub struct abl_class_info {
    pub struct_size: u64,
    /// The bytes that a copy may write. Another object can lie in the rest.
    pub data_size_bytes: u64,
    /// The type of a complete object.
    pub class_type: abl_type,
    /// A record for the part of it that a derived class holds: without the virtual bases and the reusable tail padding.
    pub base_type: abl_type,
    /// `ABL_CLASS_` flags.
    pub flags: u32,
    /// The direct bases.
    pub base_count: u32,
    /// The virtual bases, direct or not.
    pub virtual_base_count: u32,
    pub virtual_function_count: u32,
    /// As in `abl_class_spec`.
    pub default_constructor: u32,
    pub copy_constructor: u32,
    pub move_constructor: u32,
    pub copy_assignment: u32,
    pub move_assignment: u32,
    pub class_destructor: u32,
    pub other_constructors: u32,
    /// Always 0.
    pub reserved: u32,
}

/// A base of a class. To find a virtual one in any object, load the pointer at `pointer_offset_bytes`, load the signed
/// integer at `entry_offset_bytes` from where that points, and add it to the pointer's own address.
#[repr(C)]
pub struct abl_base_info {
    pub struct_size: u64,
    /// In a complete object.
    pub offset_bytes: u64,
    pub pointer_offset_bytes: u64,
    /// It is signed, in two's complement.
    pub entry_offset_bytes: u64,
    /// 0 if the base is not virtual.
    pub entry_size_bytes: u64,
    pub base_class: abl_type,
    /// `ABL_BASE_` flags.
    pub flags: u32,
}

/// What a pointer to a member was made of.
#[repr(C)]
pub struct abl_member_pointer_info {
    pub struct_size: u64,
    /// `ABL_TYPE_NONE` if the type is no pointer to a member.
    pub class_type: abl_type,
    pub member_type: abl_type,
    /// An `ABL_INHERITANCE_` constant.
    pub inheritance: u32,
    pub reserved: u32,
}

versioned!(abl_base_spec, flags);
versioned!(abl_virtual_function, signature_length_bytes);
versioned!(abl_class_spec, reserved);
versioned!(abl_class_info, reserved);
versioned!(abl_base_info, flags);
versioned!(abl_member_pointer_info, reserved);

/// Lays a declared struct or union out as a C++ class, by the Itanium ABI's rules or by Microsoft's. `spec` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_class_define(
    context: *mut abl_context,
    record_type: abl_type,
    spec: *const abl_class_spec,
    fields: *const abl_field_spec,
    count: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || define(changing(context)?, TypeId(record_type), spec, &read_array(fields, count)?))
}

/// As `abl_record_make`, for a C++ class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_class_make(
    context: *mut abl_context,
    kind: u32,
    tag: *const c_char,
    spec: *const abl_class_spec,
    fields: *const abl_field_spec,
    count: usize,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(made, error, || {
        let fields = read_array(fields, count)?;
        record::make(changing(context)?, kind, tag, &|context, class| define(context, class, spec, &fields))
    })
}

unsafe fn define(
    context: &mut Context,
    class: TypeId,
    spec: *const abl_class_spec,
    fields: &[abl_field_spec],
) -> Result<()> {
    let spec = read_or_default(spec)?;
    let base = |base: &abl_base_spec| {
        Ok(BaseSpec { ty: TypeId(base.base_class), is_virtual: from_flags(base.flags, [ABL_BASE_VIRTUAL])?[0] })
    };
    let function = |function: &abl_virtual_function| {
        let ([is_pure], []) = (from_flags(function.flags, [ABL_VIRTUAL_PURE])?, from_flags(function.reserved, [])?);
        let signature = counted_string(function.signature, function.signature_length_bytes)?;
        Ok(VirtualFunction { signature: signature.ok_or_else(|| null("a virtual function's signature"))?, is_pure })
    };
    let functions = read_array(spec.virtual_functions, spec.virtual_function_count)?;
    let spec = ClassSpec {
        record: record::record_spec(spec.attributes)?,
        bases: &read_array(spec.bases, spec.base_count)?.iter().map(base).collect::<Result<Vec<_>>>()?,
        virtual_functions: &functions.iter().map(function).collect::<Result<Vec<_>>>()?,
        traits: traits(&spec)?,
        is_recorded: false,
    };
    context.define_class_from(class, &spec, fields, |context, field| record::member(context, field))
}

fn traits(spec: &abl_class_spec) -> Result<ClassTraits> {
    let known = [
        ABL_CLASS_POD,
        ABL_CLASS_NOT_POD,
        ABL_CLASS_TRIVIAL_ABI,
        ABL_CLASS_EMPTY_BASES,
        ABL_CLASS_VTORDISP_NEVER,
        ABL_CLASS_VTORDISP_ALWAYS,
    ];
    let [is_pod, is_not_pod, trivial_abi, empty_bases, never, always] = from_flags(spec.flags, known)?;
    if (is_pod && is_not_pod) || (never && always) {
        bail!(Invalid, "the flags {:#x} of a class contradict each other", spec.flags);
    }
    from_flags(u32::from(spec.reserved != 0), [])?;
    let special = |constant| from_constant(SPECIALS, constant, "way to declare a special member");
    Ok(ClassTraits {
        default_constructor: special(spec.default_constructor)?,
        other_constructors: special(spec.other_constructors)?,
        copy_constructor: special(spec.copy_constructor)?,
        move_constructor: special(spec.move_constructor)?,
        copy_assignment: special(spec.copy_assignment)?,
        move_assignment: special(spec.move_assignment)?,
        destructor: special(spec.class_destructor)?,
        pod: (is_pod || is_not_pod).then_some(is_pod),
        trivial_abi,
        empty_bases,
        vtordisp: match (never, always) {
            (true, _) => Vtordisp::Never,
            (_, true) => Vtordisp::Always,
            _ => Vtordisp::WhereOverridden,
        },
    })
}

/// Describes a C++ class, given it or its `base_type`. The `abl_record_get_` functions give its parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_class_get_info(
    context: *const abl_context,
    class_type: abl_type,
    info: *mut abl_class_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let class = reading(context)?.class(TypeId(class_type))?;
        let traits = class.traits();
        Ok(abl_class_info {
            struct_size: 0,
            data_size_bytes: class.data_size().0,
            class_type: class.ty().0,
            base_type: class.base_type().0,
            flags: to_flags([
                (ABL_CLASS_POD, class.is_pod()),
                (ABL_CLASS_TRIVIAL_ABI, traits.trivial_abi),
                (ABL_CLASS_EMPTY_BASES, traits.empty_bases),
                (ABL_CLASS_VTORDISP_NEVER, traits.vtordisp == Vtordisp::Never),
                (ABL_CLASS_VTORDISP_ALWAYS, traits.vtordisp == Vtordisp::Always),
                (ABL_CLASS_EMPTY, class.is_empty()),
                (ABL_CLASS_POLYMORPHIC, class.is_polymorphic()),
            ]),
            base_count: class.bases().len() as u32,
            virtual_base_count: class.virtual_bases().len() as u32,
            virtual_function_count: class.virtual_functions().len() as u32,
            default_constructor: to_constant(SPECIALS, &traits.default_constructor),
            other_constructors: to_constant(SPECIALS, &traits.other_constructors),
            reserved: 0,
            copy_constructor: to_constant(SPECIALS, &traits.copy_constructor),
            move_constructor: to_constant(SPECIALS, &traits.move_constructor),
            copy_assignment: to_constant(SPECIALS, &traits.copy_assignment),
            move_assignment: to_constant(SPECIALS, &traits.move_assignment),
            class_destructor: to_constant(SPECIALS, &traits.destructor),
        })
    })
}

fn describe(base: &Base, primary: Option<BaseSpec>) -> abl_base_info {
    abl_base_info {
        struct_size: 0,
        offset_bytes: base.offset.0,
        pointer_offset_bytes: base.lookup.map_or(0, |lookup| lookup.pointer_offset.0),
        entry_offset_bytes: base.lookup.map_or(0, |lookup| lookup.entry_offset.cast_unsigned()),
        entry_size_bytes: base.lookup.map_or(0, |lookup| lookup.entry_size.0),
        base_class: base.ty.0,
        flags: to_flags([
            (ABL_BASE_VIRTUAL, base.is_virtual()),
            (ABL_BASE_PRIMARY, primary == Some(BaseSpec { ty: base.ty, is_virtual: base.is_virtual() })),
            (ABL_BASE_VTORDISP, base.has_vtordisp),
        ]),
    }
}

/// A direct base, in the order of declaration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_class_get_base(
    context: *const abl_context,
    class_type: abl_type,
    index: u32,
    info: *mut abl_base_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let class = reading(context)?.class(TypeId(class_type))?;
        Ok(describe(nth(class.bases().iter(), index as usize)?, class.primary_base()))
    })
}

/// A virtual base, direct or not, in the order of allocation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_class_get_virtual_base(
    context: *const abl_context,
    class_type: abl_type,
    index: u32,
    info: *mut abl_base_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let class = reading(context)?.class(TypeId(class_type))?;
        Ok(describe(nth(class.virtual_bases().iter(), index as usize)?, class.primary_base()))
    })
}

/// A virtual function that a class itself declares.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_class_get_virtual_function(
    context: *const abl_context,
    class_type: abl_type,
    index: u32,
    info: *mut abl_virtual_function,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let function = nth(reading(context)?.class(TypeId(class_type))?.virtual_functions(), index as usize)?;
        Ok(abl_virtual_function {
            flags: to_flags([(ABL_VIRTUAL_PURE, function.is_pure)]),
            signature: interned(Some(function.signature)),
            signature_length_bytes: function.signature.len(),
            ..abl_virtual_function::zeroed()
        })
    })
}

/// A reference. `traits` is `ABL_TRAIT_LVALUE_REFERENCE` or `ABL_TRAIT_RVALUE_REFERENCE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_reference(
    context: *mut abl_context,
    referent: abl_type,
    traits: u32,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| {
        context.reference(TypeId(referent), from_constant(REFERENCES, traits, "kind of reference")?)
    })
}

/// A pointer to a member, whose type may be a function type. `inheritance` is an `ABL_INHERITANCE_` constant, and changes
/// the size only under Microsoft's rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_member_pointer(
    context: *mut abl_context,
    class_type: abl_type,
    member_type: abl_type,
    inheritance: u32,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| {
        let inheritance = from_constant(INHERITANCES, inheritance, "inheritance")?;
        context.member_pointer(TypeId(class_type), TypeId(member_type), inheritance)
    })
}

/// Describes a pointer to a member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_get_member_pointer(
    context: *const abl_context,
    type_id: abl_type,
    info: *mut abl_member_pointer_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let pointer = reading(context)?.as_member_pointer(TypeId(type_id))?;
        Ok(abl_member_pointer_info {
            class_type: pointer.map_or(ABL_TYPE_NONE, |pointer| pointer.class.0),
            member_type: pointer.map_or(ABL_TYPE_NONE, |pointer| pointer.member.0),
            inheritance: to_constant(INHERITANCES, &pointer.map(|pointer| pointer.inheritance)),
            ..abl_member_pointer_info::zeroed()
        })
    })
}

/// The type of a method of a class, which may be incomplete. It is `function_type` with `this` as a first parameter, and
/// on 32-bit x86 Windows with `thiscall` in place of `ABL_CONVENTION_C`. For a method that is declared `__cdecl` there,
/// give this type's parameters to `abl_type_make_function`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_type_make_method(
    context: *mut abl_context,
    class_type: abl_type,
    function_type: abl_type,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    make(context, made, error, |context| {
        let signature = context.signature(TypeId(function_type))?;
        let (parameters, signature) = (signature.parameters.to_vec(), signature.with_parameters(&[]));
        context.method_type(TypeId(class_type), signature.with_parameters(&parameters))
    })
}
