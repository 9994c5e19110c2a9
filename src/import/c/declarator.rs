//! Declarators: the pointers, arrays and parameter lists around a name.

use smallvec::SmallVec;

use super::attributes::Attributes;
use super::keyword::Keyword;
use super::parser::{Dialect, Kind, Parser, Span};
use super::scanner::Lexeme;
use super::specifiers::Specifiers;
use super::value::Known;
use crate::context::Context;
use crate::error::{Result, bail, error};
use crate::journal::Rows;
use crate::types::{Convention, Name, PointerWidth, Qualifiers, Signature, Type, TypeId, Types};
use crate::units::{Align, Bits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// At file scope, where a function's parameter names are kept.
    External,
    Member,
    /// The name is optional, and an array's size need not be constant.
    Parameter,
    TypeName,
}

/// One step from a type to the next.
#[derive(Clone, Copy)]
pub(super) enum Derivation {
    Pointer {
        width: PointerWidth,
        qualifiers: Qualifiers,
        is_atomic: bool,
    },
    Array {
        count: Option<u64>,
        stride: Option<Bits>,
    },
    /// The parameters are a range of [`Parser::parameters`].
    Function {
        first: usize,
        end: usize,
        is_variadic: bool,
        is_prototype: bool,
    },
    Convention(Convention),
    /// GCC puts an attribute after `*` on the pointer type. Clang moves it to the declaration.
    Align(Align),
    /// Here `noreturn` may be about a function that the declared one returns a pointer to.
    Noreturn,
}

pub(super) struct Declarator {
    pub name: Option<Name>,
    pub span: Span,
    pub ty: TypeId,
    /// With those of the specifiers.
    pub attributes: Attributes,
    pub asm_label: Option<Name>,
    pub parameter_names: Rows,
}

/// Applies a convention to a function, or to the one that a pointer points to. Clang also looks through more pointers,
/// and through arrays.
fn with_convention(cx: &mut Context, ty: TypeId, convention: Convention) -> Result<Option<TypeId>> {
    let types = cx.types();
    let (derived, looks_further) = (types.get(ty), types.target.quirks.reader.conventions_reach_through_derivations);
    let old = match derived {
        Type::Function(_) => return cx.with_convention(ty, convention).map(Some),
        Type::Pointer(pointee, _) if looks_further || types.signature(pointee).is_some() => pointee,
        Type::Array { element, .. } if looks_further => element,
        _ => return Ok(None),
    };
    let Some(new) = with_convention(cx, old, convention)? else { return Ok(None) };
    if cx.types().typedef_align(ty).is_some() {
        // The compilers drop the alignment, unless they ignore this convention on this target.
        bail!(Unsupported, "a calling convention on the aligned type `{}` is not supported", cx.types().spell(ty));
    }
    let changed = match derived {
        Type::Pointer(_, width) if new != old => cx.sized_pointer(new, width)?,
        Type::Array { count, stride, .. } if new != old => cx.strided_array(new, count, stride)?,
        _ => ty,
    };
    cx.qualified(changed, cx.types().qualifiers(ty)).map(Some)
}

fn leads_to_function(types: &Types, mut ty: TypeId) -> bool {
    while let Type::Pointer(inner, _) | Type::Array { element: inner, .. } = types.get(ty) {
        ty = inner;
    }
    types.signature(ty).is_some()
}

impl Parser<'_> {
    /// `type-name = specifiers declarator`, without a name.
    pub(super) fn type_name(&mut self) -> Result<TypeId> {
        let specifiers = self.nested(Self::specifiers)?;
        let Declarator { ty, attributes, span, .. } = self.declarator(&specifiers, Role::TypeName)?;
        match attributes.align.filter(|_| self.dialect == Dialect::TypeName || self.quirks().type_names_obey_aligned) {
            Some(align) => self.build(span, |cx| cx.aligned(ty, align)),
            None => Ok(ty),
        }
    }

    pub(super) fn expect_end(&self) -> Result<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.expected("the end of the type name")) }
    }

    /// `declarator = derivations [asm-label] attribute*`
    pub(super) fn declarator(&mut self, specifiers: &Specifiers, role: Role) -> Result<Declarator> {
        let (first_derivation, first_parameter) = (self.derivations.len(), self.parameters.len());
        let Specifiers { ty, attributes, .. } = *specifiers;
        let mut found = Declarator {
            name: None,
            span: self.span,
            ty,
            attributes,
            asm_label: None,
            parameter_names: Rows::default(),
        };
        if role != Role::TypeName && matches!(self.kind, Kind::Name(_)) && self.is_just_before(b";,)") {
            found.name = self.eat_name()?;
        } else {
            self.derivation_list(role, &mut found, false)?;
            self.attributes(&mut found.attributes)?;
        }
        if role == Role::External && self.eat_kind(Kind::Keyword(Keyword::Asm))? {
            let label = self.in_parentheses(Self::string_text)?;
            found.asm_label = Some(self.build(found.span, |cx| cx.intern(&label))?);
            self.attributes(&mut found.attributes)?;
        }

        // GCC applies the specifiers' attributes last.
        found.attributes.last_align = attributes.last_align.or(found.attributes.last_align);
        if specifiers.is_atomic
            && let Some(Derivation::Array { .. }) = self.derivations[first_derivation..].last()
        {
            found.ty = self.build(found.span, |cx| cx.with_atomic_qualifier(ty))?;
        }

        // A convention with no function under it waits for the next one. GCC waits for one step only, and then gives
        // it to the declaration.
        let mut waiting = None;
        for index in (first_derivation..self.derivations.len()).rev() {
            let step = self.derivations[index];
            // Wherever it stands, this one is about the declared function.
            if let (Role::External, Derivation::Convention(own @ Convention::Other("overloadable"))) = (role, step) {
                found.attributes.convention = self.joined(found.attributes.convention, Some(own));
                continue;
            }
            if waiting.is_some() && !self.quirks().conventions_reach_through_derivations {
                match step {
                    Derivation::Function { .. } => {
                        found.attributes.convention = self.joined(found.attributes.convention, waiting.take())
                    }
                    Derivation::Pointer { .. } | Derivation::Array { .. } => waiting = None,
                    Derivation::Convention(_) | Derivation::Align(_) | Derivation::Noreturn => {}
                }
            }
            if let Derivation::Noreturn = step {
                let later = self.derivations[first_derivation..index].iter();
                let later_functions = later.filter(|step| matches!(step, Derivation::Function { .. })).count();
                found.attributes.symbol.noreturn |=
                    later_functions == usize::from(!leads_to_function(self.cx.types(), found.ty));
            }
            found.ty = self.derive(found.ty, step, &mut waiting, found.span)?;
        }
        let outermost = self.derivations[first_derivation..]
            .iter()
            .find(|step| !matches!(step, Derivation::Convention(_) | Derivation::Noreturn));
        if let (Role::External, false, Some(&Derivation::Function { first, end, .. })) =
            (role, specifiers.is_typedef, outermost)
        {
            let names: SmallVec<[_; 16]> = self.parameters[first..end].iter().map(|parameter| parameter.0).collect();
            found.parameter_names = self.cx.add_parameter_names(&names);
        }
        self.derivations.truncate(first_derivation);
        self.parameters.truncate(first_parameter);
        if let Some(convention) = self.joined(waiting, found.attributes.convention) {
            found.ty = self.derive(found.ty, Derivation::Convention(convention), &mut None, found.span)?;
        }
        found.ty = self.retype(found.ty, &mut found.attributes, found.span)?;
        Ok(found)
    }

    fn derive(&mut self, ty: TypeId, step: Derivation, waiting: &mut Option<Convention>, span: Span) -> Result<TypeId> {
        match step {
            Derivation::Pointer { width, qualifiers, is_atomic } => {
                let pointer = self.build(span, |cx| cx.sized_pointer(ty, width))?;
                self.qualify(pointer, qualifiers, is_atomic, span)
            }
            Derivation::Array { count, stride: None } => self.build(span, |cx| cx.array(ty, count)),
            Derivation::Array { count, stride: Some(stride) } => {
                self.build(span, |cx| cx.strided_array(ty, count, stride))
            }
            Derivation::Function { first, end, is_variadic, is_prototype } => {
                let parameters: SmallVec<[_; 16]> =
                    self.parameters[first..end].iter().map(|parameter| parameter.1).collect();
                let convention = waiting.take().unwrap_or_default();
                self.build(span, |cx| {
                    cx.function_type(Signature {
                        result: ty,
                        parameters: &parameters,
                        is_variadic,
                        is_prototype,
                        convention,
                    })
                })
            }
            Derivation::Convention(convention) => {
                let applied = self.build(span, |cx| with_convention(cx, ty, convention))?;
                *waiting = self.joined(*waiting, Some(convention)).filter(|_| applied.is_none());
                Ok(applied.unwrap_or(ty))
            }
            Derivation::Align(align) => self.build(span, |cx| cx.aligned(ty, align)),
            Derivation::Noreturn => Ok(ty),
        }
    }

    /// `derivations = (attribute | pointer)* [name | "(" derivations ")"] (array | parameters | "[[" list "]]")*`
    ///
    /// The steps are pushed from the name outwards, which is the reverse of the order in which they apply.
    fn derivation_list(&mut self, role: Role, found: &mut Declarator, is_nested: bool) -> Result<()> {
        let prefix = self.pointers(&mut found.attributes, is_nested)?;
        if self.is(b'(') && self.opens_nested_declarator(role) {
            self.nested(|parser| parser.in_parentheses(|parser| parser.derivation_list(role, found, true)))?;
        } else if role != Role::TypeName {
            found.span = self.span;
            found.name = self.eat_name()?;
            self.attributes(&mut found.attributes)?;
        }
        let first_suffix = self.derivations.len();
        loop {
            let kind = self.kind;
            let step = match kind {
                Kind::Other(Lexeme::Punct(b'(')) => {
                    let outer = std::mem::replace(&mut self.is_in_prototype, true);
                    let step = self.nested(|parser| parser.parameter_list());
                    self.is_in_prototype = outer;
                    if !outer {
                        self.prototype_constants.drain(..).for_each(|name| self.cx.forget(name));
                    }
                    step?
                }
                Kind::Other(Lexeme::Punct(b'[')) if self.peek_is(b'[') => {
                    // These belong to the array or function type, whose alignment only GCC changes.
                    let mut attributes = Attributes::default();
                    self.attribute_group(&mut attributes)?;
                    if let Some(align) = attributes.align.filter(|_| self.quirks().attributes_stay_on_derived_types) {
                        self.derivations.insert(first_suffix, Derivation::Align(align));
                    }
                    found.attributes.convention = self.joined(found.attributes.convention, attributes.convention);
                    found.attributes.hidden_parameter =
                        found.attributes.hidden_parameter.or(attributes.hidden_parameter);
                    continue;
                }
                Kind::Other(Lexeme::Punct(b'[')) => self.array_suffix(role)?,
                _ => break,
            };
            self.derivations.push(step);
        }
        self.derivations.extend(prefix.into_iter().rev());
        Ok(())
    }

    /// `pointer = "*" (qualifier | attribute)*`
    fn pointers(&mut self, attributes: &mut Attributes, is_nested: bool) -> Result<SmallVec<[Derivation; 4]>> {
        let (mut steps, mut last_pointer) = (SmallVec::new(), None);
        loop {
            if self.starts_attribute() {
                let (before, stays_on_type) = (*attributes, self.quirks().attributes_stay_on_derived_types);
                let is_on_type = (last_pointer.is_some() || is_nested) && (stays_on_type || self.is(b'['));
                (attributes.convention, attributes.last_align) = (None, None);
                attributes.symbol.noreturn = false;
                self.attribute_group(attributes)?;
                let is_noreturn = std::mem::replace(&mut attributes.symbol.noreturn, before.symbol.noreturn);
                steps.extend(is_noreturn.then_some(Derivation::Noreturn));
                steps.extend(
                    std::mem::replace(&mut attributes.convention, before.convention).map(Derivation::Convention),
                );
                if is_on_type {
                    steps.extend(
                        attributes.last_align.take().flatten().filter(|_| stays_on_type).map(Derivation::Align),
                    );
                    (attributes.align, attributes.packed) = (before.align, before.packed);
                }
                attributes.last_align = attributes.last_align.or(before.last_align);
                continue;
            }
            match (self.kind, last_pointer.map(|index| &mut steps[index])) {
                (Kind::Other(Lexeme::Punct(b'*' | b'^')), _) => {
                    last_pointer = Some(steps.len());
                    steps.push(Derivation::Pointer {
                        width: PointerWidth::Native,
                        qualifiers: Qualifiers::default(),
                        is_atomic: false,
                    });
                }
                (Kind::Keyword(keyword), Some(Derivation::Pointer { width, qualifiers, is_atomic })) => match keyword {
                    Keyword::Const => qualifiers.is_const = true,
                    Keyword::Volatile => qualifiers.is_volatile = true,
                    Keyword::Unaligned => qualifiers.is_unaligned = true,
                    Keyword::Atomic => *is_atomic = true,
                    Keyword::Ptr32 if *width == PointerWidth::Native => *width = PointerWidth::Signed32,
                    Keyword::Ptr64 => *width = PointerWidth::Wide64,
                    Keyword::Uptr
                        if *width == PointerWidth::Signed32 || self.peek() == Kind::Keyword(Keyword::Ptr32) =>
                    {
                        *width = PointerWidth::Unsigned32;
                    }
                    Keyword::Inert | Keyword::Ptr32 | Keyword::Uptr => {}
                    _ => return Ok(steps),
                },
                _ => return Ok(steps),
            }
            self.advance()?;
        }
    }

    /// Where a name is optional, `(` may open a parameter list instead.
    fn opens_nested_declarator(&mut self, role: Role) -> bool {
        match self.peek() {
            _ if matches!(role, Role::External | Role::Member) => true,
            Kind::Keyword(keyword) => matches!(keyword, Keyword::Attribute | Keyword::Convention),
            name @ Kind::Name(_) => role == Role::Parameter && !self.starts_type(name),
            Kind::Other(lexeme) => matches!(lexeme, Lexeme::Punct(b'*' | b'^' | b'(' | b'[')),
        }
    }

    /// `array = "[" ("static" | qualifier)* [conditional | "*"] "]"`
    fn array_suffix(&mut self, role: Role) -> Result<Derivation> {
        self.advance()?;
        while let Kind::Keyword(
            Keyword::Static
            | Keyword::Const
            | Keyword::Volatile
            | Keyword::Unaligned
            | Keyword::Atomic
            | Keyword::Inert,
        ) = self.kind
        {
            self.advance()?;
        }
        // A parameter's variable length is taken as zero: the array is only ever pointed to.
        let count = match role {
            _ if self.is(b']') || self.is(b':') => None,
            Role::Parameter if self.is(b'*') && self.peek_is(b']') => self.advance().map(|_| Some(0))?,
            Role::Parameter => match (self.span, self.rvalue_of(Self::assignment)?.known) {
                (span, Known::Int(count)) => Some(self.check_count(count, "the array's size", span)?),
                _ => Some(0),
            },
            _ => Some(self.count("the array's size")?),
        };
        let has_stride = self.dialect == Dialect::TypeName && self.eat(b':')?;
        let stride = if has_stride { Some(Bits(self.count("the stride")?)) } else { None };
        self.expect(b']').map(|()| Derivation::Array { count, stride })
    }

    /// `parameters = "(" ["void" | (specifiers declarator | "...") ("," ...)* | name ("," name)*] ")"`
    fn parameter_list(&mut self) -> Result<Derivation> {
        let first = self.parameters.len();
        self.advance()?;
        let is_empty = self.eat(b')')?;
        if is_empty || self.identifier_list()? {
            // In a type's name they stand for no prototype, since that is how such a type is spelt.
            let is_prototype = is_empty
                && self.dialect != Dialect::TypeName
                && self.cx.types().facts().empty_parentheses_are_prototypes;
            return Ok(Derivation::Function { first, end: first, is_variadic: false, is_prototype });
        }
        let is_variadic = loop {
            if self.eat_kind(Kind::Other(Lexeme::Ellipsis))? {
                break true;
            }
            let specifiers = self.specifiers()?;
            let Declarator { name, ty, span, attributes, .. } = self.declarator(&specifiers, Role::Parameter)?;
            if self.cx.types().is_void(ty) && name.is_none() && self.parameters.len() == first && self.is(b')') {
                break false;
            }
            self.derivations.extend(attributes.hidden_parameter.map(Derivation::Convention));
            let ty = self.build(span, |cx| cx.decayed(ty))?;
            self.parameters.push((name, ty));
            if !self.eat(b',')? {
                break false;
            }
        };
        self.expect(b')').map(|()| Derivation::Function {
            first,
            end: self.parameters.len(),
            is_variadic,
            is_prototype: true,
        })
    }

    /// Skips the parameters of an old-style definition, `f(a, b) int a, b;`, up to its body.
    fn identifier_list(&mut self) -> Result<bool> {
        let (Kind::Name(name), span) = (self.kind, self.span) else { return Ok(false) };
        if self.starts_type(self.kind) || !(self.peek_is(b',') || self.peek_is(b')')) {
            return Ok(false);
        }
        self.has_identifier_list = true;
        self.skip_until(b")")?;
        self.advance()?;
        if !self.is(b'{') && (!self.starts_type(self.kind) || self.starts_attribute()) {
            return Err(self.unknown_type(name, span));
        }
        while !self.is(b'{') {
            self.skip_until(b";")?;
            self.advance()?;
        }
        Ok(true)
    }

    /// C17 6.7.5: `_Alignas` can only raise an alignment.
    pub(super) fn check_alignas(&self, found: &Declarator) -> Result<()> {
        let Some(asked) = found.attributes.alignas.and(found.attributes.align) else { return Ok(()) };
        match self.cx.types().standard_align(found.ty) {
            Ok(own) if asked < own => Err(self
                .locate(error!(Invalid, "`_Alignas({asked})` is less than the type's alignment, {own}"), found.span)),
            _ => Ok(()),
        }
    }
}
