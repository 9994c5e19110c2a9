//! Reads a JSON description. Definitions may come in any order, so each is resolved when it is first needed.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::class;
use super::read_constants::{Pending, read_origin};
use super::read_symbols::{read_function, read_variable};
use super::read_value::Names;
use super::schema::{Definition, Field, Kind, Order, Unread};
use super::source::Source;
use crate::context::{Context, Decided};
use crate::error::{Culprit, Error, ErrorKind, Result, bail, error};
use crate::import::is_identifier;
use crate::limits;
use crate::types::{ExplicitRecord, Member, MsvcTraits, Origin, Qualifiers, RecordKind, Type, TypeId};
use crate::units::{Align, Bits, ByteOrder, Bytes};

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(borrow)]
    records: Unread<'a>,
    #[serde(borrow, default)]
    types: Unread<'a>,
    #[serde(borrow, default)]
    functions: Unread<'a>,
    #[serde(borrow, default)]
    variables: Unread<'a>,
    #[serde(borrow)]
    constants: Option<Unread<'a>>,
    #[serde(borrow, default)]
    macros: Unread<'a>,
    #[serde(borrow, default)]
    internal_functions: Unread<'a>,
    #[serde(borrow, default)]
    internal_variables: Unread<'a>,
}

impl Context {
    /// Adds all that a JSON description has, which errors call `file`. Every field stays where the description puts it.
    pub fn parse_json(&mut self, text: &str, file: &str) -> Result<()> {
        let (source, _) = Source::open(text, file)?;
        let document: Document<'_> = source.parse(source.text)?;
        let mut pending = Pending::default();
        self.read_description(|cx| {
            let mut reader = Reader {
                cx,
                source,
                items: Vec::new(),
                by_name: HashMap::new(),
                by_type: HashMap::new(),
                resolved: HashMap::new(),
                foreign_lengths: BTreeSet::new(),
                has_places: document.constants.is_some(),
            };
            reader.declare_all(&document)?;
            for index in 0..reader.items.len() {
                reader.define_with_dependencies(index)?;
            }
            (0..document.records.len() + document.types.len()).try_for_each(|index| reader.place_type(index))?;
            reader.symbols(&document.functions, &document.variables, true)?;
            reader.symbols(&document.internal_functions, &document.internal_variables, false)?;
            let constants = document.constants.iter().flatten().map(|raw| (raw, true));
            for (raw, has_value) in constants.chain(document.macros.iter().map(|raw| (raw, false))) {
                pending.read(&mut reader, raw, has_value).map_err(|error| reader.blame(error, raw))?;
            }
            Ok(())
        })?;
        pending.commit(self);
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    Begun,
    Defined,
}

struct Item<'a> {
    raw: &'a RawValue,
    definition: Definition<'a>,
    state: State,
    /// A record's type, which exists before its definition does.
    record: Option<TypeId>,
    /// The fields resolved so far.
    members: Vec<Member>,
    /// For an anonymous member defined in place, where its fields' offsets count from.
    base: Bits,
    depth: u16,
}

/// Why a definition stopped.
enum Stop {
    Needs(usize),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

struct Reader<'a, 'c> {
    cx: &'c mut Context,
    source: Source<'a>,
    items: Vec<Item<'a>>,
    by_name: HashMap<String, usize>,
    by_type: HashMap<TypeId, usize>,
    resolved: HashMap<String, TypeId>,
    /// The lengths of the names that C cannot parse.
    foreign_lengths: BTreeSet<usize>,
    /// It is a description of all declarations, whose entries say where they are from.
    has_places: bool,
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// Whether a name is more than an identifier, with or without a keyword.
fn is_foreign(name: &str) -> bool {
    !is_identifier(Context::split_tag(name).map_or(name, |(_, tag)| tag))
}

/// The qualifiers at the start of a type's name, and the rest.
fn split_qualifiers(mut name: &str) -> (Qualifiers, &str) {
    let mut qualifiers = Qualifiers::default();
    loop {
        name = match name.split_once(' ') {
            Some(("const", rest)) => {
                qualifiers.is_const = true;
                rest
            }
            Some(("volatile", rest)) => {
                qualifiers.is_volatile = true;
                rest
            }
            _ => return (qualifiers, name),
        };
    }
}

fn optional_align(bytes: Option<u64>) -> Result<Option<Align>> {
    bytes.map(Align::new).transpose()
}

impl<'a> Reader<'a, '_> {
    fn blame(&self, error: Error, raw: &RawValue) -> Error {
        if error.position().is_some() { error } else { self.source.locate(error, raw.get(), 0) }
    }

    fn add_item(&mut self, raw: &'a RawValue, definition: Definition<'a>) -> usize {
        self.items.push(Item {
            raw,
            definition,
            state: State::Waiting,
            record: None,
            members: Vec::new(),
            base: Bits::ZERO,
            depth: 0,
        });
        self.items.len() - 1
    }

    fn declare_all(&mut self, document: &Document<'a>) -> Result<()> {
        for &raw in document.records.iter().chain(&document.types) {
            let definition: Definition<'a> = self.source.parse(raw.get())?;
            let (name, is_record) = (definition.name.to_string(), self.items.len() < document.records.len());
            if is_record && definition.class.is_none() && (definition.size.is_none() || definition.fields.is_none()) {
                return Err(self.blame(error!(Syntax, "the record `{name}` needs `size` and `fields`"), raw));
            }
            self.foreign_lengths.extend(is_foreign(&name).then_some(name.len()));
            let index = self.add_item(raw, definition);
            if self.by_name.insert(name, index).is_some() {
                return Err(
                    self.blame(error!(Invalid, "`{}` is defined twice", self.items[index].definition.name), raw)
                );
            }
        }
        // Made-up tags go first, so that none that is made up for the others can take one.
        let has_tag =
            |item: &Item<'_>| item.definition.name.contains(" anon$") || item.definition.under_typedef.is_some();
        let (tagged, untagged): (Vec<_>, Vec<_>) =
            (0..self.items.len()).partition(|&index| has_tag(&self.items[index]));
        for index in tagged.into_iter().chain(untagged) {
            let Item { raw, ref definition, .. } = self.items[index];
            let record =
                declare(self.cx, definition).map_err(|error| error.within(format_args!("`{}`", definition.name)));
            self.items[index].record = record.map_err(|error| self.blame(error, raw))?;
            if let Some(ty) = self.items[index].record {
                self.by_type.insert(ty, index);
                if index >= document.records.len() {
                    self.cx.unlist_record(ty);
                }
            }
        }
        Ok(())
    }

    fn define_with_dependencies(&mut self, first: usize) -> Result<()> {
        let mut stack = vec![first];
        while let Some(&index) = stack.last() {
            if self.items[index].state == State::Defined {
                stack.pop();
                continue;
            }
            self.items[index].state = State::Begun;
            match self.define(index) {
                Ok(()) => self.items[index].state = State::Defined,
                Err(Stop::Needs(other)) if self.items[other].state == State::Waiting => stack.push(other),
                Err(Stop::Needs(other)) => {
                    let Item { raw, definition, .. } = &self.items[other];
                    return Err(self.blame(error!(Invalid, "`{}` contains itself", definition.name), raw));
                }
                Err(Stop::Failed(error)) => return Err(self.blame(error, self.items[index].raw)),
            }
        }
        Ok(())
    }

    fn define(&mut self, index: usize) -> Result<(), Stop> {
        let Item { definition, record, .. } = &self.items[index];
        match (definition.kind, *record) {
            (Kind::Typedef, _)
                if definition.reference.is_some() || definition.this || definition.member_pointer.is_some() =>
            {
                self.define_indirection(index)
            }
            (Kind::Typedef, _) => {
                let (name, align) = (definition.name.to_string(), optional_align(definition.requested_align)?);
                let text =
                    definition.target.clone().ok_or_else(|| error!(Syntax, "the typedef `{name}` needs a `type`"))?;
                let is_gnu = definition.gnu_aligned;
                let target = self.resolve(&text)?;
                self.cx.spelt_typedef(&name, target, align, is_gnu)?;
                Ok(())
            }
            (_, Some(record)) if definition.fields.is_some() || definition.class.is_some() => {
                self.define_record(index, record)
            }
            _ => Ok(()),
        }
    }

    /// A reference, a `this` or a pointer to a member, by any name.
    fn define_indirection(&mut self, index: usize) -> Result<(), Stop> {
        let Definition { name, target, reference, member_pointer, .. } = &self.items[index].definition;
        let (name, target, reference, pointer) = (name.to_string(), target.clone(), *reference, member_pointer.clone());
        let stored = target.map(|target| self.resolve_complete(&target)).transpose()?;
        let made = match (pointer, stored.map(|stored| self.cx.types().get(stored))) {
            (Some(pointer), _) => {
                let (class, member) = (self.resolve(&pointer.class)?, self.resolve(&pointer.member)?);
                if pointer.inheritance.is_none() && self.cx.target().is_microsoft() {
                    self.resolve_complete(&pointer.class)?;
                }
                self.cx.member_pointer(class, member, pointer.inheritance)
            }
            (None, Some(Type::Pointer(to, _))) if let Some(kind) = reference => self.cx.reference(to, kind),
            (None, Some(Type::Pointer(class, _))) => self.cx.this_pointer(class),
            (None, _) => Err(error!(Syntax, "it needs a `type` that is a pointer")),
        };
        let made = made.map_err(|error| error.within(format_args!("`{name}`")))?;
        if self.cx.types().spell(made) == name {
            let name = self.cx.intern(&name)?;
            self.cx.bind_alias(name, made);
        } else {
            self.cx.spelt_typedef(&name, made, None, false)?;
        }
        Ok(())
    }

    fn resolve_complete(&mut self, text: &str) -> Result<TypeId, Stop> {
        let ty = self.resolve(text)?;
        self.cx.types().layout(ty).map(|_| ty).map_err(|error| self.stop_for(error))
    }

    fn define_record(&mut self, index: usize, record: TypeId) -> Result<(), Stop> {
        let field_at = |item: &Item<'a>, position: usize| {
            item.definition.fields.as_ref().and_then(|fields| fields.get(position).copied())
        };
        while let Some(raw) = field_at(&self.items[index], self.items[index].members.len()) {
            let field: Field<'a> = self.source.parse(raw.get())?;
            let name = field.name.clone();
            match self.member(index, raw, field) {
                Ok(member) => self.items[index].members.push(member),
                Err(Stop::Failed(error)) => {
                    let subject =
                        format!("`{}`: field `{}`", self.items[index].definition.name, name.unwrap_or_default());
                    return Err(self.blame(error.within(subject), raw).into());
                }
                Err(needs) => return Err(needs),
            }
        }
        if let Some(declared) = &self.items[index].definition.class {
            let bases: Vec<_> = declared.bases.iter().map(|base| base.ty.clone()).collect();
            let bases = bases.iter().map(|base| self.resolve_complete(base)).collect::<Result<Vec<_>, _>>()?;
            let Item { definition, members, .. } = &self.items[index];
            return Ok(class::define(self.cx, record, definition, &bases, members)?);
        }
        let bases: Vec<_> = self.items[index].definition.virtual_bases.iter().map(|base| base.ty.clone()).collect();
        let bases = bases.iter().map(|base| self.resolve(base)).collect::<Result<Vec<_>, _>>()?;
        let mut members = std::mem::take(&mut self.items[index].members);
        let item = &self.items[index];
        let (spec, decided) =
            record_keys(&item.definition).map_err(|error| error.within(format_args!("`{}`", item.definition.name)))?;
        self.cx.restore_record(record, &spec, &decided, &mut members).map_err(|error| {
            let field =
                if let Some(Culprit::Field(position)) = error.culprit() { field_at(item, position) } else { None };
            self.blame(error, field.unwrap_or(item.raw))
        })?;
        self.cx.set_virtual_bases(record, &bases);
        Ok(())
    }

    fn member(&mut self, holder: usize, raw: &'a RawValue, field: Field<'a>) -> Result<Member, Stop> {
        let (base, is_in_class) = (self.items[holder].base, self.items[holder].definition.class.is_some());
        let (offset, size) = match (field.bit_offset, field.bit_size) {
            (Some(offset), Some(size)) => (Bits(offset), Bits(size)),
            (None, _) if !is_in_class => return Err(error!(Syntax, "missing field `bit_offset`").into()),
            (_, None) if !is_in_class || field.bit_field => {
                return Err(error!(Syntax, "missing field `bit_size`").into());
            }
            (offset, size) => (offset.map_or(class::UNSAID, Bits), size.map_or(class::UNSAID, Bits)),
        };
        if offset < base {
            return Err(
                error!(Invalid, "it starts before its anonymous record: offsets count from the outer record").into()
            );
        }
        let (qualifiers, bare) = split_qualifiers(&field.ty);
        let is_defined = || {
            let is_under_typedef =
                bare.contains(" anon$") && self.cx.find_type(bare).is_ok_and(|ty| self.by_type.contains_key(&ty));
            is_under_typedef || [&*field.ty, bare].iter().any(|&name| self.by_name.contains_key(name))
        };
        let mut ty = if field.name.is_none() && field.fields.is_some() && !is_defined() {
            let record = self.inline_record(holder, raw, &field)?;
            self.cx.qualified(record, qualifiers)?
        } else {
            self.resolve(&field.ty)?
        };
        self.cx.types().layout(ty).map_err(|error| self.stop_for(error))?;
        match (field.bit_stride.map(Bits), self.cx.types().get(ty)) {
            (Some(wanted), Type::Array { element, count, stride }) if wanted != stride => {
                ty = self.cx.strided_array(element, count, wanted)?
            }
            (None, _) | (_, Type::Array { .. }) => {}
            (Some(_), _) => return Err(error!(Invalid, "`bit_stride` needs an array, not `{}`", field.ty).into()),
        }
        let Field { variant, role, packed, bit_field: is_bit_field, no_unique_address, protection, .. } = field;
        let align = optional_align(field.requested_align)?;
        Ok(Member {
            offset: offset - base,
            size,
            is_bit_field,
            packed,
            align,
            variant,
            role,
            no_unique_address: no_unique_address && is_in_class,
            protection,
            ..self.cx.member(field.name.as_deref().map(str::as_bytes), ty, None)?
        })
    }

    /// The record of an anonymous member that only its own `fields` describe. Its `type` is `struct` or `union`.
    fn inline_record(&mut self, holder: usize, raw: &'a RawValue, field: &Field<'a>) -> Result<TypeId, Stop> {
        let key = format!("\0{}", raw.get().as_ptr().addr());
        if let Some(&record) = self.resolved.get(&key) {
            return Ok(record);
        }
        let (depth, byte_order) = (self.items[holder].depth + 1, self.items[holder].definition.byte_order);
        if depth > limits::NESTING {
            return Err(error!(Limit, "anonymous members nest deeper than the limit of {}", limits::NESTING).into());
        }
        let kind =
            if split_qualifiers(&field.ty).1.starts_with("union") { RecordKind::Union } else { RecordKind::Struct };
        let record = self.cx.declare_record(kind, None)?;
        let (name, size) =
            (self.items[holder].definition.name.clone(), field.bit_size.map(|size| Bits(size).bytes_up().0));
        let index = self.add_item(
            raw,
            Definition { name, size, byte_order, fields: field.fields.clone(), ..Definition::default() },
        );
        let item = &mut self.items[index];
        (item.record, item.base, item.depth) = (Some(record), Bits(field.bit_offset.unwrap_or(0)), depth);
        self.resolved.insert(key, record);
        Err(Stop::Needs(index))
    }

    /// An incomplete record that the description defines is only not defined yet.
    fn stop_for(&self, error: Error) -> Stop {
        match error.culprit() {
            Some(Culprit::Type(id))
                if let Some(&index) = self.by_type.get(&TypeId(id))
                    && self.items[index].state != State::Defined =>
            {
                Stop::Needs(index)
            }
            _ => Stop::Failed(error.at(None)),
        }
    }

    /// A C type name, in which a name that the description defines may be any text.
    fn resolve(&mut self, text: &str) -> Result<TypeId, Stop> {
        if let Some(&ty) = self.resolved.get(text) {
            return Ok(ty);
        }
        let plain = self.without_foreign_names(text)?;
        let plain = plain.as_deref().unwrap_or(text);
        let defined = self.by_name.contains_key(text).then_some(text);
        let words = plain.split(|c: char| !is_word_character(c)).filter(|word| !word.is_empty());
        let previous_words = std::iter::once("").chain(words.clone());
        let untagged = words.zip(previous_words).filter(|(_, before)| !matches!(*before, "struct" | "union" | "enum"));
        let mentioned = untagged.map(|(word, _)| word).filter(|_| defined.is_none()).chain(defined);
        let mut items = mentioned.filter_map(|name| self.by_name.get(name).copied());
        if let Some(index) = items.find(|&index| {
            self.items[index].definition.kind == Kind::Typedef && self.items[index].state != State::Defined
        }) {
            return Err(Stop::Needs(index));
        }
        let ty = match defined {
            Some(name) => self.cx.find_type(name),
            None => self.cx.parse_type(plain),
        };
        let ty = ty.map_err(|error| {
            self.stop_for(if error.kind() == ErrorKind::Syntax {
                error.within(format_args!("`{text}`"))
            } else {
                error
            })
        })?;
        self.resolved.insert(text.to_owned(), ty);
        Ok(ty)
    }

    /// Puts an identifier in place of each name that the description defines and C cannot parse, such as `ns::List<int>`.
    fn without_foreign_names(&mut self, text: &str) -> Result<Option<String>, Stop> {
        if self.foreign_lengths.is_empty() || self.by_name.contains_key(text) {
            return Ok(None);
        }
        let (mut plain, mut rest) = (String::new(), text);
        while let Some(first) = rest.chars().next() {
            let starts_word = !plain.ends_with(is_word_character);
            let lengths = self.foreign_lengths.range(..=rest.len()).rev().filter(|_| starts_word);
            let mut splits = lengths.filter_map(|&length| rest.split_at_checked(length));
            let is_defined = |name: &str| is_foreign(name) && self.by_name.contains_key(name);
            let Some((name, after)) =
                splits.find(|(name, after)| !after.starts_with(is_word_character) && is_defined(name))
            else {
                plain.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            };
            let ty = self.resolve(name)?;
            let stand_in = format!("type${}", ty.0);
            let interned = self.cx.intern(&stand_in)?;
            self.cx.bind_alias(interned, ty);
            (plain, rest) = (plain + &stand_in, after);
        }
        Ok((plain != text).then_some(plain))
    }

    fn origin(&mut self, raw: &RawValue) -> Result<Option<Origin>> {
        if self.has_places { read_origin(self.cx, self.source, raw) } else { Ok(None) }
    }

    fn place_type(&mut self, index: usize) -> Result<()> {
        let Some(origin) = self.origin(self.items[index].raw)? else { return Ok(()) };
        let Item { record, definition, .. } = &self.items[index];
        match (*record, self.cx.find_type(&definition.name)?) {
            (Some(record), _) => self.cx.set_record_origin(record, origin),
            (None, ty) if definition.kind == Kind::Enum => {
                self.cx.add_type_origin(self.cx.types().canonical(ty), origin)
            }
            (None, typedef) => self.cx.add_type_origin(typedef, origin),
        }
        Ok(())
    }

    fn symbols(&mut self, functions: &Unread<'a>, variables: &Unread<'a>, have_symbols: bool) -> Result<()> {
        for (raw, is_function) in
            functions.iter().map(|raw| (raw, true)).chain(variables.iter().map(|raw| (raw, false)))
        {
            let (read, origin) = (if is_function { read_function } else { read_variable }, self.origin(raw)?);
            read(self, raw, origin, have_symbols).map_err(|error| self.blame(error, raw))?;
        }
        Ok(())
    }
}

impl<'a> Names<'a> for Reader<'a, '_> {
    fn context(&mut self) -> &mut Context {
        self.cx
    }

    fn source(&self) -> Source<'a> {
        self.source
    }

    fn declared_type(&mut self, name: &str) -> Result<TypeId> {
        self.resolve(name).map_err(|stop| match stop {
            Stop::Failed(error) => error,
            Stop::Needs(_) => unreachable!("every type is defined before the first function or variable"),
        })
    }
}

/// Declares a record and returns it. An enum depends on nothing, so it is defined at once.
fn declare(cx: &mut Context, definition: &Definition<'_>) -> Result<Option<TypeId>> {
    let (keyword, tag) = Context::split_tag(&definition.name).unzip();
    let under = definition.under_typedef.as_ref();
    let own_tag = tag.or(under.map(|under| under.tag.as_str())).map(|tag| cx.intern(tag)).transpose()?;
    let ty = match definition.kind {
        Kind::Typedef => return Ok(None),
        Kind::Struct => cx.add_record(RecordKind::Struct, own_tag)?,
        Kind::Union => cx.add_record(RecordKind::Union, own_tag)?,
        Kind::Enum => cx.declare_enum(own_tag)?,
    };
    if keyword.is_some_and(|keyword| keyword != cx.types().tag_keyword(ty)) {
        bail!(Invalid, "its `kind` is `{}`, which its name contradicts", cx.types().tag_keyword(ty));
    }
    if own_tag.is_some_and(|tag| cx.scope().tag(tag) != Some(ty)) {
        bail!(Invalid, "its tag is already declared");
    }
    if tag.is_none() {
        let qualifiers = under.map(|under| Qualifiers::new(under.is_const, under.is_volatile));
        let qualified = cx.qualified(ty, qualifiers.unwrap_or_default())?;
        let declspec = under.and_then(|under| under.declspec_align).filter(|_| cx.types().is_declspec(false));
        let align = declspec.or(under.and_then(|under| under.align).and(definition.align));
        cx.spelt_typedef(&definition.name, qualified, optional_align(align)?, declspec.is_none())?;
    }
    if let (Kind::Enum, Some(underlying)) = (definition.kind, &definition.target) {
        let underlying = cx.parse_type(underlying).map_err(|error| error.at(None))?;
        cx.set_underlying(ty, underlying, optional_align(definition.requested_align)?, definition.gnu_aligned)?;
        let enumerators = definition.enumerators.iter().flatten().map(|each| Ok((cx.intern(&each.name)?, each.value)));
        let enumerators = enumerators.collect::<Result<Vec<_>>>()?;
        cx.set_enumerators(ty, &enumerators);
    }
    Ok((definition.kind != Kind::Enum).then_some(ty))
}

fn record_keys(definition: &Definition<'_>) -> Result<(ExplicitRecord, Decided)> {
    let own_align = definition.under_typedef.as_ref().and_then(|under| under.align).or(definition.align);
    let spec = ExplicitRecord {
        size: Bytes(definition.size.ok_or_else(|| error!(Syntax, "it needs a `size`"))?),
        align: optional_align(own_align)?,
        byte_order: definition
            .byte_order
            .map(|order| if order == Order::Big { ByteOrder::Big } else { ByteOrder::Little }),
        transparent: definition.transparent,
        by_address: definition.by_address,
    };
    let decided = Decided {
        member_align: optional_align(definition.member_align)?,
        requested_align: optional_align(definition.requested_align)?,
        required_align: optional_align(definition.required_align)?,
        msvc: MsvcTraits {
            gnu_required_align: optional_align(definition.gnu_required_align)?,
            align_as_member: optional_align(definition.align_as_member)?,
        },
        align_is_inferred: definition.align_inferred,
        microsoft_bit_fields: definition.ms_bit_fields,
        passing_is_unknown: definition.passing_unknown,
        doubt: definition.class_unknown,
    };
    Ok((spec, decided))
}
