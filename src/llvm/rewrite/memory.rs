//! Turns loads and stores of our aggregates into scalar ones that skip padding, or into copies of memory.

use std::iter::successors;
use std::ops::Range;

use super::Rewriter;
use super::shapes::Leaf;
use crate::ir_type::IrType;
use crate::llvm::native::{Api, TypeKind, cast_code, opcode};
use crate::llvm::{Address, Builder, Cast, Op, TypeRef, ValueRef};
use crate::types::Layout;
use crate::units::{Align, Bytes};

/// An aggregate with more scalars than this is copied as memory.
const MOST_SCALARS: u64 = 64;

/// The metadata of an access that is not true of its parts.
const ABOUT_THE_WHOLE: &[&str] = &["tbaa.struct", "invariant.group", "DIAssignID"];

impl Rewriter<'_> {
    pub(super) fn split_accesses(&mut self, function: ValueRef) {
        let (api, mut pending) = (self.api, self.accesses(function, opcode::STORE));
        while let Some(store) = pending.pop() {
            if self.is_large(self.stored_type(store)) {
                self.unbuild(store, &mut pending);
            }
        }
        // Debug information may refer to a value that has no other use.
        let keeps_values = api.GetSubprogram(function).is_some();
        pending = self.accesses(function, opcode::LOAD);
        while let Some(load) = pending.pop() {
            match self.is_large(api.TypeOf(load)) {
                true => self.narrow_load(load, &mut pending),
                false => self.split_load(load, keeps_values),
            }
        }
        for store in self.accesses(function, opcode::STORE) {
            if !self.is_large(self.stored_type(store)) {
                let (value, leaves) = (api.GetOperand(store, 0), self.shapes.leaves(self.stored_type(store)));
                self.before(store);
                let scalars: Vec<_> = leaves.iter().map(|leaf| self.builder.extract(value, &leaf.indices)).collect();
                self.split_store(store, &leaves, &scalars);
            }
        }
    }

    /// The loads or the stores that are to be split.
    fn accesses(&mut self, function: ValueRef, wanted: u32) -> Vec<ValueRef> {
        let api = self.api;
        let mut accesses: Vec<_> = api.instructions(function).filter(|&it| self.is_plain(it, wanted)).collect();
        accesses.retain(|&access| {
            let ty = if wanted == opcode::LOAD { api.TypeOf(access) } else { self.stored_type(access) };
            // The type of a piece may be new, and a second run must find nothing left to split.
            matches!(self.shapes.learn(self.builder.context, ty), Ok(Some(shape)) if shape.align.is_some())
        });
        accesses
    }

    /// Whether an instruction is a load or a store that is neither volatile nor atomic.
    fn is_plain(&self, instruction: ValueRef, wanted: u32) -> bool {
        let api = self.api;
        api.GetInstructionOpcode(instruction) == wanted
            && api.GetVolatile(instruction) == 0
            && api.GetOrdering(instruction) == 0
    }

    fn is_large(&self, ty: TypeRef) -> bool {
        self.shapes.get(ty).is_some_and(|shape| shape.scalars > MOST_SCALARS)
    }

    fn stored_type(&self, store: ValueRef) -> TypeRef {
        self.api.TypeOf(self.api.GetOperand(store, 0))
    }

    fn size_of(&self, ty: TypeRef) -> Bytes {
        self.shapes.get(ty).expect("only aggregates with a size are split").size
    }

    fn address(&self, access: ValueRef) -> Address<ValueRef> {
        let pointer = self.api.GetOperand(access, self.api.GetNumOperands(access) as u32 - 1);
        Address::new(pointer, Align::of(self.api.GetAlignment(access).max(1).into()))
    }

    /// The type and the offset of what an `extractvalue` or an `insertvalue` names.
    fn part(&self, instruction: ValueRef) -> (TypeRef, Bytes) {
        let whole = (self.api.TypeOf(self.api.GetOperand(instruction, 0)), Bytes::ZERO);
        self.api.indices(instruction).into_iter().fold(whole, |(ty, offset), index| {
            let (element, at) = self.shapes.element(ty, index);
            (element, offset + at)
        })
    }

    /// Loads a part of what `load` does.
    fn load_part(&mut self, load: ValueRef, ty: TypeRef, offset: Bytes) -> ValueRef {
        let whole = self.address(load);
        let from = self.emitter().offset(whole, offset);
        let part = self.builder.load(ty, from.pointer, from.align);
        self.copy_metadata(load, part, ABOUT_THE_WHOLE);
        part
    }

    /// Stores a part of what `store` does.
    fn store_part(&mut self, store: ValueRef, value: ValueRef, offset: Bytes) -> ValueRef {
        let whole = self.address(store);
        let Address { pointer, align, .. } = self.emitter().offset(whole, offset);
        let part = self.builder.append(Op::Store { value, pointer, align, is_volatile: false });
        self.copy_metadata(store, part, ABOUT_THE_WHOLE);
        part
    }

    fn split_store(&mut self, store: ValueRef, leaves: &[Leaf], scalars: &[ValueRef]) {
        self.before(store);
        let (api, packing) = (self.api, self.packings.get(&self.address(store).pointer).cloned().unwrap_or_default());
        for (leaf, &(mut scalar)) in leaves.iter().zip(scalars).filter(|pair| api.IsUndef(*pair.1) == 0) {
            // Poison in one field would spread over all that travel in the same scalar.
            let is_in =
                |leaf: &Leaf, range: &Range<Bytes>| leaf.offset < range.end && range.start < leaf.offset + leaf.size;
            let is_shared = |range| is_in(leaf, range) && leaves.iter().filter(|it| is_in(it, range)).count() > 1;
            if api.IsConstant(scalar) == 0 && packing.iter().any(is_shared) {
                let carrier = self.carrier(leaf.ty);
                scalar = api.BuildFreeze(self.builder.raw, self.as_type(scalar, carrier), c"".as_ptr());
            }
            self.store_part(store, scalar, leaf.offset);
        }
        self.api.InstructionEraseFromParent(store);
    }

    /// The type to move a scalar as. A back end without sixteen-bit floats converts one, by a library call, at each step.
    pub(super) fn carrier(&mut self, ty: TypeRef) -> TypeRef {
        let api = self.api;
        let is_vector = api.kind(ty) == TypeKind::Vector;
        let (lane, count) = if is_vector { (api.GetElementType(ty), api.GetVectorSize(ty)) } else { (ty, 1) };
        match api.kind(lane) {
            TypeKind::Float(format) if format.size() == Bytes(2) => self.builder.ty(&IrType::Int(16 * count)),
            _ => ty,
        }
    }

    /// A `bitcast`, unless the value has the type.
    pub(super) fn as_type(&self, value: ValueRef, ty: TypeRef) -> ValueRef {
        self.api.BuildCast(self.builder.raw, cast_code(Cast::BitCast), value, ty, c"".as_ptr())
    }

    fn split_load(&mut self, load: ValueRef, keeps_value: bool) {
        let (api, ty) = (self.api, self.api.TypeOf(load));
        if !keeps_value && api.GetFirstUse(load).is_none() {
            return api.InstructionEraseFromParent(load);
        }
        self.before(load);
        let leaves = self.shapes.leaves(ty);
        let load_leaf = |leaf: &Leaf| {
            let carrier = self.carrier(leaf.ty);
            self.load_part(load, carrier, leaf.offset)
        };
        let scalars: Vec<_> = leaves.iter().map(load_leaf).collect();
        for user in self.takers(load) {
            if api.GetInstructionOpcode(user) == opcode::STORE {
                self.split_store(user, &leaves, &scalars);
            } else if let Ok(at) = leaves.binary_search_by_key(&&api.indices(user), |leaf| &leaf.indices) {
                self.before(user);
                self.replace(user, self.as_type(scalars[at], leaves[at].ty));
            }
        }
        if keeps_value || api.GetFirstUse(load).is_some() {
            self.before(load);
            // The padding is zero, since poison there would spread over any integer that holds it with data.
            let whole = leaves.into_iter().zip(scalars).fold(api.ConstNull(ty), |aggregate, (leaf, scalar)| {
                let element = self.as_type(scalar, leaf.ty);
                self.builder.append(Op::Insert { aggregate, element, indices: leaf.indices })
            });
            self.succeed(load, whole);
        }
        api.InstructionEraseFromParent(load);
    }

    /// The plain stores and the `extractvalue`s of an aggregate. Each uses it once.
    fn takers(&self, value: ValueRef) -> Vec<ValueRef> {
        let takes = |&user: &ValueRef| {
            self.is_plain(user, opcode::STORE) || self.api.GetInstructionOpcode(user) == opcode::EXTRACT_VALUE
        };
        self.api.users(value).filter(takes).collect()
    }

    /// Replaces the store of a large value by the steps that built it. New stores of aggregates go in `pending`.
    fn unbuild(&mut self, store: ValueRef, pending: &mut Vec<ValueRef>) {
        let (api, value) = (self.api, self.api.GetOperand(store, 0));
        self.before(store);
        // In unreachable code an `insertvalue` can be built on itself. There one of them has a second use.
        let is_only_stored =
            api.GetInstructionOpcode(value) == opcode::INSERT_VALUE && api.users(value).nth(1).is_none();
        if is_only_stored {
            let (base, element) = (api.GetOperand(value, 0), api.GetOperand(value, 1));
            pending.push(self.store_part(store, base, Bytes::ZERO));
            pending.push(self.store_part(store, element, self.part(value).1));
            api.InstructionEraseFromParent(store);
            return api.InstructionEraseFromParent(value);
        }
        if api.IsNull(value) != 0 {
            let (to, size) = (self.address(store), self.size_of(api.TypeOf(value)).0.into());
            let (zero, size) = (self.builder.int(8, 0), self.builder.int(64, size));
            api.BuildMemSet(self.builder.raw, to.pointer, zero, size, Api::align_bytes(to.align));
        } else if api.IsUndef(value) == 0 {
            return;
        }
        api.InstructionEraseFromParent(store);
    }

    /// Serves the users of a large load from memory, where they allow it. New loads of aggregates go in `pending`.
    fn narrow_load(&mut self, load: ValueRef, pending: &mut Vec<ValueRef>) {
        let (api, from, size) = (self.api, self.address(load), self.size_of(self.api.TypeOf(load)));
        let mut snapshot = None;
        for user in self.takers(load) {
            self.before(load);
            if api.GetInstructionOpcode(user) == opcode::EXTRACT_VALUE {
                let (ty, offset) = self.part(user);
                let part = self.load_part(load, ty, offset);
                pending.extend(api.is_aggregate(ty).then_some(part));
                self.replace(user, part);
                continue;
            }
            let to = self.address(user);
            if self.is_unchanged_until(load, user) {
                self.before(user);
                let (to_align, from_align) = (Api::align_bytes(to.align), Api::align_bytes(from.align));
                let size = self.builder.int(64, size.0.into());
                api.BuildMemMove(self.builder.raw, to.pointer, to_align, from.pointer, from_align, size);
            } else {
                let copy = *snapshot.get_or_insert_with(|| {
                    let copy = self.emitter().temporary(Layout { size, align: from.align });
                    self.emitter().memcpy(copy, from, size);
                    copy
                });
                self.before(user);
                self.emitter().memcpy(to, copy, size);
            }
            api.InstructionEraseFromParent(user);
        }
        if api.GetFirstUse(load).is_none() {
            api.InstructionEraseFromParent(load);
        }
    }

    /// Whether `store` comes soon after `load`, with nothing between that writes memory.
    fn is_unchanged_until(&self, load: ValueRef, store: ValueRef) -> bool {
        const SOON: usize = 16;
        let api = self.api;
        let is_harmless = |&it: &ValueRef| {
            [opcode::ALLOCA, opcode::GET_ELEMENT_PTR].contains(&api.GetInstructionOpcode(it))
                || self.is_plain(it, opcode::LOAD)
        };
        successors(Some(load), |&it| api.GetNextInstruction(it)).take(SOON).find(|it| !is_harmless(it)) == Some(store)
    }
}
