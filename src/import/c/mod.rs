//! C declarations, as they stand in preprocessed headers. Function bodies and initialisers are skipped.

mod abridged;
mod absent_library;
mod aggregate;
mod attribute_names;
mod attributes;
mod builtins;
mod complex;
mod constants;
mod declaration;
mod declarator;
mod described;
mod directive;
mod driver;
mod enums;
mod evaluate;
mod expression;
mod initializer;
mod keyword;
mod literal;
mod machine_check;
mod machine_types;
mod macros;
mod markers;
mod objects;
mod options;
mod parser;
mod plain_bit_fields;
mod pragma;
mod preprocess;
mod preprocessor;
mod records;
mod route;
mod scanner;
mod source;
mod specifiers;
mod symbols;
mod target_comment;
mod unexpanded;
mod value;

pub use preprocess::Preprocessor;

use self::parser::{Dialect, Parser};
use crate::context::Context;
use crate::error::{Result, bail};
use crate::limits;
use crate::types::TypeId;

impl Context {
    /// Adds the declarations in `text`, which errors call `file`. Earlier declarations stay in scope.
    ///
    /// No preprocessor runs: `#pragma` and line markers are understood, and other directives are errors. Names such as
    /// `uint32_t`, `size_t` and `bool` need no declaration.
    pub fn parse_c(&mut self, text: &str, file: &str) -> Result<()> {
        check_length(text, file)?;
        source::check_language(file)?;
        self.parse(&source::splice_lines(text), file, Dialect::Plain, |parser| parser.translation_unit())
    }

    /// The type that a C type name such as `const struct point *[3]` stands for. `T[10:3]` is an array of ten elements
    /// that are three bits apart.
    pub fn parse_type(&mut self, name: &str) -> Result<TypeId> {
        self.parse(name, "<type>", Dialect::TypeName, |parser| {
            let ty = parser.type_name()?;
            parser.refuse_unknown_attribute().and(parser.expect_end()).map(|()| ty)
        })
    }

    fn parse<T>(
        &mut self,
        text: &str,
        file: &str,
        dialect: Dialect,
        rule: impl FnOnce(&mut Parser<'_>) -> Result<T>,
    ) -> Result<T> {
        check_length(text, file)?;
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        self.transaction(|context| rule(&mut Parser::new(context, text, file, dialect)?))
    }
}

pub(crate) fn check_length(text: &str, file: &str) -> Result<()> {
    if text.len() > limits::INPUT_BYTES {
        bail!(Limit, "{file} is larger than the limit of {} MiB", limits::INPUT_BYTES >> 20);
    }
    Ok(())
}

/// Whether C can have this as a name.
#[cfg(feature = "json")]
pub(crate) fn is_identifier(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$')
        && !name.starts_with(|first: char| first.is_ascii_digit())
        && keyword::reserved(name).is_none()
}
