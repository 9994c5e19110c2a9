//! The context: it builds types, finishes each once, and keeps its plans.

mod annotations;
mod builders;
mod calls;
mod classes;
mod constant;
mod declared;
mod importing;
mod indirections;
mod plan_cache;
mod queries;
#[cfg(feature = "dwarf")]
mod recorded;
#[cfg(feature = "dwarf")]
mod recorded_class;
mod records;
mod scope;
mod standard;
mod symbols;
mod views;
mod wrappers;

pub use classes::Class;
pub use constant::{Constant, Referent, Relocation};
pub(crate) use constant::{Contents, Image};
pub use declared::{Declared, Entity, Macro};
pub(crate) use declared::{EvaluatedMacro, Includes, Texts};
#[cfg(feature = "json")]
pub(crate) use importing::Decided;
#[cfg(feature = "dwarf")]
pub(crate) use recorded::Recorded;
#[cfg(feature = "dwarf")]
pub(crate) use recorded_class::RecordedClass;
pub(crate) use scope::{Declaration, Enumerator, FunctionBody, Inlining, Ordinary, Scope, VariableData};
pub use views::{Element, ElementKind, Field, Function, Record, Variable};

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

use self::declared::Evaluated;
use self::plan_cache::PlanCache;
use crate::abi::Memo;
use crate::access::{Storage, Tables};
use crate::annotations::Annotations;
use crate::error::{Error, Result};
use crate::journal::Step;
use crate::target::Target;
use crate::types::{Member, Name, Types};

/// What an importer keeps in a context, which cannot name its type.
pub(crate) trait ImporterState: Any + Send + Sync + UnwindSafe + RefUnwindSafe {}

/// One target, and an append-only table of types with their layouts.
///
/// A call that fails changes nothing. Methods that take `&self` may run on many threads at once.
pub struct Context {
    types: Types,
    storage: Storage,
    memo: Memo,
    /// For the calls that follow [`Target::stand_in`], to whose compiler the same record may be another thing.
    stand_in_memo: Memo,
    call_plans: PlanCache,
    scope: Scope,
    texts: Texts,
    evaluated: Evaluated,
    annotations: OnceLock<Annotations>,
    warnings: Vec<Error>,
    has_description: bool,
    /// The files that line markers have named.
    source_files: hashbrown::HashSet<Name>,
    /// The macros of the C so far.
    macros: Option<Box<dyn ImporterState>>,
    /// The types that came from debug information, by a hash of what makes each one itself.
    #[cfg(feature = "dwarf")]
    imported: hashbrown::HashMap<u64, crate::TypeId>,
    /// Kept between records, so that defining one need not allocate.
    scratch: Vec<Member>,
    scratch_name: String,
    in_transaction: bool,
}

impl Context {
    /// A context that has only the built-in types.
    pub fn new(target: Target) -> Self {
        Self {
            types: Types::new(target),
            storage: Storage::default(),
            memo: Memo::default(),
            stand_in_memo: Memo::default(),
            call_plans: PlanCache::default(),
            scope: Scope::default(),
            texts: Texts::default(),
            evaluated: Evaluated::default(),
            annotations: OnceLock::new(),
            warnings: Vec::new(),
            has_description: false,
            source_files: Default::default(),
            macros: None,
            #[cfg(feature = "dwarf")]
            imported: Default::default(),
            scratch: Vec::new(),
            scratch_name: String::new(),
            in_transaction: false,
        }
    }

    /// The target.
    pub fn target(&self) -> &Target {
        &self.types.target
    }

    /// What the input so far said that was ignored, as the compiler ignores it, but may not have been meant that way.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The files that the preprocessor read for the C so far, in no order.
    pub fn source_files(&self) -> impl Iterator<Item = &str> {
        self.source_files.iter().map(|&file| self.types.names.text(file))
    }

    pub(crate) fn types(&self) -> &Types {
        &self.types
    }

    pub(crate) fn scope(&self) -> &Scope {
        &self.scope
    }

    /// It has read a JSON description, which leaves out the enums that no record or function uses.
    pub(crate) fn has_description(&self) -> bool {
        self.has_description
    }

    pub(crate) fn tables(&self) -> Tables<'_> {
        Tables { types: &self.types, storage: &self.storage }
    }

    /// Runs `change`, and undoes all of it if it fails.
    pub(crate) fn transaction<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.in_transaction {
            return change(self);
        }
        let warnings = self.warnings.len();
        self.step(Step::Begin);
        let result = change(self);
        if result.is_ok() {
            self.step(Step::Commit);
        } else {
            self.step(Step::RollBack);
            self.warnings.truncate(warnings);
        }
        result
    }

    /// Runs `work`, and undoes whatever it added.
    #[cfg(feature = "llvm")]
    pub(crate) fn tentatively<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.step(Step::Begin);
        let result = work(self);
        self.step(Step::RollBack);
        result
    }

    fn step(&mut self, step: Step) {
        self.in_transaction = matches!(step, Step::Begin);
        self.types.step(step);
        self.storage.step(step);
        self.scope.step(step);
        self.resize_memos();
        if matches!(step, Step::RollBack) {
            // The ids of the types that are undone will be given out again.
            self.call_plans = PlanCache::default();
        }
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").field("target", &self.target().triple()).finish_non_exhaustive()
    }
}
