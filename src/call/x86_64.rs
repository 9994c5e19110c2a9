//! The System V x86-64 psABI, 3.2.3 and 3.5.7. [`super::eightbytes`] classifies; this gives out the registers.

use super::Abi;
use super::carrier::{Scalar, Unit};
use super::eightbytes::{Class, Eightbytes};
use super::plan::{Piece, SavedPart};
use super::route::Route;
use super::va_arg::{Fetch, Registers, Stack};
use super::value::{Kind, Planner, Value};
use crate::error::Result;
use crate::target::FloatFormat;
use crate::units::{Align, Bytes};

const TWO_INTEGERS: &str = "it fits two general registers (INTEGER twice)";
const DOUBLE: Unit = Unit::float(FloatFormat::Double);
const FLOAT: Unit = Unit::float(FloatFormat::Single);

/// A number of argument registers of each class.
#[derive(Clone, Copy)]
pub(super) struct RegisterCount {
    pub integer: u32,
    pub sse: u32,
}

pub(super) struct SystemV<'a> {
    planner: Planner<'a>,
    /// As clang counts, which is what places its named arguments.
    free: RegisterCount,
    /// In a variadic call, as LLVM gives them out, which is what `va_arg` sees.
    truly_free: Option<RegisterCount>,
}

impl RegisterCount {
    pub const ALL: Self = Self { integer: 6, sse: 8 };
    pub const NONE: Self = Self { integer: 0, sse: 0 };

    fn of_classes(classes: [Class; 2]) -> Self {
        let count = |wanted: &[Class]| classes.iter().filter(|class| wanted.contains(class)).count() as u32;
        Self { integer: count(&[Class::Integer]), sse: count(&[Class::Sse, Class::X87Up]) }
    }

    /// What a named argument takes, unless its form in memory depends on what is left.
    pub fn taken_by(planner: Planner<'_>, value: &Value) -> Option<Self> {
        match SystemV::new(planner, false).classify(&planner.seen_through(value), true) {
            Some(eightbytes) => Some(Self::of_classes(eightbytes.classes())),
            None => (value.size.0 > 8).then_some(Self::NONE),
        }
    }

    /// What is left after `taken`, if there are enough.
    #[inline]
    pub fn without(self, taken: Self) -> Option<Self> {
        Some(Self { integer: self.integer.checked_sub(taken.integer)?, sse: self.sse.checked_sub(taken.sse)? })
    }

    /// Takes what LLVM gives an IR argument of a variadic call.
    fn take(&mut self, unit: Unit) {
        match (unit.scalar, unit.lanes) {
            (Scalar::Int(128), 0) if self.integer < 2 => {}
            (Scalar::Int(128), lanes) => self.integer = self.integer.saturating_sub(2 * lanes.max(1)),
            (Scalar::Int(_) | Scalar::Pointer { .. }, 0 | 1) => self.integer = self.integer.saturating_sub(1),
            (Scalar::Float(FloatFormat::X87), _) => {}
            _ => self.sse = self.sse.saturating_sub((unit.store_size().0 <= 16).into()),
        }
    }
}

impl<'a> SystemV<'a> {
    pub fn new(planner: Planner<'a>, is_variadic: bool) -> Self {
        Self { planner, free: RegisterCount::ALL, truly_free: is_variadic.then_some(RegisterCount::ALL) }
    }

    /// An argument's eightbytes, unless it is passed in memory whatever registers are free.
    fn classify(&self, value: &Value, is_named: bool) -> Option<Eightbytes> {
        let eightbytes = Eightbytes::of(&self.planner, value);
        // The register save area has no room for wide vectors.
        let is_memory =
            matches!(eightbytes.classes()[0], Class::Memory | Class::X87) || (value.size.0 > 16 && !is_named);
        (!is_memory).then_some(eightbytes)
    }

    #[inline]
    fn in_registers(&self, value: &Value, eightbytes: &Eightbytes, is_named: bool) -> Route {
        let planner = &self.planner;
        match value.kind {
            Kind::Float(_) | Kind::Pointer => planner.natural(value),
            Kind::Integer { is_bit_int, .. } if !is_bit_int || value.is_narrower_than(32) => {
                planner.extended(value, 32)
            }
            _ => self.by_classes(value, eightbytes, is_named),
        }
    }

    fn by_classes(&self, value: &Value, eightbytes: &Eightbytes, is_named: bool) -> Route {
        use Class::*;
        let planner = &self.planner;
        let piece = |class, index: u64| {
            let unit = self.eightbyte_type(value, eightbytes, class, Bytes(8 * index));
            Piece::at(value, Bytes(8 * index), unit)
        };
        let is_int128 = || planner.unit_at(value, Bytes::ZERO) == Some(Unit::int(128)) && !value.is_narrower_than(128);
        match eightbytes.classes() {
            [None, None] => Route::empty(),
            [X87, _] => Route::coerce(value, Unit::float(FloatFormat::X87), "it comes back in an x87 register (X87)"),
            [Sse, SseUp] => {
                Route::coerce(value, self.vector_type(value, is_named), "it fills a vector register (SSE and SSEUP)")
            }
            [Integer, Integer] if is_int128() => Route::coerce(value, Unit::int(128), TWO_INTEGERS),
            [Integer, None] => Route::piece(piece(Integer, 0), "it fits a general register (INTEGER)"),
            [class, None] => Route::piece(piece(class, 0), "it fits a vector register (SSE)"),
            [None, class] => Route::piece(piece(class, 1), "its first 8 bytes are padding"),
            [low, high] => {
                let (mut first, second) = (piece(low, 0), piece(high, 1));
                // As elements of a struct, the two must be eight bytes apart. Where clang widens a `__bf16` or two
                // halves for that, it makes an integer of them, and so moves them to a general register.
                let floats = |class, offset| self.sse_type(value, Bytes(offset)).filter(|_| class == Sse);
                let is_short = |size: Bytes| size.0 <= 4;
                let is_odd =
                    |unit: Unit| is_short(unit.store_size()) && unit != FLOAT && unit != Unit::float(FloatFormat::Half);
                let is_widened = floats(low, 0).is_some_and(is_odd)
                    && is_short(floats(high, 8).map_or(second.store_size(), |unit| unit.store_size()));
                // It does the same to the first half of a union that it stores as a binary128.
                let is_cut = low == Sse && planner.unit_at(value, Bytes::ZERO) == Some(Unit::float(FloatFormat::Quad));
                let is_moved = (is_widened || is_cut) && is_named && !planner.is_gcc();
                if is_moved || (is_short(first.store_size()) && is_short(second.store_size())) {
                    first =
                        Piece::at(value, Bytes::ZERO, if is_moved || low == Integer { Unit::int(64) } else { DOUBLE });
                }
                let reason = match (low, high) {
                    (Integer, Integer) => TWO_INTEGERS,
                    (Integer, _) => "it fits a register of each kind (INTEGER and SSE)",
                    (_, Integer) => "it fits a register of each kind (SSE and INTEGER)",
                    _ => "it fits two vector registers (SSE twice)",
                };
                Route::pieces([first, second], reason)
            }
        }
    }

    /// Any type of the right class would do; clang's lets its functions inline. It is widened where it would lose the
    /// data of a union's other members.
    fn eightbyte_type(&self, value: &Value, eightbytes: &Eightbytes, class: Class, offset: Bytes) -> Unit {
        let covers = |unit: &Unit, bytes: u16| (bytes >> offset.0) & 0xff < 1 << unit.store_size().0;
        if class != Class::Integer {
            return self.sse_type(value, offset).filter(|unit| covers(unit, eightbytes.data)).unwrap_or(DOUBLE);
        }
        let is_word = |unit: &Unit| unit.lanes == 0 && !matches!(unit.scalar, Scalar::Float(_) | Scalar::Int(65..));
        let found =
            self.planner.unit_at(value, offset).filter(|unit| is_word(unit) && covers(unit, eightbytes.declared));
        found.unwrap_or(Unit::int_of_size((value.size - offset).min(Bytes(8))))
    }

    /// The floats in an eightbyte, unless `double` will do.
    fn sse_type(&self, value: &Value, offset: Bytes) -> Option<Unit> {
        let float_at = |more: u64| {
            let unit =
                (offset.0 + more < value.size.0).then(|| self.planner.unit_at(value, offset + Bytes(more)))??;
            (unit.is_float()).then_some(unit)
        };
        let is_half = |unit: Unit| unit.store_size().0 == 2;
        let first = float_at(0).filter(|unit| unit.store_size().0 < 8)?;
        let (near, far) = (if is_half(first) { float_at(2) } else { None }, float_at(4));
        Some(match near.or(far) {
            None => first,
            Some(FLOAT) if first == FLOAT => FLOAT.times(2),
            Some(second) if is_half(first) && is_half(second) => first.times(if far.is_some() { 4 } else { 2 }),
            Some(second) if is_half(first) || is_half(second) => Unit::float(FloatFormat::Half).times(4),
            Some(_) => DOUBLE,
        })
    }

    /// The type of a value that fills one vector register.
    fn vector_type(&self, value: &Value, is_named: bool) -> Unit {
        let planner = &self.planner;
        let (inner, words) = (planner.single_element(value).unwrap_or(*value), value.size.0 as u32 / 8);
        match (!inner.is_aggregate()).then(|| planner.unit(&inner)) {
            // LLVM gives 128-bit lanes general registers, where `va_arg` does not look.
            Some(Unit { scalar: Scalar::Int(128), .. }) if planner.facts().int128_vectors_are_memory || !is_named => {
                Unit::int(64).times(words)
            }
            unit => unit.unwrap_or(DOUBLE.times(words)),
        }
    }

    /// LLVM puts a scalar on the stack by itself, and a small integer too once no register is free.
    fn on_stack(&self, value: &Value, is_named: bool, reason: &'static str) -> Route {
        let (planner, align) = (&self.planner, value.align.max(Align::of(8)));
        if planner.is_gcc() && planner.is_empty(value) {
            return Route::empty();
        }
        let is_native = match value.kind {
            // Before version 21, LLVM splits a 128-bit integer between a register and the stack, or misaligns it.
            Kind::Integer { width: 128, .. } if planner.types.target.llvm_version() < 21 => false,
            Kind::Vector { .. } if !is_named && planner.unit(value).scalar == Scalar::Int(128) => false,
            Kind::Vector { count: 1, element }
                if planner.value(element).is_integer() && planner.facts().int128_vectors_are_memory =>
            {
                false
            }
            Kind::Vector { .. } => Eightbytes::of(planner, value).classes()[1] == Class::SseUp,
            _ => !value.is_aggregate() && !value.is_bit_int(),
        };
        match value.size.0 {
            _ if is_native => Route { reason, ..planner.extended(value, 32) },
            1..=8 if self.free.integer == 0 && align == Align::of(8) => Route::integer(value, reason),
            _ => Route::byval(align, reason),
        }
    }

    #[inline]
    fn route(&mut self, value: &Value, is_named: bool) -> Route {
        let passed = &self.planner.seen_through(value);
        let Some(eightbytes) = self.classify(passed, is_named) else {
            return self.on_stack(value, is_named, Eightbytes::of(&self.planner, passed).why_in_memory(passed));
        };
        let Some(free) = self.free.without(RegisterCount::of_classes(eightbytes.classes())) else {
            return self.on_stack(value, is_named, "too few registers are left for all of it");
        };
        self.free = free;
        self.in_registers(passed, &eightbytes, is_named)
    }
}

impl Abi for SystemV<'_> {
    fn result(&self, value: &Value) -> Result<Route> {
        let planner = &self.planner;
        let eightbytes = Eightbytes::of(planner, value);
        Ok(match value.kind {
            _ if eightbytes.classes()[0] != Class::Memory => self.in_registers(value, &eightbytes, true),
            Kind::Complex(part) if planner.value(part).kind == Kind::Float(FloatFormat::X87) => {
                planner.halves(&planner.value(part), "it comes back in two x87 registers (COMPLEX_X87)")
            }
            _ if planner.is_gcc() && planner.is_empty(value) => Route::empty(),
            // Clang leaves such a vector to LLVM, which returns it in several registers.
            _ if value.is_aggregate() || value.is_bit_int() || planner.is_gcc() => {
                Route::sret(value, eightbytes.why_in_memory(value))
            }
            _ => planner.natural(value),
        })
    }

    fn reserve(&mut self, _: &Value, result: &Route) {
        self.free.integer -= u32::from(result.is_indirect());
        self.truly_free = self.truly_free.and(Some(self.free));
    }

    fn argument(&mut self, value: &Value, is_named: bool) -> Result<Route> {
        let Some(mut truly_free) = self.truly_free else { return Ok(self.route(value, is_named)) };
        if !is_named {
            self.free = truly_free;
        }
        let route = self.route(value, is_named);
        route.all_pieces().iter().filter_map(|piece| piece.carrier.unit()).for_each(|unit| truly_free.take(unit));
        self.truly_free = Some(truly_free);
        Ok(route)
    }

    fn va_arg(&mut self, value: &Value) -> Result<Fetch> {
        const GENERAL: Registers = Registers {
            is_float: false,
            counter_offset: 0,
            counter_size: 4,
            step: 8,
            end: 48,
            area_offset: 16,
            scale: 1,
        };
        const SSE: Registers = Registers { is_float: true, counter_offset: 4, step: 16, end: 176, ..GENERAL };
        let route = self.argument(value, false)?;
        let mut fetch = Stack { pointer_offset: 8, slot: 8 }.fetch(&self.planner, value, &route, value.align);
        // An atomic scalar has the class MEMORY, and LLVM gives it a register all the same.
        let plain = Value { is_atomic: value.is_atomic && value.is_aggregate(), ..*value };
        let classes = self.classify(&plain, false).map_or([Class::None; 2], |eightbytes| eightbytes.classes());
        for (registers, wanted) in [(GENERAL, &[Class::Integer][..]), (SSE, &[Class::Sse, Class::X87Up])] {
            let offsets = [Bytes(0), Bytes(8)].into_iter().zip(classes).filter(|(_, class)| wanted.contains(class));
            let width = Bytes(if classes[1] == Class::SseUp { 16 } else { 8 });
            let part = |((offset, _), index)| SavedPart {
                source: Bytes(registers.step as u64) * index,
                offset,
                size: width.min(value.size - offset),
            };
            let parts: Vec<SavedPart> = offsets.zip(0..).map(part).collect();
            if !parts.is_empty() {
                fetch.registers.push(registers.demand(parts.len() as u64, parts));
            }
        }
        Ok(fetch)
    }
}
