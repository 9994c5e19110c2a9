//! Declaration specifiers: everything that stands before the first declarator.

use super::attributes::Attributes;
use super::keyword::Keyword;
use super::machine_types::MachineType;
use super::parser::{Kind, Parser, Span};
use super::scanner;
use crate::context::Context;
use crate::error::{Error, Result, bail, error};
use crate::types::{Builtin, Name, PointerWidth, Qualifiers, RecordKind, Type, TypeId};
use crate::units::Bits;

pub(super) struct Specifiers {
    pub ty: TypeId,
    pub attributes: Attributes,
    pub is_typedef: bool,
    pub is_static: bool,
    pub is_extern: bool,
    pub is_register: bool,
    pub is_inline: bool,
    /// They define a record or an enum.
    pub defines_type: bool,
    /// Where the tag of that type stands.
    pub defined_tag: Option<Span>,
    /// They define a record without a tag.
    pub defines_untagged_record: bool,
    /// `_Atomic` stands among them as a qualifier.
    pub is_atomic: bool,
    /// `auto` or `__auto_type`: the initialiser gives the type.
    pub is_inferred: bool,
    /// The keyword `signed` stands among them.
    pub says_signed: bool,
    pub is_typeof: bool,
}

impl Specifiers {
    pub fn of(ty: TypeId) -> Self {
        Self {
            ty,
            attributes: Attributes::default(),
            is_typedef: false,
            is_static: false,
            is_extern: false,
            is_register: false,
            is_inline: false,
            defines_type: false,
            defined_tag: None,
            defines_untagged_record: false,
            is_atomic: false,
            is_inferred: false,
            says_signed: false,
            is_typeof: false,
        }
    }
}

/// The type specifiers, which may come in any order.
#[derive(Default)]
struct Words {
    base: Option<Base>,
    is_signed: Option<bool>,
    shorts: usize,
    longs: usize,
    is_complex: bool,
}

#[derive(Clone, Copy)]
enum Base {
    Builtin(Builtin),
    BitInt(u64),
    Named(TypeId),
}

impl Words {
    fn has_type(&self) -> bool {
        self.base.is_some() || self.is_signed.is_some() || self.shorts + self.longs > 0
    }

    fn add(&mut self, keyword: Keyword) {
        match keyword {
            Keyword::Signed | Keyword::Unsigned => self.is_signed = Some(keyword == Keyword::Signed),
            Keyword::Short | Keyword::SizedInteger(16) => self.shorts += 1,
            Keyword::Long => self.longs += 1,
            Keyword::SizedInteger(64) => self.longs = 2,
            Keyword::Complex => self.is_complex = true,
            _ => {}
        }
    }

    fn resolve(&self, cx: &mut Context) -> Result<TypeId> {
        use Builtin::{Char, Double, Int, Int128, LongDouble};
        let integer = |rank: usize| cx.builtin(Builtin::integers(self.is_signed != Some(false))[rank]);
        let implied = if self.has_type() { Int } else { Double };
        let ty = match (self.base.unwrap_or(Base::Builtin(implied)), self.shorts, self.longs, self.is_signed) {
            (Base::Named(ty), 0, 0, None) => ty,
            (Base::BitInt(width), 0, 0, _) => cx.bit_int(Bits(width), self.is_signed != Some(false))?,
            (Base::Builtin(Char), 0, 0, Some(_)) => integer(0)?,
            (Base::Builtin(Int), 1, 0, _) => integer(1)?,
            (Base::Builtin(Int), 0, longs @ 0..=2, _) => integer(2 + longs)?,
            (Base::Builtin(Int128), 0, 0, _) => integer(5)?,
            (Base::Builtin(Double), 0, 1, None) => cx.builtin(LongDouble)?,
            (Base::Builtin(builtin), 0, 0, None) => cx.builtin(builtin)?,
            _ => bail!(Syntax, "these type specifiers do not go together"),
        };
        if self.is_complex { cx.complex(ty) } else { Ok(ty) }
    }
}

impl Parser<'_> {
    fn is_type_name(&self, name: Name) -> bool {
        match self.cx.scope().ordinary(name) {
            Some(_) => self.cx.scope().typedef(name).is_some(),
            None => {
                let text = self.cx.types().names.text(name);
                (self.cx.standard(text).is_some() && self.may_be_standard(name))
                    || MachineType::named(self.cx, text).is_some()
                    || self.is_altivec_keyword(name)
            }
        }
    }

    /// The compiler has the names that begin with an underscore, and the text may have used others.
    fn may_be_standard(&self, name: Name) -> bool {
        let text = self.cx.types().names.text(name);
        self.assumes_standard_headers
            || text.starts_with('_')
            || (text == "bool" && self.is_c23())
            || self.cx.scope().standard(name).is_some()
    }

    /// Whether a token can begin a type name.
    pub(super) fn starts_type(&self, kind: Kind) -> bool {
        use Keyword::{Alignof, Asm, Extension, PreferredAlignof, Sizeof, StaticAssert};
        match kind {
            Kind::Keyword(keyword) => {
                !matches!(keyword, Alignof | Asm | Extension | PreferredAlignof | Sizeof | StaticAssert)
            }
            Kind::Name(name) => self.is_type_name(name),
            Kind::Other(_) => false,
        }
    }

    /// `specifiers = (storage-class | qualifier | attribute | type-specifier)+`
    #[inline]
    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        let span = self.span;
        // Most are a typedef's name alone.
        let alone = if let Kind::Name(name) = self.kind { self.cx.scope().typedef(name) } else { None };
        if let Some(ty) = alone {
            self.advance()?;
            if matches!(self.kind, Kind::Name(_)) || self.is(b'*') {
                return Ok(Specifiers::of(ty));
            }
        }
        self.remaining_specifiers(Words { base: alone.map(Base::Named), ..Words::default() }, span)
    }

    fn remaining_specifiers(&mut self, mut words: Words, span: Span) -> Result<Specifiers> {
        let (mut qualifiers, mut width) = (Qualifiers::default(), None);
        let mut found = Specifiers::of(Builtin::Int.id());
        loop {
            if self.starts_attribute() {
                self.specifier_attribute(&mut found.attributes, words.has_type())?;
                continue;
            }
            let (here, kind) = (self.span, self.kind);
            let base = match kind {
                Kind::Name(_) if found.is_inferred && !words.has_type() && self.peek_is(b'=') => break,
                Kind::Name(name) if !words.has_type() && self.is_altivec_keyword(name) => {
                    let (lanes, implied) = self.altivec_specifier()?;
                    found.attributes.lanes = Some(lanes);
                    implied.iter().for_each(|&keyword| words.add(keyword));
                    continue;
                }
                // After `_Complex`, only GCC's `_Float32` and its kin can be the type.
                Kind::Name(name) if !words.has_type() && (!words.is_complex || self.text().starts_with("_Float")) => {
                    Base::Named(self.named_type(name)?)
                }
                Kind::Keyword(keyword) if let Some(base) = self.base_specifier(keyword, &mut found)? => base,
                Kind::Keyword(keyword) => {
                    match keyword {
                        Keyword::Signed
                        | Keyword::Unsigned
                        | Keyword::Short
                        | Keyword::Long
                        | Keyword::Complex
                        | Keyword::SizedInteger(_) => words.add(keyword),
                        Keyword::Const => qualifiers.is_const = true,
                        Keyword::Constexpr => (qualifiers.is_const, found.is_static) = (true, true),
                        Keyword::Volatile => qualifiers.is_volatile = true,
                        Keyword::Unaligned => qualifiers.is_unaligned = true,
                        Keyword::Atomic => found.is_atomic = true,
                        Keyword::Auto | Keyword::AutoType => found.is_inferred = true,
                        Keyword::Ptr32 => width = width.or(Some(PointerWidth::Signed32)),
                        Keyword::Uptr => width = Some(PointerWidth::Unsigned32),
                        Keyword::Ptr64 => width = Some(PointerWidth::Wide64),
                        Keyword::Typedef => found.is_typedef = true,
                        Keyword::Static => found.is_static = true,
                        Keyword::Register => found.is_register = true,
                        Keyword::ThreadLocal => found.attributes.symbol.thread_local = true,
                        Keyword::Inline => found.is_inline = true,
                        Keyword::ForceInline => (found.is_inline, found.attributes.symbol.always_inline) = (true, true),
                        Keyword::Noreturn => found.attributes.symbol.noreturn = true,
                        Keyword::Extern => found.is_extern = true,
                        Keyword::Inert | Keyword::Extension => {}
                        Keyword::Refused => {
                            return Err(self.here(error!(Unsupported, "`{}` is not supported", self.text())));
                        }
                        _ => break,
                    }
                    self.advance()?;
                    continue;
                }
                _ => break,
            };
            if words.base.replace(base).is_some() {
                return Err(
                    self.locate(error!(Syntax, "this is a second type in one declaration; is a `;` missing?"), here)
                );
            }
        }
        if words.has_type() || words.is_complex {
            (found.is_inferred, found.says_signed) = (false, words.is_signed == Some(true));
            found.ty = self.build(span, |cx| words.resolve(cx))?;
        } else if !(self.is_after_attributes(span) || (found.is_inferred && self.peek_is(b'='))) {
            return Err(self.expected("a type"));
        }
        if let Some(width) = width {
            found.ty = self.build(span, |cx| match cx.types().get(found.ty) {
                Type::Pointer(pointee, _) => cx.sized_pointer(pointee, width),
                _ => bail!(Invalid, "only a pointer can be `__ptr32` or `__ptr64`"),
            })?;
        }
        if found.attributes.lanes.is_some() {
            found.ty = self.retype(found.ty, &mut found.attributes, span)?;
        }
        found.ty = self.qualify(found.ty, qualifiers, found.is_atomic, span)?;
        Ok(found)
    }

    /// Attributes alone make a declaration, of nothing.
    fn is_after_attributes(&self, start: Span) -> bool {
        self.is(b';') && (self.text_of(start) == "[" || self.text_of(start).starts_with("__attribute"))
    }

    pub(super) fn qualify(
        &mut self,
        ty: TypeId,
        qualifiers: Qualifiers,
        is_atomic: bool,
        span: Span,
    ) -> Result<TypeId> {
        self.build(span, |cx| {
            let ty = if is_atomic { cx.atomic(ty)? } else { ty };
            cx.qualified(ty, qualifiers)
        })
    }

    /// In C23's spelling, an attribute after the type belongs to the type, where compilers disagree on these two.
    fn specifier_attribute(&mut self, into: &mut Attributes, follows_type: bool) -> Result<()> {
        let (span, is_on_type, before) = (self.span, follows_type && self.is(b'['), (into.align, into.packed));
        self.attribute_group(into)?;
        if is_on_type && before != (into.align, into.packed) {
            return Err(self.locate(
                error!(Invalid, "here the attribute would apply to a type: put it before the declaration"),
                span,
            ));
        }
        Ok(())
    }

    fn base_specifier(&mut self, keyword: Keyword, found: &mut Specifiers) -> Result<Option<Base>> {
        let span = self.span;
        found.is_typeof |= matches!(keyword, Keyword::Typeof | Keyword::TypeofUnqual);
        let ty = match keyword {
            Keyword::Base(builtin) => return self.advance().map(|_| Some(Base::Builtin(builtin))),
            Keyword::SizedInteger(8) => return self.base_specifier(Keyword::Base(Builtin::Char), found),
            Keyword::SizedInteger(32) => return self.base_specifier(Keyword::Base(Builtin::Int), found),
            Keyword::BitInt => {
                self.advance()?;
                return Ok(Some(Base::BitInt(self.in_parentheses(|parser| parser.count("the width"))?)));
            }
            Keyword::Struct => self.nested(|parser| parser.record_specifier(RecordKind::Struct, found))?,
            Keyword::Union => self.nested(|parser| parser.record_specifier(RecordKind::Union, found))?,
            Keyword::Enum => self.nested(|parser| parser.enum_specifier(found))?,
            Keyword::Atomic if self.peek_is(b'(') => {
                let value = self.advance().and_then(|_| self.in_parentheses(Self::type_name))?;
                self.build(span, |cx| cx.atomic(value))?
            }
            Keyword::Typeof => self.type_of()?,
            Keyword::TypeofUnqual => self.type_of().map(|ty| self.unqualified(self.cx.types().non_atomic(ty)))?,
            _ => return Ok(None),
        };
        Ok(Some(Base::Named(ty)))
    }

    /// `"typeof" "(" (type-name | expression) ")"`
    fn type_of(&mut self) -> Result<TypeId> {
        self.advance()?;
        self.in_parentheses(Self::type_or_expression)
    }

    pub(super) fn type_or_expression(&mut self) -> Result<TypeId> {
        if self.starts_type(self.kind) { self.type_name() } else { Ok(self.expression()?.ty) }
    }

    pub(super) fn unqualified(&self, mut ty: TypeId) -> TypeId {
        while self.cx.types().qualifiers(ty) != Qualifiers::default()
            && let Type::Qualified(inner, _) | Type::Typedef(inner, _) = self.cx.types().written(ty)
        {
            ty = inner;
        }
        ty
    }

    fn named_type(&mut self, name: Name) -> Result<TypeId> {
        let text = self.text();
        let ty = match self.cx.scope().typedef(name) {
            Some(ty) => ty,
            None if let Some(meaning) = self.cx.standard(text).filter(|_| self.may_be_standard(name)) => {
                self.build(self.span, |cx| cx.standard_type(text, meaning))?
            }
            None if let Some(meaning) = MachineType::named(self.cx, text) => {
                self.build(self.span, |cx| meaning.declare(cx, name))?
            }
            None => return Err(self.unknown_type(name, self.span)),
        };
        self.advance().map(|_| ty)
    }

    #[cold]
    pub(super) fn unknown_type(&self, name: Name, span: Span) -> Error {
        let (scope, names, text) = (self.cx.scope(), &self.cx.types().names, self.text_of(span));
        let message = format!("unknown type name `{text}`");
        let error = match scope.tag(name) {
            _ if self.is_looking_ahead => error!(NotFound, "{message}"),
            _ if self.source[span.end as usize..].starts_with('\0') => error!(Syntax, "{}", scanner::HAS_NUL),
            Some(ty) => error!(NotFound, "{message}; did you mean `{}`?", self.cx.types().spell(ty)),
            None if matches!(text, "class" | "namespace" | "template" | "using" | "public" | "private" | "virtual") => {
                error!(
                    Unsupported,
                    "`{text}` is C++, and only C is read: compile it with `-g` and give the object file"
                )
            }
            None if text.contains("int_fast") => {
                error!(
                    NotFound,
                    "{message}: its size depends on the C library, so include <stdint.h>, and have the target's headers installed"
                )
            }
            None => {
                let typedefs = names.candidates(text, |name| scope.typedef(name).is_some()).into_iter();
                let common = "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t size_t struct union typedef unsigned";
                Error::not_found(
                    message,
                    text,
                    typedefs.chain(common.split(' ')).chain(Builtin::ALL.map(|builtin| builtin.1)),
                )
            }
        };
        self.locate(error, span)
    }
}
