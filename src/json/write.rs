//! Writes the JSON description, one definition to a line.

use std::io::{self, Write};

use hashbrown::HashSet;
use serde::Serialize;

use super::FORMAT_VERSION;
use super::schema::{self, Definition, Enumerator, Kind, Order, UnderTypedef, VirtualBase};
use crate::context::{Context, Function, Record};
use crate::types::{RecordKind, Type, TypeId};
use crate::units::Align;

#[derive(Default, Serialize)]
struct Fields<'a>(Vec<schema::Field<'a, Fields<'a>>>);

fn bytes(align: Align) -> u64 {
    align.bytes().0
}

pub(super) fn write_list<T: Serialize>(
    out: &mut impl Write,
    key: &str,
    items: impl Iterator<Item = T>,
) -> io::Result<()> {
    write!(out, ",\n\"{key}\":[")?;
    for (index, item) in items.enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &item)?;
    }
    out.write_all(b"]")
}

impl Context {
    /// Writes the description of every named record and every external function, with the types that they name.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let records: Vec<_> = self.records().filter(Record::is_named).collect();
        self.write_json_of(&records, &self.functions().collect::<Vec<_>>(), out)
    }

    /// Writes the description of some of this context's records and functions, with the types that they name.
    pub fn write_json_of(
        &self,
        records: &[Record<'_>],
        functions: &[Function<'_>],
        mut out: impl Write,
    ) -> io::Result<()> {
        self.write_head(&mut out)?;
        let mut seen = HashSet::new();
        let records: Vec<_> =
            records.iter().map(|record| self.types.canonical(record.ty())).filter(|&ty| seen.insert(ty)).collect();
        write_list(&mut out, "records", records.iter().map(|&ty| self.describe_record(ty)))?;
        let members = records.iter().flat_map(|&ty| self.types.members_of(ty)).map(|member| member.ty);
        let bases = records.iter().flat_map(|&ty| self.types.virtual_bases_of(ty)).copied();
        let named = self.named_types(members.chain(bases).chain(functions.iter().map(Function::ty)), seen);
        write_list(&mut out, "types", named.into_iter().map(|ty| self.describe_type(ty)))?;
        write_list(&mut out, "functions", functions.iter().map(|function| self.describe_function(function)))?;
        out.write_all(b"}\n")
    }

    /// Opens the outer object.
    pub(super) fn write_head(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{{\"format_version\":{FORMAT_VERSION},\"target\":\"{}\"", self.target().triple())?;
        if self.target().is_gcc() {
            out.write_all(b",\"compiler\":\"gcc\"")?;
        }
        Ok(())
    }

    /// The typedefs, enums and records that the names of `roots` lead to, apart from those already `seen`.
    fn named_types(&self, roots: impl Iterator<Item = TypeId>, mut seen: HashSet<TypeId>) -> Vec<TypeId> {
        let (types, mut named, mut pending) = (&self.types, Vec::new(), Vec::new());
        let mut typedef_names = HashSet::new();
        for root in roots {
            pending.push(root);
            while let Some(ty) = pending.pop() {
                match types.written(ty) {
                    Type::Builtin(_) | Type::BitInt { .. } => {}
                    _ if !seen.insert(ty) => {}
                    Type::Typedef(target, _) => {
                        // A record's own typedef is written with it, and so is a plain one of an enum.
                        let own = types
                            .naming(ty)
                            .and_then(|naming| types.record(ty).map_or(types.synonym(naming), |_| naming.typedef));
                        let name = types.typedef_name(ty).filter(|_| own != Some(ty));
                        named.extend(name.filter(|&name| typedef_names.insert(name)).map(|_| ty));
                        pending.push(target);
                    }
                    Type::Record(_) | Type::Enum(_) => {
                        named.push(ty);
                        pending.extend(types.virtual_bases_of(ty));
                        pending.extend(types.members_of(ty).iter().rev().map(|member| member.ty));
                    }
                    Type::Function(_) => {
                        pending.extend(
                            types
                                .signature(ty)
                                .into_iter()
                                .flat_map(|f| f.parameters.iter().copied().chain([f.result])),
                        );
                    }
                    Type::Pointer(part, _) | Type::Complex(part) | Type::Atomic(part) | Type::Qualified(part, _) => {
                        pending.push(part)
                    }
                    Type::Vector { element, .. } | Type::Array { element, .. } => pending.push(element),
                }
            }
        }
        named
    }

    fn describe_type(&self, ty: TypeId) -> Definition<'_, Fields<'_>> {
        let (types, layout) = (&self.types, self.types.try_layout(ty));
        let (kind, target, requested_align) = match types.written(ty) {
            Type::Typedef(target, align) => (Kind::Typedef, Some(target), align),
            _ if let Some(data) = types.enumeration(ty) => (Kind::Enum, data.underlying, data.requested_align),
            _ if layout.is_some() => return self.describe_record(ty),
            _ => (if types.is_union(ty) { Kind::Union } else { Kind::Struct }, None, None),
        };
        let enumerators = self.enumerators(ty).ok().filter(|_| kind == Kind::Enum);
        Definition {
            name: types.spell(ty).into(),
            kind,
            target: target.map(|target| types.spell(target)),
            size: layout.map(|layout| layout.size.0),
            align: layout.map(|layout| bytes(layout.align)),
            requested_align: requested_align.map(bytes),
            enumerators: enumerators
                .map(|list| list.map(|(name, value)| Enumerator { name: name.into(), value }).collect()),
            ..Definition::default()
        }
    }

    fn describe_record(&self, ty: TypeId) -> Definition<'_, Fields<'_>> {
        let (types, record) = (&self.types, self.own_view(ty));
        let (shape, naming, qualifiers) = (record.body.shape, record.data.naming, types.qualifiers(record.ty()));
        Definition {
            name: record.name().into(),
            kind: if record.kind() == RecordKind::Union { Kind::Union } else { Kind::Struct },
            size: Some(record.layout().size.0),
            align: Some(bytes(record.layout().align)),
            align_inferred: shape.align_is_inferred,
            byte_order: Order::unless_native(shape.byte_order, self.target().byte_order()),
            member_align: Some(bytes(shape.member_align)),
            requested_align: shape.requested_align.map(bytes),
            required_align: shape.required_align.map(bytes),
            ms_bit_fields: shape.microsoft_bit_fields && record.members().iter().any(|member| member.is_bit_field),
            transparent: shape.transparent,
            by_address: shape.by_address,
            under_typedef: (naming.typedef != types.synonym(naming)).then(|| UnderTypedef {
                tag: types.names.text(naming.tag).to_owned(),
                align: types.typedef_align(record.ty()).map(|_| bytes(shape.layout.align)),
                is_const: qualifiers.is_const,
                is_volatile: qualifiers.is_volatile,
            }),
            llvm_name: Some(record.llvm_name()),
            llvm_type: Some(record.llvm_body().to_string()),
            fields: Some(self.describe_fields(record)),
            virtual_bases: record
                .virtual_bases()
                .iter()
                .map(|&base| VirtualBase { ty: types.spell(base), offset: "dynamic".into() })
                .collect(),
            defined_at: record
                .location()
                .filter(|_| record.name().contains('#'))
                .map(|(file, line)| format!("{file}:{line}")),
            ..Definition::default()
        }
    }

    fn describe_fields<'a>(&'a self, record: Record<'a>) -> Fields<'a> {
        let types = &self.types;
        let described = record.fields().zip(record.members()).map(|(field, member)| schema::Field {
            name: field.name.map(Into::into),
            ty: match (types.typedef_name(field.ty), types.written(field.ty)) {
                (Some(name), _) => types.names.text(name).into(),
                (None, Type::Builtin(builtin)) => builtin.name().into(),
                (None, _) => types.spell(field.ty).into(),
            },
            bit_offset: field.bit_offset.0,
            bit_size: field.bit_size.0,
            bit_field: field.is_bit_field,
            variant: field.variant,
            role: field.role,
            bit_stride: match types.get(field.ty) {
                Type::Array { element, stride, .. } if !types.is_natural_stride(element, stride) => Some(stride.0),
                _ => None,
            },
            packed: member.packed,
            requested_align: member.align.map(bytes),
            llvm_index: field.llvm_index,
            access: (!member.is_zero_width()).then_some(field.access),
            fields: field.inner_record().map(|inner| self.describe_fields(inner)),
        });
        Fields(described.collect())
    }

    fn describe_function<'a>(&self, function: &Function<'a>) -> schema::Function<'a> {
        let names =
            (0..function.signature().parameters.len()).map(|index| function.parameter_name(index).map(Into::into));
        schema::Function {
            name: function.name().into(),
            ty: self.types.spell(function.ty()).into(),
            parameter_names: names.collect(),
            asm_label: function.asm_label().map(Into::into),
        }
    }
}
