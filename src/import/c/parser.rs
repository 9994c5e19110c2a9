//! The parser's state, and its ways with tokens and errors.

use hashbrown::{HashMap, HashSet};

use super::attribute_names::Effect;
use super::attributes::Attributes;
use super::declarator::Derivation;
use super::directive::Directives;
use super::keyword::{self, Keyword};
use super::objects::Object;
use super::options::Moved;
use super::pragma::Pragmas;
use super::scanner::{Lexeme, Scanner};
use super::unexpanded::looks_like_macro;
use crate::context::{Context, Includes, Texts};
use crate::error::{Error, Position, Result, error};
use crate::limits;
use crate::target::{ReaderQuirks, ValueKinds};
use crate::types::{Member, Name, Origin, TypeId};

/// Warnings past this many are dropped, as are repeats.
pub(super) const MAX_WARNINGS: usize = 100;

/// The stack that nested rules may use. The size of a level depends on the rule and on the build's optimisation.
const STACK_BYTES: usize = 1 << 20;

fn stack_address() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Plain,
    /// A preprocessor's output that keeps each `#define`.
    WithDefinitions,
    /// A type name as we write them.
    TypeName,
    /// An expression or an initialiser whose macros are expanded.
    Constant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name(Name),
    Keyword(Keyword),
    Other(Lexeme),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub file: Name,
}

pub(super) struct Parser<'a> {
    pub cx: &'a mut Context,
    pub source: &'a str,
    pub dialect: Dialect,
    /// It stands just after the current token.
    pub scanner: Scanner<'a>,
    pub kind: Kind,
    pub span: Span,
    previous: Span,
    pub directives: Directives,
    pub pragmas: Pragmas,
    /// The tags that the text uses apart from their definitions, once one has looked like a macro.
    pub used_tags: Option<HashSet<&'a str>>,
    depth: u16,
    stack_start: usize,
    /// The text will be read again, so pragmas wait and errors are thrown away.
    pub is_looking_ahead: bool,
    /// It is passing over the inside of brackets.
    pub is_skipping: bool,
    /// Stacks that nested rules share. Each rule leaves them as it found them.
    pub members: Vec<Member>,
    pub member_spans: Vec<Span>,
    pub derivations: Vec<Derivation>,
    pub parameters: Vec<(Option<Name>, TypeId)>,
    /// Attributes from declarations that came before a record's or an enum's definition.
    pub early_attributes: HashMap<TypeId, Attributes>,
    /// That of each attribute met so far.
    pub attribute_effects: HashMap<&'a str, Effect>,
    /// The first one in the current declaration.
    pub unknown_attribute: Option<Span>,
    /// The declaration that is being read has `may_alias` somewhere.
    pub has_may_alias: bool,
    /// What each `target` or `optimize` met so far moves, by its name and its arguments.
    pub moved_by_attributes: HashMap<(&'a str, &'a str), Moved>,
    /// What each type holds, for those that were looked into.
    pub value_kinds: HashMap<TypeId, ValueKinds>,
    /// The typedefs that were declared `noreturn`.
    pub noreturn_types: HashSet<TypeId>,
    pub is_in_prototype: bool,
    /// The tags that parameter lists introduced. A declaration outside may take their names.
    pub prototype_tags: HashSet<Name>,
    /// The enumerators of the open parameter lists, which end with them.
    pub prototype_constants: Vec<Name>,
    /// Under `-funsigned-bitfields`, whether each typedef says `signed`.
    pub signed_typedefs: HashMap<TypeId, bool>,
    /// What expressions have named or written out, and where.
    pub objects: Vec<(Object, Span)>,
    pub initializer_work: u64,
    pub includes: Includes,
    /// `uint32_t`, `INT_MAX` and their kin need no header.
    pub assumes_standard_headers: bool,
    /// The current declaration has a list of parameters in the old style.
    pub has_identifier_list: bool,
}

impl<'a> Parser<'a> {
    pub fn new(cx: &'a mut Context, source: &'a str, file: &str, dialect: Dialect) -> Result<Self> {
        let span = Span { start: 0, end: 0, line: 1, file: cx.intern_word(file) };
        let mut parser = Self {
            cx,
            source,
            dialect,
            scanner: Scanner::new(source),
            kind: Kind::Other(Lexeme::End),
            span,
            previous: span,
            directives: Directives::new(span.file),
            pragmas: Pragmas::default(),
            used_tags: None,
            depth: 0,
            stack_start: stack_address(),
            is_looking_ahead: false,
            is_skipping: false,
            members: Vec::new(),
            member_spans: Vec::new(),
            derivations: Vec::new(),
            parameters: Vec::new(),
            early_attributes: HashMap::new(),
            attribute_effects: HashMap::new(),
            unknown_attribute: None,
            has_may_alias: false,
            moved_by_attributes: HashMap::new(),
            value_kinds: HashMap::new(),
            noreturn_types: HashSet::new(),
            signed_typedefs: HashMap::new(),
            objects: Vec::new(),
            initializer_work: 0,
            includes: Includes::default(),
            assumes_standard_headers: true,
            has_identifier_list: false,
            is_in_prototype: false,
            prototype_tags: HashSet::new(),
            prototype_constants: Vec::new(),
        };
        parser.advance()?;
        Ok(parser)
    }

    pub fn quirks(&self) -> &ReaderQuirks {
        &self.cx.target().quirks.reader
    }

    /// C23 is what makes `()` a prototype.
    pub fn is_c23(&self) -> bool {
        self.cx.types().facts().empty_parentheses_are_prototypes
    }

    pub fn text(&self) -> &'a str {
        self.text_of(self.span)
    }

    pub fn text_of(&self, span: Span) -> &'a str {
        &self.source[span.start as usize..span.end as usize]
    }

    #[inline]
    fn next_lexeme(&mut self) -> Lexeme {
        let lexeme = self.scanner.next();
        let Scanner { start, end, line, .. } = self.scanner;
        self.span = Span { start: start as u32, end: end as u32, line, file: self.directives.file };
        lexeme
    }

    /// The next lexeme, once the directives and pragmas before it have been obeyed.
    #[inline]
    fn scan(&mut self) -> Result<Lexeme> {
        loop {
            match self.next_lexeme() {
                Lexeme::Word if !matches!(self.scanner.bytes(), b"_Pragma" | b"__pragma") => return Ok(Lexeme::Word),
                lexeme @ (Lexeme::Word | Lexeme::Directive | Lexeme::Malformed) => self.obey(lexeme)?,
                lexeme => return Ok(lexeme),
            }
        }
    }

    #[cold]
    fn obey(&mut self, lexeme: Lexeme) -> Result<()> {
        match lexeme {
            Lexeme::Directive => self.directive(),
            Lexeme::Word => self.pragma_operator(),
            _ => Err(self.here(error!(Syntax, "{}", self.scanner.problem))),
        }
    }

    /// Moves to the next token, and returns the span of the one that it leaves.
    #[inline]
    pub fn advance(&mut self) -> Result<Span> {
        self.step().map(|()| self.previous)
    }

    #[inline(never)]
    fn step(&mut self) -> Result<()> {
        self.previous = self.span;
        self.kind = match self.scan()? {
            Lexeme::Word => self.classify(self.text(), self.span.end as usize),
            other => Kind::Other(other),
        };
        Ok(())
    }

    #[inline]
    fn classify(&mut self, word: &str, end: usize) -> Kind {
        let found = match keyword::reserved(word) {
            None if keyword::contextual(word).is_some() || self.cx.target().has_microsoft_keywords() => {
                self.rare_keyword(word, end)
            }
            Some(Keyword::SizedInteger(_)) => self.rare_keyword(word, end),
            found => found,
        };
        match found {
            Some(keyword) => Kind::Keyword(keyword),
            None => Kind::Name(self.cx.intern_word(word)),
        }
    }

    /// The keywords that depend on the target, or on what follows.
    #[cold]
    fn rare_keyword(&self, word: &str, end: usize) -> Option<Keyword> {
        let next = || self.source[end..].trim_start().chars().next();
        let microsoft = || self.cx.target().has_microsoft_keywords().then(|| keyword::microsoft(word)).flatten();
        let contextual = || {
            let ((keyword, takes_operand), next) = (keyword::contextual(word)?, next()?);
            let fits = if takes_operand { next == '(' } else { next.is_alphabetic() || next == '_' };
            fits.then_some(keyword)
        };
        let found = keyword::reserved(word).or_else(contextual).or_else(microsoft)?;
        (!matches!(found, Keyword::SizedInteger(_)) || !self.is_own_name(word, next())).then_some(found)
    }

    /// Away from Windows, portable headers declare `__int64` and its kin for themselves.
    fn is_own_name(&self, word: &str, next: Option<char>) -> bool {
        let is_declared = self.cx.types().names.find(word).is_some_and(|name| self.cx.scope().typedef(name).is_some());
        is_declared || (next == Some(';') && !self.cx.types().facts().records.has_microsoft_bit_fields())
    }

    /// The token after the current one.
    #[inline(never)]
    pub fn peek(&mut self) -> Kind {
        let mut ahead = self.scanner;
        loop {
            match ahead.next() {
                Lexeme::Directive => {}
                Lexeme::Word => return self.classify(&self.source[ahead.start..ahead.end], ahead.end),
                other => return Kind::Other(other),
            }
        }
    }

    pub fn is(&self, punct: u8) -> bool {
        matches!(self.kind, Kind::Other(Lexeme::Punct(found)) if found == punct)
    }

    pub fn peek_is(&self, punct: u8) -> bool {
        let mut ahead = self.scanner;
        std::iter::repeat_with(|| ahead.next()).find(|&lexeme| lexeme != Lexeme::Directive)
            == Some(Lexeme::Punct(punct))
    }

    /// Whether one of these stands straight after the current token, which is a cheap sign of the commonest cases.
    pub fn is_just_before(&self, puncts: &[u8]) -> bool {
        self.source.as_bytes().get(self.span.end as usize).is_some_and(|next| puncts.contains(next))
    }

    pub fn is_at_end(&self) -> bool {
        self.kind == Kind::Other(Lexeme::End)
    }

    #[inline]
    pub fn eat(&mut self, punct: u8) -> Result<bool> {
        if self.is(punct) { self.advance().map(|_| true) } else { Ok(false) }
    }

    #[inline]
    pub fn eat_kind(&mut self, kind: Kind) -> Result<bool> {
        if self.kind == kind { self.advance().map(|_| true) } else { Ok(false) }
    }

    #[inline]
    pub fn eat_name(&mut self) -> Result<Option<Name>> {
        let Kind::Name(name) = self.kind else { return Ok(None) };
        self.advance().map(|_| Some(name))
    }

    #[inline(never)]
    pub fn expect(&mut self, punct: u8) -> Result<()> {
        if self.eat(punct)? { Ok(()) } else { Err(self.expected(format_args!("`{}`", punct as char))) }
    }

    pub fn expect_name(&mut self) -> Result<Name> {
        self.eat_name()?.ok_or_else(|| self.expected("a name"))
    }

    /// `"(" rule ")"`
    pub fn in_parentheses<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(b'(')?;
        let value = rule(self)?;
        self.expect(b')').map(|()| value)
    }

    pub fn is_opening_bracket(&self) -> bool {
        matches!(self.kind, Kind::Other(Lexeme::Punct(b'(' | b'[' | b'{')))
    }

    /// Skips from the current opening bracket past its partner.
    pub fn skip_brackets(&mut self) -> Result<()> {
        let (opening, mut depth) = (self.span, 1usize);
        self.is_skipping = true;
        while depth > 0 {
            self.scanner.skip_plain_tokens();
            match self.scan()? {
                Lexeme::Punct(b'(' | b'[' | b'{') => depth += 1,
                Lexeme::Punct(b')' | b']' | b'}') => depth -= 1,
                Lexeme::End => return Err(self.locate(error!(Syntax, "this bracket is never closed"), opening)),
                _ => {}
            }
        }
        self.is_skipping = false;
        self.advance().map(drop)
    }

    /// As [`Self::skip_brackets`], and returns the text with its brackets.
    pub fn bracketed_text(&mut self) -> Result<&'a str> {
        let opening = self.span;
        self.skip_brackets().map(|()| self.text_of(Span { end: self.previous.end, ..opening }))
    }

    /// Skips up to the first of `stops` that stands outside all brackets.
    pub fn skip_until(&mut self, stops: &[u8]) -> Result<()> {
        while !stops.iter().any(|&stop| self.is(stop)) {
            match self.kind {
                Kind::Other(Lexeme::End | Lexeme::Punct(b')' | b']' | b'}')) => return self.expect(stops[0]),
                _ if self.is_opening_bracket() => self.skip_brackets()?,
                _ => drop(self.advance()?),
            }
        }
        Ok(())
    }

    /// Runs a rule that can come back to itself, within the limits that protect the stack.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // A declarator or an operand at the bottom of the deepest record takes a few levels of its own.
        if self.depth > limits::NESTING + 4 {
            return Err(self.here(error!(Limit, "this nests deeper than the limit of {}", limits::NESTING)));
        }
        if stack_address().abs_diff(self.stack_start) > STACK_BYTES {
            return Err(self.here(error!(Limit, "this nests too deeply for the limit of 1 MiB of stack")));
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    /// Tries a rule on text that is about to be skipped, and goes back to its start.
    pub fn look_ahead<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let start = (self.scanner, self.kind, self.span, self.directives.position());
        let heights = (self.members.len(), self.derivations.len(), self.parameters.len());
        let was_looking = std::mem::replace(&mut self.is_looking_ahead, true);
        let result = rule(self).ok();
        (self.is_looking_ahead, self.is_skipping) = (was_looking, false);
        (self.scanner, self.kind, self.span) = (start.0, start.1, start.2);
        self.directives.return_to(start.3);
        self.members.truncate(heights.0);
        self.member_spans.truncate(heights.0);
        self.derivations.truncate(heights.1);
        self.parameters.truncate(heights.2);
        result
    }

    /// Keeps the origin of an enum or a typedef.
    pub fn note_origin(&mut self, ty: TypeId, span: Span) {
        self.cx.add_type_origin(ty, self.origin(span));
    }

    pub fn origin(&self, span: Span) -> Origin {
        Origin {
            file: Some(span.file),
            line: span.line,
            is_included: self.directives.is_included(),
            is_system: self.directives.is_system && self.directives.is_included(),
            is_unlisted: self.is_in_prototype || self.dialect == Dialect::Constant,
            order: Texts::order(self.cx.texts().count, span.start),
        }
    }

    #[cold]
    pub fn locate(&self, error: Error, span: Span) -> Error {
        if self.is_looking_ahead {
            return error;
        }
        let file = self.cx.types().names.text(span.file);
        error.at(Some(Position::new(file, span.line, self.source, span.start as usize..span.end as usize)))
    }

    pub fn here(&self, error: Error) -> Error {
        self.locate(error, self.span)
    }

    /// Asks something of the context, and places its error at `span`.
    pub fn build<T>(&mut self, span: Span, call: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
        call(self.cx).map_err(|error| self.locate(error, span))
    }

    #[cold]
    pub fn expected(&self, what: impl std::fmt::Display) -> Error {
        if self.is_at_end() {
            return self.locate(error!(Syntax, "expected {what}, but the text ends"), self.previous);
        }
        let found: String = self.text().chars().take(40).collect();
        // Of two names in a row, the first may just have been taken for a declarator.
        let is_after_declarator = matches!(self.kind, Kind::Name(_));
        let is_free_name = |word: &&str| {
            let is_declared = |name| !is_after_declarator && self.cx.scope().ordinary(name).is_some();
            looks_like_macro(word)
                && keyword::reserved(word).is_none()
                && self.cx.types().names.find(word).is_some_and(|name| !is_declared(name))
        };
        let hint = [self.text(), self.text_of(self.previous)].into_iter().find(is_free_name);
        let hint = hint.map_or(String::new(), |name| format!("; is `{name}` a macro that the text does not define?"));
        self.here(error!(Syntax, "expected {what}, found `{found}`{hint}"))
    }

    pub fn warn(&mut self, span: Span, message: std::fmt::Arguments<'_>) {
        if self.cx.warnings().len() < MAX_WARNINGS && !self.is_looking_ahead {
            let warning = error!(Unsupported, "{message}");
            if self.cx.warnings().iter().all(|earlier| earlier.message() != warning.message()) {
                let warning = self.locate(warning, span);
                self.cx.warn(warning);
            }
        }
    }
}
