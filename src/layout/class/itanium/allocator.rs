//! 2.4, II and III: each base and field is given its offset.

use hashbrown::HashMap;

use super::graph::Graph;
use crate::error::{Result, bail};
use crate::layout::FieldCursor;
use crate::layout::class::description::Description;
use crate::layout::class::empties::{Empties, Subobject};
use crate::target::Target;
use crate::types::{Base, BaseSpec, Layout, Member, RecordKind, TypeId, Types};
use crate::units::{Align, Bits, Bytes};

/// A class before its virtual bases are added.
pub(super) struct NonVirtualPart {
    /// The ABI's `nvsize` and `nvalign`.
    pub layout: Layout,
    pub data_size: Bytes,
    pub is_user_aligned: bool,
}

pub(super) struct Allocator<'a> {
    pub types: &'a Types,
    pub target: &'a Target,
    pub class: &'a Description<'a>,
    /// It stands at the ABI's `dsize`, and has its `align`.
    pub cursor: &'a mut dyn FieldCursor,
    /// The ABI's `sizeof` so far, which empty parts can take past `dsize`.
    pub size: Bytes,
    /// The end of the tail padding of the fields whose padding is open to others.
    pub padded_size: Bytes,
    pub empties: Empties<'a>,
    guests: HashMap<(TypeId, bool), Vec<Subobject>>,
    /// What the next base with data must pass over first.
    slack: Bits,
    /// Where the last part ends, if it is taken to be as long as it can be.
    pub last_part_end: Bytes,
    pub non_virtual_bases: Vec<Base>,
    pub virtual_offsets: HashMap<TypeId, Bytes>,
}

impl<'a> Allocator<'a> {
    pub fn new(
        types: &'a Types,
        class: &'a Description<'a>,
        graph: &Graph,
        cursor: &'a mut dyn FieldCursor,
        fields: &[Member],
    ) -> Self {
        Self {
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
        }
    }

    /// II. Allocation of Members Other Than Virtual Bases.
    pub fn place_non_virtual_parts(
        &mut self,
        graph: &Graph,
        is_dynamic: bool,
        fields: &mut [Member],
    ) -> Result<NonVirtualPart> {
        match graph.primary_base {
            Some(primary) => self.place_base(primary)?,
            None if is_dynamic => self.place_vtable_pointer(),
            None => {}
        }
        for base in self.class.non_virtual_bases().map(BaseSpec::new).filter(|&base| Some(base) != graph.primary_base) {
            self.place_base(base)?;
        }
        let mut data_size = self.data_size();
        for field in fields.iter_mut() {
            self.place_field(field)?;
            data_size = data_size.max(self.data_size());
        }
        // Under `ms_struct`, only the last field fills up its unit, and an empty one that stands aside still counts as that.
        if self.target.quirks.layout.empty_parts_stand_aside
            && self.class.kind == RecordKind::Struct
            && fields.last().is_some_and(|it| it.is_overlaid)
        {
            self.cursor.move_to(self.cursor.next());
            data_size = self.data_size();
            self.size = self.last_part_end.max(data_size);
        }
        let layout = Layout { size: self.size, align: self.cursor.align().at_least(self.class.spec.align) };
        Ok(NonVirtualPart { layout, data_size, is_user_aligned: self.cursor.is_user_aligned() })
    }

    /// III. Virtual Base Allocation. The primary bases have their places already.
    pub fn place_virtual_bases(&mut self, graph: &Graph) -> Result<()> {
        if self.target.quirks.layout.last_unit_is_padded_twice {
            self.slack = self.cursor.end() - self.cursor.next();
        }
        self.cursor.move_to(self.data_size().bits());
        for base in graph.virtual_bases.iter().copied().filter(|base| !graph.hosts.contains_key(base)) {
            if !self.virtual_offsets.contains_key(&base) {
                self.place_base(BaseSpec::new_virtual(base))?;
            }
        }
        Ok(())
    }

    pub fn data_size(&self) -> Bytes {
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
        match self.data_size() {
            data_size if !is_empty && self.target.quirks.layout.far_empty_classes_may_be_forgotten => {
                self.empties.add_forgettable(&objects, offset, data_size)?;
            }
            data_size => self.empties.add(&objects, offset, is_empty.then_some(data_size))?,
        }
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
