//! Defines a record at its recorded offsets, and works out the sizes of its members, which DWARF leaves unsaid.

use hashbrown::HashMap;

use super::build::{Builder, Need};
use super::members::{Aggregate, Field};
use super::passing::Copying;
use super::reader::Entry;
use crate::context::Recorded;
use crate::error::{ErrorKind, Result, error};
use crate::types::{ExplicitRecord, FieldRole, Member, Name, RecordKind, Type, TypeId, Types};
use crate::units::{Align, Bits, ByteOrder, Bytes};

impl<'a> Builder<'a, '_> {
    pub(super) fn define_record(&mut self, record: TypeId, entry: &Entry<'a>, aggregate: &Aggregate<'_>) -> Result<()> {
        let (mut members, mut names) = (Vec::new(), HashMap::new());
        for field in &aggregate.fields {
            let mut member = self.member(record, aggregate, field)?;
            // rustc describes the slice at the end of an unsized struct as one of its elements.
            if member.end() > aggregate.size.bits() && entry.unit.language() == Some(gimli::DW_LANG_Rust) {
                (member.ty, member.size) = (self.array_of(member.ty, None, member.size)?, Bits::ZERO);
            }
            members.push(member);
        }
        // A class's own fields keep their names, if a base has the same.
        let (bases, own): (Vec<_>, Vec<_>) = members.iter_mut().partition(|member| member.role == FieldRole::Base);
        for member in own.into_iter().chain(bases) {
            self.name_apart(member, &mut names)?;
        }
        if !self.cx.types().is_union(record) {
            // Free Pascal lists the fields of all variants as plain members.
            let may_overlap = entry.unit.language() == Some(gimli::DW_LANG_Pascal83);
            share_padding(self.cx.types(), aggregate.size, may_overlap, &mut members);
        }
        let orders: Vec<_> =
            aggregate.fields.iter().map(|it| self.part(Some(it.ty), Need::Layout).byte_order).collect();
        let byte_order = orders.iter().find_map(|&order| order);
        for (member, own) in members.iter_mut().zip(orders) {
            if let Some(own) = own.or(self.fixed_byte_order(member.ty))
                && byte_order.is_some_and(|order| order != own)
            {
                *member = self.in_byte_order(*member, own)?;
            }
        }
        let copying = self.copying(record, entry, aggregate)?;
        let is_described = copying == Copying::AsBytes && !members.iter().any(|member| self.is_opaque(member.ty));
        // All units share the record, so the options of any count.
        let is_moved = self.has_value_among(members.iter().map(|member| member.ty), self.moved_anywhere);
        let has_other_convention = self.digests.info.other_convention(entry.unit.number).is_some();
        let bases: Vec<_> =
            aggregate.virtual_bases.iter().map(|&base| self.part(Some(base), Need::Layout).ty).collect();
        let by_address = copying == Copying::ByAddress;
        let recorded = Recorded {
            spec: ExplicitRecord {
                align: aggregate.align,
                byte_order,
                by_address,
                ..ExplicitRecord::new(aggregate.size)
            },
            virtual_bases: &bases,
            location: self.digests.info.location(&self.digests.reader, entry),
            passing_is_unknown: has_other_convention || !(by_address || (is_described && !is_moved)),
        };
        // The error keeps its kind, so that one inconsistent record does not stop the import of the others.
        self.cx.define_recorded(record, recorded, &mut members).map_err(|error| match error.kind() {
            ErrorKind::Invalid => error!(Invalid, "{}", entry.damage(error)),
            _ => error,
        })
    }

    fn member(&mut self, record: TypeId, aggregate: &Aggregate<'_>, field: &Field<'_>) -> Result<Member> {
        let built = self.part(Some(field.ty), Need::Layout);
        let (mut ty, mut role, mut name) = (built.ty, field.role, field.name.as_deref().map(str::to_owned));
        if role == FieldRole::Base {
            let spelling = self.cx.types().spell(self.cx.types().canonical(ty));
            name = Some(spelling.strip_prefix("struct ").unwrap_or(&spelling).to_owned());
        }
        if built.is_missing {
            (ty, role) = (self.stand_in(record, aggregate, field, ty)?, FieldRole::Data);
        } else if role == FieldRole::Discriminant && self.cx.types().is_integer(ty) {
            ty = self.discriminant(record, aggregate, ty)?;
        }
        let is_nameless = name.is_none() && field.width.is_none() && self.cx.types().record(ty).is_none();
        let name = if is_nameless { Some("unnamed") } else { name.as_deref() };
        let member =
            self.cx.member(name.map(str::as_bytes), ty, field.width.filter(|_| self.cx.types().is_integer(ty)))?;
        let size = field.width.map_or_else(|| self.cx.types().layout(ty).map(|layout| layout.size.bits()), Ok)?;
        Ok(Member { offset: field.offset, size, role, variant: field.variant, align: field.align, ..member })
    }

    /// The type of a parameter or a result. The table would make an array a pointer, so one goes in a record.
    pub(super) fn as_value(&mut self, ty: TypeId) -> Result<TypeId> {
        if !matches!(self.cx.types().get(ty), Type::Array { .. }) {
            return Ok(ty);
        }
        self.shared(("value", ty), |cx| {
            let (wrapper, size) = (cx.add_record(RecordKind::Struct, None)?, cx.types().size(ty));
            let mut members = [Member { size: size.bits(), ..cx.member(Some(b"value"), ty, None)? }];
            let spec = ExplicitRecord::new(size);
            let recorded = Recorded { spec, virtual_bases: &[], location: None, passing_is_unknown: true };
            cx.define_recorded(wrapper, recorded, &mut members)?;
            Ok(wrapper)
        })
    }

    /// GCC's `scalar_storage_order` leaves pointers and vectors in the target's order.
    fn fixed_byte_order(&self, ty: TypeId) -> Option<ByteOrder> {
        let element = self.cx.types().get(self.cx.types().base_element(ty));
        matches!(element, Type::Pointer(..) | Type::Vector { .. }).then(|| self.cx.target().byte_order())
    }

    /// A record has one byte order, so a member with the other goes in an anonymous record of its own.
    fn in_byte_order(&mut self, member: Member, order: ByteOrder) -> Result<Member> {
        let wrapper = self.cx.add_record(RecordKind::Struct, None)?;
        let spec = ExplicitRecord { byte_order: Some(order), ..ExplicitRecord::new(member.size.bytes_up()) };
        let inner = Member { offset: Bits::ZERO, variant: 0, ..member };
        self.cx.define_explicit_from(wrapper, &spec, &[inner], |_, &inner| Ok(inner))?;
        Ok(Member { name: None, ty: wrapper, is_bit_field: false, ..member })
    }

    /// The bytes up to the next member, in place of a class that no unit defines.
    fn stand_in(
        &mut self,
        record: TypeId,
        aggregate: &Aggregate<'_>,
        field: &Field<'_>,
        class: TypeId,
    ) -> Result<TypeId> {
        let is_union = self.cx.types().is_union(record);
        // Of the members at one offset only one has data: one that is known to, or else the last.
        let takes_over = |other: &Field<'_>| match self.part(Some(other.ty), Need::Layout) {
            built if built.is_missing => std::ptr::from_ref(other) > field,
            built => self.cx.types().try_layout(built.ty).is_some() && !self.cx.types().data_size(built.ty).is_zero(),
        };
        let follows = |other: &&Field<'_>| {
            !is_union && (other.offset > field.offset || (other.offset == field.offset && takes_over(other)))
        };
        let end =
            aggregate.fields.iter().filter(follows).map(|other| other.offset).min().unwrap_or(aggregate.size.bits());
        let (size, class, record) =
            ((end - field.offset).bytes_down(), self.cx.types().spell(class), self.cx.types().spell(record));
        self.cx.warn(error!(
            Incomplete,
            "`{record}` holds `{class}`, for which the debug information has no one definition, so it is shown as the \
             bytes up to the next member; -fstandalone-debug (clang) or -femit-class-debug-always (GCC) describes it"
        ));
        let class = class
            .split_once(' ')
            .filter(|parts| matches!(parts.0, "struct" | "union" | "enum"))
            .map_or(&*class, |parts| parts.1);
        let bytes = self.opaque(&format!("{class} (undefined, up to {size} bytes)"), size, Align::ONE)?;
        self.shared(("stand-in", bytes), |_| Ok(bytes))
    }

    /// An enum whose constants name the variants that they select.
    fn discriminant(&mut self, record: TypeId, aggregate: &Aggregate<'_>, integer: TypeId) -> Result<TypeId> {
        let named =
            |&(index, value): &(usize, i128)| Some((aggregate.fields[index].name.as_deref()?.to_owned(), value));
        let constants: Vec<_> = aggregate.selectors.iter().filter_map(named).collect();
        let types = self.cx.types();
        let name = format!("{}::discriminant", types.naming(record).map_or("", |naming| types.names.text(naming.tag)));
        let Some(integer) = self.integer(types.size(integer), types.integer_traits(integer).is_some_and(|it| it.1))
        else {
            return Ok(integer);
        };
        self.define_enum(Some(&name), 0, integer, None, &constants)
    }

    /// Adds `~2` and so on to a name that an earlier member has, as the locals of a coroutine can.
    fn name_apart(&mut self, member: &mut Member, uses: &mut HashMap<Name, usize>) -> Result<()> {
        let Some(original) = member.name else { return Ok(()) };
        let mut name = original;
        while uses.contains_key(&name) {
            let number = uses.entry(original).and_modify(|number| *number += 1).or_default();
            name = self.cx.intern(&format!("{}~{number}", self.cx.types().names.text(original)))?;
        }
        uses.insert(name, 1);
        member.name = Some(name);
        Ok(())
    }
}

/// Cuts a class down to its data where C++ has put something else in its tail padding, or on top of it if it is empty.
fn share_padding(types: &Types, size: Bytes, may_overlap: bool, members: &mut [Member]) {
    let data_size = |member: &Member| match types.body(member.ty) {
        Some(body) if member.variant == 0 => body.data_end.bytes_up().bits().min(member.size),
        _ => member.size,
    };
    for member in members.iter_mut() {
        // A base's own virtual bases are elsewhere in the derived class.
        let is_partial = member.role == FieldRole::Base
            && (data_size(member).is_zero() || !types.virtual_bases_of(member.ty).is_empty());
        if is_partial || member.end() > size.bits() {
            member.size = data_size(member);
        }
    }
    let has_room =
        |member: &Member| member.variant == 0 && member.role != FieldRole::Discriminant && !member.size.is_zero();
    let mut order: Vec<usize> = (0..members.len()).filter(|&index| has_room(&members[index])).collect();
    order.sort_by_key(|&index| (members[index].offset, data_size(&members[index])));
    // The members with data so far that reach furthest, and the empty one that may yet be covered.
    let (mut last, mut spare_variant) = (None::<usize>, members.iter().map(|member| member.variant).max().unwrap_or(0));
    for index in order {
        if let Some(earlier) = last.filter(|&earlier| members[earlier].end() > members[index].offset) {
            if data_size(&members[index]).is_zero() {
                members[index].size = Bits::ZERO;
                continue;
            }
            members[earlier].size = data_size(&members[earlier]);
            // `[[no_unique_address]]` can open padding deep inside a member. The two then overlap, as variants may.
            let may_overlap = may_overlap || types.record(members[earlier].ty).is_some();
            if members[earlier].end() > members[index].offset && may_overlap {
                for both in [earlier, index] {
                    spare_variant += 1;
                    members[both].variant = spare_variant;
                }
            }
        }
        last = last.filter(|&earlier| members[earlier].end() > members[index].end()).or(Some(index));
    }
}
