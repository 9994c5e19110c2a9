//! Record layout: each set of rules gives the members their offsets, and returns the record's shape.

mod aix;
pub(crate) mod explicit;
mod flags;
mod gcc;
mod gnu;
mod microsoft;

pub(crate) use self::flags::with_defaults;
use crate::error::{Culprit, Error, Result, bail};
use crate::target::RecordRules;
use crate::types::{
    BitFieldRules, Builtin, GccTraits, Layout, Member, MsvcTraits, RecordKind, RecordSpec, Shape, Types,
};
use crate::units::{Align, Bits};

/// What one set of rules decides for the record as a whole.
struct Outcome {
    layout: Layout,
    member_align: Align,
    required_align: Option<Align>,
    gcc: GccTraits,
    msvc: MsvcTraits,
}

/// Lays out a C record by the target's rules.
pub(crate) fn lay_out(types: &Types, kind: RecordKind, spec: &RecordSpec, members: &mut [Member]) -> Result<Shape> {
    let count = members.len();
    for (index, member) in members.iter_mut().enumerate() {
        let may_be_flexible = index + 1 == count || kind == RecordKind::Union;
        measure(types, member, may_be_flexible).map_err(|error| blame(types, error, member, index))?;
        member.packed |= spec.packed;
    }
    let target = types.target_for(members.iter().map(|member| member.ty));
    let (rules, quirks) = (target.facts.records, &target.quirks.layout);
    let asked = spec.bit_fields.filter(|_| target.facts.has_ms_struct);
    let microsoft_bit_fields =
        asked.map_or(rules.has_microsoft_bit_fields(), |asked| asked == BitFieldRules::Microsoft);
    let outcome = match rules {
        RecordRules::Microsoft if microsoft_bit_fields => microsoft::lay_out(types, kind, spec, members),
        RecordRules::Microsoft => bail!(Unsupported, "`gcc_struct` is not available on {}", types.target.triple()),
        RecordRules::Aix if microsoft_bit_fields => bail!(Unsupported, "`ms_struct` is not supported on AIX"),
        RecordRules::Aix => aix::lay_out(types, kind, spec, members),
        _ if quirks.aligns_bit_fields_before_fitting => gcc::lay_out(types, kind, spec, microsoft_bit_fields, members)?,
        RecordRules::Gnu | RecordRules::MinGw => gnu::lay_out(types, kind, spec, microsoft_bit_fields, members)?,
    };
    Ok(Shape {
        layout: outcome.layout,
        member_align: outcome.member_align,
        requested_align: spec.align,
        required_align: outcome.required_align,
        spec: Some(*spec),
        gcc: outcome.gcc,
        msvc: outcome.msvc,
        align_is_inferred: false,
        byte_order: types.facts().byte_order,
        microsoft_bit_fields,
        transparent: spec.transparent,
        by_address: spec.by_address,
        passing_is_unknown: false,
    })
}

/// On a target where a bit-field's type has no say, its offset from `next` on, and the alignment that it gives the record.
fn place_untyped_bit_field(types: &Types, member: &Member, next: Bits, pack: Option<Align>) -> Option<(Bits, Align)> {
    let boundary = types.facts().untyped_bit_field_boundary.filter(|_| member.is_bit_field)?;
    let aligns_first = types.target_for([member.ty]).quirks.layout.aligns_bit_fields_before_fitting;
    let align = match (member.align, pack) {
        _ if member.is_zero_width() && aligns_first => boundary.at_least(member.align),
        _ if member.is_zero_width() => boundary.max(types.known_layout(member.ty).align).at_least(member.align),
        (None, _) => return Some((next, Align::ONE)),
        (Some(requested), Some(pack)) if requested > pack && !aligns_first => return Some((next, pack)),
        (Some(requested), _) => requested.at_most(pack),
    };
    Some((next.align_up(align), align))
}

/// Checks C's constraints on a member, and sets an ordinary member's size.
fn measure(types: &Types, member: &mut Member, may_be_flexible: bool) -> Result<()> {
    let layout = types.layout(member.ty)?;
    if !member.is_bit_field {
        if layout.size.is_zero() && types.is_flexible_array(member.ty) && !may_be_flexible {
            bail!(Invalid, "a flexible array must be the last member");
        }
        if member.name.is_none() && types.record(member.ty).is_none() {
            bail!(Invalid, "only a bit-field, a struct or a union can be without a name");
        }
        member.size = layout.size.bits();
        return Ok(());
    }
    let is_wide_bool =
        types.target.quirks.layout.bool_bit_fields_may_fill_a_byte && types.canonical(member.ty) == Builtin::Bool.id();
    let widest = |(width, _)| if is_wide_bool { Bits(8) } else { width };
    match types.integer_traits(member.ty).map(widest) {
        None => bail!(Invalid, "a bit-field needs an integer type, not `{}`", types.spell(member.ty)),
        Some(width) if member.size > width => {
            bail!(Invalid, "{} bits are more than `{}` has, which is {width}", member.size, types.spell(member.ty))
        }
        Some(_) if member.size.is_zero() && member.name.is_some() => bail!(Invalid, "a named bit-field needs a width"),
        Some(_) => Ok(()),
    }
}

/// How a message names a member.
pub(crate) fn describe(types: &Types, member: &Member, index: usize) -> String {
    match member.name {
        Some(name) => format!("field `{}`", types.names.text(name)),
        None => format!("unnamed field {index}"),
    }
}

pub(crate) fn blame(types: &Types, error: Error, member: &Member, index: usize) -> Error {
    error.within(describe(types, member, index)).blaming(Culprit::Field(index))
}
