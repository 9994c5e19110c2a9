//! AVR: LLVM gives each IR argument an even number of registers, so a value's bytes stay together only in one.

use super::route::{Route, Spelling, array_of};
use super::whole::{member_pieces, padded_type};
use crate::abi::{Classifier, Kind, Mode, Operand, Placed, Selected, Value};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::types::{Builtin, Type};
use crate::units::Bytes;

const ARGUMENT_REGISTERS: u64 = 18;
/// LLVM stores an argument's byte with a displacement of 6 bits, and drops any higher ones. It stores words rightly.
const REACH: Bytes = Bytes(64);

pub(super) struct Avr<'a> {
    cx: Classifier<'a>,
    /// The registers that clang takes to be free. It marks a byte as extended only while there are some.
    free: u64,
}

impl<'a> Avr<'a> {
    pub fn new(cx: Classifier<'a>, selected: Selected) -> Self {
        Self { cx, free: if selected.is_variadic { 0 } else { ARGUMENT_REGISTERS } }
    }
}

fn bytes(value: &Value) -> Route {
    if value.size.is_zero() { Route::IGNORE } else { Route::coerce(value, IrType::bytes(value.size)) }
}

/// A value as words, after its first byte if one is left over.
fn words(value: &Value) -> Route {
    let first = (value.size.0 % 2 == 1).then_some(IrType::Int(8));
    let elements = first.into_iter().chain([array_of(value.size.0 / 2, IrType::Int(16))]).collect();
    Route::coerce(value, IrType::Struct { is_packed: true, elements })
}

fn is_short(cx: &Classifier<'_>, value: &Value) -> bool {
    matches!(cx.types.value(value.ty), Type::Builtin(Builtin::Short | Builtin::UnsignedShort))
}

impl Spelling for Avr<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.cx, &placed.value);
        Ok(match (placed.mode, value.kind) {
            (Mode::Ignored, _) => Route::IGNORE,
            (Mode::Address, _) => {
                self.free = self.free.saturating_sub(2);
                Route::sret(placed)
            }
            (Mode::Words, _) | (_, Kind::Opaque) => bytes(value),
            (_, Kind::Record(_)) => Route::coerce(value, padded_type(cx, value)),
            (_, Kind::Complex(_)) => Route::halves(cx, value),
            // Clang marks a `short` as extended, though it is as wide as an `int`.
            _ if is_short(cx, value) => Route::extended(cx, value, 32),
            _ => Route::unextended(cx, value),
        })
    }

    fn argument(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        let (cx, Placed { value, mode, .. }, has_room) = (&self.cx, placed, self.free >= 2);
        let size = if *mode == Mode::Address { cx.pointer().size } else { value.size };
        self.free = self.free.saturating_sub(size.0.next_multiple_of(2));
        // Clang's own spelling has LLVM's fault, and is kept all the same.
        let is_ours = !cx.quirks().members_are_separate_arguments;
        let far_start = placed.stack_offset().filter(|&start| is_ours && start + value.size > REACH);
        Ok(match (mode, value.kind) {
            (Mode::Address, _) => Route::copy(placed),
            _ if far_start.is_some_and(|start| start >= REACH && value.size.0 % 2 == 1) => {
                return Err(cx.refuse(value, "LLVM misplaces a lone byte that is over 63 bytes up the stack"));
            }
            _ if far_start.is_some() && (value.is_aggregate() || value.is_vector()) => words(value),
            (Mode::Words, _) | (_, Kind::Opaque) => bytes(value),
            (_, Kind::Record(_) | Kind::Complex(_)) => member_pieces(cx, value),
            _ if has_room && value.size == Bytes(1) => Route::extended(cx, value, 16),
            _ => Route::unextended(cx, value),
        })
    }
}
