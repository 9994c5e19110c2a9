//! Declarations of functions and variables: their linkage, their symbols and their attributes.

use super::declarator::Declarator;
use super::directive::all_tokens;
use super::options::Moved;
use super::parser::Parser;
use super::specifiers::Specifiers;
use super::value::{self, Known};
use crate::context::{Declaration, FunctionBody, Inlining, VariableData};
use crate::error::Result;
use crate::types::{Convention, FunctionAttributes, Name, VariableAttributes, Visibility};

/// The attributes that are about the declared function or variable, and not about its type.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SymbolAttributes {
    pub returns_twice: bool,
    pub noreturn: bool,
    pub weak: bool,
    pub weakref: bool,
    /// The argument of `alias` or of `weakref`.
    pub alias: Option<Name>,
    pub dllimport: bool,
    pub dllexport: bool,
    pub always_inline: bool,
    pub gnu_inline: bool,
    pub thread_local: bool,
    pub internal_linkage: bool,
    pub visibility: Option<Visibility>,
    pub moved: Moved,
    pub import_module: Option<Name>,
    pub import_name: Option<Name>,
}

/// How a declaration refers to its symbol.
struct Reference {
    asm_label: Option<Name>,
    is_static: bool,
    is_weak: bool,
}

impl Parser<'_> {
    /// Reads an attribute whose effect is [`Effect::Symbol`](super::attribute_names::Effect::Symbol).
    pub(super) fn symbol_attribute(&mut self, name: &str, into: &mut SymbolAttributes) -> Result<()> {
        match name {
            "returns_twice" => into.returns_twice = true,
            "noreturn" | "_Noreturn" => into.noreturn = true,
            "weak" | "weak_import" => into.weak = true,
            "weakref" => (into.weakref, into.alias) = (true, self.name_argument()?.or(into.alias)),
            "alias" => into.alias = self.name_argument()?,
            "availability" if self.is(b'(') => {
                into.weak |= self.bracketed_text().map(|text| self.may_be_unavailable(&all_tokens(text)))?
            }
            "dllimport" => into.dllimport = true,
            "dllexport" => into.dllexport = true,
            "always_inline" => into.always_inline = true,
            "gnu_inline" => into.gnu_inline = true,
            "internal_linkage" => into.internal_linkage = self.quirks().knows_clang_extensions,
            "visibility" if self.is(b'(') => {
                into.visibility = Some(Visibility::from_name(&self.in_parentheses(Self::string_text)?));
            }
            "thread" => into.thread_local = true,
            "import_module" => into.import_module = self.name_argument()?,
            "import_name" => into.import_name = self.name_argument()?,
            _ => return Err(self.expected("`(`")),
        }
        Ok(())
    }

    /// `["(" string ")"]`
    fn name_argument(&mut self) -> Result<Option<Name>> {
        let (span, text) = (self.span, self.is(b'(').then(|| self.in_parentheses(Self::string_text)).transpose()?);
        text.map(|text| self.build(span, |cx| cx.intern(&text))).transpose()
    }

    /// `"(" platform ("," clause)* ")"`. A symbol that is newer than the oldest system that we run on is weak.
    pub(super) fn may_be_unavailable(&self, tokens: &[&str]) -> bool {
        let introduced = tokens.windows(3).find(|clause| clause[..2] == ["introduced", "="]);
        introduced.is_some_and(|clause| self.cx.target().may_predate(tokens[1], clause[2]))
    }

    fn reference(
        &mut self,
        name: Name,
        specifiers: &Specifiers,
        found: &Declarator,
        symbol: SymbolAttributes,
    ) -> Result<Reference> {
        // A `weakref` is written `static`, and stands for another, external symbol.
        if let Some(alias) = symbol.alias.filter(|_| symbol.weakref) {
            let prefix = if self.cx.target().calls.prefixes_symbols { "_" } else { "" };
            let label = self.build(found.span, |cx| cx.intern(&[prefix, cx.types().names.text(alias)].concat()))?;
            return Ok(Reference { asm_label: Some(label), is_static: false, is_weak: true });
        }
        Ok(Reference {
            asm_label: found.asm_label.or(self.pragmas.symbols.get(&name).copied()),
            is_static: specifiers.is_static || symbol.internal_linkage,
            is_weak: symbol.weak || symbol.weakref || self.pragmas.weak_names.contains(&name),
        })
    }

    pub(super) fn function(&mut self, name: Name, specifiers: &Specifiers, found: &Declarator) -> Result<()> {
        let Declarator { ty, parameter_names, span, .. } = *found;
        let symbol = self.pragmas.pushed_attributes().functions.added_to(found.attributes.symbol);
        let earlier = self.cx.declared_function(name).copied();
        if let Some(earlier) = earlier.filter(|earlier| !earlier.is_static) {
            let types = self.cx.types();
            let is_overloaded = |ty| types.signature(ty).is_some_and(|own| own.convention.name() == "overloadable");
            if !(is_overloaded(earlier.ty) || is_overloaded(ty) || types.are_compatible(earlier.ty, ty)) {
                let (name, earlier) = (self.text_of(span), types.spell(earlier.ty));
                self.warn(span, format_args!("`{name}` was declared as `{earlier}` before, and keeps that type"));
            }
        }
        let Reference { asm_label, is_static, is_weak } = self.reference(name, specifiers, found, symbol)?;
        // Only Microsoft's rules let a function that is imported have an inline definition.
        let was_imported = earlier.is_some_and(|earlier| earlier.attributes.dllimport);
        let is_imported = match specifiers.is_inline {
            true => self.cx.target().is_microsoft() && (symbol.dllimport || was_imported),
            false => symbol.dllimport && !symbol.dllexport,
        };
        let mut refusal = self.refusal_for_options(ty, symbol.moved);
        if let Some(unknown) = self.unknown_attribute.take() {
            let attribute = self.text_of(unknown);
            let known = if self.is_refused_attribute(unknown) { "supported" } else { "known" };
            self.warn(
                unknown,
                format_args!("the attribute `{attribute}` is not {known}, so no function that has it gets a plan"),
            );
            refusal = Some(Convention::UNKNOWN);
        }
        let declaration = Declaration {
            name,
            ty: refusal.map_or(Ok(ty), |refusal| self.build(span, |cx| cx.with_convention(ty, refusal)))?,
            asm_label,
            parameter_names,
            is_static,
            visibility: self.visibility(symbol, earlier.map(|earlier| earlier.visibility)),
            inlining: self.inlining(specifiers, symbol, earlier.map(|earlier| earlier.inlining)),
            body: self.function_body(symbol),
            attributes: FunctionAttributes {
                returns_twice: symbol.returns_twice,
                noreturn: symbol.noreturn || self.noreturn_types.contains(&ty),
                weak: is_weak,
                dllimport: is_imported,
            },
            import_module: symbol.import_module,
            import_name: symbol.import_name,
            origin: self.origin(span),
        };
        self.build(span, |cx| cx.add_function(declaration))
    }

    /// For the function whose declarator has just been read.
    fn function_body(&mut self, symbol: SymbolAttributes) -> FunctionBody {
        match std::mem::take(&mut self.has_identifier_list) {
            true => FunctionBody::OldStyle,
            false if !self.is(b'{') => FunctionBody::Missing,
            false if self.options_in_force(symbol.moved).has_target => FunctionBody::ForOtherProcessor,
            false => FunctionBody::Callable,
        }
    }

    /// A pragma reaches only a first declaration that has no attribute.
    fn visibility(&self, symbol: SymbolAttributes, earlier: Option<Visibility>) -> Visibility {
        symbol.visibility.or(earlier).or(self.pragmas.visibilities.last().copied()).unwrap_or_default()
    }

    /// C17 6.7.4 promises a symbol somewhere for an `inline` function. Nobody needs to keep that promise where no
    /// compiler calls the symbol: for `always_inline`, and under Microsoft's rules, where each object has its own copy.
    fn inlining(&self, specifiers: &Specifiers, symbol: SymbolAttributes, earlier: Option<Inlining>) -> Inlining {
        let is_in_dll = symbol.dllimport || symbol.dllexport;
        let has_own_copy = self.cx.target().is_microsoft() && !is_in_dll && !symbol.gnu_inline;
        let needs_no_symbol = symbol.always_inline || has_own_copy;
        // `extern` makes an inline definition the external one. Under GNU's old rules, leaving it out does.
        let is_external = specifiers.is_extern != symbol.gnu_inline;
        match earlier {
            Some(Inlining::Never) => Inlining::Never,
            _ if !specifiers.is_inline || is_external => Inlining::Never,
            Some(Inlining::Always) => Inlining::Always,
            _ if needs_no_symbol => Inlining::Always,
            _ => Inlining::Optional,
        }
    }

    /// Both compilers let a `const` integer be a constant, so a later declaration may need it. The initialiser of any
    /// other `const` object is kept, to be read when a value is asked for.
    pub(super) fn variable(&mut self, name: Name, specifiers: &Specifiers, found: &Declarator) -> Result<()> {
        let (own, pushed) = (found.attributes.symbol, self.pragmas.pushed_attributes());
        let symbol = if own.thread_local { pushed.thread_locals } else { pushed.variables }.added_to(own);
        let (mut ty, mut constant, mut initializer) = (found.ty, None, None);
        if let Some(earlier) = self.cx.declared_variable(name).filter(|_| self.cx.types().is_flexible_array(ty)) {
            ty = earlier.ty;
        }
        if self.eat(b'=')? {
            let (start, is_const) = (self.span.start as usize, self.cx.is_immutable(ty));
            if specifiers.is_inferred {
                let (value, qualifiers) = (self.rvalue_of(Self::conditional)?, self.cx.types().qualifiers(ty));
                ty = self.build(found.span, |cx| cx.qualified(value.ty, qualifiers))?;
                constant = Some(value).filter(|_| is_const);
            } else if is_const && self.cx.types().is_integer(ty) {
                constant = self.look_ahead(|parser| parser.eat(b'{').and_then(|_| parser.rvalue_of(Self::conditional)));
            }
            ty = self.sized_by_initializer(ty)?;
            self.skip_until(b";,")?;
            initializer = Some(&self.source[start..self.span.start as usize]).filter(|_| is_const);
        }
        let value = match constant.map(|value| value::convert(self.cx.types(), value, ty, found.span).known) {
            Some(Known::Int(value)) => Some(value),
            _ => None,
        };
        if let Some(text) = initializer.filter(|_| value.is_none()) {
            self.cx.add_initializer(name, text);
        }
        let Reference { asm_label, is_static, is_weak } = self.reference(name, specifiers, found, symbol)?;
        let variable = VariableData {
            name,
            ty,
            align: found.attributes.alignment(),
            value,
            asm_label,
            // The label of a global `register` variable names a register, and no symbol.
            is_static: is_static || specifiers.is_register,
            visibility: self.visibility(symbol, self.cx.declared_variable(name).map(|earlier| earlier.visibility)),
            attributes: VariableAttributes {
                thread_local: symbol.thread_local,
                weak: is_weak,
                dllimport: symbol.dllimport && !symbol.dllexport,
            },
            origin: self.origin(found.span),
        };
        self.build(found.span, |cx| cx.add_variable(variable))
    }
}
