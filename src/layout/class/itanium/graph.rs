//! 2.4, I. Initialization: the virtual bases, and the primary base.

use hashbrown::{HashMap, HashSet};

use crate::layout::class::description::Description;
use crate::layout::class::empties::Subobject;
use crate::types::{BaseSpec, TypeId, Types};
use crate::units::Bytes;

/// The virtual bases of a class, and which of them share a place with another base.
#[derive(Default)]
pub(super) struct Graph {
    /// In inheritance graph order.
    pub virtual_bases: Vec<TypeId>,
    /// Each indirect primary base, with the first base that has it: the part that is in, and its offset there.
    pub hosts: HashMap<TypeId, (BaseSpec, Bytes)>,
    pub primary_base: Option<BaseSpec>,
}

impl Graph {
    pub fn of(types: &Types, class: &Description<'_>) -> Self {
        let (mut graph, mut listed, mut visited) = (Self::default(), HashSet::new(), HashSet::new());
        let mut pending: Vec<_> = class.bases.iter().rev().map(|&base| (base, base, Bytes::ZERO)).collect();
        while let Some((base, part, offset)) = pending.pop() {
            if base.is_virtual && listed.insert(base.ty) {
                graph.virtual_bases.push(base.ty);
            }
            if !visited.insert(base.ty) {
                continue;
            }
            if let Some(primary) = types.geometry(base.ty).primary_base.filter(|primary| primary.is_virtual) {
                graph.hosts.entry(primary.ty).or_insert((part, offset));
            }
            pending.extend(types.direct_bases(base.ty).iter().rev().map(|inner| match inner.is_virtual() {
                true => (BaseSpec::new_virtual(inner.ty), BaseSpec::new_virtual(inner.ty), Bytes::ZERO),
                false => (BaseSpec::new(inner.ty), part, offset + inner.offset),
            }));
        }
        graph.primary_base = graph.choose_primary_base(types, class);
        if let Some(primary) = graph.primary_base.filter(|primary| primary.is_virtual) {
            graph.hosts.remove(&primary.ty);
        }
        graph
    }

    /// I.2: the first dynamic base that is not virtual. Or else the first nearly empty virtual base that is not another's
    /// primary base, or else the first of those that are.
    fn choose_primary_base(&self, types: &Types, class: &Description<'_>) -> Option<BaseSpec> {
        let is_dynamic = |&base: &TypeId| types.properties(base).is_dynamic;
        let is_nearly_empty = |base: &TypeId| is_dynamic(base) && types.geometry(*base).is_nearly_empty;
        let candidates = self.virtual_bases.iter().copied().filter(is_nearly_empty);
        let shared = || candidates.min_by_key(|base| self.hosts.contains_key(base)).map(BaseSpec::new_virtual);
        class.non_virtual_bases().find(is_dynamic).map(BaseSpec::new).or_else(shared)
    }

    /// For each part, the indirect primary bases that lie directly in it.
    pub fn guests(&self) -> HashMap<(TypeId, bool), Vec<Subobject>> {
        let mut guests = HashMap::<_, Vec<_>>::new();
        for (&guest, &(host, offset)) in &self.hosts {
            guests.entry((host.ty, host.is_virtual)).or_default().push((guest, offset));
        }
        guests
    }
}
