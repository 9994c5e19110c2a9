//! The emitter, and the small steps that all its jobs share.

use std::cmp::Ordering;
use std::fmt;

use super::{Builder, Cast, Constant, Op, Operator};
use crate::context::Context;
use crate::ir_type::IrType;
use crate::units::{Align, Bytes};

/// A pointer, and what is known of the memory there.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Address<V> {
    /// A `ptr`.
    pub pointer: V,
    /// The alignment that it is known to have.
    pub align: Align,
    /// Every access through it is `volatile`.
    pub is_volatile: bool,
    /// It is in the object of a [`Location`](super::Location), so the accesses through it are handed back.
    pub(super) is_listed: bool,
}

/// An argument or a result of a call.
#[derive(Clone, Copy, Debug)]
pub enum Operand<V> {
    /// An SSA value of the type that [`Context::llvm_value_type`] gives.
    Value(V),
    /// An object in memory.
    Object(Address<V>),
}

impl<V> Address<V> {
    /// Memory that is not `volatile`.
    pub fn new(pointer: V, align: Align) -> Self {
        Self { pointer, align, is_volatile: false, is_listed: false }
    }

    /// The same memory, as `volatile`.
    pub fn volatile(self) -> Self {
        Self { is_volatile: true, ..self }
    }
}

/// Writes the IR for a context's plans into a builder. A method that fails has written nothing.
pub struct Emitter<'a, B: Builder> {
    pub(super) context: &'a Context,
    pub(super) builder: &'a mut B,
    accesses: Vec<B::Value>,
}

impl<B: Builder + fmt::Debug> fmt::Debug for Emitter<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Emitter").field("builder", &self.builder).finish_non_exhaustive()
    }
}

impl<'a, B: Builder> Emitter<'a, B> {
    /// An emitter that writes at the builder's insertion point.
    pub fn new(context: &'a Context, builder: &'a mut B) -> Self {
        Self { context, builder, accesses: Vec::new() }
    }

    /// The builder, for instructions of the caller's own.
    pub fn builder(&mut self) -> &mut B {
        self.builder
    }

    /// The loads, stores and `memcpy`s that have touched the object of a [`Location`](super::Location) since the last
    /// call of this, in order. A store to a bit-field has a load before it, and an aggregate has one for each scalar.
    pub fn take_accesses(&mut self) -> Vec<B::Value> {
        std::mem::take(&mut self.accesses)
    }

    /// Runs a job on a temporary, whose accesses are of no concern to the caller.
    pub(super) fn unlisted<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let (before, outcome) = (self.accesses.len(), job(self));
        self.accesses.truncate(before);
        outcome
    }

    pub(super) fn access(&mut self, op: Op<B::Value, B::Block>, is_listed: bool) -> B::Value {
        let instruction = self.builder.append(op);
        self.accesses.extend(is_listed.then_some(instruction));
        instruction
    }

    /// The width of a pointer, and of an offset or an index.
    pub(super) fn index_bits(&self) -> u32 {
        self.context.target().pointer_size().bits().0 as u32
    }

    /// The low `bits` of `value`.
    pub(super) fn int(&mut self, bits: u32, value: u128) -> B::Value {
        self.builder.constant(Constant::Int(bits, value & u128::MAX.unbounded_shr(128u32.saturating_sub(bits))))
    }

    pub(super) fn binary(&mut self, operator: Operator, left: B::Value, right: B::Value) -> B::Value {
        self.builder.append(Op::Binary { operator, left, right })
    }

    /// Applies an operator to an integer of `bits` and a constant. A zero that would change nothing is left out.
    pub(super) fn with_constant(&mut self, operator: Operator, left: B::Value, bits: u32, right: u128) -> B::Value {
        if right == 0 && !matches!(operator, Operator::And | Operator::Mul) {
            return left;
        }
        let right = self.int(bits, right);
        self.binary(operator, left, right)
    }

    pub(super) fn cast(&mut self, cast: Cast, value: B::Value, to: IrType) -> B::Value {
        self.builder.append(Op::Cast { cast, value, to })
    }

    /// The bits of a pointer, a float or a vector.
    pub(super) fn cast_to_integer(&mut self, value: B::Value, ty: &IrType, bits: u32) -> B::Value {
        match ty {
            IrType::Int(_) => value,
            IrType::Pointer(_) => self.cast(Cast::PtrToInt, value, IrType::Int(bits)),
            _ => self.cast(Cast::BitCast, value, IrType::Int(bits)),
        }
    }

    pub(super) fn cast_from_integer(&mut self, integer: B::Value, ty: IrType) -> B::Value {
        match ty {
            IrType::Int(_) => integer,
            IrType::Pointer(_) => self.cast(Cast::IntToPtr, integer, ty),
            _ => self.cast(Cast::BitCast, integer, ty),
        }
    }

    /// Truncates or extends an integer.
    pub(super) fn resize(&mut self, value: B::Value, from: u32, to: u32, is_signed: bool) -> B::Value {
        match to.cmp(&from) {
            Ordering::Less => self.cast(Cast::Trunc, value, IrType::Int(to)),
            Ordering::Equal => value,
            Ordering::Greater => self.cast(if is_signed { Cast::SExt } else { Cast::ZExt }, value, IrType::Int(to)),
        }
    }

    pub(super) fn alloca(&mut self, ty: IrType, align: Align) -> Address<B::Value> {
        let space = self.context.types().facts().spaces.stack;
        let own =
            self.builder.append(if space == 0 { Op::Alloca { ty, align } } else { Op::AllocaIn { ty, align, space } });
        Address::new(self.change_space(own, space, 0), align)
    }

    pub(super) fn change_space(&mut self, pointer: B::Value, from: u32, to: u32) -> B::Value {
        if from == to { pointer } else { self.cast(Cast::AddrSpaceCast, pointer, IrType::Pointer(to)) }
    }

    /// The address `offset` bytes further on, with the alignment that is left.
    pub(super) fn offset(&mut self, base: Address<B::Value>, offset: Bytes) -> Address<B::Value> {
        if offset.is_zero() {
            return base;
        }
        let step = self.int(self.index_bits(), offset.0.into());
        Address {
            pointer: self.builder.append(Op::Offset { pointer: base.pointer, offset: step }),
            align: base.align.at(offset),
            ..base
        }
    }

    pub(super) fn load_as(&mut self, ty: IrType, from: Address<B::Value>) -> B::Value {
        let Address { pointer, align, is_volatile, is_listed } = from;
        self.access(Op::Load { ty, pointer, align, is_volatile }, is_listed)
    }

    pub(super) fn store_at(&mut self, value: B::Value, to: Address<B::Value>) {
        let Address { pointer, align, is_volatile, is_listed } = to;
        self.access(Op::Store { value, pointer, align, is_volatile }, is_listed);
    }

    pub(super) fn memcpy(&mut self, to: Address<B::Value>, from: Address<B::Value>, size: Bytes) {
        let (to_align, from_align, is_volatile) = (to.align, from.align, to.is_volatile || from.is_volatile);
        let copy = Op::Memcpy { to: to.pointer, to_align, from: from.pointer, from_align, size, is_volatile };
        self.access(copy, to.is_listed || from.is_listed);
    }
}
