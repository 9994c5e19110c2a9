//! Names that an expression can use without a declaration.

use super::literal;
use super::parser::{Kind, Parser, Span};
use super::scanner::Lexeme;
use super::value::{self, Known, Value};
use crate::access::Real;
use crate::error::{Result, error};
use crate::types::{Builtin, Type};
use crate::units::Bits;

impl Parser<'_> {
    /// The value of the built-in whose name, at `span`, was just read.
    pub(super) fn builtin(&mut self, span: Span) -> Result<Option<Value>> {
        let name = self.text_of(span);
        let rule: fn(&mut Self) -> Result<Value> = match name {
            "true" | "false" | "nullptr" if !self.assumes_standard_headers && !self.is_c23() => return Ok(None),
            "NULL" | "CHAR_BIT" | "offsetof" if !self.assumes_standard_headers => return Ok(None),
            "true" | "false" => return Ok(Some(Value::int(Builtin::Bool.id(), (name == "true").into()))),
            "NULL" | "nullptr" => {
                return Ok(Some(Value::int(self.build(span, |cx| cx.pointer(Builtin::Void.id()))?, 0)));
            }
            "CHAR_BIT" | "__CHAR_BIT__" => return Ok(Some(Value::int(Builtin::Int.id(), 8))),
            "__real__" | "__real" | "__imag__" | "__imag" => {
                let (real, imaginary) = self.rvalue_of(Self::unary).map(|whole| self.parts_of(whole))?;
                let zero = || value::convert(self.cx.types(), Value::boolean(false), real.ty, span);
                return Ok(Some(if name.starts_with("__real") { real } else { imaginary.unwrap_or_else(zero) }));
            }
            "_Countof" => Self::count_of,
            "__builtin_strlen" => |parser| {
                let text = parser.string_text()?;
                let known = Known::Int(text.find('\0').unwrap_or(text.len()) as i128);
                let known = if text.contains(char::REPLACEMENT_CHARACTER) {
                    Known::Unknown("ends text that is not UTF-8", parser.span)
                } else {
                    known
                };
                Ok(Value { known, ..parser.size_value(0) })
            },
            "offsetof" | "__builtin_offsetof" => Self::offset_of,
            "_Generic" => Self::generic_selection,
            "__builtin_types_compatible_p" => Self::types_compatible,
            "__builtin_choose_expr" => Self::choose,
            "__builtin_constant_p" => |parser| {
                let is_string = parser.kind == Kind::Other(Lexeme::String);
                let operand = parser.rvalue_of(Self::conditional)?;
                let is_start = matches!(operand.known, Known::Address { offset: 0, .. });
                Ok(Value::boolean(operand.truth().is_some() || (is_string && is_start)))
            },
            "__builtin_complex" => |parser| {
                let (span, real) = (parser.span, parser.rvalue_of(Self::conditional)?);
                let imaginary = parser.expect(b',').and_then(|()| parser.rvalue_of(Self::conditional))?;
                let ty = parser.build(span, |cx| cx.complex(real.ty))?;
                parser.complex_of(ty, real, Some(imaginary), span)
            },
            "__builtin_expect" => |parser| {
                let (span, value) = (parser.span, parser.rvalue_of(Self::conditional)?);
                parser.skip_until(b")")?;
                Ok(value::convert(parser.cx.types(), value, Builtin::Long.id(), span))
            },
            _ if let Some(value) = self.cx.described_value(name) => return Ok(Some(self.add_literal(value, span))),
            _ if let Some(value) = self.float_function(name, span)? => return Ok(Some(value)),
            _ if name.starts_with("__builtin_") => return self.bit_function(name, span),
            _ if self.assumes_standard_headers => return self.standard_macro(span),
            _ => return Ok(None),
        };
        self.in_parentheses(rule).map(Some)
    }

    /// `type-name | expression`
    fn count_of(&mut self) -> Result<Value> {
        let (span, ty) = (self.span, self.type_or_expression()?);
        match self.cx.types().get(ty) {
            Type::Array { count: Some(count), .. } => Ok(self.size_value(count)),
            _ => Err(self.locate(error!(Invalid, "`{}` is not an array with a size", self.cx.types().spell(ty)), span)),
        }
    }

    /// `type-name "," name ("." name | "[" expression "]")*`
    fn offset_of(&mut self) -> Result<Value> {
        let ty = self.type_name()?;
        self.expect(b',')?;
        let span = self.span;
        let first = self.member(Value::new(ty, Known::At(0)))?;
        match self.postfix(first)? {
            Value { bit_width: Some(_), .. } => {
                Err(self.locate(error!(Invalid, "a bit-field has no offset in bytes"), span))
            }
            Value { known: Known::At(offset), .. } => Ok(self.size_value(offset as u64)),
            Value { known, .. } => Ok(Value { known, ..self.size_value(0) }),
        }
    }

    /// `(type-name | assignment) ("," (type-name | "default") ":" conditional)+`
    fn generic_selection(&mut self) -> Result<Value> {
        let span = self.span;
        let control =
            if self.starts_type(self.kind) { self.type_name()? } else { self.rvalue_of(Self::assignment)?.ty };
        let (mut chosen, mut default) = (None, None);
        while self.eat(b',')? {
            let ty = if self.text() == "default" { self.advance().map(|_| None)? } else { Some(self.type_name()?) };
            self.expect(b':')?;
            let (value, types) = (self.conditional()?, self.cx.types());
            match ty {
                Some(ty) if types.qualifiers(ty) == types.qualifiers(control) && types.are_compatible(ty, control) => {
                    chosen = Some(value)
                }
                Some(_) => {}
                None => default = Some(value),
            }
        }
        let unmatched =
            || self.locate(error!(Invalid, "`_Generic` has no case for `{}`", self.cx.types().spell(control)), span);
        chosen.or(default).ok_or_else(unmatched)
    }

    /// `type-name "," type-name`
    fn types_compatible(&mut self) -> Result<Value> {
        let first = self.type_name()?;
        self.expect(b',')?;
        let second = self.type_name()?;
        Ok(Value::boolean(self.cx.types().are_compatible(first, second)))
    }

    /// `constant-expression "," conditional "," conditional`
    fn choose(&mut self) -> Result<Value> {
        let (condition, _) = self.integer_constant()?;
        let yes = self.expect(b',').and_then(|()| self.conditional())?;
        let no = self.expect(b',').and_then(|()| self.conditional())?;
        Ok(if condition != 0 { yes } else { no })
    }

    /// `__builtin_inff`, `__builtin_nanl` and their kin.
    fn float_function(&mut self, name: &str, span: Span) -> Result<Option<Value>> {
        let Some(name) = name.strip_prefix("__builtin_") else { return Ok(None) };
        let mut operations = ["inf", "huge_val", "nans", "nan", "fabs", "copysign"].into_iter();
        let Some(operation) = operations.find(|operation| name.starts_with(operation)) else { return Ok(None) };
        let ty = self.float_type(&name[operation.len()..]).map_err(|error| self.locate(error, span))?;
        let Some((ty, format)) = ty.and_then(|ty| Some((ty, self.cx.types().float_format(ty)?))) else {
            return Ok(None);
        };
        let operand = |parser: &mut Self| {
            parser
                .rvalue_of(Self::conditional)
                .map(|operand| value::convert(parser.cx.types(), operand, ty, span).known)
        };
        let known = self.in_parentheses(|parser| match operation {
            "inf" | "huge_val" => Ok(Known::Float(Real::INFINITY)),
            "nan" | "nans" => {
                let text = parser.string_text()?;
                let number = literal::integer(if text.is_empty() { "0" } else { &text }).ok();
                let payload = number.filter(|number| number.suffix.is_empty()).map(|number| number.value);
                let nan = payload.map(|payload| Known::Float(Real::nan(operation == "nan", payload, format)));
                Ok(nan.unwrap_or(Known::Unknown("has no number for its payload", span)))
            }
            _ => {
                let magnitude = operand(parser)?;
                let has_sign = operation == "copysign";
                let sign = if has_sign {
                    parser.expect(b',').and_then(|()| operand(parser))?
                } else {
                    Known::Float(Real::ZERO)
                };
                Ok(match (magnitude, sign) {
                    (Known::Float(real), Known::Float(sign)) => Known::Float(real.with_sign(sign.is_negative())),
                    (Known::Float(_), unknown) | (unknown, _) => unknown,
                })
            }
        })?;
        Ok(Some(Value::new(ty, known)))
    }

    /// `__builtin_bswap32`, `__builtin_clzll` and their kin.
    fn bit_function(&mut self, name: &str, span: Span) -> Result<Option<Value>> {
        let Some(name) = name.strip_prefix("__builtin_") else { return Ok(None) };
        let operation = name.trim_end_matches(|c: char| c == 'l' || c.is_ascii_digit());
        let ty = match (operation, &name[operation.len()..]) {
            ("bswap", "32") => Builtin::of_rank(self.cx.target().char32_type(), false).id(),
            ("bswap", width @ ("16" | "64")) => self.cx.integer(Bits(width.parse().unwrap_or_default()), false)?,
            ("clz" | "ctz" | "ffs" | "popcount" | "parity", length @ ("" | "l" | "ll")) => {
                Builtin::integers(false)[2 + length.len()].id()
            }
            _ => return Ok(None),
        };
        let operand = self.in_parentheses(|parser| parser.rvalue_of(Self::conditional))?;
        let unused = 64 - self.cx.types().size(ty).bits().0 as u32;
        let known = match value::convert(self.cx.types(), operand, ty, span).known {
            Known::Int(0) if matches!(operation, "clz" | "ctz") => Known::Unknown("is undefined for zero", span),
            Known::Int(value) => Known::Int(match (operation, value as u64) {
                ("bswap", value) => (value.swap_bytes() >> unused).into(),
                ("clz", value) => (value.leading_zeros() - unused).into(),
                ("ctz", value) => value.trailing_zeros().into(),
                ("ffs", value) => ((value.trailing_zeros() + 1) % 65).into(),
                ("parity", value) => (value.count_ones() % 2).into(),
                (_, value) => value.count_ones().into(),
            }),
            other => other.without_value(span),
        };
        Ok(Some(Value::new(if operation == "bswap" { ty } else { Builtin::Int.id() }, known)))
    }
}
