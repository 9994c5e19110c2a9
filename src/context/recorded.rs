//! Records that a compiler laid out, as debug information of any format records them.

use super::{Context, RecordedClass};
use crate::error::Result;
use crate::layout::{self, explicit};
use crate::target::PaddingEffect;
use crate::types::{Doubt, ExplicitRecord, Member, RecordKind, RecordSpec, Shape, Type, TypeId, Types};
use crate::units::{Align, Bits, Bytes};

/// No ABI gives the members of a larger record registers by their classes, if it has padding.
const CLASSIFIED_SIZE: Bytes = Bytes(16);

/// The parts of such a record that are looked at. Only unions have more.
const CLASSIFIED_PARTS: usize = 256;

/// What debug information says of a record, besides its members.
pub(crate) struct Recorded<'a> {
    /// Its alignment is there only if the source asked for one.
    pub spec: ExplicitRecord,
    pub class: Option<RecordedClass<'a>>,
    pub virtual_bases: &'a [TypeId],
    /// The file and the line of its definition.
    pub location: Option<(String, u32)>,
    /// Something that its members do not show may change how it crosses a call.
    pub passing_is_unknown: bool,
}

impl Context {
    /// The size of a record whose own is not recorded, with the alignment that it has or that its members suggest.
    pub(crate) fn size_to_hold(&self, members: &[Member], align: Option<Align>) -> Bytes {
        let align =
            align.unwrap_or_else(|| explicit::infer_align(&self.types, explicit::Placer::Compiler, members, None));
        members.iter().map(Member::end).max().unwrap_or_default().bytes_up().align_up(align)
    }

    /// Defines a record at its recorded offsets. It has a call plan only if they leave no doubt of one.
    pub(crate) fn define_recorded(
        &mut self,
        record: TypeId,
        recorded: Recorded<'_>,
        members: &mut [Member],
    ) -> Result<()> {
        let Recorded { spec, class, virtual_bases, location, passing_is_unknown } = recorded;
        let (types, kind) = (&self.types, self.undefined_kind(record)?);
        let bases = virtual_bases.iter().filter_map(|&base| Some(types.try_layout(base)?.align));
        let inferred = explicit::infer_align(types, explicit::Placer::Compiler, members, bases.max());
        let align = spec.align.unwrap_or(inferred.at(spec.size));
        let shape = explicit::check(types, kind, &ExplicitRecord { align: Some(align), ..spec }, members)
            .map_err(|error| error.within(format_args!("`{}`", types.spell(record))))?;
        let is_known = !passing_is_unknown && (spec.by_address || is_plain_c(types, kind, &shape, members));
        let shape = Shape {
            align_is_inferred: spec.align.is_none(),
            member_align: if is_known { align } else { shape.member_align },
            passing_is_unknown: !is_known,
            ..shape
        };
        if let Err(doubt) = class.map_or(Err(Doubt::None), |class| self.adopt_class(record, &class, &shape, members)) {
            self.finish(record, members, |_, _, _| Ok(Shape { doubt, ..shape }))?;
            self.set_virtual_bases(record, virtual_bases);
        }
        if let Some((file, line)) = location {
            let file = self.intern(&file).ok();
            let origin = &mut self.record_data(record).origin;
            (origin.file, origin.line) = (file, line);
        }
        Ok(())
    }
}

/// Whether these members are all that decides a record's passing. Debug information omits unnamed bit-fields and `packed`,
/// and does not say where an alignment was written, so C's rules must give the recorded layout without those.
fn is_plain_c(types: &Types, kind: RecordKind, shape: &Shape, members: &[Member]) -> bool {
    let mut plain: Vec<_> = members.iter().map(|member| Member { align: None, ..*member }).collect();
    let laid_out = layout::lay_out(types, kind, &RecordSpec::default(), &mut plain);
    let stays = |(recorded, plain): (&Member, &Member)| {
        (recorded.offset, recorded.size, recorded.variant) == (plain.offset, plain.size, 0)
    };
    // An alignment above a register's decides pairs of registers and stack slots, and `packed` may have taken it away.
    shape.layout.align.bytes() <= types.target.pointer_size()
        && laid_out.is_ok_and(|plain| plain.layout == shape.layout)
        && members.iter().zip(&plain).all(stays)
        && !padding_could_matter(types, shape.layout.size, members)
}

/// Whether an unnamed bit-field in a record's padding would take a float out of its register.
fn padding_could_matter(types: &Types, size: Bytes, members: &[Member]) -> bool {
    let effect = types.target.padding_effect();
    if effect == PaddingEffect::None || size > CLASSIFIED_SIZE {
        return false;
    }
    let mask = |offset: Bits, size: Bits| match size.0 {
        0 => 0,
        size => (u128::MAX >> 128u64.saturating_sub(size)).unbounded_shl(offset.0 as u32),
    };
    let mut pending: Vec<_> = members.iter().map(|member| (member.ty, member.offset, member.size)).collect();
    let (mut floats, mut others) = (0, 0);
    for _ in 0..CLASSIFIED_PARTS {
        let Some((ty, offset, size)) = pending.pop() else { break };
        match types.get(ty) {
            _ if size.is_zero() => {}
            Type::Record(_) => {
                pending.extend(types.members_of(ty).iter().map(|it| (it.ty, offset + it.offset, it.size)))
            }
            Type::Array { element, count, stride } => {
                pending
                    .extend((0..count.unwrap_or(0).min(128)).map(|index| (element, offset + stride * index, stride)));
            }
            Type::Atomic(value) => pending.push((value, offset, types.size(value).bits())),
            _ if types.is_integer(ty) || matches!(types.get(ty), Type::Pointer(..)) => others |= mask(offset, size),
            _ => floats |= mask(offset, size),
        }
    }
    let padding = mask(Bits::ZERO, size.bits()) & !(floats | others);
    let is_open = |eightbyte: u128| floats & eightbyte != 0 && others & eightbyte == 0 && padding & eightbyte != 0;
    !pending.is_empty()
        || match effect {
            PaddingEffect::OnItsEightbyte => is_open(mask(Bits::ZERO, Bits(64))) || is_open(mask(Bits(64), Bits(64))),
            _ => floats != 0 && padding != 0,
        }
}
