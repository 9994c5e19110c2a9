//! What each name means, in C's two name spaces.

use super::declared::Initializer;
use crate::journal::{Journal, Rows, Step};
use crate::types::{
    FunctionAttributes, Member, Name, Names, Origin, RecordKind, TypeId, VariableAttributes, Visibility,
};
use crate::units::Align;

/// The meaning of a name that is not a tag.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ordinary {
    Typedef(TypeId),
    /// A row of [`Scope::constants`].
    Constant(u32),
    /// A row of [`Scope::variables`].
    Variable(u32),
    /// A row of [`Scope::functions`].
    Function(u32),
}

#[derive(Clone, Copy, Default)]
struct Tag {
    ty: Option<TypeId>,
    /// How many structs and how many unions have this name in LLVM.
    llvm_uses: [u32; 2],
    /// How many more types asked for the tag.
    namesakes: u32,
}

/// A constant of an enum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enumerator {
    pub name: Name,
    pub value: i128,
    pub ty: TypeId,
    pub origin: Origin,
}

/// A declared function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declaration {
    pub name: Name,
    pub ty: TypeId,
    pub asm_label: Option<Name>,
    pub parameter_names: Rows,
    pub is_static: bool,
    pub visibility: Visibility,
    pub inlining: Inlining,
    pub body: FunctionBody,
    pub attributes: FunctionAttributes,
    pub import_module: Option<Name>,
    pub import_name: Option<Name>,
    pub origin: Origin,
}

/// What all of a function's declarations together say of `inline`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inlining {
    /// One of them is not `inline`.
    Never,
    /// All are `inline`, and a compiler may still call the symbol.
    Optional,
    /// All are `inline`, and no compiler needs a library to have the symbol.
    Always,
}

/// Whether a text defines a function, and whether a wrapper can then call it. Of two declarations, the later here holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FunctionBody {
    Missing,
    Callable,
    /// It names its parameters in the old style, so their types are not read.
    OldStyle,
    /// Only code that is compiled for its `target` may call it.
    ForOtherProcessor,
    /// It has been given its wrapper's symbol.
    Wrapped,
}

impl Declaration {
    pub fn external(name: Name, ty: TypeId) -> Self {
        Self {
            name,
            ty,
            asm_label: None,
            parameter_names: Rows::default(),
            is_static: false,
            visibility: Visibility::Default,
            inlining: Inlining::Never,
            body: FunctionBody::Missing,
            attributes: FunctionAttributes::default(),
            import_module: None,
            import_name: None,
            origin: Origin::default(),
        }
    }

    pub fn has_symbol(&self) -> bool {
        !self.is_static && self.inlining != Inlining::Always
    }
}

/// A declared variable.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VariableData {
    pub name: Name,
    pub ty: TypeId,
    /// The alignment that was asked for.
    pub align: Option<Align>,
    /// That of a `const` integer.
    pub value: Option<i128>,
    pub asm_label: Option<Name>,
    pub is_static: bool,
    pub visibility: Visibility,
    pub attributes: VariableAttributes,
    pub origin: Origin,
}

impl VariableData {
    pub fn external(name: Name, ty: TypeId) -> Self {
        Self {
            name,
            ty,
            align: None,
            value: None,
            asm_label: None,
            is_static: false,
            visibility: Visibility::Default,
            attributes: VariableAttributes::default(),
            origin: Origin::default(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Scope {
    /// These two have a row for each name, up to the last one that means something.
    tags: Journal<Tag>,
    ordinary: Journal<Option<Ordinary>>,
    /// The typedefs made for standard names that were used and not declared.
    standard: Journal<(Name, TypeId)>,
    pub constants: Journal<Enumerator>,
    pub functions: Journal<Declaration>,
    pub variables: Journal<VariableData>,
    pub parameter_names: Journal<Option<Name>>,
    /// A row for each definition of an enum or a typedef in a text.
    pub type_origins: Journal<(TypeId, Origin)>,
    /// Those that were not read where they stand, in the order of the texts.
    pub initializers: Journal<Initializer>,
    pub initializer_text: Journal<u8>,
    /// The defined records, in the order in which their definitions ended.
    pub records: Journal<TypeId>,
    /// For each name, the last record in which it was seen as a field's.
    field_marks: Vec<u32>,
    field_mark: u32,
}

impl Scope {
    pub fn step(&mut self, step: Step) {
        self.tags.step(step);
        self.ordinary.step(step);
        self.standard.step(step);
        self.constants.step(step);
        self.functions.step(step);
        self.variables.step(step);
        self.parameter_names.step(step);
        self.type_origins.step(step);
        self.initializers.step(step);
        self.initializer_text.step(step);
        self.records.step(step);
    }

    pub fn tag(&self, name: Name) -> Option<TypeId> {
        self.tags.get(name.index())?.ty
    }

    pub fn ordinary(&self, name: Name) -> Option<Ordinary> {
        *self.ordinary.get(name.index())?
    }

    pub fn typedef(&self, name: Name) -> Option<TypeId> {
        match self.ordinary(name)? {
            Ordinary::Typedef(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn standard(&self, name: Name) -> Option<TypeId> {
        self.standard.iter().find(|row| row.0 == name).map(|row| row.1)
    }

    pub fn standard_names(&self) -> impl Iterator<Item = Name> {
        self.standard.iter().map(|row| row.0)
    }

    pub fn bind_standard(&mut self, name: Name, ty: TypeId) {
        self.standard.push((name, ty));
    }

    /// Returns the number of a new type that asks for a tag that is taken, from 2.
    pub fn count_namesake(&mut self, name: Name) -> u32 {
        let count = &mut self.tags.entry(name.index()).namesakes;
        *count += 1;
        *count + 1
    }

    pub fn bind_tag(&mut self, name: Name, ty: TypeId) {
        self.tags.entry(name.index()).ty = Some(ty);
    }

    pub fn unbind_tag(&mut self, name: Name) {
        self.tags.entry(name.index()).ty = None;
    }

    pub fn unbind(&mut self, name: Name) {
        *self.ordinary.entry(name.index()) = None;
    }

    pub fn bind(&mut self, name: Name, meaning: Ordinary) {
        *self.ordinary.entry(name.index()) = Some(meaning);
    }

    /// Returns how many records had this name in LLVM before.
    pub fn claim_llvm_name(&mut self, name: Name, kind: RecordKind) -> u32 {
        let uses = &mut self.tags.entry(name.index()).llvm_uses[kind as usize];
        std::mem::replace(uses, *uses + 1)
    }

    /// Undoes the claim that returned `number`, if it was the last.
    pub fn release_llvm_name(&mut self, name: Name, kind: RecordKind, number: u32) {
        let uses = &mut self.tags.entry(name.index()).llvm_uses[kind as usize];
        *uses -= u32::from(*uses == number + 1);
    }

    /// The first name that comes twice.
    pub fn find_repeat<'a>(&mut self, names: &Names, members: impl Iterator<Item = &'a Member>) -> Option<Name> {
        if self.field_marks.len() < names.len() {
            self.field_marks.resize(2 * names.len(), 0);
        }
        self.field_mark += 1;
        let (marks, mark) = (&mut self.field_marks[..], self.field_mark);
        members.filter_map(|member| member.name).find(|name| std::mem::replace(&mut marks[name.index()], mark) == mark)
    }
}
