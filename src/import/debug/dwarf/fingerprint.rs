//! Fingerprints of types as they are stored, which spare all but one of a type's copies from being interpreted.
//!
//! A fingerprint covers every attribute of every entry that a [digest](crate::import::debug::digest) reads, apart from places in the
//! source. So equal fingerprints mean equal digests, though not the reverse. A type that is not all in one unit has none.

use std::hash::{BuildHasher, Hash, Hasher};

use gimli::UnitOffset;
use gimli::constants::*;
use hashbrown::HashMap;

use super::cursor::{Abbreviation, Cursor, Datum, is_local_reference};
use super::index::is_record;
use super::members::PARTS;
use super::reader::Unit;
use crate::import::debug::digest::{HASHER, hash};

/// How deep the recursion goes. A deeper type has no fingerprint.
const DEPTH: u16 = 96;

/// The fingerprints of one unit's types so far.
#[derive(Default)]
pub(super) struct Fingerprints {
    unit: Option<u32>,
    done: HashMap<u64, Option<u64>>,
}

/// Whether [`node::read`](super::node::read) looks at such a child.
fn is_read(parent: DwTag, child: DwTag) -> bool {
    parent == DW_TAG_array_type || child == DW_TAG_variant || PARTS.contains(&child)
}

impl Fingerprints {
    pub fn of(&mut self, unit: &Unit<'_>, offset: u32) -> Option<u64> {
        if self.unit.replace(unit.number) != Some(unit.number) {
            self.done.clear();
        }
        // A name counts by its offset, so it matters in which section.
        let setting = (unit.part.strings.as_ptr(), unit.header.encoding(), unit.language());
        Some(hash((setting, self.of_type(unit, offset.into(), 0)?)))
    }

    fn of_type(&mut self, unit: &Unit<'_>, offset: u64, depth: u16) -> Option<u64> {
        if let Some(&known) = self.done.get(&offset) {
            return known;
        }
        let mut cursor = unit.cursor(UnitOffset(offset.try_into().ok()?)).ok()?;
        let (kind, mut hasher) = (cursor.begin().ok()??, HASHER.build_hasher());
        let fingerprint = self.add_entry(unit, &mut cursor, kind, &mut hasher, depth).map(|()| hasher.finish());
        self.done.insert(offset, fingerprint);
        fingerprint
    }

    fn add_entry(
        &mut self,
        unit: &Unit<'_>,
        cursor: &mut Cursor<'_, '_>,
        kind: &Abbreviation,
        hasher: &mut impl Hasher,
        depth: u16,
    ) -> Option<()> {
        let depth = Some(depth + 1).filter(|&depth| depth <= DEPTH)?;
        let is_pointer = matches!(
            kind.tag,
            DW_TAG_pointer_type | DW_TAG_reference_type | DW_TAG_rvalue_reference_type | DW_TAG_ptr_to_member_type
        );
        let (mut held, mut is_declaration) = (None, false);
        for slot in cursor.slots(kind) {
            let form = match (slot.name, slot.form) {
                (DW_AT_decl_file | DW_AT_decl_line | DW_AT_decl_column | DW_AT_sibling, _) => None,
                (DW_AT_type, _) if is_pointer => None,
                (DW_AT_signature, _) | (_, DW_FORM_indirect) => return None,
                (DW_AT_type, form) if !is_local_reference(form) => return None,
                (_, form) => Some(form),
            };
            let Some(form) = form else {
                cursor.skip(slot).ok()?;
                continue;
            };
            let (form, value) = match (form, cursor.datum(slot).ok()?) {
                (_, Datum::Bytes(bytes)) => (form, hash(bytes)),
                (_, Datum::Number(offset)) if is_local_reference(form) => {
                    held = held.or((slot.name == DW_AT_type).then_some(offset));
                    (DW_FORM_ref4, 0)
                }
                // Each unit stores a small constant in whichever way is shortest for it.
                (DW_FORM_data1 | DW_FORM_data2 | DW_FORM_implicit_const, Datum::Number(value @ ..=0xffff)) => {
                    (DW_FORM_udata, value)
                }
                (
                    DW_FORM_strx
                    | DW_FORM_strx1
                    | DW_FORM_strx2
                    | DW_FORM_strx3
                    | DW_FORM_strx4
                    | DW_FORM_GNU_str_index,
                    Datum::Number(index),
                ) => (DW_FORM_strp, unit.string_offset(index.try_into().ok()?).ok()?.0 as u64),
                (_, Datum::Number(value)) => (form, value),
            };
            is_declaration |= slot.name == DW_AT_declaration && value != 0;
            hasher.write_u128(u128::from(value) << 64 | u128::from(slot.name.0) << 16 | u128::from(form.0));
        }
        let held = match held {
            // A declared type stands for one in another unit, and a declared member is static.
            _ if is_declaration && kind.tag != DW_TAG_member => return None,
            Some(offset) if !is_declaration => self.of_type(unit, offset, depth)?,
            _ => 0,
        };
        (kind.tag, held).hash(hasher);
        let has_parts =
            is_record(kind.tag) || matches!(kind.tag, DW_TAG_array_type | DW_TAG_variant_part | DW_TAG_variant);
        if kind.has_children && has_parts {
            while let Some(child) = cursor.begin().ok()? {
                match is_read(kind.tag, child.tag) {
                    true => self.add_entry(unit, cursor, child, hasher, depth)?,
                    false => cursor.skip_all(child).ok()?,
                }
                let is_entered = matches!(child.tag, DW_TAG_variant_part | DW_TAG_variant);
                match child.has_children && !is_entered {
                    true if is_read(kind.tag, child.tag) => return None,
                    true => cursor.skip_children().ok()?,
                    false => {}
                }
            }
            hasher.write_u8(0);
        }
        Some(())
    }
}
