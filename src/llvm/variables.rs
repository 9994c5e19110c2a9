//! Declarations of C variables.

use std::fmt::Write;

use super::Module;
use crate::context::{Context, Variable};
use crate::error::Result;
use crate::ir_type::{IrName, IrType};
use crate::types::TypeId;
use crate::units::Align;

/// `global` or `constant`, after any address space.
pub(super) fn global_kind(context: &Context, ty: TypeId) -> String {
    let is_constant = context.is_immutable(ty);
    let keyword = if is_constant { "constant" } else { "global" };
    match context.types().facts().spaces.of_global(is_constant) {
        0 => keyword.to_owned(),
        space => format!("addrspace({space}) {keyword}"),
    }
}

impl Variable<'_> {
    /// The type of its global, and the alignment that the declaration promises. An incomplete type is an `i8`.
    pub(super) fn llvm_storage(&self) -> (IrType, Align) {
        let (types, ty) = (self.context.types(), self.ty());
        let own =
            types.try_layout(ty).map(|layout| (IrType::in_memory(types, ty), types.trusted_align(ty, layout.align)));
        let (ir_type, align) = own.unwrap_or((IrType::Int(8), Align::ONE));
        (ir_type, self.data.align.unwrap_or(align))
    }

    /// The line that declares it, such as `@stdout = external global ptr, align 8`.
    ///
    /// The address of a thread-local one must come from `llvm.threadlocal.address`.
    pub fn llvm_declaration(&self) -> Result<String> {
        let (symbol, attributes, (ty, align)) = (self.symbol()?, self.attributes(), self.llvm_storage());
        let linkage = if attributes.weak { "extern_weak" } else { "external" };
        let import = if attributes.dllimport { " dllimport" } else { "" };
        let storage = if attributes.thread_local { " thread_local" } else { "" };
        let kind = global_kind(self.context, self.ty());
        Ok(format!("@{} = {linkage}{import}{storage} {kind} {ty}, align {align}", IrName(&symbol)))
    }
}

impl Module<'_> {
    /// Declares a variable of the module's context, with the types that it holds, unless the module has its symbol.
    pub fn declare_variable(&mut self, variable: Variable<'_>) -> Result<()> {
        let declaration = variable.llvm_declaration()?;
        if self.symbols.insert(variable.symbol()?) {
            self.add_ir_type(&variable.llvm_storage().0);
            let _ = writeln!(self.body, "{declaration}");
        }
        Ok(())
    }
}
