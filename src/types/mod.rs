//! Descriptions of types, and the table that holds them.

mod aliasing;
mod alignment;
mod builtin;
mod class;
mod convention;
mod derive;
mod function;
mod indirection;
mod kinds;
mod names;
mod record;
mod spelling;
mod symbol;
mod table;

pub(crate) use aliasing::Extent;
pub(crate) use alignment::{GccTraits, Holding, MsvcTraits};
pub use builtin::Builtin;
pub use class::{Base, BaseLookup, BaseSpec, ClassSpec, ClassTraits, Protection, Special, VirtualFunction, Vtordisp};
pub(crate) use class::{ClassData, Doubt, Geometry, Properties, Triviality, Virtual};
pub use convention::Convention;
pub(crate) use function::FunctionData;
pub use function::Signature;
pub(crate) use indirection::{Indirection, MEMBER_POINTER_TAG};
pub use indirection::{Inheritance, MemberPointer, ReferenceKind};
pub(crate) use names::{Name, Names};
pub use record::{BitFieldRules, ExplicitField, ExplicitRecord, FieldRole, FieldSpec, RecordKind, RecordSpec};
pub(crate) use record::{Body, Member, Naming, Origin, RecordData, Shape};
pub use symbol::{FunctionAttributes, VariableAttributes};
pub(crate) use symbol::{Visibility, is_known_to_return_twice};
pub(crate) use table::Types;

use crate::journal::Rows;
use crate::units::{Align, Bits, Bytes};

/// A type in the [`Context`](crate::Context) that made it. Equal derived types, such as two `int *`, may have different ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub(crate) u32);

/// A type's `sizeof` and `_Alignof`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The size, tail padding included.
    pub size: Bytes,
    /// The alignment that the type has as a member.
    pub align: Align,
}

/// `const` and `volatile`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Qualifiers {
    /// `const`.
    pub is_const: bool,
    /// `volatile`.
    pub is_volatile: bool,
    /// Microsoft's `__unaligned`, which changes what `_Alignof` says and no layout.
    pub(crate) is_unaligned: bool,
}

impl Qualifiers {
    /// `const`.
    pub const CONST: Self = Self::new(true, false);
    /// `volatile`.
    pub const VOLATILE: Self = Self::new(false, true);

    pub(crate) const fn new(is_const: bool, is_volatile: bool) -> Self {
        Self { is_const, is_volatile, is_unaligned: false }
    }

    /// Those of both.
    pub fn with(self, other: Self) -> Self {
        Self {
            is_const: self.is_const || other.is_const,
            is_volatile: self.is_volatile || other.is_volatile,
            is_unaligned: self.is_unaligned || other.is_unaligned,
        }
    }
}

/// The size of a pointer, where Microsoft's qualifiers make it differ from the target's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointerWidth {
    /// An ordinary pointer.
    #[default]
    Native,
    /// `__ptr32` on a 64-bit target.
    Signed32,
    /// `__ptr32 __uptr`.
    Unsigned32,
    /// `__ptr64` on a 32-bit target.
    Wide64,
}

/// Which record, enum or function type: a row of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row(pub(crate) u32);

/// One level of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// A type named by keywords.
    Builtin(Builtin),
    /// `_BitInt(width)`.
    #[non_exhaustive]
    BitInt {
        /// The number of value bits, the sign included.
        width: u32,
        /// `false` for `unsigned _BitInt`.
        is_signed: bool,
    },
    /// A pointer to a type.
    Pointer(TypeId, PointerWidth),
    /// A real and an imaginary part of this type.
    Complex(TypeId),
    /// A vector.
    #[non_exhaustive]
    Vector {
        /// The type of each lane.
        element: TypeId,
        /// The number of lanes.
        count: u32,
    },
    /// `_Atomic` of a type.
    Atomic(TypeId),
    /// An array.
    #[non_exhaustive]
    Array {
        /// The type of each element.
        element: TypeId,
        /// `None` for a flexible array.
        count: Option<u64>,
        /// The distance between elements.
        stride: Bits,
    },
    /// A struct or a union: see [`Context::record`](crate::Context::record).
    Record(Row),
    /// An enum: see [`Context::enumerators`](crate::Context::enumerators).
    Enum(Row),
    /// A function type: see [`Context::signature`](crate::Context::signature).
    Function(Row),
    /// A typedef of a type, with the alignment written on it.
    Typedef(TypeId, Option<Align>),
    /// A qualified type.
    Qualified(TypeId, Qualifiers),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EnumData {
    pub naming: Naming,
    /// The integer type that it is stored as, once that is known.
    pub underlying: Option<TypeId>,
    pub requested_align: Option<Align>,
    /// As [`RecordSpec::align_is_gnu`].
    pub align_is_gnu: bool,
    pub enumerators: Option<Rows>,
}
