//! C++ classes from debug information. One is described again from what it declares, and is defined as a class if C++'s
//! rules then put every part where the compiler did.

use std::collections::BTreeSet;

use super::Context;
use super::classes::PlannedClass;
use crate::layout::class::Arrangement;
use crate::types::{ClassSpec, ClassTraits, Doubt, FieldRole, Layout, Member, Shape, TypeId, Types, Vtordisp};
use crate::units::{Bits, Bytes};

/// What debug information says of a class, besides what it says of any record.
pub(crate) struct RecordedClass<'a> {
    /// A special member function that may be `= default` counts as provided here.
    pub spec: ClassSpec<'a>,
    /// Here it counts as defaulted.
    pub least_traits: ClassTraits,
    /// For each base that is virtual, where its table has its offset, if that is recorded.
    pub entry_offsets: &'a [Option<i64>],
}

impl RecordedClass<'_> {
    /// Whether C's rules would not do for it.
    fn needs_class(&self, types: &Types, members: &[Member]) -> bool {
        let ClassSpec { bases, virtual_functions, traits, .. } = self.spec;
        !(bases.is_empty() && virtual_functions.is_empty() && traits == ClassTraits::default())
            || members.is_empty()
            || members.iter().any(|member| types.needs_class(member))
    }
}

impl Context {
    /// Defines a record that has this shape and these members as a class. If it does not, it returns what stays unknown.
    pub(super) fn adopt_class(
        &mut self,
        record: TypeId,
        class: &RecordedClass<'_>,
        shape: &Shape,
        members: &[Member],
    ) -> Result<(), Doubt> {
        if !class.needs_class(&self.types, members) {
            // A default member initializer leaves no trace.
            return Err(Doubt::Pod);
        }
        let mut planned = self.plan_as_recorded(record, class, shape, members).ok_or(Doubt::All)?;
        let own = &mut planned.arrangement.shape;
        (own.align_is_inferred, own.passing_is_unknown) = (shape.align_is_inferred, shape.passing_is_unknown);
        self.transaction(|cx| cx.finish_class(record, planned)).map_err(|_| Doubt::All)
    }

    fn plan_as_recorded(
        &mut self,
        record: TypeId,
        class: &RecordedClass<'_>,
        shape: &Shape,
        members: &[Member],
    ) -> Option<PlannedClass> {
        let types = &self.types;
        let is_hidden = |member: &Member| {
            member
                .name
                .is_some_and(|name| ["_vptr$", "_vbptr$"].iter().any(|it| types.names.text(name).starts_with(it)))
        };
        let fields = members.iter().filter(|member| member.role == FieldRole::Data && !is_hidden(member));
        // libstdc++ has an empty element of a tuple, and so the deleter of a `unique_ptr`, in such a field of a base. Only
        // the classes that derive from that base show it.
        let tag = types.names.text(types.naming(record)?.tag);
        let is_tuple_head = tag.starts_with("std::_Head_base<") && tag.ends_with(", true>");
        let is_standard = tag.starts_with("std::");
        // Only `[[no_unique_address]]` lets something else lie in a field's bytes.
        let as_declared = |field: &Member| {
            let is_shared = field.variant != 0 || field.size < types.size(field.ty).bits() || is_tuple_head;
            Member { variant: 0, no_unique_address: is_shared && types.class(field.ty).is_some(), ..*field }
        };
        let fields: Vec<_> = fields.map(as_declared).collect();
        if class.spec.bases.iter().any(|base| types.doubt(base.ty) == Doubt::All) {
            return None;
        }
        let (mut spec, is_microsoft) = (ClassSpec { is_recorded: true, ..class.spec }, types.target.is_microsoft());
        spec.record.align = (!shape.align_is_inferred).then_some(shape.layout.align);
        let mut plan = |spec: ClassSpec<'_>| self.plan_class(record, &spec, &mut fields.clone()).ok();
        let (mut planned, mut least_traits) = (plan(spec)?, class.least_traits);
        // Microsoft's streams use `#pragma vtordisp(2)`, which shows only in the size. In another class, an alignment or
        // an unnamed bit-field could as well be the cause.
        if is_microsoft
            && is_standard
            && planned.arrangement.virtual_bases.len() == 1
            && planned.arrangement.shape.layout.size < shape.layout.size
        {
            (spec.traits.vtordisp, least_traits.vtordisp) = (Vtordisp::Always, Vtordisp::Always);
            planned = plan(spec)?;
        }
        let least = (least_traits != spec.traits).then(|| plan(ClassSpec { traits: least_traits, ..spec }));
        let may_be_pod = least.as_ref().map_or(Some(&planned), Option::as_ref)?.properties;
        // How it is copied tells which of the two it is. If that is unknown, nothing may take it to go by address.
        let may_choose = !shape.passing_is_unknown || (least.is_some() && !shape.by_address);
        if may_choose && planned.arrangement.shape.by_address != shape.by_address {
            spec.record.by_address = shape.by_address;
            planned = if shape.by_address { plan(spec)? } else { least?? };
        }
        let (types, own) = (&self.types, &mut planned.arrangement.shape);
        let is_same_shape = (own.layout.size, own.byte_order) == (shape.layout.size, shape.byte_order)
            && (own.by_address == shape.by_address || shape.passing_is_unknown);
        own.doubt = match () {
            _ if is_microsoft => Doubt::None,
            _ if ends_in_doubt(types, &planned.members) => Doubt::Tail,
            _ if may_be_pod.is_pod_for_layout(&types.target) => Doubt::Pod,
            _ => own.doubt.min(Doubt::Pod),
        };
        let is_confirmed = has_offsets(&planned, &fields, members) && places_virtual_bases(types, &planned, class);
        (is_same_shape && is_confirmed).then_some(planned)
    }
}

/// Whether the fields and the bases that are not virtual are where they are recorded.
fn has_offsets(planned: &PlannedClass, fields: &[Member], recorded: &[Member]) -> bool {
    let offsets = |members: &[Member], role| -> Vec<_> {
        members.iter().filter(|member| member.role == role).map(|member| member.offset).collect()
    };
    offsets(&planned.members, FieldRole::Data) == offsets(fields, FieldRole::Data)
        && offsets(&planned.members, FieldRole::Base) == offsets(recorded, FieldRole::Base)
}

/// Whether the last part that is no virtual base may lend its tail padding, for all that is recorded.
fn ends_in_doubt(types: &Types, parts: &[Member]) -> bool {
    let fixed = parts.iter().filter(|part| matches!(part.role, FieldRole::Data | FieldRole::Base) && !part.is_overlaid);
    let Some(last) = fixed.max_by_key(|part| part.end()) else { return false };
    let may_overlap = last.role == FieldRole::Data && !last.no_unique_address && types.record(last.ty).is_some();
    (types.record(last.ty).is_some() && types.has_unknown_tail(last.ty))
        || (may_overlap && types.unshared_size(last.ty) < types.size(last.ty))
}

/// No format records the offset of a virtual base, so what is in doubt before one must not be able to move it.
fn places_virtual_bases(types: &Types, planned: &PlannedClass, class: &RecordedClass<'_>) -> bool {
    let arrangement = &planned.arrangement;
    let Some((_, earlier)) = arrangement.virtual_bases.split_last() else { return true };
    let entries = arrangement.direct_bases.iter().filter_map(|base| base.lookup).zip(class.entry_offsets);
    let is_certain =
        arrangement.shape.doubt < Doubt::Tail && !earlier.iter().any(|base| types.has_unknown_tail(base.ty));
    (is_certain || only_the_plan_gives_its_size(types, planned))
        && entries.into_iter().all(|(lookup, recorded)| recorded.is_none_or(|offset| offset == lookup.entry_offset))
}

/// Tries each end that a tail in doubt may have. Mostly the next base's alignment hides the difference, or the size shows it.
fn only_the_plan_gives_its_size(types: &Types, planned: &PlannedClass) -> bool {
    const LONGEST_TAIL: u64 = 64;
    let (bases, fixed): (Vec<Member>, Vec<_>) =
        planned.members.iter().partition(|it| it.role == FieldRole::VirtualBase);
    let is_displaced = |base: &Member| types.properties(base.ty).is_empty && !base.offset.is_zero();
    if types.target.is_microsoft() || bases.iter().any(is_displaced) {
        return false;
    }
    let sizes = |Layout { size, align }, parts: &[Member], is_in_doubt: bool| match is_in_doubt {
        true => {
            Some(least_end(types, parts).0..=size.align_up(align).0).filter(|it| *it.end() <= it.start() + LONGEST_TAIL)
        }
        false => Some(size.0..=size.0),
    };
    let Arrangement { shape, as_base, .. } = planned.arrangement;
    let Some(first) = sizes(as_base, &fixed, shape.doubt >= Doubt::Tail) else { return false };
    // Where the data so far may end, and whether a base is then elsewhere than in the plan.
    let mut ends: BTreeSet<_> = first.map(|end| (Bytes(end), false)).collect();
    for base in bases.iter().filter(|base| !base.is_overlaid) {
        let layout = types.known_layout(base.ty);
        let Some(own) = sizes(layout, types.members_of(base.ty), types.has_unknown_tail(base.ty)) else { return false };
        let place = |(end, has_moved): (Bytes, bool)| {
            let start = end.align_up(layout.align);
            own.clone().map(move |size| (start + Bytes(size), has_moved || start.bits() != base.offset))
        };
        ends = ends.into_iter().flat_map(place).collect();
    }
    !ends.into_iter().any(|(end, has_moved)| has_moved && end.align_up(shape.layout.align) == shape.layout.size)
}

/// Where the last scalar or array among some parts ends, at any depth.
fn least_end<'a>(types: &'a Types, mut parts: &'a [Member]) -> Bytes {
    let mut start = Bits::ZERO;
    while let Some(last) = parts.iter().filter(|part| !part.is_overlaid).max_by_key(|part| part.end()) {
        if types.record(last.ty).is_none() {
            return (start + last.end()).bytes_up();
        }
        (start, parts) = (start + last.offset, types.members_of(last.ty));
    }
    start.bytes_up()
}
