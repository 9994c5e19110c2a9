//! What the module's struct and array types are: which of them are ours, and where their data lies.

use std::cell::RefCell;

use hashbrown::HashMap;

use super::origin::compare_bit_fields;
use super::unions::Twins;
use crate::context::{Context, ElementKind, Record};
use crate::error::{Result, bail};
use crate::ir_type::{IrType, record_name};
use crate::llvm::TypeRef;
use crate::llvm::native::{Api, LayoutRef, TypeKind};
use crate::target::Target;
use crate::types::{RecordKind, Type, TypeId};
use crate::units::{Align, Bytes};

/// A struct or an array that has a size.
#[derive(Debug)]
pub(super) struct Shape {
    pub size: Bytes,
    /// The record or the complex type that its name stands for.
    pub meaning: Option<TypeId>,
    /// The alignment that it needs, if it is or holds a type of ours.
    pub align: Option<Align>,
    /// That alignment was only inferred, at least in part.
    pub align_is_inferred: bool,
    /// How many scalars it holds outside padding.
    pub scalars: u64,
    /// How deeply arrays and literal structs nest in it.
    pub depth: u32,
    /// The indices of a struct's elements that hold any.
    data: Vec<u32>,
}

/// A scalar in an aggregate.
pub(super) struct Leaf {
    pub indices: Vec<u32>,
    pub ty: TypeRef,
    pub offset: Bytes,
    pub size: Bytes,
}

pub(super) struct Shapes<'a> {
    api: &'a Api,
    layout: LayoutRef,
    /// The data layout that the module came with, if that is another.
    origin: Option<LayoutRef>,
    /// The target that the module names, if that is another.
    pub origin_target: Option<Target>,
    /// Made for the first union.
    twins: RefCell<Option<Twins>>,
    records: HashMap<String, TypeId>,
    /// `None` is for a type that has no fixed size.
    known: HashMap<TypeRef, Option<Shape>>,
}

impl<'a> Shapes<'a> {
    pub fn new(api: &'a Api, context: &Context, origin: &str) -> Self {
        let (own, parse) = (context.target().data_layout(), |text| api.CreateTargetData(Api::c_name(text).as_ptr()));
        let records =
            context.llvm_records().map(|record| (record_name(context.types(), record.ty()), record.ty())).collect();
        let origin = (!origin.is_empty() && origin != own).then(|| parse(origin));
        Self {
            api,
            layout: parse(&own),
            origin,
            origin_target: None,
            twins: RefCell::default(),
            records,
            known: HashMap::new(),
        }
    }

    /// The shape of a type that has been learnt.
    pub fn get(&self, ty: TypeRef) -> Option<&Shape> {
        self.known.get(&ty)?.as_ref()
    }

    /// Learns a type and all inside it, and checks each of ours against the context.
    pub fn learn(&mut self, context: &Context, root: TypeRef) -> Result<Option<&Shape>> {
        let api = self.api;
        if !api.is_aggregate(root) {
            return Ok(None);
        }
        let mut pending = smallvec::SmallVec::<[_; 8]>::from_slice(&[(root, false)]);
        while let Some((ty, parts_are_known)) = pending.pop() {
            if parts_are_known {
                let shape = self.measure(context, ty)?;
                self.known.insert(ty, shape);
            } else if api.is_aggregate(ty) && !self.known.contains_key(&ty) {
                // Until it is measured it has no size, which is also the answer for a struct that holds itself.
                self.known.insert(ty, None);
                pending.push((ty, true));
                pending.extend(self.parts(ty).into_iter().map(|part| (part, false)));
            }
        }
        Ok(self.get(root))
    }

    /// The part of a literal `{ T, T }` of a floating-point type, which is how C's complex types are held.
    pub fn complex_part(&self, ty: TypeRef) -> Option<TypeRef> {
        let api = self.api;
        if api.kind(ty) != TypeKind::Struct || api.CountStructElementTypes(ty) != 2 || api.IsPackedStruct(ty) != 0 {
            return None;
        }
        let part = api.StructGetTypeAtIndex(ty, 0);
        let is_pair = matches!(api.kind(part), TypeKind::Float(_)) && part == api.StructGetTypeAtIndex(ty, 1);
        (is_pair && api.struct_name(ty).is_none()).then_some(part)
    }

    pub fn llvm_align(&self, ty: TypeRef) -> Align {
        Align::of(self.api.ABIAlignmentOfType(self.layout, ty).into())
    }

    /// The type and the offset of one element of a struct or an array.
    pub fn element(&self, ty: TypeRef, index: u32) -> (TypeRef, Bytes) {
        let api = self.api;
        match api.kind(ty) {
            TypeKind::Array => (api.GetElementType(ty), self.size(api.GetElementType(ty)) * index.into()),
            _ => (api.StructGetTypeAtIndex(ty, index), Bytes(api.OffsetOfElement(self.layout, ty, index))),
        }
    }

    /// The scalars outside padding, by offset. The caller has seen that there are few.
    pub fn leaves(&self, ty: TypeRef) -> Vec<Leaf> {
        let (mut leaves, mut indices) = (Vec::new(), Vec::new());
        let mut pending = vec![(ty, Bytes::ZERO, 0, None)];
        while let Some((ty, offset, depth, index)) = pending.pop() {
            indices.truncate(depth);
            indices.extend(index);
            let Some(shape) = self.get(ty) else {
                leaves.push(Leaf { indices: indices.clone(), ty, offset, size: self.size(ty) });
                continue;
            };
            let data = match self.api.kind(ty) {
                TypeKind::Array if shape.scalars > 0 => (0..self.length(ty) as u32).collect(),
                _ => shape.data.clone(),
            };
            pending.extend(data.into_iter().rev().map(|index| {
                let (element, at) = self.element(ty, index);
                (element, offset + at, indices.len(), Some(index))
            }));
        }
        leaves
    }

    pub fn size(&self, ty: TypeRef) -> Bytes {
        Bytes(self.api.ABISizeOfType(self.layout, ty))
    }

    /// An array's length. LLVM-C 16 cuts it to 32 bits, so it is asked only where the sizes cannot tell.
    pub fn length(&self, ty: TypeRef) -> u64 {
        let stride = self.size(self.api.GetElementType(ty));
        self.size(ty).0.checked_div(stride.0).unwrap_or_else(|| self.api.GetArrayLength(ty).into())
    }

    fn parts(&self, ty: TypeRef) -> Vec<TypeRef> {
        match self.api.kind(ty) {
            TypeKind::Array => vec![self.api.GetElementType(ty)],
            _ => self.api.elements(ty).collect(),
        }
    }

    fn measure(&self, context: &Context, ty: TypeRef) -> Result<Option<Shape>> {
        let (api, parts) = (self.api, self.parts(ty));
        let has_size = |&part: &TypeRef| match api.kind(part) {
            TypeKind::Struct | TypeKind::Array => self.get(part).is_some(),
            kind => kind != TypeKind::Other,
        };
        if !parts.iter().all(has_size) || (api.kind(ty) == TypeKind::Struct && api.IsOpaqueStruct(ty) != 0) {
            return Ok(None);
        }
        let scalars_in = |part| self.get(part).map_or(1, |shape| shape.scalars);
        let align = parts.iter().filter_map(|&part| self.get(part)?.align).max();
        let align_is_inferred = parts.iter().any(|&part| self.get(part).is_some_and(|shape| shape.align_is_inferred));
        let inner = parts.iter().filter_map(|&part| self.get(part)).map(|shape| shape.depth).max().unwrap_or(0);
        let depth = if api.struct_name(ty).is_some() { 0 } else { inner + 1 };
        let mut shape =
            Shape { size: self.size(ty), meaning: None, align, align_is_inferred, scalars: 0, depth, data: Vec::new() };
        if api.kind(ty) == TypeKind::Array {
            shape.scalars = scalars_in(parts[0]).saturating_mul(self.length(ty));
            return Ok(Some(shape));
        }
        shape.data = (0..parts.len() as u32).collect();
        if let Some(meaning) = api.struct_name(ty).and_then(|name| self.meaning(context, &name)) {
            let compared = match context.record(meaning) {
                Ok(record) => self.compare(context, record, ty).map(|data| shape.data = data),
                Err(_) if self.is_same(&IrType::in_memory(context.types(), meaning), ty) => Ok(()),
                Err(_) => Err(format!("it is `{}` there", IrType::in_memory(context.types(), meaning))),
            };
            if let Err(difference) = compared {
                let (name, c_name, triple) =
                    (api.spelling(ty), context.types().spell(meaning), context.target().triple());
                bail!(
                    Invalid,
                    "the module's `{name}` does not have the layout of `{c_name}` on {triple}: {difference}"
                );
            }
            shape.meaning = Some(context.types().canonical(meaning));
            shape.align = Some(context.types().known_layout(meaning).align);
            shape.align_is_inferred = context.types().is_align_inferred(meaning);
        } else if self.complex_part(ty).is_some() {
            shape.align = Some(self.llvm_align(ty));
        }
        shape.data.retain(|&index| scalars_in(parts[index as usize]) > 0);
        shape.scalars = shape.data.iter().fold(0, |sum, &index| scalars_in(parts[index as usize]).saturating_add(sum));
        Ok(Some(shape))
    }

    /// The type that a struct's name stands for: a record by its name in LLVM, or a record or a complex type by a typedef.
    fn meaning(&self, context: &Context, name: &str) -> Option<TypeId> {
        let types = context.types();
        let aliased = || context.scope().typedef(types.names.find(name)?);
        let is_fit = |&ty: &TypeId| types.body(ty).is_some() || matches!(types.get(ty), Type::Complex(_));
        self.records.get(name).copied().or_else(|| aliased().filter(is_fit))
    }

    /// Holds a struct to a record's layout, and returns which of its elements are data, or else the difference.
    ///
    /// Targets with one layout still cut bit-fields into different units, so any integers that cover those will do.
    fn compare(&self, context: &Context, record: Record<'_>, ty: TypeRef) -> Result<Vec<u32>, String> {
        let (api, size) = (self.api, record.layout().size);
        let differs = || format!("there it is `{}`, of {size} bytes", record.llvm_body());
        let offsets = |layout| (0..api.CountStructElementTypes(ty)).map(move |at| api.OffsetOfElement(layout, ty, at));
        if let Some(origin) = self.origin {
            if api.ABISizeOfType(origin, ty) != self.size(ty).0 || !offsets(origin).eq(offsets(self.layout)) {
                return Err("the module's own target gives it other offsets or another size".into());
            }
            if api.ByteOrder(origin) != api.ByteOrder(self.layout) && record.fields().any(|field| field.is_bit_field) {
                return Err("the module's own target has the other byte order, which moves its bit-fields".into());
            }
        }
        self.origin_target.iter().try_for_each(|origin| compare_bit_fields(context.types(), record, origin))?;
        // What a builder made says nothing of other targets: its `long` may stand for any integer of that width.
        let is_union_in_c = record.kind() == RecordKind::Union && record.location().is_some();
        if let Some(origin) = self.origin_target.as_ref().filter(|_| is_union_in_c) {
            self.twins.borrow_mut().get_or_insert_with(|| Twins::new(origin)).compare(context, record)?;
        }
        let mut wanted =
            record.elements().filter(|it| it.kind != ElementKind::Padding && !it.size.is_zero()).peekable();
        // Everything that is wanted before `covered` has been found.
        let (mut data, mut covered) = (Vec::new(), Bytes::ZERO);
        for index in 0..api.CountStructElementTypes(ty) {
            let (element, start) = self.element(ty, index);
            let end = start + self.size(element);
            let mut is_data = false;
            while let Some(next) = wanted.peek().filter(|next| next.offset < end && start < end) {
                let is_right = match next.kind {
                    ElementKind::Value => next.offset == start && self.is_same(&next.llvm_type(), element),
                    _ => (is_data || start == next.offset.max(covered)) && self.plain_bits(element).is_some(),
                };
                if !is_right {
                    return Err(differs());
                }
                (is_data, covered) = (true, end);
                if wanted.next_if(|next| next.offset + next.size <= end).is_none() {
                    break;
                }
            }
            if is_data {
                data.push(index);
            } else if start < end && self.plain_bits(element) != Some(8) {
                return Err(differs());
            }
        }
        if wanted.next().is_some() || self.size(ty) != size { Err(differs()) } else { Ok(data) }
    }

    /// The width of an integer, or of those in an array, if a copy keeps every byte.
    fn plain_bits(&self, ty: TypeRef) -> Option<u32> {
        let api = self.api;
        let unit = if api.kind(ty) == TypeKind::Array { api.GetElementType(ty) } else { ty };
        let bits = (api.kind(unit) == TypeKind::Integer).then(|| api.GetIntTypeWidth(unit));
        bits.filter(|&bits| u64::from(bits) == self.size(unit).bits().0)
    }

    /// Whether a type of the module's is this one of ours. It recurses no deeper than [`crate::limits::NESTING`].
    pub fn is_same(&self, ours: &IrType, ty: TypeRef) -> bool {
        let api = self.api;
        match (ours, api.kind(ty)) {
            (IrType::Int(bits), TypeKind::Integer) => *bits == api.GetIntTypeWidth(ty),
            (IrType::Float(format), TypeKind::Float(other)) => *format == other,
            (IrType::Pointer(space), TypeKind::Pointer) => *space == api.GetPointerAddressSpace(ty),
            (IrType::Vector(count, lane), TypeKind::Vector) => {
                *count == api.GetVectorSize(ty) && self.is_same(lane, api.GetElementType(ty))
            }
            (IrType::Array(count, element), TypeKind::Array) => {
                *count == self.length(ty) && self.is_same(element, api.GetElementType(ty))
            }
            (IrType::Struct { is_packed, elements }, TypeKind::Struct) => {
                (api.IsPackedStruct(ty) != 0) == *is_packed
                    && api.CountStructElementTypes(ty) as usize == elements.len()
                    && elements.iter().zip(api.elements(ty)).all(|(ours, element)| self.is_same(ours, element))
            }
            (IrType::Record { ty: record, .. }, TypeKind::Struct) => {
                self.get(ty).is_some_and(|shape| shape.meaning == Some(*record))
            }
            _ => false,
        }
    }
}

impl Drop for Shapes<'_> {
    fn drop(&mut self) {
        self.origin.into_iter().chain([self.layout]).for_each(|layout| self.api.DisposeTargetData(layout));
    }
}
