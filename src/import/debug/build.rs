//! Builds types in a context. What a type holds is defined, and what it only points to is declared.

use std::borrow::Cow;
use std::cell::Cell;
use std::hash::Hash;

use hashbrown::HashMap;

use super::digest::{Digests, hash};
use super::format::Head;
use super::lookup::Definition;
use super::names::{Kind, without_spaces};
use super::node::{Aggregate, Array, EntryId, Function, Link, Node};
use super::producer::Producer;
use super::walk::{Lacking, Walk};
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result, bail};
use crate::target::ValueKinds;
use crate::types::{Builtin, Convention, Name, RecordKind, ReferenceKind, Signature, TypeId};
use crate::units::{Align, Bits, ByteOrder, Bytes};

/// How much of a type is needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Need {
    Name,
    Layout,
}

#[derive(Clone, Copy)]
pub(super) struct Built {
    pub ty: TypeId,
    /// The order that GCC's `scalar_storage_order` gave the scalars in it.
    pub byte_order: Option<ByteOrder>,
    /// It holds a class whose definition is nowhere in the binary, so `ty` is only that class's name.
    pub is_missing: bool,
    /// Its size is known only at run time. An array is then a flexible one, and a record is as large as its fixed members.
    pub is_variable: bool,
}

pub(super) struct Pending<'a> {
    node: Node<'a>,
    /// Stands for the typedef or the record that an untagged type here belongs to.
    owner: u64,
    /// The declared record, or what a declaration's definition is.
    record: Option<TypeId>,
    definition: Link,
    /// For a record, the number of the field whose type was begun last.
    field: Cell<usize>,
}

pub(super) struct Builder<'a, 'c> {
    pub cx: &'c mut Context,
    pub digests: Digests<'a>,
    built: HashMap<(EntryId, Need), Built>,
    /// What this import adds to [`Context::imported`], once it has succeeded.
    pub added: HashMap<u64, TypeId>,
    /// The number of each layout that shares its name, by the name without its spaces and the digest.
    numbers: HashMap<String, HashMap<u64, usize>>,
    untagged: HashMap<EntryId, TypeId>,
    /// Stands for the function or the variable that an untagged type belongs to, if no other type has it.
    pub root_owner: u64,
    /// Every record and declaration so far, whether it is held or only pointed to.
    pub met: Vec<EntryId>,
    /// Each type that the table cannot hold and that something points to, with the reason.
    pub lost: Vec<(EntryId, String)>,
    /// The values that some unit may pass in another way than the context's target does.
    pub moved_anywhere: ValueKinds,
}

impl<'a, 'c> Builder<'a, 'c> {
    pub fn new(cx: &'c mut Context, mut digests: Digests<'a>, wanted: &[Definition]) -> Self {
        let mut numbers = HashMap::<_, HashMap<_, _>>::new();
        for each in wanted {
            let Ok(digest) = each.digest else { continue };
            digests.remember(each.id, digest);
            if let Some(number) = each.number {
                numbers.entry(each.name.replace(' ', "")).or_default().insert(digest, number);
            }
        }
        let (built, added, untagged, met, lost) = Default::default();
        let moved_anywhere = digests.info.format.values_moved(None, cx.target());
        Self { cx, digests, built, added, numbers, untagged, root_owner: 0, met, lost, moved_anywhere }
    }

    pub fn build(&mut self, id: EntryId) -> Result<Built> {
        self.walk((id, Need::Layout))?;
        let built = self.part(Some(id), Need::Layout);
        if built.is_variable && self.cx.types().record(built.ty).is_none() {
            bail!(Unsupported, "the length of an array is known only at run time");
        }
        Ok(built)
    }

    /// The type of a function that `unit` defines or declares.
    pub fn build_function(&mut self, function: &Function, unit: u32) -> Result<TypeId> {
        function.parts().into_iter().try_for_each(|part| self.walk((part, Need::Name)))?;
        self.function(function, unit, self.digests.info.other_convention(unit).map(Convention::Other))
    }

    pub fn part(&self, link: Link, need: Need) -> Built {
        link.map_or(Built::plain(Builtin::Void.id()), |id| self.built[&(id, need)])
    }

    pub fn known(&self, identity: impl Hash) -> Option<TypeId> {
        let identity = hash(identity);
        self.added.get(&identity).copied().or_else(|| self.cx.imported(identity))
    }

    /// Makes a type once, however many units and imports have it.
    pub fn shared(&mut self, identity: impl Hash, make: impl FnOnce(&mut Context) -> Result<TypeId>) -> Result<TypeId> {
        if let Some(ty) = self.known(&identity) {
            return Ok(ty);
        }
        let ty = make(self.cx)?;
        self.added.insert(hash(identity), ty);
        Ok(ty)
    }

    /// `name`, or `name~2` and so on if another type has that.
    fn free_name(&mut self, name: &str, is_free: impl Fn(&Self, Name) -> bool) -> Result<Name> {
        let (mut interned, mut number) = (self.cx.intern(name)?, 1);
        while !is_free(self, interned) {
            number += 1;
            interned = self.cx.intern(&format!("{name}~{number}"))?;
        }
        Ok(interned)
    }

    pub fn alias(&mut self, name: &str, target: TypeId, align: Option<Align>) -> Result<TypeId> {
        let identity = ("typedef", name, target, align);
        if let Some(ty) = self.known(identity) {
            return Ok(ty);
        }
        let is_same = |types: &crate::types::Types, earlier| {
            types.are_compatible(earlier, target)
                && types.typedef_align(earlier) == align.or(types.typedef_align(target))
        };
        // Other languages can call a type `long`, which would hide C's.
        let marked = Context::spells_type(name).then(|| format!("~{name}"));
        let free =
            self.free_name(marked.as_deref().unwrap_or(name), |this, name| match this.cx.scope().typedef(name) {
                Some(earlier) => is_same(this.cx.types(), earlier),
                None => this.cx.scope().ordinary(name).is_none(),
            })?;
        self.shared(identity, |cx| {
            cx.scope().typedef(free).map_or_else(|| cx.define_typedef(free, target, align, true), Ok)
        })
    }

    /// A tag for one definition. It takes over a declaration that no other definition has.
    pub fn declare(&mut self, kind: Kind, name: Option<&str>, identity: impl Hash) -> Result<TypeId> {
        if let Some(ty) = self.known(&identity) {
            return Ok(ty);
        }
        let is_vacant =
            |this: &Self, ty| this.cx.types().try_layout(ty).is_none() && this.known(("taken", ty)).is_none();
        let ty = self.tagged(kind, name, is_vacant)?;
        self.added.extend([(hash(identity), ty), (hash(("taken", ty)), ty)]);
        Ok(ty)
    }

    fn tagged(&mut self, kind: Kind, name: Option<&str>, will_do: impl Fn(&Self, TypeId) -> bool) -> Result<TypeId> {
        let fits = |this: &Self, ty| this.cx.types().tag_keyword(ty) == kind.prefix().trim_end() && will_do(this, ty);
        let is_free = |this: &Self, tag| this.cx.scope().tag(tag).is_none_or(|ty| fits(this, ty));
        let tag = name.map(|name| self.free_name(name, is_free)).transpose()?;
        match (tag.and_then(|tag| self.cx.scope().tag(tag)), kind) {
            (Some(ty), _) => Ok(ty),
            (None, Kind::Enum) => self.cx.declare_enum(tag),
            (None, Kind::Union) => self.cx.add_record(RecordKind::Union, tag),
            (None, _) => self.cx.add_record(RecordKind::Struct, tag),
        }
    }

    fn numbered<'n>(&mut self, name: &'n str, id: EntryId) -> Result<Cow<'n, str>> {
        if let Some(numbers) = self.numbers.get(&*without_spaces(name))
            && let Ok(digest) = self.digests.of(id)
            && let Some(number) = numbers.get(&digest)
        {
            return Ok(format!("{name}#{number}").into());
        }
        Ok(name.into())
    }

    fn declare_record(&mut self, id: EntryId, kind: Kind, owner: u64) -> Result<TypeId> {
        let digest = self.digests.of(id)?;
        if let Some(name) = self.digests.reader.full_name(id)? {
            let tag = self.numbered(&name, id)?;
            return self.declare(kind, Some(&tag), (without_spaces(&name), digest));
        }
        if let Some(&ty) = self.untagged.get(&id) {
            return Ok(ty);
        }
        let ty = self.declare(kind, None, (owner, digest))?;
        self.untagged.insert(id, ty);
        Ok(ty)
    }

    pub fn array_of(&mut self, element: TypeId, count: Option<u64>, stride: Bits) -> Result<TypeId> {
        self.shared(("array", element, count, stride), |cx| cx.strided_array(element, count, stride))
    }

    fn array(&mut self, array: &Array, element: TypeId) -> Result<TypeId> {
        if let (true, [Some(count)]) = (array.is_vector, &array.counts[..]) {
            let vector =
                self.shared(("vector", element, count), |cx| cx.vector(element, u32::try_from(*count).unwrap_or(0)));
            if let Some(vector) =
                vector.ok().filter(|&ty| array.size.is_none_or(|size| size == self.cx.types().size(ty)))
            {
                return Ok(vector);
            }
        }
        if array.is_column_major && !array.counts.contains(&Some(0)) {
            let stride = self.cx.types().sized_layout(element)?.size.bits();
            if array.counts.contains(&None) || array.stride.is_some_and(|own| own != stride) {
                bail!(Unsupported, "a column-major array with a stride or without a length is not supported");
            }
            return array.counts.iter().rev().try_fold(element, |row, &count| self.array_of(row, count, stride));
        }
        let (mut ty, mut stride) = (element, array.stride);
        for &count in array.counts.iter().rev() {
            let natural = self.cx.types().sized_layout(ty)?.size.bits();
            ty = self.array_of(ty, count, stride.take().unwrap_or(natural))?;
        }
        Ok(ty)
    }

    /// `imposed` is the convention that its unit gives all functions.
    fn function(&mut self, function: &Function, unit: u32, imposed: Option<Convention>) -> Result<TypeId> {
        let Function { result, ref parameters, is_variadic, is_prototype, promotes, convention } = *function;
        let values = [&result].into_iter().chain(parameters).map(|&link| self.as_value(self.part(link, Need::Name).ty));
        let mut values = values.collect::<Result<Vec<_>>>()?;
        if promotes {
            values[1..].iter_mut().for_each(|parameter| *parameter = self.promoted(*parameter));
        }
        let info = self.digests.info;
        let convention = match imposed {
            Some(imposed) => imposed,
            None if self
                .has_value_among(values.iter().copied(), info.format.values_moved(Some(unit), self.cx.target())) =>
            {
                Convention::TARGET
            }
            None => convention,
        };
        let plain = Signature::new(values[0], &values[1..]);
        self.shared(("function", &values, is_variadic, is_prototype, convention.name()), |cx| {
            cx.function_type(Signature { is_variadic, is_prototype, convention, ..plain })
        })
    }

    fn pointer(&mut self, to: TypeId, size: Option<Bytes>) -> Result<TypeId> {
        match size.filter(|&size| size != self.cx.target().pointer_size()) {
            None => self.shared(("pointer", to), |cx| cx.pointer(to)),
            Some(size) => self.opaque(&format!("pointer of {size} bytes"), size, Align::of(8).at(size)),
        }
    }

    /// It is a pointer under the name that C++ gives it.
    fn reference(&mut self, to: TypeId, symbol: &str) -> Result<TypeId> {
        let pointer = self.pointer(to, None)?;
        let alias = self.alias(&self.cx.types().spell_declarator(to, symbol), pointer, None)?;
        self.cx.mark_reference(alias, if symbol == "&" { ReferenceKind::Lvalue } else { ReferenceKind::Rvalue });
        Ok(alias)
    }

    /// Under Microsoft's rules its parts depend on a class that need not be known, so there it is only its recorded bytes.
    fn member_pointer(&mut self, to: TypeId, class: TypeId, size: Option<Bytes>) -> Result<TypeId> {
        if !self.cx.target().is_microsoft()
            && let Ok(ty) = self.shared(("member pointer", to, class), |cx| cx.member_pointer(class, to, None))
            && size.is_none_or(|size| size == self.cx.types().size(ty))
        {
            return Ok(ty);
        }
        let types = self.cx.types();
        let class = types.naming(class).map_or("", |naming| types.names.text(naming.tag));
        let (name, word) = (types.spell_declarator(to, &format!("{class}::*")), self.cx.target().pointer_size());
        let size = size.unwrap_or(word * if types.signature(to).is_some() { 2 } else { 1 });
        match self.integer(size.min(word), true) {
            Some(offset) if size <= word => self.alias(&name, offset, None),
            Some(offset) if size == word * 2 => {
                self.array_of(offset, Some(2), word.bits()).and_then(|pair| self.alias(&name, pair, None))
            }
            _ => self.opaque(&name, size, Align::of(4).at(size)),
        }
    }

    fn atomic(&mut self, value: TypeId, producer: Producer) -> Result<TypeId> {
        let Some(layout) = self.cx.types().try_layout(value) else { return Ok(value) };
        let atomic = self.shared(("atomic", value), |cx| cx.atomic(value))?;
        Ok(if producer.pads_atomic_values || self.cx.types().size(atomic) == layout.size { atomic } else { value })
    }

    fn make(
        &mut self,
        (id, need): (EntryId, Need),
        pending: &Pending<'a>,
        lacking: &Lacking<(EntryId, Need)>,
    ) -> Result<Built> {
        let Pending { node, owner, record, definition, .. } = pending;
        let producer = self.digests.info.format.producer(id.unit);
        let named = |link| self.part(link, Need::Name).ty;
        let ty = match *node {
            Node::Scalar(ref scalar) => {
                return Ok(Built { byte_order: scalar.byte_order, ..Built::plain(self.scalar(scalar, producer)?) });
            }
            // A pointer's layout does not depend on its target, so one to what the table cannot hold points to `void`.
            Node::Pointer { .. } | Node::Reference { .. } if let Some(((to, _), error)) = lacking.iter().next() => {
                self.lost.push((*to, error.message().to_owned()));
                self.pointer(Builtin::Void.id(), self.digests.reader.head(id)?.size)?
            }
            Node::Pointer { to, size, name: None } => self.pointer(named(to), size)?,
            Node::Pointer { to, size, name: Some(ref name) } => {
                self.pointer(named(to), size).and_then(|ty| self.alias(name, ty, None))?
            }
            Node::Reference { to, symbol } => self.reference(named(to), symbol)?,
            Node::MemberPointer { to, class, size } => self.member_pointer(named(to), named(class), size)?,
            // This type is spelt as C, which has no attribute for most options.
            Node::Function(ref function) => self.function(
                function,
                id.unit,
                self.digests.info.other_convention(id.unit).map(|_| Convention::TARGET),
            )?,
            Node::Typedef(to, align) => {
                let under = self.part(to, need);
                let Some(name) = self.digests.reader.full_name(id)? else { return Ok(under) };
                let name = self.numbered(&name, id)?;
                return Ok(Built { ty: self.alias(&name, under.ty, align)?, ..under });
            }
            Node::Qualified(to, qualifiers) => {
                let under = self.part(to, need);
                let identity = ("qualified", under.ty, qualifiers.is_const, qualifiers.is_volatile);
                return Ok(Built { ty: self.shared(identity, |cx| cx.qualified(under.ty, qualifiers))?, ..under });
            }
            Node::Atomic(to) => {
                let value = self.part(to, Need::Layout);
                return Ok(Built { ty: self.atomic(value.ty, producer)?, ..value });
            }
            Node::Unsigned(to) => {
                let whole = self.part(to, Need::Layout).ty;
                let signed = self.cx.types().integer_traits(whole).filter(|traits| traits.1);
                let ty = signed.and_then(|_| self.integer(self.cx.types().size(whole), false)).unwrap_or(whole);
                return Ok(Built { ty, ..self.part(to, Need::Layout) });
            }
            Node::Array(ref array) => {
                let element = self.part(array.element, Need::Layout);
                if element.is_missing {
                    return Ok(element);
                }
                if element.is_variable {
                    bail!(Unsupported, "the size of an array's elements is known only at run time");
                }
                return Ok(Built { ty: self.array(array, element.ty)?, is_variable: array.is_variable, ..element });
            }
            Node::Text(size) => self.array_of(Builtin::Char.id(), Some(size.0), Bits(8))?,
            Node::Enum(ref enumeration) => {
                let underlying = self.part(enumeration.underlying, Need::Layout);
                let ty = self.enumeration(id, enumeration, underlying.ty, *owner)?;
                return Ok(Built { byte_order: enumeration.byte_order.or(underlying.byte_order), ..Built::plain(ty) });
            }
            Node::Record(ref aggregate) => {
                let record = record.expect("a record is declared when it is begun");
                if need == Need::Layout && self.cx.types().try_layout(record).is_none() {
                    self.define_record(record, id, aggregate, lacking)?;
                }
                return Ok(Built { is_variable: aggregate.size.is_none(), ..Built::plain(record) });
            }
            Node::Declaration(_) if definition.is_some() => return Ok(self.part(*definition, need)),
            Node::Declaration(kind) => {
                let name = self.digests.reader.full_name(id)?;
                let ty = self.tagged(kind, name.as_deref(), |_, _| true)?;
                return Ok(Built { is_missing: true, ..Built::plain(ty) });
            }
        };
        Ok(Built::plain(ty))
    }
}

impl Built {
    pub fn plain(ty: TypeId) -> Self {
        Self { ty, byte_order: None, is_missing: false, is_variable: false }
    }
}

impl<'a> Walk for Builder<'a, '_> {
    type Key = (EntryId, Need);
    type Pending = Pending<'a>;

    fn is_done(&self, key: Self::Key) -> bool {
        self.built.contains_key(&key)
    }

    fn begin(&mut self, (id, need): Self::Key, user: Option<&Pending<'a>>) -> Result<(Pending<'a>, Vec<Self::Key>)> {
        let head = (need == Need::Name).then(|| self.digests.reader.head(id)).transpose()?;
        let node = match head.filter(|head| head.is_record() && !head.is_stub()) {
            // To declare a record takes none of its members.
            Some(Head { kind: Some(kind), size, .. }) => Node::Record(Aggregate::new(kind, size)),
            _ => self.digests.reader.node(id)?,
        };
        let (mut owner, mut record, mut definition) = (user.map_or(self.root_owner, |user| user.owner), None, None);
        if matches!(node, Node::Record(_) | Node::Declaration(_)) {
            self.met.push(id);
        }
        if let Some(Pending { node: Node::Record(holder), field, .. }) = user {
            field.update(|last| last + holder.fields[last..].iter().take_while(|field| field.ty != id).count());
            owner = hash((owner, field.get()));
        }
        let (parts, need): (Vec<_>, _) = match node {
            Node::Pointer { to, .. } | Node::Reference { to, .. } => (Vec::from_iter(to), Need::Name),
            Node::MemberPointer { to, class, .. } => (to.into_iter().chain(class).collect(), Need::Name),
            Node::Function(ref function) => (function.parts(), Need::Name),
            Node::Typedef(..) => {
                owner = hash(self.digests.reader.full_name(id)?);
                (node.held(), need)
            }
            Node::Qualified(..) => (node.held(), need),
            Node::Record(ref aggregate) => {
                let ty = self.declare_record(id, aggregate.kind, owner)?;
                (owner, record) = (hash(ty), Some(ty));
                let is_wanted = need == Need::Layout && self.cx.types().try_layout(ty).is_none();
                (if is_wanted { node.held() } else { Vec::new() }, need)
            }
            Node::Declaration(kind) if need == Need::Layout => {
                definition = self.digests.definition(id, kind)?.map(|found| found.0);
                (Vec::from_iter(definition), need)
            }
            _ => (node.held(), Need::Layout),
        };
        Ok((
            Pending { node, owner, record, definition, field: Cell::new(0) },
            parts.into_iter().map(|part| (part, need)).collect(),
        ))
    }

    fn finish(&mut self, key: Self::Key, pending: Pending<'a>, lacking: Lacking<Self::Key>) -> Result<()> {
        let built = self.make(key, &pending, &lacking)?;
        if built.is_missing && matches!(pending.node, Node::Array(_)) && key.1 == Need::Name {
            bail!(Incomplete, "`{}` is not defined", self.cx.types().spell(built.ty));
        }
        self.built.insert(key, built);
        Ok(())
    }

    /// Digests have shown that nothing holds itself, so this is a pointer to an array of a class that is being built.
    fn cycle(&self, (id, _): Self::Key) -> Error {
        Error::new(
            ErrorKind::Incomplete,
            format_args!("{}", self.digests.reader.damage(id, "a type needs itself").message()),
        )
    }

    fn can_lack(pending: &Pending<'a>, error: &Error) -> bool {
        match pending.node {
            Node::Pointer { .. } | Node::Reference { .. } => error.kind() != ErrorKind::Syntax,
            Node::Record(_) => matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Invalid),
            _ => false,
        }
    }
}
