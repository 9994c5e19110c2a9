//! `#if` and its kin (C23 6.10.2), and the guards that they make around a file.

use std::ops::Range;

use super::condition::{self, Truth};
use super::directives::Directive;
use super::lexer::{Kind, Token};
use super::reader::Reader;
use super::table::Meaning;
use crate::error::{Result, bail, error};

pub(super) struct Conditional {
    /// Its first directive.
    span: Range<usize>,
    /// One of its groups was read.
    is_taken: bool,
    has_else: bool,
    /// The name in an `#ifndef` that is the first thing in its file.
    guard: Option<Token>,
}

impl Reader<'_> {
    pub fn open_conditional(&mut self, directive: &Directive) -> Result<()> {
        let is_first = directive.span.start == self.files.source().first_token as usize;
        let guard =
            directive.operands.first().copied().filter(|_| is_first && self.spelling(directive.name) == "ifndef");
        let is_taken = self.holds(directive)?;
        self.conditionals.push(Conditional { span: directive.span.clone(), is_taken, has_else: false, guard });
        if !is_taken {
            self.skip_group();
        }
        Ok(())
    }

    /// For `#elif`, `#else` and `#endif`.
    pub fn continue_conditional(&mut self, directive: &Directive) -> Result<()> {
        let (name, outer) = (self.table.text.of(directive.name), self.files.current().outer_conditionals);
        let is_open = self.conditionals.len() > outer;
        let Some(mut conditional) = self.conditionals.pop_if(|_| is_open) else {
            bail!(Syntax, "`#{name}` has no `#if`")
        };
        if name == "endif" {
            let mut ahead = self.files.current().lexer;
            if conditional.guard.is_some() && ahead.next_on_any_line(self.table.text.bytes()).kind == Kind::End {
                self.files.source().guard = conditional.guard;
            }
            return Ok(());
        }
        if conditional.has_else {
            bail!(Syntax, "`#{name}` comes after `#else`");
        }
        (conditional.has_else, conditional.guard) = (name == "else", None);
        if !conditional.is_taken && (conditional.has_else || self.holds(directive)?) {
            conditional.is_taken = true;
        } else {
            self.skip_group();
        }
        self.conditionals.push(conditional);
        Ok(())
    }

    /// At the end of a file.
    pub fn check_conditionals(&mut self) -> Result<()> {
        match self.conditionals.get(self.files.current().outer_conditionals).map(|open| open.span.clone()) {
            Some(span) => Err(self.locate(error!(Syntax, "this conditional has no `#endif`"), span)),
            None => Ok(()),
        }
    }

    /// Moves to the directive that ends this group.
    fn skip_group(&mut self) {
        let (text, lexer) = (&self.table.text, &mut self.files.current().lexer);
        let (mut depth, mut is_line_start) = (0usize, true);
        loop {
            let mut token = lexer.next(text.bytes());
            let start = token.start as usize;
            if token.kind == Kind::Hash && is_line_start {
                token = lexer.next(text.bytes());
                match text.of(token) {
                    "if" | "ifdef" | "ifndef" => depth += 1,
                    "endif" if depth > 0 => depth -= 1,
                    "endif" | "else" | "elif" | "elifdef" | "elifndef" if depth == 0 => return lexer.at = start,
                    _ => {}
                }
            }
            if matches!(token.kind, Kind::End | Kind::UnclosedComment) {
                return lexer.at = token.start as usize;
            }
            is_line_start = token.kind == Kind::Newline;
        }
    }

    fn holds(&mut self, directive: &Directive) -> Result<bool> {
        let mut truth = self.truth(directive)?;
        if let Truth::DependsOn(name) = truth
            && self.is_given_default(name, directive)
        {
            self.table.declare(name, Meaning::Undefined);
            truth = self.truth(directive)?;
        }
        if let Truth::DependsOn(name) = truth {
            self.need_platform_for_name(name, directive.span.clone());
        }
        Ok(matches!(truth, Truth::Known(true)))
    }

    fn truth(&mut self, directive: &Directive) -> Result<Truth> {
        let word = self.spelling(directive.name);
        if !word.ends_with("def") {
            return condition::evaluate(self, &directive.operands, directive.span.clone());
        }
        let (name, wanted) = (self.macro_name(directive)?, !word.ends_with("ndef"));
        Ok(self.is_defined(name).map_or(Truth::DependsOn(name), |is_defined| Truth::Known(is_defined == wanted)))
    }

    /// Whether the next line defines `name`, as it does for a guard or a default, and nobody else is likely to have.
    fn is_given_default(&mut self, name: Token, directive: &Directive) -> bool {
        let (mut ahead, is_first) =
            (self.files.current().lexer, directive.span.start == self.files.source().first_token as usize);
        let [hash, define, defined, body] = [(); 4].map(|()| ahead.next_on_any_line(self.table.text.bytes()));
        let is_bare =
            self.spelling(body) == "1" || self.table.text.get(defined.end as usize..body.start as usize).contains('\n');
        hash.kind == Kind::Hash
            && self.spelling(define) == "define"
            && self.spelling(defined) == self.spelling(name)
            && self.table.find_token(name).is_none()
            && self.is_left_to_the_text(self.spelling(name), is_first && is_bare)
    }
}
