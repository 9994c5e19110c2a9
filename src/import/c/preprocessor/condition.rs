//! The expression of `#if`. A value is a range, so that `__GNUC_MINOR__ >= 0` or `0 && __UNKNOWN__` needs no compiler.

use std::ops::Range;

use super::lexer::{Kind, Token};
use super::operators::{Value, precedence};
use super::reader::Reader;
use crate::error::{Result, bail, error};
use crate::import::c::attribute_names::without_underscores;
use crate::import::c::literal;
use crate::limits;
use crate::target::Rank;

#[derive(Clone, Copy)]
pub(super) enum Truth {
    Known(bool),
    DependsOn(Token),
}

struct Evaluator<'r, 'a> {
    reader: &'r mut Reader<'a>,
    tokens: &'r [Token],
    span: Range<usize>,
    depth: u16,
}

/// Expands and evaluates the tokens of the directive at `span`.
pub(super) fn evaluate(reader: &mut Reader<'_>, tokens: &[Token], span: Range<usize>) -> Result<Truth> {
    let expanded = reader.expand_line(tokens, span.clone(), true)?;
    Ok(value_of(reader, &expanded, span, 0)?.truth())
}

/// The value of tokens that are expanded already, inside `depth` other expressions.
pub(super) fn value_of(reader: &mut Reader<'_>, tokens: &[Token], span: Range<usize>, depth: u16) -> Result<Value> {
    let mut evaluator = Evaluator { reader, tokens, span, depth };
    let value = evaluator.expression(0, true)?;
    if evaluator.tokens.is_empty() { Ok(value) } else { evaluator.expected("an operator") }
}

/// Splits tokens that start with `(` into those inside that parenthesis and those after it.
pub(super) fn split_parentheses(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    tokens.first().filter(|first| first.is(b'('))?;
    let mut depth = 0usize;
    let close = tokens.iter().position(|token| {
        depth = depth + usize::from(token.is(b'(')) - usize::from(token.is(b')'));
        depth == 0
    })?;
    Some((&tokens[1..close], &tokens[close + 1..]))
}

impl Evaluator<'_, '_> {
    fn expected<T>(&self, what: &str) -> Result<T> {
        match self.tokens.first() {
            Some(&found) => {
                bail!(Syntax, "expected {what} in this condition, found `{:.40}`", self.reader.spelling(found))
            }
            None => bail!(Syntax, "expected {what}, but this condition ends"),
        }
    }

    fn next_if(&mut self, is_wanted: impl Fn(Token) -> bool) -> Option<Token> {
        let token = self.tokens.first().copied().filter(|&token| is_wanted(token))?;
        self.tokens = &self.tokens[1..];
        Some(token)
    }

    fn expect(&mut self, punct: u8) -> Result<()> {
        match self.next_if(|token| token.is(punct)) {
            Some(_) => Ok(()),
            None => self.expected(&format!("`{}`", char::from(punct))),
        }
    }

    /// Reads the operators that bind at least as tightly as `least`. In an operand that is not `live`, `1 / 0` is no error.
    fn expression(&mut self, least: u8, is_live: bool) -> Result<Value> {
        if self.depth > limits::NESTING {
            bail!(Limit, "this condition nests deeper than the limit of {}", limits::NESTING);
        }
        self.depth += 1;
        let mut left = self.operand(is_live)?;
        while let Some(&operator) = self.tokens.first()
            && let Some(level) = precedence(self.reader.spelling(operator)).filter(|&level| level >= least)
        {
            self.tokens = &self.tokens[1..];
            let if_left_may_be = |wanted: bool| is_live && !left.is(!wanted);
            left = if operator.is(b'?') {
                let then = self.expression(0, if_left_may_be(true))?;
                self.expect(b':')?;
                left.choose(then, self.expression(level, if_left_may_be(false))?)
            } else {
                let is_right_live = match self.reader.spelling(operator) {
                    "&&" => if_left_may_be(true),
                    "||" => if_left_may_be(false),
                    _ => is_live,
                };
                let right = self.expression(level + 1, is_right_live)?;
                left.binary(self.reader.spelling(operator), right, is_live)?
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self, is_live: bool) -> Result<Value> {
        let starts_operand = |token: Token| {
            matches!(
                token.kind,
                Kind::Number | Kind::Character | Kind::Word | Kind::Punct(b'(' | b'+' | b'-' | b'!' | b'~')
            )
        };
        let Some(token) = self.next_if(starts_operand) else { return self.expected("a value") };
        match token.kind {
            Kind::Number => number(self.reader.spelling(token)),
            Kind::Character => self.character(self.reader.spelling(token)),
            Kind::Punct(b'(') => {
                let value = self.expression(0, is_live)?;
                self.expect(b')').map(|()| value)
            }
            Kind::Punct(operator) => Ok(self.expression(u8::MAX, is_live)?.unary(operator)),
            _ => self.name(token),
        }
    }

    fn character(&self, spelling: &str) -> Result<Value> {
        let facts = &self.reader.target.facts;
        let (size, is_signed) = match literal::prefix(spelling) {
            "" => (1, facts.char_is_signed),
            "u8" => (1, false),
            "L" => (if facts.wchar_type == Rank::Short { 2 } else { 4 }, facts.wchar_is_signed),
            "u" => (2, false),
            _ => (4, false),
        };
        let unused = 64 - 8 * size;
        Ok(match literal::code_units(spelling, size)?[..] {
            [] => bail!(Syntax, "this character constant is empty"),
            [unit] if is_signed => Value::signed((i64::from(unit) << unused) >> unused),
            [unit] => Value::unsigned(unit.into()),
            ref bytes if spelling.starts_with('\'') => {
                Value::signed(bytes.iter().fold(0i32, |sum, &byte| sum << 8 | byte as i32).into())
            }
            _ => bail!(Syntax, "{spelling} is more than one character"),
        })
    }

    fn name(&mut self, name: Token) -> Result<Value> {
        let (word, meaning) = (self.reader.spelling(name), self.reader.table.meaning(name));
        if word == "defined" {
            return self.defined();
        }
        let is_unknown = self.reader.may_be_unknown_macro(name) || (word == "__has_embed" && meaning.is_none());
        if !is_unknown && !self.tokens.first().is_some_and(|next| next.is(b'(')) {
            return Ok(Value::signed((word == "true" && self.reader.expander.rules.has_boolean_keywords).into()));
        }
        if !is_unknown {
            bail!(Syntax, "`{word}` is not defined as a macro that takes arguments");
        }
        if let Some((operand, rest)) = split_parentheses(self.tokens) {
            self.tokens = rest;
            return self.query(name, operand);
        }
        let bounds = self.reader.table.find_token(name).filter(|_| self.reader.is_defined(name).is_some());
        let bound = |token| self.reader.spelling(token).parse().unwrap_or(0);
        Ok(match bounds.map(|id| self.reader.table.body(id)) {
            Some(&[_, least, greatest]) => Value::between(bound(least)..=bound(greatest), name),
            _ => Value::unknown(name),
        })
    }

    /// `name | "(" name ")"`
    fn defined(&mut self) -> Result<Value> {
        let is_enclosed = self.next_if(|token| token.is(b'(')).is_some();
        let Some(name) = self.next_if(|token| token.kind == Kind::Word) else { return self.expected("a macro's name") };
        if is_enclosed {
            self.expect(b')')?;
        }
        Ok(self
            .reader
            .is_defined(name)
            .map_or(Value::between(0..=1, name), |is_defined| Value::signed(is_defined.into())))
    }

    /// `__has_include` and its kin, or a macro of the platform's that takes arguments.
    fn query(&mut self, query: Token, operand: &[Token]) -> Result<Value> {
        let reader = &mut *self.reader;
        let (word, part) =
            (reader.spelling(query), |index: usize| without_underscores(reader.spelling(operand[index])));
        let answer = match (word, operand.len()) {
            ("__has_embed", _) => {
                return reader.has_embed(operand, self.span.clone(), self.depth + 16).map(Value::signed);
            }
            ("__has_include" | "__has_include_next", _) => {
                let found = reader.has_include(operand, word.ends_with("next"))?;
                Some(found.map_or(0..=1, |found| found.into()..=found.into()))
            }
            (_, 1) => reader.target.answer(word, None, part(0)),
            (_, 3) if part(1) == "::" => reader.target.answer(word, Some(part(0)), part(2)),
            _ => None,
        };
        let whole = format!("{}({:.200})", reader.spelling(query), reader.table.text.spell(operand));
        reader.expander.allowance.spend(whole.len())?;
        let cause = reader.table.text.add_token(Kind::Malformed, &whole);
        Ok(answer.map_or(Value::unknown(cause), |range| Value::between(range, cause)))
    }
}

fn number(spelling: &str) -> Result<Value> {
    let integer = Some(spelling).filter(|text| !literal::is_floating(text)).map(literal::integer).transpose()?;
    let suffix = integer.as_ref().map(|integer| integer.suffix.to_ascii_lowercase());
    let is_suffix =
        |suffix: &str| matches!(suffix.trim_matches('u'), "" | "l" | "ll" | "wb" | "i8" | "i16" | "i32" | "i64");
    let value = integer.and_then(|integer| u64::try_from(integer.value).ok());
    match (value, suffix.filter(|suffix| is_suffix(suffix))) {
        (Some(value), Some(suffix)) if suffix.contains('u') || value > i64::MAX as u64 => Ok(Value::unsigned(value)),
        (Some(value), Some(_)) => Ok(Value::signed(value as i64)),
        _ => Err(error!(Syntax, "`{spelling:.40}` is not an integer of at most 64 bits")),
    }
}
