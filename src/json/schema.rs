//! The keys of the JSON description that are input.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::types::{BitFieldRules, Doubt, FieldRole, Inheritance, Protection, ReferenceKind, Special, Vtordisp};

/// Lists stay unparsed until they are needed. That keeps their place in the text for errors, and the stack flat.
pub(super) type Unread<'a> = Vec<&'a RawValue>;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    Struct,
    Union,
    Enum,
    Typedef,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Order {
    Little,
    Big,
}

/// An enum that JSON has as one of a few words.
pub(super) trait Worded: Copy + PartialEq + 'static {
    const SUBJECT: &str;
    const WORDS: &[(Self, &str)];

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }
}

macro_rules! worded {
    ($name:ident, $subject:literal: $($variant:ident = $word:literal),*) => {
        impl Worded for $name {
            const SUBJECT: &str = $subject;
            const WORDS: &[(Self, &str)] = &[$((Self::$variant, $word)),*];
        }
    };
}

worded!(FieldRole, "a role": Data = "data", Base = "base", Discriminant = "discriminant", VirtualBase = "virtual_base",
    VtablePointer = "vtable_pointer", VbtablePointer = "vbtable_pointer", Vtordisp = "vtordisp");
worded!(Protection, "a protection": Public = "public", Protected = "protected", Private = "private");
worded!(Special, "a way to declare a special member": Implicit = "implicit", Deleted = "deleted",
    Defaulted = "defaulted", Provided = "provided");
worded!(Vtordisp, "a `vtordisp` mode": Never = "never", WhereOverridden = "where_overridden", Always = "always");
worded!(BitFieldRules, "a set of rules for bit-fields": Gnu = "gcc_struct", Microsoft = "ms_struct");
worded!(Doubt, "something unknown of a class": None = "nothing", Pod = "pod", Tail = "tail", All = "all");
worded!(ReferenceKind, "a kind of reference": Lvalue = "lvalue", Rvalue = "rvalue");

impl Worded for Inheritance {
    const SUBJECT: &str = "an inheritance";
    const WORDS: &[(Self, &str)] = &Self::NAMES;
}

fn word<'a, D: serde::Deserializer<'a>, T: Worded>(input: D) -> Result<T, D::Error> {
    let name = String::deserialize(input)?;
    let found = T::WORDS.iter().find(|row| row.1 == name).map(|row| row.0);
    found.ok_or_else(|| serde::de::Error::custom(format_args!("`{name}` is not {}", T::SUBJECT)))
}

fn some_word<'a, D: serde::Deserializer<'a>, T: Worded>(input: D) -> Result<Option<T>, D::Error> {
    word(input).map(Some)
}

/// An entry of `records` or of `types`.
#[derive(Default, Deserialize)]
pub(super) struct Definition<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    pub kind: Kind,
    /// A typedef's target, or an enum's integer type.
    #[serde(rename = "type")]
    pub target: Option<String>,
    pub size: Option<u64>,
    pub align: Option<u64>,
    #[serde(default)]
    pub align_inferred: bool,
    pub byte_order: Option<Order>,
    pub member_align: Option<u64>,
    pub requested_align: Option<u64>,
    pub required_align: Option<u64>,
    pub gnu_required_align: Option<u64>,
    pub align_as_member: Option<u64>,
    /// For MSVC, a typedef's or an enum's `requested_align` is an `__attribute__`.
    #[serde(default)]
    pub gnu_aligned: bool,
    #[serde(default)]
    pub ms_bit_fields: bool,
    #[serde(default)]
    pub transparent: bool,
    #[serde(default)]
    pub by_address: bool,
    #[serde(default)]
    pub passing_unknown: bool,
    #[serde(default, deserialize_with = "word")]
    pub class_unknown: Doubt,
    pub under_typedef: Option<UnderTypedef>,
    #[serde(borrow)]
    pub fields: Option<Unread<'a>>,
    #[serde(default)]
    pub virtual_bases: Vec<VirtualBase>,
    #[serde(borrow)]
    pub enumerators: Option<Vec<Enumerator<'a>>>,
    pub class: Option<Box<Class>>,
    /// A typedef of a pointer is really this reference.
    #[serde(default, deserialize_with = "some_word")]
    pub reference: Option<ReferenceKind>,
    /// A typedef of a pointer is the first parameter of methods.
    #[serde(default)]
    pub this: bool,
    pub member_pointer: Option<Box<MemberPointer>>,
}

/// What a C++ class declares. A slip in a key would change its layout, so none may be unknown.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Class {
    pub bases: Vec<Base>,
    pub virtual_functions: Vec<VirtualFunction>,
    #[serde(deserialize_with = "word")]
    pub default_constructor: Special,
    #[serde(deserialize_with = "word")]
    pub other_constructors: Special,
    #[serde(deserialize_with = "word")]
    pub copy_constructor: Special,
    #[serde(deserialize_with = "word")]
    pub move_constructor: Special,
    #[serde(deserialize_with = "word")]
    pub copy_assignment: Special,
    #[serde(deserialize_with = "word")]
    pub move_assignment: Special,
    #[serde(deserialize_with = "word")]
    pub destructor: Special,
    pub pod: Option<bool>,
    pub trivial_abi: bool,
    pub empty_bases: bool,
    #[serde(deserialize_with = "word")]
    pub vtordisp: Vtordisp,
    pub packed: bool,
    pub pack: Option<u64>,
    #[serde(deserialize_with = "some_word")]
    pub bit_fields: Option<BitFieldRules>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Base {
    #[serde(rename = "type")]
    pub ty: String,
    #[serde(default, rename = "virtual")]
    pub is_virtual: bool,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VirtualFunction {
    pub signature: String,
    #[serde(default)]
    pub pure: bool,
}

#[derive(Clone, Deserialize)]
pub(super) struct MemberPointer {
    pub class: String,
    pub member: String,
    #[serde(default, deserialize_with = "some_word")]
    pub inheritance: Option<Inheritance>,
}

/// For a record that is named by a typedef which changes it: what the record itself is, and what the typedef adds.
#[derive(Deserialize)]
pub(super) struct UnderTypedef {
    pub tag: String,
    pub align: Option<u64>,
    /// For MSVC, the typedef's `__declspec(align)`.
    pub declspec_align: Option<u64>,
    #[serde(default, rename = "const")]
    pub is_const: bool,
    #[serde(default, rename = "volatile")]
    pub is_volatile: bool,
}

#[derive(Deserialize)]
pub(super) struct VirtualBase {
    #[serde(rename = "type")]
    pub ty: String,
}

#[derive(Deserialize)]
pub(super) struct Enumerator<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    pub value: i128,
}

#[derive(Deserialize)]
pub(super) struct Field<'a> {
    #[serde(borrow, deserialize_with = "Option::deserialize")]
    pub name: Option<Cow<'a, str>>,
    #[serde(borrow, rename = "type")]
    pub ty: Cow<'a, str>,
    /// Only a class may leave these out.
    pub bit_offset: Option<u64>,
    pub bit_size: Option<u64>,
    #[serde(default)]
    pub bit_field: bool,
    #[serde(default)]
    pub variant: u32,
    #[serde(default, deserialize_with = "word")]
    pub role: FieldRole,
    #[serde(default)]
    pub no_unique_address: bool,
    #[serde(default, deserialize_with = "word")]
    pub protection: Protection,
    pub bit_stride: Option<u64>,
    #[serde(default)]
    pub packed: bool,
    pub requested_align: Option<u64>,
    #[serde(borrow)]
    pub fields: Option<Unread<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Function<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    #[serde(borrow, rename = "type")]
    pub ty: Cow<'a, str>,
    #[serde(default)]
    pub parameter_names: Vec<Option<Cow<'a, str>>>,
    pub asm_label: Option<Cow<'a, str>>,
    #[serde(default)]
    pub returns_twice: bool,
    #[serde(default)]
    pub noreturn: bool,
    #[serde(default)]
    pub weak: bool,
    #[serde(default)]
    pub dllimport: bool,
    pub import_module: Option<Cow<'a, str>>,
    pub import_name: Option<Cow<'a, str>>,
    /// These two are for a function without a symbol.
    #[serde(default, rename = "static")]
    pub is_static: bool,
    #[serde(default)]
    pub defined: bool,
}

#[derive(Deserialize)]
pub(super) struct Variable<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    #[serde(borrow, rename = "type")]
    pub ty: Cow<'a, str>,
    pub asm_label: Option<Cow<'a, str>>,
    pub requested_align: Option<u64>,
    #[serde(default)]
    pub thread_local: bool,
    #[serde(default)]
    pub weak: bool,
    #[serde(default)]
    pub dllimport: bool,
}
