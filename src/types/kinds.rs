//! Which kinds of values a type holds, at any depth.

use hashbrown::HashMap;

use super::{Builtin, Type, TypeId, Types};
use crate::target::ValueKinds;

impl Types {
    /// The kinds of values that a type is made of. A record that is not yet defined may hold any.
    /// `known` keeps the answers so far.
    pub fn kinds_in(&self, root: TypeId, known: &mut HashMap<TypeId, ValueKinds>) -> ValueKinds {
        let leaf = |ty| self.canonical(self.non_atomic(self.base_element(ty)));
        let mut pending = vec![leaf(root)];
        while let Some(ty) = pending.pop() {
            let members = || self.members_of(ty).iter().map(|member| leaf(member.ty));
            let kinds = match self.get(ty) {
                _ if known.contains_key(&ty) => continue,
                Type::Record(_) if self.body(ty).is_none() => return ValueKinds::FLOATS | ValueKinds::VECTORS,
                Type::Record(_) if members().any(|member| !known.contains_key(&member)) => {
                    pending.extend([ty].into_iter().chain(members()));
                    continue;
                }
                Type::Record(_) => members().fold(ValueKinds::NONE, |all, member| all | known[&member]),
                Type::Vector { .. } => ValueKinds::vector(self.size(ty)),
                // It travels in a vector register.
                Type::Builtin(Builtin::Float128) => ValueKinds::FLOATS | ValueKinds::vector(self.size(ty)),
                Type::Complex(_) => ValueKinds::FLOATS,
                _ if self.float_format(ty).is_some() => ValueKinds::FLOATS,
                _ => ValueKinds::NONE,
            };
            known.insert(ty, kinds);
        }
        known[&leaf(root)]
    }
}
