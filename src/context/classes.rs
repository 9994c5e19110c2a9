//! Defining C++ classes. A class is a record whose members are all the parts of a complete object. Where a derived class
//! holds less than that, a second record stands for the class as a base.

use super::{Context, Record};
use crate::error::{Result, bail, error};
use crate::layout::{self, class::Arrangement, class::Description};
use crate::types::{
    Base, BaseSpec, Builtin, ClassData, ClassSpec, ClassTraits, FieldRole, FieldSpec, Member, Properties, RecordData,
    Row, Shape, Type, TypeId, Virtual, VirtualFunction,
};
use crate::units::Bytes;

impl Context {
    /// Lays a declared struct or union out as a C++ class, by the Itanium ABI's rules or by Microsoft's.
    ///
    /// ```
    /// use abilayout::{BaseSpec, Builtin, ClassSpec, Context, FieldSpec, RecordKind, Target, VirtualFunction};
    ///
    /// let mut context = Context::new(Target::new("x86_64-linux-gnu")?);
    /// let int = context.builtin(Builtin::Int)?;
    /// let [shape, circle] = ["Shape", "Circle"].map(|tag| context.declare_record(RecordKind::Struct, Some(tag)).unwrap());
    /// let draw = [VirtualFunction::new("draw()")];
    /// context.define_class(shape, &ClassSpec::default().with_virtual_functions(&draw), &[FieldSpec::new("id", int)])?;
    /// context.define_class(circle, &ClassSpec::deriving(&[BaseSpec::new(shape)]), &[FieldSpec::new("radius", int)])?;
    /// assert_eq!(context.record(circle)?.llvm_body().to_string(), "<{ %struct.Shape.base, i32 }>");
    /// # Ok::<(), abilayout::Error>(())
    /// ```
    pub fn define_class(&mut self, class: TypeId, spec: &ClassSpec<'_>, fields: &[FieldSpec<'_>]) -> Result<()> {
        self.define_class_from(class, spec, fields, Self::member_of_spec)
    }

    /// What is known of a C++ class, or of the one whose form as a base this is.
    pub fn class(&self, ty: TypeId) -> Result<Class<'_>> {
        let record = self.record(ty)?;
        record.class().ok_or_else(|| error!(Invalid, "`{}` was not defined as a C++ class", record.name()))
    }

    /// The part of a class that a derived class holds: a record without the virtual bases and the reusable tail padding.
    /// Use it for an object that may be a base of another. For any other type it is the type itself.
    pub fn base_type(&self, class: TypeId) -> Result<TypeId> {
        self.layout(class).map(|_| self.types.as_base(class))
    }

    pub(crate) fn define_class_from<T>(
        &mut self,
        class: TypeId,
        spec: &ClassSpec<'_>,
        fields: &[T],
        member: impl FnMut(&mut Self, &T) -> Result<Member>,
    ) -> Result<()> {
        self.with_members(fields, member, |cx, fields| cx.lay_out_class(cx.types.check(class)?, spec, fields))
    }

    pub(crate) fn lay_out_class(&mut self, class: TypeId, spec: &ClassSpec<'_>, fields: &mut [Member]) -> Result<()> {
        self.transaction(|cx| {
            let planned = cx.plan_class(class, spec, fields)?;
            cx.finish_class(class, planned)
        })
    }

    /// Decides all of a class, and defines nothing.
    pub(crate) fn plan_class(
        &mut self,
        class: TypeId,
        spec: &ClassSpec<'_>,
        fields: &mut [Member],
    ) -> Result<PlannedClass> {
        self.target().check_has_classes()?;
        let kind = self.undefined_kind(class)?;
        let complete = |base: &BaseSpec| {
            let ty = self.types.complete_class(self.types.canonical(self.types.check(base.ty)?));
            Ok(BaseSpec { ty, ..*base })
        };
        let bases = spec.bases.iter().map(complete).collect::<Result<Vec<_>>>()?;
        let interned = |&VirtualFunction { signature, is_pure }: &_| {
            Ok(Virtual { signature: self.intern(signature)?, is_pure, is_destructor: signature.starts_with('~') })
        };
        let functions = spec.virtual_functions.iter().map(interned).collect::<Result<Vec<_>>>()?;
        let (record, traits) = (layout::with_defaults(&self.types, &spec.record, false), spec.traits);
        let description = Description {
            kind,
            spec: record,
            bases: &bases,
            virtual_functions: &functions,
            traits,
            is_recorded: spec.is_recorded,
        };
        let (properties, arrangement) = layout::class::lay_out(&self.types, &description, fields)
            .map_err(|error| error.within(format_args!("`{}`", self.types.spell(class))))?;
        let members = self.parts_of_class(class, &arrangement, fields)?;
        Ok(PlannedClass { traits, functions, properties, arrangement, members })
    }

    /// The bases that are not virtual, the hidden pointers, the fields, and the virtual bases.
    fn parts_of_class(&mut self, class: TypeId, arrangement: &Arrangement, fields: &[Member]) -> Result<Vec<Member>> {
        let mut parts = Parts { names: self.types.flatten(fields).filter_map(|it| it.name).collect(), all: Vec::new() };
        for base in arrangement.direct_bases.iter().filter(|base| !base.is_virtual()) {
            self.add_base(&mut parts, base, false)?;
        }
        if arrangement.has_own_vtable_pointer {
            let entry = self.pointer(Builtin::Void.id())?;
            let ty = self.pointer(entry)?;
            self.add_part(&mut parts, ("_vptr$", class), ty, Bytes::ZERO, FieldRole::VtablePointer)?;
        }
        if let Some(offset) = arrangement.geometry.vbptr.filter(|_| arrangement.has_own_vbptr) {
            let ty = self.pointer(Builtin::Int.id())?;
            self.add_part(&mut parts, ("_vbptr$", class), ty, offset, FieldRole::VbtablePointer)?;
        }
        parts.all.extend(fields);
        for base in &arrangement.virtual_bases {
            if base.has_vtordisp {
                let (int, offset) = (Builtin::Int.id(), base.offset - Bytes(4));
                self.add_part(&mut parts, ("_vtordisp$", base.ty), int, offset, FieldRole::Vtordisp)?;
            }
            let is_shared = arrangement.shared_bases.contains(&base.ty);
            self.add_base(&mut parts, base, is_shared)?;
        }
        Ok(parts.all)
    }

    fn add_base(&mut self, parts: &mut Parts, base: &Base, is_shared: bool) -> Result<()> {
        let role = if base.is_virtual() { FieldRole::VirtualBase } else { FieldRole::Base };
        let is_overlaid = is_shared || self.types.properties(base.ty).is_empty;
        self.add_part(parts, ("", base.ty), self.types.as_base(base.ty), base.offset, role)?.is_overlaid = is_overlaid;
        Ok(())
    }

    /// Its name is a prefix and a class's name, with `~2` and so on if another part has that.
    fn add_part<'p>(
        &mut self,
        parts: &'p mut Parts,
        (prefix, class): (&str, TypeId),
        ty: TypeId,
        offset: Bytes,
        role: FieldRole,
    ) -> Result<&'p mut Member> {
        let spelling = self.types.spell(self.types.canonical(class));
        let mut own = spelling.strip_prefix("struct ").unwrap_or(&spelling);
        if !prefix.is_empty() {
            // As compilers name a vtable pointer: without scopes and template arguments.
            own = own.split('<').next().and_then(|name| name.rsplit("::").next()).unwrap_or(own);
        }
        let (mut name, mut number) = (self.intern(&format!("{prefix}{own}"))?, 1);
        while !parts.names.insert(name) {
            number += 1;
            name = self.intern(&format!("{prefix}{own}~{number}"))?;
        }
        let (offset, size) = (offset.bits(), self.types.size(ty).bits());
        Ok(parts.all.push_mut(Member { offset, size, role, ..Member::new(Some(name), ty, None) }))
    }

    /// It must run in a transaction.
    pub(crate) fn finish_class(&mut self, class: TypeId, planned: PlannedClass) -> Result<()> {
        let PlannedClass { traits, functions, properties, arrangement, mut members } = planned;
        let (class, shape) = (self.types.canonical(class), arrangement.shape);
        let virtual_bases: Vec<_> = arrangement.virtual_bases.iter().map(|base| base.ty).collect();
        let data = ClassData {
            complete: class,
            as_base: class,
            traits,
            direct_bases: self.types.bases.extend(&arrangement.direct_bases),
            virtual_bases: self.types.bases.extend(&arrangement.virtual_bases),
            virtual_functions: self.types.virtuals.extend(&functions),
            properties,
            geometry: arrangement.geometry,
        };
        let (row, virtual_rows) = (self.types.classes.push(data), self.types.virtual_bases.extend(&virtual_bases));
        let record = self.record_data(class);
        (record.class, record.virtual_bases) = (Some(row), virtual_rows);
        let record = *record;
        if arrangement.as_base != shape.layout || !virtual_bases.is_empty() {
            let as_base = self.types.add_leaf(Type::Record(Row(self.types.records.len() as u32)), None)?;
            self.types.records.push(RecordData { origin: record.origin.unlisted(), ..record });
            self.types.classes.edit(row as usize).as_base = as_base;
            let count = members
                .iter()
                .take_while(|it| !matches!(it.role, FieldRole::VirtualBase | FieldRole::Vtordisp))
                .count();
            let shape = Shape { layout: arrangement.as_base, ..shape };
            self.finish(as_base, &mut members[..count], |_, _, _| Ok(shape))?;
        }
        self.finish(class, &mut members, |_, _, _| Ok(shape))
    }
}

/// A class that is laid out, and not yet defined.
pub(crate) struct PlannedClass {
    traits: ClassTraits,
    functions: Vec<Virtual>,
    pub properties: Properties,
    pub arrangement: Arrangement,
    pub members: Vec<Member>,
}

struct Parts {
    all: Vec<Member>,
    names: hashbrown::HashSet<crate::types::Name>,
}

/// What a C++ class has besides a record's parts.
#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    context: &'a Context,
    data: &'a ClassData,
}

impl<'a> Record<'a> {
    /// For a C++ class, or for its form as a base, what is known of that class.
    pub fn class(&self) -> Option<Class<'a>> {
        Some(Class { context: self.context, data: self.context.types.class(self.ty())? })
    }
}

impl<'a> Class<'a> {
    /// The type of a complete object.
    pub fn ty(&self) -> TypeId {
        self.data.complete
    }

    /// As [`Context::base_type`]. Its size and alignment are the ABI's `nvsize` and `nvalign`, but an empty class has no size.
    pub fn base_type(&self) -> TypeId {
        self.data.as_base
    }

    /// The bytes that a copy may write. The rest is tail padding, in which a field can lie after a
    /// `[[no_unique_address]]` one.
    pub fn data_size(&self) -> Bytes {
        self.data.geometry.data_size
    }

    /// What it declares.
    pub fn traits(&self) -> ClassTraits {
        self.data.traits
    }

    /// The direct bases, in the order of declaration.
    pub fn bases(&self) -> &'a [Base] {
        self.context.types.direct_bases(self.ty())
    }

    /// The virtual bases, direct or not, in the order of allocation.
    pub fn virtual_bases(&self) -> &'a [Base] {
        self.context.types.placed_virtual_bases(self.ty())
    }

    /// How to find a virtual base in an object that may itself be a base of another.
    pub fn virtual_base(&self, base: TypeId) -> Result<Base> {
        let types = &self.context.types;
        let wanted = types.complete_class(types.canonical(types.check(base)?));
        match self.virtual_bases().iter().find(|base| base.ty == wanted) {
            Some(base) => Ok(*base),
            None => bail!(NotFound, "`{}` is not a virtual base of `{}`", types.spell(base), types.spell(self.ty())),
        }
    }

    /// The base whose vtable pointer it shares.
    pub fn primary_base(&self) -> Option<BaseSpec> {
        self.data.geometry.primary_base
    }

    /// The virtual functions that it declares.
    pub fn virtual_functions(&self) -> impl ExactSizeIterator<Item = VirtualFunction<'a>> + use<'a> {
        let types = &self.context.types;
        let functions = types.virtual_functions(self.ty()).iter();
        functions.map(|it| VirtualFunction { signature: types.names.text(it.signature), is_pure: it.is_pure })
    }

    /// Whether it declares or inherits a virtual function.
    pub fn is_polymorphic(&self) -> bool {
        self.data.properties.is_polymorphic
    }

    /// Whether it has no data, so that as a base it can share an address.
    pub fn is_empty(&self) -> bool {
        self.data.properties.is_empty
    }

    /// Whether it is POD for the purpose of layout, as the target's ABI has it.
    pub fn is_pod(&self) -> bool {
        self.data.properties.is_pod_for_layout(self.context.target())
    }
}
