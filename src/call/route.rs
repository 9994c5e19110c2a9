//! What an ABI decides for one value, and the answers that all of them share.

use super::carrier::{Carrier, Unit};
use super::plan::{Conversion, Extension, Indirect, IndirectKind, Padding, Passing, Piece, Pieces};
use super::value::{Kind, Planner, Value};
use crate::units::{Align, Bytes};

pub(super) struct Route {
    pub passing: Passing,
    pub padding: Option<Padding>,
    pub reason: &'static str,
}

impl Piece {
    /// Carries as much of `value` from `offset` on as the carrier holds.
    pub(super) fn at(value: &Value, offset: Bytes, carrier: impl Into<Carrier>) -> Self {
        let carrier = carrier.into();
        let size = carrier.store_size().min(value.size - offset);
        let conversion = Conversion::Bytes;
        Self {
            carrier,
            is_packed: false,
            offset,
            size,
            conversion,
            extension: None,
            in_register: false,
            stack_align: None,
        }
    }
}

impl Padding {
    /// So many integers, if that is any.
    pub(super) fn words(count: u8, bits: u8) -> Option<Self> {
        (count > 0).then_some(Self { count, bits, in_register: false })
    }
}

impl Route {
    fn new(passing: Passing, reason: &'static str) -> Self {
        Self { passing, padding: None, reason }
    }

    pub fn ignore(reason: &'static str) -> Self {
        Self::new(Passing::Ignore, reason)
    }

    pub fn empty() -> Self {
        Self::ignore("an empty record is not passed")
    }

    pub fn piece(piece: Piece, reason: &'static str) -> Self {
        Self::pieces([piece], reason)
    }

    pub fn pieces(pieces: impl IntoIterator<Item = Piece>, reason: &'static str) -> Self {
        Self::new(Passing::Direct(Pieces::new(&mut pieces.into_iter())), reason)
    }

    /// The object's bytes, as a value of another type.
    #[inline(never)]
    pub fn coerce(value: &Value, carrier: impl Into<Carrier>, reason: &'static str) -> Self {
        Self::piece(Piece::at(value, Bytes::ZERO, carrier), reason)
    }

    /// The object's bytes, as an integer of their size.
    pub fn integer(value: &Value, reason: &'static str) -> Self {
        Self::coerce(value, Unit::int_of_size(value.size), reason)
    }

    /// The object's bytes, as an array of integers of `word` bytes.
    pub fn words(value: &Value, word: u64, reason: &'static str) -> Self {
        let count = value.size.0.div_ceil(word) as u32;
        Self::coerce(value, Carrier::array(count, Unit::int_of_size(Bytes(word))), reason)
    }

    /// The object's bytes, as a piece for each integer of `word` bytes.
    pub fn in_words(value: &Value, word: Bytes, reason: &'static str) -> Self {
        let piece = |index| Piece::at(value, word * index, Unit::int_of_size(word));
        Self::pieces((0..value.size.0.div_ceil(word.0)).map(piece), reason)
    }

    pub fn indirect(kind: IndirectKind, align: Align, reason: &'static str) -> Self {
        let indirect = Indirect { kind, align, in_register: false };
        Self::new(Passing::Indirect(indirect), reason)
    }

    pub fn sret(value: &Value, reason: &'static str) -> Self {
        Self::indirect(IndirectKind::Result, value.align, reason)
    }

    pub fn byval(align: Align, reason: &'static str) -> Self {
        Self::indirect(IndirectKind::ByValue, align, reason)
    }

    pub fn by_reference(value: &Value, reason: &'static str) -> Self {
        Self::indirect(IndirectKind::Copy, value.align, reason)
    }

    pub fn after(self, padding: Option<Padding>) -> Self {
        Self { padding, ..self }
    }

    pub fn is_indirect(&self) -> bool {
        matches!(self.passing, Passing::Indirect(_))
    }

    /// Whether the callee gets a pointer in the value's place.
    pub fn is_by_reference(&self) -> bool {
        matches!(self.passing, Passing::Indirect(Indirect { kind: IndirectKind::Copy, .. }))
    }

    pub fn all_pieces(&self) -> &[Piece] {
        self.passing.pieces()
    }

    pub fn first_piece(&self) -> Option<&Piece> {
        self.all_pieces().first()
    }

    /// The scalar or vector that the first piece is, or is an array of.
    pub fn unit(&self) -> Option<Unit> {
        self.first_piece()?.carrier.unit()
    }

    pub fn with_each(mut self, change: impl FnMut(&mut Piece)) -> Self {
        if let Passing::Direct(pieces) = &mut self.passing {
            pieces.as_mut_slice().iter_mut().for_each(change);
        }
        self
    }

    pub fn in_register(mut self, in_register: bool) -> Self {
        if let Passing::Indirect(indirect) = &mut self.passing {
            indirect.in_register = in_register;
        }
        self.with_each(|piece| piece.in_register = in_register)
    }
}

impl Planner<'_> {
    /// A scalar or a vector at `offset` in an object, in its own LLVM type.
    #[inline(never)]
    pub(super) fn natural_piece(&self, value: &Value, offset: Bytes) -> Piece {
        let piece = Piece { offset, ..Piece::at(value, Bytes::ZERO, self.unit(value)) };
        match value.kind {
            Kind::Integer { width, is_signed, .. } if u64::from(width) != value.size.bits().0 => {
                Piece { size: value.size, conversion: Conversion::Integer { is_signed }, ..piece }
            }
            _ => piece,
        }
    }

    /// A scalar or a vector in its own LLVM type, which the back end places.
    #[inline(never)]
    pub(super) fn natural(&self, value: &Value) -> Route {
        let reason = if value.is_vector() { "a vector travels as itself" } else { "a scalar travels as itself" };
        Route::piece(self.natural_piece(value, Bytes::ZERO), reason)
    }

    /// As [`Self::natural`], with an integer of fewer than `bits` bits extended as its type says.
    pub(super) fn extended(&self, value: &Value, bits: u32) -> Route {
        match value.kind {
            Kind::Integer { is_signed, .. } if value.is_narrower_than(bits) => {
                let extension = Some(if is_signed { Extension::Sign } else { Extension::Zero });
                let piece = Piece { extension, ..self.natural_piece(value, Bytes::ZERO) };
                Route::piece(piece, "a narrow integer is widened")
            }
            _ => self.natural(value),
        }
    }

    /// A complex value as two scalars.
    pub(super) fn halves(&self, part: &Value, reason: &'static str) -> Route {
        Route::pieces([Bytes::ZERO, part.size].map(|offset| self.natural_piece(part, offset)), reason)
    }
}
