//! Type-based alias analysis, in the tree that clang has for C.
//!
//! Under LTO, two nodes are one type only if they are equal in every part, and LLVM takes two structs that differ never
//! to overlap. So a tag names a struct only where every supported clang makes the same node for it. Any other has just
//! the scalar's type, which agrees with whatever struct clang names, or there is no tag at all.

use super::{Item, Metadata, Node, NodeId};
use crate::access::Place;
use crate::context::Context;
use crate::error::Result;
use crate::types::{Builtin, FieldRole, Member, Type, TypeId, Types};
use crate::units::Bits;

const ROOT: &str = "Simple C/C++ TBAA";
const CHAR: &str = "omnipotent char";
/// Clang 20 and later have the types of pointers under this one.
const POINTER: &str = "any pointer";

/// Clang's name for an arithmetic type, in which the sign plays no part.
fn arithmetic_name(types: &Types, ty: TypeId) -> Option<String> {
    use Builtin::*;
    match types.get(ty) {
        Type::Builtin(Char | SignedChar | UnsignedChar) => Some(CHAR.into()),
        // Where `long double` has its format, the C library may make it that type for clang.
        Type::Builtin(Void | Float128) => None,
        // It is `_Bool` before C23, and then `bool`.
        Type::Builtin(Bool) => None,
        Type::Builtin(builtin) => Some(builtin.name().trim_start_matches("unsigned ").into()),
        Type::BitInt { width, .. } => Some(format!("_BitInt({width})")),
        _ => None,
    }
}

/// The member of a struct that has a bit to itself.
fn member_at(types: &Types, record: TypeId, bit: Bits) -> Option<&Member> {
    let members = types.members_of(record);
    let has_it = |it: &&Member| it.offset <= bit && (bit < it.end() || types.is_flexible_array(it.ty));
    let found = match types.body(record)?.shape.spec {
        _ if types.is_union(record) => None,
        Some(_) => members[..members.partition_point(|member| member.offset <= bit)].last().filter(has_it),
        None => members.iter().find(has_it),
    };
    found.filter(|member| member.variant == 0 && member.role != FieldRole::Discriminant)
}

/// The structs that hold a scalar with no array between, from the outermost, each with the scalar's offset in it.
/// `None` if the scalar may be read as another type.
fn holders(types: &Types, mut ty: TypeId, place: &Place) -> Option<Vec<(TypeId, Bits)>> {
    let (mut offset, mut holders) = (place.bit_offset, Vec::new());
    while !types.may_alias(ty) {
        match types.get(ty) {
            Type::Record(_) => {
                let member = member_at(types, ty, offset)?;
                holders.push((types.canonical(ty), offset));
                (ty, offset) = (member.ty, offset - member.offset);
            }
            Type::Array { element, stride, .. } if types.is_natural_stride(element, stride) => {
                holders.clear();
                (ty, offset) = (element, Bits(offset.0.checked_rem(stride.0)?));
            }
            _ => return (offset.is_zero() && types.canonical(ty) == types.canonical(place.ty?)).then_some(holders),
        }
    }
    None
}

impl Metadata {
    /// The `!tbaa` for the load or the store of a place in an object of the type `root`.
    ///
    /// There is none for an access that may alias anything: of a bit-field, an aggregate, an enum, a `_Bool` or an atomic
    /// value, or inside a union, a variant or a `may_alias` type.
    pub fn tbaa_tag(&mut self, context: &Context, root: TypeId, place: &Place) -> Result<Option<NodeId>> {
        let (types, root) = (context.types(), context.types().check(root)?);
        let is_plain = place.is_addressable(context) && place.access.is_plain() && !place.access.is_swapped;
        let Some((ty, holders)) = place.ty.filter(|_| is_plain).zip(holders(types, root, place)) else {
            return Ok(None);
        };
        let is_pointer = matches!(types.get(ty), Type::Pointer(..));
        let Some(name) = arithmetic_name(types, ty).or(is_pointer.then(|| POINTER.into())) else { return Ok(None) };
        let scalar = self.scalar(name);
        let in_struct = holders.into_iter().find_map(|(holder, offset)| Some((self.structure(types, holder)?, offset)));
        let (base, offset) = in_struct.unwrap_or((scalar, Bits::ZERO));
        Ok(Some(self.tuple(vec![Item::Node(base), Item::Node(scalar), Item::Number(offset.bytes_down().0)])))
    }

    fn tuple(&mut self, items: Vec<Item>) -> NodeId {
        let node = self.tuples.get(&items).copied().unwrap_or_else(|| self.add(Node::Tuple(items.clone())));
        *self.tuples.entry(items).or_insert(node)
    }

    fn scalar(&mut self, name: String) -> NodeId {
        let parent = if name == CHAR { self.tuple(vec![Item::Text(ROOT.into())]) } else { self.scalar(CHAR.into()) };
        self.tuple(vec![Item::Text(name), Item::Node(parent), Item::Number(0)])
    }

    /// A struct's node, after those of the structs that it holds.
    fn structure(&mut self, types: &Types, root: TypeId) -> Option<NodeId> {
        let mut pending = vec![root];
        while let Some(ty) = pending.pop() {
            if self.structs.contains_key(&ty) {
                continue;
            }
            let held = types.members_of(ty).iter().map(|member| types.canonical(member.ty));
            let is_missing = |it: &TypeId| types.body(*it).is_some() && !self.structs.contains_key(it);
            let missing: Vec<_> = held.filter(is_missing).collect();
            if missing.is_empty() {
                let node = self.struct_items(types, ty).map(|items| self.tuple(items));
                self.structs.insert(ty, node);
            } else {
                pending.extend([ty].into_iter().chain(missing));
            }
        }
        self.structs[&root]
    }

    /// Clangs differ in how they list pointers, enums and members without data. A struct that was not read from C may
    /// have another tag there, or `void *` for another pointer.
    fn struct_items(&mut self, types: &Types, ty: TypeId) -> Option<Vec<Item>> {
        let is_from_c = types.record(ty)?.origin.is_in_c() && types.body(ty)?.shape.spec.is_some();
        if !is_from_c || types.is_union(ty) || types.may_alias(ty) {
            return None;
        }
        let mut items = vec![Item::Text(types.written_tag(ty).into())];
        for member in types.members_of(ty).iter().filter(|member| !member.is_unnamed_bit_field()) {
            let node = match types.get(member.ty) {
                _ if member.size.is_zero() || types.may_alias(member.ty) => return None,
                Type::Record(_) if !types.is_union(member.ty) => self.structs[&types.canonical(member.ty)]?,
                Type::Record(_) | Type::Array { .. } | Type::Complex(_) | Type::Vector { .. } | Type::Atomic(_) => {
                    self.scalar(CHAR.into())
                }
                _ => self.scalar(arithmetic_name(types, member.ty)?),
            };
            items.extend([Item::Node(node), Item::Number(member.offset.bytes_down().0)]);
        }
        (items.len() > 1).then_some(items)
    }
}
