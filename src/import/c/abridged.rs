//! Lets a macro use the values of others in place of their texts.
//!
//! Headers count with `#define NEXT (PREVIOUS + 1)`. In full, each such macro is longer than the last, and soon nests
//! past the parser's limit.

use hashbrown::HashSet;

use super::directive::all_tokens;
use super::preprocessor::{self, Macros};
use crate::context::{Constant, Context};
use crate::types::Qualifiers;

/// Whether no operator beside it can take only a part of it.
fn is_one_operand(tokens: &[&str]) -> bool {
    let mut depth = 0;
    let mut ends_operand = |token: &&str| {
        depth += i32::from(*token == "(") - i32::from(*token == ")");
        depth == 0
    };
    tokens.iter().position(&mut ends_operand).is_some_and(|last| last + 1 == tokens.len())
}

impl Context {
    /// A short text that means the same in any expression as this macro's expansion, if it is an integer.
    pub(super) fn short_form(&self, name: &str, expansion: &str, constant: &Constant) -> Option<String> {
        let (types, ty) = (self.types(), constant.ty());
        // Inside another macro's expansion, such a name may not be expanded.
        let is_also_declared = types.names.find(name).is_some_and(|name| self.scope().ordinary(name).is_some());
        let is_plain = types.is_integer(ty) && types.size(ty).0 <= 8 && types.qualifiers(ty) == Qualifiers::default();
        let value = constant.integer().filter(|_| is_plain && !is_also_declared)?;
        is_one_operand(&all_tokens(expansion)).then(|| format!("(({}){}ULL)", types.spell(ty), value as u64))
    }

    /// The text with each macro in its short form, if it has some and they all have one.
    pub(super) fn abridged(&self, macros: &Macros, text: &str) -> Option<String> {
        let (mut tokens, mut has_macro) = (all_tokens(text), false);
        for token in tokens.iter_mut().filter(|token| macros.has(token)) {
            *token = self.evaluated().macros.get(*token)?.short_form.as_deref()?;
            has_macro = true;
        }
        has_macro.then(|| tokens.join(" "))
    }

    /// The object-like macros that a text leads to and that are not yet evaluated, each after those that it names.
    pub(super) fn prerequisites(&self, macros: &Macros, text: &str) -> Vec<preprocessor::Macro> {
        let named_in = |text: &str| -> Vec<_> {
            let new = all_tokens(text).into_iter().filter(|word| !self.evaluated().macros.contains_key(*word));
            let found = new.filter_map(|word| macros.get(word));
            found
                .filter(|it| it.parameters.is_none() && self.described_macro(it).is_none())
                .map(|it| (it, false))
                .collect()
        };
        let (mut ordered, mut seen, mut pending) = (Vec::new(), HashSet::new(), named_in(text));
        while let Some((definition, is_ready)) = pending.pop() {
            if is_ready {
                ordered.push(definition);
            } else if seen.insert(definition.name.clone()) {
                let inner = named_in(&definition.replacement);
                pending.push((definition, true));
                pending.extend(inner);
            }
        }
        ordered
    }
}
