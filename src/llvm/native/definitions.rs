//! What only LLVM's own objects can say: a global's definition, and the start and the end of a `va_list`.

use super::{Api, ModuleRef, NativeBuilder, ValueRef, missing_flags};
use crate::access::Place;
use crate::error::{Result, bail};
use crate::llvm::{Emitter, Initializer};
use crate::types::TypeId;

impl NativeBuilder<'_> {
    /// Defines a global with [`Emitter::constant`]'s value and [`Context::variable_align`]'s alignment. It is `constant`
    /// if its type is `const`. If the module declares it already, with the same LLVM type, that one becomes the
    /// definition, so a global can hold its own address.
    ///
    /// [`Context::variable_align`]: crate::Context::variable_align
    pub fn define_variable(
        &mut self,
        module: ModuleRef,
        symbol: &str,
        ty: TypeId,
        values: &[(Place, Initializer<'_, ValueRef>)],
    ) -> Result<ValueRef> {
        let (api, context) = (self.api, self.context);
        let globals = api.global_variables.as_ref().map_err(Clone::clone)?;
        if api.GetModuleContext(module) != self.llvm_context {
            bail!(Invalid, "the module belongs to another LLVMContextRef");
        }
        let (flags, align) = (missing_flags(api, context.target(), module)?, context.variable_align(ty)?);
        let value = Emitter::new(context, self).constant(ty, values)?;
        let global = match globals.GetNamedGlobal(module, Api::c_name(symbol).as_ptr()) {
            Some(other) if !self.is_declaration(other) => bail!(Invalid, "the module defines `{symbol}` already"),
            Some(other) if api.GlobalGetValueType(other) != api.TypeOf(value) => {
                let (other, own) = (api.spelling(api.GlobalGetValueType(other)), api.spelling(api.TypeOf(value)));
                bail!(Invalid, "the module has `{symbol}` as `{other}` already, and not as `{own}`")
            }
            Some(declared) => declared,
            None => self.add_global(module, symbol, api.TypeOf(value), context.is_immutable(ty))?,
        };
        globals.SetInitializer(global, value);
        globals.SetGlobalConstant(global, context.is_immutable(ty).into());
        api.SetAlignment(global, Api::align_bytes(align).max(api.GetAlignment(global)));
        self.link(global, false, true);
        self.configure_module(module, &flags);
        Ok(global)
    }

    /// Starts the `va_list` object at `list`, in a variadic function.
    pub fn va_start(&mut self, list: ValueRef) -> Result<ValueRef> {
        let function = self.check_position(false)?;
        if self.api.IsFunctionVarArg(self.api.GlobalGetValueType(function)) == 0 {
            bail!(Invalid, "the LLVM builder is in a function that is not variadic");
        }
        Ok(self.call_on_list(function, "llvm.va_start", list))
    }

    /// Ends the `va_list` object at `list`.
    pub fn va_end(&mut self, list: ValueRef) -> Result<ValueRef> {
        Ok(self.call_on_list(self.check_position(false)?, "llvm.va_end", list))
    }

    fn call_on_list(&self, function: ValueRef, name: &str, list: ValueRef) -> ValueRef {
        let (api, id) = (self.api, self.api.LookupIntrinsicID(name.as_ptr(), name.len()));
        // From LLVM 19 on, there is one for each type of pointer.
        let overloads = usize::from(api.version >= 19);
        let intrinsic = api.GetIntrinsicDeclaration(api.GetGlobalParent(function), id, &api.TypeOf(list), overloads);
        api.BuildCall2(self.raw, api.GlobalGetValueType(intrinsic), intrinsic, &list, 1, c"".as_ptr())
    }
}
