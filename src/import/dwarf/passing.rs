//! What debug information shows of how a record crosses a call. Where it leaves that open, the record has no call plan.

use gimli::constants::*;

use super::build::{Builder, Need};
use super::members::Aggregate;
use super::reader::Entry;
use crate::error::Result;
use crate::layout;
use crate::target::PaddingEffect;
use crate::types::{Member, RecordKind, RecordSpec, Shape, Type, TypeId, Types};
use crate::units::{Bits, Bytes};

/// No ABI gives the members of a larger record registers by their classes, if it has padding.
const CLASSIFIED_SIZE: Bytes = Bytes(16);

/// The parts of such a record that are looked at. Only unions have more.
const CLASSIFIED_PARTS: usize = 256;

/// How C++ copies a class for a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copying {
    AsBytes,
    /// The Itanium ABI's "non-trivial for the purposes of calls".
    ByAddress,
    Unknown,
}

/// The special member functions that the source declares.
#[derive(Default)]
struct SpecialMembers {
    /// A destructor, or a constructor that copies or moves, has code of its own.
    has_provided: bool,
    /// A constructor copies or moves if its other parameters have defaults, which DWARF does not say.
    has_doubtful: bool,
    has_defaulted_copy: bool,
    has_defaulted_move: bool,
    /// The implicit copy constructor is deleted or not declared.
    lacks_implicit_copy: bool,
    has_any: bool,
}

impl<'a> Builder<'a, '_> {
    pub(super) fn copying(&mut self, record: TypeId, entry: &Entry<'a>, aggregate: &Aggregate<'_>) -> Result<Copying> {
        // Clang gives the answer, and GCC only what it follows from.
        match entry.number(DW_AT_calling_convention).map(|code| DwCc(code as u8)) {
            Some(DW_CC_pass_by_reference) => return Ok(Copying::ByAddress),
            Some(DW_CC_pass_by_value) => return Ok(Copying::AsBytes),
            _ => {}
        }
        let (mut holds_move_only, mut is_dynamic) = (false, !aggregate.virtual_bases.is_empty());
        for field in &aggregate.fields {
            let types = &self.cx.types;
            let held = types.canonical(types.base_element(self.part(Some(field.ty), Need::Layout).ty));
            if types.body(held).is_some_and(|body| body.shape.by_address) {
                return Ok(Copying::ByAddress);
            }
            holds_move_only |= types.record(held).is_some() && self.known(("move only", held)).is_some();
            is_dynamic |= field.name.as_ref().is_some_and(|name| name.starts_with("_vptr$"));
        }
        let own = if entry.unit.is_c() { SpecialMembers::default() } else { self.special_members(entry)? };
        let can_be_copied = own.has_defaulted_copy || !own.lacks_implicit_copy;
        if holds_move_only || !can_be_copied {
            self.shared(("move only", record), |_| Ok(record))?;
        }
        let is_marked = self.digests.info.producer(entry.unit.number).marks_defaulted_members;
        Ok(match own {
            _ if is_dynamic => Copying::ByAddress,
            SpecialMembers { has_any: true, .. } if !is_marked => Copying::Unknown,
            SpecialMembers { has_provided: true, .. } => Copying::ByAddress,
            SpecialMembers { has_doubtful: true, .. } => Copying::Unknown,
            SpecialMembers { has_defaulted_move: true, .. } => Copying::AsBytes,
            // It has no implicit move constructor, and a member deletes its copy constructor.
            SpecialMembers { has_any: true, .. } if holds_move_only || !can_be_copied => Copying::ByAddress,
            _ => Copying::AsBytes,
        })
    }

    fn special_members(&self, class: &Entry<'a>) -> Result<SpecialMembers> {
        let (mut found, name) = (SpecialMembers::default(), class.name()?.unwrap_or_default());
        let constructor = name.split('<').next().unwrap_or_default();
        for function in class.children(&[DW_TAG_subprogram])? {
            let Some(name) = function.name()?.filter(|_| !function.flag(DW_AT_artificial)) else { continue };
            let is_deleted = function.flag(DW_AT_deleted);
            let is_defaulted = function.number(DW_AT_defaulted) == Some(DW_DEFAULTED_in_class.0.into());
            if name.starts_with('~') {
                found.has_any = true;
                found.has_provided |= !is_deleted && !is_defaulted;
            }
            if name != constructor && name != "operator=" {
                continue;
            }
            let mut parameters = function.children(&[DW_TAG_formal_parameter])?;
            parameters.retain(|parameter| !parameter.flag(DW_AT_artificial));
            let Some(reference) = self.reference_to(class, parameters.first())? else { continue };
            let moves = reference == DW_TAG_rvalue_reference_type;
            if parameters.len() > 1 {
                found.has_doubtful = true;
                continue;
            }
            found.has_any = true;
            found.lacks_implicit_copy |= moves || name == constructor;
            if name == constructor {
                found.has_provided |= !is_deleted && !is_defaulted;
                found.has_defaulted_copy |= is_defaulted && !is_deleted && !moves;
                found.has_defaulted_move |= is_defaulted && !is_deleted && moves;
            }
        }
        Ok(found)
    }

    /// The kind of reference that a parameter is, if it is one to `class`.
    fn reference_to(&self, class: &Entry<'a>, parameter: Option<&Entry<'a>>) -> Result<Option<DwTag>> {
        let type_of =
            |entry: &Entry<'a>| entry.reference(DW_AT_type)?.map(|ty| self.digests.underlying(ty)).transpose();
        let reference = parameter.map(type_of).transpose()?.flatten();
        let is_reference = |it: &Entry<'a>| matches!(it.tag(), DW_TAG_reference_type | DW_TAG_rvalue_reference_type);
        let Some(reference) = reference.filter(is_reference) else { return Ok(None) };
        let Some(referent) = type_of(&reference)? else { return Ok(None) };
        Ok((self.full_name(&referent)? == self.full_name(class)?).then_some(reference.tag()))
    }

    /// Whether it is only bytes that stand for a value of some other kind, or an array of such.
    pub(super) fn is_opaque(&self, mut ty: TypeId) -> bool {
        loop {
            ty = match self.cx.types.written(ty) {
                Type::Typedef(..) if self.known(("opaque", ty)).is_some() => return true,
                Type::Array { element, stride, .. } if !self.cx.types.is_natural_stride(element, stride) => {
                    return true;
                }
                Type::Typedef(part, _) | Type::Qualified(part, _) | Type::Array { element: part, .. } => part,
                _ => return false,
            };
        }
    }
}

/// Whether these members are all that decides a record's passing. DWARF omits unnamed bit-fields and `packed`, and does
/// not say where an alignment was written, so C's rules must give the recorded layout without any of those.
pub(super) fn is_plain_c(types: &Types, kind: RecordKind, shape: &Shape, members: &[Member]) -> bool {
    let mut plain: Vec<_> = members.iter().map(|member| Member { align: None, ..*member }).collect();
    let laid_out = layout::lay_out(types, kind, &RecordSpec::default(), &mut plain);
    let stays = |(recorded, plain): (&Member, &Member)| {
        (recorded.offset, recorded.size, recorded.variant) == (plain.offset, plain.size, 0)
    };
    laid_out.is_ok_and(|plain| plain.layout == shape.layout)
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
