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
