//! External wrappers for the functions that a header defines and no library has, such as `static inline` ones.

use std::fmt::Write;

use super::{Context, Declaration, Function, FunctionBody, Inlining};
use crate::error::{Result, bail};
use crate::types::{Builtin, Convention, Signature, Type, TypeId};

/// What follows a function's name in its wrapper's. It is bindgen's.
const SUFFIX: &str = "__extern";

impl Function<'_> {
    /// Says why [`Context::wrapper_source`] cannot wrap it, if it cannot.
    pub fn check_wrappable(&self) -> Result<()> {
        self.wrapper().map(drop)
    }

    /// The definition of its wrapper, which has the default calling convention.
    fn wrapper(&self) -> Result<String> {
        self.naming_errors(self.check_callable_from_wrapper())?;
        let (name, signature) = (self.name(), self.signature());
        let arguments: Vec<_> = (0..signature.parameters.len()).map(|index| format!("argument_{index}")).collect();
        let declare = |(&ty, name): (&TypeId, &String)| self.naming_errors(self.context.wrapper_declaration(ty, name));
        let parameters = signature.parameters.iter().zip(&arguments).map(declare).collect::<Result<Vec<_>>>()?;
        let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
        let head = declare((&signature.result, &format!("{name}{SUFFIX}({parameters})")))?;
        let export = if self.context.target().has_dlls() { "__declspec(dllexport) " } else { "" };
        let keyword = if self.context.types.is_void(signature.result) { "" } else { "return " };
        // A macro of the same name may stand for something else.
        Ok(format!("#undef {name}\n{export}{head} {{ {keyword}{name}({}); }}\n", arguments.join(", ")))
    }

    fn check_callable_from_wrapper(&self) -> Result<()> {
        let (context, name, signature) = (self.context, self.name(), self.signature());
        let is_taken = |name| context.scope.ordinary(name).is_some();
        match self.declaration.body {
            FunctionBody::Wrapped => Ok(()),
            _ if self.has_symbol() => bail!(Invalid, "it has a symbol, so it needs no wrapper"),
            FunctionBody::Missing => bail!(Invalid, "the text does not define it"),
            FunctionBody::OldStyle => bail!(Unsupported, "it names its parameters in the old style"),
            FunctionBody::ForOtherProcessor => bail!(Unsupported, "only code that has its `target` may call it"),
            _ if signature.is_variadic => bail!(Unsupported, "C cannot pass variadic arguments on"),
            _ if matches!(signature.convention, Convention::Other(_)) => context.call_plan(signature).map(drop),
            _ if !name.chars().all(|letter| letter.is_alphanumeric() || "_$".contains(letter)) => {
                bail!(Invalid, "its name is not one of C's")
            }
            _ if context.types.names.find(&[name, SUFFIX].concat()).is_some_and(is_taken) => {
                bail!(Invalid, "`{name}{SUFFIX}` is already declared")
            }
            _ => Ok(()),
        }
    }

    /// Some of those need arguments that are constants.
    fn is_compilers_intrinsic(&self) -> bool {
        let is_compilers = |file: &str| ["/clang/", "/gcc/", "/gcc-cross/"].iter().any(|folder| file.contains(folder));
        self.is_from_system_header() && self.location().is_some_and(|(file, _)| is_compilers(file))
    }
}

impl Context {
    /// Every function that a text defines without a symbol, or that has its wrapper's, but the compiler's intrinsics.
    pub fn inline_functions(&self) -> impl Iterator<Item = Function<'_>> {
        let is_inline = |each: &&Declaration| {
            each.body == FunctionBody::Wrapped || (each.body != FunctionBody::Missing && !each.has_symbol())
        };
        let functions = self.scope.functions.iter().filter(is_inline);
        functions.map(|declaration| Function { context: self, declaration }).filter(|it| !it.is_compilers_intrinsic())
    }

    /// The rows of the named functions, once each, or else of all the inline ones that can be wrapped.
    fn wrapped_rows(&self, names: Option<&[&str]>) -> Result<Vec<usize>> {
        let wrappable = || self.inline_functions().filter(|it| it.check_wrappable().is_ok()).map(|it| it.name());
        let (mut rows, mut is_listed) = (Vec::new(), vec![false; self.scope.functions.len()]);
        for name in names.map_or_else(|| wrappable().collect(), <[_]>::to_vec) {
            let row = self.find_function(name)?.check_wrappable().and_then(|()| self.function_row(name))?;
            rows.extend((!std::mem::replace(&mut is_listed[row], true)).then_some(row));
        }
        Ok(rows)
    }

    /// A C file that includes `headers`, and for each function `f` defines an external `f__extern` that calls it.
    ///
    /// A header is a path, or a name in angle brackets. Without `functions` it has all of [`Self::inline_functions`]
    /// that can be wrapped.
    pub fn wrapper_source(&self, headers: &[&str], functions: Option<&[&str]>) -> Result<String> {
        let mut source = "/* External wrappers of functions that have no symbol. */\n".to_owned();
        let standard = ["<stdarg.h>", "<stdbool.h>", "<stddef.h>", "<stdint.h>"];
        let assumes_standard = self.scope.standard_names().any(|name| !self.types.names.text(name).starts_with('_'));
        for header in standard.iter().filter(|_| assumes_standard).chain(headers) {
            let bracketed = header.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
            let (path, closing) = bracketed.map_or((*header, '"'), |path| (path, '>'));
            if path.is_empty() || path.contains(|letter: char| letter == closing || letter.is_control()) {
                bail!(Invalid, "`#include` cannot name {header:?}");
            }
            let quote = if bracketed.is_some() { "" } else { "\"" };
            let _ = writeln!(source, "#include {quote}{header}{quote}");
        }
        source += "\n#ifdef __GNUC__\n#pragma GCC diagnostic ignored \"-Wdeprecated-declarations\"\n#endif\n\n";
        for row in self.wrapped_rows(functions)? {
            source += &Function { context: self, declaration: &self.scope.functions[row] }.wrapper()?;
        }
        Ok(source)
    }

    /// Gives the same functions the symbols of their wrappers, so that they can be declared and called like any other.
    pub fn use_wrappers(&mut self, functions: Option<&[&str]>) -> Result<()> {
        let rows = self.wrapped_rows(functions)?;
        self.transaction(|cx| rows.into_iter().try_for_each(|row| cx.use_wrapper(row)))
    }

    fn use_wrapper(&mut self, row: usize) -> Result<()> {
        let own = self.scope.functions[row];
        let Signature { result, parameters, .. } = self.signature(own.ty)?;
        let (parameters, convention) = (&parameters.to_vec(), Convention::C);
        let ty =
            self.function_type(Signature { result, parameters, is_variadic: false, is_prototype: true, convention })?;
        let prefix = if self.target().calls.prefixes_symbols { "_" } else { "" };
        let asm_label = Some(self.intern(&[prefix, self.types.names.text(own.name), SUFFIX].concat())?);
        let (inlining, body) = (Inlining::Never, FunctionBody::Wrapped);
        self.change_function(row, |stored| {
            *stored = Declaration { ty, asm_label, is_static: false, inlining, body, ..own }
        });
        Ok(())
    }

    /// Declares `name` with a type that is passed as `ty` is, and that C converts to and from it.
    fn wrapper_declaration(&self, ty: TypeId, name: &str) -> Result<String> {
        // Types without a tag, `va_list`'s record and arrays of variable length have no spelling in C.
        let is_unwritable =
            |text: &String| ["anon$", "#", "struct __va_list", "[0]"].iter().any(|it| text.contains(it));
        let own = Some(self.types.spell(ty)).filter(|spelling| !is_unwritable(spelling));
        Ok(match (own, self.types.get(ty), self.types.enumeration(ty).and_then(|data| data.underlying)) {
            (Some(_), ..) => self.types.spell_declaration(ty, name),
            (None, Type::Pointer(..), _) => format!("{} *{name}", Builtin::Void.name()),
            (None, _, Some(integer)) => self.types.spell_declaration(integer, name),
            _ => bail!(Unsupported, "C has no name for its type `{}`", self.types.spell(ty)),
        })
    }
}
