//! Record layout: each set of rules gives the members their offsets, and returns the record's shape.

mod aix;
pub(crate) mod class;
pub(crate) mod explicit;
mod flags;
mod gcc;
mod gnu;
mod microsoft;

pub(crate) use self::flags::with_defaults;
use crate::error::{Culprit, Error, Result, bail};
use crate::target::{RecordRules, Target};
use crate::types::{
    BitFieldRules, Builtin, GccTraits, Layout, Member, MsvcTraits, RecordKind, RecordSpec, Shape, Types,
};
use crate::units::{Align, Bits, Bytes};

/// What one set of rules decides for the record as a whole.
struct Outcome {
    layout: Layout,
    member_align: Align,
    required_align: Option<Align>,
    gcc: GccTraits,
    msvc: MsvcTraits,
}

impl Outcome {
    fn into_shape(self, types: &Types, spec: &RecordSpec) -> Shape {
        Shape {
            layout: self.layout,
            member_align: self.member_align,
            requested_align: spec.align,
            required_align: self.required_align,
            spec: Some(*spec),
            gcc: self.gcc,
            msvc: self.msvc,
            align_is_inferred: false,
            byte_order: types.facts().byte_order,
            microsoft_bit_fields: false,
            transparent: spec.transparent,
            by_address: spec.by_address,
            passing_is_unknown: false,
            doubt: Default::default(),
        }
    }
}

/// The System V rules, one member at a time, so that a class can put its other parts between them.
trait FieldCursor {
    /// Goes on from here, and ends any run of bit-fields.
    fn move_to(&mut self, position: Bits);

    fn place(&mut self, member: &Member) -> Result<Bits>;

    /// The first bit after the last member.
    fn next(&self) -> Bits;

    /// The first bit that an ordinary member may take.
    fn end(&self) -> Bits;

    fn align(&self) -> Align;

    /// Whether an attribute has a share in that, which matters only to GCC.
    fn is_user_aligned(&self) -> bool {
        false
    }

    /// Counts the alignment of a part that is no member.
    fn raise_align(&mut self, align: Align, is_user_aligned: bool);

    /// The record, once its members take `size` bytes.
    fn finish(&self, spec: &RecordSpec, size: Bytes, members: &[Member]) -> Outcome;
}

/// The file whose rules place a record's fields.
enum FieldRules {
    Gnu,
    Gcc,
    Microsoft,
    Aix,
}

impl FieldRules {
    /// With whether bit-fields are placed as Microsoft places them.
    fn choose(target: &Target, spec: &RecordSpec) -> Result<(Self, bool)> {
        let (rules, asked) = (target.facts.records, spec.bit_fields.filter(|_| target.facts.has_ms_struct));
        let ms_struct = asked.map_or(rules.has_microsoft_bit_fields(), |asked| asked == BitFieldRules::Microsoft);
        let chosen = match rules {
            RecordRules::Microsoft if ms_struct => Self::Microsoft,
            RecordRules::Microsoft => bail!(Unsupported, "`gcc_struct` is not available on {}", target.triple()),
            RecordRules::Aix if ms_struct => bail!(Unsupported, "`ms_struct` is not supported on AIX"),
            RecordRules::Aix => Self::Aix,
            _ if target.quirks.layout.aligns_bit_fields_before_fitting => Self::Gcc,
            RecordRules::Gnu | RecordRules::MinGw => Self::Gnu,
        };
        Ok((chosen, ms_struct))
    }
}

/// Lays out a C record by the target's rules.
pub(crate) fn lay_out(types: &Types, kind: RecordKind, spec: &RecordSpec, members: &mut [Member]) -> Result<Shape> {
    measure_all(types, kind, false, members)?;
    members.iter_mut().for_each(|member| member.packed |= spec.packed);
    let target = types.target_for(members.iter().map(|member| member.ty));
    let (rules, ms_struct) = FieldRules::choose(target, spec)?;
    let outcome = match rules {
        FieldRules::Microsoft => microsoft::lay_out(types, kind, spec, members),
        FieldRules::Aix => aix::lay_out(types, kind, spec, members),
        FieldRules::Gcc => place_all(gcc::cursor(types, kind, spec, ms_struct), kind, spec, members)?,
        FieldRules::Gnu => place_all(gnu::cursor(types, target, kind, spec, ms_struct), kind, spec, members)?,
    };
    Ok(Shape { microsoft_bit_fields: ms_struct, ..outcome.into_shape(types, spec) })
}

fn place_all(
    mut cursor: impl FieldCursor,
    kind: RecordKind,
    spec: &RecordSpec,
    members: &mut [Member],
) -> Result<Outcome> {
    let mut size = Bits::ZERO;
    for member in members.iter_mut() {
        if kind == RecordKind::Union {
            cursor.move_to(Bits::ZERO);
        }
        member.offset = cursor.place(member)?;
        size = size.max(cursor.end());
    }
    Ok(cursor.finish(spec, size.bytes_up(), members))
}

fn measure_all(types: &Types, kind: RecordKind, is_class: bool, members: &mut [Member]) -> Result<()> {
    let count = members.len();
    for (index, member) in members.iter_mut().enumerate() {
        let may_be_flexible = index + 1 == count || kind == RecordKind::Union;
        measure(types, member, may_be_flexible, is_class).map_err(|error| blame(types, error, member, index))?;
    }
    Ok(())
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
fn measure(types: &Types, member: &mut Member, may_be_flexible: bool, is_in_class: bool) -> Result<()> {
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
    let is_wide_bool = (is_in_class || types.target.quirks.layout.bool_bit_fields_may_fill_a_byte)
        && types.canonical(member.ty) == Builtin::Bool.id();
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
