//! Which declarations the records need, in an order in which each comes after those that it uses.

use hashbrown::{HashMap, HashSet};

use super::body::{Body, Placer};
use super::spelling::{self, Link};
use crate::context::{Context, Record};
use crate::report::reorder::Reordering;
use crate::types::{Type, TypeId, Types};

/// A record without a tag that holds others deeper than this gets a tag, which bounds the writer's recursion.
const DEEPEST_INLINE: u16 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    /// `struct tag;`
    Declaration(TypeId),
    /// A record or an enum.
    Definition(TypeId),
    /// A typedef, or a type that only a typedef can spell.
    Typedef(TypeId),
}

pub(super) struct Plan<'a> {
    context: &'a Context,
    types: &'a Types,
    placer: Placer<'a>,
    pub items: Vec<Item>,
    pub bodies: HashMap<TypeId, Body>,
    /// The smaller form of each record that was asked for and has one.
    pub reordered: HashMap<TypeId, (Reordering, Body)>,
    /// The records that something holds by value.
    pub held: HashSet<TypeId>,
    /// How often each record or enum is named. Only a member's own type counts as one; anything else counts as many.
    mentions: HashMap<TypeId, u32>,
}

impl<'a> Plan<'a> {
    pub fn new(context: &'a Context, records: &[Record<'_>], reorders: bool) -> Self {
        let (types, (items, bodies, reordered, held, mentions)) = (context.types(), Default::default());
        let mut plan = Self { context, types, placer: Placer::new(types), items, bodies, reordered, held, mentions };
        let mut roots = Vec::new();
        for record in records {
            let ty = plan.types.canonical(record.ty());
            // A record without a name is shown where it is used, if it is.
            if record.is_named() {
                plan.mentions.insert(ty, 2);
            }
            roots.extend(
                [Item::Typedef(record.ty())].into_iter().filter(|_| spelling::needs_typedef(plan.types, record.ty())),
            );
            roots.push(Item::Definition(ty));
            if reorders && let Ok(Some(smaller)) = record.reorder() {
                plan.place(ty);
                let body = Body::reordered(*record, &smaller, &plan.placer);
                plan.reordered.insert(ty, (smaller, body));
            }
        }
        let mut begun = HashSet::new();
        let mut pending: Vec<_> = roots.into_iter().rev().map(|item| (item, false)).collect();
        while let Some((item, is_ready)) = pending.pop() {
            if is_ready {
                plan.items.push(item);
            } else if begun.insert(item) {
                pending.push((item, true));
                pending.extend(plan.needs(item).into_iter().rev().map(|need| (need, false)));
            }
        }
        plan
    }

    /// Whether a record or an enum is defined in the one member that has its type, as it was in the source.
    pub fn is_inline(&self, ty: TypeId) -> bool {
        let is_unnamed = self.types.naming(ty).is_some_and(|naming| naming.is_untagged && naming.typedef.is_none());
        let is_shallow = self.types.try_layout(ty).is_some() && self.types.depth(ty) <= DEEPEST_INLINE;
        is_unnamed && is_shallow && self.mentions.get(&ty) == Some(&1) && !self.reordered.contains_key(&ty)
    }

    /// Decides the body of a record, after those of the records that it holds.
    fn place(&mut self, record: TypeId) {
        let (types, mut pending) = (self.types, vec![(record, false)]);
        while let Some((ty, is_ready)) = pending.pop() {
            if is_ready {
                self.bodies.insert(ty, self.placer.body(self.context.own_view(ty)));
            } else if types.body(ty).is_some() && !self.bodies.contains_key(&ty) {
                let held =
                    types.members_of(ty).iter().map(|it| types.canonical(types.non_atomic(types.base_element(it.ty))));
                pending.extend([(ty, true)].into_iter().chain(held.map(|inner| (inner, false))));
            }
        }
    }

    fn needs(&mut self, item: Item) -> Vec<Item> {
        let mut needs = Vec::new();
        match item {
            Item::Typedef(ty) => {
                if let Some(target) = spelling::typedef_target(self.types, ty) {
                    // An attribute is lost on a type that is not yet complete.
                    let is_aligned = matches!(self.types.written(ty), Type::Typedef(_, Some(_)));
                    self.mention(target, is_aligned && self.types.try_layout(ty).is_some(), false, &mut needs);
                }
            }
            Item::Definition(ty) if self.types.body(ty).is_some() => {
                self.place(ty);
                // An anonymous member's body is written wherever it is used, so its members count again each time.
                let mut bodies = vec![ty];
                while let Some(next) = bodies.pop() {
                    for member in self.bodies[&next].members().into_iter().copied().collect::<Vec<_>>() {
                        if member.is_anonymous_record() {
                            bodies.push(self.types.canonical(member.ty));
                            self.held.insert(self.types.canonical(member.ty));
                        } else {
                            self.mention(member.ty, true, true, &mut needs);
                        }
                    }
                }
            }
            _ => {}
        }
        needs
    }

    /// Adds what must come before a declarator of type `ty`.
    fn mention(&mut self, ty: TypeId, is_held: bool, is_member: bool, needs: &mut Vec<Item>) {
        let types = self.types;
        let mut pending = vec![(ty, is_held, is_member)];
        while let Some((ty, is_held, is_member)) = pending.pop() {
            match spelling::link(types, ty) {
                Link::Typedef => {
                    needs.push(Item::Typedef(ty));
                    let whole = types.canonical(ty);
                    if is_held && types.body(whole).is_some() {
                        self.held.insert(whole);
                        needs.push(Item::Definition(whole));
                    }
                }
                Link::Same(under) | Link::Qualified(under, _) => pending.push((under, is_held, is_member)),
                Link::Array(element, _) => pending.push((element, true, is_member)),
                Link::Atomic(value) => pending.push((value, true, false)),
                Link::Pointer(pointee, _) => pending.push((pointee, false, false)),
                Link::Function(signature) => pending.extend(signature.values().map(|value| (value, false, false))),
                Link::Tagged => {
                    *self.mentions.entry(ty).or_default() += if is_member { 1 } else { 2 };
                    let is_defined = (is_held || types.record(ty).is_none()) && types.try_layout(ty).is_some();
                    self.held.extend(is_defined.then_some(ty));
                    needs.push(if is_defined { Item::Definition(ty) } else { Item::Declaration(ty) });
                }
                Link::Words => {}
            }
        }
    }
}
