//! The vector types and the homogeneous vector aggregates (HVAs) of Microsoft's `__vectorcall`.

use super::homogeneous::{Homogeneous, HomogeneousRules};
use super::value::{Classifier, Kind, Value};
use crate::target::FloatFormat;
use crate::units::Bytes;

/// An HVA has up to four members of one vector type.
const HOMOGENEOUS: HomogeneousRules = HomogeneousRules {
    most_members: |_, base| if is_vector_type(base) { 4 } else { 0 },
    ignores_zero_width_bit_fields: false,
};

/// A vector type is a floating-point type, or a SIMD vector such as `__m128`.
pub(crate) fn is_vector_type(value: &Value) -> bool {
    match value.kind {
        _ if value.is_atomic => false,
        Kind::Float(format) => format != FloatFormat::X87,
        Kind::Vector { .. } => matches!(value.size.0, 16 | 32 | 64),
        _ => false,
    }
}

/// The members of an HVA. A value of a vector type is its own one member.
pub(crate) fn homogeneous(cx: &Classifier<'_>, value: &Value) -> Option<Homogeneous> {
    HOMOGENEOUS.members(cx, value)
}

/// What Microsoft has no rule for, and on which clang crashes or disagrees with itself.
pub(super) fn refusal(cx: &Classifier<'_>, value: &Value) -> Option<&'static str> {
    let base = match value.kind {
        Kind::Complex(part) => cx.value(part),
        _ => homogeneous(cx, value).map(|members| members.base).or(cx.single_element(value)).unwrap_or(*value),
    };
    if base.is_float() && base.size > Bytes(8) {
        return Some("`vectorcall` has no rule for a float of over 8 bytes");
    }
    if let Some(why) = homogeneous(cx, value).and(cx.why_hidden(value)) {
        return Some(why);
    }
    (value.is_record() && base.is_vector() && base.size > cx.facts().widest_vector())
        .then_some("`vectorcall` has no rule for an HVA of vectors that are wider than the registers")
}
