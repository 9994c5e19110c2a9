//! Metadata about types: debug information and TBAA. It is described once, as nodes, which are then printed or built.

mod debug;
mod tbaa;
mod text;

use hashbrown::HashMap;

use crate::types::TypeId;
use crate::units::{Align, Bits, ByteOrder, Bytes};

/// A node of a [`Metadata`]. It prints as a reference to the node, such as `!7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(pub(crate) u32);

/// The debug information and the TBAA that one module has of one context's types. It prints as the lines of IR that
/// define its nodes. Asking twice for the same thing gives the same node.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    first: u32,
    pub(super) nodes: Vec<Node>,
    debug_types: HashMap<debug::Key, Option<NodeId>>,
    files: HashMap<String, NodeId>,
    tuples: HashMap<Vec<Item>, NodeId>,
    /// The TBAA node of each struct. One that not every clang gives the same node has `None`.
    structs: HashMap<TypeId, Option<NodeId>>,
}

/// A type, or `None` for `void`.
pub(super) type Link = Option<NodeId>;

/// A node refers only to those before it, and to records, which may be anywhere.
#[derive(Clone, Debug)]
pub(super) enum Node {
    Tuple(Vec<Item>),
    File(String),
    /// `order` is given only where it is not the target's.
    Basic {
        name: String,
        size: Bits,
        encoding: Dwarf,
        order: Option<ByteOrder>,
    },
    Pointer {
        to: Link,
        size: Bits,
    },
    Qualified {
        tag: Dwarf,
        to: Link,
    },
    Typedef {
        name: String,
        to: Link,
        align: Option<Align>,
    },
    /// A dimension of unknown length has the count -1.
    Array {
        element: Link,
        size: Bits,
        counts: Vec<i64>,
        is_vector: bool,
    },
    Enum {
        name: String,
        size: Bits,
        align: Option<Align>,
        underlying: Link,
        is_unsigned: bool,
        constants: Vec<(String, i64)>,
    },
    /// The result, the parameters, and `None` for `...`.
    Function {
        types: Vec<Link>,
        is_prototype: bool,
    },
    /// A record or an enum that is not defined.
    Declaration {
        tag: Dwarf,
        name: String,
    },
    Record(Composite),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Text(String),
    Node(NodeId),
    Number(u64),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Composite {
    pub is_union: bool,
    pub name: String,
    /// The file and the line.
    pub origin: Option<(NodeId, u32)>,
    pub size: Bits,
    pub align: Option<Align>,
    pub parts: Vec<Part>,
}

/// A member or a base class.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub name: String,
    pub ty: Link,
    pub offset: Bits,
    pub size: Bits,
    /// Where its data ends, which may be before its size does.
    pub end: Bits,
    pub kind: PartKind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PartKind {
    Whole,
    /// With the offset of its storage unit.
    BitField(Bits),
    Base,
    /// With the offset of Microsoft's `vbptr`. The part's `offset` is then what `Base::debug_offsets` gives.
    VirtualBase(Bytes),
}

/// A constant of DWARF: its number for LLVM-C, and its name for IR.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dwarf(#[cfg_attr(not(feature = "llvm"), expect(dead_code))] pub u32, pub &'static str);

impl Dwarf {
    const ENUMERATION: Self = Self(0x04, "DW_TAG_enumeration_type");
    const STRUCTURE: Self = Self(0x13, "DW_TAG_structure_type");
    const UNION: Self = Self(0x17, "DW_TAG_union_type");
    const CONST: Self = Self(0x26, "DW_TAG_const_type");
    const VOLATILE: Self = Self(0x35, "DW_TAG_volatile_type");
    const ATOMIC: Self = Self(0x47, "DW_TAG_atomic_type");

    const BOOLEAN: Self = Self(0x02, "DW_ATE_boolean");
    const COMPLEX_FLOAT: Self = Self(0x03, "DW_ATE_complex_float");
    const FLOAT: Self = Self(0x04, "DW_ATE_float");
    const SIGNED: Self = Self(0x05, "DW_ATE_signed");
    const SIGNED_CHAR: Self = Self(0x06, "DW_ATE_signed_char");
    const UNSIGNED: Self = Self(0x07, "DW_ATE_unsigned");
    const UNSIGNED_CHAR: Self = Self(0x08, "DW_ATE_unsigned_char");
    /// `DW_ATE_lo_user`, as GCC and clang have it.
    const COMPLEX_INTEGER: Self = Self(0x80, "128");

    pub fn record_tag(is_union: bool) -> Self {
        if is_union { Self::UNION } else { Self::STRUCTURE }
    }
}

/// An alignment as a node has it, where 0 stands for none. So it does for one that 32 bits cannot count.
pub(super) fn align_bits(align: Option<Align>) -> u32 {
    align.and_then(|align| u32::try_from(align.bytes().bits().0).ok()).unwrap_or(0)
}

impl NodeId {
    /// What follows the `!`.
    pub fn number(self) -> u32 {
        self.0
    }
}

impl Metadata {
    /// The highest number that the first node may have, which leaves room for the rest.
    const LAST_FIRST: u32 = 1 << 31;

    /// Its nodes are numbered from `first`, which is at most 2^31. The module's other nodes must keep clear of them.
    pub fn new(first: u32) -> crate::Result<Self> {
        if first > Self::LAST_FIRST {
            crate::error::bail!(OutOfRange, "the first node's number is {first}, and at most {} is", Self::LAST_FIRST);
        }
        Ok(Self { first, ..Self::default() })
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.first + self.nodes.len() as u32 - 1)
    }
}
