//! The types of numbers, characters and strings on the target.

use super::literal;
use super::parser::{Kind, Parser, Span};
use super::scanner::Lexeme;
use super::value::{self, Known, Value};
use crate::access::Real;
use crate::context::Constant;
use crate::error::{Result, bail};
use crate::types::{Builtin, TypeId};
use crate::units::Bits;

impl Parser<'_> {
    /// C17 6.4.4.1: the first type that the suffix allows and the value fits.
    pub(super) fn integer(&mut self, text: &str) -> Result<Value> {
        let literal::Integer { value, is_decimal, suffix } = literal::integer(text)?;
        let suffix = suffix.to_ascii_lowercase();
        let length = suffix.strip_prefix('u').or(suffix.strip_suffix('u'));
        let (is_unsigned, length) = (length.is_some(), length.unwrap_or(&suffix));
        let (types, needed) = (self.cx.types(), u64::from(128 - value.leading_zeros()));
        let lowest = match length {
            "" | "l" | "ll" => 2 + length.len(),
            "wb" => {
                let width = Bits(needed.max(1) + u64::from(!is_unsigned));
                return Ok(Value::int(self.cx.bit_int(width, !is_unsigned)?, value as i128));
            }
            "i8" | "i16" | "i32" | "i64" => {
                let ty = types.integer(Bits(length[1..].parse().unwrap_or_default()), !is_unsigned)?;
                return Ok(Value::int(ty, value::wrap(types, ty, value as i128)));
            }
            _ => bail!(Syntax, "`{text}` is not a number"),
        };
        // Microsoft's compiler keeps an `LL` constant signed whatever its value.
        if types.target.has_microsoft_dialect() && suffix == "ll" && needed == 64 {
            return Ok(Value::int(Builtin::LongLong.id(), (value as i64).into()));
        }
        let is_past_long_long = is_decimal && !is_unsigned && needed == 64;
        if is_past_long_long && self.quirks().large_decimals_stay_signed {
            let ty = types.builtin(Builtin::Int128).unwrap_or(Builtin::LongLong.id());
            return Ok(Value::int(ty, value::wrap(types, ty, value as i128)));
        }
        let candidates = (lowest..=4).flat_map(|rank| [(rank, true), (rank, false)]);
        let allowed = candidates.filter(
            |&(rank, is_signed)| if is_signed { !is_unsigned } else { is_unsigned || !is_decimal || rank == 4 },
        );
        let mut typed = allowed.map(|(rank, is_signed)| (Builtin::integers(is_signed)[rank].id(), is_signed));
        match typed.find(|&(ty, is_signed)| needed + u64::from(is_signed) <= types.size(ty).bits().0) {
            Some((ty, _)) => Ok(Value::int(ty, value as i128)),
            None => bail!(Invalid, "`{text}` is too large for any integer type"),
        }
    }

    /// The type that a suffix such as `f`, `l` or `f32x` stands for, in a number or in the name of a built-in.
    pub(super) fn float_type(&mut self, suffix: &str) -> Result<Option<TypeId>> {
        let builtin = match suffix {
            "" | "d" => Builtin::Double,
            "f" => Builtin::Float,
            "l" => Builtin::LongDouble,
            "q" => Builtin::Float128,
            "f16" => Builtin::Float16,
            "bf16" => Builtin::BFloat16,
            _ => {
                let name = suffix.strip_prefix('f').map(|bits| format!("_Float{bits}"));
                let Some(name) = name.or((suffix == "w").then(|| "__float80".to_owned())) else { return Ok(None) };
                return self.cx.standard(&name).map(|meaning| self.cx.standard_type(&name, meaning)).transpose();
            }
        };
        self.cx.builtin(builtin).map(Some)
    }

    pub(super) fn floating(&mut self, text: &str) -> Result<Value> {
        let (number, suffix) = literal::floating(text);
        let suffix = suffix.to_ascii_lowercase();
        let real = suffix.trim_matches(['i', 'j']);
        let typed = self.float_type(real)?.and_then(|ty| {
            let real = Real::parse(&number, self.cx.types().float_format(ty)?)?;
            Some(Value::new(ty, Known::Float(real)))
        });
        let Some(value) = typed else { bail!(Syntax, "`{text}` is not a number") };
        if real == suffix {
            return Ok(value);
        }
        let ty = self.cx.complex(value.ty)?;
        self.complex_of(ty, Value::boolean(false), Some(value), self.span)
    }

    fn code_unit_type(&self, prefix: &str) -> TypeId {
        let facts = self.cx.types().facts();
        match prefix {
            "L" => Builtin::of_rank(self.cx.target().wchar_type(), facts.wchar_is_signed),
            "u" => Builtin::of_rank(facts.int16_type, false),
            "U" => Builtin::of_rank(self.cx.target().char32_type(), false),
            "u8" if self.is_c23() => Builtin::UnsignedChar,
            _ => Builtin::Char,
        }
        .id()
    }

    pub(super) fn character(&self, text: &str) -> Result<Value> {
        let (types, prefix) = (self.cx.types(), literal::prefix(text));
        let unit = if prefix == "u8" { Builtin::UnsignedChar.id() } else { self.code_unit_type(prefix) };
        let ty = if prefix.is_empty() { Builtin::Int.id() } else { unit };
        match literal::code_units(text, types.size(unit).0)?[..] {
            [only] => Ok(Value::int(ty, value::wrap(types, unit, only.into()))),
            ref several @ [_, ..] if prefix.is_empty() => {
                let joined = several.iter().fold(0, |sum: i32, &byte| sum << 8 | byte as i32);
                Ok(Value::int(ty, value::wrap(types, ty, joined.into())))
            }
            _ => bail!(Syntax, "{text} is not one character"),
        }
    }

    /// The literals of a string that is written in pieces.
    pub(super) fn string_pieces(&mut self) -> Result<Vec<Span>> {
        let mut pieces = Vec::new();
        while self.kind == Kind::Other(Lexeme::String) {
            pieces.push(self.advance()?);
        }
        if pieces.is_empty() { Err(self.expected("a string")) } else { Ok(pieces) }
    }

    pub(super) fn string_text(&mut self) -> Result<String> {
        let pieces = self.string_pieces()?.into_iter();
        pieces.map(|piece| literal::text(self.text_of(piece)).map_err(|error| self.locate(error, piece))).collect()
    }

    pub(super) fn string(&mut self) -> Result<Value> {
        let (span, pieces) = (self.span, self.string_pieces()?);
        let texts: Vec<&str> = pieces.into_iter().map(|piece| self.text_of(piece)).collect();
        let unit = self.code_unit_type(texts.iter().map(|text| literal::prefix(text)).max().unwrap_or(""));
        let literal = self.build(span, |cx| {
            let pieces = texts.iter().map(|text| literal::code_units(text, cx.types().size(unit).0));
            let units = pieces.collect::<Result<Vec<_>>>()?.concat();
            let ty = cx.array(unit, Some(units.len() as u64 + 1))?;
            Ok((ty, Constant::of_string(cx.tables(), ty, &units)))
        })?;
        Ok(match literal {
            (_, Ok(literal)) => self.add_literal(literal, span),
            (ty, Err(_)) => Value::new(ty, Known::Unknown("is past the limit on a constant's size", span)),
        })
    }
}
