//! AArch64: LLVM's back end carries out stage C. It keeps an array in registers that follow each other, or else puts all
//! of it on the stack.

use super::plan::Piece;
use super::route::{DOUBLE, Route, Spelling, array_of, vector_of, vector_of_words};
use super::whole::{member_struct, member_type};
use crate::abi::{Classifier, Homogeneous, Kind, Mode, Operand, Placed, Selected, Value, aarch64};
use crate::error::Result;
use crate::ir_type::IrType;
use crate::target::CallRules;
use crate::units::{Align, Bytes};

const DOUBLEWORD: Bytes = Bytes(8);
const QUADWORD: Align = Align::of(16);

pub(super) struct AArch64<'a> {
    pub cx: Classifier<'a>,
    pub selected: Selected,
}

/// Whether a record is nothing but 64-bit pointers, which clang passes as such.
fn has_only_pointers(cx: &Classifier<'_>, value: &Value) -> bool {
    #[derive(Clone, Copy)]
    struct HasOnlyPointers(bool);
    let is_pointers = |value: Value| {
        (value.kind == Kind::Pointer && value.size == DOUBLEWORD && !value.is_atomic) || has_only_pointers(cx, &value)
    };
    let answer = |record: &Value| {
        let mut members = cx.members(record).iter().map(|member| cx.value(cx.types.base_element(member.ty)));
        HasOnlyPointers(!cx.is_empty(record) && cx.is_class_or_struct(record.ty) && members.all(is_pointers))
    };
    cx.recall(value, answer).is_some_and(|answer| answer.0)
}

impl AArch64<'_> {
    fn is_apple(&self) -> bool {
        self.selected.rules == CallRules::AppleArm64
    }

    /// LLVM keeps a vector in one register only if its lanes fill it and are at most 64 bits.
    fn scalar(&self, value: &Value) -> Route {
        let splits_wide_lane = value.size > DOUBLEWORD && self.cx.pointer().size == DOUBLEWORD;
        match value.kind {
            Kind::Vector { count, .. } if !count.is_power_of_two() || (count == 1 && splits_wide_lane) => {
                Route::coerce(value, vector_of_words(value))
            }
            _ => Route::extended(&self.cx, value, if self.is_apple() { 32 } else { 0 }),
        }
    }

    fn short_vector(&self, value: &Value) -> Route {
        let is_halfword = value.size.0 <= 2 && self.cx.facts().has_android_vectors;
        Route::coerce(value, IrType::Int(if is_halfword { 16 } else { 32 }))
    }

    fn members(&self, placed: &Placed) -> Homogeneous {
        aarch64::homogeneous(&self.cx, &placed.value).expect("it was placed as homogeneous")
    }

    /// The type that stands in for a member of one 128-bit lane, to which LLVM would give general registers.
    fn narrow_lanes(&self, placed: &Placed, members: &Homogeneous) -> Option<IrType> {
        let has_wide_lane = self.cx.lone_lane(&members.base).is_some_and(|lane| lane.size > DOUBLEWORD);
        (has_wide_lane && !placed.is_undefined).then(|| vector_of(2, IrType::Int(64)))
    }

    fn homogeneous_argument(&self, placed: &Placed, is_named: bool) -> Route {
        let (value, members) = (&placed.value, self.members(placed));
        let member = self.narrow_lanes(placed, &members).unwrap_or_else(|| member_type(&self.cx, &members));
        // Among Apple's arguments for `...`, LLVM aligns a vector and not an array of them.
        if self.is_apple() && !is_named && placed.align == QUADWORD {
            return Route::pieces(members.offsets().map(|offset| Piece::at(value, offset, member.clone())));
        }
        // Unless it optimises, LLVM aligns a lone member of 16 bytes whatever `alignstack` says.
        let is_loose = self.selected.rules == CallRules::Aapcs64 && placed.align < QUADWORD;
        if is_loose && members.count == 1 && value.size.0 == 16 && placed.stack_offset().is_some() {
            return Route::coerce(value, array_of(2, DOUBLE));
        }
        // On Windows, LLVM by itself aligns it as one member.
        let is_realigned = !self.is_apple()
            && placed.stack_offset().is_some()
            && placed.align.bytes() > members.base.size.max(DOUBLEWORD);
        let stack_align = (self.selected.rules == CallRules::Aapcs64 || is_realigned).then_some(placed.align);
        Route::coerce(value, array_of(members.count.into(), member)).with_each(|piece| piece.stack_align = stack_align)
    }

    fn composite_argument(&self, placed: &Placed, is_named: bool) -> Route {
        let value = &placed.value;
        let word = if has_only_pointers(&self.cx, value) { IrType::POINTER } else { IrType::Int(64) };
        let straddles = placed.register().is_some() && placed.locations.iter().any(|part| part.register().is_none());
        match value.size.0 {
            ..8 if value.is_vector() => self.short_vector(value),
            // On `arm64_32`, LLVM packs two of these into each register.
            ..=4 if placed.align.bytes() < DOUBLEWORD => Route::coerce(value, IrType::Int(32)),
            _ if placed.align.bytes() < DOUBLEWORD => Route::array_of_words(value, placed.align.bytes()),
            ..=8 => Route::coerce(value, word),
            _ if placed.align == QUADWORD => Route::coerce(value, IrType::Int(128)),
            // Microsoft lets it straddle x7 and the stack.
            _ if self.selected.rules == CallRules::WindowsArm64 && (!is_named || straddles) => {
                Route::words(value, DOUBLEWORD)
            }
            _ => Route::coerce(value, array_of(2, word)),
        }
    }
}

impl Spelling for AArch64<'_> {
    fn result(&mut self, Operand { placed, is_pinned, .. }: &Operand) -> Result<Route> {
        let (cx, value) = (&self.cx, &placed.value);
        Ok(match (placed.mode, value.size.0) {
            (Mode::Ignored, _) => Route::IGNORE,
            // `inreg` moves the pointer from x8 to x0.
            (Mode::Address, _) => Route::sret(placed).in_register(*is_pinned && cx.types.target.is_microsoft()),
            (Mode::Scalar, _) if placed.is_undefined => Route::natural(cx, value),
            (Mode::Scalar, _) => self.scalar(value),
            (Mode::Homogeneous, _) => {
                let members = self.members(placed);
                let array = self.narrow_lanes(placed, &members).map(|member| array_of(members.count.into(), member));
                Route::coerce(value, array.unwrap_or_else(|| member_struct(cx, value, &members)))
            }
            _ if value.is_vector() => self.short_vector(value),
            (_, ..=8) if cx.is_big_endian() => Route::coerce(value, IrType::Int(64)),
            (_, ..=8) => Route::integer(value),
            _ if value.align < QUADWORD => Route::array_of_words(value, DOUBLEWORD),
            _ => Route::coerce(value, IrType::Int(128)),
        })
    }

    fn argument(&mut self, Operand { placed, is_named, .. }: &Operand) -> Result<Route> {
        let route = match placed.mode {
            Mode::Ignored => Route::IGNORE,
            Mode::Address => Route::copy(placed),
            Mode::Scalar => self.scalar(&placed.value),
            Mode::Homogeneous => self.homogeneous_argument(placed, *is_named),
            _ => self.composite_argument(placed, *is_named),
        };
        Ok(route.after(placed.skipped, DOUBLEWORD))
    }
}
