//! SSA values of C's types: to and from objects, to and from a call's pieces, and the fields of a record that is a value.

use std::ops::Range;

use super::aggregate::Scalar;
use super::{Address, Builder, Cast, Constant, Emitter, Location, Operator};
use crate::access::Place;
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::lower::{Conversion, Piece, ValuePlan};
use crate::target::FloatFormat;
use crate::types::{Type, TypeId};
use crate::units::{ByteOrder, Bytes};

/// How a type's value is made up. Making one checks that the type can be a value, so that using one cannot fail.
pub(super) struct ValueShape {
    /// The type under qualifiers and `_Atomic`.
    ty: TypeId,
    llvm_type: IrType,
    /// An aggregate's data. A scalar has `None`.
    scalars: Option<Vec<Scalar>>,
}

/// A place in a record that is a first-class value.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Selection<'a, V> {
    /// The record's type.
    pub ty: TypeId,
    /// The record.
    pub value: V,
    /// The place, which was looked up in `ty`.
    pub place: &'a Place,
    /// An integer of a pointer's width for each `[]` in the path.
    pub indices: &'a [V],
}

impl<'a, V> Selection<'a, V> {
    /// A place whose path has no `[]`.
    pub fn new(ty: TypeId, value: V, place: &'a Place) -> Self {
        Self { ty, value, place, indices: &[] }
    }

    /// Gives the run-time indices.
    pub fn indexed(self, indices: &'a [V]) -> Self {
        Self { indices, ..self }
    }

    /// The bytes that a load or a store of the place may touch.
    fn reach(&self) -> Range<Bytes> {
        let Place { bit_offset, bit_size, access, .. } = *self.place;
        if !self.indices.is_empty() {
            return Bytes::ZERO..Bytes(u64::MAX);
        }
        let unit_end = access.byte_offset + access.unit.bytes_up();
        access.byte_offset.min(bit_offset.bytes_down())..unit_end.max((bit_offset + bit_size).bytes_up())
    }
}

/// Whether every bit that a scalar of this type has in memory is a bit of the value, so that a cast keeps them all.
fn fills(ty: &IrType, size: Bytes) -> bool {
    fn bits(ty: &IrType) -> Option<u64> {
        match ty {
            IrType::Int(bits) => Some((*bits).into()),
            // LLVM's `bitcast` of this does not follow memory on a big-endian target.
            IrType::Float(FloatFormat::DoubleDouble) => None,
            IrType::Float(format) => Some(format.size().bits().0),
            IrType::Vector(count, lane) => Some(u64::from(*count) * bits(lane)?),
            _ => None,
        }
    }
    matches!(ty, IrType::Pointer(_)) || bits(ty) == Some(size.bits().0)
}

impl<B: Builder> Emitter<'_, B> {
    /// Takes a field out of a record that is a value, as [`Self::load`] would out of one in memory.
    pub fn extract(&mut self, from: Selection<'_, B::Value>) -> Result<B::Value> {
        let (place, scalars) = self.selected(from)?;
        if let Some(whole) = self.sole_scalar(from, &scalars) {
            return Ok(self.extract_scalar(from.value, whole));
        }
        let object = self.spill(from, &scalars);
        self.unlisted(|emitter| emitter.load(Location::new(object, &place).indexed(from.indices)))
    }

    /// A copy of a record that is a value, with one field changed as [`Self::store`] would change it.
    pub fn insert(&mut self, into: Selection<'_, B::Value>, field: B::Value) -> Result<B::Value> {
        let (place, scalars) = self.selected(into)?;
        if let Some(whole) = self.sole_scalar(into, &scalars) {
            return Ok(self.insert_scalar(into.value, whole, field));
        }
        let object = self.spill(into, &scalars);
        self.unlisted(|emitter| emitter.store(Location::new(object, &place).indexed(into.indices), field))?;
        Ok(self.load_scalars(into.value, &scalars, object))
    }

    /// The argument that passes an object to a parameter that was declared with the object's type: its value, or the
    /// address of an array. So it passes a `va_list`, which is an array on some targets.
    pub fn to_argument(&mut self, ty: TypeId, object: Address<B::Value>) -> Result<B::Value> {
        if self.is_array(ty)? {
            return Ok(object.pointer);
        }
        let shape = self.value_shape(ty)?;
        Ok(self.load_value(&shape, object))
    }

    /// The reverse of [`Self::to_argument`]. A value is stored in a new object, and an array is the caller's own.
    pub fn to_object(&mut self, ty: TypeId, parameter: B::Value) -> Result<Address<B::Value>> {
        if self.is_array(ty)? {
            let element = self.context.types().base_element(ty);
            return Ok(Address::new(parameter, self.context.access_align(element)?));
        }
        let (shape, layout) = (self.value_shape(ty)?, self.context.layout(ty)?);
        let object = self.temporary(layout);
        self.store_value(&shape, parameter, object, &[]);
        Ok(object)
    }

    fn is_array(&self, ty: TypeId) -> Result<bool> {
        let types = self.context.types();
        Ok(matches!(types.get(types.check(ty)?), Type::Array { .. }))
    }

    /// The place as it is in a temporary, and the record's scalars that it touches.
    fn selected(&self, at: Selection<'_, B::Value>) -> Result<(Place, Vec<Scalar>)> {
        let Some(mut scalars) = self.value_shape(at.ty)?.scalars else {
            bail!(Invalid, "`{}` has no fields: it is not a record or an array", self.context.types().spell(at.ty));
        };
        let (mut place, reach) = (at.place.clone(), at.reach());
        if place.bit_offset >= self.context.types().data_size(at.ty) && !place.bit_size.is_zero() {
            bail!(Invalid, "the place is past the record's data: a value has no elements of a flexible array");
        }
        place.is_volatile = false;
        // Only the place and the indices are looked at.
        self.check_access(Location::new(Address::new(at.value, place.access.align), &place).indexed(at.indices))?;
        scalars.retain(|scalar| scalar.bytes.start < reach.end && reach.start < scalar.bytes.end);
        Ok((place, scalars))
    }

    /// The element of the LLVM struct that is just this place.
    fn sole_scalar<'s>(&self, at: Selection<'_, B::Value>, scalars: &'s [Scalar]) -> Option<&'s Scalar> {
        let ([scalar], place) = (scalars, at.place) else { return None };
        let is_plain = at.indices.is_empty() && place.is_addressable(self.context) && !place.access.is_swapped;
        let is_same = place.llvm_value_type(self.context).is_ok_and(|ty| ty == scalar.ty);
        let has_its_bytes = place.bit_offset == scalar.bytes.start.bits() && place.access.is_plain();
        (is_plain && is_same && has_its_bytes).then_some(scalar)
    }

    /// A temporary with some of a record's scalars. They are frozen, so that `poison` in one spoils no field's unit.
    fn spill(&mut self, at: Selection<'_, B::Value>, scalars: &[Scalar]) -> Address<B::Value> {
        let object = self.temporary(self.context.types().known_layout(at.ty));
        self.store_scalars(at.value, scalars, object, |_| true);
        object
    }

    pub(super) fn value_shape(&self, ty: TypeId) -> Result<ValueShape> {
        let (types, llvm_type) = (self.context.types(), self.context.llvm_value_type(ty)?);
        if self.is_pinned(ty) {
            bail!(Invalid, "`{}` cannot be copied, so it cannot be a value: use its address", types.spell(ty));
        }
        let ty = types.canonical(types.non_atomic(ty));
        let is_aggregate = self.context.tables().storage.part_count(types, ty).is_some();
        Ok(ValueShape { ty, llvm_type, scalars: is_aggregate.then(|| self.scalars(ty, true)).transpose()? })
    }

    /// Stores a value in an object that will be read as `pieces`. Fields that share a piece are frozen first, so that
    /// `poison` in one spares the others.
    pub(super) fn store_value(&mut self, shape: &ValueShape, value: B::Value, to: Address<B::Value>, pieces: &[Piece]) {
        let Some(scalars) = &shape.scalars else {
            let stored = if let IrType::Int(_) = shape.llvm_type { self.bits_of(shape, value) } else { value };
            return self.store_at(stored, to);
        };
        let is_alone =
            |scalar: &Scalar| pieces.iter().any(|piece| scalar.bytes == (piece.offset..piece.offset + piece.size));
        self.store_scalars(value, scalars, to, |scalar| !pieces.is_empty() && !is_alone(scalar));
    }

    pub(super) fn load_value(&mut self, shape: &ValueShape, from: Address<B::Value>) -> B::Value {
        match (&shape.scalars, &shape.llvm_type) {
            (Some(scalars), ty) => {
                let zero = self.builder.constant(Constant::Zero(ty.clone()));
                self.load_scalars(zero, scalars, from)
            }
            (None, IrType::Int(_)) => {
                let stored = self.load_as(IrType::Int(self.stored_bits(shape)), from);
                self.value_of_bits(shape, stored)
            }
            (None, ty) => self.load_as(ty.clone(), from),
        }
    }

    /// The IR values for a value that travels directly, or not at all.
    pub(super) fn split_value(&mut self, plan: &ValuePlan, shape: &ValueShape, value: B::Value) -> Vec<B::Value> {
        match plan.pieces() {
            [] => Vec::new(),
            [piece] if shape.is_piece(piece) => vec![value],
            [piece @ Piece { conversion: Conversion::Float(_), .. }] if shape.scalars.is_none() => {
                vec![self.cast(Cast::FpExt, value, piece.llvm_type())]
            }
            pieces if self.needs_no_memory(shape, pieces) => {
                let (whole, bits) = (self.bits_of(shape, value), self.stored_bits(shape));
                let cut = |piece: &Piece| {
                    let lowered = self.with_constant(Operator::LShr, whole, bits, self.bits_below(shape, piece));
                    let own = self.resize(lowered, bits, piece.size.bits().0 as u32, false);
                    self.piece_of_bits(piece, own)
                };
                pieces.iter().map(cut).collect()
            }
            pieces => {
                let object = self.temporary(plan.layout);
                self.store_value(shape, value, object, pieces);
                pieces.iter().map(|piece| self.load_piece(piece, object)).collect()
            }
        }
    }

    /// The reverse of [`Self::split_value`].
    pub(super) fn join_value(&mut self, plan: &ValuePlan, shape: &ValueShape, values: &[B::Value]) -> B::Value {
        match plan.pieces() {
            [] => self.builder.constant(Constant::Zero(shape.llvm_type.clone())),
            [piece] if shape.is_piece(piece) => values[0],
            [Piece { conversion: Conversion::Float(_), .. }] if shape.scalars.is_none() => {
                self.cast(Cast::FpTrunc, values[0], shape.llvm_type.clone())
            }
            pieces if self.needs_no_memory(shape, pieces) => {
                let (mut whole, bits) = (None, self.stored_bits(shape));
                for (piece, &value) in pieces.iter().zip(values) {
                    let own = self.bits_of_piece(piece, value);
                    let wide = self.resize(own, piece.size.bits().0 as u32, bits, false);
                    let placed = self.with_constant(Operator::Shl, wide, bits, self.bits_below(shape, piece));
                    whole = Some(whole.map_or(placed, |others| self.binary(Operator::Or, others, placed)));
                }
                self.value_of_bits(shape, whole.expect("there is a piece"))
            }
            pieces => {
                let object = self.temporary(plan.layout);
                pieces.iter().zip(values).for_each(|(piece, &value)| self.store_piece(piece, value, object));
                self.load_value(shape, object)
            }
        }
    }

    /// Whether a value is a scalar that casts and shifts turn into these pieces.
    fn needs_no_memory(&self, shape: &ValueShape, pieces: &[Piece]) -> bool {
        let size = self.context.types().size(shape.ty);
        let is_integer = |ty: &IrType| matches!(ty, IrType::Int(_));
        let is_cast = |piece: &Piece| match (piece.conversion, piece.llvm_type()) {
            _ if piece.size.is_zero() || piece.offset + piece.size > size => false,
            (Conversion::Float(_), _) => false,
            (Conversion::Integer { .. }, _) => true,
            (_, ty) => is_integer(&ty) || (piece.size == piece.store_size() && fills(&ty, piece.size)),
        };
        shape.scalars.is_none()
            && (is_integer(&shape.llvm_type) || fills(&shape.llvm_type, size))
            && pieces.iter().all(is_cast)
    }

    fn stored_bits(&self, shape: &ValueShape) -> u32 {
        self.context.types().size(shape.ty).bits().0 as u32
    }

    /// How far up a piece's bytes lie in the integer that has all of a scalar's.
    fn bits_below(&self, shape: &ValueShape, piece: &Piece) -> u128 {
        let below = match self.context.target().byte_order() {
            ByteOrder::Little => piece.offset,
            ByteOrder::Big => self.context.types().size(shape.ty) - piece.offset - piece.size,
        };
        below.bits().0.into()
    }

    /// The integer that has a scalar's bytes. `_Bool` and `_BitInt` are extended, as they are in memory.
    fn bits_of(&mut self, shape: &ValueShape, value: B::Value) -> B::Value {
        let stored = self.stored_bits(shape);
        let is_signed = self.context.types().integer_traits(shape.ty).is_some_and(|(_, is_signed)| is_signed);
        match &shape.llvm_type {
            IrType::Int(bits) => self.resize(value, *bits, stored, is_signed),
            ty => self.cast_to_integer(value, ty, stored),
        }
    }

    fn value_of_bits(&mut self, shape: &ValueShape, stored: B::Value) -> B::Value {
        match &shape.llvm_type {
            IrType::Int(bits) => self.resize(stored, self.stored_bits(shape), *bits, false),
            ty => self.cast_from_integer(stored, ty.clone()),
        }
    }
}

impl ValueShape {
    /// Whether the value travels as the IR value that it is.
    pub fn is_piece(&self, piece: &Piece) -> bool {
        piece.offset.is_zero() && piece.llvm_type() == self.llvm_type
    }
}
