//! Pairs and compares functions and variables, which a header declares or a binary exports.

use hashbrown::HashMap;

use super::calls::Callee;
use super::graph::{Findings, Graph};
use super::outcome::{Site, Value};
use super::records::Constant;
use super::values::{Setting, is_const};
use super::{Interface, pair_by_name};
use crate::context::{Function, Variable, VariableData};
use crate::import::exports::{Export, SymbolKind};
use crate::types::{TypeId, Visibility};
use crate::units::{Align, Bytes};

/// A function or a variable.
#[derive(Clone, Copy)]
pub(super) struct Symbol<'a> {
    /// The name in C, or in a binary the symbol's.
    pub name: &'a str,
    pub source_name: Option<&'a str>,
    label: &'a str,
    version: Option<&'a str>,
    is_superseded: bool,
    is_thread_local: bool,
    size: Option<Bytes>,
    /// The alignment that a variable's declaration asks for.
    align: Option<Align>,
    ty: Result<TypeId, &'a str>,
    function: Option<Function<'a>>,
    variable: Option<&'a VariableData>,
    visibility: Visibility,
    /// A caller that uses it has a copy of its own. A version says that it is exported on purpose.
    pub is_copied_by_callers: bool,
    pub is_system: bool,
}

impl<'a> Symbol<'a> {
    fn declared(name: &'a str, label: Option<&'a str>, ty: TypeId, is_system: bool) -> Self {
        Self {
            name,
            source_name: None,
            label: label.unwrap_or(name),
            version: None,
            is_superseded: false,
            is_thread_local: false,
            size: None,
            align: None,
            ty: Ok(ty),
            function: None,
            variable: None,
            visibility: Visibility::Default,
            is_copied_by_callers: false,
            is_system,
        }
    }

    fn variable(it: Variable<'a>) -> Self {
        Self {
            is_thread_local: it.attributes().thread_local,
            align: it.data.align,
            variable: Some(it.data),
            visibility: it.data.visibility,
            ..Self::declared(it.name(), it.asm_label(), it.ty(), it.is_from_system_header())
        }
    }

    fn exported(Export { symbol, source_name, ty }: &'a Export) -> Self {
        Self {
            name: &symbol.name,
            source_name: source_name.as_deref(),
            label: &symbol.name,
            version: symbol.version.as_deref(),
            is_superseded: symbol.is_superseded,
            is_thread_local: symbol.kind == SymbolKind::ThreadLocal,
            size: symbol.size,
            align: None,
            ty: ty.as_ref().copied().map_err(String::as_str),
            function: None,
            variable: None,
            visibility: symbol.visibility,
            is_copied_by_callers: symbol.has_vague_linkage && symbol.version.is_none(),
            is_system: false,
        }
    }

    /// The name, with the version unless it is the default one of something that the old side has.
    pub fn entry_name(&self, is_added: bool) -> String {
        match self.version.filter(|_| self.is_superseded || is_added) {
            Some(version) => format!("{}@{version}", self.name),
            None => self.name.to_owned(),
        }
    }
}

impl<'a> Interface<'a> {
    fn exports_of_kind(self, are_functions: bool) -> Option<Vec<Symbol<'a>>> {
        let is_wanted = |export: &&Export| (export.symbol.kind == SymbolKind::Function) == are_functions;
        Some(self.exports?.symbols.iter().filter(is_wanted).map(Symbol::exported).collect())
    }

    pub(super) fn functions(self) -> Vec<Symbol<'a>> {
        let symbol = |it: Function<'a>| Symbol {
            function: Some(it),
            visibility: it.declaration.visibility,
            ..Symbol::declared(it.name(), it.asm_label(), it.ty(), it.is_from_system_header())
        };
        self.exports_of_kind(true).unwrap_or_else(|| self.context.functions().map(symbol).collect())
    }

    pub(super) fn variables(self) -> Vec<Symbol<'a>> {
        self.exports_of_kind(false).unwrap_or_else(|| self.context.variables().map(Symbol::variable).collect())
    }

    /// The `static const` variables, whose values a caller has compiled in.
    pub(super) fn static_constants(self) -> Vec<(&'a str, Symbol<'a>)> {
        let (context, variables) = (self.context, self.context.scope().variables.iter());
        let constants = variables.filter(|data| data.is_static && is_const(context.types(), data.ty));
        constants.map(|data| Symbol::variable(Variable { context, data })).map(|it| (it.name, it)).collect()
    }
}

/// Pairs each old symbol with the one that its callers now get: that of its version, or else of its name.
pub(super) fn pair<'a>(sides: [Vec<Symbol<'a>>; 2], is_binary: [bool; 2]) -> Vec<[Option<Symbol<'a>>; 2]> {
    let name = |symbol: &Symbol<'a>| if is_binary.contains(&true) { symbol.label } else { symbol.name };
    let keyed = sides.map(|side| side.into_iter().map(|it| ((name(&it), it.version), it)).collect());
    let mut pairs: Vec<_> = pair_by_name(keyed).into_iter().map(|pair| pair.1).collect();
    // For each name, the added symbol that is its default version, and the first that is superseded.
    let mut added = HashMap::<_, [Option<usize>; 2]>::new();
    for (index, pair) in pairs.iter().enumerate() {
        if let [None, Some(new)] = pair {
            added.entry(name(new)).or_default()[usize::from(new.is_superseded)].get_or_insert(index);
        }
    }
    for index in 0..pairs.len() {
        if let [Some(old @ Symbol { is_superseded: false, .. }), None] = pairs[index]
            && let Some([default, superseded]) = added.remove(name(&old))
            // The dynamic linker gives the oldest version to a program that was linked before there were any.
            && let Some(other) = superseded.filter(|_| old.version.is_none() && is_binary[0]).or(default)
        {
            pairs[index][1] = pairs[other][1].take();
        }
    }
    pairs.retain(|pair| pair.iter().any(Option::is_some));
    pairs
}

impl<'a> Graph<'a> {
    /// Compares what functions and variables have in common, and returns their types if both are known.
    fn symbols(&self, symbols: [Symbol<'a>; 2], findings: &mut Findings) -> Option<[TypeId; 2]> {
        let (whole, [old, new]) = (Site::default(), symbols);
        findings.note(&whole, "symbol", symbols.map(|symbol| Value::text(symbol.label)));
        if old.version != new.version && self.sides.iter().all(|side| side.exports.is_some()) {
            findings.push(&whole, "version", symbols.map(|it| it.version.map(Value::text)), old.version.is_none());
        }
        match [old.ty, new.ty] {
            [Ok(old), Ok(new)] => Some([old, new]),
            [Err(reason), _] | [_, Err(reason)] => {
                findings.omissions.push(format!("its type is not compared: {reason}"));
                None
            }
        }
    }

    /// Visibilities below `least` are all the same to a caller.
    fn visibilities(&self, symbols: [Symbol<'a>; 2], least: Visibility, findings: &mut Findings) {
        let [old, new] = symbols.map(|symbol| symbol.visibility);
        let is_comparable = |is_of_kind: fn(&Interface<'_>) -> bool| self.sides.iter().all(is_of_kind);
        if old != new
            && old.max(new) >= least
            && (is_comparable(|side| side.is_header()) || is_comparable(|side| side.exports.is_some()))
        {
            findings.push(&Site::default(), "visibility", [old, new].map(|it| Some(Value::text(it.name()))), new < old);
        }
    }

    /// Compares the values of two `const` variables, if both are known.
    fn compare_values(&self, symbols: [Symbol<'a>; 2], findings: &mut Findings) -> Option<()> {
        let value = |side: usize| {
            let data = symbols[side].variable?;
            Some(Constant(data.value?, self.sides[side].size_of(data.ty)?.bits()))
        };
        let (old, new) = (value(0)?, value(1)?);
        if !old.is_same(new) {
            findings.note(&Site::default(), "value", [old, new].map(|it| Value::Number(it.0)));
        }
        Some(())
    }

    pub(super) fn static_constants(&mut self, symbols: [Symbol<'a>; 2], findings: &mut Findings) {
        if self.compare_values(symbols, findings).is_none() {
            findings.omissions.push("its value is not compared: only that of an integer is read".to_owned());
        }
    }

    pub(super) fn functions(&mut self, symbols: [Symbol<'a>; 2], findings: &mut Findings) {
        self.visibilities(symbols, Visibility::Hidden, findings);
        let Some(types) = self.symbols(symbols, findings) else { return };
        if let [Some(old), Some(new)] = symbols.map(|symbol| Some(symbol.function?.attributes())) {
            // A caller has no code after a call that cannot return, and none for a second return that it did not expect.
            let flags = [
                ("noreturn", old.noreturn, new.noreturn, true),
                ("returns_twice", old.returns_twice, new.returns_twice, false),
            ];
            for (property, old, new, is_safe) in flags.into_iter().filter(|flag| flag.1 != flag.2) {
                findings.push(&Site::default(), property, [old, new].map(|it| Some(Value::Flag(it))), new == is_safe);
            }
        }
        if let [Some(old), Some(new)] = symbols.map(|symbol| symbol.function)
            && [old, new].iter().any(|it| it.import_module().or(it.import_name()).is_some())
        {
            let import = |it: Function<'_>| {
                format!("{}.{}", it.import_module().unwrap_or("env"), it.import_name().unwrap_or(it.name()))
            };
            findings.note(&Site::default(), "symbol", [old, new].map(import).map(Value::Text));
        }
        self.signatures(types, Callee::Library(symbols[0].function), findings);
    }

    pub(super) fn variables(&mut self, symbols: [Symbol<'a>; 2], findings: &mut Findings) {
        let (whole, types) = (Site::default(), self.symbols(symbols, findings));
        findings.note(&whole, "thread_local", symbols.map(|symbol| Value::Flag(symbol.is_thread_local)));
        // A program has its own copy of a library's variable, of the size that it was linked with. The library does not
        // use that copy of a protected one.
        let least = if symbols[0].is_thread_local { Visibility::Hidden } else { Visibility::Protected };
        self.visibilities(symbols, least, findings);
        let size = |side: usize| symbols[side].size.or_else(|| self.sides[side].size_of(symbols[side].ty.ok()?));
        match [0, 1].map(size) {
            [Some(old), Some(new)] => {
                findings.note(&whole, "bit_size", [old, new].map(|size| Value::Size(size.bits())))
            }
            [Some(_), None] if types.is_some() => findings.omissions.push("its new size is not known".to_owned()),
            _ => {}
        }
        let Some(types) = types else { return };
        let are_headers = self.sides.iter().all(|side| side.is_header());
        // A function can be reached through a stub, but a DLL's variable only through the import table.
        if let [Some(old), Some(new)] = symbols.map(|symbol| symbol.variable)
            && are_headers
            && self.sides.iter().all(|side| side.context.target().has_dlls())
        {
            findings.note(&whole, "dllimport", [old, new].map(|it| Value::Flag(it.attributes.dllimport)));
        }
        self.compare_values(symbols, findings);
        if symbols.iter().any(|symbol| symbol.align.is_some())
            && are_headers
            && let [Some(old), Some(new)] = [0, 1].map(|side| {
                symbols[side].align.or(Some(self.sides[side].context.types().try_layout(types[side])?.align))
            })
        {
            findings.note(&whole, "align", [old, new].map(|align| Value::Number(align.bytes().0.into())));
        }
        let is_const = [0, 1].map(|side| is_const(self.sides[side].context.types(), types[side]));
        if is_const[0] != is_const[1] {
            findings.push(&whole, "const", is_const.map(|it| Some(Value::Flag(it))), is_const[0]);
        }
        self.values(types, Setting::VARIABLE, &whole, findings);
    }
}
