//! Moves a call plan's pieces between objects and IR values, touching no byte outside the object.

use super::{Address, Builder, Cast, Constant, Emitter, Operator};
use crate::ir_type::IrType;
use crate::lower::{Conversion, Piece};
use crate::types::Layout;
use crate::units::{Align, ByteOrder, Bytes};

/// The width of the integer that has a piece's bits, and whether it is extended by its sign.
fn integer_form(piece: &Piece) -> (u32, bool) {
    let bits = if let IrType::Int(bits) = piece.llvm_type() { bits } else { piece.store_size().bits().0 as u32 };
    (bits, piece.conversion == Conversion::Integer { is_signed: true })
}

impl<B: Builder> Emitter<'_, B> {
    /// Makes a piece's IR value from the object that it is part of.
    pub(super) fn load_piece(&mut self, piece: &Piece, object: Address<B::Value>) -> B::Value {
        let ty = piece.llvm_type();
        if piece.size.is_zero() {
            return self.builder.constant(Constant::Zero(ty));
        }
        let (from, stored) = (self.offset(object, piece.offset), piece.size.bits().0 as u32);
        match (piece.conversion, &ty) {
            (Conversion::Float(format), _) => {
                let narrow = self.load_as(IrType::Float(format), from);
                self.cast(Cast::FpExt, narrow, ty)
            }
            (_, IrType::Int(_)) | (Conversion::Integer { .. }, _) => {
                let loaded = self.load_as(IrType::Int(stored), from);
                self.piece_of_bits(piece, loaded)
            }
            _ if piece.size == piece.store_size() => self.load_as(ty, from),
            _ => {
                let whole = self.room_for(piece);
                self.memcpy(whole, from, piece.size);
                self.load_as(ty, whole)
            }
        }
    }

    /// Puts a piece's IR value into the object that it is part of.
    pub(super) fn store_piece(&mut self, piece: &Piece, value: B::Value, object: Address<B::Value>) {
        if piece.size.is_zero() {
            return;
        }
        let to = self.offset(object, piece.offset);
        let value = match (piece.conversion, piece.llvm_type()) {
            (Conversion::Float(format), _) => self.cast(Cast::FpTrunc, value, IrType::Float(format)),
            (_, IrType::Int(_)) | (Conversion::Integer { .. }, _) => self.bits_of_piece(piece, value),
            _ if piece.size == piece.store_size() => value,
            _ => {
                let whole = self.room_for(piece);
                self.store_at(value, whole);
                return self.memcpy(to, whole, piece.size);
            }
        };
        self.store_at(value, to);
    }

    /// Makes a piece's IR value from an integer that has just its bytes of the object.
    pub(super) fn piece_of_bits(&mut self, piece: &Piece, own: B::Value) -> B::Value {
        let (bits, is_signed) = integer_form(piece);
        let resized = self.resize(own, piece.size.bits().0 as u32, bits, is_signed);
        let justified = self.with_constant(Operator::Shl, resized, bits, self.justification(piece));
        self.cast_from_integer(justified, piece.llvm_type())
    }

    /// The reverse of [`Self::piece_of_bits`].
    pub(super) fn bits_of_piece(&mut self, piece: &Piece, value: B::Value) -> B::Value {
        let (bits, is_signed) = integer_form(piece);
        let integer = self.cast_to_integer(value, &piece.llvm_type(), bits);
        let lowered = self.with_constant(Operator::LShr, integer, bits, self.justification(piece));
        self.resize(lowered, bits, piece.size.bits().0 as u32, is_signed)
    }

    /// How many bits of an integer piece lie below the object's bytes.
    fn justification(&self, piece: &Piece) -> u128 {
        match (piece.conversion, self.context.target().byte_order()) {
            (Conversion::Bytes, ByteOrder::Big) => (piece.store_size() - piece.size).bits().0.into(),
            _ => 0,
        }
    }

    /// Memory for a piece that is larger than what is left of its object.
    fn room_for(&mut self, piece: &Piece) -> Address<B::Value> {
        self.alloca(piece.llvm_type(), Align::of(self.context.target().pointer_size().0))
    }

    /// A new object on the stack. Its type is bytes, so that it needs no record's name.
    pub(super) fn temporary(&mut self, Layout { size, align }: Layout) -> Address<B::Value> {
        self.alloca(IrType::bytes(size.max(Bytes(1))), align)
    }

    /// A new copy of an object, at an alignment of its own.
    pub(super) fn temporary_copy(&mut self, from: Address<B::Value>, size: Bytes, align: Align) -> Address<B::Value> {
        let copy = self.temporary(Layout { size, align });
        self.memcpy(copy, from, size);
        copy
    }
}
