//! Steps through a unit's entries. A query opens thousands of units and passes over millions of entries, so a table of
//! abbreviations is two flat lists, and an attribute that nobody wants is skipped by its size.

use gimli::constants::*;
use gimli::{AttributeSpecification, EntriesRaw, Error, Reader as _, Result, UnitHeader, UnitOffset};

use super::units::Slice;

/// An entry with all its attributes.
pub(super) type Raw<'a> = gimli::DebuggingInformationEntry<Slice<'a>>;

/// How one attribute of an entry is stored.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub name: DwAt,
    pub form: DwForm,
    size: Option<u8>,
    /// The value of a `DW_FORM_implicit_const`.
    constant: i64,
}

pub(super) struct Abbreviation {
    code: u64,
    pub tag: DwTag,
    pub has_children: bool,
    /// That of all its attributes, if it is fixed.
    size: Option<usize>,
    slots: std::ops::Range<usize>,
}

pub(super) struct Abbreviations {
    /// In the order of their codes.
    all: Vec<Abbreviation>,
    slots: Vec<Slot>,
}

/// An attribute as it is stored, whatever it means.
pub(super) enum Datum<'a> {
    Number(u64),
    Bytes(&'a [u8]),
}

/// Most numbers take one byte.
#[inline]
fn read_number(bytes: &mut Slice<'_>) -> Result<u64> {
    match bytes.slice() {
        &[byte @ ..0x80, ..] => bytes.skip(1).map(|()| byte.into()),
        _ => bytes.read_uleb128(),
    }
}

#[inline]
fn read_code(bytes: &mut Slice<'_>) -> Result<u16> {
    read_number(bytes)?.try_into().map_err(|_| Error::BadUnsignedLeb128)
}

fn specification(name: DwAt, form: DwForm, constant: i64) -> AttributeSpecification {
    AttributeSpecification::new(name, form, (form == DW_FORM_implicit_const).then_some(constant))
}

fn fixed_size(form: DwForm, header: &UnitHeader<Slice<'_>>) -> Option<u8> {
    specification(DW_AT_name, form, 0).size(header).map(|size| size as u8)
}

impl Abbreviations {
    /// Reads a unit's table (DWARF 5, 7.5.3).
    pub fn read(mut section: Slice<'_>, header: &UnitHeader<Slice<'_>>) -> Result<Self> {
        section.skip(header.debug_abbrev_offset().0)?;
        let sizes: [_; DW_FORM_addrx4.0 as usize] = std::array::from_fn(|form| fixed_size(DwForm(form as u16), header));
        let (mut all, mut slots) = (Vec::with_capacity(256), Vec::with_capacity(1024));
        while !section.is_empty()
            && let code @ 1.. = read_number(&mut section)?
        {
            let (tag, has_children) = (DwTag(read_code(&mut section)?), section.read_u8()? != 0);
            let (first, mut whole) = (slots.len(), Some(0));
            loop {
                let (name, form) = (DwAt(read_code(&mut section)?), DwForm(read_code(&mut section)?));
                if (name, form) == (DW_AT_null, DW_FORM_null) {
                    break;
                }
                let constant = if form == DW_FORM_implicit_const { section.read_sleb128()? } else { 0 };
                let size = sizes.get(usize::from(form.0)).copied().unwrap_or_else(|| fixed_size(form, header));
                whole = whole.zip(size).map(|(whole, size)| whole + usize::from(size));
                slots.push(Slot { name, form, size, constant });
            }
            all.push(Abbreviation { code, tag, has_children, size: whole, slots: first..slots.len() });
        }
        all.sort_unstable_by_key(|each| each.code);
        match all.windows(2).find(|pair| pair[0].code == pair[1].code) {
            Some(pair) => Err(Error::DuplicateAbbreviationCode(pair[0].code)),
            None => Ok(Self { all, slots }),
        }
    }

    #[inline]
    fn get(&self, code: u64) -> Option<&Abbreviation> {
        let in_sequence = self.all.get((code - 1) as usize).filter(|each| each.code == code);
        in_sequence.or_else(|| self.all.binary_search_by_key(&code, |each| each.code).ok().map(|at| &self.all[at]))
    }
}

#[derive(Clone)]
pub(super) struct Cursor<'u, 'a> {
    header: &'u UnitHeader<Slice<'a>>,
    table: &'u Abbreviations,
    /// Up to the end of the unit.
    rest: Slice<'a>,
}

impl<'u, 'a> Cursor<'u, 'a> {
    #[inline]
    pub fn new(header: &'u UnitHeader<Slice<'a>>, table: &'u Abbreviations, at: UnitOffset) -> Result<Self> {
        Ok(Self { header, table, rest: header.range_from(at..)? })
    }

    #[inline]
    pub fn offset(&self) -> UnitOffset {
        UnitOffset(self.header.length_including_self() - self.rest.len())
    }

    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Begins an entry, whose attributes are next. `None` ends a list of children.
    #[inline]
    pub fn begin(&mut self) -> Result<Option<&'u Abbreviation>> {
        match read_number(&mut self.rest)? {
            0 => Ok(None),
            code => self.table.get(code).map(Some).ok_or(Error::InvalidAbbreviationCode(code)),
        }
    }

    #[inline]
    pub fn slots(&self, kind: &Abbreviation) -> &'u [Slot] {
        &self.table.slots[kind.slots.clone()]
    }

    /// Skips the attributes of the entry that is begun.
    #[inline]
    pub fn skip_all(&mut self, kind: &Abbreviation) -> Result<()> {
        match kind.size {
            Some(size) => self.rest.skip(size),
            None => self.slots(kind).iter().try_for_each(|slot| self.skip(slot)),
        }
    }

    #[inline]
    pub fn skip(&mut self, slot: &Slot) -> Result<()> {
        match slot.size {
            Some(size) => self.rest.skip(size.into()),
            None => self.variable(slot.form).map(drop),
        }
    }

    /// Skips a list of children, with theirs.
    pub fn skip_children(&mut self) -> Result<()> {
        let mut depth = 1usize;
        while depth > 0 {
            match self.begin()? {
                Some(kind) => depth += self.skip_all(kind).map(|()| usize::from(kind.has_children))?,
                None => depth -= 1,
            }
        }
        Ok(())
    }

    /// Skips a list of children by their parent's `DW_AT_sibling`, if that does follow the end of a list.
    #[inline]
    pub fn skip_to_sibling(&mut self, sibling: u64) -> bool {
        let distance = usize::try_from(sibling).ok().and_then(|sibling| sibling.checked_sub(self.offset().0));
        let distance = distance.filter(|&distance| self.rest.get(distance.wrapping_sub(1)) == Some(&0));
        distance.is_some_and(|distance| self.rest.skip(distance).is_ok())
    }

    #[inline]
    pub fn datum(&mut self, slot: &Slot) -> Result<Datum<'a>> {
        let rest = &mut self.rest;
        Ok(Datum::Number(match slot.size {
            Some(0) if slot.form == DW_FORM_flag_present => 1,
            Some(0) => slot.constant.cast_unsigned(),
            Some(1) => rest.read_u8()?.into(),
            Some(2) => rest.read_u16()?.into(),
            Some(4) => rest.read_u32()?.into(),
            Some(size @ ..=8) => rest.read_uint(size.into())?,
            Some(size) => return Ok(Datum::Bytes(rest.split(size.into())?.slice())),
            None => return self.variable(slot.form),
        }))
    }

    fn variable(&mut self, form: DwForm) -> Result<Datum<'a>> {
        let rest = &mut self.rest;
        let length = match form {
            DW_FORM_block1 => rest.read_u8()?.into(),
            DW_FORM_block2 => rest.read_u16()?.into(),
            DW_FORM_block4 => rest.read_u32()?.into(),
            DW_FORM_block | DW_FORM_exprloc => read_number(rest)?,
            DW_FORM_string => return Ok(Datum::Bytes(rest.read_null_terminated_slice()?.slice())),
            DW_FORM_sdata => return Ok(Datum::Number(rest.read_sleb128()?.cast_unsigned())),
            DW_FORM_udata
            | DW_FORM_ref_udata
            | DW_FORM_strx
            | DW_FORM_addrx
            | DW_FORM_loclistx
            | DW_FORM_rnglistx
            | DW_FORM_GNU_str_index
            | DW_FORM_GNU_addr_index => return read_number(rest).map(Datum::Number),
            // The form is part of the value, so gimli finds where that ends.
            DW_FORM_indirect => {
                let before = *rest;
                self.attribute(&Slot { name: DW_AT_name, form, size: None, constant: 0 })?;
                return Ok(Datum::Bytes(&before.slice()[..before.len() - self.rest.len()]));
            }
            _ => return Err(Error::UnknownForm(form)),
        };
        Ok(Datum::Bytes(rest.split(length.try_into().unwrap_or(usize::MAX))?.slice()))
    }

    /// An attribute with the meaning that its form gives it.
    pub fn attribute(&mut self, slot: &Slot) -> Result<gimli::Attribute<Slice<'a>>> {
        static NONE: std::sync::LazyLock<gimli::Abbreviations> = std::sync::LazyLock::new(Default::default);
        let mut raw = EntriesRaw::new(self.rest, self.header.encoding(), &NONE, UnitOffset(0));
        let attribute = raw.read_attribute_inline(specification(slot.name, slot.form, slot.constant))?;
        self.rest.skip(raw.next_offset().0).map(|()| attribute)
    }

    /// Reads the attributes of the entry that was begun at `offset`.
    pub fn finish(&mut self, kind: &Abbreviation, offset: UnitOffset) -> Result<Raw<'a>> {
        let mut attributes = Vec::with_capacity(kind.slots.len());
        for slot in self.slots(kind) {
            attributes.push(self.attribute(slot)?);
        }
        Ok(Raw::new(kind.tag, kind.has_children, attributes, offset))
    }

    pub fn entry(&mut self) -> Result<Raw<'a>> {
        let offset = self.offset();
        let kind = self.begin()?.ok_or(Error::NoEntryAtGivenOffset(offset.0 as u64))?;
        self.finish(kind, offset)
    }
}

/// Whether a form is an offset into the entry's own unit.
#[inline]
pub(super) fn is_local_reference(form: DwForm) -> bool {
    matches!(form, DW_FORM_ref1 | DW_FORM_ref2 | DW_FORM_ref4 | DW_FORM_ref8 | DW_FORM_ref_udata)
}
