//! Declaring and defining records.

use super::Context;
use crate::error::{Culprit, Result, bail, error};
use crate::types::{
    Body, ClassSpec, ExplicitField, ExplicitRecord, FieldRole, FieldSpec, Member, Name, Origin, RecordData, RecordKind,
    RecordSpec, Row, Shape, Type, TypeId,
};
use crate::units::{Align, Bits};
use crate::{layout, limits};

fn check_field_count(count: usize) -> Result<()> {
    if count > limits::FIELDS as usize {
        bail!(Limit, "the record has more than {} fields, which is the limit", limits::FIELDS);
    }
    Ok(())
}

impl Context {
    /// A new struct or union, incomplete until it is defined. Pointers to it can be made at once.
    ///
    /// Records may share a tag. The second is then called `struct point#2`.
    pub fn declare_record(&mut self, kind: RecordKind, tag: Option<&str>) -> Result<TypeId> {
        let tag = tag.map(|tag| self.intern(tag)).transpose()?;
        self.add_record(kind, tag)
    }

    /// Lays a declared record out by C's rules for the target. One that holds a C++ class or a reference, or has a field
    /// that only a class can have, is defined as by [`Self::define_class`].
    pub fn define_record(&mut self, record: TypeId, spec: &RecordSpec, fields: &[FieldSpec<'_>]) -> Result<()> {
        self.define_from(record, spec, fields, Self::member_of_spec)
    }

    pub(super) fn member_of_spec(&mut self, field: &FieldSpec<'_>) -> Result<Member> {
        let FieldSpec { name, ty, bit_width, align, packed, no_unique_address, protection } = *field;
        Ok(Member {
            align,
            packed,
            no_unique_address,
            protection,
            ..self.member(name.map(str::as_bytes), ty, bit_width)?
        })
    }

    /// Gives a declared record fields at the positions that the caller chose. Nothing is moved: a field past the end,
    /// or one that overlaps another of its variant, is an error.
    pub fn define_explicit_record(
        &mut self,
        record: TypeId,
        spec: &ExplicitRecord,
        fields: &[ExplicitField<'_>],
    ) -> Result<()> {
        self.define_explicit_from(record, spec, fields, |cx, field| {
            let ExplicitField { name, ty, bit_offset: offset, bit_size: size, variant, is_bit_field } = *field;
            Ok(Member { offset, size, variant, is_bit_field, ..cx.member(name.map(str::as_bytes), ty, None)? })
        })
    }

    /// The alignment that an access to an object of this type may rely on. It is the type's own, unless that was only
    /// inferred: then it is 1, because the record may really be packed. It is also less for a type that MSVC misaligns.
    /// Allocate with [`Self::layout`]'s.
    pub fn access_align(&self, ty: TypeId) -> Result<Align> {
        self.layout(ty).map(|layout| self.types.trusted_align(ty, layout.align))
    }

    /// The alignment to give a global variable of a type, which C that declares it `extern` may rely on. It can be more
    /// than the type's: on x86-64, an array of 16 bytes or more is aligned to 16.
    pub fn variable_align(&self, ty: TypeId) -> Result<Align> {
        let (size, is_array) = (self.layout(ty)?.size, matches!(self.types.get(ty), crate::Type::Array { .. }));
        Ok(self.types.preferred_align(ty)?.max(self.target().least_variable_align(size, is_array)))
    }

    /// As [`Self::define_record`], with the members that `member` makes of `fields`.
    pub(crate) fn define_from<T>(
        &mut self,
        record: TypeId,
        spec: &RecordSpec,
        fields: &[T],
        member: impl FnMut(&mut Self, &T) -> Result<Member>,
    ) -> Result<()> {
        self.with_members(fields, member, |cx, members| cx.lay_out(cx.types.check(record)?, spec, members))
    }

    pub(crate) fn define_explicit_from<T>(
        &mut self,
        record: TypeId,
        spec: &ExplicitRecord,
        fields: &[T],
        member: impl FnMut(&mut Self, &T) -> Result<Member>,
    ) -> Result<()> {
        self.with_members(fields, member, |cx, members| {
            cx.finish(cx.types.check(record)?, members, |cx, kind, members| {
                layout::explicit::check(&cx.types, kind, spec, members)
            })
        })
    }

    pub(super) fn with_members<T>(
        &mut self,
        fields: &[T],
        mut member: impl FnMut(&mut Self, &T) -> Result<Member>,
        define: impl FnOnce(&mut Self, &mut [Member]) -> Result<()>,
    ) -> Result<()> {
        check_field_count(fields.len())?;
        let mut members = std::mem::take(&mut self.scratch);
        members.clear();
        for field in fields {
            let member = member(self, field)?;
            self.types.check_whole(member.ty)?;
            members.push(member);
        }
        let result = define(self, &mut members);
        self.scratch = members;
        result
    }

    #[inline]
    pub(crate) fn member(&mut self, name: Option<&[u8]>, ty: TypeId, bit_width: Option<Bits>) -> Result<Member> {
        Ok(Member::new(name.map(|name| self.intern_bytes(name)).transpose()?, self.types.check(ty)?, bit_width))
    }

    pub(crate) fn add_record(&mut self, kind: RecordKind, tag: Option<Name>) -> Result<TypeId> {
        let ty = self.types.add_leaf(Type::Record(Row(self.types.records.len() as u32)), None)?;
        let naming = self.naming(tag);
        let namesakes = self.scope.claim_llvm_name(naming.tag, kind);
        self.types.records.push(RecordData {
            kind,
            naming,
            namesakes,
            origin: Origin::default(),
            body: None,
            virtual_bases: Default::default(),
            class: None,
        });
        self.scope.bind_tag(naming.tag, ty);
        Ok(ty)
    }

    pub(crate) fn record_data(&mut self, ty: TypeId) -> &mut RecordData {
        let Type::Record(Row(row)) = self.types.get(ty) else { unreachable!("the caller declared a record") };
        self.types.records.edit(row as usize)
    }

    /// Gives a defined class these virtual bases, and those that its bases have.
    #[cfg(any(feature = "json", feature = "dwarf"))]
    pub(crate) fn set_virtual_bases(&mut self, class: TypeId, direct: &[TypeId]) {
        let types = &self.types;
        let fixed = types.members_of(class).iter().filter(|member| member.role == FieldRole::Base);
        let inherited = fixed.map(|base| &base.ty).chain(direct).flat_map(|&base| types.virtual_bases_of(base));
        let mut all: Vec<_> = direct.iter().chain(inherited).map(|&base| types.canonical(base)).collect();
        crate::sorting::sort_by_number(&mut all, |base| base.0);
        all.dedup();
        self.record_data(class).virtual_bases = self.types.virtual_bases.extend(&all);
    }

    pub(crate) fn lay_out(&mut self, record: TypeId, spec: &RecordSpec, members: &mut [Member]) -> Result<()> {
        if members.iter().any(|member| self.types.needs_class(member)) {
            return self.lay_out_class(record, &ClassSpec { record: *spec, ..ClassSpec::default() }, members);
        }
        let is_built_in = self.types.record(record).is_some_and(|data| data.origin.is_unlisted);
        let spec = &layout::with_defaults(&self.types, spec, is_built_in);
        self.finish(record, members, |cx, kind, members| layout::lay_out(&cx.types, kind, spec, members))
    }

    pub(super) fn undefined_kind(&self, record: TypeId) -> Result<RecordKind> {
        match self.types.record(record) {
            Some(RecordData { kind, body: None, .. }) => Ok(*kind),
            Some(_) => bail!(Invalid, "`{}` is already defined", self.types.spell(record)),
            None => bail!(Invalid, "`{}` is not a struct or a union", self.types.spell(record)),
        }
    }

    /// Has `place` position the members, checks the result, and only then changes the tables.
    pub(crate) fn finish(
        &mut self,
        record: TypeId,
        members: &mut [Member],
        place: impl FnOnce(&Self, RecordKind, &mut [Member]) -> Result<Shape>,
    ) -> Result<()> {
        let kind = self.undefined_kind(record)?;
        let checked = place(self, kind, members).and_then(|shape| self.summarize(record, shape, members));
        let (mut body, depth) =
            checked.map_err(|error| error.within(format_args!("`{}`", self.types.spell(record))))?;
        body.storage = self.storage.plan(&self.types, record, &body, members);
        body.members = self.types.members.extend(members);
        let needs_stand_in = members.iter().any(|member| self.types.needs_stand_in(member.ty));
        self.types.complete(record, body.shape.layout, depth, needs_stand_in);
        self.record_data(record).body = Some(body);
        if !self.types.is_base_form(record) {
            self.scope.records.push(self.types.canonical(record));
        }
        self.resize_memos();
        Ok(())
    }

    /// Gathers what later questions need from the members, so that none has to walk into them.
    fn summarize(&mut self, record: TypeId, shape: Shape, members: &[Member]) -> Result<(Body, u16)> {
        let types = &self.types;
        let mut body = Body {
            shape,
            members: Default::default(),
            data_end: Bits::ZERO,
            has_flexible_array: false,
            is_pinned: shape.by_address,
            has_mixed_orders: false,
            flat_members: members.len().try_into().unwrap_or(u32::MAX),
            anonymous_depth: 0,
            storage: 0,
        };
        let (mut depth, mut holds_inferred) = (0, false);
        let is_enum = members.first().is_some_and(|first| first.role == FieldRole::Discriminant);
        for member in members {
            if types.depth(member.ty) == 0 {
                body.data_end = body.data_end.max(member.end());
                continue;
            }
            depth = depth.max(types.depth(member.ty));
            // C++ puts other members in a base's tail padding, and on top of an empty class.
            let data_size = match types.body(member.ty) {
                Some(inner) if member.role.is_base() => inner.data_end,
                Some(inner) if inner.data_end.is_zero() && member.size == Bits(8) => Bits::ZERO,
                _ => member.size,
            };
            if !member.is_overlaid && (!data_size.is_zero() || member.size.is_zero()) {
                body.data_end = body.data_end.max(member.offset + data_size);
            }
            body.has_flexible_array |= types.is_flexible_array(member.ty);
            if let Some(inner) = types.body(types.non_atomic(types.base_element(member.ty))) {
                body.has_flexible_array |= inner.has_flexible_array && types.record(member.ty).is_some();
                // For a class, C++'s rules have weighed its parts.
                body.is_pinned |= inner.is_pinned && types.class(record).is_none();
                holds_inferred |= inner.shape.align_is_inferred;
                body.shape.passing_is_unknown |= inner.shape.passing_is_unknown && !shape.by_address;
                body.has_mixed_orders |= inner.has_mixed_orders || inner.shape.byte_order != shape.byte_order;
                if member.is_anonymous_record() || member.role.is_base() || (is_enum && member.variant > 0) {
                    body.flat_members = body.flat_members.saturating_add(inner.flat_members);
                    body.anonymous_depth = body.anonymous_depth.max(inner.anonymous_depth + 1);
                }
            }
        }
        // C's rules pass an inferred alignment on, unless something else asks for as much.
        if holds_inferred && shape.spec.is_some() {
            let known = |member: &Member| {
                types.trusted_align(member.ty, types.known_layout(member.ty).align).at_least(member.align)
            };
            let known = members.iter().map(known).max().unwrap_or_default().at_least(shape.requested_align);
            body.shape.align_is_inferred |= known < shape.layout.align;
        }
        types.check_extent(shape.layout.size, depth + 1)?;
        check_field_count(body.flat_members as usize)?;
        if body.anonymous_depth > limits::NESTING {
            bail!(Limit, "anonymous members nest deeper than the limit of {}", limits::NESTING);
        }
        let repeat = match body.anonymous_depth {
            0 => self.scope.find_repeat(&types.names, members.iter()),
            _ => self.scope.find_repeat(&types.names, types.flatten(members)),
        };
        if let Some(name) = repeat {
            let error = error!(Invalid, "two fields are named `{}`", types.names.text(name));
            let has_name =
                |member: &Member| types.flatten(std::slice::from_ref(member)).any(|inner| inner.name == Some(name));
            return Err(error.blaming(Culprit::Field(members.iter().rposition(has_name).unwrap_or(0))));
        }
        Ok((body, depth + 1))
    }
}
