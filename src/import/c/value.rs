//! The values of expressions, with C's conversions and arithmetic on the target's types.

use std::cmp::Ordering;

use super::parser::Span;
use super::scanner::Lexeme::{self, Pair, Punct};
use crate::access::{Real, Rounded};
use crate::error::{Result, bail};
use crate::target::FloatFormat;
use crate::types::{Builtin, PointerWidth, Type, TypeId, Types};
use crate::units::{Align, Bits};

#[derive(Clone, Copy, Debug)]
pub(super) enum Known {
    /// An integer or an address. An `unsigned __int128` keeps its bits.
    Int(i128),
    Float(Real),
    /// The address of a byte of one of [`Parser::objects`](super::parser::Parser::objects).
    Address {
        object: u32,
        offset: i64,
    },
    /// What is at such an address. Only an aggregate stays there once it is an rvalue.
    Inside {
        object: u32,
        offset: i64,
    },
    /// An object at this address, as in the traditional `offsetof`.
    At(i128),
    /// Why there is no value. That is an error only if the value is needed: `sizeof` and `0 && x` do without.
    Unknown(&'static str, Span),
}

impl Known {
    /// An lvalue or an address in an object, some bytes on.
    pub fn moved_by(self, bytes: i128) -> Self {
        match self {
            Self::At(address) => Self::At(address.wrapping_add(bytes)),
            Self::Address { object, offset } => Self::Address { object, offset: offset.wrapping_add(bytes as i64) },
            Self::Inside { object, offset } => Self::Inside { object, offset: offset.wrapping_add(bytes as i64) },
            _ => self,
        }
    }

    /// For what was to be worked out from this, and cannot be.
    pub fn without_value(self, span: Span) -> Self {
        if let Self::Unknown(..) = self { self } else { Self::Unknown("is not a constant", span) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub ty: TypeId,
    pub known: Known,
    /// For a variable or a member, its own alignment.
    pub align: Option<Align>,
    pub bit_width: Option<Bits>,
}

const INT: TypeId = Builtin::Int.id();

impl Value {
    pub fn new(ty: TypeId, known: Known) -> Self {
        Self { ty, known, align: None, bit_width: None }
    }

    pub fn int(ty: TypeId, value: i128) -> Self {
        Self::new(ty, Known::Int(value))
    }

    pub fn boolean(value: bool) -> Self {
        Self::int(INT, value.into())
    }

    pub fn truth(&self) -> Option<bool> {
        match self.known {
            Known::Int(value) => Some(value != 0),
            Known::Float(value) => Some(!value.is_zero()),
            _ => None,
        }
    }
}

/// The width and signedness of an integer or a pointer.
#[inline]
fn integer_traits(types: &Types, ty: TypeId) -> Option<(Bits, bool)> {
    types.integer_traits(ty).or_else(|| pointee(types, ty).map(|_| (types.size(ty).bits(), false)))
}

pub(super) fn pointee(types: &Types, ty: TypeId) -> Option<TypeId> {
    match types.get(ty) {
        Type::Pointer(pointee, _) => Some(pointee),
        _ => None,
    }
}

/// Reduces `value` to the range of an integer type of at most 128 bits.
#[inline]
pub(super) fn wrap(types: &Types, ty: TypeId, value: i128) -> i128 {
    let (width, is_signed) = integer_traits(types, ty).unwrap_or((Bits(128), true));
    wrap_to(width, is_signed, value)
}

#[inline]
pub(super) fn wrap_to(width: Bits, is_signed: bool, value: i128) -> i128 {
    if width >= Bits(32) && (0..=i32::MAX.into()).contains(&value) {
        return value;
    }
    let unused = (Bits(128) - width).0;
    if is_signed { value << unused >> unused } else { ((value as u128) << unused >> unused) as i128 }
}

/// C17 6.3.1: a float loses its fraction, and must then fit.
fn truncate(types: &Types, real: Real, to: TypeId) -> Option<i128> {
    let ((_, is_signed), magnitude) = (types.integer_traits(to)?, real.whole_part()?);
    let int = if real.is_negative() { magnitude.wrapping_neg() } else { magnitude } as i128;
    let has_its_sign = magnitude == 0 || (is_signed && int < 0) == real.is_negative();
    (has_its_sign && wrap(types, to, int) == int).then_some(int)
}

/// Converts an rvalue that is not complex.
pub(super) fn convert(types: &Types, value: Value, to: TypeId, span: Span) -> Value {
    let width = integer_traits(types, to).map(|(width, _)| width).filter(|&width| width <= Bits(128));
    let known = match (value.known, types.float_format(to)) {
        (Known::Unknown(..), _) => value.known,
        _ if types.value(to) == Type::Builtin(Builtin::Bool) => {
            value.truth().map_or(value.known.without_value(span), |truth| Known::Int(truth.into()))
        }
        (Known::Int(int), _) if width.is_some() => match types.get(value.ty) {
            Type::Pointer(_, own) if widens_with_sign(types, own) => {
                Known::Int(wrap(types, to, wrap_to(types.size(value.ty).bits(), true, int)))
            }
            _ => Known::Int(wrap(types, to, int)),
        },
        (Known::Int(int), Some(format)) if let Some((_, is_signed)) = types.integer_traits(value.ty) => {
            Known::Float(Real::of_integer(int, is_signed, format))
        }
        (Known::Float(real), _) if width.is_some() => {
            truncate(types, real, to).map_or(Known::Unknown("converts a float that does not fit", span), Known::Int)
        }
        (Known::Float(_), format @ Some(_)) if format == types.float_format(value.ty) => value.known,
        (Known::Float(real), Some(format)) => Known::Float(real.rounded_to(format)),
        (Known::Address { .. }, _) if width == Some(types.facts().pointer.bits()) => value.known,
        (Known::Inside { .. }, _) if types.are_compatible(value.ty, to) => value.known,
        _ => Known::Unknown("cannot be evaluated in that type", span),
    };
    Value::new(to, known)
}

fn widens_with_sign(types: &Types, width: PointerWidth) -> bool {
    match width {
        PointerWidth::Native => types.target.quirks.reader.pointers_widen_with_sign,
        _ => width == PointerWidth::Signed32,
    }
}

/// C17 6.3.1.1: what is narrower than `int` becomes one.
pub(super) fn promote(types: &Types, value: Value) -> Value {
    let int = types.facts().int.bits();
    let ty = match (types.value(value.ty), types.integer_traits(value.ty)) {
        (Type::Builtin(_), Some((width, _))) if value.bit_width.unwrap_or(width) < int => INT,
        (Type::Builtin(builtin), Some((_, is_signed))) if value.bit_width == Some(int) || builtin < Builtin::Int => {
            Builtin::integers(is_signed)[2].id()
        }
        (Type::Builtin(builtin), Some(_)) => builtin.id(),
        _ => value.ty,
    };
    Value::new(ty, value.known)
}

/// C23 H.4.3: among types of one format, `_Float64` outranks `double`, which outranks `_Float32x`. Where the compiler has
/// those as types of their own, they are typedefs here.
pub(super) fn float_n_rank(types: &Types, mut ty: TypeId) -> Ordering {
    while let Type::Typedef(inner, _) | Type::Qualified(inner, _) = types.written(ty) {
        let name = types.typedef_name(ty).map(|name| types.names.text(name));
        if let Some(name) = name.filter(|name| name.starts_with("_Float")) {
            return if name.ends_with('x') { Ordering::Less } else { Ordering::Greater };
        }
        ty = inner;
    }
    Ordering::Equal
}

/// C17 6.3.1.8, on promoted operands.
pub(super) fn common_type(types: &Types, a: TypeId, b: TypeId) -> TypeId {
    let (Some(a_traits), Some(b_traits)) = (types.integer_traits(a), types.integer_traits(b)) else {
        // Anything else outranks a float, which outranks an integer. Built-in types are numbered by rank.
        let part = |ty| if let Type::Complex(part) = types.get(ty) { part } else { types.canonical(ty) };
        let rank = |ty| (!types.is_integer(ty), types.float_format(ty).is_none(), part(ty), float_n_rank(types, ty));
        return if rank(a) >= rank(b) { a } else { b };
    };
    match (a_traits.0.cmp(&b_traits.0), types.get(a), types.get(b)) {
        (Ordering::Greater, ..) => a,
        (Ordering::Less, ..) => b,
        (Ordering::Equal, Type::Builtin(a), Type::Builtin(b)) => {
            let signed = Builtin::integers(true).into_iter().zip(Builtin::integers(false));
            let unsigned = signed.filter(|_| a_traits.1 != b_traits.1).find(|pair| pair.0 == a.max(b));
            unsigned.map_or(a.max(b), |pair| pair.1).id()
        }
        (Ordering::Equal, ..) => [a, b][usize::from(a_traits.1)],
    }
}

/// C17 6.5.15: a null pointer constant yields to the other operand, and any other `void *` prevails.
pub(super) fn conditional_type(types: &Types, a: Value, b: Value) -> TypeId {
    let is_void_pointer = |value: Value| pointee(types, value.ty).is_some_and(|pointee| types.is_void(pointee));
    match (pointee(types, a.ty), pointee(types, b.ty)) {
        (Some(_), Some(_)) if is_void_pointer(a) => {
            if a.truth() == Some(false) {
                b.ty
            } else {
                a.ty
            }
        }
        (Some(_), Some(_)) => {
            if is_void_pointer(b) && b.truth() != Some(false) {
                b.ty
            } else {
                a.ty
            }
        }
        (Some(_), None) => a.ty,
        (None, Some(_)) => b.ty,
        (None, None) => common_type(types, promote(types, a).ty, promote(types, b).ty),
    }
}

pub(super) fn precedence(operator: Lexeme) -> Option<u8> {
    Some(match operator {
        Punct(b'*' | b'/' | b'%') => 10,
        Punct(b'+' | b'-') => 9,
        Pair(b'<', b'<') | Pair(b'>', b'>') => 8,
        Punct(b'<' | b'>') | Pair(b'<' | b'>', b'=') => 7,
        Pair(b'=' | b'!', b'=') => 6,
        Punct(b'&') => 5,
        Punct(b'^') => 4,
        Punct(b'|') => 3,
        Pair(b'&', b'&') => 2,
        Pair(b'|', b'|') => 1,
        _ => return None,
    })
}

fn compare(operator: Lexeme, order: Option<Ordering>) -> bool {
    match operator {
        Punct(b'<') => order.is_some_and(Ordering::is_lt),
        Punct(b'>') => order.is_some_and(Ordering::is_gt),
        Pair(b'<', _) => order.is_some_and(Ordering::is_le),
        Pair(b'>', _) => order.is_some_and(Ordering::is_ge),
        Pair(b'=', _) => order == Some(Ordering::Equal),
        _ => order != Some(Ordering::Equal),
    }
}

/// Applies a binary operator to two rvalues.
pub(super) fn binary(types: &Types, operator: Lexeme, left: Value, right: Value, span: Span) -> Result<Value> {
    let (left, right) = (promote(types, left), promote(types, right));
    let is_comparison = matches!(precedence(operator), Some(6 | 7));
    let ty = match (operator, pointee(types, left.ty), pointee(types, right.ty)) {
        (Pair(b'&' | b'|', _), ..) => {
            let deciding = if left.truth() == Some(operator == Pair(b'&', b'&')) { right } else { left };
            return Ok(deciding.truth().map_or(Value::new(INT, deciding.known.without_value(span)), Value::boolean));
        }
        (Punct(b'+'), None, Some(_)) => return binary(types, operator, right, left, span),
        (Punct(b'+' | b'-'), Some(element), other) => {
            return pointer_arithmetic(types, operator, left, right, element, other.is_some(), span);
        }
        (_, Some(_), _) | (_, _, Some(_)) if !is_comparison => bail!(Invalid, "this operator takes no pointer"),
        _ if let Some(vector) =
            [left, right].into_iter().find(|side| matches!(types.get(side.ty), Type::Vector { .. })) =>
        {
            return Ok(Value::new(vector.ty, Known::Unknown("is not a constant", span)));
        }
        (Pair(b'<', b'<') | Pair(b'>', b'>'), ..) => left.ty,
        _ => common_type(types, left.ty, right.ty),
    };
    let right = if precedence(operator) == Some(8) { right } else { convert(types, right, ty, span) };
    let known = match (convert(types, left, ty, span).known, right.known, integer_traits(types, ty)) {
        (Known::Int(a), Known::Int(b), Some((_, is_signed))) if is_comparison => Known::Int(
            compare(operator, Some(if is_signed { a.cmp(&b) } else { (a as u128).cmp(&(b as u128)) })).into(),
        ),
        (Known::Int(a), Known::Int(b), Some(traits)) => match integer_arithmetic(operator, a, b, traits) {
            Ok(result) => Known::Int(wrap(types, ty, result)),
            Err(problem) => Known::Unknown(problem, span),
        },
        (Known::Float(a), Known::Float(b), _) if is_comparison => Known::Int(compare(operator, a.compare(b)).into()),
        (Known::Float(a), Known::Float(b), _) if let Some(format) = types.float_format(ty) => {
            match float_arithmetic(operator, a, b, format)? {
                (_, false) if !rounds_each_operation(format) => Known::Unknown("is not exact in this type", span),
                // With IBM's pair of doubles, clang gives such a zero or infinity the wrong sign.
                (result, _)
                    if format == FloatFormat::DoubleDouble
                        && (result.is_zero() || !result.is_finite())
                        && (a.is_negative() || b.is_negative() || operator == Punct(b'-')) =>
                {
                    Known::Unknown("is not exact in this type", span)
                }
                (result, _) => Known::Float(result),
            }
        }
        (unknown @ Known::Unknown(..), ..) | (_, unknown @ Known::Unknown(..), _) => unknown,
        (address @ Known::Address { .. }, Known::Int(bytes), _) if matches!(operator, Punct(b'+' | b'-')) => {
            address.moved_by(if operator == Punct(b'+') { bytes } else { bytes.wrapping_neg() })
        }
        (Known::Address { .. }, ..) | (_, Known::Address { .. }, _) => Known::Unknown("needs a linker's address", span),
        _ => bail!(Invalid, "this operator needs integers"),
    };
    Ok(Value::new(if is_comparison { INT } else { ty }, known))
}

/// Unary `-`, on a promoted rvalue.
pub(super) fn negate(types: &Types, operand: Value, span: Span) -> Result<Value> {
    match operand.known {
        Known::Float(real) => Ok(Value::new(operand.ty, Known::Float(real.negated()))),
        _ => binary(types, Punct(b'-'), convert(types, Value::boolean(false), operand.ty, span), operand, span),
    }
}

/// The compilers may keep more digits of the narrow formats, and each has its own way with IBM's pair of doubles.
fn rounds_each_operation(format: FloatFormat) -> bool {
    !matches!(format, FloatFormat::Half | FloatFormat::BFloat | FloatFormat::DoubleDouble)
}

fn float_arithmetic(operator: Lexeme, a: Real, b: Real, format: FloatFormat) -> Result<Rounded> {
    Ok(match operator {
        Punct(b'+') => a.add(b, format),
        Punct(b'-') => a.add(if b.is_nan() { b } else { b.negated() }, format),
        Punct(b'*') => a.multiply(b, format),
        Punct(b'/') => a.divide(b, format),
        _ => bail!(Invalid, "this operator needs integers"),
    })
}

fn integer_arithmetic(
    operator: Lexeme,
    a: i128,
    b: i128,
    (width, is_signed): (Bits, bool),
) -> Result<i128, &'static str> {
    let (unsigned_a, unsigned_b) = (a as u128, b as u128);
    Ok(match operator {
        Punct(b'+') => a.wrapping_add(b),
        Punct(b'-') => a.wrapping_sub(b),
        Punct(b'*') => a.wrapping_mul(b),
        Punct(b'/' | b'%') if b == 0 => return Err("divides by zero"),
        Punct(b'/') if is_signed => a.wrapping_div(b),
        Punct(b'%') if is_signed => a.wrapping_rem(b),
        Punct(b'/') => (unsigned_a / unsigned_b) as i128,
        Punct(b'%') => (unsigned_a % unsigned_b) as i128,
        Punct(b'&') => a & b,
        Punct(b'^') => a ^ b,
        Punct(b'|') => a | b,
        _ if unsigned_b >= width.0.into() => return Err("shifts by more than the type's width"),
        Pair(b'<', _) => a << b,
        _ if is_signed => a >> b,
        _ => (unsigned_a >> b) as i128,
    })
}

fn pointer_arithmetic(
    types: &Types,
    operator: Lexeme,
    left: Value,
    right: Value,
    element: TypeId,
    is_difference: bool,
    span: Span,
) -> Result<Value> {
    let step = i128::from(size_of(types, element)?);
    let ty = if is_difference { Builtin::of_rank(types.facts().size_type, true).id() } else { left.ty };
    if is_difference && operator == Punct(b'+') {
        bail!(Invalid, "pointers cannot be added");
    }
    let known = match (left.known, right.known) {
        (Known::Int(a), Known::Int(b)) if is_difference && step != 0 => {
            Known::Int(wrap(types, ty, a.wrapping_sub(b)) / step)
        }
        (Known::Address { object, offset: a }, Known::Address { object: other, offset: b })
            if is_difference && step != 0 && object == other =>
        {
            Known::Int(wrap(types, ty, a.wrapping_sub(b).into()) / step)
        }
        (start @ (Known::Int(_) | Known::Address { .. }), Known::Int(count)) if !is_difference => {
            let distance = count.wrapping_mul(if operator == Punct(b'+') { step } else { -step });
            match start {
                Known::Int(address) => Known::Int(wrap(types, ty, address.wrapping_add(distance))),
                _ => start.moved_by(wrap_to(types.size(ty).bits(), true, distance)),
            }
        }
        (unknown @ Known::Unknown(..), _) | (_, unknown @ Known::Unknown(..)) => unknown,
        _ => Known::Unknown("is not a constant", span),
    };
    Ok(Value::new(ty, known))
}

/// `sizeof`, which GNU C makes 1 for `void` and functions.
pub(super) fn size_of(types: &Types, ty: TypeId) -> Result<u64> {
    if types.is_void(ty) || types.signature(ty).is_some() { Ok(1) } else { Ok(types.sized_layout(ty)?.size.0) }
}
