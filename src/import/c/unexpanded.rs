//! Macros that pasted text uses and does not define. In `struct s { ... } __packed;` C's grammar sees a variable, and
//! the record would silently lose its attribute.

use super::parser::{Parser, Span};
use crate::error::{Result, error};

/// By custom, the name of a macro is in capitals or starts with an underscore.
pub(super) fn looks_like_macro(name: &str) -> bool {
    name.len() > 2 && (name.starts_with('_') || !name.contains(char::is_lowercase))
}

/// The words of a name in lower case, without digits.
fn words(name: &str) -> Vec<String> {
    let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// `__packed`, `QEMU_PACKED`, `PACKED_STRUCT` and `ALIGN16`, but not `_PACKED_CLAIM` or `_SERVICE_PACK`.
fn is_name_of_attribute(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !matches!(&**word, "attr" | "attribute" | "begin" | "end" | "post" | "pre" | "struct"));
    match words.last().map(String::as_str) {
        Some("packed" | "aligned") => true,
        Some("pack" | "align") => words.len() == 1,
        _ => name.starts_with("__") && name.ends_with("randomize_layout"),
    }
}

fn mentions_attribute(name: &str) -> bool {
    let is_attribute = |word: &String| {
        word.contains("packed")
            || word.contains("align")
            || matches!(&**word, "attr" | "attribute" | "pack" | "packing")
    };
    words(name).iter().any(is_attribute)
}

impl Parser<'_> {
    fn refuse_macro(&self, span: Span, is_suspect: impl Fn(&str) -> bool) -> Result<()> {
        let name = self.text_of(span);
        // A system header has the definitions of its own macros.
        if self.directives.is_system || !looks_like_macro(name) || !is_suspect(name) {
            return Ok(());
        }
        let error = error!(
            Syntax,
            "`{name}` looks like a macro that the text does not define: define it, or write out its attribute"
        );
        Err(self.locate(error, span))
    }

    /// For the tag of a definition, and for the name of a member whose type was defined just before it.
    pub(super) fn check_name_beside_body(&self, span: Span) -> Result<()> {
        self.refuse_macro(span, is_name_of_attribute)
    }

    /// For a variable or a function that has no storage class, and whose type was defined just before it. A header
    /// hardly ever means that, so less makes it suspect.
    pub(super) fn check_declarator_after_body(&self, span: Span) -> Result<()> {
        self.refuse_macro(span, |name| name.starts_with("__") || mentions_attribute(name))
    }
}
