//! SPARC64: LLVM gives each IR argument the next slot, and its type picks the kind of register. With `inreg` it packs
//! 32-bit ones two to a slot.

use super::plan::Piece;
use super::route::{DOUBLE, FLOAT, Route, Spelling, register_type};
use super::whole::whole_type;
use crate::abi::outline::Part;
use crate::abi::sparc64::{FLOAT_SLOTS, SLOT, ends_its_slot, float_parts, leaves, outlined_scalars, slot_of};
use crate::abi::{Classifier, Kind, Location, Mode, Operand, Placed, Value};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::sorting::sort_by_number;
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

const SINGLE: Bytes = Bytes(4);

pub(super) struct Sparc64<'a> {
    cx: Classifier<'a>,
    /// The slot that LLVM gives the next IR argument.
    next_slot: u64,
    /// No vector so far was left to LLVM, which would move the later values.
    is_defined: bool,
}

/// A value as its `typed` pieces, with integers between them that stop at the end of each slot.
fn in_slots(value: &Value, mut typed: Vec<Piece>) -> Route {
    let has_single = typed.iter().any(|piece| piece.store_size < SLOT);
    let (mut pieces, mut end) = (Vec::new(), Bytes::ZERO);
    let size = value.size.max(Bytes(1)).round_up(SLOT);
    sort_by_number(&mut typed, |piece| piece.offset.0);
    for (offset, piece) in typed.into_iter().map(|piece| (piece.offset, Some(piece))).chain([(size, None)]) {
        while end < offset {
            let next = (end + Bytes(1)).round_up(SLOT).min(offset);
            pieces.push(Piece::at(value, end, IrType::int_of_size(next - end)));
            end = next;
        }
        end += piece.as_ref().map_or(Bytes::ZERO, Piece::store_size);
        pieces.extend(piece);
    }
    Route::pieces(pieces).in_register(has_single)
}

fn is_in_float_register(location: &Location) -> bool {
    location.register().is_some_and(|register| !register.is_general)
}

fn is_left_to_llvm(placed: &Placed) -> bool {
    placed.is_undefined && placed.mode == Mode::Scalar
}

impl<'a> Sparc64<'a> {
    pub fn new(cx: Classifier<'a>) -> Self {
        Self { cx, next_slot: 0, is_defined: true }
    }

    fn has_place(&self, placed: &Placed) -> bool {
        self.is_defined && !placed.is_undefined
    }

    /// The pieces for an aggregate's floats. Floats and doubles stand in for a vector.
    fn floats(&self, placed: &Placed) -> Result<Vec<Piece>> {
        let (cx, whole, mut pieces) = (&self.cx, &placed.value, Vec::new());
        for (start, part) in float_parts(cx, whole) {
            let (ty, width) = match part.kind {
                Kind::Float(format) => (IrType::Float(format), part.size),
                _ if part.size < SLOT => (FLOAT, SINGLE),
                _ => (DOUBLE, SLOT),
            };
            let has_neighbour = || leaves(cx, whole).iter().any(|other| other.0 > start && other.0 < start + width);
            let fits = start.is_aligned(Align::of(width.0)) && (part.size >= width || !has_neighbour());
            for offset in part.word_offsets(width).map(|offset| start + offset) {
                let has_register = placed.locations.iter().any(|at| at.offset == offset && is_in_float_register(at));
                if has_register && !fits {
                    return Err(cx.refuse(whole, "it fills two registers from one part of a slot, which LLVM cannot"));
                }
                if has_register || (fits && part.is_float()) {
                    pieces.push(Piece::right_justified(offset, part.size.min(width), ty.clone()));
                }
            }
        }
        Ok(pieces)
    }

    fn spell(&self, placed: &Placed, is_named: bool) -> Result<Route> {
        let (cx, value) = (&self.cx, &placed.value);
        let short = placed.locations.first().filter(|_| value.size < SLOT && !value.is_record());
        let has_integer_lanes = cx.lane(value).is_some_and(|lane| lane.is_integer());
        // LLVM would find registers for floats that are in memory only because an empty record has left it behind.
        let first_float = float_parts(cx, value).first().map_or(0, |(offset, _)| offset.0 / SLOT.0);
        let is_spilt = |at: &Location| at.register().is_none() && slot_of(at) + first_float < FLOAT_SLOTS;
        let has_floats = placed.mode == Mode::Parts || value.is_float();
        let is_all_spilt = is_named && self.has_place(placed) && has_floats && placed.locations.iter().all(is_spilt);
        Ok(match (if is_all_spilt { Mode::Words } else { placed.mode }, short) {
            (Mode::Ignored, _) => Route::IGNORE,
            // LLVM would start it in an even slot, whatever its type's alignment.
            (Mode::Scalar, _) if !is_named && value.is_integer() && value.size > SLOT => in_slots(value, Vec::new()),
            (Mode::Scalar, _) => Route::extended(cx, value, 64),
            (_, Some(at)) if is_in_float_register(at) && has_integer_lanes => {
                Route::pieces([Piece::right_justified(Bytes::ZERO, value.size, FLOAT)])
            }
            (_, Some(at)) if ends_its_slot(at) => {
                Route::pieces([Piece::right_justified(Bytes::ZERO, value.size, IrType::Int(64))])
            }
            _ if !is_named => in_slots(value, Vec::new()),
            (mode, _) => {
                let mut typed = if mode == Mode::Parts { self.floats(placed)? } else { Vec::new() };
                let pointers =
                    outlined_scalars(cx, value).into_iter().filter(|(_, scalar)| scalar.kind == Kind::Pointer);
                typed.extend(pointers.map(|(offset, pointer)| Piece::natural(cx, &pointer, offset)));
                in_slots(value, typed)
            }
        })
    }

    /// Clang returns a record as its own type if the pieces are just its members.
    fn as_whole(&self, value: &Value, route: Route) -> Route {
        let (cx, pieces) = (&self.cx, route.passing.pieces());
        let member_type = |(_, part)| match part {
            Part::BitFields(size) => Some(IrType::int_of_size(size)),
            Part::Member(ty) => match cx.value(ty) {
                member if member.is_aggregate() => None,
                member if member.is_integer() => Some(IrType::int_of_size(member.size)),
                member => Some(register_type(cx, &member)),
            },
        };
        let types = || pieces.iter().map(Piece::llvm_type);
        if !value.is_record() || pieces.is_empty() || !cx.parts(value).map(member_type).eq(types().map(Some)) {
            return route;
        }
        Route::coerce(value, whole_type(cx, value, types())).in_register(pieces[0].in_register)
    }

    /// The one slot that gives a value all its places.
    fn wanted_slot(&self, placed: &Placed) -> Result<Option<u64>> {
        let mut slots = placed.locations.iter().map(slot_of);
        match slots.next().filter(|_| self.has_place(placed)) {
            Some(slot) if slot < self.next_slot || slots.any(|other| other != slot) => {
                let why = "after an empty record the registers and the stack are out of step, which LLVM's cannot be";
                Err(self.cx.refuse(&placed.value, why))
            }
            slot => Ok(slot),
        }
    }
}

impl Spelling for Sparc64<'_> {
    fn result(&mut self, Operand { placed, .. }: &Operand) -> Result<Route> {
        if placed.mode == Mode::Address {
            self.next_slot = 1;
            return Ok(Route::sret(placed));
        }
        // LLVM adds a pointer itself for more lanes than there are integer registers.
        if let Kind::Vector { element, count: 7.. } = placed.value.kind {
            self.next_slot = (placed.is_undefined && self.cx.value(element).is_integer()).into();
        }
        self.is_defined = !is_left_to_llvm(placed);
        Ok(self.as_whole(&placed.value, self.spell(placed, true)?))
    }

    fn argument(&mut self, Operand { placed, is_named, .. }: &Operand) -> Result<Route> {
        let value = &placed.value;
        self.is_defined &= !is_left_to_llvm(placed);
        let (route, slots) = match (placed.mode, value.kind) {
            (Mode::Ignored, _) => return Ok(Route::IGNORE),
            (Mode::Address, _) => (Route::copy(placed), 1),
            // LLVM gives each lane a slot.
            (Mode::Scalar, Kind::Vector { count, .. }) => {
                (self.spell(placed, *is_named)?, value.size.0.div_ceil(8).max(count.into()))
            }
            _ => (self.spell(placed, *is_named)?, value.size.0.div_ceil(8).max(1)),
        };
        // LLVM starts a `long double` in an even slot. From version 21 it does so with any value that it takes apart, and
        // earlier versions are padded to match.
        let pieces = route.passing.pieces();
        let has_quad = pieces.iter().any(|piece| piece.ty == IrType::Float(FloatFormat::Quad));
        let is_taken_apart = pieces.len() == 1 && slots > 1 && !has_quad;
        let aligns_itself = has_quad || (is_taken_apart && self.cx.types.target.llvm_version() >= 21);
        let start_after = |padding: u64| (self.next_slot + padding).next_multiple_of(if aligns_itself { 2 } else { 1 });
        let mut padding = match placed.mode {
            Mode::Address => 0,
            _ if !is_named => u64::from(placed.align.bytes() > SLOT) * (self.next_slot % 2),
            _ if is_taken_apart && !aligns_itself => self.next_slot % 2,
            _ => u64::from(value.is_aggregate()) * placed.skipped,
        };
        if let Some(wanted) = self.wanted_slot(placed)?.filter(|&wanted| wanted != start_after(padding)) {
            padding = wanted - self.next_slot;
        }
        if padding > u8::MAX.into() {
            return Err(self.cx.refuse(value, "too many slots before it are unused"));
        }
        self.next_slot = start_after(padding) + slots;
        Ok(route.after(padding, SLOT))
    }
}
