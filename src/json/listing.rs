//! Writes the description of all that the input declares: each entry has its place, and there are lists of constants,
//! of other macros, and of what has no symbol.

use std::io::{self, Write};

use hashbrown::{HashMap, HashSet};

use super::describe::Describer;
use super::list::write_list;
use super::object::{Keys, Value, object};
use super::write_value::put_constant;
use crate::context::{Constant, Context, Declared, Entity, FunctionBody};
use crate::types::TypeId;

/// A declaration, and its number among all.
#[derive(Clone, Copy)]
struct Entry<'a>(u64, &'a Declared);

impl Entry<'_> {
    fn put_place(self, keys: &mut Keys<'_>) {
        let Self(order, declared) = self;
        if let Some((file, line)) = &declared.location {
            keys.put("file", file.as_str()).put("line", u64::from(*line));
        }
        keys.flag("included", declared.is_included).flag("system", declared.is_from_system_header).put("order", order);
    }
}

#[derive(Default)]
struct Lists<'a> {
    records: Vec<TypeId>,
    other_types: Vec<TypeId>,
    of_types: HashMap<TypeId, Entry<'a>>,
    /// These two have what has a symbol, then what has none.
    functions: [Vec<Entry<'a>>; 2],
    variables: [Vec<Entry<'a>>; 2],
    constants: Vec<Entry<'a>>,
    macros: Vec<Entry<'a>>,
}

impl Context {
    /// Writes the description of [`Self::declarations`], with the types that they name. [`Self::parse_json`] reads all
    /// of it back.
    pub fn describe_json(&mut self, mut out: impl Write) -> io::Result<()> {
        let declarations = self.declarations();
        self.write_declarations(&declarations, &mut out)
    }

    /// Writes the `name`, `type` and `value` of some of this context's constants, as a description does.
    pub fn write_constants_json(&self, constants: &[(&str, Constant)], mut out: impl Write) -> io::Result<()> {
        constants.iter().try_for_each(|(_, constant)| self.check_constant(constant)).map_err(io::Error::other)?;
        self.write_head(&mut out)?;
        write_list(&mut out, "constants", constants, |line, (name, constant)| {
            object(line, |keys| put_constant(keys.put("name", *name), self, constant))
        })?;
        out.write_all(b"}\n")
    }

    fn sorted_into_lists<'a>(&self, declarations: &'a [Declared]) -> Lists<'a> {
        let (types, mut lists) = (self.types(), Lists::default());
        for entry @ Entry(_, declared) in (0..).zip(declarations).map(|(order, declared)| Entry(order, declared)) {
            let list = match declared.entity {
                Entity::Typedef(ty) | Entity::Enum(ty) | Entity::Record(ty) => {
                    let ty = if let Entity::Typedef(_) = declared.entity { ty } else { types.canonical(ty) };
                    let is_defined_record = matches!(declared.entity, Entity::Record(_)) && types.body(ty).is_some();
                    if is_defined_record { &mut lists.records } else { &mut lists.other_types }.push(ty);
                    lists.of_types.insert(ty, entry);
                    continue;
                }
                Entity::Function(_) => {
                    &mut lists.functions
                        [usize::from(self.find_function(&declared.name).is_ok_and(|it| !it.has_symbol()))]
                }
                Entity::Variable(_) => {
                    &mut lists.variables[usize::from(self.find_variable(&declared.name).is_ok_and(|it| it.is_static()))]
                }
                _ if declared.constant().is_some() => &mut lists.constants,
                _ => &mut lists.macros,
            };
            list.push(entry);
        }
        lists
    }

    fn write_declarations(&self, declarations: &[Declared], mut out: &mut dyn Write) -> io::Result<()> {
        let (lists, out) = (self.sorted_into_lists(declarations), &mut out);
        let listed: HashSet<_> = lists.of_types.keys().copied().collect();
        let literals = declarations.iter().filter_map(Declared::constant).flat_map(|constant| constant.types());
        let used = declarations.iter().filter_map(Declared::ty).chain(literals).collect();
        let mut describer = Describer::of_listing(self, listed);
        let named = describer.named_types(&lists.records, &lists.other_types, used);
        self.write_head(out)?;
        for (key, types) in [("records", &lists.records), ("types", &named)] {
            write_list(out, key, types, |line, &ty| {
                object(line, |keys| {
                    describer.named_type(keys, ty);
                    match lists.of_types.get(&ty) {
                        Some(entry) => entry.put_place(keys),
                        None => _ = keys.flag("implied", true),
                    }
                })
            })?;
        }
        let [functions, internal_functions] = &lists.functions;
        let [variables, internal_variables] = &lists.variables;
        for (key, entries) in [
            ("functions", functions),
            ("variables", variables),
            ("constants", &lists.constants),
            ("macros", &lists.macros),
            ("internal_functions", internal_functions),
            ("internal_variables", internal_variables),
        ] {
            write_list(out, key, entries, |line, entry| {
                object(line, |keys| {
                    self.put_declared(keys, &mut describer, entry.1);
                    entry.put_place(keys);
                })
            })?;
        }
        out.write_all(b"}\n")
    }

    fn put_declared(&self, keys: &mut Keys<'_>, describer: &mut Describer<'_>, declared: &Declared) {
        let name = declared.name.as_str();
        match &declared.entity {
            Entity::Function(_) if let Ok(function) = self.find_function(name) => {
                describer.function(keys, &function);
                let is_callable = !function.has_symbol() && function.declaration.body == FunctionBody::Callable;
                keys.flag("static", function.is_static()).flag("defined", is_callable);
            }
            Entity::Variable(_) if let Ok(variable) = self.find_variable(name) => {
                describer.variable(keys, &variable);
                keys.flag("const", variable.is_const()).maybe("llvm_symbol", variable.symbol().ok().as_deref());
                keys.maybe("llvm_declaration", variable.llvm_declaration().ok().as_deref());
            }
            entity => {
                keys.put("name", name);
                declared.constant().into_iter().for_each(|constant| put_constant(keys, self, constant));
                let Entity::Macro(definition) = entity else {
                    keys.put("kind", if let Entity::Enumerator(_) = entity { "enumerator" } else { "object" });
                    return;
                };
                keys.put("kind", "macro");
                if let Some(parameters) = &definition.parameters {
                    keys.list("parameters", parameters, |out, name| name.as_str().write(out));
                }
                keys.put("text", definition.text.as_str()).maybe("alias", definition.alias.as_deref());
            }
        }
    }
}
