//! Attributes in all their spellings: `__attribute__`, `[[...]]`, `__declspec`, `_Alignas` and `__stdcall`.

use super::attribute_names::{Effect, is_gnu_only, without_underscores};
use super::keyword::Keyword;
use super::parser::{Kind, Parser, Span};
use super::scanner::Lexeme;
use super::symbols::SymbolAttributes;
use crate::context::Context;
use crate::error::{Result, bail, error};
use crate::target::{FloatFormat, RecordRules};
use crate::types::{BitFieldRules, Builtin, Convention, Type, TypeId, Types};
use crate::units::{Align, Bits};

/// GCC refuses more, and clang miscounts it.
const MAX_ALIGN: u64 = 1 << 28;

#[derive(Clone, Copy, Debug)]
pub(super) enum Lanes {
    /// `vector_size`.
    Bytes(u64),
    /// `ext_vector_type`.
    Extended(u64),
    /// `neon_vector_type`.
    Count(u64),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attributes {
    /// The largest alignment asked for by `aligned` or `_Alignas`.
    pub align: Option<Align>,
    /// Kept apart, because in front of a record's definition it belongs to the record.
    pub declspec_align: Option<Align>,
    pub alignas: Option<Align>,
    /// There is an `aligned` among them.
    pub align_is_gnu: bool,
    /// What the last of `aligned`, `mode` and `vector_size` left of the alignment. GCC applies them to a type in turn.
    pub last_align: Option<Option<Align>>,
    /// For a record that is not yet defined, the least alignment of a typedef of it.
    pub typedef_align: Option<Align>,
    pub packed: bool,
    pub transparent: bool,
    pub bit_fields: Option<BitFieldRules>,
    /// The machine mode's name.
    pub mode: Option<Span>,
    pub lanes: Option<Lanes>,
    pub convention: Option<Convention>,
    /// `pass_object_size` or its twin, by which a parameter gives its function one more.
    pub hidden_parameter: Option<Convention>,
    pub symbol: SymbolAttributes,
}

impl Attributes {
    pub fn alignment(&self) -> Option<Align> {
        self.align.max(self.declspec_align)
    }

    /// The alignment that they give a typedef or a record.
    pub fn type_alignment(&self, types: &Types) -> Option<Align> {
        if types.target.quirks.reader.last_alignment_wins { self.last_align.flatten() } else { self.alignment() }
    }
}

fn checked_align(bytes: u64) -> Result<Align> {
    if bytes > MAX_ALIGN {
        bail!(Limit, "alignment {bytes} is above the compilers' limit of {MAX_ALIGN}");
    }
    Align::new(bytes)
}

/// How an attribute is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Gnu,
    Declspec,
    /// `[[...]]`.
    Standard,
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn starts_attribute(&self) -> bool {
        match self.kind {
            Kind::Keyword(keyword) => {
                matches!(keyword, Keyword::Attribute | Keyword::Declspec | Keyword::Alignas | Keyword::Convention)
            }
            _ => self.is(b'[') && self.peek_is(b'['),
        }
    }

    #[inline]
    pub(super) fn attributes(&mut self, into: &mut Attributes) -> Result<()> {
        while self.starts_attribute() {
            self.attribute_group(into)?;
        }
        Ok(())
    }

    /// As [`Self::attributes`], stopping at the spellings that only a declaration's specifiers can have.
    pub(super) fn gnu_attributes(&mut self, into: &mut Attributes) -> Result<()> {
        while self.kind == Kind::Keyword(Keyword::Attribute) {
            self.attribute_group(into)?;
        }
        Ok(())
    }

    /// `"__attribute__" "((" list "))" | "[[" list "]]" | "__declspec" "(" list ")" | "_Alignas" operand | convention`
    pub(super) fn attribute_group(&mut self, into: &mut Attributes) -> Result<()> {
        let (kind, text) = (self.kind, self.text());
        self.advance()?;
        match kind {
            Kind::Keyword(Keyword::Attribute) => {
                self.in_parentheses(|parser| parser.in_parentheses(|parser| parser.attribute_list(Syntax::Gnu, into)))
            }
            Kind::Keyword(Keyword::Declspec) => {
                self.in_parentheses(|parser| parser.attribute_list(Syntax::Declspec, into))
            }
            Kind::Keyword(Keyword::Alignas) => {
                let align = self.in_parentheses(Self::alignas_operand)?;
                (into.align, into.alignas) = (into.align.max(align), into.alignas.max(align));
                Ok(())
            }
            Kind::Keyword(_) => {
                into.convention = self.joined(into.convention, Convention::from_name(text.trim_start_matches('_')));
                Ok(())
            }
            _ => {
                self.expect(b'[')?;
                self.attribute_list(Syntax::Standard, into)?;
                self.expect(b']').and_then(|()| self.expect(b']'))
            }
        }
    }

    fn alignas_operand(&mut self) -> Result<Option<Align>> {
        let span = self.span;
        if self.starts_type(self.kind) {
            let ty = self.type_name()?;
            self.check_alignof_under_options(ty, span)?;
            let align = self.build(span, |cx| cx.types().standard_align(ty))?;
            return Ok(Some(if self.cx.types().is_unaligned(ty) { Align::ONE } else { align }));
        }
        let bytes = self.count("the alignment")?;
        self.build(span, |_| (bytes != 0).then(|| checked_align(bytes)).transpose())
    }

    /// `list = ([scope "::"] word ["(" arguments ")"] | ",")*`
    fn attribute_list(&mut self, syntax: Syntax, into: &mut Attributes) -> Result<()> {
        loop {
            while self.eat(b',')? {}
            // Microsoft's source annotations.
            while syntax == Syntax::Declspec && self.eat_kind(Kind::Other(Lexeme::String))? {}
            if let Kind::Other(_) = self.kind {
                return Ok(());
            }
            let (mut scope, mut span) = (None, self.advance()?);
            if self.eat(b':')? {
                scope = Some(without_underscores(self.text_of(span)));
                span = self.expect(b':').and_then(|()| self.advance())?;
            }
            let name = match (scope, without_underscores(self.text_of(span))) {
                (Some("riscv"), "vector_cc") => "riscv_vector_cc",
                (Some("riscv"), "vls_cc") => "riscv_vls_cc",
                (_, name) => name,
            };
            // C23 6.7.13.1 leaves any other scope to the tool that it names.
            let is_compilers = matches!(scope, None | Some("gnu" | "clang" | "_Clang" | "riscv" | "arm"));
            let effect = *self.attribute_effects.entry(name).or_insert_with(|| Effect::of(name));
            match effect {
                Effect::Harmless => self.has_may_alias |= name == "may_alias",
                Effect::Unknown if !is_compilers => {}
                Effect::Unknown => self.unknown_attribute = self.unknown_attribute.or(Some(span)),
                _ if self.is_obeyed(syntax, scope, name) => self.obey_attribute(effect, syntax, name, span, into)?,
                _ => self.warn(span, format_args!("the compiler ignores the attribute `{name}` as it is written here")),
            }
            self.skip_arguments()?;
        }
    }

    /// Whether the compiler knows an attribute in this spelling.
    fn is_obeyed(&self, syntax: Syntax, scope: Option<&str>, name: &str) -> bool {
        // For MinGW, `__declspec(x)` is a macro for `__attribute__((x))`.
        let is_declspec = syntax == Syntax::Declspec
            && (self.cx.types().facts().records != RecordRules::MinGw || self.cx.target().has_microsoft_keywords());
        let knows_clang = self.quirks().knows_clang_extensions;
        match (name, scope) {
            ("align", _) => is_declspec,
            ("thread" | "property", _) => syntax == Syntax::Declspec,
            ("cpu_dispatch" | "cpu_specific" | "dllexport" | "dllimport" | "noreturn", _) if is_declspec => true,
            _ if is_declspec => false,
            ("address_space", _) if !knows_clang => false,
            ("ext_vector_type" | "neon_polyvector_type" | "neon_vector_type", _) if !knows_clang => {
                let is_spelt_right = scope.map_or(syntax != Syntax::Standard, |it| matches!(it, "clang" | "_Clang"));
                is_spelt_right && self.cx.types().stand_in.is_some()
            }
            (_, None) => syntax != Syntax::Standard || matches!(name, "noreturn" | "_Noreturn"),
            ("vectorcall" | "preserve_most" | "preserve_all" | "preserve_none", Some("clang" | "_Clang")) => {
                knows_clang || self.cx.types().stand_in.is_some()
            }
            (_, Some("clang" | "_Clang")) => knows_clang && !is_gnu_only(name),
            (_, Some(scope)) => matches!(scope, "gnu" | "riscv"),
        }
    }

    /// An attribute that is not known or not supported may change a function's call, which is then refused, or a layout.
    pub(super) fn refuse_unknown_attribute(&self) -> Result<()> {
        let Some(span) = self.unknown_attribute else { return Ok(()) };
        let name = self.text_of(span);
        let why = if self.is_refused_attribute(span) {
            "is not supported"
        } else {
            "is not known, and may change a layout: if it does not, remove it"
        };
        Err(self.locate(error!(Unsupported, "the attribute `{name}` {why}"), span))
    }

    pub(super) fn is_refused_attribute(&self, name: Span) -> bool {
        Effect::of(without_underscores(self.text_of(name))) == Effect::Refused
    }

    /// What two conventions on one function come to.
    pub(super) fn joined(&self, first: Option<Convention>, second: Option<Convention>) -> Option<Convention> {
        first.into_iter().chain(second).reduce(|first, second| first.joined(second, self.cx.target().calls.rules))
    }

    #[inline(never)]
    fn obey_attribute(
        &mut self,
        effect: Effect,
        syntax: Syntax,
        name: &'a str,
        span: Span,
        into: &mut Attributes,
    ) -> Result<()> {
        let mut convention = None;
        match effect {
            Effect::Type if syntax == Syntax::Declspec && name == "align" => {
                into.declspec_align = into.declspec_align.max(self.alignment_argument(span)?);
            }
            Effect::Type => self.type_attribute(name, span, into)?,
            Effect::Symbol => self.symbol_attribute(name, &mut into.symbol)?,
            Effect::Options if self.is(b'(') => {
                let moved = self.options_attribute(name, span)?;
                into.symbol.moved = into.symbol.moved.with(moved);
            }
            // Without arguments, it is how we spell the type of a function whose plan it refused.
            Effect::Options => convention = Convention::from_name(name),
            Effect::Convention(own @ Convention::ODD_REGPARM) => {
                convention = match self.look_ahead(|parser| parser.in_parentheses(|parser| parser.count(""))) {
                    // Linux's `asmlinkage` asks for what is usually the default.
                    Some(0) if self.cx.target().calls.register_parameters == 0 => None,
                    Some(words @ ..=3) => Some(Convention::Regparm(words as u8)),
                    _ => Some(own),
                };
            }
            Effect::Convention(own @ Convention::ODD_PCS) => {
                convention = match self.look_ahead(|parser| parser.in_parentheses(Self::string_text)).as_deref() {
                    Some("aapcs") => Some(Convention::Aapcs),
                    Some("aapcs-vfp") => Some(Convention::AapcsVfp),
                    _ => Some(own),
                };
            }
            // Without arguments, it is again how we spell the function's type.
            Effect::Convention(own @ Convention::Other("pass_object_size" | "pass_dynamic_object_size"))
                if self.is(b'(') =>
            {
                into.hidden_parameter = Some(own);
            }
            Effect::Convention(own) => convention = Some(own),
            Effect::Refused | Effect::Unknown => self.unknown_attribute = self.unknown_attribute.or(Some(span)),
            Effect::Harmless => {}
        }
        into.convention = self.joined(into.convention, convention);
        Ok(())
    }

    fn alignment_argument(&mut self, span: Span) -> Result<Option<Align>> {
        if !self.is(b'(') || self.peek_is(b')') {
            self.skip_arguments()?;
            return Ok(Some(self.cx.types().facts().biggest_align));
        }
        let bytes = self.in_parentheses(|parser| parser.count("the alignment"))?;
        self.build(span, |_| checked_align(bytes).map(Some))
    }

    fn skip_arguments(&mut self) -> Result<()> {
        if self.is(b'(') { self.skip_brackets() } else { Ok(()) }
    }

    fn type_attribute(&mut self, name: &str, span: Span, into: &mut Attributes) -> Result<()> {
        let count = |parser: &mut Self| parser.in_parentheses(|parser| parser.count("the vector's size"));
        match name {
            "aligned" => {
                let align = self.alignment_argument(span)?;
                (into.align, into.last_align) = (into.align.max(align), Some(align));
                into.align_is_gnu = true;
            }
            "packed" => into.packed = true,
            "transparent_union" => into.transparent = true,
            "ms_struct" => into.bit_fields = Some(BitFieldRules::Microsoft),
            "gcc_struct" => into.bit_fields = Some(BitFieldRules::Gnu),
            "mode" => (into.mode, into.last_align) = (Some(self.in_parentheses(Self::advance)?), Some(None)),
            "vector_size" => (into.lanes, into.last_align) = (Some(Lanes::Bytes(count(self)?)), Some(None)),
            // What GCC's preprocessor makes of AltiVec's `vector`, `bool` and `pixel`.
            "altivec" => into.lanes = Some(Lanes::Bytes(16)),
            "ext_vector_type" => into.lanes = Some(Lanes::Extended(count(self)?)),
            // NEON's two.
            _ => into.lanes = Some(Lanes::Count(count(self)?)),
        }
        Ok(())
    }

    /// Applies `mode` and the vector attributes, which replace a type with another.
    #[inline]
    pub(super) fn retype(&mut self, ty: TypeId, attributes: &mut Attributes, span: Span) -> Result<TypeId> {
        if attributes.mode.is_none() && attributes.lanes.is_none() { Ok(ty) } else { self.remake(ty, attributes, span) }
    }

    fn remake(&mut self, mut ty: TypeId, attributes: &mut Attributes, span: Span) -> Result<TypeId> {
        let qualifiers = self.cx.types().qualifiers(ty);
        if let Some(mode) = attributes.mode.take() {
            let name = without_underscores(self.text_of(mode));
            ty = self.build(mode, |cx| with_mode(cx, ty, name).and_then(|ty| cx.qualified(ty, qualifiers)))?;
        }
        let Some(lanes) = attributes.lanes.take() else { return Ok(ty) };
        self.check_vector_under_options(span)?;
        self.build(span, |cx| {
            // Alone, NEON's 8-bit float is opaque. As a lane it is a byte.
            if cx.types().record(ty).is_some_and(|record| cx.types().names.text(record.naming.tag) == "__mfp8") {
                ty = Builtin::UnsignedChar.id();
            }
            let (element, size) = (cx.types().canonical(ty), cx.types().layout(ty)?.size.0);
            let count = match lanes {
                Lanes::Count(count) | Lanes::Extended(count) => count,
                Lanes::Bytes(bytes) if bytes.checked_rem(size) == Some(0) && element != Builtin::Bool.id() => {
                    bytes / size
                }
                Lanes::Bytes(bytes) => {
                    bail!(Invalid, "a vector of {bytes} bytes cannot have lanes of `{}`", cx.types().spell(ty))
                }
            };
            let vector = match lanes {
                Lanes::Extended(_) => cx.extended_vector(element, count)?,
                _ => cx.wide_vector(element, count)?,
            };
            cx.qualified(vector, qualifiers)
        })
    }
}

/// The type of GCC's machine mode `mode`, with the signedness of `ty`.
pub(super) fn with_mode(cx: &mut Context, ty: TypeId, mode: &str) -> Result<TypeId> {
    if let Some(rest) = mode.strip_prefix('V')
        && let (digits, lane) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(0))
        && let Ok(count) = digits.parse()
        && !lane.starts_with('V')
    {
        let lane = with_mode(cx, ty, lane)?;
        return cx.wide_vector(lane, count);
    }
    let types = cx.types();
    let (facts, traits) = (*types.facts(), types.integer_traits(ty));
    let width = match mode {
        "pointer" => Some(facts.pointer.bits()),
        "word" | "unwind_word" | "libgcc_cmp_return" | "libgcc_shift_count" if facts.int.0 == 4 => {
            Some(facts.register.bits())
        }
        "byte" => Some(Bits(8)),
        _ => ["QI", "HI", "SI", "DI", "TI"].iter().position(|&name| name == mode).map(|log| Bits(8 << log)),
    };
    if let (Some(width), Some((_, is_signed))) = (width, traits) {
        let fits = |candidate: &Builtin| candidate.layout(&facts).is_some_and(|layout| layout.size.bits() == width);
        if let Some(integer) = Builtin::integers(is_signed).into_iter().find(fits) {
            return Ok(integer.id());
        }
    }
    if matches!(types.get(ty), Type::Pointer(..)) && width == Some(types.size(ty).bits()) {
        return Ok(ty);
    }
    let is_complex = matches!(types.get(ty), Type::Complex(_));
    let real = match mode
        .strip_suffix(if is_complex { 'C' } else { 'F' })
        .filter(|_| is_complex || types.float_format(ty).is_some())
    {
        Some("H") => Builtin::Float16,
        Some("S") => Builtin::Float,
        Some("D") if facts.double == FloatFormat::Double => Builtin::Double,
        Some("X") if facts.long_double == FloatFormat::X87 => Builtin::LongDouble,
        Some("T") if facts.long_double.size().0 == 16 => Builtin::LongDouble,
        Some("T" | "K") => Builtin::Float128,
        _ => bail!(
            Unsupported,
            "the mode `{mode}` is not available for `{}` on {}",
            types.spell(ty),
            types.target.triple()
        ),
    };
    let real = types.builtin(real)?;
    if is_complex { cx.complex(real) } else { Ok(real) }
}
