//! Writes the JSON description, one definition to a line.

use std::io::{self, Write};
use std::sync::mpsc;

use hashbrown::HashSet;

use super::FORMAT_VERSION;
use super::object::{Keys, Value, object};
use crate::context::{Context, Field, Function, Record};
use crate::ir_type;
use crate::target::{FloatAbi, VectorUnit};
use crate::types::{FieldRole, Member, Type, TypeId};
use crate::units::ByteOrder;

/// A list is described in batches of this many items, and a second thread takes every other batch.
const BATCH: usize = 128;

/// Writes a key of the outer object, with an item on each line.
pub(super) fn write_list<T: Sync>(
    out: &mut impl Write,
    key: &str,
    items: &[T],
    write: impl Fn(&mut String, &T) + Sync,
) -> io::Result<()> {
    let batches = items.len().div_ceil(BATCH);
    let describe = |batch: usize, mut lines: String| {
        lines.clear();
        for (index, item) in items.iter().enumerate().skip(batch * BATCH).take(BATCH) {
            lines.push_str(if index == 0 { "\n" } else { ",\n" });
            write(&mut lines, item);
        }
        lines
    };
    write!(out, ",\n\"{key}\":[")?;
    // A scope leaves a handle to the caller's thread behind, which valgrind calls "possibly lost".
    if batches <= 2 {
        (0..batches).try_for_each(|batch| out.write_all(describe(batch, String::new()).as_bytes()))?;
        return out.write_all(b"]");
    }
    std::thread::scope(|scope| {
        // Strings go back to be filled again, because fresh memory is slow.
        let ((send, described), (give_back, spare)) = (mpsc::sync_channel(2), mpsc::channel());
        let help = move || {
            (1..batches)
                .step_by(2)
                .try_for_each(|batch| send.send(describe(batch, spare.try_recv().unwrap_or_default())))
        };
        let is_helped = std::thread::Builder::new().spawn_scoped(scope, help).is_ok();
        let mut own = String::new();
        for batch in 0..batches {
            if is_helped
                && batch % 2 == 1
                && let Ok(lines) = described.recv()
            {
                out.write_all(lines.as_bytes())?;
                let _ = give_back.send(lines);
            } else {
                own = describe(batch, own);
                out.write_all(own.as_bytes())?;
            }
        }
        out.write_all(b"]")
    })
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
        write_list(&mut out, "records", &records, |line, &ty| object(line, |keys| self.describe_record(keys, ty)))?;
        let members = records.iter().flat_map(|&ty| self.types.members_of(ty)).map(|member| member.ty);
        let bases = records.iter().flat_map(|&ty| self.types.virtual_bases_of(ty)).copied();
        let named = self.named_types(members.chain(bases).chain(functions.iter().map(Function::ty)), seen);
        write_list(&mut out, "types", &named, |line, &ty| object(line, |keys| self.describe_type(keys, ty)))?;
        write_list(&mut out, "functions", functions, |line, function| {
            object(line, |keys| self.describe_function(keys, function))
        })?;
        out.write_all(b"}\n")
    }

    /// Opens the outer object.
    pub(super) fn write_head(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{{\"format_version\":{FORMAT_VERSION},\"target\":\"{}\"", self.target().triple())?;
        if self.target().is_gcc() {
            out.write_all(b",\"compiler\":\"gcc\"")?;
        }
        let (float_abi, vector_unit) = self.target().departures();
        if let Some(float_abi) = float_abi {
            write!(out, ",\"float_abi\":\"{}\"", FloatAbi::NAMES[float_abi as usize].1)?;
        }
        if let Some(unit) = vector_unit {
            write!(out, ",\"vector_unit\":\"{}\"", VectorUnit::NAMES[unit as usize].1)?;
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

    fn put_type(&self, keys: &mut Keys<'_>, key: &'static str, ty: TypeId) {
        let types = &self.types;
        keys.with(key, |out| match (types.typedef_name(ty), types.written(ty)) {
            (Some(name), _) => types.names.text(name).write(out),
            (None, Type::Builtin(builtin)) => builtin.name().write(out),
            (None, _) => types.spell(ty).write(out),
        });
    }

    fn describe_type(&self, keys: &mut Keys<'_>, ty: TypeId) {
        let (types, layout) = (&self.types, self.types.try_layout(ty));
        let (kind, target, requested_align) = match types.written(ty) {
            Type::Typedef(target, align) => ("typedef", Some(target), align),
            _ if let Some(data) = types.enumeration(ty) => ("enum", data.underlying, data.requested_align),
            _ if layout.is_some() => return self.describe_record(keys, ty),
            _ => (types.tag_keyword(ty), None, None),
        };
        self.put_type(keys, "name", ty);
        keys.put("kind", kind);
        if let Some(target) = target {
            self.put_type(keys, "type", target);
        }
        keys.maybe("size", layout.map(|layout| layout.size)).maybe("align", layout.map(|layout| layout.align));
        keys.maybe("requested_align", requested_align);
        if let ("enum", Ok(enumerators)) = (kind, self.enumerators(ty)) {
            keys.list("enumerators", enumerators, |out, (name, value)| {
                object(out, |keys| {
                    keys.put("name", name).put("value", value);
                });
            });
        }
    }

    fn describe_record(&self, keys: &mut Keys<'_>, ty: TypeId) {
        let (types, record) = (&self.types, self.own_view(ty));
        let (shape, naming, name) = (record.body.shape, record.data.naming, record.name());
        keys.put("name", &*name).put("kind", record.kind().keyword());
        keys.put("size", record.layout().size).put("align", record.layout().align);
        keys.flag("align_inferred", shape.align_is_inferred);
        if shape.byte_order != self.target().byte_order() {
            keys.put("byte_order", if shape.byte_order == ByteOrder::Big { "big" } else { "little" });
        }
        keys.put("member_align", shape.member_align);
        keys.maybe("requested_align", shape.requested_align).maybe("required_align", shape.required_align);
        keys.flag(
            "ms_bit_fields",
            shape.microsoft_bit_fields && record.members().iter().any(|member| member.is_bit_field),
        );
        keys.flag("transparent", shape.transparent).flag("by_address", shape.by_address);
        if naming.typedef != types.synonym(naming) {
            let qualifiers = types.qualifiers(record.ty());
            keys.with("under_typedef", |out| {
                object(out, |keys| {
                    keys.put("tag", types.names.text(naming.tag));
                    keys.maybe("align", types.typedef_align(record.ty()).map(|_| shape.layout.align));
                    keys.flag("const", qualifiers.is_const).flag("volatile", qualifiers.is_volatile);
                });
            });
        }
        let mut body = String::with_capacity(16 * record.elements().len());
        let _ = ir_type::spell_struct(&mut body, true, record.elements().map(|element| element.llvm_type()));
        keys.put("llvm_name", &*record.llvm_name()).put("llvm_type", &*body);
        self.describe_fields(keys, record);
        if !record.virtual_bases().is_empty() {
            keys.list("virtual_bases", record.virtual_bases(), |out, &base| {
                object(out, |keys| {
                    self.put_type(keys, "type", base);
                    keys.put("offset", "dynamic");
                });
            });
        }
        // One of several records with a name says where it is from.
        let location = record.location().filter(|_| name.contains('#'));
        keys.maybe("defined_at", location.map(|(file, line)| format!("{file}:{line}")).as_deref());
    }

    fn describe_fields(&self, keys: &mut Keys<'_>, record: Record<'_>) {
        keys.list("fields", record.fields().zip(record.members()), |out, (field, member)| {
            object(out, |keys| self.describe_field(keys, &field, member));
        });
    }

    fn describe_field(&self, keys: &mut Keys<'_>, field: &Field<'_>, member: &Member) {
        keys.put("name", field.name);
        self.put_type(keys, "type", field.ty);
        keys.put("bit_offset", field.bit_offset).put("bit_size", field.bit_size).flag("bit_field", field.is_bit_field);
        keys.maybe("variant", Some(u64::from(field.variant)).filter(|&variant| variant != 0));
        if field.role != FieldRole::default() {
            keys.with("role", |out| out.push_str(&serde_json::json!(field.role).to_string()));
        }
        if let Type::Array { element, stride, .. } = self.types.get(field.ty) {
            keys.maybe("bit_stride", Some(stride).filter(|_| !self.types.is_natural_stride(element, stride)));
        }
        keys.flag("packed", member.packed).maybe("requested_align", member.align);
        keys.put("llvm_index", field.llvm_index.map(u64::from));
        keys.maybe("access", (!member.is_zero_width()).then_some(&field.access));
        if let Some(inner) = field.inner_record() {
            self.describe_fields(keys, inner);
        }
    }

    fn describe_function(&self, keys: &mut Keys<'_>, function: &Function<'_>) {
        keys.put("name", function.name());
        self.put_type(keys, "type", function.ty());
        let count = function.signature().parameters.len();
        if count > 0 {
            keys.list("parameter_names", 0..count, |out, index| function.parameter_name(index).write(out));
        }
        keys.maybe("asm_label", function.asm_label());
    }
}
