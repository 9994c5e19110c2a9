//! Builds metadata in memory: debug information through the caller's `LLVMDIBuilderRef`, and TBAA.

use std::ptr::null;

use super::api::{DebugInfo, Flags};
use super::{DebugBuilderRef, MetadataRef, NativeBuilder, ValueRef};
use crate::access::Place;
use crate::error::Result;
use crate::llvm::metadata::{Composite, Dwarf, Item, Link, Metadata, Node, NodeId, Part, PartKind, align_bits};
use crate::types::TypeId;
use crate::units::ByteOrder;

// Values of `LLVMDIFlags`.
const PROTOTYPED: u32 = 1 << 8;
const BIG_ENDIAN: u32 = 1 << 27;
const LITTLE_ENDIAN: u32 = 1 << 28;

/// The metadata that one `LLVMContextRef` has of one context's types, so that no node is built twice.
#[derive(Debug, Default)]
pub struct NativeMetadata {
    debug: Built,
    tbaa: Built,
}

#[derive(Debug, Default)]
struct Built {
    description: Metadata,
    /// One for each of the description's nodes.
    nodes: Vec<MetadataRef>,
}

impl NativeMetadata {
    /// Builds what [`Metadata::debug_type`] describes.
    ///
    /// # Safety
    ///
    /// `debug_builder` is for a module of `builder`'s `LLVMContextRef`. It has a compile unit, and is finalized later.
    pub unsafe fn debug_type(
        &mut self,
        builder: &NativeBuilder<'_>,
        debug_builder: DebugBuilderRef,
        ty: TypeId,
    ) -> Result<Option<MetadataRef>> {
        let api = builder.api.debug_info.as_ref().map_err(Clone::clone)?;
        let tuples = builder.api.flags.as_ref().map_err(Clone::clone)?;
        let root = self.debug.description.debug_type(builder.context, ty)?;
        let (new, built) = (&self.debug.description.nodes[self.debug.nodes.len()..], &mut self.debug.nodes);
        DebugMaker { builder, api, tuples, raw: debug_builder, built }.make_all(new);
        Ok(root.map(|NodeId(index)| self.debug.nodes[index as usize]))
    }

    /// Builds what [`Metadata::tbaa_tag`] describes, for [`NativeBuilder::set_tbaa`].
    pub fn tbaa_tag(
        &mut self,
        builder: &NativeBuilder<'_>,
        root: TypeId,
        place: &Place,
    ) -> Result<Option<MetadataRef>> {
        let (api, context) = (builder.api.flags.as_ref().map_err(Clone::clone)?, builder.llvm_context);
        let Built { description, nodes } = &mut self.tbaa;
        let tag = description.tbaa_tag(builder.context, root, place)?;
        for node in &description.nodes[nodes.len()..] {
            let Node::Tuple(items) = node else { unreachable!("TBAA has only tuples") };
            let item = |item: &Item| match item {
                Item::Text(text) => api.MDStringInContext2(context, text.as_ptr(), text.len()),
                Item::Node(NodeId(index)) => nodes[*index as usize],
                Item::Number(number) => api.ValueAsMetadata(builder.int(64, (*number).into())),
            };
            let items: Vec<_> = items.iter().map(item).collect();
            nodes.push(api.MDNodeInContext2(context, items.as_ptr(), items.len()));
        }
        Ok(tag.map(|NodeId(index)| nodes[index as usize]))
    }
}

impl NativeBuilder<'_> {
    /// Gives a load or a store its `!tbaa`.
    pub fn set_tbaa(&mut self, access: ValueRef, tag: MetadataRef) {
        let (api, context) = (self.api, self.llvm_context);
        api.SetMetadata(access, api.metadata_kind(context, "tbaa"), api.MetadataAsValue(context, tag));
    }
}

struct DebugMaker<'a> {
    builder: &'a NativeBuilder<'a>,
    api: &'a DebugInfo,
    tuples: &'a Flags,
    raw: DebugBuilderRef,
    built: &'a mut Vec<MetadataRef>,
}

impl DebugMaker<'_> {
    /// A placeholder stands for each new record until every node is made, since records may point to each other.
    fn make_all(&mut self, new: &[Node]) {
        let (api, context, first) = (self.api, self.builder.llvm_context, self.built.len());
        for node in new {
            self.built.push(self.make(node));
        }
        let records = new.iter().zip(first..).filter_map(|(node, index)| match node {
            Node::Record(record) => Some((index, self.built[index], self.record(record, self.built[index]))),
            _ => None,
        });
        let records: Vec<_> = records.collect();
        records.iter().for_each(|&(index, _, record)| self.built[index] = record);
        // Replacing an operand can make a node equal to another, and LLVM then frees it. A temporary tuple follows that.
        let holders: Vec<_> = self.built[first..].iter().map(|node| api.TemporaryMDNode(context, node, 1)).collect();
        // The inner records come later. Taking them first keeps LLVM's own recursion shallow.
        for &(index, placeholder, _) in records.iter().rev() {
            api.MetadataReplaceAllUsesWith(placeholder, self.held(holders[index - first]));
        }
        for (holder, index) in holders.into_iter().zip(first..) {
            self.built[index] = self.held(holder);
            api.DisposeTemporaryMDNode(holder);
        }
    }

    fn held(&self, holder: MetadataRef) -> MetadataRef {
        let (mut operand, holder) = (None, self.builder.api.MetadataAsValue(self.builder.llvm_context, holder));
        self.api.GetMDNodeOperands(holder, &mut operand);
        self.tuples.ValueAsMetadata(operand.expect("a holder has a node"))
    }

    fn link(&self, to: Link) -> Option<MetadataRef> {
        to.map(|NodeId(index)| self.built[index as usize])
    }

    /// For a record, this is its placeholder.
    fn make(&self, node: &Node) -> MetadataRef {
        let (api, raw) = (self.api, self.raw);
        match node {
            Node::Tuple(_) => unreachable!("debug information has no tuples of its own"),
            Node::File(name) => api.DIBuilderCreateFile(raw, name.as_ptr(), name.len(), null(), 0),
            Node::Basic { name, size, encoding, order } => {
                let flags = order.map_or(0, |order| if order == ByteOrder::Big { BIG_ENDIAN } else { LITTLE_ENDIAN });
                api.DIBuilderCreateBasicType(raw, name.as_ptr(), name.len(), size.0, encoding.0, flags)
            }
            Node::Pointer { to, size } => api.DIBuilderCreatePointerType(raw, self.link(*to), size.0, 0, 0, null(), 0),
            Node::Qualified { tag, to } => api.DIBuilderCreateQualifiedType(raw, tag.0, self.link(*to)),
            Node::Typedef { name, to, align } => {
                let (to, align) = (self.link(*to), align_bits(*align));
                api.DIBuilderCreateTypedef(raw, to, name.as_ptr(), name.len(), None, 0, None, align)
            }
            Node::Array { element, size, counts, is_vector } => {
                let ranges: Vec<_> =
                    counts.iter().map(|&count| api.DIBuilderGetOrCreateSubrange(raw, 0, count)).collect();
                let create =
                    if *is_vector { DebugInfo::DIBuilderCreateVectorType } else { DebugInfo::DIBuilderCreateArrayType };
                create(api, raw, size.0, 0, self.link(*element), ranges.as_ptr(), ranges.len() as u32)
            }
            Node::Enum { name, size, align, underlying, is_unsigned, constants } => {
                let constant = |(name, value): &(String, i64)| {
                    api.DIBuilderCreateEnumerator(raw, name.as_ptr(), name.len(), *value, (*is_unsigned).into())
                };
                let (all, align): (Vec<_>, _) = (constants.iter().map(constant).collect(), align_bits(*align));
                let (text, length, count, base) = (name.as_ptr(), name.len(), all.len() as u32, self.link(*underlying));
                api.DIBuilderCreateEnumerationType(
                    raw,
                    None,
                    text,
                    length,
                    None,
                    0,
                    size.0,
                    align,
                    all.as_ptr(),
                    count,
                    base,
                )
            }
            Node::Function { types, is_prototype } => {
                let types: Vec<_> = types.iter().map(|&ty| self.link(ty)).collect();
                let flags = if *is_prototype { PROTOTYPED } else { 0 };
                api.DIBuilderCreateSubroutineType(raw, None, types.as_ptr(), types.len() as u32, flags)
            }
            Node::Declaration { tag, name } => {
                api.DIBuilderCreateForwardDecl(raw, tag.0, name.as_ptr(), name.len(), None, None, 0, 0, 0, 0, null(), 0)
            }
            Node::Record(Composite { is_union, size, .. }) => {
                let tag = Dwarf::record_tag(*is_union).0;
                api.DIBuilderCreateReplaceableCompositeType(
                    raw,
                    tag,
                    null(),
                    0,
                    None,
                    None,
                    0,
                    0,
                    size.0,
                    0,
                    0,
                    null(),
                    0,
                )
            }
        }
    }

    fn record(&self, record: &Composite, placeholder: MetadataRef) -> MetadataRef {
        let (api, raw, name, length) = (self.api, self.raw, record.name.as_ptr(), record.name.len());
        let (file, line) = record.origin.map_or((None, 0), |(file, line)| (self.link(Some(file)), line));
        let all: Vec<_> = record.parts.iter().map(|part| self.part(part, placeholder)).collect();
        let (size, align, parts, count) = (record.size.0, align_bits(record.align), all.as_ptr(), all.len() as u32);
        if record.is_union {
            return api.DIBuilderCreateUnionType(
                raw,
                None,
                name,
                length,
                file,
                line,
                size,
                align,
                0,
                parts,
                count,
                0,
                null(),
                0,
            );
        }
        api.DIBuilderCreateStructType(
            raw,
            None,
            name,
            length,
            file,
            line,
            size,
            align,
            0,
            None,
            parts,
            count,
            0,
            None,
            null(),
            0,
        )
    }

    fn part(&self, Part { name, ty, offset, size, kind, .. }: &Part, record: MetadataRef) -> MetadataRef {
        let (api, raw, text, length, ty) = (self.api, self.raw, name.as_ptr(), name.len(), self.link(*ty));
        match kind {
            PartKind::Whole => {
                api.DIBuilderCreateMemberType(raw, None, text, length, None, 0, size.0, 0, offset.0, 0, ty)
            }
            PartKind::BitField(storage) => api.DIBuilderCreateBitFieldMemberType(
                raw, None, text, length, None, 0, size.0, offset.0, storage.0, 0, ty,
            ),
            PartKind::Base => api.DIBuilderCreateInheritance(raw, record, ty, offset.0, 0, 0),
            PartKind::VirtualBase(vbptr) => {
                const VIRTUAL: u32 = 1 << 5;
                api.DIBuilderCreateInheritance(raw, record, ty, offset.0, vbptr.0 as u32, VIRTUAL)
            }
        }
    }
}
