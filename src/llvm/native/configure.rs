//! Tells a module, its functions and its variables what the target needs, and what C's declarations say of their symbols.

use hashbrown::HashMap;

use super::newer::{check_data_layout, data_layout};
use super::{Api, FUNCTION, Llvm, ModuleRef, NativeBuilder, Site, ValueRef};
use crate::context::{Context, Variable};
use crate::error::{Result, bail};
use crate::lower::IrAttribute;
use crate::target::{FlagValue, ModuleFlag, Target};
use crate::types::VariableAttributes;

// Values of `LLVMLinkage`.
const EXTERNAL: u32 = 0;
const WEAK: u32 = 5;
const INTERNAL: u32 = 8;
const PRIVATE: u32 = 9;
const EXTERN_WEAK: u32 = 12;

// Values of `LLVMDLLStorageClass`.
const NOT_FROM_DLL: u32 = 0;
const DLL_IMPORT: u32 = 1;

const FEATURES: &str = "target-features";

impl Api {
    /// Whether no other module can name a global.
    pub(in crate::llvm) fn is_local(&self, global: ValueRef) -> bool {
        [INTERNAL, PRIVATE].contains(&self.GetLinkage(global))
    }
}

impl Llvm {
    /// Makes a module one for the context's target. It gets the triple, the data layout and the module flags, and each
    /// function and variable that it has by now gets its attributes, whoever made it. A second call changes only what is new.
    ///
    /// A module that names another target or another float ABI is refused.
    ///
    /// # Safety
    ///
    /// `module` belongs to this LLVM, and no other thread uses its `LLVMContextRef` meanwhile.
    pub unsafe fn configure(&self, context: &Context, module: ModuleRef) -> Result<()> {
        let (api, ours) = (&self.api, context.target().triple());
        let mut builder = unsafe { NativeBuilder::new(self, context, api.GetModuleContext(module), None) }?;
        let theirs = Api::copied(api.GetTarget(module));
        if !theirs.is_empty() && !context.target().is_platform_of(&theirs) {
            bail!(Invalid, "the module is for {theirs}, and the context is for {ours}");
        }
        check_thread_locals(api, context)?;
        builder.configure_module(module, &missing_flags(api, context.target(), module)?);
        api.functions(module).for_each(|function| builder.configure_function(function));
        builder.configure_variables(module);
        Ok(())
    }
}

/// Refuses an LLVM that cannot mark the context's thread-local variables, before a module is changed.
pub(in crate::llvm) fn check_thread_locals(api: &Api, context: &Context) -> Result<()> {
    match &api.thread_locals {
        Err(error) if context.variables().any(|variable| variable.attributes().thread_local) => Err(error.clone()),
        _ => Ok(()),
    }
}

/// The target's flags that a module lacks. One that it has with another text is an error, and so is a newer
/// LLVM's data layout that the plans do not fit.
pub(in crate::llvm) fn missing_flags(api: &Api, target: &Target, module: ModuleRef) -> Result<Vec<ModuleFlag>> {
    check_data_layout(api, target, module)?;
    let mut missing = Vec::new();
    for flag in target.llvm_module_flags() {
        let flags = api.flags.as_ref().map_err(Clone::clone)?;
        let Some(existing) = flags.GetModuleFlag(module, flag.name.as_ptr(), flag.name.len()) else {
            missing.push(flag);
            continue;
        };
        let mut length = 0;
        let text = flags.GetMDString(api.MetadataAsValue(api.GetModuleContext(module), existing), &mut length);
        let theirs = Api::copied_bytes(text, length as usize);
        if let FlagValue::Text(ours) = flag.value
            && theirs != ours.as_bytes()
        {
            let (name, theirs) = (flag.name, theirs.escape_ascii());
            bail!(Invalid, "the module's `{name}` is `{theirs}`, and the context's is `{ours}`: set its float ABI");
        }
    }
    Ok(missing)
}

impl NativeBuilder<'_> {
    /// Gives a module the triple and the data layout, if it has none, and what [`missing_flags`] found.
    pub(in crate::llvm) fn configure_module(&mut self, module: ModuleRef, missing: &[ModuleFlag]) {
        let (api, context, target) = (self.api, self.llvm_context, self.context.target());
        if Api::copied(api.GetTarget(module)).is_empty() {
            api.SetTarget(module, Api::c_name(target.triple()).as_ptr());
        }
        if Api::copied(api.GetDataLayoutStr(module)).is_empty() {
            api.SetDataLayout(module, Api::c_name(&data_layout(api, target)).as_ptr());
        }
        // `LLVMAddModuleFlag` knows only some of the behaviours.
        for flag in missing {
            let flags = api.flags.as_ref().expect("finding the missing flags needed these functions");
            let number = |number: u32| flags.ValueAsMetadata(self.int(32, number.into()));
            let text = |text: &str| flags.MDStringInContext2(context, text.as_ptr(), text.len());
            let value = match flag.value {
                FlagValue::Number(value) => number(value),
                FlagValue::Text(value) => text(value),
            };
            let parts = [number(flag.behavior), text(flag.name), value];
            let node = api.MetadataAsValue(context, flags.MDNodeInContext2(context, parts.as_ptr(), parts.len()));
            flags.AddNamedMetadataOperand(module, c"llvm.module.flags".as_ptr(), node);
        }
    }

    /// Gives a function what its symbol's declarations say, and what the target needs. A declaration gets that too,
    /// since `llc` holds its features against RISC-V's `target-abi`.
    pub(in crate::llvm) fn configure_function(&mut self, function: ValueRef) {
        let (api, site) = (self.api, Site::Function(function));
        let name = api.name(function);
        if name.starts_with(b"llvm.") {
            return;
        }
        self.add_target_attributes(function);
        let declared = self.context.annotations().of_symbol(&String::from_utf8_lossy(&name));
        let linkage = api.GetLinkage(function);
        if [EXTERNAL, EXTERN_WEAK].contains(&linkage) {
            self.add_flags(site, declared.keywords());
        }
        self.link(function, declared.flags.weak, declared.flags.dllimport);
        if self.is_declaration(function) {
            declared.import.iter().for_each(|(key, value)| self.add_string_attribute(site, key, value));
        }
    }

    /// Gives each global variable what its symbol's declarations say.
    pub(in crate::llvm) fn configure_variables(&self, module: ModuleRef) {
        let (api, mut declared) = (self.api, HashMap::<Vec<u8>, VariableAttributes>::new());
        for variable in self.context.variables().filter(|variable| variable.attributes() != Default::default()) {
            declared.extend(variable.symbol().map(|symbol| (symbol.into_bytes(), variable.attributes())));
        }
        for global in api.globals(module).filter(|&global| !api.is_local(global)) {
            let Some(attributes) = declared.get(&api.name(global)[..]) else { continue };
            self.link(global, attributes.weak, attributes.dllimport);
            if attributes.thread_local {
                let threads = api.thread_locals.as_ref().expect("`check_thread_locals` has found these functions");
                // One that already is keeps its model.
                if threads.IsThreadLocal(global) == 0 {
                    threads.SetThreadLocal(global, 1);
                }
            }
        }
    }

    /// Gives a module the global of one of the context's variables, as [`Variable::llvm_declaration`] writes it. If the
    /// module has a global variable of that name already, that one is returned.
    pub fn declare_variable(&mut self, module: ModuleRef, variable: Variable<'_>) -> Result<ValueRef> {
        let (api, symbol, (ty, align)) = (self.api, variable.symbol()?, variable.llvm_storage());
        let (globals, name) = (api.global_variables.as_ref().map_err(Clone::clone)?, Api::c_name(&symbol));
        let threads = variable.attributes().thread_local.then(|| api.thread_locals.as_ref().map_err(Clone::clone));
        let (threads, flags) = (threads.transpose()?, missing_flags(api, self.context.target(), module)?);
        if api.GetModuleContext(module) != self.llvm_context {
            bail!(Invalid, "the module belongs to another LLVMContextRef");
        }
        if let Some(existing) = globals.GetNamedGlobal(module, name.as_ptr()) {
            return Ok(existing);
        }
        let (ty, is_constant) = (self.ty(&ty), self.context.is_immutable(variable.ty()));
        let global = self.add_global(module, &symbol, ty, is_constant)?;
        api.SetAlignment(global, Api::align_bytes(align));
        globals.SetGlobalConstant(global, is_constant.into());
        threads.into_iter().for_each(|threads| threads.SetThreadLocal(global, 1));
        self.link(global, variable.attributes().weak, variable.attributes().dllimport);
        self.configure_module(module, &flags);
        Ok(global)
    }

    pub(super) fn add_global(
        &self,
        module: ModuleRef,
        symbol: &str,
        ty: super::TypeRef,
        is_constant: bool,
    ) -> Result<ValueRef> {
        let space = self.context.types().facts().spaces.of_global(is_constant);
        let globals = self.api.global_variables.as_ref().map_err(Clone::clone)?;
        let global = globals.AddGlobalInAddressSpace(module, ty, Api::c_name(symbol).as_ptr(), space);
        if self.api.name(global) != symbol.as_bytes() {
            globals.DeleteGlobal(global);
            bail!(Invalid, "the module cannot have a variable named `{symbol}`: something else has the name");
        }
        Ok(global)
    }

    /// Whether a function has no body, or a variable no initializer, which is its only operand.
    pub(super) fn is_declaration(&self, global: ValueRef) -> bool {
        match self.api.IsAFunction(global) {
            Some(function) => self.api.GetFirstBasicBlock(function).is_none(),
            None => self.api.GetNumOperands(global) == 0,
        }
    }

    /// Says how the linker finds a function or a variable that the module only declares.
    pub(super) fn link(&self, global: ValueRef, is_weak: bool, is_imported: bool) {
        let api = self.api;
        if !self.is_declaration(global) {
            // A declaration has become a definition.
            if api.GetLinkage(global) == EXTERN_WEAK {
                api.SetLinkage(global, WEAK);
            }
            if api.GetDLLStorageClass(global) == DLL_IMPORT && is_imported {
                api.SetDLLStorageClass(global, NOT_FROM_DLL);
            }
            return;
        }
        if is_weak {
            api.SetLinkage(global, EXTERN_WEAK);
        }
        if is_imported {
            api.SetDLLStorageClass(global, DLL_IMPORT);
        }
    }

    /// Gives a direct call what its callee's declarations say.
    pub(super) fn configure_call(&mut self, call: ValueRef) {
        let api = self.api;
        let Some(callee) = api.IsAFunction(api.GetCalledValue(call)) else { return };
        if [EXTERNAL, EXTERN_WEAK].contains(&api.GetLinkage(callee)) {
            let declared = self.context.annotations().of_symbol(&String::from_utf8_lossy(&api.name(callee)));
            self.add_flags(Site::Call(call), declared.keywords());
        }
    }

    /// What the frontend said itself stays. If that includes a processor or features, only the essential ones join them.
    fn add_target_attributes(&mut self, function: ValueRef) {
        let (api, site) = (self.api, Site::Function(function));
        for (key, ours) in self.context.annotations().of_definitions() {
            match api.string_attribute(site, key) {
                Some(own) if own == ours.as_bytes() => {}
                own if *key == FEATURES && (own.is_some() || api.string_attribute(site, "target-cpu").is_some()) => {
                    self.add_essential_features(site, &String::from_utf8_lossy(&own.unwrap_or_default()));
                }
                Some(_) => {}
                None => self.add_string_attribute(site, key, ours),
            }
        }
    }

    fn add_essential_features(&mut self, site: Site, own: &str) {
        let essential = self.context.target().llvm_essential_features();
        let is_unmentioned = |feature: &&str| own.split(',').all(|other| other.get(1..) != feature.get(1..));
        // A later feature overrides an earlier one.
        let mut features: Vec<_> = essential.split_terminator(',').filter(is_unmentioned).collect();
        if !features.is_empty() {
            features.extend(own.split_terminator(','));
            self.add_string_attribute(site, FEATURES, &features.join(","));
        }
    }

    pub(in crate::llvm) fn add_flags(&mut self, site: Site, names: impl IntoIterator<Item = &'static str>) {
        for name in names {
            self.api.add_attribute(site, FUNCTION, self.attribute(&IrAttribute::Flag(name)));
        }
    }

    pub(super) fn add_string_attribute(&self, site: Site, key: &str, value: &str) {
        let (key_length, length) = (key.len() as u32, value.len() as u32);
        let made = self.api.CreateStringAttribute(self.llvm_context, key.as_ptr(), key_length, value.as_ptr(), length);
        self.api.add_attribute(site, FUNCTION, made);
    }
}
