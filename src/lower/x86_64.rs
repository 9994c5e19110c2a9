//! System V x86-64: an IR value for each eightbyte in a register, and `byval` for an aggregate on the stack.
//!
//! Any type of the right class would do for an eightbyte. Clang takes its types from the value's outline.

use super::plan::Piece;
use super::route::{DOUBLE, FLOAT, Route, Spelling, register_type, vector_of};
use super::whole::only_member;
use crate::abi::outline::Leaf;
use crate::abi::x86_64::{Class, Eightbytes, first_eightbyte_moves, is_x87_result};
use crate::abi::{Classifier, Kind, Mode, Operand, Placed, Selected, Value};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::target::{CallRules, FloatFormat};
use crate::units::Bytes;

const EIGHTBYTE: Bytes = Bytes(8);

pub(super) struct SystemV<'a> {
    pub cx: Classifier<'a>,
    pub selected: Selected,
}

impl SystemV<'_> {
    fn in_registers(&self, value: &Value, is_named: bool) -> Route {
        let cx = &self.cx;
        if matches!(value.kind, Kind::Float(_) | Kind::Pointer | Kind::Integer { is_bit_int: false, .. })
            || value.is_narrower_than(32)
        {
            return Route::extended(cx, value, 32);
        }
        // Walking an outline takes longer than all the rest of a plan.
        #[derive(Clone)]
        struct Named(Route);
        if is_named {
            cx.remember(value, || Named(self.by_classes(value, true))).0
        } else {
            self.by_classes(value, false)
        }
    }

    fn by_classes(&self, value: &Value, is_named: bool) -> Route {
        let (cx, eightbytes) = (&self.cx, Eightbytes::of_whole(&self.cx, value));
        let is_int128 =
            || matches!(cx.leaf_at(value, Bytes::ZERO), Some(Leaf::Integer(Bytes(16)))) && !value.is_narrower_than(128);
        match eightbytes.classes() {
            [Class::X87, _] => Route::coerce(value, IrType::Float(FloatFormat::X87)),
            [Class::Sse, Class::SseUp] => Route::coerce(value, self.vector_type(value, is_named)),
            [Class::Integer, Class::Integer] if is_int128() => Route::coerce(value, IrType::Int(128)),
            [class, Class::None] => Route::pieces([self.eightbyte(value, &eightbytes, class, Bytes::ZERO)]),
            [Class::None, class] => Route::pieces([self.eightbyte(value, &eightbytes, class, EIGHTBYTE)]),
            [low, high] => {
                let mut first = self.eightbyte(value, &eightbytes, low, Bytes::ZERO);
                let second = self.eightbyte(value, &eightbytes, high, EIGHTBYTE);
                // As elements of a struct, the two must be eight bytes apart.
                let is_too_close = first.store_size.0 <= 4 && second.store_size.0 <= 4;
                if (is_named && first_eightbyte_moves(cx, value, &eightbytes))
                    || (is_too_close && low == Class::Integer)
                {
                    first = Piece::at(value, Bytes::ZERO, IrType::Int(64));
                } else if is_too_close {
                    first = Piece::at(value, Bytes::ZERO, DOUBLE);
                }
                Route::pieces([first, second])
            }
        }
    }

    /// Clang's type is widened where it would lose the data of a union's other members.
    fn eightbyte(&self, value: &Value, eightbytes: &Eightbytes, class: Class, offset: Bytes) -> Piece {
        let covers = |piece: &Piece, bytes: u16| (bytes >> offset.0) & 0xff < 1 << piece.store_size.0;
        if class != Class::Integer {
            let floats = self.floats(value, offset).map(|ty| Piece::at(value, offset, ty));
            return floats
                .filter(|piece| covers(piece, eightbytes.data))
                .unwrap_or_else(|| Piece::at(value, offset, DOUBLE));
        }
        let word = match self.cx.leaf_at(value, offset) {
            Some(Leaf::Integer(size)) if size <= EIGHTBYTE => Some(Piece::at(value, offset, IrType::int_of_size(size))),
            Some(Leaf::Typed(pointer)) if pointer.kind == Kind::Pointer => {
                Some(Piece::natural(&self.cx, &pointer, offset))
            }
            _ => None,
        };
        word.filter(|piece| covers(piece, eightbytes.declared))
            .unwrap_or_else(|| Piece::at(value, offset, IrType::int_of_size(value.bytes_in(offset, EIGHTBYTE))))
    }

    /// The floats in an eightbyte, unless `double` will do.
    fn floats(&self, value: &Value, offset: Bytes) -> Option<IrType> {
        let float_at = |more| self.cx.float_at(value, offset + Bytes(more));
        let is_half = |format: FloatFormat| format.size().0 == 2;
        let first = float_at(0).filter(|format| format.size() < EIGHTBYTE)?;
        let (near, far) = (if is_half(first) { float_at(2) } else { None }, float_at(4));
        Some(match near.or(far) {
            None => IrType::Float(first),
            Some(FloatFormat::Single) if first == FloatFormat::Single => vector_of(2, FLOAT),
            Some(second) if is_half(first) && is_half(second) => {
                vector_of(if far.is_some() { 4 } else { 2 }, IrType::Float(first))
            }
            Some(second) if is_half(first) || is_half(second) => vector_of(4, IrType::Float(FloatFormat::Half)),
            Some(_) => DOUBLE,
        })
    }

    fn has_int128_lanes(&self, value: &Value) -> bool {
        self.cx.lane(value).is_some_and(|lane| matches!(lane.kind, Kind::Integer { width: 128, .. }))
    }

    /// The type of a value that fills one vector register.
    fn vector_type(&self, value: &Value, is_named: bool) -> IrType {
        let (cx, words) = (&self.cx, value.size.0 / 8);
        match cx.single_element(value).or_else(|| only_member(cx, value)).unwrap_or(*value) {
            inner if inner.is_aggregate() => vector_of(words, DOUBLE),
            // LLVM gives 128-bit lanes general registers.
            inner if self.has_int128_lanes(&inner) && (cx.facts().int128_vectors_are_memory || !is_named) => {
                vector_of(words, IrType::Int(64))
            }
            inner => register_type(cx, &inner),
        }
    }

    /// LLVM puts a scalar on the stack by itself, and a small integer too once no register is free.
    fn on_stack(&self, placed: &Placed, is_named: bool) -> Route {
        let (cx, value) = (&self.cx, &placed.value);
        let is_native = match value.kind {
            // Before version 21, LLVM splits a 128-bit integer between a register and the stack, or misaligns it.
            Kind::Integer { width: 128, .. } if cx.types.target.llvm_version() < 21 => false,
            _ if self.has_int128_lanes(value) && (cx.facts().int128_vectors_are_memory || !is_named) => false,
            Kind::Vector { .. } => Eightbytes::of(cx, value).classes()[1] == Class::SseUp,
            _ => !value.is_aggregate() && !value.is_bit_int(),
        };
        match placed.mode {
            _ if is_native => Route::extended(cx, value, 32),
            Mode::Words => Route::integer(value),
            Mode::Scalar if cx.types.target.llvm_version() >= 21 => Route::integer(value),
            _ => Route::byval(placed.align),
        }
    }
}

impl Spelling for SystemV<'_> {
    fn result(&mut self, Operand { placed, is_pinned, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.cx, &placed.value);
        // On Windows LLVM returns the x87's numbers in memory, and adds the pointer itself.
        let is_demoted = cx.facts().rules == CallRules::Win64
            && placed.mode != Mode::Ignored
            && !is_pinned
            && is_x87_result(cx, value);
        Ok(match placed.mode {
            Mode::Address if is_demoted && value.is_complex() => Route::halves(cx, value),
            Mode::Address if is_demoted => self.in_registers(value, true),
            _ if is_demoted => {
                return Err(cx.refuse(value, "it comes back in an x87 register, which LLVM cannot do on Windows"));
            }
            Mode::Ignored => Route::IGNORE,
            Mode::Address => Route::sret(placed),
            Mode::Homogeneous => Route::halves(&self.cx, &placed.value),
            Mode::Scalar => Route::natural(&self.cx, &placed.value),
            _ => self.in_registers(&placed.value, true),
        })
    }

    fn argument(&mut self, Operand { placed, is_named, .. }: &Operand) -> Result<Route> {
        Ok(match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => Route::copy(placed),
            Mode::Parts
                if placed.value.size.0 > 16 && self.selected.may_be_variadic() && placed.register().is_some() =>
            {
                return Err(self.cx.refuse(&placed.value, "LLVM has no wide vector registers in a variadic call"));
            }
            Mode::Parts => self.in_registers(&placed.value, *is_named),
            _ => self.on_stack(placed, *is_named),
        })
    }

    /// Only then does LLVM set `%al`.
    fn is_variadic_without_prototype(&self) -> bool {
        true
    }
}
