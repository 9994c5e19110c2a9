//! Everything that a context's input has declared, and what is kept to evaluate its constants when they are asked for.

use hashbrown::HashMap;

use super::{Constant, Context, Ordinary, VariableData};
use crate::error::{Result, bail};
use crate::journal::{Rows, Step};
use crate::limits;
use crate::types::{Name, Origin, Qualifiers, Type, TypeId};

/// A macro, as it stands at the end of the text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Macro {
    /// `None` for an object-like macro. The last of a variadic one ends in `...`.
    pub parameters: Option<Vec<String>>,
    /// What it is replaced by, without comments.
    pub text: String,
    /// Its value, if it is a constant.
    pub constant: Option<Constant>,
    /// The declared function or variable whose name is all that it expands to, as in `#define gzopen gzopen64`.
    pub alias: Option<String>,
}

/// What a name stands for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Entity {
    /// A typedef. One that names a record or an enum without a tag is listed as that instead.
    Typedef(TypeId),
    /// An enum.
    Enum(TypeId),
    /// A struct or a union, which may be incomplete.
    Record(TypeId),
    /// A function of this type, with or without a symbol: see [`Context::find_function`].
    Function(TypeId),
    /// A variable of this type, with or without a symbol: see [`Context::find_variable`].
    Variable(TypeId),
    /// A constant of an enum.
    Enumerator(Constant),
    /// A `static const` or `constexpr` object.
    StaticConst(Constant),
    /// A macro, which may be a constant.
    Macro(Macro),
}

/// An item of [`Context::declarations`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Declared {
    /// The name in C, such as `struct point`.
    pub name: String,
    /// What it is.
    pub entity: Entity,
    /// The file and the line. What a builder made has none.
    pub location: Option<(String, u32)>,
    /// It is only in files that the input included.
    pub is_included: bool,
    /// Those files are system headers.
    pub is_from_system_header: bool,
    pub(crate) order: u64,
}

impl Declared {
    /// The value, if it is a constant of any kind.
    pub fn constant(&self) -> Option<&Constant> {
        match &self.entity {
            Entity::Enumerator(constant) | Entity::StaticConst(constant) => Some(constant),
            Entity::Macro(definition) => definition.constant.as_ref(),
            _ => None,
        }
    }

    /// Whether it shows that the input is more than a list of system headers, with macros that choose their features.
    pub fn is_the_inputs_own(&self) -> bool {
        !self.is_from_system_header && self.ty().is_some() && !self.name.starts_with('_')
    }

    /// The type that it is or has. A macro that is no constant has none.
    pub fn ty(&self) -> Option<TypeId> {
        use Entity::{Enum, Function, Record, Typedef, Variable};
        match self.entity {
            Typedef(ty) | Enum(ty) | Record(ty) | Function(ty) | Variable(ty) => Some(ty),
            _ => self.constant().map(Constant::ty),
        }
    }
}

/// The initialiser of a `const` object.
#[derive(Clone, Copy)]
pub(crate) struct Initializer {
    pub name: Name,
    /// In [`Scope::initializer_text`](super::Scope::initializer_text).
    pub text: Rows,
}

/// What has been worked out so far. No transaction undoes it.
#[derive(Default)]
pub(crate) struct Evaluated {
    /// How many of the scope's initialisers have been read.
    pub initializers: usize,
    pub objects: HashMap<Name, Result<Constant>>,
    /// The bytes of all the constants that have been made.
    weight: u64,
    /// Another text empties it.
    pub macros: HashMap<String, EvaluatedMacro>,
    /// The macros that descriptions gave with their values, each with its description's number among the texts that
    /// have macros.
    pub described_macros: HashMap<String, (u32, Declared)>,
    /// The constants among them whose texts have not yet been held against their values.
    pub unsettled_macros: Vec<(String, Constant)>,
}

pub(crate) struct EvaluatedMacro {
    pub definition: Macro,
    /// What other macros may have in place of its expansion.
    pub short_form: Option<String>,
}

/// The texts that a context has read.
#[derive(Default)]
pub(crate) struct Texts {
    pub count: u32,
    /// The numbers of those that have macros.
    pub with_macros: Vec<u32>,
    pub includes: Includes,
}

/// What texts include.
#[derive(Clone, Copy, Default)]
pub(crate) struct Includes {
    pub has_any: bool,
    /// Outside system headers, they include one that C does not promise to a freestanding program.
    pub has_hosted_header: bool,
}

impl Texts {
    /// Sorts what is at this offset of a text among all that was read.
    pub fn order(text: u32, offset: u32) -> u64 {
        u64::from(text) << 32 | u64::from(offset)
    }
}

impl Context {
    /// Runs `work`, and undoes what it added unless the constant's type needs that.
    pub(crate) fn evaluating(&mut self, work: impl FnOnce(&mut Self) -> Result<Constant>) -> Result<Constant> {
        let definitions = |context: &Self| context.scope.records.len() + context.scope.constants.len();
        let (types, defined, warnings) = (self.types.len(), definitions(self), self.warnings.len());
        self.step(Step::Begin);
        let mut has_new_type = false;
        let result = work(self).and_then(|constant| {
            has_new_type = constant.types().iter().any(|ty| ty.0 >= types);
            if has_new_type && definitions(self) > defined {
                bail!(Unsupported, "it defines a type, which a constant may only name");
            }
            Ok(constant)
        });
        self.step(if result.is_ok() && has_new_type { Step::Commit } else { Step::RollBack });
        self.warnings.truncate(warnings);
        result
    }

    /// Counts a constant that the context is to keep. A short text can ask for many large ones.
    pub(crate) fn keep_constant(&mut self, constant: Constant) -> Result<Constant> {
        if self.evaluated.weight + constant.weight() > limits::ALL_CONSTANT_BYTES {
            bail!(
                Limit,
                "the constants together are larger than the limit of {} MiB",
                limits::ALL_CONSTANT_BYTES >> 20
            );
        }
        self.evaluated.weight += constant.weight();
        Ok(constant)
    }

    pub(crate) fn evaluated(&self) -> &Evaluated {
        &self.evaluated
    }

    pub(crate) fn evaluated_mut(&mut self) -> &mut Evaluated {
        &mut self.evaluated
    }

    pub(crate) fn texts(&self) -> &Texts {
        &self.texts
    }

    /// Counts a text that has been read without an error.
    pub(crate) fn end_text(&mut self, has_macros: bool, includes: Includes) {
        self.evaluated.macros.clear();
        let texts = &mut self.texts;
        texts.with_macros.extend(has_macros.then_some(texts.count));
        texts.count += 1;
        texts.includes.has_any |= includes.has_any;
        texts.includes.has_hosted_header |= includes.has_hosted_header;
    }

    /// Checks a constant that came from outside.
    pub(crate) fn check_constant(&self, constant: &Constant) -> Result<()> {
        if !constant.fits(self.tables()) {
            bail!(Invalid, "the constant is of another context");
        }
        Ok(())
    }

    pub(crate) fn add_initializer(&mut self, name: Name, text: &str) {
        let text = self.scope.initializer_text.extend(text.as_bytes());
        self.scope.initializers.push(Initializer { name, text });
    }

    /// Whether an object of this type keeps the value that it begins with.
    pub(crate) fn is_immutable(&self, ty: TypeId) -> bool {
        let qualifiers = self.object_qualifiers(ty);
        qualifiers.is_const && !qualifiers.is_volatile
    }

    /// An array has those of its elements.
    pub(super) fn object_qualifiers(&self, mut ty: TypeId) -> Qualifiers {
        let mut qualifiers = self.types.qualifiers(ty);
        while let Type::Array { element, .. } = self.types.get(ty) {
            (ty, qualifiers) = (element, qualifiers.with(self.types.qualifiers(element)));
        }
        qualifiers
    }

    /// The value of a variable, if it has one that is known by now. Another file may define a weak one.
    pub(crate) fn object_value(&self, variable: &VariableData) -> Option<Result<Constant>> {
        if !self.is_immutable(variable.ty) || variable.attributes.weak {
            return None;
        }
        let integer = variable.value.map(|value| Constant::of_integer(self.tables(), variable.ty, value));
        integer.or_else(|| self.evaluated.objects.get(&variable.name).cloned())
    }

    pub(crate) fn declared(&self, name: String, entity: Entity, origin: Origin) -> Declared {
        let location = origin.file.map(|file| (self.types.names.text(file).to_owned(), origin.line));
        let Origin { is_included, is_system, order, .. } = origin;
        Declared { name, entity, location, is_included, is_from_system_header: is_system, order }
    }

    /// All but the macros, in no order.
    pub(crate) fn unordered_declarations(&self) -> Vec<Declared> {
        let (mut all, text) = (self.declared_types(), |name| self.types.names.text(name).to_owned());
        for function in self.scope.functions.iter() {
            all.push(self.declared(text(function.name), Entity::Function(function.ty), function.origin));
        }
        for variable in self.scope.variables.iter() {
            let value = self.object_value(variable).filter(|_| variable.is_static).and_then(Result::ok);
            let entity = value.map_or(Entity::Variable(variable.ty), Entity::StaticConst);
            all.push(self.declared(text(variable.name), entity, variable.origin));
        }
        for (row, enumerator) in (0..).zip(self.scope.constants.iter()) {
            if matches!(self.scope.ordinary(enumerator.name), Some(Ordinary::Constant(own)) if own == row)
                && let Ok(constant) = Constant::of_integer(self.tables(), enumerator.ty, enumerator.value)
            {
                all.push(self.declared(text(enumerator.name), Entity::Enumerator(constant), enumerator.origin));
            }
        }
        all
    }

    /// The origin of each typedef and enum that has one.
    fn type_origins(&self) -> HashMap<TypeId, Origin> {
        let mut origins = HashMap::<_, Origin>::new();
        for &(ty, origin) in self.scope.type_origins.iter() {
            origins.entry(ty).and_modify(|first| *first = first.or_later(origin)).or_insert(origin);
        }
        origins
    }

    fn declared_types(&self) -> Vec<Declared> {
        let (types, origins, mut all) = (&self.types, self.type_origins(), Vec::new());
        for ty in (0..types.len()).map(TypeId) {
            let (own_typedef, mut origin) = (self.own_typedef(ty), origins.get(&ty).copied().unwrap_or_default());
            let seen_as = own_typedef.unwrap_or(ty);
            let entity = match (types.written(ty), types.typedef_name(ty), types.record(ty)) {
                (Type::Enum(_), ..) if types.try_layout(ty).is_some() => Entity::Enum(seen_as),
                (Type::Record(_), _, Some(record)) if !record.naming.is_untagged || own_typedef.is_some() => {
                    origin = record.origin;
                    Entity::Record(seen_as)
                }
                (Type::Typedef(..), Some(name), _)
                    if self.scope.typedef(name) == Some(ty) && own_typedef != Some(ty) =>
                {
                    Entity::Typedef(ty)
                }
                _ => continue,
            };
            if !origin.is_unlisted {
                let name = types.spell(if let Entity::Typedef(_) = entity { ty } else { seen_as });
                all.push(self.declared(name, entity, origin));
            }
        }
        all
    }

    /// The typedef that a record or an enum without a tag goes by. An enum's must add nothing to it.
    pub(crate) fn own_typedef(&self, ty: TypeId) -> Option<TypeId> {
        let naming = self.types.naming(ty)?;
        if self.types.record(ty).is_some() { naming.typedef } else { self.types.synonym(naming) }
    }
}
