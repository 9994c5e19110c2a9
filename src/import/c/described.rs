//! The macros that a JSON description lists, with the values that it gives them.

use super::preprocessor::{self, Macros};
use crate::context::{Constant, Context, Declared};

/// After this prefix, a described macro's name stands for its value.
const VALUE_OF: &str = "__described_";

impl Context {
    /// Their texts are single lines.
    #[cfg(feature = "json")]
    pub(crate) fn add_described_macros(&mut self, described: Vec<Declared>) {
        use crate::context::{Entity, Macro};

        let (mut definitions, number) = (String::new(), self.preprocessed_texts());
        for each in described {
            if let Entity::Macro(Macro { parameters, text, .. }) = &each.entity {
                let parameters = parameters.as_ref().map_or(String::new(), |names| format!("({})", names.join(",")));
                definitions.extend(["#define ", &each.name, &parameters, " ", text, "\n"]);
                let evaluated = self.evaluated_mut();
                evaluated.unsettled_macros.extend(each.constant().map(|value| (each.name.clone(), value.clone())));
                evaluated.described_macros.insert(each.name.clone(), (number, each));
            }
        }
        self.keep_macros(definitions, None);
    }

    /// What a description said of a macro, unless a later text has defined it again.
    pub(super) fn described_macro(&self, definition: &preprocessor::Macro) -> Option<&Declared> {
        let described = self.evaluated().described_macros.get(&definition.name);
        described.filter(|row| row.0 == definition.text).map(|row| &row.1)
    }

    /// A macro's text may use what no description lists, such as `DBL_MAX` or a macro from `-D`. Where the text does not
    /// give the described value again, the value takes its place.
    pub(super) fn settle_described_macros(&mut self, macros: &mut Macros) {
        for (name, value) in std::mem::take(&mut self.evaluated_mut().unsettled_macros) {
            let is_described = macros.get(&name).is_some_and(|definition| self.described_macro(&definition).is_some());
            let again = macros.expand(&name).and_then(|text| self.read_constant(&text, |it| it.constant_expression()));
            if is_described && !again.is_ok_and(|again| self.are_equal(&again, &value)) {
                macros.replace(&name, &[VALUE_OF, &name].concat());
            }
        }
    }

    fn are_equal(&self, first: &Constant, second: &Constant) -> bool {
        // No text is trusted to give the same addresses.
        let is_same_type = self.types().canonical(first.ty()) == self.types().canonical(second.ty());
        is_same_type
            && first.bytes() == second.bytes()
            && first.relocations().is_empty()
            && second.relocations().is_empty()
    }

    /// The value that has taken the place of a macro's text, by the word that stands for it.
    pub(super) fn described_value(&self, word: &str) -> Option<Constant> {
        self.evaluated().described_macros.get(word.strip_prefix(VALUE_OF)?)?.1.constant().cloned()
    }
}
