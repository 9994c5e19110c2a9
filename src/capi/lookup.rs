//! Look-ups: by path, by bit offset and bit size, and of everything at a position.

use std::ffi::CString;

use libc::c_char;

use super::access::abl_access;
use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::types::{ABL_TYPE_NONE, abl_type};
use crate::error::{Result, bail};
use crate::{Bits, Context, Cover, Hole, Place, TypeId};

/// A member that holds no others.
pub const ABL_COVER_MEMBER: u32 = 0;
/// Bits that no named member has.
pub const ABL_COVER_HOLE: u32 = 1;
/// A hole after a C++ class's data, in which a virtual base may lie.
pub const ABL_COVER_DYNAMIC: u32 = 2;

/// Something inside an object: a path, or else a range of bits. To give both is an error.
#[repr(C)]
pub struct abl_place {
    pub struct_size: u64,
    /// Without a path: the innermost member that is exactly these bits. Among overlapping members a scalar beats an
    /// aggregate, and then the first declared wins. Bits that are no member get an unsigned plan of their own.
    pub offset_bits: u64,
    pub size_bits: u64,
    /// The object's type.
    pub root_type: abl_type,
    /// Must be 0.
    pub reserved: u32,
    /// Such as `a.b[3].c`, or NULL. An empty path is the whole object. `[]` is an index that is known only at run
    /// time, `real` and `imag` are the parts of a complex value, and a name with a dot or a bracket goes in quotes.
    pub path: *const c_char,
    /// The length of `path`, or 0 if it is NUL-terminated. So an empty path must be "", with its NUL.
    pub path_length_bytes: usize,
}

/// Where a place is.
#[repr(C)]
pub struct abl_place_info {
    pub struct_size: u64,
    /// From the object's start, with every run-time index at 0.
    pub offset_bits: u64,
    pub size_bits: u64,
    /// From the GEP's result to the unit. It is not 0 only inside storage that LLVM's type does not describe: a
    /// union, a variant, a vector, or an aggregate that does not lie on bytes.
    pub gep_remainder_bytes: u64,
    /// `ABL_TYPE_NONE` for bits that are no member.
    pub member_type: abl_type,
    pub gep_index_count: u32,
    /// The number of `[]` in the path.
    pub run_time_index_count: u32,
    /// 1 if it or something that holds it is `volatile`. Code then follows `abl_place_get_volatile_access`.
    pub is_volatile: u32,
}

/// The members and the holes at a position.
pub struct abl_cover {
    cover: Cover,
    paths: Vec<CString>,
}

/// A member or a hole at a position.
#[repr(C)]
pub struct abl_cover_item {
    pub struct_size: u64,
    /// From the object's start.
    pub offset_bits: u64,
    /// The whole member's or the whole hole's.
    pub size_bits: u64,
    /// `ABL_TYPE_NONE` for a hole.
    pub member_type: abl_type,
    /// An `ABL_COVER_` constant.
    pub kind: u32,
    /// The path to the member, or to the record that the hole is in.
    pub path: *const c_char,
    pub path_length_bytes: usize,
}

versioned!(abl_place, path_length_bytes);
versioned!(abl_place_info, is_volatile);
versioned!(abl_cover_item, path_length_bytes);

impl abl_cover {
    fn new(cover: Cover) -> Self {
        let paths = cover.members.iter().map(|member| &member.path).chain(cover.holes.iter().map(|hole| &hole.path));
        Self { paths: paths.map(|path| c_string(path)).collect(), cover }
    }
}

pub(super) unsafe fn locate(context: &Context, place: *const abl_place) -> Result<Place> {
    let place = read(place)?;
    from_flags(place.reserved, [])?;
    let path = counted_string(place.path, place.path_length_bytes)?;
    locate_either(context, TypeId(place.root_type), path, (place.offset_bits, place.size_bits))
}

pub(super) fn locate_either(context: &Context, root: TypeId, path: Option<&str>, bits: (u64, u64)) -> Result<Place> {
    match (path, bits) {
        (Some(path), (0, 0)) => context.locate(root, path),
        (Some(_), _) => bail!(Invalid, "a place has both a path and a position"),
        (None, (offset, size)) => context.locate_bits(root, Bits(offset), Bits(size)),
    }
}

/// Finds a place, its access plan, and the indices of a `getelementptr` to it on the object's LLVM type, which begin
/// with 0. Any of the three outputs may be NULL, the indices only with a `gep_capacity` of 0. Too little room for them
/// is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_place_find(
    context: *const abl_context,
    place: *const abl_place,
    info: *mut abl_place_info,
    plan: *mut abl_access,
    gep_indices: *mut u64,
    gep_capacity: usize,
    error: *mut *mut abl_error,
) -> abl_status {
    guard(error, || {
        let (info, plan) = (Out::optional(info)?, Out::optional(plan)?);
        let place = locate(reading(context)?, place)?;
        let indices = place.gep_indices();
        if !gep_indices.is_null() || gep_capacity > 0 {
            let room = array_mut(gep_indices, gep_capacity)?;
            if gep_capacity < indices.len() {
                bail!(OutOfRange, "there is room for {gep_capacity} indices, and the GEP has {}", indices.len());
            }
            room[..indices.len()].copy_from_slice(indices);
        }
        info.write(&abl_place_info {
            struct_size: 0,
            offset_bits: place.bit_offset.0,
            size_bits: place.bit_size.0,
            gep_remainder_bytes: place.gep_remainder.0,
            member_type: place.ty.map_or(ABL_TYPE_NONE, |ty| ty.0),
            gep_index_count: indices.len() as u32,
            run_time_index_count: place.run_time_strides().len() as u32,
            is_volatile: place.is_volatile.into(),
        });
        plan.write(&abl_access::new(&place.access));
        Ok(())
    })
}

/// The plan for a `volatile` access to a place, as the emitters follow it. It differs from `abl_place_find`'s only for a
/// bit-field on ARM and AArch64, whose unit is then the container of its declared type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_place_get_volatile_access(
    context: *const abl_context,
    place: *const abl_place,
    plan: *mut abl_access,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(plan, error, || Ok(abl_access::new(&locate(reading(context)?, place)?.volatile_access)))
}

/// Finds every innermost member and every hole that has any of these bits of an object. For a byte, `size_bits` is 8.
/// It cannot be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_cover_new(
    context: *const abl_context,
    root_type: abl_type,
    offset_bits: u64,
    size_bits: u64,
    cover: *mut *mut abl_cover,
    error: *mut *mut abl_error,
) -> abl_status {
    create(cover, error, || {
        reading(context)?.cover(TypeId(root_type), Bits(offset_bits), Bits(size_bits)).map(abl_cover::new)
    })
}

/// Finds the holes between and after a record's direct members, in order. Unnamed bit-fields are holes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_cover_new_holes(
    context: *const abl_context,
    record_type: abl_type,
    cover: *mut *mut abl_cover,
    error: *mut *mut abl_error,
) -> abl_status {
    create(cover, error, || {
        let record = reading(context)?.record(TypeId(record_type))?;
        let holes = record.holes().into_iter().map(|bits| Hole {
            path: String::new(),
            bit_offset: bits.start,
            bit_size: bits.end - bits.start,
            is_dynamic: bits.end == record.layout().size.bits() && record.has_unplaced_bases(),
        });
        Ok(abl_cover::new(Cover { members: Vec::new(), holes: holes.collect() }))
    })
}

/// The number of items: the members in the order of declaration, then the holes. NULL gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_cover_get_count(cover: *const abl_cover) -> u32 {
    cover.as_ref().map_or(0, |cover| cover.paths.len() as u32)
}

/// Describes an item. `plan` may be NULL, and is left alone for a hole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_cover_get_item(
    cover: *const abl_cover,
    index: u32,
    item: *mut abl_cover_item,
    plan: *mut abl_access,
    error: *mut *mut abl_error,
) -> abl_status {
    fill(item, error, || {
        let (abl_cover { cover, paths }, plan) = (handle(cover)?, Out::optional(plan)?);
        let path = nth(paths.iter(), index as usize)?;
        let (offset, size, member_type, kind) = match cover.members.get(index as usize) {
            Some(member) => {
                plan.write(&abl_access::new(&member.access));
                (member.bit_offset, member.bit_size, member.ty.0, ABL_COVER_MEMBER)
            }
            None => {
                let hole = &cover.holes[index as usize - cover.members.len()];
                let kind = if hole.is_dynamic { ABL_COVER_DYNAMIC } else { ABL_COVER_HOLE };
                (hole.bit_offset, hole.bit_size, ABL_TYPE_NONE, kind)
            }
        };
        Ok(abl_cover_item {
            struct_size: 0,
            offset_bits: offset.0,
            size_bits: size.0,
            member_type,
            kind,
            path: path.as_ptr(),
            path_length_bytes: path.count_bytes(),
        })
    })
}

/// Frees a cover.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_cover_free(cover: *mut abl_cover) {
    free(cover);
}
