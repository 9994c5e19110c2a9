//! Building every type but a record.

use super::{Context, Enumerator, Ordinary};
use crate::error::{Result, bail};
use crate::types::{
    Builtin, EnumData, Layout, Name, Naming, PointerWidth, Qualifiers, RecordData, Row, Signature, Type, TypeId,
};
use crate::units::{Align, Bits};

impl Context {
    /// A built-in type, if the target has it.
    pub fn builtin(&self, builtin: Builtin) -> Result<TypeId> {
        self.types.builtin(builtin)
    }

    /// The type of `intN_t` or `uintN_t`, for a width of 8, 16, 32, 64 or 128 bits.
    pub fn integer(&self, width: Bits, is_signed: bool) -> Result<TypeId> {
        self.types.integer(width, is_signed)
    }

    /// `_BitInt(width)`.
    pub fn bit_int(&mut self, width: Bits, is_signed: bool) -> Result<TypeId> {
        self.types.bit_int(width.0, is_signed)
    }

    /// A pointer.
    pub fn pointer(&mut self, pointee: TypeId) -> Result<TypeId> {
        self.sized_pointer(self.types.check(pointee)?, PointerWidth::Native)
    }

    /// `_Complex part`.
    pub fn complex(&mut self, part: TypeId) -> Result<TypeId> {
        self.types.complex(self.types.check(part)?)
    }

    /// A vector of `count` lanes. Its size is rounded up to a power of two.
    pub fn vector(&mut self, element: TypeId, count: u32) -> Result<TypeId> {
        self.wide_vector(self.types.check(element)?, count.into())
    }

    /// `_Atomic(value)`.
    pub fn atomic(&mut self, value: TypeId) -> Result<TypeId> {
        self.types.atomic(self.types.check_whole(value)?)
    }

    /// An array, which is flexible if it has no count.
    pub fn array(&mut self, element: TypeId, count: Option<u64>) -> Result<TypeId> {
        self.types.array(self.types.check_whole(element)?, count)
    }

    /// An array whose elements are `stride` bits apart. An integer element fills its stride; any other starts it.
    pub fn strided_array(&mut self, element: TypeId, count: Option<u64>, stride: Bits) -> Result<TypeId> {
        self.types.strided_array(self.types.check_whole(element)?, count, stride)
    }

    /// A `const` or `volatile` type.
    pub fn qualified(&mut self, ty: TypeId, qualifiers: Qualifiers) -> Result<TypeId> {
        self.transaction(|cx| cx.types.qualified(cx.types.check(ty)?, qualifiers))
    }

    /// A function type. One without a prototype can have neither parameters nor `...`.
    pub fn function_type(&mut self, signature: Signature<'_>) -> Result<TypeId> {
        if !signature.is_prototype && (signature.is_variadic || !signature.parameters.is_empty()) {
            bail!(Invalid, "a function without a prototype cannot have parameters or `...`");
        }
        for &ty in signature.parameters.iter().chain([&signature.result]) {
            self.types.check_whole(ty)?;
        }
        self.transaction(|cx| cx.types.function(signature))
    }

    /// A typedef, which may raise or lower the alignment. The first one of a record without a tag names that record.
    ///
    /// For MSVC the alignment is `__declspec(align(N))`, which only raises.
    ///
    /// The name may be any text that does not spell a C type, as `long`, `char *` and `struct s` do.
    pub fn typedef(&mut self, name: &str, target: TypeId, align: Option<Align>) -> Result<TypeId> {
        self.spelt_typedef(name, target, align, false)
    }

    /// As [`Self::typedef`], told whether the alignment is written as an `__attribute__`.
    pub(crate) fn spelt_typedef(
        &mut self,
        name: &str,
        target: TypeId,
        align: Option<Align>,
        is_gnu: bool,
    ) -> Result<TypeId> {
        if Self::spells_type(name) {
            bail!(Invalid, "`{name}` spells a C type, so a typedef cannot have that name");
        }
        let (target, name) = (self.types.check_whole(target)?, self.intern(name)?);
        self.define_typedef(name, target, align, is_gnu)
    }

    /// Whether a name would be read as a tagged type, a built-in one, or one derived from those.
    pub(crate) fn spells_type(name: &str) -> bool {
        const KEYWORDS: &str = "void _Bool char short int long signed unsigned __int128 __fp16 __bf16 _Float16 float \
            double __float128 _Complex _BitInt _Atomic const volatile";
        let end = name.bytes().position(|byte| b"*[(".contains(&byte)).unwrap_or(name.len());
        let mut words = name[..end].split_ascii_whitespace().peekable();
        match words.peek() {
            None => false,
            Some(&("struct" | "union" | "enum")) => true,
            Some(_) => words.all(|word| KEYWORDS.split_ascii_whitespace().any(|keyword| keyword == word)),
        }
    }

    /// An enum that is stored as the integer type `underlying`, which must hold every value.
    pub fn enumeration(
        &mut self,
        tag: Option<&str>,
        underlying: TypeId,
        enumerators: &[(&str, i128)],
    ) -> Result<TypeId> {
        self.transaction(|cx| {
            let tag = tag.map(|tag| cx.intern(tag)).transpose()?;
            let ty = cx.declare_enum(tag)?;
            cx.set_underlying(ty, cx.types.check(underlying)?, None, false)?;
            if let Some((name, value)) = enumerators.iter().find(|each| !cx.types.can_hold(underlying, each.1)) {
                bail!(OutOfRange, "`{name}` is {value}, which `{}` cannot hold", cx.types.spell(underlying));
            }
            let named = enumerators.iter().map(|&(name, value)| Ok((cx.intern(name)?, value)));
            let named = named.collect::<Result<Vec<_>>>()?;
            cx.set_enumerators(ty, &named);
            Ok(ty)
        })
    }

    /// Names may be any text that C and LLVM can carry.
    pub(crate) fn intern(&mut self, name: &str) -> Result<Name> {
        if name.is_empty() || name.contains('\0') {
            bail!(Invalid, "the name {name:?} is empty or has a NUL character");
        }
        Ok(self.types.names.intern(name))
    }

    pub(crate) fn intern_bytes(&mut self, name: &[u8]) -> Result<Name> {
        let Ok(name) = str::from_utf8(name) else { bail!(Invalid, "\"{}\" is not UTF-8", name.escape_ascii()) };
        self.intern(name)
    }

    pub(crate) fn check_unbound(&self, name: Name) -> Result<()> {
        match self.scope.ordinary(name) {
            Some(_) => bail!(Invalid, "`{}` is already declared as something else", self.types.names.text(name)),
            None => Ok(()),
        }
    }

    pub(crate) fn define_typedef(
        &mut self,
        name: Name,
        target: TypeId,
        align: Option<Align>,
        is_gnu: bool,
    ) -> Result<TypeId> {
        match self.scope.typedef(name) {
            Some(earlier) if !self.types.are_compatible(earlier, target) => {
                let (name, earlier) = (self.types.names.text(name), self.types.spell(self.types.canonical(earlier)));
                bail!(Invalid, "`{name}` is already a typedef of another type, `{earlier}`");
            }
            Some(earlier) if align.is_none() && self.types.typedef_align(target).is_none() => return Ok(earlier),
            Some(_) => {}
            None => self.check_unbound(name)?,
        }
        let typedef = self.types.typedef(Some(name), target, align, is_gnu)?;
        self.scope.bind(name, Ordinary::Typedef(typedef));
        let is_direct = self.types.typedef_name(target).is_none();
        if is_direct && self.types.naming(target).is_some_and(|naming| naming.is_untagged && naming.typedef.is_none()) {
            match self.types.get(target) {
                Type::Record(Row(row)) => {
                    let record = self.types.records.edit(row as usize);
                    record.naming.typedef = Some(typedef);
                    record.namesakes = self.scope.claim_llvm_name(name, record.kind);
                }
                Type::Enum(Row(row)) => self.types.enums.edit(row as usize).naming.typedef = Some(typedef),
                _ => {}
            }
        }
        Ok(typedef)
    }

    /// Gives a type whose tag is missing or taken one that is free. A JSON description brings such tags back.
    pub(crate) fn naming(&mut self, tag: Option<Name>) -> Naming {
        const PREFIX: &str = "anon$";
        let Some(tag) = tag else {
            self.scratch_name.clear();
            self.scratch_name.push_str(PREFIX);
            let tag = self.free_tag(self.types.records.len() + self.types.enums.len());
            return Naming { tag, is_untagged: true, typedef: None };
        };
        let is_untagged = self.types.names.text(tag).starts_with(PREFIX);
        Naming { tag: if self.scope.tag(tag).is_some() { self.namesake(tag) } else { tag }, is_untagged, typedef: None }
    }

    fn namesake(&mut self, tag: Name) -> Name {
        self.scratch_name.clear();
        self.scratch_name.extend([self.types.names.text(tag), "#"]);
        let number = self.scope.count_namesake(tag);
        self.free_tag(number as usize)
    }

    /// A tag of the text in `scratch_name` and a number, which is this one if that is free.
    fn free_tag(&mut self, mut number: usize) -> Name {
        let stem = self.scratch_name.len();
        loop {
            self.scratch_name.push_str(itoa::Buffer::new().format(number));
            let tag = self.types.names.intern(&self.scratch_name);
            if self.scope.tag(tag).is_none() {
                return tag;
            }
            self.scratch_name.truncate(stem);
            number += self.types.len() as usize;
        }
    }

    /// Takes a tag from the type that has it, which becomes a namesake.
    pub(crate) fn release_tag(&mut self, tag: Name, ty: TypeId) {
        let new = self.namesake(tag);
        match self.types.get(ty) {
            Type::Enum(_) => self.enum_data(ty).naming.tag = new,
            _ => {
                let RecordData { kind, namesakes, .. } = *self.record_data(ty);
                self.scope.release_llvm_name(tag, kind, namesakes);
                let namesakes = self.scope.claim_llvm_name(new, kind);
                let record = self.record_data(ty);
                (record.naming.tag, record.namesakes, record.origin.file) = (new, namesakes, None);
            }
        }
        self.scope.unbind_tag(tag);
        self.scope.bind_tag(new, ty);
    }

    pub(crate) fn declare_enum(&mut self, tag: Option<Name>) -> Result<TypeId> {
        let ty = self.types.add_leaf(Type::Enum(Row(self.types.enums.len() as u32)), None)?;
        let naming = self.naming(tag);
        self.types.enums.push(EnumData {
            naming,
            underlying: None,
            requested_align: None,
            align_is_gnu: false,
            enumerators: None,
        });
        self.scope.bind_tag(naming.tag, ty);
        Ok(ty)
    }

    fn enum_data(&mut self, ty: TypeId) -> &mut EnumData {
        let Type::Enum(Row(row)) = self.types.get(ty) else { unreachable!("the caller declared an enum") };
        self.types.enums.edit(row as usize)
    }

    pub(crate) fn set_underlying(
        &mut self,
        ty: TypeId,
        underlying: TypeId,
        align: Option<Align>,
        is_gnu: bool,
    ) -> Result<()> {
        if !matches!(self.types.get(underlying), Type::Builtin(builtin) if builtin.is_integer()) {
            bail!(Invalid, "an enum cannot be stored as `{}`", self.types.spell(underlying));
        }
        let layout = self.types.known_layout(underlying);
        let floor = self.types.is_declspec(is_gnu).then_some(layout.align);
        self.types.complete(ty, Layout { align: align.unwrap_or(layout.align).at_least(floor), ..layout }, 0, false);
        let underlying = self.types.canonical(underlying);
        let data = self.enum_data(ty);
        (data.underlying, data.requested_align, data.align_is_gnu) = (Some(underlying), align, is_gnu);
        Ok(())
    }

    /// Takes all that was declared or defined since `start` out of type-based alias analysis.
    pub(crate) fn mark_may_alias(&mut self, start: crate::types::Extent) {
        self.types.may_alias.push((start, self.types.extent()));
    }

    pub(crate) fn set_enumerators(&mut self, ty: TypeId, enumerators: &[(Name, i128)]) {
        self.enum_data(ty).enumerators = Some(self.types.enumerators.extend(enumerators));
    }

    pub(crate) fn define_constant(&mut self, enumerator: Enumerator) -> Result<u32> {
        self.check_unbound(enumerator.name)?;
        let row = self.scope.constants.push(enumerator);
        self.scope.bind(enumerator.name, Ordinary::Constant(row));
        Ok(row)
    }
}
