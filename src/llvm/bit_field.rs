//! Reading and writing bits that do not fill a scalar of their own: load a unit, shift and mask.

use super::{Address, Builder, Cast, Emitter, Op, Operator};
use crate::access::Access;
use crate::ir_type::IrType;
use crate::units::{ByteOrder, Bytes};

/// A shift count. One that is known only at run time has the type of the unit.
#[derive(Clone, Copy)]
pub(super) enum Shift<V> {
    Fixed(u32),
    Variable(V),
}

/// The memory around some bits, seen as one integer.
#[derive(Clone, Copy)]
pub(super) struct Unit<V> {
    pub address: Address<V>,
    /// The bits that are loaded at `address`.
    pub loaded: u32,
    /// Where the position is known only at run time, the field's last byte. It extends the integer if the field
    /// reaches past `loaded`, and otherwise repeats a byte where it does no harm. So nothing else is ever touched.
    pub last_byte: Option<Address<V>>,
    pub byte_order: ByteOrder,
    pub shift: Shift<V>,
    pub width: u32,
}

impl<V> Unit<V> {
    pub fn fixed(address: Address<V>, access: &Access) -> Self {
        let (loaded, shift, width) = (access.unit.0 as u32, Shift::Fixed(access.shift.0 as u32), access.width.0 as u32);
        Self { address, loaded, last_byte: None, byte_order: access.byte_order, shift, width }
    }

    pub fn bits(&self) -> u32 {
        self.loaded + if self.last_byte.is_some() { 8 } else { 0 }
    }

    /// Where the loaded bits and the last byte lie in the integer.
    fn positions(&self) -> (u128, u128) {
        if self.byte_order == ByteOrder::Little { (0, self.loaded.into()) } else { (8, 0) }
    }
}

impl<B: Builder> Emitter<'_, B> {
    /// Converts an integer of whole bytes between `order` and the target's order.
    pub(super) fn reorder(&mut self, value: B::Value, bits: u32, order: ByteOrder) -> B::Value {
        if order == self.context.target().byte_order() || bits == 8 {
            return value;
        }
        let even = bits.next_multiple_of(16);
        let value = self.resize(value, bits, even, false);
        let swapped = self.builder.append(Op::ByteSwap { value });
        let lowered = self.with_constant(Operator::LShr, swapped, even, (even - bits).into());
        self.resize(lowered, even, bits, false)
    }

    fn load_unit(&mut self, unit: &Unit<B::Value>) -> B::Value {
        let loaded = self.load_as(IrType::Int(unit.loaded), unit.address);
        let loaded = self.reorder(loaded, unit.loaded, unit.byte_order);
        let Some(last_byte) = unit.last_byte else { return loaded };
        let (last, (loaded_at, last_at)) = (self.load_as(IrType::Int(8), last_byte), unit.positions());
        let [loaded, last] = [(loaded, unit.loaded, loaded_at), (last, 8, last_at)].map(|(part, bits, position)| {
            let wide = self.resize(part, bits, unit.bits(), false);
            self.with_constant(Operator::Shl, wide, unit.bits(), position)
        });
        self.binary(Operator::Or, loaded, last)
    }

    fn store_unit(&mut self, unit: &Unit<B::Value>, mut value: B::Value) {
        // The last byte goes first, so that it loses if it is a repeat.
        if let Some(last_byte) = unit.last_byte {
            let (loaded_at, last_at) = unit.positions();
            let [loaded, last] = [(unit.loaded, loaded_at), (8, last_at)].map(|(bits, position)| {
                let lowered = self.with_constant(Operator::LShr, value, unit.bits(), position);
                self.resize(lowered, unit.bits(), bits, false)
            });
            self.store_at(last, last_byte);
            value = loaded;
        }
        let value = self.reorder(value, unit.loaded, unit.byte_order);
        self.store_at(value, unit.address);
    }

    fn shifted(&mut self, operator: Operator, value: B::Value, unit: &Unit<B::Value>) -> B::Value {
        match unit.shift {
            Shift::Fixed(count) => self.with_constant(operator, value, unit.bits(), count.into()),
            Shift::Variable(count) => self.binary(operator, value, count),
        }
    }

    /// An integer of `bits` whose low `count` are ones.
    fn ones(&mut self, count: u32, bits: u32) -> B::Value {
        if count <= 128 {
            return self.int(bits, u128::MAX >> (128 - count));
        }
        let one = self.int(1, 1);
        let all = self.cast(Cast::SExt, one, IrType::Int(bits));
        self.with_constant(Operator::LShr, all, bits, (bits - count).into())
    }

    /// Reads the low `kept` bits of the field, extended to an integer of `result` bits.
    pub(super) fn load_bits(&mut self, unit: &Unit<B::Value>, kept: u32, is_signed: bool, result: u32) -> B::Value {
        let (bits, mut value) = (unit.bits(), self.load_unit(unit));
        let spare = bits - kept;
        value = match (unit.shift, is_signed && kept < result) {
            (Shift::Fixed(shift), true) => self.with_constant(Operator::Shl, value, bits, (spare - shift).into()),
            (_, true) => {
                let lowered = self.shifted(Operator::LShr, value, unit);
                self.with_constant(Operator::Shl, lowered, bits, spare.into())
            }
            (_, false) => self.shifted(Operator::LShr, value, unit),
        };
        if is_signed && kept < result {
            value = self.with_constant(Operator::AShr, value, bits, spare.into());
        } else if kept < result && !matches!(unit.shift, Shift::Fixed(shift) if shift == spare) {
            let mask = self.ones(kept, bits);
            value = self.binary(Operator::And, value, mask);
        }
        self.resize(value, bits, result, is_signed)
    }

    /// Writes an integer of `given` bits into the field, and changes no other bit.
    pub(super) fn store_bits(&mut self, unit: &Unit<B::Value>, value: B::Value, given: u32, is_signed: bool) {
        let bits = unit.bits();
        let mut value = self.resize(value, given, bits, is_signed);
        if unit.width < bits {
            let (old, mask) = (self.load_unit(unit), self.ones(unit.width, bits));
            let masked = self.binary(Operator::And, value, mask);
            let placed = self.shifted(Operator::Shl, masked, unit);
            let others = match unit.shift {
                Shift::Fixed(shift) if bits <= 128 => self.int(bits, !(u128::MAX >> (128 - unit.width) << shift)),
                _ => {
                    let (own, all) = (self.shifted(Operator::Shl, mask, unit), self.ones(bits, bits));
                    self.binary(Operator::Xor, own, all)
                }
            };
            let cleared = self.binary(Operator::And, old, others);
            value = self.binary(Operator::Or, cleared, placed);
        }
        self.store_unit(unit, value);
    }

    /// The unit of `width` bits that lie `position`, an `i64`, bits after `base`. `latest` is the last bit of a byte
    /// at which they can start.
    pub(super) fn variable_unit(
        &mut self,
        base: Address<B::Value>,
        position: B::Value,
        latest: u32,
        width: u32,
        byte_order: ByteOrder,
    ) -> Unit<B::Value> {
        let mut byte_of = |bit: u32| {
            let bit = self.with_constant(Operator::Add, position, 64, bit.into());
            let byte = self.with_constant(Operator::AShr, bit, 64, 3);
            let offset = self.resize(byte, 64, self.index_bits(), true);
            Address {
                pointer: self.builder.append(Op::Offset { pointer: base.pointer, offset }),
                align: base.align.at(Bytes(1)),
                ..base
            }
        };
        let loaded = width.next_multiple_of(8);
        let (address, last_byte) = (byte_of(0), (latest + width > loaded).then(|| byte_of(width - 1)));
        let unit = Unit { address, loaded, last_byte, byte_order, shift: Shift::Fixed(0), width };
        let before = self.with_constant(Operator::And, position, 64, 7);
        let mut shift = self.resize(before, 64, unit.bits(), false);
        if byte_order == ByteOrder::Big {
            let spare = self.int(unit.bits(), (unit.bits() - width).into());
            shift = self.binary(Operator::Sub, spare, shift);
        }
        Unit { shift: Shift::Variable(shift), ..unit }
    }
}
