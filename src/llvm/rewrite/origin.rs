//! Where a record's bit-fields lie on the target that a module was written for, which its IR types do not show.

use crate::context::{Context, Record};
use crate::error::Result;
use crate::target::Target;
use crate::types::{Builtin, Member, TypeId, Types};

/// Says which bit-field lies elsewhere on `origin`, if one does.
pub(super) fn compare_bit_fields(types: &Types, record: Record<'_>, origin: &Target) -> Result<(), String> {
    let (members, triple) = (record.members(), origin.triple());
    // An explicit record has the same positions everywhere.
    let spec = types.body(record.ty()).and_then(|body| body.shape.spec);
    let Some(spec) = spec.filter(|_| members.iter().any(|member| member.is_bit_field)) else { return Ok(()) };
    let lay_out = || {
        let mut there = Context::new(origin.clone());
        let copy = |(number, member): (usize, &Member)| {
            let (ty, name) = (stand_in(types, member, number, &mut there)?, there.intern(&format!("m{number}"))?);
            Ok(Member { name: Some(name).filter(|_| member.name.is_some() || !member.is_bit_field), ty, ..*member })
        };
        let mut copies = members.iter().enumerate().map(copy).collect::<Result<Vec<_>>>()?;
        let twin = there.declare_record(record.kind(), None)?;
        there.lay_out(twin, &spec, &mut copies).map(|()| copies)
    };
    let copies = lay_out().map_err(|error| format!("its bit-fields cannot be placed on {triple}: {error}"))?;
    let mut named = members.iter().zip(copies).filter_map(|(ours, theirs)| Some((ours.name?, ours, theirs.offset)));
    match named.find(|&(_, ours, theirs)| ours.is_bit_field && ours.offset != theirs) {
        Some((name, ours, theirs)) => Err(format!(
            "`{}` is at bit {} there, and at bit {theirs} on the module's own target, {triple}",
            types.names.text(name),
            ours.offset
        )),
        None => Ok(()),
    }
}

/// A type that takes a member's room. The IR shows where an ordinary member is, so that needs only to stay in place.
fn stand_in(types: &Types, member: &Member, number: usize, there: &mut Context) -> Result<TypeId> {
    let layout = types.known_layout(member.ty);
    let (ty, align) = match member.is_bit_field {
        true => (there.integer(layout.size.bits(), false)?, types.typedef_align(member.ty)),
        false => (there.array(Builtin::Char.id(), Some(layout.size.0))?, Some(layout.align)),
    };
    there.typedef(&format!("t{number}"), ty, align)
}
