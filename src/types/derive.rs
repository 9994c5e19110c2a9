//! Making types from other types: the constraints on each, and its size and alignment.

use super::table::Entry;
use super::*;
use crate::error::{Result, bail};
use crate::target::{FloatFormat, Target};

impl Types {
    pub fn add_leaf(&mut self, ty: Type, layout: Option<Layout>) -> Result<TypeId> {
        self.add(Entry::leaf(ty, TypeId(self.len()), layout))
    }

    fn derived(&self, ty: Type, from: TypeId, layout: Option<Layout>) -> Entry {
        let Entry { nesting, name_parts, .. } = *self.entry(from);
        Entry { nesting: nesting + 1, name_parts: name_parts + 1, ..Entry::leaf(ty, TypeId(self.len()), layout) }
    }

    /// Adds a type that holds `part` by value.
    fn add_holder(&mut self, ty: Type, part: TypeId, layout: Layout) -> Result<TypeId> {
        self.add(self.holder(ty, part, layout))
    }

    fn holder(&self, ty: Type, part: TypeId, layout: Layout) -> Entry {
        let (depth, needs_stand_in) = (self.depth(part) + 1, self.needs_stand_in(part));
        Entry { depth, needs_stand_in, ..self.derived(ty, part, Some(layout)) }
    }

    /// The target with the first compiler that has a kind of type, and whether that is the stand-in.
    fn target_with(&self, has_it: impl Fn(&Target) -> bool) -> Option<(&Target, bool)> {
        [Some((&self.target, false)), self.stand_in.as_deref().map(|target| (target, true))]
            .into_iter()
            .flatten()
            .find(|(target, _)| has_it(target))
    }

    pub fn bit_int(&mut self, width: u64, is_signed: bool) -> Result<TypeId> {
        let Some((Target { facts, .. }, needs_stand_in)) = self.target_with(|it| it.facts.max_bit_int_width > 0) else {
            bail!(Unsupported, "{} has no `_BitInt` on {}", self.target.compiler_name(), self.target.triple());
        };
        let (min, max) = (1 + u64::from(is_signed), facts.max_bit_int_width);
        if !(min..=max.into()).contains(&width) {
            bail!(Invalid, "`_BitInt({width})` must have from {min} to {max} bits on {}", self.target.triple());
        }
        let bytes = Bits(width).bytes_up();
        let align = if bytes <= Bytes(8) { facts.integer_align(bytes) } else { facts.wide_bit_int_align };
        let size = if bytes <= Bytes(8) { bytes.next_power_of_two() } else { bytes.align_up(align) };
        let layout = Layout { size, align };
        let leaf = Entry::leaf(Type::BitInt { width: width as u32, is_signed }, TypeId(self.len()), Some(layout));
        self.add(Entry { needs_stand_in, ..leaf })
    }

    pub fn pointer(&mut self, pointee: TypeId, width: PointerWidth) -> Result<TypeId> {
        let native = self.facts().pointer;
        let has_it = |target: &Target| width == PointerWidth::Native || target.facts.has_sized_pointers;
        let Some((_, needs_stand_in)) = self.target_with(has_it) else {
            bail!(Unsupported, "`__ptr32` and `__ptr64` are not available on {}", self.target.triple());
        };
        let size = match width {
            PointerWidth::Native => native,
            PointerWidth::Signed32 | PointerWidth::Unsigned32 => Bytes(4),
            PointerWidth::Wide64 => Bytes(8),
        };
        let width = if size == native && width != PointerWidth::Unsigned32 { PointerWidth::Native } else { width };
        let layout =
            Layout { size, align: if size == native { self.facts().aligns.pointer } else { Align::of(size.0) } };
        let needs_stand_in = needs_stand_in && width != PointerWidth::Native;
        self.add(Entry { needs_stand_in, ..self.derived(Type::Pointer(pointee, width), pointee, Some(layout)) })
    }

    pub fn complex(&mut self, part: TypeId) -> Result<TypeId> {
        let part = self.canonical(part);
        match self.get(part) {
            Type::Builtin(Builtin::Void | Builtin::Bool | Builtin::Fp16 | Builtin::BFloat16) => {}
            Type::Builtin(_) => {
                let Layout { size, align } = self.known_layout(part);
                return self.add_holder(Type::Complex(part), part, Layout { size: size * 2, align });
            }
            _ => {}
        }
        bail!(Invalid, "there is no complex type of `{}`", self.spell(part))
    }

    /// A vector of `_Bool` has one bit for each lane, as with `ext_vector_type`. Only clang has that attribute, which
    /// `is_extended` says was used.
    pub fn vector(&mut self, element: TypeId, count: u64, is_extended: bool) -> Result<TypeId> {
        let lane = match self.get(element) {
            Type::Builtin(Builtin::Bool) => Bits(1),
            Type::Builtin(builtin) if builtin != Builtin::Void => self.size(element).bits(),
            Type::BitInt { width: width @ (8 | 16 | 32 | 64 | 128), .. } => Bits(width.into()),
            _ => bail!(Invalid, "a vector cannot have lanes of `{}`", self.spell(element)),
        };
        if matches!(self.float_format(element), Some(FloatFormat::X87 | FloatFormat::M68881)) {
            bail!(
                Unsupported,
                "vectors of an 80-bit `long double` are not supported: LLVM and C disagree on their size"
            );
        }
        let Ok(count @ 1..=0x1000_0000) = u32::try_from(count) else {
            bail!(Invalid, "a vector must have from 1 to 2^28 lanes, not {count}");
        };
        let size = (lane * count.into()).bytes_up().next_power_of_two();
        let is_odd_lane = lane == Bits(1) || matches!(self.get(element), Type::BitInt { .. });
        let is_plain = !is_extended && count.is_power_of_two() && !is_odd_lane && !self.needs_stand_in(element);
        let has_it = |target: &Target| is_plain || !target.quirks.layout.vectors_have_power_of_two_lanes;
        let Some((target, needs_stand_in)) = self.target_with(has_it) else {
            bail!(Unsupported, "GCC has no vector of {count} lanes of `{}`", self.spell(element));
        };
        let mut align = Align::of(size.0).min(target.facts.max_vector_align);
        if target.quirks.layout.integer_vectors_align_as_integers
            && target.facts.lowers_eight_byte_members()
            && size == Bytes(8)
            && self.vector_holding(element, size) == Holding::IntegerOrDouble
        {
            align = self.facts().aligns.long_long;
        }
        let vector = self.holder(Type::Vector { element, count }, element, Layout { size, align });
        self.add(Entry { needs_stand_in, ..vector })
    }

    pub fn atomic(&mut self, value: TypeId) -> Result<TypeId> {
        match self.get(value) {
            Type::Atomic(_) => return Ok(value),
            Type::Array { .. } | Type::Function(_) => bail!(Invalid, "`{}` cannot be atomic", self.spell(value)),
            _ => {}
        }
        let mut layout = self.layout(value)?;
        let Target { quirks, facts, .. } = self.target_for([value]);
        if quirks.layout.atomics_keep_their_size {
            let is_lock_free = layout.size.0.is_power_of_two() && layout.size <= facts.max_promoted_atomic;
            let cap = (!facts.atomics_exceed_biggest_align).then_some(facts.biggest_align);
            let needed = is_lock_free.then(|| Align::of(layout.size.0).at_most(cap));
            layout.align = self.preferred_align(value)?.at_least(needed);
        } else if layout.size.is_zero() {
            layout.size = Bytes(1);
        } else if layout.size <= facts.max_promoted_atomic {
            layout.size = layout.size.next_power_of_two();
            layout.align = Align::of(layout.size.0);
        }
        self.add_holder(Type::Atomic(value), value, layout)
    }

    /// The element of `_Atomic T a[2]`, given `_Atomic(T)`. Where the two give an array different alignments, it is an
    /// alias without a name, which [`Self::under_atomic_qualifier`] knows.
    pub fn with_atomic_qualifier(&mut self, element: TypeId) -> Result<TypeId> {
        let atomic = self.without_own_qualifiers(element);
        match self.written(atomic) {
            Type::Atomic(value)
                if self.target_for([value]).quirks.layout.arrays_precede_the_atomic_qualifier
                    && self.preferred_align(self.array_base(value))? != self.array_align(element)? =>
            {
                let alias = self.typedef(None, atomic, None, true)?;
                self.qualified(alias, self.qualifiers(element))
            }
            _ => Ok(element),
        }
    }

    pub fn array(&mut self, element: TypeId, count: Option<u64>) -> Result<TypeId> {
        let (size, align) = (self.sized_layout(element)?.size, self.array_align(element)?);
        if !size.is_aligned(align) && !self.may_be_misaligned_in_arrays(element) {
            let name = self.spell(element);
            bail!(
                Invalid,
                "`{name}` cannot be an array element: its size, {size}, is no multiple of its alignment, {align}"
            );
        }
        let ty = Type::Array { element, count, stride: size.bits() };
        self.add_holder(ty, element, Layout { size: size * count.unwrap_or(0), align })
    }

    /// An array whose elements are `stride` bits apart.
    pub fn strided_array(&mut self, element: TypeId, count: Option<u64>, stride: Bits) -> Result<TypeId> {
        let layout = self.sized_layout(element)?;
        let is_c_element = layout.size.is_aligned(layout.align) || self.may_be_misaligned_in_arrays(element);
        if stride == layout.size.bits() && is_c_element {
            return self.array(element, count);
        }
        if let Some(rows @ 1..) = count.filter(|_| self.is_column_major(element, stride)) {
            let layout = Layout { size: layout.size * rows, ..layout };
            return self.add_holder(Type::Array { element, count, stride }, element, layout);
        }
        self.check_bit_size(element, stride).map_err(|error| error.within("the array's stride"))?;
        let align = if stride.is_whole_bytes() { layout.align.at(stride.bytes_down()) } else { Align::ONE };
        let size = (stride * count.unwrap_or(0)).bytes_up();
        self.add_holder(Type::Array { element, count, stride }, element, Layout { size, align })
    }

    /// Checks that a value of a complete type can be kept in `size` bits.
    pub fn check_bit_size(&self, ty: TypeId, size: Bits) -> Result<()> {
        let (min, max) = match self.value(ty) {
            _ if self.is_integer(ty) => (Bits(1), self.size(ty).bits().max(Bits(128))),
            Type::Record(_) | Type::Array { .. } => (self.data_size(ty), self.target.max_object_size().bits()),
            _ => (self.data_size(ty), self.size(ty).bits()),
        };
        if size < min {
            bail!(Invalid, "`{}` does not fit in {size} bits: it needs {min}", self.spell(ty));
        }
        if size > max {
            bail!(Invalid, "`{}` cannot fill {size} bits: it can have at most {max}", self.spell(ty));
        }
        Ok(())
    }

    /// An alias with an alignment of its own. Without a name it stands for an attribute on a type.
    pub fn typedef(
        &mut self,
        name: Option<Name>,
        target: TypeId,
        align: Option<Align>,
        is_gnu: bool,
    ) -> Result<TypeId> {
        let under = *self.entry(target);
        let name_parts = if name.is_some() { 1 } else { under.name_parts + 1 };
        let (align, align_only_rises) = match align {
            None => (None, under.align_only_rises),
            Some(align) if self.is_declspec(is_gnu) => {
                (Some(align.at_least(under.typedef_align)), under.align_only_rises || under.typedef_align.is_none())
            }
            _ => (align, false),
        };
        let (ty, typedef_align) = (Type::Typedef(target, align), align.or(under.typedef_align));
        self.add_alias(Entry { ty, name, typedef_align, align_only_rises, name_parts, ..under })
    }

    pub fn qualified(&mut self, target: TypeId, added: Qualifiers) -> Result<TypeId> {
        let under = *self.entry(target);
        let qualifiers = under.qualifiers.with(added);
        if qualifiers == under.qualifiers {
            return Ok(target);
        }
        let ty = match under.ty {
            Type::Qualified(inner, earlier) => Type::Qualified(inner, earlier.with(added)),
            // C17 6.7.3: the qualifiers of an array are those of its elements.
            Type::Array { element, count, stride } => {
                let element = self.qualified(element, added)?;
                return self.strided_array(element, count, stride);
            }
            _ => Type::Qualified(target, added),
        };
        self.add_alias(Entry { ty, name: None, qualifiers, ..under })
    }

    /// What an array or a function becomes as a parameter or a value.
    pub fn decayed(&mut self, id: TypeId) -> Result<TypeId> {
        match self.get(id) {
            Type::Array { element, count, .. } => {
                let element = self.qualified(element, self.qualifiers(id))?;
                let pointer = self.pointer(element, PointerWidth::Native)?;
                self.decayed_lengths.push((pointer, count.unwrap_or(0)));
                Ok(pointer)
            }
            Type::Function(_) => self.pointer(id, PointerWidth::Native),
            _ => Ok(id),
        }
    }

    pub fn function(&mut self, signature: Signature<'_>) -> Result<TypeId> {
        let Signature { result, is_variadic, is_prototype, convention, .. } = signature;
        if let Type::Array { .. } | Type::Function(_) = self.get(result) {
            bail!(Invalid, "a function cannot return `{}`", self.spell(result));
        }
        let mut parameters = smallvec::SmallVec::<[TypeId; 16]>::new();
        for (index, &parameter) in signature.parameters.iter().enumerate() {
            if self.is_void(parameter) {
                bail!(Invalid, "parameter {} has the type `void`", index + 1);
            }
            parameters.push(self.decayed(parameter)?);
        }
        let mut entry = self.derived(Type::Function(Row(self.functions.len() as u32)), result, None);
        for &parameter in &parameters {
            entry.nesting = entry.nesting.max(self.entry(parameter).nesting + 1);
            entry.name_parts = entry.name_parts.saturating_add(self.entry(parameter).name_parts);
        }
        let id = self.add(entry)?;
        let parameters = self.parameters.extend(&parameters);
        self.functions.push(FunctionData { result, parameters, is_variadic, is_prototype, convention });
        Ok(id)
    }

    /// Gives a function type another convention. Any other type stays as it is.
    pub fn with_convention(&mut self, id: TypeId, convention: Convention) -> Result<TypeId> {
        let Type::Function(row) = self.get(id) else { return Ok(id) };
        let function = self.functions[row.0 as usize];
        let convention = function.convention.joined(convention, self.target.calls.rules);
        if function.convention == convention {
            return Ok(id);
        }
        let ty = Type::Function(Row(self.functions.len() as u32));
        let id = self.add(Entry { ty, canonical: TypeId(self.len()), ..*self.entry(self.canonical(id)) })?;
        self.functions.push(FunctionData { convention, ..function });
        Ok(id)
    }
}
