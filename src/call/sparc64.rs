//! The SPARC Compliance Definition 2.4, 3.2.2 and 3.2.3: arguments are laid out in an array of 8-byte slots, and each
//! part of it travels in the integer or the floating-point register that stands for its place.

use super::Abi;
use super::carrier::Unit;
use super::mirror::Part;
use super::plan::{Padding, Piece};
use super::route::Route;
use super::va_arg::{Fetch, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::units::{Align, Bytes};

pub(super) const SLOT: Bytes = Bytes(8);
const IN_SLOTS: &str = "its floats travel in floating-point registers, and the rest in integer registers";

pub(super) struct Sparc64<'a> {
    pub planner: Planner<'a>,
    /// As clang counts, which is what places its named arguments.
    next_slot: u64,
    /// As LLVM fills them, which is what `va_arg` sees.
    pub true_slot: u64,
}

/// An aggregate as its floats and pointers, with integers between them that stop at the end of each slot.
pub(super) fn in_slots(value: &Value, mut typed: Vec<Piece>) -> Route {
    // `inreg` has LLVM pack 32-bit pieces two to a slot.
    let has_single = typed.iter().any(|piece| piece.store_size() < SLOT);
    let reason = if typed.iter().any(|piece| piece.carrier.unit().is_some_and(Unit::is_float)) {
        IN_SLOTS
    } else {
        "it fills integer registers, and then the stack"
    };
    let (mut pieces, mut end) = (Vec::new(), Bytes::ZERO);
    let size = value.size.max(Bytes(1)).round_up(SLOT);
    typed.sort_unstable_by_key(|piece| piece.offset);
    for (offset, piece) in typed.into_iter().map(|piece| (piece.offset, Some(piece))).chain([(size, None)]) {
        while end < offset {
            let next = (end + Bytes(1)).round_up(SLOT).min(offset);
            pieces.push(Piece::at(value, end, Unit::int_of_size(next - end)));
            end = next;
        }
        end += piece.as_ref().map_or(Bytes::ZERO, Piece::store_size);
        pieces.extend(piece);
    }
    Route::pieces(pieces, reason).in_register(has_single)
}

impl<'a> Sparc64<'a> {
    pub fn new(planner: Planner<'a>) -> Self {
        Self { planner, next_slot: 0, true_slot: 0 }
    }

    /// The aligned floats and pointers of an aggregate, in order. Arrays are not looked into.
    fn typed_parts(&self, whole: &Value) -> Vec<Piece> {
        let planner = &self.planner;
        let (mut found, mut pending) = (Vec::new(), vec![(Bytes::ZERO, *whole)]);
        while let Some((offset, value)) = pending.pop() {
            match value.kind {
                _ if value.size.is_zero() => {}
                Kind::Float(_) | Kind::Pointer if offset.is_aligned(Align::of(value.size.0)) => {
                    found.push(Piece::at(whole, offset, planner.unit(&value)));
                }
                Kind::Complex(part) => {
                    let part = planner.value(part);
                    pending.extend([(offset, part), (offset + part.size, part)]);
                }
                Kind::Opaque if value.is_atomic => {
                    pending.push((offset, planner.value(planner.types.non_atomic(value.ty))))
                }
                Kind::Record(_) => pending.extend(planner.parts(&value).filter_map(|(start, part)| match part {
                    Part::Member(ty) => Some((offset + start, planner.value(ty))),
                    Part::BitFields(_) => None,
                })),
                _ => {}
            }
        }
        found
    }

    /// A value that is small enough for registers.
    fn direct(&self, value: &Value, is_named: bool) -> Route {
        let planner = &self.planner;
        match value.kind {
            Kind::Vector { count: 1, element } if value.size <= SLOT && planner.value(element).is_integer() => {
                planner.natural(value)
            }
            // LLVM would start it in an even slot, whatever its type's alignment.
            Kind::Integer { .. } if !is_named && value.size > SLOT => in_slots(value, Vec::new()),
            _ if !value.is_aggregate() && (is_named || !value.is_vector()) => planner.extended(value, 64),
            // Clang leaves an aggregate's 32-bit floats in their own registers, where no `va_arg` looks.
            _ if !is_named => Route { reason: "`...` has only integer registers", ..in_slots(value, Vec::new()) },
            _ => in_slots(value, self.typed_parts(value)),
        }
    }

    /// How `va_arg` finds a value that callers pass by `route`.
    pub fn fetch(&self, value: &Value, route: &Route) -> Fetch {
        let mut fetch = Stack::of_slots(8).fetch(&self.planner, value, route, value.align.min(Align::of(16)));
        if let Some(stack) = &mut fetch.stack {
            stack.size = stack.size.max(SLOT);
        }
        fetch
    }

    /// Clang returns a record as its own type if the pieces are just its members.
    fn as_whole(&self, value: &Value, route: Route) -> Route {
        let planner = &self.planner;
        let member_unit = |(_, part)| match part {
            Part::Member(ty) if planner.value(ty).is_aggregate() => None,
            Part::Member(ty) => planner.unit_at(&planner.value(ty), Bytes::ZERO),
            Part::BitFields(size) => Some(Unit::int_of_size(size)),
        };
        let units = || route.all_pieces().iter().map(|piece| piece.carrier.unit());
        if !value.is_record() || !planner.parts(value).map(member_unit).eq(units()) {
            return route;
        }
        let whole = Route::coerce(value, planner.whole(value, units().flatten()), route.reason);
        whole.in_register(route.all_pieces()[0].in_register)
    }
}

impl Abi for Sparc64<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        Ok(match () {
            _ if value.size.0 > 32 => Route::sret(value, "it is larger than 32 bytes"),
            _ => self.as_whole(value, self.direct(value, true)),
        })
    }

    fn reserve(&mut self, _: &Value, result: &Route) {
        self.next_slot = result.is_indirect().into();
        self.true_slot = self.next_slot;
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        if value.size.0 > 16 {
            (self.next_slot, self.true_slot) = (self.next_slot + 1, self.true_slot + 1);
            return Ok(Route::by_reference(value, "it is larger than 16 bytes"));
        }
        let route = self.direct(value, is_named);
        // A value aligned to 16 starts in an even slot.
        let is_odd = if is_named { self.next_slot % 2 == 1 && value.is_aggregate() } else { self.true_slot % 2 == 1 };
        let is_misaligned = is_odd && value.align > Align::of(8);
        let slots = value.size.0.div_ceil(8).max(1);
        let is_counted = value.is_aggregate() || value.is_narrower_than(64);
        self.next_slot += u64::from(is_misaligned) + if is_counted { slots } else { value.size.0 / 8 };
        self.true_slot += u64::from(is_misaligned);
        // LLVM gives each lane a slot. From 21 it starts any value that it takes apart in an even one, as it always has a
        // `long double`. Earlier versions are padded to match.
        let unit = route.unit().filter(|_| route.all_pieces().len() == 1);
        let taken = slots.max(unit.map_or(0, |unit| unit.lanes.into()));
        let skips = unit.is_some() && taken > 1 && self.true_slot % 2 == 1;
        let is_quad = unit.is_some_and(|unit| unit.is_float() && unit.lanes <= 1);
        let is_padded = is_misaligned || (skips && !is_quad && self.planner.types.target.llvm_version() < 21);
        self.true_slot += u64::from(skips) + taken;
        Ok(route.after(Padding::words(is_padded.into(), 64)))
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let route = self.argument(value, false)?;
        Ok(self.fetch(value, &route))
    }
}
