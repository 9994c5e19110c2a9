//! What the name of a unit's compiler says of how to read it. In DWARF, GCC lists its options after that name.

use crate::target::Compiler;

#[derive(Clone, Copy)]
pub(super) struct Producer {
    /// The one whose rules it has. Every compiler but GCC is taken to have clang's.
    pub compiler: Compiler,
    /// The major version of that compiler, if it is the one that wrote the unit.
    pub version: Option<u32>,
    /// `_Atomic struct { char a[3]; }` has four bytes.
    pub pads_atomic_values: bool,
    /// A member function that is `= default` or `= delete` is marked so.
    pub marks_defaulted_members: bool,
    /// A C function without `DW_AT_prototyped` has no prototype. Other languages' compilers call their units C too.
    pub marks_prototypes: bool,
    /// A `long double` that would be IBM's double-double is IEEE binary128.
    pub replaces_double_double: bool,
    /// A `long double` that would be the x87's is IEEE binary128.
    pub replaces_x87: bool,
    /// It has a flag that pads i386's `long double` to 16 bytes, so that size alone does not tell the format.
    pub can_pad_x87: bool,
}

impl Producer {
    pub fn named(text: &str, dwarf_version: u16) -> Self {
        let has = |option: &str| text.split(' ').any(|word| word == option);
        let major = |version: &str| version.split('.').next()?.parse::<u32>().ok();
        let any = Self {
            version: text.split_once("clang version ").and_then(|(_, version)| major(version)),
            marks_prototypes: text.starts_with("GNU ") || text.contains("clang version"),
            replaces_double_double: has("-mabi=ieeelongdouble"),
            replaces_x87: has("-mlong-double-128"),
            ..Self::default()
        };
        let Some(rest) = text.strip_prefix("GNU ") else { return any };
        // `GNU C++17 12.2.0 -O2`
        let version = rest.split(' ').nth(1).and_then(major);
        let is_strict = has("-gstrict-dwarf") || !rest.contains(" -");
        Self {
            compiler: Compiler::Gcc,
            version,
            pads_atomic_values: false,
            can_pad_x87: true,
            marks_defaulted_members: version >= Some(7) && (dwarf_version >= 5 || !is_strict),
            ..any
        }
    }
}

impl Default for Producer {
    fn default() -> Self {
        Self {
            compiler: Compiler::Clang,
            version: None,
            pads_atomic_values: true,
            marks_defaulted_members: false,
            marks_prototypes: false,
            replaces_double_double: false,
            replaces_x87: false,
            can_pad_x87: false,
        }
    }
}
