//! C++ classes: what a caller describes, and what is kept once one is laid out.

use super::{FieldRole, Member, Name, RecordSpec, TypeId, Types};
use crate::error::{Result, bail};
use crate::journal::Rows;
use crate::target::Target;
use crate::units::Bytes;

/// A C++ class, besides its fields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ClassSpec<'a> {
    /// The attributes that a C record can have too.
    pub record: RecordSpec,
    /// The direct bases, in the order of declaration.
    pub bases: &'a [BaseSpec],
    /// The virtual functions that the class itself declares, both new ones and overriders.
    pub virtual_functions: &'a [VirtualFunction<'a>],
    /// Its special member functions and its attributes.
    pub traits: ClassTraits,
    /// A compiler's offsets will confirm the layout, so its parts may be in doubt.
    pub(crate) is_recorded: bool,
}

impl<'a> ClassSpec<'a> {
    /// A class with these bases.
    pub fn deriving(bases: &'a [BaseSpec]) -> Self {
        Self { bases, ..Self::default() }
    }

    /// Gives it these virtual functions.
    pub fn with_virtual_functions(self, virtual_functions: &'a [VirtualFunction<'a>]) -> Self {
        Self { virtual_functions, ..self }
    }
}

/// A direct base of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaseSpec {
    /// A class, or a struct that C's rules laid out.
    pub ty: TypeId,
    /// `virtual`.
    pub is_virtual: bool,
}

impl BaseSpec {
    /// A base that is not virtual.
    pub fn new(ty: TypeId) -> Self {
        Self { ty, is_virtual: false }
    }

    /// A virtual base.
    pub fn new_virtual(ty: TypeId) -> Self {
        Self { ty, is_virtual: true }
    }
}

/// A virtual function of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VirtualFunction<'a> {
    /// Any text that is the same for a function and its overriders, such as `draw(int) const`. A destructor's starts
    /// with `~`.
    pub signature: &'a str,
    /// `= 0`.
    pub is_pure: bool,
}

impl<'a> VirtualFunction<'a> {
    /// One that is not pure.
    pub fn new(signature: &'a str) -> Self {
        Self { signature, is_pure: false }
    }

    /// One that is declared `= 0`.
    pub fn new_pure(signature: &'a str) -> Self {
        Self { signature, is_pure: true }
    }
}

/// What a class itself declares. The library works out what follows from its bases and fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClassTraits {
    /// The constructor that needs no argument.
    pub default_constructor: Special,
    /// Those that need one, and neither copy nor move. It is [`Special::Provided`] if any of them is.
    pub other_constructors: Special,
    /// The copy constructor.
    pub copy_constructor: Special,
    /// The move constructor.
    pub move_constructor: Special,
    /// The copy assignment operator.
    pub copy_assignment: Special,
    /// The move assignment operator.
    pub move_assignment: Special,
    /// The destructor.
    pub destructor: Special,
    /// Whether it is POD for the purpose of layout, so that nothing reuses its tail padding. `None` works that out. Say
    /// `false` for a class with a default member initializer.
    pub pod: Option<bool>,
    /// `[[clang::trivial_abi]]`.
    pub trivial_abi: bool,
    /// `__declspec(empty_bases)`.
    pub empty_bases: bool,
    /// The `#pragma vtordisp` in force.
    pub vtordisp: Vtordisp,
}

impl ClassTraits {
    pub(crate) fn constructors(&self) -> [Special; 4] {
        [self.default_constructor, self.other_constructors, self.copy_constructor, self.move_constructor]
    }
}

/// How a class declares a special member function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Special {
    /// It does not.
    #[default]
    Implicit,
    /// `= delete`.
    Deleted,
    /// `= default`, on its first declaration.
    Defaulted,
    /// With code of its own.
    Provided,
}

/// Which virtual bases have a `vtordisp` before them under Microsoft's rules, besides those that have one in a base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vtordisp {
    /// `#pragma vtordisp(0)`: none.
    Never,
    /// Those with a function that the class overrides, if it declares a constructor or a destructor.
    #[default]
    WhereOverridden,
    /// `#pragma vtordisp(2)`: all that start with a `vfptr`.
    Always,
}

/// Who may name a field of a class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Protection {
    /// `public`.
    #[default]
    Public,
    /// `protected`.
    Protected,
    /// `private`.
    Private,
}

/// A base of a class, where it is in a complete object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Base {
    /// The base class.
    pub ty: TypeId,
    /// From the start of the complete object.
    pub offset: Bytes,
    /// For a virtual base, how to find it in any object.
    pub lookup: Option<BaseLookup>,
    /// Under Microsoft's rules, the four bytes before this virtual base are a `vtordisp`.
    pub has_vtordisp: bool,
}

/// How to find a virtual base at run time: load the pointer at `pointer_offset` in the object, load the signed integer at
/// `entry_offset` from where that points, and add it to the pointer's own address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BaseLookup {
    /// Where the vtable pointer, or Microsoft's `vbptr`, is.
    pub pointer_offset: Bytes,
    /// In bytes. It is negative in the Itanium ABI.
    pub entry_offset: i64,
    /// The size of the integer.
    pub entry_size: Bytes,
}

impl Base {
    pub(crate) fn at(ty: TypeId, offset: Bytes) -> Self {
        Self { ty, offset, lookup: None, has_vtordisp: false }
    }

    /// The offset and the `vbptr` offset that LLVM's debug information takes for inheriting it. The first is in bits, or
    /// for a virtual base is how many bytes into its table the entry is.
    pub fn debug_offsets(&self) -> (u64, Bytes) {
        match self.lookup {
            Some(lookup) => (lookup.entry_offset.unsigned_abs(), lookup.pointer_offset),
            None => (self.offset.bits().0, Bytes::ZERO),
        }
    }

    /// Whether it is a virtual base.
    pub fn is_virtual(&self) -> bool {
        self.lookup.is_some()
    }
}

/// What copying, moving or destroying an object comes to. A class is as bad as the worst of its parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Triviality {
    #[default]
    Trivial,
    /// It runs code, but `trivial_abi` lets a call move the bytes.
    TrivialForCalls,
    NonTrivial,
    Deleted,
}

impl Triviality {
    pub fn runs_code(self) -> bool {
        matches!(self, Self::TrivialForCalls | Self::NonTrivial)
    }
}

/// What debug information left unknown of a C++ class, though a class that derives from it may depend on that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    #[default]
    None,
    /// Whether it is POD.
    Pod,
    /// Where its data ends.
    #[cfg_attr(not(feature = "dwarf"), allow(dead_code, reason = "only binaries leave that open"))]
    Tail,
    /// C++'s rules do not give its layout from what is recorded, so it is only a record.
    All,
}

/// What C++ says of a class, before any layout.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Properties {
    /// It declares or inherits a virtual function.
    pub is_polymorphic: bool,
    /// That, or it has a virtual base.
    pub is_dynamic: bool,
    pub has_virtual_destructor: bool,
    pub is_empty: bool,
    /// It is empty, or has an empty class in it at any depth.
    pub holds_empty: bool,
    /// It or a base has a field.
    pub has_fields: bool,
    /// As C++03 defines POD.
    pub is_pod: bool,
    /// It is trivial and has standard layout, which is how C++11 does.
    pub is_cxx11_pod: bool,
    /// It would be, if no move constructor or move assignment operator in it had code.
    pub is_cxx11_pod_unless_moved: bool,
    /// A call cannot copy some part of it as bytes.
    pub holds_pinned: bool,
    /// It or a part has a copy or a move constructor with code, whether or not the class has one that calls that.
    pub has_copying_code: bool,
    /// It itself declares a copy or a move constructor, or a move assignment operator.
    pub declares_copying: bool,
    /// `None` if it has no default constructor. One that is deleted because a part has none is not trivial.
    pub has_trivial_default_constructor: Option<bool>,
    /// It or a part is said not to be POD, as one with a default member initializer is.
    pub may_have_initializers: bool,
    pub copy: Triviality,
    /// Of the constructor that an rvalue selects.
    pub moved: Triviality,
    pub assignment: Triviality,
    /// Of the operator that an rvalue selects.
    pub move_assignment: Triviality,
    pub destruction: Triviality,
}

impl Properties {
    /// Whether the Itanium ABI keeps others out of its tail padding.
    pub fn is_pod_for_layout(&self, target: &Target) -> bool {
        if target.class_facts().pod_follows_cxx11 { self.is_cxx11_pod } else { self.is_pod }
    }
}

/// What laying a class out decides, besides its shape and the offsets of its parts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Geometry {
    /// Nothing else is put in these first bytes of a complete object: the larger of the ABI's `dsize` and `nvsize`.
    pub data_size: Bytes,
    /// The Itanium ABI: where its last part ends, which for an empty class need not be 0.
    pub parts_end: Bytes,
    /// The quirk `data_may_end_inside_a_bit_field` applies to it.
    pub cuts_a_bit_field: bool,
    /// The Itanium ABI: it has no data besides a vtable pointer, and no base away from its start that is not virtual.
    pub is_nearly_empty: bool,
    /// The size of the largest empty class in it.
    pub largest_empty: Bytes,
    /// The Itanium ABI: how far past its end an empty class in it may start.
    pub overhang: Bytes,
    /// An `aligned` attribute reaches it only through a virtual base.
    pub is_aligned_by_virtual_bases: bool,
    /// The base whose vtable pointer it shares.
    pub primary_base: Option<BaseSpec>,
    /// A vtable pointer is at its start, outside any virtual base.
    pub starts_with_vtable_pointer: bool,
    /// Microsoft's rules: where its `vbptr` is, which may be inside a base.
    pub vbptr: Option<Bytes>,
    /// Microsoft's rules: its first base, or it itself, has no size.
    pub leads_with_empty: bool,
    /// Microsoft's rules: its last part of a class type ends with something of no size.
    pub ends_with_empty: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ClassData {
    pub complete: TypeId,
    /// The record for the class as a base, without its virtual bases and its reusable tail padding. It is `complete` where
    /// those are the same.
    pub as_base: TypeId,
    pub traits: ClassTraits,
    /// In [`Types::bases`].
    pub direct_bases: Rows,
    /// In [`Types::bases`], direct or not, in the order of allocation.
    pub virtual_bases: Rows,
    pub virtual_functions: Rows,
    pub properties: Properties,
    pub geometry: Geometry,
}

/// A virtual function, as it is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Virtual {
    pub signature: Name,
    pub is_pure: bool,
    pub is_destructor: bool,
}

impl FieldRole {
    /// Whether it is a base, virtual or not.
    pub fn is_base(self) -> bool {
        matches!(self, Self::Base | Self::VirtualBase)
    }
}

impl Types {
    /// For a class, or for its form as a base.
    #[inline]
    pub fn class(&self, id: TypeId) -> Option<&ClassData> {
        Some(&self.classes[self.record(id)?.class? as usize])
    }

    /// The class whose form as a base this is. Any other type stays as it is.
    pub fn complete_class(&self, id: TypeId) -> TypeId {
        self.class(id).filter(|class| class.as_base == id).map_or(id, |class| class.complete)
    }

    pub fn as_base(&self, id: TypeId) -> TypeId {
        self.class(id).map_or(id, |class| class.as_base)
    }

    /// Whether it is only the part of a class that a derived class holds.
    pub fn is_base_form(&self, id: TypeId) -> bool {
        self.class(id).is_some_and(|class| class.complete != self.canonical(id))
    }

    /// As [`Self::check`], for the type of a whole object.
    pub fn check_whole(&self, id: TypeId) -> Result<TypeId> {
        if self.is_base_form(self.check(id)?) {
            bail!(Invalid, "this needs all of `{}`, not its form as a base", self.spell(id));
        }
        Ok(id)
    }

    /// The bytes at a type's start that no other object can have.
    pub fn unshared_size(&self, id: TypeId) -> Bytes {
        self.class(id).map_or(self.size(id), |class| class.geometry.data_size.min(self.size(id)))
    }

    pub fn direct_bases(&self, id: TypeId) -> &[Base] {
        self.class(id).map_or(&[], |class| &self.bases[class.direct_bases.range()])
    }

    pub fn placed_virtual_bases(&self, id: TypeId) -> &[Base] {
        self.class(id).map_or(&[], |class| &self.bases[class.virtual_bases.range()])
    }

    /// The virtual bases that are not among a record's members, because their offsets depend on the object.
    pub fn dynamic_bases_of(&self, id: TypeId) -> &[TypeId] {
        if self.class(id).is_some() && !self.is_base_form(id) { &[] } else { self.virtual_bases_of(id) }
    }

    pub fn virtual_functions(&self, id: TypeId) -> &[Virtual] {
        self.class(id).map_or(&[], |class| &self.virtuals[class.virtual_functions.range()])
    }

    pub fn geometry(&self, id: TypeId) -> Geometry {
        self.class(id).map_or_else(Geometry::default, |class| class.geometry)
    }

    /// Those of any complete type, or of an array's elements.
    pub fn properties(&self, id: TypeId) -> Properties {
        let element = self.base_element(id);
        if let Some(class) = self.class(element) {
            return class.properties;
        }
        let is_pinned = self.is_pinned(element);
        let is_pod = !is_pinned && self.reference_kind(element).is_none();
        let each = if is_pinned { Triviality::NonTrivial } else { Triviality::Trivial };
        Properties {
            has_fields: true,
            is_pod,
            is_cxx11_pod: is_pod,
            is_cxx11_pod_unless_moved: is_pod,
            has_copying_code: is_pinned,
            has_trivial_default_constructor: Some(true),
            copy: each,
            moved: each,
            assignment: each,
            move_assignment: each,
            destruction: each,
            ..Properties::default()
        }
    }

    /// That of a type, or of its elements.
    pub fn doubt(&self, id: TypeId) -> Doubt {
        let element = self.base_element(id);
        let has_bases = || {
            !self.virtual_bases_of(element).is_empty() || self.members_of(element).iter().any(|it| it.role.is_base())
        };
        match self.body(element) {
            Some(body) if body.shape.spec.is_none() && has_bases() => Doubt::All,
            body => body.map_or(Doubt::None, |body| body.shape.doubt),
        }
    }

    /// Whether it is not known how much of a record's tail another part may reuse.
    pub fn has_unknown_tail(&self, id: TypeId) -> bool {
        let id = self.complete_class(self.canonical(id));
        let is_padded = || self.data_size(id).bytes_up() < self.size(id) && !self.properties(id).is_empty;
        self.doubt(id) > Doubt::Pod || (self.doubt(id) == Doubt::Pod && !self.target.is_microsoft() && is_padded())
    }

    /// Whether a call cannot copy a type, or its elements, as bytes.
    pub fn is_pinned(&self, id: TypeId) -> bool {
        self.body(self.non_atomic(self.base_element(id))).is_some_and(|body| body.is_pinned)
    }

    /// Whether only a class can have this field.
    #[inline]
    pub fn needs_class(&self, field: &Member) -> bool {
        field.no_unique_address
            || field.protection != Protection::Public
            || self.reference_kind(field.ty).is_some()
            || (!self.classes.is_empty() && self.class(self.base_element(field.ty)).is_some())
    }

    /// Where the bytes end that a bit-field's unit may take in. A derived class can have those after them.
    pub fn end_of_own_bytes(&self, record: TypeId, size: Bytes) -> Bytes {
        let Some(class) = self.class(record) else { return size };
        self.try_layout(class.as_base).map_or(size, |base| base.size).min(size).min(class.geometry.data_size)
    }

    /// Whether other members may lie in a field's tail padding, or on top of it if it is empty.
    pub fn is_potentially_overlapping(&self, member: &Member) -> bool {
        member.no_unique_address && self.class(member.ty).is_some() && !self.target.is_microsoft()
    }

    /// Each of these classes and of their bases once, derived ones first. It follows only the bases that `follows` accepts.
    pub fn ancestry(&self, roots: impl Iterator<Item = TypeId>, follows: impl Fn(&Base) -> bool) -> Vec<TypeId> {
        let mut seen = hashbrown::HashSet::new();
        let (mut found, mut next) = (roots.filter(|&root| seen.insert(root)).collect::<Vec<_>>(), 0);
        while let Some(&class) = found.get(next) {
            let bases = self.direct_bases(class).iter().filter(|base| follows(base));
            found.extend(bases.map(|base| base.ty).filter(|&base| seen.insert(base)));
            next += 1;
        }
        found
    }
}
