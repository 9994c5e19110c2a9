//! The limits on input. Anything past one is refused with [`ErrorKind::Limit`](crate::ErrorKind::Limit).
//!
//! A later release may raise them.

/// The bytes in one C or JSON text.
pub const INPUT_BYTES: usize = 256 << 20;

/// Brackets, operators, declarators and anonymous members inside each other, and pointer, array and function types
/// derived from each other.
pub const NESTING: u16 = 256;

/// The tokens that one use of a macro makes, with all the macros inside it.
pub const TOKENS_OF_ONE_MACRO: usize = 1 << 22;

/// The tokens that all the uses of macros in one text make.
pub const TOKENS_OF_ALL_MACROS: usize = 1 << 26;

/// Files that include each other.
pub const INCLUDE_DEPTH: usize = 200;

/// The times that one text and its includes look for a file.
pub const INCLUDES: usize = 1 << 17;

/// Records and arrays that hold each other by value.
pub const TYPE_DEPTH: u16 = 10_000;

/// The types that one type's name mentions, which bounds a function's parameters too.
pub const TYPE_NAME_PARTS: u32 = 1 << 16;

/// The fields of one record, those of its anonymous members included.
pub const FIELDS: u32 = 1 << 20;

/// The steps that one class may take to keep its empty subobjects at different addresses.
pub(crate) const EMPTY_SUBOBJECTS: usize = 1 << 22;

/// The types in one context.
pub const TYPES: u32 = 1 << 23;

/// The bytes of one constant, with those of the literals that it points to.
pub const CONSTANT_BYTES: u64 = 16 << 20;

/// The bytes of all the constants that one context keeps.
pub const ALL_CONSTANT_BYTES: u64 = 64 << 20;

/// Records and arrays that hold each other by value in the type of a constant.
pub const CONSTANT_DEPTH: u16 = 64;

/// Literals that lead to each other from one constant.
pub const LITERAL_DEPTH: u16 = 8;

/// The largest alignment, in bytes. LLVM can express no more.
pub const ALIGN: u64 = 1 << 32;

/// The bytes up to which an aggregate is copied by scalar loads and stores. A larger one takes a `memcpy`.
pub(crate) const SCALAR_COPY_BYTES: u64 = 64;

/// The bytes of an aggregate that is loaded or stored as one IR value, or moved to or from the middle of a byte.
pub const AGGREGATE_VALUE_BYTES: u64 = 4096;

/// The members that one look-up by position may visit. Only unions of unions come near it.
pub(crate) const LOOKUP_MEMBERS: usize = 1 << 16;

/// The members that one look-up by position may consider, in all the records that it enters.
pub(crate) const LOOKUP_CANDIDATES: usize = 1 << 23;

/// The bytes of all the paths that one look-up by position returns.
pub(crate) const LOOKUP_PATH_BYTES: usize = 16 << 20;

/// The bytes of IR text after which a module takes no more accessors.
pub(crate) const ACCESSOR_BYTES: usize = 128 << 20;

/// How many times its own size a compressed debug section may hold, once that is more than [`EXPANDED_BYTES`].
#[cfg(feature = "dwarf")]
pub(crate) const EXPANSION: u64 = 100;

/// The bytes that any compressed debug section may hold.
#[cfg(feature = "dwarf")]
pub(crate) const EXPANDED_BYTES: u64 = 64 << 20;
