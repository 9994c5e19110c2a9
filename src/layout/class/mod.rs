//! C++ classes: the Itanium and Microsoft rules place the bases and the hidden pointers, and C's rules the fields.

mod description;
mod empties;
mod itanium;
mod microsoft;
mod properties;
mod vtable;

pub(crate) use self::description::{Arrangement, Description};
use super::{FieldRules, gcc, gnu, measure_all};
use crate::error::{Result, bail};
use crate::target::Target;
use crate::types::{Doubt, Member, Properties, RecordKind, RecordSpec, TypeId, Types};

/// Gives the fields their offsets, and returns all else that is decided.
pub(crate) fn lay_out(
    types: &Types,
    class: &Description<'_>,
    fields: &mut [Member],
) -> Result<(Properties, Arrangement)> {
    check(types, class)?;
    check_empty_structs(types, class, fields)?;
    measure_all(types, class.kind, true, fields)?;
    check_doubts(types, class, fields)?;
    let target = types.target_for(class.parts(fields));
    let class = &Description { spec: pack_fields(types, target, &class.spec, fields), ..*class };
    let properties = properties::of_class(types, class, fields)?;
    let (rules, ms_struct) = FieldRules::choose(target, &class.spec)?;
    let (kind, spec) = (class.kind, &class.spec);
    let mut arrangement = match rules {
        FieldRules::Microsoft => microsoft::lay_out(types, class, &properties, fields)?,
        FieldRules::Aix => bail!(Unsupported, "C++ classes are not supported on AIX"),
        FieldRules::Gcc => {
            itanium::lay_out(types, class, &properties, &mut gcc::cursor(types, kind, spec, ms_struct), fields)?
        }
        FieldRules::Gnu => {
            itanium::lay_out(types, class, &properties, &mut gnu::cursor(types, target, kind, spec, ms_struct), fields)?
        }
    };
    let shape = &mut arrangement.shape;
    shape.microsoft_bit_fields = ms_struct;
    // A part that only seems to run code would make the whole seem pinned.
    let is_unknown = |part| types.body(types.base_element(part)).is_some_and(|body| body.shape.passing_is_unknown);
    shape.passing_is_unknown = class.parts(fields).any(is_unknown) && !properties.is_dynamic;
    let may_be_pod = class.bases.is_empty() && !properties.is_dynamic && class.traits.pod.is_none();
    shape.doubt = match class.parts(fields).map(|part| types.doubt(part)).max().unwrap_or_default() {
        Doubt::Pod | Doubt::Tail if may_be_pod => Doubt::Pod,
        Doubt::All => Doubt::All,
        _ => Doubt::None,
    };
    shape.by_address |= properties::is_pinned(target, &properties, shape.layout.size);
    Ok((properties, arrangement))
}

/// Hands `packed` on to the fields that it reaches, and returns the attributes that are left for the class.
fn pack_fields(types: &Types, target: &Target, spec: &RecordSpec, fields: &mut [Member]) -> RecordSpec {
    let (yields, mut packed) = (target.quirks.layout.packed_yields_to_any_non_pod_field, spec.packed);
    for field in fields.iter_mut().filter(|_| spec.packed) {
        let ty = if yields { types.base_element(field.ty) } else { field.ty };
        let is_packed_itself = types.body(ty).and_then(|body| body.shape.spec).is_some_and(|spec| spec.packed);
        let is_non_pod = (yields || types.record(ty).is_some()) && !types.properties(ty).is_pod;
        let is_spared = target.class_facts().packed_spares_non_pod_fields && is_non_pod && !is_packed_itself;
        field.packed |= !is_spared;
        packed &= !(is_spared && yields);
    }
    RecordSpec { packed, ..*spec }
}

/// Refuses a part from debug information where what that omits could move another part.
fn check_doubts(types: &Types, class: &Description<'_>, fields: &[Member]) -> Result<()> {
    let overlapping = fields.iter().filter(|field| field.no_unique_address && types.record(field.ty).is_some());
    let mut lenders = class.bases.iter().map(|base| base.ty).chain(overlapping.map(|field| field.ty));
    let hides_empties = |&part: &TypeId| !class.bases.is_empty() && types.doubt(part) == Doubt::All;
    let doubtful =
        lenders.find(|&part| types.has_unknown_tail(part)).or_else(|| class.parts(fields).find(hides_empties));
    if let Some(part) = doubtful.filter(|_| !class.is_recorded) {
        bail!(
            Unsupported,
            "`{}` is from a binary, whose debug information omits some of what decides this layout: describe that class",
            types.spell(part)
        );
    }
    Ok(())
}

/// C gives an empty struct no size, and C++ gives it a byte.
fn check_empty_structs(types: &Types, class: &Description<'_>, fields: &[Member]) -> Result<()> {
    let is_cs = |&ty: &TypeId| {
        types.class(ty).is_none()
            && types.body(ty).is_some_and(|body| body.shape.spec.is_some())
            && types.members_of(ty).iter().all(Member::is_zero_width)
    };
    match fields.iter().map(|field| types.base_element(field.ty)).find(is_cs).filter(|_| !class.is_recorded) {
        Some(ty) => bail!(Unsupported, "the empty `{}` has another size in C++: define it as a class", types.spell(ty)),
        None => Ok(()),
    }
}

fn check(types: &Types, class: &Description<'_>) -> Result<()> {
    if class.kind == RecordKind::Union && !(class.bases.is_empty() && class.virtual_functions.is_empty()) {
        bail!(Invalid, "a union can have neither bases nor virtual functions");
    }
    let mut seen = hashbrown::HashSet::new();
    for base in class.bases {
        let name = || types.spell(base.ty);
        if types.record(base.ty).is_none() || types.is_union(base.ty) {
            bail!(Invalid, "the base `{}` is not a struct or a class", name());
        }
        let Some(body) = types.body(base.ty) else { return Err(types.incomplete(base.ty)) };
        if !seen.insert(base.ty) {
            bail!(Invalid, "`{}` is a direct base twice", name());
        }
        if body.has_flexible_array {
            bail!(Invalid, "the base `{}` has a flexible array", name());
        }
        // A C struct is POD. Only its own declaration says what one is that is empty or cannot be copied.
        let is_plain = !body.is_pinned && !body.data_end.is_zero();
        if types.class(base.ty).is_none() && !is_plain {
            bail!(Unsupported, "what `{}` is as a base is not known: define it as a class", name());
        }
    }
    Ok(())
}
