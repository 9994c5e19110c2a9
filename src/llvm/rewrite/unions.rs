//! Where a union's members lie on the target that a module was written for. Its IR type shows only one of them.

use hashbrown::HashMap;

use crate::context::{Context, Record};
use crate::error::Result;
use crate::target::Target;
use crate::types::{Builtin, Member, PointerWidth, Type, TypeId, Types};
use crate::units::Bits;

/// The types of one context, as the same declarations would make them on another target.
pub(super) struct Twins {
    there: Context,
    known: HashMap<TypeId, TypeId>,
}

/// The types that a type holds by value.
fn parts(context: &Context, ty: TypeId) -> Vec<TypeId> {
    match context.types().written(ty) {
        Type::Typedef(inner, _) | Type::Qualified(inner, _) | Type::Array { element: inner, .. } => vec![inner],
        Type::Atomic(inner) | Type::Complex(inner) => vec![inner],
        Type::Record(_) => context.record(ty).iter().flat_map(|it| it.members()).map(|member| member.ty).collect(),
        _ => Vec::new(),
    }
}

impl Twins {
    pub fn new(origin: &Target) -> Self {
        Self { there: Context::new(origin.clone()), known: HashMap::new() }
    }

    /// Says which member lies elsewhere or has another size there, at any depth, if one does.
    pub fn compare(&mut self, context: &Context, union: Record<'_>) -> Result<(), String> {
        let (types, mut pending) = (context.types(), vec![(union.ty(), false)]);
        while let Some((ty, has_parts)) = pending.pop() {
            if self.known.contains_key(&ty) {
                continue;
            }
            if !has_parts {
                pending.push((ty, true));
                pending.extend(parts(context, ty).into_iter().map(|part| (part, false)));
                continue;
            }
            let triple = self.there.target().triple().to_owned();
            let twin = self.twin(context, ty).map_err(|error| format!("it cannot be laid out on {triple}: {error}"))?;
            if let (Type::Record(_), Ok(ours), Ok(theirs)) =
                (types.written(ty), context.record(ty), self.there.record(twin))
            {
                let moved =
                    |(ours, theirs): &(&Member, &Member)| (ours.offset, ours.size) != (theirs.offset, theirs.size);
                if let Some(name) =
                    ours.members().iter().zip(theirs.members()).filter(moved).find_map(|pair| pair.0.name)
                {
                    let name = types.names.text(name);
                    return Err(format!("`{name}` has another place or size on the module's own target, {triple}"));
                }
            }
            self.known.insert(ty, twin);
        }
        Ok(())
    }

    /// For a type whose parts have their twins.
    fn twin(&mut self, context: &Context, ty: TypeId) -> Result<TypeId> {
        let (types, there, known) = (context.types(), &mut self.there, &self.known);
        let name = types.typedef_name(ty).map_or("", |name| types.names.text(name).trim_start_matches('_'));
        let fresh = format!("t{}", known.len());
        match types.written(ty) {
            Type::Typedef(_, None) if let Some(meaning) = there.standard(name) => there.standard_type(name, meaning),
            // Headers choose between `long` and its neighbours with `#if`, to get one width everywhere.
            Type::Typedef(inner, align) if is_long(types, inner) && context.source_files().next().is_some() => {
                let integer = there.integer(types.size(ty).bits(), false)?;
                there.typedef(&fresh, integer, align)
            }
            Type::Typedef(inner, align) => there.typedef(&fresh, known[&inner], align),
            Type::Qualified(inner, _) => Ok(known[&inner]),
            Type::Atomic(inner) => there.atomic(known[&inner]),
            Type::Complex(inner) => there.complex(known[&inner]),
            Type::Array { element, count, .. } => there.array(known[&element], count),
            Type::Builtin(builtin) => there.builtin(builtin),
            Type::Pointer(_, PointerWidth::Native) => there.pointer(Builtin::Void.id()),
            Type::Enum(_) => there.integer(types.size(ty).bits(), false),
            Type::BitInt { width, is_signed } => there.bit_int(Bits(width.into()), is_signed),
            Type::Record(_) if let Some(spec) = types.body(ty).and_then(|body| body.shape.spec) => {
                let (record, mut copies) = (context.record(ty)?, Vec::new());
                for (number, member) in record.members().iter().enumerate() {
                    let name = Some(there.intern(&format!("m{number}"))?);
                    let name = name.filter(|_| member.name.is_some() || !member.is_bit_field);
                    copies.push(Member { name, ty: known[&member.ty], ..*member });
                }
                let twin = there.declare_record(record.kind(), None)?;
                there.lay_out(twin, &spec, &mut copies).map(|()| twin)
            }
            // The rest, such as a vector or an explicit record, says its own size.
            _ => {
                let layout = types.known_layout(ty);
                let bytes = there.array(Builtin::Char.id(), Some(layout.size.0))?;
                there.typedef(&fresh, bytes, Some(layout.align))
            }
        }
    }
}

fn is_long(types: &Types, ty: TypeId) -> bool {
    matches!(types.written(ty), Type::Builtin(Builtin::Long | Builtin::UnsignedLong))
}
