//! Defining records, and reading their layouts.

use libc::c_char;

use super::access::abl_access;
use super::boundary::*;
use super::context::{ABL_ORDER_NATIVE, ORDERS, abl_context, changing, reading};
use super::error::{abl_error, abl_status};
use super::types::{ABL_KIND_STRUCT, ABL_KIND_UNION, abl_type};
use crate::error::{Result, bail};
use crate::types::Member;
use crate::{
    BitFieldRules, Bits, Bytes, Context, ElementKind, ExplicitRecord, FieldRole, Protection, RecordKind, RecordSpec,
    TypeId,
};

/// `__attribute__((packed))`.
pub const ABL_RECORD_PACKED: u32 = 1;
/// `__attribute__((ms_struct))`.
pub const ABL_RECORD_MS_STRUCT: u32 = 2;
/// `__attribute__((gcc_struct))`.
pub const ABL_RECORD_GCC_STRUCT: u32 = 4;
/// `__attribute__((transparent_union))`: an argument travels as the first member does.
pub const ABL_RECORD_TRANSPARENT: u32 = 8;
/// A C++ class that is not trivial for the purposes of calls, so that it always travels by address.
pub const ABL_RECORD_BY_ADDRESS: u32 = 16;
/// As an output: no alignment was given, so it was inferred from the fields.
pub const ABL_RECORD_ALIGN_INFERRED: u32 = 32;
/// As an output: C++'s rules laid it out, so `abl_class_get_info` knows it.
pub const ABL_RECORD_CLASS: u32 = 64;

/// A bit-field.
pub const ABL_FIELD_BIT_FIELD: u32 = 1;
/// `__attribute__((packed))`.
pub const ABL_FIELD_PACKED: u32 = 2;
/// Output only: a C++ base class, named as its class is. A path reaches its fields with or without that name.
pub const ABL_FIELD_BASE: u32 = 4;
/// Output only: the tag of a Rust enum. Each of its enumerators names the variant that it selects, and any other
/// value selects the variant that has none.
pub const ABL_FIELD_DISCRIMINANT: u32 = 8;
/// In a C++ class, `[[no_unique_address]]`. Microsoft's rules ignore it.
pub const ABL_FIELD_NO_UNIQUE_ADDRESS: u32 = 16;
pub const ABL_FIELD_PROTECTED: u32 = 32;
pub const ABL_FIELD_PRIVATE: u32 = 64;
/// Output only: a virtual base, direct or not, where it is in a complete object.
pub const ABL_FIELD_VIRTUAL_BASE: u32 = 128;
/// Output only: a vtable pointer, or Microsoft's `vfptr`.
pub const ABL_FIELD_VTABLE_POINTER: u32 = 256;
/// Output only: Microsoft's `vbptr`.
pub const ABL_FIELD_VBTABLE_POINTER: u32 = 512;
/// Output only: Microsoft's `vtordisp`.
pub const ABL_FIELD_VTORDISP: u32 = 1024;

/// One field, in its own LLVM type.
pub const ABL_ELEMENT_VALUE: u32 = 0;
/// An integer or bytes that hold bit-fields or overlapping members.
pub const ABL_ELEMENT_UNIT: u32 = 1;
/// Bytes that hold nothing.
pub const ABL_ELEMENT_PADDING: u32 = 2;

/// No index.
pub const ABL_INDEX_NONE: u32 = 0xffff_ffff;

const KINDS: &[(u32, RecordKind)] = &[(ABL_KIND_STRUCT, RecordKind::Struct), (ABL_KIND_UNION, RecordKind::Union)];
const ELEMENTS: &[(u32, ElementKind)] = &[
    (ABL_ELEMENT_VALUE, ElementKind::Value),
    (ABL_ELEMENT_UNIT, ElementKind::Unit),
    (ABL_ELEMENT_PADDING, ElementKind::Padding),
];

/// The attributes of a record that C's rules lay out.
#[repr(C)]
pub struct abl_record_spec {
    pub struct_size: u64,
    /// `aligned(N)` or `__declspec(align(N))`, or 0.
    pub align_bytes: u64,
    /// The `#pragma pack` in force, or 0.
    pub pack_bytes: u64,
    /// `ABL_RECORD_` flags.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// A field of a record that C's rules lay out.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct abl_field_spec {
    pub struct_size: u64,
    /// The width, with `ABL_FIELD_BIT_FIELD`.
    pub width_bits: u64,
    /// `_Alignas(N)`, `aligned(N)` or `__declspec(align(N))`, or 0.
    pub align_bytes: u64,
    pub field_type: abl_type,
    /// `ABL_FIELD_` flags.
    pub flags: u32,
    /// NULL for an unnamed bit-field, or for an anonymous struct or union.
    pub name: *const c_char,
    /// The length of `name`, or 0 if it is NUL-terminated.
    pub name_length_bytes: usize,
}

/// A record whose fields stand where the caller says.
#[repr(C)]
pub struct abl_explicit_record {
    pub struct_size: u64,
    /// Tail padding included.
    pub size_bytes: u64,
    /// 0 infers the largest natural alignment that the offsets and the size allow.
    pub align_bytes: u64,
    /// An `ABL_ORDER_` constant.
    pub byte_order: u32,
    /// `ABL_RECORD_TRANSPARENT` and `ABL_RECORD_BY_ADDRESS`.
    pub flags: u32,
}

/// A field of an `abl_explicit_record`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct abl_explicit_field {
    pub struct_size: u64,
    /// From the record's start, in the allocation order of the record's byte order.
    pub offset_bits: u64,
    /// An integer may be narrower or wider than its type. An aggregate may be as short as its data.
    pub size_bits: u64,
    pub field_type: abl_type,
    /// `ABL_FIELD_BIT_FIELD` marks an integer as one even if it has its type's size and starts on a byte.
    pub flags: u32,
    /// Fields of different variants may overlap. 0 is for a field that every variant has.
    pub variant: u32,
    /// Must be 0.
    pub reserved: u32,
    /// NULL for filler, or for a record whose fields are named as if they were this one's.
    pub name: *const c_char,
    /// The length of `name`, or 0 if it is NUL-terminated.
    pub name_length_bytes: usize,
}

/// A defined record.
#[repr(C)]
pub struct abl_record_info {
    pub struct_size: u64,
    pub size_bytes: u64,
    pub align_bytes: u64,
    /// `ABL_KIND_STRUCT` or `ABL_KIND_UNION`.
    pub kind: u32,
    /// The direct members.
    pub field_count: u32,
    /// The elements of the packed LLVM struct.
    pub element_count: u32,
    /// `ABL_ORDER_LITTLE` or `ABL_ORDER_BIG`.
    pub byte_order: u32,
    /// `ABL_RECORD_TRANSPARENT`, `ABL_RECORD_BY_ADDRESS`, `ABL_RECORD_ALIGN_INFERRED` and `ABL_RECORD_CLASS`.
    pub flags: u32,
    /// The line of its definition in C, or 0.
    pub line: u32,
    /// The virtual bases of a C++ class, direct or not.
    pub virtual_base_count: u32,
    pub reserved: u32,
    /// The file of its definition in C, or NULL.
    pub file_name: *const c_char,
    pub file_name_length_bytes: usize,
}

/// A direct member of a record.
#[repr(C)]
pub struct abl_field_info {
    pub struct_size: u64,
    /// From the record's start, in allocation order.
    pub offset_bits: u64,
    /// 0 for a flexible array.
    pub size_bits: u64,
    /// For a bit-field, the storage offset that LLVM's debug information takes besides the two above.
    pub storage_offset_bits: u64,
    pub field_type: abl_type,
    /// `ABL_FIELD_` flags, except `ABL_FIELD_PACKED`.
    pub flags: u32,
    /// The element of the LLVM struct that starts where the access does. It is `ABL_INDEX_NONE` for a zero-width
    /// bit-field, for a member of no size among overlapping ones, and for a part of a class that has no bytes of its own.
    pub llvm_index: u32,
    pub variant: u32,
    /// NULL for an unnamed bit-field or an anonymous member.
    pub name: *const c_char,
    pub name_length_bytes: usize,
}

/// An element of a record's packed LLVM struct.
#[repr(C)]
pub struct abl_element_info {
    pub struct_size: u64,
    pub offset_bytes: u64,
    pub size_bytes: u64,
    /// An `ABL_ELEMENT_` constant.
    pub kind: u32,
    /// How many fields have this element as their `llvm_index`.
    pub field_count: u32,
}

versioned!(abl_record_spec, reserved);
versioned!(abl_field_spec, name_length_bytes);
versioned!(abl_explicit_record, flags);
versioned!(abl_explicit_field, name_length_bytes);
versioned!(abl_record_info, file_name_length_bytes);
versioned!(abl_field_info, name_length_bytes);
versioned!(abl_element_info, field_count);

/// A new struct or union, incomplete until it is defined. `kind` is `ABL_KIND_STRUCT` or `ABL_KIND_UNION`, and `tag`
/// may be NULL. Records may share a tag: the second is then called `struct point#2`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_declare(
    context: *mut abl_context,
    kind: u32,
    tag: *const c_char,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(made, error, || {
        Ok(changing(context)?.declare_record(from_constant(KINDS, kind, "kind of record")?, optional_string(tag)?)?.0)
    })
}

/// Lays a declared record out by C's rules for the target. `spec` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_define(
    context: *mut abl_context,
    record_type: abl_type,
    spec: *const abl_record_spec,
    fields: *const abl_field_spec,
    count: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || define(changing(context)?, TypeId(record_type), spec, &read_array(fields, count)?))
}

/// Gives a declared record fields at the positions that the caller chose, in any order. Nothing is moved: a field
/// past the end, or one that overlaps another of its variant, is an error that names them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_define_explicit(
    context: *mut abl_context,
    record_type: abl_type,
    spec: *const abl_explicit_record,
    fields: *const abl_explicit_field,
    count: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || define_explicit(changing(context)?, TypeId(record_type), spec, &read_array(fields, count)?))
}

/// `abl_record_declare` and `abl_record_define` in one call. As in C, it completes the struct or union that has this
/// tag if there is one, so a member can point to it, and a second definition is an error. `tag` and `spec` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_make(
    context: *mut abl_context,
    kind: u32,
    tag: *const c_char,
    spec: *const abl_record_spec,
    fields: *const abl_field_spec,
    count: usize,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(made, error, || {
        let fields = read_array(fields, count)?;
        make(changing(context)?, kind, tag, &|context, record| define(context, record, spec, &fields))
    })
}

/// As `abl_record_make`, with the fields of `abl_record_define_explicit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_make_explicit(
    context: *mut abl_context,
    kind: u32,
    tag: *const c_char,
    spec: *const abl_explicit_record,
    fields: *const abl_explicit_field,
    count: usize,
    made: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(made, error, || {
        let fields = read_array(fields, count)?;
        make(changing(context)?, kind, tag, &|context, record| define_explicit(context, record, spec, &fields))
    })
}

unsafe fn define(
    context: &mut Context,
    record: TypeId,
    spec: *const abl_record_spec,
    fields: &[abl_field_spec],
) -> Result<()> {
    context.define_from(record, &record_spec(spec)?, fields, |context, field| member(context, field))
}

#[inline]
pub(super) unsafe fn member(context: &mut Context, field: &abl_field_spec) -> Result<Member> {
    let known =
        [ABL_FIELD_BIT_FIELD, ABL_FIELD_PACKED, ABL_FIELD_NO_UNIQUE_ADDRESS, ABL_FIELD_PROTECTED, ABL_FIELD_PRIVATE];
    let [is_bit_field, packed, no_unique_address, is_protected, is_private] = from_flags(field.flags, known)?;
    if !is_bit_field && field.width_bits != 0 {
        bail!(Invalid, "a field has `width_bits` without `ABL_FIELD_BIT_FIELD`");
    }
    let protection = match (is_protected, is_private) {
        (true, true) => bail!(Invalid, "a field cannot be both protected and private"),
        (true, false) => Protection::Protected,
        (false, true) => Protection::Private,
        (false, false) => Protection::Public,
    };
    let (name, align) = (counted_bytes(field.name, field.name_length_bytes)?, optional_align(field.align_bytes)?);
    let width = is_bit_field.then_some(Bits(field.width_bits));
    Ok(Member {
        align,
        packed,
        no_unique_address,
        protection,
        ..context.member(name, TypeId(field.field_type), width)?
    })
}

pub(super) unsafe fn record_spec(spec: *const abl_record_spec) -> Result<RecordSpec> {
    let spec = read_or_default(spec)?;
    from_flags(spec.reserved, [])?;
    let known =
        [ABL_RECORD_PACKED, ABL_RECORD_MS_STRUCT, ABL_RECORD_GCC_STRUCT, ABL_RECORD_TRANSPARENT, ABL_RECORD_BY_ADDRESS];
    let [packed, ms_struct, gcc_struct, transparent, by_address] = from_flags(spec.flags, known)?;
    let bit_fields = match (ms_struct, gcc_struct) {
        (true, true) => bail!(Invalid, "a record cannot be both `ms_struct` and `gcc_struct`"),
        (true, false) => Some(BitFieldRules::Microsoft),
        (false, gcc_struct) => gcc_struct.then_some(BitFieldRules::Gnu),
    };
    let (align, pack) = (optional_align(spec.align_bytes)?, optional_align(spec.pack_bytes)?);
    Ok(RecordSpec { packed, align, pack, bit_fields, transparent, by_address, ..RecordSpec::default() })
}

unsafe fn define_explicit(
    context: &mut Context,
    record: TypeId,
    spec: *const abl_explicit_record,
    fields: &[abl_explicit_field],
) -> Result<()> {
    let convert = |context: &mut Context, field: &abl_explicit_field| {
        from_flags(field.reserved, [])?;
        Ok(Member {
            offset: Bits(field.offset_bits),
            size: Bits(field.size_bits),
            variant: field.variant,
            is_bit_field: from_flags(field.flags, [ABL_FIELD_BIT_FIELD])?[0],
            ..context.member(counted_bytes(field.name, field.name_length_bytes)?, TypeId(field.field_type), None)?
        })
    };
    let spec = read(spec)?;
    let [transparent, by_address] = from_flags(spec.flags, [ABL_RECORD_TRANSPARENT, ABL_RECORD_BY_ADDRESS])?;
    let byte_order = (spec.byte_order != ABL_ORDER_NATIVE)
        .then(|| from_constant(ORDERS, spec.byte_order, "byte order"))
        .transpose()?;
    let spec = ExplicitRecord {
        size: Bytes(spec.size_bytes),
        align: optional_align(spec.align_bytes)?,
        byte_order,
        transparent,
        by_address,
    };
    context.define_explicit_from(record, &spec, fields, convert)
}

/// Defines the record that has this tag, or a new one. A failure leaves no declaration behind.
pub(super) unsafe fn make(
    context: &mut Context,
    kind: u32,
    tag: *const c_char,
    define: &dyn Fn(&mut Context, TypeId) -> Result<()>,
) -> Result<abl_type> {
    let (kind, tag) = (from_constant(KINDS, kind, "kind of record")?, optional_string(tag)?);
    let keyword = if kind == RecordKind::Union { "union" } else { "struct" };
    context.transaction(|context| {
        let declared = tag.and_then(|tag| context.try_find_type(&format!("{keyword} {tag}")));
        let record = declared.map_or_else(|| context.declare_record(kind, tag), Ok)?;
        define(context, record).map(|()| record.0)
    })
}

/// Describes a defined record, or a typedef of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_get_info(
    context: *const abl_context,
    record_type: abl_type,
    info: *mut abl_record_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let record = reading(context)?.record(TypeId(record_type))?;
        let (shape, (file, line)) = (record.body.shape, record.location().unzip());
        Ok(abl_record_info {
            struct_size: 0,
            size_bytes: record.layout().size.0,
            align_bytes: record.layout().align.bytes().0,
            kind: to_constant(KINDS, &record.kind()),
            field_count: record.fields().len() as u32,
            element_count: record.elements().len() as u32,
            byte_order: to_constant(ORDERS, &shape.byte_order),
            flags: to_flags([
                (ABL_RECORD_TRANSPARENT, shape.transparent),
                (ABL_RECORD_BY_ADDRESS, shape.by_address),
                (ABL_RECORD_ALIGN_INFERRED, shape.align_is_inferred),
                (ABL_RECORD_CLASS, record.class().is_some()),
            ]),
            line: line.unwrap_or(0),
            virtual_base_count: record.virtual_bases().len() as u32,
            reserved: 0,
            file_name: interned(file),
            file_name_length_bytes: file.map_or(0, str::len),
        })
    })
}

/// Describes a direct member, and gives its access plan. `info` or `plan` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_get_field(
    context: *const abl_context,
    record_type: abl_type,
    index: u32,
    info: *mut abl_field_info,
    plan: *mut abl_access,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let (info, plan) = (Out::optional(info)?, Out::optional(plan)?);
        let field = reading(context)?.record(TypeId(record_type))?.field(index as usize)?;
        info.write(&abl_field_info {
            struct_size: 0,
            offset_bits: field.bit_offset.0,
            size_bits: field.bit_size.0,
            storage_offset_bits: field.storage_offset().unwrap_or(field.bit_offset).0,
            field_type: field.ty.0,
            flags: to_flags([
                (ABL_FIELD_BIT_FIELD, field.is_bit_field),
                (ABL_FIELD_BASE, field.role == FieldRole::Base),
                (ABL_FIELD_DISCRIMINANT, field.role == FieldRole::Discriminant),
                (ABL_FIELD_NO_UNIQUE_ADDRESS, field.no_unique_address),
                (ABL_FIELD_PROTECTED, field.protection == Protection::Protected),
                (ABL_FIELD_PRIVATE, field.protection == Protection::Private),
                (ABL_FIELD_VIRTUAL_BASE, field.role == FieldRole::VirtualBase),
                (ABL_FIELD_VTABLE_POINTER, field.role == FieldRole::VtablePointer),
                (ABL_FIELD_VBTABLE_POINTER, field.role == FieldRole::VbtablePointer),
                (ABL_FIELD_VTORDISP, field.role == FieldRole::Vtordisp),
            ]),
            llvm_index: field.llvm_index.unwrap_or(ABL_INDEX_NONE),
            variant: field.variant,
            name: interned(field.name),
            name_length_bytes: field.name.map_or(0, str::len),
        });
        plan.write(&abl_access::new(&field.access));
        Ok(())
    })
}

/// A virtual base of a C++ class, direct or not. Its offset is dynamic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_get_virtual_base(
    context: *const abl_context,
    record_type: abl_type,
    index: u32,
    found: *mut abl_type,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(found, error, || {
        let bases = reading(context)?.record(TypeId(record_type))?.virtual_bases();
        Ok(nth(bases.iter(), index as usize)?.0)
    })
}

/// Describes the element with this LLVM field number. The elements cover every byte of the record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_get_element(
    context: *const abl_context,
    record_type: abl_type,
    llvm_index: u32,
    info: *mut abl_element_info,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(info, error, || {
        let element = reading(context)?.record(TypeId(record_type))?.element(llvm_index)?;
        Ok(abl_element_info {
            struct_size: 0,
            offset_bytes: element.offset.0,
            size_bytes: element.size.0,
            kind: to_constant(ELEMENTS, &element.kind),
            field_count: element.fields.len() as u32,
        })
    })
}

/// The way back from an LLVM field number: the index in the record of the element's `index`th field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_record_get_element_field(
    context: *const abl_context,
    record_type: abl_type,
    llvm_index: u32,
    index: u32,
    field_index: *mut u32,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(field_index, error, || {
        nth(reading(context)?.record(TypeId(record_type))?.element(llvm_index)?.fields.iter().copied(), index as usize)
    })
}
