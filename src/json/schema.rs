//! The keys of the JSON description that are input.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::types::FieldRole;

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

pub(super) const ROLES: [(FieldRole, &str); 3] =
    [(FieldRole::Data, "data"), (FieldRole::Base, "base"), (FieldRole::Discriminant, "discriminant")];

fn role<'a, D: serde::Deserializer<'a>>(input: D) -> Result<FieldRole, D::Error> {
    let name = String::deserialize(input)?;
    let found = ROLES.iter().find(|row| row.1 == name).map(|row| row.0);
    found.ok_or_else(|| serde::de::Error::custom(format_args!("`{name}` is not a role")))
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
    pub under_typedef: Option<UnderTypedef>,
    #[serde(borrow)]
    pub fields: Option<Unread<'a>>,
    #[serde(default)]
    pub virtual_bases: Vec<VirtualBase>,
    #[serde(borrow)]
    pub enumerators: Option<Vec<Enumerator<'a>>>,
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
    pub bit_offset: u64,
    pub bit_size: u64,
    #[serde(default)]
    pub bit_field: bool,
    #[serde(default)]
    pub variant: u32,
    #[serde(default, deserialize_with = "role")]
    pub role: FieldRole,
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
