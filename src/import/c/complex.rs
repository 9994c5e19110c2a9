//! Complex constants. Each is a literal of two parts, so that other values need no room for a second.

use super::parser::{Parser, Span};
use super::scanner::Lexeme::{self, Pair, Punct};
use super::value::{self, Known, Value};
use crate::context::Image;
use crate::error::Result;
use crate::types::{Builtin, Type, TypeId};

impl Parser<'_> {
    pub(super) fn part_type(&self, ty: TypeId) -> Option<TypeId> {
        if let Type::Complex(part) = self.cx.types().get(ty) { Some(part) } else { None }
    }

    /// The real part of an rvalue, and the imaginary one if it is complex.
    pub(super) fn parts_of(&mut self, value: Value) -> (Value, Option<Value>) {
        let Some(ty) = self.part_type(value.ty) else { return (value, None) };
        let [real, imaginary] = [0, self.cx.types().size(ty).0.into()]
            .map(|offset| Value::new(ty, self.load(Value::new(ty, value.known.moved_by(offset)), None)));
        (real, Some(imaginary))
    }

    /// A value of the complex type `ty`. Its imaginary part is zero unless it is given.
    pub(super) fn complex_of(
        &mut self,
        ty: TypeId,
        real: Value,
        imaginary: Option<Value>,
        span: Span,
    ) -> Result<Value> {
        let (mut image, whole) = self.build(span, |cx| Image::new(cx.tables(), ty))?;
        let parts = whole.sequence(self.cx.tables()).expect("a complex value has two parts");
        for (index, part) in (0..).zip([real].into_iter().chain(imaginary)) {
            let part = value::convert(self.cx.types(), part, parts.element, span);
            if let Known::Unknown(..) = part.known {
                return Ok(Value::new(ty, part.known));
            }
            self.store(&mut image, &whole.element(self.cx.tables(), parts, index), part, span)?;
        }
        let literal = self.build(span, |cx| image.finish(cx.tables(), ty, None))?;
        Ok(self.add_literal(literal, span))
    }

    /// [`value::convert`], for complex values too.
    pub(super) fn converted(&mut self, value: Value, to: TypeId, span: Span) -> Result<Value> {
        let (real, imaginary) = self.parts_of(value);
        if self.part_type(to).is_some() {
            if self.cx.types().are_compatible(value.ty, to) {
                return Ok(Value::new(to, value.known));
            }
            return self.complex_of(to, real, imaginary, span);
        }
        let is_test = self.cx.types().value(to) == Type::Builtin(Builtin::Bool);
        let deciding = imaginary.filter(|_| is_test && real.truth() == Some(false)).unwrap_or(real);
        Ok(value::convert(self.cx.types(), deciding, to, span))
    }

    /// [`value::binary`] where an operand is complex. The compilers round differently where two complex values are
    /// multiplied or divided, so those have no value.
    pub(super) fn complex_binary(&mut self, operator: Lexeme, left: Value, right: Value, span: Span) -> Result<Value> {
        let ((a, b), (c, d)) = (self.parts_of(left), self.parts_of(right));
        let part = value::common_type(self.cx.types(), a.ty, c.ty);
        let ty = self.build(span, |cx| cx.complex(part))?;
        let types = self.cx.types();
        let apply = |left, right| value::binary(types, operator, left, right, span);
        let unknown = Known::Unknown("cannot be evaluated on these complex values", span);
        let imaginary = match (operator, b, d) {
            (Punct(b'+' | b'-'), Some(b), Some(d)) => apply(b, d),
            (Punct(b'+' | b'-'), Some(only), None) | (Punct(b'+'), None, Some(only)) => Ok(only),
            (Punct(b'-'), None, Some(d)) => value::negate(types, d, span),
            (Punct(b'*' | b'/'), Some(b), None) => apply(b, c),
            (Punct(b'*'), None, Some(d)) => apply(a, d),
            (Pair(..), ..) => return Ok(Value::new(Builtin::Int.id(), unknown)),
            _ => return Ok(Value::new(ty, unknown)),
        };
        let parts = apply(a, c).and_then(|real| Ok((real, imaginary?)));
        let (real, imaginary) = parts.map_err(|error| self.locate(error, span))?;
        self.complex_of(ty, real, Some(imaginary), span)
    }
}
