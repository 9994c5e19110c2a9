//! Prints metadata as textual IR.

use std::fmt::{self, Display, Formatter};

use super::{Composite, Dwarf, Item, Link, Metadata, Node, NodeId, Part, PartKind, align_bits};
use crate::ir_type::IrName;
use crate::llvm::text::separated;
use crate::units::{Align, ByteOrder};

impl Display for NodeId {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "!{}", self.0)
    }
}

impl Display for Metadata {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.nodes.iter().zip(self.first..).try_for_each(|(node, number)| {
            write!(f, "!{number} = ")?;
            write_node(f, NodeId(number), node)?;
            writeln!(f)
        })
    }
}

/// A string, which is escaped as a name is.
fn quoted(text: &str) -> String {
    format!("\"{}\"", IrName(text).to_string().trim_matches('"'))
}

fn link(to: Link) -> String {
    to.map_or("null".into(), |node| node.to_string())
}

/// The field `name`, with a comma before it, or nothing.
fn named(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!(", name: {}", quoted(name)) }
}

fn aligned(align: Option<Align>) -> String {
    Some(align_bits(align)).filter(|&bits| bits != 0).map(|bits| format!(", align: {bits}")).unwrap_or_default()
}

fn write_node(f: &mut Formatter<'_>, own: NodeId, node: &Node) -> fmt::Result {
    match node {
        Node::Tuple(items) => {
            let items = items.iter().map(|item| match item {
                Item::Text(text) => format!("!{}", quoted(text)),
                Item::Node(node) => node.to_string(),
                Item::Number(number) => format!("i64 {number}"),
            });
            write!(f, "!{{{}}}", separated(items))
        }
        Node::File(name) => write!(f, "!DIFile(filename: {}, directory: \"\")", quoted(name)),
        Node::Basic { name, size, encoding, order } => {
            let flags = match order {
                None => "",
                Some(ByteOrder::Big) => ", flags: DIFlagBigEndian",
                Some(ByteOrder::Little) => ", flags: DIFlagLittleEndian",
            };
            write!(f, "!DIBasicType(name: {}, size: {size}, encoding: {}{flags})", quoted(name), encoding.1)
        }
        Node::Pointer { to, size } => {
            write!(f, "!DIDerivedType(tag: DW_TAG_pointer_type, baseType: {}, size: {size})", link(*to))
        }
        Node::Qualified { tag, to } => write!(f, "!DIDerivedType(tag: {}, baseType: {})", tag.1, link(*to)),
        Node::Typedef { name, to, align } => {
            write!(f, "!DIDerivedType(tag: DW_TAG_typedef{}, baseType: {}{})", named(name), link(*to), aligned(*align))
        }
        Node::Array { element, size, counts, is_vector } => {
            let (element, flags) = (link(*element), if *is_vector { ", flags: DIFlagVector" } else { "" });
            let ranges = separated(counts.iter().map(|count| format!("!DISubrange(count: {count})")));
            write!(f, "!DICompositeType(tag: DW_TAG_array_type, baseType: {element}, size: {size}{flags}")?;
            write!(f, ", elements: !{{{ranges}}})")
        }
        Node::Enum { name, size, align, underlying, is_unsigned, constants } => {
            let constants = constants.iter().map(|(name, value)| match is_unsigned {
                true => format!("!DIEnumerator(name: {}, value: {}, isUnsigned: true)", quoted(name), *value as u64),
                false => format!("!DIEnumerator(name: {}, value: {value})", quoted(name)),
            });
            write!(
                f,
                "!DICompositeType(tag: {}{}, baseType: {}",
                Dwarf::ENUMERATION.1,
                named(name),
                link(*underlying)
            )?;
            write!(f, ", size: {size}{}, elements: !{{{}}})", aligned(*align), separated(constants))
        }
        Node::Function { types, is_prototype } => {
            let flags = if *is_prototype { "flags: DIFlagPrototyped, " } else { "" };
            write!(f, "!DISubroutineType({flags}types: !{{{}}})", separated(types.iter().map(|&ty| link(ty))))
        }
        Node::Declaration { tag, name } => {
            write!(f, "!DICompositeType(tag: {}{}, flags: DIFlagFwdDecl)", tag.1, named(name))
        }
        Node::Record(Composite { is_union, name, origin, size, align, parts }) => {
            write!(f, "distinct !DICompositeType(tag: {}{}", Dwarf::record_tag(*is_union).1, named(name))?;
            origin.iter().try_for_each(|(file, line)| write!(f, ", file: {file}, line: {line}"))?;
            let parts = separated(parts.iter().map(|part| part_text(own, part)));
            write!(f, ", size: {size}{}, elements: !{{{parts}}})", aligned(*align))
        }
    }
}

fn part_text(record: NodeId, Part { name, ty, offset, size, kind, .. }: &Part) -> String {
    let member = || format!("DW_TAG_member{}, size: {size}", named(name));
    let head = match kind {
        PartKind::Whole => member(),
        PartKind::BitField(storage) => format!("{}, flags: DIFlagBitField, extraData: i64 {storage}", member()),
        PartKind::Base => format!("DW_TAG_inheritance, scope: {record}"),
        PartKind::VirtualBase(vbptr) => {
            format!("DW_TAG_inheritance, scope: {record}, flags: DIFlagVirtual, extraData: i32 {vbptr}")
        }
    };
    format!("\n  !DIDerivedType(tag: {head}, baseType: {}, offset: {offset})", link(*ty))
}
