//! A type as the nodes of LLVM's debug information. It uses only what LLVM-C 16 can build.

use super::{Composite, Dwarf, Link, Metadata, Node, NodeId, Part, PartKind};
use crate::context::Context;
use crate::error::Result;
use crate::sorting::sort_by_number;
use crate::types::{Builtin, FieldRole, Member, Type, TypeId, Types};
use crate::units::{Bits, ByteOrder, Bytes};

/// LLVM-C has no stride. An array with one is a struct of its elements up to this many, and then only its bytes.
const LISTED_ELEMENTS: u64 = 4096;

/// What a node is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    ty: TypeId,
    /// Its scalars are in a record that has the other byte order.
    is_swapped: bool,
    /// A record that is defined after it was first asked for gets a new node, as do its other names.
    is_complete: bool,
    /// It is an aggregate that starts `shift` bits into a byte, or lacks its tail padding. Debuggers can find only a number
    /// so, and it is described as a struct without a name that has just the bytes of its data.
    is_cut: bool,
    shift: Bits,
}

struct Describer<'a> {
    context: &'a Context,
    types: &'a Types,
    metadata: &'a mut Metadata,
    /// The records that have a node, and no members in it yet.
    unfilled: Vec<(NodeId, Key)>,
}

impl Metadata {
    /// The `DIType` of any type, with those of all that it mentions. `void` has none, which IR writes as `null`.
    pub fn debug_type(&mut self, context: &Context, ty: TypeId) -> Result<Option<NodeId>> {
        let types = context.types();
        let mut describer = Describer { context, types, metadata: self, unfilled: Vec::new() };
        let root = describer.describe(describer.key(types.check(ty)?, false));
        while let Some((node, record)) = describer.unfilled.pop() {
            let (filled, index) = (describer.record(record), node.0 - describer.metadata.first);
            describer.metadata.nodes[index as usize] = Node::Record(filled);
        }
        Ok(root)
    }
}

impl Describer<'_> {
    fn key(&self, ty: TypeId, is_swapped: bool) -> Key {
        // A debugger knows a class's form as a base only as that class.
        let ty = self.types.complete_class(ty);
        // A record has a byte order of its own.
        let is_swapped = is_swapped && self.types.record(self.types.non_atomic(self.types.base_element(ty))).is_none();
        Key { ty, is_swapped, is_complete: self.types.try_layout(ty).is_some(), is_cut: false, shift: Bits::ZERO }
    }

    /// The key for a member's or an element's type.
    fn member_key(&self, member: &Member, is_swapped: bool) -> Key {
        let (types, shift) = (self.types, Bits(member.offset.0 % 8));
        let is_aggregate = |ty| matches!(types.get(ty), Type::Record(_) | Type::Array { .. });
        let is_flat = match types.get(member.ty) {
            Type::Array { element, .. } => !is_aggregate(element),
            _ => types.members_of(member.ty).iter().all(|inner| inner.variant == 0 && !is_aggregate(inner.ty)),
        };
        // Read as a little-endian number, this has its own bytes.
        let is_swapped = types.body(member.ty).map_or(is_swapped, |it| it.shape.byte_order != types.facts().byte_order);
        let is_little = types.facts().byte_order == ByteOrder::Little && !is_swapped;
        let is_number = !shift.is_zero() && is_flat && is_little && types.size(member.ty) <= Bytes(8);
        let is_whole_class = member.role == FieldRole::Base || member.no_unique_address;
        let is_short = member.size.bytes_up() < types.size(member.ty) && !is_whole_class;
        if !is_aggregate(member.ty) || is_number || (shift.is_zero() && !is_short) {
            return self.key(member.ty, is_swapped);
        }
        Key { is_cut: true, shift, ..self.key(types.canonical(member.ty), is_swapped) }
    }

    /// The elements of an array that is described as a struct of them.
    fn listed_elements(&self, Key { ty, is_cut, shift, .. }: Key) -> Option<impl Iterator<Item = Member> + use<>> {
        let Type::Array { element, count: Some(count @ ..=LISTED_ELEMENTS), stride } = self.types.written(ty) else {
            return None;
        };
        let size = if self.types.is_integer(element) { stride } else { stride.min(self.types.size(element).bits()) };
        let member = move |index| Member { offset: shift + stride * index, size, ..Member::new(None, element, None) };
        (is_cut || !self.types.is_natural_stride(element, stride)).then(|| (0..count).map(member))
    }

    fn size(&self, Key { ty, is_cut, shift, .. }: Key) -> Bits {
        match self.types.try_layout(ty) {
            Some(layout) if !is_cut => layout.size.bits(),
            Some(_) => (shift + self.types.data_size(ty)).bytes_up().bits(),
            None => Bits::ZERO,
        }
    }

    /// Every circle of types passes through a record, and a record's node is made before its members are looked at.
    fn describe(&mut self, root: Key) -> Link {
        let mut pending = vec![root];
        while let Some(&key) = pending.last() {
            if self.metadata.debug_types.contains_key(&key) {
                pending.pop();
                continue;
            }
            let (parts, known) = (self.mentioned(key), &self.metadata.debug_types);
            match parts.iter().map(|part| known.get(part).copied()).collect::<Option<Vec<_>>>() {
                Some(links) => {
                    let node = self.node(key, links);
                    self.metadata.debug_types.insert(key, node);
                }
                None => pending.extend(parts),
            }
        }
        self.metadata.debug_types[&root]
    }

    /// The types whose nodes must be made before this one's.
    fn mentioned(&self, key: Key) -> Vec<Key> {
        let (types, Key { ty, is_swapped, is_cut, .. }) = (self.types, key);
        if let Some(elements) = self.listed_elements(key) {
            return elements.map(|element| self.member_key(&element, is_swapped)).collect();
        }
        let parts = match types.written(ty) {
            Type::Pointer(..) if is_swapped => vec![],
            Type::Pointer(part, _) | Type::Typedef(part, _) | Type::Qualified(part, _) | Type::Atomic(part) => {
                vec![part]
            }
            Type::Vector { element, .. } if types.get(element) != Type::Builtin(Builtin::Bool) => vec![element],
            Type::Array { element, stride, .. } if types.is_natural_stride(element, stride) && !is_cut => {
                vec![self.dimensions(ty).1]
            }
            Type::Array { .. } | Type::Vector { .. } => vec![Builtin::UnsignedChar.id()],
            Type::Enum(_) => Vec::from_iter(types.enumeration(ty).and_then(|data| data.underlying)),
            _ if let Some(signature) = types.signature(ty) => [&[signature.result], signature.parameters].concat(),
            _ => vec![],
        };
        parts.into_iter().map(|part| self.key(part, is_swapped)).collect()
    }

    /// The counts of an array and of those directly inside it, and their element.
    fn dimensions(&self, mut ty: TypeId) -> (Vec<i64>, TypeId) {
        let mut counts = Vec::new();
        while let Type::Array { element, count, stride } = self.types.written(ty)
            && self.types.is_natural_stride(element, stride)
        {
            counts.push(count.map_or(-1, |count| count as i64));
            ty = element;
        }
        (counts, ty)
    }

    /// `links` has the node of each type that [`Self::mentioned`] gives.
    fn node(&mut self, key: Key, mut links: Vec<Link>) -> Link {
        let (types, ty, to) = (self.types, key.ty, links.first().copied().flatten());
        let size = self.size(key);
        let node = match types.written(ty) {
            Type::Builtin(Builtin::Void) => return None,
            Type::Record(_) | Type::Enum(_) if !key.is_complete => {
                let is_enum = types.record(ty).is_none();
                let tag = if is_enum { Dwarf::ENUMERATION } else { Dwarf::record_tag(types.is_union(ty)) };
                Node::Declaration { tag, name: self.tag(ty) }
            }
            Type::Record(_) => {
                let node = self.metadata.add(Node::Record(Composite::default()));
                self.unfilled.push((node, key));
                return Some(node);
            }
            Type::Builtin(_) | Type::BitInt { .. } | Type::Complex(_) => self.basic(key),
            // Only a base type can have a byte order.
            Type::Pointer(..) | Type::Enum(_) if key.is_swapped => self.basic(key),
            Type::Pointer(..) => Node::Pointer { to, size },
            Type::Enum(_) => self.enumeration(ty, to),
            Type::Atomic(_) => Node::Qualified { tag: Dwarf::ATOMIC, to },
            Type::Qualified(_, qualifiers) => {
                let tags = [(qualifiers.is_volatile, Dwarf::VOLATILE), (qualifiers.is_const, Dwarf::CONST)];
                let tags = tags.into_iter().filter(|(applies, _)| *applies);
                return tags.fold(to, |to, (_, tag)| Some(self.metadata.add(Node::Qualified { tag, to })));
            }
            Type::Typedef(_, written) => {
                let align = written.map(|written| types.try_layout(ty).map_or(written, |layout| layout.align));
                let name = types.typedef_name(ty).map_or("", |name| types.names.text(name)).to_owned();
                Node::Typedef { name, to, align }
            }
            Type::Vector { element, count } => {
                let is_mask = types.get(element) == Type::Builtin(Builtin::Bool);
                let count = if is_mask { size.bytes_up().0 } else { count.into() };
                Node::Array { element: to, size, counts: vec![count as i64], is_vector: true }
            }
            Type::Array { element, stride, .. } if types.is_natural_stride(element, stride) && !key.is_cut => {
                Node::Array { element: to, size, counts: self.dimensions(ty).0, is_vector: false }
            }
            Type::Array { .. } if let Some(elements) = self.listed_elements(key) => {
                let part = |(index, (element, link)): (usize, (Member, Link))| {
                    self.part(format!("[{index}]"), &element, (self.member_key(&element, key.is_swapped), link), None)
                };
                let parts = elements.zip(links).enumerate().map(part).collect();
                Node::Record(Composite { size, parts, ..Composite::default() })
            }
            Type::Array { count, .. } => {
                let count = count.map_or(-1, |_| size.bytes_up().0 as i64);
                Node::Array { element: to, size, counts: vec![count], is_vector: false }
            }
            Type::Function(_) => {
                let signature = types.signature(ty).expect("a function type has one");
                links.extend((signature.is_variadic || !signature.is_prototype).then_some(None));
                Node::Function { types: links, is_prototype: signature.is_prototype }
            }
        };
        Some(self.metadata.add(node))
    }

    fn basic(&self, Key { ty, is_swapped, .. }: Key) -> Node {
        let types = self.types;
        let is_signed = types.integer_traits(ty).is_some_and(|(_, is_signed)| is_signed);
        let encoding = match types.written(ty) {
            Type::Builtin(Builtin::Bool) => Dwarf::BOOLEAN,
            Type::Builtin(Builtin::Char | Builtin::SignedChar | Builtin::UnsignedChar) => {
                if is_signed {
                    Dwarf::SIGNED_CHAR
                } else {
                    Dwarf::UNSIGNED_CHAR
                }
            }
            Type::Complex(part) if types.is_integer(part) => Dwarf::COMPLEX_INTEGER,
            Type::Complex(_) => Dwarf::COMPLEX_FLOAT,
            _ if types.float_format(ty).is_some() => Dwarf::FLOAT,
            _ if is_signed => Dwarf::SIGNED,
            _ => Dwarf::UNSIGNED,
        };
        // As GCC names it, from which a debugger finds the type of the parts.
        let name = match types.written(ty) {
            Type::Complex(part) => format!("complex {}", types.spell(types.canonical(part))),
            _ => types.spell(ty),
        };
        let other = if types.facts().byte_order == ByteOrder::Big { ByteOrder::Little } else { ByteOrder::Big };
        Node::Basic { name, size: types.size(ty).bits(), encoding, order: is_swapped.then_some(other) }
    }

    /// LLVM-C takes 64 bits for a constant, so a debugger shows any wider one as a number.
    fn enumeration(&self, ty: TypeId, underlying: Link) -> Node {
        let (types, layout) = (self.types, self.types.known_layout(ty));
        let is_unsigned = types.integer_traits(ty).is_some_and(|(_, is_signed)| !is_signed);
        let narrowed =
            |value| if is_unsigned { u64::try_from(value).map(u64::cast_signed) } else { i64::try_from(value) };
        let all = self.context.enumerators(ty).into_iter().flatten();
        let constants = all.filter_map(|(name, value)| Some((name.to_owned(), narrowed(value).ok()?))).collect();
        let align = types.is_align_requested(ty).then_some(layout.align);
        Node::Enum { name: self.tag(ty), size: layout.size.bits(), align, underlying, is_unsigned, constants }
    }

    fn tag(&self, ty: TypeId) -> String {
        self.types.written_tag(ty).to_owned()
    }

    /// DWARF cannot say that a record is packed, so each has its alignment, unless that was only inferred.
    fn record(&mut self, key: Key) -> Composite {
        let (types, Key { ty, shift, .. }) = (self.types, key);
        let view = self.context.own_view(ty);
        let (is_swapped, mut parts) = (view.byte_order() != types.facts().byte_order, Vec::new());
        for ((member, field), number) in types.members_of(ty).iter().zip(view.fields()).zip(1..) {
            let is_fixed = !matches!(member.role, FieldRole::VirtualBase | FieldRole::Vtordisp);
            if is_fixed && (member.name.is_some() || types.record(member.ty).is_some()) {
                let offset = member.offset + shift;
                let member = Member { offset, size: member.size.min(self.size(key) - offset), ..*member };
                let own = self.member_key(&member, is_swapped);
                let (link, storage) = (self.describe(own), field.storage_offset().filter(|_| shift.is_zero()));
                let name = field.name.unwrap_or_default().to_owned();
                let variant = if types.is_union(ty) { number } else { member.variant };
                parts.push((variant, self.part(name, &member, (own, link), storage)));
            }
        }
        // A debugger wants the bases first, and in their order.
        for (index, base) in types.direct_bases(ty).iter().enumerate().filter(|(_, base)| base.is_virtual()) {
            let ((offset, vbptr), ty) = (base.debug_offsets(), self.describe(self.key(base.ty, false)));
            let (offset, kind) = (Bits(offset), PartKind::VirtualBase(vbptr));
            parts.insert(index, (0, Part { name: String::new(), ty, offset, size: Bits::ZERO, end: Bits::ZERO, kind }));
        }
        if key.is_cut {
            return Composite { size: self.size(key), parts: self.with_variants(parts), ..Composite::default() };
        }
        let (is_union, layout) = (types.is_union(ty), types.known_layout(ty));
        Composite {
            is_union,
            name: self.tag(ty),
            origin: view.location().filter(|(file, _)| !file.is_empty()).map(|(file, line)| (self.file(file), line)),
            size: layout.size.bits(),
            align: (!view.align_is_inferred()).then_some(layout.align),
            parts: if is_union { parts.into_iter().map(|(_, part)| part).collect() } else { self.with_variants(parts) },
        }
    }

    /// Anything that does not lie as an object of its type does is a bit-field.
    fn part(&self, name: String, member: &Member, (key, ty): (Key, Link), storage: Option<Bits>) -> Part {
        let (own, offset, end) = (self.size(key), member.offset - key.shift, member.end());
        let is_narrowed = member.is_bit_field || (self.types.is_integer(member.ty) && member.size != own);
        if is_narrowed || !offset.is_whole_bytes() {
            let kind = PartKind::BitField(storage.unwrap_or(offset.bytes_down().bits()));
            return Part { name, ty, offset, size: member.size, end, kind };
        }
        let kind = if member.role == FieldRole::Base { PartKind::Base } else { PartKind::Whole };
        Part { name, ty, offset, size: own, end, kind }
    }

    /// LLVM-C has no variant part. So the variants are what they would be in C: anonymous structs in an anonymous union.
    /// The common fields stand before it if they all can, and are otherwise its first struct.
    fn with_variants(&mut self, mut parts: Vec<(u32, Part)>) -> Vec<Part> {
        let Some(first) = parts.iter().filter(|(variant, _)| *variant != 0).map(|(_, part)| part.offset).min() else {
            return parts.into_iter().map(|(_, part)| part).collect();
        };
        let first = first.bytes_down().bits();
        let is_after_common = parts.iter().all(|(variant, part)| *variant != 0 || part.end <= first);
        let start = if is_after_common { first } else { Bits::ZERO };
        sort_by_number(&mut parts, |(variant, _)| *variant);
        let (mut outside, mut structs) = (Vec::new(), Vec::new());
        for group in parts.chunk_by(|a, b| a.0 == b.0) {
            let own = group.iter().map(|(_, part)| part.clone());
            if group[0].0 == 0 && is_after_common {
                outside.extend(own);
            } else {
                structs.push(self.anonymous(false, own.map(|part| part.moved_back(start)).collect()));
            }
        }
        let union = self.anonymous(true, structs);
        outside.push(Part { offset: start, end: start + union.end, ..union });
        outside
    }

    /// A member at offset 0 with a record of its own.
    fn anonymous(&mut self, is_union: bool, parts: Vec<Part>) -> Part {
        let size = parts.iter().map(|part| part.end).max().unwrap_or_default().bytes_up().bits();
        let ty = Some(self.metadata.add(Node::Record(Composite { is_union, size, parts, ..Composite::default() })));
        Part { name: String::new(), ty, offset: Bits::ZERO, size, end: size, kind: PartKind::Whole }
    }

    fn file(&mut self, name: &str) -> NodeId {
        let known = self.metadata.files.get(name).copied();
        let node = known.unwrap_or_else(|| self.metadata.add(Node::File(name.to_owned())));
        *self.metadata.files.entry_ref(name).or_insert(node)
    }
}

impl Part {
    fn moved_back(self, by: Bits) -> Self {
        let kind = match self.kind {
            PartKind::BitField(storage) => PartKind::BitField(storage.max(by) - by),
            kind => kind,
        };
        Self { offset: self.offset - by, end: self.end - by, kind, ..self }
    }
}
