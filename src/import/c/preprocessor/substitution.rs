//! Puts a macro's arguments into its replacement list, with `#`, `##` and `__VA_OPT__` (C23 6.10.5.2 to 6.10.5.4).

use std::ops::Range;

use smallvec::SmallVec;

use super::expander::Allowance;
use super::lexer::{Kind, Lexer, Token};
use super::text::Text;
use crate::error::{Result, bail};
use crate::target::MacroRules;

/// Against the limits, this many bytes of a token that is made count as a token more.
const BYTES_PER_TOKEN: usize = 4;

struct Argument {
    written: Range<usize>,
    expanded: Option<Range<usize>>,
}

#[derive(Default)]
pub(super) struct Arguments {
    tokens: Vec<Token>,
    list: SmallVec<[Argument; 4]>,
    is_variadic: bool,
    /// Not even a comma stands for the variable arguments.
    omits_rest: bool,
}

impl Arguments {
    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn push(&mut self, token: Token) {
        self.tokens.push(token);
    }

    pub fn end_one(&mut self) {
        let start = self.list.last().map_or(0, |last| last.written.end);
        self.list.push(Argument { written: start..self.tokens.len(), expanded: None });
    }

    pub fn end_all(&mut self, name: &str, parameters: usize, is_variadic: bool) -> Result<()> {
        if parameters > 0 || self.count() > 0 || !self.tokens.is_empty() {
            self.end_one();
        }
        (self.is_variadic, self.omits_rest) = (is_variadic, is_variadic && self.count() + 1 == parameters);
        if self.omits_rest {
            self.end_one();
        }
        if self.count() != parameters {
            let (least, needed) = (if is_variadic { "at least " } else { "" }, parameters - usize::from(is_variadic));
            let plural = if needed == 1 { "" } else { "s" };
            bail!(Syntax, "the macro `{name}` takes {least}{needed} argument{plural}, not {}", self.count());
        }
        Ok(())
    }

    /// The number of the argument that this part of a replacement list needs expanded, unless that is done.
    pub fn to_be_expanded(&self, part: Kind) -> Option<usize> {
        let number = match part {
            Kind::Parameter(number) => number.into(),
            Kind::OptionStart => self.count() - 1,
            _ => return None,
        };
        self.list[number].expanded.is_none().then_some(number)
    }

    pub fn written(&self, number: usize) -> &[Token] {
        &self.tokens[self.list[number].written.clone()]
    }

    pub fn set_expanded(&mut self, number: usize, tokens: &[Token]) {
        self.list[number].expanded = Some(self.tokens.len()..self.tokens.len() + tokens.len());
        self.tokens.extend_from_slice(tokens);
    }

    fn expanded(&self, number: usize) -> &[Token] {
        &self.tokens[self.list[number].expanded.clone().unwrap_or_default()]
    }

    fn is_rest(&self, number: u16) -> bool {
        self.is_variadic && usize::from(number) + 1 == self.count()
    }
}

pub(super) struct Substitution<'a> {
    pub text: &'a mut Text,
    pub arguments: &'a Arguments,
    pub rules: MacroRules,
    pub allowance: &'a mut Allowance,
    pub doubtful: &'a mut Vec<Token>,
    /// The tokens are added to its end.
    pub result: &'a mut Vec<Token>,
}

impl Substitution<'_> {
    /// Adds the replacement of a macro whose name may follow a space. Returns whether a space follows the replacement.
    pub fn whole(&mut self, body: &[Token], follows_space: bool) -> Result<bool> {
        let start = self.result.len();
        self.allowance.spend(body.len() + 1)?;
        self.list(body, follows_space)?;
        let (mut kept, mut owes_space) = (start, false);
        for at in start..self.result.len() {
            let token = self.result[at];
            owes_space |= token.follows_space;
            if token.kind != Kind::Placemarker {
                self.result[kept] = Token { follows_space: std::mem::take(&mut owes_space), ..token };
                kept += 1;
            }
        }
        self.result.truncate(kept);
        Ok(owes_space)
    }

    /// Adds at least a placemarker. It comes back to itself only for `__VA_OPT__`, which does not nest.
    fn list(&mut self, mut body: &[Token], follows_space: bool) -> Result<()> {
        let (first, mut is_pasted) = (self.result.len(), false);
        while let Some(&part) = body.first() {
            if part.kind == Kind::Paste {
                (body, is_pasted) = (&body[1..], true);
                continue;
            }
            let start = self.result.len();
            let follows_comma = start > first && self.result[start - 1].is(b',');
            body = self.operand(body)?;
            self.result[start].follows_space = part.follows_space;
            match part.kind {
                Kind::RawParameter(number) | Kind::Parameter(number)
                    if follows_comma && self.arguments.is_rest(number) =>
                {
                    self.settle_comma(start - 1, number.into(), is_pasted);
                }
                _ if is_pasted => self.paste(start - 1)?,
                _ => {}
            }
            is_pasted = false;
        }
        if self.result.len() == first {
            self.result.push(Token::new(Kind::Placemarker, 0..0));
        }
        self.result[first].follows_space = follows_space;
        Ok(())
    }

    /// Adds what the start of `body` stands for, which is at least a placemarker, and returns the rest of `body`.
    fn operand<'b>(&mut self, body: &'b [Token]) -> Result<&'b [Token]> {
        let (start, arguments) = (self.result.len(), self.arguments);
        let tokens = match body[0].kind {
            Kind::Parameter(number) => arguments.expanded(number.into()),
            Kind::RawParameter(number) => arguments.written(number.into()),
            Kind::Stringify => {
                let rest = self.operand(&body[1..])?;
                return self.stringify(start).map(|()| rest);
            }
            Kind::OptionStart => {
                let end = body.iter().position(|part| part.kind == Kind::OptionEnd).unwrap_or(body.len() - 1);
                let is_taken = !arguments.expanded(arguments.count() - 1).is_empty();
                return self.list(if is_taken { &body[1..end] } else { &[] }, false).map(|()| &body[end + 1..]);
            }
            _ => {
                self.result.push(body[0]);
                return Ok(&body[1..]);
            }
        };
        self.allowance.spend(tokens.len())?;
        self.result.extend_from_slice(tokens);
        self.result.extend(tokens.is_empty().then_some(Token::new(Kind::Placemarker, 0..0)));
        Ok(&body[1..])
    }

    /// GNU's `, ## __VA_ARGS__` pastes nothing, and loses its comma if there are no variable arguments.
    fn settle_comma(&mut self, comma: usize, number: usize, is_pasted: bool) {
        let is_empty = self.arguments.written(number).is_empty();
        let are_absent = self.arguments.omits_rest || (is_empty && number == 0 && self.rules.has_gnu_extensions);
        if (is_pasted && are_absent) || (is_empty && self.rules.drops_comma_before_empty_arguments) {
            self.result[comma] = Token::new(Kind::Placemarker, 0..0);
        }
        if is_pasted {
            self.result[comma + 1].follows_space =
                self.arguments.written(number).first().is_some_and(|it| it.follows_space);
        }
    }

    /// Joins the token at `at` with the next.
    fn paste(&mut self, at: usize) -> Result<()> {
        let (left, right) = (self.result[at], self.result.remove(at + 1));
        let joined = match (left.kind, right.kind) {
            (Kind::Placemarker, _) => right,
            (_, Kind::Placemarker) => left,
            _ => {
                self.doubtful.extend([left, right].into_iter().filter(|token| token.is_doubtful));
                self.allowance.spend((left.range().len() + right.range().len()) / BYTES_PER_TOKEN)?;
                let range = self.text.add_joined(left, right);
                let token = Lexer::new(range.clone()).next_or_comment(self.text.bytes());
                if token.range() != range || matches!(token.kind, Kind::Comment | Kind::UnclosedComment) {
                    let (left, right) = (self.text.of(left), self.text.of(right));
                    bail!(Syntax, "pasting `{left:.40}` and `{right:.40}` gives no token");
                }
                token
            }
        };
        self.result[at] = Token { follows_space: left.follows_space, ..joined };
        Ok(())
    }

    /// Makes one string of the tokens from `start` on.
    fn stringify(&mut self, start: usize) -> Result<()> {
        let (mut spelling, mut owes_space) = (String::from('"'), false);
        for token in self.result.drain(start..) {
            owes_space |= token.follows_space;
            if token.kind == Kind::Placemarker {
                continue;
            }
            self.doubtful.extend(token.is_doubtful.then_some(token));
            self.allowance.spend(token.range().len() / BYTES_PER_TOKEN)?;
            spelling.extend((std::mem::take(&mut owes_space) && spelling.len() > 1).then_some(' '));
            let is_quoted = matches!(token.kind, Kind::String | Kind::Character);
            for letter in self.text.of(token).chars() {
                spelling.extend((is_quoted && matches!(letter, '"' | '\\')).then_some('\\'));
                spelling.push(letter);
            }
        }
        spelling.push('"');
        self.result.push(self.text.add_token(Kind::String, &spelling));
        Ok(())
    }
}
