//! Debug information and TBAA as text.

use super::boundary::*;
use super::context::{abl_context, reading};
use super::error::{abl_error, abl_status};
use super::lookup::{abl_place, locate};
use super::record::ABL_INDEX_NONE;
use super::text::abl_text;
use super::types::abl_type;
use crate::TypeId;
use crate::llvm::{Metadata, NodeId};

/// The metadata nodes that one module of textual IR has for a context's types. Asking twice for the same thing gives the
/// same node. A build without the Cargo feature `llvm` lacks it.
pub struct abl_metadata {
    context: *const abl_context,
    nodes: Metadata,
}

/// Makes an empty set of nodes. It keeps the pointer `context`, so the context must outlive its use. The nodes are
/// numbered from `first_number`, which is at most 2^31, and the module's other nodes must keep clear of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_metadata_new(
    context: *const abl_context,
    first_number: u32,
    metadata: *mut *mut abl_metadata,
    error: *mut *mut abl_error,
) -> abl_status {
    create(metadata, error, || {
        reading(context).and(Metadata::new(first_number)).map(|nodes| abl_metadata { context, nodes })
    })
}

/// Frees the nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_metadata_free(metadata: *mut abl_metadata) {
    free(metadata);
}

/// Adds the `DIType` of any type, with those of all that it mentions. `number` gets what follows the node's `!`, or
/// `ABL_INDEX_NONE` for `void`, which IR writes as `null`. A function type gives a `DISubroutineType`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_metadata_add_debug_type(
    metadata: *mut abl_metadata,
    type_id: abl_type,
    number: *mut u32,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(number, error, || {
        let abl_metadata { context, nodes } = handle_mut(metadata)?;
        Ok(nodes.debug_type(reading(*context)?, TypeId(type_id))?.map_or(ABL_INDEX_NONE, NodeId::number))
    })
}

/// Adds the `!tbaa` for the load or the store of a place, in clang's tree for C. `number` gets `ABL_INDEX_NONE` for an
/// access that may alias anything: of a bit-field, an aggregate, an enum, a `_Bool` or an atomic value, or inside a
/// union, a variant or a `may_alias` type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_metadata_add_tbaa_tag(
    metadata: *mut abl_metadata,
    place: *const abl_place,
    number: *mut u32,
    error: *mut *mut abl_error,
) -> abl_status {
    produce(number, error, || {
        let abl_metadata { context, nodes } = handle_mut(metadata)?;
        let (context, root) = (reading(*context)?, TypeId(read(place)?.root_type));
        Ok(nodes.tbaa_tag(context, root, &locate(context, place)?)?.map_or(ABL_INDEX_NONE, NodeId::number))
    })
}

/// The lines of IR that define all the nodes so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn abl_metadata_write(
    metadata: *const abl_metadata,
    ir: *mut *mut abl_text,
    error: *mut *mut abl_error,
) -> abl_status {
    create(ir, error, || Ok(abl_text::new(&handle(metadata)?.nodes.to_string())))
}
