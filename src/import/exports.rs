//! What a binary offers its callers, whatever the format of its debug information.

use hashbrown::{HashMap, HashSet};

use crate::target::ValueKinds;
use crate::types::{TypeId, Visibility};
use crate::units::Bytes;

/// The functions and variables that a binary exports, with their types in one [`Context`](crate::Context).
#[derive(Clone, Debug, Default)]
pub struct Exports {
    /// In the order of their names.
    pub(crate) symbols: Vec<Export>,
    pub(crate) is_library: bool,
    /// The name under which a program asks the dynamic linker for the library.
    pub(crate) soname: Option<String>,
    /// Its debug information tells `_Atomic int` from `int`.
    pub(crate) marks_atomics: bool,
    /// The values whose registers depend on options that the binary does not record.
    pub(crate) unsettled_values: ValueKinds,
    /// The records that its code may look into, and whose definitions are not known.
    pub(crate) undefined: HashSet<TypeId>,
    /// Those of each C++ class, by its canonical type.
    pub(crate) virtual_functions: HashMap<TypeId, Vec<VirtualFunction>>,
    /// The bytes that stand for classes which the debug information only declares.
    pub(crate) stand_ins: HashSet<TypeId>,
    /// The name of each type that is missing or only partly there, and why.
    pub(crate) omissions: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub symbol: Symbol,
    /// Its name in the source, if the symbol's is mangled.
    pub source_name: Option<String>,
    /// Its type, or why that is not known.
    pub ty: Result<TypeId, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symbol {
    /// Without the underscore that a system puts before every name.
    pub name: String,
    pub version: Option<String>,
    /// Only programs that were linked with an earlier release use this version.
    pub is_superseded: bool,
    pub kind: SymbolKind,
    /// That of a variable, where the format records it.
    pub size: Option<Bytes>,
    pub visibility: Visibility,
    /// C++ puts a copy in each module that uses it, as it does of an inline function or an instance of a template.
    pub has_vague_linkage: bool,
}

#[cfg(feature = "dwarf")]
impl Symbol {
    /// One of which nothing else is recorded.
    pub fn plain(name: String, kind: SymbolKind) -> Self {
        let visibility = Visibility::Default;
        Self { name, version: None, is_superseded: false, kind, size: None, visibility, has_vague_linkage: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SymbolKind {
    Function,
    Variable,
    ThreadLocal,
}

#[derive(Clone, Debug)]
pub(crate) struct VirtualFunction {
    pub name: String,
    /// The mangled name, which tells overloads apart.
    pub symbol: String,
    /// Its index in the class's vtable.
    pub slot: u64,
    pub ty: Option<TypeId>,
}
