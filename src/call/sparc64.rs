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
use crate::target::FloatFormat;
use crate::types::Member;
use crate::units::{Align, Bytes};

const SLOT: Bytes = Bytes(8);
const INTEGER_REGISTERS: u64 = 6;
const IN_SLOTS: &str = "its floats travel in floating-point registers, and the rest in integer registers";

pub(super) struct Sparc64<'a> {
    pub planner: Planner<'a>,
    /// As clang counts, which is what places its named arguments.
    pub next_slot: u64,
    /// As LLVM fills them, which is what `va_arg` sees.
    pub true_slot: u64,
}

impl Sparc64<'_> {
    /// The aligned floats and pointers of an aggregate, in order. Arrays are not looked into.
    fn typed_parts(&self, value: &Value) -> Vec<(Bytes, Unit)> {
        let planner = &self.planner;
        let (mut found, mut pending) = (Vec::new(), vec![(Bytes::ZERO, *value)]);
        while let Some((offset, value)) = pending.pop() {
            match value.kind {
                _ if value.size.is_zero() => {}
                Kind::Float(_) | Kind::Pointer if offset.is_aligned(Align::of(value.size.0)) => {
                    found.push((offset, planner.unit(&value)));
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

    /// The floats and vectors of a value for GCC, which looks into no array or union, nor any struct with a packed
    /// member.
    fn float_parts(&self, whole: &Value) -> Result<Vec<(Bytes, Unit)>> {
        let planner = &self.planner;
        let (mut found, mut pending) = (Vec::new(), vec![(Bytes::ZERO, *whole)]);
        let is_packed =
            |member: &Member| member.packed && (member.is_bit_field || planner.value(member.ty).align > Align::ONE);
        while let Some((offset, value)) = pending.pop() {
            let unit = match value.kind {
                Kind::Float(format) => Unit::float(format),
                Kind::Complex(part) if let Kind::Float(format) = planner.value(part).kind => Unit::float(format),
                Kind::Vector { .. } => {
                    Unit::float(if value.size < SLOT { FloatFormat::Single } else { FloatFormat::Double })
                }
                _ => {
                    let is_open = planner.summary(&value).is_some_and(|summary| !summary.overlaps);
                    let members = planner.members(&value);
                    if is_open && !members.iter().any(is_packed) {
                        let sized = members.iter().filter(|member| !member.size.is_zero());
                        pending.extend(
                            sized.map(|member| (offset + member.offset.bytes_down(), planner.value(member.ty))),
                        );
                    }
                    continue;
                }
            };
            let size = unit.store_size();
            if value.size < size || !offset.is_aligned(Align::of(size.0)) {
                return Err(
                    planner.refuse(whole, "GCC has a floating-point register for a part that does not fill one")
                );
            }
            found.extend((0..value.size.0 / size.0).map(|index| (offset + size * index, unit)));
        }
        Ok(found)
    }

    /// Whether GCC holds a record as one integer. Past the integer registers, all of such a record is on the stack.
    fn is_one_integer(&self, value: &Value) -> bool {
        let is_float = self
            .planner
            .single_element(value)
            .is_some_and(|element| matches!(element.kind, Kind::Float(_) | Kind::Complex(_)));
        let is_regular =
            |member: &Member| member.is_bit_field || member.size.is_zero() || member.size.0.is_power_of_two();
        value.is_record()
            && value.align.bytes() == value.size
            && !is_float
            && self.planner.members(value).iter().all(is_regular)
    }

    /// A value that is small enough for registers.
    fn direct(&self, value: &Value, is_named: bool) -> Result<Route> {
        let (planner, is_gcc) = (&self.planner, self.planner.is_gcc());
        let is_past_registers = self.true_slot.next_multiple_of(value.align.bytes().0.div_ceil(8)) >= INTEGER_REGISTERS;
        let typed = match value.kind {
            _ if is_gcc && value.size.is_zero() && is_past_registers => {
                return Err(planner.refuse(value, "GCC gives it a slot, but no room on the stack"));
            }
            Kind::Complex(_) | Kind::Vector { .. } if is_gcc && value.size < SLOT => {
                return Err(planner.refuse(value, "where GCC puts it within its slot is not known"));
            }
            Kind::Vector { count: 1, element }
                if !is_gcc && value.size <= SLOT && planner.value(element).is_integer() =>
            {
                return Ok(planner.natural(value));
            }
            // LLVM would start it in an even slot, whatever its type's alignment.
            Kind::Integer { .. } if !is_named && value.size > SLOT => Vec::new(),
            _ if !value.is_aggregate() && !(value.is_vector() && (is_gcc || !is_named)) => {
                return Ok(planner.extended(value, 64));
            }
            // Clang leaves an aggregate's 32-bit floats in their own registers, where no `va_arg` looks.
            _ if !is_named => {
                return Ok(Route { reason: "`...` has only integer registers", ..Self::in_slots(value, Vec::new()) });
            }
            _ if is_gcc && is_past_registers && self.is_one_integer(value) => Vec::new(),
            _ if is_gcc => self.float_parts(value)?,
            _ => self.typed_parts(value),
        };
        Ok(Self::in_slots(value, typed))
    }

    /// An aggregate as its floats and pointers, with integers between them that stop at the end of each slot.
    fn in_slots(value: &Value, mut typed: Vec<(Bytes, Unit)>) -> Route {
        let (mut pieces, mut end) = (Vec::new(), Bytes::ZERO);
        let size = value.size.max(Bytes(1)).round_up(SLOT);
        typed.sort_by_key(|part| part.0);
        for (offset, unit) in typed.iter().map(|&(offset, unit)| (offset, Some(unit))).chain([(size, None)]) {
            while end < offset {
                let next = (end + Bytes(1)).round_up(SLOT).min(offset);
                pieces.push(Piece::at(value, end, Unit::int_of_size(next - end)));
                end = next;
            }
            if let Some(unit) = unit {
                pieces.push(Piece::at(value, offset, unit));
                end += unit.store_size();
            }
        }
        // `inreg` has LLVM pack 32-bit pieces two to a slot.
        let has_single = typed.iter().any(|(_, unit)| unit.is_float() && unit.store_size() < SLOT);
        Route::pieces(pieces, IN_SLOTS).in_register(has_single)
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
        let whole = Route::coerce(value, planner.whole(value, units().flatten()), IN_SLOTS);
        whole.in_register(route.all_pieces()[0].in_register)
    }
}

impl Abi for Sparc64<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        Ok(match () {
            _ if value.size.0 > 32 => Route::sret(value, "it is larger than 32 bytes"),
            _ => self.as_whole(value, self.direct(value, true)?),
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
        let is_gcc = self.planner.is_gcc();
        let value = &if is_gcc { self.planner.seen_through(value) } else { *value };
        let route = self.direct(value, is_named)?;
        // A value aligned to 16 starts in an even slot.
        let is_odd =
            if is_named && !is_gcc { self.next_slot % 2 == 1 && value.is_aggregate() } else { self.true_slot % 2 == 1 };
        let is_misaligned = is_odd && value.align > Align::of(8);
        let slots = value.size.0.div_ceil(8).max(1);
        let is_counted = value.is_aggregate() || value.is_narrower_than(64);
        self.next_slot += u64::from(is_misaligned) + if is_counted { slots } else { value.size.0 / 8 };
        self.true_slot += u64::from(is_misaligned);
        self.true_slot = match route.unit() {
            Some(unit) if unit.lanes > 0 => self.true_slot + slots.max(unit.lanes.into()),
            Some(unit) if unit.is_float() && unit.store_size() > SLOT => self.true_slot.next_multiple_of(2) + slots,
            _ => self.true_slot + slots,
        };
        Ok(Route { padding: is_misaligned.then_some(Padding { count: 1, bits: 64, in_register: false }), ..route })
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        let route = self.argument(value, false)?;
        let mut fetch = Stack::of_slots(8).fetch(&self.planner, value, &route, value.align.min(Align::of(16)));
        if let Some(stack) = &mut fetch.stack {
            stack.size = stack.size.max(SLOT);
        }
        Ok(fetch)
    }
}
