//! The keys of the JSON description. `F` is a list of fields: written out in full, or read later.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::access::Access;
use crate::types::FieldRole;
use crate::units::ByteOrder;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    Struct,
    Union,
    Enum,
    Typedef,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Order {
    Little,
    Big,
}

impl Order {
    /// Only an order that is not the target's is written.
    pub fn unless_native(order: ByteOrder, native: ByteOrder) -> Option<Self> {
        (order != native).then_some(if order == ByteOrder::Big { Self::Big } else { Self::Little })
    }
}

/// An entry of `records` or of `types`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Definition<'a, F> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    pub kind: Kind,
    /// A typedef's target, or an enum's integer type.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub align: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub align_inferred: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub byte_order: Option<Order>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member_align: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requested_align: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub required_align: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ms_bit_fields: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub transparent: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_address: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub under_typedef: Option<UnderTypedef>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub llvm_name: Option<String>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub llvm_type: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fields: Option<F>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub virtual_bases: Vec<VirtualBase>,
    /// For one of several records with a name, the file and line of its definition.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub defined_at: Option<String>,
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub enumerators: Option<Vec<Enumerator<'a>>>,
}

/// For a record that is named by a typedef which changes it: what the record itself is, and what the typedef adds.
#[derive(Serialize, Deserialize)]
pub(super) struct UnderTypedef {
    pub tag: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub align: Option<u64>,
    #[serde(default, rename = "const", skip_serializing_if = "is_default")]
    pub is_const: bool,
    #[serde(default, rename = "volatile", skip_serializing_if = "is_default")]
    pub is_volatile: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct VirtualBase {
    #[serde(rename = "type")]
    pub ty: String,
    /// Always `dynamic`.
    #[serde(default)]
    pub offset: Cow<'static, str>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Enumerator<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    pub value: i128,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Field<'a, F> {
    #[serde(borrow, deserialize_with = "Option::deserialize")]
    pub name: Option<Cow<'a, str>>,
    #[serde(borrow, rename = "type")]
    pub ty: Cow<'a, str>,
    pub bit_offset: u64,
    pub bit_size: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bit_field: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub role: FieldRole,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bit_stride: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub packed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requested_align: Option<u64>,
    #[serde(skip_deserializing)]
    pub llvm_index: Option<u32>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub access: Option<Access>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fields: Option<F>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Function<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
    #[serde(borrow, rename = "type")]
    pub ty: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parameter_names: Vec<Option<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asm_label: Option<Cow<'a, str>>,
}

impl Serialize for Access {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut keys = serializer.serialize_struct("Access", 8)?;
        keys.serialize_field("byte_offset", &self.byte_offset.0)?;
        keys.serialize_field("bits", &self.unit.0)?;
        keys.serialize_field("shift", &self.shift.0)?;
        keys.serialize_field("signed", &self.is_signed())?;
        keys.serialize_field("align", &self.align.bytes().0)?;
        if !self.is_plain() && self.width.0 <= 128 {
            keys.serialize_field("mask", &format_args!("{:#x}", self.mask()))?;
        }
        if self.value_width != self.width {
            keys.serialize_field("value_bits", &self.value_width.0)?;
        }
        if self.is_swapped {
            keys.serialize_field("byte_swap", &true)?;
        }
        keys.end()
    }
}
