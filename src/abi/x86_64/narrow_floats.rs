//! The quirk `narrow_floats_move_to_general_registers`.

use super::classify::{Class, Eightbytes};
use crate::abi::outline::Leaf;
use crate::abi::value::{Classifier, Value};
use crate::target::FloatFormat;
use crate::units::Bytes;

/// Whether the first eightbyte of a named value travels as INTEGER, though its class is SSE.
pub(crate) fn first_eightbyte_moves(cx: &Classifier<'_>, value: &Value, eightbytes: &Eightbytes) -> bool {
    #[derive(Clone)]
    struct Moves(bool);
    let [Class::Sse, high @ (Class::Sse | Class::Integer | Class::X87Up)] = eightbytes.classes() else { return false };
    cx.quirks().narrow_floats_move_to_general_registers
        && cx.remember(value, || Moves(moves(cx, value, eightbytes, high))).0
}

fn moves(cx: &Classifier<'_>, value: &Value, eightbytes: &Eightbytes, high: Class) -> bool {
    let is_narrow = match cx.float_at(value, Bytes::ZERO) {
        Some(FloatFormat::Quad) => return true,
        Some(FloatFormat::BFloat) => true,
        Some(FloatFormat::Half) => cx.float_at(value, Bytes(2)).is_some(),
        _ => false,
    };
    is_narrow
        && has_short_floats(cx, value, Bytes::ZERO)
        && match high {
            Class::Integer => has_short_integer(cx, value, eightbytes),
            _ => has_short_floats(cx, value, Bytes(8)),
        }
}

/// Whether the floats that start an eightbyte end within its first half.
fn has_short_floats(cx: &Classifier<'_>, value: &Value, start: Bytes) -> bool {
    let size_at = |offset| cx.float_at(value, start + Bytes(offset)).map(|format| format.size().0);
    matches!((size_at(0), size_at(2), size_at(4)), (Some(4), _, None) | (Some(2), None | Some(2), None))
}

/// Whether the second eightbyte has at most four bytes, or only one integer of that size.
fn has_short_integer(cx: &Classifier<'_>, value: &Value, eightbytes: &Eightbytes) -> bool {
    match cx.leaf_at(value, Bytes(8)) {
        _ if value.size.0 <= 12 => true,
        Some(Leaf::Integer(size @ Bytes(..=4))) => eightbytes.declared >> 8 < 1 << size.0,
        _ => false,
    }
}
