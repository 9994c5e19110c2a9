//! Struct and union specifiers.

use super::attributes::Attributes;
use super::declarator::Role;
use super::keyword::Keyword;
use super::parser::{Kind, Parser, Span};
use super::source;
use super::specifiers::Specifiers;
use crate::error::{Culprit, Result, error};
use crate::limits;
use crate::target::RecordRules;
use crate::types::{BitFieldRules, Member, Name, RecordKind, RecordSpec, TypeId};
use crate::units::Bits;

impl Parser<'_> {
    /// The type that already has this tag. Structs, unions and enums share their tags.
    pub(super) fn tagged(&mut self, tag: Option<Name>, keyword: &str, span: Span) -> Result<Option<TypeId>> {
        if let Some(tag) = tag {
            self.track_scope(tag, keyword);
        }
        let (types, found) = (self.cx.types(), tag.and_then(|tag| self.cx.scope().tag(tag)));
        match found {
            Some(ty) if types.tag_keyword(ty) != keyword => {
                Err(self.locate(error!(Invalid, "this tag already belongs to `{}`", types.spell(ty)), span))
            }
            None if tag.is_none() && !self.is(b'{') && !self.is(b':') => Err(self.expected("a tag or `{`")),
            _ => Ok(found),
        }
    }

    /// A tag that a parameter list introduced ends with that list. It is kept, since the file's own type of that name
    /// is what the author meant, until a declaration clashes with it.
    fn track_scope(&mut self, tag: Name, keyword: &str) {
        if let Some(ty) = self.cx.scope().tag(tag).filter(|_| self.prototype_tags.contains(&tag)) {
            let is_redefined = self.is(b'{') && self.cx.types().try_layout(ty).is_some();
            if is_redefined || self.cx.types().tag_keyword(ty) != keyword {
                self.cx.release_tag(tag, ty);
            }
            if !self.is_in_prototype {
                self.prototype_tags.remove(&tag);
            }
        }
        if self.is_in_prototype && self.cx.scope().tag(tag).is_none() {
            self.prototype_tags.insert(tag);
        }
    }

    /// Gathers the attributes of a tag's declarations, outside prototypes, for its definition.
    pub(super) fn gather_attributes(&mut self, ty: TypeId, attributes: &mut Attributes) {
        if !self.quirks().forward_declarations_give_attributes {
            return;
        }
        attributes.align = attributes.alignment();
        if let Some(earlier) = self.early_attributes.get(&ty) {
            attributes.align = attributes.align.max(earlier.align);
            attributes.align_is_gnu |= earlier.align_is_gnu;
            attributes.packed |= earlier.packed;
            attributes.bit_fields = attributes.bit_fields.or(earlier.bit_fields);
        }
        let matters = attributes.packed || attributes.align.is_some() || attributes.bit_fields.is_some();
        if matters && !self.is(b'{') && !self.is_in_prototype {
            self.early_attributes.insert(ty, *attributes);
        }
    }

    /// `record = ("struct" | "union") attribute* [tag] ["{" member* "}" attribute*]`
    pub(super) fn record_specifier(&mut self, kind: RecordKind, found: &mut Specifiers) -> Result<TypeId> {
        self.advance()?;
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let (span, tag) = (self.span, self.eat_name()?);
        let ty = match self.tagged(tag, kind.keyword(), span)? {
            Some(ty) => ty,
            None => {
                let ty = self.build(span, |cx| cx.add_record(kind, tag))?;
                self.cx.set_record_origin(ty, self.origin(span));
                ty
            }
        };
        if self.is(b'{') || (self.is(b';') && self.cx.types().body(ty).is_none()) {
            attributes.declspec_align = attributes.declspec_align.max(found.attributes.declspec_align.take());
        }
        self.gather_attributes(ty, &mut attributes);
        if self.is(b'{') {
            found.defined_tag = tag.map(|_| span);
            (found.defines_type, found.defines_untagged_record) = (true, tag.is_none());
            self.record_body(ty, attributes, span)?;
        }
        Ok(ty)
    }

    fn record_body(&mut self, ty: TypeId, mut attributes: Attributes, span: Span) -> Result<()> {
        let (first, origin) = (self.members.len(), self.origin(span));
        let (mut pack, ms_struct) = (self.pragmas.pack, self.pragmas.ms_struct);
        self.advance()?;
        while !self.is(b'}') {
            self.member_declaration()?;
            if self.members.len() - first > limits::FIELDS as usize {
                return Err(self.locate(
                    error!(Limit, "this record has more than {} fields, which is the limit", limits::FIELDS),
                    span,
                ));
            }
        }
        if self.members.len() == first {
            self.build(span, |cx| source::check_empty_record(cx.types().names.text(span.file)))?;
        }
        if self.quirks().pack_counts_at_closing_brace {
            pack = self.pragmas.pack;
        }
        self.advance()?;
        self.gnu_attributes(&mut attributes)?;
        self.refuse_unknown_attribute()?;
        let Attributes { packed, transparent, align_is_gnu, .. } = attributes;
        let align = attributes.type_alignment(self.cx.types());
        let bit_fields = attributes.bit_fields.or(ms_struct.then_some(BitFieldRules::Microsoft));
        let spec = RecordSpec { packed, align, pack, bit_fields, transparent, by_address: false, align_is_gnu };
        if let Err(error) = self.cx.lay_out(ty, &spec, &mut self.members[first..]) {
            let span =
                if let Some(Culprit::Field(index)) = error.culprit() { self.member_spans[first + index] } else { span };
            return Err(self.locate(error, span));
        }
        // GCC raises such a typedef's alignment to the record's, and a finished type never changes here.
        let lowest = self.early_attributes.get(&ty).and_then(|early| early.typedef_align);
        if lowest.is_some_and(|lowest| lowest < self.cx.types().known_layout(ty).align) {
            return Err(self.locate(
                error!(
                    Unsupported,
                    "an earlier typedef asks for less alignment than this record has, which GCC ignores"
                ),
                span,
            ));
        }
        self.check_record_under_options(ty, span)?;
        self.cx.set_record_origin(ty, origin);
        self.members.truncate(first);
        self.member_spans.truncate(first);
        Ok(())
    }

    /// `member = specifiers [field ("," field)*] ";" | static-assertion | ";"`
    fn member_declaration(&mut self) -> Result<()> {
        while self.eat_kind(Kind::Keyword(Keyword::Extension))? {}
        if self.eat(b';')? {
            return Ok(());
        }
        if self.kind == Kind::Keyword(Keyword::StaticAssert) {
            return self.static_assertion();
        }
        if self.is_at_end() {
            return Err(self.expected("`}`"));
        }
        let span = self.span;
        let specifiers = self.specifiers()?;
        if specifiers.is_typedef || specifiers.is_static {
            return Err(self.locate(error!(Syntax, "a member cannot be `static` or a `typedef` in C"), span));
        }
        if self.is(b';') || self.is(b'}') {
            if specifiers.is_atomic {
                return Err(self.locate(error!(Unsupported, "an anonymous member cannot be `_Atomic`"), span));
            }
            self.check_tag(&specifiers, None)?;
            self.bare_member(&specifiers, span);
        } else {
            self.field(&specifiers, true)?;
            while self.eat(b',')? {
                self.field(&specifiers, false)?;
            }
        }
        if self.is(b'}') { Ok(()) } else { self.expect(b';') }
    }

    /// A record without a declarator is a member if it has no tag, or under Microsoft's extensions.
    fn bare_member(&mut self, specifiers: &Specifiers, span: Span) {
        let (types, rules) = (self.cx.types(), self.cx.types().facts().records);
        if types.record(specifiers.ty).is_none() {
            return;
        }
        let quirks = self.quirks();
        if specifiers.defines_untagged_record {
            let attributes = specifiers.attributes;
            let attributes = if quirks.anonymous_members_take_attributes {
                attributes
            } else {
                Attributes { align: attributes.alignas, ..Attributes::default() }
            };
            self.push_member(Member::new(None, specifiers.ty, None), &attributes, span);
        } else if types.facts().has_ms_extensions.unwrap_or(
            types.target.has_microsoft_dialect()
                || (rules == RecordRules::MinGw && quirks.mingw_has_named_anonymous_members),
        ) {
            let ty = if quirks.named_anonymous_members_keep_typedef {
                specifiers.ty
            } else {
                types.canonical(specifiers.ty)
            };
            self.push_member(Member::new(None, ty, None), &Attributes::default(), span);
        } else {
            let name = types.spell(specifiers.ty);
            self.warn(
                span,
                format_args!("`{name}` without a name is no member here, though it is under Microsoft's extensions (`-fms-extensions`)"),
            );
        }
    }

    /// `field = declarator [":" constant-expression attribute*]`
    fn field(&mut self, specifiers: &Specifiers, is_first: bool) -> Result<()> {
        let start = self.span;
        let mut found = self.declarator(specifiers, Role::Member)?;
        if specifiers.defines_type && is_first {
            self.check_names_beside_body(specifiers, &found, start, true)?;
        }
        let mut width = None;
        if self.eat(b':')? {
            width = Some(Bits(self.count("the bit-field's width")?));
            self.attributes(&mut found.attributes)?;
            found.ty = self.retype(found.ty, &mut found.attributes, found.span)?;
            found.ty = self.bit_field_type(found.ty, specifiers, found.span)?;
        } else if found.name.is_none() {
            return Err(self.expected("a field's name"));
        }
        if width.is_some() && found.attributes.alignas.is_some() {
            return Err(self.locate(error!(Invalid, "a bit-field cannot have `_Alignas`"), found.span));
        }
        if self.quirks().flexible_arrays_drop_typedef_alignment && self.cx.types().is_flexible_array(found.ty) {
            found.ty = self.cx.types().canonical(found.ty);
        }
        self.check_alignas(&found)?;
        self.push_member(Member::new(found.name, found.ty, width), &found.attributes, found.span);
        Ok(())
    }

    fn push_member(&mut self, member: Member, attributes: &Attributes, span: Span) {
        let Attributes { packed, align_is_gnu, .. } = *attributes;
        self.members.push(Member { packed, align: attributes.alignment(), align_is_gnu, ..member });
        self.member_spans.push(span);
    }
}
