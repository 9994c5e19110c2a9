//! Evaluates macros, `const` objects and expressions when they are asked for, and lists them among the declarations.

use std::borrow::Cow;

use hashbrown::HashSet;

use super::directive::all_tokens;
use super::parser::{Dialect, Parser};
use super::preprocessor::{self, Macros};
use super::scanner::{Lexeme, Scanner};
use crate::context::{Constant, Context, Declared, Entity, EvaluatedMacro, Macro, Ordinary, Texts};
use crate::error::{Error, Result, bail, error};
use crate::sorting::sort_by_number;

/// An initialiser may span line markers and definitions, which were obeyed when it was skipped.
fn without_directives(text: &str) -> Cow<'_, str> {
    let (mut scanner, mut kept, mut copied) = (Scanner::new(text), String::new(), 0);
    let lexemes = std::iter::repeat_with(|| (scanner.next(), scanner.start, scanner.end));
    for (_, start, end) in lexemes.take_while(|each| each.0 != Lexeme::End).filter(|each| each.0 == Lexeme::Directive) {
        kept += &text[copied..start];
        copied = end;
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(kept + &text[copied..]) }
}

impl Parser<'_> {
    /// `conditional`. A bare comma makes a list, and no constant.
    pub(super) fn constant_expression(&mut self) -> Result<Constant> {
        let (span, value) = (self.span, self.conditional()?);
        self.expect_end_of_constant()?;
        self.constant_of(value, span)
    }

    fn expect_end_of_constant(&mut self) -> Result<()> {
        if self.is_at_end() { self.refuse_unknown_attribute() } else { Err(self.expected("the end of the expression")) }
    }
}

impl Context {
    /// The type and the value of a constant expression, which may use the macros and the declarations so far.
    ///
    /// ```
    /// use abilayout::{Context, Target};
    ///
    /// let mut context = Context::new(Target::new("i686-linux-gnu")?);
    /// context.parse_c("struct pair { long a, b; }; enum { PAIRS = 3 };", "example.h")?;
    /// let size = context.evaluate("PAIRS * sizeof(struct pair)")?;
    /// assert_eq!((size.integer(), context.type_name(size.ty())?.as_str()), (Some(24), "unsigned int"));
    /// # Ok::<(), abilayout::Error>(())
    /// ```
    pub fn evaluate(&mut self, expression: &str) -> Result<Constant> {
        self.read_initializers();
        super::check_length(expression, "the expression")?;
        let abridged = self.with_macros(|cx, macros| {
            cx.settle_described_macros(macros);
            cx.evaluate_prerequisites(macros, expression);
            cx.abridged(macros, expression)
        });
        if let Some(Ok(constant)) =
            abridged.map(|text| self.read_constant(&text, |parser| parser.constant_expression()))
        {
            return Ok(constant);
        }
        let expanded = self.with_macros(|_, macros| macros.expand(expression))?;
        self.read_constant(&expanded, |parser| parser.constant_expression())
    }

    /// The value of an object-like macro, an enumerator, or a `const` object that has an initialiser.
    pub fn find_constant(&mut self, name: &str) -> Result<Constant> {
        self.read_initializers();
        let of_macro = self.with_macros(|cx, macros| {
            let definition = macros.get(name).filter(|definition| definition.parameters.is_none())?;
            // Only now is the reason wanted.
            let known = cx.evaluated_macro(macros, definition).constant;
            Some(known.map_or_else(|| cx.macro_value(&macros.expand(name)?, true), Ok))
        });
        let value = match (of_macro, self.types().names.find(name).and_then(|name| self.scope().ordinary(name))) {
            (Some(value), _) => value,
            (None, Some(Ordinary::Constant(row))) => {
                let enumerator = self.scope().constants[row as usize];
                Constant::of_integer(self.tables(), enumerator.ty, enumerator.value)
            }
            (None, Some(Ordinary::Variable(row))) => {
                let value = self.object_value(&self.scope().variables[row as usize]);
                value.unwrap_or_else(|| Err(error!(Invalid, "it is a variable")))
            }
            (None, Some(_)) => Err(error!(Invalid, "it is a function or a type")),
            (None, None) => return Err(self.no_such_constant(name)),
        };
        value.map_err(|cause| error!(Invalid, "`{name}` is not a constant: {}", cause.message()))
    }

    #[cold]
    fn no_such_constant(&mut self, name: &str) -> Error {
        if self.with_macros(|_, macros| macros.get(name).is_some()) {
            return error!(Invalid, "`{name}` is not a constant: it is a macro that takes arguments");
        }
        let similar_macro = self.with_macros(|_, macros| macros.similar_to(name));
        let is_enumerator = |other| matches!(self.scope().ordinary(other), Some(Ordinary::Constant(_)));
        let known = self.types().names.candidates(name, is_enumerator).into_iter().chain(similar_macro.as_deref());
        Error::not_found(format!("no constant is named `{name}`"), name, known)
    }

    /// A macro that is defined at the end of the text, with its value if it has one.
    pub fn find_macro(&mut self, name: &str) -> Result<Macro> {
        self.read_initializers();
        self.with_macros(|cx, macros| match macros.get(name) {
            Some(definition) => Ok(cx.evaluated_macro(macros, definition)),
            None => Err(Error::not_found(format!("no macro is named `{name}`"), name, macros.similar_to(name))),
        })
    }

    /// Every typedef, enum, record, function, variable, constant and macro, in the order of the input. Predefined
    /// macros are left out, and so is a constant that a macro hides.
    ///
    /// What `<stdint.h>` and the other freestanding headers declare depends on whose copies are read. Where a text
    /// includes no other system header, and declares something itself, that is left out too.
    pub fn declarations(&mut self) -> Vec<Declared> {
        self.read_initializers();
        let mut macros = self.with_macros(|cx, macros| {
            let written = macros.list().into_iter().filter(|definition| !definition.is_predefined);
            written.map(|definition| cx.declared_macro(macros, definition)).collect::<Vec<_>>()
        });
        // Headers write `#define A A` so that `#ifdef` sees an enumerator.
        macros
            .retain(|each| !matches!(&each.entity, Entity::Macro(it) if it.text == each.name && it.constant.is_some()));
        let is_object_like = |each: &&Declared| matches!(each.entity, Entity::Macro(Macro { parameters: None, .. }));
        let hidden: HashSet<_> = macros.iter().filter(is_object_like).map(|each| each.name.as_str()).collect();
        let mut all = self.unordered_declarations();
        all.retain(|each| each.constant().is_none() || !hidden.contains(each.name.as_str()));
        drop(hidden);
        all.append(&mut macros);
        if !self.texts().includes.has_hosted_header && all.iter().any(Declared::is_the_inputs_own) {
            all.retain(|each| !each.is_from_system_header);
        }
        sort_by_number(&mut all, |each| each.order);
        all
    }

    fn declared_macro(&mut self, macros: &mut Macros, definition: preprocessor::Macro) -> Declared {
        if let Some(described) = self.described_macro(&definition) {
            return described.clone();
        }
        Declared {
            name: definition.name.clone(),
            location: Some((definition.file.to_string(), definition.line)),
            is_included: definition.is_included,
            is_from_system_header: definition.is_system,
            order: Texts::order(self.texts().with_macros[definition.text as usize], definition.offset),
            entity: Entity::Macro(self.evaluated_macro(macros, definition)),
        }
    }

    fn evaluated_macro(&mut self, macros: &mut Macros, definition: preprocessor::Macro) -> Macro {
        if let Some(Declared { entity: Entity::Macro(described), .. }) = self.described_macro(&definition) {
            return described.clone();
        }
        let name = definition.name.clone();
        if !self.evaluated().macros.contains_key(&name) {
            if definition.parameters.is_none() {
                self.evaluate_prerequisites(macros, &definition.replacement);
            }
            self.evaluate_macro(macros, definition);
        }
        self.evaluated().macros[&name].definition.clone()
    }

    fn evaluate_prerequisites(&mut self, macros: &mut Macros, text: &str) {
        self.prerequisites(macros, text).into_iter().for_each(|definition| self.evaluate_macro(macros, definition));
    }

    fn evaluate_macro(&mut self, macros: &mut Macros, definition: preprocessor::Macro) {
        let preprocessor::Macro { name, parameters, replacement: text, .. } = definition;
        let (expanded, constant) = match parameters {
            Some(_) => (String::new(), None),
            None => self.expansion_and_value(macros, &name, &text),
        };
        let short_form = constant.as_ref().and_then(|constant| self.short_form(&name, &expanded, constant));
        let alias = constant.is_none().then(|| self.symbol_named_by(&expanded)).flatten();
        let definition = Macro { parameters, text, constant, alias };
        self.evaluated_mut().macros.insert(name, EvaluatedMacro { definition, short_form });
    }

    fn expansion_and_value(&mut self, macros: &mut Macros, name: &str, text: &str) -> (String, Option<Constant>) {
        if let Some(abridged) = self.abridged(macros, text)
            && let Ok(constant) = self.macro_value(&abridged, false)
        {
            return (abridged, Some(constant));
        }
        let expanded = macros.expand(name).unwrap_or_default();
        let constant = self.macro_value(&expanded, false).ok();
        (expanded, constant)
    }

    /// A text that includes anything is taken to include all that its macros need, as a compiler takes it.
    fn macro_value(&mut self, expanded: &str, wants_reason: bool) -> Result<Constant> {
        if expanded.is_empty() {
            bail!(Invalid, "it expands to nothing");
        }
        let is_pasted = !self.texts().includes.has_any;
        let constant = self.read_constant(expanded, |parser| {
            (parser.assumes_standard_headers, parser.is_looking_ahead) = (is_pasted, !wants_reason);
            parser.constant_expression()
        })?;
        self.keep_constant(constant)
    }

    /// The function or the variable that a text is just the name of.
    fn symbol_named_by(&self, text: &str) -> Option<String> {
        let mut tokens = &all_tokens(text)[..];
        while let ["(", inner @ .., ")"] = tokens {
            tokens = inner;
        }
        let &[name] = tokens else { return None };
        let meaning = self.scope().ordinary(self.types().names.find(name)?)?;
        matches!(meaning, Ordinary::Function(_) | Ordinary::Variable(_)).then(|| name.to_owned())
    }

    /// Reads the initialisers that were kept. Each can use only earlier ones, so in this order none waits for another.
    fn read_initializers(&mut self) {
        while let Some(&initializer) = self.scope().initializers.get(self.evaluated().initializers) {
            let text = String::from_utf8_lossy(&self.scope().initializer_text[initializer.text.range()]).into_owned();
            let ty = self.declared_variable(initializer.name).expect("only a variable has an initialiser").ty;
            let value = self.read_constant(&without_directives(&text), |parser| {
                parser.initializer(ty).and_then(|constant| parser.expect_end_of_constant().map(|()| constant))
            });
            let (value, evaluated) = (value.and_then(|constant| self.keep_constant(constant)), self.evaluated_mut());
            evaluated.objects.insert(initializer.name, value);
            evaluated.initializers += 1;
        }
    }

    /// The text is not what the user wrote, so an error has no position.
    pub(super) fn read_constant(
        &mut self,
        text: &str,
        rule: impl FnOnce(&mut Parser<'_>) -> Result<Constant>,
    ) -> Result<Constant> {
        let read = |cx: &mut Self| rule(&mut Parser::new(cx, text, "<expression>", Dialect::Constant)?);
        self.evaluating(read).map_err(|error| error.at(None))
    }
}
