//! Microsoft's rules for classes, which no document gives. The parts come in this order: a `vfptr`, the bases that start
//! with one, the other bases, a `vbptr`, the fields, and the virtual bases. No tail padding is reused.

use hashbrown::{HashMap, HashSet};

use super::description::{Arrangement, Description};
use super::empties::{Empties, overhang};
use crate::error::Result;
use crate::layout::microsoft::Cursor;
use crate::sorting::sort_by_number;
use crate::types::{
    Base, BaseLookup, BaseSpec, Geometry, Layout, Member, Name, Properties, RecordKind, Special, TypeId, Types,
    Vtordisp,
};
use crate::units::{Align, Bytes};

/// A `vtordisp`, and an entry of a `vbtable`.
const INT: Bytes = Bytes(4);

struct Allocator<'a> {
    types: &'a Types,
    class: &'a Description<'a>,
    cursor: Cursor<'a>,
    geometry: Geometry,
    /// The base before the next one ends with something of no size.
    follows_empty: bool,
}

pub(super) fn lay_out(
    types: &Types,
    class: &Description<'_>,
    properties: &Properties,
    fields: &mut [Member],
) -> Result<Arrangement> {
    let cursor = Cursor::new(types, class.kind, &class.spec);
    let mut allocator = Allocator { types, class, cursor, geometry: Geometry::default(), follows_empty: false };
    let mut bases = allocator.place_non_virtual_bases();
    allocator.place_fields(fields)?;

    // The pointers are put in afterwards.
    let order = virtual_bases(types, class);
    let sharer = class.non_virtual_bases().find(|&base| types.geometry(base).vbptr.is_some());
    let has_own_vbptr = !order.is_empty() && sharer.is_none();
    let has_own_vtable_pointer = allocator.geometry.primary_base.is_none() && has_new_function(types, class);
    let pointer = types.pointer_layout();
    let pointer = Layout { align: pointer.align.at_most(allocator.cursor.pack), ..pointer };
    let mut vbptr = None;
    if has_own_vbptr {
        // It follows the base that is declared last, wherever that is.
        let last = class.non_virtual_bases().last().and_then(|last| bases.iter().find(|base| base.ty == last));
        let site = last.map_or(Bytes::ZERO, |last| last.offset + types.size(types.as_base(last.ty)));
        allocator.make_room(site, site.align_up(pointer.align) + pointer.size, &mut bases, fields);
        vbptr = Some(site.align_up(pointer.align));
    }
    if has_own_vtable_pointer {
        let shift = allocator.make_room(Bytes::ZERO, pointer.size, &mut bases, fields);
        vbptr = vbptr.map(|offset| offset + shift);
    }
    if has_own_vbptr || has_own_vtable_pointer {
        allocator.cursor.raise_align(pointer.align);
    }
    let shared = || {
        bases.iter().find(|base| Some(base.ty) == sharer).and_then(|it| Some(it.offset + types.geometry(it.ty).vbptr?))
    };
    let vbptr = vbptr.or_else(shared);
    let base_size = allocator.cursor.close_fields();

    let virtual_bases = allocator.place_virtual_bases(&order, &lookups(types, sharer, &order, vbptr));
    let Allocator { cursor, mut geometry, .. } = allocator;
    if cursor.size.is_zero() && !(class.traits.empty_bases && properties.is_empty) {
        (geometry.leads_with_empty, geometry.ends_with_empty) = (true, true);
    }
    let shape = cursor.finish_class().into_shape(types, &class.spec);
    let data_size = if order.is_empty() { base_size } else { shape.layout.size };
    let data_size = if properties.is_empty { Bytes::ZERO } else { data_size };
    Ok(Arrangement {
        shape,
        as_base: Layout { size: base_size, align: shape.layout.align },
        geometry: Geometry {
            data_size,
            starts_with_vtable_pointer: has_own_vtable_pointer || geometry.primary_base.is_some(),
            vbptr,
            overhang: overhang(types, bases.iter().chain(&virtual_bases), fields, shape.layout.size),
            ..geometry
        },
        direct_bases: class.direct_bases(&bases, &virtual_bases),
        virtual_bases,
        has_own_vtable_pointer,
        has_own_vbptr,
        shared_bases: HashSet::new(),
    })
}

impl Allocator<'_> {
    fn place_non_virtual_bases(&mut self) -> Vec<Base> {
        let types = self.types;
        let (mut order, others): (Vec<_>, Vec<_>) =
            self.class.non_virtual_bases().partition(|&base| types.geometry(base).starts_with_vtable_pointer);
        self.geometry.primary_base = order.first().copied().map(BaseSpec::new);
        order.extend(others);
        self.geometry.leads_with_empty = order.first().is_some_and(|&first| types.geometry(first).leads_with_empty);
        let place = |base| {
            self.cursor.size += Bytes(self.needs_gap_before(base).into());
            let (before, offset) = (self.cursor.size, self.place_base(base));
            let has_no_size = types.properties(base).is_empty && types.size(types.as_base(base)).is_zero();
            if self.class.traits.empty_bases && has_no_size {
                self.cursor.size = before;
                return Base::at(base, Bytes::ZERO);
            }
            Base::at(base, offset)
        };
        order.into_iter().map(place).collect()
    }

    fn place_fields(&mut self, fields: &mut [Member]) -> Result<()> {
        let types = self.types;
        let may_meet =
            types.target.quirks.layout.empty_bases_of_fields_may_meet || self.class.kind == RecordKind::Union;
        let mut empties = (!may_meet).then(|| Empties::new(types, self.class.parts(fields)));
        for field in fields {
            self.cursor.place(field);
            if let Some(empties) = &mut empties {
                let object = [(field.ty, Bytes::ZERO)];
                while empties.conflict(&object, field.offset.bytes_down())? {
                    self.cursor.size = field.offset.bytes_down() + Bytes(1);
                    self.cursor.place(field);
                }
                empties.add(&object, field.offset.bytes_down(), None)?;
            }
            let element = types.base_element(field.ty);
            if types.record(element).is_some() && !types.is_member_pointer(element) {
                self.geometry.ends_with_empty = types.geometry(element).ends_with_empty;
            }
        }
        Ok(())
    }

    /// Two things of no size are kept apart, whatever their types.
    fn needs_gap_before(&self, base: TypeId) -> bool {
        self.follows_empty && self.types.geometry(base).leads_with_empty && !self.class.traits.empty_bases
    }

    fn place_base(&mut self, base: TypeId) -> Bytes {
        self.follows_empty = self.types.geometry(base).ends_with_empty;
        self.geometry.ends_with_empty = self.follows_empty;
        self.cursor.place_base(self.types.as_base(base))
    }

    /// Moves all that is at `site` or later to `end` at least, by a multiple of the class's alignment. Returns how far.
    fn make_room(&mut self, site: Bytes, end: Bytes, bases: &mut [Base], fields: &mut [Member]) -> Bytes {
        let shift = (end - site).align_up(self.cursor.align());
        bases.iter_mut().filter(|base| base.offset >= site).for_each(|base| base.offset += shift);
        fields.iter_mut().for_each(|field| field.offset += shift.bits());
        self.cursor.size += shift;
        shift
    }

    /// A `vtordisp` takes the four bytes before its base, and so does the gap between two things of no size.
    fn place_virtual_bases(&mut self, order: &[TypeId], lookups: &HashMap<TypeId, BaseLookup>) -> Vec<Base> {
        let (types, displaced) = (self.types, with_vtordisp(self.types, self.class, order));
        let required = order.iter().filter_map(|&base| types.body(base)?.shape.required_align).max();
        let gap_align = Align::of(INT.0).at_most(self.cursor.pack).at_least(self.cursor.required_align().max(required));
        self.follows_empty = false;
        let place = |&base: &TypeId| {
            let has_vtordisp = displaced.contains(&base);
            if has_vtordisp || self.needs_gap_before(base) {
                self.cursor.size = self.cursor.size.align_up(gap_align) + INT;
                self.cursor.raise_align(gap_align);
            }
            Base { ty: base, offset: self.place_base(base), lookup: Some(lookups[&base]), has_vtordisp }
        };
        order.iter().map(place).collect()
    }
}

/// Each virtual base, after its own.
fn virtual_bases(types: &Types, class: &Description<'_>) -> Vec<TypeId> {
    let with_own =
        |base: &BaseSpec| types.virtual_bases_of(base.ty).iter().copied().chain(base.is_virtual.then_some(base.ty));
    let mut seen = HashSet::new();
    class.bases.iter().flat_map(with_own).filter(|&base| seen.insert(base)).collect()
}

/// A `vbtable` starts with the way back to the class. Then come the entries of the base whose `vbptr` it shares.
fn lookups(
    types: &Types,
    sharer: Option<TypeId>,
    order: &[TypeId],
    vbptr: Option<Bytes>,
) -> HashMap<TypeId, BaseLookup> {
    let mut inherited = sharer.map_or(Vec::new(), |base| types.placed_virtual_bases(base).to_vec());
    sort_by_number(&mut inherited, |base| base.lookup.map_or(0, |lookup| lookup.entry_offset.unsigned_abs()));
    let (pointer_offset, mut lookups) = (vbptr.unwrap_or_default(), HashMap::new());
    for base in inherited.iter().map(|base| base.ty).chain(order.iter().copied()) {
        let entry_offset = (INT * (lookups.len() as u64 + 1)).0.cast_signed();
        lookups.entry(base).or_insert(BaseLookup { pointer_offset, entry_offset, entry_size: INT });
    }
    lookups
}

/// The signatures of the virtual functions that these classes declare or inherit.
fn signatures(types: &Types, classes: impl Iterator<Item = TypeId>) -> HashSet<Name> {
    let all = types.ancestry(classes, |_| true).into_iter().flat_map(|class| types.virtual_functions(class));
    all.map(|function| function.signature).collect()
}

/// Whether it declares a virtual function that overrides none.
fn has_new_function(types: &Types, class: &Description<'_>) -> bool {
    let inherited = signatures(types, class.bases.iter().map(|base| base.ty));
    let inherits_destructor = class.bases.iter().any(|base| types.properties(base.ty).has_virtual_destructor);
    let mut own = class.virtual_functions.iter();
    own.any(
        |function| if function.is_destructor { !inherits_destructor } else { !inherited.contains(&function.signature) },
    )
}

/// The virtual bases that have a `vtordisp`.
fn with_vtordisp(types: &Types, class: &Description<'_>, order: &[TypeId]) -> HashSet<TypeId> {
    let (traits, all) = (&class.traits, order.iter().copied());
    if traits.vtordisp == Vtordisp::Always {
        return all.filter(|&base| types.geometry(base).starts_with_vtable_pointer).collect();
    }
    let inherited = class.bases.iter().flat_map(|base| types.placed_virtual_bases(base.ty));
    let mut displaced: HashSet<_> = inherited.filter(|base| base.has_vtordisp).map(|base| base.ty).collect();
    let builds_itself = traits.constructors() != [Special::Implicit; 4]
        || traits.destructor != Special::Implicit
        || class.virtual_functions.iter().any(|it| it.is_destructor);
    if traits.vtordisp == Vtordisp::Never || !builds_itself {
        return displaced;
    }
    let overriders = class.virtual_functions.iter().filter(|it| !it.is_destructor && !it.is_pure);
    let overriders: HashSet<_> = overriders.map(|function| function.signature).collect();
    // The slot of a function is in the class that first declares it.
    let has_overridden_slot = |owner: TypeId| {
        let mut overridden =
            types.virtual_functions(owner).iter().filter(|it| overriders.contains(&it.signature)).peekable();
        let inherited = overridden.peek().map(|_| signatures(types, types.direct_bases(owner).iter().map(|it| it.ty)));
        inherited.is_some_and(|inherited| overridden.any(|function| !inherited.contains(&function.signature)))
    };
    let parts = |base: TypeId| types.ancestry([base].into_iter(), |inner| !inner.is_virtual()).into_iter();
    displaced.extend(all.filter(|&base| parts(base).any(has_overridden_slot)));
    displaced
}
