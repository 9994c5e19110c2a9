//! GCC 12's reading of the SPARC Compliance Definition. It differs from clang's in which parts of a value count as
//! floats, and in keeping two counts: one of slots, which picks the registers, and one of the room on the stack.

use super::Abi;
use super::carrier::Unit;
use super::plan::{Conversion, Padding, Piece};
use super::route::Route;
use super::sparc64::{SLOT, Sparc64, in_slots};
use super::va_arg::Fetch;
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::FloatFormat;
use crate::types::Member;
use crate::units::{Align, Bytes};

/// How many slots have an integer register, and how many have floating-point registers.
const INTEGER_SLOTS: u64 = 6;
const FLOAT_SLOTS: u64 = 16;

const SINGLE: Unit = Unit::float(FloatFormat::Single);

pub(super) struct Sparc64Gcc<'a> {
    /// What the compilers agree on, with LLVM's one count.
    common: Sparc64<'a>,
    next_slot: u64,
    /// It falls behind at an argument of no size, which takes a slot and no room.
    next_on_stack: u64,
}

/// A value of less than a register's size, at that register's least significant end.
fn right_justified(value: &Value, offset: Bytes, unit: Unit) -> Piece {
    let is_whole = value.size == unit.store_size();
    let conversion = if is_whole { Conversion::Bytes } else { Conversion::Integer { is_signed: false } };
    Piece { offset, conversion, ..Piece::at(value, Bytes::ZERO, unit) }
}

impl<'a> Sparc64Gcc<'a> {
    pub fn new(planner: Planner<'a>) -> Self {
        Self { common: Sparc64::new(planner), next_slot: 0, next_on_stack: 0 }
    }

    /// The parts of a value, with their offsets. GCC looks into no array or union, nor any struct with a packed member.
    fn leaves(&self, whole: &Value) -> Vec<(Bytes, Value)> {
        let planner = &self.common.planner;
        let is_packed =
            |member: &Member| member.packed && (member.is_bit_field || planner.value(member.ty).align > Align::ONE);
        let (mut leaves, mut pending) = (Vec::new(), vec![(Bytes::ZERO, *whole)]);
        while let Some((offset, value)) = pending.pop() {
            let members = planner.members(&value);
            if planner.summary(&value).is_some_and(|summary| !summary.overlaps) && !members.iter().any(is_packed) {
                let filled = members.iter().filter(|member| !member.size.is_zero() && !member.is_unnamed_bit_field());
                pending.extend(filled.map(|member| (offset + member.offset.bytes_down(), planner.value(member.ty))));
            } else {
                leaves.push((offset, value));
            }
        }
        leaves
    }

    /// The floats and vectors in the first `reach` bytes of a value, a register at a time.
    fn floats(&self, whole: &Value, reach: Bytes) -> Result<Vec<Piece>> {
        let (planner, leaves) = (&self.common.planner, self.leaves(whole));
        let mut pieces = Vec::new();
        for (offset, leaf) in leaves.iter().filter(|leaf| leaf.0 < reach) {
            let unit = match leaf.kind {
                Kind::Float(format) => Unit::float(format),
                Kind::Complex(part) if let Kind::Float(format) = planner.value(part).kind => Unit::float(format),
                Kind::Vector { .. } if leaf.size < SLOT => SINGLE,
                Kind::Vector { .. } => Unit::float(FloatFormat::Double),
                _ => continue,
            };
            let size = unit.store_size();
            let has_neighbour = leaves.iter().any(|other| other.0 > *offset && other.0 < *offset + size);
            if has_neighbour || !offset.is_aligned(Align::of(size.0)) {
                let why = "GCC fills two registers from one part of a slot, which LLVM cannot";
                return Err(planner.refuse(whole, why));
            }
            let offsets = (0..leaf.size.0.div_ceil(size.0)).map(|index| *offset + size * index);
            pieces.extend(
                offsets
                    .filter(|&offset| offset < reach)
                    .map(|offset| right_justified(&Value { size: leaf.size.min(size), ..*leaf }, offset, unit)),
            );
        }
        Ok(pieces)
    }

    /// Whether GCC holds a record as one integer. Past the integer registers, all of such a record is on the stack.
    fn is_one_integer(&self, value: &Value) -> bool {
        let planner = &self.common.planner;
        let is_float = |element: Value| matches!(element.kind, Kind::Float(_) | Kind::Complex(_));
        let is_float_vector = |leaf: &(Bytes, Value)| matches!(leaf.1.kind, Kind::Vector { element, .. } if planner.value(element).is_float());
        let is_regular =
            |member: &Member| member.is_bit_field || member.size.is_zero() || member.size.0.is_power_of_two();
        value.is_record()
            && value.align.bytes() == value.size
            && !planner.body(value).is_some_and(|body| body.has_flexible_array)
            && !planner.single_element(value).is_some_and(is_float)
            && !self.leaves(value).iter().any(is_float_vector)
            && planner.members(value).iter().all(is_regular)
    }

    /// A named value that is small enough for registers, and starts in this slot.
    fn direct(&self, value: &Value, slot: u64) -> Result<Route> {
        let planner = &self.common.planner;
        let is_all_on_stack = slot >= FLOAT_SLOTS || (slot >= INTEGER_SLOTS && self.is_one_integer(value));
        let is_short = value.size < SLOT && !value.is_record();
        Ok(match value.kind {
            Kind::Integer { .. } | Kind::Pointer => planner.extended(value, 64),
            Kind::Float(_) if !is_all_on_stack => planner.natural(value),
            Kind::Vector { element, .. } if is_short && !is_all_on_stack && planner.value(element).is_integer() => {
                Route::piece(right_justified(value, Bytes::ZERO, SINGLE), "a vector has a floating-point register")
            }
            _ if is_short && (is_all_on_stack || !value.is_vector()) => Self::at_end_of_slot(value),
            _ if is_all_on_stack => in_slots(value, Vec::new()),
            _ => in_slots(value, self.floats(value, SLOT * (FLOAT_SLOTS - slot))?),
        })
    }

    fn at_end_of_slot(value: &Value) -> Route {
        Route::piece(right_justified(value, Bytes::ZERO, Unit::int(64)), "a short value is at the end of its slot")
    }

    /// Puts a named argument where LLVM's one count gives it both GCC's registers and GCC's place on the stack.
    fn place(&mut self, value: &Value) -> Result<Route> {
        let is_copied = value.size.0 > 16;
        let passed = if is_copied { self.common.planner.pointer() } else { *value };
        let (step, room) = (if passed.align > Align::of(8) { 2 } else { 1 }, passed.size.0.div_ceil(8));
        let slot = self.next_slot.next_multiple_of(step);
        let route = self.direct(&passed, slot)?;

        let is_float = |piece: &Piece| piece.carrier.unit().is_some_and(Unit::is_float);
        let is_spilt = |piece: &Piece| {
            let last = slot + (piece.offset + piece.size - Bytes(1)).0 / 8;
            !is_float(piece) && !piece.size.is_zero() && last >= INTEGER_SLOTS
        };
        let uses_registers = slot < INTEGER_SLOTS || route.all_pieces().iter().any(is_float);
        let on_stack = self.next_on_stack.max(if uses_registers { 0 } else { INTEGER_SLOTS }).next_multiple_of(step);
        (self.next_slot, self.next_on_stack) = (slot + room.max(1), on_stack + room);
        if room == 0 && !uses_registers {
            return Ok(Route::empty());
        }
        let position = if uses_registers { slot } else { on_stack };
        let is_torn = position != on_stack && route.all_pieces().iter().any(is_spilt);
        let skipped = position.checked_sub(self.common.true_slot).and_then(|count| u8::try_from(count).ok());
        let Some(count) = skipped.filter(|_| !is_torn) else {
            let why = "after an empty record GCC's registers and stack are out of step, which LLVM's cannot be";
            return Err(self.common.planner.refuse(value, why));
        };
        self.common.true_slot = position + room.max(1);
        let route = if is_copied { Route::by_reference(value, "it is larger than 16 bytes") } else { route };
        Ok(route.after(Padding::words(count, 64)))
    }
}

impl Abi for Sparc64Gcc<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        if value.size.0 > 32 { self.common.result(value) } else { self.direct(value, 0) }
    }

    fn reserve(&mut self, value: &Value, result: &Route) {
        self.common.reserve(value, result);
        (self.next_slot, self.next_on_stack) = (self.common.true_slot, self.common.true_slot);
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        let value = &self.common.planner.seen_through(value);
        if is_named {
            return self.place(value);
        }
        let route = self.common.argument(value, false)?;
        let is_short = value.size < SLOT && (value.is_vector() || matches!(value.kind, Kind::Complex(_)));
        Ok(if is_short { Self::at_end_of_slot(value) } else { route })
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let route = self.argument(value, false)?;
        Ok(self.common.fetch(value, &route))
    }
}
