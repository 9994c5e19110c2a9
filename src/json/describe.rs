//! The keys of each record, named type, function and variable in the JSON description.

use hashbrown::HashSet;

use super::object::{Keys, Value, object};
use super::schema::Worded;
use crate::access::{Holds, Tables};
use crate::context::{Class, Context, Field, Function, Record, Variable};
use crate::ir_type;
use crate::types::{
    Base, FieldRole, FunctionAttributes, Indirection, Member, RecordSpec, Type, TypeId, Types, VariableAttributes,
};
use crate::units::ByteOrder;

pub(super) struct Describer<'a> {
    context: &'a Context,
    types: &'a Types,
    scratch: String,
    /// In a description of all declarations, the types that are among them.
    listed: Option<HashSet<TypeId>>,
}

/// Marks a row, and returns whether it had no mark yet.
pub(super) fn is_first(seen: &mut [bool], index: usize) -> bool {
    !std::mem::replace(&mut seen[index], true)
}

impl<'a> Describer<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, types: context.types(), scratch: String::new(), listed: None }
    }

    pub fn of_listing(context: &'a Context, listed: HashSet<TypeId>) -> Self {
        Self { listed: Some(listed), ..Self::new(context) }
    }

    /// What a typedef of `target` is said to stand for. One that is not listed is a standard header's, and the steps by
    /// which that reaches its type are the header's own affair.
    fn typedef_target(&self, typedef: TypeId, mut target: TypeId) -> TypeId {
        let is_unlisted = |ty| self.listed.as_ref().is_some_and(|listed| !listed.contains(&ty));
        while let Type::Typedef(inner, None) = self.types.written(target)
            && is_unlisted(typedef)
            && is_unlisted(target)
            && self.context.own_typedef(target) != Some(target)
        {
            target = inner;
        }
        target
    }

    /// The entries of `types`: `first`, then the typedefs, enums and records that the names in those, in `records` and in
    /// `used` lead to.
    pub fn named_types(&self, records: &[TypeId], first: &[TypeId], used: Vec<TypeId>) -> Vec<TypeId> {
        let (types, mut named, mut pending) = (self.types, first.to_vec(), Vec::new());
        let (mut seen, mut typedef_names) = (vec![false; types.len() as usize], vec![false; types.names.len()]);
        let mut is_named = seen.clone();
        records.iter().for_each(|ty| seen[ty.0 as usize] = true);
        first.iter().for_each(|ty| is_named[ty.0 as usize] = true);
        first.iter().filter_map(|&ty| types.typedef_name(ty)).for_each(|name| typedef_names[name.index()] = true);
        let members = records.iter().flat_map(|&ty| types.members_of(ty)).map(|member| member.ty);
        let bases = records.iter().flat_map(|&ty| types.virtual_bases_of(ty)).copied();
        for root in members.chain(bases).chain(used) {
            pending.push(root);
            while let Some(ty) = pending.pop().map(|ty| types.complete_class(ty)) {
                if !is_first(&mut seen, ty.0 as usize) {
                    continue;
                }
                match types.written(ty) {
                    Type::Builtin(_) | Type::BitInt { .. } => {}
                    Type::Typedef(target, _) => {
                        // A record's own typedef is written with it, and so is a plain one of an enum.
                        let name = types.typedef_name(ty).filter(|_| self.context.own_typedef(ty) != Some(ty));
                        named.extend(name.filter(|name| is_first(&mut typedef_names, name.index())).map(|_| ty));
                        pending.push(self.typedef_target(ty, target));
                        pending.extend(types.member_pointer(ty).into_iter().flat_map(|it| [it.class, it.member]));
                    }
                    Type::Record(_) | Type::Enum(_) => {
                        named.extend(is_first(&mut is_named, ty.0 as usize).then_some(ty));
                        pending.extend(types.virtual_bases_of(ty));
                        pending.extend(types.members_of(ty).iter().rev().map(|member| member.ty));
                    }
                    Type::Function(_) => {
                        let signature = types.signature(ty).into_iter();
                        pending.extend(signature.flat_map(|f| f.parameters.iter().copied().chain([f.result])));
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

    fn spelt<T>(&mut self, spell: impl FnOnce(&mut String) -> T) -> &str {
        self.scratch.clear();
        spell(&mut self.scratch);
        &self.scratch
    }

    fn type_name(&mut self, ty: TypeId) -> &str {
        let types = self.types;
        match (types.typedef_name(ty), types.written(ty)) {
            (Some(name), _) => types.names.text(name),
            (None, Type::Builtin(builtin)) => builtin.name(),
            (None, _) => self.spelt(|out| types.spell_into(ty, out)),
        }
    }

    pub fn named_type(&mut self, keys: &mut Keys<'_>, ty: TypeId) {
        let (types, layout) = (self.types, self.types.try_layout(ty));
        let (kind, target, requested_align) = match types.written(ty) {
            Type::Typedef(target, align) => ("typedef", Some(self.typedef_target(ty, target)), align),
            _ if let Some(data) = types.enumeration(ty) => ("enum", data.underlying, data.requested_align),
            _ if layout.is_some() => return self.record(keys, ty),
            _ => (types.tag_keyword(ty), None, None),
        };
        keys.put("name", self.type_name(ty)).put("kind", kind);
        keys.maybe("type", target.map(|target| self.type_name(target)));
        keys.maybe("size", layout.map(|layout| layout.size)).maybe("align", layout.map(|layout| layout.align));
        keys.maybe("requested_align", requested_align);
        self.indirection(keys, ty);
        let is_gnu = match types.enumeration(ty).filter(|_| kind == "enum") {
            Some(data) => data.align_is_gnu,
            None => !types.align_only_rises(ty),
        };
        keys.flag("gnu_aligned", requested_align.is_some() && is_gnu && types.is_declspec(false));
        if let ("enum", Ok(enumerators)) = (kind, self.context.enumerators(ty)) {
            keys.list("enumerators", enumerators, |out, (name, value)| {
                object(out, |keys| {
                    keys.put("name", name).put("value", value);
                });
            });
        }
    }

    fn indirection(&mut self, keys: &mut Keys<'_>, ty: TypeId) {
        let own = self.types.own_indirection(ty);
        keys.maybe("reference", own.and(self.types.reference_kind(ty)).map(Worded::word));
        keys.flag("this", own == Some(Indirection::This));
        if let Some(pointer) = own.and_then(|_| self.types.member_pointer(ty)) {
            keys.with("member_pointer", |out| {
                object(out, |keys| {
                    keys.put("class", self.type_name(pointer.class)).put("member", self.type_name(pointer.member));
                    keys.put("inheritance", pointer.inheritance.word());
                });
            });
        }
    }

    /// What a class declares, which is input, and then what follows from that.
    fn class(&mut self, keys: &mut Keys<'_>, class: Class<'_>, spec: RecordSpec) {
        let traits = class.traits();
        keys.with("class", |out| {
            object(out, |keys| {
                keys.list("bases", class.bases(), |out, base| {
                    object(out, |keys| {
                        _ = keys.put("type", self.type_name(base.ty)).flag("virtual", base.is_virtual())
                    });
                });
                keys.list("virtual_functions", class.virtual_functions(), |out, function| {
                    object(out, |keys| _ = keys.put("signature", function.signature).flag("pure", function.is_pure));
                });
                keys.maybe("default_constructor", unless_default(traits.default_constructor));
                keys.maybe("other_constructors", unless_default(traits.other_constructors));
                keys.maybe("copy_constructor", unless_default(traits.copy_constructor));
                keys.maybe("move_constructor", unless_default(traits.move_constructor));
                keys.maybe("copy_assignment", unless_default(traits.copy_assignment));
                keys.maybe("move_assignment", unless_default(traits.move_assignment));
                keys.maybe("destructor", unless_default(traits.destructor));
                keys.maybe("pod", traits.pod).flag("trivial_abi", traits.trivial_abi);
                keys.flag("empty_bases", traits.empty_bases).maybe("vtordisp", unless_default(traits.vtordisp));
                keys.flag("packed", spec.packed).maybe("pack", spec.pack);
                keys.maybe("bit_fields", spec.bit_fields.map(Worded::word));
            });
        });
        let base = self.context.own_view(class.base_type());
        keys.put("data_size", class.data_size());
        keys.maybe("primary_base", class.primary_base().map(|primary| self.type_name(primary.ty)));
        keys.with("as_base", |out| {
            object(out, |keys| {
                keys.put("size", base.layout().size).put("align", base.layout().align);
                keys.put("llvm_name", &*base.llvm_name()).put("llvm_type", self.spelt(|out| spell_body(base, out)));
            });
        });
    }

    pub fn record(&mut self, keys: &mut Keys<'_>, ty: TypeId) {
        let (types, record) = (self.types, self.context.own_view(ty));
        let (shape, naming) = (&record.body.shape, record.data.naming);
        let name = self.type_name(record.ty());
        let is_namesake = name.contains('#');
        keys.put("name", name).put("kind", record.kind().keyword());
        keys.put("size", record.layout().size).put("align", record.layout().align);
        keys.flag("align_inferred", shape.align_is_inferred);
        if shape.byte_order != types.facts().byte_order {
            keys.put("byte_order", if shape.byte_order == ByteOrder::Big { "big" } else { "little" });
        }
        keys.put("member_align", shape.member_align);
        keys.maybe("requested_align", shape.requested_align).maybe("required_align", shape.required_align);
        keys.maybe("gnu_required_align", shape.msvc.gnu_required_align);
        keys.maybe("align_as_member", shape.msvc.align_as_member);
        keys.flag(
            "ms_bit_fields",
            shape.microsoft_bit_fields && record.members().iter().any(|member| member.is_bit_field),
        );
        keys.flag("transparent", shape.transparent).flag("by_address", shape.by_address);
        keys.flag("passing_unknown", shape.passing_is_unknown).maybe("class_unknown", unless_default(shape.doubt));
        if naming.typedef != types.synonym(naming) {
            let qualifiers = types.qualifiers(record.ty());
            keys.with("under_typedef", |out| {
                object(out, |keys| {
                    keys.put("tag", types.names.text(naming.tag));
                    keys.maybe("align", types.typedef_align(record.ty()).map(|_| shape.layout.align));
                    let declspec = types.typedef_align(record.ty()).filter(|_| types.align_only_rises(record.ty()));
                    keys.maybe("declspec_align", declspec);
                    keys.flag("const", qualifiers.is_const).flag("volatile", qualifiers.is_volatile);
                });
            });
        }
        keys.put("llvm_name", self.spelt(|out| ir_type::spell_in_memory(types, ty, out)));
        keys.put("llvm_type", self.spelt(|out| spell_body(record, out)));
        if let Some((class, spec)) = record.class().zip(shape.spec) {
            self.class(keys, class, spec);
        }
        self.fields(keys, record);
        if !record.virtual_bases().is_empty() {
            keys.list("virtual_bases", record.virtual_bases().iter().enumerate(), |out, (index, &base)| {
                object(out, |keys| {
                    keys.put("type", self.type_name(base)).put("offset", "dynamic");
                    let placed = types.placed_virtual_bases(ty).get(index);
                    if let Some(Base { offset, lookup: Some(lookup), .. }) = placed {
                        keys.put("complete_offset", *offset).put("pointer_offset", lookup.pointer_offset);
                        keys.put("entry_offset", i128::from(lookup.entry_offset)).put("entry_size", lookup.entry_size);
                    }
                });
            });
        }
        // One of several records with a name says where it is from.
        if let Some((file, line)) = record.location().filter(|_| is_namesake && self.listed.is_none()) {
            keys.put("file", file).put("line", u64::from(line));
        }
    }

    fn fields(&mut self, keys: &mut Keys<'_>, record: Record<'_>) {
        keys.list("fields", record.members().iter().enumerate(), |out, (index, member)| {
            object(out, |keys| self.field(keys, &record.field_at(index), member));
        });
    }

    fn field(&mut self, keys: &mut Keys<'_>, field: &Field<'_>, member: &Member) {
        keys.put("name", field.name).put("type", self.type_name(field.ty));
        keys.put("bit_offset", field.bit_offset).put("bit_size", field.bit_size).flag("bit_field", field.is_bit_field);
        keys.maybe("variant", Some(u64::from(field.variant)).filter(|&variant| variant != 0));
        if field.role != FieldRole::default() {
            keys.put("role", field.role.word());
        }
        keys.flag("no_unique_address", field.no_unique_address).maybe("protection", unless_default(field.protection));
        if let Type::Array { element, stride, .. } = self.types.get(field.ty) {
            keys.maybe("bit_stride", Some(stride).filter(|_| !self.types.is_natural_stride(element, stride)));
        }
        keys.flag("packed", member.packed).maybe("requested_align", member.align);
        keys.put("llvm_index", field.llvm_index.map(u64::from));
        keys.maybe("access", (!member.is_zero_width()).then_some(&field.access));
        if let Some(inner) = field.inner_record() {
            self.fields(keys, inner);
        }
    }

    pub fn function(&mut self, keys: &mut Keys<'_>, function: &Function<'_>) {
        keys.put("name", function.name()).put("type", self.type_name(function.ty()));
        let count = function.signature().parameters.len();
        if count > 0 {
            keys.list("parameter_names", 0..count, |out, index| {
                function.parameter_name(index).write(out);
            });
        }
        keys.maybe("asm_label", function.asm_label());
        let FunctionAttributes { returns_twice, noreturn, weak, dllimport } = function.attributes();
        keys.flag("returns_twice", returns_twice).flag("noreturn", noreturn);
        keys.flag("weak", weak).flag("dllimport", dllimport);
        keys.maybe("import_module", function.import_module()).maybe("import_name", function.import_name());
    }

    pub fn variable(&mut self, keys: &mut Keys<'_>, variable: &Variable<'_>) {
        keys.put("name", variable.name()).put("type", self.type_name(variable.ty()));
        keys.maybe("asm_label", variable.asm_label()).maybe("requested_align", variable.data.align);
        let VariableAttributes { thread_local, weak, dllimport } = variable.attributes();
        keys.flag("thread_local", thread_local).flag("weak", weak).flag("dllimport", dllimport);
    }
}

fn unless_default<T: Worded + Default>(value: T) -> Option<&'static str> {
    (value != T::default()).then(|| value.word())
}

/// Writes what [`Record::llvm_body`] prints as, without building it.
fn spell_body(record: Record<'_>, out: &mut String) -> std::fmt::Result {
    let Tables { types, storage } = record.context.tables();
    ir_type::spell_struct(out, true, 0..storage.element_count(record.body), |out, index| {
        let (element, _) = storage.element(record.body, index);
        match element.holds {
            Holds::Value(ty) => ir_type::spell_in_memory(types, ty, out),
            Holds::Padding => ir_type::spell_bytes(element.size, out),
            Holds::Data => element.ir_type(types).spell(out),
        }
    })
}
