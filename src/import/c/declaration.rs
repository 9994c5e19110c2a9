//! File-scope declarations.

use super::attributes::Attributes;
use super::declarator::{Declarator, Role};
use super::keyword::Keyword;
use super::parser::{Dialect, Kind, Parser};
use super::scanner::Lexeme;
use super::specifiers::Specifiers;
use crate::error::{Result, error};
use crate::types::{Name, Type};

impl Parser<'_> {
    /// `translation-unit = (declaration | static-assertion | "asm" "(" string ")" | ";" | linkage)*`
    ///
    /// `linkage = "extern" "\"C\"" ["{" translation-unit "}"]` is C++, but comes along when a header is pasted.
    pub(super) fn translation_unit(&mut self) -> Result<()> {
        let mut open_blocks = 0usize;
        loop {
            let start = self.cx.types().extent();
            match self.kind {
                Kind::Other(Lexeme::End) if open_blocks > 0 => return Err(self.expected("the `}` of `extern \"C\"`")),
                Kind::Other(Lexeme::End) => break,
                Kind::Other(Lexeme::Punct(b'}')) if open_blocks > 0 => {
                    self.advance()?;
                    open_blocks -= 1;
                }
                Kind::Other(Lexeme::Punct(b';')) | Kind::Keyword(Keyword::Extension) => drop(self.advance()?),
                Kind::Keyword(Keyword::Asm) => self.skip_until(b";")?,
                Kind::Keyword(Keyword::StaticAssert) => self.static_assertion()?,
                Kind::Keyword(Keyword::Extern) if self.is_c_linkage() => {
                    self.advance().and_then(|_| self.advance())?;
                    open_blocks += usize::from(self.eat(b'{')?);
                }
                _ => self.declaration()?,
            }
            if std::mem::take(&mut self.has_may_alias) {
                self.cx.mark_may_alias(start);
            }
            self.refuse_unknown_attribute()?;
            self.objects.clear();
        }
        self.cx.end_text(self.dialect == Dialect::WithDefinitions, self.includes);
        Ok(())
    }

    /// Notes that a line marker enters a file.
    pub(super) fn note_include(&mut self, path: &str, is_system: bool) {
        const FREESTANDING: &str = "float iso646 limits stdalign stdarg stdbool stdckdint stddef stdint stdnoreturn";
        let mut names = path.trim_matches(['<', '>']).rsplit(['/', '\\']);
        let (name, folder) = (names.next().unwrap_or_default(), names.next().unwrap_or("include"));
        if matches!(name, "built-in" | "command line" | "command-line" | "stdc-predef.h") {
            return;
        }
        let is_freestanding =
            folder.starts_with("include") && FREESTANDING.split(' ').any(|stem| name.strip_suffix(".h") == Some(stem));
        self.includes.has_any = true;
        self.includes.has_hosted_header |= is_system && !is_freestanding && !self.origin(self.span).is_system;
    }

    fn is_c_linkage(&self) -> bool {
        self.source[self.span.end as usize..].trim_start().starts_with("\"C\"")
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
        let (shared_unknown, mut body_end) = (self.unknown_attribute, specifiers.defines_type.then_some(self.span));
        loop {
            let found = self.declarator(&specifiers, Role::External)?;
            let Some(name) = found.name else { return Err(self.expected("a name or `;`")) };
            if let Some(start) = body_end.take() {
                self.check_names_beside_body(&specifiers, &found, start, false)?;
            }
            if specifiers.is_typedef {
                self.typedef(name, &specifiers, &found)?;
            } else if self.cx.types().signature(found.ty).is_some() {
                self.function(name, &specifiers, &found)?;
                if self.is(b'{') {
                    return self.skip_brackets();
                }
            } else {
                self.variable(name, &specifiers, &found)?;
            }
            self.refuse_unknown_attribute()?;
            if !self.eat(b',')? {
                return self.expect(b';');
            }
            self.unknown_attribute = shared_unknown;
        }
    }

    fn typedef(&mut self, name: Name, specifiers: &Specifiers, found: &Declarator) -> Result<()> {
        let Attributes { packed, transparent, alignas, .. } = found.attributes;
        if alignas.is_some() {
            return Err(self.locate(
                error!(Invalid, "`_Alignas` cannot be on a typedef: use the attribute `aligned`"),
                found.span,
            ));
        }
        self.check_standard_typedef(found.ty, found.span)?;
        if packed {
            self.warn(
                found.span,
                format_args!("`packed` is ignored on a typedef: put it straight after the closing brace"),
            );
        }
        if transparent {
            self.cx.make_transparent(found.ty);
        }
        let types = self.cx.types();
        let mut align = found.attributes.type_alignment(types);
        if let Some(Type::Typedef(_, earlier)) = self.cx.scope().typedef(name).map(|earlier| types.written(earlier)) {
            align = align.map(|align| align.at_least(earlier));
        }
        if align.is_some()
            && self.quirks().early_typedefs_rise_to_record_alignment
            && types.try_layout(found.ty).is_none()
        {
            let early = &mut self.early_attributes.entry(types.canonical(found.ty)).or_default().typedef_align;
            *early = align.map(|align| align.at_most(*early));
        }
        let typedef =
            self.build(found.span, |cx| cx.define_typedef(name, found.ty, align, found.attributes.align_is_gnu))?;
        self.note_origin(typedef, found.span);
        self.note_signed_typedef(typedef, specifiers);
        if found.attributes.symbol.noreturn || self.noreturn_types.contains(&found.ty) {
            self.noreturn_types.insert(typedef);
        }
        Ok(())
    }
}
