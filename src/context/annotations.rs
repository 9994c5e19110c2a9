//! Gathers what the target and the declared functions add to signatures in IR.

use hashbrown::HashMap;

use super::{Context, Declaration, Function};
use crate::annotations::{Annotations, SymbolAttributes};

fn has_attributes(function: &Declaration) -> bool {
    function.attributes != Default::default() || function.import_module.or(function.import_name).is_some()
}

fn attributes_of(function: Function<'_>) -> SymbolAttributes {
    let import = [("wasm-import-module", function.import_module()), ("wasm-import-name", function.import_name())];
    let import = import.into_iter().filter_map(|(key, value)| Some((key, value?.to_owned()))).collect();
    SymbolAttributes { flags: function.attributes(), import }
}

impl Context {
    #[inline]
    pub(crate) fn annotations(&self) -> &Annotations {
        self.annotations.get_or_init(|| {
            let mut symbols = HashMap::<String, SymbolAttributes>::new();
            for function in self.functions().filter(|function| has_attributes(function.declaration)) {
                // One whose symbol cannot be worked out is never declared.
                let Ok(symbol) = function.symbol() else { continue };
                let own = attributes_of(function);
                symbols.entry(symbol).and_modify(|shared| shared.merge(own.clone())).or_insert(own);
            }
            for function in self.functions().filter(|function| !has_attributes(function.declaration)) {
                let may_share = function.asm_label().is_some() || symbols.contains_key(function.name());
                let symbol = may_share.then(|| function.symbol().ok()).flatten();
                if let Some(shared) = symbol.and_then(|symbol| symbols.get_mut(&symbol)) {
                    shared.merge(SymbolAttributes::default());
                }
            }
            Annotations::new(self.target().llvm_function_attributes(), symbols)
        })
    }

    /// A declared function, to be changed. Most leave the annotations as they are, so that declaring functions and
    /// planning calls by turns takes linear time.
    pub(super) fn change_function(&mut self, row: usize, change: impl FnOnce(&mut Declaration)) {
        let function = self.scope.functions.edit(row);
        let had_attributes = has_attributes(function);
        change(function);
        let is_stale = |annotations: &Annotations| {
            let is_annotated = || annotations.of_symbol(self.types.names.text(function.name)) != Default::default();
            had_attributes || has_attributes(function) || function.asm_label.is_some() || is_annotated()
        };
        if self.annotations.get().is_some_and(is_stale) {
            self.annotations.take();
        }
    }
}
