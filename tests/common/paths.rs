//! Random paths from a record to one of its scalars.

use abilayout::{Context, Type, TypeId};
use fastrand::Rng;

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// Such as `a[2].b`.
    pub fixed: String,
    /// Such as `a[].b`.
    pub open: String,
    pub indices: Vec<u64>,
}

/// `None` if the way leads to an empty aggregate. With `may_stop` it can end at an aggregate.
pub fn random_path(context: &Context, mut ty: TypeId, may_stop: bool, rng: &mut Rng) -> Option<Path> {
    let mut path = Path::default();
    let mut is_named = false;
    loop {
        if may_stop && is_named && rng.u32(..4) == 0 {
            return Some(path);
        }
        match context.inspect(context.canonical(ty).unwrap()).unwrap() {
            Type::Record(_) => {
                let fields =
                    context.record(ty).unwrap().fields().filter(|field| field.name.is_some() || !field.is_bit_field);
                let field = rng.choice(fields.filter(|field| field.bit_size.0 > 0).collect::<Vec<_>>())?;
                let step = field
                    .name
                    .map_or(String::new(), |name| format!("{}{name}", if path.fixed.is_empty() { "" } else { "." }));
                (path.fixed, path.open) = (path.fixed + &step, path.open + &step);
                (ty, is_named) = (field.ty, field.name.is_some());
            }
            Type::Array { element, count, .. } => {
                let index = rng.u64(..count.filter(|&count| count > 0)?);
                (path.fixed, path.open) = (format!("{}[{index}]", path.fixed), path.open + "[]");
                path.indices.push(index);
                ty = element;
            }
            _ => return Some(path),
        }
    }
}
