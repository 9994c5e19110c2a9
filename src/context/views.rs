//! Read-only views of finished records and of declared functions and variables.

use std::ops::Range;

use super::{Context, Declaration, VariableData};
use crate::access::{self, Access, Cursor, Holds};
use crate::error::{Result, bail};
use crate::ir_type::IrType;
use crate::types::{
    Body, FieldRole, FunctionAttributes, Layout, Member, Origin, Protection, RecordData, RecordKind, Signature, TypeId,
    VariableAttributes,
};
use crate::units::{Bits, ByteOrder, Bytes};

/// A defined struct or union, seen through the type that it was asked for by.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub(crate) context: &'a Context,
    pub(crate) data: &'a RecordData,
    pub(crate) body: &'a Body,
    /// For an anonymous member, this is inside the outer record.
    cursor: Cursor,
}

/// A direct member of a [`Record`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Field<'a> {
    /// `None` for an unnamed bit-field or an anonymous member.
    pub name: Option<&'a str>,
    /// The declared type.
    pub ty: TypeId,
    /// From the record's start, in allocation order.
    pub bit_offset: Bits,
    /// The size; zero for a flexible array.
    pub bit_size: Bits,
    /// It is a bit-field.
    pub is_bit_field: bool,
    /// Its variant, or zero.
    pub variant: u32,
    /// What it is for.
    pub role: FieldRole,
    /// In a class, it is `[[no_unique_address]]`.
    pub no_unique_address: bool,
    /// In a class, who may name it.
    pub protection: Protection,
    /// The number of the LLVM struct's element that starts where the access does. A zero-width bit-field has none,
    /// nor has a member of no size among overlapping ones, nor a part of a class that has no bytes of its own.
    pub llvm_index: Option<u32>,
    /// The access plan.
    pub access: Access,
    is_enum_variant: bool,
    context: &'a Context,
    cursor: Cursor,
}

/// What an element of a record's LLVM struct is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ElementKind {
    /// One field, in its own LLVM type.
    Value,
    /// An integer or bytes that hold bit-fields or overlapping members.
    Unit,
    /// Bytes that hold nothing.
    Padding,
}

/// An element of a record's LLVM struct.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Element<'a> {
    /// What it is for.
    pub kind: ElementKind,
    /// Where it starts.
    pub offset: Bytes,
    /// Its size.
    pub size: Bytes,
    /// The indices of the fields whose `llvm_index` is this element.
    pub fields: &'a [u32],
    context: &'a Context,
    stored: access::Element,
}

/// A declared function.
#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    pub(crate) context: &'a Context,
    pub(crate) declaration: &'a Declaration,
}

/// A declared variable.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    pub(crate) context: &'a Context,
    pub(crate) data: &'a VariableData,
}

fn location(context: &Context, origin: Origin) -> Option<(&str, u32)> {
    Some((context.types.names.text(origin.file?), origin.line))
}

impl<'a> Record<'a> {
    pub(super) fn at(context: &'a Context, cursor: Cursor) -> Option<Self> {
        let data = context.types.record(cursor.ty)?;
        Some(Self { context, data, body: data.body.as_ref()?, cursor })
    }

    /// The type that the record is seen through.
    pub fn ty(&self) -> TypeId {
        self.cursor.ty
    }

    /// Struct or union.
    pub fn kind(&self) -> RecordKind {
        self.data.kind
    }

    /// The name in C: `struct point`, or a typedef's.
    pub fn name(&self) -> String {
        self.context.types.spell(self.ty())
    }

    /// Whether the input defined the record in its own right, with a tag or a typedef name.
    pub fn is_named(&self) -> bool {
        (!self.data.naming.is_untagged || self.data.naming.typedef.is_some()) && !self.data.origin.is_unlisted
    }

    /// The size and alignment.
    pub fn layout(&self) -> Layout {
        self.context.types.known_layout(self.ty())
    }

    /// Whether the alignment was inferred from the fields, because none was given.
    pub fn align_is_inferred(&self) -> bool {
        self.body.shape.align_is_inferred
    }

    /// The byte order of its scalars.
    pub fn byte_order(&self) -> ByteOrder {
        self.body.shape.byte_order
    }

    /// The file and line of its definition in C.
    pub fn location(&self) -> Option<(&'a str, u32)> {
        location(self.context, self.data.origin)
    }

    /// Whether it was defined in a file that the input included.
    pub fn is_included(&self) -> bool {
        self.data.origin.is_included
    }

    /// Whether that file is a system header.
    pub fn is_from_system_header(&self) -> bool {
        self.data.origin.is_system
    }

    /// Where it lies in the outermost record.
    pub(crate) fn bits(&self) -> Range<Bits> {
        self.cursor.offset..self.cursor.offset + self.cursor.size
    }

    pub(crate) fn members(&self) -> &'a [Member] {
        &self.context.types.members[self.body.members.range()]
    }

    /// The direct members, in the order of declaration.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = Field<'a>> + DoubleEndedIterator + use<'a> {
        let record = *self;
        (0..self.members().len()).map(move |index| record.field_at(index))
    }

    /// The direct member with this index.
    pub fn field(&self, index: usize) -> Result<Field<'a>> {
        if index >= self.members().len() {
            bail!(OutOfRange, "`{}` has {} fields, so none has the index {index}", self.name(), self.members().len());
        }
        Ok(self.field_at(index))
    }

    #[inline]
    pub(crate) fn field_at(&self, index: usize) -> Field<'a> {
        let (context, member) = (self.context, &self.members()[index]);
        let cursor = self.cursor.member(context.tables(), index);
        Field {
            name: member.name.map(|name| context.types.names.text(name)),
            ty: if member.role.is_base() { context.types.complete_class(member.ty) } else { member.ty },
            bit_offset: cursor.offset,
            bit_size: member.size,
            is_bit_field: member.is_bit_field,
            variant: member.variant,
            role: member.role,
            no_unique_address: member.no_unique_address,
            protection: member.protection,
            llvm_index: context.storage.seat(self.body, index, member).map(|seat| seat.index),
            access: cursor.access(context.tables()),
            is_enum_variant: member.variant > 0 && self.members()[0].role == FieldRole::Discriminant,
            context,
            cursor,
        }
    }

    /// The virtual bases of a C++ class, direct or not. [`Class::virtual_bases`](crate::Class::virtual_bases) says where
    /// they are.
    pub fn virtual_bases(&self) -> &'a [TypeId] {
        self.context.types.virtual_bases_of(self.ty())
    }

    /// The bits between and after the direct members. Unnamed bit-fields count as holes.
    pub fn holes(&self) -> Vec<Range<Bits>> {
        let holes = self.context.tables().holes(self.members(), self.cursor.size).into_iter();
        holes.map(|hole| self.cursor.offset + hole.start..self.cursor.offset + hole.end).collect()
    }

    /// The elements of the packed LLVM struct. They cover every byte.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element<'a>> + use<'a> {
        let record = *self;
        (0..self.context.storage.element_count(self.body)).map(move |index| record.element_at(index))
    }

    /// The element with this LLVM field number.
    pub fn element(&self, llvm_index: u32) -> Result<Element<'a>> {
        if llvm_index >= self.context.storage.element_count(self.body) {
            bail!(OutOfRange, "the LLVM type of `{}` has no element {llvm_index}", self.name());
        }
        Ok(self.element_at(llvm_index))
    }

    #[inline]
    fn element_at(&self, index: u32) -> Element<'a> {
        let (stored, fields) = self.context.storage.element(self.body, index);
        let kind = match stored.holds {
            Holds::Value(_) => ElementKind::Value,
            Holds::Data => ElementKind::Unit,
            Holds::Padding => ElementKind::Padding,
        };
        Element { kind, offset: stored.offset, size: stored.size, fields, context: self.context, stored }
    }

    /// The name of the LLVM struct as IR writes it, such as `%struct.point`.
    pub fn llvm_name(&self) -> String {
        IrType::in_memory(&self.context.types, self.ty()).to_string()
    }

    /// The body of the LLVM struct. It is packed, so every use of it needs its alignment written out.
    pub fn llvm_body(&self) -> IrType {
        IrType::Struct { is_packed: true, elements: self.elements().map(|element| element.llvm_type()).collect() }
    }
}

impl<'a> Field<'a> {
    /// For a bit-field, the storage offset that LLVM's debug information takes besides `bit_offset` and `bit_size`.
    pub fn storage_offset(&self) -> Option<Bits> {
        self.is_bit_field.then(|| self.access.byte_offset.bits())
    }

    /// For an anonymous member, its record, whose fields have offsets from the outer record's start.
    pub fn anonymous_record(&self) -> Option<Record<'a>> {
        Record::at(self.context, self.cursor).filter(|_| self.name.is_none())
    }

    /// As [`Self::anonymous_record`], for a base class and for the record of a Rust enum's variant too.
    #[inline]
    pub fn inner_record(&self) -> Option<Record<'a>> {
        let is_inner = self.name.is_none() || self.role.is_base() || self.is_enum_variant;
        is_inner.then(|| Record::at(self.context, self.cursor))?
    }

    /// The record that it is, or that its first element is, with offsets from the outer record's start.
    pub(crate) fn first_record(&self) -> Option<Record<'a>> {
        let (tables, mut cursor) = (self.context.tables(), self.cursor);
        while let Some(sequence) = cursor.sequence(tables) {
            cursor = cursor.element(tables, sequence, 0);
        }
        Record::at(self.context, cursor)
    }
}

impl Element<'_> {
    /// The element's type.
    pub fn llvm_type(&self) -> IrType {
        self.stored.ir_type(&self.context.types)
    }
}

impl<'a> Function<'a> {
    /// The name in C.
    pub fn name(&self) -> &'a str {
        self.context.types.names.text(self.declaration.name)
    }

    /// The function type.
    pub fn ty(&self) -> TypeId {
        self.declaration.ty
    }

    /// The result and the parameters.
    pub fn signature(&self) -> Signature<'a> {
        self.context.types.signature(self.ty()).expect("only function types are declared as functions")
    }

    /// The name of a parameter, if the declaration gave one.
    pub fn parameter_name(&self, index: usize) -> Option<&'a str> {
        let name = *self.context.scope.parameter_names[self.declaration.parameter_names.range()].get(index)?;
        Some(self.context.types.names.text(name?))
    }

    /// The symbol that an `asm` label gave it.
    pub fn asm_label(&self) -> Option<&'a str> {
        Some(self.context.types.names.text(self.declaration.asm_label?))
    }

    /// What all its declarations say of calls to it.
    pub fn attributes(&self) -> FunctionAttributes {
        self.declaration.attributes
    }

    /// On WebAssembly, the module that `import_module` says it comes from.
    pub fn import_module(&self) -> Option<&'a str> {
        Some(self.context.types.names.text(self.declaration.import_module?))
    }

    /// On WebAssembly, the name in that module that `import_name` gave it.
    pub fn import_name(&self) -> Option<&'a str> {
        Some(self.context.types.names.text(self.declaration.import_name?))
    }

    /// Whether a library can be expected to have it. One that is `static` has no symbol, nor has one that is only ever
    /// declared `inline`, if that is with `always_inline` or under Microsoft's rules.
    pub fn has_symbol(&self) -> bool {
        self.declaration.has_symbol()
    }

    /// The file and line of its declaration in C.
    pub fn location(&self) -> Option<(&'a str, u32)> {
        location(self.context, self.declaration.origin)
    }

    /// Whether it was declared only in files that the input included.
    pub fn is_included(&self) -> bool {
        self.declaration.origin.is_included
    }

    /// Whether those files are system headers.
    pub fn is_from_system_header(&self) -> bool {
        self.declaration.origin.is_system
    }
}

impl<'a> Variable<'a> {
    /// The name in C.
    pub fn name(&self) -> &'a str {
        self.context.types.names.text(self.data.name)
    }

    /// The type, which may be incomplete.
    pub fn ty(&self) -> TypeId {
        self.data.ty
    }

    /// The symbol that an `asm` label gave it.
    pub fn asm_label(&self) -> Option<&'a str> {
        Some(self.context.types.names.text(self.data.asm_label?))
    }

    /// What all its declarations say of its storage and its symbol.
    pub fn attributes(&self) -> VariableAttributes {
        self.data.attributes
    }

    /// Whether it is `static`, `constexpr` or `register`. Then it has no symbol, and is in no list of variables.
    pub fn is_static(&self) -> bool {
        self.data.is_static
    }

    /// The file and line of its declaration in C.
    pub fn location(&self) -> Option<(&'a str, u32)> {
        location(self.context, self.data.origin)
    }

    /// Whether it was declared only in files that the input included.
    pub fn is_included(&self) -> bool {
        self.data.origin.is_included
    }

    /// Whether those files are system headers.
    pub fn is_from_system_header(&self) -> bool {
        self.data.origin.is_system
    }
}
