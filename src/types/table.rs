//! The type table, and the questions that it answers without a walk.

use super::*;
use crate::error::{Culprit, Error, Result, bail, error};
use crate::journal::{Journal, Step};
use crate::limits;
use crate::target::{Compiler, Facts, FloatFormat, Target};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub ty: Type,
    /// The type under all typedefs and qualifiers.
    pub canonical: TypeId,
    /// Another name for a type that can still change has none, and then the canonical entry has it and the `depth`.
    pub layout: Option<Layout>,
    /// How deeply it holds other types by value.
    pub depth: u16,
    /// A typedef's name.
    pub name: Option<Name>,
    /// The alignment of the outermost aligned typedef.
    pub typedef_align: Option<Align>,
    /// That alignment is only a floor under the canonical type's own.
    pub align_only_rises: bool,
    pub qualifiers: Qualifiers,
    /// How many pointers, arrays and functions it is derived through.
    pub nesting: u16,
    /// How many types its name mentions.
    pub name_parts: u32,
    /// The platform's compiler lacks it or something that it holds. Only the canonical entry says so.
    pub needs_stand_in: bool,
    pub indirection: Option<Indirection>,
}

pub(crate) struct Types {
    pub target: Target,
    /// See [`Target::stand_in`].
    pub stand_in: Option<Box<Target>>,
    pub names: Names,
    pub(super) entries: Journal<Entry>,
    /// [`Self::integer_traits`] of the built-in types, by their ids.
    integers: [Option<(Bits, bool)>; Builtin::ALL.len()],
    pub records: Journal<RecordData>,
    pub members: Journal<Member>,
    pub virtual_bases: Journal<TypeId>,
    pub classes: Journal<ClassData>,
    pub bases: Journal<Base>,
    pub virtuals: Journal<Virtual>,
    /// In the order of their ids.
    pub member_pointers: Journal<(TypeId, MemberPointer)>,
    pub enums: Journal<EnumData>,
    pub enumerators: Journal<(Name, i128)>,
    pub(super) functions: Journal<FunctionData>,
    pub(super) parameters: Journal<TypeId>,
    /// The pointers that arrays have decayed to, in order, each with its array's length.
    pub decayed_lengths: Journal<(TypeId, u64)>,
    /// The table before and after each declaration that has `may_alias`, in order.
    pub may_alias: Journal<(Extent, Extent)>,
}

impl Types {
    pub fn new(target: Target) -> Self {
        let (mut entries, stand_in) = (Journal::default(), target.stand_in().map(Box::new));
        for (builtin, _) in Builtin::ALL {
            let own = builtin.layout(&target.facts);
            let layout = own.or_else(|| builtin.layout(&stand_in.as_ref()?.facts));
            let leaf = Entry::leaf(Type::Builtin(builtin), builtin.id(), layout);
            entries.push(Entry { needs_stand_in: layout != own, ..leaf });
        }
        let integers = Builtin::ALL.map(|(builtin, _)| {
            let size = builtin.layout(&target.facts).filter(|_| builtin.is_integer())?.size;
            Some((if builtin == Builtin::Bool { Bits(1) } else { size.bits() }, builtin.is_signed(&target.facts)))
        });
        Self {
            integers,
            target,
            stand_in,
            names: Names::default(),
            entries,
            records: Journal::default(),
            members: Journal::default(),
            virtual_bases: Journal::default(),
            classes: Journal::default(),
            bases: Journal::default(),
            virtuals: Journal::default(),
            member_pointers: Journal::default(),
            enums: Journal::default(),
            enumerators: Journal::default(),
            functions: Journal::default(),
            parameters: Journal::default(),
            decayed_lengths: Journal::default(),
            may_alias: Journal::default(),
        }
    }

    pub fn step(&mut self, step: Step) {
        self.entries.step(step);
        self.records.step(step);
        self.members.step(step);
        self.virtual_bases.step(step);
        self.classes.step(step);
        self.bases.step(step);
        self.virtuals.step(step);
        self.member_pointers.step(step);
        self.enums.step(step);
        self.enumerators.step(step);
        self.functions.step(step);
        self.parameters.step(step);
        self.decayed_lengths.step(step);
        self.may_alias.step(step);
    }

    pub fn facts(&self) -> &Facts {
        &self.target.facts
    }

    /// Whether the platform's compiler lacks a type, or something that it holds. The id may be any.
    pub fn needs_stand_in(&self, id: TypeId) -> bool {
        self.entries.get(id.0 as usize).is_some_and(|entry| self.entry(entry.canonical).needs_stand_in)
    }

    /// The target with the compiler that decides for something that holds or passes all of these types.
    pub fn target_for(&self, parts: impl IntoIterator<Item = TypeId>) -> &Target {
        let is_needed = |_: &&Target| parts.into_iter().any(|part| self.needs_stand_in(part));
        self.stand_in.as_deref().filter(is_needed).unwrap_or(&self.target)
    }

    pub fn len(&self) -> u32 {
        self.entries.len() as u32
    }

    /// Checks an id that came from outside.
    #[inline]
    pub fn check(&self, id: TypeId) -> Result<TypeId> {
        match self.entries.get(id.0 as usize) {
            Some(Entry { layout: Some(_), .. }) => Ok(id),
            Some(Entry { ty: Type::Builtin(builtin), .. }) => self.builtin(*builtin),
            Some(_) => Ok(id),
            None => bail!(Invalid, "this context has no type with the id {}", id.0),
        }
    }

    #[inline]
    pub fn builtin(&self, builtin: Builtin) -> Result<TypeId> {
        let exists = builtin == Builtin::Void || self.entry(builtin.id()).layout.is_some();
        if exists { Ok(builtin.id()) } else { Err(self.unavailable(builtin)) }
    }

    #[cold]
    fn unavailable(&self, builtin: Builtin) -> Error {
        let (name, triple) = (builtin.name(), self.target.triple());
        if builtin == Builtin::LongDouble {
            return error!(
                Unsupported,
                "`{name}` has two formats on {triple}: give the C flag `-mabi=ieeelongdouble` for Fedora 36, RHEL 10 and \
                 later, or `-mabi=ibmlongdouble` for earlier releases"
            );
        }
        let has_it = |&&compiler: &&Compiler| {
            self.target.clone().with_compiler(compiler).is_ok_and(|other| builtin.layout(&other.facts).is_some())
        };
        if let Some(other) = Compiler::ALL[1..].iter().find(has_it).map(|other| other.name()) {
            return error!(Unsupported, "`{name}` is not available on {triple} unless the compiler is set to {other}");
        }
        error!(Unsupported, "`{name}` is not available on {triple}")
    }

    /// The type that `<stdint.h>` has for an integer of this width.
    pub fn integer(&self, width: Bits, signed: bool) -> Result<TypeId> {
        let by_rank = |rank| Builtin::of_rank(rank, signed);
        match width.0 {
            8 => Ok(Builtin::integers(signed)[0].id()),
            16 => Ok(by_rank(self.facts().int16_type).id()),
            32 => Ok(by_rank(self.facts().int32_type()).id()),
            64 => Ok(by_rank(self.facts().int64_type).id()),
            128 => self.builtin(if signed { Builtin::Int128 } else { Builtin::UnsignedInt128 }),
            _ => bail!(Invalid, "no standard integer type has {width} bits"),
        }
    }

    pub(super) fn entry(&self, id: TypeId) -> &Entry {
        &self.entries[id.0 as usize]
    }

    /// The outermost level of a type, which may be a typedef or a qualifier.
    pub fn written(&self, id: TypeId) -> Type {
        self.entry(id).ty
    }

    pub fn canonical(&self, id: TypeId) -> TypeId {
        self.entry(id).canonical
    }

    /// What a type is under its typedefs and qualifiers.
    pub fn get(&self, id: TypeId) -> Type {
        self.written(self.canonical(id))
    }

    /// As [`Self::get`], for any id, and without a copy.
    #[inline]
    pub fn try_get(&self, id: TypeId) -> Option<&Type> {
        Some(&self.entry(self.entries.get(id.0 as usize)?.canonical).ty)
    }

    /// As [`Self::get`], with an enum replaced by its integer type.
    #[inline]
    pub fn value(&self, id: TypeId) -> Type {
        match self.get(id) {
            ty @ Type::Enum(row) => self.enums[row.0 as usize].underlying.map_or(ty, |integer| self.get(integer)),
            ty => ty,
        }
    }

    pub fn typedef_name(&self, id: TypeId) -> Option<Name> {
        self.entry(id).name
    }

    pub fn typedef_align(&self, id: TypeId) -> Option<Align> {
        self.entry(id).typedef_align
    }

    pub fn align_only_rises(&self, id: TypeId) -> bool {
        self.entry(id).align_only_rises
    }

    pub fn qualifiers(&self, id: TypeId) -> Qualifiers {
        self.entry(id).qualifiers
    }

    #[inline]
    pub fn depth(&self, id: TypeId) -> u16 {
        let entry = self.entry(id);
        if entry.layout.is_some() { entry.depth } else { self.entry(entry.canonical).depth }
    }

    /// The layout of a complete type, or of a flexible array, which has no size.
    #[inline]
    pub fn try_layout(&self, id: TypeId) -> Option<Layout> {
        let entry = self.entry(id);
        entry.layout.or_else(|| self.aliased_layout(entry))
    }

    fn aliased_layout(&self, alias: &Entry) -> Option<Layout> {
        let Layout { size, align } = self.entry(alias.canonical).layout?;
        let floor = alias.align_only_rises.then_some(align);
        Some(Layout { size, align: alias.typedef_align.unwrap_or(align).at_least(floor) })
    }

    /// Adds another name for a type. An enum can be declared with one layout and defined with another.
    pub(super) fn add_alias(&mut self, alias: Entry) -> Result<TypeId> {
        let layout = self.aliased_layout(&alias).filter(|_| self.enumeration(alias.canonical).is_none());
        self.add(Entry { layout, depth: self.entry(alias.canonical).depth, ..alias })
    }

    #[inline]
    pub fn layout(&self, id: TypeId) -> Result<Layout> {
        self.try_layout(id).ok_or_else(|| self.incomplete(id))
    }

    /// As [`Self::layout`], but a flexible array is an error too.
    pub fn sized_layout(&self, id: TypeId) -> Result<Layout> {
        self.try_layout(id).filter(|_| !self.is_flexible_array(id)).ok_or_else(|| self.incomplete(id))
    }

    /// The layout of a member or an element, which was checked when its holder was made.
    #[inline]
    pub fn known_layout(&self, id: TypeId) -> Layout {
        self.try_layout(id).expect("the parts of a complete type are complete")
    }

    pub fn pointer_layout(&self) -> Layout {
        Layout { size: self.facts().pointer, align: self.facts().aligns.pointer }
    }

    pub fn size(&self, id: TypeId) -> Bytes {
        self.known_layout(id).size
    }

    #[cold]
    pub fn incomplete(&self, id: TypeId) -> Error {
        let name = self.spell(id);
        match self.get(id) {
            Type::Record(_) | Type::Enum(_) => error!(Incomplete, "`{name}` is incomplete: it is not defined yet"),
            _ => error!(Incomplete, "`{name}` has no size"),
        }
        .blaming(Culprit::Type(self.canonical(id).0))
    }

    /// Refuses a record that no plan is certain to pass as its compiler does.
    pub fn check_passing_is_known(&self, id: TypeId) -> Result<()> {
        if self.body(self.non_atomic(id)).is_some_and(|body| body.shape.passing_is_unknown) {
            bail!(
                Unsupported,
                "`{}` is from a binary, whose debug information omits some of what decides how it crosses a call: \
                 declare it in C, or pass a pointer",
                self.spell(id)
            );
        }
        Ok(())
    }

    pub fn is_void(&self, id: TypeId) -> bool {
        self.canonical(id) == Builtin::Void.id()
    }

    pub fn is_flexible_array(&self, id: TypeId) -> bool {
        matches!(self.get(id), Type::Array { count: None, .. })
    }

    /// The number of value bits of an integer type, and whether it is signed.
    #[inline]
    pub fn integer_traits(&self, id: TypeId) -> Option<(Bits, bool)> {
        let id = self.canonical(id);
        self.integers.get(id.0 as usize).copied().unwrap_or_else(|| match self.written(id) {
            Type::Enum(row) => self.integers[self.enums[row.0 as usize].underlying?.0 as usize],
            Type::BitInt { width, is_signed } => Some((Bits(width.into()), is_signed)),
            _ => None,
        })
    }

    /// Whether an integer type has this value. One of 128 bits or more has any, as its bits.
    #[inline]
    pub fn can_hold(&self, id: TypeId, value: i128) -> bool {
        match self.integer_traits(id) {
            Some((Bits(width @ ..128), true)) => matches!(value >> (width - 1), 0 | -1),
            Some((Bits(width @ ..128), false)) => value >> width == 0,
            _ => true,
        }
    }

    pub fn is_integer(&self, id: TypeId) -> bool {
        self.integer_traits(id).is_some()
    }

    pub fn float_format(&self, id: TypeId) -> Option<FloatFormat> {
        match self.get(id) {
            Type::Builtin(builtin) => builtin.float_format(self.facts()),
            _ => None,
        }
    }

    /// The type under `_Atomic`.
    pub fn non_atomic(&self, id: TypeId) -> TypeId {
        match self.get(id) {
            Type::Atomic(value) => value,
            _ => id,
        }
    }

    /// The element type under all array dimensions.
    pub fn base_element(&self, mut id: TypeId) -> TypeId {
        while let Type::Array { element, .. } = self.get(id) {
            id = element;
        }
        id
    }

    /// Whether an array's elements lie as C would put them.
    pub fn is_natural_stride(&self, element: TypeId, stride: Bits) -> bool {
        stride == self.size(element).bits()
    }

    /// Whether an array's first index varies fastest: its rows are arrays, and only one of their elements apart.
    pub fn is_column_major(&self, row: TypeId, stride: Bits) -> bool {
        let mut element = row;
        while let Type::Array { element: inner, count: Some(_), stride: own } = self.written(element) {
            if own != stride {
                return false;
            }
            element = inner;
        }
        stride < self.size(row).bits() && self.is_natural_stride(element, stride)
    }

    /// The bits from a type's start to the end of its data.
    pub fn data_size(&self, id: TypeId) -> Bits {
        match self.get(id) {
            Type::Array { element, stride, .. } if self.is_column_major(element, stride) => self.size(id).bits(),
            Type::Array { count, stride, .. } => stride * count.unwrap_or(0),
            _ if let Some(body) = self.body(id) => body.data_end,
            _ if let Some(format) = self.float_format(id) => format.size().bits(),
            _ => self.size(id).bits(),
        }
    }

    pub fn record(&self, id: TypeId) -> Option<&RecordData> {
        match self.get(id) {
            Type::Record(row) => Some(&self.records[row.0 as usize]),
            _ => None,
        }
    }

    #[inline]
    pub fn body(&self, id: TypeId) -> Option<&Body> {
        self.record(id)?.body.as_ref()
    }

    pub fn is_union(&self, id: TypeId) -> bool {
        self.record(id).is_some_and(|record| record.kind == RecordKind::Union)
    }

    /// A record's members. Any other type has none.
    pub fn members_of(&self, id: TypeId) -> &[Member] {
        self.body(id).map_or(&[], |body| &self.members[body.members.range()])
    }

    pub fn virtual_bases_of(&self, id: TypeId) -> &[TypeId] {
        self.record(id).map_or(&[], |record| &self.virtual_bases[record.virtual_bases.range()])
    }

    /// A record's members, each anonymous one followed by its own.
    pub fn flat_members(&self, id: TypeId) -> impl Iterator<Item = &Member> {
        self.flatten(self.members_of(id))
    }

    pub fn flatten<'a>(&'a self, members: &'a [Member]) -> impl Iterator<Item = &'a Member> {
        let (mut current, mut outer) = (members.iter(), Vec::new());
        std::iter::from_fn(move || {
            loop {
                match current.next() {
                    Some(member) if member.is_anonymous_record() => {
                        outer.push(std::mem::replace(&mut current, self.members_of(member.ty).iter()));
                        return Some(member);
                    }
                    Some(member) => return Some(member),
                    None => current = outer.pop()?,
                }
            }
        })
    }

    pub fn enumeration(&self, id: TypeId) -> Option<&EnumData> {
        match self.get(id) {
            Type::Enum(row) => Some(&self.enums[row.0 as usize]),
            _ => None,
        }
    }

    /// The keyword of a record or an enum.
    pub fn tag_keyword(&self, id: TypeId) -> &'static str {
        self.record(id).map_or("enum", |record| record.kind.keyword())
    }

    pub fn naming(&self, id: TypeId) -> Option<Naming> {
        self.record(id).map(|record| record.naming).or_else(|| Some(self.enumeration(id)?.naming))
    }

    #[inline]
    pub fn signature(&self, id: TypeId) -> Option<Signature<'_>> {
        let Type::Function(row) = self.try_get(id)? else { return None };
        let FunctionData { result, parameters, is_variadic, is_prototype, convention } = self.functions[row.0 as usize];
        Some(Signature {
            result,
            parameters: &self.parameters[parameters.range()],
            is_variadic,
            is_prototype,
            convention,
        })
    }

    /// Whether an attribute set the alignment of the type, or of its elements.
    pub fn is_align_requested(&self, mut id: TypeId) -> bool {
        while self.typedef_align(id).is_none() {
            match self.get(id) {
                Type::Array { element, .. } => id = element,
                Type::Enum(row) => return self.enums[row.0 as usize].requested_align.is_some(),
                _ => return self.body(id).is_some_and(|body| body.shape.requested_align.is_some()),
            }
        }
        true
    }

    /// Whether two types are compatible in C's sense, their outermost qualifiers aside.
    pub fn are_compatible(&self, a: TypeId, b: TypeId) -> bool {
        let mut pending = vec![(self.canonical(a), self.canonical(b))];
        let mut seen = hashbrown::HashSet::new();
        while let Some((a, b)) = pending.pop() {
            if self.qualifiers(a) != self.qualifiers(b) {
                return false;
            }
            if self.canonical(a) == self.canonical(b) || !seen.insert((a, b)) {
                continue;
            }
            match (self.get(a), self.get(b)) {
                (Type::Pointer(a, m), Type::Pointer(b, n)) if m == n => pending.push((a, b)),
                (Type::Complex(a), Type::Complex(b)) | (Type::Atomic(a), Type::Atomic(b)) => pending.push((a, b)),
                (Type::Vector { element: a, count: m }, Type::Vector { element: b, count: n }) if m == n => {
                    pending.push((a, b));
                }
                (Type::Array { element: a, count: m, .. }, Type::Array { element: b, count: n, .. })
                    if m == n || m.is_none() || n.is_none() =>
                {
                    pending.push((a, b));
                }
                _ if let (Some(f), Some(g)) = (self.signature(a), self.signature(b)) => {
                    let same_arity = (f.parameters.len(), f.is_variadic) == (g.parameters.len(), g.is_variadic);
                    if f.is_prototype && g.is_prototype && !same_arity {
                        return false;
                    }
                    let parts = f.parameters.iter().zip(g.parameters).chain([(&f.result, &g.result)]);
                    pending.extend(parts.map(|(&a, &b)| (self.canonical(a), self.canonical(b))));
                }
                (Type::Enum(_), Type::Enum(_)) => return false,
                _ if self.value(a) == self.value(b) => {}
                _ => return false,
            }
        }
        true
    }

    pub(super) fn add(&mut self, entry: Entry) -> Result<TypeId> {
        if self.len() >= limits::TYPES {
            bail!(Limit, "there are more than {} types, which is the limit", limits::TYPES);
        }
        if entry.nesting > limits::NESTING {
            bail!(Limit, "pointers, arrays and functions nest deeper than the limit of {}", limits::NESTING);
        }
        if entry.name_parts > limits::TYPE_NAME_PARTS {
            bail!(Limit, "a type mentions more than {} other types, which is the limit", limits::TYPE_NAME_PARTS);
        }
        if let Some(layout) = entry.layout {
            self.check_extent(layout.size, entry.depth)?;
        }
        Ok(TypeId(self.entries.push(entry)))
    }

    #[inline]
    pub fn check_extent(&self, size: Bytes, depth: u16) -> Result<()> {
        if size > self.target.max_object_size() {
            let (max, triple) = (self.target.max_object_size(), self.target.triple());
            bail!(Limit, "the type is too large: an object on {triple} has at most {max} bytes");
        }
        if depth > limits::TYPE_DEPTH {
            bail!(Limit, "types hold each other deeper than the limit of {}", limits::TYPE_DEPTH);
        }
        Ok(())
    }

    /// Gives a declared record or enum its layout.
    pub fn complete(&mut self, id: TypeId, layout: Layout, depth: u16, needs_stand_in: bool) {
        let entry = self.entries.edit(self.canonical(id).0 as usize);
        (entry.layout, entry.depth, entry.needs_stand_in) = (Some(layout), depth, needs_stand_in);
    }
}

impl Entry {
    pub fn leaf(ty: Type, id: TypeId, layout: Option<Layout>) -> Self {
        let qualifiers = Qualifiers::default();
        Self {
            ty,
            canonical: id,
            layout,
            depth: 0,
            name: None,
            typedef_align: None,
            align_only_rises: false,
            qualifiers,
            nesting: 0,
            name_parts: 1,
            needs_stand_in: false,
            indirection: None,
        }
    }
}
