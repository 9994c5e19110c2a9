//! What a declaration says of a function or a variable, besides its type.

/// What code that calls a function must know, besides its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionAttributes {
    /// A call may return more than once, as one of `setjmp` does.
    pub returns_twice: bool,
    /// A call never returns.
    pub noreturn: bool,
    /// The symbol may be missing, and its address is then null.
    pub weak: bool,
    /// It comes from a Windows DLL.
    pub dllimport: bool,
}

impl FunctionAttributes {
    /// All that either says.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            returns_twice: self.returns_twice || other.returns_twice,
            noreturn: self.noreturn || other.noreturn,
            weak: self.weak || other.weak,
            dllimport: self.dllimport || other.dllimport,
        }
    }
}

/// What code that uses a variable must know, besides its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VariableAttributes {
    /// Each thread has its own.
    pub thread_local: bool,
    /// The symbol may be missing, and its address is then null.
    pub weak: bool,
    /// It comes from a Windows DLL.
    pub dllimport: bool,
}

/// Which modules can reach a symbol. Of two declarations, the narrower holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Visibility {
    #[default]
    Default,
    /// All, but its own module never uses another's definition.
    Protected,
    /// Only its own.
    Hidden,
}

impl Visibility {
    pub fn from_name(name: &str) -> Self {
        match name {
            "protected" => Self::Protected,
            "hidden" | "internal" => Self::Hidden,
            _ => Self::Default,
        }
    }

    pub fn name(self) -> &'static str {
        ["default", "protected", "hidden"][self as usize]
    }
}

/// The functions that clang or GCC knows to return twice, whatever their declarations say.
pub(crate) fn is_known_to_return_twice(name: &str) -> bool {
    matches!(name, "savectx" | "vfork" | "getcontext" | "_setjmpex" | "_setjmp3")
        || matches!(name, "setjmp" | "_setjmp" | "__setjmp" | "sigsetjmp" | "_sigsetjmp" | "__sigsetjmp")
}
