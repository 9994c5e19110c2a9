//! Expressions: their types, and their values where those are constant.

use std::cmp::Ordering;

use super::keyword::Keyword;
use super::literal;
use super::objects::Object;
use super::parser::{Dialect, Kind, Parser, Span};
use super::scanner::Lexeme::{self, Pair, Punct};
use super::value::{self, Known, Value};
use crate::context::{Enumerator, Ordinary, VariableData};
use crate::error::{Error, Result, bail, error};
use crate::types::{Builtin, Member, Name, Qualifiers, Type, TypeId, Types};
use crate::units::Align;

/// `__alignof__` of a member.
fn member_align(types: &Types, record: TypeId, member: &Member) -> Result<Align> {
    let shape = types.body(record).expect("it has a member").shape;
    let (natural, cap) = if types.target.quirks.reader.alignof_member_is_guaranteed {
        (types.preferred_align(member.ty)?, shape.layout.align.at(member.offset.bytes_down()))
    } else {
        (types.layout(member.ty)?.align, shape.member_align)
    };
    Ok(if member.packed { Align::ONE } else { natural }.at_least(member.align).min(cap))
}

impl Parser<'_> {
    /// `constant-expression = conditional`, with an integer value.
    pub(super) fn integer_constant(&mut self) -> Result<(i128, TypeId)> {
        let span = self.span;
        let is_lone_number = self.kind == Kind::Other(Lexeme::Number) && self.is_just_before(b"];,");
        if is_lone_number && let Some(value) = literal::plain_int(self.text()) {
            return self.advance().map(|_| (value.into(), Builtin::Int.id()));
        }
        let value = self.rvalue_of(Self::conditional)?;
        match value.known {
            Known::Int(int) if self.cx.types().is_integer(value.ty) => Ok((int, value.ty)),
            Known::Unknown(why, span) => Err(self.unknown_value(why, span)),
            _ => {
                Err(self
                    .locate(error!(Invalid, "expected an integer, not `{}`", self.cx.types().spell(value.ty)), span))
            }
        }
    }

    pub(super) fn unknown_value(&self, why: &str, span: Span) -> Error {
        self.locate(error!(Invalid, "`{}` {why}", self.text_of(span)), span)
    }

    /// A constant that counts something.
    pub(super) fn count(&mut self, what: &str) -> Result<u64> {
        let span = self.span;
        let (value, _) = self.integer_constant()?;
        self.check_count(value, what, span)
    }

    pub(super) fn check_count(&self, value: i128, what: &str, span: Span) -> Result<u64> {
        let problem = || {
            if value < 0 {
                error!(Invalid, "{what} is negative: {value}")
            } else {
                error!(Limit, "{what} is too large")
            }
        };
        u64::try_from(value).map_err(|_| self.locate(problem(), span))
    }

    pub(super) fn size_value(&self, size: u64) -> Value {
        Value::int(Builtin::of_rank(self.cx.types().facts().size_type, false).id(), size.into())
    }

    pub(super) fn rvalue_of(&mut self, rule: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        let span = self.span;
        let value = rule(self)?;
        self.rvalue(value, span)
    }

    /// C17 6.3.2.1: an array becomes its address, and any other object its contents.
    pub(super) fn rvalue(&mut self, value: Value, span: Span) -> Result<Value> {
        let decayed = self.build(span, |cx| cx.decayed(value.ty))?;
        let known = match value.known {
            place if decayed != value.ty => self.address_of(place, span),
            Known::At(_) => Known::Unknown("is not a constant", span),
            Known::Inside { .. } => self.load(value, None),
            known => known,
        };
        let (types, ty) = (self.cx.types(), self.cx.types().non_atomic(decayed));
        let is_float_n = types.float_format(ty).is_some() && value::float_n_rank(types, ty) != Ordering::Equal;
        let ty = if is_float_n { self.unqualified(ty) } else { types.canonical(ty) };
        Ok(Value { ty, known, align: None, ..value })
    }

    /// `expression = assignment ("," assignment)*`
    pub(super) fn expression(&mut self) -> Result<Value> {
        let mut value = self.assignment()?;
        while self.is(b',') {
            let span = self.advance()?;
            let (left, right) = (self.rvalue(value, span)?, self.rvalue_of(Self::assignment)?);
            let is_constant = !matches!(left.known, Known::Unknown(..)) && self.quirks().commas_make_constants;
            value = if is_constant { right } else { Value::new(right.ty, left.known.without_value(span)) };
        }
        Ok(value)
    }

    /// `assignment = conditional ([operator] "=" conditional)*`
    pub(super) fn assignment(&mut self) -> Result<Value> {
        let mut value = self.conditional()?;
        while self.is(b'=') || self.is_compound_assignment() {
            value = Value::new(value.ty, Known::Unknown("is not a constant", self.span));
            if !self.is(b'=') {
                self.advance()?;
            }
            self.advance().and_then(|_| self.conditional())?;
        }
        Ok(value)
    }

    fn is_compound_assignment(&self) -> bool {
        matches!(self.kind, Kind::Other(operator) if value::precedence(operator).is_some())
            && self.source[self.span.end as usize..].starts_with('=')
    }

    /// `conditional = binary ["?" [expression] ":" conditional]`
    pub(super) fn conditional(&mut self) -> Result<Value> {
        let condition = self.binary(1)?;
        if !self.is(b'?') {
            return Ok(condition);
        }
        let span = self.advance()?;
        let condition = self.rvalue(condition, span)?;
        let yes = if self.is(b':') { condition } else { self.nested(|parser| parser.rvalue_of(Self::expression))? };
        self.expect(b':')?;
        let no = self.nested(|parser| parser.rvalue_of(Self::conditional))?;
        let ty = value::conditional_type(self.cx.types(), yes, no);
        match condition.truth() {
            Some(truth) => self.converted(if truth { yes } else { no }, ty, span),
            None => Ok(Value::new(ty, condition.known.without_value(span))),
        }
    }

    /// `binary = unary (operator unary)*`, by precedence climbing.
    fn binary(&mut self, lowest: u8) -> Result<Value> {
        let mut left = self.unary()?;
        while let Kind::Other(operator) = self.kind
            && let Some(precedence) = value::precedence(operator).filter(|&precedence| precedence >= lowest)
            && !self.is_compound_assignment()
        {
            let span = self.advance()?;
            let right = self.rvalue_of(|parser| parser.binary(precedence + 1))?;
            left = self.apply(operator, left, right, span)?;
        }
        Ok(left)
    }

    /// Not inlined, so that nested operands do not each take its stack.
    #[inline(never)]
    fn apply(&mut self, operator: Lexeme, left: Value, right: Value, span: Span) -> Result<Value> {
        let left = self.rvalue(left, span)?;
        if self.part_type(left.ty).or(self.part_type(right.ty)).is_some() {
            return self.complex_binary(operator, left, right, span);
        }
        self.build(span, |cx| value::binary(cx.types(), operator, left, right, span))
    }

    /// `unary = operator unary | ("sizeof" | "_Alignof") operand | "(" type-name ")" unary | postfix`
    pub(super) fn unary(&mut self) -> Result<Value> {
        let kind = self.kind;
        self.nested(|parser| match kind {
            Kind::Other(Punct(operator @ (b'+' | b'-' | b'~' | b'!' | b'*' | b'&'))) => parser.prefixed(operator),
            Kind::Keyword(keyword @ (Keyword::Sizeof | Keyword::Alignof | Keyword::PreferredAlignof)) => {
                parser.measure(keyword)
            }
            Kind::Other(Pair(b'+', b'+') | Pair(b'-', b'-')) => {
                let span = parser.advance()?;
                Ok(Value::new(parser.unary()?.ty, Known::Unknown("is not a constant", span)))
            }
            Kind::Keyword(Keyword::Extension) => parser.advance().and_then(|_| parser.unary()),
            _ if parser.is_parenthesized_type() => parser.cast(),
            _ => parser.primary().and_then(|value| parser.postfix(value)),
        })
    }

    fn is_parenthesized_type(&mut self) -> bool {
        self.is(b'(') && {
            let next = self.peek();
            self.starts_type(next)
        }
    }

    fn prefixed(&mut self, operator: u8) -> Result<Value> {
        let span = self.advance()?;
        if operator == b'&' {
            let Value { ty, known, .. } = self.unary()?;
            let known = self.address_of(known, span);
            return Ok(Value::new(self.build(span, |cx| cx.pointer(ty))?, known));
        }
        let operand = self.rvalue_of(Self::unary)?;
        self.apply_prefix(operator, value::promote(self.cx.types(), operand), span)
    }

    #[inline(never)]
    fn apply_prefix(&mut self, operator: u8, operand: Value, span: Span) -> Result<Value> {
        let int = |int| value::convert(self.cx.types(), Value::int(Builtin::Int.id(), int), operand.ty, span);
        match operator {
            b'*' => self.dereference(operand, span),
            b'!' => self.apply(Pair(b'=', b'='), Value::boolean(false), operand, span),
            _ if value::pointee(self.cx.types(), operand.ty).is_some() => {
                Err(self.locate(error!(Invalid, "this operator takes no pointer"), span))
            }
            b'~' => self.apply(Punct(b'^'), int(-1), operand, span),
            b'-' if self.part_type(operand.ty).is_some() => {
                self.apply(Punct(b'*'), Value::int(Builtin::Int.id(), -1), operand, span)
            }
            b'-' => self.build(span, |cx| value::negate(cx.types(), operand, span)),
            _ => Ok(operand),
        }
    }

    fn dereference(&self, pointer: Value, span: Span) -> Result<Value> {
        let Some(ty) = value::pointee(self.cx.types(), pointer.ty) else {
            return Err(self.locate(error!(Invalid, "`{}` is not a pointer", self.cx.types().spell(pointer.ty)), span));
        };
        let known = match pointer.known {
            Known::Int(address) => Known::At(address),
            Known::Address { object, offset } => Known::Inside { object, offset },
            other => other.without_value(span),
        };
        Ok(Value::new(ty, known))
    }

    fn cast(&mut self) -> Result<Value> {
        let span = self.span;
        let ty = self.in_parentheses(Self::type_name)?;
        if self.is(b'{') {
            return self.compound_literal(ty);
        }
        let operand = self.rvalue_of(Self::unary)?;
        self.converted(operand, self.unqualified(self.cx.types().non_atomic(ty)), span)
    }

    fn compound_literal(&mut self, ty: TypeId) -> Result<Value> {
        if self.dialect == Dialect::Constant {
            let (span, literal) = (self.span, self.initializer(ty)?);
            let literal = self.add_literal(literal, span);
            return self.postfix(literal);
        }
        let ty = self.sized_by_initializer(ty)?;
        let literal = Value::new(ty, Known::Unknown("does not begin a constant", self.span));
        self.skip_brackets()?;
        self.postfix(literal)
    }

    fn measure(&mut self, keyword: Keyword) -> Result<Value> {
        let span = self.advance()?;
        let (operand, is_type) = if self.is_parenthesized_type() {
            let ty = self.in_parentheses(Self::type_name)?;
            if self.is(b'{') { (self.compound_literal(ty)?, false) } else { (Value::int(ty, 0), true) }
        } else {
            (self.unary()?, false)
        };
        if keyword == Keyword::Alignof {
            self.check_alignof_under_options(operand.ty, span)?;
        }
        let size = self.build(span, |cx| match (keyword, operand.align) {
            _ if operand.bit_width.is_some() => bail!(Invalid, "a bit-field has no size or alignment in bytes"),
            (Keyword::Sizeof, _) => value::size_of(cx.types(), operand.ty),
            _ if cx.types().is_void(operand.ty) => Ok(1),
            (_, Some(align)) => Ok(align.bytes().0),
            _ if cx.types().is_unaligned(operand.ty) => Ok(1),
            (Keyword::Alignof, _) if is_type || !cx.target().quirks.reader.alignof_expression_is_preferred => {
                Ok(cx.types().standard_align(operand.ty)?.bytes().0)
            }
            _ => Ok(cx.types().preferred_align(operand.ty)?.bytes().0),
        })?;
        Ok(self.size_value(size))
    }

    /// `postfix = ("[" expression "]" | "." name | "->" name | "(" arguments ")" | "++" | "--")*`
    pub(super) fn postfix(&mut self, mut value: Value) -> Result<Value> {
        loop {
            let span = self.span;
            value = match self.kind {
                Kind::Other(Punct(b'[')) => self.advance().and_then(|_| self.subscript(value, span))?,
                Kind::Other(Punct(b'.')) => self.advance().and_then(|_| self.member(value))?,
                Kind::Other(Pair(b'-', b'>')) => {
                    self.advance()?;
                    let pointer = self.rvalue(value, span)?;
                    self.member(self.dereference(pointer, span)?)?
                }
                Kind::Other(Punct(b'(')) => {
                    self.skip_brackets()?;
                    let callee = value::pointee(self.cx.types(), value.ty).unwrap_or(value.ty);
                    let result = self.build(span, |cx| Ok(cx.signature(callee)?.result))?;
                    let known = match value.known {
                        Known::Unknown(..) | Known::Inside { .. } => self.load(value, None).without_value(span),
                        _ => Known::Unknown("begins a call", span),
                    };
                    Value::new(result, known)
                }
                Kind::Other(Pair(b'+', b'+') | Pair(b'-', b'-')) => {
                    Value::new(value.ty, Known::Unknown("is not a constant", self.advance()?))
                }
                _ => return Ok(value),
            };
        }
    }

    fn subscript(&mut self, base: Value, span: Span) -> Result<Value> {
        let (base, index) = (self.rvalue(base, span)?, self.rvalue_of(Self::expression)?);
        self.expect(b']')?;
        if let Type::Vector { element, .. } = self.cx.types().get(base.ty) {
            let lane = |index: i128| base.known.moved_by(index.wrapping_mul(self.cx.types().size(element).0.into()));
            let known = if let Known::Int(index) = index.known { lane(index) } else { index.known.without_value(span) };
            return Ok(Value::new(element, known));
        }
        let address = self.build(span, |cx| value::binary(cx.types(), Punct(b'+'), base, index, span))?;
        self.dereference(address, span)
    }

    pub(super) fn member(&mut self, holder: Value) -> Result<Value> {
        let (span, name) = (self.span, self.expect_name()?);
        let mut bit_field = None;
        let value = self.build(span, |cx| {
            let (tables, mut value) = (cx.tables(), holder);
            let mut qualifiers = Qualifiers::default();
            cx.record(holder.ty)?;
            for index in tables
                .route_to(holder.ty, name)
                .ok_or_else(|| tables.no_such_field(holder.ty, cx.types().names.text(name)))?
            {
                let member = cx.types().members_of(value.ty)[index];
                let offset = member.offset.bytes_down();
                let own = member_align(cx.types(), value.ty, &member)?;
                qualifiers = qualifiers.with(cx.types().qualifiers(value.ty));
                bit_field = member.is_bit_field.then_some((value, index));
                value = Value {
                    ty: member.ty,
                    known: value.known.moved_by(offset.0.into()),
                    align: Some(own),
                    bit_width: member.is_bit_field.then_some(member.size),
                };
            }
            Ok(Value { ty: cx.qualified(value.ty, qualifiers)?, ..value })
        })?;
        // A bit-field has no address, so it is read at once.
        Ok(bit_field.map_or(value, |(record, index)| Value { known: self.load(record, Some(index)), ..value }))
    }

    /// `primary = name | number | character | string+ | "(" expression ")"`
    fn primary(&mut self) -> Result<Value> {
        let (span, text) = (self.span, self.text());
        let value = match self.kind {
            Kind::Name(name) => return self.advance().and_then(|_| self.named_value(name, span)),
            Kind::Other(Punct(b'(')) => return self.in_parentheses(Self::expression),
            Kind::Other(Lexeme::String) => return self.string(),
            Kind::Other(Lexeme::Number) if literal::is_floating(text) => self.floating(text),
            Kind::Other(Lexeme::Number) => self.integer(text),
            Kind::Other(Lexeme::Character) => self.character(text),
            _ => return Err(self.expected("an expression")),
        };
        let value = value.map_err(|error| self.here(error))?;
        self.advance().map(|_| value)
    }

    fn named_value(&mut self, name: Name, span: Span) -> Result<Value> {
        if let Some(&(_, ty)) = self.parameters.iter().rfind(|parameter| parameter.0 == Some(name)) {
            return Ok(Value::new(ty, Known::Unknown("is not a constant", span)));
        }
        match self.cx.scope().ordinary(name) {
            Some(Ordinary::Constant(row)) => {
                let Enumerator { value, ty, .. } = self.cx.scope().constants[row as usize];
                Ok(Value::int(ty, value))
            }
            Some(Ordinary::Variable(row)) => {
                let VariableData { ty, align, .. } = self.cx.scope().variables[row as usize];
                Ok(Value { align, ..self.add_object(Object::Named(name), ty, span) })
            }
            Some(Ordinary::Function(_))
                if self.text_of(span).starts_with("__builtin")
                    && let Some(value) = self.builtin(span)? =>
            {
                Ok(value)
            }
            Some(Ordinary::Function(row)) => {
                Ok(self.add_object(Object::Named(name), self.cx.scope().functions[row as usize].ty, span))
            }
            Some(Ordinary::Typedef(_)) => {
                Err(self.locate(error!(Syntax, "expected a value, but this is a type"), span))
            }
            None => self.builtin(span)?.ok_or_else(|| self.undeclared(span)),
        }
    }

    #[cold]
    fn undeclared(&mut self, span: Span) -> Error {
        let (text, wants_hint) = (self.text_of(span), !self.is_looking_ahead);
        let may_use_macros = wants_hint && self.dialect == Dialect::Constant;
        let similar_macro = may_use_macros.then(|| self.cx.with_macros(|_, macros| macros.similar_to(text))).flatten();
        let is_declared = |name| self.cx.scope().ordinary(name).is_some();
        let mut known = if wants_hint { self.cx.types().names.candidates(text, is_declared) } else { Vec::new() };
        known.extend(similar_macro.as_deref().filter(|&name| name != text));
        self.locate(Error::not_found(format!("`{text}` is not declared"), text, known), span)
    }
}
