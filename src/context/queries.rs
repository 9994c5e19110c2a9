//! Questions about finished types.

use super::{Context, Function, Record};
use crate::access::{Cover, Cursor, Place};
use crate::error::{Error, Result, bail, error};
use crate::ir_type::IrType;
use crate::types::{Layout, Signature, Type, TypeId};
use crate::units::Bits;

impl Context {
    /// Finds a type by its name: `struct point`, a typedef's name, or a tag alone if no typedef has it.
    ///
    /// A standard name such as `uint64_t` is found once C text has used it. [`Self::parse_type`] knows them all.
    pub fn find_type(&self, name: &str) -> Result<TypeId> {
        self.try_find_type(name).ok_or_else(|| self.no_such_type(name))
    }

    #[cold]
    fn no_such_type(&self, name: &str) -> Error {
        let (message, tag) = (format!("no type is named `{name}`"), Self::split_tag(name).map(|(_, tag)| tag));
        // `struct T` for the typedef `T` is a common slip, and so is the wrong keyword.
        if let Some(ty) = tag.and_then(|tag| self.try_find_type(tag)) {
            return error!(NotFound, "{message}; did you mean `{}`?", self.types.spell(ty));
        }
        let tagged =
            |other| self.scope.tag(other).filter(|&ty| self.types.naming(ty).is_some_and(|naming| !naming.is_untagged));
        let is_type = |other| self.scope.typedef(other).is_some() || tagged(other).is_some();
        let mut known = Vec::new();
        for text in self.types.names.candidates(tag.unwrap_or(name), is_type) {
            let Some(other) = self.types.names.find(text) else { continue };
            if self.scope.typedef(other).is_some() || tag.is_none() {
                known.push(text.to_owned());
            }
            known.extend(tagged(other).map(|ty| self.types.spell(ty)));
        }
        Error::not_found(message, name, known)
    }

    /// Splits `struct point` into the keyword and the tag.
    pub(crate) fn split_tag(name: &str) -> Option<(&str, &str)> {
        let (keyword, tag) = name.split_once(' ')?;
        matches!(keyword, "struct" | "union" | "enum").then_some((keyword, tag))
    }

    pub(crate) fn try_find_type(&self, name: &str) -> Option<TypeId> {
        let find = |text: &str| self.types.names.find(text).or_else(|| self.types.names.find(text.trim()));
        let plain = find(name)
            .and_then(|name| self.scope.typedef(name).or(self.scope.tag(name)).or_else(|| self.scope.standard(name)));
        plain.or_else(|| {
            let (keyword, tag) = Self::split_tag(name.trim_start())?;
            let ty = self.scope.tag(find(tag)?)?;
            (self.types.tag_keyword(ty) == keyword).then_some(ty)
        })
    }

    /// The name of a type, as C writes it.
    pub fn type_name(&self, ty: TypeId) -> Result<String> {
        Ok(self.types.spell(self.types.check(ty)?))
    }

    /// The outermost level of a type, which may be a typedef or a qualifier.
    pub fn inspect(&self, ty: TypeId) -> Result<Type> {
        Ok(self.types.written(self.types.check(ty)?))
    }

    /// The type under all typedefs and qualifiers.
    pub fn canonical(&self, ty: TypeId) -> Result<TypeId> {
        Ok(self.types.canonical(self.types.check(ty)?))
    }

    /// The size and alignment of a complete type.
    pub fn layout(&self, ty: TypeId) -> Result<Layout> {
        self.types.layout(self.types.check(ty)?)
    }

    /// The LLVM type that holds a value of a complete type in memory.
    pub fn llvm_type(&self, ty: TypeId) -> Result<IrType> {
        self.layout(ty).map(|_| IrType::in_memory(&self.types, ty))
    }

    /// The LLVM type in which the emitters give and take a value of a complete type. It differs from the type in memory
    /// only for `_Bool`, which is `i1`, `_BitInt(N)`, which is `iN`, and an atomic type, which is its value's.
    pub fn llvm_value_type(&self, ty: TypeId) -> Result<IrType> {
        let ty = self.layout(ty).map(|_| self.types.non_atomic(ty))?;
        Ok(self
            .types
            .integer_traits(ty)
            .map_or_else(|| IrType::in_memory(&self.types, ty), |(width, _)| IrType::Int(width.0 as u32)))
    }

    /// An LLVM type with each name replaced by what it stands for.
    pub fn llvm_structure(&self, ty: &IrType) -> String {
        match ty {
            IrType::Named { body, .. } => self.llvm_structure(body),
            IrType::Record { ty, .. } => format!("[{} x i8]", self.layout(*ty).map_or(0, |layout| layout.size.0)),
            IrType::Array(count, element) => format!("[{count} x {}]", self.llvm_structure(element)),
            IrType::Struct { is_packed, elements } => {
                let elements =
                    elements.iter().map(|element| self.llvm_structure(element)).collect::<Vec<_>>().join(", ");
                if *is_packed { format!("<{{ {elements} }}>") } else { format!("{{ {elements} }}") }
            }
            _ => ty.to_string(),
        }
    }

    /// The result and parameters of a function type.
    #[inline]
    pub fn signature(&self, ty: TypeId) -> Result<Signature<'_>> {
        match self.types.signature(ty) {
            Some(signature) => Ok(signature),
            None => bail!(Invalid, "`{}` is not a function type", self.types.spell(self.types.check(ty)?)),
        }
    }

    /// For a parameter's type that was written as an array, such as `int fds[2]`, the array's length. It is zero for any
    /// other type, and where the length is not a constant.
    pub fn declared_length(&self, parameter: TypeId) -> Result<u64> {
        let (pointer, lengths) = (self.canonical(parameter)?, &self.types.decayed_lengths);
        Ok(lengths.binary_search_by_key(&pointer, |row| row.0).map_or(0, |row| lengths[row].1))
    }

    /// The names and values of an enum's constants. Any other type has none.
    pub fn enumerators(&self, ty: TypeId) -> Result<impl ExactSizeIterator<Item = (&str, i128)>> {
        let rows = self.types.enumeration(self.types.check(ty)?).and_then(|data| data.enumerators).unwrap_or_default();
        Ok(self.types.enumerators[rows.range()].iter().map(|&(name, value)| (self.types.names.text(name), value)))
    }

    /// A defined struct or union, or a typedef of one.
    pub fn record(&self, ty: TypeId) -> Result<Record<'_>> {
        match Record::at(self, Cursor::root(self.tables(), self.types.check(ty)?)?) {
            Some(record) => Ok(record),
            None => bail!(Invalid, "`{}` is not a struct or a union", self.types.spell(ty)),
        }
    }

    /// Every defined record, each after those that it holds. One without a tag is seen through its typedef.
    pub fn records(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.scope.records.iter().map(|&ty| self.own_view(ty))
    }

    /// As [`Self::records`], with each class after its form as a base.
    pub(crate) fn llvm_records(&self) -> impl Iterator<Item = Record<'_>> {
        let as_base = |ty| Some(self.types.as_base(ty)).filter(|&base| base != ty);
        self.scope.records.iter().flat_map(move |&ty| as_base(ty).into_iter().chain([ty])).map(|ty| self.own_view(ty))
    }

    pub(crate) fn own_view(&self, record: TypeId) -> Record<'_> {
        let typedef = self.types.naming(record).and_then(|naming| naming.typedef);
        let ty = typedef.filter(|_| !self.types.is_base_form(record)).unwrap_or(record);
        self.record(ty).expect("the record is defined")
    }

    /// Every function that has a symbol, in the order of first declaration.
    pub fn functions(&self) -> impl Iterator<Item = Function<'_>> {
        let external = self.scope.functions.iter().filter(|declaration| declaration.has_symbol());
        external.map(|declaration| Function { context: self, declaration })
    }

    /// Finds a declared function, which may be `static`.
    pub fn find_function(&self, name: &str) -> Result<Function<'_>> {
        Ok(Function { context: self, declaration: &self.scope.functions[self.function_row(name)?] })
    }

    /// Finds what a path such as `a.b[3].c` names in an object of type `root`.
    ///
    /// `[]` is an index that is known only at run time, `real` and `imag` are the parts of a complex value, and a name
    /// with a dot or a bracket goes in double quotes.
    pub fn locate(&self, root: TypeId, path: &str) -> Result<Place> {
        self.tables().locate(self.types.check(root)?, path)
    }

    /// Finds the innermost member that is exactly these bits of an object of type `root`.
    ///
    /// Among overlapping members a scalar beats an aggregate, and then the first declared wins. Bits that are no
    /// member get a plan of their own.
    pub fn locate_bits(&self, root: TypeId, offset: Bits, size: Bits) -> Result<Place> {
        self.tables().locate_bits(self.types.check(root)?, offset, size)
    }

    /// Finds every member and every hole that has any of these bits of an object of type `root`.
    pub fn cover(&self, root: TypeId, offset: Bits, size: Bits) -> Result<Cover> {
        if size.is_zero() {
            bail!(Invalid, "a range of bits cannot be empty");
        }
        self.tables().cover(self.types.check(root)?, offset..offset + size)
    }
}
