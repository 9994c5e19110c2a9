//! The Itanium C++ ABI, 2.4, Non-POD Class Types: <https://itanium-cxx-abi.github.io/cxx-abi/abi.html#class-types>.

use hashbrown::{HashMap, HashSet};

use super::description::{Arrangement, Description};
use super::empties::{Empties, Subobject, reach};
use super::vtable;
use crate::error::{Result, bail};
use crate::layout::FieldCursor;
use crate::target::Target;
use crate::types::{Base, BaseSpec, Geometry, Holding, Layout, Member, Properties, RecordKind, TypeId, Types};
use crate::units::{Align, Bits, Bytes};

/// The virtual bases of a class, and which of them share a place with another base.
#[derive(Default)]
struct Graph {
    /// In inheritance graph order.
    virtual_bases: Vec<TypeId>,
    /// Each indirect primary base, with the first base that has it: the part that is in, and its offset there.
    hosts: HashMap<TypeId, (BaseSpec, Bytes)>,
}

impl Graph {
    fn of(types: &Types, class: &Description<'_>) -> Self {
        let (mut graph, mut listed, mut visited) = (Self::default(), HashSet::new(), HashSet::new());
        let mut pending: Vec<_> = class.bases.iter().rev().map(|&base| (base, base, Bytes::ZERO)).collect();
        while let Some((base, part, offset)) = pending.pop() {
            if base.is_virtual && listed.insert(base.ty) {
                graph.virtual_bases.push(base.ty);
            }
            if !visited.insert(base.ty) {
                continue;
            }
            if let Some(primary) = types.geometry(base.ty).primary_base.filter(|primary| primary.is_virtual) {
                graph.hosts.entry(primary.ty).or_insert((part, offset));
            }
            pending.extend(types.direct_bases(base.ty).iter().rev().map(|inner| match inner.is_virtual() {
                true => (BaseSpec::new_virtual(inner.ty), BaseSpec::new_virtual(inner.ty), Bytes::ZERO),
                false => (BaseSpec::new(inner.ty), part, offset + inner.offset),
            }));
        }
        graph
    }

    /// I.2: the first dynamic base that is not virtual. Or else the first nearly empty virtual base that is not another's
    /// primary base, or else the first of those that are.
    fn primary_base(&self, types: &Types, class: &Description<'_>) -> Option<BaseSpec> {
        let is_dynamic = |&base: &TypeId| types.properties(base).is_dynamic;
        let is_nearly_empty = |base: &TypeId| is_dynamic(base) && types.geometry(*base).is_nearly_empty;
        let candidates = self.virtual_bases.iter().copied().filter(is_nearly_empty);
        let shared = || candidates.min_by_key(|base| self.hosts.contains_key(base)).map(BaseSpec::new_virtual);
        class.non_virtual_bases().find(is_dynamic).map(BaseSpec::new).or_else(shared)
    }

    /// For each part, the indirect primary bases that lie directly in it.
    fn guests(&self) -> HashMap<(TypeId, bool), Vec<Subobject>> {
        let mut guests = HashMap::<_, Vec<_>>::new();
        for (&guest, &(host, offset)) in &self.hosts {
            guests.entry((host.ty, host.is_virtual)).or_default().push((guest, offset));
        }
        guests
    }
}

struct Allocator<'a, C> {
    types: &'a Types,
    target: &'a Target,
    class: &'a Description<'a>,
    /// It stands at the ABI's `dsize`, and has its `align`.
    cursor: C,
    /// The ABI's `sizeof` so far, which empty parts can take past `dsize`.
    size: Bytes,
    /// The end of the tail padding of the fields whose padding is open to others.
    padded_size: Bytes,
    empties: Empties<'a>,
    guests: HashMap<(TypeId, bool), Vec<Subobject>>,
    /// What the next base with data must pass over first.
    slack: Bits,
    /// Where the last part ends, if it is taken to be as long as it can be.
    last_part_end: Bytes,
    non_virtual_bases: Vec<Base>,
    virtual_offsets: HashMap<TypeId, Bytes>,
}

pub(super) fn lay_out(
    types: &Types,
    class: &Description<'_>,
    properties: &Properties,
    cursor: impl FieldCursor,
    fields: &mut [Member],
) -> Result<Arrangement> {
    // I. Initialization.
    let mut graph = Graph::of(types, class);
    let primary_base = graph.primary_base(types, class);
    if let Some(primary) = primary_base.filter(|primary| primary.is_virtual) {
        graph.hosts.remove(&primary.ty);
    }
    let mut allocator = Allocator {
        types,
        target: types.target_for(class.parts(fields)),
        class,
        cursor,
        size: Bytes::ZERO,
        padded_size: Bytes::ZERO,
        empties: Empties::new(types, class.parts(fields).chain(graph.virtual_bases.iter().copied())),
        guests: graph.guests(),
        slack: Bits::ZERO,
        last_part_end: Bytes::ZERO,
        non_virtual_bases: Vec::new(),
        virtual_offsets: HashMap::new(),
    };

    // II. Allocation of Members Other Than Virtual Bases.
    match primary_base {
        Some(primary) => allocator.place_base(primary)?,
        None if properties.is_dynamic => allocator.place_vtable_pointer(),
        None => {}
    }
    for base in class.non_virtual_bases().map(BaseSpec::new).filter(|&base| Some(base) != primary_base) {
        allocator.place_base(base)?;
    }
    let mut data_size = allocator.data_size();
    for field in fields.iter_mut() {
        allocator.place_field(field)?;
        data_size = data_size.max(allocator.data_size());
    }
    // Under `ms_struct`, only the last field fills up its unit, and an empty one that stands aside still counts as that.
    let quirks = &allocator.target.quirks.layout;
    if quirks.empty_parts_stand_aside
        && class.kind == RecordKind::Struct
        && fields.last().is_some_and(|it| it.is_overlaid)
    {
        allocator.cursor.move_to(allocator.cursor.next());
        data_size = allocator.data_size();
        allocator.size = allocator.last_part_end.max(data_size);
    }
    let mut as_base = Layout { size: allocator.size, align: allocator.cursor.align().at_least(class.spec.align) };
    let was_user_aligned = allocator.cursor.finish(&class.spec, as_base.size, fields).gcc.is_user_aligned;

    // III. Virtual Base Allocation.
    if quirks.last_unit_is_padded_twice {
        allocator.slack = allocator.cursor.end() - allocator.cursor.next();
    }
    allocator.cursor.move_to(allocator.data_size().bits());
    for base in graph.virtual_bases.iter().copied().filter(|base| !graph.hosts.contains_key(base)) {
        if !allocator.virtual_offsets.contains_key(&base) {
            allocator.place_base(BaseSpec::new_virtual(base))?;
        }
    }

    // IV. Finalization.
    data_size = data_size.max(allocator.data_size()).max(as_base.size);
    if quirks.data_ends_with_the_last_part {
        data_size = allocator.last_part_end;
    }
    let cuts_a_bit_field = quirks.data_may_end_inside_a_bit_field && ends_inside_a_bit_field(fields, data_size);
    let size = allocator.size.max(allocator.padded_size).max(Bytes(properties.is_empty.into()));
    let shape = allocator.cursor.finish(&class.spec, size, fields).into_shape(types, &class.spec);
    if properties.is_empty {
        (as_base.size, data_size) = (Bytes::ZERO, Bytes::ZERO);
    } else if properties.is_pod_for_layout(allocator.target) {
        (as_base, data_size) = (shape.layout, shape.layout.size);
    }
    let forgets = quirks.integer_classes_forget_aligned && is_integer(types, shape.layout, &graph, class, fields);
    let is_like_whole =
        as_base.size == shape.layout.size && was_user_aligned == (shape.gcc.is_user_aligned && !forgets);
    let is_aligned_by_virtual_bases = shape.gcc.is_user_aligned && !was_user_aligned;
    if quirks.base_of_full_size_has_full_alignment && is_like_whole {
        as_base = shape.layout;
    }
    as_base.align = as_base.align.min(shape.layout.align);

    let lookups = vtable::lookups(types, primary_base, &graph.virtual_bases);
    let placed = |ty: &TypeId| Base { lookup: Some(lookups[ty]), ..Base::at(*ty, allocator.virtual_offsets[ty]) };
    let virtual_bases: Vec<_> = graph.virtual_bases.iter().map(placed).collect();
    let bases = allocator.non_virtual_bases.iter().chain(&virtual_bases).map(|base| (base.offset, base.ty));
    let parts = bases.chain(fields.iter().map(|field| (field.offset.bytes_down(), field.ty)));
    let holders = parts.filter(|part| types.properties(part.1).holds_empty);
    let farthest = holders.map(|(offset, ty)| offset + reach(types, ty)).max().unwrap_or_default();
    Ok(Arrangement {
        shape,
        as_base,
        geometry: Geometry {
            data_size,
            parts_end: allocator.last_part_end,
            cuts_a_bit_field: cuts_a_bit_field && !properties.is_pod_for_layout(allocator.target),
            is_nearly_empty: match quirks.nearly_empty_ignores_size {
                true => has_only_empty_parts(types, properties, &allocator.non_virtual_bases, fields),
                false => as_base.size == types.facts().pointer,
            },
            largest_empty: allocator.empties.largest,
            overhang: farthest - shape.layout.size,
            is_aligned_by_virtual_bases,
            primary_base,
            starts_with_vtable_pointer: properties.is_dynamic,
            ..Geometry::default()
        },
        direct_bases: class.direct_bases(&allocator.non_virtual_bases, &virtual_bases),
        virtual_bases,
        has_own_vtable_pointer: properties.is_dynamic && primary_base.is_none_or(|primary| primary.is_virtual),
        has_own_vbptr: false,
        shared_bases: graph.hosts.into_keys().chain(primary_base.filter(|it| it.is_virtual).map(|it| it.ty)).collect(),
    })
}

/// Quirk `integer_classes_forget_aligned`: GCC holds it as one integer, since it can so hold each of its parts.
fn is_integer(types: &Types, layout: Layout, graph: &Graph, class: &Description<'_>, fields: &[Member]) -> bool {
    // A part that only its packing keeps from being an integer is no obstacle.
    let is_packed = |ty| types.known_layout(ty).align.bytes() < types.size(ty).min(types.facts().pointer);
    let is_block = |ty| (types.is_pinned(ty) && !is_packed(ty)) || types.holding(ty) == Holding::Block;
    let is_whole = |&base: &TypeId| types.known_layout(types.as_base(base)) == types.known_layout(base);
    let bases = class.non_virtual_bases().chain(graph.virtual_bases.iter().copied()).filter(is_whole);
    let mut parts = bases.chain(fields.iter().map(|field| field.ty)).filter(|&ty| !types.properties(ty).is_empty);
    layout.size == layout.align.bytes() && layout.size <= types.facts().register * 2 && !parts.any(is_block)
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

impl<C: FieldCursor> Allocator<'_, C> {
    fn data_size(&self) -> Bytes {
        self.cursor.end().bytes_up()
    }

    fn extend_data_to(&mut self, end: Bytes) {
        self.cursor.move_to(end.bits());
        self.note_end(end);
    }

    fn note_end(&mut self, end: Bytes) {
        (self.size, self.last_part_end) = (self.size.max(end), self.last_part_end.max(end));
    }

    /// The first multiple of `align` from `start` on at which no two empty subobjects of one type meet.
    fn first_free(&mut self, objects: &[Subobject], mut start: Bytes, align: Align, own: Align) -> Result<Bytes> {
        while self.empties.conflict(objects, start.align_up(align))? {
            start = match self.target.quirks.layout.conflicts_step_by_the_types_alignment {
                true => start + own.bytes(),
                false => start.align_up(align) + Bytes(1),
            };
        }
        Ok(start.align_up(align))
    }

    fn place_vtable_pointer(&mut self) {
        let (pointer, spec) = (self.types.pointer_layout(), &self.class.spec);
        self.cursor.raise_align(if spec.packed { Align::ONE } else { pointer.align.at_most(spec.pack) }, false);
        self.extend_data_to(pointer.size);
    }

    /// II.2 and II.3: an empty base goes at offset 0 if it can. Any other goes at the first aligned offset after the data
    /// at which no two empty subobjects of one type meet. `packed` does not reach a base.
    fn place_base(&mut self, base: BaseSpec) -> Result<()> {
        let (types, mut group, mut next) = (self.types, vec![(base.ty, Bytes::ZERO)], 0);
        // The indirect primary bases in it move with it.
        while let Some(&(host, start)) = group.get(next) {
            let guests = self.guests.get(&(host, base.is_virtual || next > 0)).into_iter().flatten();
            group.extend(guests.map(|&(guest, offset)| (guest, start + offset)));
            next += 1;
        }
        let objects: Vec<_> = group.iter().map(|&(ty, offset)| (types.as_base(ty), offset)).collect();
        let (Layout { size, mut align }, is_empty) =
            (types.known_layout(objects[0].0), types.properties(base.ty).is_empty);
        let (own, mut offset) = (align, Bytes::ZERO);
        let stands_aside = is_empty && self.target.quirks.layout.empty_parts_stand_aside;
        if !is_empty || self.empties.conflict(&objects, offset)? {
            align = own.at_most(self.class.spec.pack.filter(|_| !stands_aside));
            let slack = if is_empty { Bits::ZERO } else { std::mem::take(&mut self.slack) };
            offset = self.first_free(&objects, self.data_size() + slack.bytes_up(), align, own)?;
        }
        if is_empty && base.is_virtual {
            self.size = self.size.max(offset + types.size(base.ty));
            self.note_end(offset + types.geometry(base.ty).parts_end);
        } else if is_empty {
            self.note_end(offset + types.size(base.ty));
        } else {
            self.extend_data_to(offset + size);
        }
        let is_user_aligned = types.is_user_aligned(base.ty) && !types.geometry(base.ty).is_aligned_by_virtual_bases;
        if !stands_aside || is_user_aligned {
            self.cursor.raise_align(align, is_user_aligned);
        }
        self.empties.add(&objects, offset, is_empty.then(|| self.data_size()))?;
        if self.target.quirks.layout.lost_primary_bases_leave_a_trace {
            let is_inside = |inner: &&Base| inner.offset < size && types.properties(inner.ty).is_dynamic;
            let primaries = types.placed_virtual_bases(base.ty).iter().filter(is_inside);
            self.empties.add(&Vec::from_iter(primaries.map(|it| (types.as_base(it.ty), it.offset))), offset, None)?;
        }
        if !base.is_virtual {
            self.non_virtual_bases.push(Base::at(base.ty, offset));
        }
        let virtual_bases = group.iter().skip((!base.is_virtual).into());
        self.virtual_offsets.extend(virtual_bases.map(|&(ty, start)| (ty, offset + start)));
        Ok(())
    }

    /// II.1 to II.3: as in C, but a field moves on where it would meet an empty subobject of its own type, and
    /// `[[no_unique_address]]` makes it as a base is.
    fn place_field(&mut self, field: &mut Member) -> Result<()> {
        let (types, is_union) = (self.types, self.class.kind == RecordKind::Union);
        let (object, full_size) = ([(field.ty, Bytes::ZERO)], field.size.bytes_up());
        let is_overlapping = types.is_potentially_overlapping(field);
        let is_empty = is_overlapping && types.properties(field.ty).is_empty;
        if is_overlapping && types.geometry(field.ty).cuts_a_bit_field {
            let class = types.spell(field.ty);
            bail!(
                Unsupported,
                "GCC 12 lets what follows a `[[no_unique_address]] {class}` overwrite its last bit-field"
            );
        }
        if is_overlapping {
            (field.size, field.is_overlaid) = (types.unshared_size(field.ty).bits(), is_empty);
        }
        if is_empty && self.target.quirks.layout.empty_parts_stand_aside {
            return self.place_empty_aside(field);
        }
        let data_size = self.data_size();
        if is_union || (is_empty && !self.empties.conflict(&object, Bytes::ZERO)?) {
            self.cursor.move_to(Bits::ZERO);
        }
        let mut start = self.data_size();
        field.offset = self.cursor.place(field)?;
        while !is_union && !field.is_bit_field && self.empties.conflict(&object, field.offset.bytes_down())? {
            start = match self.target.quirks.layout.conflicts_step_by_the_types_alignment {
                true => start + types.preferred_align(field.ty)?.bytes(),
                false => field.offset.bytes_down() + Bytes(1),
            };
            self.cursor.move_to(start.bits());
            field.offset = self.cursor.place(field)?;
        }
        let offset = field.offset.bytes_down();
        if is_empty {
            self.cursor.move_to(data_size.bits());
        } else if is_overlapping && !self.target.quirks.layout.data_ends_with_the_last_part {
            self.padded_size = self.padded_size.max(offset + full_size);
        }
        self.note_end(if is_empty { offset + full_size } else { field.end().bytes_up() });
        self.size = self.size.max(self.data_size());
        match is_overlapping.then(|| self.data_size()) {
            _ if is_union => Ok(()),
            Some(data_size) if self.target.quirks.layout.far_empty_classes_may_be_forgotten => {
                self.empties.add_forgettable(&object, offset, data_size)
            }
            data_size => self.empties.add(&object, offset, data_size),
        }
    }

    /// Quirk `empty_parts_stand_aside`.
    fn place_empty_aside(&mut self, field: &mut Member) -> Result<()> {
        let (object, Layout { size, align }) = ([(field.ty, Bytes::ZERO)], self.types.known_layout(field.ty));
        let (mut offset, step) = (Bytes::ZERO, align.at_least(field.align));
        if self.class.kind == RecordKind::Struct && self.empties.conflict(&object, offset)? {
            let start = self.cursor.next().bytes_down().align_up(align);
            offset = self.first_free(&object, start, align, step)?;
        }
        field.offset = offset.bits();
        if self.types.is_user_aligned(field.ty) || field.align.is_some() {
            self.cursor.raise_align(step, true);
        }
        self.note_end(offset + size);
        self.empties.add(&object, offset, Some(Bytes::ZERO))
    }
}
