//! RISC-V and LoongArch: flattened fields are IR values of their own, and other aggregates are integers.

use super::plan::{Extension, Piece};
use super::route::{Route, Spelling};
use super::whole::whole_type;
use crate::abi::{Classifier, Mode, Operand, Placed, Value, riscv};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::units::{Align, Bytes};

pub(super) struct RiscV<'a>(pub Classifier<'a>);

impl RiscV<'_> {
    fn xlen(&self) -> Bytes {
        self.0.pointer().size
    }

    fn spell(&self, placed: &Placed, by_address: Route) -> Route {
        let (value, xlen) = (&placed.value, self.xlen());
        match placed.mode {
            Mode::Ignored => Route::IGNORE.after(placed.skipped, xlen),
            // LLVM makes the address of a wide real itself.
            Mode::Address if !value.is_float() => by_address,
            Mode::Parts => self.fields(placed),
            Mode::Words if value.size < xlen && self.0.quirks().small_aggregates_are_narrow_integers => {
                Route::coerce(value, IrType::int_of_size(value.size))
            }
            Mode::Words if value.size <= xlen => Route::coerce(value, IrType::int_of_size(xlen)),
            // LLVM aligns an integer of two words as the ABI aligns a pair, and an array of them not at all.
            Mode::Words if value.align.bytes() == xlen * 2 => Route::coerce(value, IrType::int_of_size(xlen * 2)),
            Mode::Words => Route::array_of_words(value, xlen),
            _ => self.scalar(value),
        }
    }

    fn fields(&self, placed: &Placed) -> Route {
        let fields: Vec<_> =
            riscv::Flattened::of_argument(&self.0, &placed.value).unwrap_or_default().fields().collect();
        let is_packed = fields.get(1).is_some_and(|(offset, second)| !offset.is_aligned(Align::of(second.size.0)));
        Route::pieces(fields.iter().zip(&placed.locations).map(|((_, field), location)| Piece {
            size: location.size,
            is_packed,
            ..Piece::unextended(&self.0, field, location.offset)
        }))
    }

    /// A word is `signext` whatever its sign.
    fn scalar(&self, value: &Value) -> Route {
        let (xlen, widens) = (self.xlen().bits().0 as u32, value.is_bit_int() && riscv::widens_bit_ints(&self.0));
        let route = Route::extended(&self.0, value, if widens { 2 * xlen + 1 } else { xlen });
        let is_word = value.size.0 == 4 && !(widens && value.is_narrower_than(32)) && value.is_narrower_than(xlen);
        if is_word { route.with_each(|piece| piece.extension = Some(Extension::Sign)) } else { route }
    }
}

impl Spelling for RiscV<'_> {
    fn result(&mut self, Operand { placed, ty, .. }: &Operand) -> Result<Route> {
        let route = self.spell(placed, Route::sret(placed));
        Ok(match route.passing.pieces() {
            // Clang returns a transparent union's member in the union's type. LLVM could not extend that.
            [piece] if placed.mode == Mode::Scalar && piece.extension.is_none() => match self.0.value(*ty) {
                union if union.is_record() && piece.size == union.size => {
                    Route::coerce(&union, whole_type(&self.0, &union, [piece.llvm_type()].into_iter()))
                }
                _ => route,
            },
            _ => route,
        })
    }

    fn argument(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        Ok(self.spell(placed, Route::copy(placed)))
    }
}
