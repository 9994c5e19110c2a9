//! What IR says of a function besides its signature: what the target asks of every definition, and what C's declarations
//! say of each symbol.

use std::fmt;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::ir_type::IrName;
use crate::types::{FunctionAttributes, is_known_to_return_twice};

/// A string attribute's key and value.
pub(crate) type StringAttribute = (&'static str, String);

/// What the declarations of one symbol say of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SymbolAttributes {
    pub flags: FunctionAttributes,
    /// Where WebAssembly imports it from.
    pub import: Vec<StringAttribute>,
}

/// A context's annotations. A signature shares them, because it learns its symbol only when it is printed.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Annotations(Option<Arc<Tables>>);

#[derive(PartialEq, Eq)]
struct Tables {
    definition: Vec<StringAttribute>,
    /// By [`key`].
    symbols: HashMap<String, SymbolAttributes>,
}

/// A symbol as IR spells it, less any quotes.
fn key(symbol: &str) -> String {
    IrName(symbol).to_string().trim_matches('"').to_owned()
}

/// Each attribute after a space.
fn strings(attributes: &[StringAttribute]) -> impl fmt::Display {
    fmt::from_fn(move |f| attributes.iter().try_for_each(|(name, value)| write!(f, " \"{name}\"=\"{}\"", key(value))))
}

impl SymbolAttributes {
    /// Takes in another function with the same symbol. Only what both promise holds: glibc has a name for `error` that
    /// is `noreturn`, and one that is not.
    pub fn merge(&mut self, other: Self) {
        self.flags.returns_twice |= other.flags.returns_twice;
        self.flags.noreturn &= other.flags.noreturn;
        self.flags.weak |= other.flags.weak;
        self.flags.dllimport |= other.flags.dllimport;
        if self.import.is_empty() {
            self.import = other.import;
        }
    }

    /// LLVM's names for the attributes that the function and each call of it have.
    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        let all = [(self.flags.noreturn, "noreturn"), (self.flags.returns_twice, "returns_twice")];
        all.into_iter().filter_map(|(applies, keyword)| applies.then_some(keyword))
    }

    /// What follows `declare`, with a space after each word.
    pub fn linkage_text(&self) -> String {
        let all = [(self.flags.weak, "extern_weak "), (self.flags.dllimport, "dllimport ")];
        all.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect()
    }

    /// What follows a call's arguments, with a space before each attribute.
    pub fn call_text(&self) -> String {
        self.keywords().flat_map(|keyword| [" ", keyword]).collect()
    }

    /// The same for a declaration.
    pub fn declaration_text(&self) -> String {
        format!("{}{}", self.call_text(), strings(&self.import))
    }
}

impl Annotations {
    pub fn new(definition: Vec<StringAttribute>, symbols: HashMap<String, SymbolAttributes>) -> Self {
        let symbols: HashMap<_, _> = symbols.into_iter().map(|(symbol, found)| (key(&symbol), found)).collect();
        let is_empty = definition.is_empty() && symbols.is_empty();
        Self((!is_empty).then(|| Arc::new(Tables { definition, symbols })))
    }

    /// The attributes of every function that is defined for the target.
    pub fn of_definitions(&self) -> &[StringAttribute] {
        self.0.as_ref().map_or(&[], |tables| &tables.definition)
    }

    /// The same as text, with a space before each.
    pub fn target_text(&self) -> String {
        strings(self.of_definitions()).to_string()
    }

    /// What follows the parameters of a definition of `symbol`, with a space before each attribute.
    pub fn definition_text(&self, symbol: &str) -> String {
        self.of_symbol(symbol).call_text() + &self.target_text()
    }

    pub fn of_symbol(&self, symbol: &str) -> SymbolAttributes {
        self.of_key(&key(symbol))
    }

    /// For a callee as IR spells it. Nothing is known of one that is not a global, such as `%pointer`.
    pub fn of_operand(&self, spelling: &str) -> SymbolAttributes {
        spelling.strip_prefix('@').map(|name| self.of_key(name.trim_matches('"'))).unwrap_or_default()
    }

    fn of_key(&self, key: &str) -> SymbolAttributes {
        let mut found = self.0.as_ref().and_then(|tables| tables.symbols.get(key)).cloned().unwrap_or_default();
        found.flags.returns_twice |= is_known_to_return_twice(key);
        found
    }
}

impl fmt::Debug for Annotations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Annotations").finish_non_exhaustive()
    }
}
