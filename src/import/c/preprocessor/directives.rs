//! Reads a directive's line, and obeys those that are no conditional and name no file.

use std::ops::Range;

use super::lexer::{Kind, Lexer, Token};
use super::reader::Reader;
use super::table::Meaning;
use crate::error::{Result, bail, error};
use crate::import::c::literal;
use crate::import::c::parser::MAX_WARNINGS;

/// A line that starts with `#`.
pub(super) struct Directive {
    /// From the `#` to the end of its last token.
    pub span: Range<usize>,
    pub name: Token,
    pub operands: Vec<Token>,
}

impl Reader<'_> {
    /// Reads the rest of the line after `hash`. A null directive gives nothing.
    pub fn read_directive(&mut self, hash: Token) -> Result<Option<Directive>> {
        let (text, lexer) = (&self.table.text, &mut self.files.current().lexer);
        let (name, mut operands) = (lexer.next(text.bytes()), Vec::<Token>::new());
        let is_condition = matches!(text.of(name), "if" | "elif");
        let mut last = name;
        while !last.ends_line() {
            let takes_header = match operands[..] {
                [] => matches!(text.of(name), "include" | "include_next" | "import" | "embed"),
                [.., query, open] if is_condition && open.is(b'(') => {
                    matches!(text.of(query), "__has_include" | "__has_include_next" | "__has_embed")
                }
                _ => false,
            };
            last = if takes_header { lexer.next_header_name(text.bytes()) } else { lexer.next(text.bytes()) };
            operands.extend((!last.ends_line()).then_some(last));
        }
        if last.kind == Kind::UnclosedComment {
            return Err(self.unclosed_comment(last));
        }
        let span = hash.start as usize..operands.last().unwrap_or(&name).end as usize;
        Ok((!name.ends_line()).then_some(Directive { span, name, operands }))
    }

    pub fn directive(&mut self, hash: Token, is_between_arguments: bool) -> Result<()> {
        let Some(directive) = self.read_directive(hash)? else { return Ok(()) };
        self.obey(&directive, is_between_arguments).map_err(|error| self.locate(error, directive.span))
    }

    fn obey(&mut self, directive: &Directive, is_between_arguments: bool) -> Result<()> {
        let (span, operands) = (directive.span.clone(), &directive.operands[..]);
        match self.spelling(directive.name) {
            "define" => {
                self.table.define(operands)?;
                self.write_directive("#define", operands, span);
            }
            "undef" => {
                self.table.declare(self.macro_name(directive)?, Meaning::Undefined);
                self.write_directive("#undef", &operands[..1], span);
            }
            "if" | "ifdef" | "ifndef" => return self.open_conditional(directive),
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => return self.continue_conditional(directive),
            name @ ("include" | "include_next" | "import" | "embed") if is_between_arguments => {
                bail!(Unsupported, "`#{name}` between a macro's arguments is not supported")
            }
            "include" | "include_next" | "import" => return self.include(directive),
            "embed" => return self.embed(directive),
            "pragma" => return self.pragma(operands, span),
            "line" => {
                let operands = self.expand_known(operands, &span)?;
                return self.set_line(&operands, false);
            }
            _ if directive.name.kind == Kind::Number => {
                return self.set_line(&[&[directive.name], operands].concat(), true);
            }
            "error" => bail!(Invalid, "#error {}", self.table.text.spell(operands)),
            "warning" => self.warn(format!("#warning {}", self.table.text.spell(operands)), span),
            "ident" | "sccs" => {}
            "assert" | "unassert" => self.need_platform(span, format_args!("assertions are GCC's own")),
            name => bail!(Syntax, "`#{name:.40}` is not a directive"),
        }
        Ok(())
    }

    pub fn macro_name(&self, directive: &Directive) -> Result<Token> {
        let name = directive.operands.first().copied().filter(|name| name.kind == Kind::Word);
        name.ok_or_else(|| error!(Syntax, "`#{}` needs the name of a macro", self.spelling(directive.name)))
    }

    /// Expands a directive's operands, all of which must be known.
    pub fn expand_known(&mut self, operands: &[Token], span: &Range<usize>) -> Result<Vec<Token>> {
        let expanded = self.expand_line(operands, span.clone(), false)?;
        if let Some(&name) = expanded.iter().find(|name| name.is_doubtful && self.may_be_unknown_macro(**name)) {
            self.need_platform_for_name(name, span.clone());
        }
        Ok(expanded)
    }

    fn write_directive(&mut self, name: &str, operands: &[Token], span: Range<usize>) {
        let line = self.line_at(span.start);
        self.output.directive(name, &self.table.text, operands, span, line);
    }

    fn warn(&mut self, message: String, span: Range<usize>) {
        if !self.files.current().is_system && self.warnings.len() < MAX_WARNINGS {
            let warning = self.locate(error!(Unsupported, "{message}"), span);
            self.warnings.push(warning);
        }
    }

    /// Says again where we are, after `flags`.
    pub fn write_marker(&mut self, flags: &str) {
        let file = self.files.current();
        let line = file.line_at(&self.table.text, file.lexer.at);
        self.output.marker(line, &file.name, flags, file.is_system);
    }

    /// `number [string]`, and in a line marker its flags.
    fn set_line(&mut self, operands: &[Token], is_marker: bool) -> Result<()> {
        let words: Vec<&str> = operands.iter().map(|&operand| self.table.text.of(operand)).collect();
        let Some(line) = words.first().and_then(|number| number.replace('\'', "").parse().ok()) else {
            bail!(Syntax, "`{:.40}` is not a line number", words.first().unwrap_or(&""));
        };
        let file = self.files.current();
        file.known_line = (file.lexer.at, line);
        if let Some(name) = words.get(1) {
            file.name = literal::text(name)?.into();
        }
        let flags = words.get(2..).filter(|_| is_marker);
        file.is_system = flags.map_or(file.is_system, |flags| flags.contains(&"3"));
        let has = |flag| flags.is_some_and(|flags| flags.contains(&flag));
        let step = [" 1", " 2"].into_iter().find(|flag| has(&flag[1..])).unwrap_or_default();
        self.write_marker(step);
        Ok(())
    }

    /// Takes the `( string )` of a `_Pragma`.
    pub fn pragma_operator(&mut self, operand: &[Token]) -> Result<()> {
        let string = match *operand {
            [open, string, close] if open.is(b'(') && string.kind == Kind::String && close.is(b')') => string,
            _ => bail!(Syntax, "`_Pragma` needs a string in parentheses"),
        };
        let quoted = self.spelling(string);
        let mut letters = quoted[literal::prefix(quoted).len() + 1..quoted.len() - 1].chars().peekable();
        let mut line = String::new();
        while let Some(letter) = letters.next() {
            line.push(letters.next_if(|next| letter == '\\' && matches!(next, '"' | '\\')).unwrap_or(letter));
        }
        self.expander.allowance.spend(line.len())?;
        let range = self.table.text.add(&line);
        let (tokens, span) = (Lexer::new(range).all(self.table.text.bytes()), self.files.expanding.clone());
        self.pragma(&tokens, span)
    }

    /// Obeys the preprocessor's own pragmas, and passes the rest to the parser.
    fn pragma(&mut self, tokens: &[Token], span: Range<usize>) -> Result<()> {
        let words: Vec<&str> = tokens.iter().take(4).map(|&token| self.table.text.of(token)).collect();
        match words[..] {
            ["once", ..] => self.read_only_once(),
            ["push_macro" | "pop_macro", ..] => {
                self.table.push_or_pop(tokens);
                self.write_directive("#pragma", tokens, span);
            }
            ["GCC" | "clang", "system_header", ..] => {
                self.files.current().is_system |= self.files.open.len() > 1;
                self.write_marker("");
            }
            ["GCC", "error", message, ..] => bail!(Invalid, "#pragma GCC error {message}"),
            ["GCC", "warning", message, ..] => self.warn(format!("#pragma GCC warning {message}"), span),
            ["include_alias", ..] => {
                self.need_platform(span, format_args!("`#pragma include_alias` is Microsoft's own"))
            }
            ["redefine_extname", ..] => {
                let mut names = self.expand_known(&tokens[1..], &span)?;
                names.iter_mut().for_each(|name| name.follows_space = true);
                self.write_directive("#pragma redefine_extname", &names, span);
            }
            _ => {
                let changes_options = matches!(words[..], ["GCC", "target" | "optimize", ..]);
                self.options_have_changed |= changes_options && self.target.quirks.reader.options_change_within_a_file;
                self.write_directive("#pragma", tokens, span);
            }
        }
        Ok(())
    }
}
