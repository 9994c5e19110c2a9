//! File-scope declarations.

use super::attributes::Attributes;
use super::declarator::{Declarator, Role};
use super::keyword::Keyword;
use super::parser::{Kind, Parser};
use super::scanner::Lexeme;
use super::specifiers::Specifiers;
use super::value::{self, Known};
use crate::context::{Declaration, Ordinary};
use crate::error::{Result, error};
use crate::types::{Name, Type};

impl Parser<'_> {
    /// `translation-unit = (declaration | static-assertion | "asm" "(" string ")" | ";")*`
    pub(super) fn translation_unit(&mut self) -> Result<()> {
        loop {
            match self.kind {
                Kind::Other(Lexeme::End) => return Ok(()),
                Kind::Other(Lexeme::Punct(b';')) | Kind::Keyword(Keyword::Extension) => drop(self.advance()?),
                Kind::Keyword(Keyword::Asm) => self.skip_until(b";")?,
                Kind::Keyword(Keyword::StaticAssert) => self.static_assertion()?,
                _ => self.declaration()?,
            }
        }
    }

    /// `static-assertion = "_Static_assert" "(" constant-expression ["," string] ")" ";"`
    pub(super) fn static_assertion(&mut self) -> Result<()> {
        let span = self.advance()?;
        let (holds, message) = self.in_parentheses(|parser| {
            let (value, _) = parser.integer_constant()?;
            Ok((value != 0, if parser.eat(b',')? { format!(": {}", parser.string_text()?) } else { String::new() }))
        })?;
        if !holds {
            return Err(
                self.locate(error!(Invalid, "static assertion failed on {}{message}", self.cx.target().triple()), span)
            );
        }
        self.expect(b';')
    }

    /// `declaration = specifiers [declarator ["=" initializer] ("," ...)*] ";" | specifiers declarator body`
    fn declaration(&mut self) -> Result<()> {
        let specifiers = self.specifiers()?;
        if self.eat(b';')? {
            return Ok(());
        }
        loop {
            let found = self.declarator(&specifiers, Role::External)?;
            let Some(name) = found.name else { return Err(self.expected("a name or `;`")) };
            if specifiers.is_typedef {
                self.typedef(name, &found)?;
            } else if self.cx.types.signature(found.ty).is_some() {
                self.function(name, &specifiers, &found)?;
                if self.is(b'{') {
                    return self.skip_brackets();
                }
            } else {
                self.object(name, found)?;
            }
            if !self.eat(b',')? {
                return self.expect(b';');
            }
        }
    }

    fn typedef(&mut self, name: Name, found: &Declarator) -> Result<()> {
        let Attributes { packed, transparent, alignas, .. } = found.attributes;
        if alignas.is_some() {
            return Err(self.locate(
                error!(Invalid, "`_Alignas` cannot be on a typedef: use the attribute `aligned`"),
                found.span,
            ));
        }
        if packed {
            self.warn(
                found.span,
                format_args!("`packed` is ignored on a typedef: put it straight after the closing brace"),
            );
        }
        if transparent
            && self.cx.types.is_union(found.ty)
            && let Some(body) = &mut self.cx.record_data(found.ty).body
        {
            body.shape.transparent = true;
        }
        self.build(found.span, |cx| cx.define_typedef(name, found.ty, found.attributes.alignment())).map(drop)
    }

    fn function(&mut self, name: Name, specifiers: &Specifiers, found: &Declarator) -> Result<()> {
        let Declarator { ty, asm_label, parameter_names, span, .. } = *found;
        let declaration = Declaration {
            name,
            ty,
            asm_label,
            parameter_names,
            is_static: specifiers.is_static,
            origin: self.origin(span),
        };
        self.build(span, |cx| cx.add_function(declaration))
    }

    /// Variables matter only to `sizeof` and `typeof`, and as constants, which both compilers let `const` integers be.
    fn object(&mut self, name: Name, found: Declarator) -> Result<()> {
        let mut meaning = Ordinary::Object(found.ty, found.attributes.alignment());
        if self.eat(b'=')? {
            let types = &self.cx.types;
            match types.get(found.ty) {
                Type::Array { element, count: None, .. } if self.kind == Kind::Other(Lexeme::String) => {
                    let string = self.string()?.ty;
                    let Type::Array { count, .. } = self.cx.types.get(string) else {
                        unreachable!("a string is an array")
                    };
                    meaning = Ordinary::Object(self.build(found.span, |cx| cx.types.array(element, count))?, None);
                }
                _ if types.is_integer(found.ty) && types.qualifiers(found.ty).is_const => {
                    if let Some(value) = self.attempt(|parser| parser.rvalue_of(Self::conditional))
                        && let Known::Int(value) = value::convert(&self.cx.types, value, found.ty, found.span).known
                    {
                        meaning = Ordinary::Constant(self.cx.scope.constants.push((value, found.ty)));
                    }
                }
                _ => {}
            }
            self.skip_until(b";,")?;
        }
        match self.cx.scope.ordinary(name) {
            Some(Ordinary::Typedef(_) | Ordinary::Function(_)) => Err(self.locate(
                error!(Invalid, "`{}` is already declared as something else", self.text_of(found.span)),
                found.span,
            )),
            Some(_)
                if self.cx.types.is_flexible_array(found.ty)
                    && matches!(meaning, Ordinary::Object(ty, _) if ty == found.ty) =>
            {
                Ok(())
            }
            _ => {
                self.cx.scope.bind(name, meaning);
                Ok(())
            }
        }
    }
}
