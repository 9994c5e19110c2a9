//! One level of a type, with the differences between formats and compilers taken out.

use std::borrow::Cow;

use super::names::Kind;
use crate::error::Error;
use crate::types::{Convention, FieldRole, Qualifiers};
use crate::units::{Align, Bits, ByteOrder, Bytes};

/// A type, a function or a variable: its unit, and where the format finds it there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct EntryId {
    pub unit: u32,
    pub offset: u32,
}

/// A reference to a type. `None` is `void`.
pub(super) type Link = Option<EntryId>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Encoding {
    Signed,
    Unsigned,
    Boolean,
    Float,
    ComplexFloat,
    ComplexInteger,
    /// Such as fixed point or decimal, which the table has no types for.
    Other,
}

pub(super) struct Scalar<'a> {
    pub name: Cow<'a, str>,
    pub encoding: Encoding,
    pub size: Bytes,
    pub width: Option<Bits>,
    pub byte_order: Option<ByteOrder>,
}

pub(super) struct Array {
    pub element: Link,
    /// From the outermost dimension.
    pub counts: Vec<Option<u64>>,
    /// The distance between the elements that are next to each other in memory.
    pub stride: Option<Bits>,
    /// The first index varies fastest.
    pub is_column_major: bool,
    pub is_vector: bool,
    /// The outermost dimension has a length, which is known only at run time.
    pub is_variable: bool,
    pub size: Option<Bytes>,
}

impl Array {
    /// One dimension, as C has it.
    pub fn plain(element: EntryId, count: u64) -> Self {
        let (stride, is_column_major, is_vector, is_variable, size) = Default::default();
        Self {
            element: Some(element),
            counts: vec![Some(count)],
            stride,
            is_column_major,
            is_vector,
            is_variable,
            size,
        }
    }
}

pub(super) struct Enumeration {
    pub underlying: Link,
    pub size: Option<Bytes>,
    pub align: Option<Align>,
    pub is_signed: Option<bool>,
    pub byte_order: Option<ByteOrder>,
}

pub(super) struct Function {
    pub result: Link,
    pub parameters: Vec<Link>,
    pub is_variadic: bool,
    pub is_prototype: bool,
    /// It is an old-style definition, whose arguments arrive with the default promotions.
    pub promotes: bool,
    pub convention: Convention,
}

impl Function {
    /// `is_open` says that the parameters end in `...`. Alone, that is how formats write a function without a prototype.
    pub fn new(result: Link, parameters: Vec<Link>, is_open: bool, convention: Convention) -> Self {
        let is_prototype = !is_open || !parameters.is_empty();
        Self { result, parameters, is_variadic: is_open && is_prototype, is_prototype, promotes: false, convention }
    }

    pub fn parts(&self) -> Vec<EntryId> {
        self.parameters.iter().flatten().copied().chain(self.result).collect()
    }
}

pub(super) enum Node<'a> {
    Scalar(Scalar<'a>),
    Pointer {
        to: Link,
        size: Option<Bytes>,
        name: Option<Cow<'a, str>>,
    },
    Reference {
        to: Link,
        symbol: &'static str,
    },
    MemberPointer {
        to: Link,
        class: Link,
        size: Option<Bytes>,
    },
    Typedef(Link, Option<Align>),
    /// A qualifier, or with none anything else that stands for another type.
    Qualified(Link, Qualifiers),
    Atomic(Link),
    /// A range without negative values, which has no sign bit even if the type that it is part of does.
    Unsigned(Link),
    Array(Array),
    /// A string of Fortran, with a fixed length.
    Text(Bytes),
    Function(Function),
    Enum(Enumeration),
    Record(Aggregate<'a>),
    /// A record or an enum that is defined elsewhere, if at all.
    Declaration(Kind),
}

pub(super) struct Aggregate<'a> {
    pub kind: Kind,
    /// `None` if it is known only at run time.
    pub size: Option<Bytes>,
    pub align: Option<Align>,
    pub fields: Vec<Field<'a>>,
    pub virtual_bases: Vec<EntryId>,
    /// For a Rust enum, each variant that has a value of the discriminant, by its index among the fields.
    pub selectors: Vec<(usize, i128)>,
    /// For each member that has no fixed offset, an error that says so.
    pub unplaced: Vec<Error>,
    /// `None` leaves it to the record's members and special member functions.
    pub copying: Option<Copying>,
    /// The fields of its variants or anonymous unions are listed as its own, so they may overlap.
    pub hides_variants: bool,
    /// rustc describes the slice at the end of an unsized struct as one of its elements.
    pub may_end_in_slice: bool,
}

impl Aggregate<'_> {
    pub fn new(kind: Kind, size: Option<Bytes>) -> Self {
        let (align, copying, fields, virtual_bases, selectors, unplaced) = Default::default();
        let (hides_variants, may_end_in_slice) = (false, false);
        Self {
            kind,
            size,
            align,
            fields,
            virtual_bases,
            selectors,
            unplaced,
            copying,
            hides_variants,
            may_end_in_slice,
        }
    }
}

pub(super) struct Field<'a> {
    pub name: Option<Cow<'a, str>>,
    pub ty: EntryId,
    pub offset: Bits,
    pub width: Option<Bits>,
    pub align: Option<Align>,
    pub role: FieldRole,
    pub variant: u32,
}

impl<'a> Field<'a> {
    pub fn new(name: Option<Cow<'a, str>>, ty: EntryId, offset: Bits) -> Self {
        Self { name, ty, offset, width: None, align: None, role: FieldRole::Data, variant: 0 }
    }
}

/// How C++ copies a class for a call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copying {
    AsBytes,
    /// The Itanium ABI's "non-trivial for the purposes of calls".
    ByAddress,
    Unknown,
}

impl Node<'_> {
    /// The types that a value of this one holds.
    pub fn held(&self) -> Vec<EntryId> {
        match self {
            Self::Typedef(to, _) | Self::Qualified(to, _) | Self::Atomic(to) | Self::Unsigned(to) => {
                Vec::from_iter(*to)
            }
            Self::Array(array) => Vec::from_iter(array.element),
            Self::Enum(enumeration) => Vec::from_iter(enumeration.underlying),
            Self::Record(record) => {
                record.fields.iter().map(|field| field.ty).chain(record.virtual_bases.clone()).collect()
            }
            _ => Vec::new(),
        }
    }
}
