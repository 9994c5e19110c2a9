//! A builder's functions for fields, of objects in memory and of records that are values.

use libc::c_char;

use super::boundary::*;
use super::builder::{Job, abl_builder, abl_value_ref, building, raw};
use super::error::{abl_error, abl_status};
use super::fragment::Handed;
use super::lookup::locate_either;
use super::types::abl_type;
use crate::error::{Result, bail};
use crate::llvm::{Emitter, Location, NativeBuilder, Selection, ValueRef};
use crate::{IrType, Place, TypeId};

/// Every access is `volatile`.
pub const ABL_ACCESS_VOLATILE: u32 = 1;
/// A load or a store gets `!tbaa` in clang's tree for C, which promises that the program keeps C's rules of aliasing. One
/// that may alias anything gets none: of a bit-field, an aggregate, an enum, a `_Bool` or an atomic value, or inside a
/// union, a variant or a `may_alias` type.
pub const ABL_ACCESS_TBAA: u32 = 2;

/// The rest of what a builder may be told of a field and its object. NULL stands for all the defaults.
#[repr(C)]
pub struct abl_access_options {
    pub struct_size: u64,
    /// The alignment that the object is known to have. 0 means that of its type, or 1 if that was only inferred.
    pub align_bytes: u64,
    /// The place, as in `abl_place`, if the path is NULL.
    pub offset_bits: u64,
    pub size_bits: u64,
    /// `ABL_ACCESS_` constants.
    pub flags: u32,
    /// Must be 0.
    pub reserved: u32,
    /// An integer of a pointer's width for each `[]` in the path.
    pub index_values: *const abl_value_ref,
    pub index_count: usize,
}

versioned!(abl_access_options, index_count);

/// A field as the caller names it: the type that holds it, the path, and the options.
type Naming = (abl_type, *const c_char, *const abl_access_options);

/// A field that has been found and checked.
struct Field {
    root: TypeId,
    place: Place,
    indices: Vec<ValueRef>,
    align_bytes: u64,
    is_volatile: bool,
    has_tbaa: bool,
}

impl Field {
    unsafe fn new(job: &mut Job<'_>, (root, path, options): Naming) -> Result<Self> {
        let (root, options, path) = (TypeId(root), read_or_default(options)?, optional_string(path)?);
        let [is_volatile, has_tbaa] = from_flags(options.flags, [ABL_ACCESS_VOLATILE, ABL_ACCESS_TBAA])?;
        from_flags(options.reserved, [])?;
        if path.is_none() && options.size_bits == 0 {
            return Err(null("the path"));
        }
        let place = locate_either(job.context, root, path, (options.offset_bits, options.size_bits))?;
        let ty = IrType::int_of_size(job.context.target().pointer_size());
        let indices = array(options.index_values, options.index_count)?.iter();
        let indices = indices.map(|&index| job.value(index, Some(&ty), "an index")).collect::<Result<_>>()?;
        optional_align(options.align_bytes)?;
        Ok(Self { root, place, indices, align_bytes: options.align_bytes, is_volatile, has_tbaa })
    }

    unsafe fn value(&self, job: &mut Job<'_>, given: abl_value_ref) -> Result<ValueRef> {
        job.value(given, Some(&self.place.llvm_value_type(job.context)?), "the field's value")
    }

    /// Runs an emitter on the field of the object at `base`.
    unsafe fn access<T>(
        &self,
        job: &mut Job<'_>,
        base: abl_value_ref,
        emit: impl FnOnce(&mut Emitter<'_, NativeBuilder<'_>>, Location<'_, ValueRef>) -> Result<T>,
    ) -> Result<T> {
        let mut object = job.address(base, self.root, self.align_bytes, "the object's address")?;
        object.is_volatile = self.is_volatile;
        let tag = if self.has_tbaa { job.metadata.tbaa_tag(&job.native, self.root, &self.place)? } else { None };
        let mut emitter = job.emitter();
        let outcome = emit(&mut emitter, Location::new(object, &self.place).indexed(&self.indices))?;
        let accesses = emitter.take_accesses();
        if let (Some(tag), &[access]) = (tag, &accesses[..]) {
            job.native.set_tbaa(access, tag);
        }
        job.handed = Handed::Accesses(accesses);
        Ok(outcome)
    }

    unsafe fn selection(&self, job: &mut Job<'_>, whole: abl_value_ref) -> Result<Selection<'_, ValueRef>> {
        let whole = job.value(whole, Some(&job.context.llvm_value_type(self.root)?), "the record")?;
        Ok(Selection::new(self.root, whole, &self.place).indexed(&self.indices))
    }
}

/// Loads the field at `path` from the object of `root_type` at `base`, as `abl_emit_load` does. The empty path loads the
/// whole object as a value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_load(
    builder: *mut abl_builder,
    root_type: abl_type,
    path: *const c_char,
    base: abl_value_ref,
    options: *const abl_access_options,
    loaded: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(loaded, error, || {
        building(builder, |job| {
            Field::new(job, (root_type, path, options))?.access(job, base, |emitter, at| emitter.load(at).map(raw))
        })
    })
}

/// Stores what `abl_builder_load` would give, and changes no other bit. An integer that does not fit is truncated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_store(
    builder: *mut abl_builder,
    root_type: abl_type,
    path: *const c_char,
    base: abl_value_ref,
    options: *const abl_access_options,
    stored: abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        building(builder, |job| {
            let field = Field::new(job, (root_type, path, options))?;
            let value = field.value(job, stored)?;
            field.access(job, base, |emitter, at| emitter.store(at, value))
        })
    })
}

/// The address of a field. `align_bytes` gets the alignment that is known for it, and may be NULL. Bits that do not lie
/// on bytes have no address.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_address(
    builder: *mut abl_builder,
    root_type: abl_type,
    path: *const c_char,
    base: abl_value_ref,
    options: *const abl_access_options,
    address: *mut abl_value_ref,
    align_bytes: *mut u64,
    error: *mut *mut abl_error,
) -> abl_status {
    let status = produce(address, error, || {
        let found = building(builder, |job| {
            Field::new(job, (root_type, path, options))?.access(job, base, |emitter, at| emitter.address(at))
        })?;
        if let Some(output) = align_bytes.as_mut() {
            *output = found.align.bytes().0;
        }
        Ok(raw(found.pointer))
    });
    clear_if_failed(align_bytes, error, status)
}

/// As `abl_emit_virtual_base`, for an object that has the alignment of its class as a base. `align_bytes` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_virtual_base(
    builder: *mut abl_builder,
    class_type: abl_type,
    base_class: abl_type,
    derived: abl_value_ref,
    address: *mut abl_value_ref,
    align_bytes: *mut u64,
    error: *mut *mut abl_error,
) -> abl_status {
    let status = produce(address, error, || {
        let found = building(builder, |job| {
            let object = job.address(derived, job.context.base_type(TypeId(class_type))?, 0, "the object's address")?;
            job.emitter().virtual_base(TypeId(class_type), TypeId(base_class), object)
        })?;
        if let Some(output) = align_bytes.as_mut() {
            *output = found.align.bytes().0;
        }
        Ok(raw(found.pointer))
    });
    clear_if_failed(align_bytes, error, status)
}

/// Copies the object at `source`, whose alignment is `source_align_bytes` or for 0 its type's, to a field that is an
/// aggregate. The empty path copies to the whole object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_copy(
    builder: *mut abl_builder,
    root_type: abl_type,
    path: *const c_char,
    base: abl_value_ref,
    options: *const abl_access_options,
    source: abl_value_ref,
    source_align_bytes: u64,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        building(builder, |job| {
            let field = Field::new(job, (root_type, path, options))?;
            let Some(ty) = field.place.ty else {
                bail!(Invalid, "those bits are no member, so they have no type to copy")
            };
            let from = job.address(source, ty, source_align_bytes, "the source")?;
            field.access(job, base, |emitter, at| emitter.copy_to(at, from))
        })
    })
}

/// As `abl_builder_load`, from a record that is the SSA value `whole`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_extract(
    builder: *mut abl_builder,
    root_type: abl_type,
    path: *const c_char,
    whole: abl_value_ref,
    options: *const abl_access_options,
    extracted: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(extracted, error, || {
        building(builder, |job| {
            let field = Field::new(job, (root_type, path, options))?;
            let from = field.selection(job, whole)?;
            job.emitter().extract(from).map(raw)
        })
    })
}

/// As `abl_builder_store`, into a copy of the record that is the SSA value `whole`. `changed` gets that copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_builder_insert(
    builder: *mut abl_builder,
    root_type: abl_type,
    path: *const c_char,
    whole: abl_value_ref,
    options: *const abl_access_options,
    stored: abl_value_ref,
    changed: *mut abl_value_ref,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(changed, error, || {
        building(builder, |job| {
            let field = Field::new(job, (root_type, path, options))?;
            let (into, value) = (field.selection(job, whole)?, field.value(job, stored)?);
            job.emitter().insert(into, value).map(raw)
        })
    })
}
