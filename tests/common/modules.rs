//! Functions of a simple shape in a textual module.

use abilayout::llvm::{Builder, Emitter, Listing, Module, Op, ValueId};
use abilayout::{IrSignature, IrType, Result};

pub trait OverPointers {
    /// Defines a function of `count` pointers that returns nothing. `body` does not end its last block.
    fn define_over_pointers(
        &mut self,
        symbol: &str,
        count: usize,
        body: impl FnOnce(&mut Emitter<'_, Listing>, &[ValueId]) -> Result<()>,
    ) -> Result<()>;
}

impl OverPointers for Module<'_> {
    fn define_over_pointers(
        &mut self,
        symbol: &str,
        count: usize,
        body: impl FnOnce(&mut Emitter<'_, Listing>, &[ValueId]) -> Result<()>,
    ) -> Result<()> {
        self.define(symbol, &IrSignature::plain(IrType::Void, vec![IrType::POINTER; count]), "", |emitter, pointers| {
            body(emitter, pointers)?;
            emitter.builder().append(Op::Return { value: None });
            Ok(())
        })
    }
}
