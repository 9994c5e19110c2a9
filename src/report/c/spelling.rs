//! What each level of a type comes to in C.

use super::names::is_identifier;
use crate::types::{Builtin, PointerWidth, Qualifiers, Signature, Type, TypeId, Types};

/// One level of a declarator.
pub(super) enum Link<'a> {
    /// Keywords, such as `_Complex float`.
    Words,
    /// A record or an enum.
    Tagged,
    /// The name of a typedef.
    Typedef,
    /// Nothing of its own.
    Same(TypeId),
    Qualified(TypeId, Qualifiers),
    Atomic(TypeId),
    Pointer(TypeId, PointerWidth),
    Array(TypeId, Option<u64>),
    Function(Signature<'a>),
}

pub(super) fn link(types: &Types, ty: TypeId) -> Link<'_> {
    match types.written(ty) {
        Type::Builtin(_) | Type::BitInt { .. } | Type::Complex(_) => Link::Words,
        Type::Record(_) | Type::Enum(_) => Link::Tagged,
        Type::Typedef(target, None) if is_dispensable(types, ty) => Link::Same(target),
        Type::Typedef(..) | Type::Vector { .. } => Link::Typedef,
        Type::Array { element, count, stride } if types.is_natural_stride(element, stride) => {
            let Ok(layout) = types.layout(element) else { return Link::Typedef };
            if layout.size.is_aligned(layout.align) { Link::Array(element, count) } else { Link::Typedef }
        }
        Type::Array { .. } => Link::Typedef,
        Type::Qualified(target, qualifiers) => Link::Qualified(target, qualifiers),
        Type::Atomic(value) => Link::Atomic(value),
        Type::Pointer(pointee, width) => Link::Pointer(pointee, width),
        Type::Function(_) => types.signature(ty).map_or(Link::Words, Link::Function),
    }
}

pub(super) fn needs_typedef(types: &Types, ty: TypeId) -> bool {
    matches!(link(types, ty), Link::Typedef)
}

/// A typedef such as `bool` or `const char &`, whose name C lacks and whose type is short, is better written out.
fn is_dispensable(types: &Types, mut ty: TypeId) -> bool {
    if types.typedef_name(ty).is_some_and(|name| is_identifier(types.names.text(name))) || types.naming(ty).is_some() {
        return false;
    }
    while let Type::Pointer(part, _) | Type::Array { element: part, .. } = types.get(ty) {
        ty = part;
    }
    types.signature(ty).is_none()
}

/// The type that a typedef's declarator is made from. An array whose stride C lacks has none: it becomes bytes.
pub(super) fn typedef_target(types: &Types, ty: TypeId) -> Option<TypeId> {
    match types.written(ty) {
        Type::Typedef(target, _) | Type::Vector { element: target, .. } => Some(target),
        _ => None,
    }
}

/// Whether C makes an enum of these constants as large as it is. If not, its integer type stands for it.
pub(super) fn is_plain_enum(types: &Types, ty: TypeId, values: &[i128]) -> bool {
    let fits = |builtin: Builtin| values.iter().all(|&value| types.can_hold(builtin.id(), value));
    let has_size = types.size(ty) == types.size(Builtin::Int.id()) && !types.facts().enums_are_short;
    has_size && !values.is_empty() && (fits(Builtin::Int) || fits(Builtin::UnsignedInt))
}
