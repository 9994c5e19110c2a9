//! What functions and calls share: naive values to objects and back, and attributes.

use super::Rewriter;
use super::lowering::Lowering;
use crate::ir_type::IrType;
use crate::llvm::native::{AttributeRef, FUNCTION, RESULT, Site, TypeKind, parameter_index};
use crate::llvm::{Address, TypeRef, ValueRef};
use crate::lower::{Passing, Piece};
use crate::types::{Layout, TypeId};
use crate::units::Bytes;

/// The attributes that are the plan's to write.
const EXTENSIONS: [&str; 3] = ["signext", "zeroext", "noext"];

/// Reading and writing `argmem`, in the value of the attribute `memory`.
const ARGUMENT_MEMORY: u64 = 0b11;

impl Rewriter<'_> {
    /// Stores a naive value as an object of the C type `ty`.
    pub(super) fn store_object(&mut self, mut value: ValueRef, ty: TypeId, object: Address<ValueRef>) {
        if self.store_parts(value, ty, object).is_some() {
            return;
        }
        if let Some((bits, stored, is_signed)) = self.widths(self.api.TypeOf(value), ty) {
            value = self.emitter().resize(value, bits, stored, is_signed);
        }
        self.emitter().store_at(value, object);
    }

    /// A new object that holds a naive value.
    pub(super) fn new_object(&mut self, value: ValueRef, ty: TypeId, layout: Layout) -> Address<ValueRef> {
        let object = self.emitter().temporary(layout);
        self.store_object(value, ty, object);
        object
    }

    /// Remembers that an object is read back as these pieces, for when the store that fills it is split.
    pub(super) fn note_packing(&mut self, object: Address<ValueRef>, pieces: &[Piece]) {
        let scalars = pieces.iter().flat_map(|piece| {
            let count = match piece.llvm_type() {
                IrType::Int(_) | IrType::Float(_) => 1,
                IrType::Array(count, _) => count,
                _ => 0,
            };
            let start = move |index| piece.offset + Bytes(piece.store_size().0 / count) * index;
            (0..count).map(move |index| start(index)..start(index + 1))
        });
        self.packings.insert(object.pointer, scalars.collect());
    }

    /// Loads an object of the C type `ty` as a value of the type `naive`.
    pub(super) fn load_object(&mut self, naive: TypeRef, ty: TypeId, object: Address<ValueRef>) -> ValueRef {
        if let Some(gathered) = self.load_parts(naive, ty, object) {
            return gathered;
        }
        let Some((bits, stored, is_signed)) = self.widths(naive, ty) else {
            return self.builder.load(naive, object.pointer, object.align);
        };
        let loaded = self.emitter().load_as(IrType::Int(stored), object);
        self.emitter().resize(loaded, stored, bits, is_signed)
    }

    /// An integer's bits as a value and in memory, where `i1` and `i37` take more, and its sign.
    fn widths(&self, naive: TypeRef, ty: TypeId) -> Option<(u32, u32, bool)> {
        let types = self.builder.context.types();
        let (_, is_signed) = types.integer_traits(ty).filter(|_| self.api.kind(naive) == TypeKind::Integer)?;
        Some((self.api.GetIntTypeWidth(naive), types.size(ty).bits().0 as u32, is_signed))
    }

    /// Lowers a function or a call whose type stays as it is.
    pub(super) fn correct_attributes(&mut self, site: Site, lowering: &Lowering) {
        let api = self.api;
        for kind in EXTENSIONS.map(|name| api.attribute_kind(name)).into_iter().filter(|&kind| kind != 0) {
            (RESULT..=lowering.arguments.len() as u32).for_each(|index| api.remove_attribute(site, index, kind));
        }
        self.builder.apply(site, &lowering.signature);
    }

    /// Gives the replacement of a function or a call the plan's attributes, and those of the original that still hold.
    pub(super) fn carry_attributes(&mut self, old: Site, new: Site, lowering: &Lowering) {
        let api = self.api;
        let is_among = |attribute, names: &[&str]| {
            api.kind_of(attribute).is_some_and(|kind| names.iter().any(|name| api.attribute_kind(name) == kind))
        };
        let carry = |from: u32, to: u32, is_kept: bool| {
            for attribute in api.attributes(old, from) {
                // What LLVM's attributes say of a value, such as `noundef`, is not true of pieces with padding in them.
                let holds = match api.kind_of(attribute) {
                    Some(_) if is_among(attribute, &["returned"]) => is_kept && lowering.result.is_kept,
                    Some(_) => is_kept && !is_among(attribute, &EXTENSIONS),
                    None => true,
                };
                if holds {
                    api.add_attribute(new, to, attribute);
                }
            }
        };
        if lowering.signature.result.ty != IrType::Void {
            carry(RESULT, RESULT, lowering.result.is_kept);
        }
        for (number, (naive, plan)) in lowering.arguments.iter().zip(lowering.plan.arguments()).enumerate() {
            if plan.passing != Passing::Ignore {
                carry(parameter_index(number), parameter_index(plan.first_ir_argument as usize), naive.is_kept);
            }
        }
        for attribute in api.attributes(old, FUNCTION) {
            let carried = match lowering.adds_pointers() {
                true if is_among(attribute, &["speculatable"]) => None,
                true if is_among(attribute, &["memory"]) => Some(self.revalued(attribute, |it| it | ARGUMENT_MEMORY)),
                _ if is_among(attribute, &["allocsize"]) => self.renumbered_allocsize(attribute, lowering),
                _ => Some(attribute),
            };
            carried.into_iter().for_each(|attribute| api.add_attribute(new, FUNCTION, attribute));
        }
        self.builder.apply(new, &lowering.signature);
    }

    fn revalued(&self, attribute: AttributeRef, change: impl FnOnce(u64) -> u64) -> AttributeRef {
        let (api, context) = (self.api, self.builder.llvm_context);
        api.CreateEnumAttribute(
            context,
            api.GetEnumAttributeKind(attribute),
            change(api.GetEnumAttributeValue(attribute)),
        )
    }

    /// `allocsize` names a parameter in each half of its value, or none by all ones.
    fn renumbered_allocsize(&self, attribute: AttributeRef, lowering: &Lowering) -> Option<AttributeRef> {
        let renumbered = |number: u32| match lowering.arguments.get(number as usize) {
            Some(naive) => naive.is_kept.then(|| lowering.plan.arguments[number as usize].first_ir_argument),
            None => Some(number),
        };
        let value = self.api.GetEnumAttributeValue(attribute);
        let (size, count) = (renumbered((value >> 32) as u32)?, renumbered(value as u32)?);
        Some(self.revalued(attribute, |_| u64::from(size) << 32 | u64::from(count)))
    }
}
