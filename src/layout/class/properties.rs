//! What the language says of a class: whether it is empty or POD, and what copying it comes to.

use super::description::Description;
use crate::error::{Result, bail};
use crate::target::Target;
use crate::types::{
    ClassTraits, Member, Properties, Protection, RecordKind, ReferenceKind, Special, Triviality, Types,
};
use crate::units::Bytes;

pub(super) fn of_class(types: &Types, class: &Description<'_>, fields: &[Member]) -> Result<Properties> {
    let bases = || class.bases.iter().map(|base| types.properties(base.ty));
    let is_polymorphic = !class.virtual_functions.is_empty() || bases().any(|base| base.is_polymorphic);
    let takes_no_room = |field: &Member| {
        field.is_zero_width() || (types.is_potentially_overlapping(field) && types.properties(field.ty).is_empty)
    };
    let is_dynamic =
        is_polymorphic || class.bases.iter().any(|base| base.is_virtual) || bases().any(|base| base.is_dynamic);
    let is_empty = !is_dynamic && bases().all(|base| base.is_empty) && fields.iter().all(takes_no_room);
    let mut properties = Properties {
        is_polymorphic,
        is_dynamic,
        has_virtual_destructor: class.virtual_functions.iter().any(|function| function.is_destructor)
            || bases().any(|base| base.has_virtual_destructor),
        is_empty,
        holds_empty: is_empty || class.parts(fields).any(|part| types.properties(part).holds_empty),
        has_fields: named(fields).next().is_some() || bases().any(|base| base.has_fields),
        ..Properties::default()
    };
    add_special_members(types, class, fields, &mut properties)?;
    properties.is_pod = class.traits.pod.unwrap_or_else(|| is_pod(types, class, fields)) && !is_dynamic;
    let traits = &class.traits;
    let unless_moved = traits.pod.unwrap_or_else(|| is_cxx11_pod_unless_moved(types, class, fields)) && !is_dynamic;
    properties.is_cxx11_pod_unless_moved = unless_moved;
    properties.is_cxx11_pod = unless_moved && (traits.pod.is_some() || !has_move_with_code(types, class, fields));
    properties.holds_pinned =
        class.parts(fields).any(|part| types.is_pinned(part) || types.properties(part).holds_pinned);
    Ok(properties)
}

/// An unnamed bit-field is no member.
fn named(fields: &[Member]) -> impl Iterator<Item = &Member> {
    fields.iter().filter(|field| !field.is_unnamed_bit_field())
}

/// C++03 [class]: an aggregate of POD members, without a copy assignment operator or a destructor of its own.
fn is_pod(types: &Types, class: &Description<'_>, fields: &[Member]) -> bool {
    let (traits, target) = (&class.traits, types.target_for(class.parts(fields)));
    let most = if target.class_facts().defaulted_members_keep_pod { Special::Defaulted } else { Special::Implicit };
    let mut declared = traits.constructors().into_iter().chain([traits.copy_assignment, traits.destructor]);
    let is_plain = |field: &Member| {
        let overlaps = field.no_unique_address && target.quirks.layout.no_unique_address_is_not_pod;
        field.protection == Protection::Public && types.properties(field.ty).is_pod && !overlaps
    };
    let counts =
        |field: &&Member| !field.is_unnamed_bit_field() || target.quirks.layout.unnamed_bit_fields_have_protection;
    class.bases.is_empty()
        && !class.spec.by_address
        && declared.all(|special| special <= most)
        && (traits.move_assignment == Special::Implicit || most == Special::Defaulted)
        && fields.iter().filter(counts).all(is_plain)
}

/// C++11 [class]: it is trivial, and its fields are all in one class, with one protection and no base of the first's type.
fn is_cxx11_pod_unless_moved(types: &Types, class: &Description<'_>, fields: &[Member]) -> bool {
    let traits = &class.traits;
    let declared = [traits.default_constructor, traits.copy_constructor, traits.copy_assignment, traits.destructor];
    let first = named(fields).next();
    let with_fields = class.bases.iter().filter(|base| types.properties(base.ty).has_fields).count();
    !declared.contains(&Special::Provided)
        && has_default_constructor(traits)
        && !class.spec.by_address
        && class.parts(fields).all(|part| types.properties(part).is_cxx11_pod_unless_moved)
        && with_fields + usize::from(first.is_some()) <= 1
        && first.is_none_or(|first| {
            named(fields).all(|field| field.protection == first.protection)
                && class.bases.iter().all(|base| base.ty != types.base_element(first.ty))
        })
}

/// [class.default.ctor]: any other constructor takes the implicit one away.
fn has_default_constructor(traits: &ClassTraits) -> bool {
    traits.default_constructor != Special::Implicit || traits.constructors() == [Special::Implicit; 4]
}

/// [class.copy.ctor] and [class.copy.assign]: a class that declares any way to copy, move or destroy it has no implicit move.
fn has_implicit_moves(traits: &ClassTraits) -> bool {
    [
        traits.copy_constructor,
        traits.move_constructor,
        traits.copy_assignment,
        traits.move_assignment,
        traits.destructor,
    ] == [Special::Implicit; 5]
}

/// Whether it has a move constructor or a move assignment operator that is not trivial, even a deleted one.
fn has_move_with_code(types: &Types, class: &Description<'_>, fields: &[Member]) -> bool {
    let has_code = |declared, of: fn(Properties) -> Triviality| match declared {
        Special::Provided => true,
        Special::Implicit if !has_implicit_moves(&class.traits) => false,
        _ => class.parts(fields).any(|part| of(types.properties(part)).runs_code()),
    };
    has_code(class.traits.move_constructor, |part| part.moved)
        || has_code(class.traits.move_assignment, |part| part.move_assignment)
}

/// [class.copy.ctor], [class.copy.assign] and [class.dtor].
fn add_special_members(
    types: &Types,
    class: &Description<'_>,
    fields: &[Member],
    properties: &mut Properties,
) -> Result<()> {
    use Special::{Defaulted, Implicit, Provided};
    use Triviality::{Deleted, NonTrivial, Trivial, TrivialForCalls};
    let (traits, is_dynamic) = (&class.traits, properties.is_dynamic);
    let is_const = |field: &Member| types.qualifiers(types.base_element(field.ty)).is_const;
    let of_field = |field: &Member| {
        let (own, reference) = (types.properties(field.ty), types.reference_kind(field.ty));
        let unless_fixed = |assignment| if reference.is_some() || is_const(field) { Deleted } else { assignment };
        Properties {
            copy: if reference == Some(ReferenceKind::Rvalue) { Deleted } else { own.copy },
            moved: if is_const(field) { own.copy } else { own.moved },
            assignment: unless_fixed(own.assignment),
            move_assignment: unless_fixed(own.move_assignment),
            ..own
        }
    };
    let parts: Vec<_> =
        class.bases.iter().map(|base| types.properties(base.ty)).chain(named(fields).map(of_field)).collect();
    // A union cannot know which member's code to run.
    let defaulted = |of: fn(&Properties) -> Triviality, runs_code: bool| match parts.iter().map(of).max() {
        Some(TrivialForCalls | NonTrivial) if class.kind == RecordKind::Union => Deleted,
        worst => worst.unwrap_or_default().max(if runs_code || class.spec.by_address { NonTrivial } else { Trivial }),
    };
    let declares_move = traits.move_constructor != Implicit || traits.move_assignment != Implicit;
    let copying = |declared, defaulted| match declared {
        Provided => NonTrivial,
        Special::Deleted => Deleted,
        Implicit if declares_move => Deleted,
        Implicit | Defaulted => defaulted,
    };
    let copy = copying(traits.copy_constructor, defaulted(|part| part.copy, is_dynamic));
    let moving = |declared, defaulted, copy| match (declared, defaulted) {
        (Provided, _) => NonTrivial,
        (Special::Deleted, _) => Deleted,
        (Implicit, _) if !has_implicit_moves(traits) => copy,
        // Overload resolution passes over a defaulted move that is deleted.
        (_, Deleted) => copy,
        (_, defaulted) => defaulted,
    };
    let moved = moving(traits.move_constructor, defaulted(|part| part.moved, is_dynamic), copy);
    let destruction = match traits.destructor {
        Provided => NonTrivial,
        Special::Deleted => Deleted,
        Implicit | Defaulted => defaulted(|part| part.destruction, properties.has_virtual_destructor),
    };
    let has_trivial_abi =
        traits.trivial_abi && (types.target.quirks.layout.knows_trivial_abi || types.stand_in.is_some());
    // Clang warns of these. Its manual says that it ignores the attribute then, and clang 22 does not.
    if has_trivial_abi
        && (is_dynamic || class.parts(fields).any(|part| types.is_pinned(part)) || copy.min(moved) == Deleted)
    {
        bail!(
            Invalid,
            "`trivial_abi` needs a class that can be copied or moved, is not dynamic, and has only parts that a call may \
             copy as bytes"
        );
    }
    let provides = is_dynamic || [traits.copy_constructor, traits.move_constructor].contains(&Provided);
    properties.has_copying_code = !has_trivial_abi && (provides || parts.iter().any(|part| part.has_copying_code));
    properties.declares_copying = declares_move || traits.copy_constructor != Implicit;
    properties.has_trivial_default_constructor = has_default_constructor(traits).then(|| {
        traits.default_constructor != Provided
            && !is_dynamic
            && parts.iter().all(|part| part.has_trivial_default_constructor == Some(true))
    });
    properties.may_have_initializers = traits.pod == Some(false) || parts.iter().any(|part| part.may_have_initializers);
    let for_calls = |each| if has_trivial_abi && each == NonTrivial { TrivialForCalls } else { each };
    (properties.copy, properties.moved) = (for_calls(copy), for_calls(moved));
    properties.destruction = for_calls(destruction);
    properties.assignment = copying(traits.copy_assignment, defaulted(|part| part.assignment, is_dynamic));
    properties.move_assignment =
        moving(traits.move_assignment, defaulted(|part| part.move_assignment, is_dynamic), properties.assignment);
    Ok(())
}

/// Whether a call may not copy a class as bytes: Itanium's "non-trivial for the purposes of calls", or Microsoft's rule.
pub(super) fn is_pinned(target: &Target, class: &Properties, size: Bytes) -> bool {
    use Triviality::*;
    match target.class_facts().copied_despite_destructor {
        None if target.quirks.layout.unused_constructors_pin_a_class && class.has_copying_code => true,
        Some(small) => {
            !(class.copy.max(class.destruction) <= TrivialForCalls || (class.copy == Trivial && size <= small))
        }
        None => {
            let deletion_counts = class.declares_copying || target.quirks.layout.deleted_in_a_part_pins_a_class;
            [class.copy, class.moved, class.destruction].contains(&NonTrivial)
                || (deletion_counts && class.copy.min(class.moved) == Deleted)
        }
    }
}
