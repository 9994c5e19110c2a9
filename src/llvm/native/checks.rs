//! Checks on a caller's LLVM objects, so that a wrong one is an error and not a crash inside LLVM.

use std::fmt::Arguments;

use super::{NativeBuilder, ValueRef};
use crate::error::{Result, bail};
use crate::ir_type::IrType;

impl NativeBuilder<'_> {
    /// Checks that a value is of this `LLVMContextRef`, and has a type if one is given. `what` names it in the error.
    pub(crate) fn check_value(&mut self, value: ValueRef, ty: Option<&IrType>, what: Arguments<'_>) -> Result<()> {
        let (api, given) = (self.api, self.api.TypeOf(value));
        if api.GetTypeContext(given) != self.llvm_context {
            bail!(Invalid, "{what} belongs to another LLVMContextRef");
        }
        match ty {
            Some(ty) if given != self.ty(ty) => {
                bail!(Invalid, "{what} must have the type `{ty}`, not `{}`", api.spelling(given))
            }
            _ => Ok(()),
        }
    }

    /// Checks that instructions can be built, and gives the function that they go in.
    pub(crate) fn check_position(&self, ends_block: bool) -> Result<ValueRef> {
        let api = self.api;
        let (Some(block), Some(function)) = (api.GetInsertBlock(self.raw), self.function()) else {
            bail!(Invalid, "there are instructions to build, and no LLVM builder is positioned in a function");
        };
        if api.GetTypeContext(api.TypeOf(function)) != self.llvm_context {
            bail!(Invalid, "the LLVM builder belongs to another LLVMContextRef");
        }
        if ends_block && api.GetBasicBlockTerminator(block).is_some() {
            bail!(Invalid, "these instructions end a block, and the LLVM builder's block has a terminator already");
        }
        Ok(function)
    }

    /// The IR arguments of the function that the builder is in, which must have this signature's type.
    pub fn ir_arguments(&mut self, signature: &crate::IrSignature) -> Result<Vec<ValueRef>> {
        let (api, function, wanted) = (self.api, self.check_position(false)?, self.function_type(signature));
        if api.GlobalGetValueType(function) != wanted {
            let (own, wanted) = (api.spelling(api.GlobalGetValueType(function)), api.spelling(wanted));
            bail!(Invalid, "the LLVM builder is in a function of the type `{own}`, and the C type needs `{wanted}`");
        }
        Ok(api.parameters(function))
    }
}

#[cfg(feature = "capi")]
impl NativeBuilder<'_> {
    pub(crate) fn is_pointer(&self, value: ValueRef) -> bool {
        self.api.kind(self.api.TypeOf(value)) == super::TypeKind::Pointer
    }

    pub(crate) fn check_constant(&self, value: ValueRef, what: Arguments<'_>) -> Result<()> {
        if self.api.IsConstant(value) == 0 {
            bail!(Invalid, "{what} is not a constant");
        }
        Ok(())
    }

    /// Checks that an `invoke` here can unwind to a block.
    pub(crate) fn check_unwind(&self, block: super::BlockRef) -> Result<()> {
        if self.api.GetBasicBlockParent(block) != Some(self.check_position(true)?) {
            bail!(Invalid, "the block to unwind to is not in the function that the LLVM builder is in");
        }
        Ok(())
    }
}
