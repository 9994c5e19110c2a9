//! Answers the importer's questions about one type.

use std::borrow::Cow;
use std::cell::RefCell;

use hashbrown::HashMap;

use super::leaves::{FIRST_INDEX, Index, Leaf, Part, Pointer, PointerMode, Procedure, Tagged};
use super::table::{Table, full_name, own_name};
use super::{Pdb, builtin};
use crate::error::{Error, Result, bail};
use crate::import::debug::classes::Declarations;
use crate::import::debug::format::{Declared, DeclaredType, Head, ReadTypes, VirtualSlot};
use crate::import::debug::names::Kind;
use crate::import::debug::node::{Array, EntryId, Enumeration, Function, Link, Node};
use crate::types::{Convention, Qualifiers};
use crate::units::Bytes;

/// A pointer's leaf has its qualifiers too. With this bit, its index stands for the pointer without them.
const UNQUALIFIED: Index = 1 << 31;

pub(super) struct TypeReader<'a> {
    pub pdb: &'a Pdb,
    /// The definition of each forward reference so far.
    definitions: RefCell<HashMap<EntryId, Link>>,
}

/// The type that `user` refers to by an index.
pub(super) fn link(user: EntryId, index: Index) -> Link {
    (index != builtin::VOID).then_some(EntryId { offset: index, ..user })
}

fn qualifiers(is_const: bool, is_volatile: bool) -> Qualifiers {
    Qualifiers { is_const, is_volatile, ..Qualifiers::default() }
}

impl<'a> TypeReader<'a> {
    pub fn new(pdb: &'a Pdb) -> Self {
        Self { pdb, definitions: RefCell::default() }
    }

    pub fn table(&self, id: EntryId) -> &'a Table {
        &self.pdb.units[id.unit as usize].types
    }

    /// `None` for a type that is built in.
    pub fn leaf(&self, id: EntryId) -> Result<Option<Leaf<'a>>> {
        (id.offset >= FIRST_INDEX).then(|| self.table(id).leaf(id.offset & !UNQUALIFIED)).transpose()
    }

    /// Nearly every use of a record is a forward reference. It has a definition if all that it may mean have the same
    /// members. Others may yet have one layout, which the importer finds out.
    fn definition(&self, id: EntryId, forward: &Tagged<'a>) -> Result<Link> {
        if let Some(&known) = self.definitions.borrow().get(&id) {
            return Ok(known);
        }
        let table = self.table(id);
        let outline = |tagged: &Tagged<'_>| {
            let mut parts = table.parts(tagged.fields)?;
            parts.retain(|part| !matches!(part, Part::Method { .. } | Part::Overloads { .. }));
            Ok::<_, Error>((tagged.size, tagged.underlying, parts))
        };
        let candidates = table.definitions_of(forward)?;
        let mut found = candidates.first().and_then(|first| link(id, first.0));
        for pair in candidates.windows(2) {
            if outline(&pair[0].1)? != outline(&pair[1].1)? {
                found = None;
            }
        }
        self.definitions.borrow_mut().insert(id, found);
        Ok(found)
    }

    /// CodeView gives an array its size, and not its length.
    fn array(&self, id: EntryId, element: Index, size: u64) -> Result<Array> {
        let element = EntryId { offset: element, ..id };
        let (under, head) = self.underlying(element)?;
        let each = match self.leaf(under)? {
            Some(Leaf::Tagged(forward)) if forward.is_forward && forward.kind != Kind::Enum => {
                let all = self.table(id).definitions_of(&forward)?;
                all.first().map(|first| first.1.size).filter(|&size| all.iter().all(|other| other.1.size == size))
            }
            _ => head.size.map(|size| size.0),
        };
        match each {
            _ if size == 0 => Ok(Array::plain(element, 0)),
            Some(each) if size.is_multiple_of(each) => Ok(Array::plain(element, size / each)),
            _ => bail!(Unsupported, "the size of an array's elements is not known"),
        }
    }

    fn pointer_size(&self, pointer: &Pointer) -> Option<Bytes> {
        match (pointer.size, pointer.mode) {
            (0, PointerMode::Member(_)) => None,
            (0, _) => Some(self.pdb.pointer_size),
            (size, _) => Some(Bytes(size)),
        }
    }

    fn pointer(&self, id: EntryId, pointer: Pointer) -> Result<Node<'a>> {
        let (to, size) = (link(id, pointer.to), self.pointer_size(&pointer));
        Ok(match pointer.mode {
            _ if (pointer.is_const || pointer.is_volatile) && id.offset & UNQUALIFIED == 0 => {
                Node::Qualified(link(id, id.offset | UNQUALIFIED), qualifiers(pointer.is_const, pointer.is_volatile))
            }
            PointerMode::Plain => Node::Pointer { to, size, name: None },
            PointerMode::Reference(symbol) => Node::Reference { to, symbol },
            PointerMode::Member(_) if size.is_none() => {
                bail!(Unsupported, "the size of a member pointer is not recorded")
            }
            PointerMode::Member(class) => Node::MemberPointer { to, class: link(id, class), size },
        })
    }

    /// A last argument without a type stands for `...`.
    pub fn function(&self, id: EntryId, procedure: Procedure, has_this: bool) -> Result<Function> {
        let Leaf::Arguments(list) = self.table(id).leaf(procedure.arguments)? else {
            return Err(self.damage(id, "a function has no list of arguments"));
        };
        let mut arguments: Vec<_> =
            list.slice().as_chunks().0.iter().map(|&bytes| Index::from_le_bytes(bytes)).collect();
        let is_open = arguments.pop_if(|last| *last == 0).is_some();
        let this = Some(procedure.this).filter(|&this| has_this && this != 0);
        let parameters: Vec<_> = this.into_iter().chain(arguments).map(|ty| link(id, ty)).collect();
        let convention = match procedure.convention {
            0x00 => Convention::C,
            0x04 => Convention::Fastcall,
            0x07 => Convention::Stdcall,
            0x0b => Convention::Thiscall,
            0x18 => Convention::Vectorcall,
            _ => Convention::UNKNOWN,
        };
        Ok(Function::new(link(id, procedure.result), parameters, is_open, convention))
    }

    fn built_in(&self, id: EntryId) -> Result<Node<'a>> {
        Ok(match (builtin::scalar(id.offset), builtin::pointer(id.offset)) {
            (Some(scalar), _) => Node::Scalar(scalar),
            (_, Some((to, size))) => Node::Pointer { to: link(id, to), size: Some(size), name: None },
            _ if id.offset == builtin::NULL_POINTER => {
                Node::Pointer { to: None, size: None, name: Some("std::nullptr_t".into()) }
            }
            _ => bail!(Unsupported, "CodeView does not describe its type"),
        })
    }

    fn recorded_name(&self, id: EntryId) -> Result<Option<&'a [u8]>> {
        Ok(match self.leaf(id)? {
            Some(Leaf::Tagged(Tagged { name, .. }) | Leaf::Typedef { name, .. }) => Some(name),
            _ => None,
        })
    }
}

impl<'a> ReadTypes<'a> for TypeReader<'a> {
    fn head(&self, id: EntryId) -> Result<Head> {
        let mut head = Head::default();
        let scalar_size = |index| builtin::scalar(index).map(|scalar| scalar.size);
        match self.leaf(id)? {
            None if id.offset == builtin::NULL_POINTER => head.size = Some(self.pdb.pointer_size),
            None => head.size = scalar_size(id.offset).or(builtin::pointer(id.offset).map(|pointer| pointer.1)),
            Some(Leaf::Tagged(tagged)) => {
                head.kind = Some(tagged.kind);
                head.stands_for = if tagged.is_forward { self.definition(id, &tagged)? } else { None };
                head.is_declaration = tagged.is_forward && head.stands_for.is_none();
                head.size = scalar_size(tagged.underlying).or((!tagged.is_forward).then_some(Bytes(tagged.size)));
            }
            Some(Leaf::Typedef { of, .. }) => (head.kind, head.stands_for) = (Some(Kind::Typedef), link(id, of)),
            Some(Leaf::Modifier { of, .. }) => head.stands_for = link(id, of),
            Some(Leaf::Pointer(pointer)) => head.size = self.pointer_size(&pointer),
            Some(Leaf::Array { size, .. }) => head.size = Some(Bytes(size)),
            Some(_) => {}
        }
        Ok(head)
    }

    fn node(&self, id: EntryId) -> Result<Node<'a>> {
        let Some(leaf) = self.leaf(id)? else { return self.built_in(id) };
        Ok(match leaf {
            Leaf::Modifier { of, is_const, is_volatile } => {
                Node::Qualified(link(id, of), qualifiers(is_const, is_volatile))
            }
            Leaf::Pointer(pointer) => self.pointer(id, pointer)?,
            Leaf::Procedure(procedure) => Node::Function(self.function(id, procedure, false)?),
            Leaf::Array { element, size } => Node::Array(self.array(id, element, size)?),
            Leaf::Typedef { of, .. } => Node::Typedef(link(id, of), None),
            // A `vfptr` points to one of these.
            Leaf::VtableShape => Node::Pointer { to: None, size: None, name: None },
            Leaf::Tagged(tagged)
                if tagged.is_forward
                    && let Some(definition) = self.definition(id, &tagged)? =>
            {
                Node::Qualified(Some(definition), Qualifiers::default())
            }
            Leaf::Tagged(Tagged { kind: Kind::Enum, underlying, .. })
                if let Some(scalar) = builtin::scalar(underlying) =>
            {
                let (underlying, size) = (link(id, underlying), Some(scalar.size));
                Node::Enum(Enumeration { underlying, size, align: None, is_signed: None, byte_order: None })
            }
            Leaf::Tagged(tagged) if tagged.is_forward || tagged.kind == Kind::Enum => Node::Declaration(tagged.kind),
            Leaf::Tagged(tagged) => Node::Record(self.record(id, &tagged)?),
            Leaf::Other(kind) => bail!(Unsupported, "a CodeView type of the kind {kind:#x} is not supported"),
            _ => return Err(self.damage(id, "it is used as a type, and is none")),
        })
    }

    fn own_name(&self, id: EntryId) -> Result<Option<Cow<'a, str>>> {
        Ok(self.recorded_name(id)?.and_then(own_name).map(Cow::Owned))
    }

    fn full_name(&self, id: EntryId) -> Result<Option<String>> {
        Ok(self.recorded_name(id)?.and_then(full_name).map(Cow::into_owned))
    }

    fn enumerators(&self, id: EntryId) -> Result<Vec<(String, i128)>> {
        let constant = |part| match part {
            Part::Enumerator { name, value } => Some((String::from_utf8_lossy(name).into_owned(), value)),
            _ => None,
        };
        Ok(self.parts(id)?.into_iter().filter_map(constant).collect())
    }

    fn symbol(&self, id: EntryId) -> Result<Option<Declared>> {
        let symbol = &self.pdb.units[id.unit as usize].symbols()?.all[id.offset as usize];
        let mut ty = EntryId { offset: symbol.ty, ..id };
        if let Some(Leaf::FunctionId { ty: index }) = self.leaf(ty)? {
            ty.offset = index;
        }
        let ty = match self.leaf(ty)? {
            Some(Leaf::Procedure(procedure)) => DeclaredType::Function(self.function(ty, procedure, true)?, id.unit),
            _ if symbol.is_function || symbol.ty == 0 => return Ok(None),
            _ => DeclaredType::Variable(Some(ty)),
        };
        Ok(Some(Declared { name: Some(symbol.name.clone()), ty }))
    }

    fn damage(&self, id: EntryId, cause: &str) -> Error {
        self.table(id).damage(id.offset & !UNQUALIFIED, cause)
    }

    fn location(&self, id: EntryId) -> Option<(String, u32)> {
        self.pdb.units[id.unit as usize].location(id.offset)
    }

    fn unit_name(&self, unit: u32) -> Option<String> {
        Some(self.pdb.units[unit as usize].types.path.display().to_string())
    }

    fn declarations(&self, class: EntryId) -> Result<Option<Declarations>> {
        self.read_declarations(class)
    }

    fn virtual_functions(&self, class: EntryId) -> Result<Vec<VirtualSlot>> {
        self.introduced_functions(class)
    }
}
