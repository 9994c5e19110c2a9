//! The preprocessor's state, and its way through the lines that are no directives.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::PathBuf;

use hashbrown::{HashMap, HashSet};

use super::conditionals::Conditional;
use super::expander::{Expander, Want};
use super::files::Files;
use super::lexer::{Kind, Token};
use super::output::Output;
use super::search::SearchPath;
use super::table::{Meaning, Table};
use super::text::Text;
use crate::error::{Error, Result, error};
use crate::import::c::driver::advice;
use crate::import::c::preprocess::Preprocessor;
use crate::limits;
use crate::target::{Predefined, Target, looks_predefined};

pub(super) struct Reader<'a> {
    pub target: &'a Target,
    pub predefined: &'a Predefined,
    pub settled_names: OnceCell<HashSet<&'a str>>,
    pub search_path: SearchPath,
    pub table: Table,
    pub expander: Expander,
    pub files: Files,
    pub conditionals: Vec<Conditional>,
    pub output: Output,
    pub warnings: Vec<Error>,
    /// The first thing that only the platform's preprocessor can read. We read on, to refuse a runaway macro in its place.
    pub obstacle: Option<Error>,
    /// We have answered what the platform's preprocessor might answer otherwise, so it should be asked if it is there.
    pub has_doubt: bool,
    /// The text has `#embed` or `__has_embed`, which the platform's preprocessor may lack.
    pub has_embedded: bool,
    /// The names in the output that the compiler may predefine.
    pub suspects: Vec<Token>,
    /// The index of each file's source, by its path.
    pub sources_by_path: HashMap<PathBuf, usize>,
    /// The real paths of the files with `#pragma once`.
    pub once_paths: HashSet<PathBuf>,
    pub searches: usize,
    pub bytes_included: usize,
    /// The first definition in the table that is not predefined.
    pub first_own_definition: usize,
    /// Whether one of our standard headers was included, and whether one stood in for the C library's.
    pub has_standard_header: bool,
    pub has_library_header: bool,
    /// A pragma has changed the compiler's options.
    pub options_have_changed: bool,
}

impl<'a> Reader<'a> {
    pub fn new(target: &'a Target, predefined: &'a Predefined, options: &Preprocessor) -> Self {
        let (rules, mut files) = (target.macro_rules(), Files::default());
        files.takes_last_line = rules.line_of_call_is_its_last;
        Self {
            target,
            predefined,
            settled_names: OnceCell::new(),
            search_path: SearchPath::new(target, options),
            table: Table::new(),
            expander: Expander::new(rules),
            files,
            conditionals: Vec::new(),
            output: Output::default(),
            warnings: Vec::new(),
            obstacle: None,
            has_doubt: false,
            has_embedded: false,
            suspects: Vec::new(),
            sources_by_path: HashMap::new(),
            once_paths: HashSet::new(),
            searches: 0,
            bytes_included: 0,
            first_own_definition: 0,
            has_standard_header: false,
            has_library_header: false,
            options_have_changed: false,
        }
    }

    pub fn spelling(&self, token: Token) -> &str {
        self.table.text.of(token)
    }

    pub fn line_at(&mut self, offset: usize) -> u32 {
        self.files.current().line_at(&self.table.text, offset)
    }

    /// Places an error at `span` of the current file, unless it has a place.
    pub fn locate(&mut self, error: Error, span: Range<usize>) -> Error {
        if error.position().is_some() {
            return error;
        }
        let line = self.line_at(span.start);
        error.at(Some(self.table.text.position(&self.files.current().name, line, span)))
    }

    /// Notes that the text cannot be read without the platform's preprocessor, because of `cause`.
    pub fn need_platform(&mut self, span: Range<usize>, cause: std::fmt::Arguments<'_>) {
        if self.obstacle.is_none() {
            let error = error!(Io, "{cause}, so {}", advice(self.target));
            self.obstacle = Some(self.locate(error, span));
        }
    }

    /// For a name that stands in `source`, or came from a macro there.
    pub fn need_platform_for_name(&mut self, name: Token, source: Range<usize>) {
        let span = if source.contains(&(name.start as usize)) { name.range() } else { source };
        let flags = if name.kind == Kind::Word { " (unless -D or -U says)" } else { "" };
        let name = self.spelling(name).to_owned();
        self.need_platform(span, format_args!("only the compiler and its C library can say what `{name}` is{flags}"));
    }

    pub fn next_token(&mut self) -> Token {
        self.files.current().lexer.next(self.table.text.bytes())
    }

    pub fn unclosed_comment(&mut self, comment: Token) -> Error {
        self.locate(error!(Syntax, "this comment is never closed"), comment.start as usize..comment.start as usize + 2)
    }

    /// Reads until no file is open.
    pub fn read_files(&mut self) -> Result<()> {
        let mut is_line_start = true;
        while !self.files.open.is_empty() {
            let token = self.copy_plain_text(is_line_start);
            is_line_start = token.kind != Kind::Word;
            match token.kind {
                Kind::Hash => self.directive(token, false)?,
                Kind::Word => {
                    self.use_macro(token).map_err(|error| self.locate(error, self.files.expanding.clone()))?
                }
                Kind::UnclosedComment => return Err(self.unclosed_comment(token)),
                _ => self.leave_file()?,
            }
            if self.output.text.len() > limits::INPUT_BYTES {
                return Err(too_much_output());
            }
        }
        Ok(())
    }

    /// Copies text up to the next directive, macro or end of a file, and returns that token.
    fn copy_plain_text(&mut self, mut is_line_start: bool) -> Token {
        let (table, file) = (&self.table, self.files.current());
        let (mut lexer, bytes) = (file.lexer, table.text.bytes());
        let (mut run, mut splice) = (0..0, table.text.next_splice(lexer.at));
        let mut flush = |run: &mut Range<usize>| {
            if run.end > 0 {
                let run = std::mem::take(run);
                let last_line = self.output.copy(&table.text, run.clone(), file.line_at(&table.text, run.start));
                file.known_line = (run.end, last_line.wrapping_add(table.text.splices_in(run)));
            }
        };
        let last = loop {
            let token = lexer.next_or_comment(bytes);
            match token.kind {
                Kind::Newline => {
                    is_line_start = true;
                    continue;
                }
                Kind::Comment => {
                    flush(&mut run);
                    continue;
                }
                Kind::Word => match table.find_token(token) {
                    Some(id) if table[id].meaning != Meaning::Undefined => break token,
                    None if bytes[token.start as usize] == b'_' && looks_predefined(table.text.of(token)) => {
                        self.suspects.push(token);
                    }
                    _ => {}
                },
                Kind::Hash if is_line_start => break token,
                Kind::End | Kind::UnclosedComment => break token,
                _ => {}
            }
            if token.start as usize >= splice {
                flush(&mut run);
                splice = table.text.next_splice(token.start as usize);
            }
            run = if run.end > 0 { run.start } else { token.start as usize }..token.end as usize;
            is_line_start = false;
        };
        flush(&mut run);
        file.lexer = lexer;
        last
    }

    /// Expands the macro `name`, with as much of the text after it as that takes.
    fn use_macro(&mut self, name: Token) -> Result<()> {
        self.expander.allowance.renew();
        let mut next = Some(name);
        while let Some(token) = next {
            self.files.expanding = name.start as usize..token.end as usize;
            self.expander.push(token);
            loop {
                let mut place = |text: &Text, which, name| Ok(self.files.spell(text, which, name));
                self.expander.resume(&mut self.table, &mut place)?;
                let Some(operand) = self.expander.take_pragma() else { break };
                self.write_expansion()?;
                self.pragma_operator(&operand)?;
            }
            next = match self.expander.wants() {
                Want::Nothing => None,
                Want::Parenthesis => self.next_parenthesis(),
                Want::More => self.next_argument_token()?,
            };
        }
        self.expander.finish(&self.table)?;
        self.write_expansion()
    }

    fn next_parenthesis(&mut self) -> Option<Token> {
        let mut ahead = self.files.current().lexer;
        let token = ahead.next_on_any_line(self.table.text.bytes());
        token.is(b'(').then(|| {
            self.files.current().lexer = ahead;
            token
        })
    }

    /// The compilers obey the directives between a macro's arguments.
    fn next_argument_token(&mut self) -> Result<Option<Token>> {
        let mut is_line_start = false;
        loop {
            let token = self.next_token();
            match token.kind {
                Kind::Newline => is_line_start = true,
                Kind::Hash if is_line_start => {
                    let expanding = self.files.expanding.clone();
                    self.directive(token, true)?;
                    self.files.expanding = expanding;
                }
                Kind::UnclosedComment => return Err(self.unclosed_comment(token)),
                Kind::End => return Ok(None),
                _ => return Ok(Some(Token { follows_space: token.follows_space || is_line_start, ..token })),
            }
        }
    }

    fn write_expansion(&mut self) -> Result<()> {
        let (mut tokens, source) = (std::mem::take(&mut self.expander.output), self.files.expanding.clone());
        let doubtful = std::mem::take(&mut self.expander.doubtful);
        self.check_operands(&doubtful, &source);
        self.write_tokens(&tokens, source)?;
        tokens.clear();
        self.expander.output = tokens;
        Ok(())
    }

    /// Writes what `source` expanded to.
    pub fn write_tokens(&mut self, tokens: &[Token], source: Range<usize>) -> Result<()> {
        if !tokens.is_empty() {
            let line = self.line_at(source.start);
            self.output.start_expansion(source.clone(), line);
        }
        for &token in tokens {
            if token.is_doubtful && self.table.find_token(token).is_some() {
                self.need_platform_for_name(token, source.clone());
            } else if token.is_doubtful {
                self.suspects.push(token);
            }
            self.output.token(&self.table.text, token, &source);
            if self.output.text.len() > limits::INPUT_BYTES {
                return Err(too_much_output());
            }
        }
        Ok(())
    }

    /// A name that went into a string or a paste leaves no trace, so it must be one that we know.
    fn check_operands(&mut self, doubtful: &[Token], source: &Range<usize>) {
        if let Some(&name) = doubtful.iter().find(|&&name| self.may_be_unknown_macro(name)) {
            self.need_platform_for_name(name, source.clone());
        }
    }

    /// Expands the tokens of the directive at `source`.
    pub fn expand_line(&mut self, tokens: &[Token], source: Range<usize>, is_condition: bool) -> Result<Vec<Token>> {
        let mut expander = self.expander.sibling();
        expander.is_in_condition = is_condition;
        self.files.expanding = source.clone();
        let mut place = |text: &Text, which, name| Ok(self.files.spell(text, which, name));
        let expanded = expander.expand_all(&mut self.table, tokens, &mut place);
        self.expander.allowance = expander.allowance;
        self.check_operands(&expander.doubtful, &source);
        expanded
    }
}

pub(super) fn too_much_output() -> Error {
    error!(Limit, "the preprocessed text is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20)
}
