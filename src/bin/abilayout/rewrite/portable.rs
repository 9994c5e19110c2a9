//! Holds the records that a module uses to their layouts on the target that it was written for.
//!
//! The pass sees the types only as the new target has them. The command can read them a second time, and so finds what
//! an `#if` or the width of `long` moved inside a union or a unit of bit-fields.

use std::collections::{HashMap, HashSet};

use abilayout::{Context, Field, Type, TypeId};

use crate::report::Failure;

/// The records of a context that a module's text names, by those names.
pub fn used_records<'a>(context: &Context, module: &'a str) -> Vec<(&'a str, TypeId)> {
    let records: HashMap<_, _> = context.records().map(|record| (record.llvm_name(), record.ty())).collect();
    let by_typedef = |name: &str| context.find_type(name.strip_prefix('%').filter(|name| !name.contains('.'))?).ok();
    let names = module.lines().filter(|line| line.starts_with('%')).filter_map(|line| line.split_once(" = type "));
    let found = names.filter_map(|(name, _)| Some((name, records.get(name).copied().or_else(|| by_typedef(name))?)));
    found.filter(|&(_, ty)| context.record(ty).is_ok()).collect()
}

/// Fails unless every record that the module names has the same members at the same bits in both contexts.
pub fn compare(module: &str, context: &Context, origin: &Context) -> Result<(), Failure> {
    let originals: HashMap<_, _> = used_records(origin, module).into_iter().collect();
    let mut seen = HashSet::new();
    for (name, ty) in used_records(context, module) {
        let mut pending: Vec<_> = originals.get(name).map(|&original| (ty, original)).into_iter().collect();
        while let Some((ty, original)) = pending.pop() {
            let (ty, original) = (element_of(context, ty)?, element_of(origin, original)?);
            let (Ok(ours), Ok(theirs)) = (context.record(ty), origin.record(original)) else { continue };
            if !seen.insert((ty, original)) {
                continue;
            }
            let is_same_size = ours.layout().size == theirs.layout().size;
            if !is_same_size || !ours.fields().map(position).eq(theirs.fields().map(position)) {
                let (triple, own) = (context.target().triple(), origin.target().triple());
                return Err(Failure::Message(format!(
                    "the module's `{name}` was written for {own}, and `{}` has another layout on {triple}",
                    ours.name()
                )));
            }
            pending.extend(ours.fields().zip(theirs.fields()).map(|(ours, theirs)| (ours.ty, theirs.ty)));
        }
    }
    Ok(())
}

fn position<'a>(field: Field<'a>) -> impl PartialEq + use<'a> {
    (field.name, field.bit_offset, field.bit_size)
}

/// The type under all names, arrays and `_Atomic`.
fn element_of(context: &Context, mut ty: TypeId) -> abilayout::Result<TypeId> {
    loop {
        ty = context.canonical(ty)?;
        match context.inspect(ty)? {
            Type::Array { element, .. } | Type::Atomic(element) => ty = element,
            _ => return Ok(ty),
        }
    }
}
