//! A literal struct as the C struct of its members. LLVM may lay it out otherwise, so its value moves member by member.

use super::Rewriter;
use crate::llvm::native::{Api, TypeKind};
use crate::llvm::{Address, Builder, Op, TypeRef, ValueRef};
use crate::types::{Type, TypeId, Types};
use crate::units::Bytes;

/// The C type and the offset of each element of a naive value that cannot be stored whole: a literal struct, or an array
/// in one. Their nesting was limited when they got their C types.
fn parts(api: &Api, types: &Types, naive: TypeRef, ty: TypeId) -> Option<Vec<(TypeId, Bytes)>> {
    match (api.kind(naive), types.get(ty)) {
        (TypeKind::Array, Type::Array { element, count: Some(count), .. }) => {
            let count = if types.size(element).is_zero() { 0 } else { count };
            Some((0..count).map(|index| (element, types.size(element) * index)).collect())
        }
        (TypeKind::Struct, Type::Record(_)) if api.struct_name(naive).is_none() => {
            Some(types.members_of(ty).iter().map(|member| (member.ty, member.offset.bytes_down())).collect())
        }
        _ => None,
    }
}

impl Rewriter<'_> {
    /// Stores a value by its parts, if it has any. Each is frozen, since it may travel in one scalar with another.
    pub(super) fn store_parts(&mut self, value: ValueRef, ty: TypeId, object: Address<ValueRef>) -> Option<()> {
        let api = self.api;
        for ((part, offset), index) in
            parts(api, self.builder.context.types(), api.TypeOf(value), ty)?.into_iter().zip(0..)
        {
            let (mut element, to) = (self.builder.extract(value, &[index]), self.emitter().offset(object, offset));
            let naive = api.TypeOf(element);
            if self.shapes.get(naive).is_none_or(|shape| shape.meaning.is_some())
                || self.shapes.complex_part(naive).is_some()
            {
                let carrier = self.carrier(naive);
                element = self.builder.append(Op::Freeze { value: self.as_type(element, carrier) });
            }
            self.store_object(element, part, to);
        }
        Some(())
    }

    /// The reverse of [`Self::store_parts`].
    pub(super) fn load_parts(&mut self, naive: TypeRef, ty: TypeId, object: Address<ValueRef>) -> Option<ValueRef> {
        let (parts, mut aggregate) =
            (parts(self.api, self.builder.context.types(), naive, ty)?, self.api.ConstNull(naive));
        for ((part, offset), index) in parts.into_iter().zip(0..) {
            let from = self.emitter().offset(object, offset);
            let element = self.load_object(self.shapes.element(naive, index).0, part, from);
            aggregate = self.builder.append(Op::Insert { aggregate, element, indices: vec![index] });
        }
        Some(aggregate)
    }
}
