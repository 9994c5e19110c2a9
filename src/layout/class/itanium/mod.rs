//! The Itanium C++ ABI, 2.4, Non-POD Class Types: <https://itanium-cxx-abi.github.io/cxx-abi/abi.html#class-types>.

mod allocator;
mod graph;

use self::allocator::{Allocator, NonVirtualPart};
use self::graph::Graph;
use super::description::{Arrangement, Description};
use super::empties::overhang;
use super::vtable;
use crate::error::Result;
use crate::layout::FieldCursor;
use crate::layout::gcc::may_forget_aligned;
use crate::types::{Base, Geometry, Holding, Layout, Member, Properties, Shape, TypeId, Types};
use crate::units::{Bits, Bytes};

pub(super) fn lay_out(
    types: &Types,
    class: &Description<'_>,
    properties: &Properties,
    cursor: &mut dyn FieldCursor,
    fields: &mut [Member],
) -> Result<Arrangement> {
    let graph = Graph::of(types, class);
    let mut allocator = Allocator::new(types, class, &graph, cursor, fields);
    let non_virtual = allocator.place_non_virtual_parts(&graph, properties.is_dynamic, fields)?;
    allocator.place_virtual_bases(&graph)?;
    Ok(Allocated { allocator, graph, non_virtual, properties, fields }.finalize())
}

/// A class whose parts all have their offsets.
struct Allocated<'a> {
    allocator: Allocator<'a>,
    graph: Graph,
    non_virtual: NonVirtualPart,
    properties: &'a Properties,
    fields: &'a [Member],
}

impl Allocated<'_> {
    /// IV. Finalization: the size is a multiple of the alignment, and is never zero.
    fn finalize(self) -> Arrangement {
        let Self { allocator, graph, properties, fields, .. } = &self;
        let (types, class, primary_base) = (allocator.types, allocator.class, graph.primary_base);
        let size = allocator.size.max(allocator.padded_size).max(Bytes(properties.is_empty.into()));
        let mut shape = allocator.cursor.finish(&class.spec, size, fields).into_shape(types, &class.spec);
        shape.gcc.forgets_aligned =
            may_forget_aligned(types, shape.layout.size, shape.layout.align) && self.has_only_integer_parts();
        let as_base = self.as_base(&shape);

        let lookups = vtable::lookups(types, primary_base, &graph.virtual_bases);
        let placed = |ty: &TypeId| Base { lookup: Some(lookups[ty]), ..Base::at(*ty, allocator.virtual_offsets[ty]) };
        let virtual_bases: Vec<_> = graph.virtual_bases.iter().map(placed).collect();
        let virtual_primary = primary_base.filter(|primary| primary.is_virtual).map(|primary| primary.ty);
        Arrangement {
            geometry: self.geometry(&shape, as_base, &virtual_bases),
            shape,
            as_base,
            direct_bases: class.direct_bases(&allocator.non_virtual_bases, &virtual_bases),
            virtual_bases,
            has_own_vtable_pointer: properties.is_dynamic && primary_base.is_none_or(|primary| primary.is_virtual),
            has_own_vbptr: false,
            shared_bases: graph.hosts.keys().copied().chain(virtual_primary).collect(),
        }
    }

    /// 2.2: a POD lends nobody its tail padding.
    fn keeps_its_tail(&self) -> bool {
        self.properties.is_pod_for_layout(self.allocator.target)
    }

    /// The room that it takes as a base.
    fn as_base(&self, whole: &Shape) -> Layout {
        let quirks = &self.allocator.target.quirks.layout;
        let own = match self.non_virtual.layout {
            own if self.properties.is_empty => Layout { size: Bytes::ZERO, ..own },
            _ if self.keeps_its_tail() => whole.layout,
            own => own,
        };
        let is_user_aligned = whole.gcc.is_user_aligned && !whole.gcc.forgets_aligned;
        let is_like_whole = own.size == whole.layout.size && self.non_virtual.is_user_aligned == is_user_aligned;
        match quirks.base_of_full_size_has_full_alignment && is_like_whole {
            true => whole.layout,
            false => Layout { align: own.align.min(whole.layout.align), ..own },
        }
    }

    /// What the layout of a class that holds this one must know of it.
    fn geometry(&self, whole: &Shape, as_base: Layout, virtual_bases: &[Base]) -> Geometry {
        let Self { allocator, graph, non_virtual, properties, fields } = self;
        let (types, quirks) = (allocator.types, &allocator.target.quirks.layout);
        let data_end = match quirks.data_ends_with_the_last_part {
            true => allocator.last_part_end,
            false => non_virtual.data_size.max(non_virtual.layout.size).max(allocator.data_size()),
        };
        Geometry {
            data_size: match data_end {
                _ if properties.is_empty => Bytes::ZERO,
                _ if self.keeps_its_tail() => whole.layout.size,
                _ => data_end,
            },
            parts_end: allocator.last_part_end,
            cuts_a_bit_field: quirks.data_may_end_inside_a_bit_field
                && ends_inside_a_bit_field(fields, data_end)
                && !self.keeps_its_tail(),
            is_nearly_empty: match quirks.nearly_empty_ignores_size {
                true => has_only_empty_parts(types, properties, &allocator.non_virtual_bases, fields),
                false => as_base.size == types.facts().pointer,
            },
            largest_empty: allocator.empties.largest,
            overhang: overhang(
                types,
                allocator.non_virtual_bases.iter().chain(virtual_bases),
                fields,
                whole.layout.size,
            ),
            is_aligned_by_virtual_bases: whole.gcc.is_user_aligned && !non_virtual.is_user_aligned,
            primary_base: graph.primary_base,
            starts_with_vtable_pointer: properties.is_dynamic,
            ..Geometry::default()
        }
    }

    /// Whether GCC can hold each of its parts as one integer.
    fn has_only_integer_parts(&self) -> bool {
        let Self { allocator: Allocator { types, class, .. }, graph, fields, .. } = self;
        // A part that only its packing keeps from being an integer is no obstacle.
        let is_packed = |ty| types.known_layout(ty).align.bytes() < types.size(ty).min(types.facts().pointer);
        let is_block = |ty| (types.is_pinned(ty) && !is_packed(ty)) || types.holding(ty) == Holding::Block;
        let is_whole = |&base: &TypeId| types.known_layout(types.as_base(base)) == types.known_layout(base);
        let bases = class.non_virtual_bases().chain(graph.virtual_bases.iter().copied()).filter(is_whole);
        let mut parts = bases.chain(fields.iter().map(|field| field.ty)).filter(|&ty| !types.properties(ty).is_empty);
        !parts.any(is_block)
    }
}

/// Quirk `nearly_empty_ignores_size`. An empty class passes only if all that is in it is at its start.
fn has_only_empty_parts(types: &Types, properties: &Properties, bases: &[Base], fields: &[Member]) -> bool {
    let is_flat = |ty, offset: Bits| offset.is_zero() && types.geometry(ty).is_nearly_empty;
    let is_no_data = |field: &Member| field.is_overlaid && (properties.is_dynamic || is_flat(field.ty, field.offset));
    bases.iter().all(|base| is_flat(base.ty, base.offset.bits()))
        && fields.iter().all(|field| field.is_zero_width() || is_no_data(field))
}

/// Quirk `data_may_end_inside_a_bit_field`: a bit-field is taken to start on a byte, and so to end too early.
fn ends_inside_a_bit_field(fields: &[Member], data_size: Bytes) -> bool {
    fields.iter().any(|field| field.end().bytes_up() == data_size)
        && fields.iter().all(|field| field.offset.bytes_down() + field.size.bytes_up() < data_size)
}
