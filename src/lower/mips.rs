//! MIPS: an aggregate is an `inreg` piece for each word, which LLVM puts where a load of that word would.

use super::plan::{Conversion, Extension, Piece};
use super::route::{DOUBLE, Route, Spelling, array_of};
use crate::abi::{Classifier, Kind, Mode, Operand, Placed, Value, mips};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::units::Bytes;

/// The whole words after so many bytes are one array.
const LONGEST_LIST: Bytes = Bytes(4096);

pub(super) struct Mips<'a>(pub Classifier<'a>);

impl Mips<'_> {
    fn word(&self) -> Bytes {
        self.0.types.facts().register
    }

    fn is_o32(&self) -> bool {
        self.word() == Bytes(4)
    }

    fn words(&self, value: &Value, doubles: &[Bytes]) -> Vec<Piece> {
        let word = self.word();
        let piece = |offset| match doubles.binary_search(&offset) {
            Ok(_) => Piece::at(value, offset, DOUBLE),
            Err(_) => Piece::at(value, offset, IrType::int_of_size(value.bytes_in(offset, word))),
        };
        let listed = value.size.min(LONGEST_LIST);
        let mut pieces = Vec::from_iter(Value { size: listed, ..*value }.word_offsets(word).map(piece));
        let count = (value.size - listed).0 / word.0;
        let tail = listed + word * count;
        pieces.extend((count > 0).then(|| Piece::at(value, listed, array_of(count, IrType::int_of_size(word)))));
        pieces.extend((tail < value.size).then(|| piece(tail)));
        pieces
    }

    /// A 32-bit integer is extended with its sign, whether it has one or not.
    fn extended(&self, value: &Value) -> Route {
        let extension = match value.kind {
            Kind::Integer { .. } if value.is_atomic => None,
            Kind::Integer { is_signed, .. } if is_signed || value.size == Bytes(4) => Some(Extension::Sign),
            Kind::Integer { .. } => Some(Extension::Zero),
            _ => None,
        };
        Route::natural(&self.0, value).with_each(|piece| piece.extension = extension)
    }
}

/// A result's pieces are a struct, even if there is only one.
fn in_struct(mut pieces: Vec<Piece>, is_packed: bool) -> Route {
    if let [only] = &mut pieces[..] {
        only.ty = IrType::Struct { is_packed, elements: vec![only.llvm_type()] };
    }
    Route::pieces(pieces).with_each(|piece| piece.is_packed = is_packed).in_register(true)
}

fn is_widened(placed: &Placed) -> bool {
    placed.value.is_aggregate() && placed.locations.iter().any(|location| location.widening.is_some())
}

/// `signext` would have LLVM count on the extension, which clang's code does not give.
fn signed_word(value: &Value) -> Route {
    Route::coerce(value, IrType::Int(64)).with_each(|piece| piece.conversion = Conversion::Integer { is_signed: true })
}

impl Spelling for Mips<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.0, &placed.value);
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => Route::sret(placed),
            Mode::Parts => Route::halves(cx, value),
            Mode::Words if is_widened(placed) => signed_word(value),
            Mode::Words if value.is_complex() => {
                Route::integer(value).with_each(|piece| piece.extension = Some(Extension::Sign))
            }
            Mode::Words => in_struct(self.words(value, &[]), false),
            Mode::Homogeneous => {
                let members = mips::float_members(cx, value).unwrap_or_default();
                let pieces = members.iter().map(|(offset, float)| Piece::natural(cx, float, *offset));
                in_struct(
                    pieces.collect(),
                    cx.body(value).and_then(|body| body.shape.spec).is_some_and(|spec| spec.packed),
                )
            }
            _ if value.size == Bytes(4) && !self.is_o32() && !value.is_narrower_than(32) => self.extended(value),
            _ => Route::extended(cx, value, 32),
        })
    }

    fn argument(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, Placed { value, skipped, .. }, word) = (&self.0, placed, self.word());
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE.after(*skipped, word),
            Mode::Address => Route::copy(placed),
            Mode::Memory => Route::byval(value.align),
            Mode::Parts => Route::halves(cx, value).in_register(true).after(*skipped, word),
            Mode::Words if is_widened(placed) => signed_word(value).after(*skipped, word),
            Mode::Words if value.is_float() => Route::integer(value),
            Mode::Words => {
                let doubles = if self.is_o32() { Vec::new() } else { mips::double_words(cx, value) };
                Route::pieces(self.words(value, &doubles)).in_register(true).after(*skipped, word)
            }
            // LLVM aligns o32's scalars itself.
            _ if self.is_o32() => self.extended(value),
            _ => self.extended(value).after(*skipped, word),
        })
    }
}
