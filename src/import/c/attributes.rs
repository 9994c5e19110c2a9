//! Attributes in all their spellings: `__attribute__`, `[[...]]`, `__declspec`, `_Alignas` and `__stdcall`.

use super::keyword::Keyword;
use super::parser::{Kind, Parser, Span};
use super::scanner::Lexeme;
use super::symbols::SymbolAttributes;
use crate::error::{Result, bail, error};
use crate::target::{FloatFormat, RecordRules};
use crate::types::{BitFieldRules, Builtin, Convention, Type, TypeId, Types};
use crate::units::{Align, Bits};

/// Attributes that change a layout or a type in a way that is not supported.
const REFUSED: &str = "address_space arm_sve_vector_bits copy matrix_type objc_gc opencl_global overflow_behavior \
    randomize_layout riscv_rvv_vector_bits scalar_storage_order";

/// Attributes that are known to change no layout and no call. Others are ignored with a warning, as clang does.
const HARMLESS: &str = "access align_value alloc_align alloc_size allocate allocator annotate \
    artificial assume_aligned availability btf_decl_tag btf_type_tag callback __clang_arm_builtin_alias clang_builtin_alias cleanup cold common const constructor \
    counted_by counted_by_or_null deprecated designated_init destructor diagnose_if enable_if \
    enum_extensibility error externally_visible fd_arg flag_enum flatten format format_arg gnu_inline hot ifunc \
    intrin_type leaf malloc may_alias maybe_unused min_vector_width naked no_init_all no_instrument_function \
    no_randomize_layout no_sanitize no_sanitize_address no_stack_protector noalias nocf_check noclone nocommon nodebug \
    noderef nodiscard noescape noinline noipa nonnull nonstring noplt not_tail_called nothrow \
    novtable objc_boxable objc_bridge objc_bridge_mutable optimize preferred_type preserve_access_index pure \
    reproducible restrict retain returns_nonnull section selectany sentinel simd sized_by \
    strict_flex_array swift_attr swift_name swift_private target tls_model unavailable unsequenced unused used \
    uuid visibility warn_if_not_aligned warn_unused_result warning ";

/// Attributes that matter and are GCC's own, so that `[[clang::...]]` does not name them.
const GNU_ONLY: &str = "aligned cdecl fastcall gcc_struct mode ms_abi ms_struct packed regparm stdcall sysv_abi thiscall \
    transparent_union vector_size";

/// GCC refuses more, and clang miscounts it.
const MAX_ALIGN: u64 = 1 << 28;

#[derive(Clone, Copy, Debug)]
pub(super) enum Lanes {
    /// `vector_size`.
    Bytes(u64),
    /// `ext_vector_type`.
    Count(u64),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attributes {
    /// The largest alignment asked for by `aligned` or `_Alignas`.
    pub align: Option<Align>,
    /// Kept apart, because in front of a record's definition it belongs to the record.
    pub declspec_align: Option<Align>,
    pub alignas: Option<Align>,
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

fn without_underscores(name: &str) -> &str {
    name.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(name)
}

fn is_listed(list: &str, name: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == name.as_bytes())
}

fn checked_align(bytes: u64) -> Result<Align> {
    if bytes > MAX_ALIGN {
        bail!(Limit, "alignment {bytes} is above the compilers' limit of {MAX_ALIGN}");
    }
    Align::new(bytes)
}

pub(super) fn changes_abi(name: &str) -> bool {
    let name = without_underscores(name);
    is_listed("aligned packed ms_struct gcc_struct", name)
        || is_listed(REFUSED, name)
        || Convention::from_name(name).is_some()
}

impl Parser<'_> {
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
                self.in_parentheses(|parser| parser.in_parentheses(|parser| parser.attribute_list(kind, into)))
            }
            Kind::Keyword(Keyword::Declspec) => self.in_parentheses(|parser| parser.attribute_list(kind, into)),
            Kind::Keyword(Keyword::Alignas) => {
                let align = self.in_parentheses(Self::alignas_operand)?;
                (into.align, into.alignas) = (into.align.max(align), into.alignas.max(align));
                Ok(())
            }
            Kind::Keyword(_) => {
                into.convention = Convention::from_name(text.trim_start_matches('_'));
                Ok(())
            }
            _ => {
                self.expect(b'[')?;
                self.attribute_list(kind, into)?;
                self.expect(b']').and_then(|()| self.expect(b']'))
            }
        }
    }

    fn alignas_operand(&mut self) -> Result<Option<Align>> {
        let span = self.span;
        if self.starts_type(self.kind) {
            let ty = self.type_name()?;
            return self.build(span, |cx| {
                let align = cx.types.standard_align(ty)?;
                Ok(Some(if cx.types.is_unaligned(ty) { Align::ONE } else { align }))
            });
        }
        let bytes = self.count("the alignment")?;
        self.build(span, |_| (bytes != 0).then(|| checked_align(bytes)).transpose())
    }

    /// `list = ([scope "::"] word ["(" arguments ")"] | ",")*`
    fn attribute_list(&mut self, syntax: Kind, into: &mut Attributes) -> Result<()> {
        loop {
            while self.eat(b',')? {}
            // Microsoft's source annotations.
            while syntax == Kind::Keyword(Keyword::Declspec) && self.eat_kind(Kind::Other(Lexeme::String))? {}
            if let Kind::Other(_) = self.kind {
                return Ok(());
            }
            let mut span = self.advance()?;
            let mut is_recognized = !matches!(syntax, Kind::Other(_));
            if self.eat(b':')? {
                let scope = without_underscores(self.text_of(span));
                span = self.expect(b':').and_then(|()| self.advance())?;
                let is_clangs = self.quirks().knows_clang_extensions
                    && !is_listed(GNU_ONLY, without_underscores(self.text_of(span)));
                is_recognized = scope == "gnu" || (matches!(scope, "clang" | "_Clang") && is_clangs);
            }
            let name = without_underscores(self.text_of(span));
            let is_harmless = *self.harmless_attributes.entry(name).or_insert_with(|| is_listed(HARMLESS, name));
            let is_taken = match syntax {
                _ if is_harmless => false,
                _ if self.symbol_attribute(name, &mut into.symbol)? => true,
                Kind::Keyword(Keyword::Declspec) => self.declspec(name, span, into)?,
                _ => is_recognized && self.attribute(name, span, into)?,
            };
            if !is_taken && !is_harmless {
                self.warn(span, format_args!("the attribute `{name}` is not known, and is ignored"));
            }
            if !is_taken && self.is(b'(') {
                self.skip_brackets()?;
            }
        }
    }

    fn alignment_argument(&mut self, span: Span) -> Result<Option<Align>> {
        if !self.is(b'(') || self.peek_is(b')') {
            self.skip_arguments()?;
            return Ok(Some(self.cx.types.facts().biggest_align));
        }
        let bytes = self.in_parentheses(|parser| parser.count("the alignment"))?;
        self.build(span, |_| checked_align(bytes).map(Some))
    }

    fn skip_arguments(&mut self) -> Result<()> {
        if self.is(b'(') { self.skip_brackets() } else { Ok(()) }
    }

    fn symbol_attribute(&mut self, name: &str, into: &mut SymbolAttributes) -> Result<bool> {
        let mut argument = || {
            let text = self.is(b'(').then(|| self.in_parentheses(Self::string_text)).transpose()?;
            text.map(|text| self.build(self.span, |cx| cx.intern(&text))).transpose()
        };
        match name {
            "returns_twice" => into.returns_twice = true,
            "noreturn" | "_Noreturn" => into.noreturn = true,
            "weak" | "weak_import" => into.weak = true,
            "weakref" => (into.weakref, into.alias) = (true, argument()?.or(into.alias)),
            "alias" => into.alias = argument()?,
            "dllimport" => into.dllimport = true,
            "dllexport" => into.dllexport = true,
            "always_inline" => into.always_inline = true,
            "thread" => into.thread_local = true,
            "import_module" => into.import_module = argument()?,
            "import_name" => into.import_name = argument()?,
            _ => return Ok(false),
        }
        self.skip_arguments().map(|()| true)
    }

    /// For MinGW, `__declspec(x)` is a macro for `__attribute__((x))`, so `align` means nothing there.
    fn declspec(&mut self, name: &str, span: Span, into: &mut Attributes) -> Result<bool> {
        if self.cx.types.facts().records == RecordRules::MinGw {
            return self.attribute(name, span, into);
        }
        if name == "align" {
            into.declspec_align = into.declspec_align.max(self.alignment_argument(span)?);
        }
        Ok(name == "align")
    }

    /// Reads the arguments of an attribute that matters, and returns whether it is one.
    fn attribute(&mut self, name: &str, span: Span, into: &mut Attributes) -> Result<bool> {
        let count = |parser: &mut Self| parser.in_parentheses(|parser| parser.count("the vector's size"));
        match name {
            "aligned" => {
                let align = self.alignment_argument(span)?;
                (into.align, into.last_align) = (into.align.max(align), Some(align));
            }
            "packed" => into.packed = true,
            "transparent_union" => into.transparent = true,
            "ms_struct" => into.bit_fields = Some(BitFieldRules::Microsoft),
            "gcc_struct" => into.bit_fields = Some(BitFieldRules::Gnu),
            "mode" => (into.mode, into.last_align) = (Some(self.in_parentheses(Self::advance)?), Some(None)),
            "vector_size" => (into.lanes, into.last_align) = (Some(Lanes::Bytes(count(self)?)), Some(None)),
            // What GCC's preprocessor makes of AltiVec's `vector`, `bool` and `pixel`.
            "altivec" => into.lanes = Some(Lanes::Bytes(16)),
            "ext_vector_type" | "neon_polyvector_type" | "neon_vector_type" if self.quirks().knows_clang_extensions => {
                into.lanes = Some(Lanes::Count(count(self)?))
            }
            // Linux's `asmlinkage` asks for what is already the default.
            "regparm" if self.look_ahead(|parser| parser.in_parentheses(|parser| parser.count(""))) == Some(0) => {}
            _ if let Some(convention) = Convention::from_name(name) => into.convention = Some(convention),
            _ if is_listed(REFUSED, name) => {
                return Err(self.locate(error!(Unsupported, "the attribute `{name}` is not supported"), span));
            }
            _ => return Ok(false),
        }
        self.skip_arguments().map(|()| true)
    }

    /// Applies `mode` and the vector attributes, which replace a type with another.
    #[inline]
    pub(super) fn retype(&mut self, ty: TypeId, attributes: &mut Attributes, span: Span) -> Result<TypeId> {
        if attributes.mode.is_none() && attributes.lanes.is_none() { Ok(ty) } else { self.remake(ty, attributes, span) }
    }

    fn remake(&mut self, mut ty: TypeId, attributes: &mut Attributes, span: Span) -> Result<TypeId> {
        let qualifiers = self.cx.types.qualifiers(ty);
        if let Some(mode) = attributes.mode.take() {
            let name = without_underscores(self.text_of(mode));
            ty = self.build(mode, |cx| {
                with_mode(&mut cx.types, ty, name).and_then(|ty| cx.types.qualified(ty, qualifiers))
            })?;
        }
        let Some(lanes) = attributes.lanes.take() else { return Ok(ty) };
        self.build(span, |cx| {
            // Alone, NEON's 8-bit float is opaque. As a lane it is a byte.
            if cx.types.record(ty).is_some_and(|record| cx.types.names.text(record.naming.tag) == "__mfp8") {
                ty = Builtin::UnsignedChar.id();
            }
            let (element, size) = (cx.types.canonical(ty), cx.types.layout(ty)?.size.0);
            let count = match lanes {
                Lanes::Count(count) => count,
                Lanes::Bytes(bytes) if bytes.checked_rem(size) == Some(0) && element != Builtin::Bool.id() => {
                    bytes / size
                }
                Lanes::Bytes(bytes) => {
                    bail!(Invalid, "a vector of {bytes} bytes cannot have lanes of `{}`", cx.types.spell(ty))
                }
            };
            cx.types.vector(element, count).and_then(|vector| cx.types.qualified(vector, qualifiers))
        })
    }
}

/// The type of GCC's machine mode `mode`, with the signedness of `ty`.
pub(super) fn with_mode(types: &mut Types, ty: TypeId, mode: &str) -> Result<TypeId> {
    if let Some(rest) = mode.strip_prefix('V')
        && let (digits, lane) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(0))
        && let Ok(count) = digits.parse()
        && !lane.starts_with('V')
    {
        let lane = with_mode(types, ty, lane)?;
        return types.vector(lane, count);
    }
    let (facts, traits) = (*types.facts(), types.integer_traits(ty));
    let width = match mode {
        "word" | "pointer" | "unwind_word" | "libgcc_cmp_return" | "libgcc_shift_count" => Some(facts.pointer.bits()),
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
        Some("D") => Builtin::Double,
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
    if is_complex { types.complex(real) } else { Ok(real) }
}
