//! The load, the store and the address of a place.

use super::bit_field::Unit;
use super::{Address, Builder, Emitter, Op, Operator};
use crate::access::{Access, Place, ValueKind};
use crate::context::Context;
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::limits;
use crate::types::{Type, TypeId};
use crate::units::{Bits, ByteOrder, Bytes};

/// A place in one object.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Location<'a, V> {
    /// The object's address.
    pub object: Address<V>,
    /// The place, which was looked up in the object's type.
    pub place: &'a Place,
    /// An integer of a pointer's width for each `[]` in the path.
    pub indices: &'a [V],
}

impl<'a, V> Location<'a, V> {
    /// A place whose path has no `[]`.
    pub fn new(object: Address<V>, place: &'a Place) -> Self {
        Self { object, place, indices: &[] }
    }

    /// Gives the run-time indices.
    pub fn indexed(self, indices: &'a [V]) -> Self {
        Self { indices, ..self }
    }

    fn is_volatile(&self) -> bool {
        self.object.is_volatile || self.place.is_volatile
    }
}

impl Place {
    /// The type of the value that an emitter loads from this place or stores to it.
    pub fn llvm_value_type(&self, context: &Context) -> Result<IrType> {
        match self.ty {
            Some(ty) => context.llvm_value_type(ty),
            None => Ok(IrType::Int(integer_width(self.bit_size)?)),
        }
    }

    /// Whether it lies as an object of its type does, so that it has an address.
    pub fn is_addressable(&self, context: &Context) -> bool {
        let size = self.ty.filter(|&ty| context.layout(ty).is_ok()).map(|ty| context.types().unshared_size(ty).bits());
        let is_on_bytes =
            self.bit_offset.is_whole_bytes() && self.run_time_strides().iter().all(|stride| stride.is_whole_bytes());
        is_on_bytes && !self.is_bit_field && self.bit_size >= size.unwrap_or(self.bit_size.bytes_up().bits())
    }
}

fn integer_width(bits: Bits) -> Result<u32> {
    if bits.bytes_up().0 > limits::AGGREGATE_VALUE_BYTES {
        bail!(
            Limit,
            "{bits} bits are too many to move as one value: the limit is {} bytes",
            limits::AGGREGATE_VALUE_BYTES
        );
    }
    Ok(bits.0 as u32)
}

/// How a place's value is moved.
#[derive(Clone, Copy)]
enum Method {
    /// By one instruction on its own type.
    Direct,
    /// As an integer of this many bits.
    Integer(u32),
    Atomic(u32),
    Aggregate(TypeId),
}

impl<B: Builder> Emitter<'_, B> {
    /// The address of a place, with the alignment that is known for it. Bits that do not lie on bytes have none.
    pub fn address(&mut self, at: Location<'_, B::Value>) -> Result<Address<B::Value>> {
        self.listed_address(at).map(|address| Address { is_listed: false, ..address })
    }

    fn listed_address(&mut self, at: Location<'_, B::Value>) -> Result<Address<B::Value>> {
        self.check(at)?;
        if !at.place.is_addressable(self.context) {
            bail!(Invalid, "a bit-field, or a field that does not have whole bytes to itself, has no address");
        }
        let base = self.index_bytes(at);
        Ok(self.offset(base, at.place.bit_offset.bytes_down()))
    }

    /// Loads a place's value, as [`Place::llvm_value_type`]. An `_Atomic` scalar is loaded `seq_cst`.
    pub fn load(&mut self, at: Location<'_, B::Value>) -> Result<B::Value> {
        let (method, ty, access) = (self.method(at)?, at.place.llvm_value_type(self.context)?, at.place.access);
        let integer = match method {
            Method::Direct => return self.listed_address(at).map(|address| self.load_as(ty, address)),
            Method::Aggregate(aggregate) => {
                let address = if at.place.is_addressable(self.context) {
                    self.listed_address(at)?
                } else {
                    self.unpack(at, aggregate)
                };
                return self.load_aggregate(aggregate, address);
            }
            Method::Atomic(bits) => {
                let (Address { pointer, align, is_volatile, .. }, size) =
                    (self.listed_address(at)?, access.unit.0 as u32);
                let loaded = self.access(Op::AtomicLoad { ty: IrType::Int(size), pointer, align, is_volatile }, true);
                self.resize(loaded, size, bits, false)
            }
            Method::Integer(bits) => {
                let unit = self.unit(at, access.width);
                self.load_bits(&unit, bits.min(access.value_width.0 as u32), access.is_signed(), bits)
            }
        };
        Ok(self.cast_from_integer(integer, ty))
    }

    /// Stores a value of [`Place::llvm_value_type`], and changes no other bit. An integer that does not fit is truncated,
    /// as in C.
    pub fn store(&mut self, at: Location<'_, B::Value>, value: B::Value) -> Result<()> {
        let (method, ty, access) = (self.method(at)?, at.place.llvm_value_type(self.context)?, at.place.access);
        let bits = match method {
            Method::Direct => return self.listed_address(at).map(|address| self.store_at(value, address)),
            Method::Aggregate(aggregate) if at.place.is_addressable(self.context) => {
                return self.listed_address(at).and_then(|address| self.store_aggregate(aggregate, address, value));
            }
            Method::Aggregate(aggregate) => {
                return self.pack(at, aggregate, |emitter, to| emitter.store_aggregate(aggregate, to, value));
            }
            Method::Integer(bits) | Method::Atomic(bits) => bits,
        };
        let integer = self.cast_to_integer(value, &ty, bits);
        if let Method::Atomic(_) = method {
            let Address { pointer, align, is_volatile, .. } = self.listed_address(at)?;
            let value = self.resize(integer, bits, access.unit.0 as u32, access.is_signed());
            self.access(Op::AtomicStore { value, pointer, align, is_volatile }, true);
        } else {
            let unit = self.unit(at, access.width);
            self.store_bits(&unit, integer, bits, access.is_signed());
        }
        Ok(())
    }

    /// Copies an aggregate from a place, which need not lie on bytes, to an object of its type.
    pub fn copy_from(&mut self, at: Location<'_, B::Value>, to: Address<B::Value>) -> Result<()> {
        let ty = self.aggregate_type(at)?;
        let from = if at.place.is_addressable(self.context) { self.listed_address(at)? } else { self.unpack(at, ty) };
        self.copy(ty, to, from)
    }

    /// Copies an aggregate from an object of its type to a place, which need not lie on bytes.
    pub fn copy_to(&mut self, at: Location<'_, B::Value>, from: Address<B::Value>) -> Result<()> {
        let ty = self.aggregate_type(at)?;
        if at.place.is_addressable(self.context) {
            return self.listed_address(at).and_then(|to| self.copy(ty, to, from));
        }
        self.pack(at, ty, |emitter, to| emitter.copy(ty, to, from))
    }

    /// Fails as a load or a store would.
    pub(super) fn check_access(&self, at: Location<'_, B::Value>) -> Result<()> {
        self.method(at).map(drop)
    }

    fn check(&self, at: Location<'_, B::Value>) -> Result<()> {
        let (given, wanted) = (at.indices.len(), at.place.run_time_strides().len());
        if given != wanted {
            bail!(Invalid, "the path has {wanted} run-time indices, and {given} were given");
        }
        at.place.ty.map_or(Ok(()), |ty| self.context.layout(ty).map(drop))
    }

    fn aggregate_type(&self, at: Location<'_, B::Value>) -> Result<TypeId> {
        self.check(at)?;
        let types = self.context.types();
        match at.place.ty.filter(|_| at.place.access.kind == ValueKind::Aggregate) {
            None => bail!(Invalid, "the place is a scalar: load or store it"),
            Some(ty) if types.non_atomic(ty) != ty => bail!(
                Unsupported,
                "`{}` needs an atomic operation of the frontend's own: take its address",
                types.spell(ty)
            ),
            Some(ty) if at.place.is_addressable(self.context) => Ok(ty),
            Some(ty) => integer_width(types.size(ty).bits()).map(|_| ty),
        }
    }

    fn method(&self, at: Location<'_, B::Value>) -> Result<Method> {
        let (types, place) = (self.context.types(), at.place);
        if place.access.kind == ValueKind::Aggregate {
            let ty = self.aggregate_type(at)?;
            return integer_width(types.size(ty).bits()).map(|_| Method::Aggregate(ty));
        }
        self.check(at)?;
        let (is_addressable, is_swapped) = (place.is_addressable(self.context), place.access.is_swapped);
        let width = integer_width(place.bit_size)?;
        let bits = match (place.llvm_value_type(self.context)?, place.access.kind) {
            (IrType::Int(bits), _) => bits,
            (_, ValueKind::Float(format)) => format.size().bits().0 as u32,
            _ => width,
        };
        Ok(match place.ty.map(|ty| (ty, types.get(ty))) {
            Some((_, Type::Atomic(_))) if is_addressable && !is_swapped && width.is_power_of_two() && width <= 128 => {
                Method::Atomic(bits)
            }
            Some((ty, Type::Atomic(_))) => {
                bail!(Unsupported, "this `{}` needs an atomic operation of the frontend's own", types.spell(ty))
            }
            Some((ty, _)) if is_addressable && !is_swapped && (bits == width || !types.is_integer(ty)) => {
                Method::Direct
            }
            _ => Method::Integer(bits),
        })
    }

    /// The object's address, moved by each run-time index whose stride is whole bytes.
    fn index_bytes(&mut self, at: Location<'_, B::Value>) -> Address<B::Value> {
        let mut base = Address { is_volatile: at.is_volatile(), is_listed: true, ..at.object };
        for (&index, stride) in
            at.indices.iter().zip(at.place.run_time_strides()).filter(|(_, stride)| stride.is_whole_bytes())
        {
            let step = stride.bytes_down();
            let offset = if step == Bytes(1) {
                index
            } else {
                self.with_constant(Operator::Mul, index, self.index_bits(), step.0.into())
            };
            (base.pointer, base.align) =
                (self.builder.append(Op::Offset { pointer: base.pointer, offset }), base.align.at(step));
        }
        base
    }

    /// The unit that holds the first `width` bits of a place.
    fn unit(&mut self, at: Location<'_, B::Value>, width: Bits) -> Unit<B::Value> {
        let (place, base) = (at.place, self.index_bytes(at));
        let access = if at.is_volatile() { place.volatile_access } else { place.access };
        let mut odd_strides =
            at.indices.iter().zip(place.run_time_strides()).filter(|(_, stride)| !stride.is_whole_bytes()).peekable();
        if odd_strides.peek().is_none() {
            let access = if width == access.width { access } else { leading(place, width) };
            return Unit::fixed(self.offset(base, access.byte_offset), &access);
        }
        let (mut position, mut grain) = (self.int(64, place.bit_offset.0.into()), 8);
        for (&index, stride) in odd_strides {
            let index = self.resize(index, self.index_bits(), 64, true);
            let distance = self.with_constant(Operator::Mul, index, 64, stride.0.into());
            (position, grain) =
                (self.binary(Operator::Add, distance, position), grain.min(1 << stride.0.trailing_zeros()));
        }
        let latest = 8 - grain + place.bit_offset.0 % grain;
        self.variable_unit(base, position, latest as u32, width.0 as u32, access.byte_order)
    }

    /// The unit of an aggregate that does not lie on bytes, and how far up its bytes it starts as an integer.
    fn loose_unit(&mut self, at: Location<'_, B::Value>, ty: TypeId) -> (Unit<B::Value>, u32, u128) {
        let width = at.place.bit_size.min(self.context.types().size(ty).bits());
        let (unit, bits) = (self.unit(at, width), width.bytes_up().bits().0 as u32);
        (unit, bits, if unit.byte_order == ByteOrder::Big { (bits - unit.width).into() } else { 0 })
    }

    /// A temporary object with every byte defined.
    fn zeroed(&mut self, ty: TypeId) -> Address<B::Value> {
        let layout = self.context.types().known_layout(ty);
        let temporary = self.alloca(IrType::bytes(layout.size), layout.align);
        if !layout.size.is_zero() {
            let zero = self.int(layout.size.bits().0 as u32, 0);
            self.store_at(zero, temporary);
        }
        temporary
    }

    /// Moves an aggregate that does not lie on bytes into a temporary that does.
    fn unpack(&mut self, at: Location<'_, B::Value>, ty: TypeId) -> Address<B::Value> {
        let temporary = self.zeroed(ty);
        if !self.context.types().data_size(ty).is_zero() {
            let (unit, bits, raise) = self.loose_unit(at, ty);
            let value = self.load_bits(&unit, unit.width, false, bits);
            let raised = self.with_constant(Operator::Shl, value, bits, raise);
            let ordered = self.reorder(raised, bits, unit.byte_order);
            self.store_at(ordered, temporary);
        }
        temporary
    }

    /// The reverse of [`Self::unpack`], for a temporary that `fill` writes.
    fn pack(
        &mut self,
        at: Location<'_, B::Value>,
        ty: TypeId,
        fill: impl FnOnce(&mut Self, Address<B::Value>) -> Result<()>,
    ) -> Result<()> {
        let temporary = self.zeroed(ty);
        fill(self, temporary)?;
        if !self.context.types().data_size(ty).is_zero() {
            let (unit, bits, raise) = self.loose_unit(at, ty);
            let ordered = self.load_as(IrType::Int(bits), temporary);
            let raised = self.reorder(ordered, bits, unit.byte_order);
            let value = self.with_constant(Operator::LShr, raised, bits, raise);
            self.store_bits(&unit, value, bits, false);
        }
        Ok(())
    }
}

/// The plan for the first `width` bits of a place that is longer than its type.
fn leading(place: &Place, width: Bits) -> Access {
    let before = place.bit_offset - place.access.byte_offset.bits();
    let unit = (before + width).bytes_up().bits();
    let shift = if place.access.byte_order == ByteOrder::Little { before } else { unit - before - width };
    Access { unit, shift, width, value_width: width, ..place.access }
}
