//! The directives that outlive preprocessing: line markers, and the pragmas that change layout.

use hashbrown::{HashMap, HashSet};

use super::literal;
use super::parser::{Dialect, Parser};
use super::scanner::{Lexeme, Scanner};
use crate::error::{Result, bail, error};
use crate::types::Name;
use crate::units::Align;

pub(super) struct Directives<'a> {
    pub file: Name,
    include_depth: u32,
    pub is_system: bool,
    pub pack: Option<Align>,
    pack_stack: Vec<(Option<&'a str>, Option<Align>)>,
    pub ms_struct: bool,
    /// Macros that stand for one token. Clang expands them in `#pragma pack`, and its `-E` does not.
    macros: HashMap<&'a str, &'a str>,
    /// The symbols that `#pragma redefine_extname` gives to functions and variables.
    pub symbols: HashMap<Name, Name>,
    /// The names in `#pragma weak`.
    pub weak_names: HashSet<Name>,
}

impl Directives<'_> {
    pub fn new(file: Name) -> Self {
        Self {
            file,
            include_depth: 0,
            is_system: false,
            pack: None,
            pack_stack: Vec::new(),
            ms_struct: false,
            macros: HashMap::new(),
            symbols: HashMap::new(),
            weak_names: HashSet::new(),
        }
    }

    /// What line markers have set.
    pub fn position(&self) -> (Name, u32, bool) {
        (self.file, self.include_depth, self.is_system)
    }

    pub fn return_to(&mut self, position: (Name, u32, bool)) {
        (self.file, self.include_depth, self.is_system) = position;
    }

    pub fn is_included(&self) -> bool {
        self.include_depth > 0
    }
}

fn tokens<'a>(source: &'a str, mut scanner: Scanner<'a>) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || (scanner.next() != Lexeme::End).then(|| &source[scanner.start..scanner.end]))
}

fn is_number(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_digit())
}

fn outlives_preprocessing(directive: &str) -> bool {
    matches!(directive, "pragma" | "line" | "ident" | "sccs") || is_number(directive)
}

pub(super) fn needs_preprocessor(text: &str) -> bool {
    // Most preprocessed text is cleared by this glance at what follows each `#`, without being scanned.
    let is_suspect =
        |rest: &str| tokens(rest, Scanner::new(rest)).next().is_some_and(|word| !outlives_preprocessing(word));
    // A search that does not stop early is compiled to vector instructions.
    let blocks = text.as_bytes().chunks(64).zip((0..).step_by(64));
    let marked = blocks.filter(|(block, _)| block.iter().fold(false, |found, &byte| found | (byte == b'#')));
    let mut hashes = marked.flat_map(|(block, start)| block.iter().zip(start..)).filter(|(byte, _)| **byte == b'#');
    if !hashes.any(|(_, at)| is_suspect(text[at + 1..].split(['#', '\n']).next().unwrap_or(""))) {
        return false;
    }
    let mut scanner = Scanner::new(text);
    loop {
        match scanner.next() {
            Lexeme::End => return false,
            Lexeme::Directive
                if tokens(text, scanner.inside_directive())
                    .next()
                    .is_some_and(|word| !outlives_preprocessing(word)) =>
            {
                return true;
            }
            _ => {}
        }
    }
}

impl<'a> Parser<'a> {
    #[cold]
    pub(super) fn directive(&mut self) -> Result<()> {
        let words: Vec<&str> = tokens(self.source, self.scanner.inside_directive()).collect();
        let keeps_macros = self.dialect == Dialect::WithDefinitions;
        let result = match words[..] {
            [] | ["ident" | "sccs", ..] => Ok(()),
            ["pragma", ref rest @ ..] => self.pragma(rest),
            ["line", line, ref rest @ ..] | [line, ref rest @ ..] if is_number(line) => self.line_marker(line, rest),
            ["define", name, value] | ["define", name, "(", value, ")"] if keeps_macros => {
                self.directives.macros.insert(name, value);
                Ok(())
            }
            ["define" | "undef", name, ..] if keeps_macros => {
                self.directives.macros.remove(name);
                Ok(())
            }
            [name, ..] => Err(error!(Unsupported, "`#{name}` needs a preprocessor, and this text is read without one")),
        };
        result.map_err(|error| self.here(error))
    }

    /// `"#" line [file flag*]`, where flag 1 enters an included file, 2 leaves one and 3 marks a system header.
    fn line_marker(&mut self, line: &str, rest: &[&str]) -> Result<()> {
        let Ok(line) = line.parse::<u32>() else { bail!(Syntax, "`{line}` is not a line number") };
        self.scanner.line = line.wrapping_sub(1);
        if let [file, flags @ ..] = rest {
            let directives = &mut self.directives;
            directives.file = self.cx.types.names.intern(&literal::text(file)?);
            self.cx.source_files.insert(directives.file);
            directives.is_system = flags.contains(&"3");
            directives.include_depth += u32::from(flags.contains(&"1"));
            directives.include_depth = directives.include_depth.saturating_sub(flags.contains(&"2").into());
        }
        Ok(())
    }

    /// `"_Pragma" "(" string ")" | "__pragma" "(" token* ")"`
    #[cold]
    pub(super) fn pragma_operator(&mut self) -> Result<()> {
        let (mut words, mut depth) = (Vec::new(), 0usize);
        while words.is_empty() || depth > 0 {
            match self.scanner.next() {
                Lexeme::Punct(b'(') => depth += 1,
                Lexeme::Punct(b')') if depth > 0 => depth -= 1,
                lexeme if depth == 0 || lexeme == Lexeme::End => {
                    return Err(self.here(error!(Syntax, "expected a pragma in parentheses")));
                }
                _ => {}
            }
            words.push(&self.source[self.scanner.start..self.scanner.end]);
        }
        let result = match words[1..words.len() - 1] {
            [string] if let Some((_, quoted)) = string.split_once('"') => {
                let inner = quoted.trim_end_matches('"');
                self.pragma(&tokens(inner, Scanner::new(inner)).collect::<Vec<_>>())
            }
            ref inner => self.pragma(inner),
        };
        result.map_err(|error| self.here(error))
    }

    fn pragma(&mut self, words: &[&'a str]) -> Result<()> {
        let quirks = *self.quirks();
        match *words {
            _ if self.is_looking_ahead => {}
            ["pack", "(", ref arguments @ .., ")"] => return self.pragma_pack(arguments),
            ["pack", "(", ref arguments @ .., ")", ";"] if quirks.pack_allows_semicolon => {
                return self.pragma_pack(arguments);
            }
            ["pack", "(", .., ")", ";"] => {
                self.warn(
                    self.span,
                    format_args!("clang ignores this `#pragma pack` because of the `;`, and GCC obeys it"),
                );
            }
            ["ms_struct" | "options" | "align", ..] if !quirks.knows_darwin_pragmas => {
                self.warn(self.span, format_args!("GCC ignores `#pragma {}`", words[0]));
            }
            ["redefine_extname", function, symbol] => {
                let [function, symbol] = [function, symbol].map(|word| self.cx.types.names.intern(word));
                self.directives.symbols.insert(function, symbol);
                self.cx.offer_label(function, symbol);
            }
            ["weak", name] | ["weak", name, "=", _] => {
                let name = self.cx.types.names.intern(name);
                self.directives.weak_names.insert(name);
                self.cx.weaken(name);
            }
            ["ms_struct", state @ ("on" | "off" | "reset")] => self.directives.ms_struct = state == "on",
            ["options", "align", "=", mode] | ["align", "=", mode] => match mode {
                "packed" => return self.pragma_pack(&["push", ",", "1"]),
                "natural" | "native" | "power" => return self.pragma_pack(&["push", ",", "0"]),
                "reset" => return self.pragma_pack(&["pop"]),
                _ => bail!(Unsupported, "the alignment mode `{mode}` is not supported"),
            },
            ["scalar_storage_order", "default"] => {}
            ["pack" | "ms_struct" | "redefine_extname", ..] => {
                bail!(Syntax, "this `#pragma {}` is malformed", words[0])
            }
            ["scalar_storage_order", ..] => bail!(Unsupported, "`#pragma scalar_storage_order` is not supported"),
            ["clang", "attribute", ref rest @ ..]
                if let Some(name) = rest.iter().find(|word| super::attributes::changes_abi(word)) =>
            {
                bail!(Unsupported, "`#pragma clang attribute` with `{name}` is not supported")
            }
            _ => {}
        }
        Ok(())
    }

    /// `[number] | ("push" | "pop") ["," label] ["," number] | "show"`
    fn pragma_pack(&mut self, arguments: &[&'a str]) -> Result<()> {
        let mut words: Vec<&str> = arguments.iter().map(|word| self.expand(word)).collect();
        let mut value = None;
        if let Some(number) = words.pop_if(|word| is_number(word)) {
            words.pop_if(|word| *word == ",");
            value = Some(match literal::integer(number)?.value {
                0 => None,
                bytes @ (1 | 2 | 4 | 8 | 16) => Some(Align::of(bytes as u64)),
                _ => bail!(Invalid, "`#pragma pack` takes 1, 2, 4, 8 or 16, not {number}"),
            });
        }
        let quirks = *self.quirks();
        let Directives { pack, pack_stack, .. } = &mut self.directives;
        match words[..] {
            [] => *pack = None,
            ["show"] => {}
            ["push"] | ["push", ",", _] => pack_stack.push((words.get(2).copied(), *pack)),
            ["pop", ..] if !quirks.pack_pop_takes_number && value.is_some() => {
                bail!(Syntax, "GCC takes no number in `#pragma pack(pop)`")
            }
            ["pop"] | ["pop", ",", _] => {
                let label = words.get(2).copied();
                let found = pack_stack.iter().rposition(|entry| label.is_none() || entry.0 == label);
                match found.or(pack_stack.len().checked_sub(1).filter(|_| quirks.pack_pops_for_unknown_label)) {
                    Some(position) => {
                        *pack = pack_stack[position].1;
                        pack_stack.truncate(position);
                    }
                    None => {
                        self.warn(self.span, format_args!("this `#pragma pack(pop)` has no `push`, and is ignored"))
                    }
                }
            }
            [name] if self.directives.macros.contains_key(name) => {
                bail!(Syntax, "GCC does not expand the macro `{name}` in `#pragma pack`")
            }
            _ => bail!(Syntax, "`#pragma pack` takes a number, `push` or `pop`, not `{}`", arguments.concat()),
        }
        self.directives.pack = value.unwrap_or(self.directives.pack);
        Ok(())
    }

    fn expand(&self, word: &'a str) -> &'a str {
        const LONGEST_CHAIN: usize = 32;
        let chain = std::iter::successors(Some(word), |word| self.directives.macros.get(word).copied());
        chain.take(if self.quirks().pack_expands_macros { LONGEST_CHAIN } else { 1 }).last().unwrap_or(word)
    }
}
