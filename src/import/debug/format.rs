//! What the importer asks of a format. A format only reads: it never sees a context, and follows no type into its parts.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::classes::Declarations;
use super::directory::UnitNames;
use super::names::Kind;
use super::node::{EntryId, Function, Link, Node};
use super::producer::Producer;
use crate::error::{Error, Result};
use crate::limits;
use crate::target::{Target, ValueKinds};
use crate::units::Bytes;

/// The debug information of one binary. It is made of units, which are numbered from 0 and can be read side by side.
pub(super) trait Format: Send + Sync {
    fn reader(&self) -> Box<dyn ReadTypes<'_> + '_>;

    /// Those of each unit.
    fn names(&self) -> &[UnitNames];

    /// The entries that define the functions and variables which are wanted, by their symbols.
    fn defined_symbols(&self, is_wanted: &(dyn Fn(&str) -> bool + Sync), report: Report<'_>) -> Result<Definitions>;

    fn producer(&self, _unit: u32) -> Producer {
        Producer::default()
    }

    /// The name of the calling convention that a unit's functions have, if its options give them another than the target's.
    fn other_convention(&self, _unit: u32) -> Option<&'static str> {
        None
    }

    /// The values that a unit, or else any unit, may pass in another way than `target` does.
    fn values_moved(&self, _unit: Option<u32>, _target: &Target) -> ValueKinds {
        ValueKinds::NONE
    }

    /// Whether every unit says which options it was compiled with.
    fn records_options(&self) -> bool {
        false
    }

    /// Whether every unit tells `_Atomic int` from `int`.
    fn marks_atomics(&self) -> bool {
        false
    }

    /// Says which files with some of the units were not found.
    fn missing_files(&self) -> Option<String> {
        None
    }
}

/// Is told how many steps are done, and of how many.
pub(super) type Report<'r> = &'r dyn Fn(usize, usize);

/// One thread's view of a [`Format`].
pub(super) trait ReadTypes<'a> {
    fn head(&self, id: EntryId) -> Result<Head>;

    /// A type that no [`Node`] can describe is an error of the kind `Unsupported`, and damage one of the kind `Syntax`.
    fn node(&self, id: EntryId) -> Result<Node<'a>>;

    /// The name under which a type is indexed.
    fn own_name(&self, id: EntryId) -> Result<Option<Cow<'a, str>>>;

    /// Its name with its namespaces and enclosing classes.
    fn full_name(&self, id: EntryId) -> Result<Option<String>>;

    fn enumerators(&self, id: EntryId) -> Result<Vec<(String, i128)>>;

    /// What an entry of [`Format::defined_symbols`] is. `None` if only its name is recorded.
    fn symbol(&self, id: EntryId) -> Result<Option<Declared>>;

    /// An error that names the file and the entry's place in it.
    fn damage(&self, id: EntryId, cause: &str) -> Error;

    /// The file and the line of a definition.
    fn location(&self, _id: EntryId) -> Option<(String, u32)> {
        None
    }

    fn unit_name(&self, _unit: u32) -> Option<String> {
        None
    }

    /// A quick hash that only types with one layout share.
    fn fingerprint(&self, _id: EntryId) -> Option<u64> {
        None
    }

    /// How many of a template instance's arguments are known to have no default.
    fn required_arguments(&self, _id: EntryId) -> Result<usize> {
        Ok(0)
    }

    /// Asked of a record whose format does not say how it is copied.
    fn special_members(&self, _class: EntryId) -> Result<SpecialMembers> {
        Ok(SpecialMembers::default())
    }

    /// `None` for a record that is not from C++.
    fn declarations(&self, _class: EntryId) -> Result<Option<Declarations>> {
        Ok(None)
    }

    fn virtual_functions(&self, _class: EntryId) -> Result<Vec<VirtualSlot>> {
        Ok(Vec::new())
    }

    /// The type under typedefs and qualifiers.
    fn underlying(&self, mut id: EntryId) -> Result<(EntryId, Head)> {
        for _ in 0..limits::TYPES {
            let head = self.head(id)?;
            match head.stands_for {
                Some(next) => id = next,
                None => return Ok((id, head)),
            }
        }
        Err(self.damage(id, "a type contains itself"))
    }
}

/// What can be told of a type without reading its members.
#[derive(Clone, Copy, Default)]
pub(super) struct Head {
    /// `None` for a type that cannot have a name of its own.
    pub kind: Option<Kind>,
    pub is_declaration: bool,
    /// The type of a typedef or a qualifier, or the definition that a stub refers to.
    pub stands_for: Link,
    pub size: Option<Bytes>,
    /// Its language is C, in which only an opaque type has no definition.
    pub is_c: bool,
}

impl Head {
    pub fn is_record(self) -> bool {
        matches!(self.kind, Some(Kind::Struct | Kind::Union))
    }

    /// Whether it only mentions a record or an enum that is defined elsewhere, if at all.
    pub fn is_stub(self) -> bool {
        self.is_declaration || (self.stands_for.is_some() && self.kind != Some(Kind::Typedef))
    }
}

pub(super) type Definitions = HashMap<String, Candidates>;

/// The entries that define one symbol.
#[derive(Default)]
pub(super) struct Candidates {
    pub external: Link,
    /// Each unit may have a `static` one of its own.
    pub local: Vec<EntryId>,
}

impl Candidates {
    pub fn add(&mut self, id: EntryId, is_external: bool) {
        match is_external {
            true => self.external = self.external.or(Some(id)),
            false => self.local.push(id),
        }
    }

    /// The definition that an alias can only mean. Several in one unit are instances of one function.
    pub fn only(&self) -> Link {
        let is_one = |first: &&EntryId| self.local.iter().all(|other| other.unit == first.unit);
        self.external.or(self.local.first().filter(is_one).copied())
    }
}

/// A function or a variable.
pub(super) struct Declared {
    /// Its name in the source.
    pub name: Option<String>,
    pub ty: DeclaredType,
}

impl Declared {
    pub fn is_function(&self) -> bool {
        matches!(self.ty, DeclaredType::Function(..))
    }
}

pub(super) enum DeclaredType {
    /// With the unit that compiled it.
    Function(Function, u32),
    Variable(Link),
}

pub(super) struct VirtualSlot {
    /// The index in the class's vtable.
    pub slot: u64,
    pub symbol: String,
    pub function: Declared,
}

/// The special member functions that the source of a C++ class declares.
#[derive(Default)]
pub(super) struct SpecialMembers {
    /// A destructor, or a constructor that copies or moves, has code of its own.
    pub has_provided: bool,
    /// A constructor copies or moves if its other parameters have defaults, which debug information does not say.
    pub has_doubtful: bool,
    pub has_defaulted_copy: bool,
    pub has_defaulted_move: bool,
    /// The implicit copy constructor is deleted or not declared.
    pub lacks_implicit_copy: bool,
    pub has_any: bool,
}
