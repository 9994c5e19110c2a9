//! Defines a C++ class from its JSON description. The rules lay it out, and any position that is given must agree.

use super::schema::Definition;
use crate::context::Context;
use crate::error::{Result, bail};
use crate::layout::describe;
use crate::types::{BaseSpec, ClassSpec, ClassTraits, FieldRole, Member, RecordSpec, TypeId, VirtualFunction};
use crate::units::{Align, Bits};

/// Stands for an offset or a size that the description leaves out.
pub(super) const UNSAID: Bits = Bits(u64::MAX);

/// `bases` are the types of those that the definition names, and `given` are its `fields`.
pub(super) fn define(
    cx: &mut Context,
    record: TypeId,
    definition: &Definition<'_>,
    bases: &[TypeId],
    given: &[Member],
) -> Result<()> {
    let class = definition.class.as_deref().expect("the caller found a class");
    let bases = bases.iter().zip(&class.bases).map(|(&ty, base)| BaseSpec { ty, is_virtual: base.is_virtual });
    let functions =
        class.virtual_functions.iter().map(|it| VirtualFunction { signature: &it.signature, is_pure: it.pure });
    let mut spec = ClassSpec {
        record: RecordSpec {
            packed: class.packed,
            align: definition.requested_align.map(Align::new).transpose()?,
            pack: class.pack.map(Align::new).transpose()?,
            bit_fields: class.bit_fields,
            transparent: definition.transparent,
            ..RecordSpec::default()
        },
        bases: &bases.collect::<Vec<_>>(),
        virtual_functions: &functions.collect::<Vec<_>>(),
        is_recorded: definition.size.is_some() && given.iter().all(|member| member.offset != UNSAID),
        traits: ClassTraits {
            default_constructor: class.default_constructor,
            other_constructors: class.other_constructors,
            copy_constructor: class.copy_constructor,
            move_constructor: class.move_constructor,
            copy_assignment: class.copy_assignment,
            move_assignment: class.move_assignment,
            destructor: class.destructor,
            pod: class.pod,
            trivial_abi: class.trivial_abi,
            empty_bases: class.empty_bases,
            vtordisp: class.vtordisp,
        },
    };
    let mut fields: Vec<_> = given.iter().filter(|member| member.role == FieldRole::Data).copied().collect();
    // `by_address` is mostly what follows from the rest, and is only otherwise something that was declared.
    spec.record.by_address =
        definition.by_address && !cx.plan_class(record, &spec, &mut fields.clone())?.arrangement.shape.by_address;
    let mut planned = cx.plan_class(record, &spec, &mut fields)?;
    let shape = &mut planned.arrangement.shape;
    (shape.align_is_inferred, shape.passing_is_unknown) = (definition.align_inferred, definition.passing_unknown);
    shape.doubt = if spec.is_recorded { definition.class_unknown } else { shape.doubt.max(definition.class_unknown) };
    cx.finish_class(record, planned)?;
    check_positions(cx, record, definition, given)
}

fn check_positions(cx: &Context, record: TypeId, definition: &Definition<'_>, given: &[Member]) -> Result<()> {
    let (types, name) = (cx.types(), &definition.name);
    let (layout, placed) = (types.known_layout(record), types.members_of(record));
    let align = definition.under_typedef.as_ref().and_then(|under| under.align).or(definition.align);
    for (key, given, found) in [("size", definition.size, layout.size), ("align", align, layout.align.bytes())] {
        if let Some(given) = given.filter(|&given| given != found.0) {
            bail!(Invalid, "`{name}` has the `{key}` {given}, and C++'s rules give it {found}");
        }
    }
    // A description has either all the parts, or only the fields.
    let has_all = given.iter().any(|member| member.role != FieldRole::Data);
    let placed: Vec<_> = placed.iter().filter(|member| has_all || member.role == FieldRole::Data).collect();
    if placed.len() != given.len() {
        bail!(Invalid, "`{name}` has {} `fields`, and C++'s rules give it {}", given.len(), placed.len());
    }
    for (index, (given, placed)) in given.iter().zip(placed).enumerate() {
        for (key, said, found) in [("bit_offset", given.offset, placed.offset), ("bit_size", given.size, placed.size)] {
            if said != UNSAID && said != found {
                let field = describe(types, given, index);
                bail!(Invalid, "`{name}`: {field} has the `{key}` {said}, and C++'s rules give it {found}");
            }
        }
    }
    Ok(())
}
