//! The macros that are defined at the end of a text, for constants.
//!
//! Whoever preprocesses leaves each `#define` in the output, as `cc -E -dD` does. That output is kept, and is read for its
//! macros only when they are asked for.

use std::any::Any;
use std::sync::Arc;

use super::expander::Expander;
use super::lexer::{Kind, Lexer, Token};
use super::table::{MacroId, Meaning, Table};
use super::text::Text;
use crate::context::{Context, ImporterState};
use crate::error::{ErrorKind, Result, bail};
use crate::hints::one_slip_away;
use crate::import::c::preprocess::Rerun;
use crate::import::c::{literal, markers};
use crate::limits;
use crate::target::{MacroRules, Target};

/// However many expansions have passed their limit, one may have this many tokens.
const LEAST_ALLOWANCE: usize = 1 << 14;

pub(in crate::import::c) struct Macro {
    pub name: String,
    /// `None` for an object-like macro. The last of a variadic one's ends in `...`.
    pub parameters: Option<Vec<String>>,
    /// Without comments, and with one space where there was any.
    pub replacement: String,
    pub file: Arc<str>,
    pub line: u32,
    pub is_included: bool,
    pub is_system: bool,
    /// The compiler or its command line defines it.
    pub is_predefined: bool,
    /// Which of the context's preprocessed texts has the definition.
    pub text: u32,
    /// Where it is in that text, as the parser read it.
    pub offset: u32,
}

/// A place in a preprocessor's output.
#[derive(Clone, Default)]
struct Site {
    file: Arc<str>,
    line: u32,
    include_depth: u32,
    is_system: bool,
    text: u32,
    offset: u32,
}

pub(in crate::import::c) struct Macros {
    table: Table,
    rules: MacroRules,
    /// That of each definition in the table.
    sites: Vec<Site>,
    /// Where the next line is.
    next: Site,
    /// It shrinks at each expansion that passes it, so that many uses of one runaway macro are refused quickly too.
    allowance: usize,
}

fn tokens(text: &Text, range: std::ops::Range<usize>) -> Vec<Token> {
    Lexer::new(range).all(text.bytes())
}

impl Macros {
    pub fn new(target: &Target) -> Self {
        let (table, rules) = (Table::new(), target.macro_rules());
        Self { table, rules, sites: Vec::new(), next: Site::default(), allowance: limits::TOKENS_OF_ONE_MACRO }
    }

    /// Reads the definitions in whole lines of a preprocessor's output, which follow those that were read before.
    pub fn read(&mut self, output: &str) {
        for line in output.split_inclusive('\n') {
            if let Some((number, file, flags)) = markers::parts(line) {
                self.next.line = number.wrapping_sub(1);
                if let Some(file) = file.and_then(|file| literal::text(file).ok()) {
                    let depth = self.next.include_depth + u32::from(flags.contains('1'));
                    self.next.include_depth = depth.saturating_sub(flags.contains('2').into());
                    (self.next.file, self.next.is_system) = (file.into(), flags.contains('3'));
                }
            } else if let Some(rest) = line.strip_prefix("#define ").or(line.strip_prefix("#undef ")) {
                let range = self.table.text.add(rest);
                match tokens(&self.table.text, range)[..] {
                    [name] if line.starts_with("#undef") => drop(self.table.declare(name, Meaning::Undefined)),
                    ref definition => drop(self.table.define(definition)),
                }
                self.sites.resize(self.table.definitions.len(), self.next.clone());
            } else if let Some(rest) = line.strip_prefix("#pragma ").filter(|rest| rest.contains("_macro")) {
                let range = self.table.text.add(rest);
                self.table.push_or_pop(&tokens(&self.table.text, range));
            }
            self.next.line = self.next.line.wrapping_add(1);
            self.next.offset += line.len() as u32;
        }
    }

    /// Gives an object-like macro another text. It keeps its place.
    pub fn replace(&mut self, name: &str, text: &str) {
        let Some(id) = self.table.find(name.as_bytes()) else { return };
        let next = std::mem::replace(&mut self.next, self.sites[id.0 as usize].clone());
        self.read(&format!("#define {name} {text}\n"));
        self.next = next;
    }

    /// How many bytes of the output have been read.
    pub fn bytes_read(&self) -> usize {
        self.next.offset as usize
    }

    /// A compiler's output does not show what `#pragma pop_macro` brings back, so the compiler is asked how the text ends.
    /// The definitions from `first` on are this text's.
    fn follow_pops(&mut self, target: &Target, first: usize, popped: &[String], rerun: &Rerun) {
        let Ok(listing) = rerun.final_macros(target) else {
            for name in popped {
                let name = self.table.text.add_token(Kind::Word, name);
                self.table.declare(name, Meaning::Uncertain);
            }
            return;
        };
        let mut last = Self::new(target);
        last.read(&listing);
        let ids = (first as u32..self.table.definitions.len() as u32).map(MacroId);
        let is_final = |&id: &MacroId| {
            let found = last.table.find(self.table.text.of(self.table[id].name).as_bytes());
            self.table[id].meaning != Meaning::Undefined
                && found.is_some_and(|found| last.table.spelling(found) == self.table.spelling(id))
        };
        let (kept, gone): (Vec<_>, Vec<_>) = ids.partition(is_final);
        gone.into_iter().for_each(|id| _ = self.table.declare(self.table[id].name, Meaning::Undefined));
        kept.into_iter().for_each(|id| self.table.restore(id));
    }

    fn describe(&self, id: MacroId) -> Option<Macro> {
        let (definition, text) = (&self.table[id], &self.table.text);
        let (site, mut rest) = match definition.meaning {
            Meaning::Object | Meaning::Function { .. } => {
                (&self.sites[id.0 as usize], tokens(text, definition.name.end as usize..definition.end as usize))
            }
            _ => return None,
        };
        let close = rest.iter().position(|token| token.is(b')')).filter(|_| definition.meaning != Meaning::Object);
        let parameters = close.map(|close| {
            let list: String = rest.drain(..=close).map(|token| text.of(token)).collect();
            list[1..list.len() - 1].split_terminator(',').map(str::to_owned).collect()
        });
        Some(Macro {
            name: text.of(definition.name).to_owned(),
            parameters,
            replacement: text.spell(&rest),
            file: site.file.clone(),
            line: site.line,
            is_included: site.include_depth > 0,
            is_system: site.is_system && site.include_depth > 0,
            is_predefined: matches!(&*site.file, "<built-in>" | "<command line>" | "<command-line>"),
            text: site.text,
            offset: site.offset,
        })
    }

    /// In the order of their definitions.
    pub fn list(&self) -> Vec<Macro> {
        let ids = (0..self.table.definitions.len() as u32).map(MacroId);
        ids.filter(|&id| self.table.find_token(self.table[id].name) == Some(id))
            .filter_map(|id| self.describe(id))
            .collect()
    }

    /// Whether the expander may do anything with this word.
    pub fn has(&self, word: &str) -> bool {
        self.table.find(word.as_bytes()).is_some_and(|id| self.table[id].meaning != Meaning::Undefined)
    }

    /// The name of a macro that this may be a slip for.
    pub fn similar_to(&self, name: &str) -> Option<String> {
        one_slip_away(name, |other| self.describe(self.table.find(other)?)).map(|found| found.name)
    }

    pub fn get(&self, name: &str) -> Option<Macro> {
        self.describe(self.table.find(name.as_bytes())?)
    }

    /// `text` with its macros expanded and its pragmas left out, on one line, with a space between every two tokens.
    pub fn expand(&mut self, text: &str) -> Result<String> {
        super::super::check_length(text, "the text")?;
        let length = self.table.text.bytes().len();
        let result = self.expand_in_place(text);
        self.table.text.truncate(length);
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit) {
            self.allowance = (self.allowance / 2).max(LEAST_ALLOWANCE);
        }
        result
    }

    fn expand_in_place(&mut self, text: &str) -> Result<String> {
        let range = self.table.text.add_file(text);
        let (input, mut expander) = (tokens(&self.table.text, range), Expander::new(self.rules));
        expander.allowance.for_this_use = self.allowance;
        let mut nowhere = |text: &Text, _, name| bail!(Unsupported, "`{}` depends on where it is used", text.of(name));
        let output = expander.expand_all(&mut self.table, &input, &mut nowhere)?;
        let is_unknown = |token: &Token| token.is_doubtful && self.table.find_token(*token).is_some();
        if let Some(name) = output.iter().copied().chain(expander.doubtful).find(is_unknown) {
            bail!(
                Unsupported,
                "only the platform's own compiler and headers can say what `{}` is",
                self.table.text.of(name)
            );
        }
        if output.iter().map(|token| token.range().len()).sum::<usize>() > limits::INPUT_BYTES {
            bail!(Limit, "this macro expands past the limit of {} MiB", limits::INPUT_BYTES >> 20);
        }
        Ok(output.iter().map(|&token| self.table.text.of(token)).collect::<Vec<_>>().join(" "))
    }
}

/// What a context holds for this file.
#[derive(Default)]
struct Kept {
    count: u32,
    /// The last outputs, each with a way to ask the compiler that made it.
    unread: Vec<(String, Option<Rerun>)>,
    macros: Option<Macros>,
}

impl ImporterState for Kept {}

impl Context {
    fn kept(&mut self) -> &mut Kept {
        let slot: &mut dyn Any = &mut **self.macro_slot_mut().get_or_insert_with(|| Box::new(Kept::default()));
        slot.downcast_mut().expect("only this file fills the slot")
    }

    pub(in crate::import::c) fn keep_macros(&mut self, output: String, rerun: Option<Rerun>) {
        let kept = self.kept();
        kept.count += 1;
        kept.unread.push((output, rerun));
    }

    /// How many texts have been preprocessed and read without an error.
    #[cfg(feature = "json")]
    pub(in crate::import::c) fn preprocessed_texts(&self) -> u32 {
        let kept = self.macro_slot().and_then(|slot| (slot as &dyn Any).downcast_ref::<Kept>());
        kept.map_or(0, |kept| kept.count)
    }

    /// Lends the macros that are defined at the end of the preprocessed texts. A later text's replace an earlier one's.
    pub(in crate::import::c) fn with_macros<T>(&mut self, work: impl FnOnce(&mut Self, &mut Macros) -> T) -> T {
        let mut macros = self.take_macros();
        let result = work(self, &mut macros);
        self.kept().macros = Some(macros);
        result
    }

    fn take_macros(&mut self) -> Macros {
        let kept = self.kept();
        let (unread, macros, count) = (std::mem::take(&mut kept.unread), kept.macros.take(), kept.count);
        let mut macros = macros.unwrap_or_else(|| Macros::new(self.target()));
        for (text, (output, rerun)) in (count - unread.len() as u32..).zip(unread) {
            let first = macros.table.definitions.len();
            macros.next = Site { text, ..Site::default() };
            macros.read(&output);
            if let Some(rerun) = rerun
                && let Some(popped) = rerun.popped_macros(&output)
            {
                macros.follow_pops(self.target(), first, &popped, &rerun);
            }
        }
        macros
    }
}
