//! Declaring functions and variables.

use super::{Context, Declaration, Ordinary, Variable, VariableData};
use crate::error::{Error, Result, bail};
use crate::types::{FunctionAttributes, Name, TypeId, VariableAttributes, is_known_to_return_twice};

impl Context {
    /// Declares an external function, under the symbol `asm_label` if it has one.
    ///
    /// To declare one again takes a compatible type, the same convention and the same label.
    pub fn declare_function(&mut self, name: &str, ty: TypeId, asm_label: Option<&str>) -> Result<()> {
        self.declare_function_with_names(name, ty, asm_label, &[])
    }

    /// As [`Self::declare_function`], with the names of its parameters.
    pub(crate) fn declare_function_with_names(
        &mut self,
        name: &str,
        ty: TypeId,
        asm_label: Option<&str>,
        parameter_names: &[Option<&str>],
    ) -> Result<()> {
        self.signature(ty)?;
        self.transaction(|cx| {
            let (name, asm_label) = (cx.intern(name)?, cx.intern_optional(asm_label)?);
            let names = parameter_names.iter().map(|&name| cx.intern_optional(name)).collect::<Result<Vec<_>>>()?;
            let parameter_names = cx.scope.parameter_names.extend(&names);
            let new = Declaration { asm_label, parameter_names, ..Declaration::external(name, ty) };
            cx.check_redeclaration(&new)?;
            cx.add_function(new)
        })
    }

    /// Replaces a declared function's attributes. `setjmp`, `vfork` and their kin always return twice, and only
    /// Windows has `dllimport`.
    pub fn set_function_attributes(&mut self, name: &str, attributes: FunctionAttributes) -> Result<()> {
        let row = self.function_row(name)?;
        self.store_function(row, Declaration { attributes, ..self.scope.functions[row] });
        Ok(())
    }

    /// Says from which module, and under which name, WebAssembly imports a declared function.
    pub fn set_function_import(&mut self, name: &str, module: Option<&str>, import_name: Option<&str>) -> Result<()> {
        let row = self.function_row(name)?;
        let (import_module, import_name) = (self.intern_optional(module)?, self.intern_optional(import_name)?);
        self.store_function(row, Declaration { import_module, import_name, ..self.scope.functions[row] });
        Ok(())
    }

    pub(super) fn function_row(&self, name: &str) -> Result<usize> {
        match self.types.names.find(name).and_then(|name| self.scope.ordinary(name)) {
            Some(Ordinary::Function(row)) => Ok(row as usize),
            _ => {
                let is_function = |other| matches!(self.scope.ordinary(other), Some(Ordinary::Function(_)));
                let known = self.types.names.candidates(name, is_function);
                Err(Error::not_found(format!("no function is named `{name}`"), name, known))
            }
        }
    }

    fn intern_optional(&mut self, name: Option<&str>) -> Result<Option<Name>> {
        name.map(|name| self.intern(name)).transpose()
    }

    /// The builders do without the leniency that real headers need.
    fn check_redeclaration(&self, new: &Declaration) -> Result<()> {
        let Some(old) = self.declared_function(new.name) else { return Ok(()) };
        let (types, name) = (&self.types, self.types.names.text(new.name));
        let convention = |ty| types.signature(ty).map(|signature| signature.convention);
        if !types.are_compatible(old.ty, new.ty) || convention(old.ty) != convention(new.ty) {
            bail!(Invalid, "`{name}` is already declared as `{}`", types.spell(old.ty));
        }
        if old.is_static || old.asm_label != new.asm_label {
            bail!(Invalid, "`{name}` is already declared as `static` or with another symbol");
        }
        Ok(())
    }

    pub(crate) fn declared_function(&self, name: Name) -> Option<&Declaration> {
        let Ordinary::Function(row) = self.scope.ordinary(name)? else { return None };
        Some(&self.scope.functions[row as usize])
    }

    pub(crate) fn declared_variable(&self, name: Name) -> Option<&VariableData> {
        let Ordinary::Variable(row) = self.scope.ordinary(name)? else { return None };
        Some(&self.scope.variables[row as usize])
    }

    /// A later declaration may add a prototype, a convention, a label or attributes to an earlier one. In C it
    /// must repeat `dllimport`, or the compilers drop that.
    pub(crate) fn add_function(&mut self, mut new: Declaration) -> Result<()> {
        let Some(Ordinary::Function(row)) = self.scope.ordinary(new.name) else {
            self.check_unbound(new.name)?;
            let row = self.scope.functions.push(new);
            self.scope.bind(new.name, Ordinary::Function(row));
            self.store_function(row as usize, new);
            return Ok(());
        };
        let old = self.scope.functions[row as usize];
        if let (Some(before), Some(after)) = (self.types.signature(old.ty), self.types.signature(new.ty)) {
            let convention = after.convention.joined(before.convention, self.target().calls.rules);
            if before.is_prototype || !after.is_prototype {
                (new.ty, new.parameter_names) = (old.ty, old.parameter_names);
            }
            new.ty = self.types.with_convention(new.ty, convention)?;
        }
        let merged = Declaration {
            asm_label: new.asm_label.or(old.asm_label),
            import_module: new.import_module.or(old.import_module),
            import_name: new.import_name.or(old.import_name),
            is_static: old.is_static || new.is_static,
            body: old.body.max(new.body),
            visibility: old.visibility.max(new.visibility),
            attributes: FunctionAttributes {
                dllimport: new.attributes.dllimport || (old.attributes.dllimport && !new.origin.is_in_c()),
                ..old.attributes.with(new.attributes)
            },
            origin: old.origin.or_later(new.origin),
            ..new
        };
        self.store_function(row as usize, merged);
        Ok(())
    }

    /// Adds what the name implies, and drops what the target ignores.
    fn store_function(&mut self, row: usize, mut function: Declaration) {
        let (names, target) = (&self.types.names, &self.types.target);
        let is_known = |name| is_known_to_return_twice(names.text(name));
        function.attributes.returns_twice |=
            !function.is_static && (is_known(function.name) || function.asm_label.is_some_and(is_known));
        function.attributes.dllimport &= target.has_dlls();
        if !target.has_import_modules() {
            (function.import_module, function.import_name) = (None, None);
        }
        self.change_function(row, |stored| *stored = function);
    }

    /// Gives a declared function or variable a label, unless it has one.
    pub(crate) fn offer_label(&mut self, name: Name, label: Name) {
        match self.scope.ordinary(name) {
            Some(Ordinary::Function(row)) => {
                self.change_function(row as usize, |function| _ = function.asm_label.get_or_insert(label))
            }
            Some(Ordinary::Variable(row)) => _ = self.scope.variables.edit(row as usize).asm_label.get_or_insert(label),
            _ => {}
        }
    }

    /// Makes a declared function or variable weak.
    pub(crate) fn weaken(&mut self, name: Name) {
        match self.scope.ordinary(name) {
            Some(Ordinary::Function(row)) => {
                self.change_function(row as usize, |function| function.attributes.weak = true)
            }
            Some(Ordinary::Variable(row)) => self.scope.variables.edit(row as usize).attributes.weak = true,
            _ => {}
        }
    }

    /// Declares an external variable, under the symbol `asm_label` if it has one. Its type may be incomplete.
    ///
    /// To declare one again takes a compatible type, the same label and the same storage.
    pub fn declare_variable(
        &mut self,
        name: &str,
        ty: TypeId,
        asm_label: Option<&str>,
        attributes: VariableAttributes,
    ) -> Result<()> {
        if self.types.signature(self.types.check_whole(ty)?).is_some() {
            bail!(Invalid, "a variable cannot have the function type `{}`", self.types.spell(ty));
        }
        self.transaction(|cx| {
            let (interned, asm_label) = (cx.intern(name)?, cx.intern_optional(asm_label)?);
            if let Some(old) = cx.declared_variable(interned) {
                if !cx.types.are_compatible(old.ty, ty) {
                    bail!(Invalid, "`{name}` is already declared as `{}`", cx.types.spell(old.ty));
                }
                if old.is_static || old.asm_label != asm_label || old.attributes.thread_local != attributes.thread_local
                {
                    bail!(Invalid, "`{name}` is already declared with another symbol or another storage class");
                }
            }
            cx.add_variable(VariableData { asm_label, attributes, ..VariableData::external(interned, ty) })
        })
    }

    /// A later declaration may add an array's size, a value, a label or attributes to an earlier one.
    pub(crate) fn add_variable(&mut self, mut new: VariableData) -> Result<()> {
        new.attributes.dllimport &= self.target().has_dlls();
        let Some(Ordinary::Variable(row)) = self.scope.ordinary(new.name) else {
            self.check_unbound(new.name)?;
            let row = self.scope.variables.push(new);
            self.scope.bind(new.name, Ordinary::Variable(row));
            return Ok(());
        };
        let old = self.scope.variables[row as usize];
        *self.scope.variables.edit(row as usize) = VariableData {
            name: new.name,
            ty: if self.types.is_flexible_array(new.ty) { old.ty } else { new.ty },
            align: old.align.max(new.align),
            value: new.value.or(old.value),
            asm_label: new.asm_label.or(old.asm_label),
            is_static: old.is_static || new.is_static,
            visibility: old.visibility.max(new.visibility),
            attributes: VariableAttributes {
                thread_local: old.attributes.thread_local || new.attributes.thread_local,
                weak: old.attributes.weak || new.attributes.weak,
                dllimport: new.attributes.dllimport || (old.attributes.dllimport && !new.origin.is_in_c()),
            },
            origin: old.origin.or_later(new.origin),
        };
        Ok(())
    }

    /// Every variable with external linkage, in the order of first declaration.
    pub fn variables(&self) -> impl Iterator<Item = Variable<'_>> {
        let external = self.scope.variables.iter().filter(|data| !data.is_static);
        external.map(|data| Variable { context: self, data })
    }

    /// Finds a declared variable, which may be `static`.
    pub fn find_variable(&self, name: &str) -> Result<Variable<'_>> {
        match self.types.names.find(name).and_then(|name| self.declared_variable(name)) {
            Some(data) => Ok(Variable { context: self, data }),
            None => {
                let known = self.types.names.candidates(name, |other| self.declared_variable(other).is_some());
                Err(Error::not_found(format!("no variable is named `{name}`"), name, known))
            }
        }
    }
}

impl Variable<'_> {
    /// Its name in LLVM, without `@` or quotes, as clang spells it.
    pub fn symbol(&self) -> Result<String> {
        if self.is_static() {
            bail!(Invalid, "variable `{}`: it is `static` or `register`, so it has no symbol", self.name());
        }
        // A label is the symbol itself, to which LLVM must add no prefix.
        let verbatim = if self.context.target().calls.prefixes_symbols { "\x01" } else { "" };
        Ok(self.asm_label().map_or(self.name().to_owned(), |label| [verbatim, label].concat()))
    }

    /// Whether it is `const`, or an array of `const` elements.
    pub fn is_const(&self) -> bool {
        self.context.object_qualifiers(self.ty()).is_const
    }
}
