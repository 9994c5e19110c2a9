//! Macro replacement and rescanning (C23 6.10.5).
//!
//! It is given one token at a time, because a directive can stand between a macro's arguments. It keeps its own stacks,
//! because the input decides how deep macros nest.

use super::lexer::{Kind, Token};
use super::substitution::{Arguments, Substitution};
use super::table::{Dynamic, MacroId, Meaning, Table};
use super::text::Text;
use crate::error::{Result, bail};
use crate::limits;
use crate::target::{MacroRules, looks_predefined};

/// Spells a macro that depends on where it is used.
pub(super) type Place<'a> = &'a mut dyn FnMut(&Text, Dynamic, Token) -> Result<String>;

/// What is left of the limits on the tokens that are made.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub for_this_use: usize,
    for_all_uses: usize,
    pub is_exceeded: bool,
}

impl Allowance {
    pub fn spend(&mut self, tokens: usize) -> Result<()> {
        if tokens > self.for_this_use.min(self.for_all_uses) {
            self.is_exceeded = true;
            if tokens > self.for_this_use {
                bail!(Limit, "this macro expands past the limit of {} tokens", limits::TOKENS_OF_ONE_MACRO);
            }
            bail!(Limit, "the macros so far expand past the limit of {} tokens", limits::TOKENS_OF_ALL_MACROS);
        }
        (self.for_this_use, self.for_all_uses) = (self.for_this_use - tokens, self.for_all_uses - tokens);
        Ok(())
    }

    /// Starts on another use of a macro.
    pub fn renew(&mut self) {
        self.for_this_use = limits::TOKENS_OF_ONE_MACRO;
    }
}

/// A use of a function-like macro.
struct Call {
    id: MacroId,
    name: Token,
    arguments: Arguments,
    /// The parentheses that are open while the arguments are read.
    depth: usize,
    /// The place in the replacement list of the parameter whose argument is being expanded.
    cursor: usize,
    /// Where that argument starts in the output.
    output_start: usize,
}

/// What must be given to the expander before its output is whole.
#[derive(PartialEq, Eq)]
pub(super) enum Want {
    Nothing,
    /// The next token if that is `(`, and otherwise [`Expander::finish`].
    Parenthesis,
    More,
}

pub(super) struct Expander {
    pub rules: MacroRules,
    pub allowance: Allowance,
    pub output: Vec<Token>,
    /// The tokens that went into a string or a paste, though we may not know what they stand for.
    pub doubtful: Vec<Token>,
    /// It is expanding the expression of `#if`, where the operand of `defined` stays as it is.
    pub is_in_condition: bool,
    follows_defined: bool,
    /// The tokens to be rescanned, last first.
    stack: Vec<Token>,
    /// The call whose arguments are being read, or whose `(` may come next.
    open_call: Option<Call>,
    /// The calls whose arguments are being expanded.
    calls: Vec<Call>,
    /// What expanded to nothing leaves its space to the next token.
    owes_space: bool,
    /// Where an unfinished `_Pragma` starts in the output.
    pragma_start: Option<usize>,
}

impl Expander {
    pub fn new(rules: MacroRules) -> Self {
        Self {
            rules,
            allowance: Allowance {
                for_this_use: limits::TOKENS_OF_ONE_MACRO,
                for_all_uses: limits::TOKENS_OF_ALL_MACROS,
                is_exceeded: false,
            },
            output: Vec::new(),
            doubtful: Vec::new(),
            is_in_condition: false,
            follows_defined: false,
            stack: Vec::new(),
            open_call: None,
            calls: Vec::new(),
            owes_space: false,
            pragma_start: None,
        }
    }

    /// One for other tokens, while this one is in the middle of a call. Its allowance should be given back.
    pub fn sibling(&self) -> Self {
        let mut sibling = Self { allowance: self.allowance, ..Self::new(self.rules) };
        sibling.allowance.renew();
        sibling
    }

    /// Expands tokens that no others follow, and leaves out their pragmas. An error leaves the table as it was.
    pub fn expand_all(&mut self, table: &mut Table, tokens: &[Token], place: Place<'_>) -> Result<Vec<Token>> {
        self.stack.extend(tokens.iter().rev());
        let mut result = self.resume(table, place);
        while result.is_ok() && self.take_pragma().is_some() {
            result = self.resume(table, place);
        }
        let result = result.and_then(|()| self.finish(table));
        for token in self.stack.drain(..).filter(|token| token.kind == Kind::EndOfMacro) {
            table.definitions[token.start as usize].is_busy = false;
        }
        let output = std::mem::take(&mut self.output);
        result.map(|()| output)
    }

    /// Gives it a token, for [`Self::resume`] to work on.
    pub fn push(&mut self, token: Token) {
        self.stack.push(token);
    }

    /// Works until it needs another token, or has a whole `_Pragma` for [`Self::take_pragma`].
    pub fn resume(&mut self, table: &mut Table, place: Place<'_>) -> Result<()> {
        while !self.has_whole_pragma()
            && let Some(token) = self.stack.pop()
        {
            self.take(table, token, place)?;
        }
        Ok(())
    }

    pub fn wants(&self) -> Want {
        match &self.open_call {
            Some(call) if call.depth == 0 && self.pragma_start.is_none() => Want::Parenthesis,
            None if self.pragma_start.is_none() => Want::Nothing,
            _ => Want::More,
        }
    }

    /// Says that no more tokens come.
    pub fn finish(&mut self, table: &Table) -> Result<()> {
        self.close_call(table)?;
        (self.owes_space, self.follows_defined) = (false, false);
        match self.pragma_start.take() {
            Some(_) => bail!(Syntax, "`_Pragma` needs a string in parentheses"),
            None => Ok(()),
        }
    }

    fn has_whole_pragma(&self) -> bool {
        self.pragma_start.is_some_and(|start| self.calls.is_empty() && self.output.len() >= start + 4)
    }

    /// Takes the tokens after a `_Pragma` from the end of the output, once there are enough of them.
    pub fn take_pragma(&mut self) -> Option<Vec<Token>> {
        let start = self.pragma_start.filter(|_| self.has_whole_pragma())?;
        self.pragma_start = None;
        Some(self.output.drain(start..).skip(1).collect())
    }

    /// Without a `(`, the name of a function-like macro is just a name.
    fn close_call(&mut self, table: &Table) -> Result<()> {
        match self.open_call.take() {
            Some(call) if call.depth > 0 => {
                bail!(Syntax, "the arguments of the macro `{}` are never closed", table.text.of(call.name))
            }
            call => self.output.extend(call.map(|call| call.name)),
        }
        Ok(())
    }

    fn take(&mut self, table: &mut Table, mut token: Token, place: Place<'_>) -> Result<()> {
        match token.kind {
            Kind::EndOfMacro => {
                table.definitions[token.start as usize].is_busy = false;
                self.owes_space |= token.follows_space;
                return Ok(());
            }
            Kind::EndOfArgument => return self.end_argument(table),
            _ => token.follows_space |= std::mem::take(&mut self.owes_space),
        }
        let id = if token.kind == Kind::Word && !token.is_painted { table.find_token(token) } else { None };
        token.is_painted |= id.is_some_and(|id| table[id].is_busy);
        if let Some(call) = &self.open_call {
            if call.depth > 0 || token.is(b'(') {
                return self.read_argument(table, token);
            }
            self.close_call(table)?;
        }
        if self.is_in_condition && self.calls.is_empty() && self.is_part_of_defined(table, token) {
            self.output.push(token);
            return Ok(());
        }
        match id.filter(|_| !token.is_painted).map(|id| (id, table[id].meaning)) {
            Some((id, Meaning::Object)) => return self.replace(table, id, token, &Arguments::default()),
            Some((id, Meaning::Function { .. })) => {
                let arguments = Arguments::default();
                self.open_call = Some(Call { id, name: token, arguments, depth: 0, cursor: 0, output_start: 0 });
                return Ok(());
            }
            Some((_, Meaning::Dynamic(which))) => {
                let spelling = place(&table.text, which, token)?;
                self.allowance.spend(spelling.len())?;
                let kind = if spelling.starts_with('"') { Kind::String } else { Kind::Number };
                token = Token { follows_space: token.follows_space, ..table.text.add_token(kind, &spelling) };
            }
            Some((_, Meaning::Pragma)) if self.calls.is_empty() => self.pragma_start = Some(self.output.len()),
            Some((_, Meaning::Unknown | Meaning::Uncertain)) => token.is_doubtful = true,
            Some((_, Meaning::Pragma | Meaning::Undefined)) => {}
            None => {
                token.is_doubtful = id.is_none() && token.kind == Kind::Word && looks_predefined(table.text.of(token))
            }
        }
        self.output.push(token);
        Ok(())
    }

    fn is_part_of_defined(&mut self, table: &Table, token: Token) -> bool {
        let is_operand = self.follows_defined;
        self.follows_defined = if is_operand { token.is(b'(') } else { table.text.of(token) == "defined" };
        is_operand || self.follows_defined
    }

    fn read_argument(&mut self, table: &mut Table, token: Token) -> Result<()> {
        let Some(call) = &mut self.open_call else { return Ok(()) };
        let Meaning::Function { parameters, is_variadic } = table[call.id].meaning else { return Ok(()) };
        let outer_depth = call.depth;
        call.depth = call.depth + usize::from(token.is(b'(')) - usize::from(token.is(b')'));
        let takes_commas = is_variadic && call.arguments.count() + 1 == usize::from(parameters);
        match (outer_depth, token.kind) {
            (0, _) => {}
            (1, Kind::Punct(b',')) if !takes_commas => call.arguments.end_one(),
            (1, Kind::Punct(b')')) => {
                call.arguments.end_all(table.text.of(call.name), parameters.into(), is_variadic)?;
                self.calls.extend(self.open_call.take());
                return self.start_argument(table);
            }
            _ => call.arguments.push(token),
        }
        Ok(())
    }

    /// Starts on the next argument that the innermost call needs expanded. After the last, it replaces the call.
    fn start_argument(&mut self, table: &mut Table) -> Result<()> {
        let Some(call) = self.calls.last_mut() else { return Ok(()) };
        while let Some(token) = table.body(call.id).get(call.cursor) {
            if let Some(number) = call.arguments.to_be_expanded(token.kind) {
                let written = call.arguments.written(number);
                call.output_start = self.output.len();
                self.stack.push(Token::new(Kind::EndOfArgument, number..number));
                self.stack.extend(written.iter().rev());
                return self.allowance.spend(written.len());
            }
            call.cursor += 1;
        }
        self.calls.pop().map_or(Ok(()), |call| self.replace(table, call.id, call.name, &call.arguments))
    }

    fn end_argument(&mut self, table: &mut Table) -> Result<()> {
        self.close_call(table)?;
        self.owes_space = false;
        if let Some(call) = self.calls.last_mut()
            && let Some(number) = call.arguments.to_be_expanded(table.body(call.id)[call.cursor].kind)
        {
            call.arguments.set_expanded(number, &self.output[call.output_start..]);
            self.output.truncate(call.output_start);
        }
        self.start_argument(table)
    }

    /// Puts a macro's replacement on the stack.
    fn replace(&mut self, table: &mut Table, id: MacroId, name: Token, arguments: &Arguments) -> Result<()> {
        let end = self.stack.len();
        self.stack.push(Token::new(Kind::EndOfMacro, id.0 as usize..0));
        let mut substitution = Substitution {
            text: &mut table.text,
            arguments,
            rules: self.rules,
            allowance: &mut self.allowance,
            doubtful: &mut self.doubtful,
            result: &mut self.stack,
        };
        let definition = &mut table.definitions[id.0 as usize];
        self.stack[end].follows_space =
            substitution.whole(&table.bodies[definition.body.clone()], name.follows_space)?;
        self.stack[end + 1..].reverse();
        definition.is_busy = true;
        Ok(())
    }
}
