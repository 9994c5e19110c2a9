//! A record's members, with the positions that DWARF gives them.

use gimli::constants::*;
use gimli::{Expression, Operation};

use super::node::{align_of, kind_of};
use super::reader::{Entry, Value};
use crate::error::{ErrorKind, Result, bail};
use crate::import::debug::names::Kind;
use crate::import::debug::node::{Aggregate, Copying, Field};
use crate::types::FieldRole;
use crate::units::{Bits, ByteOrder, Bytes};

pub(super) const PARTS: &[DwTag] = &[DW_TAG_member, DW_TAG_inheritance, DW_TAG_variant_part];

pub(super) fn read<'a>(entry: &Entry<'a>, byte_order: ByteOrder) -> Result<Aggregate<'a>> {
    let size = entry.number(DW_AT_byte_size).map(Bytes).or(entry.number(DW_AT_bit_size).map(|it| Bits(it).bytes_up()));
    let mut record = Aggregate {
        align: align_of(entry)?,
        // Clang gives the answer, and GCC only what it follows from.
        copying: match entry.number(DW_AT_calling_convention).map(|code| DwCc(code as u8)) {
            Some(DW_CC_pass_by_reference) => Some(Copying::ByAddress),
            Some(DW_CC_pass_by_value) => Some(Copying::AsBytes),
            _ => None,
        },
        hides_variants: entry.unit.language() == Some(DW_LANG_Pascal83),
        may_end_in_slice: entry.unit.language() == Some(DW_LANG_Rust),
        ..Aggregate::new(kind_of(entry.tag()).unwrap_or(Kind::Struct), size)
    };
    let (mut pending, mut variants) = (std::collections::VecDeque::from([(entry.children(PARTS)?, 0, None)]), 0);
    while let Some((children, variant, selector)) = pending.pop_front() {
        record.selectors.extend(selector.filter(|_| children.len() == 1).map(|value| (record.fields.len(), value)));
        for child in children {
            if child.tag() != DW_TAG_variant_part {
                record.add(&child, variant, FieldRole::Data, byte_order)?;
                continue;
            }
            for part in child.children(&[DW_TAG_member, DW_TAG_variant])? {
                if part.tag() == DW_TAG_member {
                    record.add(&part, 0, FieldRole::Discriminant, byte_order)?;
                } else {
                    variants += 1;
                    pending.push_back((part.children(PARTS)?, variants, part.integer(DW_AT_discr_value)));
                }
            }
        }
    }
    record.selectors.retain(|&(index, _)| index < record.fields.len());
    Ok(record)
}

impl<'a> Aggregate<'a> {
    fn add(&mut self, entry: &Entry<'a>, variant: u32, role: FieldRole, byte_order: ByteOrder) -> Result<()> {
        // Before DWARF 5, a static member is a member that is only declared.
        if entry.flag(DW_AT_declaration) || entry.flag(DW_AT_external) {
            return Ok(());
        }
        let ty = entry.reference(DW_AT_type)?.ok_or_else(|| entry.damage("a member has no type"))?;
        let is_base = entry.tag() == DW_TAG_inheritance;
        if is_base && entry.number(DW_AT_virtuality).is_some_and(|virtuality| virtuality != 0) {
            self.virtual_bases.push(ty);
            return Ok(());
        }
        let name = match entry.name()? {
            // GCC writes a dot, which a path would have to quote, where clang writes a dollar sign.
            Some(name) if name.starts_with("_vptr.") => Some(name.replacen('.', "$", 1).into()),
            // GNAT wraps the components that a representation clause places. Its own names are in lower case.
            Some(name) if name == "REP" && entry.unit.is_ada() => None,
            None if role == FieldRole::Discriminant => Some("discriminant".into()),
            name => name,
        };
        let (width, role) = (entry.number(DW_AT_bit_size).map(Bits), if is_base { FieldRole::Base } else { role });
        let offset = match position(entry, width, byte_order) {
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                self.unplaced.push(error);
                return Ok(());
            }
            offset => offset?,
        };
        self.fields.push(Field { name, ty, offset, width, align: align_of(entry)?, role, variant });
        Ok(())
    }
}

fn position(entry: &Entry<'_>, width: Option<Bits>, byte_order: ByteOrder) -> Result<Bits> {
    let start = i128::from(location(entry)?) * 8;
    let bits = match (entry.integer(DW_AT_data_bit_offset), entry.integer(DW_AT_bit_offset)) {
        (Some(offset), _) => offset,
        (None, None) => start,
        // In a union GCC gives no location, even for a storage unit that starts before the union does.
        (None, Some(_)) if entry.value(DW_AT_data_member_location).is_none() => 0,
        // This counts from the top of a storage unit, and is negative where a packed field passes that.
        (None, Some(from_top)) if byte_order == ByteOrder::Big => start + i128::from(from_top as i64),
        (None, Some(from_top)) => match (entry.number(DW_AT_byte_size), width) {
            (Some(unit), Some(width)) => {
                start + i128::from(unit) * 8 - i128::from(from_top as i64) - i128::from(width.0)
            }
            _ => bail!(Unsupported, "a bit-field does not give the size of its storage unit"),
        },
    };
    u64::try_from(bits).map(Bits).map_err(|_| entry.damage("a member starts outside its record"))
}

/// A constant, or an expression that adds one to the record's address. GCC's storage unit for a bit-field of an
/// under-aligned type can start before the record.
fn location(entry: &Entry<'_>) -> Result<i64> {
    let constant = match entry.value(DW_AT_data_member_location) {
        None => Some(0),
        Some(Value::Block(bytes) | Value::Exprloc(Expression(bytes))) => {
            let mut operations = Expression(bytes).operations(entry.unit.header.encoding());
            let mut next = || operations.next().map_err(|cause| entry.damage(cause));
            match (next()?, next()?, next()?) {
                (Some(Operation::PlusConstant { value }), None, None)
                | (Some(Operation::UnsignedConstant { value }), Some(Operation::Plus), None) => Some(value),
                _ => None,
            }
        }
        Some(Value::Sdata(offset)) => Some(offset.cast_unsigned()),
        Some(value) => value.udata_value(),
    };
    match constant {
        Some(offset) => Ok(offset.cast_signed()),
        None => match entry.name()? {
            Some(name) => bail!(Unsupported, "the offset of `{name}` is known only at run time"),
            None => bail!(Unsupported, "the offset of a base or an unnamed member is known only at run time"),
        },
    }
}
