//! `#embed` and `__has_embed` (C23 6.10.4).

use std::ops::Range;
use std::path::PathBuf;

use super::condition::{split_parentheses, value_of};
use super::directives::Directive;
use super::include::read_file;
use super::lexer::Token;
use super::reader::{Reader, too_much_output};
use super::search::HeaderName;
use crate::error::{ErrorKind, Result, bail};
use crate::import::c::attribute_names::without_underscores;
use crate::limits;

/// The most that a byte takes in the output: `255,`.
const LONGEST_BYTE: usize = 4;

#[derive(Default)]
struct Parameters<'t> {
    limit: Option<usize>,
    offset: usize,
    prefix: &'t [Token],
    suffix: &'t [Token],
    if_empty: &'t [Token],
}

impl Reader<'_> {
    pub fn embed(&mut self, directive: &Directive) -> Result<()> {
        let span = directive.span.clone();
        let operands = self.expand_known(&directive.operands, &span)?;
        let (header, rest) = self.header_name(&operands)?;
        let parameters = self.embed_parameters(rest, &span, 0)?;
        let Some(path) = self.find_resource(&header)? else {
            bail!(Io, "there is no file `{header}` to embed: one in quotes is looked for beside this file");
        };
        let room = limits::INPUT_BYTES.saturating_sub(self.output.text.len()) / LONGEST_BYTE;
        let most = parameters.limit.unwrap_or(usize::MAX).min(room + 1).saturating_add(parameters.offset);
        let file = read_file(&path, most.min(limits::INPUT_BYTES + 1))?;
        self.bytes_included += file.len();
        let bytes = file.get(parameters.offset..).unwrap_or_default();
        if bytes.len() > room || self.bytes_included > limits::INPUT_BYTES {
            return Err(too_much_output());
        }
        if bytes.is_empty() {
            return self.write_tokens(parameters.if_empty, span);
        }
        self.write_tokens(parameters.prefix, span.clone())?;
        let line = self.line_at(span.start);
        self.output.start_expansion(span.clone(), line);
        for (index, &byte) in bytes.iter().enumerate() {
            self.output.text.extend([if index == 0 { " " } else { "," }, itoa::Buffer::new().format(byte)]);
        }
        self.write_tokens(parameters.suffix, span)
    }

    /// 0 if the file is not found or a parameter is not known, 2 if there would be no bytes, and otherwise 1.
    pub fn has_embed(&mut self, operand: &[Token], span: Range<usize>, depth: u16) -> Result<i64> {
        let (header, rest) = self.header_name(operand)?;
        let parameters = match self.embed_parameters(rest, &span, depth) {
            Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(0),
            other => other?,
        };
        let Some(size) = self.find_resource(&header)?.and_then(|path| path.metadata().ok()).map(|it| it.len()) else {
            return Ok(0);
        };
        Ok(if parameters.limit == Some(0) || size <= parameters.offset as u64 { 2 } else { 1 })
    }

    /// As with the compilers, the include path is not searched.
    fn find_resource(&mut self, header: &HeaderName) -> Result<Option<PathBuf>> {
        self.count_search()?;
        self.has_embedded = true;
        let path = self.files.source().path.with_file_name("").join(&header.name);
        Ok(((header.is_quoted || header.name.starts_with('/')) && path.is_file()).then_some(path))
    }

    /// `([scope "::"] name ["(" tokens ")"])*`
    fn embed_parameters<'t>(
        &mut self,
        mut tokens: &'t [Token],
        span: &Range<usize>,
        depth: u16,
    ) -> Result<Parameters<'t>> {
        let mut parameters = Parameters::default();
        while !tokens.is_empty() {
            let length = if tokens.len() > 2 && self.spelling(tokens[1]) == "::" { 3 } else { 1 };
            let name: String =
                tokens[..length].iter().map(|&token| without_underscores(self.spelling(token))).collect();
            let Some((inner, rest)) = split_parentheses(&tokens[length..]) else {
                bail!(Unsupported, "`{name:.40}` is not a parameter of `#embed` with its parentheses");
            };
            let mut count = || match value_of(self, inner, span.clone(), depth)?.exact() {
                Some(count @ 0..) => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
                _ => bail!(Invalid, "`{name}` needs a number that is known and not negative"),
            };
            match name.as_str() {
                "limit" => parameters.limit = Some(count()?),
                "gnu::offset" | "clang::offset" => parameters.offset = count()?,
                "prefix" => parameters.prefix = inner,
                "suffix" => parameters.suffix = inner,
                "if_empty" => parameters.if_empty = inner,
                _ => bail!(Unsupported, "`{name:.40}` is not a parameter of `#embed`"),
            }
            tokens = rest;
        }
        Ok(parameters)
    }
}
