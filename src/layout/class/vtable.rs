//! Where an Itanium vtable has the offset of each virtual base: 2.5.2, Virtual Table Components and Order.

use hashbrown::{HashMap, HashSet};

use crate::types::{BaseLookup, BaseSpec, TypeId, Types};
use crate::units::Bytes;

/// The type information and the offset to the top come first, counting back from where the pointer points.
const HEADER_ENTRIES: usize = 2;

/// The table grows backwards from that of the innermost primary base. Each class on the way out adds its new virtual
/// bases, and if it is itself a virtual base, an entry for each of its virtual functions that has none yet.
pub(super) fn lookups(
    types: &Types,
    primary_base: Option<BaseSpec>,
    virtual_bases: &[TypeId],
) -> HashMap<TypeId, BaseLookup> {
    let chain: Vec<_> = std::iter::successors(primary_base, |base| types.geometry(base.ty).primary_base).collect();
    let (entry_size, mut lookups, mut functions) = (types.facts().pointer, HashMap::new(), HashSet::new());
    let mut add = |bases: &[TypeId], function_count: usize| {
        for &base in bases {
            let entries = HEADER_ENTRIES + lookups.len() + function_count + 1;
            let entry_offset = -(entry_size * entries as u64).0.cast_signed();
            lookups.entry(base).or_insert(BaseLookup { pointer_offset: Bytes::ZERO, entry_offset, entry_size });
        }
    };
    for base in chain.iter().rev() {
        add(types.virtual_bases_of(base.ty), functions.len());
        if base.is_virtual {
            let classes = types.ancestry([base.ty].into_iter(), |inner| !inner.is_virtual());
            let declared = classes.iter().flat_map(|&class| types.virtual_functions(class));
            functions.extend(declared.filter(|it| !it.is_destructor).map(|it| Some(it.signature)));
            functions.extend(types.properties(base.ty).has_virtual_destructor.then_some(None));
        }
    }
    add(virtual_bases, functions.len());
    lookups
}
