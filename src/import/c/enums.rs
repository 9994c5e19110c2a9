//! Enum specifiers, and the integer type that each enum gets.

use super::attributes::Attributes;
use super::parser::{Parser, Span};
use super::specifiers::Specifiers;
use super::value;
use crate::context;
use crate::error::{Result, bail, error};
use crate::types::{Builtin, Name, TypeId, Types};

type Enumerator = (Name, i128);

const INT: TypeId = Builtin::Int.id();

/// The first integer type from `lowest` on that holds every value. It is unsigned unless one is negative.
fn smallest_type(types: &Types, lowest: usize, [min, max]: [i128; 2]) -> Result<TypeId> {
    let mut candidates = Builtin::integers(min < 0).into_iter().take(5).skip(lowest).map(Builtin::id);
    match candidates.find(|&ty| types.can_hold(ty, min) && types.can_hold(ty, max)) {
        Some(ty) => Ok(ty),
        None => bail!(Invalid, "no integer type holds all the values of this enum"),
    }
}

impl Parser<'_> {
    /// `enum = "enum" attribute* [tag] [":" specifiers] ["{" enumerators "}" attribute*]`
    pub(super) fn enum_specifier(&mut self, found: &mut Specifiers) -> Result<TypeId> {
        self.advance()?;
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let (span, tag) = (self.span, self.eat_name()?);
        let ty = match self.tagged(tag, "enum", span)? {
            Some(ty) => ty,
            None => self.build(span, |cx| cx.declare_enum(tag))?,
        };
        self.gather_attributes(ty, &mut attributes);
        // In a record, `enum e : 3` is a bit-field.
        let next = self.is(b':').then(|| self.peek());
        let written = if next.is_some_and(|next| self.starts_type(next)) {
            Some(self.advance().and_then(|_| self.specifiers())?.ty)
        } else {
            None
        };
        let is_complete = self.cx.types().try_layout(ty).is_some();
        let fixed = written.or(self.cx.target().has_microsoft_dialect().then_some(INT));
        if let Some(underlying) = fixed.filter(|_| !is_complete || (written.is_some() && self.is(b'{'))) {
            self.build(span, |cx| cx.set_underlying(ty, underlying, attributes.alignment(), attributes.align_is_gnu))?;
        }
        if self.is(b'{') {
            found.defined_tag = tag.map(|_| span);
            found.defines_type = true;
            attributes.declspec_align = attributes.declspec_align.max(found.attributes.declspec_align.take());
            self.enum_body(ty, written.is_some(), attributes, span)?;
        }
        Ok(ty)
    }

    fn enum_body(&mut self, ty: TypeId, is_typed: bool, mut attributes: Attributes, span: Span) -> Result<()> {
        let data = *self.cx.types().enumeration(ty).expect("the tag is an enum's");
        if data.enumerators.is_some() {
            return Err(self.locate(error!(Invalid, "`{}` is already defined", self.cx.types().spell(ty)), span));
        }
        let (enumerators, rows) = self.enumerators(data.underlying, is_typed)?;
        self.gnu_attributes(&mut attributes)?;
        self.refuse_unknown_attribute()?;
        let range = enumerators.iter().fold([0, 0], |[min, max], &(_, value)| [value.min(min), value.max(max)]);
        let quirks = *self.quirks();
        let lowest = if attributes.packed || self.cx.types().facts().enums_are_short { 0 } else { 2 };
        let natural =
            data.underlying.map_or_else(|| self.build(span, |cx| smallest_type(cx.types(), lowest, range)), Ok)?;
        attributes.mode = attributes.mode.filter(|_| !is_typed || quirks.fixed_enums_obey_mode);
        let is_signed = attributes.mode.is_some() && quirks.enums_with_mode_are_signed;
        let underlying = self.retype(if is_signed { INT } else { natural }, &mut attributes, span)?;
        let align = attributes.alignment().filter(|_| quirks.enums_obey_aligned);
        self.build(span, |cx| cx.set_underlying(ty, underlying, align, attributes.align_is_gnu))?;
        self.cx.set_enumerators(ty, &enumerators);
        self.note_origin(ty, span);

        // C23 6.7.2.2: the constants stay `int` only if all of them fit it.
        let all_fit = range.iter().all(|&end| self.cx.types().can_hold(INT, end));
        for (&(_, value), row) in enumerators.iter().zip(rows) {
            let fits =
                if quirks.enumerators_are_int_one_by_one { self.cx.types().can_hold(INT, value) } else { all_fit };
            let is_int = data.underlying.is_none() && fits;
            self.cx.set_constant_type(row, if is_int { INT } else { underlying });
        }
        Ok(())
    }

    /// `"{" (name attribute* ["=" constant-expression] ",")* "}"`. Also returns the constants' rows.
    fn enumerators(&mut self, fixed: Option<TypeId>, is_typed: bool) -> Result<(Vec<Enumerator>, Vec<u32>)> {
        let (mut enumerators, mut rows) = (Vec::with_capacity(30), Vec::with_capacity(30));
        let (mut value, mut ty) = (-1i128, INT);
        self.advance()?;
        while !self.is(b'}') {
            let (span, name) = (self.span, self.expect_name()?);
            self.attributes(&mut Attributes::default())?;
            (value, ty) = if self.eat(b'=')? { self.integer_constant()? } else { (value.wrapping_add(1), ty) };
            let types = self.cx.types();
            ty = match fixed {
                Some(fixed) if is_typed && !types.can_hold(fixed, value) && !types.target.has_microsoft_dialect() => {
                    return Err(self.locate(error!(Invalid, "{value} does not fit in `{}`", types.spell(fixed)), span));
                }
                Some(fixed) => fixed,
                None if types.can_hold(INT, value) => INT,
                None => {
                    let is_signed = types.integer_traits(ty).is_some_and(|traits| traits.1);
                    let wider = Builtin::integers(is_signed)[3..5]
                        .iter()
                        .map(|wider| wider.id())
                        .collect::<smallvec::SmallVec<[_; 2]>>();
                    [ty].into_iter().chain(wider).find(|&ty| types.can_hold(ty, value)).unwrap_or(ty)
                }
            };
            value = value::wrap(types, ty, value);
            let origin = self.origin(span);
            rows.push(self.build(span, |cx| cx.define_constant(context::Enumerator { name, value, ty, origin }))?);
            self.prototype_constants.extend(self.is_in_prototype.then_some(name));
            enumerators.push((name, value));
            if !self.eat(b',')? {
                break;
            }
        }
        self.expect(b'}').map(|()| (enumerators, rows))
    }
}
