//! The types of numbers, characters and strings on the target.

use super::literal;
use super::parser::{Kind, Parser, Span};
use super::scanner::Lexeme;
use super::value::{self, Known, Value};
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
        if types.target.is_microsoft() && suffix == "ll" && needed == 64 {
            return Ok(Value::int(Builtin::LongLong.id(), (value as i64).into()));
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

    pub(super) fn floating(&mut self, text: &str) -> Result<Value> {
        let (value, suffix) = literal::floating(text);
        let suffix = suffix.to_ascii_lowercase();
        let real = suffix.trim_matches(['i', 'j']);
        let ty = match real {
            "" => Builtin::Double.id(),
            "f" => Builtin::Float.id(),
            "l" | "w" => self.cx.builtin(Builtin::LongDouble)?,
            "q" => self.cx.builtin(Builtin::Float128)?,
            "f16" => self.cx.builtin(Builtin::Float16)?,
            _ if let Some(name) = real.strip_prefix('f').map(|bits| format!("_Float{bits}"))
                && let Some(meaning) = self.cx.standard(&name) =>
            {
                self.cx.standard_type(&name, meaning)?
            }
            _ => bail!(Syntax, "`{text}` is not a number"),
        };
        let unknown = Known::Unknown("cannot be evaluated", self.span);
        if real != suffix {
            return Ok(Value::new(self.cx.complex(ty)?, unknown));
        }
        let value = Value::new(ty, value.map_or(unknown, Known::Float));
        // A short `long double` truncates to the integer that its nearest `double` does. Arithmetic on it is refused.
        let is_short = real == "l" && text.len() <= 15 && matches!(value.known, Known::Float(real) if real < 1e15);
        Ok(if is_short { value } else { value::convert(self.cx.types(), value, ty, self.span) })
    }

    fn code_unit_type(&self, prefix: &str) -> TypeId {
        let facts = self.cx.types().facts();
        match prefix {
            "L" => Builtin::of_rank(facts.wchar_type, facts.wchar_is_signed),
            "u" => Builtin::of_rank(facts.int16_type, false),
            "U" => Builtin::of_rank(facts.int32_type(), false),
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
        let ty = self.build(span, |cx| {
            let lengths = texts.iter().map(|text| Ok(literal::code_units(text, cx.types().size(unit).0)?.len() as u64));
            let length = lengths.sum::<Result<u64>>()?;
            cx.array(unit, Some(length + 1))
        })?;
        Ok(Value::new(ty, Known::Unknown("is not an integer", span)))
    }
}
