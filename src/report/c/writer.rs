//! Writes the declarations that a plan lists.

use std::fmt::Write;

use hashbrown::{HashMap, HashSet};

use super::body::{Body, Line};
use super::names::{NEW_IN_C23, Scope};
use super::order::{Item, Plan};
use super::spelling::{self, Link};
use crate::context::Context;
use crate::printable::printable;
use crate::report::words::{abbreviated, position};
use crate::types::{
    BitFieldRules, Builtin, Convention, Member, PointerWidth, Qualifiers, RecordKind, Signature, Type, TypeId, Types,
};
use crate::units::{Align, Bits, ByteOrder, Bytes};

/// The column of the comments that give the members' offsets.
const COMMENT_COLUMN: usize = 56;

const BYTE_ORDER_CHECK: &str = "\
#if !__has_attribute(scalar_storage_order)
#error this compiler cannot give a record another byte order
#endif

";

pub(super) struct Writer<'a> {
    context: &'a Context,
    types: &'a Types,
    plan: &'a Plan<'a>,
    tags: Scope<'a>,
    /// The names of typedefs and enumerators.
    ordinary: Scope<'a>,
    names: HashMap<TypeId, String>,
    has_other_byte_order: bool,
}

/// Where a body is written.
#[derive(Clone, Copy)]
struct Place {
    indent: usize,
    /// From the start of the record whose members the comments count from.
    offset: Bits,
    /// The `#pragma pack` in force.
    pack: Option<Align>,
    is_packed: bool,
    byte_order: ByteOrder,
}

fn comment(text: &str) -> String {
    format!(
        "/* {} */",
        printable(&abbreviated(text, 200)).replace("*/", "* /").replace("/*", "/ *").replace("??", "? ?")
    )
}

impl<'a> Writer<'a> {
    pub fn new(context: &'a Context, plan: &'a Plan<'a>) -> Self {
        let types = context.types();
        let (mut tags, mut ordinary) = (Vec::new(), Vec::new());
        for &item in &plan.items {
            match item {
                Item::Typedef(ty) => ordinary.extend(types.typedef_name(ty).map(|name| types.names.text(name))),
                Item::Declaration(ty) | Item::Definition(ty) => {
                    tags.extend(types.naming(ty).map(|naming| types.names.text(naming.tag)));
                    ordinary.extend(context.enumerators(ty).into_iter().flatten().map(|(name, _)| name));
                }
            }
        }
        let (tags, ordinary) = (Scope::new(tags), Scope::new(ordinary));
        Self { context, types, plan, tags, ordinary, names: HashMap::new(), has_other_byte_order: false }
    }

    pub fn write(mut self) -> String {
        let (mut text, mut defined) = (String::new(), HashSet::new());
        for &item in &self.plan.items {
            let declaration = match item {
                Item::Declaration(ty) if defined.contains(&ty) => continue,
                Item::Declaration(ty) => format!("{};\n", self.tagged(ty)),
                Item::Typedef(ty) => self.typedef(ty),
                Item::Definition(ty) if self.plan.is_inline(ty) => continue,
                Item::Definition(ty) => {
                    defined.insert(ty);
                    let gap = if text.is_empty() || text.ends_with("\n\n") { "" } else { "\n" };
                    format!("{gap}{}\n", self.definition(ty))
                }
            };
            text += &declaration;
        }
        let target = self.context.target();
        let flags = if target.cflags().is_empty() { String::new() } else { format!(" and {}", target.cflags()) };
        let compiler = comment(&format!("The layouts hold with {}{flags}.", target.compiler_name()));
        let check = if self.has_other_byte_order { BYTE_ORDER_CHECK } else { "" };
        format!("// target: {}\n{compiler}\n\n{check}{}\n", target.triple(), text.trim_end())
    }

    fn top(&self) -> Place {
        Place { indent: 0, offset: Bits::ZERO, pack: None, is_packed: false, byte_order: self.types.facts().byte_order }
    }

    /// The name that a record or an enum has in its own language.
    fn source_name(&self, ty: TypeId) -> &'a str {
        let naming = self.types.naming(ty).expect("only records and enums have tags");
        self.types.names.text(naming.typedef.and_then(|it| self.types.typedef_name(it)).unwrap_or(naming.tag))
    }

    /// `struct tag`. What has no tag takes its typedef's name for one, so that it can be declared before it is defined.
    fn tagged(&mut self, ty: TypeId) -> String {
        let (name, is_untagged) = (self.source_name(ty), self.types.naming(ty).is_some_and(|it| it.is_untagged));
        let tags = &mut self.tags;
        let tag = self.names.entry(ty).or_insert_with(|| if is_untagged { tags.invent(name) } else { tags.own(name) });
        format!("{} {tag}", self.types.tag_keyword(ty))
    }

    fn aligned(&self, align: Align, is_gnu: bool) -> String {
        match self.types.is_declspec(is_gnu) {
            true => format!("__declspec(align({align})) "),
            false => format!("__attribute__((aligned({align}))) "),
        }
    }

    fn typedef(&mut self, ty: TypeId) -> String {
        let types = self.types;
        let name = match (types.typedef_name(ty), types.written(ty)) {
            (Some(name), _) => self.ordinary.own(types.names.text(name)),
            (None, Type::Typedef(..)) => self.ordinary.invent("aligned_type"),
            (None, Type::Vector { .. }) => self.ordinary.invent("vector_type"),
            (None, _) => self.ordinary.invent("strided_array"),
        };
        self.names.insert(ty, name.clone());
        let declaration = match types.written(ty) {
            Type::Typedef(target, align) => {
                let attribute = align.map_or(String::new(), |align| self.aligned(align, !types.align_only_rises(ty)));
                attribute + &self.declare(target, name, self.top())
            }
            Type::Vector { element, count } => {
                let is_extended = types.get(element) == Type::Builtin(Builtin::Bool) || types.needs_stand_in(ty);
                let attribute = match is_extended || !count.is_power_of_two() {
                    true => format!("ext_vector_type({count})"),
                    false => format!("vector_size({})", types.size(ty)),
                };
                format!("{} __attribute__(({attribute}))", self.declare(element, name, self.top()))
            }
            _ => {
                let (layout, was) = (types.known_layout(ty), comment(&types.spell(ty)));
                let attribute = self.aligned(layout.align, true);
                format!("{attribute}unsigned char {name}[{}] {was}", layout.size)
            }
        };
        format!("typedef {declaration};\n")
    }

    fn definition(&mut self, ty: TypeId) -> String {
        let (name, source_name, plan) = (self.tagged(ty), self.source_name(ty), self.plan);
        let is_renamed = !name.ends_with(&format!(" {source_name}")) && !source_name.starts_with("anon$");
        let mut text = if is_renamed { comment(source_name) + "\n" } else { String::new() };
        let Some(body) = plan.bodies.get(&ty) else {
            return self.enumeration(ty, &name, 0).map_or(String::new(), |definition| format!("{text}{definition};\n"));
        };
        match plan.reordered.get(&ty) {
            None => text += &self.checked_record(ty, &name, body, self.types.size(ty)),
            Some((smaller, reordered)) => {
                let mut name = name;
                // What holds it was laid out with it as it is.
                if plan.held.contains(&ty) {
                    text += &(self.checked_record(ty, &name, body, self.types.size(ty)) + "\n");
                    name = format!("struct {}", self.tags.invent(&format!("{source_name}_reordered")));
                }
                let _ = writeln!(text, "/* Reordered from {} bytes. */", self.types.size(ty));
                text += &self.checked_record(ty, &name, reordered, smaller.layout.size);
            }
        }
        text
    }

    fn checked_record(&mut self, ty: TypeId, name: &str, body: &Body, size: Bytes) -> String {
        let mut text = self.record(ty, name, body, &mut self.scope_of(ty), self.top()) + ";\n";
        if let Some(pack) = body.spec.pack {
            text = format!("#pragma pack(push, {pack})\n{text}#pragma pack(pop)\n");
        }
        text + &format!("_Static_assert(sizeof({name}) == {size}, \"the layout differs\");\n")
    }

    fn scope_of(&self, record: TypeId) -> Scope<'a> {
        Scope::new(self.types.flat_members(record).filter_map(|member| Some(self.types.names.text(member.name?))))
    }

    fn constants(&self, ty: TypeId) -> Vec<i128> {
        self.context.enumerators(ty).into_iter().flatten().map(|(_, value)| value).collect()
    }

    /// An enum without the semicolon, unless it has no constants that C could hold.
    fn enumeration(&mut self, ty: TypeId, name: &str, indent: usize) -> Option<String> {
        let values = self.constants(ty);
        let all_fit = |builtin: Builtin| values.iter().all(|&value| self.types.can_hold(builtin.id(), value));
        if values.is_empty() || !(all_fit(Builtin::LongLong) || all_fit(Builtin::UnsignedLongLong)) {
            return None;
        }
        let data = self.types.enumeration(ty)?;
        let attribute = data.requested_align.map_or(String::new(), |align| self.aligned(align, data.align_is_gnu));
        let mut text =
            format!("enum {attribute}{}", name.strip_prefix("enum ").unwrap_or_default()).trim_end().to_owned()
                + " {\n";
        for (constant, value) in self.context.enumerators(ty).ok()? {
            let value = match i64::try_from(value) {
                Ok(i64::MIN) => format!("{} - 1", i64::MIN + 1),
                Ok(value) => value.to_string(),
                Err(_) => format!("{value}u"),
            };
            let _ = writeln!(text, "{:indent$}    {} = {value},", "", self.ordinary.own(constant));
        }
        Some(format!("{text}{:indent$}}}", ""))
    }

    /// A record without the semicolon. `name` is its keyword and any tag.
    fn record(&mut self, ty: TypeId, name: &str, body: &Body, scope: &mut Scope<'a>, place: Place) -> String {
        let shape = self.types.body(ty).expect("only defined records have bodies").shape;
        self.body(
            name.split_once(' ').map_or("", |it| it.1),
            body,
            scope,
            Place { byte_order: shape.byte_order, ..place },
        )
    }

    fn body(&mut self, tag: &str, body: &Body, scope: &mut Scope<'a>, place: Place) -> String {
        let (spec, indent) = (body.spec, place.indent);
        let is_reversed = place.byte_order != self.types.facts().byte_order;
        self.has_other_byte_order |= is_reversed;
        let attributes = [
            (spec.packed, "packed"),
            (spec.transparent, "transparent_union"),
            (spec.bit_fields == Some(BitFieldRules::Gnu), "gcc_struct"),
            (spec.bit_fields == Some(BitFieldRules::Microsoft), "ms_struct"),
            (is_reversed && place.byte_order == ByteOrder::Big, "scalar_storage_order(\"big-endian\")"),
            (is_reversed && place.byte_order == ByteOrder::Little, "scalar_storage_order(\"little-endian\")"),
        ];
        let mut text = format!("{} ", body.kind.keyword());
        text.extend(spec.align.map(|align| self.aligned(align, spec.align_is_gnu)));
        text.extend(attributes.iter().filter(|it| it.0).map(|(_, attribute)| format!("__attribute__(({attribute})) ")));
        text += &format!("{tag}{}{{\n", if tag.is_empty() { "" } else { " " });
        let inside = Place { indent: indent + 4, pack: spec.pack, is_packed: spec.packed, ..place };
        let mut has_named = false;
        for line in &body.lines {
            text += &self.line(line, has_named && body.kind == RecordKind::Struct, scope, inside);
            has_named |= matches!(line, Line::Member(Member { name: Some(_), .. }));
        }
        format!("{text}{:indent$}}}", "")
    }

    fn line(&mut self, line: &Line, may_be_flexible: bool, scope: &mut Scope<'a>, place: Place) -> String {
        let (types, indent) = (self.types, place.indent);
        let name_of = |member: &Member| member.name.map_or("unnamed", |name| types.names.text(name));
        let at = |member: &Member| position(place.offset + member.offset, member.is_bit_field);
        let (mut pack, mut remark) = (place.pack, String::new());
        let declaration = match line {
            Line::Omitted(member) => {
                let what =
                    format!("{}: {}, {} bits at {}", name_of(member), types.spell(member.ty), member.size, at(member));
                return format!("{:indent$}{}\n", "", comment(&what));
            }
            Line::AsBytes(member) => {
                remark = format!("{}: {}", at(member), types.spell(member.ty));
                format!("unsigned char {}[{}]", scope.own(name_of(member)), member.size.bytes_down())
            }
            Line::Padding { offset, size } => {
                format!(
                    "unsigned char {}[{size}]",
                    scope.invent(&format!("_pad{}", place.offset.bytes_down() + *offset))
                )
            }
            Line::Group(group) => {
                pack = group.spec.pack;
                self.body("", group, scope, place)
            }
            Line::Member(member) => {
                let (whole, plan) = (types.canonical(types.base_element(member.ty)), self.plan);
                if member.is_anonymous_record() || plan.is_inline(whole) {
                    pack = plan.bodies.get(&whole).map_or(pack, |body| body.spec.pack);
                }
                remark.extend(member.name.map(|_| at(member)));
                self.member(member, may_be_flexible, scope, place)
            }
        };
        let mut text = format!("{:indent$}{declaration};", "");
        if !remark.is_empty() {
            let gap = COMMENT_COLUMN.saturating_sub(text.rsplit('\n').next().map_or(0, str::len)).max(1);
            let _ = write!(text, "{:gap$}{}", "", comment(&remark));
        }
        if let Line::Member(member) = line
            && let name = name_of(member)
            && NEW_IN_C23.contains(&name)
            && let Some((before, after)) = text.rsplit_once(&format!("{name}_"))
        {
            text = format!(
                "#if __STDC_VERSION__ > 201710L || defined({name})\n{text}\n#else\n{before}{name}{after}\n#endif"
            );
        }
        match pack {
            _ if pack == place.pack => text + "\n",
            Some(pack) => format!("#pragma pack(push, {pack})\n{text}\n#pragma pack(pop)\n"),
            None => format!("#pragma pack(push)\n#pragma pack()\n{text}\n#pragma pack(pop)\n"),
        }
    }

    fn member(&mut self, member: &Member, may_be_flexible: bool, scope: &mut Scope<'a>, place: Place) -> String {
        let (types, plan) = (self.types, self.plan);
        let name = member.name.map_or(String::new(), |name| scope.own(types.names.text(name)));
        let inside = Place { offset: place.offset + member.offset, ..place };
        let mut text = match types.written(member.ty) {
            _ if member.is_anonymous_record() => {
                self.record(member.ty, "", &plan.bodies[&types.canonical(member.ty)], scope, inside)
            }
            // Only the last of several members can be `[]`, and `[0]` has the same layout.
            Type::Array { element, count: None, .. }
                if !may_be_flexible && !spelling::needs_typedef(types, member.ty) =>
            {
                self.declare(element, name + "[0]", inside)
            }
            _ => self.declare(member.ty, name, inside),
        };
        if member.is_bit_field {
            text = format!("{} : {}", text.trim_end(), member.size);
        }
        let attribute = |align| match self.aligned(align, member.align_is_gnu) {
            // GCC ignores the attribute on an anonymous member.
            _ if member.is_anonymous_record() && align >= types.known_layout(member.ty).align => {
                format!("_Alignas({align}) ")
            }
            attribute => attribute,
        };
        let attributes = member.align.map_or(String::new(), attribute)
            + if member.packed && !place.is_packed { "__attribute__((packed)) " } else { "" };
        // After an anonymous member's brace, an attribute would be its record's.
        match member.is_anonymous_record() || attributes.starts_with("__declspec") {
            true => attributes + &text,
            false => format!("{text} {attributes}").trim_end().to_owned(),
        }
    }

    /// Builds a declarator from the inside out.
    fn declare(&mut self, mut ty: TypeId, mut declarator: String, place: Place) -> String {
        let (types, mut qualifiers) = (self.types, Qualifiers::default());
        let grouped =
            |declarator: String| if declarator.starts_with('*') { format!("({declarator})") } else { declarator };
        let specifier = loop {
            ty = match spelling::link(types, ty) {
                Link::Words => break types.spell(ty),
                Link::Typedef => break self.names[&ty].clone(),
                Link::Tagged => break self.specifier(ty, place),
                Link::Atomic(value) => break format!("_Atomic({})", self.declare(value, String::new(), place)),
                Link::Same(target) => target,
                Link::Qualified(target, added) => {
                    qualifiers = qualifiers.with(added);
                    target
                }
                Link::Pointer(pointee, width) => {
                    declarator = format!("*{}{}{declarator}", width_words(width), qualifier_words(qualifiers));
                    qualifiers = Qualifiers::default();
                    pointee
                }
                Link::Array(element, count) => {
                    declarator =
                        format!("{}[{}]", grouped(declarator), count.map_or(String::new(), |it| it.to_string()));
                    element
                }
                Link::Function(signature) => {
                    declarator = match signature.convention {
                        Convention::C => grouped(declarator),
                        Convention::Other(name) => format!("{} {}", comment(name), grouped(declarator)),
                        known if declarator.is_empty() => format!("__attribute__(({})) ", known.name()),
                        known => format!("(__attribute__(({})) {declarator})", known.name()),
                    };
                    declarator += &self.parameters(signature, place);
                    qualifiers = Qualifiers::default();
                    signature.result
                }
            };
        };
        format!("{}{specifier} {declarator}", qualifier_words(qualifiers)).trim_end().to_owned()
    }

    fn parameters(&mut self, signature: Signature<'_>, place: Place) -> String {
        let each: Vec<_> = signature.parameters.iter().map(|&it| self.declare(it, String::new(), place)).collect();
        match (each.is_empty(), signature.is_variadic) {
            (true, false) if signature.is_prototype => "(void)".to_owned(),
            (true, _) => "()".to_owned(),
            (false, true) => format!("({}, ...)", each.join(", ")),
            (false, false) => format!("({})", each.join(", ")),
        }
    }

    /// What stands for a record or an enum in a declaration.
    fn specifier(&mut self, ty: TypeId, place: Place) -> String {
        let (types, plan) = (self.types, self.plan);
        let integer = types.enumeration(ty).and_then(|data| data.underlying);
        match integer.filter(|_| !spelling::is_plain_enum(types, ty, &self.constants(ty))) {
            Some(integer) => format!("{} {}", types.spell(types.canonical(integer)), comment(&types.spell(ty))),
            None if !plan.is_inline(ty) => self.tagged(ty),
            None if integer.is_some() => self.enumeration(ty, "", place.indent).unwrap_or_default(),
            None => self.record(ty, "", &plan.bodies[&ty], &mut self.scope_of(ty), place),
        }
    }
}

fn qualifier_words(qualifiers: Qualifiers) -> &'static str {
    match (qualifiers.is_const, qualifiers.is_volatile) {
        (false, false) => "",
        (true, false) => "const ",
        (false, true) => "volatile ",
        (true, true) => "const volatile ",
    }
}

fn width_words(width: PointerWidth) -> &'static str {
    match width {
        PointerWidth::Native => "",
        PointerWidth::Signed32 => "__ptr32 ",
        PointerWidth::Unsigned32 => "__ptr32 __uptr ",
        PointerWidth::Wide64 => "__ptr64 ",
    }
}
