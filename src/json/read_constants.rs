//! Reads the constants and the macros of a description, and the places of its entries.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::read_value::{Names, read_constant};
use super::source::Source;
use crate::context::{Constant, Context, Declared, Entity, Enumerator, Includes, Macro, Texts, VariableData};
use crate::error::{Result, bail, error};
use crate::types::{Name, Origin, Qualifiers};

#[derive(Deserialize)]
struct Place {
    file: Option<String>,
    #[serde(default)]
    line: u32,
    #[serde(default)]
    included: bool,
    #[serde(default)]
    system: bool,
    order: Option<u32>,
    #[serde(default)]
    implied: bool,
}

/// Where an entry is from, if it is one that `describe` wrote.
pub(super) fn read_origin(cx: &mut Context, source: Source<'_>, raw: &RawValue) -> Result<Option<Origin>> {
    let Place { file, line, included, system, order, implied } = source.parse(raw.get())?;
    let Some(order) = order else { return Ok(implied.then(|| Origin { is_unlisted: true, ..Origin::default() })) };
    let (file, order) = (file.map(|file| cx.intern_word(&file)), Texts::order(cx.texts().count, order));
    Ok(Some(Origin { file, line, is_included: included, is_system: system, is_unlisted: false, order }))
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Object,
    Enumerator,
    Macro,
}

/// An entry of `constants` or of `macros`, but for its type and value.
#[derive(Deserialize)]
struct Entry {
    name: String,
    #[serde(default)]
    kind: Kind,
    parameters: Option<Vec<String>>,
    text: Option<String>,
    alias: Option<String>,
}

/// What a context takes only once the whole description has been read.
#[derive(Default)]
pub(super) struct Pending {
    objects: Vec<(Name, Constant)>,
    macros: Vec<Declared>,
}

impl Pending {
    /// `has_value` is for an entry of `constants`.
    pub fn read<'a>(&mut self, names: &mut dyn Names<'a>, raw: &'a RawValue, has_value: bool) -> Result<()> {
        let entry: Entry = names.source().parse(raw.get())?;
        let subject = format!("{} `{}`", if has_value { "constant" } else { "macro" }, entry.name);
        self.add(names, raw, entry, has_value).map_err(|error| error.within(subject))
    }

    fn add<'a>(&mut self, names: &mut dyn Names<'a>, raw: &'a RawValue, entry: Entry, has_value: bool) -> Result<()> {
        let source = names.source();
        let constant = has_value.then(|| read_constant(names, &source.parse(raw.get())?, 0)).transpose()?;
        let cx = names.context();
        let (name, origin) = (cx.intern(&entry.name)?, read_origin(cx, source, raw)?.unwrap_or_default());
        match (entry.kind, constant.map(|constant| cx.keep_constant(constant)).transpose()?) {
            (Kind::Enumerator, Some(constant)) => {
                let value = constant.integer().filter(|_| cx.types().is_integer(constant.ty()));
                let value = value.ok_or_else(|| error!(Invalid, "an enumerator is an integer"))?;
                cx.define_constant(Enumerator { name, value, ty: constant.ty(), origin })?;
            }
            (Kind::Object, Some(constant)) => {
                cx.check_unbound(name)?;
                let ty = cx.qualified(constant.ty(), Qualifiers::CONST)?;
                cx.add_variable(VariableData { is_static: true, origin, ..VariableData::external(name, ty) })?;
                self.objects.push((name, constant));
            }
            (_, constant) => {
                let Entry { name, parameters, text, alias, .. } = entry;
                let text = text.ok_or_else(|| error!(Syntax, "a macro needs a `text`"))?;
                let is_word = |word: &str| {
                    word.chars().all(|it| it.is_ascii_alphanumeric() || "_$".contains(it) || !it.is_ascii())
                };
                let has_words = parameters.iter().flatten().all(|each| is_word(each.trim_end_matches("...")));
                if !is_word(&name) || !has_words || text.contains(['\n', '\r']) {
                    bail!(Syntax, "a macro has names for itself and its parameters, and one line of text");
                }
                self.macros.push(cx.declared(name, Entity::Macro(Macro { parameters, text, constant, alias }), origin));
            }
        }
        Ok(())
    }

    pub fn commit(self, cx: &mut Context) {
        cx.evaluated_mut().objects.extend(self.objects.into_iter().map(|(name, constant)| (name, Ok(constant))));
        let has_macros = !self.macros.is_empty();
        // The description says which macros are constants, so no standard name is assumed for them.
        cx.end_text(has_macros, Includes { has_any: has_macros, ..Includes::default() });
        if has_macros {
            cx.add_described_macros(self.macros);
        }
    }
}
