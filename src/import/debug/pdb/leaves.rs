//! CodeView's type records, which it calls leaves. The names of the constants are those of Microsoft's `cvinfo.h`.

use gimli::{EndianSlice, LittleEndian, Reader as _};

use crate::import::debug::binary::Failure;
use crate::import::debug::names::Kind;
use crate::types::Protection;

pub(super) type Slice<'a> = EndianSlice<'a, LittleEndian>;

pub(super) fn slice(bytes: &[u8]) -> Slice<'_> {
    Slice::new(bytes, LittleEndian)
}

pub(super) fn text<'a>(rest: &mut Slice<'a>) -> gimli::Result<&'a [u8]> {
    rest.read_null_terminated_slice().map(|text| text.slice())
}

/// Takes one type or symbol off a list. Each has a length, a kind and then its own fields.
pub(super) fn next_record<'a>(list: &mut Slice<'a>) -> gimli::Result<(u16, Slice<'a>)> {
    let length = list.read_u16()?;
    let mut record = list.split(length.into())?;
    Ok((record.read_u16()?, record))
}

const LF_VTSHAPE: u16 = 0x000a;
const LF_MODIFIER: u16 = 0x1001;
const LF_POINTER: u16 = 0x1002;
const LF_PROCEDURE: u16 = 0x1008;
const LF_MFUNCTION: u16 = 0x1009;
const LF_ARGLIST: u16 = 0x1201;
const LF_FIELDLIST: u16 = 0x1203;
const LF_BITFIELD: u16 = 0x1205;
const LF_METHODLIST: u16 = 0x1206;
const LF_BCLASS: u16 = 0x1400;
const LF_VBCLASS: u16 = 0x1401;
const LF_IVBCLASS: u16 = 0x1402;
const LF_INDEX: u16 = 0x1404;
const LF_VFUNCTAB: u16 = 0x1409;
const LF_FRIENDCLS: u16 = 0x140a;
const LF_ENUMERATE: u16 = 0x1502;
const LF_ARRAY: u16 = 0x1503;
const LF_CLASS: u16 = 0x1504;
const LF_STRUCTURE: u16 = 0x1505;
const LF_UNION: u16 = 0x1506;
const LF_ENUM: u16 = 0x1507;
const LF_PRECOMP: u16 = 0x1509;
const LF_ALIAS: u16 = 0x150a;
const LF_FRIENDFCN: u16 = 0x150c;
const LF_MEMBER: u16 = 0x150d;
const LF_STMEMBER: u16 = 0x150e;
const LF_METHOD: u16 = 0x150f;
const LF_NESTTYPE: u16 = 0x1510;
const LF_ONEMETHOD: u16 = 0x1511;
const LF_NESTTYPEEX: u16 = 0x1512;
const LF_TYPESERVER2: u16 = 0x1515;
const LF_INTERFACE: u16 = 0x1519;
const LF_BINTERFACE: u16 = 0x151a;
const LF_FUNC_ID: u16 = 0x1601;
const LF_MFUNC_ID: u16 = 0x1602;
const LF_STRING_ID: u16 = 0x1605;
const LF_UDT_SRC_LINE: u16 = 0x1606;
const LF_UDT_MOD_SRC_LINE: u16 = 0x1607;
const LF_CLASS2: u16 = 0x1608;
const LF_STRUCTURE2: u16 = 0x1609;
const LF_UNION2: u16 = 0x160a;
const LF_INTERFACE2: u16 = 0x160b;

/// The bytes from this one up are padding.
const LF_PAD0: u8 = 0xf0;

/// A type index. Those below [`FIRST_INDEX`] are built in.
pub(super) type Index = u32;

pub(super) const FIRST_INDEX: Index = 0x1000;

/// A class, a struct, a union or an enum.
#[derive(Clone, Copy)]
pub(super) struct Tagged<'a> {
    pub kind: Kind,
    pub is_forward: bool,
    pub fields: Index,
    /// That of a record.
    pub size: u64,
    /// That of an enum.
    pub underlying: Index,
    pub name: &'a [u8],
    /// What a forward reference shares with its definition: the mangled name if there is one.
    pub key: &'a [u8],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PointerMode {
    Plain,
    Reference(&'static str),
    /// With the member's class.
    Member(Index),
}

#[derive(Clone, Copy)]
pub(super) struct Pointer {
    pub to: Index,
    pub mode: PointerMode,
    /// Zero if it is not known.
    pub size: u64,
    pub is_const: bool,
    pub is_volatile: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Procedure {
    pub result: Index,
    /// Zero unless it is a member function that is not static.
    pub this: Index,
    pub convention: u8,
    pub arguments: Index,
}

#[derive(Clone, Copy)]
pub(super) enum Leaf<'a> {
    Modifier {
        of: Index,
        is_const: bool,
        is_volatile: bool,
    },
    Pointer(Pointer),
    Procedure(Procedure),
    Arguments(Slice<'a>),
    Fields(Slice<'a>),
    Methods(Slice<'a>),
    BitField {
        of: Index,
        width: u8,
        position: u8,
    },
    /// Its size is in bytes.
    Array {
        element: Index,
        size: u64,
    },
    Tagged(Tagged<'a>),
    Typedef {
        of: Index,
        name: &'a [u8],
    },
    VtableShape,
    FunctionId {
        ty: Index,
    },
    Text(&'a [u8]),
    /// The file is a [`Leaf::Text`], or once it is linked an offset among the PDB's strings.
    SourceLine {
        of: Index,
        file: u32,
        line: u32,
        is_linked: bool,
    },
    /// The types are in the file with this name.
    Elsewhere(&'a [u8]),
    Other(u16),
}

/// A value below 0x8000 is itself. Any other says which kind of number follows.
fn number(rest: &mut Slice<'_>) -> Result<i128, Failure> {
    Ok(match rest.read_u16()? {
        small @ ..0x8000 => small.into(),
        0x8000 => rest.read_i8()?.into(),
        0x8001 => rest.read_i16()?.into(),
        0x8002 => rest.read_u16()?.into(),
        0x8003 => rest.read_i32()?.into(),
        0x8004 => rest.read_u32()?.into(),
        0x8009 => rest.read_i64()?.into(),
        0x800a => rest.read_u64()?.into(),
        0x8017 | 0x8018 => rest.read_u128()?.cast_signed(),
        kind => return Err(format!("a number is of the kind {kind:#x}, which is no integer").into()),
    })
}

fn count(rest: &mut Slice<'_>) -> Result<u64, Failure> {
    number(rest)?.try_into().map_err(|_| "a size or an offset is negative".into())
}

/// Whether leaves of this kind have a name to be found by.
pub(super) fn is_named(kind: u16) -> bool {
    matches!(kind, LF_CLASS | LF_STRUCTURE | LF_INTERFACE | LF_UNION | LF_ENUM | LF_ALIAS)
        || matches!(kind, LF_CLASS2 | LF_STRUCTURE2 | LF_INTERFACE2 | LF_UNION2)
}

impl<'a> Leaf<'a> {
    pub fn read(kind: u16, mut record: Slice<'a>) -> Result<Self, Failure> {
        let rest = &mut record;
        Ok(match kind {
            LF_MODIFIER => {
                let (of, flags) = (rest.read_u32()?, rest.read_u16()?);
                Self::Modifier { of, is_const: flags & 1 != 0, is_volatile: flags & 2 != 0 }
            }
            LF_POINTER => Self::Pointer(Pointer::read(rest)?),
            LF_PROCEDURE | LF_MFUNCTION => {
                let result = rest.read_u32()?;
                let this = if kind == LF_MFUNCTION { rest.skip(4).and_then(|()| rest.read_u32())? } else { 0 };
                let [convention, ..] = rest.read_u32()?.to_le_bytes();
                Self::Procedure(Procedure { result, this, convention, arguments: rest.read_u32()? })
            }
            LF_ARGLIST => {
                let count = rest.read_u32()?;
                Self::Arguments(rest.split((count as usize).saturating_mul(4))?)
            }
            LF_FIELDLIST => Self::Fields(record),
            LF_METHODLIST => Self::Methods(record),
            LF_BITFIELD => Self::BitField { of: rest.read_u32()?, width: rest.read_u8()?, position: rest.read_u8()? },
            LF_ARRAY => {
                let (element, _index_type) = (rest.read_u32()?, rest.read_u32()?);
                Self::Array { element, size: count(rest)? }
            }
            LF_ALIAS => Self::Typedef { of: rest.read_u32()?, name: text(rest)? },
            _ if is_named(kind) => Self::Tagged(Tagged::read(kind, rest)?),
            LF_VTSHAPE => Self::VtableShape,
            LF_FUNC_ID | LF_MFUNC_ID => Self::FunctionId { ty: rest.skip(4).and_then(|()| rest.read_u32())? },
            LF_STRING_ID => Self::Text(rest.skip(4).and_then(|()| text(rest))?),
            LF_UDT_SRC_LINE | LF_UDT_MOD_SRC_LINE => {
                let is_linked = kind == LF_UDT_MOD_SRC_LINE;
                Self::SourceLine { of: rest.read_u32()?, file: rest.read_u32()?, line: rest.read_u32()?, is_linked }
            }
            LF_TYPESERVER2 => Self::Elsewhere(rest.skip(20).and_then(|()| text(rest))?),
            LF_PRECOMP => Self::Elsewhere(rest.skip(12).and_then(|()| text(rest))?),
            _ => Self::Other(kind),
        })
    }
}

impl Pointer {
    fn read(rest: &mut Slice<'_>) -> Result<Self, Failure> {
        let (to, attributes) = (rest.read_u32()?, rest.read_u32()?);
        let bits = |first: u32, count: u32| attributes >> first & ((1 << count) - 1);
        let mode = match bits(5, 3) {
            1 => PointerMode::Reference("&"),
            2 | 3 => PointerMode::Member(rest.read_u32()?),
            4 => PointerMode::Reference("&&"),
            _ => PointerMode::Plain,
        };
        Ok(Self { to, mode, size: bits(13, 6).into(), is_volatile: bits(9, 1) == 1, is_const: bits(10, 1) == 1 })
    }
}

impl<'a> Tagged<'a> {
    fn read(leaf: u16, rest: &mut Slice<'a>) -> Result<Self, Failure> {
        const IS_FORWARD: u32 = 1 << 7;
        const HAS_UNIQUE_NAME: u32 = 1 << 9;
        let kind = match leaf {
            LF_UNION | LF_UNION2 => Kind::Union,
            LF_ENUM => Kind::Enum,
            _ => Kind::Struct,
        };
        // The newer leaves have wider properties, and their count of fields comes later.
        let is_wide = leaf >= LF_CLASS2;
        let properties = rest.read_u32()? >> if is_wide { 0 } else { 16 };
        let underlying = if kind == Kind::Enum { rest.read_u32()? } else { 0 };
        let fields = rest.read_u32()?;
        if kind == Kind::Struct {
            // The classes that derive from it, and the shape of its vtable.
            rest.skip(8)?;
        }
        if is_wide {
            count(rest)?;
        }
        let size = if kind == Kind::Enum { 0 } else { count(rest)? };
        let name = text(rest)?;
        let key = if properties & HAS_UNIQUE_NAME != 0 { text(rest)? } else { name };
        Ok(Self { kind, is_forward: properties & IS_FORWARD != 0, fields, size, underlying, name, key })
    }
}

/// `CV_fldattr_t`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Attributes(u16);

impl Attributes {
    fn method_kind(self) -> u16 {
        self.0 >> 2 & 7
    }

    pub fn protection(self) -> Protection {
        match self.0 & 3 {
            1 => Protection::Private,
            2 => Protection::Protected,
            _ => Protection::Public,
        }
    }

    pub fn is_virtual(self) -> bool {
        matches!(self.method_kind(), 1 | 4..=6)
    }

    pub fn is_pure(self) -> bool {
        matches!(self.method_kind(), 5 | 6)
    }

    /// Whether the compiler declared it.
    pub fn is_generated(self) -> bool {
        self.0 & 1 << 8 != 0
    }

    /// Whether it is a virtual function, pure or not, that overrides none.
    fn introduces(self) -> bool {
        matches!(self.method_kind(), 4 | 6)
    }
}

/// A member function.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Method {
    pub attributes: Attributes,
    pub ty: Index,
    /// In bytes, if this class introduces it.
    pub vtable_offset: Option<u32>,
}

impl Method {
    fn read(attributes: Attributes, rest: &mut Slice<'_>) -> gimli::Result<Self> {
        let ty = rest.read_u32()?;
        Ok(Self { attributes, ty, vtable_offset: attributes.introduces().then(|| rest.read_u32()).transpose()? })
    }

    /// Takes one off a [`Leaf::Methods`].
    pub fn next(list: &mut Slice<'_>) -> gimli::Result<Self> {
        Self::read(Attributes(list.read_u32()? as u16), list)
    }
}

/// An entry of a [`Leaf::Fields`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part<'a> {
    Member {
        attributes: Attributes,
        ty: Index,
        offset: u64,
        name: &'a [u8],
    },
    Base {
        ty: Index,
        offset: u64,
    },
    VirtualBase {
        ty: Index,
        is_direct: bool,
        vbptr_type: Index,
        vbptr_offset: u64,
        slot: u64,
    },
    /// The class has a `vfptr` of its own.
    VtablePointer {
        ty: Index,
    },
    Enumerator {
        name: &'a [u8],
        value: i128,
    },
    Method {
        name: &'a [u8],
        method: Method,
    },
    Overloads {
        name: &'a [u8],
        list: Index,
    },
    /// The list goes on in another leaf.
    Continued(Index),
    /// A nested type, a friend or a static member.
    Other,
}

impl<'a> Part<'a> {
    /// Takes one off a list.
    pub fn next(rest: &mut Slice<'a>) -> Result<Self, Failure> {
        let (kind, attributes) = (rest.read_u16()?, Attributes(rest.read_u16()?));
        let part = match kind {
            LF_MEMBER => Self::Member { attributes, ty: rest.read_u32()?, offset: count(rest)?, name: text(rest)? },
            LF_BCLASS | LF_BINTERFACE => Self::Base { ty: rest.read_u32()?, offset: count(rest)? },
            LF_VBCLASS | LF_IVBCLASS => Self::VirtualBase {
                is_direct: kind == LF_VBCLASS,
                ty: rest.read_u32()?,
                vbptr_type: rest.read_u32()?,
                vbptr_offset: count(rest)?,
                slot: count(rest)?,
            },
            LF_VFUNCTAB => Self::VtablePointer { ty: rest.read_u32()? },
            LF_ENUMERATE => Self::Enumerator { value: number(rest)?, name: text(rest)? },
            LF_ONEMETHOD => Self::Method { method: Method::read(attributes, rest)?, name: text(rest)? },
            LF_METHOD => Self::Overloads { list: rest.read_u32()?, name: text(rest)? },
            LF_INDEX => Self::Continued(rest.read_u32()?),
            LF_FRIENDCLS => rest.skip(4).map(|()| Self::Other)?,
            LF_STMEMBER | LF_NESTTYPE | LF_NESTTYPEEX | LF_FRIENDFCN => {
                rest.skip(4).and_then(|()| text(rest)).map(|_| Self::Other)?
            }
            _ => return Err(format!("a field is of the kind {kind:#x}, which is not known").into()),
        };
        rest.skip(rest.iter().take_while(|&&byte| byte >= LF_PAD0).count())?;
        Ok(part)
    }
}
